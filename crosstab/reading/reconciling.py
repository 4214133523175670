"""Reconcile: which tables of a file, and which files, are one event or copies of each other.

They are matched by their players and games, with the means of `base.names` and `base.sameness`.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from crosstab.base import limits, names, numbers, sameness
from crosstab.base.findings import Code, Finding, Refusal, place_in
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim, Column, Draft, Facts, Shape
from crosstab.reading.entrants import Entrants, Presence
from crosstab.reading.layouts.layout import (
    Detail,
    DetailCell,
    ListLayout,
    NamedGame,
    Naming,
    Side,
    everyone_plays_once,
)
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers
from crosstab.sources.grid import page_of

_MOSTLY = 0.9  # of the shorter table's games; two events of one field share far fewer results
_LISTS_BACK = 8  # sections, whose rounds may take turns on one page
_OF_ONE_PART = (Role.NUMBER, Role.RANK, Role.POINTS, Role.TIE_BREAK, Role.PERFORMANCE)
_DIGITS = 2  # of a round's number in a file's name; up to an ID, the gap is too long to list
_OPEN = (Kind.UNPAIRED, Kind.UNFINISHED)  # a later file may know better
_TELLING = 4  # claims, or two games; in a match one game may well go as the last did


# Tables of one file that show the same event, as a copied sheet does.


@dataclass(eq=False)
class _Shown:
    """What a table shows, whatever the order of its rows."""

    table: Table
    draft: Draft
    games: sameness.Games
    ratings: dict[names.Key, int]


def _shown(table: Table, draft: Draft) -> _Shown:
    keys = [names.key(name) for name in draft.names]
    games = sameness.Games(
        (keys[claim.player], keys[claim.opponent], claim.result.halves)
        for claim in draft.claims
        if claim.opponent is not None and claim.result.kind is Kind.PLAYED
    )
    values = zip(keys, map(cells.rating_value, draft.cells(*RATING_ROLES)), strict=True)
    return _Shown(table, draft, games, {key: value for key, value in values if value})


def counted_once(found: list[tuple[Table, Draft]]) -> list[tuple[Table, Draft]]:
    """The tables without their copies. One that is nearly a copy stays, with a warning."""
    if len(found) < 2:  # only to save time
        return found
    kept: list[_Shown] = []
    for later in (_shown(table, draft) for table, draft in found):
        earlier = next((other for other in kept if _is_copy(other, later)), None)
        if earlier is None:
            if like := next((other for other in kept if _is_mostly(other, later)), None):
                later.draft.findings.append(_mostly_twice(later, like))
            kept.append(later)
        elif later.ratings and not earlier.ratings:
            later.draft.findings.append(_twice(earlier, later))
            kept[kept.index(earlier)] = later
        else:
            earlier.draft.findings.append(_twice(later, earlier))
    return [(shown.table, shown.draft) for shown in kept]


def _is_copy(one: _Shown, other: _Shown) -> bool:
    rated_alike = one.ratings == other.ratings or not one.ratings or not other.ratings
    return rated_alike and bool(one.games) and one.games == other.games


def _is_mostly(one: _Shown, other: _Shown) -> bool:
    fewest = min(one.games.total(), other.games.total())
    return fewest >= sameness.BEYOND_CHANCE and one.games.overlap(other.games) >= _MOSTLY


def _twice(copy: _Shown, first: _Shown) -> Finding:
    return Finding.warning(
        Code.SHEET_TWICE,
        Phrase(
            "This table has the same players and games as the one at {first}, so it is a copy and "
            "counts once.",
            first=first.table.place(),
        ),
        copy.table.place(),
    )


def _mostly_twice(copy: _Shown, first: _Shown) -> Finding:
    return Finding.warning(
        Code.SHEET_TWICE,
        Phrase(
            "Most of this table's games are also in the one at {first}. Both are reported: if one "
            "is an older copy, delete it or choose with {@section}.",
            first=first.table.place(),
        ),
        copy.table.place(),
    )


# Tables of games that are one list: its pages, or its rounds.


class GameTable(NamedTuple):
    """One table's games with their results, and what was found in reading them."""

    layout: ListLayout
    games: list[NamedGame]
    findings: list[Finding]

    @property
    def table(self) -> Table:
        """The table that the games stand in."""
        return self.layout.table


