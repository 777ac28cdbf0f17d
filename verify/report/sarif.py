"""The report as SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any
from urllib.parse import quote

from verify.diagnostics import Span
from verify.report import View
from verify.report.files import repository_path
from verify.report.findings import RULES, Finding, findings
from verify.report.wording import visible
from verify.results import Report
from verify.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def render(report: Report, view: View) -> str:
    shown = [finding for finding in findings(report) if finding.level != "expected"]
    seen: Counter[tuple[str, str]] = Counter()
    results = []
    for finding in shown:
        key = finding.span.file, finding.fingerprint
        seen[key] += 1
        results.append(_result(finding, occurrence=seen[key]))
    rules = [
        {"id": code, "shortDescription": {"text": RULES.get(code, f"{code.replace('-', ' ').capitalize()}.")}}
        for code in sorted({finding.code for finding in shown})
    ]
    run = {
        "tool": {"driver": {"name": "verify", "semanticVersion": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": report.exit_status < 2, "exitCode": report.exit_status}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _result(finding: Finding, occurrence: int) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": finding.code,
        "level": "note" if finding.level == "known" else finding.level,
        "message": _message(*finding.lines()),
        "partialFingerprints": {"primaryLocationLineHash": f"{finding.fingerprint}:{occurrence}"},
    }
    if finding.span.file:
        place = {"artifactLocation": _artifact(finding.span), "region": _region(finding.span)}
        result["locations"] = [{"physicalLocation": place}]
    if finding.level == "known":
        result["suppressions"] = [{"kind": "external", "justification": "It is in the baseline."}]
    fix = finding.result.fix if finding.result else None
    if fix and fix.span:
        replacement = {"deletedRegion": _region(fix.span), "insertedContent": {"text": fix.replacement}}
        change = {"artifactLocation": _artifact(fix.span), "replacements": [replacement]}
        result["fixes"] = [{"description": _message(fix.description), "artifactChanges": [change]}]
    return result


def _message(*lines: str) -> dict[str, str]:
    """In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder."""
    text = re.sub(r"\](?=\()", "] ", "\n".join(map(visible, lines)))
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _artifact(span: Span) -> dict[str, str]:
    return {"uri": quote(repository_path(span.file), errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}


def _region(span: Span) -> dict[str, int]:
    start = max(span.line, 1), max(span.column, 1)
    end = max(start, (span.end_line, max(span.end_column, 1)))
    return {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}
