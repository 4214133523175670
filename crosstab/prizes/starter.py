"""A commented prize file, fitted to the event at hand."""

from collections.abc import Iterator, Sequence

import tomli_w
from msgspec import Struct

from crosstab.base import words
from crosstab.base.roles import Role
from crosstab.figures import groups
from crosstab.figures.section import Section
from crosstab.prizes.field import Roster
from crosstab.prizes.prize import UNDATED_JUNIOR, for_bands
from crosstab.prizes.prize_file import VERSION

_JUNIOR, _VETERAN = 18, 60  # years of age
_VALUES_SHOWN = 12
_HEAD = f"""\
# Prizes for crosstab: crosstab FILE --prizes THIS-FILE
# Change the prizes to match the entry form, and delete those that you do not give.
# For money, add the amounts, as in `amounts = [100, 50]`, and remove any `places`.
# A player takes one prize, the largest; between equals, the one that stands first here.
version = {VERSION}
# currency = "€"
# unrated = 1400      # what an unrated opponent counts as, or "estimate" or "skip"
# cap = "none"        # or 400: opponents count as at most that far from the player
# min_games = "60%"   # or a number; without it, more than half of the rounds
# tie_breaks = ["BH/C1", "SB"]   # to work out the final order, if the file does not show it
# allocation = "uschess"         # US Chess rule 32B
"""
_MAIN = (
    'Equal points share the money. Add sharing = "hort", or go by "standing" for the final order.'
)
_BEST = 'FIDE\'s performance rating. You might add: require = ["no-withdrawal", "no-forfeit-loss"]'


class _Drafted(Struct, frozen=True):
    comment: str
    name: str
    by: str = "tpr"
    keys: Sequence[str] = ()  # lines of TOML


def text(sections: Sequence[Section]) -> str:
    """The draft, as TOML with comments."""
    blocks = [_HEAD]
    for section in sections:
        for one in _prizes(section):
            lines = [f"# {one.comment}", "[[prize]]", _key("name", one.name), _key("by", one.by)]
            lines += one.keys
            if len(section.event.facts.sections) > 1:
                lines.append(_key("section", section.event.name))
            blocks.append("\n".join([*lines, ""]))
    return "\n".join(blocks)


def _key(name: str, value: object) -> str:
    return tomli_w.dumps({name: value}).strip()


def _prizes(section: Section) -> Iterator[_Drafted]:
    """Without ratings, only those that need none."""
    has_boards, is_rated = (
        any(player.board for player in section.players),
        section.event.has_ratings,
    )
    by = "tpr" if is_rated else "standing"
    if has_boards:
        comment = "For each place in the teams' lists. Reserves may have a reserve_min_games."
        keys = ['per = "board"', 'ties = ["more-games"]']
        yield _Drafted(comment, "Board", "tpr" if is_rated else "points", keys)
    else:
        yield _Drafted(_MAIN, "Main prizes", "points", [_key("places", 3)])
    if is_rated:
        yield _Drafted(_BEST, "Best performance", keys=["stack = true"] if has_boards else [])
    for prize in for_bands(groups.even_bands(section.players)):
        band = prize.band.ratings
        size = words.players(sum(p.rating in band for p in section.players if p.rating))
        keys = [_key(name, edge) for name, edge in prize.given().items() if name != "name"]
        name = words.in_english(prize.name, words.LIBRARY)  # a report translates it
        yield _Drafted(f"{size}, by score above expectation.", name, "w-we", keys)
    for name, members, key in _categories(section):
        if 0 < members < len(section.players):
            yield _Drafted(f"{words.players(members)}.", name, by, [key])
    for header, cells in groups.other_categories(section.event).items():
        each = words.listed(sorted(set(filter(None, cells))), _VALUES_SHOWN)
        yield _Drafted(
            f"A prize for each of {each}.", f"Best in {header}", by, [_key("per", header)]
        )
    if is_rated:
        comment = "The widest rating gap in a win, on top of any other prize."
        yield _Drafted(comment, "Biggest upset", "upset", ["stack = true"])


def _categories(section: Section) -> Iterator[tuple[str, int, str]]:
    """Each with its number of players and its key."""
    players = section.players
    yield "Best unrated", sum(not player.rating for player in players), 'unrated_players = "only"'
    if Roster.of(section).column(Role.SEX):
        yield "Best woman", sum(player.sex == "w" for player in players), 'where = { sex = "w" }'
    years = sorted(player.born for player in players if player.born)
    if now := section.event.facts.year:
        young, old = now - _JUNIOR, now - _VETERAN
        yield "Best junior", sum(year >= young for year in years), _key("age_under", _JUNIOR)
        yield "Best veteran", sum(year <= old for year in years), _key("age_from", _VETERAN)
    elif years:
        young = years[-1 - len(years) // 4]  # the youngest quarter
        juniors = sum(year >= young for year in years)
        yield UNDATED_JUNIOR.english, juniors, _key("born_from", young)
