"""The report as CSV: a row for each player."""

import codecs
import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from crosstab.analysis import Analysis
from crosstab.figures.records import met
from crosstab.reports import fields, view
from crosstab.reports.fields import Fields
from crosstab.reports.formats import Style


def _cell(value: object, style: Style) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        text = f"{value:.6f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if style.semicolons else text
    # To a spreadsheet, these would begin a formula.
    return (
        f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value
    )


def lines(rows: Iterable[Iterable[object]], style: Style) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if style.semicolons else ",")
    writer.writerows([_cell(value, style) for value in row] for row in rows)
    return text.getvalue().encode()


def table(rows: Sequence[Fields], style: Style) -> tuple[bytes, bytes]:
    """The header and the body. The byte order mark is what makes Excel show accents rightly."""
    return codecs.BOM_UTF8 + lines([rows[0]], style), lines((row.values() for row in rows), style)


def part(analysis: Analysis, style: Style) -> tuple[bytes, bytes]:
    won = defaultdict(list)
    for award in analysis.prizes.awards:
        won[award.player].append(award)
    shared = {
        "total_paid": fields.money(analysis.prizes.paid) if analysis.prizes.fund else None,
        "provisional": bool(analysis.provisional),
        **fields.rules(analysis),
    }
    rows = []
    for player in analysis.ranking:
        amounts = [award.amount for award in won[player] if award.amount is not None]
        pairs = met(player, analysis.players)
        own = {
            "opponent_ratings": " ".join(str(other.rating or "unrated") for _, other in pairs),
            "ratings_used": " ".join(str(game.rating_used) for game in player.counted),
            "prizes": "; ".join(f"{award.prize}, {view.place(award)}" for award in won[player]),
            "prize_money": float(sum(amounts)) if amounts else None,
        }
        place = {"event": analysis.event.name, "source": analysis.event.source}
        rows.append(place | fields.plain(player) | own | shared)
    return table(rows, style)


def join(parts: Sequence[tuple[bytes, bytes]], failures: object, style: Style) -> bytes:
    return parts[0][0] + b"".join(body for _, body in parts)
