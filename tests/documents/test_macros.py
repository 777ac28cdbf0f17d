import pytest

from verify.documents.reading import read_text


@pytest.mark.parametrize(
    ("definitions", "use", "expanded"),
    [
        (r"\newcommand{\x}{\mathbf{x}}", r"\x^2 \xi", r"\mathbf{x}^2 \xi"),
        (r"\newcommand*\f[2][n]{#2_#1}", r"\f{a} \f[m]b", "a_n b_m"),
        (r"\def\f#1#2{#1-#2}", r"\f a{b+c}", "a-b+c"),
        (r"\def\f#1.{#1}", r"\f a.", r"\f a."),
        (r"\DeclareMathOperator*{\tr}{tr}", r"\tr A", r"\operatorname{tr} A"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert}", r"\abs*{a}", r"\left\lvert a \right\rvert"),
        (r"\NewDocumentCommand{\f}{O{2} m}{#2^#1}", r"\f{a}", "a^2"),
        (r"\let\old\bar \renewcommand{\bar}[1]{\old{#1}}", r"\bar x", r"\bar{x}"),
        (r"\def\a{1}\providecommand{\a}{2}", r"\a", "1"),
        (r"\def\g#1{(#1)}\def\f{\g}", r"\f{a}", "(a)"),
        (r"\def\f#1{#1x}", r"\f\alpha", r"\alpha x"),
        (r"\def\a{1+x}\def\b{2y}", r"\frac\a\b", r"\frac{1+x}{2y}"),
        (r"\def\f#1{(#1)}", r"\f{\f{a}}", "((a))"),
        (r"\newcommand{\R}{\ensuremath{R}\xspace}", r"\R", "{R}"),
        ("\\newcommand{\\a}{% why\n b}\n% \\renewcommand{\\a}{c}\n", r"\a", "b"),
        (r"\newenvironment{m}{\begin{pmatrix}}{\end{pmatrix}}", r"\begin{m}1\end{m}", r"\begin{pmatrix}1\end{pmatrix}"),
    ],
)
@pytest.mark.parametrize("name", ["a.tex", "a.md"])
def test_expansion(name, definitions, use, expanded):
    assert [formula.text for formula in read_text(f"{definitions} ${use}$", name).formulas] == [expanded]


def test_a_macro_may_open_a_display():
    text = r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a = b \ee"
    assert [formula.text for formula in read_text(text, "a.tex").formulas] == ["a = b"]


def test_a_redefinition_holds_from_there_on():
    text = r"$\def\a{1}$ $\a$ $\renewcommand{\a}{2}\a$"
    assert [formula.text for formula in read_text(text).formulas] == ["1", "2"]


def test_an_argument_keeps_its_place_and_a_body_stands_at_the_use():
    (formula,) = read_text("\\def\\sq#1{(#1)^2}\n$1 + \\sq{a - b}$", "a.tex").formulas
    minus, two = formula.text.index("-"), formula.text.index("2")
    assert (formula.span(minus, minus + 1).column, formula.is_verbatim(minus, minus + 1)) == (12, True)
    assert (formula.original(two, two + 1), formula.is_verbatim(two, two + 1)) == (r"\sq{a - b}", False)


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\a{\a}",
        r"\def\a{x\b}\def\b{\a y}",
        r"\def\a{\b{x}}\def\b#1{\b{#1#1}}",
        "".join(f"\\def\\{p}{{{f'{chr(92)}{q} ' * 9}}}" for p, q in zip("abcdefgh", "bcdefghx", strict=True)),
    ],
)
@pytest.mark.parametrize("name", ["a.tex", "a.md"])
def test_a_runaway_macro_costs_its_formulas_alone(name, definitions):
    document = read_text(definitions + "\n$1 = \\a$ $2 = 2$ $\\a$", name)
    assert [bool(formula.problem) for formula in document.formulas] == [True, False, True]
    assert [(error.line, error.column, error.code) for error in document.errors] == [(2, 6, "macro-limit")]
