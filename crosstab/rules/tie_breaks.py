"""The tie-breaks of C.07, each with its article, and the players' cards that they go by."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crosstab.base.results import Kind
from crosstab.base.words import Phrase, Text
from crosstab.rules.tables import half_up

_IN_FORCE_2026 = date(2026, 3, 1)
_ROUNDS_FOR_A_DECIMAL = (9, 27, 73)
_CUTS = ("C1", "C2")
_CUTS_AND_MEDIANS = (*_CUTS, "M1", "M2")
_MAY_COUNT_FORFEITS = ("DE", "BH", "FB", "SB")
_FORMER_NAMES = {"GE": "REP"}
# FIDE's text has BH-C1, and its checker BH/C1.
_CODE = re.compile(r"([A-Z]+)(?:[/-](.+?))??([/-]P)?")
_KOYA_LIMIT = re.compile(r"L([+-]?[1-9]|[1-9][0-9])")


def edition_on(day: date) -> str:
    """The edition of C.07 that is in force on a day."""
    return "2024" if day < _IN_FORCE_2026 else "2026"


class CardLine(NamedTuple):
    """One round on a player's card."""

    round: int
    opponent: int | None  # a place in the list of cards
    kind: Kind
    points: Fraction  # on the event's scale
    black: bool = False
    rating: int | None = None  # the opponent's, as it counts in the performance


class Card(NamedTuple):
    """A player's pairing card: their rounds, and the figures that tie-breaks go by."""

    lines: Sequence[CardLine]  # one for every round, where the rounds are known
    number: int
    rating: int | None
    performances: Mapping[str, int | None]  # TPR, PTP, APRO and APPO

    @property
    def score(self) -> Fraction:
        """The points of all rounds, on the event's scale."""
        return sum((line.points for line in self.lines), Fraction())

    @property
    def played(self) -> list[CardLine]:
        """The rounds that were played over the board."""
        return [line for line in self.lines if line.kind is Kind.PLAYED]


class Cards(Struct, frozen=True, dict=True):
    """Everyone's cards, with the rules for unplayed rounds (15 and 16).

    A game without a result yet is a pairing that has brought no points.
    """

    cards: Sequence[Card]
    rounds: int
    round_robin: bool
    edition: str
    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    is_last_round: bool = True  # the last of `rounds` is the last of the event

    @cached_property
    def _adjusted(self) -> dict[tuple[int, bool], Fraction]:
        """The adjusted scores so far. No field, since a changed copy must not share them."""
        return {}

    def __getitem__(self, player: int) -> Card:
        return self.cards[player]

    @cached_property
    def with_forfeits_played(self) -> "Cards":
        """The same cards with each forfeit taken for a game, as the modifier P asks."""

        def played(line: CardLine) -> CardLine:
            is_game = line.kind is Kind.FORFEIT and line.opponent is not None
            return line._replace(kind=Kind.PLAYED) if is_game else line

        cards = [card._replace(lines=list(map(played, card.lines))) for card in self.cards]
        return replace(self, cards=cards)

    def is_elective(self, line: CardLine) -> bool:
        """Whether a player chose to miss a round (16.1.2): by a bye, withdrawal or forfeit."""
        return line.kind in (Kind.BYE, Kind.UNPAIRED, Kind.FORFEIT) and line.points < self.win

    def lines(self, player: int, fore: bool = False) -> Sequence[CardLine]:
        """A player's rounds. For Fore Buchholz, each pairing of the final one is a draw (8.3)."""
        lines = self[player].lines
        if fore and self.is_last_round and lines and lines[-1].opponent is not None:
            return [*lines[:-1], lines[-1]._replace(kind=Kind.PLAYED, points=self.draw)]
        return lines

    def adjusted_score(self, player: int, fore: bool = False) -> Fraction:
        """A player's score as it counts for their opponents (16.3).

        A requested bye with only absences after it is a draw.
        """
        if (player, fore) not in self._adjusted:
            score, has_left = Fraction(), not self.round_robin
            for line in reversed(self.lines(player, fore)):
                has_left = has_left and self.is_elective(line)
                score += self.draw if has_left and line.opponent is None else line.points
            self._adjusted[player, fore] = score
        return self._adjusted[player, fore]

    def opposition(self, player: int, fore: bool = False) -> list[tuple[CardLine, Fraction]]:
        """Each round with its opponent's score. In a round robin a forfeit is a game (15.2)."""
        found = []
        for line in self.lines(player, fore):
            if line.opponent is not None and (self.round_robin or line.kind is not Kind.FORFEIT):
                found.append((line, self.adjusted_score(line.opponent, fore)))
            elif not self.round_robin:
                found.append((line, self._dummy_score(player, line, fore)))
        return found

    def _dummy_score(self, player: int, line: CardLine, fore: bool) -> Fraction:
        """16.4: an unplayed round is against a dummy with one's own score, since 2026 limited."""
        own = sum((each.points for each in self.lines(player, fore)), Fraction())
        if self.edition == "2024":
            return own
        if line.opponent is None:
            return min(own, self.rounds * self.draw)
        return min(own, self.adjusted_score(line.opponent, fore))


