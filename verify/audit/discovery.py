"""From the paths on the command line to the files to audit."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from verify.audit.settings import SettingsFinder
from verify.diagnostics import Diagnostic
from verify.documents.files import OUTSIDE_HINT, Folder, real_path
from verify.documents.reading import is_document

_GENERATED = frozenset({"node_modules", "site-packages", "__pycache__", "_build", "_site", "_book", "_freeze", "renv"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass(slots=True)
class Discovery:
    settings: SettingsFinder
    files: list[tuple[Path, Folder]] = field(default_factory=list)  # each with the folder it may not lead out of
    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    _seen: set[Path] = field(default_factory=set)

    def search(self, paths: Iterable[Path]) -> None:
        follow = self.settings.follow_outside
        for path in paths:
            if os.path.isdir(path):
                folder = Folder(path, follow)
                repeated = real_path(path) in self._seen
                found = [(file, folder) for file in self._walk(path, folder)]
                self.files += [each for each in found if self._is_wanted(each[0])]
                if not found and not repeated:
                    self.errors.append(Diagnostic(str(path), 1, 1, "there is no document in this folder"))
            elif os.path.islink(path) and not any(Folder(root, follow).allows(path) for root in (path.parent, Path())):
                self.errors.append(_leads_outside(path))
            elif self._is_wanted(path):
                self.files.append((path, Folder(path.parent, follow)))

    def _is_wanted(self, path: Path) -> bool:
        return not self.settings.nearest(path.parent).ignores(path) and self._is_new(path)

    def _is_new(self, path: Path) -> bool:
        target = real_path(path)
        new = target not in self._seen
        self._seen.add(target)
        return new

    def _walk(self, top: Path, folder: Folder) -> Iterator[Path]:
        waiting = [top]
        while waiting:
            directory = waiting.pop()
            try:
                entries = sorted(directory.iterdir()) if self._is_new(directory) else []
            except OSError as error:
                self.errors.append(Diagnostic(str(directory), 1, 1, f"cannot read the folder: {error.strerror}"))
                continue
            inner = []
            # A file is reported under its own name, not that of a link to it.
            for entry in sorted(entries, key=os.path.islink):
                is_folder = os.path.isdir(entry)
                if entry.name.startswith(".") or (self._is_skipped(entry) if is_folder else not is_document(entry)):
                    continue
                if os.path.islink(entry) and not folder.allows(entry):
                    self.warnings.append(_leads_outside(entry))
                elif is_folder:
                    inner.append(entry)
                else:
                    yield entry
            waiting += reversed(inner)

    def _is_skipped(self, directory: Path) -> bool:
        is_environment = any(os.path.exists(directory / mark) for mark in _ENVIRONMENT_MARKS)
        return (
            directory.name in _GENERATED or is_environment or self.settings.nearest(directory.parent).ignores(directory)
        )


def _leads_outside(link: Path) -> Diagnostic:
    return Diagnostic(str(link), 1, 1, "this link leads outside the audited folder", OUTSIDE_HINT, "input-not-read")
