"""A file to the drafts of its events, or of its lists of players, whatever the container."""

import io
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.words import Phrase
from crosstab.reading import fillers, own_tables
from crosstab.reading.draft import Draft
from crosstab.sources import containers
from crosstab.sources.files import Source
from crosstab.sources.grid import Part

if TYPE_CHECKING:
    from crosstab.reading.tables.table import Table
    from crosstab.reading.understood import Understood

_HEAD = 65_536  # bytes, by which a PGN file is known before it is streamed
_TRF_HEAD = 10 * _HEAD  # characters; the teams' records may come before the first player's
# An indented line, as from a forum or an e-mail, must have its points in their place too.
_TRF_PLAYER = re.compile(r"^(?:( +)(?=001 .{78}[.,]\d))?001 [ \d]{3}\d[ \d]", re.M)


class _Contents(Struct):
    """TRF and PGN are drafts at once; all else has tables to be found."""

    drafts: list[Draft] = []
    parts: list[Part] = []
    guessed_encoding: str | None = None
    records: "Callable[[], Table] | None" = None  # gives those of TRF and PGN as a table


def events(source: Source, hints: Hints, is_report: bool = False) -> list[Draft]:
    """Every event in a file, in the file's order. Of a report, only a workbook's can be read."""
    with source.opened() as file:
        held = _contents(source, file, hints)
        held.parts = own_tables.of_a_report(held.parts, is_report)
        if is_report and not held.parts:
            text = Phrase(
                "it is a report that crosstab wrote. Bring the crosstable it was made from."
            )
            raise Refusal(Code.NO_CROSSTABLE, text)
        if not (drafts := held.drafts):
            from crosstab.reading import contents  # slow, and of no use to TRF and PGN

            drafts = contents.drafts_in(held.parts, hints)
    for draft in drafts:
        _note_the_guess(draft, held.guessed_encoding)
        draft.findings += own_tables.carried(held.parts)
    return drafts


def tables(source: Source, hints: Hints) -> "list[Understood]":
    """A file's tables with what each column is taken for, even if no event can be read in them."""
    from crosstab.reading import understood

    with source.opened() as file:
        held = _contents(source, file, hints)
        if held.records:
            return [understood.records(held.records(), held.drafts, hints)]
        return understood.tables(held.parts, hints)


def player_lists(source: Source, encoding: str | None = None) -> list[Draft]:
    """The lists of players in a starting list or a rating list."""
    from crosstab.reading import contents

    with source.rereadable().opened() as file:
        held = _contents(source, file, Hints(encoding=encoding))
        lists = held.drafts or contents.player_lists_in(held.parts)
    for draft in lists:
        _note_the_guess(draft, held.guessed_encoding)
    return lists


def _contents(source: Source, file: BinaryIO, hints: Hints) -> _Contents:
    if source.grid is not None:
        return _Contents(parts=[source.grid])
    head = file.read(_HEAD)
    if b"\n" in head and _is_pgn(head):
        limits.check_size(file.seek(0, io.SEEK_END), limits.PGN_BYTES)
        file.seek(0)
        return _games(file, hints)
    data = head + file.read(limits.FILE_BYTES)
    limits.check_size(len(data), limits.FILE_BYTES)
    if (parts := containers.binary_parts(data)) is not None:
        return _Contents(parts=parts)
    text, guess = containers.text_of(data, hints.encoding)
    held = _in_text(text.replace("\r\n", "\n").replace("\r", "\n"), hints)
    held.guessed_encoding = guess
    return held


def _is_pgn(head: bytes) -> bool:
    has_tags = all(re.search(rb'(?i)\[\s*%s\s*"' % tag, head) for tag in (b"White", b"Black"))
    return has_tags and b"<table" not in head.lower()  # a page may show a game too


def _in_text(text: str, hints: Hints) -> _Contents:
    if _is_pgn(text[:_HEAD].encode(errors="replace")):  # in UTF-16, or with a Mac's old line ends
        as_utf_8 = io.BytesIO(text.encode(errors="replace"))
        return _games(as_utf_8, replace(hints, encoding="utf-8"))
    if player := _TRF_PLAYER.search(text[:_TRF_HEAD]):
        from crosstab.reading.records import trf

        lines = [line.removeprefix(player[1] or "") for line in containers.lines_of(text)]
        return _Contents([trf.read(lines, hints)], records=partial(trf.table, lines))
    return _Contents(parts=containers.text_parts(text))


def _games(file: BinaryIO, hints: Hints) -> _Contents:
    from crosstab.reading.records import pgn

    drafts, guess = pgn.read(file, hints)
    for draft in drafts:
        fillers.take_out(draft, hints)
    return _Contents(drafts, guessed_encoding=guess, records=partial(pgn.table, file, hints))


def _note_the_guess(draft: Draft, encoding: str | None) -> None:
    if encoding:
        accented = (name for name in draft.names if not name.isascii())
        example = next(accented, draft.names[0] if draft.names else "")
        text = Phrase(
            "The file does not name its encoding and was read as {encoding}, which gives "
            "{example:quoted}. If names look wrong, use {@encoding}.",
            encoding=encoding,
            example=example,
        )
        draft.findings.append(Finding.note(Code.ENCODING, text))
