"""An event as the tie-break rules see it, and which of them its file can support."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import inf
from typing import NamedTuple

from crosstab.base import options, words
from crosstab.base.findings import Code, Refusal
from crosstab.base.options import Rules
from crosstab.base.results import BYES, PAIRINGS, Kind
from crosstab.base.words import Phrase, Text, suggestion
from crosstab.event.event import Event
from crosstab.figures import schedule
from crosstab.rules import direct_encounter, tie_breaks
from crosstab.rules.tie_break_cards import Card, CardLine, Cards, edition_on
from crosstab.rules.tie_breaks import BY_RATING, TieBreak

PERFORMANCES = ("tpr", "ptp", "apro", "appo")  # the players' columns that are tie-breaks too
COLUMNS = (*PERFORMANCES, "counts_as")  # all that the tie-breaks take from the figures
POINTS = ("PTS", "POINTS")  # no tie-break, but often named at the head of a list of them
_BUCHHOLZ = ("BH", "FB", "AOB")
_BY_SINGLE_GAMES = ("WIN", "WON", "BPG", "BWG", "REP", "STD")

Value = Fraction | int | None


def announced(rules: Rules) -> dict[str, TieBreak]:
    """The event's list, by the names that it is shown under. Only DE gains by a second turn."""
    found: dict[str, TieBreak] = {}
    for at, text in enumerate(rules.tie_breaks):
        if at == 0 and text.upper() in POINTS:  # as regulations and FIDE's checker list them
            continue
        if not (one := tie_breaks.named(text)):
            raise options.wrong("tie_breaks", text, did_you_mean(text))
        turns = list(found.values()).count(one)
        if not turns:
            found[one.code] = one
        elif one.system == "DE":
            found[f"{one.code} ({turns + 1})"] = one
    return found


def did_you_mean(text: str, others: Sequence[str] = ()) -> Text:
    """The nearest code or other word that is allowed, or the code of the nearest name."""
    if text.upper() in POINTS:
        return Phrase("Points come before every tie-break, so leave it out.")
    codes = {str(system.name): code for code, system in tie_breaks.SYSTEMS.items()}
    hint = suggestion(text, tie_breaks.codes(), suggestion("", [*others, *tie_breaks.SYSTEMS]))
    if name := words.nearest(text, codes):
        hint = words.did_you_mean(codes[name])
    return suggestion(text, others, hint)


def edition(event: Event, rules: Rules) -> str | None:
    """As given, else by the first day. None where the file does not settle it."""
    facts = event.facts
    if rules.edition:
        return rules.edition
    if facts.start:
        return edition_on(facts.start)
    if facts.year is None:
        return None
    first, last = date(facts.year, 1, 1), facts.end or date(facts.year, 12, 31)
    return edition_on(first) if edition_on(first) == edition_on(last) else None


