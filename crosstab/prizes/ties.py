"""The tie-breaks of a prize: one definition for each word of `ties`, and FIDE's codes."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf
from statistics import fmean

from msgspec import Struct

from crosstab.base.entrant import Entrant, Need
from crosstab.base.measures import MEASURES, STANDING, TPR, Measure
from crosstab.base.options import wrong
from crosstab.base.words import Phrase, Text
from crosstab.figures import standings, tie_breaks
from crosstab.prizes import keys
from crosstab.prizes.field import Basis

Values = Callable[[Basis, Sequence[int]], list[float]]


class Tie(Struct, frozen=True):
    """One tie-break. Its `values` are for entries that are still level, the higher the better."""

    label: Text  # in reports
    on_page: Text  # among the local page's choices
    values: Values
    needs: Need = Need.NOTHING


def _each(value: Callable[[Entrant, Measure], float]) -> Values:
    """For a tie-break that looks at one entrant at a time, and at what the prize goes by."""
    return lambda basis, level: [value(basis.field.entrants[at], basis.measure) for at in level]


def _by_measure(measure: Measure) -> Tie:
    def values(basis: Basis, level: Sequence[int]) -> list[float]:
        field = basis.field
        if Need.ONE_SECTION in measure.needs and len({field.homes[at] for at in level}) > 1:
            return [0] * len(level)
        figures = field.figures(measure)
        return [figures[entry] for entry in level]

    return Tie(measure.label, measure.on_page, values, measure.needs & ~Need.ONE_SECTION)


def _games(entrant: Entrant, measure: Measure) -> float:
    return entrant.games if entrant.tpr is None else measure.games(entrant)


def _birthdays(basis: Basis, level: Sequence[int]) -> list[float]:
    """Whoever lacks a day of birth may be as young, or as old, as the best who has one."""
    days = [basis.field.entrants[entry].birthday for entry in level]
    ranked = [basis.measure.ranked(day.toordinal()) if day else None for day in days]
    best = max(filter(None, ranked), default=0)
    return [own or best for own in ranked]


def _higher_section(basis: Basis, level: Sequence[int]) -> list[float]:
    """Sections go by their average rating. Without ratings, the first in the file is highest."""
    field = basis.field
    homes = sorted({field.homes[entry] for entry in level})
    ratings = {at: [one.rating for one in field.rosters[at].entrants if one.rating] for at in homes}
    if all(ratings.values()):
        homes.sort(key=lambda at: -fmean(ratings[at]))
    return [-homes.index(field.homes[entry]) for entry in level]


def _by_fide(code: str, basis: Basis, level: Sequence[int]) -> list[float]:
    field, found = basis.field, {}
    for home in {field.homes[entry] for entry in level}:
        start, section = field.starts[home], field.rosters[home].section
        assert section  # it needs single games, so a season was refused
        own = [entry - start for entry in level if field.homes[entry] == home]
        for at, value in tie_breaks.keys(code, section, own).items():
            found[start + at] = value
    return [found[entry] for entry in level]


TIES = {
    "more-games": Tie(Phrase("more games"), Phrase("more games"), _each(_games)),
    "lower-rating": Tie(
        Phrase("lower rating"),
        Phrase("lower rating"),
        _each(lambda entrant, _: -(entrant.rating or inf)),  # no rating is not a low rating
        Need.RATINGS,
    ),
    **{one.name: _by_measure(one) for one in (TPR, STANDING, MEASURES["percent"])},
    "higher-section": Tie(Phrase("higher section"), Phrase("higher section"), _higher_section),
}
BIRTHDAY = Tie(Phrase("date of birth"), "", _birthdays)  # comes first in a prize by age


@cache
def named(word: str) -> Tie:
    """The tie-break for a word of `TIES` or a code of FIDE's."""
    if word in TIES:
        return TIES[word]
    needs = Need.GAMES | Need.ONE_SECTION if word.startswith("DE") else Need.GAMES
    return Tie(tie_breaks.label(word), word, partial(_by_fide, word), needs)


def fide_codes(words: Sequence[str]) -> list[str]:
    """Those of a prize's tie-breaks that are FIDE's."""
    return [word for word in words if word not in TIES]


def read_ties(key: str, value: object) -> object:
    """The value of `ties`: a list, or one text with commas as the option has it."""
    return keys.each(_read_one)(key, value.split(",") if isinstance(value, str) else value)


def _read_one(key: str, value: object) -> str:
    word = keys.text(key, value)
    if found := word.lower() if word.lower() in TIES else tie_breaks.code(word):
        return found
    raise wrong(key, value, standings.did_you_mean(word, [*TIES]))
