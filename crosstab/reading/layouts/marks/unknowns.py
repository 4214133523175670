"""The marks of a table that are still to be learnt, and which of them answer each other."""

import re
from collections import Counter

from crosstab.base.results import DRAW, LOSS, UNREADABLE, WIN, Kind, Result
from crosstab.reading.layouts.marks.printed_totals import Contribution, Unknown
from crosstab.reading.layouts.marks.sightings import Sighting
from crosstab.reading.vocabulary import damage

REGULAR = 0.8  # of the paired cells must have marks that keep to one answer
_USUAL_PAIRS = 4  # of marks: a win with each colour, a draw and a forfeit
_MOST_UNKNOWNS = 16  # a table with more holds something other than results
_TOO_MANY_POINTS = re.compile(r"[4-9]|\d[\d½]")  # for one game, on any scale

_OF_ONE = [(DRAW,), (WIN,), (LOSS,)]
_OF_ITSELF = [(DRAW,), (LOSS,)]
_OF_TWO = [(DRAW, DRAW), (WIN, LOSS), (LOSS, WIN), (LOSS, LOSS)]


def is_decisive(result: Result) -> bool:
    return result.kind is Kind.PLAYED and result.halves != DRAW


class OpenMarks:
    """`given` is the user's word, and `doubted` may be overruled; both go by sighting."""

    def __init__(self, seen: list[Sighting], given: dict[int, Result], doubted: set[int]) -> None:
        self.seen, self.given = seen, given
        self.known = [given.get(at, one.claim.result) for at, one in enumerate(seen)]
        self.open = {at for at in range(len(seen)) if self._is_open(at, doubted)}
        self.places: dict[str, list[int]] = {}  # of each open mark
        for at in sorted(self.open):
            self.places.setdefault(seen[at].mark, []).append(at)
        self.answers: dict[Unknown, int] = {}  # for a mark that another's answer explains
        self.unknowns = self._unknowns()
        self.wins_known = sum(
            is_decisive(result) and result.halves == WIN and self._is_answered_as_known(at)
            for at, result in enumerate(self.known)
        )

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

    def entries(self) -> list[Contribution]:
        """Of the rows in which every cell is known or sought."""
        sought = {mark for unknown in self.unknowns for mark in unknown.marks}
        entries, unread = [], set()
        for at, (one, result) in enumerate(zip(self.seen, self.known, strict=True)):
            if at in self.open and one.mark in sought:
                entries.append(Contribution(one.claim.player, LOSS, one.mark))
            elif result is UNREADABLE:
                unread.add(one.claim.player)
            else:
                entries.append(Contribution(one.claim.player, result.halves or LOSS))
        return [entry for entry in entries if entry.row not in unread]

    def is_regular(self) -> bool:
        """Whether marks keep to their answers, as results do and other figures do not."""
        pairs = {unknown.marks for unknown in self.unknowns[:_USUAL_PAIRS]}
        regular = [
            self.known[at] is not UNREADABLE
            or tuple(sorted({one.mark, self.seen[one.answer].mark})) in pairs
            for at, one in enumerate(self.seen)
            if one.answer is not None
        ]
        return sum(regular) >= REGULAR * len(regular)

    def is_new(self, unknown: Unknown) -> bool:
        return any(self.known[self.places[mark][0]] is UNREADABLE for mark in unknown.marks)

    def first_known(self, mark: str) -> Result:
        return self.known[self.places[mark][0]]
