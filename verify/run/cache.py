"""Results kept between runs, as JSON. An entry that is stale, damaged or half written is a miss."""

from __future__ import annotations

import hashlib
import json
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_LIBRARIES = ("flint", "hypothesis", "sympy", "z3", "markdown_it", "yaml")


class Cache:
    """With no folder, it holds nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def key(self, *parts: object) -> str:
        """A name for what these JSON values give under the installed code."""
        return _digest(json.dumps([_installed_code(), parts], default=str).encode()) if self._folder else ""

    def get(self, key: str) -> Any:
        if self._folder is None:
            return None
        try:
            checksum, _, body = (self._folder / f"{key}.json").read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if checksum.decode(errors="replace") == _digest(key.encode() + body) else None

    def put(self, key: str, data: Any) -> None:
        """`data` is JSON values and dataclasses. A cache that cannot be written only makes the next run slower."""
        if self._folder is None:
            return
        body = json.dumps(data, default=lambda record: {name: getattr(record, name) for name in record.__slots__})
        with suppress(OSError):
            if not self._folder.is_dir():
                self._folder.mkdir(parents=True, exist_ok=True)
                (self._folder / ".gitignore").write_text("*\n")
            handle, scratch = tempfile.mkstemp(dir=self._folder)
            try:
                with open(handle, "w", encoding="ascii", newline="") as file:
                    file.write(f"{_digest((key + body).encode())}\n{body}")
                os.replace(scratch, self._folder / f"{key}.json")
            finally:
                Path(scratch).unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@cache
def _installed_code() -> str:
    """Our own source and data, and the installation of each library.

    The libraries' paths and times are in it, so a cache that comes with someone else's files is not believed.
    """
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted(path for pattern in ("*.py", "*.yaml") for path in package.rglob(pattern)):
        digest.update(path.read_bytes())
    for spec in map(find_spec, _LIBRARIES):
        if spec and spec.origin:
            digest.update(f"{spec.origin} {os.stat(spec.origin).st_mtime_ns}".encode(errors="replace"))
    return digest.hexdigest()
