"""Links that rest on standard knowledge. In `«right|wrong»`, the first is confirmed and the second is not."""

import re

import pytest

from verify.audit.pages import audit_document
from verify.audit.settings import Settings
from verify.documents.reading import read_text

NORMAL = r"Let $X \sim N(\mu, \sigma^2)$. Then "
SAMPLE = r"Let $X_i \sim N(\mu, \sigma^2)$, $i = 1, \ldots, n$, be independent. Then "
PAIR = r"Let $U \sim \chi^2_m$ and $V \sim \chi^2_n$ be independent. Then "
VECTOR = r"Let $x \in \mathbb{R}^n$ be a random vector, $A$ an $n \times n$ matrix and $x \sim N(\mu, \Sigma)$. Then "
BINOMIAL = r"Let $X \sim \mathrm{Bin}(10, p)$. Then "


def last_verdict(text):
    return audit_document(read_text(text), Settings()).results[-1].verdict.value


@pytest.mark.parametrize(
    "page",
    [
        NORMAL + r"$aX + b \sim N(a\mu + b, «a^2|a» \sigma^2)$.",
        NORMAL + r"$(X - \mu) / «\sigma|\sigma^2» \sim N(0, 1)$.",
        NORMAL + r"$«e^X|X^2» \sim \ln N(\mu, \sigma^2)$.",
        NORMAL + r"$(X «- \mu|+ \mu»)^2 / \sigma^2 \sim \chi^2_1$.",
        NORMAL + r"$E(X^4 - X^4 + X^2) = \mu^2 «+|-» \sigma^2$.",
        NORMAL + r"$P(X «\le \mu|\le 0») = 1/2$.",
        NORMAL + r"$\mathrm{SD}(2X)^2 = «4|2» \mathrm{Var}(X)$.",
        NORMAL + r"$\mathrm{h}(X) = \frac12 \ln(2 \pi «e|» \sigma^2)$.",
        SAMPLE + r"$\bar{X} \sim N(\mu, \sigma^2 / «n|n^2»)$.",
        SAMPLE + r"$X_1 - X_2 \sim N(0, «2|4» \sigma^2)$.",
        SAMPLE + r"$\sum_{i=1}^n (X_i - «\mu|\bar{X}»)^2 / \sigma^2 \sim \chi^2_n$.",
        r"Let $X_1 \sim N(0, 1)$ and $X_2 \sim N(1, 4)$ be independent. Then $X_1 + X_2 \sim N(1, «5|8»)$.",
        PAIR + r"$U «+|-» V \sim \chi^2_{m + n}$.",
        PAIR + r"$\frac{U / m}{V / n} \sim F(«m, n|n, m»)$.",
        PAIR + r"$\frac{«U|V»}{U + V} \sim \mathrm{Beta}(m/2, n/2)$.",
        r"Let $Z \sim N(0, 1)$ and $V \sim \chi^2_n$ be «independent|given». Then $Z / \sqrt{V / n} \sim t_n$.",
        r"Let $X \sim \mathrm{Gam}(a, b)$. Then $«2|-2» X \sim \mathrm{Gam}(a, b / «2|(-2)»)$.",
        VECTOR + r"$A x \sim N(A \mu, «A \Sigma A^T|A^T \Sigma A»)$.",
        VECTOR + r"$E(x^T A x) = \mu^T A \mu «+|-» \mathrm{tr}(A \Sigma)$.",
        BINOMIAL + r"$P(X = 2) = «45|90» p^2 (1 - p)^8$.",
        BINOMIAL + r"$P(X «\ge|>» 1) = 1 - (1 - p)^{10}$.",
        BINOMIAL + r"$P(1 «<|\le» X \le 2) = P(X = 2)$.",
        r"Let $T \sim \mathrm{Exp}(2)$. Then $P(T > -1) = «1|e^2»$.",
        r"Let $T$ be exponential with «rate|mean» $\lambda > 0$. Then $E(T) = 1 / \lambda$.",
        r"The time $Y$ has a gamma distribution with «rate|scale» 2 and shape 5. So $\mathrm{Var}(Y) = 5/4$.",
        r"«Let|We show that» $Z$ be standard normal. Then $E(Z^4) = 3$.",
        r"Let $Z$ be a standard normal variable. Then $P(Z > 1) = «1 - |»\Phi(1)$.",
        r"Let $X \sim \mathrm{Beta}(a, b)$. Then $\mathrm{mode}(X) = (a - 1) / (a + b - «2|1»)$.",
        r"Let $X \mid Y \sim \mathrm{Poisson}(Y)$. Then $p(x | y) = e^{«-|»y} y^x / x!$.",
        r"So $\int q(z) \log \frac{p(z)}{q(z)} dz = -\mathrm{KL}[«q(z) \Vert p(z)|p(z) \Vert q(z)»]$.",
        r"So $\mathrm{KL}[N(a, 1) \Vert N(b, 1)] + 1 = 1 + (a - b)^2 / «2|4»$.",
    ],
)
def test_standard_facts_confirm_what_is_right_and_no_more(page):
    right, wrong = (re.sub(r"«([^|]*)\|([^»]*)»", choice, page) for choice in (r"\1", r"\2"))
    assert last_verdict(right) in ("tested", "proved")
    assert last_verdict(wrong) not in ("tested", "proved")


@pytest.mark.parametrize(
    "page",
    [
        SAMPLE + r"$\frac{\bar{X} - \mu}{S / \sqrt{n}} \sim t_{n - 1}$.",
        SAMPLE + r"$\frac{\bar{X} - \mu}{\hat\sigma / \sqrt{n}} \sim N(0, 1)$ for large $n$.",
        r"Let $X \sim N(0, 1)$ and $Y \sim N(0, 1)$ be equal. Then $X + Y \sim N(0, 4)$.",
        r"Let $\mu \sim N(0, 1)$ and $X \sim N(\mu, 1)$. Then $2X \sim N(0, 8)$.",
        r"Let $t \sim \mathrm{Beta}(2, 2)$, so $E(t) = 1/2$. "
        r"Later $t \mid y \sim \mathrm{Beta}(9, 5)$, so now $E(t) = 9/14$.",
        r"Let $T \sim \mathrm{Exp}(1)$. Now let $T \sim \mathrm{Unheard}(1)$. Then $E(T) = 4$.",
        r"Let $T \sim \mathrm{Exp}(1)$. Now $T$ is uniform on an interval. So $E(T) = 4$.",
        r"The logarithm of $X$ is normal with mean 0 and variance 2. So $E(X) = e$.",
        r"We give normal laws by their precision. Let $x \sim N(0, 4)$. Then $\mathrm{Var}(x) = 1/4$.",
        r"Let $X, Y \sim \mathrm{Exp}(r)$ be independent. Then $X + Y \sim \mathrm{Gamma}(2, 1/r)$.",
        r"Let $X \sim N(100, 15)$. Then $(X - 100) / 15 \sim N(0, 1)$.",
        BINOMIAL + "\n\n# Any variable\n\n" + r"Now $P(X = 0) = 1/2$ and so $P(X \ge 1) = 1/2$.",
        r"Let $X \sim \mathrm{Bern}(p)$. Define $H(X) = -p \log_{10} p - (1 - p) \log_{10} (1 - p)$.",
    ],
)
def test_standard_facts_raise_no_false_alarm(page):
    assert "refuted" not in [result.verdict.value for result in audit_document(read_text(page), Settings()).results]
