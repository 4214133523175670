"""Whether another interpretation of the regulations, or of the order, names another winner."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Finding
from crosstab.base.measures import MEASURES, POINTS, STANDING
from crosstab.base.numbers import shared_places
from crosstab.base.options import Unrated
from crosstab.base.results import Kind
from crosstab.base.words import Joined, Phrase, Text
from crosstab.event.model import Player
from crosstab.figures import performances, tie_breaks
from crosstab.figures.section import Section
from crosstab.prizes import ties
from crosstab.prizes.allocation.rules import Allocation
from crosstab.prizes.allocation.shares import Share
from crosstab.prizes.contests import Contest, Ranking, hand_out, rank
from crosstab.prizes.field import Field
from crosstab.prizes.prize import PrizeFile
from crosstab.prizes.terms import GIVE_THE_ORDER, SETTLE
from crosstab.rules.performance import Performance
from crosstab.rules.rating import LOWEST, WIDEST_GAP

_PLAIN_100 = 400  # what the linear formula adds for a perfect score
# Making a long list fair takes too long to repeat for each alternative. Where that step has changed
# a list of more contests than this, the lists are compared as they are before it.
_MOST_EXACTLY = 40
_ROUGHLY = Phrase("With so many prizes, that is before they are pooled to be fair, so check it.")

Changed = dict[int, Performance | None]  # by entry
Wording = Callable[..., Phrase]  # of a warning, from the prize and its winners either way


class _Alternative(Struct, frozen=True):
    """Another way to rank some contests, and what to say if it changes their winners."""

    code: Code
    wording: Wording
    field: Field
    contests: Mapping[int, Contest]  # those that are ranked anew, by their number
    concerns: Sequence[int]  # those whose winners are compared


class _Lists:
    """The prize list as it is, and the means to hand it out otherwise."""

    def __init__(
        self, rankings: Sequence[Ranking], ours: Sequence[Allocation], file: PrizeFile
    ) -> None:
        self.rankings, self.ours, self.file = rankings, ours, file
        rough = hand_out(rankings, file, roughly=True) if len(rankings) > _MOST_EXACTLY else ours
        self.is_rough = [*map(_awards, rough)] != [*map(_awards, ours)]
        self.compared = rough if self.is_rough else ours  # with the others

    def other(self, rankings: Mapping[int, Ranking]) -> dict[int, Allocation]:
        """What would become of these contests, in this order, by their numbers."""
        found = hand_out([*rankings.values()], self.file, self.is_rough)
        return dict(zip(rankings, found, strict=True))

    def warning(self, code: Code, text: Phrase) -> Finding:
        """The finding on a difference."""
        return Finding.warning(code, Joined([text, _ROUGHLY], " ") if self.is_rough else text)


def compare(
    rankings: Sequence[Ranking], ours: Sequence[Allocation], field: Field, file: PrizeFile
) -> list[tuple[Contest, Finding]]:
    """A warning for each contest that would go otherwise under some alternative."""
    lists = _Lists(rankings, ours, file)
    return [*_by_the_files_order(lists), *_by_other_readings(lists, field)]


def _by_other_readings(lists: _Lists, field: Field) -> Iterator[tuple[Contest, Finding]]:
    """Each goes back to the games, which a season does not keep."""
    rankings, sections = lists.rankings, [one.section for one in field.rosters if one.section]
    if not sections or not rankings:
        return
    contests = dict(enumerate(ranking.as_set for ranking in rankings))
    for other in chain(
        _other_measures(contests, field),
        _other_performances(contests, field, sections),
        _printed_order(contests, field, sections),
        _if_moved(contests, field, sections),
        _without_early_leavers(contests, field, sections),
    ):
        ranked = {number: rankings[number] for number in _with_rivals(other.concerns, contests)}
        anew = [number for number in ranked if number in other.contests]
        ranked.update(zip(anew, rank([other.contests[n] for n in anew], other.field), strict=True))
        theirs = lists.other(ranked)
        with_labels = other.code is not Code.WINNER_DEPENDS
        for number in other.concerns:
            now = [_awards(own[number], with_labels) for own in (lists.ours, lists.compared)]
            if _awards(theirs[number], with_labels) in now:
                continue
            contest, among = contests[number], rankings[number].field
            text = other.wording(
                prize=contest.name,
                theirs=_named(theirs[number], among, with_labels),
                ours=_named(lists.ours[number], among, with_labels),
                by=contest.measure.label,
                rival=other.contests[number].measure.label,
                unrated=sections[contest.rosters[0]].unrated,
            )
            yield contest, lists.warning(other.code, text)


def _with_rivals(numbers: Sequence[int], contests: Mapping[int, Contest]) -> list[int]:
    """Some contests, and all that may take a winner from them."""
    own = {number: contests[number].stake for number in numbers}
    groups = {stake.group for stake in own.values() if not stake.stacks}
    return [
        number
        for number, one in contests.items()
        if number in own or (one.stake.group in groups and not one.stake.stacks)
    ]


def _by_the_files_order(lists: _Lists) -> Iterator[tuple[Contest, Finding]]:
    """Where somebody could take either of two equal prizes, and it matters to others which."""
    rankings, ours = lists.rankings, lists.compared
    rivals = [number for number, one in enumerate(rankings) if not one.contest.stake.stacks]
    prizes = {number: rankings[number].contest.prize for number in rivals}
    unsettled = [number for number, prize in prizes.items() if not prize.settled]
    if sum(bool(prizes[number].amounts or prizes[number].labels) for number in unsettled) < 2:
        return
    theirs = lists.other({number: rankings[number] for number in reversed(rivals)})
    elsewhere: dict[tuple[object, int], list[tuple[int, Share]]] = defaultdict(list)
    for number in unsettled:
        for share in theirs[number].shares:
            elsewhere[share.stake.group, share.entry].append((number, share))
    told = set()
    for number in unsettled:
        for share in ours[number].shares:
            for other, instead in elsewhere[share.stake.group, share.entry]:
                if other <= number or instead.worth != share.worth or (number, other) in told:
                    continue
                told.add((number, other))
                first, second = rankings[number], rankings[other]
                now = _handed(ours[number], ours[other])
                then = _handed(theirs[number], theirs[other])
                if gainers := sorted({entry for entry, *_ in then - now} - {share.entry}):
                    text = Phrase(
                        "{first} and {second} are worth the same to {name}, who takes the one that "
                        "stands first. In the other order, {names:and} would get something else. "
                        "{settle}",
                        first=first.contest.name,
                        second=second.contest.name,
                        name=first.field.entrants[share.entry].name,
                        names=first.field.names(gainers),
                        settle=SETTLE,
                    )
                    yield first.contest, lists.warning(Code.WINNER_DEPENDS, text)


def _handed(*allocations: Allocation) -> set[tuple[int, Fraction, tuple[str, ...]]]:
    """Who gets what in some contests, whichever of them it comes from."""
    shares = (share for allocation in allocations for share in allocation.shares)
    return {(one.entry, one.amount, (*one.labels,)) for one in shares if any(one.worth)}


def _awards(allocation: Allocation, with_labels: bool = True) -> set[tuple[object, ...]]:
    if with_labels:
        return {(share.place, share.entry, *share.labels) for share in allocation.shares}
    return {(share.place, share.entry) for share in allocation.shares}


def _named(allocation: Allocation, field: Field, with_labels: bool) -> Phrase:
    each: list[Text] = []
    for share in allocation.shares:
        details: list[Text] = []
        if len(share.stake.amounts) > 1:
            details.append(Phrase("{place:ordinal}", place=share.place))
        if with_labels:
            details += share.labels
        name = field.entrants[share.entry].name
        if details:
            each.append(Phrase("{name} ({details})", name=name, details=Joined(details, " ")))
        else:
            each.append(name)
    return Phrase("{parts:and}", parts=each) if each else Phrase("nobody")


def _other_measures(contests: Mapping[int, Contest], field: Field) -> Iterator[_Alternative]:
    """Regulations that say "best against their rating" may mean either of two measures."""
    for measure in MEASURES.values():
        if not measure.confused_with or measure.name == field.rosters[0].rules.by:
            continue
        swapped = {
            number: replace(contest, measure=MEASURES[measure.confused_with])
            for number, contest in contests.items()
            if contest.measure is measure and not contest.prize.settled
        }
        if swapped:
            yield _Alternative(Code.WINNER_DEPENDS, _by_a_rival, field, swapped, [*swapped])


def _rests_on_performance(contest: Contest) -> bool:
    """W − We is the same under every convention, but the games that count for a minimum are not."""
    used = [contest.measure.needs, *(ties.named(word).needs for word in contest.prize.ties)]
    return any(Need.PERFORMANCES in needs for needs in used)


def _other_performances(
    contests: Mapping[int, Contest], field: Field, sections: Sequence[Section]
) -> Iterator[_Alternative]:
    resting = {number: one for number, one in contests.items() if _rests_on_performance(one)}
    if not (concerns := [number for number, one in resting.items() if not one.prize.settled]):
        return
    for wording, changed in _conventions(sections):
        if changed:
            players = _players(sections)
            for entry, other in changed.items():
                own = players[entry]
                players[entry] = replace(own, **performances.as_columns(other, own.rating))
            yield _Alternative(Code.WINNER_DEPENDS, wording, field.but(players), resting, concerns)


def _players(sections: Sequence[Section]) -> list[Player]:
    return [player for section in sections for player in section.players]


def _conventions(sections: Sequence[Section]) -> Iterator[tuple[Wording, Changed]]:
    """The performances that differ under each convention that the organizer has left open."""
    players, rules = _players(sections), sections[0].rules
    if not any(player.played for player in players):
        return
    if rules.unrated is None and not all(player.rating for player in players):
        yield _without_unrated, _changed(sections, "skip", rules.cap)
        yield _with_unrated_as_1400, _changed(sections, LOWEST, rules.cap)
    if rules.cap is None:
        yield _with_a_cap, _changed(sections, None, WIDEST_GAP)
    plain: Changed = {}
    for entry, player in enumerate(players):
        if player.percent == 100 and (own := player.performance):
            plain[entry] = replace(own, tpr=own.ra + _PLAIN_100)
    yield _with_a_plain_100, plain


def _changed(sections: Sequence[Section], unrated: Unrated | None, cap: int | None) -> Changed:
    changed: Changed = {}
    start = 0
    for section in sections:
        if section.has_performances:
            changed |= {start + at: own for at, own in section.differing(unrated, cap).items()}
        start += len(section.players)
    return changed


def _with_standings(field: Field, sections: Sequence[Section], standings: list[int]) -> Field:
    pairs = zip(_players(sections), standings, strict=True)
    return field.but([p if p.standing == place else p.but(standing=place) for p, place in pairs])


def _printed_order(
    contests: Mapping[int, Contest], field: Field, sections: Sequence[Section]
) -> Iterator[_Alternative]:
    """Where the file parts two players, it goes before any tie-break that was worked out."""
    redone = {number: _by_printed_order(contest) for number, contest in contests.items()}
    is_same = redone == contests
    if is_same and not sections[0].rules.tie_breaks:
        return
    standings = []
    for section in sections:
        standings += shared_places([(-p.printed_standing, -p.standing) for p in section.players])
    if is_same and standings == [entrant.standing for entrant in field.entrants]:
        return
    reordered = _with_standings(field, sections, standings)
    yield _Alternative(Code.ORDER_DIFFERS, _by_the_file, reordered, redone, [*redone])


def _by_printed_order(contest: Contest) -> Contest:
    words = list(contest.prize.ties)
    worked_out = ties.fide_codes(words)
    if contest.measure is not POINTS or not worked_out or len(contest.rosters) > 1:
        return contest
    words.insert(words.index(worked_out[0]), STANDING.name)
    return replace(contest, prize=replace(contest.prize, ties=words))


def _if_moved(
    contests: Mapping[int, Contest], field: Field, sections: Sequence[Section]
) -> Iterator[_Alternative]:
    """A corrected result has put some players among others, and the old order cannot say where."""
    if not any(map(_moved, sections)):
        return
    for wording, lead in ((_if_first, 1), (_if_last, -1)):
        standings = [place for section in sections for place in _places_if(section, lead)]
        reordered = _with_standings(field, sections, standings)
        yield _Alternative(Code.ORDER_UNKNOWN, wording, reordered, contests, [*contests])


def _moved(section: Section) -> Collection[int]:
    return () if tie_breaks.applied(section) else section.event.out_of_order


def _places_if(section: Section, lead: int) -> list[int]:
    """The final places if those who were moved come first on their score (1), or last (-1)."""
    if not (moved := _moved(section)):
        return [player.standing for player in section.players]
    return shared_places(
        [(p.points, lead if p.at in moved else 0, -p.standing) for p in section.players]
    )


def _without_early_leavers(
    contests: Mapping[int, Contest], field: Field, sections: Sequence[Section]
) -> Iterator[_Alternative]:
    """FIDE's competition rules take them out of a round robin's standings. Not every event does."""
    for number, section in enumerate(sections):
        if not (gone := _early_leavers(section)):
            continue
        own = {
            at: contest
            for at, contest in contests.items()
            if number in contest.rosters and contest.measure in (POINTS, STANDING)
        }
        players, start = _players(sections), field.starts[number]
        players[start : start + len(section.players)] = _scored_without(gone, section)
        wording = partial(_if_struck_out, names=[section.players[at].name for at in gone])
        if concerns := [at for at, contest in own.items() if not contest.prize.settled]:
            yield _Alternative(Code.WINNER_DEPENDS, wording, field.but(players), own, concerns)


def _early_leavers(section: Section) -> list[int]:
    """The players of a round robin who turned up for under half of their games."""
    event = section.event
    if not event.meetings or any(game.kind is Kind.UNFINISHED for game in event.games):
        return []
    players = [player for player in section.players if player.was_paired and not player.is_filler]
    came = {
        player.at: sum(game.played or bool(game.halves) for game in player.rounds)
        for player in players
        if not player.withheld
    }
    due = event.meetings * (len(players) - 1)
    is_over = 2 * sum(games >= due - 1 for games in came.values()) > len(came)
    return [
        at for at, games in came.items() if 2 * games < due and (is_over or not event.unfinished)
    ]


def _scored_without(gone: Collection[int], section: Section) -> list[Player]:
    """The players with their points and places, if the results of some are struck out."""
    scale, points = section.event.scale, []
    for player in section.players:
        against = [game.halves for game in player.rounds if game.opponent in gone]
        struck = sum(scale[halves] for halves in against if halves is not None)
        points.append(0 if player.at in gone else player.points - struck)
    pairs = list(zip(section.players, points, strict=True))
    places = shared_places([(own, -player.standing) for player, own in pairs])
    return [p.but(points=own, standing=at) for (p, own), at in zip(pairs, places, strict=True)]


def _if_struck_out(**told: object) -> Phrase:
    return Phrase(
        "{prize}: {names:and} played under half of the games. With those results struck out, as "
        "FIDE's rules for round robins have it, it would go to {theirs}, not to {ours}. {settle}",
        settle=SETTLE,
        **told,
    )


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
        gap=WIDEST_GAP,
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
