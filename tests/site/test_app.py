"""What the app does that the server's page does not: loading, failing, sharing and updating."""

import base64
import io
import json
import shutil
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.__main__ import write_service_worker
from benchmarks.browser import SITE, Host, ask, hosted
from benchmarks.commands import SAMPLES
from benchmarks.hard_board import hard_board
from tests.site.visiting import IN_CONTROL, install, set_clock_speed
from tests.web.browsing import button, choose, idle, opened, pick, press, revealed, says, warns
from tests.web.material import pages

PICTURE = (SAMPLES / "classic.png").read_bytes()
SHARE = """(data) => {
    // The page's own policy allows no form to be sent, so this runs on another.
    const form = Object.assign(document.createElement("form"), data.form);
    const input = document.createElement("input");
    Object.assign(input, { type: "file", name: data.field, multiple: true });
    const transfer = new DataTransfer();
    for (const name of data.names) {
        transfer.items.add(new File([Uint8Array.fromBase64(data.picture)], name));
    }
    input.files = transfer.files;
    form.append(input);
    document.body.append(form);
    form.submit();
}"""


def shows_the_solution(page, name="level.png"):
    expect(page.locator("#title")).to_have_text(name)
    idle(page)
    choose(page, "Everything")
    assert len(revealed(page)) > 1
    expect(page.locator("#backdrop")).to_be_visible()


def test_it_installs_takes_shared_pictures_and_keeps_them_with_the_host_stopped(page):
    with hosted() as url:
        install(page, url)
        devtools = page.context.new_cdp_session(page)
        errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        target = page.request.get(f"{url}manifest.webmanifest").json()["share_target"]
    form = {"action": url + target["action"], "method": "POST", "enctype": target["enctype"]}
    field, picture = target["params"]["files"][0]["name"], base64.b64encode(PICTURE).decode()
    for names in ["shared.png"], ["first.png", "second.png"]:
        page.goto(f"{url}licences.txt")
        page.evaluate(SHARE, {"form": form, "field": field, "picture": picture, "names": names})
        if names[1:]:
            page.get_by_role("button", name="second.png").click()
        shows_the_solution(page, names[-1])
        page.reload()
        shows_the_solution(page, names[-1])


def test_the_first_screen_shows_progress_and_a_picture_waits_its_turn(page):
    released = threading.Event()

    class Slow(Host):
        def do_GET(self):
            if self.path.endswith("libraries.pack"):
                released.wait(60)
            super().do_GET()

    with hosted(host=Slow) as url:
        page.goto(url)
        expect(button(page, "Choose a screenshot")).to_be_visible()
        expect(page.locator("#other-inputs")).to_have_text("Puzzle files open too.")
        expect(page.locator("#loading")).to_contain_text("3.")  # megabytes: all of Pyodide
        assert 0.3 < page.locator("#loading progress").evaluate("bar => bar.value") < 0.5
        pick(page, "level.png", PICTURE)
        released.set()
        shows_the_solution(page)
        expect(page.locator("#loading")).to_be_hidden()


def test_a_phone_pastes_a_screenshot_with_a_button(page, url):
    copy = """(picture) => {
        const blob = new Blob([Uint8Array.fromBase64(picture)], { type: "image/png" });
        return navigator.clipboard.write([new ClipboardItem({ [blob.type]: blob })]);
    }"""
    page.context.grant_permissions([])
    page.goto(url)
    press(page, "Paste a screenshot")
    warns(page, "Pasting was not allowed")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(copy, base64.b64encode(PICTURE).decode())
    button(page, "Paste a screenshot").click()
    shows_the_solution(page, "Pasted picture")


def test_a_broken_download_can_be_tried_again(page, url):
    page.route("**/*libraries.pack", lambda route: route.fulfill(body=b"cut short"))
    page.goto(url)
    expect(page.locator("#loading")).to_contain_text("did not download")
    pick(page, "level.png", PICTURE)
    warns(page, "did not download")
    page.unroute_all()
    press(page, "Try again")
    shows_the_solution(page)


