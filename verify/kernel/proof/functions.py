"""The laws of exp, log, powers, and the trigonometric, hyperbolic and gamma functions, each with its conditions."""

from __future__ import annotations

from functools import partial

from flint import fmpq

from verify.kernel.build import FALSE, TRUE, conjunction, make, num
from verify.kernel.forms import (
    ONE,
    ZERO,
    add,
    and_,
    div,
    eq,
    iff,
    implies,
    le,
    lt,
    mul,
    ne,
    neg,
    not_,
    or_,
    power,
    sub,
)
from verify.kernel.proof.sums import whole
from verify.kernel.proof.theorem import axiom, parts, require
from verify.kernel.terms import Term

exp, log, sqrt, sin, cos, gamma, factorial, binomial = (
    partial(make, op) for op in ("exp", "log", "sqrt", "sin", "cos", "gamma", "factorial", "binomial")
)
TWO, HALF, PI = num(2), num(fmpq(1, 2)), make("pi")


def positive(*terms: Term) -> Term:
    return conjunction(lt(ZERO, term) for term in terms)


def _not_negative(*terms: Term) -> Term:
    return conjunction(le(ZERO, term) for term in terms)


def _are_whole(*terms: Term) -> Term:
    return TRUE if all(term.type.is_whole for term in terms) else FALSE


def _not_a_pole(x: Term) -> Term:
    return or_(positive(x), not_(make("integer", x)))


@axiom("as exp(a + b) = exp(a) exp(b)")
def exp_sum(a: Term, b: Term) -> Term:
    """This is the functional equation of exp."""
    return eq(exp(add(a, b)), mul(exp(a), exp(b)))


@axiom("as exp(a)^b = exp(a b)")
def exp_power(a: Term, b: Term) -> Term:
    """A power of a positive number x is exp(b log(x)), and log(exp(a)) is a."""
    return eq(power(exp(a), b), exp(mul(b, a)))


@axiom("as log is the inverse of exp")
def exp_inverse(a: Term) -> Term:
    """This is the definition of log: exp takes the reals one to one onto the positive numbers."""
    return and_(eq(log(exp(a)), a), implies(positive(a), eq(exp(log(a)), a)))


@axiom("as log(a b) = log(a) + log(b) for positive numbers")
def log_product(a: Term, b: Term) -> Term:
    """Apply exp, which is one to one, to both sides."""
    return implies(positive(a, b), eq(log(mul(a, b)), add(log(a), log(b))))


@axiom("by the definition of a power")
def real_power(a: Term, b: Term) -> Term:
    """This is the definition of a real power of a positive number, and of 0."""
    value = power(a, b)
    at_zero = implies(and_(eq(a, ZERO), positive(b)), eq(value, ZERO))
    return and_(implies(positive(a), and_(eq(value, exp(mul(b, log(a)))), eq(log(value), mul(b, log(a))))), at_zero)


@axiom("as a^(b + c) = a^b a^c")
def power_sum(a: Term, b: Term, c: Term) -> Term:
    """For a > 0 it is the law of exp. Whole powers are repeated products. At a = 0 both sides are 0, or both are 1."""
    is_whole = _are_whole(b, c)
    allowed = or_(positive(a), and_(is_whole, ne(a, ZERO)), and_(or_(is_whole, le(ZERO, a)), _not_negative(b, c)))
    return implies(allowed, eq(power(a, add(b, c)), mul(power(a, b), power(a, c))))


@axiom("as (a b)^c = a^c b^c")
def power_product(a: Term, b: Term, c: Term) -> Term:
    """For positive numbers it is the law of log. Whole powers are repeated products. At 0 both sides are 0, or 1."""
    repeated = and_(_are_whole(c), or_(le(ZERO, c), and_(ne(a, ZERO), ne(b, ZERO))))
    allowed = or_(positive(a, b), repeated, _not_negative(a, b, c))
    return implies(allowed, eq(power(mul(a, b), c), mul(power(a, c), power(b, c))))


@axiom("as (a^b)^c = a^(b c)")
def power_power(a: Term, b: Term, c: Term) -> Term:
    """For a > 0 it is the law of exp. Whole powers are repeated products. At a = 0 both sides are 0, or both are 1."""
    is_whole = _are_whole(b, c)
    allowed = or_(positive(a), and_(is_whole, ne(a, ZERO)), and_(or_(is_whole, le(ZERO, a)), _not_negative(b, c)))
    return implies(allowed, eq(power(power(a, b), c), power(a, mul(b, c))))


