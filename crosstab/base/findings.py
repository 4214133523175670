"""What crosstab has to say about a file: findings beside a report, and refusals in place of one.

Each has a code for programs and a `Phrase` for people, written where the fault is found:

    Finding.warning(Code.SAME_NAME, Phrase("Two rows are named {name}.", name=name), where)
    raise Refusal(Code.CANNOT_OPEN, Phrase("there is no such file."))
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from msgspec import Struct

from crosstab.base.place import Place
from crosstab.base.words import LIBRARY, Joined, Phrase, Text, in_english, labelled

Severity = Literal["error", "warning", "note"]
_GRAVEST_FIRST = ("error", "warning", "note")


class Code(StrEnum):
    """The kind of a finding or refusal. Programs rely on these: add to them, and change none."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name.lower().replace("_", "-")

    # Nothing is produced.
    AMBIGUOUS = auto()
    BAD_MATCHES = auto()
    BAD_PRIZE = auto()
    BAD_REQUEST = auto()
    BAD_SETTINGS = auto()
    BAD_VALUE = auto()
    CANNOT_OPEN = auto()
    CANNOT_WRITE = auto()
    LIMIT = auto()
    NO_CROSSTABLE = auto()
    NO_SUCH_COLUMN = auto()
    NO_SUCH_PLAYER = auto()
    NO_SUCH_SECTION = auto()
    NOT_READABLE = auto()
    OUR_FAULT = auto()
    TIE_BREAK_UNSUPPORTED = auto()

    # How the file was read.
    BOARDS = auto()
    CORRECTED = auto()
    BYES = auto()
    DUMMY = auto()
    ENCODING = auto()
    FASTER_GAMES = auto()
    FORFEITS_UNMARKED = auto()
    GAME_TWICE = auto()
    HALF_GRID = auto()
    MARKS = auto()
    NEAR_NAMES = auto()
    NO_OPPONENT = auto()
    NOTATION = auto()
    OPEN_COMMENT = auto()
    OPEN_QUESTION = auto()
    OTHER_EVENT = auto()
    PASSED_OVER = auto()
    REPAIRED = auto()
    ROUND_TWICE = auto()
    ROUNDS_APART = auto()
    SHEET_TWICE = auto()
    SHORT_RESULT = auto()
    TABLE_LEFT_OUT = auto()
    TEAMS = auto()
    TWO_NIL = auto()
    UNUSED = auto()

    # The games and the totals.
    CONTRADICTION = auto()
    MANY_FORFEITS = auto()
    MISSING_PLAYERS = auto()
    MISSING_ROUND = auto()
    ONE_SIDED_FORFEIT = auto()
    PLACES = auto()
    SAME_COLOUR = auto()
    SCORING = auto()
    TOTAL = auto()
    TOTALS = auto()
    TWO_GAMES = auto()
    UNFINISHED = auto()
    UNKNOWN_OPPONENT = auto()
    UNREADABLE = auto()

    # The players and their ratings.
    BORN = auto()
    ESTIMATED_RATING = auto()
    FALLBACK_RATING = auto()
    FIDE_ID = auto()
    NO_NAME = auto()
    NO_RATINGS = auto()
    NOT_LISTED = auto()
    ODD_RATING = auto()
    RATING = auto()
    RATING_CHANGED = auto()
    RATING_CHANGES = auto()
    RATING_COLUMN = auto()
    SAME_NAME = auto()
    SEX = auto()

    # The figures.
    MADE_NOTIONAL = auto()
    NORMS_NOT_SOUGHT = auto()
    ORDER_DIFFERS = auto()
    PRINTED_PERFORMANCE = auto()
    TIE_BREAKS = auto()
    TOO_FAST = auto()
    UNRATED_MAY_MOVE = auto()

    # The prizes.
    ORDER_UNKNOWN = auto()
    PRIZE_BOARD = auto()
    PRIZE_BORN = auto()
    PRIZE_FUND = auto()
    PRIZE_INVERSION = auto()
    PRIZE_LABEL = auto()
    PRIZE_LAST_ROUND = auto()
    PRIZE_SECTION = auto()
    PRIZE_VALUE = auto()
    WINNER_DEPENDS = auto()

    # The season.
    NOBODY_RANKED = auto()
    NOTIONAL_LEADER = auto()
    SAME_EVENT = auto()
    SCORINGS_DIFFER = auto()
    SIMILAR_EVENT = auto()
    UNDATED = auto()


