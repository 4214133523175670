"""The final order by points and the event's own tie-breaks."""

from collections.abc import Sequence
from itertools import accumulate

import pandas as pd

from crosstab.base.findings import Code, Finding, within
from crosstab.base.options import Rules
from crosstab.base.results import BYES
from crosstab.base.words import Phrase
from crosstab.event.event import Event
from crosstab.event.tables import Tables, values
from crosstab.figures.final_order.tie_break_field import (
    COLUMNS,
    TieBreakField,
    Value,
    announced,
    edition,
)
from crosstab.reading.draft import Shape


def add(tables: Tables, rules: Rules) -> None:
    players = tables.players
    found: list[dict[str, float | None]] = [{} for _ in range(len(players))]
    if announced(rules):
        standing = []
        for at, field in enumerate(_fields(tables, rules)):
            with within(_place(field.event)):
                turns = field.turns
            for name, turn in turns.items():
                for player, value in turn.values.items():
                    found[tables.starts[at] + player][name] = _as_shown(value)
            places = _places(list(turns.values())[-1].groups)
            if not field.applied:
                places = field.event.players["standing"]
            standing += places
            tables.findings[at] += _findings(field, places)
        players["standing"] = standing
    players["tie_breaks"] = pd.Series(found, dtype="object")


def _place(event: Event) -> str:
    return f"{event.source}: {event.name}" if len(event.facts.sections) > 1 else event.source


def _as_shown(value: Value) -> float | None:
    if value is None or isinstance(value, int):
        return value
    return float(value)


def _fields(tables: Tables, rules: Rules) -> list[TieBreakField]:
    used = values(tables.games["rating_used"])
    columns = {name: values(tables.players[name]) for name in COLUMNS}
    ends = [0, *accumulate(len(event.games["player"]) for event in tables.events)]
    found = []
    for at, event in enumerate(tables.events):
        own = {name: column[tables.rows(at)] for name, column in columns.items()}
        found.append(TieBreakField(event, rules, used[ends[at] : ends[at + 1]], own))
    return found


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


def _findings(field: TieBreakField, places: list[int]) -> list[Finding]:
    event, cards = field.event, field.cards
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
                    edition=cards.edition,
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
    if any(map(field.goes_by_unplayed_rounds, asked.values())):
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
        shows_byes = any(kind in BYES for kind in event.games["kind"])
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
    if unsound := [event.players["name"][at] for at in range(event.size) if field.is_unsound(at)]:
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
    if moved := contradicted(event.players["standing"], places):
        names = [event.players["name"][player] for player in moved]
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
