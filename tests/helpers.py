"""What several test modules need: drawn problems, small banks and answer files."""

import csv
import json
import os
import re
import shutil
import subprocess
from contextlib import closing
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdfium2 import PdfDocument

from srmgen.assignment.questions import pose
from srmgen.course import course, library_at
from srmgen.grading.marks import mark_problem
from srmgen.problem import Rng
from srmgen.problem.drawing import Recipe, draw_problem

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
# While writing a family, FAMILIES=ts-,glm-predict runs the common tests on those ids alone.
_PREFIXES = tuple(os.environ.get("FAMILIES", "").split(","))
FORMS = [f for name, forms in course().forms.items() if name.startswith(_PREFIXES) for f in forms]
THOROUGH = bool(os.environ.get("THOROUGH"))


def sample(thorough):
    """How many random cases to try, of the number that a thorough run tries."""
    return thorough if THOROUGH else max(2, thorough // 20)


def share_of(cases, index=0, shares=2):
    """One of several `shares` of a costly test's cases. A thorough run takes them all."""
    return cases if THOROUGH else cases[index % shares :: shares]


def share_of_forms(index, shares=8):
    return FORMS if any(_PREFIXES) else share_of(FORMS, index, shares)


def each_of(forms):
    """A form's tests share a worker, and so its drawn problems."""
    names = [f"{form.id}:{form.form}".rstrip(":") for form in forms]
    cases = zip(forms, names, map(pytest.mark.xdist_group, names), strict=True)
    return pytest.mark.parametrize("form", [pytest.param(f, id=n, marks=m) for f, n, m in cases])


every_form = each_of(FORMS)

# Keys: 1a (4, 1), 1b (16/5, -13/5), 2a (3/2, -1), 2b (sqrt(2)/4, 5*sqrt(2)/4).
FIXED_BANK = """
title = "Fixed"
[[problems]]
family = "pca-score-covariance"
given = { mean = "(10, 5)", x = "(14, 6)", directions = "[(3/5, 4/5), (-4/5, 3/5)]" }
[[problems]]
family = "pca-score-correlation"
[problems.given]
mean = [50, 20]
sd = [10, 4]
x = [65, 16]
directions = "[(1, 1)/sqrt(2), (1, -1)/sqrt(2)]"
"""


@cache
def _drawn(form, index):
    kinds = [(size, hard) for size in form.sizes or [None] for hard in (False, True)]
    recipe = Recipe([form], *kinds[index % len(kinds)], library=library_at())
    return draw_problem(recipe, Rng.keyed("test", index))


def drawing(form, count=200):
    """Problems of every size that the form takes, easy and hard in turn, each drawn when needed."""
    return (_drawn(form, index) for index in range(count))


def drawn(form, count=200):
    return list(drawing(form, count))


def sampled(form, thorough=200):
    return drawn(form, sample(thorough))


def marked(problem, answers, places=4):
    record = pose(problem, places)
    record.decimals = places
    return mark_problem(record, answers)


def statuses(problem, answers, places=4):
    return {name: outcome.status for name, outcome in marked(problem, answers, places).items()}


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def write_rows(name, rows):
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return Path(name)


def read_rows(name):
    with Path(name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def bank_of(*families, top="", each=""):
    entries = "".join(f'[[problems]]\nfamily = "{family}"\n{each}\n' for family in families)
    return write("bank.toml", f'title = "Test"\n{top}\n{entries}')


def bank_of_every_form(settings, forms=FORMS):
    entries = "".join(
        f'[[problems]]\nfamily = "{form.id}"\n' + (f'form = "{form.form}"\n' if form.form else "")
        for form in forms
    )
    return f'title = "Every form"\n{settings}\n{entries}'


def record(folder):
    return json.loads(Path(folder, "instructor/assignment.json").read_text(encoding="utf-8"))


def keys_of(folder):
    """Each sheet's keys by label."""
    return {
        sheet["id"]: {
            p["label"]: p["key"] for problem in sheet["problems"] for p in problem["parts"]
        }
        for sheet in record(folder)["sheets"]
    }


def snapshot(folder):
    """The folder's files, without the cache of marks."""
    files = (p for p in Path(folder).rglob("*") if p.is_file() and p.name != ".last-marking")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def pdf_pages(path):
    with closing(PdfDocument(path)) as pdf:
        texts = [page.get_textpage().get_text_bounded() for page in pdf]
    return [" ".join(text.replace("\x02", "-").split()) for text in texts]


def count_valid_qti(package, folder):
    """The number of items and tests in a package, all of which must fit the official schema."""
    schema = Path(os.environ.get("QTI21_SCHEMA", "none")).resolve()
    if not (schema.is_dir() and shutil.which("xmllint")):
        pytest.skip("needs xmllint, and QTI21_SCHEMA to name a folder with the schema's catalog")
    with ZipFile(package) as opened:
        opened.extractall(folder)
    files = [path for path in folder.glob("*.xml") if path.name != "imsmanifest.xml"]
    command = ["xmllint", "--nonet", "--noout", "--schema", next(schema.rglob("imsqti_v2p1.xsd"))]
    environment = os.environ | {"XML_CATALOG_FILES": str(schema / "catalog.xml")}
    run = subprocess.run([*command, *files], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stderr.count(" validates")


# The sections of each chapter that the syllabus lists.
_READINGS = {
    "ISLR": {2: "123", 3: "123456", 5: "13", 6: "12345", 8: "123", 12: "1245"},
    "Frees": {
        2: "12345678", 3: "12345", 5: "1234567", 6: "123", 7: "123456",
        8: "1234", 9: "12345", 11: "123456", 12: "1234", 13: "123456",
    },
}  # fmt: skip


def is_in_the_readings(reading):
    book, chapter, section = re.fullmatch(r"(\w+) (\d+)\.(\d)(?:\.\d+)?", reading).groups()
    return section in _READINGS[book].get(int(chapter), "")
