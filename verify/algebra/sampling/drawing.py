"""Cases that meet conditions, from a plain source of randomness."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

from flint import fmpq

from verify.algebra.sampling import forms
from verify.algebra.sampling.draft import NO_VALUE, Draft, State
from verify.algebra.sampling.forms import Pool
from verify.algebra.sampling.laws import Block
from verify.algebra.sampling.measures import extents
from verify.algebra.sampling.moves import Move, Wish
from verify.algebra.sampling.wishes import CONSTANT, Splitter, needs_steering
from verify.kernel.replay import Case
from verify.kernel.terms import Term
from verify.kernel.values import UndecidedError

USUAL_SIZE = 6
_LARGEST_SIZE = 200
_LARGEST_WHOLE = 10_000
_USUAL_POOLS = (*forms.POOLS, forms.TINY, forms.SMALL, forms.SMALL, forms.NONZERO, forms.NONZERO, forms.FRACTIONS)
_USUAL_WHOLES = (*range(-3, 9), *range(5), 10, 12, 17, 24, 41)
_LARGE_WHOLES = (64, 100, 1001)
_MOVES_FOR_A_CONDITION = 10
_MOVES_FOR_AN_AIM = 4
_WORK_OF_AN_AIM = 10_000
_CANDIDATES_OF_A_MOVE = 12


class Sampler:
    """Draws values for `variables` under which `conditions` hold.

    `about` holds the other terms that the cases are for: the numbers in them are tried as values and as sizes.
    It learns which moves work, so a case depends on the draws before it. `work` counts the steps spent so far, and
    `obstacle` says why a condition last had no value.
    """

    def __init__(self, variables: Sequence[Term], conditions: Sequence[Term], about: Sequence[Term] = ()) -> None:
        self.variables = sorted(variables, key=lambda variable: (variable.type.kind != "dim", variable.data))
        self.conditions = tuple(conditions)
        parts = [part for term in (*variables, *conditions, *about) for part in term.walk()]
        in_shapes = {v for part in parts for side in part.type.shape if isinstance(side, Term) for v in side.free}
        self.sizes = [variable for variable in variables if variable in in_shapes]
        self.extents = extents((*variables, *conditions, *about))
        named = sorted({abs(part.data) for part in parts if part.op == "num"})
        near = sorted({int(n.floor()) + step for n in named for step in (-1, 0, 1, 2)})
        self.large_sizes = [n for n in near if USUAL_SIZE < n <= _LARGEST_SIZE]
        self.work = 0
        self.obstacle: str | None = None
        self._wholes = [fmpq(n) for n in (*_USUAL_WHOLES, *(n for n in near if USUAL_SIZE < n <= _LARGEST_WHOLE))]
        beside = [sign * n + step for n in named for sign in (1, -1) for step in (0, 0, 1, -1, fmpq(1, 1000))]
        self._named: Pool = [*forms.TINY, *beside, *(1 / n for n in named if n), *(n * n * 2 for n in named)]
        self._splitter = Splitter()
        self._wishes: dict[Term, Wish] = {}

    def draw(
        self, rng: Random, sizes: Mapping[Term, int] | None = None, pool: Pool | None = None, aim: Term | None = None
    ) -> Case | None:
        """None where this try failed; another may not. `sizes` change only if a condition on whole numbers asks it.

        An `aim` is a statement that the case should make true as well, if that can be done.
        """
        draft = Draft(rng, pool or (self._named if rng.random() < 0.1 else rng.choice(_USUAL_POOLS)), self.extents)
        for size in self.sizes:
            draft.assign(size, fmpq(sizes[size] if sizes else rng.randint(1, USUAL_SIZE)))
        return self._finished(draft, aim, mixed=pool is None and rng.random() < 0.3)

    def can_steer(self, aim: Term) -> bool:
        """Whether aiming at it does more than drawing would."""
        return any(map(needs_steering, self._splitter.facts(aim, None)))

    def mend(self, rng: Random, case: Case) -> Case | None:
        """A case near this one that meets the conditions."""
        draft = Draft(rng, forms.TINY, self.extents)
        for variable in self.variables:
            if not variable.varies:
                draft.assign(variable, case.values[variable.data])
        draft.frozen = self.sizes
        if case.outcomes:
            atoms = {v: [table[v.data] for _, table in case.outcomes] for v in self.variables if v.varies}
            draft.blocks = (Block([probability for probability, _ in case.outcomes], atoms),)
        return self._finished(draft, None, mixed=False)

    def _finished(self, draft: Draft, aim: Term | None, mixed: bool) -> Case | None:
        try:
            return draft.case(self.variables) if self._complete(draft, aim, mixed) else None
        except NO_VALUE as error:
            self.obstacle = str(error)
            return None
        finally:
            self.work += 20 + draft.work

    def _complete(self, draft: Draft, aim: Term | None, mixed: bool) -> bool:
        """Whole numbers come first, as the shapes and the ranges of everything else depend on them."""
        splitter, rng = self._splitter, draft.rng
        needed = [fact for condition in self.conditions for fact in splitter.facts(condition, rng)]
        wanted = [fact for fact in splitter.facts(aim, rng) if needs_steering(fact)] if aim else []
        self._draw_whole_numbers(draft, needed + wanted)
        if not needed and not wanted:
            self._draw_the_rest(draft, (), mixed)
            return True
        on_wholes = [[self._wish(fact) for fact in facts if _is_whole(fact)] for facts in (needed, wanted)]
        if on_wholes[0] and not self._meet(draft, on_wholes[0], []):
            return False
        if any(draft.values[size.data] > _LARGEST_SIZE for size in self.sizes):
            raise UndecidedError(f"the assumptions ask for a size above {_LARGEST_SIZE}")
        draft.frozen = self.sizes
        if on_wholes[1]:
            self._meet(draft, *on_wholes)
        needed, wanted = ([part for f in facts for part in splitter.unrolled(f, draft)] for facts in (needed, wanted))
        self._draw_whole_numbers(draft, needed + wanted)
        self._draw_the_rest(draft, needed + wanted, mixed)
        return self._meet(draft, *(sorted(map(self._wish, facts), key=_urgency) for facts in (needed, wanted)))

    def _missing(self, draft: Draft, facts: Sequence[Term]) -> list[Term]:
        involved = dict.fromkeys(self.variables)
        for fact in facts:
            involved.update(fact.free)
        return [variable for variable in involved if variable.data not in draft.values]

    def _draw_whole_numbers(self, draft: Draft, facts: Sequence[Term]) -> None:
        for variable in self._missing(draft, facts):
            if variable.type.is_whole:
                number = draft.rng.choice(draft.rng.choice((self._wholes, forms.POSITIVE[:6])))
                if variable in self.variables and draft.rng.random() < 0.03:
                    number = fmpq(draft.rng.choice(_LARGE_WHOLES))
                draft.assign(variable, number if number > 0 or variable.type.kind == "int" else 1 - number)

    def _draw_the_rest(self, draft: Draft, facts: Sequence[Term], mixed: bool) -> None:
        missing = self._missing(draft, facts)
        twins: dict[object, Term] = {}
        for variable in (variable for variable in missing if not variable.varies):
            if variable.data.endswith(CONSTANT):
                draft.redraw(variable, forms.dense, forms.NONZERO)
            elif variable.type in twins and draft.rng.random() < 0.06:
                draft.assign(variable, draft.values[twins[variable.type].data])
            else:
                draft.redraw(variable, pool=draft.rng.choice(_USUAL_POOLS) if mixed else None)
            twins[variable.type] = variable
        if not draft.blocks and (random := [variable for variable in missing if variable.varies]):
            draft.draw_law(random, facts)

    def _wish(self, fact: Term) -> Wish:
        if fact not in self._wishes:
            self._wishes[fact] = Wish(fact, (*forms.POOLS, self._named), self._wholes)
        return self._wishes[fact]

    def _meet(self, draft: Draft, needed: Sequence[Wish], wanted: Sequence[Wish]) -> bool:
        """Mends the first unmet wish, again and again. It settles for the needed ones if the rest will not come."""
        wishes = [*needed, *wanted]
        fallback: State | None = None
        for _ in range(4 + 2 * len(wishes)):
            place = next((k for k, wish in enumerate(wishes) if not draft.holds(wish.fact)), None)
            if place is None:
                return True
            is_needed = place < len(needed)
            if not is_needed:
                fallback = draft.save()
            if not self._mend(draft, wishes[place], wishes[:place], is_needed):
                break
        if fallback is not None:
            draft.restore(fallback)
        return fallback is not None

    def _mend(self, draft: Draft, wish: Wish, kept: Sequence[Wish], is_needed: bool) -> bool:
        """Looks for a move that meets the wish and keeps those before it; failing that, for one that meets it."""
        moves = [m for m in wish.moves if m.variable not in draft.frozen and m.variable not in draft.derived]
        start, second_best = draft.save(), None
        tries = _MOVES_FOR_A_CONDITION if is_needed else _MOVES_FOR_AN_AIM
        while moves and tries > 0 and (is_needed or draft.work < _WORK_OF_AN_AIM):
            (move,) = draft.rng.choices(moves, [move.weight for move in moves])
            draft.work += 10 + len(moves) // 2
            is_clean, found = _attempt(draft, move, wish, kept)
            move.tries += 1
            move.wins += 1 if is_clean else 0.1 if found else 0
            if is_clean:
                return True
            tries = min(tries, 3) - 1 if found else tries - 1
            second_best = second_best or found
            if not move.climbs or found:
                draft.restore(start)
        if second_best is not None:
            draft.restore(second_best)
        return second_best is not None


def _attempt(draft: Draft, move: Move, wish: Wish, kept: Sequence[Wish]) -> tuple[bool, State | None]:
    """Whether the move met the wish and broke nothing; if not, a state where it at least met the wish."""
    found = None
    try:
        for _ in zip(range(_CANDIDATES_OF_A_MOVE), move.attempt(draft, kept), strict=False):
            if draft.holds(wish.fact):
                if all(draft.holds(other.fact) for other in kept):
                    return True, None
                found = found or draft.save()
    except NO_VALUE:
        pass
    return False, found


def _is_whole(fact: Term) -> bool:
    return all(variable.type.is_whole for variable in fact.free)


def _urgency(wish: Wish) -> tuple[bool, bool]:
    """What concerns one variable alone comes first. Equations come next, as a move can keep those true."""
    return len(wish.reals) > 1, len(wish.reals) > 1 and not wish.is_equation
