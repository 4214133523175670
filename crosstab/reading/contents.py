"""A file's tables to the drafts of its events: chosen, reconciled and described."""

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints, one_of
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, suggestion
from crosstab.reading import choosing, corrections, fillers, leftovers, reconciling
from crosstab.reading.choosing import TableEvent
from crosstab.reading.draft import Draft
from crosstab.reading.tables import captions, players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import notations
from crosstab.sources.grid import Part

_DETAILS = 30  # rows of a table of two columns that may tell the date and the rate of play


def drafts_in(parts: list[Part], hints: Hints) -> list[Draft]:
    """Every event among a file's sheets and texts. Refuses a file that has none."""
    if hints.notation:
        one_of("notation", hints.notation, notations.all_names())
    tables = choosing.tables_of(parts, hints)
    _check_columns([table for table, _ in tables.found] or tables.others, hints)
    if not tables.found:
        cause = leftovers.broken_paste(parts) or next((why for _, why in tables.missed), None)
        raise cause or leftovers.instead(tables.others, parts)
    for _, draft in tables.found:
        fillers.take_out(draft, hints)
    found = reconciling.counted_once(tables.found)
    _describe(found, tables.others, alone=len(found) == 1 and not tables.missed)
    drafts = [draft for _, draft in found]
    remarks = [_left_out(table, cause) for table, cause in tables.missed]
    remarks += leftovers.remarks(parts, tables.passed, drafts, [one for one, _ in tables.missed])
    for draft in drafts:
        draft.facts.table_left_out = bool(tables.missed)
        draft.findings += remarks
    corrections.tell(tables.read, drafts, hints)
    return drafts


def _check_columns(tables: list[Table], hints: Hints) -> None:
    if not tables:
        return
    for wanted in hints.columns:
        if not any(roles.is_named(t, at, wanted) for t in tables for at in range(len(t.header))):
            hint = suggestion(wanted, tables[0].header)
            raise Refusal(
                Code.NO_SUCH_COLUMN,
                Phrase(
                    "{@columns} names {wanted:quoted}, which it lacks. {hint}",
                    wanted=wanted,
                    hint=hint,
                ),
            )


def _describe(found: list[TableEvent], passed: list[Table], alone: bool) -> None:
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
    raise Refusal(
        Code.NO_CROSSTABLE,
        Phrase(
            "no list of players was found in it. It needs a column of names, headed Name, and a "
            "column such as Rating."
        ),
    )


def _headed_list(table: Table) -> Draft | None:
    has_names = Role.NAME in roles.from_headers(table, Hints()).values()
    return players.as_list(table, Hints()) if has_names and len(table.header) > 1 else None


def _bare_list(table: Table) -> Draft | None:
    """Without a header, the cells must show what some column holds."""
    draft = players.as_list(table, Hints())
    return draft if draft and any(column.role for column in draft.columns) else None
