"""The final order by points and FIDE's tie-breaks, and which of those a file can support."""

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from crosstab.base import options, words
from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.options import Rules
from crosstab.base.results import BYES, DRAW, LOSS, PAIRINGS, WIN, Kind
from crosstab.base.words import Phrase, Text, suggestion
from crosstab.event.model import Event, Player
from crosstab.reading.draft import Shape
from crosstab.rules import tie_breaks
from crosstab.rules.tie_breaks import BY_RATING, Card, CardLine, Cards, TieBreak, edition_on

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
    """An event with its performances, as the tie-break rules see it. Players go by their `at`."""

    def __init__(self, event: Event, rules: Rules) -> None:
        self.event, self.rules = event, rules
        self._scale = [Fraction(points) for points in event.scale]
        self.cards = Cards(
            [self._card(player) for player in event.players],
            event.rounds,
            round_robin=event.meetings > 0,
            edition=edition(event, rules) or options.EDITIONS[-1],
            win=self._scale[WIN],
            draw=self._scale[DRAW],
            is_last_round=event.rounds == event.length,
        )

    def _card(self, player: Player) -> Card:
        figures = {"TPR": player.tpr, "PTP": player.ptp, "APRO": player.apro, "APPO": player.appo}
        return Card(self._lines(player), player.number, player.counts_as, figures)

    def _lines(self, player: Player) -> list[CardLine]:
        event, lines, absence = self.event, [], Fraction(self.event.facts.absence)
        for game in player.rounds:
            points = Fraction()
            if game.played or game.halves:
                points = self._scale[game.halves or LOSS]
            elif game.kind in (Kind.FORFEIT, Kind.UNPAIRED):
                points = absence
            is_black = game.colour == "black"
            lines.append(
                CardLine(game.round, game.opponent, game.kind, points, is_black, game.rating_used)
            )
        if event.has_rounds:
            known = {line.round: line for line in lines}
            numbers = range(1, event.rounds + 1)
            lines = [known.get(n) or CardLine(n, None, Kind.UNPAIRED, absence) for n in numbers]
        return self._with_byes_valued(lines, Fraction(player.points))

    def _with_byes_valued(self, lines: list[CardLine], total: Fraction) -> list[CardLine]:
        """A cell that says only "bye" is worth what the printed total leaves for it."""
        byes = [at for at, line in enumerate(lines) if line.kind in BYES]
        byes = [at for at in byes if lines[at].points == self._scale[WIN]]
        if byes:
            surplus = sum(line.points for line in lines) - total
            worth = self._scale[WIN] - surplus / len(byes)
            if worth in (0, self._scale[DRAW]):
                for at in byes:
                    lines[at] = lines[at]._replace(points=worth)
        return lines

    def is_unsound(self, player: int) -> bool:
        """Whether a card has a game in doubt, or does not add up. A total may hold a booked bye."""
        event, card = self.event, self.cards[player]
        if any(line.kind is Kind.FAULTY for line in card.lines):
            return True
        lacks_opponent = any(line.kind in PAIRINGS and line.opponent is None for line in card.lines)
        is_final = event.length == event.rounds
        return lacks_opponent or (is_final and card.score != event.players[player].points)

    def check(self, asked: TieBreak) -> None:
        """Refuses a tie-break that the file cannot support."""
        if not self.is_for_other_sections(asked) and (reason := self._why_unsupported(asked)):
            raise Refusal(Code.TIE_BREAK_UNSUPPORTED, reason)

    def _why_unsupported(self, asked: TieBreak) -> Phrase | None:
        system, code, event = asked.system, asked.code, self.event
        if event.facts.summed and system in _BY_SINGLE_GAMES:
            return Phrase(
                "The tie-break {tie_break} needs single results, and this table adds up "
                "several games in a cell. Bring a table with a column for each round, or "
                "leave {tie_break} out.",
                tie_break=code,
            )
        if system in ("BPG", "BWG") and not self._has_colours:
            return Phrase(
                "The tie-break {tie_break} needs the colour of every game, which this file "
                "does not give. Bring a table with colours or a TRF file, or leave "
                "{tie_break} out.",
                tie_break=code,
            )
        if system in BY_RATING and not event.has_ratings and self.rules.unrated != "estimate":
            return Phrase(
                "The tie-break {tie_break} needs ratings, and this file has none. Bring them "
                "with {@players}, or leave {tie_break} out.",
                tie_break=code,
            )
        if self._is_barred(asked) and self.cards.round_robin:
            return Phrase(
                "The tie-break {tie_break} must not be used in a round robin (C.07 8), where "
                "all meet the same opponents. Take SB, DE or KS.",
                tie_break=code,
            )
        if self._is_barred(asked):
            return Phrase(
                "The tie-break {tie_break} is for round robins alone (C.07 9.2), and this "
                "event is a Swiss. Take BH or SB.",
                tie_break=code,
            )
        if not event.has_rounds and self._needs_rounds(asked):
            return Phrase(
                "The tie-break {tie_break} needs the order of the rounds, which this file "
                "does not give. Bring a table with a column for each round, or leave "
                "{tie_break} out.",
                tie_break=code,
            )
        return None

    @property
    def system(self) -> Phrase:
        """How the event was paired, in words."""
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
        """Whether anyone had a round without an opponent."""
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
        return all(game.colour for game in self.event.games if game.played)

    @cached_property
    def _lacks_rule_for_unrated(self) -> bool:
        return self.rules.unrated is None and not all(
            player.rating for player in self.event.players
        )

    def falls_out(self, asked: TieBreak) -> bool:
        """Article 10: with an unrated player, unless the event announced what they count as."""
        return asked.system in BY_RATING and self._lacks_rule_for_unrated

    def values(self, asked: TieBreak, level: Sequence[int]) -> dict[int, Value]:
        """DE is a place among those level, and 0 where it parts nobody, as in FIDE's checker."""
        if self.falls_out(asked) or self.is_for_other_sections(asked):
            return dict.fromkeys(level)
        if asked.system != "DE":
            return {player: asked.tally(self.cards, player).value for player in level}
        groups = tie_breaks.direct_order(self.cards, level, asked.counts_forfeits)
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
        points = {player.at: player.points for player in self.event.players}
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


