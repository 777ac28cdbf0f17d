"""Slips that take more than one failing link to show, and right steps that rest on words."""

import pytest

from tests.audit.test_argument import CONFIRMED, chain, refuted, results, verdicts

SQUARES = r"Let $s = \sum_{i=1}^k u_i^2$. Then "
MODEL = r"Let $y = X \beta + e$ with $e \sim N(0, \sigma^2 I_n)$, for an $n \times p$ matrix $X$. Then "
COUNTS = r"Let $y_i \sim \mathrm{Poiss}(\lambda)$ for $i = 1, \ldots, n$. "
SCORE = r"Define $$L(m) = a \log(R) + b R$$ Then "

# The last link of each page is right as it stands, and some link is refuted with the slip put in.
SLIPS = {
    "a sign at the dots": (SQUARES + r"$$c (u_1^2 + \ldots + u_k^2) = c s$$", "+ u_k", "- u_k"),
    "a power at the dots": (SQUARES + r"$$c (u_1^2 + \ldots + u_k^2) = c s$$", "u_1^2", "u_1"),
    "a likelihood": (COUNTS + r"Then $$p(y_i | \lambda) = e^{-\lambda} \lambda^{y_i} / y_i!$$", "{-\\l", "{\\l"),
    "a model's likelihood": (
        MODEL + r"$$p(y | \beta, \sigma^2) = N(y; X \beta, \sigma^2 I_n)$$",
        "2 I_n)$$",
        "3 I_n)$$",
    ),
    "two models": (
        SCORE + chain("D", "L(m_1) - L(m_0)", r"a \log(R_1 / R_0) + b (R_1 - R_0)"),
        "- L(m_0)",
        "+ L(m_0)",
    ),
    "a whole-valued variable": (
        r"Let $y \sim \mathrm{Bin}(n, p)$. Then "
        + chain("q", r"\Pr(y \le a) + \Pr(y \ge b)", r"\Pr(y \le a) + 1 - \Pr(y \le b - 1)"),
        r"+ \Pr(y \ge",
        r"- \Pr(y \ge",
    ),
    "moments in words": (
        r"Let $Z_1, \dots, Z_n$ be independent with mean $m$ and variance $v$. Then $$E[\bar Z^2] = v / n + m^2$$",
        "+ m^2",
        "- m^2",
    ),
    "an entropy": (r"Then $$H(U, V) + c = H(U) + H(V | U) + c$$", "+ H(V", "- H(V"),
    "a mixed derivative": (
        r"Let $G = \int_{0}^{z_n} \ldots \int_{0}^{z_1} f(g^{-1}(y)) \, dy_1 \ldots dy_n$. Then "
        + chain(
            "q",
            r"\frac{\partial^n}{\partial z_1 \ldots \partial z_n} G",
            r"\frac{\partial^n}{\partial z_1 \ldots \partial z_n} \int_{0}^{z_n} \ldots \int_{0}^{z_1} f(g^{-1}(y)) dy",
        ),
        "g^{-1}(y)) dy",
        "g(y)) dy",
    ),
    "three digits": (r"It is $40/45 \approx 0.889$.", "0.889", "0.899"),
}


@pytest.mark.parametrize("kind", SLIPS)
def test_the_step_is_confirmed_and_its_slip_refuted(kind):
    page, right, wrong = SLIPS[kind]
    assert verdicts(page)[-1] in CONFIRMED
    assert not refuted(page)
    assert page.count(right) == 1
    assert refuted(page.replace(right, wrong))


def test_a_broken_pattern_has_a_counterexample_where_the_dots_are_empty():
    [finding] = refuted(SQUARES + r"$$c (u_1^2 + \ldots - u_k^2) = c s$$")
    assert finding.fix.description == "change `-` to `+`"
    assert "`k` = 2" in finding.used


def test_two_wrong_rows_in_succession_are_both_found():
    rows = "(a + b)^2 + c d", "a^2 - 2 a b + b^2 + c d", "a (a + 2 b) + b^2 - d c", "a (a + b) + b (a + b) + c d"
    assert verdicts(chain(*rows)) == 3 * ["refuted"]


def test_of_two_rows_that_one_edit_would_mend_the_later_is_blamed():
    [finding] = refuted(chain("T", "t^2 u - 2 t w + w", "t^2 (v + w) - 2 t w + w", "t^2 v + (t + 1)^2 w"))
    assert (finding.fix.description, finding.fix.span.line) == ("change `+` to `-`", 6)


