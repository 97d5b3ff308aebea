"""Tables of critical values, and the five conclusions that four significance levels allow."""

from collections.abc import Sequence
from itertools import pairwise

from srmgen.exact.compare import absolute, compare
from srmgen.exact.numbers import Number, fraction
from srmgen.exact.plain import decimal_number, fixed_number
from srmgen.exact.values import Choice
from srmgen.families.critical_values import t_value, z_value
from srmgen.problem import Rng
from srmgen.problem.working import table

TAILS = tuple(fraction(1, parts) for parts in (10, 20, 40, 100, 200))
CONFIDENCE_LEVELS = (90, 95, 98, 99)
ONE_TAIL_FOR_TWO = """You put the whole level in one tail. A two-sided test or interval puts half
    of it in each."""
_CLEAR = fraction(1, 20)


def percent(level: Number) -> str:
    return f"{decimal_number(100 * level, 1)}%"


def tail_beyond(confidence: int) -> Number:
    """The area above a two-sided interval."""
    return fraction(100 - confidence, 200)


def t_table(df: int) -> str:
    """Neighboring rows too, so that the table does not give away the degrees of freedom."""
    first = max(1, df - df % 3)
    rows = [
        [str(row), *(f"${fixed_number(t_value(tail, row), 4)}$" for tail in TAILS)]
        for row in range(first, first + 3)
    ]
    normal = ["Normal", *(f"${fixed_number(z_value(tail), 3)}$" for tail in TAILS)]
    header = ["df", *(decimal_number(tail, 3) for tail in TAILS)]
    return "The table gives $t$ values by the area in the upper tail." + table(
        header, [*rows, normal]
    )


def conclusions(levels: Sequence[Number]) -> list[str]:
    """From the weakest evidence to the strongest. `levels` decrease."""
    names = list(map(percent, levels))
    return [
        f"Do not reject $H_0$ at the {names[0]} level",
        *(f"Reject $H_0$ at the {a} level, but not at the {b} level" for a, b in pairwise(names)),
        f"Reject $H_0$ at the {names[-1]} level",
    ]


def conclusion_from(statistic: Number, critical: Sequence[Number]) -> Choice:
    return Choice.at(_exceeded(statistic, critical), "ABCDE")


def comparison(statistic: Number, levels: Sequence[Number], critical: Sequence[Number]) -> str:
    """The critical values on either side of a statistic, for a sentence."""
    passed = _exceeded(statistic, critical)
    sides = (
        f"{side} ${decimal_number(critical[i], 4)}$, the value for the {percent(levels[i])} level"
        for side, i in (("above", passed - 1), ("not above", passed))
        if 0 <= i < len(levels)
    )
    return ", but ".join(sides)


def _exceeded(statistic: Number, critical: Sequence[Number]) -> int:
    return sum(compare(statistic, value) > 0 for value in critical)


def is_close_call(statistic: Number, critical: Sequence[Number]) -> bool:
    return any(absolute(statistic - value) < _CLEAR for value in critical)


def draw_statistic(rng: Rng, critical: Sequence[Number], grid: int) -> Number:
    """A multiple of 1/`grid` that is as likely to give one conclusion as another."""
    ends = (critical[0] / 2, *critical, critical[-1] * 4 / 3)
    low, high = rng.choice(list(pairwise(ends)))
    return fraction(rng.randint(int((low + _CLEAR) * grid) + 1, int((high - _CLEAR) * grid)), grid)
