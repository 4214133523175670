"""Tables with a row for each game: white, black and the result."""

import re
from dataclasses import dataclass, field

from crosstab import names
from crosstab.model import RATING_ROLES, Draft, Finding, Result, Role
from crosstab.options import Hints
from crosstab.reading import damage, games, headers, notations, roles
from crosstab.reading.games import Game, Side, Sides
from crosstab.reading.tables import Table

_DETAILS = (Role.RATING, Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.SEX, Role.BORN)
_RATING_IN_NAME = re.compile(r"(.+?) ?[(\[](\d{3,4}\b|(?i:unr|nr\b)|0\b)[^()]*[)\]]")
_NONE = -1  # in place of a column
_ROWS_A_TABLE = 1 << 20  # so that a spot can say which of several tables it is in


@dataclass
class Layout:
    """Which columns hold what. Pairs are white's, then black's."""

    players: list[int]
    result: tuple[int, ...]
    details: dict[Role, list[int]]
    round: int | None
    section: int | None
    is_pairing: bool
    sides: Sides


@dataclass
class GameTable:
    table: Table
    layout: Layout
    games: list[tuple[str, Game]] = field(default_factory=list)  # each with its section
    findings: list[Finding] = field(default_factory=list)


def _header_roles(table: Table, hints: Hints) -> list[tuple[int | None, set[Role]]]:
    """For each column, the side that its header names and what else it says."""
    found: list[tuple[int | None, set[Role]]] = []
    for column, header in enumerate(table.header):
        given = {
            Role(r) for name, r in hints.columns.items() if roles.is_named(table, column, name)
        }
        parts = [set(headers.roles(word)) for word in headers.words_of(header)]
        said = given or set().union(*parts)
        side = 0 if Role.WHITE in said else 1 if said & {Role.BLACK, Role.OPPONENT} else None
        if side is None:
            found.append((None, given or set(headers.roles(header))))
        else:
            rest = [word for word in headers.words_of(header) if not _is_side(word)]
            found.append((side, set() if given else set(headers.roles(" ".join(rest)))))
    return found


def _is_side(word: str) -> bool:
    return bool({Role.WHITE, Role.BLACK, Role.OPPONENT} & set(headers.roles(word)))


def _is_result(text: str) -> bool:
    return bool(_meaning(text)[0]) and bool(text.strip("-*? "))


def layout_of(table: Table, hints: Hints) -> Layout | None:
    said = _header_roles(table, hints)
    sample = table.rows[:200]
    cells = [[row[column] for row in sample] for column in range(len(table.header))]
    worded = [
        column
        for column, (_, held) in enumerate(said)
        if (not held or Role.NAME in held)
        and cells[column].count("") <= len(sample) / 2
        and roles.share(cells[column], lambda c: games.is_nobody(c) or _is_player(c)) > 0.9
    ]
    by_side = [next((c for c in worded if said[c][0] == side), None) for side in (0, 1)]
    players = [column for column in by_side if column is not None]
    sides: Sides = "colours" if len(players) == 2 else "unsaid"
    named = [column for column in worded if Role.NAME in said[column][1]]
    if by_side[0] is None and by_side[1] is not None and named and named[0] != by_side[1]:
        players, sides = [named[0], by_side[1]], "opponent"
    elif len(players) < 2:
        # With no header to say so, two columns are players if they share names.
        pairs = (
            [a, b] for a in worded for b in worded if a < b and {*cells[a]} & {*cells[b]} - {""}
        )
        players = next(pairs, named if len(named) == 2 else [])
    free = [c for c in range(len(said)) if c not in players and not said[c][1] & _NO_RESULT]
    if not players:
        return None
    if table.grid.is_pasted and not all(_is_player(row[c]) for row in table.rows for c in players):
        return None  # two names have run together
    headed = [c for c in free if said[c][1] & {Role.RESULT, Role.POINTS} and said[c][0] != 1]
    judged = [(c,) for c in headed if _are_verdicts(sample, c, players, sides)]
    if not (result := _result_columns(table, free, said) or next(iter(judged), None)):
        return None

    def having(*wanted: Role) -> list[int]:
        return [c for c, (_, held) in enumerate(said) if held & set(wanted) and c not in result]

    details = {
        role: having(*(RATING_ROLES if role is Role.RATING else [role])) for role in _DETAILS
    }
    details[Role.RATING] = [c for c in details[Role.RATING] if Role.ROUND not in said[c][1]]
    if not details[Role.RATING]:
        details[Role.RATING] = [c for c in free if not said[c][1] and _holds_ratings(cells[c])]
    if sides == "opponent":  # a detail without a twin is the player's own
        details = {r: [*c, _NONE] if len(c) == 1 else c for r, c in details.items()}
    pairs_of = {
        role: _in_order(found, players, [said[column][0] for column in found])
        for role, found in details.items()
        if len(found) == 2
    }
    is_pairing = bool(having(Role.BOARD) or len(having(Role.POINTS)) > 1)
    round_, section = (next(iter(having(role)), None) for role in (Role.ROUND, Role.SECTION))
    return Layout(players, result, pairs_of, round_, section, is_pairing, sides)


