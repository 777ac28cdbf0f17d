"""Short names for building formulas, so that a rule reads like its statement."""

from __future__ import annotations

from functools import partial, reduce

from verify.kernel.build import fresh, make, num, size_term, var, zero_like
from verify.kernel.operators.common import same_shape
from verify.kernel.terms import Size, Term, Type

ZERO, ONE = num(0), num(1)

eq, ne, le, lt = (partial(make, op) for op in ("eq", "ne", "le", "lt"))
not_, implies, iff = (partial(make, op) for op in ("not", "implies", "iff"))
sub, neg, div, power = (partial(make, op) for op in ("sub", "neg", "div", "pow"))
forall, exists = (partial(make, op) for op in ("forall", "exists"))


def _folded(op: str, *terms: Term) -> Term:
    return reduce(partial(make, op), terms)


add, mul, and_, or_ = (partial(_folded, op) for op in ("add", "mul", "and", "or"))


def turned(term: Term) -> Term:
    """The transpose."""
    if term.type.is_scalar:
        return term
    return term.args[0] if term.op == "transpose" else make("transpose", term)


def trace(term: Term) -> Term:
    return term if term.type.is_scalar else make("tr", term)


def inner(left: Term, right: Term) -> Term:
    """The sum of the products of corresponding entries."""
    same_shape(left, right)  # refuses unlike shapes, which a product with a number would let through
    return trace(mul(turned(left), right))


def eye(size: Size) -> Term:
    return ONE if size == 1 else make("eye", size_term(size))


def zeros(rows: Size, cols: Size) -> Term:
    return ZERO if rows == cols == 1 else make("zero", size_term(rows), size_term(cols))


def vanishes(term: Term) -> Term:
    return eq(term, zero_like(term))


def between(low: Term, index: Term, high: Term) -> Term:
    return and_(le(low, index), le(index, high))


def fresh_matrix(name: str, rows: Size, cols: Size, *avoid: Term) -> Term:
    return fresh(var(name, Type("real", rows, cols)), *avoid)
