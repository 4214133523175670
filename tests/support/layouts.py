"""An invented event as programs lay it out: tables of text, TRF and PGN."""

import unicodedata
from collections.abc import Iterator
from datetime import timedelta

from tests.support.invented import Entry, Player, Tournament

Rows = list[list[str]]

# Loss, draw, win; forfeit lost, won; unfinished; half-point bye, full bye, not paired.
# {n} is the opponent's number, {c} the colour as w or b, {C} as W or B, and {F} as B or N.
NOTATIONS = {
    "chess-results": "{n}{c}0|{n}{c}½|{n}{c}1|{n}{c}-|{n}{c}+|{n}{c}|-½|-1|-0",
    "letter-first": "L{n}|D{n}|W{n}|F{n}|X{n}|*{n}|H---|B---|U---",
    "letter-last": "{n}:L|{n}:D|{n}:W|{n}:-|{n}:+|{n}:|0:D|0:W|:",
    "sign-first": "-{C}{n}|={C}{n}|+{C}{n}|-F{n}|+F{n}|{C}{n}|=BYE|+BYE|--",
    "papi": "- {n}{F}|= {n}{F}|+ {n}{F}|< {n}{F}|> {n}{F}|{n}{F}|=|EXE|",
    "sign-last": "{n}{C}-|{n}{C}=|{n}{C}+|{n}{C}-f|{n}{C}+f|{n}{C}|=|bye|...",
    "score-first": "0 {c}{n}|½ {c}{n}|1 {c}{n}|0 f{n}|1 f{n}|{n}{c}|½ bye|1 bye|--",
    "score-last": "{c}{n}/0|{c}{n}/½|{c}{n}/1|{c}{n}-|{c}{n}+|{c}{n}|½|1|0",
}
_DETAILS = ["sex", "Born", "Club/City", "FideID"]


