"""Who needs what in the last round, for a norm or a prize, as an arbiter would say it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import groupby

from crosstab.base import words
from crosstab.base.measures import Measure
from crosstab.base.results import DRAW, LOSS, WIN
from crosstab.base.words import Phrase, Text, say
from crosstab.event.model import Player
from crosstab.figures.last_round import RESULTS
from crosstab.figures.norm_needs import NormNeed, Wanted
from crosstab.figures.norms import hangs_on_sex
from crosstab.prizes.forecast import Contender, Needs, Race, Threat, Way
from crosstab.prizes.prize_list import Outcome
from crosstab.reports.analysis import Analysis
from crosstab.rules.norms import BEST_FIRST, Norm

_A_RESULT = {WIN: Phrase("a win"), DRAW: Phrase("a draw"), LOSS: Phrase("a loss")}
_CONTENDERS_TOLD = 12  # with their conditions; any others are only named


def nothing(analysis: Analysis) -> str:
    """Why nothing can be said of the last round, where `paragraphs` gives none."""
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
    """The norms at stake, without those that hang on a sex that the file does not give."""
    return [need for need in found.norms if not hangs_on_sex(need.after[WIN])]


def for_norm(analysis: Analysis, player: Player, title: str) -> str:
    """A clause such as "needs a win"; empty unless the norm hangs on a game to come."""
    if analysis.needs:
        for need in analysis.needs.norms:
            if (need.player.at, need.title) == (player.at, title):
                return norm_clause(need)
    return ""


def paragraphs(analysis: Analysis) -> list[tuple[str, list[str]]]:
    """All that there is to say before the last round, as headings with their sentences."""
    if not (found := analysis.needs):
        return []
    parts = []
    lines = [line for _, line in _norm_lines(analysis, found)]
    if found.seeks_norms:
        parts.append((say("Title norms"), [*lines, *_closing(found, bool(lines))]))
    parts += [(str(race.prize), _race_lines(race)) for race in found.races]
    if not parts and not found.undecidable:
        return []
    return [(say("What is assumed"), _assumptions(analysis, found)), *parts]


def by_player(analysis: Analysis) -> dict[int, list[str]]:
    """The sentences on what each player needs, by their place in the list of players."""
    if not (found := analysis.needs):
        return {}
    lines: dict[int, list[str]] = defaultdict(list)
    for player, line in _norm_lines(analysis, found):
        lines[player.at].append(line)

    categories = {str(outcome.name): outcome.category for outcome in analysis.prizes.outcomes}
    out_of_reach: dict[int, list[Text]] = defaultdict(list)
    for race in found.races:
        in_the_race = _in_the_race(race)
        for at in categories[str(race.prize)]:
            if at in in_the_race:
                lines[at].append(str(words.labelled(race.prize, in_the_race[at])))
            else:
                out_of_reach[at].append(race.prize)
    for at, prizes in out_of_reach.items():
        lines[at].append(
            say("Out of reach, unless a prize passes down: {prizes:and}.", prizes=prizes)
        )

    if found.last:
        not_foretold = [(one.name, set(one.category)) for one in _not_foretold(analysis)]
        for at, own in lines.items():
            if uncovered := [name for name, category in not_foretold if at in category]:
                own.append(say("This does not cover {prizes:and}.", prizes=uncovered))
    return dict(lines)


def _in_the_race(race: Race) -> dict[int, str]:
    """What is said to each player who can still have one of a prize's best figures."""
    told = defaultdict(list)
    for contender in race.contenders:
        told[contender.player.at].append(_contender(contender, race.measure))
    if race.places > 1:
        for player in race.sure_of_a_place:
            told[player.at].append(say("Sure of one of the best {n} figures.", n=race.places))
        for player in race.may_get_a_place:
            told[player.at].append(say("In reach of the best {n} figures.", n=race.places))
    provisos = _provisos(race)
    return {at: " ".join(own + provisos) for at, own in told.items()}


def _norm_lines(analysis: Analysis, found: Needs) -> list[tuple[Player, str]]:
    """The sentences on each norm at stake, with its player. Those still possible come first."""
    lines = []
    for need in sorted(shown(found), key=lambda need: not need.results):
        pairing = found.last.pairings[need.player.at] if found.last else None
        opponent = analysis.players[pairing.opponent] if pairing else None
        lines.append((need.player, _norm_line(need, opponent, analysis.players)))
    return lines