def _in_order(pair: list[int], players: list[int], sides: list[int | None]) -> list[int]:
    """White's column first: by the headers, or else in the order of the names."""
    if _NONE in pair:
        return pair[::-1] if sides[0] == 1 else pair
    is_reversed = players[0] > players[1] if sides == [None, None] else 0 in sides[1:] or sides[0]
    return pair[::-1] if is_reversed else pair


def _verdict(text: str, white: str, black: str, sides: Sides) -> str | None:
    """The result that a cell means by one side's score, or by naming the winner."""
    if text and names.key(text) in (names.key(white), names.key(black)):
        return "1-0" if names.key(text) == names.key(white) else "0-1"
    word, data = notations.normalised(text).lower(), notations.data()
    known = [*data["verdicts"].items(), *(data["winners"].items() if sides == "colours" else ())]
    return next((result for result, spellings in known if word in spellings), None)


def _are_verdicts(rows: list[list[str]], column: int, players: list[int], sides: Sides) -> bool:
    filled = [row for row in rows if row[column]]
    read = sum(
        bool(_verdict(row[column], row[players[0]], row[players[1]], sides)) for row in filled
    )
    return read > 0.6 * len(filled)


_NO_RESULT = {Role.ROUND, Role.BOARD, Role.NUMBER, Role.OTHER, Role.RANK, *RATING_ROLES}


