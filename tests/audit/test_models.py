"""Notation with no value of its own: each law of it is confirmed, and a near miss of that law is not."""

import pytest

from verify.audit.config import load_documents
from verify.audit.pages import audit_document
from verify.options import Options

CONTINUOUS = "Let $X$ be a continuous random variable."
DISCRETE = "Let $X$ be a discrete random variable."
FALLING = "Let $X$ be a random variable and let $g(x)$ be a strictly decreasing function."
THREE = "Let $X$, $Y$ and $Z$ be random variables."
VECTOR = r"Let $x \in \mathbb{R}^p$."
LAWS = "Take two densities."
DATA = r"The line is $y = a + b x + r$, for the data $x_i$, $y_i$ and $r_i$ with $i = 1, \ldots, n$."
CONFIRMED = ("proved", "tested")


@pytest.mark.parametrize(
    ("before", "left", "right", "wrong"),
    [
        (CONTINUOUS, r"\Pr(2 X + 1 > t)", r"1 - F_X((t - 1) / 2)", r"1 - F_X((t + 1) / 2)"),
        (CONTINUOUS, r"\Pr(a < X \le b)", r"F_X(b) - F_X(a)", r"F_X(b) + F_X(a)"),
        (f"{CONTINUOUS} Let $c > 0$.", r"\Pr(|X - m| \ge c)", r"F_X(m - c) + 1 - F_X(m + c)", r"1 - F_X(m + c)"),
        (CONTINUOUS, r"\Pr(X \in (-\infty, t])", r"\Pr(e^X < e^t)", r"\Pr(-X < t)"),
        (CONTINUOUS, r"\frac{d}{dt} F_X(2 t)", r"2 \cdot f_X(2 t)", r"1 \cdot f_X(2 t)"),
        (DISCRETE, r"\Pr(X \ge k)", r"1 - \Pr(X \le k - 1)", r"1 - \Pr(X \le k)"),
        (DISCRETE, r"\Pr(X \le k) - \Pr(X < k)", r"1 \cdot f_X(k)", r"1 \cdot f_X(k - 1)"),
        (THREE, r"\Pr(X \ge t)", r"1 - F_X(t) + \Pr(X = t)", r"1 - F_X(t)"),
        (THREE, r"\Pr(X > t | A) + \Pr(X \le t | A)", r"2 - 1", r"\Pr(X > t) + \Pr(X \le t | A)"),
        (FALLING, r"\Pr(g(X) \le y) + 0", r"\Pr(X \ge g^{-1}(y)) + 0", r"\Pr(X \le g^{-1}(y)) + 0"),
        (THREE, r"\Pr(h(X) \le y) + \Pr(h(X) > y)", r"2 - 1", r"\Pr(X \le h^{-1}(y)) + \Pr(h(X) > y)"),
        (THREE, r"E[\mathrm{Var}(X|Z)] + \mathrm{Var}(E[X|Z])", r"\mathrm{Var}(X)", r"\mathrm{Var}(E[X|Z])"),
        (THREE, r"E[Z X | Z] + 0", r"Z \, E[X | Z]", r"X \, E[Z | Z]"),
        (THREE, r"E[X + Y | Z] + 0", r"E[X | Z] + E[Y | Z]", r"E[X] + E[Y | Z]"),
        ("", r"\int x \cos x \, dx", r"x \sin x - \int \sin x \, dx", r"x \sin x + \int \sin x \, dx"),
        ("", r"\int 2 x \, dx", r"x^2 + C", r"2 x^2 + C"),
        ("A density.", r"\int c \, \mathcal{W}(x; a, b) \, dx", r"1 \cdot c", r"2 c"),
        ("", r"\langle 2 x^2 + x \rangle_{\mathcal{N}(m, v)}", r"2 m^2 + 2 v + m", r"2 m^2 + v + m"),
        (VECTOR, r"\langle x^T A x \rangle_{\mathcal{N}(x; m, S)}", r"m^T A m + \mathrm{tr}(A S)", r"m^T A m"),
        (LAWS, r"\langle \log p(x) \rangle_{q(x)} + h[q(x)]", r"-KL[q(x) || p(x)]", r"-KL[p(x) || q(x)]"),
        (VECTOR, r"(S^{-1/2} x)^T S^{-1/2} x", r"x^T S^{-1} x", r"x^T S^{-1/2} x"),
        ("", r"P(A \cup B) + P(A \cap B)", r"P(A) + P(B)", r"P(A) + P(B) + P(A) P(B)"),
        ("", r"P(A | B) P(B) + P(A \cap B^c)", r"1 - P(\bar{A})", r"1 - P(\bar{B})"),
        ("", r"P((A \cup B)^c) + P(\emptyset)", r"P(A^c \cap B^c) P(\Omega)", r"P(A^c) P(B^c)"),
        ("", r"2 \max(x, 0) - x", r"\max(x, -x)", r"1 \cdot x"),
        ("Let $f(x) = (x - m)^3$.", r"f''(m) + f'(m + 1)", r"2 + 1", r"1 - 1"),
        (DATA, r"\sum_{i=1}^n r_i^2", r"\sum_{i=1}^n (y_i - a - b x_i)^2", r"\sum_{i=1}^n (y_i - b x_i)^2"),
        (r"Let $W \in \mathbb{R}^{784 \times 300}$.", r"(W W^T)^T", r"W W^T", r"2 W W^T"),
    ],
)
def test_a_law_and_its_near_miss(tmp_path, before, left, right, wrong):
    def verdict(side):
        path = tmp_path / "page.md"
        path.write_text(f"{before}\n\nThen\n\n$$ {left} = {side} $$\n", encoding="utf-8")
        ((document, settings),) = load_documents([path], Options())
        return audit_document(document, settings).results[-1].verdict

    assert verdict(right) in CONFIRMED
    assert verdict(wrong) not in CONFIRMED
