"""Weighs the evidence that a failing link was meant to follow. Only then is it refuted; otherwise it is a suspect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from verify.algebra.edits.spelling import Kind
from verify.audit.arithmetic import Closeness, closeness, decimals, in_other_units, is_arithmetic
from verify.audit.checked import Checked, Repair, Witness
from verify.audit.context.discourse import Stance
from verify.audit.context.facts import Step
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.excuses import Excuse, changes_limits, excuse_for_link, excuse_for_slip, is_understood
from verify.audit.evidence.grafting import Graft
from verify.audit.evidence.mending import LEFT, RIGHT, Mend, any_repair, mends, spelled, with_side
from verify.audit.evidence.witness import fails_throughout, find_witness
from verify.audit.formulas import has_integrals, is_constant, is_kind, is_name, key_of, names
from verify.audit.notation.model import ShapeClashError, UnreadError
from verify.audit.trial.bench import Agreement
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.syntax.latex.printer import latex

_MISCOPIED = (Kind.SIGN, Kind.POWER, Kind.NUMBER)
_TEXT_ONLY = (Kind.BRACKET, Kind.TRANSPOSE, Kind.ORDER)
_FOR_A_CLASH = (Kind.TRANSPOSE, Kind.POWER, Kind.ORDER, Kind.LETTER)
_RELATIONS = {"<": "lt", ">": "lt", "<=": "le", ">=": "le", "!=": "ne"}
_MOST_STRANGERS = 3  # names on one side only, beyond which no one edit can mend a link
_MENDS_WEIGHED = 4


def weigh_chain(links: Sequence[Checked], memory: Memory) -> None:
    for position, checked in enumerate(links):
        if checked.holds or checked.verdict is Verdict.REFUTED or checked.place.disowned:
            continue
        following = links[position + 1] if position + 1 < len(links) else None
        if following is not None and _is_a_wrong_row(checked, following, memory):
            continue
        if isinstance(checked.unread, ShapeClashError):
            _weigh_clash(checked, checked.unread, memory)
        elif checked.goal is not None and checked.ends:
            previous = links[position - 1] if position else None
            sides = _suspected_sides(checked.goal, previous, following)
            _weigh(checked, checked.goal, previous, sides, memory)
            if checked.verdict is Verdict.UNKNOWN and len(links) > 1 and checked.link.relation.op == "=":
                _weigh_what_is_copied(checked, checked.goal, sides[0], memory)
            if previous and previous.repair and previous.repair.side is checked.link.left:
                _trace_to_the_row_above(checked, checked.goal, previous, previous.repair, memory)


def _suspected_sides(goal: Goal, previous: Checked | None, following: Checked | None) -> tuple[int, ...]:
    """The likelier first. A row that a confirmed link leads to is right, and one that leads to none is in doubt."""
    if (previous is not None and previous.holds) or goal.left.nodes < 3:
        return (RIGHT,)
    is_left = previous is not None and (
        previous.verdict is Verdict.UNKNOWN or (following is not None and following.holds)
    )
    return (LEFT, RIGHT) if is_left else (RIGHT, LEFT)


def _trace_to_the_row_above(checked: Checked, goal: Goal, previous: Checked, repair: Repair, memory: Memory) -> None:
    """One wrong row is one finding, though it breaks the link out of it too."""
    mended = goal._replace(left=repair.goal.right)
    if checked.verdict is Verdict.UNKNOWN and (route := memory.search(checked, *mended[:2]).attempt(mended).route):
        _refute(checked, goal, route, None, "", memory)
    if checked.verdict is Verdict.REFUTED:
        checked.repair, checked.follows_wrong, checked.reason = None, previous.line, "its left side is the wrong row"


def weigh_second_value(rows: Sequence[Checked], memory: Memory) -> None:
    """A display that lists one formula for each of several names must not give two to one of them."""
    if len(rows) < 2 or any(row.chain_length > 1 or not row.goal or row.goal.left.op != "var" for row in rows):
        return
    *_, first, second = rows
    if not (first.goal and second.goal) or first.goal.left is not second.goal.left or second.link.chain.joint != "row":
        return
    is_a_list = second.place.role == "theorem" or (len(rows) > 2 and first.verdict is Verdict.DEFINITION)
    is_plain = all(row.is_equation and not row.link.chain.tag and not row.link.chain.words for row in rows)
    if second.holds or second.verdict is Verdict.REFUTED or not (is_a_list and is_plain):
        return
    values = Goal(first.goal.right, second.goal.right)
    if any(is_constant(value) or first.goal.left in value.free for value in values[:2]):
        return
    others = {row.goal.left for row in rows[:-2] if row.goal} - {first.goal.left}
    if len(others) == len(rows) - 2 and values.left.type.shape == values.right.type.shape:
        attempt = memory.search(second, values.left, values.right).attempt(values)
        if attempt.route is None and attempt.ends and (len(rows) > 2 or _is_another_names(second, memory)):
            why = f"line {first.line} gives `{first.goal.left.data}` another value"
            _refute(second, values, attempt.ends[0], None, why, memory)


def _is_another_names(checked: Checked, memory: Memory) -> bool:
    """Whether a subscripted sibling of its name has a formula on the page, as `b_n` may beside `a_n`."""
    assert checked.goal is not None
    own = memory.symbols.get(checked.goal.left.data)
    siblings = [
        symbol
        for symbol in memory.symbols.values()
        if own and symbol is not own and own.subscript and symbol.subscript == own.subscript
    ]
    return any(memory.facts.steps(("letter", sibling.name)) for sibling in siblings)


def _weigh(checked: Checked, goal: Goal, previous: Checked | None, sides: Sequence[int], memory: Memory) -> None:
    if _is_wrong_arithmetic(checked, goal, memory) or checked.link.relation.op not in ("=", "~", "propto"):
        return
    near = [route for route in checked.ends[:2] if _strangers(goal, route) <= _MOST_STRANGERS]
    excuses = {route: excuse_for_link(checked, goal, route, memory) for route in near}
    routes = [route for route, excuse in excuses.items() if not (excuse and excuse.final)]
    if not routes or any(excuse and excuse.final and route.steps for route, excuse in excuses.items()):
        return
    excuse = excuses[routes[0]]
    found = (mend for route in routes for which in sides for mend in mends(goal, which, route, memory))
    doubtful: list[tuple[Mend, Excuse]] = []
    for mend in islice(found, _MENDS_WEIGHED):
        doubt = excuse or excuses[mend.route] or excuse_for_slip(checked, goal, mend, memory)
        if doubt is None and _refute_with(checked, goal, mend, memory):
            return
        doubtful += [(mend, doubt)] if doubt else []
    # Where the page accounts for every letter, none can have been put for another.
    is_open = excuse is None and all(mend.slip.kind is Kind.LETTER for mend, _ in doubtful)
    if (
        is_open
        and is_understood(checked, goal, routes[0], previous, memory)
        and fails_throughout(goal, routes[0], memory.bench)
    ):
        repair = spelled(checked, doubtful[0][0], memory) if doubtful else None
        repair = repair or any_repair(checked, RIGHT, goal, routes[0], [Kind.BRACKET], memory)
        if _refute(checked, goal, routes[0], repair, "the page accounts for everything in it", memory):
            return
    if checked.verdict is Verdict.UNKNOWN and doubtful:
        doubt = doubtful[0][1]
        checked.suspicion, checked.reason = doubt.suspicion, f"one edit from holding: but {doubt.reason}"
    elif checked.verdict is Verdict.UNKNOWN and checked.suspicion is None:
        checked.suspicion = round(0.3 / (1 + _strangers(goal, routes[0])) + 0.1 * (checked.position > 0), 2)


def _weigh_what_is_copied(checked: Checked, goal: Goal, which: int, memory: Memory) -> None:
    """Grants the step whatever it puts in from elsewhere, and looks for a slip in the rest."""
    graft = Graft(*(goal[:2] if which == RIGHT else (goal.right, goal.left)))
    granted = with_side(goal, 1 - which, graft.result)
    if not graft.granted or checked.follows_wrong or granted.agreement(Route(), memory.bench) is not Agreement.FAILS:
        return
    search = memory.search(checked, granted.left, granted.right)
    attempt = search.attempt(granted)
    if attempt.route is not None or excuse_for_link(checked, granted, Route(), memory):
        return
    for mend in islice(mends(granted, which, Route(), memory, _MISCOPIED), _MENDS_WEIGHED):
        changed = [part for pair in graft.granted for part in pair]
        if any(part in mend.slip.old.walk() and part in (mend.slip.old, *mend.slip.old.args[-1:]) for part in changed):
            continue
        if not excuse_for_slip(checked, granted, mend, memory) and _refute_with(checked, granted, mend, memory):
            assert checked.witness is not None
            pairs = (f"`{latex(old)}` is taken to be `{latex(new)}`, as the step has it" for old, new in graft.granted)
            checked.witness.notes += pairs
            return


def _strangers(goal: Goal, route: Route) -> int:
    return min(len(names(r.apply(goal.left)).keys() ^ names(r.apply(goal.right)).keys()) for r in (route, Route()))


def _refute_with(checked: Checked, goal: Goal, mend: Mend, memory: Memory) -> bool:
    if not fails_throughout(goal, mend.route, memory.bench):
        return False
    repair = spelled(checked, mend, memory)
    return repair is not None and _refute(checked, goal, mend.route, repair, "one small edit makes it hold", memory)


def _refute(checked: Checked, goal: Goal, route: Route, repair: Repair | None, why: str, memory: Memory) -> bool:
    witness = find_witness(goal, route, memory.bench, _RELATIONS.get(checked.link.relation.op, "eq"))
    if witness is not None:
        checked.witness, checked.route, checked.repair, checked.suspicion = witness, route, repair, None
        checked.settle(Verdict.REFUTED, why)
    return witness is not None


def _is_a_wrong_row(into: Checked, out: Checked, memory: Memory) -> bool:
    """Whether the rows before and after a row agree with each other, and it agrees with neither."""
    if out.holds or into.link.relation.op not in ("=", "~") or out.link.relation.op not in ("=", "~"):
        return False
    try:
        before = into.goal.left if into.goal else memory.page.term(into.link.chain, into.link.left)
        after = out.goal.right if out.goal else memory.page.term(out.link.chain, out.link.right)
    except UnreadError:
        return False
    if before.type.shape != after.type.shape or (is_constant(before) != is_constant(after) and not is_name(before)):
        return False
    across = Goal(before, after)
    route = memory.search(into, before, after).attempt(across).route
    if route is None:
        return False
    why = "the rows before and after it agree with each other"
    if into.goal is None or out.goal is None:
        clash = into.unread
        repair = isinstance(clash, ShapeClashError) and any_repair(into, RIGHT, across, route, _FOR_A_CLASH, memory)
        if not repair or not isinstance(clash, ShapeClashError):
            return False
        _refute_clash(into, clash, repair)
        return True
    row = into.goal.right
    if (is_name(row) and row.nodes < 3) or (is_constant(row) and not is_constant(before)) or out.goal.left is not row:
        return False
    search = memory.search(into, before, row, after)
    for goal, link in ((into.goal, into), (out.goal, out)):
        full = search.expanded(goal, before, after, start=route)
        full = link.ends[0].under(route.mode) if link.ends and not across.holds(full, memory.bench) else full
        if link.ends and link.ends[0].mode.true_integrals:
            full = full.under(link.ends[0].mode)
        if goal.agreement(full, memory.bench) is not Agreement.FAILS or not fails_throughout(goal, full, memory.bench):
            return False
        if changes_limits(goal, full):
            return False
        link.route = full
    assert into.route is not None and out.route is not None
    if (
        decimals(into.link)
        and closeness(into.link, *into.goal.sides(into.route, memory.bench), memory.bench, route.mode)
        is not Closeness.APART
    ):
        return False
    found = (
        m for m in mends(into.goal, RIGHT, into.route, memory) if not excuse_for_slip(into, into.goal, m, memory, True)
    )
    repair = next(filter(None, (spelled(into, mend, memory) for mend in islice(found, _MENDS_WEIGHED))), None)
    repair = repair or any_repair(into, RIGHT, into.goal, into.route, _TEXT_ONLY, memory)
    familiar = names(into.route.apply(row)).keys() <= names(*map(into.route.apply, (before, after))).keys()
    if repair is None and not (familiar and is_understood(into, into.goal, into.route, None, memory, bridged=True)):
        into.route = out.route = None
        if into.verdict is Verdict.UNKNOWN:
            into.suspicion, into.reason = 0.7, f"an odd row: {why}"
        return False
    if not _refute(into, into.goal, into.route, repair, why, memory):
        return False
    into.follows_wrong = None
    if _refute(out, out.goal, out.route, None, "its left side is the wrong row", memory):
        out.follows_wrong = into.line
    return True


def _is_wrong_arithmetic(checked: Checked, goal: Goal, memory: Memory) -> bool:
    """Whether it is a link between numbers, as written or with a worked example's numbers put in. Those need no edit."""
    route = checked.ends[0]
    if not any(is_arithmetic(end.apply(goal.left), end.apply(goal.right)) for end in checked.ends[:1]):
        return False
    left, right = route.apply(goal.left), route.apply(goal.right)
    if goal.left.nodes == goal.right.nodes == 1 and not route.steps:
        return True  # `0 = 1` is shown only to be rejected
    if route.steps:
        is_local = all(f.scope == checked.place.scope or not is_constant(f.right) for f in route.facts)
        is_claim = checked.stance not in (Stance.SUPPOSES, Stance.DEFINES, Stance.EXPLAINS) or checked.position > 0
        is_reused = is_name(goal.left) and checked.position == 0 and not _is_evaluated(goal.left, route)
        gives_a_number = is_arithmetic(goal.left) or is_arithmetic(goal.right)
        is_latest = all(_is_the_latest(step, memory) for step in route.steps)
        if is_reused or not (is_local and is_claim and gives_a_number and is_latest) or checked.place.is_conditional:
            return True
        if any(fact.special or fact.unsure for fact in route.facts):
            return True
    if changes_limits(goal, route) or (not route.mode.true_integrals and has_integrals(left, right)):
        return False
    units = zip(in_other_units(left), in_other_units(right), strict=True)
    pairs = [(left, right), *(pair for pair in units if pair != (left, right))]
    if checked.link.relation.op in _RELATIONS:
        if len(pairs) == 1:
            _refute(checked, goal, route, None, "it is arithmetic", memory)
        return True
    rounding = decimals(checked.link) or checked.link.relation.op == "~="
    for pair in pairs:
        near = rounding and closeness(checked.link, *pair, memory.bench, route.mode) is not Closeness.APART
        if near or memory.bench.holds(*pair, route.mode):
            checked.suspicion = 0.2
            checked.settle(
                Verdict.UNKNOWN, f"rounding or units: it is {Closeness.NEAR.value if near else 'true in other units'}"
            )
            return True
    found = (mend for which in (RIGHT, LEFT) for mend in mends(goal, which, route, memory))
    repair = next(filter(None, (spelled(checked, mend, memory) for mend in islice(found, _MENDS_WEIGHED))), None)
    _refute(checked, goal, route, repair, "it is arithmetic", memory)
    return True


