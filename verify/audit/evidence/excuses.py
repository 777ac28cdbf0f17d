"""The ways in which a right link can fail at sample values, whatever edit may mend it."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from verify.algebra.replacing import mapped
from verify.audit.arithmetic import Closeness, closeness, decimals
from verify.audit.checked import Checked
from verify.audit.context.circumstances import Circumstance
from verify.audit.context.discourse import Stance
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.properties import absorbs_a_constant, property_that_explains
from verify.audit.formulas import (
    defined_name,
    has_integrals,
    is_between_scalars,
    is_constant,
    is_estimate,
    is_kind,
    is_name,
    is_square,
    keys,
    letter_of,
    names,
    operators,
)
from verify.audit.notation.model import UnreadError
from verify.kernel.build import make, zero_like
from verify.kernel.operators.opaque import Over
from verify.kernel.terms import MOMENTS, Term
from verify.kernel.verdicts import Verdict

SMALL = 5  # nodes in a side; two smaller sides are one edit apart by chance
_UNSPECIFIED = ("O", "o", "O_p", "o_p", "O_P", "o_P", r"\mathcal{O}", r"\tilde{O}", r"\mathrm{const}", "const")
_ORDER_OF_GROWTH = re.compile(r"^\s*(?:\\Theta|\\Omega|\\tilde\s*\{?O\}?)\s*(?:\\left)?\(")
_A_WORD = re.compile(r"(?:[A-Z]{2}|[A-Za-z]{3,})(?:_\w)?")
_LETTER_AND_DIGIT = re.compile(r"(?<![\\A-Za-z_^])[A-Za-z]\d")
_SUBSCRIPT = re.compile(r"_\{[^{}]*\}")
_INTEGRALS = ("integral", "series", "over")


class Excuse(NamedTuple):
    reason: str
    suspicion: float = 0.5
    final: bool = False  # it is not even a suspect
    covers_all_edits: bool = False  # it explains the link as written, whichever edit mends it


def excuse_for_link(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Excuse | None:
    names_something = checked.position == 0 and defined_name(goal.left) is not None
    if checked.is_laid_down and (names_something or checked.chain_length == 1):
        return Excuse("the page supposes or defines it", final=True)
    if names_something and (checked.place.is_conditional or checked.link.chain.tag):
        return Excuse("it is about another case", final=True)
    if checked.verdict is not Verdict.UNKNOWN and not route.steps:
        return Excuse("it defines or supposes", final=True)
    if checked.verdict is Verdict.DEFINITION and checked.chain_length == 1 and names_something:
        is_claimed = checked.place.role == "theorem" or checked.stance is Stance.INFERS
        if not is_claimed or (is_kind(goal.right, "function") and goal.right.data == goal.left.data):
            return Excuse("it gives the name a new meaning", final=True)
    if _gives_a_value(goal.left, goal.right) or (
        _gives_a_value(goal.right, goal.left) and not route.leans_on_equations
    ):
        return Excuse("it gives a value", final=True)
    if changes_limits(goal, route):
        return Excuse("its limits change, and a function may vanish in between", final=True)
    if may_be_rounded(checked, goal, route, memory):
        return Excuse("its decimals may be rounded", final=True)
    if goal.varying and _is_another_proportion(checked, goal, route, memory):
        return Excuse("it holds as a proportion in the parameter, or up to an added constant", 0.1)
    if _A_WORD.fullmatch(checked.link.chain.sides[0].text.strip()) and _is_read_as_a_product(checked, memory):
        return Excuse("a run of letters in it may be one name", final=True)
    if _LETTER_AND_DIGIT.search(_SUBSCRIPT.sub("", f"{checked.link.left.text} {checked.link.right.text}")):
        return Excuse("a letter and a digit in it may be one name", final=True)
    if all(_ORDER_OF_GROWTH.search(side.text) for side in (checked.link.left, checked.link.right)):
        return Excuse("it compares orders of growth", final=True)
    if Circumstance.ALTERED_LAW in checked.place.said and any(
        f.kind == "standard" and f.scope != -1 for f in route.facts
    ):
        return Excuse("the page may alter the law that it names", 0.3)
    if route.steps and checked.is_written_for_arrays and is_between_scalars(goal.left, goal.right):
        return Excuse("it has a transpose or a trace, though its letters were taken for numbers", 0.3)
    if absorbs_a_constant(checked, goal, memory.bench):
        return Excuse("its constant may change from row to row", 0.1)
    if reason := property_that_explains(checked, goal, route, memory.bench):
        return Excuse(reason, 0.2)
    for simplified, reason in (
        (_idempotent, "a letter in it may equal its own square"),
        (_negligible, "it holds but for a remainder"),
    ):
        sides = [mapped(route.apply(side), simplified) for side in goal[:2]]
        if sides != [route.apply(side) for side in goal[:2]] and goal._replace(left=sides[0], right=sides[1]).holds(
            Route(mode=route.mode), memory.bench
        ):
            return Excuse(reason, 0.2)
    return None


def _is_read_as_a_product(checked: Checked, memory: Memory) -> bool:
    with suppress(UnreadError):
        head = memory.page.term(checked.link.chain, checked.link.chain.sides[0])
        return head.op == "mul" and all(letter.type.is_scalar for letter in head.free)
    return False


def _idempotent(part: Term) -> Term | None:
    """As a projection is, or an indicator. Either is written with a capital."""
    base = part.args[0] if is_square(part) else None
    is_special = base and is_name(base) and (base.varies or not base.type.is_scalar or letter_of(base).isupper())
    return base if is_special else None


def _negligible(part: Term) -> Term | None:
    return zero_like(part) if _is_unspecified(part) else None


def is_understood(checked: Checked, goal: Goal, route: Route, memory: Memory) -> bool:
    """Whether nothing in a link can rest on a fact from elsewhere."""
    left, right = route.apply(goal.left), route.apply(goal.right)
    own = names(left, right)
    relation, place = checked.link.relation, checked.place
    if checked.verdict is not Verdict.UNKNOWN or relation.cites or relation.note or place.is_conditional:
        return False
    if goal.varying or min(goal.left.nodes, goal.right.nodes) < 2 * SMALL or names(left).keys() != names(right).keys():
        return False
    if any(part.op == "apply" and not is_kind(part, "law") for part in own.values()) or has_unspecified_parts(right):
        return False
    if not (operators(left) | operators(right)).isdisjoint(("over", *MOMENTS)):
        return False
    if any(step.is_particular for step in route.steps) or (
        has_integrals(left, right) and not route.mode.true_integrals
    ):
        return False
    # A property that is stated in words alone, such as being a unit vector, serves to make a row shorter.
    if goal.right.nodes < goal.left.nodes or any(part.type.cols != 1 for part in own.values()):
        return False
    # Sizes such as `n` and `n_1` may be related in words.
    sizes = [
        letter.data.partition("_")[0] for letter in {**goal.left.free, **goal.right.free} if letter.data[0] in "nN"
    ]
    if len(set(sizes)) < len(sizes):
        return False
    # An estimate always has a formula, even where the page does not give it.
    solved_for = names(*(side for fact in memory.facts.equations for side in (fact.left, fact.right)))
    return all(key in solved_for for key, part in own.items() if is_estimate(part))


def may_be_rounded(checked: Checked, goal: Goal, route: Route, memory: Memory) -> bool:
    sides = route.apply(goal.left), route.apply(goal.right)
    return (
        bool(decimals(checked.link))
        and closeness(checked.link, *sides, memory.bench, route.mode) is not Closeness.APART
    )


def _is_unspecified(part: Term) -> bool:
    """`O(h^2)` and `const` absorb signs and factors."""
    return (part.data.name if part.op == "apply" else part.data if part.op == "var" else "") in _UNSPECIFIED


def has_unspecified_parts(term: Term) -> bool:
    return any(map(_is_unspecified, names(term).values()))


def changes_limits(goal: Goal, route: Route) -> bool:
    """Whether its integrals run over different ranges, and are not simply computed as they are written."""
    as_written = _ranges(goal.left) | _ranges(goal.right)
    if as_written and all(isinstance(each, Over) and each.kind == "expectation" for each in as_written):
        return False  # an average has no range to change
    left, right = (_ranges(route.apply(side)) for side in goal[:2])
    ranges = left | right
    are_unnamed = all(isinstance(each, Over) for each in ranges)
    if not ranges or (left == right and (len(ranges) == 1 or are_unnamed)):
        return False
    if are_unnamed and left and right:
        return len({each.domain for each in ranges if isinstance(each, Over)}) > 2
    written = [part for side in goal[:2] for part in keys(side).values() if part.op in _INTEGRALS]
    return not route.mode.true_integrals or any("apply" in operators(part.args[1]) for part in written)


def _ranges(side: Term) -> set[Over | tuple[Term, ...]]:
    binders = [part for part in side.walk() if part.op in _INTEGRALS] if operators(side) & set(_INTEGRALS) else []
    return {part.data or part.args[2:] for part in binders if part.op != "over" or part.data.kind != "lim"}


def _is_another_proportion(checked: Checked, goal: Goal, route: Route, memory: Memory) -> bool:
    """A likelihood `p(y | theta)` varies in theta. And between logarithms the sign leaves out summands."""
    rivals = [goal._replace(left=make("exp", goal.left), right=make("exp", goal.right))]
    with suppress(UnreadError):
        head = memory.page.term(checked.link.chain, checked.link.chain.sides[0])
        given = tuple(letter for letter in head.free if letter not in goal.varying)
        if given and not any(letter.data.startswith("\\") for letter in goal.varying):
            rivals += [goal._replace(varying=(letter,)) for letter in given]
    return any(rival.holds(route, memory.bench) for rival in rivals)


def _gives_a_value(side: Term, value: Term) -> bool:
    """As a premise or an equation to solve does."""
    return is_constant(value) and value.nodes < SMALL and not is_constant(side)
