"""One player's event, round by round, for `explain` and for the page."""

from collections import defaultdict
from typing import NamedTuple

from crosstab import words
from crosstab.analysis import Analysis
from crosstab.figures.records import Game, Player
from crosstab.model import Kind
from crosstab.reports import arithmetic, view
from crosstab.rules import performance
from crosstab.rules.norm_search import Norm
from crosstab.rules.performance import Performance

HEADERS = ("Rd", "Opponent", "Rating", "Result", "Expected", "Change", "TPR so far")
MARKS = {True: "passed", False: "failed", None: "confirm"}
NORM_CAVEAT = (
    "A crosstable cannot show registration, time control, schedule or arbiters, "
    "so this is a first check and awards no norm."
)


class Round(NamedTuple):
    number: str
    opponent: Player | None
    rating: str
    result: str
    expected: str
    change: str
    so_far: Performance | None
    left_out: str  # why the round is not in the performance


def rounds(player: Player, analysis: Analysis) -> list[Round]:
    found, games, halves, total = [], 0, 0, 0
    for game in player.rounds:
        if game.kind is Kind.UNPAIRED and not analysis.event.has_rounds:
            continue
        opponent = None if game.opponent is None else analysis.players[game.opponent]
        so_far, expected, change = None, "", ""
        if game.rating_used and not player.withheld:
            games, halves, total = (
                games + 1,
                halves + int(2 * (game.result or 0)),
                total + game.rating_used,
            )
            so_far = performance.from_sums(games, halves, total)
        if game.expected is not None and (gained := player.change_in(game)) is not None:
            expected, change = f"{game.expected:.2f}", words.signed(gained, 1)
        number = str(game.round) if analysis.event.has_rounds else ""
        rating = _rating(game, opponent) if opponent else ""
        result = (
            ""
            if game.result is None or game.kind in (Kind.UNPAIRED, Kind.FAULTY)
            else words.score(game.result)
        )
        found.append(
            Round(number, opponent, rating, result, expected, change, so_far, _left_out(game))
        )
    return found


def _rating(game: Game, opponent: Player) -> str:
    own = str(opponent.rating or "unrated")
    return (
        f"{own}, as {game.rating_used}" if game.rating_used not in (None, opponent.rating) else own
    )


def _left_out(game: Game) -> str:
    if game.kind is Kind.PLAYED:
        return "" if game.rating_used else "unrated opponent"
    return f"in doubt: {words.quoted(game.cell)}" if game.kind is Kind.FAULTY else str(game.kind)


def steps(player: Player) -> list[tuple[str, str]]:
    found = arithmetic.steps(player.performance) if player.performance else []
    if player.performance:
        found.append(("Likely range", arithmetic.likely(player.performance)))
    if change := player.change:
        k = f"{change.k:g} (K{', estimated' * change.k_estimated})"
        difference = f"{words.score(change.score)} − {change.expected:.2f}"
        found.append(("Rating change", f"{k} × ({difference}) = {words.signed(change.change, 1)}"))
    if first := player.first_rating:
        found.append(("First rating", f"{first.rating or 'none'}: {first.reason}"))
    tie_breaks = {"PTP": player.ptp, "APRO": player.apro, "APPO": player.appo}
    if known := [f"{name} {value}" for name, value in tie_breaks.items() if value is not None]:
        found.append(("Tie-breaks", ", ".join(known)))
    return found


def notes(player: Player, analysis: Analysis) -> list[str]:
    found = []
    if player.withheld:
        found.append(
            "A game or an opponent's rating is in doubt, so there are no figures until the file "
            "is corrected."
        )
    if player.performance and player.performance.notional:
        found.append(arithmetic.NOTIONAL)
    for game, without in player.wins_that_lowered():
        opponent = analysis.players[game.opponent or 0].name
        found.append(
            f"The win against {opponent} lowered the TPR, by lowering Ra: without it, it would be "
            f"{without}."
        )
    return found


def prizes(analysis: Analysis) -> dict[Player, list[str]]:
    """For each player, what they won, and why they missed what their figure would have won."""
    found = defaultdict(list)
    for outcome in analysis.prizes.outcomes:
        for award in outcome.awards:
            won = filter(None, (view.place(award), view.reward(award, analysis.prizes.currency)))
            found[award.player].append(f"{outcome.name}: {', '.join(won)}.")
        for passed in (passed for passed in outcome.passed_over if not passed.outside):
            found[passed.player].append(f"{outcome.name}: passed over ({passed.reason}).")
    return dict(found)


def standing(player: Player) -> str:
    rank = f"performance rank {player.rank}" if player.rank else f"not ranked: {player.reason}"
    rating = f"Rated {player.rating}" if player.rating else "Unrated"
    points = words.points(player.points)
    return f"{rating}; {words.ordinal(player.standing)} place with {points}; {rank}."


def norm_notes(norm: Norm, analysis: Analysis) -> list[str]:
    found = [f"To confirm: {doubt}." for doubt in norm.doubts if norm.status != "missed"]
    if norm.ignored:
        opponents = words.listed([analysis.players[game.opponent].name for game in norm.ignored])
        found.insert(
            0, f"Ignoring the {'game' if len(norm.ignored) == 1 else 'games'} against {opponents}."
        )
    return found


def verdict(norm: Norm, analysis: Analysis) -> str:
    if norm.status == "missed":
        failed = [
            test.what[0].lower() + test.what[1:] for test in norm.tests if test.passed is False
        ]
        return (
            f"{'so far short' if analysis.event.unfinished else 'missed'} on {words.listed(failed)}"
        )
    return "first check passed" if norm.status == "met" else "to be confirmed"
