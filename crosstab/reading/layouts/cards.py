"""The layout with a card for each player: a heading that names them, and a row for each game.

FIDE's rating site, Vega and Swiss-Chess print these. Each game stands on two cards, so a file's
cards are read together, and count only if they name each other.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits, names
from crosstab.base.options import Hints
from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import has_letter
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.layouts.game_columns import heading_of
from crosstab.reading.layouts.layout import (
    NO_COLOURS,
    STARTING_WITH,
    Detail,
    DetailCell,
    ListLayout,
    NamedGame,
    Naming,
    Side,
    colour_shown,
    said_in,
)
from crosstab.reading.tables import header_rows, name_cells
from crosstab.reading.tables.table import Table
from crosstab.reading.vocabulary import cells, game_rows, headers, notations
from crosstab.sources.grid import Grid, as_line, cell_at, filled_cells

Said = list[tuple[str, str]]  # headers or keys, each with its text

_ROUND = re.compile(r"(?:[^\W\d]+\.? ?)?(\d{1,3})\.?(?: .*\d)?")  # perhaps with its date
_KEY = re.compile(r"(?:^|(?<=[ ,;(]))([^\W\d][^\s:=,]*) ?[:=]")
_LINES_OF_A_HEADING = 14  # a key on each
_LONGEST_HEADING = 600  # characters
_OF_A_PLAYER = (Role.FEDERATION, Role.FIDE_ID, Role.CLUB, Role.BORN)


class _Columns(NamedTuple):
    round: int
    opponent: int
    result: int


@lru_cache(maxsize=256)
def _columns(header: tuple[str, ...]) -> _Columns | None:
    """The columns of a card's header: a round, one name and a result. None for any other header.

    Points are the result only where no column is headed so.
    """
    held = [heading_of(cell) for cell in header]

    def having(role: Role) -> list[int]:
        return [at for at, own in enumerate(held) if role in own.roles]

    people = [
        at
        for at, own in enumerate(held)
        if own.roles[:1] == (Role.NAME,) or (own.side is not None and not own.rest)
        if len(header[at].replace(".", "")) > 1
    ]
    rounds = [at for at in having(Role.ROUND) if not headers.label(header[at])]
    results = having(Role.RESULT) or having(Role.POINTS)
    if len(people) != 1 or not rounds or not results:
        return None
    return _Columns(rounds[0], people[0], results[-1])


def locate(table: Table, hints: Hints) -> ListLayout | None:
    """The table as a player's card, or several. Whose they are is found by `joined`."""
    columns = _columns(tuple(table.header))
    if not columns or not any(_ROUND.fullmatch(row[columns.round]) for row in table.rows):
        return None
    return _SomeCards(table, columns)


class _SomeCards(ListLayout):
    """Stands for all the cards of its sheet, until `joined` has read them."""

    def __init__(self, table: Table, columns: _Columns) -> None:
        super().__init__(table)
        self.columns = columns

    def games(self) -> list[NamedGame]:
        """None, as long as the owner is not known."""
        return []

    def results_stated(self) -> int:
        """The rows with anything in the result's column."""
        return filled_cells(self.table.column(self.columns.result))


def joined(layouts: list[ListLayout]) -> list[ListLayout]:
    """The same lists, with one for each event in place of its cards."""
    sheets = {id(one.table.grid): one.table.grid for one in layouts if isinstance(one, _SomeCards)}
    found = list(_cards_in(sheets.values()))
    limits.check(len(found), limits.PLAYERS, Phrase("players"))
    known = {names.key(side.name): side.name for card in found for side in card.opponents}
    owned = [(_owner(card, known), card) for card in found]
    events = _by_event([(owner, card) for owner, card in owned if owner])
    return [*(one for one in layouts if not isinstance(one, _SomeCards)), *map(Cards, events)]


