"""The report as workflow commands, which GitHub shows beside the lines of a pull request."""

from __future__ import annotations

from verify.report import View, summary
from verify.report.files import repository_path
from verify.report.findings import Finding, findings
from verify.report.wording import visible
from verify.results import Report

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, view: View) -> str:
    annotations = [_annotation(finding) for finding in findings(report) if finding.level in ("error", "warning")]
    return "".join(f"{line}\n" for line in (*annotations, f"{summary.scope(report)}. {summary.conclusion(report)}"))


def _annotation(finding: Finding) -> str:
    span = finding.span
    properties: dict[str, object] = {"file": repository_path(span.file)} if span.file else {}
    if span.line:
        properties |= {"line": span.line, "endLine": span.end_line}
        if span.line == span.end_line:  # GitHub takes columns only within one line, and counts the last one in
            properties |= {"col": span.column, "endColumn": max(span.column, span.end_column - 1)}
    properties["title"] = f"verify ({finding.code})"
    written = ",".join(f"{name}={visible(str(value)).translate(_IN_PROPERTY)}" for name, value in properties.items())
    message = "\n".join(map(visible, finding.lines()))
    return f"::{finding.level} {written}::{message.translate(_IN_MESSAGE)}"
