"""The words for a prize's terms, for the rule that allocates it, and for the sums behind it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import assert_never

from msgspec import Struct

from crosstab.base import words
from crosstab.base.measures import STANDING
from crosstab.base.words import FileOrForm, Joined, Money, Phrase, Text
from crosstab.prizes import ties
from crosstab.prizes.allocation import sums
from crosstab.prizes.allocation.shares import CENT, Share, added, rounded, total
from crosstab.prizes.contests import Contest
from crosstab.prizes.field import ROLES, Field
from crosstab.prizes.prize import SHARINGS, Prize, PrizeFile

_NAMED = 9  # the most players or amounts that a sum lists
GIVE_THE_ORDER = Phrase(
    "Bring the final ranking, or name the event's tie-breaks with {@tie_breaks:BH/C1,SB}."
)
SETTLE = FileOrForm(
    Phrase("If the regulations are clear, add {#settled:true} to the prize in a prize file."),
    Phrase("If the regulations are clear, add {#settled:true} to the prize."),
)
_COUNTED: dict[str, Callable[[int], Phrase]] = {
    "": lambda n: Phrase("the best player", "the best {n} players", n=n),
    "m": lambda n: Phrase("the best male player", "the best {n} male players", n=n),
    "w": lambda n: Phrase("the best female player", "the best {n} female players", n=n),
}


class _Sentence(Joined):
    def __str__(self) -> str:
        return words.sentence(super().__str__())


def of_contest(contest: Contest, field: Field, currency: str) -> Text:
    """A prize's terms in one sentence, to be checked against the entry form."""
    basis, rosters = contest.basis(field), [field.rosters[at] for at in contest.rosters]
    # The measure is told first, then what qualifies it (place 0), and then the sections.
    placed: list[tuple[int, Text]] = [(-1, Phrase("by {figure}", figure=contest.measure.label))]
    if contest.prize.is_for_all:
        placed = [(-1, Phrase("for all who are eligible"))]
    if contest.prize.team:
        placed += [(0, term) for term in _team(contest)]
    if len(rosters) > 1:
        placed.append((1, Phrase("across all sections")))
    for condition in contest.category + contest.requirements:
        placed += [(condition.place_in_terms, term) for term in condition.terms(basis, rosters)]
    placed.sort(key=lambda pair: pair[0])
    return _Sentence([*(term for _, term in placed), *_sharing(contest.prize, currency)])


def _team(contest: Contest) -> Iterator[Text]:
    prize, best = contest.prize, contest.prize.best or {}
    counted = [_COUNTED[sex](n) for sex, n in best.items()] or [Phrase("all players")]
    told = {"counted": counted, "column": ROLES.get(prize.team, prize.team)}
    if contest.measure.is_added_up:
        yield Phrase("added up over {counted:and} of each {column}", **told)
    else:
        yield Phrase("averaged over {counted:and} of each {column}", **told)
    if prize.min_members:
        yield Phrase("at least {n} member", "at least {n} members", n=prize.min_members)
    if prize.min_members and contest.measure is STANDING:
        yield Phrase("a missing member counts as behind the last player")


def _sharing(prize: Prize, currency: str) -> Iterator[Text]:
    if sharing := SHARINGS[prize.sharing].in_terms:
        yield sharing
    named = [ties.named(word).label for word in prize.ties]
    if len(named) > 1:
        yield Phrase("ties by {first} then {last}", first=Joined(named[:-1], ", "), last=named[-1])
    elif named:
        yield Phrase("ties by {tie}", tie=named[0])
    if isinstance(prize.unrated_limit, Fraction):
        percent = float(100 * prize.unrated_limit)
        yield Phrase("{percent:decimal}% of the money for an unrated player", percent=percent)
    elif prize.unrated_limit is not None:
        limit = Money(prize.unrated_limit, currency)
        yield Phrase("at most {limit} for an unrated player", limit=limit)
    if prize.stack:
        yield Phrase("on top of other prizes")
    elif prize.group:
        yield Phrase("in the group {group:quoted}", group=prize.group)


_LARGER = Phrase(
    "One prize a player: whoever could win two takes the larger, and the other passes down."
)
_EQUAL = Phrase("Players who tie share the money for their places equally.")
_US_CHESS = Phrase(
    "US Chess rule 32B: one cash prize a player. Players level on points pool the prizes that "
    "they bring in and share them equally, unless some do better with a prize that the others "
    "cannot win. Nobody gets more than the largest prize that they could have won alone."
)
_HORT = Phrase(
    "Hort system: players level on points each keep half of the money for their own place, "
    "and share the other halves equally."
)


def rule(file: PrizeFile, prizes: Sequence[Prize], entrants: int) -> Phrase:
    """How a section's prizes were allocated, in whole sentences."""
    parts: list[Text] = [_US_CHESS if file.allocation else _LARGER]
    if any(prize.group for prize in prizes):
        parts.append(Phrase("That holds within each group of prizes."))
    if any(prize.team for prize in prizes):
        parts.append(Phrase("A team's prize comes on top of its members' own."))
    paying = [prize for prize in prizes if prize.amounts]
    if any(prize.is_hort for prize in paying):
        parts.append(_HORT)
    elif paying and not file.allocation:
        parts.append(_EQUAL)
    if file.part_paid(entrants) < 1:
        parts.append(shrunk(file, entrants))
    if file.round_to != CENT:
        unit = Money(file.round_to, file.currency)
        parts.append(Phrase("Amounts are rounded down to a multiple of {unit}.", unit=unit))
    return Joined(parts, " ")


