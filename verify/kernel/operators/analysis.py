"""Integrals and infinite series."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq_mpoly

from verify.kernel.build import (
    FALSE,
    Differentiate,
    Operator,
    conjunction,
    conjuncts,
    declare,
    fresh,
    is_zero,
    make,
    num,
    substitute,
    would_be_averaged,
    zero_like,
)
from verify.kernel.definedness import defined
from verify.kernel.derivatives import differential, plus, product
from verify.kernel.operators.arithmetic import is_natural
from verify.kernel.operators.common import indices, numeric, scalars
from verify.kernel.terms import BOOL, INT, REAL, ShapeError, Term, Type
from verify.kernel.values import ZERO, Truth, UndecidedError, UndefinedError, Value, entries_of, matrix

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

_MOST_NESTED = 2


def infinity(limit: Term) -> int:
    """1 for `inf`, -1 for `-inf`, and 0 for a finite limit."""
    if limit.op == "neg":
        return -infinity(limit.args[0])
    return int(limit.op == "inf")


def strictly_between(x: Term, low: Term, high: Term) -> Term:
    """That x lies inside the range of an integral, whichever way the range runs."""

    def rising(start: Term, stop: Term) -> Term:
        if infinity(start) > 0 or infinity(stop) < 0:
            return FALSE
        pairs = [(start, x)] * (not infinity(start)) + [(x, stop)] * (not infinity(stop))
        return conjunction(make("lt", *pair) for pair in pairs)

    if low.op == high.op == "num":
        return rising(*sorted((low, high), key=lambda limit: limit.data))
    up, down = rising(low, high), rising(high, low)
    return up if down is FALSE else down if up is FALSE else make("or", up, down)


def _integral_type(variable: Term, body: Term, low: Term, high: Term) -> Type:
    if variable.type != REAL:
        raise ShapeError("the variable of an integral must be a real number")
    scalars(low, high)
    return numeric(body)


def _series_type(index: Term, body: Term, low: Term) -> Type:
    if index.type != INT:
        raise ShapeError("the index of a sum must be an `int`")
    indices(low)
    return numeric(body)


def _integral_condition(variable: Term, body: Term, low: Term, high: Term) -> Term:
    """More than is needed: an integral may also pass over a few places where its integrand has no value."""
    x = fresh(variable, low, high, make("integral", variable, body, low, high))
    inside = strictly_between(x, low, high)
    conditions = conjuncts(defined(substitute(body, {variable: x})))
    throughout = [make("forall", x, make("implies", inside, condition)) for condition in conditions]
    return conjunction([*throughout, make("integral_converges", variable, body, low, high)])


def _entrywise(term: Term, point: Point, of_number: Callable[[Term], Value]) -> Value:
    body = term.args[1]
    if _depth(term) > _MOST_NESTED:
        raise UndecidedError(f"integrals and series are computed only {_MOST_NESTED} deep")
    if any(type(entry) is fmpq_mpoly for name in term.free for entry in entries_of(point.value(name))):
        raise UndecidedError("a quantified name is used in an integral or a series")
    if body.type.is_scalar:
        return of_number(body)
    rows, cols = map(point.size, body.type.shape)
    entries = [make("entry", body, num(i + 1), num(j + 1)) for i in range(rows) for j in range(cols)]
    return matrix(rows, cols, [of_number(entry) for entry in entries])


def _depth(term: Term) -> int:
    """How many integrals and series must be worked out anew inside each other."""
    inner = [t for t in term.args[1].walk() if t.op in ("integral", "series") and term.args[0] in t.free]
    return 1 + max(map(_depth, inner), default=0)


def _integral(term: Term, point: Point) -> Value:
    # Most claims have no integral, so the methods are loaded when one turns up.
    from verify.kernel.integrals.integrand import Integrand
    from verify.kernel.integrals.integration import integrate

    variable, _, *limits = term.args
    directions = [infinity(limit) for limit in limits]
    if directions[0] == directions[1] != 0:
        raise UndecidedError("both limits of an integral are the same infinity")
    ends = [None if infinity(limit) else point.value(limit) for limit in limits]
    step = -1 if directions[0] > directions[1] else 1

    def of_number(body: Term) -> Value:
        if limits[0] is limits[1]:
            return ZERO
        return step * integrate(Integrand(variable, body, point), *ends[::step])

    return _entrywise(term, point, of_number)


def _series(term: Term, point: Point) -> Value:
    from verify.kernel.integrals.integrand import Integrand
    from verify.kernel.integrals.summation import sum_series

    index, _, low = term.args
    return _entrywise(term, point, lambda body: sum_series(Integrand(index, body, point), int(point.value(low))))


def _convergence(op: str, arity: int, typing: Callable[..., Type]) -> Operator:
    def holds(term: Term, point: Point) -> Truth:
        binder = make(op, *term.args)
        try:
            point.value(binder)
        except UndefinedError as error:
            if error.term is not binder:  # in a proof the body has some value even there
                raise UndecidedError("convergence is asked of something that is undefined") from None
            return Truth.FALSE
        return Truth.TRUE

    return Operator(f"{op}_converges", arity, lambda *args: typing(*args) and BOOL, form=holds)


def _d_integral(term: Term, d: Differentiate) -> Term:
    """Leibniz's rule. Moving a limit is always right; passing under the sign may be only believed."""
    variable, body, low, high = term.args

    def moved(limit: Term) -> Term:
        if is_zero(d(limit)):
            return zero_like(term)
        if would_be_averaged(limit, variable, body):
            raise UndecidedError("an integral of an expectation has a random limit that moves")
        height = substitute(body, {variable: limit})
        if any(node.op not in _CONTINUOUS and variable in node.free for node in body.walk()):
            # A slope at the limit shows that the integrand is continuous on both sides of it.
            slope = substitute(differential(body, variable, num(1)), {variable: limit})
            height = make("add", height, make("mul", num(0), slope))
        return product("mul", d(limit), height)

    return reduce(plus, [moved(high), product("neg", moved(low)), _d_termwise(term, d)])


