"""A prize list as plain text."""

from crosstab.base import words
from crosstab.prizes.records import Outcome, PrizeList
from crosstab.reports import view
from crosstab.reports.terminal import layout

_PASSED_SHOWN = 8
_PASSED_SHOWN_NARROW = 2  # so that a long prize list stays on the screen
_NEXT_NAMED = 4


def lines(prizes: PrizeList, is_provisional: bool, narrow: bool) -> list[str]:
    found = []
    for outcome in prizes.outcomes:
        found.append(f"{outcome.name} (provisional)" if is_provisional else str(outcome.name))
        found += _awards(outcome, prizes.currency)
        found += _reasons(outcome, _PASSED_SHOWN_NARROW if narrow else _PASSED_SHOWN)
    if total := view.treasurer(prizes):
        found += [total, str(prizes.rule)]
    return found


def _awards(outcome: Outcome, currency: str) -> list[str]:
    rows = [
        [
            view.place(award),
            view.titled(award.player),
            view.figure(award, outcome),
            view.reward(award, currency),
        ]
        for award in outcome.awards
    ]
    found = []
    notes = [str(award.note) for award in outcome.awards]
    for at, row in enumerate(layout.aligned(rows, (0, 1, 2), "  ")):
        found.append(row)
        if notes[at] and notes[at + 1 : at + 2] != [notes[at]]:  # once for those who share it
            found.append(f"    {notes[at]}")
    if outcome.not_awarded:
        found.append(f"  {outcome.not_awarded}")
    return found


def _reasons(outcome: Outcome, most: int) -> list[str]:
    found = []
    for passed in outcome.passed_inside[:most]:
        who = ", ".join(filter(None, (passed.player.name, str(passed.figure))))
        found.append(f"    passed over: {who}: {passed.reason}")
    if rest := len(outcome.passed_inside[most:]):
        found.append(f"    passed over: {rest:,} more, listed in the report")
    if following := outcome.next_in_line:
        names = words.listed([passed.player.name for passed in following], _NEXT_NAMED)
        found.append(f"    next in line: {names}, {following[0].figure}")
    return found
