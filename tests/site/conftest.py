"""These tests need the built app: `make test-site` runs them, and `make test` leaves them out."""

import pytest

from benchmarks.browser import hosted
from tests.web.conftest import SCREENS, browser  # noqa: F401
from tests.web.serving import PATIENCE


@pytest.fixture(scope="session")
def url():
    with hosted() as address:
        yield address


@pytest.fixture
def page(browser):  # noqa: F811
    """A tab on a phone that has never seen the app."""
    with browser.new_context(**SCREENS["phone"]) as context:
        context.set_default_timeout(PATIENCE * 500)
        yield context.new_page()
