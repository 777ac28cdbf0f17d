"""The report as JUnit XML: a suite for each file, and a case for each claim or link."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from verify.report import View, summary
from verify.report.findings import Finding, diagnostic_finding, result_findings
from verify.report.text import render_findings
from verify.report.wording import squeezed, verdict_text, visible
from verify.results import Report, Result

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(report: Report, view: View) -> str:
    cases: dict[str, list[Element]] = {}
    for result in report.results:
        cases.setdefault(result.file, []).append(_result_case(result))
    for diagnostic in report.errors + report.faults:
        case = _case(diagnostic.file, diagnostic.line, f"{diagnostic.code} at {diagnostic.line}:{diagnostic.column}")
        _add_problem(case, "error", [diagnostic_finding(diagnostic, "error")])
        cases.setdefault(diagnostic.file, []).append(case)

    root = Element("testsuites", name=f"verify {report.command}")
    for file, members in cases.items():
        suite = SubElement(root, "testsuite", name=visible(file or "verify"))
        suite.extend(members)
        suite.attrib |= _counts(suite)
    root.attrib |= {name: count for name, count in _counts(root).items() if name != "skipped"}
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _counts(parent: Element) -> dict[str, str]:
    return {name: str(sum(1 for _ in parent.iter(tag))) for name, tag in _COUNTED.items()}


def _case(file: str, line: int, name: str) -> Element:
    return Element("testcase", classname=visible(file), name=visible(name), file=visible(file), line=str(line))


def _result_case(result: Result) -> Element:
    is_link = result.expect is None and not result.steps
    case = _case(result.file, result.line, f"{result.id}: {squeezed(result.text)}" if is_link else result.id)
    if not result.passed:
        _add_problem(case, "failure", [finding for finding in result_findings([result]) if finding.level == "error"])
    elif result.baselined:
        SubElement(case, "skipped", message=f"{result.verdict}, and in the baseline")
    elif is_link and result.verdict not in summary.OUTCOMES["confirmed"]:
        SubElement(case, "skipped", message=visible(": ".join(filter(None, [result.verdict, result.reason]))))
    else:
        SubElement(case, "system-out").text = visible(verdict_text(result))
    return case


def _add_problem(case: Element, tag: str, found: list[Finding]) -> None:
    problem = SubElement(case, tag, message=visible("; ".join(finding.message for finding in found)))
    if found:
        problem.set("type", visible(found[0].code))
    problem.text = render_findings(found, View())
