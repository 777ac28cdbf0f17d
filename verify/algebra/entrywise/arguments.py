"""Looking for the polynomial identities which show that a formula cannot be met.

The search splits the formula into cases. In each it gathers what must be 0, and uses that squares are not negative.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from flint import fmpq

from verify.algebra.entrywise.combinations import Ideal, as_squares
from verify.algebra.entrywise.formulas import (
    FALSE,
    Formula,
    NullWithin,
    Positive,
    Some,
    Zero,
    all_of,
    conjuncts,
    negation,
    nonzero,
    some_of,
    zero,
)
from verify.algebra.entrywise.matrices import applied, difference
from verify.algebra.entrywise.problem import Problem
from verify.algebra.entrywise.quantifiers import Places, quadratic, with_witnesses
from verify.algebra.entrywise.ring import Polynomial, Ring, Vector

_MAX_SPLITS = 5  # in one line of descent
_ROUNDS = 3

Judge = Callable[[Sequence[Formula]], bool]  # whether some literals are sure not to hold together


class Product(NamedTuple):
    weight: fmpq
    left: Polynomial
    right: Polynomial


Identity = tuple[Product, ...]  # they add up to 0


@dataclass(slots=True)
class Argument:
    """`formula` contradicts the identities and the `instances` of its own literals. Whoever uses it checks them."""

    formula: Formula
    identities: list[Identity] = field(default_factory=list)
    instances: list[Formula] = field(default_factory=list)


def find_argument(problem: Problem, against: Formula, judge: Judge | None = None) -> Argument | None:
    """`judge` is asked about each case first, and may know more than polynomials."""
    ring = problem.ring
    blocks = [places for name, places in problem.places.items() if not name.varies]
    blocks = [places for places in blocks if not any(place in ring.solved for place in places)]
    argument = Argument(with_witnesses(ring, against, blocks))

    def refutes(formula: Formula, splits: int) -> bool:
        if formula == FALSE:
            return True
        literals: list[Formula] = [part for part in conjuncts(formula) if not isinstance(part, Some)]
        choices = [part for part in conjuncts(formula) if isinstance(part, Some)]
        ring.budget.spend(50 + 10 * len(literals) * len(choices))
        narrowed = [some_of(option for option in each.parts if negation(option) not in literals) for each in choices]
        if narrowed != choices:
            return refutes(all_of([*literals, *narrowed]), splits)
        if (judge is not None and judge(literals)) or _Case(ring, blocks, argument, literals).is_impossible():
            return True
        if not choices or not splits:
            return False
        return all(refutes(all_of([option, *literals, *choices[1:]]), splits - 1) for option in choices[0].parts)

    return argument if refutes(argument.formula, _MAX_SPLITS) else None


class _Case:
    """Literals that hold together."""

    def __init__(self, ring: Ring, blocks: list[Places], argument: Argument, literals: list[Formula]) -> None:
        self._ring, self._argument = ring, argument
        self._equations = [part.entries for part in literals if isinstance(part, Zero) and part.holds]
        self._not_zero = [part.entries for part in literals if isinstance(part, Zero) and not part.holds]
        self._signs = [part for part in literals if isinstance(part, Positive)]
        self._inclusions = [part for part in literals if isinstance(part, NullWithin) and part.holds]
        self._blocks = blocks[::-1]  # witnesses first
        self._vectors = [tuple(map(ring.generator, places)) for places in self._blocks]
        self._zeros = Ideal(ring)

    def is_impossible(self) -> bool:
        for entries in self._equations:
            self._zeros.add(entries)
        if any(self._clash(*pair) for pair in combinations(self._signs, 2)):
            return True
        self._use_squares_that_vanish()
        for _ in range(_ROUNDS):
            known = len(self._zeros.generators)
            if any(generator.is_constant() for generator in self._zeros.generators):
                return True
            if any(map(self._vanishes, self._not_zero)) or any(map(self._cannot_have_sign, self._signs)):
                return True
            self._use_inclusions()
            if len(self._zeros.generators) == known:
                break
        return False

    def _note(self, *products: Product) -> None:
        self._argument.identities.append(products)

    def _alone(self, weight: int, polynomial: Polynomial) -> Product:
        return Product(fmpq(weight), polynomial, self._ring.one)

    def _squares(self, polynomial: Polynomial) -> list[Product] | None:
        squares = as_squares(self._ring, polynomial)
        return None if squares is None else [Product(weight, base, base) for weight, base in squares]

    def _multiples(self, polynomial: Polynomial) -> list[Product] | None:
        """Products that are each 0, and that add up to minus the polynomial."""
        pairs = self._zeros.cofactors(polynomial)
        return None if pairs is None else [Product(fmpq(-1), *pair) for pair in pairs]

    def _clash(self, first: Positive, second: Positive) -> bool:
        squares = self._squares(-first.polynomial - second.polynomial)
        if squares is None or not (first.strict or second.strict or any(s.left.is_constant() for s in squares)):
            return False
        self._note(self._alone(1, first.polynomial), self._alone(1, second.polynomial), *squares)
        return True

    def _use_squares_that_vanish(self) -> None:
        """From X'Xv = 0 comes v'X'Xv = 0, and so Xv = 0."""
        ring = self._ring
        for entries in self._equations:
            alone = [(ring.one,)] if len(entries) == 1 else []
            for vector in (*alone, *(vector for vector in self._vectors if len(vector) == len(entries))):
                total = ring.dot(vector, entries)
                sign = -1 if total.is_zero() or total.leading_coefficient() < 0 else 1
                if squares := self._squares(sign * total):
                    self._note(*squares, *(Product(fmpq(-sign), *pair) for pair in zip(vector, entries, strict=True)))
                    self._zeros.add([square.left for square in squares])

    def _vanishes(self, entries: Vector) -> bool:
        identities = []
        for entry in entries:
            if (multiples := self._multiples(entry)) is None:
                break
            identities.append((self._alone(1, entry), *multiples))
        else:
            self._argument.identities += identities
            return True
        if not self._zeros.generators or sum(len(entry) ** 2 for entry in entries) > 1_000:
            return False
        if (multiples := self._multiples(self._ring.dot(entries, entries))) is None:
            return False
        self._note(*(Product(fmpq(1), entry, entry) for entry in entries), *multiples)
        return True

    def _cannot_have_sign(self, literal: Positive) -> bool:
        """If it is minus a sum of squares, it is not above 0; and if it is at least 0, each square is 0."""
        for squares in self._likely_squares(-literal.polynomial):
            total = sum((weight * self._ring.times(base, base) for weight, base, _ in squares), self._ring.zero)
            if (multiples := self._multiples(literal.polynomial + total)) is not None:
                self._note(self._alone(1, literal.polynomial), *squares, *multiples)
                self._zeros.add([square.left for square in squares])
                return literal.strict
        return False

    def _likely_squares(self, polynomial: Polynomial) -> Iterator[list[Product]]:
        """Sums of squares that it may come to: itself, 0, or its quadratic part about a point where it may be least."""
        ring = self._ring
        if (squares := self._squares(polynomial)) is not None:
            yield squares
        if not self._zeros.generators:
            return
        for places, vector in zip(self._blocks, self._vectors, strict=True):
            parabola = quadratic(ring, places, polynomial)
            if parabola and (squares := self._squares(ring.dot(vector, applied(ring, parabola[0], vector)) / 2)):
                yield squares
                for point in self._vectors:
                    if len(point) == len(vector) and point is not vector:
                        offset = difference(vector, point)
                        # Each base is linear in the vector, so its gradient gives its value at the offset.
                        bases = [ring.dot([s.left.derivative(place) for place in places], offset) for s in squares]
                        yield [Product(s.weight, base, base) for s, base in zip(squares, bases, strict=True)]
        yield []

    def _use_inclusions(self) -> None:
        for inclusion in self._inclusions:
            for vector in (*self._vectors, *self._not_zero):
                if len(vector) == len(inclusion.inner[0]):
                    image = applied(self._ring, inclusion.inner, vector)
                    if self._vanishes(image):
                        result = applied(self._ring, inclusion.outer, vector)
                        self._argument.instances.append(some_of([negation(inclusion), nonzero(*image), zero(*result)]))
                        self._zeros.add(result)
