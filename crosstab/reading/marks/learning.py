"""What a table teaches about its own marks, since no list of spellings is ever complete.

Marks that answer each other are sorted into unknowns (`OpenMarks`). The printed totals tell what
each is worth, and how often it occurs tells a game from a forfeit (`Lesson`). What neither settles
is a question. Plain marks that answer each other are never open, whatever the totals say.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Answer, Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import (
    DRAW,
    LOSS,
    MEANINGS,
    PAIRINGS,
    TO_PLAY,
    UNREADABLE,
    WIN,
    Kind,
    Result,
)
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.score import ENOUGH_PLAYERS, MOST, Score, best
from crosstab.reading.tables.totals import Contribution, Fit, PrintedTotals, Unknown, Worth, scored
from crosstab.reading.vocabulary import damage, notations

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
_GUESSES = ("forfeit", "common", "guessed", "lone-unvalued", "overruled")  # cases left open
_TOO_MANY_FORFEITS = 8  # cells, in a table where no game was won over the board
_HIGHEST_SCORE = 3  # a bye's cell may hold its points; a higher number is somebody's
_COLOURED = 0.6  # of the games; forfeits often have no colour
_MOST_COLOUR_PAIRS = 4  # that are tried
_REGULAR = 0.8  # of the paired cells must have marks that keep to one answer
_USUAL_PAIRS = 4  # of marks: a win with each colour, a draw and a forfeit
_MOST_UNKNOWNS = 16  # a table with more holds something other than results
_TOO_MANY_POINTS = re.compile(r"[4-9]|\d[\d½]")  # for one game, on any scale
_OF_ONE = [(DRAW,), (WIN,), (LOSS,)]
_OF_ITSELF = [(DRAW,), (LOSS,)]
_OF_TWO = [(DRAW, DRAW), (WIN, LOSS), (LOSS, WIN), (LOSS, LOSS)]


class MarkedCell(NamedTuple):
    """One player's cell for one game, taken apart into the opponent and the mark."""

    claim: Claim  # as the known notation reads it
    mark: str
    number: int | None = None
    opponent: int | None = None
    answer: int | None = None  # the opponent's cell, if that names this player
    is_lone: bool = False  # it has no opponent, and nobody lists the player in that round
    colour: str = ""

    @property
    def is_paired(self) -> bool:
        """Whether the cell names an opponent."""
        return self.number is not None or self.opponent is not None


# The user's mark that a cell has, and its meaning there.
Given = Callable[[MarkedCell], tuple[str, Result] | None]


def are_in_doubt(claims: list[Claim], score: Score, printed: PrintedTotals) -> bool:
    """Whether any mark may be unknown or misread. This quick look spares most tables the rest."""
    results = {claim.result for claim in claims}
    if score.faults >= REPEATS or UNREADABLE in results or not any(map(is_decisive, results)):
        return True
    is_open = any(result.kind is Kind.UNFINISHED for result in results)
    return (is_open and bool(_oddly_unfinished(claims))) or printed.contradict(claims)


def learn(
    seen: list[MarkedCell], printed: PrintedTotals | None, given: Given, hints: Hints
) -> "Lesson":
    """What the user, the opponents' cells and any totals say of these cells' marks."""
    claims = [one.claim for one in seen]
    may_overrule = not hints.notation and printed is not None and printed.contradict(claims)
    is_any_unread = any(one.is_paired and one.claim.result is UNREADABLE for one in seen)
    needs_colours = is_any_unread or may_overrule or hints.marks or _doubted(seen, {}, hints)
    ways = _colourings(seen) if needs_colours else [seen]

    def best_lesson(doubt_all: bool) -> Lesson:
        """In "12w1", "w" may be the colour or a part of the mark. If both fit, it is no colour."""
        lessons = (Lesson(OpenMarks(way, given, hints, doubt_all), printed) for way in ways)
        return best(lessons, lambda lesson: lesson.score)

    lesson = best_lesson(doubt_all=False)
    if may_overrule or (lesson.has_learnt_most_wins and not hints.notation):
        anew = best_lesson(doubt_all=True)
        if is_sound(anew.claims) and anew.agreeing >= max(ENOUGH_PLAYERS, lesson.agreeing):
            return anew
    return lesson


