import pytest

from tests.support import values
from verify.audit.notation.model import ShapeClashError, UnreadError
from verify.audit.notation.page import read_page
from verify.documents.reading import read_document, read_text
from verify.kernel.build import make
from verify.kernel.evaluate import evaluate
from verify.kernel.values import Truth
from verify.syntax.elaborate import elaborate
from verify.syntax.grammar import parse_plain
from verify.syntax.printer import plain_type

REGRESSION = r"Take an $n \times p$ design matrix $X$ and $y \in \mathbb{R}^n$. "


def last_link(text):
    page = read_page(read_text(text))
    return page, [link for chain in page.chains for link in chain.links][-1]


def readings(formula, before=""):
    page, link = last_link(f"{before}\n\n$$ {formula} $$\n")
    return page.readings(link)


def types(text):
    page, link = last_link(text)
    return {name: plain_type(symbol.type) for name, symbol in page.symbols(link.chain).items()}


@pytest.mark.parametrize(
    ("before", "written", "plain"),
    [
        ("", r"\lambda (1 + \lambda) (b + c) d", "lambda (1 + lambda) (b + c) d"),
        ("", r"\log 2 \pi \sigma^2 + \log x \, y", "log(2 pi sigma^2) + log(x) y"),
        ("", r"x^2 / 2 \sigma^2 + 1/2 x", "x^2 / (2 sigma^2) + (1 / 2) x"),
        ("", r"\sum \hat{x_i}^2 / \sum x_i", "sum(x_hat[i]^2, i = 1..n) / sum(x[i], i = 1..n)"),
        ("", r"\prod_{i=1}^n x_i \cdot c", "prod(x[i], i = 1..n) c"),
        ("", r"\sum_{i=1}^n x_i + y_i + c", "sum(x[i] + y[i], i = 1..n) + c"),
        ("", r"x_1^2 + x_2^2 + \ldots + x_n^2", "sum(x[i]^2, i = 1..n)"),
        ("", r"\theta^{new} + a^{bc} + \sum_0^n i", "theta_new + a^(b c) + sum(i, i = 0..n)"),
        ("", r"a + (a + d) + (a + 2d) + \dots + (a + (n - 1) d)", "sum(a + i d, i = 0..n - 1)"),
        ("", r"1 + r + r^2 + \cdots", "sum(r^i, i = 0..inf)"),
        ("", r"n (n - 1) \cdots (n - k + 1)", "prod(i, i = n - k + 1..n)"),
        ("", r"\int_{(-\infty - m) / s}^{s \infty} x \, dx", "integral(x, x = -inf..inf)"),
        ("", r"\prod_{i=1}^n a \cdot b", "prod(a, i = 1..n) b"),
        ("Of matrices:", r"(AB)^{-1} B{^\top}", "inv(A B) B'"),
        ("", r"\sum x y - (\sum x) \bar{y}", "sum(x[i] y[i], i = 1..n) - sum(x[i], i = 1..n) y_bar"),
        ("", r"\Sigma x_i^2 + \Pi_{i=1}^n x_i", "sum(x[i]^2, i = 1..n) + prod(x[i], i = 1..n)"),
        ("", r"\sin 30^\circ + 9 \cdot 8 \cdots 5", "sin(30 pi / 180) + prod(i, i = 5..9)"),
        ("", r"(1 + g)^T + T", "(1 + g)^T + T"),
        ("", r"\theta' + x^{(1)} + x^*", "theta_prime + x_1 + x_star"),
        ("", r"\left[ x^2 \right]_a^b + \left. x y \right|_{y=2} + x", "b^2 - a^2 + x * 2 + x"),
        ("", r"\int_0^1 x \, \mathrm{d}(x^2)", "integral(x diff(x^2, x), x = 0..1)"),
        ("", r"\frac{d}{d s^2} \log s", "diff(log(s), s) / diff(s^2, s)"),
        (REGRESSION, r"|X^T X| + |y^T y| + |y|", "det(X'X) + abs(y'y) + norm(y)"),
        (REGRESSION, r"(I - X X^T) y - 0", "(I - X X') y - 0"),
        (REGRESSION, r"\sum_{i=1}^n y_i x_{ii} + y \cdot y + y_2", "sum(y[i] X[i,i], i = 1..n) + y'y + y[2]"),
        (r"Let $\mathbf{w} \in \mathbb{R}^d$.", r"\sum_{j=1}^d w_j^2", "sum(w[j]^2, j = 1..d)"),
    ],
)  # fmt: skip
def test_the_likeliest_reading(before, written, plain):
    page, link = last_link(f"{before}\n\n$$ {written} = {written} $$")
    scope = page.scope(link.chain)
    assert page.first_reading(link).left is elaborate(parse_plain(plain, scope.functions()), scope)


