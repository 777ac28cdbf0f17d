"""Removing quantifiers over real vectors by linear algebra. Each rewriting is an equivalence, chosen by form alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from verify.algebra.entrywise.formulas import (
    FALSE,
    Formula,
    NullWithin,
    Positive,
    Quantified,
    Semidefinite,
    Some,
    Zero,
    all_of,
    conjuncts,
    negation,
    nonzero,
    polynomials_in,
    rewritten,
    some_of,
    substituted,
)
from verify.algebra.entrywise.linear import (
    failing_at_some_vector,
    from_both_sides,
    injective,
    null_within,
    semidefinite,
    solvable,
)
from verify.algebra.entrywise.matrices import Matrix, applied, difference, flat, rational
from verify.algebra.entrywise.ring import Polynomial, Ring, Role, Vector

Places = tuple[int, ...]


def exists(ring: Ring, places: Places, body: Formula, points: Sequence[Vector] = ()) -> Formula:
    """`points` are values of the quantified name's shape, at which a quadratic may be known to vanish."""
    ring.budget.spend(50)
    if isinstance(body, Some):
        return some_of(exists(ring, places, part, points) for part in body.parts)
    outside, inside = _split(ring, places, body)
    if not inside:
        return body
    return all_of([*outside, _without_quantifier(ring, places, inside, points)])


def forall(ring: Ring, places: Places, body: Formula, points: Sequence[Vector] = ()) -> Formula:
    return negation(exists(ring, places, negation(body), points))


def unique(ring: Ring, places: Places, body: Formula, points: Sequence[Vector] = ()) -> Formula:
    outside, inside = _split(ring, places, body)
    if not inside:
        return FALSE
    if (system := _system(ring, places, inside)) is not None:
        return all_of([*outside, solvable(ring, *system), injective(ring, system[0])])
    others, second = ring.fresh(Role.QUANTIFIED, len(places))
    differs = nonzero(*difference(second, tuple(map(ring.generator, places))))
    again = substituted(ring, all_of(inside), dict(zip(places, second, strict=True)))
    two = exists(ring, places, all_of([*inside, exists(ring, others, all_of([again, differs]), points)]), points)
    return all_of([exists(ring, places, body, points), negation(two)])


def _split(ring: Ring, places: Places, body: Formula) -> tuple[list[Formula], list[Formula]]:
    """The conjuncts that are free of the symbols, and those that are not."""
    outside: list[Formula] = []
    inside: list[Formula] = []
    for part in conjuncts(body):
        (outside if set(places).isdisjoint(ring.places_in(polynomials_in(part))) else inside).append(part)
    return outside, inside


def _without_quantifier(ring: Ring, places: Places, parts: list[Formula], points: Sequence[Vector]) -> Formula:
    if (system := _system(ring, places, parts)) is not None:
        return solvable(ring, *system)
    if (solution := solve_an_equation(ring, places, parts)) is not None:
        rest = tuple(place for place in places if place != solution[0])
        return exists(ring, rest, substituted(ring, all_of(parts), dict([solution])), points)
    for part in parts:
        others = [other for other in parts if other is not part]
        match part:
            case Some(options):
                return some_of(exists(ring, places, all_of([option, *others]), points) for option in options)
            case Zero(entries, holds=False) if (found := _escapes(ring, places, others, entries)) is not None:
                return found
            case Positive(polynomial, strict=True) if not others and (parabola := quadratic(ring, places, -polynomial)):
                return negation(_never_negative(ring, places, -polynomial, parabola, points))
    return Quantified(True, places, all_of(parts))


def solve_an_equation(ring: Ring, places: Sequence[int], parts: Sequence[Formula]) -> tuple[int, Polynomial] | None:
    """One of the symbols and its value, from an equation `c x + rest = 0` in which c is a number."""
    for entry in flat(part.entries for part in parts if isinstance(part, Zero) and part.holds):
        for place in reversed(ring.places_in([entry])):
            if place in places and (slope := entry.derivative(place)).is_constant():
                return place, ring.generator(place) - entry / slope
    return None


