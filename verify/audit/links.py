"""Decides whether one link follows from the page so far, and if not, what else it may be doing."""

from __future__ import annotations

from verify.audit.arithmetic import Closeness, closeness, decimals, is_arithmetic, is_certain
from verify.audit.checked import EQUALITIES, Checked
from verify.audit.conditions import note_missing_condition
from verify.audit.context.cues import GOING_ON
from verify.audit.context.discourse import Stance
from verify.audit.context.goals import Goal, arguments
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.context.rules import LAW_OF, rule_key
from verify.audit.evidence.refuting import OPERATOR_OF
from verify.audit.formulas import defined_name, is_constant, is_kind, is_name, names, operators
from verify.audit.inequalities import check_inequality
from verify.audit.notation.model import Reading, UnreadError
from verify.audit.provisos import note_provisos
from verify.audit.trial.events import is_a_set_operation
from verify.kernel.build import is_zero, make
from verify.kernel.operators.opaque import Head
from verify.kernel.terms import REAL, Term
from verify.kernel.verdicts import Verdict

_LAW_OF = Head("function", LAW_OF, REAL)
_CHANCE = Head("probability", "Pr", REAL)
_LISTING = {"var", "num", "entry", "block", "tabulate", "transpose"}
_PLAIN_ARGUMENT = 3  # nodes: `f(g(x + 1))` is a value of f, and no name to define


def check_link(checked: Checked, memory: Memory, head: Term | None) -> None:
    """`head` is the first side of its chain."""
    try:
        checked.reading = reading = memory.page.first_reading(checked.link)
    except UnreadError as error:
        checked.unread = error
        checked.settle(Verdict.UNREAD, f"notation: {error.problem.message}")
        return
    for part in names(reading.left, reading.right).values():
        if is_kind(part, "law", "density"):
            memory.standard.note_conditions(part)
    op = checked.link.relation.op
    if op in OPERATOR_OF:
        check_inequality(checked, reading, memory)
    elif goal := goal_of(checked, reading, head):
        checked.goal = goal
        _check_equation(checked, goal, memory, head)
    elif op == "propto":
        checked.settle(Verdict.UNKNOWN, "a proportion: the page does not say in which variable")
    else:
        checked.settle(Verdict.ASSUMED, "a statement that is no equation")


def goal_of(checked: Checked, reading: Reading, head: Term | None) -> Goal | None:
    left, right, op = reading.left, reading.right, checked.link.relation.op
    if op == "~" and is_kind(right, "law"):
        return Goal(left if is_kind(left, "law") else make("apply", left, data=_LAW_OF), right)
    if op == "propto":
        varying = arguments(left if head is None else head)
        return Goal(left, right, varying) if varying and right.type.is_scalar else None
    if (op in EQUALITIES or op == "~=") and left.type.shape == right.type.shape and left.type.kind != "bool":
        return Goal(left, right)
    return None


def _check_equation(checked: Checked, goal: Goal, memory: Memory, head: Term | None) -> None:
    link = checked.link
    if link.relation.op in (":=", "=:") or link.relation.note.lower().startswith(("def", r"\triangle", r"\delta")):
        checked.settle(Verdict.DEFINITION)
        return
    if link.chain.joint in ("if", "for") and checked.position == 0 and is_name(goal.left):
        checked.settle(Verdict.ASSUMED, "a condition")
        return
    if checked.position == 0 and checked.chain_length > 1:
        memory.facts.take_up_again(goal.left)
    checked.search = search = memory.search(checked, goal.left, goal.right)
    introduces = _introduces_a_name(goal, memory)
    is_thorough = not introduces or checked.handed is not None
    attempt = search.attempt(goal, thorough=is_thorough)
    checked.route = attempt.route
    checked.ends = [
        end for end in attempt.ends if checked.handed not in end.steps
    ]  # one of two definitions shows no slip
    if attempt.route is None and not introduces:
        for other in memory.page.readings(link)[1:]:
            rival = goal_of(checked, other, head)
            if rival is None:
                continue
            attempt = memory.search(checked, rival.left, rival.right).attempt(rival)
            if attempt.route is not None:
                checked.reading, checked.goal, checked.route = other, rival, attempt.route
                break
            checked.rivals.append((other, rival, attempt.ends))
    if checked.route is None and _is_an_identity_of_sets(goal, memory):
        checked.route = Route()
    if checked.route is not None:
        _confirm(checked, checked.goal or goal, checked.route)
        if checked.holds:
            note_provisos(checked, checked.goal or goal, checked.route, memory)
            note_missing_condition(checked, memory.seed)
            memory.standard.rely_on(checked.route.facts if checked.route else ())
    elif not is_thorough or not _is_rounded(checked, goal, memory):
        _explain(checked, goal, memory, introduces)
        if memory.facts.has_wrong and not introduces:
            _trace_to_a_wrong_row(checked, goal, memory)


