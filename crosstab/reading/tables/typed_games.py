"""Games that were typed as lines of text, cut into the cells of a list of games.

    Ada Voss - Bo Ek 1-0     a dash, a colon or "v" between the names      `with_signs`
    Ada Voss 1-0 Bo Ek       the result between them                       `with_signs`
    Ada Voss beat Bo Ek      a verb between them                           `in_words`

Where only spaces part the names, `spaced_games` does the same. A line that is no game stays whole,
as a caption. One that may be a game but is not understood gets a result that cannot be read, so
that it is named and not lost.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from crosstab.base import numbers
from crosstab.base.roles import Role
from crosstab.base.text import has_letter
from crosstab.reading import vocabulary
from crosstab.reading.score import mostly
from crosstab.reading.tables import header_rows
from crosstab.reading.vocabulary import headers, notations
from crosstab.reading.vocabulary.game_rows import BOARD_NUMBER, BOTH_SCORES, LONGEST_LINE, SCORE
from crosstab.sources import delimited
from crosstab.sources.grid import Grid, Lines, Part, cell_at, filled, padded

Rows = list[tuple[int, list[str]]]  # each with the number of its line

HEADER = ["White", "Black", "Result"]
_UNKNOWN = "?"  # a name or a result that a line does not show

_NAME = r"([^\W\d][^\t;|,]*?(?:,(?!\d)[^\t;|,]*?)?)"  # a second comma parts cells, not names
_BARE_RATING = re.compile(r"(?<= )(\d{3,4})$")
_BETWEEN = re.compile(r"(?: (?:[-–—:]|vs?\.?) +|(?<=[^\W\d])[–—])")
_PAIR = re.compile(rf"{BOARD_NUMBER}{_NAME}{_BETWEEN.pattern}{_NAME}")
# A space is missing on one side of the dash. With none, the dash is a name's own.
_UNEVEN = re.compile(r"(?<=[^\s-])[-–—] +(?=[^\W\d])| +[-–—](?=[^\W\d])")
_SCORES_BETWEEN = re.compile(rf" +({SCORE} ?[-–—:] ?{SCORE}[fF]?) +(?=[^\W\d])")
_AROUND_THE_SCORES = re.compile(rf"{BOARD_NUMBER}{_NAME}{_SCORES_BETWEEN.pattern}{_NAME}")
_RESULT_LAST = re.compile(  # "1-0", "1-0 (default)" or "draw"
    rf"(?<=[\s,;:])(?:(?:{BOTH_SCORES} ?[fF]{{0,2}})(?: ?\(?[^\W\d][^()\d]*\)?)??"
    r"|[^\W\d]+|\*|½)$"
)
_POINTS = r"(?:\d{1,2}(?:½|[.,]5)?|½)"
_MATCH_SCORE_LAST = re.compile(rf"(?<=[\s,;:]){_POINTS} ?[-–—:] ?{_POINTS}$")
_NOTE_LAST = re.compile(rf"(.*?) ({BOTH_SCORES})(?:[,;.!]+ *| +(?=[(\[]))(.*)")
_BEFORE_THE_RESULT = " \t,;:"
_ENDS_A_GAME = re.compile(rf" {BOTH_SCORES}[fF]?$")
_FIRST_BOARD = re.compile(r" *1[.)]? ")
_TWO_COLUMNS = re.compile(r"[^\W\d]{2}\.?  +[^\W\d]{2}")
_BULLET = re.compile(r"^ *[-–•*>] +")
_LABEL = re.compile(r" *([^\W\d]+\.? ?(\d{1,3}))[:.)]? +")  # "Round 2: ", "Board 1. "
_PAIRS = 0.8  # of the cells with words; if fewer, commas may stand inside the names

_VERBS = {verb: result for result, own in vocabulary.load("words")["verbs"].items() for verb in own}
_VERB = re.compile(f" ({'|'.join(_VERBS)}) ")
_SENTENCE_LABEL = re.compile(r"[-–•* ]*(?:([^\W\d]+\.? ?\d{1,3})[:.)]|\d{1,3}[.)])? *")  # or "3."
_OPENER = re.compile(rf"^(?:{vocabulary.any_of('opener')},? )+")  # "Yesterday, "
_RATING = re.compile(r"\(\d{3,4}\),?")
_ANY_SCORE = re.compile(r"[\d½/.]*[\d½] ?[-–—:] ?[\d½][\d½/.]*")


def as_cells(part: Part) -> Part:
    """The grid of a text whose lines are games. Any other text, or a sheet, stays as it is."""
    if isinstance(part, Grid):
        return part
    return in_words(part) or with_signs(part) or part


def with_header(rows: Rows, header: list[str]) -> Rows:
    """The rows with a header above the first game, which is the first with several cells."""
    for at, (number, row) in enumerate(rows):
        if len(row) > 1:
            return [*rows[:at], (number - 1, header), *rows[at:]]
    return rows


# A sign or the result between the names.


def with_signs(text: Lines) -> Grid | None:
    """The games of lines such as "Ada Voss - Bo Ek 1-0"; None if the text has none.

    A separator may part the pair from the round and the result: "1;Ada Voss - Bo Ek;1-0".
    """
    starts = (line.text[:LONGEST_LINE] for line in text.lines)
    if sum(bool(_BETWEEN.search(start) or _SCORES_BETWEEN.search(start)) for start in starts) < 2:
        return None  # only to save time
    for grid in delimited.splits(text):
        games = (row for row in grid.rows if any(map(_is_score, row)))
        worded = [cell for row in games for cell in row if has_letter(cell)]
        are_pairs = worded and numbers.share(worded, _names) > _PAIRS
        if are_pairs and (parted := _with_names_parted(grid)):
            return parted
    rows = _games([(line.number, one) for line in text.lines for one in _one_by_one(line.text)])
    return text.cut_into(with_header(rows, HEADER)) if rows else None


def _games(lines: list[tuple[int, str]]) -> Rows:
    """Each line's cells. Nothing, unless half of those that look like games are whole."""
    rows = [_cells(line.strip(" \t\"'")[:LONGEST_LINE]) for _, line in lines]
    for at, ((_, line), (_, below)) in enumerate(pairwise(lines)):
        if rows[at][2:] == [_UNKNOWN] and _FIRST_BOARD.match(below) and line.lstrip()[0].isalpha():
            rows[at] = [line]  # two teams, and no game to come
    games = [at for at, row in enumerate(rows) if len(row) > 1]
    whole = list(filter(_is_whole, rows))
    if len(whole) < 2 or 2 * len(whole) < len(games):
        return []
    if _black_is_a_note(whole):
        return []
    first = next(at for at in games if rows[at][2] != _UNKNOWN)  # a title may have a dash in it
    return [
        (number, rows[at] if at >= first else [line]) for at, (number, line) in enumerate(lines)
    ]


