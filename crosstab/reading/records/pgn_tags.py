"""The tags of each game of a PGN file, streamed. The moves are skipped."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import BinaryIO, NamedTuple

from crosstab.base import limits
from crosstab.base.findings import Code, Finding
from crosstab.base.place import Place
from crosstab.base.words import Phrase

_CHUNK = 4 * limits.MB
_LONGEST_LINE = 2000  # bytes that are looked at
_OPENING = 400  # bytes of the moves that are kept
_LINES_KEPT = 1 << 16  # a player's tags come again in every round
_TAG = re.compile(rb'\[\s*(\w+)\s+"(.*?)"\s*\]')
_GAME = re.compile(
    rb"""
    (?P<tags>  (?: (?:\s|\xef\xbb\xbf)*+ \[ [^\n]*+ )*+ )
    (?P<moves> (?: [^{;\n]++
                 | \{ [^}]*+ \}?                  # a comment, which may hold anything
                 | (?: ; | \n% ) [^\n]*+          # one that ends with the line
                 | \n (?! [ \t\xef\xbb\xbf]*+ \[ )
               )*+ )
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(rb"\{[^}]*+\}?|;[^\n]*+")


class TaggedGame(NamedTuple):
    line: int
    tags: dict[str, bytes]  # by their names in small letters
    opening: bytes  # how its moves begin

    def has_begun(self) -> bool:
        """Whether both players made a move."""
        return len(re.findall(rb"[a-h][1-8]", _COMMENT.sub(b"", self.opening))) > 1


def _passages(file: BinaryIO) -> Iterator[tuple[bytes, bytes]]:
    """Each run of tags, and what stands between it and the next."""
    rest = b""
    while True:
        chunk = file.read(_CHUNK)
        text = rest + (chunk if b"\n" in chunk or b"\n" in rest else chunk.replace(b"\r", b"\n"))
        rest = b""
        for found in _GAME.finditer(text):
            # The last game may go on in the next chunk. One longer than a chunk is no game.
            if chunk and found.end() == len(text) and len(found[0]) < _CHUNK:
                rest = found[0]
                break
            yield found["tags"], found["moves"]
        if not chunk:
            return


def games_in(file: BinaryIO, wanted: Collection[str]) -> tuple[list[TaggedGame], list[Finding]]:
    """A game ends where one of its tags comes again."""

    @lru_cache(maxsize=_LINES_KEPT)
    def tags_in(line: bytes) -> list[tuple[str, bytes]]:
        found = ((name.decode().lower(), text) for name, text in _TAG.findall(line[:_LONGEST_LINE]))
        return [(name, text) for name, text in found if name in wanted]

    games: list[TaggedGame] = []
    findings: list[Finding] = []
    tags: dict[str, bytes] = {}
    number = 1
    for lines, moves in _passages(file):
        for number, line in enumerate(lines.split(b"\n"), number):  # noqa: B020
            for name, text in tags_in(line):
                if name in tags or not games:
                    games.append(TaggedGame(number, tags := {}, b""))
                tags[name] = text
        limits.check(len(games), limits.GAMES, Phrase("games"))
        if games and not games[-1].opening:
            games[-1] = TaggedGame(games[-1].line, tags, moves[:_OPENING].strip())
        if b"\n[White " in moves:
            findings += _open_comments(moves, number)
        number += moves.count(b"\n")
    return games, findings


def _open_comments(moves: bytes, line: int) -> Iterator[Finding]:
    """A comment may quote a game, but then it is closed before the next one opens."""
    for found in _COMMENT.finditer(moves):
        _, quoted, after = found[0].partition(b"\n[White ")
        if quoted and (b"{" in after or not after.endswith(b"}")):
            opened = line + moves.count(b"\n", 0, found.start())
            yield Finding.error(
                Code.OPEN_COMMENT,
                Phrase(
                    "A comment opens here and is not closed, so the games after it are lost. Add "
                    "its }}."
                ),
                Place(row=opened),
            )
