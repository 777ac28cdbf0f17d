"""What is tried when nothing more direct works: cases and contradiction."""

from __future__ import annotations

from functools import partial

from verify.engines.prover.connectives import by_contradiction, opposite
from verify.engines.prover.hooks import Effort, tactic
from verify.engines.prover.search import STRUCTURAL, Search
from verify.engines.prover.signs import sign_cases
from verify.engines.prover.steps import follows
from verify.kernel.build import FALSE
from verify.kernel.forms import lt, or_
from verify.kernel.proof.arithmetic import trichotomy
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_SPLITS = 4


@tactic("false", effort=Effort.STEADY)
def _prove_what_is_denied(search: Search, goal: Term) -> Theorem | None:
    for fact in reversed(search.facts_of("ne", "not")):
        denied = opposite(fact.statement)
        if denied.op not in ("forall", "exists") and search.once("denied", fact, search.effort):
            attempt = partial(search.nested, "denied", 1, partial(search.prove, denied))
            if found := search.trying(Effort.FULL, attempt, 60_000):
                return follows(FALSE, fact, found)
    return None


@tactic("eq", "le", "lt", "false", "invertible", effort=Effort.STEADY)
def _by_stated_cases(search: Search, goal: Term) -> Theorem | None:
    signs = [sign_cases(atom.args[0]) for atom in search.atoms_of("abs")]
    return _by_cases(search, [*search.facts_of("or"), *signs], goal)


@tactic("eq", "le", "lt", "false", "invertible", effort=Effort.FULL)
@tactic("eq", "le", "lt", "false", "invertible", effort=Effort.LAST)
def _by_open_conditions(search: Search, goal: Term) -> Theorem | None:
    """Cases for a condition on which a given fact waits, and for the two sides of whole numbers that differ."""
    found = []
    for fact in search.facts_of("ne"):
        a, b = fact.statement.args
        if a.type.is_whole and b.type.is_whole:
            found.append(follows(or_(lt(a, b), lt(b, a)), trichotomy(a, b), fact))
    for rule in search.waiting:
        if search.is_given(rule) and rule.statement.args[0].op not in STRUCTURAL:
            found.append(tautology(or_(rule.statement.args[0], opposite(rule.statement.args[0]))))
    return _by_cases(search, found, goal)


def _by_cases(search: Search, disjunctions: list[Theorem], goal: Term) -> Theorem | None:
    """The first of these of which no side is known yet."""
    for disjunction in disjunctions:
        is_open = not any(map(search.recall, disjunction.statement.args))
        if (
            is_open
            and ("split", disjunction.statement) not in search.done
            and search.once("cases", disjunction.statement, goal, search.effort)
        ):
            return search.nested("cases", _MAX_SPLITS, partial(_each_case, search, disjunction, goal))
    return None


def _each_case(search: Search, disjunction: Theorem, goal: Term) -> Theorem | None:
    def work(inner: Search) -> Theorem | None:
        inner.done.add(("split", disjunction.statement))
        return inner.prove(goal)

    left = search.suppose(disjunction.statement.args[0], work)
    if left is not None and disjunction.statement.args[0] not in left.premises[0].hypotheses:
        return left.premises[0]
    right = left and search.suppose(disjunction.statement.args[1], work)
    return left and right and tautology(disjunction, left, right, goal)


@tactic("eq", "le", "lt", "invertible", effort=Effort.LAST)
def _otherwise_absurd(search: Search, goal: Term) -> Theorem | None:
    return search.trying(Effort.FULL, partial(search.nested, "denial", 1, partial(by_contradiction, search, goal)))
