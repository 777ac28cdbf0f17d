"""Named theorems. Each is stated here in the claim language and proved by the search, from the kernel's rules.

Citing one only assumes it. The proof is found if a finished proof turns out to rest on it, and joins the certificate.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from verify.engines.prover.matching import match_type
from verify.engines.prover.search import Search
from verify.engines.prover.session import Session
from verify.engines.prover.steps import follows
from verify.kernel.build import TRUE
from verify.kernel.forms import forall
from verify.kernel.proof.logic import assume, discharge, generalize, specialize, tautology
from verify.kernel.proof.theorem import ProofError, Theorem, require
from verify.kernel.terms import DIM, Term, Type
from verify.syntax.elaborate import elaborate
from verify.syntax.grammar import parse_plain
from verify.syntax.scope import Scope

# A statement to prove first, or a function that gives a fact. It is handed a way to read formulas.
Hint: TypeAlias = str | Callable[[Search, Callable[[str], Term]], "Theorem | None"]
LEMMAS: list[Lemma] = []
_STATED: dict[Term, Lemma] = {}
_STEPS = 600_000


@dataclass(eq=False)
class Lemma:
    """Call it with the search and a term for each name in `let`. Sizes are found from those."""

    words: str
    let: str
    text: str
    hints: Sequence[Hint]

    def __call__(self, search: Search, **values: Term) -> Theorem:
        limit = search.session.lemma_limit
        require(limit is None or LEMMAS.index(self) < limit, "a lemma may rest only on earlier ones")
        search.session.spend(40)
        sizes: dict[Term, Term] = {}
        for variable in self.body.free:
            if variable.data in values:
                require(match_type(variable.type, values[variable.data].type, sizes), "the sizes do not fit the lemma")
        search.session.cited.add(self.statement)
        theorem = assume(self.statement)
        for variable in self.body.free:
            theorem = specialize(theorem, values.get(variable.data) or sizes[variable])
        return search.noted(theorem, self.words)

    @cached_property
    def scope(self) -> Scope:
        """`let` is written as "A, B: m n; v: n; t:", with the sizes after each colon. `int` is a size of its own."""
        scope = Scope()
        for group in self.let.split(";"):
            names, written = group.split(":")
            sizes = [1 if size == "1" else scope.declare(size, DIM) for size in written.split() if size != "int"]
            for name in names.split(","):
                scope.declare(name.strip(), Type("int" if "int" in written else "real", *sizes))
        return scope

    def read(self, text: str) -> Term:
        return elaborate(parse_plain(text, self.scope.functions()), self.scope)

    @cached_property
    def body(self) -> Term:
        return self.read(self.text)

    @cached_property
    def statement(self) -> Term:
        closed = self.body
        for variable in reversed(self.body.free):
            closed = forall(variable, closed)
        _STATED[closed] = self
        return closed

    @cached_property
    def proof(self) -> Theorem:
        session = Session([v for v in self.scope.names.values() if isinstance(v, Term)], _STEPS, is_guided=False)
        session.lemma_limit = LEMMAS.index(self)
        is_conditional = self.body.op == "implies"
        goal = self.body.args[1] if is_conditional else self.body

        def work(search: Search) -> Theorem | None:
            for hint in self.hints:
                fact = search.prove(self.read(hint)) if isinstance(hint, str) else hint(search, self.read)
                require(fact, f"a step towards the lemma `{self.text}` is not proved: {hint}")
                search.learn(fact)
            return search.prove(goal)

        theorem = Search(session).suppose(self.body.args[0] if is_conditional else TRUE, work)
        if theorem is None:
            raise ProofError(f"the lemma `{self.text}` is not proved")
        theorem = follows(self.body, theorem)
        for variable in reversed(self.body.free):
            theorem = generalize(theorem, variable)
        return theorem


def lemma(words: str, let: str, text: str, *hints: Hint) -> Lemma:
    """`words` is the reason that an explanation gives. Its proof may cite only the lemmas declared before it."""
    LEMMAS.append(Lemma(words, let, text, hints))
    return LEMMAS[-1]


def with_lemmas_proved(theorem: Theorem) -> Theorem:
    """The same theorem, no longer assuming any lemma of this module."""
    while cited := [_STATED[hypothesis] for hypothesis in theorem.hypotheses if hypothesis in _STATED]:
        last = max(cited, key=LEMMAS.index)
        theorem = tautology(discharge(theorem, last.statement), last.proof, theorem.statement)
    return theorem
