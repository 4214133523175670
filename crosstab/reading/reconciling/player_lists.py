"""What a file's lists of players add to its events: names in full, ratings and other columns."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosstab.base import names, sameness
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import OF_GAMES, RATING_ROLES, Role
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading import starting_list
from crosstab.reading.cuts import Cuts
from crosstab.reading.draft import Column, Draft, Shape
from crosstab.reading.layouts.layout import OF_PLAYERS
from crosstab.reading.reconciling.comparison import (
    is_surely,
    other_ratings,
    same_people,
    table_name,
)
from crosstab.reading.tables import players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers
from crosstab.sources.grid import cell_at, filled_cells

_OF_A_PERSON = (
    *RATING_ROLES,
    *(Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.SEX, Role.BORN, Role.CLUB, Role.K),
)
_OF_A_RANKING = (Role.POINTS, Role.TIE_BREAK, Role.PERFORMANCE)
_WIDEST_BARE_LIST = 4  # columns of a sheet without a header
_NUMBERED = 0.8  # of a column's cells are players' numbers; the rest are byes and slips


def among(passed: list[Cuts], hints: Hints) -> list[tuple[Table, Draft]]:
    """The tables that have a row for each player, each in the first cut that shows so."""
    found = []
    for ways in passed:
        for table in ways:
            if draft := _as_list(table, hints):
                found.append((table, draft))
                break
    return found


def _as_list(table: Table, hints: Hints) -> Draft | None:
    """A table as a list of players: by its header, or on a narrow sheet by its ratings."""
    if any(table.header):
        named = [at for at, role in roles.from_headers(table, hints).items() if role is Role.NAME]
        if not named or headers.roles_in(table.header).intersection(OF_GAMES):
            return None
        return players.as_list(_with_bare_names(table, named[0]), hints)
    if not table.grid.sheet or len(table.header) > _WIDEST_BARE_LIST:
        return None
    draft = players.as_list(table, hints)
    return draft if draft and draft.has_ratings() else None


def _with_bare_names(table: Table, name: int) -> Table:
    """The table with the rows that hold only a name, as an unrated player's does.

    The search for tables takes those for titles.
    """
    grid, (_, column) = table.grid, table.column_origins[name]
    rows = {lines[0]: (row, lines) for row, lines in zip(table.rows, table.origins, strict=True)}
    for at in range(bisect_right(grid.lines, table.span[0]), len(grid.rows)):
        text = cell_at(grid.rows[at], column)
        is_bare = bool(text) and filled_cells(grid.rows[at]) == 1
        follows = grid.lines[at] == grid.lines[at - 1] + 1
        if grid.lines[at] > table.span[1] and not (is_bare and follows):
            break
        if is_bare and at not in rows:
            rows[at] = [text if own == name else "" for own in range(len(table.header))], [at]
    own = [rows[at] for at in sorted(rows)]
    return replace(table, rows=[row for row, _ in own], origins=[lines for _, lines in own])


def _as_one(lists: list[tuple[Table, Draft]]) -> list[tuple[list[Table], Draft]]:
    """The lists, with those joined that have the same columns and other people, as juniors do."""
    found: list[tuple[list[Table], Draft]] = []
    for table, draft in lists:
        for at, (tables, earlier) in enumerate(found):
            if _goes_on(earlier, draft):
                found[at] = [*tables, table], _followed_by(earlier, draft)
                break
        else:
            found.append(([table], draft))
    return found


def _goes_on(earlier: Draft, later: Draft) -> bool:
    own, theirs = ([c.header for c in draft.columns if c.header] for draft in (earlier, later))
    if not (_is_plain(earlier) and _is_plain(later)) or set(own) != set(theirs):
        return False
    return set(map(names.key, earlier.names)).isdisjoint(map(names.key, later.names))


def _followed_by(earlier: Draft, later: Draft) -> Draft:
    """Two lists as one. A column without a header, as of titles, may be in one of them alone."""
    columns = []
    for kind, model in {(c.header, c.role): c for c in later.columns + earlier.columns}.items():
        columns.append(joined := replace(model, cells=[], places=[]))
        for draft in (earlier, later):
            own = next((one for one in draft.columns if (one.header, one.role) == kind), None)
            joined.cells += own.cells if own else [""] * len(draft.names)
            joined.places += own.places if own else [Place()] * len(draft.names)
    people, numbers = earlier.names + later.names, earlier.numbers + later.numbers
    return replace(earlier, names=people, numbers=numbers, columns=columns)


def with_names(table: Table, lists: list[Draft], hints: Hints) -> Table | None:
    """A table of games that gives its players by number, with their names in place of those."""
    labels = _of_players(table, hints)
    for by_number in _numberings(lists):
        sides = [at for at in labels if _are_among(table.column(at), by_number)]
        if len(sides) == 2:
            named = {at: [_name_of(cell, by_number) for cell in table.column(at)] for at in sides}
            return table.with_cells(named).with_labels({at: labels[at] for at in sides})
    return None


def _of_players(table: Table, hints: Hints) -> dict[int, str]:
    """The columns that may give a player, each with a header for names: "white" for "White ID"."""
    found = {}
    for at, header in enumerate(table.header):
        if roles.given(table, at, hints) in OF_PLAYERS:
            found[at] = header
        elif said := [role for role in OF_PLAYERS if role in headers.roles_of_words(header)]:
            found[at] = said[0].value
    return found


def _numberings(lists: list[Draft]) -> Iterator[dict[str, str]]:
    """The players' names by their cell, for each column in which each has a cell of their own."""
    for listed in lists:
        for column in listed.columns:
            by_number = dict(zip(column.cells, listed.names, strict=True))
            by_number.pop("", None)
            if column.role not in RATING_ROLES and len(by_number) == len(listed.names):
                yield by_number


