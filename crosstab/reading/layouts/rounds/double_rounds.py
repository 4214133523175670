"""Rounds in which two players meet more than once: "12w1½" as a sum, or "W12 L12"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from crosstab.base import limits
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, PAIRINGS, UNREADABLE, Kind
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.layouts import evidence, sums
from crosstab.reading.layouts.evidence import Reading, Results, Tally
from crosstab.reading.layouts.marks import round_marks
from crosstab.reading.layouts.marks.sightings import OPPONENT, shown
from crosstab.reading.layouts.rounds.round_cells import name_colours
from crosstab.reading.layouts.rounds.swiss import RoundColumns
from crosstab.reading.vocabulary import notations
from crosstab.reading.vocabulary.notations import Games, RoundNotation

Read = Callable[[str], Games | None]

_PLAYED = 1 / 3  # of the cells; any table's other cells can be read as two games to come
_BETWEEN = " ,;/|"
_BYE_POINTS = re.compile(r"-*(\d?½?)")
_COLOUR = re.compile(r"[^\W\d½fF]")
_AROUND_A_SCORE = re.compile(r"^[ /:(-]+(?=[\d½])|[ )]+$")


def readings(frame: RoundColumns, hints: Hints) -> Iterator[Reading]:
    if games := _games_summed(frame, hints):
        read = cache(partial(_summed, frame, games))
        yield _reading(frame, notations.SUMS[0], read, games, hints)
    for notation in notations.for_rounds():
        if hints.notation in (None, notation.name):
            yield _reading(frame, notation.name, cache(partial(_one_by_one, notation)), 2, hints)


def _opponent(frame: RoundColumns, text: str) -> int | None:
    return round_marks.apart(text, frame.is_last).number


def _score(frame: RoundColumns, text: str) -> str:
    """The cell without its opponent and colour."""
    mark = round_marks.apart(text, frame.is_last).mark.replace(OPPONENT, "")
    return _AROUND_A_SCORE.sub("", _COLOUR.sub("", mark, count=1))


def _meetings(frame: RoundColumns) -> Iterator[tuple[str, str]]:
    """The cells of a sample of the players, each with that of the opponent it names."""
    cells = frame.cells
    for row in evidence.sample(len(cells.numbering.numbers)):
        for _, group in frame.rounds:
            text = cells.text(row, group)
            if (other := cells.row_of.get(_opponent(frame, text) or 0, row)) != row:
                reply = cells.text(other, group)
                if _opponent(frame, reply) == cells.numbering.numbers[row]:
                    yield text, reply


def _games_summed(frame: RoundColumns, hints: Hints) -> int | None:
    scores = [(_score(frame, own), _score(frame, theirs)) for own, theirs in _meetings(frame)]
    games = sums.games_in(scores, frame.cells.players, hints.notation)
    is_rated = any(role in RATING_ROLES for role in frame.cells.players.roles.values())
    # A Swiss of longer matches is nearly always one of teams, whose tables have no ratings.
    return games if games == 2 or is_rated or hints.notation else None


def _summed(frame: RoundColumns, games: int, text: str) -> Games | None:
    notation = sums.notation(games)
    if bye := notations.anywhere(text):
        return (bye,) * games
    if points := _BYE_POINTS.fullmatch(notations.normalised(text)):
        return sums.as_byes(points[1], games)
    if not (number := _opponent(frame, text)):
        return None
    results = notation.read(_score(frame, text) or "*")
    return tuple(result._replace(number=number) for result in results) if results else None


def _one_by_one(notation: RoundNotation, cell: str) -> Games | None:
    if len(cell) > notations.LONGEST:  # only to save time: a long text has many halves
        return None
    for first, second in _halves(notations.normalised(cell)):
        one, other = notation.read(first), notation.read(second)
        if first and second and one and other and one.number == other.number:
            # Where the colour is written once, it is that of the first game.
            return one, other._replace(colour="") if one.colour == other.colour else other
    whole = notation.read(cell)
    if whole and (not whole.number or whole.kind is not Kind.PLAYED):
        return whole, whole._replace(colour="")
    points = _BYE_POINTS.fullmatch(notations.normalised(cell))
    return sums.as_byes(points[1], 2) if points else None


def _halves(text: str) -> Iterator[tuple[str, str]]:
    """Each way to see two cells in one: side by side, or as two results of one opponent."""
    for at in range(1, len(text)):
        yield text[:at].rstrip(_BETWEEN), text[at:].lstrip(_BETWEEN)
    for at in range(len(text) - 1):
        rest = text[at + 1 :].lstrip(_BETWEEN)
        yield text[: at + 1] + rest[1:], text[:at] + rest


def _as_the_user_says(
    frame: RoundColumns, read: Read, games: int, hints: Hints, text: str
) -> Games | None:
    """A mark that the user names stands for every game of the round."""
    number, mark = round_marks.apart(text, frame.is_last)
    spellings = (notations.normalised(text), shown(mark), _score(frame, text))
    for given, name in hints.marks.items():
        meaning, spelling = MEANINGS[name], notations.normalised(given)
        if number and meaning.kind in PAIRINGS and spelling in spellings:
            return (meaning._replace(number=number),) * games
        if spelling == spellings[0]:
            return (meaning.without_opponent(),) * games
    return read(text)


def _reading(frame: RoundColumns, notation: str, read: Read, games: int, hints: Hints) -> Reading:
    if hints.marks:
        read = partial(_as_the_user_says, frame, read, games, hints)
    tally, like = Tally(), ""
    for text, reply in _meetings(frame):
        own = read(text)
        if own and evidence.in_step(own, read(reply) or ()):
            tally.agree(own[0])
            like = like or text
        else:
            tally.disagreed += 1
    if tally.played < _PLAYED * (tally.agreed + tally.disagreed):
        tally = Tally()
    results = partial(_results, frame, read, games, notation in notations.SUMS)
    reading = frame.reading(notation, like, results)
    return replace(reading, tally=tally, planned_rounds=games * frame.rounds[-1][0])


def _results(frame: RoundColumns, read: Read, games: int, summed: bool) -> Results:
    """Each game becomes a round of its own."""
    limits.check(games * frame.rounds[-1][0], limits.ROUNDS, Phrase("rounds"))
    cells, found = frame.cells, Results(summed=summed, games_a_round=games)
    for row in range(len(cells.numbering.numbers)):
        for round_, group in frame.rounds:
            text = cells.text(row, group)
            own = read(text) or (UNREADABLE,) * games
            other = cells.row_of.get(own[0].number or 0)
            if other is not None and other < row:
                own = evidence.in_step(read(cells.text(other, group)) or (), own) or own
            for slot, result in enumerate(own, games * (round_ - 1) + 1):
                found.claims.append(
                    Claim(row, slot, other, result, text, cells.players.table.place(row, group[0]))
                )
    name_colours(found.claims)
    found.findings.append(
        Finding.note(
            Code.NOTATION,
            Phrase(
                "Each round has {games} games against one opponent, and each game is counted as a "
                "round.",
                games=games,
            ),
        )
    )
    if summed:
        found.findings.append(
            Finding.note(
                Code.NOTATION,
                Phrase(
                    "Each cell is the sum of {games} games. The margin is taken as wins and the "
                    "rest as draws, which gives the same performance as any other split.",
                    games=games,
                ),
            )
        )
    return found
