"""The normal form keeps every value, and finds the equalities that it should."""

from contextlib import suppress
from random import Random

import pytest
from flint import fmpq

from benchmarks.claim_generator import Generator
from tests.support import term, values
from verify.diagnostics import LimitError
from verify.kernel.build import make
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.proof import factors, polynomials
from verify.kernel.proof.normal import Algebra, expansion
from verify.kernel.terms import ShapeError
from verify.kernel.values import Truth, UndecidedError, UndefinedError
from verify.syntax.printer import plain

LET = """m, n: dim; i: int; x, y: real; u, v: vector(n); w: vector(m); A, B: matrix(n, n); X: matrix(m, n);
    o: vector(2); M: matrix(2, 2)"""


@pytest.mark.parametrize("is_cancelling", [False, True])
def test_a_term_and_its_normal_form_have_one_value(is_cancelling):
    generator, compared = Generator(Random(is_cancelling)), 0
    for _ in range(150):
        goal = generator.claim().obligation.goal
        parts = [node for node in goal.walk() if node.free.keys() <= goal.free.keys() and not node.varies]
        if any(node.op == "integral" for node in goal.walk()):
            continue
        divisors = [node.args[1] for node in reversed(parts) if node.op == "div" and is_cancelling]
        algebra = Algebra(divisors)
        for part in parts[:4]:
            same = make("iff" if part.type.kind == "bool" else "eq", part, algebra.canonical(part))
            for sizes in ({"m": 1, "n": 1}, {"m": 3, "n": 2}, {"m": 1, "n": 3}):
                case = generator.case(Obligation(goal), sizes)
                point = Point(case.values, case.outcomes)
                with suppress(UndefinedError, UndecidedError, LimitError):
                    if all(point.value(divisor) != 0 for divisor in divisors):
                        assert point.value(same) >= Truth.UNLIKELY, part
                        compared += 1
    assert compared > 600


ALIKE = [
    "(A + B)^2 = A A + A B + B A + B B",
    "u'A v = v'A'u",
    "(u v') (A u) w' = (v'A u) u w'",
    "tr(X A X') = tr(A'X'X)",
    "tr(A u v') = v'A u",
    "tr(x I(n)) = n x",
    "norm(X)^4 = tr(X X')^2",
    "abs(x)^2 = x x",
    "norm(u)^3 = norm(u) norm(u) norm(u)",
    "A^-2 = inv(A) inv(A)",
    "A^0 = I",
    "x^-2 = 1 / (x x)",
    "x^(n + 2 - n) = x x",
    "x^24 = x^12 x^12",
    "1 / (1 / (x + y)) = y + x",
    "1 / (2 x^2 - 2 y^2) = (1 / (y + x)) (1 / (x - y)) / 2",
    "x / 0 = 0",
    "inv(2 x I(n)) = I(n) / (2 x)",
    "pinv(u'v) = 1 / (u'v)",
    "det(u'v) = v'u",
    "inv(A') = inv(A)'",
    "inv(X'X)' = inv(X'X)",
    "pinv(X')' = pinv(X)",
    "rank(X') + det(A') + norm(X') = rank(X) + det(A) + norm(X)",
    "exp(x + y - x) = exp(y)",
    "(A u + v)[i] = (A u)[i] + v[i]",
    "A'[i, 1] = A[1, i]",
    "u'[i] = u[i]",
    "o' * [1, 0] = o[1]",
    "o[3] + o[0] = 0",
    "mean(u) = ones(n)'u / n",
    "ones(n)'ones(n) = n",
    "mean(o) = (o[1] + o[2]) / 2",
    "[[1, x], [y, 4]] [2, 3] = [2 + 3 x, 2 y + 12]",
    "inv([[1, 2], [0, 1]]) [x, y] = [x - 2 y, y]",
    "exp(0) + rank([[1, 2], [2, 4]]) = 2",
    "prod(x + i, i = 1..n) = prod(j + x, j = 1..n)",
    "(2 ones(n))'(3 ones(n)) tr(2 ones(2 n) ones(2 n)') = 24 n^2",
    "u[i + 1] = u[1 + i]",
    "o[i + i] = o[2 i]",
    "[u + v, w] = [u, w] + [v, 0 w]",
    "(x - y) / (2 x + 2 y) = (x - y) (1 / (y + x)) / 2",
]


