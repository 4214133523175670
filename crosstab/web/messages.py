"""Findings and refusals as the page shows them: a sentence, and the controls that settle it."""

from typing import Any

from crosstab.base.errors import Refusal
from crosstab.base.findings import Finding
from crosstab.base.voice import worded
from crosstab.web.controls import LABELS, PageVoice

Message = dict[str, Any]


class _Pointing(PageVoice):
    """Notes the controls that it names, and the mark that is to be settled."""

    def __init__(self) -> None:
        self.controls: list[Message] = []

    def option(self, name: str, value: str = "") -> str:
        mark = value.rpartition("=")[0] if name == "marks" else ""
        self._note(name, mark, is_key=False)
        return super().option(name, value)

    def key(self, name: str, value: str = "") -> str:
        self._note(name, "", is_key=True)
        return super().key(name, value)

    def _note(self, name: str, entry: str, is_key: bool) -> None:
        control = {"name": name, "label": LABELS.get(name), "entry": entry, "isKey": is_key}
        if name in LABELS and control not in self.controls:
            self.controls.append(control)


def _prize_in(*parts: str | Finding) -> str | None:
    """Its name, or the number of one that has none."""
    for part in parts:
        if isinstance(part, Finding) and part.case == "prize-number":
            return str(part.values["number"])
        if isinstance(part, Finding) and "prize" in part.values:
            return str(part.values["prize"])
    return None


def for_finding(finding: Finding, event: str = "") -> Message:
    voice = _Pointing()
    text = worded(finding, voice)
    place = ", ".join(filter(None, (event, finding.where)))
    return {
        "severity": finding.severity,
        "text": f"{place}: {text}" if place else text,
        "controls": voice.controls,
        "prize": _prize_in(finding),
    }


def for_refusal(refusal: Refusal) -> Message:
    voice = _Pointing()
    text = refusal.message(voice)
    prize = _prize_in(*refusal.places, refusal.finding)
    return {"text": text, "controls": voice.controls, "prize": prize}
