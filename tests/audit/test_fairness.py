"""Right steps that look like slips are not refuted, and steps that only look right are not confirmed."""

import pytest

from tests.audit.test_argument import CONFIRMED, refuted, results

SUM = r"\sum_{i=1}^n"


def page(words, formula):
    return f"{words}\n\n$$ {formula} $$\n"


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("The law of $X$ is symmetric about zero.", r"M(t) = E[e^{t X}] = E[e^{-X t}]"),
        ("The law of $X$ is symmetric.", r"m = E(X^2) + 2 a E(X) + a^2 = a^2 + E(X^2) - 2 a E(X)"),
        ("The outcomes are binary.", rf"s = {SUM} y_i^2 - n \bar{{y}}^2 = {SUM} y_i - \bar{{y}}^2 n"),
        ("The two are identically distributed.", r"m = 2 E(X^2) - 2 E(X) E(Y) = 2 E(X^2) - 2 E(X)^2"),
        (
            "The groups have equal variances.",
            r"v = \frac{s_1^2}{m} + \frac{s_2^2}{n} = \frac{s_1^2}{n} + \frac{s_1^2}{m}",
        ),
        ("Up to a constant factor,", r"p = \frac{1}{2} t^y (1 - t)^{n - y} t^a = t^{y + a} (1 - t)^{n - y}"),
        ("At the mode:", r"f = c \exp(-(x - \mu)^2 / s) = c \exp(-(\mu - \mu)^2 / s)"),
    ],
)
def test_only_the_words_excuse_the_step(words, formula):
    assert not refuted(page(words, formula))
    assert refuted(page("We have", formula))


@pytest.mark.parametrize(
    "formula",
    [
        r"\lim_{n \to \infty} \frac{\log(2 n)}{\log n} = 1",
        r"\lim_{x \to 0} x^{1/10} = 0",
        r"\lim_{x \to 0^-} \frac{|x|}{x} = -1",
        r"\lim_{x \uparrow 0} e^{1/x} = 0",
        rf"m = \arg\max_t \frac{{1}}{{n}} {SUM} \log p(y_i | t) = \arg\max_t {SUM} \log p(y_i | t)",
        r"h = f(y) \left| \frac{d g(y)}{d y} \right| = - f(y) \frac{d g(y)}{d y}",
        r"p(x | \mu) \propto \exp(-(x^2 - 2 x \mu + \mu^2) / s) \propto \exp(-(\mu^2 - 2 x \mu) / s)",
        r"\sum_{k=0}^\infty k^2 a_k = \sum_{k=0}^\infty (k + 1)^2 a_{k+1}",
        r"c = n^2 + x^2 \geq 100 n + x^2, \quad \sum_{i=1}^n x_i = 1",
        r"10^{-3} = 1e-3",
        r"\frac{1000}{3} = 333",
        r"\sqrt{200} = 14",
        r"\frac{23}{57} \times 100 = 40.4\%",
        r"e^{-20} \approx 0",
        r"{52 \choose 5} = 2\;598\;960",
        r"\frac{4}{2598960} = 0.000\,001\,54",
        r"1{,}234.56 + 0.004 = 1{,}234.6",
        r"\log 0.5 = -0.69",
        r"\frac{1}{3} = 3.3e-1",
        r"\log .25 / .75 = -1.1",
        r"x = 1, \quad x^2 = 1, \quad x^2 + 1 = 0",
    ],
)
def test_a_right_step_is_not_refuted(formula):
    assert not refuted(page("", formula))


@pytest.mark.parametrize(
    "formula",
    [r"\log 0.5 = -0.96", r"\frac{1000}{3} = 335", r"37 \cdot 27 = 998", r"\frac{5}{6} - \frac{1}{4} = \frac{83}{144}"],
)
def test_rounding_does_not_excuse_a_wrong_number(formula):
    assert refuted(page("", formula))


def test_a_name_may_be_given_to_the_opposite_quantity():
    upper = page("The upper limit is", r"c = m + z s / \sqrt{n}")
    lower = r"c = m - z s / \sqrt{n}"
    assert not refuted(upper + page("and so the lower limit becomes", lower))
    assert refuted(upper + page("and so this becomes", lower))


