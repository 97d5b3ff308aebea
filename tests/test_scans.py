"""Grading from scans: bubbles at once, boxes to a person, and every page accounted for."""

import struct
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif
import pytest
from damaged_pages import DAMAGE, HARSH, outcomes
from helpers import keys_of, pdf_pages, read_rows, share_of, snapshot, write, write_rows
from paper import Page, photographed, scanned
from scripts import QUIZ, ROSTER, decide, filled_in, marks_of, saved

import srmgen

pytestmark = pytest.mark.slow


@pytest.fixture
def quiz(cli):
    """Two pages for each of three students. Page 1 has bubbles, and page 2 two boxes."""
    srmgen.make_sheets(write("quiz.toml", QUIZ), "o", roster=ROSTER, seed=1)


@pytest.fixture
def unnamed(cli):
    srmgen.make_sheets(write("quiz.toml", QUIZ), "o", versions=2, seed=1)


def pages_listed():
    return [(row["status"], row["id"], row["page"]) for row in read_rows("o/results/pages.csv")]


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    return folder, srmgen.make_sheets("srm-mock", folder / "mock", seed=1).assignment


@pytest.mark.xdist_group("damage")
@pytest.mark.parametrize("kind", DAMAGE | HARSH)
def test_no_row_or_id_is_misread_whatever_the_damage(mock, monkeypatch, kind):
    monkeypatch.chdir(mock[0])
    seeds = share_of([1003, 1006])
    counts = sum((outcomes(mock[1], kind, seed) for seed in seeds), Counter())
    assert (counts["rows"], counts["misread"], counts["ids misread"]) == (35 * len(seeds), 0, 0)
    assert counts["clean to review"] <= 1 or kind in HARSH
    assert counts["ids read"] == 0 or kind != "signature on the id"


def test_bubbles_are_marked_at_once_and_handwriting_never(quiz):
    saved("scans.pdf", filled_in("ada1"))
    results = srmgen.grade("o", "scans.pdf")
    assert marks_of(results) == {"ada1": ["correct", "correct", "to-mark", "to-mark"]}
    assert (results.absent, results.to_review) == (["bo22", "cy333"], 2)
    assert read_rows("o/results/gradebook.csv")[0]["points"] == ""
    decide("ada1", "3a", reading="(14, 6)")
    decide("ada1", "3b", reading="(13.2, -7.6)")
    assert marks_of(srmgen.grade("o"))["ada1"][2:] == ["mistake", "follow-through"]
    assert read_rows("o/results/gradebook.csv")[0]["points"] == "4"


def test_a_doubtful_row_goes_to_review(quiz):
    first, second = filled_in("ada1")
    first.choose("1a", "AB"[keys_of("o")["ada1"]["1a"] == "A"])
    srmgen.grade("o", saved("s.pdf", [first, second]))
    row = read_rows("o/results/review.csv")[0]
    assert (row["label"], row["why"]) == ("1a", "more than one bubble is marked")


def test_every_kind_of_file_in_any_order_beside_typed_answers(quiz):
    pillow_heif.register_heif_opener()
    (a1, a2), (b1, b2), (c1, c2) = map(filled_in, ("ada1", "bo22", "cy333"))
    Path("photos").mkdir()
    sideways = PIL.Image.fromarray(np.rot90(photographed(a1))).convert("RGB")
    sideways.save("photos/IMG_1.JPG", exif=PIL.Image.Exif())
    PIL.Image.fromarray(scanned(b1)).convert("RGB").save(
        "photos/2.heic", enc_params={"preset": "ultrafast"}
    )
    PIL.Image.fromarray(scanned(c1).astype(np.uint16) * 257).save("photos/3.png")
    saved("more.tiff", [c2, a2])
    saved("last.pdf", [b2], turn=180)
    write_rows("typed.csv", [["id", "3a", "3b"], ["bo22", "(4, 1)", ""]])
    results = srmgen.grade("o", "last.pdf", "typed.csv", "photos", "more.tiff")
    assert {who: marks[:3] for who, marks in marks_of(results).items()} == {
        "ada1": ["correct", "correct", "to-mark"],
        "bo22": ["correct", "correct", "correct"],
        "cy333": ["correct", "correct", "to-mark"],
    }
    assert marks_of(srmgen.grade("o")) == marks_of(results)


