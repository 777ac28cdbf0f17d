"""MediaWiki's markup."""

from __future__ import annotations

from typing import ClassVar

from verify.documents.builder import Builder
from verify.documents.definitions import Macro
from verify.documents.scanner import RUN_IN_RULES, Match, Scanner
from verify.documents.source import Source

_BUILT_IN = {
    "R": "R",
    "Reals": "R",
    "reals": "R",
    "N": "N",
    "natnums": "N",
    "Z": "Z",
    "Q": "Q",
    "C": "C",
    "Complex": "C",
}


def read_wikitext(source: Source, builder: Builder) -> None:
    for name, letter in _BUILT_IN.items():
        builder.macros.table.setdefault(name, Macro(f"\\mathbb{{{letter}}}"))
    WikitextScanner(source.whole(), builder).scan()


class WikitextScanner(Scanner):
    rules: ClassVar = {
        "html_comment": "<!--",
        "math_element": r"<(?i:math)\b(?P<settings>[^<>]{0,200})(?<!/)>",
        "unread_element": r"<(?P<tag>nowiki|pre|code|source|syntaxhighlight|ref|chem|gallery)\b[^<>]{0,200}(?<!/)>",
        "heading": r"^(?P<marks>={1,6})(?P<words>[^=\n][^\n]*?)(?P=marks)[ \t]*$",
        "equation_number": r"\{\{Equation(?P<use>Ref|Note)\|(?P<number>[^{}|\n]{1,60})[^{}\n]{0,60}\}\}",
        "letter": r"\{\{(?:mvar|math)\|'{0,3}(?P<symbol>[^\W\d])'{0,3}\}\}",
        "math_template": r"\{\{tmath\|(?:1=)?",
        "citation": r"\{\{(?i:cite|citation|sfn|harv|reflist|main|see also|short description)",
        **RUN_IN_RULES,
        "entity": r"&#?\w{1,10};",
        "drop": (
            r"\[\[(?:[^\[\]|\n]{0,200}\|)?|\]\]|'{2,5}|\{\{[^{}|\n]{0,60}\|?|\}\}|^[:;*#]+"
            r"|</?[A-Za-z]\w{0,20}(?:\s[^<>]{0,500})?/?>|https?://\S+"
        ),
    }

    def math_element(self, match: Match) -> int:
        closer = self.find(r"<(/?)(?i:math)\b[^<>]{0,200}>", match.end())
        if not closer or not closer[1]:
            self.builder.error(self.passage, match.start(), "this `<math>` is never closed", "unclosed-formula")
            return match.end()
        before, after = self.line_around(match.start(), closer.end())
        alone = not before.strip(": \t") and (":" in before or not after.strip(" .,;"))
        if "chem" not in match["settings"]:
            display = alone or "block" in match["settings"] or "{{NumBlk" in before
            self.math((match.end(), closer.start()), (match.start(), closer.end()), display)
        return closer.end()

    def unread_element(self, match: Match) -> int:
        return self.after(f"</{match['tag']}>", match)

    def heading(self, match: Match) -> None:
        self.title(*match.span("words"), len(match["marks"]))

    def equation_number(self, match: Match) -> None:
        if match["use"] == "Ref":
            self.builder.label(match["number"])
        else:
            self.cite(match["number"], match)

    def letter(self, match: Match) -> None:
        self.math(match.span("symbol"), match.span(), display=False)

    def math_template(self, match: Match) -> int | None:
        if inner := self.groups.group(match.start() + 1):
            self.math((match.end(), inner.end), (match.start(), inner.after), display=False)
        return inner.after + 1 if inner else None

    def citation(self, match: Match) -> int | None:
        template = self.groups.group(match.start())
        return template.after if template else None
