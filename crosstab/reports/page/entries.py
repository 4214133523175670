"""Each player's entry in a page, with their prizes, games and working, and the link to it.

A link goes by the name, so it survives a file that was sorted anew.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from crosstab.base import names
from crosstab.base.language import spoken
from crosstab.base.text import slug
from crosstab.base.words import say
from crosstab.event.model import Player
from crosstab.figures.section import Section
from crosstab.prizes.prize_list import Chance
from crosstab.reports import needs, norm_view, player_view, prize_view
from crosstab.reports.analysis import Analysis
from crosstab.rules.performance import likely_range

_Namesake = tuple[Player, Section]
_Difference = Callable[[Player, Section], object]
# What tells namesakes apart, from the most lasting to the least.
_DIFFERENCES: tuple[_Difference, ...] = (
    lambda player, section: section.event.facts.section or section.event.name,
    lambda player, section: player.fide_id,
    lambda player, section: player.team or player.club,
    lambda player, section: player.rating,
    lambda player, section: player.number,
)
# Up to this many characters, entries stand in the page and open without scripts: 1,000 players.
_MOST_UNPACKED = 3_000_000
# 2,000 players may each stand in 150 prizes. Then an entry has the nearest, and `explain` has all.
_CHANCES_IN_ALL, _CHANCES_AT_LEAST = 24_000, 12
_MOST_ELSEWHERE = 10  # a page of a year's club nights has the same names in each


def _told_apart(
    start: str, namesakes: list[_Namesake], differences: Sequence[_Difference]
) -> Iterator[tuple[Player, str]]:
    """An id for each namesake: `start`, and behind it whatever sets them apart from the others."""
    if len(namesakes) == 1 or not differences:
        for count, (player, _) in enumerate(namesakes, 1):
            yield player, start if count == 1 else f"{start}_{count}"
        return
    groups: dict[str, list[_Namesake]] = defaultdict(list)
    for namesake in namesakes:
        groups[slug(str(differences[0](*namesake) or ""))].append(namesake)
    for difference, group in groups.items():
        longer = f"{start}.{difference}" if len(groups) > 1 else start
        yield from _told_apart(longer, group, differences[1:])


class Addresses:
    """Where each player's entry is in one page."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self.ids: dict[Player, str] = {}  # such as p-ada-voss
        # Of those whose name is in several sections: the id that a link may have from the time
        # when it was in one, and their namesakes in the other sections.
        self.earlier: dict[Player, str] = {}
        self.elsewhere: dict[Player, list[_Namesake]] = {}
        by_name: dict[str, list[_Namesake]] = defaultdict(list)
        for section in sections:
            for player in section.players:
                by_name[slug(" ".join(names.key(player.name)))].append((player, section))
        for name, namesakes in by_name.items():
            self.ids.update(_told_apart(f"p-{name}", namesakes, _DIFFERENCES))
            if namesakes[0][1] is not namesakes[-1][1]:
                self._across_sections(f"p-{name}", namesakes)

    def _across_sections(self, start: str, namesakes: list[_Namesake]) -> None:
        """Keeps the ids that a name had before a second section with that name was added."""
        taken = {self.ids[player] for player, _ in namesakes}
        for _, group in groupby(namesakes, lambda namesake: id(namesake[1])):
            own = list(group)
            others = [namesake for namesake in namesakes if namesake[1] is not own[0][1]]
            for player, alone in _told_apart(start, own, _DIFFERENCES):
                self.elsewhere[player] = others[:_MOST_ELSEWHERE]
                if alone not in taken:
                    self.earlier[player] = alone
                    taken.add(alone)


class Named(dict[Player | None, Markup]):
    """Each player's name as a link to their entry, or as text if this page has none."""

    def __init__(self, ids: dict[Player, str]) -> None:
        for player, own in ids.items():  # an id is letters and digits
            self[player] = Markup(f'<a href="#{own}">{escape(player.name)}</a>')

    def __missing__(self, player: Player | None) -> Markup:
        return escape(player.name if player else "")


class PlayerEntry(NamedTuple):
    """What opens when a player's name is clicked."""

    player: Player
    needs: list[str]  # before the last round
    won: list[str]
    chances: list[tuple[str, str, str]]  # the prize, the place in it, and what was lacking
    further_off: int  # prizes for which there is no room
    what_if: str
    notes: list[str]


def _chance(chance: Chance) -> tuple[str, str, str]:
    """A prize that a player did not win: its name, their place in it, and what was lacking."""
    if chance.place is None:
        return str(chance.prize), "", str(chance.text)
    why = chance.measure.short_by(chance.short_by) if chance.short_by else chance.reason
    return str(chance.prize), f"{chance.place}/{chance.among}", str(why or "")


def _what_if(player: Player) -> str:
    """The calculator's address, filled in with the player's games."""
    if player.tpr is None:
        return ""
    ratings = ",".join([str(game.rating_used) for game in player.counted])
    own = f"&rating={player.rating}" if player.rating else ""
    k = f"&k={player.k:g}" if player.k else ""
    return f"#ratings={ratings}&score={player.counted_score:g}{own}{k}"


def _ranges(rounds: Sequence[player_view.Round]) -> str:
    """The likely range after each counted game, for course.js: "1500, 1620,1980"."""
    pairs = []
    for game in rounds:
        if game.so_far:
            low, high = likely_range(game.so_far)
            pairs.append(f"{'' if low is None else low},{'' if high is None else high}")
    return " ".join(pairs)


def of_players(analysis: Analysis, on_the_page: int) -> Iterator[PlayerEntry]:
    """The entries of an event. The more players are `on_the_page`, the shorter each is."""
    prizes, most = analysis.prizes, max(_CHANCES_AT_LEAST, _CHANCES_IN_ALL // on_the_page)
    won, verdicts = defaultdict(list), defaultdict(list)
    for award in prizes.awards:
        won[award.player].append(prize_view.winning(award, prizes.currency))
    needed = needs.by_player(analysis)
    for player, norm in norm_view.title_norms(analysis):
        if needs.for_norm(analysis, player, norm.title):
            continue  # it is among what they need
        verdict = norm_view.verdict(analysis, player, norm)
        verdicts[player].append(say("{title} norm: {verdict}.", title=norm.title, verdict=verdict))
    for player in analysis.players:
        missed, further_off = prizes.nearest(player, most)
        yield PlayerEntry(
            player,
            needed.get(player.at, []),
            won[player],
            [_chance(chance) for chance in missed],
            further_off,
            _what_if(player),
            player_view.notes(player, analysis) + verdicts[player],
        )


def worked_out(
    player: Player, analysis: Analysis, on_the_page: int, lay_out: Callable[..., Markup]
) -> tuple[Markup, str]:
    """A player's rounds and working, and their likely range after each counted game.

    These are most of a page and no prize changes them, so a section may keep them.
    """
    written = {} if analysis.written is None else analysis.written
    key = player, spoken().code, on_the_page  # with other sections, a link may be another
    if key not in written:
        rounds = player_view.rounds(player, analysis)
        steps = player_view.steps(player) + player_view.tie_breaks(player, analysis)
        written[key] = lay_out(rounds, steps), _ranges(rounds)
    found: tuple[Markup, str] = written[key]
    return found


def packed(entries: Markup) -> str | None:
    """The entries of a large event, compressed. entries.js unpacks them when one is asked for."""
    if len(entries) <= _MOST_UNPACKED:
        return None
    return base64.b64encode(zlib.compress(entries.encode(), level=4)).decode()