def case_of(entry: Entry) -> int:
    """Which of a notation's spellings an entry takes."""
    halves = entry.halves or 0
    cases = {"played": halves, "forfeit": 3 + halves // 2, "unfinished": 5, "not paired": 8}
    return cases.get(entry.kind, 5 + halves)


def _points(points: float) -> str:
    return f"{points:g}"


def _details(player: Player) -> list[str]:
    return [player.sex.strip("m"), str(player.born), player.club, str(player.fide_id or "")]


def _who(player: Player) -> list[str]:
    return [player.title, player.name, str(player.rating or 0), player.federation]


def titles(event: Tournament) -> Rows:
    """The rows that Chess-Results puts above a table."""
    return [
        [event.name],
        [f"Federation : {event.players[0].federation}"],
        [f"Number of rounds : {event.rounds}"],
        [f"Date : {event.start:%Y/%m/%d}"],
        [],
    ]


def swiss_table(
    event: Tournament, notation: str = "chess-results", by_rank: bool = True, details: bool = False
) -> Rows:
    """A column for each round. `details` adds sex, year of birth, club and FIDE ID."""
    spellings, ranking, buchholz = NOTATIONS[notation].split("|"), event.ranking(), event.buchholz()
    order = ranking if by_rank else range(len(event.players))
    numbers = {player: number for number, player in enumerate(order, 1)}
    ranks = {player: rank for rank, player in enumerate(ranking, 1)}

    def cell(entry: Entry) -> str:
        number = "" if entry.opponent is None else numbers[entry.opponent]
        french = "B" if entry.colour == "w" else "N"
        spelling = spellings[case_of(entry)]
        return spelling.format(n=number, c=entry.colour, C=entry.colour.upper(), F=french)

    header = ["Rk." if by_rank else "No.", "", "Name", "Rtg", "FED", *_DETAILS * details]
    header += [f"{round_}.Rd" for round_ in range(1, event.rounds + 1)]
    rows = [[*header, "Pts.", *["Rk."] * (not by_rank), "TB1"]]
    for player in order:
        row = [str(numbers[player]), *_who(event.players[player])]
        row += _details(event.players[player]) if details else []
        row += [*map(cell, event.rows[player]), _points(event.points(player))]
        rows.append([*row, *[str(ranks[player])] * (not by_rank), _points(buchholz[player])])
    return rows


def grid(event: Tournament, scores: str = "0½1", diagonal: str = "*") -> Rows:
    """A column for each opponent. `scores` are for a loss, a draw and a win, such as "013"."""
    everyone = range(len(event.players))
    worth = [0.5 if score == "½" else int(score) for score in scores]
    rows = [["No.", "", "Name", "Rtg", "FED", *(str(other + 1) for other in everyone), "Pts."]]
    for player, entries in enumerate(event.rows):
        cells: list[list[str]] = [[diagonal] * (other == player) for other in everyone]
        total = 0.0
        for kind, halves, opponent, _ in entries:
            if opponent is not None and halves is not None:
                cells[opponent].append((scores if kind == "played" else "- +")[halves])
                total += worth[halves] if kind == "played" or halves else 0
        who = _who(event.players[player])
        rows.append([str(player + 1), *who, *map(" ".join, cells), _points(total)])
    return rows


def _games(event: Tournament) -> Iterator[tuple[int, Player, Player | None, Entry]]:
    """Each round's games from white's side, and its byes."""
    for round_ in range(event.rounds):
        for player, row in zip(event.players, event.rows, strict=True):
            if (entry := row[round_]).colour != "b" and entry.kind != "not paired":
                other = None if entry.opponent is None else event.players[entry.opponent]
                yield round_ + 1, player, other, entry


def game_list(event: Tournament) -> Rows:
    results = ["0-1", "½-½", "1-0", "-/+", "+/-", "*", "½-½", "1-0"]
    return [["Round", "White", "White Elo", "Black", "Black Elo", "Result"]] + [
        [
            *(str(round_), white.name, str(white.rating or "")),
            *((black.name, str(black.rating or "")) if black else ("bye", "")),
            results[case_of(entry)],
        ]
        for round_, white, black, entry in _games(event)
    ]


def starting_list(event: Tournament) -> Rows:
    return [["No.", "", "Name", "Rtg", "FED", *_DETAILS]] + [
        [str(number), *_who(player), *_details(player)]
        for number, player in enumerate(event.players, 1)
    ]


def pgn(event: Tournament) -> bytes:
    """Byes are not in a PGN file, so its points may be lower than the event's."""
    games = []
    for round_, white, black, entry in _games(event):
        if black is None:
            continue
        result = "*" if entry.halves is None else ("0-1", "1/2-1/2", "1-0")[entry.halves]
        day = event.start + timedelta(round_ - 1)
        tags = {"Event": event.name, "Date": f"{day:%Y.%m.%d}", "Round": round_}
        tags |= {"White": white.name, "Black": black.name, "Result": result}
        for side, player in (("White", white), ("Black", black)):
            tags |= {f"{side}Elo": player.rating, f"{side}Title": player.title}
            tags |= {f"{side}FideId": player.fide_id}
        tags["Termination"] = "unplayed" if entry.kind == "forfeit" else ""
        lines = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items() if value)
        games.append(f"{lines}\n1. e4 {{a comment}} e5 {result}\n")
    return "\n".join(games).encode()


def trf(event: Tournament) -> bytes:
    """Without accents, as programs disagree on whether its columns count bytes or letters."""
    ranks = {player: rank for rank, player in enumerate(event.ranking(), 1)}
    end = event.start + timedelta(event.rounds - 1)
    lines = [
        f"012 {event.name}",
        f"032 {event.players[0].federation}",
        f"042 {event.start:%Y/%m/%d}",
        f"052 {end:%Y/%m/%d}",
        f"062 {len(event.players)}",
        f"092 Individual: {'Round Robin' if event.is_round_robin else 'Swiss-System'}",
        f"XXR {event.rounds}",
    ]
    for at, player in enumerate(event.players):
        line = (
            f"001 {at + 1:4} {player.sex}{player.title:>3} {player.name:33} "
            f"{player.rating or '':4} {player.federation} {player.fide_id or '':11} "
            f"{player.born}/01/01 {event.points(at):4.1f} {ranks[at]:4}"
        )
        for entry in event.rows[at]:
            opponent = "0000" if entry.opponent is None else entry.opponent + 1
            line += f"  {opponent:>4} {entry.colour or '-'} {'0=1-+ HUZ'[case_of(entry)]}"
        lines.append(line)
    text = unicodedata.normalize("NFD", "".join(f"{line}\n" for line in lines))
    return text.encode("ascii", "ignore")
