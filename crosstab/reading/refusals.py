"""Why a file or a table cannot be read: what it holds, what it lacks, and what to do.

A refusal that is about a table carries its place.
"""

import re
from collections.abc import Callable
from itertools import combinations, pairwise

from crosstab.base.findings import Code, Refusal
from crosstab.base.numbers import share
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase, quoted
from crosstab.reading import starting_list
from crosstab.reading.draft import Draft
from crosstab.reading.layouts import grids, known, rounds
from crosstab.reading.score import mostly
from crosstab.reading.tables import header_rows, players, roles
from crosstab.reading.tables.table import SAMPLE, Table
from crosstab.reading.vocabulary import game_rows, headers, notations
from crosstab.sources.grid import Grid, Line, Lines, Part, as_line

_BOARD_POINTS = re.compile(r"\d+[a-z]([2-9]½?|1½)")  # 64b3½
_TRF_PLAYER = r"\W?001\s+\d{1,4}\s.*\d\s+[wb-]\s+\S"  # 001 5 m Voss, Ada ... 12 w 1
_TRF_ROUND_ONE = 100  # characters, within which it ends
_PASTE = 1000  # lines that are looked at
_LONGEST_RESULT = 10  # characters; trying each name as a result is slow
_LONE_RESULTS = 1 / 3  # of the lines; the rest are names, ratings and points
_LARGEST = 3  # tables, that are asked what the file holds
_FEWEST_CARDS = 3  # fewer may be one player's games in two events
_MOSTLY = 0.8  # of some cells
_MATCH_SCORE = re.compile(r"(\d{1,2})?(½|[.,]5)? ?[-–:] ?(\d{1,2})?(½|[.,]5)?")
_HEADERS_SHOWN = 8
_HIGHEST_NUMBER = 1000  # of an opponent; above it, numbers are ratings or years
_BRING = Phrase(
    "Bring the crosstable, which shows each player's opponent and result in every round (on "
    'Chess-Results: "Final Ranking crosstable", then "Export to Excel").'
)
_POINT = Phrase(
    "Name its columns, as in {@columns:A=white}, {@columns:B=black} and {@columns:C=result}."
)
_EXPORT = Phrase("Export the crosstable as Excel, CSV, HTML, text or TRF, and bring that.")
# Texts that hold no table, by how they begin.
_OTHER_TEXTS = {
    r"(?i)(<\?xml[^>]*>\s*)?(<!doctype html|<html)": Phrase(
        "it is a web page without a table. The page may fetch its table later, or show it in a "
        "frame. Open it, select and copy the table, and paste it into a spreadsheet."
    ),
    r"<\?xml|\[?\s*\{\s*\"": Phrase(
        "it holds a program's own data (XML or JSON), not a crosstable. {export}", export=_EXPORT
    ),
    r"https?://\S+\s*$": Phrase(
        "it holds a web address, and crosstab reads none. Save the page, or its Excel export, and "
        "bring that."
    ),
    r"1\. ?[a-hN][a-h]?[34] ": Phrase(
        "it holds the moves of a game, without PGN's tags for White, Black and Result. {bring}",
        bring=_BRING,
    ),
}


def why(parts: list[Part], missed: list[tuple[Table, Refusal]], tables: list[Table]) -> Refusal:
    """The refusal of a file without an event.

    `missed` has the tables that look like crosstables, and `tables` the rest, in every cut.
    """
    if refusal := _broken_paste(parts):
        return refusal
    for table, refusal in missed[:1]:
        refusal.where = table.place()
        return refusal
    if text := _other_text(parts):
        return Refusal(Code.NO_CROSSTABLE, text)
    text, where = _cards(tables) or _instead(_largest(tables), parts)
    if sheets := hidden_sheets(parts):
        more = Phrase(
            "Hidden sheets are not read, so if the crosstable is on {sheets:or}, show that sheet.",
            sheets=sheets,
        )
        text = Phrase("{cause} {more}", cause=text, more=more)
    return Refusal(Code.NO_CROSSTABLE, text, where)