def _d_termwise(term: Term, d: Differentiate) -> Term:
    """A derivative is sure to pass under the sign if the range is bounded and the body is smooth everywhere."""
    variable, body, *limits = term.args
    if is_zero(d(body)):
        return zero_like(term)

    def is_fixed(node: Term) -> bool:
        return variable not in node.free and is_zero(d(node))

    def is_smooth(node: Term) -> bool:
        if is_fixed(node):
            return True
        if node.op in ("div", "pow"):
            base, other = node.args
            return is_smooth(base) and (is_fixed(other) if node.op == "div" else is_natural(other))
        return node.op in _SMOOTH and all(map(is_smooth, node.args))

    slope = make(term.op, variable, d(body), *limits)
    is_sure = term.op == "integral" and not any(map(infinity, limits)) and is_smooth(body)
    return slope if is_sure else make("believed", slope)


def _believed(term: Term, point: Point) -> Value:
    point.doubts.append("a derivative was taken under an integral or a series")
    return point.value(term.args[0])


_SMOOTH = {"var", "add", "sub", "neg", "mul", "exp", "sin", "cos", "arctan", "sinh", "cosh", "tanh", "erf"}
# Each is continuous on all of its domain, and that domain is open.
_CONTINUOUS = _SMOOTH | {"div", "log", "abs", "tan", "gamma"}

declare(
    Operator(
        "integral",
        4,
        _integral_type,
        form=_integral,
        condition=_integral_condition,
        condition_is_exact=False,
        differential=_d_integral,
        usage="integral(E, x = a..b)",
        meaning="the integral, which may be improper; a limit may be `inf` or `-inf`",
    ),
    Operator(
        "series",
        3,
        _series_type,
        form=_series,
        condition=lambda *args: make("series_converges", *args),
        differential=_d_termwise,
    ),
    _convergence("integral", 4, _integral_type),
    _convergence("series", 3, _series_type),
    # Only in proofs: the body approaches the limit as the variable falls to 0.
    Operator("tends", 3, lambda s, body, limit: _integral_type(s, body, body, limit) and BOOL),
    # A value that can support a test and nothing more: evaluation doubts it, and no proof can show it defined.
    Operator(
        "believed",
        1,
        numeric,
        form=_believed,
        condition=lambda _: FALSE,
        condition_is_exact=False,
        differential=lambda term, d: make("believed", d(term.args[0])),
    ),
)
