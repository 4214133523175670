"""Reads a prize file, and refuses whatever in it could be misunderstood."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from crosstab.base import words
from crosstab.base.findings import Code, Finding, Refusal, within
from crosstab.base.options import RANKINGS, Reader
from crosstab.base.text import clean, file_name
from crosstab.base.words import FileOrForm, Key, Phrase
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
        return replace(
            file,
            findings=[
                *notes,
                Finding.warning(
                    Code.PRIZE_VALUE,
                    Phrase(
                        "{file} holds rules but no prize, so only the best performance is named.",
                        file=name,
                    ),
                ),
            ],
        )
    return replace(
        file,
        findings=[
            *notes,
            Finding.warning(
                Code.PRIZE_VALUE,
                Phrase(
                    "{file} holds no prize, so only the best performance is named. Each prize "
                    "begins with a line [[prize]]; `crosstab prizes` drafts them.",
                    file=name,
                ),
            ),
        ],
    )


def from_settings(found: Mapping[str, Any], label: str) -> PrizeFile:
    with within(label):
        settings.check_version(found, VERSION)
        if stray := next((key for key in found if key in OF_A_PRIZE and key not in _ABOVE), None):
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase("{key:key} belongs to a prize. Put a line [[prize]] above it.", key=stray),
            )
        if str(found.get("by")) in LABELS.keys() - RANKINGS:
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase("{key:key} belongs to a prize. Put a line [[prize]] above it.", key="by"),
            )
        if str(found.get("allocation")).lower().startswith("hort"):
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "the Hort system is set for each prize. Remove {#allocation}, and add "
                    '{#sharing:"hort"} to the prizes by points.'
                ),
            )
        settings.check_keys(found, ["version", "prize", *_ABOVE])
        options = {key: found[key] for key in _values(found, OPTIONS)}
        file = PrizeFile(label, options=options, **_values(found, OF_THE_FILE))
        if "guaranteed" in found and not file.based_on:
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{#guaranteed} needs {#based_on}, the number of players for whom the amounts "
                    "are paid in full."
                ),
            )
        tables = found.get("prize", [])
        if not isinstance(tables, list | tuple) or not all(isinstance(t, Mapping) for t in tables):
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase("each prize must begin with a line [[prize]], in double brackets."),
            )
        prizes = [_prize(table, number, file) for number, table in enumerate(tables, 1)]
        for (name, _), times in Counter((prize.name, prize.section) for prize in prizes).items():
            if times > 1:
                raise Refusal(
                    Code.BAD_PRIZE,
                    Phrase(
                        "{times} prizes are named {prize:quoted}. Rename one.",
                        times=times,
                        prize=name,
                    ),
                )
    return replace(file, prizes=[translatable(prize) for prize in prizes])


def _values(table: Mapping[str, Any], readers: Mapping[str, Reader]) -> dict[str, Any]:
    return {key: readers[key](Key(key), value) for key, value in table.items() if key in readers}


def _prize(table: Mapping[str, Any], number: int, file: PrizeFile) -> Prize:
    name = clean(str(table.get("name", "")))
    place = Phrase("prize {prize:quoted}", prize=name)
    with within(place if name else Phrase("prize {prize}", prize=number)):
        if "unrated" in table:
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{#unrated} holds for all prizes. Move it above the first [[prize]]. To let "
                    "unrated players in or not, use {#unrated_players}."
                ),
            )
        if "tie_breaks" in table:
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{#tie_breaks} holds for all prizes. Move it above the first [[prize]]. For "
                    "this prize alone, use {#ties}."
                ),
            )
        if stray := next((key for key in table if key in _ABOVE and key not in OF_A_PRIZE), None):
            raise Refusal(
                Code.BAD_PRIZE,
                Phrase(
                    "{key:key} holds for all prizes. Move it above the first [[prize]].", key=stray
                ),
            )
        _check_bounds(table)
        settings.check_keys(table, OF_A_PRIZE)
        if not name:
            raise Refusal(
                Code.BAD_PRIZE,
                FileOrForm(
                    Phrase('it has no name. Add one, as in name = "Best junior".'),
                    Phrase("it has no name. Add one."),
                ),
            )
        prize = Prize(**_values(table, OF_A_PRIZE))
        _check_category(prize)
        _check_money(prize, file)
    return prize


def _check_bounds(table: Mapping[str, Any]) -> None:
    """For a bound in other words, the nearest spelling may be its opposite."""
    for key in (clean(str(key)) for key in table if key not in OF_A_PRIZE):
        parts = set(re.split("[-_ ]", key.lower()))
        if "rating" in parts and parts & _UPPER_ENDS:
            hint = Phrase(
                'For "up to 1800", write {#rating_under:1801}; for "under 1800", '
                "{#rating_under:1800}."
            )
        elif "rating" in parts and parts & _LOWER_ENDS:
            hint = words.did_you_mean("rating_from")
        elif parts & {"born", "age"} and parts & (_UPPER_ENDS | _LOWER_ENDS):
            hint = Phrase(
                "Use {#born_from} for the earliest year or date and {#born_until} for the latest. "
                "Both are included."
            )
        else:
            continue
        raise Refusal(
            Code.BAD_SETTINGS, Phrase("there is no key {key:quoted}. {hint}", key=key, hint=hint)
        )


def _check_category(prize: Prize) -> None:
    if prize.rating_under and (prize.rating_from or 0) >= prize.rating_under:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase("{#rating_from} is not below {#rating_under}, so nobody could win. Swap them."),
        )
    if prize.birthdays[0] > prize.birthdays[1]:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase("{#born_from} is later than {#born_until}, so nobody could win. Swap them."),
        )
    if prize.unrated_players == "only" and prize.by in BY_RATING:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                'an unrated player has no {figure}. Use {#by:"tpr"} or {#by:"points"}.',
                figure=LABELS[prize.by],
            ),
        )
    if prize.unrated_players == "only" and prize.has_band:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                '{#unrated_players:"only"} leaves no use for a rating band. Use '
                "{#unrated_players:true}, or remove the band."
            ),
        )
    if (prize.min_gap or prize.draws) and prize.by != "upset":
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                '{#min_gap} and {#draws} go with {#by:"upset"} only. Remove them, or change {#by}.'
            ),
        )


def _check_money(prize: Prize, file: PrizeFile) -> None:
    if prize.places and prize.places < prize.place_count:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "{#places} is less than the number of amounts or labels. Remove it, or raise it."
            ),
        )
    if prize.is_hort and prize.by != "points":
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                'the Hort system is for players level on points. Use {#by:"points"}, or remove '
                "{#sharing}."
            ),
        )
    if prize.is_hort and file.allocation:
        raise Refusal(
            Code.BAD_PRIZE,
            Phrase(
                "US Chess rule 32B shares equally, so it cannot go with the Hort system. Remove "
                "{#sharing} or {#allocation}."
            ),
        )
