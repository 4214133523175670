"""Lines among a list's games that were taken for captions, and may be games all the same."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile

from crosstab.base.findings import Code, Finding, Severity
from crosstab.base.place import Place
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft
from crosstab.reading.vocabulary import game_rows, notations
from crosstab.sources.grid import Grid, as_line, filled_cells, first_filled

_TOKEN = re.compile(r"[^\W\d_½]+|\d+|[½=,&]")
_MISTYPED = {"10", "01", "5"}  # what may be left of 1-0, 0-1 and .5
_IN_A_SENTENCE = re.compile(r"[^\W\d]{3,}|[,&]")


def tell(grids: Iterable[Grid], drafts: list[Draft]) -> None:
    """Give each draft a finding on each such line that names its players.

    It is an error if the line has two players who have no game with each other. Else it may be a
    footnote on a game that is counted.
    """
    if not (lines := [line for grid in grids for line in _with_a_result(grid)]):
        return
    counted = {claim.place.line for draft in drafts for claim in draft.claims}
    lines = [(line, place) for line, place in lines if place.line not in counted]
    for draft in drafts:
        players = {tuple(_tokens(name)): at for at, name in enumerate(draft.names)}
        lengths = sorted(set(map(len, players)) - {0}, reverse=True)
        met = {(claim.player, claim.opponent) for claim in draft.claims}
        for line, place in lines:
            named, behind = _parted(_tokens(line), players, lengths)
            is_a_pair = len(named) == 2 and _are_of_a_game(*behind)
            if is_a_pair or (named and game_rows.mentions_a_result(line)):
                text = Phrase(
                    "{line:quoted} looks like a game, but cannot be read and was not counted. "
                    "Write it like the other games, or take it out.",
                    line=line,
                )
                is_lost = is_a_pair and (named[0], named[1]) not in met
                severity: Severity = "error" if is_lost else "warning"
                draft.findings.append(Finding(severity, Code.UNUSED, text, place))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall("½".join(map(fold, text.split("½"))))


@lru_cache(maxsize=4096)
def _is_of_a_result(token: str) -> bool:
    is_a_verdict = bool(notations.verdict(token, by_colour=True))
    return is_a_verdict or token in _MISTYPED or game_rows.is_result(token)


def _with_a_result(grid: Grid) -> Iterator[tuple[str, Place]]:
    """The rows that have something of a result, but too few cells for a game."""
    for at, row in enumerate(grid.rows):
        if filled_cells(row) < 3 and any(map(_is_of_a_result, _tokens(line := as_line(row)))):
            yield line, grid.place(at, row.index(first_filled(row)))


def _parted(
    tokens: list[str], players: dict[tuple[str, ...], int], lengths: list[int]
) -> tuple[list[int], list[list[str]]]:
    """The players whom a line names, and what follows each. `lengths` are those of their names."""
    named, behind, at = list[int](), list[list[str]](), 0
    while at < len(tokens):
        starts = (tuple(tokens[at : at + length]) for length in lengths)
        if name := next((start for start in starts if start in players), ()):
            named.append(players[name])
            behind.append([])
        elif behind:
            behind[-1].append(tokens[at])
        at += len(name) or 1
    return named, behind


def _are_of_a_game(between: list[str], after: list[str]) -> bool:
    """Whether a result stands between two names or right behind them, and no words of a sentence.

    "Voss draw Ek" is so, but neither "Voss and Ek won" nor "Voss - Ek, game 1".
    """
    if not all(map(_may_be_in_a_game, between)):
        return False
    return any(map(_is_of_a_result, [*between, *takewhile(_may_be_in_a_game, after)]))


def _may_be_in_a_game(token: str) -> bool:
    return _is_of_a_result(token) or not _IN_A_SENTENCE.fullmatch(token)
