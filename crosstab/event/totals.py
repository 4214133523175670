"""Each player's points, and whether the printed totals agree with the games."""

from collections.abc import Collection
from dataclasses import dataclass, field

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.results import BYES, DRAW, LOSS, SCALES, USUAL_SCALE, WIN, Kind, Scale
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading.draft import Column, Draft
from crosstab.reading.tables.totals import UNDER_THEIR_HEADER, WITHOUT_A_HEADER
from crosstab.reading.vocabulary import cells

_SAID_SINGLY = 12  # totals that differ; more have one cause
# The share of the players whose totals must agree, for another scale or a column not headed so.
_FOR_A_SCALE, _FOR_A_COLUMN = UNDER_THEIR_HEADER, WITHOUT_A_HEADER
# A round that was not read adds to the totals of about six players in ten, and byes to far fewer.
_ROUND_UNREAD, _FEWEST_SHORT = 0.4, 4


@dataclass(slots=True)
class _Account:
    """How many losses, draws and wins a player's row holds."""

    scored: list[int] = field(default_factory=lambda: [0, 0, 0])
    booked: list[int] = field(default_factory=lambda: [0, 0, 0])  # byes in rounds still to come
    unvalued: int = 0  # byes whose cell does not say what they are worth
    for_absences: float = 0.0  # points, where the file states that a missed round earns some

    def total(self, scale: Scale) -> float:
        losses, draws, wins = self.scored
        return self.for_absences + losses * scale[LOSS] + draws * scale[DRAW] + wins * scale[WIN]

    def allows(self, printed: float | None, scale: Scale) -> bool:
        if printed is None:
            return False
        total = self.total(scale)
        booked = self.booked[DRAW] * scale[DRAW] + self.booked[WIN] * scale[WIN]
        return total - self.unvalued * scale[WIN] <= printed <= total or printed == total + booked


@dataclass
class Totals:
    """The players' points, as printed and as the results add up."""

    scale: Scale
    column: Column | None  # the one with the printed points
    summed: list[float]
    points: list[float]  # as printed, else as summed
    agreeing: set[int]  # players

    def differing(self, excused: Collection[int]) -> list[int]:
        """The players whose printed total is not what their row adds up to."""
        printed = self.column.cells if self.column else []
        known = self.agreeing.union(excused)
        return [
            at for at, cell in enumerate(printed) if at not in known and (cell or self.summed[at])
        ]


def add_up(draft: Draft, rounds: int) -> Totals:
    """Adds up each row, on the scoring that the printed totals show."""
    accounts = _accounts(draft, rounds)
    column, scale, agreeing = _printed(draft, accounts)
    summed = [account.total(scale) for account in accounts]
    printed = map(cells.points, column.cells if column else [""] * len(summed))
    points = [own if shown is None else shown for shown, own in zip(printed, summed, strict=True)]
    return Totals(scale, column, summed, points, agreeing)


def _accounts(draft: Draft, rounds: int) -> list[_Account]:
    accounts = [_Account() for _ in draft.names]
    for claim in draft.claims:
        account, kind, halves = accounts[claim.player], claim.result.kind, claim.result.halves
        if kind is Kind.PLAYED:
            account.scored[halves or LOSS] += 1
        elif halves and draft.has_rounds and claim.slot > rounds:
            account.booked[halves] += 1
        elif halves:
            account.scored[halves] += 1
            account.unvalued += kind in BYES and halves == WIN and _is_unvalued(claim.text)
        elif halves == LOSS and claim.text and claim.slot <= rounds:
            account.for_absences += draft.facts.absence
    return accounts


def _is_unvalued(text: str) -> bool:
    """A word such as "bye", or TRF's U."""
    return (len(text) > 2 and text[0].isalpha() and text[-1].isalpha()) or text.endswith("U")


def _printed(draft: Draft, accounts: list[_Account]) -> tuple[Column | None, Scale, set[int]]:
    """The column and the scale that agree best with the games. TB1 may or may not be points."""
    scales = list(dict.fromkeys([draft.facts.scale or USUAL_SCALE, *SCALES]))
    headed = [column for column in draft.columns if column.role is Role.POINTS]
    others = [c for c in draft.columns if c.role in (None, Role.OTHER, Role.TIE_BREAK)]
    best: tuple[Column | None, Scale, set[int]] = next(iter(headed), None), scales[0], set()
    for column in headed + others:
        printed = [cells.points(cell) for cell in column.cells]
        for scale in scales:
            agreeing = {at for at, own in enumerate(accounts) if own.allows(printed[at], scale)}
            share = len(agreeing) / len(accounts)
            is_expected = column in headed and scale == scales[0]
            needed = _FOR_A_SCALE if column in headed else _FOR_A_COLUMN
            if (is_expected or share >= needed) and len(agreeing) > len(best[2]):
                best = column, scale, agreeing
                if share == 1 or (column in headed and share > _FOR_A_SCALE):
                    return best
    return best


def findings(draft: Draft, totals: Totals, differing: list[int]) -> list[Finding]:
    """What there is to say of the scoring, and of totals that differ."""
    found = []
    if totals.scale not in (USUAL_SCALE, draft.facts.scale):  # a file that states it needs no word
        scoring = "-".join(f"{points:g}" for points in reversed(totals.scale))
        found.append(
            Finding.note(
                Code.SCORING,
                Phrase(
                    "Points are scored {scoring}. Performances count 1, ½ and 0 all the same.",
                    scoring=scoring,
                ),
            )
        )
    if not totals.column:
        return found
    counts = {"differing": len(differing), "players": len(draft.names)}
    if draft.has_rounds and _lacks_a_round(totals, differing):
        found.append(
            Finding.error(
                Code.TOTALS,
                Phrase(
                    "{differing} of {players} printed totals are higher than the results, as if a "
                    "round were missing. Bring a file with every round, or correct the totals.",
                    **counts,
                ),
                totals.column.places[differing[0]],
            )
        )
    elif len(differing) > _SAID_SINGLY:
        found.append(
            Finding.warning(
                Code.TOTALS,
                Phrase(
                    "{differing} of {players} printed totals differ from the results. A round may "
                    "be missing, or byes may have another value.",
                    **counts,
                ),
            )
        )
    for player in differing:
        found.append(_about_a_total(draft, player, totals.column, totals.summed[player]))
    return found


def _about_a_total(draft: Draft, player: int, column: Column, summed: float) -> Finding:
    name, where = names.split_title(draft.names[player])[0], column.places[player]
    told = {"name": name, "printed": column.cells[player], "summed": summed}
    if player in draft.repaired:
        return Finding.error(
            Code.TOTAL,
            Phrase(
                "{name} has {printed:quoted} points, but the results add up to {summed:score}. A "
                "cell of this row was repaired, perhaps wrongly: type it again.",
                **told,
            ),
            where,
        )
    return Finding.warning(
        Code.TOTAL,
        Phrase(
            "{name} has {printed:quoted} points, but the results add up to {summed:score}. Check "
            "the row: the performance goes by the results, but a prize by points by this total.",
            **told,
        ),
        where,
    )


def _lacks_a_round(totals: Totals, differing: list[int]) -> bool:
    """Many totals are higher than the results, none is lower, and some are a whole win higher."""
    excess = [totals.points[player] - totals.summed[player] for player in differing]
    is_many = len(excess) >= max(_FEWEST_SHORT, _ROUND_UNREAD * len(totals.points))
    return (
        is_many and min(excess) >= 0 and totals.scale[WIN] <= max(excess) <= 2 * totals.scale[WIN]
    )
