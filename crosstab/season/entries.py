"""What a season keeps of an event: little, since there may be thousands."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from crosstab import names, options
from crosstab.event import Event
from crosstab.figures.sums import Sums, Unrated, about_ratings
from crosstab.loading import Request, Source, load
from crosstab.model import Finding
from crosstab.options import Rules
from crosstab.rules.performance import Performance


class Entry(NamedTuple):
    """One player in one event."""

    name: str
    number: int
    fide_id: str | None
    born: int | None
    federation: str | None
    rating: int | None
    games: int
    performance: Performance | None
    withheld: bool


@dataclass
class Leg:
    """One event of the season."""

    name: str
    source: str
    start: date | None
    unrated: Unrated
    needed: int  # counted games, for its TPR to be among a player's best
    entries: list[Entry]
    findings: list[Finding]
    provisional: bool
    all_games: bytes  # a fingerprint, equal for the same event in any layout
    likenesses: list[bytes]  # any one in common suggests two exports of one event


def legs(source: Source, request: Request, rules: Rules) -> list[Leg]:
    return [_leg(event, rules) for event in load(source, request)]


def _leg(event: Event, rules: Rules) -> Leg:
    sums, table = Sums(event), event.players
    unrated = sums.unrated_under(rules)
    printed = table["name"].tolist()
    columns = (
        printed,
        table["number"].tolist(),
        table["fide_id"].tolist(),
        [int(year) or None for year in np.nan_to_num(table["born"].to_numpy()).tolist()],
        table["federation"].tolist(),
        [rating or None for rating in sums.ratings.tolist()],
        np.bincount(sums.player[sums.played], minlength=len(printed)).tolist(),
        sums.performances(unrated, rules.cap),
        sums.withheld.tolist(),
    )
    findings = event.findings + about_ratings(sums, rules)
    keys = np.array([" ".join(names.key(name)) for name in printed], dtype=object)
    games = (
        keys[sums.player]
        + "|"
        + keys[sums.opponent]
        + np.array(["0", "=", "1"], dtype=object)[sums.halves]
    )
    opening = games[sums.played & (event.games["round"].to_numpy() == 1)].tolist()
    return Leg(
        event.name,
        event.source,
        event.facts.start,
        unrated,
        options.games_needed(rules.min_games, event.rounds),
        list(map(Entry, *columns)),
        findings,
        bool(event.unfinished) or any(finding.severity == "error" for finding in findings),
        _fingerprint(games[sums.played].tolist() or [event.checksum, event.name]),
        _likenesses(event, sums, opening),
    )


def _likenesses(event: Event, sums: Sums, opening: list[str]) -> list[bytes]:
    """The first round; the games by ratings, for a respelt name; the name and date."""
    rated = sums.played & (sums.theirs > 0)
    by_ratings = sums.ratings[sums.player] * 100_000 + sums.theirs * 10 + sums.halves
    found = [_fingerprint(opening)] if event.has_rounds and len(opening) >= 8 else []
    if len(games := np.unique(by_ratings[rated])) >= 20:
        found.append(hashlib.sha256(games.tobytes()).digest())
    if event.facts.start:
        found.append(_fingerprint([event.name, str(event.facts.start)]))
    return found


def _fingerprint(games: list[str]) -> bytes:
    return hashlib.sha256("\n".join(sorted(games)).encode()).digest()
