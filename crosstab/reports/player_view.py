"""What reports say of players: their names, ratings, ranks, rounds and working."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from crosstab.base import words
from crosstab.base.entrant import Entrant
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, say
from crosstab.event.model import Game, Player
from crosstab.figures import tie_breaks as tie_breaking
from crosstab.figures.surprises import Seeding, Surprise
from crosstab.reports import arithmetic
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import ESTIMATED_MARK, NAMED, NOTIONAL_MARK
from crosstab.rules.performance import Performance, from_sums

KINDS = {
    Kind.PLAYED: Phrase("played"),
    Kind.FORFEIT: Phrase("forfeit"),
    Kind.BYE: Phrase("bye"),
    Kind.ALLOCATED_BYE: Phrase("allocated bye"),
    Kind.UNPAIRED: Phrase("not paired"),
    Kind.UNFINISHED: Phrase("unfinished"),
    Kind.FAULTY: Phrase("faulty"),
}
_WITHOUT_RESULT = (Kind.UNPAIRED, Kind.FAULTY)


def titled(player: Entrant) -> str:
    """A player's name behind their title: "IM Ada Voss"."""
    return f"{player.title} {player.name}" if player.title else player.name


def rating(player: Player) -> str:
    """A player's rating as a ranking shows it."""
    return NAMED["rating"].text(player)


def rated(player: Entrant) -> str:
    """A player's rating in words: "rated 1850", "estimated at 1500" or "unrated"."""
    if not player.rating:
        return say("unrated")
    if player.estimated:
        return say("estimated at {rating}", rating=player.rating)
    return say("rated {rating}", rating=player.rating)


def shown_ranks(ranks: Iterable[int | None]) -> dict[int | None, str]:
    """Each rank as 3, or as =3 if it is shared."""
    shown = {rank: f"={rank}" if times > 1 else str(rank) for rank, times in Counter(ranks).items()}
    return shown | {None: ""}


def ranked(analysis: Analysis) -> list[tuple[Player, str]]:
    """The players in order, each with their rank."""
    shown = shown_ranks(player.rank for player in analysis.players)
    return [(player, shown[player.rank]) for player in analysis.ranking]


def legend(players: Sequence[Player]) -> list[str]:
    """What the marks beside these players' figures mean."""
    found = []
    if any(player.notional for player in players):
        found.append(f"{NOTIONAL_MARK} {arithmetic.NOTIONAL}")
    if any(player.estimated for player in players):
        found.append(f"{ESTIMATED_MARK} {say('marks a rating that is an estimate.')}")
    return found


def against_rating(player: Player) -> str:
    """A player's score beside the one that their rating expected."""
    if player.w_we is None:
        return ""
    return say(
        "{rated}, scored {score:score} where {expected:hundredths} was expected (W − We {excess})",
        rated=rated(player),
        score=player.rated_score,
        expected=player.expected,
        excess=words.signed(player.w_we, 2),
    )


def standing(player: Player, analysis: Analysis) -> str:
    """The sentence on a player's rating, place and rank."""
    parts = []
    about_rating = [rated(player)] if analysis.event.has_ratings else []
    if player.games and not player.rating and player.counts_as:
        about_rating.append(say("counts as {rating} for opponents", rating=player.counts_as))
    if about_rating:
        parts.append(", ".join(about_rating))
    told: dict[str, Any] = {"place": player.standing, "points": words.points(player.points)}
    if analysis.event.unfinished:
        parts.append(say("so far in {place:ordinal} place with {points}", **told))
    else:
        parts.append(say("{place:ordinal} place with {points}", **told))
    if not player.rank:
        parts.append(say("not ranked: {reason}", reason=player.reason))
    elif analysis.measure.is_performance:
        parts.append(say("performance rank {rank}", rank=player.rank))
    return words.sentence(words.parts(parts))


def team(player: Player) -> str:
    """A player's team and board; empty in an individual event."""
    if player.team and player.board:
        return say("{team}, board {board}", team=player.team, board=player.board)
    return player.team or ""


# One player's event, round by round, for `explain` and for their entry in the page.


class Round(NamedTuple):
    """One row of a player's rounds."""

    number: str
    opponent: Player | None
    cells: list[str]  # under the other headers; a round that is left out ends at its result
    so_far: Performance | None
    remark: str  # why the round is no game, or is not in the performance


def round_headers(analysis: Analysis) -> list[str]:
    """The headers of a player's rounds. An event without ratings has no columns for them."""
    if not analysis.has_performances:
        return [say("Rd"), say("Opponent"), say("Result")]
    changes = [say("Expected"), say("Change")] if analysis.event.has_ratings else []
    return [say("Rd"), say("Opponent"), say("Rating"), say("Result"), *changes, say("TPR so far")]


