"""Runs again whenever a file is saved."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from verify.cli.terminal import emit, is_interactive, tell
from verify.results import Report

POLL_SECONDS = 0.25  # polling, as it also works on network and container mounts
CLEAR_SCREEN = "\x1b[2J\x1b[H"

Stamps = dict[Path, tuple[int, int]]


def watch(run: Callable[[], Report], paths: list[Path], outputs: list[Path]) -> NoReturn:
    """Until Ctrl-C. What the run itself writes is not watched."""
    ignored = {path.resolve() for path in outputs}
    included: set[Path] = set()
    while True:
        before = _stamps([*paths, *included], ignored)  # taken first, so that a save during the run is not missed
        if is_interactive(sys.stdout):
            emit(CLEAR_SCREEN)
        report = run()
        # A document may pull in others, which its results and errors name.
        files = {result.file for result in report.results} | {error.file for error in report.errors}
        named = {Path(file) for file in files if file} - included
        before = _stamps(named, ignored) | before
        included |= named
        tell("Watching for changes; Ctrl-C stops.")
        while _stamps([*paths, *included], ignored) == before:
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)  # an editor may save in several steps


def _stamps(paths: Iterable[Path], ignored: set[Path]) -> Stamps:
    stamps = {}
    for file in {file for path in paths for file in _files(path.resolve(), ignored)} - ignored:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


def _files(path: Path, ignored: set[Path]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".") and Path(folder, name) not in ignored]
        yield from (Path(folder, name) for name in names if _is_watched(name))


def _is_watched(name: str) -> bool:
    """Not an editor's scratch file, nor a log that our own output may be going to."""
    return not name.startswith((".", "#")) and not name.endswith(("~", ".log", ".out", ".aux", ".pdf"))
