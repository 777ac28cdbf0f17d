"""LaTeX files. Macros are expanded first, since one may open or close a display."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import ClassVar

from verify.documents.builder import Builder
from verify.documents.groups import Groups
from verify.documents.scanner import MATH_RULES, RUN_IN_RULES, Match, Scanner
from verify.documents.source import Passage, Source, join

_CODE = "verbatim|Verbatim|lstlisting|minted|comment|alltt|filecontents|Sinput|Soutput|Scode|knitrout|pycode|sageblock"
_NOT_TYPESET = re.compile(
    rf"\\begin\{{(?P<code>(?:{_CODE})\*?)\}}|(?P<chunk>^<<[^\n]*>>=)|(?P<iffalse>\\iffalse\b)"
    r"|(?P<verb>\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])[^\n]{0,500}?(?P=mark)|\\(?:url|href|lstinline)\{[^{}\n]*\})"
    r"|(?P<end>\\end\{document\}|^[ \t]*\\endinput\b)|\\.|%[^\n]*",
    re.MULTILINE,
)
_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[A-Za-z@]*|else|fi)(?![A-Za-z])|\\.|%[^\n]*")
_FILE_COMMAND = re.compile(
    r"\\(?P<command>input|include|subfile|import|subimport|usepackage|RequirePackage)(?![A-Za-z@])"
    r"|(?P<body>\\begin\{document\})|\\(?:(?:re)?newcommand|def)\b[^{}\n]{0,80}(?:\{\\[A-Za-z@]+\}[^{}\n]{0,80})?(?=\{)"
    r"|\\.|%[^\n]*"
)
_BARE_FILE_NAME = re.compile(r"[ \t]+([\w./-]+)")
_MAIN_FILE = re.compile(r"^% ?!TeX root ?= ?(\S.*?) *$", re.IGNORECASE | re.MULTILINE)
_LEVELS = {"part": 1, "chapter": 1, "section": 2, "frametitle": 3, "subsection": 3, "subsubsection": 4, "paragraph": 5}
# Commands whose arguments are not prose, with how many they take.
_SILENT = {
    **dict.fromkeys(
        "cite citep citet citealp parencite textcite label index pageref vspace hspace includegraphics bibliography "
        "bibliographystyle documentclass color textcolor pagestyle thispagestyle author date texttt Sexpr".split(),
        1,
    ),
    **dict.fromkeys("setlength setcounter addtocounter numberwithin".split(), 2),
}


def read_latex(source: Source, builder: Builder) -> None:
    if source.file == builder.document.file and (named := _MAIN_FILE.search(source.text, 0, 1_000)):
        main = Path(source.file).parent / named[1]
        if builder.folder.allows(main) and os.path.isfile(main) and not main.samefile(source.file):
            name = source.whole().cut(*named.span(1))
            builder.include(name, [main], lambda found: _read(found, builder, preamble_only=True))
    _read(source, builder)


def read_macros(source: Source, builder: Builder) -> None:
    """Learn the definitions in a file, and in those it inputs, and nothing else."""
    _read(source, builder, preamble_only=True)


def _read(source: Source, builder: Builder, preamble_only: bool = False) -> None:
    """Read up to each command that brings in a file, then that file: it may define macros for what follows."""
    passage = _typeset_part(source.whole())
    groups = Groups(passage.text)
    start = position = 0
    while match := _FILE_COMMAND.search(passage.text, position):
        position = match.end()
        if match["command"] or match["body"]:
            _scan(passage.cut(start, match.start()), builder, preamble_only)
            if match["body"] and preamble_only:
                return
            start = position = (
                _bring_in(match, passage, groups, builder, preamble_only) if match["command"] else position
            )
        elif match[0].startswith(("\\new", "\\renew", "\\def")) and (definition := groups.group(position)):
            position = definition.after
    _scan(passage.cut(start), builder, preamble_only)


def _scan(passage: Passage, builder: Builder, preamble_only: bool) -> None:
    expanded = builder.macros.expand(passage)
    if not preamble_only:
        LatexScanner(expanded, builder).scan()


def _bring_in(match: Match, passage: Passage, groups: Groups, builder: Builder, preamble_only: bool) -> int:
    command, position = match["command"], groups.skip_arguments(match.end(), 0)
    folders = [Path(builder.document.file).parent, Path(passage.source.file).parent, builder.folder.root]
    if command.endswith("import") and (folder := groups.group(position)):
        folders, position = [each / groups.contents(folder) for each in reversed(folders[:2])], folder.after
    if group := groups.group(position):
        name, position = builder.macros.expand(passage.cut(group.start, group.end)).strip(), group.after
    elif bare := _BARE_FILE_NAME.match(passage.text, position):
        name, position = passage.cut(*bare.span(1)), bare.end()
    else:
        return position
    if command in ("usepackage", "RequirePackage"):
        # Only the author's own packages lie beside the document.
        for package in name.text.split(","):
            path = folders[0] / f"{package.strip()}.sty"
            if builder.folder.allows(path) and os.path.isfile(path) and str(path) not in builder.document.sources:
                builder.include(name, [path], lambda found: read_macros(found, builder))
    else:
        file = name.text.strip('"')
        candidates = [folder / f"{file}{ending}" for folder in folders for ending in (".tex", "")]
        builder.include(name, candidates, lambda found: _read(found, builder, preamble_only))
    return position


def _typeset_part(passage: Passage) -> Passage:
    """The passage without code, false conditionals and whatever follows the end of the document."""
    text, parts = passage.text, []
    start = position = 0
    while match := _NOT_TYPESET.search(text, position):
        position = match.end()
        if match["code"] or match["chunk"]:
            closer = f"\\end{{{match['code']}}}" if match["code"] else "\n@"
            found = text.find(closer, position)
            position = len(text) if found < 0 else found + len(closer)
        elif match["iffalse"] and not re.search(
            r"\\let\s*\\[\w@]+\s*=?\s*\Z", text[max(match.start() - 60, 0) : match.start()]
        ):
            position = _end_of_false_branch(text, position)
        elif match["end"]:
            position = len(text)
        elif not match["verb"]:
            continue
        parts.append(passage.cut(start, match.start()))
        start = position
    return join([*parts, passage.cut(start)])


def _end_of_false_branch(text: str, position: int) -> int:
    depth = 1
    for match in _CONDITIONAL.finditer(text, position):
        word = match[1] or ""
        depth += word.startswith("if") - (word == "fi")
        if depth == 0 or (depth == 1 and word == "else"):
            return match.end()
    return len(text)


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
        return self.groups.skip_arguments(match.end(), name in ("tabular", "minipage")) if opens else None

    def command(self, match: Match) -> int | None:
        return self.groups.skip_arguments(match.end(), _SILENT[match["word"]]) if match["word"] in _SILENT else None
