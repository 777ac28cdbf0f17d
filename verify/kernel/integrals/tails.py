"""What an integrand or a summand does far out: a bound on what is left, or a proof that it diverges.

Here a monomial's scale is a ball that holds a function of t, for every t from `start` on.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from flint import arb, fmpq

from verify.kernel.build import make, num, var
from verify.kernel.derivatives import differential
from verify.kernel.evaluate import evaluate
from verify.kernel.integrals.expansion import (
    Expansion,
    Monomial,
    NoFormError,
    Sum,
    collected,
    constant,
    exponential,
    logarithm,
    product,
    raised,
    scaled,
    times,
)
from verify.kernel.integrals.integrand import Integrand
from verify.kernel.terms import REAL, Term
from verify.kernel.values import ONE, ZERO, UndecidedError, UndefinedError, Value, ball

_BOUNDED = {"sin": 1, "cos": 1, "tanh": 1, "erf": 1, "arctan": 2}
_SMOOTH = {*_BOUNDED, "exp", "log", "tan", "arcsin", "arccos", "gamma", "digamma"}
_ARGUMENT = var("x", REAL)


class Tail(Expansion):
    """The integrand at `place`, times `slope`, the derivative of `place`, for t >= start > 1."""

    def __init__(self, integrand: Integrand, place: Sum, slope: Monomial, start: int) -> None:
        super().__init__(integrand, place)
        self.slope, self.start = slope, fmpq(start)

    def _monomials(self) -> Sum:
        return product(self.of(self.integrand.body), (self.slope,))

    def remainder(self) -> Value | None:
        """A ball that holds the integral from `start` on; or, for a series, the sum of the terms after `start`."""
        with suppress(NoFormError, UndecidedError):
            return sum(map(self._remainder, self._monomials()), arb(0))
        return None

    def _remainder(self, monomial: Monomial) -> Value:
        # With t^(1 + spare) monomial bounded, compare with the integral of t^-(1 + spare).
        spare = ONE if monomial.exponent else -(monomial.power + 1) / (2 if monomial.logs else 1)
        if spare <= 0:
            raise NoFormError
        integral = 1 / (spare * arb(self.start) ** arb(spare))
        at_least = integral * (1 - spare / self.start)  # a sum falls short of it by less than the term at `start`
        return self._span(times(monomial, Monomial(ONE, 1 + spare))) * integral.union(at_least)

    def diverges(self) -> bool:
        """True only if it keeps one sign and is at least a multiple of 1 / t."""
        with suppress(NoFormError, UndecidedError):
            leading = self.single(self._monomials())
            self._span(raised(leading._replace(power=leading.power + 1, logs=0), -ONE))
            return True
        return False

    def merged(self, total: Sum) -> Monomial:
        """The monomial that grows fastest, with the others absorbed in its scale."""
        leader = max(total, key=_growth)
        scale = leader.scale
        for other in total:
            if other is not leader:
                gap = () if other.exponent == leader.exponent else other.exponent + scaled(leader.exponent, -ONE)
                ratio = Monomial(other.scale, other.power - leader.power, other.logs - leader.logs, collected(gap))
                scale += self._span(ratio)
        return leader._replace(scale=scale)

    def _span(self, monomial: Monomial) -> Value:
        """A ball that holds all the values of a bounded monomial."""
        if monomial[1:] == (0, 0, (), None):
            return ball(monomial.scale)
        log_start = arb(self.start).log()
        # log(t)^k <= log(start)^k (t / start)^(k / log(start)) for k >= 0, as x <= exp(x - 1).
        allowance = max(monomial.logs, 0) / log_start
        rate = monomial.power + allowance if monomial.logs > 0 else monomial.power
        exponent = collected([Monomial(rate, logs=1), *monomial.exponent])
        highest = arb(0)
        if exponent:
            leading = self.single(exponent)
            if leading.scale <= 0 and leading.power >= 0 and leading.logs >= 0:  # it falls
                highest = leading.scale * arb(self.start) ** arb(leading.power) * log_start**leading.logs
            elif leading.power < 0:
                highest = self._span(leading)
            else:
                raise NoFormError
        peak = log_start**monomial.logs * (highest.upper() - allowance * log_start).exp()
        return monomial.scale * peak.union(arb(0))

    def expand(self, node: Term) -> Sum:
        if node.op in _SMOOTH:
            with suppress(NoFormError, UndecidedError):
                return self._by_mean_value(node)
        if node.op == "pow" and (signed := self._alternating(*node.args)) is not None:
            return signed
        return super().expand(node)

    def _by_mean_value(self, node: Term) -> Sum:
        """f(c + u) = f(c) + u f'(somewhere between), for a bounded u. It keeps how fast f(c + u) - f(c) vanishes."""
        argument = self.of(node.args[0])
        rest = tuple(monomial for monomial in argument if monomial[1:] != (0, 0, (), None))
        centre = sum((monomial.scale for monomial in argument if monomial not in rest), ZERO)
        between = (centre + sum(map(self._span, rest), arb(0))).union(ball(centre))
        function = make(node.op, _ARGUMENT)
        try:
            evaluate(function, {"x": between})  # defined all the way between
            height = evaluate(function, {"x": centre})
            slope = evaluate(differential(function, _ARGUMENT, num(1)), {"x": between})
        except UndefinedError:
            raise NoFormError from None
        return collected(constant(height) + scaled(rest, slope))

    def _alternating(self, base: Term, exponent: Term) -> Sum | None:
        """A whole power of a negative number is the power of its size, times a sign."""
        if self.integrand.is_constant(base) and exponent.type.is_whole:
            value = self.integrand.point.value(base)
            if value < 0:
                size = exponential(product(self.of(exponent), logarithm(Monomial(-value))))
                return scaled((size,), arb(0, 1))
            if value == 0 and self.single(self.of(exponent)).scale > 0:
                return ()
        return None

    def other(self, node: Term) -> Sum:
        if node.op in _BOUNDED:
            self.of(node.args[0])  # it must be defined
            return constant(arb(0, _BOUNDED[node.op]))
        if node.op == "gamma":
            return (exponential(self._log_gamma(self.of(node.args[0]))),)
        if node.op == "binomial":
            top, bottom = map(self.of, node.args)
            rest = collected(top + scaled(bottom, -ONE))
            whole, *parts = (self._log_gamma(collected(x + constant(ONE))) for x in (top, bottom, rest))
            return (exponential(collected(whole + scaled(parts[0] + parts[1], -ONE))),)
        raise NoFormError

    def _log_gamma(self, z: Sum) -> Sum:
        """Stirling: log gamma(z) = (z - 1/2) log z - z + log(2 pi) / 2 + r, with 0 < r < 1 / (12 z) for z > 0."""
        leading = self.single(z)
        if leading[1:] == (0, 0, (), None) and leading.scale > 0:
            return constant(ball(leading.scale).lgamma())
        rest = (2 * arb.pi()).log() / 2 + self._span(raised(leading, -ONE)) / 12
        main = product(collected(z + constant(fmpq(-1, 2))), logarithm(leading))  # which refuses z <= 0
        return collected(main + scaled(z, -ONE) + constant(rest))


def _growth(monomial: Monomial) -> tuple[Any, ...]:
    """A guess at the order of growth. `_span` checks whatever is concluded from it."""
    top = max(monomial.exponent, key=_growth, default=None)
    if top is None or top.power < 0:
        return 0, 0, 0, 0, monomial.power, monomial.logs
    side = 1 if top.scale > 0 else -1
    return side, side * top.power, side * top.logs, float(top.scale), monomial.power, monomial.logs
