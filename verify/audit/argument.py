"""A page as one argument: each chain is checked against what came before it, and then joins what is known."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from verify.audit.checked import Checked
from verify.audit.context.discourse import Stance, places
from verify.audit.context.memory import Memory
from verify.audit.context.rules import rule_key
from verify.audit.directives import Directives
from verify.audit.evidence.rows import weigh_second_value
from verify.audit.evidence.weighing import weigh_chain
from verify.audit.formulas import is_name
from verify.audit.knowledge import Knowledge
from verify.audit.lessons import handed_on, lessons
from verify.audit.links import check_link
from verify.audit.notation.model import Chain, Link, UnreadError
from verify.audit.notation.page import Page
from verify.diagnostics import Diagnostic, LimitError
from verify.documents.model import Document
from verify.kernel.terms import ShapeError
from verify.kernel.values import UndecidedError
from verify.kernel.verdicts import Verdict

_ROWS = 3
_LOOK_AHEAD = 12  # chains, for the "where ..." that follows a formula

Derivation = list[Link]  # a chain, with those that continue it


class Argument:
    def __init__(self, document: Document, page: Page, knowledge: Knowledge, seed: int) -> None:
        self._page, self._places = page, places(document)
        self._memory = Memory(page, knowledge, seed)
        self._memory.standard.read_prose(document, page)
        self.directives = Directives(document, page, seed)
        self.faults: list[Diagnostic] = []
        self._derivations = _derivations(page.chains)
        self._checked: dict[int, list[Checked]] = {}
        self._theorem: list[int] = []  # the derivations that state a theorem, and wait for its proof
        self._defined_in_theorem: list[int] = []  # the proof may use these, and must not say otherwise

    def check(self) -> list[Checked]:
        """Every link, in the order of the page."""
        block = 0
        for number, links in enumerate(self._derivations):
            place = self._places[links[0].chain.formula]
            if place.block != block and place.role != "proof":
                self._close_theorem()
            block = place.block
            if number in self._checked:
                continue
            if place.role == "theorem" and place.stance(links[0].chain) in (Stance.STATES, Stance.INFERS):
                self._theorem.append(number)
                continue
            self._read_ahead(number)
            self._check(number)
        self._close_theorem()
        return [checked for number in sorted(self._checked) for checked in self._checked[number]]

    def _close_theorem(self) -> None:
        """What a theorem states is tried against its proof, and only after that may be used."""
        for number in self._defined_in_theorem:
            again = self._links(number, Stance.INFERS)
            with self._guard(again):
                self._judge(again)
            if again[0].verdict is Verdict.REFUTED and again[0].repair:
                self._checked[number][0] = again[0]
        for number in self._theorem:
            self._check(number)
        self._theorem, self._defined_in_theorem = [], []

    def _read_ahead(self, number: int) -> None:
        """Takes in the definitions that a "where" gives for the new names of a formula, before that formula."""
        for later in range(number + 1, min(number + _LOOK_AHEAD, len(self._derivations))):
            link = self._derivations[later][0]
            place = self._places[link.chain.formula]
            if place.stance(link.chain) is not Stance.EXPLAINS:
                if link.chain.formula is self._derivations[number][0].chain.formula:
                    continue
                return
            if later not in self._checked and link.relation.op in ("=", ":="):
                try:
                    left = self._page.first_reading(link).left
                except UnreadError:
                    continue
                if is_name(left) and not self._memory.facts.steps(rule_key(left) or ()):
                    self._check(later)

    def _check(self, number: int) -> None:
        self._checked[number] = chain = self._links(number)
        first = chain[0]
        with self._guard(chain):
            self._judge(chain)
            if not first.place.disowned:
                weigh_second_value(self._rows_up_to(number), self._memory)
                for fact in lessons(chain, self._is_conditional(number), self._memory):
                    self._memory.facts.add(fact)
        is_definition = (
            first.verdict is Verdict.DEFINITION and first.stance is not Stance.SUPPOSES and first.is_laid_down
        )
        if is_definition and first.place.role == "theorem" and first.link.chain.formula.display:
            self._defined_in_theorem.append(number)

    def _links(self, number: int, stance: Stance | None = None) -> list[Checked]:
        links = self._derivations[number]
        place = self._places[links[0].chain.formula]
        stance = stance or place.stance(links[0].chain)
        return [Checked(link, place, stance, position, len(links)) for position, link in enumerate(links)]

    def _judge(self, chain: list[Checked]) -> None:
        first, memory = chain[0], self._memory
        memory.move_to(first.link.chain, first.place)
        self.directives.tell(first.link.chain, memory)
        for previous, checked in zip([None, *chain], chain, strict=False):
            checked.handed = handed_on(previous) if previous else None
            check_link(checked, memory, first.reading.left if first.reading else None)
        weigh_chain(chain, memory)
        self.directives.review(chain)

    @contextmanager
    def _guard(self, chain: list[Checked]) -> Iterator[None]:
        """Whatever goes wrong in one chain costs that chain alone."""
        try:
            yield
        except (RecursionError, LimitError, ShapeError, UndecidedError) as error:
            reason = "it is too long to check" if isinstance(error, RecursionError) else str(error)
            _give_up(chain, f"no value: {reason}")
        except Exception as error:
            if os.environ.get("VERIFY_DEBUG"):
                raise
            side, message = chain[0].link.left, f"checking this crashed with {type(error).__name__}: {error}"
            self.faults.append(side.formula.diagnostic(side.start, message, code="crash"))
            _give_up(chain, "a crash: it was not checked")

    def _rows_up_to(self, number: int) -> list[Checked]:
        """The first link of this chain and of the last few before it in the same display."""
        rows = [self._checked[k][0] for k in range(max(number - _ROWS, 0), number + 1) if k in self._checked]
        return [row for row in rows if row.link.chain.formula is rows[-1].link.chain.formula]

    def _is_conditional(self, number: int) -> bool:
        """Whether an "if" follows it in the same formula."""
        following = self._derivations[number + 1 : number + 2]
        return any(links[0].chain.joint == "if" for links in following)


def _give_up(chain: Sequence[Checked], reason: str) -> None:
    for checked in chain:
        checked.reason = checked.reason or (reason if checked.verdict is Verdict.UNKNOWN else None)


def _derivations(chains: Sequence[Chain]) -> list[Derivation]:
    found: list[Derivation] = []
    owner: dict[Chain, Derivation] = {}
    for chain in chains:
        if chain.continues in owner:
            owner[chain] = owner[chain.continues]
            owner[chain].extend(chain.links)
        elif chain.relations:
            owner[chain] = chain.links
            found.append(owner[chain])
    return found
