"""What the page asks for: some files and the form's choices, put through the library."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from crosstab import analysis, loading, options
from crosstab.analysis import Analysis, Regulations
from crosstab.faults import guarded
from crosstab.loading import Request, Source
from crosstab.model import CrosstabError, Role
from crosstab.options import Hints, Rules, SeasonRules
from crosstab.prizes import file, starter
from crosstab.prizes.prize import PrizeFile
from crosstab.reports import checked, formats, season_view, view
from crosstab.season import entries, matches, standings
from crosstab.web import wording

Done = TypeVar("Done")
_FINDINGS_SHOWN = 200


def _is_only_a_list(source: Source) -> bool:
    with suppress(CrosstabError):
        loading.load(source, Request())
        return False
    with suppress(CrosstabError):
        lists = loading.player_lists(source, Hints())
        return not any(each.column(Role.POINTS) for each in lists)
    return False


@dataclass
class Job:
    files: list[Source]
    players: Source | None
    choices: dict[str, Any]
    failures: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        """A crosstable dropped together with its starting list is no season."""
        if len(self.files) == 2 and not self.players:
            lists = [source for source in self.files if _is_only_a_list(source)]
            if len(lists) == 1:
                self.players, self.files = lists[0], [s for s in self.files if s is not lists[0]]

    def text(self, name: str) -> Any:
        return str(self.choices.get(name) or "").strip() or None

    def group(self, name: str) -> dict[str, Any]:
        found = self.choices.get(name)
        return found if isinstance(found, dict) else {}

    @property
    def is_season(self) -> bool:
        return len(self.files) > 1 and not self.choices.get("separately")

    def prize_file(self) -> PrizeFile:
        return file.from_settings(self.group("prizes"), wording.FORM)

    def regulations(self) -> Regulations:
        k = options.k_rule(self.text("k")) if self.text("k") else None
        rules = Rules(
            by=self.text("by"),
            k=k,
            time_control=self.text("time-control"),
            plain_elo=bool(self.text("plain-elo")),
        )
        return Regulations(rules, self.prize_file())

    def each_file(self, work: Callable[[Source, Request], list[Done]]) -> list[Done]:
        if not self.files:
            raise CrosstabError("There is no crosstable yet. Drop one on the page.")
        roles = options.column_roles(filter(str.strip, (self.text("column") or "").split(";")))
        hints = Hints(
            self.text("encoding"),
            self.text("notation"),
            roles,
            options.rating_columns(self.text("rating-column")),
        )
        request, done = Request(hints, self.players, self.text("section")), []
        for source in self.files:
            try:
                with guarded(source.label):
                    done += work(source, request)
            except CrosstabError as error:
                self.failures.append((source.label, str(error)))
        if not done:
            raise CrosstabError(self.failures[0][1])
        return done

    def analyses(self, regulations: Regulations) -> list[Analysis]:
        return self.each_file(
            lambda source, request: analysis.analyse(loading.load(source, request), regulations)
        )

    def season(self) -> standings.Season:
        rules = self.regulations().in_force
        legs = self.each_file(lambda source, request: entries.legs(source, request, rules))
        needed = self.text("min-events") and options.events_rule(self.text("min-events"))
        settled = matches.from_settings(self.group("matches"), "Doubtful matches")
        return standings.build(legs, rules, SeasonRules(needed), settled, self.failures)

    def starter(self) -> str:
        return starter.text([(one.event, one.players) for one in self.analyses(Regulations())])

    def render(self, kind: str) -> bytes:
        style = formats.Style(semicolons=bool(self.text("semicolons")))
        if kind == "table":
            from crosstab.reports import table

            return table.workbook(self.each_file(loading.load))
        if self.is_season:
            return formats.render_season(kind, self.season(), style)
        return formats.render(kind, self.analyses(self.regulations()), style, self.failures)

    def overview(self) -> dict[str, object]:
        """How the files were read, the findings, and the report."""
        readings: list[dict[str, object]]
        if self.is_season:
            season = self.season()
            readings = [
                {
                    "name": season_view.title(season),
                    "summary": season_view.summary(season),
                    "lines": [],
                }
            ]
            findings = season_view.findings(season)
            doubts = [
                {"text": season_view.doubt(d), "pair": [d.first, d.second]} for d in season.doubts
            ]
            page = formats.render_season("html", season, formats.Style())
        else:
            found = self.analyses(self.regulations())
            readings = [
                {
                    "name": a.event.name,
                    "summary": a.event.summary,
                    "lines": checked.reading(a.event),
                }
                for a in found
            ]
            findings = [("error", message) for _, message in self.failures]
            findings += [
                (f.severity, view.placed(f, a.event.name if found[1:] else ""))
                for a in found
                for f in a.findings
            ]
            doubts, page = [], formats.render("html", found, formats.Style(), self.failures)
        return {
            "season": self.is_season,
            "several": len(self.files) > 1,
            "readings": readings,
            "findings": [
                {"severity": kind, **wording.for_page(text)}
                for kind, text in findings[:_FINDINGS_SHOWN]
            ],
            "doubts": doubts[:_FINDINGS_SHOWN],
            "html": page.decode(),
        }
