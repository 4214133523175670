"""What crosstab has to say about a file, as data. The sentences are in the folder `catalogue`."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

Severity = Literal["refusal", "error", "warning", "note"]
_GRAVEST_FIRST = ("refusal", "error", "warning", "note")


class Code(StrEnum):
    """Programs rely on these values: add to them, and change none."""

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
    DUMMY = auto()
    ENCODING = auto()
    FORFEITS_UNMARKED = auto()
    GAME_TWICE = auto()
    HALF_GRID = auto()
    MARKS = auto()
    NEAR_NAMES = auto()
    NO_OPPONENT = auto()
    NOTATION = auto()
    OPEN_COMMENT = auto()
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
    IGNORED_OPTION = auto()
    MADE_NOTIONAL = auto()
    NORMS_NOT_SOUGHT = auto()
    ORDER_DIFFERS = auto()
    PRINTED_PERFORMANCE = auto()
    TIE_BREAKS = auto()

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
    SIMILAR_EVENT = auto()
    UNDATED = auto()

    # No finding, but a part that several sentences share.
    PART = auto()


class Case(NamedTuple):
    severity: Severity
    sentence: str


@cache
def catalogue() -> dict[Code, dict[str, Case]]:
    """Each code's cases. A file has tables such as [total.warning], with a sentence for a case."""
    import tomllib  # not before there is something to say, so that `--help` is quick

    entries: dict[Code, dict[str, Case]] = {code: {} for code in Code}
    for path in Path(__file__).with_name("catalogue").glob("*.toml"):
        for code, severities in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for severity, cases in severities.items():
                for case, sentence in cases.items():
                    entries[Code(code)][case] = Case(severity, sentence)
    return entries


class Finding:
    """A code, the case of it that was met, the place in the file, and the values to be told."""

    __slots__ = ("case", "code", "values", "where")

    def __init__(
        self, code: Code, case: str = "text", /, where: str | None = None, **values: Any
    ) -> None:
        self.code, self.case, self.where, self.values = code, case, where, values

    @property
    def severity(self) -> Severity:
        return catalogue()[self.code][self.case].severity

    @property
    def sentence(self) -> str:
        return catalogue()[self.code][self.case].sentence

    def __repr__(self) -> str:
        return f"Finding({self.code.value!r}, {self.case!r}, {self.where!r}, {self.values!r})"


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: _GRAVEST_FIRST.index(finding.severity))