class Term(NamedTuple):
    """What one round brings."""

    line: CardLine
    value: Fraction
    cut: bool = False


class Working(NamedTuple):
    """A tie-break's value for one player, with what each round brought to it."""

    value: Fraction | int | None  # None: not defined for this player
    terms: Sequence[Term] = ()
    is_mean: bool = False


class TieBreak(NamedTuple):
    """A tie-break as an event announces it: BH/C1 is the system BH with the modifier C1."""

    system: str
    modifier: str = ""
    counts_forfeits: bool = False  # as games, which /P at the end asks for

    @property
    def code(self) -> str:
        """Its name in C.07, such as BH/C1."""
        return "/".join(filter(None, [self.system, self.modifier, "P" * self.counts_forfeits]))

    @property
    def low_cuts(self) -> int:
        """How many of the least significant values are left out."""
        return int(self.modifier[1]) if self.modifier.startswith(("C", "M")) else 0

    @property
    def high_cuts(self) -> int:
        """How many of the most significant values are left out, as a median does."""
        return int(self.modifier[1]) if self.modifier.startswith("M") else 0

    @property
    def is_fore(self) -> bool:
        """Whether the last round counts as all draws."""
        return self.system == "FB" or self.modifier == "F"

    @property
    def lower_wins(self) -> bool:
        """Whether the lower value ranks first."""
        return (self.system in ("DE", "TPN")) != (self.modifier == "R")

    def tally(self, cards: Cards, player: int) -> Working:
        """Its value for a player, with the working."""
        cards = cards.with_forfeits_played if self.counts_forfeits else cards
        return SYSTEMS[self.system].tally(cards, player, self)


def _summed(terms: Sequence[Term]) -> Working:
    return Working(sum((term.value for term in terms if not term.cut), Fraction()), terms)


def _counted(lines: Sequence[CardLine]) -> Working:
    return Working(len(lines), [Term(line, Fraction(1)) for line in lines])


def _wins(cards: Cards, player: int, _: TieBreak) -> Working:
    return _counted([line for line in cards[player].lines if line.points == cards.win])


def _games_won(cards: Cards, player: int, _: TieBreak) -> Working:
    return _counted([line for line in cards[player].played if line.points == cards.win])


def _black_games(cards: Cards, player: int, _: TieBreak) -> Working:
    return _counted([line for line in cards[player].played if line.black])


def _black_wins(cards: Cards, player: int, _: TieBreak) -> Working:
    played = cards[player].played
    return _counted([line for line in played if line.black and line.points == cards.win])


def _progressive(cards: Cards, player: int, asked: TieBreak) -> Working:
    lines = cards[player].lines
    running = zip(lines, accumulate(line.points for line in lines), strict=True)
    return _summed([Term(line, score, line.round <= asked.low_cuts) for line, score in running])


def _rounds_elected(cards: Cards, player: int, _: TieBreak) -> Working:
    return _counted([line for line in cards[player].lines if not cards.is_elective(line)])


def _standard_points(cards: Cards, player: int, _: TieBreak) -> Working:
    terms = []
    for line in cards[player].lines:
        halves = (line.points >= cards.draw) + (line.points > cards.draw)
        terms.append(Term(line, Fraction(halves, 2)))
    return _summed(terms)


def _buchholz(cards: Cards, player: int, asked: TieBreak) -> Working:
    opposition = cards.opposition(player, asked.is_fore)
    return _with_cuts(cards, opposition, [score for _, score in opposition], asked)


def _sonneborn_berger(cards: Cards, player: int, asked: TieBreak) -> Working:
    opposition = cards.opposition(player)
    return _with_cuts(cards, opposition, [line.points * score for line, score in opposition], asked)


