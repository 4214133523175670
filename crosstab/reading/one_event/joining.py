"""One draft from those of several files: its players, columns and facts."""

from collections import Counter
from dataclasses import fields, replace

from crosstab.base.findings import Code, Finding, place_in
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft, Facts, Shape
from crosstab.reading.one_event import event_parts
from crosstab.reading.one_event.event_parts import EventPart
from crosstab.reading.pairings.entrants import Entrants, Presence
from crosstab.reading.pairings.game import Detail, DetailCell, Side
from crosstab.reading.vocabulary import headers

_OF_ONE_PART = (Role.NUMBER, Role.RANK, Role.POINTS, Role.TIE_BREAK, Role.PERFORMANCE)


def joined(parts: list[tuple[str, Draft]]) -> Draft:
    """The parts come with their files' names, in natural order."""
    if len(parts) == 1:
        return parts[0][1]
    entrants, players = _everyone(parts)
    pieces, before = [], 0
    for (label, draft), own in zip(parts, players, strict=True):
        pieces.append(_renumbered(label, draft, own, before))
        before += len(draft.claims)
    merged = event_parts.merged(pieces, entrants.names)
    numbers = list(range(1, len(entrants.names) + 1))
    layout = Phrase("{n:whole} files as one event", n=len(parts))
    columns = _as_judged(entrants.columns, parts)
    whole = Draft(
        Shape.GAMES,
        layout,
        entrants.names,
        numbers,
        columns,
        merged.claims,
        merged.has_rounds,
    )
    whole.facts = _facts([draft.facts for _, draft in parts])
    whole.findings = merged.findings + entrants.findings + _findings(parts)
    whole.doubtful = merged.doubtful
    whole.team_order = [0] * len(numbers)
    for (_, draft), own in zip(parts, players, strict=True):
        whole.doubtful |= {own[player] for player in draft.doubtful}
        whole.fillers |= {own[player] for player in draft.fillers}
        for player, place in enumerate(draft.team_order):
            whole.team_order[own[player]] = whole.team_order[own[player]] or place
    return whole


def _details(draft: Draft, known: dict[tuple[object, int], Detail]) -> dict[int, Detail]:
    """By column. Files head them differently, so each takes the header that it had first."""
    found = {}
    times: Counter[object] = Counter()
    for at, column in enumerate(draft.columns):
        if column.role in _OF_ONE_PART or not (column.role or column.header):
            continue
        role = Role.RATING if column.role is Role.FIDE_RATING else column.role
        kind = (
            (column.header if role in (None, Role.OTHER) else role),
            column.after_results and role in RATING_ROLES,
        )
        times[kind] += 1
        found[at] = known.setdefault((kind, times[kind]), Detail(column.header, column.role))
    return found


def _everyone(parts: list[tuple[str, Draft]]) -> tuple[Entrants, list[list[int]]]:
    """The event's players, and which of them each part's players are."""
    known: dict[tuple[object, int], Detail] = {}
    named: dict[Side, Presence] = {}
    sides: list[list[Side]] = []
    for order, (label, draft) in enumerate(parts):
        details = _details(draft, known)
        sides.append([])
        for player, name in enumerate(draft.names):
            said = (
                DetailCell(detail, draft.columns[at].cells[player], at)
                for at, detail in details.items()
            )
            side = Side(name, tuple(one for one in said if one.text))
            columns = [draft.columns[one.column] for one in side.said] or draft.columns[:1]
            places = [column.places[player].in_file(label) for column in columns]
            named.setdefault(side, Presence(places or [Place(label)])).seats.add(order)
            sides[-1].append(side)
    entrants = Entrants(named)
    return entrants, [[entrants.player[side] for side in own] for own in sides]


def _as_judged(columns: list[Column], parts: list[tuple[str, Draft]]) -> list[Column]:
    """A column that was doubted for its place or its lack of a header is doubted still."""
    models = {(one.header, one.role): one for _, draft in reversed(parts) for one in draft.columns}
    return [
        replace(models[one.header, one.role], cells=one.cells, places=one.places) for one in columns
    ]


def _renumbered(label: str, draft: Draft, players: list[int], before: int) -> EventPart:
    """`before` is where its games begin, in the order of all files."""
    orders = {one: at for at, one in enumerate(sorted({c.position for c in draft.claims}), before)}
    claims = []
    for claim in draft.claims:
        moved = claim.but(
            player=players[claim.player],
            place=claim.place.in_file(label),
            order=orders[claim.position],
        )
        if claim.opponent is not None:
            result = claim.result._replace(number=None)
            moved = moved.but(opponent=players[claim.opponent], result=result)
        claims.append(moved)
    return EventPart(label, claims, draft.has_rounds, draft.is_one_round())


def _findings(parts: list[tuple[str, Draft]]) -> list[Finding]:
    """Each part's own, with its file. Near names in the file of one round are two people."""
    return [
        replace(one, where=place_in(label, one.where))
        for label, draft in parts
        for one in draft.findings
        if one.code is not Code.NEAR_NAMES
        or "player" in one.text.values
        or not draft.is_one_round()
    ]


def _facts(said: list[Facts]) -> Facts:
    """What the first file to speak says, but the days and rounds of all."""
    first = {
        one.name: value
        for facts in reversed(said)
        for one in fields(Facts)
        if (value := getattr(facts, one.name))
    }
    days = [day for facts in said for day in (facts.start, facts.end) if day]
    return replace(
        Facts(**first),
        name=_common_name([facts.name for facts in said if facts.name]),
        section="",
        start=min(days, default=None),
        end=max(days, default=None),
        planned_rounds=max(facts.planned_rounds or 0 for facts in said) or None,
    )


def _common_name(titles: list[str]) -> str:
    """ "Spring Open", of "Spring Open - Round 1" and "Spring Open - Round 2"."""
    shared: list[str] = []
    for words in zip(*(title.split() for title in titles), strict=False):
        if len(set(words)) > 1:
            shared = shared[:-1] if Role.ROUND in headers.roles("".join(shared[-1:])) else shared
            return " ".join(shared).rstrip(" -–:,(")
        shared.append(words[0])
    return " ".join(shared)
