"""The fields that programs rely on, in JSON, CSV and DataFrames. Add to them; change none."""

from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any

from msgspec import Struct

from crosstab.base.findings import Failure, Finding
from crosstab.base.words import Text, Voice, in_english
from crosstab.event.model import Player, met
from crosstab.prizes.records import Award, Passed, PrizeList
from crosstab.reports import columns
from crosstab.reports.analysis import Analysis

Fields = dict[str, Any]
PLAIN = [column.name for column in columns.of_data(columns.Output.FILES)]
_plain = attrgetter(*PLAIN)


def text(said: Text | None) -> str | None:
    return str(said) if said else None


def money(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)


def plain(player: Player) -> Fields:
    found = dict(zip(PLAIN, _plain(player), strict=True))
    found["reason"] = text(player.reason)
    return found


class Opponent(Struct):
    round: int | None
    name: str
    number: int
    rating: int | None
    rating_used: int | None
    result: float | None
    expected: float | None
    change: float | None


def opponents(player: Player, analysis: Analysis) -> list[Opponent]:
    has_rounds = analysis.event.has_rounds
    return [
        Opponent(
            round=game.round if has_rounds else None,
            name=opponent.name,
            number=opponent.number,
            rating=opponent.rating,
            rating_used=game.rating_used,
            result=game.result,
            expected=game.expected,
            change=game.change,
        )
        for game, opponent in met(player, analysis.players)
    ]


def norms(player: Player) -> list[Fields]:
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


def player(one: Player, analysis: Analysis) -> Fields:
    found = plain(one)
    found["norms"], found["opponents"] = norms(one), opponents(one, analysis)
    return found


def award(won: Award) -> Fields:
    return {
        "prize": str(won.prize),
        "place": won.place,
        "player": won.player.name,
        "number": won.player.number,
        "amount": money(won.amount),
        "label": text(won.label),
    }


def finding(found: Finding, voice: Voice) -> Fields:
    return {
        "severity": found.severity,
        "code": found.code.value,
        "where": found.where and in_english(found.where, voice),
        "message": in_english(found.text, voice),
    }


def failures(failed: Sequence[Failure], voice: Voice) -> list[Fields]:
    return [
        {"source": source, "message": in_english(refusal.placed(), voice)}
        for source, refusal in failed
    ]


def rules(analysis: Analysis) -> Fields:
    return {
        "by": analysis.by,
        "unrated": analysis.unrated,
        "cap": analysis.rules.cap or None,
        "min_games": analysis.needed,
        "time_control": analysis.time_control,
        "plain_elo": analysis.rules.plain_elo,
    }


def fund(prizes: PrizeList) -> Fields:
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


def outcomes(prizes: PrizeList) -> list[Fields]:
    return [
        {
            "name": str(outcome.name),
            "why_not_awarded": text(outcome.not_awarded),
            "next_in_line": [passed.player.name for passed in outcome.next_in_line],
            "passed_over": [_passed(passed) for passed in outcome.passed_over],
        }
        for outcome in prizes.outcomes
    ]


def event(analysis: Analysis, voice: Voice) -> Fields:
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
