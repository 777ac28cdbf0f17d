"""Each rewriting is set against the kernel's evaluation, at cases that are often degenerate."""

from random import Random

import pytest

from benchmarks.claim_generator import Generator
from tests.support import obligation
from verify.algebra.entrywise.combinations import Ideal, as_squares
from verify.algebra.entrywise.formulas import Quantified, substituted, walk
from verify.algebra.entrywise.matrices import flat
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.ring import Budget, Ring, Role
from verify.algebra.entrywise.sizes import smallest_first
from verify.engines.solver.method import Z3Method
from verify.engines.survey import Impossible
from verify.kernel.replay import Holds, judge
from verify.kernel.values import entries_of

LET = "m, n: dim; X: matrix(m, n); A, B: matrix(n, n); w: vector(m); u, v, h: vector(n); t, x: real; k: int"
SIZES = {"m": 2, "n": 2}
REMOVED = [
    "exists h, X h = w",
    "exists! h, X h = w",
    "exists h, X h = w or (A h = u and x > 0)",
    "exists h, v'h != x",
    "forall h, A h = u -> h = v",
    "forall h, X h = 0 -> A h = 0",
    "forall h, h'A h >= 0",
    "forall h, h'A h + u'h >= u'A u + u'u",
    "forall h, h'A'A h + u'h + x >= 0",
    "u in argmin(norm(w - X h)^2, h)",
    "exists! u, u in argmin(h'A h + v'h, h)",
    "exists t, t + x = u[1] and t > 0",
    "null(A) <= null(B)",
    "range(A) = range(B)",
    "range(A) <= null(B)",
    "null(X) = 0",
    "w in range(X)",
    "rank(A) < rank(B)",
    "rank(X) = 1",
    "det(A) = 0",
    "psd(A)",
    "pd(A + A')",
    "orthogonal(A)",
    "pinv(A) A = I(n)",
    "abs(x - 1) <= norm(u)",
    "1 <= k and k <= n -> u[k] > 0",
    "exists! k, 1 <= k and k <= n and u[k] = 0",
]
KEPT = ["null(A) <= range(B)", "exists! t, t^2 = x", "exists h, A h = u and v'h != x"]


@pytest.mark.parametrize("claim", REMOVED + KEPT)
def test_a_formula_is_met_exactly_where_the_kernel_refutes(claim):
    stated, generator, method = obligation(claim, LET), Generator(Random(0)), Z3Method()
    formula = Problem(stated, SIZES, Budget(10**7)).goal_false
    assert any(isinstance(node, Quantified) for node in walk(formula)) == (claim in KEPT)
    seen = {True: 0, False: 0}
    for case in (generator.case(stated, SIZES) for _ in range(400)):
        holds = isinstance(judge(stated, case), Holds)
        if seen[holds] < 6:
            seen[holds] += 1
            problem = Problem(stated, SIZES, Budget(10**7))
            numbers = [problem.ring.constant(x) for name in problem.places for x in entries_of(case.values[name.data])]
            there = substituted(
                problem.ring, problem.goal_false, dict(zip(flat(problem.places.values()), numbers, strict=True))
            )
            outcome = method.attempt(problem, there)
            assert isinstance(outcome, Impossible) if holds else outcome.cases, case
        if min(seen.values()) == 6:
            break
    assert min(seen.values()) > 0


def test_a_solved_assumption_comes_back_in_the_case():
    problem = Problem(obligation("x > 0", LET, ["symmetric(A)", "x = tr(A A)"]), {"n": 2}, Budget(10**6))
    case = problem.case({place: place + 1 for place in range(5)})
    assert len(problem.ring.solved) == 2
    assert judge(problem.obligation, case) == Holds(exactly=True)


@pytest.fixture
def symbols():
    ring = Ring(3, Budget(10**6))
    return ring, *ring.fresh(Role.INPUT, 3)[1]


def test_sums_of_squares(symbols):
    ring, x, y, z = symbols
    for polynomial in ((x * y - z) ** 2 + 3 * (x - 1) ** 2, (x * x - y * y) ** 2, x * x + x * y + y * y):
        squares = as_squares(ring, polynomial)
        assert sum(weight * base * base for weight, base in squares) == polynomial
        assert all(weight > 0 for weight, _ in squares)
    for polynomial in (x * x + 3 * x * y + y * y, x * x + y, x * x - 1, x**3, (x + y) ** 2 + z * z + x * z):
        assert as_squares(ring, polynomial) is None


def test_combinations_of_zeros(symbols):
    ring, x, y, z = symbols
    zeros = Ideal(ring)
    zeros.add([x * y - 1, 2 * y * z - 2])
    assert sum(cofactor * generator for cofactor, generator in zeros.cofactors(x * y - y * z)) == x * y - y * z
    assert zeros.cofactors(x - y) is None


def test_sizes_come_smallest_first():
    listed = [tuple(sizes.values()) for sizes in smallest_first(["m", "p"])]
    assert listed[:5] == [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3)]
    assert list(smallest_first([])) == [{}]
