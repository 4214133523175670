"""Title norms in words, for every output."""

from crosstab.base.words import Phrase, say
from crosstab.event.model import Player
from crosstab.figures.norms import hangs_on_sex
from crosstab.reports import need_words, needs, norm_sheet
from crosstab.reports.analysis import Analysis
from crosstab.reports.norm_sheet import NormSheet
from crosstab.rules.norm_search import BEST_FIRST, Norm

CAVEAT = Phrase(
    "A crosstable cannot show registration, time control, schedule or arbiters, "
    "so this is a first check and awards no norm."
)
MARKS = {True: Phrase("passed"), False: Phrase("failed"), None: Phrase("confirm")}


def listed(player: Player) -> list[Norm]:
    """Without those that only a woman could have, where the file does not say who is one."""
    return [norm for norm in player.norms if not hangs_on_sex(norm)]


def title_norms(analysis: Analysis) -> list[tuple[Player, Norm]]:
    """Those that stand before those that were missed."""
    found = [(player, norm) for player in analysis.ranking for norm in listed(player)]
    return sorted(found, key=lambda entry: BEST_FIRST.index(entry[1].status))


def if_women(analysis: Analysis) -> str:
    if not any(hangs_on_sex(norm) for player in analysis.players for norm in player.norms):
        return ""
    return say(
        "WGM and WIM norms are not listed where the file does not say who is a woman: add a column "
        "Sex, or a list of players that has one."
    )


def verdict(analysis: Analysis, player: Player, norm: Norm) -> str:
    """A clause, to follow "IM norm:". Before the last round, what the player needs."""
    if needed := needs.for_norm(analysis, player, norm.title):
        return needed
    if norm.status != "missed" and _may_be_lost(analysis, player):
        return say("on course, with games to play")
    if norm.status == "met":
        return say("first check passed")
    if norm.status == "confirm":
        return say("to be confirmed")
    lacks = [test.lack for test in norm.tests if test.passed is False]
    if analysis.event.has_games_to_come(player):
        return say("so far short: {lacks:parts}", lacks=lacks)
    return say("missed: {lacks:parts}", lacks=lacks)


def notes(analysis: Analysis, norm: Norm) -> list[str]:
    found = []
    if opponents := [analysis.players[game.opponent].name for game in norm.ignored]:
        found.append(
            say(
                "Ignoring the game against {opponents:all}.",
                "Ignoring the games against {opponents:all}.",
                n=len(opponents),
                opponents=opponents,
            )
        )
    found += need_words.uncounted(norm, analysis.players)
    if norm.forfeited:
        found.append(
            say(
                "{name} forfeited the last round. The norm stands even with a loss in that game "
                "(1.4.2c), and its figures are those with a loss.",
                name=analysis.players[norm.forfeited.opponent].name,
            )
        )
    if norm.status != "missed":
        found += [say("To confirm: {doubt}.", doubt=doubt) for doubt in norm.doubts]
    return found


def to_sign(analysis: Analysis) -> list[tuple[Player, Norm]]:
    """The norms that get a sheet: met or to be confirmed, and not waiting for a game to come."""
    return [
        (player, norm)
        for player, norm in title_norms(analysis)
        if norm.status != "missed"
        and not needs.for_norm(analysis, player, norm.title)
        and not _may_be_lost(analysis, player)
    ]


def _may_be_lost(analysis: Analysis, player: Player) -> bool:
    """Only in a Swiss can later games be ignored."""
    event = analysis.event
    return event.has_games_to_come(player) and event.meetings > 0


def sheet(analysis: Analysis, player: Player, norm: Norm) -> NormSheet:
    remarks = notes(analysis, norm)
    if analysis.provisional:
        remarks.append(analysis.provisional)
    return norm_sheet.filled_in(analysis, player, norm, remarks)
