"""Type rules and differentials that several operators share."""

from __future__ import annotations

from verify.kernel.build import Differentiate, is_zero, make, num, zero_like
from verify.kernel.derivatives import plus
from verify.kernel.terms import BOOL, INT, REAL, ShapeError, Size, Term, Type


def describe_size(size: Size) -> str:
    if isinstance(size, int) or not size.args:
        return str(size)
    return "(" + (" + " if size.op == "add" else " ").join(describe_size(arg).strip("()") for arg in size.args) + ")"


def describe(type_: Type) -> str:
    if type_.kind == "bool":
        return "a statement"
    if type_.kind == "space":
        return f"a subspace of vectors of length {describe_size(type_.rows)}"
    if type_.is_scalar:
        return "a number"
    if type_.cols == 1:
        return f"a vector of length {describe_size(type_.rows)}"
    return f"a matrix of size {describe_size(type_.rows)} x {describe_size(type_.cols)}"


def expected(wanted: str, term: Term, hint: str | None = None) -> ShapeError:
    return ShapeError(f"{wanted} is needed here, but this is {describe(term.type)}", hint)


def numeric(term: Term) -> Type:
    """The type of a number or a matrix, as the result of an operation."""
    if not term.type.is_numeric:
        raise expected("a number or a matrix", term)
    return Type("real", term.type.rows, term.type.cols)


def scalars(*terms: Term) -> Type:
    for term in terms:
        if not term.type.is_scalar:
            raise expected("a number", term)
    return REAL


def whole_if_all_are(*terms: Term) -> Type:
    scalars(*terms)
    return INT if all(term.type.is_whole for term in terms) else REAL


def indices(*terms: Term) -> None:
    for term in terms:
        if not term.type.is_whole:
            raise ShapeError("an index or a limit of a sum must be a whole number", "declare it as `int` or `dim`")


def column(term: Term) -> Size:
    if numeric(term).cols != 1:
        raise expected("a column vector", term)
    return term.type.rows


def square(term: Term) -> Type:
    if numeric(term).rows != term.type.cols:
        raise expected("a square matrix", term)
    return numeric(term)


def same_shape(left: Term, right: Term) -> Type:
    if numeric(left) != numeric(right):
        hint = None
        if left.type.shape == right.type.shape[::-1]:
            hint = "a transpose may be missing"
        elif left.type.is_scalar or right.type.is_scalar:
            hint = "multiply the number by `I` or `ones(n)`"
        raise ShapeError(f"the shapes differ: {describe(left.type)} and {describe(right.type)}", hint)
    return INT if left.type.is_whole and right.type.is_whole else numeric(left)


def statements(*terms: Term) -> Type:
    for term in terms:
        if term.type.kind != "bool":
            raise expected("a statement", term)
    return BOOL


def positive(term: Term) -> Term:
    return make("lt", num(0), term)


def linear(term: Term, d: Differentiate) -> Term:
    """The differential of an operator that is linear in its first argument; any others are whole numbers."""
    inner = d(term.args[0])
    return zero_like(term) if is_zero(inner) else make(term.op, inner, *term.args[1:], data=term.data)


def bilinear(term: Term, d: Differentiate) -> Term:
    """A factor that is 0 keeps the other's differential, which says where that is smooth."""
    left, right = term.args
    by_left = zero_like(term) if is_zero(d(left)) else make(term.op, d(left), right)
    return plus(by_left, zero_like(term) if is_zero(d(right)) else make(term.op, left, d(right)))
