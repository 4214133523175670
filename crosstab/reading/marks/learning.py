"""What a table teaches about its own marks, since no list of spellings is ever complete.

Marks that answer each other are sorted into unknowns (`OpenMarks`). The printed totals tell what
each is worth, and how often it occurs tells a game from a forfeit (`Lesson`). What neither settles
is a question. Plain marks that answer each other are never open, whatever the totals say.
"""

import re
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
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
_TOO_MANY_FORFEITS = 8  # cells, in a table where no game was won over the board
_HIGHEST_SCORE = 3  # a bye's cell may hold its points; a higher number is somebody's
_COLOURED = 0.6  # of the games; forfeits often have no colour
_MOST_COLOUR_PAIRS = 4  # that are tried
_REGULAR = 0.8  # of the paired cells must have marks that keep to one answer
_USUAL_PAIRS = 4  # of marks: a win with each colour, a draw and a forfeit
_MOST_UNKNOWNS = 16  # a table with more holds something other than results
_TOO_MANY_POINTS = re.compile(r"[4-9]|\d[\d½]")  # for one game, on any scale
# What a mark may be worth: alone, where both players have it, and across from another.
_ANY_WORTH = [(DRAW,), (WIN,), (LOSS,)]
_AGAINST_ITSELF = [(DRAW,), (LOSS,)]
_AGAINST_ANOTHER = [(DRAW, DRAW), (WIN, LOSS), (LOSS, WIN), (LOSS, LOSS)]


class _Ground(Enum):
    """Why a mark is given a meaning."""

    TOTALS = auto()  # they and the opponents' cells show it
    REPLIES = auto()  # the opponents' cells alone do
    LONE = auto()  # it has no opponent, and the totals show its worth
    OVERRULED = auto()  # the totals show it, against a known notation
    RARE = auto()  # as forfeits are
    COMMON = auto()  # as forfeits are not
    GUESS = auto()
    LONE_GUESS = auto()


class MarkedCell(NamedTuple):
    """One player's cell for one game, taken apart into the opponent and the mark."""

    claim: Claim  # as the known notation reads it
    mark: str
    number: int | None = None
    opponent: int | None = None
    reply: int | None = None  # the index of the opponent's cell, if that names this player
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
    cells: list[MarkedCell], printed: PrintedTotals | None, given: Given, hints: Hints
) -> "Lesson":
    """What the user, the opponents' cells and any totals say of these cells' marks."""
    claims = [one.claim for one in cells]
    may_overrule = not hints.notation and printed is not None and printed.contradict(claims)
    is_any_unread = any(one.is_paired and one.claim.result is UNREADABLE for one in cells)
    needs_colours = is_any_unread or may_overrule or hints.marks or _doubted(cells, {}, hints)
    ways = _colourings(cells) if needs_colours else [cells]

    def best_lesson(doubt_all: bool) -> Lesson:
        """The lesson of that way to part colour from mark which the totals bear out best.

        In "12w1", "w" may be the colour or a part of the mark. If both fit, it is no colour.
        """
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
    by_first, by_last = _replies(claims, row_of, False), _replies(claims, row_of, True)
    is_last = len(by_last) > len(by_first)
    replies = by_last if is_last else by_first
    parts = [notations.apart(claim.text, is_last) for claim in claims]
    of_games = {parts[at].mark for at in replies}
    found = []
    for at, (claim, (number, mark)) in enumerate(zip(claims, parts, strict=True)):
        if claim.result is UNREADABLE:
            is_pairing = (number or 0) > _HIGHEST_SCORE or mark in of_games
        else:
            is_pairing = claim.is_pairing or at in replies
        if is_pairing and number:
            found.append(MarkedCell(claim, mark, number, row_of.get(number), replies.get(at)))
        else:
            found.append(MarkedCell(claim, notations.normalised(claim.text)))
    return _with_lone_marks(found)


def _replies(claims: list[Claim], row_of: dict[int, int], is_last: bool) -> dict[int, int]:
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
    """Whether a cell is a bye or an absence: it names nobody, and nobody names its player."""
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
            reply = order.get((claim.opponent, claim.player, claim.slot))
            mark = notations.normalised(parts[(claim.slot - 1) % games])
            found.append(MarkedCell(claim, mark, opponent=claim.opponent, reply=reply))
    return found


# Which characters of a mark may be colours.


def _colourings(cells: list[MarkedCell]) -> list[list[MarkedCell]]:
    """The marks as they stand, and without each pair of characters that opponents share out."""
    found = [cells]
    for pair, from_left in product(_opposites(cells), (True, False)):
        plain = [_without_colour(one, pair, from_left) if one.number else one for one in cells]
        if plain not in found:
            found.append(plain)
    return found


