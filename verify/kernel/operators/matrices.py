"""Matrices: how they are put together, their functions, and their subspaces."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from verify.diagnostics import MAX_MATRIX_SIDE, LimitError
from verify.kernel.build import Differentiate, Operator, combine_sizes, declare, make, num, size_of, size_term
from verify.kernel.derivatives import product
from verify.kernel.operators.common import bilinear, column, expected, indices, linear, numeric, same_shape, square
from verify.kernel.spaces import Space
from verify.kernel.terms import INT, REAL, ShapeError, Size, Term, Type
from verify.kernel.values import (
    ONE,
    ZERO,
    Grid,
    UndecidedError,
    UndefinedError,
    Value,
    as_matrix,
    ball,
    ball_matrix,
    dot,
    from_ball,
    identity,
    matrix,
    rational_matrix,
    sign,
    squared_norm,
)

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point


def side(size: Value) -> int:
    if size > MAX_MATRIX_SIDE:
        raise LimitError(f"a matrix has more than {MAX_MATRIX_SIDE} rows or columns")
    return int(size)


def _place(index: Value, size: int) -> int:
    if not 1 <= index <= size:
        raise UndefinedError(f"the index {index} is outside 1..{size}")
    return int(index) - 1


def _in_range(index: Term, size: Size) -> Term:
    return make("and", make("le", num(1), index), make("le", index, size_term(size)))


def _unit_type(size: Term, index: Term) -> Type:
    indices(index)
    return Type("real", size_of(size))


def _unit(size: Value, index: Value) -> Value:
    result = fmpq_mat(side(size), 1)
    result[_place(index, side(size)), 0] = ONE
    return result


def _entry_type(base: Term, *places: Term) -> Type:
    indices(*places)
    if len(places) != 2 and (len(places) != 1 or 1 not in base.type.shape):
        raise ShapeError("a vector takes one index, and a matrix two")
    numeric(base)
    return REAL


def _entry(base: Value, *places: Value) -> Value:
    base = as_matrix(base)
    if len(places) == 2:
        return base[_place(places[0], base.nrows()), _place(places[1], base.ncols())]
    place = _place(places[0], base.nrows() * base.ncols())
    return base[place, 0] if base.ncols() == 1 else base[0, place]


def _entry_condition(base: Term, *places: Term) -> Term:
    rows, cols = base.type.shape
    if len(places) == 1:
        return _in_range(places[0], rows if cols == 1 else cols)
    return make("and", _in_range(places[0], rows), _in_range(places[1], cols))


def _block_type(*blocks: Term, data: tuple[int, int]) -> Type:
    down, across = data
    if len(blocks) != down * across or not blocks:
        raise ShapeError("the rows of a matrix must have the same length")
    heights = [numeric(block).rows for block in blocks[::across]]
    widths = [numeric(block).cols for block in blocks[:across]]
    if any(numeric(block).shape != (heights[k // across], widths[k % across]) for k, block in enumerate(blocks)):
        raise ShapeError("the blocks of this matrix do not line up")
    rows, cols = (reduce(lambda a, b: combine_sizes("add", a, b), sizes) for sizes in (heights, widths))
    return Type("real", rows, cols)


def _block(term: Term, point: Point) -> Value:
    across = term.data[1]
    blocks = [as_matrix(point.value(arg)).tolist() for arg in term.args]
    rows = [
        [entry for piece in pieces for entry in piece]
        for start in range(0, len(blocks), across)
        for pieces in zip(*blocks[start : start + across], strict=True)
    ]
    return matrix(len(rows), len(rows[0]), [entry for row in rows for entry in row])


def determinant(value: Value) -> Value:
    return value.det() if type(value) is fmpq_mat else from_ball(ball_matrix(value).det())


def inverse(value: Value) -> Value:
    try:
        if type(value) is fmpq_mat:
            return value.inv()
        return Grid(value.nrows(), value.ncols(), ball_matrix(value).inv().entries())
    except ZeroDivisionError:
        if type(value) is not fmpq_mat and not ball(determinant(value)).is_zero():
            raise UndecidedError("a matrix is too close to singular to be inverted in intervals") from None
    raise UndefinedError("the matrix is singular")


def _pseudoinverse(value: Value) -> Value:
    value = rational_matrix(value)
    echelon, rank = value.rref()
    if rank == 0:
        return value.transpose()
    basis = fmpq_mat(echelon.tolist()[:rank]).transpose()  # of the row space, where the matrix is one to one
    image = value * basis
    return basis * (image.transpose() * image).solve(image.transpose())


def _length(value: Value) -> Value:
    squares = squared_norm(value)
    if type(squares) is not fmpq:
        return from_ball(ball(squares).nonnegative_part().sqrt())
    root = fmpq(squares.p.isqrt(), squares.q.isqrt())
    return root if root * root == squares else ball(squares).sqrt()


def _norm_slope(value: Value, direction: Value) -> Value:
    length = _length(value)
    return _length(direction) if sign(length) == 0 else dot(value.entries(), direction.entries()) / length


def _kron_type(left: Term, right: Term) -> Type:
    a, b = numeric(left), numeric(right)
    return Type("real", combine_sizes("mul", a.rows, b.rows), combine_sizes("mul", a.cols, b.cols))


def _kron(left: Value, right: Value) -> Value:
    rows, cols = side(left.nrows() * right.nrows()), side(left.ncols() * right.ncols())
    inner = right.tolist()
    return matrix(rows, cols, [a * b for upper in left.tolist() for lower in inner for a in upper for b in lower])


def _diagonal(vector: Value) -> Value:
    size = vector.nrows()
    return matrix(size, size, [vector[i, 0] if i == j else ZERO for i in range(size) for j in range(size)])


def _turned(term: Term) -> Type:
    return Type("real", numeric(term).cols, term.type.rows)


def _number_from(term: Term) -> Type:
    numeric(term)
    return REAL


def _number_from_square(term: Term) -> Type:
    square(term)
    return REAL


def _rank_type(term: Term) -> Type:
    numeric(term)
    return INT


def _mean_type(term: Term) -> Type:
    column(term)
    return REAL


def _perp_type(term: Term) -> Type:
    if term.type.kind != "space":
        raise expected("a subspace", term, "write `perp(range(A))`")
    return term.type


def _d_inverse(term: Term, d: Differentiate) -> Term:
    return product("neg", product("mul", product("mul", term, d(term.args[0])), term))


def _d_determinant(term: Term, d: Differentiate) -> Term:
    (base,) = term.args
    return product("mul", term, product("tr", product("mul", make("inv", base), d(base))))


def _d_norm(term: Term, d: Differentiate) -> Term:
    (base,) = term.args
    return make("div", product("tr", product("mul", make("transpose", base), d(base))), term)


declare(
    Operator("zero", 2, lambda r, c: Type("real", size_of(r), size_of(c)), lambda r, c: fmpq_mat(side(r), side(c))),
    Operator("eye", 1, lambda n: Type("real", size_of(n), size_of(n)), lambda n: identity(side(n))),
    Operator(
        "ones",
        1,
        lambda n: Type("real", size_of(n)),
        lambda n: fmpq_mat(side(n), 1, [ONE] * side(n)),
        usage="ones(n)",
        meaning="the vector of n ones",
    ),
    Operator("unit", 2, _unit_type, _unit, condition=lambda n, i: _in_range(i, size_of(n))),
    Operator("entry", None, _entry_type, _entry, condition=_entry_condition, differential=linear),
    Operator(
        "block", None, _block_type, form=_block, differential=lambda t, d: make("block", *map(d, t.args), data=t.data)
    ),
    Operator("transpose", 1, _turned, lambda a: a.transpose(), on_matrices=True, differential=linear),
    Operator(
        "inv",
        1,
        square,
        inverse,
        on_matrices=True,
        condition=lambda a: make("invertible", a),
        differential=_d_inverse,
        usage="inv(A)",
        meaning="the inverse, where A is invertible",
    ),
    Operator(
        "pinv", 1, _turned, _pseudoinverse, on_matrices=True, usage="pinv(A)", meaning="the Moore-Penrose inverse"
    ),
    Operator(
        "tr",
        1,
        _number_from_square,
        lambda a: sum((a[i, i] for i in range(a.nrows())), ZERO),
        on_matrices=True,
        differential=linear,
        usage="tr(A)",
        meaning="the trace",
    ),
    Operator(
        "det",
        1,
        _number_from_square,
        determinant,
        on_matrices=True,
        differential=_d_determinant,
        usage="det(A)",
        meaning="the determinant",
    ),
    Operator(
        "rank",
        1,
        _rank_type,
        lambda a: fmpq(rational_matrix(a).rank()),
        on_matrices=True,
        usage="rank(A)",
        meaning="the rank",
    ),
    Operator(
        "norm",
        1,
        _number_from,
        _length,
        differential=_d_norm,
        usage="norm(A)",
        meaning="the Euclidean norm; of a matrix, the Frobenius norm",
    ),
    # The derivative from the right of a norm, at a point and along a direction.
    Operator("norm_slope", 2, lambda a, b: same_shape(a, b) and REAL, _norm_slope, on_matrices=True),
    Operator(
        "kron",
        2,
        _kron_type,
        _kron,
        on_matrices=True,
        differential=bilinear,
        usage="kron(A, B)",
        meaning="the Kronecker product",
    ),
    Operator(
        "vec",
        1,
        lambda a: Type("real", combine_sizes("mul", *numeric(a).shape)),
        lambda a: matrix(a.nrows() * a.ncols(), 1, a.transpose().entries()),
        on_matrices=True,
        differential=linear,
        usage="vec(A)",
        meaning="the columns of A, stacked",
    ),
    Operator(
        "diag",
        1,
        lambda v: Type("real", column(v), column(v)),
        _diagonal,
        on_matrices=True,
        differential=linear,
        usage="diag(v)",
        meaning="the matrix with the vector v on its diagonal",
    ),
    Operator(
        "mean",
        1,
        _mean_type,
        lambda v: sum(v.entries(), ZERO) / v.nrows(),
        on_matrices=True,
        differential=linear,
        usage="mean(v)",
        meaning="the mean of the entries of a vector",
    ),
    Operator(
        "null",
        1,
        lambda a: Type("space", numeric(a).cols),
        lambda a: Space(rational_matrix(a), is_span=False),
        on_matrices=True,
        usage="null(A)",
        meaning="the null space",
    ),
    Operator(
        "range",
        1,
        lambda a: Type("space", numeric(a).rows),
        lambda a: Space(rational_matrix(a).transpose(), is_span=True),
        on_matrices=True,
        usage="range(A)",
        meaning="the span of the columns",
    ),
    Operator("perp", 1, _perp_type, lambda s: s.perp, usage="perp(S)", meaning="the orthogonal complement"),
    Operator("zerospace", 1, lambda n: Type("space", size_of(n)), lambda n: Space(fmpq_mat(1, side(n)), is_span=True)),
)
