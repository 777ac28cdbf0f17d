"""Closed forms and tail bounds, against plain quadrature and plain summation, with which they share no reasoning."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest
from flint import acb, arb, fmpq

from tests.support import term
from verify.kernel.build import TRUE, make, num
from verify.kernel.evaluate import Point
from verify.kernel.integrals.closed import closed_form
from verify.kernel.integrals.estimates import accelerated, quadrature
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
    *("2^(-90 / x) / x^2", "log(9 - 60 / x) / x^2", "(exp(1 / x) - 1) / x", "log(3 + sin(x)) exp(-x)"),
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
        "(1/3 + 1 / k)^k",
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
        *("log(1 / x - 2) / x^2", "binomial(x, -5/2) / x^2", "1 / x"),
    ],
)
def test_no_tail_is_bounded_that_diverges_or_has_no_value(text):
    assert Tail(integrand(text), (Monomial(ONE, ONE),), Monomial(ONE), 8).remainder() is None


@pytest.mark.parametrize("text", ["0^(99 - k)", "0^(-k)", "0^(k - k)", "0^(1 + (-1)^k)"])
def test_no_series_is_bounded_whose_later_terms_have_no_value(text):
    assert Tail(integrand(text, K), (Monomial(ONE, ONE),), Monomial(ONE), 8).remainder() is None


def ends(*limits):
    return [None if end is None else fmpq(end) for end in limits]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        *(("log(x) (1 - x)^(1/2)", 0, 1), ("x^-2 exp(-x)", 1, None), ("(x - 2)^-4", 3, 5), ("log(1 - x) x", 0, 1)),
        *(("(1 + x)^-2 (1 + x)^(-1/2)", 0, None), ("log((1 - x)^(1/2))", 0, 1), ("exp(-3 log(1 + x))", 0, None)),
        *(("exp(log(x) / 2) exp(-x)", 0, None), ("exp(-x) exp(-x^2)", 0, None), ("1 / (x (1 - x))^(1/2)", 0, 1)),
        *(("log(x)^0", 0, 1), ("(x (1 + x)^2)^(-1/2)", 0, 1)),
        *((f"{weight} (1 + x^2)^-2", 0, None) for weight in ("log(x)", "log((1 + x^2)^3)", "(1 + x^2)^(-1/2)")),
        ("(x (1 + x^2)^2)^(-1/2)", 0, None),
        *(("exp(-(x - 40)^2)", 0, 1), ("exp(-x^2)", 30, 31), ("exp(-(log(x) - 40)^2)", 0, 1)),
    ],
)
def test_these_have_a_closed_form_that_keeps_its_digits(text, low, high):
    body = integrand(text)
    found = arb(closed_form(body, *ends(low, high)))
    assert found.rel_accuracy_bits() > 100
    assert abs(found / by_quadrature(body.function, *ends(low, high)) - 1) < 1e-8


@pytest.mark.parametrize(
    "text",
    [
        *("x^61 exp(x - x^2)", "log(x)^9 (1 - x)^(1/2)", "log(x) log(1 - x)", "(1 + x + x^5)^16", "(x - x)^-1"),
        *("1 / log(x)", "1 / log(1 + x)", "log(log(1 + x))", "log(x log(x))", "log(-exp(x))", "exp(1 / (1 + x))"),
        *("exp(x log(1 - x))", "exp(log(1 - x)^2)", "exp(pi log(1 + x^2))", "1 / (x + sqrt(1 - x))"),
    ],
)
def test_these_have_no_closed_form(text):
    assert closed_form(integrand(text), *ends(0, 1)) is None


@pytest.mark.parametrize("weight", ["1 / log(1 + x^2)", "log(log(1 + x^2))", "log(x log(x))", "exp(-pi log(1 + x^2))"])
def test_these_have_none_under_a_beta_form(weight):
    assert closed_form(integrand(f"({weight}) (1 + x^2)^-2"), *ends(0, None)) is None


def test_no_series_is_bounded_before_its_index_is_past_one():
    with pytest.raises(UndecidedError):
        sum_series(integrand("1 / k^2", K, careful=True), -10_000)


def test_a_rational_closed_form_is_exact():
    assert closed_form(integrand("(1 + x)^-3"), *ends(0, None)) == HALF


@pytest.mark.parametrize("scale", ["10^-30", "1", "10^30"])
def test_an_estimate_is_as_good_at_any_scale(scale):
    def integral(text, high):
        return quadrature(integrand(f"{scale} ({text})").function, fmpq(0), high, 6)

    def series(text):
        return accelerated([integrand(f"{scale} ({text})", K).function(acb(k)).real for k in range(1, 41)])

    unit = Point({}).value(term(scale))
    ones = [integral("(1 - x)^(-1/2) / 2", ONE), integral("exp(-x)", None), series("1 / (k (k + 1))")]
    assert all(found.contains(unit) and found.rel_accuracy_bits() > 32 for found in ones)
    assert integral("1 - 2 x", ONE).rad() < 1e-30
    assert integral("x^(-19/20)", ONE) is integral("sin(x^2)", None) is integral("abs(3 x - 1)", ONE) is None
    assert integral("(2 x - 1)^40 + 0 log(x - 0.49)", ONE) is None
    assert series("(-1)^k k") is series("(-1)^k") is series("(2 + sin(k)) / k^2") is None


@pytest.mark.parametrize(
    ("text", "places"),
    [
        *(("abs(2 x - 1)", "1/2"), ("1 / (2 x^2 - 2 x - 4)", "1/2 -1 2"), ("sqrt(1 + (x - 3)^2)", "3")),
        *(("1 / (x^2 - 2)", "0"), ("(x - 1)^-2", "1"), ("(x - 1)^1.5", "1"), ("log((x - 1) (x - 2))", "1 2")),
        *(("exp(x - 1) (x - 2)^2 log(3)", ""), ("norm([x, 1] - [1, 1])", "0")),
    ],
)
def test_landmarks_are_where_a_body_may_bend(text, places):
    assert integrand(text).landmarks == list(map(fmpq, places.split()))


def test_a_case_bends_where_its_condition_changes():
    subspaces, numbers = (term(text, "x: real") for text in ("null(x) <= null(1)", "2 x < 1"))
    body = make("cases", subspaces, X, numbers, X, TRUE, num(0))
    assert HALF in Integrand(X, body, Point({})).landmarks


@pytest.mark.parametrize(
    ("text", "analytic", "not_analytic"),
    [
        *(("log(x)", [1 + 1j], [0, -1]), ("abs(x)", [1 + 1j, -1 + 1j], [0, 1j]), ("sqrt(x)", [1 + 1j], [0, -1])),
        *(("arcsin(x)", [1j], [1, -2]), ("arctan(x)", [0, 1 + 2j], [1j, 2j])),
        *(("2^(k / 2)", [1], []), ("(-2)^(k / 2)", [2], [1]), ("(1 / k)^k", [1], [0])),
    ],
)
def test_a_compiled_body_is_finite_only_off_its_cuts_and_poles(text, analytic, not_analytic):
    function = integrand(text, K if "k" in text else X).function
    assert [z for z in analytic + not_analytic if function(acb(z)).is_finite()] == analytic


def test_a_body_is_nested_if_each_of_its_values_takes_an_integral():
    texts = ["x + integral(y, y = 0..x)", "x + integral(y, y = 0..1)", "x"]
    assert [integrand(text).is_nested for text in texts] == [True, False, False]


def test_a_slow_tail_is_part_of_an_enclosure():
    body = integrand("(1 + 1 / (1 + x^2)) (x + arctan(x))^(-9/8) / 8", careful=True)
    assert integrate(body, ONE, None).contains((1 + arb.pi() / 4) ** arb(-0.125))
    assert not body.point.doubts
