"""Invented events, written as other programs and people write theirs."""

from itertools import accumulate

from tests.support import layouts
from tests.support.containers import csv, fixed_width, html, markdown, pasted, xlsx

SWISS, GRIDS, LISTS = {}, {}, {}


def dialect(kind):
    return lambda write: kind.setdefault(write.__name__, write)


def halves(points):
    return f"{points:g}".replace(".5", "½").removeprefix("0") or "0"


def fields(event, player, place):
    who = event.players[player]
    last, first = who.name.split(", ")
    points = event.points(player)
    return {
        **vars(who),
        "place": place,
        "seed": player + 1,
        "first": first,
        "last": last,
        "rating": who.rating or "",
        "zero": who.rating or 0,
        "unr": who.rating or "unr.",
        "national": (who.rating or 0) and who.rating - 77,
        "member": 12_000_000 + player,
        "old_title": {"GM": "g", "IM": "m", "FM": "f"}.get(who.title, ""),
        "points": f"{points:.1f}",
        "comma": f"{points:g}".replace(".", ","),
        "halves": halves(points),
        "tiebreak": f"{event.buchholz()[player]:.1f}",
        "performance": who.strength,
    }


def cell(entry, spellings, numbers, colours="wb"):
    spelling = layouts.NOTATIONS.get(spellings, spellings).split("|")[layouts.case_of(entry)]
    colour = colours[entry.colour == "b"]
    french = "BN"[entry.colour == "b"]
    return spelling.format(n=numbers.get(entry.opponent), c=colour, C=colour.upper(), F=french)


def swiss(event, header, row, label, spellings, colours="wb", by_seed=False):
    """In `header` and `row`, ; parts the cells and @ stands for the rounds."""
    order = event.ranking()
    numbers = {player: player + 1 if by_seed else at for at, player in enumerate(order, 1)}
    labels = ";".join(label.format(round_ + 1) for round_ in range(event.rounds))
    lines = [header.replace("@", labels)] if header else []
    for place, player in enumerate(order, 1):
        cells = ";".join(cell(entry, spellings, numbers, colours) for entry in event.rows[player])
        lines.append(row.format(**fields(event, player, place)).replace("@", cells))
    return [line.split(";") for line in lines]


def grid(event, header, row, label="{n}", symbols="0|½|1|-|+", diagonal="*", between=" "):
    order = event.ranking()
    labels = (label.format(n=n, **fields(event, p, n)) for n, p in enumerate(order, 1))
    lines = [header.replace("@", ";".join(labels))] if header else []
    for place, player in enumerate(order, 1):
        cells = [
            between.join(
                symbols.split("|")[layouts.case_of(entry)]
                for entry in event.rows[player]
                if entry.opponent == other
            )
            if other != player
            else diagonal
            for other in order
        ]
        lines.append(row.format(**fields(event, player, place)).replace("@", ";".join(cells)))
    return [line.split(";") for line in lines]


def listed(event, header, row, results="0-1|½-½|1-0|-/+|+/-", both_sides=False):
    """{w[...]} and {b[...]} are the two players' fields."""
    lines = [header] if header else []
    for round_ in range(event.rounds):
        for player, entries in enumerate(event.rows):
            entry = entries[round_]
            if entry.colour == "w" or (both_sides and entry.colour):
                sides = {"w": fields(event, player, 0), "b": fields(event, entry.opponent, 0)}
                result = results.split("|")[layouts.case_of(entry)].format(**sides)
                colour = "White" if entry.colour == "w" else "Black"
                lines.append(row.format(round=round_ + 1, result=result, colour=colour, **sides))
    return [line.split(";") for line in lines]


_USUAL = "{place};{title};{last} {first};{zero};{federation};@;{comma};{tiebreak}"
_SPACED = "{n} {c} 0|{n} {c} ½|{n} {c} 1|{n} {c} -|{n} {c} +|{n} {c}|- - ½|- - 1|- - 0"


def _translated(language, header, label, colours="wb", encoding="utf-8"):
    SWISS[f"chess_results_in_{language}"] = lambda event: csv(
        swiss(event, header, _USUAL, label, "chess-results", colours), ";", encoding
    )


