"""The sheet that draws each event's performances against the ratings."""

from collections.abc import Sequence
from typing import Any

from crosstab.base.words import say
from crosstab.reports.workbook.book import ACCENT, Book, Sheet
from crosstab.reports.workbook.live_sheets import LiveSheets

_ROWS_EACH = 22
_STEP = 100  # the axes begin and end at a multiple of this
_GRID = {"visible": True, "line": {"color": "#DDDDDD"}}
_MARKER = {"type": "circle", "size": 5, "fill": {"color": ACCENT}, "border": {"none": True}}


def add(book: Book, rankings: Sequence[tuple[LiveSheets, Sheet]]) -> None:
    drawn = [chart for event, ranking in rankings if (chart := _chart(book, event, ranking))]
    if not drawn:
        return
    sheet = book.sheet(say("Chart"))
    sheet.hide_gridlines(2)
    described = {"description": say("Each ranked player's TPR against their rating")}
    for number, chart in enumerate(drawn):
        sheet.insert_chart(number * _ROWS_EACH, 0, chart, described)


def _chart(book: Book, event: LiveSheets, ranking: Sheet) -> Any:
    """None if there is nothing to draw."""
    points = [
        (row, player.rating, player.tpr)
        for row, player in enumerate(event.analysis.ranking, 1)
        if player.rank and player.rating and player.tpr is not None
    ]
    if len(points) < 2:
        return None
    rows, ratings, tprs = zip(*points, strict=True)
    across, up = event.place_of("rating"), event.place_of("tpr")
    chart = book.book.add_chart({"type": "scatter"})
    chart.add_series(
        {
            "name": say("TPR"),
            "categories": [ranking.name, 1, across, rows[-1], across],
            "values": [ranking.name, 1, up, rows[-1], up],
            "marker": _MARKER,
        }
    )
    title = say("Performance against rating")
    if event.suffix:
        title = say("Performance against rating, event {number}", number=event.suffix.strip())
    chart.set_title({"name": title, "name_font": {"size": 12}})
    low, high = _below(min(ratings)), _below(max(ratings)) + _STEP
    chart.set_x_axis({"name": say("Own rating"), "min": low, "max": high, "major_gridlines": _GRID})
    chart.set_y_axis({"name": say("TPR"), "min": _below(min(tprs)), "major_gridlines": _GRID})
    chart.set_legend({"none": True})
    chart.set_size({"width": 640, "height": 400})
    return chart


def _below(rating: int) -> int:
    return rating // _STEP * _STEP
