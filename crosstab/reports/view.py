"""What every report says of an event: its players, their awards, and the findings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from crosstab.base import words
from crosstab.base.entrant import Entrant
from crosstab.base.findings import Code, Failure, Finding
from crosstab.base.measures import STANDING
from crosstab.base.options import Style
from crosstab.base.text import file_name
from crosstab.base.words import Money, Phrase, Text, Voice, say, worded
from crosstab.event.model import Player
from crosstab.figures.surprises import Seeding, Surprise
from crosstab.prizes.prize_list import Award, Outcome, PrizeList, TeamRow
from crosstab.reports import arithmetic
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import ESTIMATED_MARK, NAMED, NOTIONAL_MARK

SEVERITIES = {"error": Phrase("Error"), "warning": Phrase("Warning"), "note": Phrase("Note")}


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


def _prize_and_place(award: Award) -> str:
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
    return words.parts(map(_prize_and_place, won))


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


def handed(award: Award, currency: str) -> str:
    """An award as the treasurer's list has it: "Main, 2nd: €50"."""
    return str(words.labelled(_prize_and_place(award), reward(award, currency)))


def provisionally(what: Text, why: str) -> str:
    """A name, with "(provisional)" behind it if there is a reason."""
    return say("{what} (provisional)", what=what) if why else str(what)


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
