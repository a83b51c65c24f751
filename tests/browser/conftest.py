from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.table import Table


@pytest.fixture(scope="package")
def playwright():
    # Not one for the session, because its event loop would otherwise be in the way of the asyncio tests.
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright) as launched:
        yield launched


@pytest.fixture
def lay_table(browser, tmp_path):
    """Makes a `Table`, and fails the test if any page or the server has had an error.

    Its pages are blank in a screenshot, unless it is given `painted=True`.
    """
    tables = []
    with ExitStack() as stack:

        def lay(painted=False, **options):
            tables.append(stack.enter_context(Table(browser, tmp_path, painted=painted, **options)))
            return tables[-1]

        yield lay
        for table in tables:
            table.assert_no_faults()