def _with_cuts(
    cards: Cards,
    opposition: list[tuple[CardLine, Fraction]],
    values: list[Fraction],
    asked: TieBreak,
) -> Working:
    """14, and 16.5: an elective absence is cut first, unless it brings less than the usual cut."""
    lines = [line for line, _ in opposition]
    kept = sorted(range(len(lines)), key=lambda at: (opposition[at][1], values[at]))
    absences = [] if cards.round_robin else [at for at in kept if cards.is_elective(lines[at])]
    for _ in range(min(asked.low_cuts, len(kept))):
        usual = kept[0]
        absence = min((at for at in absences if at in kept), key=values.__getitem__, default=usual)
        kept.remove(absence if values[absence] >= values[usual] else usual)
    kept = kept[: max(0, len(kept) - asked.high_cuts)]
    return _summed([Term(line, values[at], at not in kept) for at, line in enumerate(lines)])


def _average_buchholz(cards: Cards, player: int, asked: TieBreak) -> Working:
    terms = []
    for line in cards[player].played:
        if line.opponent is not None:
            opposition = cards.opposition(line.opponent, asked.is_fore)
            terms.append(Term(line, sum((score for _, score in opposition), Fraction())))
    if not terms:
        return Working(None)
    # The fewest decimals that keep unequal means apart, as FIDE's checker takes them.
    unit = 10 ** (2 + bisect_right(_ROUNDS_FOR_A_DECIMAL, cards.rounds))
    mean = unit * sum((term.value for term in terms), Fraction()) / len(terms)
    return Working(Fraction(half_up(mean.numerator, mean.denominator), unit), terms, is_mean=True)


def koya_limit(cards: Cards, asked: TieBreak) -> Fraction:
    """The score from which an opponent counts for Koya (14.5).

    It is half the possible score, moved by half points (L+1) or set in percent (L60).
    """
    due = max(sum(line.opponent is not None for line in card.lines) for card in cards.cards)
    limit = asked.modifier.removeprefix("L")
    if limit.isdigit():
        return due * cards.win * int(limit) / 100
    return due * cards.win / 2 + Fraction(int(limit or 0), 2)


def _koya(cards: Cards, player: int, asked: TieBreak) -> Working:
    limit, opposition = koya_limit(cards, asked), cards.opposition(player)
    return _summed([Term(line, line.points) for line, score in opposition if score >= limit])


def _average_rating(cards: Cards, player: int, asked: TieBreak) -> Working:
    rated = [Term(line, Fraction(line.rating)) for line in cards[player].lines if line.rating]
    rising = sorted(range(len(rated)), key=lambda at: rated[at].value)
    kept = rising[asked.low_cuts : max(0, len(rising) - asked.high_cuts)]
    terms = [term._replace(cut=at not in kept) for at, term in enumerate(rated)]
    mean = half_up(int(sum(rated[at].value for at in kept)), len(kept)) if kept else None
    return Working(mean, terms, is_mean=True)


def _performance(cards: Cards, player: int, asked: TieBreak) -> Working:
    return Working(cards[player].performances[asked.system])


def _opponents_performance(cards: Cards, player: int, asked: TieBreak) -> Working:
    terms, theirs = [], "TPR" if asked.system == "APRO" else "PTP"
    for line in cards[player].played:
        figure = None if line.opponent is None else cards[line.opponent].performances[theirs]
        if figure is not None:
            terms.append(Term(line, Fraction(figure)))
    return Working(cards[player].performances[asked.system], terms, is_mean=True)


def _pairing_number(cards: Cards, player: int, _: TieBreak) -> Working:
    return Working(cards[player].number)


def _own_rating(cards: Cards, player: int, _: TieBreak) -> Working:
    return Working(cards[player].rating)


def _among_the_tied(cards: Cards, player: int, _: TieBreak) -> Working:
    """One card does not give it: see `direct_order`."""
    return Working(None)


class System(NamedTuple):
    """One tie-break of C.07: its article, name and formula, and the modifiers that it takes."""

    article: str
    name: Text
    tally: Callable[[Cards, int, TieBreak], Working]
    modifiers: Sequence[str] = ()