def _is_the_latest(step: Step, memory: Memory) -> bool:
    """Whether the page has not defined the same name anew since."""
    later = [other.fact for other in memory.facts.steps(step.rule.key) if other.fact.order > step.fact.order > 0]
    return not any(fact.kind != "step" or fact.scope != step.fact.scope or fact.unsure for fact in later)


def _is_evaluated(name: Term, route: Route) -> bool:
    """Whether it is a function of the page at given arguments, rather than a name that may be used anew."""
    return is_kind(name, "function") and any(rule.key == key_of(name) and rule.parameters for _, rule in route.steps)


def _weigh_clash(checked: Checked, clash: ShapeClashError, memory: Memory) -> None:
    if not clash.declared or checked.link.relation.op != "=":
        return
    which = RIGHT if clash.side is checked.link.right else LEFT
    repair = None
    try:
        other = memory.page.term(checked.link.chain, checked.link.left if which == RIGHT else checked.link.right)
    except UnreadError:
        pass
    else:
        goal = Goal(other, other)
        route = memory.search(checked, other).expanded(with_side(goal, which, other))
        repair = any_repair(checked, which, goal, route, _FOR_A_CLASH, memory)
    _refute_clash(checked, clash, repair)


def _refute_clash(checked: Checked, clash: ShapeClashError, repair: Repair | None) -> None:
    checked.witness, checked.repair = Witness(dict(clash.shapes)), repair
    checked.settle(Verdict.REFUTED, f"its shapes cannot fit: {clash.problem.message}")
