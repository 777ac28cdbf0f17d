"""Findings, put at their places in the file and held against what was expected."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from verify.claims.model import Claim, Statement
from verify.kernel.verdicts import HOLDS, Verdict, worst
from verify.options import Options
from verify.results import EngineResult, Expectation, Fix, Result
from verify.run.findings import Finding, Repair


def claim_result(claim: Claim, findings: Sequence[Finding], options: Options) -> Result:
    steps = [_result(claim, *pair, options) for pair in zip(claim.statements, findings, strict=True)]
    if not claim.is_derivation:
        return steps[0]
    verdict = worst(step.verdict for step in steps)
    weakest = [step for step in steps if step.verdict is verdict]
    passed = all(step.passed for step in steps)
    if claim.expect is not None:  # it speaks for the steps that expect nothing of their own
        passed = _meets(verdict, claim.expect, options)
        passed &= all(step.passed for step in steps if step.expect != "holds")
        for step in steps:
            step.passed |= passed
    return Result(
        claim.span.file,
        claim.span.line,
        claim.span.end_line,
        claim.id,
        "; ".join(step.text for step in steps),
        verdict,
        column=claim.span.column,
        end_column=claim.span.end_column,
        rests_on=next((step.rests_on for step in weakest if step.rests_on != "kernel"), "kernel"),
        strength=min((step.strength for step in weakest if step.strength), key=lambda v: v.rank, default=None),
        reason=weakest[0].reason,
        engines=_weakest_by_engine(steps),
        blame=weakest[0].blame,
        counterexample=weakest[0].counterexample,
        conditions=list(dict.fromkeys(condition for step in steps for condition in step.conditions)),
        steps=steps,
        expect=claim.expect or _expected_of(steps),
        passed=passed,
        title=claim.title,
        source=claim.source,
        note=claim.note,
        given=steps[0].given,
    )


def _weakest_by_engine(steps: Sequence[Result]) -> dict[str, EngineResult]:
    names = [name for name in steps[0].engines if all(name in step.engines for step in steps)]
    return {name: replace(min((s.engines[name] for s in steps), key=lambda e: e.verdict.rank)) for name in names}


def _expected_of(steps: Sequence[Result]) -> Expectation:
    worst_first: tuple[Expectation, ...] = ("refuted", "vacuous", "conditional", "holds")
    return min((step.expect or "holds" for step in steps), key=worst_first.index)


def _meets(verdict: Verdict, expect: Expectation, options: Options) -> bool:
    if expect == "holds":
        return verdict in HOLDS and verdict.rank >= Verdict(options.require).rank
    return verdict == expect


def _result(claim: Claim, statement: Statement, finding: Finding, options: Options) -> Result:
    text = statement.text
    span = text.locate(len(text.value) - len(text.value.lstrip()), len(text.value.rstrip()))
    origin = None if finding.inherited_from is None else claim.statements[finding.inherited_from]
    return Result(
        span.file,
        span.line,
        span.end_line,
        statement.id,
        text.value.strip(),
        finding.verdict,
        column=span.column,
        end_column=span.end_column,
        rests_on=finding.rests_on,
        strength=finding.strength,
        reason=finding.reason,
        engines=finding.engines,
        blame=finding.blame,
        inherited_from=origin.text.locate(0, 0).line if origin else None,
        counterexample=finding.counterexample and _as_declared(finding.counterexample, statement),
        sides=finding.sides,
        conditions=finding.conditions,
        fix=_fix(statement, finding.repair) if finding.repair else None,
        explanation=finding.explanation,
        expect=statement.expect,
        passed=_meets(finding.verdict, statement.expect, options),
        title=statement.title,
        source=statement.source,
        note=statement.note,
        excerpt=list(text.lines[span.line - text.span.line : span.end_line - text.span.line + 1]),
        used=finding.used,
        given=statement.given,
    )


def _as_declared(case: dict[str, Any], statement: Statement) -> dict[str, Any]:
    """In the order of `let`, which is the order that the author thinks of the names in.

    A matrix is given by its rows even where it happens to have one column.
    """
    ordered = {name: case[name] for name in (*statement.scope.names, *case) if name in case}
    for variable in statement.obligation.variables:
        if variable.type.cols != 1 and variable.data in ordered:
            ordered[variable.data] = [row if isinstance(row, list) else [row] for row in ordered[variable.data]]
    return ordered


def _fix(statement: Statement, repair: Repair) -> Fix:
    text = statement.text
    original = text.value[repair.start : repair.end]
    mended = text.value[: repair.start] + repair.replacement + text.value[repair.end :]
    fix = Fix(repair.description, mended.strip(), repair.verdict, None, original, repair.replacement)
    if repair.start == repair.end > 0:  # an insertion follows the character before it
        before = text.locate(repair.start - 1, repair.start)
        span = replace(before, column=before.end_column)
    else:
        span = text.locate(repair.start, repair.end)
    written = text.lines[span.line - text.span.line][span.column - 1 : span.end_column - 1]
    needs_escape = text.style in ("'", '"') and any(mark in repair.replacement for mark in (text.style, "\\"))
    if span.line == span.end_line and written == original and not needs_escape:
        fix.span = span
    return fix
