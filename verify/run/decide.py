"""From the engines' answers to one verdict. Engines that contradict each other are a fault, never a vote."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from verify.engines.protocol import Answer, load_engine
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Refuted, Undefined
from verify.kernel.verdicts import Verdict, strongest
from verify.options import ENGINES, Options

_QUICKEST = ("prover", "hypothesis", "z3")


@dataclass(frozen=True, slots=True)
class Decision:
    """`answer` is the joint one, with the evidence, certificate and explanation of the engine that decided."""

    answer: Answer
    answers: Mapping[str, Answer]
    contradiction: str | None = None

    @property
    def verdict(self) -> Verdict:
        return self.answer.verdict

    @property
    def is_final(self) -> bool:
        """No other engine could change it."""
        settled = (Verdict.PROVED, Verdict.REFUTED, Verdict.VACUOUS)
        return self.verdict in settled or self.answer.strength is Verdict.PROVED


def decide(obligation: Obligation, options: Options) -> Decision:
    """In this process, with nothing to stop a stuck engine: call it from a worker."""
    answers: dict[str, Answer] = {}
    for name in in_running_order(options.engines):
        answers[name] = load_engine(name).check(obligation, options.seed)
        if options.fast and combine(answers).is_final:
            break
    return combine(answers)


def in_running_order(engines: Iterable[str]) -> list[str]:
    return sorted(set(engines), key=[*_QUICKEST, *ENGINES].index)


def combine(given: Mapping[str, Answer]) -> Decision:
    answers = {name: given[name] for name in ENGINES if name in given}
    for name, answer in answers.items():
        for other_name, other in answers.items():
            if name != other_name and _contradicts(answer, other):
                clash = f"{name} says {answer.verdict}, but {other_name} says {other.strength or other.verdict}"
                return Decision(Answer(Verdict.UNKNOWN, reason=f"the engines disagree: {clash}"), answers, clash)
    return Decision(_joint(answers), answers)


def _contradicts(answer: Answer, other: Answer) -> bool:
    """Whether a case that the first has met lies inside what the other has proved."""
    evidence = answer.evidence
    if other.verdict is Verdict.VACUOUS:
        return evidence is not None or answer.verdict is Verdict.REFUTED or bool(answer.cases)
    if answer.verdict is Verdict.REFUTED:
        claimed = other.strength or other.verdict
    elif evidence is not None:
        claimed = other.verdict
    else:
        return False
    if claimed is not Verdict.BOUNDED:
        return claimed is Verdict.PROVED
    values = evidence.case.values if evidence else answer.unreplayed or {}
    return any(all(str(values.get(name)) == str(size) for name, size in sizes.items()) for sizes in other.sizes)


def _joint(answers: Mapping[str, Answer]) -> Answer:
    listed = list(answers.values())
    refuted = [a for a in listed if isinstance(a.evidence, Refuted)] + [a for a in listed if a.unreplayed is not None]
    if refuted:
        first = refuted[0]
        rests_on = "kernel" if first.evidence else first.rests_on
        return Answer(Verdict.REFUTED, None, first.evidence, first.unreplayed, rests_on, reason=first.reason)
    by_trust = sorted(listed, key=lambda answer: answer.rests_on != "kernel")
    for verdict in (Verdict.VACUOUS, Verdict.PROVED):
        if found := next((answer for answer in by_trust if answer.verdict is verdict), None):
            return found
    objection = next((answer for answer in listed if answer.objects), None)
    is_proved_where_defined = any(answer.strength is Verdict.PROVED for answer in listed)
    undefined = next((a.evidence for a in listed if isinstance(a.evidence, Undefined)), None)
    if objection and not (undefined and is_proved_where_defined):
        return objection
    if undefined is not None and not undefined.case.values and not undefined.case.outcomes:
        return Answer(Verdict.CONDITIONAL, Verdict.PROVED, undefined, rests_on="kernel")  # there is no other case
    if undefined is not None:
        strength = strongest(answer.strength or answer.verdict for answer in listed)
        if strength is None or not any(answer.cases or answer.sizes or answer.certificate for answer in listed):
            return Answer(
                Verdict.UNKNOWN, evidence=undefined, reason="a term is undefined in every case that was tried"
            )
        best = next(answer for answer in by_trust if (answer.strength or answer.verdict) is strength)
        return Answer(
            Verdict.CONDITIONAL,
            strength,
            undefined,
            rests_on=best.rests_on,
            certificate=best.certificate,
            explanation=best.explanation,
        )
    if holds := strongest(answer.verdict for answer in listed):
        return next(answer for answer in listed if answer.verdict is holds)
    reasons = dict.fromkeys(f"{name}: {answer.reason}" for name, answer in answers.items() if answer.reason)
    return Answer(Verdict.UNKNOWN, reason="; ".join(reasons) or "no engine could decide it")
