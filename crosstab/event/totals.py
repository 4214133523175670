"""Each player's points, and whether the printed totals agree with the games.

Totals that fit no scoring, as in a Keizer event or a ladder, are the event's own points and check
nothing. A total that no results could give counts for nothing. Another that differs is a question.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base import names
from crosstab.base.findings import Code, Finding
from crosstab.base.options import Guess, Hints
from crosstab.base.place import Place
from crosstab.base.results import BYES, DRAW, LOSS, PLAYED, SCALES, USUAL_SCALE, WIN, Scale
from crosstab.base.roles import Role
from crosstab.base.words import Phrase
from crosstab.reading import vocabulary
from crosstab.reading.draft import Column, Draft, Shape
from crosstab.reading.score import HEADED_TOTALS, UNHEADED_TOTALS, are_own_points
from crosstab.reading.vocabulary import cells

_SAID_SINGLY = 12  # totals that differ; more have one cause
# A round that was not read adds to the totals of about six players in ten, and byes to far fewer.
_ROUND_UNREAD, _FEWEST_SHORT = 0.4, 4
_BY_CHANCE = 0.2  # of an event's own points may be what the results add up to
_HOME_MADE = range(11)  # the points that a club may give for a result
_FEWEST_FOR_A_SCORING = 6  # players; some home-made scoring fits any few


class _Account(Struct):
    """How many losses, draws and wins a player's row holds."""

    scored: list[int]
    booked: list[int]  # byes in rounds still to come
    unvalued: int = 0  # byes whose cell does not say what they are worth
    for_absences: float = 0.0  # points, where the file states that a missed round earns some
    played: int = 0
    unlisted: int = 0  # rounds of which a list of games says nothing, and which may be byes

    def total(self, scale: Scale) -> float:
        losses, draws, wins = self.scored
        return self.for_absences + losses * scale[LOSS] + draws * scale[DRAW] + wins * scale[WIN]

    def allows(self, printed: float | None, scale: Scale) -> bool:
        if printed is None:
            return False
        total = self.total(scale)
        booked = self.booked[DRAW] * scale[DRAW] + self.booked[WIN] * scale[WIN]
        least, most = total - self.unvalued * scale[WIN], total + self.unlisted * scale[WIN]
        return least <= printed <= most or printed == total + booked


class Totals(Struct):
    """The players' points, as printed and as the results add up."""

    scale: Scale
    column: Column | None  # the one with the printed points
    summed: list[float]
    points: list[float]  # as printed, else as summed
    agreeing: set[int]  # players
    are_own: bool = False  # the event's own points, which check nothing
    impossible: Collection[int] = ()  # players whose printed total no results could give
    guess: Guess | None = None  # whether other totals that differ count, or the results

    def differing(self, excused: Collection[int]) -> list[int]:
        """The players whose printed total is not what their row adds up to."""
        printed = self.column.cells if self.column and not self.are_own else []
        known = self.agreeing.union(excused)
        return [
            at for at, cell in enumerate(printed) if at not in known and (cell or self.summed[at])
        ]


def with_ranking(draft: Draft) -> Draft:
    """A draft that prints no totals takes those of a ranking in its file, if all of them agree.

    They tell the event's scoring, and the byes that a list of games leaves out.
    """
    for where, points in () if draft.column(Role.POINTS) else draft.rankings:
        column = _ranked(draft, where, points)
        ranked = replace(draft, columns=[*draft.columns, column])
        found = add_up(ranked, draft.rounds())
        if found.column is column and not found.are_own and not found.differing(()):
            return ranked
    return draft


def _ranked(draft: Draft, where: Place, points: dict[str, str]) -> Column:
    printed = [points.get(name, "") for name in draft.names]
    return Column("", Role.POINTS, printed, [where] * len(printed))


def add_up(draft: Draft, rounds: int) -> Totals:
    """Adds up each row, on the scoring that the printed totals show."""
    accounts = _accounts(draft, rounds)
    column, scale, agreeing = _printed(draft, accounts)
    summed = [account.total(scale) for account in accounts]
    printed = cells.totals(column.cells if column else [""] * len(summed))
    points = [own if shown is None else shown for shown, own in zip(printed, summed, strict=True)]
    is_unexplained = len(agreeing) < HEADED_TOTALS * len(accounts)
    are_own = is_unexplained and (
        are_own_points(printed, rounds) or _is_home_made(accounts, printed)
    )
    if column and len(agreeing) < _BY_CHANCE * len(accounts):
        are_own = are_own or _is_called_a_ladder(draft, column)
    return Totals(scale, column, summed, points, agreeing, are_own)


