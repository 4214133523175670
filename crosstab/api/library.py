"""The library. What `import crosstab` offers is defined here, and nothing else is public."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from html import escape
from typing import IO, Any, Literal

import pandas as pd

from crosstab.api import calculators, folders, pipeline, season_pipeline
from crosstab.api.batch import Batch
from crosstab.api.job import job_for
from crosstab.base import options
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Style, TimeControl, Unrated
from crosstab.base.words import Phrase
from crosstab.event import model
from crosstab.reports import formats
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import frames
from crosstab.seasons import standings
from crosstab.sources import grid
from crosstab.sources.files import Source

File = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]
Table = File | pd.DataFrame
Settings = File | Mapping[str, Any]
Format = Literal["html", "xlsx", "csv", "json", "table"]
Cap = int | Literal["none"]


def _source(given: object, name: str) -> Source:
    """Whatever a program may pass for a file, as a source. `name` stands for what has no path."""
    if isinstance(given, pd.DataFrame):
        return Source(name, grid=_cells(given))
    if isinstance(given, str) and "\n" in given:
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("A string is taken for a path. For a table's text, pass io.StringIO(text)."),
        )
    if isinstance(given, str | os.PathLike):
        return Source(os.fsdecode(given))
    content = given.read() if callable(getattr(given, "read", None)) else given  # type: ignore[attr-defined]
    if isinstance(content, str):  # the mark outweighs a charset that a page declares
        return Source(name, content.removeprefix("\ufeff").encode("utf-8-sig", "replace"))
    if not isinstance(content, bytes | bytearray):
        raise _wrong_type(given, name)
    return Source(name, bytes(content))


def _settings(given: object, name: str) -> Source | Mapping[str, Any] | None:
    if isinstance(given, pd.DataFrame):
        raise _wrong_type(given, name)
    return given if given is None or isinstance(given, Mapping) else _source(given, name)


def _wrong_type(given: object, name: str) -> Refusal:
    text = Phrase(
        "The {name} cannot be of the type {kind}. Pass a path, bytes or an open file; or "
        "a DataFrame for a table, and a dict for settings.",
        name=name,
        kind=type(given).__name__,
    )
    return Refusal(Code.BAD_VALUE, text)


def _cells(frame: pd.DataFrame) -> grid.Grid:
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    headers = [frame.columns.get_level_values(level) for level in range(frame.columns.nlevels)]
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return grid.from_values("", [*map(list, headers), *rows])


class Event:
    """One section of a tournament, as `read` returns it."""

    def __init__(self, _read: model.Event) -> None:
        self._read = _read
        self.name, self.source = _read.name, _read.source
        self.rounds, self.summary = _read.rounds, str(_read.summary)
        self.date = _read.facts.start

    def __repr__(self) -> str:
        return f"<Event {self.name!r}: {self.summary}>"


def read(
    source: Table | Sequence[Table],
    *,
    players: Table | None = None,
    section: str | int | None = None,
    rating_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    notation: str | None = None,
    encoding: str | None = None,
    marks: Mapping[str, str] | None = None,
    boards: Literal["list", "played"] | None = None,
    one_event: bool = False,
    answers: Mapping[str, str] | None = None,
    corrections: Sequence[Sequence[str | int]] | None = None,
) -> list[Event]:
    """The events in a file or folder, bytes, an open file or a DataFrame, or in a list of those.

    Each section is an event. The arguments are the command line's options of the same names.
    """
    starting_list = None if players is None else _source(players, "players")
    given = {
        "players": starting_list,
        "section": section,
        "rating_column": rating_column,
        "columns": columns,
        "notation": notation,
        "encoding": encoding,
        "marks": marks,
        "boards": boards,
        "one_event": one_event,
        "answers": answers,
        "corrections": corrections,
    }
    if isinstance(source, list | tuple) and source:
        sources = [_source(one, f"crosstable {n}") for n, one in enumerate(source, 1)]
    else:
        sources = [_source(source, "crosstable")]
    side_files = [starting_list.name] if starting_list else []
    batch = Batch([file for one in sources for file in _files(one, side_files)], job_for(given))
    events = batch.events()
    for failure in batch.failures:
        raise failure.refusal
    return [Event(one) for one in events]


def _files(source: Source, side_files: list[str]) -> list[Source]:
    """The source itself, or the files in it if it names a folder."""
    is_path = source.data is None and source.grid is None
    return folders.search(source.name, side_files).sources if is_path else [source]


def _events(given: object) -> list[model.Event]:
    """The events in what `read` gave, or in lists of that."""
    found = list(_flattened(given))
    events = [one._read for one in found if isinstance(one, Event)]
    if not events or len(events) < len(found):
        text = Phrase("There is no event to analyse. Pass what crosstab.read returns.")
        raise Refusal(Code.BAD_VALUE, text)
    return events


def _flattened(given: object) -> Iterator[object]:
    if isinstance(given, list | tuple | Iterator) and not hasattr(given, "read"):
        for part in given:
            yield from _flattened(part)
    else:
        yield given


class _Rendering(ABC):
    """What a report and a season have in common."""

    _lang: str

    @abstractmethod
    def _rendered(self, kind: str, style: Style) -> bytes: ...

    def render(
        self,
        format: Format,
        *,
        semicolons: bool = False,
        lang: str | None = None,
        no_notes: bool = False,
        certificates: bool = False,
    ) -> bytes:
        """The report as a file's content. Text is UTF-8."""
        kind = options.one_of("format", format, [*formats.FILES, "table"])
        given = {"semicolons": semicolons, "no_notes": no_notes, "certificates": certificates}
        return self._rendered(kind, options.chosen(Style, {**given, "lang": lang or self._lang}))

    def __repr__(self) -> str:
        return self._rendered("table", Style(top=10, narrow=True)).decode()

    def _repr_html_(self) -> str:
        """In a frame, so that the page's style and the notebook's leave each other alone."""
        page, size = escape(self.render("html").decode()), "width:100%;height:40em;border:0"
        return f'<iframe title="crosstab" style="{size}" srcdoc="{page}"></iframe>'


