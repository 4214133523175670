"""The sheets of the prizes: who won, whom the treasurer pays, and who was passed over."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_range

from crosstab.base import words
from crosstab.base.words import say
from crosstab.prizes.prize_list import PrizeList
from crosstab.reports import prize_view
from crosstab.reports.prize_view import Prizegiving
from crosstab.reports.workbook.book import (
    MONEY,
    Book,
    Column,
    Formula,
    Heading,
    Headings,
    Row,
    Sheet,
    money_in,
    stacked,
)

_ROOM_TO_SIGN, _LINES_TO_SIGN = 28, 2
_PROVISIONAL_NAMED = 5  # events


def _warnings(givings: Sequence[Prizegiving]) -> list[str]:
    unsettled = [one for one in givings if one.provisional][:_PROVISIONAL_NAMED]
    if len(givings) == 1:
        return [say("PROVISIONAL. {why}", why=one.provisional) for one in unsettled]
    return [
        say("PROVISIONAL in {event}. {why}", event=e.title, why=e.provisional) for e in unsettled
    ]


def _table(
    book: Book,
    sheet: Sheet,
    above: Sequence[str],
    givings: Sequence[Prizegiving],
    table: tuple[Headings, list[Row]],
    least_lines: int = 1,
) -> tuple[list[Column], int]:
    """Writes a table under a title, some lines and any warnings. Gives its header's row too."""
    (title, *lines), warnings = filter(None, above), _warnings(givings)
    top = len(lines) + len(warnings) + 2
    columns = book.table(sheet, *table, top, least_lines)
    book.write(sheet, 0, 0, title, book.style(bold=True, font_size=16))
    sheet.set_row(0, 26)
    for row, line in enumerate(lines + warnings, 1):
        book.paragraph(sheet, row, line, [one.width for one in columns], bold=line in warnings)
    return columns, top


def _place_of(amounts: Heading, columns: list[Column]) -> int:
    """Where the totals go: under the amounts, or if nobody gets any, behind the last column."""
    return next((at for at, one in enumerate(columns) if one.heading is amounts), len(columns))


def _total(book: Book, sheet: Sheet, row: int, column: int, label: str, amount: object) -> None:
    bold = isinstance(amount, Formula)
    book.write(sheet, row, column - 1, label, book.style(bold=bold, align="right"))
    book.write(sheet, row, column, amount, book.style(bold=bold, num_format=MONEY))


def _to_pay(givings: Sequence[Prizegiving], top: int, rows: int, column: int) -> Formula:
    paid = sum(giving.prizes.paid for giving in givings)
    return Formula(f"=SUM({xl_range(top + 1, column, top + rows, column)})", float(paid))


def _award_rows(giving: Prizegiving) -> list[Row]:
    rows: list[Row] = []
    for outcome in giving.prizes.outcomes:
        name = prize_view.provisionally(outcome.name, giving.provisional)
        for award in outcome.listed:
            elsewhere = prize_view.reward(award, giving.prizes.currency) if award.paid_under else ""
            notes = [award.label, say("tied") if award.shared else "", elsewhere, award.note]
            note = words.parts(filter(None, [*notes, prize_view.members(award)]))
            place, figure = (
                award.place if award.is_ranked else None,
                prize_view.figure(award, outcome),
            )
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
    amount = money_in(givings[0].prizes.currency, say("Amount"))
    headings, rows = stacked(
        [say("Prize"), say("Place"), say("Player"), say("Figure"), amount, say("Note")],
        [(giving.title, _award_rows(giving)) for giving in givings],
    )
    shown, top = _table(book, sheet, [title, summary, caveat], givings, (headings, rows))
    row, column = top + len(rows) + 2, _place_of(amount, shown)
    lists = [giving.prizes for giving in givings]
    for label, total in _totals(lists, _to_pay(givings, top, len(rows), column)).items():
        _total(book, sheet, row, column, label, total)
        row += 1
    rules = dict.fromkeys(str(prizes.rule) for prizes in lists if not prizes.is_default)
    for at, text in enumerate([*filter(None, rules), *remarks], row + 1):
        book.paragraph(sheet, at, text, [one.width for one in shown])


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


def _payee_rows(giving: Prizegiving) -> list[Row]:
    prizes = giving.prizes
    rows: list[Row] = []
    for payee in prizes.payees:
        player, awards, total = payee
        won = words.parts(prize_view.handed(award, prizes.currency) for award in awards)
        if payee.is_a_team:
            name = say("{name} ({details})", name=player.name, details=say("team"))
            rows.append([name, None, None, None, won, total or None, say("Received by:")])
        else:
            ids = [player.fide_id, giving.national_id(player) or None]
            rows.append([player.name, *ids, player.club, won, total or None, None])
    return rows


def treasurer(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the treasurer's list, with a line for each person or team who is handed something."""
    total = money_in(givings[0].prizes.currency, say("Total"))
    signature = Heading(say("Signature"), width=_ROOM_TO_SIGN)
    ids = [say("FIDE ID"), say("National ID")]
    headings, rows = stacked(
        [say("Player"), *ids, say("Club"), say("Prizes"), total, signature],
        [(giving.title, _payee_rows(giving)) for giving in givings],
    )
    if not rows:
        return
    sheet = book.sheet(say("Treasurer"))
    shown, top = _table(
        book, sheet, [say("Treasurer's list")], givings, (headings, rows), _LINES_TO_SIGN
    )
    for row, cells in enumerate(rows, top + 1):
        sheet.write(row, len(shown) - 1, cells[-1], book.style(bottom=1, align="left", indent=1))
    if (column := _place_of(total, shown)) < len(shown):
        to_pay = _to_pay(givings, top, len(rows), column)
        _total(book, sheet, top + len(rows) + 2, column, say("Total to pay"), to_pay)
    sheet.ignore_errors({"number_stored_as_text": xl_range(top, 0, top + len(rows), len(shown))})


def _team_rows(prizes: PrizeList) -> list[Row]:
    return [
        [str(prize.name), t.place, t.team.name, str(t.figure), prize_view.counted(t), str(t.reason)]
        for prize in prizes.outcomes
        for t in prize.teams
    ]


def teams(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the tables of the prizes for teams, with who counted, if there are any."""
    headings, rows = stacked(
        [say("Prize"), say("Place"), say("Team"), say("Figure"), say("Who counted"), say("Note")],
        [(giving.title, _team_rows(giving.prizes)) for giving in givings],
    )
    book.list_sheet(say("Team prizes"), headings, rows)


def _passed_rows(prizes: PrizeList) -> list[Row]:
    return [
        [str(prize.name), one.player.name, str(one.figure), str(one.reason) or say("next in line")]
        for prize in prizes.outcomes
        for one in prize.passed_over + prize.next_in_line
    ]


def passed_over(book: Book, givings: Sequence[Prizegiving]) -> None:
    """Adds the sheet of those who were passed over or came next, if there are any."""
    headings, rows = stacked(
        [say("Prize"), say("Player"), say("Figure"), say("Why")],
        [(giving.title, _passed_rows(giving.prizes)) for giving in givings],
    )
    book.list_sheet(say("Passed over"), headings, rows)
