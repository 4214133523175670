"""Finding the tables in a grid: where each begins, and which rows and columns are its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from crosstab.base import limits, numbers
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading.tables import header_rows
from crosstab.reading.tables.table import CAPTION_CELLS, Table
from crosstab.reading.vocabulary import cells, dates, game_rows, headers, notations
from crosstab.sources.grid import Grid, Spot, cell_at, filled_cells

Rows = list[list[str]]

_RULE = re.compile(r"[-=_:+*~#.─━═┼]+")
_AROUND_A_BREAK = 12  # rows that are looked at on each side of a repeated header
_LONGEST_TIE = 40  # places that a ranking may skip from one page to the next
_SMALLEST_SECTION = 3  # players; a shorter run of numbers is a slip, not a section
_FEWEST_CELLS = 4  # in a player's row
_NARROW = 0.6  # of the usual row's cells: a row with fewer belongs to another table
_SHORT_RUN = 3  # rows; empty lines that come more often do not part tables
_LINES_A_PLAYER = {2, 3, 4}
_TOP = 12  # rows, within which a neighbour begins
_FEWEST_COLUMNS = 2  # of a table: names and ratings


def _lead(row: list[str]) -> int | None:
    """The number that a row begins with."""
    return numbers.place(next((cell for cell in row if cell), "").split(" ")[0])


def tables_in(grid: Grid) -> list[Table]:
    """Every table of a grid, from the top down and from left to right."""
    rows = [
        at for at, row in enumerate(grid.rows) if not all(map(_RULE.fullmatch, filter(None, row)))
    ]
    heads = {at for at in rows if header_rows.is_header(grid.rows[at])}
    heads -= {at for at in heads if at - 1 not in heads and _is_a_second_line(grid, at)}
    if parts := _side_by_side(grid, heads):
        return [table for part in parts for table in tables_in(part)]
    return _one_above_the_other(grid, rows, heads)


def _is_a_second_line(grid: Grid, at: int) -> bool:
    """Whether a row has scores so far below a player's opponents, and only looks like 1 2 3."""
    row, above = grid.rows[at], grid.rows[at - 1]
    if not at or grid.lines[at - 1] < grid.lines[at] - 1 or not _lead(above) or row[0]:
        return False
    counted = [column for column, cell in enumerate(row) if cell[:1].isdigit()]
    opponents = [cell_at(above, column) for column in counted]
    return 2 * sum(map(notations.names_an_opponent, opponents)) > len(opponents)


def _one_above_the_other(grid: Grid, all_rows: list[int], all_heads: set[int]) -> list[Table]:
    tables = []
    above: list[int] = []
    for heads, body in _blocks(grid, all_rows, all_heads):
        for part in _sections(grid, heads, body):
            rows = _own_rows(grid, part)
            if rows[1:] and rows[-1] + 1 in all_heads and _is_caption(grid, rows[-1], rows[-2]):
                rows.pop()
            top = [grid.rows[at] for at in rows[:4]]
            if top and not heads and header_rows.is_header_of_names(top):
                heads, rows = rows[:1], rows[1:]
            if len(rows) < (1 if heads else 2):
                above += part
                continue
            table = _table(grid, heads, rows)
            table.above = [grid.rows[at] for at in above + part[: part.index(rows[0])]]
            first = heads[0] if heads and part[0] == body[0] else rows[0]
            table.span = grid.lines[first], grid.lines[rows[-1]]
            tables.append(table)
            limits.check(len(tables), limits.TABLES, Phrase("tables"))
            above = part[part.index(rows[-1]) + 1 :]
    return tables


def _is_caption(grid: Grid, at: int, before: int) -> bool:
    """Whether a row of a few words, below a far fuller one, is the title of the next table."""
    filled = list(filter(None, grid.rows[at]))
    is_short = len(filled) <= CAPTION_CELLS and 3 * len(filled) < filled_cells(grid.rows[before])
    return is_short and all(len(cell) >= game_rows.SHORTEST_NAME and " " in cell for cell in filled)


def _blocks(
    grid: Grid, rows: list[int], all_heads: set[int]
) -> Iterator[tuple[list[int], list[int]]]:
    """Header rows, and the rows below them."""
    heads: list[int] = []
    body: list[int] = []
    for order, at in enumerate(rows):
        if at not in all_heads:
            body.append(at)
        elif heads and not body:
            heads = [heads[-1], at]
        elif not _is_page_break(grid, heads, body, rows[order : order + _AROUND_A_BREAK]):
            yield heads, body
            heads, body = [at], []
    yield heads, body


