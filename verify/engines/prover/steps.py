"""Small derived rules."""

from __future__ import annotations

from collections.abc import Callable

from verify.kernel.build import FALSE, conjuncts, fresh, substitute, var
from verify.kernel.forms import add, eq, exists, not_
from verify.kernel.proof.arithmetic import algebra
from verify.kernel.proof.logic import assume, congruence, discharge, generalize, specialize, tautology, witness
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term, Type


def follows(goal: Term, *premises: Theorem) -> Theorem:
    """The goal, by logic and normal forms alone."""
    for premise in premises:
        if premise.statement is goal:
            return premise
    return tautology(*premises, goal)


def detach(rule: Theorem, *conditions: Theorem) -> Theorem:
    """Q, from P -> Q or P <-> Q and what shows P."""
    return tautology(rule, *conditions, rule.statement.args[1])


def split(theorem: Theorem) -> list[Theorem]:
    return [follows(part, theorem) for part in conjuncts(theorem.statement)]


def at(universal: Theorem, *values: Term) -> Theorem:
    for value in values:
        universal = specialize(universal, value)
    return universal


def hole_for(equation: Theorem, number: int = 0) -> Term:
    """A variable that either side may replace. No claim can have its name."""
    left, right = equation.statement.args
    is_whole = left.type.is_whole and right.type.is_whole
    return var(f"#{number}", Type("int" if is_whole else "real", *left.type.shape))


def chain(first: Theorem, *others: Theorem) -> Theorem:
    """a = z, from a = b, b = c, ... Sides that meet need only have the same normal form."""
    for second in others:
        (a, _), (_, c) = first.statement.args, second.statement.args
        first = combine(eq(a, c), first, second)
    return first


def combine(goal: Term, *equations: Theorem) -> Theorem:
    """An equation that is the sum of these."""
    holes = [hole_for(equation, k) for k, equation in enumerate(equations)]
    return algebra(*equations, goal, add(*holes), *holes)


def flipped(equation: Theorem) -> Theorem:
    return tautology(equation, eq(*reversed(equation.statement.args)))


def applied(equation: Theorem, function: Callable[[Term], Term]) -> Theorem:
    """f(a) = f(b), or f(a) <-> f(b), from a = b. `function` builds f of a term."""
    hole = hole_for(equation)
    return congruence(equation, function(hole), hole)


def negated_quantifier(denial: Theorem) -> Theorem:
    """`exists x, not P` from `not forall x, P`, and `forall x, not P` from `not exists x, P`."""
    quantified = denial.statement.args[0]
    bound = fresh(quantified.args[0], denial.statement, *denial.hypotheses)
    body = substitute(quantified.args[1], {quantified.args[0]: bound})
    if quantified.op == "exists":
        found = discharge(witness(assume(body), quantified, bound), body)
        return generalize(tautology(found, denial, not_(body)), bound)
    goal = exists(bound, not_(body))
    always = negated_quantifier(assume(not_(goal)))
    plain = generalize(tautology(specialize(always, bound), body), bound)
    return tautology(discharge(tautology(plain, denial, FALSE), not_(goal)), goal)