def _affine(ring: Ring, places: Places, entries: Vector) -> tuple[Matrix, Vector] | None:
    """A and b, if the entries are Ax - b."""
    slopes = tuple(tuple(entry.derivative(place) for place in places) for entry in entries)
    if not set(places).isdisjoint(ring.places_in(flat(slopes))):
        return None
    return slopes, difference(applied(ring, slopes, tuple(map(ring.generator, places))), entries)


def _system(ring: Ring, places: Places, parts: Sequence[Formula]) -> tuple[Matrix, Vector] | None:
    """A and b, if the parts say Ax = b."""
    equations = [part.entries for part in parts if isinstance(part, Zero) and part.holds]
    return _affine(ring, places, flat(equations) or (ring.zero,)) if len(equations) == len(parts) else None


def _escapes(ring: Ring, places: Places, equations: list[Formula], entries: Vector) -> Formula | None:
    """When some solution of Ax = a has Bx != b."""
    system, avoided = _system(ring, places, equations), _affine(ring, places, entries)
    if system is None or avoided is None:
        return None
    if not equations:
        return nonzero(*flat(avoided[0]), *avoided[1])
    numbers = rational(avoided[0])
    if numbers is not None and numbers.nrows() == numbers.ncols() == numbers.rank():  # Bx != b rules out one point
        point = applied(ring, tuple(tuple(map(ring.constant, row)) for row in numbers.inv().tolist()), avoided[1])
        missed = nonzero(*difference(applied(ring, system[0], point), system[1]))
        return all_of([solvable(ring, *system), some_of([missed, negation(injective(ring, system[0]))])])
    if all(entry.is_zero() for entry in system[1] + avoided[1]):
        return negation(null_within(ring, system[0], avoided[0]))
    return None


def quadratic(ring: Ring, places: Places, polynomial: Polynomial) -> tuple[Matrix, Vector] | None:
    """H and b, if the polynomial's gradient is Hx - b."""
    return _affine(ring, places, tuple(polynomial.derivative(place) for place in places))


def _never_negative(
    ring: Ring, places: Places, polynomial: Polynomial, parabola: tuple[Matrix, Vector], points: Sequence[Vector]
) -> Formula:
    """A quadratic that is 0 at a point has its minimum there when its gradient is 0 and its Hessian semidefinite."""
    hessian, pull = parabola
    origin = (ring.zero,) * len(places)
    for point in (origin, *(point for point in points if len(point) == len(places))):
        if ring.substitute(polynomial, dict(zip(places, point, strict=True))).is_zero():
            sloped = nonzero(*difference(applied(ring, hessian, point), pull))
            return all_of([negation(sloped), semidefinite(ring, hessian)])
    at_origin = ring.substitute(polynomial, dict(zip(places, origin, strict=True)))
    bordered = [(*row, -entry) for row, entry in zip(hessian, pull, strict=True)]
    return semidefinite(ring, (*bordered, (*(-entry for entry in pull), 2 * at_origin)))


def with_witnesses(ring: Ring, formula: Formula, witnesses: list[Places]) -> Formula:
    """A formula that can be met exactly when this one can, with new symbols for what it says exists.

    Each new vector is added to `witnesses`. Nothing under a `forall` is touched.
    """

    def witness(literal: Formula) -> Formula:
        if isinstance(literal, NullWithin | Semidefinite) and not literal.holds:
            literal = failing_at_some_vector(ring, literal)
        if not isinstance(literal, Quantified) or not literal.exists:
            return literal
        places, body = literal.places, literal.body
        if ring.symbols[places[0]].role is not Role.WITNESS:  # one quantifier may stand in several places
            places, vector = ring.fresh(Role.WITNESS, len(places))
            body = substituted(ring, body, dict(zip(literal.places, vector, strict=True)))
        witnesses.append(places)
        return rewritten(body, witness)

    return rewritten(rewritten(formula, partial(from_both_sides, ring)), witness)
