"""The library. What `import crosstab` offers is defined here, and nothing else is public."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import pandas as pd

from crosstab import analysis, loading, options
from crosstab.event import Event
from crosstab.loading import Request, Source
from crosstab.model import CrosstabError, TimeControl
from crosstab.options import Hints, Measure, Rules
from crosstab.prizes import file
from crosstab.prizes.prize import PrizeFile
from crosstab.reports import fields, formats

__all__ = ["Event", "Report", "analyse", "read"]

Readable = str | os.PathLike[str] | bytes | pd.DataFrame


def _source(given: Readable, name: str) -> Source:
    if isinstance(given, pd.DataFrame):
        keep_index = any(given.index.names)
        # Whole numbers that share a column with NaN have become floats.
        text = given.to_csv(index=keep_index, float_format="%.15g")
        return Source(name, text.encode())
    return Source(name, given) if isinstance(given, bytes) else Source(os.fspath(given))


def read(
    source: Readable,
    *,
    players: Readable | None = None,
    section: str | None = None,
    rating_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    notation: str | None = None,
    encoding: str | None = None,
) -> list[Event]:
    """The events in a path, a file's bytes or a DataFrame: one for each section.

    The arguments are the command line's options of the same names.
    """
    hints = Hints(encoding, notation, dict(columns or {}), options.rating_columns(rating_column))
    listed = None if players is None else _source(players, "players")
    return loading.load(_source(source, "crosstable"), Request(hints, listed, section))


class Report:
    """Analysed events, as DataFrames with the fields of the JSON report and an `event` column."""

    def __init__(self, analyses: list[analysis.Analysis]) -> None:
        self._analyses = analyses

    @property
    def provisional(self) -> bool:
        """Whether games are still to be played, or a file contradicts itself."""
        return any(one.provisional for one in self._analyses)

    def _frame(
        self, rows: Iterable[tuple[analysis.Analysis, dict[str, Any]]], columns: Sequence[str] = ()
    ) -> pd.DataFrame:
        records = [{"event": one.event.name, **row} for one, row in rows]
        return pd.DataFrame(
            records, columns=None if records else ["event", *columns]
        ).convert_dtypes()

    @cached_property
    def players(self) -> pd.DataFrame:
        """A row for each player, in the ranking's order."""
        return self._frame((one, fields.plain(p)) for one in self._analyses for p in one.ranking)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each side of each game played."""
        rows = (
            (one, {"player": player.name, **game})
            for one in self._analyses
            for player in one.ranking
            for game in fields.opponents(player, one)
        )
        columns = [
            "player",
            "round",
            "name",
            "rating",
            "rating_used",
            "result",
            "expected",
            "change",
        ]
        return self._frame(rows, columns).rename(columns={"name": "opponent"})

    @cached_property
    def awards(self) -> pd.DataFrame:
        rows = ((one, fields.award(award)) for one in self._analyses for award in one.prizes.awards)
        return self._frame(rows, ["prize", "place", "player", "amount", "label"])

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
    if not (given := [events] if isinstance(events, Event) else list(events)):
        raise CrosstabError("There is no event to analyse. Pass what crosstab.read returns.")
    rules = Rules(by=by, k=k, time_control=time_control, plain_elo=plain_elo).updated(
        unrated, cap, min_games
    )
    offered = PrizeFile() if prizes is None else file.read(_source(prizes, "prizes"))
    return Report(
        analysis.analyse(given, analysis.Regulations(rules, offered, options.bands_rule(bands)))
    )
