"""What the titles around a table say of the event: its name, date, host and time control."""

import re
from collections.abc import Iterable

from crosstab import names, values
from crosstab.model import Facts, TimeControl
from crosstab.reading.tables import Table

_SPEEDS: dict[TimeControl, str] = {
    "standard": r"\b(standard|classic(al)?)\b",
    "rapid": r"\b(rapid[eo]?|schnellschach\w*|рапид)\b",
    "blitz": r"\b(blitz\w*|snelschaak|блиц)\b",
}
_DATE_KEYS = ("date", "datum", "fecha", "data", "дата", "dates", "start date")
_SIGNATURE = (
    r"^SwissSys [^-]*- [\w ]+\. |^SwissSys [\w ]+\. |^Chess-Results Server \S+ - "
    r"| \(Standings.*| Grille am.ricaine apr.s.*"
)
_NOT_A_NAME = re.compile(
    r"chess-?\s?results|https?:|www\.|^sep=|\s:\s|^[\w ]{1,25}:( |$)|^(last|letzte) |^sheet ?\d*$"
    r"|cross ?table|kreuztabelle|fortschritt|rangliste|grille am|ristitaulukko"
    r"|^(final )?(standings|ranking)\W*$"
    r"|^(tabelle|feuil|hoja|blad|foglio|arkusz|list|лист)\s?\d*$|^note\b|^```"
)


def time_control(text: str) -> TimeControl | None:
    """The speed that a text names, if it names just one."""
    named = [speed for speed, words in _SPEEDS.items() if re.search(words, text, re.I)]
    return named[0] if len(named) == 1 else None


def from_clock(text: str, in_seconds: bool = False) -> TimeControl | None:
    """By FIDE's measure, the time for 60 moves. Only a plain "15+10" is trusted."""
    found = re.fullmatch(r"(\d{1,5}) ?(?:'|min\w*|m)? ?(?:\+ ?(\d{1,3}) ?(?:\"|''|s\w*)?)?", text)
    if not found:
        return None
    base = int(found[1])
    minutes = (base / 60 if in_seconds or base > 150 else base) + int(found[2] or 0)
    return "blitz" if minutes <= 10 else "rapid" if minutes < 60 else "standard"


def federation(text: str) -> str | None:
    found = re.search(r"^([A-Z]{3})$|\( ?([A-Z]{3}) ?\)", text)
    return found[1] or found[2] if found else None


def _pairs(rows: Iterable[list[str]]) -> dict[str, str]:
    """Lines of the form "Key : value", in one cell or two."""
    pairs: dict[str, str] = {}
    for row in rows:
        cells = [cell for cell in row if cell]
        if len(cells) == 1:
            cells = cells[0].split(":", 1)
        if len(cells) == 2:
            pairs.setdefault(names.fold(cells[0]).strip(" :"), cells[1].strip())
    return pairs


def _titles(table: Table) -> list[str]:
    lines = [" ".join(filter(None, row)) for row in table.above if len(row) - row.count("") < 3]
    lines = [table.grid.title, *table.grid.headings, *lines]
    lines = [line.removeprefix("title:").strip("#* ") for line in lines]
    # A program signs its tables: "SwissSys 11.76 - Standings. Spring Open (Standings (no tiebrk))"
    lines = [re.sub(_SIGNATURE, "", line) for line in lines]
    return [
        line
        for line in lines
        if any(map(str.isalpha, line)) and not _NOT_A_NAME.search(line.lower())
    ]


def of(table: Table, notes: Iterable[list[str]], alone: bool) -> Facts:
    """`notes` are the rows outside any table of players; `alone` is false for one of several."""
    said = _pairs([*table.above, *notes])
    titles = _titles(table)
    on_page = bool(table.grid.table or table.grid.headings)
    name = (titles[0] if alone and not on_page else titles[-1]) if titles else ""
    sheet = "" if _NOT_A_NAME.search(table.grid.sheet.lower()) else table.grid.sheet
    clocks = [f"{key} {text}" for key, text in said.items() if key.startswith("time control")]
    speeds = (time_control(text) for text in [*clocks, " ".join(table.header), name])
    days = (values.first_date(said[key]) for key in _DATE_KEYS if key in said)
    captions = " ".join(table.grid.headings + [cell for row in table.above for cell in row])
    # Chess-Results says "Final Ranking" once the last round is in.
    so_far = re.search(r"(?<!Final )Ranking crosstable after Round (\d{1,3})\b", captions)
    return Facts(
        name=name or sheet,
        section="" if alone else sheet,
        start=next(filter(None, days), None),
        host=federation(said.get("federation", "")),
        time_control=next(filter(None, speeds), None),
        planned_rounds=values.place(said.get("number of rounds", ""))
        or (int(so_far[1]) + 1 if so_far else None),
        teams="team" in said.get("tournament type", "").lower(),
    )
