"""Prize files and matches files, to and from the page's state, which is JSON."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

import tomli_w

from crosstab.base.words import Phrase, worded
from crosstab.prizes import prize_file, starter
from crosstab.seasons import matches
from crosstab.sources import settings
from crosstab.sources.files import Source
from crosstab.web.controls import KEYS, PAGE
from crosstab.web.work import DECISIONS, FORM, READING, Settings, Work

# Elsewhere a decimal is a text, such as a column's value, in which 1.50 is not 1.5.
_NUMBERS = ["k", *(name for name, key in KEYS.items() if key.stored_as == "number")]
_DATES = [name for name, key in KEYS.items() if key.stored_as == "date"]
# Options that can change a winner, and for which a prize file has no key.
_NOT_HELD = (*READING, "season_by", "best", "min_events", "place_points", "weights")


def _as_json(value: Any, key: str = "") -> Any:
    """A value of a TOML file as JSON can hold it: decimals and dates become numbers or texts."""
    if isinstance(value, dict):
        return {name: _as_json(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_as_json(inner, key) for inner in value]
    if isinstance(value, Decimal) and key in _NUMBERS:
        return float(value)
    return str(value) if isinstance(value, Decimal | date) else value


def _with_dates(prize: Settings) -> Settings:
    """A prize with its dates, which are texts in JSON, as dates again."""
    dated = dict(prize)
    for key in _DATES:
        with suppress(KeyError, TypeError, ValueError):
            dated[key] = date.fromisoformat(prize[key])
    return dated


def loaded_prizes(source: Source) -> Any:
    """A prize file as the page's state."""
    prize_file.read(source)  # what is wrong with a file is told now, with its name
    return _as_json(settings.read(source))


def loaded_matches(source: Source) -> Any:
    """A matches file as the page's state."""
    matches.read(source)
    return {key: groups for key, groups in settings.read(source).items() if key != "version"}


def drafted_prizes(work: Work) -> Any:
    """The usual prizes for the work's event; of separate events, for the first file."""
    _, sections = next(work.without_rules().batch().each(lambda source, own: own))
    text = starter.text(sections)
    return loaded_prizes(Source("the draft", text.encode()))


def prizes_text(work: Work) -> str:
    """The page's prizes as a prize file."""
    file = prize_file.from_settings(work.prizes, str(FORM))  # what is saved must load again
    rules = {key: value for key, value in work.prizes.items() if key != "prize"}
    if file.currency:
        rules["currency"] = file.currency
    blocks = [tomli_w.dumps({"version": prize_file.VERSION} | rules)]
    # One at a time, or tomli_w would put each short prize on a line of its own.
    for prize, read in zip(work.prizes.get("prize", []), file.prizes, strict=True):
        numbers = [one if one % 1 else int(one) for one in read.amounts]
        as_read = {"amounts": numbers} if isinstance(prize.get("amounts"), str) else {}
        body = tomli_w.dumps({"prize": _with_dates(prize) | as_read})
        blocks.append(body.replace("[prize]", "[[prize]]", 1))
    return "\n".join(blocks)


def not_saved(work: Work) -> str:
    """What else it takes to get the same winners from the saved prize file."""
    given = [work.options, *(source.reading for source in work.files)]
    names = [name for name in _NOT_HELD if any(own.get(name) for own in given)]
    controls = [PAGE.option(name) for name in (["players", *names] if work.players else names)]
    text = Phrase(
        "A prize file cannot hold {controls:and}. To get the same winners, set that again "
        "wherever you use the file.",
        controls=controls,
    )
    return worded(text, PAGE) if controls else ""


def matches_text(work: Work) -> str:
    """The page's decisions on names as a matches file."""
    matches.from_settings(work.matches, str(DECISIONS))
    return tomli_w.dumps({"version": matches.VERSION} | work.matches)
