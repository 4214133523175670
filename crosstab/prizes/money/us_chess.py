"""US Chess rule 32B: each score group pools the cash prizes that its members bring in."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from crosstab.base.words import Phrase, Text
from crosstab.prizes.money.shares import NAMED, NOTHING, Purse, Share, fill_up, total

Claims = Mapping[Purse, Sequence[int]]  # who in a score group may win each prize, the best first


class _Pool(NamedTuple):
    brought: dict[int, Purse]  # by the member who brings in a place of it
    money: Fraction
    amounts: dict[int, Fraction]


def hand_out(purses: Sequence[Purse], taken: Collection[int] = ()) -> None:
    """Fills the shares of one section's purses. Those `taken` hold a cash prize already."""
    in_order = sorted(purses, key=_precedence)
    reached = dict.fromkeys(in_order, 0)  # the next group of each line
    while groups := _next_groups(reached):
        best = max(_points(purse, group) for purse, group in groups.items())
        claims = {}
        for purse, group in groups.items():
            if _points(purse, group) == best:
                reached[purse] += 1
                claims[purse] = [who for who in group if who not in taken]
        _pay_group({purse: own for purse, own in claims.items() if own})


def _next_groups(reached: dict[Purse, int]) -> dict[Purse, list[int]]:
    groups = {purse: purse.line.group(number) for purse, number in reached.items() if purse.left}
    return {purse: group for purse, group in groups.items() if group}


def _points(purse: Purse, group: list[int]) -> float:
    return purse.line.merit.figures[group[0]]


def _precedence(purse: Purse) -> tuple[int, float, float]:
    """Place prizes, then the classes from the highest down, then the rest as the file has them."""
    prize = purse.line.contest.prize
    if prize.columns or prize.only or prize.has_ages or prize.unrated_players == "only":
        return 2, 0, 0
    return int(prize.has_band), -(prize.rating_under or inf), -(prize.rating_from or 0)


def _pay_group(claims: Claims) -> None:
    while claims:
        pool = _pooled(claims)
        if not (purse := _better_alone(claims, pool)):
            _pay(claims, pool)
            return
        alone = {purse: claims[purse]}
        _pay(alone, _pooled(alone))
        gone = set(claims[purse])
        rest = {other: [who for who in own if who not in gone] for other, own in claims.items()}
        claims = {other: own for other, own in rest.items() if own}


def _pooled(claims: Claims) -> _Pool:
    brought = _most_money(claims)
    places = Counter(brought.values())
    money = total([total(purse.next(count)) for purse, count in places.items()])
    return _Pool(brought, money, fill_up(money, _limits(claims, places)))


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
        for who in claims[purse]:
            if who not in brought:
                move: tuple[int, Purse] | None = (who, purse)
                while move:
                    brought[move[0]] = move[1]
                    move = reached[move[1]]
                return True
            if brought[who] not in reached:
                reached[brought[who]] = who, purse
                waiting.append(brought[who])
    return False


def _limits(claims: Claims, pooled: Collection[Purse]) -> dict[int, Fraction]:
    """The largest prize that each could have won alone, and an unrated player's limit."""
    found: dict[int, Fraction] = {}
    for purse in sorted(claims, key=lambda purse: purse.amounts[purse.given]):
        found |= dict.fromkeys(claims[purse], purse.amounts[purse.given])
    for purse in filter(_has_limit, pooled):
        for who in claims[purse]:
            if (most := purse.line.contest.limit(who)) is not None:
                found[who] = min(found[who], most)
    return found


def _has_limit(purse: Purse) -> bool:
    return purse.line.contest.prize.unrated_limit is not None


def _better_alone(claims: Claims, pool: _Pool) -> Purse | None:
    """The prize whose own players gain by sharing it alone; of several, the best paying."""
    found, best = None, NOTHING
    for purse, own in claims.items():
        if (each := total(purse.next(len(own))) / len(own)) <= best:
            continue
        alone = _pooled({purse: own}).amounts if _has_limit(purse) else dict.fromkeys(own, each)
        none_loses = all(alone[who] >= pool.amounts[who] for who in own)
        if none_loses and any(alone[who] > pool.amounts[who] for who in own):
            found, best = purse, each
    return found


def _pay(claims: Claims, pool: _Pool) -> None:
    places = Counter(pool.brought.values())
    used = {purse: places[purse] for purse in claims if places[purse]}
    # Whoever brought nothing in is listed under the highest prize that is open to them.
    under = {who: purse for purse in reversed(used) for who in claims[purse]} | pool.brought
    sizes, workings = Counter(under.values()), _workings(used, pool)
    for purse in used:
        for who in (who for who in claims[purse] if under[who] is purse):
            amount, place = pool.amounts[who], purse.given + 1
            has_money = bool(amount) or purse.given < len(purse.line.contest.prize.amounts)
            share = Share(purse.line, who, place, amount, sizes[purse] > 1, has_money)
            share.working = (*workings[who], *purse.inherited())
            share.pool = pool.amounts
            purse.shares.append(share)
    rest = pool.money - total(list(pool.amounts.values()))
    heir = next(filter(_has_limit, used), None)
    for purse, count in used.items():
        purse.spend(count, rest if purse is heir else NOTHING)


def _workings(used: dict[Purse, int], pool: _Pool) -> dict[int, list[Text]]:
    any_purse, members = next(iter(used)), len(pool.amounts)
    money, shown = _brought_in(used, pool.money), any_purse.shown
    equal = max(pool.amounts.values())
    is_spent = total(list(pool.amounts.values())) == pool.money
    held = {who: own for who, own in pool.amounts.items() if own < equal or not is_spent}
    others: list[Text] = []
    if held:
        others.append(
            Phrase(
                "{sum}, less {held} for those at their limit, shared by {players}",
                sum=money,
                held=any_purse.added_up(list(held.values())),
                players=members - len(held),
            )
        )
    elif members > 1 and pool.money:
        others.append(Phrase("{sum} shared by {players}", sum=money, players=members))
    found = dict.fromkeys(pool.amounts, others)
    for who, amount in held.items():
        if any(amount == purse.line.contest.limit(who) for purse in used):
            why = Phrase("{amount} is the limit for an unrated player", amount=shown(amount))
        else:
            why = Phrase(
                "{amount} is the largest prize that they could have won alone", amount=shown(amount)
            )
        found[who] = [why]
    return found


def _brought_in(used: dict[Purse, int], money: Fraction) -> Text:
    """$120 from Place and $70 + $30 from Class B, together $220."""
    any_purse = next(iter(used))
    if len(used) == 1:
        return any_purse.added_up(any_purse.next(used[any_purse]))
    if len(used) > NAMED:
        return any_purse.added_up([money])
    parts = [
        Phrase("{sum} from {prize}", sum=p.added_up(p.next(count)), prize=p.line.contest.name)
        for p, count in used.items()
    ]
    return Phrase("{parts:and}, together {total}", parts=parts, total=any_purse.shown(money))
