"""The practice page in Chromium, against the real command."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import bank_of_every_form, write
from playwright.sync_api import expect
from practicing import ONE_PROBLEM, mock_parts, running

pytestmark = pytest.mark.xdist_group("practice")


@pytest.fixture(params=[1100, 360], ids=["desktop", "phone"])
def page(request, browser, cli):
    opened = browser.new_page(viewport={"width": request.param, "height": 800})
    errors = []
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on(
        "request",
        lambda sent: (
            sent.url.startswith(("http://127.0.0.1:", "data:", "file:")) or errors.append(sent.url)
        ),
    )
    yield opened
    opened.close()
    assert errors == []


def assert_accessible(page):
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    assert [(found["id"], found["nodes"][0]["html"][:200]) for found in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def test_a_problem_with_a_named_mistake_and_then_progress(page):
    with running(write("mine.toml", ONE_PROBLEM)) as address:
        page.goto(address)
        assert_accessible(page)
        press(page, "Start")
        page.get_by_label("centered observation").focus()
        page.keyboard.type("(28/2, 6")
        expect(page.locator("#read-centered")).to_contain_text("never closed")
        page.keyboard.type(")")
        expect(page.locator("#read-centered math")).to_have_text("(14,6)")
        page.keyboard.press("Tab")
        page.keyboard.type("13.2, -7.6")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_contain_text(
            ["Mistake: Did not center", "Follow-through"]
        )
        press(page, "Hint")
        expect(page.locator("#hint")).to_contain_text("training means")
        assert_accessible(page)
        press(page, "Show the solution")
        expect(page.locator(".key")).to_have_count(2)
        assert_accessible(page)

        page.get_by_role("link", name="Progress").click()
        expect(page.get_by_role("row", name="Principal components")).to_contain_text("67%")
        expect(page.locator(".frequent")).to_contain_text("Did not center, once")
        assert_accessible(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="Export").click()
        assert "no-centering" in Path(download.value.path()).read_text("utf-8")


def test_a_mock_survives_a_reload_and_a_restart(page):
    with running() as address:
        page.goto(f"{address}/mock")
        assert_accessible(page)
        press(page, "Start a mock")
        keys = [part.key for part in mock_parts()]
        page.locator(f"[name=answer][value={keys[0]}]").check()
        press(page, "Question 7, not answered")
        for box in (f"[name=answer][value={'B' if keys[6] == 'A' else 'A'}]", "[name=flag]"):
            with page.expect_response(lambda response: response.status == 204):
                page.locator(box).check()
        page.reload()
        expect(page.locator("[name=answer]:checked")).to_have_count(1)
        expect(page.get_by_role("button", name="Question 7, answered, flagged")).to_be_visible()
        expect(page.get_by_role("timer")).to_contain_text("3:2")
        assert_accessible(page)
    page.locator(f"[name=answer][value={keys[6]}]").check()
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    with running(port=address.split(":")[2]):
        expect(page.get_by_role("alert")).to_be_hidden(timeout=15_000)
        page.reload()
        press(page, "Finish…")
        expect(page.locator(".listed").last).to_have_text("Flagged: 7")
        assert_accessible(page)
        press(page, "Finish and see the marks")
        expect(page.locator(".score")).to_contain_text("2 of 35")
        expect(page.get_by_role("row")).to_have_count(8)
        assert_accessible(page)
        page.locator(".reviewed a").first.click()
        expect(page.locator(".key")).to_be_visible()
        assert_accessible(page)


def test_the_html_sheet_is_accessible(page, cli):
    cli(
        "sheet",
        write("b.toml", bank_of_every_form("")),
        "--format",
        "html",
        "--seed",
        1,
        "--out",
        "o",
    )
    cli("sheet", "srm-mock", "--format", "html", "--seed", 1, "--out", "mock")
    for path in ("o/students/A.html", "mock/students/A.html", "mock/instructor/solutions/A.html"):
        page.goto(Path(path).resolve().as_uri())
        assert_accessible(page)
