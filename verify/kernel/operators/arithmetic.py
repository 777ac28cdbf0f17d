"""Names, numbers, the four operations and powers."""

from __future__ import annotations

import operator
from functools import reduce
from typing import TYPE_CHECKING

from flint import arb, fmpq, fmpq_mat, fmpq_mpoly

from verify.diagnostics import MAX_EXPONENT, MAX_NUMBER_BITS, LimitError
from verify.kernel.build import TRUE, Differentiate, Operator, declare, is_zero, make, num, zero_like
from verify.kernel.derivatives import plus, product
from verify.kernel.operators.common import (
    bilinear,
    describe,
    expected,
    linear,
    numeric,
    positive,
    same_shape,
    scalars,
    square,
    whole_if_all_are,
)
from verify.kernel.operators.matrices import inverse
from verify.kernel.terms import BOOL, INT, REAL, ShapeError, Term, Type
from verify.kernel.values import (
    MATRICES,
    ONE,
    ZERO,
    UndecidedError,
    UndefinedError,
    Value,
    ball,
    entries_of,
    from_ball,
    identity,
    multiply,
    sign,
    squared_norm,
    truth,
    whole,
)

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

_MAX_SYMBOLIC_POWER = 32


def _made_directly(*_: Term, data: object = None) -> Type:
    raise ShapeError("names and numbers are made by `var` and `num`")


def _lookup(term: Term, point: Point) -> Value:
    try:
        return point.values[term.data]
    except KeyError:
        raise UndecidedError(f"`{term.data}` has no value") from None


def _product_type(left: Term, right: Term) -> Type:
    a, b = numeric(left), numeric(right)
    if a.is_scalar and b.is_scalar:
        return whole_if_all_are(left, right)
    if a.is_scalar or b.is_scalar:
        return b if a.is_scalar else a
    if a.cols != b.rows:
        hint = "a transpose may be missing" if a.rows == b.rows or a.cols == b.cols else None
        raise ShapeError(f"{describe(a)} cannot be multiplied by {describe(b)}", hint)
    return Type("real", a.rows, b.cols)


def _quotient_type(top: Term, bottom: Term) -> Type:
    if not bottom.type.is_scalar:
        raise expected("a number", bottom, "to divide by a matrix, multiply by `inv` of it")
    return numeric(top)


def divide(top: Value, bottom: Value) -> Value:
    if sign(bottom) == 0:
        raise UndefinedError("the divisor is 0")
    return multiply(top, ONE / bottom)


def _nonzero(term: Term) -> Term:
    return TRUE if term.op == "num" and term.data != 0 else make("ne", term, num(0))


def _d_quotient(term: Term, d: Differentiate) -> Term:
    top, bottom = term.args
    first = zero_like(term) if is_zero(d(top)) else make("div", d(top), bottom)
    if is_zero(d(bottom)):
        return first
    return plus(first, make("neg", make("div", make("mul", d(bottom), top), make("pow", bottom, num(2)))))


def _d_difference(term: Term, d: Differentiate) -> Term:
    return plus(d(term.args[0]), product("neg", d(term.args[1])))


def is_natural(term: Term) -> bool:
    return term.type.kind == "dim" or (term.op == "num" and term.type.is_whole and term.data >= 0)


def _is_even_number(term: Term) -> bool:
    return term.op == "num" and is_natural(term) and term.data.p % 2 == 0


def _power_type(base: Term, exponent: Term) -> Type:
    scalars(exponent)
    if base.type.is_scalar:
        return INT if base.type.is_whole and is_natural(exponent) else REAL
    if numeric(base).cols == 1:
        raise expected("a number or a square matrix", base, "for a vector's squared length, write `norm(v)^2`")
    if not exponent.type.is_whole:
        raise ShapeError("a matrix can be raised only to a whole power")
    return square(base)


def _power_condition(base: Term, exponent: Term) -> Term:
    if is_natural(exponent) or (base.op == "num" and base.data > 0):
        return TRUE
    if exponent.type.is_whole:
        safe = _nonzero(base) if base.type.is_scalar else make("invertible", base)
        return safe if exponent.op == "num" or safe is TRUE else make("or", make("le", num(0), exponent), safe)
    if exponent.op == "num":
        return make("le", num(0), base) if exponent.data > 0 else positive(base)
    at_zero = make("and", make("eq", base, num(0)), make("le", num(0), exponent))
    below_zero = make("and", make("lt", base, num(0)), make("integer", exponent))
    return make("or", positive(base), make("or", at_zero, below_zero))


