"""What a ranking or a prize can go by: one definition for each value of `by`.

The option, the prize file, the reports and the local page all take theirs from `MEASURES`.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import words
from crosstab.base.entrant import Entrant, Need, Round, Team
from crosstab.base.words import Phrase, Text

NO_FIGURE = -inf  # behind every figure
IN_DOUBT = Phrase("a game is in doubt")
UNRATED = Phrase("unrated")
NO_GAMES = Phrase("no games")
NO_RATED_OPPONENT = Phrase("no rated opponent")
NO_YEAR_OF_BIRTH = Phrase("year of birth unknown")


class Measure(Struct, frozen=True, eq=False):
    """One value of `by`: its figure, its direction, its wording and what it needs."""

    name: str
    label: Text  # in reports, as in "by TPR"
    on_page: Text  # among the local page's choices
    figure: Callable[[Entrant, Sequence[Entrant]], float | None]  # of one, among their section
    wording: Callable[[float], Text]  # of a figure
    lower_is_better: bool = False
    needs: Need = Need.NOTHING
    if_none: Text = NO_GAMES  # why an entrant has no figure
    gap_wording: Callable[[float], Text] | None = None  # of a gap to the last winner
    column: str | None = None  # in the ranking's table; with one, the ranking can go by it too
    explained_by: Sequence[str] = ()  # the columns that a page's ranking then shows first
    is_performance: bool = False  # it goes by counted games, and has a default minimum of them
    by_own_games: bool = False  # so who can still win is known before the last round
    counts_the_unrated: bool = False  # it moves with what unrated opponents count as
    may_be_notional: bool = False
    flatters_few_games: bool = False  # a winner on few games is warned of
    confused_with: str | None = None  # another measure that the same regulations may mean
    is_added_up: bool = False  # over a team's members; or else their figures are averaged
    team_wording: Callable[[float], Text] | None = None  # of a team's figure, if it differs
    of_members: "Measure | None" = None  # for a measure of teams, what their members go by

    def __reduce__(self) -> tuple[object, ...]:
        """In another process of a batch it is the same definition, and no copy."""
        if self.of_members:
            return for_teams, (self.of_members,)
        return _defined, (self.name, self is UPSET_OR_DRAW)

    def ranked(self, figure: float | None) -> float:
        """A figure as it is compared: the higher the better, and what looks equal is a tie."""
        if figure is None:
            return NO_FIGURE
        if self.is_performance:
            figure = round(figure, 2)
        return -figure if self.lower_is_better else figure

    def shown(self, ranked: float) -> Text:
        """A figure in words, from its form in `ranked`."""
        return self.wording(-ranked if self.lower_is_better else ranked)

    def short_by(self, gap: float) -> Text:
        """How far somebody is behind the last winner, in words."""
        if self.gap_wording:
            return self.gap_wording(gap)
        return Phrase(
            "{gap:decimal} behind the last winner in {figure}", gap=round(gap, 2), figure=self.label
        )

    def games(self, entrant: Entrant) -> int:
        """How many of an entrant's games count towards a minimum."""
        return entrant.counted_games if self.is_performance else entrant.games

    def why_no_figure(self, entrant: Entrant, ranked: float) -> Text | None:
        """Why an entrant has no figure that can be ranked, or None if they have one."""
        if ranked != NO_FIGURE and not self.is_performance:
            return None
        if entrant.withheld and Need.BIRTHS not in self.needs:
            return IN_DOUBT
        if not entrant.rating and Need.RATINGS in self.needs:
            return UNRATED
        if self.is_performance and not entrant.games:
            return NO_GAMES
        return self.if_none if ranked == NO_FIGURE else None


def too_few_games(counted: int, played: int, needed: int) -> Text | None:
    """The reason against somebody who lacks the minimum of games, or None if they have it."""
    if counted >= needed:
        return None
    if counted == played:
        return Phrase(
            "{n} game, {needed} needed", "{n} games, {needed} needed", n=counted, needed=needed
        )
    return Phrase(
        "{n} counted game, {needed} needed",
        "{n} counted games, {needed} needed",
        n=counted,
        needed=needed,
    )


def percentage(entrant: Entrant) -> float | None:
    """The score in the games played, unrounded: 5 of 7 is more than 71%."""
    return 100 * entrant.score / entrant.games if entrant.games and not entrant.withheld else None


def upset_gap(entrant: Entrant, opponent: Entrant, game: Round, draws: bool = False) -> float:
    """The rating gap beaten in a game, or 0 if it was no upset. With `draws`, one counts half."""
    if not (entrant.rating and opponent.rating and game.result) or (game.result < 1 and not draws):
        return 0
    return max(opponent.rating - entrant.rating, 0) * game.result


def _widest_upset(
    entrant: Entrant, section: Sequence[Entrant], draws: bool = False
) -> float | None:
    widest = 0.0
    for game in entrant.rounds:
        if game.played and game.opponent is not None:
            widest = max(widest, upset_gap(entrant, section[game.opponent], game, draws))
    return widest or None


def _above_expectation(excess: float) -> Text:
    sign = "+" if excess > 0 else "−" if excess else ""
    return Phrase("W − We {sign}{size:hundredths}", sign=sign, size=abs(excess))


