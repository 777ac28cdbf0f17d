import pytest

from tests.support import term, value, values
from verify.diagnostics import FormulaError
from verify.kernel.evaluate import evaluate
from verify.syntax.printer import plain, plain_value

LET = "m, p: dim; k: int; a, t: real; x, y: vector(m); b, h: vector(p); X: matrix(m, p); A: matrix(p, p)"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("X'X + t I", "X'X + t I(p)"),
        ("(I - X X') y", "(I(m) - X X') y"),
        ("X (2 I + I / t) = X", "X (2 I(p) + I(p) / t) = X"),
        ("inv(t I) A", "inv(t I(p)) A"),
        ("A^-1", "inv(A)"),
        ("X x'y", "X (x'y)"),
        ("a >= t", "t <= a"),
        ("0 < a <= t", "0 < a and a <= t"),
        ("ln(a)", "log(a)"),
        ("[[A, I], [I, A]]", "[[A, I(p)], [I(p), A]]"),
        ("b in argmin(norm(X h), h)", "forall h, norm(X b) <= norm(X h)"),
        ("a in argmin(k^2, k)", "integer(a) and forall k, a^2 <= k^2"),
        ("k in argmin(m^2, m)", "1 <= k and forall m, k^2 <= m^2"),
        ("a = max(-t^2, t)", "(forall t, -t^2 <= a) and (exists t, -t^2 = a)"),
    ],
)
def test_shorthands(written, meant):
    assert term(written, LET) is term(meant, LET)


@pytest.mark.parametrize(
    ("written", "define", "printed"),
    [
        ("f(b + h)", {"r": "y - X b", "f(b)": "r'r"}, "(y - X (b + h))'(y - X (b + h))"),
        ("f(0)", {"f(b)": "X b"}, "X * 0"),
        ("f(t)", {"f(a)": "exists t, t > a"}, "exists t_2, t < t_2"),
        ("sum(e[i], i = 1..m)", {"e[j]": "sum(x[i], i = 1..j)"}, "sum(sum(x[i_2], i_2 = 1..i), i = 1..m)"),
        ("mean(e)", {"e[i]": "y[i] - a x[i]"}, "mean([y[i] - a x[i] for i = 1..m])"),
        ("g(x)", {"g(v)": "v'v"}, "x'x"),
        ("a", {"a": "a + 1"}, "a + 1"),
        ("sum(a, a = 1..m)", {}, "sum(a_2, a_2 = 1..m)"),
        ("sum(x[m], m = 1..2)", {}, "sum(x[m_2], m_2 = 1..2)"),
        ("f(I)", {"f(A)": "tr(A)"}, "tr(I(p))"),
        ("sum(c, k = 1..2)", {"c": "x[k]"}, "sum(x[k], k = 1..2)"),
        ("sum(f(q), q = 1..2)", {"q": "3", "f(t)": "t / q"}, "sum(q / 3, q = 1..2)"),
        ("integral(f(q), q = 0..1)", {"q": "3", "f(t)": "t / q"}, "integral(q / 3, q = 0..1)"),
        ("sum(f(a), a = 1..2)", {"f(t)": "t / a"}, "sum(a_2 / a, a_2 = 1..2)"),
        ("sum(c, pi = 1..2)", {"c": "sin(pi)"}, "sum(sin(pi), pi = 1..2)"),
        ("g(6)", {"q": "3", "f(t)": "t / q", "g(q)": "f(q)"}, "6 / 3"),
        ("g(2)", {"f(t)": "t^2", "c": "f(3)", "g(f)": "f + c"}, "2 + 3^2"),
        ("e[2]", {"c": "mean(x)", "e[x]": "y[x] - c"}, "y[2] - mean(x)"),
        ("g(t)", {"q": "3", "c": "q", "g(q)": "diff(c q, q)"}, "(diff(3 q, q) at q = t)"),
    ],
)
def test_definitions_and_bound_names(written, define, printed):
    assert plain(term(written, LET, define)) == printed


