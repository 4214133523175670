"""Lists of games that only spaces cut into cells: lined up, centred, or with single spaces.

Nothing shows where one name ends in "Ada Voss Bo Ek 1-0", so several cuts are proposed.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from crosstab.base import limits, names
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.score import mostly
from crosstab.reading.tables import header_rows, name_cells
from crosstab.reading.tables.typed_games import HEADER, Rows, with_header
from crosstab.reading.vocabulary import headers, notations
from crosstab.reading.vocabulary.game_rows import BOARD_NUMBER, LONGEST_LINE, SCORE
from crosstab.sources import aligned
from crosstab.sources.grid import Grid, Line, Lines, padded
from crosstab.sources.passages import WORD, Passage, worded_lines

_RESULT = re.compile(rf"(?<!\S){SCORE} ?[-–—:/]? ?{SCORE}[fF]{{0,2}}(?!\S)")
_PLAYER = r"([^\W\d]\D*?(?: \(?\d{3,4}\)?)?)"
_SCORED = rf"{_PLAYER} +\(?({SCORE})\)?"
_A_SCORE_EACH = re.compile(rf"{BOARD_NUMBER}{_SCORED}(?:,| [-–—:]| vs?\.?)? +{_SCORED}")
_NUMBERS_FIRST = re.compile(r"(?:\d\S* )*")
_BETWEEN = re.compile(r"(?: (?:[-–—:]|vs?\.?) |[ -])(?=[^\W\d])")
_WIDE_GAP = re.compile(r"\s\s+|\t")
_FEWEST_CELLS = 3  # two names and a result
_WHOLE = 0.9  # of the games must be cut rightly


def cuts(text: Lines) -> Iterator[Grid]:
    """The text cut at wide gaps, at every space, and where the same names come again."""
    lines = [(line.number, line.text.strip()[:LONGEST_LINE]) for line in text.lines]
    results = {number: found for number, line in lines if (found := _result_in(line))}
    rows = [(number, _WIDE_GAP.split(line)) for number, line in lines]
    if len(results) < 2:
        if scored := _with_a_score_each(lines):
            yield text.cut_into(with_header(scored, HEADER))
        wide = {number for number, row in rows if len(row) >= len(HEADER)}
        if wide and _usual_width(rows, wide):  # White's score or the winner may stand alone
            yield text.cut_into(rows)
        return
    if _usual_width(rows, results):
        yield text.cut_into(rows)
    rows = [(number, _words(line)) for number, line in lines]
    width = _usual_width(rows, results)
    # Only a header as wide as the games shows that no name has two words.
    if any(len(row) == width and header_rows.is_header(row) for _, row in rows):
        yield text.cut_into(rows)
    if rows := _by_names(lines, results):
        yield text.cut_into(rows)


def _usual_width(rows: Rows, games: Collection[int]) -> int | None:
    """How many cells nearly all games have, if they agree. `games` are their lines' numbers."""
    width, times = Counter(len(row) for number, row in rows if number in games).most_common(1)[0]
    return width if times >= _WHOLE * len(games) else None


def _with_a_score_each(lines: list[tuple[int, str]]) -> Rows:
    """Lines such as "Ada Voss 1 Bo Ek 0". Nothing, unless all that end in a score are so."""
    rows = Rows()
    for number, line in lines:
        found = _A_SCORE_EACH.fullmatch(line)
        if found and notations.both_sides(result := f"{found[2]}-{found[4]}"):
            rows.append((number, [found[1], found[3], result]))
        elif re.search(rf" \(?{SCORE}\)?$", line) and not headers.round_in(line):
            return []
        else:
            rows.append((number, [line]))
    return rows if any(len(row) > 1 for _, row in rows) else []


def _result_in(line: str) -> re.Match[str] | None:
    """The first result behind a name. Never "1 0" or "10", which may be a round and a board."""
    found = (one for one in _RESULT.finditer(line) if not one[0].replace(" ", "").isdecimal())
    return next((one for one in found if one.start() and notations.both_sides(one[0])), None)


def _words(line: str) -> list[str]:
    """A line's words, with a result such as "1 - 0" kept whole."""
    if not (result := _result_in(line)):
        return line.split()
    return [*line[: result.start()].split(), result[0], *line[result.end() :].split()]


# Single spaces, and names of any length: "Ada Voss Bo van Ek 1-0".

Pair = tuple[str, str]


class _Game(NamedTuple):
    """A line of such a list."""

    numbers: list[str]  # of the round and the board, or the date
    start: str  # the words between those and the result
    pairs: list[Pair]  # each way to part its two names
    result: str
    rest: str


def _game(start: str, result: str, rest: str = "") -> _Game:
    before = " ".join(start.split()) + " "
    numbers = lead[0] if (lead := _NUMBERS_FIRST.match(before)) else ""
    both = before[len(numbers) :].strip(" :,")
    pairs = [(both[: gap.start()], both[gap.end() :]) for gap in _BETWEEN.finditer(both)]
    return _Game(numbers.split(), both, pairs, result, rest.strip())


