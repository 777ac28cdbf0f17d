"""Each operator's type rule: what it gives, and what it refuses."""

import pytest

from tests.support import term
from verify.diagnostics import FormulaError
from verify.kernel.build import OPERATORS, Operator, declare, is_zero, make, num, size_of, substitute, var
from verify.kernel.operators.common import describe
from verify.kernel.operators.opaque import Over
from verify.kernel.terms import DIM, REAL, ShapeError, Type
from verify.syntax.printer import plain

LET = "m, p: dim; k: int; t: real; u: vector(p); X: matrix(m, p); A: matrix(p, p); U: random"


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        *((text, True) for text in ("k + m", "k m", "k^2", "k^m", "k^0", "abs(k)", "rank(X)", "binomial(m, k)")),
        *(
            (text, False)
            for text in ("k + t", "t + k", "k - t", "k t", "t^2", "k^k", "k^0.5", "k / 1", "binomial(t, k)")
        ),
    ],
)
def test_only_what_must_be_whole_is_typed_so(text, is_whole):
    assert term(text, LET).type.is_whole == is_whole


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("t = t", "a statement"),
        ("null(X)", "a subspace of vectors of length p"),
        ("u t", "a vector of length p"),
        ("kron(X, [u, 1])", "a matrix of size (m p + m) x p"),
        ("vec(X)", "a vector of length (m p)"),
    ],
)
def test_types_are_described(text, described):
    assert describe(term(text, LET).type) == described


@pytest.mark.parametrize(
    "text",
    [
        *("t^u", "A^t", "integer(u)", "abs(u)", "exp(t = t)", "det(X)", "mean(X)", "psd(X)", "perp(X)", "iid(X)"),
        *("norm(null(X))", "rank(t = t)", "null(X)[1]", "X[1]", "[[A, A], [X, A]]", "u ~= 1", "u in A"),
        *("u in range(X)", "independent(U)", "independent(U, t = t)", "grad(u, u)", "grad(t, k)", "hessian(u, u)"),
        *("sum(t, i = 1..t)", "prod(t, i = t..2)", "ones(0)", "ones(1.5)", "ones(k)", "forall p, u = u"),
        "U in argmin(E((U - t)^2), t)",
    ],
)
def test_a_formula_of_the_wrong_shape_is_refused(text):
    with pytest.raises(FormulaError):
        term(text, LET)


@pytest.mark.parametrize(
    ("op", "arguments", "data"),
    [
        *(("var", "", "x"), ("forall", "1; t = t", None), ("diff", "t; t; u", None), ("unit", "p; t", None)),
        *(("entry", "u; 1; 1; 1", None), ("block", "t; t; t", (2, 2)), ("block", "", (0, 0))),
        *(("norm_slope", "u; t", None), ("integrable", "t = t", None), ("sum", "t; t; 1; 2", None)),
        *(("polygamma", arguments, None) for arguments in ("k; t", "0; t", "0.5; t", "1; u")),
        *(("integral", "k; t; 0; 1", None), ("integral", "t; t; 0; u", None), ("series", "t; t; 0", None)),
        *(("series", "k; t; t", None), ("series_converges", "t; t; 0", None), ("tends", "t; u; 0", None)),
        *(("exp", "t; t", None), ("forall", "2 t; t = t", None), ("forall", "p; u = u", None), ("div", "t; u", None)),
        *(("pow", "t; u", None), ("diff", "u; t; u", None), ("abs", "u", None), ("eq", "u; t", None)),
        *(("eq", "null(X); range(X)", None), ("lt", "u; u", None), ("entry", "u; t", None)),
        *(("tabulate", "t; t; 2", None), ("tabulate", "k; u; 2", None), ("cases", "", None)),
        *(("cases", "t = 0; 1; t = 1", None), ("cases", "t; 1", None), ("cases", "t = 0; 1; t = 1; u", None)),
    ],
)
def test_an_ill_typed_term_cannot_be_built(op, arguments, data):
    parts = [term(text, LET) for text in arguments.split(";") if text]
    with pytest.raises(ShapeError, match=r"\w"):
        make(op, *parts, data=data)


@pytest.mark.parametrize(
    ("text", "hint"),
    [("X' u'", None), ("u A", "transpose"), ("X [1, 2]", None), ("A X", "transpose"), ("t + u", "ones")],
)
def test_a_shape_error_has_a_fitting_hint(text, hint):
    with pytest.raises(FormulaError) as raised:
        term(text, LET)
    assert raised.value.hint is None if hint is None else hint in raised.value.hint


def test_an_extremum_has_its_bodys_shape_and_its_place_the_variables():
    u, t = term("u", LET), term("t", LET)
    assert [make("over", u, t, data=Over(kind)).type for kind in ("max", "argmax")] == [t.type, u.type]


def test_an_operator_is_declared_once():
    declare(OPERATORS["add"])
    with pytest.raises(ValueError, match="twice"):
        declare(Operator("add", 0, lambda: REAL))


@pytest.mark.parametrize(("text", "canonical"), [("1 + m + m + p", "p + 2 m + 1"), ("p (m + 1)", "p + m p")])
def test_a_size_keeps_its_value(text, canonical):
    assert plain(size_of(term(text, LET))) == canonical


def test_a_free_name_follows_its_size():
    p = var("p", DIM)
    assert list(var("fresh", Type("real", p)).free) == [p, var("fresh", Type("real", p))]
    assert substitute(term("u", LET), {p: num(3)}) is term("u", "u: vector(3)")
    with pytest.raises(ShapeError):
        substitute(term("t", LET), {term("t", LET): term("t = t", LET)})


def test_a_statement_is_no_number():
    assert not term("t = t", LET).type.is_scalar


def test_zeros_are_recognised():
    parts = [num(0), make("zero", num(2), num(2)), num(1), make("rounds", num(1), num(1), data=0)]
    assert list(map(is_zero, parts)) == [True, True, False, False]


def test_a_term_knows_its_parts():
    built = term("(t + pi) (t + pi)", LET)
    assert (built.nodes, list(map(repr, built.walk()))[1:]) == (7, ["add(t, pi)", "t", "pi"])


def test_a_number_scales_a_matrix_from_either_side():
    t, u = term("t", LET), term("u", LET)
    assert make("mul", t, u).type == make("mul", u, t).type == u.type
    assert not term("t = t", LET).type.is_scalar


@pytest.mark.parametrize(("op", "hint"), [("pow", "squared length"), ("add", "multiply the number")])
def test_a_vector_is_not_taken_for_a_number(op, hint):
    with pytest.raises(ShapeError) as refusal:
        make(op, term("u", LET), num(2))
    assert hint in refusal.value.hint
