"""Witnesses for `exists`: solutions of the equations in it, and then guesses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from verify.engines.prover import library
from verify.engines.prover.connectives import by_contradiction
from verify.engines.prover.hooks import Effort, tactic
from verify.engines.prover.inequalities import coefficient
from verify.engines.prover.search import Search
from verify.engines.prover.solving import (
    equations_in,
    homogeneous,
    is_polynomial,
    linear_map,
    slope_of,
    solve_for,
)
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import conjuncts, make, num, size_term, substitute, zero_like
from verify.kernel.forms import (
    ONE,
    add,
    div,
    eye,
    mul,
    neg,
    sub,
    turned,
)
from verify.kernel.proof.logic import witness
from verify.kernel.proof.matrices import psd_root
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_WITNESSES = 14
_WITNESS_STEPS = (25_000, 100_000)


@tactic("exists")
def _witness(search: Search, goal: Term) -> Theorem | None:
    bound, body = goal.args
    unknown = search.session.fresh(bound.data, bound.type)
    body = substitute(body, {bound: unknown})
    search.settle(Effort.QUICK)
    solved = search.session.attempt(lambda: list(_solutions(search, body, unknown))) or []
    guesses = [value for value in dict.fromkeys(_guesses(search, body, unknown)) if value not in solved]
    fitting = [v for v in (*solved, *guesses) if v.type.is_whole or not bound.type.is_whole]
    rounds = [(Effort.STEADY, fitting[:_MAX_WITNESSES]), (search.effort, fitting[: max(1, len(solved))])]
    for effort, values in rounds:
        if effort is not Effort.STEADY and (solvable := _solvable(search, goal, body, unknown)):
            return solvable
        for value in values:
            attempt = partial(search.within, partial(Search.prove, goal=substitute(goal.args[1], {bound: value})))
            if found := search.trying(effort, attempt, _WITNESS_STEPS[effort > Effort.STEADY]):
                return witness(found, goal, value)
    return search.nested("denial", 1, partial(by_contradiction, search, goal)) if search.effort >= Effort.FULL else None


def _solvable(search: Search, goal: Term, body: Term, unknown: Term) -> Theorem | None:
    """A x = b has a solution if b is orthogonal to the null space of A'."""
    if body.op != "eq" or body.args[0].type.cols != 1 or unknown.type.cols != 1:
        return None
    poly, term = search.gap(body), search.algebra.term
    if not is_polynomial(search, poly, unknown, 1):
        return None
    matrix = linear_map(search, homogeneous(search, poly, unknown, 1), unknown)
    law = library.SOLVABLE(search, A=term(matrix), b=term(-homogeneous(search, poly, unknown, 0)))
    orthogonal = search.trying(Effort.FULL, partial(search.prove, law.statement.args[0]), 40_000)
    return orthogonal and follows(goal, law, orthogonal)


def _solutions(search: Search, body: Term, unknown: Term) -> Iterator[Term]:
    later = []
    while body.op == "exists":
        later.append(search.session.fresh(body.args[0].data, body.args[0].type))
        body = substitute(body.args[1], {body.args[0]: later[-1]})
    equations = list(dict.fromkeys(e for name in (unknown, *later) for e in equations_in(search, body, name)))
    for name in reversed(later):
        own = [equation for equation in equations if name in equation.free]
        solution = solve_for(search, own[:1], name)
        value = search.algebra.term(solution.particular) if solution else zero_like(name)
        equations = [substitute(equation, {name: value}) for equation in equations]
    for ordered in dict.fromkeys((tuple(equations), tuple(reversed(equations)))):
        if solution := solve_for(search, list(ordered), unknown):
            yield search.algebra.term(solution.particular)
    for part in conjuncts(body):  # where a quadratic is least
        if part.op in ("eq", "le", "lt") and part.args[0].type.is_scalar:
            poly = search.gap(part)
            if is_polynomial(search, poly, unknown, 2) and homogeneous(search, poly, unknown, 2):
                slope = slope_of(search, sub(*part.args), unknown, unknown)
                if solution := solve_for(search, [search.algebra.term(slope)], unknown):
                    yield search.algebra.term(solution.particular)
                if unknown.type.is_scalar and part.op == "eq":
                    c, b, a = (
                        search.algebra.term(coefficient(poly, search.algebra.letter(unknown), k)) for k in range(3)
                    )
                    yield div(sub(make("sqrt", sub(mul(b, b), mul(num(4), a, c))), b), mul(num(2), a))
    for equation in equations:  # x^2 = c, and R'R = A
        poly = search.poly(equation)
        square, rest = homogeneous(search, poly, unknown, 2), homogeneous(search, poly, unknown, 0)
        if len(square.terms) == 1 and square + rest == poly and unknown.type.shape == poly.shape:
            value = search.algebra.term(rest.scaled(-1 / next(iter(square.terms.values()))))
            if poly.is_scalar:
                yield make("sqrt", value)
            elif definite := search.prove(make("psd", value), Effort.STEADY):
                name, root = search.pick(detach(psd_root(value), definite))
                search.learn(root)
                yield name


def _guesses(search: Search, body: Term, unknown: Term) -> Iterator[Term]:
    """Values beside the bounds that the statement sets, the plainest values, and those that the problem names."""
    rows, cols = unknown.type.shape
    edges = []
    for part in conjuncts(body) if unknown.type.is_scalar else ():
        is_bound = part.op in ("le", "lt", "ne") and part.args[0].type.is_scalar
        if is_bound and (solution := solve_for(search, [sub(*part.args)], unknown)):
            edges.append(search.algebra.term(solution.particular))
    if len(edges) > 1:
        yield div(add(*edges[:2]), num(2))
    yield from (value for edge in edges for value in (add(edge, ONE), sub(edge, ONE), edge))
    named = [name for name in (*body.free, *reversed(search.atoms)) if name is not unknown and name.type.is_numeric]
    yield from (name for name in named if name.type.shape == (rows, cols))
    yield zero_like(unknown)
    if rows == cols:
        yield eye(rows)
    elif cols == 1:
        yield make("ones", size_term(rows))
    for name in named:
        if name.type.shape == (cols, rows) and not name.type.is_scalar:
            yield from (make("pinv", name), turned(name))
            yield from (div(op(name, turned(name)), num(2)) for op in (add, sub) if rows == cols)
    if unknown.type.is_scalar:
        yield from (num(-1), num(2), div(ONE, num(2)))
        yield from (op(name) for name in named if name.type.is_scalar for op in (neg, partial(make, "abs")))
