"""Integrals and series, against values known in closed form and against mpmath."""

import random

import mpmath
import pytest
from flint import acb, arb, fmpq

from tests.support import obligation, term, values
from verify.kernel.build import make
from verify.kernel.evaluate import Point
from verify.kernel.integrals.integrand import Integrand
from verify.kernel.operators.analysis import strictly_between
from verify.kernel.replay import Case, Holds, Refuted, Undecided, judge
from verify.kernel.values import Truth, UndecidedError, UndefinedError, equal
from verify.syntax.printer import plain

LET = "a, b, m, s, x, y: real; n: dim; v: vector(2); A: matrix(2, 2)"
AT = values(a="5/2", b="3/7", m=-4, s="2/3", n=5, x="3/4", v=[1, 2], A=[[2, 1], [1, 3]])
NORMAL = "(exp(-(x - m)^2 / (2 s^2)) / sqrt(2 pi s^2))"
GAMMA = "((b^a / gamma(a)) x^(a - 1) exp(-b x))"
BETA = "(x^(a - 1) (1 - x)^(b - 1) / beta(a, b))"
POISSON = "(a^k exp(-a) / factorial(k))"

ENCLOSED = {
    f"integral({NORMAL}, x = -inf..inf)": "1",
    f"integral((x - m)^4 {NORMAL}, x = -inf..inf)": "3 s^4",
    f"integral((x - m)^3 {NORMAL}, x = -inf..inf)": "0",
    f"integral(abs(x - m) {NORMAL}, x = -inf..inf)": "s sqrt(2 / pi)",
    f"integral(exp(b x) {NORMAL}, x = -inf..inf)": "exp(m b + s^2 b^2 / 2)",
    f"integral(-{NORMAL} log({NORMAL}), x = -inf..inf)": "(1 + log(2 pi s^2)) / 2",
    f"integral({NORMAL}, x = -inf..-3)": "(1 + erf((-3 - m) / (s sqrt(2)))) / 2",
    f"integral(x^2 {GAMMA}, x = 0..inf)": "a (a + 1) / b^2",
    f"integral(log(x) {GAMMA}, x = 0..inf)": "digamma(a) - log(b)",
    f"integral(exp(x / 7) {GAMMA}, x = 0..inf)": "(1 - 1 / (7 b))^-a",
    f"integral(x {BETA}, x = 0..1)": "a / (a + b)",
    f"integral(log(1 - x) {BETA}, x = 0..1)": "digamma(b) - digamma(a + b)",
    "integral(x^(-a - 1) exp(-b / x), x = 0..inf)": "gamma(a) / b^a",
    "integral((1 + (x - m)^2 / n)^(-(n + 1) / 2), x = -inf..inf)": "sqrt(n) beta(1/2, n / 2)",
    "integral(x^(a - 1) (1 + s x)^(-a - b), x = 0..inf)": "beta(a, b) / s^a",
    "integral(exp(-(log(x) - m)^2 / (2 s^2)), x = 0..inf)": "s sqrt(2 pi) exp(m + s^2 / 2)",
    "integral(x^a exp(-(x / s)^a), x = 0..inf)": "s^(a + 1) gamma(1 + 1 / a) / a",
    "integral(x^2 exp(-abs(x - m) / s), x = -inf..inf)": "2 s (m^2 + 2 s^2)",
    "integral(x^(-3/2) exp(-(x - 1)^2 / (2 x)), x = 0..inf)": "sqrt(2 pi)",
    "integral(x / (a - b), x = a..b)": "-(a + b) / 2",
    "integral(x^-a, x = s..inf)": "s^(1 - a) / (a - 1)",
    "integral(exp(-x), x = inf..0)": "-1",
    "integral(log(x), x = 0..1)": "-1",
    "integral(1 / sqrt(abs(x)), x = -1..1)": "4",
    "integral(sqrt(1 - x^2), x = -1..1)": "pi / 2",
    "integral(1 / (1 + x^2), x = 0..1)": "pi / 4",
    "integral(sin(x)^2, x = 0..pi)": "pi / 2",
    "integral(cos(3 x) sin(x), x = -pi..pi)": "0",
    "integral(exp(-(x v)' A v), x = 0..inf)": "1 / (v'A v)",
    "integral(prod(x exp(-x v[i]), i = 1..2), x = 0..inf)": "2 / 27",
    "integral(1 / (v'(x v + v)), x = 0..1)": "log(2) / 5",
    "integral(log(-x), x = 1..a / a)": "0",
    "integral(sum(x^i, i = 1..2), x = 0..1)": "5/6",
    "integral(diff(x^3, x), x = 0..1)": "1",
    "integral(cos(x) + 0 log(4 - x), x = 2..3)": "sin(3) - sin(2)",
    "integral(10^30 sin(x), x = 0..1)": "10^30 (1 - cos(1))",
    "integral(diff(sin(x), x), x = 0..1)": "sin(1)",
    "integral(x v, x = 0..1)": "v / 2",
    "diff(integral(exp(-y^2), y = 0..x^2), x)": "2 x exp(-x^4)",
    "diff(integral(abs(y) sqrt(a), y = 0..x - 3/4), x)": "0",
    "integral(integral(integral(a, a = 0..1), y = 0..1), x = 0..1)": "1/2",
    "diff(integral(x y, y = 0..x), x)": "3 x^2 / 2",
    "diff(integral(log(a) (x - y)^2 / b, y = 0..1), x)": "log(a) (2 x - 1) / b",
    "diff(integral(sin(x y), y = 0..1), x)": "sin(x) / x - (1 - cos(x)) / x^2",
    f"sum(k^2 {POISSON}, k = 0..inf)": "a + a^2",
    f"sum(exp(b k) {POISSON}, k = 0..inf)": "exp(a (exp(b) - 1))",
    "sum(k (1 - b)^(k - 1) b, k = 1..inf)": "1 / b",
    "sum((-b)^k, k = 0..inf)": "1 / (1 + b)",
    "sum(0^k, k = 0..inf)": "1",
    "sum(10^30 b^k, k = 0..inf)": "10^30 / (1 - b)",
    "sum(2^-k, k = -100..inf)": "2^101",
    "sum(binomial(k + n - 1, k) b^k, k = 0..inf)": "(1 - b)^-n",
    "sum((-1)^k a^(2 k) / factorial(2 k), k = 0..inf)": "cos(a)",
}
ESTIMATED = {
    "integral(x^2 exp(-x) / (1 + exp(-x))^2, x = -inf..inf)": "pi^2 / 3",
    "integral(cos(x) exp(-x^2 / 2), x = -inf..inf)": "sqrt(2 pi) exp(-1/2)",
    "integral(sin(x) exp(-x), x = 0..inf)": "1/2",
    "integral(log(x) / (1 + x), x = 0..1)": "-pi^2 / 12",
    "integral(log(1 - x) / (2 - x), x = 0..1)": "-pi^2 / 12",
    "integral(1 / (x (x + 1)), x = 1..inf)": "log(2)",
    "sum(1 / k^2, k = 1..inf)": "pi^2 / 6",
    "sum(1 / (k (k + 1)), k = 1..inf)": "1",
}
ONLY_ESTIMATED = {
    "integral(exp(-x - exp(-x)), x = -inf..inf)": "1",
    "integral(integral(x y, y = 0..x), x = 0..1)": "1/8",
    "integral(integral(exp(-x^2 - x y - y^2), y = -inf..inf), x = -inf..inf)": "2 pi / sqrt(3)",
    "sum((-1)^(k + 1) / k, k = 1..inf)": "log(2)",
    "sum(sum(1, i = 1..rank(k)) / 4^k, k = 1..inf)": "1/3",
    "sum(sum(1, i = k..2) / 4^k, k = 1..inf)": "9/16",
    "diff(integral(exp(-x y), y = 0..inf), x)": "-1 / x^2",
    "diff(sum(x exp(-k), k = 0..inf), x)": "1 / (1 - exp(-1))",
    "diff(integral(x / y, y = 1..2), x)": "log(2)",
    "diff(integral(y / x, y = 0..1), x)": "-1 / (2 x^2)",
    "diff(integral(x y^-2, y = 1..2), x)": "1/2",
    "diff(integral(abs(x y) / 2, y = 1..2), x)": "3/4",
    # The chain rule fails at x = 3/4, but the derivative exists.
    "integral(diff(y (x + (x - 3/4) abs(x - 3/4)), x), y = 0..1)": "1/2",
    "sum(diff((x + (x - 3/4) abs(x - 3/4)) / 2^k, x), k = 1..inf)": "1",
}
UNDEFINED = [
    "integral(1 / x, x = 0..1)",
    "integral(1 / x, x = -1..1)",
    "integral(1 / (x - b)^2, x = 0..1)",
    "integral(x / (1 + x^2), x = -inf..inf)",
    f"integral(exp(x) {GAMMA}, x = 0..inf)",
    "integral(x^(-a) exp(-x), x = 0..inf)",
    "integral(x (1 - x)^(-a), x = 0..1)",
    "integral(exp(x^2), x = -inf..0)",
    "integral(log(x), x = -1..1)",
    "integral(0 sqrt(1 - x), x = 0..2)",
    "integral(x / (a - a), x = 0..1)",
    "integral(sqrt(x / (a - a)), x = 0..1)",
    "integral(diff(y abs(x - 3/4), x), y = 0..1)",
    "integral(1 / sin(x), x = 0..1)",
    "integral(exp(-x^2) sqrt(100 - exp(x)), x = 0..inf)",
    "integral(exp(-x^2) sqrt(100 - exp(-x)), x = -inf..0)",
    *(f"sum({body}, k = 1..inf)" for body in ("1 / (k - 999.5)", "(-1)^k (k - 999.5)", "(-1)^k (v'(k v))")),
    "sum(exp(-(k + 80)^2) / k^2, k = -100..inf)",
    "sum(1 / k, k = 1..inf)",
    "sum(a^k, k = 0..inf)",
    "sum((-a)^k, k = 0..inf)",
    "sum((-1)^k, k = 0..inf)",
    "sum(1 / (k - 3)^2, k = 0..inf)",
    "sum(factorial(k) b^k, k = 0..inf)",
]


