"""What every report says of a season."""

from collections.abc import Iterable
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Finding
from crosstab.base.words import Phrase, Voice, say
from crosstab.reports import finding_view, method
from crosstab.reports.columns import NOTIONAL_MARK
from crosstab.reports.prize_view import Prizegiving
from crosstab.rules.performance import Performance
from crosstab.seasons.entries import Entry, Stage
from crosstab.seasons.people import Doubt
from crosstab.seasons.standings import GAMES_IN_A_HALF, Improvement, Season, Standing

GUESSED_ORDER = Phrase(
    "Some events have no date, so their order is a guess. In the opposite order, a rise is a fall."
)
_MOST_COLUMNS = 60  # events; a year of club nights has a column each


class EventColumn(NamedTuple):
    """An event as the table heads it."""

    label: str  # its number in the season
    stage: Stage
    page: str  # the address of its own report, if that is written too

    @property
    def weight(self) -> str:
        """How often the event counts, as "×2"; empty if once."""
        return "" if self.stage.weight == 1 else f"×{words.decimal(self.stage.weight)}"

    @property
    def details(self) -> str:
        """What is said behind its name."""
        stage = self.stage
        parts = [words.day(stage.start) if stage.start else "", words.players(len(stage.entries))]
        return " · ".join(map(str, filter(None, [*parts, self.weight])))


class Cell(NamedTuple):
    """A player's result in an event's column: a TPR, or in a circuit their points."""

    figure: float | None
    is_dropped: bool
    is_notional: bool = False

    def __str__(self) -> str:
        if self.figure is None:
            return "–"
        shown = words.score(self.figure) + (NOTIONAL_MARK if self.is_notional else "")
        return f"({shown})" if self.is_dropped else shown


def title(season: Season) -> str:
    """The season's name: as it was given, or else by its years."""
    if season.title:
        return season.title
    years = sorted({stage.start.year for stage in season.stages if stage.start})
    if not years:
        return say("Season")
    return say("Season {years}", years=f"{years[0]}–{years[-1]}" if years[1:] else years[0])


def summary(season: Season) -> str:
    """How many events and players the season has."""
    return f"{words.events(len(season.stages))}, {words.players(len(season.standings))}"


def prizegivings(season: Season) -> list[Prizegiving]:
    """The season's prizegiving, or none if it has no prizes."""
    if not season.prizes:
        return []
    ids = [standing.national_id for standing in season.standings]
    giving = Prizegiving(
        title(season),
        season.last_day,
        season.provisional,
        season.prizes,
        national_ids=ids if any(ids) else (),
    )
    return [giving]


def is_circuit(season: Season) -> bool:
    """Whether the season goes by the sum of points, and not by performance."""
    return season.season_rules.season_by == "points"


def headers(season: Season) -> dict[str, str]:
    """The ranking's columns by name. "other" is the other figure that a season can go by."""
    return {
        "rating": say("Rating"),
        "events": say("Events"),
        "games": say("Games"),
        "score": say("Score"),
        "ra": say("Ra"),
        "pooled": say("Pooled TPR"),
        "other": say("Points") if is_circuit(season) else say("Best {best}", best=season.best),
    }


def shown_headers(season: Season) -> dict[str, str]:
    """The same, without the working of the TPR where a circuit's events need the room."""
    spare = ("games", "score", "ra") if is_circuit(season) and event_columns(season) else ()
    return {name: header for name, header in headers(season).items() if name not in spare}


def events(season: Season) -> list[EventColumn]:
    """The season's events in order."""
    pages = season.pages or [""] * len(season.stages)
    return [EventColumn(str(at + 1), stage, pages[at]) for at, stage in enumerate(season.stages)]


def event_columns(season: Season) -> list[EventColumn]:
    """The events that have a column in the table: all, or none if they are too many."""
    return events(season) if len(season.stages) <= _MOST_COLUMNS else []


