"""The tables of a file that are no event: why a file is refused, and what was left"""

import re
from collections.abc import Iterator
from itertools import chain, combinations
from typing import Literal, NamedTuple

from crosstab.base import names
from crosstab.base.findings import Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.words import Phrase, Text, quoted
from crosstab.reading.draft import Draft, Shape
from crosstab.reading.layouts import known
from crosstab.reading.tables import header_rows, players, roles
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, headers, notations
from crosstab.sources.grid import Grid, Line, Lines, Part

_BOARD_POINTS = re.compile(r"\d+[a-z]([2-9]½?|1½)")  # 64b3½
_SAMPLE = 100  # rows
_GAMES_A_ROW = 1.5  # any list has a cell a row that might name an opponent; a crosstable has more
_MARKED = 0.7  # of the cells under its rounds; a list of who was absent has fewer
_PASTE = 1000  # lines that are looked at
_LONGEST_RESULT = 10  # characters; trying each name as a result is slow
_LONE_RESULTS = 1 / 3  # of the lines; the rest are names, ratings and points
_LARGEST = 3  # tables, that are asked what the file holds
_BRING = Phrase(
    "Bring the crosstable, which shows each player's opponent and result in every round (on "
    'Chess-Results: "Final Ranking crosstable", then "Export to Excel").'
)
_WORDS = 6  # of a name, that are compared
_FEWEST_STRANGERS = 3  # fewer are a guest, a match or a misspelling, and no section


# What a file holds instead of a crosstable that can be read, and what to bring.


def _cells(table: Table) -> list[str]:
    return [cell for row in table.rows[:_SAMPLE] for cell in row]


def _has_names(table: Table) -> bool:
    return roles.name_column(table, roles.from_headers(table, Hints())) is not None


def is_team_table(table: Table) -> bool:
    """Whether its rows are teams: its header says so, or its cells hold a match's points."""
    held = {role for header in table.header for role in headers.roles(header)}
    if held & {Role.FIDE_ID, Role.WHITE}:
        return False
    if Role.TEAM in held and Role.NAME not in held and not _has_names(table):
        return True
    scores = [cell for cell in _cells(table) if _BOARD_POINTS.fullmatch(cell)]
    # A player may get 2 or 3 for a win, but then always the same.
    points = {re.sub(r"\d+[a-z]", "", cell) for cell in scores}
    return len(scores) > len(table.rows[:_SAMPLE]) and points not in ({"2"}, {"3"})


def _is_a_grid(table: Table, rounds: list[int]) -> bool:
    """A column for each row; or one more or less, if its cells are the results of games."""
    texts = [row[at] for row in table.rows[:_SAMPLE] for at in rounds if row[at]]
    if len(rounds) <= 2 or not texts:
        return False
    are_results = all((cells.points(text) or 0) <= 1 for text in texts)
    return abs(len(rounds) - len(table.rows)) <= (1 if are_results else 0)


def looks_like_crosstable(table: Table) -> bool:
    """Whether a table has the shape of a grid or of rounds, even if it cannot be read."""
    rounds = [at for at, header in enumerate(table.header) if headers.is_round(header)]
    rows = table.rows[:_SAMPLE]
    is_grid = _is_a_grid(table, rounds)
    # Under other headers, bare numbers and dates name no opponent.
    games = [cell for cell in _cells(table) if rounds or re.search("[^-+.,/: 0-9]", cell)]
    is_swiss = sum(map(notations.names_an_opponent, games)) > _GAMES_A_ROW * len(rows) > 2
    # Points under such headers may be those of a season's evenings.
    marks = sum(bool(row[at]) and cells.points(row[at]) is None for row in rows for at in rounds)
    has_marks = len(rounds) > 2 and marks > _MARKED * len(rounds) * len(rows)
    if not (is_grid or is_swiss or has_marks):
        return False
    return not is_team_table(table) and (is_grid or not known.list_in(table, Hints()))


def unreadable_among(passed: list[list[Table]]) -> list[tuple[Table, Refusal]]:
    """The tables that look like crosstables, each with the reason why it is not read."""
    missed = []
    for ways in passed:
        if alike := [table for table in ways if looks_like_crosstable(table)]:
            table = next(filter(_has_names, alike), alike[0])
            missed.append((table, _unreadable(table)))
    return missed


