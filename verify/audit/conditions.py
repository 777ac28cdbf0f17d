"""Finds the step that solves an equation by dividing by something that nothing keeps from being 0."""

from __future__ import annotations

from verify.algebra.sampling.search import quick_search
from verify.algebra.sampling.shrinking import shrink
from verify.audit.checked import Checked, Witness
from verify.audit.context.routes import Route
from verify.audit.formulas import operators
from verify.audit.trial.bench import NO_VALUE
from verify.kernel.build import make
from verify.kernel.obligation import Obligation
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.syntax.latex.printer import latex
from verify.syntax.printer import shown_case

_PLAIN = frozenset({"var", "num", "add", "sub", "neg", "mul", "div", "pow", "transpose", "inv", "entry", "sum", "mean"})
_PLAIN |= {"zero", "eye", "ones"}
_LARGEST = 300  # nodes


def note_missing_condition(checked: Checked, seed: int) -> None:
    """A page that says of anything that it is nonzero, positive or invertible is given the benefit of the doubt."""
    route, goal = checked.route, checked.goal
    if route is None or goal is None or not route.leans_on_equations or checked.place.excludes_zero or goal.varying:
        return
    equations = [fact for fact in route.facts if fact.is_equation]
    definitions = Route(tuple(step for step in route.steps if step.fact not in equations))
    earlier = {divisor for fact in route.facts for side in (fact.left, fact.right) for divisor in _divisors(side)}
    new = [divisor for side in goal[:2] for divisor in _divisors(side) if divisor not in earlier]
    if not new or not equations or checked.position > 0:
        return
    pairs = [goal[:2], *((fact.left, fact.right) for fact in equations)]
    try:
        claim, *premises = (make("eq", *map(definitions.apply, pair)) for pair in pairs)
        if any(not operators(each) <= _PLAIN | {"eq"} or each.nodes > _LARGEST for each in (claim, *premises)):
            return
        obligation = Obligation(claim, tuple(premises))
        undefined = quick_search(obligation, seed).undefined
    except NO_VALUE:
        return
    culprit = undefined and next((part for part in new if definitions.apply(part) in undefined.term.args), None)
    if undefined and culprit:
        checked.witness = Witness(shown_case(shrink(obligation, undefined, seed).case))
        checked.conditions = [f"`{latex(culprit)}` is {'not 0' if culprit.type.is_scalar else 'invertible'}"]
        checked.settle(Verdict.CONDITIONAL)


def _divisors(side: Term) -> list[Term]:
    """Those that are more than a product of letters, which a reader takes to be nonzero without being told."""
    found = [part.args[-1] for part in side.walk() if part.op in ("div", "inv")]
    return [
        divisor
        for divisor in found
        if any(not letter.type.is_whole for letter in divisor.free)
        and not operators(divisor).isdisjoint(("sub", "sum", "transpose"))
    ]
