"""What every report says of an event: its columns, its headline and its method."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from crosstab import words
from crosstab.analysis import Analysis
from crosstab.figures.players import time_control
from crosstab.figures.ranking import LABELS
from crosstab.figures.records import Player
from crosstab.figures.seeding import Seeding
from crosstab.figures.sums import Unrated
from crosstab.model import Finding
from crosstab.prizes.awards import Award, PrizeList
from crosstab.rules import EDITIONS
from crosstab.version import __version__

NOTIONAL_MARK = "*"


class Column(NamedTuple):
    key: str
    label: str
    meaning: str
    value: Callable[[Player], Any]
    show: Callable[[Any], str] = str

    def text(self, player: Player) -> str:
        value = self.value(player)
        notional = (
            self.key in ("tpr", "gain") and player.performance and player.performance.notional
        )
        return "" if value is None else self.show(value) + (NOTIONAL_MARK if notional else "")


def _performance(name: str) -> Callable[[Player], Any]:
    return lambda player: getattr(player.performance, name, None)


def _games(player: Player) -> str:
    counted, played = player.performance.games if player.performance else 0, len(player.played)
    return str(played) if counted == played else f"{counted} of {played}"


def _change(name: str) -> Callable[[Player], Any]:
    return lambda player: getattr(player.change, name, None)


COLUMNS = (
    Column("rating", "Rating", "the player's own rating", lambda p: p.rating),
    Column("standing", "Place", "the final place in the tournament", lambda p: p.standing),
    Column(
        "points",
        "Points",
        "tournament points, with byes and forfeits",
        lambda p: p.points,
        words.score,
    ),
    Column("games", "Games", "games counted, of those played over the board", _games),
    Column("score", "Score", "the score in those games", _performance("score"), words.score),
    Column("ra", "Ra", "the opponents' average rating", _performance("ra")),
    Column("percent", "%", "the score as a percentage", _performance("percent")),
    Column(
        "dp", "dp", "FIDE's rating difference for that percentage", _performance("dp"), words.signed
    ),
    Column("tpr", "TPR", "the performance rating, Ra + dp", _performance("tpr")),
    Column(
        "linear",
        "Linear",
        "a shortcut: the average + 400 × (wins − losses) ÷ games",
        _performance("linear"),
        "{:.1f}".format,
    ),
    Column("gain", "TPR−Rtg", "TPR minus own rating", lambda p: p.gain, words.signed),
    Column(
        "w-we",
        "W−We",
        "the score minus what the ratings expected",
        _change("w_we"),
        lambda v: words.signed(v, 2),
    ),
    Column(
        "change",
        "Change",
        "the rating change, K × (W − We)",
        _change("change"),
        lambda v: words.signed(v, 1),
    ),
)


def titled(player: Player) -> str:
    return f"{player.title} {player.name}" if player.title else player.name


def ranked(analysis: Analysis) -> list[tuple[Player, str]]:
    """The players in order, each with a rank such as 3 or =3, if they have one."""
    sharing = Counter(player.rank for player in analysis.players)
    return [
        (p, f"{'=' * (sharing[p.rank] > 1)}{p.rank}" if p.rank else "") for p in analysis.ranking
    ]


def has_notional(analysis: Analysis) -> bool:
    return any(player.performance and player.performance.notional for player in analysis.players)


def first_winners(analysis: Analysis) -> list[Award]:
    awards = analysis.prizes.awards
    return [award for award in awards if award.prize == awards[0].prize and award.place == 1]


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return words.listed([words.count(times, severity) for severity, times in counts.items()])


def placed(finding: Finding, event: str) -> str:
    where = ", ".join(filter(None, (event, finding.where)))
    return f"{where}: {finding.message}" if where else finding.message


def place(award: Award) -> str:
    return words.ordinal(award.place) + (" (tied)" if award.shared else "")


def reward(award: Award, currency: str) -> str:
    money = words.money(award.amount, currency) if award.amount is not None else ""
    return " and ".join(filter(None, (money, award.label)))


def treasurer(prizes: PrizeList) -> str:
    if not prizes.fund:
        return ""
    rest = {"not awarded": prizes.not_awarded, "left over by rounding": prizes.left_by_rounding}
    parts = [
        f"{words.money(prizes.paid, prizes.currency)} of a fund of "
        f"{words.money(prizes.fund, prizes.currency)}"
    ]
    parts += [
        f"{words.money(amount, prizes.currency)} {what}" for what, amount in rest.items() if amount
    ]
    return f"Total to pay: {'; '.join(parts)}."


def grand_total(paid: Sequence[Decimal], currency: str) -> str:
    if len(paid) < 2 or not any(paid):
        return ""
    return (
        f"Total to pay in all {len(paid)} events: {words.money(sum(paid, Decimal(0)), currency)}."
    )


def against_rating(player: Player) -> str:
    if not (change := player.change):
        return ""
    return (
        f"rated {player.rating}, scored {words.score(change.score)} where {change.expected:.2f} "
        f"was expected (W − We {words.signed(change.w_we, 2)})"
    )


def seeding(check: Seeding) -> list[str]:
    whole = check.whole
    lines = [
        f"The higher-rated player scored {whole.scored / whole.games:.0%} in {whole.games:,} "
        f"games, where the ratings foretold {whole.expected / whole.games:.0%}."
    ]
    lines += [
        f"Clearly {'under' if found.score > found.expected else 'over'}rated: {found.player.name}, "
        f"{words.score(found.score)} of {found.games} where {found.expected:.2f} was foretold."
        for found in check.surprises
    ]
    return (
        lines
        if check.surprises
        else [*lines, "Nobody's result lies beyond what chance gives in a field of this size."]
    )


def norms_if_women(analysis: Analysis, most: int) -> str:
    if not (players := [player.name for player in analysis.norms_if_women]):
        return ""
    return (
        "The file does not say who is a woman. For any of these who is, check the WGM and WIM "
        f"norms: {words.listed(players, most)}."
    )


def opponents_rule(unrated: Unrated, cap: int | None) -> str:
    counted = (
        "games against unrated opponents are left out"
        if unrated == "skip"
        else f"unrated opponents count as {unrated}"
    )
    capped = (
        f"opponents count as at most {cap} points from the player's rating"
        if cap
        else "no cap on rating gaps"
    )
    return words.sentence(f"{counted}; {capped}")


def _k_rule(analysis: Analysis) -> str:
    changes = [player.change for player in analysis.players if player.change]
    estimated = sum(change.k_estimated for change in changes)
    if not changes:
        return "Nobody has one."
    limit = "" if analysis.rules.plain_elo else ", and lowered if K × games would pass 700"
    if not estimated:
        return f"K is as given{limit}."
    whom = "" if estimated == len(changes) else f" for {words.count(estimated, 'player')}"
    ages = analysis.event.facts.start and any(player.born for player in analysis.players)
    rest = "40 for juniors under 2300, else 20" if ages else "else 20, since ages are not known"
    return f"K is estimated{whom} (10 from 2400, {rest}){limit}."


def rules(analysis: Analysis) -> list[tuple[str, str]]:
    """The choices that the figures depend on."""
    event, given = analysis.event, analysis.rules
    table = f"FIDE's table for {time_control(event, given)} chess, with the 400-point rule"
    return [
        (
            "Ranking",
            f"By {LABELS[analysis.by]}, with at least "
            f"{words.count(analysis.needed, 'counted game')}.",
        ),
        (
            "Opponents",
            f"{opponents_rule(analysis.unrated, given.cap)} Byes, forfeits and unfinished games "
            "do not count.",
        ),
        (
            "Rating change",
            f"{'Plain Elo' if given.plain_elo else table}, against rated opponents only. "
            f"{_k_rule(analysis)}",
        ),
        (
            "Read as",
            f"{event.layout[:1].upper()}{event.layout[1:]}. Ratings: "
            f"{event.rating_source or 'none'}.",
        ),
    ]


def method(analysis: Analysis) -> list[tuple[str, str]]:
    event = analysis.event
    return [
        (
            "TPR",
            "Ra + dp: the opponents' average rating, plus FIDE's figure for the percentage "
            "scored. The average and the percentage are rounded half up.",
        ),
        *rules(analysis),
        ("Regulations", f"{EDITIONS}."),
        ("Input", file_name(event.source)),
        ("SHA-256", event.checksum),
        ("Made with", f"crosstab {__version__}"),
    ]


def file_name(source: str) -> str:
    """Reports are posted, and the arbiter's folders are nobody's business."""
    return source.replace("\\", "/").rpartition("/")[2]


def without_folders(failures: Sequence[tuple[str, str]]) -> list[str]:
    return [message.replace(source, file_name(source)) for source, message in failures]
