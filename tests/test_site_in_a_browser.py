"""What only the site has: Python in the browser, its storage, offline use, and SCORM."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from browsing import (
    PATIENCE,
    assert_accessible,
    follow,
    history_of,
    press,
    profile,
    reload,
    serving,
    settled,
)
from helpers import FIXED_BANK, share_of_forms, write
from playwright.sync_api import expect
from practicing import ONE_PROBLEM

import srmgen
from srmgen.assignment.bank import Entry
from srmgen.exact.plain import decimal
from srmgen.exact.values import shape

pytestmark = pytest.mark.xdist_group("site")
IS_CONTROLLED = "() => navigator.serviceWorker.controller"
SEND_ALL = """async (requests) => {
    const faults = [];
    for (let [path, fields] of requests) {
        let reply = await post(path, fields);
        if (reply.headers.has("Location")) reply = await server.send(reply.headers.get("Location").split("#")[0]);
        const html = await reply.text();
        if (reply.status !== 200 || /<merror|temml-error/.test(html)) faults.push([path, html.slice(-900)]);
    }
    return faults;
}"""  # noqa: E501
# Just enough of an LMS: it keeps what was committed, as SCORM 1.2 says.
LMS = """<!doctype html><title>Course</title><script>
let values = JSON.parse(localStorage.attempt ?? "{}");
window.API = {
  LMSInitialize: () => "true",
  LMSFinish: () => "true",
  LMSGetValue: (name) => values[name] ?? "",
  LMSSetValue: (name, value) => ((values[name] = value), "true"),
  LMSCommit: () => (window.isDown ? "false" : ((localStorage.attempt = JSON.stringify(values)), "true")),
};
</script><iframe src="package/index.html" width="900" height="900"></iframe>"""  # noqa: E501


@pytest.fixture
def tabs(browser, cli):
    with profile(browser) as open_tab:
        yield open_tab


@pytest.fixture
def address(built_site):
    with serving(built_site) as address:
        yield f"{address}/srm/"


def answer_first_part(page, answer="(4, 1)"):
    press(page, "Start")
    page.fill("#answer-centered", answer)
    press(page, "Check")


def mistaken_answers(posed):
    problem, answers = posed.problem, {}
    for part in posed.parts:
        wrong = (w.value for w in problem.wrong_answers[part.name])
        value = next((v for v in wrong if shape(v) == shape(problem.keys[part.name])), None)
        answers[part.name] = part.key if value is None else decimal(value, posed.decimals)
    return answers


def test_every_form_draws_renders_and_marks_as_it_does_natively(tabs, address, person):
    requests, later = [], []
    for form in share_of_forms(1):
        for is_mistaken in (False, True):
            person.time += 1
            posed = person.show(Entry(form.id, form=form.form or None))
            keys = {part.name: part.key for part in posed.parts}
            answers = mistaken_answers(posed) if is_mistaken else keys
            fields = {f"answer-{name}": text for name, text in answers.items()}
            requests.append((person.last.request.path, fields | {"action": "solution"}))
        later.append((person.last.request.path.replace("problem", "like"), {}))
    page = tabs(f"{address}#/progress")
    page.get_by_text("Load a saved history").click()
    page.set_input_files("[name=history]", "h.sqlite")
    press(page, "Load")
    assert page.evaluate(SEND_ALL, requests + later) == []
    for path, fields in requests:
        person.client.post(path, data=fields)

    query = "SELECT * FROM marks ORDER BY attempt, part"
    with history_of(page) as history:
        assert history.rows(query) == person.site.history.rows(query)
        statuses = history.rows("SELECT DISTINCT attempt % 2, status FROM marks")
        assert [status for is_key, status in statuses if is_key] == ["correct"]
        assert (0, "mistake") in statuses
        drawn_there = [attempt.work.posed for attempt in history.all_attempts()[len(requests) :]]
        assert [type(posed.problem) for posed in drawn_there] == share_of_forms(1)
        assert [posed for posed in drawn_there if posed.outdated] == []


def test_the_first_screen_is_there_before_python_and_a_tap_on_it_is_kept(tabs, address):
    held = []
    tabs.context.route("**/wasm-*", lambda route: held.append(route))
    page = tabs.context.new_page()
    page.goto(address)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Decision trees").first.click()
    held[0].continue_()
    tabs.context.unroute("**/wasm-*")
    expect(page.locator("h1")).to_have_text("Decision trees", timeout=PATIENCE)
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_download_that_fails_is_reported(tabs, address):
    tabs.context.route("**/libraries-*", lambda route: route.fulfill(status=404))
    page = tabs.context.new_page()
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("could not start", timeout=PATIENCE)


def test_it_works_offline_and_a_new_build_replaces_it_and_keeps_the_history(tabs, npm):
    srmgen.make_site(write("mine.toml", ONE_PROBLEM), "www/a b")
    with serving("www") as host:
        page = tabs(f"{host}/a b/")
        answer_first_part(page)
        page.wait_for_function(IS_CONTROLLED)
        session = tabs.context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        session.send("Network.clearBrowserCache")
        page.close()
    page = tabs(f"{host}/a b/")
    answer_first_part(page, "(14, 6)")
    expect(page.locator(".verdict")).to_contain_text("Did not center")

    srmgen.make_site(write("mine.toml", ONE_PROBLEM.replace("Mine", "Week two")), "www/a b")
    [application] = (path.name for path in Path("www/a b/files").glob("application-*"))
    with serving("www", int(host.split(":")[2])):
        page = tabs(f"{host}/a b/")
        expect(page.locator("main")).to_contain_text("Week two")
        kept = """async () => (await (await caches.open((await caches.keys())[0])).keys())
            .map(({ url }) => url.split("/").pop()).filter((name) => name.startsWith("applic"))"""
        for _ in range(PATIENCE // 100):
            if page.evaluate(kept) == [application]:
                break
            page.wait_for_timeout(100)
    reload(page)
    expect(page.locator("main")).to_contain_text("Week two")
    with history_of(page) as history:
        assert history.rows("SELECT status FROM marks") == [("correct",), ("mistake",)]


def test_two_tabs_that_write_at_once_lose_nothing(tabs, address):
    pages = [tabs(address), tabs(address)]
    many = "() => { window.done = Promise.all([...Array(25)].map(() => post('/next', {}))) }"
    for page in pages:
        page.evaluate(many)
    for page in pages:
        page.evaluate("async () => { await window.done }")
    for page in pages:
        with history_of(page) as history:
            assert history.rows("SELECT count(*) FROM attempts") == [(50,)]
            assert history.rows("PRAGMA integrity_check") == [("ok",)]


def test_the_browser_is_asked_to_keep_the_history_and_a_refusal_is_told(tabs, address):
    # Unlike a promise, this can be answered twice.
    asking = "navigator.storage.persist = () => ({ then: (told) => (window.answer = told) })"
    tabs.context.add_init_script(asking)
    page = tabs(address)
    press(page, "Start")
    follow(page, "Progress")
    for is_granted in (True, False):
        page.evaluate("(is_granted) => answer(is_granted)", is_granted)
        expect(page.get_by_text("has not agreed to keep it")).to_be_visible(visible=not is_granted)


def test_without_storage_it_still_works_and_says_so(tabs, address):
    def without_storage(route):
        refusal = "indexedDB.open = () => { throw new Error() };"
        route.fulfill(body=refusal + route.fetch().text(), content_type="text/javascript")

    tabs.context.route("**/worker-*", without_storage)
    page = tabs(address)
    expect(page.get_by_role("alert")).to_contain_text("ends with the tab")
    press(page, "Close")
    answer_first_part(page)
    expect(page.locator(".verdict")).to_contain_text("Correct")


def test_homework_is_scored_and_resumed_through_an_lms(tabs, npm):
    made = srmgen.export(write("b.toml", FIXED_BANK), "o", to="scorm")
    with ZipFile(made.path) as package:
        package.extractall("www/package")
    write("www/index.html", LMS)

    def stored(name):
        return course.evaluate("JSON.parse(localStorage.attempt)")[f"cmi.core.{name}"]

    with serving("www") as host:
        course = tabs(host)
        frame = settled(course.frames[1])
        follow(frame, "Start")
        frame.fill("#answer-centered", "(14, 6)")
        frame.fill("#answer-scores", "(13.2, -7.6)")
        press(frame, "Check")
        assert list(map(stored, ("score.raw", "lesson_status", "exit"))) == [
            "33.33",
            "incomplete",
            "suspend",
        ]
        course.close()

        course = tabs(host)
        frame = settled(course.frames[1])
        expect(frame.locator(".score")).to_contain_text("2 of 6")
        follow(frame, "Go on")
        frame.fill("#answer-standardized", "1")
        follow(frame, "All problems")
        expect(frame.get_by_text("typed but not checked, and")).to_be_visible()
        follow(frame, "Go on")
        course.evaluate("window.isDown = true")
        frame.fill("#answer-standardized", "(3/2, -1)")
        press(frame, "Check")
        expect(frame.get_by_role("alert")).to_contain_text("not reaching")
        course.evaluate("window.isDown = false")
        follow(frame, "All problems")
        expect(frame.get_by_role("alert")).to_be_hidden()
        expect(frame.get_by_text("typed but not checked, and")).to_be_hidden()
        frame.get_by_label("Give up the part").check()
        press(frame, "Hand in and see the solutions")
        assert list(map(stored, ("score.raw", "lesson_status", "exit"))) == ["50", "completed", ""]

        alone = tabs(f"{host}/package/index.html")
        expect(alone.get_by_role("alert")).to_contain_text("not reaching")
        assert_accessible(alone)
