import random

import pytest

from benchmarks.fuzz_formulas import failures
from tests.support import obligation, statement
from verify.claims.context import read_statement
from verify.diagnostics import FormulaError, InputError
from verify.kernel.build import make, num
from verify.kernel.terms import ShapeError
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.latex.printer import latex
from verify.syntax.latex.statements import split_statements

LET = "n: dim; k: int; a, b, c, sigma, a_0, b1: real; x, y, beta, beta_hat: vector(n); A, B: matrix(n, n); U, V: random"
SCOPE = statement("0 = 0", LET, define={"f(a)": "a^2", "r[i]": "y[i] - x[i]"}).scope


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"A^T = A^\top + A^{\mathrm{T}} + A^\intercal + A' + A^{\prime}", "A' = A' + A' + A' + A' + A'"),
        (r"\hat\beta = (A^TA)^{-1}A^Ty - \boldsymbol{\beta}", "beta_hat = inv(A'A) A'y - beta"),
        (r"\widehat{\beta}_1 = x_k + A_{12} + A_{k,n} + a_0 + b_1", "beta_hat[1] = x[k] + A[1,2] + A[k,n] + a_0 + b1"),
        (r"x_{-2} + x_{k+1} = (2 y)_{2 \cdot k}", "x[-2] + x[k + 1] = (2 y)[2 k]"),
        (r"f'(2) = \left[ a^2 \right]_{a=0}^{b}", "(diff(f(a), a) at a = 2) = b^2 - 0^2"),
        (r"a + a \left. a^2 \right|_{a=b} = 1", "a + a b^2 = 1"),
        (r"\frac12 a^23 = \tfrac{a}{b} c", "(1/2) a^2 * 3 = (a/b) c"),
        (r"\sum_{i=1}^n x_i y_i + a = n \bar{x}", "sum(x[i] y[i], i = 1..n) + a = n mean(x)"),
        (r"\sum x_i \sum y_i = x_1 + \dots + x_n", "sum(x[i], i=1..n) sum(y[i], i=1..n) = sum(x[i], i=1..n)"),
        (r"|a| + \lvert A \rvert = \|x\|_2^2 + ||y||", "abs(a) + det(A) = norm(x)^2 + norm(y)"),
        (r"|a||b| = \left| a - |b| \right|", "abs(a) abs(b) = abs(a - abs(b))"),
        (r"e^{a} = \log_2 b + \sin^2 a + \sqrt[3]{\pi}", "exp(a) = log(b)/log(2) + sin(a)^2 + pi^(1/3)"),
        (r"\Gamma(a) = {n \choose k} + \binom{n}{2} n!", "gamma(a) = binomial(n,k) + binomial(n,2) factorial(n)"),
        (r"f(a + b) = a (b + c) + r_1", "f(a + b) = a (b + c) + r[1]"),
        (r"\frac{\partial}{\partial x} (x^T A x) = \nabla_x \|x\|", "grad(x'A x, x) = grad(norm(x), x)"),
        (r"\frac{d^2 f(a)}{d a^2} = f'(a)", "diff(diff(f(a), a), a) = diff(f(a), a)"),
        (r"\int_0^\infty a + t \,\mathrm{d}t = 1", "integral(a + t, t = 0..inf) = 1"),
        (r"\mathbb{E}[U V] = \operatorname{Cov}(U, V) + \text{Var}\{U\}", "E(U V) = Cov(U, V) + Var(U)"),
        (r"\begin{pmatrix} 1 & a \\ 0 & 1 \end{pmatrix} (1, 2)' = 0", "[[1, a], [0, 1]] [[1, 2]]' = 0"),
        (r"A \otimes I_n = I \iff \ker A \subseteq \ker B", "kron(A, I(n)) = I <-> null(A) <= null(B)"),
        (r"\forall x, \hat\beta: \exists! y: x = y \lor a \ne 0", "forall x, beta_hat, exists! y, x = y or a != 0"),
        (r"\begin{aligned} a &= b \\ &\quad + c \\ &\le 1 \end{aligned}.", "a = b + c <= 1"),
        (r"\frac{14}{3} \approx 4.667", "14/3 ~= 4.667"),
        ("σ² − x₁ ≤ β̂ᵀy", "sigma^2 - x[1] <= beta_hat'y"),
    ],
)
def test_latex_in_a_claim_is_the_plain_term(written, plain):
    assert read_statement(f"${written}$", SCOPE) is read_statement(plain, SCOPE)


@pytest.mark.parametrize(
    ("written", "marked", "words"),
    [
        (r"a = \foo{b}", r"\foo", "not known"),
        (r"a / b c = 1", "/", "ambiguous"),
        (r"\log a b = 1", r"\log", "ambiguous"),
        (r"\sum_{i=1}^n x_i + y_i = 1", r"\sum_{i=1}^n", "ambiguous"),
        (r"2 \frac{1}{2} = 1", "2", "ambiguous"),
        (r"a - {b + c} = 1", "{b + c}", "do not show"),
        (r"\left( a = b", r"\left(", "never closed"),
        (r"a = z", "z", "not declared"),
        (r"\Pr(U > 0) = 1", r"\Pr(U > 0)", "no meaning"),
        (r"1 + 3 + \dots + n = 1", r"\dots", "pattern"),
        (r"x_1 + x_3 + \dots + x_n = 1", r"\dots", "pattern"),
        (r"\int a \, da = 1", r"\int a \, da", "no meaning"),
    ],
)
def test_a_claim_is_never_guessed_at(written, marked, words):
    text = f"${written}$"
    with pytest.raises(FormulaError, match=words) as caught:
        read_statement(text, SCOPE)
    assert text[caught.value.start : caught.value.end] == marked


