"""The tags of a PGN file, streamed. The moves are skipped."""

import re
from collections.abc import Iterable, Iterator

from crosstab import limits, values, words
from crosstab.model import Draft, Finding, Kind, Role
from crosstab.reading import facts, games, notations
from crosstab.reading.games import Game, Side
from crosstab.sources.encoding import decode
from crosstab.sources.grid import clean, unscrambled

Tags = dict[str, str]

_DETAILS = {
    "Elo": Role.RATING,
    "Title": Role.TITLE,
    "FideId": Role.FIDE_ID,
    "Team": Role.CLUB,
    "Fed": Role.FEDERATION,
}
_WANTED = {"Event", "Date", "Round", "Result", "Termination", "TimeControl"} | {
    colour + detail for colour in ("White", "Black") for detail in ["", *_DETAILS]
}
_BY_CASE = {name.lower().encode(): name for name in _WANTED}
_TAG = re.compile(rb'\[\s*(\w+)\s+"(.*?)"\s*\]')
_UNPLAYED = re.compile(r"forfeit|unplayed|default|walkover|no.?show", re.I)


def is_pgn(head: bytes) -> bool:
    return all(re.search(rb'(?i)\[%s\s+"' % tag, head) for tag in (b"White", b"Black"))


def _tags(lines: Iterable[bytes], findings: list[Finding]) -> Iterator[tuple[int, str, bytes]]:
    """The line, name and value of each wanted tag outside comments."""
    opened = 0  # the line of a comment that is still open
    hides_games = False
    for number, line in enumerate(lines, 1):
        if not opened and line.lstrip(b" \t\xef\xbb\xbf").startswith(b"["):
            for name, value in _TAG.findall(line[:2000]):
                if tag := _BY_CASE.get(name.lower()):
                    yield number, tag, value
            continue
        if opened and hides_games and b"{" in line.partition(b"}")[0]:
            findings.append(_open_comment(opened))
            hides_games = False
        hides_games |= bool(opened) and line.startswith(b"[White ")
        if not opened and b";" in line:
            line = re.sub(rb"\{[^{}]*\}", b"", line)
            line = line if b"{" in line.partition(b";")[0] else b""
        start, end = line.rfind(b"{"), line.rfind(b"}")
        if end > start:
            opened, hides_games = 0, False
        elif start > end and not line.startswith(b"%"):
            opened = opened or number
    if opened and hides_games:
        findings.append(_open_comment(opened))


def _open_comment(line: int) -> Finding:
    message = "A comment opens here and is not closed, so the games after it are lost. Add its }."
    return Finding("error", "open-comment", f"line {line}", message)


def read(lines: Iterable[bytes], encoding: str | None) -> list[Draft]:
    findings: list[Finding] = []
    found: list[tuple[int, dict[str, bytes]]] = []
    texts: dict[bytes, bytes] = {}
    for number, tag, value in _tags(lines, findings):
        if not found or tag in found[-1][1]:
            found.append((number, {}))
            limits.check(len(found), limits.GAMES, "games")
        found[-1][1][tag] = texts.setdefault(value, value)
    decoded = decode(b"\n".join(text.replace(b"\r", b"") for text in texts), encoding)[0].split(
        "\n"
    )
    text_of = {
        raw: clean(unscrambled(re.sub(r'\\(["\\])', r"\1", text)))
        for raw, text in zip(texts, decoded, strict=False)
    }
    tagged = [
        (line, {tag: text_of.get(raw, "") for tag, raw in tags.items()}) for line, tags in found
    ]
    drafts = [_draft(name, own) for name, own in _events(tagged).items()]
    for draft in drafts:
        draft.findings += findings
    return [draft for draft in drafts if draft.names]


def _events(tagged: list[tuple[int, Tags]]) -> dict[str, list[tuple[int, Tags]]]:
    """By the Event tag, unless it only names a round or a game."""
    events: dict[str, list[tuple[int, Tags]]] = {}
    for line, tags in tagged:
        events.setdefault(tags.get("Event", ""), []).append((line, tags))
    whole = [
        own for own in events.values() if not games.everyone_plays_once([_game(*g) for g in own])
    ]
    if len(whole) > 1 and sum(map(len, whole)) > len(tagged) / 2:
        limits.check(len(events), limits.TABLES, "events")
        return events
    return {max(events, key=lambda name: len(events[name])): tagged} if events else {}


def _game(line: int, tags: Tags) -> Game:
    white, black = (
        Side(
            tags.get(colour, "?"),
            {r: (tags[colour + d], (line, 0)) for d, r in _DETAILS.items() if colour + d in tags},
        )
        for colour in ("White", "Black")
    )
    text, ending = tags.get("Result", "*"), tags.get("Termination", "")
    results = notations.game(text)
    if results and text != "*" and _UNPLAYED.search(ending) and "time" not in ending.lower():
        results = tuple(result._replace(kind=Kind.FORFEIT) for result in results)
    return Game((white, black), results, text, (line, 0), tags.get("Round", ""))


def _draft(name: str, tagged: list[tuple[int, Tags]]) -> Draft:
    own = [_game(line, tags) for line, tags in tagged]
    draft = games.draft(own, lambda spot: f"line {spot[0]}", "PGN tags")
    days = {tags.get("Date", "") for _, tags in tagged}
    draft.facts.name = name.strip("?")
    tagged_as = [tags.get("Event", "") for _, tags in tagged]
    main = [game for game, event in zip(own, tagged_as, strict=True) if event == name]
    if len(main) < len(own) and not games.everyone_plays_once(main):  # the tag names no round
        others = words.listed([words.quoted(e) for e in dict.fromkeys(tagged_as) if e != name], 4)
        message = (
            f"Games whose Event is {others} count too. If they are no part of it, remove them."
        )
        draft.findings.append(Finding("warning", "other-event", None, message))
    draft.facts.start = min(filter(None, map(values.first_date, days)), default=None)
    draft.facts.time_control = facts.time_control(name) or facts.from_clock(
        tagged[0][1].get("TimeControl", ""), in_seconds=True
    )
    return draft
