import compileall
import gc
import os
import shutil
from random import Random

import pytest
from click.testing import CliRunner
from firefox import running_firefox
from helpers import ROOT, THOROUGH, write
from hypothesis import settings
from practicing import ONE_PROBLEM, Person

import srmgen
from srmgen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Drawn problems are kept to the end, so frequent collections would only walk them again.
gc.set_threshold(200_000, 20, 100)

# A test is slow if it runs on every form, or needs another program.
_SLOW_FIXTURES = {"form", "exported", "browser", "firefox", "npm", "pdflatex"}
# A test's tab closes before optimizing Python's WebAssembly could pay.
_THRIFTY = ["--disable-gpu", "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail tests that would be skipped")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # As pip does when it installs. Many tests start the program.
        compileall.compile_dir(ROOT / "srmgen", quiet=1)
        # Every core has a worker already, and numpy's idle threads would spin on theirs.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        if not THOROUGH:  # test_workers.py starts its own
            os.environ.setdefault("SRMGEN_WORKERS", "1")


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    # pytest looks for leaks with five more collections, each of which would walk every problem.
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(items):
    for item in items:
        if _SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped under --no-skips: {report.longrepr[-1]}"
    return report


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run srmgen in an empty folder, and check its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture
def person(cli, monkeypatch):
    """Someone who practices, with a bank of one fixed problem and repeatable draws."""
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)
    someone = Person(write("mine.toml", ONE_PROBLEM))
    yield someone
    someone.site.history.close()


@pytest.fixture
def started(person):
    person.post("/start", bank="mine.toml")
    return person


@pytest.fixture(scope="session")
def npm():
    return shutil.which("npm") or pytest.skip("npm is not on PATH, so no site can be built")


@pytest.fixture(scope="session")
def built_site(npm, tmp_path_factory):
    """A folder to serve, in which srm/ is a site with a bank of one fixed problem."""
    folder = tmp_path_factory.mktemp("host")
    srmgen.make_site(write(folder / "mine.toml", ONE_PROBLEM), folder / "www/srm")
    return folder / "www"


@pytest.fixture(scope="session")
def pdflatex():
    return shutil.which("pdflatex") or pytest.skip("pdflatex is not installed")


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_THRIFTY)
        yield chromium
        chromium.close()


@pytest.fixture
def firefox(tmp_path_factory):
    path = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    if path is None:
        pytest.skip("Firefox is not on PATH")
    with running_firefox(path, tmp_path_factory.mktemp("profile")) as running:
        yield running
