"""The cells of a grid, under one notation."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from crosstab.base import limits
from crosstab.base.findings import Code, Finding
from crosstab.base.results import TO_PLAY, UNREADABLE
from crosstab.base.text import fold
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim
from crosstab.reading.layouts import evidence, sums
from crosstab.reading.layouts.evidence import Results, Tally
from crosstab.reading.layouts.rounds.round_columns import Group
from crosstab.reading.tables.players import PlayerTable
from crosstab.reading.vocabulary import damage, notations
from crosstab.reading.vocabulary.damage import Cause
from crosstab.reading.vocabulary.notations import Games, GridNotation

Pair = tuple[int, int]

_SAMPLE = 400  # pairs of players
_DOUBLE = 1 / 3  # of the cells hold two games in a double round robin, even half-way through it
_MOST_DOUBLE_FORFEITS = 2  # where more pairs have a dash each, it stands for players who never met
_CAPTIONS = 3  # rows above a table that may say what kind of event it is


class CellGames(NamedTuple):
    """One player's games against another, and what had become of the cell."""

    games: Games
    cause: Cause | None = None


@dataclass
class GridCells:
    """`groups[n]` is the column of the player in row n."""

    players: PlayerTable
    notation: GridNotation
    groups: list[Group]
    _possible: dict[tuple[str, str], list[CellGames]] = field(init=False, default_factory=dict)

    def text(self, row: int, other: int) -> str:
        return self.players.table.result_text(row, self.groups[other])

    @cached_property
    def pairs(self) -> list[Pair]:
        return list(combinations(range(len(self.groups)), 2))

    @cached_property
    def sample(self) -> list[Pair]:
        return self.pairs[:: len(self.pairs) // _SAMPLE + 1]

    @cached_property
    def meetings(self) -> list[tuple[str, str]]:
        return [(self.text(one, other), self.text(other, one)) for one, other in self.sample]

    @cached_property
    def is_double(self) -> bool:
        texts = [text for meeting in self.meetings for text in meeting]
        doubles = sum(len(self.notation.read(text) or ()) == 2 for text in texts)
        return doubles > _DOUBLE * len(texts) and not self.notation.games_summed

    @cached_property
    def is_half_filled(self) -> bool:
        """Each game is written once, on one side of the diagonal."""
        if any(own and theirs for own, theirs in self.meetings):  # only to save time
            return False
        above = sum(bool(self.text(one, other)) for one, other in self.pairs)
        below = sum(bool(self.text(other, one)) for one, other in self.pairs)
        is_half = min(above, below) == 0 and 2 * (above + below) > len(self.pairs)
        return is_half and len(self.groups) > 2

    @cached_property
    def _dash_is_no_game(self) -> bool:
        dashes = sum(is_dash(own) and is_dash(theirs) for own, theirs in self.meetings)
        return dashes > _MOST_DOUBLE_FORFEITS and bool(self.notation.name)  # else it is learnt

    def never_met(self, one: int, other: int) -> bool:
        if not self._dash_is_no_game:
            return False
        return is_dash(self.text(one, other)) and is_dash(self.text(other, one))

    def possible(self, row: int, other: int) -> list[CellGames]:
        """What a cell means, and then what it may have meant before it was damaged."""
        table, text = self.players.table, self.text(row, other)
        formulas = table.grid.formulas
        formula = formulas.get(table.spot(row, self.groups[other][0]), "") if formulas else ""
        if (text, formula) not in self._possible:
            originals = _originals(text, formula, self.players)
            read = ((self.notation.read(original), cause) for original, cause in originals)
            sides = [CellGames(games, cause) for games, cause in read if games is not None]
            self._possible[text, formula] = sides
        return self._possible[text, formula]

    def sides(self, one: int, other: int) -> tuple[CellGames, CellGames] | None:
        """Both players' cells, in the first of their meanings under which they agree."""
        if self.is_half_filled:
            return self._from_one_side(one, other)
        for own in self.possible(one, other):
            for theirs in self.possible(other, one):
                if Cause.NUMBER in (own.cause, theirs.cause) and not self.is_double:
                    continue
                if (in_step := evidence.in_step(own.games, theirs.games)) is not None:
                    return own, CellGames(in_step, theirs.cause)
        return None

    def _from_one_side(self, one: int, other: int) -> tuple[CellGames, CellGames] | None:
        is_own = bool(self.text(one, other))
        if not (written := self.possible(one, other) if is_own else self.possible(other, one)):
            return None
        mirror = CellGames(tuple(game.mirrored() for game in written[0].games))
        return (written[0], mirror) if is_own else (mirror, written[0])

    def tally(self) -> Tally:
        tally = Tally()
        for pair in self.sample:
            if self.never_met(*pair):
                continue
            if (sides := self.sides(*pair)) is None:
                tally.disagreed += 2
            for games, cause in sides or ():
                for game in games[:1] if self.notation.games_summed else games:
                    tally.agree(game, cause is not None)
        return tally

    def results(self) -> Results:
        sides = {pair: self.sides(*pair) for pair in self.pairs if not self.never_met(*pair)}
        cycles = max((len(both[0].games) for both in sides.values() if both), default=0)
        cycles = cycles or self._marks_in_a_cell()
        limits.check((len(self.groups) - 1) * cycles, limits.ROUNDS, Phrase("rounds"))
        table, is_swiss = self.players.table, self._is_swiss()
        found = Results(summed=self.notation.games_summed > 0)
        for pair, agreed in sides.items():
            both = agreed or self._cut_short(pair, found)
            for side, (row, other) in enumerate((pair, pair[::-1])):
                text, spot = self.text(row, other), table.place(row, self.groups[other][0])
                games, cause = both[side] if both else CellGames(self._alone(text, cycles))
                if games and cause:
                    found.findings.append(damage.repaired(spot, text, cause, games))
                    found.repaired.add(row)
                if not (is_swiss and both):
                    games += (TO_PLAY,) * (cycles - len(games))
                for cycle, game in enumerate(games, 1):
                    found.claims.append(Claim(row, cycle, other, game, text, spot))
        found.claims.sort(key=lambda claim: (claim.player, claim.slot, claim.opponent))
        return found

    def _cut_short(self, pair: Pair, found: Results) -> tuple[CellGames, CellGames] | None:
        """A slip of the hand looks the same, so both players' totals must bear it out."""
        own, theirs = self.text(*pair), self.text(pair[1], pair[0])
        games = sums.cut_short(own, theirs, self.notation.games_summed)
        if not games or not self.players.has_totals:
            return None
        where = self.players.table.place(pair[0], self.groups[pair[1]][0])
        found.findings.append(
            Finding.warning(
                Code.NOTATION,
                Phrase(
                    "{own:quoted} and the opponent's {theirs:quoted} add up to less than the "
                    "other cells do, and are read as a match cut short after {n:whole} game. If "
                    "it was not, correct the cell.",
                    "{own:quoted} and the opponent's {theirs:quoted} add up to less than the "
                    "other cells do, and are read as a match cut short after {n:whole} games. If "
                    "it was not, correct the cell.",
                    own=own,
                    theirs=theirs,
                    n=len(games[0]),
                ),
                where,
            )
        )
        found.repaired.update(pair)
        return CellGames(games[0]), CellGames(games[1])

    def _alone(self, text: str, cycles: int) -> Games:
        games = self.notation.read(text)
        return (UNREADABLE,) * cycles if games is None or len(games) > cycles else games

    def _marks_in_a_cell(self) -> int:
        """For a notation that is yet to be learnt."""
        parts = Counter(len(text.split()) for meeting in self.meetings for text in meeting if text)
        return max(parts, key=parts.__getitem__, default=1)

    def _is_swiss(self) -> bool:
        """Then an empty cell is no game still to be played."""
        table = self.players.table
        captions = table.grid.headings[-1:] + [c for row in table.above[-_CAPTIONS:] for c in row]
        return any(vocabulary.pattern("swiss").search(fold(caption)) for caption in captions)


@lru_cache(maxsize=1024)
def is_dash(text: str) -> bool:
    return bool(text) and not notations.normalised(text).strip("-")


def _originals(text: str, formula: str, players: PlayerTable) -> list[tuple[str, Cause | None]]:
    """What may have been typed in a cell, the likeliest first."""
    found: list[tuple[str, Cause | None]] = [(text, None)]
    if typed := damage.typed_result(formula):
        found.insert(0, (typed, Cause.FORMULA))  # =1 shows as 1, and was two games
    if "," in text:  # "1,0" is a win in one table, and a win and a loss in another
        found.append((text.replace(",", " "), None))
    suspected = damage.suspected(text)
    if text in ("0", "1"):  # to a spreadsheet, 01 is 1 and 00 is 0
        found.append(("0" + text, Cause.NUMBER))
    elif text in ("x", "X") and players.has_totals:
        found.append(("½", Cause.CROSS))
    elif (
        suspected
        and suspected.cause is not Cause.NUMBER
        and (players.may_have_lost_halves or not suspected.needs_total)
    ):
        found += [(original, suspected.cause) for original in suspected.originals]
    return found