def is_sound(claims: list[Claim]) -> bool:
    """Whether most of what may be a game was played and is confirmed, and some were won."""
    played = [claim for claim in claims if claim.result.kind is Kind.PLAYED]
    possible = sum(claim.is_pairing or claim.result is UNREADABLE for claim in claims)
    is_any_won = any(is_decisive(claim.result) for claim in played)
    return is_any_won and Score.of(played).confirmed >= MOST * possible


def is_decisive(result: Result) -> bool:
    """Whether a game was won or lost over the board."""
    return result.kind is Kind.PLAYED and result.halves != DRAW


# Cells taken apart into the opponent and the mark.


def marked_by_number(claims: list[Claim], row_of: dict[int, int]) -> list[MarkedCell]:
    """The cells of a table whose texts give the opponent's number."""
    by_first, by_last = _answers(claims, row_of, False), _answers(claims, row_of, True)
    is_last = len(by_last) > len(by_first)
    answers = by_last if is_last else by_first
    parts = [notations.apart(claim.text, is_last) for claim in claims]
    of_games = {parts[at].mark for at in answers}
    found = []
    for at, (claim, (number, mark)) in enumerate(zip(claims, parts, strict=True)):
        if claim.result is UNREADABLE:
            is_pairing = (number or 0) > _HIGHEST_SCORE or mark in of_games
        else:
            is_pairing = claim.is_pairing or at in answers
        if is_pairing and number:
            found.append(MarkedCell(claim, mark, number, row_of.get(number), answers.get(at)))
        else:
            found.append(MarkedCell(claim, notations.normalised(claim.text)))
    return _with_lone_marks(found)


def _answers(claims: list[Claim], row_of: dict[int, int], is_last: bool) -> dict[int, int]:
    """For each claim whose opponent names the player in turn, that opponent's claim."""
    named = {
        (claim.player, row_of.get(notations.apart(claim.text, is_last).number or 0), claim.slot): at
        for at, claim in enumerate(claims)
    }
    return {
        at: named[other, row, slot]
        for (row, other, slot), at in named.items()
        if other is not None and other != row and (other, row, slot) in named
    }


def _with_lone_marks(marked: list[MarkedCell]) -> list[MarkedCell]:
    listed = {(one.opponent, one.claim.slot) for one in marked}
    return [one._replace(is_lone=True) if _is_lone(one, listed) else one for one in marked]


def _is_lone(one: MarkedCell, listed: set[tuple[int | None, int]]) -> bool:
    if one.number or one.claim.is_pairing or (one.claim.player, one.claim.slot) in listed:
        return False
    return len(one.mark) <= notations.LONGEST and not damage.hides_a_result(one.claim.text)


def marked_by_position(claims: list[Claim], games: int) -> list[MarkedCell]:
    """The cells of a table whose columns give the opponent, with so many games each."""
    order = {(claim.player, claim.opponent, claim.slot): at for at, claim in enumerate(claims)}
    found = []
    for claim in claims:
        parts = claim.text.split() if games > 1 else [claim.text]
        if len(parts) == 1 and len(claim.text) == games:
            parts = list(claim.text)
        if claim.opponent is None or len(parts) != games:
            found.append(MarkedCell(claim, ""))
        else:
            answer = order.get((claim.opponent, claim.player, claim.slot))
            mark = notations.normalised(parts[(claim.slot - 1) % games])
            found.append(MarkedCell(claim, mark, opponent=claim.opponent, answer=answer))
    return found


# Which characters of a mark may be colours.


def _colourings(seen: list[MarkedCell]) -> list[list[MarkedCell]]:
    """The marks as they stand, and without each pair of characters that opponents share out."""
    found = [seen]
    for pair, from_left in product(_opposites(seen), (True, False)):
        plain = [_without_colour(one, pair, from_left) if one.number else one for one in seen]
        if plain not in found:
            found.append(plain)
    return found


def _opposites(seen: list[MarkedCell]) -> list[str]:
    games = Counter(
        (one.mark, seen[one.answer].mark)
        for at, one in enumerate(seen)
        if one.number and one.answer is not None and at < one.answer
    )
    opposed: Counter[str] = Counter()
    for (own, theirs), times in games.items():
        own_only, theirs_only = Counter(own) - Counter(theirs), Counter(theirs) - Counter(own)
        for pair in product(own_only, theirs_only):
            opposed["".join(sorted(pair))] += times
    return [
        pair
        for pair, times in opposed.most_common(_MOST_COLOUR_PAIRS)
        if times >= _COLOURED * games.total() and not any(map(str.isdigit, pair))
    ]


