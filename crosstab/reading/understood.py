"""A file's tables with what each column was taken for, to be shown to the user."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from crosstab.base import names
from crosstab.base.findings import Refusal
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.reading import contents, corrections, cuts
from crosstab.reading.cuts import Cuts
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.layouts import game_columns
from crosstab.reading.layouts.layout import OF_PLAYERS, Naming
from crosstab.reading.tables import roles
from crosstab.reading.tables.roles import Roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import headers
from crosstab.sources.grid import Part, filled_cells

_NEARLY_ALL = 0.7  # of the cells that the finest cut of a text gives


class Understood(NamedTuple):
    """A table, with its corrections made. In a crosstable, all results have the role of a round."""

    table: Table
    roles: Roles
    players: list[dict[int, str]]  # for each row, whom its cells name, by their column
    is_list: bool = False  # of games
    is_fixed: bool = False  # the format says what each column holds


def tables(parts: list[Part], hints: Hints) -> list[Understood]:
    """The tables that a file's events come from; if there are none, all that it has."""
    with suppress(Refusal):
        chosen = contents.tables_of(parts, hints)
        if chosen.read:
            own = {id(table): draft for table, draft in chosen.events if not chosen.lists}
            playing = _playing([draft for _, draft in chosen.events])
            return [_understood(one, own.get(id(one)), playing, hints) for one in chosen.read]
    unread = map(_likeliest, cuts.search(parts, lambda table: None).passed)
    return [_understood(table, None, {}, hints) for table in sorted(unread, key=_size)[::-1]]


def records(table: Table, drafts: Sequence[Draft], hints: Hints) -> Understood:
    """The table of a TRF or a PGN file."""
    corrections.make(table, hints)
    is_list = all(draft.shape is Shape.GAMES for draft in drafts)
    if is_list:
        held = _of_a_list(table, Hints()) or {}
    else:
        own = {column.header: column.role for column in drafts[0].columns}
        held = {at: role for at, header in enumerate(table.header) if (role := own.get(header))}
        for at, role in _by_headers(table, Hints()).items():
            if role in (Role.NUMBER, Role.NAME, Role.ROUND):
                held[at] = role
    return Understood(table, held, _players(table, held, _playing(drafts)), is_list, is_fixed=True)


def _size(table: Table) -> int:
    return sum(map(filled_cells, table.rows))


def _likeliest(ways: Cuts) -> Table:
    """The surest cut that parts the cells at all: commas may only be those within names."""
    enough = _NEARLY_ALL * max(map(_size, ways))
    return next(table for table in ways if _size(table) >= enough)


Playing = dict[tuple[object, ...], set[str]]  # by a row's place, whose games stand in it


def _playing(drafts: Sequence[Draft]) -> Playing:
    found: Playing = defaultdict(set)
    for draft in drafts:
        for claim in draft.claims:
            found[claim.place.line].add(draft.names[claim.player])
    return found


def _understood(table: Table, draft: Draft | None, playing: Playing, hints: Hints) -> Understood:
    corrections.make(table, hints)
    listed = None if draft else _of_a_list(table, hints)
    held = listed or (_of_a_crosstable(table, draft, hints) if draft else _by_headers(table, hints))
    for at in range(len(table.header)):
        if role := roles.given(table, at, hints):
            held[at] = role
    return Understood(table, held, _players(table, held, playing), is_list=bool(listed))


def _by_headers(table: Table, hints: Hints) -> Roles:
    held = roles.from_headers(table, hints)
    if (name := roles.name_column(table, held)) is not None:
        held[name] = Role.NAME
    return dict.fromkeys(headers.rounds_among(table.header), Role.ROUND) | held


def _of_a_crosstable(table: Table, draft: Draft, hints: Hints) -> Roles:
    """Each column's role. What is neither a name nor among the draft's was read as results."""
    by_headers = _by_headers(table, hints)
    beside = {place: column.role for column in draft.columns for place in column.places[:1]}
    held: Roles = {}
    for at in range(len(table.header)):
        own = [beside[place] for place in table.places(at) if place in beside]
        if by_headers.get(at) in (Role.NAME, Role.FIRST_NAME):
            held[at] = by_headers[at]
        elif role := own[0] if own else Role.ROUND:
            held[at] = role
    return held


def _of_a_list(table: Table, hints: Hints) -> Roles | None:
    if not (columns := game_columns.identify(table, hints)):
        return None
    is_by_opponent = columns.naming is Naming.OPPONENT
    sides = (Role.NAME, Role.OPPONENT) if is_by_opponent else (Role.WHITE, Role.BLACK)
    held = {at: detail.role for detail, twins in columns.details.items() for at in twins}
    held |= {columns.round: Role.ROUND, columns.board: Role.BOARD, columns.section: Role.SECTION}
    held |= dict.fromkeys(columns.result, Role.RESULT)
    held |= dict(zip(columns.players, sides, strict=True))
    return {at: role for at, role in held.items() if at is not None and role}


def _players(table: Table, held: Roles, playing: Playing) -> list[dict[int, str]]:
    """For each row, whom its cells name: of those who play in it, who shares most words with each.

    A cell may hold more than the player's name, such as a rating, or only a part of it.
    """
    found: list[dict[int, str]] = [{} for _ in table.rows]
    for column in (at for at, role in held.items() if role in OF_PLAYERS):
        for own, cell, place in zip(found, table.column(column), table.places(column), strict=True):
            words = set(names.key(cell))
            shared = {
                name: len(words & set(names.key(name))) for name in playing.get(place.line, ())
            }
            if cell:
                own[column] = max(shared, key=shared.__getitem__) if any(shared.values()) else cell
    return found
