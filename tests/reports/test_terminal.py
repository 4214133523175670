from pathlib import Path

from crosstab.base.options import Style
from crosstab.reports import formats, norm_view, text_layout
from tests.support import invented, layouts
from tests.support.four import FOUR
from tests.support.masters import analysis

LONG_NAME = "Una Wilhelmina Vale-Featherstonehaugh"


def shown(text, style, **options):
    return formats.render("table", [analysis(text, **options)], style).decode().splitlines()


def headers(lines):
    return next(line.split() for line in lines if line.split()[:2] == ["#", "Name"])


def test_a_narrow_screen_keeps_what_the_ranking_goes_by():
    text = FOUR.replace("Una Vale", LONG_NAME)
    assert "dp" in headers(shown(text, Style()))
    lines = shown(text, Style(narrow=True), by="gain", min_games=4)
    assert max(map(len, lines)) <= 100 and "dp" not in headers(lines)
    assert "TPR Linear TPR−Rtg" in " ".join(headers(lines))
    assert sum("3 games, 4 needed" in line for line in lines) >= 4


def test_a_long_row_hangs_under_its_last_column():
    first, second = text_layout.wrapped("Rule  " + "word " * 30)
    assert first.startswith("Rule  word") and second.startswith("      word")


def test_wide_letters_stay_in_their_columns():
    assert text_layout.aligned([["丁立人", "1"], ["Una", "2"]], [0]) == ["丁立人  1", "Una     2"]


def test_the_best_against_rating_is_not_among_the_organizers_prizes():
    lines = shown(FOUR, Style(), prizes={"prize": [{"name": "Cup", "amounts": [10]}]})
    best = next(at for at, line in enumerate(lines) if line.startswith("Best against own"))
    assert best > next(at for at, line in enumerate(lines) if line.startswith("#"))


def test_missed_norms_and_a_quiet_seeding_check_are_left_to_explain(run):
    masters = layouts.trf(invented.swiss(invented.people(60, mean=2400), 9))
    Path("masters.trf").write_bytes(masters)
    norms = norm_view.title_norms(analysis(masters))
    short = next(player for player, norm in norms if norm.status == "missed")
    report = run("masters.trf", "--top", "10").stdout
    assert "missed" not in report and "Seeding check" not in report and "Norms (" in report
    assert len(report.splitlines()) <= 40
    explained = run("explain", "masters.trf", short.name).stdout
    assert "norm: missed" in explained and "Nobody's result lies beyond" in explained
