"""Finding the tables in a grid: where each begins, and which rows and columns are its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from crosstab.base import limits, numbers
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading.score import mostly
from crosstab.reading.tables import header_rows
from crosstab.reading.tables.table import CAPTION_CELLS, Table
from crosstab.reading.vocabulary import cells, dates, game_rows, headers, notations
from crosstab.sources.grid import Grid, Spot, as_line, cell_at, filled, filled_cells, first_filled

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


def _first_number(row: list[str]) -> int | None:
    """The number that a row begins with."""
    return numbers.place(first_filled(row).split(" ")[0])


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
    if not at or grid.lines[at - 1] < grid.lines[at] - 1 or not _first_number(above) or row[0]:
        return False
    scores = [column for column, cell in enumerate(row) if cell[:1].isdigit()]
    return mostly(notations.names_an_opponent(cell_at(above, column)) for column in scores)


def _one_above_the_other(grid: Grid, all_rows: list[int], all_heads: set[int]) -> list[Table]:
    """The tables of a grid that has none side by side, each with the captions above it."""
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
    texts = filled(grid.rows[at])
    is_short = len(texts) <= CAPTION_CELLS and 3 * len(texts) < filled_cells(grid.rows[before])
    return is_short and all(len(cell) >= game_rows.SHORTEST_NAME and " " in cell for cell in texts)


def _blocks(
    grid: Grid, rows: list[int], all_heads: set[int]
) -> Iterator[tuple[list[int], list[int]]]:
    """Each header, of one row or two, with the rows below it. The first block may have none."""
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
    """Whether the first row of `then` is the header again, and the numbers go on below it."""
    header = grid.rows[then[0]]
    if header not in [grid.rows[head] for head in heads]:
        return False

    def leads(rows: list[int]) -> list[int]:
        own = map(grid.rows.__getitem__, rows)
        full = (row for row in own if 2 * filled_cells(row) > filled_cells(header))
        return list(filter(None, map(_first_number, full)))

    last, after = max(leads(body[-_AROUND_A_BREAK:]), default=0), leads(then[1:])
    return bool(after) and 1 < last <= after[0] <= last + _LONGEST_TIE


def _sections(grid: Grid, heads: list[int], body: list[int]) -> list[list[int]]:
    """The rows under one header, parted where the players' numbers begin again from 1."""
    skipped = 1 if heads and Role.SECTION in headers.roles(grid.rows[heads[-1]][0]) else 0
    starts: list[int] = []
    runs: list[list[int]] = []  # of numbers that do not fall
    for order, at in enumerate(body):
        row = grid.rows[at]
        if filled_cells(row) >= _FEWEST_CELLS and (number := _first_number(row[skipped:])):
            if not runs or number < runs[-1][-1]:
                starts.append(order)
                runs.append([])
            runs[-1].append(number)
    if any(run[0] != 1 or run[-1] < _SMALLEST_SECTION for run in runs):
        return [body]
    return [body[start:end] for start, end in pairwise([0, *starts[1:], len(body)])]


def _is_sum(row: list[str]) -> bool:
    """Whether a row has sums or averages. One with a game is a player's, be they called Sum."""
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
    if filled_cells(rows[0]) != CAPTION_CELLS or not rows[1:] or _first_number(rows[1]) != 1:
        return False
    return not _first_number(rows[0]) and headers.names_a_match(as_line(rows[0]))


def _own_rows(grid: Grid, body: list[int]) -> list[int]:
    """A table's rows without titles, footers, sums, and a smaller table further down."""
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
    """Whether some rows are narrow, name no opponent, and do not count on from their neighbour."""
    own, theirs = _first_number(grid.rows[run[0]]), _first_number(grid.rows[neighbour])
    if own and theirs and own - theirs == (1 if run[0] > neighbour else -1):
        return False
    rows = [grid.rows[at] for at in run]
    is_narrow = all(filled_cells(row) < _NARROW * usual for row in rows)
    return is_narrow and not any(notations.names_an_opponent(cell) for row in rows for cell in row)


def _lines_of_players(grid: Grid, heads: list[int], rows: list[int]) -> list[list[int]]:
    """Each player's line; or their two, if each numbered line has some without a number below."""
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

    is_headed = any(_people_named(header) >= {Role.WHITE, Role.BLACK} for header in heads)
    return is_headed or mostly(any(map(shows_a_game, row)) for row in further)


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
    """The table of these rows, without the columns that have neither a label nor a cell."""
    origins = _lines_of_players(grid, heads, rows)
    labels = _labels(grid, heads, rows, origins)
    columns = [  # each as a line of a player's row, and a column of the grid
        (line, column)
        for column in range(len(grid.rows[rows[0]]))
        for line in range(len(origins[0]))
        if labels[line][column] or any(grid.rows[lines[line]][column] for lines in origins)
    ]
    if grid.hidden_columns:
        columns = _without_hidden_twins(grid, labels, columns)
    header = [labels[line][column] for line, column in columns]
    body = [[grid.rows[lines[line]][column] for line, column in columns] for lines in origins]
    return Table(grid, header, body, origins, columns)


