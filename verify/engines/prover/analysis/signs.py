"""That a number is positive by the way it is built. Most side conditions are of this kind, and need no search."""

from __future__ import annotations

from functools import reduce

from verify.engines.prover.search import Search
from verify.engines.prover.steps import follows
from verify.kernel.build import conjuncts, num
from verify.kernel.forms import ONE, ZERO, le, lt, mul, neg, sub
from verify.kernel.proof import functions as laws
from verify.kernel.proof.arithmetic import inequality, product_sign, size_sign, trichotomy
from verify.kernel.proof.logic import evaluation, tautology
from verify.kernel.proof.normal import exact_value
from verify.kernel.proof.spelling import spell_scalar
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term
from verify.kernel.values import Truth

_MOST_TERMS = 8


def plainly(search: Search, relation: Term) -> Theorem | None:
    """`<`, `<=` or `!=`, if the gap between the sides is a sum of products of positive atoms."""
    if relation.op not in ("lt", "le", "ne") or not relation.args[0].type.is_scalar:
        return None
    gap = sub(*reversed(relation.args))
    found = positive(search, gap) or (positive(search, neg(gap)) if relation.op == "ne" else None)
    if found is None:
        return None
    if relation.op == "ne":
        return tautology(found, trichotomy(*relation.args), relation)
    return search.noted(inequality(found, relation, ONE), "")


def positive(search: Search, term: Term) -> Theorem | None:
    """0 < term."""
    terms = search.poly(term).terms
    if not 0 < len(terms) <= _MOST_TERMS or any(coefficient < 0 for coefficient in terms.values()):
        return search.recall(lt(ZERO, term))
    premises, weights = [], []
    for (scalars, _), coefficient in terms.items():
        if scalars:
            factors = [_positive_atom(search, spell_scalar(search.algebra, scalar)) for scalar in scalars]
            if not all(factors):
                return search.recall(lt(ZERO, term))
            premises.append(reduce(_product, filter(None, factors)))
            weights.append(num(coefficient))
    search.session.spend(5 * len(premises))
    return search.noted(inequality(*premises, lt(ZERO, term), *weights), "as each factor is positive")


def _product(a: Theorem, b: Theorem) -> Theorem:
    factors = a.statement.args[1], b.statement.args[1]
    return tautology(product_sign(*factors), a, b, lt(ZERO, mul(*factors)))


def _positive_atom(search: Search, atom: Term) -> Theorem | None:
    claim = lt(ZERO, atom)
    if known := search.recall(claim):
        return known
    if atom.type.kind == "dim":
        return inequality(size_sign(atom), claim, ONE)
    if not atom.free:
        return evaluation(claim) if exact_value(claim) is Truth.TRUE else None
    if atom.op == "exp":
        return follows(conjuncts(laws.function_range(atom).statement)[0], laws.function_range(atom))
    if atom.op not in ("div", "pow", "sqrt", "gamma") or not atom.args[0].type.is_scalar:
        return None
    inner = atom.args[atom.op == "div"]
    known = positive(search, inner)
    if known is None:
        return None
    if atom.op == "sqrt":
        weak = inequality(known, le(ZERO, inner), ONE)
        return tautology(laws.increasing(atom, ZERO), known, weak, claim)
    if atom.op == "gamma":
        return tautology(laws.function_range(atom), known, claim)
    return tautology(laws.power_sign(inner, num(-1) if atom.op == "div" else atom.args[1]), known, claim)
