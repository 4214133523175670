"""The sheets of the prizes: who won, whom the treasurer pays, and who was passed over."""

from collections.abc import Sequence
from typing import NamedTuple

from xlsxwriter.utility import xl_range

from crosstab.base import words
from crosstab.base.words import say
from crosstab.prizes.records import Award, PrizeList
from crosstab.reports import view
from crosstab.reports.workbook.book import MONEY, Book, Formula, Heading, Row, Sheet, stacked

_ROOM_TO_SIGN = 28  # characters
_PROVISIONAL_NAMED = 5  # events


class Listing(NamedTuple):
    """The prizes of an event or of a season."""

    name: str
    prizes: PrizeList
    provisional: str  # why


def _amount(label: str, listings: Sequence[Listing]) -> Heading:
    currency = listings[0].prizes.currency
    return Heading(f"{label} ({currency})" if currency else label, MONEY)


def _warnings(listings: Sequence[Listing]) -> list[str]:
    unsettled = [one for one in listings if one.provisional][:_PROVISIONAL_NAMED]
    if len(listings) == 1:
        return [say("PROVISIONAL. {why}", why=one.provisional) for one in unsettled]
    return [
        say("PROVISIONAL in {event}. {why}", event=e.name, why=e.provisional) for e in unsettled
    ]


def _head(book: Book, sheet: Sheet, title: str, lines: list[str], warnings: list[str]) -> int:
    """Gives the row for the table under it."""
    book.write(sheet, 0, 0, title, book.style(bold=True, font_size=16))
    sheet.set_row(0, 26)
    for row, line in enumerate(lines + warnings, 1):
        book.write(sheet, row, 0, line, book.style(bold=line in warnings))
    return len(lines) + len(warnings) + 2


def _total(book: Book, sheet: Sheet, row: int, column: int, label: str, amount: object) -> None:
    bold = isinstance(amount, Formula)
    book.write(sheet, row, column - 1, label, book.style(bold=bold, align="right"))
    book.write(sheet, row, column, amount, book.style(bold=bold, num_format=MONEY))


def _to_pay(listings: Sequence[Listing], top: int, rows: int, column: int) -> Formula:
    paid = sum(listing.prizes.paid for listing in listings)
    return Formula(f"=SUM({xl_range(top + 1, column, top + rows, column)})", float(paid))


def _award_rows(listing: Listing) -> list[Row]:
    rows: list[Row] = []
    for outcome in listing.prizes.outcomes:
        name = str(outcome.name)
        if listing.provisional:
            name = say("{prize} (provisional)", prize=name)
        for award in outcome.awards:
            notes = [award.label, say("tied") if award.shared else "", award.note]
            note = words.parts(filter(None, notes))
            figure = view.figure(award, outcome)
            rows.append([name, award.place, award.player.name, figure, award.amount, note])
        if outcome.not_awarded:
            rows.append([name, None, None, None, None, str(outcome.not_awarded)])
    return rows


def winners(
    book: Book, title: str, summary: str, listings: Sequence[Listing], remarks: Sequence[str] = ()
) -> None:
    sheet = book.sheet(say("Prizes"))
    caveat = say(
        "The awards are values, not formulas. After correcting a rating or a result, run crosstab "
        "again."
    )
    top = _head(book, sheet, title, [summary, caveat], _warnings(listings))
    amount = _amount(say("Amount"), listings)
    headings, rows = stacked(
        [say("Prize"), say("Place"), say("Player"), say("Figure"), amount, say("Note")],
        [(listing.name, _award_rows(listing)) for listing in listings],
    )
    book.table(sheet, headings, rows, top)
    row, column = top + len(rows) + 2, headings.index(amount)
    lists = [listing.prizes for listing in listings]
    if any(prizes.fund for prizes in lists):
        totals = {
            say("Total to pay"): _to_pay(listings, top, len(rows), column),
            say("Not awarded"): sum(prizes.not_awarded for prizes in lists),
            say("Left over by rounding"): sum(prizes.left_by_rounding for prizes in lists),
            say("Prize fund"): sum(prizes.fund for prizes in lists),
        }
        for label, total in totals.items():
            _total(book, sheet, row, column, label, total)
            row += 1
    rules = dict.fromkeys(str(prizes.rule) for prizes in lists if not prizes.is_default)
    for at, text in enumerate([*filter(None, rules), *remarks], row + 1):
        book.paragraph(sheet, at, text, len(headings))


def _won(award: Award, currency: str) -> str:
    prize = f"{award.prize}, {view.place(award)}"
    return say("{label}: {text}", label=prize, text=view.reward(award, currency))


def _payee_rows(prizes: PrizeList) -> list[Row]:
    rows: list[Row] = []
    for player, awards, total in prizes.payees:
        won = words.parts(_won(award, prizes.currency) for award in awards)
        rows.append([player.name, player.fide_id, player.club, won, total, None])
    return rows


def treasurer(book: Book, listings: Sequence[Listing]) -> None:
    """A line for each person who is handed something."""
    total = _amount(say("Total"), listings)
    signature = Heading(say("Signature"), width=_ROOM_TO_SIGN)
    headings, rows = stacked(
        [say("Player"), say("FIDE ID"), say("Club"), say("Prizes"), total, signature],
        [(listing.name, _payee_rows(listing.prizes)) for listing in listings],
    )
    if not rows:
        return
    sheet, column = book.sheet(say("Treasurer")), headings.index(total)
    top = _head(book, sheet, say("Treasurer's list"), [], _warnings(listings))
    book.table(sheet, headings, rows, top, least_lines=2)
    for row in range(top + 1, top + len(rows) + 1):
        sheet.write_blank(row, len(headings) - 1, None, book.style(bottom=1))
    to_pay = _to_pay(listings, top, len(rows), column)
    _total(book, sheet, top + len(rows) + 2, column, say("Total to pay"), to_pay)
    sheet.ignore_errors({"number_stored_as_text": xl_range(top, 0, top + len(rows), column)})


def _passed_rows(prizes: PrizeList) -> list[Row]:
    rows: list[Row] = []
    for outcome in prizes.outcomes:
        for passed in outcome.passed_over + outcome.next_in_line:
            why = str(passed.reason) or say("next in line")
            rows.append([str(outcome.name), passed.player.name, str(passed.figure), why])
    return rows


def passed_over(book: Book, listings: Sequence[Listing]) -> None:
    headings, rows = stacked(
        [say("Prize"), say("Player"), say("Figure"), say("Why")],
        [(listing.name, _passed_rows(listing.prizes)) for listing in listings],
    )
    if rows:
        book.table(book.sheet(say("Passed over")), headings, rows)
