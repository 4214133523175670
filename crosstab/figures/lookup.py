"""Which player a user means."""

from collections.abc import Sequence
from typing import TypeVar

from crosstab.base import names
from crosstab.base.errors import Refusal
from crosstab.base.findings import Code, Finding
from crosstab.base.voice import suggestion
from crosstab.figures.records import Player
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
        each = [f"{p.name} (no. {p.number})" for _, p in found]
        raise Refusal(Code.NO_SUCH_PLAYER, "several", source=source, wanted=wanted, players=each)
    if found:
        each = [f"{p.name} (no. {p.number} in {s.event.name})" for s, p in found]
        raise Refusal(
            Code.NO_SUCH_PLAYER, "several-sections", source=source, wanted=wanted, players=each
        )
    spellings = []
    for _, player in everyone:
        spellings += [player.name, *player.name.replace(",", " ").split()]
    hint = suggestion(wanted, spellings, Finding(Code.PART, "part-of-a-name"))
    raise Refusal(Code.NO_SUCH_PLAYER, "nobody", source=source, wanted=wanted, hint=hint)
