"""One table to a draft, by the reading that its own cells bear out."""

from collections.abc import Iterator
from itertools import chain

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.numbers import place
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft, Shape, confirmed
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.evidence import Chosen, Reading, Results
from crosstab.reading.layouts.grids import round_robin
from crosstab.reading.layouts.marks import deduction
from crosstab.reading.layouts.rounds import double_rounds, indirect, swiss
from crosstab.reading.tables import players as player_tables
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.tables.table import Table

_BEYOND_CHANCE = 8  # players; among fewer, a column of figures may seem to name opponents
_LIKE_SUMS = ("two-points", "three-points")  # notations whose cells may add up several games


def read(table: Table, hints: Hints) -> Draft | None:
    """None if it is no crosstable. Refuses one that leaves its games in doubt."""
    players = player_tables.player_table(table, hints)
    if not players or len(players.table.rows) < 2:
        return None
    if not (chosen := _best_reading(players, hints)):
        return None
    reading, results = chosen
    # A copied row shifts every column against its player, so that no cell can be trusted.
    if reading.shape is Shape.GRID and (twice := players.table.row_twice()):
        raise twice
    if results.question:
        raise results.question
    _ask_if_sums_fit_too(players, reading, results, hints)
    names, columns = player_tables.described(players, reading.columns)
    _find_places(columns, reading.numbers)
    draft = Draft(
        reading.shape,
        reading.layout,
        names,
        reading.numbers,
        columns,
        results.claims,
        has_rounds=reading.shape is Shape.SWISS,
        repaired=results.repaired,
        doubtful=results.doubtful,
    )
    draft.facts.planned_rounds, draft.facts.summed = reading.planned_rounds, results.summed
    draft.facts.games_a_round = results.games_a_round
    draft.findings += results.findings + _scrambled(players.table)
    draft.findings += _about_the_notation(reading, results, hints)
    draft.findings += _columns_not_read(players, reading)
    return draft


def _best_reading(players: PlayerTable, hints: Hints) -> Chosen | None:
    """A known notation; else several games a round; else whatever the table teaches."""
    where = players.table.place()
    chosen = evidence.choose(_known_readings(players, hints), where)
    if chosen and not _is_partial(chosen[0]):
        return chosen
    tables = [players, *indirect.tables(players)]
    frames = [frame for table in tables for frame in swiss.pairings(table)]
    several = (reading for frame in frames for reading in double_rounds.readings(frame, hints))
    if rival := evidence.choose(several, where):
        return rival if not chosen or rival[0].tally.strength > chosen[0].tally.strength else chosen
    if hints.notation:
        return chosen
    learnt = chain(
        (swiss.in_its_own_marks(frame, hints) for frame in frames),
        round_robin.in_its_own_marks(players, hints),
    )
    return _best_learnt(learnt, chosen)


def _known_readings(players: PlayerTable, hints: Hints) -> list[Reading]:
    """One shape after the other, until one leaves no doubt."""
    found = list(round_robin.readings(players, hints))
    if not _leave_no_doubt(found):
        found = [*swiss.readings(players, hints), *found]
    if not _leave_no_doubt(found):
        for table in indirect.tables(players):
            found += swiss.readings(table, hints)
    return found


def _leave_no_doubt(readings: list[Reading]) -> bool:
    return any(reading.tally.is_beyond_doubt and not reading.left_out for reading in readings)


def _is_partial(reading: Reading) -> bool:
    """It may fit by chance, as single games do where most matches end 2-0."""
    is_like_sums = reading.notation in _LIKE_SUMS and reading.tally.disagreed > 0
    return is_like_sums or len(reading.left_out) > len(reading.columns)


def _best_learnt(learnt: Iterator[Chosen], known: Chosen | None) -> Chosen | None:
    """The one that most totals bear out; failing all, the first that has a question."""
    sound, asking = [], []
    for reading, results in learnt:
        if results.question:
            asking.append((reading, results))
        elif deduction.is_sound(results.claims):
            sound.append((reading, results))
            if results.totals_agreeing == len(reading.numbers) and not reading.left_out:
                break  # a short cut: no other reading has more totals for it
    if not sound:
        return known or next(iter(asking), None)
    best = max(sound, key=lambda chosen: (chosen[1].totals_agreeing, confirmed(chosen[1].claims)))
    return known if known and confirmed(known[1].claims) > confirmed(best[1].claims) else best


