"""Relations, properties of matrices, connectives and quantifiers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from verify.kernel import quantifiers
from verify.kernel.build import Operator, declare
from verify.kernel.operators.common import column, describe, expected, same_shape, square, statements
from verify.kernel.operators.matrices import determinant
from verify.kernel.terms import BOOL, ShapeError, Term, Type
from verify.kernel.values import (
    ZERO,
    Truth,
    UndecidedError,
    UndefinedError,
    Value,
    as_matrix,
    at_most,
    ball_matrix,
    entries_of,
    equal,
    identity,
    multiply,
    truth,
)

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point


def _equation_type(left: Term, right: Term) -> Type:
    if "space" not in (left.type.kind, right.type.kind):
        same_shape(left, right)
    elif left.type != right.type:
        raise ShapeError(f"{describe(left.type)} cannot be compared with {describe(right.type)}")
    return BOOL


def _strict_type(left: Term, right: Term) -> Type:
    for side in (left, right):
        if not side.type.is_scalar:
            hint = "for the order on matrices, write `psd(B - A)` or `pd(B - A)`" if side.type.is_numeric else None
            raise expected("a number", side, hint)
    return BOOL


def _order_type(left: Term, right: Term) -> Type:
    return _equation_type(left, right) if left.type.kind == "space" else _strict_type(left, right)


def _equation(term: Term, point: Point) -> Truth:
    left, right = quantifiers.compared_values(term, point)
    if term.args[0].type.kind == "space":
        return truth(left.within(right) and right.within(left))
    return equal(left, right)


def _order(term: Term, point: Point) -> Truth:
    left, right = quantifiers.compared_values(term, point)
    return truth(left.within(right)) if term.args[0].type.kind == "space" else at_most(left, right)


def _strict_order(term: Term, point: Point) -> Truth:
    left, right = quantifiers.compared_values(term, point)
    return at_most(right, left).opposite


def _rounding_type(left: Term, right: Term, *, data: int) -> Type:
    same_shape(left, right)
    return BOOL


def _rounds(term: Term, point: Point) -> Truth:
    """A tie may go either way, as conventions differ."""
    half = fmpq(10) ** -term.data / 2
    gaps = entries_of(point.value(term.args[0]) - point.value(term.args[1]))
    return min(min(at_most(gap, half), at_most(-half, gap)) for gap in gaps)


def _membership_type(vector: Term, space: Term) -> Type:
    if space.type.kind != "space":
        raise expected("a subspace", space)
    if column(vector) != space.type.rows:
        raise ShapeError(f"{describe(vector.type)} cannot lie in {describe(space.type)}")
    return BOOL


def _member(vector: Value, space: Value) -> Truth:
    image = multiply(space.equations(), as_matrix(vector))
    return equal(image, fmpq_mat(image.nrows(), 1))


def _symmetric(value: Value) -> Truth:
    return equal(value, value.transpose())


def _definite(value: Value, has_sign: Callable[[Value], Truth]) -> Truth:
    """A symmetric matrix's eigenvalues have a sign when the coefficients of det(x I + A) have it."""
    symmetric = _symmetric(value)
    if symmetric is Truth.FALSE:
        return symmetric
    polynomial = (-value if type(value) is fmpq_mat else -ball_matrix(value)).charpoly()
    return min(symmetric, *map(has_sign, polynomial.coeffs()))


def _property(name: str, meaning: str, value: Callable[[Value], Truth]) -> Operator:
    return Operator(name, 1, lambda a: square(a) and BOOL, value, on_matrices=True, usage=f"{name}(A)", meaning=meaning)


def _guarded(term: Term, point: Point) -> Truth:
    """`and` and `->`: the right side is looked at only where the left may hold."""
    guard: Truth = point.value(term.args[0])
    try:
        guarded: Truth = Truth.FALSE if guard is Truth.FALSE else point.value(term.args[1])
    except UndefinedError:
        if guard is Truth.TRUE:
            raise
        raise UndecidedError("a term is undefined behind a guard that intervals cannot decide") from None
    return min(guard, guarded) if term.op == "and" else max(guard.opposite, guarded)


declare(
    Operator("true", 0, statements, lambda: Truth.TRUE),
    Operator("false", 0, statements, lambda: Truth.FALSE),
    Operator("eq", 2, _equation_type, form=_equation),
    Operator("ne", 2, _equation_type, form=lambda term, point: _equation(term, point).opposite),
    Operator("le", 2, _order_type, form=_order),
    Operator("lt", 2, _strict_type, form=_strict_order),
    Operator("rounds", 2, _rounding_type, form=_rounds),
    Operator("in", 2, _membership_type, _member),
    _property("symmetric", "A' = A", _symmetric),
    _property("psd", "symmetric and positive semidefinite", lambda a: _definite(a, lambda c: at_most(ZERO, c))),
    _property("pd", "symmetric and positive definite", lambda a: _definite(a, lambda c: at_most(c, ZERO).opposite)),
    _property("invertible", "det(A) != 0", lambda a: equal(determinant(a), ZERO).opposite),
    _property("orthogonal", "square, with A'A = I", lambda a: equal(multiply(a.transpose(), a), identity(a.nrows()))),
    Operator("not", 1, statements, lambda a: a.opposite),
    Operator("and", 2, statements, form=_guarded),
    Operator("implies", 2, statements, form=_guarded),
    Operator("or", 2, statements, max),
    Operator("iff", 2, statements, lambda a, b: max(min(a, b), min(a.opposite, b.opposite))),
    *(Operator(name, 2, lambda _, body: statements(body), form=quantifiers.decide) for name in quantifiers.QUANTIFIERS),
)
