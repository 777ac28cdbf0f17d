"""What a report calls to the reader's attention, worded once for all formats."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from verify.diagnostics import Diagnostic, Span
from verify.kernel.verdicts import HOLDS, Verdict
from verify.report.wording import blame_text, case_text, fix_text, formulas, squeezed, value_text, verdict_text
from verify.results import Report, Result

# `expected` is what a claim file asked for; `known` is what a baseline holds.
Level = Literal["error", "warning", "expected", "known"]

RULES = {
    "wrong-step": "A step of a derivation is false.",
    "false-claim": "A claim is false.",
    "missing-condition": "The assumptions allow a case in which a term is undefined.",
    "vacuous": "No case meets the assumptions.",
    "undecided": "No engine decided the claim.",
    "unexpected-verdict": "The verdict is not the one that was expected or required.",
}
_FLAWED = (Verdict.REFUTED, Verdict.VACUOUS, Verdict.CONDITIONAL)


@dataclass(frozen=True, slots=True)
class Finding:
    """`message` and the notes are prose, with formulas between backticks."""

    level: Level
    code: str
    message: str
    span: Span
    identity: str  # what it is about, with nothing of where it stands
    excerpt: list[str] = field(default_factory=list)  # source lines, from `first_line`
    first_line: int = 1
    notes: list[tuple[str, str]] = field(default_factory=list)
    result: Result | None = None
    echo: Result | None = None  # the next link, where the same wrong row breaks that too

    @property
    def fingerprint(self) -> str:
        """Stays the same when the text is moved, indented or wrapped anew."""
        content = f"{self.code}\n{''.join(self.identity.split())}"
        return hashlib.sha256(content.encode(errors="backslashreplace")).hexdigest()[:20]

    @property
    def place(self) -> str:
        place = f"{self.span.file}:{self.span.line}:{self.span.column}" if self.span.line else self.span.file
        if self.result and self.result.cell:
            return f"{place} (cell {self.result.cell}, line {self.result.cell_line})"
        return place

    def lines(self) -> list[str]:
        """The finding as prose, for formats that quote no source."""
        subject = [f"`{squeezed(self.result.text)}`"] if self.result else []
        return [self.message, *subject, *(f"{label}: {note}" for label, note in self.notes)]


def findings(report: Report) -> list[Finding]:
    return [*result_findings(report.results), *input_findings(report)]


def result_findings(results: Iterable[Result]) -> list[Finding]:
    """One wrong row is one finding, though it breaks two links."""
    found: list[Finding] = []
    for finding in _each_finding(results):
        link = finding.result
        if link and found and _is_echo(link, found[-1]):
            also = "also breaks", f"the link to the next expression, on line {link.end_line}"
            found[-1] = replace(found[-1], echo=link, notes=[*found[-1].notes, also])
        else:
            found.append(finding)
    return found


def _is_echo(link: Result, earlier: Finding) -> bool:
    origin = earlier.result
    if origin is None or earlier.echo or link.expect or (origin.blame, link.blame) != ("origin", "inherited"):
        return False
    shares_a_side = origin.file == link.file and (link.line, link.column) < (origin.end_line, origin.end_column)
    return shares_a_side and origin.passed == link.passed


def _each_finding(results: Iterable[Result]) -> Iterator[Finding]:
    for result in results:
        yield from (_finding(step, result) for step in result.steps if _fails(step) or step.verdict in _FLAWED)
        # A derivation is a finding itself only where no step accounts for its failure: it expected a flaw.
        if (_fails(result) and not any(map(_fails, result.steps))) or (result.verdict in _FLAWED and not result.steps):
            yield _finding(result, result)


def input_findings(report: Report) -> Iterator[Finding]:
    yield from (diagnostic_finding(warning, "warning") for warning in report.warnings)
    yield from (diagnostic_finding(error, "error") for error in report.errors + report.faults)


def _fails(result: Result) -> bool:
    return not result.passed or result.baselined


def suspects(report: Report) -> list[Result]:
    """Links that failed without enough evidence to be refuted, likeliest first."""
    doubted = (result for result in report.results if result.suspicion and result.verdict is Verdict.UNKNOWN)
    return sorted(doubted, key=lambda result: -(result.suspicion or 0))


def suspect_finding(link: Result) -> Finding:
    message = f"this step may be wrong (suspicion {link.suspicion:.2f})"
    return Finding("warning", "suspect", message, _span(link), link.text, link.excerpt, link.line, notes(link), link)


def diagnostic_finding(diagnostic: Diagnostic, level: Level) -> Finding:
    line, column = diagnostic.line, diagnostic.column
    return Finding(
        level,
        diagnostic.code,
        diagnostic.message,
        Span(diagnostic.file, line, column, line, column + 1),
        identity=diagnostic.message + (diagnostic.excerpt or ""),
        excerpt=[diagnostic.excerpt] if diagnostic.excerpt else [],
        first_line=line,
        notes=[("hint", diagnostic.hint)] if diagnostic.hint else [],
    )


def _finding(result: Result, claim: Result) -> Finding:
    """`claim` is the result that this one is a step of, or else the same one."""
    is_link = result.expect is None
    code, message = _headline(result, is_step=is_link or result is not claim)
    return Finding(
        _level(result),
        code,
        message if is_link else f"{result.id}: {message}",
        _span(result),
        identity=result.text if is_link else f"{claim.id}:{result.text}",
        excerpt=result.excerpt,
        first_line=result.line,
        notes=notes(result),
        result=result,
    )


def _level(result: Result) -> Level:
    if result.baselined:
        return "known"
    if not result.passed:
        return "error"
    return "warning" if result.expect is None else "expected"


def _headline(result: Result, is_step: bool) -> tuple[str, str]:
    match result.verdict:
        case Verdict.REFUTED:
            return ("wrong-step", "this step is false") if is_step else ("false-claim", "this claim is false")
        case Verdict.CONDITIONAL:
            return "missing-condition", "this holds only where it is defined"
        case Verdict.VACUOUS:
            return "vacuous", "no case meets the assumptions"
        case verdict if verdict not in HOLDS:
            return "undecided", "this could not be decided"
    if result.expect == "holds":
        return "unexpected-verdict", f"this is {result.verdict}, which is less than was required"
    return "unexpected-verdict", f"this is {result.verdict}, but was expected to be {result.expect}"


def _span(result: Result) -> Span:
    """The smallest place to point at: the token to change, if that is known and lies in the step."""
    token = result.fix.span if result.fix else None
    if token and token.file == result.file and result.line <= token.line <= result.end_line:
        return token
    return Span(result.file, result.line, result.column, result.end_line, result.end_column)


def notes(result: Result) -> list[tuple[str, str]]:
    """The evidence and advice that go with a verdict, each under a label."""
    is_conditional = result.verdict is Verdict.CONDITIONAL
    surprising = not result.passed and result.expect not in (None, "holds") and result.verdict not in HOLDS
    sides = zip(("left", "right"), result.sides or [], strict=False)
    labelled = [
        ("given", formulas(result.given)),
        ("expected", result.expect if surprising else ""),
        ("verdict", verdict_text(result) if verdict_text(result) != result.verdict else ""),
        ("why", result.reason),
        ("undefined at" if is_conditional else "counterexample", case_text(result.counterexample or {})),
        ("sides", ", ".join(f"{side} `{value_text(value)}`" for side, value in sides)),
        ("needs", formulas(result.conditions)),
        ("blame", blame_text(result)),
        ("fix", fix_text(result.fix) if result.fix else ""),
        ("read as", "; ".join(result.reading)),
        ("using", "; ".join(result.used)),
        ("note", result.note),
        ("source", result.source),
    ]
    return [(label, note) for label, note in labelled if note]
