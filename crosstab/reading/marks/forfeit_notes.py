"""What a word for a forfeit makes of a result that it stands beside, or across from."""

from crosstab.base.findings import Code, Finding
from crosstab.base.options import Hints
from crosstab.base.results import Kind
from crosstab.base.words import Phrase
from crosstab.reading.draft import Claim
from crosstab.reading.layouts.layout import NamedGame
from crosstab.reading.vocabulary import forfeits


def answered(claims: list[Claim]) -> list[Finding]:
    """Make a forfeit of the opponent's result too, where only one player's cell has the word."""
    told = {
        (claim.opponent, claim.player, claim.slot): claim
        for claim in claims
        if claim.result.kind is Kind.FORFEIT and forfeits.around(claim.text)
    }
    changed = []
    for at, claim in enumerate(claims if told else ()):
        if claim.opponent is None or claim.result.kind is not Kind.PLAYED:
            continue
        reply = told.get((claim.player, claim.opponent, claim.slot))
        result = forfeits.forfeited(claim.result)
        if reply and result and result.agrees_with(reply.result):
            claims[at] = claim.but(result=result)
            changed.append(reply)
    if not changed:
        return []
    text = Phrase(
        "{cell:quoted} is taken for a forfeit, though the opponent's cell does not say so.",
        cell=changed[0].text,
    )
    return [Finding.warning(Code.MARKS, text, changed[0].place)]


def applied(games: list[NamedGame], hints: Hints) -> tuple[list[NamedGame], list[Finding]]:
    """The games with a forfeit where a note tells of one, and a question for each unclear note."""
    found, asked = list(games), dict[str, list[Finding]]()
    for at, game in enumerate(games):
        if not game.note or not game.results or game.results[0].kind is not Kind.PLAYED:
            continue
        results = tuple(filter(None, map(forfeits.forfeited, game.results)))
        names = " ".join(side.name for side in game.sides)
        if len(results) < 2 or not forfeits.is_told(game.note, names):
            continue
        if not forfeits.is_plain(game.note, names):
            meanings = {
                "forfeit": Phrase("the game was not played"),
                "played": Phrase("the game was played"),
            }
            guess = hints.guess(game.note.replace("=", " "), meanings)
            text = Phrase(
                "A game with the note {note:quoted} is taken for a forfeit.", note=game.note
            )
            asked.setdefault(game.note, guess.question(Code.NOTATION, text, game.place))
            if guess.taken == "played":
                continue
        found[at] = game.but(results=results)
    return found, [finding for own in asked.values() for finding in own]