@dataclass(eq=False)
class _GameList:
    """Tables that belong together."""

    tables: list[GameTable]
    players: set[names.Key]
    rounds: set[int]
    seats: set[tuple[str, str]]  # rounds and names
    ends_in_a_round: bool  # in its last table everyone plays once

    @classmethod
    def beginning_with(cls, one: GameTable) -> "_GameList":
        """A list of one table."""
        named = {side.name for game in one.games for side in game.sides}
        players = {names.key(name) for name in named if not cells.is_nobody(name)}
        rounds = {numbers.place(game.round.partition(".")[0]) or 0 for game in one.games} - {0}
        sides = 1 if one.layout.naming is Naming.OPPONENT else 2
        seats = {(game.round, side.name) for game in one.games for side in game.sides[:sides]}
        return cls([one], players, rounds, seats, everyone_plays_once(one.games))

    def take_in(self, other: "_GameList") -> None:
        """Go on with another list's tables."""
        self.tables += other.tables
        self.players |= other.players
        self.rounds |= other.rounds
        self.seats |= other.seats
        self.ends_in_a_round = other.ends_in_a_round


def as_lists(tables: list[GameTable]) -> list[list[GameTable]]:
    """The tables sorted into lists, each of which is one event or its sections."""
    order = {id(one): at for at, one in enumerate(tables)}
    lists: list[_GameList] = []
    for run in _runs(tables):
        for part in _connected(run):
            earlier = (one for one in reversed(lists[-_LISTS_BACK:]) if _goes_on(one, part))
            if found := next(earlier, None):
                found.take_in(part)
            else:
                lists.append(part)
    return [sorted(one.tables, key=lambda own: order[id(own)]) for one in lists]


def _runs(tables: list[GameTable]) -> list[list[_GameList]]:
    """Tables between which stands nothing but the same header again."""
    runs: list[list[_GameList]] = []
    for one in (one for one in tables if one.games):
        if not runs or not _is_page_break(
            runs[-1][0].tables[0].table, runs[-1][-1].tables[0].table, one.table
        ):
            runs.append([])
        runs[-1].append(_GameList.beginning_with(one))
    return runs


def _is_page_break(first: Table, before: Table, table: Table) -> bool:
    grid = table.grid
    is_near = grid is before.grid or (not grid.sheet and grid.headings == before.grid.headings)
    if not is_near or list(filter(None, table.header)) != list(filter(None, before.header)):
        return False
    if page_of(table.span[0], grid.pages) > page_of(before.span[1], grid.pages):
        return True
    titles = {" ".join(filter(None, row)) for row in first.above}
    lines = {" ".join(filter(None, row)) for row in table.above} - titles
    return all(
        headers.round_in(line) or vocabulary.pattern("page").search(line.lower()) for line in lines
    )


def _connected(run: list[_GameList]) -> list[_GameList]:
    """Those with a player in common are one list, unless the rounds begin again."""
    found: list[_GameList] = []
    if all(part.ends_in_a_round for part in run) and everyone_plays_once(
        game for part in run for game in part.tables[0].games
    ):
        for part in run[1:]:  # one round, on several pages
            run[0].take_in(part)
        return run[:1]
    for part in run:
        linked = [
            one for one in found if one.players & part.players and not _begins_again(one, part)
        ]
        if not linked:
            found.append(part)
            continue
        for other in [*linked[1:], part]:
            linked[0].take_in(other)
        found = [one for one in found if one not in linked[1:]]
    return found


def _begins_again(earlier: _GameList, later: _GameList) -> bool:
    """Whether most of the later players are down for rounds that they have played already."""
    is_taken = 2 * len(earlier.seats & later.seats) > len(later.seats)
    if not is_taken or len(later.rounds) <= 1:
        return False
    return _listed(later.tables[0]) != _listed(earlier.tables[-1])  # a copy begins nothing


def _listed(table: GameTable) -> sameness.Games:
    return sameness.Games((game.sides[0], game.sides[1], game.results) for game in table.games)


