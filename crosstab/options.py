"""The choices that a user can make: how a file is read, and the rules of the event."""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from crosstab import limits, values, words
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


def events_rule(value: object) -> int:
    return _whole("The number of events", value, "a whole number such as 3")


def rating_rule(value: object) -> int:
    return _whole("A rating", value, f"a whole number from 1 to {limits.RATING}, such as 1850")


def _parted(ratings: str) -> list[str]:
    if grouped := re.search(r"(?<![0-9])[0-9],[0-9]{3}(?![0-9])", ratings):
        raise CrosstabError(f"Write {grouped[0]} without its comma: commas part the ratings.")
    return re.findall(r"[^\s,;]+", ratings)


def opponents(text: str) -> list[int]:
    """Ratings parted by commas, semicolons, spaces or line breaks."""
    if not (ratings := [rating_rule(word) for word in _parted(text)]):
        raise CrosstabError("There are no ratings. Give one for each game, as in 1800,1900,2000.")
    return ratings


def halves(score: object, games: int) -> int:
    """A score such as 4.5, 4,5, 4½ or 4½/7, in half points."""
    text = str(score).strip()
    points = values.points(text) if re.fullmatch(r"[0-9.,½/ ]+", text) else None
    if points is None or points % 0.5:
        raise CrosstabError(
            f"The score cannot be {words.quoted(text)}. Give whole or half points, such as 4, 4.5 "
            "or 4½."
        )
    if games == 2 and text.replace(" ", "") == "1/2":
        raise CrosstabError("With two games, 1/2 may be one point or a half. Write 1 or 0.5.")
    if points > games:
        raise CrosstabError(
            f"A score of {words.score(points)} is more than {words.count(games, 'game')} can give. "
            "Give a rating for each game played, and leave byes and forfeits out of the score."
        )
    if (out_of := re.search(r"/ ?([0-9]+)$", re.sub(r"(^| )1/2", "", text))) and int(
        out_of[1]
    ) != games:
        raise CrosstabError(
            f"The score is out of {out_of[1]}, but there are {games} ratings. Give one for each "
            "game."
        )
    return int(2 * points)


def k_rule(value: object) -> float:
    text = str(value).strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,6})?", text) or not float(text):
        raise CrosstabError(f"K cannot be {words.quoted(text)}. Give a number such as 20.")
    return float(text)


def column_roles(pairs: Iterable[str]) -> dict[str, str]:
    roles = {}
    for pair in pairs:
        column, _, role = pair.rpartition("=")
        if not column:
            raise CrosstabError(
                f"--column cannot be {words.quoted(pair)}. Write HEADER=ROLE, as in Pkt=points."
            )
        roles[column.strip()] = role.strip().lower()
    return roles


def rating_columns(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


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
    parts = value if isinstance(value, list) else _parted(str(value))
    return sorted({_whole("A band's limit", part, "ratings such as 1600,1800") for part in parts})


@dataclass(frozen=True)
class SeasonRules:
    min_events: int | None = None  # None: more than half
    best: int = 3
    by: Literal["pooled", "best"] = "pooled"
    improver_gain: int = 200
    improver_events: int = 3