def test_every_page_is_accounted_for_and_later_scans_keep_the_decisions(quiz):
    srmgen.make_sheets("quiz.toml", "other", seed=2)
    rng = np.random.default_rng(0)
    (a1, a2), (b1, b2) = map(filled_in, ("ada1", "bo22"))
    back, foreign = Page("o/students/ada1.pdf", 1, rng), Page("other/students/A.pdf", 1, rng)
    back.dark *= 0
    unused = [Page(f"o/students/{who}.pdf", 1, rng) for who in ("ada1", "cy333")]
    results = srmgen.grade(
        "o", saved("1.pdf", [unused[0], a1, back, a2, a2, foreign, b1, unused[1]])
    )
    assert pages_listed() == [
        ("repeated", "ada1", "1"), ("used", "ada1", "1"), ("blank", "", ""), ("used", "ada1", "2"),
        ("repeated", "ada1", "2"), ("other assignment", "", "1"), ("used", "bo22", "1"),
        ("unused", "cy333", "1"), ("missing", "bo22", "2"),
    ]  # fmt: skip
    assert (results.absent, marks_of(results)["bo22"][2:]) == (["cy333"], ["to-mark"] * 2)
    assert [row["points"] for row in read_rows("o/results/gradebook.csv")] == ["", "", ""]
    decide("ada1", "3a", reading="(4, 1)")
    results = srmgen.grade("o", "1.pdf", saved("2.pdf", [b2, a2]))
    assert marks_of(results)["ada1"][2] == "correct"
    assert pages_listed()[8:] == [("used", "bo22", "2"), ("repeated", "ada1", "2")]


def test_unlike_copies_of_a_page_wait_until_one_is_ignored(quiz):
    other = Page("o/students/ada1.pdf", 1, np.random.default_rng(0))
    other.choose("1a", "AB"[keys_of("o")["ada1"]["1a"] == "A"])
    results = srmgen.grade("o", saved("s.pdf", [other, *filled_in("ada1")]))
    assert (marks_of(results)["ada1"][:2], results.pages_to_review) == (["to-mark"] * 2, 2)
    decide("s.pdf, page 1", "page", reading="Ignore")
    assert marks_of(srmgen.grade("o"))["ada1"][:2] == ["correct"] * 2


def test_a_page_with_no_code_is_read_once_a_person_names_it(quiz):
    first, second = filled_in("bo22")
    for index in (0, 1):
        first.tear_code(index)
    assert srmgen.grade("o", saved("s.pdf", [first, second], turn=181)).pages_to_review == 1
    decide("s.pdf, page 1", "page", reading="bo22")
    with pytest.raises(srmgen.InputError, match=r"review.csv, row \d+: say which page it is"):
        srmgen.grade("o")
    decide("s.pdf, page 1", "page", reading="bo22 page 2")
    assert srmgen.grade("o").pages_to_review == 1
    decide("s.pdf, page 1", "page", reading="BO22, page 1")
    assert marks_of(srmgen.grade("o"))["bo22"][:2] == ["correct"] * 2


def test_pages_from_before_a_reprint_are_read_by_their_own_layout(quiz):
    saved("s.pdf", filled_in("ada1"))
    earlier = filled_in("cy333")
    longer = write("quiz.toml", 'instructions = "One.\\n\\nTwo."\n' + QUIZ)
    srmgen.make_sheets(longer, "o", roster=ROSTER, reprint=True)
    results = srmgen.grade("o", "s.pdf", saved("t.pdf", [*filled_in("bo22"), *earlier]))
    assert list(marks_of(results).values()) == [["correct", "correct", "to-mark", "to-mark"]] * 3


def test_one_students_pages_of_unlike_printings_are_held(quiz):
    first = filled_in("ada1")[0]
    srmgen.make_sheets(
        write("quiz.toml", "cover = true\n" + QUIZ), "o", roster=ROSTER, reprint=True
    )
    later = Page("o/students/ada1.pdf", 3, first.rng)
    assert srmgen.grade("o", saved("s.pdf", [first, later])).pages_to_review == 2


def test_copies_with_other_digits_in_the_same_place_are_not_taken_for_one(quiz):
    copies = [filled_in("ada1", written=(text, ""))[1] for text in ("(4, 1)", "(4, 7)")]
    assert srmgen.grade("o", saved("s.pdf", copies)).pages_to_review == 2


def test_answers_outside_the_boxes_make_no_one_absent_and_no_zero(quiz):
    pages = [Page("o/students/ada1.pdf", n, np.random.default_rng(n)) for n in (1, 2)]
    pages[0].scribble((400, 700, 520, 740), depth=0.4)
    results = srmgen.grade("o", saved("s.pdf", pages))
    assert marks_of(results) == {"ada1": ["to-mark"] * 4}
    assert all("elsewhere" in row["why"] for row in read_rows("o/results/review.csv"))


def test_an_empty_row_beside_its_options_is_seen_by_a_person(quiz):
    page = Page("o/students/ada1.pdf", 1, np.random.default_rng(0))
    page.choose("1a", keys_of("o")["ada1"]["1a"])
    assert marks_of(srmgen.grade("o", saved("s.pdf", [page])))["ada1"][:2] == ["correct", "to-mark"]


def test_a_template_without_codes_is_noted(cli):
    write("mine/pdf/sheet.typ", "<< title >>")
    bank = {"title": "T", "problems": [{"family": "pca-score-covariance"}]}
    assert "cannot be scanned" in srmgen.make_sheets(bank, "o", templates="mine").notes[0]


