"""The search: the facts known on one branch of a proof, and the attempt to prove a goal from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any, NamedTuple, TypeVar

from verify.engines.prover import hooks
from verify.engines.prover.examples import fails_somewhere
from verify.engines.prover.hooks import Effort
from verify.engines.prover.ideal import Ideal
from verify.engines.prover.rewriting import rewritten
from verify.engines.prover.session import Session
from verify.engines.prover.steps import detach, follows, split
from verify.kernel.build import FALSE, TRUE, substitute
from verify.kernel.forms import not_
from verify.kernel.proof.logic import CONNECTIVES, assume, choose, discharge, evaluation, generalize, tautology
from verify.kernel.proof.normal import exact_value
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem, is_infinite
from verify.kernel.terms import BINDERS, Term
from verify.kernel.values import Truth

_T = TypeVar("_T")
STRUCTURAL = (*CONNECTIVES, "forall", "exists", "unique")
# What one tactic may spend, so that a hopeless one leaves steps for the next.
_ALLOWANCE = {Effort.QUICK: None, Effort.STEADY: 120_000, Effort.FULL: 200_000, Effort.LAST: 200_000}
_UNGUIDED_STEPS = 3_000  # most proofs are found before it pays to load the sampler
_MAX_DEPTH = 40
_MAX_ROUNDS = 6


class _Task(NamedTuple):
    effort: Effort
    generation: int
    hook: Callable[[Search, Any], Iterable[Theorem | None]]
    subject: Term | Theorem


class Search:
    """`prove` a goal, `learn` a fact, and `suppose` a hypothesis or take `any_value` on a new branch."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.algebra = session.algebra
        self.ideal = Ideal(session)
        self.effort = Effort.LAST  # what the goal at hand is worth, and so its side goals by default
        self.contradiction: Theorem | None = None
        self.facts: list[Theorem] = []  # as they were learnt, once rewritten and with `and` taken apart
        self.atoms: list[Term] = []  # of the normal forms of those, and of the goals so far
        self.definitions: dict[Term, Theorem] = {}  # `name = value`, by which names are rewritten
        self.done: set[object] = set()  # for hooks to note what they have tried on this branch
        self._known: dict[Term, Theorem] = {}
        self._generations: dict[Term | Theorem, int] = {}
        self._generation = 0
        self._waiting: dict[Theorem, tuple[int, Effort]] = {}  # implications, with when they were last tried
        self._agenda: list[_Task] = []
        self._failed: dict[Term, tuple[int, Effort]] = {}
        self._open: tuple[Term, ...] = ()
        self._choices: list[tuple[Theorem, Term]] = []
        self._depth = 0
        self._nesting: tuple[str, ...] = ()
        self._firing = Effort.LAST  # the effort being spent on a condition; others get less meanwhile

    def facts_of(self, *ops: str) -> list[Theorem]:
        return [fact for fact in self.facts if fact.statement.op in ops]

    def atoms_of(self, *ops: str) -> list[Term]:
        return [atom for atom in self.atoms if atom.op in ops]

    def generation(self, known: Term | Theorem) -> int:
        """0 for an atom or a fact of the problem itself, 1 for one that a hook drew from those, and so on."""
        return self._generations.get(known, self._generation)

    def stated(self, *ops: str) -> list[Term]:
        """The atoms of the problem itself. A hook that keeps to these cannot breed facts without end."""
        return [atom for atom in self.atoms_of(*ops) if self._generations[atom] == 0]

    def poly(self, term: Term) -> Poly:
        return self.algebra.poly(term)

    def gap(self, relation: Term) -> Poly:
        """The right side less the left."""
        return self.poly(relation.args[1]) - self.poly(relation.args[0])

    def once(self, *key: object) -> bool:
        """True the first time that this branch is asked about this key."""
        is_new = key not in self.done
        self.done.add(key)
        return is_new

    def noted(self, theorem: Theorem, reason: str) -> Theorem:
        """Have explanations give this reason for the theorem, in place of its own proof."""
        self.session.notes[theorem] = reason
        return theorem

    # Branches

    def within(self, work: Callable[[Search], Theorem | None]) -> Theorem | None:
        """Do the work on a new branch, whose facts are then forgotten."""
        self.session.spend(20 + len(self.facts))
        inner = copy(self)
        inner.ideal, inner._choices, inner._failed = self.ideal.branch(), [], {}
        for field in ("facts", "atoms", "definitions", "done", "_known", "_generations", "_waiting", "_agenda"):
            setattr(inner, field, copy(getattr(self, field)))
        theorem = work(inner)
        for existence, name in reversed(inner._choices):
            bound, body = existence.statement.args
            if theorem is not None and substitute(body, {bound: name}) in theorem.hypotheses:
                theorem = choose(existence, theorem, name)
        return theorem

    def suppose(self, hypothesis: Term, goal: Term | Callable[[Search], Theorem | None]) -> Theorem | None:
        """`hypothesis -> goal`. For the goal, a function may prove something on the new branch."""

        def work(inner: Search) -> Theorem | None:
            inner._open = ()
            inner.learn(assume(hypothesis))
            return inner.prove(goal) if isinstance(goal, Term) else goal(inner)

        theorem = self.within(work)
        return theorem and discharge(theorem, hypothesis)

    def using(self, fact: Theorem, goal: Term) -> Theorem | None:
        """The goal, on a branch that knows this fact too."""

        def work(inner: Search) -> Theorem | None:
            inner.learn(fact)
            return inner.prove(goal)

        return self.within(work)

    def any_value(self, like: Term, work: Callable[[Search, Term], Theorem | None]) -> Theorem | None:
        """`forall x, P`, where the work proves P of a new variable x like this one."""
        variable = self.session.fresh(like.data, like.type)
        theorem = self.within(lambda inner: work(inner, variable))
        return theorem and generalize(theorem, variable)

    def pick(self, existence: Theorem, name: Term | None = None) -> tuple[Term, Theorem]:
        """A name for something that exists, and what is known of it until this branch ends."""
        bound, body = existence.statement.args
        name = name or self.session.fresh(bound.data, bound.type)
        self._choices.append((existence, name))
        return name, assume(substitute(body, {bound: name}))

    def trying(self, effort: Effort, work: Callable[[], _T], steps: int | None = None) -> _T | None:
        """Do the work with this effort, or the present one if that is less. None if it is refused or takes too long."""
        outer, self.effort = self.effort, min(effort, self.effort)
        try:
            return self.session.attempt(work, steps)
        finally:
            self.effort = outer

    def nested(self, kind: str, most: int, work: Callable[[], _T]) -> _T | None:
        """Do the work, unless so many pieces of work of this kind are already under way."""
        if self._nesting.count(kind) >= most:
            return None
        outer, self._nesting = self._nesting, (*self._nesting, kind)
        try:
            return work()
        finally:
            self._nesting = outer

    def is_within(self, kind: str) -> bool:
        return kind in self._nesting

    # Facts

    def learn(self, theorem: Theorem | None) -> None:
        if theorem is None or self.contradiction is not None or theorem.statement in self._known:
            return
        statement = theorem.statement
        self.session.spend(10)
        self._known[statement] = theorem
        self._generations[theorem] = self._generation
        if statement.op == "and":
            for part in split(theorem):
                self.learn(part)
        elif statement.op == "implies":
            self._waiting[theorem] = (-1, Effort.QUICK)
            self.facts.append(theorem)
        elif statement.op not in STRUCTURAL and (change := rewritten(self, statement)):
            self.learn(detach(change, theorem))
        elif meaning := self.unfolded(statement):
            self.learn(detach(meaning, theorem))
        else:
            self._record(theorem)

    def _record(self, theorem: Theorem) -> None:
        statement = theorem.statement
        form = statement if statement.op in STRUCTURAL else self.algebra.canonical(statement)
        if form is FALSE:
            self.contradiction = follows(FALSE, theorem)
        elif not form.free and exact_value(form) is Truth.FALSE:
            self.contradiction = self.session.attempt(lambda: follows(FALSE, theorem, evaluation(not_(form))))
        if form is TRUE or self._known.setdefault(form, theorem) is not theorem:
            return
        self.facts.append(theorem)
        for effort in Effort:
            for hook in hooks.consequences.of(statement.op, effort):
                self._schedule(_Task(effort, self._generation, hook, theorem))
        if statement.op not in STRUCTURAL:
            self.notice(statement)

    def notice(self, term: Term) -> None:
        """Meet the atoms of a term, and those within them."""
        if not term.type.is_numeric:
            if term.op not in ("forall", "exists", "unique"):
                for arg in term.args:
                    self.notice(arg)
            return
        for code in dict.fromkeys("".join("".join(s) + word for s, word in self.poly(term).terms)):
            atom = self.algebra.letters[code].term
            if self._generations.get(atom, _MAX_DEPTH) > self._generation:
                self._meet(atom)

    def _meet(self, atom: Term) -> None:
        is_new = atom not in self._generations
        self._generations[atom] = self._generation
        inside = atom.args[2:] if atom.op in BINDERS else atom.args
        for part in (*inside, *(size for size in atom.type.shape if isinstance(size, Term))):
            if not is_infinite(part):
                self.notice(part)
        if is_new:
            self.atoms.append(atom)
            for effort in Effort:
                self._agenda += [
                    _Task(effort, self._generation + 1, h, atom) for h in hooks.facts_about.of(atom.op, effort)
                ]

    def _schedule(self, task: _Task) -> None:
        if task.effort is Effort.QUICK:
            self._run(task)
        else:
            self._agenda.append(task)

    def _run(self, task: _Task) -> None:
        def work() -> None:
            for theorem in task.hook(self, task.subject):
                self.learn(theorem)

        self._derive(task.generation, min(task.effort, Effort.STEADY), work, _ALLOWANCE[task.effort])

    def _derive(self, generation: int, effort: Effort, work: Callable[[], object], steps: int | None = None) -> None:
        outer, self._generation = self._generation, generation
        try:
            self.trying(effort, work, steps)
        finally:
            self._generation = outer

    def settle(self, effort: Effort) -> None:
        """Learn the facts about atoms that this effort allows, and the implications whose conditions now hold."""
        for _ in range(_MAX_ROUNDS):
            before = len(self.facts), len(self.atoms)
            for task in [task for task in self._agenda if task.effort <= effort]:
                if task in self._agenda and self.contradiction is None:
                    self._agenda.remove(task)
                    self._run(task)
            outer, self._firing = self._firing, Effort.STEADY if effort >= Effort.FULL else Effort.QUICK
            try:
                if self._firing < outer:
                    self._fire(self._firing)
            finally:
                self._firing = outer
            if before == (len(self.facts), len(self.atoms)):
                return

    def _fire(self, effort: Effort) -> None:
        for rule, (when, tried) in list(self._waiting.items()):
            is_given = self.is_given(rule)
            is_due = tried < effort or (when < len(self.facts) and (is_given or effort is Effort.QUICK))
            if self.contradiction is None and rule in self._waiting and is_due:
                self._waiting[rule] = len(self.facts), max(effort, tried)
                steps = 30_000 if is_given else 3_000
                self._derive(self.generation(rule), effort, partial(self._apply, rule, steps))

    def _apply(self, rule: Theorem, steps: int) -> None:
        if condition := self.session.attempt(partial(self.prove, rule.statement.args[0]), steps):
            self._waiting.pop(rule, None)
            self.learn(detach(rule, condition))

    def is_given(self, theorem: Theorem) -> bool:
        """Whether it comes from the problem, and is not just a law that might apply."""
        return not self.session.cited.issuperset(theorem.hypotheses)

    @property
    def waiting(self) -> list[Theorem]:
        """The implications whose conditions have not been shown."""
        return list(self._waiting)

    # Goals

    def prove(self, goal: Term, effort: Effort | None = None) -> Theorem | None:
        """A theorem whose statement is exactly this goal."""
        effort = self.effort if effort is None else min(effort, self.effort)
        if found := self._computed(goal) or self.recall(goal):
            return found
        when, tried = self._failed.get(goal, (-1, Effort.QUICK))
        if goal in self._open or self._depth > _MAX_DEPTH or (when == len(self.facts) and tried >= effort):
            return None
        self.session.spend(20)
        outer = self._open, self._depth, self.effort
        self._open, self._depth, self.effort = (*self._open, goal), self._depth + 1, effort
        try:
            found = self._attack(goal) or self.recall(goal)
        finally:
            self._open, self._depth, self.effort = outer
        if found is None:
            self._failed[goal] = len(self.facts), effort
            return None
        return follows(goal, found)

    def _computed(self, goal: Term) -> Theorem | None:
        is_true = not goal.free and goal is not TRUE and exact_value(goal) is Truth.TRUE
        return self.session.attempt(lambda: evaluation(goal)) if is_true else None

    def recall(self, goal: Term) -> Theorem | None:
        """The goal, if it is known already."""
        if known := self._known.get(goal) or self.contradiction:
            return follows(goal, known)
        if goal.op in CONNECTIVES:
            return None
        form = self.algebra.canonical(goal)
        if form is TRUE:
            return tautology(goal)
        return follows(goal, self._known[form]) if form in self._known else None

    def _attack(self, goal: Term) -> Theorem | None:
        if goal.op in STRUCTURAL:
            if goal.op in ("exists", "unique") and self._is_hopeless(goal):
                return None
            return self._first(hooks.tactic.of(goal.op), goal, None)
        if change := rewritten(self, goal) or self.unfolded(goal):
            simpler = self.prove(change.statement.args[1])
            return simpler and follows(goal, change, simpler)
        self.notice(goal)
        for effort in Effort:
            if effort > self.effort or (effort > Effort.QUICK and self._is_hopeless(goal)):
                break
            if found := self._prepared(goal, effort) or self._first(
                hooks.tactic.of(goal.op, effort), goal, _ALLOWANCE[effort]
            ):
                return found
        return None

    def _is_hopeless(self, goal: Term) -> bool:
        return self.session.spent > _UNGUIDED_STEPS and fails_somewhere(self, goal)

    def _prepared(self, goal: Term, effort: Effort) -> Theorem | None:
        """Learn what this effort allows, and see each time whether that is enough."""
        state = None
        for prepare in (None, *hooks.preparation.of(goal.op, effort)):
            if prepare is not None:
                self._derive(self._generation + 1, effort, partial(prepare, self, goal), _ALLOWANCE[effort])
            if state != (len(self.facts), len(self.atoms), self.ideal.version) or self.contradiction:
                self.settle(effort)
                if found := self.recall(goal) or self.trying(effort, partial(self.decide, goal)):
                    return found
                state = len(self.facts), len(self.atoms), self.ideal.version
        return None

    def decide(self, goal: Term) -> Theorem | None:
        """The goal by the cheap decisions alone, from what is known now."""
        return self._first(hooks.decision.of(goal.op), goal, None) or self.recall(goal)

    def unfolded(self, statement: Term) -> Theorem | None:
        return self._first(hooks.unfolding.of(statement.op), statement, None)

    def _first(self, attempts: Iterable[hooks.Attempt], goal: Term, steps: int | None) -> Theorem | None:
        for attempt in attempts:
            if found := self.session.attempt(partial(attempt, self, goal), steps):
                return found
        return None
