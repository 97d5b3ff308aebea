"""The practice page, through its requests."""

import re
import socket
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.request import urlopen

import pytest
from helpers import DATA, FORMS, each_of, share_of_forms, write
from practicing import COMMAND, Person, mock_parts, running, words

from srmgen.assignment.bank import Entry
from srmgen.practice.choosing import next_entry, weight
from srmgen.practice.history import History

DAY = 24 * 3600


def test_a_mistake_is_named_and_followed_through_without_the_key(started):
    page = started.act(centered="(14, 6)", scores="(13.2, -7.6)")
    assert "Mistake: Did not center" in page
    assert "Follow-through 2 of 2" in page
    assert not re.search(r"3\.2|2\.6|Answer", page.replace("13.2", ""))
    assert started.counted() == [
        ("centered", "mistake", "no-centering"),
        ("scores", "follow-through", ""),
    ]


def test_only_a_parts_first_readable_answer_counts(started):
    assert "never closed" in started.act(centered="(4, 1")
    assert "vector of 2 numbers is asked for" in started.act(centered="4")
    assert "Give an answer first" in started.act()
    assert started.counted() == []
    started.act(centered="(5, 1)")
    assert "Correct 2 of 2" in started.act(centered="(4, 1)", scores="(16/5, -2.6)")
    assert started.counted() == [("centered", "incorrect", ""), ("scores", "correct", "")]


def test_a_mark_is_settled_beside_the_answers_that_were_checked_with_it(started):
    started.act(centered="(5, 1)")
    page = started.act(centered="(5, 2)", scores="(4.6, -2.8)")
    assert "2 of 3 points. Part (a) is the first that lost a mark." in page
    assert started.counted() == [("centered", "incorrect", ""), ("scores", "follow-through", "")]
    page = started.act(centered="(4, 1)", scores="(3.2, -2.6)")
    assert "3 of 3 points. What counts is 2 of 3" in page


def test_an_empty_box_in_an_older_tab_erases_no_answer(started):
    started.act(centered="(4, 1)")
    assert "3 of 3 points." in started.act(centered="", scores="(3.2, -2.6)")


def test_an_earlier_answer_cannot_be_made_to_fit_afterward(started):
    started.act(scores="(4.6, -2.8)")
    started.act(centered="(5, 2)", scores="(4.6, -2.8)")
    assert started.counted()[0] == ("scores", "incorrect", "")


def test_a_list_of_picks_with_the_wrong_count_costs_nothing(person):
    person.show(Entry("pca-biplot", parts=["pair"]))
    assert "it lists 3, and 2 are asked for" in person.act(pair="X1, X2, X3")
    assert person.counted() == []


def test_giving_up_shows_the_solution_and_counts_as_a_miss(started):
    assert "Usual trap" in started.act("solution", centered="(4,")
    started.act(centered="(4, 1)")
    assert [status for _, status, _ in started.counted()] == ["blank", "blank"]


def test_another_like_it_has_the_family_and_new_numbers(started):
    started.post("/like/1")
    first, second = (started.site.history.attempt(k).work.posed for k in (1, 2))
    assert (second.family, second.given != first.given) == (first.family, True)


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("(1/√8, 0.50)", "Read as ( 2 4 , 0.5 ) ≈"),
        ("(2^0.3, 1)", "≈ ( 1.2311 , 1 )"),
        ("(1, <b>)", "Not readable yet"),
        ("", ""),
    ],
)
def test_the_preview(started, answer, shown):
    response = started.post("/problem/1/preview", part="centered", answer=answer)
    assert shown in words(response)
    assert "<b>" not in response.text


@pytest.mark.parametrize("choice", [False, True])
def test_another_like_it_asks_the_same_thing(person, choice):
    def task(posed):
        parts = [(part.name, bool(part.options)) for part in posed.parts]
        return parts, posed.given["alternative"], posed.record.exam_style

    for number in (1, 4, 7):
        first = person.show(Entry("lm-coefficient-inference", choice=choice, exam_style=choice))
        for _ in range(2):
            person.post(f"/like/{number}")
            assert (task(person.posed), person.posed.given != first.given) == (task(first), True)


def test_the_preview_does_not_depend_on_the_key(person):
    previews = set()
    for _ in range(12):
        path = person.post("/family", family="pca-reconstruction-error", topic="pca").request.path
        previews.add(words(person.post(f"{path}/preview", part="error", answer="1,250")))
    [shown] = previews
    assert "1.25 or 1250" in shown