class Report(_Rendering):
    """Analysed events, as DataFrames with the fields of the JSON report and an `event` column."""

    def __init__(self, _analyses: list[Analysis], _lang: str = "en") -> None:
        self._analyses, self._lang = _analyses, _lang

    @property
    def provisional(self) -> bool:
        """Whether games are still to be played, or a file contradicts itself."""
        return any(one.provisional for one in self._analyses)

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each player, in the ranking's order."""
        return frames.players(self._analyses)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each side of each game played."""
        return frames.games(self._analyses)

    @cached_property
    def awards(self) -> pd.DataFrame:
        """A row for each prize that a player won."""
        return frames.awards(self._analyses)

    @cached_property
    def teams(self) -> pd.DataFrame:
        """A row for each team in each prize for teams, with the members who counted."""
        return frames.teams(self._analyses)

    @cached_property
    def findings(self) -> pd.DataFrame:
        """A row for each error, warning and note."""
        return frames.findings(self._analyses)

    @cached_property
    def needs(self) -> pd.DataFrame:
        """Before the last round: what a win, a draw and a loss would bring each player."""
        return frames.needs(self._analyses)

    def _rendered(self, kind: str, style: Style) -> bytes:
        return formats.render(kind, self._analyses, style)


def analyse(
    events: Event | Iterable[Event],
    *,
    unrated: Unrated | None = None,
    cap: Cap | None = None,
    min_games: int | str | None = None,
    by: str | None = None,
    prizes: Settings | None = None,
    bands: Sequence[int] = (),
    k: float | None = None,
    time_control: TimeControl | None = None,
    plain_elo: bool = False,
    tie_breaks: str | Sequence[str] = (),
    edition: Literal[2024, 2026] | None = None,
    title: str | None = None,
) -> Report:
    """Work out the figures and award the prizes. `prizes` is a prize file, or a dict like one."""
    given = {
        "unrated": unrated,
        "cap": cap,
        "min_games": min_games,
        "by": by,
        "prizes": _settings(prizes, "prizes"),
        "bands": bands,
        "k": k,
        "time_control": time_control,
        "plain_elo": plain_elo,
        "tie_breaks": tie_breaks,
        "edition": edition,
        "title": title,
    }
    read, job = _events(events), job_for(given)
    pipeline.check_sound(read)
    sections, analyses = list(map(pipeline.figures(read, job), range(len(read)))), []
    for file in pipeline.by_file(read):
        analyses += pipeline.awarded([sections[at] for at in file], job, among=sections)
    return Report(analyses, job.style.lang)


class Season(_Rendering):
    """The same players across events, as DataFrames with the fields of the season's JSON."""

    def __init__(self, _season: standings.Season, _lang: str = "en") -> None:
        self._season, self._lang = _season, _lang

    @property
    def provisional(self) -> bool:
        """Whether results are missing or in doubt in any event."""
        return bool(self._season.provisional)

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each person, in the season's order."""
        return frames.season_players(self._season)

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each person in each of their events."""
        return frames.season_results(self._season)

    @cached_property
    def by_event(self) -> pd.DataFrame:
        """The rows of `players`, with a column of TPRs or a circuit's points for each event."""
        return frames.season_by_event(self._season)

    @cached_property
    def awards(self) -> pd.DataFrame:
        """A row for each prize that a person won."""
        return frames.season_awards(self._season)

    @cached_property
    def findings(self) -> pd.DataFrame:
        """A row for each error, warning and note, of the season or of an event."""
        return frames.season_findings(self._season)

    @cached_property
    def doubts(self) -> pd.DataFrame:
        """Names that may or may not be one person, which `matches` settles."""
        rows = [(*doubt[:-1], str(doubt.reason)) for doubt in self._season.doubts]
        dtypes = {"first": "string", "second": "string", "merged": "boolean", "reason": "string"}
        return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)

    def _rendered(self, kind: str, style: Style) -> bytes:
        return formats.render_season(kind, self._season, style)


