"""How sums and expectations enter the normal form. Both are linear, so what is fixed moves outside.

A vector that occurs once is replaced by its sum or its expectation, and a pair u, v by that of the matrix u v'. So the
sum of x[i] y[i] over 1..n is x'y, as that of the products of unit vectors is I; and E(R'M R) is tr(M E(R R')).
Expectation is extended linearly to what is not integrable, so none of this needs a condition.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from operator import mul as times

from flint import fmpq

from verify.kernel.build import make, num, size_term, substitute, would_be_averaged
from verify.kernel.forms import add, mul, sub, turned
from verify.kernel.proof.normal import Algebra, expansion
from verify.kernel.proof.polynomials import Poly
from verify.kernel.terms import Term

MAX_UNROLLED = 64


class _Varying:
    """The part of a monomial that cannot move outside: its `weights` are 1x1 letters, its `slots` the other letters."""

    def __init__(self, algebra: Algebra, scalars: list[str], word: str, varies: Callable[[str], bool]) -> None:
        self.algebra, self.word = algebra, word
        self.poly = algebra.scalar(*scalars) * (algebra.word(word) if word else algebra.constant(1))
        self.weights = [s for s in scalars if algebra.letters[s[0]].term.type.is_scalar]
        self.strings = [s for s in scalars if s not in self.weights] + [word] * bool(word)
        self.slots = [
            (k, at) for k, string in enumerate(self.strings) for at, code in enumerate(string) if varies(code)
        ]
        self.codes = [self.strings[k][at] for k, at in self.slots]

    def column(self, code: str) -> str | None:
        """The letter of a vector, as a column."""
        letter = self.algebra.letters[code]
        return code if letter.cols == 1 else self.algebra.turn(code) if letter.rows == 1 else None

    def _product(self, before: str, middle: Poly, after: str, *, is_word: bool) -> Poly:
        product = reduce(times, [*map(self.algebra.word, before), middle, *map(self.algebra.word, after)])
        return product if is_word else product.trace()

    def with_last_slot(self, value: Poly) -> Poly:
        """The last string, with this in place of its last varying letter."""
        string, at = self.strings[-1], self.slots[-1][1]
        return self._product(string[:at], value, string[at + 1 :], is_word=bool(self.word))

    def with_pair(self, outer: Callable[[str, str], Poly]) -> Poly | None:
        """The strings, if they have just two slots and both are vectors, with outer(u, v) in place of u v'."""
        u, v = map(self.column, self.codes) if len(self.codes) == 2 else (None, None)
        if u is None or v is None:
            return None
        first, ((_, here), (_, there)) = self.strings[0], self.slots
        if len(self.strings) == 2:  # a'u beside a string with v, which becomes v u'a
            a = self.algebra.turn(first[:-1]) if here else first[1:]
            vector = self._product("", outer(v, u), a, is_word=True)
            return self.with_last_slot(vector if v == self.codes[1] else vector.turned())
        if self.word:  # L u v' R: a word has only one place where a column meets a row
            return self._product(first[:here], outer(u, v), first[there + 1 :], is_word=True)
        return self._product(first[1:-1], outer(v, u), "", is_word=False)  # u'W v is tr(W v u')


def _split(algebra: Algebra, poly: Poly, varies: Callable[[Term], bool]) -> Iterator[tuple[Poly, _Varying]]:
    """Each monomial as a fixed part times a varying part. At least one of the two is a number."""

    def moves(string: str) -> bool:
        return any(varies(algebra.letters[code].term) for code in string)

    for (scalars, word), coefficient in poly.terms.items():
        fixed = tuple(scalar for scalar in scalars if not moves(scalar))
        if moves(word):
            outside = algebra.scalar(*fixed).scaled(coefficient)
        else:
            outside, word = poly.with_terms({(fixed, word): coefficient}), ""
        yield outside, _Varying(algebra, [scalar for scalar in scalars if moves(scalar)], word, moves)


def _unrolled(algebra: Algebra, term: Term) -> list[Poly] | None:
    index, body, low, high = term.args
    last = algebra.normal(sub(high, low)).number
    if last is None or last + 1 > MAX_UNROLLED or would_be_averaged(low, index, body):
        return None
    return [algebra.poly(substitute(body, {index: add(low, num(k))})) for k in range(int(last) + 1)]


