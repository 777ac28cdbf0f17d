"""The trigonometric and hyperbolic functions, gamma and its relatives, and `abs`."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from verify.engines.prover.analysis.powers import MOST_MULTIPLE, as_multiple, fractions_of, halves
from verify.engines.prover.analysis.signs import positive
from verify.engines.prover.analysis.tools import (
    exactly,
    first,
    need,
    outside_binders,
    part,
    reduced_argument,
    right,
    shown,
    substituted,
    thorough,
    use,
)
from verify.engines.prover.hooks import Effort, facts_about, rewriter, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, chain, combine, flipped, follows
from verify.kernel.build import make, num
from verify.kernel.forms import ONE, ZERO, add, div, eq, le, mul, not_, sub
from verify.kernel.proof import functions as laws
from verify.kernel.proof.arithmetic import absolute_value
from verify.kernel.proof.functions import PI
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.polynomials import UNIT
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


@rewriter("sinh", "cosh", "tanh", "tan", "arccos", "factorial", "beta")
@thorough("by definition")
def _by_definition(search: Search, node: Term) -> Theorem | None:
    return use(search, laws.function_definition(node))


@rewriter("abs")
def _known_sign(search: Search, node: Term) -> Theorem | None:
    law = absolute_value(node.args[0])
    return first(search, lambda: use(search, part(law, 0)), lambda: use(search, part(law, 1)))


def _known(search: Search, node: Term) -> Theorem | None:
    if node.free:
        return None
    same = (known for known in laws.KNOWN_VALUES if known.op == node.op and search.poly(known) == search.poly(node))
    return next(map(laws.known_value, same), None)


@rewriter("erf", "arctan", "arcsin")
@thorough("by the symmetry or a known value of the function")
def _odd_function(search: Search, node: Term) -> Theorem | None:
    poly = search.poly(node.args[0])
    is_negative = poly.monic() != poly.monic(keep_sign=True)
    mirrored = use(search, laws.reflection(node)) if is_negative else None
    return reduced_argument(search, node) or _known(search, node) or mirrored


@rewriter("sin", "cos")
@thorough("by the laws of the sine and the cosine")
def _wave(search: Search, node: Term) -> Theorem | None:
    if change := reduced_argument(search, node) or _known(search, node):
        return change
    poly, place = search.poly(node.args[0]), ("sin", "cos").index(node.op)
    if len(poly.terms) != 1:
        return part(laws.angle_sum(*halves(search, poly)), place) if poly else None
    angle = search.algebra.term(poly)
    if angle.op in ("arcsin", "arctan"):
        return part(use(search, laws.inverse_angle(angle)), place)
    ((scalars, _), coefficient), pi = *poly.terms.items(), search.algebra.letter(PI)
    turns = search.algebra.term(search.algebra.scalar(*(s for s in scalars if s != pi)).scaled(coefficient))
    if scalars.count(pi) == 1 and turns.type.is_whole:
        return part(laws.half_turns(turns), place)
    if coefficient < 0:
        return use(search, laws.reflection(node))
    if multiple := as_multiple(search, poly):
        piece = mul(num(int(multiple[1].data) // 2), multiple[0])
        return part(laws.angle_sum(piece, sub(angle, piece)), place)
    return None


@facts_about("sin", "cos")
def _about_wave(search: Search, atom: Term) -> Iterator[Theorem]:
    (angle,) = atom.args
    yield part(laws.unit_circle(angle), 0)
    for whole, _ in fractions_of(search, angle):
        yield laws.angle_sum(angle, sub(whole, angle))


@rewriter("gamma", "digamma")
@thorough("as gamma(x + 1) = x gamma(x)")
def _gamma(search: Search, node: Term) -> Theorem | None:
    """The argument is moved by whole steps, to end in + 1 if it is whole and otherwise in + 0 up to + 1."""
    if change := reduced_argument(search, node) or _known(search, node):
        return change
    poly = search.poly(node.args[0])
    x, place = search.algebra.term(poly), int(node.op == "digamma")
    offset = poly.terms.get(UNIT, fmpq(0)) - x.type.is_whole
    if 0 <= offset < 1 or abs(offset) > MOST_MULTIPLE:
        return None
    if offset > 0:
        return part(use(search, laws.gamma_step(sub(x, ONE))), place)
    step = use(search, laws.gamma_step(x))
    if place:
        return combine(eq(node, sub(make("digamma", add(x, ONE)), div(ONE, x))), flipped(part(step, 1)))
    return _divided(search, flipped(part(step, 0)), x, node)


def _divided(search: Search, equation: Theorem, divisor: Term, quotient: Term) -> Theorem:
    """q = b / d, from d q = b."""
    both = applied(equation, lambda hole: div(hole, divisor))
    return chain(exactly(search, quotient, both.statement.args[0]), both)


@facts_about("gamma")
def _about_gamma(search: Search, atom: Term) -> Iterator[Theorem]:
    yield positive(search, atom) or laws.function_range(atom)


@rewriter("binomial")
@thorough("by the definition of a binomial coefficient")
def _small_binomial(search: Search, node: Term) -> Theorem | None:
    top, bottom = node.args
    count = search.poly(bottom).number
    if count is None or count.q != 1 or not 0 <= count <= MOST_MULTIPLE:
        return None
    if count == 0:
        return part(laws.binomial_definition(top, ZERO), 3)
    step = use(search, part(laws.binomial_definition(top, num(count - 1)), 2))
    return _divided(search, step, num(count), node)


@tactic("eq", "le", "lt", "ne", effort=Effort.STEADY)
def _binomials_as_factorials(search: Search, goal: Term) -> Theorem | None:
    """They are left as they are until here, as sums are recognised by them. Their edges need cases of their own."""
    node = next((node for node in outside_binders(goal) if node.op == "binomial"), None)
    if node is None:
        return None
    n, k = node.args
    law = laws.binomial_definition(n, k)

    def by(inner: Search, place: int) -> Theorem | None:
        change = substituted(goal, use(inner, part(law, place)))
        return change and follows(goal, change, need(inner.prove(right(change))))

    for place in (0, 1):
        if shown(search, part(law, place).statement.args[0]):
            return by(search, place)
    edge = next((edge for edge in (le(ZERO, k), le(k, n)) if not shown(search, edge)), None)
    if edge is None or search.effort < Effort.FULL or shown(search, not_(edge)):
        return None
    cases = [
        need(search.suppose(case, lambda inner: _binomials_as_factorials(inner, goal))) for case in (edge, not_(edge))
    ]
    return tautology(*cases, goal)


@tactic("integer")
def _whole(search: Search, goal: Term) -> Theorem | None:
    return follows(goal, laws.whole_number(search.algebra.term(search.poly(goal.args[0]))))
