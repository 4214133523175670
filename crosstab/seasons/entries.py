"""What a season keeps of an event: little, since there may be thousands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from msgspec import Struct

from crosstab.base import names, options, sameness
from crosstab.base.findings import Answer, Finding
from crosstab.base.measures import POINTS, TPR
from crosstab.base.options import Rules, SeasonRules, Unrated
from crosstab.event.model import Event, Player
from crosstab.figures import groups, performances, section
from crosstab.prizes import checks
from crosstab.prizes.prize import PrizeFile
from crosstab.rules.performance import Performance

# So many sides of games do not come out alike in two events by chance.
_OPENING_GAMES, _RATED_GAMES = 8, 20


class Entry(Struct, frozen=True):
    """One player in one event: a `Player` without their rounds and most figures."""

    at: int
    name: str
    number: int
    title: str | None
    fide_id: str | None
    sex: str | None
    born: int | None
    birthday: date | None
    federation: str | None
    club: str | None
    rating: int | None
    points: float
    withheld: bool
    is_filler: bool
    games: int
    score: float
    performance: Performance | None


@dataclass
class Stage:
    """One event of the season."""

    name: str
    source: str
    start: date | None
    unrated: Unrated
    has_ratings: bool
    needed: int  # counted games, for its TPR to be among a player's best
    entries: list[Entry]
    categories: dict[str, list[str]]  # such as age groups, by header
    findings: list[Finding]
    is_unfinished: bool
    all_games: bytes  # a fingerprint, equal for the same event in any layout
    likenesses: list[bytes]  # any one in common suggests two exports of one event
    # Its file's events under each other answer to a question, as in `Event.otherwise`.
    otherwise: Mapping[Answer, Sequence["Stage"]] = field(default_factory=dict)

    @property
    def provisional(self) -> bool:
        """Whether results are missing or in doubt."""
        return self.is_unfinished or any(found.severity == "error" for found in self.findings)


def stages(
    events: Sequence[Event], rules: Rules, own: SeasonRules, prizes: PrizeFile
) -> list[Stage]:
    """What a season keeps of each of these events."""
    tables, valuations = section.counted(events, rules)
    players = [player for event in events for player in event.players]
    sums = tables.players["games"].tolist(), tables.players["score"].tolist()
    everyone = list(map(_entry, players, *sums, performances.workings(tables)))
    rules = replace(rules, by=(POINTS if own.season_by == "points" else TPR).name)
    return [
        _stage(event, everyone[tables.rows(at)], valuations[at].rule, rules, prizes)
        for at, event in enumerate(events)
    ]


def _entry(player: Player, games: int, score: float, performance: Performance | None) -> Entry:
    return Entry(
        player.at,
        player.name,
        player.number,
        player.title,
        player.fide_id,
        player.sex,
        player.born,
        player.birthday,
        player.federation,
        player.club,
        player.rating,
        player.points,
        player.withheld,
        player.is_filler,
        games,
        score,
        performance,
    )


def _stage(
    event: Event, entries: list[Entry], unrated: Unrated, rules: Rules, prizes: PrizeFile
) -> Stage:
    findings = [*event.findings, *checks.about_ratings(event, rules, prizes.prizes)]
    return Stage(
        event.name,
        event.source,
        event.facts.start,
        unrated,
        event.has_ratings,
        options.games_needed(rules.min_games, event.rounds),
        entries,
        groups.other_categories(event),
        findings,
        bool(event.unfinished),
        *_fingerprints(event),
    )


def _fingerprints(event: Event) -> tuple[bytes, list[bytes]]:
    """Of all games; and of the first round, the games by ratings, and the name with the date."""
    keys = [names.key(player.name) for player in event.players]
    by_names, opening, by_ratings = sameness.Games(), sameness.Games(), sameness.Games()
    for player in event.players:
        for game in player.played:
            opponent = event.players[game.opponent or 0]
            side = keys[player.at], keys[opponent.at], game.halves
            by_names[side] += 1
            if game.round == 1 and event.has_rounds:
                opening[side] += 1
            if opponent.rating:
                by_ratings[player.rating, opponent.rating, game.halves] = 1
    telling = ((opening, _OPENING_GAMES), (by_ratings, _RATED_GAMES))
    likenesses = [games.fingerprint() for games, fewest in telling if games.total() >= fewest]
    if event.facts.start:
        likenesses.append(repr((event.name, event.facts.start)).encode())
    if not by_names:
        return repr((event.file.checksum, event.name)).encode(), likenesses
    return by_names.fingerprint(), likenesses
