"""Each player's entry in a page: their prizes, their games and the working."""

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from crosstab.base.words import say
from crosstab.event.model import Player
from crosstab.prizes.reasons import terms
from crosstab.prizes.records import Chance
from crosstab.reports import norms, working
from crosstab.reports.analysis import Analysis
from crosstab.rules.performance import likely_range

# Up to this many characters, entries stand in the page and open without scripts: 1,000 players.
_MOST_UNPACKED = 3_000_000
# 2,000 players may each stand in 150 prizes. Then an entry has the nearest, and `explain` has all.
_CHANCES_IN_ALL, _CHANCES_AT_LEAST = 24_000, 12


class PlayerCard(NamedTuple):
    player: Player
    won: list[str]
    chances: list[tuple[str, str, str]]  # the prize, the place in it, and what was lacking
    further_off: int  # prizes for which there is no room
    rounds: list[working.Round]
    ranges: str  # the likely range after each counted game, for the script that draws it
    steps: list[tuple[str, str]]
    what_if: str
    notes: list[str]


def _chance(chance: Chance) -> tuple[str, str, str]:
    if chance.place is None:
        return str(chance.prize), "", str(chance.text)
    why = terms.short_by(chance.short_by, chance.by) if chance.short_by else chance.reason
    return str(chance.prize), f"{chance.place}/{chance.among}", str(why or "")


def _what_if(player: Player) -> str:
    """The calculator's address, filled in with the player's games."""
    if player.tpr is None:
        return ""
    ratings = ",".join([str(game.rating_used) for game in player.counted])
    own = f"&rating={player.rating}" if player.rating else ""
    k = f"&k={player.k:g}" if player.k else ""
    return f"#ratings={ratings}&score={player.counted_score:g}{own}{k}"


def _ranges(rounds: Sequence[working.Round]) -> str:
    pairs = []
    for game in rounds:
        if game.so_far:
            low, high = likely_range(game.so_far)
            pairs.append(f"{'' if low is None else low},{'' if high is None else high}")
    return " ".join(pairs)


def each(analysis: Analysis, on_the_page: int) -> Iterator[PlayerCard]:
    prizes, most = analysis.prizes, max(_CHANCES_AT_LEAST, _CHANCES_IN_ALL // on_the_page)
    won, verdicts = defaultdict(list), defaultdict(list)
    for award in prizes.awards:
        won[award.player].append(working.won(award, prizes.currency))
    for player, norm in norms.title_norms(analysis):
        verdict = norms.verdict(analysis, player, norm)
        verdicts[player].append(say("{title} norm: {verdict}.", title=norm.title, verdict=verdict))
    for player in analysis.players:
        rounds = working.rounds(player, analysis)
        missed, further_off = prizes.nearest(player, most)
        yield PlayerCard(
            player,
            won[player],
            [_chance(chance) for chance in missed],
            further_off,
            rounds,
            _ranges(rounds),
            working.steps(player) + working.tie_breaks(player, analysis),
            _what_if(player),
            working.notes(player, analysis) + verdicts[player],
        )


def packed(entries: Markup) -> str | None:
    """The entries of a large event, compressed. entries.js unpacks them when one is asked for."""
    if len(entries) <= _MOST_UNPACKED:
        return None
    return base64.b64encode(zlib.compress(entries.encode(), level=4)).decode()
