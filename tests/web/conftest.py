import pytest
from playwright.sync_api import expect

from tests.support.desk import PATIENCE, Desk, serving

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def address():
    with serving() as own:
        yield own


@pytest.fixture
def desk(visit, address):
    return Desk(visit(address, viewport={"width": 1366, "height": 650}))
