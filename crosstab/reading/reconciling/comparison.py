"""Two tables or files side by side: which players and games they share, and where they differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from crosstab.base import names, sameness
from crosstab.base.place import Place
from crosstab.base.results import Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.draft import Claim, Column, Draft, Shape
from crosstab.reading.vocabulary import cells

OF_THE_STANDINGS = (Role.RANK, Role.POINTS, Role.TIE_BREAK, Role.PERFORMANCE)
OPEN = (Kind.UNPAIRED, Kind.UNFINISHED)  # a later table may know better
_DECIDED = (Kind.PLAYED, Kind.FORFEIT)
ONE_EVENT = 2 / 3  # of the results agree; in two events of one field about half do
_INITIALS, _ENDING = 2, 2  # letters at the most

Twins = tuple[Claim, Claim]  # one side of a game, in the first table and in the other


def same_people(people: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """For each of `people`, who of `known` they are. Namesakes are all taken for the first.

    A table may give surnames or initials alone, or cut names short. Such a name stands for the one
    player whom it fits, and whom the table does not name otherwise.
    """
    first = {names.key(name): at for at, name in reversed(list(enumerate(known)))}
    found = [first.get(names.key(name)) for name in people]
    if None not in found:
        return found
    taken = set(found)
    spare = {known[at]: at for at in first.values() if at not in taken}
    near = names.NearNames(spare)
    fits = {}
    for at, name in enumerate(people):
        if found[at] is None:
            sharing = {other for word in names.key(name) for other in near.containing(word)}
            parts = [one for one in sharing if names.is_part(name, one) or names.is_part(one, name)]
            if len(likely := parts or near.like(name)) == 1:
                fits[at] = spare[likely[0]]
    times = Counter(fits.values())
    for at, player in fits.items():
        if times[player] == 1:
            found[at] = player
    return found


def is_surely(name: str, other: str) -> bool:
    """Whether `name` is `other`, in full or shortened. A letter or two more make Jana of Jan."""
    own, theirs = set(names.key(name)), set(names.key(other))
    if own == theirs:
        return True
    return names.is_part(name, other) and not any(
        len(start) > _INITIALS and word.startswith(start) and len(word) - len(start) <= _ENDING
        for start, word in product(own - theirs, theirs - own)
    )


def games_in(draft: Draft) -> list[Claim]:
    """Each side of every game that has a result."""
    return [one for one in draft.claims if one.opponent is not None and one.result.kind in _DECIDED]


def _byes_in(draft: Draft) -> list[Claim]:
    return [one for one in draft.claims if not one.is_pairing and one.result.halves]


def pair_of(claim: Claim) -> frozenset[int | None]:
    """The two players of a game, alike from either side."""
    return frozenset((claim.player, claim.opponent))


def named(claims: list[Claim], draft: Draft) -> list[str]:
    """These games by their players' names, each pair once."""
    pairs = dict.fromkeys(tuple(sorted((claim.player, claim.opponent or 0))) for claim in claims)
    return [f"{draft.names[one]} – {draft.names[other]}" for one, other in pairs]


def is_reversed(one: Claim, other: Claim) -> bool:
    """Whether they give a player different colours, as two games of a pair do."""
    return len({one.result.colour, other.result.colour} - {""}) > 1


def table_name(place: Place, beside: Place) -> str:
    """What the user calls a table in an answer: its sheet, or else where it stands."""
    if place.sheet and place.sheet != beside.sheet:
        return place.sheet
    if place.table != beside.table:
        return f"table {place.table}"
    return f"page {place.page} line {place.row}" if place.page else f"row {place.row}"


def _ratings(column: Column, draft: Draft) -> dict[names.Key, int]:
    values = zip(draft.names, map(cells.rating_value, column.cells), strict=True)
    return {names.key(name): value for name, value in values if value}


def other_ratings(one: Draft, other: Draft) -> float:
    """The share of the players whom two tables rate differently, in the columns most alike."""
    ours, theirs = (
        [_ratings(column, draft) for column in draft.columns if column.role in RATING_ROLES]
        for draft in (one, other)
    )
    shares = []
    for own, their in product(ours, theirs):
        if both := own.keys() & their.keys():
            shares.append(len(names.differences(own, their)) / len(both))
    return min(shares, default=0)


