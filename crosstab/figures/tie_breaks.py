"""FIDE's tie-breaks for those who are level in a prize, and the working of each in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from crosstab.base import words
from crosstab.base.findings import Code, Refusal
from crosstab.base.results import Kind
from crosstab.base.words import Phrase, Text
from crosstab.event.model import Player
from crosstab.figures.section import Section
from crosstab.figures.standings import TieBreakField, as_keys
from crosstab.rules import tie_breaks
from crosstab.rules.tie_breaks import SYSTEMS, Term, TieBreak, Working

_COUNTS = ("WIN", "WON", "BPG", "BWG", "REP")


def code(text: str) -> str | None:
    """FIDE's code for a tie-break as somebody typed it, if it is one."""
    found = tie_breaks.named(text)
    return found.code if found else None


def _named(code: str) -> TieBreak:
    """A second turn of DE is shown as "DE (2)"."""
    found = tie_breaks.named(code.split()[0])
    assert found, code
    return found


def label(code: str) -> Text:
    """Its name with its code."""
    return Phrase("{name} ({code})", name=SYSTEMS[_named(code).system].name, code=code.split()[0])


def check(code: str, section: Section) -> None:
    """Refuses a tie-break that could not part a prize's winners, should they tie."""
    field, asked = section.tie_break_field, _named(code)
    field.check(asked)
    if field.falls_out(asked):
        raise Refusal(
            Code.TIE_BREAK_UNSUPPORTED,
            Phrase(
                "The tie-break {tie_break} goes by ratings, and some players are unrated. It then "
                "applies only if the event says what they count as (C.07 10): give "
                "{#unrated:1400} or the like, or leave {tie_break} out.",
                tie_break=code,
            ),
        )


def applied(section: Section) -> list[str]:
    """Those that settle the standings. With none, the file's own order stands."""
    return section.tie_break_field.applied if section.rules.tie_breaks else []


def left_out(codes: Sequence[str], section: Section) -> list[str]:
    """Those that FIDE does not allow for the way in which this section was paired."""
    return [one for one in codes if section.tie_break_field.is_for_other_sections(_named(one))]


def keys(code: str, section: Section, level: Sequence[int]) -> dict[int, float]:
    """For players who are still level. Higher is better."""
    check(code, section)
    asked = _named(code)
    return as_keys(asked, section.tie_break_field.values(asked, level))


def working(code: str, section: Section, player: Player, level: Sequence[int] = ()) -> Text:
    """DE is among `level`; without it, among those who were level in the standings."""
    field, asked = section.tie_break_field, _named(code)
    if asked.system == "DE" and not level:
        if code in field.turns:
            level = field.turns[code].level[player.at]
        else:
            level = [other.at for other in section.players if other.points == player.points]
    return _told(field, asked, player.at, level)


class _Sum(NamedTuple):
    """Shown with the decimal mark of the language that is spoken by then."""

    numbers: Sequence[Fraction | int]

    def __str__(self) -> str:
        return " + ".join(words.decimal(float(number)) for number in self.numbers or [0])


def _told(field: TieBreakField, asked: TieBreak, player: int, level: Sequence[int]) -> Text:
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
    if asked.is_fore and field.cards.is_last_round:
        yield Phrase("every game of the last round is taken as drawn")
    cards = field.cards.with_forfeits_played if asked.counts_forfeits else field.cards
    dummies, adjusted = [], []
    for term in tally.terms:
        opponent = term.line.opponent
        if opponent is None or term.line.kind is Kind.FORFEIT:
            dummies.append(_with_round(field, term))
        elif cards.adjusted_score(opponent) != cards[opponent].score and not term.cut:
            adjusted.append(field.event.players[opponent].name)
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
    met = tie_breaks.direct_results(field.cards, player, level, asked.counts_forfeits)
    players = field.event.players
    results: list[Text] = [
        Phrase("{points:score} against {name}", points=float(points), name=players[opponent].name)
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
