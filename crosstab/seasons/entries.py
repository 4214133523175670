"""What a season keeps of an event: little, since there may be thousands."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from msgspec import Struct

from crosstab.base import names, options
from crosstab.base.findings import Finding
from crosstab.base.options import Rules, SeasonRules, Unrated
from crosstab.base.results import Kind
from crosstab.event.event import Event
from crosstab.event.tables import values
from crosstab.figures import groups, performances, section
from crosstab.prizes.regulations import ratings_needed
from crosstab.prizes.regulations.prize import PrizeFile
from crosstab.rules.performance import Performance

# So many sides of games do not come out alike in two events by chance.
_OPENING_GAMES, _RATED_GAMES = 8, 20
_SIGNS = {0: "<", 0.5: "=", 1: ">"}


class Entry(Struct, frozen=True):
    """One player in one event. All but the last are columns of the players' table."""

    at: int
    name: str
    number: int
    title: str | None
    fide_id: str | None
    sex: str | None
    born: int | None
    birthday: date | None
    federation: str | None
    club: str | None
    rating: int | None
    points: float
    games: int
    score: float
    withheld: bool
    performance: Performance | None


@dataclass
class Stage:
    """One event of the season."""

    name: str
    source: str
    start: date | None
    unrated: Unrated
    has_ratings: bool
    needed: int  # counted games, for its TPR to be among a player's best
    entries: list[Entry]
    categories: dict[str, list[str]]  # such as age groups, by header
    findings: list[Finding]
    provisional: bool
    all_games: bytes  # a fingerprint, equal for the same event in any layout
    likenesses: list[bytes]  # any one in common suggests two exports of one event


def stages(
    events: Sequence[Event], rules: Rules, own: SeasonRules, prizes: PrizeFile
) -> list[Stage]:
    tables, valuations = section.counted(events, rules)
    columns = [values(tables.players[name]) for name in Entry.__struct_fields__[:-1]]
    everyone = list(map(Entry, *columns, performances.workings(tables)))
    rules = replace(rules, by="points" if own.season_by == "points" else "tpr")
    return [
        _stage(event, everyone[tables.rows(at)], valuations[at].rule, rules, prizes)
        for at, event in enumerate(events)
    ]


def _stage(
    event: Event, entries: list[Entry], unrated: Unrated, rules: Rules, prizes: PrizeFile
) -> Stage:
    findings = event.findings + ratings_needed.about(event, rules, prizes.prizes)
    return Stage(
        event.name,
        event.source,
        event.facts.start,
        unrated,
        event.has_ratings,
        options.games_needed(rules.min_games, event.rounds),
        entries,
        groups.other_categories(event),
        findings,
        bool(event.unfinished) or any(finding.severity == "error" for finding in findings),
        *_fingerprints(event),
    )


def _fingerprints(event: Event) -> tuple[bytes, list[bytes]]:
    """Of all games; and of the first round, the games by ratings, and the name with the date."""
    keys = [" ".join(names.key(name)) for name in event.players["name"]]
    ratings = [str(rating or "") for rating in event.players["rating"]]
    by_names, opening, by_ratings = [], [], set()
    columns = (event.games[name] for name in ("player", "opponent", "round", "kind", "result"))
    for player, opponent, number, kind, result in zip(*columns, strict=True):
        if kind is Kind.PLAYED:
            sign = _SIGNS[result]
            by_names.append(keys[player] + sign + keys[opponent])
            if number == 1 and event.has_rounds:
                opening.append(by_names[-1])
            if ratings[opponent]:
                by_ratings.add(ratings[player] + sign + ratings[opponent])
    likenesses = [_fingerprint(opening)] if len(opening) >= _OPENING_GAMES else []
    if len(by_ratings) >= _RATED_GAMES:
        likenesses.append(_fingerprint(by_ratings))
    if event.facts.start:
        likenesses.append(_fingerprint([event.name, str(event.facts.start)]))
    return _fingerprint(by_names or [event.checksum, event.name]), likenesses


def _fingerprint(games: Iterable[str]) -> bytes:
    return hashlib.sha256("\n".join(sorted(games)).encode()).digest()
