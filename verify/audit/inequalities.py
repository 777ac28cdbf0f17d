"""Links that order two sides. Most are conditions; the rest are tried at samples of either sign and of every size."""

from __future__ import annotations

from flint import fmpq

from verify.audit.arithmetic import is_arithmetic, is_certain
from verify.audit.checked import Checked
from verify.audit.context.discourse import Stance
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Bound, Memory
from verify.audit.context.routes import Route
from verify.audit.context.rules import Rule
from verify.audit.evidence.refuting import OPERATOR_OF, refute, suspect
from verify.audit.formulas import is_constant, is_name, operators
from verify.audit.notation.model import Reading
from verify.audit.trial.bench import Bench, Mode
from verify.kernel.build import make, num, substitute, zero_like
from verify.kernel.forms import ONE, mul
from verify.kernel.terms import BINDERS, Term
from verify.kernel.verdicts import Verdict

_ENOUGH_SAMPLES = 20
_SCALES = (num(1), num(1000), num(fmpq(1, 1000)))


def check_inequality(checked: Checked, reading: Reading, memory: Memory) -> None:
    op = checked.link.relation.op
    goal = Goal(reading.right, reading.left) if op in (">", ">=") else Goal(reading.left, reading.right)
    checked.settle(Verdict.ASSUMED, "a condition")
    if any(not side.type.is_scalar or side.op == "inf" for side in goal[:2]):
        return
    for letter, limit, is_lower in ((goal.right, goal.left, True), (goal.left, goal.right, False)):
        if letter.op == "var" and limit.op == "num" and not letter.type.is_whole and op != "!=":
            memory.bounds.append(Bound(letter, limit, is_lower, checked.link.chain.piece))
    if is_arithmetic(goal.left, goal.right):
        _compare_numbers(checked, goal)
    elif op != "!=" and checked.stance in (Stance.STATES, Stance.INFERS):
        _compare_formulas(checked, goal, memory)


def _compare_numbers(checked: Checked, goal: Goal) -> None:
    checked.goal, checked.ends = goal, [Route(mode=Mode(true_integrals=True))]
    checked.exact = is_certain(make(OPERATOR_OF[checked.link.relation.op], goal.left, goal.right))
    if checked.exact:
        checked.settle(Verdict.PROVED)
    else:
        checked.settle(Verdict.UNKNOWN, "no value: it was not decided")


def _compare_formulas(checked: Checked, goal: Goal, memory: Memory) -> None:
    strict = checked.link.relation.op in ("<", ">")
    checked.search = memory.search(checked, goal.left, goal.right)
    met = failed = 0
    for route in dict.fromkeys((Route(), checked.search.expanded(goal))):
        small, large = route.apply(goal.left), route.apply(goal.right)
        met, failed = _tally(small, large, strict, memory.bench)
        may_be_zero = not checked.place.excludes_zero or any(_is_semidefinite(v, memory.bench) for v in large.free)
        is_sharp = strict and may_be_zero and _touch(small, large, memory.bench)
        if met >= _ENOUGH_SAMPLES and not failed and not is_sharp:
            checked.route = route
            checked.settle(Verdict.TESTED)
            return
    if _is_bare(goal.left, goal.right):
        return
    checked.settle(Verdict.UNKNOWN, "an inequality: it may rest on a fact from elsewhere")
    if failed >= _ENOUGH_SAMPLES and not met:
        is_a_step = checked.position > 0 and not any(map(is_constant, goal[:2])) and not checked.place.disowned
        if is_a_step and not (route.steps or checked.place.is_conditional or _computes_with_counts(goal)):
            refute(checked, goal, route, "the reverse holds at every sample", memory)
        suspect(checked, 0.5, "an inequality: the reverse holds at every sample")


def _is_semidefinite(letter: Term, bench: Bench) -> bool:
    return "psd" in bench.properties[letter.data] and "pd" not in bench.properties[letter.data]


def _tally(small: Term, large: Term, strict: bool, bench: Bench) -> tuple[int, int]:
    """At how many samples it holds, and at how many it fails.

    Samples show nothing of an unknown function, nor of whole numbers, of which they hold only a few.
    """
    letters = [letter for letter in {**small.free, **large.free} if not letter.type.is_whole]
    is_opaque = not (operators(small) | operators(large)).isdisjoint(("apply", "over", "integral", "series"))
    if is_opaque or ((small.free or large.free) and (not letters or _is_bare(small, large))):
        return 0, 0
    if not strict and bench.holds(small, large):
        return _ENOUGH_SAMPLES, 0
    met = failed = 0
    unbounded = [letter for letter in letters if "probability" not in bench.properties[letter.data]]
    for scale in _SCALES:
        scaled = {letter: mul(scale, letter) for letter in unbounded}
        more = bench.ordering(substitute(small, scaled), substitute(large, scaled), strict)
        met, failed = met + more[0], failed + more[1]
        if met and failed:
            break
    return met, failed


def _computes_with_counts(goal: Goal) -> bool:
    """Counts are drawn small, and many an inequality is meant for large ones."""
    operations = (part for side in goal[:2] for part in side.walk() if part.op not in (*BINDERS, "entry"))
    return any(arg.op == "var" and arg.type.is_whole for part in operations for arg in part.args)


def _is_bare(*sides: Term) -> bool:
    return all(is_name(side) or is_constant(side) for side in sides)


def _touch(small: Term, large: Term, bench: Bench) -> bool:
    """Whether the sides are equal where some letter is 0, 1 or another letter, as no sample has it."""
    letters = [letter for letter in {**small.free, **large.free} if not letter.type.is_whole]
    for letter in letters:
        values = [other for other in letters if other.type == letter.type and other is not letter]
        values += [ONE] * letter.type.is_scalar
        values += [zero_like(letter)] * bench.properties[letter.data].isdisjoint(("positive", "pd"))
        rules = (Rule(letter, value) for value in values)
        if any(bench.holds(rule.apply(small), rule.apply(large)) for rule in rules):
            return True
    return False
