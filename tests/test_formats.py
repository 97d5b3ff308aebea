"""Every form of every family, in PDF, LaTeX and HTML."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from helpers import (
    THOROUGH,
    bank_of,
    bank_of_every_form,
    keys_of,
    pdf_pages,
    share_of_forms,
    write,
    write_rows,
)
from pypdf import PdfReader

import srmgen
from srmgen.assignment.saved import load_assignment
from srmgen.render.templates import built_in_folder
from srmgen.render.terminal import Terminal
from srmgen.render.views import problem_view, solution_view

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("formats")]

NAMES = ["O'Neil & Søn_#1 <b> ../x", r'#set $x$ \input{a} "q" ~^ -- 50% @r *s* [t]']
NAMES += ["Ada", "Bo"] * THOROUGH


SETTINGS = {"easy": "", "hard": 'difficulty = "hard"', "choice": "choice = true"}


@pytest.fixture(scope="module", params=SETTINGS)
def folder(request, tmp_path_factory):
    """Sheets of the forms, with one of the settings."""
    base = tmp_path_factory.mktemp("forms")
    forms = share_of_forms(2 * list(SETTINGS).index(request.param))
    bank = write(base / "bank.toml", bank_of_every_form(SETTINGS[request.param], forms))
    students = [srmgen.Student(f"s{index}", name) for index, name in enumerate(NAMES)]
    srmgen.make_sheets(bank, base / "out", roster=students, formats=["pdf", "tex", "html"], seed=11)
    return base / "out"


def compiled(pdflatex, path):
    run = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    log = subprocess.run(run, cwd=path.parent, capture_output=True, errors="replace")
    assert log.returncode == 0, log.stdout[-1500:]
    assert not [
        width for width in re.findall(r"Overfull \\hbox \((\d+)", log.stdout) if int(width) > 5
    ]
    return path.with_suffix(".pdf")


def traps_in(folder, sheet):
    records = load_assignment(folder)[0].sheets[sheet].problems
    count = sum(bool(solution_view(r, problem_view(r, 1, 4)).trap) for r in records)
    assert count >= 0.8 * len(records)
    return count


def assert_each_stem_is_with_its_first_part(pages, labels):
    for number in {label[:-1] for label in labels}:
        [page] = [page for page in pages if re.search(rf"Problem {number}\b", page)]
        assert f"{number}a" in page or f"{number}b" not in labels


def assert_sheets_start_on_a_front_side(pages):
    starts = [number for number, page in enumerate(pages) if re.search(r"Problem 1\b", page)]
    assert [start % 2 for start in starts] == [0] * len(NAMES)


def test_pdf_sheets(folder):
    for index, name in enumerate(NAMES):
        pages = pdf_pages(folder / f"students/s{index}.pdf")
        assert name.replace(" ", "") in pages[0].replace(" ", "")
        assert re.search("decimals to 4 places|give the letter", pages[0])
        assert all(f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
        assert_each_stem_is_with_its_first_part(pages, keys_of(folder)[f"s{index}"])
    solutions = " ".join(pdf_pages(folder / "instructor/solutions/s0.pdf"))
    assert solutions.count("Usual trap") == traps_in(folder, 0)
    assert not re.search(r"frac(?!tion)|sqrt|\\|#", solutions.replace(NAMES[0], ""))


def test_the_class_pdf_prints_double_sided(folder):
    pages = pdf_pages(folder / "instructor/class.pdf")
    assert_sheets_start_on_a_front_side(pages)
    assert len(pages) % 2 == 0


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_paper(cli, paper, width):
    cli("sheet", bank_of("pca-shapes", top=f'paper = "{paper}"'), "--out", "o")
    assert int(PdfReader("o/students/A.pdf").pages[0].mediabox.width) == width


def test_latex_compiles(folder, pdflatex, tmp_path):
    def pages_of(name):
        copy = write(tmp_path / "page.tex", (folder / name).read_text("utf-8"))
        return pdf_pages(compiled(pdflatex, copy))

    sheet = pages_of("students/s0.tex")
    assert NAMES[0] in sheet[0]
    assert_each_stem_is_with_its_first_part(sheet, keys_of(folder)["s0"])
    whole_class = pages_of("instructor/class.tex")
    assert_sheets_start_on_a_front_side(whole_class)
    assert all(name in " ".join(whole_class) for name in NAMES)
    assert " ".join(pages_of("instructor/solutions/s1.tex")).count("Usual trap") == traps_in(
        folder, 1
    )
    assert NAMES[0] in " ".join(pages_of("instructor/answer-key.tex"))


def test_latex_sets_every_character_that_it_claims(cli, pdflatex):
    text = "".join(map(chr, [*range(0xA1, 0x250), *range(0x2010, 0x2030), 0x20AC, 0x2122, 0x674E]))
    spaced = re.sub("(.....)", r"\1 ", text)
    bank = bank_of("pca-shapes", top=f"instructions = {json.dumps(spaced)}")
    cli("sheet", bank, "--format", "tex", "--out", "o")
    assert "[U+674E]" in pdf_pages(compiled(pdflatex, Path("o/students/A.tex")))[0]


def test_html_works_offline_on_a_phone(folder, browser):
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        for name in ("students/s0", "instructor/solutions/s0", "instructor/answer-key"):
            requests.clear()
            page.goto((folder / f"{name}.html").as_uri())
            assert [url for url in requests[1:] if not url.startswith("data:")] == errors == []
            fonts = page.evaluate("document.fonts.ready.then(f => [...f].map(font => font.status))")
            assert fonts == ["loaded"], name
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
            assert NAMES[0] in page.inner_text("main"), name


def test_the_embedded_font_has_every_math_character(folder):
    glyphs = TTFont(built_in_folder() / "html/math.woff2").getBestCmap()
    html = "".join(path.read_text("utf-8") for path in folder.rglob("*.html"))
    used = set("".join(re.findall(r"<m(?:o|n|text)\b[^>]*>([^<]*)", html))) - {"\u2061"}
    assert {character for character in used if ord(character) not in glyphs} == set()


@pytest.mark.parametrize(
    ("bank", "by_version"), [("pca-review", False), ("pca-projection", True), ("pca-exam", True)]
)
def test_the_html_sheet_saves_a_file_that_grade_reads(cli, browser, bank, by_version):
    who = (
        ["--versions", 2]
        if by_version
        else ["--roster", write_rows("r.csv", [["id"], ["A"], ["B"]])]
    )
    cli("sheet", bank, *who, "--format", "html", "--out", "o")
    page = browser.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(Path("o/students/B.html").resolve().as_uri())
    if by_version:
        page.get_by_label("ID", exact=True).fill("ada")
    for label, key in keys_of("o")["B"].items():
        if bank == "pca-exam":
            page.check(f'[name="{label}"][value="{key}"]')
        else:
            page.fill(f'[name="{label}"]', f"= {key}")
    page.reload()
    with page.expect_download() as download:
        page.click("text=Save my answers")
    download.value.save_as(Path("saved", download.value.suggested_filename))
    [student] = srmgen.grade("o", "saved").students
    assert (student.id, student.percent) == ("ada" if by_version else "B", 100)


def test_an_instructors_template_replaces_only_its_own_page(cli):
    cli("templates", "mine")
    style = Path("mine/pdf/style.typ")
    style.write_text(style.read_text("utf-8") + "\n#set page(header: [Dept. of Risk])\n", "utf-8")
    write("mine/html/sheet.html", "<h1>{{ title }} for {{ sheet.id }}</h1>")
    cli("templates", "mine")
    cli("sheet", bank_of("pca-shapes"), "--templates", "mine", "--format", "pdf,html", "--out", "o")
    assert "Dept. of Risk" in pdf_pages("o/students/A.pdf")[0]
    assert Path("o/students/A.html").read_text() == "<h1>Test for A</h1>"
    assert "Usual trap" in Path("o/instructor/solutions/A.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sheet.typ", "\n<< titel >>", "sheet.typ, line 2: 'titel' is undefined"),
        ("sheet.typ", "<% if %>", "sheet.typ, line 1"),
        ("sheet.typ", "<< problems[0].parts[0].key >>", "no attribute 'key'"),
        ("sheet.typ", "#nothing", "unknown variable: nothing"),
        ("shet.typ", "", "Did you mean 'sheet.typ'"),
    ],
)
def test_a_broken_template_is_named(cli, name, text, message):
    write(f"mine/pdf/{name}", text)
    assert (
        message
        in cli("sheet", "pca-projection", "--templates", "mine", "--out", "o", code=2).stderr
    )


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"\mu^{2 - p}", "μ^(2 - p)"),
        (r"x^{-2}", "x⁻²"),
        (r"y_{t-1} + y_{T+1}", "yₜ₋₁ + y_(T + 1)"),
        (r"\ln \frac{p}{q}", "ln (p/q)"),
        (r"\binom{5}{2}", "(5 choose 2)"),
        (r"\sum_{i=1}^n x_i", "∑_(i = 1)^n xᵢ"),
    ],
)
def test_a_formula_keeps_its_meaning_on_one_line(tex, line):
    assert Terminal().formula(tex, display=True).strip() == line
