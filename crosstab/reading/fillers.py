"""Fillers: names such as "Bye" or "Ghost", which even out the field and are nobody.

This is decided here alone. A filler is taken out of a draft, or else named in `Draft.fillers`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, PAIRINGS, Kind, Result
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft
from crosstab.reading.vocabulary import cells

if TYPE_CHECKING:
    from crosstab.reading.layouts.layout import NamedGame, Side

_NO_NAME = re.compile(r"N\.? ?N\.?")
_FULL_NAMES = 0.8  # of the players, for a name of one word to stand out
_FEWEST_LOSSES = 2


def _shows_a_player(rating: str, result: Result) -> bool:
    """Whether somebody with a filler's name is a player after all: they are rated, and score."""
    return result.kind is Kind.PLAYED and bool(result.halves and cells.rating_value(rating))


def among_games(games: "list[NamedGame]", marks: Mapping[str, str]) -> "set[Side]":
    """The sides of these games that are nobody. The user's marks for byes may stand as names."""
    sides = {side for game in games for side in game.sides}
    nobody = {side for side in sides if cells.is_nobody(side.name) or _NO_NAME.fullmatch(side.name)}
    for game in games:
        for side, result in zip(game.sides, game.results or (), strict=False):
            if side in nobody and _is_somebody(side, result):
                nobody.remove(side)
    byes = {mark for mark, meaning in marks.items() if MEANINGS[meaning].kind not in PAIRINGS}
    return nobody | {side for side in sides if side.name in byes}


def _is_somebody(side: "Side", result: Result) -> bool:
    if _NO_NAME.fullmatch(side.name):  # a player whose name is not known
        return result.kind is Kind.PLAYED
    return cells.is_filler_name(side.name) and _shows_a_player(side.text(*RATING_ROLES), result)


def _rows(draft: Draft) -> set[int]:
    rows = {at for at, name in enumerate(draft.names) if cells.is_filler_name(name)}
    if not rows:  # only to save time
        return rows
    ratings = draft.cells(*RATING_ROLES)
    for claim in draft.claims:
        if claim.player in rows and _shows_a_player(ratings[claim.player], claim.result):
            rows.remove(claim.player)
    return rows


def keep(draft: Draft) -> None:
    """Name a TRF file's fillers, which stay as players. Their games become forfeits."""
    rows = draft.fillers = _rows(draft)
    changed = False
    for at, claim in enumerate(draft.claims if rows else ()):
        if claim.result.kind is Kind.PLAYED and rows & {claim.player, claim.opponent}:
            draft.claims[at] = claim.but(result=claim.result._replace(kind=Kind.FORFEIT))
            changed = True
    if changed:
        draft.findings.append(
            Finding.note(
                Code.DUMMY,
                Phrase(
                    "{name:quoted} is taken for no player, and results against it as forfeits.",
                    name=draft.names[min(rows)],
                ),
            )
        )


def take_out(draft: Draft, hints: Hints) -> None:
    """Take the fillers out of a draft. A result against one becomes a bye."""
    rows = _rows(draft)
    for player in _suspected(draft, rows):
        name = draft.names[player]
        meanings = {
            "player": Phrase("{name} is a player", name=name),
            "filler": Phrase("{name} is no player", name=name),
        }
        guess = hints.guess(name, meanings)
        text = Phrase(
            "{name:quoted} has no rating and loses every game, and is taken for a player.",
            name=name,
        )
        draft.findings += guess.question(Code.DUMMY, text)
        if guess.taken == "filler":
            rows.add(player)
    kept = [at for at in range(len(draft.names)) if at not in rows]
    if not rows or not kept:
        draft.fillers = rows
        return
    draft.findings.append(
        Finding.note(
            Code.DUMMY,
            Phrase(
                "{name:quoted} is taken for no player, and results against it as byes.",
                name=draft.names[min(rows)],
            ),
        )
    )
    _keep_only(kept, draft)


def _keep_only(kept: list[int], draft: Draft) -> None:
    moved = {old: new for new, old in enumerate(kept)}
    draft.claims = [_moved(claim, moved) for claim in draft.claims if claim.player in moved]
    draft.names = [draft.names[at] for at in kept]
    draft.numbers = [draft.numbers[at] for at in kept]
    draft.repaired = {moved[at] for at in draft.repaired if at in moved}
    draft.doubtful = {moved[at] for at in draft.doubtful if at in moved}
    draft.columns = [
        replace(one, cells=[one.cells[at] for at in kept], places=[one.places[at] for at in kept])
        for one in draft.columns
    ]


def _moved(claim: Claim, moved: dict[int, int]) -> Claim:
    claim = claim.but(player=moved[claim.player])
    if claim.opponent is None:
        return claim
    if claim.opponent in moved:
        return claim.but(opponent=moved[claim.opponent])
    return claim.but(opponent=None, result=claim.result.without_opponent())


def _suspected(draft: Draft, known: set[int]) -> list[int]:
    """No list of such words is complete: one word, no rating and no point is worth a question."""
    bare = {at for at, name in enumerate(draft.names) if len(names.key(name)) <= 1} - known
    if not bare or len(bare) > max(1, (1 - _FULL_NAMES) * len(draft.names)):
        return []
    ratings = draft.cells(*RATING_ROLES)
    scores = defaultdict(list)
    for claim in draft.claims:
        if claim.player in bare and claim.result.kind is Kind.PLAYED:
            scores[claim.player].append(claim.result.halves)
    return [
        player
        for player, own in scores.items()
        if len(own) >= _FEWEST_LOSSES and not any(own) and not cells.rating_value(ratings[player])
    ]
