"""Why a statement fails: its blame, a fix, the missing condition, and the case worked through."""

from __future__ import annotations

from collections.abc import Sequence

from verify.claims.model import Statement
from verify.kernel.replay import Refuted, Undefined
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.run.blame import follows_from
from verify.run.conditions import find_remedy
from verify.run.decide import Decision
from verify.run.findings import Finding, finding_from
from verify.run.fixes import find_repair
from verify.run.presenting import counterexample, is_written_reversed, shown_as
from verify.run.wording import Wording
from verify.run.worked import worked_through

_EARLIER_WRONG_STEPS = 6


def diagnose(statements: Sequence[Statement], decisions: Sequence[Decision], options: Options) -> list[Finding]:
    """For the statements of one claim, of which at least one has a case against it. It runs in a worker."""
    findings = [finding_from(decision) for decision in decisions]
    wrong: dict[int, Term | None] = {}  # the place of each wrong step so far, and its goal once it is mended
    for place, (statement, decision, finding) in enumerate(zip(statements, decisions, findings, strict=True)):
        evidence, mended = decision.answer.evidence, None
        if evidence is not None:
            finding.counterexample = counterexample(statement.obligation, evidence)
        if isinstance(evidence, Undefined):
            _explain_undefined(statement, evidence, finding, options)
        elif isinstance(evidence, Refuted):
            finding.explanation = worked_through(statement.obligation, evidence, Wording(statement.scope))
            if evidence.sides:
                sides = [shown_as(*pair) for pair in zip(evidence.part.args, evidence.sides, strict=True)]
                finding.sides = sides[::-1] if is_written_reversed(statement, evidence.part) else sides
            finding.repair, mended = find_repair(statement, evidence, options) or (None, None)
        if finding.verdict is not Verdict.REFUTED:
            continue
        nearest = list(reversed(wrong))[:_EARLIER_WRONG_STEPS]
        for earlier in sorted(nearest, key=lambda earlier: findings[earlier].blame != "origin"):
            if follows_from(statement.obligation, statements[earlier].obligation, wrong[earlier], options.seed):
                finding.blame, finding.inherited_from = "inherited", earlier
                break
        wrong[place] = mended
    return findings


def _explain_undefined(statement: Statement, evidence: Undefined, finding: Finding, options: Options) -> None:
    word = Wording(statement.scope)
    lines = worked_through(statement.obligation, evidence, word)
    if finding.verdict is Verdict.CONDITIONAL:
        remedy = find_remedy(statement.obligation, evidence, options)
        finding.conditions = [word(condition) for condition in remedy.conditions]
        if not evidence.term.free:
            finding.reason = f"`{word(evidence.term)}` never has a value, so no assumption can mend this"
        if remedy.verdict is not None:
            assumed = " and ".join(f"`{condition}`" for condition in finding.conditions)
            lines.append(f"With {assumed} assumed as well, the statement is {remedy.verdict}.")
    if finding.explanation:
        lines += ["Wherever it is defined, it holds by this argument.", *finding.explanation]
    finding.explanation = lines
