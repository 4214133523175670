"""The fields that programs rely on, in JSON, CSV and DataFrames. Add to them; change none."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec import Struct, defstruct

from crosstab.base.findings import Answer, Failure, Finding
from crosstab.base.options import spelt_as_flag
from crosstab.base.results import PLAYED, RESULT_NAMES
from crosstab.base.words import Text, Voice, in_english
from crosstab.event.model import Player
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.figures.norm_needs import NormNeed
from crosstab.prizes.forecast import Needs, Race, Threat
from crosstab.prizes.prize_list import Award, Passed, PrizeList, TeamRow
from crosstab.reports import columns, needs, prize_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.arithmetic import FIGURES
from crosstab.reports.columns import Output
from crosstab.rules.norms import open_to
from crosstab.seasons.standings import Season, Standing

Fields = dict[str, Any]
_WHO = {"name": "string", "number": "Int64", "opponent": "string"}
_FIGURES = {"points": "Float64", "tpr": "Int64", "w_we": "Float64", "norms": "object"}
NEEDS_DTYPES = (
    _WHO
    | {
        f"{result}_{name}": dtype
        for result in RESULT_NAMES.values()
        for name, dtype in _FIGURES.items()
    }
    | {"tpr_may_move": "boolean"}
)


def text(said: Text | None) -> str | None:
    """A text in words, or None for an empty one."""
    return str(said) if said else None


def money(amount: Decimal | None) -> float | None:
    """An amount as a number that JSON can hold."""
    return None if amount is None else float(amount)


@cache
def _getter(output: Output) -> tuple[list[str], Callable[[Player], tuple[object, ...]]]:
    names = [column.name for column in columns.of_data(output)]
    return names, attrgetter(*names)


def plain(player: Player, output: Output) -> Fields:
    """A player's fields that fit into one cell each."""
    names, values = _getter(output)
    found: Fields = dict(zip(names, values(player), strict=True))
    found["reason"] = text(player.reason)
    return found


# A record is made and written twice as fast as a dictionary.
_PlayerInJson = defstruct("_PlayerInJson", [*_getter(Output.JSON)[0], "norms", "opponents"])


def winnings(won: Sequence[Award]) -> Fields:
    """One player's prizes in words, and their money."""
    return {
        "prizes": prize_view.prizes_and_places(won),
        "prize_money": money(prize_view.amount_of(won)),
    }


class Opponent(Struct, gc=False):
    """One of a player's games over the board."""

    round: int | None
    name: str
    number: int
    rating: int | None
    rating_used: int | None
    result: float | None
    expected: float | None
    change: float | None


def opponents(player: Player, analysis: Analysis) -> list[Opponent]:
    """A player's games over the board, with what each counted for."""
    found, players, has_rounds = [], analysis.players, analysis.event.has_rounds
    for game in player.rounds:
        if game.kind is PLAYED and game.opponent is not None:
            other = players[game.opponent]
            found.append(
                Opponent(
                    game.round if has_rounds else None,
                    other.name,
                    other.number,
                    other.rating,
                    game.rating_used,
                    game.result,
                    game.expected,
                    game.change,
                )
            )
    return found


def norms(player: Player) -> list[Fields]:
    """The verdict on each of a player's norms."""
    return [
        {
            "title": norm.title,
            "status": norm.status,
            "rp": norm.result.tpr,
            "failed": list(norm.failed),
            "confirm": [str(doubt) for doubt in norm.doubts],
        }
        for norm in player.norms
    ]


def player(one: Player, analysis: Analysis) -> Struct:
    """A player's fields in JSON, with their norms and games."""
    _, values = _getter(Output.JSON)
    found = _PlayerInJson(*values(one), norms(one), opponents(one, analysis))
    found.reason = text(one.reason)  # type: ignore[attr-defined]
    return found


def award(won: Award) -> Fields:
    """One place of a prize, with its winner. A team has `members` too."""
    members = {"members": [member.name for member in won.members]} if won.members else {}
    return {
        "prize": str(won.prize),
        "place": won.place,
        "player": won.player.name,
        "number": won.player.number,
        "amount": money(won.amount),
        "label": text(won.label),
        **members,
    }


def finding(found: Finding, voice: Voice) -> Fields:
    """A finding, in English."""
    return {
        "severity": found.severity,
        "code": found.code.value,
        "where": found.where and in_english(found.where, voice),
        "message": in_english(found.text, voice),
        "answers": [_answer(answer, voice) for answer in found.answers],
    }


def _answer(answer: Answer, voice: Voice) -> Fields:
    arguments = [part for name, value in answer.settings for part in (spelt_as_flag(name), value)]
    return {"meaning": in_english(answer.meaning, voice), "arguments": arguments}