def _is_page_break(grid: Grid, heads: list[int], body: list[int], then: list[int]) -> bool:
    """The same header again, with the numbering going on below it."""
    header = grid.rows[then[0]]
    if header not in [grid.rows[head] for head in heads]:
        return False

    def leads(rows: list[int]) -> list[int]:
        own = map(grid.rows.__getitem__, rows)
        full = (row for row in own if 2 * filled_cells(row) > filled_cells(header))
        return list(filter(None, map(_lead, full)))

    last, after = max(leads(body[-_AROUND_A_BREAK:]), default=0), leads(then[1:])
    return bool(after) and 1 < last <= after[0] <= last + _LONGEST_TIE


def _sections(grid: Grid, heads: list[int], body: list[int]) -> list[list[int]]:
    """Sections with no header between them begin where the numbering begins again."""
    skipped = 1 if heads and Role.SECTION in headers.roles(grid.rows[heads[-1]][0]) else 0
    numbered = [
        (order, number)
        for order, at in enumerate(body)
        if filled_cells(grid.rows[at]) >= _FEWEST_CELLS
        and (number := _lead(grid.rows[at][skipped:]))
    ]
    falls = [(before, now) for before, now in pairwise(numbered) if now[1] < before[1]]
    if not falls:
        return [body]
    firsts = [numbered[0][1], *(now[1] for _, now in falls)]
    lasts = [*(before[1] for before, _ in falls), numbered[-1][1]]
    if set(firsts) != {1} or min(lasts) < _SMALLEST_SECTION:
        return [body]
    cuts = [0, *(now[0] for _, now in falls), len(body)]
    return [body[start:end] for start, end in pairwise(cuts)]


def _is_sum(row: list[str]) -> bool:
    """A row with a game in it is a player's, even if the player is called Sum."""
    games = (cell for cell in row if re.search(r"\d ?[^\d\s.,%/]", cell))
    return any(map(cells.opens_sums, filter(None, row[:_FEWEST_CELLS]))) and not any(
        notations.both_sides(cell) or notations.names_an_opponent(cell) for cell in games
    )


def _dates_a_round(row: list[str]) -> bool:
    """Whether a row is a caption such as "Round 2", with its date in another cell."""
    if filled_cells(row) != 2:
        return False
    caption, day = filter(None, row)
    return bool(headers.round_in(caption) and dates.first(day))


def _heads_boards(rows: Rows) -> bool:
    """Whether the first of two rows names a match in three cells, above its first board."""
    if filled_cells(rows[0]) != CAPTION_CELLS or not rows[1:] or _lead(rows[1]) != 1:
        return False
    return not _lead(rows[0]) and headers.names_a_match(" ".join(filter(None, rows[0])))


def _own_rows(grid: Grid, body: list[int]) -> list[int]:
    """Without titles, footers, sums, and a smaller table further down."""
    rows = [at for at in body if filled_cells(grid.rows[at]) > 1 or "->" in grid.rows[at][-1]]
    rows = [at for at in rows if not _is_sum(grid.rows[at]) and not _dates_a_round(grid.rows[at])]
    rows = [at for at in rows if not _heads_boards(grid.rows[at : at + 2])]
    runs = _runs(grid, rows)
    if not rows or _SHORT_RUN * len(runs) > len(rows) > _SHORT_RUN:
        return rows  # lines are left empty throughout
    return [at for run in _without_foreign(grid, runs) for at in run]


def _runs(grid: Grid, rows: list[int]) -> list[list[int]]:
    """The rows, parted at each empty line."""
    gaps = [n for n in range(1, len(rows)) if grid.lines[rows[n]] > grid.lines[rows[n - 1]] + 1]
    return [rows[start:end] for start, end in pairwise([0, *gaps, len(rows)])]


def _without_foreign(grid: Grid, runs: list[list[int]]) -> list[list[int]]:
    """Without the runs at either end that belong to another table."""
    largest = max(runs, key=lambda run: sum(filled_cells(grid.rows[at]) for at in run))
    usual = median(filled_cells(grid.rows[at]) for at in largest)
    while len(runs) > 1 and _is_foreign(grid, runs[-1], runs[-2][-1], usual):
        runs.pop()
    while len(runs) > 1 and _is_foreign(grid, runs[0], runs[1][0], usual):
        runs.pop(0)
    return runs


def _is_foreign(grid: Grid, run: list[int], neighbour: int, usual: float) -> bool:
    own, theirs = _lead(grid.rows[run[0]]), _lead(grid.rows[neighbour])
    if own and theirs and own - theirs == (1 if run[0] > neighbour else -1):
        return False
    rows = [grid.rows[at] for at in run]
    is_narrow = all(filled_cells(row) < _NARROW * usual for row in rows)
    return is_narrow and not any(notations.names_an_opponent(cell) for row in rows for cell in row)


