"""The event: a table of players and a table of games, checked against each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crosstab import checks, players, totals, values, words
from crosstab.model import BYES, RATING_ROLES, Draft, Facts, Finding, Kind, Result, Role, Shape

NOBODY = -1


class Kept(NamedTuple):
    """A column of the file or of the list of players, as printed."""

    header: str
    role: Role | None
    cells: list[str]


@dataclass
class Event:
    """One section of a tournament.

    `players` has a row for each player, in the file's order. `games` has a row for each side of
    each game, bye and forfeit; its `player` and `opponent` are rows of `players`.
    """

    name: str
    source: str
    rounds: int
    players: pd.DataFrame
    games: pd.DataFrame
    findings: list[Finding]
    checksum: str
    facts: Facts
    shape: Shape
    layout: str
    has_rounds: bool
    rating_source: str
    columns: list[Kept]
    unreadable_ratings: dict[int, str]
    summary: str  # one line on how the file was read
    unfinished: str  # what is still to be played, if anything
    claimed: dict[int, Result] = field(default_factory=dict)  # by row of `games`, if at fault


def build(draft: Draft, source: str, checksum: str, rating_columns: Sequence[str]) -> Event:
    verdict = checks.check(draft)
    rounds = checks.rounds(draft)
    sums = totals.of(draft, rounds, verdict.withheld)
    printed, titles, about_names = players.names_and_titles(draft)
    ratings = players.ratings(draft, printed, rating_columns)
    withheld = verdict.withheld | sums.unsettled | set(ratings.unreadable)
    if ratings.unreadable:
        met = (c for c in draft.claims if c.result.kind is Kind.PLAYED)
        withheld |= {claim.player for claim in met if claim.opponent in ratings.unreadable}
    kinds = [claim.result.kind for claim in draft.claims]
    if verdict.faulty:
        kinds = [Kind.FAULTY if c in verdict.faulty else c.result.kind for c in draft.claims]
    table = {
        "number": np.array(draft.numbers),
        "name": _objects(printed),
        "title": _objects(titles),
        "rating": np.array(ratings.values, dtype=float),
        "national": np.array(ratings.national),
        "federation": _objects(players.each(draft, Role.FEDERATION, str.upper)),
        "fide_id": _objects(players.each(draft, Role.FIDE_ID, _fide_id)),
        "sex": _objects(players.sexes(draft, titles)),
        "born": np.array(players.each(draft, Role.BORN, values.year), dtype=float),
        "club": _objects(players.each(draft, Role.CLUB, str)),
        "k": np.array(players.each(draft, Role.K, values.points), dtype=float),
        "points": np.array(sums.points, dtype=float),
        "standing": np.array(sums.standing),
        "printed_performance": np.array(
            players.each(draft, Role.PERFORMANCE, players.rating_or_none), dtype=float
        ),
        "withheld": np.array([player in withheld for player in range(len(printed))]),
    }
    findings = verdict.findings + ratings.findings + draft.findings + sums.findings + about_names
    if unfinished := _unfinished(draft, kinds, rounds):
        findings.append(
            Finding("warning", "unfinished", None, f"{unfinished}: the report is provisional.")
        )
    return Event(
        name=draft.facts.name,
        source=source,
        rounds=rounds,
        players=pd.DataFrame(table, copy=False),
        games=_games(draft, kinds),
        findings=findings,
        checksum=checksum,
        facts=replace(draft.facts),
        shape=draft.shape,
        layout=f"{draft.shape}, {draft.layout}" if draft.shape is not Shape.GAMES else draft.layout,
        has_rounds=draft.has_rounds,
        rating_source=ratings.source,
        columns=_kept(draft, sums),
        unreadable_ratings=ratings.unreadable,
        summary=_summary(draft, kinds, rounds, sums),
        unfinished=unfinished,
        claimed={
            row: claim.result
            for row, claim in enumerate(draft.claims if verdict.findings else ())
            if claim in verdict.faulty or (claim.result.number and claim.opponent is None)
        },
    )


def _objects(cells: Sequence[str | None]) -> "pd.Series[Any]":
    # Left to infer a text type, pandas would turn None into NaN, and take longer than the sums.
    return pd.Series(np.array(cells, dtype=object), dtype=object, copy=False)


def _fide_id(cell: str) -> str | None:
    return None if values.is_blank(cell) else cell.removesuffix(".0")


def _games(draft: Draft, kinds: list[Kind]) -> pd.DataFrame:
    claims = draft.claims
    table = {
        "player": np.array([claim.player for claim in claims], dtype=int),
        "round": np.array([claim.slot for claim in claims], dtype=int),
        "opponent": np.array(
            [NOBODY if c.opponent is None else c.opponent for c in claims], dtype=int
        ),
        "kind": _objects(kinds),
        "result": np.array([claim.result.halves for claim in claims], dtype=float) / 2,
        "colour": _objects([claim.result.colour for claim in claims]),
        "cell": _objects([claim.text for claim in claims]),
    }
    return pd.DataFrame(table, copy=False)


def _kept(draft: Draft, sums: totals.Totals) -> list[Kept]:
    kept: dict[str, Kept] = {}
    for column in draft.columns + draft.list_columns:
        role = Role.POINTS if column is sums.column else column.role
        named = role if role and role not in (Role.OTHER, *RATING_ROLES) else None
        header = column.header or (named or "").replace("-", " ").capitalize() or column.label
        if (twin := kept.get(header)) and column in draft.list_columns:
            cells = [own or other for own, other in zip(twin.cells, column.cells, strict=True)]
            kept[header] = twin._replace(cells=cells)
        elif any(column.cells) or role is Role.SEX:  # empty, it says that no woman plays
            header = f"{header} ({column.position})" if twin else header
            kept[header] = Kept(header, role, column.cells)
    return list(kept.values())


def _pairings(draft: Draft, kinds: list[Kind], kind: Kind) -> int:
    """How many pairings are of a kind, though most stand in two rows."""
    if kind not in kinds:
        return 0
    own = (claim for claim, its in zip(draft.claims, kinds, strict=True) if its is kind)
    return len({(claim.slot, frozenset((claim.player, claim.opponent))) for claim in own})


def _unfinished(draft: Draft, kinds: list[Kind], rounds: int) -> str:
    parts = []
    if Kind.UNFINISHED in kinds:
        parts.append(
            f"{words.count(_pairings(draft, kinds, Kind.UNFINISHED), 'game')} without a result"
        )
    if draft.has_rounds and (draft.facts.planned_rounds or 0) > rounds:
        parts.append(f"round {rounds + 1} still to be played")
    text = " and ".join(parts)
    return text[:1].upper() + text[1:]


def _summary(draft: Draft, kinds: list[Kind], rounds: int, sums: totals.Totals) -> str:
    counts = {
        "bye": sum(map(kinds.count, BYES)),
        "forfeit": _pairings(draft, kinds, Kind.FORFEIT),
        "unfinished game": _pairings(draft, kinds, Kind.UNFINISHED),
    }
    left_out = words.listed([words.count(n, what) for what, n in counts.items() if n])
    length = (
        words.count(rounds, "round") if draft.has_rounds else f"{words.count(rounds, 'game')} each"
    )
    parts = [
        f"{words.count(len(draft.names), 'player')}, {length}",
        f"{left_out} left out" if left_out else "no byes or forfeits",
    ]
    if faulty := kinds.count(Kind.FAULTY):
        parts.append(words.count(faulty, "faulty cell"))
    if repairs := sum(finding.code == "repaired" for finding in draft.findings):
        parts.append(f"{words.count(repairs, 'cell')} repaired")
    if sums.differing:
        parts.append(words.count(sums.differing, "total differs", "totals differ"))
    elif not faulty:
        parts.append("all totals agree" if sums.column else "no totals printed")
    return "; ".join(parts)
