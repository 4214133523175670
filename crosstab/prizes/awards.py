"""From the entrants of a file or a season, and the prize file, to each section's prize list."""

from collections.abc import Sequence
from decimal import Decimal

from crosstab.base.findings import Code, Finding, within
from crosstab.figures.section import Section
from crosstab.prizes import alternatives, checks, contests, doubts, terms
from crosstab.prizes.allocation.shares import NOTHING, rounded, total
from crosstab.prizes.contests import Contest
from crosstab.prizes.decisions import Decision, explained
from crosstab.prizes.field import Field, Roster
from crosstab.prizes.prize import BEST_ON_BOARD, BEST_PERFORMANCE, Prize, PrizeFile, for_bands
from crosstab.prizes.prize_list import PrizeList


def defaults(rosters: Sequence[Roster]) -> list[Prize]:
    """What is named where the organizer has set no prize."""
    if any(map(_has_boards, rosters)):
        return [BEST_PERFORMANCE, BEST_ON_BOARD]
    return [BEST_PERFORMANCE]


def _has_boards(roster: Roster) -> bool:
    return any(entrant.board for entrant in roster.entrants)


def decide(
    sections: Sequence[Section], file: PrizeFile, among: Sequence[Section] = ()
) -> list[PrizeList]:
    """The prize list of each section of one file.

    The prize file's names and columns must be found in them, or else `among` more sections.
    """
    field = Field([Roster.of(section) for section in sections])
    checks.check(file, Field([Roster.of(section) for section in among]) if among else field)
    return _prize_lists(field, file)


def decide_among(roster: Roster, file: PrizeFile) -> PrizeList:
    """The prize list of any entrants, such as a season's standings."""
    field = Field([roster])
    checks.check(file, field)
    return _prize_lists(field, file)[0]


def _prize_lists(field: Field, file: PrizeFile) -> list[PrizeList]:
    findings: list[list[Finding]] = [[] for _ in field.rosters]
    findings[0] += [*file.findings, *checks.about_the_file(file, field)]
    if file.part_paid(field.size) < 1:
        findings[0].append(Finding.note(Code.PRIZE_FUND, terms.shrunk(file, field.size)))

    rankings = contests.rank(_contests(file, field, findings), field)
    rankings = [one for one in rankings if one.contest.prize is not BEST_ON_BOARD or one.group(0)]
    allocations = contests.hand_out(rankings, file)
    decisions = explained(rankings, allocations, field, file)

    for decision in decisions:
        findings[decision.contest.rosters[0]] += doubts.about(decision)
    for contest, finding in alternatives.compare(rankings, allocations, field, file):
        findings[contest.rosters[0]].append(finding)
    return [
        _prize_list(at, decisions, file, field.size, fund, findings[at])
        for at, fund in enumerate(_funds(field, decisions))
    ]


def _contests(file: PrizeFile, field: Field, findings: list[list[Finding]]) -> list[Contest]:
    """Those of all prizes. What there is to warn of is added to each roster's `findings`."""
    found = []
    bands = for_bands(field.rosters[0].rules.bands)
    for prize in [*(file.prizes or defaults(field.rosters)), *bands]:
        with within(file.source), within(prize.place):
            for scope in contests.scopes(prize, field):
                if prize is BEST_ON_BOARD and not _has_boards(field.rosters[scope[0]]):
                    continue
                found += contests.for_prize(prize, scope, file, field)
                findings[scope[0]] += checks.about_a_prize(prize, scope, field)
                for at in scope:
                    findings[at] += checks.about_ties(prize, field.rosters[at])
    return found


def _funds(field: Field, decisions: list[Decision]) -> list[Decimal]:
    """Each section's fund. Money that crosses the sections is booked where it is won."""
    exact = [NOTHING for _ in field.rosters]
    for decision in decisions:
        exact[decision.contest.rosters[0]] += decision.allocation.unspent
        for share in decision.won:
            exact[field.homes[share.entry]] += share.amount
    others = [rounded(fund) for fund in exact[1:]]
    return [rounded(total(exact)) - sum(others), *others]


def _prize_list(
    section: int,
    decisions: list[Decision],
    file: PrizeFile,
    entrants: int,
    fund: Decimal,
    findings: list[Finding],
) -> PrizeList:
    own = [decision for decision in decisions if section in decision.contest.rosters]
    unspent = [one.allocation.unspent for one in own if one.contest.rosters[0] == section]
    return PrizeList(
        [decision.outcome(section) for decision in own],
        file.currency,
        fund,
        rounded(total(unspent)),
        findings,
        [decision.contest for decision in own],
        terms.rule(file, [decision.contest.prize for decision in own], entrants),
        is_default=not file.prizes,
    )
