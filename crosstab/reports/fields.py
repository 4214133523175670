"""The fields that programs rely on, in JSON, CSV and DataFrames. Add to them; change none."""

from decimal import Decimal
from typing import Any

from crosstab.analysis import Analysis
from crosstab.figures.players import time_control
from crosstab.figures.records import Player, met
from crosstab.model import Finding
from crosstab.prizes.awards import Award, Passed
from crosstab.reports.arithmetic import FIGURES

Fields = dict[str, Any]


def plain(player: Player) -> Fields:
    found, change = player.performance, player.change
    return {
        "rank": player.rank,
        "name": player.name,
        "number": player.number,
        "title": player.title,
        "federation": player.federation,
        "fide_id": player.fide_id,
        "rating": player.rating,
        "points": player.points,
        "standing": player.standing,
        "games": len(player.played),
        "score": player.score,
        "counted_games": found.games if found else 0,
        "counted_score": found.score if found else 0.0,
        **{name: getattr(found, name, None) for name in FIGURES},
        "gain": player.gain,
        "eligible": player.rank is not None,
        "reason": player.reason,
        "w_we": change.w_we if change else None,
        "rating_change": change.change if change else None,
        "k": change.k if change else None,
        "k_estimated": change.k_estimated if change else None,
        "first_rating": player.first_rating.rating if player.first_rating else None,
        "ptp": player.ptp,
        "apro": player.apro,
        "appo": player.appo,
    }


def opponents(player: Player, analysis: Analysis) -> list[Fields]:
    has_rounds = analysis.event.has_rounds
    return [
        {
            "round": game.round if has_rounds else None,
            "name": opponent.name,
            "number": opponent.number,
            "rating": opponent.rating,
            "rating_used": game.rating_used,
            "result": game.result,
            "expected": game.expected,
            "change": player.change_in(game),
        }
        for game, opponent in met(player, analysis.players)
    ]


def norms(player: Player) -> list[Fields]:
    return [
        {
            "title": n.title,
            "status": n.status,
            "rp": n.result.tpr,
            "failed": n.failed,
            "confirm": n.doubts,
        }
        for n in player.norms
    ]


def player(one: Player, analysis: Analysis) -> Fields:
    return plain(one) | {"norms": norms(one), "opponents": opponents(one, analysis)}


def money(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)


def award(won: Award) -> Fields:
    return {
        "prize": won.prize,
        "place": won.place,
        "player": won.player.name,
        "number": won.player.number,
        "amount": money(won.amount),
        "label": won.label or None,
    }


def finding(found: Finding) -> Fields:
    return {
        "severity": found.severity,
        "code": found.code,
        "where": found.where,
        "message": found.message,
    }


def rules(analysis: Analysis) -> Fields:
    return {
        "by": analysis.by,
        "unrated": analysis.unrated,
        "cap": analysis.rules.cap or None,
        "min_games": analysis.needed,
        "time_control": time_control(analysis.event, analysis.rules),
        "plain_elo": analysis.rules.plain_elo,
    }


def _passed(passed: Passed) -> Fields:
    return {
        "player": passed.player.name,
        "number": passed.player.number,
        "figure": passed.figure or None,
        "reason": passed.reason,
    }


def event(analysis: Analysis) -> Fields:
    prizes = analysis.prizes
    return {
        "name": analysis.event.name,
        "source": analysis.event.source,
        "rounds": analysis.event.rounds,
        "provisional": bool(analysis.provisional),
        "summary": analysis.event.summary,
        "rules": rules(analysis),
        "awards": [award(won) for won in prizes.awards],
        "best_against_rating": [player.name for player in analysis.best_against_rating],
        "money": {
            "currency": prizes.currency or None,
            "fund": money(prizes.fund),
            "paid": money(prizes.paid),
            "not_awarded": money(prizes.not_awarded),
            "left_by_rounding": money(prizes.left_by_rounding),
        },
        "prizes": [
            {
                "name": outcome.name,
                "why_not_awarded": outcome.not_awarded or None,
                "next_in_line": [passed.player.name for passed in outcome.next_in_line],
                "passed_over": [_passed(passed) for passed in outcome.passed_over],
            }
            for outcome in prizes.outcomes
        ],
        "findings": [finding(found) for found in analysis.findings],
        "players": [player(one, analysis) for one in analysis.ranking],
    }
