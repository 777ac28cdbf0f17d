"""A claim file as a tree of texts that know their places.

YAML is read from its events, so that `0.1` and `no` stay as they were written and nothing is constructed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import yaml

from verify.diagnostics import MAX_FILE_BYTES, MAX_NESTING, Diagnostic, FormulaError, InputError, Span

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # as YAML counts lines
_WIDE_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "))
_QUOTE_HINT = "put a formula in single quotes, doubling any `'`, or after `>-` on a line of its own"


@dataclass(frozen=True, slots=True)
class Item:
    """Any part of the file. `lines` are the source lines that its span touches."""

    span: Span
    lines: tuple[str, ...]

    def fail(self, message: str, hint: str | None = None) -> NoReturn:
        raise InputError(self.diagnostic(message, hint))

    def diagnostic(self, message: str, hint: str | None = None, at: Span | None = None) -> Diagnostic:
        at = at or self.span
        return Diagnostic(at.file, at.line, at.column, message, hint, excerpt=self.lines[at.line - self.span.line])

    @property
    def written(self) -> str:
        lines = list(self.lines)
        lines[-1] = lines[-1][: self.span.end_column - 1]
        return "\n".join(lines)[self.span.column - 1 :]


@dataclass(frozen=True, slots=True)
class Text(Item):
    value: str
    style: str = ""  # a quote, `|` or `>`, where the source has one

    def locate(self, start: int, end: int) -> Span:
        """The place of a stretch of the value. Quotes, escapes and folded lines are passed over."""
        places = list(self._places())
        if not places:
            return self.span
        line, column = places[min(start, len(places) - 1)]
        end_line, end_column = places[min(max(start, end - 1), len(places) - 1)]
        return Span(self.span.file, line, column, end_line, end_column + (end > start))

    def _places(self) -> Iterator[tuple[int, int]]:
        source = (
            (self.span.line + row, column, character)
            for row, line in enumerate(self.lines)
            for column, character in enumerate(line + "\n", 1)
            if row or (column >= self.span.column + bool(self.style) and self.style not in ("|", ">"))
        )
        for wanted in self.value:
            for line, column, character in source:
                if character == wanted or (character.isspace() and wanted.isspace()):
                    yield line, column
                    break

    def formula_error(self, error: FormulaError) -> InputError:
        return InputError(self.diagnostic(error.message, error.hint, self.locate(error.start, error.end)))

    def part(self, start: int, end: int) -> Text:
        span = self.locate(start, end)
        first = span.line - self.span.line
        return Text(span, self.lines[first : first + span.end_line - span.line + 1], self.value[start:end])


@dataclass(frozen=True, slots=True)
class Items(Item):
    items: tuple[Item, ...]
    inline: bool  # written `[a, b]`, which may as well be a formula


@dataclass(frozen=True, slots=True)
class Table(Item):
    entries: tuple[tuple[Text, Item], ...]


def read_tree(path: Path) -> Item | None:
    """None for a file with nothing in it."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(Diagnostic(str(path), 1, 1, f"the file is larger than {MAX_FILE_BYTES:,} bytes"))
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].split(b"\n")
        place = str(path), len(before), len(before[-1]) + 1
        raise InputError(Diagnostic(*place, "the file is not UTF-8 text", "save it as UTF-8")) from None
    except OSError as error:
        raise InputError(Diagnostic(str(path), 0, 0, f"cannot read the file: {error.strerror}")) from None
    return parse_tree(text, str(path))


