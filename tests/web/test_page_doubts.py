"""A doubt stays until it is settled, in real Chromium."""

from playwright.sync_api import expect

from tests.shared import shared_folder
from tests.web.browsing import (
    apply_text,
    button,
    choose,
    downloaded,
    exported,
    idle,
    opened,
    pick,
    pipes_drawn,
    press,
    radio,
    says,
    text_of,
    toggle,
    touch,
)
from tests.web.material import SMALL, staged, with_a_dot_painted_out

DRAFT = f"# doubts: this cell may hold a dot (r2c3)\n{SMALL}"


def test_a_lone_dot_asks_for_its_partner_and_is_never_lost_to_a_tap(page):
    picture, lost, kept = with_a_dot_painted_out()
    choose(page, "Everything")
    pick(page, "level.png", picture)
    says(page, "Where is the other")
    touch(page, kept)
    idle(page)
    says(page, "Where is the other")
    expect(page.locator(f"[data-doubt={kept}], [data-dot={kept}]")).to_have_count(2)
    expect(page.locator("#backdrop")).to_be_visible()
    expect(button(page, "Show everything")).to_be_disabled()

    touch(page, lost)
    says(page, "The board is ready")
    expect(page.locator("#stage .odd, #stage .doubt")).to_have_count(0)
    press(page, "Show everything")
    says(page, "Solved.")
    truth = staged("classic")
    assert pipes_drawn(downloaded(page, "Download")[1], truth) == set(truth.puzzle.dots)


def test_a_cut_off_screenshot_loses_no_dot_to_a_tap_and_is_never_plainly_solved(page):
    picture = shared_folder("screenshots") / "refuse" / "6x6-MohamedSamehMohamed-1.png"
    pick(page, picture.name, picture.read_bytes())
    says(page, "cut off")
    before = text_of(page)
    assert "# doubts:" in before
    for cell in "r3c5", "r6c1":  # the orange dots, of which the second is half in view
        touch(page, cell)
    assert text_of(page) == before
    choose(page, "Everything")
    press(page, "Show everything")
    says(page, "cut off")
    expect(page.locator("#status")).not_to_have_attribute("data-tone", "good")


def test_a_doubt_stays_until_it_is_confirmed(page):
    pick(page, "level.draft.flow", DRAFT.encode())
    says(page, "Doubtful")
    apply_text(page)
    toggle(page, "Fill every cell")
    page.reload()
    name, data = exported(page)
    assert name == "level.draft.flow"
    opened(page, SMALL)
    pick(page, name, data)
    expect(page.locator("[data-doubt=r2c3]")).to_be_visible()
    choose(page, "Everything")
    press(page, "Show everything")
    says(page, "may be wrong")
    expect(page.locator("#status")).to_have_attribute("data-tone", "doubt")

    press(page, "Edit board")
    press(page, "Looks right")
    expect(page.locator("[data-doubt]")).to_have_count(0)
    press(page, "Show everything")
    expect(page.locator("#status")).to_have_attribute("data-tone", "good")


def test_dots_do_not_end_a_doubt_about_a_wall(page):
    picture = shared_folder("screenshots") / "traps" / "covered-wall.png"
    opened(page, picture.read_bytes(), picture.name)
    expect(radio(page, "Wall")).to_be_checked()
    says(page, "To correct it, tap the line")
    for tool in "Dot", "Erase":
        choose(page, tool)
        for cell in "r4c4", "r4c5":
            touch(page, cell)
            idle(page)
    says(page, "use the Wall tool")
    expect(page.locator("[data-doubt]")).to_have_count(2)
    choose(page, "Wall")
    touch(page, "r4c4", "r4c5")
    says(page, "The board is ready")


def test_a_misplaced_dot_is_moved_on_a_doubtful_board_too(page):
    opened(page, DRAFT)
    touch(page, "r3c1")
    says(page, "Where is the other")
    page.wait_for_timeout(400)  # or it would be a double tap
    for cell in "r3c1", "r3c2":
        touch(page, cell)
    assert text_of(page).endswith("A..B\n.B..\n.C.A\n")
