"""What each reader takes for a formula, for prose and for structure."""

import json

import pytest

from verify.documents.model import Boundary, Heading, Prose
from verify.documents.reading import READERS, read_document, read_text


def formulas(text, name):
    document = read_text(text, name)
    assert not document.errors
    return [" ".join(formula.text.split()) for formula in document.formulas]


def prose(text, name):
    return " ".join(" ".join(p.text for p in read_text(text, name).pieces if isinstance(p, Prose)).split())


def outline(text, name):
    return [
        f"{piece.level} {piece.text}" if isinstance(piece, Heading) else ("+" if piece.opens else "-") + piece.kind
        for piece in read_text(text, name).pieces
        if isinstance(piece, Heading | Boundary)
    ]


def notebook(*cells, indent=1):
    return json.dumps(
        {"cells": [{"cell_type": kind, "source": text.splitlines(keepends=True)} for kind, text in cells]},
        indent=indent,
    )


FORMULAS = {
    "a.tex": [
        (r"$a$ \(b\) $$c$$ \[d\] \ensuremath{e}", ["a", "b", "c", "d", "e"]),
        (r"$a$$b$ costs \$5 and \\[2pt] \$6", ["a", "b"]),
        ("\\begin{align*} a &= b % not c\n \\nonumber \\\\ &= d \\end{align*}", [r"a &= b \\ &= d"]),
        (r"\begin{alignat}{2} a &= b \end{alignat}", ["a &= b"]),
        ("% $a$\n\\verb|$b$| \\begin{verbatim}\n$c$\n\\end{verbatim} $d$", ["d"]),
        (r"\iffalse $a$ \ifx\p\q $b$ \fi $c \iff d$ \else $e$ \fi $f$", ["e", "f"]),
        (r"\newcolumntype{C}{>{$}c} \input glyphtounicode \begin{document} $a$ \end{document} $b$", ["a"]),
        (r"\url{http://x.org/a%20b} $a$", ["a"]),
        (r"$a \text{ if $b$ } c$", [r"a \text{ if $b$ } c"]),
        (r"\begin{align} a &= b \\ \intertext{as $c$} &= d \end{align}", [r"a &= b \\", "c", "&= d"]),
        (r"\code{d$x} and $a = \Sexpr{f(d)$y}$ or $b$", [r"a = \Sexpr{f(d).y}", "b"]),
        ("<<fit>>=\nd$x + d$y\n@\n$a$", ["a"]),
        (r"\[ a = b \\[3pt] c = d \]", [r"a = b \\[3pt] c = d"]),
        (r"\deleted[id=a]{$a$} \replaced[id=a]{$b$}{$c$} \todo{$d$} $e$", ["b", "e"]),
        (r"\begin{choices} \choice $a$ \CorrectChoice $b$ \choice $c$ \end{choices} $d$", ["b", "d"]),
        (r"\[ a \uncover<2->{= b \alert<3>{+ c}} \onslide<+-> = d \]", ["a = b + c = d"]),
    ],
    "a.md": [
        ("- [ ] $a$\n- [x] $b$\n- [ ] prove $c$\n", ["b", "c"]),
        ("Text\n$$\na = b\n$$\nand \\(c\\) <div>\\[d\\]</div>", ["a = b", "c", "d"]),
        ("It costs $5 and $6, or $7-$8; $2x = 4$.", ["2x = 4"]),
        ("From $5 we get $x = 1$.", ["x = 1"]),
        ("`$a$` ``$b` $`` <code>$c$</code> <!-- $d$ --> $e$", ["e"]),
        ("```r\nd$x + d$y\n```\n~~~\n$a$\n~~~\n$b$", ["b"]),
        ("Code:\n\n    echo $a $b\n\n$c$", ["c"]),
        ("- item\n\n    with $a$\n\n!!! note\n\n    and $b$\n", ["a", "b"]),
        ("$`a_1`$ {math}`b`\n```math\nc\n```\n", ["a_1", "b", "c"]),
        ("````{note}\n$a$\n```python\n$b$\n```\n````\n", ["a"]),
        ("> $$\n> a\n> > b\n> $$", ["a b"]),
        ("$$\na\n> b\n$$", ["a > b"]),
        (r"\\(a\_1 &lt; b\\) \\[c \\\\ d\\]", ["a_1 < b", r"c \\ d"]),
        ("{% highlight r %}$a${% endhighlight %}{% raw %}$b${% endraw %}", ["b"]),
        ("$$\n\\begin{align*}a &= b\\end{align*}\n$$", ["a &= b"]),
        ("---\nabstract: $a$\n---\n$b$", ["b"]),
        ("~~$1 = 2$~~ <del>$3$</del> $a$", ["a"]),
        ("$50% = 0.5$", ["50% = 0.5"]),
        ("[see $a$](http://x.org/$b$) and $c<d$, $e>f$", ["a", "c<d", "e>f"]),
        ("$$\na = b\n\n+ c\n$$", ["a = b + c"]),
        ("The \\[sic\\] and a \\( left", ["sic"]),
    ],
    "a.rst": [
        (":math:`a` `b`:math: ``:math:`c` `` `d`", ["a", "b"]),
        (".. math:: a\n\n.. math::\n   :label: e\n\n   b\n   = c\n\n   d\n\ntext", ["a", "b = c", "d"]),
        (".. code-block:: rst\n\n   :math:`a`\n\nSee::\n\n   :math:`b`\n\n.. :math:`c`\n\n:math:`d`", ["d"]),
        (".. note::\n\n   .. math::\n\n      a\n\n   :math:`b`\n", ["a", "b"]),
        ("`a` and `\\frac12`, $b$ and ``$c$``\n\n1. .. math:: d\n", ["a", r"\frac12", "b", "d"]),
        (".. default-role:: math\n\n`a` and `b <c>`_", ["a"]),
    ],
    "a.wiki": [
        (
            r'<math>a</math> <math display="block">\R</math> {{mvar|c}} {{tmath|d^{2} }}',
            ["a", r"\mathbb{R}", "c", "d^{2}"],
        ),
        ("<nowiki><math>a</math></nowiki><!-- <math>b</math> --><ref name=x/> $c$ <math>d<e</math>", ["d<e"]),
    ],
    "a.txt": [
        (r"Known: \hat{y} = a + b x (the fit)", [r"\hat{y} = a + b x"]),
        ("So (a+b)^2 = a^2\n+ 2ab + b^2, and so on.", ["(a+b)^2 = a^2 + 2ab + b^2"]),
        ("S = a^2 =\n\n= b^2\n", [r"S = a^2 \\ = b^2"]),
        ("- x^2 = 4\n- y^2 = 9\n", ["x^2 = 4", "y^2 = 9"]),
        ("y = ax + b    (3)\n", ["y = ax + b"]),
        ("2^10 = 3 x 4 + sqrt(2 pi) e^-x", [r"2^{10} = 3 \times 4 + \sqrt{2 \pi } e^{-x}"]),
        ("Thus 2 + 2 = 4. Then x = 1.", ["2 + 2 = 4", "x = 1"]),
        ("Half of 10 = 5, and 3 apples + 2 = 5. See http://x.org/?a=1 or my_file = x.", []),
        (r"It is \(a\) = 5 + 3 here", ["a"]),
    ],
}


