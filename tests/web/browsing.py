"""What a user does on the page, and what a test asks of it."""

import base64
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from flowvision.pictures import load_picture
from solver import solve
from tests.web.serving import wait_until

HEAD = "# type: square\n# fill: true\n"
ROUTES = "**/api/*"

at_both_sizes = pytest.mark.parametrize("screen", ["phone", "desktop"])
on_a_desktop = pytest.mark.parametrize("screen", ["desktop"])


def idle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def pick(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def opened(page, data, name="level.flow"):
    pick(page, name, data.encode() if isinstance(data, str) else data)
    idle(page)
    expect(page.locator("#title")).to_have_text(name)


def in_editor(page, data, name="level.flow"):
    opened(page, data, name)
    if button(page, "Edit board").count():  # a board with no solution is there already
        press(page, "Edit board")
    page.locator("#tools").click(trial=True)  # waits until the controls take taps


def deliver(page, how, files=None, text=None):
    """Drops or pastes files, which are bytes by name, or text, or both."""
    script = """([how, files, text]) => {
        const transfer = new DataTransfer();
        for (const [name, data] of files) {
            const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
            transfer.items.add(new File([bytes], name));
        }
        if (text) transfer.setData("text/plain", text);
        const options = { dataTransfer: transfer, clipboardData: transfer, bubbles: true };
        const Kind = how === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Kind(how, options));
    }"""
    encoded = [[name, base64.b64encode(data).decode()] for name, data in (files or {}).items()]
    page.evaluate(script, [how, encoded, text])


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
    # Found and measured in one call: a reply that came between the two would replace the cell.
    script = """(ids) => {
        const cells = ids.map((id) => document.querySelector(`[data-cell="${id}"]`));
        return cells.every(Boolean) && cells.map((cell) => [...cell.points]
            .map((at) => at.matrixTransform(cell.getScreenCTM())).map((at) => [at.x, at.y]));
    }"""
    outlines = wait_until(lambda: page.evaluate(script, list(cells)))
    return np.mean([np.mean(outline, axis=0) for outline in outlines], axis=0)


def touch(page, *cells):
    tap(page, where(page, *cells))


def drag(page, *points, lift=True):
    """With a real finger on a phone, which may scroll the page instead."""
    (x, y), *others = np.array(points).tolist()
    if not is_phone(page):
        page.mouse.move(x, y)
        page.mouse.down()
        for point in others:
            page.mouse.move(*point)
        if lift:
            page.mouse.up()
        return None
    session = page.context.new_cdp_session(page)
    events = [("touchStart", [{"x": x, "y": y}])]
    events += [("touchMove", [{"x": x, "y": y}]) for x, y in others]
    for kind, touches in [*events, ("touchEnd", [])] if lift else events:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    if lift:
        session.detach()
    return session


def stroke(page, cells):
    drag(page, *(where(page, cell) for cell in cells.split()))


def draw_pipe(page, ids):
    """Through nodes of any board. At a warp the finger runs off the cell, and goes on beyond."""
    script = """async (ids) => {
        const { nodeOf } = await import("./static/state.js");
        const toScreen = document.getElementById("stage").getScreenCTM();
        const strokes = [[]];
        for (const [index, node] of ids.map(nodeOf).entries()) {
            const next = ids[index + 1];
            strokes.at(-1).push(node.cell.centre);
            if (node.jumps.includes(next)) {
                strokes.at(-1).push(node.lines.get(next).at(-1));
                strokes.push([]);
            }
        }
        const place = (point) => new DOMPoint(...point).matrixTransform(toScreen);
        return strokes.map((points) => points.map(place).map(({ x, y }) => [x, y]));
    }"""
    for points in page.evaluate(script, list(ids)):
        if points[1:]:
            drag(page, *points)


def pipes_of(page):
    """The player's, as the names of their cells."""
    script = """async () => {
        const { nodeOf, pipesNow } = await import("./static/state.js");
        return pipesNow().map(({ nodes }) => nodes.map((id) => nodeOf(id).cell.name).join(" "));
    }"""
    return sorted(page.evaluate(script))


def revealed(page):
    """The labels of the pipes that the board shows and the player has not drawn."""
    idle(page)
    return set(page.locator(".pipe.shown").evaluate_all("all => all.map(e => e.dataset.pipe)"))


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
