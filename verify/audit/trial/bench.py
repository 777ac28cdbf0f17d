"""Compares two terms at sample values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from flint import arb, fmpq

from verify.audit.formulas import is_index, operators
from verify.audit.trial.events import Liberty
from verify.audit.trial.models import Model
from verify.audit.trial.worlds import Letter, Range, World
from verify.diagnostics import LimitError
from verify.kernel.build import var
from verify.kernel.terms import ShapeError, Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError, Value, at_most, entries_of, equal

SAMPLES = 3  # at which a link must hold
ALIAS = "\0"  # follows the name of a letter that has had another type earlier on the page
NO_VALUE = (UndefinedError, UndecidedError, LimitError, ShapeError, ZeroDivisionError, OverflowError)
_RANGES = (Range.SMALL, Range.LARGE, Range.MIXED, Range.SMALL, Range.LARGE, *[Range.MIXED] * 4, *[Range.SIGNED] * 3)
_INTEGRAL_COST = 200
_COUNTED = ("sum", "prod")
_FEW_TERMS, _MOST_TERMS = 50, 10_000
_SIGNED_WORLDS = 24
_CLOSE, _TINY = arb(10) ** -9, arb(10) ** -15


class Mode(NamedTuple):
    true_integrals: bool = False
    independent: bool = False  # random names are independent of each other, and so are a random vector's entries
    wary: bool = False  # the model avoids what is usually meant, though seldom said


QUICK = Mode()


class Agreement(Enum):
    HOLDS = "the sides agree at every sample"
    FAILS = "the sides differ at some sample"
    SILENT = "the sides have no value"


class Sample(NamedTuple):
    world: World
    left: Value
    right: Value


class Bench:
    """The models and worlds of one page."""

    def __init__(self, seed: int) -> None:
        self.properties: dict[str, set[str]] = defaultdict(set)
        self.ranges: dict[str, tuple[Term, Term]] = {}  # of the index of each family with one index
        self.trouble = ""  # why the last pair of terms without a value had none
        self.work = 0  # operations evaluated so far, roughly: budgets are counted in these
        self._seed = seed
        self._charged: set[Term] = set()
        self._aliases: dict[Term, Term] = {}
        self._uses: dict[str, int] = defaultdict(int)
        self._wholes: dict[str, int] = {}
        self._worlds: dict[tuple[int, Range, bool], World] = {}
        self._models = {
            (exact, wary): Model(seed, self._alias, self.ranges.get, exact, self.properties.__getitem__, wary)
            for exact, wary in product((False, True), repeat=2)
        }

    def forget(self) -> None:
        self._charged = set()
        for world in self._worlds.values():
            world.forget()
        for model in self._models.values():
            model.forget()

    def learn(self, name: str, properties: set[str]) -> None:
        """Values drawn before this was known are not used again."""
        if not properties <= self.properties[name]:
            self.properties[name] |= properties
            if self._uses[name]:
                self._aliases = {old: new for old, new in self._aliases.items() if old.data != name}
                for model in self._models.values():
                    model.forget()

    def instance(self, term: Term, mode: Mode = QUICK) -> Term:
        return self._models[mode.true_integrals, mode.wary].instance(term)

    def liberties(self, *terms: Term) -> list[tuple[Liberty, Term]]:
        """Those that the models have taken with these terms, each with the name that it concerns."""
        models = self._models[False, False], self._models[True, False]
        taken = (model.liberties.get(part, ()) for term in terms for part in term.walk() for model in models)
        return list(dict.fromkeys(liberty for each in taken for liberty in each))

    def samples(self, left: Term, right: Term, mode: Mode = QUICK, only: Range | None = None) -> Iterator[Sample]:
        """The values of two terms in each world where both have one."""
        try:
            left, right = self.instance(left, mode), self.instance(right, mode)
        except NO_VALUE as error:
            self.trouble = str(error)
            return
        if max(_terms_in(left), _terms_in(right)) > _MOST_TERMS:
            self.trouble = "it has too many terms to add up"
            return
        ranges = [only] * _SIGNED_WORLDS if only else _RANGES
        undecided = 0
        for number, range_ in enumerate(ranges):
            world = self.world(number, range_, mode)
            try:
                yield Sample(world, self.value(left, world), self.value(right, world))
            except NO_VALUE as error:
                self.trouble = str(error)
                undecided += not isinstance(error, UndefinedError)
                if undecided > 1:
                    return

    def world(self, number: int, range_: Range, mode: Mode = QUICK) -> World:
        key = number, range_, mode.independent
        if key not in self._worlds:
            self._worlds[key] = World(self._seed, *key)
        return self._worlds[key]

    def value(self, instance: Term, world: World) -> Value:
        self.work += 1 if instance in self._charged else self._cost(instance)
        for variable in instance.free:
            if variable.data not in world.values:
                name = variable.data.partition(ALIAS)[0]
                order = self._wholes.setdefault(name, len(self._wholes)) if variable.type.is_whole else 0
                world.draw(variable, Letter(self.properties[name], order))
        return world.point.value(instance)

    def agreement(self, left: Term, right: Term, mode: Mode = QUICK) -> Agreement:
        if left.type.shape != right.type.shape:
            return Agreement.SILENT
        used = operators(left) | operators(right)
        roughly = "over" in used or (mode.true_integrals and not used.isdisjoint(("integral", "series")))
        count = 0
        for count, sample in enumerate(self.samples(left, right, mode), 1):
            same = agree(sample.left, sample.right, roughly)
            if same is not True:
                return Agreement.SILENT if same is None else Agreement.FAILS
            if count == SAMPLES:
                break
        if count and not used.isdisjoint(("abs", "cases")):  # positive samples cannot tell |x| from x
            signed = zip(range(6), self.samples(left, right, mode, Range.SIGNED), strict=False)
            if any(agree(sample.left, sample.right, roughly) is False for _, sample in signed):
                return Agreement.FAILS
        return Agreement.HOLDS if count > 1 else Agreement.SILENT

    def holds(self, left: Term, right: Term, mode: Mode = QUICK) -> bool:
        return self.agreement(left, right, mode) is Agreement.HOLDS

    def ordering(self, small: Term, large: Term, strict: bool, mode: Mode = QUICK) -> tuple[int, int]:
        """At how many samples of either sign an inequality holds, and at how many it fails."""
        met = failed = 0
        for only in (Range.SIGNED, None):
            for sample in self.samples(small, large, mode, only):
                try:
                    holds = (
                        at_most(sample.right, sample.left).opposite if strict else at_most(sample.left, sample.right)
                    )
                except UndecidedError:
                    continue
                met, failed = met + (holds >= Truth.LIKELY), failed + (holds < Truth.LIKELY)
                if met and failed:
                    return met, failed
        return met, failed

    def _cost(self, term: Term) -> int:
        """Of the parts not met before, each counted once for every value of the indices in it."""
        self._charged.add(term)
        if term.op in _COUNTED and (terms := _terms_in(term)) > _FEW_TERMS:
            return terms
        own: int = 4 ** (sum(map(is_index, term.free)) + term.varies) + _INTEGRAL_COST * (
            term.op in ("integral", "series")
        )
        return own + sum(self._cost(arg) for arg in term.args if arg not in self._charged)

    def _alias(self, variable: Term) -> Term:
        """Worlds hold values by name, so a letter that is used again with another type needs another name."""
        if variable.type.kind == "dim":
            return variable
        if variable not in self._aliases:
            name = variable.data
            self._uses[name] += 1
            self._aliases[variable] = var(f"{name}{ALIAS}{self._uses[name]}", variable.type)
        return self._aliases[variable]


@lru_cache(maxsize=1 << 15)
def _terms_in(term: Term) -> int:
    """How often its innermost summand is evaluated, as far as its limits are numbers."""
    if operators(term).isdisjoint(_COUNTED):
        return 1
    inner = max(map(_terms_in, term.args))
    if term.op in _COUNTED and all(limit.op == "num" for limit in term.args[2:]):
        return inner * max(int((term.args[3].data - term.args[2].data).floor()) + 1, 1)
    return inner


def agree(left: Value, right: Value, roughly: bool = False) -> bool | None:
    """None where rounding has left too little to tell. Limits and computed integrals are compared `roughly`."""
    if not hasattr(left, "__neg__"):  # a subspace
        return bool(left.within(right) and right.within(left))
    if roughly:
        pairs = [(arb(a), arb(b)) for a, b in zip(entries_of(left), entries_of(right), strict=True)]
        if all(abs(a - b) <= _CLOSE * abs(a) or (abs(a - b) <= _TINY and 0 in (a, b)) for a, b in pairs):
            return True
    try:
        return equal(left, right) >= Truth.LIKELY
    except UndecidedError:
        return None


def is_nothing(value: Value) -> bool:
    return all(agree(entry, fmpq(0)) for entry in entries_of(value))
