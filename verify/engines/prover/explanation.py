"""A proof in words: the suppositions, the witnesses and the steps that do the work, without the bookkeeping."""

from __future__ import annotations

from typing import NamedTuple

from verify.engines.prover.session import Session
from verify.kernel.build import FALSE, TRUE, conjuncts, is_zero, make, num, substitute
from verify.kernel.definedness import defined, known_if_defined
from verify.kernel.forms import ZERO, add, eq, mul, power, sub, turned
from verify.kernel.obligation import Obligation
from verify.kernel.proof.arithmetic import product_sign
from verify.kernel.proof.certificate import Shows, closure, givens
from verify.kernel.proof.matrices import inverse
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term
from verify.syntax.printer import plain

_MAX_SENTENCES = 40
_RELATIONS = ("eq", "ne", "le", "lt", "psd", "pd", "invertible", "false")
_TOO_PLAIN = ("by definition", "as a size", "as these are whole numbers", "entry by entry")


class Grounds(NamedTuple):
    """What a step rests on that has not been said in a sentence of its own."""

    facts: tuple[Term, ...] = ()
    reasons: tuple[str, ...] = ()

    def __add__(self, other: Grounds) -> Grounds:  # type: ignore[override]
        facts, reasons = dict.fromkeys(self.facts + other.facts), dict.fromkeys(self.reasons + other.reasons)
        return Grounds(tuple(facts), tuple(reasons))


def explain(obligation: Obligation, shows: Shows, theorem: Theorem, session: Session) -> tuple[str, ...]:
    telling = _Telling(obligation, session)
    goal = obligation.statement
    telling.begin_with_definedness(theorem)
    grounds = telling.grounds(theorem)
    if shows == "vacuous":
        telling.conclude(FALSE, grounds)
        telling.say("So no case meets the assumptions.")
    elif telling.last is not goal:
        grounds = Grounds(
            tuple(fact for fact in grounds.facts if fact not in conjuncts(defined(goal))), grounds.reasons
        )
        telling.conclude(goal, grounds if grounds.reasons or telling.sentences else grounds + _BY_EXPANDING)
    sentences = telling.sentences
    if shows == "holds-where-defined":
        sentences.insert(0, "Take a case where every term is defined.")
    if len(sentences) > _MAX_SENTENCES:
        left_out = len(sentences) - _MAX_SENTENCES + 1
        sentences[-left_out - 5 : -5] = [f"The certificate has {left_out} more steps here."]
    return tuple(sentences)


_BY_EXPANDING = Grounds(reasons=("by expanding",))


def _quoted(term: Term) -> str:
    return f"`{plain(term)}`"


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _kind(variable: Term) -> str:
    type_ = variable.type
    return (
        "whole number" if type_.is_whole else "number" if type_.is_scalar else "vector" if type_.cols == 1 else "matrix"
    )


def _with_norms(term: Term) -> Term:
    """tr(A'A) is written as the square that it is."""
    product = term.args[0] if term.op == "tr" else term
    if product.op == "mul" and term.type.is_scalar and product.args[0] is turned(product.args[1]):
        root = product.args[1]
        return power(root if root.type.is_scalar else make("norm", root), num(2))
    if term.op in ("add", "sub", "mul", "eq", "le", "lt") and term.args[0].type.is_scalar:
        return make(term.op, *map(_with_norms, term.args))
    return term


def _balanced(statement: Term) -> Term:
    """`a = b` for `a - b = 0`."""
    is_difference = statement.op == "eq" and statement.args[0].op == "sub" and is_zero(statement.args[1])
    return eq(*statement.args[0].args) if is_difference else statement


