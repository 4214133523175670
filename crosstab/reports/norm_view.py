"""Title norms in words: each verdict, and the sheet with what FIDE's form IT1 asks for."""

from collections import Counter
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, say
from crosstab.event.model import Game, Player
from crosstab.figures.norms import NormField, hangs_on_sex
from crosstab.reports import needs
from crosstab.reports.analysis import Analysis
from crosstab.rules import norms
from crosstab.rules.norms import BEST_FIRST, EXEMPT, Norm

CAVEAT = Phrase(
    "A crosstable cannot show registration, time control, schedule or arbiters, "
    "so this is a first check and awards no norm."
)
MARKS = {True: Phrase("passed"), False: Phrase("failed"), None: Phrase("confirm")}
_UNPLAYED_SCORES = {1: "+", 0.5: "=", 0: "−"}


def title_norms(analysis: Analysis) -> list[tuple[Player, Norm]]:
    """The norms to be listed, with their players. Those that stand come before the missed ones.

    One that hangs on a sex that the file does not give is left out.
    """
    found = []
    for player in analysis.ranking:
        found += [(player, norm) for norm in player.norms if not hangs_on_sex(norm)]
    return sorted(found, key=lambda entry: BEST_FIRST.index(entry[1].status))


def if_women(analysis: Analysis) -> str:
    """The sentence that women's norms were left out for want of a column Sex, if any were."""
    if not any(hangs_on_sex(norm) for player in analysis.players for norm in player.norms):
        return ""
    return say(
        "WGM and WIM norms are not listed where the file does not say who is a woman: add a column "
        "Sex, or a list of players that has one."
    )


def verdict(analysis: Analysis, player: Player, norm: Norm) -> str:
    """How a norm stands, to follow "IM norm:". Before the last round, what it needs."""
    if needed := needs.for_norm(analysis, player, norm.title):
        return needed
    if norm.status != "missed" and _may_be_lost(analysis, player):
        return say("on course, with games to play")
    if norm.status == "met":
        return say("first check passed")
    if norm.status == "confirm":
        return say("to be confirmed")
    if analysis.event.has_games_to_come(player):
        return say("so far short: {lacks:parts}", lacks=norm.lacks)
    return say("missed: {lacks:parts}", lacks=norm.lacks)


def notes(analysis: Analysis, norm: Norm) -> list[str]:
    """The sentences on a norm's games that were left out, and on what is to be confirmed."""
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
    found += needs.uncounted(norm, analysis.players)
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
    """Whether games to come can still cost a norm. Only in a Swiss can they be ignored."""
    event = analysis.event
    return event.has_games_to_come(player) and event.meetings > 0


Box = tuple[str, list[tuple[str, str]]]  # a heading, and labelled values; "" is filled in by hand


class NormSheet(NamedTuple):
    """What FIDE's form IT1 asks for, in the order in which it is printed."""

    heading: str
    caveat: str
    parts: list[Box]
    headers: list[str]
    rounds: list[list[str]]  # a cell under each header
    remarks: list[str]
    signatures: list[str]  # each needs a line to sign on


def sheet(analysis: Analysis, player: Player, norm: Norm) -> NormSheet:
    """The sheet for one norm, filled in as far as the file allows."""
    remarks = notes(analysis, norm)
    if analysis.provisional:
        remarks.append(analysis.provisional)
    parts = [_player(player, norm), _event(analysis), _opponents(analysis, player, norm)]
    if any(test.needed == EXEMPT for test in norm.tests):
        parts.append(_whole_field(analysis))
        remarks.append(say("It uses the exemption of 1.4.3d from the tests of federations."))
    caveat = say(
        "This is a first check, and not FIDE's form IT1: copy it onto that form. A norm counts "
        "only once FIDE's Qualification Commission has confirmed it."
    )
    headers = [
        say("Round"),
        say("Opponent"),
        say("FIDE ID"),
        say("Federation"),
        say("Title"),
        say("Rating"),
        say("Rating that counts"),
        say("Score"),
        say("Remark"),
    ]
    signatures = [
        say("Chief arbiter"),
        say("Confirming federation"),
        say("Its official"),
        say("Date"),
    ]
    return NormSheet(
        say("{title} norm: {name}", title=norm.title, name=player.name),
        caveat,
        [*parts, _result(norm)],
        headers,
        _rounds(analysis, player, norm),
        remarks,
        signatures,
    )


