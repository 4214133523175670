"""PGN files: each game's tags name its players, their ratings and the result."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import BinaryIO, NamedTuple

from crosstab.base import limits, words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import MEANINGS, Kind, Result
from crosstab.base.roles import Role
from crosstab.base.text import clean, unscrambled
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Draft, Facts
from crosstab.reading.pairings.claims import draft_from, marked
from crosstab.reading.pairings.game import (
    Detail,
    DetailCell,
    NamedGame,
    Side,
    board_in,
    everyone_plays_once,
)
from crosstab.reading.records import pgn_tags
from crosstab.reading.records.pgn_tags import TaggedGame
from crosstab.reading.vocabulary import clocks, dates, notations
from crosstab.sources.encoding import decode

_OF_THE_GAME = ("event", "site", "date", "utctime", "round", "board", "result", "termination")
_OF_THE_EVENT = ("eventdate", "eventtype", "eventcountry", "timecontrol", "arbiter", "chiefarbiter")
_COLOURS = ("white", "black")

Texts = dict[bytes | None, str]  # each tag's value, decoded


class _TaggedEntry(NamedTuple):
    game: NamedGame
    tags: dict[str, bytes]


def is_pgn(head: bytes) -> bool:
    return all(re.search(rb'(?i)\[%s\s+"' % tag, head) for tag in (b"White", b"Black"))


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
    of_players = {colour: [colour + ending for ending in ("", *_details())] for colour in _COLOURS}
    wanted = {*_OF_THE_GAME, *_OF_THE_EVENT, *of_players["white"], *of_players["black"]}
    tagged, findings = pgn_tags.games_in(file, wanted)
    texts, guess = _decoded(tagged, hints)

    @cache
    def side(name: bytes | None, *values: bytes | None) -> Side:
        pairs = zip(_details().values(), values, strict=True)
        return Side(
            texts[name] or "?",
            tuple(DetailCell(detail, texts[raw]) for detail, raw in pairs if raw),
        )

    events: dict[str, list[_TaggedEntry]] = defaultdict(list)
    for one in tagged:
        white = side(*map(one.tags.get, of_players["white"]))
        black = side(*map(one.tags.get, of_players["black"]))
        game = _game(one, (white, black), texts, hints)
        events[texts[one.tags.get("event")]].append(_TaggedEntry(game, one.tags))
    drafts = [_draft(name, own, texts, hints) for name, own in _events(events).items()]
    for draft in drafts:
        draft.findings += findings
    return [draft for draft in drafts if draft.names], guess


def _decoded(tagged: list[TaggedGame], hints: Hints) -> tuple[Texts, str | None]:
    """All at once, since one name is too little to tell an encoding by."""
    values = list(dict.fromkeys(raw for game in tagged for raw in game.tags.values()))
    text, guess = decode(b"\n".join(values), hints.encoding)
    texts: Texts = defaultdict(str)
    for raw, line in zip(values, text.split("\n"), strict=False):
        texts[raw] = clean(unscrambled(line.replace('\\"', '"').replace("\\\\", "\\")))
    return texts, guess


def _game(tagged: TaggedGame, sides: tuple[Side, Side], texts: Texts, hints: Hints) -> NamedGame:
    tag = tagged.tags.get
    text, round_ = texts[tag("result")] or "*", texts[tag("round")]
    results = marked(text, hints) or notations.both_sides(text)
    if results and (ending := texts[tag("termination")].lower()):
        results = _as_ended(results, ending, tagged)
    board = texts[tag("board")] or (round_ if round_.count(".") == 2 else "")  # as in 9.1.3
    occasion = tag("date"), tag("utctime"), tagged.opening
    place = Place(row=tagged.line)
    return NamedGame(sides, results, text, place, round_, board_in(board), occasion=occasion)


def _as_ended(results: tuple[Result, ...], ending: str, tagged: TaggedGame) -> tuple[Result, ...]:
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
    draft = draft_from(games, Phrase("PGN tags"), hints)
    draft.facts = _facts(name, said)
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
