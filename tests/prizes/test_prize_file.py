"""Prize files: those that are refused, kept, drafted and documented."""

import tomllib

import pytest

import crosstab
from crosstab.base.findings import CrosstabError
from crosstab.prizes.conditions import CONDITIONS
from crosstab.prizes.prize import PRIZE_KEYS, Prize
from tests.support import FILES, ROOT, containers, invented, layouts
from tests.support.analysed import CLUB, EIGHT, awards, events_of, prize_file, report, run

KEPT = (FILES / "prizes-version-1.toml").read_bytes()
MORE_KEYS = (FILES / "prizes-version-1-more-keys.toml").read_bytes()


def refusal(text, table=EIGHT):
    with pytest.raises(CrosstabError) as caught:
        report(table, prizes=text.encode())
    return str(caught.value)


@pytest.mark.parametrize(
    ("lines", "cure"),
    [
        ("rating_undr = 1800", '"rating_undr". Did you mean "rating_under"?'),
        ('by = "w_we"', 'Did you mean "w-we"?'),
        ('require = ["last round"]', 'Did you mean "last-round"?'),
        ('ties = ["buchholz"]', 'Did you mean "BH"?'),
        ('ties = ["more games"]', 'Did you mean "more-games"?'),
        ('ties = ["PTS", "BH"]', "Points come before every tie-break"),
        ('ties = "BH, xyzzy"', '"xyzzy". The choices are more-games, lower-rating'),
        ("rating_to = 1800", "rating_under = 1801"),  # by its spelling it would be rating_from
        ("min_rating = 1800", 'Did you mean "rating_from"?'),
        ("born_before = 1965", "born_until for the latest"),
        ('where = { Clb = "Mill" }', 'no column "Clb"'),
        ('where = { federation = "NOR" }', "from a starting list"),
        ('per = "Type"', 'Did you mean "Typ"?'),
        ('where = "Mill"', "a column and its value"),
        ("where = { club = [] }", "a column and its value"),
        ("where = { club = true }", "text in quotes"),
        ('exclude = ["Ann Tait"]', "nobody has that name"),
        ('exclude = ["Anne Tate"]', 'Did you mean "Ann Tate"?'),
        ("amounts = [100, -50]", "cannot be negative"),
        ("amounts = [nan]", "cannot be negative"),
        ("amounts = [1e99]", "trillion"),
        ("amounts = [1.500]", "without a point"),
        ('amounts = ["trophy"]', "labels"),
        ("amounts = [true]", "Give numbers"),
        ("places = 0", "from 1 to"),
        ("places = 1\namounts = [2, 1]", "places is less"),
        ('rating_under = "1800"', "without quotes"),
        ("rating_from = 1800\nrating_under = 1800", "nobody could win"),
        ("born_from = 2010\nborn_until = 2000", "nobody could win"),
        ("born_from = 18", "from 1900"),
        ('unrated_players = "yes"', '"only"'),
        ('unrated_players = "only"\nby = "gain"', "an unrated player has no"),
        ('stack = "true"', "without quotes"),
        ("min_gap = 100", 'by = "upset"'),
        ("min_games = 4.5", "60%"),
        ("unrated = true", "unrated_players"),
        ("cap = 400", "above the first [[prize]]"),
        ('section = "Major"', "fits no section"),
        ('sharing = "hort"', 'by = "points"'),
        ('by = "points"\nsharing = "hort"\namounts = [1, 2]', "from the largest down"),
        ("only = []", "names nobody"),
        ('only = ["Zed"]', 'only names "Zed"'),
        ('rating = "USCF"', 'no ratings under "USCF"'),
        ('rating = "Club"', 'no ratings under "Club"'),
        ("rating = 1800", "rating_under"),
        ('born_from = "1.9.2008"', "2008-09-01"),
        ("born_from = 2008-09-01T00:00:00", "2008-09-01"),
        ("born_from = 2008-09-01\nborn_until = 2008-08-31", "nobody could win"),
        ('min_points = "3"', "without quotes"),
        ("min_points = nan", "such as 3.5"),
        ('unrated_limit = "half"', "such as 50"),
        ('tie_breaks = ["BH"]', "use ties"),
        ("round_to = 1", "above the first [[prize]]"),
    ],
)
def test_a_bad_prize_is_refused_by_name_with_a_cure(lines, cure):
    message = refusal(f'[[prize]]\nname = "Best junior"\n{lines}\n')
    assert message.startswith('prizes: prize "Best junior": ')
    assert cure in message


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("version = 2\nnew_key = 1", "newer crosstab"),
        ('version = "1"', "Write version = 1"),
        ('allocation = "hort"', 'add sharing = "hort"'),
        ("curency = 1", 'Did you mean "currency"?'),
        ('name = "A"', "Put a line [[prize]] above it"),
        ('[prize]\nname = "A"', "double brackets"),
        ('[[prizes]]\nname = "A"', 'Did you mean "prize"?'),
        ("[[prize]]\nplaces = 1", "prize 1: it has no name"),
        ('[[prize]]\nname = "A"\n[[prize]]\nname = "A"', '2 prizes are named "A"'),
        ("[[prize]]\nname = “A”", "line 2"),
        ('unrated = "none"', '"skip"'),
        ("cap = -1", '"none"'),
        ('min_games = "most"', "60%"),
        ('allocation = "uscf"', "uschess"),
        (
            'allocation = "uschess"\n[[prize]]\nname="A"\nby="points"\nsharing="hort"',
            "Remove sharing",
        ),
        ('guaranteed = "50%"', "needs based_on"),
        ("based_on = 40\nguaranteed = 50", '"50%"'),
        ("round_to = 0", "such as 1 or 5"),
        ('tie_breaks = ["BUCH"]', ': tie_breaks cannot be "BUCH"'),
        ('by = "upset"', "Put a line [[prize]] above it"),
        ('exclude = ["Zed"]', "nobody has that name"),
        pytest.param("#" * 2**20 + "\n", "larger than 1 MB", id="huge"),
    ],
)
def test_a_bad_file_is_refused_with_a_cure(text, cure):
    message = refusal(text)
    assert message.startswith("prizes: ")
    assert cure in message


