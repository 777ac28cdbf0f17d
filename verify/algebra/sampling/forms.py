"""Random numbers and matrices, with the degenerate ones that plain draws would miss."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from random import Random

from flint import fmpq, fmpq_mat

from verify.kernel.values import ONE, ZERO, Value, identity

Pool = Sequence[Value]  # the numbers that entries are drawn from
Form = Callable[[Random, Pool, int, int], Value]


def _pool(tops: Iterable[int], bottoms: Iterable[int] = (1,)) -> Pool:
    return [fmpq(top, bottom) for bottom in bottoms for top in tops]


TINY = _pool((-1, 0, 1, 1, 2))
BITS = _pool((0, 1))
SIGNS = _pool((-1, 1))
SMALL = _pool(range(-3, 4))
NONZERO = _pool([k for k in range(-9, 10) if k])
POSITIVE = _pool((1, 1, 2, 2, 3, 4, 5, 7, 9))
NEGATIVE = [-number for number in POSITIVE]
FRACTIONS = _pool(range(-12, 13), (2, 3, 5, 7))
BELOW_ONE = [fmpq(top, bottom) for bottom in (2, 2, 3, 4, 5, 10) for top in range(1, bottom)]
ABOVE_ZERO = _pool(range(1, 13), (1, 2, 3, 4))
EXTREME = [sign * fmpq(10) ** power for sign in (1, 1, -1) for power in (-9, -4, -2, -1, 0, 1, 2, 3, 6)]
POOLS = (TINY, BITS, SIGNS, SMALL, NONZERO, POSITIVE, NEGATIVE, FRACTIONS, BELOW_ONE, ABOVE_ZERO, EXTREME)


def dense(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return fmpq_mat(rows, cols, rng.choices(pool, k=rows * cols))


def zero(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return fmpq_mat(rows, cols)


def constant(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return fmpq_mat(rows, cols, [rng.choice(pool)] * (rows * cols))


def sparse(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    value = fmpq_mat(rows, cols)
    for _ in range(rng.randint(1, max(rows, cols))):
        value[rng.randrange(rows), rng.randrange(cols)] = rng.choice(pool)
    return value


def outlier(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    value = constant(rng, pool, rows, cols)
    value[rng.randrange(rows), rng.randrange(cols)] = rng.choice(NONZERO)
    return value


def of_rank(rng: Random, pool: Pool, rows: int, cols: int, rank: int) -> Value:
    """A product of thin factors. Its rank is at most this, and usually no less."""
    if rank <= 0:
        return fmpq_mat(rows, cols)
    if rank >= min(rows, cols):
        return dense(rng, pool, rows, cols)
    return dense(rng, pool, rows, rank) * dense(rng, TINY, rank, cols)


def deficient(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return of_rank(rng, pool, rows, cols, rng.randint(1, max(1, min(rows, cols) - 1)))


def repeated_column(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    value = dense(rng, pool, rows, cols)
    source = rng.randrange(cols)
    for i in range(rows):
        value[i, source - 1 if source else cols - 1] = value[i, source]
    return value


def repeated_row(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return repeated_column(rng, pool, cols, rows).transpose()


def rising(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    return fmpq_mat(rows, cols, sorted(rng.choices(pool, k=rows * cols)))


def weights(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    """Each column is a list of probabilities."""
    columns = [[abs(entry) for entry in rng.choices(pool, k=rows - 1)] + [ONE] for _ in range(cols)]
    for column in columns:
        rng.shuffle(column)
    return fmpq_mat([[entry / sum(column) for entry in column] for column in columns]).transpose()


def orthonormal(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    """Part of an orthogonal matrix: a signed permutation, reflected up to twice."""
    size = max(rows, cols)
    value = fmpq_mat(size, size)
    for i, j in enumerate(rng.sample(range(size), size)):
        value[i, j] = rng.choice(SIGNS)
    for _ in range(rng.randint(0, 2)):
        normal = dense(rng, SMALL, size, 1)
        if length := (normal.transpose() * normal)[0, 0]:
            value -= normal * (normal.transpose() * value) * (2 / length)
    return value if rows == cols else fmpq_mat([row[:cols] for row in value.tolist()[:rows]])


def _masked(keeps: Callable[[int, int], bool]) -> Form:
    def form(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
        entries = [rng.choice(pool) if keeps(i, j) else ZERO for i in range(rows) for j in range(cols)]
        return fmpq_mat(rows, cols, entries)

    return form


diagonal = _masked(lambda i, j: i == j)
triangular = _masked(lambda i, j: i <= j)
nilpotent = _masked(lambda i, j: i < j)


def scaled_identity(rng: Random, pool: Pool, size: int, _: int) -> Value:
    return identity(size) * rng.choice(pool)


def jordan_block(rng: Random, pool: Pool, size: int, _: int) -> Value:
    value = identity(size) * rng.choice((0, 0, 1))
    for i in range(1, size):
        value[i - 1, i] = ONE
    return value


def symmetric(rng: Random, pool: Pool, size: int, _: int) -> Value:
    upper = nilpotent(rng, pool, size, size)
    return upper + upper.transpose() + diagonal(rng, pool, size, size)


def skew(rng: Random, pool: Pool, size: int, _: int) -> Value:
    upper = nilpotent(rng, pool, size, size)
    return upper - upper.transpose()


def semidefinite(rng: Random, pool: Pool, size: int, _: int) -> Value:
    factor = dense(rng, pool, size, rng.randint(1, size))
    return factor * factor.transpose()


def definite(rng: Random, pool: Pool, size: int, _: int) -> Value:
    return semidefinite(rng, pool, size, size) + diagonal(rng, rng.choice((POSITIVE, BELOW_ONE)), size, size)


def idempotent(rng: Random, pool: Pool, size: int, _: int) -> Value:
    rank = rng.randint(1, max(1, size - 1))
    return _projection(dense(rng, pool, size, rank), dense(rng, TINY, rank, size))


def projector(rng: Random, pool: Pool, size: int, _: int) -> Value:
    basis = dense(rng, pool, size, rng.randint(1, max(1, size - 1)))
    return _projection(basis, basis.transpose())


def _projection(onto: Value, along: Value) -> Value:
    core = along * onto
    return onto * core.solve(along) if core.det() else fmpq_mat(onto.nrows(), onto.nrows())


def involution(rng: Random, pool: Pool, size: int, _: int) -> Value:
    return identity(size) - 2 * rng.choice((idempotent, projector))(rng, pool, size, size)


VECTOR_FORMS: tuple[Form, ...] = (dense, zero, constant, sparse, outlier, rising, weights, orthonormal)
MATRIX_FORMS: tuple[Form, ...] = (*VECTOR_FORMS, deficient, repeated_column, repeated_row, diagonal, triangular)
SQUARE_FORMS: tuple[Form, ...] = (
    *MATRIX_FORMS,
    *(nilpotent, scaled_identity, jordan_block, symmetric, skew),
    *(semidefinite, definite, idempotent, projector, involution),
)
_USUAL_VECTORS = (*VECTOR_FORMS, constant, *[dense] * 12)
_USUAL_MATRICES = (*MATRIX_FORMS, *[deficient] * 4, *[dense] * 12)
_USUAL_SQUARES = (*SQUARE_FORMS, sparse, *[deficient] * 5, *[dense] * 14)


def any_form(rng: Random, pool: Pool, rows: int, cols: int) -> Value:
    if rows == 1 or cols == 1:
        return rng.choice(_USUAL_VECTORS)(rng, pool, rows, cols)
    return rng.choice(_USUAL_SQUARES if rows == cols else _USUAL_MATRICES)(rng, pool, rows, cols)
