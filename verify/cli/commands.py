"""What each subcommand does."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from verify.cli import crash
from verify.cli.arguments import options_from
from verify.cli.publish import accept_findings, destinations, publish, refuse_to_overwrite
from verify.cli.terminal import complain, emit, emit_source, progress_bar, wants_colour
from verify.diagnostics import Diagnostic, InputError
from verify.report import View, baseline
from verify.report.files import write_whole
from verify.report.text import render_explanations
from verify.results import Report, Result

SETTINGS_FILES = (Path("verify.toml"), Path("pyproject.toml"))


def run(arguments: Namespace) -> int:
    if arguments.command in _OTHER_COMMANDS:
        return _OTHER_COMMANDS[arguments.command](arguments)
    refuse_to_overwrite([*arguments.paths, *filter(None, [arguments.baseline])], destinations(arguments))
    if getattr(arguments, "watch", False):
        _watch(arguments)
    return publish(_report(arguments), arguments)


def _watch(arguments: Namespace) -> None:
    from verify.cli.watch import watch

    def once() -> Report:
        report = _report(arguments)
        publish(report, arguments)
        return report

    options = options_from(arguments)
    inputs = [*arguments.paths, *options.macros, *SETTINGS_FILES, *filter(None, [arguments.baseline])]
    watch(once, inputs, [*destinations(arguments), *filter(None, [options.cache, options.certificates])])


def _report(arguments: Namespace) -> Report:
    """Even a run that fails outright gives a report, so that no reader is left with an older one that passed."""
    failed = Report("check" if arguments.command == "merge" else arguments.command, shard=options_from(arguments).shard)
    try:
        known = baseline.load(arguments.baseline) if arguments.baseline else None
        report = _REPORTING_COMMANDS[arguments.command](arguments)
    except InputError as error:
        failed.errors.append(error.diagnostic)
        return failed
    except Exception as error:
        failed.faults.append(crash(error))
        return failed
    if known:
        baseline.apply(known, report, arguments.paths)
    if arguments.write_baseline:
        accept_findings(report, arguments.write_baseline)
    return report


def _check(arguments: Namespace) -> Report:
    from verify.run.check import check

    with progress_bar("Checking") as progress:
        return check(arguments.paths, options_from(arguments), progress)


def _audit(arguments: Namespace) -> Report:
    from verify.audit.command import audit

    with progress_bar("Auditing") as progress:
        return audit(arguments.paths, options_from(arguments), progress)


def _replay(arguments: Namespace) -> Report:
    from verify.certificates import replay

    return replay(arguments.paths, arguments.certificates)


def _merge(arguments: Namespace) -> Report:
    from verify.report.json import load
    from verify.report.merge import merge

    return merge([(str(path), load(path)) for path in arguments.paths])


def _explain(arguments: Namespace) -> int:
    from verify.claims.loader import SUFFIXES

    find = _find_claim if arguments.file.suffix.lower() in SUFFIXES else _find_links
    report, results = find(arguments)
    emit(render_explanations(results, View(colour=wants_colour(sys.stdout))))
    complain(*report.errors, *report.faults)
    return Report(report.command, results, report.errors, faults=report.faults).exit_status


def _find_claim(arguments: Namespace) -> tuple[Report, list[Result]]:
    from verify.run.check import check

    report = check([arguments.file], options_from(arguments), only={arguments.id})
    found = [part for claim in report.results for part in (claim, *claim.steps) if part.id == arguments.id]
    if not found and not report.errors:
        report.errors.append(Diagnostic(str(arguments.file), 0, 0, f"no claim has the id `{arguments.id}`"))
    return report, found


def _find_links(arguments: Namespace) -> tuple[Report, list[Result]]:
    from verify.audit.command import audit

    report = audit([arguments.file], options_from(arguments))
    line = int(arguments.id) if arguments.id.isdecimal() else 0
    own = [link for link in report.results if Path(link.file).resolve() == arguments.file.resolve()]
    found = [link for link in own if link.id == arguments.id or link.line <= line <= link.end_line]
    if not found and not report.errors:
        message = f"no link stands on line {line}" if line else f"no link has the id `{arguments.id}`"
        report.errors.append(Diagnostic(str(arguments.file), line, 1, message, "`audit --verbose` lists the links"))
    return report, found


def _extract(arguments: Namespace) -> int:
    from verify.audit.extract import extract

    refuse_to_overwrite([arguments.file], [arguments.output] if arguments.output else [])
    return _deliver(extract(arguments.file, options_from(arguments)), arguments.output)


def _schema(arguments: Namespace) -> int:
    from verify.claims.model import json_schema as claims_schema
    from verify.report.json import json_schema as report_schema

    schemas = {"claims": claims_schema(), "report": report_schema()}
    return _deliver(json.dumps(schemas.get(arguments.kind, schemas), indent=2) + "\n", arguments.output)


def _deliver(content: str, output: Path | None) -> int:
    if output:
        write_whole(output, content)
    else:
        emit_source(content)
    return 0


_REPORTING_COMMANDS: dict[str, Callable[[Namespace], Report]] = {
    "check": _check,
    "audit": _audit,
    "replay": _replay,
    "merge": _merge,
}
_OTHER_COMMANDS: dict[str, Callable[[Namespace], int]] = {"explain": _explain, "extract": _extract, "schema": _schema}