def _cards(tables: list[Table]) -> tuple[Phrase, Place] | None:
    """What is said of several players' cards. They are nearer to an event than a ranking is."""
    own = [table for table in tables if not table.is_cut_at_spaces and _one_players_games(table)]
    if len(own) < _FEWEST_CARDS:
        return None
    text = Phrase(
        "it holds players' cards from {place} on, but whose each is cannot be told. Put the "
        "player's name above each card, in a row or a heading of its own. Or bring the crosstable "
        "or the pairings of all rounds.",
        place=own[0].place(),
    )
    return text, own[0].place()


def _largest(tables: list[Table]) -> list[Table]:
    """The largest tables. Where a separator has cut a text into cells, no other cut counts."""
    sure = [table for table in tables if not table.is_cut_at_spaces]
    return sorted(sure or tables, key=lambda table: -len(table.rows) * len(table.header))[:_LARGEST]


def _instead(tables: list[Table], parts: list[Part]) -> tuple[Phrase, Place | None]:
    """What a file with nothing like a crosstable holds, and where."""
    for table in tables:
        for kind in _KINDS:
            if text := kind(table):
                return text, table.place()
    if not tables or tables[0].grid.is_pasted:
        return _without_a_table(parts), None
    table = tables[0]
    first = table.header if any(table.header) else table.rows[0]
    text = Phrase(
        "no crosstable was found in it. The table at {place} begins with {cells:and}, but has no "
        "players' names with opponents and results. {bring} If it has them, name its columns, as "
        "in {@columns:B=name}.",
        place=table.place(),
        cells=[quoted(cell) for cell in first if cell][:_HEADERS_SHOWN],
        bring=_BRING,
    )
    return text, table.place()


def _top_lines(parts: list[Part]) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if isinstance(part, Grid):
            lines += map(" ".join, part.rows[:SAMPLE])
        else:
            lines += [line.text for line in part.lines[:_PASTE] if line.text.strip()]
    return lines


def _other_text(parts: list[Part]) -> Phrase | None:
    start = " ".join(_top_lines(parts)).lstrip()
    return next((text for shape, text in _OTHER_TEXTS.items() if re.match(shape, start)), None)


def _without_a_table(parts: list[Part]) -> Phrase:
    if not (lines := _top_lines(parts)):
        return Phrase("it is empty. {bring}", bring=_BRING)
    if header_rows.is_header(re.split(r"[\s,;|]+", lines[-1][:_PASTE])):
        return Phrase(
            "it holds the header of a table, and no row below it. Export it again once it has "
            "players and results."
        )
    return Phrase(
        "no crosstable was found in it, but only text that begins with {line:quoted}. {bring}",
        line=lines[0].strip(),
        bring=_BRING,
    )


def hidden_sheets(parts: list[Part]) -> list[str]:
    """Their names, in quotes."""
    return [quoted(part.sheet) for part in parts if isinstance(part, Grid) and part.is_hidden]


# What a table holds instead of a crosstable. Each of the `_KINDS` says so, or gives None.


def top_cells(table: Table) -> list[str]:
    """The cells of a table's first rows."""
    return [cell for row in table.top for cell in row]


def has_names(table: Table) -> bool:
    """Whether a column holds names, by its header or by its cells."""
    return roles.name_column(table, roles.from_headers(table, Hints())) is not None


def _headed(table: Table, *wanted: Role) -> list[int]:
    """The columns under a word for one of these roles. One letter, such as W, may mean anything."""
    named = ((at, headers.roles(cell)) for at, cell in enumerate(table.header) if cell[1:])
    return [at for at, said in named if not set(wanted).isdisjoint(said)]


def round_cells(table: Table) -> list[str]:
    """The filled cells of a table's first rows, under the labels of rounds."""
    columns = headers.rounds_among(table.header)
    return [row[at] for row in table.top for at in columns if row[at]]


