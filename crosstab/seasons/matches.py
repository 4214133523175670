"""The file in which a user says who is, and who is not, the same person."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from crosstab.base import names
from crosstab.base.findings import Code, Refusal, within
from crosstab.base.text import clean, fold
from crosstab.base.words import Phrase
from crosstab.seasons.entries import Entry, Stage
from crosstab.sources import settings
from crosstab.sources.files import Source

VERSION = 1


class Handle(Struct, frozen=True):
    """How the file names somebody: "Name", "Name @ event" or "Name @ event #12"."""

    text: str
    key: tuple[str, ...]
    event: str
    number: int | None
    place: str  # all after the @, for an event that is itself called "Blitz #12"

    def fits(self, stage: Stage, entry: Entry) -> bool:
        """Whether an entry of that name is in the event, and has the number, that it gives."""
        labels = ("", fold(stage.name), fold(stage.source))
        return self.place in labels or (self.event in labels and self.number == entry.number)


class Matches(Struct, frozen=True):
    """Groups of names that are one person each, and groups whose names are all different."""

    source: str = ""
    same: Sequence[Sequence[Handle]] = ()
    different: Sequence[Sequence[Handle]] = ()
    may_lapse: bool = False  # a name that no event has is passed over: it was clicked, not typed


def _handle(text: str) -> Handle:
    name, _, place = clean(text).partition(" @ ")
    event, *number = re.split(r" #(?=[0-9]{1,9}$)", place)
    own = int(number[0]) if number else None
    return Handle(clean(text), names.key(name), fold(event), own, fold(place))


def read(source: Source) -> Matches:
    """The matches in a source of TOML."""
    return from_settings(settings.read(source), source.label)


def from_settings(found: Mapping[str, object], source: str) -> Matches:
    """The matches with these keys, as TOML, the library or the local page gives them."""
    with within(source):
        settings.check_version(found, VERSION)
        settings.check_keys(found, ["version", "same", "different"])
        same, different = (_groups(key, found.get(key, [])) for key in ("same", "different"))
        return Matches(source, same, different)


def _groups(key: str, groups: object) -> list[list[Handle]]:
    if not isinstance(groups, list) or not all(
        isinstance(group, list) and all(isinstance(name, str) for name in group) for group in groups
    ):
        text = Phrase(
            '{key} must be a list of lists, as in {key} = [["Ann Tate", "A. Tate"]].', key=key
        )
        raise Refusal(Code.BAD_MATCHES, text)
    return [[_handle(name) for name in group] for group in groups]
