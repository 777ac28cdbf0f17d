"""Deciding a formula with SymPy: it multiplies out each identity of an argument, and knows functions and signs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sympy import QQ
from sympy.polys.rings import ring as polynomial_ring

from verify.algebra.entrywise.arguments import Identity, find_argument
from verify.algebra.entrywise.formulas import Formula, Positive, Zero, all_of, conjuncts
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.ring import Polynomial, Ring, Role
from verify.engines.survey import Impossible, Open
from verify.engines.symbolic.effort import Effort
from verify.engines.symbolic.expressions import Translation
from verify.engines.symbolic.simplifying import build_tables, is_zero

_MAX_TERMS = 60  # in a polynomial that is turned into an expression


class SymPyMethod:
    name = "sympy"

    def __init__(self) -> None:
        self.used_a_closed_form = False
        self._effort = Effort()

    def attempt(self, problem: Problem, formula: Formula) -> Impossible | Open:
        ring = problem.ring
        # SymPy sees only what the claim says. A fact may be about a value that is undefined, which it would misread.
        facts = [part for symbol in ring.symbols for fact in symbol.facts for part in conjuncts(fact)]
        stated = all_of(part for part in conjuncts(formula) if part not in facts)
        argument = find_argument(problem, stated, lambda literals: self._rules_out(ring, literals))
        if argument is None and stated != formula:
            argument = find_argument(problem, formula)
        if argument is None or not identities_hold(ring, argument.identities):
            return Open("no identity was found that shows it")
        return Impossible()

    def _rules_out(self, ring: Ring, literals: Sequence[Formula]) -> bool:
        """Whether one of the literals is false, given the signs that the others tell."""
        doubted = [literal for literal in literals if _is_worth_asking(ring, literal)]
        if not doubted:
            return False
        if any(symbol.op == "integral" for symbol in ring.symbols):
            build_tables()
        translation = Translation(ring, literals)
        found = self._effort.run(lambda: any(_is_false(translation, each) for each in doubted))
        self.used_a_closed_form |= bool(found) and translation.has_closed_form
        return bool(found)


def _is_worth_asking(ring: Ring, literal: Formula) -> bool:
    if not isinstance(literal, Zero | Positive):
        return False
    entries = literal.entries if isinstance(literal, Zero) else (literal.polynomial,)
    if max(map(len, entries)) > _MAX_TERMS:
        return False
    if isinstance(literal, Zero) and not literal.holds:  # a polynomial that is not 0 as written may be by an identity
        return ring.mentions(entries, Role.ABSTRACT, Role.ALGEBRAIC)
    return len(entries) == 1


def _is_false(translation: Translation, literal: Formula) -> bool:
    if isinstance(literal, Positive):
        alike = translation.with_the_sign_of(literal.polynomial)
        return any(form.is_nonpositive if literal.strict else form.is_negative for form in alike)
    assert isinstance(literal, Zero)
    if literal.holds:
        return any(form.is_zero is False for form in translation.with_the_sign_of(literal.entries[0]))
    return all(is_zero(translation.expression(entry)) for entry in literal.entries)


def identities_hold(ring: Ring, identities: Sequence[Identity]) -> bool:
    polynomials = [part for identity in identities for _, left, right in identity for part in (left, right)]
    places = ring.places_in(polynomials) or [0]
    algebra = polynomial_ring([f"x{k}" for k in places], QQ)[0]

    def copied(polynomial: Polynomial) -> Any:
        terms = {tuple(int(exponents[place]) for place in places): c for exponents, c in polynomial.terms()}
        return algebra.from_dict({exponents: QQ(int(c.p), int(c.q)) for exponents, c in terms.items()})

    return not any(
        sum((copied(weight * left) * copied(right) for weight, left, right in identity), algebra.zero)
        for identity in identities
    )
