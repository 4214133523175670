"""A season's prizes: the rules of one event's, applied to the season's standings."""

from dataclasses import replace
from typing import Any

from crosstab.base.findings import Code, Refusal, within
from crosstab.base.results import USUAL_SCALE
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.event import tables
from crosstab.event.event import Event, FileColumn
from crosstab.figures import performances
from crosstab.figures.records import Player
from crosstab.figures.section import work_out
from crosstab.prizes import awards
from crosstab.prizes.reasons.terms import TIES
from crosstab.prizes.regulations.prize import Prize, PrizeFile
from crosstab.reading.draft import Facts, Shape
from crosstab.seasons.standings import Season, Standing

_NAME = "The season"
_LATEST = ("title", "federation", "fide_id", "sex", "born", "birthday", "club")
_ROLES = (Role.TITLE, Role.FEDERATION, Role.SEX, Role.BORN, Role.CLUB)


def with_prizes(season: Season, file: PrizeFile) -> Season:
    """A prize goes by the season's ranking unless it says otherwise. The unranked win none."""
    if not file.prizes:
        return season
    for prize in file.prizes:
        with within(file.source):
            _check(prize)
    (section,) = work_out([as_an_event(season)], replace(season.rules, tie_breaks=(), bands=()))
    pairs = zip(section.players, season.standings, strict=True)
    players = [_with_results(player, standing) for player, standing in pairs]
    barred = {p: s.reason for p, s in zip(players, season.standings, strict=True) if s.reason}
    by = "points" if season.season_rules.season_by == "points" else "standing"
    prizes = [replace(prize, by=prize.by or by) for prize in file.prizes]
    (decided,) = awards.decide(
        [replace(section, players=players)], replace(file, prizes=prizes), barred
    )
    return replace(season, prizes=decided, findings=season.findings + decided.findings)


def _check(prize: Prize) -> None:
    """A season keeps each player's sums, and no single games or rounds."""
    needs_games = {
        "by": prize.by in ("w-we", "upset"),
        "ties": any(tie not in TIES for tie in prize.ties),
        "min_games": "%" in (prize.min_games or ""),
        "require": bool(prize.require),
    }
    for key, is_so in needs_games.items():
        if is_so:
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "prize {prize:quoted}: its {key:key} needs single games or rounds, and a "
                    "season has only each player's sums. Change or remove it.",
                    prize=prize.name,
                    key=key,
                ),
            )


def _with_results(player: Player, standing: Standing) -> Player:
    score = sum(entry.score for _, entry in standing.results)
    figures = performances.as_columns(standing.pooled, player.rating)
    return player.but(games=standing.games, score=score, **figures)


def _players(standings: list[Standing]) -> dict[str, list[Any]]:
    unknown = {name: False if dtype == "bool" else None for name, dtype in tables.PLAYERS.items()}
    players: dict[str, list[Any]] = {
        name: [none] * len(standings) for name, none in unknown.items()
    }
    for at, standing in enumerate(standings):
        entries = [entry for _, entry in standing.results]
        all_points = sum(entry.points for entry in entries)
        own = {name: standing.latest(name) for name in _LATEST} | {
            "number": at + 1,
            "name": standing.name,
            # A band is for those who began the season in it, however far they rose.
            "rating": next(filter(None, (entry.rating for entry in entries)), None),
            "points": all_points if standing.points is None else standing.points,
            "standing": standing.rank or len(standings),
        }
        for name, value in own.items():
            players[name][at] = value
    return players


def _categories(standings: list[Standing]) -> list[FileColumn]:
    """Each player's latest."""
    found: dict[str, list[str]] = {}
    for at, standing in enumerate(standings):
        for stage, entry in standing.results:
            for header, cells in stage.categories.items():
                if header not in found:
                    found[header] = [""] * len(standings)
                found[header][at] = cells[entry.at]
    return [FileColumn(header, None, cells) for header, cells in found.items()]


def as_an_event(season: Season) -> Event:
    """One without games."""
    players = _players(season.standings)
    columns = [
        FileColumn(role, role, [str(value or "") for value in players[role]])
        for role in _ROLES
        if any(players[role])
    ]
    return Event(
        name=_NAME,
        source=_NAME,
        facts=Facts(_NAME, sections=[(_NAME, "")], entrants=len(season.standings)),
        rounds=0,
        has_rounds=False,
        scale=USUAL_SCALE,
        players=players,
        games={name: [] for name in tables.GAMES},
        columns=columns + _categories(season.standings),
        ratings={"Rating": players["rating"]},
        order_known=True,
        shape=Shape.GAMES,
    )
