"""One player's event, round by round, for `explain` and for the page."""

from typing import Any, NamedTuple

from crosstab.base import words
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, say
from crosstab.event.model import Game, Player
from crosstab.figures import tie_breaks as tie_breaking
from crosstab.prizes.prize_list import Award
from crosstab.reports import arithmetic, view
from crosstab.reports.analysis import Analysis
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


class Round(NamedTuple):
    """One row of a player's rounds."""

    number: str
    opponent: Player | None
    cells: list[str]  # under the other headers; a round that is left out ends at its result
    so_far: Performance | None
    remark: str  # why the round is no game, or is not in the performance


def headers(analysis: Analysis) -> list[str]:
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
    own = view.rating(opponent) or say("unrated")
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


def won(award: Award, currency: str) -> str:
    """The sentence on one award: the prize, the place and what is handed over."""
    what = ", ".join(filter(None, (view.place(award), view.reward(award, currency))))
    return str(words.labelled(award.prize, f"{what} ({award.note})." if award.note else f"{what}."))


def prizes(player: Player, analysis: Analysis) -> list[str]:
    """What they won, and where they stand in each other prize that they could have won."""
    listed = analysis.prizes
    found = [won(award, listed.currency) for award in listed.awards if award.player is player]
    missed = [chance for chance in listed.chances(player) if not chance.award]
    return found + [str(words.labelled(chance.prize, f"{chance.text}.")) for chance in missed]


def standing(player: Player, analysis: Analysis) -> str:
    """The sentence on a player's rating, place and rank."""
    rated = view.rated(player) if analysis.event.has_ratings else ""
    if player.games and not player.rating and player.counts_as:
        counts = say("counts as {rating} for opponents", rating=player.counts_as)
        rated = ", ".join(filter(None, [rated, counts]))
    rank = (
        say("performance rank {rank}", rank=player.rank) if analysis.measure.is_performance else ""
    )
    if not player.rank:
        rank = say("not ranked: {reason}", reason=player.reason)
    told: dict[str, Any] = {"place": player.standing, "points": words.points(player.points)}
    if analysis.event.unfinished:
        place = say("so far in {place:ordinal} place with {points}", **told)
    else:
        place = say("{place:ordinal} place with {points}", **told)
    return words.sentence(words.parts(filter(None, [rated, place, rank])))


def team(player: Player) -> str:
    """A player's team and board; empty in an individual event."""
    if player.team and player.board:
        return say("{team}, board {board}", team=player.team, board=player.board)
    return player.team or ""
