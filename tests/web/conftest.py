import os
from functools import cache

import pytest

from benchmarks.browser import CHROMIUM, launch
from flowvision.web.access import SAFE_HEADERS
from flowvision.web.service import Service
from tests.site.relay import relayed
from tests.web.browsing import idle
from tests.web.serving import PATIENCE, direct_client, running

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# To load the page takes longer than most tests, so it is put back as it was, if it is still there.
REMEMBER = """async () => {
    const { state, update } = await import("./static/state.js");
    const { stop } = await import("./static/turns.js");
    const first = { ...state };
    window.startAgain = () => {
        stop();
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
        document.documentElement.style.fontSize = "";
        history.replaceState(null, "");
        update(first);
        scrollTo(0, 0);
    };
}"""
FORGET = """async () => {
    const { startAgain } = window;
    if (startAgain) startAgain();
    else IDBFactory.prototype.open = null; // or the page that is left could keep its level again
    localStorage.clear();
    sessionStorage.clear();
    await new Promise((done) => (indexedDB.deleteDatabase("flowvision").onsuccess = done));
    return Boolean(startAgain);
}"""


@pytest.fixture(scope="session")
def service():
    return Service()


@pytest.fixture(scope="session")
def url(service):
    """The server's, or under `make test-site` the static app's."""
    of_app = os.environ.get("FLOWVISION_TEST_APP") == "1"
    serving = relayed() if of_app else running(service)
    with pytest.MonkeyPatch.context() as patch, serving as address:
        patch.setitem(SAFE_HEADERS, "Cache-Control", "max-age=3600")  # a reload then asks for less
        yield address


@pytest.fixture(scope="session")
def client():
    return direct_client()


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        advice = (
            "Chromium is not on PATH. Get it with `apt install chromium` or "
            "`brew install chromium`, or from chromium.org"
        )
        if os.environ.get("FLOWVISION_REQUIRE_BROWSER") == "1":
            pytest.fail(advice)
        pytest.skip(advice)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def tabs(browser, url):
    """One for all tests of a size: starting a tab takes longer than most of them."""

    @cache
    def tab_of(screen):
        clipboard = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(
            base_url=url, permissions=clipboard, reduced_motion="reduce", **SCREENS[screen]
        )
        context.set_default_timeout(PATIENCE * 500)
        tab = context.new_page()
        tab.goto("static/icon.svg")
        return tab

    return tab_of


@pytest.fixture
def screen():
    return "phone"


@pytest.fixture
def page(tabs, screen):
    """The page as a newcomer finds it. It may not throw, overflow or try another server."""
    tab = tabs(screen)
    trouble = []

    def on_console(message):
        if "Content Security Policy" in message.text:  # which lets it reach its own alone
            trouble.append(message.text)

    listeners = {"console": on_console}
    listeners["pageerror"] = lambda error: trouble.append(error)
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size(SCREENS[screen]["viewport"])
    if not tab.evaluate(FORGET):
        tab.goto("./")
        idle(tab)
        tab.evaluate(REMEMBER)
    idle(tab)
    yield tab
    tab.unroute_all()
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
