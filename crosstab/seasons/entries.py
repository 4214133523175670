"""What a season keeps of an event: little, since there may be thousands."""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import numbers, options
from crosstab.base.findings import Answer, Finding
from crosstab.base.measures import POINTS, TPR
from crosstab.base.options import Rules, SeasonRules, Unrated
from crosstab.base.results import USUAL_SCALE, Kind, Scale
from crosstab.event.model import Event, File, Player
from crosstab.event.people import national_ids
from crosstab.figures import groups, performances, section
from crosstab.prizes import checks
from crosstab.prizes.prize import PrizeFile
from crosstab.rules.performance import Performance
from crosstab.seasons.fingerprints import Fingerprint, fingerprint


class Entry(Struct, frozen=True, gc=False):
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
    place: int | None  # the final one, among those who took part
    usual_points: float  # as they would be under 1-½-0
    season_points: float  # what the event gives them in a circuit


class Stage(Struct, eq=False):
    """One event of the season."""

    name: str
    file: File
    order: int  # among the sections of its file
    start: date | None
    end: date | None
    unrated: Unrated
    has_ratings: bool
    needed: int  # counted games, for its TPR to be among a player's best
    entries: list[Entry]
    categories: dict[str, list[str]]  # such as age groups, by header
    national_ids: Sequence[str]  # one for each entry, if the file has them
    findings: list[Finding]
    is_unfinished: bool
    scale: Scale
    fingerprint: Fingerprint
    weight: float = 1
    is_rescored: bool = False  # it counts as under 1-½-0, which is not its own scoring
    # Its file's events under each other answer to a question, as in `Event.otherwise`.
    otherwise: Mapping[Answer, Sequence["Stage"]] = {}

    @property
    def source(self) -> str:
        """The name of its file."""
        return self.file.name

    @property
    def provisional(self) -> bool:
        """Whether results are missing or in doubt."""
        return self.is_unfinished or any(found.severity == "error" for found in self.findings)


def stages(
    events: Sequence[Event], rules: Rules, season_rules: SeasonRules, prizes: PrizeFile
) -> list[Stage]:
    """What a season keeps of each of these events."""
    tables, valuations = section.counted(events, rules)
    players = [player for event in events for player in event.players]
    sums = tables.players["games"].tolist(), tables.players["score"].tolist()
    places = [place for event in events for place in _places(event)]
    usual = [points for event in events for points in _usual_points(event)]
    everyone = list(map(_entry, players, *sums, performances.workings(tables), places, usual))
    rules = replace(rules, by=(POINTS if season_rules.season_by == "points" else TPR).name)
    return [
        _stage(event, everyone[tables.rows(at)], valuations[at].rule, rules, prizes)
        for at, event in enumerate(events)
    ]


def _places(event: Event) -> list[int | None]:
    """Each player's final place. A filler has none, and nor has somebody who never came."""
    came = [player for player in event.players if _came(player)]
    places = dict(zip(came, numbers.shared_places([-p.standing for p in came]), strict=True))
    return [places.get(player) for player in event.players]


def _came(player: Player) -> bool:
    """Whether they sat at a board, if only to win by forfeit."""
    for game in player.rounds:
        if game.kind in (Kind.PLAYED, Kind.FAULTY) or (game.kind is Kind.FORFEIT and game.halves):
            return not player.is_filler
    return False


def _usual_points(event: Event) -> list[float]:
    if event.scale == USUAL_SCALE:
        return [player.points for player in event.players]
    return [sum(game.result or 0.0 for game in player.rounds) for player in event.players]


def _entry(
    player: Player,
    games: int,
    score: float,
    performance: Performance | None,
    place: int | None,
    usual_points: float,
) -> Entry:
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
        place,
        usual_points,
        player.points,
    )


def _stage(
    event: Event, entries: list[Entry], unrated: Unrated, rules: Rules, prizes: PrizeFile
) -> Stage:
    findings = [*event.findings, *checks.about_ratings(event, rules, prizes.prizes)]
    return Stage(
        event.name,
        event.file,
        event.facts.order,
        event.facts.start,
        event.facts.end,
        unrated,
        event.has_ratings,
        options.games_needed(rules.min_games, event.rounds),
        entries,
        groups.other_categories(event),
        national_ids(event),
        findings,
        bool(event.unfinished),
        event.scale,
        fingerprint(event),
    )
