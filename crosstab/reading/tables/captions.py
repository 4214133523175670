"""What the lines around a table say of the event: its name, dates, host and rate of play."""

from collections.abc import Iterable
from datetime import date

from msgspec.structs import replace

from crosstab.base import numbers
from crosstab.base.options import TimeControl
from crosstab.base.results import Scale
from crosstab.base.roles import RATING_ROLES
from crosstab.base.text import fold, has_letter
from crosstab.reading import own_tables, vocabulary
from crosstab.reading.draft import Draft, Facts
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, clocks, dates, headers
from crosstab.sources.grid import as_line, filled, filled_cells

_CELLS_OF_A_TITLE = 2  # a row with more belongs to some table
_MOST_TITLES = 6  # more lines above a table are a page's menus


class _KeyedLines:
    """Lines of the form "Key : value", in one cell or two."""

    def __init__(self, rows: Iterable[list[str]]) -> None:
        self._pairs: dict[str, str] = {}
        for row in rows:
            texts = filled(row)
            if len(texts) == 1:
                texts = texts[0].split(":", 1)
            if len(texts) == 2:
                self._pairs.setdefault(fold(texts[0]).strip(" :"), texts[1].strip())

    def line(self, kind: str) -> tuple[str, str]:
        """The key, which may go on as in "Time control (Rapid)", and the value."""
        known = vocabulary.load("words")["keys"][kind]
        found = (pair for pair in self._pairs.items() if pair[0].partition(" (")[0] in known)
        return next(found, ("", ""))

    def __getitem__(self, kind: str) -> str:
        return self.line(kind)[1]


def _says_nothing(line: str) -> bool:
    return bool(vocabulary.pattern("not-a-name").search(line.lower()))


def _lines_above(table: Table) -> list[str]:
    """A page's title, its headings and the table's captions, without what programs add to them."""
    short = (row for row in table.above if filled_cells(row) <= _CELLS_OF_A_TITLE)
    lines = [table.grid.title, *table.grid.headings, *map(as_line, short)]
    lines = [line.removeprefix("title:").strip("#*= ") for line in lines]
    lines = [vocabulary.pattern("printed").sub("", line) for line in lines]
    return [vocabulary.pattern("signature").sub("", line) for line in lines]


def _is_title(line: str) -> bool:
    return has_letter(line) and not _says_nothing(line)


def _opens_a_round(line: str) -> bool:
    return headers.round_in(" ".join(line.split()[:2])) is not None


def _name(table: Table, alone: bool) -> str:
    """The event's name: a file's first title, but the nearest on a page or among sections."""
    titles = [line for line in _lines_above(table) if _is_title(line) and not _opens_a_round(line)]
    if not alone or table.grid.table or table.grid.headings:
        return titles[-1] if titles else ""
    if titles and (len(titles) <= _MOST_TITLES or dates.year(titles[0])):
        return titles[0]
    return _among_menus(table)


def _first_line(table: Table) -> str:
    """The name above a table of crosstab's own, unless the user has deleted it."""
    first = table.grid.rows[0][0]
    return "" if " : " in first or first.startswith(own_tables.SIGNED) else first


def _among_menus(table: Table) -> str:
    """The name on a page that was copied or printed whole."""
    lines = [row[0] for row in table.grid.rows[: table.origins[0][0]] if not any(row[1:])]
    lines = [line for line in lines if not _opens_a_round(line)]
    for at, line in enumerate(lines):
        if vocabulary.pattern("updated").search(line.lower()):
            return next(filter(_is_title, reversed(lines[:at])), "")
    return next((line for line in lines if _is_title(line) and dates.year(line)), "")


def _days(table: Table, said: _KeyedLines) -> list[date]:
    """The event's days: from the line that gives the date, else the nearest title with one."""
    if said["date"]:
        return dates.days(said["date"])
    titles = list(filter(_is_title, _lines_above(table)))
    return next(filter(None, map(dates.days, titles[: -_MOST_TITLES - 1 : -1])), [])


def _scale(text: str) -> Scale | None:
    """From the points for a win, a draw and a loss, as in 3-1-0."""
    match [numbers.points(part) for part in text.split("-")]:
        case [float(win), float(draw), float(loss)] if loss < draw < win:
            return loss, draw, win
    return None


def _planned_rounds(table: Table, said: _KeyedLines) -> int | None:
    above = " ".join(table.grid.headings + [cell for row in table.above for cell in row])
    so_far = vocabulary.pattern("so-far").search(above.lower())
    return numbers.place(said["rounds"]) or (int(so_far[1]) + 1 if so_far else None)


def _speed(said: _KeyedLines, minutes: float | None, draft: Draft, name: str) -> TimeControl | None:
    """Blitz, rapid or standard: by the rate of play, else the ratings' header or the name."""
    if stated := clocks.speed_named(" ".join(said.line("clock"))) or clocks.speed(minutes):
        return stated
    ratings = [column.header for column in draft.columns if column.role in RATING_ROLES]
    return clocks.speed_named(ratings[0] if len(ratings) == 1 else "") or clocks.speed_named(name)


def facts(table: Table, draft: Draft, notes: Iterable[list[str]], alone: bool) -> Facts:
    """A draft's facts, with what the lines around its table say.

    `notes` are the rows outside any table of players; `alone` is false for one table of several.
    """
    said, name = _KeyedLines([*table.above, *notes]), _name(table, alone)
    sheet = "" if _says_nothing(table.grid.sheet) else table.grid.sheet
    if own_tables.is_own(table.grid):  # it says both in so many words
        name, sheet = _first_line(table), said["section"]
    days = _days(table, said)
    minutes = clocks.minutes(said["clock"])
    planned = (_planned_rounds(table, said) or 0) * draft.facts.games_a_round
    return replace(
        draft.facts,
        name=name or sheet,
        section=draft.facts.section or ("" if alone else sheet),
        start=days[0] if days else draft.facts.start,
        end=days[-1] if days[1:] else draft.facts.end,
        year=days[0].year if days else dates.year(said["date"]) or draft.facts.year,
        host=cells.federation(said["host"]),
        arbiter=said["arbiter"],
        time_control=_speed(said, minutes, draft, name),
        clock=said["clock"],
        scale=draft.facts.scale or _scale(said["scoring"]),
        minutes=minutes,
        planned_rounds=planned or draft.facts.planned_rounds,
        teams=draft.facts.teams or bool(vocabulary.pattern("team").search(fold(said["kind"]))),
    )
