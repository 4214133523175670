"""Reads a prize file, and refuses whatever in it could be misunderstood."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from crosstab.base import options, words
from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.measures import MEASURES, POINTS, RANKINGS
from crosstab.base.options import Reader, Rules
from crosstab.base.text import clean, file_name, fold
from crosstab.base.words import FileOrForm, Key, Phrase, Text
from crosstab.figures import standings
from crosstab.prizes import amounts, keys
from crosstab.prizes.prize import FILE_KEYS, PRIZE_KEYS, UNDATED_JUNIOR, Prize, PrizeFile, band_name
from crosstab.sources import settings
from crosstab.sources.files import Source

VERSION = 1
_UPPER_ENDS = {"to", "until", "under", "below", "before", "max", "limit"}
_LOWER_ENDS = {"from", "over", "above", "after", "since", "min"}


def _check_tie_breaks(key: str, value: object) -> None:
    codes = options.READERS["tie_breaks"](key, value)
    try:
        standings.announced(Rules(tie_breaks=codes))
    except Refusal as refusal:
        refusal.text.values["name"] = key  # it was given in the file, not as the option
        raise


_AS_THE_OPTION = ("unrated", "cap", "min_games", "by", "k", "edition", "time_control", "boards")
# The options that a prize file can hold. These readers only check: a value is handed on as it was
# written, to be read with the other options.
OPTIONS: dict[str, Reader] = {
    **{name: options.READERS[name] for name in (*_AS_THE_OPTION, "title", "lang")},
    "tie_breaks": _check_tie_breaks,
    "plain_elo": keys.flag,
}
_ABOVE_THE_PRIZES = [*FILE_KEYS, *OPTIONS]


def read(source: Source) -> PrizeFile:
    """The prize file in a source of TOML."""
    found, notes = settings.read_with_notes(source)
    file = from_settings(found, source.label)
    if file.prizes:
        return replace(file, findings=notes)
    name = file_name(source.label)
    if file.options:
        text = Phrase(
            "{file} holds rules but no prize, so only the best performance is named.", file=name
        )
    else:
        text = Phrase(
            "{file} holds no prize, so only the best performance is named. Each prize begins with "
            "a line [[prize]]; `crosstab prizes` drafts them.",
            file=name,
        )
    return replace(file, findings=[*notes, Finding.warning(Code.PRIZE_VALUE, text)])


def from_settings(found: Mapping[str, Any], label: str) -> PrizeFile:
    """The prize file with these keys, as TOML, the library or the local page gives them."""
    with within(label):
        settings.check_version(found, VERSION)
        _check_top_keys(found)
        given = {key: found[key] for key in _values(found, OPTIONS)}
        file = PrizeFile(label, options=given, **_values(found, _readers(FILE_KEYS)))
        if "guaranteed" in found and not file.based_on:
            text = Phrase(
                "{#guaranteed} needs {#based_on}, the number of players for whom the amounts are "
                "paid in full."
            )
            raise Refusal(Code.BAD_PRIZE, text)
        prizes = _prizes(found.get("prize", []), file)
        currency = _currency(found.get("prize", []), file.currency)
    return replace(file, prizes=[_translatable(prize) for prize in prizes], currency=currency)


def _currency(tables: Sequence[Mapping[str, Any]], currency: str) -> str:
    """The file's currency, or else the one that its amounts are written with."""
    for table in tables:
        if not isinstance(written := table.get("amounts"), str):
            continue
        for own in amounts.read(Key("amounts"), written).currencies:
            currency = currency or own
            if fold(own) != fold(currency).strip(". "):
                text = Phrase(
                    "{#amounts} has {own}, but {#currency} or another amount has {other}. "
                    "Keep to one.",
                    own=own,
                    other=currency,
                )
                with within(_place(table)):
                    raise Refusal(Code.BAD_PRIZE, text)
    return currency


def _check_top_keys(found: Mapping[str, Any]) -> None:
    strays = [key for key in found if key in PRIZE_KEYS and key not in _ABOVE_THE_PRIZES]
    if str(found.get("by")) in MEASURES.keys() - RANKINGS:
        strays.append("by")
    if strays:
        text = Phrase("{key:key} belongs to a prize. Put a line [[prize]] above it.", key=strays[0])
        raise Refusal(Code.BAD_PRIZE, text)
    if str(found.get("allocation")).lower().startswith("hort"):
        text = Phrase(
            "the Hort system is set for each prize. Remove {#allocation}, and add "
            '{#sharing:"hort"} to the prizes by points.'
        )
        raise Refusal(Code.BAD_PRIZE, text)
    settings.check_keys(found, ["version", "prize", *_ABOVE_THE_PRIZES])


def _readers(defined: Mapping[str, keys.PrizeKey]) -> dict[str, Reader]:
    return {name: key.read for name, key in defined.items()}


def _values(table: Mapping[str, Any], readers: Mapping[str, Reader]) -> dict[str, Any]:
    return {key: readers[key](Key(key), value) for key, value in table.items() if key in readers}


def _prizes(tables: object, file: PrizeFile) -> list[Prize]:
    if not isinstance(tables, list | tuple) or not all(isinstance(t, Mapping) for t in tables):
        text = Phrase("each prize must begin with a line [[prize]], in double brackets.")
        raise Refusal(Code.BAD_PRIZE, text)
    prizes = [_prize(table, number, file) for number, table in enumerate(tables, 1)]
    for (name, _), times in Counter((prize.name, prize.section) for prize in prizes).items():
        if times > 1:
            text = Phrase(
                "{times} prizes are named {prize:quoted}. Rename one.", times=times, prize=name
            )
            raise Refusal(Code.BAD_PRIZE, text)
    return prizes


