"""A route: the facts by which a link is tried, in the order in which they are put in."""

from __future__ import annotations

from dataclasses import dataclass

from verify.audit.context.facts import Fact, Step
from verify.audit.context.rules import Rule
from verify.audit.formulas import Key, keys
from verify.audit.trial.bench import QUICK, Mode
from verify.kernel.terms import Term

MAX_NODES = 20_000  # of a side with its definitions put in


@dataclass(frozen=True, slots=True)
class Route:
    steps: tuple[Step, ...] = ()
    mode: Mode = QUICK
    equations: tuple[Fact, ...] = ()  # those of which the link is a multiple, or which it quotes

    @property
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys([*(step.fact for step in self.steps), *self.equations]))

    @property
    def leans_on_equations(self) -> bool:
        """Whether it does more than put in definitions."""
        return bool(self.equations) or any(step.solved for step in self.steps)

    def then(self, step: Step) -> Route:
        return Route((*self.steps, step), self.mode, self.equations)

    def without(self, step: Step) -> Route:
        return Route(tuple(other for other in self.steps if other is not step), self.mode, self.equations)

    def under(self, mode: Mode) -> Route:
        return Route(self.steps, mode, self.equations)

    def apply(self, term: Term) -> Term:
        """A later rule may bring back what an earlier one replaced, so the rules go round until nothing changes."""
        rules = [step.rule for step in self.steps if not _adjusts(step.rule)]
        for _ in rules:
            before = term
            for rule in rules:
                term = rule.apply(term)
            rules = [rule for rule in rules if rule.key not in keys(rule.body)]
            if term is before or term.nodes > MAX_NODES:
                break
        for step in self.steps:
            if _adjusts(step.rule):
                term = step.rule.apply(term)
        return term

    def closes_a_circle(self, rule: Rule) -> bool:
        """Whether what the rule puts in would be turned back into what it replaces."""
        if rule.pattern.op == "entry" and all(place.op == "num" for place in rule.pattern.args[1:]):
            return False
        reached: dict[Key, Term] = {key: part for key, part in keys(rule.body).items() if key != rule.key}
        pending = [step.rule for step in self.steps if not _adjusts(step.rule)]
        while usable := [other for other in pending if other.key in reached]:
            pending = [other for other in pending if other not in usable]
            for other in usable:
                reached.update(keys(other.body))
        return rule.key in reached


def _adjusts(rule: Rule) -> bool:
    """Whether it moves a letter onto a constraint, as `X - E(X)` does, rather than replacing it."""
    return rule.key[0] == "letter" and rule.key in keys(rule.body)