def _goes_on(earlier: _GameList, later: _GameList) -> bool:
    """Under another caption, the same players' next round or rounds."""
    if 2 * len(earlier.players & later.players) <= min(len(earlier.players), len(later.players)):
        return False
    if earlier.rounds and later.rounds and min(later.rounds) > max(earlier.rounds):
        return True
    return earlier.ends_in_a_round and later.ends_in_a_round and len(later.tables) == 1


# Files that are the rounds or parts of one event.


@dataclass(eq=False)
class _EventPart:
    """A file's claims, with the players numbered as in the whole event."""

    label: str
    claims: list[Claim]
    has_rounds: bool
    is_one_round: bool

    @property
    def rounds(self) -> set[int]:
        """Those in which somebody is paired."""
        return {claim.slot for claim in self.claims if claim.is_pairing}

    @cached_property
    def games(self) -> sameness.Games:
        """The pairings with their colours."""
        paired = (claim for claim in self.claims if claim.is_pairing)
        return sameness.Games((one.player, one.opponent, one.result.colour) for one in paired)

    @cached_property
    def results(self) -> sameness.Games:
        """The games that have a result."""
        known = (one for one in self.claims if one.is_pairing and one.result.kind not in _OPEN)
        return sameness.Games((one.player, one.opponent, one.result[:2]) for one in known)

    def moved_by(self, rounds: int) -> "_EventPart":
        """The same games, so many rounds later."""
        claims = [claim.but(slot=claim.slot + rounds) for claim in self.claims]
        return _EventPart(self.label, claims, True, self.is_one_round)


def as_one_event(by_file: list[tuple[str, list[Draft]]], hints: Hints) -> list[Draft]:
    """A draft for each section, from each file's name and drafts, in natural order."""
    return [_joined(parts, hints) for parts in _by_section(by_file)]


def _by_section(by_file: list[tuple[str, list[Draft]]]) -> list[list[tuple[str, Draft]]]:
    """The parts of each event. A file's tables are its sections, if nobody plays in two."""
    if not any(_are_sections(drafts) for _, drafts in by_file):
        return [[(name, draft) for name, drafts in by_file for draft in drafts]]
    headings = {tuple(fold(draft.facts.section) for draft in drafts) for _, drafts in by_file}
    if len(headings) > 1:
        raise Refusal(
            Code.NO_SUCH_SECTION,
            Phrase(
                "the files have different sections, so it is not clear which tables make one "
                "event. Pick a section with {@section}."
            ),
        )
    each = ([(name, draft) for draft in drafts] for name, drafts in by_file)
    return [list(parts) for parts in zip(*each, strict=True)]


def _are_sections(drafts: list[Draft]) -> bool:
    fields = [set(map(names.key, draft.names)) for draft in drafts]
    return len(fields) > 1 and sum(map(len, fields)) == len(set().union(*fields))


def _joined(parts: list[tuple[str, Draft]], hints: Hints) -> Draft:
    """One draft from several, each with its file's name."""
    if len(parts) == 1:
        return parts[0][1]
    entrants, players = _everyone(parts, hints)
    pieces, before = [], 0
    for (label, draft), own in zip(parts, players, strict=True):
        pieces.append(_renumbered(label, draft, own, before))
        before += len(draft.claims)
    merged = _merged(pieces, entrants.names)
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


def _everyone(parts: list[tuple[str, Draft]], hints: Hints) -> tuple[Entrants, list[list[int]]]:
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
    entrants = Entrants(named, hints)
    return entrants, [[entrants.player[side] for side in own] for own in sides]


def _as_judged(columns: list[Column], parts: list[tuple[str, Draft]]) -> list[Column]:
    """A column that was doubted for its place or its lack of a header is doubted still."""
    models = {(one.header, one.role): one for _, draft in reversed(parts) for one in draft.columns}
    return [
        replace(models[one.header, one.role], cells=one.cells, places=one.places) for one in columns
    ]


