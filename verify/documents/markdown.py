"""Markdown in its GitHub, Jekyll, MyST, Quarto and R Markdown forms."""

from __future__ import annotations

import html
import re
from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar

from verify.documents.builder import Builder
from verify.documents.definitions import DEFINERS
from verify.documents.model import BlockKind
from verify.documents.scanner import MATH_RULES, RUN_IN_RULES, Match, Scanner
from verify.documents.source import Passage, Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Directives of MyST and reStructuredText whose body is prose; the body of any other is code or data.
PROSE_DIRECTIVES = frozenset(
    "admonition attention caution danger error hint important note seealso tip warning topic sidebar margin dropdown "
    "toggle container only epigraph card tab-set tab-item div block assumption axiom property observation".split()
)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'-]+.*:|\s*\n\w+:).*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE = re.compile(r"^title: *[\"']?([^\"'\n|>]+)", re.MULTILINE)
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:[^\n]*\n|[ \t]*---\n(?:[ \t]*[\w-]+:[^\n]*\n)*[ \t]*---\n)*")
_LABEL_OPTION = re.compile(r"(?:label|name): *(\S+)")
_LABEL_AFTER = re.compile(r"[ \t]*(?:\(([\w:.-]+)\)[ \t]*$|\s?\{#([\w:.-]+)[^{}\n]*\})", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"(?<=\n)(?:[ \t]*>)+")
_ESCAPED_IN_MATH = re.compile(r"\\\\\\\\|\\\\|\\[_*]|&(?:lt|gt|amp|nbsp);")
_INDENTED_PROSE = re.compile(r"\s*(?:\$|\\\[|\\begin\{|<(?!-))")


def read_markdown(source: Source, builder: Builder) -> None:
    scanner = MarkdownScanner(source.whole(), builder)
    front = _FRONT_MATTER.match(scanner.text)
    if front:
        builder.macros.expand(scanner.passage.cut(0, front.end()))
        if title := _TITLE.search(front[0]):
            builder.heading(scanner.passage.cut(*title.span(1)), 1)
    scanner.scan(front.end() if front else 0)