def _key(cell: str) -> names.Key:
    return names.key(name_cells.taken_apart(cell).name)


class _Names:
    """Where two names part: where both halves are seen most often, each as White and as Black."""

    def __init__(self, games: Collection[_Game]) -> None:
        pairs = [pair for game in games for pair in game.pairs]
        self._as_white = Counter(_key(white) for white, _ in pairs)
        self._as_black = Counter(_key(black) for _, black in pairs)
        self.players = {_key(name) for game in games for name in self.likeliest(game) or ()}
        # Among full names, two words that are seen once may be one player's name.
        are_surnames = mostly(len(game.pairs) == 1 for game in games)
        self._by_chance = (0, 0) if are_surnames else (0, 1)

    def _evidence(self, pair: Pair) -> tuple[int, int]:
        """How many of the two have had both colours; and their games, multiplied."""
        one, other = ((self._as_white[key], self._as_black[key]) for key in map(_key, pair))
        return all(one) + all(other), sum(one) * sum(other)

    def likeliest(self, game: _Game) -> Pair | None:
        """A game's two players; None if it has but one word."""
        return max(game.pairs, key=self._evidence, default=None)

    def are_clear(self, game: _Game) -> bool:
        """Whether one way to part a game's names beats all others, and chance."""
        first, *rest = sorted(map(self._evidence, game.pairs), reverse=True) or [self._by_chance]
        return first > max([self._by_chance, *rest])


def _by_names(lines: list[tuple[int, str]], results: dict[int, re.Match[str]]) -> Rows:
    """The lines cut between the names. Nothing, unless that is clear in nearly all.

    A line in which it is not stands for its own result, and is then named as a fault.
    """
    games = {
        number: _game(found.string[: found.start()], found[0], found.string[found.end() :])
        for number, found in results.items()
    }
    starts = {_key(game.start) for game in games.values()}
    if mostly(game.rest and _key(game.rest) in starts for game in games.values()):
        games = {  # the result stands between the names
            number: game._replace(pairs=[(game.start, game.rest or "?")], rest="")
            for number, game in games.items()
        }
    known = _Names(games.values())
    clear = {number for number, game in games.items() if known.are_clear(game)}
    if len(clear) < _WHOLE * len(games):
        return []
    width, rows = max(len(game.numbers) for game in games.values()), Rows()
    for number, line in lines:
        if game := games.get(number):
            pair = known.likeliest(game) or (line, "?")
            result = game.result if number in clear or not game.pairs else line
            rows.append((number, [*padded(game.numbers, width), *pair, result, game.rest]))
        elif game := _without_a_result(line, known.players):
            rows.append((number, [*padded(game.numbers, width), *game.pairs[0], game.result]))
        elif not header_rows.is_header(line.split()):
            rows.append((number, [line]))
    return with_header(rows, [*padded([], width), *HEADER])


def _without_a_result(line: str, players: set[names.Key]) -> _Game | None:
    """The game of a line that begins with two players: it is to come, or its result is a slip."""
    words = line.split()
    for end in range(len(words), 1, -1):
        game = _game(" ".join(words[:end]), " ".join(words[end:]))
        if pairs := [pair for pair in game.pairs if players.issuperset(map(_key, pair))]:
            return game._replace(pairs=pairs)
    return None


# Lined-up text. A crosstable ends where its numbering starts again, as boards do in every round.


def lined_up(text: Lines) -> list[Grid]:
    """Each lined-up list of games, which runs from its header to the next header."""
    codes = vocabulary.known("codes")
    return [aligned.cut(passage, text, codes) for passage in _lists(text)]


def _lists(text: Lines) -> Iterator[Passage]:
    """The lines under each header that names both colours, or an opponent and a result."""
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
    """Which of the lines below a header are its list's.

    The list ends with the last line that keeps to the columns. A game yet to be played does, and a
    footer does not.
    """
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
    """Where each cell of a line begins and ends, since a column is flush left or flush right.

    An end is negative, so that it is never taken for a beginning at the same place.
    """
    found: list[tuple[int, int]] = []
    for word in aligned.words_of(line):
        left = found.pop()[0] if found and word.gap < 2 else word.start
        found.append((left, -word.end))
    return found


def _has_a_result(line: Line) -> bool:
    """Whether a line has a result such as 1-0. A lone figure or word may stand in any sentence."""
    texts = [*line.text.split(), *_WIDE_GAP.split(line.text.strip())]
    return any(notations.both_sides(text) for text in texts if len(text) > 1 and not text.isalpha())


def _is_a_caption(line: Line) -> bool:
    names_a_round = headers.round_in(_WIDE_GAP.split(line.text.strip())[0])
    return line.is_running_head or bool(names_a_round and not _has_a_result(line))