def shrunk(file: PrizeFile, entrants: int) -> Phrase:
    """The sentence on a fund that has shrunk, since too few entered."""
    if (part := file.part_paid(entrants)) == file.guaranteed:
        return Phrase(
            "The prizes are based on {based_on} players and {entrants} entered, so the guaranteed "
            "{percent:decimal}% of each amount is paid.",
            based_on=file.based_on,
            entrants=entrants,
            percent=float(100 * part),
        )
    return Phrase(
        "The prizes are based on {based_on} players and {entrants} entered, so "
        "{entrants}/{based_on} of each amount is paid.",
        based_on=file.based_on,
        entrants=entrants,
    )


class Workings(Struct, frozen=True):
    """Words the sum behind a share, so that it can be read out."""

    field: Field
    currency: str
    prize_names: Mapping[Hashable, Text]  # by stake

    def of(self, share: Share) -> list[Text]:
        """Each step of a share's sum."""
        return [self._step(step, share.entry) for step in share.working]

    def _step(self, step: sums.Step, entry: int) -> Text:
        money = self._money
        match step:
            case sums.Split():
                return self._split(step)
            case sums.HortShare():
                return self._hort(step)
            case sums.CutToLimit(whole, limit):
                return Phrase(
                    "{whole} cut to {most}, the limit for an unrated player",
                    whole=money(whole),
                    most=money(limit),
                )
            case sums.FromLimitInTie(rest):
                return Phrase("plus {rest} over an unrated player's limit", rest=money(rest))
            case sums.FromLimitAbove(rest):
                return Phrase("includes {rest} over an unrated player's limit", rest=money(rest))
            case sums.Evened():
                return self._evened(step, entry)
            case sums.ScoreGroupPool():
                return self._pool(step)
            case sums.AtLimit():
                return self._at_limit(step)
        assert_never(step)

    def _money(self, amount: Fraction) -> Money:
        return Money(rounded(amount), self.currency)

    def _added(self, money: sums.Sum) -> Text:
        parts = money.parts if len(money.parts) <= _NAMED else [money.total]
        return Joined([self._money(part) for part in parts], " + ")

    def _split(self, split: sums.Split) -> Text:
        return Phrase(
            "{sum} shared by {players}", sum=self._added(split.money), players=split.among
        )

    def _hort(self, step: sums.HortShare) -> Text:
        own, tied = step.own.money, step.own.among
        pool = Phrase(
            "{amount} from the pool, which is half of {shared}",
            amount=self._money(step.from_pool),
            shared=self._split(step.pool),
        )
        if step.shares_last_part:
            pool = Phrase(
                "{pool}, with {tied} players level for its last part", pool=pool, tied=tied
            )
        if not own.parts:
            return pool
        return Phrase(
            "{amount} kept, which is half of {own}, plus {pool}",
            amount=self._money(step.kept),
            own=self._split(step.own) if tied > 1 else self._added(own),
            pool=pool,
        )

    def _evened(self, step: sums.Evened, entry: int) -> Text:
        size = len(step.entries)
        others: Sequence[Text] = [Phrase("{n} other", "{n} others", n=size - 1)]
        if size <= _NAMED:
            others = self.field.names([other for other in step.entries if other != entry])
        if not step.is_a_tie:
            return Phrase(
                "pooled with {others:and}, so that nobody gets less than a player whom they beat: "
                "{sum} shared by {players}",
                others=others,
                sum=self._added(step.money),
                players=size,
            )
        return Phrase(
            "pooled with {others:and}, who tied, so that nobody is worse off for a prize: "
            "{sum} shared by {players}",
            others=others,
            sum=self._added(step.money),
            players=size,
        )

    def _pool(self, step: sums.ScoreGroupPool) -> Text:
        if not step.held_back:
            return Phrase("{sum} shared by {players}", sum=self._brought(step), players=step.among)
        taken = [
            Phrase("{amount} to {name}", amount=self._money(own), name=self.field.entrants[at].name)
            for at, own in step.held_back.items()
        ]
        left = step.money - total(list(step.held_back.values()))
        shared = self._split(sums.Split(added([left]), step.among))
        return Phrase(
            "{sum}; after {taken}, that leaves {rest}",
            sum=self._brought(step),
            taken=words.Listed(taken, _NAMED),
            rest=shared if step.among > 1 else self._money(left),
        )

    def _brought(self, step: sums.ScoreGroupPool) -> Text:
        """As in "$120 from Place and $70 + $30 from Class B, together $220"."""
        if len(step.brought) == 1:
            return self._added(*step.brought.values())
        if len(step.brought) > _NAMED:
            return self._added(sums.Sum([step.money], step.money))
        parts = [
            Phrase("{sum} from {prize}", sum=self._added(money), prize=self.prize_names[stake])
            for stake, money in step.brought.items()
        ]
        return Phrase("{parts:and}, together {total}", parts=parts, total=self._money(step.money))

    def _at_limit(self, step: sums.AtLimit) -> Text:
        amount = self._money(step.amount)
        if step.is_own_limit:
            return Phrase("{amount} is the limit for an unrated player", amount=amount)
        return Phrase("{amount} is the largest prize that they could have won alone", amount=amount)
