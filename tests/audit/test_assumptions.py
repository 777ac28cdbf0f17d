"""The author's `let` and `assume`, as the audit obeys them."""

import pytest

from verify.audit.command import audit
from verify.audit.pages import audit_document
from verify.audit.settings import Settings
from verify.documents.reading import read_text
from verify.options import Options

MATRICES = r"Let $A$ and $B$ be $n \times n$ matrices."


def report(text):
    return audit_document(read_text(text), Settings())


@pytest.mark.parametrize(
    ("assumption", "page"),
    [
        ("A B = B A", MATRICES + " So $(A + B)^2 = A^2 + 2AB + B^2$."),
        ("symmetric(A)", MATRICES + " So $A + A^T = 2A$."),
        ("x^2 + y^2 = 1", "So $(x + y)^2 = 1 + 2xy$."),
        (r"$\alpha = 2 \beta$", r"So $\alpha^2 + 1 = 4 \beta^2 + 1$."),
        ("x > 1", "So $x^3 + 1 > x^2 + 1$."),
        ("x < 0", r"So $\sqrt{x^2} + 1 = 1 - x$."),
        ("Cov(U, V) = 0", r"Let $U$, $V$ be random variables. So $Var(U + V) = Var(U) + Var(V)$."),
        ("independent(U, V)", r"Let $U$, $V$ be random variables. So $E(UV) + 1 = E(U) E(V) + 1$."),
    ],
)
def test_an_assumption_settles_the_links_after_it(assumption, page):
    directive = f"<!-- verify: assume {assumption} -->"
    assert report(f"{directive}\n{page}").results[-1].verdict.value == "tested"
    assert report(f"{page}\n{directive}").results[-1].verdict.value != "tested"


def test_an_assumption_outlasts_headings_and_many_equations():
    between = "".join(f"\n\n# Part {k}\n\nSuppose $x + {k} u v = {k} w z$.\n" for k in range(2, 16))
    (*_, last) = report(f"<!-- verify: assume x^2 + y^2 = 1 -->{between}\n# End\n\nSo $(x + y)^2 = 1 + 2xy$.").results
    assert (last.verdict.value, last.used) == ("tested", ["the assumption on line 1"])


def test_a_counterexample_meets_the_assumptions():
    page = "<!-- verify: assume x > 50 -->\nSo $(x + 1)^2 = x^2 + 3x + 1 = 1 + x^2 + 2x$."
    first = report(page).results[0]
    assert first.verdict.value == "refuted"
    assert int(first.counterexample["x"].partition("/")[0]) > 50


def test_a_declaration_gives_a_letter_its_shape():
    page = "So $(A + B)^2 = A^2 + 2AB + B^2$."
    assert report("<!-- verify: let A, B: real -->" + page).results[0].verdict.value == "tested"
    assert report("<!-- verify: let A, B: matrix(n, n) -->" + page).results[0].verdict.value != "tested"


@pytest.mark.parametrize(("directive", "column"), [("let Q: tensor", 18), ("assume x + = 2", 25)])
def test_a_malformed_directive_is_an_error_at_its_place(directive, column):
    found = report(f"<!-- verify: {directive} -->\n$1 + 1 = 2$")
    assert [(error.line, error.column) for error in found.errors] == [(1, column)]
    assert len(found.results) == 1


def test_an_assumption_about_nothing_on_the_page_is_a_warning():
    (warning,) = report("<!-- verify: assume q > 1 -->\n$x + x = 2x$").warnings
    assert warning.code == "unused-assumption"


def test_an_assumption_in_the_settings_holds_wherever_it_fits(tmp_path):
    (tmp_path / "verify.toml").write_text('assume = ["x^2 + y^2 = 1", "q > 1"]')
    (tmp_path / "a.md").write_text("So $(x + y)^2 = 1 + 2xy$.")
    found = audit([tmp_path], Options(jobs=1))
    assert ([result.verdict.value for result in found.results], found.warnings) == (["tested"], [])
