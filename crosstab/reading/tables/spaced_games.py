"""Lists of games that only spaces cut into cells: centred text, or one space between all words."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crosstab.base import names
from crosstab.reading.tables import header_rows, name_cells
from crosstab.reading.vocabulary import headers, notations
from crosstab.sources.grid import Grid, Lines

Rows = list[tuple[int, list[str]]]  # each with the number of its line

_SCORE = r"(?:1/2|0[.,]5|[01½+-])"
_RESULT = re.compile(rf"(?<!\S){_SCORE} ?[-–:/]? ?{_SCORE}[fF]{{0,2}}(?!\S)")
_PLAYER = r"([^\W\d]\D*?(?: \(?\d{3,4}\)?)?)"
_A_SCORE_EACH = re.compile(rf"(?:\d{{1,3}}[.)]? +)?{_PLAYER} +({_SCORE}),? +{_PLAYER} +({_SCORE})")
_NUMBERS_FIRST = re.compile(r"(?:\d\S* )*")
_BETWEEN = re.compile(r"[ -](?=[^\W\d])")
_WIDE_GAP = re.compile(r"\s\s+|\t")
_LONGEST = 200  # characters of a line
_WHOLE = 0.9  # of the games must be cut rightly


def cuts(text: Lines) -> Iterator[Grid]:
    """The text cut at wide gaps, at every space, and where the same names come again."""
    lines = [(line.number, line.text.strip()[:_LONGEST]) for line in text.lines]
    results = {number: found for number, line in lines if (found := _result_in(line))}
    if len(results) < 2:
        if rows_of_scores := _with_a_score_each(lines):
            yield _grid(text, rows_of_scores)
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
    """Lines such as "Ada Voss 1 Bo Ek 0". Nothing, unless all with a score at the end are so."""
    rows = Rows()
    for number, line in lines:
        found = _A_SCORE_EACH.fullmatch(line)
        if found and notations.both_sides(result := f"{found[2]}-{found[4]}"):
            if all(len(row) == 1 for _, row in rows):
                rows.append((number - 1, ["White", "Black", "Result"]))
            rows.append((number, [found[1], found[3], result]))
        elif re.search(rf" {_SCORE}$", line) and not headers.round_in(line):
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

    A line that leaves this open has "?" for Black, and is then named as a fault.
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
        is_clear = ways and evidence(ways[0]) > max([(0, 1), *map(evidence, ways[1:2])])
        sure += bool(is_clear)
        pair = ways[0] if is_clear else (line, "?")
        numbers = game.numbers + [""] * (width - len(game.numbers))
        rows.append((number, [*numbers, *pair, game.result, game.rest]))
    return rows if sure >= _WHOLE * len(games) else None