def _renumbered(label: str, draft: Draft, players: list[int], before: int) -> _EventPart:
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
    return _EventPart(label, claims, draft.has_rounds, draft.is_one_round())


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
        play_offs=tuple(header for facts in said for header in facts.play_offs),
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


# The rounds of such files: their order, and those that come twice or not at all.


@dataclass
class _Merged:
    has_rounds: bool
    claims: list[Claim] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    doubtful: set[int] = field(default_factory=set)


def _merged(parts: list[_EventPart], names: list[str]) -> _Merged:
    found = _Merged(has_rounds=all(part.has_rounds or part.is_one_round for part in parts))
    if not any(part.has_rounds for part in parts):
        found.findings += _gaps_in_names([part.label for part in parts])
    parts = _without_copies(parts, found)
    if not found.has_rounds:
        found.claims = _as_meetings(parts)
        return found
    _merge_rounds(_in_rounds(parts, found), names, found)
    rounds = {claim.slot for claim in found.claims if claim.is_pairing}
    limits.check(max(rounds, default=0), limits.ROUNDS, Phrase("rounds"))
    # TRF pads the rounds before its own, and that must not hide a round that no file holds.
    found.claims = [claim for claim in found.claims if claim.slot in rounds or claim.result.halves]
    return found


def _gaps_in_names(labels: list[str]) -> list[Finding]:
    """Files that give no round can show a missing one only by their names: 1, 2 and 4."""
    pieces = [re.split(r"([0-9]+)", label) for label in labels]
    differing = [own for own in zip(*pieces, strict=False) if len(set(own)) > 1]
    if len(differing) != 1 or not all(
        text.isdecimal() and len(text) <= _DIGITS for text in differing[0]
    ):
        return []
    numbers = sorted(map(int, differing[0]))
    missing = [number for low, high in pairwise([0, *numbers]) for number in range(low + 1, high)]
    is_count = 0 < len(missing) < len(numbers)  # days of the month leave wider gaps
    return (
        [
            Finding.warning(
                Code.MISSING_ROUND,
                Phrase(
                    "The files' names skip {numbers:and}. If a round is missing, so are its games "
                    "from every figure: add its file.",
                    numbers=missing,
                ),
            )
        ]
        if is_count
        else []
    )


def _without_copies(parts: list[_EventPart], found: _Merged) -> list[_EventPart]:
    """Where there are no rounds to go by, the same games with the same results are a copy."""
    kept: list[_EventPart] = []
    for part in parts:
        is_numbered = found.has_rounds and part.has_rounds
        rivals = (one for one in kept if not (is_numbered and one.has_rounds))
        twin = next((one for one in rivals if one.games == part.games), None)
        if twin is None or part.games.total() < _TELLING:
            kept.append(part)
        elif part.results <= twin.results:
            found.findings.append(
                Finding.warning(
                    Code.ROUND_TWICE,
                    Phrase(
                        "{left} has the same games as {used}, and is left out.",
                        left=part.label,
                        used=twin.label,
                    ),
                )
            )
        elif twin.results <= part.results:
            kept[kept.index(twin)] = part
            found.findings.append(
                Finding.warning(
                    Code.ROUND_TWICE,
                    Phrase(
                        "{left} has the same games as {used}, and is left out.",
                        left=twin.label,
                        used=part.label,
                    ),
                )
            )
        else:
            kept.append(part)
            if any(claim.result.colour for claim in part.claims):
                found.findings.append(
                    Finding.warning(
                        Code.ROUND_TWICE,
                        Phrase(
                            "{one} and {other} have the same pairings with other results, and "
                            "both count. If one corrects the other, leave that out.",
                            one=twin.label,
                            other=part.label,
                        ),
                    )
                )
    return kept


def _as_meetings(parts: list[_EventPart]) -> list[Claim]:
    met: Counter[object] = Counter()
    claims = []
    for part in parts:
        for claim in sorted(part.claims, key=lambda claim: claim.slot):
            if claim.result.kind is not Kind.UNPAIRED:
                met[claim.player, claim.opponent] += 1
                claims.append(claim.but(slot=met[claim.player, claim.opponent]))
    return sorted(claims, key=lambda claim: claim.player)


