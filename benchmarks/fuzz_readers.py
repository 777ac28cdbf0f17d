"""Feed the document readers random markup, and repetitions of it.

    python benchmarks/fuzz_readers.py [CASES] [SEED]

No text may raise, every place must be true, and eight times the text may not take far more than eight times as long.
"""

from __future__ import annotations

import json
import random
import sys
import time

from verify.documents.reading import read_text

NAMES = ("a.tex", "a.md", "a.ipynb", "a.rst", "a.wiki", "a.txt")
FRAGMENTS = (
    *"$ $$ \\( \\) \\[ \\] \\\\ \\ { } [ ] ( ) % # #1 & _ ^ * ** ` `` < > : :: | = - + 1 x word é".split(),
    *r"\def \def\a \def\a{\a} \def\b#1{#1#1} \a \b \let \newcommand \newenvironment \DeclareMathOperator".split(),
    *r"\begin{align} \end{align} \begin{verbatim} \begin{proof} \begin{document} \label \label{ \text{ \frac".split(),
    *r"\intertext{ \section{ \cite[ \input{ \iffalse \fi \verb| \eqref{ \ensuremath{ \begin{alignat} \\(".split(),
    *"<!-- --> <math> </math> <ref> <code> <a {{ }} [[ ]] {{cite {{tmath| {% ]( &amp; :math:` {eq}` $` **Proof".split(),
    *(" ", "    ", "\t", "\n", "\n\n", "\n> ", "\n# ", "\n== ", "\n---\n", "\u00a0", "\u200b", "\n% verify: ignore\n"),
    *("\n```\n", "\n```{note}\n", "\n```{math}\n", "\n:::{proof}\n", "\n.. math::", "\n.. note:: ", "\n.. ", "::\n\n"),
    *("verify: off", "<!-- verify: ignore -->", "verify: let ", " a = b ", "Title Case "),
)


def random_text(generator: random.Random, length: int) -> str:
    return "".join(generator.choices(FRAGMENTS, k=length))


def check(text: str, name: str) -> None:
    if name.endswith(".ipynb"):
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]}, indent=1)
    document = read_text(text, name)
    for piece in document.pieces:
        assert piece.span().line <= piece.span().end_line <= piece.source.line_count
        for run, following in zip(piece.runs, [*piece.runs[1:], None], strict=True):
            copied = piece.text[run.offset : following.offset if following else None]
            assert not run.verbatim or copied == text[run.start : run.end], (text, name)


def growth(unit: str, name: str, characters: int = 5_000) -> float:
    """How many times longer eight times the text takes; 0 where that is too quick to tell."""
    seconds = []
    for size in (characters, 8 * characters):
        start = time.process_time()
        check(unit * (size // len(unit)), name)
        seconds.append(time.process_time() - start)
    return seconds[1] / seconds[0] if seconds[1] > 0.2 else 0


def main(cases: int = 20_000, seed: int = 0) -> int:
    generator = random.Random(seed)
    for _ in range(cases):
        check(random_text(generator, generator.randint(1, 40)), generator.choice(NAMES))
    slow = 0
    for _ in range(cases // 50):
        unit, name = random_text(generator, generator.randint(1, 3)), generator.choice(NAMES)
        if (ratio := growth(unit, name)) > 24:
            slow += 1
            print(f"{name}: {unit!r} repeated takes {ratio:.0f} times as long at 8 times the size", flush=True)
    print(f"{cases:,} texts read without a fault; {slow} of {cases // 50} repetitions grew faster than their size")
    return int(slow > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
