"""A season's prizes: its standings are the entrants, under the rules of any prize file."""

from msgspec.structs import replace

from crosstab.base.measures import NO_GAMES, POINTS, STANDING, Measure
from crosstab.base.roles import Role
from crosstab.base.words import Phrase, Text
from crosstab.event.model import FileColumn, Player
from crosstab.figures import performances
from crosstab.prizes import awards
from crosstab.prizes.field import FILLER, Roster
from crosstab.prizes.prize import PrizeFile
from crosstab.reading.draft import Facts
from crosstab.seasons.standings import Season, Standing

_NAME = "The season"
_LATEST = ("title", "federation", "fide_id", "sex", "born", "birthday", "club")
_ROLES = (Role.TITLE, Role.FEDERATION, Role.SEX, Role.BORN, Role.CLUB)


def with_prizes(season: Season, file: PrizeFile) -> Season:
    """The season with its prize list. A prize goes by its ranking unless it says otherwise."""
    if not file.prizes:
        return season
    own = roster(season)
    # Named, the measure brings no minimum of games: the season has one of events.
    prizes = [replace(prize, by=prize.by or own.measure.name) for prize in file.prizes]
    decided = awards.decide_among(own, replace(file, prizes=prizes))
    return replace(season, prizes=decided, findings=season.findings + decided.findings)


def roster(season: Season) -> Roster:
    """The standings as the entrants for prizes. The unranked win none."""
    standings = season.standings
    entrants = [_entrant(at, standing, len(standings)) for at, standing in enumerate(standings)]
    barred: dict[int, Text] = {}
    absent = set()
    for at, standing in enumerate(standings):
        if standing.latest("is_filler"):
            barred[at] = FILLER
            absent.add(at)
        elif not standing.latest("place"):  # they never came
            barred[at] = standing.reason or NO_GAMES
            absent.add(at)
        elif standing.reason:
            barred[at] = standing.reason
    columns = [
        FileColumn(role, role, [str(getattr(entrant, role) or "") for entrant in entrants])
        for role in _ROLES
    ]
    return Roster(
        name=_NAME,
        source=_NAME,
        facts=Facts(_NAME, sections=[(_NAME, "")], entrants=len(entrants)),
        rules=replace(season.rules, bands=()),
        measure=_measure(season),
        entrants=entrants,
        columns=[column for column in columns if any(column.cells)] + _categories(standings),
        ratings={"Rating": [entrant.rating for entrant in entrants]},
        barred=barred,
        absent=absent,
    )


def _measure(season: Season) -> Measure:
    """What the ranking goes by. A place in it is told by the figure that decided it."""
    if season.season_rules.season_by == "points":
        return POINTS
    by_pooled = Measure(
        STANDING.name,
        Phrase("pooled TPR"),
        STANDING.on_page,
        figure=lambda entrant, _: season.standings[entrant.at].figure,
        wording=lambda tpr: Phrase("TPR {tpr}", tpr=round(tpr)),
        may_be_notional=True,
    )
    if season.season_rules.season_by == "pooled":
        return by_pooled
    return replace(
        by_pooled,
        label=Phrase("the mean of the best {best}", best=season.best),
        wording=lambda mean: Phrase("mean TPR {tpr}", tpr=round(mean)),
        may_be_notional=False,
    )


def _entrant(at: int, standing: Standing, last_place: int) -> Player:
    """A player with their latest details and their sums over the season, and with no rounds."""
    entries = [entry for _, entry in standing.results]
    rating = standing.first_rating  # a band is for those who began the season in it
    all_points = sum(entry.season_points for entry in entries)
    place = standing.rank or last_place
    return Player(
        at=at,
        number=at + 1,
        name=standing.name,
        **{name: standing.latest(name) for name in _LATEST},
        rating=rating,
        points=all_points if standing.points is None else standing.points,
        printed_standing=place,
        standing=place,
        games=standing.games,
        score=sum(entry.score for entry in entries),
        **performances.as_columns(standing.pooled, rating),
    )


def _categories(standings: list[Standing]) -> list[FileColumn]:
    """The events' columns of categories, such as age groups, with each player's latest cell."""
    found: dict[str, list[str]] = {}
    for at, standing in enumerate(standings):
        for stage, entry in standing.results:
            for header, cells in stage.categories.items():
                if header not in found:
                    found[header] = [""] * len(standings)
                found[header][at] = cells[entry.at]
    return [FileColumn(header, None, cells) for header, cells in found.items()]
