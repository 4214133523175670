"""Which player a user means."""

from collections.abc import Sequence
from typing import TypeVar

from crosstab.base import names
from crosstab.base.findings import Code, Refusal
from crosstab.base.words import Phrase, suggestion
from crosstab.event.model import Player
from crosstab.figures.section import Section

AnySection = TypeVar("AnySection", bound=Section)


def player(sections: Sequence[AnySection], wanted: str) -> tuple[AnySection, Player]:
    """By the whole name, else by the number, else by words of the name, else by parts of them."""
    everyone = [(section, player) for section in sections for player in section.players]
    key, source = names.key(wanted), sections[0].event.source
    found = (
        [(s, p) for s, p in everyone if names.key(p.name) == key]
        or [(s, p) for s, p in everyone if str(p.number) == wanted.lstrip("#")]
        or [(s, p) for s, p in everyone if set(key) <= set(names.key(p.name))]
        or [(s, p) for s, p in everyone if all(part in " ".join(names.key(p.name)) for part in key)]
    )
    if len(found) == 1:
        return found[0]
    if found and len(sections) == 1:
        each = [Phrase("{name} (no. {number})", name=p.name, number=p.number) for _, p in found]
        raise Refusal(
            Code.NO_SUCH_PLAYER,
            Phrase(
                "{source}: {wanted:quoted} fits {players:and}. Give more of the name, or the "
                "number.",
                source=source,
                wanted=wanted,
                players=each,
            ),
        )
    if found:
        each = [
            Phrase(
                "{name} (no. {number} in {event})", name=p.name, number=p.number, event=s.event.name
            )
            for s, p in found
        ]
        raise Refusal(
            Code.NO_SUCH_PLAYER,
            Phrase(
                "{source}: {wanted:quoted} fits {players:and}. Give more of the name, or the "
                "number with {@section}.",
                source=source,
                wanted=wanted,
                players=each,
            ),
        )
    spellings = []
    for _, player in everyone:
        spellings += [player.name, *player.name.replace(",", " ").split()]
    hint = suggestion(wanted, spellings, Phrase("Give part of a name as the table prints it."))
    raise Refusal(
        Code.NO_SUCH_PLAYER,
        Phrase(
            "{source}: nobody is called {wanted:quoted}. {hint}",
            source=source,
            wanted=wanted,
            hint=hint,
        ),
    )
