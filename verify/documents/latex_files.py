"""A LaTeX document and the files that it brings in. Macros are expanded first: one may open or close a display."""

from __future__ import annotations

import os
import re
from pathlib import Path

from verify.documents.builder import Builder
from verify.documents.groups import Groups
from verify.documents.latex import LatexScanner, PreambleScanner
from verify.documents.scanner import Match
from verify.documents.source import Passage, Source, join

_CODE = "verbatim|Verbatim|lstlisting|minted|comment|alltt|filecontents|Sinput|Soutput|Scode|knitrout|pycode|sageblock"
_NOT_TYPESET = re.compile(
    rf"\\begin\{{(?P<code>(?:{_CODE})\*?)\}}|(?P<chunk>^<<[^\n]*>>=)|(?P<iffalse>\\iffalse\b)"
    r"|(?P<verb>\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])[^\n]{0,500}?(?P=mark)|\\(?:url|href|lstinline)\{[^{}\n]*\})"
    r"|(?P<end>\\end\{document\}|^[ \t]*\\endinput\b)|\\.|%[^\n]*",
    re.MULTILINE,
)
# R's `$` opens no formula. The command itself stays, so that a formula around it is unread and never read in part.
_CODE_WITH_DOLLAR = re.compile(r"\\(?:Sexpr|R?code)\{[^{}$]{0,300}\$[^{}]{0,300}\}")
_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[A-Za-z@]*|else|fi)(?![A-Za-z])|\\.|%[^\n]*")
_FILE_COMMAND = re.compile(
    r"\\(?P<command>input|include|subfile|import|subimport|usepackage|RequirePackage)(?![A-Za-z@])"
    r"|\\(?:(?:re)?newcommand|def)\b[^{}\n]{0,80}(?:\{\\[A-Za-z@]+\}[^{}\n]{0,80})?(?=\{)"
    r"|\\.|%[^\n]*"
)
_BARE_FILE_NAME = re.compile(r"[ \t]+([\w./-]+)")
_BODY = re.compile(r"^[^%\n]*?\\begin\{document\}", re.MULTILINE)
_MAIN_FILE = re.compile(r"^(?:% ?!TeX root ?= ?|\\documentclass\[(?=.*\{subfiles\}))([^\]\n]+)", re.I | re.MULTILINE)
_PART_OF_TEX = ("glyphtounicode", "epsf", "xy", "xypic", "pdfcolor", "pstricks", "amssym")


def read_latex(source: Source, builder: Builder) -> None:
    if named := _MAIN_FILE.search(source.text, 0, 1_000):
        main = Path(source.file).parent / f"{named[1].strip().removesuffix('.tex')}.tex"
        if builder.folder.allows(main) and os.path.isfile(main) and not main.samefile(source.file):
            builder.include(source.whole().cut(*named.span(1)), [main], lambda found: read_macros(found, builder))
    _read(source, builder, LatexScanner)


def read_macros(source: Source, builder: Builder) -> None:
    """Learn the definitions in a file, and in those it inputs, and nothing else."""
    _read(source, builder, PreambleScanner)


def _read(source: Source, builder: Builder, scanner: type[LatexScanner]) -> None:
    passage = _typeset_part(source.whole()).replace(_CODE_WITH_DOLLAR, lambda code: code[0].replace("$", "."))
    if body := _BODY.search(passage.text):
        _read_part(passage.cut(0, body.end()), builder, PreambleScanner)
        if scanner is LatexScanner:
            _read_part(passage.cut(body.end()), builder, scanner)
    else:
        _read_part(passage, builder, scanner)


def _read_part(passage: Passage, builder: Builder, scanner: type[LatexScanner]) -> None:
    """Read up to each command that brings in a file, then that file: it may define macros for what follows."""
    groups = Groups(passage.text)
    start = position = 0
    while match := _FILE_COMMAND.search(passage.text, position):
        position = match.end()
        if match["command"]:
            scanner(builder.macros.expand(passage.cut(start, match.start())), builder).scan()
            start = position = _bring_in(match, passage, groups, builder, scanner)
        elif match[0].startswith(("\\new", "\\renew", "\\def")) and (definition := groups.group(position)):
            position = definition.after
    scanner(builder.macros.expand(passage.cut(start)), builder).scan()


def _bring_in(match: Match, passage: Passage, groups: Groups, builder: Builder, scanner: type[LatexScanner]) -> int:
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

    def read_input(found: Source) -> None:
        builder.document.inputs.add(found.file)
        _read(found, builder, scanner)

    file = name.text.strip('"')
    if command in ("usepackage", "RequirePackage"):
        _load_own_packages(name, folders[0], builder)
    elif file.removesuffix(".tex") not in _PART_OF_TEX and "#" not in file:
        builder.include(name, [folder / f"{file}{end}" for folder in folders for end in (".tex", "")], read_input)
    return position


def _load_own_packages(names: Passage, folder: Path, builder: Builder) -> None:
    """Only the author's own packages lie beside the document."""
    for package in names.text.split(","):
        path = folder / f"{package.strip()}.sty"
        if builder.folder.allows(path) and os.path.isfile(path) and str(path) not in builder.document.sources:
            builder.include(names, [path], lambda found: read_macros(found, builder))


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
