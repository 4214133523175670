"""Saying what a file holds instead of a crosstable that can be read, and what to bring."""

import re

from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, Text
from crosstab.reading.contents import unused
from crosstab.reading.layouts.games import game_list
from crosstab.reading.tables import header_rows, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations
from crosstab.sources.grid import Grid, Line, Lines, Part

_BOARD_POINTS = re.compile(r"\d+[a-z]([2-9]½?|1½)")  # 64b3½
_SAMPLE = 100  # rows
_GAMES_A_ROW = 1.5  # any list has a cell a row that might name an opponent; a crosstable has more
_MARKED = 0.7  # of the cells under its rounds; a list of who was absent has fewer
_PASTE = 1000  # lines that are looked at
_LONGEST_RESULT = 10  # characters; trying each name as a result is slow
_LONE_RESULTS = 1 / 3  # of the lines; the rest are names, ratings and points
_LARGEST = 3  # tables, that are asked what the file holds
_BRING = Phrase(
    "Bring the crosstable, which shows each player's opponent and result in every round (on "
    'Chess-Results: "Final Ranking crosstable", then "Export to Excel").'
)


def _cells(table: Table) -> list[str]:
    return [cell for row in table.rows[:_SAMPLE] for cell in row]


def _has_names(table: Table) -> bool:
    return roles.name_column(table, roles.from_headers(table, Hints())) is not None


def is_team_table(table: Table) -> bool:
    """Its rows are teams: its header says so, or its cells hold a match's points."""
    held = {role for header in table.header for role in headers.roles(header)}
    if held & {Role.FIDE_ID, Role.WHITE}:
        return False
    if Role.TEAM in held and Role.NAME not in held and not _has_names(table):
        return True
    scores = [cell for cell in _cells(table) if _BOARD_POINTS.fullmatch(cell)]
    # A player may get 2 or 3 for a win, but then always the same.
    points = {re.sub(r"\d+[a-z]", "", cell) for cell in scores}
    return len(scores) > len(table.rows[:_SAMPLE]) and points not in ({"2"}, {"3"})


def _is_a_grid(table: Table, rounds: list[int]) -> bool:
    """A column for each row; or one more or less, if its cells are the results of games."""
    texts = [row[at] for row in table.rows[:_SAMPLE] for at in rounds if row[at]]
    if len(rounds) <= 2 or not texts:
        return False
    are_results = all((cells.points(text) or 0) <= 1 for text in texts)
    return abs(len(rounds) - len(table.rows)) <= (1 if are_results else 0)


def looks_like_crosstable(table: Table) -> bool:
    rounds = [at for at, header in enumerate(table.header) if headers.is_round(header)]
    rows = table.rows[:_SAMPLE]
    is_grid = _is_a_grid(table, rounds)
    # Under other headers, bare numbers and dates name no opponent.
    games = [cell for cell in _cells(table) if rounds or re.search("[^-+.,/: 0-9]", cell)]
    is_swiss = sum(map(notations.names_an_opponent, games)) > _GAMES_A_ROW * len(rows) > 2
    # Points under such headers may be those of a season's evenings.
    marks = sum(bool(row[at]) and cells.points(row[at]) is None for row in rows for at in rounds)
    has_marks = len(rounds) > 2 and marks > _MARKED * len(rounds) * len(rows)
    if not (is_grid or is_swiss or has_marks):
        return False
    return not is_team_table(table) and (is_grid or not game_list.layout_of(table, Hints()))


def unreadable_among(passed: list[list[Table]]) -> list[tuple[Table, Refusal]]:
    """The tables that look like crosstables, each with the reason why it is not read."""
    missed = []
    for ways in passed:
        if alike := [table for table in ways if looks_like_crosstable(table)]:
            table = next(filter(_has_names, alike), alike[0])
            missed.append((table, _unreadable(table)))
    return missed


def _unreadable(table: Table) -> Refusal:
    if table.grid.is_pasted and not table.grid.pages:
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "the text at {place} looks like a crosstable whose rows have come apart. If it "
                "was copied from a web page, save the page itself (Ctrl+S) and bring that file.",
                place=table.place(),
            ),
        )
    if not _has_names(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "what begins at {place} looks like a crosstable, but has no column of names. Add "
                "the players' names, or say where they are, as in {@columns:B=name}.",
                place=table.place(),
            ),
        )
    if twice := table.row_twice():
        return twice
    row = " ".join(filter(None, table.rows[0]))
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase(
            "what begins at {place} looks like a crosstable, but under no known notation do most "
            "of its games agree with the opponent's row (its first row is {row:quoted}). If rows "
            "were sorted, deleted or added, bring the table as the program wrote it. If a column "
            "is mistaken, name its role, as in {@columns:B=name} or {@columns:A=number}.",
            place=table.place(),
            row=row,
        ),
    )


