"""The layout with a column for each round, whose cells name the opponent: "12w1".

Text and spreadsheets often part such a cell into two to four columns, so each likely grouping of
the columns is proposed, under each way to number the players.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise, product
from typing import NamedTuple

from crosstab.base.findings import Code, Finding
from crosstab.base.numbers import points
from crosstab.base.results import SCALES, USUAL_SCALE, WIN, Scale
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Draft
from crosstab.reading.layouts.layout import Cell, Judge, Layout
from crosstab.reading.score import ENOUGH_CELLS, MOST, Score, mostly
from crosstab.reading.tables.players import Numbering, PlayerTable, numberings
from crosstab.reading.tables.table import Group, Table
from crosstab.reading.vocabulary import headers
from crosstab.reading.vocabulary.notations import NUMBER

Rounds = list[tuple[int, Group]]  # each round's number and columns
Columns = dict[int, list[str]]  # the cells of some columns

_SAMPLE = 40  # rows, which tell notations apart as well as a thousand do
_WIDEST = 4  # columns in a round: opponent, colour, result and a mark
_FEWEST_TO_MISS_A_ROUND = 8  # players; among fewer, a column of figures may seem to name opponents
_WORD = re.compile(r"[^\W\d½][^\s,()½]*")
_COLOUR_IN_BRACKETS = re.compile(r"\(([^\W\d])\)")
_RUNNING = re.compile(r"(?:(.*?)(?: ?\(| |/))?([XF]?)(\d+(?:[.,][05])?|\d*½)\)?")  # "W12 2.5"
_STEADY = 0.8  # of a column's running scores must be one result above those before
_MOST_WORDS = 7  # of a name, and what stands beside it
_ROWS_FOR_NAMES = 20  # of which two must name a player, in a column of opponents


def locate(players: PlayerTable) -> Iterator[list[Layout]]:
    """For each grouping of the columns, the likeliest first, the layouts that it may have."""
    numbered = [(one, _of_opponents(players, one)) for one in numberings(players)]
    # The others would be tried in vain, and each costs a pass over the sample.
    numbered = [(numbering, columns) for numbering, columns in numbered if columns] or numbered
    views = (False, True) if players.table.grid.formulas else (False,)
    for groups in _groupings(players, [opponents for _, opponents in numbered]):
        yield [
            RoundColumns(players, numbering, list(enumerate(groups, 1)), opponents, as_typed)
            for as_typed, (numbering, opponents) in product(views, numbered)
        ]


def locate_indirect(players: PlayerTable) -> Iterator[list[Layout]]:
    """The same for a table with running scores in place of results, or names for numbers."""
    yield from _by_running_scores(players, players)
    if numbered := _with_numbers(players):
        named = _rewritten(players, numbered)
        yield from locate(named)
        yield from _by_running_scores(named, players)


def has_opponents(players: PlayerTable) -> bool:
    """Whether some columns pair the players, by number or by name, whatever else they hold."""
    by_number = (_of_opponents(players, numbering) for numbering in numberings(players))
    return max(map(len, by_number)) > 1 or len(_with_numbers(players)) > 1


class RoundColumns(Layout):
    """Groups of columns that may be rounds. `fitted` keeps those that are."""

    has_numbers = True

    def __init__(
        self,
        players: PlayerTable,
        numbering: Numbering,
        rounds: Rounds,
        opponents: list[int],  # the columns whose numbers answer each other
        as_typed: bool,  # a formula stands for its text, and not for its value
        play_offs: Sequence[int] = (),  # columns in which only a few players met
    ) -> None:
        super().__init__(players, {column for _, group in rounds for column in group}, numbering)
        self.groups, self.opponents = dict(rounds), opponents
        self.as_typed, self.play_offs = as_typed, play_offs
        self.left_out = sorted(set(opponents) - self.columns - set(play_offs))
        self._sampled: dict[tuple[int, int], Cell] = {}

    def cells(self) -> Iterator[Cell]:
        """Each player's cell in each round."""
        for row in range(len(self.table.rows)):
            for round_ in self.groups:
                yield self._cell(row, round_)

    def sample(self) -> Iterator[Cell]:
        """The cells of some rows, spread over the table."""
        for row in _sample(self.table):
            for round_ in self.groups:
                yield self._sampled_cell(row, round_)

    def reply(self, cell: Cell, opponent: int) -> Cell:
        """The opponent's cell in the same round."""
        return self._sampled_cell(opponent, cell.round)

    def _sampled_cell(self, row: int, round_: int) -> Cell:
        """A cell that is kept, since every notation asks for it again."""
        if (cell := self._sampled.get((row, round_))) is None:
            cell = self._sampled[row, round_] = self._cell(row, round_)
        return cell

    def _cell(self, row: int, round_: int) -> Cell:
        table, group = self.table, self.groups[round_]
        text, typed = table.result_text(row, group, self.as_typed), ""
        if self.as_typed:
            is_formula = table.spot(row, group[0]) in table.grid.formulas and text.startswith("=")
            typed = text if is_formula or text != table.result_text(row, group) else ""
        return Cell(row, round_, None, text, table.places(group[0])[row], typed)

    @property
    def rounds(self) -> int:
        """The number of the last round."""
        return max(self.groups)

    @property
    def may_be_unplayed(self) -> bool:
        """Only a first round can be all pairings; else the results are in columns left out."""
        return list(self.groups) == [1] and not self.left_out

    @property
    def shows_pairings(self) -> bool:
        """Whether the numbers in some column answer each other."""
        return bool(self.opponents)

    def fitted(self, judge: Judge) -> tuple[Layout, Score] | None:
        """Only the groups that are rounds under this notation, each with its number."""
        rows, scores = _sample(self.table), {}
        for round_, group in self.groups.items():
            scores[group] = judge.score([self._sampled_cell(row, round_) for row in rows])
        rounds, play_offs = _rounds_among(self.players, scores, partial(self._has_games, judge))
        score = sum((scores[group] for _, group in rounds), Score())
        if not score.confirmed or 0 < score.decided <= score.guesses:
            return None  # a column of bare numbers would pass for draws
        is_lone = len(rounds) == 1 and not _label(self.table, rounds[0][1])
        if is_lone and score.confirmed < ENOUGH_CELLS:
            return None
        players, numbering = self.players, self.numbering
        kept = RoundColumns(players, numbering, rounds, self.opponents, self.as_typed, play_offs)
        return kept, score

    def _has_games(self, judge: Judge, group: Group) -> bool:
        """Whether most cells have an opponent and a colour, as a column of figures never has."""
        rows = range(len(self.table.rows))
        read = (judge.read(self.table.result_text(row, group, self.as_typed)) for row in rows)
        return mostly(one and one[0].number and one[0].colour for one in read)

    def described(self, like: str) -> Phrase:
        """Its cells, and what their numbers refer to."""
        header = self.numbering.header
        if header is None:
            return Phrase("cells like {like}, opponents by row", like=like)
        if not header:
            return Phrase("cells like {like}, opponents by number", like=like)
        return Phrase("cells like {like}, opponents by {by:quoted}", like=like, by=header)

    def check(self, draft: Draft, judge: Judge) -> None:
        """Name the columns that pair players, and are no round."""
        table = self.table
        for column in self.left_out if len(table.rows) >= _FEWEST_TO_MISS_A_ROUND else ():
            place = table.place(0, column)
            text = Phrase(
                "This column names opponents, but its results could not be read, so a "
                "round is missing. Write them like the other rounds, or pass it over with "
                "{@columns:{column}=other}.",
                column=place.column,
            )
            draft.findings.append(Finding.error(Code.MISSING_ROUND, text, place))
        for column in self.play_offs:
            if header := table.header[column]:
                draft.facts.play_offs += (header,)
                text = Phrase(
                    "{header:quoted} pairs only a few players, as a play-off does, and its "
                    "games are not counted. If it is a round, use {@columns:{header}=round}.",
                    header=header,
                )
                tell = Finding.note if self.players.has_totals else Finding.warning
                draft.findings.append(tell(Code.UNUSED, text, table.place(0, column)))


