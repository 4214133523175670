"""Which columns hold the ratings from before the event: those that foretell the results."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf
from statistics import StatisticsError, correlation, fmean, linear_regression, median
from typing import NamedTuple

from crosstab.base.findings import Answer, Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import column_letters
from crosstab.base.results import PLAYED
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase, suggestion
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells, clocks, headers
from crosstab.rules.tables import expectation

Figures = Sequence[int | None]  # of one column, by player
Game = tuple[int, int, float]  # a player, their lead in rating, and their result
_ELO_FROM = 400  # a field's middle rating; grades and points lie far below
_FEWEST_PLAYERS = 4
# Student's t for a correlation. Two honest ratings of one field reach 6 only in large events,
# and then with a correlation far below this one.
_LEAST_T, _CLOSE = 6, 0.8
_HIGHEST_K = 80  # of any federation
_FORMULAS_APART = 40  # points by which the formulas for a performance differ, for most players
_FEWEST_GAMES = 30  # for a verdict on the whole field
_CLEAR_GAP = 100  # rating points; nearer games tell little
_COIN = 0.58  # of the decided games, which tossing one may give the favourites; they take 0.8
_TOO_EXACT = 0.2  # of the usual scatter about the expected scores; draws alone leave over a half
_THOUSANDS = re.compile(r"[12][.,]\d{1,3}")  # 1.850, of which a spreadsheet leaves 1.85
_HIGHEST_THOUSAND = 3
_BAND = 50  # the limits of rating bands are multiples of this
Values = dict[Column, list[int | None]]
_NO_RATINGS: dict[Role | None, Phrase] = {
    Role.POINTS: Phrase("points"),
    Role.BORN: Phrase("born"),
    Role.RANK: Phrase("rank"),
    Role.NUMBER: Phrase("number"),
    Role.PERFORMANCE: Phrase("performance"),
    Role.TIE_BREAK: Phrase("tie-break"),
}
_OTHER_COLUMN = Phrase("If that is wrong, name the right one with {@rating_column}.")


class Favourites(NamedTuple):
    """How the clearly higher rated scored, and what their ratings foretold."""

    games: int
    scored: int  # percent
    expected: int


def is_elo_scale(ratings: Figures) -> bool:
    """Whether figures are of the size of Elo ratings, and no grades or points."""
    return median(list(filter(None, ratings)) or [0]) >= _ELO_FROM


def _games(draft: Draft, ratings: Figures, least_lead: float = -inf) -> list[Game]:
    """Each side of each game between rated players."""
    return [
        (claim.player, own - theirs, (claim.result.halves or 0) / 2)
        for claim in draft.claims
        if claim.opponent is not None
        and (own := ratings[claim.player])
        and (theirs := ratings[claim.opponent])
        and own - theirs >= least_lead
        and claim.result.kind is PLAYED
    ]


def _surpluses(games: list[Game]) -> dict[int, float]:
    found: dict[int, float] = {}
    for player, lead, result in games:
        found[player] = found.get(player, 0) + result - expectation(lead) / 100
    return found


def follows_from(draft: Draft, later: Figures, earlier: Figures) -> bool:
    """Whether one column is what the results make of the other: new ratings, or performances."""
    games = _games(draft, earlier)
    surpluses = _surpluses(games)
    changes = {at: a - b for at in surpluses if (a := later[at]) and (b := earlier[at])}
    if len(changes) < _FEWEST_PLAYERS:
        return False
    pairs = [surpluses[at] for at in changes], list(changes.values())
    try:
        r, k = correlation(*pairs), linear_regression(*pairs).slope
    except StatisticsError:  # one of the two does not vary
        return False
    if r < _CLOSE or r * r * (len(changes) - 2) < _LEAST_T**2 * (1 - r * r):
        return False
    # True ratings also explain where false ones went wrong, but not in either of these ways.
    gains = _linear_gains(games)
    return (
        k < _HIGHEST_K or median(abs(changes[at] - gains[at]) for at in changes) < _FORMULAS_APART
    )


def _linear_gains(games: list[Game]) -> dict[int, float]:
    """Each player's linear performance less their rating."""
    each = defaultdict(list)
    for player, lead, result in games:
        each[player].append(800 * result - 400 - lead)
    return {player: fmean(own) for player, own in each.items()}


def is_hindsight(draft: Draft, ratings: Figures) -> bool:
    """Whether everyone scored just what was expected, as only performances can make it seem."""
    games = _games(draft, ratings)
    scatter = sum(expectation(lead) * (100 - expectation(lead)) for _, lead, _ in games) / 100**2
    missed = sum(surplus**2 for surplus in _surpluses(games).values())
    return len(games) >= _FEWEST_GAMES and missed < _TOO_EXACT * scatter


