"""Small pages, from their text to their verdicts."""

import json

import pytest

from verify.audit import argument
from verify.audit.command import audit
from verify.audit.pages import audit_document
from verify.audit.settings import Settings
from verify.documents.reading import read_text
from verify.options import Options
from verify.report import render

CONFIRMED = ("tested", "proved")


def results(text, name="page.md"):
    report = audit_document(read_text(text, name), Settings())
    assert not report.faults
    return report.results


def verdicts(text):
    return [str(result.verdict) for result in results(text)]


def chain(*rows):
    return "$$\n\\begin{split}\n" + " \\\\\n&= ".join(rows) + "\n\\end{split}\n$$\n"


def refuted(text):
    return [result for result in results(text) if result.verdict == "refuted"]


MATRICES = r"Let $X$ be an $n \times p$ matrix, $y \in \mathbb{R}^n$ and $b \in \mathbb{R}^p$. "

# In each page the last link is right as it stands, and wrong with the slip put in.
SLIPS = {
    "a sign": (r"Expanding, $$(a - b)^2 + c = a^2 - 2 a b + b^2 + c$$", "- 2 a b", "+ 2 a b"),
    "a coefficient": (r"We get $$(1 + t)^2 + (1 + 3 t)^2 = 10 t^2 + 8 t + 2$$", "10 t", "4 t"),
    "a definition": (r"Let $f(x) = x^3 + a x$. Then $$\frac{d f(x)}{d x} = 3 x^2 + a$$", "3 x^2", "3 x"),
    "a bare function": (r"Let $L(m) = (y - m)^2 / s$. Then $$\frac{dL}{dm} = -2 (y - m) / s$$", "= -2", "= 2"),
    "a gradient": (MATRICES + r"Let $f(b) = b^T X^T X b$. Then $$\nabla f(b) = 2 X^T X b$$", "= 2 X", "= X"),
    "a mean": (r"So $$\sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 - n \bar{x}^2$$", r"- n \bar", r"+ n \bar"),
    "a variance": (
        r"For random variables $U$ and $V$, we have"
        r" $$\mathrm{Var}(U - V) = \mathrm{Var}(U) + \mathrm{Var}(V) - 2 \mathrm{Cov}(U, V)$$",
        "- 2",
        "+ 2",
    ),
    "a density": (
        r"Then $$\mathrm{Gam}(t; a, b) = \frac{b^a}{\Gamma(a)} t^{a-1} \exp(-b t)$$",
        r"\exp(-b t)",
        r"\exp(b t)",
    ),
    "the product rule": (
        r"Then $$\log p(a, b) - \log p(b) - \log p(c) = \log p(a | b) - \log p(c)$$",
        r"b) - \log p(c)$$",
        r"b) + \log p(c)$$",
    ),
    "a conditional": (r"Then $$\log p(a, b) - \log p(b) + c = c + \log p(a | b)$$", "(a | b)", "(b | a)"),
    "an integral": (r"Then $$\int_0^\infty t^2 e^{-r t} \, dt = \frac{2}{r^3}$$", "r^3", "r^2"),
    "a rearrangement": (
        r"Suppose $$a x + b y - c = d x$$ Then $$(a - d) x = c - b y$$",
        "c - b y$$",
        "c + b y$$",
    ),
    "a later definition": (
        r"Then $$(u + v)^2 - 4 u v = w^2 + u - u$$ where $w = u - v$. So $$(u + v) w = u^2 - v^2 + 0 w$$",
        "u^2 - v^2",
        "u^2 + v^2",
    ),
    "a proportion": (
        r"Let $p(t | y) = t^y e^{-n t} t^{a} / c$. Then $$p(t | y) \propto t^{a + y} e^{-n t}$$",
        "a + y",
        "a - y",
    ),
    "a distribution": (
        r"Then $$Z \sim N(a m / a, a^2 s^2 / a) = N(m, a s^2)$$",
        "N(m, a s^2)",
        "N(m, a s)",
    ),
    "arithmetic": (r"It is $3 \cdot 14 + 1 = 43$.", "43", "45"),
    "a rounded number": (r"It is $\sqrt{2} \approx 1.414$.", "1.414", "1.732"),
    "a worked number": (r"Let $a = 3$ and $b = 4$. Then $\sqrt{a^2 + b^2} = 5$.", "= 5", "= 7"),
    "a worked matrix": (
        r"Let $A = \begin{pmatrix} 1 & 2 \\ 0 & 1 \end{pmatrix}$. Then"
        r" $$A A = \begin{pmatrix} 1 & 4 \\ 0 & 1 \end{pmatrix}$$",
        "1 & 4",
        "1 & 3",
    ),
    "a shape": (MATRICES + r"Then $$X^T (y - X b) = X^T y - X^T X b$$", "- X^T X b", "- X X b"),
}


