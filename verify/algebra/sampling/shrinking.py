"""Making a case against an obligation small enough to check by hand. Each smaller case is replayed by the kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from random import Random
from typing import Generic, TypeVar

from flint import fmpq, fmpq_mat

from verify.algebra.sampling import forms
from verify.algebra.sampling.drawing import Sampler
from verify.algebra.sampling.measures import largest, work
from verify.algebra.sampling.search import split_guards
from verify.algebra.sampling.wishes import negated
from verify.kernel.build import OPERATORS
from verify.kernel.evaluate import Outcome
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted, Undefined, replay, well_formed
from verify.kernel.terms import Term
from verify.kernel.values import MATRICES, ONE, ZERO, Value, entries_of, matrix

Evidence = TypeVar("Evidence", bound=Refuted | Undefined)
Pass = Callable[[Case], Iterator[Case]]
_BUDGET = 150_000
_SMALLER_SIZES = 10
_DRAWS_AT_A_SIZE = 12
_PLAIN_NUMBERS = [fmpq(top, bottom) for top, bottom in ((0, 1), (1, 1), (-1, 1), (2, 1), (-2, 1), (3, 1), (1, 2))]


def shrink(obligation: Obligation, evidence: Evidence, seed: int) -> Evidence:
    """Evidence of the same kind, with the least sizes and the plainest numbers that were found."""
    return _Shrinker(obligation, evidence, Random(seed)).run()


def _awkwardness(number: Value) -> int:
    if type(number) is not fmpq:
        return 1000
    top, bottom = abs(int(number.p)), int(number.q)
    size = top if top < 8 else 2 * top.bit_length()
    return 2 * size + int(number < 0) + (6 + 4 * bottom.bit_length()) * (bottom > 1)


class _Shrinker(Generic[Evidence]):
    def __init__(self, obligation: Obligation, evidence: Evidence, rng: Random) -> None:
        self._obligation, self._rng = obligation, rng
        guards, conclusion = split_guards(obligation.statement)
        self._aim: Term | None = negated(conclusion)
        if isinstance(evidence, Undefined):
            guards, self._aim = [], _fault(evidence.term, obligation)
        self._sampler = Sampler(obligation.variables, [*obligation.assumptions, *guards], [obligation.statement])
        self._best: Evidence = evidence
        self._score = self._complexity(evidence.case)
        self._judging = 0

    @property
    def _is_spent(self) -> bool:
        return self._judging + self._sampler.work > _BUDGET

    def run(self) -> Evidence:
        self._improve(_with_plainer_values, self._without_a_row)
        self._draw_afresh()
        self._improve(self._without_a_row, _with_a_plainer_law, _with_plainer_values, _with_a_plainer_entry)
        return self._best

    def _complexity(self, case: Case) -> tuple[int, int, int]:
        numbers = [entry for value in case.values.values() for entry in entries_of(value)]
        for probability, table in case.outcomes:
            numbers += [probability, *(entry for value in table.values() for entry in entries_of(value))]
        sizes = sum(int(case.values[size.data]) for size in self._sampler.sizes)
        return sizes, len(case.outcomes), sum(map(_awkwardness, numbers))

    def _improve(self, *passes: Pass) -> None:
        """Goes through each pass's suggestions, and on from the same place whenever one is taken."""
        improved = True
        while improved:
            improved = False
            for suggest in passes:
                tried = 0
                while not self._is_spent:
                    for place, case in enumerate(islice(suggest(self._best.case), tried, None), tried):
                        if self._is_spent:
                            return
                        if self._offer(case, may_mend=True):
                            tried, improved = place, True
                            break
                    else:
                        break

    def _offer(self, case: Case | None, may_mend: bool = False) -> bool:
        if case is None or (score := self._complexity(case)) >= self._score:
            return False
        size = largest(self._sampler.extents, case.values)
        self._judging += 60 + work(self._obligation.statement, size, len(case.outcomes))
        evidence = replay(self._obligation, case)
        if isinstance(evidence, type(self._best)):
            self._best, self._score = evidence, score
            return True
        if may_mend and self._sampler.conditions and not case.outcomes and well_formed(self._obligation, case):
            return self._offer(self._sampler.mend(self._rng, case))
        return False

    def _draw_afresh(self) -> None:
        """Small numbers at each smaller choice of sizes, the smallest first."""
        dims = self._sampler.sizes
        found = tuple(int(self._best.case.values[dim.data]) for dim in dims)
        choices = islice(product(*(range(1, min(max(found), 3) + 1) for _ in dims)), 1000)
        smaller = sorted((sizes for sizes in choices if sum(sizes) < sum(found)), key=sum)[:_SMALLER_SIZES]
        for sizes in [*smaller, found]:
            for draw in range(_DRAWS_AT_A_SIZE):
                if sum(sizes) > self._score[0] or self._judging + self._sampler.work > _BUDGET // 2:
                    return
                pool, aim = (forms.BITS, forms.TINY, forms.TINY)[draw % 3], self._aim if draw % 4 == 3 else None
                self._offer(self._sampler.draw(self._rng, dict(zip(dims, sizes, strict=True)), pool, aim))

    def _without_a_row(self, case: Case) -> Iterator[Case]:
        """One size less, by striking the same row or column out of everything that has that size."""
        for dim in self._sampler.sizes:
            size = int(case.values[dim.data])
            for struck in [range(size // 2, size)] * (size > 3) + [range(k, k + 1) for k in range(size) if size > 1]:
                values = self._struck(case.values, dim, struck) | {dim.data: fmpq(size - len(struck))}
                yield Case(values, _merged([(p, self._struck(table, dim, struck)) for p, table in case.outcomes]))

    def _struck(self, table: Mapping[str, Value], dim: Term, struck: range) -> dict[str, Value]:
        result = dict(table)
        for variable in self._obligation.variables:
            if variable.data in table and dim in variable.type.shape:
                down, across = (struck if side is dim else () for side in variable.type.shape)
                rows = [row for i, row in enumerate(table[variable.data].tolist()) if i not in down]
                entries = [entry for row in rows for j, entry in enumerate(row) if j not in across]
                result[variable.data] = matrix(len(rows), len(entries) // len(rows), entries)
        return result


def _fault(operation: Term, obligation: Obligation) -> Term | None:
    condition = OPERATORS[operation.op].condition
    if condition is None or operation.varies or not all(v in obligation.variables for v in operation.free):
        return None
    return negated(condition(*operation.args))


def _like(value: Value, entries: list[Value]) -> Value:
    return matrix(value.nrows(), value.ncols(), entries) if isinstance(value, MATRICES) else entries[0]


def _plainer(number: Value) -> list[Value]:
    if number == 0:
        return []
    near = []
    if type(number) is fmpq:
        near = [-number, fmpq((number / 2).floor()), number - 1, number * 10]
        for scale in (fmpq(1, 100), ONE, fmpq(2), fmpq(10), fmpq(100), fmpq(1000), fmpq(10_000)):
            near += [(number * scale).floor() / scale, (number * scale).ceil() / scale]
    limit = _awkwardness(number)
    return sorted({other for other in (*_PLAIN_NUMBERS, *near) if _awkwardness(other) < limit}, key=_order)


def _order(number: Value) -> tuple[int, Value]:
    return _awkwardness(number), number


def _with_plainer_values(case: Case) -> Iterator[Case]:
    """A whole matrix at once: zero, its signs, a constant, or cleared of fractions."""
    for name, value in case.values.items():
        if type(value) is fmpq_mat:
            entries = value.entries()
            signs = [fmpq((entry > 0) - (entry < 0)) for entry in entries]
            largest = max(map(abs, entries)) or ONE
            scaled = [fmpq_mat(value.numer_denom()[0]).entries(), [entry / largest for entry in entries]]
            for plainer in ([ZERO] * len(entries), signs, [ONE] * len(entries), *scaled):
                yield case._replace(values={**case.values, name: _like(value, plainer)})


def _with_a_plainer_entry(case: Case) -> Iterator[Case]:
    for name, value in case.values.items():
        for changed in _entry_changes(value):
            yield case._replace(values={**case.values, name: changed})
    for name in case.outcomes[0][1] if case.outcomes else ():
        numbers = {str(e): e for _, table in case.outcomes for e in entries_of(table[name])}
        for number in numbers.values():
            for plainer in _plainer(number):
                yield case._replace(outcomes=_renumbered(case.outcomes, name, number, plainer))
        for place, (probability, table) in enumerate(case.outcomes):
            for changed in _entry_changes(table[name]):
                outcome = (probability, {**table, name: changed})
                yield case._replace(outcomes=_merged([*case.outcomes[:place], outcome, *case.outcomes[place + 1 :]]))


def _entry_changes(value: Value) -> Iterator[Value]:
    entries = entries_of(value)
    for place, entry in enumerate(entries):
        for plainer in _plainer(entry):
            yield _like(value, [*entries[:place], plainer, *entries[place + 1 :]])


def _renumbered(outcomes: Sequence[Outcome], name: str, old: Value, new: Value) -> tuple[Outcome, ...]:
    """Changing a number in every outcome at once keeps what was independent."""

    def changed(value: Value) -> Value:
        return _like(value, [new if entry == old else entry for entry in entries_of(value)])

    return _merged([(probability, {**table, name: changed(table[name])}) for probability, table in outcomes])


def _with_a_plainer_law(case: Case) -> Iterator[Case]:
    outcomes = case.outcomes
    if not outcomes:
        return
    yield case._replace(outcomes=_merged(outcomes))
    for kept in [outcomes, *([*outcomes[:k], *outcomes[k + 1 :]] for k in range(len(outcomes)) if len(outcomes) > 1)]:
        total = sum(probability for probability, _ in kept)
        yield case._replace(outcomes=tuple((fmpq(1, len(kept)), table) for _, table in kept))
        yield case._replace(outcomes=tuple((probability / total, table) for probability, table in kept))


def _merged(outcomes: Sequence[Outcome]) -> tuple[Outcome, ...]:
    merged: dict[str, Outcome] = {}
    for probability, table in outcomes:
        key = str([entries_of(value) for value in table.values()])
        merged[key] = (probability + merged[key][0] if key in merged else probability, table)
    return tuple(merged.values())
