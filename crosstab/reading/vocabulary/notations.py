"""The meaning of a result cell, by the spellings in notations.toml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from crosstab.base import names
from crosstab.base.results import MEANINGS, PAIRINGS, Kind, Result
from crosstab.base.roles import Role
from crosstab.base.text import plain
from crosstab.reading import vocabulary
from crosstab.reading.vocabulary import cells, forfeits, headers

Games = tuple[Result, ...]  # of one cell

UNKNOWN_COLOUR = "u"
NOT_RATED = "nr"  # follows a game that changes no rating, in the table to correct: 12w1nr, 1-0nr
SUMS = ("sums", "grid-sums")  # both name the notation in which a cell adds up several games
NUMBER = re.compile(r"[0-9]{1,5}")
LONGEST = 24  # characters; a longer cell is no result
OPPONENT = "\0"  # stands in a mark where the opponent's number was; no cell can hold it
READABLE = 0.6  # of a list's results; low, so that a column with slips is kept and they are named
_TWO_MARKS = re.compile(r"([^\d½\s:?-]{1,3}) ?[-: ] ?([^\d½\s:?-]{1,3})")
BETWEEN_GAMES = " ,;/|"  # what may part two results in a cell
_COLOUR = re.compile(r"[^\W\d½fF]")
_AROUND_A_SCORE = re.compile(r"^[ /:(-]+(?=[\d½])|[ )]+$")
_NO_SCORE = re.compile(r"[0-9]{2}")  # such a number can only be the opponent's
_NO_COLOUR = "fkx"  # these mark forfeits
_DASH_BETWEEN = re.compile(r"(?<=[\d½])-(?=[\d½])")  # two results, and no forfeit
_WITHOUT_OPPONENT = {"1": "full-bye", "0": "not-paired"}
_FORFEIT_SIGNS = {"+": "+/-", "1": "+/-", "-": "-/+", "0": "-/+"}
_WON_BY = {Role.WHITE: "1-0", Role.BLACK: "0-1"}
_POOLS = {"1": "1-0", "x": "½-½", "2": "0-1"}
_DECIMAL = re.compile(r"[.,/]")
# Dashes or a word where the opponent would stand: "- - ½", "H--- (-)", "BYE 1.0".
_PADDED_BYE = re.compile(r"(?:--+|[^\W\d½]{3,})([01½+])f?|[-(]*([^\W\d]*)[-()]*")


def data() -> dict[str, Any]:
    """The contents of notations.toml."""
    return vocabulary.load("notations")


def normalised(cell: str) -> str:
    """With one spelling of a half, and spaces only where they part two numbers."""
    text = plain(cells.with_halves(cell))
    if _DECIMAL.search(text):
        text = re.sub(r"(?<=\d)[.,]0+(?![\d.,])", "", text)
        text = re.sub(r"(?:(?<!\d)0)?[.,]50*(?!\d)|(?<!\d)1/2(?![\d/])", "½", text)
    return re.sub(r"(?<!\d) +| +(?!\d)", "", text) if " " in text else text


def _shapes(cell: str) -> list[tuple[str, int | None, str]]:
    """Each way to see an opponent's number and a colour in a cell, as notations.toml spells it.

    For "12w1" they are ("#w1", 12, "") and ("#@1", 12, "w").
    """
    if len(cell) > LONGEST or "#" in cell or "@" in cell:
        return []
    text = normalised(cell)
    numbered: list[tuple[str, int | None]] = [(text, None)]
    for run in NUMBER.finditer(text):
        numbered.append((f"{text[: run.start()]}#{text[run.end() :]}", int(run[0])))
    shapes = [(shape, number, "") for shape, number in numbered if not _NO_SCORE.search(shape)]
    for shape, number, _ in list(shapes):
        for at, char in enumerate(shape):
            if char.isalpha() and char.lower() not in _NO_COLOUR:
                shapes.append((f"{shape[:at]}@{shape[at + 1 :]}", number, char.lower()))
    if bye := _PADDED_BYE.fullmatch(text):
        shapes.append((bye[1] or bye[2] or "", None, ""))
    return shapes


def _spellings(entry: dict[str, Any]) -> Iterator[tuple[str, Result]]:
    """Each spelling of an entry of notations.toml, with and without a colour that may be there."""
    for meaning, result in reversed(MEANINGS.items()):  # so that a game outranks a bye
        for spelling in entry.get(meaning, []):
            yield spelling.replace("@?", "@"), result
            yield spelling.replace("@?", ""), result


class GridNotation(Struct):
    """A notation for cells whose column names the opponent."""

    name: str
    like: str  # an example
    symbols: dict[str, Result]  # of one game each; a cell may have several
    whole: dict[str, Games]  # the cells that are read as a whole, such as "1-0"
    _read: dict[str, Games | None] = {}

    def read(self, cell: str) -> Games | None:
        """A cell's games; None if this notation cannot read it."""
        if len(cell) > LONGEST:
            return None
        if cell not in self._read:
            parts = [normalised(part).lower() for part in cell.split()]
            # Apart, "- -" and "L F" are two games each; together they are one forfeit.
            is_apart = all(part in self.symbols for part in parts)
            text = " ".join(parts) if is_apart else normalised(cell).lower()
            self._read[cell] = self.whole.get(text) or self._games(text)
            if self._read[cell] is None and (rest := forfeits.without_the_word(cell)):
                self._read[cell] = _forfeited(self.read(rest))
        return self._read[cell]

    def _games(self, text: str) -> Games | None:
        """The games of a text that has one symbol for each, as "1½" or "1 0" has."""
        if text and not self.symbols:
            return None
        games = []
        text = _DASH_BETWEEN.sub(" ", text)
        while text := text.lstrip(BETWEEN_GAMES):
            symbol = next((text[:size] for size in (3, 2, 1) if text[:size] in self.symbols), None)
            if symbol is None:
                return None
            games.append(self.symbols[symbol])
            text = text[len(symbol) :]
        return tuple(games)


