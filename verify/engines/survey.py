"""Going through an obligation's sizes, smallest first, with some way of deciding formulas. SymPy and Z3 share it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from verify.algebra.entrywise.formulas import FALSE, Formula
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.ring import Budget, DeclinedError, TooLargeError
from verify.algebra.entrywise.sizes import USUAL_SIDE, Sizes, covers, smallest_first
from verify.algebra.sampling.drawing import Sampler
from verify.algebra.sampling.forms import TINY
from verify.engines.protocol import Answer
from verify.kernel.build import TRUE, conjunction, conjuncts, make, num
from verify.kernel.definedness import defined
from verify.kernel.obligation import Obligation
from verify.kernel.quantifiers import QUANTIFIERS
from verify.kernel.replay import Case, Holds, Refuted, Undecided, Undefined, judge, well_formed
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.syntax.printer import shown_case

_STEPS_PER_SIZE = 120_000
_STEPS_PER_CLAIM = 300_000
_MAX_SIZES = 40
_MAX_OPEN_SIZES = 2
_SAMPLER_STEPS = 100_000
_DRAWS = 12  # at a size, in search of one case
_SAMPLES_FOR_A_PROOF = 10
MISLED = "a sample refutes what the algebra had seemed to show"
IRRATIONAL = "it fails or is undefined at irrational values, which cannot be replayed"


@dataclass(frozen=True, slots=True)
class Impossible:
    """No values meet the formula."""


@dataclass(frozen=True, slots=True)
class Open:
    """It may be met. `cases` are worth a replay; `is_sure` says that the first of them does meet it."""

    reason: str
    cases: tuple[Case, ...] = ()
    is_sure: bool = False


class Method(Protocol):
    name: str

    def attempt(self, problem: Problem, formula: Formula) -> Impossible | Open: ...


class _RefutedError(Exception):
    """It ends the survey."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def survey(obligation: Obligation, seed: int, method: Method) -> Answer:
    try:
        return _Survey(obligation, seed, method).run()
    except _RefutedError as refuted:
        return refuted.answer


def _is_plain(statement: Term) -> bool:
    """Whether draws may be aimed at it. Aiming at a quantifier or an integral can take the sampler very long."""
    return not any(node.op in (*QUANTIFIERS, "integral", "series") for node in statement.walk())


