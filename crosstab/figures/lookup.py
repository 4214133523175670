"""Which player a user means."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from crosstab.base import names
from crosstab.base.findings import Code, Refusal
from crosstab.base.text import first_that_fit
from crosstab.base.words import Phrase, suggestion
from crosstab.event.model import Player
from crosstab.figures.section import Section

AnySection = TypeVar("AnySection", bound=Section)


def player(sections: Sequence[AnySection], wanted: str) -> tuple[AnySection, Player]:
    """The player whom a user means, with their section.

    By the whole name, else by the number, else by words of the name, else by parts of them.
    """
    homes = {player: section for section in sections for player in section.players}
    key, source = names.key(wanted), sections[0].event.source
    ways: list[Callable[[Player], object]] = [
        lambda one: names.key(one.name) == key,
        lambda one: str(one.number) == wanted.lstrip("#"),
        lambda one: set(key) <= set(names.key(one.name)),
        lambda one: all(part in " ".join(names.key(one.name)) for part in key),
    ]
    found = first_that_fit(ways, list(homes))
    if len(found) == 1:
        return homes[found[0]], found[0]
    if found and len(sections) == 1:
        each = [Phrase("{name} (no. {number})", name=p.name, number=p.number) for p in found]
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
                "{name} (no. {number} in {event})",
                name=p.name,
                number=p.number,
                event=homes[p].event.name,
            )
            for p in found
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
    for player in homes:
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