def _games_named(text: str) -> Games:
    """The games that a text such as "win draw" names."""
    return tuple(MEANINGS[meaning] for meaning in text.split())


@cache
def for_rounds() -> dict[str, str]:
    """The known notations for tables of rounds, the commonest first, each with an example."""
    return {name: entry["like"] for name, entry in data()["rounds"].items()}


@cache
def _everywhere() -> dict[str, Result]:
    byes = {"full-bye": [normalised(word) for word in vocabulary.known("bye")]}
    return dict([*_spellings(byes), *_spellings(data()["everywhere"])])


@cache
def _by_spelling() -> dict[str, dict[str, Result]]:
    """What each spelling means in each notation that has it."""
    found: dict[str, dict[str, Result]] = {}
    for name, entry in data()["rounds"].items():
        for spelling, result in (*_everywhere().items(), *_spellings(entry)):
            found.setdefault(spelling, {})[name] = result
    return found


@lru_cache(maxsize=1 << 16)
def _known(shape: str) -> dict[str, Result]:
    return _by_spelling().get(shape.lower(), {}) | _by_spelling().get(shape, {})


def _before_not_rated(cell: str) -> str:
    """The cell without its mark for a game that is not rated; nothing if it has none."""
    is_marked = cell.lower().endswith(NOT_RATED) and len(cell) <= LONGEST
    return cell[: -len(NOT_RATED)].strip() if is_marked else ""


@lru_cache(maxsize=1 << 16)
def meanings(cell: str) -> dict[str, Result]:
    """What a round's cell means in each notation that can read it."""
    if rated := _before_not_rated(cell):
        games = meanings(rated).items()
        return {name: one.but(rated=False) for name, one in games if one.kind is Kind.PLAYED}
    found: dict[str, Result] = {}
    for shape, number, colour in _shapes(cell):
        for name, result in _known(shape).items():
            if name in found:
                continue
            if not number:
                found[name] = result if number is None else result.without_opponent()
            elif result.kind in PAIRINGS:
                found[name] = Result(result.kind, result.halves, number, colour)
    return found or _with_a_forfeit_in_words(cell)


def _with_a_forfeit_in_words(cell: str) -> dict[str, Result]:
    """The meanings of a cell with a word for a forfeit: "12w1 (default)", or "12 def 1"."""
    if len(cell) > LONGEST or not (rest := forfeits.around(cell)):
        return {}
    beside = " ".join(rest).strip()
    if normalised(beside) in ("1", "0"):
        return dict.fromkeys(data()["rounds"], MEANINGS[_WITHOUT_OPPONENT[normalised(beside)]])
    found = {}
    for text in (f" {UNKNOWN_COLOUR} ".join(rest), beside):
        for name, result in meanings(text).items():
            if result.number and (forfeit := forfeits.forfeited(result)):
                found[name] = forfeit
    return found


def _forfeited(games: Games | None) -> Games | None:
    """The same scores as forfeits; None if one of them is a draw."""
    found = tuple(filter(None, map(forfeits.forfeited, games or ())))
    return found if games and len(found) == len(games) else None


def anywhere(cell: str) -> Result | None:
    """What a cell without an opponent means whatever the notation, as "bye" does."""
    return _everywhere().get(normalised(cell).lower())


@cache
def for_grids() -> list[GridNotation]:
    """The known notations for grids, the commonest first."""
    return [
        GridNotation(
            name,
            entry["like"],
            dict(_spellings(entry)),
            {cell: _games_named(games) for cell, games in entry.get("whole", {}).items()},
        )
        for name, entry in data()["grids"].items()
    ]


def all_names() -> list[str]:
    """The names by which a user can pick a notation."""
    return [*data()["rounds"], *data()["grids"], *SUMS]


@lru_cache(maxsize=1024)
def both_sides(cell: str) -> Games | None:
    """White's and black's result, from a cell such as 1-0."""
    if (rated := _before_not_rated(cell)) and (games := both_sides(rated)):
        return tuple(game.but(rated=False) for game in games)
    text = re.sub(r"[()]", "", normalised(cell).lower())
    for meaning, spellings in data()["games"].items():
        if text in spellings:
            return _games_named(meaning)
    rest = forfeits.without_the_word(cell) if len(cell) <= LONGEST else None
    return _forfeited(both_sides(rest)) if rest else None