@each_of(share_of_forms(2, 4))
@pytest.mark.parametrize("choice", [False, True])
def test_every_form_can_be_worked_and_hides_its_key_until_then(person, form, choice):
    posed = person.show(Entry(form.id, form=form.form or None, choice=choice))
    assert not re.search(r"Answer|Usual trap|Solution| checked[ >]|class=.mark", person.last.text)
    person.act(**{part.name: part.key for part in posed.parts})
    assert {status for _, status, _ in person.counted()} == {"correct"}
    assert form.title.replace("'", "’") in person.act("solution").replace("'", "’")


def test_missed_and_forgotten_families_come_up_more(person):
    history, entries = (
        person.site.history,
        [Entry("pca-pve"), Entry("pca-scree"), Entry("pca-shapes")],
    )
    for family, is_right in (("pca-pve", True), ("pca-scree", False)):
        number = int(person.post("/family", family=family, topic="pca").request.path[9:])
        keys = {part.name: part.key for part in history.attempt(number).work.posed.parts}
        person.act(**keys) if is_right else person.act("solution")
    assert [weight(history, entry, person.time) for entry in entries] == [1, 7, 4]
    assert [weight(history, entry, person.time + 7 * DAY) for entry in entries] == [2.5, 8.5, 4]
    rng = Random(0)
    picks = Counter(next_entry(history, entries, person.time, rng).family for _ in range(500))
    assert picks.keys() == {"pca-pve", "pca-shapes"}
    assert 3 < picks["pca-shapes"] / picks["pca-pve"] < 5


def test_topics_and_kinds_are_kept_to(person):
    assert "Choose at least one topic" in words(person.post("/start"))
    person.post("/start", topic=["trees", "glm"], kind="concepts")
    for _ in range(5):
        person.post("/next")
    found = person.site.history.rows("SELECT DISTINCT family, topic FROM attempts")
    assert set(found) == {("concept-statements", "trees"), ("concept-statements", "glm")}
    person.post("/start", topic=sorted({form.topic for form in FORMS}), choice="on")
    assert person.last.text.count('type="radio"') == 5


def test_one_tap_picks_a_topic_and_a_bank_keeps_it(person):
    person.post("/start", only="trees", kind="calculations", topic=["glm"], hard="on")
    assert person.posed.topic == "trees"
    person.post("/start", bank="mine.toml", kind="calculations")
    assert person.posed.family == "pca-score-covariance"
    assert re.findall(r'name="topic" value="(\w+)" checked', person.get("/").text) == ["trees"]


def test_the_open_problem_is_a_link_away_until_it_is_done(started):
    started.act(centered="(4, 1)")
    for path in ("/", "/formulas", "/progress"):
        assert 'href="/problem/1">Back to your open' in started.get(path).text
    started.answer_rightly()
    assert "open problem" not in started.get("/").text


def test_the_formula_sheet_has_the_banks_rules_or_a_topics(person):
    own, trees = (words(person.get(path)) for path in ("/formulas", "/formulas/trees"))
    assert ("Principal component score:" in own, "Gini" in own) == (True, False)
    assert ("Principal component score:" in trees, "Gini" in trees) == (False, True)


def test_a_quiz_has_ten_questions_in_an_hour_and_a_review_that_steps(person):
    assert "Question 1 of 10" in words(person.post("/mock", topic="clustering"))
    questions = person.site.history.questions_of(1)
    assert {question.work.posed.topic for question in questions} == {"clustering"}
    assert len({repr(question.work.posed.given) for question in questions}) == 10
    first, second = (part.key for part in mock_parts()[:2])
    wrong = "AB"[second == "A"]
    person.post("/mock/1/1", answer=first)
    assert '/mock/1/2">Go back' in person.post("/mock/1/2", answer=wrong, go="finish").text
    person.time += 3600
    review = words(person.get("/mock/1"))
    assert "Quiz review 1 of 10" in review
    assert f"Clustering {first} {first} Right 2." in review
    assert f"Clustering {wrong} {second} Wrong 3." in review
    steps = re.findall(r'href="([/\w]+)">(Next|Previous|Back)', person.get("/problem/2").text)
    assert steps == [("/problem/3", "Next"), ("/problem/1", "Previous"), ("/mock/1", "Back")]
    assert "Next question" not in person.get("/problem/10").text


