"""Time srmgen as a user runs it, and print a Markdown table.

python benchmarks/run.py [--large]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

SRMGEN = [sys.executable, "-m", "srmgen"]
HERE = Path(__file__).resolve().parent
CORPUS = HERE.parent / "tests" / "data" / "answers.jsonl"
BANK = """
title = "Benchmark"
[[problems]]
family = "pca-score-covariance"
variables = 2
count = 10
"""


def measure(command: list[str], runs: int, before: Callable[[], None]) -> tuple[float, int]:
    """The median seconds of a whole process, and its peak megabytes."""
    seconds = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        if status:
            raise SystemExit(f"failed: {' '.join(command)}")
    return median(seconds), usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)


def sheet(students: int, formats: str, bank: str = "bank.toml") -> list[str]:
    roster = Path(f"class-{students}.csv")
    roster.write_text("id\n" + "".join(f"s{number}\n" for number in range(students)))
    return [
        *SRMGEN,
        "sheet",
        bank,
        "--roster",
        str(roster),
        "--format",
        formats,
        "--seed",
        "1",
        "--out",
        "out",
    ]


def remove(folder: str) -> Callable[[], None]:
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def answered_class(students: int) -> list[str]:
    remove("out")()
    subprocess.run(sheet(students, "tex"), check=True, capture_output=True)
    subprocess.run(
        [sys.executable, HERE / "simulated_class.py", "out", "answers.csv", "0.2"], check=True
    )
    return [*SRMGEN, "grade", "out", "answers.csv"]


def checks_per_second() -> float:
    from sympy.core.cache import clear_cache

    import srmgen

    cases = [json.loads(line) for line in CORPUS.read_text("utf-8").splitlines()]
    seconds = []
    for _ in range(9):
        clear_cache()
        start = time.perf_counter()
        for case in cases:
            srmgen.check(case["key"], case["answer"], case.get("decimals", 4))
        seconds.append(time.perf_counter() - start)
    return len(cases) / median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add classes of 10,000")
    large = parser.parse_args().large
    unit, _ = measure([sys.executable, "-c", "import sympy"], 7, lambda: None)
    Path("bank.toml").write_text(BANK)
    print(f"Y = {unit:.2f} s\n\n| Job | Seconds | Y | Peak MB |\n|---|---:|---:|---:|")

    def row(job: str, command: list[str], runs: int = 3, fresh: str = "out") -> None:
        seconds, megabytes = measure(command, runs, remove(fresh))
        print(f"| {job} | {seconds:.2f} | {seconds / unit:.1f} | {megabytes} |", flush=True)

    row("`srmgen --help`", [*SRMGEN, "--help"])
    row("`solve`, one problem", [*SRMGEN, "solve", "pca-score-covariance"])
    row("PDF, 1 student", sheet(1, "pdf"))
    for formats, name in (("pdf", "PDF"), ("html", "HTML"), ("tex", "LaTeX")):
        row(f"{name}, 30 students", sheet(30, formats))
    row("PDF, 30 students, `pca-review`", sheet(30, "pdf", "pca-review"), 1)
    row("PDF, 300 students", sheet(300, "pdf"), 1)
    sizes = (30, 1000, 10_000) if large else (30, 1000)
    for size in sizes[1:]:
        row(f"HTML, {size:,} students", sheet(size, "html"), 1)
    for size in sizes:
        row(f"Grade {size:,} students", answered_class(size), 1, "out/results")
    print(f"\nsrmgen.check: {checks_per_second():,.0f} answers a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
        os.chdir(HERE)
