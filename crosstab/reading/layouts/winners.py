"""A list of games under Winner and Loser, made into one under Name, Opponent and Result."""

from msgspec.structs import replace

from crosstab.base.options import Hints
from crosstab.base.results import DRAW, WIN, Kind
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.reading import vocabulary
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, forfeits, headers, notations

_WON, _DRAWN = "1-0", "½-½"
_PLAYERS = {Role.NAME, Role.WHITE, Role.BLACK}
_MAY_TELL = {Role.RESULT, Role.POINTS, Role.OTHER}
_MOST_SCORES = 5  # that differ, in a column of single results


def as_opponents(table: Table, hints: Hints) -> Table:
    """The table with a result for each row: a win, unless another cell says otherwise."""
    if not (sides := _sides(table)) or any(roles.given(table, at, hints) for at in sides):
        return table
    header = [_relabelled(label) for label in table.header]
    header[sides[0]], header[sides[1]] = "Name", "Opponent"
    rest = [at for at in range(len(header)) if at not in sides]
    rest = [at for at in rest if roles.given(table, at, hints) is not Role.OTHER]
    said = {at: own for at in rest if (own := _results_in(header[at], table.column(at)))}
    rows = []
    for at, row in enumerate(table.rows):
        results = [f"{row[sides[0]]} {row[sides[1]]}" for side in sides if _has_a_draw(row[side])]
        results += [own[at] for own in said.values() if own[at] != _WON]
        kept = ["" if n in said and not forfeits.around(own) else own for n, own in enumerate(row)]
        rows.append([*kept, results[0] if results else _WON])
    header = ["" if at in said else label for at, label in enumerate(header)]
    origins = [*table.column_origins, table.column_origins[min(said, default=sides[0])]]
    return replace(table, header=[*header, "Result"], rows=rows, column_origins=origins)


def _sides(table: Table) -> tuple[int, int] | None:
    """The winners' column and the losers', unless the players have columns of their own."""
    found = {}
    for at, label in enumerate(table.header):
        if side := _side(label):
            found[side] = at
        elif _PLAYERS & headers.roles_in([label]):
            return None
    return (found["winner"], found["loser"]) if len(found) == 2 else None


def _side(label: str) -> str | None:
    """Whose names a header such as "Winner" or "Loser's name" stands over."""
    said = " ".join(word for word in _words(label) if Role.NAME not in headers.roles(word))
    return next((side for side in ("winner", "loser") if said in vocabulary.known(side)), None)


def _words(label: str) -> list[str]:
    """A header's words, without the s of "Winner's"."""
    return [word for word in headers.words_of(label) if word != "s"]


def _relabelled(label: str) -> str:
    """A header from the winner's side: "Loser's rating" becomes "opponent rating"."""
    words = _words(label)
    winner, loser = vocabulary.known("winner"), vocabulary.known("loser")
    if (winner | loser).isdisjoint(words):
        return label
    return " ".join("opponent" if word in loser else word for word in words if word not in winner)


def _results_in(label: str, column: list[str]) -> list[str]:
    """Each row's result by a column that tells the draws. Nothing, if this one does not."""
    if _has_a_draw(label):
        ticks = dict.fromkeys(vocabulary.known("tick"), _DRAWN)
        ticks |= dict.fromkeys(vocabulary.known("no-tick"), _WON)
        return [ticks.get(cell.lower()) or _result(cell) or cell for cell in column]
    said = set(headers.roles(label))
    figures = {cells.points(cell) for cell in column}
    if not said <= _MAY_TELL or len(figures) > _MOST_SCORES:
        return []  # a section D, or a score so far
    if Role.POINTS in said and any(points and points > 1 for points in figures):
        return column  # where a win gets more, 1 is no win
    read = [_result(cell) for cell in column]
    if said - {Role.OTHER} or (all(read) and {_WON, _DRAWN} <= set(read)):
        return [result or cell for result, cell in zip(read, column, strict=True)]
    # Among notes, one that says more than "draw" is left for the user to settle.
    notes = [(_result(cell) or cell) if _has_a_draw(cell) else _WON for cell in column]
    return notes if set(notes) != {_WON} else []


def _result(cell: str) -> str | None:
    """A cell's result from the winner's side, though it may be written from White's."""
    if not cell or forfeits.without_the_word(cell) == "":  # that word is read as a note
        return _WON
    both = notations.both_sides(notations.verdict(cell, "", "", by_colour=True) or cell) or ()
    for own in both:
        if own.halves == WIN:
            return _WON if own.kind is Kind.PLAYED else "+/-"
    is_drawn = [own.halves for own in both] == [DRAW, DRAW]
    return _DRAWN if is_drawn or vocabulary.pattern("drawn").fullmatch(fold(cell)) else None


def _has_a_draw(text: str) -> bool:
    return "½" in notations.normalised(text) or bool(vocabulary.pattern("drawn").search(fold(text)))
