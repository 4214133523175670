"""A commented prize file, fitted to the event at hand."""

from collections.abc import Sequence

import tomli_w

from crosstab import words
from crosstab.event import Event
from crosstab.figures import groups
from crosstab.figures.records import Player
from crosstab.model import Role
from crosstab.prizes import prize
from crosstab.prizes.file import VERSION

_HEAD = f"""\
# Prizes for crosstab: crosstab FILE --prizes THIS-FILE
# Change the prizes to match the entry form, and delete those that you do not give.
# For money, replace `places = 1` with the amounts, as in `amounts = [100, 50]`.
# A player takes one prize, the largest; between equals, the one that stands first here.
version = {VERSION}
# currency = "€"
# unrated = 1400      # what an unrated opponent counts as, or "skip"
# cap = "none"        # or 400: opponents count as at most that far from the player
# min_games = "60%"   # or a number; without it, more than half of the rounds
"""


def text(events: Sequence[tuple[Event, list[Player]]]) -> str:
    blocks = [_HEAD]
    for event, players in events:
        section = {"section": event.name} if len(event.facts.sections) > 1 else {}
        for comment, keys in _prizes(event, players):
            body = tomli_w.dumps(
                {k: v for k, v in ({"places": 1} | keys).items() if k != "where"} | section
            )
            lines = sorted(body.splitlines(), key=lambda line: not line.startswith(("name", "by")))
            lines += ['where = { sex = "w" }'] if "where" in keys else []
            blocks.append("\n".join([f"# {comment}", "[[prize]]", *lines, ""]))
    return "\n".join(blocks)


def _prizes(event: Event, players: list[Player]) -> list[tuple[str, dict[str, object]]]:
    found: list[tuple[str, dict[str, object]]] = [
        ("Equal points share the money. To follow the file's tie-breaks, use \"standing\".",
         {"name": "Main prizes", "by": "points", "places": 3}),
        ('FIDE\'s performance rating. You might add: require = ["last-round", "no-forfeit-loss"]',
         {"name": "Best performance", "by": "tpr"}),
    ]  # fmt: skip
    for band in prize.for_bands(groups.even_bands(players)):
        size = sum(band.in_band(player.rating) for player in players)
        limits = {"rating_from": band.rating_from, "rating_under": band.rating_under}
        keys = {"name": band.name, "by": "w-we"} | {k: v for k, v in limits.items() if v}
        found.append((f"{words.count(size, 'player')}, by score above expectation.", {**keys}))

    def category(name: str, members: int, **keys: object) -> None:
        if 0 < members < len(players):
            found.append(
                (f"{words.count(members, 'player')}.", {"name": name, "by": "tpr", **keys})
            )

    category("Best unrated", sum(not player.rating for player in players), unrated_players="only")
    if any(kept.role is Role.SEX for kept in event.columns):
        category("Best woman", sum(player.sex == "w" for player in players), where=True)
    if event.facts.start:
        young, old = event.facts.start.year - 18, event.facts.start.year - 60
        years = [player.born for player in players if player.born]
        category("Best junior", sum(year >= young for year in years), born_from=young)
        category("Best veteran", sum(year <= old for year in years), born_until=old)
    elif years := sorted(player.born for player in players if player.born):
        young = years[-1 - len(years) // 4]
        category(
            "Best junior (check the year)", sum(year >= young for year in years), born_from=young
        )
    for header, cells in groups.other_categories(event).items():
        each = words.listed(sorted(set(filter(None, cells))), most=12)
        found.append(
            (
                f"A prize for each of {each}.",
                {"name": f"Best in {header}", "by": "tpr", "per": header},
            )
        )
    upset = {"name": "Biggest upset", "by": "upset", "stack": True}
    return [*found, ("The widest rating gap in a win, on top of any other prize.", upset)]
