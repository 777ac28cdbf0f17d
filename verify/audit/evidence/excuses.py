"""The innocent explanations of a link that fails: the ways in which a right step can look like a slip."""

from __future__ import annotations

from typing import NamedTuple

from verify.algebra.edits.spelling import Kind
from verify.audit.arithmetic import Closeness, closeness, decimals
from verify.audit.checked import Checked
from verify.audit.context.discourse import Stance
from verify.audit.context.facts import Fact, Step
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.context.rules import Rule
from verify.audit.evidence.mending import RIGHT, Mend, with_side
from verify.audit.evidence.slips import without_summand
from verify.audit.formulas import (
    DERIVATIVES,
    MOMENTS,
    add,
    defined_name,
    has_integrals,
    is_constant,
    is_estimate,
    is_kind,
    keys,
    letter_of,
    names,
    occurrences,
    operators,
    unaccented,
)
from verify.kernel.build import make
from verify.kernel.operators.opaque import Over
from verify.kernel.terms import BINDERS, Term
from verify.kernel.verdicts import Verdict

_SMALLEST = 5  # nodes in a side; two smaller sides are one edit apart by chance
_INTEGRALS = ("integral", "series", "over")


class Excuse(NamedTuple):
    reason: str
    suspicion: float = 0.5
    final: bool = False  # it is not even a suspect


