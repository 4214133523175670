"""The rounds of an event's files: their order, and those that come twice or not at all."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from crosstab.base import limits, sameness
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Guess, Hints
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.reconciling.comparison import OPEN
from crosstab.reading.score import mostly

TELLING = 4  # claims, or two games; in a match one game may well go as the last did
_ROUND_NUMBER = re.compile("[0-9]{1,2}")  # in a file's name; a longer number is an ID


class FileGames(Struct, eq=False, dict=True):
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
        """The pairings, whatever their colours."""
        paired = (claim for claim in self.claims if claim.is_pairing)
        return sameness.Games((one.player, one.opponent, None) for one in paired)

    @cached_property
    def colours(self) -> sameness.Games:
        """The pairings whose colours the file gives."""
        known = (claim for claim in self.claims if claim.is_pairing and claim.result.colour)
        return sameness.Games((one.player, one.opponent, one.result.colour) for one in known)

    @cached_property
    def results(self) -> sameness.Games:
        """The games that have a result."""
        known = (one for one in self.claims if one.is_pairing and one.result.kind not in OPEN)
        return sameness.Games((one.player, one.opponent, one.result.outcome) for one in known)

    def repeats(self, other: "FileGames") -> bool:
        """Whether it has another file's pairings, or is that round saved before it was over."""
        if self.games.total() < TELLING or (other.colours and not self.colours <= other.colours):
            return False
        is_part = self.games <= other.games and self.results <= other.results
        return self.games == other.games or (is_part and other.is_one_round)

    def moved_by(self, rounds: int) -> "FileGames":
        """The same games, so many rounds later."""
        claims = [claim.but(slot=claim.slot + rounds) for claim in self.claims]
        return FileGames(self.label, claims, True, self.is_one_round)


class Merged(Struct):
    """The claims of the whole event, and what was found in putting them together."""

    has_rounds: bool
    claims: list[Claim] = []
    findings: list[Finding] = []
    doubtful: set[int] = set()


def merged(parts: list[FileGames], names: list[str], hints: Hints) -> Merged:
    """The games of all files, each once and in its round."""
    found = Merged(has_rounds=all(part.has_rounds or part.is_one_round for part in parts))
    if not any(part.has_rounds for part in parts):
        found.findings += _gaps_in_names([part.label for part in parts])
    parts = _without_copies(parts, found, hints)
    if not found.has_rounds:
        found.claims = _as_meetings(parts)
        return found
    _merge_rounds(_in_rounds(parts, found, hints), names, found)
    rounds = {claim.slot for claim in found.claims if claim.is_pairing}
    limits.check(max(rounds, default=0), limits.ROUNDS, Phrase("rounds"))
    # TRF pads the rounds before its own, and that must not hide a round that no file holds.
    found.claims = [claim for claim in found.claims if claim.slot in rounds or claim.result.halves]
    return found


def _gaps_in_names(labels: list[str]) -> list[Finding]:
    """A warning if the files' names count 1, 2 and 4. Without rounds, nothing else shows a gap."""
    pieces = [re.split(r"([0-9]+)", label) for label in labels]
    differing = [own for own in zip(*pieces, strict=False) if len(set(own)) > 1]
    if len(differing) != 1 or not all(map(_ROUND_NUMBER.fullmatch, differing[0])):
        return []
    numbers = sorted(map(int, differing[0]))
    missing = [number for low, high in pairwise([0, *numbers]) for number in range(low + 1, high)]
    if not 0 < len(missing) < len(numbers):  # days of the month leave wider gaps
        return []
    text = Phrase(
        "The files' names skip {numbers:and}. If a round is missing, so are its games from every "
        "figure: add its file.",
        numbers=missing,
    )
    return [Finding.warning(Code.MISSING_ROUND, text)]


def _without_copies(parts: list[FileGames], found: Merged, hints: Hints) -> list[FileGames]:
    """The files but for those that repeat another, where no rounds' numbers tell them apart."""
    kept: list[FileGames] = []
    for part in parts:
        is_numbered = found.has_rounds and part.has_rounds
        rivals = (one for one in kept if not (is_numbered and one.has_rounds))
        twin = next((one for one in rivals if one.repeats(part) or part.repeats(one)), None)
        if twin is None:
            kept.append(part)
            continue
        answer = _of_twins(twin, part, found, hints)
        if answer == "count":
            kept.append(part)
        elif answer == "use":
            kept[kept.index(twin)] = part
    return kept


