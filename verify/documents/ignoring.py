"""Which lines the author's `ignore`, `off` and `on` directives cover."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from verify.diagnostics import Span
from verify.documents.source import Passage, Source

# A notebook's lines are JSON strings, with quotes, commas and `\n` around them.
_JSON_FRAME = re.compile(r'\A\s*"|(?:\\n)?",?\s*\Z')


class Display(NamedTuple):
    outer: Span  # with its delimiters
    inner: Span


class Ignoring:
    def __init__(self) -> None:
        self.displays: list[Display] = []
        self._comments: list[Passage] = []
        self._off: dict[Source, int] = {}
        self._ranges: list[tuple[Source, int, int]] = []

    def obey(self, verb: str, comment: Passage) -> None:
        source, line = comment.source, comment.span().line
        if verb == "ignore":
            self._comments.append(comment)
        elif verb == "ignore-file":
            self._ranges.append((source, 1, source.line_count))
        elif verb == "off":
            self._off.setdefault(source, line)
        elif source in self._off:
            self._ranges.append((source, self._off.pop(source), line))

    def lines(self) -> set[tuple[str, int]]:
        ranges = {*self._ranges, *((source, line, source.line_count) for source, line in self._off.items())}
        covered = {(source.file, line) for source, first, last in ranges for line in range(first, last + 1)}
        return covered.union(self._single_lines())

    def _single_lines(self) -> Iterator[tuple[str, int]]:
        """`ignore` covers its own line, or the next if it stands alone; at a display's delimiter, all the display."""
        edges = {
            (display.outer.file, line): display
            for display in self.displays
            for line in (display.outer.line, display.outer.end_line)
        }
        written = cache(_written)  # one long line may hold many comments
        for comment in self._comments:
            source, span = comment.source, comment.span()
            line = span.line
            alone = written(source, line) == comment.original().partition("\n")[0].strip()
            if alone:
                following = range(span.end_line + 1, source.line_count + 1)
                line = next((number for number in following if written(source, number)), line)
            yield source.file, line
            if display := edges.get((source.file, line)):
                at_delimiter = not display.inner.line <= line <= display.inner.end_line
                if at_delimiter or (alone and line == display.outer.line):
                    yield from ((source.file, row) for row in range(display.outer.line, display.outer.end_line + 1))


def _written(source: Source, line: int) -> str:
    text = source.lines(line, line)[0]
    return (_JSON_FRAME.sub("", text) if source.cells else text).strip()
