"""Sums and products that the normal form leaves as atoms are brought to one index and one range, or summed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import fmpq, fmpq_poly

from verify.algebra.replacing import mapped
from verify.engines.prover.analysis.factoring import factored
from verify.engines.prover.analysis.series import binomial_sum
from verify.engines.prover.analysis.tools import (
    factors_of,
    first,
    for_all,
    letters,
    monomials,
    need,
    part,
    proved,
    reduced,
    right,
    shown,
    thorough,
    use,
    with_args,
)
from verify.engines.prover.hooks import Effort, facts_about, rewriter
from verify.engines.prover.rewriting import each_term, rewritten
from verify.engines.prover.search import Search
from verify.engines.prover.steps import chain, combine, detach, flipped, follows
from verify.kernel.build import make, num, substitute
from verify.kernel.forms import ONE, add, div, eq, mul, power, sub
from verify.kernel.proof import sums as laws
from verify.kernel.proof.arithmetic import algebra
from verify.kernel.proof.functions import exp_inverse
from verify.kernel.proof.logic import termwise
from verify.kernel.proof.matrices import unit_vectors
from verify.kernel.proof.polynomials import UNIT
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import INT, Term

_FARTHEST = 12


def offset_of(search: Search, term: Term) -> int:
    return int(search.poly(term).terms.get(UNIT, 0))


def restate(search: Search, binder: Term, body: Term) -> Theorem:
    """`binder = the same with this body`, if the two bodies agree throughout the range."""
    return use(search, termwise(binder, body), lambda inner, condition: for_all(inner, condition, proved))


@rewriter("sum")
@thorough("")
def _sum(search: Search, node: Term) -> Theorem | None:
    poly = search.poly(node)
    atoms = [atom for atom in letters(poly) if atom.op == "sum"]
    if not atoms:
        is_short = search.poly(sub(*node.args[2:])).number is not None and node.args[3].free
        return algebra(eq(node, search.algebra.term(poly))) if is_short else None
    if any(atom.op == "div" for atom in letters(search.poly(node.args[1]))) and (
        lowest := each_term(search, node, _lowest_terms)
    ):
        return lowest
    if len(atoms) > 1 or poly != search.poly(atoms[0]):
        changes = [change for atom in atoms if (change := _summed(search, atom))]
        return algebra(eq(node, search.algebra.term(poly))) if changes else None
    return _summed(search, atoms[0])


def _lowest_terms(search: Search, body: Term) -> Theorem | None:
    """Monomial by monomial, as a common divisor would tie together terms that can be summed apart."""
    pieces = [search.algebra.term(piece) for piece in monomials(search.poly(body))]
    changes = [reduced(search, piece) for piece in pieces]
    if not any(changes):
        return None
    total = add(*(right(change) if change else piece for piece, change in zip(pieces, changes, strict=True)))
    return combine(eq(body, total), *filter(None, changes))


def _summed(search: Search, atom: Term) -> Theorem | None:
    if any(node.op == "binomial" and atom.args[0] in node.args[1].free for node in atom.args[1].walk()):
        return search.session.attempt(partial(binomial_sum, search, atom))
    steps = (_empty, _with_facts, _sifted, _power_sum, _reindexed, _standard_range)
    inside = [partial(each_term, search, atom, rewritten)] * any(node.op == "diag" for node in atom.walk())
    return first(search, *inside, *(partial(step, search, atom) for step in steps))


def _empty(search: Search, binder: Term) -> Theorem | None:
    is_standard = binder.args[2] is ONE and binder.args[3].type.kind == "dim"
    return None if is_standard else use(search, laws.empty_range(binder))


def _with_facts(search: Search, atom: Term) -> Theorem | None:
    """The equations at hand hold under the sum too, and a unit vector in its range has length 1."""
    index, body = atom.args[:2]

    def simpler(node: Term) -> Term | None:
        is_one = node.op == "entry" and node.args[1:] == (index,) and node.args[0].op in ("ones", "unit")
        return ONE if is_one and node.args[0].args[1:] in ((), (index,)) else None

    poly = search.ideal.reduce(search.poly(mapped(body, simpler)))
    is_shorter = len(poly.terms) == 1 and poly != search.poly(body)
    return restate(search, atom, search.algebra.term(poly)) if is_shorter or not poly else None


def _sifted(search: Search, atom: Term) -> Theorem | None:
    """A factor that is an entry of the identity picks out one term."""
    index, body = atom.args[:2]
    for piece in monomials(search.poly(body)):
        for factor, _ in factors_of(piece):
            units = letters(search.poly(factor))
            if factor.op == "entry" and [unit.op for unit in units] == ["unit", "unit"]:
                places = [unit.args[1] for unit in units if index not in unit.free]
                if len(places) == 1:
                    return _single_term(search, atom, units[0].args[0], places[0])
    return None


def _single_term(search: Search, atom: Term, size: Term, place: Term) -> Theorem:
    law = laws.single_term(atom, place)
    within, others = law.statement.args[0].args

    def vanishing(inner: Search, goal: Term) -> Theorem | None:
        apart, wanted = goal.args
        meeting = part(use(inner, unit_vectors(size, *apart.args)), 1)

        def when_apart(last: Search) -> Theorem | None:
            last.learn(use(last, meeting))
            return last.ideal.prove(wanted)

        return inner.suppose(apart, when_apart)

    return detach(law, need(shown(search, within)), need(for_all(search, others, vanishing)))


def _power_sum(search: Search, atom: Term) -> Theorem | None:
    """The powers of the index telescope, by the Bernoulli polynomials."""
    index, body = atom.args[:2]
    poly = search.poly(body)
    if letters(poly) not in ([], [index]):
        return None
    order = 1 + sum(times for _, times in factors_of(poly))
    coefficients = (fmpq_poly.bernoulli_poly(order) / order).coeffs()
    partial_sum = add(*(mul(num(c), power(index, num(k))) for k, c in enumerate(coefficients) if k))
    return use(search, laws.telescoping(atom, partial_sum))


def _reindexed(search: Search, binder: Term) -> Theorem | None:
    """Where the index occurs only as i + 1, or as n - i, it is made to occur as i."""
    index, body = binder.args[:2]
    places = [search.poly(place) for place in _places(search, index, body)]
    step = search.poly(index)
    rising = [place - step for place in places if index not in search.algebra.term(place - step).free]
    falling = [place for place in places if index not in search.algebra.term(place + step).free]
    if places and len(falling) == len(places):
        return laws.reverse_order(binder)
    if not rising or len(rising) < len(places) or any((gap - rising[0]).number is None for gap in rising):
        return None
    least = min(rising, key=lambda gap: gap.terms.get(UNIT, 0))
    return laws.shift_index(binder, search.algebra.term(-least)) if least else None


def _places(search: Search, index: Term, term: Term) -> Iterator[Term]:
    """The whole numbers that the atoms of a term are functions of."""
    for atom in letters(search.poly(term)):
        if index in atom.free and atom is not index:
            if atom.op in ("sum", "prod", "gamma", "tabulate") or not all(arg.type.is_numeric for arg in atom.args):
                yield index  # which holds the index where it is
                continue
            for argument in (arg for arg in atom.args if index in arg.free):
                yield from [argument] if argument.type.is_whole else _places(search, index, argument)


def _standard_range(search: Search, binder: Term) -> Theorem | None:
    """From 1 up to a limit with no number added."""
    index, body, low, high = binder.args
    extra, start = offset_of(search, high), search.poly(low).number
    if 0 < extra <= _FARTHEST and high.free:
        return use(search, laws.split_range(binder, sub(high, ONE)))
    if start is not None and -_FARTHEST <= start < 1:
        return use(search, laws.split_range(binder, low))
    if binder.op == "prod":
        return None
    if start != 1:
        longer = use(search, laws.split_range(with_args(binder, index, body, ONE, high), sub(low, ONE)))
        return follows(eq(binder, sub(longer.statement.args[0], right(longer).args[0])), longer)
    if -_FARTHEST <= extra < 0:
        longer = use(search, laws.split_range(with_args(binder, index, body, low, add(high, ONE)), high))
        return follows(eq(binder, sub(longer.statement.args[0], right(longer).args[1])), longer)
    return None


@rewriter("prod")
@thorough("by taking the product factor by factor")
def _product(search: Search, node: Term) -> Theorem | None:
    if [atom.op for atom in letters(search.poly(node))].count("prod") == 0 or (
        node.args[3].op == "num" and not node.free
    ):
        return None
    steps = (_empty, _as_exponential, _factor_by_factor, _reindexed, _standard_range)
    return first(search, *(partial(step, search, node) for step in steps))


def _as_exponential(search: Search, node: Term) -> Theorem | None:
    """A product of positive factors is the exponential of the sum of their logarithms."""
    if node.args[0] not in node.args[1].free:
        return use(search, laws.product_of_factors(node))
    change = need(each_term(search, node, lambda inner, body: flipped(use(inner, part(exp_inverse(body), 1)))))
    return chain(change, laws.product_of_factors(right(change)))


def _factor_by_factor(search: Search, node: Term) -> Theorem | None:
    index, body, *limits = node.args
    number, powers = factored(search, search.poly(body))
    factors = [num(number)] * (number != 1)
    factors += [
        factor if times > 0 else div(ONE, factor) for factor, times in powers.items() for _ in range(abs(times))
    ]
    if len(factors) == 1 and factors[0].op != "div":
        return None
    apart = factors[0] if len(factors) == 1 else mul(factors[0], mul(*factors[1:]))
    return chain(restate(search, node, apart), laws.product_of_factors(make("prod", index, apart, *limits)))


@facts_about("prod", effort=Effort.STEADY)
def _about_product(search: Search, atom: Term) -> Iterator[Theorem | None]:
    index, body, low, high = atom.args
    signs = laws.product_signs(atom)
    yield from (search.session.attempt(partial(use, search, part(signs, place))) for place in range(3))
    yield part(signs, 3)
    if offset_of(search, high) < 0:
        yield laws.split_range(with_args(atom, index, body, low, add(high, ONE)), high)
    if offset_of(search, low) > 1:
        yield laws.split_range(with_args(atom, index, body, sub(low, ONE), high), sub(low, ONE))


@facts_about("sum", effort=Effort.STEADY)
def _exchanged(search: Search, atom: Term) -> Iterator[Theorem]:
    """A sum of sums may be taken in the other order."""
    index, body, *limits = atom.args
    for inner in letters(search.poly(body)):
        if inner.op == "sum" and inner.type.is_scalar:
            j = search.session.fresh("j", INT)
            summand = substitute(inner.args[1], {inner.args[0]: j})
            ((scalars, word),), code = search.poly(body).terms, search.algebra.letter(inner)
            if scalars.count(code) == 1:
                rest = search.poly(body).with_terms({(tuple(s for s in scalars if s != code), word): fmpq(1)})
                nested = make("sum", j, mul(summand, search.algebra.term(rest)), *inner.args[2:])
                yield laws.exchange_sums(make("sum", index, nested, *limits))
