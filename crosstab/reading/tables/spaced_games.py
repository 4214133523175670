"""Lists of games that only spaces cut into cells: lined up, centred, or with single spaces."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from crosstab.base import limits, names
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.tables import header_rows, name_cells
from crosstab.reading.vocabulary import headers, notations
from crosstab.reading.vocabulary.game_rows import LONGEST_LINE, SCORE
from crosstab.sources import aligned
from crosstab.sources.grid import Grid, Line, Lines
from crosstab.sources.passages import WORD, Passage, worded_lines

Rows = list[tuple[int, list[str]]]  # each with the number of its line

_RESULT = re.compile(rf"(?<!\S){SCORE} ?[-–:/]? ?{SCORE}[fF]{{0,2}}(?!\S)")
_PLAYER = r"([^\W\d]\D*?(?: \(?\d{3,4}\)?)?)"
_SCORED = rf"{_PLAYER} +\(?({SCORE})\)?"
_A_SCORE_EACH = re.compile(rf"(?:\d{{1,3}}[.)]? +)?{_SCORED}(?:,| [-–:]| vs?\.?)? +{_SCORED}")
_NUMBERS_FIRST = re.compile(r"(?:\d\S* )*")
_BETWEEN = re.compile(r"[ -](?=[^\W\d])")
_WIDE_GAP = re.compile(r"\s\s+|\t")
_FEWEST_CELLS = 3  # two names and a result
_WHOLE = 0.9  # of the games must be cut rightly


def cuts(text: Lines) -> Iterator[Grid]:
    """The text cut at wide gaps, at every space, and where the same names come again."""
    lines = [(line.number, line.text.strip()[:LONGEST_LINE]) for line in text.lines]
    results = {number: found for number, line in lines if (found := _result_in(line))}
    if len(results) < 2:
        if scored := _with_a_score_each(lines):
            yield _grid(text, scored)
        return
    for split in (_WIDE_GAP.split, _words):
        rows = {number: split(line) for number, line in lines}
        widths = Counter(len(rows[number]) for number in results)
        width, times = widths.most_common(1)[0]
        # Only a header shows that no name has two words.
        heads = (row for row in rows.values() if len(row) == width and header_rows.is_header(row))
        if times >= _WHOLE * len(results) and (split is not _words or any(heads)):
            yield _grid(text, list(rows.items()))
    if by_names := _by_names(lines, results):
        yield _grid(text, by_names)


def _grid(text: Lines, rows: Rows) -> Grid:
    grid = text.new_grid()
    for number, row in rows:
        grid.add(number, row)
    return grid


def _with_a_score_each(lines: list[tuple[int, str]]) -> Rows:
    """Lines such as "Ada Voss 1 Bo Ek 0". Nothing, unless all that end in a score are so."""
    rows = Rows()
    for number, line in lines:
        found = _A_SCORE_EACH.fullmatch(line)
        if found and notations.both_sides(result := f"{found[2]}-{found[4]}"):
            if all(len(row) == 1 for _, row in rows):
                rows.append((number - 1, ["White", "Black", "Result"]))
            rows.append((number, [found[1], found[3], result]))
        elif re.search(rf" \(?{SCORE}\)?$", line) and not headers.round_in(line):
            return []
        else:
            rows.append((number, [line]))
    return rows if any(len(row) > 1 for _, row in rows) else []


def _result_in(line: str) -> re.Match[str] | None:
    """Not "1 0" or "10", which may be a round and a board."""
    found = (one for one in _RESULT.finditer(line) if not one[0].replace(" ", "").isdecimal())
    return next((one for one in found if one.start() and notations.both_sides(one[0])), None)


def _words(line: str) -> list[str]:
    if not (result := _result_in(line)):
        return line.split()
    return [*line[: result.start()].split(), result[0], *line[result.end() :].split()]


class _Game(NamedTuple):
    numbers: list[str]  # of the round and the board
    ways: list[tuple[str, str]]  # to part its two names
    result: str
    rest: str


def _game(start: str, result: str, rest: str = "") -> _Game:
    before = " ".join(start.split()) + " "
    numbers = lead[0] if (lead := _NUMBERS_FIRST.match(before)) else ""
    both = before[len(numbers) :].strip()
    ways = [(both[: gap.start()], both[gap.end() :]) for gap in _BETWEEN.finditer(both)]
    return _Game(numbers.split(), ways, result, rest.strip())


def _key(cell: str) -> names.Key:
    return names.key(name_cells.taken_apart(cell).name)


def _without_a_result(line: str, known: set[names.Key]) -> _Game | None:
    """A line that begins with two players is a game to come, or has a slip for its result."""
    words = line.split()
    for end in range(len(words), 1, -1):
        game = _game(" ".join(words[:end]), " ".join(words[end:]))
        if ways := [way for way in game.ways if known.issuperset(map(_key, way))]:
            return game._replace(ways=ways)
    return None


def _by_names(lines: list[tuple[int, str]], results: dict[int, re.Match[str]]) -> Rows | None:
    """Two names part where both halves are seen most often, each as White and as Black.

    A line that leaves this open stands for its own result, and is then named as a fault.
    """
    games = {
        at: _game(found.string[: found.start()], found[0], found.string[found.end() :])
        for at, found in results.items()
    }
    seen = [
        Counter(_key(way[side]) for one in games.values() for way in one.ways) for side in (0, 1)
    ]

    def evidence(way: tuple[str, str]) -> tuple[int, int]:
        times = [(seen[0][key], seen[1][key]) for key in map(_key, way)]
        return sum(map(all, times)), sum(times[0]) * sum(times[1])

    known = {
        _key(name) for one in games.values() for name in max(one.ways, key=evidence, default=())
    }
    are_surnames = 2 * sum(len(one.ways) == 1 for one in games.values()) > len(games)
    by_chance = (0, 0) if are_surnames else (0, 1)  # two words alone may be one player's name
    width, rows, sure = max(len(one.numbers) for one in games.values()), Rows(), 0
    for number, line in lines:
        if (game := games.get(number)) is None:
            if game := _without_a_result(line, known):
                numbers = (game.numbers + [""] * width)[:width]
                rows.append((number, [*numbers, *game.ways[0], game.result]))
            elif not header_rows.is_header(line.split()):
                rows.append((number, [line]))
            continue
        if number == next(iter(games)):
            rows.append((number - 1, [*[""] * width, "White", "Black", "Result"]))
        ways = sorted(game.ways, key=evidence, reverse=True)
        is_clear = ways and evidence(ways[0]) > max([by_chance, *map(evidence, ways[1:2])])
        sure += bool(is_clear)
        pair, result = next(iter(ways), (line, "?")), game.result if is_clear or not ways else line
        numbers = game.numbers + [""] * (width - len(game.numbers))
        rows.append((number, [*numbers, *pair, result, game.rest]))
    return rows if sure >= _WHOLE * len(games) else None


# Lined-up text. A crosstable ends where its numbering starts again, as boards do in every round.


def lined_up(text: Lines) -> list[Grid]:
    """Each lined-up list of games, which runs from its header to the next header."""
    codes = vocabulary.known("codes")
    return [aligned.cut(passage, text.new_grid(), codes) for passage in _lists(text)]


def _lists(text: Lines) -> Iterator[Passage]:
    lines = worded_lines(text)
    heads = [at for at, line in enumerate(lines) if header_rows.is_header(WORD.findall(line.text))]
    limits.check(len(heads), limits.TABLES, Phrase("tables"))
    start = 0
    for head, end in pairwise([*heads, len(lines)]):
        if not (rows := _rows(lines, range(head + 1, end))):
            continue
        if headers.are_of_games(WORD.findall(lines[head].text)):
            body = {lines[at].number for at in rows}
            yield Passage(lines[start : rows[-1] + 1], body, lines[head])
        start = rows[-1] + 1


def _rows(lines: list[Line], below: range) -> list[int]:
    """Up to the last line that keeps to the columns: a game yet to be played does, a footer not."""
    cells = {at: _edges(lines[at]) for at in below if not _is_a_caption(lines[at])}
    decided = {at for at in cells if _has_a_result(lines[at])}
    full = [at for at in cells if at in decided or len(cells[at]) >= _FEWEST_CELLS]
    in_line = _in_line(cells, full)
    # The widest rows may have no wide gap, and so show no columns.
    last = max([*in_line, *decided], default=-1)
    return sorted({*in_line, *(at for at in full if at <= last)})


def _in_line(cells: dict[int, list[tuple[int, int]]], full: list[int]) -> list[int]:
    """The lines in which most cells begin or end where those of most full lines do."""
    edges = Counter(edge for at in full for cell in cells[at] for edge in cell)
    usual = {edge for edge, times in edges.items() if 2 * times > len(full)}
    found = []
    for at, own in cells.items():
        if sum(not usual.isdisjoint(cell) for cell in own) > max(1, len(own) / 2):
            found.append(at)
    return found


def _edges(line: Line) -> list[tuple[int, int]]:
    """Of each cell, since a column is flush left or flush right. The right one is negative."""
    found: list[tuple[int, int]] = []
    for word in aligned.words_of(line):
        left = found.pop()[0] if found and word.gap < 2 else word.start
        found.append((left, -word.end))
    return found


def _has_a_result(line: Line) -> bool:
    """A lone figure, a dash or a word is none here, since it may stand in any sentence."""
    texts = [*line.text.split(), *_WIDE_GAP.split(line.text.strip())]
    return any(notations.both_sides(text) for text in texts if len(text) > 1 and not text.isalpha())


def _is_a_caption(line: Line) -> bool:
    names_a_round = headers.round_in(_WIDE_GAP.split(line.text.strip())[0])
    return line.is_running_head or bool(names_a_round and not _has_a_result(line))
