"""What one case shows about an obligation. An engine cannot declare a claim false: only this can."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flint import arb, fmpq

from verify.diagnostics import LimitError
from verify.kernel.evaluate import Outcome, Point
from verify.kernel.obligation import Obligation
from verify.kernel.terms import Term
from verify.kernel.values import MATRICES, Truth, UndecidedError, UndefinedError, Value, entries_of


class Case(NamedTuple):
    """A value for each fixed name, and a finite joint law for the random ones."""

    values: Mapping[str, Value]
    outcomes: tuple[Outcome, ...] = ()


@dataclass(frozen=True, slots=True)
class Refuted:
    """The case meets every assumption, and the goal is defined and false there. `part` is the piece that fails."""

    case: Case
    part: Term
    sides: tuple[Value, Value] | None


@dataclass(frozen=True, slots=True)
class Undefined:
    """The case meets every assumption, and the operation `term` in the goal has no value there."""

    case: Case
    term: Term


@dataclass(frozen=True, slots=True)
class Holds:
    exactly: bool  # False where balls only agree


@dataclass(frozen=True, slots=True)
class Unmet:
    assumption: Term


@dataclass(frozen=True, slots=True)
class Undecided:
    reason: str


Judgement = Refuted | Undefined | Holds | Unmet | Undecided


def replay(obligation: Obligation, case: Case) -> Refuted | Undefined | None:
    """The evidence against the obligation that this case gives, if any. The case need not be well formed."""
    if not well_formed(obligation, case):
        return None
    judgement = judge(obligation, case)
    return judgement if isinstance(judgement, Refuted | Undefined) else None


def judge(obligation: Obligation, case: Case, *, careful: bool = False) -> Judgement:
    """As `replay`, for a case that is known to be well formed, and telling apart the ways of showing nothing."""
    point = Point(case.values, case.outcomes, careful)
    met = Truth.TRUE
    try:
        for assumption in obligation.assumptions:
            try:
                met = min(met, point.value(assumption))
            except UndefinedError:
                met = Truth.FALSE
            if met < Truth.LIKELY:
                return Unmet(assumption)
        try:
            holds = point.value(obligation.statement)
        except UndefinedError as error:
            failure: Refuted | Undefined = Undefined(case, error.term or obligation.statement)
        else:
            if holds >= Truth.LIKELY:
                return Holds(exactly=holds is Truth.TRUE and not point.doubts)
            if holds is Truth.UNLIKELY:
                return Undecided("two irrational values are too close to be told apart")
            failure = _refutation(obligation.statement, case, point)
    except (UndecidedError, LimitError) as error:
        return Undecided(str(error))
    if point.doubts and not careful:
        return judge(obligation, case, careful=True)
    if point.doubts:
        return Undecided(f"a case seems to fail, but {point.doubts[0]}")
    return failure if met is Truth.TRUE else Undecided("an assumption holds only as far as intervals can tell")


def well_formed(obligation: Obligation, case: Case) -> bool:
    """Whether each name has a value of its type, and the outcomes are a probability law."""
    if case.outcomes:
        probabilities = [probability for probability, _ in case.outcomes]
        if any(type(p) is not fmpq or p <= 0 for p in probabilities) or sum(probabilities) != 1:
            return False
    sizes = Point(case.values)
    for variable in obligation.variables:
        tables = [values for _, values in case.outcomes] if variable.varies else [case.values]
        if not tables or not all(_fits(table.get(variable.data), variable, sizes) for table in tables):
            return False
    fixed = {variable.data for variable in obligation.variables if not variable.varies}
    return all(fixed.isdisjoint(values) for _, values in case.outcomes)


def _fits(value: Value, variable: Term, sizes: Point) -> bool:
    type_ = variable.type
    if type_.is_whole:
        return type(value) is fmpq and value.q == 1 and (type_.kind == "int" or value >= 1)
    if type_.is_scalar == isinstance(value, MATRICES):
        return False
    if not type_.is_scalar and (value.nrows(), value.ncols()) != tuple(map(sizes.size, type_.shape)):
        return False
    return all(type(entry) is fmpq or (type(entry) is arb and entry.is_finite()) for entry in entries_of(value))


def _refutation(part: Term, case: Case, point: Point) -> Refuted:
    while part.op in ("and", "implies"):
        left, right = part.args
        part = left if part.op == "and" and point.value(left) is Truth.FALSE else right
    has_sides = part.op in ("eq", "ne", "le", "lt", "rounds", "iff")
    return Refuted(case, part, (point.value(part.args[0]), point.value(part.args[1])) if has_sides else None)
