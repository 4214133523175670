"""What the marks in a table's cells mean, whatever the layout.

A cell's mark is what it holds besides the opponent's number and the colour. Its meaning comes from

1. the user's word (`GivenMarks`);
2. a known notation, or one for sums of games (`Notation`, of which `proposals` picks the likely);
3. what the cell may have held before a spreadsheet changed it (`_possible`);
4. what the table teaches: the opponents' cells and the printed totals (`learning`).

`Legend` applies them to the cells of a crosstable, and `of_games` to games that name their players.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import limits, numbers
from crosstab.base.findings import Answer, Code, Finding, Refusal
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.results import (
    DRAW,
    LOSS,
    MEANINGS,
    NOT_PAIRED,
    PAIRINGS,
    TO_PLAY,
    UNREADABLE,
    WIN,
    Kind,
    Result,
)
from crosstab.base.roles import RATING_ROLES
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Claim
from crosstab.reading.layouts.layout import NO_COLOURS, Cell, Layout, ListLayout, NamedGame, Naming
from crosstab.reading.marks import learning
from crosstab.reading.marks.learning import MarkedCell
from crosstab.reading.score import Score
from crosstab.reading.tables.totals import PrintedTotals
from crosstab.reading.vocabulary import cells, damage, forfeits, notations, sums
from crosstab.reading.vocabulary.damage import Cause
from crosstab.reading.vocabulary.notations import OPPONENT, Games

Read = Callable[[str], Games | None]

_DOUBLE = 1 / 3  # of the cells hold two games in a double round robin, even half-way through it
_MOST_DOUBLE_FORFEITS = 2  # where more pairs have a dash each, it stands for players who never met
_FORFEITS = {"+": "+/-", "-": "-/+"}  # a list's marks for the first player, and the results
_TWO_NIL = re.compile(r"2\D+0|0\D+2")
# The notations for one game, in rounds and in a grid, whose win may be the sum of so many games.
_OR_SUMS = {2: ("two-points", "grid-2-1-0"), 4: ("four-points", "grid-4-2-0")}
_BYE_LETTERS = re.compile(r"[bB]{1,5}")  # one for each game
LEFT_OUT = ("", "?")  # as a name


class GivenMarks:
    """What the user says that marks mean."""

    def __init__(self, hints: Hints, ignore_case: bool = False) -> None:
        self._marks, self._ignore_case = hints.marks, ignore_case
        self._spelt = {self._spelling(notations.normalised(text)): text for text in hints.marks}

    def _spelling(self, text: str) -> str:
        return text.lower() if self._ignore_case else text

    def __contains__(self, cell: str) -> bool:
        return bool(self._marks) and self._spelling(notations.normalised(cell)) in self._spelt

    def match(self, whole: str, marks: Sequence[str], is_paired: bool) -> tuple[str, Result] | None:
        """The user's mark that a cell has, and its meaning there. `marks` are parts of `whole`."""
        for spelling in (whole, *marks):
            if (text := self._spelt.get(self._spelling(spelling))) is None:
                continue
            meaning = MEANINGS[self._marks[text]]
            if meaning.kind in PAIRINGS:
                return text, meaning if is_paired else meaning.without_opponent()
            if spelling == whole:  # "+" alone may be a bye where "+12" is a game
                return text, meaning
        return None

    def of_cell(self, cell: MarkedCell) -> tuple[str, Result] | None:
        """The same for a cell that has been taken apart."""
        if not cell.mark:
            return None
        whole = notations.normalised(cell.claim.text) if cell.number else cell.mark
        marks = cell.mark.replace(OPPONENT, "#"), notations.shown(cell.mark)
        return self.match(whole, marks, cell.is_paired)


class Notation(NamedTuple):
    """One way to spell results."""

    name: str  # as the user names it; empty for a table's own marks
    read: Read
    like: str = ""  # an example; if empty, the table's first game serves
    games: int = 1  # in every cell; 0 where a cell has as many as it shows
    is_summed: bool = False
    is_last: bool = False  # of a cell's numbers, the last is the opponent's


# What one cell may mean.


class Meaning(NamedTuple):
    """The games that a cell may stand for, and the damage that it would have suffered."""

    games: Games
    cause: Cause | None = None


Original = tuple[str, Cause | None]  # what may have been typed, and what became of it


def _possible(originals: Iterable[Original], read: Read) -> list[Meaning]:
    """A cell's meanings, in the order of what it may have held."""
    found = ((read(text), cause) for text, cause in originals)
    return [Meaning(games, cause) for games, cause in found if games is not None]