def by_tie_breaks(event: Event, rules: Rules) -> tuple[Event, list[Finding]]:
    """The event with the tie-breaks that were asked for, and the final places that they give."""
    if not announced(rules):
        return event, []
    field = TieBreakField(event, rules)
    with within(_place(event)):
        turns = field.turns
    places = [player.printed_standing for player in event.players]
    if field.applied:
        places = _places(list(turns.values())[-1].groups)
    players = []
    for player, place in zip(event.players, places, strict=True):
        values = {name: _as_shown(turn.values[player.at]) for name, turn in turns.items()}
        players.append(player.but(standing=place, tie_breaks=values))
    return replace(event, players=players), [
        *_about_the_list(field),
        *_about_unplayed_rounds(field),
        *_about_the_players(field, places),
    ]


def _place(event: Event) -> str:
    return f"{event.source}: {event.name}" if len(event.facts.sections) > 1 else event.source


def _as_shown(value: Value) -> float | None:
    if value is None or isinstance(value, int):
        return value
    return float(value)


def _places(groups: list[list[int]]) -> list[int]:
    places: dict[int, int] = {}
    for group in groups:
        places |= dict.fromkeys(group, len(places) + 1)
    return [places[player] for player in range(len(places))]


def contradicted(printed: Sequence[int], worked_out: Sequence[int]) -> list[int]:
    """The players who stand above someone in one order and below them in the other."""
    order = sorted(range(len(printed)), key=lambda at: (worked_out[at], printed[at]))
    places = [printed[at] for at in order]
    worst_above = accumulate(places, max)
    best_below = reversed(list(accumulate(reversed(places), min)))
    rows = zip(order, places, worst_above, best_below, strict=True)
    return [player for player, place, above, below in rows if above > place or below < place]


def _about_the_list(field: TieBreakField) -> list[Finding]:
    """Which of the tie-breaks were applied, and which could not be."""
    asked = {name: turn.tie_break for name, turn in field.turns.items()}
    found = []
    if barred := [name for name, one in asked.items() if field.is_for_other_sections(one)]:
        found.append(
            Finding.warning(
                Code.TIE_BREAKS,
                Phrase(
                    "This section is {system}, so FIDE's C.07 does not allow {codes:and} here. "
                    "Its final places go by the other tie-breaks or, if there are none, by the "
                    "file's order.",
                    codes=barred,
                    system=field.system,
                ),
            )
        )
    if used := [name for name in asked if name not in barred]:
        found.append(
            Finding.note(
                Code.TIE_BREAKS,
                Phrase(
                    "Final places go by points, then {codes:all}, worked out for {system} by "
                    "FIDE's C.07 of {edition}.",
                    codes=used,
                    edition=field.cards.edition,
                    system=field.system,
                ),
            )
        )
    if dropped := [name for name, one in asked.items() if field.falls_out(one)]:
        found.append(
            Finding.warning(
                Code.TIE_BREAKS,
                Phrase(
                    "The tie-breaks by rating ({codes:and}) were left out, since some players are "
                    "unrated (C.07 10). If the event announced what they count as, give it, as in "
                    "{@unrated:1400}.",
                    codes=dropped,
                ),
            )
        )
    return found


def _about_unplayed_rounds(field: TieBreakField) -> list[Finding]:
    """What the file leaves open about the value of a round without a game."""
    event, found = field.event, []
    if any(field.goes_by_unplayed_rounds(turn.tie_break) for turn in field.turns.values()):
        if edition(event, field.rules) is None and field.editions_differ:
            found.append(
                Finding.warning(
                    Code.TIE_BREAKS,
                    Phrase(
                        "The file does not give the event's first day, so unplayed rounds count "
                        "as in the tie-break rules of March 2026. For an event that began "
                        "earlier, give {@edition:2024}."
                    ),
                )
            )
        shows_byes = any(game.kind in BYES for game in event.games)
        if event.shape is Shape.GAMES and field.has_unpaired_rounds and not shows_byes:
            found.append(
                Finding.warning(
                    Code.TIE_BREAKS,
                    Phrase(
                        "The file lists games but no byes, so the tie-breaks take each round "
                        "without a game as a bye worth nothing. If byes were given points, bring "
                        "the crosstable or a TRF file."
                    ),
                )
            )
    return found


def _about_the_players(field: TieBreakField, places: list[int]) -> list[Finding]:
    """Whose tie-breaks are in doubt, and whom they place otherwise than the file does."""
    event, found = field.event, []
    if unsound := [player.name for player in event.players if field.is_unsound(player.at)]:
        found.append(
            Finding.warning(
                Code.TIE_BREAKS,
                Phrase(
                    "The tie-breaks go by the games, and those of {players:and} are in doubt or "
                    "do not add up to the total. Their tie-breaks and their opponents' may be "
                    "wrong until the file is corrected.",
                    players=unsound,
                ),
            )
        )
    if moved := contradicted([player.printed_standing for player in event.players], places):
        names = [event.players[player].name for player in moved]
        found.append(
            Finding.note(
                Code.TIE_BREAKS,
                Phrase(
                    "The tie-breaks give another order than the file's for {players:and}.",
                    players=names,
                ),
            )
        )
    return found