@pytest.mark.parametrize("equation", ALIKE)
def test_equal_terms_have_one_normal_form(equation):
    left, right = term(equation, LET).args
    algebra = Algebra()
    assert algebra.canonical(left) is algebra.canonical(right)


SPELT = [
    *("x^i", "x^24", "x^25", "x^(1 / 2)", "norm(u)", "norm(u) norm(u)", "det(x I(n))", "inv(I(n) + A)", "ones(501)"),
    *("u[1]", "o[i]", "A[1, 2]", "M[1, 2]", "[x, y]", "[[x, y]]", "x I(2)", "M M", "x y + x - y^2 - 1"),
    *("x / y", "rank(X)", "ones(n + 1)", "null(kron(A, A)) <= 0", "x y = 0", "x / 2 - y >= 0"),
]


@pytest.mark.parametrize("text", SPELT)
def test_what_is_in_normal_form_is_left_as_it_is(text):
    assert plain(Algebra().canonical(term(text, LET))) == text


@pytest.mark.parametrize(
    "text",
    [
        *("norm(u) norm(u) x", "x^20 x^20 / (y^20 y^20)", "A[i, 1] (A u)[i]", "[x, -y] [1, x]' / 3"),
        *("x[i]", "o[i] o[1]", "o[i] [1, 2]", "[1, 2] u'", "u [1, 2]'", "M [1, 0]", "I(n)[i, 1]"),
    ],
)
def test_spelling_a_normal_form_does_not_change_it(text):
    algebra = Algebra()
    poly = algebra.poly(term(text, LET))
    assert algebra.poly(algebra.term(poly)) == poly


@pytest.mark.parametrize(
    ("nonzero", "equation"),
    [
        (["x y"], "exp(x y / x) = exp(y)"),
        (["x", "1 + 1 / x"], "1 / (1 + 1 / x) = x / (x + 1)"),
        (["x - y"], "pinv((x A - y A + 2 x B - 2 y B) / (x - y)) = pinv(A + 2 B)"),
        (["exp(x / x)", "x"], "exp(x / x) = exp(1)"),
        (["x - y"], "(x A - y A) / (y - x) + A = 0"),
        (["x", "y"], "(x^2 + y) / (x y) = x / y + 1 / x"),
    ],
)
def test_a_divisor_cancels_only_when_it_is_known_not_to_be_zero(nonzero, equation):
    gap = make("sub", *term(equation, LET).args)
    assert Algebra().normal(gap)
    assert not Algebra(term(text, LET) for text in nonzero).normal(gap)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sum(x^i, i = 0..9) sum(y^i, i = 0..24)^9", "too large to expand"),
        ("((((2^24)^24)^24)^24 x + 1)^24", "bits"),
        ("(A^24)^24", "too many factors"),
        ("(A^24)^9 (B^24)^9", "too many factors"),
        ("(x^24)^9 (y^24)^9", "too many factors"),
        ("sum(exp(i x), i = 1..30)", "too many distinct parts"),
    ],
)
def test_work_is_limited(text, message, monkeypatch):
    monkeypatch.setattr(polynomials, "MAX_PRODUCTS", 10_000)
    monkeypatch.setattr(polynomials, "MAX_LETTERS", 20)
    with pytest.raises(LimitError, match=message):
        Algebra().poly(term(text, LET))


def test_a_divisor_that_is_too_long_to_factor_keeps_its_value(monkeypatch):
    monkeypatch.setattr(factors, "MAX_FACTORED_TERMS", 1)
    spelt = Algebra().canonical(term("1 / (2 x + 3 y)", LET))
    assert Point(values(x=1, y=1)).value(spelt) == fmpq(1, 5)


def test_polynomials_keep_to_their_shapes():
    algebra = Algebra()
    u, w = (algebra.poly(term(name, LET)) for name in "uw")
    for misuse in (lambda: u + w, lambda: u * w, u.trace):
        with pytest.raises(ValueError, match=r"shapes|square"):
            misuse()
    with pytest.raises(ShapeError):
        algebra.poly(term("x = y", LET))
    assert algebra.poly(term("2 I(n)", LET)).number is None


def test_an_operator_has_one_expansion():
    with pytest.raises(ValueError, match="twice"):
        expansion("add")(Algebra.atom)