def failures(failed: Sequence[Failure], voice: Voice) -> list[Fields]:
    """The files that could not be read, each with the reason."""
    return [
        {"source": source, "message": in_english(refusal.placed(), voice)}
        for source, refusal in failed
    ]


def rules(analysis: Analysis) -> Fields:
    """The choices that an event's figures depend on."""
    return {
        "by": analysis.measure.name,
        "unrated": analysis.unrated,
        "cap": analysis.rules.cap or None,
        "min_games": analysis.needed,
        "time_control": analysis.time_control,
        "plain_elo": analysis.rules.plain_elo,
    }


def fund(prizes: PrizeList) -> Fields:
    """The prize fund, and where it went."""
    return {
        "currency": prizes.currency or None,
        "fund": money(prizes.fund),
        "paid": money(prizes.paid),
        "not_awarded": money(prizes.not_awarded),
        "left_by_rounding": money(prizes.left_by_rounding),
    }


def _passed(passed: Passed) -> Fields:
    return {
        "player": passed.player.name,
        "number": passed.player.number,
        "figure": text(passed.figure),
        "reason": str(passed.reason),
    }


def team(row: TeamRow) -> Fields:
    """A team's line in the table of a prize."""
    return {
        "place": row.place,
        "team": row.team.name,
        "figure": text(row.figure),
        "members": [member.name for member, _ in row.counted],
        "reason": text(row.reason),
    }


def outcomes(prizes: PrizeList) -> list[Fields]:
    """For each prize, who came next or was passed over, and why it was not awarded."""
    return [
        {
            "name": str(outcome.name),
            "why_not_awarded": text(outcome.not_awarded),
            "next_in_line": [passed.player.name for passed in outcome.next_in_line],
            "passed_over": [_passed(passed) for passed in outcome.passed_over],
            "joint_winners": [won.player.name for won in outcome.listed if won.paid_under],
            "teams": [team(row) for row in outcome.teams],
        }
        for outcome in prizes.outcomes
    ]


def event(analysis: Analysis, voice: Voice) -> Fields:
    """All that the JSON holds of an event."""
    return {
        "name": analysis.event.name,
        "source": analysis.event.source,
        "rounds": analysis.event.rounds,
        "provisional": bool(analysis.provisional),
        "summary": str(analysis.event.summary),
        "rules": rules(analysis),
        "awards": [award(won) for won in analysis.prizes.awards],
        "best_against_rating": [one.name for one in analysis.best_against_rating],
        "money": fund(analysis.prizes),
        "prizes": outcomes(analysis.prizes),
        "findings": [finding(found, voice) for found in analysis.findings],
        "players": [player(one, analysis) for one in analysis.ranking],
    }


def needs_rows(analysis: Analysis) -> list[Fields]:
    """A row for each player with a game to play, with what each result would bring."""
    found = []
    for player in last_round(analysis)["players"]:
        row = {name: player[name] for name in _WHO}
        for result in RESULT_NAMES.values():
            row |= {f"{result}_{name}": player[result][name] for name in _FIGURES}
        found.append(row | {"tpr_may_move": player["tpr_may_move"]})
    return found


def last_round(analysis: Analysis) -> Fields:
    """All that the JSON of `crosstab needs` holds of an event."""
    found = analysis.needs
    last = found.last if found else None
    return {
        "name": analysis.event.name,
        "source": analysis.event.source,
        "round": found.round if found else None,
        "paired": last is not None,
        "players": _with_each_result(analysis, found, last) if found and last else [],
        "norms": [_norm_need(need) for need in needs.shown(found)] if found else [],
        "prizes": [_race(race) for race in found.races] if found else [],
    }


def _with_each_result(analysis: Analysis, found: Needs, last: LastRound) -> list[Fields]:
    assessed = {(need.player.at, need.title): need.after for need in found.norms}
    rows = []
    for at, pairing in last.pairings.items():
        player = analysis.players[at]
        row: Fields = {"name": player.name, "number": player.number}
        row["opponent"] = analysis.players[pairing.opponent].name
        seeks = found.seeks_norms and not player.withheld
        titles = [title.name for title in open_to(player.title, player.sex) if seeks]
        for result in RESULTS:
            after = last.after(at, result)
            statuses = {
                title: assessed[at, title][result].status if (at, title) in assessed else "missed"
                for title in titles
            }
            figures = {"points": after.points, "tpr": after.tpr, "w_we": after.w_we}
            row[RESULT_NAMES[result]] = figures | {"norms": statuses}
        rows.append(row | {"tpr_may_move": at in last.may_move})
    return rows


def _norm_need(need: NormNeed) -> Fields:
    opponents = {
        RESULT_NAMES[result]: {
            "rating_from": wanted.rating,
            "titles": list(wanted.titles),
            "federation_not": list(wanted.not_of),
        }
        for result, wanted in need.wanted.items()
    }
    return {
        "name": need.player.name,
        "number": need.player.number,
        "title": need.title,
        "results": [RESULT_NAMES[result] for result in need.results],
        "opponent_needed": opponents or None,
        "message": needs.norm_clause(need),
    }


