"""Findings that a project has agreed to live with, so that only new ones fail."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from verify.diagnostics import Diagnostic, InputError
from verify.report.files import read_json, relative_path
from verify.report.findings import Finding, result_findings
from verify.report.wording import squeezed
from verify.results import Report

VERSION = 1


@dataclass(frozen=True, slots=True)
class Baseline:
    folder: Path  # that its files are named from, so that it serves from any working folder
    entries: Counter[tuple[str, str]]  # how often each file holds each fingerprint


def dumps(report: Report, path: Path) -> str:
    """The baseline to store at `path`. The text of each finding is there for whoever reviews the file."""
    entries = sorted(
        (relative_path(finding.result.file, path.parent), finding.fingerprint, squeezed(finding.result.text))
        for finding in _failures(report)
        if finding.result
    )
    listed = [dict(zip(("file", "fingerprint", "text"), entry, strict=True)) for entry in entries]
    return json.dumps({"baseline": VERSION, "findings": listed}, indent=1) + "\n"


def load(path: Path) -> Baseline:
    data = read_json(path, "a baseline", "baseline", VERSION)
    try:
        entries = Counter((str(entry["file"]), str(entry["fingerprint"])) for entry in data["findings"])
    except (KeyError, TypeError):
        message = "not a baseline: `findings` must list a `file` and a `fingerprint` for each"
        raise InputError(Diagnostic(str(path), 1, 1, message, "write it anew with --write-baseline")) from None
    return Baseline(path.parent, entries)


def apply(baseline: Baseline, report: Report, paths: Iterable[Path] = ()) -> None:
    """Marks the report's known findings as passing. Each entry excuses one finding, so a second copy is new."""
    unused = baseline.entries.copy()
    unmatched = []
    for finding in _failures(report):
        entry = relative_path(finding.span.file, baseline.folder), finding.fingerprint
        if unused[entry]:
            unused[entry] -= 1
            _excuse(finding)
        else:
            unmatched.append(finding)

    moved = _left_their_files(+unused, baseline.folder, report, paths)
    for finding in unmatched:
        if moved[finding.fingerprint]:
            moved[finding.fingerprint] -= 1
            _excuse(finding)

    for claim in report.results:
        if any(step.baselined for step in claim.steps):
            claim.passed = claim.baselined = all(step.passed for step in claim.steps)


def _left_their_files(
    unused: Counter[tuple[str, str]], folder: Path, report: Report, paths: Iterable[Path]
) -> Counter[str]:
    """Fingerprints that may have moved: their file is gone, or was checked whole and no longer holds them."""
    looked_at = [] if report.shard else [*paths, *map(Path, {result.file for result in report.results})]
    checked = {path.resolve() for path in looked_at}
    moved: Counter[str] = Counter()
    for (file, fingerprint), count in unused.items():
        home = (folder / file).resolve()
        if not home.exists() or not checked.isdisjoint([home, *home.parents]):
            moved[fingerprint] += count
    return moved


def _failures(report: Report) -> list[Finding]:
    return [finding for finding in result_findings(report.results) if finding.level in ("error", "known")]


def _excuse(finding: Finding) -> None:
    for result in filter(None, (finding.result, finding.echo)):
        result.passed = result.baselined = True