def _is_player(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not names.title_of(cell) and not _is_result(cell)


def _holds_ratings(cells: list[str]) -> bool:
    return (
        roles.share(cells, roles.is_rating) > 0.9
        and sum(len(c) > 2 for c in cells) > len(cells) / 2
    )


def _result_columns(
    table: Table, free: list[int], said: list[tuple[int | None, set[Role]]]
) -> tuple[int, ...] | None:
    """One column with both scores, two with one each, or white's score alone."""
    singles = [(column,) for column in free]
    pairs = [(a, b) if said[a][0] != 1 else (b, a) for a in free[:20] for b in free[:20] if a < b]

    def readable(columns: tuple[int, ...]) -> float:
        texts = [table.result_text(row, columns) for row in range(min(len(table.rows), 200))]
        results = [text for text in texts if text.strip("-*? ")]
        read = [
            text for text in results if _is_result(text) and notations.normalised(text) != "0 0"
        ]
        # A column of scores holds bare draws too, which must not pass for both sides' result.
        if len(columns) == 1 and sum(notations.normalised(t) in ("1", "0") for t in texts) > 1:
            return 0
        return len(read) if len(read) > 0.6 * len(results) else 0

    best = max(singles + pairs, key=readable, default=None)
    return best if best and readable(best) > 0 else None


def _meaning(text: str) -> tuple[tuple[Result, ...] | None, damage.Damage | None]:
    if results := notations.game(text):
        return results, None
    harm = damage.of(text)
    if harm and not harm.needs_total and harm.cause != "a number":
        return next(filter(None, map(notations.game, harm.originals)), None), harm
    return None, None


def read(table: Table, layout: Layout, order: int) -> GameTable:
    found = GameTable(table, layout)
    round_ = _round_above(table)
    texts = [table.result_text(r, layout.result, as_typed=True) for r in range(len(table.rows))]
    is_verdict = len(layout.result) == 1 and _are_verdicts(
        table.rows, layout.result[0], layout.players, layout.sides
    )
    # A dash is a game still to be played, unless a plus shows that signs are forfeits.
    signs = {"+": "+/-", "-": "-/+"} if is_verdict and "+" in texts else {}
    captions = _captions(table)
    for at, (row, text) in enumerate(zip(table.rows, texts, strict=True)):
        white, black = (_side(row, layout, side, order * _ROWS_A_TABLE + at) for side in (0, 1))
        if (games.is_nobody(white.name) or games.is_nobody(black.name)) and not any(
            _is_player(side.name) and not games.is_nobody(side.name) for side in (white, black)
        ):
            continue
        verdict = (
            _verdict(text, row[layout.players[0]], row[layout.players[1]], layout.sides)
            if is_verdict
            else None
        )
        results, harm = _meaning(verdict or signs.get(text, text))
        if harm and results:
            where = table.where((at, layout.result[0]))
            said = "-".join(("0", "½", "1")[result.halves or 0] for result in results)
            found.findings.append(damage.repaired(where, text, harm.cause, said, ""))
        round_ = captions.get(at, round_)
        if layout.round is not None:
            round_ = row[layout.round] or round_  # often written on a round's first game only
        spot = order * _ROWS_A_TABLE + at, layout.result[0]
        section = "" if layout.section is None else row[layout.section]
        found.games.append((section, Game((white, black), results, text, spot, _number(round_))))
    return found


def _number(round_: str) -> str:
    return re.sub(r"^\D+(?=\d)", "", round_)


def _side(row: list[str], layout: Layout, side: int, at: int) -> Side:
    column = layout.players[side]
    own = {role: pair[side] for role, pair in layout.details.items() if pair[side] != _NONE}
    details = {role: (row[column], (at, column)) for role, column in own.items()}
    if found := _RATING_IN_NAME.fullmatch(row[column]):
        return Side(found[1], {Role.RATING: (found[2], (at, column))} | details)
    return Side(row[column], details)


def _round_in(cells: list[str]) -> str:
    for found in re.finditer(
        r"([^\W\d]+)\.? ?(\d{1,3})\b|\b(\d{1,3})\. ?([^\W\d]+)", " ".join(cells)
    ):
        if Role.ROUND in headers.roles(found[1] or found[4]):
            return found[2] or found[3]
    return ""


def _round_above(table: Table) -> str:
    lines = [[heading] for heading in table.grid.headings[-1:]] + table.above[-2:] + [table.header]
    return next(filter(None, map(_round_in, reversed(lines))), "")


def _captions(table: Table) -> dict[int, str]:
    """The rounds that lines such as "Round 2" announce between the games."""
    found = {}
    for at in range(1, len(table.rows)):
        for between in range(table.origins[at - 1][-1] + 1, table.origins[at][0]):
            if round_ := _round_in(table.grid.rows[between]):
                found[at] = round_
    return found


def drafts(found: list[GameTable]) -> list[tuple[Table, Draft]]:
    """An event for each list. Tables of one round each, with the same players, are one list."""
    lists: list[list[GameTable]] = []
    for one in found:
        if lists and _continues(lists[-1], one):
            lists[-1].append(one)
        else:
            lists.append([one])

    def locate(spot: tuple[int, int]) -> str:
        order, row = divmod(spot[0], _ROWS_A_TABLE)
        return found[order].table.where((row, spot[1]))

    made = []
    for tables in lists:
        sections: dict[str, list[Game]] = {}
        for section, game in (entry for one in tables for entry in one.games):
            sections.setdefault(section, []).append(game)
        for section, own in sections.items():
            if not (tables[0].layout.is_pairing and games.everyone_plays_once(own)):
                draft = games.draft(own, locate, "a row for each game", tables[0].layout.sides)
                draft.facts.section = section
                draft.findings += [finding for one in tables for finding in one.findings]
                made.append((tables[0].table, draft))
    return made


def _players(one: GameTable) -> set[tuple[str, ...]]:
    return {names.key(side.name) for _, game in one.games for side in game.sides}


def _continues(earlier: list[GameTable], one: GameTable) -> bool:
    rounds = ([game for _, game in table.games] for table in (earlier[-1], one))
    known, own = set().union(*map(_players, earlier[-5:])), _players(one)
    return all(map(games.everyone_plays_once, rounds)) and len(known & own) > len(own) / 2
