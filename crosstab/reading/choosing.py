"""Choose: by which layout and which notation a crosstable is read.

Candidates are proposed from the surest down, each is given a `Score`, and the search stops as soon
as one leaves no doubt. Large tables are scored on a sample, and only the winner is read in full.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import starmap
from operator import attrgetter

from msgspec import Struct

from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import corrections
from crosstab.reading.draft import Draft, Facts
from crosstab.reading.layouts import known
from crosstab.reading.layouts.layout import Layout
from crosstab.reading.marks import learning, proposals
from crosstab.reading.marks.meaning import Legend, Results
from crosstab.reading.score import Score, best
from crosstab.reading.tables import rating_changes
from crosstab.reading.tables.players import PlayerTable, described, find_places, player_table
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import headers

_LIKE_SUMS = ("two-points", "three-points", "four-points")  # their cells may add up several games
_OF_A_GAME = {Role.WHITE, Role.BLACK, Role.RESULT}


class Candidate(Struct, eq=False, dict=True):
    """One way to read a table: a layout under a notation, with the score of its sample."""

    legend: Legend
    score: Score

    @cached_property
    def results(self) -> Results:
        """The table read in full."""
        return self.legend.results(self.score)

    @property
    def description(self) -> Phrase:
        """How it reads the table, in words."""
        return self.legend.layout.described(self.legend.example(self.results.claims))

    @property
    def leaves_no_doubt(self) -> bool:
        """Whether enough games agree, and no column that names opponents is left out."""
        return self.score.is_beyond_doubt and not self.legend.layout.left_out

    @property
    def may_fit_by_chance(self) -> bool:
        """Whether it explains only a part, as single games do where most matches end 2-0."""
        layout = self.legend.layout
        is_like_sums = self.legend.notation.name in _LIKE_SUMS and self.score.faults > 0
        return is_like_sums or len(layout.left_out) > len(layout.columns)


def crosstable(table: Table, hints: Hints) -> Draft | None:
    """The table's draft; None if it is no crosstable. Refuses one whose games are in doubt."""
    corrections.make(table, hints)
    said = headers.roles_in(table.header)
    if said >= _OF_A_GAME and said.isdisjoint((Role.NAME, Role.ROUND)) and not hints.columns:
        return None  # only to save time: these are the pairings of a round
    players = player_table(table, hints)
    if not players or len(players.table.rows) < 2:
        return None
    if not (chosen := _best_candidate(players, hints)):
        return None
    # Where a cell's position names the opponent, a copied row shifts all below it.
    if not chosen.legend.layout.has_numbers and (twice := players.table.row_twice()):
        raise twice
    if chosen.results.question:
        raise chosen.results.question
    return _draft(players, chosen)


def _best_candidate(players: PlayerTable, hints: Hints) -> Candidate | None:
    """The best candidate in a known notation; else with several games a round; else learnt."""
    place = players.table.place()
    layouts, candidates = _under_known_notations(players, hints)
    chosen = _choose(candidates, place)
    if chosen and not chosen.may_fit_by_chance:
        return chosen
    unmarked = list(filter(None, (_pairings(layout, hints) for layout in layouts)))
    several: list[Candidate] = []
    for pairings in unmarked:
        if pairings.legend.layout.has_numbers:
            several += starmap(Candidate, proposals.several_games(pairings.legend, hints))
    if rival := _choose(several, place):
        return best(filter(None, (chosen, rival)), attrgetter("score"))
    return chosen if hints.notation else _best_learnt(unmarked, chosen, hints)


def _under_known_notations(
    players: PlayerTable, hints: Hints
) -> tuple[list[Layout], list[Candidate]]:
    """The layouts that were tried until one left no doubt, and their candidates.

    Those with rounds come first in both, since of two that give the same games they say more.
    """
    layouts, found = list[Layout](), list[Candidate]()
    for locate in known.CROSSTABLES:
        for batch in locate(players):
            new = [one for layout in batch for one in _in_each_notation(layout, hints)]
            layouts += batch
            found += new
            if any(one.leaves_no_doubt and one.score.decided == one.score.confirmed for one in new):
                break
        if any(one.leaves_no_doubt for one in found):
            break
    layouts.sort(key=lambda layout: not layout.has_rounds)
    found.sort(key=lambda one: not one.legend.layout.has_rounds)
    return layouts, found


