"""A season in each format."""

from crosstab import words
from crosstab.reports import csv_text, fields, json_text
from crosstab.reports import season_view as view
from crosstab.reports.arithmetic import FIGURES
from crosstab.reports.columns import aligned, labelled
from crosstab.reports.fields import Fields
from crosstab.reports.formats import Style
from crosstab.reports.view import NOTIONAL_MARK
from crosstab.season.standings import Season, Standing

_RESULTS_SHOWN = 12


def _plain(standing: Standing) -> Fields:
    pooled = standing.pooled
    return {
        "rank": standing.rank,
        "name": standing.name,
        "fide_id": standing.fide_id,
        "events": len(standing.results),
        "federation": standing.federation,
        "rating": standing.rating,
        "games": standing.games,
        "counted_games": pooled.games if pooled else 0,
        "counted_score": pooled.score if pooled else 0.0,
        **{name: getattr(pooled, name, None) for name in FIGURES},
        "best": standing.best,
        "improver": standing.improvement is not None,
        "improvement": standing.improvement.gain if standing.improvement else None,
        "eligible": standing.rank is not None,
        "reason": standing.reason,
    }


def _rules(season: Season) -> Fields:
    own = vars(season.season_rules) | {"min_events": season.needed}
    own["best_of"] = own.pop("best")
    return own | {
        "unrated": season.rules.unrated,
        "cap": season.rules.cap or None,
        "min_games": season.rules.min_games,
    }


def as_json(season: Season, style: Style) -> bytes:
    places = {id(leg): at for at, leg in enumerate(season.legs)}
    events = [
        {"name": leg.name, "source": leg.source, "date": leg.start and leg.start.isoformat()}
        | {"unrated": leg.unrated, "findings": [fields.finding(found) for found in leg.findings]}
        for leg in season.legs
    ]
    players = [
        _plain(standing)
        | {
            "results": [
                {
                    "event": places[id(leg)],
                    "games": entry.games,
                    "tpr": entry.performance and entry.performance.tpr,
                }
                for leg, entry in standing.results
            ]
        }
        for standing in season.standings
    ]
    whole = {
        "schema": json_text.SCHEMA,
        "provisional": bool(season.provisional),
        "rules": _rules(season),
        "events": events,
        "players": players,
        "improvers": [standing.name for standing, _ in season.improvers],
        "doubtful": [doubt._asdict() for doubt in season.doubts],
        "findings": [fields.finding(found) for found in season.findings],
        "failures": json_text.failed(season.failures),
    }
    return json_text.dumps(whole) + b"\n"


def _tprs(standing: Standing) -> list[str]:
    return [view.tpr(entry.performance) or "none" for _, entry in standing.results]


def as_csv(season: Season, style: Style) -> bytes:
    shared = {"provisional": bool(season.provisional), **_rules(season)}
    rows = [
        _plain(s) | {"tprs": " ".join(_tprs(s)).replace(NOTIONAL_MARK, "")} | shared
        for s in season.standings
    ]
    return b"".join(csv_text.table(rows, style))


def as_table(season: Season, style: Style) -> bytes:
    lines = [f"{view.title(season)}: {view.summary(season)}"]
    lines += [f"PROVISIONAL. {season.provisional}"] if season.provisional else []
    lines += [
        f"Best of the season: {s.name}, {view.headline(s, season)}"
        for s in season.standings
        if s.rank == 1
    ]
    improvers = [
        [s.name, words.signed(r.gain), f"from {r.earlier.tpr} to {r.later.tpr}"]
        for s, r in season.improvers
    ]
    lines += (
        ["", "Improvers", *aligned(improvers, (0, 2), "  ")] if improvers else ["No improvers."]
    )
    rows = [["#", "Name", *view.headers(season), "TPR in each event", ""]]
    for standing in season.standings:
        tprs = _tprs(standing)
        each = " ".join(["…"] * (len(tprs) > _RESULTS_SHOWN) + tprs[-_RESULTS_SHOWN:])
        rows.append(
            [
                str(standing.rank or "-"),
                standing.name,
                *view.cells(standing),
                each,
                standing.reason or "",
            ]
        )
    lines += [
        "",
        *aligned(rows, (1, len(rows[0]) - 2, len(rows[0]) - 1)),
        "",
        *labelled(view.method(season)),
        "",
    ]
    return "\n".join(lines).encode()


def as_html(season: Season, style: Style) -> bytes:
    from crosstab.reports import charts, templating

    return templating.render("season.html", season=season, view=view, charts=charts)


def as_xlsx(season: Season, style: Style) -> bytes:
    from crosstab.reports.sheets import Book

    book = Book(view.title(season))
    note = " ".join(
        filter(
            None,
            (
                view.summary(season) + ".",
                season.provisional and f"Provisional. {season.provisional}",
            ),
        )
    )
    book.table(
        "Ranking",
        ["Rank", "Player", *view.headers(season), "Improvement", "Not ranked"],
        [
            [
                s.rank,
                s.name,
                s.rating,
                len(s.results),
                *(getattr(s.pooled, n, None) for n in ("games", "score", "ra", "tpr")),
                s.best,
                s.improvement and s.improvement.gain,
                s.reason,
            ]
            for s in season.standings
        ],
    )
    book.table(
        "Results",
        ["Player", "Event", "Date", "Rating", "Games", "Score", "Ra", "TPR"],
        [
            [
                s.name,
                leg.name,
                leg.start,
                entry.rating,
                *(getattr(entry.performance, n, None) for n in ("games", "score", "ra", "tpr")),
            ]
            for s in season.standings
            for leg, entry in s.results
        ],
        {"Date": "yyyy-mm-dd"},
    )
    doubts = [("doubtful match", view.doubt(doubt)) for doubt in season.doubts]
    if found := view.findings(season) + doubts:
        book.table("Findings", ["Kind", "Finding"], found)
    book.table("Method", ["Rule", "As applied"], [(view.title(season), note), *view.method(season)])
    return book.close()
