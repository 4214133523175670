"""All that a user has asked for, checked once, whichever front end it came from."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from crosstab.base.options import Hints, Rules, SeasonRules, Style, chosen
from crosstab.base.text import file_name
from crosstab.figures import standings
from crosstab.prizes import prize_file
from crosstab.prizes.prize import PrizeFile
from crosstab.reading import files
from crosstab.reading.draft import Draft
from crosstab.seasons import matches
from crosstab.seasons.matches import Matches
from crosstab.sources.files import Source


class Job(Struct, frozen=True):
    """The options, the prize file and the side files, read and checked."""

    hints: Hints = Hints()
    rules: Rules = Rules()
    season_rules: SeasonRules = SeasonRules()
    style: Style = Style()
    prizes: PrizeFile = PrizeFile()
    matches: Matches = Matches()
    lists: Sequence[Draft] = ()  # of players, to be joined to every event
    list_name: str = ""


def job_for(given: Mapping[str, Any]) -> Job:
    """The job for options given by name, and for the sources `players`, `prizes` and `matches`.

    The last two may be mappings of what such a file holds. An option wins over the prize file.
    """
    prizes = _prizes(given.get("prizes"), given.get("prizes_label", "prizes"))
    said = {name: value for name, value in given.items() if not _is_unsaid(value)}
    options = {**prizes.options, **said}
    hints, rules, players = chosen(Hints, options), chosen(Rules, options), given.get("players")
    standings.announced(rules)  # an unknown name is one refusal, not one for each file
    return Job(
        hints,
        rules,
        chosen(SeasonRules, options),
        chosen(Style, options),
        prizes,
        _matches(given.get("matches"), given.get("matches_label", "matches")),
        files.player_lists(players, hints.encoding) if players else (),
        file_name(players.label) if players else "",
    )


def _is_unsaid(value: object) -> bool:
    return value is None or value is False or (isinstance(value, tuple | list) and not value)


def _prizes(given: Source | Mapping[str, Any] | None, label: str) -> PrizeFile:
    if isinstance(given, Source):
        return prize_file.read(given)
    return PrizeFile() if given is None else prize_file.from_settings(given, label)


def _matches(given: Source | Mapping[str, Any] | None, label: str) -> Matches:
    if isinstance(given, Source):
        return matches.read(given)
    return Matches() if given is None else matches.from_settings(given, label)
