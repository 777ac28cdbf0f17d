"""Finds a case in which a link is false, and has the kernel replay it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from flint import arb, fmpq

from verify.audit.checked import Witness
from verify.audit.context.goals import Goal
from verify.audit.context.routes import Route
from verify.audit.evidence.plainness import plainest
from verify.audit.formulas import is_kind, names, operators
from verify.audit.trial.bench import ALIAS, NO_VALUE, Bench, agree
from verify.audit.trial.models import MADE_UP
from verify.audit.trial.worlds import Range
from verify.kernel.build import make
from verify.kernel.evaluate import Point, evaluate
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted, replay
from verify.kernel.terms import Term
from verify.kernel.values import Value
from verify.results import Plot
from verify.syntax.printer import shown, shown_case

_PLOT_POINTS = 49
_READABLE_BITS = 64  # a side that is a longer fraction is shown by its first digits
_DRAWS = 8


def fails_throughout(goal: Goal, route: Route, bench: Bench) -> bool:
    """False if the link holds on part of the domain, which may be all that its author means."""
    try:
        samples = list(islice(bench.samples(*goal.sides(route, bench), route.mode), _DRAWS))
    except NO_VALUE:
        return False
    failures = sum(agree(sample.left, sample.right, roughly=True) is False for sample in samples)
    has_counts = any(letter.type.is_whole for side in goal[:2] for letter in route.apply(side).free)
    return failures > 0 and failures >= len(samples) * (0.5 if has_counts else 1)


def find_witness(goal: Goal, route: Route, bench: Bench, relation: str = "eq") -> Witness | None:
    """Small whole numbers are tried first, so that the author can check the case by hand."""
    try:
        written = _compared(*goal.sides(route, bench), bench)
        left, right = (bench.instance(side, route.mode) for side in written)
        statement = make(relation, left, right)
        obligation = Obligation(make("surely", statement) if statement.varies else statement)
    except NO_VALUE:
        return None
    plain = islice(bench.samples(*written, route.mode, Range.PLAIN), _DRAWS)
    for sample in chain(plain, islice(bench.samples(*written, route.mode), _DRAWS)):
        if relation == "eq" and agree(sample.left, sample.right, roughly=True) is not False:
            continue
        evidence = replay(obligation, sample.world.case(obligation.variables))
        if isinstance(evidence, Refuted):
            notes, values = list(_notes(written, route)), (sample.left, sample.right)
            if not notes and not _is_slow(left, right):  # else it cannot be checked by hand, however small
                evidence = plainest(obligation, evidence, bench, route.mode, sample.world.seed)
                values = _values(left, right, evidence.case)
            case = evidence.case
            sides = [shown(value, _READABLE_BITS) for value in values]
            return Witness(_as_on_the_page(shown_case(case)), sides, notes, _plot(left, right, case))
    return None


def _is_slow(left: Term, right: Term) -> bool:
    return not (operators(left) | operators(right)).isdisjoint(("integral", "series"))


def _values(left: Term, right: Term, case: Case) -> tuple[Value, Value]:
    """Where the sides are random, at an outcome that tells them apart."""
    whole = Point(case.values, case.outcomes)
    points = [point for _, point in whole.each_outcome()] if case.outcomes else [whole]
    pairs = [(point.value(left), point.value(right)) for point in points]
    return next((pair for pair in pairs if agree(*pair) is False), pairs[0])


def _compared(left: Term, right: Term, bench: Bench) -> tuple[Term, Term]:
    """Two distributions of one family differ in a parameter."""
    if is_kind(left, "law") and right.op == "apply" and (left.data, len(left.args)) == (right.data, len(right.args)):
        for pair in zip(left.args, right.args, strict=True):
            if pair[0].type.shape == pair[1].type.shape and not bench.holds(*pair):
                return pair
    return left, right


def _as_on_the_page(values: dict[str, Any]) -> dict[str, Any]:
    def renamed(name: str) -> str:
        letter, _, mark = name.partition(ALIAS)
        return f"another {letter}" if mark.startswith("'") else letter

    return {
        renamed(name): [_as_on_the_page(outcome) for outcome in value] if name == "outcomes" else value
        for name, value in values.items()
        if not name.startswith(MADE_UP)
    }


def _notes(sides: tuple[Term, Term], route: Route) -> Iterator[str]:
    functions = dict.fromkeys(part.data.name.replace("#", "i") for part in names(*sides).values() if part.op == "apply")
    if functions:
        yield f"the counterexample takes an arbitrary choice of {', '.join(f'`{name}`' for name in functions)}"
    kinds = {part.data.kind for side in sides for part in side.walk() if part.op == "over"}
    if "lim" in kinds:
        yield "a limit is taken to be the value very near its point"
    unsummed = not route.mode.true_integrals and any(operators(side) & {"integral", "series"} for side in sides)
    if kinds - {"lim"} or unsummed:
        yield "the counterexample sums or integrates over two points"


def _plot(left: Term, right: Term, case: Case) -> Plot | None:
    letters = list({**left.free, **right.free})
    if (
        len(letters) != 1
        or letters[0].type.kind != "real"
        or not (letters[0].type.is_scalar and left.type.is_scalar)
        or _is_slow(left, right)
    ):
        return None
    name = letters[0].data
    reach = 2 * abs(case.values[name]) + 1
    points = [reach * fmpq(2 * k - _PLOT_POINTS + 1, _PLOT_POINTS - 1) for k in range(_PLOT_POINTS)]

    def height(side: Term, point: fmpq) -> float | None:
        try:
            value = arb(evaluate(side, {name: point}))
        except NO_VALUE:
            return None
        return float(value) if abs(value) < 1e100 else None

    curves = [[height(side, point) for point in points] for side in (left, right)]
    return Plot(name.partition(ALIAS)[0], [float(point) for point in points], *curves)
