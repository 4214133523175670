"""Every game against the opponent's row. All formats pass through here."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import names, words
from crosstab.base.findings import Code, Finding, Severity
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft, Shape

_CUT_AT = 150  # where Chess-Results ends a long table unless it is asked for all of it
_SAID_SINGLY = 4  # cells that name nobody; more are rows missing, and no slips
_FEWEST_TO_JUDGE = 12  # cells; in a smaller table a slip or two is already a large share
_MANY_FAULTS = 6  # that cannot all be slips of the hand
# With both shares in doubt, those who are left are no field to rank.
_MOST_PLAYERS, _MANY_CELLS = 0.5, 0.25
_COLOURS = {"white": Phrase("white"), "black": Phrase("black")}


class Checked(Struct):
    """What came of holding each cell against the opponent's row."""

    findings: list[Finding] = []
    faulty: set[Claim] = set()
    withheld: set[int] = set()  # players who get no performance
    is_garbled: bool = False  # most of the table disagrees with itself


def check(draft: Draft, rounds: int, adding_up: Collection[int]) -> Checked:
    """Checks every game. `adding_up` are the players whose totals agree with their rows."""
    checker = _Checker(draft, adding_up)
    checker.games()
    checker.mostly_wrong()
    checker.absent_players()
    checker.checked.findings += _missing_rounds(draft, rounds)
    return checker.checked