@pytest.mark.parametrize(("name", "text", "found"), [(name, *case) for name in FORMULAS for case in FORMULAS[name]])
def test_formulas(name, text, found):
    assert formulas(text, name) == found


@pytest.mark.parametrize("text", [r"Take half of \sqrt{4} = 1 here.", "1/2x = 3", "e^2x = y", "1e3 = 1000", "2**3 = 8"])
def test_a_bare_formula_that_is_in_doubt_is_not_read(text):
    (formula,) = read_text(text, "a.txt").formulas
    assert formula.problem


@pytest.mark.parametrize(
    "text", [r"exp$(1 - 1) = 1$", r"$v = 4$Var$(X)$", r"$6 = 2$ $+ 4$", "$10^3 = 1$,000", r"$2 = \alt<2>{2}{0}$"]
)
def test_part_of_an_equation_is_not_read_as_the_whole(text):
    assert [bool(formula.problem) for formula in read_text(text, "a.tex").formulas] in ([True], [True, False])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\begin{equation} a = b \label{e} \end{equation} By \eqref{e}"),
        ("a.tex", r"\[ a = b \tag{e} \] By~\cref{e}"),
        ("a.md", "$$ a = b $$ (e)\nBy {eq}`e`"),
        ("a.md", "```{math}\n:label: e\na = b\n```\nBy {eq}`e`"),
        ("a.md", "$$a = b$$\n:eqlabel:`e`\nBy :eqref:`e`"),
        ("a.qmd", "$$\na = b\n$$ {#eq-e}\nBy @eq-e"),
        ("a.Rmd", "\\begin{equation} a = b (\\#eq:e) \\end{equation} By \\@ref(eq:e)"),
        ("a.rst", ".. math:: a = b\n   :label: e\n\nBy :eq:`e`"),
        ("a.wiki", "{{NumBlk|:|<math>a = b</math>|{{EquationRef|e}}}} By {{EquationNote|e}}"),
    ],
)
def test_labels_and_references_meet(name, text):
    (formula,) = read_text(text, name).formulas
    (label,) = formula.labels
    assert (formula.text, formula.display) == ("a = b", True)
    assert prose(text, name).endswith(f"By \\eqref{{{label.name}}}")


