"""The report, and one player's working, as plain text."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from crosstab import words
from crosstab.analysis import Analysis
from crosstab.figures.records import Player
from crosstab.prizes.awards import Outcome
from crosstab.reports import arithmetic, view, working
from crosstab.reports.columns import aligned, labelled
from crosstab.reports.formats import Style

_SCREENFUL = 30
_PASSED_SHOWN = 8


class Part(NamedTuple):
    text: str
    paid: Decimal
    currency: str


def join(parts: Sequence[Part], failures: object, style: Style) -> bytes:
    total = view.grand_total([part.paid for part in parts], parts[0].currency)
    return "\n".join([*(part.text for part in parts), *([f"{total}\n"] if total else [])]).encode()


def part(analysis: Analysis, style: Style) -> Part:
    lines = [
        analysis.event.name,
        analysis.event.summary,
        *_provisional(analysis),
        "",
        *_winners(analysis),
    ]
    if not style.brief:
        lines += ["", *_ranking(analysis), *_extras(analysis), "", *labelled(view.rules(analysis))]
        if len(analysis.players) > _SCREENFUL:  # the top has scrolled away by now
            lines += ["", *_provisional(analysis), *_winners(analysis, reasons=False)]
    return Part("\n".join(lines) + "\n", analysis.prizes.paid, analysis.prizes.currency)


def _provisional(analysis: Analysis) -> list[str]:
    return [f"PROVISIONAL. {analysis.provisional}"] if analysis.provisional else []


def _winners(analysis: Analysis, reasons: bool = True) -> Iterator[str]:
    currency = analysis.prizes.currency
    for outcome in analysis.prizes.outcomes:
        yield outcome.name + (" (provisional)" if analysis.provisional else "")
        rows = [
            [view.place(a), view.titled(a.player), a.figure, view.reward(a, currency), a.note]
            for a in outcome.awards
        ]
        yield from aligned(rows, (0, 1, 2, 4), "  ")
        if outcome.not_awarded:
            yield f"  {outcome.not_awarded}"
        if reasons:
            yield from _reasons(outcome)
    if total := view.treasurer(analysis.prizes):
        yield total
    for player in analysis.best_against_rating[:_PASSED_SHOWN]:
        yield f"Best against own rating: {player.name}, {view.against_rating(player)}"


def _reasons(outcome: Outcome) -> Iterator[str]:
    inside = [passed for passed in outcome.passed_over if not passed.outside]
    for passed in inside[:_PASSED_SHOWN]:
        yield (
            f"    passed over: {', '.join(filter(None, (passed.player.name, passed.figure)))}: "
            f"{passed.reason}"
        )
    if rest := len(inside[_PASSED_SHOWN:]):
        yield f"    passed over: {words.count(rest, 'other')}, listed in the report"
    if following := outcome.next_in_line:
        yield (
            f"    next in line: {words.listed([p.player.name for p in following], most=4)}, "
            f"{following[0].figure}"
        )


def _ranking(analysis: Analysis) -> list[str]:
    rows = [["#", "Name", *(column.label for column in view.COLUMNS), ""]]
    for player, rank in view.ranked(analysis):
        rows.append(
            [
                rank or "-",
                player.name,
                *(column.text(player) for column in view.COLUMNS),
                player.reason or "",
            ]
        )
    lines = aligned(rows, (1, len(rows[0]) - 1))
    if view.has_notional(analysis):
        lines.append(f"{view.NOTIONAL_MARK} {arithmetic.NOTIONAL}")
    return lines


def _extras(analysis: Analysis) -> Iterator[str]:
    upsets = [
        [
            f"{u.gap:.0f}",
            f"{u.player.name} ({u.player.rating}) beat {u.opponent.name} ({u.opponent.rating})",
        ]
        for u in analysis.upsets
    ]
    norms = [
        [player.name, norm.title, f"Rp {norm.result.tpr}", working.verdict(norm, analysis)]
        for player, norm in analysis.title_norms
    ]
    if upsets:
        yield from ["", "Biggest upsets", *aligned(upsets, (1,), "  ")]
    if norms or analysis.norms_if_women:
        yield from [
            "",
            "Norms (`crosstab explain` shows each test)",
            *aligned(norms, range(4), "  "),
        ]
    if note := view.norms_if_women(analysis, most=8):
        yield f"  {note}"
    if analysis.seeding:
        yield from ["", "Seeding check", *(f"  {line}" for line in view.seeding(analysis.seeding))]


def explain(player: Player, analysis: Analysis) -> str:
    rows = [[*working.HEADERS, ""]]
    for game in working.rounds(player, analysis):
        rows.append([
            game.number, game.opponent.name if game.opponent else "", game.rating, game.result,
            game.expected, game.change, str(game.so_far.tpr) if game.so_far else "",
            f"left out: {game.left_out}" if game.left_out else "",
        ])  # fmt: skip
    lines = [
        f"{view.titled(player)}, in {analysis.event.name}",
        working.standing(player),
        *_provisional(analysis),
    ]
    lines += [
        "",
        *aligned(rows, (1, 7)),
        "",
        *labelled(working.steps(player)),
        *working.notes(player, analysis),
    ]
    lines += working.prizes(analysis).get(player, [])
    for norm in player.norms:
        tests = [
            [t.clause, t.what, t.figure, t.needed, working.MARKS[t.passed]] for t in norm.tests
        ]
        lines += [
            "",
            f"{norm.title} norm: {working.verdict(norm, analysis)}",
            *aligned(tests, range(5), "  "),
        ]
        lines += [f"  {note}" for note in working.norm_notes(norm, analysis)]
    if player.norms:
        lines.append(working.NORM_CAVEAT)
    return "\n".join([*lines, "", *labelled(view.rules(analysis)), ""])
