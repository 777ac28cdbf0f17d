"""Every claim or link in order, file by file, with the controls that search them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from verify.kernel.verdicts import Verdict
from verify.report import summary
from verify.report.html.elements import Html, tag
from verify.report.html.evidence import details
from verify.report.html.figures import SIGNS, badge, coverage_bar
from verify.report.html.typeset import prose, statement
from verify.report.wording import counted, formulas, percent, squeezed
from verify.results import Report, Result

ROWS_IN_A_BLOCK = 40
MOST_ROWS_SET_AT_ONCE = 400
MOST_FILES_OPEN = 6


class Listing:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.is_audit = report.command == "audit"
        self.is_deferred = len(report.results) > MOST_ROWS_SET_AT_ONCE
        self._anchors = {
            id(part): f"r{number}"
            for number, result in enumerate(report.results, 1)
            for part in (result, *result.steps)
        }

    def anchor(self, result: Result | None) -> str | None:
        return self._anchors.get(id(result))

    def section(self) -> Html:
        files = summary.by_file(self.report.results)
        return tag(
            "section",
            tag("h2", "Every link, in order" if self.is_audit else "Every claim"),
            self._controls(),
            (self._file(file, results, len(files) <= MOST_FILES_OPEN) for file, results in files.items()),
            id="listing",
        )

    def _controls(self) -> Html:
        counts = Counter(result.verdict for result in self.report.results)
        filters = [
            tag("button", badge(verdict), f"{counts[verdict]:,}", type="button", value=verdict, aria_pressed="false")
            for verdict in Verdict
            if counts[verdict]
        ]
        search = tag("input", type="search", placeholder="Search  ( / )", aria_label="Search")
        group = tag("div", filters, role="group", aria_label="Show only these verdicts")
        return tag("div", search, group, tag("output", aria_live="polite"), id="controls", role="search", hidden=True)

    def _file(self, file: str, results: list[Result], is_open: bool) -> Html:
        blocks = (
            tag("ol", map(self._row, results[start : start + ROWS_IN_A_BLOCK]), class_="rows")
            for start in range(0, len(results), ROWS_IN_A_BLOCK)
        )
        heading = tag("summary", tag("span", file, class_="name"), self._standing(results))
        return tag("details", heading, blocks, class_="file", open=is_open, data_search=file.lower())

    def _standing(self, results: list[Result]) -> Iterator[Html]:
        if self.is_audit:
            groups = summary.outcomes(results)
            if groups["refuted"]:
                yield badge(Verdict.REFUTED, f"{len(groups['refuted'])} refuted")
            share = percent(len(groups["confirmed"]), len(results))
            yield tag("span", f"{share} of {counted(len(results), 'link')} confirmed", class_="aside")
            yield coverage_bar(results)
        else:
            yield tag("span", summary.tally(results), class_="aside")

    def _row(self, result: Result) -> Html:
        content = self._entry(result)
        texts = (text for part in (result, *result.steps) for text in (part.text, "" if self.is_audit else part.id))
        return tag(
            "li",
            # With scripts on, a browser keeps this as mere text, and ours sets it when it comes near the screen.
            tag("noscript", content) if self.is_deferred else content,
            id=self.anchor(result),
            data_verdict=result.verdict,
            data_search=squeezed(" ".join(texts)).lower(),
        )

    def _entry(self, result: Result, number: int | None = None) -> Html:
        place = f"{result.cell}:{result.cell_line}" if result.cell else str(number or result.line)
        line = [
            tag("span", place, class_="line") if self.is_audit or number else None,
            badge(result.verdict),
            tag("span", self._subject(result, is_step=number is not None), class_="subject"),
            None if self.is_audit else _engine_signs(result),
        ]
        steps = [tag("li", self._entry(step, number)) for number, step in enumerate(result.steps, 1)]
        inside = tag("ol", steps, class_="steps") if steps else details(result)
        kind = f"entry {result.verdict}"
        if not inside:
            return tag("div", tag("div", line, class_="head"), class_=kind)
        is_open = bool(steps) and not result.passed
        return tag(
            "details", tag("summary", line, class_="head"), tag("div", inside, class_="body"), class_=kind, open=is_open
        )

    def _subject(self, result: Result, is_step: bool) -> Iterator[Html]:
        if not self.is_audit:
            remarks = [
                prose(result.title) if result.title else None,
                counted(len(result.steps), "step") if result.steps else None,
                _surprise(result),
            ]
            asides = [tag("span", remark, class_="aside") for remark in remarks if remark]
            yield tag("span", None if is_step else tag("b", result.id), asides, class_="id")
        if not result.steps:
            yield statement(result)
        if result.given and not is_step:
            yield tag("span", "given ", prose(formulas(result.given)), class_="given aside")


def _surprise(claim: Result) -> str | None:
    if not claim.passed:
        return tag("strong", "not as expected")
    return f"expected to be {claim.expect}" if claim.expect not in (None, "holds") else None


def _engine_signs(result: Result) -> Html:
    answers = (
        (name, result.engines[name].verdict) for name in summary.engine_names([result]) if name in result.engines
    )
    signs = (
        tag(
            "span",
            tag("i", SIGNS[verdict], role="img", aria_label=verdict),
            name,
            class_=verdict,
            title=f"{name}: {verdict}",
        )
        for name, verdict in answers
    )
    return tag("span", signs, class_="signs")