def _player(player: Player, norm: Norm) -> Box:
    rows = [
        (say("Norm"), norm.title),
        (say("Name"), player.name),
        (say("FIDE ID"), player.fide_id or ""),
        (say("Federation"), player.federation or ""),
    ]
    return say("Player"), rows


def _event(analysis: Analysis) -> Box:
    event, facts = analysis.event, analysis.event.facts
    rows = [
        (say("Name"), event.name),
        (say("Host federation"), facts.host or ""),
        (say("First day"), words.day(facts.start) if facts.start else ""),
        (say("Last day"), words.day(facts.end) if facts.end else ""),
        (say("Chief arbiter, with ID"), facts.arbiter),
        (say("Rate of play"), facts.clock),
    ]
    return say("Event"), rows


def _opponents(analysis: Analysis, player: Player, norm: Norm) -> Box:
    """The counts of federations and titles. One is blank unless the file gives all it needs."""
    federations = Counter(game.federation for game in norm.kept)
    titles = Counter(game.title for game in norm.kept)
    own, host = player.federation, analysis.event.facts.host
    has_federations = None not in federations
    has_titles = any(other.title for other in analysis.players)

    def count(number: int, is_known: object) -> str:
        return str(number) if is_known else ""

    met = len(federations.keys() - {norms.FIDE_FLAG})
    foreign = federations.total() - federations[own]
    rows = [
        (say("Federations"), count(met, has_federations)),
        (say("Not of the player's federation"), count(foreign, has_federations and own)),
        (say("Of the host federation"), count(federations[host], has_federations and host)),
        (say("Rated"), str(sum(game.rating is not None for game in norm.kept))),
        (say("Titled"), count(sum(titles[title] for title in norms.HOLDERS), has_titles)),
        *((title, count(titles[title], has_titles)) for title in norms.HOLDERS),
    ]
    return say("Opponents"), rows


def _whole_field(analysis: Analysis) -> Box:
    guests = NormField(analysis.event).guests
    rows = [
        (say("Federations"), str(guests.federations)),
        (say("Rated players"), str(guests.players)),
        (say("GM, IM, WGM and WIM"), str(guests.masters)),
    ]
    return say("From outside the host federation, in every round (1.4.3d)"), rows


def _result(norm: Norm) -> Box:
    found = norm.result
    required = norms.halves_required(norms.BY_NAME[norm.title], found)
    needed, above = "", ""
    if required and required <= found.halves:
        needed, above = words.score(required / 2), words.score((found.halves - required) / 2)
    rows = [
        (say("Games"), str(found.games)),
        (say("Rating average"), str(found.ra)),
        (say("Performance"), str(found.tpr)),
        (say("Score required"), needed),
        (say("Score made"), words.score(found.score)),
        (say("Points above the norm"), above),
    ]
    return say("Result"), rows


def _rounds(analysis: Analysis, player: Player, norm: Norm) -> list[list[str]]:
    raised = norms.floored(norms.BY_NAME[norm.title], [game.rating for game in norm.kept])
    counting = {(g.round, g.opponent): rating for g, rating in zip(norm.kept, raised, strict=True)}
    rows, has_rounds = [], analysis.event.has_rounds
    for game in player.rounds:
        about, counted = [""] * 5, None
        if game.opponent is not None:
            about = _opponent(analysis.players[game.opponent])
            counted = counting.get((game.round, game.opponent))
        elif not has_rounds and not game.result:
            continue
        number, remark = str(game.round) if has_rounds else "", _remark(game, norm, counted)
        rows.append([number, *about, str(counted or ""), _score(game), remark])
    return rows


def _opponent(player: Player) -> list[str]:
    known = [player.name, player.fide_id, player.federation, player.title]
    return [*(text or "" for text in known), str(player.fide_rating or say("unrated"))]


def _score(game: Game) -> str:
    if game.result is None:
        return ""
    return words.score(game.result) if game.played else _UNPLAYED_SCORES[game.result]


def _remark(game: Game, norm: Norm, counted: int | None) -> str:
    if game.kind == Kind.FORFEIT:
        return say("forfeit, counted as a loss (1.4.2c)") if counted else say("forfeit")
    if game.kind == Kind.UNFINISHED:
        return say("still to be played")
    if not game.played:
        return say("bye") if game.result else say("not paired")
    if counted:
        return "" if game.rated else say("not rated")
    if any((game.round, game.opponent) == ignored[:2] for ignored in norm.ignored):
        return say("ignored (1.4.1)")
    return say("does not count (1.4.2)")