def _before_damage(text: str, layout: Layout | None = None) -> list[Original]:
    """What a spreadsheet or a wrong encoding may have made this text of.

    Without a layout, there is neither an opponent's cell nor a total to hold a doubtful repair to.
    """
    if not (found := damage.suspected(text)):
        return []
    originals = found.originals
    if found.cause is Cause.NUMBER:  # "12" was "+12" or "=12"; lined-up text saw no spreadsheet
        if not layout or not layout.has_numbers or layout.table.grid.starts:
            return []
        originals = originals[:1] if layout.players.has_kept_its_draws else originals
    elif found.needs_total and not (layout and layout.players.may_have_lost_halves):
        return []
    return [(original, found.cause) for original in originals]


def _in_step(own: Games, theirs: Games) -> Games | None:
    """The opponent's games in the order that agrees with one's own."""
    if len(own) != len(theirs):
        return None
    if len(own) == 1:  # only to save time
        return theirs if own[0].agrees_with(theirs[0]) else None
    for order in (theirs, theirs[::-1]):
        if all(map(Result.agrees_with, own, order)):
            return order
    return None


def _agreeing(own: list[Meaning], theirs: list[Meaning], is_first: bool) -> Meaning | None:
    """The first meaning of a cell that agrees with one of the reply's.

    Two games may stand in either order, and then the player higher in the table sets it. So that
    both come to the same pair of meanings, that player's are gone through first.
    """
    higher, lower = (own, theirs) if is_first else (theirs, own)
    for first in higher:
        for second in lower:
            if (games := _in_step(first.games, second.games)) is not None:
                return first if is_first else Meaning(games, second.cause)
    return None


# The cells of a crosstable.


class Results(Struct):
    """All the results of a table, under one legend."""

    claims: list[Claim] = []
    findings: list[Finding] = []
    repaired: set[int] = set()  # players
    totals: int = 0  # players whose totals bear out the marks that were learnt
    question: Refusal | None = None  # what the user must settle before they can be used


