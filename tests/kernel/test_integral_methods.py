"""Closed forms and tail bounds, against plain quadrature and plain summation, with which they share no reasoning."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest
from flint import acb, arb, fmpq

from tests.support import term
from verify.kernel.evaluate import Point
from verify.kernel.integrals.closed import closed_form
from verify.kernel.integrals.estimates import quadrature
from verify.kernel.integrals.expansion import Monomial
from verify.kernel.integrals.integrand import Integrand
from verify.kernel.integrals.integration import integrate
from verify.kernel.integrals.summation import sum_series
from verify.kernel.integrals.tails import Tail
from verify.kernel.values import UndecidedError, UndefinedError

X, K = term("x", "x: real"), term("k", "k: int")
ONE, HALF = fmpq(1), fmpq(1, 2)
WEIGHTS = ["1", "x", "x^2", "x^(-1/2)", "x^(3/2)", "x^-1", "x^-3", "log(x)", "x log(x)^2", "(3 x - 1)^2"]
CORES = [
    *("1", "exp(-3 x)", "exp(3 x)", "exp(-2 x^2 + 3 x)", "exp(x^2)", "exp(-3 x^3)", "exp(x^3)", "exp(-3 / x)"),
    *("exp(-2 x - 3 / x)", "exp(2 x - 3 / x)", "exp(-2 x + 3 / x)", "exp(-2 log(x)^2)", "exp(-x log(x))"),
    *("(2 + 3 x^2)^(-5/2)", "(2 x + 3 x^3)^-2", "(3 - 3 x)^(3/2)", "(4 - x^2)^(1/2)", "(1 - x)^-1", "log(1 - x)"),
    *("log(2 + 3 x^2) (2 + 3 x^2)^-3", "(1 + x)^(1/2) exp(-x)", "(1 + x)^-2 (2 + x)^-2", "(1 + x + x^3)^-2"),
    *("(1 + exp(-x))^-2", "(2 + log(x)^2)^-1", "(x + exp(x))^-1", "abs(x - 2) exp(-2 abs(x - 2))", "(x - 2)^-4"),
    *(
        "abs(x - 1)^(1/2)",
        "exp(log(1 + x)^2 / 9 - x)",
        "exp(sqrt(2) log(1 + x)) exp(-x)",
        "log(-x)",
        "sinh(x) exp(-2 x)",
    ),
]
RANGES = [(0, None), (0, 1), (HALF, 2), (3, None), (None, None), (None, -1), (-3, -1), (0, HALF)]
CUTS = [fmpq(k) for k in (-2, 0, 1, 2)]


def integrand(text, variable=X, careful=False):
    return Integrand(variable, term(text, "x: real; k: int"), Point({}, careful=careful))


def by_quadrature(function, low, high):
    """None where it diverges or is undefined: the integrands here are mild enough for that to be the only reason."""
    ends = [low, *(cut for cut in CUTS if (low is None or low < cut) and (high is None or cut < high)), high]
    total = arb(0)
    for start, stop in pairwise(ends):
        if (piece := quadrature(function, start, stop, 6)) is None:
            return None
        total += piece
    return total


def agrees(found, known):
    return known is not None and arb(found).overlaps(known + abs(known) * arb(0, 1e-8) + arb(0, 1e-12))


@pytest.mark.parametrize("core", CORES)
def test_a_closed_form_is_what_quadrature_finds(core):
    for weight in WEIGHTS:
        body = integrand(f"({weight}) ({core})")
        for limits in RANGES:
            low, high = (None if end is None else fmpq(end) for end in limits)
            if (found := closed_form(body, low, high)) is not None:
                assert agrees(found, by_quadrature(body.function, low, high)), (weight, limits)


@pytest.mark.parametrize("core", CORES)
def test_only_what_quadrature_cannot_find_is_undefined(core):
    rng = random.Random(core)
    for weight in rng.sample(WEIGHTS, 3):
        body, limits = integrand(f"({weight}) ({core})"), rng.choice(RANGES)
        low, high = (None if end is None else fmpq(end) for end in limits)
        try:
            with suppress(UndecidedError):
                assert agrees(integrate(body, low, high), by_quadrature(body.function, low, high)), (weight, limits)
        except UndefinedError:
            assert by_quadrature(body.function, low, high) is None, (weight, limits)


FAR_OUT = [
    *("x^-2", "x^-2 - 3 x^-3", "log(x)^3 / x^3", "x^3 exp(-x)", "x^9 exp(-x)", "exp(-x^2 / 9 + x)", "exp(-sqrt(x))"),
    *("1 / (x^2 - 7 x + 1)", "1 / (x^2 + 9 x log(x))", "1 / (exp(x / 4) + x^2)", "exp(9 / x) / x^2", "sin(1 / x) / x"),
    *(
        "(1 - cos(3 / x)) / x",
        "log(1 + 5 / x^2)",
        "arctan(x) / x^2",
        "tanh(x) / x^2",
        "erf(x) / x^2",
        "(2 + sin(x)) exp(-x)",
    ),
    *("1 / gamma(x / 2)", "gamma(x + 1/2) / (2^x gamma(x + 3))", "gamma(2 + 9 / x) / x^2", "gamma(x) / gamma(2 x)"),
    *("abs(3 - x) / x^3", "(1 + 4 / x)^x exp(-x)", "1 / (2 exp(x / 4) - x exp(x / 8))", "sin(2 + 9 / x) / x^2"),
]


@pytest.mark.parametrize("text", FAR_OUT)
def test_a_tail_bound_holds_the_tail(text):
    body, bounded = integrand(text), 0
    for start in (8, 32, 128):
        tail = Tail(body, (Monomial(ONE, ONE),), Monomial(ONE), start)
        assert not tail.diverges()
        if (remainder := tail.remainder()) is not None:
            known = quadrature(body.function, fmpq(start), None, 8)
            assert known is not None and remainder.overlaps(known), start
            bounded += 1
    assert bounded


@pytest.mark.parametrize(
    "text",
    [
        *("1 / k^3", "1 / k^3 - 9 / k^4", "(-9/10)^k", "k^2 (9/10)^k", "30^k / factorial(k)", "cos(k) / k^3"),
        *("binomial(2 k, k) / 5^k", "binomial(k + 3, k) (3/4)^k", "0^(k - 1)", "1 / binomial(3 k, k)", "0 k"),
    ],
)
def test_a_bound_on_a_series_holds_the_rest_of_it(text):
    summand = integrand(text, K, careful=True)
    terms = [summand.function(acb(k)).real for k in range(1, 801)]
    beyond = arb(0, 1e-6 if "k^3" in text else 1e-20)
    assert sum_series(summand, 1).overlaps(sum(terms) + beyond)
    assert not summand.point.doubts
    if (remainder := Tail(summand, (Monomial(ONE, ONE),), Monomial(ONE), 40).remainder()) is not None:
        assert remainder.overlaps(sum(terms[40:]) + beyond)


def test_limits_that_cannot_be_told_from_the_origin_give_no_closed_form():
    blur = arb(0, 1e-30)
    assert closed_form(integrand("1 / x"), blur, ONE) is None
    assert closed_form(integrand("1 / x"), -ONE, blur) is None


def value_at(monomials, t):
    return sum(
        (m.scale * t ** arb(m.power) * t.log() ** m.logs * value_at(m.exponent, t).exp() for m in monomials), arb(0)
    )


@pytest.mark.parametrize("text", [*FAR_OUT, "gamma(x)", "gamma(x + 1/2) / gamma(x + 3)", "exp(2 + 9 / x)"])
def test_far_out_an_expansion_holds_the_integrand(text):
    body = integrand(text)
    monomials = Tail(body, (Monomial(ONE, ONE),), Monomial(ONE), 128).of(body.body)
    for t in map(arb, (128, 200, 5000)):
        assert value_at(monomials, t).overlaps(body.function(acb(t)).real)


@pytest.mark.parametrize(
    "text",
    [
        *("sin(log(200 - x)) / x^2", "arcsin(99 / x) / x^2", "log(1 - 99 / x) / x^2", "(-1/2)^x", "0^(9 - x)"),
        *("gamma(-x) exp(-x)", "gamma(1 - 99 / x) / x^2", "gamma(1 / x - 1) / x^2", "1 / (x - 99)^2"),
    ],
)
def test_no_tail_is_bounded_where_the_integrand_has_no_value(text):
    assert Tail(integrand(text), (Monomial(ONE, ONE),), Monomial(ONE), 8).remainder() is None


@pytest.mark.parametrize("text", ["0^(99 - k)", "0^(-k)"])
def test_no_series_is_bounded_whose_later_terms_have_no_value(text):
    assert Tail(integrand(text, K), (Monomial(ONE, ONE),), Monomial(ONE), 8).remainder() is None


def test_a_logarithm_of_the_variable_may_stand_under_a_beta_form():
    for text, high in [("log(x) (1 - x)^(1/2)", ONE), ("x^-2 exp(-x)", None)]:
        body, low = integrand(text), fmpq(0) if high else ONE
        assert agrees(closed_form(body, low, high), by_quadrature(body.function, low, high))