class Comparison:
    """What `other` says of the games of `first`. Games are counted from both sides."""

    def __init__(self, first: Draft, other: Draft) -> None:
        self.first, self.other = first, other
        self.players = same_people(other.names, first.names)  # `other`'s, as `first` numbers them
        self.common = len(set(self.players) - {None})
        # The same players, as `other` numbers them.
        self.known = {at for at, player in enumerate(self.players) if player is not None}
        self.agreed: list[Twins] = []
        self.differing: list[Twins] = []
        self.more: list[Claim] = []  # only `other` has them
        self.with_strangers: list[Claim] = []  # one of the two is not in `first`
        self.lacking = 0  # only `first` has them
        if self.has_the_same_players:
            self._compare()

    @property
    def has_the_same_players(self) -> bool:
        """Whether most players of the smaller table are in both."""
        return sameness.are_most(self.common, len(self.first.names), len(self.other.names))

    @property
    def named_alike(self) -> int:
        """How many of the players in common leave no doubt by their names."""
        pairs = zip(self.other.names, self.players, strict=True)
        both = ((name, self.first.names[at]) for name, at in pairs if at is not None)
        return sum(is_surely(one, other) or is_surely(other, one) for one, other in both)

    @property
    def agreement(self) -> float:
        """The share of the fewer games that both give alike."""
        fewer = len(self.agreed) + len(self.differing) + min(len(self.more), self.lacking)
        return len(self.agreed) / fewer if fewer else 0

    @property
    def is_one_event(self) -> bool:
        """Whether more games agree than two events would share."""
        return self.agreement >= ONE_EVENT

    @property
    def has_the_same_rounds(self) -> bool:
        """Whether both pair the same players in the same rounds, whatever the results."""
        twins = self.agreed + self.differing
        if not (self.first.has_rounds and self.other.has_rounds and twins):
            return False
        are_alike = all(
            one.slot == other.slot and not is_reversed(one, other) for one, other in twins
        )
        return are_alike and not (self.more and self.lacking)

    def _compare(self) -> None:
        """Sort the games of both, pair of players by pair of players."""
        rows = same_people(self.first.names, self.first.names)
        ours: dict[object, list[Claim]] = defaultdict(list)
        for claim in self.first.claims:
            if claim.opponent is not None and claim.result.kind not in OPEN:
                ours[rows[claim.player], rows[claim.opponent]].append(claim)
        last = max((claim.slot for own in ours.values() for claim in own), default=0)
        are_numbered = self.first.has_rounds and self.other.has_rounds
        theirs: dict[object, list[Claim]] = defaultdict(list)
        for claim in games_in(self.other):
            pair = self.players[claim.player], self.players[claim.opponent or 0]
            if None in pair:
                self.with_strangers.append(claim)
            elif are_numbered and claim.slot > last:
                self.more.append(claim)
            else:
                theirs[pair].append(claim)
        for meeting, claims in theirs.items():
            self._match(ours[meeting], claims)
        self.lacking = sum(map(len, ours.values()))

    def _match(self, ours: list[Claim], theirs: list[Claim]) -> None:
        """Pair off the games of two players. `ours` keeps those that are left over."""
        is_summed = self.first.facts.summed or self.other.facts.summed
        if is_summed and _score(ours) == _score(theirs):
            self.agreed += zip(ours, theirs, strict=True)
            ours.clear()
            return
        rest = []
        for claim in theirs:
            alike = [one for one in ours if _agree(one, claim)]
            if alike:
                twin = max(alike, key=partial(_likeness, claim))
                ours.remove(twin)
                self.agreed.append((twin, claim))
            else:
                rest.append(claim)
        for claim in rest:
            if ours:
                self.differing.append((ours.pop(), claim))
            elif not any(self._is_printed_again(claim, one) for one in theirs if one not in rest):
                self.more.append(claim)

    def _is_printed_again(self, claim: Claim, earlier: Claim) -> bool:
        """Whether a game is an earlier one again, as where a page shows a round twice."""
        here, there = claim.place, earlier.place
        is_apart = (here.sheet, here.table) != (there.sheet, there.table)
        return is_apart and not self.other.has_rounds and claim.result == earlier.result

    def one_sided(self) -> list[Twins]:
        """The differing results on which `first` contradicts itself, which is its own error."""
        sides = Counter(pair_of(ours) for ours, _ in self.differing)
        return [(ours, theirs) for ours, theirs in self.differing if sides[pair_of(ours)] == 1]

    def take_results(self, twins: list[Twins]) -> None:
        """Give these games of `first` the results that `other` has."""
        new = {}
        for ours, theirs in twins:
            result = ours.result.but(kind=theirs.result.kind, halves=theirs.result.halves)
            new[id(ours)] = ours.but(result=result, text=theirs.text, place=theirs.place)
        self.first.claims = [new.get(id(claim), claim) for claim in self.first.claims]
        if any(ours.result.halves != theirs.result.halves for ours, theirs in twins):
            _forget_the_standings(self.first)

    def take_games(self, claims: list[Claim]) -> None:
        """Add these games of `other` to `first`, with the byes of their rounds and new players."""
        first = self.first
        keeps_rounds = first.has_rounds and self.other.has_rounds and self.fit_the_rounds(claims)
        byes = _byes_in(self.other)
        if first.has_rounds and not byes and self.other.shape is Shape.GAMES:
            first.facts.omits_byes = True
        claims = claims + (self._in_free_rounds(byes, claims) if keeps_rounds else self._new(byes))
        for claim in claims:
            if self.players[claim.player] is None:
                self._enter(claim.player)
        held = [claim for claim in first.claims if claim.result.kind not in OPEN]
        added = [self._renumbered(claim) for claim in sorted(claims, key=lambda one: one.slot)]
        if not keeps_rounds:
            added = _in_next_slots(added, held, first.has_rounds)
        filled = {_seat(claim, first.has_rounds) for claim in added}
        kept = [claim for claim in first.claims if _seat(claim, first.has_rounds) not in filled]
        first.claims = sorted(kept + added, key=lambda claim: (claim.player, claim.slot))
        _forget_the_standings(first)

    def fit_the_rounds(self, claims: list[Claim]) -> bool:
        """Whether `first` keeps a place for each of these games: a free round, or a pairing."""
        first = self.first
        if first.has_rounds and self.other.has_rounds:
            return self._taken.isdisjoint((self.players[one.player], one.slot) for one in claims)
        due = {(c.player, c.opponent) for c in first.claims if c.result.kind is Kind.UNFINISHED}
        pairs = ((self.players[c.player], self.players[c.opponent or 0]) for c in claims)
        return due.issuperset(pairs)

    @property
    def _taken(self) -> set[tuple[int | None, int]]:
        """The players and rounds for which `first` has a game or a bye."""
        return {(one.player, one.slot) for one in self.first.claims if one.result.kind not in OPEN}

    def _in_free_rounds(self, byes: list[Claim], games: list[Claim]) -> list[Claim]:
        """The byes that belong to the rounds of these games."""
        rounds, taken = {claim.slot for claim in games}, self._taken
        beside = (one for one in byes if one.slot in rounds)
        return [one for one in beside if (self.players[one.player], one.slot) not in taken]

    def _new(self, byes: list[Claim]) -> list[Claim]:
        """Without rounds to go by: each player's byes beyond as many as `first` has."""
        left = Counter[int | None](one.player for one in _byes_in(self.first) if self.agreed)
        found = []
        for claim in sorted(byes, key=lambda one: one.position):
            left[self.players[claim.player]] -= 1
            if left[self.players[claim.player]] < 0:
                found.append(claim)
        return found

    def _enter(self, player: int) -> None:
        """Add a player of `other` to `first`, with the cells that `other` has for its columns."""
        first, other = self.first, self.other
        self.players[player] = len(first.names)
        first.names.append(other.names[player])
        first.numbers = [*first.numbers, max(first.numbers) + 1]
        for at, column in enumerate(first.columns):
            roles = RATING_ROLES if column.role in RATING_ROLES else [column.role]
            said = next((one for one in other.columns if one.role and one.role in roles), None)
            cell, place = (said.cells[player], said.places[player]) if said else ("", Place())
            first.columns[at] = replace(
                column, cells=[*column.cells, cell], places=[*column.places, place]
            )

    def _renumbered(self, claim: Claim) -> Claim:
        opponent = None if claim.opponent is None else self.players[claim.opponent]
        result = claim.result.but(number=None)
        return claim.but(player=self.players[claim.player], opponent=opponent, result=result)


