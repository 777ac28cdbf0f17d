"""The door to this package: a document's chains, and the readings of their links."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from verify.audit.notation.chains import chains_by_formula, side_of
from verify.audit.notation.declarations import Declaration, find_declarations
from verify.audit.notation.model import Chain, Link, Reading, Side, Symbol, UnreadError
from verify.audit.notation.readings import Reader
from verify.audit.notation.stretch import Stretch
from verify.audit.notation.symbols import describe_symbols
from verify.diagnostics import FormulaError
from verify.documents.model import Document, Formula, Heading, Piece, Prose
from verify.kernel.terms import Term
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.latex.names import plain_spellings
from verify.syntax.latex.statements import split_statements
from verify.syntax.latex.surface import name_of
from verify.syntax.latex.vocabulary import Choices
from verify.syntax.scope import Scope
from verify.syntax.tree import Node

MAX_READINGS = 4
# Symbols are typed a stretch at a time, so a long one is cut to keep that quick.
_MAX_PIECES_IN_STRETCH = 1500


def read_page(document: Document) -> Page:
    return Page(document)


class Page:
    def __init__(self, document: Document) -> None:
        by_formula = chains_by_formula(document)
        self.chains = [chain for chains in by_formula.values() for chain in chains]
        self._readers: dict[Chain, Reader] = {}
        self._symbols: dict[Stretch, dict[str, Symbol]] = {}
        pieces = document.pieces
        declarations = find_declarations(pieces, by_formula)
        starts = _stretch_starts(pieces, declarations)
        stretch = None
        for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
            own = pieces[start:end]
            chains = [chain for piece in own if isinstance(piece, Formula) for chain in by_formula[piece]]
            prose = " ".join(piece.text for piece in own if isinstance(piece, Prose | Heading))
            is_section = bool(own) and isinstance(own[0], Heading)
            stretch = Stretch(
                chains, [said for said in declarations if start <= said.piece < end], prose, stretch, is_section
            )
            self._readers.update(dict.fromkeys(chains, Reader(stretch)))

    def readings(self, link: Link, at: Chain | None = None) -> list[Reading]:
        """Likeliest first, with the types in force at the link or at a later chain. Raises UnreadError."""
        return list(islice(self._readers[at or link.chain].readings(link), MAX_READINGS))

    def first_reading(self, link: Link, at: Chain | None = None) -> Reading:
        return next(self._readers[at or link.chain].readings(link))

    def term(self, chain: Chain, side: Side) -> Term:
        """One side alone, read the likeliest way. Raises UnreadError."""
        return self._readers[chain].term(chain, side)

    def reread(self, link: Link, reading: Reading, side: Side, latex: str) -> Reading:
        """The same reading of the link, with other text for one side. Raises UnreadError."""
        formula = replace(side.formula, text=latex)
        try:
            statements = split_statements(latex, latex_tokens(latex))
            if len(statements) != 1 or statements[0].relations:
                raise FormulaError("this is not one expression", 0, len(latex))
        except FormulaError as problem:
            raise UnreadError(side, FormulaError(problem.message, side.start, side.end)) from None
        return self._readers[link.chain].reread(link, reading, side, side_of(formula, statements[0].sides[0]))

    def lowered(self, chain: Chain, side: Side) -> Node:
        """The side's tree of `syntax.latex.lowering`: its `name`s and `member`s are symbols, with their offsets."""
        return self._readers[chain].lowered(chain, side, side, Choices())

    def symbols(self, chain: Chain) -> dict[str, Symbol]:
        """Those of the stretch that the chain lies in. The same dictionary means the same stretch."""
        reader = self._readers[chain]
        if reader.stretch not in self._symbols:
            self._symbols[reader.stretch] = describe_symbols(reader.stretch)
        return self._symbols[reader.stretch]

    def scope(self, chain: Chain) -> Scope:
        """The symbols under the names that a claim would give them, for statements in the claim language."""
        scope = Scope()
        for symbol in self.symbols(chain).values():
            if symbol.term is not None and symbol.term.op == "var":
                for name in plain_spellings(symbol.term.data):
                    scope.names.setdefault(name, symbol.term)
        return scope


def _stretch_starts(pieces: Sequence[Piece], declarations: Sequence[Declaration]) -> list[int]:
    """A stretch ends at a heading, and before the sentence that gives a symbol another shape."""
    starts = [0]
    shapes: dict[str, Declaration] = {}
    by_piece: dict[int, list[Declaration]] = {}
    for declaration in declarations:
        if declaration.form not in (None, "function"):
            by_piece.setdefault(declaration.piece, []).append(declaration)
    sentence = 0
    has_formulas = False
    for place, piece in enumerate(pieces):
        if isinstance(piece, Prose) and re.search(r"[.:!?]\s|\n\s*\n", piece.text):
            sentence = place
        if (isinstance(piece, Heading) and has_formulas) or place - starts[-1] >= _MAX_PIECES_IN_STRETCH:
            starts.append(place)
            shapes, has_formulas = {}, False
        has_formulas |= isinstance(piece, Formula)
        for declaration in by_piece.get(place, []):
            name = name_of(declaration.symbol)
            if name in shapes and _disagree(shapes[name], declaration) and place > starts[-1]:
                starts.append(sentence if sentence > max(starts[-1], shapes[name].piece) else place)
                shapes = {other: said for other, said in shapes.items() if said.piece >= starts[-1]}
            if name not in shapes or declaration.shape:
                shapes[name] = declaration
    return starts


def _disagree(earlier: Declaration, later: Declaration) -> bool:
    if earlier.shape and later.shape:
        return earlier.shape != later.shape
    return (earlier.form == "scalar") != (later.form == "scalar")
