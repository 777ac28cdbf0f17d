"""Statements of linear algebra as formulas, and their spelling in polynomials alone."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from verify.algebra.entrywise import formulas
from verify.algebra.entrywise.formulas import (
    FALSE,
    TRUE,
    Formula,
    NullWithin,
    Quantified,
    Semidefinite,
    all_of,
    negation,
    nonnegative,
    nonzero,
    positive,
    truth,
    zero,
)
from verify.algebra.entrywise.matrices import (
    Matrix,
    Minors,
    applied,
    difference,
    flat,
    identity,
    product,
    rational,
    reshaped,
    transposed,
)
from verify.algebra.entrywise.ring import Ring, Role, Vector
from verify.kernel.spaces import Space


class Subspace(NamedTuple):
    """The span of the rows of a matrix, or all that is orthogonal to them."""

    rows: Matrix
    is_span: bool


def null_within(ring: Ring, inner: Matrix, outer: Matrix) -> Formula:
    if inner == outer or zero(*flat(outer)) == TRUE:
        return TRUE
    if (numbers := rational(inner)) is not None:
        basis = Space(numbers, is_span=False).generators().transpose().tolist()
        return zero(*flat(applied(ring, outer, tuple(map(ring.constant, vector))) for vector in basis))
    return NullWithin(inner, outer)


def solvable(ring: Ring, matrix: Matrix, target: Vector) -> Formula:
    """The Fredholm alternative: Ax = b has a solution when each z with z'A = 0 has z'b = 0."""
    return null_within(ring, transposed(matrix), (target,))


def injective(ring: Ring, matrix: Matrix) -> Formula:
    width = len(matrix[0])
    if rational(matrix) is not None:
        return null_within(ring, matrix, identity(ring, width))
    by_minors = nonzero(*Minors(ring, matrix).of_size(width))
    if by_minors in (TRUE, FALSE) or width == 1:
        return by_minors
    return NullWithin(matrix, identity(ring, width))


def rank_at_least(ring: Ring, matrix: Matrix, rank: int) -> Formula:
    if (numbers := rational(matrix)) is not None:
        return truth(numbers.rank() >= rank)
    if rank == len(matrix[0]):
        return injective(ring, matrix)
    if rank == len(matrix):
        return injective(ring, transposed(matrix))
    return nonzero(*Minors(ring, matrix).of_size(rank))


def semidefinite(ring: Ring, matrix: Matrix) -> Formula:
    """Whether z'Az >= 0 for every z, which depends only on the symmetric part of A."""
    if matrix != transposed(matrix):
        matrix = reshaped([a + b for a, b in zip(flat(matrix), flat(transposed(matrix)), strict=True)], len(matrix))
    if len(matrix) == 1 or rational(matrix) is not None:
        return _by_principal_minors(ring, matrix)
    return Semidefinite(matrix)


def _by_principal_minors(ring: Ring, matrix: Matrix) -> Formula:
    return all_of(map(nonnegative, Minors(ring, matrix).principal()))


def member(ring: Ring, vector: Vector, space: Subspace) -> Formula:
    return null_within(ring, space.rows, (vector,)) if space.is_span else zero(*applied(ring, space.rows, vector))


def within(ring: Ring, small: Subspace, large: Subspace) -> Formula:
    if small.is_span and large.is_span:
        return null_within(ring, large.rows, small.rows)
    if small.is_span:
        return zero(*flat(product(ring, large.rows, transposed(small.rows))))
    if not large.is_span:
        return null_within(ring, small.rows, large.rows)
    if zero(*flat(large.rows)) == TRUE:
        return injective(ring, small.rows)
    places, vector = ring.fresh(Role.QUANTIFIED, len(small.rows[0]))
    return Quantified(False, places, formulas.implication(member(ring, vector, small), member(ring, vector, large)))


def is_injectivity(ring: Ring, literal: NullWithin) -> bool:
    return literal.outer == identity(ring, len(literal.inner[0]))


def from_both_sides(ring: Ring, literal: Formula) -> Formula:
    """A square matrix is injective exactly when its transpose is, and either may be the one that is needed."""
    if isinstance(literal, NullWithin) and len(literal.inner) == len(literal.outer) and is_injectivity(ring, literal):
        return all_of([literal, replace(literal, inner=transposed(literal.inner))])
    return literal


def failing_at_some_vector(ring: Ring, literal: NullWithin | Semidefinite) -> Quantified:
    """That the statement fails, in terms of a vector that shows it."""
    matrix = literal.inner if isinstance(literal, NullWithin) else literal.matrix
    places, vector = ring.fresh(Role.WITNESS, len(matrix[0]))
    image = applied(ring, matrix, vector)
    if isinstance(literal, Semidefinite):
        return Quantified(True, places, positive(-ring.dot(vector, image)))
    return Quantified(True, places, all_of([zero(*image), nonzero(*applied(ring, literal.outer, vector))]))


def in_polynomials(ring: Ring, formula: Formula) -> Formula:
    """The same formula with no statement of linear algebra left in it. Only `exists` is brought in."""

    def spell(literal: Formula) -> Formula:
        match literal:
            case Quantified(body=body):
                return replace(literal, body=in_polynomials(ring, body))
            case Semidefinite(matrix, holds):
                spelled = _by_principal_minors(ring, matrix)
                return spelled if holds else negation(spelled)
            case NullWithin(inner, outer, holds) if is_injectivity(ring, literal):
                return (nonzero if holds else zero)(*Minors(ring, inner).of_size(len(outer)))
            case NullWithin(holds=False):
                return failing_at_some_vector(ring, literal)
            case NullWithin(inner, outer):  # the rows of one are combinations of the rows of the other
                places, weights = ring.fresh(Role.WITNESS, len(outer) * len(inner))
                combined = product(ring, reshaped(weights, len(inner)), inner)
                return Quantified(True, places, zero(*difference(flat(combined), flat(outer))))
        return literal

    return formulas.rewritten(formula, spell)