def _is_an_identity_of_sets(goal: Goal, memory: Memory) -> bool:
    """Two events are the same if an arbitrary law gives them the same probability."""
    if not any(map(is_a_set_operation, goal[:2])) or not goal.left.type == goal.right.type == REAL:
        return False
    left, right = (make("apply", side, data=_CHANCE) for side in goal[:2])
    return memory.bench.holds(left, right)


def _trace_to_a_wrong_row(checked: Checked, goal: Goal, memory: Memory) -> None:
    route = memory.search(checked, goal.left, goal.right, trusting=True).attempt(goal).route
    facts = route.facts if route else []
    if not any(fact.is_equation and fact.wrong_since is None for fact in facts):  # with a right one, anything follows
        checked.follows_wrong = next((fact.wrong_since for fact in facts if fact.wrong_since), None)
    if checked.follows_wrong:
        checked.settle(Verdict.UNKNOWN, f"after a wrong step: it follows from the one on line {checked.follows_wrong}")


def _introduces_a_name(goal: Goal, memory: Memory) -> bool:
    """Whether one side is a name that the page has not met, so that the link can only define it."""
    for side, other in ((goal.left, goal.right), (goal.right, goal.left)):
        name = defined_name(side)
        if name is None or is_kind(name, "probability", "law", "density"):
            continue
        key = rule_key(name)
        is_plain = all(arg.nodes <= _PLAIN_ARGUMENT or not arg.type.is_numeric for arg in name.args)
        if key and is_plain and key not in names(other) and not memory.is_known(key, names(side)[key]):
            return True
    return False


def _confirm(checked: Checked, goal: Goal, route: Route) -> None:
    """A link that holds is counted as confirmed only if it says more than a definition or a premise has."""
    facts = route.facts
    repeated = facts[0] if len(facts) == 1 and {facts[0].left, facts[0].right} == {goal.left, goal.right} else None
    is_alone, is_stated = checked.chain_length == 1, checked.place.role == "theorem"
    is_usual = all(fact.kind == "standard" and fact.scope == -1 for fact in facts)
    is_supposed = is_alone and checked.stance is Stance.SUPPOSES and checked.link.chain.joint == "start"
    if not facts and goal.left.op == "var" and checked.position == 0 and operators(goal.right) <= _LISTING:
        checked.settle(Verdict.DEFINITION)  # as in `y = (y_1, ..., y_n)`
    elif is_usual and is_alone and (checked.is_laid_down or not is_stated) and _says_what_a_name_means(goal):
        checked.settle(Verdict.DEFINITION, "it is the usual one")
    elif is_supposed and not is_stated and (repeated or route.leans_on_equations):
        checked.settle(Verdict.ASSUMED, "a premise")
    elif repeated and repeated.unsure and not is_stated:
        checked.settle(Verdict.UNKNOWN, f"a repetition: it repeats {repeated.source}")
    elif _was_named_so(goal, route) and not (is_stated and is_alone and _is_asserted(checked)):
        checked.settle(Verdict.DEFINITION, "a derivation sets out from it")
    elif repeated and repeated.kind in ("definition", "premise") and is_alone:
        verdict = Verdict.DEFINITION if repeated.kind == "definition" else Verdict.ASSUMED
        checked.settle(verdict, f"it repeats {repeated.source}")
    else:
        checked.exact = not facts and is_arithmetic(*goal[:2]) and is_certain(make("eq", *goal[:2]))
        checked.settle(Verdict.PROVED if checked.exact else Verdict.TESTED)


