"""What a table's unknown marks mean, by the marks that answer them and by the totals."""

from collections import Counter
from functools import cached_property

from crosstab.base import words
from crosstab.base.findings import Code, Finding, Refusal, Severity
from crosstab.base.place import Place
from crosstab.base.results import (
    DRAW,
    LOSS,
    MEANINGS,
    NOT_PAIRED,
    PAIRINGS,
    TO_PLAY,
    UNREADABLE,
    WIN,
    Kind,
    Result,
)
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, confirmed
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.marks.printed_totals import PrintedTotals, Unknown, Worth
from crosstab.reading.layouts.marks.sightings import Sighting, shown
from crosstab.reading.layouts.marks.unknowns import REGULAR, OpenMarks, is_decisive
from crosstab.reading.vocabulary import notations

REPEATS = 3  # of a mark that only one side of a game has; fewer are slips of the hand
_TOO_MANY_TO_BE_RARE = 5  # games, if they are half as many as those of the commonest pair
_MEANINGS = {
    "win": Phrase("win"),
    "draw": Phrase("draw"),
    "loss": Phrase("loss"),
    "forfeit-win": Phrase("forfeit-win"),
    "forfeit-loss": Phrase("forfeit-loss"),
    "unfinished": Phrase("unfinished"),
    "full-bye": Phrase("full-bye"),
    "half-bye": Phrase("half-bye"),
    "allocated-bye": Phrase("allocated-bye"),
    "not-paired": Phrase("not-paired"),
}


