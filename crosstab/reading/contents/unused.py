"""What looks like players or results in a file, and is in none of its events."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Literal, NamedTuple

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, quoted
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.layouts.games import game_list
from crosstab.reading.tables import players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers
from crosstab.sources.grid import Grid, Part

_WORDS = 6  # of a name, that are compared
_FEWEST_STRANGERS = 3  # fewer are a guest, a match or a misspelling, and no section


class _Held(NamedTuple):
    kind: Literal["games", "ranking", "list"]
    people: list[str]


def hidden_sheets(parts: list[Part]) -> list[str]:
    return [quoted(part.sheet) for part in parts if isinstance(part, Grid) and part.is_hidden]


def remarks(
    parts: list[Part],
    passed: list[list[Table]],
    drafts: list[Draft],
    missed: list[Table],
) -> list[Finding]:
    """`passed` are the tables that are no crosstable; those in `missed` have been told."""
    told = {id(table) for table in missed}
    others = [ways for ways in passed if not any(id(table) in told for table in ways)]
    findings = list(_about_tables(others, drafts))
    if sheets := hidden_sheets(parts):
        findings.append(
            Finding.note(
                Code.PASSED_OVER, Phrase("Hidden, and so not read: {sheets:and}.", sheets=sheets)
            )
        )
    return findings


def _about_tables(passed: list[list[Table]], drafts: list[Draft]) -> Iterator[Finding]:
    """A warning for each table of other people's results, and one note for each other kind."""
    are_lists = all(draft.shape is Shape.GAMES for draft in drafts)
    known = [name for draft in drafts for name in draft.names]
    noted = {"ranking"}  # it only repeats the event
    for ways in passed:
        where = ways[0].place()
        held = next(filter(None, chain(map(_games, ways), map(_players, ways))), None)
        if held is None:
            if are_lists and any(map(_looks_like_games, ways)):
                yield Finding.warning(
                    Code.UNUSED,
                    Phrase(
                        "This list of games cannot be read, and was not used. It needs both "
                        "players' names, headed White and Black, and a Result such as 1-0, ½-½ or "
                        "0-1."
                    ),
                    where,
                )
        else:
            strangers = _strangers(held.people, known) if held.kind != "list" else []
            if len(strangers) >= max(_FEWEST_STRANGERS, len(held.people) / 2):
                yield Finding.warning(
                    Code.UNUSED,
                    Phrase(
                        "This table has results of {n:whole} player who are in no crosstable of "
                        "the file ({names:and}), and was not used. If it is a section, bring its "
                        "crosstable, or save its games in a file of their own.",
                        "This table has results of {n:whole} players who are in no crosstable of "
                        "the file ({names:and}), and was not used. If it is a section, bring its "
                        "crosstable, or save its games in a file of their own.",
                        n=len(strangers),
                        names=strangers,
                    ),
                    where,
                )
            elif held.kind not in noted:
                noted.add(held.kind)
                yield Finding.note(Code.PASSED_OVER, _not_used(held), where)


def _not_used(held: _Held) -> Phrase:
    if held.kind == "games":
        return Phrase(
            "The games or pairings listed here were not used, since the file has a crosstable."
        )
    return Phrase(
        "This list of {n:whole} player was not used. To take ratings or other details from it, "
        "name the file again with {@players}.",
        "This list of {n:whole} players was not used. To take ratings or other details from it, "
        "name the file again with {@players}.",
        n=len(held.people),
    )


def is_headed_as_games(table: Table) -> bool:
    said = {role for header in table.header if len(header) > 1 for role in headers.roles(header)}
    return bool(said & {Role.WHITE, Role.BLACK}) and Role.NAME not in said


def _looks_like_games(table: Table) -> bool:
    return is_headed_as_games(table) or 2 * game_list.results_in(table) > len(table.rows)


def _games(table: Table) -> _Held | None:
    if not (layout := game_list.layout_of(table, Hints())):
        return None
    sides = layout.columns.players if layout.columns else ()
    people = dict.fromkeys(row[at] for row in table.rows for at in sides)
    return _Held("games", [name for name in people if not cells.is_nobody(name)])


def _players(table: Table) -> _Held | None:
    held = set(roles.from_headers(table, Hints()).values())
    is_of_players = Role.NAME in held and held & {Role.POINTS, *RATING_ROLES}
    if is_of_players and (draft := players.as_list(table, Hints())):
        return _Held("ranking" if Role.POINTS in held else "list", draft.names)
    return None


def _strangers(people: list[str], known: list[str]) -> list[str]:
    """Another table may shorten a name or add to it, so two words in common will do."""
    bearers: dict[str, set[int]] = {}
    for player, name in enumerate(known):
        for word in names.key(name):
            bearers.setdefault(word, set()).add(player)
    strangers = []
    for name in people:
        own = [bearers.get(word, set()) for word in names.key(name) if word[1:].isalpha()]
        in_common = own if len(own) == 1 else (a & b for a, b in combinations(own[:_WORDS], 2))
        if not any(in_common):
            strangers.append(name)
    return strangers
