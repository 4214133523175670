"""Warnings where an award hangs on something that the file does not settle."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from crosstab.base.entrant import Need
from crosstab.base.findings import Code, Finding
from crosstab.base.measures import STANDING
from crosstab.base.options import games_needed
from crosstab.base.roles import Role
from crosstab.base.words import Money, Phrase
from crosstab.event.model import Player
from crosstab.figures import tie_breaks
from crosstab.prizes.allocation.shares import Share
from crosstab.prizes.conditions import MinGames, NotTheFirst, Where
from crosstab.prizes.contests import TeamRanking
from crosstab.prizes.decisions import Decision
from crosstab.prizes.eligibility import in_category
from crosstab.prizes.field import Field
from crosstab.prizes.terms import GIVE_THE_ORDER, SETTLE


def about(decision: Decision) -> list[Finding]:
    """All the warnings on one contest."""
    if not decision.contest.stake.is_held:
        return []
    if decision.contest.stake.is_for_all:
        return list(_unknown_federations(decision))
    on_any = [*_inversions(decision), *_open_orders(decision), *_labels_passed_down(decision)]
    if isinstance(decision.ranking, TeamRanking):
        return [*on_any, *_open_members(decision, decision.ranking)]
    return [
        *on_any,
        *_unknown_federations(decision),
        *_open_top(decision),
        *_open_ages(decision),
        *_few_games(decision),
        *_open_boards(decision),
    ]


def _inversions(decision: Decision) -> Iterator[Finding]:
    """Players who get less than somebody whom they beat for this prize."""
    contest, players, currency = decision.contest, decision.field.entrants, decision.file.currency
    if contest.stake.is_pooled or not any(share.amount for share in decision.won):
        return  # 32B leaves nothing to check
    own = {share.entry: share for share in decision.won}
    for entry in (entry for group in decision.contenders() for entry in sorted(group)):
        share = own.get(entry) or decision.allocation.holders.get(entry)
        beaten = decision.richest_behind(entry)
        if not share or not beaten or float(share.amount) >= float(beaten.amount):
            continue
        less, more = decision.paid(share), decision.paid(beaten)
        if less < more and not contest.stake.is_limited(entry):
            text = Phrase(
                "{name} gets {less}, but is ahead of {other} for {prize}, who gets {more}. "
                "Check what the regulations say.",
                prize=contest.name,
                name=players[entry].name,
                less=Money(less, currency),
                other=players[beaten.entry].name,
                more=Money(more, currency),
            )
            yield Finding.warning(Code.PRIZE_INVERSION, text)


def _is_order_known(field: Field, players: list[int]) -> bool:
    """Whether those who share a place have been through the tie-breaks."""
    section = field.roster(players[0]).section
    return not section or section.event.order_known or bool(tie_breaks.applied(section))


def _open_members(decision: Decision, ranking: TeamRanking) -> Iterator[Finding]:
    """A sum of places is too low for a team whose members share theirs for want of tie-breaks."""
    players = ranking.players
    if players.contest.measure is not STANDING:
        return
    among = players.field.within(players.contest.rosters)
    times = Counter(players.field.entrants[entry].standing for entry in among)
    counted = [entry for team in decision.awards for entry in ranking.teams.counted[team]]
    level = [entry for entry in counted if times[players.field.entrants[entry].standing] > 1]
    if level and not _is_order_known(players.field, level):
        text = Phrase(
            "{prize}: the file does not show the exact places of {names:and}, so each counts with "
            "the best place on their score. {cure}",
            prize=decision.contest.name,
            names=players.field.names(level),
            cure=GIVE_THE_ORDER,
        )
        yield Finding.warning(Code.ORDER_UNKNOWN, text)


def _unknown_federations(decision: Decision) -> Iterator[Finding]:
    """Players who might win, if only the file said where they are from."""
    contest, field = decision.contest, decision.field
    columns = [field.column(name) for name in contest.prize.condition(Where).columns]
    for column in (one for one in columns if one.role is Role.FEDERATION and contest.category):
        unknown = [entry for entry in contest.concerned if not column.cells[entry]]
        if rivals := [entry for entry in unknown if _is_a_rival(decision, entry, Role.FEDERATION)]:
            text = Phrase(
                "{prize} may hang on a federation that the file does not give, that of "
                "{names:and}, who cannot win without one. Fill it in, or bring it from a starting "
                "list with {@players}.",
                prize=contest.name,
                names=field.names(rivals),
            )
            yield Finding.warning(Code.PRIZE_VALUE, text)


def _open_orders(decision: Decision) -> Iterator[Finding]:
    """Winners whom nothing parts from others, where that bears on a label or on money."""
    own = {share.entry: share for share in decision.won}
    for group in decision.contenders():
        for equals in decision.ranking.inseparable(group):
            shares = [own[entry] for entry in equals if entry in own]
            if len(equals) > 1 and shares:
                yield from _open_order(decision, equals, shares)


def _open_order(decision: Decision, equals: list[int], shares: list[Share]) -> Iterator[Finding]:
    contest, field, held = decision.contest, decision.field, decision.allocation.holders
    # One who took a smaller prize might have had this place to themselves.
    top = max(contest.stake.amounts[shares[0].place - 1 :], default=0)
    rivals = [
        entry
        for entry in equals
        if entry in decision.awards or (entry in held and held[entry].amount < top)
    ]
    told = {"prize": contest.name, "names": field.names(rivals)}
    is_known = _is_order_known(field, equals)
    labels = list(dict.fromkeys(one for share in shares if share.undecided for one in share.labels))
    if labels:
        yield _open_labels(labels, is_known, **told)
    crosses_sections = len({field.homes[entry] for entry in rivals}) > 1
    if len(rivals) < 2 or (is_known and not crosses_sections):
        return
    if contest.prize.is_hort and top and _differ(decision, shares[0].place, len(rivals)):
        text = Phrase(
            "{prize}: the Hort system needs the order of {names:and}, which the file does not "
            "show, so they share equally. {cure}",
            cure=GIVE_THE_ORDER,
            **told,
        )
        yield Finding.warning(Code.ORDER_UNKNOWN, text)
    elif not labels and STANDING.name in (contest.measure.name, *contest.prize.ties):
        text = Phrase(
            "{prize}: the file does not show the order of {names:and}, so they count as tied. "
            "{cure}",
            cure=GIVE_THE_ORDER,
            **told,
        )
        yield Finding.warning(Code.ORDER_UNKNOWN, text)


def _open_labels(labels: list[str], is_order_known: bool, **told: object) -> Finding:
    if is_order_known:
        text = Phrase(
            "{prize}: nothing parts {names:and}, and {labels:and} cannot be shared. Add a "
            "tie-break with {#ties}, or decide it by play-off or lot.",
            labels=labels,
            **told,
        )
        return Finding.warning(Code.PRIZE_LABEL, text)
    text = Phrase(
        "{prize}: {labels:and} cannot be shared, and the file does not show the order of "
        "{names:and}. {cure}",
        labels=labels,
        cure=GIVE_THE_ORDER,
        **told,
    )
    return Finding.warning(Code.ORDER_UNKNOWN, text)


def _differ(decision: Decision, first: int, places: int) -> bool:
    """Whether some places, from `first` on, do not all pay the same."""
    amounts = decision.contest.stake.amounts[first - 1 : first - 1 + places]
    return len(amounts) < places or len(set(amounts)) > 1


def _labels_passed_down(decision: Decision) -> Iterator[Finding]:
    """Whoever leads a tie expects the cup, even if another prize pays them better."""
    contest, field = decision.contest, decision.field
    if contest.stake.is_pooled or contest.prize.settled:
        return
    labelled = {s.entry: s for s in decision.won if s.labels and s.has_money}
    for group in decision.contenders() if labelled else ():
        leader, orders = group[0], decision.ranking.orders
        share = next((labelled[entry] for entry in group if entry in labelled), None)
        if share and orders[leader] > orders[share.entry] and leader not in decision.awards:
            text = Phrase(
                "{prize}: {leader} leads the tie but takes another prize, so {labels:or} goes to "
                "{winner}. To give it whatever the money, make it a prize of its own with "
                "{#stack:true}. {settle}",
                prize=contest.name,
                leader=field.entrants[leader].name,
                winner=field.entrants[share.entry].name,
                labels=share.labels,
                settle=SETTLE,
            )
            yield Finding.warning(Code.PRIZE_LABEL, text)


def _could_win(decision: Decision, entry: int) -> bool:
    """Whether an entrant could win by the figure alone."""
    return (
        bool(decision.allocation.places_left or decision.contest.stake.is_for_all)
        or decision.ranking.figures[entry] >= decision.lowest_figure
    )


def _open_top(decision: Decision) -> Iterator[Finding]:
    """`exclude_top` shuts out all who share a place, of whom a tie-break would let some in."""
    contest, field = decision.contest, decision.field
    top = contest.prize.condition(NotTheFirst).exclude_top
    for roster in contest.rosters if top else ():
        leaders = [
            entry for entry in field.within([roster]) if field.entrants[entry].standing <= top
        ]
        if len(leaders) <= top or _is_order_known(field, leaders):
            continue
        last = max(field.entrants[entry].standing for entry in leaders)
        level = [entry for entry in leaders if field.entrants[entry].standing == last]
        if any(_could_win(decision, entry) for entry in set(level).intersection(contest.members)):
            text = Phrase(
                "{prize}: the file does not show which of {names:and} are among the first {top}, "
                "so all of them are left out. {cure}",
                prize=contest.name,
                names=field.names(level),
                top=top,
                cure=GIVE_THE_ORDER,
            )
            yield Finding.warning(Code.ORDER_UNKNOWN, text)


def _open_ages(decision: Decision) -> Iterator[Finding]:
    """Winners by age who count as tied only for want of a day of birth."""
    if Need.BIRTHS not in decision.contest.measure.needs:
        return
    field = decision.field
    for level in decision.contenders():
        has_rivals = len(level) > 1 and any(entry in decision.awards for entry in level)
        if has_rivals and not all(field.entrants[entry].birthday for entry in level):
            text = Phrase(
                "{prize}: {names:and} were born in one year and the file lacks a date of "
                "birth, so they count as tied. Bring it from a starting list with {@players}.",
                prize=decision.contest.name,
                names=field.names(sorted(level)),
            )
            yield Finding.warning(Code.PRIZE_BORN, text)


def _few_games(decision: Decision) -> Iterator[Finding]:
    """One win in one game is 100%."""
    prize, field = decision.contest.prize, decision.field
    has_minimum = prize.condition(MinGames).min_games
    if not decision.contest.measure.flatters_few_games or has_minimum or prize.settled:
        return
    few = []
    for entry in decision.awards:
        roster = field.roster(entry)
        if field.entrants[entry].games < games_needed(roster.rules.min_games, roster.rounds):
            few.append(entry)
    if few:
        text = Phrase(
            "{prize}: it has no minimum of games, and goes to {names:and} on few. Set one "
            "with {#min_games}. {settle}",
            prize=decision.contest.name,
            names=field.names(few),
            settle=SETTLE,
        )
        yield Finding.warning(Code.WINNER_DEPENDS, text)


def _open_boards(decision: Decision) -> Iterator[Finding]:
    """Players whose board is unsettled, and who could win on another."""
    contest, field = decision.contest, decision.field
    roster = field.rosters[contest.rosters[0]]
    named = [roster.column(name) for name in contest.prize.columns]
    if not any(column and column.role is Role.BOARD for column in named):
        return
    boards = {field.entrants[entry].board for entry in contest.members}
    open_to = _possible_boards(field, field.within(contest.rosters))
    rivals = [
        entry
        for entry, own in open_to.items()
        if own & boards and _is_a_rival(decision, entry, Role.BOARD)
    ]
    if rivals:
        text = Phrase(
            "{prize} may hang on a board that the file does not settle, that of {names:and}. "
            "Check the team lists, or bring them with {@players}, in a column Board.",
            prize=contest.name,
            names=field.names(rivals),
        )
        yield Finding.warning(Code.PRIZE_BOARD, text)


def _is_a_rival(decision: Decision, entry: int, role: Role) -> bool:
    """Whether an entrant could win but for their board, or what else has a role."""
    others = [one.apart_from(role, decision.field) for one in decision.contest.category]
    fits = bool(in_category(others, decision.ranking.basis, [entry]))
    return fits and _could_win(decision, entry) and not decision.ranking.why_not(entry)


def _possible_boards(field: Field, among: list[int]) -> dict[int, set[int]]:
    """For each unsettled player, the boards that they may really have."""
    teams = defaultdict(list)
    for entry in among:
        player = field.entrants[entry]
        if isinstance(player, Player) and player.board_unsettled and player.board:
            teams[field.homes[entry], player.team].append((player.board, entry))
    found = {}
    for unsettled in teams.values():
        # Neighbours in the list may change places. One alone may belong a board up or down.
        for _, run in groupby(enumerate(sorted(unsettled)), lambda pair: pair[1][0] - pair[0]):
            seats = [seat for _, seat in run]
            boards = {board for board, _ in seats}
            for board, entry in seats:
                found[entry] = boards if len(seats) > 1 else {board - 1, board, board + 1}
    return found
