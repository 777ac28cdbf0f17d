import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.report.samples import wrong_link
from verify.report.html.typeset import statement, typeset


def outline(markup):
    """The MathML in brief: its characters, with each construct as name(part, part)."""

    def brief(element):
        parts = [brief(child) for child in element]
        if element.tag in ("span", "math", "mrow", "mtd") and element.get("class") != "barred":
            return "".join(parts)
        return f"{element.get('class') or element.tag}({', '.join(parts)})" if parts else element.text or ""

    return brief(ElementTree.fromstring(markup))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - (b - c)", "a−(b−c)"),
        ("(a + b)(a - b)", "(a+b)(a−b)"),
        ("(a + b) / (2 c)", "mfrac(a+b, 2c)"),
        ("2 * 3", "2⋅3"),
        ("(A B)'", "msup((AB), 𝖳)"),
        ("inv(X'X)", "msup((msup(X, 𝖳)X), −1)"),
        ("-x^2", "−msup(x, 2)"),
        ("(-x)^(n + 1)", "msup((−x), n+1)"),
        ("x^n (1 - x)", "msup(x, n)(1−x)"),
        ("norm(beta_hat)^2", "msup(‖mover(β, ˆ)‖, 2)"),
        ("sum(x[i] + 1, i = 1..n) y", "(munderover(∑, i=1, n)(msub(x, i)+1))y"),
        ("diff(x + 1, x) y = grad(f(b), b)'", "(mfrac(∂, ∂x)(x+1))y=msup((msub(∇, b)f(b)), 𝖳)"),
        ("[[1, 0], [2, 3]]", "[mtable(mtr(1, 0), mtr(2, 3))]"),
        ("forall h, not a = b -> a <= b < c", "∀h:¬(a=b)⟹a≤b<c"),
        (r"\frac12 x_i^2", "mfrac(1, 2)msubsup(x, i, 2)"),
        (r"x^23 \ne \bar{y}", "msup(x, 2)3≠barred(y)"),
        (r"$\sum_{i=1}^n \mathbf{x}' \in \mathbb{R}$", "munderover(∑, i=1, n)msup(𝐱, ′)∈ℝ"),
        (r"\left\| {a \over b} \right\|", "‖mfrac(a, b)‖"),
        (r"\begin{pmatrix} a & b \\ c & d \\ \end{pmatrix}", "(mtable(mtr(a, b), mtr(c, d)))"),
        (r"a \not= b \cdot \sqrt[3]{c}", "a≠b⋅mroot(c, 3)"),
    ],
)
def test_formulas_are_set_as_they_are_meant(text, expected):
    assert outline(typeset(text)) == expected


@pytest.mark.parametrize("text", [r"\mystery{x}", r"\frac{a", "a +", "x^n(1 - x)", "{" * 5000])
def test_what_cannot_be_set_is_shown_as_written(text):
    assert typeset(text) == f"<code>{text}</code>"


def test_only_the_token_that_the_fix_changes_is_marked():
    for link in (wrong_link(), replace(wrong_link(), latex=None)):
        assert re.findall(r'class="marked"><mo[^>]*>(.)', statement(link)) == ["−"]
        assert statement(link).count("marked") == 1


def test_any_jumble_gives_well_formed_markup():
    pieces = r"\frac \left \right \begin{cases} \end{cases} \text \sqrt \not \over \\ { } ( ) [ ] ^ _ ' & < x 12 - \ ,"
    choices = random.Random(0)
    for _ in range(2000):
        text = " ".join(choices.choices(pieces.split(), k=choices.randint(1, 7)))
        assert ElementTree.fromstring(typeset(text)).tag in ("span", "code")
