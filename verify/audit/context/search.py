"""Looks for facts of the page under which a link holds.

Putting in a definition never spoils an identity. So the search goes straight down, putting in one after another,
and turns back only to try another of the values that the page has given to the same quantity.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from verify.algebra.replacing import mapped
from verify.audit.context.facts import Fact, Step
from verify.audit.context.goals import Goal
from verify.audit.context.routes import MAX_NODES, Route
from verify.audit.context.rules import Rule
from verify.audit.context.solving import solve
from verify.audit.formulas import (
    Key,
    has_integrals,
    is_constant,
    is_estimate,
    is_index,
    is_kind,
    keys,
    names,
    operators,
    replaced,
)
from verify.audit.trial.bench import SAMPLES, Agreement, Bench, Mode, agree, is_nothing
from verify.kernel.build import make, num
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.forms import ONE, sub
from verify.kernel.operators.opaque import Head
from verify.kernel.terms import MOMENTS, ShapeError, Term
from verify.kernel.values import entries_of, multiply

_TRIALS = 30  # routes tried for one link
_WORK = 7_000  # after which no further route is begun
_DEPTH = 14
_ALTERNATIVES = 4
_EQUATIONS = 5
_UNKNOWNS = 3
_FAR_END = num(1009)  # stands for infinity, in an antiderivative that is arbitrary anyway

Offers = Callable[[Key, Term], Iterable[Step]]


@dataclass(slots=True)
class Attempt:
    """`route` is the one that worked. Failing that, `ends` are the fullest routes by which the sides had values."""

    route: Route | None = None
    ends: list[Route] = field(default_factory=list)


@dataclass(slots=True)
class Search:
    equations: Sequence[Fact]  # the latest first
    bench: Bench
    offers: Offers  # the values of a quantity, from the page and from standard knowledge, the likeliest first
    cited: Sequence[Fact]
    quoted: Sequence[Fact]  # equations whose left side stands in the link just as it was stated
    independence: bool
    solved: dict[tuple[Term, Term, Term], Rule | None]

    def attempt(self, goal: Goal, *, thorough: bool = True) -> Attempt:
        found = Attempt()
        for route in self._by_definitions(goal, found.ends, _TRIALS if thorough else 1):
            return Attempt(self.shortened(goal, route))
        if not thorough:
            return found
        for route in self._in_other_modes(goal, found.ends):
            return Attempt(self.shortened(goal, route))
        if not goal.varying:
            for route in self._by_equations(goal, found.ends):
                return Attempt(route if route.equations else self.shortened(goal, route))
        return found

    def expanded(self, goal: Goal, *others: Term, barred: Fact | None = None, start: Route | None = None) -> Route:
        """The route that puts in the likeliest value of everything that has one."""
        route = start or Route()
        while len(route.steps) < _DEPTH and (choices := self._choices(goal, route, frozenset(), others, barred)):
            route = route.then(choices[0])
        return route

    def _by_definitions(self, goal: Goal, ends: list[Route], budget: int) -> Iterator[Route]:
        turns: deque[tuple[Route, frozenset[Key]]] = deque([(Route(), frozenset())])
        seen: set[tuple[Term, Term]] = set()
        limit = self.bench.work + _WORK
        while turns and len(seen) < budget and self.bench.work < limit:
            route, skipped = turns.popleft()
            end = None
            while (sides := (route.apply(goal.left), route.apply(goal.right))) not in seen or skipped:
                seen.add(sides)
                agreement = goal.agreement(route, self.bench)
                if agreement is Agreement.HOLDS:
                    yield route
                end = route if agreement is Agreement.FAILS or has_integrals(*sides) else end
                choices = self._choices(goal, route, skipped) if len(route.steps) < _DEPTH and budget > 1 else []
                if not choices:
                    break
                turns.extend((route.then(other), skipped) for other in choices[1:])
                if not skipped and (choices[0].rule.key[0] != "letter" or choices[0].rule.body.op == "var"):
                    turns.append((route, frozenset([choices[0].rule.key])))
                route = route.then(choices[0])
            if end is not None and end not in ends:
                ends.append(end)

    def _choices(
        self, goal: Goal, route: Route, skipped: frozenset[Key], others: Sequence[Term] = (), barred: Fact | None = None
    ) -> list[Step]:
        """The values to try for the quantity that is best put in next: one that only one side has, if there is any."""
        terms = [route.apply(term) for term in (goal.left, goal.right, *others)]
        if sum(term.nodes for term in terms) > MAX_NODES:
            return []
        left, right = keys(terms[0]), keys(terms[1])
        taken = {step.rule.key for step in route.steps if step.rule.pattern.op == "var"}
        used = {step.rule for step in route.steps}
        candidates = []
        for key, part in {key: part for term in terms for key, part in keys(term).items()}.items():
            if key in skipped or key in taken:
                continue
            shared = key in left and key in right and key[0] != "whole"
            steps = [
                step
                for step in self.offers(key, part)
                if step.rule not in used
                and step.fact is not barred
                and (goal.varying or not step.fact.proportional)
                and not (shared and step.is_particular and step.fact not in self.cited)
            ]
            if steps:
                uncited = not any(step.fact in self.cited for step in steps)
                # An integral is cut to the support of its density before the density is put in.
                is_later = part.op != "integral" or steps[0].fact.kind != "standard"
                candidates.append(((shared, uncited, key[0] == "letter", is_later, -steps[0].fact.order), key, steps))
        for _, key, steps in sorted(candidates, key=lambda candidate: candidate[0]):
            steps = [
                s for s in steps if any(s.rule.apply(t) is not t for t in terms) and not route.closes_a_circle(s.rule)
            ]
            if steps:
                across = names(terms[0] if key not in left else terms[1])
                steps.sort(key=lambda s: (s.fact not in self.cited, -_likeness(names(s.rule.body), across)))
                return steps[:_ALTERNATIVES]
        return []

    def _in_other_modes(self, goal: Goal, ends: list[Route]) -> Iterator[Route]:
        """With integrals computed, and with the independence that the page speaks of."""
        for start in dict.fromkeys([Route(), *(Route(end.steps[:1]) for end in ends[:2])]):
            if (pieces := _in_pieces(goal, start)) != start and goal.holds(pieces, self.bench):
                yield pieces
        for position, end in enumerate(ends[:3]):
            sides = end.apply(goal.left), end.apply(goal.right)
            mode = Mode(_is_computable(sides), self.independence and _has(sides, MOMENTS))
            if mode != end.mode:
                agreement = goal.agreement(end.under(mode), self.bench)
                if agreement is Agreement.HOLDS:
                    yield end.under(mode)
                if agreement is Agreement.FAILS:
                    ends[position] = end.under(mode)

    def _by_equations(self, goal: Goal, ends: list[Route]) -> Iterator[Route]:
        """As a multiple of an earlier equation, or with that equation solved and put in, alone and then with others."""
        for fact in self.quoted:
            left, right = (replaced(side, fact.left, fact.right) for side in (goal.left, goal.right))
            if Goal(left, right).holds(Route(), self.bench):
                yield Route(equations=(fact,))
        full = ends[0] if ends else Route()
        wanted = names(goal.left, goal.right, full.apply(goal.left), full.apply(goal.right))
        equations = [fact for fact in dict.fromkeys([*self.cited, *self.equations]) if fact.is_equation]
        equations = [fact for fact in equations if not wanted.keys().isdisjoint(names(fact.left, fact.right))]
        together = Route()
        limit = self.bench.work + _WORK
        for position, fact in enumerate(equations[:_EQUATIONS]):
            if self.bench.work > limit:
                return
            opened = self.expanded(goal, fact.left, fact.right, barred=fact)
            for start in dict.fromkeys((Route(), opened)):
                if self._is_multiple(goal, fact, start):
                    yield Route(start.steps, start.mode, (fact,))
                for rank, route in enumerate(self._solved(goal, fact, start)):
                    agreement = goal.agreement(route, self.bench)
                    if agreement is Agreement.HOLDS:
                        yield route
                    if agreement is Agreement.FAILS and position == rank == 0 and start == opened:
                        ends.insert(1, route)
            start = self.expanded(goal, fact.left, fact.right, barred=fact, start=together) if position else opened
            together = next(self._solved(goal, fact, start), together)
            if position and goal.holds(together, self.bench):
                yield together

    def _solved(self, goal: Goal, fact: Fact, route: Route) -> Iterator[Route]:
        left, right = route.apply(fact.left), route.apply(fact.right)
        if left.nodes + right.nodes > MAX_NODES // 20 or self.bench.agreement(left, right) is not Agreement.FAILS:
            return
        sides = keys(route.apply(goal.left)), keys(route.apply(goal.right))
        found = {**keys(right), **keys(left)}
        estimates = {key: part for key, part in found.items() if is_estimate(part)}
        constrains = is_constant(fact.right) or is_constant(fact.left)
        unknowns = [
            (key, part)
            for key, part in (estimates or found).items()
            if (key in sides[0] or key in sides[1]) and not (part.op == "var" and part.type.is_whole)
            if constrains or estimates or not (left.type.is_scalar and _is_data(part, left, right))
        ]
        # An equation holds at a point, so it cannot be differentiated.
        derivatives = [part for side in sides for part in side.values() if part.op in DERIVATIVES]
        unknowns = [(key, part) for key, part in unknowns if not any(_varies_in(key, each) for each in derivatives)]
        unknowns.sort(key=lambda pair: (pair[0] in sides[0]) == (pair[0] in sides[1]))
        for _, unknown in unknowns[:_UNKNOWNS]:
            if (left, right, unknown) not in self.solved:
                self.solved[left, right, unknown] = solve(left, right, unknown, self.bench)
            if (rule := self.solved[left, right, unknown]) and not route.closes_a_circle(rule):
                yield route.then(Step(fact, rule))

    def _is_multiple(self, goal: Goal, fact: Fact, route: Route) -> bool:
        """Whether the gap between the link's sides is a fixed multiple of that between the equation's."""
        try:
            gaps = [sub(route.apply(left), route.apply(right)) for left, right in (goal[:2], (fact.left, fact.right))]
        except ShapeError:
            return False
        if gaps[0].type.shape != gaps[1].type.shape:
            return False
        samples = self.bench.samples(gaps[0], gaps[1])
        first = next(samples, None)
        if first is None:
            return False
        new, old = entries_of(first.left)[0], entries_of(first.right)[0]
        if is_nothing(new) or is_nothing(old):
            return False
        others = list(islice(samples, SAMPLES))
        varies = any(
            not agree(entries_of(sample.right)[0], old) for sample in others
        )  # else any two gaps are multiples
        return varies and all(agree(multiply(sample.left, old), multiply(sample.right, new)) for sample in others)

    def shortened(self, goal: Goal, route: Route) -> Route:
        """Without the steps that were not needed, so that what a result says it used is what it rests on."""
        for step in reversed(route.steps):
            if goal.holds(route.without(step), self.bench):
                route = route.without(step)
        return route


def _in_pieces(goal: Goal, route: Route) -> Route:
    """Each integral as a difference of values of one antiderivative, so that ranges may be split and joined."""
    sides = route.apply(goal.left), route.apply(goal.right)
    integrals = [part for side in sides if has_integrals(side) for part in side.walk() if part.op == "integral"]
    integrands = list(dict.fromkeys(part.args[:2] for part in integrals))
    for part in integrals if len(integrands) < len(set(integrals)) else ():
        variable, body, low, high = part.args
        head = Head("function", f"antiderivative {integrands.index((variable, body))}", body.type._replace(kind="real"))
        others = [letter for letter in body.free if letter is not variable]
        ends = (mapped(end, lambda each: _FAR_END if each.op == "inf" else None) for end in (high, low))
        value = sub(*(make("apply", end, ONE, *others, data=head) for end in ends))
        route = route.then(
            Step(Fact(part, value, "standard", "that the range of an integral may be split"), Rule(part, value))
        )
    return route


def _likeness(these: dict[Key, Term], those: dict[Key, Term]) -> float:
    return len(these.keys() & those.keys()) / (len(these.keys() | those.keys()) or 1)


def _varies_in(key: Key, derivative: Term) -> bool:
    return key in keys(derivative.args[1]) and key not in keys(derivative.args[0])


def _is_data(part: Term, *sides: Term) -> bool:
    """Whether it is a vector that the sides sum over, which one equation is not meant to fix."""
    return not part.type.is_scalar and not any(is_index(letter) for side in sides for letter in side.free)


def _has(terms: Sequence[Term], ops: Iterable[str]) -> bool:
    return any(not operators(term).isdisjoint(ops) for term in terms)


def _is_computable(sides: Sequence[Term]) -> bool:
    """Whether there are integrals or series, each of a known function. Nested ones are slow, so only a number is."""
    binders = [part for side in sides for part in side.walk() if part.op in ("integral", "series")] * has_integrals(
        *sides
    )
    for binder in binders:
        variable, body = binder.args[:2]
        unknown = (
            is_kind(part, "function", "probability", "density") and variable in part.free for part in body.walk()
        )
        if (has_integrals(body) and binder.free) or any(unknown):
            return False
    return bool(binders)
