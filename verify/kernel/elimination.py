"""Removing real quantifiers from polynomial conditions, where they are linear or quadratic enough.

A condition is a list of alternatives, each a tuple of constraints that hold together.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from verify.kernel.values import ZERO, UndecidedError, Value

Relation = Literal["=", "!=", ">=", ">"]


class Constraint(NamedTuple):
    """Every polynomial is 0, some polynomial is not 0, or the one polynomial is at least or above 0."""

    relation: Relation
    polynomials: tuple[Value, ...]


Condition = list[tuple[Constraint, ...]]
ALWAYS: Condition = [()]
NEVER: Condition = []
_MAX_ALTERNATIVES = 256
_MAX_WORK = 2_000_000
_TOO_HARD = "the quantifier's body is more than linear equations and a quadratic inequality"


def constraint(relation: Relation, polynomials: Iterable[Value]) -> Condition:
    if relation in ("=", "!="):
        kept = tuple(p for p in polynomials if not p.is_zero())
        if not kept or any(p.is_constant() for p in kept):
            return ALWAYS if (relation == "=") == (not kept) else NEVER
        return [(Constraint(relation, kept),)]
    (polynomial,) = polynomials
    if polynomial.is_constant():
        value = _constant(polynomial)
        return ALWAYS if value > 0 or (value == 0 and relation == ">=") else NEVER
    return [(Constraint(relation, (polynomial,)),)]


def all_of(conditions: Iterable[Condition]) -> Condition:
    result = ALWAYS
    for condition in conditions:
        if len(result) * len(condition) > _MAX_ALTERNATIVES:
            raise UndecidedError(_TOO_HARD)
        result = [a + b for a, b in product(result, condition)]
    return result


def any_of(conditions: Iterable[Condition]) -> Condition:
    result = [alternative for condition in conditions for alternative in condition]
    if len(result) > _MAX_ALTERNATIVES:
        raise UndecidedError(_TOO_HARD)
    return ALWAYS if () in result else result


def negation(condition: Condition) -> Condition:
    def opposite(c: Constraint) -> Condition:
        if c.relation in ("=", "!="):
            return [(Constraint("=" if c.relation == "!=" else "!=", c.polynomials),)]
        return [(Constraint(">" if c.relation == ">=" else ">=", (-c.polynomials[0],)),)]

    return all_of(any_of(map(opposite, alternative)) for alternative in condition)


def replace(condition: Condition, images: Sequence[Value]) -> Condition:
    """The condition with each variable of the ring replaced by its image."""
    return any_of(
        all_of(constraint(c.relation, [p.compose(*images) for p in c.polynomials]) for c in alternative)
        for alternative in condition
    )


def sharpen(condition: Condition) -> Condition:
    """The same condition, with each quadratic that has one sign throughout put as linear constraints."""
    return any_of(all_of(map(_sharpen, alternative)) for alternative in condition)


@dataclass(slots=True)
class _Work:
    """What is left of one elimination's budget. Each term of a polynomial costs a step for each variable."""

    left: int

    def spend(self, alternative: tuple[Constraint, ...]) -> None:
        self.left -= sum(len(p) * p.context().nvars() for c in alternative for p in c.polynomials)
        if self.left < 0:
            raise UndecidedError("removing the quantifier takes too many steps")


def exists(variables: Sequence[int], condition: Condition, work: _Work | None = None) -> Condition:
    """When some real values of these variables, given by their places in the ring, meet the condition."""
    work = work or _Work(_MAX_WORK)
    results = []
    for alternative in condition:
        results.append(_exists(variables, alternative, work))
        if results[-1] == ALWAYS:
            break
    return any_of(results)


def _constant(polynomial: Value) -> Value:
    return ZERO if polynomial.is_zero() else polynomial.leading_coefficient()


def _by_powers(polynomial: Value, variable: int) -> list[Value]:
    """The coefficients of 1, v, v^2 and so on."""
    coefficients = []
    generator = polynomial.context().gen(variable)
    while not polynomial.is_zero():
        polynomial, remainder = divmod(polynomial, generator)
        coefficients.append(remainder)
    return coefficients


def _variables(polynomial: Value) -> list[int]:
    return [place for place, degree in enumerate(polynomial.degrees()) if degree > 0]


def _negated_squares(polynomial: Value) -> tuple[list[Value], Value] | None:
    """Linear forms and a constant, if the polynomial is that constant less positive multiples of their squares."""
    if polynomial.total_degree() != 2:
        return None
    forms = []
    for variable in _variables(polynomial):
        slope = polynomial.derivative(variable)
        if not slope.is_zero():
            curvature = _constant(slope.derivative(variable))
            if curvature >= 0:
                return None
            forms.append(slope)
            polynomial -= slope * slope / (2 * curvature)
    return forms, _constant(polynomial)