def test_a_version_that_comes_out_during_the_first_download_is_loaded_whole(page, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    (old,) = site.glob("static/*flowvision.pack")

    class Publishing(Host):
        def do_GET(self):
            if self.path.endswith("libraries.pack") and old.exists():
                new, parts = old.rename(old.with_stem("new")), old.with_name("parts.js")
                parts.write_text(parts.read_text().replace(old.name, new.name))
                write_service_worker(site)
            super().do_GET()

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
            super().end_headers()

    with hosted(site, Publishing) as url:
        page.goto(url)
        expect(page.locator("#loading")).to_contain_text("A new version")
        with page.expect_event("load"):
            button(page, "Try again").click()
        opened(page, PICTURE, "level.png")


def test_a_failure_to_install_is_told_and_can_be_tried_again(page, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    away = (site / "licences.txt").rename(tmp_path / "away")
    with hosted(site) as url:
        page.goto(url)
        opened(page, PICTURE, "level.png")
        expect(page.locator("#loading")).to_contain_text("Could not save it for use offline")
        expect(button(page, "Close")).to_be_visible()
        away.rename(site / "licences.txt")
        press(page, "Try again")
        page.evaluate(IN_CONTROL)
        expect(page.locator("#loading")).to_be_hidden()


def test_a_failure_to_start_gives_its_own_cause(page, url):
    def misspelt(route):
        route.fulfill(body=route.fetch().text().replace('"answering"', '"answerinq"'))

    page.route("**/*-worker.js", misspelt)
    page.goto(url)
    expect(page.locator("#loading")).to_contain_text("failed: ModuleNotFoundError")


def test_an_old_browser_is_told_so(page, url):
    page.add_init_script("delete WebAssembly.Tag")
    page.goto(url)
    expect(page.locator("#loading")).to_contain_text("This browser cannot run the solver")


def test_the_level_and_its_picture_outlive_a_worker_that_runs_out_of_memory(page, url):
    install(page, url)
    opened(page, PICTURE, "level.png")
    (worker,) = page.workers
    worker.evaluate("""() => {
        WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };
        Blob.prototype.arrayBuffer = () => new ArrayBuffer(2 ** 29);
    }""")
    choose(page, "Everything")
    expect(page.locator("main")).to_contain_text("lack of memory")
    press(page, "Try again")
    shows_the_solution(page)
    assert worker not in page.workers


def test_the_worker_forgets_an_earlier_picture_and_its_level_still_comes_back(page, url):
    install(page, url)
    opened(page, PICTURE, "level.png")
    keys = [json.loads(ask(page, "open", {}, PICTURE).body)["picture"] for _ in range(3)]
    assert [ask(page, "draw", {"picture": key}, b"{}").status for key in keys] == [410, 200, 200]
    page.reload()
    shows_the_solution(page)


def test_stop_ends_a_long_solve_and_so_does_the_time_limit(page, url):
    install(page, url)
    with page.workers[0].expect_event("close"):
        pick(page, "hard.json", hard_board().encode())
        expect(page.locator("#busy-text")).to_have_text("Solving…")
        page.wait_for_timeout(500)
        button(page, "Stop").click()
    says(page, "Stopped")
    assert ask(page, "open", {}, b"A.A").status == 200
    set_clock_speed(page, 10)  # spares the test half a minute
    assert ask(page, "overlay", {}, hard_board().encode()).status == 504


def test_nothing_can_be_sent_elsewhere_and_what_cannot_be_opened_says_why(page, url):
    install(page, url)
    refused = """(address) => new Promise((done) => {
        addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
        const request = new XMLHttpRequest();
        request.onloadend = () => setTimeout(done, 1000, "sent");
        request.open("GET", address);
        request.send();
    })"""
    with hosted() as other:
        assert page.evaluate(refused, other) == "connect-src"
        assert page.workers[0].evaluate(refused, other) == "connect-src"
    for data, words in {
        b"%PDF-1.7\n": "command line opens PDF files",
        b"\0\0\0\x18ftypmp42": "command line opens recordings",
        b"\0\0\0\x18ftypheic": "This browser cannot open that HEIC picture",
        pages("hex"): "This browser cannot open that TIFF picture",
        pages("hex", "classic"): "command line opens a TIFF of several pages",
    }.items():
        pick(page, "file", data)
        warns(page, words)
    for kind in ("WEBP", "AVIF"):
        animation = io.BytesIO()
        first, second = (Image.new("RGB", (64, 64), colour) for colour in ("red", "blue"))
        first.save(animation, kind, save_all=True, append_images=[second])
        assert b"opens recordings" in ask(page, "open", {}, animation.getvalue()).body


@pytest.mark.parametrize("arrives_whole", [True, False])
def test_a_new_version_takes_over_whole_and_only_once_the_app_is_closed(
    page, tmp_path, arrives_whole
):
    site = shutil.copytree(SITE, tmp_path / "site")
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((done) => (installing.onstatechange = done));
        return installing.state;
    }"""
    with hosted(site) as url:
        install(page, url)
        (site / "licences.txt").write_text("The new version")
        write_service_worker(site)
        if not arrives_whole:
            (site / "static/main.js").write_text("")
        assert page.evaluate(update) == ("installed" if arrives_whole else "redundant")
    page.goto(f"{url}licences.txt")
    expect(page.locator("body")).to_contain_text("This app bundles")
    if arrives_whole:
        page.goto("about:blank")
        page.context.service_workers[-1].evaluate("""async () => {
            while (registration.waiting) await new Promise((done) => setTimeout(done, 20));
        }""")
        page.goto(f"{url}licences.txt")
        expect(page.locator("body")).to_have_text("The new version")
        assert len(page.evaluate("caches.keys()")) == 1


def test_the_licences_cover_what_is_built_into_pyodide_and_opencv():
    licences = (SITE / "licences.txt").read_text("utf-8")
    for holder in ("Expat maintainers", "Anthony Green", "Stefan Krah", "Zstandard", "Marius Muja"):
        assert holder in licences
