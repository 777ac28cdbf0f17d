"""Polynomials in symbols that remember what they stand for, and the budget that their arithmetic is charged to."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, TypeAlias

from flint import fmpq, fmpq_mpoly_ctx

if TYPE_CHECKING:
    from verify.algebra.entrywise.formulas import Formula

Polynomial: TypeAlias = Any  # an fmpq_mpoly
Vector: TypeAlias = tuple[Polynomial, ...]
Monomial: TypeAlias = int  # one byte for each symbol's exponent, so that adding two multiplies them

MAX_DEGREE = 60  # twice this still leaves the top bit of a byte free
_MAX_TERMS = 4_000
_MAX_BITS = 20_000


class DeclinedError(Exception):
    """A term that has no form in polynomials. The message says which."""


class TooLargeError(Exception):
    """More work than the budget allows."""


class Budget:
    """A step is about a microsecond of work, but it is counted and never timed."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLargeError

    @contextmanager
    def keeping_a_part(self) -> Iterator[None]:
        """For a search that may use up all that it is given, when there is something else to try after it."""
        kept = self.left // 5
        self.left -= kept
        try:
            yield
        finally:
            self.left = max(self.left, 0) + kept


class Role(Enum):
    INPUT = auto()  # an entry of a free name
    OUTCOME = auto()  # an entry of a random name, which stands only under an expectation
    MOMENT = auto()  # the expectation of a product of those
    QUANTIFIED = auto()
    RUNNING = auto()  # the variable of an integral or a series
    WITNESS = auto()
    ALGEBRAIC = auto()  # a value that its facts fix exactly, such as a root
    ABSTRACT = auto()  # a value that its facts only constrain, such as a logarithm


@dataclass(slots=True)
class Symbol:
    """An application keeps its operator and its arguments. `facts` hold of the value that the symbol stands for."""

    role: Role
    is_whole: bool = False
    op: str = ""
    args: tuple[Any, ...] = ()
    facts: list[Formula] = field(default_factory=list)


class Ring:
    """Symbols are known by their places. `solved` holds those that an assumption gives in terms of the others."""

    def __init__(self, capacity: int, budget: Budget) -> None:
        self.budget = budget
        self.symbols: list[Symbol] = []
        self.solved: dict[int, Polynomial] = {}
        self._capacity = capacity
        self._context = fmpq_mpoly_ctx.get(("x", capacity), "lex")
        self._places: dict[Hashable, int] = {}
        self.zero, self.one = self.constant(0), self.constant(1)

    def constant(self, value: Any) -> Polynomial:
        return self._context.constant(value)

    def generator(self, place: int) -> Polynomial:
        return self._context.gen(place)

    def add_symbol(self, symbol: Symbol) -> int:
        if len(self.symbols) == self._capacity:
            raise TooLargeError
        self.symbols.append(symbol)
        return len(self.symbols) - 1

    def fresh(self, role: Role, count: int) -> tuple[tuple[int, ...], Vector]:
        places = tuple(self.add_symbol(Symbol(role)) for _ in range(count))
        return places, tuple(map(self.generator, places))

    def named(self, key: Hashable, symbol: Symbol) -> Polynomial:
        """The value of the one symbol with this key. `symbol` describes it if it is new."""
        if key not in self._places:
            self._places[key] = self.add_symbol(symbol)
        place = self._places[key]
        return self.solved[place] if place in self.solved else self.generator(place)

    def knows(self, key: Hashable) -> bool:
        return key in self._places

    def solve(self, place: int, value: Polynomial) -> None:
        self.solved = {other: self.substitute(image, {place: value}) for other, image in self.solved.items()}
        self.solved[place] = value

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self.budget.spend(2 + len(left) * len(right) // 16)
        product = left * right
        if len(product) > _MAX_TERMS or product.total_degree() > MAX_DEGREE:
            raise TooLargeError
        if not product.is_zero() and product.leading_coefficient().height_bits() > _MAX_BITS:
            raise TooLargeError
        return product

    def power(self, base: Polynomial, exponent: int) -> Polynomial:
        result = self.one
        for _ in range(exponent):
            result = self.times(result, base)
        return result

    def dot(self, left: Sequence[Polynomial], right: Sequence[Polynomial]) -> Polynomial:
        return sum((self.times(a, b) for a, b in zip(left, right, strict=True)), self.zero)

    def gcd(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if left.is_one() or right.is_one():
            return self.one
        self.budget.spend(5 + 4 * (len(left) + len(right)))
        return left.gcd(right)

    def by_powers(self, polynomial: Polynomial, place: int) -> list[Polynomial]:
        """The coefficients of 1, x, x^2 and so on, for the symbol x at this place."""
        coefficients, generator = [], self.generator(place)
        while not polynomial.is_zero():
            self.budget.spend(2 + len(polynomial) // 4)
            polynomial, remainder = divmod(polynomial, generator)
            coefficients.append(remainder)
        return coefficients

    def substitute(self, polynomial: Polynomial, images: Mapping[int, Polynomial]) -> Polynomial:
        """No image may mention a symbol that is being replaced."""
        for place in self.places_in([polynomial]):
            if place in images:
                coefficients, polynomial = self.by_powers(polynomial, place), self.zero
                for coefficient in reversed(coefficients):
                    polynomial = self.times(polynomial, images[place]) + coefficient
        return polynomial

    def places_in(self, polynomials: Iterable[Polynomial]) -> list[int]:
        found: set[int] = set()
        for polynomial in polynomials:
            if not polynomial.is_constant():
                self.budget.spend(10)
                found.update(compress(range(len(self.symbols)), polynomial.degrees()))
        return sorted(found)

    def mentions(self, polynomials: Iterable[Polynomial], *roles: Role) -> bool:
        return any(self.symbols[place].role in roles for place in self.places_in(polynomials))

    def terms(self, polynomial: Polynomial) -> dict[Monomial, fmpq]:
        self.budget.spend(len(polynomial) * (2 + self._capacity // 16))
        return {int.from_bytes(bytes(exponents), "little"): value for exponents, value in polynomial.terms()}

    def from_terms(self, terms: Mapping[Monomial, fmpq]) -> Polynomial:
        self.budget.spend(len(terms) * (2 + self._capacity // 8))
        return self._context.from_dict({tuple(m.to_bytes(self._capacity, "little")): c for m, c in terms.items()})

    @cached_property
    def top_bits(self) -> int:
        """`(a + top_bits - b) & top_bits == top_bits` exactly where the monomial b divides a."""
        return int.from_bytes(b"\x80" * self._capacity, "little")


def powers(monomial: Monomial) -> list[tuple[int, int]]:
    """The place and the exponent of each symbol in a monomial."""
    exponents = monomial.to_bytes((monomial.bit_length() + 7) // 8, "little")
    return list(compress(enumerate(exponents), exponents))


def monomial_of(factors: Iterable[tuple[int, int]]) -> Monomial:
    return sum(exponent << 8 * place for place, exponent in factors)


def square_root_of(monomial: Monomial) -> Monomial | None:
    return None if any(exponent % 2 for _, exponent in powers(monomial)) else monomial >> 1


def constant_of(polynomial: Polynomial) -> fmpq | None:
    if polynomial.is_zero():
        return fmpq(0)
    return polynomial.leading_coefficient() if polynomial.is_constant() else None
