"""A file's lists of games to drafts: located by a layout, given their meaning, and reconciled."""

from collections import defaultdict
from collections.abc import Iterator

from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.reading import pairings, reconciling
from crosstab.reading.draft import Draft
from crosstab.reading.layouts.layout import ListLayout, NamedGame, Naming, everyone_plays_once
from crosstab.reading.marks import meaning
from crosstab.reading.reconciling import GameTable
from crosstab.reading.tables.table import Table


def drafts(layouts: list[ListLayout], hints: Hints) -> list[tuple[Table, Draft]]:
    """An event for each list, or for each section of one, with the table that it begins in."""
    tables = []
    for layout in _whole(layouts, hints):
        tables.append(GameTable(layout, *meaning.of_games(layout.games(), hints, layout)))
    made = []
    for own in reconciling.as_lists(tables):
        first = own[0].layout
        for section, games in _sections(own).items():
            if hints.one_event or _is_an_event(games, first):
                draft = _draft(games, first, hints)
                draft.facts.section = section
                draft.findings += [finding for one in own for finding in one.findings]
                made.append((first.table, draft))
    return [(table, draft) for table, draft in made if draft.names]


def _whole(layouts: list[ListLayout], hints: Hints) -> Iterator[ListLayout]:
    """Each list, but only one for a sheet of team matches."""
    of_matches = {id(layout.table.grid) for layout in layouts if layout.is_of_matches}
    unread = set(of_matches)
    for layout in layouts:
        sheet = id(layout.table.grid)
        if sheet not in of_matches or (layout.is_of_matches and sheet in unread):
            unread.discard(sheet)
            if whole := layout.whole(hints):
                yield whole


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


def _is_an_event(games: list[NamedGame], layout: ListLayout) -> bool:
    """One round's pairings are mostly brought by mistake, but one round of matches is an event."""
    if all(game.results and game.results[0].kind is Kind.UNFINISHED for game in games):
        return False
    has_teams = any(side.text(Role.TEAM) for game in games for side in game.sides)
    return has_teams or not layout.is_pairing or not everyone_plays_once(games)