class _Survey:
    def __init__(self, obligation: Obligation, seed: int, method: Method) -> None:
        self._obligation, self._method, self._rng = obligation, method, Random(seed)
        self._sampler = Sampler(obligation.variables, obligation.assumptions, about=[obligation.statement])
        self._conditions = conjunction(filter(_is_plain, conjuncts(defined(obligation.statement))))
        self._holds: list[Sizes] = []  # wherever it is defined
        self._defined: list[Sizes] = []
        self._open: list[Sizes] = []
        self._undefined: Undefined | None = None
        self._definedness_is_open = False
        self._agreeing = 0
        self._is_vacuous = False
        self._fails_irrationally = self._is_undefined_irrationally = False
        self._reason = "no case was found that meets the assumptions"

    def run(self) -> Answer:
        steps, tried = _STEPS_PER_CLAIM, 0
        for sizes in smallest_first([dim.data for dim in self._obligation.dims]):
            is_large = max(sizes.values(), default=0) > USUAL_SIDE
            if steps <= 0 or tried == _MAX_SIZES or len(self._open) == _MAX_OPEN_SIZES or (is_large and self._holds):
                break
            if any(covers(sizes, hard) for hard in self._open):
                continue
            budget = Budget(allowed := min(steps, _STEPS_PER_SIZE))
            try:
                self._visit(sizes, budget)
            except TooLargeError:
                self._leave_open(sizes, "the polynomials grow too large")
            except DeclinedError as error:
                self._leave_open(sizes, str(error))
            except RecursionError:
                self._leave_open(sizes, "the formula is nested too deeply")
            if self._is_vacuous:
                return Answer(Verdict.VACUOUS, rests_on=self._method.name)
            steps, tried = steps - (allowed - budget.left), tried + 1
        return self._answer()

    def _leave_open(self, sizes: Sizes, reason: str) -> None:
        if not self._open:
            self._reason = reason
        self._open.append(sizes)

    def _visit(self, sizes: Sizes, budget: Budget) -> None:
        problem = Problem(self._obligation, sizes, budget)
        if problem.assumptions_met == FALSE:
            self._note_no_case(problem)
            return
        outcome = self._attempt(problem, problem.goal_false)
        if isinstance(outcome, Open):
            self._fails_irrationally |= outcome.reason == IRRATIONAL
            self._follow_up(problem, outcome)
            self._leave_open(sizes, outcome.reason)
        elif self._samples_agree(sizes):
            self._holds.append(sizes)
            self._check_definedness(problem)
        elif self._undefined is None:
            self._note_no_case(problem)

    def _attempt(self, problem: Problem, formula: Formula) -> Impossible | Open:
        return Impossible() if formula == FALSE else self._method.attempt(problem, formula)

    def _note_no_case(self, problem: Problem) -> None:
        """Assumptions that name no size are the same at every size."""
        if not any(name.type.kind == "dim" for each in self._obligation.assumptions for name in each.free):
            self._is_vacuous = isinstance(self._attempt(problem, problem.assumptions_met), Impossible)

    def _follow_up(self, problem: Problem, outcome: Open) -> None:
        for case in outcome.cases:
            judgement = self._judge(case)
            if isinstance(judgement, Undecided) and outcome.is_sure and "quantif" in judgement.reason:
                shown = shown_case(case)
                raise _RefutedError(Answer(Verdict.REFUTED, unreplayed=shown, rests_on=self._method.name))
            outcome = replace(outcome, is_sure=False)
        goal = self._obligation.statement
        for case in self._draws(dict(problem.sizes), _DRAWS, make("not", goal) if _is_plain(goal) else TRUE):
            self._judge(case)

    def _samples_agree(self, sizes: Sizes) -> bool:
        """Whether a case meets the assumptions, and the kernel finds the goal true there."""
        wanted, found = 1 if sizes else _SAMPLES_FOR_A_PROOF if self._obligation.variables else 1, 0
        for case in self._draws(sizes, _DRAWS + 2 * wanted, self._conditions):
            judgement = self._judge(case, refuting=MISLED)
            if isinstance(judgement, Undecided):
                self._reason = f"it seems true, but no sample backs that: {judgement.reason}"
            found += isinstance(judgement, Holds)
            if found == wanted:
                break
        self._agreeing += found
        return found > 0

    def _check_definedness(self, problem: Problem) -> None:
        if self._undefined is not None or self._definedness_is_open:
            return
        outcome: Impossible | Open = Open("it cannot be written in polynomials")
        with suppress(DeclinedError, TooLargeError):
            outcome = self._attempt(problem, problem.goal_undefined)
        if isinstance(outcome, Impossible):
            self._defined.append(dict(problem.sizes))
            return
        self._definedness_is_open = True
        self._is_undefined_irrationally |= outcome.reason == IRRATIONAL
        lapse = make("not", self._conditions)
        for cases in (outcome.cases, self._draws(dict(problem.sizes), _DRAWS, lapse)):
            if any(isinstance(self._judge(case, refuting=MISLED), Undefined) for case in cases):
                return

    def _draws(self, sizes: Sizes, count: int, aim: Term = TRUE) -> Iterator[Case]:
        """Every other draw is aimed, as an aim may be out of reach. Tiny numbers make for special cases."""
        by_name = {dim: sizes[dim.data] for dim in self._obligation.dims}
        counts = [make("eq", dim, num(side)) for dim, side in by_name.items() if dim not in self._sampler.sizes]
        for k in range(count if self._obligation.variables else 1):
            if self._sampler.work > _SAMPLER_STEPS:
                return
            wish = conjunction([*counts, aim if k % 2 else TRUE])
            case = self._sampler.draw(
                self._rng, by_name, TINY if k % 4 > 1 else None, aim=None if wish is TRUE else wish
            )
            if case is not None and all(case.values[name] == side for name, side in sizes.items()):
                yield case

    def _judge(self, case: Case, refuting: str | None = None) -> object:
        if not well_formed(self._obligation, case):
            return None
        judgement = judge(self._obligation, case)
        if isinstance(judgement, Refuted):
            raise _RefutedError(Answer(Verdict.REFUTED, evidence=judgement, rests_on="kernel", reason=refuting))
        if isinstance(judgement, Undefined):
            self._undefined = self._undefined or judgement
        return judgement

    def _answer(self) -> Answer:
        if self._fails_irrationally or (self._is_undefined_irrationally and self._undefined is None):
            return Answer(Verdict.UNKNOWN, reason=IRRATIONAL, objects=True)
        if not self._holds:
            reason = self._reason if self._open or not self._undefined else "it is undefined in every case tried"
            return Answer(Verdict.UNKNOWN, evidence=self._undefined, reason=reason)
        has_sizes = bool(self._obligation.dims)
        strength = Verdict.BOUNDED if has_sizes else Verdict.PROVED
        shown = Answer(strength, rests_on=None if has_sizes else self._method.name, cases=self._agreeing)
        if self._defined and self._undefined is None:
            return replace(shown, sizes=tuple(self._defined) * has_sizes)
        shown = replace(shown, strength=strength, sizes=tuple(self._holds) * has_sizes)
        if self._undefined is not None:
            return replace(shown, verdict=Verdict.CONDITIONAL, evidence=self._undefined)
        return replace(shown, verdict=Verdict.UNKNOWN, reason="it holds where it is defined, which may not be always")