def test_columns_side_by_side_each_go_on_by_themselves():
    page = r"""$$\begin{aligned} (u+v)^2 &= u^2 + 2uv + v^2 & (u-v)^2 &= u^2 - 2uv + v^2 \\
    &= u(u+2v) + v^2 & &= u(u-2v) + v^2 \end{aligned}$$"""
    assert verdicts(page) == 4 * ["tested"]


def test_a_row_goes_on_from_before_a_tag():
    assert verdicts(r"$$\begin{aligned} (u+1)^2 &= u^2 + 2u + 1 && (1) \\ &= u(u+2) + 1 \end{aligned}$$") == 2 * [
        "tested"
    ]


def test_a_theorem_s_premises_run_on_over_displays():
    theorem = r"**Theorem:** Let $$u = a + b$$ and $$w = a - b$$ Then $u w$ is a difference of squares."
    assert verdicts(theorem + "\n\n" + r"**Proof:** $$u w = a^2 - b^2$$") == ["definition", "definition", "tested"]


def test_independent_data_have_the_product_of_their_densities():
    product = r"$$p(y | \lambda) = \prod_{i=1}^n p(y_i | \lambda)$$"
    assert verdicts(COUNTS + "They are independent, so " + product)[-1] == "tested"
    assert verdicts(COUNTS + "Then " + product)[-1] not in CONFIRMED


def test_the_divergence_of_normal_vectors_agrees_with_its_integral():
    variances = r"\frac{(a - b)^2 + u}{v} - 1 - \log \frac{u}{v}"
    matrices = r"(a - b)^T V^{-1} (a - b) + \mathrm{tr}(V^{-1} U) - n - \log \frac{|U|}{|V|}"
    vectors = r"Let $a, b \in \mathbb{R}^n$, and let $U$ and $V$ be $n \times n$ covariance matrices. "
    for words, (first, second), value in (("", "uv", variances), (vectors, "UV", matrices)):
        [*_, link] = results(words + rf"Then $$2 \mathrm{{KL}}[N(a, {first}) \| N(b, {second})] = {value}$$")
        assert link.verdict == "tested"


SQUARE = r"Let $K$ be an $n \times n$ %s matrix and $x \in \mathbb{R}^n$. Then "
RIGHT = {
    "the one change is the step": chain("r", "a p(u | v) / p(v | u)", "a p(v | u) / p(v | u)"),
    "a skew matrix": SQUARE % "skew-symmetric" + r"$$x^T K^T x + x^T x = x^T x - x^T K x$$",
    "an idempotent matrix": SQUARE % "idempotent" + r"$$x^T K K x + x^T x = x^T x + x^T K x$$",
    "a constant of integration": r"$$2 \int x e^x dx = 2 (x e^x - e^x + C) = 2 x e^x - 2 e^x + C$$",
    "labels of either sign": r"With labels in $\{-1, +1\}$, $$L = (y - z)^2 = y^2 (1 - y z)^2$$",
    "swapped subscripts": chain("q", "r_{ab} - r_{ac} r_{cb} + r_{ac} r_{bc} + t", "t + r_{ab}"),
    "a whole multiple of pi": chain("b", r"(\cos(2 \pi k) - \cos(\pi k)) / k", r"\frac{1}{k} (1 - \cos(\pi k))"),
    "a negative letter": r"Far to the left, $$\frac{\sqrt{x^2 + 1}}{x} = -\sqrt{1 + 1/x^2}$$",
    "a narrower case": r"Thus $$w = w_0 + n t + u$$ With a single observation, we have $$w = w_0 + t + u$$",
    "another case": r"Thus $$w = u - t g x$$ To maximise, we get $$w = u + t g x$$",
    "a second example": r"Let $n = 10$ and $k = 3$. Then $n - k = 7$. Doubling the sample, we get $n - k = 17$.",
    "conditional independence": r"So $$p(z|y) = \int p(z|t,y) p(t|y) dt = \int p(z|t) p(t|y) dt$$",
    "the other root": r"Solving gives $$x = (-b + \sqrt{b^2 - c}) / a$$ We get $$x = (-b - \sqrt{b^2 - c}) / a$$",
    "a reciprocal put in": chain("q", "(u / v)^{n/2} + w", "w + (1 + t^2)^{-n/2}"),
    "a whole percentage": r"It is $0.01 \times \sqrt{252} = 16\%$.",
    "too many terms": r"We have $$\sum_{i=1}^{900000} \frac{1}{i^2} = 1.6449$$",
    "names of two letters": r"Then $$RR = \frac{OR}{1 - p + p \cdot OR}$$",
    "a distant formula": "# A\nLet $f(t) = 3 t + 1$.\n" + "and $u$\n" * 40 + "# C\nThen $f(2) = 11$.",
    "megabytes": r"It takes $1024 \times 1024 \times 4 = 4$ MB.",
    "a question": r"Is $2^3 = 3^2$?",
    "a questioned sign": r"$$2 \cdot 3 + 1 \stackrel{?}{=} 8$$",
    "a side that begins in words": r"So twice $3 + 4 = 14$.",
    "a count rounded up": r"We need $100/7 = 15$ buses.",
    "a decimal comma": r"$$0,5 \cdot 3 = 1,5$$",
    "a rule of quadrature": r"The trapezoid rule gives $$\int_0^1 x^2 dx = \frac12 (0 + 1)$$",
    "an alternating sum": r"Then $$u_1 - u_2 + \ldots + u_n = \sum_{i=1}^n (-1)^{i+1} u_i$$",
}


