"""The prover on sums, functions, integrals, series and expectations: a claim for each tactic, and its false twin."""

import pytest

from tests.support import obligation
from verify.engines import prover
from verify.kernel.verdicts import Verdict

LET = "n: dim; k: int; a, b, r, t: real; x, y, w: vector(n); U, V: random; R: random vector(n)"
POSITIVE = "forall k, 1 <= k <= n -> x[k] > 0"

# A true claim, what it assumes, and an edit that makes it false.
CLAIMS = [
    ("sum(i^2, i = 0..n - 1) = (n - 1) n (2 n - 1) / 6", (), ("2 n - 1", "2 n + 1")),
    ("sum(x[i + 1] - x[i], i = 1..n - 1) = x[n] - x[1]", (), ("- x[1]", "+ x[1]")),
    ("sum(x[n + 1 - i], i = 1..n) = n mean(x)", (), ("= n mean", "= mean")),
    ("sum(sum(x[j], j = 1..i), i = 1..n) = sum((n - j + 1) x[j], j = 1..n)", (), ("j + 1", "j")),
    ("sum(i 2^i, i = 1..n) = (n - 1) 2^(n + 1) + 2", (), ("n - 1", "n")),
    ("sum(i binomial(n, i), i = 1..n) = n 2^(n - 1)", (), ("n - 1", "n")),
    ("log(prod(x[i], i = 1..n)) = sum(log(x[i]), i = 1..n)", POSITIVE, ("= sum", "= -sum")),
    ("prod(a x[i], i = 1..n) = a^n prod(x[i], i = 1..n)", (), ("a^n", "a")),
    ("mean(x) > 0", POSITIVE, ("> 0", "> 1")),
    ("sum(x[i] (y[i] - a), i = 1..n)^2 <= x'x sum((y[i] - a)^2, i = 1..n)", (), ("<=", "<")),
    ("mean(y) = a mean(x)", "forall k, 1 <= k <= n -> y[k] = a x[k]", ("a mean", "mean")),
    ("grad(sum(w[i] x[i]^2, i = 1..n), x) = 2 diag(w) x", (), ("2 diag", "diag")),
    ("log(a / sqrt(b)) = log(a) - log(b) / 2", ["a > 0", "b > 0"], ("- log", "+ log")),
    ("(a b)^(r + 1) = a b a^r b^r", ["a > 0", "b > 0"], ("= a b", "= a")),
    ("sqrt(4 a^2) = 2 abs(a)", (), ("abs(a)", "a")),
    ("cos(pi - 2 a) = 2 sin(a)^2 - 1", (), ("sin", "cos")),
    ("beta(a + 1, b) = beta(a, b) a / (a + b)", ["a > 0", "b > 0"], ("b) a /", "b) b /")),
    ("k binomial(n, k) = n binomial(n - 1, k - 1)", "1 <= k <= n", ("k - 1", "k")),
    ("exp(a) >= 1 + a + a^2 / 2", "a >= 0", (" / 2", "")),
    ("-n log(a) / 2 - b / (2 a) <= -n log(b / n) / 2 - n / 2", ["a > 0", "b > 0"], ("<=", ">=")),
    ("log(b / a) + a^2 / (2 b^2) >= 1/2", ["a > 0", "b > 0"], ("1/2", "1")),
    ("sum(log(x[i]), i = 1..n) <= n log(mean(x))", POSITIVE, ("<= n", "<=")),
    ("pd(diag(x))", POSITIVE, ("(x)", "(y)")),
    ("log(a) = b <-> a = exp(b)", "a > 0", ("exp(b)", "exp(-b)")),
    ("integral(t exp(-(t - a)^2), t = -inf..inf) = a sqrt(pi)", (), ("sqrt(pi)", "pi")),
    (
        "integral(t^a exp(-b t), t = 0..inf) = gamma(a + 1) / b^(a + 1)",
        ["a > 0", "b > 0"],
        ("gamma(a + 1)", "gamma(a)"),
    ),
    ("integral(t^a (1 - t)^b, t = 0..1) = beta(a + 1, b + 1)", ["a > 0", "b > 0"], ("b + 1", "b")),
    ("integral(1 / (1 + t^2), t = -inf..inf) = pi", (), ("-inf", "0")),
    ("integral(log(t), t = 0..1) = -1", (), ("-1", "1")),
    ("integral(abs(t), t = -1..2) = 5/2", (), ("5/2", "3/2")),
    ("sum(i r^i, i = 1..inf) = r / (1 - r)^2", "abs(r) < 1", ("= r /", "= 1 /")),
    ("sum(i a^i / factorial(i), i = 0..inf) = a exp(a)", (), ("= a exp", "= exp")),
    ("sum(1 / (i (i + 1)), i = 1..inf) = 1", (), ("= 1..", "= 2..")),
    ("E(U^2 V) = E(U^2) E(V)", "independent(U, V)", ("E(U^2) E", "E(U)^2 E")),
    ("E(U V)^2 <= E(U^2) E(V^2)", (), ("E(U^2)", "Var(U)")),
    ("E(sum(R[i]^3, i = 1..n)) = n E(R[1]^3)", "iid(R)", ("= n E", "= E")),
    ("Var(sum(R[i], i = 1..k)) = k a", ["Var(R) = a I", "1 <= k <= n"], ("k a", "n a")),
]


def verdict(claim, assume, **options):
    return prover.check(obligation(claim, LET, assume), 0, **options).verdict


@pytest.mark.parametrize(("claim", "assume", "edit"), CLAIMS, ids=[claim for claim, _, _ in CLAIMS])
def test_the_true_one_is_proved_and_the_false_one_is_not(claim, assume, edit):
    assert verdict(claim, assume) is Verdict.PROVED
    assert verdict(claim.replace(*edit), assume, steps=40_000, is_guided=False) is Verdict.UNKNOWN


@pytest.mark.parametrize(
    "claim",
    [
        "log(a b) = log(a) + log(b)",
        "sqrt(a)^2 = a",
        "gamma(a + 1) = a gamma(a)",
        "integral(1 / t^2, t = -1..1) = -2",
        "integral(t / (1 + t^2), t = -inf..inf) = 0",
        "integral(exp(-a t), t = 0..inf) = 1 / a",
        "sum(r^i, i = 0..inf) = 1 / (1 - r)",
        "sum(x[i + 1] - x[i + 1], i = 1..n) = 0",
        "E(exp(U)) >= 0",
    ],
)
def test_nothing_is_proved_that_may_be_undefined(claim):
    assert verdict(claim, (), steps=40_000, is_guided=False) is Verdict.UNKNOWN


def test_an_integral_is_explained_by_its_method():
    answer = prover.check(obligation("integral(t^2, t = 0..a) = a^3 / 3", LET), 0)
    assert any("fundamental theorem" in sentence and "^3" in sentence for sentence in answer.explanation)