def _score(claims: list[Claim]) -> tuple[int, int]:
    return len(claims), sum(claim.result.halves or 0 for claim in claims)


def _agree(ours: Claim, theirs: Claim) -> bool:
    """Whether two results are alike. One that cannot be read contradicts nothing."""
    return ours.result.kind is Kind.FAULTY or ours.result.halves == theirs.result.halves


def _likeness(one: Claim, other: Claim) -> tuple[bool, ...]:
    """Sorts last the game that is most surely the same: by its colour, its kind, its round."""
    ours, theirs = one.result, other.result
    return ours.colour == theirs.colour, ours.kind is theirs.kind, one.slot == other.slot


def _seat(claim: Claim, has_rounds: bool) -> tuple[int, int | None, int]:
    """What a player can have only once: a round, or without rounds a meeting with somebody."""
    return claim.player, None if has_rounds else claim.opponent, claim.slot


def _in_next_slots(claims: list[Claim], held: list[Claim], has_rounds: bool) -> list[Claim]:
    """Each game as its players' next meeting, or in the next round that is free for both."""
    start = max((claim.slot for claim in held if claim.is_pairing), default=0)
    met = Counter((claim.player, claim.opponent) for claim in held)
    latest: dict[int | None, int] = defaultdict(lambda: start)
    rounds: dict[object, int] = {}
    moved = []
    for claim in sorted(claims, key=lambda one: one.position):
        pair = claim.player, claim.opponent
        met[pair] += 1
        players = pair_of(claim) - {None}
        if (game := (players, met[pair])) not in rounds:
            rounds[game] = max(latest[player] for player in players) + 1
            latest.update(dict.fromkeys(players, rounds[game]))
        moved.append(claim.but(slot=rounds[game] if has_rounds else met[pair]))
    return moved


def _forget_the_standings(draft: Draft) -> None:
    """Drop the printed totals and places, which are those of other games."""
    draft.columns = [column for column in draft.columns if column.role not in OF_THE_STANDINGS]
    draft.repaired = set()
