"""Derivatives, by the differential that each operator declares. Evaluation and proofs share them."""

from __future__ import annotations

from functools import lru_cache

from verify.kernel.build import (
    OPERATORS,
    fresh,
    is_zero,
    make,
    num,
    size_term,
    substitute,
    var,
    would_be_averaged,
    zero_like,
)
from verify.kernel.terms import BINDERS, INT, Size, Term
from verify.kernel.values import UndecidedError

DERIVATIVES = ("diff", "grad", "hessian")


def differential(term: Term, variable: Term, direction: Term, *, one_sided: bool = False) -> Term:
    """The derivative of `term` as `variable` moves along `direction`.

    Where `term` and the result are both defined, the derivative exists and the result is its value. With `one_sided`
    it is the derivative from the right, which `abs` and `norm` have at 0 too, and `det` is taken at singular matrices.
    Raises UndecidedError for an operator that has no rule.
    """
    done: dict[Term, Term] = {variable: direction}

    def d(node: Term) -> Term:
        if node not in done:
            done[node] = derive(node) if variable in node.free else zero_like(node)
        return done[node]

    def derive(node: Term) -> Term:
        if node.op in DERIVATIVES:
            if one_sided:
                raise UndecidedError("a higher derivative is taken where the chain rule does not apply")
            return d(expand_derivative(node))
        if one_sided and node.op in ("abs", "norm"):
            return make("norm_slope", node.args[0], d(node.args[0]))
        if one_sided and node.op == "det":
            return _column_by_column(node.args[0], d(node.args[0]))
        if node.op in BINDERS and (node.args[0] is variable or node.args[0] in direction.free):
            bound, body, *outer = node.args
            renamed = fresh(bound, body, variable, direction)
            return d(make(node.op, renamed, substitute(body, {bound: renamed}), *outer, data=node.data))
        rule = OPERATORS[node.op].differential
        if any(arg.type.is_whole and variable in arg.free for arg in node.args):
            raise UndecidedError("a derivative is taken of a whole number that may jump")
        if rule is None:
            raise UndecidedError(f"there is no rule for the derivative of `{node.op}`")
        return rule(node, d)

    return d(term)


def _column_by_column(matrix: Term, change: Term) -> Term:
    """The differential of a determinant, in a form that needs no inverse: it is linear in each column."""
    i, size = fresh(var("i", INT), matrix, change), size_term(matrix.type.rows)
    picker = make("mul", make("unit", size, i), make("transpose", make("unit", size, i)))
    replaced = make("add", matrix, make("mul", make("sub", change, matrix), picker))
    return make("sum", i, make("det", replaced), num(1), size)


@lru_cache(maxsize=4096)
def expand_derivative(term: Term, *, one_sided: bool = False, backwards: bool = False) -> Term:
    """A `diff`, `grad` or `hessian`, written out entry by entry. `backwards` moves each entry down, not up."""
    variable, body, point = term.args
    if would_be_averaged(point, variable, body):
        raise UndecidedError("an expectation is differentiated at a random point")
    rows, cols = variable.type.shape
    i = fresh(var("i", INT), body, variable)
    j = fresh(var("j", INT), body, variable)

    def along(inner: Term, direction: Term) -> Term:
        return differential(inner, variable, make("neg", direction) if backwards else direction, one_sided=one_sided)

    def unit(size: Size, index: Term) -> Term:
        return make("unit", size_term(size), index)

    def table(entry: Term, width: Size) -> Term:
        row = make("transpose", make("tabulate", j, entry, size_term(width)))
        return make("tabulate", i, row, size_term(rows))

    if variable.type.is_scalar:
        result = along(body, num(1))
        if term.op == "hessian":
            result = along(result, num(1))
    elif term.op == "hessian":
        result = table(along(along(body, unit(rows, i)), unit(rows, j)), rows)
    elif cols == 1:
        result = make("tabulate", i, along(body, unit(rows, i)), size_term(rows))
    else:
        result = table(along(body, make("mul", unit(rows, i), make("transpose", unit(cols, j)))), cols)
    return substitute(result, {variable: point})


def plus(left: Term, right: Term) -> Term:
    """A sum that leaves out a zero, which keeps differentials small."""
    return right if is_zero(left) else left if is_zero(right) else make("add", left, right)


def product(op: str, *factors: Term) -> Term:
    """An operator that is linear in each argument, or a plain zero if one of them is zero."""
    term = make(op, *factors)
    return zero_like(term) if any(map(is_zero, factors)) else term
