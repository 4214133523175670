"""A list of spellings is never complete, so a table teaches its own marks.

This module decides which marks are in doubt, and which deduction about them is the best.
"""

from collections import Counter
from collections.abc import Mapping

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import MEANINGS, PAIRINGS, UNREADABLE, Kind, Result
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.layouts.evidence import Results, Tally
from crosstab.reading.layouts.marks.deduction import REPEATS, Deduction
from crosstab.reading.layouts.marks.printed_totals import PrintedTotals
from crosstab.reading.layouts.marks.sightings import OPPONENT, Sighting, colourings, shown
from crosstab.reading.layouts.marks.unknowns import OpenMarks, is_decisive
from crosstab.reading.vocabulary import notations

_TOO_MANY_FORFEITS = 8  # cells, in a table where no game was won over the board
_FEWEST_TO_OVERRULE = 4  # players whose totals speak against a known notation


def are_in_doubt(claims: list[Claim], tally: Tally, printed: PrintedTotals, hints: Hints) -> bool:
    """A quick look, which spares most tables the rest."""
    if hints.marks or tally.disagreed >= REPEATS:
        return True
    results = {claim.result for claim in claims}
    if UNREADABLE in results or not any(map(is_decisive, results)):
        return True
    is_open = any(result.kind is Kind.UNFINISHED for result in results)
    return (is_open and bool(_oddly_unfinished(claims))) or printed.contradict(claims)


def learn(found: Results, seen: list[Sighting], printed: PrintedTotals, hints: Hints) -> None:
    """Put into `found` what the user, the opponents' cells and the totals say of the marks."""
    may_overrule = not hints.notation and printed.contradict(found.claims)
    is_any_unread = any(one.is_paired and one.claim.result is UNREADABLE for one in seen)
    needs_colours = is_any_unread or may_overrule or hints.marks or _doubted(seen, hints)
    ways = colourings(seen) if needs_colours else [seen]
    deduction = _best(ways, printed, hints, doubt_all=False)
    if may_overrule or (deduction.has_learnt_most_wins and not hints.notation):
        anew = _best(ways, printed, hints, doubt_all=True)
        if anew.is_sound and anew.agreeing >= max(_FEWEST_TO_OVERRULE, deduction.agreeing):
            deduction = anew
    found.claims, found.question = deduction.claims, deduction.question
    found.findings += deduction.findings
    found.totals_agreeing = deduction.agreeing
    if unused := [
        text for text in hints.marks if text not in _given(deduction.seen, hints.marks)[1]
    ]:
        found.findings.append(
            Finding.note(
                Code.MARKS,
                Phrase("No cell has the mark {marks:or}, which {@marks} names.", marks=unused),
            )
        )


def _best(
    ways: list[list[Sighting]], printed: PrintedTotals, hints: Hints, doubt_all: bool
) -> Deduction:
    """Of equals the first, which takes nothing for a colour."""
    ranked = []
    for seen in ways:
        given, used = _given(seen, hints.marks)
        doubted = set(range(len(seen))) if doubt_all else _doubted(seen, hints)
        deduction = Deduction(OpenMarks(seen, given, doubted), printed)
        ranked.append(((len(used), deduction.agreeing, -len(deduction.marks.unknowns)), deduction))
    return max(ranked, key=lambda entry: entry[0])[1]


def _given(seen: list[Sighting], marks: Mapping[str, str]) -> tuple[dict[int, Result], set[str]]:
    """What the user says of each sighting, and which of the user's marks were met."""
    spelt = {notations.normalised(text): text for text in marks}
    given, used = {}, set()
    for at, one in enumerate(seen if marks else ()):
        whole = notations.normalised(one.claim.text) if one.number else one.mark
        for spelling in (whole, one.mark.replace(OPPONENT, "#"), shown(one.mark)):
            if not one.mark or spelling not in spelt:
                continue
            meaning = MEANINGS[marks[spelt[spelling]]]
            if meaning.kind in PAIRINGS and not one.is_paired:
                meaning = meaning.without_opponent()
            elif meaning.kind not in PAIRINGS and spelling != whole:
                continue  # "+" alone may be a bye where "+12" is a game
            given[at] = meaning
            used.add(spelt[spelling])
            break
    return given, used


def _doubted(seen: list[Sighting], hints: Hints) -> set[int]:
    """The sightings whose marks the known notation reads, but perhaps wrongly."""
    claims = [one.claim for one in seen]
    marks = {seen[at].mark for at in _oddly_unfinished(claims)} | _contradicted(seen, hints)
    forfeits = [one.mark for one in seen if one.claim.result.kind is Kind.FORFEIT]
    is_any_won = any(is_decisive(claim.result) for claim in claims)
    if len(forfeits) >= _TOO_MANY_FORFEITS and not is_any_won and not hints.notation:
        marks.update(forfeits)
    return {at for at, one in enumerate(seen) if one.mark in marks}


def _oddly_unfinished(claims: list[Claim]) -> list[int]:
    """W13 against w12 is no game to come, though each alone looks like a colour and a number."""
    usual = {claim.result.colour for claim in claims if claim.result.kind is Kind.PLAYED}
    unfinished = {
        (claim.player, claim.opponent, claim.slot): at
        for at, claim in enumerate(claims)
        if claim.result.kind is Kind.UNFINISHED
        and claim.result.colour not in ("", notations.UNKNOWN_COLOUR)
    }
    odd = []
    for (player, opponent, slot), at in unfinished.items():
        if opponent is not None and (opponent, player, slot) in unfinished:
            letters = {claims[n].result.colour for n in (at, unfinished[opponent, player, slot])}
            if len(letters) == 1 or not (letters <= usual or notations.colours(letters)):
                odd.append(at)
    return odd


def _contradicted(seen: list[Sighting], hints: Hints) -> set[str]:
    """Marks that the opponent's cell gainsays more often than not."""
    given = _given(seen, hints.marks)[0]
    times: Counter[str] = Counter()
    gainsaid: Counter[str] = Counter()
    by_the_user = set()
    for one in seen:
        if one.answer is None or one.claim.result is UNREADABLE:
            continue
        times[one.mark] += 1
        reply = given.get(one.answer, seen[one.answer].claim.result)
        is_open = reply is UNREADABLE and one.claim.is_pairing
        if not is_open and not one.claim.result.agrees_with(reply):
            gainsaid[one.mark] += 1
            if one.answer in given:
                by_the_user.add(one.mark)
    often = {mark for mark, n in gainsaid.items() if n >= REPEATS or mark in by_the_user}
    return {mark for mark in often if 2 * gainsaid[mark] > times[mark]}
