"""Answer files as people really send them give the clean file's result, or name the cause."""

import csv
import zipfile
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from helpers import DATA, FIXED_BANK, bank_of, record, write

import srmgen

ROSTER = (
    "id,name,email\n007,Ada Quill,quill@example.com\ns2,Søn Marsh,marsh@example.com\ns3,Cy Reed,"
)
CLEAN = """id,1a,1b,2a,2b
007,"(4, 1)","(3.2, -2.6)","(1.5, -1)","(0.35, 1.77)"
s2,"(14, 6)","(13.2, -7.6)",,-2½
"""
EXPECTED = {
    "007": ["correct", "correct", "correct", "imprecise"],
    "s2": ["mistake", "follow-through", "blank", "incorrect"],
}
ROWS = [
    ["id", "1a", "1b", "2a", "2b"],
    [7, "(4, 1)", "(3.2, -2.6)", "(1.5, -1)", "(0.35, 1.77)"],
    ["s2", "(14, 6)", "(13.2, -7.6)", "", -2.5],
]
ADA, SON = (line.split(",", 1)[1] for line in CLEAN.splitlines()[1:])


@pytest.fixture(autouse=True)
def assignment(cli):
    srmgen.make_sheets(
        write("b.toml", FIXED_BANK), "o", roster=write("r.csv", ROSTER), formats=["tex"]
    )


def statuses(*files, folder="o", **options):
    results = srmgen.grade(folder, *files, feedback="none", **options)
    return {student.id: [mark.status for mark in student.parts] for student in results.students}


def with_extras(answers, *extras):
    return ",".join(f'"{cell}",{",".join(extras)}' for cell in next(csv.reader([answers])))


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "title and empty rows": f"Week 1 answers,,\n\n{CLEAN.replace('s2', ',,,,' + chr(10) + 's2')}\n\n",
    "headers": CLEAN.replace("id,1a,1b,2a,2b", "Student ID,Q1(a),1 B, Question 2a: find z,2.b"),
    "ids": CLEAN.replace("007", "7.0").replace("s2", " S 2 "),
    "semicolons": 'sep=;\nid;1a;1b;2a;2b\n7;(4, 1);"(3,2; -2,6)";"1,5; -1";0,35 1,77\ns2;14,6;"13,2; -7,6";;-2,5',
    "tabs": "\r\n".join("\t".join(map(str, row)) for row in ROWS),
    "extra columns": f"section,id,1a,1b,2a,2b,1a points,total\nx,007,{ADA},1,9\ny,s2,{SON},0,3",
    "trailing commas": f"id,1a,1b,2a,2b\n007,{ADA},\ns2,{SON},",
    "names": f'Name,1a,1b,2a,2b\n"Quill, Ada",{ADA}\nsøn marsh,{SON}',
    "first and last names": f"first name,last name,1a,1b,2a,2b\nAda,Quill,{ADA}\nSøn,Marsh,{SON}",
    "Forms in Spanish": f"ID,Hora de inicio,Hora de fin,Correo,1a,1b,2a,2b\n6,5/10/26 14:00,5/10/26 14:03,quill@example.com,{ADA}\n7,5/10/26 14:01,5/10/26 14:07,marsh@example.com,{SON}",
    "an untouched row": CLEAN + "s3,,,,\n",
    "an identical repeat": CLEAN + f"007,{ADA}\n",
    "a row per answer": "ID,Part,Answer\n"
    + "".join(
        f'{row[0]},{label},"{a}"\n'
        for row in ROWS[1:]
        for label, a in zip(ROWS[0][1:], row[1:], strict=True)
        if a
    ),
    "problem and part": "id,problem,part,response\n"
    + "".join(
        f'{row[0]},{label[0]},{label[1]},"{a}"\n'
        for row in ROWS[1:]
        for label, a in zip(ROWS[0][1:], row[1:], strict=True)
    ),
    "Google sheet": "Timestamp,Email Address,Score,1a,1b,2a,2b\n"
    f"10/5/2026 14:03:11,Quill@example.com,2 / 2,{ADA}\n10/5/2026 14:07:40,marsh@example.com,0 / 2,{SON}",
    "Google quiz": "Timestamp,Username,Total score,"
    + ",".join(f"{label},{label} [Score],{label} [Feedback]" for label in ROWS[0][1:])
    + f"\nt,quill@example.com,2,{with_extras(ADA, '1.00 / 1', '')}\nt,marsh@example.com,0,{with_extras(SON, '-- / 0', '')}",
    "Microsoft Forms": "ID,Start time,Completion time,Email,Name,Your student ID,"
    + ",".join(f"{label},Points - {label},Feedback - {label}" for label in ROWS[0][1:])
    + f"\n1,t,t,quill@example.com,Ada Quill,,{with_extras(ADA, '1', '')}\n7,t,t,anonymous,,s2,{with_extras(SON, '0', '')}",
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_table(text, encoding):
    assert statuses(write("a.csv", text, encoding)) == EXPECTED