def rounds(player: Player, analysis: Analysis) -> list[Round]:
    """A player's rounds, each with the performance up to it."""
    found, games, halves, total = [], 0, 0, 0
    has_rounds = analysis.event.has_rounds
    for game in player.rounds:
        if game.kind is Kind.UNPAIRED and not has_rounds:
            continue
        so_far = None
        if game.rating_used and not player.withheld:
            games += 1
            halves += game.halves or 0
            total += game.rating_used
            so_far = from_sums(games, halves, total)
        opponent = None if game.opponent is None else analysis.players[game.opponent]
        cells, remark = _cells(game, opponent, so_far, analysis)
        found.append(Round(str(game.round) if has_rounds else "", opponent, cells, so_far, remark))
    return found


def _cells(
    game: Game, opponent: Player | None, so_far: Performance | None, analysis: Analysis
) -> tuple[list[str], str]:
    """What follows the opponent's name in a round's row, and the remark on it."""
    result = "" if game.result is None or game.kind in _WITHOUT_RESULT else words.score(game.result)
    if not analysis.has_performances:
        return [result], "" if game.played else _left_out(game)
    cells = [_rating(game, opponent) if opponent else "", result]
    if not game.rating_used:
        return cells, say("left out: {why}", why=_left_out(game))
    if analysis.event.has_ratings:
        cells += _expected_and_change(game)
    return [*cells, str(so_far.tpr) if so_far else ""], ""


def _expected_and_change(game: Game) -> list[str]:
    if game.expected is None or game.change is None:
        return ["", ""]
    return [words.decimal(game.expected, 2), words.signed(game.change, 1)]


def _rating(game: Game, opponent: Player) -> str:
    own = rating(opponent) or say("unrated")
    if game.rating_used in (None, opponent.rating):
        return own
    return say("{rating}, as {used}", rating=own, used=game.rating_used)


def _left_out(game: Game) -> str:
    if game.played:
        return say("unrated opponent")
    if game.kind is Kind.FAULTY:
        return say("in doubt: {cell:quoted}", cell=game.cell)
    return str(KINDS[game.kind])


def steps(player: Player) -> list[tuple[str, str]]:
    """The sums behind a player's TPR, rating change and first rating, with labels."""
    performance = player.performance
    found = arithmetic.steps_and_range(performance) if performance else []
    if player.k and player.expected is not None and player.rating_change is not None:
        k = f"{words.decimal(player.k)} ({say('K, estimated') if player.k_estimated else 'K'})"
        difference = f"{words.score(player.rated_score)} − {words.decimal(player.expected, 2)}"
        change = words.signed(player.rating_change, 1)
        found.append((say("Rating change"), f"{k} × ({difference}) = {change}"))
    if player.first_rating_working:
        first = player.first_rating or say("none")
        found.append((say("First rating"), str(words.labelled(first, player.first_rating_working))))
    figures = {"PTP": player.ptp, "APRO": player.apro, "APPO": player.appo}
    if known := [f"{name} {value}" for name, value in figures.items() if value is not None]:
        found.append((say("Tie-breaks"), ", ".join(known)))
    return found


def tie_breaks(player: Player, analysis: Analysis) -> list[tuple[str, str]]:
    """The working of each tie-break that settles the final place."""
    codes = player.tie_breaks
    return [(code, str(tie_breaking.working(code, analysis, player))) for code in codes]


def notes(player: Player, analysis: Analysis) -> list[str]:
    """The sentences on what may surprise in a player's figures."""
    found = []
    if player.withheld:
        found.append(
            say(
                "A game or an opponent's rating is in doubt, so there are no figures until the "
                "file is corrected."
            )
        )
    if player.notional:
        found.append(str(arithmetic.NOTIONAL))
    for game, without in player.wins_that_lowered():
        found.append(
            say(
                "The win against {opponent} lowered the TPR, by lowering Ra: without it, it would "
                "be {without}.",
                opponent=analysis.players[game.opponent or 0].name,
                without=without,
            )
        )
    return found


# How well the ratings foretold the results.


def share(part: float, whole: int) -> str:
    """A part of a whole, in whole percent."""
    return arithmetic.percent(f"{100 * part / whole:.0f}")


def _surprise(found: Surprise) -> str:
    result = say(
        "{name}, {score} where {expected:hundredths} was foretold",
        name=found.player.name,
        score=arithmetic.out_of(found.score, found.games),
        expected=found.expected,
    )
    if found.score > found.expected:
        return say("Clearly underrated: {result}.", result=result)
    return say("Clearly overrated: {result}.", result=result)


def seeding(check: Seeding) -> list[str]:
    """The sentences on how well the ratings foretold the results."""
    whole = check.whole
    overall = say(
        "The higher-rated player scored {scored} in {games:whole} games, where the ratings "
        "foretold {expected}.",
        scored=share(whole.scored, whole.games),
        games=whole.games,
        expected=share(whole.expected, whole.games),
    )
    if check.surprises:
        return [overall, *map(_surprise, check.surprises)]
    return [overall, say("Nobody's result lies beyond what chance gives in a field of this size.")]