@expansion("prod")
def _product(algebra: Algebra, term: Term) -> Poly:
    factors = _unrolled(algebra, term)
    return algebra.atom(term) if factors is None else reduce(times, factors, algebra.constant(1))


@expansion("sum")
def _sum(algebra: Algebra, term: Term) -> Poly:
    if (terms := _unrolled(algebra, term)) is not None:
        return algebra.total(terms, *term.type.shape)
    old, body, low, high = term.args
    index = algebra.bound_name(term)
    starts_at_one, count = algebra.normal(low).number == fmpq(1), algebra.normal(high)

    def runs_over_its_size(code: str) -> bool:
        unit = algebra.letters[code].term
        return unit.op == "unit" and unit.args[1] is index and algebra.size(unit.type.rows) == count

    def summed(part: _Varying) -> Poly:
        if starts_at_one and not part.weights and all(map(runs_over_its_size, part.codes)):
            if not part.codes and algebra.term(count).type.kind == "dim":
                return count
            if 1 <= len(part.codes) <= 2:
                size = algebra.letters[part.codes[0]].term.type.rows
                if (paired := part.with_pair(lambda *_: algebra.constant(1, size))) is not None:
                    return paired
                ones = algebra.poly(make("ones", size_term(size)))
                return part.with_last_slot(ones.turned() if algebra.letters[part.codes[0]].is_turned else ones)
        return algebra.atom(make("sum", index, algebra.term(part.poly), low, high))

    parts = _split(algebra, algebra.poly(substitute(body, {old: index})), lambda letter: index in letter.free)
    return algebra.total([outside * summed(part) for outside, part in parts], *term.type.shape)


@expansion("tabulate")
def _table(algebra: Algebra, term: Term) -> Poly:
    index, row, count = term.args
    return algebra.poly(make("sum", index, mul(make("unit", count, index), row), num(1), count))


@expansion("E")
def _expectation(algebra: Algebra, term: Term) -> Poly:
    parts = _split(algebra, algebra.poly(term.args[0]), lambda letter: letter.varies)
    return algebra.total([outside * _expected(algebra, part) for outside, part in parts], *term.type.shape)


def _expected(algebra: Algebra, part: _Varying) -> Poly:
    def spelt(code: str) -> Term:
        letter = algebra.letters[code]
        return turned(letter.term) if letter.is_turned else letter.term

    def moment(*factors: Term, is_symmetric: bool = False) -> Poly:
        weights = [algebra.term(algebra.scalar(*part.weights))] if part.weights else []
        return algebra.opaque(make("E", mul(*weights, *factors)), is_symmetric=is_symmetric)

    def second_moment(u: str, v: str) -> Poly:
        """E(u v') is Cov(u, v) + E(u) E(v)', so that what is assumed of a variance is about one letter."""
        if u > v:
            return second_moment(v, u).turned()
        spread = make("Var", spelt(u)) if u == v else make("Cov", spelt(u), spelt(v))
        means = mul(make("E", spelt(u)), turned(make("E", spelt(v))))
        return algebra.opaque(spread, is_symmetric=u == v) + algebra.poly(means)

    def weighted_pair(u: str, v: str) -> Poly:
        return weighted_pair(v, u).turned() if u > v else moment(spelt(u), turned(spelt(v)), is_symmetric=u == v)

    if not part.codes:
        if len(part.weights) == 2:
            return second_moment(*part.weights)
        return moment() if part.weights else algebra.constant(1)
    if len(part.codes) == 1:
        letter = algebra.letters[part.codes[0]]
        return part.with_last_slot(moment(letter.term).turned() if letter.is_turned else moment(letter.term))
    paired = part.with_pair(weighted_pair if part.weights else second_moment)
    return algebra.opaque(make("E", algebra.term(part.poly))) if paired is None else paired


@expansion("Var", "Cov")
def _covariance(algebra: Algebra, term: Term) -> Poly:
    u, v = term.args[0], turned(term.args[-1])
    return algebra.poly(sub(make("E", mul(u, v)), mul(make("E", u), make("E", v))))