def test_an_age_prize_needs_years_of_birth():
    assert "no years of birth" in refusal('[[prize]]\nname = "A"\nborn_from = 2007', CLUB)


def test_nothing_is_written_after_a_refusal(tmp_path):
    (table := tmp_path / "open.csv").write_bytes(EIGHT)
    (prizes := tmp_path / "p.toml").write_bytes(prize_file({"name": "A", "exclude": ["Zed"]}))
    done = run(table, "--prizes", prizes, "-o", tmp_path / "out.json")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "p.toml" in done.stderr
    assert not (tmp_path / "out.json").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_from_notepad_just_works(encoding):
    text = "\ufeff" * ("16" in encoding) + 'currency = "€"\r\n[[prize]]\r\nname = "Bäste"\r\n'
    event = report(EIGHT, prizes=text.encode(encoding))
    assert (event["money"]["currency"], event["awards"][0]["prize"]) == ("€", "Bäste")


def test_the_command_line_wins_over_the_file():
    prizes = prize_file(unrated="skip", cap=400, min_games=3)
    filed = report(EIGHT, prizes=prizes)["rules"]
    said = report(EIGHT, prizes=prizes, unrated=1000, cap="none", min_games=0)["rules"]
    found = [(rules["unrated"], rules["cap"], rules["min_games"]) for rules in (filed, said)]
    assert found == [("skip", 400, 3), (1000, None, 0)]


def test_a_file_of_version_1_always_loads():
    assert awards(report(EIGHT, prizes=KEPT)) == [
        ("Main", 1, "Ann Tate", 200),
        ("Main", 2, "Gil West", 100.5),
        ("Middle band", 1, "Lu Zane", 60),
        ("Junior (m)", 1, "Cal Vane", None),
        ("Junior (w)", 1, "Dot Yule", None),
        ("Newcomer", 1, "Eve Usher", 10),
        ("Upset", 1, "Lu Zane", 20),
    ]


def test_so_does_one_with_the_later_keys():
    assert awards(report(EIGHT, prizes=MORE_KEYS)) == [
        ("Main", 1, "Cal Vane", 150),
        ("Junior (U14, Quay)", 1, "Eve Usher", 7),
        ("Oldest local", 1, "Gil West", 7),
    ]


FOR_CLUBS = (ROOT / "tests/support/files/prizes-version-1-clubs.toml").read_bytes()


def test_so_does_one_for_clubs():
    assert awards(report(EIGHT, prizes=FOR_CLUBS)) == [
        ("Best club", 1, "Mill", 40),
        ("Rating prize (1799 and over)", 1, "Ann Tate", 10),
        ("Rating prize (Under 1799)", 1, "Cal Vane", 10),
        ("Under 18", 1, "Eve Usher", None),
        ("Veteran", 1, "Gil West", None),
    ]


def test_every_key_is_kept():
    files = [tomllib.loads(text.decode()) for text in (KEPT, MORE_KEYS, FOR_CLUBS)]
    used = {key for file in files for prize in file["prize"] for key in prize}
    held = {name for kind in (Prize, *CONDITIONS) for name in kind.__struct_fields__}
    assert set(PRIZE_KEYS) == held - {"conditions"}
    assert set(PRIZE_KEYS) - used == {"reserve_min_games"}  # it needs teams


def drafted(table, tmp_path):
    (path := tmp_path / "event").write_bytes(table)
    assert run("prizes", path, "-o", tmp_path / "p.toml").exit_code == 0
    return (tmp_path / "p.toml").read_bytes()


def test_the_draft_fits_the_event_and_runs(tmp_path):
    event = invented.swiss(80)
    table = containers.csv(layouts.titles(event) + layouts.swiss_table(event, details=True))
    draft = drafted(table, tmp_path)
    prizes = tomllib.loads(draft.decode())["prize"]
    ratings = [player.rating for player in event.players if player.rating]
    sizes = [
        sum(band.get("rating_from", 0) <= r < band.get("rating_under", 4000) for r in ratings)
        for band in prizes
        if band["by"] == "w-we"
    ]
    assert (len(sizes), sum(sizes)) == (4, len(ratings))
    assert max(sizes) <= 2 * min(sizes)
    names = {prize["name"] for prize in prizes}
    assert {"Best woman", "Best junior", "Best veteran", "Best unrated"} <= names
    assert {award[0] for award in awards(report(table, prizes=draft))} == names


def test_the_draft_knows_sections_and_other_columns(tmp_path):
    first, second = ([line.split(",") for line in t.decode().splitlines()] for t in (EIGHT, CLUB))
    table = containers.xlsx(first, Minor=second)
    draft = drafted(table, tmp_path)
    found = events_of(crosstab.read(tmp_path / "event"), prizes=draft)
    names = [[prize["name"] for prize in event["prizes"]] for event in found]
    assert [own.count("Main prizes") for own in names] == [1, 1]
    assert ["Best in Typ (U14)" in own for own in names] == [True, False]
