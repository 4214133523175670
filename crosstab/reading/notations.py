"""The meaning of a result cell, by the spellings in notations.toml."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from crosstab import values
from crosstab.model import DRAW, LOSS, WIN, Kind, Result

MEANINGS = {
    "win": Result(Kind.PLAYED, WIN),
    "draw": Result(Kind.PLAYED, DRAW),
    "loss": Result(Kind.PLAYED, LOSS),
    "forfeit-win": Result(Kind.FORFEIT, WIN),
    "forfeit-loss": Result(Kind.FORFEIT, LOSS),
    "unfinished": Result(Kind.UNFINISHED),
    "full-bye": Result(Kind.BYE, WIN),
    "half-bye": Result(Kind.BYE, DRAW),
    "allocated-bye": Result(Kind.ALLOCATED_BYE, WIN),
    "not-paired": Result(Kind.UNPAIRED, LOSS),
}
UNKNOWN_COLOUR = "u"
_NO_COLOUR = "fkx"  # these mark forfeits
_LONGEST = 24
_NUMBER = re.compile(r"[0-9]{1,5}")
_DECIMAL = re.compile(r"[.,/]")
# Dashes or a word where the opponent would stand: "- - ½", "H--- (-)", "BYE 1.0".
_PADDED_BYE = re.compile(r"(?:--+|[^\W\d½]{3,})([01½+])f?|[-(]*([^\W\d]*)[-()]*")


@cache
def data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def normalised(cell: str) -> str:
    """With one spelling of a half, and spaces only where they part two numbers."""
    text = values.plain(cell)
    if _DECIMAL.search(text):
        text = re.sub(r"(?<=\d)[.,]0+(?![\d.,])", "", text)
        text = re.sub(r"(?:(?<!\d)0)?[.,]50*(?!\d)|(?<!\d)1/2(?![\d/])", "½", text)
    return re.sub(r"(?<!\d) +| +(?!\d)", "", text) if " " in text else text


def _shapes(cell: str) -> list[tuple[str, int | None, str]]:
    """Each way to see an opponent's number and a colour in a cell."""
    if len(cell) > _LONGEST or "#" in cell or "@" in cell:
        return []
    text = normalised(cell)
    numbered: list[tuple[str, int | None]] = [(text, None)]
    for run in _NUMBER.finditer(text):
        numbered.append((f"{text[: run.start()]}#{text[run.end() :]}", int(run[0])))
    shapes = [(shape, number, "") for shape, number in numbered]
    for shape, number in numbered:
        for at, char in enumerate(shape):
            if char.isalpha() and char.lower() not in _NO_COLOUR:
                shapes.append((f"{shape[:at]}@{shape[at + 1 :]}", number, char.lower()))
    if bye := _PADDED_BYE.fullmatch(text):
        shapes.append((bye[1] or bye[2] or "", None, ""))
    return shapes


def without_opponent(result: Result) -> Result:
    """Any result against nobody is a bye."""
    if result.kind is Kind.ALLOCATED_BYE:
        return MEANINGS["allocated-bye"]
    return Result(Kind.BYE, result.halves) if result.halves else MEANINGS["not-paired"]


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
    whole: dict[str, tuple[Result, ...]]
    remark: str
    needs: str
    _read: dict[str, tuple[Result, ...] | None] = field(default_factory=dict)

    def read(self, cell: str) -> tuple[Result, ...] | None:
        if len(cell) > _LONGEST:
            return None
        if cell not in self._read:
            parts = [normalised(part).lower() for part in cell.split()]
            # Apart, "- -" and "L F" are two games each; together they are one forfeit.
            is_apart = all(part in self.symbols for part in parts)
            text = " ".join(parts) if is_apart else normalised(cell).lower()
            self._read[cell] = self.whole.get(text) or self._games(text)
        return self._read[cell]

    def _games(self, text: str) -> tuple[Result, ...] | None:
        games = []
        while text := text.lstrip(" ,;/|"):
            symbol = next((text[:size] for size in (3, 2, 1) if text[:size] in self.symbols), None)
            if symbol is None:
                return None
            games.append(self.symbols[symbol])
            text = text[len(symbol) :]
        return tuple(games)


def _meanings(text: str) -> tuple[Result, ...]:
    return tuple(MEANINGS[meaning] for meaning in text.split())


@cache
def for_rounds() -> list[RoundNotation]:
    return [RoundNotation(name, entry["like"]) for name, entry in data()["rounds"].items()]


@cache
def _by_spelling() -> dict[str, dict[str, Result]]:
    """What each spelling means in each notation that has it."""
    found: dict[str, dict[str, Result]] = {}
    for name, entry in data()["rounds"].items():
        for spelling, result in (*_spellings(data()["everywhere"]), *_spellings(entry)):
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
                found[name] = result if number is None else without_opponent(result)
            elif result.kind in (Kind.PLAYED, Kind.FORFEIT, Kind.UNFINISHED):
                found[name] = Result(result.kind, result.halves, number, colour)
    return found


@cache
def for_grids() -> list[GridNotation]:
    return [
        GridNotation(
            name,
            entry["like"],
            dict(_spellings(entry)),
            {cell: _meanings(games) for cell, games in entry.get("whole", {}).items()},
            entry.get("remark", ""),
            entry.get("needs", ""),
        )
        for name, entry in data()["grids"].items()
    ]


def all_names() -> list[str]:
    return [*data()["rounds"], *data()["grids"]]


@lru_cache(maxsize=1024)
def game(cell: str) -> tuple[Result, ...] | None:
    """White's and black's result, from a cell such as 1-0."""
    text = re.sub(r"[()]", "", normalised(cell).lower())
    return next((_meanings(key) for key, cells in data()["games"].items() if text in cells), None)


def names_an_opponent(cell: str) -> bool:
    """Whether any notation sees a game in the cell."""
    return any(result.number for result in meanings(cell).values())


def colours(letters: Iterable[str]) -> dict[str, str]:
    """What a table's colour letters mean. Nothing, if they are not known."""
    used = set(letters) - {""}
    pair = next((pair for pair in data()["colours"]["pairs"] if used <= set(pair)), None)
    return {pair[0]: "white", pair[1]: "black"} if pair else {}
