"""The crosstable as it was read, as a workbook that can be corrected and read again."""

import io
import re
from collections.abc import Sequence
from typing import Any

import xlsxwriter

from crosstab.base.results import USUAL_SCALE
from crosstab.event.model import Event
from crosstab.reading.draft import Shape
from crosstab.reading.vocabulary import clocks
from crosstab.reports.signature import WRITTEN
from crosstab.reports.workbook.to_correct import player_columns, result_columns
from crosstab.reports.workbook.to_correct.result_columns import Cells

_FIGURE = re.compile(r"(0|[1-9][0-9]{0,9})(\.[0-9]{1,4})?")
_SHEET_NAME = re.compile(r"(?!(?i:sheet|history))\w[\w +.-]{0,30}")
_WIDEST = 40  # characters
# The table is input, and so it stays in English.
_NOTE = "Note: correct the coloured cells, save this file, and give it to crosstab."
_LEGEND = (
    "Note: 12w1 is a win with white against No. 12 (u: colour unknown); "
    "12w+ and 12w- are forfeits; -1, -½ and PAB are byes; -0 is not paired."
)
_UNSETTLED = "Note: a board with a question mark is only the likeliest."
_ONE_RATING = "Note: this list has one rating a player. A prize by another needs the starting list."
_NOT_RATED = "Note: the file marks some games as not rated. This table cannot, so here they count."


def workbook(events: Sequence[Event]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": WRITTEN})
        text = {"num_format": "@", "align": "center"}  # or Excel makes a date of a corrected cell
        styles = {
            "plain": None,
            "header": book.add_format({"bold": True, "bottom": 1}),
            "result": book.add_format(text),
            "faulty": book.add_format(text | {"bg_color": "#FFC7CE", "bold": True}),
        }
        for number, event in enumerate(events, 1):
            section = event.facts.section
            is_free = section.lower() not in map(str.lower, book.sheetnames)
            name = section if is_free and _SHEET_NAME.fullmatch(section) else f"Sheet{number}"
            _write(book.add_worksheet(name), event, styles)
    return file.getvalue()


def _layout(event: Event) -> tuple[list[Cells], list[str]]:
    """The columns in the shape that can hold the event's games, and the notes on them."""
    sides = result_columns.sides(event)
    if event.shape is Shape.GRID:
        is_swiss = len({(s.player, s.opponent) for s in sides}) < event.size * (event.size - 1)
        columns = player_columns.around(event, result_columns.grid(event, sides), sides)
        return columns, ["Note: Swiss system"] if is_swiss else []
    if result_columns.fit_rounds(event, sides):
        return player_columns.around(event, result_columns.rounds(event, sides), sides), [_LEGEND]
    has_others = any(
        own != [player.rating for player in event.players] for own in event.ratings.values()
    )
    columns = result_columns.game_list(event, sides, player_columns.details(event))
    return columns, [_ONE_RATING] if has_others else []


def _write(sheet: Any, event: Event, styles: dict[str, Any]) -> None:
    columns, notes = _layout(event)
    if any(player.board_unsettled for player in event.players):
        notes.append(_UNSETTLED)
    if not all(game.rated for game in event.games):
        notes.append(_NOT_RATED)
    lines = [event.name, *_facts(event), _NOTE, *notes]
    for row, line in enumerate(lines):
        sheet.write_string(row, 0, line)
    top = len(lines) + 1
    sheet.freeze_panes(top + 1, 0)
    for at, (header, cells) in enumerate(columns):
        longest = max([len(header), *(len(cell.text) for cell in cells)])
        sheet.set_column(at, at, min(_WIDEST, longest + 2))
        sheet.write_string(top, at, header, styles["header"])
        for row, (text, style) in enumerate(cells, top + 1):
            if style == "plain" and _FIGURE.fullmatch(text):
                sheet.write_number(row, at, float(text))
            elif text:
                sheet.write_string(row, at, text, styles[style])
            else:
                sheet.write_blank(row, at, None, styles[style])


def _facts(event: Event) -> list[str]:
    facts = event.facts
    days = " to ".join(str(day) for day in (facts.start, facts.end) if day)
    scoring = "-".join(f"{points:g}" for points in reversed(event.scale))
    booked_ahead = event.has_rounds and any(game.round > event.rounds for game in event.games)
    # A name that came from the file's name says nothing of the speed, but in a title it would.
    control = facts.time_control or ("standard" if clocks.speed_named(event.name) else None)
    speed = f" ({control})" if control and facts.clock else ""
    said = {
        "Date": days if facts.start else facts.year,
        "Federation": facts.host,
        "Chief arbiter": facts.arbiter,
        "Number of rounds": facts.planned_rounds or (event.rounds if booked_ahead else None),
        f"Time control{speed}": facts.clock or control,
        "Scoring": None if event.scale == USUAL_SCALE else scoring,
        "Tournament type": "Team" if facts.teams else None,
    }
    return [f"{key} : {value}" for key, value in said.items() if value]
