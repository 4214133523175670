"""Who takes which place of every prize of a file, under the rule that the file names."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from crosstab.prizes.contest.line import PrizeLine
from crosstab.prizes.money import largest_first, us_chess
from crosstab.prizes.money.shares import NOTHING, Purse, Share, total
from crosstab.prizes.regulations.prize import PrizeFile


@dataclass(frozen=True)
class Allotted:
    """What became of one contest."""

    line: PrizeLine
    shares: list[Share]  # the best first
    unspent: Fraction
    places_left: int
    holders: dict[int, Share]  # by player, the prizes that cannot be held beside this one


def allocate(lines: Sequence[PrizeLine], file: PrizeFile) -> list[Allotted]:
    if file.allocation:
        return _by_us_chess(lines, file.currency)
    purses = [_purse(line, file.currency) for line in lines]
    largest_first.hand_out(_held(purses))
    holders = _holders(purses)
    return [_allotted(purse, holders) for purse in purses]


def _purse(line: PrizeLine, currency: str) -> Purse:
    return Purse(line, list(line.contest.purse), line.contest.prize.labels, currency)


def _held(purses: Sequence[Purse]) -> list[Purse]:
    return [purse for purse in purses if purse.line.contest.is_held]


def _holders(purses: Sequence[Purse]) -> dict[int, Share]:
    own = (purse for purse in purses if not purse.line.contest.prize.stack)
    return {share.who: share for purse in own for share in purse.shares}


def _allotted(purse: Purse, holders: dict[int, Share]) -> Allotted:
    contest = purse.line.contest
    left = max(contest.prize.place_count - purse.given, 0)
    others = {} if contest.prize.stack else holders
    return Allotted(purse.line, purse.shares, total(purse.left), left, others)


def _by_us_chess(lines: Sequence[PrizeLine], currency: str) -> list[Allotted]:
    """One cash prize a player; and beside it, one of the places and labels without cash."""
    cash = _cash([line for line in lines if line.contest.prize.amounts], currency)
    trophies = {}
    for line in lines:
        prize = line.contest.prize
        if not prize.amounts or (prize.labels and line.contest.by_us_chess):
            places = len(prize.labels) if prize.amounts else prize.place_count
            trophies[line] = Purse(line, [NOTHING] * places, prize.labels, currency)
    largest_first.hand_out(_held([*trophies.values()]))
    paid, honoured = _holders([*cash.values()]), _holders([*trophies.values()])
    found = []
    for line in lines:
        if line in cash and line in trophies:
            _add_trophies(cash[line], trophies[line])
        own, holders = (cash[line], paid) if line in cash else (trophies[line], honoured)
        found.append(_allotted(own, holders))
    return found


def _cash(lines: Sequence[PrizeLine], currency: str) -> dict[PrizeLine, Purse]:
    """A prize that 32B cannot pool, such as one by TPR, goes to those whom it pays better."""
    pooled = [line for line in lines if line.contest.by_us_chess]
    purses = _by_points(pooled, currency, set())
    by_points = {who: share.amount for who, share in _holders(purses).items() if share.amount}
    staying: set[int] = set()
    while True:
        others = [_purse(line, currency) for line in lines if not line.contest.by_us_chess]
        largest_first.hand_out(_held(others), staying)
        won = _holders(others)
        no_better = {who for who in won.keys() & by_points if won[who].amount <= by_points[who]}
        if not no_better:
            break
        staying |= no_better
    if won:
        purses = _by_points(pooled, currency, set(won))
    return {purse.line: purse for purse in [*purses, *others]}


def _by_points(lines: Sequence[PrizeLine], currency: str, taken: set[int]) -> list[Purse]:
    purses = [_purse(line, currency) for line in lines]
    for purse in (purse for purse in purses if purse.labels):
        del purse.amounts[len(purse.line.contest.prize.amounts) :]  # those are trophies alone
    for section in {line.contest.sections[0] for line in lines}:
        own = [purse for purse in _held(purses) if purse.line.contest.sections[0] == section]
        us_chess.hand_out(own, taken)
    return purses


def _add_trophies(cash: Purse, trophies: Purse) -> None:
    paid = {share.who: share for share in cash.shares}
    for trophy in trophies.shares:
        if share := paid.get(trophy.who):
            share.labels, share.undecided = trophy.labels, trophy.undecided
        elif trophy.labels:
            cash.shares.append(trophy)
    cash.shares.sort(key=lambda share: cash.line.orders[share.who], reverse=True)
    if not cash.left:
        cash.given = max(cash.given, trophies.given)