@pytest.mark.parametrize("kind", SLIPS)
def test_a_right_step_is_confirmed_and_its_slip_is_refuted(kind):
    page, right, wrong = SLIPS[kind]
    assert verdicts(page)[-1] in CONFIRMED
    assert not refuted(page)
    assert page.count(right) == 1
    [finding] = refuted(page.replace(right, wrong))
    assert finding.counterexample is not None
    assert (finding.blame, finding.passed) == ("origin", False)


@pytest.mark.parametrize("kind", [kind for kind in SLIPS if kind not in ("a rounded number", "a shape")])
def test_the_fix_at_its_span_makes_the_step_hold(kind):
    page, right, wrong = SLIPS[kind]
    page = page.replace(right, wrong)
    fix = refuted(page)[0].fix
    start, end = fix.span.column - 1, fix.span.end_column - 1
    assert page[start:end] == fix.original
    assert verdicts(page[:start] + fix.replacement + page[end:])[-1] in CONFIRMED


# Each is right, or at least not shown wrong, though some link fails at sample values.
INNOCENT = {
    "an equation to solve": r"Solve $$x^2 + 3 x + 1 = x^2 + 2 x + 1$$",
    "a fact from elsewhere": chain("(a + b)^2", "a^2 + 2 a b + b^2", "a^2 + b^2"),
    "a projection": r"For a projection, " + chain("(I - P)^2", "I - 2 P + P^2", "I - 2 P + P"),
    "a unit vector": chain("(y - f)^2", "y^2 - 2 y f + f^2", "1 - 2 y f + f^2"),
    "symmetry": r"Let $A$ be an $n \times n$ matrix and $u, v \in \mathbb{R}^n$. So $$u^T A v + v^T A u = 2 u^T A v$$",
    "two cases": r"If $a > 0$, then $$g(y) = f(y / a) / a$$ If $a < 0$, then $$g(y) = - f(y / a) / a$$",
    "a new value": r"Let $x = 1$. Then $x + 1 = 2$. Now $x = 5$, and so $x + 1 = 6$.",
    "a new example": "# One\nLet $k = 2$.\n\n# Two\nThen $k^2 + 1 = 10$.",
    "separate equations": r"Try these: $$x = 1$$ $$x^2 + 1 = 0$$",
    "a warning": r"A common mistake is to write $$(a + b)^2 + c = a^2 - 2 a b + b^2 + c$$",
    "a quiz": "# True or false?\n$$2 + 3 \\cdot 4 = 20$$",
    "a finite field": r"In $\mathbb{F}_2$, $1 + 1 = 0$.",
    "bits": r"The entropy is $- \log(1/8) = 3$.",
    "degrees": r"We have $2 \sin(30) = 1$.",
    "per cent": r"That is $15/100 = 15$ per cent.",
    "rounded inputs": r"So $0.333 \cdot 300 = 100$.",
    "a crude estimate": r"$$\int_0^1 x^2 \, dx \approx \frac12 (0 + 1)$$",
    "a remainder": r"Then $$(1 + h)^2 + O(h^3) = 1 + 2 h + h^2 - O(h^3)$$",
    "a substitution": r"Then $$\int_0^1 g(1 - x) \, dx = \int_0^1 g(x) \, dx$$",
    "a premise in a chain": r"Assume that $n_{11} = n_{12} = n_{13} = 5$.",
}


@pytest.mark.parametrize("kind", INNOCENT)
def test_no_alarm_without_evidence(kind):
    found = verdicts(INNOCENT[kind])
    assert "refuted" not in found
    assert "unread" not in found


