"""The rounds of an event that comes in several files: their order, and those twice or missing."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from crosstab.base import limits
from crosstab.base.findings import Code, Finding
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim

_DIGITS = 2  # of a round's number in a file's name; up to an ID, the gap is too long to list
_OPEN = (Kind.UNPAIRED, Kind.UNFINISHED)  # a later file may know better
_TELLING = 4  # claims, or two games; in a match one game may well go as the last did


@dataclass(eq=False)
class EventPart:
    """A file's claims, with the players numbered as in the whole event."""

    label: str
    claims: list[Claim]
    has_rounds: bool
    is_one_round: bool

    @property
    def rounds(self) -> set[int]:
        return {claim.slot for claim in self.claims if claim.is_pairing}

    @cached_property
    def games(self) -> Counter[object]:
        paired = (claim for claim in self.claims if claim.is_pairing)
        return Counter((one.player, one.opponent, one.result.colour) for one in paired)

    @cached_property
    def results(self) -> Counter[object]:
        known = (one for one in self.claims if one.is_pairing and one.result.kind not in _OPEN)
        return Counter((one.player, one.opponent, one.result[:2]) for one in known)

    def moved_by(self, rounds: int) -> "EventPart":
        claims = [claim.but(slot=claim.slot + rounds) for claim in self.claims]
        return EventPart(self.label, claims, True, self.is_one_round)


@dataclass
class Merged:
    has_rounds: bool
    claims: list[Claim] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    doubtful: set[int] = field(default_factory=set)


def merged(parts: list[EventPart], names: list[str]) -> Merged:
    found = Merged(has_rounds=all(part.has_rounds or part.is_one_round for part in parts))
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


def _without_copies(parts: list[EventPart], found: Merged) -> list[EventPart]:
    """Where there are no rounds to go by, the same games with the same results are a copy."""
    kept: list[EventPart] = []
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


def _as_meetings(parts: list[EventPart]) -> list[Claim]:
    met: Counter[object] = Counter()
    claims = []
    for part in parts:
        for claim in sorted(part.claims, key=lambda claim: claim.slot):
            if claim.result.kind is not Kind.UNPAIRED:
                met[claim.player, claim.opponent] += 1
                claims.append(claim.but(slot=met[claim.player, claim.opponent]))
    return sorted(claims, key=lambda claim: claim.player)


def _in_rounds(parts: list[EventPart], found: Merged) -> list[EventPart]:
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
    placed: list[EventPart] = []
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


def _is_same_round(part: EventPart, placed: list[EventPart], last: int) -> bool:
    """A file for each match: nobody in it has played in the latest round."""
    busy = {claim.player for one in placed for claim in one.claims if claim.slot == last}
    return busy.isdisjoint(claim.player for claim in part.claims)


def _all_begin_afresh(parts: list[EventPart]) -> bool:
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


def _merge_rounds(parts: list[EventPart], names: list[str], found: Merged) -> None:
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
            found.findings.append(_twice(label, part.label, claims, do_agree, names))
            found.doubtful.update(() if do_agree else (claim.player for claim in claims))
    found.claims = [claim for seat in sorted(held) for claim in held[seat][1]]


def _twice(one: str, other: str, claims: list[Claim], do_agree: bool, names: list[str]) -> Finding:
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
