"""What a cell beside the results says: a rating, a title, a sex, an ID, or nobody's name."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from crosstab.base import limits, names, numbers
from crosstab.base.text import fold, plain
from crosstab.reading import vocabulary

_RATING = re.compile(
    r"(?:(?:\d{6,} ?/ ?)?[a-z]{1,4}: ?|elo |(?P<before>[~*(\[]))?"  # "15445895 / R: ", or a mark
    r"(?P<whole>\d[,.' ]\d{3}|\d{1,4})(?:[.,](?P<decimals>\d{1,2}|\d{4,}))?"
    r"(?:$|(?P<after>[)\]*?!°#+]+| ?[*?]| ?\(?(?:(?!o)[a-z]{1,3}|prov|fide)\.?\)?)$"  # no O for 0
    r"| ?p\d+\b| ?/\d+$| ?\(| ?->| ?→| ?[-+] ?\d{1,3}$)"
)
_MEMBER_NUMBER = re.compile(r"^\d{6,} (?=\w)|(?<=[\w.]) (?:[a-z]{2} )?\d{6,}$")  # on a wall chart
_FOOTNOTES = "¹²³⁴⁵†‡"
_FIDE_ID = re.compile(r"""['"=\s]*0*(\d{1,12})(?:\.0)?['"\s]*""")
_PAPI_CATEGORY = re.compile(r"[A-Z][a-z]{2}([MF])")  # SenM, VetF
_LONGEST_SUM_LABEL = 30
_REMARK = re.compile(r"(?<=\w) ?\([^()]*\)$")  # behind a name: "Bye (odd)"


class Rating(NamedTuple):
    """A rating as a cell gives it; its value is None for an unrated player."""

    value: int | None
    is_estimate: bool = False
    exact: float = 0  # with its decimals


def is_blank(text: str) -> bool:
    """Whether a cell says "none", in one of its many ways."""
    return bool(vocabulary.pattern("no-rating").fullmatch(plain(text).lower()))


def has_failed(text: str) -> bool:
    """Whether a spreadsheet's formula gave this in place of a value."""
    return text.lower() in vocabulary.known("failed") or text.startswith("Err:")


@lru_cache(maxsize=8192)
def rating(text: str) -> Rating | None:
    """None if the cell holds neither a rating nor a word for "unrated"."""
    text = _MEMBER_NUMBER.sub("", plain(text.rstrip(_FOOTNOTES)).lower())
    if is_blank(text.rpartition(":")[2].strip()) or has_failed(text):
        return Rating(None)
    if re.fullmatch(r"\d[.,]\d+e\+?0?[23]", text):  # as a spreadsheet may show it
        text = str(round(float(text.replace(",", "."))))
    if not (found := _RATING.match(text)):
        return None
    exact = float(re.sub(r"\D", "", found["whole"]) + "." + (found["decimals"] or "0"))
    if exact > limits.RATING:
        return None
    mark = found["before"] or (found["after"] or "").strip(" .()")
    return Rating(int(exact + 0.5) or None, mark in vocabulary.known("estimate"), exact)


def rating_value(text: str) -> int | None:
    """A cell's rating; None if it has none."""
    found = rating(text)
    return found.value if found else None


def with_halves(text: str) -> str:
    """With ½ where a wrong code page shows another sign."""
    if not text.isascii():  # only to save time
        for sign in vocabulary.known("half"):
            text = text.replace(sign, "½")
    return text


def points(text: str) -> float | None:
    """The points in a cell such as 4½, whatever sign a code page made of the ½."""
    if text.endswith("x") and text[:-1].isdecimal():
        text = text.replace("x", "½")
    return numbers.points(with_halves(text))


def totals(column: list[str]) -> list[float | None]:
    """The points in each cell of a column. Beside "4x" for 4½, a lone "x" is a half too."""
    if "x" in column and any(cell.endswith("x") and points(cell) for cell in column):
        column = ["½" if cell == "x" else cell for cell in column]
    return list(map(points, column))


