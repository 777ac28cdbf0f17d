"""Equations that come from inequalities: what adds up to 0 and is not negative is 0."""

from __future__ import annotations

from verify.engines.prover.bounds import Bound, squeezed
from verify.engines.prover.equations import complete, stripped
from verify.engines.prover.hooks import Effort, preparation, tactic
from verify.engines.prover.inequalities import gather, linear_bounds
from verify.engines.prover.search import Search
from verify.engines.prover.squares import Signs
from verify.engines.prover.steps import follows
from verify.kernel.build import FALSE
from verify.kernel.forms import le
from verify.kernel.proof import arithmetic as laws
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term


@preparation("eq", "false", effort=Effort.STEADY)
def _squeeze(search: Search, goal: Term) -> None:
    """Squares and other bounds that add up to 0 are each 0."""
    if goal.op == "eq" and (not search.ideal.reduce(search.gap(goal))):
        return
    for _ in range(3):
        if search.contradiction or not (news := squeezed(search, _suspects(search, goal))):
            return
        for theorem in news:
            search.learn(theorem)
        complete(search)
        if goal.op == "eq" and not search.ideal.reduce(search.gap(goal)):
            return


def _suspects(search: Search, goal: Term) -> list[Bound]:
    algebra, signs = search.algebra, Signs(search)
    squares = gather(search, signs, FALSE)
    unknowns = [search.gap(f.statement) for f in search.facts_of("ne")] + (
        [search.gap(goal)] if goal.op == "eq" else []
    )
    equations = [-search.gap(fact.statement) for fact in search.facts_of("eq")]
    for unknown in unknowns:
        for side in {p.key(): p for p in (unknown, unknown.turned()) if p.rows != 1 or p.is_scalar}.values():
            products = [(side.turned() * e).trace() for e in equations if e.shape == side.shape and not e.is_scalar]
            for poly in products:
                squares.add_halves(poly)
            squares.add_everywhere(side)
            for word in dict.fromkeys(w[k:-1] for e in equations for _, w in e.terms for k in range(len(w) - 1)):
                if len(word) <= 3 and algebra.letters[word[-1]].cols == side.rows != 1:
                    squares.add_everywhere(algebra.word(word) * side)
    for word in dict.fromkeys(word for e in equations if e.cols == 1 for _, word in e.terms if len(word) > 1):
        squares.add_everywhere(algebra.word(word[-1]))
    for rule in search.ideal.rules if search.facts_of("psd") else ():
        for rest in stripped(search, rule.poly):
            if len(rest.terms) <= 4 and search.ideal.reduce(rest):
                squares.add(rest)
    for fact in search.facts_of("psd") if goal is FALSE or goal.args[0].type.cols != 1 else ():
        squares.add(algebra.constant(1, fact.statement.args[0].type.rows))
    bounds = [*linear_bounds(search, signs, algebra.constant(0)), *squares.singles()]
    scalar_facts = [fact.statement for fact in search.facts_of("eq", "le") if fact.statement.args[0].type.is_scalar]
    for poly in map(search.gap, scalar_facts[-6:]):
        if len(poly.terms) > 1:
            bounds += [*squares.completed(poly, is_free=True), *squares.completed(-poly, is_free=True)]
    return bounds


@tactic("eq", effort=Effort.STEADY)
def _neither_is_less(search: Search, goal: Term) -> Theorem | None:
    left, right = goal.args
    if not left.type.is_scalar or not search.facts_of("le", "lt"):
        return None
    below = search.prove(le(left, right), Effort.QUICK)
    above = search.prove(le(right, left), Effort.STEADY if below else Effort.QUICK)
    below = above and (below or search.prove(le(left, right), Effort.STEADY))
    return below and above and follows(goal, laws.trichotomy(left, right), below, above)
