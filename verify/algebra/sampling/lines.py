"""Solving an equation or an inequality along a line through the draft.

Along a line most gaps are ratios of polynomials in the distance, whatever inverses and determinants they hold. The
ratio is recovered from a few exact values, and its roots are where the gap is 0 or changes its sign.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import arb, fmpq, fmpq_mat, fmpq_poly

from verify.algebra.sampling import forms
from verify.algebra.sampling.draft import NO_VALUE, Draft
from verify.algebra.sampling.linear import residuals, rounded
from verify.algebra.sampling.measures import degree
from verify.kernel.terms import Term
from verify.kernel.values import ONE, ZERO, UndefinedError, Value, dot

_PLACES = [fmpq(k) for k in (0, 1, -1, 2, -2, 3, 4, -3, 5, 6, -4, 7, 8, -5, 9, 10, 11, 12, 13, 14)]
_DEGREES = (1, 2, 4, 7)
_FAR_AND_NEAR = [sign * fmpq(10) ** power for sign in (1, -1) for power in (-3, -1, 1, 2, 4, 7, 15)]
_MARGINS = [fmpq(1), fmpq(1, 2), fmpq(1, 10), fmpq(1, 1000), fmpq(1, 10**7)]


class Line:
    """The values of one variable that lie in some direction from its present one."""

    def __init__(self, draft: Draft, gap: Term, variable: Term, direction: Sequence[Value]) -> None:
        self._draft, self._gap, self._variable = draft, gap, variable
        self._start, self._direction = draft.entries(variable), direction
        self._heights: dict[int, Value] = {}

    def go(self, distance: Value) -> None:
        self._draft.put(self._variable, self._at(distance))

    def _at(self, distance: Value) -> list[Value]:
        return [a + distance * b if b else a for a, b in zip(self._start, self._direction, strict=True)]

    def _height(self, distance: Value) -> Value:
        """One number that is 0 wherever all entries of the gap are."""
        entries = residuals(self._draft, [self._gap], self._draft.point_with(self._variable, self._at(distance)))
        return entries[0] if len(entries) == 1 else dot(entries, [fmpq(k * k + 1) for k in range(len(entries))])

    def _samples(self, count: int) -> list[tuple[Value, Value]]:
        """The first `count` places at which the gap is defined, and its height there."""
        found = []
        for number, place in enumerate(_PLACES):
            if number not in self._heights:
                self._heights[number] = None
                with suppress(UndefinedError):
                    self._heights[number] = self._height(place)
            if self._heights[number] is not None:
                found.append((place, self._heights[number]))
            if len(found) == count:
                break
        return found

    def _is_irrational(self) -> bool:
        return any(type(height) is not fmpq for _, height in self._samples(2))

    def _ratio(self) -> tuple[Value, Value] | None:
        """The numerator and the denominator, in lowest terms."""
        known = degree(self._gap, (self._variable,))
        if self._is_irrational():
            return None
        for top, bottom in [(known, 0)] if known <= _DEGREES[-1] else [(d, d) for d in _DEGREES]:
            samples = self._samples(top + bottom + 1 + (bottom > 0))
            if len(samples) <= top + bottom or any(type(height) is not fmpq for _, height in samples):
                return None
            self._draft.work += 10 * len(samples) ** 2
            rows = [[t**k for k in range(top + 1)] + [-h * t**k for k in range(bottom + 1)] for t, h in samples]
            basis, nullity = fmpq_mat(rows).numer_denom()[0].nullspace()
            if nullity:
                coefficients = [basis[k, 0] for k in range(top + bottom + 2)]
                numerator, denominator = fmpq_poly(coefficients[: top + 1]), fmpq_poly(coefficients[top + 1 :])
                common = numerator.gcd(denominator)
                return numerator // common, denominator // common
        return None

    def zeros(self) -> list[Value]:
        """The rational distances at which the gap may be 0."""
        ratio = self._ratio()
        roots = [root for root, _ in ratio[0].roots()] if ratio and ratio[0] else []
        return self._draft.rng.sample(roots, len(roots))

    def enclosed_zeros(self) -> list[Value]:
        """Balls around irrational ones. Such a case can support a claim, though it cannot refute one."""
        if ratio := self._ratio():
            roots = _real_roots(ratio[0])
            return self._draft.rng.sample(roots, len(roots))
        samples = self._samples(2)
        if len(samples) < 2 or degree(self._gap, (self._variable,)) > 1:
            return []
        (a, low), (b, high) = samples
        return [] if arb(high - low).contains(0) else [a - low * (b - a) / (high - low)]

    def rises(self) -> Iterator[Value]:
        """Distances at which the gap is at least 0, on and near its boundary. Failing that, where it is highest."""
        ratio = self._ratio()
        if ratio is None:
            yield from self._probed()
            return
        top, bottom = ratio
        edges = [_rounded(root) for root in _real_roots(top * bottom)]
        peaks = [_rounded(root) for root in _real_roots(top.derivative() * bottom - top * bottom.derivative())]
        places = [edge + sign * margin for margin in _MARGINS for edge in edges for sign in (1, -1)] + peaks
        exact = [root for root, _ in top.roots()] if top else []
        places = exact + places if self._draft.rng.random() < 0.3 else places + exact
        heights = [(place, top(place) / bottom(place)) for place in places if bottom(place)]
        self._draft.work += 100 + 4 * len(places)
        above = [place for place, height in heights if height >= 0]
        yield from above or [place for place, _ in sorted(heights, key=lambda pair: -pair[1])[:1]]

    def _probed(self) -> Iterator[Value]:
        """Where no ratio fits: the places already tried, and a few that are far off or very near."""
        yield from (place for place, height in self._samples(4) if height >= 0)
        for place in self._draft.rng.sample(_FAR_AND_NEAR, 8):
            with suppress(*NO_VALUE):
                if self._height(place) >= 0:
                    yield place


def _real_roots(polynomial: Value) -> list[Value]:
    if polynomial.degree() < 1:
        return []
    if polynomial.degree() == 1:
        return [-polynomial[0] / polynomial[1]]
    return [root.real for root, _ in polynomial.complex_roots() if root.imag.is_zero()]


def _rounded(root: Value) -> Value:
    """A short fraction near the root."""
    return root if type(root) is fmpq and root.height_bits() < 40 else rounded(root, 10**8)


def along_one_entry(draft: Draft, gap: Term, variable: Term) -> list[Value]:
    """A direction that moves a single entry: one that the gap names, if it names any."""
    count = len(draft.entries(variable))
    named = []
    for part in () if variable.varies else gap.walk():
        if part.op == "entry" and part.args[0] is variable and all(index.op == "num" for index in part.args[1:]):
            row, col = (int(index.data) - 1 for index in (part.args[1], part.args[-1]))
            named.append(row if len(part.args) == 2 else row * draft.shape(variable)[1] + col)
    chosen = draft.rng.choice(named or range(count))
    return [ONE if place == chosen else ZERO for place in range(count)]


def along_itself(draft: Draft, gap: Term, variable: Term) -> list[Value]:
    """Scaling keeps signs, ranks and symmetry."""
    return draft.entries(variable)


def along_ones(draft: Draft, gap: Term, variable: Term) -> list[Value]:
    """Shifting keeps a variance."""
    return [ONE] * len(draft.entries(variable))


def along_any(draft: Draft, gap: Term, variable: Term) -> list[Value]:
    return draft.rng.choices(forms.SMALL, k=len(draft.entries(variable)))
