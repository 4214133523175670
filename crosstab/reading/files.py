"""A file to the drafts of its events, or of its lists of players, whatever the container."""

import io
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from crosstab.base import limits
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import pairings
from crosstab.reading.draft import Draft
from crosstab.reading.records import pgn, trf
from crosstab.reading.tables import players, roles, splitting
from crosstab.reading.tables.table import Table
from crosstab.sources import containers
from crosstab.sources.files import Source
from crosstab.sources.grid import Part

_HEAD = 65_536  # bytes, by which a PGN file is known before it is streamed
_TRF_HEAD = 10 * _HEAD  # characters; the teams' records may come before the first player's


@dataclass
class _Contents:
    """TRF and PGN are drafts at once; all else has tables to be found."""

    drafts: list[Draft] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    guessed_encoding: str | None = None


def events(source: Source, hints: Hints) -> list[Draft]:
    """Every event in a file, in the file's order."""
    with source.opened() as file:
        contents = _contents(source, file, hints)
        drafts = contents.drafts or _events_in(contents.parts, hints)
    for draft in drafts:
        _note_the_guess(draft, contents.guessed_encoding)
    return drafts


def player_lists(source: Source, encoding: str | None = None) -> list[Draft]:
    """The lists of players in a starting list or a rating list."""
    with source.rereadable().opened() as file:
        contents = _contents(source, file, Hints(encoding=encoding))
        lists = contents.drafts or _lists_in(contents.parts)
    for draft in lists:
        _note_the_guess(draft, contents.guessed_encoding)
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
    contents = _in_text(text.replace("\r\n", "\n").replace("\r", "\n"), hints)
    contents.guessed_encoding = guess
    return contents


def _is_pgn(head: bytes) -> bool:
    return pgn.is_pgn(head) and b"<table" not in head.lower()  # a page may show a game too


def _in_text(text: str, hints: Hints) -> _Contents:
    if _is_pgn(text[:_HEAD].encode(errors="replace")):  # in UTF-16, or with a Mac's old line ends
        as_utf_8 = io.BytesIO(text.encode(errors="replace"))
        return _games(as_utf_8, replace(hints, encoding="utf-8"))
    if trf.is_trf(text[:_TRF_HEAD]):
        return _Contents([trf.read(containers.lines_of(text), hints)])
    return _Contents(parts=containers.text_parts(text))


def _games(file: BinaryIO, hints: Hints) -> _Contents:
    drafts, guess = pgn.read(file, hints)
    for draft in drafts:
        pairings.without_placeholders(draft)
    return _Contents(drafts, guessed_encoding=guess)


def _note_the_guess(draft: Draft, encoding: str | None) -> None:
    if encoding:
        accented = (name for name in draft.names if not name.isascii())
        example = next(accented, draft.names[0] if draft.names else "")
        draft.findings.append(
            Finding.note(
                Code.ENCODING,
                Phrase(
                    "The file does not name its encoding and was read as {encoding}, which gives "
                    "{example:quoted}. If names look wrong, use {@encoding}.",
                    encoding=encoding,
                    example=example,
                ),
            )
        )


def _events_in(parts: list[Part], hints: Hints) -> list[Draft]:
    from crosstab.reading.contents import table_events  # slow, and of no use to TRF and PGN

    return table_events.drafts_in(parts, hints)


def _lists_in(parts: list[Part]) -> list[Draft]:
    for read in (_headed_list, _bare_list):
        if found := splitting.search(parts, read).found:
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
