"""PGN files: each game's tags name its players, their ratings and the result."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from functools import cache, lru_cache
from typing import BinaryIO, NamedTuple

from crosstab.base import limits, names, sameness, words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import TIME_CONTROLS, Hints
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS, Kind, Result
from crosstab.base.roles import Role
from crosstab.base.text import clean, fold, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading import corrections, pairings, vocabulary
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
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import clocks, dates
from crosstab.sources.encoding import decode
from crosstab.sources.grid import Grid

_OF_THE_GAME = ("date", "utctime", "round", "board", "result", "termination")
_OF_THE_EVENT = (
    *("event", "eventdate", "eventtype", "eventcountry", "site", "section"),
    *("timecontrol", "arbiter", "chiefarbiter"),
)
_IN_A_TABLE = ("Round", "White", "Black", "Result", "Event")
Texts = dict[bytes | None, str]  # each tag's value, decoded
Seats = set[tuple[names.Key, int]]  # players, each with a round
_CHUNK = 4 * limits.MB
_LONGEST_LINE = 2000  # bytes that are looked at
_OPENING = 400  # bytes of the moves that are kept
_OWN_PACE = 0.2  # of the games; a few slower ones do not set the pace of an event
_LONGEST_EVENT = timedelta(days=366)  # an EventDate further back is that of something else
_LINES_KEPT = 1 << 16  # a player's tags come again in every round
_TAG = re.compile(rb'\[\s*(\w+)\s*"(.*?)"\s*\]')
_TAG_OVER_LINES = re.compile(rb'\[(?=\w*+[ \t]*+(?:"[^\n"]*+"[ \t]*+)?\r?\n)\s*\w+\s*"[^\n]*"\s*\]')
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


def _on_one_line(tag: re.Match[bytes]) -> bytes:
    """A tag on one line, with its line breaks in front so that later lines keep their numbers."""
    return b"\n" * tag[0].count(b"\n") + b" ".join(tag[0].splitlines())


def _tags_and_moves(file: BinaryIO) -> Iterator[tuple[bytes, bytes]]:
    """Each run of tags, and what stands between it and the next."""
    rest = b""
    while True:
        chunk = file.read(_CHUNK)
        text = rest + (chunk if b"\n" in chunk or b"\n" in rest else chunk.replace(b"\r", b"\n"))
        text, rest = _TAG_OVER_LINES.sub(_on_one_line, text), b""
        for found in _GAME.finditer(text):
            # The last game may go on in the next chunk. One longer than a chunk is no game.
            if chunk and found.end() == len(text) and len(found[0]) < _CHUNK:
                rest = found[0]
                break
            yield found["tags"], found["moves"]
        if not chunk:
            return


def _games_in(file: BinaryIO, wanted: Collection[str]) -> tuple[list[_TaggedGame], list[Finding]]:
    """Each game's wanted tags, and findings on comments. A game ends where a tag comes again."""

    @lru_cache(maxsize=_LINES_KEPT)
    def tags_in(line: bytes) -> list[tuple[str, bytes]]:
        found = ((name.decode().lower(), text) for name, text in _TAG.findall(line[:_LONGEST_LINE]))
        return [(name, text) for name, text in found if name in wanted]

    games: list[_TaggedGame] = []
    findings: list[Finding] = []
    tags: dict[str, bytes] = {}
    number = 1
    for lines, moves in _tags_and_moves(file):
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
    """An error for each comment that swallows games because it is never closed.

    A comment may quote a game, but then it is closed before the next one opens.
    """
    for found in _COMMENT.finditer(moves):
        _, quoted, after = found[0].partition(b"\n[White ")
        if quoted and (b"{" in after or not after.endswith(b"}")):
            opened = line + moves.count(b"\n", 0, found.start())
            text = Phrase(
                "A comment opens here and is not closed, so the games after it are lost. Add "
                "its }}."
            )
            yield Finding.error(Code.OPEN_COMMENT, text, Place(row=opened))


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
    tables = [_table(tagged, texts)] if hints.corrections else []
    if tables:
        _correct(tagged, texts, tables[0], hints)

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
    drafts = [
        _draft(name, section, own, texts, hints)
        for name, entries in _events(events).items()
        for section, own in _sections(entries, texts).items()
    ]
    for draft in drafts:
        draft.findings += findings + repairs
    corrections.tell(tables, drafts, hints)
    return [draft for draft in drafts if draft.names], guess


def table(file: BinaryIO, hints: Hints) -> Table:
    """The games as a table, with a row for each."""
    file.seek(0)
    tagged, _ = _games_in(file, [tag.lower() for tag in _IN_A_TABLE])
    return _table(tagged, _decoded(tagged, hints)[0])


