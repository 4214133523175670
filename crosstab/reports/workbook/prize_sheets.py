"""The sheets of the prizes: who won, whom the treasurer pays, and who was passed over."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_range

from crosstab.base import words
from crosstab.base.words import say
from crosstab.prizes.prize_list import Award, PrizeList
from crosstab.reports import view
from crosstab.reports.prizegiving import Prizegiving
from crosstab.reports.workbook.book import (
    MONEY,
    Book,
    Formula,
    Heading,
    Headings,
    Row,
    Sheet,
    filled,
    stacked,
)

_ROOM_TO_SIGN = 28  # characters
_PROVISIONAL_NAMED = 5  # events


def _amount(label: str, givings: Sequence[Prizegiving]) -> Heading:
    currency = givings[0].prizes.currency
    return Heading(f"{label} ({currency})" if currency else label, MONEY)


def _warnings(givings: Sequence[Prizegiving]) -> list[str]:
    unsettled = [one for one in givings if one.provisional][:_PROVISIONAL_NAMED]
    if len(givings) == 1:
        return [say("PROVISIONAL. {why}", why=one.provisional) for one in unsettled]
    return [
        say("PROVISIONAL in {event}. {why}", event=e.title, why=e.provisional) for e in unsettled
    ]


def _head(book: Book, sheet: Sheet, title: str, lines: list[str], warnings: list[str]) -> int:
    """Writes a sheet's title and the lines under it, and gives the row for its table."""
    book.write(sheet, 0, 0, title, book.style(bold=True, font_size=16))
    sheet.set_row(0, 26)
    for row, line in enumerate(lines + warnings, 1):
        book.write(sheet, row, 0, line, book.style(bold=line in warnings))
    return len(lines) + len(warnings) + 2


def _total(book: Book, sheet: Sheet, row: int, column: int, label: str, amount: object) -> None:
    bold = isinstance(amount, Formula)
    book.write(sheet, row, column - 1, label, book.style(bold=bold, align="right"))
    book.write(sheet, row, column, amount, book.style(bold=bold, num_format=MONEY))


def _column_of(amounts: Heading, shown: Headings) -> int:
    """Where the totals go: under the amounts, or if nobody gets any, behind the last column."""
    return shown.index(amounts) if amounts in shown else len(shown)


def _to_pay(givings: Sequence[Prizegiving], top: int, rows: int, column: int) -> Formula:
    paid = sum(giving.prizes.paid for giving in givings)
    return Formula(f"=SUM({xl_range(top + 1, column, top + rows, column)})", float(paid))


def _award_rows(giving: Prizegiving) -> list[Row]:
    rows: list[Row] = []
    for outcome in giving.prizes.outcomes:
        name = str(outcome.name)
        if giving.provisional:
            name = say("{prize} (provisional)", prize=name)
        for award in outcome.listed:
            elsewhere = view.reward(award, giving.prizes.currency) if award.paid_under else ""
            notes = [award.label, say("tied") if award.shared else "", elsewhere, award.note]
            note = words.parts(filter(None, [*notes, view.members(award)]))
            place, figure = award.place if award.is_ranked else None, view.figure(award, outcome)
            rows.append([name, place, award.player.name, figure, award.amount, note])
        if outcome.not_awarded:
            rows.append([name, None, None, None, None, str(outcome.not_awarded)])
    return rows


def winners(
    book: Book,
    title: str,
    summary: str,
    givings: Sequence[Prizegiving],
    remarks: Sequence[str] = (),
) -> None:
    """Adds the sheet Prizes: every award, the totals and the rules."""
    sheet = book.sheet(say("Prizes"))
    caveat = say(
        "The awards are values, not formulas. After correcting a rating or a result, run crosstab "
        "again."
    )
    top = _head(book, sheet, title, [summary, caveat], _warnings(givings))
    amount = _amount(say("Amount"), givings)
    headings, rows = stacked(
        [say("Prize"), say("Place"), say("Player"), say("Figure"), amount, say("Note")],
        [(giving.title, _award_rows(giving)) for giving in givings],
    )
    book.table(sheet, headings, rows, top)
    headings = filled(headings, rows)[0]
    row, column = top + len(rows) + 2, _column_of(amount, headings)
    lists = [giving.prizes for giving in givings]
    for label, total in _totals(lists, _to_pay(givings, top, len(rows), column)).items():
        _total(book, sheet, row, column, label, total)
        row += 1
    rules = dict.fromkeys(str(prizes.rule) for prizes in lists if not prizes.is_default)
    for at, text in enumerate([*filter(None, rules), *remarks], row + 1):
        book.paragraph(sheet, at, text, len(headings))


