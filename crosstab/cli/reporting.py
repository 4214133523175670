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

    indexes = {folder: folder.name("index", "html") for folder in folders}
    listed: dict[outputs.Folder, list[tuple[str, index.Line]]] = defaultdict(list)
    besides: dict[Path, outputs.Folder] = {}
    parts: dict[str, list[object]] = defaultdict(list)
    findings: list[tuple[str, list[Finding]]] = []
    failures: list[tuple[str, str]] = []
    written: list[str] = []
    for source, done in batch.run(work, sources, failures):
        findings += done.findings
        for kind, own in done.parts.items():
            parts[kind] += own
        for folder in folders:
            for stem, line, page in done.pages:
                outputs.write(path := folder.name(stem, "html"), page)
                listed[folder].append((path.name, line))
        for kind, content in done.beside.items():
            home = Path(source.name)
            folder = besides.setdefault(home.parent, outputs.Folder(home.parent))
            outputs.write(path := folder.name(f"{home.stem}-report", kind), content)
            written.append(str(path))

    joins = {kind: partial(formats.join, kind, parts[kind], failures, style) for kind in kinds}
    with guarded(sources[0].label if not many else "The report"):
        whole = side_by_side.rendered(joins)
    contents = {path: whole[kind] for path, kind in files.items()}
    contents |= {path: index.page(listed[folder], failures) for folder, path in indexes.items()}
    for path, content in contents.items():
        outputs.write(path, content)
        written.append(str(path))
    console.show(whole[shown], shown)
    for label, found in findings:
        console.findings(
            label, [f for f in found if not many or f.severity != "note"], _FINDINGS_SHOWN
        )
    for name in written:
        console.tell(f"Wrote {name}")
    if failures:
        console.tell(
            f"{words.count(len(failures), 'file')} failed: "
            f"{words.listed([name for name, _ in failures])}."
        )
    has_errors = any(finding.severity == "error" for _, found in findings for finding in found)
    return console.NOT_TO_BE_SIGNED if failures or has_errors else 0
