"""US Chess rule 32B: each score group pools the cash prizes that its members bring in."""

from collections import Counter, deque
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.shares import NOTHING, Purse, Share, added, fill_up, total

Claims = Mapping[Purse, Sequence[int]]  # who in a score group may win each prize, the best first


class _Pool(Struct, frozen=True):
    brought: dict[int, Purse]  # by the member who brings in a place of it
    money: Fraction
    amounts: dict[int, Fraction]


def hand_out(purses: Sequence[Purse], taken: Collection[int] = ()) -> None:
    """Fills the shares of one section's purses. Those `taken` hold a cash prize already."""
    reached = dict.fromkeys(_in_order(purses), 0)  # the next group of each
    while groups := _next_groups(reached):
        best = max(_points(purse, group) for purse, group in groups.items())
        level = {}
        for purse, group in groups.items():
            if _points(purse, group) == best:
                reached[purse] += 1
                level[purse] = [entry for entry in group if entry not in taken]
        claims = _worth_claiming(_without(level, ()))
        if any(entry in purse.shortchanged for purse, own in claims.items() for entry in own):
            _pay_in_parts(claims)
        else:
            _pay_group(claims)


def _in_order(purses: Sequence[Purse]) -> list[Purse]:
    """As they are used between equal amounts."""
    found: list[Purse] = []
    for purse in sorted(purses, key=lambda purse: purse.stake.precedence):
        later = (at for at, other in enumerate(found) if _goes_before(purse, other))
        found.insert(next(later, len(found)), purse)
    return found


def _goes_before(purse: Purse, other: Purse) -> bool:
    return purse.amounts[0] in other.amounts and purse.ranked.goes_before(other.ranked)


def _without(claims: Claims, gone: Collection[int]) -> Claims:
    """The claims of the others, to prizes that have a place left."""
    rest = {purse: [entry for entry in own if entry not in gone] for purse, own in claims.items()}
    return {purse: own for purse, own in rest.items() if own and purse.left}


def _worth_claiming(claims: Claims) -> Claims:
    """Without a class prize whose limit would cost somebody part of a prize that all can win."""
    size = len({entry for own in claims.values() for entry in own})
    open_to_all = {purse: own for purse, own in claims.items() if len(own) == size}
    if not open_to_all or not any(map(_has_limit, claims.keys() - open_to_all)):
        return claims
    with_it, without_it = _pooled(claims).amounts, _pooled(open_to_all).amounts
    losing = {entry for entry in with_it if with_it[entry] < without_it[entry]}
    kept = {
        purse: [one for one in own if one not in losing or not purse.stake.is_limited(one)]
        for purse, own in claims.items()
    }
    return _without(kept | open_to_all, ())


def _next_groups(reached: dict[Purse, int]) -> dict[Purse, list[int]]:
    groups = {purse: purse.ranked.group(number) for purse, number in reached.items() if purse.left}
    return {purse: group for purse, group in groups.items() if group}


def _points(purse: Purse, group: list[int]) -> float:
    return purse.ranked.orders[group[0]][0]


def _pay_group(claims: Claims) -> None:
    while claims:
        pool = _pooled(claims)
        if not (purse := _better_alone(claims, pool)):
            _pay(claims, pool)
            return
        alone = {purse: claims[purse]}
        _pay(alone, _pooled(alone))
        claims = _without(claims, set(claims[purse]))


def _pay_in_parts(claims: Claims) -> None:
    """Those who do better apart leave with all that the others cannot bring in, not one prize."""
    if not claims:
        return
    pool = _pooled(claims)
    purse = _better_alone(claims, pool)
    apart = set(claims[purse] if purse else _better_with_a_place_left(claims, pool))
    if apart and (others := pool.amounts.keys() - apart):
        _pay_in_parts(_without(claims, apart))
        _pay_in_parts(_without(claims, others))
    else:
        _pay(claims, pool)


def _better_with_a_place_left(claims: Claims, pool: _Pool) -> Iterator[int]:
    """Those whose share is less than a place that would pass down from them."""
    places = Counter(pool.brought.values())
    for purse, own in claims.items():
        passing = max(purse.left[places[purse] :], default=NOTHING)
        for entry in own:
            if pool.amounts[entry] < purse.stake.within_limit(entry, passing):
                yield entry


def _pooled(claims: Claims) -> _Pool:
    brought = _most_money(claims)
    places = Counter(brought.values())
    money = total([total(purse.next(count)) for purse, count in places.items()])
    return _Pool(brought, money, fill_up(money, _limits(claims, places, money)))


