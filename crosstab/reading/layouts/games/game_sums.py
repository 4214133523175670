"""Lists in which a row adds up several games between its two players."""

import re
from collections import Counter
from itertools import combinations

from crosstab.base import numbers
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import sums
from crosstab.reading.layouts.games.game_survey import SAMPLE, Survey
from crosstab.reading.pairings.game import NO_COLOURS, NamedGame
from crosstab.reading.vocabulary import cells, notations

_SCORES = re.compile(r"(\d½?|½)(f?)[-: ]?(\d½?|½)(f?)")
_ALIKE = 0.6  # of the rows add up to the same; the rest are byes, slips or matches cut short
# The higher and the lower score of a single game, under 2-1-0 and 3-1-0.
_ONE_GAME = ({(2, 0), (1, 1)}, {(3, 0), (1, 1)})


def _scores(text: str) -> tuple[float, float] | None:
    found = _SCORES.fullmatch("-".join(notations.normalised(part) for part in _parts(text)))
    return (numbers.points(found[1]) or 0, numbers.points(found[3]) or 0) if found else None


def _parts(text: str) -> list[str]:
    return re.split(r" ?[-–:] ?| (?![fF])", text.lower())


def _games_in(texts: list[str]) -> int:
    """What most rows with scores add up to; 0 if that is no sum of games."""
    totals = Counter(sum(scores) for scores in map(_scores, texts) if scores)
    games, rows = totals.most_common(1)[0] if totals else (0, 0)
    return int(games) if games in sums.GAMES and rows > _ALIKE * totals.total() else 0


def columns(survey: Survey, free: list[int]) -> tuple[int, ...]:
    """The column, or the two, with such sums. Points before a round are level on most boards."""
    headed = [at for at in survey.having(Role.RESULT, Role.POINTS) if at in free]
    pairs = combinations(headed, 2) if len(headed) == 2 else ()  # a third would be the result
    for choice in [*((at,) for at in headed), *pairs]:
        rows = range(min(len(survey.table.rows), SAMPLE))
        texts = [survey.table.result_text(row, choice) for row in rows]
        scored = [text for text in texts if _scores(text)]
        is_decided = any(len(set(_parts(text))) > 1 for text in scored)
        may_be_sums = is_decided or len(set(scored)) == 1
        if may_be_sums and 2 * len(scored) >= len(list(filter(None, texts))) and _games_in(scored):
            return choice[::-1] if survey.headings[choice[0]].side == 1 else choice
    return ()


def apart(games: list[NamedGame], hints: Hints) -> tuple[list[NamedGame], int]:
    """The single games, and how many of them a row holds."""
    texts = [game.text for game in games]
    met = {(max(scores), min(scores)) for scores in filter(None, map(_scores, set(texts)))}
    is_named = hints.notation in notations.SUMS
    met -= {(0, 0), (0.5, 0.5)}
    if not is_named and met - {(1, 1)} and any(met <= one for one in _ONE_GAME):
        return [_with_a_point_for_a_draw(game) for game in games], 1
    if not (each := _games_in(texts)):
        return games, 1
    return [single for game in games for single in _singles(game, each)], each


def _with_a_point_for_a_draw(game: NamedGame) -> NamedGame:
    is_drawn = _scores(game.text) == (1, 1)
    return game._replace(results=(MEANINGS["draw"],) * 2) if is_drawn else game


def _singles(game: NamedGame, each: int) -> list[NamedGame]:
    parts, scores = _parts(game.text), _scores(game.text)
    own, theirs = (sums.notation(each).read(part) for part in (parts[0], parts[-1]))
    results = [game.results]
    if scores and sum(scores) == each and own and theirs:
        results = list(zip(own, theirs, strict=True))
    elif any(cells.is_nobody(side.name) for side in game.sides):
        byes = sums.as_byes(f"{max(scores):g}" if scores else game.text, each)
        results = [(bye, bye) for bye in byes] if byes else results
    elif scores and sum(scores) > 1:
        results = [None]  # or "2-0" would pass for one game
    round_ = numbers.place(game.round)
    return [
        game._replace(
            results=both,
            round=str((round_ - 1) * each + at) if round_ else "",
            colours=NO_COLOURS,
            occasion=(game.occasion, at),
        )
        for at, both in enumerate(results, 1)
    ]


def say_so(draft: Draft, each: int) -> None:
    if each > 1:
        draft.facts.summed, draft.facts.games_a_round = True, each
        draft.findings = [finding for finding in draft.findings if finding.code is not Code.TWO_NIL]
        draft.findings.append(
            Finding.note(
                Code.NOTATION,
                Phrase(
                    "Each cell is the sum of {games} games. The margin is taken as wins and the "
                    "rest as draws, which gives the same performance as any other split.",
                    games=each,
                ),
            )
        )