def _black_is_a_note(games: list[list[str]]) -> bool:
    """Whether both names stand before the result, as in "Ada Voss Bo Ek 1-0 on time".

    A wide gap between them shows it, or else that the same two halves come again the other way.
    """
    if mostly(_TWO_COLUMNS.search(white) and "  " not in black for white, black, *_ in games):
        return True
    if {game[0] for game in games} & {game[1] for game in games}:
        return False
    halves = [_halves(game[0].split()) for game in games]
    starts, ends = ({pair[side] for own in halves for pair in own} for side in (0, 1))
    return mostly(any(start in ends and end in starts for start, end in own) for own in halves)


def _halves(words: list[str]) -> list[tuple[str, str]]:
    return [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]


def _is_whole(row: list[str]) -> bool:
    return len(row) > 1 and _UNKNOWN not in row


def _one_by_one(line: str) -> list[str]:
    """A line such as "Round 1: Voss - Ek 1-0, Lund - Marl 0-1" as its caption and its games."""
    captions, rest = [], _BULLET.sub("", line)
    while found := _LABEL.match(rest):
        if headers.is_round(found[1]):
            captions = [f"Round {found[2]}"]
        elif Role.BOARD not in headers.roles(found[1].removesuffix(found[2])):
            break
        rest = rest[found.end() :]
    games = _parted_after_results(rest)
    if games == [line]:  # only to save time
        return games
    whole = sum(_is_whole(_cells(game[:LONGEST_LINE])) for game in games)
    if whole > 1:
        return captions + games
    return [*captions, rest] if whole or (_names(rest) and not captions) else [line]


