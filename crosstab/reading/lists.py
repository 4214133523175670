"""A file's lists of games to drafts: located by a layout, given their meaning, and reconciled."""

from collections import defaultdict

from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.roles import Role
from crosstab.reading import pairings
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import known
from crosstab.reading.layouts.layout import ListLayout, NamedGame, Naming, everyone_plays_once
from crosstab.reading.marks import meaning
from crosstab.reading.reconciling.game_lists import GameTable, as_lists
from crosstab.reading.tables.table import Table


def drafts(
    layouts: list[ListLayout], hints: Hints, beside_an_event: bool = False
) -> list[tuple[Table, Draft]]:
    """A draft for each list, or for each section of one, with the table that it begins in.

    There is none unless the file holds an event, as the pairings of one round alone are not.
    """
    tables = []
    for layout in known.joined(layouts, hints):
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
    """One round's pairings are mostly brought by mistake, but one round of matches is an event."""
    if _are_all_to_come(games):
        return False
    has_teams = any(side.text(Role.TEAM) for game in games for side in game.sides)
    return has_teams or not layout.is_pairing or not everyone_plays_once(games)
