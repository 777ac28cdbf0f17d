import subprocess
import sys
from random import Random

import pytest
from flint import fmpq

from tests.support import obligation, term
from verify.algebra.sampling.draft import Draft
from verify.algebra.sampling.drawing import Sampler
from verify.algebra.sampling.measures import NOT_POLYNOMIAL, degree
from verify.kernel.evaluate import Point
from verify.kernel.replay import well_formed
from verify.kernel.values import Truth, UndecidedError

LET = (
    "n, m, p: dim; k: int; x, y: real; u, v: vector(n); w: vector(m); b, h: vector(p); A, B: matrix(n, n); "
    "X: matrix(m, p); U, V: random; e: random vector(n); S: sample(n)"
)


def drawn(assume, about="0 = 0", count=40):
    posed = obligation(about, LET, assume)
    sampler, rng = Sampler(posed.variables, posed.assumptions, [posed.goal]), Random(1)
    sizes = [{size: rng.randint(1, 4) for size in sampler.sizes} for _ in range(count)]
    return posed, [case for chosen in sizes if (case := sampler.draw(rng, chosen))]


def is_true(statement, case):
    return Point(case.values, case.outcomes).value(statement) is Truth.TRUE


@pytest.mark.parametrize(
    ("assume", "sometimes"),
    [
        ("X'X b = X'w", "rank(X) < p and X b != w and b != 0"),
        ("A B = B A", "n > 1 and not symmetric(A) and not symmetric(B)"),
        ("A A = A", "not symmetric(A)"),
        ("psd(A - B)", "0 < rank(A - B) < n"),
        ("orthogonal(A)", "not integer(A[1, 1])"),
        ("rank(X) = p", "m > p"),
        ("rank(A) = n - 1", "n > 2"),
        ("range(A) <= range(B)", "0 < rank(B) < n and A != 0"),
        ("u in null(A)", "u != 0 and A != 0"),
        ("norm(u) = 1", "abs(u[1]) < 1 and u[1] != 0"),
        ("det(A) = 2", "n > 2"),
        ("x = 3/7 or y = x^2", "x = 3/7"),
        ("m = p + 9 and X'w = 0", "X != 0 and w != 0"),
        ("1 <= k <= n and u[k] > 100", "k > 1"),
        ("forall h, norm(w - X b) <= norm(w - X h)", "X b != w and b != 0"),
        (["E(e) = 0", "Var(e) = x^2 I"], "n > 1 and x != 0"),
        (["psd(A)", "Var(e) = A", "E(e) = u"], "n > 1 and invertible(A) and u != 0"),
        ("Cov(U, V) = 0", "not independent(U, V)"),
        (["independent(U, V)", "Var(U) = 2"], "Var(V) > 0"),
        ("Var(S[1]) = 3", "n > 2"),
    ],
)
def test_cases_meet_the_assumptions_exactly_and_are_not_all_trivial(assume, sometimes):
    posed, cases = drawn(assume, about=sometimes)
    assert all(well_formed(posed, case) for case in cases)
    assert sum(all(is_true(assumption, case) for assumption in posed.assumptions) for case in cases) >= 15
    assert any(is_true(posed.goal, case) for case in cases)


@pytest.mark.parametrize(
    "degenerate",
    ["X = 0", "0 < rank(X) < min(m, p)", "m < p", "n > 2 and u = mean(u) ones(n) and u != 0", "x = 0", "x > 100"],
)
def test_degenerate_values_are_drawn_unasked(degenerate):
    posed, cases = drawn([], about=degenerate, count=150)
    assert any(is_true(posed.goal, case) for case in cases)


def test_impossible_assumptions_give_no_case():
    assert drawn("A B - B A = I", count=4)[1] == []


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("X'X b", "b", 1),
        ("X'X b", "X", 2),
        ("X b - w", "b w", 1),
        ("norm(w - X b)^2", "b", 2),
        ("grad(norm(w - X b)^2, b)", "b", 1),
        ("u / x", "x", NOT_POLYNOMIAL),
        ("inv(A) u", "u", 1),
    ],
)
def test_degree(text, names, expected):
    assert degree(term(text, LET), tuple(term(name, LET) for name in names.split())) == expected


def test_drawing_does_not_import_hypothesis():
    program = "import sys, verify.algebra.sampling.shrinking; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_case_whose_numbers_grow_too_long_is_given_up():
    (x,) = obligation("x = x", LET).variables
    with pytest.raises(UndecidedError, match="too long"):
        Draft(Random(0), [], []).put(x, [fmpq(3) ** 2000])
