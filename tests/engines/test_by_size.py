"""What the SymPy and Z3 engines both promise."""

from itertools import product

import pytest

from tests.support import obligation
from verify.algebra.entrywise.expansion import NUMERIC
from verify.algebra.entrywise.statements import DECLINED, STATEMENTS, SUBSPACES
from verify.engines import survey
from verify.engines.protocol import load_engine
from verify.kernel.build import OPERATORS, Operator, make, var
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Refuted, replay
from verify.kernel.terms import REAL

LET = "m, p, n: dim; X: matrix(m, p); A, B: matrix(n, n); y: vector(m); b, c, h: vector(p); u: vector(n);"
LET += "a, s, t, x: real; k: int; U, V: random; R: random vector(n)"
LOSSES = {
    "f(b)": "norm(y - X b)^2",
    "g(b)": "y'y - 2 b'X'y + b'X'X b",
    "r(b)": "sum((y[i] - sum(X[i, j] b[j], j = 1..p))^2, i = 1..m) / (2 m)",
}
FOUR = [
    ("null(X'X) = null(X)", []),
    ("exists b, X'X b = X'y", []),
    ("forall h, f(b + h) >= f(b)", ["X'X b = X'y"]),
    ("(exists! b, forall h, f(b) <= f(h)) <-> rank(X) = p", []),
]
RESPELLED = [
    ("forall h, X'X h = 0 <-> X h = 0", []),
    ("range(2 X'X) = range(X')", []),
    ("X'y in range(X'X)", []),
    ("exists b, grad(r(b), b) = 0", []),
    ("exists b, b in argmin(g(h), h)", []),
    ("norm(y - X b) <= norm(X h - y)", ["(y - X b)'X = 0"]),
    ("X'X b = X'y <-> (forall h, r(b - h) - r(b) >= 0)", []),
    ("(exists! b, forall h, g(b + h) >= f(b)) <-> null(X) = 0", []),
    ("det(X'X) != 0 <-> (exists! b, X'X b = X'y)", []),
    ("(exists b, b in argmin(f(h), h) and (forall c, c in argmin(f(h), h) -> c = b)) <-> rank(X') - p = 0", []),
]


def ask(engine, claim, assume=()):
    return load_engine(engine).check(obligation(claim, LET, assume, LOSSES), 0)


def sides(answer, *names):
    return {tuple(sizes[name] for name in names) for sizes in answer.sizes}


@pytest.fixture(params=["sympy", "z3"])
def engine(request):
    return request.param


@pytest.mark.parametrize(("claim", "assume"), FOUR)
def test_the_four_claims_are_bounded_up_to_three(engine, claim, assume):
    answer = ask(engine, claim, assume)
    assert (answer.verdict, sides(answer, "m", "p")) == ("bounded", set(product((1, 2, 3), repeat=2)))


@pytest.mark.parametrize(("claim", "assume"), RESPELLED)
def test_so_are_other_spellings(claim, assume):
    answer = ask("z3", claim, assume)
    assert (answer.verdict, len(answer.sizes)) == ("bounded", 9)


def test_so_are_other_names(engine):
    claim = "rank(D) = q <-> (exists! w, forall v, (D v - z)'(D v - z) >= (D w - z)'(D w - z))"
    answer = load_engine(engine).check(
        obligation(claim, "q, N: dim; D: matrix(N, q); z: vector(N); v, w: vector(q)"), 0
    )
    assert (answer.verdict, len(answer.sizes)) == ("bounded", 9)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("null(A) = null(A')", []),
        ("forall h, f(b + h) > f(b)", ["X'X b = X'y"]),
        ("exists! b, X'X b = X'y", []),
        ("(A + B)^2 = A^2 + 2 A B + B^2", []),
        ("sqrt(x^2) = x", []),
        ("exp(x + t) = exp(x) + exp(t)", []),
        ("Var(U V) = Var(U) Var(V)", ["independent(U, V)"]),
        ("(x > 0 -> exp(log(x)) = x) and x >= 0", []),
    ],
)
def test_a_false_claim_is_refuted_by_a_replayed_case(engine, claim, assume):
    stated = obligation(claim, LET, assume, LOSSES)
    answer = load_engine(engine).check(stated, 0)
    assert (answer.verdict, answer.reason) == ("refuted", None)
    assert isinstance(replay(stated, answer.evidence.case), Refuted)


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("x^3 + s^3 + t^3 = 3 x s t", ["x + s + t = 0"]),
        ("x != 0 -> x / x = 1", []),
        ("1 / (1 + x^2) > 0", []),
        ("x / t * t = x", ["1 / t > 0"]),
        ("E((U - t)^2) = Var(U) + (E(U) - t)^2", []),
        ("E(U V) = E(U) E(V)", ["independent(U, V)"]),
    ],
)
def test_a_claim_with_no_size_is_proved_with_samples_behind_it(engine, claim, assume):
    answer = ask(engine, claim, assume)
    assert (answer.verdict, answer.rests_on, answer.sizes) == ("proved", engine, ())
    assert answer.cases > 0