def by_event(standing: Standing, season: Season) -> list[Cell | None]:
    """A player's cell for each event of the season; None for one that does not list them."""
    found: list[Cell | None] = [None] * len(season.stages)
    for at, (stage, entry) in enumerate(standing.results):
        own, is_dropped = entry.performance, at in standing.dropped
        if is_circuit(season):
            cell = Cell(round(entry.season_points, 2), is_dropped)
        else:
            cell = Cell(own.tpr, is_dropped, own.notional) if own else Cell(None, is_dropped)
        found[season.places[stage]] = cell
    return found


def columns_key(season: Season) -> str:
    """What the events' columns hold, and what brackets mean if there are any."""
    said = [say("Under each event stands the TPR there.")]
    if is_circuit(season):
        said = [say("Under each event stand the points that it gives.")]
    if any(standing.dropped for standing in season.standings):
        said.append(say("A result in brackets is dropped."))
    return " ".join(said)


def halves(rise: Improvement, season: Season) -> str:
    """An improver's rise, with the numbers of the events in each half."""
    return say(
        "from {earlier} ({earlier_events}) to {later} ({later_events})",
        earlier=rise.earlier.tpr,
        earlier_events=_numbered(rise.earlier_events, season),
        later=rise.later.tpr,
        later_events=_numbered(rise.later_events, season),
    )


def _numbered(stages: Iterable[Stage], season: Season) -> str:
    numbers = [str(season.places[stage] + 1) for stage in stages]
    return say("event {numbers:and}", "events {numbers:and}", numbers=numbers, n=len(numbers))


def ranked_by(season: Season) -> str:
    """The name of the column that the ranking goes by."""
    return "pooled" if season.season_rules.season_by == "pooled" else "other"


def figures(standing: Standing) -> dict[str, float | None]:
    """A player's figures in the ranking, under the names of the headers."""
    pooled = standing.pooled
    return {
        "rating": standing.rating,
        "events": len(standing.results),
        "games": pooled.games if pooled else None,
        "score": pooled.score if pooled else None,
        "ra": pooled.ra if pooled else None,
        "pooled": pooled.tpr if pooled else None,
        "other": standing.best if standing.points is None else standing.points,
    }


def tpr(found: Performance | None) -> str:
    """A TPR with its mark if it is notional; empty without one."""
    if not found:
        return ""
    return f"{found.tpr}{NOTIONAL_MARK}" if found.notional else str(found.tpr)


def cells(standing: Standing) -> dict[str, str]:
    """A player's figures as the ranking shows them."""
    shown = {name: str(figure or "") for name, figure in figures(standing).items()}
    if standing.pooled:
        shown |= {"score": words.score(standing.pooled.score), "pooled": tpr(standing.pooled)}
    if standing.points is not None:
        shown["other"] = words.score(standing.points)
    return shown


def headline(standing: Standing, season: Season) -> str:
    """What a leader achieved: "TPR 2104 over 31 games in 5 events"."""
    played, best = len(standing.results), season.season_rules.best
    if standing.points is not None:
        points = words.points(standing.points)
        if best and best < played:
            return say(
                "{points} from the best {best} of {events}",
                points=points,
                best=best,
                events=words.events(played),
            )
        return say("{points} from {events}", points=points, events=words.events(played))
    if season.season_rules.season_by == "best" or not standing.pooled:
        return say("{mean}, the mean of the best {best} TPRs", mean=standing.best, best=season.best)
    return say(
        "TPR {tpr} over {games} in {events}",
        tpr=tpr(standing.pooled),
        games=words.games(standing.pooled.games),
        events=words.events(played),
    )


def result(entry: Entry, is_dropped: bool, season: Season) -> str:
    """A player's result in one event."""
    if found := entry.performance:
        said = f"{words.score(found.score)}/{found.games}, {say('TPR')} {tpr(found)}"
    else:
        said = say("a game is in doubt") if entry.withheld else say("no counted game")
    if season.season_rules.place_points and entry.place:
        said = f"{say('{place:ordinal} place', place=entry.place)}, {said}"
    if is_circuit(season):
        said = f"{words.points(round(entry.season_points, 2))} ({said})"
    return say("{result}, dropped", result=said) if is_dropped else said


