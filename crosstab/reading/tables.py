"""Finding the tables in a grid: where each begins, its header, and which rows are its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from statistics import median

from crosstab import limits, values
from crosstab.model import Role
from crosstab.reading import damage, headers, notations
from crosstab.sources.grid import Grid, Spot

_RULE = re.compile(r"[-=_:+*~#.─━═┼]+")


@dataclass
class Table:
    """Rows of equal length. A player who takes two lines has both in one row."""

    grid: Grid
    header: list[str]
    rows: list[list[str]]
    origins: list[list[int]]  # each row's lines, as indexes in the grid
    places: list[tuple[int, int]]  # each column's line of the row, and column in the grid
    above: list[list[str]] = field(default_factory=list)  # titles and captions
    span: tuple[int, int] = (0, 0)  # the first and last line that it takes

    def spot(self, row: int, column: int) -> Spot:
        line, place = self.places[column]
        return self.origins[row][min(line, len(self.origins[row]) - 1)], place

    def where(self, spot: Spot) -> str:
        return self.grid.where(*self.spot(*spot))

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def keep(self, rows: list[int]) -> None:
        self.rows = [self.rows[row] for row in rows]
        self.origins = [self.origins[row] for row in rows]

    def result_text(self, row: int, columns: tuple[int, ...], as_typed: bool = False) -> str:
        """The cells of one round as one text, with what their style or formula adds."""
        if len(columns) == 1 and not as_typed and not self.grid.styles:
            return self.rows[row][columns[0]]
        marks = notations.data()["styles"]
        parts = []
        for column in columns:
            spot = self.spot(row, column)
            typed = damage.typed_result(self.grid.formulas.get(spot, "")) if as_typed else None
            if text := typed or self.rows[row][column]:
                parts += [text, *(marks[s] for s in self.grid.styles.get(spot, ()) if s in marks)]
        return " ".join(parts)


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _lead(row: list[str]) -> int | None:
    """The number that a row begins with."""
    return values.place(next((cell for cell in row if cell), "").split(" ")[0])


def _is_rule(row: list[str]) -> bool:
    return all(_RULE.fullmatch(cell) for cell in row if cell)


def find(grid: Grid) -> list[Table]:
    tables = []
    above: list[int] = []
    for heads, body in _blocks(grid):
        for part in _restarts(grid, heads, body):
            rows = _own_rows(grid, part)
            if not heads and rows and _is_header_of_names(grid, rows):
                heads, rows = rows[:1], rows[1:]
            if len(rows) > 1 or (rows and heads):
                table = _table(grid, heads, rows)
                table.above = [grid.rows[at] for at in above + part[: part.index(rows[0])]]
                first = heads[0] if heads and part[0] == body[0] else rows[0]
                table.span = grid.lines[first], grid.lines[rows[-1]]
                tables.append(table)
                limits.check(len(tables), limits.TABLES, "tables")
                above = part[part.index(rows[-1]) + 1 :]
            else:
                above += part
    return tables


def _blocks(grid: Grid) -> Iterator[tuple[list[int], list[int]]]:
    """Header rows, and the rows below them."""
    rows = [at for at, row in enumerate(grid.rows) if not _is_rule(row)]
    is_header = {at: headers.is_header(grid.rows[at]) for at in rows}
    heads: list[int] = []
    body: list[int] = []
    for order, at in enumerate(rows):
        if not is_header[at]:
            body.append(at)
        elif heads and not body:
            heads = [heads[-1], at]
        elif not _is_page_break(grid, heads, body, at, rows[order + 1 : order + 5]):
            yield heads, body
            heads, body = [at], []
    yield heads, body


def _is_page_break(grid: Grid, heads: list[int], body: list[int], at: int, then: list[int]) -> bool:
    """The same header again, with the numbering going on below it."""
    if grid.rows[at] not in [grid.rows[head] for head in heads]:
        return False
    width = _filled(grid.rows[at])
    before = [_lead(grid.rows[row]) for row in body[-12:] if _filled(grid.rows[row]) > width / 2]
    after = [number for row in then if (number := _lead(grid.rows[row]))]
    last = max((number for number in before if number), default=0)
    return bool(last and after and 1 < last <= after[0] <= last + 40)


def _restarts(grid: Grid, heads: list[int], body: list[int]) -> list[list[int]]:
    """Sections with no header between them begin where the numbering begins again."""
    skipped = int(bool(heads) and Role.SECTION in headers.roles(grid.rows[heads[-1]][0]))
    numbered = [
        (order, number)
        for order, at in enumerate(body)
        if _filled(grid.rows[at]) > 3 and (number := _lead(grid.rows[at][skipped:]))
    ]
    falls = [(before, now) for before, now in pairwise(numbered) if now[1] < before[1]]
    if not falls or any(now[1] != 1 or before[1] < 3 for before, now in falls):
        return [body]
    if numbered[0][1] != 1 or numbered[-1][1] < 3:
        return [body]
    cuts = [0, *(now[0] for _, now in falls), len(body)]
    return [body[start:end] for start, end in pairwise(cuts)]


def _is_sum(row: list[str]) -> bool:
    """A row with a game in it is a player's, even if the player is called Sum."""
    games = (cell for cell in row if re.search(r"\d ?[^\d\s.,%/]", cell))
    return any(map(headers.is_summary, row[:4])) and not any(
        notations.game(cell) or notations.names_an_opponent(cell) for cell in games
    )