def is_team_table(table: Table) -> bool:
    """Whether its rows are teams: its header says so, or its cells hold a match's points."""
    held = {role for header in table.header for role in headers.roles(header)}
    if held & {Role.FIDE_ID, Role.WHITE}:
        return False
    if Role.TEAM in held and Role.NAME not in held and not has_names(table):
        return True
    scores = [cell for cell in top_cells(table) if _BOARD_POINTS.fullmatch(cell)]
    # A player may get 2 or 3 for a win, but then always the same.
    points = {re.sub(r"\d+[a-z]", "", cell) for cell in scores}
    return len(scores) > len(table.top) and points not in ({"2"}, {"3"})


def is_headed_as_games(table: Table) -> bool:
    """Whether its header names White or Black, and no player whose row it is."""
    return bool(_sides(table)) and not _headed(table, Role.NAME)


def _sides(table: Table) -> list[int]:
    """The columns headed White and Black, or else "White No." and the like."""
    said = (headers.roles_in(headers.words_of(cell)) for cell in table.header)
    worded = [at for at, own in enumerate(said) if own & {Role.WHITE, Role.BLACK}]
    return _headed(table, Role.WHITE, Role.BLACK) or worded


def _recurring_names(table: Table) -> tuple[int, int] | None:
    """Two columns that have names in common, as the sides of games have."""
    columns = table.top_columns()
    words = [{cell for cell in own if has_letter(cell) and cell[2:]} for own in columns]
    for one, other in combinations([at for at, own in enumerate(words) if own], 2):
        if 2 * len(words[one] & words[other]) >= len(words[one]) > 1:
            return one, other
    return None


def _formulas(table: Table) -> Phrase | None:
    if not table.grid.formulas:
        return None
    for at, row in enumerate(table.top):
        for column, cell in enumerate(row):
            if _is_a_formula(cell) and column not in _headed(table, Role.POINTS):
                return _without_a_value(cell, table.place(at, column))
    return None


def _is_a_formula(cell: str) -> bool:
    """Whether a cell is surely a formula, which "=12" and "=W12" are not: they may be draws."""
    return cell.startswith("=") and any(sign in cell for sign in "!($&")


def _without_a_value(formula: str, where: Place) -> Phrase:
    return Phrase(
        "the cell at {place} holds the formula {formula:quoted}, whose value was not saved. Open "
        "the workbook in a spreadsheet, save it, and bring it again.",
        place=where,
        formula=formula,
    )


def check_names(table: Table, draft: Draft) -> None:
    """Refuse an event whose players are formulas without a value."""
    for (row, column), formula in table.grid.formulas.items():
        if table.grid.rows[row][column : column + 1] == [formula] and formula in draft.names:
            text = _without_a_value(formula, table.grid.place(row, column))
            raise Refusal(Code.NO_CROSSTABLE, text, table.place())


def check_for_trf(parts: list[Part]) -> None:
    """Refuse a file that has only a TRF's lines, without the columns that TRF is read by.

    As a table they would half fit, with the sex in the name and without TRF's own byes.
    """
    tops = [lines for part in parts if (lines := _top_lines([part]))]
    if tops and all(map(_has_trf_players, tops)):
        text = Phrase(
            "it holds the lines of a TRF file, but their columns are lost, as they are when pasted "
            "into a spreadsheet. Bring the TRF file itself, as the pairing program saved it."
        )
        raise Refusal(Code.NOT_READABLE, text)


def _has_trf_players(lines: list[str]) -> bool:
    """Whether two lines in a row begin with 001. In a table only one player has that number."""
    are_so = ["001" in line[:4] and re.match(_TRF_PLAYER, line[:_TRF_ROUND_ONE]) for line in lines]
    return any(map(all, pairwise(are_so)))


def _teams(table: Table) -> Phrase | None:
    are_teams = _headed(table, Role.TEAM) and not _headed(table, Role.NAME, Role.WHITE)
    scores = [found for cell in top_cells(table) if (found := _MATCH_SCORE.fullmatch(cell))]
    high = sum(int(score[1] or 0) + int(score[3] or 0) > 2 for score in scores)
    are_matches = high > _MOSTLY * len(table.top) and _recurring_names(table)
    if not (is_team_table(table) or are_matches or (are_teams and _has_one_column_of_words(table))):
        return None
    return Phrase(
        "it holds a table of teams, not a crosstable of players. For a team event, bring "
        'the games of the players: a PGN or TRF file, or from Chess-Results the "Board '
        'Pairings" of all rounds.'
    )