def _table(tagged: list[_TaggedGame], texts: Texts) -> Table:
    rows = [[texts[game.tags.get(tag.lower())] for tag in _IN_A_TABLE] for game in tagged]
    grid = Grid(rows=rows, lines=[game.line for game in tagged])
    return Table.of_records(grid, list(_IN_A_TABLE))


def _correct(tagged: list[_TaggedGame], texts: Texts, cells: Table, hints: Hints) -> None:
    """Writes the corrections of their table into the games' tags."""
    corrections.make(cells, hints)
    for line, column in cells.grid.corrected:
        row = cells.grid.lines.index(line)
        raw = b"\n" + cells.rows[row][column].encode()  # no tag of the file has a line break
        tagged[row].tags[_IN_A_TABLE[column].lower()], texts[raw] = raw, cells.rows[row][column]


def _decoded(tagged: list[_TaggedGame], hints: Hints) -> tuple[Texts, str | None]:
    """Every tag's text, and any guessed encoding. One name alone is too little to tell that by."""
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
    """A game's results as its Termination tag has them: adjudicated, forfeited, or as they are.

    "Time forfeit" is a game, and so is one that was abandoned after it began.
    """
    is_open = results[0].kind is Kind.UNFINISHED
    if "adjudic" in ending and not is_open:
        return tuple(result.but(adjudicated=True) for result in results)
    if ending == "abandoned" and not tagged.has_begun():
        results = (MEANINGS["forfeit-loss"],) * 2 if is_open else results
    elif is_open or "time" in ending or not vocabulary.pattern("unplayed").search(ending):
        return results
    return tuple(result.but(kind=Kind.FORFEIT) for result in results)


def _under_one_name(by_tag: dict[str, list[_TaggedEntry]]) -> dict[str, list[_TaggedEntry]]:
    """The games by their event, where the Event tag is not always spelt alike.

    Games that fill the free rounds of an event's players are its own.
    """
    found: dict[str, list[_TaggedEntry]] = {}
    taken: dict[str, Seats] = {}  # by the events that have several rounds
    for name, own in sorted(by_tag.items(), key=lambda item: -len(item[1])):
        seats = {
            (names.key(side.name), game.round_number) for game, _ in own for side in game.sides
        }
        is_numbered = all(round_ for _, round_ in seats) and not _names_a_play_off(name)
        fitting = (event for event in taken if is_numbered and _fit_into(seats, taken[event]))
        if (event := next(fitting, None)) is None:
            found[name] = own
            if is_numbered and not everyone_plays_once(game for game, _ in own):
                taken[name] = seats
                limits.check(len(taken), limits.TABLES, Phrase("events"))
            continue
        for entry in own:
            entry.tags["event"] = found[event][0].tags.get("event", b"")
        found[event] = sorted(found[event] + own, key=lambda entry: entry.game.place)
        taken[event] |= seats
    return {name: found[name] for name in by_tag if name in found}


def _fit_into(seats: Seats, taken: Seats) -> bool:
    """Whether games have the players of others in free rounds. A final has too few of them."""
    if not seats.isdisjoint(taken):
        return False
    own, theirs = ({player for player, _ in some} for some in (seats, taken))
    is_one_round = len(own) == len(seats)
    return own <= theirs if is_one_round else 2 * len(own & theirs) > max(len(own), len(theirs))


@lru_cache(maxsize=1024)
def _names_a_play_off(tag: str) -> bool:
    return bool(vocabulary.pattern("play-off").search(fold(tag)))


def _events(by_tag: dict[str, list[_TaggedEntry]]) -> dict[str, list[_TaggedEntry]]:
    """The games by their Event tag; or as one event, if the tag only names a round or a game."""
    if len(by_tag) < 2:
        return by_tag
    by_tag = _under_one_name(by_tag)
    whole = [own for own in by_tag.values() if not everyone_plays_once(game for game, _ in own)]
    entries = sorted(
        (entry for own in by_tag.values() for entry in own), key=lambda e: e.game.place
    )
    if len(whole) > 1 and 2 * sum(map(len, whole)) > len(entries):
        limits.check(len(by_tag), limits.TABLES, Phrase("events"))
        return by_tag
    return {max(by_tag, key=lambda name: len(by_tag[name])): entries}


