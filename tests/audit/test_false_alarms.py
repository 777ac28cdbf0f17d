"""Right pages, written as authors write them, on which nothing is refuted."""

import pytest

from tests.audit.test_argument import refuted, results

RIGHT = {
    "an idempotent matrix": r"With the residual-forming matrix, $$s = y^T R^T R y = y^T R R y = y^T R y$$",
    "a matrix that is its own inverse": r"For a reflection, $$(H A H^{-1})^2 = H A^2 H^{-1} = H A^2 H$$",
    "a skew-symmetric matrix": r"Let $K$ be skew-symmetric. Then $$(x^T K x)^T = x^T K^T x = -x^T K x$$",
    "a symmetric proposal": (
        r"The proposal is a random walk, so $$r = \frac{\pi(y) q(x|y)}{\pi(x) q(y|x)}"
        r" = \frac{\pi(y) q(y|x)}{\pi(x) q(y|x)} = \frac{\pi(y)}{\pi(x)}$$"
    ),
    "a constant of integration": r"$$\int \sin x \cos x \, dx = \frac12 \sin^2 x + C = -\frac12 \cos^2 x + C$$",
    "a constant that absorbs a factor": r"$$2 \int x e^x dx = 2 (x e^x - e^x + C) = 2 x e^x - 2 e^x + C$$",
    "the normal distribution function": (
        r"$$\Pr(|X| > c) = \Phi(-c/\sigma) + 1 - \Phi(c/\sigma) = 2 \left( 1 - \Phi(c/\sigma) \right)$$"
    ),
    "a special case told in words": (
        r"The precision is $$\lambda_n = \lambda_0 + \tau n$$"
        r"With a single observation, we have $$\lambda_n = \lambda_0 + \tau$$"
    ),
    "a second case, a sentence later": (
        r"For an increasing map, we have $$f_Y(y) = \frac{1}{a} f_X\left( \frac{y-b}{a} \right)$$"
        r"For a decreasing map, the inequality is reversed: $$F_Y(y) = 1 - F_X\left( \frac{y-b}{a} \right)$$"
        r"and thus $$f_Y(y) = -\frac{1}{a} f_X\left( \frac{y-b}{a} \right)$$"
    ),
    "subscripts in either order": (
        r"$$c = \rho_{XY} - \rho_{YZ} \rho_{XZ} - \rho_{XZ} \rho_{ZY} + \rho_{XZ} \rho_{YZ}"
        r" = \rho_{XY} - \rho_{XZ} \rho_{YZ}$$"
    ),
    "a whole multiple of pi": r"$$b_k = \frac{1}{k}(\cos(2 \pi k) - \cos(\pi k)) = \frac{1}{k}(1 - \cos(\pi k))$$",
    "a negative root": r"As $x \to -\infty$, $$\frac{\sqrt{x^2 + 1}}{x} = -\sqrt{1 + 1/x^2}$$",
    "an equation to solve": r"Find $x$: $$3(x - 2) + 4 = 3x + 2(x - 1)$$",
    "a question": r"We check whether $$2 \cdot 3 + 1 \stackrel{?}{=} 8$$",
    "a claim to disprove": r"Prove or disprove: $(a+b)^3 = a^3 + 3a^2b + 3ab^2 - b^3$.",
    "a unit after the formula": r"The weights take $1024 \times 1024 \times 4 = 4$ MB.",
    "a word before the formula": r"So twice $3 + 4 = 14$.",
    "a count that is rounded up": r"We need $n = 100/7 = 15$ buses.",
    "a decimal comma": r"Es gilt $$0,5 \cdot 3 = 1,5$$",
    "an approximation by name": r"Let $X \sim \mathrm{Bin}(20, 0.5)$. Using the CLT we get $P(X \le 12) = 0.814$.",
    "a rule of quadrature": r"The trapezoid rule gives $\int_0^1 x^2 dx = \frac12 (0 + 1) = 0.5$.",
    "a changed example": r"Let $n = 10$ and $k = 3$. Then $n - k = 7$. Doubling the sample, we get $n - k = 17$.",
    "an estimate in a theorem": (
        r"$$\hat{y}_{ij} = \hat{\mu} + \hat{\alpha}_i$$"
        "\n\n**Theorem:** The estimate is\n\n"
        r"$$\hat{\mu} = \bar{y}_{\bullet \bullet}$$"
        "\n\n"
        r"$$T = \sum_{i=1}^a \sum_{j=1}^b y_{ij}$$"
    ),
    "labels as superscripts": r"The groups agree, $q_i^{C1} + r_i = q_i^{C2} + r_i$.",
    "a hypothesis after its name": r"$H_0$ (no gain): $(\mu_1 + \mu_2)^2 = \mu_1^2 - 2 \mu_1 \mu_2 + \mu_2^2$",
    "a number that has become a vector": (
        r"Let $x \in \mathbb{R}$, $\mu \in \mathbb{R}$ and $\Lambda \in \mathbb{R}$. With more variables, we have"
        r"$$\mathcal{N}(x; \mu, \Lambda^{-1}) = \sqrt{\frac{|\Lambda|}{(2 \pi)^n}}"
        r" \exp \left[ -\frac{1}{2} (x-\mu)^\mathrm{T} \Lambda (x-\mu) \right]$$"
    ),
    "a cross product": r"By the rules of the cross product, $$a \times (b + c) + d = -(b + c) \times a + d$$",
    "shapes that are given for a later formula": (
        r"$$\mathrm{vec}(P) + \mathrm{vec}(Q) = \mathrm{vec}(P + Q)$$ $$|P \otimes Q| = |P|^m |Q|^n \quad \text{where}"
        r" \quad P \in \mathbb{R}^{n \times n} \quad \text{and} \quad Q \in \mathbb{R}^{m \times m}$$"
    ),
    "a law in letters that mean something else": (
        r"Let $A$ be an $n \times p$ matrix and $B$ an $m \times m$ matrix. Recall that $$(A + B)^T = A^T + B^T$$"
    ),
    "two chains side by side": (
        r"\begin{align} (s+t)^2 &= s^2 + 2st + t^2 & (s-t)^2 &= s^2 - 2st + t^2 \\"
        r" &= s(s+2t) + t^2 & &= s(s-2t) + t^2 \end{align}"
    ),
}


@pytest.mark.parametrize("text", RIGHT.values(), ids=RIGHT)
def test_a_right_page_is_not_refuted(text):
    assert results(text)
    assert not refuted(text)


@pytest.mark.parametrize("aside", [r"& \text{where} &", r"\quad \text{with} \quad", r"\quad \text{since }"])
def test_a_row_goes_on_from_the_one_above_and_not_from_its_aside(aside):
    rows = rf"(a + b)^2 &= (a + b)(a + b) {aside} c = a - b \\ &= a^2 + 2ab + b^2"
    verdicts = {result.text.strip(): result.verdict for result in results(rf"\begin{{align}} {rows} \end{{align}}")}
    assert verdicts["(a + b)(a + b) = a^2 + 2ab + b^2"] == "tested"


@pytest.mark.parametrize(("aside", "is_refuted"), [("(a - b)^2", False), ("a - b", True)])
def test_a_row_that_goes_on_from_the_aside_above_is_not_refuted(aside, is_refuted):
    rows = rf"y &= (a + b)^2 \quad \text{{where }} c = {aside} \\ &= a^2 - 2ab + b^2"
    assert bool(refuted(rf"\begin{{align}} {rows} \end{{align}}")) is is_refuted
