"""A case under construction."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from flint import fmpq

from verify.algebra.sampling import forms
from verify.algebra.sampling.forms import Form, Pool
from verify.algebra.sampling.laws import (
    MAX_OUTCOMES,
    Block,
    draw_probabilities,
    independent_groups,
    joint_law,
    outcome_count,
)
from verify.algebra.sampling.measures import largest, work
from verify.diagnostics import LimitError
from verify.kernel.evaluate import Point
from verify.kernel.replay import Case
from verify.kernel.terms import Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError, Value, entries_of, matrix

HELPER = "#"  # starts the name of a variable that is no part of the case; no user can write it
NO_VALUE = (UndefinedError, UndecidedError, LimitError)
_MAX_WORK_OF_A_DRAFT = 100_000
_MAX_BITS = 2_000  # solving for one name after another multiplies the digits, at a cost that steps do not show


class State(NamedTuple):
    values: dict[str, Value]
    blocks: tuple[Block, ...]


class Draft:
    """`pool` holds the numbers that this case is mostly made of, and `work` counts the steps spent on it."""

    def __init__(self, rng: Random, pool: Pool, extents: Sequence[Term]) -> None:
        self.rng, self.pool, self._extents = rng, pool, extents
        self.values: dict[str, Value] = {}
        self.blocks: tuple[Block, ...] = ()
        self.derived: dict[Term, Term] = {}  # random names that equal a term in the others
        self.frozen: Sequence[Term] = ()  # sizes, once values have been drawn to fit them
        self.largest = 1  # of the extents
        self.work = 0
        self._tied = False
        self._point: Point | None = None

    # Reading

    @property
    def point(self) -> Point:
        if self._point is None:
            outcomes = self._outcomes() if self.blocks else ()
            self._point = Point(self.values, outcomes)
        return self._point

    def _outcomes(self) -> Sequence[tuple[Value, dict[str, Value]]]:
        count = outcome_count(self.blocks)
        if count > MAX_OUTCOMES:
            raise UndecidedError(f"a law would need more than {MAX_OUTCOMES} outcomes")
        self.work += 6 * count
        outcomes = [(probability, dict(table)) for probability, table in joint_law(self.blocks, self._tied)]
        for variable, term in self.derived.items():
            for _, table in outcomes:
                table[variable.data] = Point(self.values | table, outcomes).value(term)
        return outcomes

    def value(self, term: Term, point: Point | None = None) -> Value:
        point = point or self.point
        steps = work(term, self.largest, len(point.outcomes))
        if self.work + steps > _MAX_WORK_OF_A_DRAFT * (1 if self.largest > 2 else 20):
            raise UndecidedError("a case is too large to evaluate")
        self.work += steps
        return point.value(term)

    def holds(self, statement: Term) -> bool:
        try:
            return bool(self.value(statement) >= Truth.LIKELY)
        except UndefinedError:
            return False

    def shape(self, term: Term) -> tuple[int, int]:
        _, rows, cols = term.type
        return self._size(rows), self._size(cols)

    def _size(self, size: int | Term) -> int:
        if isinstance(size, int):
            return size
        return int(self.values[size.data]) if size.op == "var" else Point(self.values).size(size)

    def block_of(self, variable: Term) -> Block:
        return next(block for block in self.blocks if variable in block.atoms)

    def entries(self, variable: Term) -> list[Value]:
        """All the numbers that make up a name's value; for a random name, atom after atom."""
        values = self.block_of(variable).atoms[variable] if variable.varies else [self.values[variable.data]]
        return [entry for value in values for entry in entries_of(value)]

    def case(self, variables: Iterable[Term]) -> Case:
        values = {v.data: self.values[v.data] for v in variables if not v.varies}
        names = [v.data for v in variables if v.varies]
        outcomes = self.point.outcomes if names else ()
        return Case(values, tuple((p, {name: table[name] for name in names}) for p, table in outcomes))

    # Changing

    def save(self) -> State:
        return State(dict(self.values), self.blocks)

    def restore(self, state: State) -> None:
        self.values, self.blocks, self._point = dict(state.values), state.blocks, None
        self.largest = largest(self._extents, self.values)

    def assign(self, variable: Term, value: Value) -> None:
        self.values[variable.data], self._point = value, None
        if variable in self._extents:
            self.largest = largest(self._extents, self.values)

    def replace_block(self, old: Block, new: Block) -> None:
        self.blocks, self._point = tuple(new if block is old else block for block in self.blocks), None

    def put(self, variable: Term, entries: Sequence[Value]) -> None:
        """The reverse of `entries`."""
        if any(type(entry) is fmpq and entry.height_bits() > _MAX_BITS for entry in entries):
            raise UndecidedError("the numbers of a case grow too long")
        if not variable.varies:
            self.assign(variable, self._shaped(variable, entries))
            return
        block = self.block_of(variable)
        step = len(entries) // len(block.probabilities)
        pieces = [entries[start : start + step] for start in range(0, len(entries), step)]
        atoms = [piece[0] if block.copies else self._shaped(variable, piece) for piece in pieces]
        self.replace_block(block, block._replace(atoms={**block.atoms, variable: atoms}))

    def _shaped(self, variable: Term, entries: Sequence[Value]) -> Value:
        return entries[0] if variable.type.is_scalar else matrix(*self.shape(variable), entries)

    def point_with(self, variable: Term, entries: Sequence[Value]) -> Point:
        """The point after `put`, leaving the draft as it is."""
        if not self.blocks:
            return self.point.bind(variable, self._shaped(variable, entries))
        saved = self.save()
        try:
            self.put(variable, entries)
            return self.point
        finally:
            self.restore(saved)

    # Drawing

    def drawn(self, term: Term, form: Form = forms.any_form, pool: Pool | None = None) -> Value:
        """A new value of this term's shape."""
        pool = pool or self.pool
        is_scalar = term.type.is_scalar
        if is_scalar and form is forms.any_form:
            return self.rng.choice(pool)
        rows, cols = self.shape(term)
        self.work += 8 + rows * cols
        value = form(self.rng, pool, rows, cols)
        return value[0, 0] if is_scalar else value

    def redraw(self, variable: Term, form: Form = forms.any_form, pool: Pool | None = None) -> None:
        if not variable.varies:
            self.assign(variable, self.drawn(variable, form, pool))
            return
        block = self.block_of(variable)
        if block.copies:
            self.put(variable, self.rng.choices(pool or self.pool, k=len(block.probabilities)))
        else:
            self.put(variable, [e for _ in block.probabilities for e in entries_of(self.drawn(variable, form, pool))])

    def draw_law(self, variables: Sequence[Term], facts: Sequence[Term]) -> None:
        """A law for the random names under which the facts about their independence hold."""
        for fact in facts:
            if fact.op == "surely" and fact.args[0].op == "eq":
                left, right = fact.args[0].args
                self._derive(left, right, facts)
        groups = independent_groups(self.rng, [v for v in variables if v not in self.derived], facts)
        copies = [self.shape(names[0])[0] * is_sample for names, is_sample in groups]
        factors = sum(max(count, 1) for count in copies)
        self._tied = factors > 2 and all(fact.op != "iid" for fact in facts) and self.rng.random() < 0.25
        blocks = []
        for (names, _), count in zip(groups, copies, strict=True):
            spanning = 1 + sum(self.shape(name)[0] for name in names)  # for a covariance matrix of full rank
            atoms = self.rng.choice((2, 2, 3, 3, 4, spanning, 1) if factors < 3 else (2, 2, 2, 3 if factors < 4 else 2))
            probabilities = [fmpq(1, 2)] * 2 if self._tied else draw_probabilities(self.rng, atoms)
            blocks.append(Block(probabilities, dict.fromkeys(names, ()), count))
        self.blocks = tuple(blocks)
        for names, _ in groups:
            for name in names:
                self.redraw(name)

    def _derive(self, left: Term, right: Term, facts: Sequence[Term]) -> None:
        tied_down = [v for f in facts if f.op in ("iid", "independent") for v in f.free]
        tied_down += [v for pair in self.derived.items() for term in pair for v in term.free]
        for name, term in ((left, right), (right, left)):
            if name.op == "var" and name.varies and term.varies and name not in term.free and name not in tied_down:
                self.derived[name] = term
                return
