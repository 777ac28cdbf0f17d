"""Feeds both formula readers damaged and random text. Each must answer with a tree or a placed error, and soon.

python benchmarks/fuzz_formulas.py [CASES] [SEED] [DOCUMENT...]

Formulas in the documents, if any are given, are damaged too.
"""

import contextlib
import random
import re
import sys
import time
import traceback
from pathlib import Path

from verify.audit.notation.model import UnreadError
from verify.audit.notation.page import read_page
from verify.claims.context import read_statement
from verify.diagnostics import FormulaError
from verify.documents.reading import read_document, read_text
from verify.kernel.terms import DIM, REAL, Type
from verify.syntax.latex.printer import latex
from verify.syntax.scope import Scope

PLAIN = [
    "forall x, exists! y, norm(A x - y)^2 >= 0 -> not a = b",
    "sum(x[i] (y[i] - a), i = 1..n) / n = [[1, 0], [1, 1]]' [1, 2] <-> A^-1 x in null(A)",
    "diff(exp(-a^2), a) ~= 0.25 and β² ≤ 3 or tr(A') != 1",
]
LATEX = [
    r"\sum_{i=1}^{n} (x_i - \bar{x})^2 &= x^\mathrm{T} x - n \bar{x}^2 \\ &\overset{\eqref{a}}{\leq} \|x\|_2^2, \; n>1",
    r"\frac{\partial^2 f(x, \hat{y})}{\partial x \, \partial y} = \left. \nabla_x \log |A| \right|_{x=0} + f'(a)/2 b",
    r"\int_0^\infty e^{-a t} \, \mathrm{d}t = \left[ -\frac{e^{-at}}{a} \right]_0^\infty = \lim_{n \to \infty} n!",
    r"A = \begin{bmatrix} a_{11} & \dots & a_{1n} \\ \vdots & & \vdots \\ a_{n1} & \dots & a_{nn} \end{bmatrix}",
    r"p(x|a) = \begin{cases} {n \choose x} & \text{if } x \in \{0, \ldots, n\} \\ 0 & \text{otherwise} \end{cases}",
    r"y \sim \mathcal{N}(0, a I_n) \Rightarrow \langle x_1 + \dots + x_n \rangle_{q(x)} = \mathrm{E}[X \mid Y] \pm 1_n",
    r"\forall x: \mathbf{1}\{x > 0\} \cdot \sqrt[3]{x} \approx 2.5\ldots \propto \max_{x \in S} \prod_i x_i \otimes dx",
]
ATOMS = r"""
    x y A a n i d e f p E I T 0 1 2 0.5 x_i x_1 x_n A_{ij} \hat{x} \bar{x} \pi \infty \ldots \partial \nabla \sum
    \log \Gamma \Delta \mathrm{E} \mathrm{Var} \mathrm{tr} \mathbf{1} \mathbf{x} \mathcal{N} \mathbb{R} \max I_n
""".split()
FORMS = r"""
    ## ### #+# #-# -# #/# #\cdot# #\times# #\otimes# #\cup# #\pm# (#) [#] |#| \|#\| \{#\} {#} (#,#) [#,#) #(#) #[#]
    #(#|#) #(#,#) #(#;#,#) #' (#)' #! {#}^{#} {#}_{#} #^T #^{-1} #^{(#)} [#]_{#}^{#} \frac{#}{#} \frac{d#}{d#}
    \frac{d}{d#}# \frac{\partial^2#}{\partial#\partial#} \nabla_{#}# \sqrt[#]{#} \binom{#}{#} \overline{#} \hat{#}
    \langle#\rangle_{#} \sum_{i=#}^{#}# \sum_{#}# \prod_{#<#<#}# \lim_{#\to#}# \max_{#}# \int_{#}^{#}#d# \int#d#
    \int# \left.#\right|_{#=#} #+\ldots+# (#,\ldots,#) #\cdots# \begin{pmatrix}#&#\\#&#\end{pmatrix}
    \begin{bmatrix}#\\\vdots\\#\end{bmatrix} \begin{cases}#&#>#\\#&\text{else}\end{cases} (#=#) (#\in#)
    \mathrm{diag}(#) \mathrm{Cov}(#,#) \underbrace{#}_{#}
""".split()
SIGNS = ["=", "=", "=", r"\sim", r"\in", r"\leq", r"\approx"]
_PIECE = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)


def damaged(formulas, rng):
    pieces = _PIECE.findall(rng.choice(formulas))
    spare = _PIECE.findall(rng.choice(formulas))
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        start = rng.randrange(len(pieces) + 1)
        source = rng.randrange(len(spare))
        pieces[start : start + rng.choice((0, 1, 1, 3, 9))] = spare[source : source + rng.choice((0, 1, 1, 4))]
    return "".join(piece + " " * (piece[1:].isalpha()) for piece in pieces)


def invented(rng, depth=3):
    """Well-formed LaTeX that means nothing, which gets further into the reader than damaged text does."""
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(ATOMS)
    return re.sub("#", lambda _: f" {invented(rng, depth - rng.choice((1, depth)))} ", rng.choice(FORMS))


def read_as_claim(text):
    scope = Scope()
    size = scope.declare("n", DIM)
    for name, type_ in {"a": REAL, "b": REAL, "x": Type("real", size), "y": Type("real", size)}.items():
        scope.declare(name, type_)
    scope.declare("A", Type("real", size, size))
    try:
        read_statement(text, scope)
    except FormulaError as error:
        if not 0 <= error.start <= error.end <= len(text):
            raise AssertionError(f"{error.message} is placed outside the text") from None


def read_as_page(text):
    page = read_page(read_text(f"Let $A$ be an $n \\times n$ matrix.\n\n$$ {text} $$\n"))
    for chain in page.chains:
        page.symbols(chain)
        for link in chain.links:
            with contextlib.suppress(UnreadError):
                for reading in page.readings(link):
                    latex(reading.left)
                    page.reread(link, reading, link.right, link.right.text)


def failures(cases, seed, formulas=LATEX):
    """Each input that raised, with the traceback, and each that took over a second."""
    rng = random.Random(seed)
    for _ in range(cases):
        text = damaged(formulas, rng) if rng.random() < 0.3 else f"{invented(rng)} {rng.choice(SIGNS)} {invented(rng)}"
        for read, given in ((read_as_page, text), (read_as_claim, f"${text}$"), (read_as_claim, damaged(PLAIN, rng))):
            started = time.process_time()
            try:
                read(given)
            except Exception:
                yield given, traceback.format_exc(limit=-2)
            else:
                yield from [(given, "slow")] if time.process_time() - started > 1 else []


if __name__ == "__main__":
    count, first_seed = (int(argument) for argument in [*sys.argv[1:3], "2000", "0"][:2])
    found = [piece.text for name in sys.argv[3:] for piece in read_document(Path(name)).formulas if piece.display]
    distinct = {problem: given for given, problem in failures(count, first_seed, found or LATEX)}
    for problem, given in distinct.items():
        print(given[:300], problem, sep="\n")
    print(f"{count} cases, {len(distinct)} kinds of failure")
    sys.exit(bool(distinct))
