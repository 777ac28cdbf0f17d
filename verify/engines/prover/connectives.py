"""Goals and facts that are built by connectives and quantifiers."""

from __future__ import annotations

from collections.abc import Iterator

from verify.engines.prover.hooks import Effort, consequences, tactic, unfolding
from verify.engines.prover.search import Search
from verify.engines.prover.steps import follows, negated_quantifier
from verify.kernel.build import FALSE, make, substitute
from verify.kernel.forms import and_, eq, iff, implies, le, lt, ne, not_, or_
from verify.kernel.proof.logic import tautology, uniqueness
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


def opposite(statement: Term) -> Term:
    """The negation, taken one level in where logic alone allows."""
    op, args = statement.op, statement.args
    if op == "not":
        return args[0]
    if op in ("eq", "ne"):
        return (ne if op == "eq" else eq)(*args)
    if op in ("le", "lt") and args[0].type.is_numeric:
        return (lt if op == "le" else le)(args[1], args[0])
    if op in ("and", "or", "implies"):
        left = args[0] if op == "implies" else opposite(args[0])
        return (or_ if op == "and" else and_)(left, opposite(args[1]))
    return iff(args[0], opposite(args[1])) if op == "iff" else not_(statement)


def by_contradiction(search: Search, goal: Term) -> Theorem | None:
    absurd = search.suppose(opposite(goal), FALSE)
    return absurd and follows(goal, absurd)


@tactic("and")
def _both(search: Search, goal: Term) -> Theorem | None:
    left = search.prove(goal.args[0])
    if left is not None and left.statement.op not in ("forall", "implies", "exists"):
        search.learn(left)
    right = left and search.prove(goal.args[1])
    return left and right and follows(goal, left, right)


@tactic("implies")
def _implication(search: Search, goal: Term) -> Theorem | None:
    return search.suppose(*goal.args)


@tactic("iff")
def _each_way(search: Search, goal: Term) -> Theorem | None:
    forth = search.prove(implies(*goal.args))
    back = forth and search.prove(implies(*reversed(goal.args)))
    return forth and back and follows(goal, forth, back)


@tactic("or")
def _either(search: Search, goal: Term) -> Theorem | None:
    for side in goal.args:
        if found := search.prove(side, Effort.QUICK):
            return follows(goal, found)
    for effort in dict.fromkeys((min(Effort.STEADY, search.effort), search.effort)):
        for side, other in (goal.args, reversed(goal.args)):
            if found := search.prove(implies(opposite(other), side), effort):
                return follows(goal, found)
    return None


@tactic("not")
def _negation(search: Search, goal: Term) -> Theorem | None:
    inside = opposite(goal.args[0])
    found = search.suppose(goal.args[0], FALSE) if inside is goal else search.prove(inside)
    return found and follows(goal, found)


@tactic("forall")
def _every(search: Search, goal: Term) -> Theorem | None:
    bound, body = goal.args
    return search.any_value(bound, lambda inner, value: inner.prove(substitute(body, {bound: value})))


@unfolding("unique")
def _exactly_one(search: Search, statement: Term) -> Theorem:
    return uniqueness(statement)


@tactic("unique")
def _one_and_no_other(search: Search, goal: Term) -> Theorem | None:
    meaning = uniqueness(goal)
    found = search.prove(meaning.statement.args[1])
    return found and follows(goal, meaning, found)


@consequences("iff")
def _two_implications(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    yield tautology(fact, and_(implies(left, right), implies(right, left)))


@consequences("or")
def _one_if_not_the_other(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    known = search.prove(left) or search.prove(right)  # as it often is, in the condition of a power
    yield known or tautology(fact, and_(implies(opposite(left), right), implies(opposite(right), left)))


@consequences("exists")
def _named(search: Search, fact: Theorem) -> Iterator[Theorem]:
    yield search.pick(fact)[1]


@consequences("not")
def _denied(search: Search, fact: Theorem) -> Iterator[Theorem]:
    (denied,) = fact.statement.args
    if (inside := opposite(denied)) is not fact.statement:
        yield tautology(fact, inside)
    elif denied.op in ("forall", "exists"):
        yield negated_quantifier(fact)
    elif meaning := search.unfolded(denied):
        yield tautology(fact, meaning, not_(meaning.statement.args[1]))


@unfolding("ne")
def _unlike_spaces(search: Search, statement: Term) -> Theorem | None:
    if statement.args[0].type.kind != "space":
        return None
    left, right = statement.args
    meaning = search.unfolded(make("eq", left, right))
    return meaning and tautology(meaning, iff(statement, not_(meaning.statement.args[1])))
