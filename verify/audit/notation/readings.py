"""The readings of a link that survive: each settles every ambiguity one way, and has shapes that fit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from verify.audit.notation.antiderivatives import differentiated
from verify.audit.notation.declarations import Declaration
from verify.audit.notation.model import Chain, Link, Reading, ShapeClashError, Side, UnreadError
from verify.audit.notation.shapes import SCALAR, MisfitError, Shape, Shapes, is_unknown, key_of
from verify.audit.notation.stretch import Stretch
from verify.audit.notation.survey import statement_of
from verify.audit.notation.terms import PageElaborator
from verify.diagnostics import FormulaError
from verify.kernel.operators.common import describe, describe_size
from verify.kernel.terms import ShapeError, Size, Term
from verify.syntax import fitting
from verify.syntax.latex.surface import walk
from verify.syntax.latex.vocabulary import Choices
from verify.syntax.tree import Node

_UNLIKE_SIDES = ("~", "in", "notin", "subset", "related", "perp", "to")
# How far a reading departs from the shapes of the page.
_AS_ON_PAGE, _OWN_GUESSES, _AGAINST_DECLARATIONS = range(3)
_DEPARTURES = ("", "some shapes differ from those elsewhere on the page", "some shapes differ from those declared")
_DEPARTURE, _DIFFERENTIATED = "shapes", "differentiated"
_MAX_ALTERNATIVES = 8
WITH_SHAPES_GUESSED_ANEW = ((_DEPARTURE, _OWN_GUESSES),)  # the choices of such a reading


class _Misfit(UnreadError):
    """The shapes do not fit under one reading; `names` are the symbols involved."""

    def __init__(
        self, side: Side, problem: FormulaError, names: list[str], sizes: tuple[Size, Size] | None = None
    ) -> None:
        super().__init__(side, problem)
        self.names, self.sizes = names, sizes
        self.has_open_shapes = False  # a list may lie either way, and `diag(A)` may be a vector or a matrix


class _Trees(NamedTuple):
    left: Node
    right: Node


class Reader:
    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        self.fitting = {(link.left, link.right) for link, _ in stretch.statements} - stretch.misfits
        self._operands: dict[Side, fitting.Operand] = {}  # of sides read the likeliest way, with the page's shapes

    def readings(self, link: Link) -> Iterator[Reading]:
        first_error: UnreadError | None = None
        for departure in (_AS_ON_PAGE, _OWN_GUESSES):
            seen: dict[tuple[Term, Term], Reading] = {}
            for found in self._attempts(link, departure):
                if isinstance(found, UnreadError):
                    first_error = first_error or found
                elif (found.left, found.right) not in seen:
                    seen[found.left, found.right] = found
                    yield found
            if seen:
                if link.relation.op == "=" and (slopes := differentiated(next(iter(seen.values())))):
                    yield slopes._replace(choices=(*slopes.choices, (_DIFFERENTIATED, 1)))
                return
            if not isinstance(first_error, _Misfit):
                break
        assert first_error is not None
        if not isinstance(first_error, _Misfit):
            raise first_error
        loose = [found for found in self._attempts(link, _AGAINST_DECLARATIONS) if isinstance(found, Reading)]
        clash = self._clash(link, first_error, loose)
        if clash.declared or not loose:
            raise clash
        yield from loose

    def _attempts(self, link: Link, departure: int) -> Iterator[Reading | UnreadError]:
        """The likeliest reading, then those that settle one kind of ambiguity another way."""
        base = [(_DEPARTURE, departure)] if departure else []
        likeliest = Choices(base)
        found = self._attempt(link, likeliest)
        if isinstance(found, _Misfit):
            found.has_open_shapes = "list" in likeliest.met or "diag" in link.left.text + link.right.text
        yield found
        others = [(kind, k) for kind, (_, options) in likeliest.met.items() for k in range(1, len(options))]
        for other in others[:_MAX_ALTERNATIVES]:
            yield self._attempt(link, Choices([*base, other]))

    def _attempt(self, link: Link, choices: Choices) -> Reading | UnreadError:
        try:
            return self._read(link, choices, {})
        except UnreadError as error:
            return error

    def reread(self, link: Link, reading: Reading, side: Side, new: Side) -> Reading:
        choices = Choices(reading.choices)
        is_differentiated = choices.taken.pop(_DIFFERENTIATED, 0)
        found = self._read(link, choices, {side: new})
        return (differentiated(found) or found) if is_differentiated else found

    def term(self, chain: Chain, side: Side) -> Term:
        tree = self.lowered(chain, side, side, Choices())
        shapes = self.stretch.shapes
        with suppress(MisfitError):  # building the term says what does not fit
            shapes = self.stretch.fitted(shapes, tree) if self.stretch.has_arrays else shapes
        try:
            return PageElaborator(self.stretch, shapes).term(tree)
        except FormulaError as problem:
            raise UnreadError(side, problem) from None

    def lowered(self, chain: Chain, side: Side, written: Side, choices: Choices) -> Node:
        try:
            if written is side:
                return self.stretch.lowered(chain, side, choices)
            return self.stretch.lower(chain, side, choices, written)
        except FormulaError as problem:
            raise UnreadError(side, problem if written is side else _placed(problem, side)) from None

    def _read(self, link: Link, choices: Choices, edits: Mapping[Side, Side]) -> Reading:
        departure = choices.taken.pop(_DEPARTURE, _AS_ON_PAGE)
        sides = link.left, link.right
        trees = _Trees(*(self.lowered(link.chain, side, edits.get(side, side), choices) for side in sides))
        if self.stretch.has_arrays:
            trees = _Trees(*(self._laid_out(tree, choices) for tree in trees))
        is_usual = not (choices.taken or departure)
        shapes = self.stretch.shapes
        if self.stretch.has_arrays and not (is_usual and not edits and sides in self.fitting):
            shapes = self._fitted(link, trees, departure)
        is_usual = is_usual and shapes is self.stretch.shapes
        left, right = self._terms(link, trees, shapes, [is_usual and side not in edits for side in sides])
        arrays = [part for part in (*left.free, *right.free) if not part.type.is_scalar]
        guessed = any(
            part.data not in self.stretch.declared or not self.stretch.declared[part.data].shape for part in arrays
        )
        guessed = guessed or any(part.data.isdigit() for part in (*left.free, *right.free))
        taken = (*choices.taken.items(), *([(_DEPARTURE, departure)] if departure else []))
        notes = (*choices.notes, *filter(None, [_DEPARTURES[departure]]))
        return Reading(left, right, notes, taken, guessed or bool(departure))

    def _laid_out(self, tree: Node, choices: Choices) -> Node:
        """Settles what only shapes make ambiguous: the layout of a derivative, and the direction of a list."""
        if not any(node[:2] in (("derivative", ""), ("stack", "either"), ("run", "either")) for node in walk(tree)):
            return tree
        tree = tree._replace(children=tuple(self._laid_out(child, choices) for child in tree.children))
        if tree[:2] == ("derivative", ""):
            if self.stretch.shape(key_of(tree.children[1]) or "", self.stretch.shapes) == SCALAR:
                return tree
            options = (
                "a gradient has the shape of its variable",
                "a gradient has the shape of its variable's transpose",
            )
            return tree._replace(text="turned") if choices.choose("layout", tree, *options) else tree
        if tree.text == "either" and choices.choose("list", tree, "a list of numbers is a column", "a list is a row"):
            return tree._replace(text="across")
        return tree

    def _fitted(self, link: Link, trees: _Trees, departure: int) -> Shapes:
        statement, stretch = statement_of(link, *trees), self.stretch
        try:
            if departure == _AS_ON_PAGE:
                return stretch.fitted(stretch.shapes, statement)
            first: dict[str, Shape] = stretch.loosened(_names(statement))
            return stretch.fitted(Shapes(), statement, first, trust=departure == _OWN_GUESSES)
        except MisfitError as misfit:
            side, cause = link.right, FormulaError("the shapes do not fit", link.right.start, link.right.end)
            try:
                self._terms(link, trees, stretch.shapes, [False, False])
            except _Misfit as explained:  # building the terms says best what does not fit
                side, cause = explained.side, explained.problem
            raise _Misfit(side, cause, [name for node in misfit.nodes for name in _names(node)], misfit.sizes) from None

    def _terms(self, link: Link, trees: _Trees, shapes: Shapes, are_usual: list[bool]) -> tuple[Term, Term]:
        elaborator = PageElaborator(self.stretch, shapes)
        operands: list[fitting.Operand] = []
        for side, tree, is_usual in zip((link.left, link.right), trees, are_usual, strict=True):
            is_usual = is_usual and tree.kind != "law"
            try:
                operand = self._operands[side] if is_usual and side in self._operands else elaborator.operand(tree)
            except FormulaError as problem:
                inside = [node for node in walk(tree) if problem.start <= node.start and node.end <= problem.end]
                raise _Misfit(side, problem, [name for node in inside if (name := key_of(node))]) from None
            except RecursionError:
                raise UnreadError(
                    side, FormulaError("this formula is too long to read", side.start, side.end)
                ) from None
            if is_usual:
                self._operands[side] = operand
            operands.append(operand)
            if isinstance(operand, Term) and link.relation.op == "~" and tree.kind != "law" and tree.text != "sample":
                elaborator.point = operand.args[0] if tree[:2] == ("function", "given") else operand
        try:
            if link.relation.op in _UNLIKE_SIDES:
                return fitting.sized(operands[0]), fitting.sized(operands[1])
            left, right = fitting.alike(*operands)
            if left.type.shape != right.type.shape:
                raise ShapeError(f"the left side is {describe(left.type)}, and the right side {describe(right.type)}")
        except ShapeError as error:
            cause = FormulaError(str(error), link.right.start, link.right.end, error.hint)
            raise _Misfit(link.right, cause, _names(statement_of(link, *trees))) from None
        return left, right

    def _must_differ(self, left: Size, right: Size) -> bool:
        """Not so where one may be a special case of the other, or the page gives one of them a value."""
        named = [part.data for size in (left, right) if isinstance(size, Term) for part in size.free]
        is_special_case = isinstance(left, int) != isinstance(right, int) and 1 not in (left, right)
        return not is_special_case and self.stretch.usage.equated.isdisjoint(named)

    def _states_a_shape(self, said: Declaration, link: Link) -> bool:
        """What is said in or after a later equation may be said for that one alone."""
        later = (chain for chain in self.stretch.chains if link.chain.piece < chain.piece <= said.piece)
        return said.shape is not None and not any(sign.op == "=" for chain in later for sign in chain.relations)

    def _clash(self, link: Link, misfit: _Misfit, loose: list[Reading]) -> ShapeClashError:
        stretch = self.stretch
        shapes = {name: stretch.shape(name, stretch.shapes) for name in misfit.names}
        arrays = {name: shape for name, shape in shapes.items() if shape != SCALAR}
        stated = [name in stretch.declared and self._states_a_shape(stretch.declared[name], link) for name in arrays]
        has_unknowns = any(is_unknown(size) for shape in arrays.values() for size in shape)
        numbers = [
            name in stretch.roles.numbers or name in stretch.counts or name in stretch.declared for name in shapes
        ]
        declared = bool(arrays) and all(stated) and all(numbers) and not has_unknowns
        declared = (
            declared and not misfit.has_open_shapes and misfit.sizes is not None and self._must_differ(*misfit.sizes)
        )
        written = {name: " x ".join(map(describe_size, shape)) for name, shape in arrays.items()}
        return ShapeClashError(misfit.side, misfit.problem, declared, written, loose)


def _names(tree: Node) -> list[str]:
    return list(dict.fromkeys(name for node in walk(tree) if (name := key_of(node))))


def _placed(problem: FormulaError, side: Side) -> FormulaError:
    return FormulaError(problem.message, side.start, side.end, problem.hint)