def names_an_opponent(cell: str) -> bool:
    """Whether any notation sees a game in the cell."""
    return any(result.number for result in meanings(cell).values())


def colours(letters: Iterable[str]) -> dict[str, str]:
    """What a table's colour letters mean. Nothing, if they are not known."""
    used = set(letters) - {""}
    pair = next((pair for pair in data()["colours"]["pairs"] if used <= set(pair)), None)
    return {pair[0]: "white", pair[1]: "black"} if pair else {}


def two_marks(cell: str) -> tuple[str, str] | None:
    """Each player's mark, from a cell that is written as 1-0 is, but in other signs: "G-P"."""
    found = _TWO_MARKS.fullmatch(plain(cell))
    return (found[1], found[2]) if found else None


def verdict(text: str, first: str = "", second: str = "", by_colour: bool = False) -> str | None:
    """The result, such as "1-0", of a cell with the first player's score alone, or with the winner.

    `first` and `second` are the players' names. With `by_colour` the first has White, so that
    "Black wins" says something.
    """
    if rest := forfeits.without_the_word(text):  # "Forfeit (+)"
        return _FORFEIT_SIGNS.get(normalised(rest.strip("()")))
    word = normalised(text).lower()
    spelt = next((result for result, own in data()["verdicts"].items() if word in own), None)
    if by_colour and not spelt and word.isalpha():  # "Black", or "White wins"
        colour = " ".join(w for w in headers.words_of(text) if w not in vocabulary.known("won"))
        spelt = next(filter(None, map(_WON_BY.get, headers.roles(colour))), None)
    return _by_the_winner(text, first, second, may_be_short=not spelt) or spelt


def _by_the_winner(text: str, first: str, second: str, may_be_short: bool) -> str | None:
    """The result, if a cell names one of the players: "Ada Voss", or else "Voss" or "Voss won"."""
    words = set(names.key(re.sub(r" ?\(\d[^()]*\)$", "", text)))  # without a rating
    if may_be_short:
        words -= vocabulary.known("won")
    if not words:
        return None
    one, other = set(names.key(first)), set(names.key(second))
    if (words == one) != (words == other):
        return "1-0" if words == one else "0-1"
    if may_be_short and (words <= one) != (words <= other) and sum(map(str.isalpha, text)) > 1:
        return "1-0" if words <= one else "0-1"
    return None


def verdicts(rows: Sequence[Sequence[str]], by_colour: bool) -> list[str | None]:
    """The verdict in each row of a cell and two names. Empty, unless most rows have one."""
    texts = [row[0] for row in rows]
    if are_as_in_the_pools(texts):
        return [_POOLS.get(text.lower()) for text in texts]
    read = [verdict(text, one, other, by_colour) if text else None for text, one, other in rows]
    return read if sum(map(bool, read)) > READABLE * sum(map(bool, texts)) else []


def are_as_in_the_pools(texts: list[str]) -> bool:
    """Whether results are 1, X and 2. Beside a 0, the 2 may be points for a win."""
    filled = [text.lower() for text in texts if text]
    fitting = sum(text in _POOLS for text in filled)
    return {"x", "2"} <= set(filled) and "0" not in filled and fitting > READABLE * len(filled)


@lru_cache(maxsize=1024)
def is_dash(text: str) -> bool:
    """Whether a cell has dashes and nothing else."""
    return bool(text) and not normalised(text).strip("-")


class NumberAndMark(NamedTuple):
    """A round's cell, as the opponent's number and the rest."""

    number: int | None
    mark: str


@lru_cache(maxsize=1 << 14)
def apart(cell: str, is_last: bool) -> NumberAndMark:
    """A round's cell taken apart. The opponent is its first number, or its last."""
    text = normalised(cell)
    runs = list(NUMBER.finditer(text)) if len(text) <= LONGEST else []
    if not runs or not int((run := runs[-1 if is_last else 0])[0]):
        return NumberAndMark(None, text)
    return NumberAndMark(int(run[0]), text[: run.start()] + OPPONENT + text[run.end() :])


def shown(mark: str) -> str:
    """A mark as a user would name it; "#" for a bare number."""
    return mark.replace(OPPONENT, "").strip() or "#"


def tells_of_a_forfeit(mark: str) -> bool:
    """Whether a mark's letters are a word for a forfeit, as in "1 (def)" or "0ff"."""
    letters = "".join(filter(str.isalpha, mark.lower()))
    return letters == "f" or forfeits.without_the_word(letters) == "" or bool(forfeits.around(mark))


def bare(text: str, is_last: bool) -> str:
    """A round's cell without its opponent and colour."""
    mark = apart(text, is_last).mark.replace(OPPONENT, "")
    return _AROUND_A_SCORE.sub("", _COLOUR.sub("", mark, count=1))
