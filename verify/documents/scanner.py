"""The scanner that each format extends with rules of its own, and the rules for TeX's math delimiters."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from functools import cache
from typing import ClassVar

from verify.diagnostics import MAX_NESTING
from verify.documents.builder import Builder
from verify.documents.delimiters import (
    holds_sentences,
    is_money_or_code,
    next_dollar,
    opens_another,
    starts_like_a_formula,
)
from verify.documents.formulas import ENVIRONMENTS
from verify.documents.groups import Groups
from verify.documents.model import BlockKind
from verify.documents.source import Passage

Match = re.Match[str]

_BARE_ENVIRONMENTS = "aligned|split|gathered"  # MathJax sets these without dollars around them
MATH_RULES = {
    "double_dollar": r"\$\$",
    "dollar": r"\$",
    "bracketed_math": r"\\[(\[]",
    "math_environment": rf"\\begin\{{(?P<environment>(?:{ENVIRONMENTS}|{_BARE_ENVIRONMENTS})\*?)\}}",
    "reference": r"\\(?:eqref|ref|cref|Cref|autoref)\*?\{(?P<target>[^{}\n]{1,200})\}",
}
_BLOCK_WORD = r"Theorem|Lemma|Proposition|Corollary|Claim|Proof|Definition|Example|Exercise|Problem|Solution|Remark"
_EMPHASIS = r"\*{1,3}|_{1,3}|'{2,5}|<(?:b|strong|em|i)>|\\(?:textbf|textit|emph|textsc)\{|\{\\(?:bf|it|em|sc) "
RUN_IN_RULES = {
    "run_in": (
        rf"^[ \t>]{{0,8}}(?:\\noindent ?)?(?P<emphasis>{_EMPHASIS})?(?:Worked )?(?P<block>{_BLOCK_WORD})"
        r"(?:[ ~][A-Z]?\d[\d.]{0,8}(?<!\.))?(?: \([^()$\\\n]{1,80}\))?"
        r"(?(emphasis)(?:[.:]|(?=[*_'<}]))(?:[*_']{1,5}|</\w+>|\})?[.:]?|[.:](?!\d))"
    ),
    "end_of_proof": r"[∎□■]|\bQ\.?E\.?D\b\.?|\\qed\b",
}

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")
_MATH_COMMENT = re.compile(r"\\.|(?<!\d)(?<!\d )%(?P<body>[^\n]*)|<!--(?P<html>[^<>]*)-->", re.DOTALL)
_NAME_BEFORE = re.compile(r"[A-Za-z]\$[(\[]")
_GOES_ON = re.compile(r"[A-Za-z]{1,10}\$[(\[]|,\d{3}|(?:\\[,; ]|[ ~]){0,3}\$ ?(?:[-+]|\\times|\\cdot)")
_INTERTEXT = re.compile(r"\\(?:short)?intertext(?=\s*\{)")


class Scanner:
    """Walks a passage once. What no rule matches is prose.

    `rules` maps the name of a method to the pattern that calls it; where two match at one place the first wins.
    A method gets the match, and returns where to go on, or None to go on after the match.
    """

    rules: ClassVar[dict[str, str]]
    comments: ClassVar[re.Pattern[str]] = _MATH_COMMENT
    dollar_is_always_math: ClassVar[bool] = False

    def __init__(self, passage: Passage, builder: Builder) -> None:
        self.passage = passage.replace(_ODD_SPACE, " ").replace(_INVISIBLE, "")
        self.text = self.passage.text
        self.builder = builder
        self.groups = Groups(self.text)
        self._found: dict[str, tuple[int, Match | None]] = {}

    def scan(self, position: int = 0) -> None:
        pattern = _compile(tuple(self.rules.items()))
        while position < len(self.text) and (match := pattern.search(self.text, position)):
            self.prose(position, match.start())
            rule: Callable[[Match], int | None] = getattr(self, match.lastgroup or "")
            position = max(rule(match) or match.end(), match.start() + 1)
        self.prose(position, len(self.text))

    def scan_within(self, start: int, end: int, kind: BlockKind | None = None) -> None:
        """Read a part as a text of its own, as a theorem or the like if `kind` says so."""
        if self.builder.depth >= MAX_NESTING // 5:
            self.builder.error(self.passage, start, "blocks are nested too deeply to be read", "limit")
            return
        if kind:
            self.builder.boundary(kind, self.passage.cut(start, start))
        self.builder.depth += 1
        type(self)(self.passage.cut(start, end), self.builder).scan()
        self.builder.depth -= 1
        if kind:
            self.builder.boundary(kind, self.passage.cut(end, end), opens=False)

    def find(self, pattern: str, position: int) -> Match | None:
        """The next match. It is remembered, so that many openers with no closer do not each search to the end."""
        searched_from, match = self._found.get(pattern, (len(self.text) + 1, None))
        if position < searched_from or (match and match.start() < position):
            match = re.compile(pattern, re.MULTILINE).search(self.text, position)
            self._found[pattern] = position, match
        return match

    def after(self, pattern: str, match: Match) -> int:
        """The place after the next `pattern`, or after `match` if there is none."""
        closer = self.find(pattern, match.end())
        return (closer or match).end()

    def line_around(self, start: int, end: int) -> tuple[str, str]:
        """What stands nearby on the same line, before and after."""
        return self.text[max(start - 200, 0) : start].rpartition("\n")[2], self.text[end : end + 200].partition("\n")[0]

    # What rules add to the document

    def prose(self, start: int, end: int) -> None:
        if start < end:
            self.builder.prose(self.passage.cut(start, end))

    def say(self, text: str, match: Match) -> None:
        self.builder.prose(self.passage.stand_in(text, *match.span()))

    def title(self, start: int, end: int, level: int) -> None:
        self.builder.heading(self.passage.cut(start, end), level)
        if re.search(r"\$|\\\(|:math:|<math", self.text[start:end]):
            self.scan_within(start, end)

    def math(
        self, inner: tuple[int, int], outer: tuple[int, int], display: bool, environment: str | None = None
    ) -> None:
        whole, (start, end) = self.passage.cut(*outer), inner
        while (words := _INTERTEXT.search(self.text, start, end)) and (group := self.groups.group(words.end())):
            self.builder.formula(self.latex(start, words.start()), whole, display, environment)
            self.scan_within(group.start, group.end)
            start, environment = group.after, "align"
        problem = "it goes on outside its dollar signs" if not display and self._is_a_fragment(*outer) else None
        self.builder.formula(self.latex(start, end), whole, display, environment, problem)

    def _is_a_fragment(self, start: int, end: int) -> bool:
        """Of an equation, as in `Var$(a X) = a^2$Var$(X)$`."""
        is_joined = (start and _NAME_BEFORE.match(self.text, start - 1)) or _GOES_ON.match(self.text, end)
        return bool(is_joined) and "=" in self.text[start:end]

    def latex(self, start: int, end: int) -> Passage:
        """That part of the text as plain LaTeX: without this format's escapes, comments or macros."""
        return self.builder.macros.expand(self.without_comments(self.passage.cut(start, end)))

    def without_comments(self, latex: Passage) -> Passage:
        def remove(match: Match) -> str:
            if match.lastgroup:
                self.builder.comment(latex.cut(*match.span(match.lastgroup)), latex.cut(*match.span()))
            return "" if match.lastgroup else match[0]

        return latex.replace(self.comments, remove) if "%" in latex.text or "<!--" in latex.text else latex

    # Rules that several formats share

    def drop(self, match: Match) -> None:
        """Markup that says nothing."""

    def keep(self, match: Match) -> None:
        self.prose(*match.span())

    def escape(self, match: Match) -> None:
        self.prose(match.start() + 1, match.end())

    def entity(self, match: Match) -> None:
        self.say(html.unescape(match[0]).replace("\u00a0", " "), match)

    def reference(self, match: Match) -> None:
        self.cite(match["target"], match)

    def cite(self, label: str, match: Match) -> None:
        self.say(" ".join(f"\\eqref{{{name.strip()}}}" for name in label.split(",")), match)

    def run_in(self, match: Match) -> None:
        self.builder.boundary(self.builder.block_kinds[match["block"].lower()], self.passage.cut(*match.span()))

    def end_of_proof(self, match: Match) -> None:
        self.builder.boundary("proof", self.passage.cut(*match.span()), opens=False)

    def html_comment(self, match: Match) -> int:
        closer = self.find("-->", match.end())
        if not closer:
            return match.end()
        whole = self.passage.cut(match.start(), closer.end())
        self.builder.comment(self.passage.cut(match.end(), closer.start()), whole)
        return closer.end()

    def double_dollar(self, match: Match) -> int:
        closer = self.find(r"(?<!\\)(?:\\\\)*\$\$", match.end())
        if not closer or self._runs_into_prose(match.end(), closer.start()):
            return self.unclosed(match)
        end = closer.end()
        self.math((match.end(), end - 2), (match.start(), end), self.is_display(match.start(), end))
        return end

    def is_display(self, start: int, end: int) -> bool:
        """Whether a formula between double dollars is set on its own."""
        return True

    def bracketed_math(self, match: Match) -> int:
        display = match[0].endswith("[")
        slashes = re.escape(match[0][:-1])
        closer = self.find(rf"(?<!\\)(?:\\\\)*?({slashes}[{'][' if display else ')('}])", match.end())
        if not closer or closer[1] == match[0] or self._runs_into_prose(match.end(), closer.start()):
            return self.unclosed(match)
        self.math((match.end(), closer.start(1)), (match.start(), closer.end()), display)
        return closer.end()

    def math_environment(self, match: Match) -> int:
        name = match["environment"]
        closer = self.find(rf"\\(begin|end)\{{{re.escape(name)}\}}", match.end())
        if not closer or closer[1] == "begin":
            return self.unclosed(match)
        outer = match.start(), closer.end()
        if re.fullmatch(_BARE_ENVIRONMENTS, name):
            self.math(outer, outer, display=True)
        else:
            self.math((match.end(), closer.start()), outer, name != "math", name.rstrip("*"))
        return closer.end()

    def dollar(self, match: Match) -> int:
        start = match.end()
        end = next_dollar(self.text, start)
        inside, following = self.text[start:end], self.text[end + 1 : end + 2]
        is_other = not self.dollar_is_always_math and is_money_or_code(inside, following)
        if self.text.startswith("$", end) and not is_other and not opens_another(inside, following):
            self.math((start, end), (match.start(), end + 1), display=False)
            return end + 1
        if self.dollar_is_always_math or starts_like_a_formula(inside):
            return self.unclosed(match)
        self.keep(match)
        return start

    def _runs_into_prose(self, start: int, end: int) -> bool:
        inside = self.text[start:end]
        return "\n" in inside and holds_sentences(
            self.comments.sub(lambda found: "" if found.lastgroup else found[0], inside)
        )

    def unclosed(self, match: Match) -> int:
        """An opener with no closer is an error, unless the format lets it stand for itself."""
        message = f"this `{match[0]}` is never closed, so its formula is not read"
        if self.dollar_is_always_math or match[0] == "$$" or match[0].startswith("\\begin"):
            self.builder.error(self.passage, match.start(), message, "unclosed-formula")
        else:
            self.builder.warn(self.passage, match.start(), message, "unclosed-formula")
        self.keep(match)
        return match.end()


@cache
def _compile(rules: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in rules), re.MULTILINE)