def _is_called_a_ladder(draft: Draft, column: Column) -> bool:
    """Low points of its own look like totals with rounds missing, so only its words can tell."""
    words = f"{draft.facts.name} {draft.facts.section} {column.header}"
    return bool(vocabulary.pattern("own-points").search(words.lower()))


def _is_home_made(accounts: list[_Account], printed: list[float | None]) -> bool:
    """Whether the totals follow from the results on a scale of the club's own, such as 5-3-1."""
    rows = [(own, shown) for own, shown in zip(accounts, printed, strict=True) if shown]
    return len(rows) >= _FEWEST_FOR_A_SCORING and any(
        sum(own.allows(shown, scale) for own, shown in rows) >= UNHEADED_TOTALS * len(rows)
        for scale in combinations(_HOME_MADE, 3)
    )


def settled(draft: Draft, totals: Totals, differing: list[int], hints: Hints) -> Totals:
    """The totals with the points that count for those whose printed total differs."""
    if not differing or (draft.has_rounds and _lacks_a_round(totals, differing)):
        return totals
    rounds, accounts = draft.rounds(), _accounts(draft, draft.rounds())
    most = max(rounds, draft.facts.planned_rounds or 0) * totals.scale[WIN]
    most = max(most + (not draft.has_rounds) * totals.scale[WIN], *totals.summed)  # with a bye
    are_slips = 2 * len(differing) < len(accounts)
    impossible = [at for at in differing if are_slips and totals.points[at] > most]
    doubted = [at for at in differing if at not in impossible]
    meanings = {
        "printed": Phrase("the printed totals count"),
        "results": Phrase("the points go by the results"),
    }
    # Only a round without a game can be worth more or less than its cell says.
    if are_slips and all(accounts[at].played == rounds for at in doubted):
        meanings = dict(reversed(meanings.items()))
    guess = hints.guess("totals", meanings)
    points = list(totals.points)
    for player in differing if guess.taken == "results" else impossible:
        points[player] = totals.summed[player]
    return replace(totals, points=points, impossible=impossible, guess=guess)


def _accounts(draft: Draft, rounds: int) -> list[_Account]:
    accounts = [_Account([0, 0, 0], [0, 0, 0]) for _ in draft.names]
    for claim in draft.claims:
        account, kind, halves = accounts[claim.player], claim.result.kind, claim.result.halves
        if kind is PLAYED:
            account.scored[halves or LOSS] += 1
            account.played += 1
        elif halves and draft.has_rounds and claim.slot > rounds:
            account.booked[halves] += 1
        elif halves:
            account.scored[halves] += 1
            account.unvalued += kind in BYES and halves == WIN and _is_unvalued(claim.text)
        elif halves == LOSS and claim.text and claim.slot <= rounds:
            account.for_absences += draft.facts.absence
    if draft.shape is Shape.GAMES:
        listed = Counter(claim.player for claim in draft.claims)
        for player, account in enumerate(accounts):
            missed = max(rounds - listed[player], 0)
            account.unlisted = missed if draft.has_rounds else min(missed, 1)
    return accounts


def _is_unvalued(text: str) -> bool:
    """A word such as "bye", a letter for each game, or TRF's U."""
    return (len(text) > 1 and text[0].isalpha() and text[-1].isalpha()) or text.endswith("U")


def _printed(draft: Draft, accounts: list[_Account]) -> tuple[Column | None, Scale, set[int]]:
    """The column and the scale that agree best with the games. TB1 may or may not be points."""
    scales = list(dict.fromkeys([draft.facts.scale or USUAL_SCALE, *SCALES]))
    headed = [column for column in draft.columns if column.role is Role.POINTS]
    others = [c for c in draft.columns if c.role in (None, Role.OTHER, Role.TIE_BREAK)]
    best: tuple[Column | None, Scale, set[int]] = next(iter(headed), None), scales[0], set()
    for column in headed + others:
        printed = cells.totals(column.cells)
        for scale in scales:
            agreeing = {at for at, own in enumerate(accounts) if own.allows(printed[at], scale)}
            share = len(agreeing) / len(accounts)
            is_expected = column in headed and scale == scales[0]
            needed = HEADED_TOTALS if column in headed else UNHEADED_TOTALS
            if column not in headed and not _counts_draws(accounts, agreeing):
                continue
            if (is_expected or share >= needed) and len(agreeing) > len(best[2]):
                best = column, scale, agreeing
                if share == 1 or (column in headed and share > HEADED_TOTALS):
                    return best
    return best


