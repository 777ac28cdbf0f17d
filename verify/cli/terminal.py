"""Standard output and standard error: colour, progress and closed pipes."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from verify.diagnostics import Diagnostic, InputError
from verify.report import View
from verify.report.findings import diagnostic_finding
from verify.report.text import render_findings
from verify.report.wording import visible


def is_interactive(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or is_interactive(stream)


def emit(content: str) -> None:
    """Writes UTF-8 whatever the locale. A reader that has gone, as `head` does, changes no exit status."""
    try:
        sys.stdout.buffer.write(content.encode(errors="surrogateescape"))
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again on its way out
        if not isinstance(error, BrokenPipeError):
            message = f"cannot write to standard output: {error.strerror}"
            raise InputError(Diagnostic("", 0, 0, message, code="cannot-write")) from None


def emit_source(content: str) -> None:
    """For a patch or a claim file: exact through a pipe, and harmless on a screen."""
    if sys.stdout.isatty():
        content = "\n".join(map(visible, content.split("\n")))
    emit(content)


def tell(message: str) -> None:
    print(visible(message), file=sys.stderr, flush=True)


def complain(*diagnostics: Diagnostic) -> None:
    shown = [diagnostic_finding(diagnostic, "error") for diagnostic in diagnostics]
    sys.stderr.write(render_findings(shown, View(colour=wants_colour(sys.stderr))))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Gives the function to call with the tasks done and their total, or None if nobody is watching."""
    if not is_interactive(sys.stderr):
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # No refreshing thread and no redirection: workers are forked while the bar is up.
    bar = Progress(
        label,
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(label, total=None)

    def advance(done: int, total: int) -> None:
        if done % (total // 200 + 1) == 0:
            bar.update(task, completed=done, total=total, refresh=True)

    with bar:
        yield advance
