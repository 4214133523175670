"""Clubs, schools and families as the entrants of a prize: who counts for each, and its figure."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.entrant import Need, Team
from crosstab.base.measures import STANDING, Measure
from crosstab.base.words import Phrase, Text
from crosstab.prizes.field import Basis, Field
from crosstab.prizes.prize import Prize
from crosstab.prizes.ties import Tie

_DECIMALS = 2  # what looks equal is a tie


class Teams(Struct, frozen=True):
    """The teams of one contest. They are a field of their own, in the first of its sections."""

    field: Field
    entered: list[int]  # its entries that have a player in the prize's category
    counted: list[list[int]]  # for each, the entries of its members in the players' field
    players: Basis

    def tie(self, of_players: Tie) -> Tie:
        """A tie-break for teams. FIDE's are added up over the members, and others averaged."""
        combine = sum if Need.GAMES in of_players.needs else fmean

        def values(_: Basis, level: Sequence[int]) -> list[float]:
            members = [member for team in level for member in self.counted[team]]
            own = dict(zip(members, of_players.values(self.players, members), strict=True))
            return [combine([own[member] for member in self.counted[team]]) for team in level]

        return replace(of_players, values=values)


def names(prize: Prize, field: Field, among: Iterable[int]) -> dict[str, str]:
    """The teams of some entries, by key. A cell with only a dash is as empty."""
    found = field.column(prize.team).found(field.present(among))
    return {key: name for key, name in found.items() if any(map(str.isalnum, name))}


def formed(
    prize: Prize, players: Basis, rosters: Sequence[int], category: list[int], ranked: Iterable[int]
) -> Teams:
    """The teams of a contest, from its eligible players with the best first."""
    field = players.field
    column, named = field.column(prize.team), names(prize, field, field.within(rosters))
    eligible: dict[str, list[int]] = {key: [] for key in named}
    for entry in ranked:
        if column.keys[entry] in eligible:
            eligible[column.keys[entry]].append(entry)
    counted = [_counted(prize, field, own) for own in eligible.values()]
    size = sum(prize.best.values()) if prize.best else max(map(len, counted), default=0)
    last_place = len(field.present(field.within(rosters)))

    teams, barred = [], {}
    for at, (name, own) in enumerate(zip(named.values(), counted, strict=True)):
        figures = [_figure(players, entry) for entry in own]
        if own and players.measure.name == STANDING.name:  # or else the smallest team would win
            figures += [last_place + 1] * (size - len(own))
        members = [field.entrants[entry] for entry in own]
        teams.append(Team(at, name, members, _combined(figures, players.measure)))
        if reason := _too_few(prize, len(own)):
            barred[at] = reason
    empty = [replace(one, entrants=(), barred={}, section=None, absent=()) for one in field.rosters]
    empty[rosters[0]] = replace(empty[rosters[0]], entrants=teams, barred=barred)
    inside = {column.keys[entry] for entry in field.present(category)}
    entered = [at for at, key in enumerate(named) if key in inside]
    return Teams(Field(empty), entered, counted, players)


def _counted(prize: Prize, field: Field, eligible: list[int]) -> list[int]:
    if not prize.best or "" in prize.best:
        return eligible[: prize.best[""]] if prize.best else eligible
    room, found = Counter(prize.best), []
    for entry in eligible:
        sex = field.sexes[entry]
        if room[sex] > 0:
            room[sex] -= 1
            found.append(entry)
    return found


def _figure(players: Basis, entry: int) -> float:
    ranked = players.field.figures(players.measure)[entry]
    return -ranked if players.measure.lower_is_better else ranked


def _combined(figures: list[float], measure: Measure) -> float | None:
    if not figures:
        return None
    return round(sum(figures) if measure.is_added_up else fmean(figures), _DECIMALS)


def _too_few(prize: Prize, members: int) -> Text | None:
    needed = prize.min_members or (sum(prize.best.values()) if prize.best else 1)
    if members >= needed:
        return None
    return Phrase(
        "{n} member counts, {needed} needed",
        "{n} members count, {needed} needed",
        n=members,
        needed=needed,
    )
