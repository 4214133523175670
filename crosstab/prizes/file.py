"""Reads a prize file, and refuses whatever in it could be misunderstood."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import Any

from crosstab import limits, options, settings, words
from crosstab.figures.ranking import LABELS
from crosstab.loading import Source
from crosstab.model import CrosstabError
from crosstab.prizes.prize import BY_RATING, REQUIREMENTS, TIE_BREAKS, Prize, PrizeFile
from crosstab.settings import check_keys, check_version, within
from crosstab.sources.grid import clean

VERSION = 1
_MOST_PLACES = 1000
_MOST_MONEY = 10**12

Reader = Callable[[str, Any], object]


def _wrong(key: str, value: object, cure: str) -> CrosstabError:
    shown = str(value).lower() if isinstance(value, bool) else clean(str(value))
    return CrosstabError(f"{key} cannot be {words.quoted(shown)}. {cure}.")


def _text(key: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise _wrong(key, value, "Give text in quotes")
    return clean(str(value))


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, value, "Write true or false, without quotes")
    return value


def _whole(low: int, high: int) -> Reader:
    def read(key: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            raise _wrong(key, value, f"Give a whole number from {low} to {high}, without quotes")
        return value

    return read


def _amount(key: str, value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        cure = 'Give numbers, as in [100, 49.50]; a trophy goes in labels = ["trophy"]'
        raise _wrong(f"An amount in {key}", value, cure)
    amount = Decimal(value)
    if not amount.is_finite() or not 0 <= amount < _MOST_MONEY:
        raise _wrong(f"An amount in {key}", value, "It cannot be negative, or a trillion or more")
    if int(amount.as_tuple().exponent) < -2:  # in much of the world, 1.500 is fifteen hundred
        cure = "Give two decimals at most, and write thousands without a point, as in 1500"
        raise _wrong(f"An amount in {key}", value, cure)
    return abs(amount)


def _choice(choices: Collection[str]) -> Reader:
    def read(key: str, value: object) -> str:
        word = _text(key, value).lower()
        options.one_of(key, word, list(choices))
        return word

    return read


def _each(read: Reader) -> Reader:
    return lambda key, value: [
        read(key, v) for v in (value if isinstance(value, list) else [value])
    ]


def _where(key: str, value: object) -> dict[str, object]:
    if not isinstance(value, dict) or [] in value.values():
        raise _wrong(key, value, 'Write a column and its value, as in where = { sex = "w" }')
    return {clean(column): _each(_text)(key, cells) for column, cells in value.items()}


def _unrated_players(key: str, value: object) -> object:
    if value != "only" and not isinstance(value, bool):
        raise _wrong(key, value, 'Write true, false or "only"')
    return value


def _rule(read: Callable[[object], object]) -> Reader:
    def checked(key: str, value: object) -> str:
        read(text := _text(key, value))
        return text

    return checked


_PRIZE_KEYS: dict[str, Reader] = {
    "name": _text,
    "by": _choice(LABELS),
    "amounts": _each(_amount),
    "places": _whole(1, _MOST_PLACES),
    "labels": _each(_text),
    "section": _text,
    "rating_from": _whole(0, limits.RATING),
    "rating_under": _whole(1, 10_000),
    "unrated_players": _unrated_players,
    "where": _where,
    "born_from": _whole(1900, 2200),
    "born_until": _whole(1900, 2200),
    "per": _text,
    "min_games": lambda key, value: options.min_games_rule(_text(key, value)),
    "require": _each(_choice(REQUIREMENTS)),
    "ties": _each(_choice(TIE_BREAKS)),
    "stack": _flag,
    "exclude": _each(_text),
    "exclude_top": _whole(0, limits.PLAYERS),
    "min_entrants": _whole(0, limits.PLAYERS),
    "min_gap": _whole(0, limits.RATING),
    "draws": _flag,
    "settled": _flag,
}
_FILE_KEYS: dict[str, Reader] = {
    "currency": _text,
    "unrated": _rule(options.unrated_rule),
    "cap": _rule(options.cap_rule),
    "min_games": _rule(options.min_games_rule),
}


def read(source: Source) -> PrizeFile:
    return from_settings(settings.read(source), source.label)


def from_settings(found: Mapping[str, Any], source: str) -> PrizeFile:
    with within(source):
        check_version(found, VERSION)
        if stray := next((k for k in found if k in _PRIZE_KEYS.keys() - _FILE_KEYS), None):
            raise CrosstabError(f"{stray} belongs to a prize. Put a line [[prize]] above it.")
        check_keys(found, ["version", "prize", *_FILE_KEYS])
        rules: dict[str, Any] = {
            k: _FILE_KEYS[k](k, v) for k, v in found.items() if k in _FILE_KEYS
        }
        tables = found.get("prize", [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise CrosstabError("each prize must begin with a line [[prize]], in double brackets.")
        prizes = [_prize(table, number) for number, table in enumerate(tables, 1)]
        for (name, _), times in Counter((prize.name, prize.section) for prize in prizes).items():
            if times > 1:
                raise CrosstabError(f"{times} prizes are named {words.quoted(name)}. Rename one.")
    return PrizeFile(source, prizes, **rules)


def _prize(table: Mapping[str, Any], number: int) -> Prize:
    name = clean(str(table.get("name", "")))
    with within(f"prize {words.quoted(name) if name else number}"):
        if stray := next((k for k in table if k in _FILE_KEYS.keys() - _PRIZE_KEYS), None):
            hint = " To let unrated players in or not, use unrated_players." * (stray == "unrated")
            raise CrosstabError(
                f"{stray} holds for all prizes. Move it above the first [[prize]].{hint}"
            )
        check_keys(table, _PRIZE_KEYS)
        if not name:
            raise CrosstabError('it has no name. Add one, as in name = "Best junior".')
        keys: dict[str, Any] = {key: _PRIZE_KEYS[key](key, value) for key, value in table.items()}
        prize = Prize(**keys)
        if fault := _contradiction(prize):
            raise CrosstabError(fault)
    return prize


def _contradiction(prize: Prize) -> str | None:
    if prize.places and prize.places < prize.place_count:
        return "places is less than the number of amounts or labels. Remove it, or raise it."
    if prize.rating_under and (prize.rating_from or 0) >= prize.rating_under:
        return "rating_from is not below rating_under, so nobody could win. Swap them."
    if prize.born_until and (prize.born_from or 0) > prize.born_until:
        return "born_from is later than born_until, so nobody could win. Swap them."
    if prize.unrated_players == "only" and prize.by in BY_RATING:
        return f'an unrated player has no {LABELS[prize.by]}. Use by = "tpr" or "points".'
    if prize.unrated_players == "only" and prize.has_band:
        return 'unrated_players = "only" leaves no use for a rating band. Write true, or remove it.'
    if (prize.min_gap or prize.draws) and prize.by != "upset":
        return 'min_gap and draws go with by = "upset" only. Remove them, or change by.'
    return None
