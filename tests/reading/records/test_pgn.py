"""PGN files."""

from datetime import date

import pytest

from crosstab import CrosstabError
from tests.support import invented, layouts
from tests.support.named_games import FOUR_PLAYERS, ROWS, results_of
from tests.support.truth import by_name, codes, finding, games, read, read_all, true_games


def game(row, moves="1. e4 e5", rating="Elo", **tags):
    round_, white, white_rating, black, black_rating, result = row.strip().split(",")
    result = result.replace("½", "1/2")
    own = {"Event": "Cup", "Round": round_, "White": white, "Black": black, "Result": result}
    own |= {f"White{rating}": white_rating, f"Black{rating}": black_rating} | tags
    lines = (f'[{tag} "{value.format(round=round_)}"]\n' for tag, value in own.items())
    return f"{''.join(lines)}\n{moves} {result}\n\n"


def pgn(rows=ROWS, **options):
    return "".join(game(row, **options) for row in rows)


@pytest.mark.parametrize(
    "moves",
    [
        '1. e4 {as in\n[White "Nobody"]\n[Black "Else"]\n}',
        "1. e4 {two\nlines} e5 ; the rest { of a line\n2. Nf3",
        "1. e4 {a ; inside} e5 {and\n[%clk 0:03:00]}",
        "1. e4\n% escaped {\ne5",
    ],
)
def test_comments_are_skipped(moves):
    event = read(pgn(moves=moves))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("later", ["1. e4", "1. e4 {closed}"])
def test_a_comment_that_is_never_closed_is_an_error(later):
    event = read(pgn(ROWS[:1]) + game(ROWS[1], "1. e4 {oops") + pgn(ROWS[2:], moves=later))
    assert finding(event, "open-comment")[::2] == ("error", "line 19")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("]\n[", "] ["),
        lambda text: text.replace("[Event", "\ufeff[Event"),
        lambda text: text.replace("WhiteElo", "whiteelo"),
        lambda text: "\n".join(line for line in text.splitlines() if line.startswith("[")),
        lambda text: "Games of the Cup\n\n" + text,
        lambda text: text.replace(' "', '"'),
        lambda text: text.replace('[White "', '[White\n "'),
    ],
    ids=[
        "crlf",
        "cr",
        "one line",
        "joined files",
        "case",
        "tags alone",
        "a title",
        "tight",
        "broken",
    ],
)
def test_however_it_was_saved(change):
    assert games(read(change(pgn()))) == FOUR_PLAYERS


@pytest.mark.parametrize("chunk", range(200, 420, 11))
def test_a_game_may_straddle_two_chunks(chunk, monkeypatch):
    monkeypatch.setattr("crosstab.reading.records.pgn._CHUNK", chunk)
    event = read(pgn(moves="1. e4 {a\n[note]}") + game(ROWS[0]))
    assert games(event) == FOUR_PLAYERS
    assert finding(event, "game-twice").where == "line 67"


def test_a_guessed_encoding_is_noted_with_a_name():
    event = read(pgn().replace("Toft", "Müller").encode("cp1252"))
    assert "Ben Müller" in finding(event, "encoding").message


def test_quotes_in_a_name():
    assert 'Ben "Bo" Toft' in by_name(read(pgn().replace("Ben", r"Ben \"Bo\"")), "rating")


def test_a_national_rating_is_used_where_there_is_no_other():
    assert games(read(pgn(rating="USCF"))) == FOUR_PLAYERS
    assert games(read(pgn(WhiteUSCF="1234", BlackUSCF="1234"))) == FOUR_PLAYERS


@pytest.mark.parametrize(
    ("ending", "moves", "kind"),
    [
        ("Abandoned", "", "forfeit"),
        ("Abandoned", "1. e4 { [%clk 0:03:00] e5 was expected }", "forfeit"),
        ("Abandoned", "1. e4 e5", "played"),
        ("Unplayed", "", "forfeit"),
        ("Time forfeit", "1. e4 e5", "played"),
        ("Normal", "", "played"),
    ],
)
def test_whether_a_game_was_played(ending, moves, kind):
    text = game(ROWS[0], moves, Termination=ending) + pgn(ROWS[1:])
    assert results_of(text, "Alma Reed")[0] == (kind, 1)


def test_an_aborted_game_is_not_waited_for():
    assert not read(
        pgn() + game("4,Alma Reed,2100,Ben Toft,1950,*", "", Termination="Abandoned")
    ).unfinished
    assert read(
        pgn() + game("4,Alma Reed,2100,Ben Toft,1950,*", Termination="Unterminated")
    ).unfinished


def test_events_are_split_by_their_tag_unless_it_names_a_round():
    assert [event.name for event in read_all(pgn() + pgn(Event="Blitz"))] == ["Cup", "Blitz"]
    event = read(pgn(Event="Round {round}"))
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


