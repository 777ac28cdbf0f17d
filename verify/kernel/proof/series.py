"""Infinite series, and the expansions of exp and of powers that sums are reduced to."""

from __future__ import annotations

from verify.kernel.build import make, num
from verify.kernel.forms import ONE, ZERO, add, and_, div, eq, implies, le, lt, mul, neg, power, sub
from verify.kernel.proof.functions import TWO, binomial, cos, exp, factorial, log, sin
from verify.kernel.proof.integrals import comes_to, converges, inside
from verify.kernel.proof.limits import tends
from verify.kernel.proof.sums import opened, whole
from verify.kernel.proof.theorem import axiom, instantiate, require
from verify.kernel.terms import Term


@axiom("by taking out the first terms")
def later_start(binder: Term, start: Term) -> Term:
    """The partial sums of the two series differ by the terms that lie between their starts."""
    k, body, low = opened(binder, "series")
    rest, head = make("series", k, body, start), make("sum", k, body, low, sub(start, ONE))
    forwards = implies(converges(rest), comes_to(binder, add(head, rest)))
    return implies(le(low, start), and_(forwards, implies(converges(binder), comes_to(rest, sub(binder, head)))))


@axiom("as the series telescopes")
def telescoping_series(binder: Term, partial: Term, x: Term, s: Term, limit: Term) -> Term:
    """If each term is F(k + 1) - F(k), a partial sum is F(n + 1) - F(low); and F(n) has any limit that F(x) has."""
    k, body, low = opened(binder, "series", beside=(partial,))
    require(s not in partial.free, "the variable of the limit is in use")
    here, after, first, far = (instantiate(partial, {x: place}) for place in (k, add(k, ONE), low, div(ONE, s)))
    checked = and_(inside(binder, eq(body, sub(after, here))), tends(s, far, limit))
    return implies(checked, comes_to(binder, sub(limit, first)))


def _fixed(k: Term, *parameters: Term) -> None:
    require(all(k not in p.free and p.type.is_scalar for p in parameters), "the parameters must be fixed numbers")


@axiom("by the exponential series")
def exponential_series(k: Term, j: Term, x: Term) -> Term:
    """For j = 0 this is the definition of exp. A power series may be differentiated j times, term by term."""
    _fixed(k, j, x)
    whole(j)
    series = make("series", k, div(mul(binomial(k, j), power(x, k)), factorial(k)), ZERO)
    return implies(le(ZERO, j), comes_to(series, div(mul(power(x, j), exp(x)), factorial(j))))


@axiom("by the geometric series")
def geometric_series(k: Term, j: Term, r: Term, m: Term) -> Term:
    """This is the power series of (1 - r)^-m, which converges for -1 < r < 1, differentiated j times."""
    _fixed(k, j, r, m)
    whole(j)
    series = make("series", k, mul(binomial(k, j), binomial(sub(add(k, m), ONE), k), power(r, k)), ZERO)
    value = div(mul(binomial(sub(add(j, m), ONE), j), power(r, j)), power(sub(ONE, r), add(m, j)))
    return implies(and_(le(ZERO, j), lt(neg(ONE), r), lt(r, ONE)), comes_to(series, value))


@axiom("by the power series of the function")
def power_series(k: Term, x: Term) -> Term:
    """These are the definitions of sin and cos, and the integral of the geometric series, by Abel's theorem at -1."""
    _fixed(k, x)

    def wave(order: Term) -> Term:
        return make("series", k, div(mul(power(num(-1), k), power(x, order)), factorial(order)), ZERO)

    logarithm = comes_to(make("series", k, div(power(x, k), k), ONE), neg(log(sub(ONE, x))))
    waves = comes_to(wave(add(mul(TWO, k), ONE)), sin(x)), comes_to(wave(mul(TWO, k)), cos(x))
    return and_(*waves, implies(and_(le(neg(ONE), x), lt(x, ONE)), logarithm))


@axiom("by expanding the power of a sum")
def binomial_sum(k: Term, j: Term, a: Term, b: Term, n: Term) -> Term:
    """binomial(n, k) counts the ways to take a from k of the factors of (a + b)^n. Differentiate j times by a.

    For j > n every term is 0, and so is binomial(n, j).
    """
    _fixed(k, j, a, b, n)
    whole(j, n)
    total = make("sum", k, mul(binomial(k, j), binomial(n, k), power(a, k), power(b, sub(n, k))), ZERO, n)
    value = mul(binomial(n, j), power(a, j), power(add(a, b), sub(n, j)))
    return implies(and_(le(ZERO, j), le(ZERO, n)), eq(total, value))
