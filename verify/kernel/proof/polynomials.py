"""Polynomials in matrices that do not commute, with coefficients that do.

Each opaque term is a letter (one character) and so is its transpose. A word is a string of letters: their product,
or `I` if it is empty. A part of a product that is literally 1x1 is a number, so it leaves the word and joins the
monomial's scalars. A scalar is a string too: a 1x1 letter, or the trace of a word, spelt in the least of the ways that
rotating and transposing allow. So x'Ay and y'A'x are one scalar, and tr(AB) and tr(BA) are another.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

from verify.diagnostics import LimitError
from verify.kernel.terms import Size, Term

Monomial: TypeAlias = tuple[tuple[str, ...], str]  # its scalars, sorted and repeated for powers, and its word
UNIT: Monomial = ((), "")
MAX_LETTERS = 20_000
MAX_PRODUCTS = 400_000
MAX_DEGREE = 400
MAX_EXPANDED_POWER = 24


@dataclass(frozen=True, slots=True)
class Letter:
    term: Term
    is_turned: bool
    rows: Size
    cols: Size


class Alphabet(ABC):
    """The letters met so far, numbered in the order that they were met."""

    def __init__(self) -> None:
        self.letters: dict[str, Letter] = {}
        self.values: dict[str, Poly] = {}  # scalars that are known, such as ones(n)'ones(n)
        self.places: dict[str, int] = {}  # k, for the k-th unit vector of a fixed size and its transpose
        self.products = 0
        self._codes: dict[Term, str] = {}
        self._turn: dict[int, str] = {}
        self._joins: dict[tuple[str, str], Monomial | None] = {}

    @abstractmethod
    def size(self, size: Size) -> Poly:
        """A size as a number, which is the trace of an identity."""

    def letter(self, term: Term, *, is_symmetric: bool = False) -> str:
        if term not in self._codes:
            if len(self._codes) > MAX_LETTERS:
                raise LimitError("a formula has too many distinct parts")
            rows, cols = term.type.shape
            code = self._codes[term] = chr(64 + 2 * len(self._codes))
            other = code if is_symmetric or term.type.is_scalar else chr(ord(code) + 1)
            self.letters[other] = Letter(term, True, cols, rows)
            self.letters[code] = Letter(term, False, rows, cols)
            self._turn[ord(code)], self._turn[ord(other)] = other, code
        return self._codes[term]

    def turn(self, word: str) -> str:
        return word[::-1].translate(self._turn)

    def join(self, left: str, right: str) -> Monomial | None:
        """The product of two words; None if it is 0. A row in the left one and a column in the right close a scalar."""
        if not left or not right:
            return (), left or right
        if (left, right) not in self._joins:
            self._joins[left, right] = self._join(left, right)
        return self._joins[left, right]

    def _join(self, left: str, right: str) -> Monomial | None:
        if len(left) + len(right) > MAX_DEGREE:
            raise LimitError("a product has too many factors")
        start = next((k for k, code in enumerate(left) if self.letters[code].rows == 1), None)
        end = next((k + 1 for k, code in enumerate(right) if self.letters[code].cols == 1), None)
        if start is None or end is None:
            return (), left + right
        closed, rest = left[start:] + right[:end], left[:start] + right[end:]
        if len(closed) == 2 and closed[0] in self.places and closed[1] in self.places:
            return ((), rest) if self.places[closed[0]] == self.places[closed[1]] else None
        return (min(closed, self.turn(closed)),), rest

    def close(self, word: str) -> Poly:
        """The trace of a square word that is not empty."""
        cut = next((k for k, code in enumerate(word) if self.letters[code].rows == 1), None)
        if cut is not None:
            return self.word(word[cut:]) * self.word(word[:cut])
        least = min(way[k:] + way[:k] for way in (word, self.turn(word)) for k in range(len(word)))
        return self.scalar(least)

    def word(self, word: str) -> Poly:
        return Poly(self, self.letters[word[0]].rows, self.letters[word[-1]].cols, {((), word): fmpq(1)})

    def scalar(self, *scalars: str) -> Poly:
        return Poly(self, 1, 1, {(tuple(sorted(scalars)), ""): fmpq(1)})

    def constant(self, value: fmpq | int, size: Size = 1) -> Poly:
        """This multiple of the identity."""
        return Poly(self, size, size, {UNIT: fmpq(value)} if value else {})

    def total(self, polys: Iterable[Poly], rows: Size = 1, cols: Size = 1) -> Poly:
        terms: dict[Monomial, fmpq] = {}
        for poly in polys:
            if poly.shape != (rows, cols):
                raise ValueError("polynomials of unlike shapes are added")
            for monomial, coefficient in poly.terms.items():
                accumulate(terms, monomial, coefficient)
        return Poly(self, rows, cols, terms)


def accumulate(terms: dict[Monomial, fmpq], monomial: Monomial, coefficient: fmpq) -> None:
    if monomial not in terms:
        terms[monomial] = coefficient
    elif total := terms[monomial] + coefficient:
        terms[monomial] = total
    else:
        del terms[monomial]


@dataclass(slots=True)
class Poly:
    """Never changed once made. It is false when it is 0."""

    alphabet: Alphabet
    rows: Size
    cols: Size
    terms: dict[Monomial, fmpq]

    @property
    def shape(self) -> tuple[Size, Size]:
        return self.rows, self.cols

    @property
    def is_scalar(self) -> bool:
        return self.rows == 1 and self.cols == 1

    @property
    def number(self) -> fmpq | None:
        """Its value, if it is a rational number."""
        if self.is_scalar and all(monomial == UNIT for monomial in self.terms):
            return self.terms.get(UNIT, fmpq(0))
        return None

    def __bool__(self) -> bool:
        return bool(self.terms)

    def with_terms(self, terms: dict[Monomial, fmpq]) -> Poly:
        return Poly(self.alphabet, self.rows, self.cols, terms)

    def scaled(self, factor: fmpq | int) -> Poly:
        return self.with_terms({m: c * factor for m, c in self.terms.items()} if factor else {})

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def __add__(self, other: Poly) -> Poly:
        return self.alphabet.total((self, other), self.rows, self.cols)

    def __sub__(self, other: Poly) -> Poly:
        return self + -other

    def __mul__(self, other: Poly) -> Poly:
        alphabet = self.alphabet
        if self.is_scalar or other.is_scalar:
            rows, cols = other.shape if self.is_scalar else self.shape
        elif self.cols == other.rows:
            rows, cols = self.rows, other.cols
        else:
            raise ValueError("polynomials of unlike shapes are multiplied")
        alphabet.products += len(self.terms) * len(other.terms)
        if alphabet.products > MAX_PRODUCTS:
            raise LimitError("a product is too large to expand")
        terms: dict[Monomial, fmpq] = {}
        for (these, left), a in self.terms.items():
            for (those, right), b in other.terms.items():
                if (joined := alphabet.join(left, right)) is None:
                    continue
                closed, word = joined
                if len(these) + len(those) > MAX_DEGREE:
                    raise LimitError("a product has too many factors")
                if closed and closed[0] in alphabet.values:
                    for (known, _), c in alphabet.values[closed[0]].terms.items():
                        accumulate(terms, (tuple(sorted(these + those + known)), word), a * b * c)
                else:
                    accumulate(terms, (tuple(sorted(these + those + closed)), word), a * b)
        return Poly(alphabet, rows, cols, terms)

    def __pow__(self, times: int) -> Poly:
        result = self.alphabet.constant(1, self.rows)
        for _ in range(times):
            result = result * self
        return result

    def turned(self) -> Poly:
        terms = {(scalars, self.alphabet.turn(word)): c for (scalars, word), c in self.terms.items()}
        return Poly(self.alphabet, self.cols, self.rows, terms)

    def trace(self) -> Poly:
        alphabet = self.alphabet
        if self.rows != self.cols:
            raise ValueError("the trace of a polynomial that is not square is taken")
        return alphabet.total(
            Poly(alphabet, 1, 1, {(scalars, ""): c}) * (alphabet.close(word) if word else alphabet.size(self.rows))
            for (scalars, word), c in self.terms.items()
        )

    def monic(self, *, keep_sign: bool = False) -> Poly:
        """The multiple whose last coefficient is 1, or is 1 or -1 if only positive multiples will do."""
        if not self.terms:
            return self
        last = self.terms[max(self.terms)]
        return self.scaled(1 / (abs(last) if keep_sign else last))

    def key(self) -> tuple[tuple[Monomial, fmpq], ...]:
        return tuple(sorted(self.terms.items()))
