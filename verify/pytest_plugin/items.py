"""The tests that claim files and documents turn into."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from verify.api import audit, check_claims
from verify.claims import loader
from verify.diagnostics import InputError
from verify.options import Options
from verify.report import View, baseline, summary
from verify.report.files import relative_path
from verify.report.findings import findings
from verify.report.text import render_findings
from verify.report.wording import visible
from verify.results import Report

Run = Callable[[Options], Report]


class Check(pytest.Item):
    """Passes when its run would make `verify` exit 0."""

    def __init__(self, *, run: Run, line: int, **node: Any) -> None:
        super().__init__(**node)
        self.run, self.line = run, line

    def runtest(self) -> None:
        try:
            report = self._excused(self.run(self._options()))
        except InputError as error:
            report = Report("check", errors=[error.diagnostic])
        self.user_properties.append(("verdicts", summary.tally(report.results)))
        if report.exit_status:
            failures = [finding for finding in findings(report) if finding.level == "error"]
            pytest.fail(render_findings(failures, View()), pytrace=False)

    def _options(self) -> Options:
        given = self.config.getoption
        # One worker each: pytest-xdist is what spreads tests over cores.
        options = Options(jobs=1, seed=given("verify_seed"), fast=given("verify_fast"), require=given("verify_require"))
        return replace(options, engines=tuple(given("verify_engine") or options.engines))

    def _excused(self, report: Report) -> Report:
        if file := self.config.getoption("verify_baseline"):
            baseline.apply(baseline.load(self.config.rootpath / file), report)
        return report

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.line - 1, 0), f"{visible(self.path.name)}: {self.name}"


class ClaimFile(pytest.File):
    def collect(self) -> Iterator[Check]:
        loaded = loader.load(_as_typed(self.path))
        sound = replace(loaded, errors=[])

        def checking(claim_id: str) -> Run:
            return lambda options: check_claims(sound, options, only={claim_id})

        # As a failing test, not a collection error, which would keep every other claim from being checked.
        if loaded.errors:
            report = Report("check", errors=loaded.errors)
            yield Check.from_parent(self, name="(input)", run=lambda _: report, line=loaded.errors[0].line)
        for claim in loaded.claims:
            yield Check.from_parent(self, name=visible(claim.id), run=checking(claim.id), line=claim.span.line)


class DocumentFile(pytest.File):
    def collect(self) -> Iterator[Check]:
        path = _as_typed(self.path)
        yield Check.from_parent(self, name="audit", run=lambda options: audit([path], options), line=1)


def _as_typed(path: Path) -> Path:
    """Relative, as messages show it on the command line."""
    return Path(relative_path(str(path), Path.cwd()))
