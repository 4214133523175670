"""The report as CSV: a row for each player."""

import codecs
import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Failure
from crosstab.base.options import Style
from crosstab.event.model import met
from crosstab.figures import groups
from crosstab.prizes.prize_list import PrizeList
from crosstab.reports import columns, prize_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import Output
from crosstab.reports.data import fields
from crosstab.reports.data.fields import Fields
from crosstab.seasons.standings import Season

# Programs count columns, so these keep their places, and a new one of a player's goes behind them.
_PLAYERS = [column.name for column in columns.of_data(Output.CSV)]
_ORDER = [
    "event", "source", *_PLAYERS[: _PLAYERS.index("team")],
    "opponent_ratings", "ratings_used", "prizes", "prize_money", "total_paid", "provisional",
    "by", "unrated", "cap", "min_games", "time_control", "plain_elo",
    "team", "board", "tie_breaks", "sex", "born", "club", "categories", "counts_for",
]  # fmt: skip
_HEADER = _ORDER + [name for name in _PLAYERS if name not in _ORDER]
_BEGINS_A_FORMULA = ("=", "+", "-", "@")


class Rows(NamedTuple):
    """A piece of CSV. The header is apart, since several events share one."""

    header: bytes
    body: bytes


def _cell(value: object, style: Style) -> object:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_BEGINS_A_FORMULA) else value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        text = f"{value:.6f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if style.semicolons else text
    if isinstance(value, dict):
        known = [(key, own) for key, own in value.items() if own is not None]
        return " ".join(f"{key}={_cell(own, style)}" for key, own in known)
    return value


def lines(rows: Iterable[Iterable[object]], style: Style) -> bytes:
    """Rows as CSV, in which a spreadsheet takes no text for a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if style.semicolons else ",")
    writer.writerows([_cell(value, style) for value in row] for row in rows)
    return text.getvalue().encode()


def table(header: Sequence[str], rows: Sequence[Fields], style: Style) -> Rows:
    """Rows under a header, with the byte order mark that makes Excel show accents rightly."""
    body = lines(map(itemgetter(*header), rows), style)
    return Rows(codecs.BOM_UTF8 + lines([header], style), body)


def _team_results(prizes: PrizeList) -> dict[int, str]:
    """For each player who counted for a team, how the team did and what it won."""
    found = defaultdict(list)
    for outcome in prizes.outcomes:
        won = {award.player: prize_view.reward(award, prizes.currency) for award in outcome.awards}
        for row in outcome.teams:
            place = words.ordinal(row.place) if row.place else row.reason
            parts = [outcome.name, row.team.name, place, row.figure, won.get(row.team)]
            for member, _ in row.counted:
                found[member.at].append(", ".join(map(str, filter(None, parts))))
    return {at: "; ".join(own) for at, own in found.items()}


def part(analysis: Analysis, style: Style) -> Rows:
    """An event's rows: one for each player, in the order of the ranking."""
    won, teams = prize_view.by_winner(analysis.prizes.awards), _team_results(analysis.prizes)
    categories = groups.other_categories(analysis.event).items()
    of_event = {
        "event": analysis.event.name,
        "source": analysis.event.source,
        "total_paid": fields.money(analysis.prizes.paid) if analysis.prizes.fund else None,
        "provisional": bool(analysis.provisional),
        **fields.rules(analysis),
    }
    rows = []
    for player in analysis.ranking:
        at, row = player.at, of_event | fields.plain(player, Output.CSV)
        opponents = [other.rating or "unrated" for _, other in met(player, analysis.players)]
        row["opponent_ratings"] = " ".join(map(str, opponents))
        row["ratings_used"] = " ".join(str(game.rating_used) for game in player.counted)
        row["categories"] = "; ".join(f"{name}={own[at]}" for name, own in categories if own[at])
        row["counts_for"] = teams.get(at)
        rows.append(row | fields.winnings(won[at]))
    return table(_HEADER, rows, style)


def join(parts: Sequence[Rows], failures: Sequence[Failure], style: Style) -> bytes:
    """The rows of all events under one header. CSV has no place for the failures."""
    return parts[0].header + b"".join(part.body for part in parts)


def needs_part(analysis: Analysis, style: Style) -> Rows:
    """An event's rows for `crosstab needs`."""
    event = {"event": analysis.event.name, "source": analysis.event.source}
    rows = [event | row for row in fields.needs_rows(analysis)]
    return table([*event, *fields.NEEDS_DTYPES], rows, style)


def season_report(season: Season, style: Style) -> bytes:
    """A season, with a row for each player."""
    shared = {"provisional": bool(season.provisional), **fields.season_rules(season)}
    won = prize_view.by_winner(fields.season_awards(season))
    rows = []
    for at, standing in enumerate(season.standings):
        row = fields.season_player(standing)
        found = [entry.performance for _, entry in standing.results]
        row["tprs"] = " ".join(str(one.tpr) if one else "none" for one in found)
        rows.append(row | shared | {"points": standing.points} | fields.winnings(won[at]))
    return b"".join(table(list(rows[0]), rows, style))
