"""A prize and a prize file, as the regulations word them, each with its own keys."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits
from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.measures import MEASURES, POINTS, UPSET_OR_DRAW, Measure
from crosstab.base.options import choice, wrong
from crosstab.base.roles import Role
from crosstab.base.words import FileOrForm, Phrase, Text
from crosstab.prizes import keys
from crosstab.prizes.allocation.shares import CENT
from crosstab.prizes.conditions import CONDITIONS, EXCLUDE, AgeGroup, Band, Condition, Upsets
from crosstab.prizes.keys import PrizeKey
from crosstab.prizes.ties import TIES, named, read_ties

US_CHESS = "uschess"
ACROSS, IN_EACH = "all", "each"  # values of `section`
FOR_ALL = "all"  # as the value of `places`
UNDATED_JUNIOR = Phrase("Best junior (check the year)")  # as drafted for an event without a date
_MOST_PLACES = 1000
_SEXES = ("m", "w")

OneCondition = TypeVar("OneCondition", bound=Condition)


class Sharing(Struct, frozen=True):
    """One value of `sharing`: how entrants who tie divide the money."""

    on_page: Text
    in_terms: Text = ""
    is_hort: bool = False
    within_places: bool = False  # only those in the paid places share Hort's pool


SHARINGS = {
    "equal": Sharing(Phrase("shared equally")),
    "hort": Sharing(Phrase("Hort system"), Phrase("shared by the Hort system"), is_hort=True),
    "hort-places": Sharing(
        Phrase("Hort, within the paid places"),
        Phrase("shared by the Hort system, within the paid places"),
        is_hort=True,
        within_places=True,
    ),
}


def _read_per(key: str, value: object) -> list[str]:
    return list(dict.fromkeys(filter(None, keys.texts(key, value))))


def _read_places(key: str, value: object) -> object:
    if isinstance(value, str) and value.strip().lower() == FOR_ALL:
        return FOR_ALL
    return keys.whole(1, _MOST_PLACES)(key, value)


def _read_best(key: str, value: object) -> dict[str, int]:
    """How many count of each sex, or under "" of any."""
    how_many = keys.whole(1, limits.PLAYERS)
    if isinstance(value, int):
        return {"": how_many(key, value)}
    if isinstance(value, Mapping) and value and set(value) <= set(_SEXES):
        return {sex: how_many(key, value[sex]) for sex in _SEXES if sex in value}
    cure = FileOrForm(
        Phrase("Give a number such as 4, or one for each sex, as in best = {{ m = 3, w = 1 }}."),
        Phrase("Give a number such as 4, or one for each sex, as in 3m + 1w."),
    )
    raise wrong(key, value, cure)


def _measures_on_page() -> dict[str, Text]:
    """Points and the final place come first, since most prizes go by them."""
    in_order = sorted(MEASURES.values(), key=lambda one: one.is_performance or not one.column)
    return {measure.name: measure.on_page for measure in in_order}


def _read_by(key: str, value: object) -> object:
    if value is None:  # as a new prize on the local page has it
        text = Phrase("what decides it? Choose under {#by}. Main prizes mostly go by points.")
        raise Refusal(Code.BAD_PRIZE, text)
    return choice(MEASURES)(key, value)


class Prize(Struct, frozen=True):
    """One prize. The keys that say who may win it are those of its `conditions`."""

    name: Annotated[Text, PrizeKey(keys.text, Phrase("Name"), kind="name")]
    by: Annotated[  # None: whatever the ranking goes by
        str | None,
        PrizeKey(
            _read_by,
            Phrase("Goes by"),
            widget="choice",
            choices=_measures_on_page(),
            found="ranking",
        ),
    ] = None
    amounts: Annotated[
        Sequence[Decimal],
        PrizeKey(
            keys.several_amounts,
            Phrase("Amounts"),
            kind="amounts",
            hint="€500/300/200",
            stored_as="number",
        ),
    ] = ()
    places: Annotated[
        int | Literal["all"],
        PrizeKey(_read_places, Phrase("Places"), hint=Phrase("number, or all")),
    ] = 0
    labels: Annotated[
        Sequence[str],
        PrizeKey(keys.texts, Phrase("Cups and medals"), kind="labels", hint=Phrase("cup, medal")),
    ] = ()
    sharing: Annotated[
        str,
        PrizeKey(
            choice(SHARINGS),
            Phrase("Money of tied players"),
            widget="choice",
            choices={word: sharing.on_page for word, sharing in SHARINGS.items()},
            when=POINTS.name,
        ),
    ] = "equal"
    section: Annotated[
        str | None,
        PrizeKey(
            keys.text,
            Phrase("Section"),
            widget="choice",
            choices={
                "": Phrase("any"),
                IN_EACH: Phrase("paid in each"),
                ACROSS: Phrase("one contest across all"),
            },
            found="sections",
            when="sections",
        ),
    ] = None
    per: Annotated[
        Sequence[str],
        PrizeKey(
            _read_per,
            Phrase("One prize for each"),
            widget="picks",
            found="columns",
            joiner=Phrase(" and "),
        ),
    ] = ()
    rating_groups: Annotated[
        int,
        PrizeKey(
            keys.whole(1, 100),
            Phrase("Rating groups of equal size"),
            Need.BAND_RATINGS,
            hint=Phrase("number"),
        ),
    ] = 0
    team: Annotated[
        str,
        PrizeKey(
            keys.text,
            Phrase("Teams by"),
            widget="choice",
            choices={"": Phrase("no teams")},
            found="columns",
        ),
    ] = ""
    best: Annotated[  # None: all count
        Mapping[str, int] | None,
        PrizeKey(
            _read_best, Phrase("Members who count"), kind="best", hint=Phrase("4, or 3m + 1w")
        ),
    ] = None
    min_members: Annotated[
        int,
        PrizeKey(
            keys.whole(1, limits.PLAYERS), Phrase("Members needed"), hint=Phrase("all who count")
        ),
    ] = 0
    ties: Annotated[
        Sequence[str],
        PrizeKey(
            read_ties,
            Phrase("Ties are broken by"),
            needs=lambda given: keys.all_needs(named(word).needs for word in given),
            widget="picks",
            choices={word: tie.on_page for word, tie in TIES.items()},
            joiner=Phrase(", then "),
        ),
    ] = ()
    min_entrants: Annotated[
        int, PrizeKey(keys.whole(0, limits.PLAYERS), Phrase("Entrants needed"))
    ] = 0
    unrated_limit: Annotated[
        Decimal | Fraction | None,
        PrizeKey(
            keys.amount_or_share,
            Phrase("Most for an unrated player"),
            Need.BAND_RATINGS,
            hint=Phrase("100, or 50%"),
            stored_as="number",
        ),
    ] = None
    group: Annotated[
        str, PrizeKey(keys.text, Phrase("Group of prizes"), kind="text", hint=Phrase("trophies"))
    ] = ""
    stack: Annotated[bool, PrizeKey(keys.flag, Phrase("On top of other prizes"), widget="tick")] = (
        False
    )
    # The regulations leave no room for another interpretation.
    settled: Annotated[
        bool, PrizeKey(keys.flag, Phrase("The wording is settled"), widget="tick")
    ] = False
    conditions: Sequence[Condition] = ()  # those that it sets, in the order of `CONDITIONS`

    @classmethod
    def from_keys(cls, values: Mapping[str, Any]) -> "Prize":
        """The prize with these keys, whose values have been read."""
        conditions = []
        for kind in CONDITIONS:
            if (condition := keys.made(kind, values)) != kind():
                conditions.append(condition)
        return keys.made(cls, values, conditions=conditions)

    def given(self) -> dict[str, Any]:
        """The keys that it sets, with their values."""
        found = keys.given(self)
        for condition in self.conditions:
            found |= keys.given(condition)
        return found

    def condition(self, kind: type[OneCondition]) -> OneCondition:
        """Its condition of one kind, which has the default values if the prize does not set it."""
        return next((one for one in self.conditions if isinstance(one, kind)), None) or kind()

    def measure(self, of_the_ranking: Measure) -> Measure:
        """What it goes by."""
        if self.condition(Upsets).draws:
            return UPSET_OR_DRAW
        if self.is_for_all and not self.by:
            return POINTS
        # A season has its own definition of a place in its ranking.
        return MEASURES[self.by] if self.by and self.by != of_the_ranking.name else of_the_ranking

    def in_year(self, year: int) -> "Prize":
        """The same prize, with the years of birth that its ages mean in a year."""
        dated = [one.in_year(year) if isinstance(one, AgeGroup) else one for one in self.conditions]
        return replace(self, conditions=dated)

    def needs(self, of_the_ranking: Measure) -> dict[str, Need]:
        """What it needs of the event, by the key that asks for it."""
        found = {"by": self.measure(of_the_ranking).needs}
        for name, value in self.given().items():
            if need := PRIZE_KEYS[name].needs_for(value):
                found[name] = need
        return found

    @property
    def place_count(self) -> int:
        """How many places it has, by `places`, its amounts or its labels."""
        named = self.places if isinstance(self.places, int) else 0
        return max(named, len(self.amounts), len(self.labels), 1)

    @property
    def is_for_all(self) -> bool:
        """Whether everyone who is eligible gets it."""
        return self.places == FOR_ALL

    @property
    def is_on_top(self) -> bool:
        """Whether it comes on top of all others. One for teams or all does, outside a group."""
        return self.stack or (bool(self.team or self.is_for_all) and not self.group)

    @property
    def is_hort(self) -> bool:
        """Whether those who tie share by the Hort system."""
        return SHARINGS[self.sharing].is_hort

    @property
    def band(self) -> Band:
        """Its band of ratings, which may be open at both ends."""
        return self.condition(Band)

    @property
    def columns(self) -> list[str]:
        """The columns of the file that it names."""
        found = [*(name for one in self.conditions for name in one.columns), *self.per]
        if self.team:
            found.append(self.team)
        return [*found, Role.SEX] if any(self.best or ()) else found

    @property
    def place(self) -> Phrase:
        """What a refusal calls it. By the section, the local page tells namesakes apart."""
        return Phrase("prize {prize:quoted}", prize=self.name, section=self.section)


class PrizeFile(Struct, frozen=True):
    """The prizes of an event, with the keys that hold for all of them."""

    source: str = ""
    prizes: Sequence[Prize] = ()
    options: Mapping[str, Any] = {}  # checked, and as they would be given
    findings: Sequence[Finding] = ()
    currency: Annotated[
        str, PrizeKey(keys.text, Phrase("Currency"), kind="text", hint=Phrase("as in the amounts"))
    ] = ""
    allocation: Annotated[
        str | None,
        PrizeKey(
            choice([US_CHESS]),
            Phrase("Who gets which prize"),
            widget="choice",
            choices={"": Phrase("one each, the largest"), US_CHESS: Phrase("US Chess rule 32B")},
        ),
    ] = None
    exclude: Annotated[tuple[str, ...], EXCLUDE] = ()
    based_on: Annotated[
        int,
        PrizeKey(keys.whole(1, limits.PLAYERS), Phrase("Based on entries"), hint=Phrase("number")),
    ] = 0
    guaranteed: Annotated[
        Fraction | None,
        PrizeKey(
            keys.percentage, Phrase("Guaranteed"), kind="text", hint="50%", stored_as="number"
        ),
    ] = None
    year: Annotated[
        int | None,
        PrizeKey(keys.whole(1900, 2200), Phrase("Year for ages"), hint=Phrase("the event's")),
    ] = None
    round_to: Annotated[
        Decimal,
        PrizeKey(keys.unit, Phrase("Round down to"), hint=Phrase("the cent"), stored_as="number"),
    ] = CENT

    def part_paid(self, entrants: int) -> Fraction:
        """The part of every amount that is paid, with so many entrants."""
        if entrants >= self.based_on:
            return Fraction(1)
        return max(Fraction(entrants, self.based_on), self.guaranteed or Fraction(0))


PRIZE_KEYS = {name: key for kind in (*CONDITIONS, Prize) for name, key in keys.of(kind).items()}
FILE_KEYS = keys.of(PrizeFile)

BEST_PERFORMANCE = Prize(Phrase("Best performance"))
# On top, so that the best of all is still named on their own board.
BEST_ON_BOARD = Prize(Phrase("Best on board"), per=["board"], stack=True, settled=True)


def band_name(band: Band) -> Text:
    """The usual name of a band's prize, such as "Under 1800"."""
    low, high = band.rating_from, band.rating_under
    if low and high:
        return Phrase("{low} to {high}", low=low, high=high - 1)
    return Phrase("Under {high}", high=high) if high else Phrase("{low} and over", low=low)


def for_bands(meeting_at: Sequence[int]) -> list[Prize]:
    """A prize for each band, from the highest down."""
    edges = pairwise([None, *reversed(meeting_at), None]) if meeting_at else ()
    bands = [Band(low, high) for high, low in edges]
    return [Prize(band_name(band), conditions=[band]) for band in bands]
