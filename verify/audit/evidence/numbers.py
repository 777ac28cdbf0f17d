"""Links between numbers, as written or with a worked example's put in. One that fails needs no more evidence."""

from __future__ import annotations

import re

from flint import fmpq

from verify.audit.arithmetic import (
    Closeness,
    closeness,
    decimals,
    has_percentages,
    in_other_units,
    is_arithmetic,
    is_roughly_equal,
    is_written_out,
)
from verify.audit.checked import Checked
from verify.audit.context import cues
from verify.audit.context.discourse import Stance
from verify.audit.context.facts import Step
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.excuses import changes_limits
from verify.audit.evidence.mending import LEFT, RIGHT, mends
from verify.audit.evidence.refuting import OPERATOR_OF, first_repair, refute, suspect
from verify.audit.formulas import has_integrals, is_constant, is_kind, is_name, key_of
from verify.kernel.build import num
from verify.kernel.forms import mul

_MISREAD = re.compile(r"^[^({\[]*\d,\d\d?(?!\d)|\s!$")  # a decimal comma, or the `!` of `!=`
_NEARBY = 60  # pieces of the page; a formula further back, under another heading, may be about other data
_SCALES = (100, 10**3, 10**4, 10**6, 10**9, 2**10, 2**20, 2**30, 7, 8, 12, 24, 60, 365, 3600)  # between units


def is_between_numbers(goal: Goal, route: Route) -> bool:
    left, right = route.apply(goal.left), route.apply(goal.right)
    is_computed = route.mode.true_integrals or not has_integrals(left, right)
    return is_arithmetic(left, right) and is_computed and not changes_limits(goal, route)


def weigh_numbers(checked: Checked, goal: Goal, route: Route, memory: Memory) -> None:
    if goal.left.nodes == goal.right.nodes == 1 and not route.steps:
        return  # `0 = 1` is written only to be rejected
    if route.steps and not _is_a_worked_number(checked, goal, route, memory):
        suspect(checked, 0.3)
        return
    is_modelled = bool(route.steps) or has_integrals(goal.left, goal.right)
    if is_modelled and cues.ESTIMATES.search(checked.place.lead):
        suspect(checked, 0.1, "an approximation: its sentence says so")
        return
    if any(_MISREAD.search(side.text) for side in (checked.link.left, checked.link.right)):
        return
    written = route.apply(goal.left), route.apply(goal.right)
    converted = [pair for pair in zip(*map(in_other_units, written), strict=True) if pair != written]
    if checked.link.relation.op in OPERATOR_OF:
        if not converted:
            refute(checked, goal, route, "it is arithmetic", memory)
        return
    if checked.link.relation.op == "~=" and (has_integrals(*written) or not is_written_out(goal.right)):
        return  # an estimate, which may be as crude as its author likes
    if checked.place.has_units or has_percentages(checked.link):
        converted += [(mul(num(fmpq(scale) ** k), written[0]), written[1]) for scale in _SCALES for k in (-1, 1)]
    is_rounded = decimals(checked.link) or checked.link.relation.op == "~="
    for left, right in (written, *converted):
        if is_roughly_equal(checked.link, left, right, memory.bench, route.mode):
            suspect(checked, 0.2, "rounding: it holds but for the last digits")
            return
        if is_rounded and closeness(checked.link, left, right, memory.bench, route.mode) is not Closeness.APART:
            suspect(checked, 0.2, f"rounding: it is {Closeness.NEAR.value}")
            return
        if memory.bench.holds(left, right, route.mode):
            suspect(checked, 0.1, "units: it holds in other units, or with logarithms to another base")
            return
    found = (mend for which in (RIGHT, LEFT) for mend in mends(goal, which, route, memory))
    refute(checked, goal, route, "it is arithmetic", memory, first_repair(checked, found, memory))


def _is_a_worked_number(checked: Checked, goal: Goal, route: Route, memory: Memory) -> bool:
    """Whether the link states a number that the page's present values are sure to be meant to give."""
    if not (is_arithmetic(goal.left) or is_arithmetic(goal.right)) or checked.place.is_conditional:
        return False
    if checked.position == 0 and (checked.is_laid_down or _may_be_named_anew(goal, route)):
        return False
    if checked.position == 0 and (checked.place.scope, goal.left) in memory.facts.evaluated:
        return False  # a second number for it belongs to a second example
    # Equations that merely stand one after another may be separate examples.
    is_loose = (
        fact.right.type.is_scalar and is_constant(fact.right)
        for fact in route.facts
        if (fact.kind == "definition" and not fact.laid_down) or (fact.implied and fact.left.op == "pow")
    )
    if checked.position == 0 and checked.stance is not Stance.INFERS and any(is_loose):
        return False
    is_stale = (fact.scope != checked.place.scope and is_constant(fact.right) for fact in route.facts)
    elsewhere = (fact.origin for fact in route.facts if fact.scope != checked.place.scope)
    is_distant = (checked.link.chain.piece - origin.piece > _NEARBY for origin in elsewhere if origin)
    if any(is_distant) and not (checked.link.relation.cites or checked.place.cites):
        return False
    is_doubtful = (fact.special or fact.unsure for fact in route.facts)
    return not any(is_stale) and not any(is_doubtful) and all(_is_the_latest(step, memory) for step in route.steps)


def _may_be_named_anew(goal: Goal, route: Route) -> bool:
    """`x = 2` may follow `x = 1`. But `f(2) = 5`, or `P(X = 2) = 0.3`, is a value of something already given."""
    if not is_name(goal.left):
        return False
    is_a_value = (
        rule.key == key_of(goal.left) and (bool(rule.parameters) or fact.kind == "standard")
        for fact, rule in route.steps
    )
    return not (is_kind(goal.left, "function", "probability") and any(is_a_value))


def _is_the_latest(step: Step, memory: Memory) -> bool:
    """Whether the page has not defined the same name anew since."""
    later = [other.fact for other in memory.facts.steps(step.rule.key) if other.fact.order > step.fact.order > 0]
    return not any(fact.kind != "step" or fact.scope != step.fact.scope or fact.unsure for fact in later)