def test_a_stray_game_of_another_event_is_a_question():
    data = pgn() + game("4,Ben Toft,1950,Zed Oake,2100,1-0", Event="League")
    assert '"League"' in finding(read(data), "other-event").message
    event = read(data, answers={"other-games": "left-out"})
    assert (games(event), codes(event)) == (FOUR_PLAYERS, [])


@pytest.mark.parametrize("renamed", [1, 12], ids=["one game", "two rounds"])
def test_games_that_fill_an_events_rounds_are_its_own_under_any_name(renamed):
    event = invented.swiss(12, 5, byes=0, withdrawals=0)
    found = read(layouts.pgn(event).replace(b"Harbour Open", b"12th Open", renamed))
    assert (found.name, games(found), codes(found)) == ("Harbour Open", true_games(event), [])


def test_a_final_is_no_part_of_its_preliminary():
    group = invented.round_robin(8)
    final = layouts.pgn(invented.round_robin(group.players[:4], name="Final"))
    assert len(read_all(layouts.pgn(group) + final.replace(b'[Round "', b'[Round "1'))) == 2


@pytest.mark.parametrize(
    "tags", [{"Event": "Cup play-off"}, {"Round": "Armageddon"}, {"TimeControl": "180+2"}]
)
def test_a_faster_game_is_left_out_unless_the_user_counts_it(tags):
    text = pgn(TimeControl="5400+30") + game("4,Ben Toft,1950,Alma Reed,2100,1-0", **tags)
    event = read(text)
    assert (games(event), codes(event)) == (FOUR_PLAYERS, ["faster-games"])
    assert len(games(read(text, answers={"faster-games": "counted"}))["ben toft"][1]) == 4


def test_a_few_slow_games_do_not_make_the_others_faster():
    slow = game("4,Ben Toft,1950,Alma Reed,2100,1-0", TimeControl="5400+30")
    assert codes(read(pgn(TimeControl="180+2") + slow)) == []


def test_sections_are_parted_by_their_tag_unless_somebody_plays_in_two():
    others = pgn(Section="B").replace("Reed", "Ash").replace("Toft", "Oak")
    others = others.replace("Marsh", "Elm").replace("Ulven", "Yew")
    assert [len(event.players) for event in read_all(pgn(Section="A") + others)] == [4, 4]
    assert games(read(pgn(Section="Day {round}"))) == FOUR_PLAYERS


@pytest.mark.parametrize(("opening", "start"), [("2026.02.27", 27), ("2019.02.27", 3)])
def test_the_event_begins_on_its_event_date_if_that_is_near(opening, start):
    assert read(pgn(Date="2026.03.03", EventDate=opening)).facts.start.day == start


def test_an_adjudicated_game_counts_and_is_marked():
    event = read(game(ROWS[0], Termination="adjudication") + pgn(ROWS[1:]))
    assert games(event) == FOUR_PLAYERS
    assert [one.round for one in event.games if one.adjudicated] == [1, 1]


def test_without_rounds_other_moves_make_another_game():
    text = pgn(ROWS[:5], Round="?")
    assert codes(read(text + game(ROWS[0], Round="?"))) == ["game-twice"]
    assert codes(read(text + game(ROWS[0], "1. d4 d5", Round="?"))) == []


def test_what_the_tags_say_of_the_event():
    tags = {"Date": "2025.03.0{round}", "Site": "Larkfield NOR", "Arbiter": "Oda Wick"}
    facts = read(pgn(**tags, TimeControl="900+10")).facts
    assert (facts.start, facts.end) == (date(2025, 3, 1), date(2025, 3, 3))
    assert (facts.host, facts.arbiter) == ("NOR", "Oda Wick")
    assert (facts.clock, facts.minutes, facts.time_control) == ("900+10", 25, "rapid")


def test_a_year_alone_and_the_internet():
    facts = read(pgn(Date="2025.??.??", Site="a server INT", TimeControl="-")).facts
    assert (facts.start, facts.year, facts.host, facts.clock) == (None, 2025, None, "")


def test_a_national_rating_shows_whose_surname_it_is():
    rows = [row.replace("3,Alma Reed", "3,Reed") for row in ROWS]
    assert games(read(pgn(rows, rating="USCF"))) == FOUR_PLAYERS


def test_a_game_may_name_two_annotators():
    text = pgn().replace("[Black ", '[Annotator "Oda Wick"]\n[Annotator "Eli Frost"]\n[Black ')
    assert games(read(text)) == FOUR_PLAYERS


def test_games_that_name_nobody_are_no_event():
    studies = game("?,?,,?,,*", Event="Studies") * 2
    text = pgn() + pgn(Event="Blitz") + studies
    assert [event.name for event in read_all(text)] == ["Cup", "Blitz"]


def test_a_letter_that_only_speaks_of_tags_is_refused():
    with pytest.raises(CrosstabError):
        read('Dear Oda,\nplease fill in [White "?"] and [Black "?"] before you send the games.\n')
