"""What every reader gives: a document as an ordered list of pieces.

Each piece is a `Passage`: it has `text`, and `span`, `original`, `is_verbatim` and `diagnostic` lead back to the file.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from verify.diagnostics import Diagnostic, Span
from verify.documents.source import Passage, Source

BlockKind = Literal["theorem", "proof", "definition", "example", "exercise", "solution", "remark"]
DirectiveKind = Literal["let", "assume"]


class Label(NamedTuple):
    name: str
    offset: int  # where it stood in the formula's text, which tells the row


@dataclass(frozen=True, slots=True, eq=False)
class Formula(Passage):
    """LaTeX with macros expanded, and without delimiters, comments, `\\label`, `\\tag` or `\\nonumber`.

    An outer `align`, `equation` or the like is named in `environment` and is not in the text, so `&` and `\\\\` may
    stand at the top level. Inner environments (`split`, `aligned`, `pmatrix`) stay in the text.
    """

    display: bool = False
    environment: str | None = None  # without its star
    labels: tuple[Label, ...] = ()  # from `\label`, `\tag` and each format's own way
    problem: str | None = None  # why it cannot be read, such as a macro that calls itself


@dataclass(frozen=True, slots=True, eq=False)
class Prose(Passage):
    """The words between two other pieces, without markup or code.

    A blank line ends a paragraph. In every format a reference to an equation reads `\\eqref{label}`.
    """


@dataclass(frozen=True, slots=True, eq=False)
class Heading(Passage):
    """`text` is the title. A title that holds formulas also follows as prose and formulas."""

    level: int = 1  # 1 is the outermost


@dataclass(frozen=True, slots=True, eq=False)
class Boundary(Passage):
    """Where a theorem, proof or the like opens or closes; lemmas, propositions and corollaries are `theorem`s.

    One opened by a run-in word such as "**Proof:**" may never close: it lasts until the next boundary or heading.
    """

    kind: BlockKind = "theorem"
    opens: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Directive(Passage):
    """The author's say, from a comment or the settings: `text` is what follows `verify: let` or `verify: assume`.

    It is in the claim language: `X, Z: matrix(n, p)` for `let`, a statement for `assume`; LaTeX goes between `$`.
    """

    kind: DirectiveKind = "assume"


Piece = Formula | Prose | Heading | Boundary | Directive


@dataclass(slots=True)
class Document:
    file: str
    pieces: list[Piece] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)  # the file itself and those it inputs, by `Span.file`
    inputs: set[str] = field(default_factory=set)  # the files that are part of it
    ignored: set[tuple[str, int]] = field(default_factory=set)  # the files and lines that the author wants no word on
    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    @property
    def formulas(self) -> list[Formula]:
        return [piece for piece in self.pieces if isinstance(piece, Formula)]

    def excerpt(self, span: Span) -> list[str]:
        return self.sources[span.file].lines(span.line, span.end_line)

    def cell(self, span: Span) -> tuple[int, int] | tuple[None, None]:
        """In a notebook, the cell where a span starts and the line within that cell, both from 1."""
        cells = self.sources[span.file].cells
        index = bisect_right(cells, (span.line, span.column), key=lambda line: line.position) - 1
        return (cells[index].cell, cells[index].line) if index >= 0 else (None, None)

    def ignore(self, lines: Iterable[tuple[str, int]]) -> None:
        self.ignored.update(lines)
        for diagnostics in (self.errors, self.warnings):
            diagnostics[:] = [each for each in diagnostics if (each.file, each.line) not in self.ignored]

    def ignores(self, span: Span) -> bool:
        return any((span.file, line) in self.ignored for line in range(span.line, span.end_line + 1))
