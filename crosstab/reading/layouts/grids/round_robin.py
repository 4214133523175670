"""Grids with a column for each opponent."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Shape
from crosstab.reading.layouts import sums
from crosstab.reading.layouts.evidence import Chosen, Reading, Results, Tally
from crosstab.reading.layouts.grids import grid_columns
from crosstab.reading.layouts.grids.grid_cells import GridCells, is_dash
from crosstab.reading.layouts.marks import learning, printed_totals
from crosstab.reading.layouts.marks.sightings import Sighting
from crosstab.reading.layouts.rounds.round_columns import Group
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import cells as beside
from crosstab.reading.vocabulary import dates, headers, notations
from crosstab.reading.vocabulary.notations import GridNotation

_NO_NOTATION = GridNotation("", "", {}, {})
_LEGIBLE = 0.25  # of the cells must be readable as they stand, for a notation to be worth trying
_FEWEST_TO_LEARN = 4  # players; a smaller grid shows too few answers
_MOST_IN_A_PAIRING = 2  # games, in a Swiss event


def readings(players: PlayerTable, hints: Hints) -> Iterator[Reading]:
    """Under the known notations."""
    for groups in grid_columns.proposals(players):
        likely = [one for one in notations.for_grids() if hints.notation in (None, one.name)]
        sample = GridCells(players, _NO_NOTATION, groups).meetings
        meetings = [meeting for meeting in sample if not all(map(is_dash, meeting))]
        if sums.show_both_scores(meetings) and not hints.notation:
            likely = [one for one in likely if one.whole]
        if games := sums.games_in(meetings, players, hints.notation):
            likely.append(sums.notation(games))
        texts = Counter(text for meeting in meetings for text in meeting if text.strip("-"))
        for notation in likely:
            if (
                sum(n for text, n in texts.items() if notation.read(text))
                < _LEGIBLE * texts.total()
            ):
                continue
            cells = GridCells(players, notation, groups)
            if hints.marks and (notation.games_summed or cells.is_half_filled):  # these teach none
                cells = GridCells(players, notation.with_marks(hints.marks), groups)
            if not cells.is_half_filled or _can_do_with_half(cells, hints):
                yield _reading(cells, notation.like, cells.tally(), hints)


def in_its_own_marks(players: PlayerTable, hints: Hints) -> Iterator[Chosen]:
    """With no notation to go by, a grid is known by its diagonal."""
    if len(players.table.rows) < _FEWEST_TO_LEARN:
        return
    for groups in grid_columns.proposals(players):
        cells = GridCells(players, _NO_NOTATION, groups)
        diagonal = {cells.text(row, row) for row in range(len(groups))}
        others = Counter(text for meeting in cells.meetings for text in meeting)
        if len(diagonal) == 1 and 2 * others[diagonal.pop()] < others.total():
            results = _results(cells, Tally(), hints)
            played = {
                c.result.halves: c.text for c in results.claims if c.result.kind is Kind.PLAYED
            }
            like = " ".join(played[halves] for halves in (2, 1, 0) if halves in played)
            yield _reading(cells, like, Tally(), hints), results


def _columns(groups: list[Group]) -> set[int]:
    return {column for group in groups for column in group}


def _reading(cells: GridCells, like: str, tally: Tally, hints: Hints) -> Reading:
    used = _columns(cells.groups)
    return Reading(
        Shape.GRID,
        cells.notation.name,
        Phrase("cells like {like}", like=like),
        used | set(grid_columns.of_byes(cells.players, used)),
        list(range(1, len(cells.groups) + 1)),
        tally,
        partial(_results, cells, tally, hints),
    )


def _can_do_with_half(cells: GridCells, hints: Hints) -> bool:
    """Half a grid cannot confirm itself, so it must be labelled and in the usual notation."""
    table = cells.players.table
    labels = [table.header[group[0]] for group in cells.groups]
    is_named = all(label and label in row for label, row in zip(labels, table.rows, strict=True))
    is_usual = hints.notation is not None or cells.notation is notations.for_grids()[0]
    return is_usual and (is_named or all(map(headers.is_round, labels)))


def _results(cells: GridCells, tally: Tally, hints: Hints) -> Results:
    found = cells.results()
    found.claims = sorted(found.claims + _byes(cells), key=lambda claim: claim.player)
    printed = printed_totals.PrintedTotals(cells.players, _columns(cells.groups))
    if cells.is_half_filled:
        found.findings.append(
            Finding.warning(
                Code.HALF_GRID,
                Phrase(
                    "Only half of the grid is filled in, so no game could be checked against the "
                    "opponent's row."
                ),
            )
        )
    elif found.summed:
        found.findings.append(
            Finding.note(
                Code.NOTATION,
                Phrase(
                    "Each cell is the sum of {games} games. The margin is taken as wins and the "
                    "rest as draws, which gives the same performance as any other split.",
                    games=cells.notation.games_summed,
                ),
            )
        )
    elif learning.are_in_doubt(found.claims, tally, printed, hints):
        learning.learn(found, _sightings(found.claims), printed, hints)
    _find_missing_players(cells, found, printed)
    return found


def _find_missing_players(
    cells: GridCells, found: Results, printed: printed_totals.PrintedTotals
) -> None:
    for column in _without_a_row(cells, found.claims, printed):
        table = cells.players.table
        label = table.header[column] or Phrase(
            "column {number}", number=table.column_origins[column][1] + 1
        )
        found.findings.append(
            Finding.error(
                Code.MISSING_PLAYERS,
                Phrase(
                    "There are results against a player who has no row, under {label:quoted}. "
                    "Bring the whole table.",
                    label=label,
                ),
                table.place(0, column),
            )
        )
        found.doubtful.update(
            row for row, cell in enumerate(table.column(column)) if _is_game(cells, cell)
        )
    # The top of a Swiss event's grid has no trace of the others, but for its totals.
    is_sparse = any(not own and not theirs for own, theirs in cells.meetings)
    may_be_swiss = is_sparse and all(claim.slot <= _MOST_IN_A_PAIRING for claim in found.claims)
    if may_be_swiss and not found.doubtful and (ahead := printed.far_ahead(found.claims)):
        where = cells.players.table.place(min(ahead), cells.players.name)
        found.findings.append(
            Finding.error(
                Code.MISSING_PLAYERS,
                Phrase(
                    "The totals of {n:whole} player are higher than their results in this grid, "
                    "so games or opponents are missing from it. Bring the whole table.",
                    "The totals of {n:whole} players are higher than their results in this grid, "
                    "so games or opponents are missing from it. Bring the whole table.",
                    n=len(ahead),
                ),
                where,
            )
        )
        found.doubtful.update(ahead)


def _byes(cells: GridCells) -> list[Claim]:
    claims = []
    for column in grid_columns.of_byes(cells.players, _columns(cells.groups)):
        for row, text in enumerate(cells.players.table.column(column)):
            games = None if cells.notation.games_summed else cells.notation.read(text)
            for slot, game in enumerate(games or sums.as_byes(text) or (), 1):
                if game.halves:
                    claims.append(
                        Claim(
                            row,
                            slot,
                            None,
                            game.without_opponent(),
                            text,
                            cells.players.table.place(row, column),
                        )
                    )
    return claims


def _sightings(claims: list[Claim]) -> list[Sighting]:
    order = {(claim.player, claim.opponent, claim.slot): at for at, claim in enumerate(claims)}
    cycles = max((claim.slot for claim in claims if claim.opponent is not None), default=1)
    found = []
    for claim in claims:
        parts = claim.text.split() if cycles > 1 else [claim.text]
        if len(parts) == 1 and len(claim.text) == cycles:
            parts = list(claim.text)
        if claim.opponent is None or len(parts) != cycles:
            found.append(Sighting(claim, ""))
        else:
            answer = order.get((claim.opponent, claim.player, claim.slot))
            mark = notations.normalised(parts[claim.slot - 1])
            found.append(Sighting(claim, mark, opponent=claim.opponent, answer=answer))
    return found


def _is_game(cells: GridCells, text: str) -> bool:
    return any(game.kind is Kind.PLAYED for game in cells.notation.read(text) or ())


def _without_a_row(
    cells: GridCells, claims: list[Claim], printed: printed_totals.PrintedTotals
) -> list[int]:
    """Columns with results against somebody who has no row."""
    table, used = cells.players.table, _columns(cells.groups)
    labels = {table.header[group[0]] for group in cells.groups}
    found = []
    for column in sorted(set(cells.players.free) - used):
        header, texts = table.header[column], table.column(column)
        if beside.is_placeholder(header) or not any(_is_game(cells, text) for text in texts):
            continue
        if all(map(str.isdigit, labels)):
            is_a_players = header.isdigit() and header not in labels and not dates.year(header)
        else:
            is_near = min(used) - 1 <= column <= max(used) + 1
            is_a_players = is_near and _adds_results(cells, column, claims, printed)
        if is_a_players:
            found.append(column)
    return found


def _adds_results(
    cells: GridCells, column: int, claims: list[Claim], printed: printed_totals.PrintedTotals
) -> bool:
    """Its cells are like the grid's, and the totals agree no worse with them."""
    cycles, more = max(claim.slot for claim in claims), []
    for row, text in enumerate(cells.players.table.column(column)):
        games = cells.notation.read(text)
        if games is None or len(games) > cycles:
            return False
        more += [
            Claim(row, 1, None, game, text, cells.players.table.place(row, column))
            for game in games
        ]
    return printed.agreement(claims + more) >= printed.agreement(claims)
