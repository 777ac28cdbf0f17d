"""A run in figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from verify.kernel.verdicts import HOLDS, Verdict
from verify.options import ENGINES
from verify.report.findings import result_findings
from verify.report.wording import counted, percent
from verify.results import Report, Result

COMMONEST_REASONS = 5

# What became of a document's links, in the order that summaries and coverage bars show them.
OUTCOMES = {
    "refuted": (Verdict.REFUTED,),
    "confirmed": (*HOLDS, Verdict.CONDITIONAL),
    "taken as given": (Verdict.DEFINITION, Verdict.ASSUMED),
    "not checked": (Verdict.UNKNOWN, Verdict.VACUOUS, Verdict.UNREAD),
}


def by_file(results: Iterable[Result]) -> dict[str, list[Result]]:
    files: dict[str, list[Result]] = {}
    for result in results:
        files.setdefault(result.file, []).append(result)
    return files


def engine_names(results: Iterable[Result]) -> list[str]:
    names = {name for result in results for part in (result, *result.steps) for name in part.engines}
    return [name for name in ENGINES if name in names] + sorted(names.difference(ENGINES))


def tally(results: Iterable[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    order = (*reversed(HOLDS), *(verdict for verdict in Verdict if verdict not in HOLDS))
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in order if counts[verdict])


def outcomes(links: list[Result]) -> dict[str, list[Result]]:
    return {name: [link for link in links if link.verdict in verdicts] for name, verdicts in OUTCOMES.items()}


def reasons_unchecked(links: list[Result]) -> list[tuple[int, str]]:
    """Why links were not checked, commonest first. A reason's kind is what stands before its colon."""
    unchecked = outcomes(links)["not checked"]
    kinds = Counter(f"{link.verdict}: {(link.reason or 'no reason given').partition(': ')[0]}" for link in unchecked)
    ranked = sorted(((count, kind) for kind, count in kinds.items()), key=lambda pair: (-pair[0], pair[1]))
    if len(ranked) <= COMMONEST_REASONS + 1:
        return ranked
    return [*ranked[:COMMONEST_REASONS], (sum(count for count, _ in ranked[COMMONEST_REASONS:]), "other reasons")]


def scope(report: Report) -> str:
    """What was looked at."""
    things = counted(len(report.results), "link" if report.command == "audit" else "claim")
    shard = f" (shard {report.shard[0]} of {report.shard[1]})" if report.shard else ""
    return f"{things} in {counted(len(by_file(report.results)), 'file')}{shard}"


def conclusion(report: Report) -> str:
    """One sentence that agrees with the exit status."""
    levels = Counter(finding.level for finding in result_findings(report.results))
    failed = levels["error"] if report.command == "audit" else sum(not claim.passed for claim in report.results)
    known = levels["known"]
    parts = []
    if report.faults:
        parts.append(counted(len(report.faults), "internal error"))
    if report.errors:
        parts.append(f"{counted(len(report.errors), 'error')} in the input")
    if failed or not parts:
        parts.append(
            _about_links(report, failed, known) if report.command == "audit" else _about_claims(report, failed)
        )
    if known:
        parts.append(f"{counted(known, 'known finding')} in the baseline")
    if report.warnings:
        parts.append(counted(len(report.warnings), "warning"))
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _about_links(report: Report, failed: int, known: int) -> str:
    noun = "new wrong step" if known else "wrong step"
    if failed:
        return counted(failed, noun)
    return f"no {noun} found" if report.results else "no equation was found to check"


def _about_claims(report: Report, failed: int) -> str:
    if failed:
        return f"{counted(failed, 'claim')} did not come out as expected"
    if any(result.baselined for result in report.results):
        return "no new finding"
    return "every claim came out as expected" if report.results else "no claim was checked"


def coverage(links: list[Result]) -> list[tuple[str, str, str, str]]:
    """For each outcome: its name, how many links had it, their share, and their verdicts."""
    return [
        (name, f"{len(group):,}", percent(len(group), len(links)), tally(group))
        for name, group in outcomes(links).items()
    ]
