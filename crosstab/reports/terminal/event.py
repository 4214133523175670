"""An event's report as plain text."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from crosstab.base.options import Style
from crosstab.figures.ranking import COLUMNS as RANKED_BY
from crosstab.reports import arithmetic, columns, needs, norms, view
from crosstab.reports.analysis import Analysis
from crosstab.reports.terminal import layout, prizes, ranking

_NAMED = 8  # players, where many have the same best figure
# What a narrow screen gives up, in this order. `explain` has it all.
_SPARE = (
    "dp", "percent", "counted_score", "gain", "standing", "ra", "w_we", "rating_change",
    "tie_breaks", "points", "team", "counted_games",
)  # fmt: skip


class Part(NamedTuple):
    text: str
    paid: Decimal = Decimal(0)
    currency: str = ""


def join(parts: Sequence[Part]) -> bytes:
    texts = [part.text for part in parts]
    if total := view.grand_total([part.paid for part in parts], parts[0].currency):
        texts.append(f"{total}\n")
    return "\n".join(texts).encode()


def part(analysis: Analysis, style: Style) -> Part:
    winners = prizes.lines(analysis.prizes, bool(analysis.provisional), style.narrow)
    if analysis.prizes.is_default:
        winners += _against_rating(analysis)
    blocks = [_heading(analysis), winners]
    if not style.brief:
        blocks += [
            _ranking(analysis, style),
            [] if analysis.prizes.is_default else _against_rating(analysis),
            _upsets(analysis),
            _norms(analysis),
            *_needs(analysis),
            _seeding(analysis),
            layout.labelled(view.rules(analysis)),
        ]
    text = layout.text(layout.parted(blocks), style.narrow)
    return Part(text, analysis.prizes.paid, analysis.prizes.currency)


def needs_part(analysis: Analysis, style: Style) -> Part:
    heading = [analysis.event.name, str(analysis.event.summary)]
    blocks = _needs(analysis) or [[needs.nothing(analysis)]]
    return Part(layout.text(layout.parted([heading, *blocks]), style.narrow))


def provisional(reason: str) -> list[str]:
    return [f"PROVISIONAL. {reason}"] if reason else []


def _heading(analysis: Analysis) -> list[str]:
    scale = [view.about_the_unrated(analysis)] if analysis.is_on_own_scale else []
    lines = [analysis.event.name, str(analysis.event.summary), *scale]
    return lines + provisional(analysis.provisional)


def _against_rating(analysis: Analysis) -> list[str]:
    return [
        f"Best against own rating: {player.name}, {view.against_rating(player)}"
        for player in analysis.best_against_rating[:_NAMED]
    ]


def _spare(analysis: Analysis, shown: list[columns.ReportColumn]) -> list[int]:
    needed = {RANKED_BY[analysis.by]}
    if analysis.rules.tie_breaks:
        needed.add("standing")
    names = [name for name in _SPARE if name not in needed]
    last_first = list(enumerate(shown))[::-1]
    return [at for name in names for at, column in last_first if column.name == name]


def _ranking(analysis: Analysis, style: Style) -> list[str]:
    shown = columns.of_ranking(analysis, columns.Output.TERMINAL)
    headings = [ranking.Header(str(column.label), column.is_text) for column in shown]
    rows = [
        ranking.Ranked(rank, player.name, [c.text(player) for c in shown], str(player.reason or ""))
        for player, rank in view.ranked(analysis)
    ]
    lines = ranking.lines(headings, rows, _spare(analysis, shown), style)
    listed = analysis.ranking[: style.top]
    if any(player.notional for player in listed):
        lines.append(f"{columns.NOTIONAL_MARK} {arithmetic.NOTIONAL}")
    if any(player.estimated for player in listed):
        lines.append(f"{columns.ESTIMATED_MARK} The file marks the rating as an estimate.")
    return lines


def _upsets(analysis: Analysis) -> list[str]:
    rows = [
        [f"{gap:.0f}", f"{winner.name} ({winner.rating}) beat {loser.name} ({loser.rating})"]
        for gap, winner, loser, _ in analysis.upsets
    ]
    return layout.under("Biggest upsets", layout.aligned(rows, (1,)))


def _norms(analysis: Analysis) -> list[str]:
    rows = [
        [player.name, norm.title, f"Rp {norm.result.tpr}", norms.verdict(analysis, player, norm)]
        for player, norm in norms.title_norms(analysis)
        if not needs.for_norm(analysis, player, norm.title)  # those are said under the last round
    ]
    lines = layout.aligned(rows, range(4))
    if note := norms.if_women(analysis):
        lines.append(note)
    return layout.under("Norms (`crosstab explain` shows each test)", lines)


def _needs(analysis: Analysis) -> list[list[str]]:
    return [layout.under(heading, sentences) for heading, sentences in needs.paragraphs(analysis)]


def _seeding(analysis: Analysis) -> list[str]:
    return layout.under("Seeding check", view.seeding(analysis.seeding) if analysis.seeding else [])
