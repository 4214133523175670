"""A file's tables to the drafts of its events: chosen, reconciled and described."""

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints, one_of
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, suggestion
from crosstab.reading import choosing, corrections, fillers, leftovers, refusals
from crosstab.reading.choosing import TableEvent
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import known
from crosstab.reading.layouts.layout import ListLayout
from crosstab.reading.reconciling import player_lists
from crosstab.reading.reconciling.comparison import games_in
from crosstab.reading.reconciling.tables import Shown, events_among
from crosstab.reading.tables import captions, players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import notations
from crosstab.sources.grid import Grid, Part

_DETAILS = 30  # rows of a table of two columns that may tell the date and the rate of play


def drafts_in(parts: list[Part], hints: Hints) -> list[Draft]:
    """Every event among a file's sheets and texts. Refuses a file that has none."""
    if hints.notation:
        one_of("notation", hints.notation, notations.all_names())
    tables, about_hidden_rows = _tables_in(parts, hints)
    _check_columns([table for table, _ in tables.found] or tables.others, hints)
    unread = _unread(tables)
    listed = player_lists.among(unread, hints)
    lists, unread = _lists_among(unread, [draft for _, draft in listed], tables, hints)
    if not (read := tables.found + lists):
        raise refusals.why(parts, tables.missed, tables.others)
    for table, draft in read:
        refusals.check_names(table, draft)
        fillers.take_out(draft, hints)
    events, again = events_among([Shown(*one) for one in read], hints)
    _describe(events, tables.others, alone=len(events) == 1 and not tables.missed)
    joined = _join([*listed, *again], events, hints)
    drafts = [draft for _, draft in events]
    remarks = [_left_out(table, cause) for table, cause in tables.missed]
    rest = [ways for ways in unread if joined.isdisjoint(map(id, ways))]
    remarks += about_hidden_rows + leftovers.remarks(parts, rest, drafts)
    for draft in drafts:
        draft.facts.table_left_out = bool(tables.missed)
        draft.findings += remarks
    corrections.tell(tables.read, drafts, hints)
    return drafts


def _tables_in(parts: list[Part], hints: Hints) -> tuple[choosing.Tables, list[Finding]]:
    """Hidden rows count, since a filter hides rows too. With results in them, that is asked."""
    meanings = {"count": Phrase("hidden rows count"), "skip": Phrase("hidden rows do not count")}
    guess = hints.guess("hidden rows", meanings)
    if guess.taken == "skip":
        parts = [part.as_shown() if isinstance(part, Grid) else part for part in parts]
    tables = choosing.tables_of(parts, hints)
    hidden = {
        (part.sheet, part.table, line)
        for part in parts
        if isinstance(part, Grid)
        for line in part.hidden_lines
    }
    for _, draft in tables.found if hidden else ():
        for claim in games_in(draft):
            if (claim.place.sheet, claim.place.table, claim.place.row) in hidden:
                text = Phrase("Hidden rows hold results, which are counted.")
                return tables, guess.question(Code.UNUSED, text, claim.place)
    return tables, []


def _unread(tables: choosing.Tables) -> list[list[Table]]:
    """The tables that nothing was made of, and that do not look like crosstables."""
    missed = {id(table) for table, _ in tables.missed}
    return [ways for ways in tables.passed if missed.isdisjoint(map(id, ways))]


def _lists_among(
    unread: list[list[Table]], listed: list[Draft], tables: choosing.Tables, hints: Hints
) -> tuple[list[TableEvent], list[list[Table]]]:
    """The games beside a crosstable, or by the numbers of a list of players; and the rest."""
    if not unread or (tables.missed and not tables.found):
        return [], unread
    from crosstab.reading import lists  # a crosstable alone has no use for it

    layouts, rest = list[ListLayout](), []
    for ways in unread:
        if not (layout := _list_in(ways, listed, hints)):
            rest.append(ways)
        elif not any(_is_cut_anew(layout.table, one.table) for one in layouts):
            layouts.append(layout)
    try:
        return lists.drafts(layouts, hints, beside_an_event=bool(tables.found)), rest
    except Refusal:
        if not tables.found:
            raise
        return [], unread


def _list_in(ways: list[Table], listed: list[Draft], hints: Hints) -> ListLayout | None:
    for table in ways:
        if layout := known.list_in(table, hints):
            return layout
        named = player_lists.with_names(table, listed, hints) if listed else None
        if named and (layout := known.list_in(named, hints)):
            return layout
    return None


def _is_cut_anew(table: Table, other: Table) -> bool:
    return table.grid is not other.grid and table.is_cut_anew(other)


def _join(listed: list[TableEvent], events: list[Shown], hints: Hints) -> set[int]:
    """Join each table of an event's players to it, and give the identities of those tables."""
    joined = set[int]()
    for tables, own in sorted(player_lists.as_one(listed), key=lambda one: _doubts(one[1])):
        for first, event in events:
            if player_lists.join(event, first.place(), own, tables[0].place(), hints):
                joined.update(map(id, tables))
    return joined


def _doubts(listed: Draft) -> tuple[bool, bool]:
    """Sorts first the list whose ratings are surest: headed so, and from before the event."""
    is_guessed = any(one.guessed and one.role in RATING_ROLES for one in listed.columns)
    return is_guessed, bool(listed.column(Role.POINTS))


def _check_columns(tables: list[Table], hints: Hints) -> None:
    if not tables:
        return
    for wanted in hints.columns:
        if not any(roles.is_named(t, at, wanted) for t in tables for at in range(len(t.header))):
            hint = suggestion(wanted, tables[0].header)
            text = Phrase(
                "{@columns} names {wanted:quoted}, which it lacks. {hint}",
                wanted=wanted,
                hint=hint,
            )
            raise Refusal(Code.NO_SUCH_COLUMN, text)


def _describe(found: list[Shown], passed: list[Table], alone: bool) -> None:
    notes = [row for table in passed if len(table.header) == 2 for row in table.rows[:_DETAILS]]
    for table, draft in found:
        column = draft.column(Role.SECTION)
        if column and len(set(column.cells)) == 1:
            draft.facts.section = draft.facts.section or column.cells[0]
        draft.facts = captions.facts(table, draft, notes, alone)


def _left_out(table: Table, cause: Refusal) -> Finding:
    return Finding.error(
        Code.TABLE_LEFT_OUT, Phrase("Left out: {cause}", cause=cause.text), table.place()
    )


def player_lists_in(parts: list[Part]) -> list[Draft]:
    """The lists of players among a file's sheets and texts. Refuses a file that has none."""
    for read in (_headed_list, _bare_list):
        if found := choosing.search(parts, read).found:
            return [draft for _, draft in found]
    text = Phrase(
        "no list of players was found in it. It needs a column of names, headed Name, and a "
        "column such as Rating."
    )
    raise Refusal(Code.NO_CROSSTABLE, text)


def _headed_list(table: Table) -> Draft | None:
    has_names = Role.NAME in roles.from_headers(table, Hints()).values()
    return players.as_list(table, Hints()) if has_names and len(table.header) > 1 else None


def _bare_list(table: Table) -> Draft | None:
    """Without a header, the cells must show what some column holds."""
    draft = players.as_list(table, Hints())
    return draft if draft and any(column.role for column in draft.columns) else None
