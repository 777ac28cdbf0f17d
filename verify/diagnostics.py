"""Source spans, input errors and the limits on input."""

from __future__ import annotations

from dataclasses import dataclass

MAX_FILE_BYTES = 20_000_000
MAX_NESTING = 100
MAX_FORMULA_TOKENS = 5_000
MAX_MACRO_EXPANSIONS = 10_000
MAX_MACRO_CHARACTERS = 200_000  # that one use of a macro may expand to
MAX_INPUTS = 2_000  # files that one document may input
MAX_INPUT_DEPTH = 20
MAX_MATRIX_SIDE = 500
MAX_EXPONENT = 100_000
MAX_NUMBER_BITS = 2_000_000
MAX_SUM_TERMS = 1_000_000
MAX_TERM_NODES = 100_000


@dataclass(frozen=True, slots=True)
class Span:
    """Lines and columns count from 1, in characters; `end_column` is just past the last one."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning about the input, as reports show it."""

    file: str
    line: int
    column: int
    message: str
    hint: str | None = None
    code: str = "bad-input"
    excerpt: str | None = None


class InputError(Exception):
    """Bad input whose place in a file is known."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        return f"{self.diagnostic.file}:{self.diagnostic.line}:{self.diagnostic.column}: {self.diagnostic.message}"


class FormulaError(Exception):
    """A formula that cannot be read or typed. `start` and `end` are offsets into its text."""

    def __init__(self, message: str, start: int, end: int, hint: str | None = None) -> None:
        super().__init__(message, start, end, hint)
        self.message, self.start, self.end, self.hint = message, start, end, hint

    def __str__(self) -> str:
        return self.message


class LimitError(Exception):
    """Work past one of the limits above was asked for."""
