"""A TRF file's teams. Its 310 records are in board order; the older 013 need not be."""

import re

from crosstab.base.findings import Code, Finding
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.text import clean, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft
from crosstab.reading.records.trf_event import Records

_NAME_WIDTH, _LONGEST = 32, 600
_FIELDS = {"310": (8, 72), "013": (4, 35)}  # where the name begins, and where the players do
_PLAYERS = re.compile(r"(?:.[ \d]{3}\d| {5})*")
_LOOSE = re.compile(r"(.+?) {2,}(\d[ \d]*)")


def by_bytes(line: str) -> str:
    """With a sign for each byte, for the files whose columns count those."""
    return line.encode(errors="replace").decode("latin-1")


def _team(line: str, code: str) -> tuple[str, list[int]] | None:
    """The name, and the players' starting numbers."""
    name, players = _FIELDS[code]
    for text in (line, by_bytes(line)):
        if _PLAYERS.fullmatch(text, players):
            fields = (text[at : at + 4].replace(" ", "") for at in range(players + 1, len(text), 5))
            return clean(unscrambled(text[name : name + _NAME_WIDTH])), [
                int(n) for n in fields if n
            ]
    loose = _LOOSE.fullmatch(line[name:_LONGEST]) if code == "013" else None
    return (clean(loose[1]), [int(n[:5]) for n in loose[2].split()]) if loose else None


def add_to(draft: Draft, records: Records) -> None:
    code = "310" if records["310"] else "013"
    seats: dict[int, tuple[str, int, int]] = {}  # by starting number: team, place and line
    for number, line in records[code]:
        if (team := _team(line, code)) is None:
            draft.findings.append(
                Finding.warning(
                    Code.TEAMS,
                    Phrase(
                        "This team's record is not in TRF's columns, and is left out. Export the "
                        "file again from the pairing program."
                    ),
                    Place(row=number),
                )
            )
            continue
        for place, player in enumerate(team[1], 1):
            seats.setdefault(player, (team[0], place, number))
    if not seats:
        return
    own = [seats.get(number, ("", 0, records[code][0][0])) for number in draft.numbers]
    lines = [Place(row=line) for _, _, line in own]
    draft.columns.append(Column("Team", Role.TEAM, [team for team, _, _ in own], lines))
    places = [place for _, place, _ in own]
    if code == "310":
        draft.columns.append(Column("Board", Role.BOARD, [str(n or "") for n in places], lines))
    else:
        draft.team_order = places
