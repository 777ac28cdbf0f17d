"""`verify audit`: documents to a report."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from functools import cache as memoised
from pathlib import Path
from typing import Any

from verify.audit.config import load_documents
from verify.audit.settings import Settings
from verify.diagnostics import Diagnostic
from verify.documents.model import Document
from verify.options import Options
from verify.results import Report
from verify.run.cache import Cache
from verify.run.pool import Failure, Progress, run_tasks

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000  # terms are many and hold no cycles, so collecting often only costs time


def audit(paths: Sequence[Path], options: Options, progress: Progress | None = None) -> Report:
    documents = sorted(load_documents(paths, options), key=lambda pair: pair[0].file)
    if options.shard:
        documents = documents[options.shard[0] - 1 :: options.shard[1]]
    cache = Cache(options.cache)
    keys = [_key(cache, document, settings, options) for document, settings in documents]
    parts = [_revived(cache.get(key)) for key in keys]
    fresh = [number for number, part in enumerate(parts) if part is None]
    if fresh:
        from verify.audit import pages  # noqa: F401  (once, here, rather than in each worker)

        tasks = [(*documents[number], options.seed) for number in fresh]
        for number, outcome in zip(fresh, run_tasks(_audit_one, tasks, options, progress), strict=True):
            parts[number] = _failed(documents[number][0], outcome) if isinstance(outcome, Failure) else outcome
            if not isinstance(outcome, Failure):
                cache.put(keys[number], outcome)
    report = Report("audit", shard=options.shard)
    for (document, _), part in zip(documents, parts, strict=True):
        assert part is not None
        report.results += part.results
        report.errors += [*document.errors, *part.errors]
        report.warnings += sorted([*document.warnings, *part.warnings], key=lambda warning: warning.line)
        report.faults += part.faults
    report.results.sort(key=lambda result: (result.file, result.line))
    report.errors = list(dict.fromkeys(report.errors))
    return report


def _audit_one(task: tuple[Document, Settings, int]) -> Report:
    from verify.audit.pages import audit_document

    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    return audit_document(*task)


def _failed(document: Document, failure: Failure) -> Report:
    message = f"this document was not checked: {failure.reason}"
    if failure.crashed:
        return Report("audit", faults=[Diagnostic(document.file, 0, 0, message, code="crash")])
    return Report("audit", errors=[Diagnostic(document.file, 0, 0, message, "split it, or raise --timeout", "stuck")])


def _key(cache: Cache, document: Document, settings: Settings, options: Options) -> str:
    if options.cache is None:
        return ""
    sources = {file: source.text for file, source in document.sources.items()}
    pieces = [piece.text for piece in document.pieces]  # these hold the macros that were kept elsewhere
    knowledge = [path.read_bytes().hex() for path in settings.knowledge if path.is_file()]
    return cache.key("page", document.file, sources, pieces, sorted(document.ignored), knowledge, options.seed)


def _revived(data: Any) -> Report | None:
    if data is None:
        return None
    return _adapter().validate_python(data)  # type: ignore[no-any-return]


@memoised
def _adapter() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(Report)
