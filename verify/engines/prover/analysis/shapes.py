"""How each monomial of an integrand, a summand or a limit depends on its variable. This proves nothing."""

from __future__ import annotations

from dataclasses import dataclass, field

from verify.engines.prover.analysis.tools import (
    cancelled,
    divisors,
    factors_of,
    monomials,
    need,
    right,
    shown,
    simplest,
    tidy,
)
from verify.engines.prover.search import Search
from verify.kernel.build import num
from verify.kernel.forms import ONE, ZERO, add, lt, mul, neg, power
from verify.kernel.proof.functions import HALF, exp, log
from verify.kernel.proof.polynomials import Poly
from verify.kernel.terms import Term


@dataclass
class Shape:
    """constant * varying, where varying is the product of the rest."""

    constant: Term = ONE
    varying: Term = ONE
    powers: dict[Term, Term] = field(default_factory=dict)  # a base that varies, and its fixed exponent
    growths: list[tuple[Term, Term]] = field(default_factory=list)  # a fixed base, and its exponent that varies
    others: dict[Term, int] = field(default_factory=dict)

    @property
    def exponent(self) -> Term:
        """The logarithm of the growths."""
        return add(ZERO, *(rate if base is E else mul(rate, log(base)) for base, rate in self.growths))


E = exp(ONE)
_HIGHEST_DEGREE = 8


def shape_of(search: Search, monomial: Poly, x: Term) -> Shape:
    (coefficient,) = monomial.terms.values()
    shape, fixed, moving = Shape(), [num(coefficient)], [ONE]
    for factor, times in factors_of(monomial):
        if x in factor.free and not _is_atom(search, factor) and shown(search, lt(factor, ZERO)):
            factor = tidy(search, neg(factor))  # a divisor is spelt with a leading 1, and the base of a power positive
            fixed.append(power(num(-1), num(times)))
        (moving if x in factor.free else fixed).append(power(factor, num(times)))
        if x not in factor.free:
            continue
        if factor.op == "exp" or (factor.op == "pow" and x not in factor.args[0].free and _is_atom(search, factor)):
            shape.growths.append((E if factor.op == "exp" else factor.args[0], mul(num(times), factor.args[-1])))
        elif factor.op == "sqrt" or (factor.op == "pow" and x not in factor.args[1].free and _is_atom(search, factor)):
            _raise(search, shape, factor.args[0], mul(num(times), HALF if factor.op == "sqrt" else factor.args[1]))
        elif factor is x or not _is_atom(search, factor):
            _raise(search, shape, factor, num(times))
        else:
            shape.others[factor] = times
    shape.constant, shape.varying = tidy(search, mul(*fixed)), tidy(search, mul(*moving))
    return shape


def _is_atom(search: Search, term: Term) -> bool:
    return [[len(scalar) for scalar in scalars] for scalars, _ in search.poly(term).terms] == [[1]]


def _raise(search: Search, shape: Shape, base: Term, exponent: Term) -> None:
    shape.powers[base] = tidy(search, add(shape.powers.get(base, ZERO), exponent))


def is_small_natural(term: Term) -> bool:
    return term.op == "num" and term.type.is_whole and 0 <= term.data <= _HIGHEST_DEGREE


def lowest(search: Search, term: Term) -> Term:
    """In lowest terms, taking on trust that no divisor is 0."""
    return tidy(search, cancelled(term, [divisor for divisor in divisors(search, term) if not divisor.varies]))


def shapes(search: Search, term: Term, x: Term) -> list[Shape]:
    """Of the term once it is rewritten, with the monomials joined that vary alike."""
    joined: dict[Term, Shape] = {}
    for monomial in monomials(search.poly(right(simplest(search, term)))):
        shape = shape_of(search, monomial, x)
        if (same := joined.setdefault(shape.varying, shape)) is not shape:
            same.constant = add(same.constant, shape.constant)
    return list(joined.values())


def by_degree(search: Search, term: Term, x: Term) -> dict[Term, Term]:
    """The coefficient of each fixed power of x, for a term that is a sum of such powers."""
    found: dict[Term, Term] = {}
    for monomial in monomials(search.poly(term)):
        shape = shape_of(search, monomial, x)
        need(None if shape.growths or shape.others or set(shape.powers) - {x} else shape)
        degree = shape.powers.get(x, ZERO)
        found[degree] = add(found.get(degree, ZERO), shape.constant)
    return {degree: c for degree, total in found.items() if (c := lowest(search, total)) is not ZERO}


def line(search: Search, term: Term, x: Term) -> tuple[Term, Term]:
    """The intercept and the slope of a term that is linear in x."""
    found = by_degree(search, term, x)
    need(None if set(found) - {ZERO, ONE} else found)
    return found.get(ZERO, ZERO), found.get(ONE, ZERO)
