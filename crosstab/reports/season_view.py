"""What every report says of a season."""

from crosstab import words
from crosstab.reports import view
from crosstab.rules.performance import Performance
from crosstab.season.entries import Entry
from crosstab.season.people import Doubt
from crosstab.season.standings import GAMES_IN_A_HALF, Season, Standing

ESSENTIAL = ("Events", "Pooled TPR")  # what a phone has room for


def title(season: Season) -> str:
    years = sorted({leg.start.year for leg in season.legs if leg.start})
    return " ".join(["Season", "–".join(map(str, dict.fromkeys(years[:1] + years[-1:])))]).strip()


def summary(season: Season) -> str:
    return (
        f"{words.count(len(season.legs), 'event')}, {words.count(len(season.standings), 'player')}"
    )


def headers(season: Season) -> list[str]:
    return [
        "Rating",
        "Events",
        "Games",
        "Score",
        "Ra",
        "Pooled TPR",
        f"Best {season.season_rules.best}",
    ]


def tpr(found: Performance | None) -> str:
    return f"{found.tpr}{view.NOTIONAL_MARK * found.notional}" if found else ""


def cells(standing: Standing) -> list[str]:
    pooled = standing.pooled
    sums = [str(pooled.games), words.score(pooled.score), str(pooled.ra)] if pooled else [""] * 3
    return [
        str(standing.rating or ""),
        str(len(standing.results)),
        *sums,
        tpr(pooled),
        str(standing.best or ""),
    ]


def headline(standing: Standing, season: Season) -> str:
    if season.season_rules.by == "best" or not standing.pooled:
        return f"{standing.best}, the mean of the best {season.season_rules.best} TPRs"
    games = words.count(standing.pooled.games, "game")
    return (
        f"TPR {tpr(standing.pooled)} over {games} in {words.count(len(standing.results), 'event')}"
    )


def result(entry: Entry) -> str:
    if not (found := entry.performance):
        return "a game is in doubt" if entry.withheld else "no counted game"
    return f"{words.score(found.score)}/{found.games}, TPR {tpr(found)}"


def doubt(found: Doubt) -> str:
    return (
        f'"{found.first}" and "{found.second}": {found.reason}; '
        f"{'taken as one' if found.merged else 'kept apart'}."
    )


def findings(season: Season) -> list[tuple[str, str]]:
    found = [("error", message) for message in view.without_folders(season.failures)]
    found += [
        (finding.severity, view.placed(finding, leg.name))
        for leg in season.legs
        for finding in leg.findings
        if finding.severity != "note"
    ]
    return found + [(finding.severity, finding.message) for finding in season.findings]


def method(season: Season) -> list[tuple[str, str]]:
    own = season.season_rules
    unrated = {leg.unrated for leg in season.legs} - {"skip"} or {"skip"}
    opponents = view.opponents_rule(max(unrated), season.rules.cap)
    by = f"the mean of the best {own.best}" if own.by == "best" else "pooled TPR"
    return [
        ("Ranking", f"By {by}, with games in at least {words.count(season.needed, 'event')}."),
        ("Pooled TPR", "Ra + dp over all counted games, as if they were one event."),
        (
            f"Best {own.best}",
            f"The mean of the best {own.best} TPRs, from events with enough games to be ranked.",
        ),
        (
            "Improvers",
            (
                f"At least {own.improver_events} events, and a pooled TPR in their later half "
                f"{own.improver_gain} or more above the earlier; {GAMES_IN_A_HALF} counted games "
                "in each half, and neither at 0% or 100%. A middle event is in neither."
            ),
        ),
        (
            "Opponents",
            opponents
            + " Where an event's lowest rating is lower, they count as that." * (len(unrated) > 1),
        ),
    ]
