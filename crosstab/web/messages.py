"""Findings and refusals as the page shows them: a sentence, and the controls that settle it."""

from typing import Any

from crosstab.base.findings import Finding, Refusal
from crosstab.base.words import Phrase, Text, worded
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


def _prize_in(*parts: Text) -> str | None:
    """Its name, or the number of one that has none."""
    for part in parts:
        if isinstance(part, Phrase) and "prize" in part.values:
            return str(part.values["prize"])
    return None


def for_finding(finding: Finding, event: str = "") -> Message:
    voice = _Pointing()
    text = worded(finding.placed(event), voice)
    return {
        "severity": finding.severity,
        "text": text,
        "controls": voice.controls,
        "prize": _prize_in(finding.text),
    }


def for_refusal(refusal: Refusal) -> Message:
    voice = _Pointing()
    text = worded(refusal.placed(), voice)
    prize = _prize_in(*refusal.places, refusal.text)
    return {"text": text, "controls": voice.controls, "prize": prize}
