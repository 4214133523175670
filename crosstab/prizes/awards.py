"""From a file's sections and its prize file to each section's prize list."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from crosstab.base.findings import Code, Finding, within
from crosstab.base.words import Text
from crosstab.event.model import Player
from crosstab.figures.section import Section
from crosstab.prizes.contest import contests
from crosstab.prizes.contest.categories import Categories
from crosstab.prizes.contest.contests import Contest
from crosstab.prizes.contest.field import Field, Interpretation
from crosstab.prizes.contest.line import PrizeLine
from crosstab.prizes.contest.merit import Merits
from crosstab.prizes.money.allocation import allocate
from crosstab.prizes.money.shares import NOTHING, rounded, total
from crosstab.prizes.reasons import doubts, readings, terms
from crosstab.prizes.reasons.verdict import Verdict
from crosstab.prizes.records import PrizeList
from crosstab.prizes.regulations import checks
from crosstab.prizes.regulations.prize import (
    BEST_ON_BOARD,
    BEST_PERFORMANCE,
    Prize,
    PrizeFile,
    for_bands,
)


def defaults(sections: Sequence[Section]) -> list[Prize]:
    """What is named where the organizer has set no prize."""
    return (
        [BEST_PERFORMANCE, BEST_ON_BOARD] if any(map(_has_boards, sections)) else [BEST_PERFORMANCE]
    )


def _has_boards(section: Section) -> bool:
    return any(player.board for player in section.players)


def decide(
    sections: Sequence[Section],
    file: PrizeFile,
    barred: Mapping[Player, Text] | None = None,
    among: Sequence[Section] = (),
) -> list[PrizeList]:
    """For the sections of one file. Those `barred` win nothing, for the reason given.

    The prize file's names and columns must be found in them, or else `among` more sections.
    """
    field = Field(sections, barred)
    checks.check(file, Field(among) if among else field)
    findings: list[list[Finding]] = [[] for _ in sections]
    findings[0] += [
        *file.findings,
        *checks.about_us_chess(file, sections[0].by),
        *checks.about_sections(file.prizes, field),
    ]
    if file.part_paid(field.entrants) < 1:
        findings[0].append(Finding.note(Code.PRIZE_FUND, terms.shrunk(file, field.entrants)))

    merits = Merits(Interpretation(field), file.exclude)
    lines = [PrizeLine(one, merits.for_contest(one)) for one in _contests(file, field, findings)]
    lines = [line for line in lines if line.contest.prize is not BEST_ON_BOARD or line.group(0)]
    allotted = allocate(lines, file)
    numbers = {line.contest: number for number, line in enumerate(lines)}
    verdicts = [Verdict(one, file, numbers) for one in allotted]

    for verdict in verdicts:
        findings[verdict.contest.sections[0]] += doubts.about(verdict)
    if lines:
        for contest, finding in readings.compare(allotted, file):
            findings[contest.sections[0]].append(finding)
    return [
        _prize_list(at, verdicts, file, field.entrants, fund, findings[at])
        for at, fund in enumerate(_funds(field, verdicts))
    ]


def _contests(file: PrizeFile, field: Field, findings: list[list[Finding]]) -> list[Contest]:
    categories, found = Categories(field), []
    bands = for_bands(field.sections[0].rules.bands)
    for prize in [*(file.prizes or defaults(field.sections)), *bands]:
        with within(file.source), within(contests.place_of(prize)):
            for scope in contests.scopes(prize, field):
                section = field.sections[scope[0]]
                if prize is BEST_ON_BOARD and not _has_boards(section):
                    continue
                found += contests.for_prize(prize, scope, file, categories)
                findings[scope[0]] += categories.doubts(prize, field.within(scope))
                findings[scope[0]] += checks.about_rounds(prize, section)
                for at in scope:
                    findings[at] += checks.about_ties(prize, field.sections[at])
    return found


def _funds(field: Field, verdicts: list[Verdict]) -> list[Decimal]:
    """Each section's. Money that crosses the sections is booked where it is won."""
    exact = [NOTHING for _ in field.sections]
    for verdict in verdicts:
        exact[verdict.contest.sections[0]] += verdict.allotted.unspent
        for share in verdict.won:
            exact[field.homes[share.who]] += share.amount
    others = [rounded(fund) for fund in exact[1:]]
    return [rounded(total(exact)) - sum(others), *others]


def _prize_list(
    section: int,
    verdicts: list[Verdict],
    file: PrizeFile,
    entrants: int,
    fund: Decimal,
    findings: list[Finding],
) -> PrizeList:
    own = [verdict for verdict in verdicts if section in verdict.contest.sections]
    unspent = [one.allotted.unspent for one in own if one.contest.sections[0] == section]
    return PrizeList(
        [verdict.outcome(section) for verdict in own],
        file.currency,
        fund,
        rounded(total(unspent)),
        findings,
        [verdict.contest for verdict in own],
        terms.rule(file, [verdict.contest.prize for verdict in own], entrants),
        file.exclude,
        is_default=not file.prizes,
    )