class MarkdownScanner(Scanner):
    rules: ClassVar = {
        "fence": r"^[ \t>]*(?:[-*+] +|\d+\. +)?(?P<marks>`{3,}|~{3,})(?P<info>[^`\n]*)$",
        "division": r"^[ \t]*:{3,}(?P<attributes>[^\n]*)$",
        "indented": r"(?:(?<=\n\n)|\A)(?: {4}|\t)",
        "heading": r"^ {0,3}(?P<hashes>#{1,6})[ \t]+(?P<words>[^\n]*)$",
        "underlined": r"(?:(?<=\n\n)|\A)(?P<line>\w[^\n]{0,120})\n(?P<rule>={3,}|-{3,})[ \t]*$",
        "html_comment": "<!--",
        "struck_out": r"~~[^~\s][^~\n]{0,500}~~",
        "wrong_choice": r"^[ \t]*[-*+] \[ \] \$[^$\n]{1,500}\$\.?[ \t]*$",
        "line_comment": r"^(?:%|\[(?://|comment)\]: *(?:#|<>) *[(\"])(?P<remark>[^\n]*?)[)\"]?$",
        "code_element": r"<(?P<tag>pre|code|script|style|del|s|strike)\b(?P<settings>[^<>]{0,200})>",
        "liquid_block": r"\{%-? *(?P<liquid>highlight|comment)\b[^%]{0,200}%\}",
        "quoted_math": r"\$`(?P<quoted>[^`]{1,2000})`\$|\{math\}`(?P<role>[^`]{1,2000})`",
        "cross_reference": (
            r"(?:\{eq\}|:eqref:)`(?P<cited>[^`\n]{1,200})`|\\@ref\((?P<numbered>[^()\n]{1,200})\)"
            r"|@(?P<quarto>eq-[\w-]+)"
        ),
        "equation_label": r":eqlabel:`(?P<label>[^`\n]{1,200})`",
        "code_span": r"(?:\{[\w:]{1,30}\}|:\w{1,20}:)?(?P<ticks>`+)",
        "doubled_brackets": r"\\\\[(\[]",
        **MATH_RULES,
        **RUN_IN_RULES,
        "definition": rf"\\(?:{'|'.join(DEFINERS)})\b",
        "escape": r"\\[^\w\s]|\\_",
        "entity": r"&#?\w{1,10};",
        "drop": (
            r"\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,500}(?: \"[^\"\n]{0,200}\")?\)|!?\[(?=[^\[\]\n]{0,300}\]\()"
            r"|</?[A-Za-z][\w:-]{0,20}(?:\s[^<>$]{0,500})?/?>|\{%[^%\n]{0,300}%\}|https?://\S+|^(?: {0,3}>)+"
            r"|(?<![\s*])\*{1,3}|\*{1,3}(?![\s*])|(?<!\w)_{1,3}|_{1,3}(?!\w)"
        ),
    }

    def __init__(self, passage: Passage, builder: Builder) -> None:
        super().__init__(passage, builder)
        self._divisions: list[BlockKind | None] = []

    def latex(self, start: int, end: int) -> Passage:
        latex = self.passage.cut(start, end)
        if self.line_around(start, end)[0].lstrip().startswith(">"):
            latex = latex.replace(_QUOTE_MARKS, "")
        return self.builder.macros.expand(self.without_comments(latex.replace(_ESCAPED_IN_MATH, _unescape)))

    def is_display(self, start: int, end: int) -> bool:
        """Jekyll writes inline formulas between double dollars too."""
        before, after = self.line_around(start, end)
        in_sentence = before.strip(" \t>") or re.search(
            r"[A-Za-z]{2}|\$", _LABEL_AFTER.sub("", after.partition("<")[0])
        )
        return not in_sentence or "\n" in self.text[start:end] or self.text[start + 2].isspace()

    def double_dollar(self, match: Match) -> int:
        end = super().double_dollar(match)
        label = _LABEL_AFTER.match(self.text, end) if end > match.end() else None
        if label:
            self.builder.label(label[1] or label[2])
        return label.end() if label else end

    def doubled_brackets(self, match: Match) -> int:
        return self.bracketed_math(match)

    def struck_out(self, match: Match) -> None:
        """The author has taken it back."""

    def wrong_choice(self, match: Match) -> None:
        """A formula beside a box that is not ticked is an option, and no claim."""

    def quoted_math(self, match: Match) -> None:
        self.math(match.span("quoted" if match["quoted"] else "role"), match.span(), display=False)

    def fence(self, match: Match) -> int:
        marks = match["marks"]
        closer = self.find(rf"^[ \t>]*{marks}{marks[0]}*[ \t]*$", match.end())
        return self._block(match, match["info"], closer)

    def division(self, match: Match) -> int | None:
        attributes = match["attributes"].strip()
        if re.match(r"\{(?:math|code[\w-]*|literalinclude)\}", attributes):
            return self._block(match, attributes, self.find(r"^[ \t]*:{3,}[ \t]*$", match.end()))
        if attributes:
            words = re.findall(r"(?:^\{?|[.#:])([a-z]+)", attributes)
            self._divisions.append(next(filter(None, map(self.builder.block_kinds.get, words)), None))
        kind = self._divisions[-1] if self._divisions else None
        if kind:
            self.builder.boundary(kind, self.passage.cut(*match.span()), opens=bool(attributes))
        if not attributes:
            del self._divisions[-1:]
        return self._after_options(match.end())

    def _block(self, opener: Match, info: str, closer: Match | None) -> int:
        end, after = closer.span() if closer else (len(self.text), len(self.text))
        start = min(self._after_options(opener.end()), end)
        named = re.match(r"\s*(\{?)(?:prf:)?([\w=-]*)", info)
        braced, name = named.groups() if named else ("", "")
        if name == "math":
            self.math((start, end), (opener.start(), after), display=True)
            if label := _LABEL_OPTION.search(self.text, opener.end(), start):
                self.builder.label(label[1])
        elif braced and (name in PROSE_DIRECTIVES or name in self.builder.block_kinds or name in ("=latex", "=tex")):
            self.scan_within(start, end, self.builder.block_kinds.get(name))
        return after

    def _after_options(self, line_end: int) -> int:
        options = _OPTIONS.match(self.text, line_end + 1)
        return options.end() if options else line_end

    def indented(self, match: Match) -> int | None:
        """Whether an indented block is code depends on the lists around it, which takes a full parser to tell."""
        if self.builder.depth or _INDENTED_PROSE.match(self.text, match.end()):
            return None
        return self._indented_code.get(match.start())

    @cached_property
    def _indented_code(self) -> dict[int, int]:
        starts = [0, *(line.end() for line in re.finditer("\n", self.text)), len(self.text)]
        # MkDocs indents the body of a note, as a list item does.
        text = re.sub(r"(?m)^(?:!!!|\?\?\?)", "-  ", self.text)
        blocks = (token.map for token in _block_parser().parse(text) if token.type == "code_block" and token.map)
        return {starts[first]: starts[last] for first, last in blocks}

    def heading(self, match: Match) -> None:
        words = re.split(r"\{[#.-]|<!--", match["words"])[0].rstrip("# \t")
        self.title(match.start("words"), match.start("words") + len(words), len(match["hashes"]))

    def underlined(self, match: Match) -> None:
        self.title(*match.span("line"), 1 if match["rule"][0] == "=" else 2)

    def line_comment(self, match: Match) -> None:
        end = match.end() if match[0].startswith("%") else match.end("remark")
        self.builder.comment(self.passage.cut(match.start("remark"), end), self.passage.cut(*match.span()))

    def code_element(self, match: Match) -> int | None:
        closer = self.find(f"</{match['tag']}>", match.end())
        if closer and "math/tex" in match["settings"]:
            self.math((match.end(), closer.start()), (match.start(), closer.end()), "display" in match["settings"])
        return closer.end() if closer else None

    def liquid_block(self, match: Match) -> int:
        return self.after(rf"\{{%-? *end{match['liquid']} *-?%\}}", match)

    def code_span(self, match: Match) -> int | None:
        closer = self.find(rf"(?<!`){match['ticks']}(?!`)|\n[ \t]*\n", match.end())
        return closer.end() if closer and closer[0] == match["ticks"] else None

    def cross_reference(self, match: Match) -> None:
        self.cite(match["cited"] or match["numbered"] or match["quarto"], match)

    def equation_label(self, match: Match) -> None:
        self.builder.label(match["label"])

    def definition(self, match: Match) -> int:
        return self.builder.macros.define(match[0][1:], self.groups, match.end())


def _unescape(match: Match) -> str:
    """What authors write so that Markdown leaves their LaTeX alone."""
    written = match[0]
    if written.startswith("&"):
        return html.unescape(written).replace("\u00a0", " ")
    return "\\\\" if written.startswith("\\\\") else written[1]


@cache
def _block_parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")
