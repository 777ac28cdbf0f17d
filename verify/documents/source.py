"""A file's text, and text derived from it that remembers where each character came from."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from verify.diagnostics import Diagnostic, Span

MAX_EXCERPT_CHARACTERS = 2_000


class CellLine(NamedTuple):
    position: tuple[int, int]  # the line and column of the notebook's file where this line of a cell starts
    cell: int
    line: int


@dataclass(slots=True, eq=False)
class Source:
    """One file, with `\\n` for every line ending. `file` is its path as reports show it."""

    file: str
    text: str = field(repr=False)
    cells: list[CellLine] = field(default_factory=list, repr=False)  # in a notebook, in order
    _line_starts: list[int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def line_count(self) -> int:
        return len(self._line_starts)

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def span(self, start: int, end: int) -> Span:
        return Span(self.file, *self.position(start), *self.position(end))

    def lines(self, first: int, last: int) -> list[str]:
        """Lines `first` to `last`, both included and counted from 1."""
        start = self._line_starts[first - 1]
        end = self._line_starts[last] - 1 if last < len(self._line_starts) else len(self.text)
        return self.text[start:end].split("\n")

    def diagnostic(self, offset: int, message: str, hint: str | None = None, code: str = "bad-input") -> Diagnostic:
        line, column = self.position(offset)
        start = self._line_starts[line - 1]
        excerpt = self.text[start : start + MAX_EXCERPT_CHARACTERS].partition("\n")[0]
        return Diagnostic(self.file, line, column, message, hint, code, excerpt if column <= len(excerpt) + 1 else None)

    def spell(self, text: str) -> str:
        """Text as it must be written into this file: a notebook holds it in JSON strings."""
        return json.dumps(text, ensure_ascii=False)[1:-1] if self.cells else text

    def whole(self) -> Passage:
        return Passage(self.text, self, (Run(0, 0, len(self.text), True),))


class Run(NamedTuple):
    """From `offset` up to the next run, a passage stands for the source's `start` to `end`.

    A verbatim run is a copy, character for character. Any other came from a macro or an escape.
    """

    offset: int
    start: int
    end: int
    verbatim: bool


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """Text taken from a source. Every `start` and `end` below is an offset into `text`."""

    text: str
    source: Source = field(repr=False)
    runs: tuple[Run, ...] = field(repr=False)  # never empty; the first has offset 0

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Where that part of the text stands in the file; a macro's expansion stands at the macro's use."""
        return self.source.span(*self.extent(start, end))

    def original(self, start: int = 0, end: int | None = None) -> str:
        """That part of the text as the file has it."""
        first, last = self.extent(start, end)
        return self.source.text[first:last]

    def typed(self, start: int = 0, end: int | None = None) -> str:
        """That part of the text as its author sees it, which in a notebook is without the JSON around it."""
        return self.text[start:end] if self.source.cells else self.original(start, end)

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether writing `source.spell(new)` over `span(start, end)` replaces just that part of the text."""
        return self.source.spell(self.text[start:end]) == self.original(start, end)

    def diagnostic(self, offset: int, message: str, hint: str | None = None, code: str = "bad-input") -> Diagnostic:
        return self.source.diagnostic(self.extent(offset, offset)[0], message, hint, code)

    def extent(self, start: int = 0, end: int | None = None) -> tuple[int, int]:
        """The source's offsets that enclose that part of the text."""
        runs = self._runs_of(start, len(self.text) if end is None else end)
        return min(run.start for run in runs), max(run.end for run in runs)

    def cut(self, start: int, end: int | None = None) -> Passage:
        end = len(self.text) if end is None else end
        return Passage(self.text[start:end], self.source, self._runs_of(start, end))

    def _runs_of(self, start: int, end: int) -> tuple[Run, ...]:
        end = min(end, len(self.text))
        start = min(start, end)
        first = bisect_right(self.runs, start, key=_offset) - 1
        last = max(first, bisect_right(self.runs, end - 1, key=_offset) - 1)
        runs = []
        for offset, low, high, verbatim in self.runs[first : last + 1]:
            if verbatim:
                low, high = max(low, low + start - offset), min(high, low + end - offset)
            runs.append(Run(max(offset - start, 0), low, high, verbatim))
        return tuple(runs)

    def stand_in(self, text: str, start: int = 0, end: int | None = None) -> Passage:
        """Other text that stands for that part of this one."""
        return Passage(text, self.source, (Run(0, *self.extent(start, end), False),))

    def strip(self) -> Passage:
        start = len(self.text) - len(self.text.lstrip())
        return self.cut(start, max(start, len(self.text.rstrip())))

    def replace(self, pattern: re.Pattern[str], by: str | Callable[[re.Match[str]], str]) -> Passage:
        parts, position = [], 0
        for match in pattern.finditer(self.text):
            text = by if isinstance(by, str) else by(match)
            if text != match[0]:
                parts += [self.cut(position, match.start()), self.stand_in(text, *match.span())]
                position = match.end()
        return join([*parts, self.cut(position)]) if parts else self


def join(parts: Iterable[Passage]) -> Passage:
    """One or more passages of one source, end to end."""
    parts = list(parts)
    runs: list[Run] = []
    length = 0
    for part in parts:
        for run in part.runs if part.text else ():
            if runs and run.verbatim and runs[-1].verbatim and runs[-1].end == run.start:
                runs[-1] = runs[-1]._replace(end=run.end)
            else:
                runs.append(Run(run.offset + length, run.start, run.end, run.verbatim))
        length += len(part.text)
    return Passage("".join(part.text for part in parts), parts[0].source, tuple(runs)) if runs else parts[0]


_offset = attrgetter("offset")