def _parted_after_results(line: str) -> list[str]:
    """A line parted at each comma that follows a result. Any other may be a name's own."""
    games: list[list[str]] = [[]]
    for part in re.split("[,;] +", line):
        games[-1].append(part)
        if _ENDS_A_GAME.search(part):
            games.append([])
    return [", ".join(parts) for parts in games if parts]


def _cells(line: str) -> list[str]:
    """White, Black, the result and any note. A line that is no game is one cell."""
    if (found := _AROUND_THE_SCORES.fullmatch(line)) and notations.both_sides(found[2]):
        before, result, behind = found.groups()
        if names := _names(before):  # then what follows is a note
            return [*names, result, behind]
        return [_as_a_name(before), _as_a_name(behind), result]
    result = _last_result(line)
    noted = None if result else _NOTE_LAST.fullmatch(line)
    if noted and _is_score(noted[2]) and (names := _names(noted[1].rstrip(_BEFORE_THE_RESULT))):
        return [*names, noted[2], noted[3].strip("()[]")]
    rest = line.removesuffix(result).rstrip(_BEFORE_THE_RESULT)
    if names := _names(rest):
        return [*names, result or _UNKNOWN]
    has_lost_its_dash = has_letter(rest) and _is_score(result)
    return [rest, _UNKNOWN, result] if has_lost_its_dash else [line]


def _last_result(line: str) -> str:
    """The result of a game or a match that a line ends in; else nothing."""
    if (found := _RESULT_LAST.search(line)) and notations.both_sides(found[0]):
        return found[0]
    found = _MATCH_SCORE_LAST.search(line)
    return found[0] if found else ""


def _names(text: str) -> list[str] | None:
    """The two names of "Ada Voss - Bo Ek"."""
    text = text[:LONGEST_LINE]
    pair = _PAIR.fullmatch(text) or _PAIR.fullmatch(_UNEVEN.sub(" - ", text, count=1))
    return [_as_a_name(name.strip()) for name in pair.groups()] if pair else None


def _as_a_name(text: str) -> str:
    """A name with its rating in brackets, where any list of games looks for one."""
    return _BARE_RATING.sub(r"(\1)", text)


def _is_score(text: str) -> bool:
    """Whether a text is a result in two figures, as "1-0" is and "draw" is not."""
    return bool(re.search(r"[\d½].*[\d½]", text) and notations.both_sides(text))


# Both names in one cell of a table.


def in_one_cell(parts: list[Part]) -> list[Grid]:
    """Sheets and separated texts, with two cells for each that holds both names of a game."""
    grids = ([part] if isinstance(part, Grid) else delimited.splits(part) for part in parts)
    return [_with_names_parted(grid) or grid for own in grids for grid in own]


