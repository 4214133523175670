"""The choices that a user can make, read the same way whichever front end they come from."""

import codecs
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import language, limits
from crosstab.base.findings import Answer, Code, Finding, Refusal
from crosstab.base.measures import RANKINGS
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS
from crosstab.base.roles import Role
from crosstab.base.text import clean, fold
from crosstab.base.words import LIBRARY, Phrase, Text, Voice, suggestion

TimeControl = Literal["standard", "rapid", "blitz"]
Unrated = int | Literal["skip", "estimate"]
TIME_CONTROLS: tuple[TimeControl, ...] = get_args(TimeControl)
SEASON_MEASURES = ("pooled", "best", "points")
CIRCUIT_ONLY = ("place_points", "weights")  # the options of a season by points
BOARDS = ("list", "played")
EDITIONS = ("2024", "2026")
DETAILS = (Role.RATING, Role.SEX, Role.BORN, Role.CLUB)  # that a correction can give a player
_SPELT_OTHERWISE = {
    "answers": "answer",
    "columns": "column",
    "corrections": "correct",
    "marks": "mark",
    "weights": "weight",
    "season_by": "by",
}


class Correction(NamedTuple):
    """What a cell should say; or with one of the DETAILS for its column, what a player's is."""

    row: str  # a name that stands in it
    column: str  # by its header or letter
    text: str
    was: str | None = None  # if given, the cell must still say this

    @property
    def is_detail(self) -> bool:
        """Whether it is about a player, and needs no cell."""
        return self.column in DETAILS


class Hints(Struct, frozen=True):
    """How files are read, where their own evidence does not settle it."""

    encoding: str | None = None
    notation: str | None = None
    columns: Mapping[str, str] = {}  # header, letter or number: role
    marks: Mapping[str, str] = {}  # as in the cells: meaning
    rating_column: Sequence[str] = ()
    section: str | None = None
    title: str | None = None
    one_event: bool = False
    boards: str = "list"
    answers: Mapping[str, str] = {}  # what is asked about: the answer
    corrections: Mapping[tuple[str, str], Correction] = {}  # by cell

    def guess(self, subject: str, meanings: Mapping[str, Phrase]) -> "Guess":
        """A choice that has no option of its own, with the likeliest answer first.

        `subject` is what the user knows it by, such as a name or a sheet.
        """
        said = [word for about, word in self.answers.items() if fold(about) == fold(subject)]
        if said := [word for word in said if word in meanings]:
            return Guess(said[0], ())
        answers = [
            Answer(text, (("answers", f"{subject}={word}"),)) for word, text in meanings.items()
        ]
        return Guess(next(iter(meanings)), answers)

    def with_own(self, own: Mapping[str, Any]) -> "Hints":
        """The same, with one file's own options, as they were given, where these say nothing."""
        changed: dict[str, Any] = {}
        for name, value in own.items():
            now, read = getattr(self, name), READERS[name](name, value)
            changed[name] = {**read, **now} if isinstance(now, Mapping) else now or read
        return replace(self, **changed)

    def answered(self, answer: Answer) -> "Hints":
        """The same, with an answer's options added."""
        changed: dict[str, Any] = {}
        for name, value in answer.settings:
            now = changed.get(name, getattr(self, name))
            is_a_table = isinstance(now, Mapping)
            read = READERS[name](name, [value] if is_a_table else value)
            changed[name] = {**now, **read} if is_a_table else read
        return replace(self, **changed)


class Guess(NamedTuple):
    """The answer that holds, and the choice that there is unless the user gave it."""

    taken: str
    answers: Sequence[Answer]

    def question(
        self, code: Code, text: Phrase, where: Place | Text | None = None
    ) -> list[Finding]:
        """The finding that asks it; none once it is answered."""
        return [Finding.question(code, text, self.answers, where)] if self.answers else []


class Rules(Struct, frozen=True):
    """The event's own rules. None means that the organizer has not said."""

    unrated: Unrated | None = None
    cap: int | None = None  # 0 says that there is none
    min_games: str | None = None
    by: str | None = None  # the name of a measure
    k: float | None = None
    time_control: TimeControl | None = None
    plain_elo: bool = False
    tie_breaks: Sequence[str] = ()
    edition: str | None = None  # of the tie-break rules
    bands: Sequence[int] = ()


