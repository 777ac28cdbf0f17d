"""Putting each statement to each engine, as a task of its own, so that a stuck engine costs only its own answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

from verify.claims.model import Claim, Statement
from verify.engines.protocol import Answer, load_engine
from verify.kernel.obligation import Obligation
from verify.kernel.verdicts import Verdict
from verify.options import Options
from verify.run.decide import Decision, combine, in_running_order
from verify.run.pool import Failure, Workers

_EARLIER_STEPS = 8  # the nearest ones, so that a long derivation's cost stays in step with its length


@dataclass(frozen=True, slots=True)
class Proof:
    """What the prover said of a statement, and the obligation that it was given: the one with its lemmas."""

    obligation: Obligation
    answer: Answer


class Inquiry:
    """The answers gathered for some claims. `on_answer` is told of each engine's turn, taken or saved."""

    def __init__(self, claims: Sequence[Claim], options: Options, on_answer: Callable[[], None]) -> None:
        self._options, self._on_answer = options, on_answer
        self._answers: dict[Statement, dict[str, Answer]] = {s: {} for claim in claims for s in claim.statements}
        self._earlier = {
            statement: claim.statements[max(0, place - _EARLIER_STEPS) : place]
            for claim in claims
            for place, statement in enumerate(claim.statements)
        }
        self.proofs: dict[Statement, Proof] = {}
        self.failures: dict[Statement, dict[str, Failure]] = {}

    def decision(self, statement: Statement) -> Decision:
        return combine(self._answers[statement])

    def run(self, workers: Workers) -> None:
        engines = in_running_order(self._options.engines)
        if "prover" in engines:
            engines.remove("prover")
            self._prove(workers)
        for together in [[engine] for engine in engines] if self._options.fast else [engines]:
            questions = []
            for statement in self._answers:
                if self._options.fast and self.decision(statement).is_final:
                    self._on_answer()
                else:
                    questions += [(statement, engine, statement.obligation) for engine in together]
            for (statement, engine, _), answer in zip(questions, self._ask(workers, questions), strict=True):
                self._answers[statement][engine] = answer
                self._on_answer()

    def _prove(self, workers: Workers) -> None:
        """First with no lemmas. Then what is still open, with those that were proved, in the order of their use."""
        needs = self._with_lemmas(self._answers)
        self._attempt(workers, [(statement, statement.obligation) for statement in needs])
        order = TopologicalSorter(needs)
        order.prepare()
        while ready := order.get_ready():
            retries = []
            for statement in ready:
                proved = [lemma for lemma in needs[statement] if self.proofs[lemma].answer.verdict is Verdict.PROVED]
                if proved and self.proofs[statement].answer.verdict is Verdict.UNKNOWN:
                    lemmas = tuple((lemma.id, lemma.obligation) for lemma in proved)
                    retries.append((statement, replace(statement.obligation, lemmas=lemmas)))
            self._attempt(workers, retries)
            order.done(*ready)
        for statement in self._answers:
            self._answers[statement]["prover"] = self.proofs[statement].answer
            self._on_answer()

    def _with_lemmas(self, statements: Iterable[Statement]) -> dict[Statement, list[Statement]]:
        needs: dict[Statement, list[Statement]] = {}
        pending = list(statements)
        for statement in pending:
            if statement not in needs:
                needs[statement] = list(dict.fromkeys([*statement.lemmas, *self._earlier.get(statement, ())]))
                pending += statement.lemmas
        return needs

    def _attempt(self, workers: Workers, attempts: Sequence[tuple[Statement, Obligation]]) -> None:
        questions = [(statement, "prover", obligation) for statement, obligation in attempts]
        for (statement, obligation), answer in zip(attempts, self._ask(workers, questions), strict=True):
            if statement not in self.proofs or answer.certificate is not None:
                self.proofs[statement] = Proof(obligation, answer)

    def _ask(self, workers: Workers, questions: Sequence[tuple[Statement, str, Obligation]]) -> Iterable[Answer]:
        tasks = [(engine, obligation, self._options.seed) for _, engine, obligation in questions]
        for (statement, engine, _), outcome in zip(questions, workers.map(_answer, tasks), strict=True):
            if isinstance(outcome, Failure):
                self.failures.setdefault(statement, {})[engine] = outcome
                yield Answer(Verdict.UNKNOWN, reason=outcome.reason)
            else:
                yield outcome


def _answer(task: tuple[str, Obligation, int]) -> Answer:
    engine, obligation, seed = task
    return load_engine(engine).check(obligation, seed)
