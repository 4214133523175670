"""Choose: which cut of a text, which layout and which notation a table is read by.

Candidates are proposed from the surest down, each is given a `Score`, and the search stops as soon
as one leaves no doubt. Large tables are scored on a sample, and only the winner is read in full.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, starmap
from operator import attrgetter
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import corrections, leftovers, vocabulary
from crosstab.reading.draft import Draft, Facts
from crosstab.reading.layouts import known
from crosstab.reading.layouts.layout import Layout, ListLayout
from crosstab.reading.marks import learning, proposals
from crosstab.reading.marks.meaning import Legend, Results
from crosstab.reading.score import Score, best
from crosstab.reading.tables import pasted, rating_changes
from crosstab.reading.tables.players import PlayerTable, described, find_places, player_table
from crosstab.reading.tables.search import tables_in
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import game_rows, headers
from crosstab.sources import aligned, delimited
from crosstab.sources.grid import Grid, Lines, Part

Found = TypeVar("Found")
TableEvent = tuple[Table, Draft]

_LIKE_SUMS = ("two-points", "three-points", "four-points")  # their cells may add up several games
_OF_A_GAME = {Role.WHITE, Role.BLACK, Role.RESULT}
_RIGHTLY_CUT = 0.9  # of a table's games agree: then its faults are slips, and not a wrong cut
_FULL_OF_FAULTS = 1 / 3  # for each result that agrees; no arbiter slips so often
_NEVER_BY_CHANCE = 100  # rows


# A file's tables: its crosstables, or else its lists of games.


class Tables(Struct):
    """A file's tables, by what became of them."""

    found: list[TableEvent]
    missed: list[tuple[Table, Refusal]]  # they look like crosstables, and cannot be read
    passed: list[list[Table]]  # the rest, each in every way that it was cut
    others: list[Table] = []  # every cut in which no crosstable was found
    lists: list[Table] = []  # of games; several may make one event

    @property
    def read(self) -> list[Table]:
        """Those that the events come from, or would if they could be read."""
        own = self.lists or [table for table, _ in self.found + self.missed]
        sheets = {id(table.grid) for table in self.lists}  # one of matches is read as a whole
        return own + [ways[0] for ways in self.passed if id(ways[0].grid) in sheets]


def tables_of(parts: list[Part], hints: Hints) -> Tables:
    """The events that a file's sheets and texts hold, and the tables that are none."""
    tables = _as_crosstables(parts, hints)
    if any(_is_sound(table, draft) for table, draft in tables.found):
        return tables
    lists = _as_lists_of_games(parts, hints, tables.missed)
    return replace(lists, others=tables.others) if lists else tables


def _as_crosstables(parts: list[Part], hints: Hints) -> Tables:
    cut = search(parts, partial(_or_refusal, hints=hints), _weigh, _lists_games)
    found = [(table, made) for table, made in cut.found if isinstance(made, Draft)]
    refused = [(table, made) for table, made in cut.found if isinstance(made, Refusal)]
    passed = cut.passed
    for text in cut.rest if found else ():
        if not any(game_rows.mentions_a_result(line.text) for line in text.lines):
            continue
        from crosstab.reading.tables import typed_games  # a table alone has no use for it

        if grid := typed_games.from_lines(text):
            passed += [[table] for table in tables_in(grid)]
    others = [table for ways in passed for table in ways]
    return Tables(found, refused + leftovers.unreadable_among(cut.passed), passed, others)


def _or_refusal(table: Table, hints: Hints) -> Draft | Refusal | None:
    """A table that is refused must not cost the file's other sections."""
    try:
        return crosstable(table, hints)
    except Refusal as refused:
        if refused.code is Code.LIMIT:
            raise
        return refused


def _weigh(table: Table, made: Draft | Refusal) -> tuple[Score, bool]:
    """The score of a crosstable, and whether its lines need be cut in no other way."""
    if isinstance(made, Refusal):
        # Another cut might lose the column that made two candidates fit, and so pick one unasked.
        return Score(), made.code is Code.AMBIGUOUS
    score = Score.of(made.claims)
    # Columns that are lined up by chance may hide whole rounds, and the rest still agree.
    if table.grid.starts and len(table.rows) < _NEVER_BY_CHANCE:
        return score, False
    claimed = score.faults + sum(claim.is_pairing for claim in made.claims)
    return score, score.confirmed >= (_RIGHTLY_CUT if table.grid.is_separated else 1) * claimed


