"""Games that were typed with both names together, cut into cells: "Ada Voss - Bo Ek 1-0"."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from crosstab.base import numbers
from crosstab.base.roles import Role
from crosstab.base.text import has_letter
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers, notations
from crosstab.reading.vocabulary.game_rows import BOTH_SCORES, LONGEST_LINE, SCORE
from crosstab.sources import delimited
from crosstab.sources.grid import Grid, Lines, Part

_NAME = r"([^\W\d][^\t;|,]*?(?:,(?!\d)[^\t;|,]*?)?)"  # a second comma parts cells, not names
_BETWEEN = re.compile(r"(?: (?:[-–—:]|vs?\.?) +|(?<=[^\W\d])[–—])")
_PAIR = re.compile(rf"(?:\d{{1,3}}[.)]? +)?{_NAME}{_BETWEEN.pattern}{_NAME}")
# A space is missing on one side of the dash. With none, the dash is a name's own.
_UNEVEN = re.compile(r"(?<=[^\s-])[-–—] +(?=[^\W\d])| +[-–—](?=[^\W\d])")
_POINTS = r"(?:\d{1,2}(?:½|[.,]5)?|½)"
_RESULT = re.compile(
    rf"(?<=[\s,;:])(?:(?:{BOTH_SCORES} ?[fF]{{0,2}})(?: ?\(?[^\W\d][^()\d]*\)?)??"
    r"|[^\W\d]+|\*|½)$"
)
_MATCH_SCORE = re.compile(rf"(?<=[\s,;:]){_POINTS} ?[-–:] ?{_POINTS}$")
_SCORES = re.compile(rf" +({SCORE} ?[-–:] ?{SCORE}[fF]?) +(?=[^\W\d])")
_RESULT_BETWEEN = re.compile(rf"(?:\d{{1,3}}[.)]? +)?{_NAME}{_SCORES.pattern}{_NAME}")
_NOTED = re.compile(rf"(.*?) ({BOTH_SCORES})(?:[,;.!]+ *| +(?=[(\[]))(.*)")
_FIRST_BOARD = re.compile(r" *1[.)]? ")
_BULLET = re.compile(r"^ *[-–•*] +")
_LABEL = re.compile(r" *([^\W\d]+\.? ?(\d{1,3}))[:.)]? +")
_ENDS_A_GAME = re.compile(rf" {BOTH_SCORES}[fF]?$")
_BARE_RATING = re.compile(r"(?<= )(\d{3,4})$")
_PAIRS = 0.8  # of the cells with words; if fewer, commas may stand inside the names
_SIDES = ["White", "Black"]


def _names(text: str) -> list[str] | None:
    text = text[:LONGEST_LINE]
    pair = _PAIR.fullmatch(text) or _PAIR.fullmatch(_UNEVEN.sub(" - ", text, count=1))
    return [_BARE_RATING.sub(r"(\1)", name.strip()) for name in pair.groups()] if pair else None


def _cells(line: str) -> list[str]:
    """White, black and the result, with "?" for what the line does not show."""
    found = _RESULT_BETWEEN.fullmatch(line)
    if found and notations.both_sides(found[2]):
        if names := _names(found[1]):  # then what follows is a note
            return [*names, found[2], found[3]]
        return [*(_BARE_RATING.sub(r"(\1)", found[at]) for at in (1, 3)), found[2]]
    found = _RESULT.search(line)
    result = found[0] if found and notations.both_sides(found[0]) else ""
    if not result and (found := _MATCH_SCORE.search(line)):
        result = found[0]
    noted = None if result else _NOTED.fullmatch(line)
    if noted and _is_score(noted[2]) and (names := _names(noted[1].rstrip(" \t,;:"))):
        return [*names, noted[2], noted[3].strip("()[]")]
    rest = line.removesuffix(result).rstrip(" \t,;:")
    if names := _names(rest):
        return [*names, result or "?"]
    # A game whose dash was forgotten must not pass for a caption.
    return [rest, "?", result] if has_letter(rest) and _is_score(result) else [line]


def _is_score(text: str) -> bool:
    return bool(re.search(r"[\d½].*[\d½]", text) and notations.both_sides(text))


def _one_by_one(line: str) -> list[str]:
    """A line such as "Round 1: Voss - Ek 1-0, Lund - Marl 0-1" as its caption and its games."""
    captions, rest = [], _BULLET.sub("", line)
    while found := _LABEL.match(rest):
        if headers.is_round(found[1]):
            captions = [f"Round {found[2]}"]
        elif Role.BOARD not in headers.roles(found[1].removesuffix(found[2])):
            break
        rest = rest[found.end() :]
    games: list[list[str]] = [[]]
    for part in re.split("[,;] +", rest):  # a name may have a comma too
        games[-1].append(part)
        if _ENDS_A_GAME.search(part):
            games.append([])
    texts = [", ".join(parts) for parts in games if parts]
    if texts == [line]:  # only to save time
        return texts
    whole = sum(len(row := _cells(text[:LONGEST_LINE])) > 1 and "?" not in row for text in texts)
    if whole > 1:
        return captions + texts
    return [*captions, rest] if whole or (_names(rest) and not captions) else [line]


def _typed(lines: list[tuple[int, str]], grid: Grid) -> Grid | None:
    """None unless most lines that look like games have two names and a result."""
    rows = [_cells(text.strip(" \t\"'")[:LONGEST_LINE]) for _, text in lines]
    for at, ((_, text), (_, below)) in enumerate(pairwise(lines)):
        if rows[at][2:] == ["?"] and _FIRST_BOARD.match(below) and text.lstrip()[0].isalpha():
            rows[at] = [text]  # two teams, and no game to come
    games = [at for at, row in enumerate(rows) if len(row) > 1]
    whole = sum("?" not in rows[at] for at in games)
    if whole < 2 or 2 * whole < len(games):
        return None
    first = next(at for at in games if rows[at][2] != "?")  # a title may have a dash in it
    for at, ((number, text), row) in enumerate(zip(lines, rows, strict=True)):
        if at == first:
            grid.add(number - 1, [*_SIDES, "Result"])
        grid.add(number, row if at >= first else [text])
    return grid


def from_lines(text: Lines) -> Grid | None:
    """Separated cells of which only the one with both names has words; or a game on each line."""
    starts = (line.text[:LONGEST_LINE] for line in text.lines)
    if sum(bool(_BETWEEN.search(start) or _SCORES.search(start)) for start in starts) < 2:
        return None  # soon, since most texts are none
    for grid in delimited.splits(text):
        games = (row for row in grid.rows if any(map(_is_score, row)))
        worded = [cell for row in games for cell in row if has_letter(cell)]
        are_pairs = worded and numbers.share(worded, _names) > _PAIRS
        if are_pairs and (made := _with_names_parted(grid)) is not grid:
            return made
    lines = [(line.number, one) for line in text.lines for one in _one_by_one(line.text)]
    return _typed(lines, text.new_grid())


def parted(parts: list[Part]) -> list[Grid]:
    """Sheets and separated texts, with two cells for each that holds both names of a game."""
    grids = ([part] if isinstance(part, Grid) else delimited.splits(part) for part in parts)
    return [_with_names_parted(grid) for own in grids for grid in own]


def _with_names_parted(grid: Grid) -> Grid:
    """Where most rows have two names in one cell, the second goes to a new last column."""
    pairs = Counter(at for row in grid.rows for at, cell in enumerate(row) if _names(cell))
    at, times = pairs.most_common(1)[0] if pairs else (0, 0)
    if times < 2 or 2 * times <= sum(len(row) > 1 for row in grid.rows):
        return grid
    width = max(map(len, grid.rows))
    made = replace(grid, rows=[], lines=[], formulas={}, styles={}, scrambled={})
    moved: dict[int, int] = {}
    has_header = False
    for old, (line, row) in enumerate(zip(grid.lines, grid.rows, strict=True)):
        cells = row + [""] * (width - len(row))
        names = _names(cells[at])
        if header_rows.is_header(row) or (names and _is_a_heading(names[0])):
            names, has_header = _SIDES, True
        elif not has_header and (names or any(map(_is_score, row))):
            made.add(line - 1, [*[""] * at, _SIDES[0], *[""] * (width - at - 1), _SIDES[1]])
            has_header = True
        moved[old] = len(made.rows)
        made.add(line, [*cells[:at], names[0], *cells[at + 1 :], names[1]] if names else row)
    made.formulas = {(moved[row], column): text for (row, column), text in grid.formulas.items()}
    return made


def _is_a_heading(text: str) -> bool:
    """As in "White [Elo] - Black [Elo]"."""
    return Role.WHITE in headers.roles(re.split(r" ?[(\[]", text)[0])
