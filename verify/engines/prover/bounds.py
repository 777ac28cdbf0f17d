"""Numbers known not to be negative, and the linear programs that add them up to a goal or to nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from flint import fmpq

from verify.engines.prover.linear import solve_nonnegative
from verify.engines.prover.search import Search
from verify.engines.prover.steps import detach, follows
from verify.kernel.build import FALSE, conjuncts, num
from verify.kernel.forms import ONE, ZERO, add, eq, le, lt, mul, sub
from verify.kernel.proof.arithmetic import inequality, product_sign, square_sign, square_zero, trichotomy
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.polynomials import UNIT, Poly
from verify.kernel.proof.theorem import Theorem, require
from verify.kernel.terms import Term

_COUNTED = "counted"


@dataclass(eq=False)
class Bound:
    """`poly` is the slack of the inequality that `derive` proves, which is put to the kernel only when it is used."""

    poly: Poly
    is_strict: bool
    derive: Callable[[], Theorem]
    root: Poly | None = None  # what is 0 if `poly` is
    vanish: Callable[[Theorem], Theorem] | None = None  # from `slack <= 0` to that
    reduced: Poly | None = field(default=None, repr=False)  # given where it is cheaper to know than to compute

    @cached_property
    def theorem(self) -> Theorem:
        return self.derive()

    @property
    def slack(self) -> Term:
        low, high = self.theorem.statement.args
        return high if low is ZERO else sub(high, low)

    def sign(self) -> Theorem:
        return follows((lt if self.is_strict else le)(ZERO, self.slack), self.theorem)


def bound_of(search: Search, fact: Theorem) -> Bound:
    gap, is_strict = search.gap(fact.statement), fact.statement.op == "lt"
    if is_strict:
        return Bound(gap, True, lambda: fact)
    low, high = fact.statement.args
    return Bound(
        gap, False, lambda: fact, gap, lambda other: follows(eq(low, high), trichotomy(low, high), fact, other)
    )


def known_bounds(search: Search) -> list[Bound]:
    return [bound_of(search, fact) for fact in search.facts_of("le", "lt")]


def weakened(bound: Bound) -> Theorem:
    return inequality(bound.theorem, le(ZERO, bound.slack), ONE) if bound.is_strict else bound.sign()


def product(a: Bound, b: Bound) -> Bound:
    is_strict = a.is_strict and b.is_strict

    def derive() -> Theorem:
        law = product_sign(a.slack, b.slack)
        signs = (a.sign(), b.sign()) if is_strict else (weakened(a), weakened(b))
        return tautology(law, *signs, conjuncts(law.statement)[is_strict].args[1])

    return Bound(a.poly * b.poly, is_strict, derive)


def square(search: Search, root: Poly, written: Term | None = None) -> Bound:
    def term() -> Term:
        return written or search.algebra.term(root)

    poly = (root.turned() * root).trace()
    return Bound(poly, False, lambda: square_sign(term()), root, lambda small: detach(square_zero(term()), small))


def _vectors(search: Search, bounds: Sequence[Bound]) -> list[dict[object, fmpq]]:
    return [dict((search.ideal.reduce(b.poly) if b.reduced is None else b.reduced).terms.items()) for b in bounds]


def _summed(search: Search, goal: Term, weighted: Sequence[tuple[Bound, fmpq]]) -> Theorem:
    """The goal, whose slack the equations make this weighted sum plus a number."""
    premises, weights = [bound.theorem for bound, _ in weighted], [num(weight) for _, weight in weighted]
    left = search.algebra.total([search.gap(goal), *(bound.poly.scaled(-weight) for bound, weight in weighted)])
    if left.number is None:
        spare = search.ideal.reduce(left).number
        require(spare is not None, "the remainders do not add up")
        pieces = [b.slack if weight == 1 else mul(num(weight), b.slack) for b, weight in weighted]
        total = add(*pieces, *([num(spare)] if spare or not pieces else []))
        low, high = goal.args
        identity = search.ideal.prove(eq(total, high if low is ZERO else sub(high, low)))
        assert identity is not None
        premises, weights = [*premises, identity], [*weights, ONE]
    return inequality(*premises, goal, *weights)


def add_up(search: Search, goal: Term, bounds: Sequence[Bound]) -> Theorem | None:
    """An inequality, or `false`, as a weighted sum of these."""
    claim = lt(ZERO, ZERO) if goal is FALSE else goal
    gap = search.ideal.reduce(search.gap(claim))
    columns: list[dict[object, fmpq]] = [{UNIT: fmpq(1)}, *_vectors(search, bounds)]
    target: dict[object, fmpq] = dict(gap.terms.items())
    if claim.op == "lt":  # some multiple of the slack is a sum in which the strict ones have weight 1
        for column, is_strict in zip(columns, [True, *(bound.is_strict for bound in bounds)], strict=True):
            column.update({_COUNTED: fmpq(1)} if is_strict else {})
        columns, target = [*columns, dict((-gap).terms.items())], {_COUNTED: fmpq(1)}
    weights = solve_nonnegative(search.session, columns, target)
    if weights is None:
        return None
    scale = weights.pop(len(bounds) + 1, None) if claim.op == "lt" else fmpq(1)
    weighted = [(bounds[place - 1], weight / (scale or 1)) for place, weight in sorted(weights.items()) if place]
    return follows(goal, _summed(search, claim if scale else lt(ZERO, ZERO), weighted))


def squeezed(search: Search, bounds: Sequence[Bound]) -> list[Theorem]:
    """Where some of these add up to 0, each of those is 0. What follows from that, if any of it is news."""
    columns = _vectors(search, bounds)
    news = [b.is_strict or (b.root is not None and bool(search.ideal.reduce(b.root))) for b in bounds]
    for column, is_news in zip(columns, news, strict=True):
        column.update({_COUNTED: fmpq(1)} if is_news else {})
    weights = solve_nonnegative(search.session, [*columns, {UNIT: fmpq(1)}], {_COUNTED: fmpq(1)}) or {}
    weighted = [(bounds[place], weight) for place, weight in sorted(weights.items()) if place < len(bounds)]
    if len(bounds) in weights or any(bound.is_strict for bound, _ in weighted):
        return [follows(FALSE, _summed(search, lt(ZERO, ZERO), weighted))]
    found = []
    for bound, weight in weighted:
        if bound.vanish is not None and news[bounds.index(bound)]:
            others = [(other, share / weight) for other, share in weighted if other is not bound]
            found.append(bound.vanish(_summed(search, le(bound.slack, ZERO), others)))
    return found