class _Card(Struct, eq=False, dict=True):
    """One player's rows in a grid, each a game or a bye."""

    grid: Grid
    header: list[str]
    columns: _Columns
    above: list[list[str]]  # the rows since the card before
    rows: list[int] = []

    @cached_property
    def table(self) -> Table:
        """Its rows under their header."""
        return Table.of_rows(self.grid, self.header, self.rows)

    @cached_property
    def opponents(self) -> list[Side]:
        """Each row's opponent."""
        at = self.columns.opponent
        printed = name_cells.without_numbers(self.table.column(at))
        found = []
        for row, cell in zip(self.table.rows, name_cells.apart(printed, True), strict=True):
            said = _details(list(zip(self.header, row, strict=True)), skipped=self.columns)
            found.append(Side(cell.name, (*said, *said_in(cell, at))))
        return found

    def colours(self) -> list[tuple[str, str]]:
        """The owner's and the opponent's in each row: by a column of letters, or by a picture."""
        table = self.table
        own = [colour_shown(self.grid, (row, self.columns.opponent)) for row in self.rows]
        for at, header in enumerate(self.header):
            letters = [cell.lower().strip("-") for cell in table.column(at)]
            is_free = at not in self.columns and (not headers.roles(header) or len(header) == 1)
            if is_free and any(letters) and (meanings := notations.colours(letters)):
                if set(letters) - {"", "b"}:  # a lone B is black in one language, white in the next
                    own = [meanings.get(letter, "") for letter in letters]
                break  # a later column of W and M has the opponents' sexes
        return [STARTING_WITH.get(one, NO_COLOURS) for one in own]


def _cards_in(grids: Iterable[Grid]) -> Iterator[_Card]:
    """The cards of some grids. One goes on over the foot of a page, as long as its rounds rise."""
    above: list[list[str]] = []
    for grid in grids:
        header, columns, card, last = list[str](), None, None, 0
        if grid.table or grid.sheet:  # in a text, the table before may end in this one's heading
            above = []
        for at, row in enumerate(grid.rows):
            if header_rows.is_header(row) and (own := _columns(tuple(row))):
                header, columns = row, own
            elif columns and (round_ := _round_of(grid, at, columns)):
                if card is None or (above and (round_ <= last or _names_somebody(above))):
                    card = _Card(grid, header, columns, above[-_LINES_OF_A_HEADING:])
                    yield card
                card.rows.append(at)
                above, last = [], round_
            else:
                above.append(row)


def _round_of(grid: Grid, at: int, columns: _Columns) -> int:
    """A row's round; 0 unless it is a game or a bye. An owner's line may be numbered too."""
    round_, result = (cell_at(grid.rows[at], own) for own in (columns.round, columns.result))
    if not (found := _ROUND.fullmatch(round_)) or len(result) > notations.LONGEST:
        return 0
    is_apart = grid.lines[at] > grid.lines[at - 1] + 1 and not _columns(tuple(grid.rows[at - 1]))
    has_result = game_rows.is_result(result) or notations.verdict(result)
    return int(found[1]) if has_result or not is_apart else 0


def _names_somebody(above: list[list[str]]) -> bool:
    """Whether the lines between two rows are more than the foot of a page."""
    return any(
        not vocabulary.pattern("page").search(" ".join(row).strip().lower()) for row in above
    )


class Cards(ListLayout):
    """The cards of one event, as a list that gives each game from both sides."""

    description = Phrase("a card for each player")
    naming = Naming.OPPONENT

    def __init__(self, cards: list[tuple[Side, _Card]]) -> None:
        first = cards[0][1]
        # The nearest heading names a player, and not the event.
        grid = replace(first.grid, headings=first.grid.headings[:-1][:1])
        super().__init__(replace(first.table, grid=grid, above=first.above[:-1][:1]))
        self.cards = cards

    def games(self) -> list[NamedGame]:
        """A game for each row of each card, from its owner's side."""
        found = []
        for owner, card in self.cards:
            table, columns = card.table, card.columns
            for at, colours in enumerate(card.colours()):
                game = NamedGame(
                    (owner, card.opponents[at]),
                    table.result_text(at, (columns.result,), as_typed=True),
                    table.place(at, columns.result),
                    str(_round_of(card.grid, card.rows[at], columns)),
                    colours=colours,
                    row=(table, at),
                )
                found.append(game)
        return found


