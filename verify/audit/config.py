"""The documents that an audit covers, each read with the author's settings applied."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from verify.audit.discovery import Discovery
from verify.audit.settings import Settings, SettingsFinder
from verify.diagnostics import Diagnostic, InputError
from verify.documents.files import Folder, load_source, real_path
from verify.documents.model import Document
from verify.documents.reading import may_input_files, read_document
from verify.documents.source import Source
from verify.options import Options


def load_documents(paths: Iterable[Path], options: Options) -> Iterator[tuple[Document, Settings]]:
    """Each document once. What is wrong with a path or with the settings comes as a document with no pieces."""
    discovery = Discovery(SettingsFinder(options.follow_outside))
    discovery.search(paths)
    loader = _Loader(discovery.settings, options)
    inputs = loader.find_inputs([file for file in discovery.files if may_input_files(file[0])])
    for path, folder in discovery.files:
        if path not in inputs:
            yield loader.read(path, folder), discovery.settings.nearest(path.parent)
    errors = list(dict.fromkeys(discovery.errors + loader.errors))
    if errors or discovery.warnings:
        yield Document((errors or discovery.warnings)[0].file, errors=errors, warnings=discovery.warnings), Settings()


class _Loader:
    def __init__(self, finder: SettingsFinder, options: Options) -> None:
        self.finder, self.options = finder, options
        self.errors: list[Diagnostic] = []
        self._macro_files: dict[Path, list[Source]] = {}
        self._read_early: dict[Path, Document] = {}

    def find_inputs(self, files: list[tuple[Path, Folder]]) -> set[Path]:
        """The files that are audited as part of another, where its macros and context reach them."""
        documents = {path: self.read(path, folder) for path, folder in files} if len(files) > 1 else {}
        covered: set[Path] = set()
        # The largest first, which also keeps one of two files that input each other.
        for path in sorted(documents, key=lambda path: -len(documents[path].inputs)):
            if real_path(path) not in covered:
                self._read_early[path] = documents[path]
                covered.update(real_path(Path(file)) for file in documents[path].inputs)
        return documents.keys() - self._read_early.keys()

    def read(self, path: Path, folder: Folder) -> Document:
        if path in self._read_early:
            return self._read_early.pop(path)
        settings = self.finder.nearest(path.parent)
        self.errors += settings.errors
        macros = [source for file in (*settings.macros, *self.options.macros) for source in self._macros_in(file)]
        document = read_document(path, folder, macros)
        for file, source in document.sources.items():
            lines = range(1, source.line_count + 1)
            for ignored in [lines] if settings.ignores(Path(file)) else settings.ignored_lines(Path(file)):
                document.ignore((file, line) for line in lines[max(ignored.start - 1, 0) : ignored.stop - 1])
        if document.pieces:
            document.pieces[:0] = settings.directives
            document.sources.update((each.source.file, each.source) for each in settings.directives)
        return document

    def _macros_in(self, file: Path) -> list[Source]:
        if file not in self._macro_files:
            self._macro_files[file] = []
            try:
                self._macro_files[file].append(load_source(file))
            except InputError as error:
                self.errors.append(error.diagnostic)
        return self._macro_files[file]
