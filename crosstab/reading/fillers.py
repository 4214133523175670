"""Fillers: names such as "Bye" or "Ghost", which even out the field and are nobody.

This is decided here alone. A filler is taken out of a draft, or else named in `Draft.fillers`.
The user's word holds for any name. Then come the known words; a row that only looks like a filler's
is a question.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, PAIRINGS, WIN, Kind, Result
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.vocabulary import cells

if TYPE_CHECKING:
    from crosstab.reading.layouts.layout import NamedGame, Side

Row = TypeVar("Row")  # a player of a draft, or a side of a game

_NO_NAME = re.compile(r"N\.? ?N\.?")
_NICKNAME = re.compile(r"[^\W\d]\d\d")
_FEW_SHORT_NAMES = 2  # with more names of one word, players go by first names or nicknames
_FEWEST_LOSSES = 2
_OF_A_PERSON = (Role.FIDE_ID, Role.BORN, Role.CLUB, Role.TEAM)


def _shows_a_player(name: str, rating: str, result: Result) -> bool:
    """Whether somebody with a filler's name is a player: rated and scoring, or a "Ghost77"."""
    if result.kind is not Kind.PLAYED or not result.halves:
        return False
    return bool(cells.rating_value(rating) or (result.halves == WIN and _NICKNAME.search(name)))


def _as_answered(rows: set[Row], called: Mapping[Row, str], hints: Hints) -> set[Row]:
    """These rows, with those that the user calls a "filler" and without any "player"."""
    said = {names.key(name): answer for name, answer in hints.answers.items()}
    answers = {row: said.get(names.key(name)) for row, name in called.items()} if said else {}
    added = {row for row, answer in answers.items() if answer == "filler"}
    return {row for row in rows | added if answers.get(row) != "player"}


def among_games(games: "list[NamedGame]", hints: Hints) -> "set[Side]":
    """The sides of these games that are nobody. The user's marks for byes may stand as names."""
    called = {side: side.name for game in games for side in game.sides}
    nobody = {
        side for side in called if cells.is_nobody(side.name) or _NO_NAME.fullmatch(side.name)
    }
    for game in games:
        for side, result in zip(game.sides, game.results or (), strict=False):
            if side in nobody and _is_somebody(side, result):
                nobody.remove(side)
    byes = {mark for mark, meaning in hints.marks.items() if MEANINGS[meaning].kind not in PAIRINGS}
    return _as_answered(nobody | {side for side in called if side.name in byes}, called, hints)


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
    return _as_answered(rows, dict(enumerate(draft.names)), hints)


def _by_name(draft: Draft) -> set[int]:
    """The rows with a name such as "Bye", unless their results show a player."""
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
            draft.claims[at] = claim.but(result=claim.result.but(kind=Kind.FORFEIT))
            changed = True
    if changed:
        text = Phrase(
            "{name:quoted} is taken for no player, and results against it as forfeits.",
            name=draft.names[min(rows)],
        )
        draft.findings.append(Finding.note(Code.DUMMY, text))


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
    """A claim with the players' new rows. Against a filler it is a bye."""
    claim = claim.but(player=moved[claim.player])
    if claim.opponent is None:
        return claim
    if claim.opponent in moved:
        return claim.but(opponent=moved[claim.opponent])
    return claim.but(opponent=None, result=claim.result.without_opponent())


def _suspected(draft: Draft, known: set[int]) -> dict[int, bool]:
    """The rows that may be fillers under another name, and whether that is the likelier.

    No list of such words is complete. But a filler has no rating and never wins, and its name
    stands out: one word among full names, a word such as "Bye" in it, or the last row of a grid.
    """
    ratings = draft.cells(*RATING_ROLES)
    unrated = {at for at, cell in enumerate(ratings) if not cells.rating_value(cell)} - known
    odd = _standing_out(unrated, draft)
    rows = defaultdict(list)
    for claim in draft.claims if odd else ():
        if claim.player in odd:
            rows[claim.player].append(claim)
    found = {}
    for player, claims in rows.items():
        scores = [one.result.halves for one in claims if one.result.kind is Kind.PLAYED]
        if not scores or WIN in scores:
            continue
        if draft.has_rounds and len({one.slot for one in claims}) < len(claims):
            found[player] = True  # seated twice in a round, as a word for the absent is
        elif len(scores) >= _FEWEST_LOSSES and not _is_a_person(player, claims, draft):
            found[player] = _is_likely(player, claims, draft, is_only_unrated=len(unrated) == 1)
    return found


def _has_a_fillers_word(name: str) -> bool:
    return any(map(cells.is_filler_name, names.key(name)))


def _standing_out(rows: set[int], draft: Draft) -> set[int]:
    """Those rows with a filler's word, with one word among full names, or last in an even grid."""
    odd, size = {at for at in rows if _has_a_fillers_word(draft.names[at])}, len(draft.names)
    if short := {at for at in rows if len(names.key(draft.names[at])) == 1}:
        of_all = sum(len(names.key(name)) == 1 for name in draft.names)
        if of_all <= min(_FEW_SHORT_NAMES, size - 2):
            odd |= short
    if size - 1 in rows and size % 2 == 0 and draft.shape is Shape.GRID and _is_a_swiss(draft):
        odd.add(size - 1)
    return odd


def _is_a_person(player: int, claims: list[Claim], draft: Draft) -> bool:
    """Whether a suspect is surely somebody.

    Only a person scores, or has a club or a birthday. And a filler is there so that nobody has a
    bye.
    """
    if any(claim.result.halves for claim in claims):
        return True
    if any(draft.cells(role)[player].strip("0-/. ") for role in _OF_A_PERSON):
        return True
    if not draft.has_rounds:
        return _met_everyone(claims, draft) and len(draft.names) % 2 == 1
    rounds = {claim.slot for claim in claims if claim.is_pairing}
    byes = {one.slot for one in draft.claims if not one.is_pairing and one.result.halves == WIN}
    return 2 * len(rounds & byes) > len(rounds)


def _is_likely(player: int, claims: list[Claim], draft: Draft, is_only_unrated: bool) -> bool:
    """Whether a suspect is rather a filler than a beginner.

    A filler has no full name. It has a table's last row, and the last board of the pairings. Where
    others are unrated too, whoever takes both colours or meets everyone is rather one of them.
    """
    if _has_a_fillers_word(draft.names[player]):
        return True
    if len(names.key(draft.names[player])) > 1:
        return False
    colours = {one.result.colour for one in claims} - {""}
    if draft.shape is Shape.GAMES:
        if not colours:
            return False  # as under Winner and Loser: these are games as reported, and no pairings
        last = {one.slot: one.position for one in sorted(draft.claims, key=attrgetter("position"))}
        if draft.has_rounds and all(one.position == last[one.slot] for one in claims):
            return True
    elif any(one.player > player and one.result.halves for one in draft.claims):
        return False
    return is_only_unrated or not (len(colours) == 2 or _met_everyone(claims, draft))


def _met_everyone(claims: list[Claim], draft: Draft) -> bool:
    met = {claim.opponent for claim in claims if claim.result.kind is Kind.PLAYED}
    return len(met) >= len(draft.names) - 1


def _is_a_swiss(grid: Draft) -> bool:
    """Whether nobody in a grid has met all the others, and its last row never missed a round."""
    met = Counter(claim.player for claim in grid.claims if claim.result.halves is not None)
    most = max(met.values(), default=0)
    return most < len(grid.names) - 1 and met[len(grid.names) - 1] == most
