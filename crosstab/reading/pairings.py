"""Games that name their players, as lists and PGN files have them, made into a draft."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from math import comb

from msgspec.structs import replace

from crosstab.base import limits, names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import PAIRINGS, UNREADABLE, Kind, Result
from crosstab.base.words import Phrase, Text
from crosstab.reading import fillers
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.entrants import Entrants, Presence
from crosstab.reading.layouts.layout import NamedGame, Side, everyone_plays_once
from crosstab.reading.marks import meaning
from crosstab.reading.vocabulary import cells

Sifted = tuple[list[NamedGame], list[Finding]]
Copies = list[tuple[NamedGame, NamedGame]]  # each game with the earlier one that it repeats
Pair = frozenset[names.Key]
_FEWEST_PAIRS = 3  # with fewer it is a match, in which results do repeat
_STRAY_PAIRS = 0.2  # of a round robin's pairs; if more meet again, a second cycle has begun
_TOLD_SINGLY = 5  # copies; the rest are only counted
_SEATED_ONCE = 0.9  # of a round's players; if fewer, "rounds" are matches of several games
_A_ROUND_A_GAME = 0.8  # with so many rounds to the games, the column only numbers the games
_FEWEST_FOR_A_ROUND = 4  # players, who can play two games at once
_ANSWERED = 0.8  # of the rows, for a list to give every game from both sides


def draft_from(
    games: list[NamedGame], layout: Text, hints: Hints, may_answer: bool = False
) -> Draft:
    """The draft of games whose results have been read.

    With `may_answer`, each game may have a row from either player's side.
    """
    limits.check(len(games), limits.GAMES, Phrase("games"))
    games = [_against_nobody(game) for game in games] if hints.marks else games
    nobody = fillers.among_games(games, hints)
    games, findings = _once_a_round(games)
    # How many players a row speaks for: the first alone, where the opponent has a row too.
    sides = 1 if may_answer and _are_answered(games, nobody) else 2
    rounds = _rounds(games, sides, nobody)
    if not rounds:
        findings += _round_not_read(games, sides, nobody)
        games, more = _once_without_rounds(games, hints)
        findings += more
    entrants = Entrants(_presences(games, rounds, sides, nobody), hints)
    claims = _claims(games, rounds, sides, entrants.player, hints)
    people, numbered = entrants.names, list(range(1, len(entrants.names) + 1))
    draft = Draft(Shape.GAMES, layout, people, numbered, entrants.columns, claims, bool(rounds))
    draft.findings = [*findings, *entrants.findings]
    if sides == 1:  # a name that was left out then shows in the opponent's row
        _add_those_without_rows(draft)
    else:
        draft.findings += _without_a_name(games)
    return draft


def _add_those_without_rows(draft: Draft) -> None:
    """Whoever is only named as an opponent gets those games, and may have had others."""
    lacking = set(range(len(draft.names))) - {claim.player for claim in draft.claims}
    if not (known := [claim for claim in draft.claims if claim.opponent in lacking]):
        return
    for claim in known:
        result = claim.result.mirrored() if claim.result.kind in PAIRINGS else claim.result
        draft.claims.append(claim.but(player=claim.opponent, opponent=claim.player, result=result))
    draft.doubtful |= lacking
    text = Phrase(
        "{names:and} is only named as an opponent, so games may be missing. Bring every player's "
        "games, or correct the name.",
        "{names:and} are only named as opponents, so games may be missing. Bring every player's "
        "games, or correct the names.",
        n=len(lacking),
        names=[draft.names[player] for player in sorted(lacking)],
    )
    draft.findings.append(Finding.error(Code.UNKNOWN_OPPONENT, text, known[0].place))


def _against_nobody(game: NamedGame) -> NamedGame:
    """The game with nobody for the opponent, if the user's mark makes it a bye."""
    if not game.results or game.results[0].kind in PAIRINGS:
        return game
    player = game.sides[cells.is_nobody(game.sides[0].name)]
    return game.but(sides=(player, Side("-")))


def _are_answered(games: list[NamedGame], nobody: set[Side]) -> bool:
    """Whether nearly every game stands twice, once from each player's side.

    Within a round that shows even if some players have no rows.
    """
    rows: Counter[object] = Counter()
    answers: Counter[object] = Counter()
    owners = {_keys(game)[0] for game in games}
    for game in games:
        own, other = _keys(game)
        if nobody.isdisjoint(game.sides) and (other in owners or not game.round):
            rows[game.round, own, other, game.results] += 1
            answers[game.round, other, own, game.results and game.results[::-1]] += 1
    return (rows & answers).total() > _ANSWERED * rows.total()


def _round(game: NamedGame) -> int:
    """A game's round; 0 if it has none, or a number that is too high for one."""
    number = game.round_number
    return number if number <= limits.ROUNDS else 0


