"""What the readers of all formats write into: it puts a `Document` together."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from verify.diagnostics import MAX_INPUT_DEPTH, MAX_INPUTS, InputError
from verify.documents.files import OUTSIDE_HINT, Folder, load_source, real_path
from verify.documents.formulas import make_formula
from verify.documents.ignoring import Display, Ignoring
from verify.documents.macros import Macros
from verify.documents.model import BlockKind, Boundary, Directive, Document, Formula, Heading, Label, Piece, Prose
from verify.documents.source import Passage, Source, join

BLOCK_WORDS: dict[BlockKind, str] = {
    "theorem": "theorem lemma proposition corollary claim conjecture thm lem prop prp cor cnj",
    "proof": "proof pf",
    "definition": "definition defn def dfn",
    "example": "example exm eg",
    "exercise": "exercise problem question exr",
    "solution": "solution answer sol soln",
    "remark": "remark rem rmk",
}
_DIRECTIVE = re.compile(r"^[ \t]*verify:[ \t]*(?P<verb>[\w-]*):?(?P<rest>.*)$", re.MULTILINE)
_TITLED_BLOCK = re.compile(
    r"[\d.\s]*(?:worked\s+)?(theorem|lemma|proposition|corollary|proof|definition|example|exercise|problem|solution)\b",
    re.IGNORECASE,
)
_END_OF_PROOF = re.compile(r"(?:\\(?:hfill|quad|qquad)\s*)*\\(?:square|blacksquare|Box|qed)")
_REREAD_ALLOWANCE = 2_000_000


class Builder:
    def __init__(self, source: Source, folder: Folder) -> None:
        self.document = Document(source.file, sources={source.file: source})
        self.macros = Macros(self.document.errors)
        self.block_kinds = {word: kind for kind, words in BLOCK_WORDS.items() for word in words.split()}
        self.folder = folder
        self.depth = 0  # of blocks read within blocks
        self._prose: list[Passage] = []
        self._ignoring = Ignoring()
        self._open_files = [real_path(Path(source.file))]
        self._inputs = self._characters_reread = 0

    def finish(self) -> Document:
        self._flush_prose()
        self.document.errors[:] = dict.fromkeys(self.document.errors)
        self.document.ignore(self._ignoring.lines())
        return self.document

    def prose(self, passage: Passage) -> None:
        if self._prose and self._prose[-1].source is not passage.source:
            self._flush_prose()
        if passage.text:
            self._prose.append(passage)

    def formula(
        self, latex: Passage, whole: Passage, display: bool, environment: str | None = None, problem: str | None = None
    ) -> None:
        """Add `latex`, whose macros are expanded; `whole` is the formula with its delimiters."""
        formula = make_formula(latex, display, environment, problem or self.macros.problem_in(latex.text))
        if _END_OF_PROOF.fullmatch(formula.text):
            self.boundary("proof", whole, opens=False)
        elif formula.text:
            self._add(formula)
            if formula.display:
                self._ignoring.displays.append(Display(whole.span(), formula.span()))

    def label(self, name: str) -> None:
        """Name the display that was added last, if nothing has been said since."""
        last = self.document.pieces[-1] if self.document.pieces else None
        if isinstance(last, Formula) and not any(part.text.strip(" \n|:.,") for part in self._prose[:9]):
            self.document.pieces[-1] = replace(last, labels=(*last.labels, Label(name.strip(), len(last.text))))

    def heading(self, title: Passage, level: int) -> None:
        title = title.strip()
        self._add(Heading(title.text, title.source, title.runs, level))
        if block := _TITLED_BLOCK.match(title.text.lstrip("*_")):
            self.boundary(self.block_kinds[block[1].lower()], title)

    def boundary(self, kind: BlockKind, at: Passage, opens: bool = True) -> None:
        self._add(Boundary(at.text, at.source, at.runs, kind, opens))

    def comment(self, body: Passage, whole: Passage) -> None:
        """Obey any directives in a comment; `whole` is the comment with its delimiters."""
        for match in _DIRECTIVE.finditer(body.text):
            verb, rest = match["verb"], body.cut(*match.span("rest")).strip()
            if verb in ("let", "assume") and rest.text:
                self._add(Directive(rest.text, rest.source, rest.runs, "let" if verb == "let" else "assume"))
            elif verb in ("ignore", "ignore-file") or (verb in ("off", "on") and not rest.text):
                self._ignoring.obey(verb, whole)
            elif verb == "macros" and rest.text:
                self.include(rest, [Path(rest.source.file).parent / rest.text], self.learn_macros)
            else:
                hint = "the directives are let, assume, ignore, ignore-file, off, on and macros"
                self.warn(body, match.start("verb"), "this comment is not a directive", "unknown-directive", hint)

    def learn_macros(self, source: Source) -> None:
        self.macros.expand(source.whole())

    def include(self, name: Passage, candidates: Iterable[Path], read: Callable[[Source], None]) -> None:
        """Read the first of the files that `name` may mean, or say why not."""
        try:
            path = self._find(name, candidates)
            source = self.document.sources.get(str(path))
            self._characters_reread += len(source.text) if source else 0
            source = source or load_source(path)
        except InputError as error:
            self.document.errors.append(error.diagnostic)
            return
        self._inputs += 1
        self.document.sources[source.file] = source
        self._open_files.append(real_path(path))
        read(source)
        self._open_files.pop()

    def error(self, passage: Passage, offset: int, message: str, code: str) -> None:
        self.document.errors.append(passage.diagnostic(offset, message, code=code))

    def warn(self, passage: Passage, offset: int, message: str, code: str, hint: str | None = None) -> None:
        self.document.warnings.append(passage.diagnostic(offset, message, hint, code))

    def _find(self, name: Passage, candidates: Iterable[Path]) -> Path:
        def refusal(reason: str, hint: str | None = None) -> InputError:
            return InputError(name.diagnostic(0, f"`{name.text}` {reason}", hint, "input-not-read"))

        # Whether a file outside exists is not for the document to learn.
        paths = [Path(os.path.normpath(each)) for each in candidates]
        path = next((path for path in paths if self.folder.allows(path) and os.path.isfile(path)), None)
        if path is None and not all(map(self.folder.allows, paths)):
            raise refusal("is outside the audited folder, or hidden", OUTSIDE_HINT)
        if path is None:
            raise refusal("is not found")
        if real_path(path) in self._open_files:
            raise refusal("is already being read: the files input each other in a loop")
        if len(self._open_files) > MAX_INPUT_DEPTH:
            raise refusal(f"is not read: inputs are nested more than {MAX_INPUT_DEPTH} deep")
        if self._inputs >= MAX_INPUTS or self._characters_reread > _REREAD_ALLOWANCE:
            raise refusal(f"is not read: the document has over {MAX_INPUTS:,} inputs, or repeats them too often")
        return path

    def _add(self, piece: Piece) -> None:
        self._flush_prose()
        self.document.pieces.append(piece)

    def _flush_prose(self) -> None:
        if self._prose:
            words = join(self._prose)
            self.document.pieces.append(Prose(words.text, words.source, words.runs))
            self._prose = []
