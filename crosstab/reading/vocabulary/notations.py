"""The meaning of a result cell, by the spellings in notations.toml."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

from crosstab.base.results import MEANINGS, PAIRINGS, Result
from crosstab.base.text import plain
from crosstab.reading import vocabulary
from crosstab.reading.vocabulary import cells

Games = tuple[Result, ...]  # of one cell

UNKNOWN_COLOUR = "u"
SUMS = ("sums", "grid-sums")  # both name the notation in which a cell adds up several games
NUMBER = re.compile(r"[0-9]{1,5}")
LONGEST = 24  # characters; a longer cell is no result
_NO_COLOUR = "fkx"  # these mark forfeits
_DASH_BETWEEN = re.compile(r"(?<=[\d½])-(?=[\d½])")  # two results, and no forfeit
_DECIMAL = re.compile(r"[.,/]")
# Dashes or a word where the opponent would stand: "- - ½", "H--- (-)", "BYE 1.0".
_PADDED_BYE = re.compile(r"(?:--+|[^\W\d½]{3,})([01½+])f?|[-(]*([^\W\d]*)[-()]*")


def data() -> dict[str, Any]:
    return vocabulary.load("notations")


def normalised(cell: str) -> str:
    """With one spelling of a half, and spaces only where they part two numbers."""
    text = plain(cells.with_halves(cell))
    if _DECIMAL.search(text):
        text = re.sub(r"(?<=\d)[.,]0+(?![\d.,])", "", text)
        text = re.sub(r"(?:(?<!\d)0)?[.,]50*(?!\d)|(?<!\d)1/2(?![\d/])", "½", text)
    return re.sub(r"(?<!\d) +| +(?!\d)", "", text) if " " in text else text


def _shapes(cell: str) -> list[tuple[str, int | None, str]]:
    """Each way to see an opponent's number and a colour in a cell."""
    if len(cell) > LONGEST or "#" in cell or "@" in cell:
        return []
    text = normalised(cell)
    numbered: list[tuple[str, int | None]] = [(text, None)]
    for run in NUMBER.finditer(text):
        numbered.append((f"{text[: run.start()]}#{text[run.end() :]}", int(run[0])))
    shapes = [(shape, number, "") for shape, number in numbered]
    for shape, number in numbered:
        for at, char in enumerate(shape):
            if char.isalpha() and char.lower() not in _NO_COLOUR:
                shapes.append((f"{shape[:at]}@{shape[at + 1 :]}", number, char.lower()))
    if bye := _PADDED_BYE.fullmatch(text):
        shapes.append((bye[1] or bye[2] or "", None, ""))
    return shapes


def _spellings(entry: dict[str, Any]) -> Iterator[tuple[str, Result]]:
    for meaning, result in reversed(MEANINGS.items()):  # so that a game outranks a bye
        for spelling in entry.get(meaning, []):
            yield spelling.replace("@?", "@"), result
            yield spelling.replace("@?", ""), result


@dataclass
class RoundNotation:
    """For cells that name the opponent."""

    name: str
    like: str

    def read(self, cell: str) -> Result | None:
        return meanings(cell).get(self.name)


@dataclass
class GridNotation:
    """For cells whose column names the opponent."""

    name: str
    like: str
    symbols: dict[str, Result]
    whole: dict[str, Games]
    games_summed: int = 0
    _read: dict[str, Games | None] = field(default_factory=dict)

    def read(self, cell: str) -> Games | None:
        if len(cell) > LONGEST:
            return None
        if cell not in self._read:
            parts = [normalised(part).lower() for part in cell.split()]
            # Apart, "- -" and "L F" are two games each; together they are one forfeit.
            is_apart = all(part in self.symbols for part in parts)
            text = " ".join(parts) if is_apart else normalised(cell).lower()
            self._read[cell] = self.whole.get(text) or self._games(text)
        return self._read[cell]

    def with_marks(self, marks: Mapping[str, str]) -> "GridNotation":
        """With the user's meanings for whole cells."""
        games = self.games_summed or 1
        given = {
            normalised(cell).lower(): (MEANINGS[name],) * games for cell, name in marks.items()
        }
        return replace(self, whole=self.whole | given, _read={})

    def _games(self, text: str) -> Games | None:
        if text and not self.symbols:
            return None
        games = []
        text = _DASH_BETWEEN.sub(" ", text)
        while text := text.lstrip(" ,;/|"):
            symbol = next((text[:size] for size in (3, 2, 1) if text[:size] in self.symbols), None)
            if symbol is None:
                return None
            games.append(self.symbols[symbol])
            text = text[len(symbol) :]
        return tuple(games)


def _meanings(text: str) -> Games:
    return tuple(MEANINGS[meaning] for meaning in text.split())


@cache
def for_rounds() -> list[RoundNotation]:
    return [RoundNotation(name, entry["like"]) for name, entry in data()["rounds"].items()]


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


@lru_cache(maxsize=1 << 16)
def meanings(cell: str) -> dict[str, Result]:
    """What a round's cell means in each notation that can read it."""
    found: dict[str, Result] = {}
    for shape, number, colour in _shapes(cell):
        for name, result in _known(shape).items():
            if name in found:
                continue
            if not number:
                found[name] = result if number is None else result.without_opponent()
            elif result.kind in PAIRINGS:
                found[name] = Result(result.kind, result.halves, number, colour)
    return found


def anywhere(cell: str) -> Result | None:
    """What a cell without an opponent means whatever the notation, as "bye" does."""
    return _everywhere().get(normalised(cell).lower())


@cache
def for_grids() -> list[GridNotation]:
    return [
        GridNotation(
            name,
            entry["like"],
            dict(_spellings(entry)),
            {cell: _meanings(games) for cell, games in entry.get("whole", {}).items()},
        )
        for name, entry in data()["grids"].items()
    ]


def all_names() -> list[str]:
    return [*data()["rounds"], *data()["grids"], *SUMS]


@lru_cache(maxsize=1024)
def both_sides(cell: str) -> Games | None:
    """White's and black's result, from a cell such as 1-0."""
    text = re.sub(r"[()]", "", normalised(cell).lower())
    return next((_meanings(key) for key, spelt in data()["games"].items() if text in spelt), None)


def names_an_opponent(cell: str) -> bool:
    """Whether any notation sees a game in the cell."""
    return any(result.number for result in meanings(cell).values())


def colours(letters: Iterable[str]) -> dict[str, str]:
    """What a table's colour letters mean. Nothing, if they are not known."""
    used = set(letters) - {""}
    pair = next((pair for pair in data()["colours"]["pairs"] if used <= set(pair)), None)
    return {pair[0]: "white", pair[1]: "black"} if pair else {}
