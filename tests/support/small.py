"""One small event, with what it must give, worked out from its cells."""

CLUB = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Alma Reed,2100,4w1,2b½,3w+,2.5
2,Ben Toft,1950,5b1,1w½,4b0,1.5
3,Cleo Marsh,1820,-1,5w1,1b-,2
4,Dan Ulven,1700,1b0,-½,2w1,1.5
5,Eli Frost,0,2w0,3b0,-0,0
"""
GAMES = {
    "alma reed": (2100, [("ben toft", 0.5), ("dan ulven", 1)]),
    "ben toft": (1950, [("alma reed", 0.5), ("dan ulven", 0), ("eli frost", 1)]),
    "cleo marsh": (1820, [("eli frost", 1)]),
    "dan ulven": (1700, [("alma reed", 0), ("ben toft", 1)]),
    "eli frost": (None, [("ben toft", 0), ("cleo marsh", 0)]),
}
GRID = """\
Name,Elo,1,2,3,Points
Alma Reed,2100,*,½,1,1.5
Ben Toft,1950,½,*,0,0.5
Cleo Marsh,1820,0,1,*,1
"""
GRID_GAMES = {
    "alma reed": (2100, [("ben toft", 0.5), ("cleo marsh", 1)]),
    "ben toft": (1950, [("alma reed", 0.5), ("cleo marsh", 0)]),
    "cleo marsh": (1820, [("alma reed", 0), ("ben toft", 1)]),
}


def rows(text):
    return [line.split(",") for line in text.splitlines()]


def with_rounds(*cells):
    """CLUB with each player's three rounds spelt another way, parted by |."""
    header, *body = rows(CLUB)
    body = [[*row[:3], *own.split("|"), row[-1]] for row, own in zip(body, cells, strict=True)]
    return "".join(",".join(row) + "\n" for row in [header, *body])
