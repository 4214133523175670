"""All that FIDE's certificate of a title result (form IT1) asks for and a file shows."""

from collections import Counter
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.results import Kind
from crosstab.base.words import say
from crosstab.event.model import Game, Player
from crosstab.figures.norms import NormField
from crosstab.reports.analysis import Analysis
from crosstab.rules import norms
from crosstab.rules.norm_requirements import EXEMPT
from crosstab.rules.norm_search import Norm

_UNPLAYED_SCORES = {1: "+", 0.5: "=", 0: "−"}


class SheetPart(NamedTuple):
    heading: str
    rows: list[tuple[str, str]]  # a label and its value; "" is a blank to fill in by hand


class NormSheet(NamedTuple):
    """In the order in which it is printed."""

    heading: str
    caveat: str
    parts: list[SheetPart]
    headers: list[str]
    rounds: list[list[str]]  # a cell under each header
    remarks: list[str]
    signatures: list[str]  # each needs a line to sign on


def filled_in(analysis: Analysis, player: Player, norm: Norm, remarks: list[str]) -> NormSheet:
    parts = [_player(player, norm), _event(analysis), _opponents(analysis, player, norm)]
    if any(test.needed == EXEMPT for test in norm.tests):
        parts.append(_whole_field(analysis))
        remarks = [*remarks, say("It uses the exemption of 1.4.3d from the tests of federations.")]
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


def _player(player: Player, norm: Norm) -> SheetPart:
    rows = [
        (say("Norm"), norm.title),
        (say("Name"), player.name),
        (say("FIDE ID"), player.fide_id or ""),
        (say("Federation"), player.federation or ""),
    ]
    return SheetPart(say("Player"), rows)


def _event(analysis: Analysis) -> SheetPart:
    event, facts = analysis.event, analysis.event.facts
    rows = [
        (say("Name"), event.name),
        (say("Host federation"), facts.host or ""),
        (say("First day"), words.day(facts.start) if facts.start else ""),
        (say("Last day"), words.day(facts.end) if facts.end else ""),
        (say("Chief arbiter, with ID"), facts.arbiter),
        (say("Rate of play"), facts.clock),
    ]
    return SheetPart(say("Event"), rows)


def _opponents(analysis: Analysis, player: Player, norm: Norm) -> SheetPart:
    """A count is left blank unless the file gives all that it needs."""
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
    return SheetPart(say("Opponents"), rows)


def _whole_field(analysis: Analysis) -> SheetPart:
    guests = NormField(analysis.event).guests
    rows = [
        (say("Federations"), str(guests.federations)),
        (say("Rated players"), str(guests.players)),
        (say("GM, IM, WGM and WIM"), str(guests.masters)),
    ]
    return SheetPart(say("From outside the host federation, in every round (1.4.3d)"), rows)


def _result(norm: Norm) -> SheetPart:
    found = norm.result
    required = norms.halves_required(norms.BY_NAME[norm.title], found)
    is_made = required is not None and required <= found.halves
    rows = [
        (say("Games"), str(found.games)),
        (say("Rating average"), str(found.ra)),
        (say("Performance"), str(found.tpr)),
        (say("Score required"), words.score(required / 2) if required and is_made else ""),
        (say("Score made"), words.score(found.score)),
        (
            say("Points above the norm"),
            words.score((found.halves - required) / 2) if required and is_made else "",
        ),
    ]
    return SheetPart(say("Result"), rows)


def _rounds(analysis: Analysis, player: Player, norm: Norm) -> list[list[str]]:
    raised = norms.floored(norms.BY_NAME[norm.title], [game.rating for game in norm.kept])
    counting = {(g.round, g.opponent): rating for g, rating in zip(norm.kept, raised, strict=True)}
    rows, has_rounds = [], analysis.event.has_rounds
    for game in player.rounds:
        if game.opponent is None and not (has_rounds or game.result):
            continue
        about = [""] * 5
        counted = None
        if game.opponent is not None:
            other = analysis.players[game.opponent]
            rating = str(other.fide_rating or say("unrated"))
            about = [
                other.name,
                other.fide_id or "",
                other.federation or "",
                other.title or "",
                rating,
            ]
            counted = counting.get((game.round, game.opponent))
        number = str(game.round) if has_rounds else ""
        rows.append(
            [number, *about, str(counted or ""), _score(game), _remark(game, norm, counted)]
        )
    return rows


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
