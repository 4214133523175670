"""Who is in a prize's category: by rating, birth, name and the file's other columns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player
from crosstab.figures import ranking
from crosstab.prizes.contest import columns
from crosstab.prizes.contest.columns import Values
from crosstab.prizes.contest.field import Field
from crosstab.prizes.reasons import terms
from crosstab.prizes.regulations.prize import BY_AGE, Prize

_VALUES_SHOWN = 40


class Condition(ABC):
    @abstractmethod
    def admitted(self, among: Sequence[int]) -> list[int]: ...

    @abstractmethod
    def why_not(self, who: int) -> Text: ...

    def is_plain(self, who: int) -> bool:
        """False where a player who is shut out might have expected to be in."""
        return True

    def is_about(self, role: Role) -> bool:
        return False


@dataclass
class _Band(Condition):
    prize: Prize
    ratings: list[int | None]

    def admitted(self, among: Sequence[int]) -> list[int]:
        prize = self.prize
        unrated = not prize.has_band if prize.unrated_players is None else prize.unrated_players
        band, ratings = range(0) if prize.unrated_players == "only" else prize.band, self.ratings
        return [who for who in among if (own in band if (own := ratings[who]) else unrated)]

    def why_not(self, who: int) -> Text:
        rating, low, high = self.ratings[who], self.prize.rating_from, self.prize.rating_under
        if not rating:
            return ranking.UNRATED
        if self.prize.unrated_players == "only":
            return Phrase("rated {rating}", rating=rating)
        if low and rating < low:
            return Phrase("rated {rating}, under {low}", rating=rating, low=low)
        return Phrase("rated {rating}, not under {high}", rating=rating, high=high)

    def is_plain(self, who: int) -> bool:
        return bool(self.ratings[who])


@dataclass
class _Ages(Condition):
    first: date
    last: date
    players: list[Player]

    def fits(self, who: int) -> bool | None:
        """None where the file does not tell."""
        player = self.players[who]
        if player.birthday:
            return self.first <= player.birthday <= self.last
        if not player.born:
            return None
        if not self.first.year <= player.born <= self.last.year:
            return False
        whole_year = (
            self.first <= date(player.born, 1, 1) and date(player.born, 12, 31) <= self.last
        )
        return whole_year or None

    def admitted(self, among: Sequence[int]) -> list[int]:
        return [who for who in among if self.fits(who)]

    def why_not(self, who: int) -> Text:
        if self.fits(who) is False:
            return Phrase("not in the age group")
        if self.players[who].born:
            return Phrase("date of birth unknown")
        return Phrase("year of birth unknown")

    def is_plain(self, who: int) -> bool:
        return self.fits(who) is False


@dataclass
class _Where(Condition):
    column: Values
    keys: set[str]
    is_wanted: bool  # or else they shut a player out

    def admitted(self, among: Sequence[int]) -> list[int]:
        own = self.column.keys
        return [who for who in among if (own[who] in self.keys) == self.is_wanted]

    def why_not(self, who: int) -> Text:
        column = terms.column_name(self.column.name)
        if cell := self.column.cells[who]:
            return Phrase("{column} is {value}", column=column, value=cell)
        return Phrase("{column} is empty", column=column)

    def is_about(self, role: Role) -> bool:
        return self.column.role is role


@dataclass
class _Named(Condition):
    keys: set[names.Key]
    players: list[Player]

    def admitted(self, among: Sequence[int]) -> list[int]:
        return [who for who in among if names.key(self.players[who].name) in self.keys]

    def why_not(self, who: int) -> Text:
        return Phrase("not among those named")


@dataclass
class Category:
    conditions: list[Condition]  # in the order in which they are given as reasons
    ratings: list[int | None]  # those that decide the band

    def members(self, among: list[int]) -> list[int]:
        for condition in self.conditions:
            among = condition.admitted(among)
        return among

    def outsiders(self, among: list[int]) -> dict[int, Condition]:
        """Each with the first condition that shuts them out."""
        found: dict[int, Condition] = {}
        for condition in self.conditions:
            admitted = condition.admitted(among)
            found |= dict.fromkeys(set(among).difference(admitted), condition)
            among = admitted
        return found


class Categories:
    """Makes the categories of one file, reading each column once."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._columns: dict[str, Values] = {}
        self._ratings: dict[str | None, list[int | None]] = {}

    def column(self, name: str) -> Values:
        if name not in self._columns:
            self._columns[name] = columns.values(self.field, name)
        return self._columns[name]

    def ratings(self, name: str | None) -> list[int | None]:
        if name not in self._ratings:
            self._ratings[name] = found = []
            for section in self.field.sections:
                found += columns.ratings(section, name) or [None] * len(section.players)
        return self._ratings[name]

    def category(self, prize: Prize) -> Category:
        players, ratings = self.field.players, self.ratings(prize.rating)
        conditions: list[Condition] = []
        if prize.has_band or prize.unrated_players is not None:
            conditions.append(_Band(prize, ratings))
        if prize.has_ages:
            conditions.append(_Ages(*prize.birthdays, players))
        for is_wanted, table in ((True, prize.where), (False, prize.where_not)):
            for name, cells in table.items():
                column = self.column(name)
                conditions.append(_Where(column, set(map(column.wanted, cells)), is_wanted))
        if prize.only:
            conditions.append(_Named(set(map(names.key, prize.only)), players))
        return Category(conditions, ratings)

    def doubts(self, prize: Prize, among: list[int]) -> list[Finding]:
        """What the file does not say, or says in other words than the prize."""
        found = self._unknown_births(prize, among) if prize.has_ages or prize.by in BY_AGE else []
        for name, cells in [*prize.where.items(), *prize.where_not.items()]:
            column = self.column(name)
            present = {column.keys[who] for who in among}
            for cell in (cell for cell in cells if cell and column.wanted(cell) not in present):
                known = [*column.found(among).values()][:_VALUES_SHOWN] or ["none"]
                found.append(
                    Finding.warning(
                        Code.PRIZE_VALUE,
                        Phrase(
                            "{prize}: nobody has {column} {value:quoted}. The values found are "
                            "{found:all}.",
                            prize=prize.name,
                            column=name,
                            value=cell,
                            found=known,
                        ),
                    )
                )
        for name in prize.per:
            if not any(self.column(name).cells[who] for who in among):
                found.append(
                    Finding.warning(
                        Code.PRIZE_VALUE,
                        Phrase(
                            "{prize}: nobody has a value under {column:quoted}.",
                            prize=prize.name,
                            column=name,
                        ),
                    )
                )
        return found

    def _unknown_births(self, prize: Prize, among: list[int]) -> list[Finding]:
        players = self.field.players
        ages = _Ages(*prize.birthdays, players)
        unknown = [players[who] for who in among if ages.fits(who) is None]
        found = []
        if no_year := [player.name for player in unknown if not player.born]:
            found.append(
                Finding.warning(
                    Code.PRIZE_BORN,
                    Phrase(
                        "{prize}: left out for want of a year of birth: {names:and}.",
                        prize=prize.name,
                        names=no_year,
                    ),
                )
            )
        if no_day := [player.name for player in unknown if player.born]:
            found.append(
                Finding.warning(
                    Code.PRIZE_BORN,
                    Phrase(
                        "{prize}: left out, since the year of birth does not settle it and the "
                        "day is not given: {names:and}. Bring it from a starting list with "
                        "{@players}.",
                        prize=prize.name,
                        names=no_day,
                    ),
                )
            )
        return found
