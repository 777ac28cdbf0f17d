"""The ways to change a draft so that one fact may become true."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from flint import fmpq

from verify.algebra.sampling import forms, lines
from verify.algebra.sampling.draft import HELPER, Draft
from verify.algebra.sampling.forms import Form, Pool
from verify.algebra.sampling.linear import residuals, solve
from verify.algebra.sampling.measures import degree
from verify.algebra.sampling.moments import match_moments
from verify.algebra.sampling.wishes import CONSTANT
from verify.kernel.build import make, num, var
from verify.kernel.terms import MOMENTS, Term, Type
from verify.kernel.values import ONE, Value, entries_of, identity, multiply

Direction = Callable[[Draft, Term, Term], list[Value]]
_FORMS_OF_PROPERTIES: dict[str, tuple[Form, ...]] = {
    "psd": (forms.semidefinite, forms.semidefinite, forms.definite, forms.projector, forms.zero),
    "pd": (forms.definite,),
    "orthogonal": (forms.orthonormal,),
}
_UNDO = {"exp": "log", "log": "exp"}


@dataclass(slots=True)
class Move:
    """`attempt` changes the draft, and yields each time it has something to show. Moves that work gain weight."""

    attempt: Callable[[Draft, Sequence[Wish]], Iterator[None]]
    promise: float
    variable: Term
    climbs: bool = False  # where it fails it still leaves the draft nearer, so the next move starts from there
    wins: float = 0
    tries: int = 0

    @property
    def weight(self) -> float:
        return (self.promise + 4 * self.wins) / (1 + self.tries + 4 * self.tries * (not self.wins))


class Wish:
    """A fact, and the moves towards it. An equation asks its `gap` to be 0, and an inequality asks it to be more."""

    def __init__(self, fact: Term, pools: Sequence[Pool], wholes: Pool) -> None:
        self.fact = fact
        self.relation = fact.args[0] if fact.op == "surely" else fact
        self.variables = [v for v in fact.free if not v.data.endswith(CONSTANT)]
        self.reals = [v for v in self.variables if not v.type.is_whole]
        self.is_equation = self.relation.op == "eq" and self.relation.args[0].type.is_numeric
        self.gap = _gap(self.relation)
        self._pools, self._wholes = pools, wholes
        self._moves: list[Move] | None = None

    @property
    def moves(self) -> list[Move]:
        if self._moves is None:
            self._moves = [move for variable in self.variables for move in self._moves_of(variable)]
        return self._moves

    def _moves_of(self, variable: Term) -> Iterator[Move]:
        if variable.type.is_whole:
            yield Move(partial(self._try_whole_numbers, variable), 3, variable)
            return
        yield from self._redraws(variable)
        fact = self.fact
        if fact.op in _FORMS_OF_PROPERTIES and degree(fact.args[0], (variable,)) == 1:
            yield Move(partial(self._give_property, variable), 30, variable)
        if fact.op in ("psd", "pd") and fact.args[0] is variable:
            yield Move(partial(_raise_diagonal, variable), 3, variable)
        if fact.op in ("eq", "le", "lt") and any(s.op == "rank" and s.args[0] is variable for s in fact.args):
            yield Move(partial(self._give_rank, variable), 30, variable)
        if self.gap is not None and all(part.op != "rank" for part in self.gap.walk()):
            yield from self._solutions(self.gap, variable)

    def _redraws(self, variable: Term) -> Iterator[Move]:
        rows, cols = variable.type.shape
        for pool in self._pools:
            yield Move(
                partial(_redraw, variable, forms.any_form if rows == cols == 1 else forms.dense, pool), 0.3, variable
            )
        shapes = forms.VECTOR_FORMS if cols == 1 else forms.SQUARE_FORMS if rows == cols else forms.MATRIX_FORMS
        for form in (forms.zero,) if variable.type.is_scalar else shapes:
            yield Move(partial(_redraw, variable, form, None), 0.3, variable)

    def _solutions(self, gap: Term, variable: Term) -> Iterator[Move]:
        power = degree(gap, (variable,))
        directions: list[Direction] = [lines.along_one_entry]
        if variable.varies or not variable.type.is_scalar:
            directions += [lines.along_itself, lines.along_ones, lines.along_any]
        if not self.is_equation:
            for direction in directions if not gap.varies else ():
                yield Move(partial(_climb, gap, variable, direction), 6 / len(directions), variable, climbs=True)
        elif power == 1:
            is_cheap = variable.type.cols == 1
            yield Move(partial(self._solve_linear, gap, variable, False), 60 if is_cheap else 12, variable)
            yield Move(partial(self._solve_linear, gap, variable, True), 4, variable)
        if gap.type.is_scalar and power == 2 and not gap.varies and not variable.varies:
            yield Move(partial(self._make_stationary, gap, variable), 4, variable)
        if not self.is_equation:
            return
        promise = 1 if power == 1 or not gap.type.is_scalar else 4
        for direction in directions:
            yield Move(partial(_find_zero, gap, variable, direction, False), promise, variable)
        if gap.type.is_scalar:
            yield Move(partial(_find_zero, gap, variable, lines.along_one_entry, True), 0.5, variable)
        if gap.type.is_scalar and power == 2:
            yield Move(partial(self._follow_chord, gap, variable), 6, variable)
        if variable.varies and any(side.op in MOMENTS for side in self.relation.args):
            yield Move(partial(self._give_moments, variable), 60 if power > 1 else 10, variable)
        for side, other in (self.relation.args, self.relation.args[::-1]):
            if side is variable and variable not in other.free and not variable.varies:
                yield Move(partial(_copy, variable, other), 200, variable)
            if side.op == "det" and other is num(0) and degree(side.args[0], (variable,)) == 1:
                yield Move(partial(_make_singular, side.args[0], variable), 10, variable)

    def _try_whole_numbers(self, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        candidates = draft.rng.sample(self._wholes, min(len(self._wholes), 10))
        if self.gap is not None and self.gap.type.is_scalar and not self.gap.varies:
            start = draft.values[variable.data]
            roots = lines.Line(draft, self.gap, variable, [ONE]).zeros() if degree(self.gap, (variable,)) < 3 else []
            steps = [0] if self.is_equation else draft.rng.sample((0, 0, 1, -1, 2, -2, 3), 7)
            candidates = [fmpq((start + root).floor() + step) for root in roots for step in steps] + candidates
        for candidate in candidates:
            if (candidate >= 1 or variable.type.kind == "int") and abs(candidate) <= max(self._wholes) + 3:
                draft.assign(variable, candidate)
                yield

    def _solve_linear(
        self, gap: Term, variable: Term, with_others: bool, draft: Draft, kept: Sequence[Wish]
    ) -> Iterator[None]:
        """Equations that are already met are solved along with it, so that they stay met."""
        equations = [wish.gap for wish in kept if wish.is_equation and wish.gap is not None]
        unknowns: tuple[Term, ...] = (variable,)
        others = list(dict.fromkeys(v for wish in (self, *kept) for v in wish.reals if v not in draft.derived))
        for other in draft.rng.sample(others, len(others)) if with_others else ():
            wider = (*unknowns, other)
            stays_linear = all(degree(e, wider) <= 1 for e in (gap, *equations) if other in e.free)
            if other is not variable and stays_linear:
                unknowns = wider
        if solve(draft, [gap, *(e for e in equations if degree(e, unknowns) == 1)], unknowns):
            yield

    def _make_stationary(self, gap: Term, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        """A sum of squares is 0 only at its least, and an inequality is tightest there."""
        unknowns: tuple[Term, ...] = (variable,)
        for other in self.reals:
            if other is not variable and not other.varies and degree(gap, (*unknowns, other)) <= 2:
                unknowns += (other,)
        if solve(draft, [make("grad", unknown, gap, unknown) for unknown in unknowns], unknowns):
            yield

    def _follow_chord(self, gap: Term, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        """A line through one rational point of a quadric meets it again in a rational point."""
        unknowns = [v for v in self.reals if v is variable or (v.type.is_scalar and variable.type.is_scalar)]
        unknowns = [v for v in unknowns if v.varies == variable.varies]
        for _ in range(4):
            for unknown in unknowns:
                draft.redraw(unknown, forms.sparse, draft.rng.choice((forms.BITS, forms.SMALL)))
            line = lines.Line(draft, gap, variable, lines.along_one_entry(draft, gap, variable))
            if zeros := line.zeros():
                line.go(zeros[0])
                _second_meeting(draft, gap, unknowns)
                yield
                return

    def _give_property(self, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        subject = self.fact.args[0]
        wanted = draft.drawn(subject, draft.rng.choice(_FORMS_OF_PROPERTIES[self.fact.op]))
        if subject is variable:
            draft.assign(variable, wanted)
            yield
            return
        target = var(HELPER + "target", Type("real", *subject.type.shape))
        draft.assign(target, wanted)
        if solve(draft, [make("sub", subject, target)], [variable]):
            yield

    def _give_rank(self, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        left, right = self.fact.args
        is_bounded_above = left.op == "rank" and left.args[0] is variable
        bound = draft.value(right if is_bounded_above else left)
        if type(bound) is fmpq:
            rank = int(bound.floor()) + (self.fact.op == "lt") * (-1 if is_bounded_above else 1)
            for pool in (draft.pool, forms.NONZERO, forms.NONZERO):
                draft.redraw(variable, partial(forms.of_rank, rank=rank), pool)
                yield

    def _give_moments(self, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
        if match_moments(draft, variable, [wish.relation for wish in (*kept, self) if wish.is_equation]):
            yield


def _gap(relation: Term) -> Term | None:
    if relation.op not in ("eq", "le", "lt") or not relation.args[0].type.is_numeric:
        return None
    left, right = relation.args
    if {left.op, right.op} & {"norm", "sqrt"}:
        left, right = (make("pow", side, num(2)) for side in (left, right))
    elif relation.op == "eq" and left.op in _UNDO and not right.free:
        left, right = left.args[0], make(_UNDO[left.op], right)
    return make("sub", right, left)


def _redraw(variable: Term, form: Form, pool: Pool | None, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
    draft.redraw(variable, form, pool)
    yield


def _copy(variable: Term, source: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
    if not source.varies:
        draft.assign(variable, draft.value(source))
        yield


def _raise_diagonal(variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
    """Adding a multiple of I keeps what a matrix commutes with."""
    if not variable.type.is_scalar:
        value = draft.value(variable)
        draft.assign(variable, value + multiply(identity(value.nrows()), sum(map(abs, entries_of(value)), ONE)))
        yield


def _make_singular(square: Term, variable: Term, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
    killed = var(HELPER + "killed", Type("real", square.type.rows))
    draft.assign(killed, draft.drawn(killed, forms.dense, forms.SIGNS))
    if solve(draft, [make("mul", square, killed)], [variable]):
        yield


def _find_zero(
    gap: Term, variable: Term, direction: Direction, may_be_irrational: bool, draft: Draft, kept: Sequence[Wish]
) -> Iterator[None]:
    if may_be_irrational and variable.varies:
        return
    line = lines.Line(draft, gap, variable, direction(draft, gap, variable))
    for distance in line.enclosed_zeros() if may_be_irrational else line.zeros():
        line.go(distance)
        yield


def _climb(gap: Term, variable: Term, direction: Direction, draft: Draft, kept: Sequence[Wish]) -> Iterator[None]:
    line = lines.Line(draft, gap, variable, direction(draft, gap, variable))
    for distance in list(line.rises()):
        line.go(distance)
        yield


def _second_meeting(draft: Draft, gap: Term, unknowns: Sequence[Term]) -> None:
    """From a zero of a quadratic gap, moves all the unknowns along a random line to its other zero."""
    starts = [draft.entries(unknown) for unknown in unknowns]
    directions = [lines.along_any(draft, gap, unknown) for unknown in unknowns]

    def go(distance: Value) -> None:
        for unknown, start, direction in zip(unknowns, starts, directions, strict=True):
            draft.put(unknown, [a + distance * b for a, b in zip(start, direction, strict=True)])

    heights = []
    for distance in (ONE, -ONE):
        go(distance)
        heights.append(sum(residuals(draft, [gap], draft.point)))
    ahead, behind = heights
    go((behind - ahead) / (ahead + behind) if type(ahead + behind) is fmpq and ahead + behind else 0)
