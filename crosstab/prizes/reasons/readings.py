"""Whether another reading of the regulations would name another winner."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from crosstab.base.findings import Code, Finding
from crosstab.base.numbers import shared_places
from crosstab.base.options import MEASURES, Unrated
from crosstab.base.words import Joined, Phrase, Text
from crosstab.figures import tie_breaks
from crosstab.figures.section import Section
from crosstab.prizes.contest.contests import Contest
from crosstab.prizes.contest.field import Field, Interpretation
from crosstab.prizes.contest.line import PrizeLine
from crosstab.prizes.contest.merit import Merits
from crosstab.prizes.money.allocation import Allotted, allocate
from crosstab.prizes.reasons.terms import GIVE_THE_ORDER, LABELS, SETTLE, TIES
from crosstab.prizes.regulations.prize import PrizeFile
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST, WIDEST_GAP

_RIVALS = {"gain": "w-we", "w-we": "gain"}
_PLAIN_100 = 400  # what the linear formula adds for a perfect score

Changed = dict[int, Performance | None]
Wording = Callable[..., Phrase]  # of a finding, from the values that `compare` gives


class _Other(NamedTuple):
    code: Code
    wording: Wording
    concerns: list[int]  # the contests that it bears on directly
    lines: list[PrizeLine]


def compare(ours: Sequence[Allotted], file: PrizeFile) -> Iterator[tuple[Contest, Finding]]:
    lines = [allotted.line for allotted in ours]
    others = [*_other_figures(lines, file), *_printed_order(lines, file), *_if_moved(lines, file)]
    for other in others:
        theirs = allocate(other.lines, file)
        for number in other.concerns:
            with_labels = other.code is not Code.WINNER_DEPENDS
            if _awards(ours[number], with_labels) == _awards(theirs[number], with_labels):
                continue
            contest, section = lines[number].contest, _section(lines[number])
            text = other.wording(
                prize=contest.name,
                theirs=_named(theirs[number], with_labels),
                ours=_named(ours[number], with_labels),
                by=LABELS[contest.by],
                rival=LABELS[other.lines[number].contest.by],
                unrated=section.unrated,
                gap=WIDEST_GAP,
            )
            yield contest, Finding.warning(other.code, text)


def _by_a_rival(**told: object) -> Phrase:
    return Phrase(
        "{prize}: by {rival} instead of {by}, it would go to {theirs}, not to {ours}. {settle}",
        settle=SETTLE,
        **told,
    )


def _without_unrated(**told: object) -> Phrase:
    return Phrase(
        "{prize}: with unrated opponents left out, it would go to {theirs}, not to {ours}. Settle "
        "it with {@unrated:{unrated}} or {@unrated:skip}.",
        **told,
    )


def _with_unrated_as_1400(**told: object) -> Phrase:
    return Phrase(
        "{prize}: with unrated opponents as {lowest}, as Chess-Results would publish it, it would "
        "go to {theirs}, not to {ours}. Settle it with {@unrated:{unrated}} or "
        "{@unrated:{lowest}}.",
        lowest=LOWEST,
        **told,
    )


def _with_a_cap(**told: object) -> Phrase:
    return Phrase(
        "{prize}: with opponents capped at {gap} points from the player, it would go to {theirs}, "
        "not to {ours}. Settle it with {@cap:none} or {@cap:{gap}}.",
        **told,
    )


def _with_a_plain_100(**told: object) -> Phrase:
    return Phrase(
        "{prize}: with 100% worth Ra + 400 instead of the notional Ra + 800, it would go to "
        "{theirs}, not to {ours}. {settle}",
        settle=SETTLE,
        **told,
    )


def _by_the_file(**told: object) -> Phrase:
    return Phrase(
        "{prize}: the tie-breaks as worked out contradict the file's order. By that order, it "
        "would go to {theirs}, not to {ours}. Check the list of tie-breaks and {@edition}.",
        **told,
    )


def _if_first(**told: object) -> Phrase:
    return Phrase(
        "{prize}: the file's order does not fit its points or tie-breaks, as after a corrected "
        "result. If those out of place came first on their score, it would go to {theirs}, not to "
        "{ours}. {cure}",
        cure=GIVE_THE_ORDER,
        **told,
    )


def _if_last(**told: object) -> Phrase:
    return Phrase(
        "{prize}: the file's order does not fit its points or tie-breaks, as after a corrected "
        "result. If those out of place came last on their score, it would go to {theirs}, not to "
        "{ours}. {cure}",
        cure=GIVE_THE_ORDER,
        **told,
    )


def _section(line: PrizeLine) -> Section:
    return line.reading.field.sections[line.contest.sections[0]]


def _awards(allotted: Allotted, with_labels: bool) -> set[tuple[object, ...]]:
    if with_labels:
        return {(share.place, share.who, *share.labels) for share in allotted.shares}
    return {(share.place, share.who) for share in allotted.shares}


def _named(allotted: Allotted, with_labels: bool) -> Phrase:
    each = []
    for share in allotted.shares:
        details: list[Text] = []
        if len(allotted.line.contest.purse) > 1:
            details.append(Phrase("{place:ordinal}", place=share.place))
        details += share.labels if with_labels else []
        name = allotted.line.reading.field.players[share.who].name
        each.append(
            Phrase("{name} ({details})", name=name, details=Joined(details, " "))
            if details
            else name
        )
    return Phrase("{parts:and}", parts=each) if each else Phrase("nobody")


def _rests_on_performance(contest: Contest) -> bool:
    """W − We is the same in every reading, but the games that count for a minimum are not."""
    return contest.by in MEASURES or "tpr" in contest.prize.ties


def _other_figures(lines: list[PrizeLine], file: PrizeFile) -> Iterator[_Other]:
    unsettled = {n: line.contest for n, line in enumerate(lines) if not line.contest.prize.settled}
    if not (concerns := [n for n, contest in unsettled.items() if _rests_on_performance(contest)]):
        return
    field, rules = lines[0].reading.field, _section(lines[0]).rules
    for by, rival in _RIVALS.items():
        if chosen := [n for n, contest in unsettled.items() if contest.by == by != rules.by]:
            merits, swapped = Merits(lines[0].reading, file.exclude), [*lines]
            for number in chosen:
                swapped[number] = _line(replace(unsettled[number], by=rival), merits)
            yield _Other(Code.WINNER_DEPENDS, _by_a_rival, chosen, swapped)
    for wording, changed in _other_performances(field):
        if changed:
            merits = Merits(Interpretation(field, changed), file.exclude)
            redone = [
                _line(line.contest, merits) if _rests_on_performance(line.contest) else line
                for line in lines
            ]
            yield _Other(Code.WINNER_DEPENDS, wording, concerns, redone)


def _line(contest: Contest, merits: Merits) -> PrizeLine:
    return PrizeLine(contest, merits.for_contest(contest))


def _other_performances(field: Field) -> Iterator[tuple[Wording, Changed]]:
    if not any(player.rounds for player in field.players):  # a season has figures, but no games
        return
    rules = field.sections[0].rules
    if rules.unrated is None and not all(player.rating for player in field.players):
        yield _without_unrated, _changed(field, "skip", rules.cap)
        yield _with_unrated_as_1400, _changed(field, LOWEST, rules.cap)
    if rules.cap is None:
        yield _with_a_cap, _changed(field, None, WIDEST_GAP)
    plain: Changed = {}
    for who, player in enumerate(field.players):
        if player.percent == 100 and (own := player.performance):
            plain[who] = structs.replace(own, tpr=own.ra + _PLAIN_100)
    yield _with_a_plain_100, plain


def _changed(field: Field, unrated: Unrated | None, cap: int | None) -> Changed:
    theirs = [one for section in field.sections for one in section.performances(unrated, cap)]
    changed = {}
    for who, (player, other) in enumerate(zip(field.players, theirs, strict=True)):
        sums = (other.games, other.total) if other else (0, 0)
        if field.section(who).has_performances and sums != (
            player.counted_games,
            player.opponents_total,
        ):
            changed[who] = other
    return changed


def _printed_order(lines: list[PrizeLine], file: PrizeFile) -> Iterator[_Other]:
    """Where the file parts two players, it goes before any tie-break that was worked out."""
    field = lines[0].reading.field
    contests = [_by_printed_order(line.contest) for line in lines]
    is_same = all(contest is line.contest for contest, line in zip(contests, lines, strict=True))
    if is_same and not field.sections[0].rules.tie_breaks:
        return
    standings = []
    for section in field.sections:
        standings += shared_places([(-p.printed_standing, -p.standing) for p in section.players])
    if is_same and standings == lines[0].reading.standings:
        return
    merits = Merits(Interpretation(field, standings=standings), file.exclude)
    redone = [_line(contest, merits) for contest in contests]
    yield _Other(Code.ORDER_DIFFERS, _by_the_file, list(range(len(lines))), redone)


def _by_printed_order(contest: Contest) -> Contest:
    ties = list(contest.prize.ties)
    worked_out = [tie for tie in ties if tie not in TIES]
    if contest.by != "points" or not worked_out or len(contest.sections) > 1:
        return contest
    ties.insert(ties.index(worked_out[0]), "standing")
    return replace(contest, prize=replace(contest.prize, ties=ties))


def _if_moved(lines: list[PrizeLine], file: PrizeFile) -> Iterator[_Other]:
    """A corrected result has put some players among others, and the old order cannot say where."""
    field = lines[0].reading.field
    moved = [_moved(section) for section in field.sections]
    if any(moved):
        for wording, lead in ((_if_first, 1), (_if_last, -1)):
            standings = []
            for section, own in zip(field.sections, moved, strict=True):
                keys = [
                    (p.points, lead if p.at in own else 0, -p.standing) for p in section.players
                ]
                standings += shared_places(keys) if own else [p.standing for p in section.players]
            merits = Merits(Interpretation(field, standings=standings), file.exclude)
            redone = [_line(line.contest, merits) for line in lines]
            yield _Other(Code.ORDER_UNKNOWN, wording, list(range(len(lines))), redone)


def _moved(section: Section) -> Collection[int]:
    return () if tie_breaks.applied(section) else section.event.out_of_order
