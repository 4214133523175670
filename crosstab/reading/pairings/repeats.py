"""Games that are listed twice."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import comb

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.words import Phrase
from crosstab.reading.pairings.game import NamedGame, everyone_plays_once
from crosstab.reading.vocabulary import cells

Sifted = tuple[list[NamedGame], list[Finding]]
Pair = frozenset[names.Key]

_FEWEST_PAIRS = 3  # with fewer it is a match, in which results do repeat
_STRAY_PAIRS = 0.2  # of a round robin's pairs; if more meet again, a second cycle has begun
_TOLD_SINGLY = 5  # copies; the rest are only counted


def _keys(game: NamedGame) -> tuple[names.Key, names.Key]:
    return names.key(game.sides[0].name), names.key(game.sides[1].name)


def _copies(
    games: list[NamedGame], told_by: Callable[[NamedGame], object]
) -> list[tuple[NamedGame, NamedGame]]:
    """Each game that says what an earlier one said, with that one."""
    first: dict[object, NamedGame] = {}
    found = []
    for game in games:
        earlier = first.setdefault((told_by(game), _keys(game), game.results), game)
        if earlier is not game:
            found.append((game, earlier))
    return found


def _without(games: list[NamedGame], copies: list[tuple[NamedGame, NamedGame]]) -> list[NamedGame]:
    dropped = {id(copy) for copy, _ in copies}
    return [game for game in games if id(game) not in dropped] if dropped else games


def _in_one_round(**game: object) -> Phrase:
    return Phrase(
        "The game {white} – {black} of round {round} is listed twice; it counts once.", **game
    )


def _one_too_many(**game: object) -> Phrase:
    return Phrase(
        "The game {white} – {black} is also at {first}. Without this copy everyone has met "
        "equally often, so it counts once.",
        **game,
    )


def _perhaps_a_copy(**game: object) -> Phrase:
    return Phrase(
        "The game {white} – {black} is also at {first}, with the same result. Both count. If it "
        "was played once, remove one; if twice, add a column of rounds.",
        **game,
    )


def _met_again(**game: object) -> Phrase:
    return Phrase(
        "{white} and {black} meet more often than the others; see also {first}. Every game "
        "counts. If one was not part of the event, remove it.",
        **game,
    )


def _told(
    wording: Callable[..., Phrase],
    copies: list[tuple[NamedGame, NamedGame]],
) -> list[Finding]:
    findings = []
    for copy, earlier in copies[:_TOLD_SINGLY]:
        white, black = (side.name for side in copy.sides)
        text = wording(white=white, black=black, round=copy.round, first=earlier.place)
        findings.append(Finding.warning(Code.GAME_TWICE, text, copy.place))
    if more := [copy.place for copy, _ in copies[_TOLD_SINGLY:]]:
        findings.append(
            Finding.warning(
                Code.GAME_TWICE,
                Phrase(
                    "The same goes for {n:whole} more game, at {places:and}.",
                    "The same goes for {n:whole} more games, at {places:and}.",
                    n=len(more),
                    places=more,
                ),
                more[0],
            )
        )
    return findings


def within_rounds(games: list[NamedGame]) -> Sifted:
    """The same game in the same round counts once."""
    if not all(game.round.strip("?-") for game in games):
        return games, []
    copies = _copies(games, lambda game: game.round)
    kept = _without(games, copies)
    if len({game.round for game in games}) == 1 and (
        len(kept) < 2 or not everyone_plays_once(kept)
    ):
        return games, []  # some programs write "1" for the round of every game
    return kept, _told(_in_one_round, copies)


def _meetings(games: list[NamedGame]) -> dict[Pair, list[NamedGame]]:
    found = defaultdict(list)
    for game in games:
        found[frozenset(_keys(game))].append(game)
    return found


def _usual(met: dict[Pair, list[NamedGame]]) -> int:
    return Counter(map(len, met.values())).most_common(1)[0][0]


def without_rounds(games: list[NamedGame]) -> Sifted:
    """Two players may well meet twice, so a copy is dropped only from a complete round robin."""
    real = [game for game in games if not any(cells.is_nobody(side.name) for side in game.sides)]
    met = _meetings(real)
    if len(met) < _FEWEST_PAIRS:
        return games, []
    copies = _copies(real, lambda game: game.occasion)
    distinct = _meetings(_without(real, copies))
    have_all_met = len(met) == comb(len({key for game in real for key in _keys(game)}), 2)
    is_even = len({len(own) for own in distinct.values()}) == 1
    may_be_a_cycle = not real[0].colours[0] and 2 * len(copies) >= len(
        real
    )  # with no colours to tell
    if have_all_met and is_even and not may_be_a_cycle:
        return _without(games, copies), _told(_one_too_many, copies)
    usual = 1 if _usual(distinct) == 1 else _usual(met)
    doubted = [pair for pair in copies if len(met[frozenset(_keys(pair[0]))]) > usual]
    again = [(own[-1], own[0]) for own in distinct.values() if len(own) > usual]
    if not have_all_met or len(again) > _STRAY_PAIRS * len(met):
        again = []
    return games, _told(_perhaps_a_copy, doubted) + _told(_met_again, again)
