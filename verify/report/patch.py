"""The suggested fixes as a patch for `git apply`. No document is ever edited here."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from verify.report.files import relative_path
from verify.report.findings import result_findings
from verify.results import Fix, Report

_LINE_BREAK = re.compile(r"\r\n?|\n")
_GIT_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True, slots=True)
class Patch:
    text: str
    applied: int
    left: int  # failures with no fix, or with one that cannot be placed in the file as it now is


def make_patch(report: Report) -> Patch:
    failures = [f.result for f in result_findings(report.results) if f.result and f.level == "error"]
    fixes: dict[str, list[Fix]] = {}
    for result in failures:
        if result.fix and result.fix.span:
            fixes.setdefault(result.fix.span.file, []).append(result.fix)
    diffs: list[str] = []
    applied = 0
    for file, wanted in fixes.items():
        try:
            before = Path(file).read_bytes().decode(errors="surrogateescape")  # line ends and a BOM must survive
        except OSError:
            continue
        after, count = _mended(before, wanted)
        diffs += _diff(relative_path(file, Path.cwd()), before, after)
        applied += count
    return Patch("".join(diffs), applied, len(failures) - applied)


def _mended(source: str, fixes: list[Fix]) -> tuple[str, int]:
    """The source after those fixes that still match it and do not overlap, and how many they are."""
    starts = [int(source.startswith("\ufeff")), *(match.end() for match in _LINE_BREAK.finditer(source))]
    line_end = "\r\n" if "\r\n" in source else "\n"
    edits = []
    for fix in fixes:
        if (span := fix.span) and 1 <= span.line <= span.end_line <= len(starts):
            start, end = starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1
            if _LINE_BREAK.sub("\n", source[start:end]) == _LINE_BREAK.sub("\n", fix.original):
                edits.append((start, end, _LINE_BREAK.sub(line_end, fix.replacement)))

    pieces: list[str] = []
    position = count = 0
    for edit in sorted(set(edits)):  # one wrong row breaks two links, which then share a fix
        start, end, replacement = edit
        if start >= position:
            pieces += [source[position:start], replacement]
            position = end
            count += edits.count(edit)
    return "".join(pieces) + source[position:], count


def _diff(path: str, before: str, after: str) -> Iterator[str]:
    names = _header_name(f"a/{path}"), _header_name(f"b/{path}")
    for line in difflib.unified_diff(_GIT_LINE.findall(before), _GIT_LINE.findall(after), *names):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _header_name(path: str) -> str:
    """As git writes it: quoted, with octal escapes, unless it is plain."""
    if re.fullmatch(r"[\w./+-]+", path, re.ASCII):
        return path
    escaped = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in os.fsencode(path))
    return f'"{"".join(escaped)}"'