@axiom("by the laws of roots")
def root_laws(a: Term, b: Term) -> Term:
    """In each equation both sides have the same square, and neither is negative. With 1 / 0 = 0, a may be 0."""
    product = implies(_not_negative(a, b), eq(sqrt(mul(a, b)), mul(sqrt(a), sqrt(b))))
    reciprocal = implies(_not_negative(a), eq(sqrt(div(ONE, a)), div(ONE, sqrt(a))))
    return and_(product, reciprocal, eq(sqrt(mul(a, a)), make("abs", a)))


@axiom("by the sign of a power")
def power_sign(a: Term, b: Term) -> Term:
    """A power of a positive number is an exp. A power of 0 is 0 or 1. A whole power is a repeated product."""
    value = power(a, b)
    nonzero = implies(and_(_are_whole(b), ne(a, ZERO)), ne(value, ZERO))
    return and_(implies(positive(a), positive(value)), implies(_not_negative(a, b), le(ZERO, value)), nonzero)


@axiom("by definition")
def function_definition(term: Term) -> Term:
    """These are the definitions of these functions in terms of the others."""
    a, *rest = parts(term, "sinh", "cosh", "tanh", "tan", "sqrt", "arccos", "factorial", "beta")
    b, up, down = (rest or [a])[0], exp(a), exp(neg(a))
    condition, value = {
        "sinh": (TRUE, div(sub(up, down), TWO)),
        "cosh": (TRUE, div(add(up, down), TWO)),
        "tanh": (TRUE, div(sub(up, down), add(up, down))),
        "tan": (ne(cos(a), ZERO), div(sin(a), cos(a))),
        "sqrt": (le(ZERO, a), power(a, HALF)),
        "arccos": (le(mul(a, a), ONE), sub(div(PI, TWO), make("arcsin", a))),
        "factorial": (_not_a_pole(add(a, ONE)), gamma(add(a, ONE))),
        "beta": (positive(a, b), div(mul(gamma(a), gamma(b)), gamma(add(a, b)))),
    }[term.op]
    return implies(condition, eq(term, value))


@axiom("by the range of the function")
def function_range(term: Term) -> Term:
    """These are the bounds on the values of each function; exp lies above its tangent at 0, being convex."""
    (a,) = parts(term, "exp", "sin", "cos", "erf", "arctan", "arcsin", "gamma")
    if term.op == "exp":
        return and_(positive(term), le(add(ONE, a), term), or_(eq(a, ZERO), lt(add(ONE, a), term)))
    if term.op == "gamma":
        return and_(implies(positive(a), positive(term)), implies(_not_a_pole(a), ne(term, ZERO)))
    bound = div(PI, TWO) if term.op in ("arctan", "arcsin") else ONE
    below = lt if term.op in ("erf", "arctan") else le
    condition = le(mul(a, a), ONE) if term.op == "arcsin" else TRUE
    return implies(condition, and_(below(neg(bound), term), below(term, bound)))


@axiom("as the function is increasing")
def increasing(term: Term, b: Term) -> Term:
    """Each of these functions has a positive derivative inside the interval on which it is defined."""
    (a,) = parts(term, "exp", "log", "sqrt", "arctan", "erf")
    condition = positive(a, b) if term.op == "log" else _not_negative(a, b) if term.op == "sqrt" else TRUE
    other = make(term.op, b)
    return implies(condition, and_(iff(lt(a, b), lt(term, other)), iff(lt(b, a), lt(other, term))))


@axiom("by the addition formulas")
def angle_sum(a: Term, b: Term) -> Term:
    """Turning by a and then by b is turning by a + b."""
    sine = eq(sin(add(a, b)), add(mul(sin(a), cos(b)), mul(cos(a), sin(b))))
    return and_(sine, eq(cos(add(a, b)), sub(mul(cos(a), cos(b)), mul(sin(a), sin(b)))))


