"""What the device keeps, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    HEAD,
    button,
    choose,
    downloaded,
    idle,
    network_cut,
    opened,
    pipes_drawn,
    pipes_of,
    press,
    radio,
    says,
    stroke,
    text_of,
    touch,
)
from tests.web.material import SMALL, screenshot, staged, with_a_dot_painted_out, with_a_mistake
from tests.web.serving import wait_until

LEVEL_ID = "async () => (await import('./static/state.js')).state.level.id"
COUNT_KEPT = """async (name) => {
    const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const database = await result(indexedDB.open("flowvision"));
    const count = await result(database.transaction(name).objectStore(name).count());
    database.close();
    return count;
}"""


def restart(page):
    """From now on, the back end knows no picture that it has opened so far."""
    key = page.evaluate("async () => (await import('./static/state.js')).state.level.picture")
    gone = {"status": 410, "json": {"message": "gone"}}
    page.route(f"**/api/*picture={key}*", lambda route: route.fulfill(**gone))


def test_the_screenshots_mistakes_outlive_a_restart_and_a_change_of_size(page):
    picture, cell = with_a_mistake()
    choose(page, "Mistakes")
    opened(page, picture, "level.png")
    restart(page)
    page.reload()
    says(page, f"goes wrong at {cell}")
    expect(page.locator("#backdrop")).to_be_visible()

    for name in "Edit board", "More down", "Fewer down", "Show mistakes":
        press(page, name)
    says(page, f"goes wrong at {cell}")
    for name in "Edit board", "More down":
        press(page, name)
    page.reload()  # the screenshot no longer fits, and there is no way back to it
    for name in "Fewer down", "Show mistakes":
        press(page, name)
    says(page, f"goes wrong at {cell}")


def test_a_picture_is_opened_again_in_the_middle_of_a_correction(page):
    picture, lost, _ = with_a_dot_painted_out()
    choose(page, "Everything")
    opened(page, picture, "level.png")
    restart(page)
    touch(page, lost)
    press(page, "Show everything")
    truth = staged("classic")
    assert pipes_drawn(downloaded(page, "Download")[1], truth) == set(truth.puzzle.dots)


def test_pipes_outlive_a_reload_an_edit_and_another_level(page):
    opened(page, SMALL)
    stroke(page, "r1c1 r3c1")
    idle(page)
    page.reload()
    stroke(page, "r1c4 r2c4")
    press(page, "Edit board")
    expect(button(page, "Undo")).to_be_disabled()  # it would take back a pipe that is not shown
    press(page, "More across")
    opened(page, "A.A", "other.flow")
    press(page, "Levels")
    page.get_by_role("button", name="level.flow").click()
    expect(page.locator("#summary")).to_contain_text("5 × 3")
    assert pipes_of(page) == ["r1c1 r2c1 r3c1", "r1c4 r2c4"]


@pytest.mark.server_only
def test_two_tabs_on_one_level_each_keep_their_own_pipes(page):
    opened(page, SMALL)
    first_id = page.evaluate(LEVEL_ID)
    with page.context.new_page() as other:
        other.goto("./")
        expect(other.locator("#title")).to_have_text("level.flow")
        stroke(other, "r1c1 r3c1")
        wait_until(lambda: page.evaluate(LEVEL_ID) != first_id)
        stroke(page, "r1c4 r2c4")
        for tab, pipe in (page, "r1c4 r2c4"), (other, "r1c1 r2c1 r3c1"):
            idle(tab)
            tab.reload()
            expect(tab.locator("#title")).to_have_text("level.flow")
            assert pipes_of(tab) == [pipe]


def test_a_drawn_board_outlives_a_link_and_a_new_board(page):
    press(page, "Draw a board")
    touch(page, "r1c1")
    drawn = text_of(page)
    page.goto("./?board=A.A-B.B")
    expect(page.locator("#summary")).to_contain_text("3 × 2")
    page.go_back()
    says(page, "has 1 dot")
    press(page, "New")
    press(page, "Draw a board")
    says(page, "No dots yet")
    page.reload()
    assert text_of(page) == drawn


def test_the_first_screen_leads_to_the_kept_levels_if_there_are_any(page):
    expect(button(page, "Your latest levels")).to_have_count(0)
    opened(page, SMALL)
    with network_cut(page):
        page.reload()
        press(page, "Dismiss")
    press(page, "Your latest levels")
    page.get_by_role("button", name="level.flow").click()
    expect(page.locator("#title")).to_have_text("level.flow")


def test_only_the_latest_twenty_levels_and_their_pictures_are_kept(page):
    opened(page, screenshot(), "first.png")
    expect(page.locator("#backdrop")).to_be_visible()
    wait_until(lambda: page.evaluate(COUNT_KEPT, "files") == 1)
    page.evaluate("""async () => {
        const { openText } = await import("./static/opening.js");
        for (let count = 0; count < 20; count += 1) await openText("A.A");
    }""")
    wait_until(lambda: not page.evaluate(COUNT_KEPT, "files"))
    press(page, "Levels")
    expect(page.locator("#boards button")).to_have_count(20)
    expect(button(page, "first.png")).to_have_count(0)


@pytest.mark.parametrize("store", ["localStorage", "sessionStorage"])
def test_the_board_that_version_2_kept_still_opens(page, store):
    text = f'{HEAD}# terminal_colors: {{"A":"#fb8800","B":"#0c29fe"}}\n'
    text += f"# doubts: a cell may or may not hold a dot (r2c3)\n{SMALL}"
    board = {"text": text, "picture": "b2xkLWtleQ-1", "warnings": [], "name": "old.png"}
    kept = {
        "flowvision": json.dumps({"board": board, "editing": False, "wish": {"way": "pipes"}}),
        "flowvision-choices": json.dumps({"way": "pipes", "letters": True}),
    }
    page.evaluate(f"(kept) => Object.assign({store}, kept)", kept)
    for _ in range(2):
        page.reload()
        expect(page.locator("#title")).to_have_text("old.png")
        expect(radio(page, "Pipe by pipe")).to_be_checked()
        says(page, "may or may not hold a dot (r2c3)")
        says(page, "screenshot, with any pipes in it, is no longer here")
        assert sorted(text_of(page).splitlines()) == sorted(text.splitlines())
