from benchmarks.browser import ask

IN_CONTROL = """async () => {
    if (navigator.serviceWorker.controller) return;
    await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
}"""


def install(page, url):
    """A first visit, until the worker has started and the service worker has every file."""
    page.goto(url)
    assert ask(page, "open", {}, b"A.A").status == 200
    page.evaluate(IN_CONTROL)