def _has_one_column_of_words(table: Table) -> bool:
    columns = filter(any, table.top_columns())
    worded = (share(own, lambda cell: cell[3:] and has_letter(cell)) > _MOSTLY for own in columns)
    return sum(worded) == 1


def _pairings(table: Table) -> Phrase | None:
    layout = known.list_in(table, Hints())
    if not layout or (layout.results_stated() and not layout.games()):  # cards, if it had owners
        return None
    if all(game.is_a_bye or game_rows.is_open(game.text) for game in layout.games()):
        return Phrase(
            "it holds pairings at {place}, but no result. Bring it again once the results are in.",
            place=table.place(),
        )
    return Phrase(
        "it holds the pairings of one round, not a crosstable. {bring} Or bring the files "
        "of all rounds, with {@one_event}.",
        bring=_BRING,
    )


def _games(table: Table) -> Phrase | None:
    is_of_players = has_names(table) and _headed(table, Role.NAME)
    if not is_headed_as_games(table) and (is_of_players or not _recurring_names(table)):
        return None
    return Phrase(
        "it holds a list of games at {place} that cannot be read. {lack}",
        place=table.place(),
        lack=what_games_lack(table),
    )


def _one_round(table: Table) -> Phrase | None:
    """What is said of two names and a result without a header. One may be a club's."""
    columns = [] if any(table.header) else list(enumerate(table.top_columns()))
    named = [at for at, own in columns if share(own, game_rows.is_player) > _MOSTLY]
    results = [at for at, own in columns if share(own, game_rows.is_result) > _MOSTLY]
    if len(named) != 2 or not results:
        return None
    return Phrase(
        "the table at {place} may be the games of one round, but has no header, and nobody plays "
        "twice to show which columns have the players. Head them White, Black and Result, or use "
        "{@columns:{white}=white} and {@columns:{black}=black}.",
        place=table.place(),
        white=table.letter(named[0]),
        black=table.letter(named[1]),
    )


def what_games_lack(table: Table) -> Phrase:
    """What keeps a list of games from being read, and the cure."""
    sides = _recurring_names(table) or _sides(table)[:2]
    if len(sides) < 2:
        return Phrase(
            "It needs both players' names, and has one column of them. {point}", point=_POINT
        )
    if all(share(table.column(at), has_letter) < 1 - _MOSTLY for at in sides):
        return Phrase(
            "It gives its players by number, and no list in the file has those numbers. Add a "
            "sheet headed No., Name and Rating, or write the names."
        )
    point = {"white": table.letter(sides[0]), "black": table.letter(sides[1])}
    headed = [at for at in _headed(table, Role.RESULT) if at not in sides]
    scores = _headed(table, Role.POINTS)  # two would be the players' scores so far
    columns = map(table.column, headed or (scores if len(scores) == 1 else []))
    results = [cell for own in columns for cell in own if not notations.both_sides(cell)]
    if results:
        results.sort(key=lambda cell: bool(notations.verdict(cell, by_colour=True)))
        return Phrase(
            "Its results, such as {cell:quoted}, are in no known spelling. Write 1-0, ½-½ and 0-1, "
            "or say what each means for White, as in {@marks:{cell}=win}.",
            cell=results[0],
        )
    return Phrase(
        "It has players in columns {white} and {black}, but no Result such as 1-0, ½-½ or 0-1. If "
        "a column has the results, name the three, as in {@columns:{white}=white}, "
        "{@columns:{black}=black} and {@columns:HEADER=result}.",
        **point,
    )


def _one_players_games(table: Table) -> Phrase | None:
    has_one_name = len(_headed(table, Role.NAME, Role.OPPONENT)) == 1 and not _sides(table)
    has_games = _headed(table, Role.RESULT) and _headed(table, Role.ROUND, Role.OPPONENT)
    if not (has_one_name and has_games) or _recurring_names(table) or _repeats_its_rounds(table):
        return None
    return Phrase(
        "it holds one player's games at {place}, and names only the opponents. {bring} For this "
        "player alone, add a column headed Player with their name.",
        place=table.place(),
        bring=_BRING,
    )


