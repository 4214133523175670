"""What a table's unknown marks mean, by the marks that answer them and by the totals."""

import re
from collections import Counter
from functools import cached_property

from crosstab.base.errors import Refusal
from crosstab.base.findings import Code, Finding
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
from crosstab.reading.draft import Claim, confirmed
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.sightings import Sighting, shown
from crosstab.reading.layouts.totals import Entry, Printed, Unknown, Worth
from crosstab.reading.vocabulary import damage, notations

REPEATS = 3  # of a mark that only one side of a game has; fewer are slips of the hand
_MOST_UNKNOWNS = 16  # a table with more holds something other than results
_TOO_MANY_TO_BE_RARE = 5  # games, if they are half as many as those of the commonest pair
_USUAL_PAIRS = 4  # of marks: a win with each colour, a draw and a forfeit
_REGULAR = 0.8  # of the paired cells must have marks that keep to one answer

_TOO_MANY_POINTS = re.compile(r"[4-9]|\d[\d½]")  # for one game, on any scale

_OF_ONE = [(DRAW,), (WIN,), (LOSS,)]
_OF_ITSELF = [(DRAW,), (LOSS,)]
_OF_TWO = [(DRAW, DRAW), (WIN, LOSS), (LOSS, WIN), (LOSS, LOSS)]


def is_decisive(result: Result) -> bool:
    return result.kind is Kind.PLAYED and result.halves != DRAW