def _sample(table: Table) -> range:
    return range(0, len(table.rows), max(1, len(table.rows) // _SAMPLE))


# Which columns make up a round's cell.


def _of_opponents(players: PlayerTable, numbering: Numbering) -> list[int]:
    """The columns whose numbers answer each other, whatever the notation."""
    row_of, numbers = numbering.rows(), numbering.numbers
    return [at for at in players.free if _answers_itself(players.table, at, numbers, row_of)]


def _answers_itself(table: Table, column: int, numbers: list[int], row_of: dict[int, int]) -> bool:
    """Whether most players whom a column's cells name are named back in it."""
    numbered = answered = 0
    for row in _sample(table):
        named = _numbers_in(table.rows[row][column])
        numbered += bool(named)
        for number in named:
            other = row_of.get(number, row)
            if other != row and numbers[row] in _numbers_in(table.rows[other][column]):
                answered += 1
                break
    return answered >= max(2, MOST * numbered)


@lru_cache(maxsize=4096)
def _numbers_in(text: str) -> list[int]:
    return [int(run) for run in NUMBER.findall(text)]


def _groupings(players: PlayerTable, opponents: list[list[int]]) -> Iterator[list[Group]]:
    """The ways to group columns into cells, the likeliest first.

    `opponents` are the columns that name opponents, under each numbering.
    """
    seen = []
    for proposed in _proposals(players.table, players.free, opponents):
        groups = _without_strays(players, proposed)
        if groups and groups not in seen:
            seen.append(groups)
            yield groups


def _proposals(table: Table, free: list[int], opponents: list[list[int]]) -> Iterator[list[Group]]:
    """Groupings of the free columns: by a player's lines, singly, by labels, or by opponents."""
    if any(line for line, _ in table.column_origins):  # a player's two lines, one above the other
        places = dict.fromkeys(table.column_origins[column][1] for column in free)
        yield [tuple(c for c in free if table.column_origins[c][1] == place) for place in places]
    yield [(column,) for column in free]
    yield from _under_labels(table, free)
    for columns in filter(None, opponents):
        yield from _around(columns, free)
    yield _with_one_number(table, free, opponents[0])


def _under_labels(table: Table, free: list[int]) -> Iterator[list[Group]]:
    """Rounds of several columns, whose label stands over the first of them, or over the last."""
    labelled = [column for column in free if headers.is_round(table.header[column])]
    width = max((b - a for a, b in pairwise(labelled)), default=0)
    if 1 < width <= _WIDEST:
        yield _between([*labelled, labelled[-1] + width], free)
        yield _between([labelled[0] - width + 1, *(column + 1 for column in labelled)], free)


def _with_one_number(table: Table, free: list[int], opponents: list[int]) -> list[Group]:
    """Each "Opp 3" with its "R3", wherever they stand. Nothing, if a number has one column."""
    by_number = defaultdict(list)
    for at in sorted(free, key=lambda at: at not in opponents):
        if found := headers.label(table.header[at]):
            by_number[found.number].append(at)
    groups = list(map(tuple, by_number.values()))
    return groups if all(len(group) > 1 for group in groups) else []


def _between(edges: list[int], free: list[int]) -> list[Group]:
    """The free columns from each edge to the next."""
    return [tuple(c for c in range(start, end) if c in free) for start, end in pairwise(edges)]


def _around(opponents: list[int], free: list[int]) -> Iterator[list[Group]]:
    """Each column of opponents with the columns beside it: 12 w 1, then w 12 1, then 1 w 12.

    Nothing shows where the outermost round ends, so each width of it is proposed.
    """
    gaps = [b - a - 1 for a, b in pairwise(opponents)]
    if gaps and not 0 < max(gaps) < 2 * _WIDEST:
        return
    widest = max([2, *gaps])

    def grouped(before_each: int, before_the_first: int, after_the_last: int) -> list[Group]:
        starts = [at - min(before_each, gap) for at, gap in zip(opponents[1:], gaps, strict=True)]
        end = opponents[-1] + after_the_last + 1
        return _between([opponents[0] - before_the_first, *starts, end], free)

    widths = range(widest + 2)
    yield from (grouped(0, 0, after) for after in widths)
    yield from (grouped(1, 1, after) for after in widths)
    yield from (grouped(widest, before, 0) for before in widths)


def _without_strays(players: PlayerTable, groups: list[Group]) -> list[Group]:
    """The groups without a tie-break that the last round took for its missing results."""
    if not groups or len(groups[-1]) == 1 or any(line for line, _ in players.table.column_origins):
        return groups
    *earlier, last = groups
    for offset in range(1, len(last)):
        is_apart = any(players.roles.get(c) is Role.POINTS for c in range(last[0], last[offset]))
        above = [group[offset] for group in earlier if offset < len(group)]
        if is_apart or _is_headed_unlike(players.table, last[offset], above):
            return [*earlier, last[:offset]]
    return groups


def _is_headed_unlike(table: Table, column: int, others: list[int]) -> bool:
    """Whether a column has another word above it than the one that all these others have."""
    header = table.header[column]
    usual = {tuple(headers.words_of(table.header[other])) for other in others}
    if not header or headers.label(header) or len(usual) != 1:
        return False
    return tuple(headers.words_of(header)) not in usual


# Which groups of columns are rounds.


def _label(table: Table, group: Group) -> headers.Label | None:
    return next(filter(None, (headers.label(table.header[column]) for column in group)), None)


def _rounds_among(
    players: PlayerTable, scores: dict[Group, Score], has_games: Callable[[Group], bool]
) -> tuple[Rounds, list[int]]:
    """The groups of columns that are rounds, each with its number; and the play-offs' columns.

    A group that agrees with itself is one. So is a faulty or empty group that is labelled like
    those, stands between them, or has opponents and colours.
    """
    table = players.table
    sure = [g for g, score in scores.items() if score.confirmed and score.confirmed >= score.faults]
    if not sure:
        return [], []
    stem = Counter(_stem(table, group) for group in sure).most_common(1)[0][0]
    groups: list[Group] = []
    play_offs: list[int] = []
    for group, score in scores.items():
        if group in sure:
            is_round = stem is None or not _is_play_off(table, group)
        elif stem is not None:  # by a label like theirs
            is_round = _stem(table, group) == stem
        elif sure[0] < group < sure[-1]:  # by its place among them
            is_round = score.confirmed > 0 or not any(table.header[column] for column in group)
        else:
            is_round = has_games(group)
        if is_round or players.roles.get(group[0]) is Role.ROUND:
            groups.append(group)
        elif group in sure:
            play_offs += group
    return _numbered(table, groups), play_offs


def _stem(table: Table, group: Group) -> str | None:
    """The word of a group's label: "rd" for "3.Rd", and nothing for "3". None without a label."""
    found = _label(table, group)
    return found.stem if found else None


def _numbered(table: Table, groups: list[Group]) -> Rounds:
    """The groups numbered by their labels if each has its own, else from left to right."""
    numbers = [found.number for group in groups if (found := _label(table, group))]
    if all(numbers) and len(set(numbers)) == len(groups):
        return sorted(zip(numbers, groups, strict=True))
    return list(enumerate(groups, 1))


def _is_play_off(table: Table, group: Group) -> bool:
    """Whether a group has a header that is no round's, and cells for half the players at most."""
    if _label(table, group):
        return False
    filled = sum(any(row[column] for column in group) for row in table.rows)
    return bool(table.header[group[0]]) and 2 * filled <= len(table.rows)


# Rounds that are stated indirectly.


class _RunningScore(NamedTuple):
    row: int
    pairing: str  # what else its cell holds
    points: float
    is_forfeit: bool


def _rewritten(players: PlayerTable, columns: Columns) -> PlayerTable:
    """The table with other cells in these columns, which are then free to be rounds."""
    kept = {at: own for at, own in players.roles.items() if own is Role.ROUND or at not in columns}
    return PlayerTable(players.table.with_cells(columns), kept, players.name)


def _by_running_scores(players: PlayerTable, printed: PlayerTable) -> Iterator[list[Layout]]:
    """The layouts under each scoring that the steps from one score to the next may have."""
    totals = [at for at, role in players.roles.items() if role is Role.POINTS]
    columns = sorted(players.free + (totals if len(totals) > 1 else []))
    scores = {at: _running_scores(players.table.column(at)) for at in columns}
    for scale in SCALES:
        if steps := _as_results(players.table, scores, scale):
            made, last = _rewritten(players, steps), max(steps)
            # On another scale, only the totals can tell the event's scoring.
            are_totals = scale != USUAL_SCALE or printed.roles.get(last) is Role.POINTS
            if are_totals and not made.has_totals:
                made = _with_totals(made, last, [one for at in steps for one in scores[at]])
            yield from locate(made)


def _with_totals(players: PlayerTable, last: int, scores: list[_RunningScore]) -> PlayerTable:
    """The table with each player's latest running score as their total."""
    table, latest = players.table, {one.row: f"{one.points:g}" for one in scores}
    totals = [latest.get(row, "") for row in range(len(table.rows))]
    wider = table.with_column(table.header[last], totals, made_from=last)
    return PlayerTable(wider, players.roles | {len(table.header): Role.POINTS}, players.name)


def _running_scores(column: list[str]) -> list[_RunningScore]:
    return [
        _RunningScore(row, found[1] or "", score, bool(found[2]))
        for row, found in enumerate(map(_RUNNING.fullmatch, column))
        if found and (score := points(found[3])) is not None
    ]


def _as_results(table: Table, scores: dict[int, list[_RunningScore]], scale: Scale) -> Columns:
    """The columns of running scores, each cell with the result in place of the score so far.

    A wall chart's "W12 1.0", "B7 1.5" become "W12 1", "B7 ½". Empty if the steps do not fit the
    scale.
    """
    so_far, results = [0.0] * len(table.rows), dict(zip(scale, "0½1", strict=True))
    found = {}
    for column, own in scores.items():
        steps = [one.points - so_far[one.row] for one in own]
        if not any(steps) or sum(step in results for step in steps) < _STEADY * len(steps):
            continue
        found[column] = texts = table.column(column)
        for one, step in zip(own, steps, strict=True):
            result = results.get(step, "?") + ("f" if one.is_forfeit else "")
            texts[one.row], so_far[one.row] = f"{one.pairing} {result}".strip(), one.points
    return found if len(found) > 1 and max(so_far) > scale[WIN] else {}


def _with_numbers(players: PlayerTable) -> Columns:
    """The columns that give opponents by name or surname, with their rows' numbers instead."""
    table, found = players.table, {}
    if len(set(table.column(players.name))) < len(table.rows):  # a list of games, then
        return {}
    for column in players.free:
        cells = table.column(column)
        if sum(bool(_name_in(cell, players)[1]) for cell in cells[:_ROWS_FOR_NAMES]) < 2:
            continue
        named = [_name_in(cell, players) for cell in cells]
        for row, (name, rows) in enumerate(named):
            if len(rows) > 1:  # of namesakes, the one who names this player in the same round
                rows = [other for other in rows if other != row and row in named[other][1]]
            if len(rows) == 1:
                numbered = cells[row].replace(name, str(rows[0] + 1), 1)
                cells[row] = _COLOUR_IN_BRACKETS.sub(r"\1", numbered)
        found[column] = cells
    return found


def _name_in(cell: str, players: PlayerTable) -> tuple[str, list[int]]:
    """The longest run of a cell's words that names a player, and the rows that it may mean."""
    words = list(_WORD.finditer(cell))[:_MOST_WORDS]
    for size in range(len(words), 0, -1):
        for first, last in zip(words, words[size - 1 :], strict=False):
            name = cell[first.start() : last.end()]
            if rows := players.rows_named(name):
                return name, rows
    return "", []