def _in_each_notation(layout: Layout, hints: Hints) -> Iterator[Candidate]:
    """A layout's candidate under each known notation that sees games in it.

    Once a notation leaves no doubt, only those that read all of its games can rival it.
    """
    proven: set[str] = set()
    for notation in proposals.known_notations(layout, hints):
        legend = Legend(layout, notation, hints)
        if any(legend.read(text) is None for text in proven):  # only to save time
            continue
        found = _fitted(legend)
        if found and (found.score.decided or found.legend.layout.may_be_unplayed):
            yield found
            if found.leaves_no_doubt:
                proven = legend.confirmed


def _fitted(legend: Legend) -> Candidate | None:
    """The candidate of those of a layout's columns in which a notation sees rounds, if any."""
    if not (found := legend.layout.fitted(legend)):
        return None
    return Candidate(legend.over(found[0]), found[1])


def _pairings(layout: Layout, hints: Hints) -> Candidate | None:
    """The layout by its pairings alone, if they answer each other whatever stands beside them."""
    if not layout.shows_pairings:
        return None
    if not layout.has_numbers:
        return Candidate(Legend(layout, proposals.own_marks(layout), hints), Score())
    found = []
    for is_last in (False, True):
        one = _fitted(Legend(layout, proposals.pairings_only(is_last), hints))
        if not one or not one.score.fits:
            continue
        # One column of figures may half answer itself by chance.
        if one.score.faults <= 1 or len({cell.round for cell in one.legend.layout.sample()}) > 1:
            found.append(one)
    return best(found, attrgetter("score")) if found else None


def _best_learnt(
    unmarked: list[Candidate], chosen: Candidate | None, hints: Hints
) -> Candidate | None:
    """The best of `chosen` and those candidates whose marks the table teaches.

    If none is sound, the first that the user could settle by naming a mark.
    """
    sound, asking = [], []
    for pairings in unmarked:
        layout = pairings.legend.layout
        one = Candidate(Legend(layout, proposals.own_marks(layout), hints), pairings.score)
        if one.results.question:
            asking.append(one)
        elif learning.is_sound(one.results.claims):
            sound.append(one)
            if one.results.totals == len(layout.table.rows) and not layout.left_out:
                break  # a short cut: no other has more totals for it
    if chosen:
        sound.append(chosen)
    if not sound:
        return next(iter(asking), None)
    return best(sound, lambda one: Score.of(one.results.claims, one.results.totals))


def _choose(candidates: list[Candidate], place: Place) -> Candidate | None:
    """The best that fits. Refuses if another has the same score and gives other games."""
    if not (fitting := [one for one in candidates if one.score.fits]):
        return None
    chosen = best(fitting, attrgetter("score"))
    for rival in fitting:
        is_equal = rival is not chosen and rival.score == chosen.score
        if is_equal and _games(rival.results) != _games(chosen.results):
            raise _ambiguous(chosen, rival, place)
    return chosen


def _games(results: Results) -> list[tuple[int, int, str, int]]:
    """A table's games in a form that is equal wherever two candidates give the same."""
    return sorted(
        (claim.player, claim.opponent, claim.result.kind, claim.result.halves or 0)
        for claim in results.claims
        if claim.opponent is not None
    )


def _ambiguous(one: Candidate, other: Candidate, place: Place) -> Refusal:
    first, second = one.legend.notation.name, other.legend.notation.name
    ways = {"at": place, "one": one.description, "other": other.description}
    if first == second:
        text = Phrase(
            "the crosstable at {at} can be read in two ways that give different games: with "
            "{one}, or with {other}. Say which with {@columns:HEADER=other}, naming the "
            "column that does not number the players.",
            **ways,
        )
    else:
        text = Phrase(
            "the crosstable at {at} can be read in two ways that give different games: with "
            "{one}, or with {other}. Say which with {@notation:{first}} or {@notation:{second}}.",
            first=first,
            second=second,
            **ways,
        )
    return Refusal(Code.AMBIGUOUS, text)


def _draft(players: PlayerTable, chosen: Candidate) -> Draft:
    legend, results = chosen.legend, chosen.results
    layout, notation = legend.layout, legend.notation
    if len(layout.table.header) > len(players.table.header):  # it has drawn totals from its cells
        players = layout.players
    names, columns = described(players, layout.columns)
    find_places(columns, layout.numbering)
    draft = Draft(
        layout.shape,
        chosen.description,
        names,
        layout.numbering.numbers,
        columns,
        results.claims,
        layout.has_rounds,
        Facts(summed=notation.is_summed),
        results.findings + players.table.mended(),
        results.repaired,
    )
    if layout.has_rounds:
        draft.facts.games_a_round = games = notation.games or 1
        draft.facts.planned_rounds = games * layout.rounds
    draft.findings += rating_changes.undo(columns, legend.hints)
    layout.check(draft, legend)
    return draft
