"""Every game against the opponent's row. All formats pass through here."""

from collections import defaultdict
from dataclasses import dataclass, field

from crosstab import names, words
from crosstab.model import Claim, Draft, Finding, Kind, Severity, Shape

_CUT_AT = 150  # where Chess-Results ends a long table unless it is asked for all of it
_SAID_SINGLY = 4


@dataclass
class Verdict:
    findings: list[Finding] = field(default_factory=list)
    faulty: set[Claim] = field(default_factory=set)
    withheld: set[int] = field(default_factory=set)  # players who get no performance


def paired(claim: Claim) -> bool:
    return claim.opponent is not None or claim.result.number is not None


def rounds(draft: Draft) -> int:
    """The last round with a pairing; without rounds, the most games that anyone was due."""
    if draft.has_rounds:
        last = 0
        for claim in draft.claims:
            if claim.slot > last and paired(claim):
                last = claim.slot
        return last
    due = [0] * len(draft.names)
    for claim in draft.claims:
        due[claim.player] += paired(claim)
    return max(due, default=0)


def check(draft: Draft) -> Verdict:
    checker = _Checker(draft)
    checker.games()
    checker.absent_players()
    checker.whole_table()
    return checker.verdict


class _Checker:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.verdict = Verdict()
        self.by_pair = {(c.player, c.opponent, c.slot): c for c in draft.claims}
        self.in_round: dict[tuple[int, int], Claim] = {}
        self.strangers: list[Claim] = []  # against a number that nobody has
        self.said: set[Claim] = set()

    def name(self, player: int) -> str:
        return names.split_title(self.draft.names[player])[0]

    def say(self, severity: Severity, code: str, claim: Claim, message: str) -> None:
        when = f"Round {claim.slot}: " if self.draft.has_rounds else ""
        where = self.draft.locate(claim.spot)
        self.verdict.findings.append(Finding(severity, code, where, when + message))

    def fault(self, code: str, message: str, *claims: Claim) -> None:
        if claims[0] not in self.said:
            self.say("error", code, claims[0], message)
        self.said.update(claims)
        self.verdict.faulty.update(claims)
        self.verdict.withheld.update(claim.player for claim in claims)

    def holds(self, claim: Claim) -> str:
        return (
            f"{self.name(claim.player)} has {words.quoted(claim.text) if claim.text else 'nothing'}"
        )

    def reply(self, claim: Claim) -> Claim | None:
        if claim.opponent is None or claim.opponent == claim.player:
            return None
        return self.by_pair.get((claim.opponent, claim.player, claim.slot))

    def games(self) -> None:
        unanswered = []
        for claim in self.draft.claims:
            if self.draft.has_rounds:
                first = self.in_round.setdefault((claim.player, claim.slot), claim)
                if first is not claim:
                    self.two_in_a_round(first, claim)
            if not (reply := self.reply(claim)):
                if paired(claim) or claim.result.kind is Kind.FAULTY:
                    unanswered.append(claim)
            elif not claim.result.agrees_with(reply.result):
                self.disagreement(claim, reply)
            elif claim.player < reply.player and claim.result.colour == reply.result.colour != "":
                message = f"{self.name(claim.player)} and {self.name(reply.player)} both have "
                message += f"{claim.result.colour}. This changes no figure."
                self.say("warning", "same-colour", claim, message)
        self.without_reply(unanswered)

    def two_in_a_round(self, first: Claim, second: Claim) -> None:
        message = (
            f"{self.name(first.player)} also has a game at {self.draft.locate(first.spot)}. "
            "Correct the round or the name, or remove one of the two."
        )
        replies = [reply for claim in (first, second) if (reply := self.reply(claim))]
        self.fault("two-games", message, second, first, *replies)

    def disagreement(self, claim: Claim, reply: Claim) -> None:
        if claim.spot == reply.spot:
            message = (
                f"the game {self.name(claim.player)} – {self.name(reply.player)} has "
                f"{words.quoted(claim.text)}, which is no result. Write 1-0, ½-½, 0-1, +/- or -/+."
            )
            self.fault(
                "unreadable", message if self.draft.has_rounds else "T" + message[1:], claim, reply
            )
            return
        if reply.result.kind is Kind.FAULTY:
            claim, reply = reply, claim
        both = f"{self.holds(claim)}, but {self.holds(reply)} at {self.draft.locate(reply.spot)}."
        if claim.result.kind is Kind.FAULTY:
            self.fault("unreadable", f"{both} The first is no result: correct it.", claim, reply)
        else:
            self.fault("contradiction", f"{both} Correct the one that is wrong.", claim, reply)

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
                message = f"{self.holds(claim)}, which is no result. Correct the cell."
                self.fault("unreadable", message, claim)
            elif claim.opponent is None:
                self.strangers.append(claim)
            else:
                self.one_sided(claim, claim.opponent)

    def slip(self, claim: Claim, other: Claim) -> None:
        lists = f"{self.draft.numbers[other.player]} lists this game"
        proof = f"{self.holds(other)} at {self.draft.locate(other.spot)}"
        if claim.result.kind is Kind.FAULTY:
            code, wrong = "unreadable", "That is no result"
        elif claim.opponent is None:
            code, wrong = "unknown-opponent", f"{claim.result.number} is no player"
        else:
            code, wrong = "contradiction", f"{claim.result.number} does not list this game"
        self.fault(code, f"{self.holds(claim)}. {wrong}; {lists} ({proof}).", claim, other)

    def one_sided(self, claim: Claim, opponent: int) -> None:
        if opponent == claim.player:
            message = f"{self.holds(claim)}, which is their own number. Correct the opponent."
            self.fault("contradiction", message, claim)
            return
        theirs = self.in_round.get((opponent, claim.slot))
        instead = (
            f"{self.holds(theirs)} at {self.draft.locate(theirs.spot)}"
            if theirs
            else f"{self.name(opponent)} has nothing"
        )
        message = f"{self.holds(claim)}, but {instead}."
        if claim.result.kind is Kind.FORFEIT and not (theirs and paired(theirs)):
            self.say("warning", "one-sided-forfeit", claim, f"{message} It is taken as a forfeit.")
        elif theirs and self.reply(theirs):  # a third row bears the opponent out
            self.fault("contradiction", f"{message} Correct the opponent's number.", claim)
        else:
            both = [claim, theirs] if theirs else [claim]
            self.fault("contradiction", f"{message} Correct the one that is wrong.", *both)
            self.verdict.withheld.add(opponent)

    def absent_players(self) -> None:
        if not self.strangers:
            return
        rows = len(self.draft.names)
        absent = sorted({claim.result.number or 0 for claim in self.strangers})
        is_cut = rows == _CUT_AT and absent[0] > rows
        if len(self.strangers) <= _SAID_SINGLY and not is_cut:
            for claim in self.strangers:
                message = f"{self.holds(claim)}, but {claim.result.number} is no player. "
                cure = "Correct the number, or add the missing row."
                self.say("error", "unknown-opponent", claim, message + cure)
        else:
            cure = (
                f"It is cut at {_CUT_AT} rows, as Chess-Results does with long tables: "
                'click "Show complete list" there and export it again.'
                if is_cut
                else "Bring the whole table."
            )
            message = (
                f"The table has {rows} rows, but {words.count(len(self.strangers), 'cell')} name "
                f"players who are missing ({words.listed([*map(str, absent)], most=5)}). {cure}"
            )
            where = self.draft.locate(self.strangers[0].spot)
            self.verdict.findings.append(Finding("error", "missing-players", where, message))
        played = [claim for claim in self.strangers if claim.result.kind is Kind.PLAYED]
        self.verdict.faulty.update(played)
        self.verdict.withheld.update(claim.player for claim in played)

    def whole_table(self) -> None:
        draft, found = self.draft, self.verdict.findings
        kinds = [c.result.kind for c in draft.claims if c.opponent is not None]
        if len(kinds) >= 12 and kinds.count(Kind.FORFEIT) > len(kinds) / 2:
            message = (
                f"{kinds.count(Kind.FORFEIT) // 2} of {len(kinds) // 2} pairings are read as "
                "forfeits. If they were played, name the notation with --notation."
            )
            found.append(Finding("warning", "many-forfeits", None, message))
        slots = {claim.slot for claim in draft.claims}
        gaps = [str(n) for n in range(1, rounds(draft)) if n not in slots]
        if draft.has_rounds and gaps:
            severity: Severity = "error" if draft.shape is Shape.SWISS else "warning"
            message = (
                f"There is no round {words.listed(gaps, last='or')}. Bring a file with every round."
            )
            found.append(Finding(severity, "missing-round", None, message))
