"""A student with a pocket calculator, whose habits of rounding can be set."""

import operator
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import total_ordering

import numpy as np

_CHIP = Context(prec=30)
_DISPLAY = Context(prec=22)  # hides the last digits, so that 1/3 × 3 shows as 1


class Stuck(Exception):
    """After a slip, the next step cannot be done."""


def _key(function, is_reflected=False):
    def press(self, other):
        if isinstance(other, np.ndarray):
            return NotImplemented
        pair = [self.value, other.value if isinstance(other, Shown) else Decimal(int(other))]
        assert isinstance(other, Shown) or other == int(other), "a float is not on the calculator"
        return self.student.result(function, *pair[:: -1 if is_reflected else 1])

    return press


@total_ordering
class Shown:
    """A number on the display. Every operation gives another, which the student may round."""

    def __init__(self, student, value):
        self.student, self.value = student, value

    __add__ = __radd__ = _key(_CHIP.add)
    __mul__ = __rmul__ = _key(_CHIP.multiply)
    __sub__, __rsub__ = _key(_CHIP.subtract), _key(_CHIP.subtract, True)
    __truediv__, __rtruediv__ = _key(_CHIP.divide), _key(_CHIP.divide, True)
    __pow__ = _key(_CHIP.power)

    def __neg__(self):
        return Shown(self.student, _CHIP.minus(self.value))

    def __abs__(self):
        return Shown(self.student, _CHIP.abs(self.value))

    def _compared(self, test, other):
        return test(
            *(_DISPLAY.plus(getattr(n, "value", None) or Decimal(int(n))) for n in (self, other))
        )

    def __eq__(self, other):
        return self._compared(operator.eq, other)

    def __lt__(self, other):
        return self._compared(operator.lt, other)

    def __hash__(self):
        return hash(_DISPLAY.plus(self.value))

    def __int__(self):
        return int(_DISPLAY.plus(self.value))

    def __float__(self):
        return float(self.value)

    def __bool__(self):
        return bool(self.value)

    def __repr__(self):
        return str(self.value)


class Student:
    """`rounds()` says whether to round the next value. A slip is made in the part `slips_in`."""

    def __init__(self, places, rounds, slips_in=None, carries_as_written=True):
        self.places, self.rounds = places, rounds
        self.slips_in, self.carries_as_written = slips_in, carries_as_written
        self.boxes, self.answers = {}, {}

    def enter(self, number):
        """A whole number, or the text of a decimal."""
        return self.result(_CHIP.plus, Decimal(number if isinstance(number, str) else int(number)))

    def result(self, function, *operands):
        try:
            value = function(*operands)
        except ArithmeticError:
            raise Stuck from None
        if not value.is_finite():
            raise Stuck
        return Shown(self, self._rounded(value) if self.rounds() else value)

    def _rounded(self, value):
        return _DISPLAY.plus(value).quantize(
            Decimal(10) ** -self.places, ROUND_HALF_UP, Context(99)
        )

    def _function(self, function, number):
        number = number if isinstance(number, Shown) else self.enter(number)
        return self.result(function, number.value)

    def sqrt(self, number):
        return self._function(_CHIP.sqrt, number)

    def ln(self, number):
        return self._function(_CHIP.ln, number)

    def exp(self, number):
        return self._function(_CHIP.exp, number)

    def write(self, part, value):
        """Fill in the box of `part`, if the problem has one, and return what is carried forward."""
        if part not in self.boxes:
            return value
        numbers = np.array(value, dtype=object)
        values = [n.value if isinstance(n, Shown) else Decimal(int(n)) for n in numbers.flat]
        if part == self.slips_in:
            index = max(range(len(values)), key=lambda k: abs(values[k]))
            is_count = not any(isinstance(n, Shown) for n in numbers.flat)
            slip = (
                1
                if is_count
                else _CHIP.divide(values[index] if abs(values[index]) > 0.01 else 1, -13)
            )
            values[index] = _CHIP.add(values[index], slip)
        written = [self._rounded(number) for number in values]
        self.answers[part] = _typed(np.reshape(written, numbers.shape), self.boxes[part])
        carried = [
            Shown(self, number) for number in (written if self.carries_as_written else values)
        ]
        return np.array(carried, dtype=object).reshape(numbers.shape)[()]

    def pick(self, part, *indices):
        """Choose among the printed options of `part`, which are counted from 0."""
        if part in self.boxes:
            self.answers[part] = ", ".join(self.boxes[part].options[int(k)] for k in indices)


def _typed(numbers, box):
    if variable := getattr(box, "variable", ""):
        return " + ".join(
            f"({c:f})*{variable}^{k}" if k else f"({c:f})"
            for k, c in reversed(list(enumerate(numbers[::-1])))
        )
    if numbers.ndim == 0:
        return f"{numbers[()]:f}"
    return f"[{', '.join(_typed(np.asarray(row), None) for row in numbers)}]"
