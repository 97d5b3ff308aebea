"""Several cores give the files that one core gives, however their workers are started."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT, bank_of, keys_of, snapshot, write, write_rows

# A group is begun before single tests are, so the run does not end waiting for these.
pytestmark = pytest.mark.xdist_group("workers")

# Starts workers for any job, however short, and reports that it did.
PROGRAM = """
import sys
from srmgen import workers
from srmgen.assignment import dealing
from srmgen.cli import main

if __name__ == "__main__":
    method, pool = sys.argv.pop(1), workers._in_workers
    workers.start_method = lambda can_pickle: method
    workers._LEAST_TIMED, workers._WORTH_IT = 0, {method: 0}
    workers._SECONDS_PER_CHUNK, workers._CHUNKS_PER_FORK = 0, 1
    dealing.MOST_WORKED = 0
    workers._in_workers = lambda *job: print("in workers") or pool(*job)
    for command in sys.argv[1:]:
        print("next command", flush=True)
        try:
            main(command.split())
        except SystemExit as end:
            if end.code:
                raise
"""
OWN_FAMILY = "tests/data/format-1-choice/instructor/families/credibility.py"
METHODS = ["spawn", *["fork"] * (sys.platform == "linux")]


def run(method, *commands, workers=2):
    environment = os.environ | {"SRMGEN_WORKERS": str(workers)}
    command = [sys.executable, write("program.py", PROGRAM), method, *commands]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_output_does_not_depend_on_the_cores(cli):
    bank = bank_of("pca-residual", "pca-statements", "tree-read", "pca-from-data", "pca-cosine")
    roster = write("roster.csv", "id\na\nb\nc\nd")
    commands = [
        f"export {bank} --to blackboard --variants 6 --seed 1 --out OUT/lms",
        f"sheet {bank} --versions 6 --format html --seed 1 --out OUT/paper",
        "grade OUT/paper answers.csv",
        f"sheet {bank} --roster {roster} --seed 1 --out OUT/named",
        f"verify {bank} --draws 1",
    ]
    for command in commands:
        if command.startswith("grade"):
            keys = keys_of("alone/paper")
            rows = [[who, who, *keys["B"].values()] for who in keys]
            write_rows("answers.csv", [["id", "version", *keys["A"]], *rows])
        done = run("spawn", command.replace("OUT", "alone"), workers=1)
        assert (done.returncode, "in workers" in done.stdout) == (0, False), done.stderr
    for method in METHODS:
        done = run(method, *(command.replace("OUT", method) for command in commands))
        assert done.returncode == 0, done.stderr
        said = done.stdout.split("next command")[1:]
        assert ["in workers" in each for each in said] == [True] * len(commands)
        assert snapshot(method) == snapshot("alone")


@pytest.mark.skipif(sys.platform != "linux", reason="own families run in workers only on Linux")
def test_a_crash_in_a_worker_names_the_instructors_line(cli):
    source = (ROOT / OWN_FAMILY).read_text("utf-8")
    crash = "assert multiprocessing.parent_process() is None\n        years ="
    write("own.py", "import multiprocessing\n" + source.replace("years = rng", f"{crash} rng"))
    bank = bank_of("credibility-premium", top='families = ["own.py"]')
    done = run("fork", f"export {bank} --to gift --out o")
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "own.py, line" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="own families run in workers only on Linux")
def test_own_problems_that_are_drawn_in_workers_can_be_printed(cli):
    write("own.py", (ROOT / OWN_FAMILY).read_text("utf-8"))
    bank = bank_of("credibility-premium", top='families = ["own.py"]')
    roster = write("roster.csv", "id\na\nb\nc\nd\ne")
    done = run("fork", f"sheet {bank} --roster {roster} --format html --out o")
    assert done.returncode == 0, done.stderr
    assert b"Usual trap" in snapshot("o")["instructor/solutions/e.html"]