def _unreadable(table: Table) -> Refusal:
    if table.grid.is_pasted and not table.grid.pages:
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "the text at {place} looks like a crosstable whose rows have come apart. If it "
                "was copied from a web page, save the page itself (Ctrl+S) and bring that file.",
                place=table.place(),
            ),
        )
    if not _has_names(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "what begins at {place} looks like a crosstable, but has no column of names. Add "
                "the players' names, or say where they are, as in {@columns:B=name}.",
                place=table.place(),
            ),
        )
    if twice := table.row_twice():
        return twice
    row = " ".join(filter(None, table.rows[0]))
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase(
            "what begins at {place} looks like a crosstable, but under no known notation do most "
            "of its games agree with the opponent's row (its first row is {row:quoted}). If rows "
            "were sorted, deleted or added, bring the table as the program wrote it. If a column "
            "is mistaken, name its role, as in {@columns:B=name} or {@columns:A=number}.",
            place=table.place(),
            row=row,
        ),
    )


def broken_paste(parts: list[Part]) -> Refusal | None:
    """A refusal if each row became many lines, as it does where cells hold blocks."""
    for part in parts:
        if isinstance(part, Lines) and not part.pages:
            lines = [line for line in part.lines[:_PASTE] if line.text.strip()]
            if first := _header_without_rows(lines) or _lone_result(lines):
                return Refusal(
                    Code.NO_CROSSTABLE,
                    Phrase(
                        "the text at {place} looks like a crosstable whose rows have come apart. "
                        "If it was copied from a web page, save the page itself (Ctrl+S) and "
                        "bring that file.",
                        place=Place(row=first.number),
                    ),
                )
    return None


def _header_without_rows(lines: list[Line]) -> Line | None:
    for at, line in enumerate(lines):
        labels = [label.strip() for label in line.text.split("\t")]
        if header_rows.is_header(labels) and any(map(headers.is_round, labels)):
            below = lines[at + 1 : at + _SAMPLE]
            whole = sum(2 * other.text.count("\t") >= len(labels) for other in below)
            return line if len(below) > len(labels) and 2 * whole <= len(below) else None
    return None


def _lone_result(lines: list[Line]) -> Line | None:
    """The first, if many lines hold nothing but one round's result."""
    short = (line for line in lines if len(line.text) <= _LONGEST_RESULT)
    results = [line for line in short if notations.names_an_opponent(line.text.strip())]
    return results[0] if len(results) > _LONE_RESULTS * len(lines) > 2 else None


def instead(tables: list[Table], parts: list[Part]) -> Refusal:
    """Why a file with nothing like a crosstable is refused."""
    sheets = _hidden_sheets(parts)
    more = (
        Phrase(
            "Hidden sheets are not read, so if the crosstable is on {sheets:or}, show that sheet.",
            sheets=sheets,
        )
        if sheets
        else ""
    )
    if not sheets and all(map(_is_empty, parts)):
        return Refusal(Code.NO_CROSSTABLE, Phrase("it is empty. {bring}", bring=_BRING))
    for table in sorted(tables, key=lambda table: -len(table.rows) * len(table.header))[:_LARGEST]:
        if refusal := _other_table(table) or _list_of_players(table, more):
            return refusal
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase("no crosstable was found in it. {bring} {more}", more=more, bring=_BRING),
    )


def _is_empty(part: Part) -> bool:
    if isinstance(part, Grid):
        return not part.rows
    return not any(line.text.strip() for line in part.lines)


def _other_table(table: Table) -> Refusal | None:
    if is_team_table(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a table of teams, not a crosstable of players. For a team event, bring "
                'the games of the players: a PGN or TRF file, or from Chess-Results the "Board '
                'Pairings" of all rounds.'
            ),
        )
    if known.list_in(table, Hints()):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds the pairings of one round, not a crosstable. {bring} Or bring the files "
                "of all rounds, with {@one_event}.",
                bring=_BRING,
            ),
        )
    if _is_headed_as_games(table):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a list of games at {place} that cannot be read. It needs both players' "
                "names, headed White and Black, and a Result such as 1-0, ½-½ or 0-1.",
                place=table.place(),
            ),
        )
    return None


def _list_of_players(table: Table, more: Text) -> Refusal | None:
    held = set(roles.from_headers(table, Hints()).values())
    if not _has_names(table) or not held & {Role.NAME, *RATING_ROLES}:
        return None
    if any(map(headers.is_round, table.header)):
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a list of {n:whole} player with rounds but no games, not a crosstable. "
                "{bring}",
                "it holds a list of {n:whole} players with rounds but no games, not a crosstable. "
                "{bring}",
                n=len(table.rows),
                bring=_BRING,
            ),
        )
    if Role.POINTS in held:
        return Refusal(
            Code.NO_CROSSTABLE,
            Phrase(
                "it holds a ranking of {n:whole} player without their games, not a crosstable. "
                "{bring} {more}",
                "it holds a ranking of {n:whole} players without their games, not a crosstable. "
                "{bring} {more}",
                n=len(table.rows),
                more=more,
                bring=_BRING,
            ),
        )
    return Refusal(
        Code.NO_CROSSTABLE,
        Phrase(
            "it holds a starting list of {n:whole} player, not a crosstable. {bring} A starting "
            "list can go beside it, with {@players}. {more}",
            "it holds a starting list of {n:whole} players, not a crosstable. {bring} A starting "
            "list can go beside it, with {@players}. {more}",
            n=len(table.rows),
            more=more,
            bring=_BRING,
        ),
    )


