import pytest

from tests.support.pages import html_of


@pytest.fixture
def made(tmp_path):
    """Writes a report, and gives its address."""

    def make(*arguments, **options):
        path = tmp_path / "report.html"
        path.write_text(html_of(*arguments, **options), encoding="utf-8")
        return path.as_uri()

    return make
