"""The course of `crosstab report`: each file is worked on by itself, and the parts are joined."""

from collections import defaultdict
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosstab.api import pipeline
from crosstab.api.batch import Batch
from crosstab.base.findings import Finding, Refusal, guarded
from crosstab.base.options import Style
from crosstab.base.words import Phrase
from crosstab.cli import console, inputs, outputs, site
from crosstab.cli.site import Folder, Site
from crosstab.reports import finding_view, formats
from crosstab.reports.analysis import Analysis
from crosstab.sources.files import Source

_FINDINGS_SHOWN = 20
_BESIDE = ("html", "xlsx")
Findings = list[tuple[str, list[Finding]]]  # each event's, under its label


class _FileReport(Struct):
    """One file's share of every output. It may come from another process."""

    parts: dict[str, list[Any]]
    findings: Findings
    pages: list[site.Pages]  # for each site
    beside: dict[str, bytes] = {}


class _Reporter(Struct, frozen=True):
    """Makes a file's share of every output from its events."""

    style: Style
    kinds: set[str]
    indexes: list[str]  # the address of each site's index
    beside: bool
    only_needs: bool

    def __call__(self, source: Source, analyses: list[Analysis]) -> _FileReport:
        part, style = formats.part, self.style
        if self.only_needs:
            part, analyses = formats.needs_part, [pipeline.before_a_round(one) for one in analyses]
        labels = [console.label(a.event.source, a.event.name, len(analyses)) for a in analyses]
        return _FileReport(
            {kind: [part(kind, one, style) for one in analyses] for kind in self.kinds},
            [(label, one.findings) for label, one in zip(labels, analyses, strict=True)],
            [site.prepare(analyses, index, style) for index in self.indexes],
            {kind: formats.render(kind, analyses, style) for kind in _BESIDE if self.beside},
        )


def _write_beside(source: Source, reports: dict[str, bytes], homes: dict[Path, Folder]) -> None:
    file = Path(source.name)
    for kind, content in reports.items():
        home = homes.setdefault(file.parent, Folder(file.parent))
        outputs.write(path := home.path / home.new_name(f"{file.stem}-report", kind), content)
        console.tell(f"Wrote {path}")


def _gather(
    batch: Batch, reporter: _Reporter, sites: list[site.Publisher]
) -> tuple[dict[str, list[Any]], Findings]:
    """The parts of each format, and the findings. A file's own pages are written at once."""
    parts: dict[str, list[Any]] = defaultdict(list)
    findings: Findings = []
    homes: dict[Path, Folder] = {}
    for source, done in batch.each(reporter):
        try:
            for publisher, own in zip(sites, done.pages, strict=True):
                publisher.write(source, own)
            _write_beside(source, done.beside, homes)
        except Refusal as refusal:
            batch.fail(source, refusal)
            continue
        findings += done.findings
        for kind, of_file in done.parts.items():
            parts[kind] += of_file
    return parts, findings


def _tell(findings: Findings, with_notes: bool) -> None:
    for label, found in findings:
        told = found if with_notes else finding_view.without_notes(found)
        console.findings(label, told, _FINDINGS_SHOWN)


def _is_brief(given: inputs.Given, many: bool) -> bool:
    """Whether the terminal shows only the winners, since each file's report is written anyway."""
    return bool(given["beside"] or (many and given["targets"]))


def run(given: inputs.Given, only_needs: bool) -> int:
    """Writes and shows the report, or only who needs what, and gives the exit code."""
    sources, skipped, read = inputs.expand(given["files"], inputs.side_files(given))
    files, folders = outputs.targets(given, formats.FILES, read)
    job, shown = inputs.job(given), given["output_format"]
    many = len(sources) > 1 and not job.hints.one_event
    style = replace(job.style, brief=_is_brief(given, many))
    sites = [site.Publisher(Site(folder, sources, files), style) for folder in folders]
    indexes = [publisher.site.index for publisher in sites]
    reporter = _Reporter(style, {shown, *files.values()}, indexes, given["beside"], only_needs)

    batch = inputs.batch(sources, job)
    parts, findings = _gather(batch, reporter, sites)
    with guarded(Phrase("The report") if many else sources[0].label):
        whole = {kind: formats.join(kind, parts[kind], batch.failures, style) for kind in parts}
        contents = {path: whole[kind] for path, kind in files.items()}
        contents |= dict(publisher.index_page(batch.failures, skipped) for publisher in sites)
    with outputs.written(contents):
        for publisher in sites:
            publisher.site.tidy()
        console.show(whole[shown], shown)
        _tell(findings, with_notes=not many)
    inputs.conclude(batch)
    return console.exit_code(chain(*(found for _, found in findings)), batch.failures)
