"""Values that a page need not state: densities, the moments of a named distribution, sample means."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from verify.audit.context.discourse import Place, Stance
from verify.audit.context.facts import Fact, Facts, Step
from verify.audit.context.rules import LAW_OF
from verify.audit.context.standard import densities, likelihoods, meanings, moments
from verify.audit.context.standard.distributed import Distributed, Known, Offer, readings
from verify.audit.context.standard.in_words import Moments, Said, laws_in_words, moments_in_words
from verify.audit.context.standard.transforms import Transforms, written_as
from verify.audit.formulas import Key, is_kind, keys, letter_of, names, operators
from verify.audit.knowledge import Knowledge
from verify.audit.notation.model import Chain, Symbol
from verify.audit.notation.page import Page
from verify.audit.trial.bench import Bench
from verify.documents.model import Document, Formula, Prose
from verify.kernel.build import make
from verify.kernel.terms import ShapeError, Term

_RIVALS = 3
_UNFOLDINGS = 6
_LARGEST_TRANSFORM = 400  # nodes


class Standard:
    def __init__(self, knowledge: Knowledge, bench: Bench) -> None:
        self._knowledge, self._bench = knowledge, bench
        self._distributed = Distributed()
        self._offered: dict[Term, list[Step]] = {}
        self._symbols: dict[str, Symbol] = {}
        self._facts = Facts()
        self._scope, self._independent = -1, False
        self._defining = False  # a page may give `H` or `\Phi` any meaning that it likes
        self._claimed: list[Term] = []  # the laws written in the present chain
        self._order: dict[Formula, int] = {}
        self._in_words: deque[Said] = deque()
        self._moments_ahead: deque[Moments] = deque()
        self._moments: dict[str, Moments] = {}  # those said in this scope, by letter
        self._prose = ""
        self._relied_on: set[str] = set()  # titles of laws
        self._speaks_of_the_normal = False
        self._readings = lru_cache(maxsize=256)(lambda written: readings(written, knowledge, self._prose))

    def read_prose(self, document: Document, page: Page) -> None:
        self._order = {formula: number for number, formula in enumerate(document.formulas)}
        self._in_words = deque(laws_in_words(document, page, self._knowledge))
        self._moments_ahead = deque(moments_in_words(document, page))
        prose = " ".join(piece.text for piece in document.pieces if isinstance(piece, Prose)).lower()
        self._prose = " ".join(dict.fromkeys(re.findall(r"\w+", prose)))  # each word once
        self._speaks_of_the_normal = "standard normal" in prose

    def enter(self, symbols: dict[str, Symbol]) -> None:
        self._symbols, self._offered = symbols, {}

    def move_to(self, chain: Chain, place: Place, facts: Facts) -> None:
        defining = place.stance(chain) in (Stance.DEFINES, Stance.EXPLAINS)
        if (place.scope, defining, place.independence) != (self._scope, self._defining, self._independent):
            self._offered, self._defining = {}, defining
        if place.scope != self._scope:
            self._moments = {}
        while self._moments_ahead and self._moments_ahead[0].formula <= self._order[chain.formula]:
            said = self._moments_ahead.popleft()
            self._moments[letter_of(said.subject)], self._offered = said, {}
        self._scope, self._independent, self._facts, self._claimed = place.scope, place.independence, facts, []
        while self._in_words and self._in_words[0].formula <= self._order[chain.formula]:
            _, known, named = self._in_words.popleft()
            present = self._distributed.named(letter_of(known.subject))
            if known.laws or (present and present.laws[0] not in named):
                self._add(known)

    def distributed(self, subject: Term, law: Term) -> None:
        known = self._readings(law)._replace(subject=subject)
        self._add(known)
        if subject.op == "var" and subject.type.is_scalar and known.laws and all(each.discrete for each in known.laws):
            self._bench.learn(subject.data, {"random", "discrete"})

    def _add(self, known: Known) -> None:
        with suppress(ShapeError):
            for letter in self._distributed.add(known._replace(scope=self._scope)):
                for moment in ("E", "Var"):
                    self._facts.forget(("whole", moment, letter))
            self._offered = {}

    def note_conditions(self, written: Term) -> None:
        """A covariance is positive definite and a probability is at most 1, whether or not the page says so."""
        known = self._readings(written)
        self._claimed += [written] * is_kind(written, "law")
        for condition in known.laws[0].conditions(known.parameters) if known.laws else ():
            if condition.op in ("pd", "psd") and operators(condition.args[0]).isdisjoint(("transpose", "block")):
                for matrix in condition.args[0].free:
                    if matrix.type.rows == matrix.type.cols != 1:
                        self._bench.learn(matrix.data, {"pd"})
            elif condition.op in ("lt", "le") and condition.args[0].op == "var" and condition.args[1].data == 1:
                self._bench.learn(condition.args[0].data, {"probability"})
            elif condition.op == "lt" and condition.args[0].data == 0 and condition.args[1].op == "var":
                self._bench.learn(condition.args[1].data, {"positive"})

    def steps(self, key: Key, part: Term) -> list[Step]:
        if is_kind(part, "function") and part.data.name == LAW_OF:  # it depends on the facts so far
            return self._steps(self._derived_laws(part))
        if part not in self._offered:
            self._offered[part] = self._steps(self._offers(part))
        return self._offered[part]

    def _steps(self, offers: Iterator[Offer]) -> list[Step]:
        steps = []
        with suppress(ShapeError):
            for offer in offers:
                # In another section the letter may stand for any variable, of which this law is one case.
                scope = offer.known.scope if offer.known else -1
                special = scope not in (-1, self._scope) or bool(offer.known and offer.known.is_one_case)
                fact = Fact(offer.pattern, offer.body, "standard", offer.source, scope=scope, special=special)
                fact.proviso = self._unusual_reading(offer)
                steps.append(Step(fact, offer.rule))
        return steps

    def _unusual_reading(self, offer: Offer) -> str:
        """`2 X ~ N(0, 2)` is right for a standard deviation. But without a word of one, it is more likely a slip."""
        usual, *others = offer.known.laws if offer.known and offer.known.laws else (None,)
        used = next((law for law in others if law and law.title in offer.source), None)
        if usual is None or used is None:
            return ""
        own_words = set(re.findall(r"\w{4,}", used.title.lower())) - set(re.findall(r"\w+", usual.title.lower()))
        is_meant = usual.title not in self._relied_on and any(word in self._prose for word in own_words)
        return "" if is_meant else f"it speaks of the {used.title}"

    def rely_on(self, facts: Iterable[Fact]) -> None:
        """A page spells one family one way throughout, so a reading that has served shuts out its rivals."""
        titles = {fact.source.partition(" of the ")[2] for fact in facts if fact.kind == "standard"}
        if not titles <= self._relied_on:
            self._relied_on, self._offered = self._relied_on | titles, {}

    def _offers(self, part: Term) -> Iterator[Offer]:
        distributed, bench = self._distributed, self._bench
        if part.op == "var" or is_kind(part, "family"):
            yield from self._statistics(part)
        if part.op == "var" and not self._defining:
            yield from meanings.between_random_names(part, self._symbols)
        if part.op == "var" and part.varies:
            yield from moments.with_its_moments(part, distributed, bench)
            if part.data in self._moments and not distributed.named(part.data):
                yield from moments.as_said(part, self._moments[part.data], bench)
        elif part.op in ("E", "Var"):
            yield from moments.moments(part, distributed, bench)
        elif part.op in ("integral", "over"):
            yield from densities.over_the_support(part, distributed, self._readings)
            if part.op == "over":
                yield from moments.against_a_density(part, self._readings, bench)
        elif is_kind(part, "density"):
            yield from densities.written_density(part, self._readings(part))
        elif is_kind(part, "probability") and len(part.args) == 1 and part.args[0].type.kind == "bool":
            yield from densities.probability(part, distributed)
        elif is_kind(part, "function", "probability") and part.args:
            yield from self._functions(part)

    def _functions(self, part: Term) -> Iterator[Offer]:
        yield from densities.functions_of_a_law(part, self._distributed)
        if self._defining:
            return
        yield from self._likelihoods(part)
        if part.data.name == "E" and len(part.args) == 2 and is_kind(part.args[1], "law"):
            yield from moments.under_a_law(part, self._readings, self._bench)
        elif self._speaks_of_the_normal and len(part.args) == 1 and part.type.is_scalar and part.args[0].type.is_scalar:
            yield from meanings.standard_normal(part, self._knowledge.laws("N", 2)[0])
        yield from meanings.named_functions(part, self._distributed, self._readings)

    def _likelihoods(self, part: Term) -> Iterator[Offer]:
        if self._independent:
            yield from likelihoods.of_independent_quantities(part, self._distributed)
        given = likelihoods.parameters_given(part) if self._distributed else None
        if given is None:
            return
        yield from likelihoods.of_a_stated_law(part, given, self._distributed)
        if self._independent:
            yield from likelihoods.of_a_sample(part, given, self._distributed)
        transforms = Transforms(self._distributed, self._bench, self._independent, 0, given)
        term, sources = self._unfolded(part.args[0], transforms)
        if sources and term.nodes <= _LARGEST_TRANSFORM and (form := transforms.form(term)):
            for offer in likelihoods.of_a_derived_law(part, given, form, next(iter(transforms.used)), self._knowledge):
                yield offer._replace(source=", and ".join([offer.source, *sources]))

    def _statistics(self, part: Term) -> Iterator[Offer]:
        symbol = self._symbols.get(letter_of(part)) or self._symbols.get(f"{letter_of(part)}_#")
        described = " ".join(symbol.described) if symbol else ""
        if symbol is None or re.search(r"weighted|trimmed|geometric|harmonic|pooled", described):
            return
        pattern = part
        if symbol.indices and part.op == "var":
            pattern = make("entry", part, *symbol.indices)
        elif symbol.indices:
            pattern = make("apply", *symbol.indices, data=part.data)
        for meaning in self._knowledge.standard_meanings(symbol, self._symbols.values()):
            is_ruled_out = "unbiased" in described and meaning.title.endswith("(divisor n)")
            if meaning.term.type.shape == pattern.type.shape and not is_ruled_out:
                yield Offer(pattern, meaning.term, f"`{symbol.name.replace('#', 'i')}` as the {meaning.title}")

    def _derived_laws(self, law_of: Term) -> Iterator[Offer]:
        """The law of an expression, spelt as the chain spells the law that it claims. No other family is offered."""
        if not self._distributed or not self._claimed:
            return
        claimed, offered = self._claimed[-1], set()
        spellings = self._readings(claimed).laws
        for rival in range(_RIVALS):
            transforms = Transforms(self._distributed, self._bench, self._independent, rival)
            term, sources = self._unfolded(law_of.args[0], transforms)
            is_clear = term.nodes <= _LARGEST_TRANSFORM and not any(map(self._may_be_random, names(term).values()))
            if not is_clear or (form := transforms.form(term)) is None:
                return
            # A page spells one family one way throughout.
            alike = [law for law in spellings if law in transforms.used.values()]
            weakest = min(transforms.used, key=lambda known: (not known.is_one_case, known.scope))
            for law in () if alike and weakest.subject is law_of.args[0] else alike or spellings:
                if (parameters := written_as(form, law, self._bench)) and parameters not in offered:
                    offered.add(parameters)
                    title = law.title.partition(" (")[0] if law is spellings[0] else law.title
                    source = ", and ".join([f"the rules for the {title}", *sources])
                    yield Offer(law_of, make("apply", *parameters, data=claimed.data), source, weakest)
            if all(len(known.laws) <= rival + 1 for known in transforms.used):
                return

    def _may_be_random(self, name: Term) -> bool:
        """An estimate or a mean that the page leaves undefined is no constant."""
        return letter_of(name).startswith((r"\hat", r"\bar")) and not self._distributed.named(letter_of(name))

    def _unfolded(self, term: Term, transforms: Transforms) -> tuple[Term, list[str]]:
        """With the definitions put in that lead to quantities whose laws are known."""
        sources = []
        for _ in range(_UNFOLDINGS):
            step = next(filter(None, (self._definition(*pair, transforms, 0) for pair in names(term).items())), None)
            if step is None or (unfolded := step.rule.apply(term)) is term:
                break
            term = unfolded
            sources.append(step.fact.source)
        return term, sources

    def _definition(self, key: Key, name: Term, transforms: Transforms, depth: int) -> Step | None:
        if self._distributed.named(letter_of(name)) or depth > 2:
            return None
        stated = [step for step in self._facts.steps(key) if not (step.fact.special or step.fact.wrong_since)]
        for step in (stated or self._steps(self._statistics(name)))[:2]:
            body = step.rule.body
            leads_on = (self._definition(*pair, transforms, depth + 1) for pair in names(body).items())
            if key not in keys(body) and (transforms.is_random(body) or any(leads_on)):
                return step
        return None
