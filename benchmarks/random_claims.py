"""Set the evaluators, the printers and the engines against each other on random claims.

    python -m benchmarks.random_claims --claims 100000

Every claim is evaluated by the kernel and by tests/reference.py, and is printed and read back. A share of them is
also expanded entrywise, and smaller shares go to the engines. Each disagreement is printed with the number of its
claim, which `--first N --claims 1` runs again. The exit status is 1 if there is any.
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from benchmarks.claim_generator import SCOPE, Generator, RandomClaim
from tests.reference import NoValueError, Reference, UnsureError, are_close, from_kernel
from verify.algebra.entrywise.formulas import substituted
from verify.algebra.entrywise.matrices import flat
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.ring import Budget, DeclinedError, TooLargeError
from verify.claims.context import parse_formula
from verify.diagnostics import FormulaError, LimitError
from verify.engines.protocol import ENGINES, Answer, load_engine
from verify.engines.solver.method import Z3Method
from verify.engines.survey import MISLED, Impossible
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Holds, Refuted, Undefined, Unmet, judge
from verify.kernel.terms import AVERAGES, BINDERS, Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError, entries_of
from verify.kernel.verdicts import Verdict
from verify.run.decide import combine
from verify.syntax.elaborate import elaborate
from verify.syntax.latex.printer import latex
from verify.syntax.printer import plain, shown_case
from verify.syntax.scope import Scope

UNDEFINED, UNSURE = "undefined", "unsure"
_CASES, _CASES_AGAINST_ENGINES = 2, 12
_SLOW_SECONDS = 10  # reported, as a budget has failed to hold; never a disagreement


def by_kernel(term: Term, point: Point) -> object:
    try:
        value = point.value(term)
    except UndefinedError:
        value = UNDEFINED
    except (UndecidedError, LimitError):
        return UNSURE
    if point.doubts:
        return UNSURE
    if isinstance(value, Truth):
        return {Truth.TRUE: True, Truth.FALSE: False}.get(value, UNSURE)
    if value is UNDEFINED:
        return value
    return UNSURE if any(hasattr(x, "rad") and x.rad() > 1e-20 for x in entries_of(value)) else from_kernel(value)


def by_reference(term: Term, reference: Reference) -> object:
    try:
        return reference.value(term)
    except NoValueError:
        return UNDEFINED
    except UnsureError:
        return UNSURE


def differ(a: object, b: object) -> bool:
    if a is UNSURE or b is UNSURE:
        return False
    return not are_close(a, b) if isinstance(a, list) and isinstance(b, list) else a != b


def compared_parts(term: Term) -> Iterator[Term]:
    """The statement's relations and their sides, as far as they have a value by themselves."""
    if term.type.kind != "space":
        yield term
    if not term.type.is_numeric and term.op not in BINDERS | AVERAGES:
        for arg in term.args:
            yield from compared_parts(arg)


def reference_verdict(obligation: Obligation, case: Case) -> object:
    """The goal's truth, or None where the case is not known to meet the assumptions."""
    reference = Reference.of(case)
    met = [by_reference(assumption, reference) for assumption in obligation.assumptions]
    if any(each is False or each is UNDEFINED for each in met):
        return None
    return UNSURE if UNSURE in met else by_reference(obligation.statement, reference)


