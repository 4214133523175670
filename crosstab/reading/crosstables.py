"""One table to a draft, by the reading that its own cells bear out."""

from dataclasses import replace
from itertools import chain

from crosstab import limits, names, values, words
from crosstab.model import Column, Draft, Finding, Kind, Role, Shape
from crosstab.options import Hints
from crosstab.reading import evidence, refusal, restated, roles, round_robin, swiss
from crosstab.reading.tables import Table


def players_of(table: Table, hints: Hints) -> tuple[Table, roles.Roles, int] | None:
    """The rows that are players, the roles of the columns, and the column of names."""
    held = roles.from_headers(table, hints)
    if (name := roles.name_column(table, held)) is None:
        return None
    table = replace(table)
    roles.keep_players(table, name)
    limits.check(len(table.rows), limits.PLAYERS, "players")
    return table, held, name


def read(table: Table, hints: Hints) -> Draft | None:
    if not (found := players_of(table, hints)) or len(found[0].rows) < 2:
        return None
    table, held, name = found
    readings = chain(
        swiss.readings(table, held, name, hints.notation),
        round_robin.readings(table, held, name, hints.notation),
        *(
            swiss.readings(t, held, name, hints.notation)
            for t in restated.tables(table, held, name)
        ),
    )
    if refusal.is_team_table(table):
        return None
    if not (chosen := evidence.choose(readings, table.where((0, 0)))):
        return None
    reading, results = chosen
    printed, columns = roles.describe(table, held, name, reading.columns)
    _find_places(columns, reading.numbers)
    draft = Draft(
        reading.shape,
        reading.layout,
        printed,
        reading.numbers,
        columns,
        results.claims,
        table.where,
        has_rounds=reading.shape is Shape.SWISS,
        findings=results.findings + _scrambled(table) + _unmarked_forfeits(reading, results),
        repaired=results.repaired,
    )
    draft.facts.planned_rounds = reading.planned_rounds
    draft.findings += _left_out(table, reading)
    return draft


def _left_out(table: Table, reading: evidence.Reading) -> list[Finding]:
    message = (
        "This column names opponents, but its results could not be read, so a round is missing. "
        "Write them like the other rounds, or pass it over with --column LETTER=other."
    )
    columns = reading.left_out if len(table.rows) >= 8 else ()  # fewer may agree by chance
    return [Finding("error", "missing-round", table.where((0, c)), message) for c in columns]


def _find_places(columns: list[Column], numbers: list[int]) -> None:
    """Without a header, a first column with blank or shared numbers holds the places."""
    first = columns[0] if columns else None
    if first and first.role is None and all(column.role is not Role.RANK for column in columns):
        places = [values.place(cell) or 0 for cell in first.cells if cell]
        if places and all(places) and places == sorted(places):
            first.role = Role.NUMBER if places == numbers else Role.RANK


def _scrambled(table: Table) -> list[Finding]:
    grid = table.grid
    own = {row for lines in table.origins for row in lines} if grid.scrambled else set()
    return [
        Finding(
            "note",
            "repaired",
            grid.where(row, column),
            f"{words.quoted(text)} was saved in the wrong encoding; "
            f"read as {words.quoted(grid.rows[row][column])}.",
        )
        for (row, column), text in grid.scrambled.items()
        if row in own
    ]


def _unmarked_forfeits(reading: evidence.Reading, results: evidence.Results) -> list[Finding]:
    """Vega's pages show a forfeit by colour alone, and copying the text loses that."""
    marked = (c.result.colour or c.result.kind is Kind.FORFEIT for c in results.claims)
    if reading.notation != "score-first" or any(marked):
        return []
    message = (
        "These cells do not tell forfeits from played games, so all count as played. "
        "If this was copied from a web page, save the page itself and bring that."
    )
    return [Finding("warning", "forfeits-unmarked", None, message)]


def as_list(table: Table, hints: Hints) -> Draft | None:
    """The table as a list of players, whatever else it holds."""
    held = roles.from_headers(table, hints)
    if (name := roles.name_column(table, held)) is None:
        return None
    table = replace(table)
    table.keep([at for at, row in enumerate(table.rows) if names.key(row[name]) != ("",)])
    printed, columns = roles.describe(table, held, name, set())
    numbers = list(range(1, len(printed) + 1))
    return Draft(Shape.SWISS, "list", printed, numbers, columns, [], table.where, False)