def excuse_for_link(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Excuse | None:
    left, right = route.apply(goal.left), route.apply(goal.right)
    if checked.position == 0 and checked.stance in (Stance.SUPPOSES, Stance.DEFINES, Stance.EXPLAINS):
        if defined_name(goal.left) or checked.chain_length == 1:
            return Excuse("the page supposes or defines it", final=True)
    if checked.position == 0 and defined_name(goal.left) and (checked.place.is_conditional or checked.link.chain.tag):
        return Excuse("it is about another case", final=True)
    if checked.verdict is not Verdict.UNKNOWN and not route.steps:
        return Excuse("it defines or supposes", final=True)
    if is_constant(goal.right) and not is_constant(goal.left) and goal.right.nodes < _SMALLEST:
        return Excuse("it gives a value", final=True)
    if (
        is_constant(goal.left)
        and not is_constant(goal.right)
        and goal.left.nodes < _SMALLEST
        and not route.leans_on_equations
    ):
        return Excuse("it gives a value", final=True)
    if changes_limits(goal, route):
        return Excuse("its limits change, and a function may vanish in between", final=True)
    if decimals(checked.link) and closeness(checked.link, left, right, memory.bench, route.mode) is not Closeness.APART:
        return Excuse("its decimals may be rounded", final=True)
    if goal.holds(_with_symmetry(route, left, right), memory.bench):
        return Excuse("it holds if its matrices are symmetric", 0.2)
    if (operators(left) | operators(right)) & set(MOMENTS):
        if goal.holds(route.under(route.mode._replace(independent=True)), memory.bench) and checked.place.independence:
            return Excuse("it holds under independence", final=True)
    return None


def _is_short(checked: Checked, goal: Goal, left: Term, right: Term) -> bool:
    """A short equation may well be a premise, unless it is in mid-chain or about expectations and the like."""
    if min(left.nodes, right.nodes) >= _SMALLEST and left.nodes + right.nodes > 2 * _SMALLEST + 2:
        return False
    is_a_law = not (operators(goal.left) & operators(goal.right)).isdisjoint((*MOMENTS, "transpose", "log", "inv"))
    is_a_step = checked.position > 0 or is_a_law
    if goal.left.op in (*DERIVATIVES, "sum", "series", "integral", *MOMENTS) and goal.left.nodes >= _SMALLEST:
        return goal.right.nodes < 3
    if is_a_step:
        return min(goal.left.nodes, goal.right.nodes) < _SMALLEST - 1
    return goal.left.nodes + goal.right.nodes < 2 * _SMALLEST + 2


def excuse_for_slip(checked: Checked, goal: Goal, mend: Mend, memory: Memory, bridged: bool = False) -> Excuse | None:
    """`bridged`: the rows on both sides of the edited one agree with each other."""
    slip = mend.slip
    restates = defined_name(goal.left) is not None and checked.position == 0
    if slip.kind is Kind.LETTER and any(
        part.op in ("sub", "div") and part.args[0] is part.args[1] for part in slip.path
    ):
        return None  # nobody writes x / x or x - x on purpose and then finds it to be something else
    is_stray = slip.kind is Kind.LETTER and checked.stance is Stance.INFERS and goal.right.nodes > _SMALLEST
    is_stray = is_stray and _is_stray(checked, goal, slip.old, memory)
    if not (bridged or is_stray) and _is_short(checked, goal, *map(mend.route.apply, goal[:2])):
        return Excuse("its sides are so short that this may be chance", 0.3)
    if mend.which != RIGHT and checked.position == 0 and (restates or goal.left.nodes < 3):
        return Excuse("it may be about another quantity", 0.2)
    if not bridged and slip.kind is Kind.POWER and _may_be_idempotent(slip.old, slip.new):
        return Excuse("it may equal its own square", 0.3)
    needed = checked.search.shortened(mend.goal, mend.route) if checked.search else mend.route
    if not bridged and any(step.is_particular for step in needed.steps) and slip.kind is not Kind.SIGN:
        return Excuse("that is so in a special case only", 0.3)
    if slip.kind in (Kind.LETTER, Kind.FACTOR) and (doubt := _substitution(checked, goal, mend, memory, bridged)):
        return doubt
    if bridged:
        return None
    for shorter in without_summand(slip):
        if with_side(goal, mend.which, shorter).holds(mend.route, memory.bench):
            return Excuse("a term may be 0", 0.3)
    if any(is_kind(part, "function", "probability") for part in slip.path) and slip.kind in (Kind.SIGN, Kind.ORDER):
        return Excuse("the function may have a symmetry", 0.4)
    if (
        restates
        and checked.place.role != "theorem"
        and checked.stance is not Stance.INFERS
        and checked.chain_length == 1
    ):
        return Excuse("the name may be given a new meaning", 0.4)
    for fact, rule in mend.route.steps:
        scopes = {step.fact.scope for step in memory.facts.steps(rule.key) if step.fact.kind == "definition"}
        if fact.scope != checked.place.scope and len(scopes) > 1:
            return Excuse("it uses a letter whose meaning changes from section to section", 0.4)
    return None


def _substitution(checked: Checked, goal: Goal, mend: Mend, memory: Memory, bridged: bool) -> Excuse | None:
    """A step may put one letter for another, or 1 for a letter. Its author then does so throughout the row."""
    slip = mend.slip
    if slip.kind is Kind.FACTOR:
        whole, rest = (slip.old, slip.new) if slip.new in slip.old.args else (slip.new, slip.old)
        factor = whole.args[1 - whole.args.index(rest)]
        if factor.op == "num" or factor.type.kind == "dim" or bridged:
            return None
        pair: tuple[Term, ...] = (factor,)
    else:
        pair = slip.old, slip.new
    if slip.old.op in BINDERS and slip.kind is Kind.LETTER:
        return None
    sides = [mend.route.apply(side) if defined_name(side) else side for side in goal[:2]]
    earlier = pair[-1] if mend.which == RIGHT else pair[0]
    if bridged:
        return None
    if (
        len(pair) == 2
        and unaccented(letter_of(pair[0])).lower() == unaccented(letter_of(pair[1])).lower()
        and pair[0].op == pair[1].op == "var"
    ):
        return Excuse("the two letters may stand for the same thing", 0.4)
    if all(occurrences(side, earlier) for side in sides):
        return None
    if len(pair) == 2 and _is_stray(checked, goal, pair[0], memory):
        return None
    is_cited = bool(checked.link.relation.cites or checked.link.relation.note or checked.place.is_conditional)
    is_a_step = checked.chain_length > 1 or checked.stance is Stance.INFERS
    if len(pair) == 2 and is_a_step and not is_cited and _base(pair[0], memory) != _base(pair[1], memory):
        later = pair[0] if earlier is pair[1] else pair[1]
        if all(occurrences(side, later) for side in sides) and not any(part.type.is_whole for part in pair):
            return None
    return Excuse("one letter may have been put for another", 0.6)


def _may_be_idempotent(*forms: Term) -> bool:
    """As a projection is, or an indicator."""
    return any(is_square(form) and is_name(form.args[0]) and (form.varies or not form.type.is_scalar) for form in forms)


def _is_stray(checked: Checked, goal: Goal, letter: Term, memory: Memory) -> bool:
    """Whether the letter comes from nowhere."""
    once = occurrences(goal.left, letter) + occurrences(goal.right, letter) == 1
    return once and memory.is_a_stranger(letter, checked.link.chain)


def _base(letter: Term, memory: Memory) -> str:
    symbol = memory.symbols.get(letter_of(letter))
    return (symbol.letter if symbol else letter_of(letter)).lower()


def is_understood(
    checked: Checked, goal: Goal, route: Route, previous: Checked | None, memory: Memory, bridged: bool = False
) -> bool:
    """Whether nothing in a link can rest on a fact from elsewhere."""
    left, right = route.apply(goal.left), route.apply(goal.right)
    if goal.varying or (has_integrals(left, right) and not route.mode.true_integrals):
        return False
    if (operators(left) | operators(right)) & {"apply", "over", *MOMENTS} and not bridged:
        return False
    if min(goal.left.nodes, goal.right.nodes) < 2 * _SMALLEST and not bridged:
        return False
    if (names(left).keys() != names(right).keys() and not bridged) or any(step.is_particular for step in route.steps):
        return False
    if not bridged and checked.place.gives_a_reason and goal.right.nodes < goal.left.nodes:
        return False
    solved_for = names(*(side for fact in memory.facts.equations for side in (fact.left, fact.right)))
    if any(is_estimate(part) and key not in solved_for for key, part in names(left).items()) and not bridged:
        return False
    if not bridged and (checked.link.relation.cites or checked.link.relation.note or checked.place.is_conditional):
        return False
    return bridged or (previous is not None and previous.holds and checked.verdict is Verdict.UNKNOWN)


def changes_limits(goal: Goal, route: Route) -> bool:
    """Whether its integrals have different limits, and are not simply computed as they are written."""
    limits = [
        {part.args[2:] if part.op != "over" else part.data for part in keys(side).values() if part.op in _INTEGRALS}
        for side in (route.apply(goal.left), route.apply(goal.right))
    ]
    ranges = {each for each in limits[0] | limits[1] if not (isinstance(each, Over) and each.kind == "lim")}
    if not ranges or (limits[0] == limits[1] and (len(ranges) == 1 or all(isinstance(each, Over) for each in ranges))):
        return False
    if all(isinstance(each, Over) for each in ranges) and limits[0] and limits[1]:
        return len({each.domain for each in ranges}) > 2 and limits[0] != limits[1]
    written = [part for side in goal[:2] for part in keys(side).values() if part.op in _INTEGRALS]
    has_functions = any("apply" in operators(part.args[1]) for part in written)
    return not route.mode.true_integrals or has_functions


def _with_symmetry(route: Route, *sides: Term) -> Route:
    for letter in {letter: None for side in sides for letter in side.free}:
        if letter.type.rows == letter.type.cols != 1:
            symmetric = add(letter, make("transpose", letter))
            route = route.then(Step(Fact(letter, symmetric, "premise", ""), Rule(letter, symmetric)))
    return route
