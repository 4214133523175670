"""Reading bytes, and comparing what was read with an invented event's true games."""

import re
import unicodedata
from typing import NamedTuple

from crosstab.api import loading
from crosstab.api.job import job_for
from crosstab.base.words import LIBRARY, worded
from crosstab.sources.files import Source


def read_all(data, players=None, **hints):
    def as_bytes(text):
        return text.encode() if isinstance(text, str) else text

    listed = Source("list.csv", as_bytes(players)) if players else None
    return loading.load([Source("event", as_bytes(data))], job_for({"players": listed, **hints}))


def read(data, **options):
    (event,) = read_all(data, **options)
    return event


def plain(name):
    """The words of a name, without accents, case and order."""
    letters = unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode()
    return " ".join(sorted(re.findall(r"\w+", letters.lower())))


def true_games(tournament):
    """For each player who played: their rating, and each opponent's name with the result."""
    names = [plain(player.name) for player in tournament.players]
    return {
        names[at]: (player.rating, sorted((names[e.opponent], e.halves / 2) for e in played))
        for at, player in enumerate(tournament.players)
        if (played := tournament.played(at))
    }


def games(event):
    """The same of an event that was read."""
    names = [plain(player.name) for player in event.players]
    return {
        names[player.at]: (player.rating, sorted((names[g.opponent], g.result) for g in played))
        for player in event.players
        if (played := player.played)
    }


def of_players(event, field):
    return [getattr(player, field) for player in event.players]


def of_games(event, field):
    """For each side of each game; "player" is whose side it is."""
    sides = [(player.at, game) for player in event.players for game in player.rounds]
    return [at if field == "player" else getattr(game, field) for at, game in sides]


def by_name(event, column):
    return {player.name: getattr(player, column) for player in event.players}


class Told(NamedTuple):
    severity: str
    code: str
    where: str | None
    message: str


def told(event):
    """Its findings, as the library words them."""
    return [
        Told(f.severity, f.code, f.where and str(f.where), worded(f.text, LIBRARY))
        for f in event.findings
    ]


def answers(event, code):
    """What the one question with this code offers, as "option value", the answer taken first."""
    (found,) = (one for one in event.findings if one.code == code and one.answers)
    return [" ".join(" ".join(setting) for setting in one.settings) for one in found.answers]


def codes(event, *severities):
    return [f.code for f in told(event) if f.severity in (severities or ("error", "warning"))]


def finding(event, code):
    (found,) = (finding for finding in told(event) if finding.code == code)
    return found
