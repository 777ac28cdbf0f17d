"""A finding's source lines, cut at the place it points to."""

from __future__ import annotations

import re
from typing import NamedTuple

from verify.report.findings import Finding
from verify.report.wording import visible

MOST_LINES = 6
CONTEXT = 90  # characters kept on each side of the mark, as a paragraph may be one line
LONGEST_MARK = 240

_COMMAND = re.compile(r"\\[a-zA-Z]+")


class Line(NamedTuple):
    number: int
    before: str
    marked: str
    after: str


def quoted_lines(finding: Finding) -> list[Line]:
    span = finding.span
    skipped = max(0, min(span.line - finding.first_line - MOST_LINES // 2, len(finding.excerpt) - MOST_LINES))
    lines = []
    for number, source in enumerate(finding.excerpt[skipped : skipped + MOST_LINES], finding.first_line + skipped):
        source = source.rstrip()
        start = end = 0
        if span.line <= number <= span.end_line:
            start = max(span.column - 1, 0) if number == span.line else len(source) - len(source.lstrip())
            end = span.end_column - 1 if number == span.end_line else len(source)
            if end <= start + 1:  # a single place, or an insertion: mark the command or character that starts there
                source = source.ljust(start + 1)
                command = _COMMAND.match(source, start)
                end = command.end() if command else start + 1
        before, marked, after = source[:start], source[start:end], source[end:]
        if len(before) > CONTEXT:
            before = "..." + before[-CONTEXT:]
        after = _cut(after, CONTEXT if marked else LONGEST_MARK)
        lines.append(Line(number, visible(before), visible(_cut(marked, LONGEST_MARK)), visible(after)))
    return lines


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "..."


def width(text: str) -> int:
    """Columns in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def underlined(finding: Finding) -> list[tuple[str, str]]:
    """The quoted lines and the carets beneath them, each after what stands in its margin."""
    rows = []
    for line in quoted_lines(finding):
        rows.append((str(line.number), (line.before + line.marked + line.after).rstrip()))
        if line.marked:
            rows.append(("", " " * width(line.before) + "^" * max(width(line.marked), 1)))
    return rows