def _repeats_its_rounds(table: Table) -> bool:
    """Whether most rows share their round with another, as those of one player do not."""
    columns = map(table.column, _headed(table, Role.ROUND))
    return any(2 * len(set(column)) <= len(column) for column in columns)


def _half_of_each_game(table: Table) -> Phrase | None:
    """What is said of a table with the opponents alone, or with the results alone."""
    if (listed := players.player_table(table, Hints())) and rounds.has_opponents(listed):
        return Phrase(
            "the table at {place} has each round's opponent, but no result that can be read. Write "
            "the result beside the opponent, as in 12w1, 7b½ and 3w0.",
            place=table.place(),
        )
    by_row = _headed(table, Role.RESULT, Role.POINTS)[:1] if _headed(table, Role.ROUND) else []
    texts = round_cells(table) or [cell for at in by_row for cell in table.column(at) if cell]
    if not texts or not has_names(table) or any(map(notations.names_an_opponent, texts)):
        return None
    return Phrase(
        "the table at {place} has each round's result, such as {cell:quoted}, but not the "
        "opponent. {bring}",
        place=table.place(),
        cell=texts[0],
        bring=_BRING,
    )


def _list_of_players(table: Table) -> Phrase | None:
    listed = players.as_list(table, Hints())
    held = {column.role for column in listed.columns} if listed else set()
    if not listed or not (held & set(RATING_ROLES) or _headed(table, Role.NAME)):
        return None
    if any(map(headers.is_round, table.header)):
        return Phrase(
            "it holds a list of {n:whole} player with rounds but no games, not a crosstable. "
            "{bring}",
            "it holds a list of {n:whole} players with rounds but no games, not a crosstable. "
            "{bring}",
            n=len(table.rows),
            bring=_BRING,
        )
    has_halves = any(cell.endswith(("½", ".5", ",5")) for cell in top_cells(table))
    if Role.POINTS in held or (has_halves and not any(table.header)):
        return Phrase(
            "it holds a ranking of {n:whole} player without their games, not a crosstable. {bring}",
            "it holds a ranking of {n:whole} players without their games, not a crosstable. "
            "{bring}",
            n=len(table.rows),
            bring=_BRING,
        )
    if starting_list.may_hold_results(listed):
        return Phrase(
            "it holds {n:whole} player, but no results that can be read. Say what its columns and "
            "marks mean, with {@columns} and {@marks}. {bring}",
            "it holds {n:whole} players, but no results that can be read. Say what its columns and "
            "marks mean, with {@columns} and {@marks}. {bring}",
            n=len(table.rows),
            bring=_BRING,
        )
    return Phrase(
        "it holds a starting list of {n:whole} player, not a crosstable. {bring} A starting "
        "list can go beside it, with {@players}.",
        "it holds a starting list of {n:whole} players, not a crosstable. {bring} A starting "
        "list can go beside it, with {@players}.",
        n=len(table.rows),
        bring=_BRING,
    )


_KINDS: list[Callable[[Table], Phrase | None]] = [
    _formulas,
    _teams,
    _one_players_games,
    _pairings,
    _games,
    _one_round,
    _half_of_each_game,
    _list_of_players,
]


# A table that looks like a crosstable, and a paste whose rows have come apart.


def unreadable(table: Table) -> Refusal:
    """Why a table that looks like a crosstable is not read."""
    if has_names(table) and (twice := table.row_twice()):
        return twice
    text = _formulas(table) or _misshapen(table) or _incomplete(table) or _disagreeing(table)
    return Refusal(Code.NO_CROSSTABLE, text, table.place())


