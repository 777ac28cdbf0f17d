"""The author's settings, from the nearest `verify.toml` or `[tool.verify]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from verify.diagnostics import Diagnostic, InputError
from verify.documents.files import OUTSIDE_HINT, Folder, load_source
from verify.documents.model import Directive, DirectiveKind
from verify.documents.source import Passage, Source

_KEYS = ("let", "assume", "ignore", "macros", "knowledge")
_WITH_LINES = re.compile(r"(.+):(\d{1,7})(?:-(\d{1,7}))?")
_TOML_PLACE = re.compile(r"(.*) \(at line (\d+), column (\d+)\)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Settings:
    """What holds for every document at or below `folder`."""

    folder: Path = Path()
    directives: tuple[Directive, ...] = ()
    ignore: tuple[str, ...] = ()
    macros: tuple[Path, ...] = ()
    knowledge: tuple[Path, ...] = ()
    errors: tuple[Diagnostic, ...] = ()

    def ignores(self, path: Path) -> bool:
        return any(self._matches(path, pattern) for pattern in self.ignore)

    def ignored_lines(self, path: Path) -> list[range]:
        """From entries such as `notes.tex:41` and `notes.tex:41-50`."""
        entries = filter(None, map(_WITH_LINES.fullmatch, self.ignore))
        return [range(int(at[2]), int(at[3] or at[2]) + 1) for at in entries if self._matches(path, at[1])]

    def _matches(self, path: Path, pattern: str) -> bool:
        """As in `.gitignore`: a pattern with no slash inside it matches a name at any depth."""
        parts = Path(os.path.relpath(path, self.folder)).parts
        pattern = pattern.removeprefix("**/").rstrip("/")
        if "/" not in pattern:
            return any(fnmatchcase(part, pattern) for part in parts)
        pattern = pattern.removeprefix("./").lstrip("/").replace("/**/", "/*")
        return any(fnmatchcase("/".join(parts[:length]), pattern) for length in range(1, len(parts) + 1))


@dataclass(slots=True)
class SettingsFinder:
    follow_outside: bool = False
    _found: dict[str, Settings] = field(default_factory=dict)

    def nearest(self, folder: Path) -> Settings:
        """The search goes upwards, and stops at the top of a repository."""
        absolute = os.path.abspath(folder)
        if absolute not in self._found:
            at_top = os.path.dirname(absolute) == absolute or os.path.exists(folder / ".git")
            own = self._read(folder / "verify.toml") or self._read(folder / "pyproject.toml")
            self._found[absolute] = own or (
                Settings() if at_top else self.nearest(Path(os.path.normpath(folder / "..")))
            )
        return self._found[absolute]

    def _read(self, path: Path) -> Settings | None:
        folder = Folder(path.parent, self.follow_outside)
        if not os.path.isfile(path) or not folder.allows(path):
            return None
        try:
            source = load_source(path)
            if path.name == "pyproject.toml" and "tool.verify" not in source.text:
                return None
            table = _parse(source)
        except InputError as error:
            return Settings(errors=(error.diagnostic,))
        tools = table.get("tool")
        if isinstance(tools, dict) and "verify" in tools:
            return _Table(tools["verify"], source, folder).settings()
        return _Table(table, source, folder).settings() if path.name == "verify.toml" else None


def _parse(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        place = _TOML_PLACE.fullmatch(str(error))
        cause, line, column = place.groups() if place else (str(error), 1, 1)
        hint = "write LaTeX between single quotes" if "\\" in cause else None
        raise InputError(Diagnostic(source.file, int(line), int(column), f"not valid TOML: {cause}", hint)) from None


class _Table:
    """Checks the settings' table. A bad entry is reported, and the others still hold."""

    def __init__(self, table: Any, source: Source, folder: Folder) -> None:
        self.source, self.folder = source, folder
        self.errors: list[Diagnostic] = []
        self.table = table if isinstance(table, dict) else {}
        if not isinstance(table, dict):
            self._refuse("verify", "`tool.verify` must be a table")

    def settings(self) -> Settings:
        for key in self.table:
            if key not in _KEYS:
                self._refuse(key, f"unknown setting `{key}`", f"the settings are {', '.join(_KEYS)}")
        directives = [self._directive("let", f"{names}: {kind}", names) for names, kind in self._declarations()]
        directives += [self._directive("assume", fact, fact) for fact in self._strings("assume")]
        ignore, macros, knowledge = self._strings("ignore"), self._files("macros"), self._files("knowledge")
        return Settings(self.folder.root, tuple(directives), ignore, macros, knowledge, tuple(self.errors))

    def _declarations(self) -> list[tuple[str, str]]:
        declared = self.table.get("let", {})
        if isinstance(declared, dict) and all(isinstance(kind, str) for kind in declared.values()):
            return list(declared.items())
        self._refuse("let", "`let` must be a table of names and types", 'for example: let = { X = "matrix(n, p)" }')
        return []

    def _strings(self, key: str) -> tuple[str, ...]:
        value = self.table.get(key, [])
        values = value if isinstance(value, list) else [value]
        if all(isinstance(each, str) and each.isprintable() for each in values):
            return tuple(values)
        hint = "write LaTeX between single quotes" if key == "assume" else None
        self._refuse(key, f"`{key}` must be one line of text, or a list of them", hint)
        return ()

    def _files(self, key: str) -> tuple[Path, ...]:
        paths = []
        for name in self._strings(key):
            path = self.folder.root / name
            if not self.folder.allows(path):
                self._refuse(name, f"`{name}` is outside this file's folder, or hidden", OUTSIDE_HINT)
            elif not os.path.isfile(path):
                self._refuse(name, f"`{name}` is not found")
            else:
                paths.append(path)
        return tuple(paths)

    def _directive(self, kind: DirectiveKind, text: str, written: str) -> Directive:
        place = self._place(written)
        return Directive(text, self.source, (place if place.text == text else place.stand_in(text)).runs, kind)

    def _refuse(self, written: str, message: str, hint: str | None = None) -> None:
        self.errors.append(self._place(written).diagnostic(0, message, hint))

    def _place(self, written: str) -> Passage:
        """Where a key or a value stands, which tomllib does not tell."""
        start = max(self.source.text.find("[tool.verify"), 0)
        found = re.compile(rf"(?<![\w.]){re.escape(written)}(?=[\"']|\s*=)").search(self.source.text, start)
        return self.source.whole().cut(*(found.span() if found else (start, start)))
