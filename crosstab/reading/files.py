"""A file's bytes to the drafts of its events, whatever the container."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import BinaryIO, TypeVar

from crosstab import limits, sources, words
from crosstab.model import CrosstabError, Draft, Finding, Role
from crosstab.options import Hints, one_of
from crosstab.reading import (
    crosstables,
    facts,
    game_list,
    games,
    notations,
    pgn,
    refusal,
    roles,
    tables,
    trf,
    typed_games,
)
from crosstab.reading.tables import Table
from crosstab.sources.encoding import decode, unarchived, wide_encoding
from crosstab.sources.grid import Grid, Text

Found = TypeVar("Found")
_HEAD = 65536
_LONGEST_PGN_LINE = 1 << 20


@dataclass
class _Contents:
    """TRF and PGN are drafts at once; all else has tables to be found."""

    drafts: list[Draft] = field(default_factory=list)
    parts: list[Grid | Text] = field(default_factory=list)
    code_page: str | None = None


def _open(file: BinaryIO, hints: Hints) -> _Contents:
    head = file.read(_HEAD)
    if pgn.is_pgn(head) and b"\n" in head and b"<table" not in head.lower():
        limits.check_size(file.seek(0, io.SEEK_END), limits.PGN_BYTES)
        file.seek(0)
        lines = iter(lambda: file.readline(_LONGEST_PGN_LINE), b"")
        return _Contents(pgn.read(lines, hints.encoding))
    data = head + file.read(limits.FILE_BYTES)
    limits.check_size(len(data), limits.FILE_BYTES)
    if (sheets := sources.sheets(data)) is not None:
        return _Contents(parts=sheets)
    text, code_page = decode(unarchived(data), hints.encoding)
    if (wide_encoding(head) or b"\n" not in head) and pgn.is_pgn(text[:_HEAD].encode()):
        return _Contents(pgn.read(text.encode().splitlines(), "utf-8"))
    if trf.is_trf(text[: 10 * _HEAD].replace("\r", "\n")):
        return _Contents([trf.read(sources.lines_of(text))], code_page=code_page)
    return _Contents(parts=sources.text_parts(text), code_page=code_page)


def events(file: BinaryIO, hints: Hints) -> list[Draft]:
    """Every event in a file, in the file's order."""
    contents = _open(file, hints)
    found = contents.drafts or events_in(contents.parts, hints)
    for draft in found:
        games.without_dummies(draft)
    if contents.code_page:
        message = (
            "The file does not name its encoding and was read as "
            f"Windows-{contents.code_page[2:]}. If names look wrong, use --encoding."
        )
        for draft in found:
            draft.findings.append(Finding("note", "encoding", None, message))
    return found


def _search(
    parts: list[Grid | Text], read: Callable[[Table], Found | None]
) -> tuple[list[tuple[Table, Found]], list[Table]]:
    """What `read` makes of each table, and the tables that it makes nothing of."""
    found: list[tuple[Table, Found]] = []
    passed: list[Table] = []
    for part in parts:
        text = Text(list(part.lines), part.headings) if isinstance(part, Text) else None
        own: list[tuple[Table, Found]] = []
        failed: list[Table] = []
        for grids in sources.splits(text) if text else [[part]]:
            for table in (t for grid in grids if isinstance(grid, Grid) for t in tables.find(grid)):
                if (made := read(table)) is None:
                    failed.append(table)
                    continue
                own.append((table, made))
                if text:  # these lines are settled, and the next way to split them is not needed
                    first, last = table.span
                    text.lines[first - 1 : last] = [""] * (last - first + 1)
        found += sorted(own, key=lambda entry: entry[0].span)
        passed += [
            table
            for table in failed
            if not any(table.span[0] <= t.span[1] and t.span[0] <= table.span[1] for t, _ in own)
        ]
    return found, passed


def events_in(parts: list[Grid | Text], hints: Hints) -> list[Draft]:
    if hints.notation:
        one_of("--notation", hints.notation, notations.all_names())
    found, passed = _search(parts, lambda table: crosstables.read(table, hints))
    missed = {t.where((0, 0)).split(",")[0]: t for t in passed if refusal.looks_like_crosstable(t)}
    if not found and not missed:
        typed = [
            typed_games.grid(part) or part if isinstance(part, Text) else part for part in parts
        ]
        layouts, _ = _search(typed, lambda table: game_list.layout_of(table, hints))
        lists = [game_list.read(table, layout, at) for at, (table, layout) in enumerate(layouts)]
        found = [(table, draft) for table, draft in game_list.drafts(lists) if draft.names]
    _check_columns([table for table, _ in found] or passed, hints)
    if not found:
        is_empty = not any(
            p.rows if isinstance(p, Grid) else "".join(p.lines).strip() for p in parts
        )
        raise refusal.error([*missed.values()] or passed, is_empty)
    notes = [row for table in passed if len(table.header) == 2 for row in table.rows[:30]]
    left_out = [
        Finding("warning", "table-left-out", t.where((0, 0)), f"Left out: {refusal.unreadable(t)}")
        for t in missed.values()
    ]
    for table, draft in found:
        said = facts.of(table, notes, alone=len(found) == 1)
        planned = said.planned_rounds or draft.facts.planned_rounds
        section = draft.facts.section or _section(draft) or said.section
        draft.facts = replace(
            said, planned_rounds=planned, section=section, table_left_out=bool(missed)
        )
        draft.findings += left_out
    return [draft for _, draft in found]


def _section(draft: Draft) -> str:
    column = draft.column(Role.SECTION)
    return column.cells[0] if column and len(set(column.cells)) == 1 else ""


def _check_columns(found: list[Table], hints: Hints) -> None:
    for wanted in hints.columns if found else ():
        if not any(roles.is_named(t, at, wanted) for t in found for at in range(len(t.header))):
            hint = words.did_you_mean(wanted, found[0].header)
            raise CrosstabError(f"--column names {words.quoted(wanted)}, which it lacks. {hint}")


def player_lists(file: BinaryIO, hints: Hints) -> list[Draft]:
    """The lists of players in a starting list or a rating list."""
    contents = _open(file, hints)
    if contents.drafts:
        return contents.drafts

    def headed(table: Table) -> Draft | None:
        held = set(roles.from_headers(table, hints).values())
        is_list = Role.NAME in held and len(table.header) > 1
        return crosstables.as_list(table, hints) if is_list else None

    def rated(table: Table) -> Draft | None:
        draft = crosstables.as_list(table, hints)
        return draft if draft and any(column.role for column in draft.columns) else None

    found = _search(contents.parts, headed)[0] or _search(contents.parts, rated)[0]
    if not found:
        raise CrosstabError(
            "no list of players was found in it. It needs a column of names, headed Name, "
            "and a column such as Rating."
        )
    return [draft for _, draft in found]
