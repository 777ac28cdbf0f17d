import pickle

import pytest
from flint import fmpq

from tests.support import term, value, values
from verify.diagnostics import LimitError
from verify.kernel.build import make, num
from verify.kernel.evaluate import evaluate
from verify.kernel.values import Truth, UndecidedError, UndefinedError

LET = "n: dim; k: int; t, s: real; u: vector(2); A: matrix(2, 2); U, V, W: random; R: random vector(2)"
AT = values(n=3, k=-2, t="1/2", s=0, u=[3, 4], A=[[1, 2], [3, 4]])


def at(text, outcomes=()):
    return evaluate(term(text, LET), AT, outcomes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", "3/10"),
        ("-t^2", "-1/4"),
        ("t^k", 4),
        ("s^s", 1),
        ("s^t", 0),
        ("(-2)^(4 t + 1)", -8),
        ("(8/27)^(2/3)", "4/9"),
        ("sqrt(9/4)", "3/2"),
        ("sqrt(2)^2", 2),
        ("sqrt(2)^4", 4),
        ("abs(-32)^0.4", 4),
        ("diff(abs(s)^3, s)", 0),
        ("abs(k) + abs(t)^2", "9/4"),
        ("exp(s) + log(1) + cos(s) + sin(s) + arcsin(s) + arccos(1)", 2),
        ("gamma(5) + factorial(n) + factorial(0)", 31),
        ("beta(2, 3)", "1/12"),
        ("[binomial(5, 2), binomial(2, 5), binomial(5, 5), binomial(5, -1), binomial(0, 0)]", [10, 0, 1, 0, 1]),
        ("[binomial(t, 2), binomial(k, 3), binomial(k, 0)]", ["-1/8", -4, 1]),
        ("min(t, s, 3) + max(t, 2)", 2),
        ("A u", [11, 25]),
        ("u'A", [[15, 22]]),
        ("u'u", 25),
        ("A / t - 2 A", [[0, 0], [0, 0]]),
        ("A^2", [[7, 10], [15, 22]]),
        ("A^0", [[1, 0], [0, 1]]),
        ("A^k A A", [[1, 0], [0, 1]]),
        ("inv(A)", [[-2, 1], ["3/2", "-1/2"]]),
        ("pinv([[1, 2], [2, 4], [0, 0]])", [["1/25", "2/25", 0], ["2/25", "4/25", 0]]),
        ("pinv(s u)", [[0, 0]]),
        ("[tr(A), det(A), rank(A), rank(u u'), norm(u), norm(A)^2, mean(u)]", [5, -2, 2, 1, 5, 30, "7/2"]),
        ("kron(u', A)", [[3, 6, 4, 8], [9, 12, 12, 16]]),
        ("kron(u, A)", [[3, 6], [9, 12], [4, 8], [12, 16]]),
        ("vec(A)", [1, 3, 2, 4]),
        ("diag(u)", [[3, 0], [0, 4]]),
        ("[A[1, 2], A[2, 1], u[2], u'[1]]", [2, 3, 4, 3]),
        ("[[A, u], [0, 1]]", [[1, 2, 3], [3, 4, 4], [0, 0, 1]]),
        ("ones(n)'ones(n) + tr(I(n))", 6),
        ("sum(i^2, i = k..n)", 19),
        ("sum(i u, i = 1..n)", [18, 24]),
        ("sum(1 / s, i = 2..1) + prod(1 / s, i = 2..1)", 1),
        ("prod(sum(j, j = 1..i), i = 1..n)", 18),
        ("diff(t^3, t)", "3/4"),
        ("diff(diff(t^3, t), t)", 3),
        ("diff(s abs(s), s)", 0),
        ("diff(abs(s)^2 + s, s)", 1),
        ("grad(u'A u, u)", [26, 47]),
        ("grad(det(A), A)", [[4, -3], [-2, 1]]),
        ("(grad(det(A), A) at A = [[1, 2], [3, 6]])", [[6, -3], [-2, 1]]),
        ("diff(det(3 s) + det(A) abs(s)^2 + det(A + s I), s)", 8),
        ("grad(norm(s u)^2, u)", [0, 0]),
        ("hessian(u'A u, u)", [[2, 5], [5, 8]]),
        ("hessian(t^3, t)", 3),
        ("[abs(k)^3, abs(k)^n, abs(k)^-2, sqrt(4)^3, abs(-4)^0.5]", [8, 8, "1/4", 8, 2]),
        ("[s^pi, s^(0 pi), exp(0 pi), cos(s) / 2, abs(-1/3)]", [0, 1, 1, "1/2", "1/3"]),
        ("[binomial(0, -1), binomial(5000, 5000), det([[0 pi + 1/2, 0], [0, 12]]), rank([[0 pi, 1/3]])]", [0, 1, 6, 1]),
        ("[diff(abs(t)^3, t), diff(s^0, s), diff(s^1, s), diff(0 abs(s), s)]", ["3/4", 0, 1, 0]),
        ("diff(s abs(s) + norm(u + s u), s)", 5),
    ],
)
def test_exact_values(text, expected):
    assert at(text) == value(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("t / s", "s / s", "0 * (1 / s)", "s^k", "s^-t", "k^t", "sqrt(k)", "sqrt(k)^2", "log(s)", "log(k)"),
        *("gamma(s)", "gamma(k)", "digamma(k)", "factorial(k)", "beta(s, 1)", "arcsin(k)", "inv(u u')", "(u u')^k"),
        *("u[n]", "u[0]", "A[1, n]", "A[n, 1]", "diff(abs(s), s)", "diff(log(s), s)", "diff(norm(s u), s)"),
        *("s = 0 and 1 / s = 1", "s = 0 -> 1 / s = 1", "s = 0 or 1 / s = 1", "inv([[pi, 0], [0, 0]])"),
        *("diff(sqrt(s), s) = 1 / s", "diff(sqrt(s), s) - 1 / s", "k^pi"),
    ],
)
def test_undefined_as_written(text):
    with pytest.raises(UndefinedError):
        at(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 / sin(pi)",
        "inv([[pi, 1], [pi, 1]])",
        "log(sqrt(2) sqrt(2) - 2)",
        "gamma(-sqrt(2) sqrt(2))",
        "rank([[pi, 1], [pi, 1]])",
        "diff(sqrt(s^4), s)",
        "hessian(abs(s)^3, s)",
        "diff(rank(t A), t)",
        "binomial(k, k)",
        "sin(pi) = 0 -> 1 / s = 1",
        "exp(1000) + 1 - exp(1000) = 0",
        *("diff(2^rank(s), s)", "diff(sum(1, i = 1..rank(s)), s)", "diff(0 sqrt(s), s)", "diff(sqrt(-s^2)^0, s)"),
        *("diff(diff(s abs(s), s), s)", "diff((t A)^n, t)", "diff((t A)^40, t)", "(pi A)^40", "binomial(-1, t)"),
        *("integer(sin(pi))", "exp(exp(exp(100)))", "E(U)", "U + 1"),
        "diff(abs(diff(s^2, s)), s)",
    ],
)
def test_what_intervals_cannot_tell_is_undecided(text):
    with pytest.raises(UndecidedError):
        at(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("t <= t and not t < t and t > s and t != s", Truth.TRUE),
        ("s != 0 -> 1 / s = 1", Truth.TRUE),
        ("s != 0 and 1 / s = 1", Truth.FALSE),
        ("t = s <-> s = t", Truth.TRUE),
        ("t = t <-> s = t", Truth.FALSE),
        ("t = s or s = s", Truth.TRUE),
        ("A = A'", Truth.FALSE),
        ("A != A'", Truth.TRUE),
        ("sin(t)^2 + cos(t)^2 = 1", Truth.LIKELY),
        ("sin(t)^2 + cos(t)^2 < 1", Truth.UNLIKELY),
        ("sin(t)^2 + cos(t)^2 = 1 + 10^-40", Truth.FALSE),
        ("pi < 22/7 and pi >= 3.14159", Truth.TRUE),
        ("norm(A) = norm(A')", Truth.TRUE),
        ("pi A u = A (pi u)", Truth.LIKELY),
        ("A - pi A = (1 - pi) A'", Truth.FALSE),
        ("inv(pi A) (pi A)^2 = pi A", Truth.LIKELY),
        ("binomial(1, t) = 4 / pi", Truth.LIKELY),
        ("14/3 ~= 4.667", Truth.TRUE),
        ("14/3 ~= 4.666", Truth.FALSE),
        ("14/3 ~= 4.668", Truth.FALSE),
        ("14/3 ~= 4.6670", Truth.FALSE),
        ("1/8 ~= 0.12 and 1/8 ~= 0.13", Truth.TRUE),
        ("[pi, -1/3] ~= [3.1, -0.333]", Truth.TRUE),
        ("[pi, -1/3] ~= [3.1, -0.334]", Truth.FALSE),
        ("psd(u u') and not pd(u u') and pd(A'A) and not psd(-A'A) and pd(pi A'A)", Truth.LIKELY),
        ("psd([[1, 1], [-1, 1]])", Truth.FALSE),
        ("psd([[0, 0], [0, -1]])", Truth.FALSE),
        ("orthogonal([[3, 4], [4, -3]] / 5) and not orthogonal(A) and symmetric(A A')", Truth.TRUE),
        ("invertible(A) and not invertible(u u')", Truth.TRUE),
        ("null(A) = 0 and null(u') = perp(range(u)) and range(u) <= range(A)", Truth.TRUE),
        ("range(A) <= range(u)", Truth.FALSE),
        ("range(u) = range(A)", Truth.FALSE),
        ("range(A) = range(u)", Truth.FALSE),
        ("[1/3, 2/3] ~= [0.3, 0.6]", Truth.FALSE),
        ("-[1/3, 2/3] ~= -[0.3, 0.67]", Truth.TRUE),
        ("2^pi ~= 8.825 and gamma(pi) ~= 2.288 and binomial(pi, 2) ~= 3.364 and abs(-pi) ~= 3.142", Truth.TRUE),
        ("norm(pi u) ~= 15.708 and (pi A)[2, 2] ~= 12.566 and pi u ~= [9.4, 12.6]", Truth.TRUE),
        ("-(pi u) ~= [-9.4, -12.6] and pi u + u ~= [12.4, 16.6]", Truth.TRUE),
        ("pi u - u ~= [6.4, 8.6] and u - pi u ~= [-6.4, -8.6]", Truth.TRUE),
        ("0 pi <= 0 and not integer(pi) and integer(10^70 + 1) and not integer(10^70 + 1/3)", Truth.TRUE),
        ("(pi I(2))^30 ~= [[821289330402750, 0], [0, 821289330402750]]", Truth.TRUE),
        ("sqrt(2)^3 ~= 2.828 and abs(k)^0.4 ~= 1.32 and diff(abs(t)^0.4, t) ~= 0.606", Truth.TRUE),
        ("diff(abs(k t)^3, t) = 6 and diff(abs(t)^n, t) = 3/4 and sqrt(4)^n = 8", Truth.TRUE),
        ("t = t + sin(pi)", Truth.LIKELY),
        ("exp(200) = exp(100)^2", Truth.LIKELY),
        ("[4, -3] in null(u') and not u in null(u') and 0 in range(u)", Truth.TRUE),
    ],
)
def test_truths(text, expected):
    assert at(text) is expected


