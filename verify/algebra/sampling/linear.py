"""Solving equations that are linear in some of their variables, by exact evaluation alone."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from flint import arb, fmpq, fmpq_mat

from verify.algebra.sampling.draft import Draft
from verify.kernel.evaluate import Point
from verify.kernel.terms import Term
from verify.kernel.values import Value, entries_of

_MAX_UNKNOWNS = 150
_LARGEST_DENOMINATOR, _PRECISE = 10**16, arb(10) ** -42


def residuals(draft: Draft, gaps: Sequence[Term], point: Point) -> list[Value]:
    """The entries of the gaps; of one that varies, in each outcome."""
    found = []
    for gap in gaps:
        for at in (outcome for _, outcome in point.each_outcome()) if gap.varies else (point,):
            found += entries_of(draft.value(gap, at))
    return [_recognised(entry) if type(entry) is arb else entry for entry in found]


def rounded(number: Value, scale: int) -> Value:
    """A nearest multiple of 1 / scale. FLINT's own conversion aborts the process on a ball as tiny as exp(-10^20)."""
    return fmpq((arb(number) * scale + fmpq(1, 2)).mid().floor().unique_fmpz() or 0, scale)


def _recognised(enclosure: Value) -> Value:
    """The fraction that a ball all but surely stands for, if any: in a likelihood's slope, pi cancels against pi."""
    if not enclosure.rad() < _PRECISE or not abs(enclosure) < _LARGEST_DENOMINATOR:
        return enclosure
    nearest = Fraction(str(rounded(enclosure, _LARGEST_DENOMINATOR**3)))
    fraction = fmpq(*nearest.limit_denominator(_LARGEST_DENOMINATOR).as_integer_ratio())
    return fraction if enclosure.overlaps(arb(fraction)) else enclosure


def solve(draft: Draft, gaps: Sequence[Term], unknowns: Sequence[Term]) -> bool:
    """Makes each gap 0, changing as few entries as that takes, and those of the first unknowns by preference."""
    base = residuals(draft, gaps, draft.point)
    entries = {unknown: draft.entries(unknown) for unknown in unknowns}
    slots = [(u, place) for u in unknowns for place in draft.rng.sample(range(len(entries[u])), len(entries[u]))]
    del slots[_MAX_UNKNOWNS:]
    probes = [base]
    for unknown, place in slots:
        nudged = list(entries[unknown])
        nudged[place] += 1
        probes.append(residuals(draft, gaps, draft.point_with(unknown, nudged)))
        taken = len(probes) - 1
        if (taken % len(base) == 0 or taken == len(slots)) and (steps := _steps(probes)) is not None:
            for slot, step in steps.items():
                entries[slots[slot][0]][slots[slot][1]] += step
            for variable, changed in entries.items():
                draft.put(variable, changed)
            return True
    return False


def _steps(probes: Sequence[Sequence[Value]]) -> dict[int, Value] | None:
    """From the residuals before and after a unit step in each slot: the steps that make them all 0."""
    if any(type(entry) is not fmpq for probe in probes for entry in probe):
        return None
    base, *nudged = probes
    count = len(nudged)
    slopes = fmpq_mat([*nudged, [0] * len(base)]) - fmpq_mat([base] * (count + 1))
    echelon, rank = slopes.transpose().rref()
    steps, column = {}, 0
    for row in range(rank):
        while not echelon[row, column]:
            column += 1
        if column == count:
            return None
        steps[column] = echelon[row, count]
    return steps