def _with_names_parted(grid: Grid) -> Grid | None:
    """The grid with Black's name in a new last column, if most rows have two names in one cell."""
    pairs = Counter(at for row in grid.rows for at, cell in enumerate(row) if _names(cell))
    column, times = pairs.most_common(1)[0] if pairs else (0, 0)
    if times < 2 or 2 * times <= sum(len(row) > 1 for row in grid.rows):
        return None
    width = max(map(len, grid.rows))

    def with_names(row: list[str], names: list[str]) -> list[str]:
        cells = [*padded(row, width), names[1]]
        cells[column] = names[0]
        return cells

    made = replace(grid, rows=[], lines=[], formulas={}, styles={}, scrambled={})
    moved, has_header = [], False
    for line, row in zip(grid.lines, grid.rows, strict=True):
        names = _names(cell_at(row, column))
        if header_rows.is_header(row) or (names and _heads_white(names[0])):
            names, has_header = HEADER, True
        elif not has_header and (names or any(map(_is_score, row))):
            made.add(line - 1, with_names([], HEADER))
            has_header = True
        moved.append(len(made.rows))
        made.add(line, with_names(row, names) if names else row)
    made.formulas = {(moved[row], at): text for (row, at), text in grid.formulas.items()}
    return made


def _heads_white(text: str) -> bool:
    """Whether a text is the first half of a header such as "White [Elo] - Black [Elo]"."""
    return Role.WHITE in headers.roles(re.split(r" ?[(\[]", text)[0])


# A verb between the names.


def in_words(text: Lines) -> Grid | None:
    """The games of lines such as "Ada Voss beat Bo Ek", which do not say who had White.

    None unless most lines are so. A text with fewer is a report that mentions some games.
    """
    typed = [(line.number, " ".join(line.text[:LONGEST_LINE].split())) for line in text.lines]
    typed = [(number, line) for number, line in typed if line]
    if sum(bool(_VERB.search(line)) for _, line in typed) <= max(1, len(typed) / 2):
        return None
    lines = [(number, part) for number, line in typed for part in _label_and_sentence(line)]
    games = {line: game for _, line in lines if (game := _told(line))}
    if not games:
        return None
    players = {name for game in games.values() for name in game[:2]}
    rows = [(number, games.get(line) or _in_another_way(line, players)) for number, line in lines]
    return text.cut_into(with_header(rows, ["Name", "Opponent", "Result"]))


def _label_and_sentence(line: str) -> list[str]:
    """A line without its bullet or number. A label such as "Round 2:" becomes a caption."""
    label = _SENTENCE_LABEL.match(line)
    return filled([label[1], line[label.end() :]]) if label else [line]


def _told(sentence: str) -> list[str] | None:
    """Both names, the result, and what else is said, as "by default"."""
    if len(parts := _VERB.split(sentence.rstrip(".!"))) != 3:
        return None
    subject, verb, rest = _OPENER.sub("", parts[0]), parts[1], parts[2]
    (first, between), (second, note) = _name_and_rest(subject), _name_and_rest(rest)
    if between or not first or not second:
        return None
    result = _VERBS[verb]
    if score := _ANY_SCORE.search(note):  # it may be the winner's, or White's
        if notations.normalised(score[0]) not in (result, result[::-1]):
            return None
        note = note.replace(score[0], "")
    return [first, second, result, note.strip("()[] ")]


def _name_and_rest(text: str) -> tuple[str, str]:
    """The words with capitals that a text begins with, and any "van" among them; and the rest."""
    words, end = text.split(), 0
    for at, word in enumerate(words, 1):
        if word[0].isupper() or word.startswith("d'") or _RATING.fullmatch(word):
            end = at
        elif word not in vocabulary.known("particles"):
            break
    return " ".join(words[:end]).rstrip(","), " ".join(words[end:])


def _in_another_way(line: str, players: Iterable[str]) -> list[str]:
    """The cells of a line that no verb explains. It may be typed as "Ada Voss - Bo Ek 1-0".

    Any other with two players or a verb is a game with the line for its result. The rest are
    captions.
    """
    bare = {_RATING.sub("", name).strip(): name for name in players}
    row = _cells(line)
    if _is_whole(row) and bare.keys() & row[:2] and not _VERB.search(line):
        return [bare.get(cell, cell) for cell in row]
    named = sorted((line.index(name), name) for name in bare if name in line)
    sides = [bare[name] for _, name in named] if len(named) > 1 else _VERB.split(line)[::2]
    return [*sides[:2], line] if len(sides) > 1 else [line]
