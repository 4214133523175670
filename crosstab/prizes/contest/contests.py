"""A prize as it is contested: in each section or across them, and for each value of `per`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from crosstab.base import options
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import MEASURES
from crosstab.base.text import fold
from crosstab.base.words import Joined, Key, Phrase, Text
from crosstab.event import sections
from crosstab.figures import ranking
from crosstab.figures.section import Section
from crosstab.prizes.contest.categories import Categories, Category
from crosstab.prizes.contest.field import Field
from crosstab.prizes.regulations.prize import Prize, PrizeFile

ACROSS, IN_EACH = "all", "each"  # values of `section`
_MOST_VALUES = 2000  # of a column, for `per`


@dataclass(frozen=True, eq=False)
class Contest:
    name: Text
    prize: Prize
    by: str
    purse: Sequence[Fraction]  # the money for each place, once the fund has shrunk
    sections: Sequence[int]
    field: list[int]  # whom it concerns
    members: list[int]  # those of them who are in its category
    category: Category
    by_us_chess: bool  # its money is pooled with that of other prizes

    @property
    def is_held(self) -> bool:
        return len(self.members) >= self.prize.min_entrants

    @cached_property
    def inside(self) -> set[int]:
        return set(self.members)

    def limit(self, who: int) -> Fraction | None:
        """The most that a player can win here, if there is a most."""
        most = self.prize.unrated_limit
        return None if most is None or self.category.ratings[who] else Fraction(most)


def games_needed(rule: str | None, by: str | None, section: Section) -> int:
    """Only a performance, or a prize by the ranking, has a minimum that the prize does not set."""
    if not rule and by not in MEASURES:
        return 0 if by else ranking.games_needed(section.rules, section.event.rounds)
    return options.games_needed(rule or section.rules.min_games, section.event.rounds)


def place_of(prize: Prize) -> Phrase:
    return Phrase("prize {prize:quoted}", prize=prize.name)


def says(prize: Prize, word: str, field: Field) -> bool:
    """Whether `section` is one of the two words, and no section is called so."""
    if fold(prize.section or "") != word:
        return False
    named = field.sections[0].event.facts.sections
    return not any(fold(label).rpartition(" ")[2] == word for both in named for label in both)


def scopes(prize: Prize, field: Field) -> list[list[int]]:
    """The sections of each contest that a prize makes."""
    every = range(len(field.sections))
    if says(prize, ACROSS, field):
        return [list(every)]
    if not prize.section or says(prize, IN_EACH, field):
        return [[at] for at in every]
    facts = [section.event.facts for section in field.sections]
    wanted = sections.pick(facts[0], prize.section, Key("section"))
    return [[at] for at in every if facts[at].order == wanted]


def for_prize(
    prize: Prize, scope: list[int], file: PrizeFile, categories: Categories
) -> list[Contest]:
    field, category = categories.field, categories.category(prize)
    by = prize.by or field.sections[scope[0]].by
    part = file.part_paid(field.entrants)
    purse = [Fraction(amount) * part for amount in prize.amounts]
    purse += [Fraction(0)] * (prize.place_count - len(purse))
    among = field.within(scope)
    is_pooled = bool(
        file.allocation and by == "points" and prize.amounts and not prize.stack and len(scope) == 1
    )
    members = category.members(among)
    contest = Contest(prize.name, prize, by, purse, scope, among, members, category, is_pooled)
    return _for_each(contest, categories) if prize.per else [contest]


def _for_each(contest: Contest, categories: Categories) -> list[Contest]:
    columns = [categories.column(name) for name in contest.prize.per]
    fields: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for who in contest.field:
        if all(column.cells[who] for column in columns):
            fields[tuple(column.keys[who] for column in columns)].append(who)
    if len(fields) > _MOST_VALUES:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "a prize for each {columns:and} would make {count} prizes. Name another column in "
                "{#per}.",
                columns=contest.prize.per,
                count=len(fields),
            ),
        )
    spellings = [column.found(contest.field) for column in columns]
    orders = [{key: place for place, key in enumerate(found)} for found in spellings]
    each = []
    for keys in sorted(fields, key=lambda keys: list(map(dict.__getitem__, orders, keys))):
        if members := [who for who in fields[keys] if who in contest.inside]:
            name = _named(contest.name, ", ".join(map(dict.__getitem__, spellings, keys)))
            each.append(replace(contest, name=name, field=fields[keys], members=members))
    return each or [replace(contest, field=[], members=[])]


def _named(name: Text, values: str) -> Text:
    return f"{name} ({values})" if isinstance(name, str) else Joined([name, f"({values})"], " ")