def _lines_of_players(grid: Grid, heads: list[int], rows: list[int]) -> list[list[int]]:
    """One line a player, or two if every numbered line is followed by some without a number."""
    first = next(at for at, cell in enumerate(grid.rows[rows[0]]) if cell)
    leads = [numbers.place(cell_at(grid.rows[at], first)) for at in rows]
    starts = [order for order, number in enumerate(leads) if number]
    is_counted = [leads[start] for start in starts] == list(range(1, len(starts) + 1))
    sizes = {end - start for start, end in pairwise([*starts, len(rows)])}
    if is_counted and len(starts) > 1 and not starts[0] and sizes <= _LINES_A_PLAYER:
        further = [grid.rows[at] for at, number in zip(rows, leads, strict=True) if not number]
        if not _are_games(further, [grid.rows[at] for at in rows], [grid.rows[at] for at in heads]):
            return [rows[start : start + 2] for start in starts]
    return [[at] for at in rows]


def _are_games(further: Rows, rows: Rows, heads: Rows) -> bool:
    """Whether the lines without a number are games, beside which the round is written once.

    Each then has a result such as 1-0, or a name that stands in another column too.
    """
    if any(sum(map(headers.is_round, header)) > 1 for header in heads):
        return False
    columns = defaultdict(set)
    for row in rows:
        for at, cell in enumerate(row):
            if _is_name(cell) and not cells.is_filler_name(cell):
                columns[cell].add(at)

    def shows_a_game(cell: str) -> bool:
        return len(columns.get(cell, ())) > 1 or game_rows.shows_both_scores(cell)

    is_headed = any(_people(header) >= {Role.WHITE, Role.BLACK} for header in heads)
    return is_headed or 2 * sum(any(map(shows_a_game, row)) for row in further) > len(further)


def _labels(grid: Grid, heads: list[int], rows: list[int], origins: list[list[int]]) -> Rows:
    """The header, with a row for each of a player's lines. The rows are padded to its width."""
    depth, labels = len(origins[0]), [grid.rows[at] for at in heads]
    if depth < len(labels):
        labels = [header_rows.in_one_row(labels)]
    if len(labels) == depth == 1:
        labels = [header_rows.with_spans(labels[0], [grid.rows[at] for at in rows])]
    width = max(len(grid.rows[at]) for at in rows + heads)
    labels = [row + [""] * (width - len(row)) for row in labels + [[]] * depth]
    for at in rows:
        grid.rows[at] += [""] * (width - len(grid.rows[at]))
    if depth == 2:
        header_rows.label_second_lines(labels, [grid.rows[lines[0]] for lines in origins])
    return labels


def _table(grid: Grid, heads: list[int], rows: list[int]) -> Table:
    origins = _lines_of_players(grid, heads, rows)
    depth = len(origins[0])
    labels = _labels(grid, heads, rows, origins)
    width = len(grid.rows[rows[0]])
    places = [
        (line, column)
        for column in range(width)
        for line in range(depth)
        if labels[line][column] or any(grid.rows[lines[line]][column] for lines in origins)
    ]
    if grid.hidden_columns:
        places = _without_outshone(grid, labels, places)
    header = [labels[line][column] for line, column in places]
    body = [[grid.rows[lines[line]][column] for line, column in places] for lines in origins]
    return Table(grid, header, body, origins, places)


def _without_outshone(grid: Grid, labels: Rows, places: list[Spot]) -> list[Spot]:
    """Without the hidden columns that say what a visible one says, as last year's ratings do."""

    def subject(line: int, column: int) -> Role | None:
        said = headers.roles(labels[line][column])
        return Role.RATING if set(said) & set(RATING_ROLES) else next(iter(said), None)

    shown = {subject(*place) for place in places if place[1] not in grid.hidden_columns}
    shown &= {Role.NAME, Role.RATING, Role.POINTS}
    return [p for p in places if p[1] not in grid.hidden_columns or subject(*p) not in shown]


# Tables that stand beside each other, each cut out as a grid of its own.


def _side_by_side(grid: Grid, heads: set[int]) -> list[Grid] | None:
    """None if all its tables stand one above the other. `heads` are the rows that are headers."""
    tops = sorted({0, *(_with_captions(grid, at) for at in heads if at - 1 not in heads)})
    bands = [
        (range(top, end), _cuts(grid.rows[top:end]))
        for top, end in pairwise([*tops, len(grid.rows)])
    ]
    if not any(cuts for _, cuts in bands):
        return None
    parts = []
    for cuts, alike in groupby(bands, key=lambda band: band[1]):
        rows = [at for own, _ in alike for at in own]
        parts += [grid.between(rows, *edges) for edges in pairwise([0, *cuts, limits.COLUMNS])]
    return parts


