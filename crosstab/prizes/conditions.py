"""Who may win a prize: one definition for each condition that a prize file can set.

A condition is a record whose fields are its keys. Defining one is all it takes: the prize
file, the contests, the terms and the local page's form find it in `CONDITIONS`. They are tried in
the order of this file, so an entrant is told of the first that they fail.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits, measures, options, words
from crosstab.base.entrant import Entrant, Need, Round
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.measures import UPSET, Measure
from crosstab.base.options import wrong
from crosstab.base.results import PAIRINGS, Kind
from crosstab.base.roles import Role
from crosstab.base.text import clean
from crosstab.base.words import FileOrForm, Phrase, Text
from crosstab.figures import ranking
from crosstab.prizes import keys
from crosstab.prizes.field import HIGHEST, ROLES, Basis, Column, Field, Roster
from crosstab.prizes.keys import PrizeKey
from crosstab.reading.vocabulary import cells as vocabulary

CONDITIONS: list[type["Condition"]] = []


class Condition(Struct, frozen=True, dict=True):
    """Something that a prize asks of its winners. Each defines `why_not`, and mostly `terms`.

    It sees nothing but its own keys and the `Basis`, so equal conditions judge alike, and prizes
    that have them share the work.
    """

    # A category says whom the prize is for: outsiders are not its entrants, and are not told how
    # they stand in it. Any other condition makes an entrant of the category ineligible.
    is_category: ClassVar[bool] = False
    always_holds: ClassVar[bool] = False  # also in a prize that has none of its keys
    place_in_terms: ClassVar[int] = 100  # the lowest is told first

    def __init_subclass__(cls) -> None:
        CONDITIONS.append(cls)

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        """The reason against an entrant, or None if they meet the condition."""
        raise NotImplementedError

    def admitted(self, basis: Basis, among: Sequence[int]) -> list[int]:
        """Those who meet it. A category may do this faster than by wording every reason."""
        return [entry for entry in among if not self.why_not(basis, entry)]

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        """Its wording in the prize's terms, for a contest among these rosters."""
        yield from ()

    def check(self, measure: Measure | None) -> None:
        """Refuses keys that contradict each other, or the measure if the prize names one."""

    def doubts(self, field: Field, among: Sequence[int], prize: Text) -> Iterator[Finding]:
        """Warnings of what the file does not say, or says in other words than the prize."""
        yield from ()

    def is_plainly_outside(self, basis: Basis, entry: int) -> bool:
        """False where somebody whom a category shuts out might have expected to be in."""
        return True

    def lies_within(self, other: Self) -> bool:
        """Whether all whom this category admits are in another, whoever has entered."""
        return self == other

    @property
    def columns(self) -> list[str]:
        """The columns that the file must have for it."""
        return []

    def apart_from(self, role: Role, field: Field) -> Self:
        """The same condition, without what it asks of columns with a role."""
        return self


# Categories.

_MOST_RATING = 10_000  # as an upper end, where somebody means "any"
_UNRATED_PLAYERS: dict[object, Text] = {
    True: Phrase("or unrated"),
    False: Phrase("rated players only"),
    "only": Phrase("unrated players only"),
}


def _read_unrated_players(key: str, value: object) -> object:
    if value != "only" and not isinstance(value, bool):
        raise wrong(key, value, Phrase('Write true, false or "only".'))
    return value


def _read_rating_column(key: str, value: object) -> str | None:
    name = keys.text(key, value)
    if name.isdigit():
        cure = Phrase(
            'Name a column of ratings, or "highest". For a band, use {#rating_from} and '
            "{#rating_under}."
        )
        raise wrong(key, value, cure)
    return HIGHEST if name.lower() == HIGHEST else name or None