class Deduction:
    """One attempt to give each open mark its meaning."""

    def __init__(self, marks: OpenMarks, printed: PrintedTotals) -> None:
        self.marks, self.seen = marks, marks.seen
        self.worths, self.agreeing, self.is_firm = printed.fit(marks.entries(), marks.unknowns)
        self.meanings: dict[str, Result] = {}
        self.findings: list[Finding] = []
        self.question: Refusal | None = None
        self.wins_learnt = 0  # with the commonest pair of marks
        for unknown in self.marks.unknowns:
            self._settle(unknown)

    def _settle(self, unknown: Unknown) -> None:
        worth = self.worths.get(unknown)
        if unknown.is_lone:
            self._lone(unknown, worth)
        elif unknown in self.marks.answers:
            self._one_sided(unknown, worth)
        elif worth is None or (unknown.games > self._most_wins and not self.is_firm):
            self._without_totals(unknown)
        elif WIN in worth:
            self._decisive(unknown, worth)
        elif DRAW in worth:
            # A second mark for a draw may be for one that was agreed without play.
            others = (
                self._meaning(at)
                for at, one in enumerate(self.seen)
                if one.mark not in unknown.marks
            )
            is_second = any(meaning[:2] == (Kind.PLAYED, DRAW) for meaning in others)
            self._teach(unknown, [MEANINGS["draw"]], "guessed" if is_second else "learnt")
        else:
            self._pointless(unknown)

    def _lone(self, unknown: Unknown, worth: Worth | None) -> None:
        if worth:
            self._teach(unknown, [Result(Kind.BYE, worth[0]).without_opponent()], "lone")
        elif self.marks.is_new(unknown):
            self._teach(unknown, [NOT_PAIRED], "lone-unvalued")

    def _one_sided(self, unknown: Unknown, worth: Worth | None) -> None:
        """The opposite of what answers it, if that is always the same."""
        answers = [self.seen[at].answer for at in self.marks.places[unknown.marks[0]]]
        replies = Counter(self._meaning(at)[:2] for at in answers if at is not None)
        (kind, halves), times = replies.most_common(1)[0]
        first = self.marks.answers[unknown]
        is_vouched_for = first in self.marks.given or (
            first in self.marks.open and kind is Kind.FORFEIT
        )
        if halves is None or kind not in PAIRINGS or times < REGULAR * unknown.games:
            return
        meaning = Result(kind, WIN - halves)
        is_borne_out = times >= REPEATS and worth in (None, (meaning.halves,))
        if not (is_borne_out or is_vouched_for):
            return
        if is_vouched_for or (is_decisive(meaning) and times > self._most_wins):
            self._teach(unknown, [meaning], "answered")
        elif is_decisive(meaning):
            self._teach(unknown, [meaning._replace(kind=Kind.FORFEIT)], "forfeit")
        else:
            self._teach(unknown, [meaning], "guessed")

    @property
    def _most_wins(self) -> int:
        return max(self.marks.wins_known, self.wins_learnt)

    def _decisive(self, unknown: Unknown, worth: Worth) -> None:
        if unknown.games > self._most_wins:
            self.wins_learnt, kind, case = unknown.games, Kind.PLAYED, "learnt"
        elif unknown.games >= max(_TOO_MANY_TO_BE_RARE, self._most_wins / 2):
            kind, case = Kind.PLAYED, "common"
        else:
            kind, case = Kind.FORFEIT, "forfeit"
        self._teach(unknown, [Result(kind, halves) for halves in worth], case)

    def _pointless(self, unknown: Unknown) -> None:
        """Neither player scored: the game is still to come, or neither came."""
        places = [at for mark in unknown.marks for at in self.marks.places[mark]]
        last = max(one.claim.slot for one in self.seen if one.is_paired)
        is_late = all(self.seen[at].claim.slot == last for at in places)
        has_colours = (
            self.marks.known[places[0]].kind is Kind.UNFINISHED and len(unknown.marks) == 2
        )
        is_to_come = has_colours or is_late
        self._teach(unknown, [TO_PLAY if is_to_come else MEANINGS["forfeit-loss"]], "guessed")

    def _without_totals(self, unknown: Unknown) -> None:
        marks = [shown(mark) for mark in unknown.marks]
        is_unfinished = self.marks.first_known(unknown.marks[0]).kind is Kind.UNFINISHED
        if not (self.marks.is_new(unknown) or is_unfinished) or self.question:
            return
        if len(marks) == 1:
            if not is_unfinished and self._is_the_only_draw():
                self._teach(unknown, [MEANINGS["draw"]], "guessed")
        elif notations.colours(mark.lower() for mark in marks) and is_unfinished:
            return
        elif unknown.games > self._most_wins and self.marks.is_regular():
            self.question = Refusal(
                Code.MARKS,
                Phrase(
                    "the crosstable at {at} marks its games with {one:quoted} and {other:quoted}, "
                    "and no totals show which is the win. Say which with {@marks:{one}=win} or "
                    "{@marks:{other}=win}.",
                    at=self._where(unknown),
                    one=marks[0],
                    other=marks[1],
                ),
            )
        else:
            where = self._where(unknown)
            self.findings.append(
                Finding.warning(
                    Code.MARKS,
                    Phrase(
                        "The marks {one:quoted} and {other:quoted} answer each other, and no "
                        "totals show what they are worth. If they are a forfeit, name the "
                        "winner's with {@marks:{one}=forfeit-win} or {@marks:{other}=forfeit-win}.",
                        one=marks[0],
                        other=marks[1],
                    ),
                    where,
                )
            )

    def _is_the_only_draw(self) -> bool:
        results = {self._meaning(at)[:2] for at in range(len(self.seen))}
        is_any_won = (Kind.PLAYED, WIN) in results or (Kind.PLAYED, LOSS) in results
        return is_any_won and not self.agreeing and (Kind.PLAYED, DRAW) not in results

    def _where(self, unknown: Unknown) -> Place:
        return self.seen[self.marks.places[unknown.marks[0]][0]].claim.place

    def _teach(self, unknown: Unknown, meanings: list[Result], case: str) -> None:
        taught = dict(zip(unknown.marks, meanings * 2, strict=False))
        known = {mark: self.marks.first_known(mark) for mark in taught}
        if all(_is_alike(known[mark], meaning) for mark, meaning in taught.items()):
            return
        self.meanings |= taught
        if case == "learnt" and any(map(_is_overruled, known.values(), taught.values())):
            case = "overruled"
        mark, meaning = max(taught.items(), key=lambda entry: entry[1].halves or 0)
        read = []
        for each, its in sorted(taught.items(), key=lambda entry: "win" not in entry[1].meaning):
            read.append(
                Phrase(
                    "{cell} as {meaning}",
                    cell=words.in_quotes(shown(each)),
                    meaning=_MEANINGS[its.meaning],
                )
            )
        places = sum(len(self.marks.places[each]) for each in taught)
        cells = Phrase("{n:whole} cell", "{n:whole} cells", n=places)
        severity, text = _lesson(
            case, read=read, cells=cells, mark=shown(mark), meaning=meaning.meaning
        )
        self.findings.append(Finding(severity, Code.MARKS, text, self._where(unknown)))

    def _meaning(self, at: int) -> Result:
        if at in self.marks.open:
            return self.meanings.get(self.seen[at].mark, self.marks.known[at])
        return self.marks.known[at]

    @cached_property
    def claims(self) -> list[Claim]:
        found = []
        for at, one in enumerate(self.seen):
            meaning = self._meaning(at)
            if one.answer is not None and is_decisive(meaning) and self._is_forfeited(one.answer):
                meaning = meaning._replace(kind=Kind.FORFEIT)
            found.append(one.claim if meaning is one.claim.result else _claim(one, meaning))
        return found

    def _is_forfeited(self, at: int) -> bool:
        """Some tables mark a forfeit in one player's cell only."""
        is_taught = at in self.marks.given or (
            at in self.marks.open and self.seen[at].mark in self.meanings
        )
        return is_taught and self._meaning(at).kind is Kind.FORFEIT

    @property
    def has_learnt_most_wins(self) -> bool:
        """Then what is known may mislead: "+" may be the forfeit here, and "-" a bye."""
        return self.marks.wins_known < self.wins_learnt or self.question is not None

    @property
    def is_sound(self) -> bool:
        return is_sound(self.claims)