@pytest.mark.parametrize(
    ("words", "formula", "proviso"),
    [
        ("Let $a$ be a positive number.", r"\Pr(a X \leq y) = \Pr(X \leq y / a)", None),
        ("Let $a > 0$.", r"\sqrt{a^2 \mathrm{Var}(X)} = a \sqrt{\mathrm{Var}(X)}", "`a` is positive"),
        ("The events form a partition.", rf"P(A) = {SUM} P(A \cap B_i)", "exactly one of"),
        ("Let $X$ be a discrete random variable.", r"\Pr(X < x) = \Pr(X \leq x - 1)", "`X` takes whole values"),
        ("They are independent.", r"\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)", "among `X`, `Y`"),
    ],
)
def test_a_confirmation_needs_its_condition_and_tells_what_it_takes_for_granted(words, formula, proviso):
    said = results(page(f"{words} Then", formula))[-1]
    assert said.verdict in CONFIRMED
    assert proviso is None or any(proviso in note for note in said.reading)
    assert results(page("Then", formula))[-1].verdict not in CONFIRMED


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("", r"P(\emptyset) = 0"),
        ("", r"p(x | y) = \frac{p(x, y)}{p(y)}"),
        ("", r"\lim_{x \to 0} \frac{|x|}{x} = 1"),
        ("", r"\lim_{n \to \infty} \cos(\pi n) = 1"),
        ("", r"\sum_{x \in \mathcal{A}} g(x) = \sum_{x \in \mathcal{B}} g(x)"),
        ("", r"\langle x^4 \rangle_{\mathcal{N}(x; m, v)} = m^4 + 6 m^2 v"),
        ("", r"\Pr(X \log p \leq y) = \Pr(X \leq y / \log p)"),
        ("", r"\sum_{k=0}^\infty k^2 p_k = \sum_{k=0}^\infty k p_k"),
        ("", r"\sum_{k \in S} 2^k a_k = \sum_{k \in S} 2 k a_k"),
        ("", r"i! \, x_i = i \, x_i"),
        ("", r"|x - 10| + y = 10 - x + y"),
        ("", r"\int |x| f(x) \, dx = \int x f(x) \, dx"),
        ("", r"\left| \frac{d g(y)}{d y} \right| f(y) = \frac{d g(y)}{d y} f(y)"),
        ("", r"\lim_{n \to \infty} g(n) / n + y = y + 0"),
        ("Then", r"x^2 + y^2 > 2 x y"),
        ("Then", r"(A \cap B) \cup C = A \cap (B \cup C)"),
        (r"Let $A$ be an $n \times p$ matrix. Then", r"\mathrm{rank}(A^T A) + 1 = p + 1"),
        (r"Let $X \sim N(0, 1)$. Then", r"2 X \sim N(0, 2)"),
        (r"Let $X \sim \mathrm{Exp}(\lambda)$ have rate $\lambda$. Then", r"E(X) = \lambda"),
        (r"Let $a \neq 0$. Then", r"\sqrt{a^2 \mathrm{Var}(X)} = a \sqrt{\mathrm{Var}(X)}"),
        ("They are not necessarily independent.", r"E(X Y) = E(X) E(Y)"),
        ("The independent variable is $X$.", r"E(X Y) = E(X) E(Y)"),
        ("The matrix exponential satisfies", "e^{A+B} = e^A e^B"),
        ("Let $y$ depend on $x$. Then", r"\frac{d}{dx} (x^2 + y^2) = 2x"),
        (r"Let $A$ be an $n \times n$ matrix. Then", r"\sqrt{\det(A^T A)} = \det(A)"),
    ],
)
def test_neither_a_wrong_step_nor_a_definition_is_confirmed(words, formula):
    assert results(page(words, formula))[-1].verdict not in CONFIRMED


def test_a_theorem_does_not_confirm_the_name_that_its_proof_repeats():
    theorem = page("**Theorem:** Then we have", r"Y = \frac{X - m}{s} \sim t(v)")
    proof = page("**Proof:** Thus", r"Y = \frac{X - m}{s} = \frac{X}{s} - \frac{m}{s}")
    assert results(theorem + proof)[0].verdict == "definition"


def test_an_identity_of_sets_is_confirmed():
    assert results(page("Then", r"A \cap (B \cup C) = (A \cap B) \cup (A \cap C)"))[-1].verdict in CONFIRMED


def test_the_diagonal_of_a_matrix_may_be_a_matrix():
    assert not refuted(page(r"Let $A$ be an $n \times n$ matrix.", r"A + A^T = 2 A - \mathrm{diag}(A)"))


def test_a_mean_may_cover_two_brackets():
    assert results(page("", "E(X - c)(Y - c) = E(X Y) - c E(X) - c E(Y) + c^2"))[-1].verdict in CONFIRMED
