"""From the entrants of a file or a season, and the prize file, to each section's prize list."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from crosstab.base.findings import Code, Finding, within
from crosstab.figures.section import Section
from crosstab.prizes import alternatives, checks, contests, doubts, terms
from crosstab.prizes.allocation.shares import NOTHING, rounded, total
from crosstab.prizes.contests import Contest
from crosstab.prizes.decisions import Decision, explained
from crosstab.prizes.field import Field, Roster
from crosstab.prizes.prize import BEST_ON_BOARD, BEST_PERFORMANCE, Prize, PrizeFile, for_bands
from crosstab.prizes.prize_list import PrizeList

# US Chess: a larger fund than this that is based on entries shrinks by half at most.
_SMALL_FUND = 500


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
    file = _with_guarantee(_with_years(file, field), field)
    findings: list[list[Finding]] = [[] for _ in field.rosters]
    findings[0] += [*file.findings, *checks.about_the_file(file, field)]
    if file.part_paid(field.size) < 1:
        findings[0].append(Finding.note(Code.PRIZE_FUND, terms.shrunk(file, field.size)))

    found = []
    for prize, scope, own in _contests(file, field):
        found += own
        findings[scope[0]] += checks.about_rating_groups(prize, len(own))
        findings[scope[0]] += checks.about_a_prize(prize, scope, field)
        for at in scope:
            findings[at] += checks.about_ties(prize, field.rosters[at])

    rankings = contests.rank(found, field)
    rankings = [one for one in rankings if one.contest.prize is not BEST_ON_BOARD or one.group(0)]
    allocations = contests.hand_out(rankings, file)
    decisions = explained(rankings, allocations, file)

    for decision in decisions:
        findings[decision.contest.rosters[0]] += doubts.about(decision)
    for contest, finding in alternatives.compare(rankings, allocations, field, file):
        findings[contest.rosters[0]].append(finding)
    return [
        _prize_list(at, decisions, file, field.size, fund, findings[at])
        for at, fund in enumerate(_funds(field, decisions))
    ]


def _with_years(file: PrizeFile, field: Field) -> PrizeFile:
    """The file with years of birth for its ages. It was refused if it has ages and no year."""
    if not (year := file.year or field.year):
        return file
    return replace(file, prizes=[prize.in_year(year) for prize in file.prizes])


def _with_guarantee(file: PrizeFile, field: Field) -> PrizeFile:
    """The file with the guarantee that US Chess sets, if it has none of its own."""
    if not file.allocation or not file.based_on or file.guaranteed is not None:
        return file
    stakes = [one.stake for *_, own in _contests(replace(file, based_on=0), field) for one in own]
    fund = total([total(stake.amounts) for stake in stakes if not stake.is_for_all])
    return replace(file, guaranteed=Fraction(1, 2)) if fund > _SMALL_FUND else file


def _contests(file: PrizeFile, field: Field) -> list[tuple[Prize, list[int], list[Contest]]]:
    """Each prize with the rosters that compete for it together, and their contests."""
    found = []
    bands = for_bands(field.rosters[0].rules.bands)
    for prize in [*(file.prizes or defaults(field.rosters)), *bands]:
        with within(file.source), within(prize.place):
            for scope in contests.scopes(prize, field):
                if prize is not BEST_ON_BOARD or _has_boards(field.rosters[scope[0]]):
                    found.append((prize, scope, contests.for_prize(prize, scope, file, field)))
    return found


def _funds(field: Field, decisions: list[Decision]) -> list[Decimal]:
    """Each section's fund. Money that crosses the sections is booked where it is won."""
    exact = [NOTHING for _ in field.rosters]
    for decision in decisions:
        exact[decision.contest.rosters[0]] += decision.allocation.unspent
        for share in decision.won:
            exact[decision.field.homes[share.entry]] += share.amount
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