def is_sound(claims: list[Claim]) -> bool:
    """Most of what may be a game is one that was played and is borne out, and some were won."""
    played = [claim for claim in claims if claim.result.kind is Kind.PLAYED]
    possible = sum(claim.is_pairing or claim.result is UNREADABLE for claim in claims)
    is_any_won = any(is_decisive(claim.result) for claim in played)
    return is_any_won and confirmed(played) >= evidence.MOST * possible


def _claim(one: Sighting, meaning: Result) -> Claim:
    if meaning.kind not in PAIRINGS:
        return one.claim.but(opponent=None, result=meaning)
    result = meaning._replace(number=one.number, colour=one.colour or meaning.colour)
    return one.claim.but(opponent=one.opponent, result=result)


def _is_alike(known: Result, taught: Result) -> bool:
    return known is not UNREADABLE and known.meaning.replace("allocated", "full") == taught.meaning


def _is_overruled(known: Result, taught: Result) -> bool:
    return known.kind in (Kind.PLAYED, Kind.FORFEIT) and not _is_alike(known, taught)


def _lesson(case: str, **values: object) -> tuple[Severity, Phrase]:
    """What is said of marks that were given a meaning, by the evidence for it."""
    lessons: dict[str, tuple[Severity, Phrase]] = {
        "learnt": (
            "note",
            Phrase(
                "Read {read:and} ({cells}), as the opponents' cells and the totals show. To say "
                "otherwise, change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "answered": (
            "note",
            Phrase(
                "Read {read:and} ({cells}), as the opponents' cells show. To say otherwise, "
                "change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "lone": (
            "note",
            Phrase(
                "Read {read:and} ({cells}): it has no opponent, and the totals show its worth. To "
                "say otherwise, change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "forfeit": (
            "warning",
            Phrase(
                "Read {read:and}: such games are rare in this table ({cells}), as forfeits are. "
                "If they were played, change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "common": (
            "warning",
            Phrase(
                "Read {read:and}: such games are too common here for forfeits ({cells}). To say "
                "otherwise, change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "guessed": (
            "warning",
            Phrase(
                "Read {read:and} ({cells}), which fits the opponents' cells but is a guess. To "
                "say otherwise, change the meaning in {@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "overruled": (
            "warning",
            Phrase(
                "Read {read:and} ({cells}), as the totals show, though other tables mean "
                "something else by that. To say otherwise, change the meaning in "
                "{@marks:{mark}={meaning}}.",
                **values,
            ),
        ),
        "lone-unvalued": (
            "warning",
            Phrase(
                "The mark {mark:quoted} has no opponent ({cells}), and no totals show what it is "
                "worth. It counts as no game and no point. If it is a bye, use "
                "{@marks:{mark}=full-bye} or {@marks:{mark}=half-bye}.",
                **values,
            ),
        ),
    }
    return lessons[case]
