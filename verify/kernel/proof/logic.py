"""Natural deduction."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeAlias

from verify.kernel.build import FALSE, TRUE, fresh, make
from verify.kernel.definedness import defined
from verify.kernel.forms import ONE, and_, between, eq, exists, forall, iff, implies, le
from verify.kernel.proof import expansions as expansions  # fills the table that the normal form reads
from verify.kernel.proof.normal import Algebra, exact_value
from verify.kernel.proof.theorem import (
    Sequent,
    Theorem,
    axiom,
    hypotheses_of,
    inference,
    instantiate,
    only,
    parts,
    require,
)
from verify.kernel.terms import BINDERS, Term
from verify.kernel.values import Truth

Premises: TypeAlias = Sequence[Theorem]
CONNECTIVES = ("not", "and", "or", "implies", "iff")
MAX_CASES = 20_000


@inference("")
def assume(premises: Premises, statement: Term) -> Sequent:
    """P holds wherever P does."""
    require(not premises, "an assumption has no premises")
    return Sequent(statement, (statement,))


@inference("")
def discharge(premises: Premises, hypothesis: Term) -> Sequent:
    """If Q holds wherever P and other hypotheses do, then P -> Q holds wherever those others do."""
    return Sequent(implies(hypothesis, only(premises).statement), hypotheses_of(premises, without=hypothesis))


@inference("")
def tautology(premises: Premises, goal: Term) -> Term:
    """No way of calling the atoms true or false makes the premises true and the goal false.

    Atoms with the same normal form are equivalent, so they count as one.
    """
    formulas = [*(premise.statement for premise in premises), make("not", goal)]
    follows = _is_contradictory(formulas) or _is_contradictory(list(map(Algebra().canonical, formulas)))
    require(follows, "this does not follow from the premises by logic alone")
    return goal


def _is_contradictory(formulas: list[Term]) -> bool:
    """A tableau: each branch takes formulas apart, and closes when it has one both true and false."""
    cases = count()

    def closes(pending: list[tuple[Term, bool]], known: dict[Term, bool], forks: list[_Fork]) -> bool:
        require(next(cases) < MAX_CASES, "there are too many cases")
        while pending:
            formula, truth = pending.pop()
            if formula in known:
                if known[formula] != truth:
                    return True
                continue
            known[formula] = truth
            branches = _branches(formula, truth)
            if len(branches) == 1:
                pending += branches[0]
            else:
                forks = [*forks, branches]
        if not forks:
            return False
        still_open = [[b for b in fork if all(known.get(f, t) == t for f, t in b)] for fork in forks]
        first, *rest = sorted(still_open, key=len)
        return all(closes(list(branch), dict(known), rest) for branch in first)

    return closes([(formula, True) for formula in formulas], {TRUE: True, FALSE: False}, [])


_Fork: TypeAlias = list[list[tuple[Term, bool]]]


def _branches(formula: Term, truth: bool) -> _Fork:
    """The ways in which a formula can have this truth value."""
    if formula.op not in CONNECTIVES:
        return [[]]
    if formula.op == "not":
        return [[(formula.args[0], not truth)]]
    left, right = formula.args
    if formula.op == "iff":
        return [[(left, True), (right, truth)], [(left, False), (right, not truth)]]
    both = [(left, truth != (formula.op == "implies")), (right, truth)]
    return [both] if truth == (formula.op == "and") else [[both[0]], [both[1]]]


@inference("")
def generalize(premises: Premises, variable: Term) -> Term:
    """What holds of a name that no hypothesis mentions holds of every value."""
    premise = only(premises)
    require(all(variable not in h.free for h in premise.hypotheses), "a hypothesis mentions the name")
    return forall(variable, premise.statement)


@inference("")
def specialize(premises: Premises, value: Term) -> Term:
    """What holds of every value holds of this one, which must lie in the range of the name."""
    variable, body = parts(only(premises).statement, "forall")
    return instantiate(body, {variable: value})


@inference("")
def witness(premises: Premises, goal: Term, value: Term) -> Term:
    """What holds of one value in the range of the name holds of some value."""
    variable, body = parts(goal, "exists")
    require(only(premises).statement is instantiate(body, {variable: value}), "the premise is not about the witness")
    return goal


@inference("")
def choose(premises: Premises, name: Term) -> Sequent:
    """From `exists x, P(x)`, and Q under the hypothesis P(c): Q without it, if nothing else mentions c."""
    require(len(premises) == 2, "two premises are needed")
    existence, use = premises
    variable, body = parts(existence.statement, "exists")
    require(name.op == "var" and name.type == variable.type, "the name has another type")
    others = hypotheses_of([use], without=instantiate(body, {variable: name}))
    require(all(name not in t.free for t in (existence.statement, use.statement, *others)), "the name is in use")
    return Sequent(use.statement, tuple(dict.fromkeys(existence.hypotheses + others)))


@axiom("")
def uniqueness(statement: Term) -> Term:
    """This is what `exists!` means: there is one, and any other equals it."""
    variable, body = parts(statement, "unique")
    other = fresh(variable, body, variable)
    is_same = make("surely", eq(other, variable)) if variable.varies else eq(other, variable)
    alone = forall(other, implies(instantiate(body, {variable: other}), is_same))
    return iff(statement, exists(variable, and_(body, alone)))


def sides(equations: Premises, template: Term, holes: Sequence[Term]) -> tuple[Term, Term]:
    """The template with the left sides of the equations in its holes, and with their right sides."""
    require(len(equations) == len(holes) == len(set(holes)), "each equation needs a hole of its own")
    require(all(hole.type.kind in ("int", "real") for hole in holes), "a hole is an `int` or a `real`")
    pairs = [parts(equation.statement, "eq") for equation in equations]
    left, right = (instantiate(template, {h: pair[k] for h, pair in zip(holes, pairs, strict=True)}) for k in (0, 1))
    return left, right


@inference("")
def congruence(premises: Premises, template: Term, *holes: Term) -> Term:
    """Equal things may stand in for each other: every operator depends only on the values of its arguments."""
    return same(template)(*sides(premises, template, holes))


def same(term: Term) -> Callable[..., Term]:
    """The relation that says two terms of this kind agree."""
    return iff if term.type.kind == "bool" else eq


@axiom("")
def termwise(binder: Term, body: Term) -> Term:
    """A binder depends only on the values of its body; a sum, a product or a table, only on those in its range."""
    bound, old, *outer = parts(binder, *sorted(BINDERS))
    require(all(bound not in term.free for term in outer) or binder.op not in _RANGED, "a limit would be captured")
    agree = same(old)(old, body)
    if binder.op in _RANGED:
        low, high = (ONE, outer[0]) if binder.op == "tabulate" else (outer[0], outer[-1])
        agree = implies(le(low, bound) if binder.op == "series" else between(low, bound, high), agree)
    return implies(forall(bound, agree), same(binder)(binder, make(binder.op, bound, body, *outer, data=binder.data)))


_RANGED = ("sum", "prod", "tabulate", "series")


@axiom("by exact computation")
def evaluation(statement: Term) -> Term:
    """A statement with no free name is true if the exact evaluator finds it so."""
    require(not statement.free and exact_value(statement) is Truth.TRUE, "evaluation does not show this")
    if any(node.op in ("forall", "exists", "unique") for node in statement.walk()):
        require(exact_value(defined(statement)) is Truth.TRUE, "a quantifier may pass over undefined values")
    return statement
