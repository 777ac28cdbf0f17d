"""Makes each claim a test. pytest loads this in every project, so it imports nothing until it meets a claim file."""

from __future__ import annotations

import re
from pathlib import Path

import pytest

from verify.options import Options

_CLAIM_FILE_KEY = re.compile(rb"""\b(claims|claim|let)["']?\s*:""")
_SNIFFED_BYTES = 1_000_000


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("verify", "checking mathematics").addoption
    add("--verify-documents", action="store_true", help="also audit documents, each as one test")
    add("--verify-engine", action="append", choices=Options().engines, help="use only this engine (repeatable)")
    add("--verify-fast", action="store_true", help="stop at the first engine that proves or refutes")
    add(
        "--verify-require",
        choices=["tested", "bounded", "proved"],
        default="tested",
        help="the least verdict that holds",
    )
    add("--verify-seed", type=int, default=0, metavar="N", help="the seed of the search for counterexamples")
    add("--verify-baseline", metavar="FILE", help="fail only on findings that are not in it; from the rootdir")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() in (".yaml", ".yml") and _holds_claims(file_path):
        from verify.pytest_plugin.items import ClaimFile

        return ClaimFile.from_parent(parent, path=file_path)
    if parent.config.getoption("verify_documents"):
        from verify.documents.reading import is_document
        from verify.pytest_plugin.items import DocumentFile

        return DocumentFile.from_parent(parent, path=file_path) if is_document(file_path) else None
    return None


def _holds_claims(path: Path) -> bool:
    """Two of a claim file's keys: one alone turns up in other YAML, and a misspelt third must still be reported."""
    try:
        with path.open("rb") as stream:
            return len(set(_CLAIM_FILE_KEY.findall(stream.read(_SNIFFED_BYTES)))) >= 2
    except OSError:
        return False
