"""What the words above a column say that it holds."""

import re
import tomllib
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path

from crosstab import names, values
from crosstab.model import Role

_NATIONAL = {"nat", "national", "local", "loc", "uscf", "ecf", "cfc", "club", "dwz", "n"}
_INTERNATIONAL = {"fide", "int", "international", "i", "фиде"}
_IDENTITY = {"id", "no", "nr", "number", "code"}
_SUMMARY = re.compile(
    r"(grand |sub)?(totals?|totaal|totale|sum|summe|gesamt|average|avg|mean|durchschnitt|moyenne"
    r"|gemiddelde|promedio|итого|всего)( (rating|elo|points|score))?"
)


@cache
def known() -> dict[Role, dict[str, list[str]]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {Role(role): entry for role, entry in tomllib.loads(text).items()}


@cache
def _index(kind: str) -> dict[str, list[Role]]:
    found: dict[str, list[Role]] = {}
    for role, entry in known().items():
        for word in entry.get(kind, []):
            found.setdefault(word, []).append(role)
    return found


def words_of(header: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zA-Z])", " ", values.plain(header))
    text = re.sub(r"\+ ?/? ?-|±", " +- ", text).replace("Ø", "∅").replace("ø", "∅")
    return [word.replace("∅", "ø") for word in re.findall(r"[^\W\d_]+|\+-|[#%∅]", names.fold(text))]


@lru_cache(maxsize=4096)
def roles(header: str) -> tuple[Role, ...]:
    """The roles that a header may name, the likeliest first."""
    words = words_of(header)
    bare = words_of(re.sub(r"\(.*?\)|\[.*?\]", " ", header))  # without a unit in brackets
    exact = _index("is").get(" ".join(words)) or _index("is").get("".join(words))
    if exact:
        return tuple(exact)
    if _INTERNATIONAL & set(words) and _IDENTITY & set(words):
        return (Role.FIDE_ID,)
    if {"pre", "post"} <= set(words):  # US Chess: both ratings in one cell
        return (Role.RATING,)
    held = {role for word in words for role in _index("has").get(word, [])}
    if Role.RATING in held and any(Role.OPPONENT in _index("is").get(w, []) for w in words):
        return (Role.OTHER,)
    if not held.intersection((Role.OTHER, Role.PERFORMANCE)):
        if Role.RATING in held and _INTERNATIONAL & set(words):
            return (Role.FIDE_RATING,)
        if Role.RATING in held and _NATIONAL & set(words):
            return (Role.NATIONAL_RATING,)
        if bare and bare != words and (plain := roles(" ".join(bare))):
            return plain
    return tuple(role for role in known() if role in held)


@lru_cache(maxsize=4096)
def label(header: str) -> tuple[str, int] | None:
    """The words and the number of a header such as "3.Rd", "R 3" or "3"."""
    found = re.fullmatch(r"(\D*)(\d{1,3})(?:[.,]0+)?(\D*)", values.plain(header))
    if not found or found[1].endswith(("-", "+", "=")):
        return None
    stem = words_of(f"{found[1]} {found[3]}")
    return " ".join(w for w in stem if w not in ("st", "nd", "th", "a", "o", "e")), int(found[2])


def is_round(header: str) -> bool:
    found = label(header)
    return bool(found and (not found[0] or Role.ROUND in roles(found[0])))


def is_header(cells: list[str]) -> bool:
    """Whether a row is made of header words and the numbers of rounds or opponents."""
    filled = [cell for cell in cells if cell]
    first = next((cell for cell in filled if cell != "1"), "")
    if "1 2 3 4 5 6 7 8 9 0" in " ".join(filled):  # one digit for each narrow column
        return True
    if len(filled) < 2 or (first.isdigit() and first != "2") or {"0", "0.0"} & {*filled}:
        return False
    labels = [found for cell in filled if (found := label(cell))]
    stems = {stem for stem, number in labels if number == 1 and (stem, 2) in labels}
    counted = [found for found in labels if found[0] in stems]
    if max(Counter(counted).values(), default=0) > 2:  # scores, not the labels of two cycles
        return False
    words = [cell for cell in filled if not any(char.isdigit() for char in cell) and roles(cell)]
    others = [cell for cell in filled if (label(cell) or ("?",))[0] not in stems]
    if any(re.fullmatch(r"[-+=*½\d.,/ ]+", cell) and "." not in cell[-1] for cell in others):
        is_worded = len({word for word in words if len(word) > 1}) >= 2 and len(words) >= 3
        return is_worded and len(words) + len(counted) >= 0.6 * len(filled)
    if len(counted) >= 3 and {number for _, number in counted} >= {1, 2, 3}:
        in_order = any(not stem or Role.ROUND in roles(stem) for stem in stems)
        if in_order or len(counted) >= 0.3 * len(filled):
            return all(not stem or len(stem) > 1 or stem in "rтkt" for stem in stems)
    telling = [word for word in words if len(word) > 1]
    if Role.NAME in {role for word in telling for role in roles(word)}:
        return len(words) + len(counted) >= max(2, 0.25 * len(filled))
    return len(telling) >= 2 and len(words) + len(counted) >= 0.5 * len(filled)


def is_summary(text: str) -> bool:
    """Whether a cell opens a row of sums or averages."""
    return len(text) < 30 and bool(_SUMMARY.fullmatch(names.fold(text).strip(" :.")))
