"""The ranking of a page: which columns lead, and the groups that it can be narrowed to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from crosstab.base.measures import POINTS, STANDING
from crosstab.base.words import say
from crosstab.event.model import Player
from crosstab.figures import groups
from crosstab.prizes.prize import for_bands
from crosstab.reports import columns, player_view
from crosstab.reports.analysis import Analysis
from crosstab.reports.columns import Output, ReportColumn

Groups = dict[str, list[int]]  # each one's members, as places in the list of players

_ALWAYS = ("team", "board", "rating", "games", "counted_games", "tpr", "linear")
_ROOM_ON_A_PHONE = 2  # columns, beside the rank, the name, TPR and linear


class PageColumn(NamedTuple):
    """A column of the page's ranking, with the CSS classes that say when it shows."""

    column: ReportColumn
    classes: str  # "more" waits to be asked for, and "wide" needs more room than a phone has

    @property
    def tag(self) -> str:
        """The opening tag of its cells."""
        return f'<td class="{self.classes}">' if self.classes else "<td>"


def shown(analysis: Analysis) -> list[PageColumn]:
    """The ranking's columns. Those that the prizes go by show at once, the others on request."""
    measures = [analysis.measure, *(outcome.measure for outcome in analysis.prizes.outcomes)]
    if analysis.rules.tie_breaks:
        measures.append(STANDING)
    deciding = [measure.explained_by for measure in measures if measure.explained_by]
    if not analysis.has_performances:
        deciding.append(POINTS.explained_by)
    leading = _leading(deciding)

    every = columns.of_ranking(analysis, Output.PAGE)
    boards = [column.name for column in every if column.name == "board"]
    wanted = dict.fromkeys([*(names[0] for names in deciding), *boards, "rating", "points"])
    on_a_phone = {"tpr", "linear", *list(wanted)[:_ROOM_ON_A_PHONE]} & leading

    return [PageColumn(column, _classes(column, leading, on_a_phone)) for column in every]


def _leading(deciding: Iterable[Sequence[str]]) -> set[str]:
    """The columns that show at once. Points and Score look alike, so only one of them does."""
    leading = set(_ALWAYS).union(*deciding)
    return leading - {"counted_score"} if "points" in leading else leading | {"counted_score"}


def _classes(column: ReportColumn, leading: set[str], on_a_phone: set[str]) -> str:
    classes = []
    if column.name not in on_a_phone:
        classes.append("wide" if column.name in leading else "more")
    if column.is_text:
        classes.append("text")
    elif column.name == "tpr":
        classes.append("tpr")
    return " ".join(classes)


class RankingRow(NamedTuple):
    """A player's row in the page's ranking."""

    player: Player
    rank: str
    kind: str  # "won", "out" for the unranked, or neither
    figures: list[str]


def rows(analysis: Analysis, layout: Sequence[PageColumn]) -> Iterator[RankingRow]:
    """The ranking's rows, with a text for each of these columns."""
    winners = {award.player for award in analysis.prizes.awards}
    for player, rank in player_view.ranked(analysis):
        kind = "won" if player in winners else "" if rank else "out"
        yield RankingRow(player, rank, kind, [column.text(player) for column, _ in layout])


def _by_value(cells: Iterable[str | int | None]) -> Groups:
    """The players with each value, from a cell for each player."""
    found = defaultdict(list)
    for at, cell in enumerate(cells):
        if cell:
            found[cell].append(at)
    return {str(value): members for value, members in sorted(found.items())}


def _bands(analysis: Analysis) -> Groups:
    """The players in each rating band: those of the prizes, or else some of even size."""
    players, found = analysis.players, {}
    for prize in for_bands(analysis.prizes.bands or groups.even_bands(players)):
        band = prize.band.ratings
        found[str(prize.name)] = [one.at for one in players if one.rating and one.rating in band]
    found[say("Unrated")] = [player.at for player in players if not player.rating]
    return found


def filters(analysis: Analysis) -> dict[str, Groups]:
    """The groups that the ranking can be narrowed to, under their headings."""
    players = analysis.players
    categories = {str(outcome.name): outcome.category for outcome in analysis.prizes.outcomes}
    # A prize may bear a band's name and still admit others, so its own category is the one to show.
    bands = {name: band for name, band in _bands(analysis).items() if name not in categories}
    teams = players if analysis.event.has_teams else []
    boards = _by_value(player.board for player in teams)
    others = groups.other_categories(analysis.event)
    every = {
        say("Board"): {say("Board {number}", number=n): some for n, some in boards.items()},
        say("Prize category"): categories,
        say("Rating"): bands,
        say("Sex"): {say("Women"): [player.at for player in players if player.sex == "w"]},
        **{header: _by_value(cells) for header, cells in others.items()},
        say("Team"): _by_value(player.team for player in teams),
        say("Federation"): _by_value(player.federation for player in players),
        say("Club"): _by_value(player.club for player in players),
    }
    return _that_narrow(every, len(players))


def _that_narrow(every: dict[str, Groups], everyone: int) -> dict[str, Groups]:
    """Without the groups that are empty, hold everyone, or repeat one, as a club may its team."""
    found: dict[str, Groups] = defaultdict(dict)
    seen = set()
    for heading, each in every.items():
        for name, some in each.items():
            if 0 < len(some) < everyone and (group := (name, frozenset(some))) not in seen:
                seen.add(group)
                found[heading][name] = some
    return found


def runs(members: Sequence[int]) -> str:
    """How many players are out of a group, then in it, and so on: 3, 4, 7 is "3 2 2 1".

    That is far shorter for the rating bands of a large event. tables.js reads it.
    """
    edges = sorted(set(members) ^ {at + 1 for at in members})
    return " ".join([str(after - before) for before, after in pairwise([0, *edges])])