def _opposites(cells: list[MarkedCell]) -> list[str]:
    """The pairs of characters, such as "bw", of which most games give each player one."""
    games = Counter(
        (one.mark, cells[one.reply].mark)
        for at, one in enumerate(cells)
        if one.number and one.reply is not None and at < one.reply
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


def _doubted(cells: list[MarkedCell], given: dict[int, Result], hints: Hints) -> set[int]:
    """The cells whose marks the known notation reads, but perhaps wrongly."""
    claims = [one.claim for one in cells]
    marks = {cells[at].mark for at in _oddly_unfinished(claims)} | _contradicted(cells, given)
    forfeits = [one.mark for one in cells if one.claim.result.kind is Kind.FORFEIT]
    is_any_won = any(is_decisive(claim.result) for claim in claims)
    if len(forfeits) >= _TOO_MANY_FORFEITS and not is_any_won and not hints.notation:
        marks.update(forfeits)
    return {at for at, one in enumerate(cells) if one.mark in marks}


def _is_plain(one: MarkedCell, cells: list[MarkedCell]) -> bool:
    """Whether a cell and the opponent's are 1 and 0, or both a known mark for a draw."""
    if one.reply is None or one.claim.result.kind is not Kind.PLAYED:
        return False
    result, other = one.claim.result, cells[one.reply]
    figures = {"".join(filter(str.isdigit, side.mark)) for side in (one, other)}
    is_evident = result.halves == DRAW or figures == {"1", "0"}
    return is_evident and result.agrees_with(other.claim.result)


def _oddly_unfinished(claims: list[Claim]) -> list[int]:
    """The claims that look like games to come, but whose letters are no pair of colours.

    "W13" across from "w12" is a result, though each alone looks like a colour and a number.
    """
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


def _contradicted(cells: list[MarkedCell], given: dict[int, Result]) -> set[str]:
    """Marks that the opponent's cell gainsays more often than not."""
    times: Counter[str] = Counter()
    gainsaid: Counter[str] = Counter()
    by_the_user = set()
    for one in cells:
        if one.reply is None or one.claim.result is UNREADABLE:
            continue
        times[one.mark] += 1
        theirs = given.get(one.reply, cells[one.reply].claim.result)
        is_open = theirs is UNREADABLE and one.claim.is_pairing
        if not is_open and not one.claim.result.agrees_with(theirs):
            gainsaid[one.mark] += 1
            if one.reply in given:
                by_the_user.add(one.mark)
    often = {mark for mark, n in gainsaid.items() if n >= REPEATS or mark in by_the_user}
    return {mark for mark in often if 2 * gainsaid[mark] > times[mark]}


class OpenMarks:
    """The marks that are still to be learnt, sorted into unknowns.

    Cells go by their index in `cells`. What the user has `given` is never open; with `doubt_all`,
    all else is but the plain marks.
    """

    def __init__(
        self, cells: list[MarkedCell], word_on: Given, hints: Hints, doubt_all: bool
    ) -> None:
        said = {at: word for at, one in enumerate(cells) if hints.marks and (word := word_on(one))}
        given = {at: meaning for at, (_, meaning) in said.items()}
        self.cells, self.given = cells, given
        self.used = {text for text, _ in said.values()}  # of the user's marks
        if doubt_all:
            plain = {one.mark for one in cells if _is_plain(one, cells)}
            doubted = {at for at, one in enumerate(cells) if one.mark not in plain}
        else:
            doubted = _doubted(cells, given, hints)
        self.known = [given.get(at, one.claim.result) for at, one in enumerate(cells)]
        self.open = {at for at in range(len(cells)) if self._is_open(at, doubted)}
        self.places: dict[str, list[int]] = {}  # of each open mark
        for at in sorted(self.open):
            self.places.setdefault(cells[at].mark, []).append(at)
        self.one_sided: dict[Unknown, int] = {}  # no open mark answers these; their first reply
        self.unknowns = self._unknowns()
        self.wins_known = sum(
            is_decisive(result) and result.halves == WIN and self._is_answered_as_known(at)
            for at, result in enumerate(self.known)
        )

    def _is_open(self, at: int, doubted: set[int]) -> bool:
        one = self.cells[at]
        if at in self.given or not one.mark or not (one.is_lone or one.is_paired):
            return False
        is_unknown = self.known[at] is UNREADABLE or at in doubted
        is_no_mark = damage.is_an_error(one.claim.text) or _TOO_MANY_POINTS.search(one.mark)
        return is_unknown and not is_no_mark

    def _is_answered_as_known(self, at: int) -> bool:
        reply = self.cells[at].reply
        return reply is not None and at not in self.open and reply not in self.open

    def _unknowns(self) -> list[Unknown]:
        """Pairs, the commonest first; then marks that one side has; then lone marks."""
        pairs: Counter[tuple[str, ...]] = Counter()
        for at in sorted(self.open):
            reply = self.cells[at].reply
            if reply is not None and reply in self.open and at < reply:
                pairs[tuple(sorted({self.cells[at].mark, self.cells[reply].mark}))] += 1
        found, left = [], dict(self.places)
        for marks, games in sorted(pairs.items(), key=lambda pair: (-pair[1], -len(pair[0]))):
            if all(mark in left for mark in marks):
                found.append(
                    Unknown(marks, _AGAINST_ANOTHER if len(marks) == 2 else _AGAINST_ITSELF, games)
                )
                left = {mark: places for mark, places in left.items() if mark not in marks}
        found += self._unpaired(left)
        return found if len(found) <= _MOST_UNKNOWNS else []

    def _unpaired(self, left: dict[str, list[int]]) -> list[Unknown]:
        """The marks that no other open mark answers."""
        found = []
        for mark, places in left.items():
            if self.cells[places[0]].is_lone:
                found.append(Unknown((mark,), _ANY_WORTH, len(places), is_lone=True))
            elif replies := [n for at in places if (n := self.cells[at].reply) is not None]:
                said = self.given.get(replies[0], UNREADABLE).halves
                worths = _ANY_WORTH if said is None else [(WIN - said,)]
                found.append(Unknown((mark,), worths, len(replies)))
                self.one_sided[found[-1]] = replies[0]
        return found

    def entries(self) -> list[Contribution]:
        """What each cell adds to a total, in the rows whose cells are all known or sought."""
        sought = {mark for unknown in self.unknowns for mark in unknown.marks}
        entries, unread = [], set()
        for at, (one, result) in enumerate(zip(self.cells, self.known, strict=True)):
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
            or tuple(sorted({one.mark, self.cells[one.reply].mark})) in pairs
            for at, one in enumerate(self.cells)
            if one.reply is not None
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
        self.marks, self.cells = marks, marks.cells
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
        """Give an unknown its meaning, or ask."""
        worth = self.worths.get(unknown)
        if unknown.is_lone:
            self._lone(unknown, worth)
        elif unknown in self.marks.one_sided:
            self._one_sided(unknown, worth)
        elif worth is None or (unknown.games > self._most_wins and not self.is_firm):
            self._without_totals(unknown)
        elif WIN in worth:
            self._decisive(unknown, worth)
        elif DRAW in worth:
            # A second mark for a draw may be for one that was agreed without play.
            others = (at for at, one in enumerate(self.cells) if one.mark not in unknown.marks)
            is_second = any(self._meaning(at).outcome == (Kind.PLAYED, DRAW) for at in others)
            self._teach(unknown, [MEANINGS["draw"]], _Ground.GUESS if is_second else _Ground.TOTALS)
        else:
            self._pointless(unknown)

    def _lone(self, unknown: Unknown, worth: Worth | None) -> None:
        """Teach a mark without an opponent as a bye, worth what the totals or its signs show."""
        if worth:
            self._teach(unknown, [Result(Kind.BYE, worth[0]).without_opponent()], _Ground.LONE)
        elif self.marks.is_new(unknown):
            mark = unknown.marks[0]
            halves = DRAW if "½" in mark else WIN if "1" in mark else LOSS
            self._teach(unknown, [Result(Kind.BYE, halves).without_opponent()], _Ground.LONE_GUESS)

    def _one_sided(self, unknown: Unknown, worth: Worth | None) -> None:
        """Teach a mark as the opposite of what answers it, if that is always the same."""
        replies = [self.cells[at].reply for at in self.marks.places[unknown.marks[0]]]
        said = Counter(self._meaning(at).outcome for at in replies if at is not None)
        (kind, halves), times = said.most_common(1)[0]
        if halves is None or kind not in PAIRINGS or times < _REGULAR * unknown.games:
            return
        meaning, first = Result(kind, WIN - halves), self.marks.one_sided[unknown]
        if first in self.marks.given or (first in self.marks.open and kind is Kind.FORFEIT):
            self._teach(unknown, [meaning], _Ground.REPLIES)
        elif times >= REPEATS and worth in (None, (meaning.halves,)):
            self._by_repeats(unknown, meaning, times)

    def _by_repeats(self, unknown: Unknown, meaning: Result, times: int) -> None:
        """Teach a mark that only one side has. A win or a loss that is rare is a forfeit."""
        if not is_decisive(meaning):
            self._teach(unknown, [meaning], _Ground.GUESS)
        elif times > self._most_wins:
            self._teach(unknown, [meaning], _Ground.REPLIES)
        else:
            ground = (
                _Ground.REPLIES if notations.tells_of_a_forfeit(unknown.marks[0]) else _Ground.RARE
            )
            self._teach(unknown, [meaning.but(kind=Kind.FORFEIT)], ground)

    @property
    def _most_wins(self) -> int:
        """How many games have the commonest marks for a win."""
        return max(self.marks.wins_known, self.wins_learnt)

    def _decisive(self, unknown: Unknown, worth: Worth) -> None:
        """Teach a win and a loss: of games if they are the commonest pair, of forfeits if rare."""
        if unknown.games > self._most_wins:
            self.wins_learnt, kind, ground = unknown.games, Kind.PLAYED, _Ground.TOTALS
        elif any(map(notations.tells_of_a_forfeit, unknown.marks)):
            kind, ground = Kind.FORFEIT, _Ground.TOTALS
        elif unknown.games >= max(_TOO_MANY_TO_BE_RARE, self._most_wins / 2):
            kind, ground = Kind.PLAYED, _Ground.COMMON
        else:
            kind, ground = Kind.FORFEIT, _Ground.RARE
        self._teach(unknown, [Result(kind, halves) for halves in worth], ground)

    def _pointless(self, unknown: Unknown) -> None:
        """Teach marks by which neither scored: the game is still to come, or neither came."""
        places = [at for mark in unknown.marks for at in self.marks.places[mark]]
        last = max(one.claim.slot for one in self.cells if one.is_paired)
        is_late = all(self.cells[at].claim.slot == last for at in places)
        has_colours = self.marks.known[places[0]].kind is Kind.UNFINISHED and unknown.marks[1:]
        is_to_come = has_colours or is_late
        self._teach(unknown, [TO_PLAY if is_to_come else MEANINGS["forfeit-loss"]], _Ground.GUESS)

    def _without_totals(self, unknown: Unknown) -> None:
        """Where no totals help, a mark that both players have may be the draw. A pair is asked."""
        marks = [notations.shown(mark) for mark in unknown.marks]
        is_unfinished = self.marks.first_known(unknown.marks[0]).kind is Kind.UNFINISHED
        if not (self.marks.is_new(unknown) or is_unfinished) or self.question:
            return
        if len(marks) == 1:
            if not is_unfinished and self._is_the_only_draw():
                ground = _Ground.REPLIES if marks == ["½"] else _Ground.GUESS
                self._teach(unknown, [MEANINGS["draw"]], ground)
        elif not (is_unfinished and notations.colours(mark.lower() for mark in marks)):
            self._ask_about_a_pair(unknown, marks)

    def _ask_about_a_pair(self, unknown: Unknown, marks: list[str]) -> None:
        """Two marks answer each other, and nothing shows which one wins."""
        where, said = self._where(unknown), {"one": marks[0], "other": marks[1]}
        are_all = all(one.mark in unknown.marks for one in self.cells if one.is_paired)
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
        results = {self._meaning(at).outcome for at in range(len(self.cells))}
        is_any_won = (Kind.PLAYED, WIN) in results or (Kind.PLAYED, LOSS) in results
        return is_any_won and not self.agreeing and (Kind.PLAYED, DRAW) not in results

    def _where(self, unknown: Unknown) -> Place:
        return self.cells[self.marks.places[unknown.marks[0]][0]].claim.place

    def _teach(self, unknown: Unknown, meanings: list[Result], ground: _Ground) -> None:
        """Give an unknown's marks these meanings and say so, unless they had them already."""
        taught = dict(zip(unknown.marks, meanings * 2, strict=False))
        known = {mark: self.marks.first_known(mark) for mark in taught}
        if all(_is_alike(known[mark], meaning) for mark, meaning in taught.items()):
            return
        self.meanings |= taught
        if ground == _Ground.TOTALS and any(map(_is_overruled, known.values(), taught.values())):
            ground = _Ground.OVERRULED
        times = sum(len(self.marks.places[mark]) for mark in taught)
        text, where = _wording(taught, times, ground), self._where(unknown)
        if ground in (_Ground.TOTALS, _Ground.REPLIES, _Ground.LONE):
            self.findings.append(Finding.note(Code.MARKS, text, where))
        else:
            ways = [taught, *_otherwise(taught, known, ground)]
            self.findings.append(Finding.question(Code.MARKS, text, map(as_answer, ways), where))

    def _meaning(self, at: int) -> Result:
        if at in self.marks.open:
            return self.meanings.get(self.cells[at].mark, self.marks.known[at])
        return self.marks.known[at]

    @cached_property
    def claims(self) -> list[Claim]:
        """The cells' claims, with the meanings that were learnt."""
        found = []
        for at, one in enumerate(self.cells):
            meaning = self._meaning(at)
            if one.reply is not None and is_decisive(meaning) and self._is_forfeited(one.reply):
                meaning = meaning.but(kind=Kind.FORFEIT)
            found.append(one.claim if meaning is one.claim.result else _claim(one, meaning))
        return found

    def _is_forfeited(self, at: int) -> bool:
        """Whether a cell was taught as a forfeit. Some tables mark that on one side only."""
        is_learnt = at in self.marks.open and self.cells[at].mark in self.meanings
        is_taught = is_learnt or at in self.marks.given
        return is_taught and self._meaning(at).kind is Kind.FORFEIT

    @property
    def has_learnt_most_wins(self) -> bool:
        """Whether most wins are in marks that the notation lacks.

        Then what it knows may mislead: "+" may be the forfeit here, and "-" a bye.
        """
        return self.marks.wins_known < self.wins_learnt or self.question is not None


def _claim(one: MarkedCell, meaning: Result) -> Claim:
    """A cell's claim with another meaning."""
    if meaning.kind not in PAIRINGS:
        return one.claim.but(opponent=None, result=meaning)
    result = meaning.but(number=one.number, colour=one.colour or meaning.colour)
    return one.claim.but(opponent=one.opponent, result=result)


def _is_alike(known: Result, taught: Result) -> bool:
    return known is not UNREADABLE and known.meaning.replace("allocated", "full") == taught.meaning


def _is_overruled(known: Result, taught: Result) -> bool:
    return known.kind in (Kind.PLAYED, Kind.FORFEIT) and not _is_alike(known, taught)


def _otherwise(
    taught: dict[str, Result], known: dict[str, Result], ground: _Ground
) -> list[dict[str, Result]]:
    """What else marks may mean: a bye of another worth, a game for a forfeit, or the reverse."""
    if ground == _Ground.OVERRULED:
        return [{mark: result for mark, result in known.items() if result is not UNREADABLE}]
    if ground in (_Ground.RARE, _Ground.COMMON):
        kind = Kind.FORFEIT if ground == _Ground.COMMON else Kind.PLAYED
        return [{mark: result.but(kind=kind) for mark, result in taught.items()}]
    if ground == _Ground.LONE_GUESS:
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


def _wording(taught: dict[str, Result], times: int, ground: _Ground) -> Phrase:
    """What is said of marks that were given a meaning. They stand in so many cells."""
    read = []
    for mark, result in sorted(taught.items(), key=lambda entry: "win" not in entry[1].meaning):
        cell = words.in_quotes(notations.shown(mark))
        read.append(Phrase("{cell} as {meaning}", cell=cell, meaning=_MEANINGS[result.meaning]))
    highest = max(taught, key=lambda mark: taught[mark].halves or 0)
    values = {
        "read": read,
        "cells": Phrase("{n:whole} cell", "{n:whole} cells", n=times),
        "mark": notations.shown(highest),
        "meaning": taught[highest].meaning,
    }
    lessons = {
        _Ground.TOTALS: Phrase(
            "Read {read:and} ({cells}), as the opponents' cells and the totals show. To say "
            "otherwise, change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        _Ground.REPLIES: Phrase(
            "Read {read:and} ({cells}), as the opponents' cells show. To say otherwise, "
            "change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        _Ground.LONE: Phrase(
            "Read {read:and} ({cells}): it has no opponent, and the totals show its worth. To "
            "say otherwise, change the meaning in {@marks:{mark}={meaning}}.",
            **values,
        ),
        _Ground.OVERRULED: Phrase(
            "Read {read:and} ({cells}), as the totals show, though other tables mean "
            "something else by that.",
            **values,
        ),
        _Ground.RARE: Phrase(
            "Read {read:and}: such games are rare in this table ({cells}), as forfeits are.",
            **values,
        ),
        _Ground.COMMON: Phrase(
            "Read {read:and}: such games are too common here for forfeits ({cells}).", **values
        ),
        _Ground.GUESS: Phrase(
            "Read {read:and} ({cells}), which fits the opponents' cells but is a guess.", **values
        ),
        _Ground.LONE_GUESS: Phrase(
            "Read {read:and} ({cells}): it has no opponent, and no totals show what it is worth.",
            **values,
        ),
    }
    return lessons[ground]