@pytest.mark.parametrize("kind", RIGHT)
def test_a_right_step_is_not_refuted(kind):
    assert not refuted(RIGHT[kind])


FALSE = {
    "a rival parametrisation": r"Let $X \sim \mathrm{Gam}(a, b)$. Then $E(X) = a/b$ and $$\mathrm{Var}(X) = a b^2$$",
    "the other divisor": r"Let $s_x^2$ be the unbiased variance. So $$\sum_{i=1}^n (x_i - \bar{x})^2 = n s_x^2$$",
    "a weighted mean": r"Let $\bar{x}$ be the weighted mean. Then $$\sum_{i=1}^n (x_i - \bar{x}) = 0$$",
    "no correlation": r"Let $X$ and $Y$ be uncorrelated random variables. Then $$E(X^2 Y^2) = E(X^2) E(Y^2)$$",
    "a series in time": r"We have $$2 \mathrm{Var}(X_{t-1}) + s = 7 \mathrm{Var}(X_t) + s$$",
    "a transpose lost": r"We have $$\mathrm{tr}(A \mu \mu) = \mu^\mathrm{T} A \mu$$",
    "a theorem's own conclusion": "**Theorem:** Let $X$ and $Y$ be random variables. Then their sum and difference"
    " are independent.\n\n**Proof:** We have $$E(X Y) = E(X) E(Y)$$",
    "a chance value": r"Hence $\rho(1) = 3/5$.",
    "another noun's moments": r"Let $M$ be a sum of variables with mean $m$ and variance $v$. So $E[M^2] = v + m^2$.",
    "noise in time": r"Let $X$ be a random variable. Then $$\mathrm{Var}(X + e_{t-1}) = \mathrm{Var}(X)$$",
    "weights that may all be 0": r"We have $$0 = \sum_{i=1}^n r_{ik} (x_i - m_k)$$"
    r" so $$m_k \sum_{i=1}^n r_{ik} = \sum_{i=1}^n r_{ik} x_j$$",
    "a stated range": r"For $r > 1$, $$\sum_{k=0}^\infty r^k = \frac{1}{1-r}$$",
    "a negative letter": r"If $x < 0$ and $v > 0$, then $$\sqrt{x^2 v} = x \sqrt{v}$$",
    "any real number": r"Let $\sigma > 0$ and let $a$ be any real number. Then $$\sqrt{a^2 \sigma^2} = a \sigma$$",
    "a count just above another": r"Let $y \sim \mathrm{Bin}(n, p)$."
    r" Then $$\log {n \choose y} + (n-y) \log(n-y) = \log {n \choose y} - (n-y) \log(n-y)$$",
    "noise": r"We have $$E[X + \varepsilon] = E[X] + \varepsilon$$",
    "a determinant": r"For the determinant, $$|2 \Sigma| = 2 |\Sigma|$$",
    "an orthogonal matrix": r"Let $Q$ be an orthogonal matrix. Then $$\det(Q) = 1$$",
    "a semidefinite matrix": r"Let $A$ be a positive semidefinite $n \times n$ matrix. Then $$\det(A) > 0$$",
    "a correlation": r"Let $r$ be the correlation. Then $$\sqrt{r^2} = r$$",
    "a spectral norm": r"Let $A$ be an $n \times n$ matrix. Then $$\|A\|_2^2 = \mathrm{tr}(A^T A)$$",
    "one side of a limit": r"We have $$\lim_{x \to 0} e^{-1/x} = 0$$",
    "a lost subscript": SCORE + r"$$L(m_1) + L(m_0) = 2 a \log(R) + 2 b R$$",
}


@pytest.mark.parametrize("kind", FALSE)
def test_what_does_not_follow_is_not_confirmed(kind):
    assert verdicts(FALSE[kind])[-1] not in CONFIRMED
