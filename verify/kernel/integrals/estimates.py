"""Estimates of integrals and series. They are not enclosures: whoever uses one records a doubt, so none is trusted."""

from __future__ import annotations

from functools import cache
from math import comb

from flint import acb, arb

from verify.kernel.integrals.closed import End
from verify.kernel.integrals.integrand import Function
from verify.kernel.values import Value

_REACH = 5  # the nodes reach out to about exp(-100)
_AGREEMENT, _NEGLIGIBLE = arb(10) ** -10, arb(10) ** -24
_LEVIN_TERMS = 24


def quadrature(function: Function, low: End, high: End, levels: int) -> Value | None:
    """The double-exponential rule, for singular ends and one infinite end. Its step halves at each level."""
    is_finite = low is not None and high is not None
    origin = arb(high if low is None else low)
    stretch = arb(high - low) if is_finite else arb(-1 if low is None else 1)  # type: ignore[operator]
    total = size = previous = arb(0)
    for level in range(levels + 1):
        for nodes in _nodes(level, is_finite):
            last = arb(0)
            for far, place, weight in nodes:
                value = function(acb(origin + stretch * place)).real * weight
                if not value.is_finite():
                    if far and last < _AGREEMENT * size:
                        break  # rounding has reached the end of the range
                    return None
                last = abs(value.mid())
                total, size = total + value.mid(), size + last
                if far and last < _NEGLIGIBLE * size:
                    break
            if level == 0 and last > _AGREEMENT * size:
                return None  # too much lies beyond the last node
        gap = abs(total - 2 * previous)
        if level >= 3 and gap <= _AGREEMENT * size:
            return _settled(total, gap, size) * abs(stretch) / 2**level
        previous = total
    return None


@cache
def _nodes(level: int, is_finite: bool) -> list[list[tuple[bool, Value, Value]]]:
    """The nodes that a level adds, outwards on each side, on 0..1 or 0..inf: (is far out, place, weight)."""
    sides = []
    for side in (1, -1):
        steps = range(side < 0, _REACH + 1) if level == 0 else range(1, _REACH << level, 2)
        nodes = []
        for step in steps:
            u = arb(side * step) / 2**level
            place = (u.sinh() * 1.5).exp()
            weight = place * u.cosh() * 1.5
            if is_finite:
                place, weight = place / (1 + place), weight / (1 + place) ** 2
            nodes.append((bool(abs(u) > 2), place.mid(), weight.mid()))
        sides.append(nodes)
    return sides


def accelerated(terms: list[Value]) -> Value | None:
    """The sum of a series, from its first terms, by Levin's u transform."""
    guesses = [_levin(terms, count) for count in (_LEVIN_TERMS, _LEVIN_TERMS - 4)]
    size, gap = sum(map(abs, terms), arb(0)), abs(guesses[0] - guesses[1])
    # The transform also gives values to divergent series, so the terms must be seen to fall.
    falls = abs(terms[-1]) < abs(terms[len(terms) // 2])
    return _settled(guesses[0], gap, size) if falls and gap <= _AGREEMENT * size else None


def _levin(terms: list[Value], count: int) -> Value:
    first = len(terms) - count
    partial, top, bottom = sum(terms[:first], arb(0)), arb(0), arb(0)
    for k, term in enumerate(terms[first:]):
        partial += term
        weight = (-1) ** k * comb(count - 1, k) * arb(first + k + 1) ** (count - 3) / term
        top, bottom = top + weight * partial, bottom + weight
    return top / bottom


def _settled(value: Value, error: Value, size: Value) -> Value:
    """A value that cancels down to its own error is taken to be 0."""
    error += _NEGLIGIBLE * size
    if abs(value) <= 10 * error:
        return arb(0, "1e-40")
    return arb(value.mid(), (error + _AGREEMENT * abs(value) / 10).upper())
