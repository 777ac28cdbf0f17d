"""exp, log, roots and powers are rewritten until their arguments cannot be taken apart.

What is left are atoms such as exp(x), log(1 + x), sqrt(x) and x^a, between which the laws say nothing more.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import fmpq, fmpz

from verify.engines.prover.analysis.factoring import Peeled, peelings
from verify.engines.prover.analysis.signs import positive
from verify.engines.prover.analysis.tools import (
    exactly,
    factors_of,
    first,
    letters,
    monomials,
    need,
    onwards,
    part,
    reduced_argument,
    shown,
    thorough,
    tidy,
    use,
    with_argument,
)
from verify.engines.prover.hooks import facts_about, rewriter
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, chain, flipped, follows
from verify.kernel.build import make, num
from verify.kernel.forms import ONE, ZERO, div, eq, lt, mul, power
from verify.kernel.proof import functions as laws
from verify.kernel.proof.functions import HALF, log, sqrt
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

MOST_MULTIPLE = 24


def as_multiple(search: Search, poly: Poly) -> tuple[Term, Term] | None:
    """A monomial p m / q with p other than 1, as m / q and p."""
    (coefficient,) = poly.terms.values()
    if coefficient.p == 1 or abs(coefficient.p) > MOST_MULTIPLE:
        return None
    return search.algebra.term(poly.scaled(fmpq(1, coefficient.p))), num(coefficient.p)


def halves(search: Search, poly: Poly) -> tuple[Term, Term]:
    pieces, algebra = monomials(poly), search.algebra
    half = algebra.total(pieces[: len(pieces) // 2])
    return algebra.term(half), algebra.term(poly - half)


def fractions_of(search: Search, term: Term) -> Iterator[tuple[Term, Term]]:
    """For a monomial m / q: each prime p that divides q, after p m / q."""
    poly = search.poly(term)
    if len(poly.terms) == 1:
        (coefficient,) = poly.terms.values()
        for prime, _ in fmpz(coefficient.q if coefficient.q < 10**6 else 1).factor():
            if prime <= MOST_MULTIPLE:
                yield search.algebra.term(poly.scaled(prime)), num(prime)


@rewriter("exp")
@thorough("by the laws of exponents")
def _exp(search: Search, node: Term) -> Theorem | None:
    if change := reduced_argument(search, node):
        return change
    poly = search.poly(node.args[0])
    if len(poly.terms) != 1:
        return laws.exp_sum(*halves(search, poly)) if poly else None
    logs = [(factor, times) for factor, times in factors_of(poly) if factor.op == "log" and times > 0]
    if len(logs) == 1 and logs[0][1] == 1 and shown(search, lt(ZERO, base := logs[0][0].args[0])):
        ((scalars, _), coefficient), code = *poly.terms.items(), search.algebra.letter(logs[0][0])
        rest = search.algebra.term(search.algebra.scalar(*(s for s in scalars if s != code)).scaled(coefficient))
        return follows(eq(node, power(base, rest)), use(search, part(laws.real_power(base, rest), 0)))
    multiple = as_multiple(search, poly)
    return multiple and flipped(laws.exp_power(*multiple))


def log_of_power(search: Search, base: Term, exponent: Term) -> Theorem:
    return part(use(search, part(laws.real_power(base, exponent), 0)), 1)


@rewriter("log")
@thorough("by the laws of logarithms")
def _log(search: Search, node: Term) -> Theorem | None:
    if change := reduced_argument(search, node):
        return change
    inner = tidy(search, node.args[0])
    if inner.op == "exp":
        return part(laws.exp_inverse(inner.args[0]), 0)
    if inner.op == "sqrt":
        as_power = with_argument(log(inner), 0, use(search, laws.function_definition(inner)))
        return chain(as_power, log_of_power(search, inner.args[0], HALF))
    if inner.op == "pow" and inner in letters(search.poly(inner)):
        return log_of_power(search, *inner.args)
    return first(search, *(partial(_log_of_product, search, node, way) for way in peelings(search, inner)))


def _log_of_product(search: Search, node: Term, way: Peeled) -> Theorem:
    if way.times % 2 == 0 and not shown(search, lt(ZERO, way.factor)):
        way = way._replace(factor=make("abs", way.factor))
    of_piece = log_of_power(search, way.factor, num(way.times))
    split = use(search, laws.log_product(way.piece, way.rest))
    apart = with_argument(node, 0, exactly(search, node.args[0], mul(way.piece, way.rest)))
    return onwards(chain(apart, split), of_piece)


@rewriter("sqrt")
@thorough("by the laws of roots")
def _root(search: Search, node: Term) -> Theorem | None:
    if any(inner.op == "sum" for inner in node.walk()):
        return _root_as_written(search, node.args[0])
    poly = search.poly(node.args[0])
    if len(poly.terms) > 1 and any(atom.op == "ones" for atom in letters(poly)):
        return None  # such a sum of squares once more, as the normal form spells it
    if change := reduced_argument(search, node):
        return change
    inner = tidy(search, node.args[0])
    if inner.op in ("exp", "pow", "sqrt") and inner in letters(search.poly(inner)):
        return chain(use(search, laws.function_definition(sqrt(inner))), need(_power_of_power(search, inner, HALF)))
    return first(search, *(partial(_root_of_product, search, node, way) for way in peelings(search, inner)))


def _root_as_written(search: Search, radicand: Term) -> Theorem | None:
    """Expanding a sum of squares would hide that it is one."""
    if radicand.op == "pow" and radicand.args[1] is num(2):
        return part(laws.root_laws(radicand.args[0], ONE), 2)
    if radicand.op not in ("mul", "div"):
        return None
    a, b = radicand.args
    if radicand.op == "mul":
        return use(search, part(laws.root_laws(a, b), 0))
    return onwards(use(search, part(laws.root_laws(a, div(ONE, b)), 0)), use(search, part(laws.root_laws(b, ONE), 1)))


def _root_of_product(search: Search, node: Term, way: Peeled) -> Theorem | None:
    factor, times, rest = way
    if abs(times) >= 2:
        half = factor if times > 0 else div(ONE, factor)
        piece, of_piece = mul(half, half), part(laws.root_laws(half, ONE), 2)
        rest = mul(power(half, num(abs(times) - 2)), rest)
    elif times == -1:
        piece, of_piece = div(ONE, factor), use(search, part(laws.root_laws(factor, ONE), 1))
    else:
        piece, of_piece = factor, None
    split = use(search, part(laws.root_laws(piece, rest), 0))
    apart = chain(with_argument(node, 0, exactly(search, node.args[0], mul(piece, rest))), split)
    return onwards(apart, of_piece) if of_piece else apart


@rewriter("pow")
@thorough("by the laws of powers")
def _power(search: Search, node: Term) -> Theorem | None:
    base, exponent = node.args
    number = search.poly(exponent).number
    if not base.type.is_scalar or (number is not None and number.q == 1):
        return None
    if change := reduced_argument(search, node):
        return change
    if number == HALF.data:
        return flipped(use(search, laws.function_definition(sqrt(base))))
    base, poly = tidy(search, base), search.poly(exponent)
    if base is ZERO:
        return use(search, part(laws.real_power(base, exponent), 1))
    if base is ONE or any(atom.op == "log" for atom in letters(poly)):
        return part(use(search, part(laws.real_power(base, exponent), 0)), 0)
    return first(
        search,
        lambda: _power_of_power(search, base, exponent) if base in letters(search.poly(base)) else None,
        *(partial(_power_of_product, search, node, way) for way in peelings(search, base)),
        *(partial(_power_of_sum, search, base, poly, piece) for piece in monomials(poly)[::-1] * (len(poly.terms) > 1)),
        lambda: _power_of_multiple(search, base, poly),
    )


def _power_of_power(search: Search, base: Term, exponent: Term) -> Theorem | None:
    if base.op == "exp":
        return laws.exp_power(base.args[0], exponent)
    if base.op == "sqrt":
        as_power = applied(use(search, laws.function_definition(base)), lambda hole: power(hole, exponent))
        return chain(as_power, use(search, laws.power_power(base.args[0], HALF, exponent)))
    return use(search, laws.power_power(*base.args, exponent)) if base.op == "pow" else None


def _power_of_product(search: Search, node: Term, way: Peeled) -> Theorem:
    base, exponent = node.args
    split = use(search, laws.power_product(way.piece, way.rest, exponent))
    apart = chain(with_argument(node, 0, exactly(search, base, mul(way.piece, way.rest))), split)
    if way.times == 1:
        return apart
    return onwards(apart, use(search, laws.power_power(way.factor, num(way.times), exponent)))


def _power_of_sum(search: Search, base: Term, poly: Poly, piece: Poly) -> Theorem:
    return use(search, laws.power_sum(base, search.algebra.term(poly - piece), search.algebra.term(piece)))


def _power_of_multiple(search: Search, base: Term, poly: Poly) -> Theorem | None:
    multiple = as_multiple(search, poly) if len(poly.terms) == 1 else None
    return multiple and flipped(use(search, laws.power_power(base, *multiple)))


@facts_about("exp")
def _about_exp(search: Search, atom: Term) -> Iterator[Theorem]:
    yield part(laws.function_range(atom), 0)
    for _, prime in fractions_of(search, atom.args[0]):
        yield laws.exp_power(atom.args[0], prime)


@facts_about("sqrt")
def _about_root(search: Search, atom: Term) -> Iterator[Theorem | None]:
    yield positive(search, atom)


@facts_about("pow")
def _about_power(search: Search, atom: Term) -> Iterator[Theorem]:
    base, exponent = atom.args
    if not base.type.is_scalar:
        return
    yield positive(search, atom) or laws.power_sign(base, exponent)
    for _, prime in fractions_of(search, exponent):
        yield laws.power_power(base, exponent, prime)
    if search.poly(base).number == -1:
        yield laws.power_product(base, base, exponent)
    # The exponent could not be split as the base may be 0. What it lacks can still be added.
    poly = search.poly(exponent)
    for piece in monomials(poly) * (len(poly.terms) > 1):
        if all(coefficient < 0 for coefficient in piece.terms.values()):
            yield laws.power_sum(base, exponent, ONE if piece.number is not None else search.algebra.term(-piece))
