"""What the page shows for one result or finding."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from verify.report import summary
from verify.report.excerpts import quoted_lines
from verify.report.findings import Finding, notes
from verify.report.html.elements import Child, Html, joined, tag
from verify.report.html.figures import badge, plot, size_grid
from verify.report.html.mathml import formula
from verify.report.html.typeset import assignment, mended_statement, prose, statement, typeset, value
from verify.report.wording import engine_extent, split_case
from verify.results import Result

_TYPESET_NOTES = ("given", "needs", "using", "read as")  # the others quote the source, which is shown as written
_LEVELS = {"expected": "as expected", "known": "in the baseline"}


def card(finding: Finding, anchor: str | None) -> Html:
    """A finding in full. `anchor` is where its result stands among the others."""
    result = finding.result
    level = badge(result.verdict) if result else tag("span", finding.level, class_="badge")
    place = tag("a", finding.place, href=f"#{anchor}") if anchor else finding.place
    header = tag(
        "header",
        level,
        tag("h3", prose(finding.message, as_written=True)),
        tag("span", _LEVELS[finding.level], class_="aside") if finding.level in _LEVELS else None,
        tag("span", place, class_="place"),
    )
    if result is None:
        return tag("article", header, _source(finding), _facts(finding.notes), class_=f"card {finding.level}")
    return tag(
        "article",
        header,
        _comparison(result),
        _source(finding),
        _evidence(result, finding.notes),
        class_=f"card {finding.level}",
    )


def details(result: Result) -> Html:
    """What unfolds beneath a claim or a link, whose heading shows the assumptions already."""
    labelled = [(label, note) for label, note in notes(result) if label != "given"]
    return joined(
        _comparison(result) if result.fix else None,
        _evidence(result, labelled),
        _engines(result),
        _working(result),
    )


def _comparison(result: Result) -> Html:
    if result.fix is None:
        return tag("div", statement(result), class_="display")
    versions = [
        ("As written", "written", statement(result)),
        ("Mended", "mended", mended_statement(result, result.fix)),
    ]
    shown = (
        tag("div", tag("h4", title), tag("div", math, class_="display"), class_=kind) for title, kind, math in versions
    )
    return tag("div", shown, class_="comparison")


def _source(finding: Finding) -> Html | None:
    lines = [
        tag("span", tag("b", str(line.number)), line.before, line.marked and tag("mark", line.marked), line.after)
        for line in quoted_lines(finding)
    ]
    return tag("pre", lines, class_="source") if lines else None


def _evidence(result: Result, labelled: list[tuple[str, str]]) -> Html | None:
    pictured = {
        "counterexample": _case(result.counterexample or {}),
        "undefined at": _case(result.counterexample or {}),
        "sides": [
            tag("span", side, " ", formula([value(shown)]), class_="assignment")
            for side, shown in zip(("left", "right"), result.sides or [], strict=False)
        ],
    }
    facts = _facts(labelled, pictured)
    return facts and tag("div", facts, plot(result.plot) if result.plot else None, class_="evidence")


def _facts(labelled: list[tuple[str, str]], pictured: Mapping[str, Child] | None = None) -> Html | None:
    def content(label: str, note: str) -> Child:
        return (pictured or {}).get(label) or prose(note, as_written=label not in _TYPESET_NOTES)

    rows = [(tag("dt", label), tag("dd", content(label, note))) for label, note in labelled]
    return tag("dl", rows) if rows else None


def _case(case: Mapping[str, Any]) -> list[Html]:
    values, outcomes = split_case(case)
    shown = [assignment(name, given) for name, given in values.items()]
    if outcomes:
        names = list(outcomes[0])
        head = tag("tr", (tag("th", name if name == "probability" else typeset(name)) for name in names))
        body = (tag("tr", (tag("td", formula([value(row.get(name))])) for name in names)) for row in outcomes)
        shown.append(tag("table", head, body, class_="law"))
    return shown


def _engines(result: Result) -> Html | None:
    panels = []
    for name in summary.engine_names([result]) if result.engines else ():
        if engine := result.engines.get(name):
            remark = prose(engine.reason, as_written=True) if engine.reason else engine_extent(engine)
            panels.append(
                tag("div", tag("h4", name), badge(engine.verdict), remark and tag("p", remark), size_grid(engine.sizes))
            )
    return tag("div", panels, class_="engines") if panels else None


def _working(result: Result) -> Iterator[Html]:
    if result.explanation:
        yield tag("h4", "Worked through" if result.counterexample is not None else "Proof")
        yield tag("ol", (tag("li", prose(sentence)) for sentence in result.explanation), class_="proof")