def _race(race: Race) -> Fields:
    ways = [
        {
            "name": contender.player.name,
            "result": None if way.result is None else RESULT_NAMES[way.result],
            "figure": way.figure,
            "unless": list(map(_threat, way.unless)),
            "equalled_by": list(map(_threat, way.equalled_by)),
        }
        for contender in race.contenders
        for way in contender.ways
    ]
    return {
        "prize": str(race.prize),
        "by": race.measure.name,
        "places": race.places,
        "best_figure": ways,
        "sure_of_a_place": [player.name for player in race.sure_of_a_place],
        "may_get_a_place": [player.name for player in race.may_get_a_place],
        "other_prizes": list(map(str, race.other_prizes)),
        "may_move": race.may_move,
    }


def _threat(threat: Threat) -> Fields:
    return {"name": threat.rival.name, "results": [RESULT_NAMES[r] for r in threat.results]}


def season_player(standing: Standing) -> Fields:
    """A player's fields over a season that fit into one cell each."""
    pooled = standing.pooled
    return {
        "rank": standing.rank,
        "name": standing.name,
        "fide_id": standing.fide_id,
        "events": len(standing.results),
        "federation": standing.federation,
        "rating": standing.rating,
        "games": standing.games,
        "counted_games": pooled.games if pooled else 0,
        "counted_score": pooled.score if pooled else 0.0,
        **{name: getattr(pooled, name, None) for name in FIGURES},
        "best": standing.best,
        "improver": standing.improvement is not None,
        "improvement": standing.improvement.gain if standing.improvement else None,
        "eligible": standing.rank is not None,
        "reason": text(standing.reason),
    }


def season_awards(season: Season) -> list[Award]:
    """A season's awards; none without a prize file."""
    return season.prizes.awards if season.prizes else []


def season_rules(season: Season) -> Fields:
    """The choices that a season's figures depend on."""
    own = season.season_rules
    return {
        "min_events": season.needed,
        "by": own.season_by,
        "improver_gain": own.improver_gain,
        "improver_events": own.improver_events,
        "best_of": own.best if own.season_by == "points" else season.best,
        "unrated": season.rules.unrated,
        "cap": season.rules.cap or None,
        "min_games": season.rules.min_games,
    }


class SeasonResult(Struct, gc=False):
    """A player's result in one event of a season. As a record it is a fifth of a dict."""

    event: int
    games: int
    tpr: int | None
    points: float
    place: int | None
    season_points: float | None
    dropped: bool


def season_results(standing: Standing, season: Season) -> list[SeasonResult]:
    """A player's result in each of their events."""
    return [
        SeasonResult(
            season.places[stage],
            entry.games,
            entry.performance.tpr if entry.performance else None,
            entry.points,
            entry.place,
            None if standing.points is None else round(entry.season_points, 2),
            at in standing.dropped,
        )
        for at, (stage, entry) in enumerate(standing.results)
    ]


def _halves(standing: Standing, season: Season) -> list[Fields] | None:
    if not (rise := standing.improvement):
        return None
    return [
        {"tpr": half.tpr, "games": half.games, "events": [season.places[one] for one in events]}
        for half, events in ((rise.earlier, rise.earlier_events), (rise.later, rise.later_events))
    ]


def _season_players(season: Season) -> list[Fields]:
    return [
        season_player(standing)
        | {
            "results": season_results(standing, season),
            "points": standing.points,
            "halves": _halves(standing, season),
        }
        for standing in season.standings
    ]


def whole_season(season: Season, voice: Voice) -> Fields:
    """All that the JSON holds of a season."""
    events = [
        {
            "name": stage.name,
            "source": stage.source,
            "date": stage.start.isoformat() if stage.start else None,
            "unrated": stage.unrated,
            "weight": stage.weight,
            "findings": [finding(found, voice) for found in stage.findings],
        }
        for stage in season.stages
    ]
    doubtful = [
        {"first": one.first, "second": one.second, "merged": one.merged, "reason": str(one.reason)}
        for one in season.doubts
    ]
    return {
        "provisional": bool(season.provisional),
        "rules": season_rules(season) | {"place_points": list(season.season_rules.place_points)},
        "events": events,
        "players": _season_players(season),
        "improvers": [standing.name for standing, _ in season.improvers],
        "doubtful": doubtful,
        "findings": [finding(found, voice) for found in season.findings],
        "failures": failures(season.failures, voice),
        "awards": [award(won) for won in season_awards(season)],
        "money": fund(season.prizes) if season.prizes else None,
        "prizes": outcomes(season.prizes) if season.prizes else [],
    }
