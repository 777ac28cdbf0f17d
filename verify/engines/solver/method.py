"""Putting a formula to Z3: with identities as lemmas where some are found, and otherwise as it stands."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

import z3
from flint import fmpq

from verify.algebra.entrywise.arguments import find_argument
from verify.algebra.entrywise.formulas import Formula, Quantified, all_of, polynomials_in, substituted, walk, zero
from verify.algebra.entrywise.linear import in_polynomials
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.quantifiers import with_witnesses
from verify.algebra.entrywise.ring import Ring, Role, TooLargeError
from verify.engines.solver.smtlib import ByName, InFull
from verify.engines.survey import IRRATIONAL, Impossible, Open
from verify.kernel.quantifiers import QUANTIFIERS

_LEMMA_RLIMIT = 400_000
# Z3 counts a step of nonlinear arithmetic as one however large its numbers have grown, so the time that it takes
# rises far faster than this limit: at 60,000, one random system in twenty kept it for seconds or for ever.
_RLIMIT = 10_000
_MAX_TERMS, _MAX_DEGREE, _MAX_BITS = 300, 24, 200
_STEPS_PER_QUERY = 2_000
_MAX_PINNINGS = 6
_GAVE_UP = "Z3 gave up"

Model = dict[int, tuple[fmpq, bool]]  # for each place a value, and whether it is exact or only near an irrational one


class Z3Method:
    """One is made for each claim, with a context of its own, so that no earlier claim can change an answer."""

    name = "z3"

    def __init__(self) -> None:
        self.unsatisfiable: list[str] = []  # the queries that were answered so, for another solver to replay

    @cached_property
    def _context(self) -> Any:
        return z3.Context()

    def attempt(self, problem: Problem, formula: Formula) -> Impossible | Open:
        if self._by_lemmas(problem, formula):
            return Impossible()
        ring = problem.ring
        spelled = with_witnesses(ring, in_polynomials(ring, formula), [])
        result = self._solve(ring, spelled)
        if isinstance(result, Impossible | Open):
            return result
        if problem.has_random_names:
            return Open("some moments break it, but no law with them was found")
        is_exact = problem.is_exact(spelled)
        result = self._made_rational(ring, spelled, result)
        reason = "its counterexample could not be replayed" if is_exact else "it has too few facts"
        if is_exact and _irrational_inputs(ring, result) and not _is_quantified(spelled):
            reason = IRRATIONAL
        case = problem.case({place: value for place, (value, _) in result.items()})
        return Open(reason, (case,), is_sure=is_exact and self._is_met(problem, spelled, result))

    def _is_met(self, problem: Problem, formula: Formula, model: Model) -> bool:
        """Asked anew with every input fixed, for a claim whose quantifiers the kernel may be unable to replay."""
        ring, terms = problem.ring, (problem.obligation.statement, *problem.obligation.assumptions)
        if not any(node.op in QUANTIFIERS for term in terms for node in term.walk()):
            return False
        inputs = [place for place, symbol in enumerate(ring.symbols) if symbol.role is Role.INPUT]
        fixed = {place: ring.constant(model[place][0] if place in model else 0) for place in inputs}
        return isinstance(self._solve(ring, substituted(ring, formula, fixed)), dict)

    def _by_lemmas(self, problem: Problem, formula: Formula) -> bool:
        with suppress(TooLargeError), problem.ring.budget.keeping_a_part():
            if (argument := find_argument(problem, formula)) is not None:
                solver = z3.SimpleSolver(ctx=self._context)
                return bool(self._ask(solver, ByName(problem.ring).query(argument), _LEMMA_RLIMIT) == z3.unsat)
        return False

    def _ask(self, solver: Any, query: str, rlimit: int) -> Any:
        solver.set("rlimit", rlimit)
        solver.from_string(query)
        try:
            result = solver.check()
        except z3.Z3Exception:  # some tactics throw when the limit is reached
            return z3.unknown
        if result == z3.unsat:
            self.unsatisfiable.append(query)
        return result

    def _solve(self, ring: Ring, formula: Formula) -> Impossible | Open | Model:
        if not _is_within_reach(formula):
            return Open("the polynomials are too large for Z3")
        ring.budget.spend(_STEPS_PER_QUERY)
        is_quantified = _is_quantified(formula)
        solver = z3.Tactic("nlqsat" if is_quantified else "qfnra-nlsat", self._context).solver()
        # Z3's procedure for quantifiers is for the reals. Letting more values in is safe, as each model is replayed.
        result = self._ask(solver, InFull(ring, with_integers=not is_quantified).query(formula), _RLIMIT)
        if result != z3.sat:
            return Impossible() if result == z3.unsat else Open(_GAVE_UP)
        model = solver.model()
        named = {declared.name(): model[declared] for declared in model.decls()}
        return {place: _value(named[f"x{place}"]) for place in range(len(ring.symbols)) if f"x{place}" in named}

    def _made_rational(self, ring: Ring, formula: Formula, model: Model) -> Model:
        """Pin the irrational inputs to nearby fractions, one at a time, and let Z3 move the rest."""
        tries = iter(range(_MAX_PINNINGS))
        while True:
            for (place, value), _ in zip(_pins(ring, model), tries, strict=False):
                pinned = all_of([formula, zero(ring.generator(place) - value)])
                result, left = self._solve(ring, pinned), len(_irrational_inputs(ring, model))
                if isinstance(result, dict) and len(_irrational_inputs(ring, result)) < left:
                    formula, model = pinned, result
                    break
            else:
                return model


def _is_quantified(formula: Formula) -> bool:
    return any(isinstance(node, Quantified) for node in walk(formula))


def _value(number: Any) -> tuple[fmpq, bool]:
    if z3.is_algebraic_value(number):
        return fmpq(number.approx(12).as_string()), False
    return fmpq(number.as_string()), True


def _irrational_inputs(ring: Ring, model: Model) -> list[int]:
    return [place for place, (_, exact) in model.items() if not exact and ring.symbols[place].role is Role.INPUT]


def _pins(ring: Ring, model: Model) -> Iterator[tuple[int, fmpq]]:
    for denominator in (1, 10, 10_000):
        for place in _irrational_inputs(ring, model):
            near = Fraction(int(model[place][0].p), int(model[place][0].q)).limit_denominator(denominator)
            yield place, fmpq(near.numerator, near.denominator)


def _is_within_reach(formula: Formula) -> bool:
    polynomials = list(polynomials_in(formula))
    return (
        sum(map(len, polynomials)) <= _MAX_TERMS
        and all(each.total_degree() <= _MAX_DEGREE for each in polynomials)
        and all(c.height_bits() <= _MAX_BITS for each in polynomials for c in each.coeffs())
    )
