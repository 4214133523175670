"""The events among a file's tables: its crosstables, or else its lists of games."""

from collections import Counter
from functools import partial

from crosstab.base.errors import Refusal
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints, one_of
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.base.wording import suggestion
from crosstab.reading import copies, pairings, refusal, unused
from crosstab.reading.draft import Draft, confirmed
from crosstab.reading.layouts import crosstable, game_list
from crosstab.reading.tables import captions, roles, splitting, typed_games
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.splitting import Support
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import notations
from crosstab.sources import delimited
from crosstab.sources.grid import Grid, Lines, Part

Section = tuple[Table, Draft]

_BORNE_OUT = 0.9  # of a table's games: with so many, its faults are slips and not a wrong cut
_DETAILS = 30  # rows of a table of two columns that may tell the date and the rate of play


def found_in(parts: list[Part], hints: Hints) -> list[Draft]:
    if hints.notation:
        one_of("notation", hints.notation, notations.all_names())
    search = splitting.search(parts, partial(_crosstable, hints=hints), _support)
    found = [(table, made) for table, made in search.found if isinstance(made, Draft)]
    missed = [(table, made) for table, made in search.found if isinstance(made, Refusal)]
    missed += refusal.unreadable_among(search.passed)
    typed = filter(None, map(typed_games.from_lines, search.rest if found else []))
    passed = search.passed + [[table] for grid in typed for table in tables_in(grid)]
    if not _has_a_crosstable(found, missed) and (lists := _game_lists(parts, hints)).found:
        found = [entry for entry in game_list.drafts(lists.found, hints) if entry[1].names]
        missed, passed = [], lists.passed
    _check_columns([table for table, _ in found] or search.passed_tables(), hints)
    if not found:
        cause = refusal.broken_paste(parts) or (missed[0][1] if missed else None)
        raise cause or refusal.instead(search.passed_tables(), parts)
    for _, draft in found:
        pairings.without_placeholders(draft)
    found = copies.counted_once(found)
    _describe(found, search.passed_tables(), alone=len(found) == 1 and not missed)
    remarks = [_left_out(table, cause) for table, cause in missed]
    remarks += unused.remarks(parts, passed, found, [table for table, _ in missed])
    for _, draft in found:
        draft.facts.table_left_out = bool(missed)
        draft.findings += remarks
    return [draft for _, draft in found]


def _crosstable(table: Table, hints: Hints) -> Draft | Refusal | None:
    """A table that is refused must not cost the file's other sections."""
    try:
        return crosstable.read(table, hints)
    except Refusal as refused:
        if refused.finding.code is Code.LIMIT:
            raise
        return refused


def _support(table: Table, made: Draft | Refusal) -> Support:
    if isinstance(made, Refusal):
        # Another cut might lose the column that made two readings fit, and so pick one unasked.
        return Support(is_final=made.finding.code is Code.AMBIGUOUS)
    agreed = confirmed(made.claims)
    if table.grid.starts:  # columns that seem lined up may have swallowed whole rounds unseen
        return Support(agreed, is_final=False)
    claimed = sum(claim.is_pairing or claim.result.kind is Kind.FAULTY for claim in made.claims)
    return Support(agreed, agreed >= (_BORNE_OUT if table.grid.is_separated else 1) * claimed)


def _has_a_crosstable(found: list[Section], missed: list[tuple[Table, Refusal]]) -> bool:
    """Cut in the wrong way, a few lines of a list of games may pass for a grid full of faults."""
    for _, draft in found:
        kinds = Counter(claim.result.kind for claim in draft.claims)
        if kinds[Kind.FAULTY] <= kinds[Kind.PLAYED]:
            return True
    return any(refusal.looks_like_crosstable(table) for table, _ in missed)


def _game_lists(parts: list[Part], hints: Hints) -> splitting.Search[game_list.Layout]:
    """Cells with two names in them are parted only if that is the one way to find games."""
    typed = [typed_games.from_lines(p) or p if isinstance(p, Lines) else p for p in parts]
    read = partial(game_list.layout_of, hints=hints)
    as_they_are = splitting.search(typed, read)
    return as_they_are if as_they_are.found else splitting.search(_parted(parts), read)


def _parted(parts: list[Part]) -> list[Part]:
    grids = (
        g for part in parts for g in ([part] if isinstance(part, Grid) else delimited.splits(part))
    )
    return [typed_games.with_names_parted(grid) for grid in grids]


def _check_columns(tables: list[Table], hints: Hints) -> None:
    for wanted in hints.columns if tables else ():
        if not any(roles.is_named(t, at, wanted) for t in tables for at in range(len(t.header))):
            hint = suggestion(wanted, tables[0].header)
            raise Refusal(Code.NO_SUCH_COLUMN, "given", wanted=wanted, hint=hint)


def _describe(found: list[Section], passed: list[Table], alone: bool) -> None:
    notes = [row for table in passed if len(table.header) == 2 for row in table.rows[:_DETAILS]]
    for table, draft in found:
        column = draft.column(Role.SECTION)
        if column and len(set(column.cells)) == 1:
            draft.facts.section = draft.facts.section or column.cells[0]
        draft.facts = captions.facts(table, draft, notes, alone)


def _left_out(table: Table, cause: Refusal) -> Finding:
    return Finding(Code.TABLE_LEFT_OUT, where=table.where(), cause=cause.finding)
