"""Who needs what in the last round: the sentences for every output."""

from crosstab.base.results import WIN
from crosstab.base.words import say
from crosstab.event.model import Player
from crosstab.figures.norm_needs import NormNeed
from crosstab.figures.norms import hangs_on_sex
from crosstab.prizes.forecast.needs import Needs
from crosstab.reports import need_words
from crosstab.reports.analysis import Analysis


def nothing(analysis: Analysis) -> str:
    """Why there are no paragraphs."""
    event = analysis.event
    if analysis.needs:
        return say("No norm, and no prize by a player's own games, hangs on the last round.")
    if not event.unfinished:
        return say(
            "Every game has a result. If a round is still to come, bring a file with its pairings."
        )
    if event.length == event.rounds + 1:
        return say(
            "Round {number} is not paired yet. Bring a file with its pairings, and the results of "
            "all earlier rounds.",
            number=event.rounds + 1,
        )
    return say("More than one round is still to be played, so it is too early to say.")


def shown(found: Needs) -> list[NormNeed]:
    return [need for need in found.norms if not hangs_on_sex(need.after[WIN])]


def for_norm(analysis: Analysis, player: Player, title: str) -> str:
    """A clause such as "needs a win"; empty unless the norm hangs on a game to come."""
    if analysis.needs:
        for need in analysis.needs.norms:
            if (need.player.at, need.title) == (player.at, title):
                return need_words.norm_clause(need)
    return ""


def paragraphs(analysis: Analysis) -> list[tuple[str, list[str]]]:
    """Each a heading with its sentences."""
    if not (found := analysis.needs):
        return []
    parts = []
    lines = []
    for need in sorted(shown(found), key=lambda need: not need.results):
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
    if found.last.may_move:
        lines.append(
            say(
                "The unrated count as they do now. The last round can still move that, and the "
                "performances of those who met them, unless a value for them is announced "
                "beforehand."
            )
        )
    if found.undecidable:
        lines.append(
            say(
                "Nothing is said of {prizes:and}: other sections or postponed games bear on it.",
                prizes=found.undecidable,
            )
        )
    return lines
