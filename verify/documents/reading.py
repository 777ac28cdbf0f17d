"""Reading a document of any format. To add a format, write its reader and name it in `READERS`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from verify.diagnostics import Diagnostic, InputError
from verify.documents.builder import Builder
from verify.documents.files import Folder, load_source
from verify.documents.latex_files import read_latex, read_macros
from verify.documents.markdown import read_markdown
from verify.documents.model import Document
from verify.documents.notebook import read_notebook
from verify.documents.plain import read_plain
from verify.documents.rst import read_rst
from verify.documents.source import Source
from verify.documents.wikitext import read_wikitext

READERS: dict[str, Callable[[Source, Builder], None]] = {
    **dict.fromkeys((".tex", ".ltx", ".latex", ".rnw"), read_latex),
    **dict.fromkeys((".md", ".markdown", ".mdx", ".myst", ".qmd", ".rmd"), read_markdown),
    ".ipynb": read_notebook,
    ".rst": read_rst,
    **dict.fromkeys((".wiki", ".wikitext", ".mediawiki"), read_wikitext),
    **dict.fromkeys((".txt", ".text"), read_plain),
}


def is_document(path: Path) -> bool:
    return path.suffix.lower() in READERS


def may_input_files(path: Path) -> bool:
    return READERS.get(path.suffix.lower()) is read_latex


def read_document(path: Path, folder: Folder | None = None, macros: Iterable[Source] = ()) -> Document:
    """Never raises for bad input: a file that cannot be read gives a document with an error and no pieces."""
    try:
        source = load_source(path)
    except InputError as error:
        return Document(str(path), errors=[error.diagnostic])
    return _read(source, folder or Folder(path.parent), macros)


def read_text(text: str, name: str = "page.md") -> Document:
    """Read text as if it were a file of that name."""
    return _read(Source(name, text), Folder(Path(name).parent), ())


def _read(source: Source, folder: Folder, macros: Iterable[Source]) -> Document:
    path = Path(source.file)
    if not is_document(path):
        hint = f"documents end in {', '.join(READERS)}; claim files are for `verify check`"
        return Document(source.file, errors=[Diagnostic(source.file, 1, 1, "this kind of file is not read", hint)])
    builder = Builder(source, folder)
    for definitions in macros:
        read_macros(definitions, builder)
    READERS[path.suffix.lower()](source, builder)
    return builder.finish()
