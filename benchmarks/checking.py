"""Answers judged in a second, by srmgen and by Math-Verify."""

import gc
import json
import logging
import time
from collections.abc import Callable
from functools import _lru_cache_wrapper
from pathlib import Path
from statistics import median

CORPUS = Path(__file__).resolve().parent.parent / "tests" / "data" / "answers.jsonl"


def _rate(judge: Callable[[dict], object], cases: list[dict]) -> float:
    """With every cache of results emptied first. One that holds only a parser stays."""
    for cached in (each for each in gc.get_objects() if type(each) is _lru_cache_wrapper):
        if cached.cache_info().maxsize is not None:
            cached.cache_clear()
    start = time.perf_counter()
    for case in cases:
        judge(case)
    return len(cases) / (time.perf_counter() - start)


def check_rates() -> tuple[float, float]:
    """Medians of alternating passes. Each reads both the key and the answer every time."""
    from math_verify import parse, verify

    import srmgen

    logging.disable()
    cases = [json.loads(line) for line in CORPUS.read_text("utf-8").splitlines()]
    judges = (
        lambda case: srmgen.check(case["key"], case["answer"], case.get("decimals", 4)),
        lambda case: verify(parse(f"${case['key']}$"), parse(f"${case['answer']}$")),
    )
    _, *passes = [[_rate(judge, cases) for judge in judges] for _ in range(6)]
    ours, theirs = map(median, zip(*passes, strict=True))
    return ours, theirs