def law(*rows):
    return tuple((fmpq(p), values(U=u, V=v, W=(u + v) % 2, R=[u, 2 * v])) for p, u, v in rows)


COINS = law(*(("1/4", u, v) for u in (0, 1) for v in (0, 1)))
LOPSIDED = law(("1/2", 0, 0), ("1/4", 1, 0), ("1/4", 1, 1))


@pytest.mark.parametrize(
    ("text", "outcomes", "expected"),
    [
        ("[E(U), E(V), E(U V), Var(V), Cov(U, V), E(t), Var(t)] = [1/2, 1/4, 1/4, 3/16, 1/8, t, 0]", LOPSIDED, True),
        ("Var(R) = [[1/4, 1/4], [1/4, 3/4]] and Cov(R, U) = [1/4, 1/4]", LOPSIDED, True),
        ("E((U - E(U))^2) = Var(U) and E(sum(i U, i = 1..2)) = sum(E(i U), i = 1..2)", LOPSIDED, True),
        ("independent(U, V)", LOPSIDED, False),
        (
            "independent(U, V)",
            law(*(("1/6", u, v) for u, v in ((0, 0), (0, 1), (1, 0), (1, 0), (2, 1), (2, 1)))),
            False,
        ),
        ("Cov(t, U) = 0 and Cov(U, t) = 0 and independent(t, U)", LOPSIDED, True),
        ("diff(E(t U), t) = 1/2", LOPSIDED, True),
        ("independent(U, V) and independent(U, W) and independent(t, s) and iid([U, V])", COINS, True),
        ("independent(U, V, W)", COINS, False),
        ("iid(R)", COINS, False),
        ("iid([U, U])", COINS, False),
        ("U = 0 or U = 1", COINS, True),
        ("V <= U", COINS, False),
        ("U = V -> E(U) = E(V)", LOPSIDED, True),
        ("exists t, U = t", COINS, False),
        ("exists t, U^2 - U = t", COINS, True),
        ("diff(E((U - t)^2), t) = 0 and diff(Var(t U), t) = 1/4", COINS, True),
    ],
)
def test_random_values(text, outcomes, expected):
    assert at(text, outcomes) is (Truth.TRUE if expected else Truth.FALSE)


