"""What the tests of the practice page share."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from srmgen.practice.history import History

# Keys: (a) (4, 1), (b) (16/5, -13/5).
ONE_PROBLEM = """
title = "Mine"
[[problems]]
family = "pca-score-covariance"
given = { mean = "(10, 5)", x = "(14, 6)", directions = "[(3/5, 4/5), (-4/5, 3/5)]" }
"""
# The program itself, with its draws made repeatable.
_SEEDED = """
import random, runpy, secrets
secrets.randbits = random.Random(0).getrandbits
runpy.run_module("srmgen", run_name="__main__")
"""
COMMAND = [sys.executable, "-c", _SEEDED, "practice", "--no-browser", "--history", "h.sqlite"]


@contextmanager
def running(*arguments, port=0):
    """The real command, which is killed at the end as if the power had failed."""
    command = [*COMMAND, "--port", str(port), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+(?=/)", process.stdout.readline())[0]
        finally:
            process.kill()


def mock_parts(mock=1):
    with closing(History(Path("h.sqlite"))) as history:
        return [question.work.record.parts[0] for question in history.questions_of(mock)]
