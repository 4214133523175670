"""A season's prizes: the rules of one event's, applied to the season's standings."""

from dataclasses import replace

from crosstab.base.findings import Code, Refusal, within
from crosstab.base.results import USUAL_SCALE
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.event.model import Event, File, FileColumn, Player
from crosstab.figures import performances
from crosstab.figures.section import work_out
from crosstab.prizes import awards
from crosstab.prizes.reasons.terms import TIES
from crosstab.prizes.regulations.prize import Prize, PrizeFile
from crosstab.reading.draft import Facts, Shape
from crosstab.seasons.standings import Season, Standing

_NAME = "The season"
_LATEST = ("title", "federation", "fide_id", "sex", "born", "birthday", "club", "is_filler")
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
        [replace(section, event=replace(section.event, players=players))],
        replace(file, prizes=prizes),
        barred,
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


def _players(standings: list[Standing]) -> list[Player]:
    players = []
    for at, standing in enumerate(standings):
        entries = [entry for _, entry in standing.results]
        all_points = sum(entry.points for entry in entries)
        player = Player(
            at=at,
            number=at + 1,
            name=standing.name,
            # A band is for those who began the season in it, however far they rose.
            rating=next(filter(None, (entry.rating for entry in entries)), None),
            points=all_points if standing.points is None else standing.points,
            printed_standing=standing.rank or len(standings),
            standing=standing.rank or len(standings),
            **{name: standing.latest(name) for name in _LATEST},
        )
        players.append(player)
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
        FileColumn(role, role, [str(getattr(player, role) or "") for player in players])
        for role in _ROLES
        if any(getattr(player, role) for player in players)
    ]
    return Event(
        name=_NAME,
        file=File(_NAME, ""),
        facts=Facts(_NAME, sections=[(_NAME, "")], entrants=len(season.standings)),
        rounds=0,
        has_rounds=False,
        scale=USUAL_SCALE,
        players=players,
        columns=columns + _categories(season.standings),
        ratings={"Rating": [player.rating for player in players]},
        order_known=True,
        shape=Shape.GAMES,
    )
