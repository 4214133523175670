"""One line on how a file was read, and one on what is still to be played."""

from collections import Counter
from collections.abc import Sequence

from crosstab.base import words
from crosstab.base.findings import Code
from crosstab.base.results import BYES, PAIRINGS, Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player
from crosstab.reading.draft import Draft, Shape

_SHAPES = {
    Shape.SWISS: Phrase("a column for each round"),
    Shape.GRID: Phrase("a column for each opponent"),
}


def layout(draft: Draft) -> Text:
    """How the results are laid out and written."""
    if draft.shape not in _SHAPES:
        return draft.layout
    return Phrase("{first}, {second}", first=_SHAPES[draft.shape], second=draft.layout)


def tally(players: Sequence[Player]) -> Counter[Kind]:
    """How many byes, forfeits and so on there are. A pairing counts once for its two rows."""
    found: Counter[Kind] = Counter()
    pairings, played = set(), Kind.PLAYED
    for player in players:
        for game in player.rounds:
            if game.kind is played:
                continue
            if game.kind in PAIRINGS:
                pairings.add((game.kind, game.round, frozenset((player.at, game.opponent))))
            else:
                found[game.kind] += 1
    return found + Counter(kind for kind, _, _ in pairings)


def _some(*phrases: Phrase) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.values["n"]]


def unfinished(draft: Draft, kinds: Counter[Kind], rounds: int) -> Text:
    """What is still to be played; nothing if the event is over."""
    games = kinds[Kind.UNFINISHED]
    parts = _some(
        Phrase("{n:whole} game without a result", "{n:whole} games without a result", n=games)
    )
    if draft.has_rounds and (draft.facts.planned_rounds or 0) > rounds:
        parts.append(Phrase("round {number} still to be played", number=rounds + 1))
    return Phrase("{parts:and}", parts=parts) if parts else ""


def as_read(
    draft: Draft, kinds: Counter[Kind], rounds: int, differing: int, has_totals: bool
) -> Text:
    """The line under an event's name: its size, what was left out, and whether the totals agree."""
    if draft.has_rounds:
        length = Phrase("{n} round", "{n} rounds", n=rounds)
    else:
        length = Phrase("{n} game each", "{n} games each", n=rounds)
    left_out = _some(
        Phrase("{n:whole} bye", "{n:whole} byes", n=sum(kinds[kind] for kind in BYES)),
        Phrase("{n:whole} forfeit", "{n:whole} forfeits", n=kinds[Kind.FORFEIT]),
        Phrase(
            "{n:whole} unfinished game",
            "{n:whole} unfinished games",
            n=kinds[Kind.UNFINISHED],
        ),
    )
    faulty = kinds[Kind.FAULTY]
    repairs = sum(finding.code is Code.REPAIRED for finding in draft.findings)
    parts = [
        Phrase("{first}, {second}", first=words.players(len(draft.names)), second=length),
        Phrase("{parts:and} left out", parts=left_out)
        if left_out
        else Phrase("no byes or forfeits"),
        *_some(
            Phrase("{n:whole} faulty cell", "{n:whole} faulty cells", n=faulty),
            Phrase("{n:whole} cell repaired", "{n:whole} cells repaired", n=repairs),
            Phrase("{n:whole} total differs", "{n:whole} totals differ", n=differing),
        ),
    ]
    if not differing and not faulty:
        parts.append(Phrase("all totals agree") if has_totals else Phrase("no totals printed"))
    return Phrase("{parts:parts}", parts=parts)
