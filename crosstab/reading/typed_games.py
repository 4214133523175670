"""Games typed as lines of text: "Ada Voss (1900) - Bo Ek (1800) 1-0"."""

import re

from crosstab.reading import notations
from crosstab.sources.grid import Grid, Text

_NAME = r"([^\W\d][^\t;|]*?)"
_SCORE = r"(?:1/2|0[.,]5|[01½+-])"
_PAIR = re.compile(rf"(?:\d{{1,3}}[.)]? +)?{_NAME} (?:[-–—]|vs?\.?) +{_NAME}")
_RESULT = re.compile(rf"(?<=[\s,;:])(?:{_SCORE} ?[-–:/] ?{_SCORE} ?[fF]{{0,2}}|[^\W\d]+|\*|½)$")
_BARE_RATING = re.compile(r"(?<= )(\d{3,4})$")
_LONGEST = 200


def _cells(line: str) -> list[str]:
    """White, black and the result, which is "?" if the line ends in none."""
    found = _RESULT.search(line)
    result = found[0] if found and notations.game(found[0]) else ""
    if not (pair := _PAIR.fullmatch(line.removesuffix(result).rstrip(" \t,;:"))):
        return [line]
    return [*(_BARE_RATING.sub(r"(\1)", name.strip()) for name in pair.groups()), result or "?"]


def grid(text: Text) -> Grid | None:
    """None unless most lines that pair two names end in a result."""
    rows = [_cells(line.strip(" \t\"'")[:_LONGEST]) for line in text.lines]
    games = [at for at, row in enumerate(rows) if len(row) > 1 and row[2] != "?"]
    if len(games) < 2 or len(games) < sum(len(row) > 1 for row in rows) / 2:
        return None
    made = Grid(headings=text.headings)
    for at, row in enumerate(rows):
        if at == games[0]:
            made.add(at, ["White", "Black", "Result"])
        made.add(at + 1, row if at >= games[0] else [text.lines[at]])
    return made
