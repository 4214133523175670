"""A name's cell taken apart: the number, titles, ID, rating and federation that it may hold.

"1 CM Voss, Ada", "Voss,Ada 8 - 1725" and "Ada Voss 90001117 / R 2009 2031" are read by one rule,
in crosstables, lists of games and cards alike.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from crosstab.base import names
from crosstab.reading import vocabulary

NUMBER_FIRST = re.compile(r"[(#]?(\d{1,5})(?:[.):] *| +)(?=[^\W\d])")
_NO_RATING = rf"(?i:{vocabulary.any_of('unrated')})\b(?! [^\W\d])\.?"  # not (New York)
_TITLE = rf"(?:{'|'.join(sorted(names.TITLES))})\b"
_TITLES_FIRST = re.compile(rf"(?:{_TITLE}[ /,]+){{2}}(?=[^\W\d])")
_CAPTAIN = re.compile(rf" ?[(\[](?i:{vocabulary.any_of('captain')})\.?[)\]]")
_DETAILS_BEGIN = re.compile(rf",? ?[(\[]|,? (?=\d|(?:{_TITLE} |- )+\d)")
_DETAIL = re.compile(
    rf"[ ,]*(?:[(\[] ?(?P<bracket>(?:[\d½]|{_NO_RATING})[^()\[\]]*|[A-Z]{{2,3}}|-*)[)\]]"
    r"|(?P<id>\d{6,})"
    rf"|(?P<figure>\d{{1,4}}(?:P\d+| ?/\d+|\*)?(?![^ ,(\[>→-])|{_NO_RATING})"
    rf"|(?P<title>{_TITLE})|(?P<federation>[A-Z]{{3}}\b)"
    r"|(?P<link>-?>|→|/ ?[A-Z]\b:?|/|[A-Z]:)|(?P<dash>-)|\(W\))"
)
_RATING = re.compile(rf"\d{{3,4}}\b|\d[.,]\d{{3}}\b|0(?![\d.,])|\d{{3,4}}(?=P)|{_NO_RATING}")
# Behind a rating in pairings: "(1850 2.5)", or with the colour that is due, "(1850 W 2.5 d)".
_POINTS_SO_FAR = re.compile(r"(?<=[\w.]{3}),? +(?:[A-Za-z-]+ +)?\d\d?(?:[.,]\d|½)?(?: +[a-z])? *$")
_TOUCHING = re.compile(r"(\D+ \D+)(\d{3,4})")  # the longest name, in print
_LONGEST = 150  # characters
_DIFFERENT = 0.5  # of the names must stay so: in "Player 101" the number is the name
_NUMBERED = 0.8  # of the names; a few may have lost their number
_DIGITS_OF_A_NUMBER = 3  # at the most


class NameCell(NamedTuple):
    """What a name's cell holds. One title stays in front of the name, as anywhere else."""

    name: str
    number: str = ""  # behind the name
    titles: str = ""  # where there are two
    id: str = ""
    rating: str = ""  # before the event; or whatever figure stands there in brackets
    federation: str = ""
    in_brackets: bool = False  # the first of its details

    @property
    def is_rated(self) -> bool:
        """Whether its figure looks like a rating, or says that there is none."""
        return bool(_RATING.match(self.rating))


def _plain(cell: str) -> NameCell:
    """The cell without what is never a part of a name: a captain's mark, or a second title."""
    cell = _CAPTAIN.sub("", cell) or cell
    if found := _TITLES_FIRST.match(cell):
        titles = re.findall(r"\w+", found[0])
        return NameCell(f"{titles[0]} {cell[found.end() :]}", titles=" ".join(titles))
    return NameCell(cell)


@lru_cache(maxsize=65536)
def taken_apart(cell: str) -> NameCell:
    """The name, and the details behind it. It ends where nothing but such details follow."""
    plain = _plain(cell)
    text = plain.name
    for start in _DETAILS_BEGIN.finditer(text, 1) if len(text) <= _LONGEST else ():
        if details := _details(text, start.start()):
            return _with_details(plain._replace(name=text[: start.start()]), details)
    return plain