_translated("german", "Rg.;;Name;Elo;Land;@;Pkt.;Wtg1", "{}.Rd", "ws", "cp1252")
_translated("french", "Rg;;Nom;Elo;FED;@;Pts;Dép.1", "{}.Rd", "bn", "cp1252")
_translated("spanish", "Rk.;;Nombre;Elo;FED;@;Pts.;Des 1", "{}.Rd", "bn")
_translated("portuguese", "Rk.;;Nome;Elo;FED;@;Pts.;Desp1", "{}.Rd", "bp")
_translated("italian", "Pos.;;Nome;Elo;FED;@;Punti;Spar.1", "{}.Turno", "bn")
_translated("polish", "M-ce;;Nazwisko;Rg;Fed;@;Pkt.;TB 1", "{}.Rd", "bc")
_translated("czech", "Poř.;;Jméno;Rtg;FED;@;Body;PH 1", "{}.Kolo", "bč")
_translated("russian", "Ст.;;Имя;Рейт.;ФЕД.;@;Очки;Доп1", "{}.Тур", "бч")
_translated("turkish", "Sıra;;İsim;ELO;FED;@;Puan;EB1", "{}.Tur", "bs")
_translated("hungarian", "Hely.;;Név;Élő;Ország;@;Pont;TB1", "{}.ford.")
_translated("greek", "Κατ.;;Όνομα;ΕΛΟ;Χώρα;@;Βαθμοί;Κρ.1", "{}.Γύρος")
_translated("chinese", "名次;;姓名;等级分;协会;@;积分;辅分1", "第{}轮")


@dialect(SWISS)
def chess_results_pasted(event):
    table = swiss(event, "Rk.;;Name;Rtg;FED;@;Pts.;TB1", _USUAL, "{}.Rd", "chess-results")
    return pasted([["Final Ranking crosstable after 5 Rounds"], *table])


@dialect(SWISS)
def chess_results_pasted_without_header(event):
    return pasted(swiss(event, "", _USUAL, "", "chess-results"))


@dialect(SWISS)
def swiss_manager_workbook(event):
    row = "{place};{seed};{title};{last} {first};{zero};{federation};@;{halves};{tiebreak}"
    spellings = _SPACED.replace(" ", ";").replace("{c}|", "{c};|")
    return xlsx(swiss(event, "Rank;SNo.;;Name;Rtg;FED;@;Pts;BH.", row, "{}.Rd.;;", spellings))


@dialect(SWISS)
def swiss_manager_text(event):
    row = "{place};{title};{last} {first};{zero};{federation};@;{halves};{tiebreak}"
    spellings = _SPACED.replace("{n}", "{n:>2}").replace("- - ", " - - ")
    return fixed_width(swiss(event, "Rank;;Name;Rtg;FED;@;Pts;BH.", row, "{}.Rd.", spellings))


@dialect(SWISS)
def sorted_by_rank_with_opponents_by_starting_number(event):
    row = "{place};{seed};{name};{rating};@;{points}"
    return csv(swiss(event, "Rk.;SNo;Name;Rtg;@;Pts", row, "R{}", "chess-results", by_seed=True))


@dialect(SWISS)
def swiss_chess_text(event):
    spellings = "{n:>2}{C}0|{n:>2}{C}½|{n:>2}{C}1|{n:>2}{c}-|{n:>2}{c}+||   =|   +|"
    row = "{place:>2}.;{last},{first};{rating};2;@;{halves};{tiebreak}"
    table = swiss(event, "Rg.;Teilnehmer;TWZ;K;@;Pkte;BH", row, "{:>4}", spellings, "ws")
    return fixed_width([["Fortschrittstabelle: Endstand nach der 5. Runde"], [], *table])


@dialect(SWISS)
def wintd_text(event):
    spellings = "L{n}|D{n}|W{n}|F{n}|X{n}||-H-|-B-|-U-"
    row = "{place:>2}.;{name} ({seed})....;WI;{unr};@;{points}"
    table = swiss(event, "No.;Name;St;Rate;@;Score", row, "{}", spellings)
    return fixed_width(table).replace(b"unr.", b"nnnn")


@dialect(SWISS)
def swisssys_standings_text(event):
    row = "{place};{title} {first} {last};{member};{unr};@;{points};{tiebreak}"
    table = swiss(event, "#;Name;ID;Rtng;@;Tot;TBrk[M]", row, "Rd {}", "letter-first")
    return fixed_width([[cell.strip() for cell in line] for line in table])