def _are_among(column: list[str], by_number: dict[str, str]) -> bool:
    filled = [cell for cell in column if cell != "0" and not cells.is_nobody(cell)]
    return sum(cell in by_number for cell in filled) > _NUMBERED * len(filled)


def _name_of(cell: str, by_number: dict[str, str]) -> str:
    """Whose number a cell has. One that is nobody's stays a player, whom the list then lacks."""
    if cell in by_number:
        return by_number[cell]
    if cell == "0":
        return "-"
    return f"No. {cell}" if cell.isdigit() else cell


def join_all(
    listed: list[tuple[Table, Draft]], events: Sequence[tuple[Table, Draft]], hints: Hints
) -> list[Table]:
    """Join each table of players to the events whose players they are. Gives those joined."""
    joined = []
    for tables, own in sorted(_as_one(listed), key=lambda one: _doubts(one[1])):
        for table, event in events:
            if _join(event, table.place(), own, tables[0].place(), hints):
                joined += tables
    return joined


def _doubts(listed: Draft) -> tuple[bool, bool]:
    """Sorts first the list whose ratings are surest: headed so, and from before the event."""
    is_guessed = any(one.guessed and one.role in RATING_ROLES for one in listed.columns)
    return is_guessed, bool(listed.column(Role.POINTS))


def _join(event: Draft, at: Place, listed: Draft, where: Place, hints: Hints) -> bool:
    """Give an event what it lacks, from another table of its players.

    `at` and `where` are their places. False if that table is of other people.
    """
    rows = same_people(event.names, listed.names)
    common = len(rows) - rows.count(None)
    if not sameness.are_most(common, len(rows), len(listed.names)):
        return False
    if 2 * common <= len(rows) or event.has_ratings():  # then unheaded figures may be prize money
        listed = replace(listed, columns=[one for one in listed.columns if not one.guessed])
    spellings = [None if row is None else listed.names[row] for row in rows]
    if event.shape is Shape.GAMES:
        _name_in_full(event, spellings)
    _note_its_points(event, listed, rows, where)
    if _is_a_rival(listed, event) and _is_preferred(event, at, where, hints):
        event.columns = [column for column in event.columns if column.role not in RATING_ROLES]
    if wanted := [one for one in listed.columns if _is_wanted(one, event, _is_plain(listed))]:
        # It is joined as a starting list would be, but to a copy that spells the names as it does.
        copy = replace(event, names=_as_listed(event, spellings, where, hints), findings=[])
        label = where.sheet or table_name(where, at)
        starting_list.join(copy, [replace(listed, findings=[])], label, hints)
        _take(wanted, copy, event, where)
    return True


def _note_its_points(event: Draft, listed: Draft, rows: list[int | None], where: Place) -> None:
    """Keep a ranking's points, for the games to be checked against. `rows` are its players'."""
    if (points := listed.column(Role.POINTS)) and not listed.claims:
        pairs = zip(event.names, rows, strict=True)
        printed = {name: points.cells[row] for name, row in pairs if row is not None}
        event.rankings.append((where, printed))


