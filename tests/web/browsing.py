"""What a user does on the page, and what a test asks of it."""

import base64
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from flowvision.pictures import load_picture
from solver import solve

HEAD = "# type: square\n# fill: true\n"
ROUTES = "**/api/*"

at_both_sizes = pytest.mark.parametrize("screen", ["phone", "desktop"])
on_a_desktop = pytest.mark.parametrize("screen", ["desktop"])


def idle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def pick(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def opened(page, text):
    pick(page, "level.flow", text.encode())
    expect(page.locator("#workspace")).to_be_visible()
    idle(page)


def deliver(page, how, name=None, data=b""):
    """Drops or pastes a file; with no name, text."""
    script = """([how, name, data]) => {
        const transfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
        if (name) transfer.items.add(new File([bytes], name));
        else transfer.setData("text/plain", atob(data));
        const options = { dataTransfer: transfer, clipboardData: transfer, bubbles: true };
        const Kind = how === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Kind(how, options));
    }"""
    page.evaluate(script, [how, name, base64.b64encode(data).decode()])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def radio(page, name):
    return page.get_by_role("radio", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    idle(page)


def choose(page, name):
    radio(page, name).click()
    idle(page)


def toggle(page, name):
    page.get_by_role("checkbox", name=name).click()
    idle(page)


def is_phone(page):
    return page.viewport_size["width"] < 500


def tap(page, point):
    (page.touchscreen.tap if is_phone(page) else page.mouse.click)(*point)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def where(page, *cells):
    """The middle of one cell, or of the line between two."""
    page.locator("#stage").scroll_into_view_if_needed()
    script = """(cell) => [...cell.points]
        .map((corner) => corner.matrixTransform(cell.getScreenCTM())).map(({ x, y }) => [x, y])"""
    outlines = [page.locator(f'[data-cell="{cell}"]').evaluate(script) for cell in cells]
    return np.mean([np.mean(outline, axis=0) for outline in outlines], axis=0)


def touch(page, *cells):
    tap(page, where(page, *cells))


def drag(page, start, end):
    """With a real finger on a phone, which would otherwise scroll the page."""
    if not is_phone(page):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()
        return
    session = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(np.linspace(start, end, 5).tolist()):
        event = {"type": "touchMove" if number else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def warns(page, words):
    expect(page.locator("#alert-text")).to_contain_text(words)


def text_of(page):
    idle(page)
    button(page, "Edit as text").click()
    text = page.get_by_label("Board text").input_value()
    button(page, "Cancel").click()
    return text


def apply_text(page, text=None):
    button(page, "Edit as text").click()
    if text is not None:
        page.get_by_label("Board text").fill(text)
    press(page, "Apply")


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.suggested_filename, Path(download.value.path())


def exported(page, offer="Download .flow"):
    button(page, "Export or link").click()
    name, path = downloaded(page, offer)
    page.keyboard.press("Escape")
    return name, path.read_bytes()


@contextmanager
def network_cut(page):
    page.route(ROUTES, lambda route: route.abort())
    try:
        yield
    finally:
        page.unroute(ROUTES)


@contextmanager
def server_suspended(page, routes=ROUTES):
    """Requests wait until the block ends."""
    held = []
    page.route(routes, lambda route: held.append(route))
    try:
        yield
    finally:
        for route in held:
            route.fallback()
        page.unroute(routes)


def pipes_drawn(picture, truth):
    """The labels whose every cell has its colour in the middle."""
    pixels = load_picture(picture).astype(int)
    cols, rows = truth.layout.centres.round().astype(int).T
    return {
        label
        for label, nodes in solve(truth.puzzle).paths.items()
        if np.abs(pixels[rows, cols][list(nodes)] - truth.colours[label]).max() < 40
    }