def _in_rounds(parts: list[_EventPart], found: _Merged) -> list[_EventPart]:
    """Each part in its own rounds, or else in those that follow the part before."""
    numbered = [part for part in parts if part.has_rounds]
    is_counted_afresh = _all_begin_afresh(numbered)
    if is_counted_afresh:
        found.findings.append(
            Finding.warning(
                Code.ROUND_TWICE,
                Phrase(
                    "{files:and} each begin with round 1, but have different games. They are "
                    "taken to follow one another in this order. If one replaces another, leave "
                    "that out.",
                    files=[one.label for one in numbered],
                ),
            )
        )
    taken = set() if is_counted_afresh else {slot for part in numbered for slot in part.rounds}
    placed: list[_EventPart] = []
    for part in parts:
        last = max(placed[-1].rounds, default=0) if placed else 0
        if not part.has_rounds and placed and _is_same_round(part, placed, last):
            part = part.moved_by(last - 1)
        elif is_counted_afresh or not part.has_rounds:
            while last + 1 in taken:
                last += 1
            part = part.moved_by(last)
        placed.append(part)
    return placed


def _is_same_round(part: _EventPart, placed: list[_EventPart], last: int) -> bool:
    """A file for each match: nobody in it has played in the latest round."""
    busy = {claim.player for one in placed for claim in one.claims if claim.slot == last}
    return busy.isdisjoint(claim.player for claim in part.claims)


def _all_begin_afresh(parts: list[_EventPart]) -> bool:
    """Whether every file counts from round 1, though it has other games of the same players."""
    if len(parts) < 2 or any(min(part.rounds, default=0) != 1 for part in parts):
        return False
    seats = [
        {
            one.player: (one.opponent, one.result.colour)
            for one in part.claims
            if one.slot == 1 and one.is_pairing
        }
        for part in parts
    ]
    for one, other in pairwise(seats):
        both = one.keys() & other.keys()
        if 2 * sum(one[player] != other[player] for player in both) <= len(both):
            return False
    return True


def _merge_rounds(parts: list[_EventPart], names: list[str], found: _Merged) -> None:
    """Of two files' claims for one player's round, the first holds, unless it has no result."""
    held: dict[tuple[int, int], tuple[str, list[Claim]]] = {}
    for part in parts:
        own: dict[tuple[int, int], list[Claim]] = defaultdict(list)
        for claim in part.claims:
            own[claim.player, claim.slot].append(claim)
        twice: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
        for seat, claims in own.items():
            label, earlier = held.get(seat, ("", []))
            if earlier and earlier[0].is_pairing and claims[0].is_pairing:
                twice[label, _agree(earlier[0], claims[0])].append(claims[0])
            if not earlier or (
                earlier[0].result.kind in _OPEN and claims[0].result.kind is not Kind.UNPAIRED
            ):
                held[seat] = part.label, claims
        for (label, do_agree), claims in twice.items():
            found.findings.append(_round_twice(label, part.label, claims, do_agree, names))
            found.doubtful.update(() if do_agree else (claim.player for claim in claims))
    found.claims = [claim for seat in sorted(held) for claim in held[seat][1]]


def _round_twice(
    one: str, other: str, claims: list[Claim], do_agree: bool, names: list[str]
) -> Finding:
    rounds = sorted({claim.slot for claim in claims})
    if do_agree:
        return Finding.warning(
            Code.ROUND_TWICE,
            Phrase(
                "{one} and {other} both give round {rounds:and}. Each game counts once.",
                one=one,
                other=other,
                rounds=rounds,
            ),
        )
    players = [names[player] for player in sorted({claim.player for claim in claims})]
    return Finding.error(
        Code.ROUND_TWICE,
        Phrase(
            "{one} and {other} both give round {rounds:and}, and differ on the games of "
            "{names:and}. Leave one file out, or correct its round.",
            one=one,
            other=other,
            rounds=rounds,
            names=players,
        ),
    )


def _agree(one: Claim, other: Claim) -> bool:
    is_open = Kind.UNFINISHED in (one.result.kind, other.result.kind)
    return one.opponent == other.opponent and (is_open or one.result[:2] == other.result[:2])
