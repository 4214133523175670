"""What the page shows of its files: how they were read, the findings, and the report.

A finding or a refusal is shown as a sentence, with the controls that settle it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import structs

from crosstab.base import words
from crosstab.base.findings import Failure, Finding, Refusal, guarded
from crosstab.base.place import Place
from crosstab.base.words import Phrase, Text, say, worded
from crosstab.reports import check_view, finding_view, formats, season_view
from crosstab.web import facts
from crosstab.web.controls import LABELS, PAGE, PageVoice, label_of
from crosstab.web.work import Work

Message = dict[str, Any]
Overview = dict[str, object]
_MOST_PLACES = 3  # of one finding
_MOST_SHOWN = 200  # findings, and as many doubts; the report has them all


class _ControlVoice(PageVoice):
    """Notes the controls that it names, and the mark that is to be settled."""

    def __init__(self) -> None:
        self.controls: list[Message] = []

    def option(self, name: str, value: str = "") -> str:
        """Names an option's control, and notes it."""
        mark = value.rpartition("=")[0] if name == "marks" else ""
        self._note(name, mark, is_key=False)
        return super().option(name, value)

    def key(self, name: str, value: str = "") -> str:
        """Names the control for a key of the prize file, and notes it."""
        self._note(name, "", is_key=True)
        return super().key(name, value)

    def _note(self, name: str, mark: str, is_key: bool) -> None:
        label = str(label_of(name, is_key))
        control = {"name": name, "label": label, "mark": mark, "isKey": is_key}
        if name in LABELS and control not in self.controls:
            self.controls.append(control)


def _prize_in(*parts: Text) -> Message | None:
    """The name or number of the prize that a message is about, if any, and perhaps its section."""
    for part in parts:
        if isinstance(part, Phrase) and "prize" in part.values:
            name = words.in_english(part.values["prize"], PAGE)  # as its card has it
            return {"name": name, "section": part.values.get("section")}
    return None


def _places_in(value: object) -> Iterator[Place]:
    if isinstance(value, Place):
        yield value
    elif isinstance(value, Phrase):
        yield from _places_in(list(value.values.values()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _places_in(inner)


def _places(*parts: object) -> list[Message]:
    """The first few cells that a message names."""
    found = [place for place in dict.fromkeys(_places_in(parts)) if place.row]
    return [structs.asdict(place) | {"label": str(place)} for place in found[:_MOST_PLACES]]


def _for_finding(finding: Finding, event: str, file: str | None) -> Message:
    """A finding's sentence and severity, with the controls and the prize that it names."""
    voice = _ControlVoice()
    text = worded(finding.placed(event), voice)
    return {
        "severity": finding.severity,
        "file": file,
        "text": text,
        "controls": voice.controls,
        "prize": _prize_in(finding.text),
        "places": _places(finding.where, finding.text),
        "answers": [
            {
                "meaning": words.sentence(answer.meaning).removesuffix("."),
                "settings": answer.settings,
            }
            for answer in finding.answers
        ],
    }


def for_refusal(refusal: Refusal) -> Message:
    """A refusal's sentence, with the controls and the prize that it names."""
    voice = _ControlVoice()
    text = worded(refusal.placed(), voice)
    return {
        "text": text,
        "brief": words.sentence(worded(refusal.text, PAGE)),  # beside its control
        "controls": voice.controls,
        "prize": _prize_in(*refusal.places, refusal.text),
        "places": _places(refusal.text),
    }


def overview(work: Work) -> Overview:
    """All that the page shows of its files, as events or as a season."""
    return _of_season(work) if work.is_season else _of_events(work)


def despite_refusal(work: Work) -> facts.Facts | None:
    """The form's lists of names and columns, which it needs most when a prize is wrong."""
    with suppress(Refusal), guarded(Phrase("The files")):
        return facts.of_events(work.events())
    return None


def _of_events(work: Work) -> Overview:
    batch = work.batch()
    analyses = batch.analyses()
    readings, findings = [], _failed(batch.failures)
    for analysis in analyses:
        event = analysis.event
        lines = check_view.reading(event)
        readings.append({"name": event.name, "summary": str(event.summary), "lines": lines})
        place = event.name if len(analyses) > 1 else ""
        findings += [_for_finding(one, place, event.source) for one in analysis.findings]
    return {
        "readings": readings,
        "facts": facts.of_sections(analyses, batch.job.prizes),
        "html": formats.render("html", analyses, batch.job.style, batch.failures).decode(),
        **_gravest(findings),
    }


def _of_season(work: Work) -> Overview:
    batch = work.batch()
    season = batch.season()
    if batch.is_round_by_round and not work.several:
        return {"isUnsure": True}
    findings = _failed(batch.failures)
    files = {id(one): stage.source for stage in season.stages for one in stage.findings}
    for finding, event in season_view.placed_findings(season):
        findings.append(_for_finding(finding, event, files.get(id(finding))))
    doubts = [{"text": season_view.doubt(d), "pair": [d.first, d.second]} for d in season.doubts]
    lines = [(stage.source, stage.name) for stage in season.stages]
    summary = season_view.summary(season)
    return {
        "readings": [{"name": season_view.title(season), "summary": summary, "lines": lines}],
        "facts": facts.of_season(season, batch.job.prizes),
        "html": formats.render_season("html", season, batch.job.style).decode(),
        **_gravest(findings, doubts),
    }


def _failed(failures: Sequence[Failure]) -> list[Message]:
    """The files that could not be read, while others could."""
    return [
        for_refusal(one.refusal) | {"severity": "error", "file": one.source, "isUnread": True}
        for one in failures
    ]


def _gravest(findings: list[Message], doubts: Sequence[Message] = ()) -> Overview:
    """As many findings and doubts as the page shows, the gravest first, with a tally of all."""
    order = list(finding_view.SEVERITIES)
    findings = sorted(findings, key=lambda one: order.index(one["severity"]))
    severities = [one["severity"] for one in findings if one["severity"] != "note"]
    tally = finding_view.counted(severities)
    if doubts:
        tally.append(say("{n:whole} doubt", "{n:whole} doubts", n=len(doubts)))
    are_several = len(severities) + len(doubts) > 1  # their box may show only the first
    return {
        "tally": ", ".join(tally) if are_several else "",
        "findings": findings[:_MOST_SHOWN],
        "doubts": doubts[:_MOST_SHOWN],
        "leftOut": len(findings[_MOST_SHOWN:]) + len(doubts[_MOST_SHOWN:]),
    }
