"""The main job in Firefox. All else is tested in Chromium."""

from tests.support.four import FOUR


def test_a_crosstable_becomes_a_prize_list_that_survives_a_reload(
    firefox, paper, address, tmp_path
):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def prize_list():
        find('#result[aria-busy="false"]')
        firefox.switch_to_frame(find("#report"))
        text = find(".prize").text
        firefox.switch_to_default_content()
        return text

    crosstable = tmp_path / "evening.csv"
    crosstable.write_text(FOUR, encoding="utf-8")
    firefox.navigate(address)
    find("main:not([hidden]) #files").send_keys(str(crosstable))
    find("#report")
    assert "Una Vale" in prize_list() and "1973" in prize_list()

    find('#prizes [data-key="amounts"]').send_keys("75/35")
    assert all(word in prize_list() for word in ("Una Vale", "75", "Tor Wren", "35"))
    before = prize_list()
    firefox.refresh()
    assert prize_list() == before

    printed = "".join(paper(find('[data-print="prizes"]').click))
    assert "Una Vale" in printed and "75" in printed and "Rae Zinn" not in printed
