"""The library's DataFrames. Their columns and dtypes do not depend on the data."""

from collections.abc import Sequence

import pandas as pd
from msgspec import structs

from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import LIBRARY
from crosstab.event.model import met
from crosstab.reports import columns, prize_view, season_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.data import fields
from crosstab.reports.data.fields import Fields
from crosstab.seasons.standings import Season

_EVENT = {"event": "string"}
_PLAYERS = {column.name: column.dtype for column in columns.of_data(columns.Output.FRAME)}
_GAMES = {
    "player": "string",
    "player_number": "Int64",
    "round": "Int64",
    "opponent": "string",
    "opponent_number": "Int64",
    "opponent_rating": "Int64",
    "rating_used": "Int64",
    "result": "Float64",
    "expected": "Float64",
    "change": "Float64",
    "colour": "string",
}
_DATE = {"date": "datetime64[s]"}  # the event's first day
_AWARDS = {
    "prize": "string",
    "place": "Int64",
    "player": "string",
    "number": "Int64",
    "amount": "Float64",
    "label": "string",
    "members": "object",
}
_TEAMS = {
    "prize": "string",
    "place": "Int64",
    "team": "string",
    "figure": "string",
    "members": "object",
    "reason": "string",
}
_FINDINGS = dict.fromkeys(["severity", "code", "where", "message"], "string") | {
    "answers": "object"
}
_SEASON = _PLAYERS | {
    "events": "Int64",
    "best": "Int64",
    "improver": "boolean",
    "improvement": "Int64",
}
_RESULTS = {
    "player": "string",
    "event": "string",
    "event_number": "Int64",
    "date": "datetime64[s]",
    "rating": "Int64",
    "games": "Int64",
    "tpr": "Int64",
    "points": "Float64",
    "place": "Int64",
    "season_points": "Float64",
    "dropped": "boolean",
}
_WITHOUT_A_FIELD = (None, Role.OTHER, Role.TIE_BREAK, Role.PERFORMANCE, *RATING_ROLES)


def _frame(rows: Sequence[Fields], dtypes: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        {name: pd.Series([row.get(name) for row in rows], dtype=dtypes[name]) for name in dtypes}
    )


def _other_columns(analysis: Analysis, taken: dict[str, str]) -> dict[str, list[str]]:
    """The file's columns that no field stands for, under their headers and as printed."""
    found, seen = {}, set()
    for header, role, cells in analysis.event.columns:
        has_field = role not in _WITHOUT_A_FIELD and role not in seen  # School after Club has none
        seen.add(role)
        if not has_field:
            while header in taken or header in found:
                header += "_"
            found[header] = cells
    return found


def players(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each player, with the file's other columns behind the figures."""
    dtypes = _EVENT | _PLAYERS | {"norms": "object", "prizes": "string", "prize_money": "Float64"}
    dtypes |= _DATE
    rows = []
    printed: dict[str, str] = {}
    for analysis in analyses:
        others = _other_columns(analysis, dtypes)
        printed |= dict.fromkeys(others, "string")
        event = {"event": analysis.event.name, "date": analysis.event.facts.start}
        won = prize_view.by_winner(analysis.prizes.awards)
        for player in analysis.ranking:
            row = fields.plain(player, columns.Output.FRAME)
            row |= {header: cells[player.at] or None for header, cells in others.items()}
            row |= fields.winnings(won[player.at]) if won[player.at] else {}
            rows.append(row | event | {"norms": fields.norms(player)})
    return _frame(rows, dtypes | printed)


def games(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each player's side of each game over the board."""
    rows = []
    for analysis in analyses:
        for player in analysis.ranking:
            colours = [game.colour or None for game, _ in met(player, analysis.players)]
            for game, colour in zip(fields.opponents(player, analysis), colours, strict=True):
                sides = {
                    "event": analysis.event.name,
                    "player": player.name,
                    "player_number": player.number,
                    "opponent": game.name,
                    "opponent_number": game.number,
                    "opponent_rating": game.rating,
                    "colour": colour,
                    "date": analysis.event.facts.start,
                }
                rows.append(structs.asdict(game) | sides)
    return _frame(rows, _EVENT | _GAMES | _DATE)


def _by_event(parts: Sequence[tuple[str, list[Fields]]], dtypes: dict[str, str]) -> pd.DataFrame:
    return _frame([{"event": name} | row for name, rows in parts for row in rows], _EVENT | dtypes)


def awards(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each place of a prize that was awarded."""
    parts = [(a.event.name, list(map(fields.award, a.prizes.awards))) for a in analyses]
    return _by_event(parts, _AWARDS)


def teams(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each team in each prize for teams."""
    parts = []
    for analysis in analyses:
        for outcome in analysis.prizes.outcomes:
            rows = [{"prize": str(outcome.name)} | fields.team(row) for row in outcome.teams]
            parts.append((analysis.event.name, rows))
    return _by_event(parts, _TEAMS)


def findings(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each finding."""
    parts = [(a.event.name, [fields.finding(f, LIBRARY) for f in a.findings]) for a in analyses]
    return _by_event(parts, _FINDINGS)


def needs(analyses: Sequence[Analysis]) -> pd.DataFrame:
    """A row for each player with a game in the last round."""
    return _by_event([(a.event.name, fields.needs_rows(a)) for a in analyses], fields.NEEDS_DTYPES)


def season_players(season: Season) -> pd.DataFrame:
    """A row for each player of a season."""
    rows = [fields.season_player(one) | {"points": one.points} for one in season.standings]
    return _frame(rows, {name: _SEASON[name] for name in rows[0]})


def season_results(season: Season) -> pd.DataFrame:
    """A row for each player of a season in each of their events."""
    rows = []
    for standing in season.standings:
        own = fields.season_results(standing, season)
        for (stage, entry), result in zip(standing.results, own, strict=True):
            where = {"event": stage.name, "event_number": result.event + 1, "date": stage.start}
            who = {"player": standing.name, "rating": entry.rating}
            rows.append(structs.asdict(result) | where | who)
    return _frame(rows, _RESULTS)


def season_by_event(season: Season) -> pd.DataFrame:
    """A row for each player of a season, and a column for each event, as in "1. Spring Open"."""
    kind = "Float64" if season_view.is_circuit(season) else "Int64"
    events = [f"{number}. {stage.name}" for number, stage in enumerate(season.stages, 1)]
    rows = []
    for standing in season.standings:
        cells = zip(events, season_view.by_event(standing, season), strict=True)
        row = {"rank": standing.rank, "name": standing.name, "total": standing.figure}
        rows.append(row | {event: cell.figure for event, cell in cells if cell})
    return _frame(
        rows, {"rank": "Int64", "name": "string"} | dict.fromkeys(["total", *events], kind)
    )


def season_awards(season: Season) -> pd.DataFrame:
    """A row for each place of a season's prize that was awarded."""
    return _frame(list(map(fields.award, fields.season_awards(season))), _AWARDS)


def season_findings(season: Season) -> pd.DataFrame:
    """A row for each finding. Those of the season as a whole have no event."""
    parts = [(stage.name, stage.findings) for stage in season.stages]
    rows = [{"event": name} | fields.finding(f, LIBRARY) for name, own in parts for f in own]
    rows += [fields.finding(finding, LIBRARY) for finding in season.findings]
    return _frame(rows, _EVENT | _FINDINGS)
