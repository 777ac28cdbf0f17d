"""Expectations and independence, evaluated on a finite joint law."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from math import prod
from operator import add
from typing import TYPE_CHECKING

from verify.kernel.build import TRUE, Differentiate, Operator, conjunction, declare, make, num
from verify.kernel.operators.common import bilinear, column, linear, numeric, statements
from verify.kernel.terms import BOOL, ShapeError, Term, Type
from verify.kernel.values import ONE, ZERO, Truth, UndecidedError, Value, as_matrix, multiply, rational_matrix, truth

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

Law = dict[tuple[Value, ...], Value]
_KEEP_MOMENTS = {"var", "add", "sub", "neg", "mul", "transpose", "entry", "block", "tr", "det", "norm", "abs"}
_KEEP_MOMENTS |= {"kron", "vec", "diag", "mean", "sum", "prod", "tabulate"}


def has_all_moments(term: Term) -> bool:
    """Whether it is bounded by a polynomial in the random names, whose moments are all finite."""
    if not term.varies:
        return True
    if term.op in ("div", "pow"):
        base, other = term.args
        natural = other.type.kind == "dim" or (other.op == "num" and other.data >= 0)
        return not other.varies and (term.op == "div" or natural) and has_all_moments(base)
    if term.op in ("sin", "cos", "tanh", "arctan", "erf"):
        return True
    return term.op in _KEEP_MOMENTS and all(map(has_all_moments, term.args))


def _integrable(term: Term) -> Term:
    return TRUE if has_all_moments(term) else make("integrable", term)


def _square_integrable(*terms: Term) -> Term:
    return conjunction(_integrable(make("pow", make("norm", term), num(2))) for term in terms)


def _weighted(term: Term, point: Point) -> list[tuple[Value, Value]]:
    if not term.varies:
        return [(ONE, point.value(term))]
    return [(probability, outcome.value(term)) for probability, outcome in point.each_outcome()]


def _average(weighted: Sequence[tuple[Value, Value]]) -> Value:
    return reduce(add, (multiply(probability, value) for probability, value in weighted))


def _covariance(term: Term, point: Point) -> Value:
    left, right = term.args[0], term.args[-1]
    outcomes = point.each_outcome() if left.varies or right.varies else [(ONE, point)]
    rows = [(p, as_matrix(at.value(left)), as_matrix(at.value(right)).transpose()) for p, at in outcomes]
    means = multiply(_average([(p, u) for p, u, _ in rows]), _average([(p, v) for p, _, v in rows]))
    return _average([(p, multiply(u, v)) for p, u, v in rows]) - means


def _marginals(rows: Sequence[tuple[Value, tuple[Value, ...]]]) -> tuple[list[Law], Truth]:
    """The law of each component, and whether the joint law is their product."""
    joint: Law = defaultdict(lambda: ZERO)
    marginals: list[Law] = [defaultdict(lambda: ZERO) for _ in rows[0][1]]
    for probability, components in rows:
        joint[components] += probability
        for marginal, component in zip(marginals, components, strict=True):
            marginal[component] += probability
    # Both laws total 1, so agreeing on the joint law's support is agreeing everywhere.
    factors = all(p == prod(m[c] for m, c in zip(marginals, key, strict=True)) for key, p in joint.items())
    return marginals, truth(factors)


def _exact_entries(value: Value) -> tuple[Value, ...]:
    return tuple(rational_matrix(as_matrix(value)).entries())


def _independent(term: Term, point: Point) -> Truth:
    outcomes = point.each_outcome() if any(arg.varies for arg in term.args) else [(ONE, point)]
    return _marginals([(p, tuple(_exact_entries(at.value(arg)) for arg in term.args)) for p, at in outcomes])[1]


def _iid(term: Term, point: Point) -> Truth:
    marginals, independent = _marginals([(p, _exact_entries(v)) for p, v in _weighted(term.args[0], point)])
    return min(independent, truth(all(marginal == marginals[0] for marginal in marginals)))


def _independent_type(*terms: Term) -> Type:
    if len(terms) < 2:
        raise ShapeError("`independent` takes two or more arguments", "for the entries of one vector, write `iid(X)`")
    for term in terms:
        numeric(term)
    return BOOL


def _iid_type(term: Term) -> Type:
    column(term)
    return BOOL


def _d_moment(term: Term, d: Differentiate) -> Term:
    if not all(has_all_moments(arg) and has_all_moments(d(arg)) for arg in term.args):
        raise UndecidedError("a derivative may not pass under this expectation")
    if term.op == "E":
        return linear(term, d)
    return bilinear(make("Cov", term.args[0], term.args[-1]), d)


declare(
    Operator(
        "E",
        1,
        numeric,
        form=lambda term, point: _average(_weighted(term.args[0], point)),
        condition=_integrable,
        differential=_d_moment,
        usage="E(U)",
        meaning="the expectation",
    ),
    Operator(
        "Var",
        1,
        lambda u: Type("real", column(u), column(u)),
        form=_covariance,
        condition=_square_integrable,
        differential=_d_moment,
        usage="Var(U)",
        meaning="the variance; of a vector, its covariance matrix",
    ),
    Operator(
        "Cov",
        2,
        lambda u, v: Type("real", column(u), column(v)),
        form=_covariance,
        condition=_square_integrable,
        condition_is_exact=False,
        differential=_d_moment,
        usage="Cov(U, V)",
        meaning="the covariance, with a row for each entry of U",
    ),
    Operator(
        "independent",
        None,
        _independent_type,
        form=_independent,
        usage="independent(U, V, ...)",
        meaning="the arguments are mutually independent",
    ),
    Operator(
        "iid", 1, _iid_type, form=_iid, usage="iid(X)", meaning="the entries of X are independent and have one law"
    ),
    Operator("surely", 1, statements, form=lambda t, point: min(holds for _, holds in _weighted(t.args[0], point))),
    # Its absolute value has a finite expectation, as everything has under a finite law.
    Operator("integrable", 1, lambda u: numeric(u) and BOOL, form=lambda term, point: Truth.TRUE),
)
