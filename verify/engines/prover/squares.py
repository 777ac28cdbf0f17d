"""Guessing the squares that an inequality is a sum of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations, combinations_with_replacement

from flint import fmpq

from verify.engines.prover import library
from verify.engines.prover.bounds import Bound, add_up, known_bounds, product, square
from verify.engines.prover.linear import solve
from verify.engines.prover.ordering import is_loop
from verify.engines.prover.search import Search
from verify.engines.prover.steps import at, detach, follows
from verify.kernel.build import conjuncts
from verify.kernel.forms import ZERO, le, lt
from verify.kernel.proof.arithmetic import product_sign
from verify.kernel.proof.matrices import definition
from verify.kernel.proof.polynomials import Monomial, Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Size, Term

_MAX_ROOTS = 14
_MAX_EXTENSIONS = 150


class Signs:
    """The signs of single scalars, and so of monomials, as linear arithmetic shows them."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.facts = known_bounds(search)
        self._mentioned = {s for b in self.facts for scalars, _ in b.poly.terms if len(scalars) == 1 for s in scalars}
        self._found: dict[str, Bound | None] = {}

    def of_scalar(self, scalar: str) -> Bound | None:
        """A bound on the scalar, or on its negative."""
        if scalar not in self._found:
            self._found[scalar] = self._linear(scalar) or next(self._as_square(scalar), None)
        return self._found[scalar]

    def _linear(self, scalar: str) -> Bound | None:
        if scalar not in self._mentioned:
            return None
        search, poly = self.search, self.search.algebra.scalar(scalar)
        for relation, signed in ((lt, poly), (le, poly), (lt, -poly), (le, -poly)):
            for fact in self.facts:
                if fact.poly == signed and fact.is_strict == (relation is lt):
                    return fact
            if found := add_up(search, relation(ZERO, search.algebra.term(signed)), self.facts):
                return Bound(signed, relation is lt, lambda: found)
        return None

    def _as_square(self, scalar: str) -> Iterator[Bound]:
        search = self.search
        poly = search.algebra.scalar(scalar)
        for root in halves(search, scalar):
            length = len(next(iter(root.terms))[1])
            for weight in weights_for(search, root.rows) if 2 * length < len(scalar) else [None]:
                if (found := form(search, root, weight)).poly == poly:
                    yield found

    def of_monomial(self, scalars: tuple[str, ...]) -> Bound | None:
        """What linear arithmetic does not know already."""
        return next(self._as_square(scalars[0]), None) if len(scalars) == 1 else self.of_product(scalars)

    def of_product(self, scalars: Iterable[str]) -> Bound | None:
        """None if the sign of some factor is open, or if there is no factor."""
        total = None
        for scalar, times in Counter(scalars).items():
            sign = self.of_scalar(scalar)
            if sign is None and times % 2:
                return None
            root = self.search.algebra.scalar(*[scalar] * (times // 2))
            for factor in [square(self.search, root)] if sign is None else [sign] * times:
                total = factor if total is None else product(total, factor)
        return total


def weights_for(search: Search, size: Size) -> list[Theorem]:
    return [fact for fact in search.facts_of("psd") if fact.statement.args[0].type.rows == size]


def form(search: Search, root: Poly, weight: Theorem | None) -> Bound:
    """tr(K'WK) for a psd W, or tr(K'K) if none is given."""
    if weight is None:
        return square(search, root)
    (matrix,) = weight.statement.args
    image = search.poly(matrix) * root

    def derive() -> Theorem:
        term = search.algebra.term(root)
        if root.cols != 1:
            return detach(library.PSD_FORM(search, W=matrix, K=term), weight)
        meaning = definition(weight.statement)
        return search.noted(at(follows(conjuncts(meaning.statement.args[1])[1], meaning, weight), term), _PSD)

    def vanish(small: Theorem) -> Theorem:
        law = library.PSD_FORM_ZERO(search, W=matrix, K=search.algebra.term(root))
        return detach(law, weight, small)

    return Bound((root.turned() * image).trace(), False, derive, image, vanish)


_PSD = "as the matrix is psd"


def halves(search: Search, scalar: str) -> Iterator[Poly]:
    """The words K, longest first, such that this scalar might be tr(K'WK)."""
    algebra = search.algebra
    if not is_loop(algebra, scalar):
        return
    is_cut = algebra.letters[scalar[0]].rows == 1
    turns = range(1 if is_cut else len(scalar))
    ways = [way[k:] + way[:k] for way in (scalar, algebra.turn(scalar)) for k in turns]
    for length in range(len(scalar) // 2, 0, -1):
        yield from map(algebra.word, dict.fromkeys(way[-length:] for way in ways))
    if not is_cut:
        yield from (algebra.constant(1, size) for size in dict.fromkeys(algebra.letters[c].rows for c in scalar))


def beyond_inverses(search: Search, scalar: str) -> Iterator[tuple[Poly, Poly]]:
    """K and W, where the scalar is tr(K'WK) as its middle is inv(W), or is the projection A pinv(A) and W is I."""
    algebra = search.algebra
    is_cut = algebra.letters[scalar[0]].rows == 1
    for way in dict.fromkeys(
        w[k:] + w[:k] for w in (scalar, algebra.turn(scalar)) for k in range(1 if is_cut else len(w))
    ):
        middle = len(way) // 2
        atom, is_central = algebra.letters[way[middle]].term, len(way) % 2 == 1
        if atom.op in ("inv", "pinv") and is_central and atom.type.rows == atom.type.cols:
            yield algebra.word(way[middle:]), search.poly(atom.args[0])
        elif not is_central and middle > is_cut and "pinv" in (atom.op, algebra.letters[way[middle - 1]].term.op):
            root = algebra.word(way[middle - 1 :])
            yield root, algebra.constant(1, root.rows)


@dataclass(eq=False)
class Family:
    """Squares that share a multiplier, a weight and a shape, so that sums of their roots are roots too."""

    search: Search
    multiplier: Bound | None
    weight: Theorem | None
    roots: list[Poly] = field(default_factory=list)
    _products: dict[tuple[int, int], Poly] = field(default_factory=dict)

    def raw(self, left: Poly, right: Poly) -> Poly:
        image = right if self.weight is None else self.search.poly(self.weight.statement.args[0]) * right
        value = (left.turned() * image).trace()
        return value if self.multiplier is None else value * self.multiplier.poly

    def unreduced(self, i: int, j: int) -> Poly:
        return self.raw(self.roots[i], self.roots[j])

    def meeting(self, i: int, j: int) -> Poly:
        key = min(i, j), max(i, j)
        if key not in self._products:
            self._products[key] = self.search.ideal.reduce(self.unreduced(i, j))
        return self._products[key]

    def bound(self, mixture: dict[int, fmpq]) -> Bound:
        algebra, first = self.search.algebra, self.roots[0]
        root = algebra.total([self.roots[k].scaled(c) for k, c in mixture.items()], *first.shape)
        found = form(self.search, root, self.weight)
        if self.multiplier is not None:
            found = _scaled(self.search, self.multiplier, found)
        pairs = [self.meeting(i, j).scaled(a * b) for i, a in mixture.items() for j, b in mixture.items()]
        return replace(found, reduced=algebra.total(pairs))


def _scaled(search: Search, multiplier: Bound, bound: Bound) -> Bound:
    whole = product(multiplier, bound)
    if not multiplier.is_strict or bound.vanish is None:
        return whole

    def vanish(small: Theorem) -> Theorem:
        assert bound.vanish is not None
        law = product_sign(multiplier.slack, bound.slack)
        return bound.vanish(follows(le(bound.slack, ZERO), law, multiplier.sign(), small))

    return replace(whole, root=bound.root, vanish=vanish)


class Squares:
    """Families of roots, gathered from the polynomials and the terms of a problem."""

    def __init__(self, search: Search, signs: Signs) -> None:
        self.search, self.signs = search, signs
        self.families: dict[tuple[object, ...], Family] = {}
        self._multipliers: dict[tuple[str, ...], Bound | None] = {(): None}

    def add(self, root: Poly, odd: tuple[str, ...] = ()) -> None:
        """`odd` are scalars of known sign, by whose product the square is multiplied."""
        if odd not in self._multipliers:
            self._multipliers[odd] = self.signs.of_product(odd)
        if not root or (odd and self._multipliers[odd] is None):
            return
        for weight in (None, *weights_for(self.search, root.rows)):
            key = (odd, weight, root.shape)
            family = self.families.setdefault(key, Family(self.search, self._multipliers[odd], weight))
            if len(family.roots) < _MAX_ROOTS and root.monic() not in family.roots:
                family.roots.append(root.monic())

    def add_everywhere(self, root: Poly) -> None:
        for odd in list(self._multipliers)[:4]:
            self.add(root, odd)

    def add_halves(self, poly: Poly, *, is_deep: bool = True) -> None:
        algebra = self.search.algebra
        for scalars, _ in poly.terms:
            counts = Counter(scalars)
            half = algebra.scalar(*(scalar for scalar, times in counts.items() for _ in range(times // 2)))
            odd = tuple(scalar for scalar, times in counts.items() if times % 2)
            if len(odd) < len(scalars) or not any(is_loop(algebra, scalar) for scalar in odd):
                self.add(half, odd)
            for k, scalar in enumerate(odd):
                for ones in self.search.atoms_of("ones"):
                    if self.search.poly(ones.args[0]) == algebra.scalar(scalar):
                        self.add(self.search.poly(ones) * half, odd[:k] + odd[k + 1 :])
                for root in halves(self.search, scalar):
                    self.add(root * half, odd[:k] + odd[k + 1 :])
                    if odd[1:]:
                        self.add(root)
                for root, inverted in beyond_inverses(self.search, scalar) if is_deep else ():
                    self.add(root * half, odd[:k] + odd[k + 1 :])
                    self.add_halves(
                        (root.turned() * inverted * root).trace() * algebra.scalar(*odd[:k], *odd[k + 1 :]),
                        is_deep=False,
                    )

    def add_written(self, term: Term) -> None:
        """What the author squared or multiplied, as it is written."""
        squared = {
            node.args[0] for node in term.walk() if node.op in ("pow", "abs") or node.args[1:] == node.args[:1] != ()
        }
        for node in term.walk():
            if node.op in ("add", "sub") and all(variable in term.free for variable in node.free):
                is_squared = not node.type.is_scalar or node in squared
                if is_squared and len((poly := self.search.poly(node)).terms) <= 8:
                    self.add_everywhere(poly)

    def extend(self, wanted: set[Monomial], letters: list[str]) -> None:
        """Add longer words whose squares reduce to something that the goal has, as X inv(X'X) v does."""
        search, algebra = self.search, self.search.algebra
        level = [root for family in self.families.values() for root in family.roots if len(root.terms) == 1]
        seen = {root.key() for root in level}
        for _ in range(3):
            longer = (algebra.word(c) * root for root in level for c in letters if algebra.letters[c].cols == root.rows)
            level = []
            for root in longer:
                root = search.ideal.reduce(root).monic()
                if root and root.rows != 1 and root.key() not in seen and len(seen) < _MAX_EXTENSIONS:
                    seen.add(root.key())
                    level.append(root)
                    values = (
                        search.ideal.reduce(form(search, root, w).poly) for w in (None, *weights_for(search, root.rows))
                    )
                    if any(value and wanted.issuperset(value.terms) for value in values):
                        self.add(root)

    def singles(self) -> list[Bound]:
        return [f.bound({k: fmpq(1)}) for f in self.families.values() for k in range(len(f.roots))]

    def pairs(self, context: Iterable[Poly]) -> list[Bound]:
        """Squares of sums and differences of two roots, among those whose own squares have some chance to cancel."""
        found = []
        for family, kept in self._promising(context).items():
            for i, j in combinations(kept, 2):
                if family.meeting(i, j):
                    found += [family.bound({i: fmpq(1), j: fmpq(sign)}) for sign in (-1, 1)]
        return found

    def _promising(self, context: Iterable[Poly]) -> dict[Family, list[int]]:
        present = {monomial for poly in context for monomial in poly.terms}
        owns = [family.meeting(k, k).terms for family in self.families.values() for k in range(len(family.roots))]
        present = present.union(*(own for own in owns if not present.isdisjoint(own)))
        return {
            family: [k for k in range(len(family.roots)) if not present.isdisjoint(family.meeting(k, k).terms)]
            for family in self.families.values()
        }

    def completed(self, poly: Poly, *, is_free: bool = False) -> list[Bound]:
        """Write the polynomial as a quadratic form in the roots, and complete one square after another.

        If it `is_free`, the equations are left aside: they would make a hypothesis 0, and hide its squares.
        """
        places, columns = [], []
        for family in self.families.values():
            value = family.unreduced if is_free else family.meeting
            for i, j in combinations_with_replacement(self._on_the_diagonal(family, value, poly), 2):
                places.append((family, i, j))
                columns.append(value(i, j).scaled(1 if i == j else 2).terms)
        ranked = sorted(range(len(places)), key=lambda k: places[k][1] != places[k][2])
        reachable = {monomial for column in columns for monomial in column}
        target = {monomial: c for monomial, c in poly.terms.items() if monomial in reachable}
        grams: dict[Family, dict[int, dict[int, fmpq]]] = {}
        for k, share in (solve(self.search.session, [columns[k] for k in ranked], target) or {}).items():
            family, i, j = places[ranked[k]]
            gram = grams.setdefault(family, {})
            gram.setdefault(i, {})[j] = gram.setdefault(j, {})[i] = share
        return [family.bound(row) for family, gram in grams.items() for row in _pivots(family, gram)]

    def _on_the_diagonal(self, family: Family, value: Callable[[int, int], Poly], poly: Poly) -> list[int]:
        """The single words whose squares the polynomial has, and the constant; greatest first."""
        words = [(k, root) for k, root in enumerate(family.roots) if len(root.terms) == 1]
        kept = [
            k
            for k, root in words
            if root.number is not None
            or ((own := value(k, k)) and all(monomial in poly.terms for monomial in own.terms))
        ]
        return sorted(kept, key=lambda k: self.search.session.order[max(family.roots[k].terms)], reverse=True)


def _pivots(family: Family, gram: dict[int, dict[int, fmpq]]) -> Iterator[dict[int, fmpq]]:
    """The rows of an LDL factorisation, as far as its pivots are positive. The constant root comes last."""
    for k in sorted(gram, key=lambda k: (family.roots[k].number is not None, k)):
        row = {j: value for j, value in gram.pop(k).items() if value and (j == k or j in gram)}
        if row.get(k, 0) > 0:
            yield {j: value / row[k] for j, value in row.items()}
            for i in [i for i in row if i in gram]:
                for j in row:
                    gram[i][j] = gram[i].get(j, 0) - row[i] * row[j] / row[k]
