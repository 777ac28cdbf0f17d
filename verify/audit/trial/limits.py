"""A limit is the value very near its point, provided that the values there have settled."""

from __future__ import annotations

from flint import fmpq

from verify.algebra.replacing import mapped
from verify.audit.formulas import operators
from verify.audit.knowledge.laws import is_infinite
from verify.kernel.build import make, num, substitute
from verify.kernel.forms import add, mul, sub
from verify.kernel.terms import Term

FAR = num(10**40)
_NOT_SO_FAR = num(10**36 + 1)  # odd, so that an alternating sequence does not seem to settle
_NEAR, _NOT_SO_NEAR = num(fmpq(1, 10**20)), num(fmpq(1, 10**18))
_SETTLED, _NOTHING = num(fmpq(1, 10**10)), num(fmpq(1, 10**15))
_JUMPING = ("abs", "cases", "floor", "ceil", "sign")


def limit(variable: Term, body: Term, target: Term, side: str) -> Term:
    """`side` is "+" from above, "-" from below, and otherwise empty."""
    if is_infinite(target):
        points = [_with_infinity_at(far, target) for far in (FAR, _NOT_SO_FAR)]
    else:
        step = sub if side == "-" else add
        points = [step(target, _NEAR), step(target, _NOT_SO_NEAR)]
        has_a_pole = any(part.op == "exp" and "div" in operators(part) for part in body.walk())  # as in exp(-1 / x)
        if not side and (has_a_pole or not operators(body).isdisjoint(_JUMPING)):
            points[1] = sub(target, _NEAR)
    value, other = (substitute(body, {variable: point}) for point in points)
    if not value.type.is_scalar:
        return value
    tolerance = add(mul(_SETTLED, make("abs", value)), _NOTHING)
    return make("cases", make("le", make("abs", sub(value, other)), tolerance), value)


def _with_infinity_at(far: Term, target: Term) -> Term:
    return mapped(target, lambda part: far if part.op == "inf" else None)
