"""Which player a user means."""

from collections.abc import Sequence

from crosstab import names, words
from crosstab.analysis import Analysis
from crosstab.figures.records import Player
from crosstab.model import CrosstabError


def player(analyses: Sequence[Analysis], wanted: str) -> tuple[Analysis, Player]:
    """By the whole name, else by the number, else by words of the name, else by parts of them."""
    everyone = [(analysis, player) for analysis in analyses for player in analysis.players]
    key, source = names.key(wanted), analyses[0].event.source
    found = (
        [(a, p) for a, p in everyone if names.key(p.name) == key]
        or [(a, p) for a, p in everyone if str(p.number) == wanted.lstrip("#")]
        or [(a, p) for a, p in everyone if set(key) <= set(names.key(p.name))]
        or [(a, p) for a, p in everyone if all(part in " ".join(names.key(p.name)) for part in key)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        each = [
            f"{p.name} (no. {p.number}{f' in {a.event.name}' * (len(analyses) > 1)})"
            for a, p in found
        ]
        raise CrosstabError(
            f"{source}: {words.quoted(wanted)} fits {words.listed(each)}. Give more of the name, "
            f"or the number{' with --section' * (len(analyses) > 1)}."
        )
    spellings = [
        part
        for _, player in everyone
        for part in (player.name, *player.name.replace(",", " ").split())
    ]
    hint = words.did_you_mean(wanted, spellings, "Give part of a name as the table prints it.")
    raise CrosstabError(f"{source}: nobody is called {words.quoted(wanted)}. {hint}")
