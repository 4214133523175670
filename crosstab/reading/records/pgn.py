"""PGN files: each game's tags name its players, their ratings and the result."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from typing import BinaryIO, NamedTuple

from crosstab.base import limits, words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS, Kind, Result
from crosstab.base.roles import Role
from crosstab.base.text import clean, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading import pairings, vocabulary
from crosstab.reading.draft import Draft, Facts
from crosstab.reading.layouts.layout import (
    COLOURS,
    Detail,
    DetailCell,
    NamedGame,
    Side,
    board_in,
    everyone_plays_once,
)
from crosstab.reading.marks import meaning
from crosstab.reading.vocabulary import clocks, dates
from crosstab.sources.encoding import decode

_OF_THE_GAME = ("event", "site", "date", "utctime", "round", "board", "result", "termination")
_OF_THE_EVENT = ("eventdate", "eventtype", "eventcountry", "timecontrol", "arbiter", "chiefarbiter")
Texts = dict[bytes | None, str]  # each tag's value, decoded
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


# The tags of each game, streamed. The moves are skipped.


class _TaggedGame(NamedTuple):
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


def _games_in(file: BinaryIO, wanted: Collection[str]) -> tuple[list[_TaggedGame], list[Finding]]:
    """A game ends where one of its tags comes again."""

    @lru_cache(maxsize=_LINES_KEPT)
    def tags_in(line: bytes) -> list[tuple[str, bytes]]:
        found = ((name.decode().lower(), text) for name, text in _TAG.findall(line[:_LONGEST_LINE]))
        return [(name, text) for name, text in found if name in wanted]

    games: list[_TaggedGame] = []
    findings: list[Finding] = []
    tags: dict[str, bytes] = {}
    number = 1
    for lines, moves in _passages(file):
        for number, line in enumerate(lines.split(b"\n"), number):  # noqa: B020
            for name, text in tags_in(line):
                if name in tags or not games:
                    games.append(_TaggedGame(number, tags := {}, b""))
                tags[name] = text
        limits.check(len(games), limits.GAMES, Phrase("games"))
        if games and not games[-1].opening:
            games[-1] = _TaggedGame(games[-1].line, tags, moves[:_OPENING].strip())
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


# The games and their events.


class _TaggedEntry(NamedTuple):
    game: NamedGame
    tags: dict[str, bytes]


@cache
def _details() -> dict[str, Detail]:
    """By what follows White or Black in a tag's name."""
    return {
        ending.lower(): Detail(ending, Role(role))
        if role == Role.NATIONAL_RATING
        else Detail.plain(Role(role))
        for ending, role in vocabulary.load("words")["pgn"].items()
    }


def read(file: BinaryIO, hints: Hints) -> tuple[list[Draft], str | None]:
    """The events, and the encoding if it was guessed."""
    of_players = {colour: [colour + ending for ending in ("", *_details())] for colour in COLOURS}
    wanted = {*_OF_THE_GAME, *_OF_THE_EVENT, *of_players["white"], *of_players["black"]}
    tagged, findings = _games_in(file, wanted)
    texts, guess = _decoded(tagged, hints)

    @cache
    def side(name: bytes | None, *values: bytes | None) -> Side:
        pairs = zip(_details().values(), values, strict=True)
        return Side(
            texts[name] or "?",
            tuple(DetailCell(detail, texts[raw]) for detail, raw in pairs if raw),
        )

    games = []
    for one in tagged:
        white = side(*map(one.tags.get, of_players["white"]))
        black = side(*map(one.tags.get, of_players["black"]))
        games.append(_game(one, (white, black), texts))
    games, repairs = meaning.of_games(games, hints)
    events: dict[str, list[_TaggedEntry]] = defaultdict(list)
    for one, game in zip(tagged, games, strict=True):
        if game.results and (ending := texts[one.tags.get("termination")].lower()):
            game = game.but(results=_as_ended(game.results, ending, one))
        events[texts[one.tags.get("event")]].append(_TaggedEntry(game, one.tags))
    drafts = [_draft(name, own, texts, hints) for name, own in _events(events).items()]
    for draft in drafts:
        draft.findings += findings + repairs
    return [draft for draft in drafts if draft.names], guess


