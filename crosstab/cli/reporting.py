"""The course of `crosstab report`: each file is worked on by itself, and the parts are joined."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from crosstab import analysis, loading, words
from crosstab.cli import batch, console, flags, inputs, outputs, side_by_side
from crosstab.faults import guarded
from crosstab.loading import Request, Source
from crosstab.model import Finding
from crosstab.reports import formats, index
from crosstab.reports.formats import Style

_FINDINGS_SHOWN = 20


@dataclass
class _Done:
    """What comes back of one file, perhaps from another process."""

    parts: dict[str, list[object]]
    findings: list[tuple[str, list[Finding]]]
    pages: list[tuple[str, index.Line, bytes]] = field(default_factory=list)
    beside: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class _Work:
    request: Request
    regulations: analysis.Regulations
    style: Style
    kinds: set[str]
    pages: bool
    beside: bool

    def __call__(self, source: Source) -> _Done:
        events = analysis.analyse(loading.load(source, self.request), self.regulations)
        done = _Done(
            {kind: [formats.part(kind, one, self.style) for one in events] for kind in self.kinds},
            [
                (console.label(source.label, one.event.name, len(events)), one.findings)
                for one in events
            ],
        )
        for one in events if self.pages else ():
            section = one.event.facts.section or str(one.event.facts.order + 1)
            stem = Path(source.name).stem[:40] + (f" {section}" if len(events) > 1 else "")
            done.pages.append(
                (outputs.slug(stem), index.line(one), formats.render("html", [one], self.style))
            )
        if self.beside:
            done.beside = {
                kind: formats.render(kind, events, self.style) for kind in ("html", "xlsx")
            }
        return done


class _EachFile:
    """Writes the reports that belong to one input: pages in folders, and reports beside it."""

    def __init__(self, folders: list[outputs.Folder]) -> None:
        self.folders = folders
        self.indexes = {folder: folder.name("index", "html") for folder in self.folders}
        self.listed: dict[outputs.Folder, list[tuple[str, index.Line]]] = defaultdict(list)
        self.homes: dict[Path, outputs.Folder] = {}

    def write(self, source: Source, done: _Done) -> None:
        for folder in self.folders:
            for stem, line, page in done.pages:
                outputs.write(path := folder.name(stem, "html"), page)
                self.listed[folder].append((path.name, line))
        home = Path(source.name)
        for kind, content in done.beside.items():
            folder = self.homes.setdefault(home.parent, outputs.Folder(home.parent))
            outputs.write(path := folder.name(f"{home.stem}-report", kind), content)
            console.tell(f"Wrote {path}")

    def index_pages(self, failures: list[tuple[str, str]]) -> dict[Path, bytes]:
        return {
            path: index.page(self.listed[folder], failures) for folder, path in self.indexes.items()
        }


def run(given: flags.Given) -> int:
    side_files, shown = flags.side_files(given), given["output_format"]
    sources = inputs.expand(given["files"], side_files)
    folders = [outputs.Folder(Path(name)) for name in given["targets"] if outputs.is_folder(name)]
    named = [name for name in given["targets"] if not outputs.is_folder(name)]
    files = outputs.formats(
        named, formats.FILES, [*given["files"], *(s.name for s in sources), *side_files]
    )
    many = len(sources) > 1
    style = Style(given["semicolons"], brief=given["beside"] or (many and bool(given["targets"])))
    kinds = {shown, *files.values()}
    work = _Work(
        flags.request(given), flags.regulations(given), style, kinds, bool(folders), given["beside"]
    )

    each_file = _EachFile(folders)
    parts: dict[str, list[object]] = defaultdict(list)
    findings: list[tuple[str, list[Finding]]] = []
    failures: list[tuple[str, str]] = []
    for done in batch.run(work, sources, failures, then=each_file.write):
        findings += done.findings
        for kind, own in done.parts.items():
            parts[kind] += own

    joins = {kind: partial(formats.join, kind, parts[kind], failures, style) for kind in kinds}
    with guarded("The report" if many else sources[0].label):
        whole = side_by_side.rendered(joins)
    contents = {path: whole[kind] for path, kind in files.items()}
    with outputs.written(contents | each_file.index_pages(failures)):
        console.show(whole[shown], shown)
        for label, found in findings:
            console.findings(
                label, [f for f in found if not many or f.severity != "note"], _FINDINGS_SHOWN
            )
    if failures:
        console.tell(
            f"{words.count(len(failures), 'file')} failed: "
            f"{words.listed([name for name, _ in failures])}."
        )
    return console.exit_code((finding for _, found in findings for finding in found), failures)
