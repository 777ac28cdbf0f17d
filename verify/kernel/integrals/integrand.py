"""The body of an integral or a series, as a function of its variable."""

from __future__ import annotations

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from flint import acb, fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from verify.diagnostics import LimitError
from verify.kernel.build import make, num, substitute
from verify.kernel.derivatives import DERIVATIVES, expand_derivative
from verify.kernel.terms import Term
from verify.kernel.values import ONE, ZERO, UndecidedError, UndefinedError, Value, ball, from_ball

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point

Function = Callable[[Value], Value]
NOTHING = acb("nan")
_MOST_UNROLLED = 30
_POLYNOMIALS = fmpq_mpoly_ctx.get(("x",), "lex")
_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
# At a pole these give a ball that is not finite. Everywhere else they are analytic.
_MEROMORPHIC = {"exp", "sin", "cos", "tan", "tanh", "erf", "gamma", "digamma"}
_SMOOTH = {"add", "sub", "neg", "mul", "exp", "sin", "cos", "sinh", "cosh", "tanh", "erf", "arctan"}


class Integrand:
    """A number that depends on `variable`; every other name has its value at `point`."""

    def __init__(self, variable: Term, body: Term, point: Point) -> None:
        self.variable, self.body, self.point = variable, body, point
        self._compiled: dict[Term, Function] = {}
        self.is_analytic = True  # until `function` has to fall back on evaluation at real points

    def is_constant(self, node: Term) -> bool:
        return self.variable not in node.free

    @cached_property
    def is_nested(self) -> bool:
        """Whether each of its values takes an integral or a series of its own."""
        return any(node.op in ("integral", "series") and not self.is_constant(node) for node in self.body.walk())

    def simpler(self, node: Term) -> Term | None:
        """An equal term in more basic operations, which is defined only where `node` is."""
        match node.op, node.args:
            case "neg", (x,) if node.type.is_scalar:
                return make("sub", num(0), x)
            case "sqrt", (x,):
                return make("pow", x, num(fmpq(1, 2)))
            case "sinh" | "cosh", (x,):
                pair = make("sub" if node.op == "sinh" else "add", make("exp", x), make("exp", make("neg", x)))
                return make("div", pair, num(2))
            case "factorial", (x,):
                return make("gamma", make("add", x, num(1)))
            case "sum" | "prod", (index, body, low, high) if self.is_constant(low) and self.is_constant(high):
                places = range(int(self.point.value(low)), int(self.point.value(high)) + 1)
                if len(places) > _MOST_UNROLLED:
                    return None
                op, start = ("add", num(0)) if node.op == "sum" else ("mul", num(1))
                return reduce(lambda a, k: make(op, a, substitute(body, {index: num(k)})), places, start)
        if node.op in DERIVATIVES:
            return make("add", expand_derivative(node), make("mul", num(0), self._undifferentiated(node)))
        if has_matrix_argument(node) and (coefficients := self.polynomial(node)) is not None:
            terms = [num(c) for c in reversed(coefficients)]
            return reduce(lambda total, c: make("add", make("mul", total, self.variable), c), terms)
        return None

    @staticmethod
    def _undifferentiated(derivative: Term) -> Term:
        variable, body, place = derivative.args
        return substitute(body, {variable: place})

    def polynomial(self, node: Term) -> list[Value] | None:
        """The rational coefficients of a polynomial in the variable, from the constant up."""
        with suppress(UndecidedError, UndefinedError, LimitError, TypeError):  # TypeError: a ball times a polynomial
            value = self.point.bind(self.variable, _POLYNOMIALS.gen(0)).value(node)
            if type(value) is fmpq_mpoly:
                return [value[(degree,)] for degree in range(max(value.total_degree(), 0) + 1)]
        return None

    @cached_property
    def landmarks(self) -> list[Value]:
        """Rational places where the body may bend, peak or blow up. They guide the work; nothing rests on them."""
        found: list[Value] = []
        for node in self.body.walk():
            if self.is_constant(node) or node.op in _SMOOTH or not node.args:
                continue
            if node.op == "pow" and node.args[1].op == "num" and node.args[1].data.q == 1 and node.args[1].data > 0:
                continue
            inner = node.args[1] if node.op == "div" else node.args[0]
            if node.op in ("le", "lt") and inner.type.is_scalar:
                inner = make("sub", *node.args)
            for place in self._roots(inner):
                found += [place] * (place not in found)
        return found

    def _roots(self, node: Term) -> list[Value]:
        if self.is_constant(node):
            return []
        if node is self.variable:
            return [ZERO]
        if node.op in ("add", "sub") and node.type.is_scalar:
            match self.polynomial(node):
                case [constant, slope]:
                    return [-constant / slope]
                case [constant, slope, bend]:
                    vertex = -slope / (2 * bend)
                    square = vertex * vertex - constant / bend
                    reach = fmpq(abs(square.p).isqrt(), square.q.isqrt())
                    return [vertex, vertex - reach, vertex + reach] if reach * reach == square else [vertex]
        return [place for arg in node.args for place in self._roots(arg)]

    @cached_property
    def function(self) -> Function:
        """Encloses the body on a complex ball. Where the result is finite, the body is defined at the ball's real
        points and, if `is_analytic`, is analytic on all of it."""
        return self._compile(self.body)

    def _compile(self, node: Term) -> Function:
        if node not in self._compiled:
            self._compiled[node] = self._function_of(node)
        return self._compiled[node]

    def _function_of(self, node: Term) -> Function:
        if node is self.variable:
            return lambda z: z
        if self.is_constant(node):
            constant = acb(ball(self.point.value(node)))
            return lambda _: constant
        if not has_matrix_argument(node):
            if node.op in _ARITHMETIC:
                combine, (left, right) = _ARITHMETIC[node.op], map(self._compile, node.args)
                return lambda z: combine(left(z), right(z))
            if node.op == "pow":
                return self._power(*node.args)
            if node.op in _MEROMORPHIC or node.op in _BRANCHED:
                outer, inner = _BRANCHED.get(node.op) or getattr(acb, node.op), self._compile(node.args[0])
                return lambda z: outer(w) if (w := inner(z)).is_finite() else NOTHING
        if (simpler := self.simpler(node)) is not None:
            with suppress(UndefinedError):  # the node may have a value all the same
                return self._compile(simpler)
        self.is_analytic = False
        return lambda z: self._at_real_point(node, z)

    def _power(self, base: Term, exponent: Term) -> Function:
        below, above = self._compile(base), self._compile(exponent)
        if self.is_constant(exponent) and type(times := self.point.value(exponent)) is fmpq and times.q == 1:
            return lambda z: w**times.p if (w := below(z)).is_finite() else NOTHING
        if self.variable.type.is_whole:  # the terms of a series are wanted at real points only
            self.is_analytic = False
            return lambda z: _real_power(below(z), above(z))
        return lambda z: w ** above(z) if (w := below(z)).real > 0 else NOTHING

    def _at_real_point(self, node: Term, z: Value) -> Value:
        with suppress(UndecidedError, UndefinedError):
            if z.imag.is_zero():
                inner = self.point.bind(self.variable, from_ball(z.real))
                inner.careful = False  # at hundreds of points, care would cost too much
                return acb(ball(inner.value(node)))
        return NOTHING


def has_matrix_argument(node: Term) -> bool:
    return not all(arg.type.is_scalar for arg in node.args)


def _real_power(base: Value, exponent: Value) -> Value:
    is_real = base.real > 0 or (base.is_finite() and exponent.real.is_integer())
    return base**exponent if is_real else NOTHING


def _within_one(z: Value) -> bool:
    return bool(abs(z.real) < ONE)


# These are analytic only away from a cut.
_BRANCHED: dict[str, Function] = {
    "log": lambda z: z.log() if z.real > 0 else NOTHING,
    "abs": lambda z: z if z.real > 0 else -z if z.real < 0 else NOTHING,
    "arctan": lambda z: z.atan() if abs(z.imag) < 1 or abs(z.real) > 0 else NOTHING,
    "arcsin": lambda z: z.asin() if _within_one(z) else NOTHING,
    "arccos": lambda z: z.acos() if _within_one(z) else NOTHING,
}