def doubt(found: Doubt) -> str:
    """The sentence on two names that may be one person, and what was done with them."""
    values = {"first": found.first, "second": found.second, "reason": found.reason}
    if found.merged:
        return say('"{first}" and "{second}": {reason}; taken as one.', **values)
    return say('"{first}" and "{second}": {reason}; kept apart.', **values)


def placed_findings(season: Season) -> list[tuple[Finding, str]]:
    """The findings, each with the name of its event. Those of the whole season have none."""
    found = [
        (one, stage.name)
        for stage in season.stages
        for one in finding_view.without_notes(stage.findings)
    ]
    return found + [(one, "") for one in season.findings]


def findings(season: Season, voice: Voice) -> list[tuple[str, str]]:
    """The failures and findings as sentences, each with its severity."""
    found = [("error", message) for message in finding_view.without_folders(season.failures, voice)]
    for finding, event in placed_findings(season):
        found.append((finding.severity, finding_view.placed(finding, event, voice)))
    return found


def ranking_figure(season: Season) -> str:
    """What the ranking goes by, to follow "by" in a sentence."""
    rules = season.season_rules
    if rules.season_by == "best":
        return say("the mean of the best {best}", best=season.best)
    if rules.place_points and rules.best:
        return say("the sum of the points for the best {best} results", best=rules.best)
    if rules.place_points:
        return say("the sum of the points for places")
    if not is_circuit(season):
        return say("pooled TPR")
    if rules.best:
        return say("the sum of the best {best} scores, with byes and forfeits", best=rules.best)
    return say("the sum of all points, with byes and forfeits")


def _ranking_rule(season: Season) -> str:
    return say(
        "By {figure}, with games in at least {n} event.",
        "By {figure}, with games in at least {n} events.",
        figure=ranking_figure(season),
        n=season.needed,
    )


def _points_rules(season: Season) -> list[tuple[str, str]]:
    """How a circuit's points come about, where they are not simply those of the events."""
    found = []
    if place_points := season.season_rules.place_points:
        said = say(
            "From an event's first place down: {points}. Those who share a place share the points.",
            points="; ".join(map(words.score, place_points)),
        )
        found.append((say("Places"), said))
    if weighted := [f"{e.stage.name} {e.weight}" for e in events(season) if e.weight]:
        found.append((say("Weights"), f"{'; '.join(weighted)}."))
    if rescored := [stage.name for stage in season.stages if stage.is_rescored]:
        said = say("A win counts 1 and a draw ½, also in {events:and}.", events=rescored)
        found.append((say("Scoring"), said))
    return found


def _opponents_rule(season: Season) -> str:
    applied = {stage.unrated for stage in season.stages}
    said = [say("Unrated opponents count as they played in each event, as in its own report.")]
    if len(applied) == 1:
        said = [method.unrated_rule(applied.pop())]
    if apart := [s.name for s in season.stages if s.unrated == "estimate" and not s.has_ratings]:
        said.append(
            say(
                "Nobody has a rating in {events:and}, so the figures from there are on the "
                "event's own scale.",
                events=apart,
            )
        )
    return " ".join([*said, method.cap_rule(season.rules.cap)])


def rules(season: Season) -> list[tuple[str, str]]:
    """The rules of the season's figures, each with a label."""
    found = [
        (say("Ranking"), _ranking_rule(season)),
        *_points_rules(season),
        (say("Pooled TPR"), say("Ra + dp over all counted games, as if they were one event.")),
    ]
    if not is_circuit(season):
        mean = say(
            "The mean of the best {best} TPRs, from events with enough games to be ranked.",
            best=season.best,
        )
        found.append((say("Best {best}", best=season.best), mean))
    improvers = say(
        "At least {events} events, and a pooled TPR in their later half {gain} or more above the "
        "earlier, and above their first rating; {games} counted games in each half, and neither at "
        "0% or 100%. A middle event is in neither.",
        events=season.season_rules.improver_events,
        gain=season.season_rules.improver_gain,
        games=GAMES_IN_A_HALF,
    )
    found += [(say("Improvers"), improvers), (say("Opponents"), _opponents_rule(season))]
    return found + method.corrections(placed_findings(season))