def _lists_games(table: Table) -> bool:
    return table.grid.is_separated and known.list_in(table, Hints()) is not None


def _is_sound(table: Table, draft: Draft) -> bool:
    """Cut in the wrong way, a few lines of a list of games may pass for a grid full of faults."""
    if not table.is_cut_at_spaces:
        return True
    score = Score.of(draft.claims)
    return not score.faults or score.faults < _FULL_OF_FAULTS * score.confirmed


def _as_lists_of_games(
    parts: list[Part], hints: Hints, missed: list[tuple[Table, Refusal]]
) -> Tables | None:
    """None if the file has a crosstable besides: its pairings may be of some rounds only."""
    from crosstab.reading import lists  # a crosstable has no use for it

    cut = _search_for_lists(parts, partial(known.list_in, hints=hints))
    for table, _ in missed:
        is_a_list = any(table.is_cut_anew(listed) for listed, _ in cut.found)
        if not is_a_list and leftovers.looks_like_crosstable(table):
            return None
    found = lists.drafts([layout for _, layout in cut.found], hints)
    return Tables(found, [], cut.passed, lists=[one for one, _ in cut.found]) if found else None


def _search_for_lists(
    parts: list[Part], read: Callable[[Table], ListLayout | None]
) -> "Search[ListLayout]":
    """The lists of games in a file. Where no separator cuts its text, several ways are compared."""
    from crosstab.reading.tables import spaced_games, told_games, typed_games

    def typed(text: Lines) -> Part:
        return told_games.from_lines(text) or typed_games.from_lines(text) or text

    cut = search([typed(part) if isinstance(part, Lines) else part for part in parts], read)
    if not cut.found:
        cut = search(typed_games.parted(parts), read)
    if any(table.grid.is_separated for table, _ in cut.found):
        return cut
    texts = [part for part in parts if isinstance(part, Lines)]
    by_headers = search(list(chain.from_iterable(map(spaced_games.lined_up, texts))), read)
    # Of equals, the cut by each list's own header: standings between rounds have other columns.
    rivals = [cut.overlaid_with(by_headers), cut]
    by_tabs = not any(table.is_cut_at_spaces for table, _ in cut.found)
    cut = best(rivals[::-1] if by_tabs else rivals, _score_of_lists)  # but tabs are surer still
    if cut.found and (len(parts) > 1 or _score_of_lists(cut).headed):
        return cut
    for grid in chain.from_iterable(map(spaced_games.cuts, texts)):
        if (spaced := search([grid], read)).found:
            return best([cut, spaced], _score_of_lists)
    return cut


def _score_of_lists(cut: "Search[ListLayout]") -> Score:
    score = Score()
    for table, layout in cut.found:
        results = layout.results_stated()
        score += Score(stated=results, headed=results if any(table.header) else 0)
    return score


# The cut of a text into cells.


class Search(Struct, Generic[Found]):
    """What a search made of a file's tables."""

    found: list[tuple[Table, Found]] = []
    passed: list[list[Table]] = []  # each in every way that it was cut
    rest: list[Lines] = []  # the text around what was found

    def overlaid_with(self, other: "Search[Found]") -> "Search[Found]":
        """With what another search found, in place of what this one made of the same lines."""

        def is_apart(table: Table) -> bool:
            return not any(table.is_cut_anew(own) for own, _ in other.found)

        found = [entry for entry in self.found if is_apart(entry[0])] + other.found
        found.sort(key=lambda entry: entry[0].span[0])
        return Search(found, [ways for ways in self.passed if is_apart(ways[0])])


