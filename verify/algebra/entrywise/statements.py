"""A statement at fixed sizes, as a formula. It has the statement's truth wherever the statement is defined."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from flint import fmpq

from verify.algebra.entrywise import applications, linear, matrices, quantifiers
from verify.algebra.entrywise.expansion import BranchError, Expansion
from verify.algebra.entrywise.formulas import (
    FALSE,
    TRUE,
    Formula,
    all_of,
    implication,
    negation,
    nonnegative,
    positive,
    some_of,
    truth,
    walk,
    zero,
)
from verify.algebra.entrywise.linear import Subspace
from verify.algebra.entrywise.matrices import Quotient, difference, flat, reshaped, transposed
from verify.algebra.entrywise.ring import DeclinedError, Role
from verify.kernel.build import conjuncts, make
from verify.kernel.definedness import defined
from verify.kernel.terms import Term


def formula(at: Expansion, term: Term) -> Formula:
    if term.op not in STATEMENTS:
        raise DeclinedError(f"`{term.op}` has no form in polynomials")
    at = at.home_of(term)
    if term not in at.formulas:
        at.ring.budget.spend(10)
        try:
            at.formulas[term] = STATEMENTS[term.op](at, term)
        except BranchError as branch:
            at.formulas[term] = _each_way(at, term, branch)
    return at.formulas[term]


def _each_way(at: Expansion, term: Term, branch: BranchError) -> Formula:
    """Neighbouring ways with one result are joined, so that `rank(X) < p` is one literal and not p of them."""
    at_least = [TRUE, *branch.thresholds, FALSE]
    results = [formula(at.choosing(branch.key, met), term) for met in range(len(at_least) - 1)]
    options = []
    for result, group in groupby(range(len(results)), key=results.__getitem__):
        counts = list(group)
        options.append(all_of([at_least[counts[0]], negation(at_least[counts[-1] + 1]), result]))
    return some_of(options)


def _subspace(at: Expansion, term: Term) -> Subspace:
    if term.op not in SUBSPACES:
        raise DeclinedError(f"`{term.op}` has no form in polynomials")
    return SUBSPACES[term.op](at, term)


def _perpendicular(at: Expansion, term: Term) -> Subspace:
    rows, is_span = _subspace(at, term.args[0])
    return Subspace(rows, not is_span)


def _gap(at: Expansion, left: Term, right: Term) -> Quotient:
    """Right less left, or what has the same sign: two norms are compared by their squares."""
    if left.op == right.op == "norm":
        low, high = (matrices.squared_norm(at.ring, at.value(side.args[0])) for side in (left, right))
        return matrices.subtract(at.ring, high, low)
    return matrices.subtract(at.ring, at.value(right), at.value(left))


def _equation(at: Expansion, term: Term) -> Formula:
    left, right = term.args
    if left.type.kind == "space":
        a, b = _subspace(at, left), _subspace(at, right)
        return all_of([linear.within(at.ring, a, b), linear.within(at.ring, b, a)])
    for side, other in ((left, right), (right, left)):
        if side.op in ("det", "norm") and other.op == "num" and other.data == 0:
            top = at.value(side.args[0]).top
            return zero(*flat(top)) if side.op == "norm" else negation(linear.injective(at.ring, top))
    return zero(*flat(_gap(at, left, right).top))


def _order(at: Expansion, term: Term) -> Formula:
    left, right = term.args
    if left.type.kind == "space":
        return linear.within(at.ring, _subspace(at, left), _subspace(at, right))
    if left.type.is_whole and right.type.is_whole:  # the range of an index is checked very often, and has no divisor
        return positive(at.value(right).numerator - at.value(left).numerator, strict=term.op == "lt")
    return positive(matrices.with_its_sign(at.ring, _gap(at, left, right))[0][0], strict=term.op == "lt")


def _rounds(at: Expansion, term: Term) -> Formula:
    gap = matrices.subtract(at.ring, *at.arguments(term))
    half = at.ring.power(gap.bottom, 2) * fmpq(10) ** -term.data / 2
    return all_of(nonnegative(half + way * e) for e in flat(matrices.with_its_sign(at.ring, gap)) for way in (1, -1))


def _integer(at: Expansion, term: Term) -> Formula:
    (value,) = at.arguments(term)
    if term.args[0].type.is_whole:
        return TRUE
    if value.number is not None:
        return truth(value.number.q == 1)
    return positive(applications.function(at.ring, "integer", value).numerator)


def _symmetric(at: Expansion, term: Term) -> Formula:
    top = at.value(term.args[0]).top
    return zero(*(top[i][j] - top[j][i] for i in range(len(top)) for j in range(i)))


def _definite(at: Expansion, term: Term) -> Formula:
    value = at.value(term.args[0])
    parts = [_symmetric(at, term), linear.semidefinite(at.ring, matrices.with_its_sign(at.ring, value))]
    return all_of([*parts, linear.injective(at.ring, value.top) if term.op == "pd" else TRUE])


def _orthogonal(at: Expansion, term: Term) -> Formula:
    ring, (top, bottom) = at.ring, at.value(term.args[0])
    wanted = matrices.scaled(ring, matrices.identity(ring, len(top)), ring.power(bottom, 2))
    return zero(*difference(flat(matrices.product(ring, transposed(top), top)), flat(wanted)))


def _implies(at: Expansion, term: Term) -> Formula:
    premise = formula(at, term.args[0])
    return TRUE if premise == FALSE else implication(premise, formula(at, term.args[1]))


def _iff(at: Expansion, term: Term) -> Formula:
    left, right = (formula(at, arg) for arg in term.args)
    at.ring.budget.spend(10 * sum(1 for side in (left, right) for _ in walk(side)))  # each side is written twice
    return all_of([implication(left, right), implication(right, left)])


def _quantified(at: Expansion, term: Term) -> Formula:
    bound, body = term.args
    if bound.type.is_whole:
        return _over_whole_numbers(at, term)
    if bound.varies:
        raise DeclinedError("a quantifier ranges over random variables")
    rows, cols = at.shape(bound.type)
    places, entries = at.ring.fresh(Role.QUANTIFIED, rows * cols)
    if term.op != "forall":
        body = make("and", defined(body), body)  # an arbitrary value must not serve as a witness
    inner = formula(at.bind(bound, Quotient(reshaped(entries, cols), at.ring.one)), body)
    points = [flat(value.top) for name, value in at.names.items() if not name.varies and name.type.kind == "real"]
    remove = {"forall": quantifiers.forall, "exists": quantifiers.exists, "unique": quantifiers.unique}[term.op]
    return remove(at.ring, places, inner, points)


def _over_whole_numbers(at: Expansion, term: Term) -> Formula:
    bound, body = term.args
    guards = conjuncts(body) if term.op != "forall" else conjuncts(body.args[0]) if body.op == "implies" else []
    lows: list[int] = []
    highs: list[int] = []
    for guard in guards:
        if guard.op in ("le", "lt") and bound in guard.args:
            left, right = guard.args
            limit = right if left is bound else left
            if bound not in limit.free and (value := at.value(limit).number) is not None:
                (highs if left is bound else lows).append(int(value.floor() if left is bound else value.ceil()))
    if bound.type.kind == "dim" or not lows or not highs:
        raise DeclinedError(f"`{bound.data}` ranges over infinitely many whole numbers")
    each = (formula(at.bind(bound, at.number(k)), body) for k in range(max(lows), min(highs) + 1))
    if term.op != "unique":
        return all_of(each) if term.op == "forall" else some_of(each)
    listed = list(each)
    at.ring.budget.spend(10 * len(listed) ** 2)
    return some_of(all_of([one, *map(negation, listed[:k] + listed[k + 1 :])]) for k, one in enumerate(listed))


SUBSPACES: dict[str, Callable[[Expansion, Term], Subspace]] = {
    "null": lambda at, term: Subspace(at.value(term.args[0]).top, is_span=False),
    "range": lambda at, term: Subspace(transposed(at.value(term.args[0]).top), is_span=True),
    "perp": _perpendicular,
    "zerospace": lambda at, term: Subspace(((at.ring.zero,) * at.size(term.type.rows),), is_span=True),
}

STATEMENTS: dict[str, Callable[[Expansion, Term], Formula]] = {
    "true": lambda at, term: TRUE,
    "false": lambda at, term: FALSE,
    "eq": _equation,
    "ne": lambda at, term: negation(_equation(at, term)),
    "le": _order,
    "lt": _order,
    "rounds": _rounds,
    "integer": _integer,
    "in": lambda at, term: linear.member(at.ring, flat(at.value(term.args[0]).top), _subspace(at, term.args[1])),
    "symmetric": _symmetric,
    "psd": _definite,
    "pd": _definite,
    "invertible": lambda at, term: linear.injective(at.ring, at.value(term.args[0]).top),
    "orthogonal": _orthogonal,
    "not": lambda at, term: negation(formula(at, term.args[0])),
    "and": lambda at, term: all_of(formula(at, part) for part in conjuncts(term)),
    "or": lambda at, term: some_of(formula(at, arg) for arg in term.args),
    "implies": _implies,
    "iff": _iff,
    **dict.fromkeys(("forall", "exists", "unique"), _quantified),
}

# Operators that are refused on purpose. An assumption that holds one is set aside; a claim that does is not decided.
DECLINED = {"apply", "over", "cases", "believed", "norm_slope", "integral_converges", "series_converges"}
DECLINED |= {"independent", "iid", "surely", "integrable", "tends"}