_performance = partial(Measure, is_performance=True, by_own_games=True, if_none=NO_RATED_OPPONENT)
_age = partial(
    Measure,
    figure=lambda entrant, _: entrant.born,
    wording=lambda year: Phrase("born {year}", year=int(year)),
    needs=Need.BIRTHS,
    if_none=NO_YEAR_OF_BIRTH,
)

_DEFINITIONS = [
    _performance(
        "tpr",
        Phrase("TPR"),
        on_page=Phrase("performance rating (TPR)"),
        figure=lambda entrant, _: entrant.tpr,
        wording=lambda tpr: Phrase("TPR {tpr}", tpr=round(tpr)),
        needs=Need.PERFORMANCES,
        column="tpr",
        counts_the_unrated=True,
        may_be_notional=True,
    ),
    _performance(
        "gain",
        Phrase("TPR minus rating"),
        on_page=Phrase("TPR above own rating"),
        figure=lambda entrant, _: entrant.gain,
        wording=lambda gain: Phrase("TPR minus rating {gain:signed}", gain=round(gain)),
        needs=Need.PERFORMANCES | Need.RATINGS,
        column="gain",
        explained_by=["gain"],
        counts_the_unrated=True,
        may_be_notional=True,
        confused_with="w-we",
    ),
    _performance(
        "w-we",
        Phrase("W − We"),
        on_page=Phrase("score above expectation (W − We)"),
        figure=lambda entrant, _: entrant.w_we,
        wording=_above_expectation,
        needs=Need.PERFORMANCES | Need.RATINGS | Need.GAMES,
        column="w_we",
        explained_by=["w_we"],
        confused_with="gain",
        is_added_up=True,
    ),
    _performance(
        "linear",
        Phrase("linear performance"),
        on_page=Phrase("linear performance"),
        figure=lambda entrant, _: entrant.linear,
        wording=lambda linear: Phrase("linear {linear:tenths}", linear=linear),
        needs=Need.PERFORMANCES,
        column="linear",
        counts_the_unrated=True,
    ),
    Measure(
        "points",
        Phrase("points"),
        on_page=Phrase("points: equal scores share"),
        figure=lambda entrant, _: entrant.points,
        wording=words.points,
        gap_wording=lambda gap: Phrase("{points} behind the last winner", points=words.points(gap)),
        column="points",
        explained_by=["points", "standing", "tie_breaks"],
        is_added_up=True,
    ),
    Measure(
        "standing",
        Phrase("final place"),
        on_page=Phrase("final place, after tie-breaks"),
        figure=lambda entrant, _: entrant.standing,
        wording=lambda place: Phrase("{place:ordinal} place", place=int(place)),
        lower_is_better=True,
        needs=Need.ONE_SECTION,
        gap_wording=lambda gap: Phrase(
            "{n} place behind the last winner", "{n} places behind the last winner", n=int(gap)
        ),
        column="standing",
        explained_by=["standing", "points", "tie_breaks"],
        is_added_up=True,
        team_wording=lambda places: Phrase("sum of places {places}", places=int(places)),
    ),
    Measure(
        "upset",
        Phrase("widest rating gap beaten"),
        on_page=Phrase("biggest upset, by rating gap"),
        figure=_widest_upset,
        wording=lambda gap: Phrase("gap {gap:score}", gap=gap),
        needs=Need.RATINGS | Need.GAMES,
        if_none=Phrase("no upset"),
        gap_wording=lambda gap: Phrase(
            "a gap {gap:score} narrower than the last winner's", gap=gap
        ),
    ),
    Measure(
        "percent",
        Phrase("percentage scored"),
        on_page=Phrase("percentage scored"),
        figure=lambda entrant, _: percentage(entrant),
        wording=lambda percent: Phrase("{percent:tenths}%", percent=percent),
        gap_wording=lambda gap: Phrase(
            "{gap:tenths} percentage points behind the last winner", gap=gap
        ),
        explained_by=["percent", "counted_score"],
        by_own_games=True,
        flatters_few_games=True,
    ),
    _age("youngest", Phrase("age, youngest first"), on_page=Phrase("age, youngest first")),
    _age(
        "oldest",
        Phrase("age, oldest first"),
        on_page=Phrase("age, oldest first"),
        lower_is_better=True,
    ),
]

MEASURES = {measure.name: measure for measure in _DEFINITIONS}
RANKINGS = tuple(measure.name for measure in _DEFINITIONS if measure.column)

# Those that have rules of their own.
TPR = MEASURES["tpr"]  # the ranking's, unless the organizer says
ABOVE_EXPECTATION = MEASURES["w-we"]
POINTS = MEASURES["points"]
STANDING = MEASURES["standing"]
UPSET = MEASURES["upset"]
UPSET_OR_DRAW = replace(UPSET, figure=partial(_widest_upset, draws=True))


@cache
def for_teams(measure: Measure) -> Measure:
    """The measure by which teams compete whose members go by this one."""

    def average(figure: float) -> Text:
        return Phrase("{figure} on average", figure=measure.wording(figure))

    return Measure(
        measure.name,
        measure.label,
        measure.on_page,
        figure=lambda team, _: team.figure if isinstance(team, Team) else None,
        wording=measure.team_wording or (measure.wording if measure.is_added_up else average),
        lower_is_better=measure.lower_is_better,
        explained_by=measure.explained_by,
        of_members=measure,
    )


def _defined(name: str, with_draws: bool) -> Measure:
    return UPSET_OR_DRAW if with_draws else MEASURES[name]
