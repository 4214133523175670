"""What the words above a column say that it holds."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from crosstab.base.roles import RATING_ROLES, Role
from crosstab.base.text import fold, plain
from crosstab.reading import vocabulary


class Label(NamedTuple):
    """A header such as "3.Rd", "R 3" or "3"."""

    stem: str
    number: int


@cache
def known() -> dict[Role, dict[str, list[str]]]:
    """The words of headers.toml for each role."""
    entries = vocabulary.load("headers").items()
    return {Role(role): entry for role, entry in entries if role != "beside"}


@cache
def beside(kind: str) -> frozenset[str]:
    """The words of one kind that qualify another in a header."""
    return frozenset(vocabulary.load("headers")["beside"][kind])


@cache
def _index(*kinds: str) -> dict[str, list[Role]]:
    found: dict[str, list[Role]] = {}
    for role, entry in known().items():
        for word in (word for kind in kinds for word in entry.get(kind, [])):
            found.setdefault(word, []).append(role)
    return found


def words_of(header: str) -> list[str]:
    """A header's words, without case, accents and numbers."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zA-Z])", " ", plain(header))
    text = re.sub(r"\+ ?/? ?-|±", " +- ", text).replace("Ø", "∅").replace("ø", "∅")
    return [word.replace("∅", "ø") for word in re.findall(r"[^\W\d_]+|\+-|[#%∅]", fold(text))]


@lru_cache(maxsize=4096)
def roles(header: str) -> tuple[Role, ...]:
    """The roles that a header may name, the likeliest first."""
    words, whole = words_of(header), _index("is", "maybe")
    if exact := whole.get(" ".join(words)) or whole.get("".join(words)):
        return tuple(exact)
    held = {role for word in words for role in _index("has").get(word, [])}
    if particular := _particular(set(words), held):
        return (particular,)
    bare = words_of(re.sub(r"\(.*?\)|\[.*?\]", " ", header))  # without a unit in brackets
    if bare and bare != words and not held & {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}:
        return roles(" ".join(bare)) or tuple(role for role in known() if role in held)
    return tuple(role for role in known() if role in held)


def roles_of_words(header: str) -> set[Role]:
    """The roles that a header's words may name, each alone, as White and No. do in "White No."."""
    return {role for word in words_of(header) for role in roles(word)}


def roles_in(row: Iterable[str]) -> set[Role]:
    """The roles that a row of headers may name. One letter, such as W, may mean anything."""
    return {role for header in row if header[1:] for role in roles(header)}


def are_of_games(row: Iterable[str]) -> bool:
    """Whether headers name both colours, or an opponent and a result."""
    said = roles_in(row)
    return said >= {Role.WHITE, Role.BLACK} or said >= {Role.OPPONENT, Role.RESULT}


def _particular(words: set[str], held: set[Role]) -> Role | None:
    """What two words mean together."""
    if words & beside("international") and words & beside("identity"):
        return Role.FIDE_ID
    if words >= beside("before-and-after"):
        return Role.RATING
    if Role.NAME in held and words & (beside("somebody-else") | beside("institution")):
        return Role.OTHER if words & beside("somebody-else") else Role.CLUB
    if Role.RATING in held and words & beside("range"):
        return Role.OTHER
    if Role.RATING not in held or held & {Role.OTHER, Role.PERFORMANCE, Role.TIE_BREAK}:
        return None
    if any(Role.OPPONENT in _index("is").get(word, []) for word in words):
        return Role.OTHER
    if words & beside("international"):
        return Role.FIDE_RATING
    return Role.NATIONAL_RATING if words & beside("national") else None


def is_only_a_rating(header: str) -> bool:
    """Whether a header names a rating and nothing more: "FIDE rating", but not "Final rating"."""
    plain_words = beside("national") | beside("international") | beside("earlier")
    rest = [word for word in words_of(header) if word not in plain_words]
    are_known = all(set(roles(word)) & set(RATING_ROLES) for word in rest)
    return are_known and not re.search(r"\d", header)


def is_only_a_name(header: str) -> bool:
    """Whether a header names a player and nobody else: "Last name", but not "Sponsor name"."""
    rest = [word for word in words_of(header) if word not in beside("own")]
    return all({Role.NAME, Role.FIRST_NAME}.intersection(roles(word)) for word in rest)


def names_an_id(header: str) -> bool:
    """Whether a header speaks of a member's number: "Loc Id", "ECF code" or "PKZ"."""
    return not beside("membership").isdisjoint(words_of(header))


def only_hints(header: str, role: Role) -> bool:
    """Whether a header may name this role, but may as well mean something else."""
    return role in _index("maybe").get("".join(words_of(header)), [])


@lru_cache(maxsize=4096)
def label(header: str) -> Label | None:
    """The word and the number of a header that counts something, if it does."""
    found = re.fullmatch(r"(\D*)(\d{1,3})(?:[.,]00?)?(\D*)", plain(header))
    if not found or (found[1].endswith(("-", "+", "=")) and found[1] != found[3]):  # but -3- is one
        return None
    stem = [word for word in words_of(f"{found[1]} {found[3]}") if word not in beside("ordinal")]
    if len(stem) > 1 and stem[0] == "rd":  # alone it is a round, but this is "3rd Round"
        del stem[0]
    return Label(" ".join(stem), int(found[2]))


def is_round(header: str) -> bool:
    """Whether a header may be a round's: "3", "R3" or "3.Rd"."""
    found = label(header)
    return bool(found and (not found.stem or Role.ROUND in roles(found.stem)))


def rounds_among(row: list[str]) -> list[int]:
    """The columns whose headers may be rounds'."""
    return [at for at, header in enumerate(row) if is_round(header)]


def names_a_match(text: str) -> bool:
    """Whether a caption has two sides, as "Northgate v Old Mill" has."""
    return len(re.findall(r"(?<=\S) (?:[-–—]|vs?\.?) (?=[^\W\d])", text, re.I)) == 1


def round_in(text: str) -> int | None:
    """The round that a caption such as "Round 2" or "2. Runde" names."""
    for found in re.finditer(r"(?=\b([^\W\d]+)\.? ?(\d{1,3})\b|\b(\d{1,3})\.? ?([^\W\d]+))", text):
        if Role.ROUND in roles(found[1] or found[4]):
            return int(found[2] or found[3])
    return None
