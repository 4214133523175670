"""The layout with a column for each opponent, as a round robin has it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations

from msgspec.structs import replace

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, Kind
from crosstab.base.roles import Role
from crosstab.base.text import fold, has_letter
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim, Draft, Shape
from crosstab.reading.layouts.layout import Cell, Judge, Layout
from crosstab.reading.score import ENOUGH_PLAYERS, UNHEADED_TOTALS, mostly
from crosstab.reading.tables.players import PlayerTable, numberings
from crosstab.reading.tables.table import Group, Table
from crosstab.reading.tables.totals import PrintedTotals
from crosstab.reading.vocabulary import cells, dates, headers, notations
from crosstab.reading.vocabulary.game_rows import BOTH_SCORES, LONGEST_LINE
from crosstab.reading.vocabulary.notations import Games
from crosstab.sources.grid import as_line

_SAMPLE = 400  # pairs of players
_MOST_BEFORE = 12  # columns of unknown use between the names and the grid
_SCORES_ON_THE_DIAGONAL = 0.25  # of its cells; a slip of the hand may put one there
_MOST_IN_A_PAIRING = 2  # games, in a Swiss event
_LEVEL = 0.6  # of a Swiss event's players have played every round
_FEWEST_ROUNDS, _FEWEST_UNMET = 3, 3  # of a Swiss, and the others that each has not met
_CAPTIONS = 3  # rows above a table that may say what kind of event it is
_MOST_SLIPS, _OF_TWO_GAMES = 2, 0.1  # pairs whose cells differ, and their share of all
_MARKS = {
    MEANINGS["win"]: "1",
    MEANINGS["draw"]: "½",
    MEANINGS["loss"]: "0",
    MEANINGS["forfeit-win"]: "+",
    MEANINGS["forfeit-loss"]: "-",
    MEANINGS["unfinished"]: "*",
}
IF_WHITE_ROWS = Phrase(
    "If all play twice and each cell is the row player's game with White, write White / Black "
    "above the names."
)


def locate(players: PlayerTable) -> "Iterator[list[OpponentColumns]]":
    """Every run of columns that has a diagonal, as one batch."""
    table = players.table
    if not 2 <= len(table.rows) < len(table.header):  # only to save time
        return
    if not any(table.header) and (len(table.rows) == 2 or _are_typed_games(table)):
        return  # their few cells may agree by chance
    numbered = [numbering.numbers for numbering in numberings(players)]
    seen: list[list[Group]] = []
    if len(players.named_columns) == len(table.rows):
        seen.append([(players.named_columns[row],) for row in range(len(table.rows))])
    for block in _blocks(players, numbered):
        for groups in _orders(table, block, numbered):
            if groups not in seen:
                seen.append(groups)
    found = [OpponentColumns(players, groups) for groups in seen]
    found = [WhiteRows(players, one.groups) if one.has_white_rows else one for one in found]
    # Half a grid cannot confirm itself, so its columns must say whose they are.
    yield [grid for grid in found if not grid.is_stated_once or grid.is_labelled]


def _are_typed_games(table: Table) -> bool:
    """Whether most rows are lines such as "Voss - Ek 1 - 0" or "Voss 1 - 0 Ek", cut into cells."""
    game = rf"[^\W\d] (?:- [^\W\d]\D* {BOTH_SCORES}$|{BOTH_SCORES} [^\W\d]{{3}})"
    return mostly(re.search(game, as_line(row)[:LONGEST_LINE]) for row in table.rows)


class OpponentColumns(Layout):
    """A grid in which `groups[n]` is the column of the player in row n."""

    shape = Shape.GRID
    has_rounds = False

    def __init__(self, players: PlayerTable, groups: list[Group]) -> None:
        own = {column for group in groups for column in group}
        header = players.table.header
        # An odd field may keep the points for its byes in a column headed so.
        self.byes = [
            at for at in players.free if at not in own and cells.is_filler_name(header[at])
        ]
        super().__init__(players, own.union(self.byes))
        self.groups, self.pairs = groups, list(combinations(range(len(groups)), 2))
        self._cells: dict[tuple[int, int], Cell] = {}
        if barred := self._crossed_out():
            self.pairs = [pair for pair in self.pairs if pair not in barred]
        self.has_barred_pairs = bool(barred)

    def _crossed_out(self) -> set[tuple[int, int]]:
        """The pairs who have the diagonal's X and must not meet. Without any ½, X may be a draw."""
        cross = self._against(0, 0).text
        if cross not in ("x", "X"):
            return set()
        texts = {
            (one, other): {self._against(one, other).text, self._against(other, one).text}
            for one, other in self.pairs
        }
        if not any(notations.normalised(text) == "½" for own in texts.values() for text in own):
            return set()
        return {pair for pair, own in texts.items() if own == {cross}}

    def cells(self) -> Iterator[Cell]:
        """Both cells of each pair of players, and then the byes."""
        yield from self._of_pairs(self.pairs)
        for column in self.byes:
            for row in range(len(self.groups)):
                yield self.cell(row, (column,), 0, None)

    def sample(self) -> Iterator[Cell]:
        """The cells of some pairs, spread over the grid."""
        return self._of_pairs(self.pairs[:: len(self.pairs) // _SAMPLE + 1])

    def reply(self, cell: Cell, opponent: int) -> Cell:
        """The cell across the diagonal."""
        return self._against(opponent, cell.player)

    def _of_pairs(self, pairs: list[tuple[int, int]]) -> Iterator[Cell]:
        for one, other in pairs:
            yield self._against(one, other)
            yield self._against(other, one)

    def _against(self, row: int, other: int) -> Cell:
        """The cell in one player's row and another's column."""
        if (cell := self._cells.get((row, other))) is None:
            cell = self._cells[row, other] = self.cell(row, self.groups[other], 0, other)
        return cell

    @cached_property
    def is_stated_once(self) -> bool:
        """Whether each game is in one cell only: on one side of the diagonal, or in White's row."""
        if any(own and theirs for own, theirs in self.meetings):  # only to save time
            return False
        filled = [  # of each pair's two cells
            bool(self._against(one, other).text) + bool(self._against(other, one).text)
            for one, other in self.pairs
        ]
        return 2 not in filled and mostly(filled) and len(self.groups) > 2

    @cached_property
    def _differing(self) -> int:
        """How many pairs' cells contradict each other, where most cells have one game."""
        read = ((_of_white(own), _of_white(theirs)) for own, theirs in self.meetings)
        pairs = [(own[0], theirs[0]) for own, theirs in read if own and theirs]
        played = [pair for pair in pairs if pair[0].kind is pair[1].kind is Kind.PLAYED]
        if 2 * len(pairs) <= len(self.meetings):
            return 0
        return sum(not own.agrees_with(theirs) for own, theirs in played)

    @property
    def may_have_white_rows(self) -> bool:
        """Whether the two cells of a pair differ as often as two games do, and slips do not."""
        return self._differing > max(_MOST_SLIPS, _OF_TWO_GAMES * len(self.meetings))

    @property
    def has_white_rows(self) -> bool:
        """Whether its corner names both colours, or its totals count each cell for both players."""
        corner = headers.roles_of_words(self.table.header[self.players.name])
        if corner >= {Role.WHITE, Role.BLACK}:
            return self._differing > 1  # one may be a slip in an ordinary grid
        if not (self.players.has_totals and self.may_have_white_rows):
            return False
        claims = [
            Claim(cell.player, 1, cell.opponent, game, cell.text, cell.place)
            for cell in WhiteRows(self.players, self.groups).cells()
            for game in notations.for_grids()[0].read(cell.text) or ()
        ]
        return PrintedTotals(self.players, self.columns).agreement(claims) >= UNHEADED_TOTALS

    @property
    def is_labelled(self) -> bool:
        """Whether each column is headed by a number, or by its player's name."""
        labels = [self.table.header[group[0]] for group in self.groups]
        rows = zip(labels, self.table.rows, strict=True)
        is_named = all(label and label in row for label, row in rows)
        return is_named or bool(self.players.named_columns) or all(map(headers.is_round, labels))

    @cached_property
    def expects_every_game(self) -> bool:
        """Whether all play all, as they do unless a caption calls the event a Swiss."""
        table = self.table
        captions = table.grid.headings[-1:] + [c for row in table.above[-_CAPTIONS:] for c in row]
        return not any(vocabulary.pattern("swiss").search(fold(caption)) for caption in captions)

    @property
    def shows_pairings(self) -> bool:
        """Whether it has a diagonal of one mark, which most other cells do not have."""
        diagonal = {self._against(row, row).text for row in range(len(self.groups))}
        others = Counter(text for meeting in self.meetings for text in meeting)
        is_marked = len(diagonal) == 1 and 2 * others[diagonal.pop()] < others.total()
        return is_marked and len(self.groups) >= ENOUGH_PLAYERS

    def check(self, draft: Draft, judge: Judge) -> None:
        """Find players who are missing: by a column without a row, or else by the totals."""
        table, printed = self.table, PrintedTotals(self.players, self.columns)
        for column in sorted(set(self.players.free) - self.columns):
            rows = [row for row, text in enumerate(table.column(column)) if _is_game(judge, text)]
            if rows and self._is_an_opponents(column, draft.claims, judge, printed):
                place = table.place(0, column)
                label = table.header[column] or Phrase("column {number}", number=place.column)
                text = Phrase(
                    "There are results against a player who has no row, under {label:quoted}. "
                    "Bring the whole table.",
                    label=label,
                )
                draft.findings.append(Finding.error(Code.MISSING_PLAYERS, text, place))
                draft.doubtful.update(rows)
        if self.may_have_white_rows:
            draft.findings.append(Finding.error(Code.CONTRADICTION, IF_WHITE_ROWS, table.place()))
        if not draft.doubtful and self._may_be_swiss(draft.claims):
            self._check_for_missing_rows(draft, printed)
            self._ask_whether_swiss(draft, judge.hints)

    def _ask_whether_swiss(self, draft: Draft, hints: Hints) -> None:
        """Ask about a grid in which all are level and many never met: a Swiss, or a round robin?"""
        games = Counter(claim.player for claim in draft.claims if claim.text and claim.is_pairing)
        size, most = len(self.groups), max(games.values(), default=0)
        is_level = list(games.values()).count(most) >= _LEVEL * size
        is_sparse = _FEWEST_ROUNDS <= most <= size - 1 - _FEWEST_UNMET
        if (
            not (self.expects_every_game and is_level and is_sparse)
            or self._follows_the_berger_tables()
        ):
            return
        meanings = {
            "round-robin": Phrase("those who have not met are still to play"),
            "swiss": Phrase("it is a Swiss, in which not all meet"),
        }
        # A program prints a grid for a round robin alone, and heads it with numbers.
        if self.players.named_columns or self.has_barred_pairs:
            meanings = dict(reversed(meanings.items()))
        guess = hints.guess("grid", meanings)
        text = Phrase(
            "Most players have met {n:whole} of the {others:whole} others, and it is taken that "
            "{meaning}.",
            n=most,
            others=size - 1,
            meaning=meanings[guess.taken],
        )
        draft.findings += guess.question(Code.NOTATION, text, self.table.place())
        if guess.taken == "swiss":
            draft.claims = [claim for claim in draft.claims if claim.text or not claim.is_pairing]

    def _follows_the_berger_tables(self) -> bool:
        """Whether the games so far are whole rounds of a round robin.

        In each round of the Berger tables, the numbers of all pairs have the same sum.
        """
        cycle = len(self.groups) - 1 + len(self.groups) % 2
        sums = defaultdict(set)
        for one, other in self.pairs:
            if other < cycle:
                sums[(one + other) % cycle].add(bool(self._against(one, other).text))
        return all(len(have_met) == 1 for have_met in sums.values())

    def _may_be_swiss(self, claims: list[Claim]) -> bool:
        is_sparse = any(not own and not theirs for own, theirs in self.meetings)
        return is_sparse and all(claim.slot <= _MOST_IN_A_PAIRING for claim in claims)

    def _check_for_missing_rows(self, draft: Draft, printed: PrintedTotals) -> None:
        """Find a grid that is only the top of a Swiss. Nothing but its totals shows that."""
        if ahead := printed.far_ahead(draft.claims):
            text = Phrase(
                "The totals of {n:whole} player are higher than their results in this grid, "
                "so games or opponents are missing from it. Bring the whole table.",
                "The totals of {n:whole} players are higher than their results in this grid, "
                "so games or opponents are missing from it. Bring the whole table.",
                n=len(ahead),
            )
            place = self.table.place(min(ahead), self.players.name)
            draft.findings.append(Finding.error(Code.MISSING_PLAYERS, text, place))
            draft.doubtful.update(ahead)

    def _is_an_opponents(
        self, column: int, claims: list[Claim], judge: Judge, printed: PrintedTotals
    ) -> bool:
        """Whether a column beside the grid is one more opponent's."""
        header = self.table.header[column]
        labels = {self.table.header[group[0]] for group in self.groups}
        if all(map(str.isdigit, labels)):
            return header.isdigit() and header not in labels and not dates.year(header)
        own = self.columns.difference(self.byes)
        if not min(own) - 1 <= column <= max(own) + 1:
            return False
        cycles, more = max(claim.slot for claim in claims), []
        for row, text in enumerate(self.table.column(column)):
            games = judge.read(text)
            if games is None or len(games) > cycles:
                return False
            place = self.table.place(row, column)
            more += [Claim(row, 1, None, game, text, place) for game in games]
        return printed.agreement(claims + more) >= printed.agreement(claims)


class WhiteRows(OpponentColumns):
    """A double round robin's grid, in which a cell has only the row player's game with White."""

    def _against(self, row: int, other: int) -> Cell:
        """Both games as an ordinary grid has them, the higher row's game with White first."""
        own = super()._against(row, other)
        if row == other:
            return own
        games = _as_a_mark(own.text, 0), _as_a_mark(super()._against(other, row).text, 1)
        return replace(own, text=" ".join(games if row < other else games[::-1]), typed="")

    def described(self, like: str) -> Phrase:
        """Whose games a row has."""
        return Phrase("each row with that player's games as White")


@lru_cache(maxsize=256)
def _of_white(text: str) -> Games | None:
    """Both players' results in one game, from "1-0" or from White's score alone."""
    if both := notations.both_sides(text):
        return both
    own = notations.for_grids()[0].read(text) or ()
    return (own[0], own[0].mirrored()) if len(own) == 1 else None


def _as_a_mark(text: str, side: int) -> str:
    """One side's result in the usual notation; "?" and the text if it cannot be read."""
    both = _of_white(text)
    return _MARKS.get(both[side], f"?{text}") if both else f"?{text}"


def _is_game(judge: Judge, text: str) -> bool:
    return any(game.kind is Kind.PLAYED for game in judge.read(text) or ())


# Which columns make up the grid, and whose each one is.


def _blocks(players: PlayerTable, numbered: list[list[int]]) -> Iterator[list[Group]]:
    """Each run of as many columns as there are players; twice as many for two cycles."""
    table, free = players.table, players.free
    size = len(table.rows)
    labels = {column: headers.label(table.header[column]) for column in free}
    is_labelled = False
    for numbers in dict.fromkeys(tuple(sorted(numbers)) for numbers in numbered):
        block = [tuple(c for c in free if labels[c] == ("", number)) for number in numbers]
        if all(block) and len(set(block)) == size:
            is_labelled = True
            yield block
    if len(free) > size:  # rows may be missing, and then only the diagonal tells whose
        yield [(column,) for column in free]
    if not is_labelled or len(free) >= 2 * size:
        yield from _runs_of_columns(players)


def _runs_of_columns(players: PlayerTable) -> Iterator[list[Group]]:
    """Neighbouring columns, whatever their labels. Two cycles alternate, or follow each other."""
    table, free, size = players.table, players.free, len(players.table.rows)
    # A player's letter or initials as a header may look like "B", "Rg" or "Pl".
    if len(free) < size or any(len(table.header[column]) == 1 for column in players.roles):
        free = list(range(players.name + 1, len(table.header)))
    for start in range(min(len(free) - size + 1, _MOST_BEFORE)):
        yield [(column,) for column in free[start : start + size]]
        if len(both := free[start : start + 2 * size]) == 2 * size:
            yield list(zip(both[0::2], both[1::2], strict=True))
            yield list(zip(both[:size], both[size:], strict=True))


@lru_cache(maxsize=4096)
def _is_score(text: str) -> bool:
    if not notations.normalised(text).strip("-"):  # a loss in one notation, but a usual diagonal
        return False
    read = (notation.read(text) for notation in notations.for_grids())
    is_played = any(games and games[0].kind is Kind.PLAYED for games in read)
    return is_played or (len(text) <= len("4.5") and cells.points(text) is not None)


def _orders(table: Table, block: list[Group], numbered: list[list[int]]) -> Iterator[list[Group]]:
    """Whose column is which: by row, by a column of numbers, or by each row's diagonal mark."""
    size = len(table.rows)
    texts = [[table.result_text(row, group) for group in block] for row in range(size)]
    orders = []
    if len(block) == size:
        for numbers in numbered:
            rising = sorted(numbers)
            orders.append([rising.index(number) for number in numbers])
    orders += _by_diagonal_marks(texts)
    for order in dict.fromkeys(map(tuple, orders)):
        diagonal = [texts[row][column] for row, column in enumerate(order)]
        if len(set(order)) == size and _is_diagonal(diagonal, table.header[block[0][0]]):
            yield [block[column] for column in order]


def _by_diagonal_marks(texts: list[list[str]]) -> Iterator[list[int]]:
    """For each mark that every row has once, and that is no score, its column in each row."""
    once_a_row = Counter(text for row in texts for text, n in Counter(row).items() if n == 1)
    for mark, rows in once_a_row.items():
        if rows == len(texts) and not _is_score(mark):
            yield [row.index(mark) for row in texts]


def _is_diagonal(texts: list[str], header: str) -> bool:
    """Whether these cells may be those in which players meet themselves: no scores, or all 0."""
    is_round = headers.is_round(header) and has_letter(header)
    is_zeros = set(texts) == {"0"} and not is_round
    return is_zeros or sum(map(_is_score, texts)) <= _SCORES_ON_THE_DIAGONAL * len(texts)
