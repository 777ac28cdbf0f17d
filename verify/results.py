"""What a run found, as plain data. Every report is a view of this, and the JSON report is exactly this."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from verify.diagnostics import Diagnostic, Span
from verify.kernel.verdicts import Verdict

SCHEMA_VERSION = 1

Blame = Literal["origin", "inherited"]
Expectation = Literal["holds", "refuted", "conditional", "vacuous"]
Shown = str | list[str] | list[list[str]]  # a number, a vector, or the rows of a matrix


@dataclass(slots=True)
class EngineResult:
    verdict: Verdict
    cases: int | None = None
    sizes: list[dict[str, int]] = field(default_factory=list)
    reason: str | None = None


@dataclass(slots=True)
class Fix:
    """A small edit that was checked to make a wrong step true."""

    description: str  # change `-` to `+`
    text: str  # the step after the edit, in the author's notation
    verdict: Verdict  # of the step after the edit
    span: Span | None = None  # what to replace; None where the source holds it only through a macro or an escape
    original: str = ""
    replacement: str = ""
    latex: str | None = None  # the link's `latex` after the edit


@dataclass(slots=True)
class Plot:
    """Both sides of a link against its one free number; None where a side is undefined."""

    variable: str
    points: list[float]
    left: list[float | None]
    right: list[float | None]


@dataclass(slots=True)
class Result:
    """A claim, a step of one, or a link of a document. Prose fields put formulas between backticks."""

    file: str
    line: int
    end_line: int
    id: str
    text: str
    verdict: Verdict
    column: int = 1
    end_column: int = 1
    rests_on: str | None = None
    strength: Verdict | None = None
    reason: str | None = None
    engines: dict[str, EngineResult] = field(default_factory=dict)
    blame: Blame | None = None
    inherited_from: int | None = None  # the line of the earlier wrong step
    counterexample: dict[str, Any] | None = None  # for `conditional`, the case where a term is undefined
    sides: list[Shown] | None = None
    conditions: list[str] = field(default_factory=list)
    fix: Fix | None = None
    steps: list[Result] = field(default_factory=list)
    explanation: list[str] = field(default_factory=list)  # the proof, or the counterexample worked through
    expect: Expectation | None = None  # None for a link
    passed: bool = True  # False makes the run exit 1
    title: str | None = None
    source: str | None = None
    note: str | None = None
    excerpt: list[str] = field(default_factory=list)  # source lines `line` to `end_line`, where a report quotes them
    latex: str | None = None  # the link with macros expanded, for typesetting
    cell: int | None = None  # in a notebook, from 1
    cell_line: int | None = None
    reading: list[str] = field(default_factory=list)  # how the notation was understood
    used: list[str] = field(default_factory=list)  # the lemmas, definitions, premises and standard facts relied on
    suspicion: float | None = None  # from 0 to 1, for an `unknown` link that failed without enough evidence
    plot: Plot | None = None
    given: list[str] = field(default_factory=list)  # the assumptions of a claim or a step, as written
    baselined: bool = False


@dataclass(slots=True)
class Report:
    command: Literal["check", "audit", "replay"]
    results: list[Result] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)  # our own: a crash, or engines that contradict each other
    shard: tuple[int, int] | None = None
    schema: int = SCHEMA_VERSION

    @property
    def exit_status(self) -> int:
        if self.faults:
            return 3
        if self.errors:
            return 2
        return 0 if all(result.passed for result in self.results) else 1