class Trial:
    """The checks of one claim. Each yields what it finds wrong, and counts what it could compare."""

    def __init__(self, number: int, seed: int, tally: Counter[str]) -> None:
        self._generator = Generator(Random(f"{seed} {number}"))
        self.claim: RandomClaim = self._generator.claim()
        self._obligation, self._seed, self._tally = self.claim.obligation, seed, tally
        self._cases = [self._generator.case(self._obligation) for _ in range(_CASES)]

    def __str__(self) -> str:
        return f"{'; '.join(map(plain, self._obligation.assumptions))} |- {plain(self._obligation.goal)}"

    def evaluators(self) -> Iterator[str]:
        for case in self._cases:
            point, reference = Point(case.values, case.outcomes), Reference.of(case)
            for whole in (self._obligation.statement, *self._obligation.assumptions):
                for part in compared_parts(whole):
                    ours, theirs = by_kernel(part, point), by_reference(part, reference)
                    self._tally["values compared"] += ours is not UNSURE and theirs is not UNSURE
                    if differ(ours, theirs):
                        yield f"`{plain(part)}` at {shown_case(case)}: kernel {ours}, reference {theirs}"
            if self.claim.is_theorem and isinstance(judge(self._obligation, case), Refuted):
                yield f"the kernel refutes a theorem at {shown_case(case)}"

    def printers(self) -> Iterator[str]:
        """What is read back need not be the same term, as -1 has two, but it must have the same values."""
        goal, scope = self._obligation.goal, Scope(SCOPE)
        for node in goal.walk():
            if node.op in BINDERS and node.args[0].data not in scope.names:
                scope.declare(node.args[0].data, node.args[0].type)
        for text in (plain(goal), f"${latex(goal)}$"):
            try:
                back = elaborate(parse_formula(text, scope), scope)
            except FormulaError as error:
                yield f"`{text}` cannot be read back: {error}"
                continue
            self._tally["formulas read back"] += 1
            for case in self._cases if back is not goal else ():
                pairs = list(zip(compared_parts(goal), compared_parts(back), strict=False))
                point = Point(case.values, case.outcomes)
                alike = all(a.type.shape == b.type.shape and a.type.is_numeric == b.type.is_numeric for a, b in pairs)
                if any(differ(by_kernel(a, point), by_kernel(b, point)) for a, b in pairs[: None if alike else 1]):
                    yield f"`{text}` is read back as `{plain(back)}`, which differs at {shown_case(case)}"

    def expansion(self) -> Iterator[str]:
        """With a case's values put in, each formula must be possible just where the kernel finds that failure."""
        method = Z3Method()
        for case in self._cases:
            judgement = judge(self._obligation, case)
            if not isinstance(judgement, Holds | Refuted | Undefined):
                continue
            sizes = {dim.data: int(case.values[dim.data]) for dim in self._obligation.dims}
            with suppress(DeclinedError, TooLargeError):
                problem = Problem(self._obligation, sizes, Budget(200_000))
                fixed = [name for name in problem.places if not name.varies]
                numbers = [problem.ring.constant(x) for name in fixed for x in entries_of(case.values[name.data])]
                images = dict(zip(flat(problem.places[name] for name in fixed), numbers, strict=True))
                for failure, name in ((Refuted, "goal_false"), (Undefined, "goal_undefined")):
                    formula = substituted(problem.ring, getattr(problem, name), images)
                    outcome = method.attempt(problem, formula)
                    self._tally["expansions compared"] += 1
                    if isinstance(judgement, failure):
                        is_wrong = isinstance(outcome, Impossible)
                    else:
                        is_met = not isinstance(outcome, Impossible) and bool(outcome.cases)
                        is_wrong = is_met and problem.is_exact(formula) and judgement != Holds(exactly=False)
                    if is_wrong:
                        yield f"{name} is wrong at {shown_case(case)}, which is {type(judgement).__name__}"

    def engines(self, names: Sequence[str]) -> Iterator[str]:
        answers = {}
        for name in names:
            start = time.process_time()
            answers[name] = answer = load_engine(name).check(self._obligation, self._seed)
            if (seconds := time.process_time() - start) > _SLOW_SECONDS:
                print(f"slow: {name} took {seconds:.0f} s on {self}")
            self._tally[f"{name}: {answer.verdict}"] += 1
            yield from (f"{name} {fault}" for fault in self._faults_of(answer))
        if contradiction := combine(answers).contradiction:
            yield contradiction

    def _faults_of(self, answer: Answer) -> Iterator[str]:
        if answer.reason == MISLED:
            yield f"had shown what a sample refutes: {shown_case(answer.evidence.case)}"
        if answer.verdict is Verdict.REFUTED and self.claim.is_theorem:
            yield "refutes a theorem"
        if answer.evidence is not None:
            found = reference_verdict(self._obligation, answer.evidence.case)
            if differ(found, False if isinstance(answer.evidence, Refuted) else UNDEFINED):
                yield f"gives {shown_case(answer.evidence.case)}, where the reference finds {found}"
        strength = answer.strength or answer.verdict
        if strength not in (Verdict.PROVED, Verdict.BOUNDED, Verdict.VACUOUS):
            return
        forbidden = [False] if answer.strength else [False, UNDEFINED, *[True] * (strength is Verdict.VACUOUS)]
        for k in range(_CASES_AGAINST_ENGINES):
            case = self._generator.case(self._obligation, answer.sizes[k % len(answer.sizes)] if answer.sizes else None)
            found = reference_verdict(self._obligation, case)
            if found is UNSURE and not isinstance(judgement := judge(self._obligation, case), Unmet):
                found = {Refuted: False, Undefined: UNDEFINED, Holds: True}.get(type(judgement))
            if found in forbidden:
                yield f"says {answer.verdict} ({strength}), but the goal is {found} at {shown_case(case)}"


class Shares(NamedTuple):
    """One claim in so many gets each of the slower checks. The prover is slowest on the claims that are false."""

    expansion: int = 20
    engines: int = 100
    prover: int = 300


def run(numbers: range, seed: int, shares: Shares, tally: Counter[str]) -> Iterator[str]:
    for number in numbers:
        trial = Trial(number, seed, tally)
        tally["claims"] += 1
        names = [name for name in ENGINES if number % (shares.prover if name == "prover" else shares.engines) == 0]
        checks = {"evaluators": trial.evaluators(), "printers": trial.printers(), "engines": trial.engines(names)}
        if number % shares.expansion == 0:
            checks["expansion"] = trial.expansion()
        for name, check in checks.items():
            try:
                fault = next(check, None)
            except Exception as error:
                fault = f"crashed with {error!r}"
            if fault is not None:
                yield f"claim {number}, {name}: {trial}\n    {fault}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    parser.add_argument("--seed", type=int, default=0)
    for name, share in Shares()._asdict().items():
        parser.add_argument(f"--{name}-every", dest=name, type=int, default=share, metavar="N")
    args = parser.parse_args()
    tally: Counter[str] = Counter(disagreements=0)
    numbers = range(args.first, args.first + args.claims)
    for fault in run(numbers, args.seed, Shares(args.expansion, args.engines, args.prover), tally):
        tally["disagreements"] += 1
        print(fault, flush=True)
    for name, count in sorted(tally.items()):
        print(f"{count:9,} {name}")
    print(f"{time.process_time():9,.0f} CPU seconds")
    return 1 if tally["disagreements"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