@pytest.mark.parametrize(
    ("claim", "strength"),
    [("x / x = 1", "proved"), ("inv(A) A u = u", "bounded"), ("u[k] - u[k] = 0", "bounded")],
)
def test_a_missing_condition_is_shown(engine, claim, strength):
    answer = ask(engine, claim)
    assert (answer.verdict, answer.strength) == ("conditional", strength)
    assert replay(obligation(claim, LET), answer.evidence.case) == answer.evidence


def test_sizes_with_no_case_are_not_listed(engine):
    answer = ask(engine, "tr(X inv(X'X) X') = p", ["rank(X) = p"])
    assert answer.verdict == "bounded"
    assert all(m >= p for m, p in sides(answer, "m", "p"))


def test_larger_sizes_are_tried_where_the_small_ones_have_no_case(engine):
    assert sides(ask(engine, "tr(A') = tr(A)", ["n > 4"]), "n") == {(5,)}


def test_vacuous_is_said_only_of_every_size(engine):
    assert ask(engine, "u = 0", ["x^2 + t^2 < 2 x t"]).verdict == "vacuous"
    assert ask(engine, "u = 0", ["n > 40"]).verdict == "unknown"
    assert ask(engine, "x = 7", ["t = 0", "1 / t = 7"]).verdict == "vacuous"


def test_a_derivative_is_not_taken_for_its_expansion_where_that_is_undefined(engine):
    answer = ask(engine, "diff(x abs(x), x)^2 > 0")  # false at 0 alone, where the chain rule divides by 0
    assert answer.verdict in ("refuted", "unknown")
    assert answer.strength is None


@pytest.mark.parametrize("claim", ["det(kron(kron(A, B), A + B))^40 >= 0", "sum(x^i, i = 1..100000) >= -10^9 x^2 - 9"])
def test_work_that_would_not_finish_is_given_up(engine, claim):
    assert ask(engine, claim).verdict == "unknown"


def test_an_answer_does_not_depend_on_earlier_claims(engine):
    first = ask(engine, "tr(A B A') = tr(A A B)")
    ask(engine, "sin(x)^2 + cos(x)^2 >= t")
    assert ask(engine, "tr(A B A') = tr(A A B)") == first


def test_samples_overrule_a_method_that_is_wrong():
    class Credulous:
        name = "credulous"

        def attempt(self, problem, formula):
            return survey.Impossible()

    answer = survey.survey(obligation("x^2 >= t", LET), 0, Credulous())
    assert (answer.verdict, answer.reason) == ("refuted", survey.MISLED)


def test_every_operator_is_handled_or_declined():
    tables = [NUMERIC, STATEMENTS, SUBSPACES, DECLINED]
    assert sorted(op for table in tables for op in table) == sorted(OPERATORS)


def test_an_operator_that_is_new_is_declined(engine, monkeypatch):
    monkeypatch.setitem(OPERATORS, "novel", Operator("novel", 1, lambda _: REAL, lambda value: value))
    x = var("x", REAL)
    answer = load_engine(engine).check(Obligation(make("eq", make("novel", x), x)), 0)
    assert answer.verdict == "unknown"
    assert "`novel`" in answer.reason