def _without_hidden_twins(grid: Grid, labels: Rows, columns: list[Spot]) -> list[Spot]:
    """Without the hidden columns that say what a visible one says, as last year's ratings do."""

    def subject(line: int, column: int) -> Role | None:
        said = headers.roles(labels[line][column])
        return Role.RATING if set(said) & set(RATING_ROLES) else next(iter(said), None)

    visible = [one for one in columns if one[1] not in grid.hidden_columns]
    shown = {subject(*one) for one in visible} & {Role.NAME, Role.RATING, Role.POINTS}
    return [one for one in columns if one in visible or subject(*one) not in shown]


# Tables that stand beside each other, each cut out as a grid of its own.


def _side_by_side(grid: Grid, heads: set[int]) -> list[Grid] | None:
    """None if all its tables stand one above the other. `heads` are the rows that are headers."""
    tops = sorted({0, *(_with_captions(grid, at) for at in heads if at - 1 not in heads)})
    bands = [
        (range(top, end), _edges(grid.rows[top:end]))
        for top, end in pairwise([*tops, len(grid.rows)])
    ]
    if not any(edges for _, edges in bands):
        return None
    parts = []
    for edges, alike in groupby(bands, key=lambda band: band[1]):
        rows = [at for own, _ in alike for at in own]
        parts += [grid.between(rows, *both) for both in pairwise([0, *edges, limits.COLUMNS])]
    return parts


def _with_captions(grid: Grid, at: int) -> int:
    """The row at which the captions above a header begin."""
    while at and filled_cells(grid.rows[at - 1]) <= CAPTION_CELLS:
        at -= 1
    return at


def _edges(rows: Rows) -> list[int]:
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
    if _people_named(header) != {Role.NAME, Role.WHITE, Role.BLACK}:
        return []
    ends = [at + 1 for at, cell in enumerate(header) if Role.RESULT in headers.roles(cell)]
    return [at for at in ends if Role.NAME in _people_named(header[at:]) and not any(rows[-1][at:])]


def _numbers_its_rounds_below(upper: list[str], lower: list[str]) -> bool:
    """Whether two rows are one header, as where "Round" stands over 1, 2 and 3."""
    has_rounds = [any(map(headers.is_round, row)) for row in (upper, lower)]
    return has_rounds == [False, True] and all(map(header_rows.is_header, (upper, lower)))


def _header_of(rows: Rows) -> list[str]:
    return next((row for row in rows if any(row) and header_rows.is_header(row)), [])


def _people_named(header: list[str]) -> set[Role]:
    return headers.roles_in(header) & {Role.NAME, Role.WHITE, Role.BLACK}


def _has_games(rows: Rows) -> bool:
    """Whether rows have names and rounds by their header, or else count names."""
    header = _header_of(rows)
    if not header:
        return _counts_names(rows)
    return bool(_people_named(header)) and any(map(headers.is_round, header))


def _lists_games(rows: Rows) -> bool:
    """Whether rows are a whole list of games: under both colours, or two names to each result."""
    body = [row for row in rows if any(row) and not header_rows.is_header(row)]
    counts = [(sum(map(_is_name, row)), len(game_rows.results_in(row))) for row in body]
    if _people_named(_header_of(rows)) >= {Role.WHITE, Role.BLACK}:
        # A crosstable may count its players' colours under these headers too.
        return any(names > 1 or results for names, results in counts)
    return mostly(0 < 2 * results <= names for names, results in counts)


def _is_table(rows: Rows) -> bool:
    return bool(_people_named(_header_of(rows))) or _counts_names(rows)


def _counts_names(rows: Rows) -> bool:
    """Whether its rows begin with places from 1 on, each before a name."""
    starts = [own[:3] for own in map(filled, rows) if len(own) > CAPTION_CELLS]
    counted = [numbers.place(first) for first, *rest in starts if any(map(_is_name, rest))]
    return counted[:1] == [1] and len(counted) > 2 and all(counted) and len(set(counted)) > 2


def _is_name(cell: str) -> bool:
    return len(cell) >= game_rows.SHORTEST_NAME and not any(map(str.isdigit, cell))


def _goes_on(rows: Rows, column: int) -> bool:
    """Whether a table goes on beyond a column, and no second one begins there.

    A wide table may give its players' names again, but does not begin its rounds again. In two
    lists of games, the same players are on the same boards by chance.
    """
    if _lists_games([row[column:] for row in rows]):
        return False
    labels = (headers.label(cell) for cell in rows[0][column:] if headers.is_round(cell))
    if any(label and label.number == 1 for label in labels):
        return False
    both = [row for row in rows if any(row[:column]) and any(row[column:])]
    return mostly(any(_is_name(c) and c in row[column:] for c in row[:column]) for row in both)
