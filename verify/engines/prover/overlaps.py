"""Where the greatest monomial of an equation fits: in another monomial, or across that of another equation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from flint import fmpq

from verify.engines.prover.multiples import Equation, Multiple, Shape, Sum
from verify.engines.prover.ordering import Order, degree, is_loop
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.polynomials import Monomial, Poly
from verify.kernel.terms import Size

Scalars = tuple[str, ...]
_MAX_WANDER = 24


@dataclass(frozen=True, slots=True, eq=False)
class Rewrite:
    """An equation or its transpose, read as a way to replace its greatest monomial."""

    equation: Equation
    is_turned: bool
    lead: Monomial

    @property
    def poly(self) -> Poly:
        return self.equation.side(self.is_turned)

    def times(self, scalars: Scalars = (), left: str = "", right: str = "", *, is_traced: bool = False) -> Multiple:
        return Multiple(self.equation, self.is_turned, scalars, left, right, is_traced)


class Overlap(NamedTuple):
    """Two multiples with the same greatest monomial, which their difference lacks."""

    degree: int
    rules: tuple[Rewrite, ...]
    difference: Sum
    shape: Shape


def without(scalars: Scalars, taken: Scalars) -> Scalars | None:
    """The quotient, if there is one."""
    if not taken:
        return scalars
    kept = list(scalars)
    for scalar in taken:
        if scalar not in kept:
            return None
        kept.remove(scalar)
    return tuple(kept)


def _beyond(scalars: Scalars, others: Scalars) -> Scalars:
    """What `others` must be multiplied by for `scalars` to divide them."""
    kept = list(scalars)
    for scalar in others:
        if scalar in kept:
            kept.remove(scalar)
    return tuple(kept)


def _around(loop: str, word: str) -> Iterator[str]:
    """For each place where the word lies on the loop, the rest of the loop."""
    if len(word) <= len(loop):
        twice = loop + loop
        start = twice.find(word)
        while 0 <= start < len(loop):
            yield twice[start + len(word) : start + len(loop)]
            start = twice.find(word, start + 1)


def matches(algebra: Algebra, rules: list[Rewrite], monomial: Monomial, rows: Size) -> Iterator[Multiple]:
    """Multiples of the rules in which this monomial appears."""
    scalars, word = monomial
    for rule in rules:
        needed, lead = rule.lead
        if lead in word and (rest := without(scalars, needed)) is not None:
            if lead:
                left, _, right = word.partition(lead)
                yield rule.times(rest, left, right)
            elif rule.poly.is_scalar:
                yield rule.times(rest, word)
            elif rule.poly.rows == rows:
                yield rule.times(rest, "", word)
    for k, loop in enumerate(scalars):
        if is_loop(algebra, loop) and loop not in scalars[:k]:
            ways = (loop, algebra.turn(loop))
            text = f"{loop}{loop} {ways[1]}{ways[1]}"
            for rule in rules:
                needed, lead = rule.lead
                if lead and lead in text and (rest := without(scalars[:k] + scalars[k + 1 :], needed)) is not None:
                    for way in ways:
                        yield from (rule.times(rest, word, right, is_traced=True) for right in _around(way, lead))


def wander(order: Order, rules: list[Rewrite], loop: str) -> Equation | None:
    """An equation for a loop, from rewriting it without turning it back to its least spelling after each step.

    With symmetric A and B, u'ABv equals v'BAu, yet the way between them leads through greater spellings.
    """
    algebra = order.algebra
    plain = [rule for rule in rules if rule.lead[1] and not rule.lead[0]]
    for start in (algebra.turn(loop), loop):
        parts: Sum = []
        spelling, factor, seen = start, fmpq(1), {start}
        while len(parts) < _MAX_WANDER:
            found = next(((rule, rest) for rule in plain for rest in _around(spelling, rule.lead[1])), None)
            if found is None:
                break
            rule, rest = found
            factor /= rule.poly.terms[rule.lead]
            parts.append((factor, rule.times(right=rest, is_traced=True)))
            level = [(w, c) for (s, w), c in rule.poly.terms.items() if not s and len(w) == len(rule.lead[1])]
            level = [(w, c) for w, c in level if w != rule.lead[1]]
            if len(level) != 1 or level[0][0] + rest in seen:
                break
            spelling, factor = level[0][0] + rest, -factor * level[0][1]
            seen.add(spelling)
            if sum(algebra.letters[code].rows == 1 for code in spelling) > 1:  # it has fallen into two scalars
                break
        relation = Equation.of(algebra, parts, (1, 1)) if len(parts) > 1 else None
        if relation is not None and relation.poly and order.lead(relation.poly) == ((loop,), ""):
            return relation
    return None


def _overlap(size: int, a: Rewrite, first: Multiple, b: Rewrite, second: Multiple, shape: Shape) -> Overlap:
    difference = [(1 / a.poly.terms[a.lead], first), (-1 / b.poly.terms[b.lead], second)]
    return Overlap(size, (a, b), difference, shape)


def _pairs(new: Rewrite, rules: list[Rewrite]) -> Iterator[tuple[Rewrite, Rewrite]]:
    for old in rules:
        yield new, old
        if old is not new:
            yield old, new


def _shared(left: str, right: str) -> list[int]:
    """The lengths of the ends of `left` that begin `right`, short of either whole."""
    if right[:1] not in left:
        return []
    return [k for k in range(1, min(len(left), len(right))) if left.endswith(right[:k])]


def overlaps(algebra: Algebra, new: Rewrite, rules: list[Rewrite]) -> Iterator[Overlap]:
    for a, b in _pairs(new, rules):
        (these, left), (those, right) = a.lead, b.lead
        for_a, for_b = _beyond(those, these), _beyond(these, those)
        size = degree((these + for_a, ""))
        for k in _shared(left, right):
            first, second = a.times(for_a, right=right[k:]), b.times(for_b, left[:-k])
            yield _overlap(size + len(left + right) - k, a, first, b, second, (a.poly.rows, b.poly.cols))
        yield from _closings(algebra, a, b)
        if a is b or not these:
            continue
        if (left in right) if left else (a.poly.is_scalar and for_b != these and (right or a is new)):
            before, _, after = right.partition(left) if left else (right, "", "")
            yield _overlap(size + len(right), a, a.times(for_a, before, after), b, b.times(for_b), b.poly.shape)
        for k, loop in enumerate(those if left else ()):
            others = those[:k] + those[k + 1 :]
            for rest in [rest for way in (loop, algebra.turn(loop)) for rest in _around(way, left)][:2]:
                first, extra = a.times(_beyond(others, these), right, rest, is_traced=True), _beyond(these, others)
                yield _overlap(degree((those + extra, right)), a, first, b, b.times(extra), b.poly.shape)


def _closings(algebra: Algebra, a: Rewrite, b: Rewrite) -> Iterator[Overlap]:
    """Where a's word is a column times a row, and a row put before it would close a scalar of b's."""
    (these, word), (those, other) = a.lead, b.lead
    cut = next((k for k, code in enumerate(word) if algebra.letters[code].rows == 1), 0) if those and not other else 0
    for k, loop in enumerate(those if cut and b.poly.is_scalar else ()):
        others = those[:k] + those[k + 1 :]
        for way in dict.fromkeys((loop, algebra.turn(loop))):
            if way.endswith(word[:cut]):
                first, second = a.times(_beyond(others, these), way[:-cut]), b.times(_beyond(these, others), word[cut:])
                yield _overlap(degree((those + these, word[cut:])), a, first, b, second, (1, a.poly.cols))


def trace_overlaps(algebra: Algebra, new: Rewrite, rules: list[Rewrite]) -> Iterator[Overlap]:
    """Those that arise only around a trace, where two words can meet at both ends."""
    if new.poly.rows == new.poly.cols != 1:
        yield Overlap(degree(new.lead), (new,), [(fmpq(1), new.times(is_traced=True))], (1, 1))
    for old in rules:
        (these, left), (those, right) = new.lead, old.lead
        for k in _shared(left, right):
            for j in _shared(right, left):
                if j + k <= min(len(left), len(right)):
                    first = new.times(_beyond(those, these), right=right[k:-j], is_traced=True)
                    second = old.times(_beyond(these, those), right=left[j:-k], is_traced=True)
                    yield _overlap(len(left + right) - j - k + len(these + those), new, first, old, second, (1, 1))
