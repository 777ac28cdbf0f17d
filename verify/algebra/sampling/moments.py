"""A law with the means and covariances that the assumptions ask for, in rational numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

from flint import fmpq, fmpq_mat

from verify.algebra.sampling.draft import Draft
from verify.algebra.sampling.laws import Block
from verify.kernel.terms import MOMENTS, Term
from verify.kernel.values import ONE, ZERO, Value, as_matrix, entries_of, matrix, rational_matrix

Pair = tuple[int, int]


def match_moments(draft: Draft, variable: Term, equations: Sequence[Term]) -> bool:
    """Rebuilds the variable's block. A moment that no equation gives stays as it was, where that is possible."""
    block = draft.block_of(variable)
    rows = [
        [e for atoms in block.atoms.values() for e in entries_of(atoms[k])] for k in range(len(block.probabilities))
    ]
    table = rational_matrix(matrix(len(rows), len(rows[0]), [entry for row in rows for entry in row]))
    weighted = fmpq_mat([[p * entry for entry in row] for p, row in zip(block.probabilities, rows, strict=True)])
    mean = (fmpq_mat([list(block.probabilities)]) * table).transpose()
    covariance = table.transpose() * weighted - mean * mean.transpose()
    given = _apply(_Coordinates(draft, block), equations, mean, covariance)
    for attempt in _completions(covariance, given):
        if (parts := _rank_one_parts(attempt)) is not None:
            draft.work += 40 * len(parts) ** 2
            draft.replace_block(
                block, _rebuilt(draft, block, list(_atoms(draft.rng, mean, parts, is_frugal=block.copies > 2)))
            )
            return True
    return False


class _Coordinates:
    """Where the entries of a block's names stand when they are stacked into one vector."""

    def __init__(self, draft: Draft, block: Block) -> None:
        self.draft, self.is_sample = draft, bool(block.copies)
        self._places: dict[Term, range] = {}
        start = 0
        for variable in block.atoms:
            rows, cols = draft.shape(variable)
            self._places[variable] = range(start, start := start + rows * cols)

    def of(self, term: Term) -> Sequence[int]:
        """Empty unless the term is a name of the block, its transpose, or an entry of one."""
        if term.op == "transpose" and 1 in term.type.shape:
            return self.of(term.args[0])
        if term.op == "entry" and len(term.args) == 2:
            index = int(self.draft.value(term.args[1]))
            return self.of(term.args[0])[max(index - 1, 0) : index]
        return self._places.get(term, ())

    def pairs(self, left: Term, right: Term, values: Sequence[Value]) -> Iterator[tuple[Pair, Value]]:
        places = list(product(self.of(left), self.of(right)))
        for (i, j), value in zip(places, values, strict=True) if len(places) == len(values) else ():
            if not self.is_sample or i == j:
                yield (0, 0) if self.is_sample else (i, j), value


def _apply(places: _Coordinates, equations: Iterable[Term], mean: Value, covariance: Value) -> set[Pair]:
    """Writes in the moments that the equations give, and tells which covariances those are."""
    second: list[tuple[Pair, Value, bool]] = []
    for equation in equations:
        moment, other = equation.args if equation.args[0].op in MOMENTS else equation.args[::-1]
        if moment.op not in MOMENTS:
            continue
        values = rational_matrix(as_matrix(places.draft.value(other))).entries()
        inner = moment.args[0]
        if moment.op != "E":
            second += [(*found, False) for found in places.pairs(inner, moment.args[-1], values)]
        elif inner.op == "mul" or (inner.op == "pow" and inner.args[1].data == 2):
            right = inner.args[inner.op == "mul"]
            second += [(*found, True) for found in places.pairs(inner.args[0], right, values)]
        else:
            for place, value in zip(places.of(inner), values, strict=False):
                mean[0 if places.is_sample else place, 0] = value
    for (i, j), value, is_raw in second:
        covariance[i, j] = covariance[j, i] = value - mean[i, 0] * mean[j, 0] if is_raw else value
    return {pair for (i, j), *_ in second for pair in ((i, j), (j, i))}


def _completions(covariance: Value, given: set[Pair]) -> Iterator[Value]:
    """The matrix, then versions that are likelier to be psd: the free covariances shrink, the free variances grow."""
    size = covariance.nrows()
    for shrink, growth in ((ONE, 0), (fmpq(1, 4), 1), (ZERO, 0), (ZERO, 100)):
        attempt = fmpq_mat(covariance)
        for i, j in product(range(size), repeat=2):
            if (i, j) not in given:
                attempt[i, j] = attempt[i, j] + growth if i == j else attempt[i, j] * shrink
        yield attempt


def _rank_one_parts(covariance: Value) -> list[tuple[Value, Value]] | None:
    """Positive d and columns l whose d l l' add up to the matrix; None if it is not psd."""
    size, parts = covariance.nrows(), []
    for k in range(size):
        pivot = covariance[k, k]
        if pivot > 0:
            column = fmpq_mat(size, 1, [covariance[i, k] / pivot for i in range(size)])
            parts.append((pivot, column))
            covariance = covariance - column * column.transpose() * pivot
    return parts if covariance == fmpq_mat(size, size) else None


def _atoms(
    rng: Random, mean: Value, parts: Sequence[tuple[Value, Value]], is_frugal: bool
) -> Iterator[tuple[Value, Value]]:
    """Two atoms along each column, a steps up and b down: mass d / (a b) gives mean 0 and variance d."""
    left_over = ONE
    slack = 1 if is_frugal else rng.choice((1, 1, 2))  # it costs one more atom, at the mean
    for variance, column in parts:
        spread = variance * len(parts) * slack
        up = fmpq(max(1, spread.ceil().isqrt()) * rng.choice((1, 1, 2)))
        down = spread / up
        left_over -= variance / spread
        yield variance / (up * (up + down)), mean + column * up
        yield variance / (down * (up + down)), mean - column * down
    if left_over:
        yield left_over, mean


def _rebuilt(draft: Draft, block: Block, law: Sequence[tuple[Value, Value]]) -> Block:
    stacked = [iter(vector.entries()) for _, vector in law]
    atoms = {}
    for variable in block.atoms:
        if block.copies or variable.type.is_scalar:
            atoms[variable] = [next(entries) for entries in stacked]
        else:
            rows, cols = draft.shape(variable)
            atoms[variable] = [fmpq_mat(rows, cols, [next(entries) for _ in range(rows * cols)]) for entries in stacked]
    return Block([probability for probability, _ in law], atoms, block.copies)