def _most_money(claims: Claims) -> dict[int, Purse]:
    """The largest places first, each if somebody can still be found to bring it in.

    No later choice can make an earlier one worse, so this finds the most money.
    """
    places = [(amount, purse) for purse, own in claims.items() for amount in purse.next(len(own))]
    brought: dict[int, Purse] = {}
    full = set()
    for _, purse in sorted(places, key=lambda place: -place[0]):
        if purse not in full and not _bring_in(purse, claims, brought):
            full.add(purse)
    return brought


def _bring_in(wanted: Purse, claims: Claims, brought: dict[int, Purse]) -> bool:
    """By a free member; or by one whose prize another can bring in instead, and so on."""
    reached: dict[Purse, tuple[int, Purse] | None] = {wanted: None}  # who would leave it, for which
    waiting = deque([wanted])
    while waiting:
        purse = waiting.popleft()
        for entry in claims[purse]:
            if entry not in brought:
                move: tuple[int, Purse] | None = (entry, purse)
                while move:
                    brought[move[0]] = move[1]
                    move = reached[move[1]]
                return True
            if brought[entry] not in reached:
                reached[brought[entry]] = entry, purse
                waiting.append(brought[entry])
    return False


def _largest_places(claims: Claims) -> dict[int, Fraction]:
    found: dict[int, Fraction] = {}
    for purse in sorted(claims, key=lambda purse: purse.amounts[purse.given]):
        found |= dict.fromkeys(claims[purse], purse.amounts[purse.given])
    return found


def _limits(claims: Claims, pooled: Collection[Purse], money: Fraction) -> dict[int, Fraction]:
    """The largest prize that each could have won alone, and an unrated player's limit."""
    largest = _largest_places(claims)
    found = dict(largest)
    for purse in pooled:
        if limit := purse.stake.limit:
            otherwise = fill_up(money, largest) if limit.is_a_part else largest
            for entry in filter(purse.stake.is_limited, claims[purse]):
                found[entry] = min(found[entry], purse.stake.within_limit(entry, otherwise[entry]))
    return found


def _has_limit(purse: Purse) -> bool:
    return purse.stake.limit is not None


def _better_alone(claims: Claims, pool: _Pool) -> Purse | None:
    """The prize whose own players gain by sharing it alone; of several, the best paying."""
    found, best = None, NOTHING
    for purse, own in claims.items():
        if (each := total(purse.next(len(own))) / len(own)) <= best:
            continue
        alone = _pooled({purse: own}).amounts if _has_limit(purse) else dict.fromkeys(own, each)
        none_loses = all(alone[entry] >= pool.amounts[entry] for entry in own)
        if none_loses and any(alone[entry] > pool.amounts[entry] for entry in own):
            found, best = purse, each
    return found


def _pay(claims: Claims, pool: _Pool) -> None:
    places = Counter(pool.brought.values())
    used = {purse: places[purse] for purse in claims if places[purse]}
    # Whoever brought nothing in is listed under the highest prize that is open to them.
    under = {entry: purse for purse in reversed(used) for entry in claims[purse]} | pool.brought
    sizes, workings = Counter(under.values()), _workings(used, pool, _largest_places(claims))
    for purse in used:
        for entry in (entry for entry in claims[purse] if under[entry] is purse):
            amount, place = pool.amounts[entry], purse.given + 1
            has_money = bool(amount) or purse.given < purse.stake.paid_places
            share = Share(purse.stake, entry, place, amount, sizes[purse] > 1, has_money)
            share.working = (*workings[entry], *purse.inherited())
            share.pool, share.largest_place = pool.amounts, purse.amounts[purse.given]
            purse.shares.append(share)
    rest = pool.money - total(list(pool.amounts.values()))
    heir = next(filter(_has_limit, used), None)
    for purse, count in used.items():
        purse.spend(count, rest if purse is heir else NOTHING)


def _workings(
    used: dict[Purse, int], pool: _Pool, largest: Mapping[int, Fraction]
) -> dict[int, list[sums.Step]]:
    """The sum behind each member's share. `used` has how many places each purse gives."""
    equal = max(pool.amounts.values())
    is_spent = total(list(pool.amounts.values())) == pool.money
    held = {entry: own for entry, own in pool.amounts.items() if own < equal or not is_spent}
    shared: list[sums.Step] = []
    if held or (len(pool.amounts) > 1 and pool.money):
        among = len(pool.amounts) - len(held)
        brought: dict[Hashable, sums.Sum] = {
            purse.stake: added(purse.next(count)) for purse, count in used.items()
        }
        shared.append(sums.ScoreGroupPool(brought, pool.money, held, among))
    found = dict.fromkeys(pool.amounts, shared)
    for entry, amount in held.items():
        found[entry] = [sums.AtLimit(amount, is_own_limit=amount < largest[entry])]
    return found