def _power_form(term: Term, point: Point) -> Value:
    base, exponent = term.args
    if base.op in ("norm", "abs") and _is_even_number(exponent):
        return power(squared_norm(point.value(base.args[0])), exponent.data / 2)
    if base.op == "sqrt" and _is_even_number(exponent):
        point.value(base)  # the root must exist, though its square is taken exactly
        return power(point.value(base.args[0]), exponent.data / 2)
    return power(point.value(base), point.value(exponent))


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, MATRICES):
        return _whole_power(base, int(exponent))
    if type(exponent) is fmpq and exponent.q == 1:
        return _whole_power(base, int(exponent.p))
    if sign(base) == 0:
        if sign(exponent) < 0:
            raise UndefinedError("0 is raised to a negative power")
        return ONE if sign(exponent) == 0 else ZERO
    if sign(base) < 0:
        if (times := whole(exponent)) is None:
            raise UndefinedError("a negative number is raised to a power that is not whole")
        return _whole_power(base, times)
    if type(base) is fmpq and type(exponent) is fmpq and exponent.q <= 64:
        degree = int(exponent.q)
        root = fmpq(base.p.root(degree), base.q.root(degree))
        if root**degree == base:
            return _whole_power(root, int(exponent.p))
    return from_ball(ball(base) ** ball(exponent))


def _whole_power(base: Value, times: int) -> Value:
    if times < 0:
        return _whole_power(inverse(base) if isinstance(base, MATRICES) else divide(ONE, base), -times)
    if times == 0:
        return identity(base.nrows()) if isinstance(base, MATRICES) else ONE
    if type(base) in (fmpq, fmpq_mat):
        if times > MAX_EXPONENT or times * sum(e.height_bits() for e in entries_of(base)) > MAX_NUMBER_BITS:
            raise LimitError(f"a power has an exponent above {MAX_EXPONENT:,} or more than {MAX_NUMBER_BITS:,} bits")
        return base**times
    if type(base) is arb:
        return from_ball(base**times)
    if times > _MAX_SYMBOLIC_POWER or (type(base) is fmpq_mpoly and len(base) ** times > 10**9):
        raise UndecidedError("a power of a quantified or irrational value is too large to expand")
    return reduce(multiply, [base] * times)


def _d_power(term: Term, d: Differentiate) -> Term:
    base, exponent = term.args
    if base.op in ("norm", "abs") and _is_even_number(exponent):  # smooth at 0, though the base is not
        (inner,) = base.args
        squares = make("mul", make("transpose", inner), inner) if base.op == "norm" else make("mul", inner, inner)
        squares = squares if squares.type.is_scalar else make("tr", squares)
        return d(make("pow", squares, num(exponent.data / 2)))
    if exponent in (num(0), num(1)):
        return d(base) if exponent.data == 1 else make("mul", exponent, d(base))
    if not base.type.is_scalar:
        if exponent.op != "num" or abs(exponent.data) > _MAX_SYMBOLIC_POWER:
            raise UndecidedError("there is no rule for the derivative of this power of a matrix")
        factor = base if exponent.data > 0 else make("inv", base)
        return d(reduce(lambda a, b: make("mul", a, b), [factor] * abs(int(exponent.data))))
    if exponent.type.is_whole:
        lower = num(exponent.data - 1) if exponent.op == "num" else make("sub", exponent, num(1))
        return product("mul", make("mul", exponent, make("pow", base, lower)), d(base))
    # Dividing by the base keeps out 0, where a real power has no left side.
    by_base = product("mul", make("div", make("mul", exponent, term), base), d(base))
    return plus(by_base, product("mul", make("mul", term, make("log", base)), d(exponent)))


def _integer_type(term: Term) -> Type:
    scalars(term)
    return BOOL


declare(
    Operator("var", 0, _made_directly, form=_lookup),
    Operator("num", 0, _made_directly, form=lambda term, _: term.data),
    Operator("pi", 0, scalars, arb.pi, usage="pi", meaning="the ratio of a circle's circumference to its diameter"),
    Operator("inf", 0, scalars),  # only a limit of an integral or a series
    Operator("add", 2, same_shape, operator.add, differential=lambda term, d: plus(*map(d, term.args))),
    Operator("sub", 2, same_shape, operator.sub, differential=_d_difference),
    Operator("neg", 1, lambda term: same_shape(term, term), operator.neg, differential=linear),
    Operator("mul", 2, _product_type, multiply, differential=bilinear),
    Operator("div", 2, _quotient_type, divide, condition=lambda _, bottom: _nonzero(bottom), differential=_d_quotient),
    Operator("pow", 2, _power_type, form=_power_form, condition=_power_condition, differential=_d_power),
    Operator(
        "integer",
        1,
        _integer_type,
        lambda value: truth(whole(value) is not None),
        usage="integer(x)",
        meaning="x is a whole number",
    ),
)