class TieBreakField:
    """Players are rows of the event. `ratings_used` runs along its games."""

    def __init__(
        self,
        event: Event,
        rules: Rules,
        ratings_used: Sequence[int | None],
        columns: Mapping[str, Sequence[int | None]],
    ) -> None:
        self.event, self.rules, self._ratings_used = event, rules, ratings_used
        self._scale = [Fraction(points) for points in event.scale]
        cards = []
        for player, own in enumerate(columns["counts_as"]):
            figures = {name.upper(): columns[name][player] for name in PERFORMANCES}
            cards.append(Card(self._lines(player), event.players["number"][player], own, figures))
        self.cards = Cards(
            cards,
            event.rounds,
            round_robin=schedule.meetings(event) > 0,
            edition=edition(event, rules) or options.EDITIONS[-1],
            win=self._scale[2],
            draw=self._scale[1],
        )

    def _lines(self, player: int) -> list[CardLine]:
        event, games, lines = self.event, self.event.games, []
        for row in schedule.rows(event, player):
            kind, result = games["kind"][row], games["result"][row]
            has_points = result is not None and (kind is Kind.PLAYED or result > 0)
            points = self._scale[int(2 * result)] if has_points else Fraction()
            number, opponent = games["round"][row], games["opponent"][row]
            is_black = games["colour"][row] == "black"
            lines.append(
                CardLine(number, opponent, kind, points, is_black, self._ratings_used[row])
            )
        if event.has_rounds:
            known = {line.round: line for line in lines}
            numbers = range(1, event.rounds + 1)
            lines = [known.get(n) or CardLine(n, None, Kind.UNPAIRED, Fraction()) for n in numbers]
        return self._with_byes_valued(lines, Fraction(event.players["points"][player]))

    def _with_byes_valued(self, lines: list[CardLine], total: Fraction) -> list[CardLine]:
        """A cell that says only "bye" is worth what the printed total leaves for it."""
        byes = [at for at, line in enumerate(lines) if line.kind in BYES]
        byes = [at for at in byes if lines[at].points == self._scale[2]]
        if byes:
            surplus = sum(line.points for line in lines) - total
            worth = self._scale[2] - surplus / len(byes)
            if worth in (0, self._scale[1]):
                for at in byes:
                    lines[at] = lines[at]._replace(points=worth)
        return lines

    def is_unsound(self, player: int) -> bool:
        """Whether a card has a game in doubt, or does not add up. A total may hold a booked bye."""
        event, card = self.event, self.cards[player]
        if any(line.kind is Kind.FAULTY for line in card.lines):
            return True
        lacks_opponent = any(line.kind in PAIRINGS and line.opponent is None for line in card.lines)
        is_final = schedule.length(event) == event.rounds
        return lacks_opponent or (is_final and card.score != event.players["points"][player])

    def check(self, asked: TieBreak) -> None:
        """Refuses a tie-break that the file cannot support."""
        system, code, event = asked.system, asked.code, self.event
        if self.is_for_other_sections(asked):
            return
        if event.facts.summed and system in _BY_SINGLE_GAMES:
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} needs single results, and this table adds up "
                    "several games in a cell. Bring a table with a column for each round, or "
                    "leave {tie_break} out.",
                    tie_break=code,
                ),
            )
        if system in ("BPG", "BWG") and not self._has_colours:
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} needs the colour of every game, which this file "
                    "does not give. Bring a table with colours or a TRF file, or leave "
                    "{tie_break} out.",
                    tie_break=code,
                ),
            )
        if system in BY_RATING and not event.has_ratings and self.rules.unrated != "estimate":
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} needs ratings, and this file has none. Bring them "
                    "with {@players}, or leave {tie_break} out.",
                    tie_break=code,
                ),
            )
        if self._is_barred(asked) and self.cards.round_robin:
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} must not be used in a round robin (C.07 8), where "
                    "all meet the same opponents. Take SB, DE or KS.",
                    tie_break=code,
                ),
            )
        if self._is_barred(asked):
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} is for round robins alone (C.07 9.2), and this "
                    "event is a Swiss. Take BH or SB.",
                    tie_break=code,
                ),
            )
        if not event.has_rounds and self._needs_rounds(asked):
            raise Refusal(
                Code.TIE_BREAK_UNSUPPORTED,
                Phrase(
                    "The tie-break {tie_break} needs the order of the rounds, which this file "
                    "does not give. Bring a table with a column for each round, or leave "
                    "{tie_break} out.",
                    tie_break=code,
                ),
            )

    @property
    def system(self) -> Phrase:
        return Phrase("a round robin") if self.cards.round_robin else Phrase("a Swiss")

    def _is_barred(self, asked: TieBreak) -> bool:
        """By the way in which the event was paired."""
        if self.cards.round_robin:
            return asked.system in _BUCHHOLZ and self.cards.edition != "2024"
        return asked.system == "KS"

    def is_for_other_sections(self, asked: TieBreak) -> bool:
        """One list serves a whole congress, though a small section may end up as a round robin."""
        return len(self.event.facts.sections) > 1 and self._is_barred(asked)

    def _needs_rounds(self, asked: TieBreak) -> bool:
        if asked.system == "PS" or asked.is_fore:
            return True
        return self.goes_by_unplayed_rounds(asked) and self.has_unpaired_rounds

    def goes_by_unplayed_rounds(self, asked: TieBreak) -> bool:
        """Whether article 16, in which the editions differ, bears on it."""
        return not self.cards.round_robin and asked.system in (*_BUCHHOLZ, "SB")

    @cached_property
    def has_unpaired_rounds(self) -> bool:
        paired = [sum(line.opponent is not None for line in c.lines) for c in self.cards.cards]
        return min(paired) < self.event.rounds

    @property
    def editions_differ(self) -> bool:
        """Whether some unplayed round is worth more under one edition than under the other."""
        earlier, later = (replace(self.cards, edition=each) for each in options.EDITIONS)
        players = range(self.event.size)
        return any(earlier.opposition(player) != later.opposition(player) for player in players)

    @cached_property
    def _has_colours(self) -> bool:
        games = zip(self.event.games["kind"], self.event.games["colour"], strict=True)
        return all(colour for kind, colour in games if kind == Kind.PLAYED)

    @cached_property
    def _lacks_rule_for_unrated(self) -> bool:
        return self.rules.unrated is None and not all(self.event.players["rating"])

    def falls_out(self, asked: TieBreak) -> bool:
        """Article 10: with an unrated player, unless the event announced what they count as."""
        return asked.system in BY_RATING and self._lacks_rule_for_unrated

    def values(self, asked: TieBreak, level: Sequence[int]) -> dict[int, Value]:
        """DE is a place among those level, and 0 where it parts nobody, as in FIDE's checker."""
        if self.falls_out(asked) or self.is_for_other_sections(asked):
            return dict.fromkeys(level)
        if asked.system != "DE":
            return {player: asked.tally(self.cards, player).value for player in level}
        groups = direct_encounter.order(self.cards, level, asked.counts_forfeits)
        places: dict[int, Value] = {}
        for group in groups:
            places |= dict.fromkeys(group, len(places) + 1 if len(groups) > 1 else 0)
        return places

    @property
    def applied(self) -> list[str]:
        """The event's list, as far as it is for this section."""
        listed = announced(self.rules).items()
        return [name for name, one in listed if not self.is_for_other_sections(one)]

    @cached_property
    def turns(self) -> dict[str, "Turn"]:
        """The event's list at work: each tie-break splits those who are still level (4.2)."""
        points = dict(enumerate(self.event.players["points"]))
        groups, found = _split(points), {}
        for name, asked in announced(self.rules).items():
            self.check(asked)
            turn = found[name] = Turn(asked, {}, {}, [])
            for level in groups:
                values = self.values(asked, level)
                turn.values.update(values)
                turn.level.update(dict.fromkeys(level, level))
                turn.groups.extend(_split(as_keys(asked, values)))
            groups = turn.groups
        return found


class Turn(NamedTuple):
    """One tie-break of the event's list, by player."""

    tie_break: TieBreak
    level: dict[int, list[int]]  # those who were still level when its turn came
    values: dict[int, Value]
    groups: list[list[int]]  # those who are level after it, from the first down


def as_keys(asked: TieBreak, values: Mapping[int, Value]) -> dict[int, float]:
    """Higher is better. Having no value is lower than any, so that it wins where the lower does."""
    sign = -1 if asked.lower_wins else 1
    return {at: sign * (-inf if value is None else float(value)) for at, value in values.items()}


def _split(keys: Mapping[int, float]) -> list[list[int]]:
    falling = sorted(keys, key=keys.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(falling, keys.__getitem__)]
