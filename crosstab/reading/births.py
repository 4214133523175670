"""When the players were born. A column is read as a whole, since one date may show the order."""

from datetime import date

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft, Facts
from crosstab.reading.vocabulary import dates
from crosstab.reading.vocabulary.dates import Birth

_YOUNGEST, _OLDEST = 2, 105  # years; any other age is a slip, or a form's default
_ORDERS = {
    "day-first": Phrase("the day comes first"),
    "month-first": Phrase("the month comes first"),
    "year-first": Phrase("the year comes first"),
}


def of_players(draft: Draft, hints: Hints) -> tuple[list[Birth], list[Finding]]:
    """Each player's birth. What the table lacks, a list of players may add."""
    found, findings = [Birth()] * len(draft.names), []
    for column in draft.all_columns(Role.BORN):
        order, asked = _order_of(column, hints)
        impossible = []
        for at, birth in enumerate(_read(column, order, draft.facts)):
            if birth is None:
                impossible.append(at)
            elif not found[at].year or (birth.year == found[at].year and not found[at].day):
                found[at] = birth
        findings += asked + _about_the_impossible(draft, column, impossible)
    return found, findings


def years(column: Column, facts: Facts) -> list[int | None]:
    """The years in a column, as it is likeliest read."""
    order = dates.birth_orders(column.cells)[0]
    return [birth.year if birth else None for birth in _read(column, order, facts)]


def _read(column: Column, order: str, facts: Facts) -> list[Birth | None]:
    """Each cell's birth; None for a date on which no player can be born."""
    now = facts.start.year if facts.start else facts.year or date.today().year
    births = (dates.birth(cell, order, now - _YOUNGEST) for cell in column.cells)
    return [
        birth if not birth.year or _YOUNGEST <= now - birth.year <= _OLDEST else None
        for birth in births
    ]


def _order_of(column: Column, hints: Hints) -> tuple[str, list[Finding]]:
    """Whether a column's dates have the day first, and the question if none shows it."""
    orders = dates.birth_orders(column.cells)
    if len(orders) == 1:
        return orders[0], []
    guess = hints.guess("births", {order: _ORDERS[order] for order in orders})
    text = Phrase(
        "No date under {column} shows which part is the day. They are read as if {meaning}.",
        column=column.label,
        meaning=_ORDERS[guess.taken],
    )
    return guess.taken, guess.question(Code.BORN, text, column.places[0])


def _about_the_impossible(draft: Draft, column: Column, impossible: list[int]) -> list[Finding]:
    if not impossible:
        return []
    text = Phrase(
        "Under {column}, these can be no player's birth, and are not used: {cells:and}.",
        column=column.label,
        cells=[f"{column.cells[at]} ({draft.names[at]})" for at in impossible],
    )
    return [Finding.note(Code.BORN, text, column.places[impossible[0]])]