def _sharpen(c: Constraint) -> Condition:
    if c.relation != "!=" and len(c.polynomials) == 1:
        (polynomial,) = c.polynomials
        squares = _negated_squares(polynomial) or (_negated_squares(-polynomial) if c.relation == "=" else None)
        if squares is not None and squares[1] <= 0:
            return constraint("=", squares[0]) if squares[1] == 0 and c.relation != ">" else NEVER
    return [(c,)]


def _exists(variables: Sequence[int], alternative: tuple[Constraint, ...], work: _Work) -> Condition:
    work.spend(alternative)
    solved = _solve_an_equation(variables, alternative)
    if solved is not None:
        return exists(variables, solved, work)
    present = {v for c in alternative for p in c.polynomials for v in _variables(p)}
    remaining = [v for v in variables if v in present]
    if not remaining:
        return [alternative]
    for variable in remaining:
        step = _eliminate(variable, alternative)
        if step is not None:
            return exists(remaining, step, work)
    sharper = sharpen([alternative])
    if sharper != [alternative]:
        return exists(remaining, sharper, work)
    strict = tuple(c._replace(relation=">") if c.relation == ">=" else c for c in alternative)
    if strict != alternative and _exists(remaining, strict, work) == ALWAYS:
        return ALWAYS
    raise UndecidedError(_TOO_HARD)


def _solve_an_equation(variables: Sequence[int], alternative: tuple[Constraint, ...]) -> Condition | None:
    """Use an equation `c v + rest = 0`, with c a number, to remove v everywhere."""
    for polynomial in (p for c in alternative if c.relation == "=" for p in c.polynomials):
        degrees = polynomial.degrees()
        for variable in variables:
            if degrees[variable] == 1 and (slope := polynomial.derivative(variable)).is_constant():
                images = list(polynomial.context().gens())
                images[variable] -= polynomial / _constant(slope)
                return replace([alternative], images)
    return None


def _eliminate(variable: int, alternative: tuple[Constraint, ...]) -> Condition | None:
    """The alternative without this variable, or None if no rule applies."""
    kept: list[Condition] = []
    binding: list[Constraint] = []
    excludes_points = False
    for c in alternative:
        if all(p.degrees()[variable] <= 0 for p in c.polynomials):
            kept.append([(c,)])
        elif c.relation == "!=":
            # It rules out finitely many values, unless it rules out all: harmless where an interval is left.
            kept.append(constraint("!=", [a for p in c.polynomials for a in _by_powers(p, variable)]))
            excludes_points = True
        else:
            binding.append(c)
    if not binding:
        return all_of(kept)
    if any(len(c.polynomials) > 1 for c in binding):
        return None
    if len(binding) > 1:
        reached = _between_bounds(variable, binding)
        leaves_interval = all(c.relation == ">" for c in binding)
    else:
        reached, leaves_interval = _reaches(binding[0].relation, _by_powers(binding[0].polynomials[0], variable))
    if reached is None or (excludes_points and not leaves_interval):
        return None
    return all_of([*kept, reached])


def _reaches(relation: Relation, coefficients: list[Value]) -> tuple[Condition | None, bool]:
    """When a polynomial in one variable can meet the relation, and whether it then does so on a whole interval."""
    if len(coefficients) == 2:
        constant, slope = coefficients
        return any_of([constraint("!=", [slope]), constraint(relation, [constant])]), relation != "="
    if not coefficients[-1].is_constant():
        return None, False
    leading = _constant(coefficients[-1])
    if len(coefficients) % 2 == 0 or (relation != "=" and leading > 0):
        return ALWAYS, relation != "="  # an odd degree takes every value, and an even one every large value
    if len(coefficients) != 3:
        return None, False
    discriminant = coefficients[1] ** 2 - 4 * leading * coefficients[0]
    return constraint(">" if relation == ">" else ">=", [discriminant]), relation == ">"


def _between_bounds(variable: int, binding: list[Constraint]) -> Condition | None:
    """Fourier-Motzkin: each lower bound must lie below each upper bound."""
    bounds: dict[bool, list[tuple[Relation, Value]]] = {True: [], False: []}
    for c in binding:
        constant, slope, *higher = _by_powers(c.polynomials[0], variable)
        if c.relation == "=" or higher or not slope.is_constant():
            return None
        bounds[_constant(slope) > 0].append((c.relation, constant / abs(_constant(slope))))
    if len(bounds[True]) * len(bounds[False]) > _MAX_ALTERNATIVES:
        return None
    pairs = product(bounds[True], bounds[False])
    return all_of(constraint(">" if ">" in (r, s) else ">=", [low + high]) for (r, low), (s, high) in pairs)
