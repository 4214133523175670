"""Cells that add up several games against one opponent, as "1½" or "1½-½" does."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from crosstab.base import numbers
from crosstab.base.results import DRAW, LOSS, SCALES, TO_PLAY, WIN, Kind, Result
from crosstab.reading.vocabulary import notations
from crosstab.reading.vocabulary.notations import Games, GridNotation

GAMES = range(2, 6)  # in one cell; a higher sum is the board points of a team's match
_MOST_IN_BYES = 2 * GAMES[-1]  # points
_ONE_GAME = [{(scale[WIN], scale[LOSS]), (scale[DRAW], scale[DRAW])} for scale in SCALES]
_BOTH_SCORES = re.compile(r"(\d½?|½)[-:](\d½?|½)")
_ALIKE = 0.9  # of such cells; the rest are slips
_IN_A_ROW = re.compile(r"(\d½?|½)(f?)[-: ]?(\d½?|½)(f?)")
_ROWS_ALIKE = 0.6  # of a list's rows add up to the same; the rest are byes, slips or cut short


def games_in(meetings: list[tuple[str, str]], named: str | None) -> int | None:
    """How many games two opponents' cells add up to; None if they may as well be one game's 2-1-0.

    `named` is the notation that the user gave, if any.
    """
    if named and named not in notations.SUMS:
        return None
    scores = []
    for own, theirs in meetings:
        one, other = _points(own), _points(theirs)
        if one is not None and other is not None:
            scores.append((max(one, other), min(one, other)))
    totals = Counter(map(sum, scores))
    games = max(totals, key=totals.__getitem__, default=0)
    if games not in GAMES:
        return None
    if named:
        return int(games)
    agreeing = {score for score in scores if sum(score) == games}
    if any(agreeing <= one_game for one_game in _ONE_GAME) and not show_both_scores(meetings):
        return None
    return int(games)


def show_both_scores(meetings: list[tuple[str, str]]) -> bool:
    """Whether cells give both players' scores, as "1-0" and "1½-½" do.

    Those always add up to the same. Two games, such as "1-1", do not.
    """
    found = [_BOTH_SCORES.fullmatch(notations.normalised(own)) for own, _ in meetings if own]
    totals = Counter((_points(m[1]) or 0) + (_points(m[2]) or 0) for m in found if m)
    is_usual = 2 * totals.total() > len(found)
    return is_usual and max(totals.values()) >= _ALIKE * totals.total()


def _points(cell: str) -> float | None:
    text = notations.normalised(cell)
    both = _BOTH_SCORES.fullmatch(text)
    return numbers.points(both[1] if both else text)


def _split(halves: int, games: int, kind: Kind = Kind.PLAYED) -> Games:
    """A sum as single games: the margin as wins or losses, and draws for the rest."""
    margin = halves - games
    decided = [WIN if margin > 0 else LOSS] * abs(margin)
    return tuple(Result(kind, each) for each in decided + [DRAW] * (games - abs(margin)))


def _spelt(halves: int) -> str:
    return f"{halves // 2 or ''}{'½' if halves % 2 else ''}" or "0"


@cache
def notation(games: int) -> GridNotation:
    """The notation in which each cell is the sum of so many games."""
    most = WIN * games
    whole: dict[str, Games] = {"*": (TO_PLAY,) * games}
    for halves in range(most + 1):
        own, theirs = _spelt(halves), _spelt(most - halves)
        whole |= dict.fromkeys((own, f"{own}-{theirs}", f"{own}:{theirs}"), _split(halves, games))
    whole |= dict.fromkeys(("+", f"{games}f"), _split(most, games, Kind.FORFEIT))
    whole |= dict.fromkeys(("-", "0f"), _split(0, games, Kind.FORFEIT))
    return GridNotation(notations.SUMS[0], f"{games} {games - 1}½ {games - 1}", {}, whole)


def cut_short(own: str, theirs: str, games: int) -> Games | None:
    """A player's games, where their cell and the opponent's add up to fewer than the others do."""
    one, other = _points(own), _points(theirs)
    if one is None or other is None or one % 0.5 or one + other not in range(1, games):
        return None
    return _split(int(WIN * one), int(one + other))


def as_byes(cell: str, games: int | None = None) -> Games | None:
    """Points that were given for no game, as whole byes and a half; in `games` parts if given."""
    points = numbers.points(notations.normalised(cell))
    if points is None or points % 0.5 or points > (games or _MOST_IN_BYES):
        return None
    halves = int(WIN * points)
    shares = [min(WIN, max(LOSS, halves - WIN * at)) for at in range(games or (halves + 1) // WIN)]
    return tuple(Result(Kind.BYE, share).without_opponent() for share in shares)


def both_scores(text: str) -> tuple[float, float] | None:
    """The two scores of a list's cell such as "1½-½"."""
    found = _IN_A_ROW.fullmatch("-".join(notations.normalised(part) for part in sides(text)))
    return (numbers.points(found[1]) or 0, numbers.points(found[3]) or 0) if found else None


def sides(text: str) -> list[str]:
    """A list's cell, parted into what it says of each player."""
    return re.split(r" ?[-–:] ?| (?![fF])", text.lower())


def games_in_rows(texts: list[str]) -> int:
    """What most rows with scores add up to; 0 if that is no sum of games."""
    totals = Counter(sum(scores) for scores in map(both_scores, texts) if scores)
    games, rows = totals.most_common(1)[0] if totals else (0, 0)
    return int(games) if games in GAMES and rows > _ROWS_ALIKE * totals.total() else 0


def points_for_a_win(texts: Iterable[str]) -> int:
    """What a win is worth, if a list's scores may be those of single games: 2-0 and 1-1. Else 0."""
    met = {(max(scores), min(scores)) for scores in filter(None, map(both_scores, set(texts)))}
    met -= {(0, 0), (0.5, 0.5)}
    for scale, one_game in zip(SCALES, _ONE_GAME, strict=True):
        if scale[DRAW] >= 1 and not scale[LOSS] and (scale[WIN], 0) in met and met <= one_game:
            return int(scale[WIN])
    return 0