class Band(Condition, frozen=True):
    """A band of ratings, and whether the unrated are in it. By default they are in no band."""

    is_category = True
    place_in_terms = 10

    rating_from: Annotated[
        int | None,
        PrizeKey(keys.whole(0, limits.RATING), Phrase("Rated from"), needs=Need.BAND_RATINGS),
    ] = None
    rating_under: Annotated[
        int | None,
        PrizeKey(keys.whole(1, _MOST_RATING), Phrase("Rated under"), needs=Need.BAND_RATINGS),
    ] = None
    unrated_players: Annotated[
        bool | Literal["only"] | None,
        PrizeKey(
            _read_unrated_players,
            Phrase("Unrated players"),
            needs=lambda value: Need.NOTHING if value is True else Need.BAND_RATINGS,
            widget="choice",
            kind="word",
            choices={
                "": Phrase("as usual"),
                "true": Phrase("let in"),
                "false": Phrase("shut out"),
                "only": Phrase("only they"),
            },
        ),
    ] = None
    rating: Annotated[
        str | None,
        PrizeKey(
            _read_rating_column,
            Phrase("Rating that decides the band"),
            widget="choice",
            choices={
                "": Phrase("as for the performance"),
                HIGHEST: Phrase("the highest of the file's"),
            },
            found="ratings",
            when="ratings",
        ),
    ] = None

    @property
    def has_ends(self) -> bool:
        """Whether it has a lower or an upper end."""
        return self.rating_from is not None or self.rating_under is not None

    @property
    def ratings(self) -> range:
        """The ratings that it admits."""
        if self.unrated_players == "only":
            return range(0)
        return range(self.rating_from or 0, self.rating_under or limits.RATING + 1)

    def admitted(self, basis: Basis, among: Sequence[int]) -> list[int]:
        if not self.has_ends and self.unrated_players is None:
            return list(among)
        band, ratings = self.ratings, basis.field.band_ratings(self.rating)
        unrated = self.unrated_players
        return [entry for entry in among if (own in band if (own := ratings[entry]) else unrated)]

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        if self.admitted(basis, [entry]):
            return None
        if not (rating := basis.field.band_ratings(self.rating)[entry]):
            if basis.field.entrants[entry].rating:
                return Phrase("no rating under {column}", column=self.rating)
            return measures.UNRATED
        if self.unrated_players == "only":
            return Phrase("rated {rating}", rating=rating)
        if self.rating_from and rating < self.rating_from:
            return Phrase("rated {rating}, under {low}", rating=rating, low=self.rating_from)
        return Phrase("rated {rating}, not under {high}", rating=rating, high=self.rating_under)

    def is_plainly_outside(self, basis: Basis, entry: int) -> bool:
        return bool(basis.field.band_ratings(self.rating)[entry])

    @property
    def _admits_unrated(self) -> bool:
        return not self.has_ends if self.unrated_players is None else bool(self.unrated_players)

    def lies_within(self, other: Self) -> bool:
        if not other.has_ends and other.unrated_players in (None, True):
            return True
        own, theirs = self.ratings, other.ratings
        is_inside = not own or (theirs.start <= own.start and own.stop <= theirs.stop)
        has_no_others = other._admits_unrated or not self._admits_unrated
        return self.rating == other.rating and is_inside and has_no_others

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        low, high = self.rating_from, self.rating_under
        if low and high:
            yield Phrase("rated {low} to {high}", low=low, high=high - 1)
        elif high:
            yield Phrase("rated under {high}", high=high)
        elif self.has_ends:
            yield Phrase("rated {low} and over", low=low)
        if self.unrated_players is not None:
            yield _UNRATED_PLAYERS[self.unrated_players]
        if self.rating == HIGHEST:
            yield Phrase("the highest of a player's ratings counts")
        elif self.rating:
            yield Phrase("the rating under {column} counts", column=self.rating)

    def check(self, measure: Measure | None) -> None:
        only_unrated = self.unrated_players == "only"
        if self.rating_under and (self.rating_from or 0) >= self.rating_under:
            fault = Phrase(
                "{#rating_from} is not below {#rating_under}, so nobody could win. Swap them."
            )
        elif only_unrated and measure and Need.RATINGS in measure.needs:
            fault = Phrase(
                'an unrated player has no {figure}. Use {#by:"tpr"} or {#by:"points"}.',
                figure=measure.label,
            )
        elif only_unrated and self.has_ends:
            fault = Phrase(
                '{#unrated_players:"only"} leaves no use for a rating band. Use '
                "{#unrated_players:true}, or remove the band."
            )
        else:
            return
        raise Refusal(Code.BAD_PRIZE, fault)