class Answer(NamedTuple):
    """One way to settle a question: what it says, and the options that choose it."""

    meaning: Phrase  # a clause that can follow "if": "Ledig is no player"
    settings: tuple[tuple[str, str], ...]  # each option's name, and its value as it is typed


class Finding(Struct, frozen=True):
    """Something that the arbiter should know about an event, and its place in the file."""

    severity: Severity
    code: Code
    text: Phrase
    where: Place | Text | None = None
    answers: tuple[Answer, ...] = ()  # of a question, with the one that was taken first

    @classmethod
    def question(
        cls, code: Code, text: Phrase, answers: Iterable[Answer], where: Place | Text | None = None
    ) -> "Finding":
        """A guess that the evidence does not decide. `text` says what was found and taken.

        `api/questions.py` sets its severity, and adds what hangs on it and how to answer.
        """
        return cls("warning", code, text, where, tuple(answers))

    @classmethod
    def error(cls, code: Code, text: Phrase, where: Place | Text | None = None) -> "Finding":
        """A fault that makes the report provisional."""
        return cls("error", code, text, where)

    @classmethod
    def warning(cls, code: Code, text: Phrase, where: Place | Text | None = None) -> "Finding":
        """A doubt that the arbiter should check."""
        return cls("warning", code, text, where)

    @classmethod
    def note(cls, code: Code, text: Phrase, where: Place | Text | None = None) -> "Finding":
        """A remark on how the file was read or the figures were made."""
        return cls("note", code, text, where)

    def placed(self, source: str = "") -> Phrase:
        """Its text behind its place, and behind the file or event if one is given."""
        where = place_in(source, self.where) if source else self.where
        return labelled(where, self.text) if where else self.text


def place_in(source: str, where: Place | Text | None) -> Place | Text:
    """A place behind the name of its file or event: "round-3.txt, line 2"."""
    if isinstance(where, Place) and not where.file:
        return where.in_file(source)
    return Joined([source, where], ", ") if where else source


def other_answers(findings: Iterable[Finding]) -> list[Answer]:
    """The answers that these questions offer and that were not taken, each once."""
    return list(dict.fromkeys(answer for finding in findings for answer in finding.answers[1:]))


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Errors, then warnings, then notes, each in the order given."""
    return sorted(findings, key=lambda finding: _GRAVEST_FIRST.index(finding.severity))


class CrosstabError(Exception):
    """Nothing can be produced. The message says what was found, where, and what to do."""


class Refusal(CrosstabError):
    """Why the work stops, and the file or prize that it was met in."""

    def __init__(self, code: Code, text: Phrase, where: Place | None = None) -> None:
        super().__init__(code, text)
        self.code, self.text = code, text
        self.where = where  # of the table that it is about, if it is about one
        self.places: list[Text] = []  # the widest first

    def placed(self) -> Phrase:
        """Its text behind its places."""
        text = self.text
        for place in reversed(self.places):
            text = labelled(place, text)
        return text

    def __str__(self) -> str:
        return in_english(self.placed(), LIBRARY)


class Failure(NamedTuple):
    """A file of several that gave nothing."""

    source: str
    refusal: Refusal


@contextmanager
def within(place: Text) -> Iterator[None]:
    """Whatever is refused inside is told with this place."""
    try:
        yield
    except Refusal as refusal:
        refusal.places.insert(0, place)
        raise


@contextmanager
def guarded(label: Text) -> Iterator[None]:
    """A fault of ours in one file costs that file, and shows no traceback."""
    try:
        yield
    except Refusal:
        raise
    except MemoryError:
        raise Refusal(
            Code.OUR_FAULT,
            Phrase("{what}: there is not enough memory for it. Split the file.", what=label),
        ) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error)[:200]!a}"
        raise Refusal(
            Code.OUR_FAULT,
            Phrase(
                "{what}: crosstab failed on it ({cause}). Please report this with the file. "
                "Meanwhile, try another export of the crosstable.",
                what=label,
                cause=cause,
            ),
        ) from error
