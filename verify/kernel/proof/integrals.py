"""Integrals. An integral converges when it is a sum of finitely many convergent improper Riemann integrals."""

from __future__ import annotations

from verify.kernel.build import TRUE, conjunction, make, num
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    and_,
    div,
    eq,
    forall,
    iff,
    implies,
    le,
    lt,
    mul,
    ne,
    neg,
    power,
    sub,
)
from verify.kernel.operators.analysis import infinity, strictly_between
from verify.kernel.proof.functions import HALF, TWO, exp, gamma, log, positive
from verify.kernel.proof.limits import continuous, slope, tends
from verify.kernel.proof.sums import opened, whole
from verify.kernel.proof.theorem import axiom, instantiate, is_infinite, require
from verify.kernel.terms import Term

INF = make("inf")


def converges(binder: Term) -> Term:
    """Of an integral or a series."""
    return make(f"{binder.op}_converges", *binder.args)


def comes_to(binder: Term, value: Term) -> Term:
    return and_(converges(binder), eq(binder, value))


def alike(binder: Term, other: Term, factor: Term = ONE) -> Term:
    """That if the other converges, so does the first, to this multiple of it."""
    return implies(converges(other), comes_to(binder, other if factor is ONE else mul(factor, other)))


def inside(binder: Term, statement: Term) -> Term:
    """That the statement holds strictly inside the range of an integral, or for each index of a series."""
    x, _, low, *high = binder.args
    return forall(x, implies(strictly_between(x, low, *high) if high else le(low, x), statement))


def with_body(binder: Term, body: Term) -> Term:
    return make(binder.op, binder.args[0], body, *binder.args[2:])


def _opened(binder: Term, *beside: Term, ops: tuple[str, ...] = ("integral",)) -> tuple[Term, ...]:
    _, body, *limits = opened(binder, *ops, beside=beside)
    require(all(term.type.is_scalar and not is_infinite(term) for term in (body, *beside)), "numbers are needed")
    require(all(infinity(limit) or not is_infinite(limit) for limit in limits), "`inf` is not a value")
    require(sum(map(infinity, limits)) in (-1, 0, 1), "the limits are the same infinity")
    return binder.args


@axiom("as the two agree throughout the range")
def same_body(binder: Term, body: Term) -> Term:
    """An integral or a series depends only on the values inside its range."""
    _, old, *_ = _opened(binder, ops=("integral", "series"))
    return implies(inside(binder, eq(old, body)), alike(binder, with_body(binder, body)))


@axiom("by linearity")
def linear_body(binder: Term, c: Term, other: Term) -> Term:
    """Limits of sums are linear."""
    _, body, *_ = _opened(binder, c, ops=("integral", "series"))
    second, both = with_body(binder, other), with_body(binder, add(mul(c, body), other))
    return implies(and_(converges(binder), converges(second)), comes_to(both, add(mul(c, binder), second)))


@axiom("as nothing is added up")
def zero_body(binder: Term) -> Term:
    """Every partial sum is 0."""
    _opened(binder, ops=("integral", "series"))
    return comes_to(with_body(binder, ZERO), ZERO)


@axiom("as nothing negative is added up")
def body_sign(binder: Term) -> Term:
    """A limit of sums of numbers that are not negative is not negative, if the range does not run backwards."""
    _, body, *limits = _opened(binder, ops=("integral", "series"))
    rising = _in_order(*limits) if binder.op == "integral" else TRUE
    return implies(and_(rising, converges(binder), inside(binder, le(ZERO, body))), le(ZERO, binder))


def _in_order(low: Term, high: Term) -> Term:
    require(infinity(low) <= 0 <= infinity(high), "the range runs backwards")
    return TRUE if infinity(low) or infinity(high) else le(low, high)


@axiom("by splitting the range")
def split_integral(binder: Term, middle: Term) -> Term:
    """Integrals with a direction add up along a path, wherever the middle lies."""
    x, body, low, high = _opened(binder, middle)
    first, second = make("integral", x, body, low, middle), make("integral", x, body, middle, high)
    return implies(and_(converges(first), converges(second)), comes_to(binder, add(first, second)))


@axiom("by swapping the limits")
def swap_limits(binder: Term) -> Term:
    """This is the definition of an integral whose range runs backwards."""
    x, body, low, high = _opened(binder)
    return alike(binder, make("integral", x, body, high, low), num(-1))


def approach(s: Term, end: Term, other: Term) -> Term:
    """A place inside the range from `end` to `other` that runs to `end` as s falls to 0."""
    if infinity(end):
        return div(num(infinity(end)), s)
    return add(end, mul(s, num(infinity(other)) if infinity(other) else sub(other, end)))


