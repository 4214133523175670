"""The choices that a user can make, read the same way whichever front end they come from."""

import codecs
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any, Literal, TypeVar, get_args

from crosstab.base import language, limits
from crosstab.base.errors import Refusal
from crosstab.base.findings import Code
from crosstab.base.results import MEANINGS
from crosstab.base.roles import Role
from crosstab.base.text import clean
from crosstab.base.voice import LIBRARY, Voice, suggestion

Measure = Literal["tpr", "gain", "w-we", "linear"]
TimeControl = Literal["standard", "rapid", "blitz"]
Unrated = int | Literal["skip"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
TIME_CONTROLS: tuple[TimeControl, ...] = get_args(TimeControl)
SEASON_MEASURES = ("pooled", "best", "points")
BOARDS = ("list", "played")
EDITIONS = ("2024", "2026")


@dataclass(frozen=True)
class Hints:
    """How files are read, where their own evidence does not settle it."""

    encoding: str | None = None
    notation: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # header, letter or number: role
    marks: Mapping[str, str] = field(default_factory=dict)  # as in the cells: meaning
    rating_column: Sequence[str] = ()
    section: str | None = None
    title: str | None = None
    one_event: bool = False
    boards: str = "list"


@dataclass(frozen=True)
class Rules:
    """The event's own rules. None means that the organizer has not said."""

    unrated: Unrated | None = None
    cap: int | None = None  # 0 says that there is none
    min_games: str | None = None
    by: Measure | None = None
    k: float | None = None
    time_control: TimeControl | None = None
    plain_elo: bool = False
    tie_breaks: Sequence[str] = ()
    edition: str | None = None  # of the tie-break rules
    bands: Sequence[int] = ()


@dataclass(frozen=True)
class SeasonRules:
    min_events: int | None = None  # None: more than half
    best: int | None = None
    season_by: str = "pooled"
    improver_gain: int = 200
    improver_events: int = 3


@dataclass(frozen=True)
class Style:
    """How reports are written."""

    lang: str = "en"
    semicolons: bool = False
    top: int | None = None  # rows of the ranking in the terminal; None is all
    no_notes: bool = False  # the page without what is meant for the arbiter
    certificates: bool = False
    brief: bool = False  # in the terminal, the winners without the ranking
    narrow: bool = False  # in the terminal, lines are kept to the width of a screen
    voice: Voice = LIBRARY


Options = TypeVar("Options", Hints, Rules, SeasonRules, Style)
Reader = Callable[[str, Any], Any]  # from a setting's name and its value as given


def chosen(kind: type[Options], given: Mapping[str, Any]) -> Options:
    """The options of one kind, from whatever was given under their names."""
    said = [one.name for one in fields(kind) if given.get(one.name) is not None]
    return kind(**{name: READERS[name](name, given[name]) for name in said})


def games_needed(rule: str | None, rounds: int) -> int:
    if rule is None:
        return rounds // 2 + 1
    return -(-int(rule[:-1]) * rounds // 100) if rule.endswith("%") else int(rule)


def wrong(case: str, name: str, value: object, **more: object) -> Refusal:
    shown = str(value).lower() if isinstance(value, bool) else clean(str(value))
    return Refusal(Code.BAD_VALUE, case, name=name, value=shown, **more)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    word = clean(str(value)).lower()
    if word not in choices:
        raise wrong("choice", name, value, hint=suggestion(word, choices))
    return word


def choice(choices: Collection[str]) -> Reader:
    return lambda name, value: one_of(name, value, choices)


def text(name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise wrong("text", name, value)
    return clean(str(value))


def flag(name: str, value: object) -> bool:
    if str(value) not in ("True", "False", "1", "0") or isinstance(value, str):
        raise wrong("flag", name, value)
    return bool(value)


def _count(case: str, lowest: int = 1) -> Reader:
    def read(name: str, value: object) -> int:
        typed = str(value).strip()
        if not re.fullmatch(r"[0-9]{1,5}", typed) or not lowest <= int(typed) <= limits.RATING:
            raise wrong(case, name, value, lowest=lowest)
        return int(typed)

    return read


def _unless(word: str, meaning: object, read: Reader) -> Reader:
    return lambda name, value: meaning if str(value).strip().lower() == word else read(name, value)


def _min_games(name: str, value: object) -> str:
    typed = str(value).replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,3}|(100|[0-9]{1,2})%", typed):
        raise wrong("min-games", name, value)
    return typed


def _k(name: str, value: object) -> float:
    typed = str(value).strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,6})?", typed) or not float(typed):
        raise wrong("k", name, value)
    return float(typed)


def parted(ratings: str) -> list[str]:
    """Ratings parted by commas, semicolons, spaces or line breaks."""
    if grouped := re.search(r"(?<![0-9])[0-9],[0-9]{3}(?![0-9])", ratings):
        raise Refusal(Code.BAD_VALUE, "thousands", value=grouped[0])
    return re.findall(r"[^\s,;]+", ratings)


def _bands(name: str, value: object) -> list[int]:
    """The ratings at which one band ends and the next begins."""
    if not isinstance(value, Collection):
        raise wrong("bands", name, value)
    parts = parted(value) if isinstance(value, str) else value
    return sorted({_count("bands")(name, part) for part in parts})


def _names(name: str, value: object) -> list[str]:
    """In a list, or parted by commas."""
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise wrong("names", name, value)
    return [clean(part) for part in parts if part.strip()]


def _pairs(case: str, choices: Collection[str]) -> Reader:
    """A mapping, or texts of the form KEY=VALUE."""

    def read(name: str, value: object) -> dict[str, str]:
        if isinstance(value, Mapping):
            value = [f"{key}={said}" for key, said in value.items()]
        if not isinstance(value, list | tuple):
            raise wrong(case, name, value)
        found = {}
        for pair in value:
            key, _, said = str(pair).rpartition("=")
            if not key.strip():
                raise wrong(case, name, pair)
            found[key.strip()] = one_of(name, said, choices)
        return found

    return read


def _encoding(name: str, value: object) -> str:
    try:
        "".encode(codecs.lookup(typed := text(name, value)).name)
    except (LookupError, ValueError):
        raise wrong("encoding", name, value) from None
    return typed


def _as_given(name: str, value: object) -> object:
    return value


rating = _count("rating")
READERS: dict[str, Reader] = {
    "encoding": _encoding,
    "notation": text,
    "columns": _pairs("columns", list(Role)),
    "marks": _pairs("marks", MEANINGS),
    "rating_column": _names,
    "section": text,
    "title": text,
    "one_event": flag,
    "boards": choice(BOARDS),
    "unrated": _unless("skip", "skip", _count("unrated")),
    "cap": _unless("none", 0, _count("cap")),
    "min_games": _min_games,
    "by": choice(MEASURES),
    "k": _k,
    "time_control": choice(TIME_CONTROLS),
    "plain_elo": flag,
    "tie_breaks": lambda name, value: [code.upper() for code in _names(name, value)],
    "edition": choice(EDITIONS),
    "bands": _bands,
    "min_events": _count("count"),
    "best": _count("count"),
    "season_by": choice(SEASON_MEASURES),
    "improver_gain": _count("count"),
    "improver_events": _count("count", lowest=2),
    "lang": lambda name, value: one_of(name, value, language.codes()),
    "semicolons": flag,
    "top": _unless("all", None, _count("top", lowest=0)),
    "no_notes": flag,
    "certificates": flag,
    "brief": flag,
    "narrow": flag,
    "voice": _as_given,
}
