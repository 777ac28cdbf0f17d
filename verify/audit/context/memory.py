"""All that may be used at one point of a page."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from verify.audit.checked import Checked
from verify.audit.context.discourse import Place
from verify.audit.context.facts import Fact, Facts, Step
from verify.audit.context.instances import for_its_model
from verify.audit.context.respelling import Respellings
from verify.audit.context.rules import Rule
from verify.audit.context.search import Search
from verify.audit.context.standard import Standard
from verify.audit.formulas import Key, is_constant, is_estimate, is_kind, names, unaccented
from verify.audit.knowledge import Knowledge
from verify.audit.notation.model import Chain, Side, Symbol, UnreadError
from verify.audit.notation.page import Page
from verify.audit.trial.bench import Bench
from verify.documents.model import Formula
from verify.kernel.build import substitute
from verify.kernel.forms import sub
from verify.kernel.terms import ShapeError, Term

_INVERTED = re.compile(r"(?<![\w\\])([fgh])\^\{-1\}\s*(?:\\left)?\(")  # whoever writes it has an invertible function
_BOUNDS = 20
_CHAINS_REMEMBERED = 300  # after so many, the values of old terms are dropped


class Bound(NamedTuple):
    """A condition such as `r > 1`."""

    letter: Term
    limit: Term  # a number
    is_lower: bool
    piece: int


class Memory:
    def __init__(self, page: Page, knowledge: Knowledge, seed: int) -> None:
        self.page, self.facts, self.bench = page, Facts(), Bench(seed)
        self.standard = Standard(knowledge, self.bench)
        self.seed = seed
        self.symbols: dict[str, Symbol] = {}
        self.scope = 0
        self.bounds: deque[Bound] = deque(maxlen=_BOUNDS)
        self._chain: Chain | None = None
        self._retyped: dict[Fact, Fact] = {}
        self._respellings = Respellings()
        self._solved: dict[tuple[Term, Term, Term], Rule | None] = {}
        self._formulas_with: dict[str, set[Formula]] = defaultdict(set)
        self._chains = 0
        for text in {chain.formula.text for chain in page.chains}:
            for name in _INVERTED.findall(text):
                self.bench.learn(name, {"invertible"})

    def move_to(self, chain: Chain, place: Place) -> None:
        if place.scope != self.scope:
            self.facts.drop_worked_equations()
        self._chain, self.scope = chain, place.scope
        self.standard.move_to(chain, place, self.facts)
        self._chains += 1
        if self._chains % _CHAINS_REMEMBERED == 0:
            self.bench.forget()
            self._solved, self._respellings, self._retyped = {}, Respellings(), {}
        symbols = self.page.symbols(chain)
        if symbols is not self.symbols:
            self.symbols, self._retyped = symbols, {}
            self.standard.enter(symbols)
            for symbol in symbols.values():
                name = symbol.term.data if symbol.term is not None else symbol.name
                self.bench.learn(name, symbol.properties)
                if len(symbol.ranges) == 1 and (limits := symbol.ranges[0]):
                    self.bench.ranges[name] = limits

    def search(self, checked: Checked, *sides: Term, trusting: bool = False) -> Search:
        """Only a `trusting` search uses what repeats a wrong row."""
        labels = checked.link.relation.cites or checked.place.cites
        cited = [self._current(fact) for label in labels for fact in self.facts.labelled(label)]
        written = names(*sides)

        def is_usable(fact: Fact) -> bool:
            has_lapsed = fact.case not in (None, checked.place.case) and checked.place.role != "theorem"
            if (has_lapsed and not set(fact.labels) & set(labels)) or (fact.claimed and checked.place.role == "proof"):
                return False
            return (trusting or fact.wrong_since is None) and fact.origin is not checked.link.chain

        cited = list(filter(is_usable, cited))
        offered: dict[Term, list[Step]] = {}

        def offers(key: Key, part: Term) -> list[Step]:
            if part not in offered:
                stated = [step for step in self._stated(key, written) if is_usable(step.fact)]
                if not stated and is_kind(part, "function"):
                    stated = [step for step in self._without_arguments(part, written) if is_usable(step.fact)]
                if not stated and is_estimate(part):
                    stated = [step for step in self._with_hats_on(part, written) if is_usable(step.fact)]
                if part.op == "apply" and part.args and not any(rule.apply(part) is not part for _, rule in stated):
                    instances = for_its_model(part, written, lambda general: self._stated(general, written))
                    stated += [step for step in instances if is_usable(step.fact)]
                if (
                    not stated
                    and key not in written
                    and part.op == "var"
                    and part.data.islower()
                    and len(part.data) == 1
                ):
                    stated = [step for step in self._as_its_capital(part, written) if is_usable(step.fact)]
                handed = [checked.handed] if checked.handed and checked.handed.rule.key == key else []
                offered[part] = [*handed, *stated, *self.standard.steps(key, part)]
            return offered[part]

        # An equation that is itself in doubt may be rearranged, but nothing else may lean on it.
        equations = [
            self._respellings.equation(self._current(fact), written)
            for age, fact in enumerate(self.facts.equations)
            if is_usable(fact) and (not fact.unsure or (age < 2 and checked.position == 0))
        ]
        quoted = [fact for side in sides for part in side.walk() if (fact := self.facts.by_left_side.get(part))]
        quoted = [
            fact
            for fact in dict.fromkeys(quoted)
            if is_usable(fact) and (fact.scope == self.scope or not is_constant(fact.right))
        ]
        return Search(equations, self.bench, offers, cited, quoted, checked.place.independence, self._solved)

    def is_known(self, key: Key, part: Term) -> bool:
        return key in self.facts.mentioned or bool(self.standard.steps(key, part))

    def is_a_stranger(self, letter: Term, chain: Chain) -> bool:
        """Whether no other formula of the page has this letter, so that nothing can have given it a meaning."""
        if not self._formulas_with:
            for each in self.page.chains:
                for other in self.letters_in(each, each.sides):
                    self._formulas_with[other.data].add(each.formula)
        return letter.op == "var" and self._formulas_with[letter.data] == {chain.formula}

    def is_written(self, latex: str) -> bool:
        return any(latex in chain.formula.text for chain in self.page.chains)

    def letters_in(self, chain: Chain, sides: Iterable[Side]) -> set[Term]:
        found: set[Term] = set()
        for side in sides:
            with suppress(UnreadError):
                found.update(self.page.term(chain, side).free)
        return found

    def _stated(self, key: Key, written: dict[Key, Term]) -> Iterator[Step]:
        for fact, rule in self.facts.steps(key):
            if fact.scope not in (-1, self.scope) and self._is_superseded(fact, key):
                continue
            current = self._current(fact)
            for same in [rule] if current is fact else [other for other in current.rules if other.key == key]:
                yield from (Step(current, spelled) for spelled in self._respellings.rules(same, written))

    def _without_arguments(self, call: Term, written: dict[Key, Term]) -> Iterator[Step]:
        """Values of `S(y)`, for an S that the page defines without its argument."""
        for fact, rule in (
            self._stated(("letter", call.data.name), written) if not any(map(is_constant, call.args)) else ()
        ):
            if rule.pattern is fact.left and rule.pattern.op == "var" and rule.body.type.shape == call.type.shape:
                yield Step(fact, Rule(call, rule.body))

    def _as_its_capital(self, value: Term, written: dict[Key, Term]) -> Iterator[Step]:
        """`X = Z W` between random variables gives `x = z w` between their values."""
        for fact, rule in self.facts.steps(("letter", value.data.upper())) if not value.type.is_whole else ():
            capitals = [letter for letter in rule.body.free if letter.data.isupper() and len(letter.data) == 1]
            pairs = {letter: written.get(("letter", letter.data.lower()), letter) for letter in capitals}
            is_between_numbers = all(each.type.is_scalar for each in (rule.pattern, value, *pairs, *pairs.values()))
            if pairs and is_between_numbers and rule.pattern.op == "var" and pairs.keys().isdisjoint(pairs.values()):
                with suppress(ShapeError):
                    yield Step(fact, Rule(value, substitute(rule.body, pairs)))

    def _with_hats_on(self, estimate: Term, written: dict[Key, Term]) -> Iterator[Step]:
        """A residual is what the model's equation leaves when its parameters are estimated."""
        hatted = {unaccented(part.data): part for part in written.values() if is_estimate(part)}
        for key in written:
            for fact, rule in self.facts.steps(key):
                pairs = {letter: hatted[letter.data] for letter in rule.body.free if letter.data in hatted}
                is_a_model = fact.kind != "step" and rule.pattern is fact.left and rule.body.op == "add"
                if is_a_model and len(pairs) > 1 and pairs.get(rule.body.args[1]) is estimate:
                    with suppress(ShapeError):
                        fitted = substitute(rule.body.args[0], pairs)
                        yield Step(fact, Rule(estimate, sub(rule.pattern, fitted)))

    def _is_superseded(self, fact: Fact, key: Key) -> bool:
        """An earlier section's numbers give way to this one's."""
        return is_constant(fact.right) and any(step.fact.scope == self.scope for step in self.facts.steps(key))

    def _current(self, fact: Fact) -> Fact:
        """The fact with the types in force here: a worked example gives a general formula's letters their sizes."""
        if fact not in self._retyped:
            self._retyped[fact] = fact
            letters = (*fact.left.free, *fact.right.free)
            here = (self.symbols[v.data].term for v in letters if v.data in self.symbols)
            if fact.links and any(term is not None and term not in letters for term in here):
                try:
                    first, last = (self.page.first_reading(link, at=self._chain) for link in fact.links)
                except UnreadError:
                    return fact
                if first.left.type.shape == last.right.type.shape and not is_kind(last.right, "law"):
                    self._retyped[fact] = replace(fact, left=first.left, right=last.right)
        return self._retyped[fact]