class _Checker:
    def __init__(self, draft: Draft, adding_up: Collection[int]) -> None:
        self.draft, self.adding_up = draft, adding_up
        self.checked = Checked()
        self.by_pair: dict[tuple[int | None, int | None, int], Claim]
        self.by_pair = {(c.player, c.opponent, c.slot): c for c in draft.claims}
        backwards = reversed(draft.claims if draft.has_rounds else [])  # so that the first stays
        self.in_round = {(claim.player, claim.slot): claim for claim in backwards}
        self.strangers: list[Claim] = []  # against a number that nobody has
        self.said: set[Claim] = set()

    def name(self, player: int) -> str:
        return names.split_title(self.draft.names[player])[0]

    def holds(self, claim: Claim) -> Phrase:
        if not claim.text:
            return Phrase("{name} has nothing", name=self.name(claim.player))
        return Phrase("{name} has {cell:quoted}", name=self.name(claim.player), cell=claim.text)

    def about(self, claim: Claim, other: Claim | None = None) -> dict[str, object]:
        """The values of a sentence on one cell, or on two."""
        told: dict[str, object] = {"holds": self.holds(claim), "name": self.name(claim.player)}
        told |= {"number": claim.result.number, "cell": claim.text}
        if other:
            told |= {"other": self.name(other.player), "other_holds": self.holds(other)}
            told |= {"there": other.place}
        return told

    def say(self, severity: Severity, code: Code, text: Phrase, claim: Claim) -> None:
        if self.draft.has_rounds:
            text = Phrase("Round {number}: {fault}", number=claim.slot, fault=text)
        self.checked.findings.append(Finding(severity, code, text, claim.place))

    def fault(self, code: Code, text: Phrase, claim: Claim, other: Claim | None = None) -> None:
        if claim not in self.said:
            self.say("error", code, text, claim)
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
                text = Phrase(
                    "{name} and {other} both have {colour}. This changes no figure.",
                    colour=_COLOURS[result.colour],
                    **self.about(claim, reply),
                )
                self.say("warning", Code.SAME_COLOUR, text, claim)
        self.without_reply(unanswered)

    def two_in_a_round(self) -> None:
        for claim in self.draft.claims:
            if (first := self.in_round[claim.player, claim.slot]) is not claim:
                text = Phrase(
                    "{name} also has a game at {there}. Correct the round or the name, or remove "
                    "one of the two.",
                    **self.about(claim, first),
                )
                self.fault(Code.TWO_GAMES, text, claim, first)
                self.doubt(self.reply(first), self.reply(claim))

    def is_ruled(self, claim: Claim, reply: Claim) -> bool:
        """½-0 or 0-0 may be an arbiter's ruling, if a program wrote it or both totals count it."""
        by_a_program = claim.result.colour and reply.result.colour
        counted = claim.player in self.adding_up and reply.player in self.adding_up
        is_meant = claim.position == reply.position or (by_a_program and counted)
        return bool(is_meant) and claim.result.falls_short_with(reply.result)

    def disagreement(self, claim: Claim, reply: Claim) -> None:
        only_reply_is_faulty = (
            reply.result.kind is Kind.FAULTY and claim.result.kind is not Kind.FAULTY
        )
        if only_reply_is_faulty and claim.position != reply.position:
            claim, reply = reply, claim
        told = self.about(claim, reply)
        if self.is_ruled(claim, reply):
            if claim.player < reply.player:
                scores = [words.score((side.result.halves or 0) / 2) for side in (claim, reply)]
                text = Phrase(
                    "The game {name} – {other} ended {result}, and counts so for each of them. If "
                    "the arbiter did not rule that, correct it.",
                    result="-".join(scores),
                    **told,
                )
                self.say("warning", Code.SHORT_RESULT, text, claim)
        elif claim.position == reply.position:
            text = Phrase(
                "The game {name} – {other} has {cell:quoted}, which is no result. Write 1-0, ½-½, "
                "0-1, +/- or -/+.",
                **told,
            )
            self.fault(Code.UNREADABLE, text, claim, reply)
        elif claim.result.kind is Kind.FAULTY:
            text = Phrase(
                "{holds}, but {other_holds} at {there}. The first is no result: correct it.", **told
            )
            self.fault(Code.UNREADABLE, text, claim, reply)
        else:
            text = Phrase(
                "{holds}, but {other_holds} at {there}. Correct the one that is wrong.", **told
            )
            self.fault(Code.CONTRADICTION, text, claim, reply)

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
                text = Phrase(
                    "{holds}, which is no result. Correct the cell, or say what it means with "
                    "{@marks}.",
                    holds=self.holds(claim),
                )
                self.fault(Code.UNREADABLE, text, claim)
            elif claim.opponent is None:
                self.strangers.append(claim)
            else:
                self.one_sided(claim, claim.opponent)

    def slip(self, claim: Claim, other: Claim) -> None:
        told = self.about(claim, other) | {"lister": self.draft.numbers[other.player]}
        if claim.opponent is not None and claim.result.number is None:  # the file goes by names
            told |= {"number": self.name(claim.opponent), "lister": self.name(other.player)}
        if claim.result.kind is Kind.FAULTY:
            code = Code.UNREADABLE
            text = Phrase(
                "{holds}. That is no result; {lister} lists this game ({other_holds} at {there}).",
                **told,
            )
        elif claim.opponent is None:
            code = Code.UNKNOWN_OPPONENT
            text = Phrase(
                "{holds}. {number} is no player; {lister} lists this game ({other_holds} at "
                "{there}).",
                **told,
            )
        else:
            code = Code.CONTRADICTION
            text = Phrase(
                "{holds}. {number} does not list this game; {lister} lists this game "
                "({other_holds} at {there}).",
                **told,
            )
        self.fault(code, text, claim, other)

    def one_sided(self, claim: Claim, opponent: int) -> None:
        holds = self.holds(claim)
        if opponent == claim.player:
            text = Phrase("{holds}, which is their own number. Correct the opponent.", holds=holds)
            self.fault(Code.CONTRADICTION, text, claim)
            return
        theirs = self.in_round.get((opponent, claim.slot))
        if theirs:
            there = theirs.place
            instead = Phrase("{holds} at {there}", holds=self.holds(theirs), there=there)
        else:
            instead = Phrase("{name} has nothing", name=self.name(opponent))
        told = {"holds": holds, "instead": instead}
        if claim.result.kind is Kind.FORFEIT and not (theirs and theirs.is_pairing):
            text = Phrase("{holds}, but {instead}. It is taken as a forfeit.", **told)
            self.say("warning", Code.ONE_SIDED_FORFEIT, text, claim)
        elif theirs and self.reply(theirs):  # a third row bears the opponent out
            text = Phrase("{holds}, but {instead}. Correct the opponent's number.", **told)
            self.fault(Code.CONTRADICTION, text, claim)
        else:
            text = Phrase("{holds}, but {instead}. Correct the one that is wrong.", **told)
            self.fault(Code.CONTRADICTION, text, claim, theirs)
            self.checked.withheld.add(opponent)

    def mostly_wrong(self) -> None:
        """Then the few games that agree may do so by chance, and nobody is ranked on them."""
        checked, claims = self.checked, self.draft.claims
        if sum(found.severity == "error" for found in checked.findings) < _MANY_FAULTS:
            return
        cells = sum(claim.is_pairing or claim in checked.faulty for claim in claims)
        most_players = len(checked.withheld) > _MOST_PLAYERS * len(self.draft.names)
        if most_players and len(checked.faulty) > _MANY_CELLS * cells:
            text = Phrase(
                "{faulty:whole} of {cells:whole} cells disagree with the opponent's row, so "
                "nobody gets a performance. If rows were sorted or deleted, bring the table "
                "as it was.",
                faulty=len(checked.faulty),
                cells=cells,
            )
            told = Finding.error(Code.CONTRADICTION, text)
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
                text = Phrase(
                    "{holds}, but {number} is no player. Correct the number, or add the missing "
                    "row.",
                    **self.about(claim),
                )
                self.say("error", Code.UNKNOWN_OPPONENT, text, claim)
        else:
            cure = Phrase("Bring the whole table.")
            if is_cut:
                cure = Phrase(
                    "It is cut at {rows} rows, as Chess-Results does with long tables: click "
                    '"Show complete list" there and export it again.',
                    rows=rows,
                )
            text = Phrase(
                "The table has {rows} rows, but {n:whole} cell name players who are missing "
                "({absent:and}). {cure}",
                "The table has {rows} rows, but {n:whole} cells name players who are missing "
                "({absent:and}). {cure}",
                rows=rows,
                n=len(self.strangers),
                absent=absent,
                cure=cure,
            )
            where = self.strangers[0].place
            self.checked.findings.append(Finding.error(Code.MISSING_PLAYERS, text, where))
        self.doubt(*(claim for claim in self.strangers if claim.result.kind is Kind.PLAYED))