def _round_not_read(games: list[NamedGame], sides: int, nobody: set[Side]) -> list[Finding]:
    """A warning if most games have their round, and the others cost the event its rounds."""
    lacking = [game for game in games if not _round(game)]
    if not 0 < 2 * len(lacking) <= len(games):
        return []
    if not _rounds(list(filter(_round, games)), sides, nobody):
        return []
    first = lacking[0]
    game = {"white": first.sides[0].name, "black": first.sides[1].name}
    if first.round:
        text = Phrase(
            "The game {white} – {black} has {cell:quoted} for its round, so the whole event is "
            "read without rounds. Every game counts. Give each game its round's number.",
            cell=first.round,
            **game,
        )
    else:
        text = Phrase(
            "The game {white} – {black} has no round, so the whole event is read without rounds. "
            "Every game counts. Give each game its round's number.",
            **game,
        )
    return [Finding.warning(Code.UNUSED, text, first.place)]


def _rounds(games: list[NamedGame], sides: int, nobody: set[Side]) -> list[int]:
    """Each game's round, if all have one and it means a round: in a match, 1.1 and 1.2 do not."""
    rounds = list(map(_round, games))
    if not all(rounds):
        return []
    who = cache(lambda side: side.who)
    seats = [
        (round_, who(side))
        for round_, game in zip(rounds, games, strict=True)
        for side in game.sides[:sides]
        if side not in nobody
    ]
    if len(set(seats)) < _SEATED_ONCE * len(seats):
        return []
    is_numbering = len(games) > 2 and len(set(rounds)) > _A_ROUND_A_GAME * len(games)
    return [] if is_numbering and len({p for _, p in seats}) >= _FEWEST_FOR_A_ROUND else rounds


def _orders(games: list[NamedGame]) -> list[int]:
    """Each game's number in the list. The single games of a row that sums them share one."""
    are_new = (one.place is not before.place for before, one in pairwise(games))
    return list(accumulate(are_new, initial=0))


def _places(game: NamedGame, side: Side) -> list[Place]:
    """The address of each thing that a game says of a player; else that of its row."""
    return [game.place_of(one.column) for one in side.said] or [game.place_of(0)]


def _presences(
    games: list[NamedGame], rounds: list[int], sides: int, nobody: set[Side]
) -> dict[Side, Presence]:
    """Each player as the games name them, with the rounds or games that they sit in."""
    found: dict[Side, Presence] = {}
    orders = _orders(games)
    if sides == 1:  # namesakes are told apart by their own rows, before others mention them
        for game in games:
            if game.sides[0] not in found:
                found[game.sides[0]] = Presence(_places(game, game.sides[0]))
    for at, game in enumerate(games):
        for order, side in enumerate(game.sides):
            if (presence := found.get(side)) is None:
                presence = found[side] = Presence(_places(game, side))
            presence.seats.add(rounds[at] if rounds and order < sides else (orders[at], game.place))
    return {side: presence for side, presence in found.items() if side not in nobody}


def _claims(
    games: list[NamedGame], rounds: list[int], sides: int, players: dict[Side, int], hints: Hints
) -> list[Claim]:
    """Each game as a claim of each player whom its row speaks for."""
    met: Counter[object] = Counter()
    claims, orders = [], _orders(games)
    for at, game in enumerate(games):
        pair = players.get(game.sides[0]), players.get(game.sides[1])
        if rounds:
            slot = rounds[at]
        else:
            meeting = pair if sides == 1 else frozenset(pair)
            met[meeting] += 1
            slot = met[meeting]
        for side in range(sides):
            player, opponent = pair[side], pair[1 - side]
            if player is None:
                continue
            if opponent is None:
                result = meaning.without_opponent(game, side, hints)
            else:
                own = game.results[side] if game.results else UNREADABLE
                result = _coloured(own, game.colours[side])
            claims.append(
                Claim(player, slot, opponent, result, game.text, game.place, game.board, orders[at])
            )
    claims.sort(key=lambda claim: (claim.player, claim.slot if rounds else 0))
    return claims


@cache
def _coloured(result: Result, colour: str) -> Result:
    return result.but(colour=colour)


def _without_a_name(games: list[NamedGame]) -> Iterator[Finding]:
    """A warning for each game that was played, and in which one name is left out."""
    for game in games:
        named = [side.name for side in game.sides if side.name not in meaning.LEFT_OUT]
        if len(named) == 1 and game.results and game.results[0].kind is Kind.PLAYED:
            text = Phrase(
                "{name} has no opponent here. If it was no bye, add the name.", name=named[0]
            )
            yield Finding.warning(Code.NO_OPPONENT, text, game.place)


# Games that are listed twice.


def _keys(game: NamedGame) -> tuple[names.Key, names.Key]:
    return names.key(game.sides[0].name), names.key(game.sides[1].name)


