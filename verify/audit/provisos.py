"""What a link that holds at the samples owes to the way in which they were drawn.

Each such debt is told in the link's reading. One that neither the page nor custom covers withholds the confirmation.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from verify.audit.checked import Checked
from verify.audit.context.circumstances import Circumstance
from verify.audit.context.goals import Goal
from verify.audit.context.memory import Memory
from verify.audit.context.routes import Route
from verify.audit.formulas import is_kind, letter_of, names, operators
from verify.audit.trial.bench import Agreement, Bench, agree
from verify.audit.trial.events import Liberty
from verify.kernel.build import make, substitute
from verify.kernel.terms import Term
from verify.kernel.verdicts import Verdict

_POSITIVE_BY_CUSTOM = (r"\sigma", r"\tau", r"\lambda", r"\nu", r"\kappa", r"\omega", "s", "n", "N", "k", "r", "p")
_SAMPLES = 2


class Proviso(NamedTuple):
    text: str
    is_granted: bool


def note_provisos(checked: Checked, goal: Goal, route: Route, memory: Memory) -> None:
    sides = route.apply(goal.left), route.apply(goal.right)
    found = [*_signs(checked, goal, route, memory), *_liberties(checked, goal, route, memory), *_domains(goal)]
    if route.mode.independent:
        random = {f"`{letter.data}`": None for side in sides for letter in side.free if letter.varies}
        found.append(Proviso(f"there is independence among {', '.join(random)}", True))
    if wanting := [proviso.text for proviso in found if not proviso.is_granted]:
        checked.route, checked.ends, checked.suspicion = None, [], 0.3
        checked.settle(Verdict.UNKNOWN, f"an unstated condition: it holds if {' and '.join(wanting)}")
    else:
        checked.provisos = [f"it is taken that {proviso.text}" for proviso in found]


def _positive(letter: Term, checked: Checked, memory: Memory) -> Proviso:
    symbol = memory.symbols.get(letter.data)
    is_customary = (symbol.letter if symbol else letter.data) in _POSITIVE_BY_CUSTOM
    return Proviso(f"`{letter.data}` is positive", is_customary or checked.place.excludes_zero)


def _signs(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    """Letters are drawn positive, so `sqrt(a^2)` comes out as `a`."""
    sides = [route.apply(side) for side in goal[:2]]
    if goal.varying or route.equations or route.mode.true_integrals:
        return
    roots = [part for side in sides if operators(side) & {"sqrt", "pow"} for part in side.walk() if _is_a_root(part)]
    for letter in {letter: None for root in roots for letter in root.args[0].free}:
        is_free = memory.bench.properties[letter.data].isdisjoint(("positive", "nonnegative", "probability"))
        if is_free and letter.type.is_scalar and not letter.type.is_whole:
            turned = (substitute(side, {letter: make("neg", letter)}) for side in goal.sides(route, memory.bench))
            if _differ(*turned, route=route, bench=memory.bench):
                yield _positive(letter, checked, memory)


def _is_a_root(term: Term) -> bool:
    return term.op == "sqrt" or (term.op == "pow" and "div" in operators(term.args[1]))


def _differ(left: Term, right: Term, route: Route, bench: Bench) -> bool:
    samples = islice(bench.samples(left, right, route.mode), _SAMPLES)
    return any(agree(sample.left, sample.right, roughly=True) is False for sample in samples)


def _liberties(checked: Checked, goal: Goal, route: Route, memory: Memory) -> Iterator[Proviso]:
    sides = route.apply(goal.left), route.apply(goal.right)
    if route.equations or not any(is_kind(part, "probability", "function") for part in names(*sides).values()):
        return
    taken = memory.bench.liberties(*sides)
    if not taken or goal.agreement(route.under(route.mode._replace(wary=True)), memory.bench) is Agreement.HOLDS:
        return
    for liberty, subject in taken:
        name = letter_of(subject)
        if liberty is Liberty.POSITIVE:
            yield _positive(subject, checked, memory)
        elif liberty is Liberty.WHOLE:
            yield Proviso(f"`{name}` takes whole values", True)
        else:
            are_values = not name[:1].isupper()  # the `x_i` of `p(x_i)` are the values that a variable can take
            is_said = Circumstance.PARTITION in checked.place.said
            yield Proviso(f"exactly one of the `{name.replace('#', 'i')}` occurs", are_values or is_said)


def _domains(goal: Goal) -> Iterator[Proviso]:
    """Sets that go by a name alone are all sampled at the same two points."""
    left, right = (_named_domains(side) for side in goal[:2])
    for variable in (variable for variable in left if variable in right):
        if left[variable].isdisjoint(right[variable]):
            first, second = min(left[variable]), min(right[variable])
            yield Proviso(f"`{first}` and `{second}` are the same set", False)


def _named_domains(side: Term) -> dict[Term, set[str]]:
    found: dict[Term, set[str]] = {}
    for part in side.walk() if "over" in operators(side) else ():
        if part.op == "over" and part.data.kind != "lim" and part.data.domain:
            found.setdefault(part.args[0], set()).add(part.data.domain)
    return found
