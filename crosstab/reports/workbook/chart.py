"""The sheet Chart: each event's performances against the ratings, from values of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from crosstab.base.words import say
from crosstab.reports.analysis import Analysis
from crosstab.reports.workbook.book import ACCENT, GREY, Book, Sheet

Point = tuple[str, int, int]  # a name, a rating and a TPR
_SIZE = {"width": 896, "height": 580}  # pixels
_ROWS, _COLUMNS = 30, 15  # that a chart covers
_COLUMNS_EACH = 4  # of an event's values, which stand beside the charts
_WIDTH_OF_NAMES = 28
_STEP = 100  # the axes begin and end at a multiple of this
_GRID = {"visible": True, "line": {"color": "#DDDDDD"}}
_MARKER = {"type": "circle", "size": 6, "fill": {"color": ACCENT}, "border": {"none": True}}


def add(book: Book, events: Mapping[str, Analysis]) -> None:
    """Adds the sheet, if there is anything to draw. Each event has a page."""
    drawn = [(one.event.name, points) for one in events.values() if (points := _points(one))[1:]]
    if not drawn:
        return
    sheet = book.sheet(say("Chart"))
    sheet.hide_gridlines(2)
    described = {"description": say("Each ranked player's TPR against their rating")}
    for number, (name, points) in enumerate(drawn):
        left = _COLUMNS + 1 + number * _COLUMNS_EACH
        _write_values(book, sheet, left, points)
        chart = _chart(book, sheet, left, points)
        title = f"{name}\n{say('Performance against rating')}"
        chart.set_title({"name": title.lstrip("= "), "name_font": {"size": 13}})
        sheet.insert_chart(number * _ROWS, 0, chart, described)
    sheet.print_area(0, 0, len(drawn) * _ROWS - 1, _COLUMNS - 1)
    sheet.set_h_pagebreaks([number * _ROWS for number in range(1, len(drawn))])


def _points(analysis: Analysis) -> list[Point]:
    return [
        (player.name, player.rating, player.tpr)
        for player in analysis.ranking
        if player.rank and player.rating and player.tpr is not None
    ]


def _write_values(book: Book, sheet: Sheet, left: int, points: Sequence[Point]) -> None:
    sheet.set_column(left, left, _WIDTH_OF_NAMES)
    sheet.write_row(0, left, [say("Player"), say("Rating"), say("TPR")], book.style(bold=True))
    for row, point in enumerate(points, 1):
        for column, value in enumerate(point, left):
            book.write(sheet, row, column, value)


def _chart(book: Book, sheet: Sheet, left: int, points: Sequence[Point]) -> Any:
    _, ratings, tprs = zip(*points, strict=True)
    across, up = ([sheet.name, 1, column, len(points), column] for column in (left + 1, left + 2))
    chart = book.book.add_chart({"type": "scatter"})
    dots = {"name": say("A ranked player"), "marker": _MARKER}
    chart.add_series({"categories": across, "values": up, **dots})
    level = {
        "name": say("TPR equal to rating: above the line, better than expected"),
        "marker": {"type": "none"},
        "line": {"color": GREY, "width": 1.25},
    }
    chart.add_series({"categories": across, "values": across, **level})
    chart.set_x_axis(_axis(say("Own rating before the event"), ratings))
    chart.set_y_axis(_axis(say("Performance in the event (TPR)"), ratings + tprs))
    chart.set_legend({"position": "bottom"})
    chart.set_size(_SIZE)
    return chart


def _axis(name: str, values: Sequence[int]) -> dict[str, object]:
    low, high = min(values) // _STEP * _STEP, (max(values) // _STEP + 1) * _STEP
    return {
        "name": name,
        "min": low,
        "max": high,
        "num_format": "0",
        "label_position": "low",
        "major_gridlines": _GRID,
    }
