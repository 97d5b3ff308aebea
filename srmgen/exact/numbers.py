"""The exact number type, and the ways to make one."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeAlias

import sympy

Number: TypeAlias = sympy.Expr

ZERO: Number = sympy.S.Zero
ONE: Number = sympy.S.One
MAX_PLACES = 12


class Undefined(ArithmeticError):
    """A formula has no real value, as with a division by zero."""


class Undecided(ArithmeticError):
    """Two numbers agree to many digits, but their equality is too costly to prove."""


class Power(sympy.Function):  # type: ignore[misc]
    """A power that sympy must leave alone: it would spend minutes on 12^0.33333333."""

    nargs = 2

    def _latex(self, printer: Any, exp: str = "") -> str:
        power = r"\left({}\right)^{{{}}}".format(*map(printer.doprint, self.args))
        return rf"\left({power}\right)^{{{exp}}}" if exp else power


def number(value: Number | int | Fraction) -> Number:
    """`value` as an exact number. A float is refused, since no float may decide a key."""
    if isinstance(value, sympy.Expr) and not value.is_Float:
        return value
    if isinstance(value, int):
        return fraction(value, 1)
    if isinstance(value, Fraction):
        return sympy.Rational(value.numerator, value.denominator)
    raise TypeError(f"{value!r} is not an exact number; write 0.5 as fraction(1, 2)")


@lru_cache(maxsize=2**15)
def fraction(numerator: int, denominator: int) -> Number:
    return sympy.Rational(numerator, denominator)


# Whole-number arithmetic is several times faster than sympy's, and most numbers allow it.
def plus(a: Number, b: Number) -> Number:
    if a.is_Rational and b.is_Rational:
        return fraction(a.p * b.q + b.p * a.q, a.q * b.q)
    if a is ZERO or b is ZERO:
        return b if a is ZERO else a
    (first, surd), (second, other_surd) = a.as_coeff_Mul(), b.as_coeff_Mul()
    return times(plus(first, second), surd) if surd == other_surd and surd.is_Pow else a + b


def minus(a: Number, b: Number) -> Number:
    if a.is_Rational and b.is_Rational:
        return fraction(a.p * b.q - b.p * a.q, a.q * b.q)
    return plus(a, negated(b))


def times(a: Number, b: Number) -> Number:
    return fraction(a.p * b.p, a.q * b.q) if a.is_Rational and b.is_Rational else _product(a, b)


@lru_cache(maxsize=2**13)
def _product(a: Number, b: Number) -> Number:
    return a * b


def divided(a: Number, b: Number) -> Number:
    if a.is_Rational and b.is_Rational:
        return fraction(a.p * b.q, a.q * b.p)
    return _product(a, _reciprocal(b))


@lru_cache(maxsize=4096)
def _reciprocal(a: Number) -> Number:
    return 1 / a


def negated(a: Number) -> Number:
    return fraction(-a.p, a.q) if a.is_Rational else -a


@cache
def last_place(places: int) -> Number:
    """One unit of the last of `places` decimal places."""
    return sympy.Rational(1, 10**places)


def terminates(value: Number, places: int) -> bool:
    """Whether `value` is written exactly by a decimal of at most `places` places."""
    return value.is_Rational and 10**places % value.q == 0


def tidy(value: Number) -> Number:
    """Multiply out short products of surds, so that a key is in the form a person gives."""
    return value if value.is_Rational else _multiplied_out(value)


@lru_cache(maxsize=4096)
def _multiplied_out(value: Number) -> Number:
    if not value.has(sympy.Add) or value.count_ops() > 60:
        return value
    if any(power.exp.is_Integer and abs(power.exp) > 2 for power in value.atoms(sympy.Pow)):
        return value
    return value.expand()
