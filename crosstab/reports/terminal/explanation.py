"""One player's working as plain text, for `crosstab explain`."""

from crosstab.base.options import Style
from crosstab.event.model import Player
from crosstab.figures import tie_breaks
from crosstab.prizes.reasons.terms import TIES
from crosstab.reports import norms, view, working
from crosstab.reports.analysis import Analysis
from crosstab.reports.terminal import layout
from crosstab.reports.terminal.event import provisional
from crosstab.rules.norm_search import Norm


def render(player: Player, analysis: Analysis, style: Style) -> bytes:
    who = ", ".join(filter(None, (view.titled(player), working.team(player))))
    heading = [f"{who}, in {analysis.event.name}", working.standing(player, analysis)]
    blocks = [
        heading + provisional(analysis.provisional),
        _rounds(player, analysis),
        layout.labelled(working.steps(player)) + working.notes(player, analysis),
        layout.under("Tie-breaks", layout.labelled(_tie_breaks(player, analysis))),
        layout.under("Prizes", working.prizes(player, analysis)),
        *(_norm(player, norm, analysis) for norm in player.norms),
        [str(norms.CAVEAT)] if player.norms else [],
        layout.labelled(view.rules(analysis)),
    ]
    return layout.text(layout.parted(blocks), style.narrow).encode()


def _rounds(player: Player, analysis: Analysis) -> list[str]:
    headers = working.headers(analysis)
    if not analysis.has_performances:
        headers.pop()  # here remarks stand behind the table
    rows = [[*headers, ""]]
    for game in working.rounds(player, analysis):
        opponent = game.opponent.name if game.opponent else ""
        cells = [game.number, opponent, *game.cells]
        rows.append([*cells, *[""] * (len(headers) - len(cells)), game.remark])
    return layout.aligned(rows, (1, len(headers)))


def _tie_breaks(player: Player, analysis: Analysis) -> list[tuple[str, str]]:
    """Those of the standings, and those of the prizes that the player is in."""
    found = dict(working.tie_breaks(player, analysis))
    for contest, outcome in zip(analysis.prizes.contests, analysis.prizes.outcomes, strict=True):
        if player.at not in outcome.category:
            continue
        for code in contest.prize.ties:
            # A direct encounter is among those level on the prize's figure, whom only it knows.
            if code not in (*TIES, *found) and not code.startswith("DE"):
                found[code] = str(tie_breaks.working(code, analysis, player))
    return list(found.items())


def _norm(player: Player, norm: Norm, analysis: Analysis) -> list[str]:
    tests = [[t.clause, t.what, t.figure, t.needed, norms.MARKS[t.passed]] for t in norm.tests]
    lines = layout.aligned(tests, range(5)) + norms.notes(analysis, norm)
    return layout.under(f"{norm.title} norm: {norms.verdict(analysis, player, norm)}", lines)
