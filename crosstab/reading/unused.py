"""What looks like players or results in a file, and is in none of its events."""

from collections.abc import Iterator

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import quoted
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.layouts import game_list
from crosstab.reading.tables import players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells
from crosstab.sources.grid import Grid, Part

_FEWEST_STRANGERS = 3  # fewer are a guest, a match or a misspelling, and no section


def hidden_sheets(parts: list[Part]) -> list[str]:
    return [quoted(part.sheet) for part in parts if isinstance(part, Grid) and part.is_hidden]


def remarks(
    parts: list[Part],
    passed: list[list[Table]],
    found: list[tuple[Table, Draft]],
    missed: list[Table],
) -> list[Finding]:
    """`passed` are the tables that are no crosstable; those in `missed` have been told."""
    told = {id(table) for table in missed}
    others = [ways for ways in passed if not any(id(table) in told for table in ways)]
    drafts = [draft for _, draft in found]
    findings = list(_about_tables(others, drafts))
    if sheets := hidden_sheets(parts):
        findings.append(Finding(Code.PASSED_OVER, "hidden", sheets=sheets))
    return findings


def _about_tables(passed: list[list[Table]], drafts: list[Draft]) -> Iterator[Finding]:
    """A warning for each table of other people's results, and one note for each other kind."""
    if not passed:
        return
    known = [name for draft in drafts for name in draft.names]
    has_crosstable = any(draft.shape is not Shape.GAMES for draft in drafts)
    noted: set[str] = set()
    for ways in passed:
        held = next(filter(None, (_held(table, has_crosstable) for table in ways)), None)
        if held is None:
            continue
        case, people = held
        where, strangers = ways[0].where(), _strangers(people, known)
        if case != "list" and len(strangers) >= max(_FEWEST_STRANGERS, len(people) / 2):
            yield Finding(Code.UNUSED, "players", where=where, n=len(strangers), names=strangers)
        elif case != "ranking" and case not in noted:
            noted.add(case)
            yield Finding(Code.PASSED_OVER, case, where=where, n=len(people))


def _held(table: Table, has_crosstable: bool) -> tuple[str, list[str]] | None:
    """Whether a table holds games, a ranking or a list of players; and their names."""
    if layout := game_list.layout_of(table, Hints()):
        sides = layout.columns.players if layout.columns else []
        people = {row[at]: None for row in table.rows for at in sides}
        return ("games", [n for n in people if not cells.is_nobody(n)]) if has_crosstable else None
    held = set(roles.from_headers(table, Hints()).values())
    is_of_players = Role.NAME in held and held & {Role.POINTS, *RATING_ROLES}
    if is_of_players and (draft := players.as_list(table, Hints())):
        return "ranking" if Role.POINTS in held else "list", draft.names
    return None


def _strangers(people: list[str], known: list[str]) -> list[str]:
    """Another table may shorten a name or add to it, so one shared word of two will do."""
    words = {word for name in known for word in names.key(name) if len(word) > 1}
    strangers = []
    for name in people:
        own = [word for word in names.key(name) if len(word) > 1 and word.isalpha()]
        if sum(word in words for word in own) < min(2, len(own)):
            strangers.append(name)
    return strangers
