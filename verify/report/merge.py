"""The reports of a run's shards, put back together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from verify.diagnostics import Diagnostic
from verify.results import Report


def merge(parts: list[tuple[str, Report]]) -> Report:
    """The report of one plain run, from each shard's file name and report. Gaps and overlaps are errors in it."""
    reports = [report for _, report in sorted(parts, key=lambda part: part[1].shard or (0, 0))]
    results = [result for report in reports for result in report.results]
    return Report(
        command=reports[0].command,
        results=sorted(results, key=lambda result: (result.file, result.line)),
        errors=_distinct(report.errors for report in reports) + list(_mismatches(parts)),
        warnings=_distinct(report.warnings for report in reports),
        faults=_distinct(report.faults for report in reports),
    )


def _distinct(groups: Iterable[list[Diagnostic]]) -> list[Diagnostic]:
    """Every shard that reads a file reports what is wrong with it."""
    union: Counter[Diagnostic] = Counter()
    for group in groups:
        union |= Counter(group)
    return sorted(union.elements(), key=lambda diagnostic: (diagnostic.file, diagnostic.line, diagnostic.column))


def _mismatches(parts: list[tuple[str, Report]]) -> Iterator[Diagnostic]:
    def error(file: str, message: str, hint: str = "merge the reports of one run, each shard once") -> Diagnostic:
        return Diagnostic(file, 1, 1, message, hint, code="bad-shards")

    first_name, first = parts[0]
    total = first.shard[1] if first.shard else 1
    seen: dict[int, str] = {}
    checked: dict[tuple[str, int, str], str] = {}
    for name, report in parts:
        index, count = report.shard or (1, 1)
        if report.command != first.command:
            yield error(name, f"this is a report of `{report.command}`, and {first_name} one of `{first.command}`")
        elif count != total:
            yield error(name, f"this is shard {index}/{count}, but {first_name} is one of {total}")
        elif index in seen:
            yield error(name, f"shard {index}/{total} is given twice: {seen[index]} holds it too")
        else:
            seen[index] = name
            places = [(result.file, result.line, result.id) for result in report.results]
            if twice := next((place for place in places if place in checked), None):
                message = f"{twice[0]}:{twice[1]} was checked here and in {checked[twice]}"
                yield error(name, message, "give every shard the same paths")
            checked |= dict.fromkeys(places, name)
    if len(seen) < total:
        missing = next(index for index in range(1, total + 1) if index not in seen)
        others = f", and {total - len(seen) - 1} more" if total - len(seen) > 1 else ""
        yield error(first_name, f"shard {missing}/{total} is missing{others}")
    elif first.command == "check" and not any(report.results or report.errors for _, report in parts):
        yield error(first_name, "no shard holds a claim", "check the paths that the shards were given")
