"""The choices that a user can make: how a file is read, and the rules of the event."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from crosstab import limits, words
from crosstab.model import CrosstabError, Role, TimeControl

Measure = Literal["tpr", "gain", "w-we", "linear"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
TIME_CONTROLS: tuple[TimeControl, ...] = get_args(TimeControl)


def one_of(what: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        hint = words.did_you_mean(str(value), choices)
        raise CrosstabError(f"{what} cannot be {words.quoted(str(value))}. {hint}")


@dataclass(frozen=True)
class Hints:
    """What settles a reading when the file's own evidence does not."""

    encoding: str | None = None
    notation: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # header, letter or number: role
    rating_columns: Sequence[str] = ()

    def __post_init__(self) -> None:
        for column, role in self.columns.items():
            one_of(f"The role of column {words.quoted(column)}", role, list(Role))
        try:
            if self.encoding:
                "".encode(codecs.lookup(self.encoding).name)
        except (LookupError, ValueError):
            raise CrosstabError(
                f"--encoding {self.encoding} is not known. Try utf-8, cp1252, cp1250 or cp1251."
            ) from None


def _whole(what: str, value: object, hint: str) -> int:
    text = str(value).strip()
    if not re.fullmatch(r"[0-9]{1,4}", text) or not 0 < int(text) <= limits.RATING:
        raise CrosstabError(f"{what} cannot be {words.quoted(text)}. Give {hint}.")
    return int(text)


def unrated_rule(value: object) -> int | Literal["skip"]:
    if str(value).strip().lower() == "skip":
        return "skip"
    return _whole("unrated", value, 'a rating such as 1400, or "skip"')


def cap_rule(value: object) -> int:
    """0 says that there is no cap, where None leaves it unsaid."""
    if str(value).strip().lower() == "none":
        return 0
    return _whole("cap", value, 'a rating gap such as 400, or "none"')


def min_games_rule(value: object) -> str:
    text = str(value).replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,3}|(100|[0-9]{1,2})%", text):
        raise CrosstabError(
            f"The minimum of games cannot be {words.quoted(text)}. "
            'Give a number such as 5, or a share of the rounds such as "60%".'
        )
    return text


def games_needed(rule: str | None, rounds: int) -> int:
    if rule is None:
        return rounds // 2 + 1
    return -(-int(rule[:-1]) * rounds // 100) if rule.endswith("%") else int(rule)


@dataclass(frozen=True)
class Rules:
    """The event's own rules. None means that the organizer has not said."""

    unrated: int | Literal["skip"] | None = None
    cap: int | None = None
    min_games: str | None = None
    by: Measure | None = None
    k: float | None = None
    time_control: TimeControl | None = None
    plain_elo: bool = False

    def __post_init__(self) -> None:
        if self.by is not None:
            one_of("by", self.by, MEASURES)
        if self.time_control is not None:
            one_of("The time control", self.time_control, TIME_CONTROLS)
        if self.k is not None and not 0 < self.k <= 1000:
            raise CrosstabError(f"K cannot be {self.k:g}. Give a number such as 20.")

    def updated(self, unrated: object, cap: object, min_games: object) -> "Rules":
        """With those of three rules that are given, as a user typed them."""
        return replace(
            self,
            unrated=self.unrated if unrated is None else unrated_rule(unrated),
            cap=self.cap if cap is None else cap_rule(cap),
            min_games=self.min_games if min_games is None else min_games_rule(min_games),
        )


def bands_rule(value: object) -> list[int]:
    """The ratings at which one band ends and the next begins."""
    parts = value if isinstance(value, list | tuple) else re.findall(r"[^,;\s]+", str(value))
    return sorted({_whole("A band's limit", part, "ratings such as 1600,1800") for part in parts})
