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


def set_clock_speed(page, speed):
    """For the worker, whose time limits then pass that many times as fast."""
    script = """(speed) => {
        const [now, start] = [performance.now.bind(performance), performance.now()];
        performance.now = () => start + speed * (now() - start);
    }"""
    page.workers[-1].evaluate(script, speed)
