"""Formulas about polynomials, with each negation pushed down to a literal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from verify.algebra.entrywise.matrices import Matrix, flat
from verify.algebra.entrywise.ring import Polynomial, Ring, TooLargeError, Vector, constant_of

_MAX_PARTS = 400


@dataclass(frozen=True, slots=True)
class Zero:
    """Every entry is 0; or, where it does not hold, some entry is not."""

    entries: Vector
    holds: bool = True


@dataclass(frozen=True, slots=True)
class Positive:
    """Above 0; or, where it is not strict, at least 0."""

    polynomial: Polynomial
    strict: bool


@dataclass(frozen=True, slots=True)
class NullWithin:
    """`inner` z = 0 gives `outer` z = 0, for every z. Solvability, full rank and subspaces all come to this."""

    inner: Matrix
    outer: Matrix
    holds: bool = True


@dataclass(frozen=True, slots=True)
class Semidefinite:
    """z'Az >= 0 for every z. The matrix is symmetric."""

    matrix: Matrix
    holds: bool = True


@dataclass(frozen=True, slots=True)
class All:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Some:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Quantified:
    exists: bool
    places: tuple[int, ...]
    body: Formula


Formula: TypeAlias = Zero | Positive | NullWithin | Semidefinite | All | Some | Quantified
TRUE, FALSE = All(()), Some(())


def truth(fact: bool) -> Formula:
    return TRUE if fact else FALSE


def zero(*entries: Polynomial) -> Formula:
    left = [entry for entry in entries if not entry.is_zero()]
    if not left or any(entry.is_constant() for entry in left):
        return truth(not left)
    if len(entries) == 1:
        return Zero((entries[0] / entries[0].leading_coefficient(),))
    return Zero(entries)


def nonzero(*entries: Polynomial) -> Formula:
    return negation(zero(*entries))


def positive(polynomial: Polynomial, *, strict: bool = True) -> Formula:
    if (value := constant_of(polynomial)) is not None:
        return truth(value > 0 if strict else value >= 0)
    return Positive(polynomial / abs(polynomial.leading_coefficient()), strict)


def nonnegative(polynomial: Polynomial) -> Formula:
    return positive(polynomial, strict=False)


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _joined(All, formulas, FALSE)


def some_of(formulas: Iterable[Formula]) -> Formula:
    return _joined(Some, formulas, TRUE)


def _joined(junction: type[All | Some], formulas: Iterable[Formula], decisive: Formula) -> Formula:
    """It stops reading `formulas` at the first that decides the whole."""
    kept: list[Formula] = []
    for formula in formulas:
        for part in formula.parts if isinstance(formula, junction) else [formula]:
            if part == decisive or (kept and not isinstance(part, All | Some) and negation(part) in kept):
                return decisive
            if part not in kept:
                kept.append(part)
        if len(kept) > _MAX_PARTS:
            raise TooLargeError
    return kept[0] if len(kept) == 1 else junction(tuple(kept))


def implication(premise: Formula, conclusion: Formula) -> Formula:
    return some_of([negation(premise), conclusion])


def negation(formula: Formula) -> Formula:
    match formula:
        case All(parts):
            return Some(tuple(map(negation, parts)))
        case Some(parts):
            return All(tuple(map(negation, parts)))
        case Quantified(exists, places, body):
            return Quantified(not exists, places, negation(body))
        case Positive(polynomial, strict):
            return Positive(-polynomial, not strict)
    return replace(formula, holds=not formula.holds)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, All) else (formula,)


def walk(formula: Formula) -> Iterator[Formula]:
    yield formula
    if isinstance(formula, All | Some):
        for part in formula.parts:
            yield from walk(part)
    elif isinstance(formula, Quantified):
        yield from walk(formula.body)


def polynomials_in(formula: Formula) -> Iterator[Polynomial]:
    for node in walk(formula):
        match node:
            case Zero(entries):
                yield from entries
            case Positive(polynomial):
                yield polynomial
            case NullWithin(inner, outer):
                yield from flat(inner + outer)
            case Semidefinite(matrix):
                yield from flat(matrix)


def rewritten(formula: Formula, rewrite: Callable[[Formula], Formula]) -> Formula:
    """With `rewrite` applied to each literal, and to each outermost quantifier as a whole."""
    if isinstance(formula, All | Some):
        parts = (rewritten(part, rewrite) for part in formula.parts)
        return all_of(parts) if isinstance(formula, All) else some_of(parts)
    return rewrite(formula)


def substituted(ring: Ring, formula: Formula, images: Mapping[int, Polynomial]) -> Formula:
    def in_vector(vector: Vector) -> Vector:
        return tuple(ring.substitute(entry, images) for entry in vector)

    def rewrite(literal: Formula) -> Formula:
        match literal:
            case Zero(entries, holds):
                return (zero if holds else nonzero)(*in_vector(entries))
            case Positive(polynomial, strict):
                return positive(ring.substitute(polynomial, images), strict=strict)
            case NullWithin(inner, outer, holds):
                return NullWithin(tuple(map(in_vector, inner)), tuple(map(in_vector, outer)), holds)
            case Semidefinite(matrix, holds):
                return Semidefinite(tuple(map(in_vector, matrix)), holds)
        assert isinstance(literal, Quantified)
        free = {place: image for place, image in images.items() if place not in literal.places}
        return replace(literal, body=substituted(ring, literal.body, free))

    return rewritten(formula, rewrite)