def labeled_download(name):
    """A sample Forms download, with labels put before its question titles, and its assignment."""
    text = (DATA / "forms" / name).read_text("utf-8").replace("Score of", "1a Score of")
    given = 'given = { length = 2.5, angle = 60 }\n[[problems]]\nfamily = "pca-orthonormal-check"\n'
    given += 'given = { first = "[(1,1),(2,0),(1,0)]", second = "[(1,0),(0,1),(0,1)]" }'
    srmgen.make_sheets(bank_of("pca-cosine", each=given), "f", roster="r.csv", formats=["tex"])
    return write("a.csv", text.replace("Which is", "2a Which is"))


@pytest.mark.parametrize("name", ["google-forms-sheet.csv", "google-forms-quiz-download.csv"])
def test_a_google_forms_sample(name):
    expected = {"007": ["correct", "correct"], "s2": ["incorrect", "blank"]}
    assert statuses(labeled_download(name), folder="f") == expected


def test_the_microsoft_forms_sample(cli):
    path = labeled_download("microsoft-forms.csv")
    assert "row 3: has answers, but no id" in cli("grade", "f", path, code=2).stderr
    write(path, path.read_text("utf-8").replace("anonymous", "marsh@example.com"))
    assert statuses(path, folder="f") == {
        "007": ["correct", "correct"],
        "s2": ["incorrect", "blank"],
    }


def test_utf8_that_is_mostly_math_symbols():
    answers = write("a.csv", "id,label,answer\ns2,2b,¼√2 5√2/4\ns2,1a,√16 −⅕×−5")
    assert statuses(answers)["s2"][3] == "correct"


def workbook(rows):
    with xlsxwriter.Workbook("a.xlsx", {"default_date_format": "d-mmm"}) as book:
        book.add_worksheet("Notes").write(0, 0, "Week 1")
        sheet = book.add_worksheet()
        for index, row in enumerate(rows, 2):
            sheet.write_row(index, 1, row)
    return "a.xlsx"


def test_xlsx():
    assert statuses(workbook(ROWS)) == EXPECTED


def test_a_date_cell_is_unreadable():
    assert statuses(workbook([ROWS[0], ["s2", date(2027, 3, 5)]]))["s2"][0] == "unreadable"


def test_ods():
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
        for n in ("office", "table", "text")
    )
    with zipfile.ZipFile("a.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert statuses("a.ods") == EXPECTED


def test_a_folder_with_a_file_for_each_student():
    write(
        "in/week1_007.txt",
        "My answers\n1a: (4, 1)\nQ1(b) = 3.2\n-2.6\n\n2a. 1.5, -1\n2b (0.35, 1.77)\n\nThanks!",
    )
    write("in/sub/homework.txt", "ID: S2\n1a) (14, 6)\n1b:\n(13.2, -7.6)\n2a:\n2b: -2.5", "utf-16")
    write("in/scan.pdf", "")
    write("in/.DS_Store", "")
    assert statuses("in") == EXPECTED
    notes = " ".join(srmgen.grade("o", "in").notes)
    assert "scan.pdf" in notes
    assert "line 9 has no label" in notes
    assert "DS_Store" not in notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Problem 1\n(a) (4, 1)\nb) 3.2, -2.6\n\nProblem 2\na: 1.5, -1", ["correct"] * 3),
        ("1a - (4, 1)\n1b – (3.2, -2.6)\n2a - 1.5, -1", ["correct"] * 3),
        ("1a: (4, 1)\n1b - (3.2, -2.6)\n2a -(-1.5, 1)", ["correct", "unreadable", "correct"]),
    ],
)
def test_ways_to_label_lines(text, expected):
    assert statuses(write("s2.txt", text))["s2"][:3] == expected


def test_a_file_name_that_contradicts_its_id_is_refused(cli):
    error = cli("grade", "o", write("s3.txt", "id: s2\n1a: 4, 1"), code=2).stderr
    assert "the file name is that of s3" in error


def test_a_formula_with_no_value_is_refused(cli):
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ROWS[0])
        sheet.write_formula("B2", "=16/5", None, "")
    assert "cell B2" in cli("grade", "o", "a.xlsx", code=2).stderr


