"""A second look at a chain, with the fixes that the first has found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from verify.audit.checked import Checked
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.evidence.excuses import excuse_for_link
from verify.audit.evidence.innocence import Suspect
from verify.audit.evidence.mending import LEFT, RIGHT, mends, with_side
from verify.audit.evidence.refuting import MENDS_WEIGHED, OUT_OF_A_WRONG_ROW, refute
from verify.audit.evidence.witness import fails_throughout
from verify.kernel.verdicts import Verdict

_BESIDE = "it holds once the wrong rows at it are fixed"


def weigh_with_the_fixes(links: Sequence[Checked], memory: Memory) -> None:
    for into, out in pairwise(links):
        _blame_the_shared_row(into, out, memory)
    for previous, checked, following in zip([None, *links], links, [*links[1:], None], strict=False):
        if checked.verdict is Verdict.UNKNOWN and checked.goal and checked.is_equation and not checked.place.disowned:
            _weigh_beside_a_wrong_row(previous, checked, checked.goal, following, memory)


def _blame_the_shared_row(into: Checked, out: Checked, memory: Memory) -> None:
    """One fix for two links is likelier than one for each."""
    if not (into.goal and into.repair and into.route and out.repair and out.repair.side is into.link.right):
        return
    mended = into.goal._replace(right=out.repair.goal.left)
    if mended.holds(into.route, memory.bench):
        into.repair = replace(out.repair, goal=mended)
        out.repair, out.follows_wrong, out.reason = None, into.line, OUT_OF_A_WRONG_ROW


def _weigh_beside_a_wrong_row(
    previous: Checked | None, checked: Checked, goal: Goal, following: Checked | None, memory: Memory
) -> None:
    """Two wrong rows may stand together. With the one fixed that another link has shown up, the other shows too."""
    mended, open_sides, lines = goal, [LEFT, RIGHT], []
    for which, neighbour in ((LEFT, previous), (RIGHT, following)):
        repair = neighbour.repair if neighbour else None
        if neighbour and repair and repair.side is (checked.link.left, checked.link.right)[which]:
            mended = with_side(mended, which, repair.goal.left if which == RIGHT else repair.goal.right)
            open_sides.remove(which)
            lines.append(neighbour.line)
    if mended is goal or mended.left.type.shape != mended.right.type.shape:
        return
    attempt = memory.search(checked, *mended[:2]).attempt(mended)
    route = attempt.route
    if route is None and open_sides and attempt.ends and not excuse_for_link(checked, mended, attempt.ends[0], memory):
        found = islice(mends(mended, open_sides[0], attempt.ends[0], memory), MENDS_WEIGHED)
        route = next((mend.route for mend in found if not Suspect(checked, mended, mend, memory).excuse()), None)
    if route is None or excuse_for_link(checked, goal, route, memory):
        return
    if fails_throughout(goal, route, memory.bench) and refute(checked, goal, route, _BESIDE, memory):
        checked.follows_wrong = lines[0] if attempt.route else None
