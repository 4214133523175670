import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from pypdfium2 import PdfDocument

from crosstab.cli.commands import crosstab
from tests.support.four import FOUR

# Chromium would start two more processes for the address bar of each window, which is a third of a
# test's time. Naming them replaces Playwright's own list, so the rest is from that.
_SWITCHED_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SkipListAccountsWithoutGaiaCookies,ThirdPartyStoragePartitioning"
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command line, in an empty folder that holds four.csv."""
    monkeypatch.chdir(tmp_path)
    Path("four.csv").write_text(FOUR, encoding="utf-8")

    def command(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(
            crosstab, [*map(str, arguments)], input=stdin, catch_exceptions=False
        )
        assert result.exit_code == code, result.stderr
        return result

    return command


def _program(called, *commands):
    for command in commands:
        if found := shutil.which(command):
            return found
    return pytest.skip(f"{called} is not on the PATH")


@pytest.fixture(scope="session")
def browser():
    program = _program("Chromium", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[f"--disable-features={_SWITCHED_OFF}"]
        )


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """The installed Firefox, through Mozilla's Marionette: Playwright needs its own build."""
    from marionette_driver.marionette import Marionette

    program, folder = _program("Firefox", "firefox-esr", "firefox"), tmp_path_factory.mktemp("ff")
    driver = Marionette(
        app="fxdesktop", bin=program, port=0, headless=True, workspace=folder, gecko_log=folder
    )
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.timeout.implicit = 30  # seconds for which an element is waited for
        yield driver
    finally:
        driver.cleanup()
        driver.instance = None  # or its profile complains as Python ends


@pytest.fixture
def paper(firefox, tmp_path):
    """Gives the text of each page that Firefox prints after an action, such as a click."""
    from marionette_driver import Wait

    file, printer = tmp_path / "printed.pdf", "print.printer_Mozilla_Save_to_PDF"
    firefox.set_prefs({"print.always_print_silent": True, "print_printer": "Mozilla Save to PDF"})
    firefox.set_prefs({f"{printer}.print_to_file": True, f"{printer}.print_to_filename": str(file)})

    def printed(action):
        file.unlink(missing_ok=True)
        action()
        Wait(firefox, 60).until(lambda _: file.exists() and b"%%EOF" in file.read_bytes())
        with PdfDocument(file.read_bytes()) as pages:
            return [page.get_textpage().get_text_range() for page in pages]

    return printed


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page asks anything of another, or has an error."""
    complaints, contexts = [], []

    def open_page(address, **options):
        address = address.absolute().as_uri() if isinstance(address, Path) else address
        own = (address.partition("#")[0], "blob:", "data:")
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("request", lambda sent: sent.url.startswith(own) or complaints.append(sent.url))
        page.on("pageerror", complaints.append)
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        # The browser logs a refused file's 422 as an error of its own.
        page.on(
            "console",
            lambda said: said.type != "error" or "422" in said.text or complaints.append(said.text),
        )
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def barriers():
    """What axe-core finds serious or critical."""

    def find(page):
        found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False})
        return [
            (violation["id"], violation["nodes"][0]["html"])
            for violation in found.response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]

    return find


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has every program that a test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CROSSTAB_NO_SKIPS"):
        report.outcome = "failed"
    return report


def pytest_collection_modifyitems(items):
    """So that `pytest -m "not browser and not libreoffice"` is a quick run."""
    markers = {"browser": "browser", "firefox": "browser", "recalculated": "libreoffice"}
    for item in items:
        for fixture, marker in markers.items():
            if fixture in item.fixturenames:
                item.add_marker(marker)