def _not_foretold(analysis: Analysis) -> list[Outcome]:
    """The prizes that have no race, for whatever reason."""
    raced = {str(race.prize) for race in analysis.needs.races} if analysis.needs else set()
    return [outcome for outcome in analysis.prizes.outcomes if str(outcome.name) not in raced]


def _closing(found: Needs, has_named: bool) -> list[str]:
    """The last sentence under the norms."""
    if any(need.results and hangs_on_sex(need.after[WIN]) for need in found.norms):
        return [say("For WGM and WIM norms, the file must say who is a woman.")]
    if has_named:
        return [say("No other norm hangs on this round.")]
    return [say("No norm hangs on this round.")]


def _assumptions(analysis: Analysis, found: Needs) -> list[str]:
    """The sentences on what the forecast takes for granted, and on what it leaves out."""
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
    named = set(map(str, found.undecidable))
    if others := [one.name for one in _not_foretold(analysis) if str(one.name) not in named]:
        lines.append(say("This does not cover {prizes:and}.", prizes=others))
    return lines


def _results(results: list[int]) -> str:
    """Some results in words: "a win or a draw"."""
    if len(results) == len(RESULTS):
        return say("any result")
    return words.either(_A_RESULT[result] for result in results)


def norm_clause(need: NormNeed) -> str:
    """What a norm needs, to follow the player's name: "needs a draw"."""
    if not need.results:
        return say("no longer possible: even a win leaves {lacks:and}", lacks=need.after[WIN].lacks)
    clause = _what_is_needed(need)
    in_doubt = [result for result in need.results if need.after[result].status == "confirm"]
    if not in_doubt:
        return clause
    if in_doubt == need.results:
        return say("{clause} (to be confirmed)", clause=clause)
    return say(
        "{clause} (with {results}, to be confirmed)", clause=clause, results=_results(in_doubt)
    )


def _what_is_needed(need: NormNeed) -> str:
    any_result_does = len(need.results) == len(RESULTS)
    if any(map(any, need.wanted.values())):  # it matters who the opponent is
        if any_result_does and len(set(need.wanted.values())) == 1:
            opponent = _opponent(need.wanted[WIN])
            return say("has it with any result against {opponent}", opponent=opponent)
        return say("needs {ways}", ways=_against(need.wanted))
    if not any_result_does:
        results = [DRAW] if need.results == [WIN, DRAW] else need.results
        return say("needs {results}", results=_results(results))
    worst = max(BEST_FIRST.index(norm.status) for norm in need.after.values())
    if need.so_far and BEST_FIRST.index(need.so_far.status) <= worst:
        return say("has it already, with any result")
    return say("has it with any result, but must play")


def _against(wanted: dict[int, Wanted]) -> str:
    """Each result with the opponent that it needs: "a win against anyone; or a draw against …"."""
    ways = []
    for opponent, alike in groupby(wanted, wanted.__getitem__):
        results, who = _results(list(alike)), _opponent(opponent)
        ways.append(say("{results} against {opponent}", results=results, opponent=who))
    return _alternatives(ways)


def _alternatives(ways: list[str]) -> str:
    """Ways joined by "; or", since each may hold an "or" of its own."""
    return reduce(lambda some, last: say("{some}; or {last}", some=some, last=last), ways)


def _opponent(wanted: Wanted) -> str:
    parts = []
    if wanted.rating:
        parts.append(say("is rated {rating} or more", rating=wanted.rating))
    if wanted.titles:
        parts.append(say("is {titles:or}", titles=wanted.titles))
    if wanted.not_of:
        parts.append(say("is not of {federations:or}", federations=wanted.not_of))
    return say("someone who {conditions:and}", conditions=parts) if parts else say("anyone")


def uncounted(norm: Norm, players: Sequence[Player]) -> list[str]:
    """The sentence on games that were played but do not count for a norm, if any."""
    names = list(dict.fromkeys(players[game.opponent].name for game in norm.uncounted))
    if not names:
        return []
    return [say("Games against {opponents:all} do not count (1.4.2).", opponents=names)]