def _is_plain(listed: Draft) -> bool:
    """Whether it is only a list of players, and neither a ranking nor a table of games."""
    return not listed.claims and not any(map(listed.column, _OF_A_RANKING))


def _is_a_rival(listed: Draft, event: Draft) -> bool:
    """Whether a table has other ratings than the event's, and they may be the right ones.

    A ranking may have those after the event, and a list of games those of another kind.
    """
    is_a_copy = bool(listed.claims) and listed.shape is event.shape
    return (_is_plain(listed) or is_a_copy) and other_ratings(event, listed) > 0


def _take(wanted: list[Column], joined: Draft, event: Draft, where: Place) -> None:
    """Move these columns into the event, from a copy of it to which the list was joined."""
    kinds = {(column.header, column.role) for column in wanted}
    added = [one for one in joined.list_columns if (one.header, one.role) in kinds]
    for column in added:
        _add(column, event)
    if any(column.role is Role.TEAM for column in added):
        event.team_order = joined.team_order
    if any(column.role in RATING_ROLES for column in added):
        event.findings += joined.findings
        text = Phrase("The ratings are taken from this table.")
        event.findings.append(Finding.note(Code.RATING_COLUMN, text, where))
    else:  # a list may give the births of the juniors alone
        event.findings += [finding for finding in joined.findings if finding.answers]


def _name_in_full(event: Draft, listed: list[str | None]) -> None:
    """Give the players whom the games name by surname or initials their names in the list."""
    for player, (name, whole) in enumerate(zip(event.names, listed, strict=True)):
        if whole and names.is_part(name, whole) and is_surely(name, whole):
            event.names[player] = whole


def _as_listed(event: Draft, listed: list[str | None], where: Place, hints: Hints) -> list[str]:
    """The event's names as the list spells them. A name that is only nearly there is asked."""
    found = []
    for name, spelling in zip(event.names, listed, strict=True):
        other = spelling or name
        if not (is_surely(name, other) or is_surely(other, name)):
            meanings = {
                "same": Phrase("{name} is {other}", name=name, other=other),
                "other": Phrase("{name} is not {other}", name=name, other=other),
            }
            guess = hints.guess(other, meanings)
            text = Phrase(
                "{other:quoted} in this list is taken for {name}.", name=name, other=other
            )
            event.findings += guess.question(Code.NOT_LISTED, text, where)
            other = other if guess.taken == "same" else name
        found.append(other)
    return found


def _is_preferred(event: Draft, at: Place, where: Place, hints: Hints) -> bool:
    """Ask whether the other table's ratings hold, and not those beside the results."""
    meanings = {
        "skip": Phrase("the ratings beside the results hold"),
        "use": Phrase("this table's ratings hold"),
    }
    guess = hints.guess(f"ratings in {table_name(where, at)}", meanings)
    text = Phrase("This table has other ratings than the one at {first}.", first=at)
    event.findings += guess.question(Code.RATING_COLUMN, text, where)
    return guess.taken == "use"


def _is_wanted(column: Column, event: Draft, is_plain: bool) -> bool:
    """Whether an event lacks a column, and may take it from another table.

    A plain list gives any column, and a table of results only what describes a person.
    """
    filled = [one for one in event.columns if not all(map(cells.is_blank, one.cells))]
    if column.role in RATING_ROLES:
        return not any(one.role in RATING_ROLES for one in filled)
    if column.role in _OF_A_PERSON or (is_plain and column.role in (Role.TEAM, Role.BOARD)):
        return not column.guessed and all(one.role is not column.role for one in filled)
    is_new = all(fold(one.header) != fold(column.header) for one in event.columns)
    return is_plain and column.role is None and bool(column.header) and is_new


def _add(column: Column, event: Draft) -> None:
    """Add a column to an event, in place of an empty one of its kind."""
    kind = RATING_ROLES if column.role in RATING_ROLES else (column.role,)
    event.columns = [
        one
        for one in event.columns
        if not (one.role and one.role in kind and all(map(cells.is_blank, one.cells)))
    ]
    places = [place.in_file("") for place in column.places]
    event.columns.append(replace(column, places=places, position=None, after_results=False))
