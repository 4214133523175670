"""A season as JSON and as CSV."""

from crosstab.base.options import Style
from crosstab.prizes.records import Award
from crosstab.reports.arithmetic import FIGURES
from crosstab.reports.data import csv_text, fields, json_text
from crosstab.reports.data.fields import Fields
from crosstab.seasons.standings import Season, Standing


def plain(standing: Standing) -> Fields:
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
        "reason": fields.text(standing.reason),
    }


def awards(season: Season) -> list[Award]:
    return season.prizes.awards if season.prizes else []


def _rules(season: Season) -> Fields:
    own = season.season_rules
    return {
        "min_events": season.needed,
        "by": own.season_by,
        "improver_gain": own.improver_gain,
        "improver_events": own.improver_events,
        "best_of": own.best if own.season_by == "points" else season.best,
        "unrated": season.rules.unrated,
        "cap": season.rules.cap or None,
        "min_games": season.rules.min_games,
    }


def _players(season: Season) -> list[Fields]:
    places = {id(stage): at for at, stage in enumerate(season.stages)}
    players = []
    for standing in season.standings:
        results = [
            {
                "event": places[id(stage)],
                "games": entry.games,
                "tpr": entry.performance.tpr if entry.performance else None,
                "points": entry.points,
            }
            for stage, entry in standing.results
        ]
        players.append(plain(standing) | {"results": results, "points": standing.points})
    return players


def as_json(season: Season, style: Style) -> bytes:
    events = [
        {
            "name": stage.name,
            "source": stage.source,
            "date": stage.start.isoformat() if stage.start else None,
            "unrated": stage.unrated,
            "findings": [fields.finding(found, style.voice) for found in stage.findings],
        }
        for stage in season.stages
    ]
    doubtful = [
        {"first": one.first, "second": one.second, "merged": one.merged, "reason": str(one.reason)}
        for one in season.doubts
    ]
    whole = {
        "schema": json_text.SCHEMA,
        "provisional": bool(season.provisional),
        "rules": _rules(season),
        "events": events,
        "players": _players(season),
        "improvers": [standing.name for standing, _ in season.improvers],
        "doubtful": doubtful,
        "findings": [fields.finding(found, style.voice) for found in season.findings],
        "failures": fields.failures(season.failures, style.voice),
        "awards": [fields.award(award) for award in awards(season)],
        "money": fields.fund(season.prizes) if season.prizes else None,
        "prizes": fields.outcomes(season.prizes) if season.prizes else [],
    }
    return json_text.dumps(whole) + b"\n"


def as_csv(season: Season, style: Style) -> bytes:
    shared = {"provisional": bool(season.provisional), **_rules(season)}
    won = csv_text.winnings(awards(season))
    rows = []
    for at, standing in enumerate(season.standings):
        found = [entry.performance for _, entry in standing.results]
        tprs = {"tprs": " ".join(str(one.tpr) if one else "none" for one in found)}
        rows.append(plain(standing) | tprs | shared | {"points": standing.points} | won[at])
    return csv_text.join([csv_text.table(rows[0], rows, style)])
