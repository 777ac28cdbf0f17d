"""The command line's grammar, and the `Options` that it stands for."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from verify.options import Options
from verify.report import FORMATS
from verify.version import __version__

CACHE = Path(".verify_cache")
_DEFAULTS = Options()
_EXIT_STATUSES = """\
exit status:
  0  every claim came out as expected; no wrong step in a document
  1  a claim did not come out as expected; a document has a wrong step
  2  bad input or usage
  3  a fault in verify itself"""


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if getattr(arguments, "shard", None) and arguments.write_baseline:
        parser.error("one shard cannot write the baseline: give --write-baseline to `verify merge`")
    if getattr(arguments, "diff", False) and arguments.format:
        parser.error("--diff takes the place of --format: use --report FORMAT=FILE for a report beside the patch")
    return arguments


def options_from(arguments: Namespace) -> Options:
    """Each flag is stored under the name of the option that it sets."""
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Options)}
    for name in ("engines", "macros"):
        given[name] = tuple(dict.fromkeys(given[name] or ())) or None
    return Options(**{name: value for name, value in given.items() if value is not None})


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="verify",
        description="Checks mathematics the way a linter checks code.",
        epilog=_EXIT_STATUSES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"verify {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    check = command("check", "check the claims in YAML files")
    check.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="claim files, or folders of them")
    _add_engine_flags(check)
    check.add_argument("--fast", action="store_true", help="stop at the first engine that proves or refutes")
    check.add_argument("--require", choices=["tested", "bounded", "proved"], help="the least verdict that holds")
    check.add_argument("--certificates", type=Path, metavar="DIR", help="write each proof there, for `replay`")

    audit = command("audit", "check the steps of documents, as they are written")
    audit.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="documents, or folders of them")
    _add_document_flags(audit)

    for runner in (check, audit):
        _add_run_flags(runner)
        runner.add_argument("--shard", type=_shard, metavar="I/N", help="do the I-th of N parts of the work, from 1")
        runner.add_argument("--watch", action="store_true", help="run again whenever a file is saved")
        _add_report_flags(runner)

    explain = command("explain", "show a claim's proof, or work through its counterexample")
    explain.add_argument("file", type=Path, metavar="FILE", help="a claim file or a document")
    explain.add_argument("id", metavar="ID", help="the id of a claim or a step; in a document, a line number")
    _add_engine_flags(explain)
    _add_document_flags(explain)
    _add_run_flags(explain)

    replay = command("replay", "check stored proofs with the kernel alone")
    replay.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="claim files, or folders of them")
    replay.add_argument("--certificates", type=Path, metavar="DIR", required=True, help="as written by `check`")
    _add_report_flags(replay)

    extract = command("extract", "write a document's steps as a claim file")
    extract.add_argument("file", type=Path, metavar="DOC", help="a document")
    _add_document_flags(extract)

    merge = command("merge", "join the JSON reports of a run's shards")
    merge.add_argument("paths", nargs="+", type=Path, metavar="REPORT", help="one JSON report for each shard")
    _add_report_flags(merge)

    schema = command("schema", "print the JSON Schemas of claim files and reports")
    schema.add_argument("kind", nargs="?", choices=["claims", "report"], help="just this one")

    for writer in (extract, schema):
        writer.add_argument("-o", "--output", type=Path, metavar="FILE", help="write there, not to standard output")
    return parser


def _add_engine_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--engine", dest="engines", action="append", choices=_DEFAULTS.engines, help="use only this engine (repeatable)"
    )


def _add_document_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--macros", action="append", type=Path, metavar="FILE", help="LaTeX macros kept elsewhere (repeatable)")
    add("--follow-outside", action="store_true", help="follow an \\input or a link that leads out of the folder")


def _add_run_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("running").add_argument
    add("-j", "--jobs", type=_jobs, metavar="N", help="worker processes (default: one for each core)")
    add("--seed", type=int, metavar="N", help=f"the same seed gives the same report (default: {_DEFAULTS.seed})")
    add("--timeout", type=_seconds, metavar="SECONDS", help=f"kill a stuck task (default: {_DEFAULTS.timeout:g})")
    add("--cache-dir", dest="cache", type=Path, default=CACHE, metavar="DIR", help=f"(default: {CACHE})")
    add("--no-cache", dest="cache", action="store_const", const=None, help="neither read nor write the cache")


def _add_report_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reporting").add_argument
    add("--format", choices=FORMATS, help="(default: what the suffix of --output suggests, or text)")
    add("-o", "--output", type=Path, metavar="FILE", help="write there, not to standard output")
    add(
        "--report",
        dest="reports",
        action="append",
        default=[],
        type=_report,
        metavar="FORMAT=FILE",
        help="also write this format to this file (repeatable)",
    )
    add("-v", "--verbose", action="store_true", help="list every link and known finding; do not shorten Markdown")
    add("--suspects", action="store_true", help="list links that failed without enough evidence, likeliest first")
    add("--diff", action="store_true", help="print the suggested fixes as a patch for `git apply`")
    baselines = parser.add_argument_group("baselines").add_mutually_exclusive_group()
    baselines.add_argument("--baseline", type=Path, metavar="FILE", help="fail only on findings that are not in it")
    baselines.add_argument("--write-baseline", type=Path, metavar="FILE", help="accept today's findings")


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
    return seconds


def _shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise ArgumentTypeError(f"expected I/N with I from 1 to N, such as 2/4, not {text!r}")
    return int(index), int(count)


def _report(text: str) -> tuple[str, Path]:
    format, _, file = text.partition("=")
    if format not in FORMATS or not file:
        raise ArgumentTypeError(f"expected FORMAT=FILE with a format among {', '.join(FORMATS)}, not {text!r}")
    return format, Path(file)