def _of_twins(twin: FileGames, part: FileGames, found: Merged, hints: Hints) -> str:
    """What to do with a file that has an earlier one's pairings: "skip", "use" or "count" both."""
    for left, used in ((part, twin), (twin, part)):
        if left.results <= used.results:
            text = Phrase(
                "{left} has the same games as {used}, and is left out.",
                left=left.label,
                used=used.label,
            )
            found.findings.append(Finding.note(Code.ROUND_TWICE, text))
            return "skip" if left is part else "use"
    if not (part.colours and twin.colours):
        return "count"  # the grids of two cycles
    guess = which_holds(twin.label, part.label, ["count", "use", "skip"], hints)
    text = Phrase(
        "{one} and {other} have the same pairings with other results, and both count.",
        one=twin.label,
        other=part.label,
    )
    found.findings += guess.question(Code.ROUND_TWICE, text)
    return guess.taken


def _as_meetings(parts: list[FileGames]) -> list[Claim]:
    """The claims without rounds. A round's file fills the cells that are open in a grid."""
    rounds = (part for part in parts if part.is_one_round)
    played = Counter((player, other) for part in rounds for player, other, _ in part.results)
    met: Counter[object] = Counter()
    claims = []
    for part in parts:
        for claim in sorted(part.claims, key=lambda claim: claim.slot):
            pair, kind = (claim.player, claim.opponent), claim.result.kind
            if kind is Kind.UNFINISHED and not part.is_one_round and played[pair]:
                played[pair] -= 1
            elif kind is not Kind.UNPAIRED:
                met[pair] += 1
                claims.append(claim.but(slot=met[pair]))
    return sorted(claims, key=lambda claim: claim.player)


def _in_rounds(parts: list[FileGames], found: Merged, hints: Hints) -> list[FileGames]:
    """Each part in its own rounds, or else in those that follow the part before."""
    numbered = [part for part in parts if part.has_rounds]
    is_counted_afresh = _all_begin_afresh(numbered)
    if is_counted_afresh:
        meanings = {
            "follow": Phrase("they follow one another"),
            "last": Phrase("the last replaces the others"),
        }
        guess = hints.guess("round 1", meanings)
        text = Phrase(
            "{files:and} each begin with round 1, but have different games. They are taken to "
            "follow one another in this order.",
            files=[one.label for one in numbered],
        )
        found.findings += guess.question(Code.ROUND_TWICE, text)
        if guess.taken == "last":
            parts = [part for part in parts if part not in numbered[:-1]]
    taken = set() if is_counted_afresh else {slot for part in numbered for slot in part.rounds}
    placed: list[FileGames] = []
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


def _is_same_round(part: FileGames, placed: list[FileGames], last: int) -> bool:
    """Whether nobody in a file has played in the latest round, as with a file for each match."""
    busy = {claim.player for one in placed for claim in one.claims if claim.slot == last}
    return busy.isdisjoint(claim.player for claim in part.claims)


def _all_begin_afresh(parts: list[FileGames]) -> bool:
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
        if not mostly(one[player] != other[player] for player in both):
            return False
    return True


def _merge_rounds(parts: list[FileGames], names: list[str], found: Merged) -> None:
    """Give `found` each player's rounds. Of two files the first holds, unless it has no result."""
    held: dict[tuple[int, int], tuple[str, list[Claim]]] = {}  # by player and round, with the file
    for part in parts:
        own: dict[tuple[int, int], list[Claim]] = defaultdict(list)
        for claim in part.claims:
            own[claim.player, claim.slot].append(claim)
        twice: dict[tuple[str, bool], list[Claim]] = defaultdict(list)
        for seat, claims in own.items():
            label, earlier = held.get(seat, ("", []))
            if earlier and earlier[0].is_pairing and claims[0].is_pairing:
                twice[label, _agree(earlier[0], claims[0])].append(claims[0])
            is_paired = claims[0].result.kind is not Kind.UNPAIRED
            if not earlier or (earlier[0].result.kind in OPEN and is_paired):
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
        text = Phrase(
            "{one} and {other} both give round {rounds:and}. Each game counts once.",
            one=one,
            other=other,
            rounds=rounds,
        )
        return Finding.note(Code.ROUND_TWICE, text)
    players = [names[player] for player in sorted({claim.player for claim in claims})]
    text = Phrase(
        "{one} and {other} both give round {rounds:and}, and differ on the games of "
        "{names:and}. Leave one file out, or correct its round.",
        one=one,
        other=other,
        rounds=rounds,
        names=players,
    )
    return Finding.error(Code.ROUND_TWICE, text)


def _agree(one: Claim, other: Claim) -> bool:
    is_open = Kind.UNFINISHED in (one.result.kind, other.result.kind)
    return one.opponent == other.opponent and (
        is_open or one.result.outcome == other.result.outcome
    )


def which_holds(first: str, other: str, answers: list[str], hints: Hints) -> Guess:
    """For two files with the same pairings and other results. The likeliest answer is first."""
    meanings = {
        "skip": Phrase("the results of {file} hold", file=first),
        "use": Phrase("the results of {file} hold", file=other),
        "count": Phrase("they are different games"),
    }
    return hints.guess(other, {answer: meanings[answer] for answer in answers})