@axiom("as sin(x)^2 + cos(x)^2 = 1")
def unit_circle(a: Term) -> Term:
    """The cosine and the sine are the coordinates of a point on the unit circle, which is above the axis in 0..pi."""
    upper = implies(and_(lt(ZERO, a), lt(a, PI)), positive(sin(a)))
    right = implies(and_(lt(neg(PI), mul(TWO, a)), lt(mul(TWO, a), PI)), positive(cos(a)))
    return and_(eq(add(power(sin(a), TWO), power(cos(a), TWO)), ONE), upper, right)


@axiom("by symmetry")
def reflection(term: Term) -> Term:
    """The cosine is even, and the others are odd."""
    (a,) = parts(term, "sin", "cos", "erf", "arctan", "arcsin")
    mirrored = make(term.op, neg(a))
    condition = le(mul(a, a), ONE) if term.op == "arcsin" else TRUE
    return implies(condition, eq(term, mirrored if term.op == "cos" else neg(mirrored)))


@axiom("as these are whole half-turns")
def half_turns(k: Term) -> Term:
    """Each half-turn takes the point (1, 0) to its opposite."""
    whole(k)
    return and_(eq(sin(mul(k, PI)), ZERO), eq(cos(mul(k, PI)), power(num(-1), k)))


_ROOT_HALF, _ROOT_THREE = sqrt(HALF), sqrt(num(3))
_ANGLES = {2: (ONE, ZERO), 3: (div(_ROOT_THREE, TWO), HALF), 4: (_ROOT_HALF, _ROOT_HALF)}
_ANGLES[6] = _ANGLES[3][::-1]
KNOWN_VALUES = {gamma(HALF): sqrt(PI), make("arctan", ONE): div(PI, num(4)), make("arcsin", ONE): div(PI, TWO)}
KNOWN_VALUES |= {make("arcsin", HALF): div(PI, num(6)), make("arctan", _ROOT_THREE): div(PI, num(3))}
KNOWN_VALUES |= {f(div(PI, num(n))): v for n, pair in _ANGLES.items() for f, v in zip((sin, cos), pair, strict=True)}


@axiom("a known value")
def known_value(term: Term) -> Term:
    """The angles are those of half a square and half an equilateral triangle; gamma(1/2) is the Gaussian integral."""
    require(term in KNOWN_VALUES, "this value is not in the table")
    return eq(term, KNOWN_VALUES[term])


@axiom("by the definition of the inverse function")
def inverse_angle(term: Term) -> Term:
    """Both angles lie in -pi/2..pi/2, where the cosine is not negative."""
    (a,) = parts(term, "arcsin", "arctan")
    if term.op == "arcsin":
        return implies(le(mul(a, a), ONE), and_(eq(sin(term), a), eq(cos(term), sqrt(sub(ONE, mul(a, a))))))
    hypotenuse = sqrt(add(ONE, mul(a, a)))
    return and_(eq(sin(term), div(a, hypotenuse)), eq(cos(term), div(ONE, hypotenuse)))


@axiom("as gamma(x + 1) = x gamma(x)")
def gamma_step(x: Term) -> Term:
    """This is the functional equation of gamma, and its logarithmic derivative."""
    after = add(x, ONE)
    slopes = eq(make("digamma", after), add(make("digamma", x), div(ONE, x)))
    return implies(_not_a_pole(x), and_(eq(gamma(after), mul(x, gamma(x))), slopes, ne(x, ZERO)))


@axiom("by the definition of a binomial coefficient")
def binomial_definition(n: Term, k: Term) -> Term:
    """It is n (n - 1) ... (n - k + 1) / k!, which is 0 if a factor is; for k < 0 <= n it is 0 by definition."""
    whole(k)
    value, rest = binomial(n, k), add(sub(n, k), ONE)
    quotient = div(gamma(add(n, ONE)), mul(gamma(add(k, ONE)), gamma(rest)))
    outside = and_(le(ZERO, n), or_(lt(k, ZERO), and_(_are_whole(n), lt(n, k))))
    step = eq(mul(add(k, ONE), binomial(n, add(k, ONE))), mul(sub(n, k), value))
    return and_(
        implies(and_(le(ZERO, k), positive(rest)), eq(value, quotient)),
        implies(outside, eq(value, ZERO)),
        implies(le(ZERO, k), step),
        eq(binomial(n, ZERO), ONE),
    )


@axiom("as it is a whole number")
def whole_number(k: Term) -> Term:
    """A term of a whole type has a whole value."""
    whole(k)
    return make("integer", k)
