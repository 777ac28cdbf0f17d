"""Jupyter notebooks: the Markdown cells, with their places in the JSON file."""

from __future__ import annotations

import json
import json.decoder
import json.scanner
import re
from typing import Any

from verify.documents.builder import Builder
from verify.documents.markdown import MarkdownScanner
from verify.documents.source import CellLine, Passage, Source, join

_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_COMMON_ESCAPES = {"\\\\": "\\", "\\n": "\n", "\\r": ""}
_PROSE_MAGIC = re.compile(r"%%(?:latex|markdown)\b")


class _Placed(str):
    """A JSON string that knows where its contents stand in the file."""

    start: int
    end: int


def read_notebook(source: Source, builder: Builder) -> None:
    whole = source.whole()
    try:
        notebook = _decode(source.text)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is nested too deeply or has a huge number"
        builder.error(whole, getattr(error, "pos", 0), f"the notebook is not valid JSON: {cause}", "bad-input")
        return
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        builder.error(whole, 0, "this is not a notebook of format 4: it has no list of `cells`", "bad-input")
        return
    for number, cell in enumerate(cells, 1):
        if text := _prose_of(cell, whole):
            starts = [0, *(match.end() for match in re.finditer(r"\n(?!\Z)", text.text))]
            for line, start in enumerate(starts, 1):
                source.cells.append(CellLine(source.position(text.extent(start, start + 1)[0]), number, line))
            MarkdownScanner(text, builder).scan()
            builder.prose(text.stand_in("\n\n", len(text.text)))


def _prose_of(cell: dict[str, Any], whole: Passage) -> Passage | None:
    written = cell.get("source")
    strings = [each for each in (written if isinstance(written, list) else [written]) if isinstance(each, _Placed)]
    if not strings or not (cell.get("cell_type") == "markdown" or _PROSE_MAGIC.match(strings[0])):
        return None
    return join(whole.cut(each.start, each.end).replace(_ESCAPE, _unescape) for each in strings)


def _unescape(match: re.Match[str]) -> str:
    if match[0] in _COMMON_ESCAPES:
        return _COMMON_ESCAPES[match[0]]
    # Half a surrogate pair could not be written to any report.
    return str(json.loads(f'"{match[0]}"')).encode(errors="replace").decode()


def _decode(text: str) -> Any:
    def place_string(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, after = json.decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
        placed = _Placed(value)
        placed.start, placed.end = start, after - 1
        return placed, after

    # Only the scanner written in Python calls `parse_string`.
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = place_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)