def _with_captions(grid: Grid, at: int) -> int:
    while at and filled_cells(grid.rows[at - 1]) <= CAPTION_CELLS:
        at -= 1
    return at


def _cuts(rows: Rows) -> list[int]:
    """The columns at which a header begins again; else the first gutter between two tables."""
    top = [row for row in rows if filled_cells(row) > CAPTION_CELLS][:_TOP]
    if len(top) > 1 and _numbers_its_rounds_below(*top[:2]):
        top[:2] = [header_rows.in_one_row(top[:2])]
    if top and header_rows.is_header(top[0]) and (again := header_rows.second_tables(top[0])):
        return [column for column in again if not _goes_on(top, column)]
    return _gutter(rows, top) or _list_beside_games(rows)


def _gutter(rows: Rows, top: Rows) -> list[int]:
    """The first empty column with games on one side and another table on the other, if any."""
    for column in range(_FEWEST_COLUMNS, max(map(len, top), default=0) - _FEWEST_COLUMNS):
        if not any(cell_at(row, column) for row in rows):
            left, right = [row[:column] for row in top], [row[column:] for row in top]
            lists = _lists_games(left), _lists_games(right)
            if any(lists) and (lists[0] or _is_table(left)) and (lists[1] or _is_table(right)):
                return [column]
            if _has_games(left) and _is_table(right) and not _goes_on(top, column):
                return [column]
    return []


def _list_beside_games(rows: Rows) -> list[int]:
    """Where a list of players begins, if it follows the games with no gap and ends before them."""
    header = _header_of(rows[:_TOP])
    if _people(header) != {Role.NAME, Role.WHITE, Role.BLACK}:
        return []
    ends = [at + 1 for at, cell in enumerate(header) if Role.RESULT in headers.roles(cell)]
    return [at for at in ends if Role.NAME in _people(header[at:]) and not any(rows[-1][at:])]


def _numbers_its_rounds_below(upper: list[str], lower: list[str]) -> bool:
    """A header of two rows, as where "Round" stands over 1, 2 and 3."""
    has_rounds = [any(map(headers.is_round, row)) for row in (upper, lower)]
    return has_rounds == [False, True] and all(map(header_rows.is_header, (upper, lower)))


def _header_of(rows: Rows) -> list[str]:
    return next((row for row in rows if any(row) and header_rows.is_header(row)), [])


def _people(header: list[str]) -> set[Role]:
    return headers.roles_in(header) & {Role.NAME, Role.WHITE, Role.BLACK}


def _has_games(rows: Rows) -> bool:
    """Whether rows have names and rounds by their header, or else count names."""
    header = _header_of(rows)
    if not header:
        return _counts_names(rows)
    return bool(_people(header)) and any(map(headers.is_round, header))


def _lists_games(rows: Rows) -> bool:
    """Whether rows are a whole list of games: under both colours, or two names to each result."""
    body = [row for row in rows if any(row) and not header_rows.is_header(row)]
    pairs = [row for row in body if sum(map(_is_name, row)) > 1]
    results = [len(game_rows.results_in(row)) for row in body]
    if _people(_header_of(rows)) >= {Role.WHITE, Role.BLACK}:
        return bool(pairs) or any(results)  # a crosstable may count its players' colours too
    whole = (0 < 2 * n <= sum(map(_is_name, row)) for row, n in zip(body, results, strict=True))
    return 2 * sum(whole) > len(body)


def _is_table(rows: Rows) -> bool:
    return bool(_people(_header_of(rows))) or _counts_names(rows)


def _counts_names(rows: Rows) -> bool:
    """Whether its rows begin with places from 1 on, each before a name."""
    starts = [filled[:3] for row in rows if len(filled := list(filter(None, row))) > CAPTION_CELLS]
    counted = [numbers.place(first) for first, *rest in starts if any(map(_is_name, rest))]
    return counted[:1] == [1] and len(counted) > 2 and all(counted) and len(set(counted)) > 2


def _is_name(cell: str) -> bool:
    return len(cell) >= game_rows.SHORTEST_NAME and not any(map(str.isdigit, cell))


def _goes_on(rows: Rows, column: int) -> bool:
    """A wide table may give its players' names again, but does not begin its rounds again.

    In lists of games, the same players are on the same boards by chance.
    """
    if _lists_games([row[column:] for row in rows]):
        return False
    labels = (headers.label(cell) for cell in rows[0][column:] if headers.is_round(cell))
    if any(label and label.number == 1 for label in labels):
        return False
    both = [row for row in rows if any(row[:column]) and any(row[column:])]
    again = sum(any(_is_name(c) and c in row[column:] for c in row[:column]) for row in both)
    return 2 * again > len(both)
