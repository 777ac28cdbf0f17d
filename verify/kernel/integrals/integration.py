"""The value of an integral: in closed form, else enclosed, else estimated.

The integrand may be undefined at finitely many places. The integral is the sum of the improper integrals between them.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from flint import acb, arb, ctx, fmpq

from verify.kernel.integrals.closed import End, closed_form
from verify.kernel.integrals.estimates import quadrature
from verify.kernel.integrals.expansion import Monomial, collected
from verify.kernel.integrals.integrand import Integrand
from verify.kernel.integrals.tails import Tail
from verify.kernel.values import ONE, ZERO, UndecidedError, UndefinedError, Value, from_ball, sign

_QUICK_EVALUATIONS, _CAREFUL_EVALUATIONS = 400, 6000
_TAIL_STARTS = [2**bits for bits in (3, 5, 7, 10, 14, 20, 28, 40)]
_SMALL_TAIL = arb(10) ** -12
_MOST_PIECES = 6
_LEVELS, _NESTED_LEVELS = 6, 5


def integrate(integrand: Integrand, low: End, high: End) -> Value:
    """From `low` (None for -inf) to `high` (None for inf)."""
    if low is not None and high is not None and (direction := sign(high - low)) <= 0:
        return -integrate(integrand, high, low) if direction else ZERO
    if (value := closed_form(integrand, low, high)) is not None:
        return value
    inside = [x for x in integrand.landmarks if (low is None or low < x) and (high is None or x < high)]
    cuts = sorted(inside[:_MOST_PIECES]) or ([ZERO] if low is None and high is None else [])
    pieces = list(pairwise([low, *cuts, high]))
    for start, stop in pieces:
        _refuse_if_undefined(integrand, start, stop)
    return sum((_piece(integrand, start, stop) for start, stop in pieces), ZERO)


def _piece(integrand: Integrand, low: End, high: End) -> Value:
    if low is not None and high is not None:
        value = _enclosure(integrand, low, high, _QUICK_EVALUATIONS, bits=100)
        if value is not None and (value.rel_accuracy_bits() > 60 or value.rad() < 1e-26):
            return from_ball(value)
    for end, outwards in ((low, -ONE), (high, ONE)):
        if any(tail.diverges() for tail, _ in _tails(integrand, end, outwards, _TAIL_STARTS[-1:])):
            raise UndefinedError("the integral diverges")
    if integrand.point.careful and (value := _improper_enclosure(integrand, low, high)) is not None:
        return value
    if (value := quadrature(integrand.function, low, high, _NESTED_LEVELS if integrand.is_nested else _LEVELS)) is None:
        raise UndecidedError("an integral could not be computed")
    integrand.point.doubts.append("an integral was only estimated")
    return value


def _refuse_if_undefined(integrand: Integrand, low: End, high: End) -> None:
    """Look for a whole stretch of the range on which the integrand has no value."""
    for share in (fmpq(1, 1000), fmpq(2, 5), fmpq(999, 1000)):
        if low is None or high is None:
            place = high - share / (1 - share) if low is None else low + share / (1 - share)
        else:
            place = low + (high - low) * share
        stretch = arb(place) + arb(0, "1e-40")
        with suppress(UndecidedError):
            if not integrand.function(acb(stretch)).is_finite():
                integrand.point.bind(integrand.variable, stretch).value(integrand.body)


def _enclosure(integrand: Integrand, low: Value, high: Value, evaluations: int, bits: int) -> Value | None:
    """Arb's rigorous quadrature, for an integrand that is analytic on the whole range, its ends included."""
    function, ends = integrand.function, (acb(arb(low)), acb(arb(high)))
    if not integrand.is_analytic or not all(function(end).is_finite() for end in ends):
        return None
    goal = arb(2) ** -bits
    with ctx.workprec(128):
        value = acb.integral(lambda z, _: function(z), *ends, rel_tol=goal, abs_tol=goal, eval_limit=evaluations)
    return value.real if value.is_finite() else None


def _improper_enclosure(integrand: Integrand, low: End, high: End) -> Value | None:
    """The middle by quadrature, and what is left at each end by a bound."""
    (start, before), (stop, after) = _trimmed(integrand, low, -ONE), _trimmed(integrand, high, ONE)
    if start is None or stop is None:
        return None
    middle = _enclosure(integrand, start, stop, _CAREFUL_EVALUATIONS, bits=40)
    return None if middle is None else before + middle + after


def _trimmed(integrand: Integrand, end: End, outwards: fmpq) -> tuple[End, Value]:
    """Where to stop short of an end, and a ball that holds the integral over what is left out."""
    if end is not None and integrand.function(acb(arb(end))).is_finite():
        return end, ZERO
    best: tuple[End, Value] = None, ZERO
    for tail, place in _tails(integrand, end, outwards, _TAIL_STARTS):
        if (remainder := tail.remainder()) is not None and remainder.is_finite():
            best = place, remainder
            if abs(remainder) < _SMALL_TAIL:
                break
    return best


def _tails(integrand: Integrand, end: End, outwards: fmpq, starts: list[int]) -> Iterator[tuple[Tail, Value]]:
    """The approach to an end as t grows, and the place where each tail starts."""
    for start in starts:
        if end is None:
            yield Tail(integrand, (Monomial(outwards, ONE),), Monomial(ONE), start), outwards * start
        else:
            place = collected([Monomial(end), Monomial(-outwards, -ONE)])
            yield Tail(integrand, place, Monomial(ONE, fmpq(-2)), start), end - outwards / start
