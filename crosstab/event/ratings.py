"""Each player's rating, with every doubtful cell named."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.place import Place
from crosstab.base.roles import Role
from crosstab.base.words import Listed, Phrase, Text
from crosstab.event import rating_columns
from crosstab.reading.draft import Column, Draft
from crosstab.reading.vocabulary import cells

# How the table to correct heads the ratings that no performance goes by, but a prize may.
FOR_PRIZES = " (unused but for prizes)"
_HOLDS_A_RATING = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_ENDS_IN_A_RATING = re.compile(r"\D+[ ,]\D+(?:[12]\d{3}|[4-9]\d\d)")
_LOWEST_GRADE = 30  # a field's middle figure; below it they are points, on no scale of ratings
# A lost digit leaves a tenth, so this far below the next rating and below the middle one.
_BELOW_NEXT, _BELOW_MIDDLE = 3, 5
_ABOVE_ALL, _ABOVE_NEXT = 3100, 500  # a wrong first digit


class Ratings(Struct):
    """Each player's rating, and where it comes from."""

    values: list[int | None]
    national: list[bool]
    estimated: list[bool]
    source: Text = ""  # for the report
    others: dict[str, list[int | None]] = {}
    findings: list[Finding] = []
    unreadable: dict[int, str] = {}


def read(draft: Draft, names: list[str], hints: Hints) -> Ratings:
    """The players' ratings, from the columns that the user names or else that the games favour."""
    own, listed = rating_columns.chosen(draft, hints)
    reader, by_list = _Reader(names), _rated_by_the_list(draft, own.used)
    for player in range(len(names)):
        reader.take(player, listed.used if listed.used and by_list[player] else own.used)
    found = reader.found
    # A list that corrects a few ratings is not where the ratings come from.
    from_list = listed.used and (not own.used or 2 * sum(draft.listed) > len(names))
    choice = listed if from_list else own
    found.findings += choice.findings + reader.remarks() + reader.slips(hints)
    if choice.used:
        found.source = _source(choice.used, set(reader.origins.values()), bool(from_list))
        found.findings += _off_scale(found.values, choice.used[0])
        found.findings += _in_names(names, found.values, choice.used[0])
    if listed.used and own.used:
        found.findings += _changes(names, own.used, found.values, by_list)
    found.others = _by_header(own.sound + _for_prizes(draft), listed.sound, by_list)
    return found


def _rated_by_the_list(draft: Draft, own: list[Column]) -> list[bool]:
    """Whether a list of players names each player, unless the user has corrected their rating."""
    corrected = {finding.where for finding in draft.findings if finding.code is Code.CORRECTED}
    return [
        is_listed and not (own and own[0].places[player] in corrected)
        for player, is_listed in enumerate(draft.listed)
    ]


def _for_prizes(draft: Draft) -> list[Column]:
    kept = [column for column in draft.columns if column.header.endswith(FOR_PRIZES)]
    return [replace(column, header=column.header.removesuffix(FOR_PRIZES)) for column in kept]


def _by_header(
    own: list[Column], of_list: list[Column], listed: list[bool]
) -> dict[str, list[int | None]]:
    """A list's column replaces the table's of its name only for the players whom it names."""
    found = {str(column.label): rating_columns.values(column) for column in own}
    for column in of_list:
        theirs = rating_columns.values(column)
        each = zip(listed, theirs, found.get(str(column.label), theirs), strict=True)
        found[str(column.label)] = [new if is_listed else old for is_listed, new, old in each]
    return found


def _about_a_cell(name: str, cell: str, where: Place) -> list[Finding]:
    """What there is to say of a cell that gives no rating."""
    told = {"name": name, "cell": cell}
    if cells.rating(cell) is None:
        text = Phrase(
            "{name} is rated {cell:quoted}, which is no rating, so their opponents get no "
            "performance. Correct it, or leave it empty for an unrated player.",
            **told,
        )
        return [Finding.error(Code.RATING, text, where)]
    if cells.has_failed(cell):
        text = Phrase(
            "{name} is rated {cell:quoted}: a formula has failed, and gives no rating. Type the "
            "rating, or leave the cell empty for an unrated player.",
            **told,
        )
    elif _HOLDS_A_RATING.search(cell):
        text = Phrase(
            "{name} is rated {cell:quoted}, which is taken as no rating. Type the rating alone, or "
            "leave the cell empty for an unrated player.",
            **told,
        )
    else:
        return []
    return [Finding.warning(Code.RATING, text, where)]


