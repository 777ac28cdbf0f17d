"""Trying a statement that the diagnosis has thought up: first on a few cases, then with the engines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from verify.algebra.sampling.draft import NO_VALUE
from verify.algebra.sampling.drawing import Sampler
from verify.algebra.sampling.forms import ABOVE_ZERO, NONZERO
from verify.algebra.sampling.search import Search, quick_search, split_guards
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case
from verify.kernel.terms import ShapeError, Term
from verify.kernel.values import Truth, Value
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.run.decide import decide

_TRIES_FOR_A_CASE = 5


def value_at(term: Term, case: Case) -> Value | None:
    try:
        return Point(case.values, case.outcomes).value(term)
    except NO_VALUE:
        return None


def is_true_at(statement: Term, case: Case) -> bool:
    return (value_at(statement, case) or Truth.FALSE) >= Truth.LIKELY


def ordinary_cases(obligation: Obligation, seed: int, count: int = 4) -> list[Case]:
    """Cases that meet the assumptions and the guards, and are otherwise nothing special."""
    guards, _ = split_guards(obligation.statement)
    sampler, rng = (
        Sampler(obligation.variables, [*obligation.assumptions, *guards], [obligation.statement]),
        Random(seed),
    )
    cases: list[Case] = []
    for number in range(count * _TRIES_FOR_A_CASE):
        sizes = {size: rng.randint(2, 3 + number // count) for size in sampler.sizes}
        if len(cases) < count and (case := sampler.draw(rng, sizes, (ABOVE_ZERO, NONZERO)[number % 2])):
            cases.append(case)
    return cases


def survivor(goal: Term, assumptions: Iterable[Term], seed: int) -> Search | None:
    """The search, if it met cases where the goal holds and none where it fails."""
    try:
        search = quick_search(Obligation(goal, tuple(assumptions)), seed)
    except ShapeError:
        return None
    return search if search.held and not search.refuted and not search.suspicion else None


def verdict_of(obligation: Obligation, options: Options) -> Verdict:
    return decide(obligation, replace(options, fast=True)).verdict