class _Telling:
    def __init__(self, obligation: Obligation, session: Session) -> None:
        self.sentences: list[str] = []
        self.last: Term | None = None
        self._session = session
        self._lemmas = {closure(lemma): name for name, lemma in obligation.lemmas}
        self._givens = givens(obligation)
        self._definedness = {known_if_defined(obligation.statement), defined(obligation.statement)}
        self._conditions = conjuncts(defined(obligation.statement))
        self._told: dict[Theorem, Grounds] = {}
        self._said: dict[Term, None] = {}

    def say(self, sentence: str) -> None:
        self.sentences.append(sentence[0].upper() + sentence[1:])

    def begin_with_definedness(self, theorem: Theorem) -> None:
        """Why what is inverted is invertible comes before the proof that uses it."""
        pending = [theorem]
        for step in pending:
            if step.statement in self._conditions and step.statement.op in _RELATIONS:
                self.grounds(step)
            elif step.rule.name == "tautology":
                pending += reversed(step.premises)

    def conclude(self, statement: Term, grounds: Grounds) -> Grounds:
        """One sentence, unless this was said before. What the last one said is referred to, and not repeated."""
        is_absurd = self._is_absurd(statement)
        if statement is not self.last and (is_absurd or statement not in self._said):
            form = self._session.algebra.canonical
            recent = [self.last, *map(form, list(self._said)[-4:])]
            facts = [f for f in grounds.facts if f is not statement and f not in recent and form(f) not in recent]
            shown = [_quoted(_with_norms(f)) for f in facts if f.op in _RELATIONS and form(f) is not TRUE][:4]
            is_next = len(facts) < len(grounds.facts) or (self.sentences and not shown and not grounds.reasons)
            if shown:
                opening = f"{'so, since' if is_next else 'since'} {_listed(shown)}, "
            else:
                opening = "so " if is_next else "" if is_absurd else "we have "
            reasons = f", {_listed(list(grounds.reasons[:3]))}" if grounds.reasons else ""
            if not (is_absurd and self.last is not None and self._is_absurd(self.last)):
                self.say(
                    f"{opening}{'there is a contradiction' if is_absurd else _quoted(_balanced(statement))}{reasons}."
                )
            self.last = statement
            self._said[statement] = None
        return Grounds((statement,))

    def _is_absurd(self, statement: Term) -> bool:
        return statement.op in _RELATIONS and self._session.algebra.canonical(statement) is FALSE

    def grounds(self, theorem: Theorem) -> Grounds:
        if theorem not in self._told:
            self._told[theorem] = self._tell(theorem)
        return self._told[theorem]

    def _beneath(self, *premises: Theorem) -> Grounds:
        return sum(map(self.grounds, premises), Grounds())

    def _tell(self, theorem: Theorem) -> Grounds:
        statement, note = theorem.statement, self._session.notes.get(theorem)
        if note == "":
            return self._beneath(*theorem.premises)
        if note or theorem.rule.is_axiom:
            words = note or theorem.rule.words
            cited = Grounds(reasons=(words,) if words and words not in _TOO_PLAIN else ())
            is_worked = note and cited.reasons and statement.op == "eq" and theorem.rule.name != "specialize"
            return self.conclude(statement, cited) if is_worked else cited
        if self._is_routine(theorem):
            return Grounds()
        tell = getattr(self, f"_on_{theorem.rule.name}", self._on_any_step)
        found: Grounds = tell(theorem)
        return found

    def _is_routine(self, theorem: Theorem) -> bool:
        """That indices are in range and integrals converge, and other facts about nothing but the ranges of sums."""
        statement = theorem.statement
        if statement in self._conditions and statement.op not in _RELATIONS:
            return True
        if not statement.free or statement.op == "eq" or not all(name.type.is_whole for name in statement.free):
            return False
        is_plain = all(node.op in _INDEX_ARITHMETIC for node in statement.walk())
        return is_plain and not any(hypothesis in self._givens for hypothesis in theorem.hypotheses)

    def _on_assume(self, theorem: Theorem) -> Grounds:
        if theorem.statement in self._lemmas:
            return Grounds(reasons=(f"by the lemma {self._lemmas[theorem.statement]}",))
        return Grounds((theorem.statement,))

    def _on_generalize(self, theorem: Theorem) -> Grounds:
        start = len(self.sentences)
        grounds = self._beneath(*theorem.premises)
        if len(self.sentences) == start:
            return grounds
        (variable,) = theorem.terms
        self.sentences.insert(start, f"Let {_quoted(variable)} be any {_kind(variable)}.")
        self.last = theorem.statement
        return Grounds((theorem.statement,), grounds.reasons)

    def _on_discharge(self, theorem: Theorem) -> Grounds:
        (hypothesis,), (premise,) = theorem.terms, theorem.premises
        if hypothesis is TRUE or hypothesis in self._definedness or hypothesis not in premise.hypotheses:
            return self.grounds(premise)
        start, before, said = len(self.sentences), self.last, dict(self._said)
        self.last = hypothesis
        grounds = self.grounds(premise)
        is_index_range = all(node.op in _INDEX_ARITHMETIC for node in hypothesis.walk() if hypothesis.op == "and")
        if len(self.sentences) == start and (not any(grounds) or (hypothesis.op == "and" and is_index_range)):
            self.last = before
            return Grounds(reasons=grounds.reasons)
        self.conclude(premise.statement, grounds)
        self.sentences.insert(start, f"Suppose {_quoted(hypothesis)}.")
        self.last, self._said = theorem.statement, said
        return Grounds((theorem.statement,))

    def _on_witness(self, theorem: Theorem) -> Grounds:
        (goal, value), (premise,) = theorem.terms, theorem.premises
        if premise.rule.name in ("assume", "tautology") and not premise.premises and value.op in ("var", "entry"):
            return self.grounds(premise)
        self.say(f"Take `{plain(goal.args[0])} = {plain(value)}`.")
        self.last = None
        grounds = self.grounds(premise)
        if premise.statement.op in _RELATIONS:
            self.conclude(premise.statement, grounds if any(grounds) else _BY_EXPANDING)
        self.last = goal
        return Grounds((goal,))

    def _on_choose(self, theorem: Theorem) -> Grounds:
        (existence, use), (name,) = theorem.premises, theorem.terms
        bound, body = existence.statement.args
        if existence.rule.name != "witness":
            reasons = self.grounds(existence).reasons
            self.last = substitute(body, {bound: name})
            self.say(f"Choose {_quoted(name)} with {_quoted(self.last)}{''.join(f', {r}' for r in reasons[:1])}.")
        return self.grounds(use)

    def _on_specialize(self, theorem: Theorem) -> Grounds:
        (universal,), (value,) = theorem.premises, theorem.terms
        grounds = self._on_any_step(theorem)
        if grounds.reasons or not value.args or theorem.statement.op != "implies":
            return grounds
        return Grounds(reasons=(f"by the hypothesis at `{plain(universal.statement.args[0])} = {plain(value)}`",))

    def _on_algebra(self, theorem: Theorem) -> Grounds:
        grounds = self._beneath(*theorem.premises)
        is_a_chain = len(theorem.terms) > 1 and all(node.op in ("add", "var") for node in theorem.terms[1].walk())
        if not theorem.premises or is_a_chain:
            return grounds
        return self.conclude(_with_norms(theorem.statement), grounds)

    def _on_inequality(self, theorem: Theorem) -> Grounds:
        statement, weights = theorem.statement, theorem.terms[1:]
        bounds = [(p, w) for p, w in zip(theorem.premises, weights, strict=True) if p.statement.op != "eq"]
        identities = [premise for premise in theorem.premises if premise.statement.op == "eq"]
        grounds = self._beneath(*(premise for premise, _ in bounds))
        if len(theorem.premises) == 1 and theorem.premises[0].statement.args == statement.args:
            return grounds
        behind = sum(
            (self._beneath(*i.premises) if i.rule.name == "algebra" else self.grounds(i) for i in identities), Grounds()
        )
        if not bounds and behind.facts and not behind.reasons and not self._is_absurd(statement):
            return behind  # an equation, weakened
        is_of_squares = bool(bounds) and not all(
            fact.op in ("le", "lt") and fact in grounds.facts for fact in (p.statement for p, _ in bounds)
        )
        if not is_of_squares or any(p.statement.args[0] is not ZERO for p, _ in bounds):
            return self.conclude(_with_norms(statement), grounds + behind)
        pieces = [p.statement.args[1] if w.data == 1 else mul(w, p.statement.args[1]) for p, w in bounds]
        low, high = statement.args
        slack, total = high if low is ZERO else sub(high, low), add(*pieces)
        spare = (self._session.algebra.poly(slack) - self._session.algebra.poly(total)).number
        if identities:
            total = identities[0].statement.args[0]
        elif spare:
            total = add(total, num(spare))
        if slack is total or self._is_absurd(statement):
            return self.conclude(_with_norms(statement), grounds + behind)
        if high is ZERO:
            self.conclude(_with_norms(eq(add(low, total), ZERO)), behind)
        else:
            self.conclude(eq(slack, _with_norms(total)), behind if any(behind) else _BY_EXPANDING)
        return self.conclude(_with_norms(statement), Grounds((self.last or TRUE,)) + grounds)

    def _on_any_step(self, theorem: Theorem) -> Grounds:
        statement = theorem.statement
        grounds = self._beneath(*theorem.premises) + Grounds(
            reasons=(theorem.rule.words,) if theorem.rule.words else ()
        )
        if statement.op not in _RELATIONS or (statement.op in ("eq", "le") and statement.args[0].type.kind == "space"):
            is_part = len(grounds.facts) == 1 and statement in conjuncts(grounds.facts[0])
            return Grounds((statement,), grounds.reasons) if is_part else grounds
        is_a_sign = any(premise.rule is product_sign for premise in theorem.premises)
        if not grounds.facts or theorem.rule.name == "congruence" or is_a_sign:
            return grounds
        if grounds.reasons == (inverse.words,) and all(fact.op == "invertible" for fact in grounds.facts):
            return Grounds(reasons=grounds.reasons)
        is_law = any(p.statement.op in ("implies", "iff") and self.grounds(p).reasons for p in theorem.premises)
        is_restated = grounds.facts == (self.last,) and statement.op in ("psd", "pd", "ne", "lt")
        if is_law or is_restated or statement is FALSE:
            return self.conclude(statement, grounds)
        is_its_own = len(grounds.facts) == 1 or theorem.rule.name == "specialize"
        return Grounds((statement,) if is_its_own else grounds.facts, grounds.reasons)


_INDEX_ARITHMETIC = ("var", "num", "add", "sub", "mul", "neg", "le", "lt", "eq", "ne", "and", "implies", "forall")
