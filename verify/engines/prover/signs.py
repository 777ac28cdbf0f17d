"""What is known of the sign of a number, and how it is shown not to be 0."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from flint import arb

from verify.engines.prover import library
from verify.engines.prover.bounds import bound_of, product
from verify.engines.prover.connectives import by_contradiction
from verify.engines.prover.equations import by_equations
from verify.engines.prover.hooks import Effort, consequences, decision, facts_about, tactic, unfolding
from verify.engines.prover.search import Search
from verify.engines.prover.steps import follows, hole_for
from verify.kernel.build import FALSE, make, num
from verify.kernel.forms import ONE, ZERO, add, div, eq, inner, le, lt, mul, ne, or_, sub, vanishes
from verify.kernel.proof import arithmetic as laws
from verify.kernel.proof.factors import factorise, quotient
from verify.kernel.proof.logic import assume, discharge, evaluation
from verify.kernel.proof.matrices import norm_square
from verify.kernel.proof.normal import exact_value
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


@facts_about("var")
def _size(search: Search, atom: Term) -> Iterator[Theorem]:
    if atom.type.kind == "dim":
        yield laws.size_sign(atom)


@facts_about("abs")
def _absolute_value(search: Search, atom: Term) -> Iterator[Theorem]:
    (inside,) = atom.args
    yield laws.absolute_value(inside)
    yield library.ABSOLUTE_VALUE(search, a=inside)


@facts_about("sqrt")
def _square_root(search: Search, atom: Term) -> Iterator[Theorem]:
    yield laws.square_root(atom.args[0])


@facts_about("norm")
def _norm(search: Search, atom: Term) -> Iterator[Theorem]:
    yield norm_square(atom.args[0])


@facts_about()
def _enclosure(search: Search, atom: Term) -> Iterator[Theorem]:
    """A constant such as pi lies between two fractions."""
    value = None if atom.free or atom.op == "div" else exact_value(atom)
    if value is not None and type(value) is arb and abs(value) < 10**12:
        nearest = (value.mid() * 10**6).floor().unique_fmpz()
        low, high = (div(num(nearest + step), num(10**6)) for step in (-1, 2))
        yield evaluation(make("and", lt(low, atom), lt(atom, high)))


@unfolding("rounds")
def _rounding(search: Search, statement: Term) -> Theorem:
    return laws.rounding(statement)


@consequences("lt")
def _next_whole_number(search: Search, fact: Theorem) -> Iterator[Theorem]:
    low, high = fact.statement.args
    if low.type.is_whole and high.type.is_whole:
        yield follows(le(add(low, ONE), high), laws.discreteness(low, high), fact)


@consequences("le", "lt", effort=Effort.STEADY)
def _without_divisors(search: Search, fact: Theorem) -> Iterator[Theorem]:
    """The same fact, multiplied by those of its divisors whose signs are known."""
    bound = bound_of(search, fact)
    if not search.is_given(fact) or len(bound.poly.terms) == 1:
        return
    poly = bound.poly
    for code, divisor in [*reversed(search.algebra.divisors.items())]:
        cleared, times = search.algebra.cleared(poly, code)
        for sign in (1, -1) if times else ():
            if positive := search.prove(lt(ZERO, search.algebra.term(divisor.scaled(sign))), Effort.QUICK):
                poly, bound = (
                    cleared.scaled(sign**times),
                    reduce(product, [bound, *[bound_of(search, positive)] * times]),
                )
                break
    claim = make(fact.statement.op, ZERO, search.algebra.term(poly))
    if poly is not bound.poly and (same := search.prove(eq(bound.slack, claim.args[1]))):
        yield laws.inequality(bound.theorem, same, claim, ONE, ONE)


@consequences("ne")
def _not_zero(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    gap = left if vanishes(left).args[1] is right else sub(left, right)
    if not gap.type.is_scalar:
        yield follows(lt(ZERO, inner(gap, gap)), laws.square_zero(gap), fact)


@consequences("ne", effort=Effort.STEADY)
def _strictly(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    if left.type.is_scalar:
        law = laws.trichotomy(left, right)
        for low, high in ((left, right), (right, left)):
            yield follows(make("implies", le(low, high), lt(low, high)), law, fact)


@decision("false")
def _denied_equation(search: Search, goal: Term) -> Theorem | None:
    for fact in search.facts_of("ne"):
        if equation := by_equations(search, eq(*fact.statement.args)):
            return follows(FALSE, fact, equation)
    return None


@decision("ne")
def _factor_by_factor(search: Search, goal: Term) -> Theorem | None:
    """A number is not 0 if it has a sign, or divides one that is not 0, or is a product of such numbers."""
    left, right = goal.args
    if not left.type.is_scalar or not (gap := search.gap(goal)):
        return None
    for fact in search.facts_of("ne"):
        if fact.statement.args[0].type.is_scalar and (ratio := quotient(search.gap(fact.statement), gap)):
            hole = hole_for(equal := assume(eq(left, right)))
            other = laws.algebra(equal, eq(*fact.statement.args), mul(search.algebra.term(ratio), hole), hole)
            return follows(goal, discharge(other, equal.statement), fact)
    for low, high in ((right, left), (left, right)):
        if strict := search.prove(lt(low, high), Effort.QUICK):
            return follows(goal, laws.trichotomy(left, right), strict)
    factors = {factor.key(): factor for factor in factorise(gap)[1]}
    inverses = [search.algebra.term(search.algebra.reciprocal(factor)) for factor in factors.values()]
    if len(factors) == 1 and gap.monic() in factors.values() and inverses[0].op == "div":
        return None
    terms = [i if i.op != "div" else search.algebra.term(f) for i, f in zip(inverses, factors.values(), strict=True)]
    known = [search.prove(ne(term, ZERO)) for term in terms]
    if not all(known):
        return None
    hole = hole_for(equal := assume(eq(left, right)))
    inverse = mul(div(ONE, sub(left, right)), hole)
    absurd = laws.algebra(equal, *filter(None, known), eq(ONE, ZERO), inverse, hole)
    return follows(goal, discharge(absurd, equal.statement))


@tactic("ne", effort=Effort.QUICK)
def _cannot_be_equal(search: Search, goal: Term) -> Theorem | None:
    if search.effort == Effort.QUICK and not (search.ideal.rules and search.facts_of("ne")):
        return None
    return by_contradiction(search, goal)


def sign_cases(term: Term) -> Theorem:
    """`0 <= term or term <= 0`."""
    weak = laws.inequality(assume(lt(term, ZERO)), le(term, ZERO), ONE)
    return follows(or_(le(ZERO, term), le(term, ZERO)), discharge(weak, lt(term, ZERO)))
