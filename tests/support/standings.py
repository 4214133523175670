"""Standings without games and a small league, for testing how prizes are allocated."""

from functools import cache

from msgspec.structs import replace

import crosstab
from crosstab.base.numbers import shared_places
from crosstab.base.options import Rules
from crosstab.base.results import WIN, Kind
from crosstab.base.words import LIBRARY, worded
from crosstab.event.model import Game
from crosstab.figures.section import work_out
from crosstab.prizes import awards, prize_file
from tests.support.analysed import EIGHT

# Two boards and a reserve. Ash has 2 of 3, Bay 1½ of 3 and Cob 2 of 2; Dee 1½ of 4, Elm 1 of 4.
LEAGUE = b"""\
Round,Board,White,WhiteElo,WhiteTeam,Black,BlackElo,BlackTeam,Result
1,1,Ash,2000,Mill,Dee,1950,Quay,1-0
1,2,Elm,1850,Quay,Bay,1900,Mill,1-0
2,1,Dee,1950,Quay,Ash,2000,Mill,1-0
2,2,Bay,1900,Mill,Elm,1850,Quay,1-0
3,1,Ash,2000,Mill,Dee,1950,Quay,1-0
3,2,Elm,1850,Quay,Cob,1800,Mill,0-1
4,1,Dee,1950,Quay,Bay,1900,Mill,1/2-1/2
4,2,Cob,1800,Mill,Elm,1850,Quay,1-0
"""


def sections_of(table, **rules):
    return work_out([event._read for event in crosstab.read(table)], Rules(**rules))


@cache
def _model():
    return sections_of(EIGHT)[0]


def standings(*rows, order_known=True):
    """A row is a name, points, a rating and perhaps other columns. Rows are in the final order."""
    model, players = _model(), []
    bye = Game(model.event.rounds, None, Kind.ALLOCATED_BYE, WIN, "", "", False)  # all were paired
    places = range(1, len(rows) + 1) if order_known else shared_places([row[1] for row in rows])
    for at, ((name, points, rating, *more), place) in enumerate(zip(rows, places, strict=True)):
        own = {"at": at, "name": name, "points": points, "rating": rating, "standing": place}
        own |= {"rounds": [bye], "printed_standing": place}
        players.append(model.players[0].but(**own | dict(*more)))
    event = replace(model.event, players=players, columns=[], ratings={}, order_known=order_known)
    return [replace(model, event=event)]


def decided(sections, *prizes, **keys):
    return awards.decide(
        sections, prize_file.from_settings({**keys, "prize": list(prizes)}, "prizes")
    )


def by_points(name, *amounts, **keys):
    return {"name": name, "by": "points", "amounts": list(amounts), **keys}


def paid(prize_list):
    return {payee.player.name: float(payee.total) for payee in prize_list.payees if payee.total}


def labels(prize_list):
    return {award.player.name: str(award.label) for award in prize_list.awards if award.label}


def notes(prize_list):
    return {award.player.name: str(award.note) for award in prize_list.awards}


def warnings(prize_list, code):
    return [
        worded(finding.text, LIBRARY) for finding in prize_list.findings if finding.code == code
    ]
