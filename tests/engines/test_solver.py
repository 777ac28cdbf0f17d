import pytest
from flint import fmpq

from benchmarks.replay_cvc5 import by_cvc5, unsatisfiable_queries
from tests.support import obligation
from verify.algebra.entrywise.arguments import Argument, Product
from verify.algebra.entrywise.formulas import nonzero
from verify.algebra.entrywise.ring import Budget, Ring, Role
from verify.engines.solver import check
from verify.engines.solver.smtlib import ByName
from verify.engines.survey import IRRATIONAL

LET = "m, p: dim; X: matrix(m, p); y: vector(m); b, h: vector(p); d, e, s, t, x: real; k: int; U, V: random"


def ask(claim, assume=()):
    return check(obligation(claim, LET, assume), 0)


def test_an_isolated_counterexample_is_found():
    answer = ask("(1013 x - 37)^2 + (977 t + 5)^2 > 0")
    assert answer.evidence.case.values == {"x": fmpq(37, 1013), "t": fmpq(-5, 977)}


def test_an_isolated_pole_is_found():
    answer = ask("1 / ((1013 x - 37)^2 + (t - x)^2) > 0")
    assert (answer.verdict, answer.evidence.case.values["t"]) == ("conditional", fmpq(37, 1013))


def test_a_whole_number_is_whole():
    assert ask("k (k - 1) >= 0").verdict == "proved"
    assert ask("x (x - 1) >= 0").verdict == "refuted"


def test_an_irrational_model_is_made_rational():
    values = ask("x < 1/2", ["x^2 + t^2 = 2 t"]).evidence.case.values
    assert values["x"] ** 2 + values["t"] ** 2 == 2 * values["t"]


@pytest.mark.parametrize("claim", ["x^2 = 2 -> x > 0", "x^2 != 2", "(x^2 - 2) / (x^2 - 2) = 1"])
def test_a_failure_at_irrational_values_alone_is_not_called_refuted(claim):
    answer = ask(claim)
    assert (answer.verdict, answer.reason) == ("unknown", IRRATIONAL)


def test_a_refutation_rests_on_z3_only_where_the_kernel_cannot_replay_it():
    replayed, unreplayed = ask("exists t, t^2 = x"), ask("exists t, t^4 + x t + 1 = 0")
    assert (replayed.rests_on, replayed.unreplayed) == ("kernel", None)
    assert (unreplayed.verdict, unreplayed.rests_on, unreplayed.evidence) == ("refuted", "z3", None)
    assert abs(fmpq(unreplayed.unreplayed["x"])) < fmpq(7, 4)  # a root exists from 4 / 27^(1/4) on


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("sqrt(x t) <= (x + t) / 2", ["x >= 0", "t >= 0"]),
        ("abs(x + t) <= abs(x) + abs(t)", []),
        ("log(x) < log(t)", ["0 < x < t"]),
        ("exp(x) >= 1 + x", []),
        ("Cov(U, V)^2 <= Var(U) Var(V)", []),
        ("exists t, t^3 + x t + 1 = 0", []),
    ],
)
def test_it_proves(claim, assume):
    assert ask(claim, assume).verdict == "proved"


def test_too_few_facts_about_a_function_refute_nothing():
    assert ask("exp(x) exp(t) = exp(x + t)").verdict == "unknown"


def test_a_false_identity_is_not_handed_over():
    ring = Ring(2, Budget(10_000))
    _, (x, t) = ring.fresh(Role.INPUT, 2)
    says_x_is_zero = (Product(fmpq(1), x, ring.one),)
    assert by_cvc5(ByName(ring).query(Argument(nonzero(x), [says_x_is_zero]))) == "sat"
    assert by_cvc5(ByName(ring).query(Argument(nonzero(x, t), [], [nonzero(ring.zero)]))) == "unsat"


@pytest.mark.parametrize(
    "claim",
    [
        "null(X'X) = null(X)",
        "(exists! b, forall h, norm(y - X b) <= norm(y - X h)) <-> rank(X) = p",
        "abs(x + t) <= abs(x) + abs(t)",
        "k (k - 1) >= 0",
    ],
)
def test_cvc5_agrees_with_each_unsat(claim):
    assert {by_cvc5(query) for query in unsatisfiable_queries(obligation(claim, LET))} == {"unsat"}