def _copies(games: list[NamedGame], told_by: Callable[[NamedGame], object]) -> Copies:
    """Each game that says what an earlier one said, with that one."""
    first: dict[object, NamedGame] = {}
    found = []
    for game in games:
        earlier = first.setdefault((told_by(game), _keys(game), game.results), game)
        if earlier is not game:
            found.append((game, earlier))
    return found


def _without(games: list[NamedGame], copies: Copies) -> list[NamedGame]:
    dropped = {id(copy) for copy, _ in copies}
    return [game for game in games if id(game) not in dropped] if dropped else games


def _wording(case: str, **game: object) -> Phrase:
    return {
        "in one round": Phrase(
            "The game {white} – {black} of round {round} is listed twice; it counts once.", **game
        ),
        "one too many": Phrase(
            "The game {white} – {black} is also at {first}. Without this copy everyone has met "
            "equally often, so it counts once.",
            **game,
        ),
        "repeats": Phrase(
            "The game {white} – {black} is also at {first}, with the same result. Both count.",
            **game,
        ),
        "rematches": Phrase(
            "{white} and {black} meet more often than the others; see also {first}. Every game "
            "counts.",
            **game,
        ),
    }[case]


def _told(case: str, copies: Copies) -> list[Finding]:
    """The warnings on games that may be too many: a few one by one, and the rest together."""
    findings = []
    for copy, earlier in copies[:_TOLD_SINGLY]:
        white, black = (side.name for side in copy.sides)
        text = _wording(case, white=white, black=black, round=copy.round, first=earlier.place)
        findings.append(Finding.warning(Code.GAME_TWICE, text, copy.place))
    if more := [copy.place for copy, _ in copies[_TOLD_SINGLY:]]:
        text = Phrase(
            "The same goes for {n:whole} more game, at {places:and}.",
            "The same goes for {n:whole} more games, at {places:and}.",
            n=len(more),
            places=more,
        )
        findings.append(Finding.warning(Code.GAME_TWICE, text, more[0]))
    return findings


def _once_a_round(games: list[NamedGame]) -> Sifted:
    """The same game in the same round counts once."""
    if not all(game.round.strip("?-") for game in games):
        return games, []
    copies = _copies(games, lambda game: game.round)
    kept = _without(games, copies)
    is_one_round = len(kept) > 1 and everyone_plays_once(kept)
    if len({game.round for game in games}) == 1 and not is_one_round:
        return games, []  # some programs write "1" for the round of every game
    return kept, _told("in one round", copies)


def _meetings(games: list[NamedGame]) -> dict[Pair, list[NamedGame]]:
    found = defaultdict(list)
    for game in games:
        found[frozenset(_keys(game))].append(game)
    return found


def _usual(met: dict[Pair, list[NamedGame]]) -> int:
    """How often most pairs have met."""
    return Counter(map(len, met.values())).most_common(1)[0][0]


def _once_without_rounds(games: list[NamedGame], hints: Hints) -> Sifted:
    """The games without those that are listed twice, where no rounds show that.

    Two players may well meet twice, so a copy is dropped only from a complete round robin. Any
    other game that looks like one too many is a question.
    """
    real = [game for game in games if not game.is_a_bye]
    met = _meetings(real)
    if len(met) < _FEWEST_PAIRS:
        return games, []
    copies = _copies(real, lambda game: game.occasion)
    distinct = _meetings(_without(real, copies))
    have_all_met = len(met) == comb(len({key for game in real for key in _keys(game)}), 2)
    is_even = len({len(own) for own in distinct.values()}) == 1
    # With no colours to tell, a second cycle may look like a copy of the first.
    may_be_a_cycle = not real[0].colours[0] and 2 * len(copies) >= len(real)
    if have_all_met and is_even and not may_be_a_cycle:
        return _without(games, copies), _told("one too many", copies)
    usual = 1 if _usual(distinct) == 1 else _usual(met)
    doubted = [pair for pair in copies if len(met[frozenset(_keys(pair[0]))]) > usual]
    again = [(own[-1], own[0]) for own in distinct.values() if len(own) > usual]
    if len(again) > _STRAY_PAIRS * len(met):  # where many meet again, some results must repeat
        return games, [replace(one, severity="note") for one in _told("repeats", doubted)]
    games, findings = _asked(games, "repeats", doubted, hints)
    games, more = _asked(games, "rematches", again if have_all_met else [], hints)
    return games, findings + more


def _asked(games: list[NamedGame], subject: str, extra: Copies, hints: Hints) -> Sifted:
    """One question for all the games that may be too many."""
    meanings = {
        "count": Phrase("every game counts"),
        "drop": Phrase("the later one does not count"),
    }
    guess = hints.guess(subject, meanings)
    if not extra or not guess.answers:
        return _without(games, extra if guess.taken == "drop" else []), []
    first, *rest = _told(subject, extra)
    return games, [replace(first, answers=tuple(guess.answers)), *rest]