def _misshapen(table: Table) -> Phrase | None:
    """What is said of a table that has come apart, lies on its side, or has no names."""
    if table.grid.is_pasted and not table.grid.pages:
        return _come_apart(table.place())
    if sum(has_letter(row[0]) and headers.is_round(row[0]) for row in table.rows) > 2:
        return Phrase(
            "the table at {place} has a row for each round. Turn it so that each player has a row "
            "(in a spreadsheet: copy, then paste transposed).",
            place=table.place(),
        )
    if not has_names(table):
        return Phrase(
            "what begins at {place} looks like a crosstable, but has no column of names. Add "
            "the players' names, or say where they are, as in {@columns:B=name}.",
            place=table.place(),
        )
    return None


def _incomplete(table: Table) -> Phrase | None:
    """What is said of a table that lacks most of its rows, its results, or its opponents."""
    texts = round_cells(table)
    numbers = [max(map(int, re.findall("[0-9]{1,5}", text)), default=0) for text in texts]
    rows = len(table.rows)
    if mostly(rows < number < _HIGHEST_NUMBER for number in numbers):
        return Phrase(
            "the crosstable at {place} has {n:whole} row, but most of its games are against "
            "higher numbers, up to {highest}. It may be one page or one category of a longer "
            "table: bring the whole. If a column numbers its players, name it, as in "
            "{@columns:A=number}.",
            "the crosstable at {place} has {n:whole} rows, but most of its games are against "
            "higher numbers, up to {highest}. It may be one page or one category of a longer "
            "table: bring the whole. If a column numbers its players, name it, as in "
            "{@columns:A=number}.",
            place=table.place(),
            n=rows,
            highest=max(numbers),
        )
    if abs(len(headers.rounds_among(table.header)) - rows) <= 1:  # a grid
        return _list_of_players(table) if len(texts) <= rows else None  # with only its diagonal
    return _half_of_each_game(table) if max(numbers, default=0) <= 1 else None


def _disagreeing(table: Table) -> Phrase:
    """What is said of a table that lacks nothing, and yet does not agree with itself."""
    text = Phrase(
        "what begins at {place} looks like a crosstable, but under no known notation do most "
        "of its games agree with the opponent's row (its first row is {row:quoted}). If rows "
        "were sorted, deleted or added, bring the table as the program wrote it. If a column "
        "is mistaken, name its role, as in {@columns:B=name} or {@columns:A=number}.",
        place=table.place(),
        row=as_line(table.rows[0]),
    )
    listed = players.player_table(table, Hints())
    if listed and any(grid.may_have_white_rows for own in grids.locate(listed) for grid in own):
        return Phrase("{cause} {more}", cause=text, more=grids.IF_WHITE_ROWS)
    return text


def _come_apart(where: Place) -> Phrase:
    return Phrase(
        "the text at {place} looks like a crosstable whose rows have come apart. If it "
        "was copied from a web page, save the page itself (Ctrl+S) and bring that file.",
        place=where,
    )


def _broken_paste(parts: list[Part]) -> Refusal | None:
    """A refusal if each row became many lines, as it does where cells hold blocks."""
    for part in parts:
        if isinstance(part, Lines) and not part.pages:
            lines = [line for line in part.lines[:_PASTE] if line.text.strip()]
            if first := _header_without_rows(lines) or _lone_result(lines):
                where = Place(row=first.number)
                return Refusal(Code.NO_CROSSTABLE, _come_apart(where), where)
    return None


def _header_without_rows(lines: list[Line]) -> Line | None:
    """A crosstable's header with tabs, below which most lines have far too few."""
    for at, line in enumerate(lines):
        labels = [label.strip() for label in line.text.split("\t")]
        if header_rows.is_header(labels) and any(map(headers.is_round, labels)):
            below = lines[at + 1 : at + SAMPLE]
            whole = sum(2 * other.text.count("\t") >= len(labels) for other in below)
            return line if len(below) > len(labels) and 2 * whole <= len(below) else None
    return None


def _lone_result(lines: list[Line]) -> Line | None:
    """The first line with nothing but one round's result, if many are so."""
    short = (line for line in lines if len(line.text) <= _LONGEST_RESULT)
    results = [line for line in short if notations.names_an_opponent(line.text.strip())]
    return results[0] if len(results) > _LONE_RESULTS * len(lines) > 2 else None