# What looks like players or results, and is in none of the file's events.


class _Held(NamedTuple):
    kind: Literal["games", "ranking", "list"]
    people: list[str]


def _hidden_sheets(parts: list[Part]) -> list[str]:
    return [quoted(part.sheet) for part in parts if isinstance(part, Grid) and part.is_hidden]


def remarks(
    parts: list[Part],
    passed: list[list[Table]],
    drafts: list[Draft],
    missed: list[Table],
) -> list[Finding]:
    """Findings on the tables that are no event, and on hidden sheets.

    Those in `missed` have been told already.
    """
    told = {id(table) for table in missed}
    others = [ways for ways in passed if not any(id(table) in told for table in ways)]
    findings = list(_about_tables(others, drafts))
    if sheets := _hidden_sheets(parts):
        findings.append(
            Finding.note(
                Code.PASSED_OVER, Phrase("Hidden, and so not read: {sheets:and}.", sheets=sheets)
            )
        )
    return findings


def _about_tables(passed: list[list[Table]], drafts: list[Draft]) -> Iterator[Finding]:
    """A warning for each table of other people's results, and one note for each other kind."""
    are_lists = all(draft.shape is Shape.GAMES for draft in drafts)
    known = [name for draft in drafts for name in draft.names]
    noted = {"ranking"}  # it only repeats the event
    for ways in passed:
        where = ways[0].place()
        held = next(filter(None, chain(map(_games, ways), map(_players, ways))), None)
        if held is None:
            if are_lists and any(map(_looks_like_games, ways)):
                yield Finding.warning(
                    Code.UNUSED,
                    Phrase(
                        "This list of games cannot be read, and was not used. It needs both "
                        "players' names, headed White and Black, and a Result such as 1-0, ½-½ or "
                        "0-1."
                    ),
                    where,
                )
        else:
            strangers = _strangers(held.people, known) if held.kind != "list" else []
            if len(strangers) >= max(_FEWEST_STRANGERS, len(held.people) / 2):
                yield Finding.warning(
                    Code.UNUSED,
                    Phrase(
                        "This table has results of {n:whole} player who are in no crosstable of "
                        "the file ({names:and}), and was not used. If it is a section, bring its "
                        "crosstable, or save its games in a file of their own.",
                        "This table has results of {n:whole} players who are in no crosstable of "
                        "the file ({names:and}), and was not used. If it is a section, bring its "
                        "crosstable, or save its games in a file of their own.",
                        n=len(strangers),
                        names=strangers,
                    ),
                    where,
                )
            elif held.kind not in noted:
                noted.add(held.kind)
                yield Finding.note(Code.PASSED_OVER, _not_used(held), where)


def _not_used(held: _Held) -> Phrase:
    if held.kind == "games":
        return Phrase(
            "The games or pairings listed here were not used, since the file has a crosstable."
        )
    return Phrase(
        "This list of {n:whole} player was not used. To take ratings or other details from it, "
        "name the file again with {@players}.",
        "This list of {n:whole} players was not used. To take ratings or other details from it, "
        "name the file again with {@players}.",
        n=len(held.people),
    )


def _is_headed_as_games(table: Table) -> bool:
    said = {role for header in table.header if len(header) > 1 for role in headers.roles(header)}
    return bool(said & {Role.WHITE, Role.BLACK}) and Role.NAME not in said


def _looks_like_games(table: Table) -> bool:
    from crosstab.reading.layouts.games import rows_with_a_result

    return _is_headed_as_games(table) or 2 * rows_with_a_result(table) > len(table.rows)


def _games(table: Table) -> _Held | None:
    if not (layout := known.list_in(table, Hints())):
        return None
    people = dict.fromkeys(layout.people())
    return _Held("games", [name for name in people if not cells.is_nobody(name)])


def _players(table: Table) -> _Held | None:
    held = set(roles.from_headers(table, Hints()).values())
    is_of_players = Role.NAME in held and held & {Role.POINTS, *RATING_ROLES}
    if is_of_players and (draft := players.as_list(table, Hints())):
        return _Held("ranking" if Role.POINTS in held else "list", draft.names)
    return None


def _strangers(people: list[str], known: list[str]) -> list[str]:
    """Another table may shorten a name or add to it, so two words in common will do."""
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
