"""Clubs, schools and families as the entrants of a prize: who counts for each, and its figure."""

from collections import Counter, defaultdict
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
    # For each team with a player in the category: its members, as entries of the players' field.
    counted: dict[int, list[int]]
    players: Basis

    def tie(self, of_players: Tie) -> Tie:
        """A tie-break for teams. FIDE's are added up over the members, and others averaged."""
        combine = sum if Need.GAMES in of_players.needs else fmean

        def values(_: Basis, level: Sequence[int]) -> list[float]:
            members = [member for team in level for member in self.counted[team]]
            own = dict(zip(members, of_players.values(self.players, members), strict=True))
            return [combine([own[member] for member in self.counted[team]]) for team in level]

        return replace(of_players, values=values)


def formed(
    prize: Prize, players: Basis, rosters: Sequence[int], category: list[int], ranked: Iterable[int]
) -> Teams:
    """The teams of a contest, from its eligible players with the best first."""
    field = players.field
    keys, named = field.column(prize.team).keys, field.teams(prize.team, tuple(rosters))
    eligible: dict[str, list[int]] = defaultdict(list)
    for entry in ranked:
        eligible[keys[entry]].append(entry)
    inside = field.teams_of(prize.team, field.present(category))
    counted = {
        at: _counted(prize, field, eligible[key]) for at, key in enumerate(named) if key in inside
    }
    size = sum(prize.best.values()) if prize.best else max(map(len, counted.values()), default=0)
    behind_all = len(field.present(field.within(rosters))) + 1

    # Every team has a row, so that its entry is the same in all contests of a group.
    teams, barred = [Team(at, name, (), None) for at, name in enumerate(named.values())], {}
    for at, own in counted.items():
        figures = [_figure(players, entry) for entry in own]
        if reason := _too_few(prize, len(own)):
            barred[at] = reason
        if players.measure.name == STANDING.name:  # or else the smallest team would win
            figures = [] if reason else figures + [behind_all] * (size - len(own))
        members = [field.entrants[entry] for entry in own]
        teams[at] = Team(at, teams[at].name, members, _combined(figures, players.measure))
    empty = [replace(one, entrants=(), barred={}, section=None, absent=()) for one in field.rosters]
    empty[rosters[0]] = replace(empty[rosters[0]], entrants=teams, barred=barred)
    return Teams(Field(empty), counted, players)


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