class SeasonRules(Struct, frozen=True):
    """How a season is ranked, and who is an improver."""

    min_events: int | None = None  # None: more than half
    best: int | None = None
    season_by: str = "pooled"
    improver_gain: int = 200
    improver_events: int = 3
    place_points: Sequence[float] = ()  # for an event's first place, its second, and so on
    weights: Mapping[str, float] = {}  # by an event's name or file

    def __post_init__(self) -> None:
        for name in CIRCUIT_ONLY:
            if getattr(self, name) and self.season_by != "points":
                raise Refusal(
                    Code.BAD_VALUE,
                    Phrase(
                        "Only a season by points has {name:setting}. Give {@season_by:points}.",
                        name=name,
                    ),
                )


class Style(Struct, frozen=True):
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
    said = [name for name in kind.__struct_fields__ if given.get(name) is not None]
    return kind(**{name: READERS[name](name, given[name]) for name in said})


def spelt_as_flag(name: str) -> str:
    """An option's name on the command line: rating_column is --rating-column."""
    return "--" + _SPELT_OTHERWISE.get(name, name).replace("_", "-")


def games_needed(rule: str | None, rounds: int) -> int:
    """The games that a minimum such as "5" or "60%" asks for; without one, more than half."""
    if rule is None:
        return rounds // 2 + 1
    return -(-int(rule[:-1]) * rounds // 100) if rule.endswith("%") else int(rule)


def as_typed(value: object) -> str:
    """A setting's value, as a refusal quotes it."""
    return str(value).lower() if isinstance(value, bool) else clean(str(value))


def wrong(name: str, value: object, cure: Text) -> Refusal:
    """The refusal of a setting's value, with a sentence that says what to give."""
    return Refusal(
        Code.BAD_VALUE,
        Phrase(
            "{name:setting} cannot be {value:quoted}. {cure}",
            name=name,
            value=as_typed(value),
            cure=cure,
        ),
    )


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """A setting's value as one of the choices, whatever its case."""
    word = clean(str(value)).lower()
    if word not in choices:
        raise wrong(name, value, suggestion(word, choices))
    return word


def choice(choices: Collection[str]) -> Reader:
    """A reader for a setting that takes one of the choices."""
    return lambda name, value: one_of(name, value, choices)


def text(name: str, value: object) -> str:
    """Reads a setting that is a line of text."""
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise wrong(name, value, Phrase("Give a text."))
    return clean(str(value))


def flag(name: str, value: object) -> bool:
    """Reads a setting that is true or false."""
    if str(value) not in ("True", "False", "1", "0") or isinstance(value, str):
        raise wrong(name, value, Phrase("Give true or false."))
    return bool(value)


def _whole(value: object, lowest: int = 1) -> int | None:
    typed = str(value).strip()
    is_good = re.fullmatch(r"[0-9]{1,5}", typed) and lowest <= int(typed) <= limits.RATING
    return int(typed) if is_good else None


def _count(cure: Text = "", lowest: int = 1) -> Reader:
    def read(name: str, value: object) -> int:
        if (number := _whole(value, lowest)) is None:
            raise wrong(
                name, value, cure or Phrase("Give a whole number, from {lowest} up.", lowest=lowest)
            )
        return number

    return read


def rating(name: str, value: object) -> int:
    """A rating as a user typed it."""
    if (number := _whole(value)) is None:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "A rating cannot be {value:quoted}. Give a whole number from 1 to 4000, such as "
                "1850.",
                value=as_typed(value),
            ),
        )
    return number


def _unless(word: str, meaning: object, read: Reader) -> Reader:
    return lambda name, value: meaning if str(value).strip().lower() == word else read(name, value)


def _min_games(name: str, value: object) -> str:
    typed = str(value).replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,3}|(100|[0-9]{1,2})%", typed):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase(
                "The minimum of games cannot be {value:quoted}. Give a number such as 5, or a "
                'share of the rounds such as "60%".',
                value=as_typed(value),
            ),
        )
    return typed


def _decimal(value: object) -> float | None:
    typed = str(value).strip().replace(",", ".")
    return float(typed) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,20})?", typed) else None


def _k(name: str, value: object) -> float:
    if not (k := _decimal(value)):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("K cannot be {value:quoted}. Give a number such as 20.", value=as_typed(value)),
        )
    return k


def parted(ratings: str) -> list[str]:
    """Ratings parted by commas, semicolons, spaces or line breaks."""
    if grouped := re.search(r"(?<![0-9])[0-9],[0-9]{3}(?![0-9])", ratings):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("Write {value} without its comma: commas part the ratings.", value=grouped[0]),
        )
    return re.findall(r"[^\s,;]+", ratings)


def _bands(name: str, value: object) -> list[int]:
    """The ratings at which one band ends and the next begins."""
    cure = Phrase("Give a list of the ratings at which bands meet, such as 1600,1800.")
    if not isinstance(value, Collection):
        raise wrong(name, value, cure)
    parts = parted(value) if isinstance(value, str) else value
    return sorted({_count(cure)(name, part) for part in parts})


