"""A draft put through every check, made into an event, and summed up in a line."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from crosstab.base import words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import BYES, PAIRINGS, PLAYED, Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, Text
from crosstab.event import checks, order, people, ratings, teams, totals
from crosstab.event.model import Event, File, FileColumn, Game, Player
from crosstab.reading.draft import Claim, Column, Draft, Shape

_SHAPES = {
    Shape.SWISS: Phrase("a column for each round"),
    Shape.GRID: Phrase("a column for each opponent"),
}


def build(draft: Draft, file: File, hints: Hints) -> Event:
    """The event that a draft describes, with everything that is wrong in it as a finding."""
    draft = totals.with_ranking(checks.with_forfeits_settled(draft, hints))
    rounds = draft.rounds()
    sums = totals.add_up(draft, rounds)
    checked = checks.check(draft, rounds, sums.agreeing)
    differing = sums.differing(checked.withheld | draft.doubtful)
    sums = totals.settled(draft, sums, differing, hints)
    who = people.described(draft, hints)
    rated = ratings.read(draft, who.names, hints)
    final = order.final(draft, sums, who.names, rated.values)
    sides = teams.teams_and_boards(draft, hints)
    games = _games(draft, checked.faulty)

    withheld = checked.withheld | draft.doubtful | draft.repaired.intersection(differing)
    withheld |= _with_opponents(draft, set(rated.unreadable))
    players = [
        Player(
            at=at,
            number=number,
            name=who.names[at],
            rounds=games[at],
            title=who.titles[at],
            federation=who.federations[at],
            fide_id=who.fide_ids[at],
            sex=who.sexes[at],
            born=who.years[at],
            birthday=who.birthdays[at],
            club=who.clubs[at],
            is_filler=at in draft.fillers,
            rating=rated.values[at],
            national=rated.national[at],
            estimated=rated.estimated[at],
            unreadable_rating=rated.unreadable.get(at, ""),
            given_k=who.ks[at],
            team=sides.names[at],
            board=sides.boards[at],
            board_unsettled=at in sides.unsettled,
            points=sums.points[at],
            printed_standing=final.standing[at],
            standing=final.standing[at],
            printed_performance=who.performances[at],
            withheld=at in withheld,
        )
        for at, number in enumerate(draft.numbers)
    ]
    findings = [
        *checked.findings,
        *rated.findings,
        *draft.findings,
        *totals.findings(draft, sums, differing),
        *final.findings,
        *who.findings,
        *sides.findings,
    ]
    tally = _tally(players)
    if unfinished := _unfinished(draft, tally, rounds):
        text = Phrase("{what:capital}: the report is provisional.", what=unfinished)
        findings.append(Finding.warning(Code.UNFINISHED, text))
    year = draft.facts.start.year if draft.facts.start else draft.facts.year
    return Event(
        name=draft.facts.name,
        file=file,
        facts=replace(draft.facts, year=year, teams=draft.facts.teams or any(sides.names)),
        players=players,
        rounds=rounds,
        has_rounds=draft.has_rounds,
        scale=sums.scale,
        columns=_as_printed(draft, sums.column),
        ratings=rated.others,
        order_known=final.is_known,
        findings=findings,
        out_of_order=final.moved,
        boards_by=hints.boards,
        is_one_round=draft.is_one_round(),
        is_garbled=checked.is_garbled,
        shape=draft.shape,
        layout=_layout(draft),
        rating_source=rated.source,
        summary=_summary(draft, tally, rounds, len(differing), sums),
        unfinished=unfinished,
    )


def _with_opponents(draft: Draft, players: set[int]) -> set[int]:
    if not players:
        return players
    met = (claim for claim in draft.claims if claim.opponent in players)
    return players | {claim.player for claim in met if claim.result.kind is Kind.PLAYED}


def _games(draft: Draft, faulty: set[Claim]) -> list[list[Game]]:
    """Each player's rounds, in order."""
    found: list[list[Game]] = [[] for _ in draft.names]
    for claim in sorted(draft.claims, key=attrgetter("slot")):
        result = claim.result
        game = Game(
            claim.slot,
            claim.opponent,
            result.kind,
            result.halves,
            result.colour,
            claim.text,
            result.rated,
            result.adjudicated,
        )
        if faulty and claim in faulty:
            game = game.but(kind=Kind.FAULTY, claimed=result)
        elif claim.opponent is None and result.number:  # against somebody who has no row
            game = game.but(claimed=result)
        found[claim.player].append(game)
    return found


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


def _layout(draft: Draft) -> Text:
    """How the results are laid out and written."""
    if draft.shape not in _SHAPES:
        return draft.layout
    return Phrase("{first}, {second}", first=_SHAPES[draft.shape], second=draft.layout)


def _tally(players: Sequence[Player]) -> Counter[Kind]:
    """How many byes, forfeits and so on there are. A pairing counts once for its two rows."""
    found: Counter[Kind] = Counter()
    pairings = set()
    for player in players:
        for game in player.rounds:
            if game.kind is PLAYED:
                continue
            if game.kind in PAIRINGS:
                pairings.add((game.kind, game.round, frozenset((player.at, game.opponent))))
            else:
                found[game.kind] += 1
    return found + Counter(kind for kind, _, _ in pairings)


def _some(*phrases: Phrase) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.values["n"]]


def _unfinished(draft: Draft, kinds: Counter[Kind], rounds: int) -> Text:
    """What is still to be played; nothing if the event is over."""
    games = kinds[Kind.UNFINISHED]
    parts = _some(
        Phrase("{n:whole} game without a result", "{n:whole} games without a result", n=games)
    )
    if draft.has_rounds and (draft.facts.planned_rounds or 0) > rounds:
        parts.append(Phrase("round {number} still to be played", number=rounds + 1))
    return Phrase("{parts:and}", parts=parts) if parts else ""


def _summary(
    draft: Draft, kinds: Counter[Kind], rounds: int, differing: int, sums: totals.Totals
) -> Text:
    """The line under an event's name: its size, what was left out, and whether the totals agree."""
    if draft.has_rounds:
        length = Phrase("{n} round", "{n} rounds", n=rounds)
    else:
        length = Phrase("{n} game each", "{n} games each", n=rounds)
    left_out = _some(
        Phrase("{n:whole} bye", "{n:whole} byes", n=sum(kinds[kind] for kind in BYES)),
        Phrase("{n:whole} forfeit", "{n:whole} forfeits", n=kinds[Kind.FORFEIT]),
        Phrase(
            "{n:whole} unfinished game",
            "{n:whole} unfinished games",
            n=kinds[Kind.UNFINISHED],
        ),
    )
    faulty = kinds[Kind.FAULTY]
    repairs = sum(finding.code is Code.REPAIRED for finding in draft.findings)
    parts = [
        Phrase("{first}, {second}", first=words.players(len(draft.names)), second=length),
        Phrase("{parts:and} left out", parts=left_out)
        if left_out
        else Phrase("no byes or forfeits"),
        *_some(
            Phrase("{n:whole} faulty cell", "{n:whole} faulty cells", n=faulty),
            Phrase("{n:whole} cell repaired", "{n:whole} cells repaired", n=repairs),
            Phrase("{n:whole} total differs", "{n:whole} totals differ", n=differing),
        ),
    ]
    if sums.are_own:
        parts.append(Phrase("the event's own points"))
    elif not differing and not faulty:
        parts.append(Phrase("all totals agree") if sums.column else Phrase("no totals printed"))
    return Phrase("{parts:parts}", parts=parts)
