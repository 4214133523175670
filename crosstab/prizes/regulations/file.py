"""Reads a prize file, and refuses whatever in it could be misunderstood."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crosstab.base.errors import Refusal, within
from crosstab.base.findings import Code, Finding
from crosstab.base.options import MEASURES, Reader
from crosstab.base.text import clean, file_name
from crosstab.base.voice import Key
from crosstab.prizes.reasons.terms import LABELS
from crosstab.prizes.regulations.keys import OF_A_PRIZE, OF_THE_FILE, OPTIONS
from crosstab.prizes.regulations.prize import BY_RATING, Prize, PrizeFile
from crosstab.prizes.regulations.usual_names import translatable
from crosstab.sources import settings
from crosstab.sources.files import Source

VERSION = 1
_ABOVE = [*OF_THE_FILE, *OPTIONS]
_UPPER_ENDS = {"to", "until", "under", "below", "before", "max", "limit"}
_LOWER_ENDS = {"from", "over", "above", "after", "since", "min"}


def read(source: Source) -> PrizeFile:
    found, notes = settings.read_with_notes(source)
    file = from_settings(found, source.label)
    if file.prizes:
        return replace(file, findings=notes)
    name = file_name(source.label)
    if file.options:
        return replace(file, findings=[*notes, Finding(Code.PRIZE_VALUE, "only-rules", file=name)])
    return replace(file, findings=[*notes, Finding(Code.PRIZE_VALUE, "no-prize", file=name)])


def from_settings(found: Mapping[str, Any], label: str) -> PrizeFile:
    with within(label):
        settings.check_version(found, VERSION)
        if stray := next((key for key in found if key in OF_A_PRIZE and key not in _ABOVE), None):
            raise Refusal(Code.BAD_PRIZE, "not-above", key=stray)
        if str(found.get("by")) in LABELS.keys() - MEASURES:
            raise Refusal(Code.BAD_PRIZE, "not-above", key="by")
        if str(found.get("allocation")).lower().startswith("hort"):
            raise Refusal(Code.BAD_PRIZE, "hort-above")
        settings.check_keys(found, ["version", "prize", *_ABOVE])
        options = {key: found[key] for key in _values(found, OPTIONS)}
        file = PrizeFile(label, options=options, **_values(found, OF_THE_FILE))
        if "guaranteed" in found and not file.based_on:
            raise Refusal(Code.BAD_PRIZE, "guaranteed")
        tables = found.get("prize", [])
        if not isinstance(tables, list | tuple) or not all(isinstance(t, Mapping) for t in tables):
            raise Refusal(Code.BAD_PRIZE, "tables")
        prizes = [_prize(table, number, file) for number, table in enumerate(tables, 1)]
        for (name, _), times in Counter((prize.name, prize.section) for prize in prizes).items():
            if times > 1:
                raise Refusal(Code.BAD_PRIZE, "same-name", times=times, prize=name)
    return replace(file, prizes=[translatable(prize) for prize in prizes])


def _values(table: Mapping[str, Any], readers: Mapping[str, Reader]) -> dict[str, Any]:
    return {key: readers[key](Key(key), value) for key, value in table.items() if key in readers}


def _prize(table: Mapping[str, Any], number: int, file: PrizeFile) -> Prize:
    name = clean(str(table.get("name", "")))
    place = Finding(Code.PART, "prize", prize=name)
    with within(place if name else Finding(Code.PART, "prize-number", number=number)):
        if "unrated" in table:
            raise Refusal(Code.BAD_PRIZE, "unrated-below")
        if "tie_breaks" in table:
            raise Refusal(Code.BAD_PRIZE, "tie-breaks-below")
        if stray := next((key for key in table if key in _ABOVE and key not in OF_A_PRIZE), None):
            raise Refusal(Code.BAD_PRIZE, "not-below", key=stray)
        _check_bounds(table)
        settings.check_keys(table, OF_A_PRIZE)
        if not name:
            raise Refusal(Code.BAD_PRIZE, "nameless")
        prize = Prize(**_values(table, OF_A_PRIZE))
        _check_category(prize)
        _check_money(prize, file)
    return prize


def _check_bounds(table: Mapping[str, Any]) -> None:
    """For a bound in other words, the nearest spelling may be its opposite."""
    for key in (clean(str(key)) for key in table if key not in OF_A_PRIZE):
        parts = set(re.split("[-_ ]", key.lower()))
        if "rating" in parts and parts & _UPPER_ENDS:
            hint = Finding(Code.PART, "upper-rating")
        elif "rating" in parts and parts & _LOWER_ENDS:
            hint = Finding(Code.PART, "did-you-mean", word="rating_from")
        elif parts & {"born", "age"} and parts & (_UPPER_ENDS | _LOWER_ENDS):
            hint = Finding(Code.PART, "birth-bounds")
        else:
            continue
        raise Refusal(Code.BAD_SETTINGS, "key", key=key, hint=hint)


def _check_category(prize: Prize) -> None:
    if prize.rating_under and (prize.rating_from or 0) >= prize.rating_under:
        raise Refusal(Code.BAD_PRIZE, "ratings-crossed")
    if prize.birthdays[0] > prize.birthdays[1]:
        raise Refusal(Code.BAD_PRIZE, "births-crossed")
    if prize.unrated_players == "only" and prize.by in BY_RATING:
        raise Refusal(Code.BAD_PRIZE, "unrated-figure", figure=LABELS[prize.by])
    if prize.unrated_players == "only" and prize.has_band:
        raise Refusal(Code.BAD_PRIZE, "unrated-band")
    if (prize.min_gap or prize.draws) and prize.by != "upset":
        raise Refusal(Code.BAD_PRIZE, "not-upset")


def _check_money(prize: Prize, file: PrizeFile) -> None:
    if prize.places and prize.places < prize.place_count:
        raise Refusal(Code.BAD_PRIZE, "places")
    if prize.is_hort and prize.by != "points":
        raise Refusal(Code.BAD_PRIZE, "hort-figure")
    if prize.is_hort and file.allocation:
        raise Refusal(Code.BAD_PRIZE, "hort-in-us")
    is_pooled = prize.is_hort or (file.allocation and prize.by == "points")
    if is_pooled and list(prize.amounts) != sorted(prize.amounts, reverse=True):
        raise Refusal(Code.BAD_PRIZE, "rising")
