"""Proofs that travel: `check` stores them, and `replay` checks them with the kernel alone.

A file is named after its claim's id and a digest of what the claim says, so it follows the claim from file to file.
The digests only tell an edited or misplaced file early and plainly. What makes a proof count is the kernel's check.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from verify.claims.loader import find_claim_files, load
from verify.claims.model import Claim, ClaimFile, Statement
from verify.diagnostics import MAX_FILE_BYTES, Diagnostic
from verify.kernel.obligation import Obligation
from verify.kernel.proof import certificate as kernel
from verify.kernel.proof.theorem import ProofError, require
from verify.kernel.verdicts import Verdict, worst
from verify.results import Report, Result

_VERDICTS = {"holds": Verdict.PROVED, "vacuous": Verdict.VACUOUS, "holds-where-defined": Verdict.UNKNOWN}
_EXPECTED = {"holds": "holds", "vacuous": "vacuous", "holds-where-defined": "conditional"}


class _MissingError(ProofError):
    """There is no file for the claim."""


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=repr).encode()).hexdigest()


def _claim_digest(obligation: Obligation) -> str:
    rows: list[Any] = []
    return _digest([kernel.write_terms([obligation.goal, *obligation.assumptions], {}, rows), rows])


def _path(directory: Path, claim_id: str, obligation: Obligation) -> Path:
    name = re.sub(r"[^A-Za-z0-9_.-]+", "_", claim_id).lstrip(".")[:80]
    return directory / f"{name}.{_claim_digest(obligation)[:16]}.json"


def write_certificate(directory: Path, claim_id: str, obligation: Obligation, certificate: dict[str, Any]) -> None:
    """`obligation` is the one that was proved, with the lemmas that it was offered. Raises OSError."""
    used = kernel.check(obligation, certificate).lemmas
    lemmas = [_claim_digest(lemma) for name, lemma in obligation.lemmas if name in used]
    record = {"id": claim_id, "claim": _claim_digest(obligation), "lemmas": lemmas, **certificate}
    text = json.dumps({**record, "checksum": _digest(record)}, separators=(",", ":"))
    _path(directory, claim_id, obligation).write_text(text + "\n", encoding="utf-8")


def replay(paths: Sequence[Path], directory: Path) -> Report:
    """Each claim that should hold needs a certificate. One that is expected to fail is left out if it has none."""
    report = Report("replay")
    if not directory.is_dir():
        hint = "`verify check --certificates DIR` writes one"
        report.errors.append(Diagnostic(str(directory), 0, 0, "this is not a folder of certificates", hint))
        return report
    for file in map(load, find_claim_files(paths)):
        report.errors += file.errors
        report.warnings += file.warnings
        store = _Store(directory, file)
        report.results += filter(None, map(store.result, file.claims))
    if not report.results and not report.errors:
        report.errors.append(Diagnostic(str(paths[0]) if paths else "", 0, 0, "no claim here has a proof to replay"))
    return report


class _Store:
    """The certificates of one claim file and of the lemmas that it names."""

    def __init__(self, directory: Path, file: ClaimFile) -> None:
        self._directory = directory
        self._outcomes: dict[Statement, kernel.Checked | ProofError] = {}
        statements = [statement for claim in file.claims for statement in claim.statements]
        for statement in statements:
            statements += [lemma for lemma in statement.lemmas if lemma not in statements]
        self._by_digest: dict[str, list[Statement]] = {}
        for statement in statements:
            self._by_digest.setdefault(_claim_digest(statement.obligation), []).append(statement)

    def result(self, claim: Claim) -> Result | None:
        steps = [result for statement in claim.statements if (result := self._result(claim, statement))]
        if not steps or not claim.is_derivation:
            return steps[0] if steps else None
        verdict = worst(step.verdict for step in steps)
        return replace(
            next(step for step in steps if step.verdict is verdict),
            line=claim.span.line,
            end_line=claim.span.end_line,
            id=claim.id,
            text="; ".join(step.text for step in steps),
            steps=steps,
            passed=all(step.passed for step in steps),
        )

    def _result(self, claim: Claim, statement: Statement) -> Result | None:
        outcome, span = self._outcome(statement), statement.text.locate(0, len(statement.text.value.rstrip()))
        expected = {statement.expect, claim.expect or statement.expect}
        if isinstance(outcome, _MissingError) and not expected.isdisjoint(("refuted", "conditional")):
            return None
        result = Result(
            span.file, span.line, span.end_line, statement.id, statement.text.value.strip(), Verdict.UNKNOWN
        )
        result.column, result.end_column, result.expect = span.column, span.end_column, statement.expect
        if isinstance(outcome, ProofError):
            refusal = "" if isinstance(outcome, _MissingError) else "its certificate is refused: "
            return replace(result, reason=f"{refusal}{outcome}", passed=False)
        if outcome.shows == "holds-where-defined":
            result.strength, result.reason = Verdict.PROVED, "it is proved wherever it is defined"
        passed = _EXPECTED[outcome.shows] in expected
        return replace(
            result, verdict=_VERDICTS[outcome.shows], rests_on="kernel", used=[*outcome.lemmas], passed=passed
        )

    def _outcome(self, statement: Statement) -> kernel.Checked | ProofError:
        if statement not in self._outcomes:
            self._outcomes[statement] = ProofError("it rests on itself")
            try:
                self._outcomes[statement] = self._check(statement)
            except ProofError as refusal:
                self._outcomes[statement] = refusal
        return self._outcomes[statement]

    def _check(self, statement: Statement) -> kernel.Checked:
        record = _read(_path(self._directory, statement.id, statement.obligation))
        require(record.get("version") == kernel.VERSION, f"only certificates of version {kernel.VERSION} can be read")
        require(record.pop("checksum", None) == _digest(record), "it has been edited")
        is_its_own = record.pop("claim", None) == _claim_digest(statement.obligation)
        require(record.pop("id", None) == statement.id and is_its_own, "it is for another claim")
        cited = record.pop("lemmas", None)
        require(isinstance(cited, list) and all(isinstance(digest, str) for digest in cited), "it lists no lemmas")
        return kernel.check(replace(statement.obligation, lemmas=tuple(map(self._lemma, cited))), record)

    def _lemma(self, digest: str) -> tuple[str, Obligation]:
        candidates = self._by_digest.get(digest, [])
        for lemma in candidates:
            outcome = self._outcome(lemma)
            if isinstance(outcome, kernel.Checked) and outcome.shows == "holds":
                return lemma.id, lemma.obligation
        raise ProofError(
            f"it rests on `{candidates[0].id}`, which is not proved" if candidates else "a lemma has changed"
        )


def _read(path: Path) -> dict[str, Any]:
    try:
        require(path.stat().st_size <= MAX_FILE_BYTES, "the file is too large")
        record = json.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise _MissingError("there is no certificate for this claim as it now stands") from None
    except (OSError, ValueError, RecursionError) as error:
        raise ProofError(f"the file cannot be read as JSON ({error})") from None
    if not isinstance(record, dict):
        raise ProofError("this is not a certificate")
    return record