_YEARS = range(1900, 2201)


def _read_birth(key: str, value: object) -> int | date:
    found = value
    if isinstance(value, str) and "-" in value:  # a form and JSON have no dates of their own
        with suppress(ValueError):
            found = date.fromisoformat(value.strip())
    if isinstance(found, date) and not isinstance(found, datetime) and found.year in _YEARS:
        return found
    if isinstance(found, int) and found in _YEARS:
        return found
    cure = FileOrForm(
        Phrase("Give a year from 1900 to 2200, without quotes, or a date such as 2008-09-01."),
        Phrase("Give a year from 1900 to 2200, or a date such as 2008-09-01."),
    )
    raise wrong(key, value, cure)


def _birth(label: Text) -> PrizeKey:
    return PrizeKey(_read_birth, label, Need.BIRTHS, hint=Phrase("year or date"), stored_as="date")


def _age(label: Text, hint: str) -> PrizeKey:
    return PrizeKey(keys.whole(1, 120), label, Need.BIRTHS, kind="age", hint=hint)


class AgeGroup(Condition, frozen=True):
    """Born between two years or dates, both included. `in_year` turns ages into such years."""

    is_category = True
    place_in_terms = 40

    born_from: Annotated[int | date | None, _birth(Phrase("Born from"))] = None
    born_until: Annotated[int | date | None, _birth(Phrase("Born until"))] = None
    age_under: Annotated[int | None, _age(Phrase("Aged under"), "18")] = None  # on 1 January
    age_from: Annotated[int | None, _age(Phrase("Aged from"), "60")] = (
        None  # by the end of the year
    )

    @property
    def has_ages(self) -> bool:
        """Whether it depends on the year of the event."""
        return bool(self.age_under or self.age_from)

    def in_year(self, year: int) -> Self:
        """The same group, with the years of birth that its ages mean in a year."""
        return replace(
            self,
            born_from=year - self.age_under if self.age_under else self.born_from,
            born_until=year - self.age_from if self.age_from else self.born_until,
        )

    def lies_within(self, other: Self) -> bool:
        (first, last), (earliest, latest) = self._birthdays, other._birthdays
        return earliest <= first and last <= latest

    @cached_property
    def _birthdays(self) -> tuple[date, date]:
        """The earliest and the latest that it admits."""
        first, last = self.born_from or date.min, self.born_until or date.max
        return (
            first if isinstance(first, date) else date(first, 1, 1),
            last if isinstance(last, date) else date(last, 12, 31),
        )

    def _fits(self, entrant: Entrant) -> bool | None:
        """Whether they are in the group, or None where the file does not tell."""
        first, last = self._birthdays
        if entrant.birthday:
            return first <= entrant.birthday <= last
        if not (year := entrant.born):
            return None
        if not first.year <= year <= last.year:
            return False
        return (first <= date(year, 1, 1) and date(year, 12, 31) <= last) or None

    def admitted(self, basis: Basis, among: Sequence[int]) -> list[int]:
        return [entry for entry in among if self._fits(basis.field.entrants[entry])]

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        entrant = basis.field.entrants[entry]
        if (fits := self._fits(entrant)) is not None:
            return None if fits else Phrase("not in the age group")
        return Phrase("date of birth unknown") if entrant.born else measures.NO_YEAR_OF_BIRTH

    def is_plainly_outside(self, basis: Basis, entry: int) -> bool:
        return self._fits(basis.field.entrants[entry]) is False

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        if self.age_under:
            yield Phrase(
                "under {age} (born in {year} or later)", age=self.age_under, year=self.born_from
            )
        elif isinstance(self.born_from, date):
            yield Phrase("born on {day:day} or later", day=self.born_from)
        elif self.born_from:
            yield Phrase("born in {year} or later", year=self.born_from)
        if self.age_from:
            yield Phrase(
                "{age} and over (born in {year} or earlier)",
                age=self.age_from,
                year=self.born_until,
            )
        elif isinstance(self.born_until, date):
            yield Phrase("born on {day:day} or earlier", day=self.born_until)
        elif self.born_until:
            yield Phrase("born in {year} or earlier", year=self.born_until)

    def check(self, measure: Measure | None) -> None:
        first, last = self._birthdays
        if first > last:
            fault = Phrase(
                "{#born_from} is later than {#born_until}, so nobody could win. Swap them."
            )
        elif self.age_under and (self.age_from or 0) > self.age_under:
            fault = Phrase("{#age_from} is above {#age_under}, so nobody could win. Swap them.")
        elif self.age_under and self.born_from:
            fault = Phrase("{#age_under} and {#born_from} set the same limit. Remove one.")
        elif self.age_from and self.born_until:
            fault = Phrase("{#age_from} and {#born_until} set the same limit. Remove one.")
        else:
            return
        raise Refusal(Code.BAD_PRIZE, fault)

    def doubts(self, field: Field, among: Sequence[int], prize: Text) -> Iterator[Finding]:
        entrants = [field.entrants[entry] for entry in field.present(among)]
        unknown = [entrant for entrant in entrants if self._fits(entrant) is None]
        if no_year := [entrant.name for entrant in unknown if not entrant.born]:
            text = Phrase(
                "{prize}: left out for want of a year of birth: {names:and}.",
                prize=prize,
                names=no_year,
            )
            yield Finding.warning(Code.PRIZE_BORN, text)
        if no_day := [entrant.name for entrant in unknown if entrant.born]:
            text = Phrase(
                "{prize}: left out, since the year of birth does not settle it and the day is not "
                "given: {names:and}. Bring it from a starting list with {@players}.",
                prize=prize,
                names=no_day,
            )
            yield Finding.warning(Code.PRIZE_BORN, text)


