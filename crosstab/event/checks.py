"""Every game against the opponent's row. All formats pass through here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from crosstab.base import names, words
from crosstab.base.findings import Code, Finding
from crosstab.base.results import Kind
from crosstab.reading.draft import Claim, Draft, Shape

_CUT_AT = 150  # where Chess-Results ends a long table unless it is asked for all of it
_SAID_SINGLY = 4  # cells that name nobody; more are rows missing, and no slips
_FEWEST_TO_JUDGE = 12  # cells; in a smaller table a slip or two is already a large share
_MANY_FAULTS = 6  # that cannot all be slips of the hand
# With both shares in doubt, those who are left are no field to rank.
_MOST_PLAYERS, _MANY_CELLS = 0.5, 0.25


@dataclass
class Checked:
    findings: list[Finding] = field(default_factory=list)
    faulty: set[Claim] = field(default_factory=set)
    withheld: set[int] = field(default_factory=set)  # players who get no performance
    is_garbled: bool = False  # most of the table disagrees with itself


def check(draft: Draft, rounds: int, borne_out: Collection[int]) -> Checked:
    """`borne_out` are the players whose printed totals agree with their rows."""
    checker = _Checker(draft, borne_out)
    checker.games()
    checker.mostly_wrong()
    checker.absent_players()
    checker.checked.findings += _many_forfeits(draft) + _missing_rounds(draft, rounds)
    return checker.checked


class _Checker:
    def __init__(self, draft: Draft, borne_out: Collection[int]) -> None:
        self.draft, self.borne_out = draft, borne_out
        self.checked = Checked()
        self.by_pair: dict[tuple[int | None, int | None, int], Claim]
        self.by_pair = {(c.player, c.opponent, c.slot): c for c in draft.claims}
        backwards = reversed(draft.claims if draft.has_rounds else [])  # so that the first stays
        self.in_round = {(claim.player, claim.slot): claim for claim in backwards}
        self.strangers: list[Claim] = []  # against a number that nobody has
        self.said: set[Claim] = set()

    def name(self, player: int) -> str:
        return names.split_title(self.draft.names[player])[0]

    def holds(self, claim: Claim) -> Finding:
        case = "holds" if claim.text else "holds-nothing"
        return Finding(Code.PART, case, name=self.name(claim.player), cell=claim.text)

    def about(self, claim: Claim, other: Claim | None = None) -> dict[str, object]:
        """The place and the values of a sentence on one cell, or on two."""
        when = Finding(Code.PART, "round" if self.draft.has_rounds else "nothing", n=claim.slot)
        told = {"where": self.draft.locate(claim.spot), "when": when, "holds": self.holds(claim)}
        told |= {"name": self.name(claim.player), "number": claim.result.number, "cell": claim.text}
        if other:
            told |= {"other": self.name(other.player), "other_holds": self.holds(other)}
            told |= {"there": self.draft.locate(other.spot)}
        return told

    def say(
        self, code: Code, case: str, claim: Claim, other: Claim | None = None, **more: object
    ) -> None:
        self.checked.findings.append(Finding(code, case, **self.about(claim, other), **more))  # type: ignore[arg-type]

    def fault(
        self, code: Code, case: str, claim: Claim, other: Claim | None = None, **more: object
    ) -> None:
        if claim not in self.said:
            self.say(code, case, claim, other, **more)
        self.doubt(claim, other)

    def doubt(self, *claims: Claim | None) -> None:
        for claim in filter(None, claims):
            self.said.add(claim)
            self.checked.faulty.add(claim)
            self.checked.withheld.add(claim.player)

    def reply(self, claim: Claim) -> Claim | None:
        if claim.opponent is None or claim.opponent == claim.player:
            return None
        return self.by_pair.get((claim.opponent, claim.player, claim.slot))

    def games(self) -> None:
        if self.draft.has_rounds and len(self.in_round) < len(self.draft.claims):
            self.two_in_a_round()
        unanswered = []
        for claim in self.draft.claims:
            player, opponent, result = claim.player, claim.opponent, claim.result
            reply = self.by_pair.get((opponent, player, claim.slot))
            if reply is None or opponent == player:
                if claim.is_pairing or result.kind is Kind.FAULTY:
                    unanswered.append(claim)
            elif not result.agrees_with(reply.result):
                self.disagreement(claim, reply)
            elif result.colour == reply.result.colour != "" and player < reply.player:
                self.say(Code.SAME_COLOUR, "text", claim, reply, colour=result.colour)
        self.without_reply(unanswered)

    def two_in_a_round(self) -> None:
        for claim in self.draft.claims:
            if (first := self.in_round[claim.player, claim.slot]) is not claim:
                self.fault(Code.TWO_GAMES, "text", claim, first)
                self.doubt(self.reply(first), self.reply(claim))

    def is_ruled(self, claim: Claim, reply: Claim) -> bool:
        """½-0 or 0-0 may be an arbiter's ruling, if a program wrote it or both totals count it."""
        by_a_program = claim.result.colour and reply.result.colour
        counted = claim.player in self.borne_out and reply.player in self.borne_out
        is_meant = claim.spot == reply.spot or (by_a_program and counted)
        return bool(is_meant) and claim.result.falls_short_with(reply.result)

    def disagreement(self, claim: Claim, reply: Claim) -> None:
        if self.is_ruled(claim, reply):
            if claim.player < reply.player:
                scores = [words.score((side.result.halves or 0) / 2) for side in (claim, reply)]
                self.say(Code.SHORT_RESULT, "text", claim, reply, result="-".join(scores))
        elif claim.spot == reply.spot:
            self.fault(Code.UNREADABLE, "game", claim, reply)
        elif claim.result.kind is Kind.FAULTY:
            self.fault(Code.UNREADABLE, "one-side", claim, reply)
        elif reply.result.kind is Kind.FAULTY:
            self.fault(Code.UNREADABLE, "one-side", reply, claim)
        else:
            self.fault(Code.CONTRADICTION, "text", claim, reply)

    def without_reply(self, unanswered: list[Claim]) -> None:
        """Claims that the opponent's row does not return. Two of them are often one slip."""
        seeking: dict[tuple[int | None, int], list[Claim]] = defaultdict(list)
        for claim in unanswered:
            if claim.opponent != claim.player:
                seeking[claim.opponent, claim.slot].append(claim)
        for claim in unanswered:
            if self.draft.has_rounds and len(others := seeking[claim.player, claim.slot]) == 1:
                self.slip(claim, others[0])
        for claim in unanswered:
            if claim in self.said:
                continue
            if claim.result.kind is Kind.FAULTY:
                self.fault(Code.UNREADABLE, "text", claim)
            elif claim.opponent is None:
                self.strangers.append(claim)
            else:
                self.one_sided(claim, claim.opponent)

    def slip(self, claim: Claim, other: Claim) -> None:
        if claim.result.kind is Kind.FAULTY:
            code = Code.UNREADABLE
        else:
            code = Code.UNKNOWN_OPPONENT if claim.opponent is None else Code.CONTRADICTION
        self.fault(code, "slip", claim, other, lister=self.draft.numbers[other.player])

    def one_sided(self, claim: Claim, opponent: int) -> None:
        if opponent == claim.player:
            self.fault(Code.CONTRADICTION, "own-number", claim)
            return
        theirs = self.in_round.get((opponent, claim.slot))
        if theirs:
            instead = Finding(
                Code.PART,
                "holds-there",
                holds=self.holds(theirs),
                there=self.draft.locate(theirs.spot),
            )
        else:
            instead = Finding(Code.PART, "holds-nothing", name=self.name(opponent))
        if claim.result.kind is Kind.FORFEIT and not (theirs and theirs.is_pairing):
            self.say(Code.ONE_SIDED_FORFEIT, "text", claim, instead=instead)
        elif theirs and self.reply(theirs):  # a third row bears the opponent out
            self.fault(Code.CONTRADICTION, "wrong-number", claim, instead=instead)
        else:
            self.fault(Code.CONTRADICTION, "one-sided", claim, theirs, instead=instead)
            self.checked.withheld.add(opponent)

    def mostly_wrong(self) -> None:
        """Then the few games that agree may do so by chance, and nobody is ranked on them."""
        checked, claims = self.checked, self.draft.claims
        if sum(found.severity == "error" for found in checked.findings) < _MANY_FAULTS:
            return
        cells = sum(claim.is_pairing or claim in checked.faulty for claim in claims)
        most_players = len(checked.withheld) > _MOST_PLAYERS * len(self.draft.names)
        if most_players and len(checked.faulty) > _MANY_CELLS * cells:
            told = Finding(Code.CONTRADICTION, "mostly", faulty=len(checked.faulty), cells=cells)
            checked.findings.insert(0, told)
            checked.withheld.update(range(len(self.draft.names)))
            checked.is_garbled = True

    def absent_players(self) -> None:
        if not self.strangers:
            return
        rows = len(self.draft.names)
        absent = sorted({claim.result.number or 0 for claim in self.strangers})
        is_cut = rows == _CUT_AT and absent[0] > rows
        if len(self.strangers) <= _SAID_SINGLY and not is_cut:
            for claim in self.strangers:
                self.say(Code.UNKNOWN_OPPONENT, "text", claim)
        else:
            case, cells = "cut" if is_cut else "text", len(self.strangers)
            self.say(
                Code.MISSING_PLAYERS, case, self.strangers[0], rows=rows, cells=cells, absent=absent
            )
        self.doubt(*(claim for claim in self.strangers if claim.result.kind is Kind.PLAYED))


def _many_forfeits(draft: Draft) -> list[Finding]:
    kinds = [claim.result.kind for claim in draft.claims if claim.opponent is not None]
    forfeits = kinds.count(Kind.FORFEIT)
    if len(kinds) < _FEWEST_TO_JUDGE or 2 * forfeits <= len(kinds):
        return []
    return [Finding(Code.MANY_FORFEITS, forfeits=forfeits // 2, pairings=len(kinds) // 2)]


def _missing_rounds(draft: Draft, rounds: int) -> list[Finding]:
    slots = {claim.slot for claim in draft.claims}
    gaps = [number for number in range(1, rounds) if number not in slots]
    if not (draft.has_rounds and gaps):
        return []
    return [
        Finding(
            Code.MISSING_ROUND, "column" if draft.shape is Shape.SWISS else "games", rounds=gaps
        )
    ]
