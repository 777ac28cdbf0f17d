"""Opening the files that a document is made of, without leaving the audited folder."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from verify.diagnostics import MAX_FILE_BYTES, Diagnostic, InputError
from verify.documents.source import Source

OUTSIDE_HINT = "pass --follow-outside to read it"


@dataclass(frozen=True, slots=True)
class Folder:
    """The audited folder. A document may come from anyone, so it may not make us read, and quote, other files."""

    root: Path
    follow_outside: bool = False

    def allows(self, path: Path) -> bool:
        """Hidden files count as outside: `.git/config` and `.env` hold secrets."""
        if self.follow_outside:
            return True
        target, root = real_path(path), real_path(self.root)
        return target.is_relative_to(root) and not any(part.startswith(".") for part in target.relative_to(root).parts)


def real_path(path: Path) -> Path:
    # Unlike `Path.resolve`, this does not raise on a loop of links.
    return Path(os.path.realpath(path))


def load_source(path: Path) -> Source:
    def refusal(message: str, hint: str | None = None, line: int = 1, column: int = 1) -> InputError:
        return InputError(Diagnostic(str(path), line, column, message, hint))

    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise refusal(f"the file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
        if not path.is_file():
            raise refusal("this is not a regular file")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise refusal(f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        line, column = before.count(b"\n") + 1, error.start - before.rfind(b"\n")
        raise refusal("the file is not UTF-8 text", "save it as UTF-8", line, column) from None
    if "\0" in text:
        raise refusal("the file is not UTF-8 text: it holds NUL bytes", "save it as UTF-8")
    return Source(str(path), text)