class Lesson:
    """One attempt. `given` is the user's word, and `doubted` may be overruled; both by sighting."""

    def __init__(
        self, seen: list[Sighting], given: dict[int, Result], doubted: set[int], printed: Printed
    ) -> None:
        self.seen, self.given, self.table = seen, given, printed.players.table
        self.known = [given.get(at, one.claim.result) for at, one in enumerate(seen)]
        self.open = {at for at in range(len(seen)) if self._is_open(at, doubted)}
        self.places: dict[str, list[int]] = {}  # of each open mark
        for at in sorted(self.open):
            self.places.setdefault(seen[at].mark, []).append(at)
        self.answers: dict[Unknown, int] = {}  # for a mark that another's answer explains
        self.unknowns = self._unknowns()
        self.worths, self.agreeing, self.is_firm = printed.fit(self._entries(), self.unknowns)
        self.meanings: dict[str, Result] = {}
        self.findings: list[Finding] = []
        self.question: Refusal | None = None
        self.wins_known = sum(
            is_decisive(result) and result.halves == WIN and self._is_answered_as_known(at)
            for at, result in enumerate(self.known)
        )
        self.wins_learnt = 0  # with the commonest pair of marks
        for unknown in self.unknowns:
            self._settle(unknown)

    def _is_open(self, at: int, doubted: set[int]) -> bool:
        one = self.seen[at]
        if at in self.given or not one.mark or not (one.is_lone or one.is_paired):
            return False
        is_unknown = self.known[at] is UNREADABLE or at in doubted
        is_no_mark = damage.is_an_error(one.claim.text) or _TOO_MANY_POINTS.search(one.mark)
        return is_unknown and not is_no_mark

    def _is_answered_as_known(self, at: int) -> bool:
        answer = self.seen[at].answer
        return answer is not None and at not in self.open and answer not in self.open

    def _unknowns(self) -> list[Unknown]:
        """Pairs, the commonest first; then marks that one side has; then lone marks."""
        pairs: Counter[tuple[str, ...]] = Counter()
        for at in sorted(self.open):
            answer = self.seen[at].answer
            if answer is not None and answer in self.open and at < answer:
                pairs[tuple(sorted({self.seen[at].mark, self.seen[answer].mark}))] += 1
        found, left = [], dict(self.places)
        for marks, games in sorted(pairs.items(), key=lambda pair: (-pair[1], -len(pair[0]))):
            if all(mark in left for mark in marks):
                found.append(Unknown(marks, _OF_TWO if len(marks) == 2 else _OF_ITSELF, games))
                left = {mark: places for mark, places in left.items() if mark not in marks}
        for mark, places in left.items():
            if self.seen[places[0]].is_lone:
                found.append(Unknown((mark,), _OF_ONE, len(places), is_lone=True))
            elif answers := [n for at in places if (n := self.seen[at].answer) is not None]:
                said = self.given.get(answers[0], UNREADABLE).halves
                worths = _OF_ONE if said is None else [(WIN - said,)]
                found.append(Unknown((mark,), worths, len(answers)))
                self.answers[found[-1]] = answers[0]
        return found if len(found) <= _MOST_UNKNOWNS else []

    def _entries(self) -> list[Entry]:
        """Of the rows in which every cell is known or sought."""
        sought = {mark for unknown in self.unknowns for mark in unknown.marks}
        entries, unread = [], set()
        for at, (one, result) in enumerate(zip(self.seen, self.known, strict=True)):
            if at in self.open and one.mark in sought:
                entries.append(Entry(one.claim.player, LOSS, one.mark))
            elif result is UNREADABLE:
                unread.add(one.claim.player)
            else:
                entries.append(Entry(one.claim.player, result.halves or LOSS))
        return [entry for entry in entries if entry.row not in unread]

    def _settle(self, unknown: Unknown) -> None:
        worth = self.worths.get(unknown)
        if unknown.is_lone:
            self._lone(unknown, worth)
        elif unknown in self.answers:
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
        elif self._is_new(unknown):
            self._teach(unknown, [NOT_PAIRED], "lone-unvalued")

    def _one_sided(self, unknown: Unknown, worth: Worth | None) -> None:
        """The opposite of what answers it, if that is always the same."""
        answers = [self.seen[at].answer for at in self.places[unknown.marks[0]]]
        replies = Counter(self._meaning(at)[:2] for at in answers if at is not None)
        (kind, halves), times = replies.most_common(1)[0]
        first = self.answers[unknown]
        is_vouched_for = first in self.given or (first in self.open and kind is Kind.FORFEIT)
        if halves is None or kind not in PAIRINGS or times < _REGULAR * unknown.games:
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
        return max(self.wins_known, self.wins_learnt)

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
        places = [at for mark in unknown.marks for at in self.places[mark]]
        last = max(one.claim.slot for one in self.seen if one.is_paired)
        is_late = all(self.seen[at].claim.slot == last for at in places)
        has_colours = self.known[places[0]].kind is Kind.UNFINISHED and len(unknown.marks) == 2
        is_to_come = has_colours or is_late
        self._teach(unknown, [TO_PLAY if is_to_come else MEANINGS["forfeit-loss"]], "guessed")

    def _without_totals(self, unknown: Unknown) -> None:
        marks = [shown(mark) for mark in unknown.marks]
        is_unfinished = self.known[self.places[unknown.marks[0]][0]].kind is Kind.UNFINISHED
        if not (self._is_new(unknown) or is_unfinished) or self.question:
            return
        if len(marks) == 1:
            if not is_unfinished and self._is_the_only_draw():
                self._teach(unknown, [MEANINGS["draw"]], "guessed")
        elif notations.colours(mark.lower() for mark in marks) and is_unfinished:
            return
        elif unknown.games > self._most_wins and self._is_regular():
            values = {"at": self._where(unknown), "one": marks[0], "other": marks[1]}
            self.question = Refusal(Code.MARKS, "ask", **values)
        else:
            where = self._where(unknown)
            self.findings.append(Finding(Code.MARKS, "open", where, one=marks[0], other=marks[1]))

    def _is_the_only_draw(self) -> bool:
        results = {self._meaning(at)[:2] for at in range(len(self.seen))}
        is_any_won = (Kind.PLAYED, WIN) in results or (Kind.PLAYED, LOSS) in results
        return is_any_won and not self.agreeing and (Kind.PLAYED, DRAW) not in results

    def _is_regular(self) -> bool:
        """Whether marks keep to their answers, as results do and other figures do not."""
        pairs = {unknown.marks for unknown in self.unknowns[:_USUAL_PAIRS]}
        regular = [
            self.known[at] is not UNREADABLE
            or tuple(sorted({one.mark, self.seen[one.answer].mark})) in pairs
            for at, one in enumerate(self.seen)
            if one.answer is not None
        ]
        return sum(regular) >= _REGULAR * len(regular)

    def _is_new(self, unknown: Unknown) -> bool:
        return any(self.known[self.places[mark][0]] is UNREADABLE for mark in unknown.marks)

    def _where(self, unknown: Unknown) -> str:
        return self.table.where(self.seen[self.places[unknown.marks[0]][0]].claim.spot)

    def _teach(self, unknown: Unknown, meanings: list[Result], case: str) -> None:
        taught = dict(zip(unknown.marks, meanings * 2, strict=False))
        known = {mark: self.known[self.places[mark][0]] for mark in taught}
        if all(_is_alike(known[mark], meaning) for mark, meaning in taught.items()):
            return
        self.meanings |= taught
        if case == "learnt" and any(map(_is_overruled, known.values(), taught.values())):
            case = "overruled"
        mark, meaning = max(taught.items(), key=lambda entry: entry[1].halves or 0)
        said = [(shown(mark), meaning.meaning) for mark, meaning in taught.items()]
        self.findings.append(
            Finding(
                Code.MARKS,
                case,
                self._where(unknown),
                read=[f'"{text}" as {name}' for text, name in sorted(said, key=_winner_first)],
                mark=shown(mark),
                meaning=meaning.meaning,
                cells=sum(len(self.places[mark]) for mark in taught),
            )
        )

    def _meaning(self, at: int) -> Result:
        if at in self.open:
            return self.meanings.get(self.seen[at].mark, self.known[at])
        return self.known[at]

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
        is_taught = at in self.given or (at in self.open and self.seen[at].mark in self.meanings)
        return is_taught and self._meaning(at).kind is Kind.FORFEIT

    @property
    def owes_little_to_the_known(self) -> bool:
        """Then what is known may mislead: "+" may be the forfeit here, and "-" a bye."""
        return self.wins_known < self.wins_learnt or self.question is not None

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
        return one.claim._replace(opponent=None, result=meaning)
    result = meaning._replace(number=one.number, colour=one.colour or meaning.colour)
    return one.claim._replace(opponent=one.opponent, result=result)


def _is_alike(known: Result, taught: Result) -> bool:
    return known is not UNREADABLE and known.meaning.replace("allocated", "full") == taught.meaning


def _is_overruled(known: Result, taught: Result) -> bool:
    return known.kind in (Kind.PLAYED, Kind.FORFEIT) and not _is_alike(known, taught)


def _winner_first(said: tuple[str, str]) -> bool:
    return "win" not in said[1]
