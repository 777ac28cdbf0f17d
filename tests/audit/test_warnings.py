import pytest

from verify.audit.notation.page import read_page
from verify.audit.warnings import find_warnings
from verify.documents.reading import read_text


def warnings(text):
    document = read_text(text)
    return [(each.code, text[each.column - 1 :][:2]) for each in find_warnings(document, read_page(document).chains)]


@pytest.mark.parametrize(
    ("text", "code", "at"),
    [
        ("$y = a (b + c$", "unpaired-bracket", "(b"),
        ("$y = [a (b + c] d$", "unpaired-bracket", "(b"),
        ("$y = (a + b))c$", "unpaired-bracket", ")c"),
        (r"$s = \sum_{i=1}^n x_j^2$", "unbound-index", "j^"),
        ("$(a + b)^2 = a^2 + 2 a q + b^2 = b^2 + 2ab + a^2$", "unknown-symbol", "q "),
    ],
)
def test_a_slip_draws_one_warning_at_its_place(text, code, at):
    assert warnings(text) == [(code, at)]
    assert warnings(text + " <!-- verify: ignore -->") == []


@pytest.mark.parametrize(
    "text",
    [
        r"$x \in [0, 1) = \unknown$",
        r"$y = \unknown \left\{ a \right.$",
        r"$y = \unknown x \Big]_0^1$",
        r"$n x_j = \sum_{i=1}^n x_j$",
        r"$s = \sum_{j=1}^m \sum_{i=1}^n x_j$",
        r"$s = \sum_{m_i \in F} p(m_i)$",
        r"$a a = a^T a = \pi e^0 = q$",
        r"$\eta = X \beta = 0$",
        "With $q$ small, $a = a + 0 q = a$",
    ],
)
def test_ordinary_notation_draws_none(text):
    assert warnings(text) == []