class _Reader:
    """Takes the ratings player by player, and remembers from which cell each came."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.found = Ratings([None] * len(names), [False] * len(names), [False] * len(names))
        self.origins: dict[int, Column] = {}
        self.stand_ins: dict[tuple[Text, Text], list[str]] = defaultdict(list)
        self.repaired: list[int] = []
        self.values: rating_columns.Values = {}

    def take(self, player: int, columns: list[Column]) -> None:
        """From the first of these columns that rates the player. None stands in for a slip."""
        for column in columns:
            name, cell = self.names[player], column.cells[player]
            if (rating := cells.rating(cell)) and rating.value:
                self.keep(player, column, rating)
                if column is not columns[0]:
                    self.stand_ins[column.label, columns[0].label].append(name)
                return
            self.found.findings += _about_a_cell(name, cell, column.places[player])
            if rating is None:
                self.found.unreadable[player] = cell
                return

    def keep(self, player: int, column: Column, rating: cells.Rating) -> None:
        self.origins[player] = column
        if column not in self.values:
            self.values[column] = rating_columns.values(column)
        self.found.values[player] = self.values[column][player]
        self.found.national[player] = column.role is Role.NATIONAL_RATING
        self.found.estimated[player] = rating.is_estimate
        if self.found.values[player] != rating.value:
            self.repaired.append(player)

    def remarks(self) -> list[Finding]:
        names, values, findings = self.names, self.found.values, []
        if self.repaired:
            first = self.repaired[0]
            read_as = [
                Phrase("{cell} as {meaning}", cell=self.origins[at].cells[at], meaning=values[at])
                for at in self.repaired
            ]
            text = Phrase(
                "Ratings seem to have become decimals, and are read with their thousands: "
                "{cells:and}. Type them without a point.",
                cells=read_as,
            )
            findings.append(Finding.warning(Code.RATING, text, self.origins[first].places[first]))
        for (column, first_choice), players in self.stand_ins.items():
            text = Phrase(
                "Rated by {column}, for want of {first}: {players:all}.",
                column=column,
                first=first_choice,
                players=players,
            )
            findings.append(Finding.note(Code.FALLBACK_RATING, text))
        if estimated := [name for at, name in enumerate(names) if self.found.estimated[at]]:
            text = Phrase(
                "The file marks these players' ratings as estimates. They count like any "
                "other, except in a norm: {players:all}.",
                players=estimated,
            )
            findings.append(Finding.note(Code.ESTIMATED_RATING, text))
        return findings

    def slips(self, hints: Hints) -> list[Finding]:
        """Ask about each rating that lies far from all others, and put the answer in its place."""
        values, findings = self.found.values, []
        far = _outliers(values)
        others = [value for at, value in enumerate(values) if value and at not in far]
        for at in far:
            name, typed = self.names[at], values[at] or 0
            # A digit may be lost, or the first one be wrong.
            likely = (10 * typed, 1000 + typed % 1000, 2000 + typed % 1000)
            meant = min(likely, key=lambda rating: abs(rating - median(others)))
            meanings = {
                str(rating): Phrase("{name} is rated {rating}", name=name, rating=rating)
                for rating in (typed, meant)
            }
            guess = hints.guess(f"{name}:rating", meanings)
            values[at] = int(guess.taken)
            text = Phrase(
                "{name} is rated {rating}, far from everyone else. Is it a typing slip?",
                name=name,
                rating=typed,
            )
            findings += guess.question(Code.ODD_RATING, text, self.origins[at].places[at])
        return findings


def _outliers(values: list[int | None]) -> list[int]:
    """All the players beyond a wide gap in the ratings, so that no two slips hide each other."""
    rated = sorted(filter(None, values))
    lowest, highest = 0, max(rated, default=0)
    for at, (low, high) in enumerate(pairwise(rated), 1):
        if low * _BELOW_NEXT < high and low * _BELOW_MIDDLE < median(rated[at:]):
            if 2 * at <= len(rated):
                lowest = high
            else:
                highest = min(highest, low)
        elif high > max(_ABOVE_ALL, low + _ABOVE_NEXT):
            highest = min(highest, low)
    return [at for at, rating in enumerate(values) if rating and not lowest <= rating <= highest]


def _in_names(names: list[str], values: list[int | None], column: Column) -> list[Finding]:
    """Where cells ran together, a full name ends in the rating that its player lacks."""
    numbered = [at for at, name in enumerate(names) if _ENDS_IN_A_RATING.fullmatch(name)]
    if 2 * len(numbered) > len(names):  # then they are called so
        return []
    findings = []
    for at in (at for at in numbered if not values[at]):
        text = Phrase(
            "{name:quoted} is taken as unrated. If the number in the name is the rating, put it in "
            "the column of ratings.",
            name=names[at],
        )
        findings.append(Finding.warning(Code.RATING, text, column.places[at]))
    return findings


def _off_scale(values: list[int | None], column: Column) -> list[Finding]:
    rated = sorted(filter(None, values))
    if not rated or rating_columns.is_elo_scale(rated):
        return []
    told = {"column": column.label, "low": rated[0], "high": rated[-1]}
    if median(rated) < _LOWEST_GRADE:
        text = Phrase(
            "Ratings are taken from {column}, whose figures run from {low} to {high} and "
            "look like points. If that is wrong, name the right one with {@rating_column}.",
            **told,
        )
        return [Finding.warning(Code.RATING_COLUMN, text, column.places[0])]
    text = Phrase(
        "The ratings under {column} run from {low} to {high}, which is no Elo scale. "
        "FIDE's table is applied to them as they are.",
        **told,
    )
    return [Finding.note(Code.RATING_COLUMN, text, column.places[0])]


def _label(column: Column) -> Text:
    if column.header == "Rating":  # also our own word, where a format has no header
        return Phrase("Rating")
    return column.label


def _source(used: list[Column], drawn_on: set[Column], from_list: bool) -> Text:
    said = _label(used[0])
    for column in used[1:]:
        if column in drawn_on:
            said = Phrase("{first}, else {second}", first=said, second=_label(column))
    return Phrase("{columns} of the list of players", columns=said) if from_list else said


def _changes(
    names: list[str], own: list[Column], now: list[int | None], listed: list[bool]
) -> list[Finding]:
    changes = []
    for player, name in enumerate(names):
        printed = (cells.rating_value(column.cells[player]) for column in own)
        before = next(filter(None, printed), None)
        if listed[player] and before != now[player]:
            old, new = (rating or Phrase("unrated") for rating in (before, now[player]))
            changes.append(Phrase("{name} from {old} to {new}", name=name, old=old, new=new))
    text = Phrase("The list of players changes ratings: {changes}.", changes=Listed(changes, 20))
    return [Finding.note(Code.RATING_CHANGED, text)] if changes else []
