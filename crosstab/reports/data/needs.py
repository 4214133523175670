"""What each result of the last round would bring, as JSON and as CSV."""

from crosstab.base.options import Style
from crosstab.base.results import DRAW, LOSS, WIN
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.figures.norm_needs import NormNeed
from crosstab.prizes.forecast.needs import Needs
from crosstab.prizes.forecast.races import Race, Threat
from crosstab.reports import need_words, needs
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import csv_text, json_text
from crosstab.reports.data.fields import Fields
from crosstab.rules import norms

_WHO = {"name": "string", "number": "Int64", "opponent": "string"}
RESULT_NAMES = {WIN: "win", DRAW: "draw", LOSS: "loss"}
_FIGURES = {"points": "Float64", "tpr": "Int64", "w_we": "Float64", "norms": "object"}
DTYPES = (
    _WHO
    | {
        f"{result}_{name}": dtype
        for result in RESULT_NAMES.values()
        for name, dtype in _FIGURES.items()
    }
    | {"tpr_may_move": "boolean"}
)


def rows(analysis: Analysis) -> list[Fields]:
    """One for each player with a game to play."""
    found = []
    for player in fields(analysis)["players"]:
        row = {name: player[name] for name in _WHO}
        for result in RESULT_NAMES.values():
            row |= {f"{result}_{name}": player[result][name] for name in _FIGURES}
        found.append(row | {"tpr_may_move": player["tpr_may_move"]})
    return found


def as_json(analysis: Analysis) -> bytes:
    return json_text.dumps(fields(analysis))


def as_csv(analysis: Analysis, style: Style) -> csv_text.Rows:
    event = {"event": analysis.event.name, "source": analysis.event.source}
    return csv_text.table([*event, *DTYPES], [event | row for row in rows(analysis)], style)


def fields(analysis: Analysis) -> Fields:
    """One event of the JSON."""
    found = analysis.needs
    last = found.last if found else None
    return {
        "name": analysis.event.name,
        "source": analysis.event.source,
        "round": found.round if found else None,
        "paired": last is not None,
        "players": _players(analysis, found, last) if found and last else [],
        "norms": [_norm(need) for need in needs.shown(found)] if found else [],
        "prizes": [_race(race) for race in found.races] if found else [],
    }


def _players(analysis: Analysis, found: Needs, last: LastRound) -> list[Fields]:
    assessed = {(need.player.at, need.title): need.after for need in found.norms}
    rows = []
    for at, pairing in last.pairings.items():
        player = analysis.players[at]
        row: Fields = {"name": player.name, "number": player.number}
        row["opponent"] = analysis.players[pairing.opponent].name
        seeks = found.seeks_norms and not player.withheld
        titles = [title.name for title in norms.open_to(player.title, player.sex) if seeks]
        for result in RESULTS:
            after = last.after(at, result)
            statuses = {
                title: assessed[at, title][result].status if (at, title) in assessed else "missed"
                for title in titles
            }
            figures = {"points": after.points, "tpr": after.tpr, "w_we": after.w_we}
            row[RESULT_NAMES[result]] = figures | {"norms": statuses}
        rows.append(row | {"tpr_may_move": at in last.may_move})
    return rows


def _norm(need: NormNeed) -> Fields:
    opponents = {
        RESULT_NAMES[result]: {
            "rating_from": wanted.rating,
            "titles": list(wanted.titles),
            "federation_not": list(wanted.not_of),
        }
        for result, wanted in need.wanted.items()
    }
    return {
        "name": need.player.name,
        "number": need.player.number,
        "title": need.title,
        "results": [RESULT_NAMES[result] for result in need.results],
        "opponent_needed": opponents or None,
        "message": need_words.norm_clause(need),
    }


def _race(race: Race) -> Fields:
    ways = [
        {
            "name": contender.player.name,
            "result": None if way.result is None else RESULT_NAMES[way.result],
            "figure": way.figure,
            "unless": list(map(_threat, way.unless)),
            "equalled_by": list(map(_threat, way.equalled_by)),
        }
        for contender in race.contenders
        for way in contender.ways
    ]
    return {
        "prize": str(race.prize),
        "by": race.by,
        "places": race.places,
        "best_figure": ways,
        "sure_of_a_place": [player.name for player in race.sure_of_a_place],
        "may_get_a_place": [player.name for player in race.may_get_a_place],
        "other_prizes": list(map(str, race.other_prizes)),
        "may_move": race.may_move,
    }


def _threat(threat: Threat) -> Fields:
    return {"name": threat.rival.name, "results": [RESULT_NAMES[r] for r in threat.results]}