SYSTEMS = {
    "DE": System("6", Phrase("direct encounter"), _among_the_tied),
    "WIN": System("7.1", Phrase("wins"), _wins),
    "WON": System("7.2", Phrase("games won"), _games_won),
    "BPG": System("7.3", Phrase("games with Black"), _black_games),
    "BWG": System("7.4", Phrase("wins with Black"), _black_wins),
    "PS": System("7.5", Phrase("progressive score"), _progressive, _CUTS),
    "REP": System("7.6", Phrase("rounds elected to play"), _rounds_elected),
    "STD": System("7.7", Phrase("standard points"), _standard_points),
    "TPN": System("7.8", Phrase("pairing number"), _pairing_number, ["R"]),
    "BH": System("8.1", Phrase("Buchholz"), _buchholz, _CUTS_AND_MEDIANS),
    "AOB": System("8.2", Phrase("opponents' average Buchholz"), _average_buchholz, ["F"]),
    "FB": System("8.3", Phrase("Fore Buchholz"), _buchholz, _CUTS_AND_MEDIANS),
    "SB": System("9.1", Phrase("Sonneborn-Berger"), _sonneborn_berger, _CUTS),
    "KS": System("9.2", Phrase("Koya"), _koya, ["L+1", "L-1"]),
    "ARO": System("10.1", Phrase("opponents' average rating"), _average_rating, _CUTS_AND_MEDIANS),
    "TPR": System("10.2", Phrase("performance rating"), _performance),
    "PTP": System("10.3", Phrase("perfect performance"), _performance),
    "APRO": System("10.4", Phrase("opponents' average TPR"), _opponents_performance),
    "APPO": System("10.5", Phrase("opponents' average PTP"), _opponents_performance),
    "RTNG": System("10.6", Phrase("rating"), _own_rating, ["R"]),
}
BY_RATING = [code for code, system in SYSTEMS.items() if system.article.startswith("10.")]


def named(text: str) -> TieBreak | None:
    """The tie-break that a code such as "bh/c1" stands for, or None if there is none."""
    if not (found := _CODE.fullmatch(text.upper().replace(" ", ""))):
        return None
    system, modifier = _FORMER_NAMES.get(found[1], found[1]), found[2] or ""
    if system not in SYSTEMS:
        return None
    is_limit = system == "KS" and _KOYA_LIMIT.fullmatch(modifier)
    is_known = not modifier or modifier in SYSTEMS[system].modifiers or is_limit
    if is_limit and len(modifier) == len("L1"):
        modifier = f"L+{modifier[1]}"
    is_known = is_known and (not found[3] or system in _MAY_COUNT_FORFEITS)
    return TieBreak(system, modifier, bool(found[3])) if is_known else None


def codes() -> list[str]:
    """The code of every tie-break, with each of its modifiers."""
    found = []
    for code, system in SYSTEMS.items():
        found += [TieBreak(code, modifier).code for modifier in ("", *system.modifiers)]
    return found + [TieBreak(code, counts_forfeits=True).code for code in _MAY_COUNT_FORFEITS]


def direct_results(
    cards: Cards, player: int, tied: Sequence[int], forfeits: bool
) -> dict[int, Fraction]:
    """A player's points against each of the tied (6.1); the mean, if they met again."""
    points = defaultdict(list)
    for line in cards[player].lines:
        is_forfeit = line.kind is Kind.FORFEIT and (forfeits or cards.round_robin)
        counts = line.kind is Kind.PLAYED or is_forfeit
        if counts and line.opponent is not None and line.opponent in tied:
            points[line.opponent].append(line.points)
    return {other: sum(each, Fraction()) / len(each) for other, each in points.items()}


def direct_order(cards: Cards, tied: Sequence[int], forfeits: bool = False) -> list[list[int]]:
    """The tied in order of direct encounter (6), as groups that stay level.

    Each group is tried again on its own.
    """
    groups = _split_by_encounter(cards, tied, forfeits)
    if len(groups) == 1:
        return groups
    return [part for group in groups for part in direct_order(cards, group, forfeits)]


def _split_by_encounter(cards: Cards, tied: Sequence[int], forfeits: bool) -> list[list[int]]:
    scores, at_most = {}, {}
    for player in tied:
        met = direct_results(cards, player, tied, forfeits)
        scores[player] = sum(met.values())
        at_most[player] = scores[player] + (len(tied) - 1 - len(met)) * cards.win
    falling = sorted(tied, key=lambda player: -scores[player])
    if cards.round_robin or scores == at_most:  # 6.2: all have met
        return [list(level) for _, level in groupby(falling, scores.__getitem__)]
    groups = []  # 6.3: first is only who would be, whatever the missing games had given
    while len(falling) > 1 and scores[falling[0]] > max(at_most[rival] for rival in falling[1:]):
        groups.append([falling.pop(0)])
    return [*groups, falling]
