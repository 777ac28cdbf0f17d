"""Sample values for a page's letters.

A letter keeps its value in a world for the whole page, so each side of a chain is evaluated once, not once a link.
"""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum
from itertools import product
from random import Random
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from verify.kernel.evaluate import Outcome, Point
from verify.kernel.replay import Case
from verify.kernel.terms import Term
from verify.kernel.values import Value, identity

_SAMPLE_SIZES = ("n", "N", "m", "T")  # drawn larger than other sizes, so that a design matrix has full column rank
_OUTCOME_WEIGHTS = (1, 2, 3, 4)
# Linear forms on three independent digits mod 3: any two are independent, and so are the first three together.
_FORMS = sorted((f for f in product(range(3), repeat=3) if next((c for c in f if c), 0) == 1), key=sum)


class Range(Enum):
    """Where numbers are drawn. A page seldom states domains, and most formulas are real where letters are positive."""

    SMALL = "between 0 and 1"
    LARGE = "above 1"
    MIXED = "positive"
    SIGNED = "of either sign"
    PLAIN = "small whole numbers, for a counterexample that can be checked by hand"


class Letter(NamedTuple):
    """What is known of a variable. `order` counts the whole numbers met before it on the page."""

    properties: Collection[str]
    order: int


class World:
    def __init__(self, seed: int, number: int, range_: Range, independent: bool) -> None:
        self.seed, self.number, self.range, self.independent = seed, number, range_, independent
        self.values: dict[str, Value] = {}
        weights = (1,) * 27 if independent else (1, 1) if range_ is Range.PLAIN else _OUTCOME_WEIGHTS
        self._tables: list[dict[str, Value]] = [{} for _ in weights]
        self.outcomes: list[Outcome] = [
            (fmpq(weight, sum(weights)), table) for weight, table in zip(weights, self._tables, strict=True)
        ]
        self._components = 0
        self.point = Point(self.values, self.outcomes)

    def forget(self) -> None:
        """Drop the remembered values of terms, which would otherwise grow with the length of a document."""
        self.point = Point(self.values, self.outcomes)

    def case(self, variables: Collection[Term]) -> Case:
        fixed = {v.data: self.values[v.data] for v in variables if not v.varies}
        random = [v.data for v in variables if v.varies]
        outcomes = tuple((p, {name: table[name] for name in random}) for p, table in self.outcomes)
        return Case(fixed, outcomes if random else ())

    def draw(self, variable: Term, letter: Letter) -> None:
        rng = Random(f"{self.seed} {self.number} {self.range.name} {variable.data}")
        if variable.type.is_whole:
            self.values[variable.data] = fmpq(self._whole(variable, letter.order, rng))
            return
        shape = self.point.size(variable.type.rows), self.point.size(variable.type.cols)
        scalar = variable.type.is_scalar
        count = 1 if not variable.varies else 3 if self.independent else len(self._tables)
        draws = [self._matrix(*shape, letter.properties, rng) for _ in range(count)]
        if "conditioned" in letter.properties and count == len(_OUTCOME_WEIGHTS):
            draws = [draws[0], draws[1]] * 2  # so that each of its values leaves the other names room to vary
        if variable.varies:
            draws = self._spread_independently(draws) if self.independent else draws
            for table, value in zip(self._tables, draws, strict=True):
                table[variable.data] = value[0, 0] if scalar else value
        self.values[variable.data] = draws[0][0, 0] if scalar else draws[0]

    def _whole(self, variable: Term, order: int, rng: Random) -> int:
        """Any two of seven neighbouring names differ in one of the first three worlds."""
        bit = (order % 7 + 1) >> self.number & 1 if self.number < 3 else rng.randrange(2)
        if variable.type.kind == "int":
            return 1 + bit
        if self.range is Range.PLAIN:
            return 2 + (variable.data[0] in _SAMPLE_SIZES and self.number % 2)
        return (4 if variable.data[0] in _SAMPLE_SIZES else 2) + bit

    def _number(self, properties: Collection[str], rng: Random) -> Value:
        if "sign" in properties:
            return fmpq(rng.choice((-1, 1)))
        if "integer" in properties:
            return fmpq(rng.randint(1, 4))
        if self.range is Range.PLAIN:
            return fmpq(1, rng.randint(2, 4)) if "probability" in properties else fmpq(rng.randint(1, 3))
        fraction = fmpq(rng.randint(15, 113), 128)
        if "probability" in properties or self.range is Range.SMALL:
            return fraction
        if self.range is Range.LARGE:
            return 1 + 3 * fraction
        value = fraction * rng.choice((1, 1, 3, 8))
        may_be_negative = self.range is Range.SIGNED and not {"positive", "nonnegative"} & set(properties)
        return -value if may_be_negative and rng.randrange(2) else value

    def _matrix(self, rows: int, cols: int, properties: Collection[str], rng: Random) -> Value:
        value = fmpq_mat(rows, cols, [self._number(properties, rng) for _ in range(rows * cols)])
        if rows != cols or rows == 1:
            return value
        if "orthogonal" in properties:
            skew = value - value.transpose()
            mirror = identity(rows)
            mirror[0, 0] = (-1) ** self.number  # or else every determinant would be 1
            return mirror * (identity(rows) - skew) * (identity(rows) + skew).inv()
        if "diagonal" in properties:
            return fmpq_mat(rows, cols, [value[i, j] * (i == j) for i in range(rows) for j in range(cols)])
        if "pd" in properties or "psd" in properties:
            return value * value.transpose() + identity(rows)
        if "symmetric" in properties:
            value += value.transpose()
        if self.range is Range.SIGNED or value.det() > 0:
            return value
        return value + identity(rows) * rows * max(value.entries())  # so that its log-determinant is real

    def _spread_independently(self, levels: list[Value]) -> list[Value]:
        """A value for each of the 27 outcomes: each entry takes one of its three levels, by a form of its own."""
        rows, cols = levels[0].nrows(), levels[0].ncols()
        forms = [_FORMS[(self._components + k) % len(_FORMS)] for k in range(rows * cols)]
        self._components += rows * cols
        flat = [level.entries() for level in levels]
        return [
            fmpq_mat(rows, cols, [flat[(a * x + b * y + c * z) % 3][k] for k, (a, b, c) in enumerate(forms)])
            for x, y, z in product(range(3), repeat=3)
        ]