def test_bubbled_ids_are_checked_against_the_roster(unnamed):
    scripts = [filled_in(*who) for who in (("A", "1"), ("B", "0022"), ("A", "334"), ("B", ""))]
    roster = write_rows("class.csv", [["id", "name"], *([s.id, s.name] for s in ROSTER)])
    results = srmgen.grade(
        "o", saved("s.pdf", [p for script in scripts for p in script]), roster=roster
    )
    assert [(s.id, s.name, s.sheet.id) for s in results.students] == [
        ("ada1", "Ada", "A"),
        ("bo22", "Bo", "B"),
    ]
    whys = [row["why"] for row in read_rows("o/results/review.csv") if row["label"] == "page"]
    assert whys == [
        "it has no bubbled id, and lies with the pages of ada1",
        "it has no bubbled id, and lies with the pages of bo22",
        "no one on the roster has the id 334",
        "its id cannot be read: no bubble is filled",
    ]
    decide("s.pdf, page 5", "page", reading="cy333")
    srmgen.grade("o")
    decide("s.pdf, page 6", "page", reading="cy333")
    assert marks_of(srmgen.grade("o"))["cy333"] == ["correct", "correct", "to-mark", "to-mark"]
    assert pages_listed()[4:6] == [("used", "cy333", "1"), ("used", "cy333", "2")]


def test_two_scripts_with_one_id_are_both_held(unnamed):
    results = srmgen.grade("o", saved("s.pdf", [*filled_in("A", "7"), *filled_in("B", "7")]))
    assert (results.students, results.pages_to_review) == ([], 4)


def test_order_alone_gives_no_page_to_a_student(unnamed):
    (a1, a2), (b1, b2) = (filled_in("A", digits) for digits in "12")
    srmgen.grade("o", saved("s.pdf", [a1, b2, b1, a2]))
    assert [status for status, *_ in pages_listed()] == ["used", "to review"] * 2


def test_a_place_that_is_cut_off_is_not_taken_for_empty(quiz):
    first, second = filled_in("ada1")
    left, top, right, bottom = map(int, first.places["row/1a"])
    first.dark[top - 9 : bottom + 9, left - 9 : right + 9] = 0
    srmgen.grade("o", saved("s.pdf", [first, second]))
    assert read_rows("o/results/review.csv")[0]["why"] == "it is cut off or covered"


def huge_png():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 12_000, 12_000, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("big.png", huge_png(), "has over 120 megapixels"),
        ("notes.pdf", b"%PDF-1.7 and no more", "cannot be read as a scan"),
        ("empty.jpg", b"", "cannot be read as a scan"),
    ],
)
def test_a_file_that_is_no_scan_is_refused_and_nothing_is_written(quiz, cli, name, data, cause):
    Path(name).write_bytes(data)
    before = snapshot("o")
    assert (
        f"{name}: {cause}"
        in cli("grade", "o", saved("s.pdf", filled_in("ada1")), name, code=2).stderr
    )
    assert snapshot("o") == before


def test_feedback_has_each_students_own_pages_and_a_slip_only_what_was_lost(quiz, cli):
    cli("grade", "o", saved("s.pdf", [*filled_in("ada1"), filled_in("bo22")[0]]))
    decide("ada1", "3a", reading="(14, 6)")
    decide("ada1", "3b", reading="(13.2, -7.6)")
    cli("grade", "o", "--with-pages", "--slips")
    pages = [Path(f"o/results/feedback/{who}.html").read_text("utf-8") for who in ("ada1", "bo22")]
    assert [page.count('alt="Your page') for page in pages] == [2, 1]
    assert "on paper" not in "".join(pages)
    ada, bo = pdf_pages("o/results/slips.pdf")
    assert pdf_pages("o/results/slips/ada1.pdf") == [ada]
    assert ("Did not center" in ada, "3b" in ada, "will decide" in bo) == (True, False, True)
    cli("grade", "o", "--feedback", "pdf", "--with-pages")
    assert not Path("o/results/slips.pdf").exists()
    assert pdf_pages("o/results/feedback/ada1.pdf")[-1].startswith("Feedback")


def test_a_slip_is_one_page_however_much_was_lost(cli):
    cli("sheet", "srm-mock", "--format", "html", "--out", "o", "--seed", 1)
    wrong = {label: "AB"[key == "A"] for label, key in keys_of("o")["A"].items()}
    cli("grade", "o", write_rows("a.csv", [["id", *wrong], ["ada", *wrong.values()]]), "--slips")
    [page] = pdf_pages("o/results/slips.pdf")
    assert page.count("0 of 1") == 35


@pytest.mark.xdist_group("damage")
@pytest.mark.parametrize(
    ("kind", "seed"),
    [("dark scanner", 2010), ("signature on the id", 2012), ("coffee ring", 2003)],
    ids=["a strike off the center", "a pen stroke beside a pencil cross", "a stain for a mark"],
)
def test_what_only_looks_like_one_mark_is_not_read(mock, monkeypatch, kind, seed):
    monkeypatch.chdir(mock[0])
    counts = outcomes(mock[1], kind, seed)
    assert (counts["rows"], counts["misread"], counts["ids misread"]) == (35, 0, 0)