def _details(text: str, at: int) -> list[tuple[str, str]]:
    """The kind and the text of each detail from here on; none, if anything else is among them."""
    found = []
    while at < len(text):
        if not (detail := _DETAIL.match(text, at)):
            return []
        at = detail.end()
        if not (kind := detail.lastgroup):
            continue
        said = detail[kind]
        if kind == "bracket" and said.isupper() and said.isalpha() and not _RATING.match(said):
            found += [("bracket", ""), ("title" if said in names.TITLES else "federation", said)]
        elif kind == "bracket":
            found.append((kind, _POINTS_SO_FAR.sub("", said)))
        else:
            found.append((kind, said))
    return found


def _with_details(cell: NameCell, details: list[tuple[str, str]]) -> NameCell:
    def all_of(*kinds: str) -> list[str]:
        return [text for kind, text in details if kind in kinds and text.strip("-")]

    figures, titles, number = all_of("figure", "bracket"), all_of("title"), ""
    if _begins_with_a_number([kind for kind, _ in details], figures):
        number = figures.pop(0)
    is_titled = names.split_title(cell.name)[1]
    return NameCell(
        f"{titles[0]} {cell.name}" if titles and not is_titled else cell.name,
        number,
        " ".join(titles) if titles[1:] else cell.titles,
        "".join(all_of("id")[:1]),
        next(filter(_RATING.match, figures), "".join(figures[:1])),
        "".join(all_of("federation")[:1]),
        details[0][0] == "bracket",
    )


def _begins_with_a_number(kinds: list[str], figures: list[str]) -> bool:
    """Whether the first figure is the player's number, as in "8 - 725" but not "950 -> 980"."""
    if kinds[0] != "figure" or not figures[0].isdecimal() or len(figures[0]) > _DIGITS_OF_A_NUMBER:
        return False
    if not _RATING.match(figures[0]):
        return True
    return "link" not in kinds and (kinds.count("figure") > 1 or "dash" in kinds)


def _numbers_first(column: list[str]) -> list[str]:
    found = [match[1] if (match := NUMBER_FIRST.match(cell)) else "" for cell in column]
    return found if len(found) - found.count("") >= _NUMBERED * len(found) else []


def numbers(column: list[str]) -> list[str]:
    """The players' numbers, in front of the names or right behind them. Empty if there are none."""
    if first := _numbers_first(column):
        return first
    found = [one.number or one.rating for one in map(taken_apart, column)]
    return found if sum(map(str.isdecimal, found)) >= _NUMBERED * len(found) else []


def without_numbers(column: list[str]) -> list[str]:
    """The names without the numbers in front, if most have one."""
    if not _numbers_first(column):
        return column
    return [cell[found.end() :] if (found := NUMBER_FIRST.match(cell)) else cell for cell in column]


def apart(column: list[str], any_rating: bool = False) -> list[NameCell]:
    """A column's cells, taken apart if most hold more than a name. Else figures are a name's own.

    `any_rating` is for lists of games: one in brackets then counts even where few cells have one.
    """
    found = list(map(taken_apart, column))
    if not _are_detailed(found) or (any_rating and _would_join(found)):
        return [
            one if any_rating and one.in_brackets and one.is_rated else _plain(cell)
            for cell, one in zip(column, found, strict=True)
        ]
    for at, one in enumerate(found):
        if touching := not one.rating and _TOUCHING.fullmatch(one.name):
            found[at] = one._replace(name=touching[1], rating=touching[2])
    return found


def _are_detailed(found: list[NameCell]) -> bool:
    """Whether most cells hold more than a name, and the names differ without that."""
    if 2 * sum(bool(one.rating or one.id or one.in_brackets) for one in found) < len(found):
        return False
    bare = {one.name for one in found}
    # Points so far change from game to game, and so do not tell players apart.
    if len(bare) > 2 and all(one.in_brackets for one in found if one.rating):
        return True
    return len(bare) >= _DIFFERENT * len(set(found))


def _would_join(found: list[NameCell]) -> bool:
    """Whether only a bare figure tells two names of one word apart, as with programs' versions."""
    bare = {one for one in found if one.name.isalpha() and one.rating and not one.in_brackets}
    lone = {one._replace(federation="") for one in bare}
    return len({one.name for one in lone}) < len(lone)
