"""The library. What `import crosstab` offers is defined here, and nothing else is public."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, BinaryIO, Literal

import pandas as pd

from crosstab import analysis, event, loading, options
from crosstab.loading import Request, Source
from crosstab.model import CrosstabError, TimeControl
from crosstab.options import Hints, Measure, Rules
from crosstab.prizes import file
from crosstab.prizes.prize import PrizeFile
from crosstab.reports import fields, formats

__all__ = ["Event", "Report", "analyse", "read"]

Readable = str | os.PathLike[str] | bytes | BinaryIO | pd.DataFrame


class Event:
    """One section of a tournament, as `read` returns it."""

    def __init__(self, _read: event.Event) -> None:
        self._read = _read
        self.name, self.source = _read.name, _read.source
        self.rounds, self.summary = _read.rounds, _read.summary

    def __repr__(self) -> str:
        return f"<Event {self.name!r}: {self.summary}>"


def _source(given: Readable, name: str) -> Source:
    if isinstance(given, pd.DataFrame):
        keep_index = any(given.index.names)
        # Whole numbers that share a column with NaN have become floats.
        text = given.to_csv(index=keep_index, float_format="%.15g")
        return Source(name, text.encode())
    if isinstance(given, str) and "\n" in given:
        raise CrosstabError("A string is taken for a path. For a table's text, pass text.encode().")
    if isinstance(given, str | os.PathLike):
        return Source(os.fspath(given))
    return Source(name, given if isinstance(given, bytes) else given.read())


def read(
    source: Readable,
    *,
    players: Readable | None = None,
    section: str | int | None = None,
    rating_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    notation: str | None = None,
    encoding: str | None = None,
) -> list[Event]:
    """The events in a path, a file's bytes, an open file or a DataFrame: one for each section.

    The arguments are the command line's options of the same names.
    """
    hints = Hints(encoding, notation, dict(columns or {}), options.rating_columns(rating_column))
    listed = None if players is None else _source(players, "players")
    request = Request(hints, listed, None if section is None else str(section))
    return [Event(one) for one in loading.load(_source(source, "crosstable"), request)]


class Report:
    """Analysed events, as DataFrames with the fields of the JSON report and an `event` column."""

    def __init__(self, _analyses: list[analysis.Analysis]) -> None:
        self._analyses = _analyses

    @property
    def provisional(self) -> bool:
        """Whether games are still to be played, or a file contradicts itself."""
        return any(one.provisional for one in self._analyses)

    def _frame(
        self, rows: Iterable[tuple[analysis.Analysis, dict[str, Any]]], columns: Sequence[str] = ()
    ) -> pd.DataFrame:
        records = [{"event": one.event.name, **row} for one, row in rows]
        frame = pd.DataFrame(records, columns=None if records else ["event", *columns])
        return frame.convert_dtypes().fillna(pd.NA)

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each player, in the ranking's order."""
        return self._frame((one, fields.plain(p)) for one in self._analyses for p in one.ranking)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each side of each game played."""
        rows = (
            (one, {"player": player.name, "player_number": player.number, **game})
            for one in self._analyses
            for player in one.ranking
            for game in fields.opponents(player, one)
        )
        theirs = {"name": "opponent", "number": "opponent_number", "rating": "opponent_rating"}
        columns = [
            "player",
            "player_number",
            "round",
            *theirs,
            "rating_used",
            "result",
            "expected",
            "change",
        ]
        return self._frame(rows, columns).rename(columns=theirs)

    @cached_property
    def awards(self) -> pd.DataFrame:
        rows = ((one, fields.award(award)) for one in self._analyses for award in one.prizes.awards)
        return self._frame(rows, ["prize", "place", "player", "number", "amount", "label"])

    @cached_property
    def findings(self) -> pd.DataFrame:
        rows = ((one, fields.finding(found)) for one in self._analyses for found in one.findings)
        return self._frame(rows, ["severity", "code", "where", "message"])

    def render(
        self, format: Literal["html", "xlsx", "csv", "json", "table"], *, semicolons: bool = False
    ) -> bytes:
        """The report as a file's content. Text is UTF-8."""
        options.one_of("The format", format, [*formats.FILES, "table"])
        return formats.render(format, self._analyses, formats.Style(semicolons))


def analyse(
    events: Event | Sequence[Event],
    *,
    unrated: int | Literal["skip"] | None = None,
    cap: int | Literal["none"] | None = None,
    min_games: int | str | None = None,
    by: Measure | None = None,
    prizes: str | os.PathLike[str] | bytes | None = None,
    bands: Sequence[int] = (),
    k: float | None = None,
    time_control: TimeControl | None = None,
    plain_elo: bool = False,
) -> Report:
    """Work out the figures and award the prizes. `prizes` is a prize file's path or content."""
    given = [events] if isinstance(events, Event) else list(events)
    if not given or not all(isinstance(one, Event) for one in given):
        raise CrosstabError("There is no event to analyse. Pass what crosstab.read returns.")
    k = None if k is None else options.k_rule(k)
    rules = Rules(by=by, k=k, time_control=time_control, plain_elo=plain_elo)
    regulations = analysis.Regulations(
        rules.updated(unrated, cap, min_games),
        PrizeFile() if prizes is None else file.read(_source(prizes, "prizes")),
        options.bands_rule(bands if isinstance(bands, str) else list(bands)),
    )
    return Report(analysis.analyse([one._read for one in given], regulations))