def _by_event(cards: list[tuple[Side, _Card]]) -> list[list[tuple[Side, _Card]]]:
    """The cards sorted into sections. Nothing, if none names the owner of another.

    A section's cards stand together and name only each other, so the next section begins with a
    card that no earlier one names, and that names no earlier one.
    """
    last = {names.key(owner.name): at for at, (owner, _) in enumerate(cards)}
    events: list[list[tuple[Side, _Card]]] = []
    reach = -1  # the last card that any has named so far
    for at, (owner, card) in enumerate(cards):
        met = [last[key] for side in card.opponents if (key := names.key(side.name)) in last]
        # After one round, two neighbours who met each other are not yet a section.
        if not events or (len(set(met)) > 1 and 0 <= reach < at <= min(met)):
            events.append([])
        events[-1].append((owner, card))
        reach = max([reach, *met])
    return events if reach > 0 else []


# Whose a card is.


def _owner(card: _Card, known: dict[names.Key, str]) -> Side | None:
    """A card's player: by a row under its own header, by a key such as "Name:", or by a line."""
    above, grid = card.above, card.grid
    is_headed = len(above) > 1 and header_rows.is_header(above[-2])
    if is_headed and (side := _keyed(list(zip(above[-2], above[-1], strict=False)))):
        return side
    lines = list(map(as_line, above)) or grid.headings[-1:] or [grid.sheet]
    if side := _keyed(_with_keys(" ".join(lines))[1]):
        return side
    sides = [side for line in reversed(lines) if (side := _side(*_with_keys(line)))]
    for side in sides:
        if name := _known_in(side.name, known):
            return side._replace(name=name)
    return sides[0] if sides else None  # who has played nobody is on no other card


def _with_keys(text: str) -> tuple[str, Said]:
    """What stands before the first key, and each key with its text: "Elo=1914", "Land: GER"."""
    first, *rest = (part.strip(" ,;") for part in _KEY.split(text[:_LONGEST_HEADING]))
    return first, list(zip(rest[::2], rest[1::2], strict=True))


def _keyed(said: Said) -> Side | None:
    """The player whom keys or headers describe, if one of them is for the name."""
    named = (text for key, text in said if headers.roles(key)[:1] == (Role.NAME,))
    return _side(next(named, ""), said)


def _side(printed: str, said: Said) -> Side | None:
    if not has_letter(printed):
        return None
    cell = name_cells.taken_apart(name_cells.without_numbers([printed])[0])
    details = [one._replace(column=0) for one in _details(said)]
    return Side(cell.name, (*details, *said_in(cell, 0)))


def _known_in(text: str, known: dict[names.Key, str]) -> str | None:
    """The longest run of a heading's words that other cards have for an opponent."""
    if names.key(text) in known:
        return text
    words = text.split()[: 2 * _LINES_OF_A_HEADING]
    for size in range(len(words) - 1, 0, -1):
        for start in range(len(words) - size + 1):
            name = known.get(names.key(" ".join(words[start : start + size])))
            if name and not cells.is_nobody(name):
                return name
    return None


def _details(said: Said, skipped: tuple[int, ...] = ()) -> list[DetailCell]:
    """What cells or keys say of a player. A lone rating is the same under whatever name."""
    ratings, found = [], dict[Role, DetailCell]()
    for at, (key, text) in enumerate(said):
        heading = heading_of(key)
        role = next(iter(heading.roles), None) if at not in skipped else None
        if role in RATING_ROLES and not headers.only_hints(heading.rest, Role.RATING):
            ratings.append(DetailCell(Detail(heading.rest.upper(), role), text, at))
        elif role in _OF_A_PLAYER and len(heading.rest) > 1:
            found.setdefault(role, DetailCell(Detail.plain(role), text, at))
        elif text.isalpha() and at not in skipped and _is_a_title(text, role):
            titles = f"{found[Role.TITLE].text} {text}" if Role.TITLE in found else text
            found[Role.TITLE] = DetailCell(Detail.plain(Role.TITLE), titles.strip(), at)
    if len(ratings) == 1:
        ratings = [ratings[0]._replace(detail=Detail.plain(Role.RATING))]
    return [one for one in (*ratings, *found.values()) if one.text]


def _is_a_title(text: str, role: Role | None) -> bool:
    return text in names.TITLES or (role is Role.TITLE and bool(cells.title(text)))
