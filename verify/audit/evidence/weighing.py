"""Weighs the evidence that a failing link was meant to follow. Only then is it refuted; otherwise it is a suspect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from verify.algebra.edits.spelling import Kind
from verify.audit.checked import Checked
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.excuses import Excuse, excuse_for_link, is_understood
from verify.audit.evidence.grafting import Graft
from verify.audit.evidence.innocence import Suspect
from verify.audit.evidence.inverses import weigh_lost_inverse
from verify.audit.evidence.mending import LEFT, RIGHT, Mend, any_repair, mends, with_side
from verify.audit.evidence.neighbours import weigh_with_the_fixes
from verify.audit.evidence.numbers import is_between_numbers, weigh_numbers
from verify.audit.evidence.patterns import weigh_broken_pattern
from verify.audit.evidence.properties import property_that_explains
from verify.audit.evidence.refuting import MENDS_WEIGHED, first_repair, refute, refute_by_its_mend, suspect
from verify.audit.evidence.rows import refute_an_odd_row, refute_the_link_out_of, weigh_clash
from verify.audit.evidence.slips import Slip
from verify.audit.evidence.witness import fails_throughout
from verify.audit.formulas import is_name, names
from verify.audit.notation.model import ShapeClashError, UnreadError
from verify.audit.trial.bench import Agreement
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict
from verify.syntax.latex.ellipses import UNCLEAR_DOTS
from verify.syntax.latex.printer import latex

_MISCOPIED = (Kind.SIGN, Kind.POWER, Kind.NUMBER)
_DOUBTFUL = 0.4  # the suspicion of a link that one edit would mend
_MOST_STRANGERS = 3  # names on one side only, beyond which no one edit can mend a link


def weigh_chain(links: Sequence[Checked], memory: Memory) -> None:
    for previous, checked, following in zip([None, *links], links, [*links[1:], None], strict=False):
        if checked.holds or checked.verdict is Verdict.REFUTED or checked.place.disowned:
            continue
        if "?" in checked.link.relation.note or _may_go_on_from_an_aside(checked, memory):
            continue
        if following is not None and refute_an_odd_row(checked, following, memory):
            continue
        goal, op = checked.goal, checked.link.relation.op
        if isinstance(checked.unread, ShapeClashError):
            weigh_clash(checked, checked.unread, memory)
        elif checked.unread and op == "=" and checked.unread.problem.message == UNCLEAR_DOTS:
            weigh_broken_pattern(checked, checked.unread.side, memory)
        if goal is None or not checked.ends:
            continue
        if is_between_numbers(goal, checked.ends[0]):
            weigh_numbers(checked, goal, checked.ends[0], memory)
        elif op in ("=", "~", "propto"):
            sides = _suspected_sides(goal, previous, following)
            is_in_doubt = previous is not None and previous.verdict is Verdict.UNKNOWN
            _weigh_edits(checked, goal, sides, previous is not None and previous.holds, memory)
            if checked.verdict is Verdict.UNKNOWN:
                _weigh_other_readings(checked, sides, memory)
            if checked.verdict is Verdict.UNKNOWN and len(links) > 1 and op == "=":
                _weigh_what_is_copied(checked, goal, LEFT if is_in_doubt and LEFT in sides else sides[0], memory)
            if checked.verdict is Verdict.UNKNOWN and len(links) > 1 and op == "=" and not checked.is_laid_down:
                weigh_lost_inverse(checked, goal, memory)
        if previous and previous.repair and previous.repair.side is checked.link.left:
            refute_the_link_out_of(previous, previous.repair, checked, goal, memory)
    weigh_with_the_fixes(links, memory)


def _may_go_on_from_an_aside(checked: Checked, memory: Memory) -> bool:
    """A row under `a = b, where c = d` is read as going on from `b`. Its author may have meant `d`."""
    chain = checked.link.chain
    if chain.passes is None or checked.link.left is not chain.sides[0] or checked.goal is None:
        return False
    try:
        rival = checked.goal._replace(left=memory.page.term(chain.passes, chain.passes.sides[-1]))
    except UnreadError:
        return False
    return memory.search(checked, rival.left, rival.right).attempt(rival).route is not None


def _suspected_sides(goal: Goal, previous: Checked | None, following: Checked | None) -> tuple[int, ...]:
    """The likelier first. A row is right if a confirmed link leads to it, and in doubt if a suspect does."""
    if (previous is not None and previous.holds) or goal.left.nodes < 3:
        return (RIGHT,)
    goes_on = following is not None and following.holds
    return (
        (LEFT, RIGHT) if previous is not None and (goes_on or (previous.suspicion or 0) >= _DOUBTFUL) else (RIGHT, LEFT)
    )


def _weigh_edits(checked: Checked, goal: Goal, sides: Sequence[int], is_on_course: bool, memory: Memory) -> None:
    """`is_on_course`: the link before it is confirmed."""
    restates = checked.position == 0 and is_name(goal.left)
    is_near = len(goal.left.free.keys() ^ goal.right.free.keys()) <= _MOST_STRANGERS and not restates
    as_written = [Route()] if is_near and goal.agreement(Route(), memory.bench) is Agreement.FAILS else []
    tried = dict.fromkeys([*checked.ends[:2], *as_written])
    near = [route for route in tried if _strangers(goal, route) <= _MOST_STRANGERS]
    excuses = {route: excuse_for_link(checked, goal, route, memory) for route in near}
    routes = [route for route, excuse in excuses.items() if not (excuse and excuse.final)]
    if not routes or (near[0].steps and near[0] not in routes):
        return
    fullest = routes[0]
    routes.sort(key=lambda route: route.mode.true_integrals)  # the quick ones first
    found = (mend for route in routes for which in sides for mend in mends(goal, which, route, memory))
    excused: list[tuple[Mend, Excuse]] = []
    for mend in islice(found, MENDS_WEIGHED):
        if excuse := excuses[fullest] or excuses[mend.route] or Suspect(checked, goal, mend, memory).excuse():
            if excuse.covers_all_edits:
                suspect(checked, excuse.suspicion, f"one edit from holding: but {excuse.reason}")
                return
            excused.append((mend, excuse))
        elif refute_by_its_mend(checked, goal, mend, memory):
            return
    # Where the page accounts for every letter, none can have been put for another.
    is_open = is_on_course and excuses[fullest] is None and all(mend.slip.kind is Kind.LETTER for mend, _ in excused)
    if is_open and is_understood(checked, goal, fullest, memory) and fails_throughout(goal, fullest, memory.bench):
        repair = first_repair(checked, (mend for mend, _ in excused), memory)
        repair = repair or any_repair(checked, RIGHT, goal, fullest, [Kind.BRACKET], memory)
        refute(checked, goal, fullest, "the page accounts for everything in it", memory, repair)
    for _, excuse in excused[:1]:
        suspect(checked, excuse.suspicion, f"one edit from holding: but {excuse.reason}")
    if checked.suspicion is None:
        suspect(checked, 0.2 / (1 + _strangers(goal, fullest)) + 0.05 * (checked.position > 0) + 0.1 * is_on_course)


def _weigh_other_readings(checked: Checked, sides: Sequence[int], memory: Memory) -> None:
    """It fails under every reading, so an edit that mends it under any one is evidence."""
    first = checked.reading, checked.goal, checked.ends
    for reading, goal, ends in checked.rivals:
        if ends and goal.left.free.keys() == goal.right.free.keys():
            checked.reading, checked.goal, checked.ends = reading, goal, ends[:1]
            _weigh_edits(checked, goal, sides, False, memory)
            if checked.verdict is Verdict.REFUTED:
                return
    checked.reading, checked.goal, checked.ends = first


def _weigh_what_is_copied(checked: Checked, goal: Goal, which: int, memory: Memory) -> None:
    """Grants the step whatever it puts in from elsewhere, and looks for a slip in the rest."""
    graft = Graft(*(goal[:2] if which == RIGHT else (goal.right, goal.left)))
    granted = with_side(goal, 1 - which, graft.result)
    if not graft.granted or checked.follows_wrong or granted.agreement(Route(), memory.bench) is not Agreement.FAILS:
        return
    if property_that_explains(checked, goal, Route(), memory.bench):
        return
    search = memory.search(checked, granted.left, granted.right)
    if excuse_for_link(checked, granted, Route(), memory) or search.attempt(granted).route is not None:
        return
    put_in = {part for pair in graft.granted for part in pair}
    for mend in islice(mends(granted, which, Route(), memory, _MISCOPIED), MENDS_WEIGHED):
        touches_the_grant = not put_in.isdisjoint((mend.slip.old, *mend.slip.old.args[-1:], *mend.slip.path))
        if touches_the_grant or _may_be_absorbed(mend.slip, put_in) or Suspect(checked, granted, mend, memory).excuse():
            continue
        if refute_by_its_mend(checked, granted, mend, memory) and checked.witness is not None:
            checked.witness.notes += (
                f"`{latex(a)}` is taken to be `{latex(b)}`, as the step has it" for a, b in graft.granted
            )
            return


def _may_be_absorbed(slip: Slip, put_in: set[Term]) -> bool:
    """What a step puts in may be a power of what it replaces, and so change an exponent or a logarithm's factor."""
    shared = next((part for part in reversed((*slip.path, slip.old)) if not put_in.isdisjoint(part.walk())), None)
    if shared is None or shared.op in ("add", "sub"):
        return False
    return shared.op == "pow" or any(part.op == "log" and part.args[0] in put_in for part in shared.walk())


def _strangers(goal: Goal, route: Route) -> int:
    return min(len(names(r.apply(goal.left)).keys() ^ names(r.apply(goal.right)).keys()) for r in (route, Route()))