@pytest.mark.parametrize("written", ENCLOSED)
def test_standard_forms_are_enclosed(written):
    point = Point(AT)
    assert equal(point.value(term(written, LET)), point.value(term(ENCLOSED[written], LET))) >= Truth.LIKELY
    assert not point.doubts


@pytest.mark.parametrize(("written", "known"), [*ESTIMATED.items(), *ONLY_ESTIMATED.items()])
def test_estimates_agree_and_are_doubted(written, known):
    point = Point(AT)
    assert equal(point.value(term(written, LET)), point.value(term(known, LET))) >= Truth.LIKELY
    assert point.doubts


@pytest.mark.parametrize("written", ESTIMATED)
def test_care_turns_an_estimate_into_an_enclosure_that_refutes(written):
    point = Point(AT, careful=True)
    assert arb(point.value(term(written, LET))).overlaps(arb(point.value(term(ESTIMATED[written], LET))))
    assert not point.doubts
    assert isinstance(judge(obligation(f"{written} = 1.01 ({ESTIMATED[written]})", LET), Case(AT)), Refuted)


def test_an_estimate_never_refutes():
    gumbel = "integral(exp(-x - exp(-x)), x = -inf..inf)"
    assert judge(obligation(f"{gumbel} = 1", LET), Case(AT)) == Holds(exactly=False)
    assert isinstance(judge(obligation(f"{gumbel} = 2", LET), Case(AT)), Undecided)