class Legend:
    """What the cells of one layout mean under one notation."""

    def __init__(self, layout: Layout, notation: Notation, hints: Hints) -> None:
        self.layout, self.notation, self.hints = layout, notation, hints
        self.confirmed: set[str] = set()  # the texts that agreed with their replies, when scored
        # Marks are learnt from a game's two cells, each with a mark for every game.
        self._can_learn = notation.games <= 1 and not layout.is_stated_once
        self._given = GivenMarks(hints, ignore_case=not self._can_learn and not layout.has_numbers)
        self._numbers, self._row_of = layout.numbering.numbers, layout.numbering.rows()
        self._meanings: dict[tuple[str, str], list[Meaning]] = {}

    def over(self, layout: Layout) -> "Legend":
        """The same for other columns of the same table."""
        legend = Legend(layout, self.notation, self.hints)
        legend._meanings = self._meanings
        return legend

    def read(self, text: str) -> Games | None:
        """The games that a text stands for. Where nothing is learnt, the user's word is here."""
        if self._can_learn or not self.hints.marks:
            return self.notation.read(text)
        number, marks = None, []
        if self.layout.has_numbers:
            number, mark = notations.apart(text, self.notation.is_last)
            if number:
                marks = [notations.shown(mark), notations.bare(text, self.notation.is_last)]
        is_paired = bool(number) or not self.layout.has_numbers
        if not (given := self._given.match(notations.normalised(text), marks, is_paired)):
            return self.notation.read(text)
        result = given[1].but(number=number) if given[1].kind in PAIRINGS else given[1]
        return (result,) * (self.notation.games or 1)

    def _meanings_of(self, cell: Cell) -> list[Meaning]:
        """All that a cell may mean by itself, the plainest first."""
        if (found := self._meanings.get((cell.text, cell.typed))) is None:
            find = self._with_a_number if self.layout.has_numbers else self._without_a_number
            found = self._meanings[cell.text, cell.typed] = find(cell)
        return found

    def _with_a_number(self, cell: Cell) -> list[Meaning]:
        """The meanings of a cell such as "12w1": as it stands, or else as it was typed."""
        if games := self.read(cell.text):
            return [Meaning(games)]
        repairs = _possible(_before_damage(cell.text, self.layout), self.read)
        return [one for one in repairs if one.cause is not Cause.NUMBER or one.games[0].number]

    def _without_a_number(self, cell: Cell) -> list[Meaning]:
        """The meanings of a bare mark. It may be damaged and still be read, so repairs follow."""
        text = cell.text
        originals: list[Original] = [(text, None)]
        if cell.typed:  # =1 shows as 1, and was two games
            originals.insert(0, (cell.typed, Cause.FORMULA))
        if "," in text:  # "1,0" is a win in one table, and a win and a loss in another
            originals.append((text.replace(",", " "), None))
        if text in ("0", "1") and self._has_two_games_a_cell:  # to a spreadsheet, 01 is 1
            originals.append(("0" + text, Cause.NUMBER))
        if text in ("x", "X") and self.layout.players.has_totals:
            originals.append(("½", Cause.CROSS))
        return _possible(originals + _before_damage(text, self.layout), self.read)

    @cached_property
    def _has_two_games_a_cell(self) -> bool:
        texts = [text for both in self.layout.meetings for text in both]
        doubles = sum(len(self.read(text) or ()) == 2 for text in texts)
        return doubles > _DOUBLE * len(texts) and not self.notation.is_summed

    @cached_property
    def _dashes_are_no_game(self) -> bool:
        if self.layout.has_numbers or not self.notation.name:  # in its own marks, that is learnt
            return False
        dashes = sum(all(map(notations.is_dash, both)) for both in self.layout.meetings)
        return dashes > _MOST_DOUBLE_FORFEITS

    def _never_met(self, cell: Cell) -> bool:
        if cell.opponent is None or not self._dashes_are_no_game:
            return False
        reply = self.layout.reply(cell, cell.opponent)
        return reply is not None and notations.is_dash(cell.text) and notations.is_dash(reply.text)

    def _agreed(self, cell: Cell) -> Meaning | None:
        """The meaning of a cell that the opponent's cell bears out."""
        if cell.opponent is None:
            return self._agreed_by_number(cell)
        if (reply := self.layout.reply(cell, cell.opponent)) is None:
            return None
        own, theirs = self._meanings_of(cell), self._meanings_of(reply)
        if not self.layout.is_stated_once:
            return _agreeing(own, theirs, cell.player < cell.opponent)
        if cell.text:
            return own[0] if own else None
        return Meaning(tuple(game.mirrored() for game in theirs[0].games)) if theirs else None

    def _agreed_by_number(self, cell: Cell) -> Meaning | None:
        """The meaning that the named opponent's cell confirms; None if two repairs would be."""
        player, found = cell.player, None
        for own in self._meanings_of(cell):
            opponent = self._row_of.get(own.games[0].number or 0, player)
            if opponent == player or not (reply := self.layout.reply(cell, opponent)):
                continue
            number = self._numbers[player]
            theirs = [one for one in self._meanings_of(reply) if one.games[0].number == number]
            if agreed := _agreeing([own], theirs, player < opponent):
                if found not in (None, agreed):
                    return None
                found = agreed
        return found

    def confirmed_cells(self) -> Iterator[tuple[Cell, Cell]]:
        """The cells of the sample that name an opponent who agrees, each with that reply."""
        for cell in self.layout.sample():
            if agreed := self._agreed(cell):
                opponent = self._row_of[agreed.games[0].number or 0]
                if reply := self.layout.reply(cell, opponent):
                    yield cell, reply

    def score(self, sample: Iterable[Cell]) -> Score:
        """How well these cells agree with the opponents'. A sum or a round counts once."""
        score = Score()
        for cell in sample:
            if not self.layout.has_numbers and (cell.opponent is None or self._never_met(cell)):
                continue
            if agreed := self._agreed(cell):
                self.confirmed.add(cell.text)
                for game in agreed.games[:1] if self.notation.games else agreed.games:
                    score.confirm(game, agreed.cause is not None)
            elif cell.opponent is None and not self._meanings_of(cell):
                is_numbered = bool(notations.NUMBER.search(cell.text))
                score.faults += is_numbered
                score.unexplained += not is_numbered  # half a club may be absent on any night
            elif self._needs_a_reply(cell):
                score.faults += 1
        return score

    def _needs_a_reply(self, cell: Cell) -> bool:
        """Whether a cell must be confirmed, as all are but byes and games against no row."""
        if cell.opponent is not None:
            return True
        return any(one.games[0].number in self._row_of for one in self._meanings_of(cell))

    def results(self, score: Score) -> Results:
        """Every cell's claims, with what was repaired and learnt. `score` is the sample's."""
        layout, found = self.layout, Results()
        cells = list(layout.cells())
        if self._dashes_are_no_game:
            cells = [cell for cell in cells if not self._never_met(cell)]
        meanings = list(map(self._by_number if layout.has_numbers else self._by_position, cells))
        games = self.notation.games or self._games_a_cell(meanings)
        limits.check(layout.rounds * games, limits.ROUNDS, Phrase("rounds"))
        for cell, meaning in zip(cells, meanings, strict=True):
            self._claim(cell, meaning, games, found)
        if not layout.has_numbers:
            found.claims.sort(key=_by_player_and_game)
        found.findings += _share_forfeits(found.claims)
        taught = self._learn(found, games, score) if self._can_learn else {}
        if layout.has_numbers:
            _name_colours(found.claims)
        found.findings += self._remarks(found.claims)
        found.findings += self._perhaps_sums(found.claims, taught)
        return found

    def _claim(self, cell: Cell, meaning: Meaning | None, games: int, found: Results) -> None:
        """Add a claim for each of a cell's games, of which most cells have so many."""
        if meaning and not meaning.cause and len(meaning.games) == games:
            own = meaning.games
        else:
            own = self._unusual(cell, meaning, games, found)
        slot = (cell.round - 1) * games if cell.round else 0
        for result in own:
            slot += 1
            opponent = self._row_of.get(result.number) if result.number else cell.opponent
            found.claims.append(Claim(cell.player, slot, opponent, result, cell.text, cell.place))

    def _by_position(self, cell: Cell) -> Meaning | None:
        """What a grid's cell is read as, if the cell across the diagonal agrees."""
        return None if cell.opponent is None else self._agreed(cell)

    def _by_number(self, cell: Cell) -> Meaning | None:
        """What a cell such as "12w1" is read as. Only a repair or several games need the reply."""
        if not (possible := self._meanings_of(cell)):
            return None
        meaning = possible[0]
        if meaning.cause:
            return self._agreed(cell) if meaning.games[0].number else meaning
        if len(meaning.games) > 1:
            meaning = self._agreed(cell) or meaning
        return Meaning(meaning.games, Cause.FORMULA) if cell.typed else meaning

    def _games_a_cell(self, meanings: list[Meaning | None]) -> int:
        """The most that any cell has; for marks yet to be learnt, what most cells are made of."""
        if most := max((len(one.games) for one in meanings if one), default=0):
            return most
        parts = Counter(len(text.split()) for both in self.layout.meetings for text in both if text)
        return max(parts, key=parts.__getitem__, default=1)

    def _unusual(self, cell: Cell, meaning: Meaning | None, games: int, found: Results) -> Games:
        """The games of a bye, or of a cell that is repaired, short or faulty."""
        if cell.opponent is None and not self.layout.has_numbers:
            return self._byes(cell)
        if meaning := meaning or self._cut_short(cell, found):
            own = meaning.games
            if own and meaning.cause:
                found.findings.append(damage.repaired(cell.place, cell.text, meaning.cause, own))
                found.repaired.add(cell.player)
            if len(own) == games or not self.layout.expects_every_game:
                return own
        else:
            alone = self.read(cell.text)
            own = (UNREADABLE,) * games if alone is None or len(alone) > games else alone
        return own + (TO_PLAY,) * (games - len(own))

    def _byes(self, cell: Cell) -> Games:
        """The byes in a grid's column for them: "B" for each, their marks, or their points."""
        if _BYE_LETTERS.fullmatch(cell.text):
            return (MEANINGS["full-bye"],) * len(cell.text)
        games = None if self.notation.is_summed else self.read(cell.text)
        games = games or sums.as_byes(cell.text) or ()
        return tuple(game.without_opponent() for game in games if game.halves)

    def _cut_short(self, cell: Cell, found: Results) -> Meaning | None:
        """A match with fewer games than the others. Totals must bear it out, or it is a slip."""
        if cell.opponent is None or not self.notation.is_summed:
            return None
        reply = self.layout.reply(cell, cell.opponent)
        if not reply or not self.layout.players.has_totals:
            return None
        if not (games := sums.cut_short(cell.text, reply.text, self.notation.games)):
            return None
        found.repaired.add(cell.player)
        if cell.player < reply.player:
            text = Phrase(
                "{own:quoted} and the opponent's {theirs:quoted} add up to less than the "
                "other cells do, and are read as a match cut short after {n:whole} game. If "
                "it was not, correct the cell.",
                "{own:quoted} and the opponent's {theirs:quoted} add up to less than the "
                "other cells do, and are read as a match cut short after {n:whole} games. If "
                "it was not, correct the cell.",
                own=cell.text,
                theirs=reply.text,
                n=len(games),
            )
            found.findings.append(Finding.warning(Code.NOTATION, text, cell.place))
        return Meaning(games)

    def _learn(self, found: Results, games: int, score: Score) -> dict[str, Result]:
        """Put into `found` what the user and the table say of its marks; gives those learnt."""
        layout, hints = self.layout, self.hints
        printed = PrintedTotals(layout.players, layout.columns)
        if not hints.marks and not learning.are_in_doubt(found.claims, score, printed):
            return {}
        if layout.has_numbers:
            marked = learning.marked_by_number(found.claims, self._row_of)
        else:
            marked = learning.marked_by_position(found.claims, games)
        lesson = learning.learn(marked, printed, self._given.of_cell, hints)
        found.claims, found.question, found.totals = lesson.claims, lesson.question, lesson.agreeing
        found.findings += lesson.findings
        if unused := [text for text in hints.marks if text not in lesson.marks.used]:
            text = Phrase("No cell has the mark {marks:or}, which {@marks} names.", marks=unused)
            found.findings.append(Finding.note(Code.MARKS, text))
        return lesson.meanings

    def _remarks(self, claims: list[Claim]) -> Iterator[Finding]:
        """What the user should know of the notation."""
        games = self.notation.games
        if self.layout.is_stated_once:
            text = Phrase(
                "Only half of the grid is filled in, so no game could be checked against the "
                "opponent's row."
            )
            yield Finding.warning(Code.HALF_GRID, text)
            return
        if games > 1 and self.layout.has_rounds:
            text = Phrase(
                "Each round has {games} games against one opponent, and each game is counted as a "
                "round.",
                games=games,
            )
            yield Finding.note(Code.NOTATION, text)
        if self.notation.is_summed:
            yield _about_sums(games)
        # Vega's pages show a forfeit by colour alone, and copying the text loses that.
        if self.notation.name == "score-first" and not any(map(_shows_more_than_a_score, claims)):
            text = Phrase(
                "These cells do not tell forfeits from played games, so all count as played. "
                "If this was copied from a web page, save the page itself and bring that."
            )
            yield Finding.warning(Code.FORFEITS_UNMARKED, text)

    def _perhaps_sums(self, claims: list[Claim], taught: Iterable[str]) -> Iterator[Finding]:
        """The question whether cells of 2, 1 and 0, read as one game each, are the sums of two.

        A round is nearly always one game, as a row of a list is. A grid's cell holds all the games
        of two players and is as often two, so there the report waits for the user's word.
        """
        name, hints, where = self.notation.name, self.hints, self.layout.table.place()
        for mark in map(notations.shown, taught):
            if mark.strip("/:-()") == "2":
                yield _one_game_or_sums(2, ("marks", f"{mark}=win"), where)
                return
        for win, single in _OR_SUMS.items():
            is_said = hints.notation or hints.marks.keys() & {str(win), str(win // 2)}
            if name not in single or is_said:
                continue
            question = _one_game_or_sums(win, ("notation", name), where)
            if self.layout.has_rounds:
                yield question
            elif all(claim.slot == 1 for claim in claims):
                yield replace(question, severity="error")

    def example(self, claims: list[Claim]) -> str:
        """Cells that show the notation to the user."""
        if self.notation.like:
            return self.notation.like
        played = [claim for claim in claims if claim.result.kind is Kind.PLAYED]
        if self.layout.has_numbers:
            return played[0].text if played else ""
        texts = {claim.result.halves: claim.text for claim in played}
        return " ".join(texts[halves] for halves in (WIN, DRAW, LOSS) if halves in texts)


def _by_player_and_game(claim: Claim) -> tuple[int, bool, int, int]:
    return claim.player, claim.opponent is None, claim.slot, claim.opponent or 0


def _shows_more_than_a_score(claim: Claim) -> bool:
    result = claim.result
    is_forfeit = result.kind is Kind.FORFEIT or notations.tells_of_a_forfeit(claim.text)
    return is_forfeit or bool(result.colour)


def _share_forfeits(claims: list[Claim]) -> list[Finding]:
    """Make a forfeit of the opponent's result too, where only one player's cell has the word."""
    told = {
        (claim.opponent, claim.player, claim.slot): claim
        for claim in claims
        if claim.result.kind is Kind.FORFEIT and forfeits.around(claim.text)
    }
    changed = []
    for at, claim in enumerate(claims if told else ()):
        if claim.opponent is None or claim.result.kind is not Kind.PLAYED:
            continue
        reply = told.get((claim.player, claim.opponent, claim.slot))
        result = forfeits.forfeited(claim.result)
        if reply and result and result.agrees_with(reply.result):
            claims[at] = claim.but(result=result)
            changed.append(reply)
    if not changed:
        return []
    text = Phrase(
        "{cell:quoted} is taken for a forfeit, though the opponent's cell does not say so.",
        cell=changed[0].text,
    )
    return [Finding.warning(Code.MARKS, text, changed[0].place)]


def _one_game_or_sums(win: int, one_game: tuple[str, str], where: Place) -> Finding:
    """The question for every layout. `one_game` is the setting that confirms what was taken."""
    text = Phrase(
        "The results are scored {win}, {draw} and 0, and each is taken as one game.",
        win=win,
        draw=win // 2,
    )
    summed = Phrase("each is the sum of {games} games", games=win)
    answers = [
        Answer(Phrase("each is one game"), (one_game,)),
        Answer(summed, (("notation", notations.SUMS[0]),)),
    ]
    return Finding.question(Code.NOTATION, text, answers, where)


def _about_sums(games: int) -> Finding:
    text = Phrase(
        "Each cell is the sum of {games} games. The margin is taken as wins and the rest as "
        "draws, which gives the same performance as any other split.",
        games=games,
    )
    return Finding.note(Code.NOTATION, text)


def _name_colours(claims: list[Claim]) -> None:
    """Put white and black in place of the table's letters."""
    letters = Counter([claim.result.colour for claim in claims])
    del letters[""], letters[notations.UNKNOWN_COLOUR]
    colours = notations.colours(letter for letter, _ in letters.most_common(2))
    for at, claim in enumerate(claims):
        if letter := claim.result.colour:
            result = claim.result.but(colour=colours.get(letter, ""))
            claims[at] = replace(claim, result=result)


# Games that name their players. One cell holds both results, so nothing confirms it.


def of_games(
    games: list[NamedGame], hints: Hints, layout: ListLayout | None = None
) -> tuple[list[NamedGame], list[Finding]]:
    """The games of one table or PGN file with their results, and the repairs that it took."""
    given, found, findings = GivenMarks(hints), [], []
    if layout and layout.naming is Naming.OPPONENT and not hints.marks:
        games = _with_the_replies(games)

    @cache
    def meaning_of(text: str, spelt: str) -> Meaning | None:
        if word := given.match(notations.normalised(text), (), is_paired=True):
            result = word[1]
            return Meaning((result, result.mirrored() if result.kind in PAIRINGS else NOT_PAIRED))
        # The last is for ½ and 0 in two cells.
        originals = [(spelt, None), *_before_damage(spelt), (spelt.replace(" ", "-"), None)]
        return next(iter(_possible(originals, notations.both_sides)), None)

    for game, spelt in zip(games, _spelt_out(games, layout), strict=True):
        meaning = meaning_of(game.text, spelt)
        if meaning and meaning.cause:
            own = meaning.games[:1]
            findings.append(damage.repaired(game.place, game.text, meaning.cause, own))
        found.append(game.but(results=meaning.games) if meaning else game)
    found, questions = _with_noted_forfeits(found, hints)
    return found, findings + questions


def _with_noted_forfeits(
    games: list[NamedGame], hints: Hints
) -> tuple[list[NamedGame], list[Finding]]:
    """The games with a forfeit where a note tells of one, and a question for each unclear note."""
    found, asked = list(games), dict[str, list[Finding]]()
    for at, game in enumerate(games):
        if not game.note or not game.results or game.results[0].kind is not Kind.PLAYED:
            continue
        results = tuple(filter(None, map(forfeits.forfeited, game.results)))
        names = " ".join(side.name for side in game.sides)
        if len(results) < 2 or not forfeits.is_told(game.note, names):
            continue
        if not forfeits.is_plain(game.note, names):
            meanings = {
                "forfeit": Phrase("the game was not played"),
                "played": Phrase("the game was played"),
            }
            guess = hints.guess(game.note.replace("=", " "), meanings)
            text = Phrase(
                "A game with the note {note:quoted} is taken for a forfeit.", note=game.note
            )
            asked.setdefault(game.note, guess.question(Code.NOTATION, text, game.place))
            if guess.taken == "played":
                continue
        found[at] = game.but(results=results)
    return found, [finding for own in asked.values() for finding in own]


def _with_the_replies(games: list[NamedGame]) -> list[NamedGame]:
    """The games with "2-0" for "2", where each player's row gives only their own points.

    That is for a win worth 2 or 3. What stands across from a figure shows what it means.
    """
    said = {(game.round, game.sides[0].name, game.sides[1].name): game.text for game in games}
    met = Counter(
        (text, said[round_, other, own])
        for (round_, own, other), text in said.items()
        if (round_, other, own) in said and (text + said[round_, other, own]).isdecimal()
    )
    usual = {own: f"{own}-{theirs}" for (own, theirs), _ in reversed(met.most_common())}
    if 2 * met.total() <= len(games) or not sums.points_for_a_win(usual.values()):
        return games
    return [game.but(text=usual.get(game.text, game.text)) for game in games]


def _spelt_out(games: list[NamedGame], layout: ListLayout | None) -> list[str]:
    """Each game's text, with "1-0" for a cell that gives one side's score, or the winner."""
    texts = [game.text for game in games]
    if layout is None or layout.has_two_scores:
        return texts
    by_colour = layout.naming is Naming.COLOURS
    rows = [(game.text, game.sides[0].name, game.sides[1].name) for game in games]
    if not (verdicts := notations.verdicts(rows, by_colour)):
        return texts
    # A dash is a game still to be played, unless a plus shows that signs are forfeits.
    signs = _FORFEITS if "+" in texts else {}
    return [verdict or signs.get(text, text) for verdict, text in zip(verdicts, texts, strict=True)]


class SingleGames(NamedTuple):
    """A list's games, with each sum taken apart."""

    games: list[NamedGame]
    findings: list[Finding]
    a_row: int = 1  # games


def of_a_list(games: list[NamedGame], hints: Hints) -> SingleGames:
    """What only all the games of an event can show: sums, a point for a draw, unknown marks."""
    texts, given = [game.text for game in games], GivenMarks(hints)
    if hints.notation not in notations.SUMS and (win := sums.points_for_a_win(texts)):
        games, findings = _learnt([_as_one_game(game, win, hints) for game in games], hints)
        if win in _OR_SUMS and not hints.notation and not any(text in given for text in texts):
            findings.append(_one_game_or_sums(win, ("notation", _OR_SUMS[win][0]), games[0].place))
        return SingleGames(games, findings)
    if each := sums.games_in_rows(texts):
        singles = [single for game in games for single in _singles(game, each)]
        return SingleGames(singles, [_about_sums(each)], each)
    games, findings = _learnt(games, hints)
    return SingleGames(games, findings + about_two_nil(games, hints) + _about_nil_nil(games, hints))


def _about_nil_nil(games: list[NamedGame], hints: Hints) -> list[Finding]:
    """The question about "0 0" where no game is drawn: the two columns may only say who won."""
    nils = [game for game in games if game.text == "0 0" and not game.is_a_bye]
    has_draws = any(game.results and game.results[0] == MEANINGS["draw"] for game in games)
    if not nils or has_draws or nils[0].text in GivenMarks(hints):
        return []
    ways = [{"0 0": MEANINGS[meaning]} for meaning in ("forfeit-loss", "draw", "unfinished")]
    text = Phrase("No game is drawn, and 0 for both players is taken for a double forfeit.")
    return [Finding.question(Code.MARKS, text, map(learning.as_answer, ways), nils[0].place)]


def about_two_nil(games: list[NamedGame], hints: Hints) -> list[Finding]:
    """A warning for 2-0 among results on the usual scale, unless somebody has confirmed it."""
    given, texts = GivenMarks(hints), {game.text for game in games}
    doubles = {text for text in texts if _TWO_NIL.fullmatch(text) and text not in given}
    if not doubles or hints.notation in _OR_SUMS[2]:
        return []
    first = next(game for game in games if game.text in doubles)
    text = Phrase(
        "{cell:quoted} is taken as one game. If each row is the sum of two games, use "
        "{@notation:sums}.",
        cell=first.text,
    )
    return [Finding.warning(Code.TWO_NIL, text, first.place)]


def _as_one_game(game: NamedGame, win: int, hints: Hints) -> NamedGame:
    """A row's scores as one game, where a win is worth so many points."""
    draw = win // 2
    meanings: dict[object, str] = {(win, 0): "win", (draw, draw): "draw", (0, win): "loss"}
    meaning = meanings.get(sums.both_scores(game.text))
    if not meaning or (game.results and (meaning != "draw" or game.text in GivenMarks(hints))):
        return game
    return game.but(results=(MEANINGS[meaning], MEANINGS[meaning].mirrored()))


def _singles(game: NamedGame, each: int) -> list[NamedGame]:
    """A row that adds up `each` games as so many games, each in a round of its own."""
    round_ = numbers.place(game.round)
    return [
        game.but(
            results=both,
            round=str((round_ - 1) * each + at) if round_ else "",
            colours=NO_COLOURS,
            occasion=(game.occasion, at),
        )
        for at, both in enumerate(_split_up(game, each), 1)
    ]


def _split_up(game: NamedGame, each: int) -> Sequence[Games | None]:
    """Both sides' results in each game of a row that adds up so many."""
    parts, scores = sums.sides(game.text), sums.both_scores(game.text)
    own, theirs = sums.notation(each).read(parts[0]), sums.notation(each).read(parts[-1])
    if scores and sum(scores) == each and own and theirs:
        return list(zip(own, theirs, strict=True))
    if game.is_a_bye:
        byes = sums.as_byes(f"{max(scores):g}" if scores else game.text, each)
        return [(bye, bye) for bye in byes] if byes else [game.results]
    return [None if scores and sum(scores) > 1 else game.results]  # "2-0" is not one game here


def _learnt(games: list[NamedGame], hints: Hints) -> tuple[list[NamedGame], list[Finding]]:
    """The games with what their unknown marks must mean. Refuses if only the user can tell."""
    if not (unknown := _unknown_marks(games)):
        return games, []
    marked, found = list[MarkedCell](), list(games)
    met = [at for at, game in enumerate(games) if not game.is_a_bye]
    for game in map(games.__getitem__, met):
        # Who is who does not matter here, so each side is a player of its own.
        pair = len(marked), len(marked) + 1
        marks = ("", "") if game.results else unknown.get(game.text, ("", ""))
        for side, (own, other) in enumerate((pair, pair[::-1])):
            result = game.results[side] if game.results else UNREADABLE
            claim = Claim(own, 1, other, result, game.text, game.place)
            marked.append(MarkedCell(claim, marks[side], opponent=other, reply=other))
    lesson = learning.learn(marked, None, GivenMarks(hints).of_cell, hints)
    if lesson.question:
        raise lesson.question
    for at, first, second in zip(met, lesson.claims[::2], lesson.claims[1::2], strict=True):
        if not games[at].results and first.result.agrees_with(second.result):
            found[at] = games[at].but(results=(first.result, second.result))
    return found, lesson.findings


def _unknown_marks(games: list[NamedGame]) -> dict[str, tuple[str, str]]:
    """Each side's mark, for the unreadable texts that something may be learnt of."""
    unread = Counter(game.text for game in games if not game.results and not game.is_a_bye)
    found = {text: both for text in unread if (both := notations.two_marks(text))}
    others = [text for text in unread if text not in found]
    if len(others) == 1 and unread[others[0]] >= learning.REPEATS and _may_draw(others[0], games):
        found[others[0]] = others[0], others[0]
    return found


def _may_draw(word: str, games: list[NamedGame]) -> bool:
    """One word for both players can only be a draw, if each side's win has another spelling."""
    if not word.isalpha() or vocabulary.pattern("unplayed").search(word.lower()):
        return False
    known = {game.results[0] for game in games if game.results}
    return {MEANINGS["win"], MEANINGS["loss"]} <= known


def without_opponent(game: NamedGame, side: int, hints: Hints) -> Result:
    """The result of a game's one player, whose opponent is nobody."""
    other = game.sides[1 - side]
    if other.name in hints.marks:
        return MEANINGS[hints.marks[other.name]].without_opponent()
    if game.results and game.results[side].halves is not None:
        # A name left out beside a rating or a win is a slip, not a bye.
        reply = game.results[1 - side]
        is_somebody = cells.rating_value(other.text(*RATING_ROLES)) or reply.halves == WIN
        is_slip = other.name in LEFT_OUT and is_somebody and reply.kind is not Kind.FORFEIT
        return UNREADABLE if is_slip else game.results[side].without_opponent()
    alone = notations.meanings(game.text or other.name).get("chess-results")
    return alone if alone and not alone.number else NOT_PAIRED
