"""What the event does to each player's rating, or which first rating it would give."""

import pandas as pd

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Rules
from crosstab.base.words import Phrase
from crosstab.event.model import Event
from crosstab.figures.performances import summed
from crosstab.figures.tables import Tables, each
from crosstab.rules import rating

_EXACT = 9  # decimals. The table's hundredths are exact: rounding takes off what floats added.


def add(tables: Tables, rules: Rules) -> None:
    """Adds the expected scores, W − We, K, the change and the first rating."""
    players, games = tables.players, tables.games
    is_sound = ~tables.of_player(players["withheld"])
    against_rated = games["played"] & games["rated"] & games["opponent_rating"].notna()
    _add_expected(tables, rules, against_rated & games["own_rating"].notna())

    sums = summed(tables, games["expected"].notna() & is_sound, expected=games["expected"])
    has_change = sums["games"] > 0
    players[["rated_games", "rated_score"]] = sums[["games", "score"]]
    players["expected"] = sums["expected"].round(_EXACT).where(has_change)
    players["w_we"] = (sums["score"] - players["expected"]).round(_EXACT) + 0.0  # never −0
    _add_k(tables, rules)
    players["rating_change"] = (players["k"] * players["w_we"]).round(_EXACT) + 0.0
    surplus = games["result"] - games["expected"]
    games["change"] = (tables.of_player(players["k"]) * surplus).round(_EXACT) + 0.0

    _add_first_ratings(tables, rules, summed(tables, against_rated, total=games["opponent_rating"]))


def _add_expected(tables: Tables, rules: Rules, both_rated: "pd.Series[bool]") -> None:
    games = tables.games.loc[both_rated, ["own_rating", "opponent_rating", "event"]]
    ratings = games["own_rating"], games["opponent_rating"]
    if rules.plain_elo:
        tables.games["expected"] = each(rating.plain_expected, *ratings, dtype="Float64")
        return
    speeds = pd.Series([event.time_control(rules) for event in tables.events])
    is_standard = games["event"].map(speeds == "standard")
    expected = each(rating.expected, *ratings, is_standard, dtype="int64").astype("Float64") / 100
    if not is_standard.all():
        expected = expected.where(each(rating.is_rated, *ratings, is_standard, dtype="bool"))
    tables.games["expected"] = expected


def _add_k(tables: Tables, rules: Rules) -> None:
    players = tables.players

    def k(given: float | None, own: int, age: int | None, games: int) -> float | None:
        if not games:
            return None
        full = given or rules.k or rating.estimated_k(own, age)
        return full if rules.plain_elo else rating.limited_k(full, games)

    age = tables.for_players(lambda event: event.facts.year, "Int64") - players["born"]
    columns = players["given_k"], players["rating"], age, players["rated_games"]
    players["k"] = each(k, *columns, dtype="Float64")
    is_estimated = (players["given_k"].fillna(0) == 0) & (not rules.k)
    players["k_estimated"] = is_estimated.where(players["k"].notna())


def _add_first_ratings(tables: Tables, rules: Rules, sums: pd.DataFrame) -> None:
    players = tables.players
    newcomers = players["rating"].isna() & (players["games"] > 0) & ~players["withheld"]
    newcomers &= tables.for_players(lambda event: event.has_ratings, "bool")
    sums = sums[newcomers & (not rules.plain_elo)]
    halves = (2 * sums["score"]).astype("int64")
    found = each(rating.first_rating, sums["games"], halves, sums["total"], dtype="object")
    players["first_rating"] = each(lambda first: first.rating, found, dtype="Int64")
    players["first_rating_working"] = each(lambda first: first.reason, found, dtype="object")


def about_the_clock(event: Event, rules: Rules) -> list[Finding]:
    """A note where the rate of play that the file states is too fast for FIDE to rate."""
    minutes, speed = event.facts.minutes, event.time_control(rules)
    if not minutes or rules.plain_elo or event.facts.time_control not in (None, speed):
        return []
    highest = max((player.fide_rating or 0 for player in event.players if player.games), default=0)
    told = {"clock": event.facts.clock, "minutes": round(minutes, 1)}
    if speed == "standard" and highest and minutes < rating.minutes_needed(highest):
        text = Phrase(
            "The rate of play {clock:quoted} gives each player {minutes:decimal} minutes for 60 "
            "moves. FIDE rates the standard games of a player rated {rating} from {needed} "
            "(B.02 1.1), unless it has approved the event, so not every change may apply.",
            rating=highest,
            needed=rating.minutes_needed(highest),
            **told,
        )
    elif highest and minutes <= rating.BLITZ_ABOVE:
        text = Phrase(
            "The rate of play {clock:quoted} gives each player {minutes:decimal} minutes for 60 "
            "moves, which is too fast for FIDE to rate.",
            **told,
        )
    else:
        return []
    return [Finding.note(Code.TOO_FAST, text)]