@pytest.mark.parametrize("text", ["exp(-x - exp(-x)), x = -inf..0", "exp(x - exp(x)), x = 0..inf"])
def test_one_end_without_a_bound_leaves_an_estimate(text):
    point = Point(AT, careful=True)
    assert point.value(term(f"integral({text})", LET)).contains(arb(-1).exp())
    assert point.doubts


@pytest.mark.parametrize("written", UNDEFINED)
def test_divergence_and_missing_values_are_undefined(written):
    with pytest.raises(UndefinedError):
        Point(AT).value(term(written, LET))


@pytest.mark.parametrize(
    "written",
    [
        *("integral(sin(x) / x, x = 0..inf)", "integral(integral(integral(x y a, a = 0..y), y = 0..x), x = 0..1)"),
        *("integral(exp(-x^2), x = inf..inf)", "forall y, integral(y, x = 0..1) = y"),
        *("diff(integral(sqrt(y), y = 0..x - 3/4), x)", "sum(sin(k) / k, k = 1..inf)"),
        "integral(sin(999 x), x = 0..9)",
    ],
)
def test_what_is_out_of_reach_is_undecided(written):
    with pytest.raises(UndecidedError):
        Point(AT).value(term(written, LET))


@pytest.mark.parametrize(
    ("limits", "inside"),
    [
        *(("0..1", "y > 0 and y < 1"), ("1..0", "y > 0 and y < 1"), ("a..1", "a < y and y < 1 or y > 1 and y < a")),
        *(("a..inf", "a < y"), ("inf..a", "a < y"), ("-inf..a", "y < a"), ("a..-inf", "y < a"), ("-inf..inf", "0 = 0")),
    ],
)
def test_the_inside_of_a_range_is_the_same_in_either_direction(limits, inside):
    y, _, low, high = term(f"integral(y, y = {limits})", LET).args
    assert plain(strictly_between(y, low, high)) == inside