def _without_colour(one: MarkedCell, pair: str, from_left: bool) -> MarkedCell:
    places = [at for at, char in enumerate(one.mark) if char in pair]
    if not places:
        return one
    at = places[0 if from_left else -1]
    return one._replace(mark=one.mark[:at] + one.mark[at + 1 :], colour=one.mark[at].lower())


# Which marks are open: unknown, or read by the notation but perhaps wrongly.


def _doubted(seen: list[MarkedCell], given: dict[int, Result], hints: Hints) -> set[int]:
    """The cells whose marks the known notation reads, but perhaps wrongly."""
    claims = [one.claim for one in seen]
    marks = {seen[at].mark for at in _oddly_unfinished(claims)} | _contradicted(seen, given)
    forfeits = [one.mark for one in seen if one.claim.result.kind is Kind.FORFEIT]
    is_any_won = any(is_decisive(claim.result) for claim in claims)
    if len(forfeits) >= _TOO_MANY_FORFEITS and not is_any_won and not hints.notation:
        marks.update(forfeits)
    return {at for at, one in enumerate(seen) if one.mark in marks}


def _is_plain(one: MarkedCell, seen: list[MarkedCell]) -> bool:
    """Whether a cell and the opponent's are 1 and 0, or both a known mark for a draw."""
    if one.answer is None or one.claim.result.kind is not Kind.PLAYED:
        return False
    result, other = one.claim.result, seen[one.answer]
    figures = {"".join(filter(str.isdigit, side.mark)) for side in (one, other)}
    is_evident = result.halves == DRAW or figures == {"1", "0"}
    return is_evident and result.agrees_with(other.claim.result)


def _oddly_unfinished(claims: list[Claim]) -> list[int]:
    """W13 against w12 is no game to come, though each alone looks like a colour and a number."""
    usual = {claim.result.colour for claim in claims if claim.result.kind is Kind.PLAYED}
    unfinished = {
        (claim.player, claim.opponent, claim.slot): at
        for at, claim in enumerate(claims)
        if claim.result.kind is Kind.UNFINISHED
        and claim.result.colour not in ("", notations.UNKNOWN_COLOUR)
    }
    odd = []
    for (player, opponent, slot), at in unfinished.items():
        if opponent is not None and (opponent, player, slot) in unfinished:
            letters = {claims[n].result.colour for n in (at, unfinished[opponent, player, slot])}
            if len(letters) == 1 or not (letters <= usual or notations.colours(letters)):
                odd.append(at)
    return odd


def _contradicted(seen: list[MarkedCell], given: dict[int, Result]) -> set[str]:
    """Marks that the opponent's cell gainsays more often than not."""
    times: Counter[str] = Counter()
    gainsaid: Counter[str] = Counter()
    by_the_user = set()
    for one in seen:
        if one.answer is None or one.claim.result is UNREADABLE:
            continue
        times[one.mark] += 1
        reply = given.get(one.answer, seen[one.answer].claim.result)
        is_open = reply is UNREADABLE and one.claim.is_pairing
        if not is_open and not one.claim.result.agrees_with(reply):
            gainsaid[one.mark] += 1
            if one.answer in given:
                by_the_user.add(one.mark)
    often = {mark for mark, n in gainsaid.items() if n >= REPEATS or mark in by_the_user}
    return {mark for mark in often if 2 * gainsaid[mark] > times[mark]}


