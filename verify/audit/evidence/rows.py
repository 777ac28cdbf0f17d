"""Evidence from the rows around a link: a row that its neighbours skip, shapes that clash, a name given two values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from verify.algebra.edits.spelling import Kind
from verify.audit.checked import Checked, Repair, Witness
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.excuses import changes_limits, has_unspecified_parts, may_be_rounded
from verify.audit.evidence.mending import LEFT, RIGHT, any_repair, mends
from verify.audit.evidence.refuting import OUT_OF_A_WRONG_ROW, first_repair, refute, suspect
from verify.audit.evidence.witness import fails_throughout
from verify.audit.formulas import has_integrals, is_constant, is_name, letter_of, names
from verify.audit.notation.model import ShapeClashError, UnreadError
from verify.audit.trial.bench import Agreement
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict

_BEYOND_TERMS = (Kind.BRACKET, Kind.TRANSPOSE, Kind.ORDER)  # edits that no slip in a term stands for
_FOR_A_CLASH = (Kind.TRANSPOSE, Kind.POWER, Kind.ORDER, Kind.LETTER)
_SKIPPED = "the rows before and after it agree with each other"


def refute_an_odd_row(into: Checked, out: Checked, memory: Memory) -> bool:
    """Refutes the links into and out of a row, if the rows before and after it agree and it agrees with neither."""
    if out.holds or any(link.link.relation.op not in ("=", "~") for link in (into, out)):
        return False
    across = _across(into, out, memory)
    route = across and memory.search(into, across.left, across.right).attempt(across).route
    if across is None or route is None:
        return False
    if isinstance(into.unread, ShapeClashError):
        repair = any_repair(into, RIGHT, across, route, _FOR_A_CLASH, memory)
        if repair is not None:
            _refute_clash(into, into.unread, repair)
        return repair is not None
    if into.goal is None or out.goal is None or into.goal.right is not out.goal.left:
        return False
    row = into.goal.right
    if (is_name(row) and all(arg.op != "apply" for arg in row.args)) or (
        is_constant(row) and not is_constant(across.left)
    ):
        return False
    way_in, way_out = (
        _failing_route(link, goal, across, route, memory) for link, goal in ((into, into.goal), (out, out.goal))
    )
    if way_in is None or way_out is None or may_be_rounded(into, into.goal, way_in, memory):
        return False
    repair = first_repair(into, mends(into.goal, RIGHT, way_in, memory), memory)
    repair = repair or any_repair(into, RIGHT, into.goal, way_in, _BEYOND_TERMS, memory)
    repair = repair or _repair_from_below(into, into.goal, out, out.goal, memory)
    if has_unspecified_parts(row) or not (repair or _brings_nothing_new(row, across, way_in)):
        suspect(into, 0.7, f"an odd row: {_SKIPPED}")
        return False
    if not refute(into, into.goal, way_in, _SKIPPED, memory, repair):
        return False
    into.follows_wrong = None
    if refute(out, out.goal, way_out, OUT_OF_A_WRONG_ROW, memory):
        out.follows_wrong = into.line
    return True


def _repair_from_below(into: Checked, goal: Goal, out: Checked, onward: Goal, memory: Memory) -> Repair | None:
    """The link out of a row may need less put in than the link into it, and so show its slip sooner."""
    found = (mend for route in out.ends[:2] for mend in mends(onward, LEFT, route, memory))
    repair = first_repair(out, found, memory)
    if repair is None:
        return None
    mended = goal._replace(right=repair.goal.left)
    return replace(repair, goal=mended) if memory.search(into, *mended[:2]).attempt(mended).route else None


def _across(into: Checked, out: Checked, memory: Memory) -> Goal | None:
    try:
        before = into.goal.left if into.goal else memory.page.term(into.link.chain, into.link.left)
        after = out.goal.right if out.goal else memory.page.term(out.link.chain, out.link.right)
    except UnreadError:
        return None
    is_comparable = before.type.shape == after.type.shape and (
        is_constant(before) == is_constant(after) or is_name(before)
    )
    return Goal(before, after) if is_comparable else None


def _failing_route(link: Checked, goal: Goal, across: Goal, route: Route, memory: Memory) -> Route | None:
    """The route by which the neighbours agree, with the row's own definitions put in too."""
    full = memory.search(link, *goal[:2], *across[:2]).expanded(goal, across.left, across.right, start=route)
    if link.ends and not across.holds(full, memory.bench):
        full = link.ends[0].under(route.mode)
    if link.ends and link.ends[0].mode.true_integrals:
        full = full.under(link.ends[0].mode)
    fails = goal.agreement(full, memory.bench) is Agreement.FAILS and fails_throughout(goal, full, memory.bench)
    return full if fails and not changes_limits(goal, full) else None


