"""What reports say of findings, and of the files that could not be read."""

from collections import Counter
from collections.abc import Iterable, Sequence

from crosstab.base import words
from crosstab.base.findings import Code, Failure, Finding
from crosstab.base.options import Style
from crosstab.base.text import file_name
from crosstab.base.words import Phrase, Voice, say, worded

SEVERITIES = {"error": Phrase("Error"), "warning": Phrase("Warning"), "note": Phrase("Note")}


def counted(severities: Iterable[str]) -> list[str]:
    """How many there are of each severity: "1 error" and "2 notes"."""
    counts = Counter(severities)
    said = {
        "error": say("{n:whole} error", "{n:whole} errors", n=counts["error"]),
        "warning": say("{n:whole} warning", "{n:whole} warnings", n=counts["warning"]),
        "note": say("{n:whole} note", "{n:whole} notes", n=counts["note"]),
    }
    return [said[severity] for severity in counts]


def tally(findings: Sequence[Finding]) -> str:
    """The findings counted: "1 error and 2 notes"."""
    return words.listed(counted(finding.severity for finding in findings))


def without_notes(findings: Iterable[Finding]) -> list[Finding]:
    """The errors, warnings and corrections. Among many events, notes are left to each event."""
    return [one for one in findings if one.severity != "note" or one.code is Code.CORRECTED]


def placed(finding: Finding, event: str, voice: Voice) -> str:
    """A finding as a sentence that begins with its event and its place in the file."""
    return worded(finding.placed(event), voice)


def without_folders(failures: Sequence[Failure], voice: Voice) -> list[str]:
    """Why each file failed. It is named without its folder, since reports are posted."""
    return [
        worded(refusal.placed(), voice).replace(source, file_name(source))
        for source, refusal in failures
    ]


def failed(failures: Sequence[Failure], style: Style) -> list[str]:
    """What a page says of the files that failed: for the public their names, else also why."""
    if style.no_notes:
        return [file_name(failure.source) for failure in failures]
    return without_folders(failures, style.voice)
