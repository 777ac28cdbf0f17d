"""Finite sums and products, and vectors given entry by entry."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mat

from verify.diagnostics import MAX_NUMBER_BITS, MAX_SUM_TERMS, LimitError
from verify.kernel.build import (
    Differentiate,
    Operator,
    declare,
    fresh,
    is_zero,
    make,
    num,
    size_of,
    substitute,
    zero_like,
)
from verify.kernel.operators.common import expected, indices, numeric, whole_if_all_are
from verify.kernel.operators.matrices import side
from verify.kernel.terms import INT, ShapeError, Term, Type
from verify.kernel.values import ONE, ZERO, Value, entries_of, matrix

if TYPE_CHECKING:
    from verify.kernel.evaluate import Point


def _check_range(index: Term, *limits: Term) -> None:
    if index.type != INT:
        raise ShapeError("the index of a sum must be an `int`")
    indices(*limits)


def _sum_type(index: Term, body: Term, low: Term, high: Term) -> Type:
    _check_range(index, low, high)
    return INT if body.type.is_whole else numeric(body)


def _product_type(index: Term, body: Term, low: Term, high: Term) -> Type:
    _check_range(index, low, high)
    return whole_if_all_are(body)


def _table_type(index: Term, row: Term, count: Term) -> Type:
    _check_range(index)
    if numeric(row).rows != 1:
        raise expected("a number or a row", row)
    return Type("real", size_of(count), row.type.cols)


def _terms(term: Term, point: Point, low: Value, high: Value) -> Iterator[Value]:
    count = int(high - low) + 1
    if count * point.repeats > MAX_SUM_TERMS:
        raise LimitError(f"a sum or a product has more than {MAX_SUM_TERMS:,} terms")
    index, body = term.args[:2]
    return (point.bind(index, fmpq(k), count).value(body) for k in range(int(low), int(high) + 1))


def _bounded(total: Value) -> Value:
    if type(total) is fmpq and total.height_bits() > MAX_NUMBER_BITS // 10:
        raise LimitError(f"a sum or a product grows past {MAX_NUMBER_BITS // 10:,} bits")
    return total


def _sum(term: Term, point: Point) -> Value:
    total = ZERO if term.type.is_scalar else fmpq_mat(*map(point.size, term.type.shape))
    for value in _terms(term, point, *map(point.value, term.args[2:])):
        total = _bounded(total + value)
    return total


def _product(term: Term, point: Point) -> Value:
    total = ONE
    for value in _terms(term, point, *map(point.value, term.args[2:])):
        total = _bounded(total * value)
    return total


def _table(term: Term, point: Point) -> Value:
    rows = [entries_of(row) for row in _terms(term, point, 1, side(point.value(term.args[2])))]
    return matrix(len(rows), len(rows[0]), [entry for row in rows for entry in row])


def _d_termwise(term: Term, d: Differentiate) -> Term:
    index, body, *limits = term.args
    return zero_like(term) if is_zero(d(body)) else make(term.op, index, d(body), *limits)


def _d_product(term: Term, d: Differentiate) -> Term:
    """Each factor in turn is differentiated, between the products of those before and after it."""
    index, body, low, high = term.args
    slope = d(body)
    k = fresh(index, term, body, slope, index)
    before = make("prod", index, body, low, make("sub", k, num(1)))
    after = make("prod", index, body, make("add", k, num(1)), high)
    return make("sum", k, make("mul", make("mul", before, substitute(slope, {index: k})), after), low, high)


declare(
    Operator(
        "sum",
        4,
        _sum_type,
        form=_sum,
        differential=_d_termwise,
        usage="sum(E, i = 1..n)",
        meaning="a sum, 0 if it is empty; up to `inf`, a series",
    ),
    Operator(
        "prod",
        4,
        _product_type,
        form=_product,
        differential=_d_product,
        usage="prod(E, i = 1..n)",
        meaning="a product of numbers, 1 if it is empty",
    ),
    Operator("tabulate", 3, _table_type, form=_table, differential=_d_termwise),
)
