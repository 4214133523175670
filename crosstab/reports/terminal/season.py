"""A season as plain text."""

from crosstab.base import words
from crosstab.base.options import Style
from crosstab.reports import season_view, view
from crosstab.reports.terminal import layout, prizes, ranking
from crosstab.reports.terminal.event import provisional
from crosstab.seasons.standings import Season, Standing

_RESULTS_SHOWN = 12
_RESULTS_SHOWN_NARROW = 5
_SPARE = ("ra", "score", "games", "results")  # which a narrow screen gives up, in this order


def render(season: Season, style: Style) -> bytes:
    top = [f"{season_view.title(season)}: {season_view.summary(season)}"]
    top += provisional(season.provisional)
    for leader in (standing for standing in season.standings if standing.rank == 1):
        top.append(f"Best of the season: {leader.name}, {season_view.headline(leader, season)}")
    won = season.prizes
    blocks = [
        top,
        prizes.lines(won, bool(season.provisional), style.narrow) if won else [],
        _improvers(season),
        _ranking(season, style),
        layout.labelled(season_view.method(season)),
    ]
    return layout.text(layout.parted(blocks), style.narrow).encode()


def _improvers(season: Season) -> list[str]:
    rows = [
        [standing.name, words.signed(rise.gain), f"from {rise.earlier.tpr} to {rise.later.tpr}"]
        for standing, rise in season.improvers
    ]
    if not rows:
        return ["No improvers."]
    caveat = [str(season_view.GUESSED_ORDER)] if season.order_is_guessed else []
    return layout.under("Improvers", caveat + layout.aligned(rows, (0, 2)))


def _each_event(standing: Standing, season: Season, most: int) -> str:
    if season_view.is_circuit(season):
        results = [words.score(entry.points) for _, entry in standing.results]
    else:
        results = [season_view.tpr(entry.performance) or "none" for _, entry in standing.results]
    return " ".join(["…", *results[-most:]] if len(results) > most else results)


def _ranking(season: Season, style: Style) -> list[str]:
    is_circuit = season_view.is_circuit(season)
    most = _RESULTS_SHOWN_NARROW if style.narrow and not is_circuit else _RESULTS_SHOWN
    headings = {name: ranking.Header(label) for name, label in season_view.headers(season).items()}
    headings["results"] = ranking.Header(f"{'Points' if is_circuit else 'TPR'} in each event", True)
    ranks = view.shown_ranks(standing.rank for standing in season.standings)
    rows = [
        ranking.Ranked(
            ranks[standing.rank],
            standing.name,
            [*season_view.cells(standing).values(), _each_event(standing, season, most)],
            str(standing.reason or ""),
        )
        for standing in season.standings
    ]
    spare = [list(headings).index(name) for name in _SPARE]
    return ranking.lines(list(headings.values()), rows, spare, style)
