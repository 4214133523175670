"""Names such as "Bye", which stand where a player would and are nobody."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.results import MEANINGS, PAIRINGS, Kind
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.pairings.game import NamedGame, Side
from crosstab.reading.vocabulary import cells

_NO_NAME = re.compile(r"N\.? ?N\.?")
_FULL_NAMES = 0.8  # of the players, for a name of one word to stand out
_FEWEST_LOSSES = 2


def among_games(games: list[NamedGame], marks: Mapping[str, str]) -> set[Side]:
    """The sides that are nobody. Someone called Ghost who is rated and scores is a player."""
    nobody = {
        side for side in {side for game in games for side in game.sides} if _may_be_nobody(side)
    }
    for game in games:
        for side, result in zip(game.sides, game.results or (), strict=False):
            if side in nobody and result.kind is Kind.PLAYED:
                is_rated = cells.is_placeholder(side.name) and cells.rating_value(
                    side.text(*RATING_ROLES)
                )
                if _NO_NAME.fullmatch(side.name) or (is_rated and result.halves):
                    nobody.remove(side)
    byes = {mark for mark, meaning in marks.items() if MEANINGS[meaning].kind not in PAIRINGS}
    if not byes:  # only to save time
        return nobody
    return nobody | {side for game in games for side in game.sides if side.name in byes}


def _may_be_nobody(side: Side) -> bool:
    return cells.is_nobody(side.name) or bool(_NO_NAME.fullmatch(side.name))


def _suspected(draft: Draft, known: set[int]) -> list[Finding]:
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
        Finding.warning(Code.DUMMY, _perhaps_a_bye(draft.names[player], draft.shape))
        for player, own in scores.items()
        if len(own) >= _FEWEST_LOSSES and not any(own) and not cells.rating_value(ratings[player])
    ]


def _perhaps_a_bye(name: str, shape: Shape) -> Phrase:
    if shape is Shape.GAMES:
        return Phrase(
            "{name:quoted} has no rating and loses every game, and is taken for a player. If it "
            "stands for a bye, use {@marks}, as in {name}=full-bye.",
            name=name,
        )
    return Phrase(
        "{name:quoted} has no rating and loses every game, and is taken for a player. If it "
        "stands for a bye, change the name to Bye.",
        name=name,
    )


def _rows(draft: Draft) -> set[int]:
    rows = {at for at, name in enumerate(draft.names) if cells.is_placeholder(name)}
    if not rows:  # only to save time
        return rows
    ratings = draft.cells(*RATING_ROLES)
    for claim in draft.claims:
        has_scored = claim.result.kind is Kind.PLAYED and claim.result.halves
        if claim.player in rows and has_scored and cells.rating_value(ratings[claim.player]):
            rows.remove(claim.player)
    return rows


def never_played(draft: Draft) -> None:
    """For TRF, where every line is a player: results against a placeholder are forfeits."""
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


def without_placeholders(draft: Draft) -> None:
    """Take such rows out of a table. A result against one is a bye."""
    rows = _rows(draft)
    draft.findings += _suspected(draft, rows)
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
    moved = {old: new for new, old in enumerate(kept)}
    draft.claims = [_moved(claim, moved) for claim in draft.claims if claim.player in moved]
    draft.names = [draft.names[at] for at in kept]
    draft.numbers = [draft.numbers[at] for at in kept]
    draft.repaired = {moved[at] for at in draft.repaired - rows}
    draft.doubtful = {moved[at] for at in draft.doubtful - rows}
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
