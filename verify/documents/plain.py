"""Plain text, where formulas may have TeX's delimiters or none."""

from __future__ import annotations

import re
from typing import ClassVar

from verify.documents.builder import Builder
from verify.documents.scanner import MATH_RULES, RUN_IN_RULES, Match, Scanner
from verify.documents.source import Passage, Source
from verify.documents.undelimited import find_formulas

# Text copied from a web page may end a row with `=` and start the next with it again.
_ROW_BREAK = re.compile(r"(?:=[ \t]*)?\n\s*(?==)")
# As typed without TeX in mind: `2^10`, `e^-x`, `x_(n+1)`, `sqrt(2)`, `3 x 4`, `2 pi`.
_LONG_SCRIPT = re.compile(r"(?<=[\^_])(?:-?\d+(?:\.\d+)?(?<![\^_]\d)|-[A-Za-z](?![A-Za-z])|\((?:[^()]|\([^()]*\))*\))")
_ROOT = re.compile(r"(?<![\\A-Za-z])(?:sqrt|√) ?\((?P<radicand>(?:[^()]|\([^()]*\))*)\)")
_TIMES = re.compile(r"(?<=[\d)] )x(?= [\d(])|(?<=\d)x(?=\d)")
_SPELT_OUT = re.compile(r"(?<![\\A-Za-z{])(?:pi|alpha|beta|gamma|delta|theta|lambda|mu|sigma|rho|phi)(?![A-Za-z])")
_AMBIGUOUS = re.compile(r"/ ?\d+[A-Za-z(]|\^-?(?:\d+|[a-z])[A-Za-z(]|\d[eE][-+]?\d|\*\*")
_TITLE_WORD = r"(?:[A-Z][A-Za-z'-]*:?|a|an|and|as|at|by|for|from|in|of|on|or|the|to|with)"


def read_plain(source: Source, builder: Builder) -> None:
    PlainScanner(source.whole(), builder).scan()


class PlainScanner(Scanner):
    rules: ClassVar = {
        "comment": r"[%#][ \t]*(?P<directive>verify:[^\n]*)",
        "heading": (
            r"^(?:(?:\[edit\]|#{1,6}) (?P<marked>[^\n]+)"
            rf"|(?P<capitals>(?:\d[\d.]* )?[A-Z][a-z]+:?(?: {_TITLE_WORD}){{0,14}} [A-Z][a-z]+))[ \t]*$"
        ),
        **MATH_RULES,
        **RUN_IN_RULES,
        "keep": r"\\\$",
    }

    def comment(self, match: Match) -> None:
        self.builder.comment(self.passage.cut(*match.span("directive")), self.passage.cut(*match.span()))

    def heading(self, match: Match) -> None:
        self.title(*match.span("marked" if match["marked"] else "capitals"), level=1)

    def prose(self, start: int, end: int) -> None:
        words, position = self.passage.cut(start, end), 0
        for found in find_formulas(words.text):
            # What touches a dollar sign or a marked formula is only part of something.
            touches_start = (
                found.start < 9
                and not words.text[: found.start].strip(" ")
                and self.text[start - 1 : start] in ("$", ")")
            )
            touches_end = not words.text[found.end : found.end + 9].strip(" ") and self.text.startswith(
                ("$", "\\"), end
            )
            if not (touches_start or touches_end):
                self.builder.prose(words.cut(position, found.start))
                whole = words.cut(found.start, found.end)
                latex = self.builder.macros.expand(_as_latex(whole))
                is_ambiguous = "\\" not in whole.text and _AMBIGUOUS.search(whole.text)
                problem = "without LaTeX's braces it can be read in two ways" if is_ambiguous else found.problem
                self.builder.formula(latex, whole, found.alone, problem=problem)
                position = found.end
        self.builder.prose(words.cut(position))


def _as_latex(typed: Passage) -> Passage:
    if "\\" not in typed.text:
        typed = typed.replace(_LONG_SCRIPT, lambda script: f"{{{script[0]}}}")
        typed = typed.replace(_ROOT, lambda root: f"\\sqrt{{{root['radicand']}}}").replace(_TIMES, r"\times ")
        typed = typed.replace(_SPELT_OUT, lambda name: f"\\{name[0]} ")
    return typed.replace(_ROW_BREAK, r" \\ ")
