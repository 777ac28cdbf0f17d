"""`verify check`: claim files to a report."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from verify.claims.loader import find_claim_files, load
from verify.claims.model import Claim, ClaimFile, Statement
from verify.diagnostics import Diagnostic
from verify.kernel.terms import Term
from verify.options import Options
from verify.results import Report
from verify.run.asking import Inquiry
from verify.run.cache import Cache
from verify.run.decide import Decision
from verify.run.findings import Finding, finding_from
from verify.run.placing import claim_result
from verify.run.pool import Failure, Progress, Workers


def check(
    paths: Sequence[Path], options: Options, progress: Progress | None = None, only: Collection[str] | None = None
) -> Report:
    """`only` holds the ids of claims, or of steps, and keeps the run to those claims."""
    report = check_loaded([load(path) for path in find_claim_files(paths)], options, progress, only)
    for path in paths:
        if path.is_dir() and not find_claim_files([path]):
            report.errors.append(Diagnostic(str(path), 0, 0, "no claim file is here", "they end in .yaml or .yml"))
    if not paths:
        report.errors.append(Diagnostic("", 0, 0, "no claim file was given"))
    return report


def check_loaded(
    files: Sequence[ClaimFile], options: Options, progress: Progress | None = None, only: Collection[str] | None = None
) -> Report:
    report = Report("check", shard=options.shard)
    claims = []
    for file in sorted(files, key=lambda file: file.file):
        report.errors += sorted(file.errors, key=lambda error: error.line)
        report.warnings += file.warnings
        claims += [c for c in file.claims if only is None or c.id in only or any(s.id in only for s in c.statements)]
    if options.shard:
        claims = claims[options.shard[0] - 1 :: options.shard[1]]
    findings = _findings(claims, options, progress, report)
    report.results = [claim_result(claim, findings[claim], options) for claim in claims]
    return report


def _findings(
    claims: Sequence[Claim], options: Options, progress: Progress | None, report: Report
) -> dict[Claim, list[Finding]]:
    cache = Cache(options.cache)
    keys = {claim: _key(cache, claim, options) if options.cache else "" for claim in claims}
    kept = {} if options.certificates else {claim: data for claim in claims if (data := cache.get(keys[claim]))}
    findings = dict(zip(kept, _revived(list(kept.values())), strict=True))
    fresh = [claim for claim in claims if claim not in kept]
    if not fresh:
        return findings
    turns = len(set(options.engines)) * sum(len(claim.statements) for claim in fresh)
    done = count(1)
    inquiry = Inquiry(fresh, options, lambda: progress(next(done), turns) if progress else None)
    with Workers(options, turns) as workers:
        inquiry.run(workers)
        if options.certificates:
            report.errors += _store_proofs(inquiry, options.certificates)
        decisions = {claim: [inquiry.decision(statement) for statement in claim.statements] for claim in fresh}
        failing = [c for c in fresh if any(d.answer.evidence or d.answer.unreplayed for d in decisions[c])]
        tasks = (([replace(s, lemmas=[]) for s in c.statements], decisions[c], options) for c in failing)
        diagnosed = dict(zip(failing, workers.map(_diagnose, tasks), strict=True))
    for claim in fresh:
        outcome = diagnosed.get(claim)
        findings[claim] = outcome if isinstance(outcome, list) else [finding_from(d) for d in decisions[claim]]
        mishaps = len(report.faults) + len(report.warnings)
        if isinstance(outcome, Failure):
            _note_failure(report, claim.statements[0], "the search for a fix", outcome)
        for statement, decision in zip(claim.statements, decisions[claim], strict=True):
            for engine, failure in inquiry.failures.get(statement, {}).items():
                _note_failure(report, statement, f"the {engine} engine", failure)
            if decision.contradiction:
                message = f"the engines contradict each other on `{statement.id}`: {decision.contradiction}"
                report.faults.append(replace(statement.text.diagnostic(message), code="contradiction"))
        if mishaps == len(report.faults) + len(report.warnings):
            cache.put(keys[claim], findings[claim])
    return findings


def _store_proofs(inquiry: Inquiry, directory: Path) -> list[Diagnostic]:
    """Those of the lemmas too, as a proof replays only if theirs do."""
    from verify.certificates import write_certificate

    try:
        directory.mkdir(parents=True, exist_ok=True)
        for statement, proof in inquiry.proofs.items():
            if proof.answer.certificate is not None:
                write_certificate(directory, statement.id, proof.obligation, proof.answer.certificate)
    except OSError as error:
        return [Diagnostic(str(directory), 0, 0, f"certificates cannot be written here: {error.strerror}")]
    return []


def _diagnose(task: tuple[list[Statement], list[Decision], Options]) -> list[Finding]:
    from verify.run.diagnose import diagnose

    return diagnose(*task)


def _note_failure(report: Report, statement: Statement, who: str, failure: Failure) -> None:
    diagnostic = statement.text.diagnostic(f"{who} gave no answer for `{statement.id}`: {failure.reason}")
    (report.faults if failure.crashed else report.warnings).append(
        replace(diagnostic, code="crash" if failure.crashed else "stuck")
    )


def _revived(data: list[object]) -> list[list[Finding]]:
    if not data:
        return []
    from pydantic import TypeAdapter

    return TypeAdapter(list[list[Finding]]).validate_python(data)


def _key(cache: Cache, claim: Claim, options: Options) -> str:
    involved = list(claim.statements)
    for statement in involved:
        involved += [lemma for lemma in statement.lemmas if lemma not in involved]
    digests: dict[Term, str] = {}

    def digest(term: Term) -> str:
        if term not in digests:
            parts = term.op, term.data, term.type, [digest(arg) for arg in term.args]
            digests[term] = hashlib.sha256(repr(parts).encode()).hexdigest()
        return digests[term]

    def describe(s: Statement) -> list[object]:
        terms = [digest(term) for term in (s.obligation.goal, *s.obligation.assumptions)]
        return [s.id, s.text.value, s.given, terms, [lemma.id for lemma in s.lemmas], _names_in_reach(s)]

    described = [describe(statement) for statement in involved]
    return cache.key("claim", len(claim.statements), described, sorted(options.engines), options.fast, options.seed)


def _names_in_reach(statement: Statement) -> list[str]:
    """A fix may bring in any name that is in scope."""
    return [repr((name, m.type if isinstance(m, Term) else m)) for name, m in statement.scope.names.items()]