def _ask_if_sums_fit_too(
    players: PlayerTable, reading: Reading, results: Results, hints: Hints
) -> None:
    """A grid of 2, 1 and 0 is as often two games a cell as one, and nothing in it tells."""
    is_single = all(claim.slot == 1 for claim in results.claims)
    is_settled = hints.notation or hints.marks.keys() & {"1", "2"}
    if reading.notation == "grid-2-1-0" and is_single and not is_settled:
        raise Refusal(
            Code.AMBIGUOUS,
            Phrase(
                "the grid at {at} is scored 2, 1 and 0. Each cell may be one game or the sum of "
                "two, which give different figures. For one game use {@notation:grid-2-1-0}, and "
                "for two {@notation:sums}.",
                at=players.table.place(),
            ),
        )


def _find_places(columns: list[Column], numbers: list[int]) -> None:
    """Without a header, a first column with blank or shared numbers holds the places."""
    first = columns[0] if columns else None
    if first and first.role is None and all(column.role is not Role.RANK for column in columns):
        places = [place(cell) or 0 for cell in first.cells if cell]
        if places and all(places) and places == sorted(places):
            first.role = Role.NUMBER if places == numbers else Role.RANK


def _scrambled(table: Table) -> list[Finding]:
    grid, found = table.grid, []
    own = {row for lines in table.origins for row in lines} if grid.scrambled else set()
    for (row, column), cell in grid.scrambled.items():
        if row in own:
            where, mended = grid.place(row, column), grid.rows[row][column]
            found.append(
                Finding.note(
                    Code.REPAIRED,
                    Phrase(
                        "{cell:quoted} was saved in the wrong encoding; read as {mended:quoted}.",
                        cell=cell,
                        mended=mended,
                    ),
                    where,
                )
            )
    return found


def _about_the_notation(reading: Reading, results: Results, hints: Hints) -> list[Finding]:
    if reading.notation == "two-points" and not hints.notation:
        return [
            Finding.warning(
                Code.NOTATION,
                Phrase(
                    "The cells are scored 2, 1 and 0, and each is taken as one game: "
                    "{@notation:two-points} confirms that. If each is the sum of two games, use "
                    "{@notation:sums}."
                ),
            )
        ]
    for finding in results.findings:
        if finding.code is Code.MARKS and finding.text.values.get("mark", "").strip("/:-()") == "2":
            return [
                Finding.warning(
                    Code.NOTATION,
                    Phrase(
                        "The cells are scored 2, 1 and 0, and each is taken as one game. If each "
                        "is the sum of two games, use {@notation:sums}."
                    ),
                )
            ]
    # Vega's pages show a forfeit by colour alone, and copying the text loses that.
    marked = (claim.result.colour or claim.result.kind is Kind.FORFEIT for claim in results.claims)
    if reading.notation == "score-first" and not any(marked):
        return [
            Finding.warning(
                Code.FORFEITS_UNMARKED,
                Phrase(
                    "These cells do not tell forfeits from played games, so all count as played. "
                    "If this was copied from a web page, save the page itself and bring that."
                ),
            )
        ]
    return []


def _columns_not_read(players: PlayerTable, reading: Reading) -> list[Finding]:
    table, found = players.table, []
    if len(table.rows) >= _BEYOND_CHANCE:
        for column in reading.left_out:
            where, number = table.place(0, column), table.column_origins[column][1] + 1
            found.append(
                Finding.error(
                    Code.MISSING_ROUND,
                    Phrase(
                        "This column names opponents, but its results could not be read, so a "
                        "round is missing. Write them like the other rounds, or pass it over with "
                        "{@columns:{column}=other}.",
                        column=number,
                    ),
                    where,
                )
            )
    for column in filter(table.header.__getitem__, reading.play_offs):
        where, header = table.place(0, column), table.header[column]
        if players.has_totals:
            found.append(
                Finding.note(
                    Code.UNUSED,
                    Phrase(
                        "{header:quoted} pairs only a few players, as a play-off does, and its "
                        "games are not counted. If it is a round, use {@columns:{header}=round}.",
                        header=header,
                    ),
                    where,
                )
            )
        else:
            found.append(
                Finding.warning(
                    Code.UNUSED,
                    Phrase(
                        "{header:quoted} pairs only a few players, as a play-off does, and its "
                        "games are not counted. If it is a round, use {@columns:{header}=round}.",
                        header=header,
                    ),
                    where,
                )
            )
    return found
