"""Putting terms together as people write them: `0` and `I` take the shape they need, and products regroup."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from verify.kernel.build import make, num, size_term, zero_like
from verify.kernel.terms import ShapeError, Size, Term


@dataclass(frozen=True, slots=True)
class Unsized:
    """A square matrix made of `I` and numbers alone, waiting for a neighbour to give it a size."""

    at: Callable[[Size], Term]


Operand = Term | Unsized
IDENTITY = Unsized(lambda size: num(1) if size == 1 else make("eye", size_term(size)))
_NUMBER_ZERO = num(0)


def sized(operand: Operand) -> Term:
    if isinstance(operand, Unsized):
        raise ShapeError("nothing here gives `I` a size", "write `I(n)`")
    return operand


def at_size(operand: Operand, size: Size) -> Term:
    return operand.at(size) if isinstance(operand, Unsized) else operand


def unary(op: str, operand: Operand) -> Operand:
    """For an operator that keeps a square matrix's size."""
    if isinstance(operand, Unsized):
        return Unsized(lambda size: make(op, operand.at(size)))
    return make(op, operand)


def alike(left: Operand, right: Operand) -> tuple[Term, Term]:
    """The two sides of a sum or a relation."""
    if isinstance(left, Unsized):
        left = left.at(sized(right).type.rows)
    right = at_size(right, left.type.rows)
    return _zero_beside(left, right), _zero_beside(right, left)


def _zero_beside(term: Term, other: Term) -> Term:
    if term is not _NUMBER_ZERO or other.type.kind == "bool":
        return term
    return make("zerospace", size_term(other.type.rows)) if other.type.kind == "space" else zero_like(other)


def additive(op: str, left: Operand, right: Operand) -> Operand:
    shapeless = all(isinstance(side, Unsized) or side is _NUMBER_ZERO for side in (left, right))
    if shapeless and not (left is right is _NUMBER_ZERO):
        return Unsized(lambda size: make(op, *alike(at_size(left, size), at_size(right, size))))
    return make(op, *alike(left, right))


def by_number(op: str, left: Operand, right: Operand) -> Operand:
    """A quotient or a power."""
    if isinstance(left, Unsized):
        return Unsized(lambda size: make(op, left.at(size), sized(right)))
    return make(op, left, sized(right))


def times(left: Operand, right: Operand) -> Operand:
    if isinstance(left, Term) and isinstance(right, Term):
        return make("mul", left, right)
    if isinstance(left, Term) and not left.type.is_scalar:
        return make("mul", left, at_size(right, left.type.cols))
    if isinstance(right, Term) and not right.type.is_scalar:
        return make("mul", at_size(left, right.type.rows), right)
    return Unsized(lambda size: make("mul", at_size(left, size), at_size(right, size)))


def leading_number(factors: Sequence[Operand]) -> tuple[Term, int] | None:
    """The first factors, if their product is a number, and how many they are: the `x'y` of `A x'y`."""
    product = factors[0]
    for count, factor in enumerate(factors[1:], 2):
        try:
            product = times(product, factor)
        except ShapeError:
            return None
        if isinstance(product, Term) and product.type.is_scalar:
            return product, count
    return None


def blocks(rows: Sequence[Sequence[Operand]]) -> Term:
    """A matrix from its rows of blocks. A `0` or an `I` among larger blocks takes its size from them."""
    if len({len(row) for row in rows}) != 1:
        raise ShapeError("the rows of a matrix must have the same length")

    def extent(line: Sequence[Operand], axis: int) -> Size | None:
        return next((b.type.shape[axis] for b in line if isinstance(b, Term) and b is not _NUMBER_ZERO), None)

    heights = [extent(row, 0) for row in rows]
    widths = [extent(column, 1) for column in zip(*rows, strict=True)]
    for i, row in enumerate(rows):
        for j, block in enumerate(row):
            if isinstance(block, Unsized):
                heights[i] = widths[j] = heights[i] or widths[j]

    def fitted(block: Operand, height: Size | None, width: Size | None) -> Term:
        if block is _NUMBER_ZERO and (height or 1, width or 1) != (1, 1):
            return make("zero", size_term(height or 1), size_term(width or 1))
        return sized(block) if height is None else at_size(block, height)

    entries = [fitted(block, heights[i], widths[j]) for i, row in enumerate(rows) for j, block in enumerate(row)]
    return entries[0] if len(entries) == 1 else make("block", *entries, data=(len(rows), len(widths)))


def settled(statement: Term) -> Term:
    """A statement about random values is about all outcomes: it holds with probability 1."""
    return make("surely", statement) if statement.varies and statement.type.kind == "bool" else statement


def connective(op: str, left: Term, right: Term) -> Term:
    """`U = 0 or U = 1` is read outcome by outcome; in `U = V -> E(U) = E(V)` the left is about all outcomes."""
    if any(not side.varies and any(name.varies for name in side.free) for side in (left, right)):
        left, right = settled(left), settled(right)
    return make(op, left, right)
