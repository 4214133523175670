"""What each event gives towards a circuit: its own points or points by place, times its weight."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from crosstab.base import words
from crosstab.base.findings import Code, Failure, Finding, Refusal
from crosstab.base.options import Hints, SeasonRules
from crosstab.base.results import USUAL_SCALE, Scale
from crosstab.base.text import file_name, first_that_fit, fold
from crosstab.base.words import Joined, Phrase, suggestion
from crosstab.seasons.entries import Stage

_SCORING = "scoring"  # the subject of the question
_EVENTS_NAMED = 4


def weighted(
    stages: Sequence[Stage], weights: Mapping[str, float], failures: Sequence[Failure]
) -> list[Stage]:
    """The events with the weights that the user gave. Refuses one that is for no event."""
    found = list(stages)
    unread = {fold(name) for one in failures for name in (one.source, file_name(one.source))}
    for event, weight in weights.items():
        meant = _meant_by(fold(event), stages)
        if not meant and fold(event) not in unread:
            known = [name for stage in stages for name in (stage.name, file_name(stage.source))]
            hint = suggestion(event, known, Phrase("Give an event's name, or its file."))
            text = Phrase(
                "{@weights} names {event:quoted}, which is no event of the season. {hint}",
                event=event,
                hint=hint,
            )
            raise Refusal(Code.BAD_VALUE, text)
        for at in meant:
            found[at] = replace(stages[at], weight=weight)
    return found


def _meant_by(event: str, stages: Sequence[Stage]) -> list[int]:
    """The places of the events that go by a folded name: a file's sections, or all so called."""
    ways = [
        lambda at: fold(stages[at].source) == event,
        lambda at: fold(stages[at].name) == event,
        lambda at: fold(file_name(stages[at].source)) == event,
    ]
    return first_that_fit(ways, range(len(stages)))


def scored(
    stages: Sequence[Stage], season_rules: SeasonRules, hints: Hints
) -> tuple[list[Stage], list[Finding]]:
    """The events with the `season_points` of each entry, and the question if scorings differ."""
    is_rescored = False
    findings: list[Finding] = []
    if not season_rules.place_points and len({stage.scale for stage in stages}) > 1:
        is_rescored, findings = _about_scorings(stages, hints)
    found = []
    for stage in stages:
        if season_rules.place_points:
            points = _by_place(stage, season_rules.place_points)
        else:
            points = [e.usual_points if is_rescored else e.points for e in stage.entries]
        entries = []
        for entry, given in zip(stage.entries, points, strict=True):
            counts = given * stage.weight
            is_new = counts != entry.season_points  # most keep theirs, and need no copy
            entries.append(replace(entry, season_points=counts) if is_new else entry)
        is_changed = is_rescored and stage.scale != USUAL_SCALE
        found.append(replace(stage, entries=entries, is_rescored=is_changed))
    return found, findings


def _by_place(stage: Stage, place_points: Sequence[float]) -> list[float]:
    """Each entry's points for its place. Those who share a place share those of all they fill."""
    sharing = Counter(entry.place for entry in stage.entries if entry.place)
    shares: dict[int | None, float] = {
        place: sum(place_points[place - 1 : place - 1 + players]) / players
        for place, players in sharing.items()
    }
    return [shares.get(entry.place, 0.0) for entry in stage.entries]


def _about_scorings(stages: Sequence[Stage], hints: Hints) -> tuple[bool, list[Finding]]:
    """Whether events of different scorings are all counted as 1-½-0, and the question on it."""
    guess = hints.guess(
        _SCORING,
        {
            "usual": Phrase("a win is 1 point in every event"),
            "own": Phrase("each event's own points are added"),
        },
    )
    scorings = [
        Phrase(
            "{scoring} in {events}",
            scoring=_scoring(scale),
            events=words.Listed([s.name for s in stages if s.scale == scale], _EVENTS_NAMED),
        )
        for scale in dict.fromkeys(stage.scale for stage in stages)
    ]
    text = Phrase(
        "The events are scored differently: {scorings}. All are counted as {usual}.",
        scorings=Joined(scorings, "; "),
        usual=_scoring(USUAL_SCALE),
    )
    return guess.taken == "usual", guess.question(Code.SCORINGS_DIFFER, text)


def _scoring(scale: Scale) -> str:
    return "-".join(map(words.score, reversed(scale)))
