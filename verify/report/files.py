"""Reading and writing the files that reports live in."""

from __future__ import annotations

import json
import os
import shutil
from functools import lru_cache
from pathlib import Path
from typing import Any

from verify.diagnostics import Diagnostic, InputError


def write_whole(path: Path, content: str) -> None:
    """Replaces the file in one step, so that a full disk or an interruption leaves the earlier one as it was."""
    data = content.encode(errors="surrogateescape")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        message = f"cannot write this file: {error.strerror}"
        raise InputError(Diagnostic(str(path), 0, 0, message, code="cannot-write")) from None


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".verify-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_json(path: Path, kind: str, version_key: str, version: int) -> dict[str, Any]:
    """A JSON file of ours, in the version that this program writes."""
    line = column = 1
    try:
        data = json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        message = f"cannot read this file: {error.strerror}"
    except json.JSONDecodeError as error:
        line, column, message = error.lineno, error.colno, f"not {kind}: {error.msg}"
    except (ValueError, RecursionError):
        message = f"not {kind}: it is not JSON in UTF-8"
    else:
        if not isinstance(data, dict) or version_key not in data:
            message = f"not {kind}: it has no `{version_key}`"
        elif data[version_key] != version:
            message = f"this is {kind} of version {data[version_key]}, and only version {version} can be read"
        else:
            return data
    raise InputError(Diagnostic(str(path), line, column, message))


def relative_path(file: str, root: Path) -> str:
    """With forward slashes. On another drive than the root, it stays absolute."""
    try:
        return Path(os.path.relpath(file or ".", root)).as_posix()
    except ValueError:
        return Path(file).as_posix()


def repository_path(file: str) -> str:
    """The path by which a code host knows the file: from the top of the repository that we are run in."""
    return relative_path(file, _repository(Path.cwd()))


@lru_cache(maxsize=1)
def _repository(folder: Path) -> Path:
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)
