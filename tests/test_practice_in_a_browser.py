"""Practice in Chromium: the same tests for the local page and the site, wide and narrow."""

from itertools import product, starmap
from pathlib import Path

import pytest
from browsing import (
    assert_accessible,
    follow,
    history_of,
    press,
    profile,
    questions_in,
    reload,
    serving,
    settled,
    tick,
)
from helpers import THOROUGH, bank_of_every_form, share_of_forms, write
from playwright.sync_api import expect
from practicing import ONE_PROBLEM, running

WIDTHS = {"desktop": 1100, "phone": 360}


def at(address, *more):
    """The site's tests share a worker, so that no other waits for it to be built."""
    return pytest.param(address, *more, marks=pytest.mark.xdist_group(address))


def everywhere(*usually):
    """Try both addresses at both widths. A short run tries only the named pairs."""
    pairs = product(["local", "site"], WIDTHS) if THOROUGH else map(str.split, usually)
    return pytest.mark.parametrize(("address", "tabs"), list(starmap(at, pairs)), indirect=True)


@pytest.fixture
def address(request, cli):
    if request.param == "local":
        with running(write("mine.toml", ONE_PROBLEM)) as address:
            yield address
    else:
        with serving(request.getfixturevalue("built_site")) as address:
            yield f"{address}/srm/"


@pytest.fixture
def tabs(request, browser):
    with profile(browser, viewport={"width": WIDTHS[request.param], "height": 640}) as open_tab:
        yield open_tab


