"""The conditions under which a term has a value, spelled out."""

import pytest

from tests.support import term
from verify.kernel.build import FALSE, TRUE, make, num, var
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.terms import INT
from verify.syntax.printer import plain

LET = "n: dim; k, j: int; t, s: real; u: vector(n); U, V: random"
ALWAYS = "0 = 0"


@pytest.mark.parametrize(
    ("text", "enough", "known"),
    [
        ("t / 0", "0 != 0", ...),
        ("2^t + (-2)^k + t^n", ALWAYS, ...),
        ("t^-2", "t != 0", ...),
        ("t^0.5", "t >= 0", ...),
        ("t^-0.5", "t > 0", ...),
        ("arcsin(t)", "t^2 <= 1", ...),
        ("binomial(t, k)", "t >= 0 or k >= 0", ALWAYS),
        ("binomial(t, s)", "integer(s) and (t >= 0 or s >= 0)", ALWAYS),
        ("sum(1 / i, i = k..n)", "forall i, k <= i and i <= n -> i != 0", ...),
        ("e", "forall i, i >= 1 and i <= n -> i >= 1", None),
        ("sum(1 / i, i = k..inf)", "forall i, k <= i -> i != 0", None),
        ("forall t, 1 / t = 1 / s", "(forall t, t != 0) and s != 0", ...),
        ("exists t, 1 / t = 1 / s", "(forall t, t != 0) and s != 0", "s != 0"),
        ("E(U^n / t + U^0)", "t != 0", ...),
        ("Var(exp(U))", "integrable(norm(exp(U))^2)", ...),
    ],
)
def test_conditions(text, enough, known):
    """`...` where what is known is what is enough, and None where more is asked besides."""
    built = term(text, LET, {"e[i]": "u[i]"})
    found = [plain(defined(built)), plain(known_if_defined(built))]
    if known is None:
        assert all(condition.startswith(f"({enough})") for condition in found)
    else:
        assert found == [enough, enough if known is ... else known]


def test_a_condition_under_an_expectation_is_about_all_outcomes():
    assert not defined(term("E(sin(1 / U))", LET)).varies
    assert defined(term("1 / U", LET)).varies


def test_a_range_that_names_its_own_index_is_not_captured():
    i = var("i", INT)
    partial, total = (make("sum", i, body, num(1), i) for body in (make("div", num(1), i), i))
    assert [defined(partial), known_if_defined(partial), defined(total)] == [FALSE, TRUE, TRUE]


def test_cases_without_a_last_resort_may_leave_a_gap():
    parts = [term(text, LET) for text in ("t > 0", "1", "s > 0", "2")]
    assert plain(defined(make("cases", *parts))) == "t > 0 or s > 0"
    assert defined(make("cases", *parts, TRUE, num(0))) is TRUE