_VALUES_SHOWN = 40
ColumnValues = tuple[tuple[str, tuple[str, ...]], ...]  # each column with its values


def _read_column_values(key: str, value: object) -> ColumnValues:
    if not isinstance(value, Mapping) or [] in value.values():
        cure = FileOrForm(
            Phrase('Write a column and its value, as in where = {{ sex = "w" }}.'),
            Phrase("Write a column and its value."),
        )
        raise wrong(key, value, cure)
    found = {clean(str(column)): keys.texts(key, cells) for column, cells in value.items()}
    return tuple(found.items())


def _are_titles(column: str, values: Sequence[str]) -> bool:
    """Titles can be shut out of an event in which nobody has one."""
    return column.lower() == Role.TITLE and all(map(vocabulary.title, values))


def _compared(field: Field, name: str, values: Sequence[str]) -> Column:
    """A column to find values in. Where only the women are marked, the others are the men."""
    column = field.column(name)
    is_for_men = column.role is Role.SEX and "m" in map(column.wanted, values) and all(values)
    return replace(column, keys=field.sexes) if is_for_men else column


class Where(Condition, frozen=True):
    """Values that an entrant must have in some columns, and values that shut them out."""

    is_category = True
    place_in_terms = 20

    where: Annotated[
        ColumnValues, PrizeKey(_read_column_values, Phrase("Only where"), widget="conditions")
    ] = ()
    where_not: Annotated[
        ColumnValues, PrizeKey(_read_column_values, Phrase("Not where"), widget="conditions")
    ] = ()

    @property
    def columns(self) -> list[str]:
        barring = [name for name, values in self.where_not if not _are_titles(name, values)]
        return [name for name, _ in self.where] + barring

    def lies_within(self, other: Self) -> bool:
        wanted, unwanted = dict(self.where), dict(self.where_not)
        return all(
            name in wanted and set(wanted[name]) <= set(values) for name, values in other.where
        ) and all(set(values) <= set(unwanted.get(name, ())) for name, values in other.where_not)

    def _tests(self, field: Field) -> Iterator[tuple[str, Column, set[str], bool]]:
        """Each column by name, with the keys of its values and whether they are wanted."""
        for is_wanted, table in ((True, self.where), (False, self.where_not)):
            for name, values in table:
                column = _compared(field, name, values)
                listed = set(map(column.wanted, values))
                if column.role is Role.FEDERATION and not is_wanted:
                    listed.add("")  # everyone has one, so an empty cell is unknown
                yield name, column, listed, is_wanted

    def admitted(self, basis: Basis, among: Sequence[int]) -> list[int]:
        for _, column, values, is_wanted in self._tests(basis.field):
            among = [entry for entry in among if (column.keys[entry] in values) == is_wanted]
        return list(among)

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        for name, column, values, is_wanted in self._tests(basis.field):
            if (column.keys[entry] in values) == is_wanted:
                continue
            if cell := column.cells[entry]:
                return Phrase("{column} is {value}", column=ROLES.get(name, name), value=cell)
            return Phrase("{column} is empty", column=ROLES.get(name, name))
        return None

    def is_plainly_outside(self, basis: Basis, entry: int) -> bool:
        return any(
            (column.keys[entry] in values) != is_wanted
            for _, column, values, is_wanted in self._tests(basis.field)
            if column.cells[entry] or column.role is not Role.FEDERATION
        )

    def apart_from(self, role: Role, field: Field) -> Self:
        def others(table: ColumnValues) -> ColumnValues:
            return tuple(pair for pair in table if field.column(pair[0]).role is not role)

        return replace(self, where=others(self.where), where_not=others(self.where_not))

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        for name, values in self.where:
            if name == Role.SEX and values == ("w",):
                yield Phrase("women only")
            elif name == Role.SEX and values == ("m",):
                yield Phrase("men or boys only")
            else:
                yield Phrase("{column} {values:or}", column=ROLES.get(name, name), values=values)
        for name, values in self.where_not:
            yield Phrase("{column} not {values:or}", column=ROLES.get(name, name), values=values)

    def doubts(self, field: Field, among: Sequence[int], prize: Text) -> Iterator[Finding]:
        for name, values in self.where + self.where_not:
            if (name, values) in self.where_not and _are_titles(name, values):
                continue
            column = _compared(field, name, values)
            present = {column.keys[entry] for entry in among}
            for value in values:
                if not value or column.wanted(value) in present:
                    continue
                text = Phrase(
                    "{prize}: nobody has {column} {value:quoted}. The values found are "
                    "{found:all}.",
                    prize=prize,
                    column=name,
                    value=value,
                    found=[*column.found(among).values()][:_VALUES_SHOWN] or ["none"],
                )
                yield Finding.warning(Code.PRIZE_VALUE, text)


