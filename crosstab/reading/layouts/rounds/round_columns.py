"""Which columns make up each round's cell. Text and spreadsheets often part "12 w 1"."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from crosstab.base.roles import Role
from crosstab.reading.layouts import evidence
from crosstab.reading.layouts.evidence import Tally
from crosstab.reading.layouts.numbering import Numbering
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import headers
from crosstab.reading.vocabulary.notations import NUMBER

Group = tuple[int, ...]
Rounds = list[tuple[int, Group]]  # each round's number and columns

_WIDEST = 4  # columns in a round: opponent, colour, result and a mark


def of_opponents(players: PlayerTable, numbering: Numbering) -> list[int]:
    """The columns whose numbers answer each other, whatever the notation."""
    row_of, numbers = numbering.rows(), numbering.numbers
    return [at for at in players.free if _answers_itself(players.table, at, numbers, row_of)]


def _answers_itself(table: Table, column: int, numbers: list[int], row_of: dict[int, int]) -> bool:
    def named(row: int) -> list[int]:
        return [int(run) for run in NUMBER.findall(table.rows[row][column])]

    rows = [(row, own) for row in evidence.sample(len(numbers)) if (own := named(row))]
    answered = sum(
        any(row_of.get(n, row) != row and numbers[row] in named(row_of[n]) for n in own)
        for row, own in rows
    )
    return answered >= max(2, evidence.MOST * len(rows))


def groupings(players: PlayerTable, opponents: list[list[int]]) -> Iterator[list[Group]]:
    """The likeliest first, and none twice. `opponents` are columns, under each numbering."""
    seen = []
    for proposed in _proposals(players.table, players.free, opponents):
        groups = _without_strays(players, proposed)
        if groups and groups not in seen:
            seen.append(groups)
            yield groups


def _proposals(table: Table, free: list[int], opponents: list[list[int]]) -> Iterator[list[Group]]:
    if any(line for line, _ in table.column_origins):  # a player's two lines, one above the other
        places = dict.fromkeys(table.column_origins[column][1] for column in free)
        yield [tuple(c for c in free if table.column_origins[c][1] == place) for place in places]
    yield [(column,) for column in free]
    labelled = [column for column in free if headers.is_round(table.header[column])]
    if len(labelled) > 1 and 1 < (step := max(b - a for a, b in pairwise(labelled))) <= _WIDEST:
        yield _cut([*labelled, labelled[-1] + step], free)
        yield _cut([labelled[0] - step + 1, *(column + 1 for column in labelled)], free)
    for columns in filter(None, opponents):
        yield from _around(columns, free)


def _cut(edges: list[int], free: list[int]) -> list[Group]:
    return [tuple(c for c in range(start, end) if c in free) for start, end in pairwise(edges)]


def _around(opponents: list[int], free: list[int]) -> Iterator[list[Group]]:
    """Each column of opponents, with what stands after it, before it, or on both sides."""
    gaps = [b - a - 1 for a, b in pairwise(opponents)]
    if gaps and not 0 < max(gaps) < 2 * _WIDEST:
        return
    widest = max([2, *gaps])
    for before, ends in product((0, 1, widest), range(widest + 2)):
        first, last = (ends, 0) if before == widest else (before, ends)
        starts = [at - min(before, gap) for at, gap in zip(opponents[1:], gaps, strict=True)]
        yield _cut([opponents[0] - first, *starts, opponents[-1] + last + 1], free)


def _without_strays(players: PlayerTable, groups: list[Group]) -> list[Group]:
    """A last round that has no results yet must not take a tie-break for them."""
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
    header = table.header[column]
    usual = {tuple(headers.words_of(table.header[other])) for other in others}
    if not header or headers.label(header) or len(usual) != 1:
        return False
    return tuple(headers.words_of(header)) not in usual


def label(table: Table, group: Group) -> headers.Label | None:
    return next(filter(None, (headers.label(table.header[column]) for column in group)), None)


def rounds_among(
    players: PlayerTable, tallies: dict[Group, Tally], has_games: Callable[[Group], bool]
) -> tuple[Rounds, list[int]]:
    """The groups that agree with themselves and those that go with them; and any play-offs."""
    table = players.table
    sure = [g for g, tally in tallies.items() if tally.agreed and tally.agreed >= tally.disagreed]
    if not sure:
        return [], []
    stem = Counter(_stem(table, group) for group in sure).most_common(1)[0][0]
    groups: list[Group] = []
    play_offs: list[int] = []
    for group, tally in tallies.items():
        if players.roles.get(group[0]) is Role.ROUND:
            groups.append(group)
        elif group in sure and stem is not None and _is_play_off(table, group):
            play_offs += group
        elif group in sure or _goes_with(table, group, tally, sure, stem, has_games):
            groups.append(group)
    return _numbered(table, groups), play_offs


def _stem(table: Table, group: Group) -> str | None:
    found = label(table, group)
    return found.stem if found else None


def _goes_with(
    table: Table,
    group: Group,
    tally: Tally,
    sure: list[Group],
    stem: str | None,
    has_games: Callable[[Group], bool],
) -> bool:
    """Whether it is a round too: by a label like theirs, by its place among them, by its cells."""
    if stem is not None:
        return _stem(table, group) == stem
    if sure[0] < group < sure[-1]:
        return tally.agreed > 0 or not any(table.header[column] for column in group)
    return has_games(group)


def _numbered(table: Table, groups: list[Group]) -> Rounds:
    """By their labels, if each has its own; else from left to right."""
    numbers = [found.number for group in groups if (found := label(table, group))]
    if all(numbers) and len(set(numbers)) == len(groups):
        return sorted(zip(numbers, groups, strict=True))
    return list(enumerate(groups, 1))


def _is_play_off(table: Table, group: Group) -> bool:
    """Its header is no round's, and at most half of the players have a cell in it."""
    if label(table, group):
        return False
    filled = sum(any(row[column] for column in group) for row in table.rows)
    return bool(table.header[group[0]]) and 2 * filled <= len(table.rows)
