"""Integrals in closed form: powers, and the Gaussian, gamma, beta and Bessel forms, with logarithms."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import factorial

from flint import arb, arb_series, fmpq

from verify.kernel.build import OPERATORS
from verify.kernel.integrals.expansion import Binomial, Expansion, Monomial, NoFormError, Sum, collected
from verify.kernel.integrals.integrand import Integrand
from verify.kernel.operators.arithmetic import power
from verify.kernel.terms import Term
from verify.kernel.values import ONE, ZERO, UndecidedError, Value, ball, from_ball

End = Value | None  # None is infinitely far away
_MOST_ORIGINS, _MOST_LOGS, _HIGHEST_MOMENT = 4, 8, 60


def closed_form(integrand: Integrand, low: End, high: End) -> Value | None:
    """The integral from `low` up to `high`, tried with the variable measured from each landmark in turn."""
    origins = [*integrand.landmarks, *([] if ZERO in integrand.landmarks else [ZERO])]
    for origin in origins[:_MOST_ORIGINS]:
        with suppress(NoFormError, UndecidedError):
            above = _one_side(integrand, origin, ONE, low, high)
            return above + _one_side(integrand, origin, -ONE, high, low)
    return None


def _one_side(integrand: Integrand, origin: fmpq, direction: fmpq, near: End, far: End) -> Value:
    """The part of the integral where the variable is origin + direction t, with t > 0."""
    start = ZERO if near is None else (near - origin) * direction
    stop = None if far is None else (far - origin) * direction
    if stop is not None and stop <= 0:
        return ZERO
    if start <= 0:
        start = ZERO
    elif not start > 0:
        raise NoFormError
    if stop is not None and not stop > 0:
        raise NoFormError
    expansion = _Exact(integrand, collected([Monomial(origin), Monomial(direction, ONE)]), stop)
    total = sum((m.scale * _integral(m, start, stop) for m in expansion.of(integrand.body)), ZERO)
    return total if type(total) is fmpq else from_ball(total)


class _Exact(Expansion):
    """An expansion that is exact for 0 < t < stop."""

    def __init__(self, integrand: Integrand, place: Sum, stop: End) -> None:
        super().__init__(integrand, place)
        self.stop = stop

    def merged(self, total: Sum) -> Monomial:
        if len(total) != 2 or not all(monomial.is_plain and not monomial.logs for monomial in total):
            raise NoFormError
        lower, upper = sorted(total, key=lambda monomial: monomial.power)
        slope, degree = upper.scale / lower.scale, upper.power - lower.power
        if not (slope > 0 or (self.stop is not None and slope < 0 and slope * power(self.stop, degree) >= -1)):
            raise NoFormError
        return lower._replace(binomial=Binomial(slope, degree, ONE))

    def other(self, node: Term) -> Sum:
        raise NoFormError


def _integral(monomial: Monomial, start: Value, stop: End) -> Value:
    """The integral of the monomial, without its scale. Raises NoFormError unless it converges."""
    order, logs, exponent = monomial.power + 1, monomial.logs, monomial.exponent
    if monomial.binomial:
        if exponent:
            raise NoFormError
        return _beta(order, logs, monomial.binomial, start, stop)
    if not exponent and not logs and order != 0:
        if (order < 0 and start == 0) or (order > 0 and stop is None):
            raise NoFormError
        return ((ZERO if stop is None else power(stop, order)) - power(start, order)) / order
    if rates := _coefficients(exponent, (0, 2), (0, 1)):  # with u = log(t)
        ends = [None if end is None or end == 0 else from_ball(ball(end).log()) for end in (start, stop)]
        return _gaussian(logs, -rates[0], rates[1] + order, *ends)
    if (rates := _coefficients(exponent, (2, 0), (1, 0))) and not logs and order.q == 1 and order > 0:
        return _gaussian(int(order) - 1, -rates[0], rates[1], start, stop)
    if len(exponent) == 1 and not exponent[0].logs and exponent[0].scale < 0:
        return _gamma(order, logs, -exponent[0].scale, exponent[0].power, start, stop)
    rates = _coefficients(exponent, (1, 0), (-1, 0))
    if rates and rates[0] < 0 and rates[1] < 0 and not logs and start == 0 and stop is None:
        a, b = ball(-rates[0]), ball(-rates[1])
        return 2 * power(b / a, order / 2) * (2 * (a * b).sqrt()).bessel_k(arb(order))
    raise NoFormError


def _coefficients(exponent: Sum, *shapes: tuple[int, int]) -> list[Value] | None:
    """The coefficient of each t^power log(t)^logs, if the exponent has no other terms."""
    if any(monomial[1:3] not in shapes for monomial in exponent):
        return None
    return [sum((monomial.scale for monomial in exponent if monomial[1:3] == shape), ZERO) for shape in shapes]


def _gaussian(moment: int, a: Value, b: Value, start: End, stop: End) -> Value:
    """The integral of u^moment w(u), where w(u) = exp(b u - a u^2), by parts."""

    def rise(k: int) -> Value:  # of u^k w(u), which is 0 at an infinite end
        high, low = (ZERO if u is None else u**k * from_ball(arb(u * (b - a * u)).exp()) for u in (stop, start))
        return high - low

    if moment > _HIGHEST_MOMENT:
        raise NoFormError
    if a > 0:
        root = ball(a).sqrt()
        low, high = (None if u is None else root * (u - b / (2 * a)) for u in (start, stop))
        if high is not None and (low is None or high < 0):  # mirrored, so that two small tails are subtracted
            low, high = -high, None if low is None else -low
        mass = (2 if low is None else low.erfc()) - (0 if high is None else high.erfc())
        before, total = ZERO, mass * arb.pi().sqrt() / (2 * root) * arb(b * b / (4 * a)).exp()
        for k in range(moment):
            before, total = total, (b * total + k * before - rise(k)) / (2 * a)
        return total
    if not a == 0 or (start is None and not b > 0) or (stop is None and not b < 0):
        raise NoFormError
    if b == 0:
        return (stop ** (moment + 1) - start ** (moment + 1)) / (moment + 1)  # type: ignore[operator]
    total = ZERO
    for k in range(moment + 1):
        total = (rise(k) - k * total) / b
    return total


def _gamma(order: fmpq, logs: int, rate: Value, degree: fmpq, start: Value, stop: End) -> Value:
    """The integral of t^(order - 1) log(t)^logs exp(-rate t^degree), with u = rate t^degree."""
    shape = order / degree
    low, high = _substituted(rate, degree, start, stop)
    if low == 0 and shape <= 0:
        raise NoFormError
    if logs:
        if not (low == 0 and high is None):
            raise NoFormError
        return _derivative(logs, lambda e: _scaled_gamma(rate, arb(shape) + e / arb(degree))) / abs(degree)
    if low == 0:
        part = _value("gamma", shape) if high is None else ball(high).gamma_lower(arb(shape))
    else:
        part = ball(low).gamma_upper(arb(shape)) - (0 if high is None else ball(high).gamma_upper(arb(shape)))
    return part / (power(rate, shape) * abs(degree))


def _beta(order: fmpq, logs: int, binomial: Binomial, start: Value, stop: End) -> Value:
    """With u = |slope| t^degree for a falling binomial, and u / (1 + u) for a rising one, it is a beta integral."""
    rate, degree, rising = abs(binomial.slope), binomial.degree, binomial.slope > 0
    low, high = _substituted(rate, degree, start, stop)
    if rising:
        low, high = low / (1 + low), ONE if high is None else high / (1 + high)

    def shapes(order: Value, outer: Value) -> tuple[Value, Value]:
        first = order / degree
        return first, -outer - first if rising else outer + 1

    def complete(order: Value, outer: Value) -> Value:
        first, second = shapes(order, outer)
        return _scaled_gamma(rate, first) * second.gamma() / (first + second).gamma()

    first, second = shapes(order, binomial.power)
    if first <= 0 or second <= 0:
        raise NoFormError
    if not logs and not binomial.logs:
        whole = _value("beta", first, second)
        below, above = (
            ZERO if u == 0 else whole if u == 1 else ball(u).beta_lower(arb(first), arb(second)) for u in (low, high)
        )
        return (above - below) / (power(rate, first) * degree)
    if not (low == 0 and high == 1) or (logs and binomial.logs):
        raise NoFormError
    p, q, by_order = arb(order), arb(binomial.power), int(logs > 0)
    return _derivative(logs + binomial.logs, lambda e: complete(p + e * by_order, q + e * (1 - by_order))) / degree


def _substituted(rate: Value, degree: fmpq, start: Value, stop: End) -> tuple[Value, End]:
    """The range of rate t^degree, lower end first."""
    far = None if stop is None else rate * power(stop, degree)
    if degree > 0:
        return rate * power(start, degree), far
    return ZERO if far is None else far, None if start == 0 else rate * power(start, degree)


def _scaled_gamma(rate: Value, shape: Value) -> Value:
    return shape.gamma() * (-shape * ball(rate).log()).exp()


def _derivative(order: int, function: Callable[[Value], Value]) -> Value:
    """At 0. A logarithm in an integrand is a derivative by an exponent."""
    if order > _MOST_LOGS:
        raise NoFormError
    return function(arb_series([0, 1], prec=order + 1))[order] * factorial(order)


def _value(name: str, *arguments: Value) -> Value:
    return OPERATORS[name].value(*arguments)  # type: ignore[misc]
