"""A slip in the terms around an ellipsis, which leaves them with no pattern."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from verify.algebra.edits.spelling import Edit, Kind, Spelling
from verify.algebra.replacing import mapped
from verify.audit.checked import Checked, Repair
from verify.audit.context.facts import Fact, Step
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.context.rules import Rule
from verify.audit.evidence.refuting import refute
from verify.audit.notation.model import Reading, Side, UnreadError
from verify.kernel.build import num
from verify.kernel.terms import ShapeError, Term

_DOTS = r"\s*(?:\\[lc]?dots[bc]?\b|\.\.\.)\s*"
_SIGNED_DOTS = re.compile(rf"[-+,]{_DOTS}(?=[-+,])|(?<=[-+,]){_DOTS}[-+,]")
_BROKEN = "the terms around its dots fit no pattern, and one small edit gives them one that makes it hold"
_NEAR = 30  # characters from the dots
_EDITS = 60
_READINGS = 3


def weigh_broken_pattern(checked: Checked, side: Side, memory: Memory) -> None:
    for edit, mended in islice(_patterned(checked, side, memory), _READINGS):
        route = memory.search(checked, *mended[:2]).attempt(mended).route
        if route is not None and not route.equations:
            repair = Repair(side, edit.start, edit.end, edit.replacement, mended)
            for goal, short in _without_the_dots(checked, repair, route, memory):
                if refute(checked, goal, short, _BROKEN, memory, repair):
                    return


def _read(checked: Checked, side: Side, text: str, memory: Memory) -> Goal:
    """Raises UnreadError."""
    return Goal(*memory.page.reread(checked.link, Reading(num(0), num(0)), side, text)[:2])


def _patterned(checked: Checked, side: Side, memory: Memory) -> Iterator[tuple[Edit, Goal]]:
    spelling = Spelling(side.text)
    places = [match.span() for match in _SIGNED_DOTS.finditer(side.text)]
    edits = (
        edit
        for kind in (Kind.SIGN, Kind.POWER, Kind.LETTER)
        for edit in spelling.edits(kind, spelling.symbols())
        if any(start - _NEAR <= edit.start <= end + _NEAR for start, end in places)
    )
    for edit in islice(edits, _EDITS):
        with suppress(UnreadError):
            yield edit, _read(checked, side, edit.applied_to(side.text), memory)


def _without_the_dots(checked: Checked, repair: Repair, route: Route, memory: Memory) -> Iterator[tuple[Goal, Route]]:
    """Whatever the dots were meant to stand for, at the smallest size they stand for nothing."""
    side, text = repair.side, repair.side.text
    fixed = text[: repair.start] + repair.replacement + text[repair.end :]
    sizes = [letter for term in repair.goal[:2] for letter in term.free if letter.type.kind == "dim"]
    for dots in (rf"[-+,]{_DOTS}(?=[-+,])", rf"(?<=[-+,]){_DOTS}[-+,]"):
        with suppress(UnreadError, ShapeError):
            printed, right = (_shortened(checked, side, re.sub(dots, "", each), memory) for each in (text, fixed))
            for size, count in ((size, num(count)) for size in dict.fromkeys(sizes) for count in (2, 3, 4)):
                short = route.then(
                    Step(Fact(size, count, "premise", f"`{size.data}` = {count.data}"), Rule(size, count))
                )
                if right.holds(short, memory.bench):
                    yield printed, short


def _shortened(checked: Checked, side: Side, text: str, memory: Memory) -> Goal:
    """Away from its dots, `x_1` is read as a letter of its own."""

    def entry(part: Term) -> Term | None:
        numbered = re.fullmatch(r"(.+)_(\d)", part.data) if part.op == "var" else None
        family = memory.symbols.get(f"{numbered[1]}_#") if numbered else None
        return family.at(num(int(numbered[2]))) if numbered and family else None

    goal = _read(checked, side, text, memory)
    return Goal(mapped(goal.left, entry), mapped(goal.right, entry))
