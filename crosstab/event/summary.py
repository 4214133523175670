"""One line on how a file was read, and one on what is still to be played."""

from crosstab.base import words
from crosstab.base.findings import Code
from crosstab.base.results import BYES, Kind
from crosstab.base.words import Phrase, Text
from crosstab.reading.draft import Draft, Shape

_SHAPES = {
    Shape.SWISS: Phrase("a column for each round"),
    Shape.GRID: Phrase("a column for each opponent"),
}


def layout(draft: Draft) -> Text:
    if draft.shape not in _SHAPES:
        return draft.layout
    return Phrase("{first}, {second}", first=_SHAPES[draft.shape], second=draft.layout)


def _pairings(draft: Draft, kinds: list[Kind], kind: Kind) -> int:
    """How many pairings are of a kind, though most stand in two rows."""
    if kind not in kinds:
        return 0
    own = (claim for claim, its in zip(draft.claims, kinds, strict=True) if its is kind)
    return len({(claim.slot, frozenset((claim.player, claim.opponent))) for claim in own})


def _some(*phrases: Phrase) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.values["n"]]


def unfinished(draft: Draft, kinds: list[Kind], rounds: int) -> Text:
    games = _pairings(draft, kinds, Kind.UNFINISHED)
    parts = _some(
        Phrase("{n:whole} game without a result", "{n:whole} games without a result", n=games)
    )
    if draft.has_rounds and (draft.facts.planned_rounds or 0) > rounds:
        parts.append(Phrase("round {number} still to be played", number=rounds + 1))
    return Phrase("{parts:and}", parts=parts) if parts else ""


def as_read(draft: Draft, kinds: list[Kind], rounds: int, differing: int, has_totals: bool) -> Text:
    if draft.has_rounds:
        length = Phrase("{n} round", "{n} rounds", n=rounds)
    else:
        length = Phrase("{n} game each", "{n} games each", n=rounds)
    left_out = _some(
        Phrase("{n:whole} bye", "{n:whole} byes", n=sum(map(kinds.count, BYES))),
        Phrase("{n:whole} forfeit", "{n:whole} forfeits", n=_pairings(draft, kinds, Kind.FORFEIT)),
        Phrase(
            "{n:whole} unfinished game",
            "{n:whole} unfinished games",
            n=_pairings(draft, kinds, Kind.UNFINISHED),
        ),
    )
    faulty = kinds.count(Kind.FAULTY)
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
