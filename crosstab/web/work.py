"""The page's state as it arrives with a request, put through the pipeline."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosstab.api.batch import Batch
from crosstab.api.job import Job, job_for
from crosstab.base.findings import Code, Refusal
from crosstab.base.language import spoken
from crosstab.base.options import CIRCUIT_ONLY, READERS
from crosstab.base.words import Phrase
from crosstab.event.model import Event
from crosstab.reports import formats
from crosstab.sources.files import Source
from crosstab.web import memory
from crosstab.web.controls import PAGE

Settings = dict[str, Any]  # as a TOML file would hold them
FORM = Phrase("Rules and prizes")  # what a message calls the form
DECISIONS = Phrase("Season")  # and the matches that were settled on the page
# The options that belong to one file, and say how it is read.
READING = (
    "section",
    "rating_column",
    "columns",
    "marks",
    "answers",
    "corrections",
    "notation",
    "encoding",
)
_ABOUT_READING = ("boards", "title")  # the keys of a prize file that are Hints


class Work(Struct, frozen=True):
    """What the page holds: its files, and the options, prizes and matches that were set."""

    files: list[Source]
    players: Source | None = None
    options: Settings = {}
    prizes: Settings = {}
    matches: Settings = {}

    @property
    def several(self) -> object:
        """What the user says that the files are: a "season", "one-event", "apart", or None."""
        return self.options.get("several")

    @property
    def is_season(self) -> bool:
        """Whether the files are taken as a season, as several are unless the user says else."""
        return len(self.files) > 1 and self.several in (None, "season")

    def job(self) -> Job:
        """What the library is to do, from the page's settings."""
        given = {name: value for name, value in self.options.items() if name in READERS}
        if not (self.is_season and self.options.get("season_by") == "points"):
            for name in CIRCUIT_ONLY:  # whose fields the page then hides
                given.pop(name, None)
        given |= {
            "one_event": self.several == "one-event",
            "voice": PAGE,
            "lang": self.prizes.get("lang") or spoken().code,
            "players": self.players,
            "prizes": self.prizes or None,
            "prizes_label": str(FORM),
            "matches": self.matches if self.is_season else None,
            "matches_label": str(DECISIONS),
        }
        job = job_for(given)
        return replace(job, matches=replace(job.matches, may_lapse=True))

    def batch(self) -> Batch:
        """The job on the page's files. Without any, it is refused."""
        if not self.files:
            raise Refusal(
                Code.BAD_REQUEST, Phrase("There is no crosstable yet. Drop one on the page.")
            )
        load = partial(memory.load, self.players)
        return Batch(self.files, self.job(), load=load, figures=memory.figures)

    def without_rules(self) -> "Work":
        """The same files, read the same way, whatever may be wrong with the rules and prizes."""
        reading = {key: self.prizes[key] for key in _ABOUT_READING if key in self.prizes}
        return Work(self.files, self.players, self.options, reading)

    def events(self) -> list[Event]:
        """The events as they are read, whatever may be wrong with the rules and prizes."""
        return self.without_rules().batch().events()

    def render(self, kind: str) -> bytes:
        """A file to download: a report in that format, or for "table" the one to correct."""
        if kind == "table":
            from crosstab.reports.workbook import to_correct

            return to_correct.workbook(self.events())
        batch = self.batch()
        if self.is_season:
            return formats.render_season(kind, batch.season(), batch.job.style)
        return formats.render(kind, batch.analyses(), batch.job.style, batch.failures)