@pytest.mark.parametrize(
    "text",
    [
        *("3^(n^20)", "factorial(n^20)", "sum(sum(i j, i = 1..n^7), j = 1..n^7)", "prod(n^1000, i = 1..1000)"),
        *("1^(n^12)", "(n^1000)^2000", "diag([n^1000, 0])^2000", "binomial(t, n^7)", "ones(200 n)"),
        *("sum(1, i = -n^12..n^12)", "sum(1, i = n..n + 1000000)", "(n^1000)^(n^9)"),
    ],
)
def test_work_past_the_limits_is_refused(text):
    with pytest.raises(LimitError):
        at(text)


def test_equal_terms_are_one_object_even_after_pickling():
    built = term("sum(u[i] / 3, i = 1..n)", "n: dim; u: vector(n)")
    assert pickle.loads(pickle.dumps(built)) is built
    assert make("add", num(1), num(2)) is make("add", num(1), num(2))


def test_values_survive_pickling():
    exact, enclosed = at("A / 3"), at("[pi, -exp(100)]")
    assert pickle.loads(pickle.dumps(exact)) == exact
    copied = pickle.loads(pickle.dumps(enclosed))
    assert all(
        new.contains(old) and new.rad() < 1e-9 for new, old in zip(copied.entries(), enclosed.entries(), strict=True)
    )


def test_the_innermost_undefined_operation_is_named():
    with pytest.raises(UndefinedError, match="root") as raised:
        at("1 + sqrt(k)")
    assert raised.value.term is term("sqrt(k)", LET)


@pytest.mark.parametrize(("parts", "error"), [(("sin(pi) = 0", "1"), UndecidedError), (("t < 0", "1"), UndefinedError)])
def test_cases_have_a_value_only_where_one_certainly_applies(parts, error):
    with pytest.raises(error):
        evaluate(make("cases", *(term(text, LET) for text in parts)), AT)


def test_infinity_has_no_value():
    with pytest.raises(UndecidedError):
        evaluate(make("inf"), AT)


def test_a_name_without_a_value_is_undecided():
    with pytest.raises(UndecidedError, match="`t` has no value"):
        evaluate(term("t + s", LET), {})
