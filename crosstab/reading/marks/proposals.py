"""The notations that are worth trying on a layout: known ones, sums, and the table's own marks."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from crosstab.base.options import Hints
from crosstab.base.results import NOT_PAIRED, Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.reading.layouts.layout import Layout
from crosstab.reading.marks.meaning import Legend, Notation
from crosstab.reading.score import Score
from crosstab.reading.vocabulary import notations, sums
from crosstab.reading.vocabulary.notations import Games, GridNotation

_WORTH_TRYING = 0.3  # of the games that the likeliest notation sees
_LEGIBLE = 0.25  # of the cells must be readable as they stand, for a notation to be worth trying
_PLAYED = 1 / 3  # of the cells; any table's other cells can be read as two games to come
_LIKE_TEAMS = ("four-points", "grid-4-2-0")  # the board points of matches look the same
_BYE_POINTS = re.compile(r"-*(\d?½?)")


def known_notations(layout: Layout, hints: Hints) -> list[Notation]:
    """The notations that can read enough of a layout's cells to be worth scoring."""
    if not layout.has_numbers:
        return _without_numbers(layout, hints)
    seen: Counter[str] = Counter()
    for text in {cell.text for cell in layout.sample()}:
        for name, result in notations.meanings(text).items():
            if result.number and hints.notation in (None, name):
                seen[name] += 1
    enough = _WORTH_TRYING * max(seen.values(), default=0)
    barred = () if hints.notation or _has_any(layout, *RATING_ROLES) else _LIKE_TEAMS
    return [
        Notation(name, partial(_one_game, name), like)
        for name, like in notations.for_rounds().items()
        if seen[name] > enough and name not in barred
    ]


def _one_game(notation: str, text: str) -> Games | None:
    result = notations.meanings(text).get(notation)
    return (result,) if result else None


def _without_numbers(layout: Layout, hints: Hints) -> list[Notation]:
    """The notations worth trying on a grid, whose cells have no opponent's number."""
    meetings = [both for both in layout.meetings if not all(map(notations.is_dash, both))]
    likely = [
        Notation(one.name, one.read, one.like, 0) for one in _of_grids(layout, meetings, hints)
    ]
    games = sums.games_in(meetings, hints.notation)
    # The sums of teams' matches look the same, and half a grid cannot confirm any.
    is_credible = _has_any(layout, Role.NAME, *RATING_ROLES) and not layout.is_stated_once
    if not (is_credible or hints.notation):
        likely = [one for one in likely if one.name not in _LIKE_TEAMS]
    elif games:
        summed = sums.notation(games)
        likely.append(Notation(summed.name, summed.read, summed.like, games, is_summed=True))
    texts = Counter(text for both in meetings for text in both if text.strip("-"))
    return [one for one in likely if _legible(one, texts) >= _LEGIBLE * texts.total()]


def _of_grids(layout: Layout, meetings: list[tuple[str, str]], hints: Hints) -> list[GridNotation]:
    known = notations.for_grids()
    if hints.notation:
        return [one for one in known if one.name == hints.notation]
    if sums.show_both_scores(meetings):
        return [one for one in known if one.whole]
    return known[:1] if layout.is_stated_once else known  # nothing could confirm an unusual one


def _legible(notation: Notation, texts: Counter[str]) -> int:
    return sum(times for text, times in texts.items() if notation.read(text))


def _has_any(layout: Layout, *wanted: Role) -> bool:
    return not set(wanted).isdisjoint(layout.players.roles.values())


def pairings_only(is_last: bool) -> Notation:
    """A notation that sees only the opponent's number in a cell: its first number, or its last."""

    def read(text: str) -> Games:
        number = notations.apart(text, is_last).number
        return (Result(Kind.UNFINISHED, None, number) if number else NOT_PAIRED,)

    return Notation("", read, is_last=is_last)


def own_marks(layout: Layout) -> Notation:
    """A notation that knows only what means the same everywhere, so that the rest is learnt."""
    if layout.has_numbers:
        return Notation("", lambda text: (one,) if (one := notations.anywhere(text)) else None)
    return Notation("", lambda text: None if text else (), games=0)


def several_games(pairings: Legend, hints: Hints) -> Iterator[tuple[Legend, Score]]:
    """The ways in which a round's cell may hold several games: "12w1½" as a sum, or "W12 L12"."""
    layout, is_last = pairings.layout, pairings.notation.is_last
    meetings = list(pairings.confirmed_cells())
    scores = [
        (notations.bare(own.text, is_last), notations.bare(theirs.text, is_last))
        for own, theirs in meetings
    ]
    games, likely = sums.games_in(scores, hints.notation), []
    # A Swiss of longer matches is nearly always one of teams, whose tables have no ratings.
    are_people = _has_any(layout, *RATING_ROLES) or (games == 2 and _has_any(layout, Role.NAME))
    if games and (are_people or hints.notation):
        read = partial(_summed, games, is_last)
        likely.append(Notation(notations.SUMS[0], read, "", games, True, is_last))
    for name in notations.for_rounds():
        if hints.notation in (None, name):
            likely.append(Notation(name, partial(_one_by_one, name), games=2, is_last=is_last))
    for notation in likely:
        legend = Legend(layout, notation, hints)
        score = legend.score(own for own, _ in meetings)
        if score.played >= _PLAYED * len(meetings):
            yield legend, score


def _summed(games: int, is_last: bool, text: str) -> Games | None:
    """The games of a cell such as "12w1½", which adds up so many."""
    if bye := notations.anywhere(text):
        return (bye,) * games
    if points := _BYE_POINTS.fullmatch(notations.normalised(text)):
        return sums.as_byes(points[1], games)
    if not (number := notations.apart(text, is_last).number):
        return None
    results = sums.notation(games).read(notations.bare(text, is_last) or "*")
    return tuple(result.but(number=number) for result in results) if results else None


def _one_by_one(notation: str, cell: str) -> Games | None:
    """The two games of a cell such as "W12 L12". A bye or a forfeit stands for both."""
    if len(cell) > notations.LONGEST:  # only to save time: a long text has many halves
        return None
    if both := _two_results(notation, cell):
        return both
    whole = notations.meanings(cell).get(notation)
    if whole and (not whole.number or whole.kind is not Kind.PLAYED):
        return whole, whole.but(colour="")
    points = _BYE_POINTS.fullmatch(notations.normalised(cell))
    return sums.as_byes(points[1], 2) if points else None


def _two_results(notation: str, cell: str) -> Games | None:
    for first, second in _halves(notations.normalised(cell)):
        one, other = (notations.meanings(half).get(notation) for half in (first, second))
        if first and second and one and other and one.number == other.number:
            # Where the colour is written once, it is that of the first game.
            return one, other.but(colour="") if one.colour == other.colour else other
    return None


def _halves(text: str) -> Iterator[tuple[str, str]]:
    """Each way to see two cells in one: side by side, or as two results of one opponent."""
    for at in range(1, len(text)):
        yield text[:at].rstrip(notations.BETWEEN_GAMES), text[at:].lstrip(notations.BETWEEN_GAMES)
    for at in range(len(text) - 1):
        rest = text[at + 1 :].lstrip(notations.BETWEEN_GAMES)
        yield text[: at + 1] + rest[1:], text[:at] + rest