@dialect(SWISS)
def swisssys_standings_with_colours_and_new_ratings(event):
    row = "{place};{first} {last};{unr};{performance};@;{points};$50"
    spellings = "L{n} ({c})|D{n} ({c})|W{n} ({c})|F{n} ({c})|X{n} ({c})||H--- (-)|B--- (-)|U--- (-)"
    return html(swiss(event, "#;Name;Rtng;Post;@;Tot;Prize", row, "Rd {}", spellings))


def _wall_chart(event):
    rows = [["#", "Name/Rtng/ID", *(f"Rd {n + 1}" for n in range(event.rounds)), "Tot"]]
    numbers = {player: player + 1 for player in range(len(event.players))}
    pairings = "{C} {n}|" * 6 + "HALF|BYE|-----"
    for player, entries in enumerate(event.rows):
        own = fields(event, player, 0)
        sums = accumulate(entry.halves / 2 for entry in entries)
        marks = ("FX"[e.halves // 2] if e.kind == "forfeit" else "" for e in entries)
        scores = [f"{mark}{total:.1f}" for mark, total in zip(marks, sums, strict=True)]
        rows.append([str(player + 1), own["name"], *(cell(e, pairings, numbers) for e in entries)])
        rows[-1].append("")
        rows.append(["", "{unr} {member}".format(**own), *scores, own["points"]])
    return rows


@dialect(SWISS)
def wall_chart_page(event):
    return html(_wall_chart(event))


@dialect(SWISS)
def wall_chart_text(event):
    return fixed_width(_wall_chart(event))


def _us_chess(event, also_quick):
    rounds, rule = range(1, event.rounds + 1), "-" * (47 + 6 * event.rounds)
    lines = [rule, f" Pair | {'Player Name':32}|Total|" + "Round|" * event.rounds]
    lines += [
        " Num  | USCF ID / Rtg (Pre->Post)       | Pts |" + "".join(f"{n:^5}|" for n in rounds)
    ]
    numbers = {player: at for at, player in enumerate(event.ranking(), 1)}
    spellings = "L{n:>4}|D{n:>4}|W{n:>4}|F{n:>4}|X{n:>4}||H   0|B   0|U   0"
    for player, number in numbers.items():
        own, entries = fields(event, player, number), event.rows[player]
        name = "{first} {last}".format(**own).upper()
        rated = f"{own['member']} / R: {own['rating'] or 'Unrated':<7}->{own['performance']}P5"
        lines += [rule, f"{number:5} | {name:32}|{own['points']:5}|"]
        lines[-1] += "".join(f"{cell(entry, spellings, numbers)}|" for entry in entries)
        lines += [f"   MI | {rated:32}|N:4  |" + "".join(f"{e.colour.upper():5}|" for e in entries)]
        if also_quick and number % 4:
            lines += [
                f"      | {'           Q: 1111   ->1122':32}|     |" + "     |" * event.rounds
            ]
    return "\n".join([*lines, rule]).encode()


@dialect(SWISS)
def us_chess(event):
    return _us_chess(event, also_quick=False)


@dialect(SWISS)
def us_chess_with_two_rating_systems(event):
    return _us_chess(event, also_quick=True)


@dialect(SWISS)
def swiss_perfect_with_tabs(event):
    row = "{place};{name};{federation};{member};{rating};{title};{points};@"
    header = "No;Name;Feder;Loc Id;Rtg;Title;Total;@"
    return csv(swiss(event, header, row, "{}", "letter-last"), "\t")


@dialect(SWISS)
def vega_text(event):
    row = "{place:>3};{name};{zero:>4};{title};{federation};{points};|;@"
    return fixed_width(swiss(event, "Pos;NAME;Rtg;T;Fed;Pts;|;@", row, "{:>3}", "sign-first"))


_PAPI = "{place};{old_title};{last} {first};{zero} F;SenM;{federation};IDF;@;{halves};{tiebreak}"


@dialect(SWISS)
def papi_page(event):
    return html(swiss(event, "Pl;;Nom;Elo;Cat.;Fede;Ligue;@;Pts;Tr.", _PAPI, "R {}", "papi"))


@dialect(SWISS)
def papi_with_tabs(event):
    return csv(swiss(event, "Pl;;Nom;Elo;Cat.;Fede;Ligue;@;Pts;Tr.", _PAPI, "R {}", "papi"), "\t")


@dialect(SWISS)
def bulletin_with_signs(event):
    spellings = "-{n:>3}|={n:>3}|+{n:>3}|-{n:>3}f|+{n:>3}f||=bye|+bye|."
    row = "{place:>2}.;{name};{old_title};{federation};{rating};@;{points};{performance}"
    return fixed_width(swiss(event, ";;;;;@;;", row, "{:>4}", spellings))


@dialect(SWISS)
def colour_then_opponent_then_sign(event):
    spellings = "{c}{n}-|{c}{n}=|{c}{n}+|{c}{n}-d|{c}{n}+d||bye=|bye+|-"
    row = "{place};{name};{rating};@;{halves}"
    return html(swiss(event, "Pos;Name;Grade;@;Total", row, "{}", spellings))


@dialect(SWISS)
def score_then_opponent_in_brackets(event):
    spellings = "0 ({C}{n})|½ ({C}{n})|1 ({C}{n})|- ({C}{n})|+ ({C}{n})||½ (bye)|1 (bye)|"
    row = "{place};{name};{rating};@;{halves}"
    return html(swiss(event, "Pos;Name;Rating;@;Total", row, "Round {}", spellings))


@dialect(SWISS)
def polish_page(event):
    row = "{place};{seed};II;{name};{rating};{club};@;{points};{tiebreak}"
    header = "M-ce;Nr;Tyt.;Nazwisko Imię;R.FIDE;Klub;@;Pkt.;MBch."
    spellings = "{n} {c} 0|{n} {c} 0.5|{n} {c} 1|{n} {c} -|{n} {c} +||0.5|+|"
    return html(swiss(event, header, row, "{}", spellings, by_seed=True))


_APART = "{n};{C};0|{n};{C};0.5|{n};{C};1|{n};{C};-|{n};{C};+||;;0.5|bye;;1|;;"


@dialect(SWISS)
def three_headed_columns_a_round(event):
    label = "R{0} Opponent;R{0} Colour;R{0} Result"
    row = "{place};{first};{last};{rating};@;{points}"
    return csv(swiss(event, "ID;First name;Last name;Rating;@;Total", row, label, _APART))


@dialect(SWISS)
def two_header_rows(event):
    row = "{place};{name};{rating};@;{points}"
    spellings = _APART.replace("{C};", "").replace(";;", ";")
    table = swiss(event, "No;Name;Rating;@;Total", row, "Opp;Res", spellings)
    above = ["", "", "", *(c for n in range(event.rounds) for c in (f"Round {n + 1}", ""))]
    return xlsx([above, *table])


@dialect(SWISS)
def opponent_and_letter_in_two_columns(event):
    spellings = "{n};L|{n};D|{n};W|{n};F|{n};X||;H|;B|;"
    row = "{place};{name};{rating};@"
    return csv(swiss(event, "No;Player;Rating;@", row, "Opp{0};Res{0}", spellings))


@dialect(SWISS)
def rating_beside_the_name(event):
    row = "{place};{first} {last} ({unr});@;{points}"
    return markdown(swiss(event, "#;Player;@;Score", row, "R{}", "letter-first"))


@dialect(SWISS)
def ratings_after_the_rounds(event):
    row = "{place};{name};@;{points};{rating};{performance}"
    return csv(swiss(event, "#;Player;@;Score;Rating;Perf", row, "Round_{}", "chess-results"))


@dialect(SWISS)
def without_numbers(event):
    return csv(swiss(event, "Player;Elo;@", "{name};{rating};@", "Game {}", "sign-first"))


@dialect(GRIDS)
def bulletin(event):
    row = "{place:>2}.;{name};{old_title};{federation};{rating};@;{points};{performance}"
    table = grid(event, ";;;;;@;;", row, symbols="0|=|1|-|+", between="")
    table[0] = [cell[-1:] for cell in table[0]]  # 10 is written 0
    return fixed_width([["Harbour Masters, 4-12 iii 2025 cat. III (2312)"], ["-" * 60], *table])


@dialect(GRIDS)
def database_page(event):
    row = "{place};{last},{first};{rating};+{seed};@;{points}/9;{tiebreak}"
    return html(grid(event, ";;;;@;;", row, between=""))


@dialect(GRIDS)
def database_text(event):
    row = "{place:>2}:;{name};{rating};{federation};@;{points} / 9;(+3 -2 =4)"
    header = ";;Rating;Nat;@;Score;"
    return fixed_width(grid(event, header, row, "{last:.3}", "0|=|1|-|+", "XX", between=""))


@dialect(GRIDS)
def encyclopedia(event):
    row = "{place};{first} {last} ({federation});{rating};@;{halves}"
    return html(grid(event, "Rank;Player;Rating;@;Points", row, diagonal="—"))


@dialect(GRIDS)
def swiss_chess_pasted(event):
    row = "{place}.;{name};{rating};{club};@;{points};{tiebreak}"
    table = grid(event, "Nr.;Teilnehmer;NWZ;Verein/Ort;@;Punkte;SoBerg", row, "{n}", diagonal="**")
    return pasted([["Rangliste: Stand nach der 7. Runde"], *table])


@dialect(GRIDS)
def names_above_the_columns(event):
    return csv(grid(event, ";Rating;@;Total", "{name};{rating};@;{points}", "{name}", diagonal=""))


@dialect(GRIDS)
def names_above_the_columns_and_nothing_else(event):
    row = "{first} {last} ({rating});@"
    return xlsx(grid(event, ";@", row, "{first} {last}", "0|0.5|1|-|+", "X"))


@dialect(GRIDS)
def lettered(event):
    table = grid(event, ";Name;Grade;@;Pts", ";{name};{rating};@;{halves}", diagonal="\\")
    for at, letter in enumerate("ABCDEFGHIJKLMNOP"[: len(event.players)]):
        table[0][3 + at] = table[1 + at][0] = letter
    return csv(table)


@dialect(GRIDS)
def wins_draws_and_losses(event):
    row = "{name};{rating};@;{points}"
    return csv(grid(event, "Player;Rating;@;Score", row, "vs {n}", "L|D|W|F|X", "-"))


@dialect(GRIDS)
def russian_club(event):
    row = "{place};{name};{born};{rating};@;{comma};{place}"
    header = "№;Фамилия, имя;Год;Рейтинг;@;Очки;Место"
    return xlsx(grid(event, header, row, symbols="0|0,5|1|-|+", diagonal="Х"))


@dialect(GRIDS)
def chess_pieces_on_the_diagonal(event):
    row = "{place};{name};{rating};@;{halves};{tiebreak}"
    return markdown(grid(event, "#;Naam;Rating;@;Tot.;SB", row, diagonal="♞", between=" / "))


@dialect(GRIDS)
def swiss_perfect_grid(event):
    row = "{place};{name};{federation};{rating};{points};@"
    header = "No;Name;Feder;Rtg;Total;@"
    return fixed_width(grid(event, header, row, symbols="0|.5|1|-|+", between=","))


@dialect(LISTS)
def result_between_the_names(event):
    row = "{round};{w[name]};{w[rating]};{result};{b[name]};{b[rating]}"
    return csv(listed(event, "Runde;Weiß;Elo;Ergebnis;Schwarz;Elo", row), ";")


@dialect(LISTS)
def numbered_players(event):
    row = "2025-03-0{round};{w[name]};{b[name]};{w[rating]};{b[rating]};{result}"
    header = "date;player1;player2;rating1;rating2;result"
    return csv(listed(event, header, row, "0-1|1/2-1/2|1-0|-/+|+/-"))


@dialect(LISTS)
def a_score_for_each_side(event):
    row = "{w[name]};{w[rating]};{b[name]};{b[rating]};{result}"
    header = "white_name;white_rating;black_name;black_rating;white_score;black_score"
    return csv(listed(event, header, row, "0;1|0.5;0.5|1;0|-;+|+;-"))


@dialect(LISTS)
def the_winners_colour(event):
    row = "{round};{w[name]};{w[rating]};{b[name]};{b[rating]};{result}"
    header = "Round;White;WhiteElo;Black;BlackElo;Winner"
    return csv(listed(event, header, row, "black|draw|white|-/+|+/-"))


@dialect(LISTS)
def the_winners_name(event):
    row = "{round};{w[name]};{w[rating]};{b[name]};{b[rating]};{result}"
    header = "Round;White;White rating;Black;Black rating;Winner"
    return csv(listed(event, header, row, "{b[name]}|Draw|{w[name]}|-/+|+/-"))


@dialect(LISTS)
def every_game_from_both_sides(event):
    row = "{round};{w[name]};{w[rating]};{colour};{b[name]};{b[rating]};{result}"
    header = "Round;Player;Rating;Colour;Opponent;Opponent rating;Result"
    return csv(listed(event, header, row, "0|0.5|1|-|+", both_sides=True))


@dialect(LISTS)
def every_game_from_both_sides_without_rounds(event):
    row = "{w[name]};{w[rating]};{b[name]};{result}"
    header = "Player;Rating;Opponent;Result"
    return csv(listed(event, header, row, "Loss|Draw|Win|-|+", both_sides=True))


@dialect(LISTS)
def typed_lines(event):
    row = "{w[first]} {w[last]} ({w[unr]}) - {b[first]} {b[last]} ({b[unr]}) {result}"
    return pasted(listed(event, "", row))


@dialect(LISTS)
def pairings_of_every_round(event):
    row = "{round};{w[seed]};{w[zero]};{w[title]};{w[name]};{result};{b[title]};{b[name]};{b[zero]}"
    games, rows = listed(event, "", row, "0 - 1|½ - ½|1 - 0|- - +|+ - -"), []
    for round_ in range(1, event.rounds + 1):
        rows += [[f"Round {round_} on 2025/03/04 at 19:00"]]
        rows += [["Bo.", "No.", "Rtg", "", "White", "Result", "", "Black", "Rtg"]]
        own = (game[1:] for game in games if game[0] == str(round_))
        rows += [[str(board), *game] for board, game in enumerate(own, 1)]
    return xlsx(rows)


@dialect(SWISS)
def opponents_by_name(event):
    rows = [["Player", "Rating"]]
    rows[0] += [f"{word} {n + 1}" for n in range(event.rounds) for word in ("Opponent", "Result")]
    for player, entries in zip(event.players, event.rows, strict=True):
        rows.append([player.name, str(player.rating or "")])
        for entry in entries:
            rows[-1] += ["" if entry.opponent is None else event.players[entry.opponent].name]
            rows[-1] += [cell(entry, "0|0.5|1|-|+||0.5|1|0", {})]
    return csv(rows)


def _cycles_apart(event):
    table = grid(event, "No;Name;Elo;@;Pts", "{place};{name};{rating};@;{points}", diagonal="* *")
    cycles = len(table[1][4].split())
    return table[0], [(row, [cell.split() for cell in row[3:-1]]) for row in table[1:]], cycles


@dialect(GRIDS)
def a_column_for_each_cycle(event):
    header, rows, cycles = _cycles_apart(event)
    labels = [cell for label in header[3:-1] for cell in (label, "")[:cycles]]
    body = [[*row[:3], *(g for c in cells for g in c[:cycles]), row[-1]] for row, cells in rows]
    return xlsx([[*header[:3], *labels, header[-1]], *body])


@dialect(GRIDS)
def a_line_for_each_cycle(event):
    header, rows, cycles = _cycles_apart(event)
    lines = [header]
    for row, cells in rows:
        lines.append([*row[:3], *(games[0] for games in cells), row[-1]])
        lines += [["", "", "", *(games[-1] for games in cells), ""]] * (cycles - 1)
    return csv(lines)


# Sheets as volunteers keep them.

_TOLD = "0-1|½-½|1-0|0-1 (default)|1-0 (default)"
_WHO = "{w[first]} {w[last]}", "{b[first]} {b[last]}"
_RATED = f"{_WHO[0]};{{w[rating]}};{_WHO[1]};{{b[rating]}};{{result}}"


def _written_once(rows, *columns):
    """These columns are left empty where the first of them says what the row above does."""
    found = [list(row) for row in rows]
    for at in range(1, len(rows)):
        if rows[at][columns[0]] == rows[at - 1][columns[0]]:
            for column in columns:
                found[at][column] = ""
    return found


@dialect(LISTS)
def the_round_written_once(event):
    header = "Round;White;Elo;Black;Elo;Result"
    return xlsx(_written_once(listed(event, header, "{round};" + _RATED), 0))


@dialect(LISTS)
def the_round_written_once_without_a_header(event):
    return csv(_written_once(listed(event, "", "{round};" + _RATED), 0))


@dialect(LISTS)
def the_player_written_once(event):
    row = f"{_WHO[0]};{{w[rating]}};{{round}};{_WHO[1]};{{result}}"
    rows = sorted(listed(event, "", row, "0|0.5|1|-|+", both_sides=True), key=lambda own: own[0])
    return csv([["Player", "Rating", "Round", "Opponent", "Result"], *_written_once(rows, 0, 1)])


@dialect(LISTS)
def whites_score_without_a_header(event):
    return csv(listed(event, "", "{round};" + _RATED, "0.0|0.5|1.0|-/+|+/-"))


@dialect(LISTS)
def forfeits_told_in_the_cell(event):
    return csv(listed(event, "Round;White;Elo;Black;Elo;Result", "{round};" + _RATED, _TOLD))


@dialect(LISTS)
def forfeits_told_in_typed_lines(event):
    row = f"{_WHO[0]} ({{w[unr]}}) - {_WHO[1]} ({{b[unr]}}) {{result}}"
    return pasted(listed(event, "", row, _TOLD))


@dialect(LISTS)
def forfeits_told_in_a_note(event):
    results = "0-1;|½-½;|1-0;time forfeit|0-1;no show|1-0;White wins by default"
    header = "Round;White;Elo;Black;Elo;Result;Notes"
    return csv(listed(event, header, "{round};" + _RATED, results))


@dialect(LISTS)
def number_title_and_rating_behind_each_name(event):
    row = "{round};{w[name]} {w[seed]} - {w[zero]};{result};{b[name]} {b[seed]} FM {b[zero]}"
    return html(listed(event, "Round;White Player;Result;Black Player", row))


@dialect(LISTS)
def single_spaces_and_not_all_rated(event):
    rows = listed(event, "", "{round};" + _RATED)
    return "".join(" ".join(filter(None, row)) + "\n" for row in rows).encode()


def cards(event, heading, header, row, results="0|½|1|-|+", nobody="bye"):
    """Each player's heading and rows. {w[...]} are the owner's fields, {b[...]} the opponent's."""
    for player, entries in enumerate(event.rows):
        own, rows = fields(event, player, 0), [header.split(";")]
        for round_, entry in enumerate(entries, 1):
            if entry.opponent is None:
                other = dict.fromkeys(own, "") | {"name": nobody}
                result = results.split("|")[entry.halves or 0]
            else:
                other = fields(event, entry.opponent, 0)
                result = results.split("|")[layouts.case_of(entry)]
            colour = (entry.colour or "").upper()
            rows.append(row.format(round=round_, c=colour, b=other, result=result).split(";"))
        yield heading.format(w=own), rows


def _as_page(cards):
    def table(rows):
        return "".join("<tr><td>" + "<td>".join(row) for row in rows)

    tables = (f"<h3>{heading}</h3><table>{table(rows)}</table>" for heading, rows in cards)
    return ("<meta charset=utf-8><h1>Spring Open</h1>" + "".join(tables)).encode()


@dialect(LISTS)
def vega_cards(event):
    heading = "{w[seed]} {w[title]} {w[name]}, K= 0, Elo={w[zero]}, ID={w[member]}"
    row = "{round};{c};{b[seed]};{b[title]};{b[name]};{b[zero]};{result};{b[points]}"
    header = "R;C;N;Cat;OPPONENT;Rtg;res;Pts"
    return _as_page(cards(event, heading, header, row, "0.0|0.5|1.0|-|+", "not played"))


@dialect(LISTS)
def swiss_chess_cards(event):
    heading = "TlnNr: {w[seed]}<br>Name: {w[name]}<br>Titel: {w[title]}<br>ELO: {w[rating]}<br>NWZ:"
    header = "Runde;Farbe;Teilnehmer;Titel;ELO;NWZ;Ergebnis"
    row = "{round};{c};{b[name]};{b[title]};{b[rating]};;{result}"
    results = "0 - 1|½ - ½|1 - 0|- - +|+ - -"
    return _as_page(cards(event, heading, header, row, results, "spielfrei"))


@dialect(LISTS)
def fide_cards(event):
    heading = "{w[member]};{w[name]};{w[federation]};{w[rating]};{w[points]}"
    header = "Round;Opp. name;Opp. Fed.;Opp. Rtng;Score"
    row = "{round} 25/03/04;{b[name]};{b[federation]};{b[rating]};{result}"
    rows = []
    for owner, own in cards(event, heading, header, row, "0|0.5|1.0|Forfeit (-)|Forfeit (+)"):
        rows += [["ID", "Name", "Country", "Rating", "Total"], owner.split(";"), *own]
    return xlsx(rows)


def _cards_below_each_other(event):
    header, row = "Rd;Opponent;Rating;Result", "{round};{b[name]};{b[rating]};{result}"
    found = cards(event, "{w[name]} ({w[unr]})", header, row)
    return [line for heading, rows in found for line in ([heading], *rows)]


@dialect(LISTS)
def cards_on_one_sheet(event):
    return csv(_cards_below_each_other(event))


@dialect(LISTS)
def cards_as_text(event):
    return fixed_width(_cards_below_each_other(event))


def _a_row_each(event, labels, cells):
    """`cells` gives those of one round, from its entry, the opponent and the score so far."""
    rows = [["Name", "Rating"] + [one.format(n + 1) for n in range(event.rounds) for one in labels]]
    for player, entries in zip(event.players, event.rows, strict=True):
        rows.append([player.name, str(player.rating or "")])
        scores = accumulate((entry.halves or 0) / 2 for entry in entries)
        for entry, score in zip(entries, scores, strict=True):
            other = None if entry.opponent is None else event.players[entry.opponent]
            rows[-1] += cells(entry, other, f"{score:g}")
    return rows


def _surname(entry, other):
    told = " (default)" if entry.kind == "forfeit" else ""
    return other.name.split(",")[0] + told if other else "bye"


@dialect(SWISS)
def opponents_by_surname(event):
    def cells(entry, other, _):
        return [_surname(entry, other), f"{(entry.halves or 0) / 2:g}"]

    return xlsx(_a_row_each(event, ["R{} Opponent", "R{} Result"], cells))


@dialect(SWISS)
def surname_and_result_in_one_cell(event):
    def cells(entry, other, _):
        return [f"{_surname(entry, other)} {halves((entry.halves or 0) / 2)}"]

    return csv(_a_row_each(event, ["Round {}"], cells))


@dialect(SWISS)
def running_totals_in_columns_of_their_own(event):
    def cells(entry, other, score):
        if entry.kind == "played":
            return [f"{entry.colour.upper()}{entry.opponent + 1}", score]
        return ["def" if other else "bye", score]

    return xlsx(_a_row_each(event, ["Round {}", "Total"], cells))


@dialect(SWISS)
def surnames_and_running_totals(event):
    def cells(entry, other, score):
        return [_surname(entry, other), score]

    return csv(_a_row_each(event, ["Round {}", "Total"], cells))


@dialect(SWISS)
def the_opponent_above_the_result(event):
    rows = [["No", "Name", "Rating", "", *(str(n + 1) for n in range(event.rounds)), "Total"]]
    numbers = {at: at + 1 for at in range(len(event.players))}
    for at, (player, entries) in enumerate(zip(event.players, event.rows, strict=True)):
        met = [cell(one, "{n}{c}|" * 6 + "bye|bye|", numbers) for one in entries]
        rows.append([str(at + 1), player.name, str(player.rating or ""), "Opponent", *met])
        rows[-1].append(f"{event.points(at):g}")
        rows.append(["", "", "", "Result", *(cell(e, "0|0.5|1|-|+||0.5|1|", {}) for e in entries)])
    return xlsx(rows)


@dialect(SWISS)
def everything_in_the_names_cell(event):
    row = "{place};{first} {last} {member} / R {unr} {performance};{points};@"
    return csv(swiss(event, "#;Player;Pts;@", row, "R{}", "letter-first"))


@dialect(GRIDS)
def columns_headed_with_a_hash(event):
    row = "{place};{name};{points};@;{rating}"
    return html(grid(event, "#;Player;Score;@;Old Rating", row, "#{n}", "0|=|1|-|+", "⨯"))


@dialect(GRIDS)
def names_above_the_columns_in_another_order(event):
    rows = grid(event, ";Rating;@", "{name};{rating};@", "{name}", "0|0.5|1|-|+", "")
    return xlsx([rows[0], *sorted(rows[1:])])
