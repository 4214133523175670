"""How grave a guess is. The event is worked out under each other answer, and the outcome decides.

Readers only record a question with `Finding.question`. Here it becomes an error if a winner or an
amount hangs on it, a warning if only figures do, and a note if nothing does. Where no answer
is likelier than another, a reader records it as an error, which it stays if figures hang on it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from crosstab.base import words
from crosstab.base.findings import Answer, Code, Finding, Severity, gravest_first
from crosstab.base.words import Joined, Money, Phrase, Settings, Text
from crosstab.prizes.prize_list import Award
from crosstab.reports.analysis import Analysis
from crosstab.seasons.standings import Season

_PLAYERS_NAMED = 6
_NOT_TRIED = Phrase("The file leaves too much open to work out what hangs on this.")
_NOTHING_HANGS = Phrase("No figure hangs on this.")


class Win(NamedTuple):
    """An award, as far as two ways of reading a file can be compared by it."""

    place: int
    name: str
    reward: Money | None = None
    label: str = ""


class Consequences(NamedTuple):
    """The winners and figures that follow from one way of reading a file."""

    winners: Mapping[Text, Counter[Win]]  # by prize
    figures: Counter[tuple[object, ...]]  # each player's, behind their name
    errors: int  # other than open questions


def of_events(analyses: Sequence[Analysis]) -> Consequences:
    """The outcome of one file's sections."""
    winners: dict[Text, Counter[Win]] = defaultdict(Counter)
    figures: Counter[tuple[object, ...]] = Counter()
    for analysis in analyses:
        _add_winners(winners, analysis.prizes.awards, analysis.prizes.currency)
        for p in analysis.players:
            own = p.rating, p.points, p.games, p.score, p.tpr, p.rating_change
            figures[p.name, *own, *((norm.title, norm.status) for norm in p.norms)] += 1
    return Consequences(winners, figures, _errors(one for a in analyses for one in a.findings))


def of_season(season: Season) -> Consequences:
    """The outcome of a season, whose leader counts as a winner."""
    leaders = Counter(Win(1, standing.name) for standing in season.standings if standing.rank == 1)
    winners: dict[Text, Counter[Win]] = defaultdict(Counter)
    if season.prizes:
        _add_winners(winners, season.prizes.awards, season.prizes.currency)
    else:
        winners[Phrase("Best of the season")] = leaders
    figures = Counter[tuple[object, ...]](
        (standing.name, standing.games, standing.pooled, standing.figure)
        for standing in season.standings
    )
    return Consequences(winners, figures, _errors(one for s in season.stages for one in s.findings))


def _add_winners(winners: dict[Text, Counter[Win]], awards: Iterable[Award], currency: str) -> None:
    for award in awards:
        reward = Money(award.amount, currency) if award.amount else None
        winners[award.prize][Win(award.place, award.player.name, reward, str(award.label))] += 1


def _errors(findings: Iterable[Finding]) -> int:
    """Those that speak against a reading. That a file has no ratings may well be the truth."""
    faults = (one for one in findings if not one.answers and one.code is not Code.NO_RATINGS)
    return sum(finding.severity == "error" for finding in faults)


def weighed(
    findings: Iterable[Finding], ours: Consequences, under: Mapping[Answer, Consequences | None]
) -> list[Finding]:
    """The findings, with each question's severity, what hangs on it, and how to answer it.

    `under` has each answer that was tried, with None for one that is refused. Such an answer is
    not offered, and nor is one under which the file has more errors.
    """
    return gravest_first(_weighed(one, ours, under) if one.answers else one for one in findings)


def _weighed(
    question: Finding, ours: Consequences, under: Mapping[Answer, Consequences | None]
) -> Finding:
    taken, *others = question.answers
    if not under.keys() >= set(others):
        return _told(question, "error", _NOT_TRIED, question.answers)
    outcomes = {}
    for answer in others:
        theirs = under[answer]
        if theirs and theirs.errors <= ours.errors:
            outcomes[answer] = theirs
    offered = (taken, *outcomes)
    for answer, theirs in outcomes.items():
        if other_winners := _other_winners(ours, theirs, answer):
            return _told(question, "error", other_winners, offered)
    for answer, theirs in outcomes.items():
        if other_figures := _other_figures(ours, theirs, answer):
            return _told(question, question.severity, other_figures, offered)
    text = Joined([question.text, _NOTHING_HANGS], " ") if outcomes else question.text
    return replace(question, severity="note", text=text, answers=offered if outcomes else ())


def _other_winners(ours: Consequences, theirs: Consequences, answer: Answer) -> Phrase | None:
    """Who would win instead, for the first prize that would go otherwise."""
    for prize in [*ours.winners, *theirs.winners]:
        now, then = ours.winners.get(prize, Counter()), theirs.winners.get(prize, Counter())
        if now != then:
            return Phrase(
                "If {meaning}, {prize:quoted} would go to {theirs}, not to {ours}.",
                meaning=answer.meaning,
                prize=prize,
                theirs=_named(then - now, then),
                ours=_named(now - then, now),
            )
    return None


def _named(differing: Counter[Win], everyone: Counter[Win]) -> Text:
    """The winners who differ, with whatever may be the difference: the place and the reward."""
    has_places = any(win.place > 1 for win in everyone)
    named: list[Text] = []
    for win in sorted(differing or everyone, key=lambda win: win.place):
        place = Phrase("{place:ordinal}", place=win.place) if has_places else ""
        if details := [part for part in (place, win.reward, win.label) if part]:
            named.append(Phrase("{name} ({details})", name=win.name, details=Joined(details, ", ")))
        else:
            named.append(win.name)
    return words.Listed(named, _PLAYERS_NAMED) if named else Phrase("nobody")


def _other_figures(ours: Consequences, theirs: Consequences, answer: Answer) -> Phrase | None:
    differing = (ours.figures - theirs.figures) + (theirs.figures - ours.figures)
    if not differing:
        return None
    return Phrase(
        "If {meaning}, the figures of {names} would change, but no prize.",
        meaning=answer.meaning,
        names=words.Listed(list(dict.fromkeys(name for name, *_ in differing)), _PLAYERS_NAMED),
    )


def _told(
    question: Finding, severity: Severity, consequence: Phrase, answers: Sequence[Answer]
) -> Finding:
    ways = [
        Phrase(
            "{settings} if {meaning}", settings=Settings(answer.settings), meaning=answer.meaning
        )
        for answer in answers
    ]
    cure = words.FileOrForm(Phrase("Give {ways:or}.", ways=ways), Phrase("Which is it?"))
    text = Joined([question.text, consequence, cure], " ")
    return replace(question, severity=severity, text=text, answers=tuple(answers))
