"""What there is to decide: a goal under assumptions. Claim files and documents both come to this."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from verify.kernel.build import TRUE, fresh, make, substitute
from verify.kernel.definedness import defined
from verify.kernel.terms import ShapeError, Term


@dataclass(frozen=True)
class Obligation:
    """Free names are universally quantified. `lemmas` are obligations that have been proved, with their ids."""

    goal: Term
    assumptions: tuple[Term, ...] = ()
    lemmas: tuple[tuple[str, Obligation], ...] = ()

    def __post_init__(self) -> None:
        if any(term.type.kind != "bool" or term.varies for term in (self.goal, *self.assumptions)):
            raise ShapeError("a claim or an assumption must be a statement that does not vary with the outcome")
        names = [variable.data for variable in _free((self.goal, *self.assumptions))]
        for name in names:
            if names.count(name) > 1:
                raise ShapeError(f"`{name}` is used with two types")

    @cached_property
    def statement(self) -> Term:
        """The goal, with the names of its outer `forall`s made free, so that a case can give them values."""
        taken = [self.goal, *self.assumptions]

        def opened(term: Term, positive: bool, decisive: bool = False) -> Term:
            """`decisive`: where this part fails, so does the goal."""
            if term.op == ("forall" if positive else "exists"):
                bound, body = term.args
                taken.append(renamed := fresh(bound, *taken))
                return opened(substitute(body, {bound: renamed}), positive, decisive)
            if term.op == "or":
                return make("or", *(opened(arg, positive) for arg in term.args))
            if term.op in ("and", "implies"):
                guard, guarded = term.args
                weakens = positive == (term.op == "and")  # one instance of a guard lets more through than all do
                if decisive or not weakens or defined(guarded) is TRUE:
                    guard = opened(guard, weakens, decisive and weakens)
                return make(term.op, guard, opened(guarded, positive, decisive))
            return make("not", opened(term.args[0], not positive)) if term.op == "not" else term

        return opened(self.goal, True, decisive=True)

    @cached_property
    def variables(self) -> tuple[Term, ...]:
        """What a case gives values to, each size before the names that have it."""
        return _free((self.statement, *self.assumptions))

    @property
    def dims(self) -> tuple[Term, ...]:
        return tuple(variable for variable in self.variables if variable.type.kind == "dim")


def _free(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(variable for term in terms for variable in term.free))