def _counts_draws(accounts: list[_Account], agreeing: set[int]) -> bool:
    """A column of wins agrees with everyone who has no draw, and is no total for all that."""
    drawn = {at for at, own in enumerate(accounts) if own.scored[DRAW]}
    return not drawn or not drawn.isdisjoint(agreeing)


def findings(draft: Draft, totals: Totals, differing: list[int]) -> list[Finding]:
    """What there is to say of the scoring, and of totals that differ."""
    found = []
    if totals.scale not in (USUAL_SCALE, draft.facts.scale):  # a file that states it needs no word
        scoring = "-".join(f"{points:g}" for points in reversed(totals.scale))
        text = Phrase(
            "Points are scored {scoring}. Performances count 1, ½ and 0 all the same.",
            scoring=scoring,
        )
        found.append(Finding.note(Code.SCORING, text))
    found += _rankings_ahead(draft, totals)
    if not totals.column:
        return found
    if totals.are_own:
        text = Phrase(
            "The figures under {column} are the event's own points, as in a ladder. They count as "
            "printed, and check no result.",
            column=totals.column.label,
        )
        found.append(Finding.note(Code.SCORING, text))
    if not differing:
        return found
    each = {at: _about_a_total(draft, at, totals.column, totals) for at in differing}
    if not totals.guess:
        missing = _round_missing(draft, differing, totals.column.places[differing[0]])
        return [*found, missing, *each.values()]
    doubted = [at for at in differing if at not in draft.repaired and at not in totals.impossible]
    if len(differing) > _SAID_SINGLY:
        text = Phrase(
            "{differing} of {players} printed totals differ from the results. A round may "
            "be missing, or byes may have another value.",
            differing=len(differing),
            players=len(draft.names),
        )
        found += totals.guess.question(Code.TOTALS, text)
    elif doubted:  # one question covers them all
        each[doubted[0]] = replace(each[doubted[0]], answers=tuple(totals.guess.answers))
    return [*found, *each.values()]


def _round_missing(draft: Draft, differing: list[int], where: Place) -> Finding:
    text = Phrase(
        "{differing} of {players} printed totals are higher than the results, as if a "
        "round were missing. Bring a file with every round, or correct the totals.",
        differing=len(differing),
        players=len(draft.names),
    )
    return Finding.error(Code.TOTALS, text, where)


def _rankings_ahead(draft: Draft, totals: Totals) -> Iterator[Finding]:
    """An error for each ranking elsewhere in the file that has a round more than the results."""
    for where, points in draft.rankings:
        column = _ranked(draft, where, points)
        if totals.column and cells.totals(column.cells) == cells.totals(totals.column.cells):
            continue  # the table's own totals say the same
        facts = replace(draft.facts, scale=totals.scale)
        ranked = add_up(replace(draft, columns=[column], facts=facts), draft.rounds())
        differing = [at for at in ranked.differing(()) if column.cells[at]]
        # Whoever lost in that round has no more points. Points for attending raise every total.
        if ranked.agreeing and _lacks_a_round(ranked, differing):
            yield _round_missing(draft, differing, where)


def _about_a_total(draft: Draft, player: int, column: Column, totals: Totals) -> Finding:
    name, where = names.split_title(draft.names[player])[0], column.places[player]
    told = {"name": name, "printed": column.cells[player], "summed": totals.summed[player]}
    if player in draft.repaired:
        text = Phrase(
            "{name} has {printed:quoted} points, but the results add up to {summed:score}. A "
            "cell of this row was repaired, perhaps wrongly: type it again.",
            **told,
        )
        return Finding.error(Code.TOTAL, text, where)
    if player in totals.impossible:
        text = Phrase(
            "{name} has {printed:quoted} points, which no results could give. The results add up "
            "to {summed:score}, and that counts.",
            **told,
        )
    elif totals.points[player] == totals.summed[player]:
        text = Phrase(
            "{name} has {printed:quoted} points, but the results add up to {summed:score}, and "
            "that counts.",
            **told,
        )
    else:
        text = Phrase(
            "{name} has {printed:quoted} points, but the results add up to {summed:score}. The "
            "performance goes by the results, but a prize by points by this total.",
            **told,
        )
    return Finding.warning(Code.TOTAL, text, where)


def _lacks_a_round(totals: Totals, differing: list[int]) -> bool:
    """Many totals are higher than the results, none is lower, and some are a whole win higher."""
    excess = [totals.points[player] - totals.summed[player] for player in differing]
    is_many = len(excess) >= max(_FEWEST_SHORT, _ROUND_UNREAD * len(totals.points))
    return (
        is_many and min(excess) >= 0 and totals.scale[WIN] <= max(excess) <= 2 * totals.scale[WIN]
    )
