"""Saying what a file holds instead of a crosstable, and what to bring."""

import re

from crosstab import words
from crosstab.model import RATING_ROLES, CrosstabError, Role
from crosstab.options import Hints
from crosstab.reading import game_list, headers, notations, roles
from crosstab.reading.tables import Table

_BRING = (
    "Bring the crosstable, which shows each player's opponent and result in every round "
    '(on Chess-Results: "Final Ranking crosstable", then "Export to Excel").'
)
_BOARD_POINTS = re.compile(r"\d+[a-z]([2-9]½?|1½)")


def _cells(table: Table) -> list[str]:
    return [cell for row in table.rows[:100] for cell in row if cell]


def _has_names(table: Table) -> bool:
    return roles.name_column(table, roles.from_headers(table, Hints())) is not None


def is_team_table(table: Table) -> bool:
    held = {role for header in table.header for role in headers.roles(header)}
    is_about_teams = Role.CLUB in held and not held & {Role.NAME, Role.WHITE, Role.FIDE_ID}
    if is_about_teams and len(table.header) > 3:
        return not _has_names(table)
    scores = [cell for cell in _cells(table) if _BOARD_POINTS.fullmatch(cell)]
    return len(scores) > len(table.rows[:100]) and not all(cell[-1] == "3" for cell in scores)


def looks_like_crosstable(table: Table) -> bool:
    if is_team_table(table) or game_list.layout_of(table, Hints()):
        return False
    labelled = [at for at, header in enumerate(table.header) if headers.is_round(header)]
    rows = table.rows[:100]
    if len(labelled) == len(table.rows) > 2 and any(row[at] for row in rows for at in labelled):
        return True
    games = [c for c in _cells(table) if re.search("[^-+.,/: 0-9]", c) or labelled]
    return sum(map(notations.names_an_opponent, games)) > 1.5 * len(rows) > 2


def unreadable(table: Table) -> str:
    where = table.where((0, 0))
    if not _has_names(table):
        return (
            f"the table at {where} looks like a crosstable, but has no column of names. "
            "Add the players' names, or say where they are, as in --column B=name."
        )
    first = words.quoted(" ".join(filter(None, table.rows[0])))
    return (
        f"the table at {where} looks like a crosstable, but under no known notation do most of "
        f"its games agree with the opponent's row (its first row is {first}). If rows were "
        "sorted, deleted or added, bring the table as the program wrote it. If a column is "
        "mistaken, name its role with --column, as in --column B=name or --column A=number."
    )


def error(tables: list[Table], is_empty: bool) -> CrosstabError:
    if is_empty:
        return CrosstabError(f"it is empty. {_BRING}")
    for table in sorted(tables, key=lambda table: -len(table.rows) * len(table.header))[:3]:
        if looks_like_crosstable(table):
            return CrosstabError(unreadable(table))
        if what := _instead(table):
            return CrosstabError(f"it holds {what}")
    return CrosstabError(f"no crosstable was found in it. {_BRING}")


def _instead(table: Table) -> str | None:
    if is_team_table(table):
        return f"a table of teams, not a crosstable of players. {_BRING}"
    if game_list.layout_of(table, Hints()):
        return f"the pairings of one round, not a crosstable. {_BRING}"
    said = {role for header in table.header if len(header) > 1 for role in headers.roles(header)}
    if said & {Role.WHITE, Role.BLACK} and not said & {Role.NAME}:
        return (
            f"a list of games at {table.where((0, 0))} that cannot be read. It needs both "
            "players' names, headed White and Black, and a Result such as 1-0, ½-½ or 0-1."
        )
    held = roles.from_headers(table, Hints())
    if roles.name_column(table, held) is None or not {*held.values()} & {Role.NAME, *RATING_ROLES}:
        return None
    players = words.count(len(table.rows), "player")
    if any(map(headers.is_round, table.header)):
        return f"a list of {players} with rounds but no games, not a crosstable. {_BRING}"
    if Role.POINTS in held.values():
        return f"a ranking of {players} without their games, not a crosstable. {_BRING}"
    return (
        f"a starting list of {players}, not a crosstable. {_BRING} "
        "A starting list can go beside it, with --players."
    )