def test_a_label_tells_its_row():
    (formula,) = read_text(r"\begin{align} a &= b \label{p} \\ c &= d \label{q} \end{align}", "a.tex").formulas
    assert [formula.text[: label.offset].count("\\\\") for label in formula.labels] == [0, 1]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.tex",
            r"\newtheorem{satz}{Lemma}\section*{A}\begin{satz}\end{satz}\begin{proof}\end{proof}",
            ["2 A", "+theorem", "-theorem", "+proof", "-proof"],
        ),
        (
            "a.tex",
            "\\noindent\\textbf{Example 2.} Take\n\n\\emph{Proof.} So $\\square$",
            ["+example", "+proof", "-proof"],
        ),
        ("a.md", "# A\n\nB\n---\n\n**Theorem 1** x\n\nProof: y\n\nExample code", ["1 A", "2 B", "+theorem", "+proof"]),
        ("a.md", "## Example 3 {#x}", ["2 Example 3", "+example"]),
        ("a.qmd", "::: {#thm-a}\n::: {.aside}\n:::\n:::\n::: proof\n:::", ["+theorem", "-theorem", "+proof", "-proof"]),
        ("a.md", "```{prf:definition} Mean\n:label: d\nx\n```", ["+definition", "-definition"]),
        ("a.rst", "A\n===\n\nB\n---\n\n.. prf:proof::\n\n   x\n\nC\n===", ["1 A", "2 B", "+proof", "-proof", "1 C"]),
        ("a.wiki", "== A ==\n'''Proof.''' x", ["2 A", "+proof"]),
        ("a.txt", "Worked Example: A Small Case\nThe end is near", ["1 Worked Example: A Small Case", "+example"]),
    ],
)
def test_outline(name, text, expected):
    assert outline(text, name) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"a \emph{random}~variable \citep[p. 3]{key} \label{x} here"),
        ("a.md", "a [**random** variable](/D/x_(y)) `code` <b>here</b>"),
        ("a.rst", "a `random <http://x.org>`_ *variable* :cite:`key` here"),
        ("a.wiki", "a [[Chance|random]] ''variable''<ref>{{cite book|title=x}}</ref> here"),
    ],
)
def test_prose_is_without_markup(name, text):
    assert prose(text, name) == "a random variable here"


def test_double_dollars_within_a_sentence_are_inline():
    document = read_text("Let $$x$$ be such that\n\n$$x = 1$$.\n")
    assert [formula.display for formula in document.formulas] == [False, True]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.tex", "So $a = b and then $c = d$.", (1, 4)),
        ("a.tex", "So $a = b\n\nThen $c = d$.", (1, 4)),
        ("a.md", "So $a = b, and then $c = d$.", (1, 4)),
        ("a.md", "$$\na = b\n\nThen we get\n\n$$\nc = d\n$$", (1, 1)),
        ("a.tex", "x \\[ a = b\n\\[ c = d \\]", (1, 3)),
        ("a.tex", "\\begin{align} a\n\\begin{align} c = d \\end{align}", (1, 1)),
        ("a.wiki", "x\n<math>a <math>c = d</math>", (2, 1)),
    ],
)
def test_an_unclosed_formula_costs_itself_alone(name, text, place):
    document = read_text(text, name)
    (report,) = document.errors + document.warnings
    assert ((report.line, report.column), report.code) == (place, "unclosed-formula")
    assert [formula.text for formula in document.formulas] == ["c = d"]


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_gives_the_place_in_the_file_and_in_the_cell(indent):
    text = notebook(("code", "'$x$'"), ("markdown", 'A "β" \U0001d465\n$$\n\\alpha - b\n$$'), indent=indent)
    document = read_text(text, "a.ipynb")
    (formula,) = document.formulas
    span = formula.span(7, 8)
    assert text.split("\n")[span.line - 1][span.column - 1] == "-"
    assert document.cell(span) == (2, 3)
    assert formula.is_verbatim(0, 6)
    assert formula.typed() == r"\alpha - b"
    assert formula.original(0, 6) == formula.source.spell(r"\alpha") == r"\\alpha"


@pytest.mark.parametrize("text", ['{"cells": [', "[]", '{"cells": [3]}', "[" * 10_000, "1" * 5_000])
def test_a_broken_notebook_is_an_error(text):
    assert len(read_text(text, "a.ipynb").errors) == 1


@pytest.mark.parametrize("ending", [".tex", ".md", ".txt"])
def test_a_file_as_windows_saves_it_reads_as_the_clean_one(tmp_path, ending):
    path = tmp_path / f"é b{ending}"
    path.write_bytes("\ufeff$a$\r\n\r\n$$\r\nb\u00a0=\u200b c\r\n$$\r\n".encode())
    first, second = read_document(path).formulas
    assert (first.span().column, second.text, second.span(4, 5).line, second.span(4, 5).column) == (2, "b = c", 4, 6)


@pytest.mark.parametrize("content", ["$a$".encode("utf-16"), "$a$".encode("utf-16-le"), b"x\ncaf\xe9"])
def test_another_encoding_is_named(tmp_path, content):
    (tmp_path / "a.md").write_bytes(content)
    (error,) = read_document(tmp_path / "a.md").errors
    assert "UTF-8" in error.message


def test_real_documents_are_read_with_true_places(shared):
    paths = [path for path in sorted((shared / "corpus" / "documents").iterdir()) if path.suffix.lower() in READERS]
    documents = [read_document(path) for path in paths]
    assert not [report for document in documents for report in document.errors + document.warnings]
    signs = [(f, f.text.index("=")) for document in documents for f in document.formulas if "=" in f.text]
    assert len(signs) > 400
    assert {formula.original(at, at + 1) for formula, at in signs} == {"="}
