"""Matrices of polynomials, and their quotients by one polynomial."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat

from verify.algebra.entrywise.ring import Polynomial, Ring, Vector, constant_of

Matrix: TypeAlias = tuple[Vector, ...]  # its rows


def reshaped(entries: Sequence[Polynomial], cols: int) -> Matrix:
    return tuple(tuple(entries[start : start + cols]) for start in range(0, len(entries), cols))


def flat(matrix: Iterable[Vector]) -> Vector:
    return tuple(entry for row in matrix for entry in row)


def transposed(matrix: Iterable[Vector]) -> Matrix:
    return tuple(zip(*matrix, strict=True))


def identity(ring: Ring, size: int) -> Matrix:
    return tuple(tuple(ring.one if i == j else ring.zero for j in range(size)) for i in range(size))


def scaled(ring: Ring, matrix: Matrix, factor: Polynomial) -> Matrix:
    return matrix if factor.is_one() else tuple(tuple(ring.times(e, factor) for e in row) for row in matrix)


def applied(ring: Ring, matrix: Matrix, vector: Vector) -> Vector:
    return tuple(ring.dot(row, vector) for row in matrix)


def product(ring: Ring, left: Matrix, right: Matrix) -> Matrix:
    columns = transposed(right)
    return tuple(applied(ring, columns, row) for row in left)


def difference(left: Vector, right: Vector) -> Vector:
    return tuple(a - b for a, b in zip(left, right, strict=True))


def rational(matrix: Matrix) -> fmpq_mat | None:
    """The matrix as numbers, if it holds no symbol."""
    entries = [constant_of(entry) for entry in flat(matrix)]
    return None if None in entries else fmpq_mat(len(matrix), len(matrix[0]), entries)


class Minors:
    """Determinants of a matrix's square parts, by Laplace expansion, each computed once."""

    def __init__(self, ring: Ring, matrix: Matrix) -> None:
        self._ring, self._matrix = ring, matrix
        self._known: dict[tuple[tuple[int, ...], tuple[int, ...]], Polynomial] = {((), ()): ring.one}

    def of(self, rows: tuple[int, ...], cols: tuple[int, ...]) -> Polynomial:
        if (rows, cols) not in self._known:
            self._ring.budget.spend(2 * len(cols))
            total = self._ring.zero
            for k, col in enumerate(cols):
                if not (entry := self._matrix[rows[0]][col]).is_zero():
                    term = self._ring.times(entry, self.of(rows[1:], cols[:k] + cols[k + 1 :]))
                    total += -term if k % 2 else term
            self._known[rows, cols] = total
        return self._known[rows, cols]

    def of_size(self, size: int) -> Vector:
        height, width = len(self._matrix), len(self._matrix[0])
        self._ring.budget.spend(comb(height, size) * comb(width, size))
        rows, cols = (list(combinations(range(side), size)) for side in (height, width))
        return tuple(self.of(some_rows, some_cols) for some_rows in rows for some_cols in cols)

    def principal(self) -> Vector:
        size = len(self._matrix)
        self._ring.budget.spend(2**size)
        return tuple(self.of(rows, rows) for k in range(1, size + 1) for rows in combinations(range(size), k))

    def determinant(self) -> Polynomial:
        return self.of_size(len(self._matrix))[0]

    def adjugate(self) -> Matrix:
        size = len(self._matrix)
        others = [tuple(k for k in range(size) if k != i) for i in range(size)]
        return tuple(tuple((-1) ** (i + j) * self.of(others[j], others[i]) for j in range(size)) for i in range(size))


class Quotient(NamedTuple):
    """The value of a numeric term; a number is 1x1. Where the term is defined, `bottom` is not 0."""

    top: Matrix
    bottom: Polynomial

    @property
    def numerator(self) -> Polynomial:
        return self.top[0][0]

    @property
    def is_scalar(self) -> bool:
        return len(self.top) == len(self.top[0]) == 1

    @property
    def number(self) -> fmpq | None:
        """Its value, if it is a scalar with no symbol in it."""
        return constant_of(self.numerator) if self.is_scalar and self.bottom.is_one() else None

    @property
    def polynomials(self) -> Vector:
        return (*flat(self.top), self.bottom)


def scalar(ring: Ring, value: Polynomial) -> Quotient:
    return Quotient(((value,),), ring.one)


def lowest_terms(ring: Ring, top: Matrix, bottom: Polynomial) -> Quotient:
    """A quotient by 0 belongs to a term that is nowhere defined, so any value will do for it."""
    if bottom.is_one():
        return Quotient(top, bottom)
    if bottom.is_zero():
        return Quotient(scaled(ring, top, ring.zero), ring.one)
    common = bottom / bottom.leading_coefficient()
    for entry in flat(top):
        common = ring.gcd(common, entry)
    common *= bottom.leading_coefficient() / common.leading_coefficient()
    return Quotient(tuple(tuple(entry / common for entry in row) for row in top), bottom / common)


def over_one_bottom(ring: Ring, values: Sequence[Quotient]) -> tuple[list[Matrix], Polynomial]:
    bottom = values[0].bottom
    for value in values[1:]:
        if value.bottom != bottom:
            bottom = ring.times(bottom, value.bottom / ring.gcd(bottom, value.bottom))
    return [v.top if v.bottom == bottom else scaled(ring, v.top, bottom / v.bottom) for v in values], bottom


def add(ring: Ring, *values: Quotient) -> Quotient:
    tops, bottom = over_one_bottom(ring, values)
    ring.budget.spend(sum(1 + len(entry) // 8 for top in tops for entry in flat(top)))
    entries = [sum(parts, ring.zero) for parts in zip(*map(flat, tops), strict=True)]
    return lowest_terms(ring, reshaped(entries, len(tops[0][0])), bottom)


def negate(value: Quotient) -> Quotient:
    return Quotient(tuple(tuple(-entry for entry in row) for row in value.top), value.bottom)


def subtract(ring: Ring, left: Quotient, right: Quotient) -> Quotient:
    return add(ring, left, negate(right))


def multiply(ring: Ring, left: Quotient, right: Quotient) -> Quotient:
    if left.is_scalar:
        left, right = right, left
    top = scaled(ring, left.top, right.numerator) if right.is_scalar else product(ring, left.top, right.top)
    return lowest_terms(ring, top, ring.times(left.bottom, right.bottom))


def invert(ring: Ring, value: Quotient) -> Quotient:
    minors = Minors(ring, value.top)
    return lowest_terms(ring, scaled(ring, minors.adjugate(), value.bottom), minors.determinant())


def determinant(ring: Ring, value: Quotient) -> Quotient:
    return lowest_terms(ring, ((Minors(ring, value.top).determinant(),),), ring.power(value.bottom, len(value.top)))


def whole_power(ring: Ring, base: Quotient, exponent: int) -> Quotient:
    if exponent < 0:
        base = invert(ring, base)
    result = Quotient(identity(ring, len(base.top)), ring.one)
    for _ in range(abs(exponent)):
        result = multiply(ring, result, base)
    return result


def squared_norm(ring: Ring, value: Quotient) -> Quotient:
    entries = flat(value.top)
    return lowest_terms(ring, ((ring.dot(entries, entries),),), ring.power(value.bottom, 2))


def with_its_sign(ring: Ring, value: Quotient) -> Matrix:
    """Polynomials that are the value times a positive number."""
    return scaled(ring, value.top, value.bottom)
