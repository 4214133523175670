"""Write the invented events in sample_data/ again: python -m tools.samples"""

from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

from tests.support import containers, invented, layouts, teams
from tests.support.invented import Player, Tournament

FOLDER = Path(__file__).parent.parent / "sample_data"
IMPROVER = Player("Wickdal, Oda", 1480, 1480, sex="w", born=2012, club="Old Mill")


def open_event() -> Tournament:
    return invented.swiss(61, 7, seed=11, name="Harbour Open 2025")


def last_morning(seed: int = 2) -> Tournament:
    """A strong open whose ninth round is paired, with norms at stake."""
    players = invented.people(40, seed, unrated=0, mean=2330)
    name, start = "Harbour Masters 2025", date(2025, 8, 2)
    return invented.swiss(
        players, 9, seed, byes=0, forfeits=0, withdrawals=0, unfinished=1, name=name, start=start
    )


def _members(evening: int, count: int) -> list[Player]:
    """Whoever came. One junior gets stronger much faster than her rating follows."""
    members = invented.people(15, seed=5, unrated=0.1, mean=1750)
    improver = replace(IMPROVER, rating=1480 + 25 * evening, strength=1450 + 120 * evening)
    return [*Random(evening).sample(members, count - 1), improver]


def _club_event(evening: int, name: str, start: date, count: int, rounds: int = 0) -> Tournament:
    players, name = _members(evening, count), f"Old Mill {name} 2025"
    if not rounds:
        return invented.round_robin(players, seed=evening, name=name, start=start)
    return invented.swiss(players, rounds, evening, withdrawals=0, name=name, start=start)


def season() -> dict[str, bytes]:
    winter = _club_event(0, "Winter Swiss", date(2025, 1, 14), 14, 6)
    champion = _club_event(1, "Championship", date(2025, 3, 4), 10)
    spring = _club_event(2, "Spring Swiss", date(2025, 5, 6), 15, 6)
    summer = _club_event(3, "Summer Cup", date(2025, 7, 1), 14, 6)
    autumn = _club_event(4, "Autumn Swiss", date(2025, 9, 9), 16, 7)
    advent = _club_event(5, "Advent Swiss", date(2025, 11, 25), 14, 7)
    return {
        "01-winter.csv": containers.csv(layouts.titles(winter) + layouts.swiss_table(winter)),
        "03-championship.xlsx": containers.xlsx(layouts.titles(champion) + layouts.grid(champion)),
        "05-spring.trf": layouts.trf(spring),
        "07-summer.csv": containers.csv(layouts.titles(summer) + layouts.game_list(summer), ";"),
        "09-autumn.txt": containers.fixed_width(
            layouts.titles(autumn) + layouts.swiss_table(autumn, "sign-first")
        ),
        "11-advent.xlsx": containers.xlsx(layouts.titles(advent) + layouts.swiss_table(advent)),
    }


def files() -> dict[str, bytes]:
    event, club = open_event(), invented.round_robin(6, seed=8, name="Club Championship 2025")
    caption = [f"Final Ranking crosstable after {event.rounds} Rounds"]
    table = [*layouts.titles(event), caption, *layouts.swiss_table(event, details=True)]
    masters = last_morning()
    paired = layouts.swiss_table(masters, by_rank=False, details=True)
    return {
        "teams.csv": containers.csv(teams.board_pairings(teams.league(seed=4))),
        "before-last-round.csv": containers.csv(layouts.titles(masters) + paired),
        "open.xlsx": containers.xlsx(table),
        "open.csv": containers.csv(table),
        "round-robin.csv": containers.csv([[club.name], [], *layouts.grid(club)]),
    } | {f"season/{name}": data for name, data in season().items()}


if __name__ == "__main__":
    for name, data in files().items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(data)
