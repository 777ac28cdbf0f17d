"""What each operator declares must agree: its condition with its value, and its differential with both."""

import random

import pytest
from flint import arb, fmpq, fmpq_mat

from tests.support import term
from verify.kernel.build import FALSE, OPERATORS, TRUE, make, var
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.derivatives import differential
from verify.kernel.evaluate import evaluate
from verify.kernel.terms import INT, REAL
from verify.kernel.values import Truth, UndecidedError, UndefinedError, entries_of

LET = "m, p: dim; k: int; t, s: real; u: vector(p); X: matrix(m, p); A: matrix(p, p)"
FUNCTIONS = [name for name, op in OPERATORS.items() if op.usage == f"{name}(x)" and op.differential]
SMOOTH = [
    *(f"{name}(s t)" for name in FUNCTIONS),
    *("factorial(t)", "beta(t, s + t)", "diff(digamma(t), t)", "t - s t", "s - t", "-t", "s / t", "t / s", "t^3"),
    *("t^-2", "t^k", "t^p", "t^s", "s^t", "t^t", "t^(1/2)", "t^0 + t^1", "abs(t)^2", "sqrt(t)^2", "(A + t I)^3"),
    *("(A + t I)^-2", "inv(A + t A')", "det(A + t I)", "tr(t A A)", "norm(t X + s X A)", "norm(t u + A u)^4"),
    *("norm(t X)^2", "kron(t X, A + t I)", "vec(t X)", "diag(t u)", "mean(t u)", "(t X)'", "[t, t^2]", "(t X)[1, k]"),
    *("sum(u[i] t^i, i = 1..p)", "prod(u[i] + t i, i = 1..p)", "sum(t / i, i = k..p)", "grad(t^2 u'A u, u)"),
    *("hessian(exp(t u'u), u)", "grad(tr(t X'X), X)", "diff(t^2 s^3, s)", "diff(t^4, t)"),
]
PARTIAL = [
    *SMOOTH,
    *("(-2)^t", "0^t", "t^(-1/2)", "2^k", "A^k", "u[k]", "u'[k]", "X[k, m]", "factorial(k)", "binomial(k, k + 1)"),
    *("t != 0 -> s / t = 1", "t > 0 and log(t) < 1 / s", "t = 0 or s / t = 1", "forall s, s / t = 1"),
    *("exists s, s / t = 1", "diff(abs(t), t)", "grad(norm(u), u)", "diff(t abs(t), t)", "diff(sqrt(t), t)"),
]


def points(seed, numbers):
    rng = random.Random(seed)

    def table(rows, cols):
        return fmpq_mat(rows, cols, [fmpq(rng.choice(numbers)) for _ in range(rows * cols)])

    for _ in range(40):
        m, p = rng.randint(1, 3), rng.randint(1, 3)
        scalars = {"m": m, "p": p, "k": rng.randint(-2, 3), "t": rng.choice(numbers), "s": rng.choice(numbers)}
        yield {name: fmpq(v) for name, v in scalars.items()} | {"u": table(p, 1), "X": table(m, p), "A": table(p, p)}


def has_value(built, point):
    try:
        evaluate(built, point)
    except UndefinedError:
        return False
    except UndecidedError:
        return None
    return True


@pytest.mark.parametrize("text", PARTIAL)
def test_conditions_bracket_definedness(text):
    built = term(text, LET)
    is_exact = defined(built) is known_if_defined(built)
    decided = 0
    for point in points(text, [0, 0, 1, -1, 2, -2, "1/2", "-1/2"]):
        found = has_value(built, point)
        if found is None:
            continue
        decided += 1
        enough = has_value(defined(built), point) and evaluate(defined(built), point) is Truth.TRUE
        assert found or not enough, point
        assert not found or evaluate(known_if_defined(built), point) is Truth.TRUE, point
        assert not is_exact or found == enough, point
    assert decided >= 10


@pytest.mark.parametrize("text", SMOOTH)
def test_differentials_agree_with_difference_quotients(text):
    built = term(text, LET)
    slope = differential(built, var("t", REAL), term("1"))
    step = fmpq(1, 10**15)
    compared = 0
    for point in points(text, ["1/3", "2/7", "-3/5", "5/4", "3/4"]):
        if has_value(built, point) and has_value(slope, point):
            above, below = (entries_of(evaluate(built, point | {"t": point["t"] + h})) for h in (step, -step))
            for up, down, exact in zip(above, below, entries_of(evaluate(slope, point)), strict=True):
                assert abs(arb((up - down) / (2 * step) - exact)) < 1e-12 * (1 + abs(arb(exact))), point
            compared += 1
    assert compared >= 5


def test_a_moment_of_more_than_a_polynomial_may_be_infinite():
    let = "t: real; U, V: random"
    assert defined(term("Var(2 U^3 - abs(V) / 2) + E(sin(exp(U))) + Cov(U, V)", let)).op == "true"
    for text in ("E(exp(U))", "Var(2^U)", "E(U^-2)", "Cov(V, 1 / U)", "E(U^t)"):
        assert any(part.op == "integrable" for part in defined(term(text, let)).walk())
    for text in ("E(exp(t U))", "E(t + exp(U))", "E(sin(t exp(U)))", "Cov(t U, exp(V))"):
        with pytest.raises(UndecidedError):
            differential(term(text, let), var("t", REAL), term("1"))


def test_a_differential_captures_no_bound_name():
    t, k = var("t", REAL), var("k", INT)
    along_k = differential(term("sum(t k, k = 1..2)", LET), t, k)
    assert evaluate(along_k, {"t": fmpq(1), "k": fmpq(5)}) == 15
    up_to_t = differential(make("integral", t, t, term("0"), t), t, term("1"))
    assert evaluate(up_to_t, {"t": fmpq(3)}) == 3


def test_a_differential_takes_nothing_random_under_an_expectation():
    let = "t, s: real; U, V: random"
    t, random_point = term("t", let), term("V", let)
    with pytest.raises(UndecidedError):
        differential(term("integral(E(s U), s = 0..t V)", let), t, term("1"))
    slope = make("diff", t, term("1 / E(t U)", let), random_point)
    assert [defined(slope), known_if_defined(slope)] == [FALSE, TRUE]
    assert known_if_defined(make("diff", t, term("E(U) / t", let), random_point)).args == (random_point, term("0"))


def test_only_the_case_that_applies_must_be_defined():
    built = make("cases", *(term(text, LET) for text in ("t > 0", "log(s)", "1 / s > 0", "1 / t", "t = t", "k")))
    for point in points("cases", [0, 1, -1]):
        assert (evaluate(known_if_defined(built), point) is Truth.TRUE) == has_value(built, point)
        assert (evaluate(defined(built), point) is Truth.TRUE) == has_value(built, point)


def test_a_differential_leaves_out_what_is_zero():
    assert differential(term("exp(diff(t, t))", LET), var("t", REAL), term("1")) is term("0")


def test_a_determinants_differential_is_jacobis_formula():
    slope = differential(term("det(A)", LET), term("A", LET), term("A'", LET))
    assert slope is term("det(A) tr(inv(A) A')", LET)