def _decoded(tagged: list[_TaggedGame], hints: Hints) -> tuple[Texts, str | None]:
    """All at once, since one name is too little to tell an encoding by."""
    values = list(dict.fromkeys(raw for game in tagged for raw in game.tags.values()))
    text, guess = decode(b"\n".join(values), hints.encoding)
    texts: Texts = defaultdict(str)
    for raw, line in zip(values, text.split("\n"), strict=False):
        texts[raw] = clean(unscrambled(line.replace('\\"', '"').replace("\\\\", "\\")))
    return texts, guess


def _game(tagged: _TaggedGame, sides: tuple[Side, Side], texts: Texts) -> NamedGame:
    tag = tagged.tags.get
    text, round_ = texts[tag("result")] or "*", texts[tag("round")]
    board = texts[tag("board")] or (round_ if round_.count(".") == 2 else "")  # as in 9.1.3
    occasion = tag("date"), tag("utctime"), tagged.opening
    place = Place(row=tagged.line)
    return NamedGame(sides, text, place, round_, board_in(board), occasion=occasion)


def _as_ended(results: tuple[Result, ...], ending: str, tagged: _TaggedGame) -> tuple[Result, ...]:
    """ "Time forfeit" is a game, and so is one that was abandoned after it began."""
    is_open = results[0].kind is Kind.UNFINISHED
    if ending == "abandoned" and not tagged.has_begun():
        results = (MEANINGS["forfeit-loss"],) * 2 if is_open else results
    elif is_open or "time" in ending or not vocabulary.pattern("unplayed").search(ending):
        return results
    return tuple(result._replace(kind=Kind.FORFEIT) for result in results)


def _events(by_tag: dict[str, list[_TaggedEntry]]) -> dict[str, list[_TaggedEntry]]:
    """By the Event tag, unless it only names a round or a game."""
    if len(by_tag) < 2:
        return by_tag
    whole = [own for own in by_tag.values() if not everyone_plays_once(game for game, _ in own)]
    entries = sorted(
        (entry for own in by_tag.values() for entry in own), key=lambda e: e.game.place
    )
    if len(whole) > 1 and 2 * sum(map(len, whole)) > len(entries):
        limits.check(len(by_tag), limits.TABLES, Phrase("events"))
        return by_tag
    return {max(by_tag, key=lambda name: len(by_tag[name])): entries}


def _draft(name: str, entries: list[_TaggedEntry], texts: Texts, hints: Hints) -> Draft:
    def said(tag: str) -> list[str]:
        """The values of a tag, the commonest first."""
        times = Counter(tags.get(tag) for _, tags in entries)
        return [texts[raw] for raw, _ in times.most_common() if texts[raw].strip("?-")]

    games = [game for game, _ in entries]
    draft = pairings.draft_from(games, Phrase("PGN tags"), hints)
    draft.facts = _facts(name, said)
    draft.findings += meaning.about_two_nil(games, hints)
    if others := [
        event
        for event in dict.fromkeys(texts[tags.get("event")] for _, tags in entries)
        if event != name
    ]:
        main = (game for game, tags in entries if texts[tags.get("event")] == name)
        if not everyone_plays_once(main):  # or else the tag names a round
            draft.findings.append(
                Finding.warning(
                    Code.OTHER_EVENT,
                    Phrase(
                        "Games whose Event is {events:and} count too. If they are no part of it, "
                        "remove them.",
                        events=[words.in_quotes(one) for one in others],
                    ),
                )
            )
    return draft


def _facts(name: str, said: Callable[[str], list[str]]) -> Facts:
    def usual(*tags: str) -> str:
        return next((text for tag in tags for text in said(tag)), "")

    printed = said("date") or said("eventdate")
    days = sorted(filter(None, map(dates.first, printed)))
    host = re.search(r"(?:^| )([A-Z]{3})$", usual("eventcountry", "site"))
    clock, kind = usual("timecontrol"), usual("eventtype")
    minutes = clocks.minutes(clock, in_seconds=True)
    return Facts(
        name=name.strip("?"),
        start=days[0] if days else None,
        end=days[-1] if days else None,
        year=min(filter(None, map(dates.year, printed)), default=None),
        host=host[1] if host and host[1] != "INT" else None,  # INT stands for the internet
        arbiter=usual("chiefarbiter", "arbiter"),
        time_control=clocks.speed_named(name) or clocks.speed_named(kind) or clocks.speed(minutes),
        clock=clock,
        minutes=minutes,
        teams=bool(vocabulary.pattern("team").search(kind.lower())),
    )
