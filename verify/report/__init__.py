"""Results as text, pages and files for other programs."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` reads the table below, and must not wait for the kernel
    from verify.results import Report

# Each format is the module of that name in this package, with a `render(report, view)`. Beside it, its files' suffix.
FORMATS = {
    "text": ".txt",
    "json": ".json",
    "markdown": ".md",
    "html": ".html",
    "junit": ".xml",
    "sarif": ".sarif",
    "github": None,
}


@dataclass(frozen=True, slots=True)
class View:
    """What a reader asked to see. Formats for machines ignore it."""

    colour: bool = False
    suspects: bool = False
    verbose: bool = False


def render(report: Report, format: str = "text", view: View | None = None) -> str:
    """The report in one of the `FORMATS`."""
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    rendered: str = import_module(f"{__name__}.{format}").render(report, view or View())
    return rendered