@cache
def _titles() -> dict[str, str]:
    others = vocabulary.load("words")["titles"].items()
    spelt = {spelling: title for title, spellings in others for spelling in spellings}
    return {title.lower(): title for title in names.TITLES} | spelt


def title(text: str) -> str | None:
    """The title that a cell spells, as FIDE writes it."""
    word = text.strip(".() ")
    return _titles().get(word) or _titles().get(word.lower())


def federation(text: str) -> str | None:
    """The code in "NOR" or "Norway ( NOR )"."""
    found = re.search(r"^([A-Z]{3})$|\( ?([A-Z]{3}) ?\)", text)
    return found[1] or found[2] if found else None


def fide_id(text: str) -> str | None:
    """Without the quotes and zeros that a spreadsheet needs or adds."""
    found = _FIDE_ID.fullmatch(text)
    return found[1] if found and int(found[1]) else None


def is_age_and_sex(text: str) -> bool:
    """Whether a cell gives an age group with the sex, as the French "VetF" does."""
    return bool(_PAPI_CATEGORY.fullmatch(text))


def _sex_word(text: str) -> str:
    found = _PAPI_CATEGORY.fullmatch(text)
    return fold(found[1] if found else text).strip(". ")


def sex(text: str) -> str | None:
    """The sex in a cell as "w" or "m", unless its column shows otherwise."""
    word, known = _sex_word(text), vocabulary.load("words")["sexes"]
    if word == "v" or word in known["woman"]:
        return "w"
    return "m" if word == "m" or word in known["man"] else None


class Sexes(NamedTuple):
    """What the cells of a column of sexes mean."""

    meanings: dict[str, str | None]  # of each cell
    is_guess: bool


def sexes(header: str, cells: list[str]) -> Sexes:
    """A column read as a whole, since M and V are a man in one language and a woman in the next."""
    turned, is_guess = _turned(header, cells)
    meanings = {cell: turned.get(_sex_word(cell)) or sex(cell) for cell in set(cells)}
    return Sexes(meanings, is_guess)


def _turned(header: str, cells: list[str]) -> tuple[dict[str, str], bool]:
    """The letters that mean the other sex in this column, and whether that is a guess."""
    known, label = vocabulary.load("words")["sexes"], " ".join(re.findall(r"\w+", fold(header)))
    times = Counter(_sex_word(cell) for cell in cells if cell)
    is_spanish = label in known["v-is-a-man-under"]
    is_guess = (
        set(times) == {"v", "m"} and not is_spanish and label not in known["v-is-a-woman-under"]
    )
    v_is_a_man = "v" in times and (is_spanish or (is_guess and times["v"] > times["m"]))
    only_m_marked = is_spanish and set(times) == {"m"} and "" in cells
    turned = {"v": "m"} if v_is_a_man else {}
    if v_is_a_man or only_m_marked or times.keys() & known["m-is-a-woman-beside"]:
        turned["m"] = "w"
    return turned, is_guess or only_m_marked


@lru_cache(maxsize=65536)
def is_filler_name(name: str) -> bool:
    """Whether a name is one that fillers have, such as "Bye". `fillers` decides who is one."""
    word = _REMARK.sub("", fold(name)).strip("()[]<>-*., 0123456789")
    is_listed = word in vocabulary.known("bye") or word in vocabulary.known("nobody")
    return is_listed or bool(vocabulary.pattern("away").fullmatch(word))


def is_nobody(name: str) -> bool:
    """Whether a name is blank, or a filler's."""
    return not name.strip("?-(). ") or is_filler_name(name)


@lru_cache(maxsize=4096)
def opens_sums(text: str) -> bool:
    """Whether a cell opens a row of sums or averages."""
    label = fold(re.sub("[Øø]", "∅", text[:_LONGEST_SUM_LABEL])).strip(" :.")
    return bool(vocabulary.pattern("sums").fullmatch(label))
