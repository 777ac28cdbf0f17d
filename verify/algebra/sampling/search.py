"""Looking for a case against an obligation, batch by batch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from flint import fmpq

from verify.algebra.sampling import forms
from verify.algebra.sampling.draft import NO_VALUE
from verify.algebra.sampling.drawing import USUAL_SIZE, Sampler
from verify.algebra.sampling.forms import Pool
from verify.algebra.sampling.measures import largest, work
from verify.algebra.sampling.wishes import negated
from verify.kernel.build import conjunction, conjuncts, make, num
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.evaluate import Point
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Holds, Refuted, Undecided, Undefined, judge, replay
from verify.kernel.terms import Term
from verify.kernel.values import Truth, entries_of

_FAILED_DRAWS = 5  # in a row, after which a batch's sizes are taken to have no new case to give
_FEW_CASES = 3
_FEW_ENTRIES = 4  # a case with no more than these may well be drawn twice
_MANY_ENTRIES = 2_500  # a named number is most often a coefficient, and not worth a larger case than this
_MAX_WORK_OF_A_CASE = 400_000


def split_guards(statement: Term) -> tuple[list[Term], Term]:
    """For `A -> B -> C`: A and B, and C."""
    guards = []
    while statement.op == "implies":
        guards.append(statement.args[0])
        statement = statement.args[1]
    return guards, statement


class Search:
    """What the cases so far have shown. `held` counts distinct cases that met the assumptions and the goal's guards."""

    def __init__(self, obligation: Obligation) -> None:
        self.obligation = obligation
        self.guards, conclusion = split_guards(obligation.statement)
        self.sampler = Sampler(obligation.variables, [*obligation.assumptions, *self.guards], [conclusion])
        self.unguarded = (
            Sampler(obligation.variables, obligation.assumptions, [obligation.statement])
            if self.guards
            else self.sampler
        )
        self.refuted: Refuted | None = None
        self.undefined: Undefined | None = None
        self.held = 0
        self.undecided: list[str] = []
        self._seems_false: str | None = None
        self._seems_undefined: str | None = None
        aims = dict.fromkeys((negated(conclusion), *_turning_points(conclusion)))
        self._failures = [aim for aim in aims if self.sampler.can_steer(aim)]
        self._faults = [fault for fault in conjuncts(defined(obligation.statement)) if _is_seldom_broken(fault)]
        self._judging = self._aiming = 0
        self._seen: set[str] = set()

    @property
    def suspicion(self) -> str | None:
        """Why the kernel could not confirm a case that seems to tell against the obligation, if there was one."""
        return self._seems_false or (None if self.undefined else self._seems_undefined)

    @property
    def work(self) -> int:
        return self._judging + sum(sampler.work for sampler in {self.sampler, self.unguarded})

    def batch(self, rng: Random, sizes: Mapping[Term, int], pool: Pool | None, cases: int, budget: int) -> None:
        """Up to this many cases of these sizes. The budget stretches to three times itself for the first few."""
        start, failed = self.work, 0
        may_aim = all(size <= USUAL_SIZE for size in sizes.values())
        for number in range(1, cases + 1):
            before = self.work
            sampler, aim = self._next_aim(rng) if may_aim else (self.sampler, None)
            case = sampler.draw(rng, sizes, pool, aim)
            failed = 0 if case and self.consider(case) else failed + 1
            if aim:
                self._aiming += self.work - before
            is_spent = self.work - start >= budget * (3 if number < _FEW_CASES else 1)
            if self.refuted or failed == _FAILED_DRAWS or is_spent:
                return

    def _next_aim(self, rng: Random) -> tuple[Sampler, Term | None]:
        """A third of the work goes to cases that are steered towards a failure."""
        if 3 * self._aiming >= self.work:
            return self.sampler, None
        if self._faults and self.undefined is None and rng.random() < 0.5:
            return rng.choice((self.sampler, self.unguarded)), negated(rng.choice(self._faults))
        return self.sampler, rng.choice(self._failures[: rng.choice((1, None))] or [None])

    def consider(self, case: Case) -> bool:
        """Whether the case was new, and small enough to be judged."""
        size = largest(self.sampler.extents, case.values)
        steps = sum(
            work(t, size, len(case.outcomes)) for t in (self.obligation.statement, *self.obligation.assumptions)
        )
        if steps > _MAX_WORK_OF_A_CASE and size > 2:
            self.undecided.append("a case is too large to evaluate")
            return False
        if self._is_repeated(case):
            return False
        self._judging += 10 + steps
        judgement = judge(self.obligation, case)
        if isinstance(judgement, Holds):
            self.held += not self.guards or _truth(conjunction(self.guards), case) >= Truth.LIKELY
        elif isinstance(judgement, Undecided):
            self.undecided.append(judgement.reason)
            if _truth(self.obligation.statement, case, Truth.TRUE) is Truth.FALSE:
                self._seems_false = self._seems_false or judgement.reason
            elif _truth(known_if_defined(self.obligation.statement), case, Truth.TRUE) is Truth.FALSE:
                self._seems_undefined = self._seems_undefined or judgement.reason
        elif isinstance(judgement, Refuted | Undefined):
            evidence = replay(self.obligation, case)
            if isinstance(evidence, Refuted):
                self.refuted = evidence
            elif evidence is not None:
                self.undefined = self.undefined or evidence
        return True

    def _is_repeated(self, case: Case) -> bool:
        if case.outcomes:
            return False
        entries = []
        for value in case.values.values():
            entries += entries_of(value)
            if len(entries) > _FEW_ENTRIES + len(self.sampler.sizes):
                return False
        key, count = " ".join(map(str, entries)), len(self._seen)
        self._seen.add(key)
        return len(self._seen) == count

    def ladder(self, low: int = 1, high: int = USUAL_SIZE) -> Iterator[dict[Term, int]]:
        """Each size in turn, given to every `dim`; sizes 3 and 4 also go to one at a time, for tall and wide shapes."""
        dims = self.sampler.sizes
        for size in range(low, high + 1):
            if size in (3, 4) and len(dims) > 1:
                yield from (dict.fromkeys(dims, 5 - size) | {dim: size} for dim in dims[:4])
            if size != 4 or len(dims) < 2:
                yield dict.fromkeys(dims, size)

    def beyond(self, rng: Random) -> Iterator[dict[Term, int]]:
        """Sizes around the larger numbers that the obligation names, and one more, for one `dim` at a time."""
        named = self.sampler.large_sizes
        for large in [USUAL_SIZE + 2, *sorted(rng.sample(named, min(len(named), 8)))] if self.sampler.sizes else ():
            for size in rng.sample(self.sampler.sizes, min(len(self.sampler.sizes), 2)):
                sizes = {other: large if other is size else rng.randint(1, 3) for other in self.sampler.sizes}
                if _entries(self.obligation.variables, sizes) <= _MANY_ENTRIES:
                    yield sizes