def test_parts_may_come_in_separate_files():
    first = write("1.csv", 'id,1a,1b\n007,"4, 1","3.2, -2.6"')
    second = write("2.csv", 'id,2a,2b\n007,"1.5, -1","0.35, 1.77"')
    assert statuses(first, second) == {"007": EXPECTED["007"]}


FAULTS = {
    "unknown student": (
        CLEAN.replace("s2", "s22"),
        "row 3: no sheet was made for the id 's22'. Did you mean 's2'",
    ),
    "no id": (CLEAN.replace("s2", ""), "row 3: has answers, but no id"),
    "repeated student": (CLEAN.replace("s2", "7"), "row 3: 007 is already in a.csv, row 2"),
    "id and name disagree": (
        f"id,name,1a,1b,2a,2b\n007,Cy Reed,{ADA}",
        "row 2: the id is that of 007, but the name",
    ),
    "missing column": ("id,1a,1b,2a\ns2,1,2,3", "no column for 2b"),
    "repeated column": ("id,1a,1b,2a,2b,Q1a\ns2,1,2,3,4,5", "more than one column is headed 1a"),
    "unquoted vector": (CLEAN.replace('"(14, 6)"', "(14, 6)"), "row 3: '(14' is cut short"),
    "unquoted vector, same width": (
        "id,1a,1b,2a,2b\ns2,(4, 1),(3.2, -2.6)",
        "row 2: '(4' is cut short",
    ),
    "unquoted decimal comma": (CLEAN + "s3,3,2,,,\n", "row 4: it has too many cells"),
    "open quote": (CLEAN.replace('"(4, 1)"', '"(4, 1)'), "row 2: a quote mark"),
    "other parts": (
        "id,1a,1b,2a,2b,3a\ns2,1,2,3,4,5",
        "no part '3a'. Is the file from another assignment",
    ),
    "other code": (
        f"id,1a,1b,2a,2b,code\ns2,{SON},BBBBBBB",
        "row 2: the code BBBBBBB is not that of sheet s2",
    ),
    "other label": ("id,label,answer\ns2,1a,1\ns2,9c,1", "row 3: this assignment has no part '9c'"),
    "no labels": (
        "Timestamp,Email Address,Which is closest?\nt,quill@example.com,C",
        "no heading is a part's label",
    ),
    "no header": (f"007,{ADA}", "has no header row"),
    "empty": ("", "has no header row"),
}


@pytest.mark.parametrize(("text", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_and_nothing_is_marked(cli, text, message):
    error = cli("grade", "o", write("a.csv", text), code=2).stderr
    assert "a.csv" in error
    assert message in error
    assert not Path("o/results").exists()


def test_all_faults_are_listed_at_once(cli):
    files = [write("a.csv", CLEAN.replace("s2", "x")), write("b.xlsx", "not a workbook"), "c.csv"]
    error = cli("grade", "o", *files, code=2).stderr
    assert all(place in error for place in ("3 faults", "a.csv, row 3", "b.xlsx", "c.csv"))


@pytest.mark.parametrize(("keep", "marked"), [("first", "007"), ("last", "s2")])
def test_keep_settles_a_repeated_student(keep, marked):
    assert statuses(write("a.csv", CLEAN.replace("s2", "7")), keep=keep) == {
        "007": EXPECTED[marked]
    }


def test_a_version_column_says_which_sheet_each_student_had(cli):
    cli("sheet", "pca-projection", "--versions", 3, "--format", "tex", "--out", "v")
    sheets = record("v")["sheets"]
    keys = [sheet["problems"][0]["parts"][0]["key"] for sheet in sheets]
    named = {"Version B": keys[1], "c": keys[2], "1": keys[0], sheets[1]["code"]: keys[1]}
    rows = "".join(f'{n},{version},1a,"{key}"\n' for n, (version, key) in enumerate(named.items()))
    found = statuses(write("a.csv", "id,version,label,answer\n" + rows), folder="v")
    assert [parts[0] for parts in found.values()] == ["correct"] * 4
    for row, message in (("ada,D", "no version 'D'"), ("1,", "1 has no version")):
        text = f"id,version,label,answer\n{row},1a,3"
        assert message in cli("grade", "v", write("a.csv", text), code=2).stderr


def test_the_blank_workbook_has_text_cells_and_marks_nobody():
    with zipfile.ZipFile("o/instructor/answers.xlsx") as book:
        assert b'numFmtId="49"' in book.read("xl/styles.xml")
        assert b'<c r="C2" s=' in book.read("xl/worksheets/sheet1.xml")
    assert srmgen.grade("o", "o/instructor/answers.xlsx").absent == ["007", "s2", "s3"]