@axiom("by the fundamental theorem of calculus")
def antiderivative(binder: Term, primitive: Term, s: Term, start: Term, stop: Term) -> Term:
    """Inside the range the integrand is the continuous derivative of F, so the integral is the rise in F's limits."""
    x, body, low, high = _opened(binder)
    require(s not in binder.free and s not in primitive.free, "the variable of the limits is in use")
    derivative, smooth = slope(primitive, x)
    first = tends(s, instantiate(primitive, {x: approach(s, low, high)}), start)
    last = tends(s, instantiate(primitive, {x: approach(s, high, low)}), stop)
    checked = and_(inside(binder, smooth), inside(binder, eq(body, derivative)), first, last)
    return implies(checked, comes_to(binder, sub(stop, start)))


@axiom("as the integrand is continuous")
def proper_integral(binder: Term) -> Term:
    """A function that is continuous on a closed and bounded interval has a Riemann integral."""
    x, body, low, high = _opened(binder)
    regular = continuous(body, x)
    at_ends = [instantiate(regular, {x: end}) for end in (low, high)]  # which refuses an infinite end
    return implies(and_(inside(binder, regular), *at_ends), converges(binder))


@axiom("by a linear change of variable")
def linear_substitution(binder: Term, origin: Term, scale: Term) -> Term:
    """Put origin + scale u for x. A scale of -1 mirrors the infinite limits, and a positive one keeps them."""
    x, body, low, high = _opened(binder, origin, scale)
    is_mirror = scale is num(-1)

    def moved(limit: Term) -> Term:
        if infinity(limit):
            return neg(INF) if (infinity(limit) > 0) == is_mirror else INF
        return div(sub(limit, origin), scale)

    other = make("integral", x, instantiate(body, {x: add(origin, mul(scale, x))}), moved(low), moved(high))
    return implies(TRUE if is_mirror else positive(scale), alike(binder, other, scale))


@axiom("by the change of variable x = exp(u)")
def exp_substitution(binder: Term) -> Term:
    """exp takes the whole line, increasing and smoothly, onto the positive numbers."""
    x, body, low, high = _opened(binder)
    require(low is ZERO and high is INF, "the range must be 0..inf")
    other = make("integral", x, mul(instantiate(body, {x: exp(x)}), exp(x)), neg(INF), INF)
    return and_(iff(converges(binder), converges(other)), alike(binder, other))


def _fixed(x: Term, *parameters: Term) -> None:
    require(all(x not in p.free and not is_infinite(p) for p in parameters), "a parameter varies")


@axiom("by the gamma integral")
def gamma_integral(x: Term, a: Term, rate: Term, degree: Term) -> Term:
    """With u = rate x^degree this is Euler's integral for gamma(a / degree). The second is its derivative by a."""
    _fixed(x, a, rate, degree)
    body, shape = mul(power(x, sub(a, ONE)), exp(neg(mul(rate, power(x, degree))))), div(a, degree)
    value = div(gamma(shape), mul(make("abs", degree), power(rate, shape)))
    log_value = div(mul(value, sub(make("digamma", shape), log(rate))), degree)
    forms = [(body, value), (mul(body, log(x)), log_value)]
    return implies(and_(ne(degree, ZERO), positive(rate, shape)), _integrals(x, forms, ZERO, INF))


@axiom("by the Gaussian integral")
def gaussian_integral(x: Term, k: Term, rate: Term) -> Term:
    """Each half of the line gives a gamma integral. They cancel for an odd power, and are equal for an even one."""
    _fixed(x, k, rate)
    whole(k)
    body, shape = mul(power(x, k), exp(neg(mul(rate, power(x, TWO))))), div(add(k, ONE), TWO)
    value = div(mul(HALF, add(ONE, power(num(-1), k)), gamma(shape)), power(rate, shape))
    return implies(and_(le(ZERO, k), positive(rate)), _integrals(x, [(body, value)], neg(INF), INF))


@axiom("by the beta integral")
def beta_integral(x: Term, a: Term, b: Term) -> Term:
    """This is Euler's integral for beta(a, b), and its derivatives by a and by b."""
    _fixed(x, a, b)
    body, value = mul(power(x, sub(a, ONE)), power(sub(ONE, x), sub(b, ONE))), make("beta", a, b)
    forms = [(body, value)]
    for base, shape in ((x, a), (sub(ONE, x), b)):
        forms.append((mul(body, log(base)), mul(value, sub(make("digamma", shape), make("digamma", add(a, b))))))
    return implies(positive(a, b), _integrals(x, forms, ZERO, ONE))


@axiom("by the beta integral")
def beta_prime_integral(x: Term, a: Term, c: Term, degree: Term, q: Term) -> Term:
    """With u = c x^degree / (1 + c x^degree) this is Euler's integral for beta(a / degree, q - a / degree)."""
    _fixed(x, a, c, degree, q)
    body, shape = mul(power(x, sub(a, ONE)), power(add(ONE, mul(c, power(x, degree))), neg(q))), div(a, degree)
    value = div(make("beta", shape, sub(q, shape)), mul(degree, power(c, shape)))
    return implies(and_(positive(a, c, degree), lt(shape, q)), _integrals(x, [(body, value)], ZERO, INF))


def _integrals(x: Term, forms: list[tuple[Term, Term]], low: Term, high: Term) -> Term:
    return conjunction(comes_to(make("integral", x, body, low, high), value) for body, value in forms)