def test_an_ambiguity_gives_each_reading_with_its_words():
    likely, other = readings(r"\log a b = c")
    assert (likely.left.op, other.left.op) == ("log", "mul")
    assert likely.notes == (r"`\log` covers `a b`",)
    assert other.notes == (r"`\log` covers `a`",)


@pytest.mark.parametrize(
    ("formula", "kind", "name", "arguments", "given"),
    [
        (r"p(y, z \mid \theta)", "probability", "p", 3, 1),
        (r"\mathbb{P}(X \leq x)", "probability", "Pr", 1, 0),
        (r"\mathcal{N}(x; \mu, \sigma^2)", "density", "N", 3, 0),
        (r"\mathrm{E}[X | Y]", "conditional", "E", 2, 1),
        (r"g^{-1}(y)", "function", "g^{-1}", 1, 0),
        (r"O(h^2)", "function", "O", 1, 0),
        (r"\bar{y}_{i \bullet}", "family", r"\bar{y}_{#\bullet}", 1, 0),
    ],
)
def test_notation_with_no_fixed_meaning_stays_open(formula, kind, name, arguments, given):
    term = readings(f"{formula} = c", "A probability.")[0].left
    assert (term.data.kind, term.data.name, len(term.args), term.data.given) == (kind, name, arguments, given)


def test_use_elsewhere_tells_a_call_from_a_product():
    assert readings("u(x + 1) = c", "Here $u(x) = x$.")[0].left.op == "apply"
    assert [found.left.op for found in readings("u(x + 1) = c", "Here $u = 2$.")] == ["mul"]
    assert readings("p (1 - p) = c", "The probability $p(x) = p^x$.")[0].left.op == "mul"


def test_a_law_takes_its_sizes_from_what_has_it():
    law = readings(r"y \sim \mathcal{N}(0, \sigma^2 I)", REGRESSION)[0].right
    assert [plain_type(parameter.type) for parameter in law.args] == ["vector(n)", "matrix(n, n)"]


def test_shapes_spread_over_the_page():
    found = types(REGRESSION + r"$$ y = X b + e $$ $$ \hat{b} = (X^T W X)^{-1} X^T W y $$ $$ F = c \, e^T e $$")
    wanted = {
        "b": "vector(p)",
        r"\hat{b}": "vector(p)",
        "e": "vector(n)",
        "W": "matrix(n, n)",
        "F": "real",
        "c": "real",
    }
    assert wanted.items() <= found.items()


@pytest.mark.parametrize(
    ("sentence", "type_"),
    [
        (r"Let $Z$ and $A$ be $m \times k$ matrices.", "matrix(m, k)"),
        (r"Given the $k$-dimensional data vector $A$:", "vector(k)"),
        (r"Here $A$ is a matrix of size $2 \times 3$.", "matrix(2, 3)"),
        (r"<!-- verify: let A: matrix(q, q) -->", "matrix(q, q)"),
        (r"The Hessian of $A$ is a $k \times k$ matrix.", "real"),
    ],
)
def test_declarations(sentence, type_):
    assert types(f"{sentence}\n\n$$ 2 A = A + A $$")["A"] == type_


def test_entries_keep_their_vector_beside_a_number_of_the_same_letter():
    found = types(r"At $x = 0$, $$ \sum_{i=1}^n x_i = 2 x $$")
    assert (found["x"], found[r"\mathbf{x}"]) == ("real", "vector(n)")


def test_a_list_before_a_law_is_a_sample_unless_it_has_brackets():
    assert types(r"$$ X_1, \ldots, X_n \sim N(m, s^2) $$")["m"] == "real"
    assert types(r"$$ (X, Y) \sim N(m, S) $$")["m"] == "vector(2)"


def test_only_what_varies_is_random():
    found = types(r"Let $X$ be a random variable and $Y = a X$. $$ E[(\hat\theta - \theta) Y + b] = c $$")
    assert {name for name, type_ in found.items() if type_ == "random"} == {"X", "Y", r"\hat{\theta}"}