class OpenMarks:
    """The marks that are still to be learnt, sorted into unknowns.

    Cells go by their index in `seen`. What the user has `given` is never open; with `doubt_all`,
    all else is but the plain marks.
    """

    def __init__(
        self, seen: list[MarkedCell], word_on: Given, hints: Hints, doubt_all: bool
    ) -> None:
        said = {at: word for at, one in enumerate(seen) if hints.marks and (word := word_on(one))}
        given = {at: meaning for at, (_, meaning) in said.items()}
        self.seen, self.given = seen, given
        self.used = {text for text, _ in said.values()}  # of the user's marks
        if doubt_all:
            plain = {one.mark for one in seen if _is_plain(one, seen)}
            doubted = {at for at, one in enumerate(seen) if one.mark not in plain}
        else:
            doubted = _doubted(seen, given, hints)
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
        found += self._unpaired(left)
        return found if len(found) <= _MOST_UNKNOWNS else []

    def _unpaired(self, left: dict[str, list[int]]) -> list[Unknown]:
        """The marks that no other open mark answers."""
        found = []
        for mark, places in left.items():
            if self.seen[places[0]].is_lone:
                found.append(Unknown((mark,), _OF_ONE, len(places), is_lone=True))
            elif answers := [n for at in places if (n := self.seen[at].answer) is not None]:
                said = self.given.get(answers[0], UNREADABLE).halves
                worths = _OF_ONE if said is None else [(WIN - said,)]
                found.append(Unknown((mark,), worths, len(answers)))
                self.answers[found[-1]] = answers[0]
        return found

    def entries(self) -> list[Contribution]:
        """What each cell adds to a total, in the rows whose cells are all known or sought."""
        sought = {mark for unknown in self.unknowns for mark in unknown.marks}
        entries, unread = [], set()
        for at, (one, result) in enumerate(zip(self.seen, self.known, strict=True)):
            if at in self.open and one.mark in sought:
                entries.append(Contribution(one.claim.player, LOSS, one.mark))
            elif result is UNREADABLE:
                unread.add(one.claim.player)
            else:
                entries.append(Contribution(one.claim.player, scored(result)))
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
        return sum(regular) >= _REGULAR * len(regular)

    def is_new(self, unknown: Unknown) -> bool:
        """Whether the notation could not read one of its marks at all."""
        return any(self.known[self.places[mark][0]] is UNREADABLE for mark in unknown.marks)

    def first_known(self, mark: str) -> Result:
        """What the notation made of a mark, where it first stands."""
        return self.known[self.places[mark][0]]


# What the open marks mean.


