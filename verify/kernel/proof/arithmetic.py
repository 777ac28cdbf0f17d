"""Equations by expanding, and the order of the real numbers."""

from __future__ import annotations

from verify.kernel.build import make, num
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    and_,
    div,
    eq,
    iff,
    implies,
    inner,
    le,
    lt,
    mul,
    ne,
    neg,
    or_,
    sub,
    vanishes,
)
from verify.kernel.proof.logic import Premises, sides
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.theorem import axiom, inference, parts, require
from verify.kernel.terms import Term


@inference("by expanding")
def algebra(premises: Premises, goal: Term, template: Term | None = None, *holes: Term) -> Term:
    """The two sides have the same normal form, once a difference that the premises make 0 is taken off.

    The first premises are equations, one for each hole: the template has the same value with their left sides as with
    their right sides. The other premises, `a != b` or `a < b`, name the divisors that may be cancelled.
    """
    forms = Algebra(sub(*parts(premise.statement, "ne", "lt")) for premise in premises[len(holes) :])
    gap = sub(*parts(goal, "eq"))
    if template is not None:
        gap = sub(gap, sub(*sides(premises[: len(holes)], template, holes)))
    require(not forms.normal(gap), "the two sides differ")
    return goal


@inference("")
def inequality(premises: Premises, goal: Term, *weights: Term) -> Term:
    """The goal's slack is a weighted sum of the premises' slacks, plus a number that is not negative.

    Only an equation may have a negative weight. A strict goal needs that number, or a strict premise, to be positive.
    """
    require(len(weights) == len(premises) and all(w.op == "num" for w in weights), "each premise needs a number")
    forms = Algebra()
    low, high = parts(goal, "le", "lt")
    slack, is_strict = sub(high, low), False
    for premise, weight in zip(premises, weights, strict=True):
        low, high = parts(premise.statement, "le", "lt", "eq")
        require(weight.data > 0 or premise.statement.op == "eq", "an inequality needs a positive weight")
        slack = sub(slack, mul(weight, sub(high, low)))
        is_strict |= premise.statement.op == "lt"
    left = forms.normal(slack).number
    require(left is not None and left >= 0, "the inequality is not a sum of the premises")
    require(goal.op == "le" or is_strict or left, "the inequality is not strict")
    return goal


@axiom("")
def trichotomy(a: Term, b: Term) -> Term:
    """The reals are totally ordered: two numbers are equal exactly when neither is less."""
    require(a.type.is_scalar, "numbers are needed")
    return iff(eq(a, b), and_(le(a, b), le(b, a)))


@axiom("")
def product_sign(a: Term, b: Term) -> Term:
    """A product of positive numbers is positive, and it is 0 if one of them is 0 instead."""
    weak = implies(and_(le(ZERO, a), le(ZERO, b)), le(ZERO, mul(a, b)))
    return and_(weak, implies(and_(lt(ZERO, a), lt(ZERO, b)), lt(ZERO, mul(a, b))))


@axiom("as a square is never negative")
def square_sign(a: Term) -> Term:
    """tr(A'A) is the sum of the squares of the entries."""
    return le(ZERO, inner(a, a))


@axiom("as a sum of squares is 0 only if each term is")
def square_zero(a: Term) -> Term:
    """A sum of squares of real numbers is positive unless all of them are 0."""
    return iff(le(inner(a, a), ZERO), vanishes(a))


@axiom("")
def reciprocal(a: Term) -> Term:
    """The reals are a field."""
    return implies(ne(a, ZERO), eq(mul(a, div(ONE, a)), ONE))


@axiom("as a size")
def size_sign(n: Term) -> Term:
    """A `dim` is 1 or more."""
    require(n.type.kind == "dim", "a `dim` is needed")
    return le(ONE, n)


@axiom("as these are whole numbers")
def discreteness(a: Term, b: Term) -> Term:
    """No whole number lies strictly between a whole number and the next."""
    require(a.type.is_whole and b.type.is_whole, "whole numbers are needed")
    return or_(le(add(a, ONE), b), le(b, a))


@axiom("by the definition of `abs`")
def absolute_value(a: Term) -> Term:
    """This is the definition of `abs`."""
    size = make("abs", a)
    return and_(implies(le(ZERO, a), eq(size, a)), implies(le(a, ZERO), eq(size, neg(a))))


@axiom("by the definition of `sqrt`")
def square_root(a: Term) -> Term:
    """This is the definition of `sqrt`."""
    root = make("sqrt", a)
    return implies(le(ZERO, a), and_(le(ZERO, root), eq(mul(root, root), a)))


@axiom("by the definition of rounding")
def rounding(statement: Term) -> Term:
    """A number rounds to another when they differ by at most half a unit of the last place."""
    value, shown = parts(statement, "rounds")
    require(abs(statement.data) <= 1000, "there are too many digits")
    half = num(num(10).data ** -statement.data / 2)
    return iff(statement, and_(le(sub(value, shown), half), le(sub(shown, value), half)))
