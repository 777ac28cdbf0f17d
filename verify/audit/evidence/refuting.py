"""The last step for a link that the evidence condemns: it is refuted only if a counterexample is in hand."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from verify.algebra.edits.spelling import Kind
from verify.audit.checked import Checked, Repair
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.evidence.mending import Mend, any_repair, spelled
from verify.audit.evidence.witness import fails_throughout, find_witness
from verify.kernel.verdicts import Verdict

ONE_EDIT = "one small edit makes it hold"
MENDS_WEIGHED = 4
OUT_OF_A_WRONG_ROW = "its left side is the wrong row"
OPERATOR_OF = {"<": "lt", ">": "lt", "<=": "le", ">=": "le", "!=": "ne"}  # with the smaller side on the left


def refute(checked: Checked, goal: Goal, route: Route, why: str, memory: Memory, repair: Repair | None = None) -> bool:
    op = checked.link.relation.op
    witness = find_witness(goal, route, memory.bench, OPERATOR_OF.get(op, "eq"))
    if witness is None:
        return False
    if op in (">", ">=") and witness.sides:
        witness.sides, witness.plot = witness.sides[::-1], None
    checked.witness, checked.route, checked.repair, checked.suspicion = witness, route, repair, None
    checked.settle(Verdict.REFUTED, why)
    return True


def refute_by_its_mend(checked: Checked, goal: Goal, mend: Mend, memory: Memory) -> bool:
    if not fails_throughout(goal, mend.route, memory.bench):
        return False
    # A factor that one term lacks has often been shut inside the bracket of its neighbour.
    kinds = [Kind.BRACKET] if mend.slip.kind is Kind.FACTOR else []
    repair = any_repair(checked, mend.which, goal, mend.route, kinds, memory) or spelled(checked, mend, memory)
    if repair is None:
        return False
    if refute(checked, goal, mend.route, ONE_EDIT, memory, repair):
        return True
    # The kernel may be unable to enclose an integral that a definition brought in, and that the step does not need.
    needed = checked.search.shortened(mend.goal, mend.route) if checked.search else mend.route
    return needed != mend.route and refute(checked, goal, needed, ONE_EDIT, memory, repair)


def first_repair(checked: Checked, found: Iterable[Mend], memory: Memory) -> Repair | None:
    return next(filter(None, (spelled(checked, mend, memory) for mend in islice(found, MENDS_WEIGHED))), None)


def suspect(checked: Checked, suspicion: float, reason: str | None = None) -> None:
    if checked.verdict is Verdict.UNKNOWN and suspicion > (checked.suspicion or 0):
        checked.suspicion, checked.reason = round(suspicion, 2), reason or checked.reason
