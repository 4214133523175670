"""A season's events, each once and in order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from crosstab.base.findings import Code, Finding
from crosstab.base.words import Phrase
from crosstab.seasons.entries import Stage

_LONG_MATCH = 15  # games; so many do not end alike twice


def in_order(given: Sequence[Stage]) -> tuple[list[Stage], list[Finding]]:
    """By date. One without a date keeps its place."""
    stages, findings = _once_each(given)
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


def _once_each(given: Sequence[Stage]) -> tuple[list[Stage], list[Finding]]:
    kept: list[Stage] = []
    alike: dict[bytes, list[int]] = defaultdict(list)
    likes: dict[bytes, Stage] = {}
    findings = []
    for stage in given:
        if twins := [at for at in alike[stage.all_games] if _is_same(kept[at], stage)]:
            twin = kept[twins[0]]
            kept[twins[0]] = replace(twin, start=twin.start or stage.start)
            findings.append(
                Finding.warning(
                    Code.SAME_EVENT,
                    Phrase(
                        "{name} ({source}) is the same event as in {other}, and counts once.",
                        name=stage.name,
                        source=stage.source,
                        other=twin.source,
                    ),
                )
            )
            continue
        alike[stage.all_games].append(len(kept))
        kept.append(stage)
        earlier = [likes.setdefault(likeness, stage) for likeness in stage.likenesses]
        if other := next((other for other in earlier if other is not stage), None):
            findings.append(
                Finding.warning(
                    Code.SIMILAR_EVENT,
                    Phrase(
                        "{source} and {other} look like one event, but both count. If they are "
                        "one, leave the older file out.",
                        source=stage.source,
                        other=other.source,
                    ),
                )
            )
    return kept, findings


def _is_same(one: Stage, other: Stage) -> bool:
    """Of two with the same games. Two short matches may end alike: their dates tell them apart."""
    is_short = sum(entry.games for entry in one.entries) < 2 * _LONG_MATCH
    return not (is_short and one.start and other.start and one.start != other.start)
