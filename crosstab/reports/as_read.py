"""A file as it was understood: its results in one notation, and what `crosstab check` says."""

from collections.abc import Sequence

from crosstab.base import words
from crosstab.base.findings import Failure, Finding
from crosstab.base.options import Style
from crosstab.base.results import BYES, Kind
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, say
from crosstab.event.model import Event, Game, Player
from crosstab.figures.section import Section
from crosstab.reading.draft import Shape
from crosstab.reports import text_layout, view
from crosstab.reports.data import csv_text, fields, json_text

_IN_CSV = ("severity", "code", "where", "message")  # of a finding
KEY = Phrase(
    "12w1 is a win with White against number 12; + and − are forfeits, … is unfinished, and ? is "
    "in doubt."
)
Table = tuple[list[str], list[list[str]]]
Check = tuple[Event, list[Finding]]
_NEED_NO_NAMING = (None, Role.OTHER, *RATING_ROLES)


def _result(game: Game) -> str:
    if game.kind is Kind.FORFEIT:
        return "+" if game.result else "−"
    if game.kind is Kind.FAULTY:
        return f"?{game.cell}"
    return "…" if game.kind is Kind.UNFINISHED else words.score(game.result or 0)


def _cell(game: Game, players: Sequence[Player]) -> str:
    if game.kind in BYES:
        return say("bye {result}", result=_result(game))
    if game.opponent is None or game.kind is Kind.FAULTY:
        return "" if game.kind is Kind.UNPAIRED else _result(game)
    number, result = players[game.opponent].number, _result(game)
    match game.colour[:1].lower():
        case "w":
            return say("{number}w{result}", number=number, result=result)
        case "b":
            return say("{number}b{result}", number=number, result=result)
    return f"{number}:{result}"


def _by_opponent(players: Sequence[Player]) -> Table:
    rows = [["×" if player is other else "" for other in players] for player in players]
    for player, row in zip(players, rows, strict=True):
        for game in player.rounds:
            if game.opponent is not None:
                row[game.opponent] = f"{row[game.opponent]} {_result(game)}".strip()
    return [str(player.number) for player in players], rows


def _by_round(players: Sequence[Player]) -> Table:
    last = max((game.round for player in players for game in player.rounds), default=1)
    rows = [[""] * last for _ in players]
    for player, row in zip(players, rows, strict=True):
        for game in player.rounds:
            row[game.round - 1] = f"{row[game.round - 1]} {_cell(game, players)}".strip()
    return [say("Rd {number}", number=at + 1) for at in range(last)], rows


def _by_game(players: Sequence[Player]) -> Table:
    most = max([1, *(len(player.rounds) for player in players)])
    rows = [[_cell(game, players) for game in player.rounds] for player in players]
    for row in rows:
        row += [""] * (most - len(row))
    return [say("Game {number}", number=at + 1) for at in range(most)], rows


def table(section: Section) -> Table:
    """The headers of the results, and their cells for each player."""
    if section.event.shape is Shape.GRID:
        return _by_opponent(section.players)
    return _by_round(section.players) if section.event.has_rounds else _by_game(section.players)


def reading(event: Event) -> list[tuple[str, str]]:
    """How a file was read, as labelled lines: its layout, games, ratings and columns."""
    columns = [
        header if role in _NEED_NO_NAMING else f"{header} ({role})"
        for header, role, _ in event.columns
    ]
    ratings = say(
        "{source}; {n:whole} player unrated",
        "{source}; {n:whole} players unrated",
        source=event.rating_source or say("none"),
        n=sum(not player.rating for player in event.players),
    )
    return [
        (say("Read as"), str(event.layout)),
        (say("Found"), str(event.summary)),
        (say("Ratings"), ratings),
        (say("Columns"), ", ".join(columns) or say("none besides names and results")),
    ]


def _check_text(event: Event, findings: list[Finding], style: Style) -> str:
    facts = [("File", event.source), *reading(event), ("Findings", view.tally(findings) or "none")]
    return text_layout.text([event.name, *text_layout.labelled(facts, "  ")], style.narrow)


def _check_fields(event: Event, findings: list[Finding], style: Style) -> fields.Fields:
    return {
        "name": event.name,
        "source": event.source,
        "rounds": event.rounds,
        "summary": str(event.summary),
        "layout": str(event.layout),
        "findings": [fields.finding(finding, style.voice) for finding in findings],
    }


def check_report(
    kind: str, checks: Sequence[Check], failures: Sequence[Failure], style: Style
) -> bytes:
    """The output of `crosstab check`, as text, JSON or CSV."""
    if kind == "table":
        return "\n".join(_check_text(*check, style) for check in checks).encode()
    events = [_check_fields(*check, style) for check in checks]
    if kind == "json":
        return json_text.join([json_text.dumps(event) for event in events], failures, style)
    rows = [["event", "source", *_IN_CSV]]
    for event in events:
        rows += [
            [event["name"], event["source"], *(found[name] for name in _IN_CSV)]
            for found in event["findings"]
        ]
    return csv_text.lines(rows, style)
