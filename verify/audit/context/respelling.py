"""Facts as a link would spell them: authors put a hat on a letter, or lower its case, without saying so."""

from __future__ import annotations

from dataclasses import replace

from verify.audit.context.facts import Fact
from verify.audit.context.instances import without_the_model
from verify.audit.context.rules import Rule
from verify.audit.formulas import Key, is_estimate, letter_of, names, unaccented
from verify.kernel.build import substitute
from verify.kernel.terms import ShapeError, Term

_FEW_UNKNOWNS = 2  # an equation in no more letters is one of a worked example, where hats matter least


class Respellings:
    """`written` are the names in the link. The same respelling is the same object each time, so its work is kept."""

    def __init__(self) -> None:
        self._rules: dict[tuple[Rule, tuple[Term, ...]], Rule] = {}
        self._facts: dict[tuple[Fact, tuple[Term, ...]], Fact] = {}

    def equation(self, fact: Fact, written: dict[Key, Term]) -> Fact:
        """An unknown gets a hat when it is solved for."""
        own = names(fact.left, fact.right)
        if fact.kind == "definition" or any(is_estimate(part) and key in written for key, part in own.items()):
            return fact
        theirs = {unaccented(part.data): part for key, part in written.items() if part.op == "var" and key not in own}
        pairs = {
            part: twin
            for key, part in own.items()
            if part.op == "var" and key not in written and (twin := theirs.get(unaccented(part.data)))
            if is_estimate(twin) != is_estimate(part) and (is_estimate(twin) or len(written) <= _FEW_UNKNOWNS)
        }
        key = fact, tuple(pairs.values())
        if pairs and key not in self._facts:
            try:
                self._facts[key] = replace(fact, left=substitute(fact.left, pairs), right=substitute(fact.right, pairs))
            except ShapeError:
                return fact
        return self._facts.get(key, fact)

    def rules(self, rule: Rule, written: dict[Key, Term]) -> list[Rule]:
        """The likeliest first."""
        if (body := without_the_model(rule.body, written)) is not rule.body:
            return [self._rules.setdefault((rule, (body,)), Rule(rule.pattern, body))]
        changes = (_at_the_values(rule, written), _at_the_estimates(rule, written))
        return list(dict.fromkeys(self._respelled(rule, pairs) for pairs in changes if pairs or pairs is changes[1]))

    def _respelled(self, rule: Rule, pairs: dict[Term, Term]) -> Rule:
        key = rule, tuple(pairs.values())
        if pairs and key not in self._rules:
            try:
                self._rules[key] = Rule(rule.pattern, substitute(rule.body, pairs))
            except ShapeError:
                return rule
        return self._rules.get(key, rule)


def _at_the_estimates(rule: Rule, written: dict[Key, Term]) -> dict[Term, Term]:
    """A formula for an estimate that has lost all its hats is read with those that the link has."""
    head = letter_of(rule.pattern)
    if unaccented(head) == head or any(unaccented(letter.data) != letter.data for letter in rule.body.free):
        return {}
    hatted = {unaccented(part.data): part for part in written.values() if part.op == "var" and part.data != head}
    return {v: hatted[v.data] for v in rule.body.free if v.data in hatted and ("letter", v.data) not in written}


def _at_the_values(rule: Rule, written: dict[Key, Term]) -> dict[Term, Term]:
    """A formula in random variables is read at the values that the link gives them: `w` for `W`."""
    return {
        letter: value
        for letter in rule.body.free
        if len(letter.data) == 1 and ("letter", letter.data) not in written and letter not in rule.pattern.free
        if letter is not rule.body and letter.data.isupper() and (value := written.get(("letter", letter.data.lower())))
        if value.type.is_scalar and letter.type.is_scalar and not value.type.is_whole
    }
