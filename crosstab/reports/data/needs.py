"""What each result of the last round would bring, as JSON and as CSV."""

from crosstab.base.options import Style
from crosstab.reports import needs
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import csv_text, json_text
from crosstab.reports.data.fields import Fields

_WHO = {"name": "string", "number": "Int64", "opponent": "string"}
_RESULTS = ("win", "draw", "loss")
_FIGURES = {"points": "Float64", "tpr": "Int64", "w_we": "Float64", "norms": "object"}
DTYPES = _WHO | {
    f"{result}_{name}": dtype for result in _RESULTS for name, dtype in _FIGURES.items()
}


def rows(analysis: Analysis) -> list[Fields]:
    """One for each player with a game to play."""
    found = []
    for player in needs.fields(analysis)["players"]:
        row = {name: player[name] for name in _WHO}
        for result in _RESULTS:
            row |= {f"{result}_{name}": player[result][name] for name in _FIGURES}
        found.append(row)
    return found


def as_json(analysis: Analysis) -> bytes:
    return json_text.dumps(needs.fields(analysis))


def as_csv(analysis: Analysis, style: Style) -> csv_text.Rows:
    event = {"event": analysis.event.name, "source": analysis.event.source}
    return csv_text.table([*event, *DTYPES], [event | row for row in rows(analysis)], style)
