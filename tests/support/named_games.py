"""Four players' games as a list, to be changed by the tests of lists and PGN."""

from tests.support.truth import read

HEADER = "Round,White,White Elo,Black,Black Elo,Result\n"
ROWS = [
    "1,Alma Reed,2100,Dan Ulven,1700,1-0\n",
    "1,Ben Toft,1950,Cleo Marsh,1820,½-½\n",
    "2,Cleo Marsh,1820,Alma Reed,2100,0-1\n",
    "2,Dan Ulven,1700,Ben Toft,1950,1-0\n",
    "3,Alma Reed,2100,Ben Toft,1950,0-1\n",
    "3,Cleo Marsh,1820,Dan Ulven,1700,1-0\n",
]
LIST = HEADER + "".join(ROWS)
FOUR_PLAYERS = {
    "alma reed": (2100, [("ben toft", 0), ("cleo marsh", 1), ("dan ulven", 1)]),
    "ben toft": (1950, [("alma reed", 1), ("cleo marsh", 0.5), ("dan ulven", 0)]),
    "cleo marsh": (1820, [("alma reed", 0), ("ben toft", 0.5), ("dan ulven", 1)]),
    "dan ulven": (1700, [("alma reed", 0), ("ben toft", 1), ("cleo marsh", 0)]),
}


def without_rounds(text):
    return "".join(line.split(",", 1)[-1] for line in text.splitlines(keepends=True))


def rewritten(header, row, results=("0-1", "½-½", "1-0")):
    """The list in another form. `results` stand for white's loss, draw and win."""
    lines = [header] if header else []
    for line in ROWS:
        values = dict(
            zip(("round", "w", "wr", "b", "br", "result"), line.strip().split(","), strict=True)
        )
        values["result"] = results[("0-1", "½-½", "1-0").index(values["result"])]
        lines.append(row.format(**values))
    return "\n".join(lines) + "\n"


def results_of(data, name, **options):
    """A player's rounds, each as its kind and score."""
    player = next(one for one in read(data, **options).players if one.name == name)
    return [(str(game.kind), game.result) for game in player.rounds]