def with_forfeits_settled(draft: Draft, hints: Hints) -> Draft:
    """Where most pairings are read as forfeits, their marks may stand for games: a question."""
    kinds = [claim.result.kind for claim in draft.claims if claim.opponent is not None]
    forfeits = kinds.count(Kind.FORFEIT)
    if len(kinds) < _FEWEST_TO_JUDGE or 2 * forfeits <= len(kinds):
        return draft
    meanings = {"unplayed": Phrase("they are forfeits"), "played": Phrase("they were played")}
    guess = hints.guess("forfeits", meanings)
    if guess.taken == "played":
        won = {(c.player, c.slot, c.opponent) for c in draft.claims if c.result.halves}
        return replace(draft, claims=[_as_played(claim, won) for claim in draft.claims])
    text = Phrase(
        "{forfeits} of {pairings} pairings are read as forfeits.",
        forfeits=forfeits // 2,
        pairings=len(kinds) // 2,
    )
    return replace(draft, findings=draft.findings + guess.question(Code.MANY_FORFEITS, text))


def _as_played(claim: Claim, won: Collection[object]) -> Claim:
    """A forfeit as a game, unless both players lost it."""
    has_a_winner = claim.result.halves or (claim.opponent, claim.slot, claim.player) in won
    if claim.result.kind is not Kind.FORFEIT or claim.opponent is None or not has_a_winner:
        return claim
    return claim.but(result=claim.result.but(kind=Kind.PLAYED))


def _missing_rounds(draft: Draft, rounds: int) -> list[Finding]:
    slots = {claim.slot for claim in draft.claims}
    gaps = [number for number in range(1, rounds) if number not in slots]
    if not (draft.has_rounds and gaps):
        return []
    severity: Severity = "error" if draft.shape is Shape.SWISS else "warning"
    return [
        Finding(
            severity,
            Code.MISSING_ROUND,
            Phrase("There is no round {rounds:or}. Bring a file with every round.", rounds=gaps),
        )
    ]
