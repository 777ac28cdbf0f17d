"""A function that has lost its inverse, on a page that inverts it. The loss can change how the whole row is read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from verify.audit.checked import Checked, Repair
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.evidence.refuting import ONE_EDIT, refute
from verify.audit.evidence.witness import fails_throughout
from verify.audit.notation.model import Reading, UnreadError
from verify.audit.notation.readings import WITH_SHAPES_GUESSED_ANEW

_PLAIN_FUNCTION = re.compile(r"(?<![A-Za-z\\])[fgh](?=\}?\s*(?:\\left)?\()")


def weigh_lost_inverse(checked: Checked, goal: Goal, memory: Memory) -> None:
    side = checked.link.right
    for function in _PLAIN_FUNCTION.finditer(side.text):
        if "invertible" not in memory.bench.properties[function[0]]:
            continue
        text = f"{side.text[: function.end()]}^{{-1}}{side.text[function.end() :]}"
        for mended in _readings(checked, goal, text, memory):
            route = mended.left is not mended.right and memory.search(checked, *mended[:2]).attempt(mended).route
            if route and not route.equations and fails_throughout(goal, route, memory.bench):
                repair = Repair(side, function.end(), function.end(), "^{-1}", mended)
                if refute(checked, goal, route, ONE_EDIT, memory, repair):
                    return


def _readings(checked: Checked, goal: Goal, text: str, memory: Memory) -> Iterator[Goal]:
    for choices in ((), WITH_SHAPES_GUESSED_ANEW):
        with suppress(UnreadError):
            reading = Reading(goal.left, goal.right, choices=choices)
            yield Goal(*memory.page.reread(checked.link, reading, checked.link.right, text)[:2])