def parse_tree(text: str, file: str) -> Item | None:
    return _Reader(text, file).document()


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text.translate(_WIDE_SPACES), file
        self._lines = _LINE_BREAK.split(text)
        self._events: Iterator[Any] = yaml.parse(self._text, Loader=yaml.CSafeLoader)

    def document(self) -> Item | None:
        roots = []
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    roots.append(self._item(event, 0))
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            before = _LINE_BREAK.split(self._text.encode()[: error.position].decode(errors="ignore"))
            message = "a control character stands here"
            raise InputError(Diagnostic(self._file, len(before), len(before[-1]) + 1, message)) from None
        if len(roots) > 1:
            roots[1].fail("a claim file holds one YAML document", "remove the `---`, or start another file")
        return roots[0] if roots else None

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        mark: Any = error.problem_mark
        place = self._stretch(mark, mark)
        hint = "indent with spaces, not tabs" if "\t" in place.lines[0] else f"check the indentation, or {_QUOTE_HINT}"
        return InputError(place.diagnostic(f"this is not valid YAML: {error.problem}", hint))

    def _stretch(self, start: Any, end: Any) -> Item:
        last = len(self._lines) - 1
        first_line, end_line = min(start.line, last), min(end.line, last)
        end_column = end.column if end.line <= last else len(self._lines[last])
        while end_line > first_line and not self._lines[end_line][:end_column].strip():
            end_line -= 1
            end_column = len(self._lines[end_line].rstrip())
        span = Span(self._file, first_line + 1, start.column + 1, end_line + 1, end_column + 1)
        return Item(span, tuple(self._lines[first_line : end_line + 1]))

    def _item(self, event: Any, depth: int) -> Item:
        place = self._stretch(event.start_mark, event.end_mark)
        if isinstance(event, yaml.AliasEvent) or event.anchor:
            place.fail("YAML anchors and aliases are not allowed", "share names and formulas with `let` and `define`")
        if event.tag:
            place.fail("YAML tags are not allowed", _QUOTE_HINT)
        if depth > MAX_NESTING:
            place.fail(f"the file is nested more than {MAX_NESTING} deep")
        if isinstance(event, yaml.ScalarEvent):
            return Text(place.span, place.lines, event.value, event.style or "")
        items = []
        while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
            items.append(self._item(inner, depth + 1))
        whole = (
            self._stretch(event.start_mark, inner.end_mark) if event.flow_style else self._covering(place, items[-1])
        )
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(whole.span, whole.lines, tuple(items), bool(event.flow_style))
        entries = []
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Text):
                key.fail("a key must be plain text", _QUOTE_HINT)
            entries.append((key, value))
        return Table(whole.span, whole.lines, tuple(self._rejoined(entries) if event.flow_style else entries))

    def _covering(self, first: Item, last: Item) -> Item:
        span = Span(self._file, first.span.line, first.span.column, last.span.end_line, last.span.end_column)
        return Item(span, tuple(self._lines[span.line - 1 : span.end_line]))

    def _rejoined(self, entries: Sequence[tuple[Text, Item]]) -> list[tuple[Text, Item]]:
        """YAML cuts `{m, p: dim, X: matrix(m, p)}` at every comma. Put its keys and values together again."""

        def joined(first: Item, last: Item) -> Text:
            whole = self._covering(first, last)
            return Text(whole.span, whole.lines, whole.written)

        result: list[tuple[Text, Item]] = []
        for key, value in entries:
            last_key, last_value = result[-1] if result else (key, None)
            if isinstance(last_value, Text) and is_blank(last_value):
                result[-1] = joined(last_key, key), value
            elif isinstance(last_value, Text) and not last_value.style and is_blank(value) and self._has_no_colon(key):
                is_cut = last_value.value.count("(") > last_value.value.count(")") or last_key.value in _FORMULA_KEYS
                result.append((last_key, joined(result.pop()[1], key)) if is_cut else (key, value))
            else:
                result.append((key, value))
        return result

    def _has_no_colon(self, key: Text) -> bool:
        return not key.lines[-1][key.span.end_column - 1 :].lstrip().startswith(":")


_FORMULA_KEYS = ("claim", "step", "assume", "note", "title")


def is_blank(item: Item) -> bool:
    return isinstance(item, Text) and not item.value.strip() and not item.style


def as_text(item: Item, what: str) -> Text:
    if not isinstance(item, Text):
        item.fail(f"{what} must be text", "if it holds `: `, put it in quotes")
    return item


def _has_quotes(item: Item) -> bool:
    return any(map(_has_quotes, item.items)) if isinstance(item, Items) else isinstance(item, Text) and bool(item.style)


def as_formula(item: Item) -> Text:
    """A formula, which YAML may have taken for a list: `[[1, 0], [1, 1]]`, or rows written one to a line."""
    if isinstance(item, Items):
        if item.inline and not _has_quotes(item):
            return Text(item.span, item.lines, re.sub(r"(?<=\s)#.*", "", item.written))
        return Text(item.span, item.lines, f"[{', '.join(as_formula(row).value for row in item.items)}]")
    text = as_text(item, "a formula")
    if text.style == '"' and re.search(r"(?<!\\)(\\\\)*\\[abefnrtvLNP_]", text.written):
        text.fail("in double quotes, YAML reads a backslash as an escape", _QUOTE_HINT)
    return text


def as_formulas(item: Item) -> list[Text]:
    """One formula or a list of them. An inline list is cut only at the commas between formulas."""
    if not isinstance(item, Items):
        return [] if is_blank(item) else [as_formula(item)]
    if not item.inline or any(not isinstance(part, Text) or part.style for part in item.items):
        return [as_formula(part) for part in item.items]
    whole = as_formula(item)
    parts, depth, start = [], 0, 1
    for mark in re.finditer(r"(?:forall|exists!?)(?:\s*\w+\s*,)+|[][(),]", whole.value):
        depth += (mark[0] in "[(") - (mark[0] in "])")
        if (mark[0], depth) in ((",", 1), ("]", 0)):
            piece = whole.value[start : mark.start()]
            if piece.strip():
                parts.append(whole.part(mark.start() - len(piece.lstrip()), start + len(piece.rstrip())))
            start = mark.end()
    return parts
