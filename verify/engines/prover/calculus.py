"""Derivatives are rewritten to what their differentials say they are."""

from __future__ import annotations

from verify.engines.prover.hooks import Effort, rewriter
from verify.engines.prover.rewriting import rewritten
from verify.engines.prover.search import Search
from verify.engines.prover.solving import gradient, homogeneous, linear_map
from verify.engines.prover.steps import at, chain, detach, follows
from verify.kernel.forms import ZERO, eq, inner, mul, sub, vanishes
from verify.kernel.proof.arithmetic import square_zero, trichotomy
from verify.kernel.proof.logic import generalize
from verify.kernel.proof.matrices import derivative, extensionality
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


def slope_along(search: Search, term: Term, *directions: Term) -> Theorem | None:
    """The kernel's rule, with its condition shown and its result rewritten as far as it goes."""
    law = derivative(term, *directions)
    outer, search.effort = search.effort, max(search.effort, Effort.STEADY)
    try:
        smooth = search.prove(law.statement.args[0], Effort.FULL)
    finally:
        search.effort = outer
    if smooth is None:
        return None
    found = detach(law, smooth)
    while change := rewritten(search, found.statement.args[1]):
        found = chain(found, change)
    return found


@rewriter("diff")
def _by_a_number(search: Search, term: Term) -> Theorem | None:
    return slope_along(search, term)


def represented(search: Search, along: Theorem, term: Term, direction: Term) -> Theorem | None:
    """`term = G`, from `<direction, term> = <direction, G>` for a direction that is arbitrary."""
    slope = search.poly(along.statement.args[1])
    if homogeneous(search, slope, direction, 1) != slope:
        return None
    value = search.algebra.term(gradient(search, slope, direction))
    gap = sub(term, value)
    always = generalize(follows(eq(inner(direction, gap), ZERO), along), direction)
    square = at(always, gap)
    return follows(eq(term, value), square_zero(gap), trichotomy(*square.statement.args), square)


@rewriter("grad")
def _by_a_vector(search: Search, term: Term) -> Theorem | None:
    direction = search.session.fresh("d" + term.args[0].data, term.args[0].type)
    along = slope_along(search, term, direction)
    found = along and represented(search, along, term, direction)
    return found and search.noted(found, "by the rules of differentiation")


@rewriter("hessian")
def _twice(search: Search, term: Term) -> Theorem | None:
    first, second = (search.session.fresh(name, term.args[0].type) for name in "uv")
    along = slope_along(search, term, first, second)
    column = along and represented(search, along, mul(term, second), first)
    if column is None:
        return None
    image = search.poly(column.statement.args[1])
    if homogeneous(search, image, second, 1) != image:
        return None
    value = search.algebra.term(linear_map(search, image, second))
    always = generalize(follows(vanishes(mul(sub(term, value), second)), column), second)
    found = follows(eq(term, value), extensionality(sub(term, value)), always)
    return search.noted(found, "by the rules of differentiation")