@everywhere("site phone")
def test_a_problem_with_a_named_mistake_and_then_progress(tabs, address):
    page = tabs(address)
    assert_accessible(page)
    press(page, "Start")
    page.get_by_label("centered observation").focus()
    page.keyboard.type("(28/2, 6")
    expect(page.locator("#read-centered")).to_contain_text("never closed")
    page.keyboard.type(")")
    expect(page.locator("#read-centered math")).to_have_text("(14,6)")
    page.fill("#answer-scores", "13.2, -7.6")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text(["Mistake: Did not center", "Follow-through"])
    expect(page.locator("#total")).to_contain_text("2 of 3 points. Part (a) is the first")
    for selector in ("#total", "#said-centered"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    press(page, "Hint for (a)")
    expect(page.locator("#hint")).to_contain_text("training mean")
    expect(page.locator("#hint")).to_be_focused()
    assert_accessible(page)

    follow(page, "Formulas")
    assert_accessible(page)
    page.get_by_role("link", name="Back to your open problem").click()
    press(page, "Show the solution")
    expect(page.locator(".key")).to_have_count(2)
    assert_accessible(page)

    follow(page, "Progress")
    expect(page.get_by_role("row", name="Principal components")).to_contain_text("67%")
    expect(page.locator(".frequent")).to_contain_text("Did not center, once")
    assert_accessible(page)
    with page.expect_download() as download:
        follow(page, "Export as CSV")
    assert "no-centering" in Path(download.value.path()).read_text("utf-8")

    with page.expect_download() as download:
        follow(page, "Save to a file")
    page.get_by_text("Reset the history").click()
    page.get_by_label("Delete all").check()
    press(page, "Reset")
    expect(page.locator("main")).to_contain_text("Nothing has been answered")
    page.get_by_text("Load a saved history").click()
    page.set_input_files("[name=history]", download.value.path())
    press(page, "Load")
    reload(page)
    expect(page.get_by_role("row", name="Principal components")).to_contain_text("67%")


@everywhere("local phone")
def test_a_typed_answer_survives_a_reload_and_back_and_clears_its_old_mark(tabs, address):
    page = tabs(address)
    press(page, "Start")
    box = page.locator("#answer-centered")
    box.fill("(4, 1)")
    reload(page)
    expect(page.locator("#read-centered math")).to_have_text("(4,1)")
    press(page, "Skip")
    expect(box).to_have_value("")
    page.go_back()
    expect(box).to_have_value("(4, 1)")
    press(page, "Hint for (b)")
    expect(box).to_have_value("(4, 1)")
    press(page, "Check")
    expect(page.locator("#said-centered")).to_contain_text("Correct")
    box.fill("(4, 2)")
    for _ in range(2):
        expect(page.locator("#said-centered")).to_be_hidden()
        expect(page.locator("#total")).to_be_hidden()
        reload(page)
    expect(box).to_have_value("(4, 2)")


@everywhere("local phone")
def test_a_mock_in_two_tabs_and_its_review(tabs, address):
    page, stale = tabs(address), tabs(address)
    for tab in (stale, page):
        tab.bring_to_front()  # a tab behind another is drawn once a second
        follow(tab, "Tests")
    assert_accessible(page)
    press(page, "Start a mock")
    keys = [work.posed.parts[0].key for work in questions_in(page)]
    tick(page, f"[name=answer][value={keys[0]}]")
    expect(page.get_by_role("button", name="Question 1, answered")).to_be_visible()
    press(page, "Question 7, not answered")
    tick(page, f"[name=answer][value={'B' if keys[6] == 'A' else 'A'}]")
    assert_accessible(page)

    newer = tabs(page.url)
    expect(newer.locator("[name=answer]:checked")).to_have_count(1)
    expect(newer.get_by_role("timer")).to_contain_text("3:2")
    tick(newer, f"[name=answer][value={keys[6]}]")
    tick(newer, "[name=flag]")
    newer.close()
    page.bring_to_front()

    press(page, "Finish…")
    follow(page, "Go back")
    expect(page.locator("h1")).to_have_text("Question 7 of 35")
    press(page, "Finish…")
    expect(page.locator(".listed").last).to_have_text("Flagged: 7")
    assert_accessible(page)
    press(page, "Finish and see the marks")
    expect(page.locator(".score")).to_contain_text("2 of 35")
    expect(page.locator(".reviewed tbody tr")).to_have_count(35)
    assert_accessible(page)
    follow(page, "Go through the solutions")
    follow(page, "Next question")
    expect(page.locator("h1")).to_have_text("Question 2 of 35")
    expect(page.locator(".key")).to_be_visible()
    assert_accessible(page)

    stale.bring_to_front()
    press(stale, "Start a mock")
    expect(stale.locator("h1")).to_have_text("Timed tests")
    with history_of(page) as history:
        assert len(history.mocks()) == 1


@everywhere("local desktop")
def test_the_second_click_of_a_double_click_answers_nothing(tabs, address):
    page = tabs(address)
    follow(page, "Tests")
    press(page, "Start a quiz")
    # Every option is made to lie where Next was, and the clock stands still between the clicks.
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    page.get_by_role("button", name="Next").scroll_into_view_if_needed()
    box = page.get_by_role("button", name="Next").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    expect(settled(page).locator("h1")).to_have_text("Question 2 of 10")
    page.add_style_tag(content=".picks label:last-child { position: fixed; inset: 0; z-index: 1 }")
    page.mouse.click(*spot)
    expect(page.locator("[name=answer]:checked")).to_have_count(0)
    page.mouse.click(spot[0] + 100, spot[1])
    expect(page.locator("[name=answer]:checked")).to_have_value("E")


@everywhere("local desktop", "local phone")
def test_what_is_clipped_says_so_and_a_figures_labels_stay_legible(tabs, address):
    page = tabs(address)
    is_narrow = page.viewport_size["width"] < 400
    for family, box in (("lm-read-output", ".output"), ("tree-pruning", ".figure")):
        page.evaluate(
            "(family) => visit('/family', new URLSearchParams({ family, topic: '' }))", family
        )
        found = page.locator(box).first
        is_clipped = found.evaluate("(box) => box.scrollWidth > box.clientWidth")
        label = found.evaluate("(box) => getComputedStyle(box, '::before').content")
        assert (is_clipped, "Scroll" in label) == (is_narrow, is_narrow)
    # A drawing's own size has its letters at 9.5 points, which are 12.7 pixels.
    assert found.locator("img").evaluate(
        "(img) => 12.7 * img.clientWidth / img.naturalWidth"
    ) > 10.5 / (1 if is_narrow else 1.2)
    assert_accessible(page)


@pytest.mark.parametrize("address", [at("local"), at("site")], indirect=True)
def test_the_main_path_in_firefox(firefox, address):
    def then(script, selector):
        found = f"document.querySelector({selector!r})"
        wait = f"while (!{found}) await new Promise((resolve) => setTimeout(resolve, 50))"
        steps = f"{script}; {wait}; return {found}.textContent"
        return firefox.evaluate(tab, f"(async () => {{ {steps} }})()")

    tab = firefox.open(address)
    then("document.querySelector('[name=bank]').click()", "#answer-centered")
    firefox.type(tab, "#answer-centered", "(14, 6)")
    # Firefox restores a form by itself, unless told not to.
    firefox.send("browsingContext.reload", context=tab, wait="complete")
    assert then("", "#read-centered math") == "(14,6)"
    assert "Did not center" in then("document.querySelector('[value=check]').click()", ".verdict")
    firefox.send("browsingContext.close", context=tab)
    tab = firefox.open(address)
    assert "Did not center" in then("visit('/progress')", ".frequent")


@pytest.mark.xdist_group("local")
@pytest.mark.parametrize("tabs", WIDTHS if THOROUGH else ["phone"], indirect=True)
def test_the_html_sheet_is_accessible(tabs, cli):
    cli(
        "sheet",
        write("b.toml", bank_of_every_form("", share_of_forms(3))),
        "--format",
        "html",
        "--seed",
        1,
        "--out",
        "o",
    )
    cli("sheet", "srm-mock", "--format", "html", "--seed", 1, "--out", "mock")
    for path in ("o/students/A.html", "mock/students/A.html", "mock/instructor/solutions/A.html"):
        assert_accessible(tabs(Path(path).resolve().as_uri()), ["light"])
