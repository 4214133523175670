"""Who needs what in the last round: the data, and the sentences for every output."""

from dataclasses import replace
from typing import Any

from crosstab.base.findings import Code
from crosstab.base.results import DRAW, LOSS, WIN
from crosstab.base.words import say
from crosstab.figures import schedule
from crosstab.figures.last_round import RESULTS, LastRound
from crosstab.figures.needs import NormNeed
from crosstab.figures.norms import hangs_on_sex
from crosstab.figures.records import Player
from crosstab.prizes import needs
from crosstab.prizes.needs import Needs
from crosstab.prizes.races import Race, Threat
from crosstab.reports import need_words
from crosstab.reports.analysis import Analysis
from crosstab.rules import norms

RESULT_NAMES = {WIN: "win", DRAW: "draw", LOSS: "loss"}


def asked(analysis: Analysis) -> Analysis:
    """Whoever asks what is needed has a round to come, though the file may not say so."""
    if analysis.needs or not (found := needs.if_one_more_round(analysis)):
        return analysis
    findings = [one for one in analysis.findings if one.code is not Code.NORMS_NOT_SOUGHT]
    return replace(analysis, needs=found, findings=findings)


def nothing(analysis: Analysis) -> str:
    """Why there are no paragraphs."""
    event = analysis.event
    if analysis.needs:
        return say("No norm, and no prize by a player's own games, hangs on the last round.")
    if not event.unfinished:
        return say(
            "Every game has a result. If a round is still to come, bring a file with its pairings."
        )
    if schedule.length(event) == event.rounds + 1:
        return say(
            "Round {number} is not paired yet. Bring a file with its pairings, and the results of "
            "all earlier rounds.",
            number=event.rounds + 1,
        )
    return say("More than one round is still to be played, so it is too early to say.")


def _shown(found: Needs) -> list[NormNeed]:
    return [need for need in found.norms if not hangs_on_sex(need.after[WIN])]


def for_norm(analysis: Analysis, player: Player, title: str) -> str:
    """A clause such as "needs a win"; empty unless the norm hangs on a game to come."""
    for need in analysis.needs.norms if analysis.needs else ():
        if (need.player.at, need.title) == (player.at, title):
            return need_words.norm_clause(need)
    return ""


def paragraphs(analysis: Analysis) -> list[tuple[str, list[str]]]:
    """Each a heading with its sentences."""
    if not (found := analysis.needs):
        return []
    parts = []
    lines = []
    for need in sorted(_shown(found), key=lambda need: not need.results):
        pairing = found.last.pairings[need.player.at] if found.last else None
        opponent = analysis.players[pairing.opponent] if pairing else None
        lines.append(need_words.norm_line(need, opponent, analysis.players))
    if found.seeks_norms:
        parts.append((say("Title norms"), [*lines, *_closing(found, bool(lines))]))
    parts += [(str(race.prize), need_words.race_lines(race)) for race in found.races]
    if not parts and not found.undecidable:
        return []
    return [(say("What is assumed"), _assumptions(analysis, found)), *parts]


def _closing(found: Needs, has_named: bool) -> list[str]:
    if any(need.results and hangs_on_sex(need.after[WIN]) for need in found.norms):
        return [say("For WGM and WIM norms, the file must say who is a woman.")]
    if has_named:
        return [say("No other norm hangs on this round.")]
    return [say("No norm hangs on this round.")]


def _assumptions(analysis: Analysis, found: Needs) -> list[str]:
    if not analysis.event.unfinished:
        return [
            say(
                "The file shows no round {number}. What follows holds if that is still to come, "
                "as the last.",
                number=found.round,
            )
        ]
    if not found.last:
        return [
            say(
                "Round {number} is the last, and is not paired yet. What a prize needs can be said "
                "once it is.",
                number=found.round,
            )
        ]
    lines = [say("Every open game is played over the board: a forfeit would change the figures.")]
    if analysis.event.has_rounds:
        lines.insert(0, say("Round {number} is the last.", number=found.round))
    if behind := [analysis.players[at].name for at in sorted(found.last.behind)]:
        lines.append(say("Left out, with several games to play: {names:and}.", names=behind))
    if found.undecidable:
        lines.append(
            say(
                "Nothing is said of {prizes:and}: other sections or postponed games bear on it.",
                prizes=found.undecidable,
            )
        )
    return lines


def fields(analysis: Analysis) -> dict[str, Any]:
    """One event of the JSON."""
    found = analysis.needs
    last = found.last if found else None
    return {
        "name": analysis.event.name,
        "source": analysis.event.source,
        "round": found.round if found else None,
        "paired": last is not None,
        "players": _players(analysis, found, last) if found and last else [],
        "norms": [_norm(need) for need in _shown(found)] if found else [],
        "prizes": [_race(race) for race in found.races] if found else [],
    }


def _players(analysis: Analysis, found: Needs, last: LastRound) -> list[dict[str, Any]]:
    assessed = {(need.player.at, need.title): need.after for need in found.norms}
    rows = []
    for at, pairing in last.pairings.items():
        player = analysis.players[at]
        row: dict[str, Any] = {"name": player.name, "number": player.number}
        row["opponent"] = analysis.players[pairing.opponent].name
        seeks = found.seeks_norms and not player.withheld
        titles = [title.name for title in norms.open_to(player.title, player.sex) if seeks]
        for result in RESULTS:
            after = last.after(at, result)
            statuses = {
                title: assessed[at, title][result].status if (at, title) in assessed else "missed"
                for title in titles
            }
            figures = {"points": after.points, "tpr": after.tpr, "w_we": after.w_we}
            row[RESULT_NAMES[result]] = figures | {"norms": statuses}
        rows.append(row)
    return rows


def _norm(need: NormNeed) -> dict[str, Any]:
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
        "message": need_words.norm_clause(need),
    }


def _race(race: Race) -> dict[str, Any]:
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
        "by": race.by,
        "places": race.places,
        "best_figure": ways,
        "sure_of_a_place": [player.name for player in race.sure_of_a_place],
        "may_get_a_place": [player.name for player in race.may_get_a_place],
        "other_prizes": list(map(str, race.other_prizes)),
    }


def _threat(threat: Threat) -> dict[str, Any]:
    return {"name": threat.rival.name, "results": [RESULT_NAMES[r] for r in threat.results]}
