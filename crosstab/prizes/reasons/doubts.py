"""Warnings where an award hangs on something that the file does not settle."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from crosstab.base.findings import Code, Finding
from crosstab.base.roles import Role
from crosstab.base.words import Money, Phrase
from crosstab.figures import tie_breaks
from crosstab.prizes.contest import columns
from crosstab.prizes.contest.field import Field
from crosstab.prizes.reasons.terms import GIVE_THE_ORDER, SETTLE
from crosstab.prizes.reasons.verdict import Verdict
from crosstab.prizes.regulations.prize import BY_AGE


def about(verdict: Verdict) -> list[Finding]:
    if not verdict.contest.is_held:
        return []
    return [
        *_inversions(verdict),
        *_open_orders(verdict),
        *_labels_passed_down(verdict),
        *_open_top(verdict),
        *_open_ages(verdict),
        *_few_games(verdict),
        *_open_boards(verdict),
    ]


def _inversions(verdict: Verdict) -> Iterator[Finding]:
    """Players who get less than somebody whom they beat for this prize."""
    contest, players, currency = verdict.contest, verdict.field.players, verdict.file.currency
    if contest.by_us_chess or not any(share.amount for share in verdict.won):
        return  # 32B leaves nothing to check
    own = {share.who: share for share in verdict.won}
    for who in (who for group in verdict.contenders() for who in sorted(group)):
        share = own.get(who) or verdict.allotted.holders.get(who)
        beaten = verdict.richest_behind(who)
        if not share or not beaten or float(share.amount) >= float(beaten.amount):
            continue
        less, more = verdict.paid(share), verdict.paid(beaten)
        if less < more and contest.limit(who) is None:
            yield Finding.warning(
                Code.PRIZE_INVERSION,
                Phrase(
                    "{name} gets {less}, but is ahead of {other} for {prize}, who gets {more}. "
                    "Check what the regulations say.",
                    prize=contest.name,
                    name=players[who].name,
                    less=Money(less, currency),
                    other=players[beaten.who].name,
                    more=Money(more, currency),
                ),
            )


def _is_order_known(field: Field, players: list[int]) -> bool:
    """Whether those who share a place have been through the tie-breaks."""
    section = field.section(players[0])
    return section.event.order_known or bool(tie_breaks.applied(section))


def _open_orders(verdict: Verdict) -> Iterator[Finding]:
    line, contest, field = verdict.line, verdict.contest, verdict.field
    own = {share.who: share for share in verdict.won}
    for equals in (equals for group in verdict.contenders() for equals in line.inseparable(group)):
        shares = [own[who] for who in equals if who in own]
        if len(equals) < 2 or not shares:
            continue
        # One who took a smaller prize might have had this place to themselves.
        top = max(contest.purse[shares[0].place - 1 :], default=0)
        held = verdict.allotted.holders
        rivals = [who for who in equals if who in own or (who in held and held[who].amount < top)]
        names, prize = field.names(rivals), contest.name
        is_known = _is_order_known(field, equals)
        labels = list(dict.fromkeys(one for s in shares if s.undecided for one in s.labels))
        if labels and is_known:
            yield Finding.warning(
                Code.PRIZE_LABEL,
                Phrase(
                    "{prize}: nothing parts {names:and}, and {labels:and} cannot be shared. Add a "
                    "tie-break with {#ties}, or decide it by play-off or lot.",
                    prize=prize,
                    names=names,
                    labels=labels,
                ),
            )
        elif labels:
            yield Finding.warning(
                Code.ORDER_UNKNOWN,
                Phrase(
                    "{prize}: {labels:and} cannot be shared, and the file does not show the order "
                    "of {names:and}. {cure}",
                    prize=prize,
                    names=names,
                    labels=labels,
                    cure=GIVE_THE_ORDER,
                ),
            )
        crosses_sections = len({field.homes[who] for who in rivals}) > 1
        if len(rivals) < 2 or (is_known and not crosses_sections):
            continue
        if contest.prize.is_hort and top and _differ(verdict, shares[0].place, len(rivals)):
            yield Finding.warning(
                Code.ORDER_UNKNOWN,
                Phrase(
                    "{prize}: the Hort system needs the order of {names:and}, which the file does "
                    "not show, so they share equally. {cure}",
                    prize=prize,
                    names=names,
                    cure=GIVE_THE_ORDER,
                ),
            )
        elif not labels and "standing" in (contest.by, *contest.prize.ties):
            yield Finding.warning(
                Code.ORDER_UNKNOWN,
                Phrase(
                    "{prize}: the file does not show the order of {names:and}, so they count as "
                    "tied. {cure}",
                    prize=prize,
                    names=names,
                    cure=GIVE_THE_ORDER,
                ),
            )


def _differ(verdict: Verdict, first: int, places: int) -> bool:
    amounts = verdict.contest.purse[first - 1 : first - 1 + places]
    return len(amounts) < places or len(set(amounts)) > 1


def _labels_passed_down(verdict: Verdict) -> Iterator[Finding]:
    """Whoever leads a tie expects the cup, even if another prize pays them better."""
    contest, field = verdict.contest, verdict.field
    if contest.by_us_chess or contest.prize.settled:
        return
    labelled = {s.who: s for s in verdict.won if s.labels and s.has_money}
    if labelled:
        for group in verdict.contenders():
            share = next((labelled[who] for who in group if who in labelled), None)
            if share and verdict.line.orders[group[0]] > verdict.line.orders[share.who]:
                leader, winner = field.names([group[0], share.who])
                if group[0] not in verdict.awards:
                    yield Finding.warning(
                        Code.PRIZE_LABEL,
                        Phrase(
                            "{prize}: {leader} leads the tie but takes another prize, so "
                            "{labels:or} goes to {winner}. To give it whatever the money, make it "
                            "a prize of its own with {#stack:true}. {settle}",
                            prize=contest.name,
                            leader=leader,
                            winner=winner,
                            labels=share.labels,
                            settle=SETTLE,
                        ),
                    )


def _could_win(verdict: Verdict, who: int) -> bool:
    """By the figure alone."""
    return bool(verdict.allotted.places_left) or verdict.merit.figures[who] >= verdict.lowest_figure


def _open_top(verdict: Verdict) -> Iterator[Finding]:
    """`exclude_top` shuts out all who share a place, of whom a tie-break would let some in."""
    field, top = verdict.field, verdict.contest.prize.exclude_top
    if top:
        for section in verdict.contest.sections:
            standings = verdict.line.reading.standings
            leaders = [who for who in field.within([section]) if standings[who] <= top]
            if len(leaders) <= top or _is_order_known(field, leaders):
                continue
            last = max(standings[who] for who in leaders)
            level = [who for who in leaders if standings[who] == last]
            if any(who in verdict.contest.inside and _could_win(verdict, who) for who in level):
                names = field.names(level)
                yield Finding.warning(
                    Code.ORDER_UNKNOWN,
                    Phrase(
                        "{prize}: the file does not show which of {names:and} are among the first "
                        "{top}, so all of them are left out. {cure}",
                        prize=verdict.contest.name,
                        names=names,
                        top=top,
                        cure=GIVE_THE_ORDER,
                    ),
                )


def _open_ages(verdict: Verdict) -> Iterator[Finding]:
    if verdict.contest.by not in BY_AGE:
        return
    field, contenders = verdict.field, verdict.line.ranked
    for year in dict.fromkeys(field.players[who].born for who in verdict.awards):
        level = [
            who
            for who in contenders
            if field.players[who].born == year and not verdict.merit.obstacle(who)
        ]
        if len(level) > 1 and not all(field.players[who].birthday for who in level):
            yield Finding.warning(
                Code.PRIZE_BORN,
                Phrase(
                    "{prize}: {names:and} were born in one year and the file lacks a date of "
                    "birth, so they count as tied. Bring it from a starting list with {@players}.",
                    prize=verdict.contest.name,
                    names=field.names(level),
                ),
            )


def _few_games(verdict: Verdict) -> Iterator[Finding]:
    """One win in one game is 100%."""
    prize, field = verdict.contest.prize, verdict.field
    if verdict.contest.by != "percent" or prize.min_games or prize.settled:
        return
    few = [who for who in verdict.awards if field.players[who].games < field.section(who).needed]
    if few:
        yield Finding.warning(
            Code.WINNER_DEPENDS,
            Phrase(
                "{prize}: it has no minimum of games, and goes to {names:and} on few. Set one "
                "with {#min_games}. {settle}",
                prize=verdict.contest.name,
                names=field.names(few),
                settle=SETTLE,
            ),
        )


def _open_boards(verdict: Verdict) -> Iterator[Finding]:
    contest, field = verdict.contest, verdict.field
    section = field.sections[contest.sections[0]]
    named = [columns.find(section, name) for name in contest.prize.columns]
    if not any(column and column.role is Role.BOARD for column in named):
        return
    boards = {field.players[who].board for who in contest.members}
    open_to = _possible_boards(field, field.within(contest.sections))
    rivals = [who for who, own in open_to.items() if own & boards and _is_a_rival(verdict, who)]
    if rivals:
        yield Finding.warning(
            Code.PRIZE_BOARD,
            Phrase(
                "{prize} may hang on a board that the file does not settle, that of {names:and}. "
                "Check the team lists, or bring them with {@players}, in a column Board.",
                prize=contest.name,
                names=field.names(rivals),
            ),
        )


def _is_a_rival(verdict: Verdict, who: int) -> bool:
    conditions = verdict.contest.category.conditions
    fits = all(one.admitted([who]) for one in conditions if not one.is_about(Role.BOARD))
    return fits and _could_win(verdict, who) and not verdict.merit.obstacle(who)


def _possible_boards(field: Field, among: list[int]) -> dict[int, set[int]]:
    """For each unsettled player, the boards that they may really have."""
    teams = defaultdict(list)
    for who in among:
        if (player := field.players[who]).board_unsettled and player.board:
            teams[field.homes[who], player.team].append((player.board, who))
    found = {}
    for unsettled in teams.values():
        # Neighbours in the list may change places. One alone may belong a board up or down.
        for _, run in groupby(enumerate(sorted(unsettled)), lambda pair: pair[1][0] - pair[0]):
            seats = [seat for _, seat in run]
            boards = {board for board, _ in seats}
            for board, who in seats:
                found[who] = boards if len(seats) > 1 else {board - 1, board, board + 1}
    return found