def _read_only(key: str, value: object) -> object:
    if any(found := keys.texts(key, value)):
        return found
    text = FileOrForm(
        Phrase(
            "{name:setting} names nobody, so nobody could win. Name the players, as in "
            'only = ["Ada Voss", "Ida Moen"].',
            name=key,
        ),
        Phrase("{name:setting} names nobody, so nobody could win. Name the players.", name=key),
    )
    raise Refusal(Code.BAD_VALUE, text)


class Only(Condition, frozen=True):
    """The prize is for named players alone."""

    is_category = True
    place_in_terms = 30

    only: Annotated[
        tuple[str, ...],
        PrizeKey(
            _read_only, Phrase("Only these players"), widget="picks", found="players", when="ticked"
        ),
    ] = ()

    def lies_within(self, other: Self) -> bool:
        return set(self.only) <= set(other.only)

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        is_named = entry in basis.field.named(self.only)
        return None if is_named else Phrase("not among those named")

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        yield Phrase("for {n} named player", "for {n} named players", n=len(self.only))


# What makes an entrant of the category ineligible.

EXCLUDE = PrizeKey(keys.texts, Phrase("Excluded players"), widget="picks", found="players")


class Excluded(Condition, frozen=True):
    """Named players cannot win. The terms do not name them."""

    exclude: Annotated[tuple[str, ...], EXCLUDE] = ()

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        is_named = entry in basis.field.named(self.exclude)
        return Phrase("excluded by name") if is_named else None