def _sections(entries: list[_TaggedEntry], texts: Texts) -> dict[str, list[_TaggedEntry]]:
    """The games by their Section tag; or as one, if somebody plays in two, as in stages."""
    found: dict[str, list[_TaggedEntry]] = defaultdict(list)
    for entry in entries:
        found[texts[entry.tags.get("section")].strip("?")].append(entry)
    if len(found) == 1:
        return found
    fields = [
        {names.key(side.name) for game, _ in own if not game.is_a_bye for side in game.sides}
        for own in found.values()
    ]
    return found if sameness.are_sections(fields) else {"": entries}


def _faster(entries: list[_TaggedEntry], texts: Texts) -> list[bool]:
    """Which games are faster than the event's own, as play-offs and Armageddon games are."""

    @cache
    def pace(clock: bytes | None) -> int | None:
        speed = clocks.speed(clocks.minutes(texts[clock], in_seconds=True))
        return TIME_CONTROLS.index(speed) if speed else None  # the slowest is first

    paces = [pace(tags.get("timecontrol")) for _, tags in entries]
    times = Counter(own for own in paces if own is not None)
    own_pace = min((own for own in times if times[own] >= _OWN_PACE * times.total()), default=0)
    found = [
        (own or 0) > own_pace
        or any(_names_a_play_off(texts[tags.get(tag)]) for tag in ("event", "round"))
        for own, (_, tags) in zip(paces, entries, strict=True)
    ]
    return [False] * len(found) if all(found) else found


def _at_its_own_pace(
    entries: list[_TaggedEntry], texts: Texts, hints: Hints
) -> tuple[list[_TaggedEntry], list[Finding]]:
    """The games that count. Faster ones do not, unless the user says so."""
    faster = _faster(entries, texts)
    if not any(faster):
        return entries, []
    meanings = {
        "left-out": Phrase("the faster games do not count"),
        "counted": Phrase("the faster games count"),
    }
    guess, first = hints.guess("faster-games", meanings), entries[faster.index(True)].game
    text = Phrase(
        "{n:whole} game is faster than the others, as a play-off is, and is left out.",
        "{n:whole} games are faster than the others, as play-offs are, and are left out.",
        n=sum(faster),
    )
    if guess.taken == "left-out":
        entries = [entry for entry, is_faster in zip(entries, faster, strict=True) if not is_faster]
    return entries, guess.question(Code.FASTER_GAMES, text, first.place)


def _with_strays(
    name: str, entries: list[_TaggedEntry], texts: Texts, hints: Hints
) -> tuple[list[_TaggedEntry], list[Finding]]:
    """The games that count. A few with another Event do, unless the user says otherwise."""
    own = [entry for entry in entries if texts[entry.tags.get("event")] == name]
    if len(own) == len(entries) or everyone_plays_once(game for game, _ in own):
        return entries, []  # or the tag names a round
    meanings = {
        "counted": Phrase("those games count"),
        "left-out": Phrase("those games do not count"),
    }
    guess = hints.guess("other-games", meanings)
    events = dict.fromkeys(texts[tags.get("event")] for _, tags in entries)
    text = Phrase(
        "Games whose Event is {events:and} count too.",
        events=[words.in_quotes(event) for event in events if event != name],
    )
    return entries if guess.taken == "counted" else own, guess.question(Code.OTHER_EVENT, text)


def _draft(
    name: str, section: str, entries: list[_TaggedEntry], texts: Texts, hints: Hints
) -> Draft:
    entries, about_the_pace = _at_its_own_pace(entries, texts, hints)
    entries, about_strays = _with_strays(name, entries, texts, hints)

    def said(tag: str) -> list[str]:
        """The values of a tag, the commonest first."""
        times = Counter(tags.get(tag) for _, tags in entries)
        return [texts[raw] for raw, _ in times.most_common() if texts[raw].strip("?-.")]

    games = [game for game, _ in entries]
    draft = pairings.draft_from(games, Phrase("PGN tags"), hints)
    draft.facts = _facts(name, section, said)
    draft.findings += about_the_pace + about_strays + meaning.about_two_nil(games, hints)
    return draft


def _facts(name: str, section: str, said: Callable[[str], list[str]]) -> Facts:
    def usual(*tags: str) -> str:
        return next((text for tag in tags for text in said(tag)), "")

    printed = said("date") or said("eventdate")
    days = sorted(filter(None, map(dates.first, printed)))
    opening = dates.first(usual("eventdate"))
    if opening and (not days or timedelta() < days[0] - opening < _LONGEST_EVENT):
        days.insert(0, opening)
    host = re.search(r"(?:^| )([A-Z]{3})$", usual("eventcountry", "site"))
    clock, kind = usual("timecontrol"), usual("eventtype")
    minutes = clocks.minutes(clock, in_seconds=True)
    return Facts(
        name=name.strip("?"),
        section=section,
        omits_byes=True,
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