def _prize(table: Mapping[str, Any], number: int, file: PrizeFile) -> Prize:
    name = clean(str(table.get("name", "")))
    with within(_place(table) if name else Phrase("prize {prize}", prize=number)):
        _check_misplaced(table)
        _check_bounds(table)
        settings.check_keys(table, PRIZE_KEYS)
        if not name:
            text = FileOrForm(
                Phrase('it has no name. Add one, as in name = "Best junior".'),
                Phrase("it has no name. Add one."),
            )
            raise Refusal(Code.BAD_PRIZE, text)
        prize = Prize.from_keys(_values(table, _readers(PRIZE_KEYS)))
        for condition in prize.conditions:
            condition.check(MEASURES[prize.by] if prize.by else None)
        _check_money(prize, file)
        _check_team(prize)
    return prize


def _place(table: Mapping[str, Any]) -> Phrase:
    """What a refusal calls a prize that is not yet read."""
    return Prize(clean(str(table["name"])), section=table.get("section")).place


def _check_misplaced(table: Mapping[str, Any]) -> None:
    """Refuses a key that holds for all prizes, and was written under one."""
    strays = [key for key in table if key in _ABOVE_THE_PRIZES and key not in PRIZE_KEYS]
    if "unrated" in strays:
        text = Phrase(
            "{#unrated} holds for all prizes. Move it above the first [[prize]]. To let unrated "
            "players in or not, use {#unrated_players}."
        )
    elif "tie_breaks" in strays:
        text = Phrase(
            "{#tie_breaks} holds for all prizes. Move it above the first [[prize]]. For this prize "
            "alone, use {#ties}."
        )
    elif strays:
        text = Phrase(
            "{key:key} holds for all prizes. Move it above the first [[prize]].", key=strays[0]
        )
    else:
        return
    raise Refusal(Code.BAD_PRIZE, text)


def _check_bounds(table: Mapping[str, Any]) -> None:
    """For a bound in other words, the nearest spelling may be its opposite."""
    for key in (clean(str(key)) for key in table if key not in PRIZE_KEYS):
        parts = set(re.split("[-_ ]", key.lower()))
        if "rating" in parts and parts & _UPPER_ENDS:
            hint = Phrase(
                'For "up to 1800", write {#rating_under:1801}; for "under 1800", '
                "{#rating_under:1800}."
            )
        elif "rating" in parts and parts & _LOWER_ENDS:
            hint = words.did_you_mean("rating_from")
        elif "age" in parts and parts & (_UPPER_ENDS | _LOWER_ENDS):
            hint = Phrase(
                'For "under 10", write {#age_under:10}; for "60 and over", {#age_from:60}.'
            )
        elif "born" in parts and parts & (_UPPER_ENDS | _LOWER_ENDS):
            hint = Phrase(
                "Use {#born_from} for the earliest year or date and {#born_until} for the latest. "
                "Both are included."
            )
        else:
            continue
        text = Phrase("there is no key {key:quoted}. {hint}", key=key, hint=hint)
        raise Refusal(Code.BAD_SETTINGS, text)


def _check_money(prize: Prize, file: PrizeFile) -> None:
    if prize.is_for_all and prize.place_count > 1:
        fault = Phrase('with {#places:"all"} everyone gets the same. Give one amount or one label.')
    elif isinstance(prize.places, int) and 0 < prize.places < prize.place_count:
        fault = Phrase(
            "{#places} is less than the number of amounts or labels. Remove it, or raise it."
        )
    elif prize.is_hort and prize.by != POINTS.name:
        fault = Phrase(
            'the Hort system is for players level on points. Use {#by:"points"}, or remove '
            "{#sharing}."
        )
    elif prize.is_hort and file.allocation:
        fault = Phrase(
            "US Chess rule 32B shares equally, so it cannot go with the Hort system. Remove "
            "{#sharing} or {#allocation}."
        )
    else:
        return
    raise Refusal(Code.BAD_PRIZE, fault)


def _check_team(prize: Prize) -> None:
    if not prize.team and (prize.best or prize.min_members):
        fault = Phrase("{#best} and {#min_members} are for teams. Name their column with {#team}.")
    elif prize.best and prize.min_members > sum(prize.best.values()):
        fault = Phrase("{#min_members} is more than {#best}, the members who count. Lower it.")
    elif prize.team and prize.unrated_limit is not None:
        fault = Phrase("a team is not rated or unrated. Remove {#unrated_limit}.")
    elif prize.team and any(word.startswith("DE") for word in prize.ties):
        fault = Phrase("the teams did not meet as teams. Take the direct encounter out of {#ties}.")
    else:
        return
    raise Refusal(Code.BAD_PRIZE, fault)


def _translatable(prize: Prize) -> Prize:
    """A file keeps a drafted name in English, and a report translates it. Any other name stays."""
    for name in _usual_names(prize):
        if words.in_english(name, words.LIBRARY) == prize.name:
            return replace(prize, name=name)
    return prize


def _usual_names(prize: Prize) -> list[Text]:
    names: list[Text] = [
        Phrase("Main prizes"),
        Phrase("Best performance"),
        Phrase("Board"),
        Phrase("Best on board"),
        Phrase("Best unrated"),
        Phrase("Best woman"),
        Phrase("Best junior"),
        UNDATED_JUNIOR,
        Phrase("Best veteran"),
        Phrase("Biggest upset"),
    ]
    if prize.band.has_ends:
        names.append(band_name(prize.band))
    return names + [Phrase("Best in {column}", column=column) for column in prize.per]
