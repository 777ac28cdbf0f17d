import json

import pytest

from verify.claims.loader import load_text
from verify.options import Options
from verify.run.decide import decide
from verify.run.diagnose import diagnose

OPTIONS = Options(engines=("hypothesis",))
LET = {
    "n, m, p": "dim",
    "a, b, x, y": "real",
    "u, v": "vector(n)",
    "A, B": "matrix(n, n)",
    "X": "matrix(m, p)",
    "U, V": "random",
}
SQUARES = {"f(x)": "(1 - x)^2 + (2 - 2 x)^2 + (2 - 3 x)^2"}


def findings(steps, assume=(), define=None):
    entry = {"id": "it", "let": LET, "define": define or {}, "assume": list(assume), "steps": steps}
    loaded = load_text(json.dumps({"claims": [entry]}, indent=1))
    assert not loaded.errors
    statements = loaded.claims[0].statements
    return diagnose(statements, [decide(statement.obligation, OPTIONS) for statement in statements], OPTIONS)


def blames(*arguments, **named):
    return [(finding.blame, finding.inherited_from) for finding in findings(*arguments, **named)]


def mended(claim, assume=()):
    (finding,) = findings([claim], assume)
    assert finding.verdict == "refuted"
    repair = finding.repair
    return repair and claim[: repair.start] + repair.replacement + claim[repair.end :]


def test_what_follows_from_a_wrong_identity_is_inherited_and_a_new_slip_is_not():
    steps = [
        "f(x) = 9 x^2 - 22 x + 9",
        "diff(f(x), x) = 18 x - 22",
        "f(2) = 1",
        "diff(f(x), x) = 19 x - 22",  # true where the first step is, at x = 0, and yet no consequence of it
    ]
    assert blames(steps, define=SQUARES) == [("origin", None), ("inherited", 0), ("inherited", 0), ("origin", None)]


def test_what_follows_from_a_wrong_equation_is_inherited_and_a_new_slip_is_not():
    steps = ["2 x = y + a", "x = (y + a) / 2", "x = y + a / 2", "2 x + a = y"]
    assert blames(steps, ["2 x + a = y"]) == [("origin", None), ("inherited", 0), ("origin", None), (None, None)]


def test_the_same_kind_of_slip_twice_is_two_origins():
    assert blames(["(x + y)^2 = x^2 + y^2", "(x - y)^2 = x^2 + y^2"]) == [("origin", None)] * 2


def test_a_wrong_row_of_a_chain_is_one_origin():
    steps = ["(x + 1)^2 - 1 = x^2 + 3 x", "x^2 + 3 x = x (x + 2)"]
    assert blames(steps) == [("origin", None), ("inherited", 0)]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Var(U - V) = Var(U) + Var(V) + 2 Cov(U, V)", "Var(U - V) = Var(U) + Var(V) - 2 Cov(U, V)"),
        ("(3 x + 4)^2 = 9 x^2 + 12 x + 16", "(3 x + 4)^2 = 9 x^2 + 24 x + 16"),
        ("grad(tr(A B), A) = B", "grad(tr(A B), A) = B'"),
        ("(A B)' = A'B'", "(A B)' = B' A'"),
        ("det(x A) = x det(A)", "det(x A) = x^n det(A)"),
        ("sum(u[i] - a, i = 1..n) = n mean(u) - a", "sum(u[i] - a, i = 1..n) = n mean(u) - n a"),
        ("Var(a U + b) = b^2 Var(U)", "Var(a U + b) = a^2 Var(U)"),
        ("exp(x) > 1 + x", "exp(x) >= 1 + x"),
        ("14/3 ~= 4.666", "14/3 ~= 4.667"),
        (r"$(x-y)^2 = x^2 + 2xy + y^2$", r"$(x-y)^2 = x^2 - 2xy + y^2$"),
        (r"$(A B)^\top = A^\top B^\top$", r"$(A B)^\top = B^\top A^\top$"),
        (r"$(x^2)^6 = x^8$", r"$(x^2)^6 = x^{12}$"),
    ],
)
def test_a_fix_is_an_edit_of_the_text_as_written(wrong, right):
    assert mended(wrong) == right


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("A B = B A", []),
        ("x = y", []),
        ("A A = A", []),
        ("B A = 0", ["A B = 0"]),
        ("sum(u[i], i = 1..n) = 0", []),
        ("[1, 2] = [1, 3]", []),
    ],
)
def test_no_fix_leaves_a_triviality(claim, assume):
    assert mended(claim, assume) is None


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        ("tr(X inv(X'X) X') = p", {"rank(X) = p"}),
        ("X X' inv(X X') = I", {"rank(X) = m"}),
        ("(n^2 - 1) / (n - 1) = n + 1", {"n >= 2"}),
        ("(u / norm(u))' (u / norm(u)) = 1", {"u != 0"}),
        ("(1 - x^2) / (1 - x) = 1 + x", {"x != 1"}),
        ("log(x y) = log(x) + log(y)", {"x > 0", "y > 0"}),
        ("x^a x^b = x^(a + b)", {"x > 0"}),
        ("Cov(U, U) / Var(U) = 1", {"Var(U) > 0"}),
        ("integral(exp(-a x), x = 0..inf) = 1 / a", {"a > 0"}),
        ("inv(A + B) (A + B) = I", {"invertible(A + B)"}),
    ],
)
def test_the_missing_condition_is_plain_and_mends_the_claim(claim, conditions):
    (finding,) = findings([claim])
    assert (finding.verdict, set(finding.conditions)) == ("conditional", conditions)
    assert findings([claim], finding.conditions)[0].verdict == "tested"


def test_a_counterexample_is_worked_through_with_the_files_own_names():
    (finding,) = findings(["f(x + 1) = f(y)"], ["x + y = 2 x"], SQUARES)
    assert finding.explanation == [
        "Take `x = 0` and `y = 0`.",
        "The assumption `x + y = 2 x` holds: both sides are `0`.",
        "So `f(x + 1)` is `1` and `f(y)` is `9`.",
        "Therefore `f(x + 1) = f(y)` is false.",
    ]


def test_an_undefined_case_names_the_operation_and_the_cause():
    (finding,) = findings(["(x - 2) / (x - 2) = 1"])
    assert finding.explanation == [
        "Take `x = 2`.",
        "Then `x - 2` is `0`.",
        "So `(x - 2) / (x - 2)` has no value: the divisor is 0.",
        "With `x != 2` assumed as well, the statement is tested.",
    ]


@pytest.mark.parametrize("claim", ["x^2 >= 5", "y > 0 -> (forall x, x^2 >= 5)", "-1 < x^2 > 5", r"$x^2 \ge 5$"])
def test_sides_come_in_the_order_that_they_are_written(claim):
    assert findings([claim])[0].sides == ["0", "5"]


def test_a_quantified_name_is_shown_only_where_it_matters():
    assert findings(["(forall x, x^2 >= 0) and y = 0"])[0].counterexample == {"y": "1"}
    assert findings(["forall x, x^2 > 0"])[0].counterexample == {"x": "0"}


def test_a_matrix_with_one_column_is_still_given_as_rows():
    (finding,) = findings(["A + u u' = A"])
    assert finding.counterexample == {"n": "1", "A": [["0"]], "u": ["1"]}
    assert finding.sides == [[["1"]], [["0"]]]


def test_a_term_that_never_has_a_value_is_called_so():
    (finding,) = findings(["inv([[1, 1], [1, 1]]) [1, 2] = [1, 0]"])
    assert "never has a value" in finding.reason