def test_a_worked_example_has_its_own_sizes_until_the_next_heading():
    example = (
        REGRESSION + "$X^T X b = X^T y$\n\nTake $X = \\begin{pmatrix} 1 & 0 \\\\ 1 & 1 \\\\ 1 & 2 \\end{pmatrix}$. "
    )
    assert types(example + "$X^T X b = X^T y$")["b"] == types(example + "$b = 2 b$")["b"] == "vector(2)"
    assert types(example + "\n\n# Next\n\n$X^T X b = X^T y$")["b"] == "vector(p)"


def test_declared_shapes_that_cannot_fit_are_a_clash():
    with pytest.raises(ShapeClashError) as caught:
        readings("X X y = y", REGRESSION)
    assert caught.value.declared
    assert caught.value.shapes["X"] == "n x p"


@pytest.mark.parametrize(
    ("before", "formula"),
    [
        (REGRESSION + "Let $n = p$.", "X X y = y"),
        (REGRESSION, r"\mathrm{Var}(X) = \mathrm{E}(X^2) - 1"),
        (REGRESSION, "y - 1 = y"),
    ],
)
def test_a_special_case_or_a_reused_letter_is_no_clash(before, formula):
    assert readings(formula, before)[0].guessed


@pytest.mark.parametrize(
    ("before", "formula"),
    [
        ("", r"\sum_{i=1}^n \sum_{j=1}^n x_i x_j = \sum_i x_i^2 + 2 \sum_{i < j} x_i x_j"),
        ("", r"\sum_{i \neq j} x_i = (n - 1) \sum_{i=1}^n x_i"),
        ("", r"(2n + 1)!! = (2n + 1) \cdot (2n - 1)!! + 0 \sum_{i=1}^n x_i"),
        ("", r"(2n)!! = 2^n n! + 0 \sum_{i=1}^n x_i"),
        ("", r"\int_0^n (2t + 1) dt = t^2 + t \Big|_0^n + 0 \sum_{i=1}^n x_i"),
        ("The multivariate gamma function.", r"\Gamma_n(2) = \pi^{3/2} \Gamma(3/2) + 0 \sum_{i=1}^n x_i"),
        ("With Kronecker's delta,", r"\sum_{i=1}^n \sum_{j=1}^n \delta_{ij} x_j = x_1 + \dots + x_n"),
        (r"With the unit vectors $e_i \in \mathbb{R}^n$,", r"\sum_{i=1}^n x_i e_i = x"),
    ],
)
def test_standard_notation_has_its_standard_value(before, formula):
    reading = readings(formula, before)[0]
    assert evaluate(make("eq", reading.left, reading.right), values(n=3, x=[2, 3, 7])) >= Truth.LIKELY


def test_a_side_that_cannot_be_read_costs_only_its_links():
    page = read_page(read_text(r"$$ a = a + \foo b = c = d $$"))
    first, second, third = page.chains[0].links
    for link in (first, second):
        with pytest.raises(UnreadError) as caught:
            page.readings(link)
        assert link.chain.formula.text[caught.value.problem.start : caught.value.problem.end] == r"\foo"
    assert page.first_reading(third).right.data == "d"


def test_the_imaginary_unit_is_not_taken_for_a_variable():
    with pytest.raises(UnreadError, match="complex"):
        readings(r"e^{i \pi} = -1")


def test_a_cross_product_is_not_taken_for_a_product():
    with pytest.raises(UnreadError, match="cross"):
        readings(r"\mathbf{a} \times \mathbf{b} = \mathbf{b} \times \mathbf{a}")


def test_a_display_that_starts_with_a_relation_continues_the_last():
    _, link = last_link("$$ a = b $$\n\nand as $c > 0$,\n\n$$ = d $$")
    assert (link.left.text, link.right.text) == ("b", "d")


def test_an_edit_is_read_as_the_link_was():
    page, link = last_link(REGRESSION + r"$$ \log a b = y^T y $$")
    other = page.readings(link)[1]
    edited = page.reread(link, other, link.left, r"\log a c")
    assert (edited.left.op, edited.right) == ("mul", other.right)
    with pytest.raises(UnreadError):
        page.reread(link, other, link.right, "y y^T")


def test_nearly_all_of_a_real_book_is_read(shared):
    outcomes = []
    for path in sorted((shared / "corpus" / "book").glob("*.md"))[::5]:
        page = read_page(read_document(path))
        for link in (link for chain in page.chains if chain.formula.display for link in chain.links):
            try:
                outcomes.append(bool(page.first_reading(link)))
            except UnreadError:
                outcomes.append(False)
    assert sum(outcomes) > 0.94 * len(outcomes)