FALSE = {
    "a root": r"Suppose $x^2 - 5 x + 6 = 0$. Then $$x^2 + x = 6$$",
    "the zero vector": r"Let $A$ be an $n \times n$ matrix, $v \in \mathbb{R}^n$. "
    r"Suppose $A v = c v$. Then $A v = c^3 v$.",
    "a derivative of a name": r"Then $$\frac{d y}{d x} = 2 \frac{d y}{d x}$$",
    "an absolute value": r"Then $$|a - 3| + |b| = 3 - a + b$$",
    "a bound": r"Then $$x^2 + y^2 \le 100000$$",
    "a strict bound": r"Then $$x^2 y^2 > 0$$",
    "independence": r"For random variables $U$ and $V$, $$\mathrm{E}(U V) = \mathrm{E}(U) \mathrm{E}(V)$$",
    "another case": r"If $x < 0$, then $$F(x) = 0$$ If $x \ge 0$, then $$F(x) + x^2 = x^2 - F(x)$$",
    "a definition taken from itself": r"Then $$Q = a + b$$",
    "a repeated definition": r"Let $Q = a + b$. Recall that $$Q = a + b$$",
    "a repeated guess": r"Then $$a b + c = c^2$$ and so $$a b + c = c^2$$",
}


@pytest.mark.parametrize("kind", FALSE)
def test_what_does_not_follow_is_not_confirmed(kind):
    assert verdicts(FALSE[kind])[-1] not in (*CONFIRMED, "unread")


def test_arithmetic_is_proved_and_algebra_only_tested():
    assert verdicts(r"$2^{10} = 1024 > 1000$ and $(a + 1)^2 = a^2 + 2 a + 1 \ge 4 a$") == 2 * ["proved"] + 2 * [
        "tested"
    ]


def test_independence_counts_once_the_page_speaks_of_it():
    [link] = results(r"The random variables $U$ and $V$ are independent, so $$E(U V) = E(U) E(V)$$")
    assert link.verdict == "tested"
    assert "independence" in link.used[0]


def test_a_wrong_row_is_one_finding_and_the_chain_goes_on():
    page = chain("(a + b)^2 - (a - b)^2", "a^2 + 2 a b + b^2 - a^2 - 2 a b - b^2", "2 a b + 2 a b", "4 a b")
    into, out, last = results(page)
    assert (into.blame, into.fix.description, into.fix.span.line) == ("origin", "change `-` to `+`", 4)
    assert (out.blame, out.inherited_from, out.fix) == ("inherited", 4, None)
    assert last.verdict == "tested"


def test_a_row_with_two_slips_is_refuted_by_its_neighbours():
    into, out = results(chain("(a + b)(a - c)", "a^2 + a c - a b - b c", "a (a - c) + b (a - c)"))
    assert (into.verdict, out.verdict, into.fix) == ("refuted", "refuted", None)


def test_a_slip_is_found_beside_a_fact_from_elsewhere():
    page = chain("T", "a (u + v) + b^2 - c w", "a r + b^2 - c w")
    assert verdicts(page) == ["definition", "unknown"]
    [finding] = refuted(page.replace("r + b^2 - c", "r + b^2 + c"))
    assert any("is taken to be" in note for note in finding.reading)


def test_what_follows_from_a_wrong_step_is_not_confirmed_nor_blamed():
    page = "Let $f(t) = (t + 1)^2 + t^2$. Then $$f(t) = 2 t^2 - 2 t + 1$$ and so $$f(t) - 1 = 2 t (t - 1)$$"
    _, wrong, later = results(page)
    assert wrong.blame == "origin"
    assert later.blame == "inherited" or later.reason.startswith("after a wrong step")


THEOREM = "**Theorem:** We have $$S = a^2 SIGN b^2 + c$$\n\n**Proof:** By definition $$S = (a + b)(a - b) + c$$"


def test_a_theorem_is_confirmed_by_its_proof_and_never_the_reverse():
    assert verdicts(THEOREM.replace("SIGN", "-")) == ["tested", "definition"]


def test_a_theorem_that_differs_from_its_proof_is_refuted_at_the_statement():
    [finding] = refuted(THEOREM.replace("SIGN", "+"))
    assert (finding.line, finding.fix.replacement) == (1, "-")