def _own_rows(grid: Grid, body: list[int]) -> list[int]:
    """Without titles, footers, sums, and a smaller table further down."""
    rows = [at for at in body if _filled(grid.rows[at]) > 1 or _is_second_line(grid, at)]
    rows = [at for at in rows if not _is_sum(grid.rows[at])]
    if not rows:
        return []
    gaps = [n for n in range(1, len(rows)) if grid.lines[rows[n]] > grid.lines[rows[n - 1]] + 1]
    runs = [rows[start:end] for start, end in pairwise([0, *gaps, len(rows)])]
    usual = median(_filled(grid.rows[at]) for at in max(runs, key=lambda run: _weight(grid, run)))

    def is_foreign(run: list[int], neighbour: int, step: int) -> bool:
        own, theirs = _lead(grid.rows[run[0]]), _lead(grid.rows[neighbour])
        if (own and theirs and own == theirs + step) or len(runs) > len(rows) / 3 > 1:
            return False
        cells = (cell for at in run for cell in grid.rows[at])
        is_narrow = all(_filled(grid.rows[at]) < 0.6 * usual for at in run)
        return is_narrow and not any(map(notations.names_an_opponent, cells))

    while len(runs) > 1 and is_foreign(runs[-1], runs[-2][-1], 1):
        runs.pop()
    while len(runs) > 1 and is_foreign(runs[0], runs[1][0], -1):
        runs.pop(0)
    return [at for run in runs for at in run]


def _weight(grid: Grid, run: list[int]) -> int:
    return sum(_filled(grid.rows[at]) for at in run)


def _is_second_line(grid: Grid, at: int) -> bool:
    return _filled(grid.rows[at]) == 1 and "->" in grid.rows[at][-1]


def _lines_of_players(grid: Grid, rows: list[int]) -> list[list[int]]:
    """One line a player, or two if every numbered line is followed by some without a number."""
    first = next(at for at, cell in enumerate(grid.rows[rows[0]]) if cell)
    numbers = [values.place("".join(grid.rows[at][first : first + 1])) for at in rows]
    starts = [order for order, number in enumerate(numbers) if number]
    is_counted = [numbers[start] for start in starts] == list(range(1, len(starts) + 1))
    sizes = {end - start for start, end in pairwise([*starts, len(rows)])}
    if is_counted and len(starts) > 1 and not starts[0] and sizes <= {2, 3, 4}:
        return [rows[start : start + 2] for start in starts]
    return [[at] for at in rows]


def _one_label(upper: str, lower: str) -> str:
    """A column's header, from two rows."""
    both = f"{upper} {lower}".strip()
    if headers.is_round(both) or (headers.roles(both) and headers.roles(lower)):
        return both if not headers.is_round(lower) else lower
    return next((text for text in (lower, upper) if headers.roles(text)), lower or upper)


def _label_second_lines(labels: list[list[str]], first_lines: list[list[str]]) -> None:
    for column, (upper, lower) in enumerate(zip(labels[0], labels[1], strict=True)):
        if lower and headers.roles(lower) == headers.roles(upper) != ():  # "Total" over "Pts"
            labels[1][column] = ""
        elif not lower and not any(row[column] for row in first_lines):
            labels[0][column], labels[1][column] = "", upper
        elif not lower and Role.NAME in headers.roles(upper) and "/" in upper:  # "Name/Rtng/ID"
            labels[0][column], *rest = upper.split("/")
            labels[1][column] = next((w for w in rest if Role.RATING in headers.roles(w)), "")


def _is_header_of_names(grid: Grid, rows: list[int]) -> bool:
    """Above a grid's columns may stand the players' names, or words that we do not know."""
    first, *rest = ([cell for cell in grid.rows[at] if cell] for at in rows[:4])
    if len(first) < 3 or len(rest) < 2 or not all(any(map(str.isalpha, c)) for c in first):
        return False
    return any(headers.roles(cell) for cell in first if len(cell) > 2) and all(
        any(values.points(cell) is not None for cell in row) for row in rest
    )


def _table(grid: Grid, heads: list[int], rows: list[int]) -> Table:
    origins = _lines_of_players(grid, rows)
    depth = len(origins[0])
    labels = [grid.rows[at] for at in heads]
    if depth < len(labels):
        labels = [[_one_label(*pair) for pair in zip_longest(*labels, fillvalue="")]]
    width = max(len(grid.rows[at]) for at in rows + heads)
    labels = [row + [""] * (width - len(row)) for row in labels + [[]] * depth]
    for at in rows:
        grid.rows[at] += [""] * (width - len(grid.rows[at]))
    if depth == 2:
        _label_second_lines(labels, [grid.rows[lines[0]] for lines in origins])
    places = [
        (line, column)
        for column in range(width)
        for line in range(depth)
        if labels[line][column] or any(grid.rows[lines[line]][column] for lines in origins)
    ]
    header = [labels[line][column] for line, column in places]
    cells = [[grid.rows[lines[line]][column] for line, column in places] for lines in origins]
    return Table(grid, header, cells, origins, places)