def test_a_stale_button_starts_no_test_and_reset_warns_of_a_running_one(person):
    person.post("/mock", topic="", latest="0")
    assert "A quiz is running. Resetting" in words(person.post("/progress/reset", sure="on"))
    person.post("/mock/1/finish")
    assert "nothing was started" in words(person.post("/mock", topic="", latest="0"))
    assert person.post("/mock", topic="", latest="1").request.path == "/mock/2/1"
    person.post("/progress/reset", sure="on", running="2")
    assert person.site.history.mocks() == []


def test_a_mock_keeps_its_keys_until_time_runs_out(person):
    person.post("/mock")
    key = mock_parts()[0].key
    person.post("/mock/1/1", answer=key, go="2")
    person.post("/mock/1/1", flag="on", go="2")
    person.post("/mock/1/1", answer="AB"[key == "A"], unchanged="AB"[key == "A"], go="2")
    person.post("/mock")
    assert person.last.request.path == "/mock/1/2"
    assert person.get("/problem/1").status_code == 404
    assert person.post("/problem/1", action="solution").status_code == 404
    assert person.counted() == []
    person.time += 210 * 60
    person.post("/problem/3", **{f"answer-{mock_parts()[2].name}": mock_parts()[2].key})
    assert "1 of 35 in 210 min, when time ran out" in words(
        person.post("/mock/1/2", answer=mock_parts()[1].key, go="3")
    )
    assert len(person.counted()) == 1
    assert "Solution" in words(person.get("/problem/2"))


def test_progress_over_time_then_reset(started):
    for days in (0, 0, 21):
        started.time += days * DAY
        started.post("/next")
        started.act(
            centered="(4, 1)" if days else "(14, 6)",
            scores="(3.2, -2.6)" if days else "(13.2, -7.6)",
        )
    page = words(started.get("/progress"))
    assert "Principal components 78% 3 answered 67% 2 answered 100% 1 answered" in page
    assert "Did not center , 2 times" in page
    started.post("/progress/reset")
    assert len(started.counted()) == 6
    assert "Nothing has been answered" in words(started.post("/progress/reset", sure="on"))
    assert started.post("/next").request.path == "/problem/5"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 400),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 303),
    ],
)
def test_only_its_own_pages_may_post(person, headers, status):
    assert person.client.post("/next", headers=headers).status_code == status
    assert bool(person.site.history.attempt(1)) == (status == 303)


def test_another_host_can_read_nothing(started):
    for path in ("/progress", "/problem/1", "/progress/history.csv"):
        assert started.client.get(path, headers={"Host": "rebound.example"}).status_code == 400


@pytest.mark.parametrize("path", ["/problem/9", f"/problem/{10**30}", "/mock/3", "/mock/3/1", "/x"])
def test_a_wrong_address_gets_a_page(person, path):
    assert "no such page" in words(person.get(path))


def refusal(*arguments):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    return done.stderr


def test_a_second_copy_or_a_busy_port_is_refused_and_the_history_stays(cli):
    with running() as address:
        urlopen(f"{address}/next", b"").close()
        assert f"already running at {address}" in refusal()
        assert "Choose another with --port" in refusal(
            "--history", "other", "--port", address.split(":")[2]
        )
        with socket.socket() as other:  # it is not listening on every address
            assert other.connect_ex(("127.0.0.2", int(address.split(":")[2])))
    with running() as address, urlopen(f"{address}/problem/1") as page:
        assert page.status == 200


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "Upgrade srmgen"),
        ("PRAGMA application_id = 1", "not a practice history"),
        ("", "not a database"),
    ],
)
def test_a_history_that_cannot_be_opened_is_left_alone(cli, change, message):
    History(Path("h.sqlite")).close()
    with closing(sqlite3.connect("h.sqlite")) as database:
        database.execute(change)
    before = (Path("h.sqlite") if change else write("h.sqlite", "notes" * 99)).read_bytes()
    assert message in cli(*COMMAND[3:], code=2).stderr
    assert Path("h.sqlite").read_bytes() == before


def test_a_stored_history_of_format_1_opens_whole(cli):
    with closing(sqlite3.connect("h.sqlite")) as database:
        database.executescript((DATA / "history-1.sql").read_text("utf-8"))
    person = Person(None)
    with closing(person.site.history):
        assert "15 of 35" in words(person.get("/mock/1"))
        assert all("Solution" in person.get(f"/problem/{k}").text for k in range(1, 37))
        assert "Did not center" in words(person.get("/progress"))
        assert len(person.counted()) == 25
