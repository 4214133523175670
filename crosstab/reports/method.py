"""The rules by which an event's figures were worked out, in sentences."""

from collections.abc import Iterable
from typing import Any

from crosstab.base import words
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Unrated
from crosstab.base.text import file_name
from crosstab.base.version import __version__
from crosstab.base.words import Phrase, say
from crosstab.figures import ranking, tie_breaks
from crosstab.reports.analysis import Analysis
from crosstab.rules import EDITIONS
from crosstab.rules.rating import JUNIOR_UNDER, K_10_FROM, LOWEST, MOST_K_TIMES_GAMES

_TABLES = {
    "standard": Phrase("FIDE's table for standard chess, with the 400-point rule"),
    "rapid": Phrase("FIDE's table for rapid chess, with the 400-point and 600-point rules"),
    "blitz": Phrase("FIDE's table for blitz chess, with the 400-point and 600-point rules"),
}


def unrated_rule(unrated: Unrated) -> str:
    """What unrated opponents count as, without the reason."""
    if unrated == "skip":
        return say("Games against unrated opponents are left out.")
    if unrated == "estimate":
        return say("Each unrated opponent counts as an estimate from their own games.")
    return say("Unrated opponents count as {rating}.", rating=unrated)


def about_the_unrated(analysis: Analysis) -> str:
    """What the unrated count as and why, to be read out; empty if none of them played."""
    valuation = analysis.valuation
    playing = [player for player in analysis.players if player.games and not player.rating]
    if not playing or not analysis.has_performances:
        return ""
    if analysis.is_on_own_scale:
        return say(
            "Nobody has a rating, so each player counts as an estimate from the results alone. "
            "The figures are on the event's own scale, where the field averages {mean}.",
            mean=LOWEST,
        )
    if valuation.rule == "estimate":
        estimates = [player.counts_as or 0 for player in playing]
        return say(
            "The unrated player counts as {low}, an estimate from their games.",
            "The {n:whole} unrated players each count as an estimate from their own games, "
            "from {low} to {high}.",
            n=len(playing),
            low=min(estimates),
            high=max(estimates),
        )
    if not valuation.evidence:
        return unrated_rule(valuation.rule)
    games, score = valuation.evidence
    told: dict[str, Any] = {"n": len(playing), "score": score, "games": games}
    told["rating"] = valuation.rule
    if valuation.is_floor:
        return say(
            "The unrated player scored {score:score} of {games:whole} against rated opponents, not "
            "clearly more than a player rated {rating} would, and counts as {rating}.",
            "The {n:whole} unrated players scored {score:score} of {games:whole} against rated "
            "opponents, not clearly more than players rated {rating} would, and count as {rating}.",
            **told,
        )
    return say(
        "The unrated player scored {score:score} of {games:whole} against rated opponents, about "
        "as a player rated {rating} would, and counts as {rating}.",
        "The {n:whole} unrated players scored {score:score} of {games:whole} against rated "
        "opponents, about as players rated {rating} would, and count as {rating}.",
        **told,
    )


def cap_rule(cap: int | None) -> str:
    """The sentence on the cap for gaps in rating."""
    if cap:
        return say("Opponents count as at most {cap} points from the player's rating.", cap=cap)
    return say("There is no cap on rating gaps.")


def _ranking_rule(analysis: Analysis) -> str:
    needed = ranking.games_needed(analysis.rules, analysis.event.rounds)
    figure = analysis.measure.label
    if analysis.measure.is_performance:
        return say(
            "By {figure}, with at least {n} counted game.",
            "By {figure}, with at least {n} counted games.",
            figure=figure,
            n=needed,
        )
    if needed:
        return say("By {figure}, with at least {games}.", figure=figure, games=words.games(needed))
    return say("By {figure}.", figure=figure)


def _k_rule(analysis: Analysis) -> str:
    changed = [player for player in analysis.players if player.rating_change is not None]
    if not changed:
        return say("Nobody has one.")
    estimated = sum(bool(player.k_estimated) for player in changed)
    steps = say("10 from {high}, else 20, since ages are not known", high=K_10_FROM)
    if analysis.event.facts.year and any(player.born for player in analysis.players):
        steps = say(
            "10 from {high}, 40 for juniors under {low}, else 20", high=K_10_FROM, low=JUNIOR_UNDER
        )
    if not estimated:
        rule = say("K is as given")
    elif estimated == len(changed):
        rule = say("K is estimated ({steps})", steps=steps)
    else:
        rule = say(
            "K is estimated for {some} ({steps})", some=words.players(estimated), steps=steps
        )
    if analysis.rules.plain_elo:
        return f"{rule}."
    return say(
        "{rule}, and lowered if K × games would pass {most}.", rule=rule, most=MOST_K_TIMES_GAMES
    )


def rules(analysis: Analysis) -> list[tuple[str, str]]:
    """The choices that the figures depend on, each with a label."""
    event, given = analysis.event, analysis.rules
    found = [(say("Ranking"), _ranking_rule(analysis))]
    if codes := tie_breaks.applied(analysis):
        found.append((say("Final place"), say("By points, then {codes}.", codes=", ".join(codes))))
    if analysis.has_performances:
        unplayed = say("Byes, forfeits and unfinished games do not count.")
        sentences = [about_the_unrated(analysis), cap_rule(given.cap), unplayed]
        found.append((say("Opponents"), " ".join(filter(None, sentences))))
    if event.has_ratings:
        table = say("Plain Elo") if given.plain_elo else _TABLES[analysis.time_control]
        change = say("{table}, against rated opponents only.", table=table)
        found.append((say("Rating change"), f"{change} {_k_rule(analysis)}"))
    ratings = say("Ratings: {source}.", source=str(event.rating_source) or say("none"))
    return [*found, (say("Read as"), f"{words.sentence(event.layout)} {ratings}")]


def corrections(findings: Iterable[tuple[Finding, str]]) -> list[tuple[str, str]]:
    """What the arbiter changed by hand, which even a page without findings must state.

    Each finding comes with the name of its event, if that has to be said.
    """
    made = [
        str(finding.placed(event))
        for finding, event in findings
        if finding.code is Code.CORRECTED and finding.severity == "note"
    ]
    return [(say("Corrections"), " ".join(made))] if made else []


def whole(analysis: Analysis) -> list[tuple[str, str]]:
    """The rules with the regulations, the input and the version: enough to redo the report."""
    tpr = say(
        "Ra + dp: the opponents' average rating, plus FIDE's figure for the percentage scored. "
        "The average and the percentage are rounded half up."
    )
    return [
        *([(say("TPR"), tpr)] if analysis.has_performances else []),
        *rules(analysis),
        *corrections((finding, "") for finding in analysis.findings),
        (say("Regulations"), f"{EDITIONS}."),
        (say("Input"), file_name(analysis.event.source)),
        ("SHA-256", analysis.event.file.checksum),
        (say("Made with"), f"crosstab {__version__}"),
    ]
