"""Lists of games that are kept in shorthand, written out with two names and a result in each row.

A player or a match may be written once beside several games, the result may be a tick in one of
three columns, or it may go without saying under Winner and Loser.
"""

from crosstab.base.options import Hints
from crosstab.base.results import DRAW, WIN, Kind
from crosstab.base.roles import Role
from crosstab.base.text import fold
from crosstab.reading import vocabulary
from crosstab.reading.layouts import game_columns
from crosstab.reading.tables import roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, forfeits, headers, notations

_WON, _DRAWN = "1-0", "½-½"
_OF_RESULTS = {Role.RESULT, Role.POINTS}
_MOST_SCORES = 5  # that differ, in a column of single results


def written_out(table: Table, hints: Hints) -> Table:
    """The table without any such shorthand. Every cell keeps its address."""
    return _with_winners_first(_with_ticks_as_results(_filled_down(table, hints)), hints)


def _filled_down(table: Table, hints: Hints) -> Table:
    """A player, a match or a section that is written once beside its games, in each of their rows.

    What is filled only in those same rows, as the player's rating is, goes with it.
    """
    headings = game_columns.headings(table, hints)
    once = {Role.TEAM, Role.SECTION}
    if Role.OPPONENT in headers.roles_in(table.header):
        once.add(Role.NAME)
    beside = [at for at, one in enumerate(headings) if one.roles and not _OF_RESULTS & {*one.roles}]
    for at, heading in enumerate(headings):
        if heading.side is None and once.intersection(heading.roles):
            table = _filled_from(table, at, beside)
    return table


def _filled_from(table: Table, column: int, beside: list[int]) -> Table:
    """If a column is half gaps, it and those with the same gaps repeat what stands above."""
    rows = table.rows
    gaps = [row for row in rows if not row[column]]
    if not rows[0][column] or 2 * len(gaps) < len(rows):
        return table
    last_filled = [rows[0]]
    for row in rows[1:]:
        last_filled.append(row if row[column] else last_filled[-1])
    shared = [at for at in beside if not any(row[at] for row in gaps)]
    return table.with_cells({at: [row[at] for row in last_filled] for at in shared})


def _is_ticked(cell: str) -> bool | None:
    """Whether a box has a tick, such as "x" or "yes"; None if the cell is no box."""
    if cell.lower() in vocabulary.known("tick"):
        return True
    return False if cell.lower() in vocabulary.known("no-tick") else None


def _with_ticks_as_results(table: Table) -> Table:
    """Three columns such as "White wins", "Draw" and "Black wins" as one, with what is ticked."""
    boxes = {}  # the result that each such column stands for
    for at, label in enumerate(table.header):
        result = notations.verdict(label, by_colour=True)
        if result and None not in map(_is_ticked, table.column(at)):
            boxes[at] = result
    if len(boxes) != 3 or len(set(boxes.values())) != 3:
        return table
    results = [" ".join(boxes[at] for at in boxes if _is_ticked(row[at])) for row in table.rows]
    first, second, third = boxes
    empty = [""] * len(results)
    table = table.with_cells({first: results, second: empty, third: empty})
    return table.with_labels({first: "Result", second: "", third: ""})


# Winner and Loser.


def _with_winners_first(table: Table, hints: Hints) -> Table:
    """A list under Winner and Loser as one under Name, Opponent and Result.

    The result is a win, unless another column tells of a draw. Of such a column only the words
    for a forfeit are left, which are then read as notes.
    """
    sides = _winners_and_losers(table.header)
    if not sides or any(roles.given(table, at, hints) for at in sides):
        return table
    winner, loser = sides
    labels = dict(enumerate(map(_from_the_winners_side, table.header)))
    labels |= {winner: "Name", loser: "Opponent"}
    told = {}  # each row's result, by each column that tells any
    for at, label in labels.items():
        is_free = at not in sides and roles.given(table, at, hints) is not Role.OTHER
        if is_free and (own := _results_in(label, table.column(at))):
            told[at] = own
    results = [
        _result_of(row[winner], row[loser], [own[at] for own in told.values()])
        for at, row in enumerate(table.rows)
    ]
    table = table.with_cells({at: _only_forfeits(table.column(at)) for at in told})
    table = table.with_labels(labels | dict.fromkeys(told, ""))
    return table.with_column("Result", results, made_from=min(told, default=winner))