class NotTheFirst(Condition, frozen=True):
    """The first so many of the final standings cannot win."""

    place_in_terms = 80

    exclude_top: Annotated[
        int, PrizeKey(keys.whole(0, limits.PLAYERS), Phrase("Not the first"), hint=Phrase("number"))
    ] = 0

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        place, top = basis.field.entrants[entry].standing, self.exclude_top
        if place > top:
            return None
        return Phrase("{place:ordinal} overall, among the first {top}", place=place, top=top)

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        yield Phrase("not the first {places} of the standings", places=self.exclude_top)


class MinPoints(Condition, frozen=True):
    """A winner needs so many points."""

    place_in_terms = 60

    min_points: Annotated[
        float, PrizeKey(keys.points, Phrase("Minimum of points"), kind="points", stored_as="number")
    ] = 0

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        points, needed = basis.field.entrants[entry].points, self.min_points
        if points >= needed:
            return None
        return Phrase("{points}, {needed:score} needed", points=words.points(points), needed=needed)

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        yield Phrase("at least {points}", points=words.points(self.min_points))


_AT_THE_BOARD = (Kind.PLAYED, Kind.UNFINISHED, Kind.FAULTY)
_PAIRED = (*_AT_THE_BOARD, Kind.FORFEIT, Kind.ALLOCATED_BYE)


def _last_round(entrant: Entrant, roster: Roster) -> list[Round]:
    return [game for game in entrant.rounds if game.round == roster.rounds]


def _played_the_last_round(entrant: Entrant, roster: Roster) -> bool:
    return any(game.kind in _AT_THE_BOARD for game in _last_round(entrant, roster))


def _stayed(entrant: Entrant, roster: Roster) -> bool:
    for game in _last_round(entrant, roster):
        # Most tables do not tell an allocated bye from another, but nobody can ask for a full one.
        if game.kind in _PAIRED or (game.kind is Kind.BYE and game.result == 1):
            return True
    # In a round robin of an odd number, somebody who has met everyone is free in the last round.
    others = len(roster.entrants) - 1
    cycles, rest = divmod(roster.rounds, others + 1)
    paired = [game.opponent for game in entrant.rounds if game.kind in PAIRINGS]
    return not rest and len(set(paired)) == others and len(paired) == cycles * others


def _never_forfeited(entrant: Entrant, roster: Roster) -> bool:
    return all(game.result for game in entrant.rounds if game.kind is Kind.FORFEIT)


class Requirement(Struct, frozen=True):
    """One word of `require`."""

    is_met: Callable[[Entrant, Roster], bool]
    in_terms: Text
    reason: Text
    on_page: Text
    needs: Need


REQUIREMENTS = {
    "last-round": Requirement(
        _played_the_last_round,
        Phrase("last round played"),
        Phrase("did not play the last round"),
        Phrase("play the last round"),
        Need.GAMES | Need.ROUNDS,
    ),
    "no-withdrawal": Requirement(
        _stayed,
        Phrase("paired in the last round"),
        Phrase("not paired in the last round"),
        Phrase("not withdraw"),
        Need.GAMES | Need.ROUNDS,
    ),
    "no-forfeit-loss": Requirement(
        _never_forfeited,
        Phrase("no game forfeited"),
        Phrase("lost a game by forfeit"),
        Phrase("lose no game by forfeit"),
        Need.GAMES,
    ),
}


class Require(Condition, frozen=True):
    """A winner must have seen the event through. Without rounds, that is left to the arbiter."""

    place_in_terms = 70

    require: Annotated[  # an empty list is a `require` too, and takes the place of US Chess's
        tuple[str, ...] | None,
        PrizeKey(
            keys.each(options.choice(REQUIREMENTS)),
            Phrase("The winner must"),
            needs=lambda given: keys.all_needs(REQUIREMENTS[word].needs for word in given),
            widget="ticks",
            choices={word: one.on_page for word, one in REQUIREMENTS.items()},
        ),
    ] = None

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        entrant, roster = basis.field.entrants[entry], basis.field.roster(entry)
        for word, requirement in REQUIREMENTS.items():
            if word not in (self.require or ()):
                continue
            can_tell = roster.has_rounds or Need.ROUNDS not in requirement.needs
            if can_tell and not requirement.is_met(entrant, roster):
                return requirement.reason
        return None

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        for word in self.require or ():
            yield REQUIREMENTS[word].in_terms


