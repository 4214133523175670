"""What every report says of an event: its winners, its findings and its method."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from crosstab.base import words
from crosstab.base.entrant import Entrant
from crosstab.base.findings import Code, Failure, Finding
from crosstab.base.measures import STANDING
from crosstab.base.options import Style, Unrated
from crosstab.base.text import file_name
from crosstab.base.version import __version__
from crosstab.base.words import Money, Phrase, Voice, say, worded
from crosstab.event.model import Player
from crosstab.figures import ranking, tie_breaks
from crosstab.figures.surprises import Seeding, Surprise
from crosstab.prizes.prize_list import Award, Outcome, PrizeList, TeamRow
from crosstab.reports import arithmetic
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import NAMED
from crosstab.rules import EDITIONS
from crosstab.rules.rating import JUNIOR_UNDER, K_10_FROM, LOWEST, MOST_K_TIMES_GAMES

SEVERITIES = {"error": Phrase("Error"), "warning": Phrase("Warning"), "note": Phrase("Note")}
_TABLES = {
    "standard": Phrase("FIDE's table for standard chess, with the 400-point rule"),
    "rapid": Phrase("FIDE's table for rapid chess, with the 400-point and 600-point rules"),
    "blitz": Phrase("FIDE's table for blitz chess, with the 400-point and 600-point rules"),
}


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


def has_notional(analysis: Analysis) -> bool:
    """Whether anyone scored 0% or 100%, and so has a notional TPR."""
    return any(player.notional for player in analysis.players)


def first_winners(analysis: Analysis) -> list[Award]:
    """The first place of the first prize that was awarded; several if it is shared."""
    outcome = next((outcome for outcome in analysis.prizes.outcomes if outcome.awards), None)
    return [award for award in outcome.awards if award.place == 1] if outcome else []


def tally(findings: Sequence[Finding]) -> str:
    """The findings counted: "1 error, 2 notes"."""
    counts = Counter(finding.severity for finding in findings)
    said = {
        "error": say("{n:whole} error", "{n:whole} errors", n=counts["error"]),
        "warning": say("{n:whole} warning", "{n:whole} warnings", n=counts["warning"]),
        "note": say("{n:whole} note", "{n:whole} notes", n=counts["note"]),
    }
    return words.listed(said[severity] for severity in counts)


def without_notes(findings: Iterable[Finding]) -> list[Finding]:
    """The errors, warnings and corrections. Among many events, notes are left to each event."""
    return [one for one in findings if one.severity != "note" or one.code is Code.CORRECTED]


def placed(finding: Finding, event: str, voice: Voice) -> str:
    """A finding as a sentence that begins with its event and its place in the file."""
    return worded(finding.placed(event), voice)


def place(award: Award) -> str:
    """The place of an award: "2nd", or "2nd (tied)". A prize for all has none."""
    if not award.is_ranked:
        return ""
    if award.shared:
        return say("{place:ordinal} (tied)", place=award.place)
    return say("{place:ordinal}", place=award.place)


def prize_and_place(award: Award) -> str:
    """An award by name: "Main, 2nd"."""
    return ", ".join(filter(None, (str(award.prize), place(award))))


def by_winner(awards: Iterable[Award]) -> dict[int, list[Award]]:
    """Each player's own awards, by their place in the list of players; none for the others."""
    won = defaultdict(list)
    for award in awards:
        if not award.members:
            won[award.player.at].append(award)
    return won


def prizes_and_places(won: Sequence[Award]) -> str:
    """Several awards by name: "Main, 2nd; Juniors, 1st"."""
    return words.parts(map(prize_and_place, won))


def amount_of(won: Sequence[Award]) -> Decimal | None:
    """The money of several awards; None if none of them has any."""
    amounts = [award.amount for award in won if award.amount is not None]
    return sum(amounts, Decimal(0)) if amounts else None


def figure(award: Award, outcome: Outcome) -> str:
    """What stands beside the place. Where the place is the figure, the points say more."""
    if outcome.measure is not STANDING:
        return str(award.figure)
    points, standing = words.points(award.player.points), award.player.standing
    if standing == award.place:
        return str(points)
    return say("{points}, {place:ordinal} overall", points=points, place=standing)


def members(award: Award) -> str:
    """The names of those who counted for a team; empty for a player."""
    return words.parts(member.name for member in award.members)


def counted(row: TeamRow) -> str:
    """Those who counted for a team, each with their figure."""
    return words.parts(f"{member.name} ({figure})" for member, figure in row.counted)


def reward(award: Award, currency: str) -> str:
    """What a winner is handed: the money, and any cup or medal."""
    if own := award.paid_under:
        return say("{reward} (paid under {prize})", reward=reward(own, currency), prize=own.prize)
    money = "" if award.amount is None else Money(award.amount, currency)
    return words.listed(filter(None, (money, award.label)))


def treasurer(prizes: PrizeList) -> str:
    """The sentence on how much of the fund is paid; empty without a fund."""
    if not prizes.fund:
        return ""
    paid, fund = Money(prizes.paid, prizes.currency), Money(prizes.fund, prizes.currency)
    parts = [say("{paid} of a fund of {fund}", paid=paid, fund=fund)]
    if prizes.not_awarded:
        parts.append(say("{rest} not awarded", rest=Money(prizes.not_awarded, prizes.currency)))
    if left := prizes.left_by_rounding:
        parts.append(say("{rest} left over by rounding", rest=Money(left, prizes.currency)))
    return say("Total to pay: {sums:parts}.", sums=parts)


def grand_total(paid: Sequence[Decimal], currency: str) -> str:
    """The sentence on what several events pay together; empty for one."""
    if len(paid) < 2 or not any(paid):
        return ""
    total = Money(sum(paid, Decimal(0)), currency)
    return say("Total to pay in all {events} events: {total}.", events=len(paid), total=total)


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
    told = {"n": len(playing), "score": score, "games": games, "rating": valuation.rule}
    return _as_they_played(valuation.is_floor, told)


def _as_they_played(is_floor: bool, told: dict[str, Any]) -> str:
    """The sentence on the results from which the value of the unrated was taken."""
    if is_floor:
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
    needed, figure = (
        ranking.games_needed(analysis.rules, analysis.event.rounds),
        analysis.measure.label,
    )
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
    """The choices that the figures depend on."""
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


def method(analysis: Analysis) -> list[tuple[str, str]]:
    """The rules with the regulations, the input and the version: enough to redo the report."""
    tpr = say(
        "Ra + dp: the opponents' average rating, plus FIDE's figure for the percentage scored. "
        "The average and the percentage are rounded half up."
    )
    return [
        *([(say("TPR"), tpr)] if analysis.has_performances else []),
        *rules(analysis),
        (say("Regulations"), f"{EDITIONS}."),
        (say("Input"), file_name(analysis.event.source)),
        ("SHA-256", analysis.event.file.checksum),
        (say("Made with"), f"crosstab {__version__}"),
    ]


def without_folders(failures: Sequence[Failure], voice: Voice) -> list[str]:
    """Why each file failed. It is named without its folder, since reports are posted."""
    return [
        worded(refusal.placed(), voice).replace(source, file_name(source))
        for source, refusal in failures
    ]


def failed(failures: Sequence[Failure], style: Style) -> list[str]:
    """What a page says of the files that failed: for the public their names, else also why."""
    if style.no_notes:
        return [file_name(failure.source) for failure in failures]
    return without_folders(failures, style.voice)
