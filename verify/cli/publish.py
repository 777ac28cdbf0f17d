"""Sends a report wherever the command line asked for it."""

from __future__ import annotations

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from verify.cli.terminal import complain, emit, emit_source, tell, wants_colour
from verify.diagnostics import Diagnostic, InputError
from verify.report import FORMATS, View, baseline, render, summary
from verify.report.files import write_whole
from verify.report.wording import counted
from verify.results import Report


def destinations(arguments: Namespace) -> list[Path]:
    named = [arguments.output, arguments.write_baseline, *(path for _, path in arguments.reports)]
    return [path for path in named if path]


def refuse_to_overwrite(inputs: list[Path], outputs: list[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in outputs:
        if path.resolve() in taken and (path.is_file() or not path.exists()):
            message = "this file is already read or written by the same command"
            raise InputError(Diagnostic(str(path), 0, 0, message, "choose another name", code="cannot-write"))
        taken.add(path.resolve())


def publish(report: Report, arguments: Namespace) -> int:
    """Gives the exit status. A file that cannot be written does not hold up the others."""
    view = View(suspects=arguments.suspects, verbose=arguments.verbose)
    failures = []
    for format, path in arguments.reports:
        try:
            write_whole(path, render(report, format, view))
        except InputError as error:
            failures.append(error.diagnostic)
    try:
        _main_output(report, arguments, view)
    except InputError as error:
        failures.append(error.diagnostic)
    complain(*failures)
    return max(report.exit_status, 2 if failures else 0)


def accept_findings(report: Report, path: Path) -> None:
    """Writes the baseline, unless the run was cut short and would leave findings out of it."""
    if report.faults or (report.errors and not report.results):
        tell("The baseline was not written, as the run was not complete.")
        return
    write_whole(path, baseline.dumps(report, path))
    baseline.apply(baseline.load(path), report)


def _main_output(report: Report, arguments: Namespace, view: View) -> None:
    output = arguments.output
    if arguments.diff:
        _patch(report, output)
    elif output:
        suggested = next((name for name, suffix in FORMATS.items() if suffix == output.suffix.lower()), "text")
        write_whole(output, render(report, arguments.format or suggested, view))
        complain(*report.errors, *report.faults)
        tell(f"{summary.conclusion(report)} The report is in {output}.")
    else:
        emit(render(report, arguments.format or "text", replace(view, colour=wants_colour(sys.stdout))))


def _patch(report: Report, output: Path | None) -> None:
    from verify.report.patch import make_patch

    patch = make_patch(report)
    if output:
        write_whole(output, patch.text)
    else:
        emit_source(patch.text)
    complain(*report.errors, *report.faults)
    left = f", and leaves {patch.left:,} to be mended by hand" if patch.left else ""
    tell(f"The patch mends {counted(patch.applied, 'finding')}{left}.")