def quick_search(obligation: Obligation, seed: int, budget: int = 20_000) -> Search:
    """A short search, for screening many candidates. It stops at the first case that refutes."""
    search, rng = Search(obligation), Random(seed)
    dims = search.sampler.sizes
    plans = [*search.ladder(2, 3), *({dim: rng.randint(1, 4) for dim in dims} for _ in range(5))]
    for number, sizes in enumerate(plans):
        search.batch(rng, sizes, None if number else forms.ABOVE_ZERO, 15 if number else 3, budget // len(plans))
        if search.refuted or not obligation.variables:
            break
    return search


def _entries(variables: Iterable[Term], sizes: Mapping[Term, int]) -> int:
    point = Point({dim.data: fmpq(size) for dim, size in sizes.items()})
    return sum(point.size(variable.type.rows) * point.size(variable.type.cols) for variable in variables)


def _is_seldom_broken(condition: Term) -> bool:
    """Plain draws already break a condition on whole numbers alone, such as that an index is in range."""
    return not all(variable.type.is_whole for variable in condition.free)


def _truth(statement: Term, case: Case, otherwise: Truth = Truth.FALSE) -> Truth:
    try:
        return Truth(Point(case.values, case.outcomes).value(statement))
    except NO_VALUE:
        return otherwise


def _turning_points(statement: Term) -> Iterator[Term]:
    """Statements that are seldom true by luck, and where this one is most likely to break."""
    if statement.op in ("and", "or", "iff", "implies", "not"):
        for part in statement.args:
            yield from (part, negated(part)) if statement.op != "and" else ()
            yield from _turning_points(part)
    elif statement.op == "lt":
        yield make("eq", *statement.args)
    for part in statement.walk() if statement.op in ("eq", "le", "lt") else ():
        if part.op in ("abs", "sqrt") and part.free.keys() <= statement.free.keys() and not part.varies:
            yield make("le", part.args[0], num(0))