def broken_paste(parts: list[Part]) -> Refusal | None:
    """Copied from a page that has a block in each cell, a row becomes many lines."""
    for part in parts:
        if isinstance(part, Lines) and not part.pages:
            lines = [line for line in part.lines[:_PASTE] if line.text.strip()]
            if first := _header_without_rows(lines) or _lone_result(lines):
                return Refusal(
                    Code.NO_CROSSTABLE,
                    Phrase(
                        "the text at {place} looks like a crosstable whose rows have come apart. "
                        "If it was copied from a web page, save the page itself (Ctrl+S) and "
                        "bring that file.",
                        place=Place(row=first.number),
                    ),
                )
    return None


def _header_without_rows(lines: list[Line]) -> Line | None:
    for at, line in enumerate(lines):
        labels = [label.strip() for label in line.text.split("\t")]
        if header_rows.is_header(labels) and any(map(headers.is_round, labels)):
            below = lines[at + 1 : at + _SAMPLE]
            whole = sum(2 * other.text.count("\t") >= len(labels) for other in below)
            return line if len(below) > len(labels) and 2 * whole <= len(below) else None
    return None


def _lone_result(lines: list[Line]) -> Line | None:
    """The first, if many lines hold nothing but one round's result."""
    short = (line for line in lines if len(line.text) <= _LONGEST_RESULT)
    results = [line for line in short if notations.names_an_opponent(line.text.strip())]
    return results[0] if len(results) > _LONE_RESULTS * len(lines) > 2 else None


def instead(tables: list[Table], parts: list[Part]) -> Refusal:
    """Why a file with nothing like a crosstable is refused."""
    sheets = unused.hidden_sheets(parts)
    more = (
        Phrase(
            "Hidden sheets are not read, so if the crosstable is on {sheets:or}, show that sheet.",
            sheets=sheets,
        )
        if sheets
        else ""
    )
    if not sheets and all(map(_is_empty, parts)):
        return Refusal(Code.NO_CROSSTABLE, Phrase("it is empty. {bring}", bring=_BRING))
    for table in sorted(tables, key=lambda table: -len(table.rows) * len(table.header))[:_LARGEST]:
        if refusal := _other_table(table) or _list_of_players(table, more):
            return refusal
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase("no crosstable was found in it. {bring} {more}", more=more, bring=_BRING),
    )


def _is_empty(part: Part) -> bool:
    if isinstance(part, Grid):
        return not part.rows
    return not any(line.text.strip() for line in part.lines)


def _other_table(table: Table) -> Refusal | None:
    if is_team_table(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a table of teams, not a crosstable of players. For a team event, bring "
                'the games of the players: a PGN or TRF file, or from Chess-Results the "Board '
                'Pairings" of all rounds.'
            ),
        )
    if game_list.layout_of(table, Hints()):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds the pairings of one round, not a crosstable. {bring} Or bring the files "
                "of all rounds, with {@one_event}.",
                bring=_BRING,
            ),
        )
    if unused.is_headed_as_games(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a list of games at {place} that cannot be read. It needs both players' "
                "names, headed White and Black, and a Result such as 1-0, ½-½ or 0-1.",
                place=table.place(),
            ),
        )
    return None


def _list_of_players(table: Table, more: Text) -> Refusal | None:
    held = set(roles.from_headers(table, Hints()).values())
    if not _has_names(table) or not held & {Role.NAME, *RATING_ROLES}:
        return None
    if any(map(headers.is_round, table.header)):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a list of {n:whole} player with rounds but no games, not a crosstable. "
                "{bring}",
                "it holds a list of {n:whole} players with rounds but no games, not a crosstable. "
                "{bring}",
                n=len(table.rows),
                bring=_BRING,
            ),
        )
    if Role.POINTS in held:
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a ranking of {n:whole} player without their games, not a crosstable. "
                "{bring} {more}",
                "it holds a ranking of {n:whole} players without their games, not a crosstable. "
                "{bring} {more}",
                n=len(table.rows),
                more=more,
                bring=_BRING,
            ),
        )
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase(
            "it holds a starting list of {n:whole} player, not a crosstable. {bring} A starting "
            "list can go beside it, with {@players}. {more}",
            "it holds a starting list of {n:whole} players, not a crosstable. {bring} A starting "
            "list can go beside it, with {@players}. {more}",
            n=len(table.rows),
            more=more,
            bring=_BRING,
        ),
    )