def season(
    events: Iterable[Event],
    *,
    by: Literal["pooled", "best", "points"] | None = None,
    best: int | None = None,
    min_events: int | None = None,
    matches: Settings | None = None,
    prizes: Settings | None = None,
    unrated: Unrated | None = None,
    cap: Cap | None = None,
    min_games: int | str | None = None,
    improver_gain: int | None = None,
    improver_events: int | None = None,
    title: str | None = None,
    place_points: Sequence[float] = (),
    weights: Mapping[str, float] | None = None,
    answers: Mapping[str, str] | None = None,
) -> Season:
    """Follow players across events. `matches` and `prizes` are files, or dicts like them."""
    given = {
        "season_by": None if by is None else options.one_of("by", by, options.SEASON_MEASURES),
        "best": best,
        "min_events": min_events,
        "matches": _settings(matches, "matches"),
        "prizes": _settings(prizes, "prizes"),
        "unrated": unrated,
        "cap": cap,
        "min_games": min_games,
        "improver_gain": improver_gain,
        "improver_events": improver_events,
        "place_points": place_points,
        "weights": weights,
        "answers": answers,
        "title": title,
    }
    read, job = _events(events), job_for(given)
    pipeline.check_sound(read)
    stages = list(map(season_pipeline.stages(read, job), range(len(read))))
    return Season(season_pipeline.season(stages, job), job.style.lang)


def tpr(ratings: Iterable[int], score: float | str) -> dict[str, Any]:
    """The performance of a score against these opponents, with the fields of `crosstab tpr`."""
    if not isinstance(ratings, Iterable):
        raise Refusal(
            Code.BAD_VALUE,
            Phrase("There are no ratings. Give one for each game, as in 1800,1900,2000."),
        )
    return calculators.performance(ratings if isinstance(ratings, str) else list(ratings), score)


def elo(
    rating: int,
    opponent: int,
    *,
    k: float = 32,
    result: Literal["win", "draw", "loss"] | None = None,
) -> dict[str, Any]:
    """The expected score and the change by plain Elo, with the fields of `crosstab elo`."""
    return calculators.elo(rating, opponent, k, result)