def _place_points(name: str, value: object) -> list[float]:
    """The points for each place from the first, in a list or parted by commas."""
    cure = Phrase("Give the points from the first place down, such as 25,20,17 or 3,1.5,1.")
    if not isinstance(value, Collection) or isinstance(value, Mapping):
        raise wrong(name, value, cure)
    parts = re.findall(r"[^\s,;/]+", value) if isinstance(value, str) else value
    found = [points for points in map(_decimal, parts) if points is not None]
    # A rise also shows a decimal comma, as in 10,7,5,6.
    if not any(found) or len(found) < len(parts) or found != sorted(found, reverse=True):
        raise wrong(name, value, cure)
    return found


def _weight(name: str, value: object) -> float:
    if not (weight := _decimal(value)):
        raise wrong(name, value, Phrase("Give a number above 0, such as 2 or 1.5."))
    return weight


def _names(name: str, value: object) -> list[str]:
    """In a list, or parted by commas."""
    parts = value.split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        raise wrong(name, value, Phrase("Give names, parted by commas."))
    return [clean(part) for part in parts if part.strip()]


def _pairs(cure: Phrase, read_value: Reader) -> Reader:
    """A mapping, or texts of the form KEY=VALUE."""

    def read(name: str, value: object) -> dict[str, Any]:
        if isinstance(value, Mapping):
            value = [f"{key}={said}" for key, said in value.items()]
        if not isinstance(value, list | tuple):
            raise wrong(name, value, cure)
        found = {}
        for pair in value:
            key, _, said = str(pair).rpartition("=")
            if not key.strip():
                raise wrong(name, pair, cure)
            found[key.strip()] = read_value(name, said)
        return found

    return read


def _corrections(name: str, value: object) -> dict[tuple[str, str], Correction]:
    cure = Phrase("Give for each a name in its row, its column, and the right text.")
    if not isinstance(value, list | tuple):
        raise wrong(name, value, cure)
    found = {}
    for parts in value:
        if not isinstance(parts, list | tuple) or len(parts) not in (3, 4):
            raise wrong(name, parts, cure)
        one = Correction(*(text(name, part) for part in parts))
        found[one.row, one.column] = one
    return found


def _encoding(name: str, value: object) -> str:
    try:
        "".encode(codecs.lookup(typed := text(name, value)).name)
    except (LookupError, ValueError):
        raise wrong(name, value, Phrase("Name one such as utf-8 or cp1250.")) from None
    return typed


def _as_given(name: str, value: object) -> object:
    return value


READERS: dict[str, Reader] = {
    "encoding": _encoding,
    "notation": text,
    "columns": _pairs(
        Phrase("Give a header and its role, as in {@columns:Pkt=points}."), choice(list(Role))
    ),
    "marks": _pairs(
        Phrase("Give a mark and its meaning, as in {@marks:+WO=full-bye}."), choice(MEANINGS)
    ),
    "answers": _pairs(
        Phrase("Give what is asked about and the answer, as in {@answers:Ledig=filler}."),
        lambda name, value: text(name, value).lower(),
    ),
    "corrections": _corrections,
    "rating_column": _names,
    "section": text,
    "title": text,
    "one_event": flag,
    "boards": choice(BOARDS),
    "unrated": _unless(
        "skip",
        "skip",
        _unless(
            "estimate",
            "estimate",
            _count(Phrase('Give a rating such as 1400, "estimate" or "skip".')),
        ),
    ),
    "cap": _unless("none", 0, _count(Phrase('Give a rating gap such as 400, or "none".'))),
    "min_games": _min_games,
    "by": choice(RANKINGS),
    "k": _k,
    "time_control": choice(TIME_CONTROLS),
    "plain_elo": flag,
    "tie_breaks": lambda name, value: [code.upper() for code in _names(name, value)],
    "edition": choice(EDITIONS),
    "bands": _bands,
    "min_events": _count(),
    "best": _count(),
    "season_by": choice(SEASON_MEASURES),
    "improver_gain": _count(),
    "improver_events": _count(lowest=2),
    "place_points": _place_points,
    "weights": _pairs(Phrase("Give an event and its weight, as in {@weights:Final=2}."), _weight),
    "lang": lambda name, value: one_of(name, value, language.codes()),
    "semicolons": flag,
    "top": _unless("all", None, _count(Phrase('Give a number of rows, or "all".'), lowest=0)),
    "no_notes": flag,
    "certificates": flag,
    "brief": flag,
    "narrow": flag,
    "voice": _as_given,
}