def fails_to_foretell(draft: Draft, ratings: Figures) -> Favourites | None:
    """The favourites' score, if it is no better than chance: the column may be out of order."""
    led = _games(draft, ratings, least_lead=_CLEAR_GAP)
    decided = [result for _, _, result in led if result != 0.5]
    if len(decided) < _FEWEST_GAMES or sum(decided) > _COIN * len(decided):
        return None
    scored = sum(result for _, _, result in led)
    expected = sum(expectation(lead) for _, lead, _ in led)
    return Favourites(len(led), round(100 * scored / len(led)), expected // len(led))


class Choice(NamedTuple):
    """The columns that ratings are taken from."""

    used: list[Column]  # the first, and those that stand in for it
    sound: list[Column]  # all that may be ratings before the event
    findings: list[Finding]


def values(column: Column) -> list[int | None]:
    """A column's ratings, with the thousands restored where a spreadsheet made 1.85 of 1.850."""
    found = list(map(cells.rating_value, column.cells))
    if not any(map(_THOUSANDS.fullmatch, column.cells)):
        return found
    whole = [value for value in found if value and value > _HIGHEST_THOUSAND]
    if whole and not is_elo_scale(whole):
        return found
    for at, rating in enumerate(map(cells.rating, column.cells)):
        if rating and 1 <= rating.exact < _HIGHEST_THOUSAND:
            found[at] = round(1000 * rating.exact)
    return found


def chosen(draft: Draft, hints: Hints) -> tuple[Choice, Choice]:
    """The columns of ratings in the table, and those in the list of players."""
    own, listed = (_by_evidence(draft, one, hints) for one in (draft.columns, draft.list_columns))
    if not (wanted := hints.rating_column):
        return own, listed
    in_table, in_either = [], []
    for name in wanted:
        from_list = _headed(draft.list_columns, name)
        from_table = _headed(draft.columns, name) or (
            None if from_list else _at(draft.columns, name)
        )
        if not (column := from_list or from_table):
            hint = suggestion(name, [c.header for c in draft.columns + draft.list_columns])
            text = Phrase(
                "{@rating_column} names {wanted:quoted}, which it lacks. {hint}",
                wanted=name,
                hint=hint,
            )
            raise Refusal(Code.NO_SUCH_COLUMN, text)
        in_table += [from_table] if from_table else []
        in_either.append(column)
    odd = [_about_its_role(column) for column in in_either if column.role in _NO_RATINGS]
    has_listed = any(column in draft.list_columns for column in in_either)
    return (
        Choice(in_table or own.used, own.sound, odd),
        Choice(in_either if has_listed else [], listed.sound, odd),
    )


def _about_its_role(column: Column) -> Finding:
    text = Phrase(
        "Ratings are taken from {column}, which seems to hold something else ({role}).",
        column=column.label,
        role=_NO_RATINGS[column.role],
    )
    return Finding.warning(Code.RATING_COLUMN, text, column.places[0])


def _headed(columns: list[Column], wanted: str) -> Column | None:
    return next((column for column in columns if fold(column.header) == fold(wanted)), None)


def _at(columns: list[Column], wanted: str) -> Column | None:
    for column in columns:
        place = column.position
        if place and wanted.upper() in (str(place), column_letters(place - 1)):
            return column
    return None


def _by_evidence(draft: Draft, columns: list[Column], hints: Hints) -> Choice:
    """FIDE's rating first and the national one last, of those that precede the event."""
    found = [c for role in RATING_ROLES for c in columns if c.role is role and any(c.cells)]
    if not found:
        return Choice([], [], [])
    ratings = {column: values(column) for column in found}
    found = [column for column in found if not _holds_bands(column, ratings[column])] or found
    sound = [column for column in found if not _is_later(draft, column, ratings)] or found
    own, standard = _by_speed(sound, draft)
    preferred = _preferred(own, ratings)
    used = [preferred[0], *standard, *preferred[1:]]
    first, where = used[0], used[0].places[0]
    findings = [
        *_about_later(first, [column for column in found if column not in sound]),
        *_about_rivals(used, _rivals(preferred, own, ratings), columns),
    ]
    if not (doubt := _perhaps_later(draft, first, ratings[first])):
        return Choice(used, sound, findings + _remarks(draft, first, ratings[first]))
    meanings = {
        "before": Phrase("{column} has the ratings from before the event", column=first.label),
        "other": Phrase("{column} has something else", column=first.label),
    }
    guess = hints.guess(_name(first, columns), meanings)
    if guess.taken == "other":
        return _by_evidence(draft, [column for column in columns if column is not first], hints)
    return Choice(used, sound, findings + guess.question(Code.RATING_COLUMN, doubt, where))


def _name(column: Column, among: list[Column]) -> str:
    """What an option calls a column: its header, if that tells it from the others."""
    is_clear = (
        column.header and "," not in column.header and _headed(among, column.header) is column
    )
    return column.header if is_clear or not column.position else column_letters(column.position - 1)


def _holds_bands(column: Column, ratings: Figures) -> bool:
    """Whether all figures are round, under a header that says more than "rating"."""
    rated = list(filter(None, ratings))
    are_round = len(rated) >= _FEWEST_PLAYERS and not any(rating % _BAND for rating in rated)
    return are_round and column.role is Role.RATING and not headers.is_only_a_rating(column.header)


def _by_speed(columns: list[Column], draft: Draft) -> tuple[list[Column], list[Column]]:
    """Those that may be of the event's speed, and those of standard ratings that stand in.

    Whoever lacks a rapid or blitz rating starts from the standard one (their regulations, 7.2.1).
    """
    named = {column: clocks.speed_named(column.header) for column in columns}
    own = [column for column in columns if named[column] in (None, draft.facts.time_control)]
    if not (own and draft.facts.time_control):
        return columns, []
    return own, [column for column in columns if named[column] == "standard" and column not in own]


def _is_later(draft: Draft, column: Column, ratings: Values) -> bool:
    others = (own for other, own in ratings.items() if other is not column)
    return any(follows_from(draft, ratings[column], own) for own in others)


def _preferred(columns: list[Column], ratings: Values) -> list[Column]:
    """One of each role. Each test strikes columns out, unless none would be left."""
    # Its cells are to be named, and no other column may stand in for it unnoticed.
    unread = [c for c in columns if not any(ratings[c]) and None in map(cells.rating, c.cells)]
    tests: list[Callable[[Column], bool]] = [
        lambda column: column in unread or any(ratings[column]),
        lambda column: not column.after_results,
        lambda column: column in unread or is_elo_scale(ratings[column]),
    ]
    for test in tests:
        columns = list(filter(test, columns)) or columns
    firsts: dict[Role | None, Column] = {}
    for column in columns:
        first = firsts.setdefault(column.role, column)
        if first is not column and _is_plainer(column.header, first.header):
            firsts[column.role] = column
    return list(firsts.values())


def _is_plainer(header: str, other: str) -> bool:
    return bool(header) and headers.is_only_a_rating(header) and not headers.is_only_a_rating(other)


def _about_later(first: Column, later: list[Column]) -> list[Finding]:
    if not later:
        return []
    where, others = later[0].places[0], [column.label for column in later]
    text = Phrase(
        "Ratings are taken from {column}, not from {others:or}, where the figures follow from "
        "this event's results.",
        column=first.label,
        others=others,
    )
    return [Finding.note(Code.RATING_COLUMN, text, where)]


def _rivals(used: list[Column], sound: list[Column], ratings: Values) -> list[Column]:
    """The columns that would give other figures. A national rating beside FIDE's is usual."""
    first = used[0]
    usual = [first, *(column for column in used if column.role is Role.NATIONAL_RATING)]
    known = list(zip(*(ratings[column] for column in usual), strict=True))
    rivals = []
    for column in sound:
        for own, others in zip(ratings[column], known, strict=True):
            stands_in = column in used and not others[0]  # and is named for that
            if own and own not in others and not stands_in:
                rivals.append(column)
                break
    return rivals


def _about_rivals(used: list[Column], rivals: list[Column], among: list[Column]) -> list[Finding]:
    if not rivals:
        return []
    first = used[0]
    text = Phrase(
        "Ratings are taken from {column}, not from {others:or}.",
        column=first.label,
        others=[column.label for column in rivals],
    )
    # Behind the results stand performances and new ratings, so a column before them has no rival.
    rivals = [column for column in rivals if first.after_results or not column.after_results]
    if not rivals:
        return [Finding.note(Code.RATING_COLUMN, text, first.places[0])]
    answers = []
    for column in (first, *rivals):
        wanted = [column, *(other for other in used[1:] if other is not column)]
        meaning = Phrase("the ratings are under {column}", column=column.label)
        setting = "rating_column", ",".join(_name(one, among) for one in wanted)
        answers.append(Answer(meaning, (setting,)))
    return [Finding.question(Code.RATING_COLUMN, text, answers, first.places[0])]


def _perhaps_later(draft: Draft, column: Column, ratings: Figures) -> Phrase | None:
    """Why the column that is taken may hold performances or new ratings, if it may."""
    if not column.after_results:
        return None
    if is_hindsight(draft, ratings):
        return Phrase(
            "Ratings are taken from {column}, which fits the results so exactly that it may hold "
            "performances.",
            column=column.label,
        )
    if column.guessed or not headers.is_only_a_rating(column.header):
        return Phrase(
            "Ratings are taken from {column}, which stands behind the results and may be from "
            "after the event.",
            column=column.label,
        )
    return None


def _remarks(draft: Draft, column: Column, ratings: Figures) -> list[Finding]:
    told = {"column": column.label, "cure": _OTHER_COLUMN}
    if favourites := fails_to_foretell(draft, ratings):
        text = Phrase(
            "Ratings are taken from {column}, which does not foretell the results: in "
            "{games} games the clearly higher rated scored {scored}%, where {expected}% "
            "was expected. Check that each stands beside the right name. {cure}",
            **told,
            **favourites._asdict(),
        )
        return [Finding.warning(Code.RATING_COLUMN, text, column.places[0])]
    if column.guessed:
        text = Phrase(
            "No header says which column has the ratings; by its cells it is {column}. {cure}",
            **told,
        )
        return [Finding.warning(Code.RATING_COLUMN, text, column.places[0])]
    return []