def test_convergence_is_false_only_of_a_body_that_has_values():
    def converges(text):
        return Point(AT).value(make("integral_converges", *term(f"integral({text}, x = 0..1)", LET).args))

    assert [converges("log(x)"), converges("1 / x")] == [Truth.TRUE, Truth.FALSE]
    with pytest.raises(UndecidedError):
        converges("log(-x)")


@pytest.mark.parametrize(
    "function", "- exp log sqrt abs sin cos tan sinh cosh tanh arcsin arccos arctan erf gamma digamma factorial".split()
)
def test_each_function_is_compiled_as_it_is_evaluated(function):
    body = term(f"{function}(x)", LET)
    compiled = Integrand(term("x", LET), body, Point({})).function(acb(AT["x"]))
    assert compiled.overlaps(acb(Point(AT).value(body)))
    assert compiled.rel_accuracy_bits() > 100


FACTORS = {
    "x^a": lambda x, a, b: x**a,
    "log(x)": lambda x, a, b: mpmath.log(x),
    "(x - b)^2": lambda x, a, b: (x - b) ** 2,
    "exp(-b x)": lambda x, a, b: mpmath.exp(-b * x),
    "exp(-(x - a)^2)": lambda x, a, b: mpmath.exp(-((x - a) ** 2)),
    "exp(-b / x)": lambda x, a, b: mpmath.exp(-b / x),
    "exp(-b sqrt(x))": lambda x, a, b: mpmath.exp(-b * mpmath.sqrt(x)),
    "exp(-log(x)^2)": lambda x, a, b: mpmath.exp(-(mpmath.log(x) ** 2)),
    "(1 + b x^2)^-3": lambda x, a, b: (1 + b * x**2) ** -3,
    "log(1 + b x^2)": lambda x, a, b: mpmath.log(1 + b * x**2),
    "arctan(b x)": lambda x, a, b: mpmath.atan(b * x),
}
RANGES = {"0..1": [0, 1], "0..inf": [0, 1, 4, mpmath.inf], "1/2..3": [0.5, 3], "2..inf": [2, 6, mpmath.inf]}


@pytest.mark.parametrize("seed", range(25))
def test_enclosures_hold_what_mpmath_finds(seed):
    draw = random.Random(seed)
    while True:
        factors, limits = draw.sample(list(FACTORS), draw.randint(1, 3)), draw.choice(list(RANGES))
        a, b = fmpq(draw.randint(-1, 8), 4), fmpq(draw.randint(2, 12), 4)
        point = Point({"a": a, "b": b}, careful=True)
        try:
            found = arb(point.value(term(f"integral({' * '.join(factors)}, x = {limits})", LET)))
        except (UndefinedError, UndecidedError):
            continue
        if not point.doubts:
            break
    known = mpmath.quad(lambda x: mpmath.fprod(FACTORS[f](x, float(a), float(b)) for f in factors), RANGES[limits])
    assert found.overlaps(arb(float(known), 1e-5 * (1 + abs(float(known)))))
