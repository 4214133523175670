"""The tables of a file that are in none of its events: what they look like, and what is said."""

import re
from itertools import combinations

from crosstab.base import names
from crosstab.base.findings import Code, Finding, Refusal, Severity
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase
from crosstab.reading import refusals
from crosstab.reading.cuts import Cuts
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.layouts import known
from crosstab.reading.tables import players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, game_rows, headers, notations
from crosstab.sources.grid import Part

_GAMES_A_ROW = 1.5  # any list has a cell a row that might name an opponent; a crosstable has more
_MARKED = 0.7  # of the cells under its rounds; a list of who was absent has fewer
_WORDS = 6  # of a name, that are compared
_FEWEST_STRANGERS = 3  # fewer are a guest, a match or a misspelling, and no section


def _is_a_grid(table: Table, rounds: list[int]) -> bool:
    """Whether a table has a round's label for each row; one more or less, if it has results."""
    texts = refusals.round_cells(table)
    if len(rounds) <= 2 or not texts:
        return False
    are_results = all((cells.points(text) or 0) <= 1 for text in texts)
    return abs(len(rounds) - len(table.rows)) <= (1 if are_results else 0)


def looks_like_crosstable(table: Table) -> bool:
    """Whether a table has the shape of a grid or of rounds, even if it cannot be read."""
    rounds = headers.rounds_among(table.header)
    rows = table.top
    is_grid = _is_a_grid(table, rounds)
    # Under other headers, bare numbers and dates name no opponent.
    games = [
        cell for cell in refusals.top_cells(table) if rounds or re.search("[^-+.,/: 0-9]", cell)
    ]
    is_swiss = sum(map(notations.names_an_opponent, games)) > _GAMES_A_ROW * len(rows) > 2
    # Points under such headers may be those of a season's evenings.
    marks = sum(bool(row[at]) and cells.points(row[at]) is None for row in rows for at in rounds)
    has_marks = len(rounds) > 2 and marks > _MARKED * len(rounds) * len(rows)
    if not (is_grid or is_swiss or has_marks):
        return False
    return not refusals.is_team_table(table) and (is_grid or not known.list_in(table, Hints()))


def unreadable_among(passed: list[Cuts]) -> list[tuple[Table, Refusal]]:
    """The tables that look like crosstables, each with the reason why it is not read."""
    missed = []
    for ways in passed:
        if alike := [table for table in ways if looks_like_crosstable(table)]:
            table = next(filter(refusals.has_names, alike), alike[0])
            missed.append((table, refusals.unreadable(table)))
    return missed


def remarks(parts: list[Part], passed: list[Cuts], drafts: list[Draft]) -> list[Finding]:
    """Findings on the tables that nothing was taken from, and on hidden sheets."""
    everyone = [name for draft in drafts for name in draft.names]
    are_lists = all(draft.shape is Shape.GAMES for draft in drafts)
    findings: list[Finding] = []
    for ways in passed:
        finding = _about_players(ways, everyone)
        if not finding and are_lists:  # beside a crosstable, games only repeat it
            finding = _about_games(ways, everyone)
        has_a_note = any(one.severity == "note" for one in findings)
        if finding and not (has_a_note and finding.severity == "note"):
            findings.append(finding)
    if sheets := refusals.hidden_sheets(parts):
        text = Phrase("Hidden, and so not read: {sheets:and}.", sheets=sheets)
        findings.append(Finding.note(Code.PASSED_OVER, text))
    return findings


def _about_games(ways: Cuts, everyone: list[str]) -> Finding | None:
    """The finding on a list that cannot be read: an error if it has the players' results."""
    for table in ways:
        results = sum(bool(game_rows.results_in(row)) for row in table.rows)
        if refusals.is_headed_as_games(table) or 2 * results > len(table.rows):
            words = {word for cell in refusals.top_cells(table) for word in names.key(cell)}
            named = sum(words.issuperset(names.key(name)) for name in everyone)
            text = Phrase(
                "This list of games cannot be read, and was not used. {lack}",
                lack=refusals.what_games_lack(table),
            )
            has_results = results or Role.RESULT in headers.roles_in(table.header)
            severity: Severity = "error" if has_results and named > 1 else "warning"
            return Finding(severity, Code.UNUSED, text, ways[0].place())
    return None


def _about_players(ways: Cuts, everyone: list[str]) -> Finding | None:
    """The finding on a table of other people: a ranking may be a section, a mere list is noted."""
    if not (listed := next(filter(None, map(_players, ways)), None)):
        return None
    people = [name for name in dict.fromkeys(listed.names) if not cells.is_nobody(name)]
    if not listed.column(Role.POINTS):
        text = Phrase(
            "This list of {n:whole} player was not used, since few of them are in the event.",
            "This list of {n:whole} players was not used, since few of them are in the event.",
            n=len(people),
        )
        return Finding.note(Code.PASSED_OVER, text, ways[0].place())
    strangers = _strangers(people, everyone)
    if len(strangers) < max(_FEWEST_STRANGERS, len(people) / 2):
        return None
    text = Phrase(
        "This table has results of {n:whole} player who are in no crosstable of "
        "the file ({names:and}), and was not used. If it is a section, bring its "
        "crosstable, or save its games in a file of their own.",
        "This table has results of {n:whole} players who are in no crosstable of "
        "the file ({names:and}), and was not used. If it is a section, bring its "
        "crosstable, or save its games in a file of their own.",
        n=len(strangers),
        names=strangers,
    )
    return Finding.warning(Code.UNUSED, text, ways[0].place())


def _players(table: Table) -> Draft | None:
    held = set(roles.from_headers(table, Hints()).values())
    is_of_players = Role.NAME in held and held & {Role.POINTS, *RATING_ROLES}
    return players.as_list(table, Hints()) if is_of_players else None


def _strangers(people: list[str], known: list[str]) -> list[str]:
    """Those who are not among the known. A name may be cut or added to, so two words will do."""
    bearers: dict[str, set[int]] = {}
    for player, name in enumerate(known):
        for word in names.key(name):
            bearers.setdefault(word, set()).add(player)
    strangers = []
    for name in people:
        own = [bearers.get(word, set()) for word in names.key(name) if word[1:].isalpha()]
        in_common = own if len(own) == 1 else (a & b for a, b in combinations(own[:_WORDS], 2))
        if not any(in_common):
            strangers.append(name)
    return strangers
