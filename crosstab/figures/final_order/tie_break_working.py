"""How a player's tie-break comes about, in a line that can be redone by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, Text
from crosstab.figures.final_order.tie_break_field import TieBreakField
from crosstab.rules import direct_encounter, tie_breaks
from crosstab.rules.tie_breaks import Term, TieBreak, Working

_COUNTS = ("WIN", "WON", "BPG", "BWG", "REP")


class _Sum(NamedTuple):
    """Shown with the decimal mark of the language that is spoken by then."""

    numbers: Sequence[Fraction | int]

    def __str__(self) -> str:
        return " + ".join(words.decimal(float(number)) for number in self.numbers or [0])


def told(field: TieBreakField, asked: TieBreak, player: int, level: Sequence[int]) -> Text:
    if field.falls_out(asked):
        return Phrase("left out, since some players are unrated")
    if field.is_for_other_sections(asked):
        return Phrase("none")
    if asked.system == "DE":
        return _encounters(field, asked, player, level)
    tally = asked.tally(field.cards, player)
    if tally.value is None:
        return Phrase("none")
    total = _Sum([tally.value])
    if asked.system in _COUNTS and tally.terms and field.event.has_rounds:
        rounds = [term.line.round for term in tally.terms]
        return Phrase(
            "{n}, in round {rounds:all}",
            "{n}, in rounds {rounds:all}",
            n=len(rounds),
            rounds=rounds,
        )
    if asked.system in _COUNTS or not tally.terms:
        return Phrase("{total}", total=total)
    kept = _Sum([term.value for term in tally.terms if not term.cut])
    line = Phrase("{terms} = {total}", terms=kept, total=total)
    if tally.is_mean:
        line = Phrase("({terms}) ÷ {n} = {total}", terms=kept, n=len(kept.numbers), total=total)
    return Phrase("{parts:parts}", parts=[line, *_remarks(field, asked, tally)])


def _remarks(field: TieBreakField, asked: TieBreak, tally: Working) -> Iterator[Text]:
    if cut := [_with_round(field, term) for term in tally.terms if term.cut]:
        yield Phrase("cut: {terms:and}", terms=cut)
    if asked.system == "KS":
        limit = float(tie_breaks.koya_limit(field.cards, asked))
        yield Phrase("against those with {limit:decimal} points or more", limit=limit)
    if not field.goes_by_unplayed_rounds(asked) or tally.is_mean:
        return
    if asked.is_fore:
        yield Phrase("every game of the last round is taken as drawn")
    cards, dummies, adjusted = field.cards, [], []
    for term in tally.terms:
        opponent = term.line.opponent
        if opponent is None or term.line.kind is Kind.FORFEIT:
            dummies.append(_with_round(field, term))
        elif cards.adjusted_score(opponent) != cards[opponent].score and not term.cut:
            adjusted.append(field.event.players["name"][opponent])
    if dummies:
        yield Phrase("unplayed, and so against a dummy (C.07 16.4): {terms:all}", terms=dummies)
    if adjusted:
        yield Phrase(
            "the rounds missed at the end by {names:all} count as draws (C.07 16.3)", names=adjusted
        )


def _with_round(field: TieBreakField, term: Term) -> Text:
    value = _Sum([term.value])
    if not field.event.has_rounds:
        return Phrase("{total}", total=value)
    return Phrase("{value} in round {number}", value=value, number=term.line.round)


def _encounters(field: TieBreakField, asked: TieBreak, player: int, level: Sequence[int]) -> Text:
    if len(level) < 2:
        return Phrase("level with nobody")
    met = direct_encounter.results(field.cards, player, level, asked.counts_forfeits)
    names = field.event.players["name"]
    results: list[Text] = [
        Phrase("{points:score} against {name}", points=float(points), name=names[opponent])
        for opponent, points in met.items()
    ]
    games = results or [Phrase("met none of them")]
    turns = [turn for turn in field.turns.values() if turn.level[player] is level]
    if place := (turns[0].values if turns else field.values(asked, level))[player]:
        return Phrase(
            "{place:ordinal} of the {n} who were level: {games:all}",
            place=place,
            n=len(level),
            games=games,
        )
    return Phrase("does not part the {n} who were level: {games:all}", n=len(level), games=games)
