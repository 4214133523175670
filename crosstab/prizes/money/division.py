"""How players who tie for one prize divide its money and labels."""

from fractions import Fraction
from typing import NamedTuple

from crosstab.base.words import Phrase, Text
from crosstab.prizes.money.shares import NOTHING, Purse, Share, fill_up, total


class Division(NamedTuple):
    shares: list[Share]
    rest: Fraction  # that nobody among them may take


def divide(purse: Purse, level: list[int]) -> Division:
    """The next places, for players of one group. Some of them may have to wait for a later one."""
    prize, has_money = purse.line.contest.prize, any(purse.next(len(level)))
    if not has_money and any(purse.labels[purse.given : purse.given + len(level)]):
        level = purse.line.inseparable(level)[0]  # there is nothing to share
    shares = _by_hort(purse, level) if prize.is_hort and has_money else _equally(purse, level)
    if any(purse.labels[purse.given :]):
        _add_labels(purse, shares)
    return Division(shares, NOTHING if prize.unrated_limit is None else _limit(purse, shares))


def _equally(purse: Purse, level: list[int]) -> list[Share]:
    contest, money, tied = purse.line.contest, purse.next(len(level)), len(level)
    # Of a prize that 32B pools, only the labels come this way.
    paid_places = 0 if contest.by_us_chess else len(contest.prize.amounts) - purse.given
    has_money, working = paid_places > 0 or any(money), purse.inherited()
    if has_money and tied > 1:
        working = (purse.shared(money[: max(paid_places, 1)], tied), *working)
    each, place = money[0] if tied == 1 else total(money) / tied, purse.given + 1
    listed = level if purse.labels else sorted(level)
    return [Share(purse.line, who, place, each, tied > 1, has_money, working) for who in listed]


def _by_hort(purse: Purse, level: list[int]) -> list[Share]:
    money = [amount for amount in purse.next(len(level)) if amount]  # the amounts never rise
    sharers = len(money) if purse.line.contest.prize.sharing == "hort-places" else len(level)
    unplaced = _hort_sum(purse, money, sharers, len(money), 1)
    shares: list[Share] = []
    for equals in purse.line.inseparable(level):
        start, tied = len(shares), len(equals)
        if start >= sharers:
            break
        is_placed = start < len(money)
        amount, working = _hort_sum(purse, money, sharers, start, tied) if is_placed else unplaced
        place = purse.given + start + 1
        shares += [Share(purse.line, who, place, amount, tied > 1, True, working) for who in equals]
    return shares


def _hort_sum(
    purse: Purse, money: list[Fraction], sharers: int, start: int, tied: int
) -> tuple[Fraction, tuple[Text, ...]]:
    """For each of those who stand together from the place `start` of the group."""
    if not start and tied >= sharers:
        working = (purse.shared(money, tied),) if tied > 1 else ()
        return total(money) / tied, working + purse.inherited()
    own = money[start : start + tied]
    kept = total(own) / (2 * tied)
    # Where the order is open across the last paid place, that place's part of the pool is divided.
    parts = min(tied, sharers - start)
    from_pool = total(money) * parts / (2 * sharers * tied)
    said = Phrase(
        "{amount} from the pool, which is half of {shared}",
        amount=purse.shown(from_pool),
        shared=purse.shared(money, sharers),
    )
    if parts < tied:
        said = Phrase("{pool}, with {tied} players level for its last part", pool=said, tied=tied)
    if own:
        said = Phrase(
            "{amount} kept, which is half of {own}, plus {pool}",
            amount=purse.shown(kept),
            own=purse.shared(own, tied) if tied > 1 else purse.added_up(own),
            pool=said,
        )
    return kept + from_pool, (said, *purse.inherited())


def _add_labels(purse: Purse, shares: list[Share]) -> None:
    own, start = {share.who: share for share in shares}, purse.given
    for equals in purse.line.inseparable(list(own)):
        labels = list(purse.labels[start : start + len(equals)])
        different = dict.fromkeys(labels if len(labels) == len(equals) else [*labels, ""])
        for who in equals:
            own[who].labels, own[who].undecided = [*filter(None, different)], len(different) > 1
        start += len(equals)


def _limit(purse: Purse, shares: list[Share]) -> Fraction:
    """Cuts the unrated to their limit, for the others in the tie. Gives what they cannot take."""
    rest, room = NOTHING, {}
    for share in shares:
        most = purse.line.contest.limit(share.who)
        if most is None or share.amount < most:
            room[share.who] = None if most is None else most - share.amount
        elif share.amount > most:
            share.working += (
                Phrase(
                    "{whole} cut to {most}, the limit for an unrated player",
                    whole=purse.shown(share.amount),
                    most=purse.shown(most),
                ),
            )
            rest, share.amount = rest + share.amount - most, most
    more = fill_up(rest, room) if rest else {}
    for share in (share for share in shares if share.who in more):
        share.amount += more[share.who]
        shown = purse.shown(more[share.who])
        share.working += (Phrase("plus {rest} over an unrated player's limit", rest=shown),)
    return rest - total(list(more.values()))
