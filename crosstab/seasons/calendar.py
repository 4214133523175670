"""A season's events, each once and in order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import PurePath

from msgspec.structs import replace

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.text import file_name
from crosstab.base.words import Phrase
from crosstab.seasons.entries import Stage

_LONG_MATCH = 15  # games; so many do not end alike twice
# The share of its games that a copy keeps: with one of the event's signs, and without.
_KEPT_WITH_A_SIGN, _KEPT = 2 / 3, 0.9
_COMPARED = 10  # earlier events with a likeness; a weekly round robin has its pairings every time


def in_order(given: Sequence[Stage], hints: Hints) -> tuple[list[Stage], list[Finding]]:
    """The events by date, without copies. One without a date keeps its place."""
    stages, findings = _once_each(given, hints)
    dated = iter(sorted((s for s in stages if s.start), key=lambda s: s.start or date.min))
    stages = [next(dated) if stage.start else stage for stage in stages]
    if (undated := [stage.name for stage in stages if not stage.start]) and len(stages) > 1:
        findings.append(
            Finding.note(
                Code.UNDATED,
                Phrase("Without a date, and so in the order given: {events:and}.", events=undated),
            )
        )
    return stages, findings


def _once_each(given: Sequence[Stage], hints: Hints) -> tuple[list[Stage], list[Finding]]:
    """The events with only one copy of each, and what is to be said of the others.

    An event is compared only with those that share a number of its fingerprint.
    """
    kept: list[Stage] = []
    places: dict[int, list[int]] = defaultdict(list)  # in `kept`, of those with each number
    findings = []

    def sharing(numbers: Iterable[int]) -> list[int]:
        return sorted({at for number in numbers for at in places[number][-_COMPARED:]})

    for stage in given:
        likenesses = stage.fingerprint.likenesses
        numbers = [stage.fingerprint.pairings, *likenesses]
        copies = [at for at in sharing(numbers) if _are_one(kept[at], stage)]
        counted = None
        if copies:
            counted, said = _which_counts(kept[copies[0]], stage, hints)
            findings += said
        elif alike := sharing(likenesses):
            findings.append(_similar(stage, kept[alike[0]]))
        if counted:
            place = copies[0]
            kept[place] = _completed(counted, [kept[place], stage])
        else:
            place = len(kept)
            kept.append(stage)
        for number in numbers:
            places[number].append(place)
    return kept, findings


def _are_one(one: Stage, other: Stage) -> bool:
    """Whether two that look alike are one event: the same games, or a corrected or earlier copy.

    Two short matches may end alike, and so may the nights of a club. Their dates tell them apart.
    """
    first, second = one.fingerprint, other.fingerprint
    fewer = min(len(first.games), len(second.games))
    dates_differ = bool(one.start and other.start and one.start != other.start)
    if first.games == second.games:
        return fewer >= _LONG_MATCH or not dates_differ
    if dates_differ or one.file.checksum == other.file.checksum:  # the latter are sections
        return False
    in_both = (Counter(first.games) & Counter(second.games)).total()
    if not set(first.signs).isdisjoint(second.signs):
        return in_both >= _KEPT_WITH_A_SIGN * fewer
    return fewer >= _LONG_MATCH and in_both >= _KEPT * fewer


def _which_counts(first: Stage, second: Stage, hints: Hints) -> tuple[Stage | None, list[Finding]]:
    """Of two copies the fuller, or else the one that seems newer. None if the user wants both."""
    fullness = [(stage.fingerprint.results, stage.has_ratings) for stage in (first, second)]
    if fullness[0] != fullness[1]:
        counted, other = (first, second) if fullness[0] > fullness[1] else (second, first)
        return counted, [_left_out(other, counted)]
    if first.fingerprint.games == second.fingerprint.games and _ratings(first) == _ratings(second):
        return first, [_left_out(second, first)]

    # A copy's name grows, as in "open (1)" or "open-corrected".
    stem, other_stem = (PurePath(stage.source).stem for stage in (first, second))
    has_grown = stem != other_stem and stem.startswith(other_stem)
    newer, older = (first, second) if has_grown else (second, first)
    new, old = file_name(newer.source), file_name(older.source)
    if new == old:
        new, old = newer.source, older.source
    meanings = {
        "newer": Phrase("{file} is the corrected copy", file=new),
        "older": Phrase("{file} is the corrected copy", file=old),
        "apart": Phrase("they are two events"),
    }
    guess = hints.guess(newer.source, meanings)
    text = Phrase(
        "{newer} and {older} are two copies of {name} that differ. Only the first counts.",
        newer=new,
        older=old,
        name=newer.name,
    )
    return {"newer": newer, "older": older}.get(guess.taken), guess.question(Code.SAME_EVENT, text)


def _ratings(stage: Stage) -> list[int]:
    return sorted(entry.rating for entry in stage.entries if entry.rating and entry.games)


def _completed(counted: Stage, copies: Sequence[Stage]) -> Stage:
    """The copy that counts, with the date and the weight that only the other may have."""
    start = counted.start or next((copy.start for copy in copies if copy.start), None)
    weight = next((copy.weight for copy in (counted, *copies) if copy.weight != 1), 1)
    return replace(counted, start=start, weight=weight)


def _left_out(copy: Stage, counted: Stage) -> Finding:
    text = Phrase(
        "{name} ({source}) is the same event as in {other}, and counts once.",
        name=copy.name,
        source=copy.source,
        other=counted.source,
    )
    if copy.fingerprint.results < counted.fingerprint.results:
        text = Phrase(
            "{name} ({source}) is left out, since {other} is the same event with more results.",
            **text.values,
        )
    return Finding.warning(Code.SAME_EVENT, text)


def _similar(stage: Stage, other: Stage) -> Finding:
    text = Phrase(
        "{source} and {other} look like one event, but both count. If they are "
        "one, leave the older file out.",
        source=stage.source,
        other=other.source,
    )
    return Finding.warning(Code.SIMILAR_EVENT, text)