def _totals(lists: Sequence[PrizeList], to_pay: Formula) -> dict[str, object]:
    """Where the fund went, if there is one."""
    if not any(prizes.fund for prizes in lists):
        return {}
    return {
        say("Total to pay"): to_pay,
        say("Not awarded"): sum(prizes.not_awarded for prizes in lists),
        say("Left over by rounding"): sum(prizes.left_by_rounding for prizes in lists),
        say("Prize fund"): sum(prizes.fund for prizes in lists),
    }


def _won(award: Award, currency: str) -> str:
    prize = view.prize_and_place(award)
    return say("{label}: {text}", label=prize, text=view.reward(award, currency))


def _payee_rows(giving: Prizegiving) -> list[Row]:
    prizes = giving.prizes
    rows: list[Row] = []
    for payee in prizes.payees:
        player, awards, total = payee
        won = words.parts(_won(award, prizes.currency) for award in awards)
        if payee.is_a_team:
            name = say("{name} ({details})", name=player.name, details=say("team"))
            rows.append([name, None, None, player.name, won, total, say("Received by:")])
        else:
            ids = [player.fide_id, giving.national_id(player) or None]
            rows.append([player.name, *ids, player.club, won, total, None])
    return rows


def treasurer(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the treasurer's list, with a line for each person or team who is handed something."""
    total = _amount(say("Total"), givings)
    signature = Heading(say("Signature"), width=_ROOM_TO_SIGN)
    ids = [say("FIDE ID"), say("National ID")]
    headings, rows = stacked(
        [say("Player"), *ids, say("Club"), say("Prizes"), total, signature],
        [(giving.title, _payee_rows(giving)) for giving in givings],
    )
    if not rows:
        return
    shown = filled(headings, rows)[0]
    sheet, column = book.sheet(say("Treasurer")), _column_of(total, shown)
    top = _head(book, sheet, say("Treasurer's list"), [], _warnings(givings))
    book.table(sheet, headings, rows, top, least_lines=2)
    for row, cells in enumerate(rows, top + 1):
        sheet.write(row, len(shown) - 1, cells[-1], book.style(bottom=1, valign="top", indent=1))
    if total in shown:
        to_pay = _to_pay(givings, top, len(rows), column)
        _total(book, sheet, top + len(rows) + 2, column, say("Total to pay"), to_pay)
    sheet.ignore_errors({"number_stored_as_text": xl_range(top, 0, top + len(rows), column)})


def _team_rows(prizes: PrizeList) -> list[Row]:
    rows: list[Row] = []
    for outcome in prizes.outcomes:
        for row in outcome.teams:
            team = [str(outcome.name), row.place, row.team.name, str(row.figure)]
            rows.append([*team, view.counted(row), str(row.reason)])
    return rows


def teams(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the tables of the prizes for teams, with who counted, if there are any."""
    headings, rows = stacked(
        [say("Prize"), say("Place"), say("Team"), say("Figure"), say("Who counted"), say("Note")],
        [(giving.title, _team_rows(giving.prizes)) for giving in givings],
    )
    if rows:
        book.table(book.sheet(say("Team prizes")), headings, rows)


def _passed_rows(prizes: PrizeList) -> list[Row]:
    rows: list[Row] = []
    for outcome in prizes.outcomes:
        for passed in outcome.passed_over + outcome.next_in_line:
            why = str(passed.reason) or say("next in line")
            rows.append([str(outcome.name), passed.player.name, str(passed.figure), why])
    return rows


def passed_over(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the sheet of those who were passed over or came next, if there are any."""
    headings, rows = stacked(
        [say("Prize"), say("Player"), say("Figure"), say("Why")],
        [(giving.title, _passed_rows(giving.prizes)) for giving in givings],
    )
    if rows:
        book.table(book.sheet(say("Passed over")), headings, rows)