def _is_asserted(checked: Checked) -> bool:
    """Unlike the formula in "then $Y = A X$ follows a normal law", which names what the sentence is about."""
    return checked.stance is Stance.INFERS and not GOING_ON.match(checked.place.trail)


def _was_named_so(goal: Goal, route: Route) -> bool:
    return goal.left.op == "var" and any(fact.left is goal.left and fact.named_as is goal.right for fact in route.facts)


def _says_what_a_name_means(goal: Goal) -> bool:
    """As `F(x) = Pr(X <= x)` does, or an axiom such as `P(Omega) = 1`."""
    name = defined_name(goal.left)
    if name is None or is_kind(name, "density"):
        return False
    if is_kind(name, "probability"):
        is_of_events = all(arg.op == "var" or not arg.free for arg in name.args)
        is_a_quotient = name.data.given and goal.right.op == "div" and is_name(goal.right.args[0])
        return bool(is_a_quotient or (is_of_events and is_constant(goal.right)))
    return rule_key(name) not in names(goal.right) and not is_constant(goal.right)


def _is_rounded(checked: Checked, goal: Goal, memory: Memory) -> bool:
    """Confirms a link between numbers that agree to the digits shown."""
    if not decimals(checked.link) and checked.link.relation.op != "~=":
        return False
    readings = [(checked.reading, goal, checked.ends), *checked.rivals]
    for reading, read, route in ((reading, read, route) for reading, read, ends in readings for route in ends):
        left, right = route.apply(read.left), route.apply(read.right)
        if (
            is_arithmetic(left, right)
            and closeness(checked.link, left, right, memory.bench, route.mode) is Closeness.ROUNDED
        ):
            checked.reading, checked.goal, checked.route = reading, read, route
            checked.settle(Verdict.TESTED, Closeness.ROUNDED.value)
            return True
    return False


def _explain(checked: Checked, goal: Goal, memory: Memory, introduces: bool) -> None:
    """A link that does not follow is not thereby wrong."""
    op, supposed = checked.link.relation.op, checked.stance is Stance.SUPPOSES
    sides = goal[:2] if checked.position == 0 or introduces else ()
    named = [name for side in sides if (name := defined_name(side)) and not is_kind(name, "law", "density")]
    has_value = all(memory.facts.has_value(name) for name in named)
    is_claimed = checked.stance is Stance.INFERS or (
        checked.stance is Stance.STATES and checked.place.role == "theorem"
    )
    if op == "~=":
        checked.settle(Verdict.UNKNOWN, "an approximation: how close it must be is not stated")
    elif op == "~" and not is_kind(goal.left, "law") and checked.stance is not Stance.INFERS:
        checked.settle(Verdict.ASSUMED, "a distribution")
    elif op == "~":
        checked.settle(Verdict.UNKNOWN, "a distribution: the page's formulas do not give it")
    elif named and supposed and (is_constant(goal.right) or checked.link.chain.tag):
        checked.settle(Verdict.ASSUMED, "a premise")
    elif named and (introduces or not has_value or not is_claimed):
        checked.settle(Verdict.DEFINITION)
    elif (supposed and checked.position == 0) or checked.link.relation.note == "!":
        checked.settle(Verdict.ASSUMED, "a premise")
    elif not checked.ends:
        checked.settle(Verdict.UNKNOWN, f"no value: {memory.bench.trouble or 'its sides could not be computed'}")
    elif is_zero(goal.left) or is_zero(goal.right):
        checked.settle(Verdict.ASSUMED, "an equation to solve")
    else:
        checked.settle(Verdict.UNKNOWN, "not from this page: it may rest on a fact from elsewhere")