def test_a_definition_may_be_latex():
    defined = obligation("g(2) = 1", "a: real", define={"g(t)": r"$\frac{t}{a}$"})
    assert defined.goal is obligation("2 / a = 1", "a: real").goal
    with pytest.raises(InputError, match="not declared"):
        obligation("g(2) = 1", define={"g(t)": r"$\frac{t}{a}$"})


def statements(text):
    def source(tokens):
        return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""

    found = split_statements(text, latex_tokens(text))
    return [(each.joint, *map(source, each.sides)) for each in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"a &= b \\ &+ c \\ &= d \; .", [("start", "a", r"b \\ &+ c", "d")]),
        (r"a &= b \\ -c &= d", [("start", "a", "b"), ("row", "-c", "d")]),
        (r"a = b = \\ = c", [("start", "a", "b", "c")]),
        (r"a &= b & c &= d", [("start", "a", "b"), ("and", "c", "d")]),
        (r"a &= b && \text{by parts} \\ &= c", [("start", "a", "b", "c")]),
        (r"a = b \quad\Rightarrow\quad c < d", [("start", "a", "b"), ("implies", "c", "d")]),
        (r"a = b \quad \text{for all} \; x > 0", [("start", "a", "b"), ("for", "x", "0")]),
        (r"i = 1, \ldots, n, \; c = 1,000", [("start", "i", r"1, \ldots, n"), ("and", "c", "1,000")]),
        (r"a = b, \quad x, y \in S", [("start", "a", "b"), ("and", "x, y", "S")]),
        (r"a &= (b \\ &= c", [("start", "a", "(b", "c")]),
        (r"{\displaystyle P(X = 1) = 0}", [("start", "P(X = 1)", "0")]),
        (r"= a", [("start", "", "a")]),
    ],
)  # fmt: skip
def test_statements_and_sides(text, expected):
    assert statements(text) == expected


def test_what_stands_over_a_sign_is_kept():
    text = r"H_0: \; a \overset{\eqref{eq:one}}{=} b \stackrel{\text{def}}{=} c \overset{d}{=} d = 0.33\ldots"
    (found,) = split_statements(text, latex_tokens(text))
    assert found.tag == "H_0"
    assert [sign.op for sign in found.relations] == ["=", ":=", "related", "~="]
    assert found.relations[0].cites == ("eq:one",)


def random_term(rng, depth):
    leaves = [SCOPE.names[name] for name in ("a", "b1", "sigma", "n", "x", "beta_hat", "A", "U")]
    if depth == 0:
        return rng.choice([*leaves, num(2), num(-3), num("1/4"), make("pi")])
    unary = "neg exp log sqrt abs sin gamma factorial norm tr det inv pinv transpose vec E Var".split()
    binary = "add sub mul mul div pow kron binomial".split()
    while True:
        op = rng.choice([*unary, *binary, *binary, "sum", "diff"])
        arguments = [random_term(rng, rng.randrange(depth)) for _ in range(1 + (op in binary))]
        if op == "sum" and any(part.op == "sum" for part in arguments[0].walk()):
            continue  # reading would rename the inner index
        if op == "sum":
            entry = make("entry", SCOPE.names["x"], SCOPE.names["k"])
            arguments = [SCOPE.names["k"], make("mul", entry, *arguments), num(1), SCOPE.names["n"]]
        elif op == "diff":
            arguments = [SCOPE.names["a"], *arguments, SCOPE.names["a"]]
        first = arguments[0]
        # These have a second spelling that means the same, and reading picks that one.
        is_respelled = (op == "neg" and first.op == "num") or (op == "inv" and first.type.is_scalar)
        try:
            if not is_respelled:
                return make(op, *arguments)
        except ShapeError:
            continue


def test_a_printed_term_reads_back():
    rng = random.Random(0)
    for _ in range(600):
        term = random_term(rng, 4)
        read = read_statement(f"${latex(term)} = {latex(term)}$", SCOPE)
        assert (read.args[0] if read.op == "surely" else read).args[0] is term, latex(term)


@pytest.mark.parametrize(("opener", "closer"), [(r"\max(a, b, c, ", ")"), ("[", "]_{a=0}^1"), ("(0 < ", " < 1)")])
def test_notation_that_doubles_when_written_out_is_limited(opener, closer):
    with pytest.raises(FormulaError, match="written out"):
        read_statement(f"$b = {opener * 22} a {closer * 22}$", SCOPE)


def test_damaged_and_senseless_formulas_get_an_answer():
    assert [problem for _, problem in failures(300, seed=1) if problem != "slow"] == []


@pytest.mark.parametrize(
    "opener", ["(", "{", r"\frac{1}{", r"\sqrt", "x^{", "x_{1+", r"\hat", r"\log ", r"\int ", r"\begin{matrix}"]
)
def test_deep_nesting_is_refused(opener):
    closer = {"(": ")", r"\begin{matrix}": r"\end{matrix}"}.get(opener, "}" * ("{" in opener))
    with pytest.raises(FormulaError):
        read_statement(f"$a = {opener * 400} a {closer * 400}$", SCOPE)


@pytest.mark.parametrize("text", ["(A u)[abs(k)] = 0", "(A u)[rank(A)] = 0"])
def test_an_index_keeps_its_function(text):
    stated = statement(text, "n: dim; k: int; u: vector(n); A: matrix(n, n)")
    assert read_statement(f"${latex(stated.obligation.goal)}$", stated.scope) is stated.obligation.goal