def _winners_and_losers(header: list[str]) -> tuple[int, int] | None:
    """The columns headed "Winner" and "Loser's name", unless the players have others."""
    found = {}
    for at, label in enumerate(header):
        said = " ".join(word for word in _words(label) if Role.NAME not in headers.roles(word))
        if said in vocabulary.known("winner"):
            found["winner"] = at
        elif said in vocabulary.known("loser"):
            found["loser"] = at
        elif headers.roles_in([label]) & {Role.NAME, Role.WHITE, Role.BLACK}:
            return None
    return (found["winner"], found["loser"]) if len(found) == 2 else None


def _words(label: str) -> list[str]:
    """A header's words, without the s of "Winner's"."""
    return [word for word in headers.words_of(label) if word != "s"]


def _from_the_winners_side(label: str) -> str:
    """A header for the new list: "Winner's Elo" becomes "elo", and "Loser's Elo" "opponent elo"."""
    words = _words(label)
    winner, loser = vocabulary.known("winner"), vocabulary.known("loser")
    if (winner | loser).isdisjoint(words):
        return label
    return " ".join("opponent" if word in loser else word for word in words if word not in winner)


def _result_of(winner: str, loser: str, told: list[str]) -> str:
    """A row's result: the first that its other cells tell and that is no plain win."""
    if _speaks_of_a_draw(winner) or _speaks_of_a_draw(loser):
        return f"{winner} {loser}"  # which cannot be read, and so is named
    return next((result for result in told if result != _WON), _WON)


def _only_forfeits(column: list[str]) -> list[str]:
    return [cell if forfeits.around(cell) else "" for cell in column]


def _results_in(label: str, column: list[str]) -> list[str]:
    """Each row's result by a column of ticks, scores or notes. Nothing, if it is none of these.

    A cell that is not understood stays as it is, for the user to settle.
    """
    if _speaks_of_a_draw(label):
        return list(map(_under_draw, column))
    said, figures = set(headers.roles(label)) - {Role.OTHER}, set(map(cells.points, column))
    if not said <= _OF_RESULTS or len(figures) > _MOST_SCORES:
        return []  # a section D, or a score so far
    if Role.POINTS in said and max(filter(None, figures), default=0) > 1:
        return column  # where a win gets more, 1 is no win
    results = [_for_the_winner(cell) or cell for cell in column]
    if said or (all(map(_for_the_winner, column)) and {_WON, _DRAWN} <= set(results)):
        return results
    notes = [results[at] if _speaks_of_a_draw(cell) else _WON for at, cell in enumerate(column)]
    return notes if set(notes) != {_WON} else []


def _under_draw(cell: str) -> str:
    """The result that a cell means under a header such as "Draw?"."""
    if (is_ticked := _is_ticked(cell)) is None:
        return _for_the_winner(cell) or cell
    return _DRAWN if is_ticked else _WON


def _for_the_winner(cell: str) -> str | None:
    """A cell's result from the winner's side, though it may be written from White's."""
    if not cell or forfeits.without_the_word(cell) == "":  # that word is read as a note
        return _WON
    both = notations.both_sides(notations.verdict(cell, by_colour=True) or cell) or ()
    for own in both:
        if own.halves == WIN:
            return _WON if own.kind is Kind.PLAYED else "+/-"
    is_drawn = [own.halves for own in both] == [DRAW, DRAW]
    return _DRAWN if is_drawn or vocabulary.pattern("drawn").fullmatch(fold(cell)) else None


def _speaks_of_a_draw(text: str) -> bool:
    return "½" in notations.normalised(text) or bool(vocabulary.pattern("drawn").search(fold(text)))
