"""Inequalities that hold because `log` lies below each of its tangents."""

from __future__ import annotations

from functools import partial

from flint import fmpq

from verify.engines.prover.analysis.lifting import lifted, signed_sum
from verify.engines.prover.analysis.tools import (
    exactly,
    explore,
    factors_of,
    first,
    letters,
    monomials,
    need,
    part,
    proved,
    right,
    shown,
    simplest,
    simplified,
)
from verify.engines.prover.hooks import Effort, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, detach, follows
from verify.kernel.build import make, num
from verify.kernel.forms import ONE, ZERO, eq, le, mul, neg, sub
from verify.kernel.proof.arithmetic import algebra, inequality, product_sign
from verify.kernel.proof.functions import exp, function_range
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.sums import throughout
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_SCALES = (fmpq(1), fmpq(2))  # log(a) is also half of log(a^2), which has other tangents
_STEPS_OF_A_WAY = 60_000
_MOST_WEIGHTS = 3


@tactic("le", effort=Effort.STEADY)
def _by_tangents_of_log(search: Search, goal: Term) -> Theorem | None:
    """Logarithms with one weight are taken together as L, and L >= 1 - exp(-L) leaves none of them in the goal."""
    if search.effort < Effort.FULL or not goal.args[0].type.is_scalar or goal.varies:
        return None
    groups = _logs_by_weight(search, search.gap(goal))
    if not 0 < len(groups) <= _MOST_WEIGHTS or all(len(logs.terms) == 1 for _, logs in groups):
        return None
    ways = (partial(_without_logs, search, goal, scale) for scale in _SCALES)
    return next(filter(None, (search.session.attempt(way, _STEPS_OF_A_WAY) for way in ways)), None)


def _logs_by_weight(search: Search, gap: Poly) -> list[tuple[Poly, Poly]]:
    """Pairs of a weight and a sum of logarithms, the least of which has the coefficient 1 or -1."""
    weights: dict[Term, Poly] = {}
    for piece in monomials(gap):
        factors = factors_of(piece)
        logs = [(factor, times) for factor, times in factors if factor.op == "log"]
        if [times for _, times in logs] == [1]:
            atom, ((scalars, word),) = logs[0][0], piece.terms
            rest = tuple(scalar for scalar in scalars if scalar != search.algebra.letter(atom))
            weight = piece.with_terms({(rest, word): piece.terms[scalars, word]})
            weights[atom] = weights[atom] + weight if atom in weights else weight
        elif logs:
            return []
    groups: dict[object, tuple[Poly, Poly]] = {}
    for atom, weight in weights.items():
        monic = weight.monic()
        monomial = next(iter(monic.terms))
        logs_so_far = groups[monic.key()][1] if monic.key() in groups else search.algebra.constant(0)
        share = search.poly(atom).scaled(weight.terms[monomial] / monic.terms[monomial])
        groups[monic.key()] = monic, logs_so_far + share
    least = [min(map(abs, logs.terms.values())) for _, logs in groups.values()]
    return [(weight.scaled(c), logs.scaled(1 / c)) for (weight, logs), c in zip(groups.values(), least, strict=True)]


def _without_logs(search: Search, goal: Term, scale: fmpq) -> Theorem | None:
    bounds, rest = _bounds(search, search.gap(goal), scale)
    found = need(proved(search, le(ZERO, search.algebra.term(rest))))
    return inequality(found, *bounds, goal, *[ONE] * (len(bounds) + 1))


def _bounds(search: Search, gap: Poly, scale: fmpq) -> tuple[list[Theorem], Poly]:
    """Parts of the gap that are not negative, and what is left of it."""
    bounds = []
    for weight, logs in _logs_by_weight(search, gap):
        signed = [(weight.scaled(sign / scale), logs.scaled(sign * scale)) for sign in (1, -1)]
        bounds.append(need(first(search, *(partial(_weighted_bound, search, *pair) for pair in signed))))
        gap -= search.gap(bounds[-1].statement)
    return bounds, gap


def _weighted_bound(search: Search, weight: Poly, logs: Poly) -> Theorem:
    """0 <= w (exp(-L) - 1 + L), with exp(-L) written as a product."""
    factor, total = search.algebra.term(weight), search.algebra.term(logs)
    sign = need(shown(search, le(ZERO, factor)))
    power = exp(neg(total))
    spelt = simplified(search, algebra(eq(power, power)))
    change = applied(spelt, lambda hole: le(sub(ONE, total), hole))
    tangent = detach(change, follows(change.statement.args[0], part(function_range(power), 1)))
    slack = sub(right(spelt), sub(ONE, total))
    above = inequality(search.noted(tangent, "as `log` lies below its tangents"), le(ZERO, slack), ONE)
    return tautology(product_sign(factor, slack), sign, above, le(ZERO, mul(factor, slack)))


@tactic("le")
def _by_tangents_under_a_sum(search: Search, goal: Term) -> Theorem | None:
    """Each term lies above one with no logarithm, and those add up to enough: the inequalities of Jensen and Gibbs."""
    if search.effort < Effort.FULL or not goal.args[0].type.is_scalar or goal.varies:
        return None
    totals = [atom for atom in letters(search.gap(goal)) if atom.op == "sum"]
    if not any(node.op == "log" for total in totals for node in total.walk()):
        return None
    return search.session.attempt(lambda: search.nested("tangents", 1, partial(_summed, search, goal)), _STEPS_OF_A_WAY)


def _summed(search: Search, goal: Term) -> Theorem:
    total = need(lifted(search, search.gap(goal), 1))
    index, body, *limits = total.args
    within = throughout(total, le(ZERO, body)).args[1].args[0]
    lower = explore(search, within, partial(_log_free_part, body))
    flat = need(proved(search, le(ZERO, make("sum", index, lower, *limits))))
    slack = need(signed_sum(search, le(ZERO, make("sum", index, sub(body, lower), *limits)), _by_tangents_alone))
    same = exactly(search, total, sub(*reversed(goal.args)))
    return inequality(flat, slack, same, goal, ONE, ONE, ONE)


def _log_free_part(term: Term, search: Search) -> Term:
    gap = search.poly(right(simplest(search, term)))
    return search.algebra.term(_bounds(search, gap, _SCALES[0])[1])


def _by_tangents_alone(search: Search, goal: Term) -> Theorem:
    change = simplest(search, goal.args[1])
    bounds, rest = _bounds(search, search.poly(right(change)), _SCALES[0])
    nothing = exactly(search, ZERO, search.algebra.term(rest))
    return inequality(*bounds, nothing, change, goal, *[ONE] * (len(bounds) + 1), num(-1))
