import sys

import pytest
from flint import fmpq

from tests.support import obligation
from verify.algebra.entrywise import expansion
from verify.algebra.entrywise.arguments import Product
from verify.algebra.entrywise.ring import Budget, Ring, Role
from verify.engines.symbolic import check, effort, expressions, method


def ask(claim, assume=()):
    return check(obligation(claim, "a, b, t, x, y: real; k: int; n: dim; u: vector(n)", assume), 0)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("sin(x + y) = sin(x) cos(y) + cos(x) sin(y)", []),
        ("tanh(x) = 2 / (1 + exp(-2 x)) - 1", []),
        ("log(x / (1 - x)) = log(x) - log(1 - x)", ["0 < x < 1"]),
        ("beta(a + 1, b) = beta(a, b) a / (a + b)", ["a > 0", "b > 0"]),
        ("x^a x^b = x^(a + b)", ["x > 0"]),
        ("sqrt(x^2) = abs(x)", []),
    ],
)
def test_identities_among_functions(claim, assume):
    assert ask(claim, assume).verdict == "proved"


def test_functions_of_entries():
    assert ask("prod(exp(a u[i]), i = 1..n) = exp(a n mean(u))").verdict == "bounded"


def test_an_identity_does_not_hide_its_domain():
    answer = ask("log(x y) = log(x) + log(y)")
    assert (answer.verdict, answer.strength) == ("conditional", "proved")


def test_a_fact_about_an_undefined_value_rules_out_no_case():
    assert ask("(x > 0 -> exp(log(x)) = x) and (x < 0 -> x^2 != 2)").verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("sum(i^2, i = 1..k) = k (k + 1) (2 k + 1) / 6", ["k >= 0"]),
        ("sum(x^i / factorial(i), i = 0..inf) = exp(x)", []),
        ("integral(t a exp(-a t), t = 0..inf) = 1 / a", ["a > 0"]),
    ],
)
def test_a_closed_form_is_no_more_than_tested(claim, assume):
    answer = ask(claim, assume)
    assert (answer.verdict, answer.strength) == ("tested", None)


def test_a_closed_form_counts_only_where_numbers_agree():
    assert ask("sum(i, i = 1..k) = k (k + 1) / 2", ["k < -1"]).verdict == "refuted"  # SymPy's sum runs backwards


def test_each_function_has_a_translation():
    assert set(expansion.FUNCTIONS) <= set(expressions.FUNCTIONS)


def test_a_false_identity_is_not_accepted():
    ring = Ring(2, Budget(10_000))
    _, (x, y) = ring.fresh(Role.INPUT, 2)
    square = Product(fmpq(1), x + y, x - y)
    assert method.identities_hold(ring, [(square, Product(fmpq(-1), x, x), Product(fmpq(1), y, y))])
    assert not method.identities_hold(ring, [(square, Product(fmpq(-1), x, x))])


def test_sympy_is_stopped_when_its_budget_is_spent(monkeypatch):
    monkeypatch.setattr(effort, "_CALLS_PER_CLAIM", 500)
    tracer = sys.gettrace()
    assert ask("sin(x + y) = sin(x) cos(y) + cos(x) sin(y)").verdict == "unknown"
    assert sys.gettrace() is tracer


def test_a_huge_rate_is_not_handed_to_sympy(monkeypatch):
    monkeypatch.setitem(expressions.FUNCTIONS, "exp", lambda argument: pytest.fail(f"exp({argument})"))
    assert ask("integral(exp(-10^8 x), x = 0..1) > 0").verdict != "refuted"
