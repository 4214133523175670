"""The events among a file's tables: its crosstables, or else its lists of games."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints, one_of
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, suggestion
from crosstab.reading import pairings
from crosstab.reading.contents import copies, refusal, unused
from crosstab.reading.draft import Draft, confirmed
from crosstab.reading.layouts import crosstable
from crosstab.reading.layouts.games import game_list
from crosstab.reading.layouts.games.game_list import Layout
from crosstab.reading.tables import captions, lined_up_games, roles, splitting, typed_games
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.splitting import BorneOut, Search
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import notations
from crosstab.sources import delimited
from crosstab.sources.grid import Grid, Lines, Part

TableEvent = tuple[Table, Draft]

_BORNE_OUT = 0.9  # of a table's games: with so many, its faults are slips and not a wrong cut
_FULL_OF_FAULTS = 1 / 3  # for each result that agrees; no arbiter slips so often
_NEVER_BY_CHANCE = 100  # rows
_DETAILS = 30  # rows of a table of two columns that may tell the date and the rate of play


@dataclass
class _Tables:
    """A file's tables, by what became of them."""

    found: list[TableEvent]
    missed: list[tuple[Table, Refusal]]  # they look like crosstables, and cannot be read
    passed: list[list[Table]]  # the rest, each in every way that it was cut

    def others(self) -> list[Table]:
        return [table for ways in self.passed for table in ways]


def drafts_in(parts: list[Part], hints: Hints) -> list[Draft]:
    if hints.notation:
        one_of("notation", hints.notation, notations.all_names())
    tables = _as_crosstables(parts, hints)
    others = tables.others()
    if not any(_is_sound(table, draft) for table, draft in tables.found):
        tables = _as_lists_of_games(parts, hints, tables.missed) or tables
    _check_columns([table for table, _ in tables.found] or others, hints)
    if not tables.found:
        cause = refusal.broken_paste(parts) or next((why for _, why in tables.missed), None)
        raise cause or refusal.instead(others, parts)
    for _, draft in tables.found:
        pairings.without_placeholders(draft)
    found = copies.counted_once(tables.found)
    _describe(found, others, alone=len(found) == 1 and not tables.missed)
    drafts = [draft for _, draft in found]
    remarks = [_left_out(table, cause) for table, cause in tables.missed]
    remarks += unused.remarks(parts, tables.passed, drafts, [table for table, _ in tables.missed])
    for draft in drafts:
        draft.facts.table_left_out = bool(tables.missed)
        draft.findings += remarks
    return drafts


def _as_crosstables(parts: list[Part], hints: Hints) -> _Tables:
    search = splitting.search(parts, partial(_crosstable, hints=hints), _borne_out, _lists_games)
    found = [(table, made) for table, made in search.found if isinstance(made, Draft)]
    refused = [(table, made) for table, made in search.found if isinstance(made, Refusal)]
    typed = filter(None, map(typed_games.from_lines, search.rest if found else []))
    passed = search.passed + [[table] for grid in typed for table in tables_in(grid)]
    return _Tables(found, refused + refusal.unreadable_among(search.passed), passed)


def _crosstable(table: Table, hints: Hints) -> Draft | Refusal | None:
    """A table that is refused must not cost the file's other sections."""
    try:
        return crosstable.read(table, hints)
    except Refusal as refused:
        if refused.code is Code.LIMIT:
            raise
        return refused


def _borne_out(table: Table, made: Draft | Refusal) -> BorneOut:
    if isinstance(made, Refusal):
        # Another cut might lose the column that made two readings fit, and so pick one unasked.
        return BorneOut(is_final=made.code is Code.AMBIGUOUS)
    agreed, faults = confirmed(made.claims), _faults(made)
    weight = max(0, agreed - faults)
    # Columns that are lined up by chance may hide whole rounds, and the rest still agree.
    if table.grid.starts and len(table.rows) < _NEVER_BY_CHANCE:
        return BorneOut(weight, is_final=False)
    claimed = faults + sum(claim.is_pairing for claim in made.claims)
    return BorneOut(weight, agreed >= (_BORNE_OUT if table.grid.is_separated else 1) * claimed)


def _lists_games(table: Table) -> bool:
    return table.grid.is_separated and game_list.layout_of(table, Hints()) is not None


def _is_sound(table: Table, draft: Draft) -> bool:
    """Cut in the wrong way, a few lines of a list of games may pass for a grid full of faults."""
    is_guessed = table.grid.starts or table.grid.is_pasted
    faults = _faults(draft) if is_guessed else 0
    return not faults or faults < _FULL_OF_FAULTS * confirmed(draft.claims)


def _faults(draft: Draft) -> int:
    return sum(claim.result.kind is Kind.FAULTY for claim in draft.claims)


def _as_lists_of_games(
    parts: list[Part], hints: Hints, missed: list[tuple[Table, Refusal]]
) -> _Tables | None:
    """None if the file has a crosstable besides: its pairings may be of some rounds only."""
    typed = [typed_games.from_lines(p) or p if isinstance(p, Lines) else p for p in parts]
    read = partial(game_list.layout_of, hints=hints)
    search = splitting.search(typed, read)
    if not search.found:
        search = splitting.search(_parted(parts), read)
    if not any(table.grid.is_separated for table, _ in search.found):
        search = _with_lists_whole(search, parts, read)
    for table, _ in missed:
        is_a_list = any(_is_cut_anew(table, listed) for listed, _ in search.found)
        if not is_a_list and refusal.looks_like_crosstable(table):
            return None
    found = game_list.drafts(search.found, hints)
    return _Tables(found, [], search.passed) if found else None


def _with_lists_whole(
    search: Search[Layout], parts: list[Part], read: Callable[[Table], Layout | None]
) -> Search[Layout]:
    """Lined-up text is cut from header to header if that finds more results, or heads more."""
    texts = (part for part in parts if isinstance(part, Lines))
    whole = splitting.search([g for text in texts for g in lined_up_games.from_lines(text)], read)

    def is_apart(table: Table) -> bool:
        return not any(_is_cut_anew(table, listed) for listed, _ in whole.found)

    def results(found: list[tuple[Table, Layout]]) -> tuple[int, int]:
        counts = [(game_list.results_in(table, own), any(table.header)) for table, own in found]
        return sum(n for n, _ in counts), sum(n for n, is_headed in counts if is_headed)

    found = [entry for entry in search.found if is_apart(entry[0])] + whole.found
    if results(found) <= results(search.found):
        return search
    found.sort(key=lambda entry: entry[0].span[0])
    return Search(found, [ways for ways in search.passed if is_apart(ways[0])])


def _is_cut_anew(table: Table, other: Table) -> bool:
    """Whether they are the same lines of a text."""
    are_text = not any(t.grid.sheet or t.grid.table for t in (table, other))
    return are_text and table.grid.headings == other.grid.headings and table.overlaps(other)


def _parted(parts: list[Part]) -> list[Part]:
    """With two cells for each that holds both names of a game."""
    grids = (
        g for part in parts for g in ([part] if isinstance(part, Grid) else delimited.splits(part))
    )
    return [typed_games.with_names_parted(grid) for grid in grids]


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
