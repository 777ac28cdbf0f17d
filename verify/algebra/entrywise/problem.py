"""An obligation at one choice of sizes: the ways that it could fail there, as formulas."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

from flint import fmpq

from verify.algebra.entrywise.expansion import Expansion
from verify.algebra.entrywise.formulas import (
    FALSE,
    Formula,
    Zero,
    all_of,
    implication,
    negation,
    polynomials_in,
    some_of,
    substituted,
)
from verify.algebra.entrywise.formulas import conjuncts as parts_of
from verify.algebra.entrywise.matrices import Quotient, flat, reshaped
from verify.algebra.entrywise.moments import Moments
from verify.algebra.entrywise.quantifiers import Places, solve_an_equation
from verify.algebra.entrywise.ring import Budget, DeclinedError, Ring, Role, Symbol, TooLargeError, constant_of
from verify.algebra.entrywise.statements import formula
from verify.kernel.build import conjuncts
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case
from verify.kernel.terms import Term
from verify.kernel.values import matrix

_MAX_INPUTS = 120
_SPARE_SYMBOLS = 48  # for witnesses, roots and the like
_SPARE_MOMENTS = 64


class Problem:
    """Each case that fails in one of these ways meets its formula. The converse holds only where `is_exact` says so.

    Making one, and reading its formulas, raises DeclinedError or TooLargeError where they cannot be written.
    """

    def __init__(self, obligation: Obligation, sizes: Mapping[str, int], budget: Budget) -> None:
        self.obligation, self.sizes = obligation, sizes
        point = Point({name: fmpq(size) for name, size in sizes.items()})
        self._shapes = {
            name: (point.size(name.type.rows), point.size(name.type.cols))
            for name in obligation.variables
            if name.type.kind != "dim"
        }
        inputs = sum(rows * cols for rows, cols in self._shapes.values())
        if inputs > _MAX_INPUTS:
            raise TooLargeError
        self.has_random_names = any(name.varies for name in self._shapes)
        self.ring = Ring(inputs + _SPARE_SYMBOLS + _SPARE_MOMENTS * self.has_random_names, budget)
        self.places: dict[Term, Places] = {name: self._add_symbols(name) for name in self._shapes}
        self._moments = Moments(self.ring)
        self._note_independence()
        self._is_complete = True
        self._expansion = self._expand_names()
        self._assumed = self._expand_assumptions()
        if self._solve_assumptions():
            self._expansion = self._expand_names()
            self._assumed = self._expand_assumptions()

    @cached_property
    def assumptions_met(self) -> Formula:
        return self._with_facts(self._assumed)

    @cached_property
    def goal_false(self) -> Formula:
        """The assumptions are met, and the goal is defined and false."""
        goal = self.obligation.statement
        wrong = negation(formula(self._expansion, goal))
        if _has_derivative(goal):
            wrong = some_of([wrong, self._undefined(goal)])
        if wrong == FALSE:
            return FALSE
        return self._with_facts(all_of([wrong, self._assumed, *self._given(known_if_defined(goal))]))

    @cached_property
    def goal_undefined(self) -> Formula:
        """The assumptions are met, and the goal is not sure to be defined."""
        return self._with_facts(all_of([self._undefined(self.obligation.statement), self._assumed]))

    def is_exact(self, about: Formula) -> bool:
        """Whether values that meet one of these formulas are sure to be a case of that kind."""
        terms = (self.obligation.statement, *self.obligation.assumptions)
        return (
            self._is_complete
            and not self.has_random_names
            and all(defined(term) is known_if_defined(term) and not _has_derivative(term) for term in terms)
            and not self.ring.mentions(polynomials_in(about), Role.ABSTRACT)
        )

    def case(self, values: Mapping[int, fmpq]) -> Case:
        """The case with these values for the inputs, and 0 for those that have none. No name may be random."""
        ring = self.ring
        inputs = [place for place in flat(self.places.values()) if place not in ring.solved]
        numbers = {place: values.get(place, fmpq(0)) for place in inputs}
        solved = {place: constant_of(image.subs(numbers)) for place, image in ring.solved.items()}
        named = {name: fmpq(size) for name, size in self.sizes.items()}
        for name, places in self.places.items():
            entries = [(numbers | solved)[place] for place in places]
            named[name.data] = entries[0] if name.type.is_scalar else matrix(*self._shapes[name], entries)
        return Case(named)

    def _add_symbols(self, name: Term) -> Places:
        rows, cols = self._shapes[name]
        role = Role.OUTCOME if name.varies else Role.INPUT
        return tuple(self.ring.add_symbol(Symbol(role, name.type.is_whole)) for _ in range(rows * cols))

    def _note_independence(self) -> None:
        for assumption in flat(tuple(conjuncts(each)) for each in self.obligation.assumptions):
            args = assumption.args
            if assumption.op not in ("independent", "iid") or not all(arg.op == "var" and arg.varies for arg in args):
                continue
            if assumption.op == "iid":
                self._moments.assume_independent([[place] for place in self.places[args[0]]])
                self._moments.assume_one_law(self.places[args[0]])
            elif len(set(args)) == len(args):
                self._moments.assume_independent([self.places[arg] for arg in args])

    def _expand_names(self) -> Expansion:
        ring = self.ring
        names = {dim: Quotient(((ring.constant(self.sizes[dim.data]),),), ring.one) for dim in self.obligation.dims}
        for name, places in self.places.items():
            entries = [ring.solved.get(place, ring.generator(place)) for place in places]
            names[name] = Quotient(reshaped(entries, self._shapes[name][1]), ring.one)
        return Expansion(ring, self._moments, names, {})

    def _expand_assumptions(self) -> Formula:
        terms = [term for each in self.obligation.assumptions for term in (known_if_defined(each), each)]
        return all_of(part for term in terms for part in self._given(term))

    def _given(self, truth: Term) -> Iterator[Formula]:
        """What follows from a true statement. Leaving a part of it out only lets more cases in."""
        for part in conjuncts(truth):
            try:
                stated = formula(self._expansion, part)
                # A derivative may exist where the chain rule, by which it is expanded, does not apply.
                yield implication(negation(self._undefined(part)), stated) if _has_derivative(part) else stated
            except DeclinedError:
                self._is_complete = False

    def _undefined(self, term: Term) -> Formula:
        return negation(formula(self._expansion, defined(term)))

    def _solve_assumptions(self) -> bool:
        """An equation that gives one input in terms of the others, as symmetry does, takes that input away."""
        ring, plain = self.ring, (Role.INPUT, Role.MOMENT)
        others = [role for role in Role if role not in plain]
        zeros = [part for part in parts_of(self._assumed) if isinstance(part, Zero)]
        equations = all_of(part for part in zeros if not ring.mentions(part.entries, *others))
        unknowns = [place for place, symbol in enumerate(ring.symbols) if symbol.role in plain and not symbol.is_whole]
        while solution := solve_an_equation(ring, unknowns, parts_of(equations)):
            ring.solve(*solution)
            equations = substituted(ring, equations, dict([solution]))
        return bool(ring.solved)

    def _with_facts(self, about: Formula) -> Formula:
        """The formula, with what is known of each symbol that it comes to mention."""
        ring, parts = self.ring, [about]
        if ring.mentions(polynomials_in(about), Role.MOMENT):
            parts.append(self._moments.facts())
        seen: set[int] = set()
        for part in parts:  # it grows as facts bring in further symbols
            for place in ring.places_in(polynomials_in(part)):
                if place not in seen:
                    seen.add(place)
                    parts += [fact for fact in ring.symbols[place].facts if fact not in parts]
        return all_of(parts)


def _has_derivative(term: Term) -> bool:
    return any(node.op in DERIVATIVES for node in term.walk())
