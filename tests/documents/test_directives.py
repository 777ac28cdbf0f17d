import json

import pytest

from verify.documents.model import Directive
from verify.documents.reading import read_text

COMMENTS = {
    "a.tex": "% {}\n",
    "a.md": "<!-- {} -->\n",
    "b.md": "[//]: # ({})\n",
    "a.rst": ".. {}\n",
    "a.wiki": "<!-- {} -->\n",
    "a.txt": "# {}\n",
}
DISPLAYS = {".rst": "\n.. math::\n\n   a\n   = {}\n\n", "wiki": ":<math>\na\n= {}\n</math>\n"}


def checked(document):
    return [formula.text[-1] for formula in document.formulas if not document.ignores(formula.span(len(formula.text)))]


@pytest.mark.parametrize("name", COMMENTS)
def test_let_and_assume(name):
    text = COMMENTS[name].format("verify: let X: matrix(n, p)") + COMMENTS[name].format("verify: assume $n > p$")
    directives = [piece for piece in read_text(text, name).pieces if isinstance(piece, Directive)]
    assert [(each.kind, each.text, each.span().line) for each in directives] == [
        ("let", "X: matrix(n, p)", 1),
        ("assume", "$n > p$", 2),
    ]


@pytest.mark.parametrize("name", COMMENTS)
@pytest.mark.parametrize(
    ("parts", "left"),
    [("1 ignore 2 3", "13"), ("1 off 2 3 on 4", "14"), ("1 off 2", "1"), ("1 ignore-file 2", "")],
)
def test_ignoring(name, parts, left):
    display = DISPLAYS.get(name[-4:], "$$\na\n= {}\n$$\n")
    text = "".join(
        display.format(part) if part.isdigit() else COMMENTS[name].format(f"verify: {part}") for part in parts.split()
    )
    assert checked(read_text(text, name)) == list(left)


def test_ignore_after_a_row_covers_that_row_alone():
    document = read_text("\\begin{align}\na &= b \\\\\n&= c \\\\ % verify: ignore\n&= d\n\\end{align}", "a.tex")
    assert document.ignored == {("a.tex", 3)}


def test_ignore_in_a_notebook():
    cell = {"cell_type": "markdown", "source": ["<!-- verify: ignore -->\n", "\n", "$1$\n", "$2$"]}
    assert checked(read_text(json.dumps({"cells": [cell]}, indent=1), "a.ipynb")) == ["2"]


def test_an_ignored_line_gives_no_error():
    assert not read_text("$a % verify: ignore\n", "a.tex").errors


def test_a_misspelt_directive_is_a_warning():
    document = read_text("% verify: ingore\n$a$", "a.tex")
    assert [(warning.line, warning.column, warning.code) for warning in document.warnings] == [
        (1, 11, "unknown-directive")
    ]
    assert not document.ignored