class Lesson:
    """What each open mark means, by the marks that answer it and by the totals."""

    def __init__(self, marks: OpenMarks, printed: PrintedTotals | None) -> None:
        self.marks, self.seen = marks, marks.seen
        fit = printed.fit(marks.entries(), marks.unknowns) if printed else Fit({})
        self.worths, self.agreeing, self.is_firm = fit
        self.score = Score(given=len(marks.used), totals=fit.agreeing, guesses=len(marks.unknowns))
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
            others = (at for at, one in enumerate(self.seen) if one.mark not in unknown.marks)
            is_second = any(self._meaning(at)[:2] == (Kind.PLAYED, DRAW) for at in others)
            self._teach(unknown, [MEANINGS["draw"]], "guessed" if is_second else "learnt")
        else:
            self._pointless(unknown)

    def _lone(self, unknown: Unknown, worth: Worth | None) -> None:
        if worth:
            self._teach(unknown, [Result(Kind.BYE, worth[0]).without_opponent()], "lone")
        elif self.marks.is_new(unknown):
            mark = unknown.marks[0]
            halves = DRAW if "½" in mark else WIN if "1" in mark else LOSS
            self._teach(unknown, [Result(Kind.BYE, halves).without_opponent()], "lone-unvalued")

    def _one_sided(self, unknown: Unknown, worth: Worth | None) -> None:
        """Teach a mark as the opposite of what answers it, if that is always the same."""
        answers = [self.seen[at].answer for at in self.marks.places[unknown.marks[0]]]
        replies = Counter(self._meaning(at)[:2] for at in answers if at is not None)
        (kind, halves), times = replies.most_common(1)[0]
        if halves is None or kind not in PAIRINGS or times < _REGULAR * unknown.games:
            return
        meaning, first = Result(kind, WIN - halves), self.marks.answers[unknown]
        if first in self.marks.given or (first in self.marks.open and kind is Kind.FORFEIT):
            self._teach(unknown, [meaning], "answered")
        elif times >= REPEATS and worth in (None, (meaning.halves,)):
            self._by_repeats(unknown, meaning, times)

    def _by_repeats(self, unknown: Unknown, meaning: Result, times: int) -> None:
        if not is_decisive(meaning):
            self._teach(unknown, [meaning], "guessed")
        elif times > self._most_wins:
            self._teach(unknown, [meaning], "answered")
        else:
            case = "answered" if notations.tells_of_a_forfeit(unknown.marks[0]) else "forfeit"
            self._teach(unknown, [meaning._replace(kind=Kind.FORFEIT)], case)

    @property
    def _most_wins(self) -> int:
        return max(self.marks.wins_known, self.wins_learnt)

    def _decisive(self, unknown: Unknown, worth: Worth) -> None:
        if unknown.games > self._most_wins:
            self.wins_learnt, kind, case = unknown.games, Kind.PLAYED, "learnt"
        elif any(map(notations.tells_of_a_forfeit, unknown.marks)):
            kind, case = Kind.FORFEIT, "learnt"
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
        has_colours = self.marks.known[places[0]].kind is Kind.UNFINISHED and unknown.marks[1:]
        is_to_come = has_colours or is_late
        self._teach(unknown, [TO_PLAY if is_to_come else MEANINGS["forfeit-loss"]], "guessed")

    def _without_totals(self, unknown: Unknown) -> None:
        marks = [notations.shown(mark) for mark in unknown.marks]
        is_unfinished = self.marks.first_known(unknown.marks[0]).kind is Kind.UNFINISHED
        if not (self.marks.is_new(unknown) or is_unfinished) or self.question:
            return
        if len(marks) == 1:
            if not is_unfinished and self._is_the_only_draw():
                self._teach(unknown, [MEANINGS["draw"]], "guessed")
        elif not (is_unfinished and notations.colours(mark.lower() for mark in marks)):
            self._ask_about_a_pair(unknown, marks)

    def _ask_about_a_pair(self, unknown: Unknown, marks: list[str]) -> None:
        """Two marks answer each other, and nothing shows which one wins."""
        where, said = self._where(unknown), {"one": marks[0], "other": marks[1]}
        are_all = all(one.mark in unknown.marks for one in self.seen if one.is_paired)
        if are_all and notations.colours(mark.lower() for mark in marks):
            text = Phrase(
                "the crosstable at {at} has opponents and colours, but no results. Bring it again "
                "once they are in. If {one:quoted} and {other:quoted} are results, name the win "
                "with {@marks:{one}=win} or {@marks:{other}=win}.",
                at=where,
                **said,
            )
            self.question = Refusal(Code.MARKS, text)
        elif unknown.games > self._most_wins and self.marks.is_regular():
            text = Phrase(
                "the crosstable at {at} marks its games with {one:quoted} and {other:quoted}, and "
                "no totals show which is the win. Say which with {@marks:{one}=win} or "
                "{@marks:{other}=win}.",
                at=where,
                **said,
            )
            self.question = Refusal(Code.MARKS, text)
        else:
            text = Phrase(
                "The marks {one:quoted} and {other:quoted} answer each other, and no totals show "
                "what they are worth. If they are a forfeit, name the winner's with "
                "{@marks:{one}=forfeit-win} or {@marks:{other}=forfeit-win}.",
                **said,
            )
            self.findings.append(Finding.warning(Code.MARKS, text, where))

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
        wins_first = sorted(taught.items(), key=lambda entry: "win" not in entry[1].meaning)
        shown = ((words.in_quotes(notations.shown(each)), its.meaning) for each, its in wins_first)
        read = [Phrase("{cell} as {meaning}", cell=c, meaning=_MEANINGS[m]) for c, m in shown]
        places = sum(len(self.marks.places[each]) for each in taught)
        cells = Phrase("{n:whole} cell", "{n:whole} cells", n=places)
        told = {"read": read, "cells": cells, "meaning": meaning.meaning}
        text, where = _wording(case, mark=notations.shown(mark), **told), self._where(unknown)
        if case in _GUESSES:
            ways = [taught, *_otherwise(taught, known, case)]
            self.findings.append(Finding.question(Code.MARKS, text, map(as_answer, ways), where))
        else:
            self.findings.append(Finding.note(Code.MARKS, text, where))

    def _meaning(self, at: int) -> Result:
        if at in self.marks.open:
            return self.meanings.get(self.seen[at].mark, self.marks.known[at])
        return self.marks.known[at]

    @cached_property
    def claims(self) -> list[Claim]:
        """The cells' claims, with the meanings that were learnt."""
        found = []
        for at, one in enumerate(self.seen):
            meaning = self._meaning(at)
            if one.answer is not None and is_decisive(meaning) and self._is_forfeited(one.answer):
                meaning = meaning._replace(kind=Kind.FORFEIT)
            found.append(one.claim if meaning is one.claim.result else _claim(one, meaning))
        return found

    def _is_forfeited(self, at: int) -> bool:
        """Some tables mark a forfeit in one player's cell only."""
        is_learnt = at in self.marks.open and self.seen[at].mark in self.meanings
        is_taught = is_learnt or at in self.marks.given
        return is_taught and self._meaning(at).kind is Kind.FORFEIT

    @property
    def has_learnt_most_wins(self) -> bool:
        """Whether most wins are in marks that the notation lacks.

        Then what it knows may mislead: "+" may be the forfeit here, and "-" a bye.
        """
        return self.marks.wins_known < self.wins_learnt or self.question is not None


