"""Fillers: names such as "Bye" or "Ghost", which even out the field and are nobody.

This is decided here alone. A filler is taken out of a draft, or else named in `Draft.fillers`.
The user's word holds for any name. Then come the known words; a row that only looks like a filler's
is a question.
"""

import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from msgspec.structs import replace

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, PAIRINGS, WIN, Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.vocabulary import cells

if TYPE_CHECKING:
    from crosstab.reading.layouts.layout import NamedGame, Side

_NO_NAME = re.compile(r"N\.? ?N\.?")
_NICKNAME = re.compile(r"[^\W\d]\d\d")
_FULL_NAMES = 0.8  # of the players, for a name of one word to stand out
_FEWEST_LOSSES = 2


def _shows_a_player(name: str, rating: str, result: Result) -> bool:
    """Whether somebody with a filler's name is a player: rated and scoring, or a "Ghost77"."""
    if result.kind is not Kind.PLAYED or not result.halves:
        return False
    return bool(cells.rating_value(rating) or (result.halves == WIN and _NICKNAME.search(name)))


def _said(hints: Hints, word: str) -> set[names.Key]:
    """The names that the user calls a "filler", or a "player"."""
    return {names.key(name) for name, answer in hints.answers.items() if answer == word}


def among_games(games: "list[NamedGame]", hints: Hints) -> "set[Side]":
    """The sides of these games that are nobody. The user's marks for byes may stand as names."""
    sides = {side for game in games for side in game.sides}
    nobody = {side for side in sides if cells.is_nobody(side.name) or _NO_NAME.fullmatch(side.name)}
    for game in games:
        for side, result in zip(game.sides, game.results or (), strict=False):
            if side in nobody and _is_somebody(side, result):
                nobody.remove(side)
    byes = {mark for mark, meaning in hints.marks.items() if MEANINGS[meaning].kind not in PAIRINGS}
    nobody |= {side for side in sides if side.name in byes}
    if hints.answers:
        fillers, players = _said(hints, "filler"), _said(hints, "player")
        nobody |= {side for side in sides if names.key(side.name) in fillers}
        nobody -= {side for side in sides if names.key(side.name) in players}
    return nobody


def _is_somebody(side: "Side", result: Result) -> bool:
    if _NO_NAME.fullmatch(side.name):  # a player whose name is not known
        return result.kind is Kind.PLAYED
    return cells.is_filler_name(side.name) and _shows_a_player(
        side.name, side.text(*RATING_ROLES), result
    )


def _rows(draft: Draft, hints: Hints) -> set[int]:
    """The rows that are nobody. Those that may be are asked about, in the draft's findings."""
    rows = _by_name(draft)
    for player, is_likely in _suspected(draft, rows).items():
        name = names.split_title(draft.names[player])[0]
        meanings = {
            "filler": Phrase("{name} is no player", name=name),
            "player": Phrase("{name} is a player", name=name),
        }
        if is_likely:
            rows.add(player)
            text = Phrase(
                "{name:quoted} has no rating and wins no game, and is taken for no player.",
                name=name,
            )
        else:
            meanings = dict(reversed(meanings.items()))
            text = Phrase(
                "{name:quoted} has no rating and loses every game, and is taken for a player.",
                name=name,
            )
        draft.findings += hints.guess(name, meanings).question(Code.DUMMY, text)
    if hints.answers:
        fillers, players = _said(hints, "filler"), _said(hints, "player")
        keys = list(map(names.key, draft.names))
        rows |= {at for at, key in enumerate(keys) if key in fillers}
        rows -= {at for at, key in enumerate(keys) if key in players}
    return rows


def _by_name(draft: Draft) -> set[int]:
    rows = {at for at, name in enumerate(draft.names) if cells.is_filler_name(name)}
    if not rows:  # only to save time
        return rows
    ratings = draft.cells(*RATING_ROLES)
    for claim in draft.claims:
        if claim.player in rows and _shows_a_player(
            draft.names[claim.player], ratings[claim.player], claim.result
        ):
            rows.remove(claim.player)
    return rows


def keep(draft: Draft, hints: Hints) -> None:
    """Name a TRF file's fillers, which stay as players. Their games become forfeits."""
    rows = draft.fillers = _rows(draft, hints)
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
    rows = _rows(draft, hints)
    kept = [at for at in range(len(draft.names)) if at not in rows]
    if not rows or not kept:
        draft.fillers = rows
        return
    if not any(found.code is Code.DUMMY for found in draft.findings):
        text = Phrase(
            "{name:quoted} is taken for no player, and results against it as byes.",
            name=draft.names[min(rows)],
        )
        draft.findings.append(Finding.note(Code.DUMMY, text))
    draft.facts.fillers = tuple(draft.names[at] for at in sorted(rows))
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


def _suspected(draft: Draft, known: set[int]) -> dict[int, bool]:
    """The rows that may be fillers under another name, and whether that is the likelier.

    No list of such words is complete. But a filler has no rating and no ID, and never wins.
    """
    ratings = draft.cells(*RATING_ROLES)
    unrated = {at for at, cell in enumerate(ratings) if not cells.rating_value(cell)} - known
    if not unrated or not (odd := unrated & _standing_out(draft)):
        return {}
    ids, details = draft.cells(Role.FIDE_ID), draft.cells(Role.CLUB, Role.BORN, Role.TEAM)
    rows = defaultdict(list)
    for claim in draft.claims:
        if claim.player in odd and not cells.fide_id(ids[claim.player]):
            rows[claim.player].append(claim)
    found = {}
    for player, claims in rows.items():
        scores = [one.result.halves for one in claims if one.result.kind is Kind.PLAYED]
        is_seated_twice = draft.has_rounds and len({one.slot for one in claims}) < len(claims)
        if is_seated_twice and scores and WIN not in scores:
            found[player] = True
        elif len(scores) >= _FEWEST_LOSSES and not any(scores):
            # Only a person has a club or a birthday, gets a bye, or wins by forfeit.
            is_a_person = details[player].strip("0-") or any(one.result.halves for one in claims)
            found[player] = not is_a_person
    return found


def _standing_out(draft: Draft) -> set[int]:
    """The rows unlike the others: one word among full names, a filler's word, or a grid's last."""
    keys = list(map(names.key, draft.names))
    rows = {at for at, key in enumerate(keys) if len(key) <= 1}
    if len(rows) > max(1, (1 - _FULL_NAMES) * len(keys)):
        rows = set()
    words = vocabulary.known("bye") | vocabulary.known("nobody")
    rows |= {at for at, key in enumerate(keys) if not words.isdisjoint(key)}
    if draft.shape is Shape.GRID and len(keys) % 2 == 0 and _is_a_swiss(draft):
        rows.add(len(keys) - 1)
    return rows


def _is_a_swiss(grid: Draft) -> bool:
    """Whether nobody in a grid has met all the others, and its last row never missed a round."""
    met = Counter(claim.player for claim in grid.claims if claim.result.halves is not None)
    most = max(met.values(), default=0)
    return most < len(grid.names) - 1 and met[len(grid.names) - 1] == most