@pytest.mark.parametrize(
    ("written", "define", "expected"),
    [
        ("d(3)", {"d(t)": "diff(t^2, t)"}, 6),
        ("d(a, a)", {"d(t, a)": "diff(t a^2, t)"}, 25),
        ("(diff(t^3, t) at t = a) + t", {}, 77),
        ("g(t)", {"g(a)": "diff(a t^2, t)"}, 8),
        ("grad(b'b, b)", {"b": "[1, 2]"}, [2, 4]),
        ("gamma (a + 1)", {"gamma": "2"}, 12),
    ],
)
def test_a_derivative_is_taken_before_its_argument_is_put_in(written, define, expected):
    assert evaluate(term(written, LET, define), values(a=5, t=2)) == value(expected)


@pytest.mark.parametrize(
    ("written", "piece", "message", "hint"),
    [
        ("y - X y", "X y", "cannot be multiplied", "transpose"),
        ("X = X'", "X = X'", "shapes differ", "transpose"),
        ("A + 1", "A + 1", "shapes differ", "`I`"),
        ("A <= A", "A <= A", "a number is needed", "psd"),
        ("Xb", "Xb", "not declared", "`X b`"),
        ("x_i", "x_i", "not declared", "`x[i]`"),
        ("e^a", "e", "not declared", "exp(1)"),
        ("inv(X)", "inv(X)", "square", None),
        ("x^2", "x^2", "square matrix", "norm"),
        ("x / A", "x / A", "a number is needed", "inv"),
        ("x[a]", "x[a]", "whole number", "int"),
        ("X[k]", "X[k]", "two", None),
        ("det(I)", "I", "size", "I(n)"),
        ("det(A, A)", "det(A, A)", "takes 1 argument", "det(A)"),
        ("diff(a, x)", "diff(a, x)", "a number is needed", "grad"),
        ("diff(k^2, k)", "diff(k^2, k)", "cannot vary", "real"),
        ("a ~= 1/3", "1/3", "digits", "round"),
        ("min(t^2, t) < 1", "min(t^2, t)", "may not exist", None),
        ("forall z, z = z", "forall z, z = z", "no type", "let"),
        ("exists m, x'x = 1", "exists m, x'x = 1", "is a size of", "every size"),
        ("null(X) = range(X)", "null(X) = range(X)", "cannot be compared", None),
        ("[[1, 2], [3]]", "[[1, 2], [3]]", "same length", None),
        ("a and t", "a and t", "a statement is needed", None),
    ],
)
def test_errors_point_at_the_cause(written, piece, message, hint):
    with pytest.raises(FormulaError) as caught:
        term(written, LET)
    assert written[caught.value.start : caught.value.end] == piece
    assert message in caught.value.message
    assert hint is None or hint in caught.value.hint


@pytest.mark.parametrize(
    "text",
    [
        "a - (t - a) = -(a t) / (2 a)",
        "(a / t) x = -t * 2 x",
        "(-a)^(t + 1) + a^-2 <= (a^2)^3",
        "(X A)'X (A^2)'b = X'[1, 1] b",
        "not (a > 0 or t >= 0) -> (a = t -> t = a) -> a != 0",
        "(exists! b, X b = y) <-> (forall h, h in perp(null(X)))",
        "sum(prod(x[j], j = 1..i - 1), i = k + 1..m) ~= -0.050",
        "[[a, 1], [2, t]] [1, 2] = diff([a, t], t)",
    ],
)
def test_printed_terms_read_back(text):
    assert term(plain(term(text, LET)), LET) is term(text, LET)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("[[1/2, 0], [1, 2]]", "[[1/2, 0], [1, 2]]"),
        ("[pi, 1]", "[3.14159265359..., 1]"),
        ("null([[1, 2]])", "the span of [1, -1/2]"),
        ("null(I(2))", "the zero subspace"),
        ("10^5000", "1.00000000000...e+5000"),
    ],
)
def test_values_are_shown_exactly_where_they_can_be(text, printed):
    assert plain_value(evaluate(term(text), {})) == printed