class NotWithdrawn(Condition, frozen=True):
    """US Chess rule 32C1. A half-point bye in the last round is no withdrawal."""

    place_in_terms = 70

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        entrant, roster = basis.field.entrants[entry], basis.field.roster(entry)
        if not roster.section or not roster.has_rounds or entrant.team:
            return None  # a team's player may be rested
        if roster.section.event.length > roster.rounds or _stayed(entrant, roster):
            return None
        has_a_bye = any(game.result for game in _last_round(entrant, roster))
        return None if has_a_bye else Phrase("withdrew")

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        yield Phrase("not for those who withdrew")


class HasFigure(Condition, frozen=True):
    """A winner needs a figure in what the prize goes by."""

    always_holds = True

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        field, measure = basis.field, basis.measure
        return measure.why_no_figure(field.entrants[entry], field.figures(measure)[entry])


class Upsets(Condition, frozen=True):
    """What counts as an upset: a least gap, and perhaps a draw."""

    place_in_terms = 0

    min_gap: Annotated[
        int,
        PrizeKey(keys.whole(0, limits.RATING), Phrase("Least gap of an upset"), when=UPSET.name),
    ] = 0
    draws: Annotated[
        bool, PrizeKey(keys.flag, Phrase("A draw is half an upset"), widget="tick", when=UPSET.name)
    ] = False

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        if basis.field.figures(basis.measure)[entry] >= self.min_gap:
            return None
        return Phrase("a gap of {gap} is needed", gap=self.min_gap)

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        if self.min_gap:
            yield Phrase("gap of {gap} or more", gap=self.min_gap)
        if self.draws:
            yield Phrase("a draw counts half")

    def check(self, measure: Measure | None) -> None:
        if measure is not UPSET:
            text = Phrase(
                '{#min_gap} and {#draws} go with {#by:"upset"} only. Remove them, or change {#by}.'
            )
            raise Refusal(Code.BAD_PRIZE, text)


def _games_needed(rule: str | None, basis: Basis, roster: Roster) -> int:
    """Only a performance, or a prize by the ranking, has a minimum that the prize does not set."""
    if not rule and basis.is_by_ranking:
        return ranking.games_needed(roster.rules, roster.rounds)
    if rule or basis.measure.is_performance:
        return options.games_needed(rule or roster.rules.min_games, roster.rounds)
    return 0


class MinGames(Condition, frozen=True):
    """A winner needs so many games, or a share of the rounds. A team's reserves may need fewer."""

    always_holds = True
    place_in_terms = 50

    min_games: Annotated[
        str | None,
        PrizeKey(
            options.READERS["min_games"],
            Phrase("Minimum of games"),
            needs=lambda rule: Need.GAMES if rule.endswith("%") else Need.NOTHING,
        ),
    ] = None
    reserve_min_games: Annotated[
        str | None,
        PrizeKey(
            options.READERS["min_games"],
            Phrase("Games that a reserve needs"),
            Need.LINE_UPS,
            when="teams",
        ),
    ] = None

    def why_not(self, basis: Basis, entry: int) -> Text | None:
        entrant, roster = basis.field.entrants[entry], basis.field.roster(entry)
        rule = self.min_games
        if self.reserve_min_games and 0 < roster.match_size < (entrant.board or 0):
            rule = self.reserve_min_games
        counted = basis.measure.games(entrant)
        return measures.too_few_games(counted, entrant.games, _games_needed(rule, basis, roster))

    def terms(self, basis: Basis, rosters: Sequence[Roster]) -> Iterator[Text]:
        needed = sorted({_games_needed(self.min_games, basis, roster) for roster in rosters})
        if len(needed) > 1:
            yield Phrase("at least {counts:or} games, by section", counts=needed)
        elif needed[0]:
            yield Phrase("at least {games}", games=words.games(needed[0]))
        if (reserves := self.reserve_min_games) and reserves.endswith("%"):
            yield Phrase("reserves at least {share} of the rounds", share=reserves)
        elif reserves:
            yield Phrase("reserves at least {games}", games=words.games(int(reserves)))
