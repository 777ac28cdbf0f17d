"""The values of terms: exact rationals, balls that enclose a real number, matrices of them, and truths."""

from __future__ import annotations

import copyreg
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat, fmpq_mpoly

from verify.kernel.terms import Term

# A scalar is an fmpq, an arb or, under a quantifier, an fmpq_mpoly. A matrix is an fmpq_mat or a Grid.
Value: TypeAlias = Any

ctx.prec = max(ctx.prec, 192)
ZERO, ONE = fmpq(0), fmpq(1)
# Overlapping balls count as agreement only when they are this narrow. They never refute anything.
_NARROW_RELATIVE, _NARROW_ABSOLUTE = arb(10) ** -8, arb(10) ** -25


class UndefinedError(Exception):
    """A partial operation certainly has no value here. The evaluator sets `term` to that operation."""

    term: Term | None = None


class UndecidedError(Exception):
    """Evaluation cannot tell. The message says why."""


class Truth(IntEnum):
    """The middle two arise where balls overlap: they support a test, and never a proof or a refutation."""

    FALSE = 0
    UNLIKELY = 1
    LIKELY = 2
    TRUE = 3

    @property
    def opposite(self) -> Truth:
        return _OPPOSITES[self]


_OPPOSITES = tuple(reversed(Truth))


def truth(fact: bool) -> Truth:
    return Truth.TRUE if fact else Truth.FALSE


class Grid:
    """A matrix with entries that are not all rational. It offers the part of fmpq_mat's interface that we use."""

    __slots__ = ("_cols", "_entries", "_rows")

    def __init__(self, rows: int, cols: int, entries: Sequence[Value]) -> None:
        self._rows, self._cols, self._entries = rows, cols, list(entries)

    def nrows(self) -> int:
        return self._rows

    def ncols(self) -> int:
        return self._cols

    def entries(self) -> list[Value]:
        return self._entries

    def tolist(self) -> list[list[Value]]:
        return [self._entries[start : start + self._cols] for start in range(0, len(self._entries), self._cols)]

    def transpose(self) -> Grid:
        return Grid(self._cols, self._rows, [e for j in range(self._cols) for e in self._entries[j :: self._cols]])

    def __getitem__(self, place: tuple[int, int]) -> Value:
        return self._entries[place[0] * self._cols + place[1]]

    def __neg__(self) -> Grid:
        return Grid(self._rows, self._cols, [-entry for entry in self._entries])

    def __add__(self, other: Value) -> Grid:
        return Grid(self._rows, self._cols, [a + b for a, b in zip(self._entries, other.entries(), strict=True)])

    __radd__ = __add__

    def __sub__(self, other: Value) -> Grid:
        return Grid(self._rows, self._cols, [a - b for a, b in zip(self._entries, other.entries(), strict=True)])

    def __rsub__(self, other: Value) -> Grid:
        return -self + other  # type: ignore[no-any-return]


MATRICES = (fmpq_mat, Grid)

# Evidence travels from workers by pickle, which flint leaves out for these two.
copyreg.pickle(fmpq_mat, lambda m: (fmpq_mat, (m.nrows(), m.ncols(), m.entries())))
copyreg.pickle(arb, lambda b: (arb, (b.mid().man_exp(), b.rad().man_exp())))


def matrix(rows: int, cols: int, entries: Sequence[Value]) -> Value:
    """The matrix with these entries, row by row."""
    if all(type(entry) is fmpq for entry in entries):
        return fmpq_mat(rows, cols, entries)
    return Grid(rows, cols, entries)


def as_matrix(value: Value) -> Value:
    return value if isinstance(value, MATRICES) else matrix(1, 1, [value])


def entries_of(value: Value) -> list[Value]:
    return value.entries() if isinstance(value, MATRICES) else [value]


def identity(size: int) -> Value:
    result = fmpq_mat(size, size)
    for i in range(size):
        result[i, i] = ONE
    return result


def dot(left: Sequence[Value], right: Sequence[Value]) -> Value:
    total = ZERO
    for a, b in zip(left, right, strict=True):
        total += a * b
    return total


def multiply(left: Value, right: Value) -> Value:
    """The product of two scalars, of a scalar and a matrix, or of two matrices."""
    if not isinstance(left, MATRICES):
        left, right = right, left
        if not isinstance(left, MATRICES):
            return left * right
    if type(left) is fmpq_mat and type(right) in (fmpq, fmpq_mat):
        return left * right
    if not isinstance(right, MATRICES):
        return Grid(left.nrows(), left.ncols(), [entry * right for entry in left.entries()])
    columns = right.transpose().tolist()
    return Grid(left.nrows(), right.ncols(), [dot(row, column) for row in left.tolist() for column in columns])


def squared_norm(value: Value) -> Value:
    entries = entries_of(value)
    return dot(entries, entries)


def ball(value: Value) -> Value:
    if isinstance(value, fmpq_mpoly):
        raise UndecidedError("a quantified name is used in a way that is not polynomial")
    return arb(value)


def from_ball(value: Value) -> Value:
    """A ball of radius 0 is turned back into the rational that it is."""
    if not value.is_finite():
        raise UndecidedError("interval arithmetic lost all precision")
    if value.is_exact():
        mantissa, exponent = value.man_exp()
        if abs(exponent) < 4096:
            return fmpq(mantissa) * fmpq(2) ** int(exponent)
    return value


def ball_matrix(value: Value) -> Value:
    return arb_mat(value.nrows(), value.ncols(), [ball(entry) for entry in value.entries()])


def rational_matrix(value: Value) -> Value:
    """For what jumps with the entries, such as a rank, and so cannot be read from balls."""
    if type(value) is fmpq_mat:
        return value
    entries = [entry if type(entry) is fmpq else from_ball(ball(entry)) for entry in value.entries()]
    if any(type(entry) is not fmpq for entry in entries):
        raise UndecidedError("the rank of a matrix with irrational entries is not computed")
    return fmpq_mat(value.nrows(), value.ncols(), entries)


def sign(value: Value) -> int:
    if type(value) is not fmpq:
        value = ball(value)
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value == 0:
        return 0
    raise UndecidedError("a value is too close to 0 for its sign to be told")


def whole(value: Value) -> int | None:
    """The value as an int, or None if it is certainly not a whole number."""
    if type(value) is not fmpq:
        value = from_ball(ball(value))
    if type(value) is fmpq:
        return int(value.p) if value.q == 1 else None
    if value.contains_integer():
        raise UndecidedError("a value is too close to a whole number to tell whether it is one")
    return None


def at_most(left: Value, right: Value) -> Truth:
    if type(left) is fmpq and type(right) is fmpq:
        return truth(left <= right)
    gap = ball(right - left)
    if gap >= 0:
        return Truth.TRUE
    if gap < 0:
        return Truth.FALSE
    if gap.rad() <= _NARROW_ABSOLUTE or gap.rad() <= _NARROW_RELATIVE * abs(arb(left)):
        return Truth.LIKELY
    raise UndecidedError("interval arithmetic lost too much precision")


def equal(left: Value, right: Value) -> Truth:
    if type(left) is type(right) and type(left) in (fmpq, fmpq_mat):
        return truth(left == right)
    pairs = zip(entries_of(left), entries_of(right), strict=True)
    return min(min(at_most(a, b), at_most(b, a)) for a, b in pairs)
