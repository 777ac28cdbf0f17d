"""reStructuredText, with Sphinx's `math` role and directive, and the dollars that its extensions allow."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import ClassVar

from verify.documents.builder import Builder
from verify.documents.markdown import PROSE_DIRECTIVES
from verify.documents.scanner import MATH_RULES, RUN_IN_RULES, Match, Scanner
from verify.documents.source import Passage, Source

_OPTIONS = re.compile(r"(?:\n[ \t]+:[\w-]+:[^\n]*)*")
_LABEL_OPTION = re.compile(r":(?:label|name): *(\S+)")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[ \t]*\S[^\n]*)*")
# The default role is often set outside the file, and then only LaTeX between bare backticks shows it.
_MATH_BY_DEFAULT = re.compile(
    r"\.\. default-role:: math|(?<![^\s(])`[^`\n]{0,80}?\\(?:frac|sum|int|sqrt|alpha|beta|in)(?![a-z])"
)


@lru_cache(maxsize=1)
def _math_is_default(source: Source) -> bool:
    return bool(_MATH_BY_DEFAULT.search(source.text))


def read_rst(source: Source, builder: Builder) -> None:
    RstScanner(source.whole(), builder).scan()


class RstScanner(Scanner):
    rules: ClassVar = {
        "directive": r"^(?P<indent>[ \t]*(?:[-*] |[\d#]{1,2}\. )?)\.\. +(?:\w+:(?!:))?(?P<name>[\w-]+) ?::",
        "footnote": r"^[ \t]*\.\. \[[^\]\n]+\]",
        "comment": r"^(?P<margin>[ \t]*)\.\.(?=\s)",
        "heading": r"^(?P<words>[^\s=*#~^+-][^\n]*)\n(?P<rule>[=*#~^+\"-])(?P=rule){2,}[ \t]*$",
        "literal_block": r"::[ \t]*\n(?=[ \t]*\n)",
        "doctest": r"^[ \t]*>>> ",
        "literal": r"``[^`]{1,2000}``",
        "role": r"(?::(?P<before>[\w:-]{1,30}):)?`(?P<content>[^`]{1,5000})`(?::(?P<behind>\w{1,30}):|(?P<link>__?))?",
        "double_dollar": MATH_RULES["double_dollar"],
        "dollar": MATH_RULES["dollar"],
        **RUN_IN_RULES,
        "escape": r"\\[^\w\s]",
        "drop": r"^[=*#~^+-]{3,}[ \t]*$|\*{1,2}|\\ ",
    }

    def __init__(self, passage: Passage, builder: Builder) -> None:
        super().__init__(passage, builder)
        self._underlines: list[str] = []
        self._default_role = "math" if _math_is_default(passage.source) else None

    def directive(self, match: Match) -> int:
        name, end = match["name"], self._end_of_block(match["indent"], match.end())
        line_end = match.end() + len(self.text[match.end() : end].partition("\n")[0])
        options = _OPTIONS.match(self.text, line_end, end)
        body = options.end() if options else line_end
        if name == "math":
            self._displays(match, line_end, body, end)
        elif name in PROSE_DIRECTIVES or name in self.builder.block_kinds:
            self.scan_within(body if body > line_end else match.end(), end, self.builder.block_kinds.get(name))
        self.say("\n\n", match)
        return end

    def _displays(self, directive: Match, line_end: int, body: int, end: int) -> None:
        """A blank line separates two equations, unless it lies inside an environment."""
        parts = [(directive.end(), line_end), (body, end)] if body > line_end else [(directive.end(), end)]
        for start, stop in parts:
            paragraphs = [paragraph.span() for paragraph in _PARAGRAPH.finditer(self.text, start, stop)]
            if any(self.text.count("\\begin", *each) != self.text.count("\\end", *each) for each in paragraphs):
                paragraphs = [(start, stop)]
            for paragraph in paragraphs:
                self.math(paragraph, (directive.start(), end), display=True)
        if label := _LABEL_OPTION.search(self.text, line_end, body):
            self.builder.label(label[1])

    def footnote(self, match: Match) -> None:
        self.say("\n\n", match)

    def comment(self, match: Match) -> int:
        end = self._end_of_block(match["margin"], match.end())
        self.builder.comment(self.passage.cut(match.end(), end), self.passage.cut(match.end("margin"), end).strip())
        return end

    def heading(self, match: Match) -> None:
        if match["rule"] not in self._underlines:
            self._underlines.append(match["rule"])
        self.title(*match.span("words"), self._underlines.index(match["rule"]) + 1)

    def literal_block(self, match: Match) -> int:
        line = self.text[self.text.rfind("\n", 0, match.start()) + 1 : match.start()]
        self.say(":\n\n", match)
        return self._end_of_block(line[: len(line) - len(line.lstrip())], match.end() - 1)

    def doctest(self, match: Match) -> int:
        return self.after(r"\n[ \t]*\n|\Z", match)

    def literal(self, match: Match) -> None:
        """Code is not read."""

    def role(self, match: Match) -> None:
        role = match["before"] or match["behind"] or (None if match["link"] else self._default_role)
        if role == "math":
            self.math(match.span("content"), match.span(), display=False)
        elif role in ("eq", "math:numref"):
            self.cite(match["content"], match)
        elif role not in ("code", "cite"):
            self.say(match["content"].partition("<")[0].strip(), match)

    def _end_of_block(self, indent: str, position: int) -> int:
        """The end of the lines that are indented further than `indent`."""
        outdented = self.find(rf"\n {{0,{min(len(indent.expandtabs()), 200)}}}\S", position)
        return outdented.start() if outdented else len(self.text)
