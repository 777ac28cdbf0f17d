"""The text of a LaTeX file, once its macros are expanded."""

from __future__ import annotations

import re
from typing import ClassVar

from verify.documents.scanner import MATH_RULES, RUN_IN_RULES, Match, Scanner
from verify.documents.source import Passage

_LEVELS = {"part": 1, "chapter": 1, "section": 2, "frametitle": 3, "subsection": 3, "subsubsection": 4, "paragraph": 5}
_LAYOUT_ARGUMENTS = {"tabular": 1, "longtable": 1, "minipage": 1, "tabularx": 2}
# Commands whose arguments are not prose, with how many they take.
_SILENT = {
    **dict.fromkeys(
        "cite citep citet citealp parencite textcite label index pageref vspace hspace includegraphics bibliography "
        "bibliographystyle documentclass color textcolor pagestyle thispagestyle author date texttt Sexpr sout".split(),
        1,
    ),
    **dict.fromkeys(("deleted", "todo", "xout", "code", "Rcode"), 1),
    **dict.fromkeys("setlength setcounter addtocounter numberwithin".split(), 2),
}


class LatexScanner(Scanner):
    rules: ClassVar = {
        "comment": r"%(?P<remark>[^\n]*)(?:\n(?![ \t]*\n)[ \t]*)?",
        "line_break": r"\\\\\*?(?:\[[^\]\n]{0,20}\])?|\\[ ,;:!\n]|~|&",
        **MATH_RULES,
        **RUN_IN_RULES,
        "ensured_math": r"\\ensuremath\b",
        "section": rf"\\(?P<level>{'|'.join(_LEVELS)})\b\*?",
        "new_theorem": r"\\newtheorem\*?\s*\{(?P<short>\w+)\}(?:\[\w*\])?\s*\{(?P<long>[^{}]*)\}(?:\[\w*\])?",
        "picture": r"\\begin\{(?P<drawing>tikzpicture|picture|pspicture|algorithmic|thebibliography)\}",
        "block_edge": r"\\(?P<edge>begin|end)\{(?P<name>[^{}\n]{1,60})\}",
        "replacement": r"\\replaced\b",
        "wrong_choice": r"\\choice\b",
        "paragraph": r"\\(?:item|par)\b",
        "command": r"\\(?P<word>[A-Za-z@]+)\*?",
        "escape": r"\\[%$&#_{}]",
        "drop": r"\\.|[{}]",
    }
    comments: ClassVar = re.compile(r"\\.|%(?P<body>[^\n]*)", re.DOTALL)
    dollar_is_always_math: ClassVar = True

    def latex(self, start: int, end: int) -> Passage:
        return self.without_comments(self.passage.cut(start, end))

    def comment(self, match: Match) -> None:
        whole = self.passage.cut(match.start(), match.end("remark"))
        self.builder.comment(self.passage.cut(*match.span("remark")), whole)

    def line_break(self, match: Match) -> None:
        self.say(" ", match)

    def paragraph(self, match: Match) -> None:
        self.say("\n\n", match)

    def replacement(self, match: Match) -> int | None:
        """Tracked changes give the new text, and then the old."""
        if group := self.groups.group(self.groups.skip_arguments(match.end(), 0)):
            self.scan_within(group.start, group.end)
        return self.groups.skip_arguments(group.after, 1) if group else None

    def wrong_choice(self, match: Match) -> int | None:
        """In an exam, only a `\\CorrectChoice` is meant to be true."""
        following = self.find(r"\\(?:choice|[Cc]orrect[Cc]hoice|end\{\w*(?:choices|checkboxes)\})", match.end())
        return following.start() if following else None

    def ensured_math(self, match: Match) -> int | None:
        if group := self.groups.group(match.end()):
            self.math((group.start, group.end), (match.start(), group.after), display=False)
        return group.after if group else None

    def section(self, match: Match) -> int | None:
        if group := self.groups.group(self.groups.skip_arguments(match.end(), 0)):
            self.title(group.start, group.end, _LEVELS[match["level"]])
        return group.after if group else None

    def new_theorem(self, match: Match) -> None:
        kinds = self.builder.block_kinds
        words = re.findall(r"[a-z]+", match["long"].lower())
        kinds[match["short"].lower()] = next((kinds[word] for word in words if word in kinds), "remark")

    def picture(self, match: Match) -> int:
        return self.after(rf"\\end\{{{match['drawing']}\}}", match)

    def block_edge(self, match: Match) -> int | None:
        name, opens = match["name"].rstrip("*").lower(), match["edge"] == "begin"
        if kind := self.builder.block_kinds.get(name):
            self.builder.boundary(kind, self.passage.cut(*match.span()), opens)
            return None
        self.paragraph(match)
        if opens and name == "frame" and (title := self.groups.group(self.groups.skip_arguments(match.end(), 0))):
            self.title(title.start, title.end, _LEVELS["frametitle"])
            return title.after
        return self.groups.skip_arguments(match.end(), _LAYOUT_ARGUMENTS.get(name, 0)) if opens else None

    def command(self, match: Match) -> int | None:
        return self.groups.skip_arguments(match.end(), _SILENT[match["word"]]) if match["word"] in _SILENT else None


class PreambleScanner(LatexScanner):
    """Before `\\begin{document}` nothing is typeset, and a `$` may mean anything."""

    rules: ClassVar = {name: LatexScanner.rules[name] for name in ("comment", "new_theorem", "drop")}

    def prose(self, start: int, end: int) -> None:
        """There is none."""