def _norm_line(need: NormNeed, opponent: Player | None, players: Sequence[Player]) -> str:
    """The sentences on one player's norm: what it needs, and what is to be confirmed."""
    values = {"name": need.player.name, "title": need.title, "clause": norm_clause(need)}
    if opponent:
        rps = {result: norm.result.tpr for result, norm in need.after.items()}
        lines = [
            say(
                "{name}, {title} norm, against {opponent}: {clause}.",
                opponent=opponent.name,
                **values,
            )
        ]
        if need.results:
            lines.append(
                say(
                    "A win gives {win}, a draw {draw} and a loss {loss}.",
                    win=rps[WIN],
                    draw=rps[DRAW],
                    loss=rps[LOSS],
                )
            )
    else:
        lines = [say("{name}, {title} norm: {clause}.", **values)]
    lines += uncounted(need.after[WIN], players)
    doubts = [str(doubt) for result in need.results for doubt in need.after[result].doubts]
    lines += [say("To confirm: {doubt}.", doubt=doubt) for doubt in dict.fromkeys(doubts)]
    return " ".join(lines)


def _race_lines(race: Race) -> list[str]:
    """The sentences on one prize: who can still win it, and how."""
    lines = [
        _contender(contender, race.measure) for contender in race.contenders[:_CONTENDERS_TOLD]
    ]
    if others := [contender.player.name for contender in race.contenders[_CONTENDERS_TOLD:]]:
        lines.append(say("With help, so can {names:all}.", names=others))
    lines.append(say("Nobody else can have the best figure."))
    if race.places > 1:
        lines += _further_places(race)
    return lines + _provisos(race)


def _provisos(race: Race) -> list[str]:
    """The sentences on what else, beside the figures as they are foretold, decides a prize."""
    lines = []
    if race.may_move:
        lines.append(say("That holds if the unrated still count as they do now."))
    if race.exclude_top:
        lines.append(
            say(
                "Whoever finishes among the first {top} is left out, and the prize then passes "
                "down, perhaps to a player not named here.",
                top=race.exclude_top,
            )
        )
    if race.other_prizes:
        lines.append(
            say(
                "Whoever takes {prizes:or} instead passes this prize down, perhaps to a player "
                "not named here.",
                prizes=race.other_prizes,
            )
        )
    return lines


def _further_places(race: Race) -> list[str]:
    lines, n = [], race.places
    if sure := [player.name for player in race.sure_of_a_place]:
        lines.append(say("Sure of one of the best {n} figures: {names:all}.", n=n, names=sure))
    if others := [player.name for player in race.may_get_a_place]:
        lines.append(say("In reach of the best {n} figures: {names:all}.", n=n, names=others))
    return lines


def _contender(contender: Contender, measure: Measure) -> str:
    """The sentence on how one player can have a prize's best figure."""
    name, ways = contender.player.name, contender.ways
    if contender.is_sure:
        lowest = min(ways, key=lambda way: way.figure)
        figure = measure.shown(lowest.figure)
        told = _with_equals(say("at least {figure}", figure=figure), lowest)
        return say("{name} is sure of the best figure: {told}.", name=name, told=told)
    if contender.opponent:
        name = say("{name}, against {opponent},", name=name, opponent=contender.opponent.name)
    told = _alternatives([_way(way, measure) for way in ways])
    return say("{name} has the best figure {ways}.", name=name, ways=told)


def _way(way: Way, measure: Measure) -> str:
    """One result and what it brings: "with a draw (TPR 2073) unless Ben Usher wins"."""
    figure = _with_equals(str(measure.shown(way.figure)), way)
    if way.result is None:
        told = say("with no game left ({figure})", figure=figure)
    else:
        told = say("with {result} ({figure})", result=_A_RESULT[way.result], figure=figure)
    if way.unless:
        told = say("{way} unless {threats:or}", way=told, threats=list(map(_threat, way.unless)))
    return told


def _with_equals(told: str, way: Way) -> str:
    names = [threat.rival.name for threat in way.equalled_by]
    return say("{way}, which {names:or} could equal", way=told, names=names) if names else told


def _threat(threat: Threat) -> str:
    name = threat.rival.name
    if threat.results == (WIN,):
        return say("{name} wins", name=name)
    if threat.results == (WIN, DRAW):
        return say("{name} avoids a loss", name=name)
    return say("{name} gets {results}", name=name, results=_results(list(threat.results)))
