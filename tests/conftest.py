import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has every program that a test needs, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CROSSTAB_NO_SKIPS"):
        report.outcome = "failed"
    return report
