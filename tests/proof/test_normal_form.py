"""The normal form keeps every value, and finds the equalities that it should."""

from contextlib import suppress
from random import Random

import pytest

from benchmarks.claim_generator import Generator
from tests.support import term
from verify.diagnostics import LimitError
from verify.kernel.build import make
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.proof.normal import Algebra
from verify.kernel.values import Truth, UndecidedError, UndefinedError

LET = "m, n: dim; i: int; x, y: real; u, v: vector(n); w: vector(m); A, B: matrix(n, n); X: matrix(m, n); o: vector(2)"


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
    "o[3] + o[0] = 0",
    "mean(u) = ones(n)'u / n",
    "ones(n)'ones(n) = n",
    "mean(o) = (o[1] + o[2]) / 2",
    "[[1, x], [y, 4]] [2, 3] = [2 + 3 x, 2 y + 12]",
    "inv([[1, 2], [0, 1]]) [x, y] = [x - 2 y, y]",
    "exp(0) + rank([[1, 2], [2, 4]]) = 2",
    "prod(x + i, i = 1..n) = prod(j + x, j = 1..n)",
]


@pytest.mark.parametrize("equation", ALIKE)
def test_equal_terms_have_one_normal_form(equation):
    left, right = term(equation, LET).args
    algebra = Algebra()
    assert algebra.canonical(left) is algebra.canonical(right)


@pytest.mark.parametrize(
    "text", ["norm(u) norm(u) x", "x^20 x^20 / (y^20 y^20)", "A[i, 1] (A u)[i]", "[x, -y] [1, x]' / 3"]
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
        (["x - y"], "(x A - y A) / (y - x) + A = 0"),
        (["x", "y"], "(x^2 + y) / (x y) = x / y + 1 / x"),
    ],
)
def test_a_divisor_cancels_only_when_it_is_known_not_to_be_zero(nonzero, equation):
    gap = make("sub", *term(equation, LET).args)
    assert Algebra().normal(gap)
    assert not Algebra(term(text, LET) for text in nonzero).normal(gap)


@pytest.mark.parametrize(
    "text", ["sum(x^i, i = 0..24)^24 sum(y^i, i = 0..24)^24", "(((((x 2^24)^24)^24)^24)^24)", "(A^24)^24"]
)
def test_work_is_limited(text):
    with pytest.raises(LimitError):
        Algebra().poly(term(text, LET))
