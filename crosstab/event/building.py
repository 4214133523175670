"""A draft put through every check, and made into an event."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.event import checks, order, people, summary, totals
from crosstab.event.event import Event, FileColumn
from crosstab.event.rating import ratings
from crosstab.event.team import teams
from crosstab.reading.draft import Claim, Column, Draft


def build(draft: Draft, source: str, checksum: str, hints: Hints) -> Event:
    rounds = draft.rounds()
    sums = totals.add_up(draft, rounds)
    checked = checks.check(draft, rounds, sums.agreeing)
    differing = sums.differing(checked.withheld | draft.doubtful)
    players, about_people = people.described(draft)
    rated = ratings.read(draft, players["name"], hints.rating_column)
    final = order.final(draft, sums, players["name"], rated.values)
    sides = teams.teams_and_boards(draft, hints)

    withheld = checked.withheld | draft.doubtful | draft.repaired.intersection(differing)
    withheld |= _with_opponents(draft, set(rated.unreadable))
    everyone = range(len(draft.names))
    players |= {
        "rating": rated.values,
        "national": rated.national,
        "estimated": rated.estimated,
        "team": sides.names,
        "board": sides.boards,
        "board_unsettled": [player in sides.unsettled for player in everyone],
        "points": sums.points,
        "standing": final.standing,
        "withheld": [player in withheld for player in everyone],
    }
    findings = [
        *checked.findings,
        *rated.findings,
        *draft.findings,
        *totals.findings(draft, sums, differing),
        *final.findings,
        *about_people,
        *sides.findings,
    ]
    draft.claims.sort(key=attrgetter("player", "slot"))
    kinds = [claim.result.kind for claim in draft.claims]
    if checked.faulty:
        kinds = [Kind.FAULTY if c in checked.faulty else c.result.kind for c in draft.claims]
    if unfinished := summary.unfinished(draft, kinds, rounds):
        findings.append(
            Finding.warning(
                Code.UNFINISHED,
                Phrase("{what:capital}: the report is provisional.", what=unfinished),
            )
        )
    year = draft.facts.start.year if draft.facts.start else draft.facts.year
    return Event(
        name=draft.facts.name,
        source=source,
        checksum=checksum,
        facts=replace(draft.facts, year=year, teams=draft.facts.teams or any(sides.names)),
        rounds=rounds,
        has_rounds=draft.has_rounds,
        scale=sums.scale,
        players=players,
        games=_games(draft.claims, kinds),
        columns=_as_printed(draft, sums.column),
        ratings=rated.others,
        order_known=final.is_known,
        findings=findings,
        out_of_order=final.moved,
        boards_by=hints.boards,
        is_one_round=draft.is_one_round(),
        is_garbled=checked.is_garbled,
        shape=draft.shape,
        layout=summary.layout(draft),
        rating_source=rated.source,
        summary=summary.as_read(draft, kinds, rounds, len(differing), bool(sums.column)),
        unfinished=unfinished,
        unreadable_ratings=rated.unreadable,
        claimed=_claimed(draft.claims, checked.faulty) if checked.findings else {},
    )


def _claimed(claims: list[Claim], faulty: set[Claim]) -> dict[int, Result]:
    return {
        row: claim.result
        for row, claim in enumerate(claims)
        if claim in faulty or (claim.result.number and claim.opponent is None)
    }


def _with_opponents(draft: Draft, players: set[int]) -> set[int]:
    if not players:
        return players
    met = (claim for claim in draft.claims if claim.opponent in players)
    return players | {claim.player for claim in met if claim.result.kind is Kind.PLAYED}


def _games(claims: list[Claim], kinds: list[Kind]) -> dict[str, list[Any]]:
    results = [claim.result for claim in claims]
    return {
        "player": [claim.player for claim in claims],
        "round": [claim.slot for claim in claims],
        "opponent": [claim.opponent for claim in claims],
        "kind": kinds,
        "result": [None if result.halves is None else result.halves / 2 for result in results],
        "colour": [result.colour for result in results],
        "cell": [claim.text for claim in claims],
        "rated": [result.rated for result in results],
    }


def _as_printed(draft: Draft, points: Column | None) -> list[FileColumn]:
    """Each under a header of its own. A list's column fills the gaps in the table's of its name."""
    kept: dict[str, FileColumn] = {}
    for column in draft.columns + draft.list_columns:
        role = Role.POINTS if column is points else column.role
        named = role if role and role not in (Role.OTHER, *RATING_ROLES) else ""
        header = column.header or named.replace("-", " ").capitalize() or str(column.label)
        if (twin := kept.get(header)) and column in draft.list_columns:
            cells = [own or other for own, other in zip(twin.cells, column.cells, strict=True)]
            kept[header] = twin._replace(cells=cells)
        elif any(column.cells) or role is Role.SEX:  # empty, it says that no woman plays
            header = f"{header} ({column.position})" if twin else header
            kept[header] = FileColumn(header, role, column.cells)
    return list(kept.values())