def _brings_nothing_new(row: Term, across: Goal, route: Route) -> bool:
    """Whether the row speaks only of what its neighbours do, so that no fact from elsewhere can be in it."""
    own, around = route.apply(row), [route.apply(side) for side in across[:2]]
    if any(step.is_particular for step in route.steps) or (
        has_integrals(own, *around) and not route.mode.true_integrals
    ):
        return False
    return names(own).keys() <= names(*around).keys()


def refute_the_link_out_of(row: Checked, repair: Repair, checked: Checked, goal: Goal, memory: Memory) -> None:
    """One wrong row is one finding, though it breaks the link out of it too."""
    mended = goal._replace(left=repair.goal.right)
    if checked.verdict is Verdict.UNKNOWN and (route := memory.search(checked, *mended[:2]).attempt(mended).route):
        refute(checked, goal, route, OUT_OF_A_WRONG_ROW, memory)
    if checked.verdict is Verdict.REFUTED:
        checked.repair, checked.follows_wrong, checked.reason = None, row.line, OUT_OF_A_WRONG_ROW


def weigh_clash(checked: Checked, clash: ShapeClashError, memory: Memory) -> None:
    link = checked.link
    if not clash.declared or link.relation.op != "=" or _quotes_a_rule(checked, clash, memory):
        return
    which = RIGHT if clash.side is link.right else LEFT
    try:
        other = memory.page.term(link.chain, link.left if which == RIGHT else link.right)
    except UnreadError:
        _refute_clash(checked, clash, None)
        return
    goal = Goal(other, other)
    route = memory.search(checked, other).expanded(goal)
    _refute_clash(checked, clash, any_repair(checked, which, goal, route, _FOR_A_CLASH, memory))


def _quotes_a_rule(checked: Checked, clash: ShapeClashError, memory: Memory) -> bool:
    """A law of matrices is written in `A` and `B`, whatever those letters mean elsewhere on the page."""
    is_general = checked.chain_length == 1 and len(clash.shapes) > 1 and set(clash.shapes) <= set("ABCD")
    return is_general and any(memory.bench.holds(reading.left, reading.right) for reading in clash.loose)


def _refute_clash(checked: Checked, clash: ShapeClashError, repair: Repair | None) -> None:
    checked.witness, checked.repair = Witness(dict(clash.shapes)), repair
    checked.settle(Verdict.REFUTED, f"its shapes cannot fit: {clash.problem.message}")


def weigh_second_value(rows: Sequence[Checked], memory: Memory) -> None:
    """A display that lists one formula for each of several names must not give two to one of them."""
    if len(rows) < 2 or rows[-1].holds or rows[-1].verdict is Verdict.REFUTED:
        return
    *earlier, first, second = rows
    old, new = first.goal, second.goal
    if not (old and new and _is_an_item(first, old) and _is_an_item(second, new)) or old.left is not new.left:
        return
    if any(row.link.left.text.strip() == first.link.left.text.strip() or row.chain_length > 1 for row in earlier):
        return
    # Two rows alone may be one formula and its simpler form, unless a theorem then leaves a sibling undefined.
    is_a_list = first.verdict is Verdict.DEFINITION if earlier else _has_a_sibling(second, new.left, memory)
    values = Goal(old.right, new.right)
    if is_a_list and second.link.chain.joint == "row" and _are_rivals(second, memory):
        attempt = memory.search(second, values.left, values.right).attempt(values)
        if attempt.route is None and attempt.ends:
            refute(second, values, attempt.ends[0], f"line {first.line} gives its left side another value", memory)


def _is_an_item(row: Checked, goal: Goal) -> bool:
    chain = row.link.chain
    is_plain = row.chain_length == 1 and row.is_equation and not chain.tag and not chain.words
    return is_plain and is_name(goal.left) and not is_constant(goal.right) and goal.left not in goal.right.walk()


def _are_rivals(second: Checked, memory: Memory) -> bool:
    """Outside a theorem the second may be the first, simplified by some fact, unless the next name is missing."""
    if second.place.role == "theorem":
        return True
    written = second.link.left.text.strip()
    successor = re.sub(r"\d+", lambda digits: str(int(digits[0][:9]) + 1), written)
    return successor != written and successor not in second.link.chain.formula.text and memory.is_written(successor)


def _has_a_sibling(checked: Checked, name: Term, memory: Memory) -> bool:
    """Whether, in a theorem, another name with its subscript has a formula in the proof, as `b_n` may beside `a_n`."""
    own = memory.symbols.get(letter_of(name))
    if checked.place.role != "theorem" or own is None or not own.subscript:
        return False
    siblings = (symbol for symbol in memory.symbols.values() if symbol is not own and symbol.subscript == own.subscript)
    return any(memory.facts.steps(("letter", sibling.name)) for sibling in siblings)
