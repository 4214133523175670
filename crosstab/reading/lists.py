"""A file's lists of games to drafts: found, given their meaning, and joined into events.

Only a file with something besides crosstables needs this module, or those that it imports.
"""

from collections import defaultdict
from collections.abc import Sequence

from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.reading import cuts, pairings, stray_lines
from crosstab.reading.cuts import Cuts, Search
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import cards, known, matches
from crosstab.reading.layouts.layout import ListLayout, NamedGame, Naming, everyone_plays_once
from crosstab.reading.marks import meaning
from crosstab.reading.reconciling import player_lists
from crosstab.reading.reconciling.game_lists import GameTable, as_lists
from crosstab.reading.score import Score, best
from crosstab.reading.tables.table import Table
from crosstab.sources.grid import Lines, Part


def search(parts: list[Part], hints: Hints) -> Search[ListLayout]:
    """The lists of games in a file that has no crosstable."""
    from crosstab.reading.tables import typed_games  # it is slow to import

    cut = _among(list(map(typed_games.as_cells, parts)), hints)
    if not cut.found:
        cut = _among(typed_games.in_one_cell(parts), hints)
    if any(table.grid.is_separated for table, _ in cut.found):
        return cut
    return _or_cut_at_spaces(cut, parts, hints)


def _among(parts: Sequence[Part], hints: Hints) -> Search[ListLayout]:
    return cuts.search(parts, lambda table: known.list_in(table, hints))


def _or_cut_at_spaces(
    cut: Search[ListLayout], parts: list[Part], hints: Hints
) -> Search[ListLayout]:
    """The best of this cut, the one by each list's own header, and those that need no columns."""
    from crosstab.reading.tables import spaced_games  # it is slow to import

    texts = [part for part in parts if isinstance(part, Lines)]
    lined_up = [grid for text in texts for grid in spaced_games.lined_up(text)]
    by_headers = cut.overlaid_with(_among(lined_up, hints))
    # Of equals, tabs are surest, and then the headers: standings in between have other columns.
    is_by_tabs = not any(table.is_cut_at_spaces for table, _ in cut.found)
    cut = best([cut, by_headers] if is_by_tabs else [by_headers, cut], _score)
    if cut.found and (len(parts) > 1 or _score(cut).headed):
        return cut
    for grid in (grid for text in texts for grid in spaced_games.cuts(text)):
        if (spaced := _among([grid], hints)).found:
            return best([cut, spaced], _score)
    return cut


def _score(cut: Search[ListLayout]) -> Score:
    score = Score()
    for table, layout in cut.found:
        results = layout.results_stated()
        score += Score(stated=results, headed=results if any(table.header) else 0)
    return score


def sorted_out(
    tables: list[Cuts], listed: list[Draft], hints: Hints
) -> tuple[list[ListLayout], list[Cuts]]:
    """Those of some tables that list games, and the rest.

    Such a table may give its players by their numbers in one of the `listed` lists of players.
    """
    layouts, rest = list[ListLayout](), []
    for own in tables:
        layout = next(filter(None, (_list_in(table, listed, hints) for table in own)), None)
        if not layout:
            rest.append(own)
        elif not any(_is_cut_anew(layout.table, one.table) for one in layouts):
            layouts.append(layout)
    return layouts, rest


def _list_in(table: Table, listed: list[Draft], hints: Hints) -> ListLayout | None:
    if layout := known.list_in(table, hints):
        return layout
    named = player_lists.with_names(table, listed, hints) if listed else None
    return known.list_in(named, hints) if named else None


def _is_cut_anew(table: Table, other: Table) -> bool:
    return table.grid is not other.grid and table.is_cut_anew(other)


def drafts(
    layouts: list[ListLayout], hints: Hints, beside_an_event: bool = False
) -> list[tuple[Table, Draft]]:
    """A draft for each list, or for each section of one, with the table that it begins in.

    There is none unless the file holds an event, as the pairings of one round alone are not.
    """
    tables = []
    for layout in matches.joined(cards.joined(layouts), hints):
        games, findings = meaning.of_games(layout.games(), hints, layout)
        tables.append(GameTable(layout, games, findings + layout.left_out()))
    lists = [(own, *section) for own in as_lists(tables) for section in _sections(own).items()]
    has_event = any(_is_an_event(games, own[0].layout) for own, _, games in lists)
    if not (has_event or beside_an_event or hints.one_event):
        return []
    made = []
    for own, section, games in lists:
        if hints.one_event or not _are_all_to_come(games):
            draft = _draft(games, own[0].layout, hints)
            draft.facts.section = section
            draft.findings += [finding for one in own for finding in one.findings]
            made.append((own[0].table, draft))
    grids = {id(one.table.grid): one.table.grid for one in tables}
    stray_lines.tell(grids.values(), [draft for _, draft in made])
    return [(table, draft) for table, draft in made if draft.names]


def _draft(games: list[NamedGame], layout: ListLayout, hints: Hints) -> Draft:
    singles = meaning.of_a_list(games, hints)
    may_answer = layout.naming is Naming.OPPONENT
    draft = pairings.draft_from(singles.games, layout.description, hints, may_answer)
    draft.findings += singles.findings
    draft.facts.summed, draft.facts.games_a_round = singles.a_row > 1, singles.a_row
    draft.facts.teams = layout.is_of_matches
    return draft


def _sections(tables: list[GameTable]) -> dict[str, list[NamedGame]]:
    found = defaultdict(list)
    for one in tables:
        for game in one.games:
            found[game.section].append(game)
    return found


def _are_all_to_come(games: list[NamedGame]) -> bool:
    return all(game.results and game.results[0].kind is Kind.UNFINISHED for game in games)


def _is_an_event(games: list[NamedGame], layout: ListLayout) -> bool:
    """Whether games make an event. One round's pairings do not, but one round of matches does."""
    if _are_all_to_come(games):
        return False
    has_teams = any(side.text(Role.TEAM) for game in games for side in game.sides)
    return has_teams or not layout.is_pairing or not everyone_plays_once(games)