def search(
    parts: Sequence[Part],
    read: Callable[[Table], Found | None],
    weigh: Callable[[Table, Found], tuple[Score, bool]] = lambda table, made: (Score(), True),
    is_other: Callable[[Table], bool] = lambda table: False,
) -> Search[Found]:
    """What `read` makes of each table in its best cut, and the tables that it makes nothing of.

    `weigh` gives the score of what was made, and whether no other cut need be tried. `is_other`
    says that a table is surely something else, and so is cut rightly.
    """
    result: Search[Found] = Search()
    for part in parts:
        if isinstance(part, Lines):
            own = _in_lines(part, read, weigh, is_other)
            result.found += own.found
            result.passed += own.passed
            result.rest += own.rest
            continue
        for table in tables_in(part):
            if (made := read(table)) is None:
                result.passed.append([table])
            else:
                result.found.append((table, made))
    return result


def _cuts(text: Lines) -> Iterator[list[Grid]]:
    """Each way to cut lines into cells, the surest first. Lines may be taken out in between."""
    if not text.pages:
        for mend in (delimited.with_blocks_joined, delimited.with_rows_whole):
            if mended := mend(text):
                yield [delimited.separated(mended, "\t")]
        yield from ([grid] for grid in delimited.splits(text))
    if text.lines:
        yield aligned.split(text, vocabulary.known("codes"))
        yield pasted.split(text)


class _Cut(Struct, Generic[Found], eq=False):
    """A table in one cut of its lines, and what was made of it."""

    table: Table
    made: Found
    score: Score


def _in_lines(
    part: Lines,
    read: Callable[[Table], Found | None],
    weigh: Callable[[Table, Found], tuple[Score, bool]],
    is_other: Callable[[Table], bool],
) -> Search[Found]:
    text = replace(part)
    kept: list[_Cut[Found]] = []
    failed: list[tuple[Table, list[Table]]] = []  # each with all the tables of its cut
    for grids in _cuts(text):
        earlier, settled = list(kept), []
        tables = list(chain.from_iterable(map(tables_in, grids)))
        for table in tables:
            if (made := read(table)) is None:
                failed.append((table, tables))
                is_settled = is_other(table)
            else:
                score, is_final = weigh(table, made)
                is_settled = _wins(_Cut(table, made, score), earlier, kept) and is_final
            if is_settled:
                settled.append(table.span)
        text.drop(settled)
    kept.sort(key=lambda cut: cut.table.span[0])
    text.drop(cut.table.span for cut in kept)
    return Search([(cut.table, cut.made) for cut in kept], _passed(failed, kept), [text])


def _wins(cut: _Cut[Found], earlier: list[_Cut[Found]], kept: list[_Cut[Found]]) -> bool:
    """Whether a table beats all that earlier cuts made of its lines. It then replaces them."""
    rivals = [other for other in earlier if other.table.overlaps(cut.table)]
    if rivals:
        if _better(rivals, [cut]) is rivals:
            return False
        kept[:] = [other for other in kept if other not in rivals]
    kept.append(cut)
    return True


def _better(one: list[_Cut[Found]], other: list[_Cut[Found]]) -> list[_Cut[Found]]:
    """A cut in which a correction finds its cell must not lose by the fault that this may bring."""
    made = [sum(corrections.made_in(cut.table) for cut in own) for own in (one, other)]
    if made[0] != made[1]:
        return one if made[0] > made[1] else other
    return best([one, other], lambda own: sum((cut.score for cut in own), Score()))


def _passed(failed: list[tuple[Table, list[Table]]], kept: list[_Cut[Found]]) -> list[list[Table]]:
    """The tables that nothing was made of, each in all its cuts, the surest first."""
    groups: list[list[Table]] = []
    for table, neighbours in failed:
        # Tables that stand side by side have the same lines, in the same cut.
        same_lines = {id(cut.table) for cut in kept if table.overlaps(cut.table)}
        if same_lines.difference(map(id, neighbours)):
            continue
        same = (g for g in groups if g[0].grid is not table.grid and g[0].overlaps(table))
        if (group := next(same, None)) is None:
            groups.append([table])
        else:
            group.append(table)
    return groups


# The layout and the notation of one crosstable.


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
    """A known notation; else several games a round; else whatever the table teaches."""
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
    """Once a notation leaves no doubt, only those that read all of its games can rival it."""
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
    """The best in the table's own marks, or else `chosen`, or else the first with a question."""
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
