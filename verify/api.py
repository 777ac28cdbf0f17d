"""The Python API, which `verify` itself exports."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verify.diagnostics import InputError
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.report import View, render
from verify.results import Report, Result

if TYPE_CHECKING:
    from verify.claims.model import ClaimFile

__all__ = ["InputError", "Options", "Report", "Result", "Verdict", "View", "audit", "check", "formula", "render"]

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def check(paths: Paths, options: Options | None = None) -> Report:
    """Checks claim files, or folders of them. Bad input is listed in the report's `errors`."""
    from verify.run.check import check as check_files

    return check_files(_listed(paths), options or Options())


def audit(paths: Paths, options: Options | None = None) -> Report:
    """Checks the steps of documents, or of folders of them. Bad input is listed in the report's `errors`."""
    from verify.audit.command import audit as audit_files

    return audit_files(_listed(paths), options or Options())


def formula(
    claim: str,
    *,
    let: Mapping[str, str] | None = None,
    define: Mapping[str, object] | None = None,
    assume: str | Iterable[str] = (),
    options: Options | None = None,
) -> Result:
    """Checks one formula, with the keys that a claim has in a file. Raises `InputError` for bad input."""
    import yaml

    from verify.claims.loader import load_text

    entry = {
        "id": "formula",
        "let": dict(let or {}),
        "define": dict(define or {}),
        "assume": [assume] if isinstance(assume, str) else list(assume),
        "claim": claim,
    }
    text = yaml.safe_dump({"claims": [entry]}, allow_unicode=True, sort_keys=False, width=math.inf)
    report = check_claims(load_text(text), options or Options(jobs=1))
    if report.errors:
        raise InputError(report.errors[0])
    if report.faults:
        raise RuntimeError(report.faults[0].message)
    return report.results[0]


def check_claims(file: ClaimFile, options: Options, only: set[str] | None = None) -> Report:
    """For callers that check one claim after another. Engines imported here are not imported anew by each worker."""
    from verify.engines.protocol import load_engine
    from verify.run.check import check_loaded

    for name in options.engines if file.claims else ():
        load_engine(name)
    return check_loaded([file], options, only=only)


def _listed(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