def test_a_proof_that_comes_late_cannot_lean_on_its_theorem():
    page = "**Theorem:** Then $$u v + w = w^2$$\n\n**Remark:** See $k = 2$.\n\n**Proof:** So $$u v = w^2 - w$$"
    assert verdicts(page)[-1] == "unknown"


def test_a_cited_equation_is_tried_first():
    page = r"""\begin{equation}\label{first} c = a + b \end{equation}
    Also let \begin{equation} c = b + a + 0 \end{equation}
    Then \begin{equation} 2 c \overset{\eqref{first}}{=} 2 a + 2 b \end{equation}"""
    assert results(page, "page.tex")[-1].used == ["the definition on line 1"]


def test_a_name_with_two_values_in_one_list_is_refuted():
    page = (
        "**Theorem:** Then $$\\begin{split} a_n &= a_0 + s \\\\ a_n &= b_0 + n \\end{split}$$\n\n"
        "**Proof:** Let $a_n = a_0 + s$ and $b_n = b_0 + n$."
    )
    [finding] = refuted(page)
    assert "another value" in finding.reason


def test_an_inverse_that_nothing_justifies_is_conditional():
    page = MATRICES + r"Suppose $$X^T X b = X^T y$$ Then $$b = (X^T X)^{-1} X^T y$$"
    last = results(page)[-1]
    assert (last.verdict, last.passed) == ("conditional", True)
    assert "invertible" in last.conditions[0]
    assert verdicts("It has full rank. " + page)[-1] == "tested"


def test_an_inequality_in_mid_chain_that_is_the_wrong_way_round_is_refuted():
    page = r"Then $$(a + b)^2 = a^2 + 2 a b + b^2 \le 2 a^2 + 2 b^2$$"
    assert verdicts(page) == ["tested", "tested"]
    assert verdicts(page.replace(r"\le", r"\ge")) == ["tested", "refuted"]


def test_a_link_one_edit_from_holding_is_a_likelier_suspect():
    near, far = (
        results("Take $r$ and $s$. " + chain("T", "(u + v)^2 s", row))[-1] for row in ("(v + u)^2 r", "r^2 + u v")
    )
    assert near.verdict == far.verdict == "unknown"
    assert near.suspicion > (far.suspicion or 0)


def test_a_wrong_link_in_one_number_has_a_plot():
    [finding] = refuted(r"We get $$(1 + t)^2 + (1 + 3 t)^2 = 4 t^2 + 8 t + 2$$")
    plot = finding.plot
    assert plot.variable == "t"
    assert plot.left == pytest.approx([10 * t * t + 8 * t + 2 for t in plot.points])
    assert plot.right == pytest.approx([4 * t * t + 8 * t + 2 for t in plot.points])


def test_a_crash_costs_one_chain(monkeypatch):
    def check_link(checked, *rest, check=argument.check_link):
        if "b" in checked.link.left.text:
            raise KeyError("b")
        check(checked, *rest)

    monkeypatch.setattr(argument, "check_link", check_link)
    monkeypatch.delenv("VERIFY_DEBUG", raising=False)
    report = audit_document(read_text("$b + b = 2 b$\n\n$1 + 1 = 2$"), Settings())
    assert [str(result.verdict) for result in report.results] == ["unknown", "proved"]
    assert [fault.line for fault in report.faults] == [1]


def test_the_cache_and_the_shards_give_the_same_report(tmp_path):
    for number, (page, right, wrong) in enumerate(list(SLIPS.values())[:3]):
        (tmp_path / f"{number}.md").write_text(page.replace(right, wrong))

    def run(**options):
        return json.loads(render(audit([tmp_path], Options(jobs=1, **options)), "json"))["results"]

    whole = run()
    assert sum(result["verdict"] == "refuted" for result in whole) == 3
    assert run(cache=tmp_path / ".cache") == run(cache=tmp_path / ".cache") == whole
    assert sorted(run(shard=(1, 2)) + run(shard=(2, 2)), key=lambda result: result["file"]) == whole
    (tmp_path / "0.md").write_text(SLIPS["a sign"][0])
    assert sum(result["verdict"] == "refuted" for result in run(cache=tmp_path / ".cache")) == 2