def _claim(one: MarkedCell, meaning: Result) -> Claim:
    if meaning.kind not in PAIRINGS:
        return one.claim.but(opponent=None, result=meaning)
    result = meaning._replace(number=one.number, colour=one.colour or meaning.colour)
    return one.claim.but(opponent=one.opponent, result=result)


def _is_alike(known: Result, taught: Result) -> bool:
    return known is not UNREADABLE and known.meaning.replace("allocated", "full") == taught.meaning


def _is_overruled(known: Result, taught: Result) -> bool:
    return known.kind in (Kind.PLAYED, Kind.FORFEIT) and not _is_alike(known, taught)


def _otherwise(
    taught: dict[str, Result], known: dict[str, Result], case: str
) -> list[dict[str, Result]]:
    """What else marks may mean: a bye of another worth, a game for a forfeit, or the reverse."""
    if case == "overruled":
        return [{mark: result for mark, result in known.items() if result is not UNREADABLE}]
    if case in ("forfeit", "common"):
        kind = Kind.FORFEIT if case == "common" else Kind.PLAYED
        return [{mark: result._replace(kind=kind) for mark, result in taught.items()}]
    if case == "lone-unvalued":
        meanings = ["not-paired", "full-bye", "half-bye"]
    else:
        meanings = ["draw", "forfeit-loss", "unfinished"]
    ways = (dict.fromkeys(taught, MEANINGS[meaning]) for meaning in meanings)
    return [way for way in ways if way != taught]


def as_answer(taught: dict[str, Result]) -> Answer:
    """The settings that give these marks these meanings."""
    meant = {notations.shown(mark): result.meaning for mark, result in taught.items()}
    clauses = [
        Phrase("{mark:quoted} means {meaning}", mark=mark, meaning=_MEANINGS[meaning])
        for mark, meaning in meant.items()
    ]
    settings = tuple(("marks", f"{mark}={meaning}") for mark, meaning in meant.items())
    return Answer(Phrase("{parts:and}", parts=clauses), settings)


def _wording(case: str, **values: object) -> Phrase:
    """What is said of marks that were given a meaning, by the evidence for it."""
    lessons = {
        "learnt": Phrase(
            "Read {read:and} ({cells}), as the opponents' cells and the totals show. To say "
            "otherwise, change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        "answered": Phrase(
            "Read {read:and} ({cells}), as the opponents' cells show. To say otherwise, "
            "change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        "lone": Phrase(
            "Read {read:and} ({cells}): it has no opponent, and the totals show its worth. To "
            "say otherwise, change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        "overruled": Phrase(
            "Read {read:and} ({cells}), as the totals show, though other tables mean "
            "something else by that.",
            **values,
        ),
        "forfeit": Phrase(
            "Read {read:and}: such games are rare in this table ({cells}), as forfeits are.",
            **values,
        ),
        "common": Phrase(
            "Read {read:and}: such games are too common here for forfeits ({cells}).", **values
        ),
        "guessed": Phrase(
            "Read {read:and} ({cells}), which fits the opponents' cells but is a guess.", **values
        ),
        "lone-unvalued": Phrase(
            "Read {read:and} ({cells}): it has no opponent, and no totals show what it is worth.",
            **values,
        ),
    }
    return lessons[case]
