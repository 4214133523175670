"""An invented team event with its true lists and line-ups, and how programs write it."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from tests.support import invented, layouts
from tests.support.invented import NOT_PAIRED, Entry, Player, Tournament

_TEAMS = ["Harbour Rooks", "Northgate", "Old Mill", "Riverside", "Two Bishops", "University"]
_RESULTS = {"played": ("0 - 1", "½ - ½", "1 - 0"), "forfeit": ("- - +", "", "+ - -")}


class Board(NamedTuple):
    """One game of a match. `entry` is the home player's."""

    round: int
    match: int
    board: int
    home: int
    away: int
    entry: Entry

    @property
    def by_colour(self) -> tuple[int, int]:
        return (self.home, self.away) if self.entry.colour == "w" else (self.away, self.home)


@dataclass
class League:
    event: Tournament  # each player's club is their team
    places: list[int]  # each player's, in their team's list
    games: list[Board]

    def truth(self) -> dict[str, tuple[str, int]]:
        pairs = zip(self.event.players, self.places, strict=True)
        return {player.name: (player.club, place) for player, place in pairs}

    def whites_result(self, game: Board) -> Entry:
        return self.event.rows[game.by_colour[0]][game.round - 1]


def _team(number: int) -> str:
    return f"{_TEAMS[number % len(_TEAMS)]} {number // len(_TEAMS) or ''}".strip()


def league(
    teams: int = 6, boards: int = 4, seed: int = 0, forfeits: float = 0, swiss: int = 0
) -> League:
    """All play all, or so many Swiss rounds. Each team has a reserve, and rests all in turn."""
    random, size = Random(f"league {seed}"), boards + 1
    people = sorted(invented.people(teams * size, seed, unrated=0), key=lambda p: -p.strength)
    players = [replace(one, club=_team(at % teams)) for at, one in enumerate(people)]
    schedule = invented.swiss(teams, swiss, byes=0) if swiss else invented.round_robin(teams)
    rows = [[NOT_PAIRED] * schedule.rounds for _ in players]
    event = Tournament("Coast League 2025", date(2025, 10, 3), players, rows)
    found = League(event, [at // teams + 1 for at in range(len(players))], [])
    for round_ in range(schedule.rounds):
        homes = [team for team in range(teams) if schedule.rows[team][round_].colour == "w"]
        for match, home in enumerate(homes, 1):
            sides = [
                [place * teams + team for place in range(size) if place != (round_ + team) % size]
                for team in (home, schedule.rows[home][round_].opponent or 0)
            ]
            for board, pair in enumerate(zip(*sides, strict=True), 1):
                white, black = pair if board % 2 else pair[::-1]
                entries = invented.game(event, white, black, random, forfeits, unfinished=False)
                rows[white][round_], rows[black][round_] = entries
                found.games.append(Board(round_ + 1, match, board, *pair, rows[pair[0]][round_]))
    return found


def _result(entry: Entry) -> str:
    return _RESULTS[entry.kind][entry.halves or 0]


def _score(halves: int) -> str:
    return f"{halves // 2 or ''}{'½' if halves % 2 else ''}" or "0"


def board_pairings(found: League, rounds: tuple[int, ...] = ()) -> layouts.Rows:
    """As on Chess-Results."""
    players, rows = found.event.players, [[found.event.name], []]
    for game in (game for game in found.games if not rounds or game.round in rounds):
        home, away = players[game.home], players[game.away]
        if (game.match, game.board) == (1, 1):
            day = found.event.start + timedelta(game.round - 1)
            rows.append([f"Round {game.round} on {day:%Y/%m/%d} at 19:00"])
        if game.board == 1:
            own = [one.entry.halves or 0 for one in found.games if one[:2] == game[:2]]
            score = f"{_score(sum(own))} : {_score(2 * len(own) - sum(own))}"
            first, second = ([str(_TEAMS.index(p.club) + 1), p.club, "Rtg"] for p in (home, away))
            rows.append(["Bo.", *first, "-", *second, score])
        first, second = ([one.title, one.name, str(one.rating)] for one in (home, away))
        rows.append([f"{game.match}.{game.board}", *first, "-", *second, _result(game.entry)])
    return rows


def game_list(found: League) -> layouts.Rows:
    header = "Round,Board,White,White Elo,White Team,Black,Black Elo,Black Team,Result"
    rows = [header.split(",")]
    for game in found.games:
        sides = (found.event.players[at] for at in game.by_colour)
        named = [text for one in sides for text in (one.name, str(one.rating), one.club)]
        rows.append([str(game.round), str(game.board), *named, _result(found.whites_result(game))])
    return rows


def team_lists(found: League) -> layouts.Rows:
    listed = sorted((team, place, name) for name, (team, place) in found.truth().items())
    ratings = {player.name: str(player.rating) for player in found.event.players}
    rows = [[team, str(place), name, ratings[name]] for team, place, name in listed]
    return [["Team", "Board", "Name", "Rating"], *rows]


def pgn(found: League, moves: str = "*", **tags: str) -> str:
    """Each tag is a template, such as Board="{match}.{board}"."""
    games = []
    for game in found.games:
        own = {"Event": found.event.name, "Round": "{round}"} | tags
        own = {name: text.format(**game._asdict()) for name, text in own.items()}
        for side, at in zip(("White", "Black"), game.by_colour, strict=True):
            one = found.event.players[at]
            own |= {side: one.name, f"{side}Elo": str(one.rating), f"{side}Team": one.club}
        own["Result"] = ("0-1", "1/2-1/2", "1-0")[found.whites_result(game).halves or 0]
        games.append("".join(f'[{name} "{text}"]\n' for name, text in own.items()) + f"\n{moves}\n")
    return "\n".join(games)


def olympiad() -> bytes:
    """A PGN file of that size: 186 teams, 11 rounds, and forty moves with clock times a game."""
    move = "{n}. Nf3 {{[%clk 1:29:58]}} Nf6 {{[%clk 1:29:41]}}"
    moves = "\n".join(move.format(n=n) for n in range(1, 41))
    return pgn(league(186, swiss=11), moves, Round="{round}.{match}", Board="{board}").encode()


def members(found: League, team: str) -> list[tuple[int, Player]]:
    """With their starting numbers, in the order of the team's list."""
    return [(at, one) for at, one in enumerate(found.event.players, 1) if one.club == team]


def trf(found: League, code: str = "310", alphabetical: bool = False) -> str:
    lines = [line for line in layouts.trf(found.event).decode().splitlines() if line[:3] != "092"]
    for number, team in enumerate(dict.fromkeys(p.club for p in found.event.players), 1):
        own = sorted(members(found, team), key=lambda one: one[1].name if alphabetical else "")
        start = f"310 {number:3} {team:64}" if code == "310" else f"013 {team:31}"
        lines.append(start + "".join(f" {at:4}" for at, _ in own))
    return "\n".join(lines)
