"""A small edit of a wrong statement's own text that makes it true, and leaves it something to say."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from flint import arb, fmpq

from verify.algebra.edits.plain import PlainSpelling
from verify.algebra.edits.spelling import Edit, Kind, Spelling
from verify.algebra.replacing import applied
from verify.algebra.sampling.measures import work
from verify.algebra.sampling.search import split_guards
from verify.claims.context import read_statement
from verify.claims.model import Statement
from verify.diagnostics import FormulaError
from verify.kernel.build import FALSE, conjuncts, make, num
from verify.kernel.definedness import defined
from verify.kernel.obligation import Obligation
from verify.kernel.replay import Case, Refuted
from verify.kernel.terms import ShapeError, Term
from verify.kernel.values import Truth, Value, entries_of
from verify.kernel.verdicts import HOLDS, Verdict
from verify.options import Options
from verify.run.findings import Repair
from verify.run.trials import is_true_at, ordinary_cases, survivor, value_at, verdict_of
from verify.syntax.scope import FaultyNameError

_EFFORTS = {
    Kind.RELATION: 0,
    Kind.SIGN: 1,
    Kind.TRANSPOSE: 1,
    Kind.NUMBER: 3,
    Kind.ORDER: 3,
    Kind.LETTER: 4,
    Kind.FACTOR: 4,
    Kind.POWER: 4,
    Kind.TERM: 5,
}
_WORK = 150_000  # steps for reading and evaluating the edited statements
_MAX_SEARCHES, _MAX_DECISIONS = 8, 2
_MAX_TOKENS, _MAX_NUMBERS = 300, 16
_TRIAL_NUMBERS = (2, 3, 5)


def find_repair(statement: Statement, evidence: Refuted, options: Options) -> tuple[Repair, Term] | None:
    """The edit, and the goal after it. An edit that leaves only a missing condition comes second to a full one."""
    mender = _Mender(statement, evidence, options.seed)
    second_best, decisions = None, 0
    for edit, obligation, is_conditional in mender.survivors():
        if is_conditional and second_best:
            continue
        engines = tuple(name for name in options.engines if name != "prover" or not is_conditional)
        verdict = verdict_of(obligation, replace(options, engines=engines))
        repair = Repair(edit.start, edit.end, edit.replacement, _described(edit, statement.text.value), verdict)
        if verdict in HOLDS:
            return repair, obligation.goal
        if verdict is Verdict.CONDITIONAL:
            second_best = second_best or (repair, obligation.goal)
        if (decisions := decisions + 1) == _MAX_DECISIONS:
            break
    return second_best


def _described(edit: Edit, text: str) -> str:
    old, new = text[edit.start : edit.end].strip(), edit.replacement.strip()
    if old and new.startswith(old) and edit.kind is Kind.TRANSPOSE:
        return f"transpose `{old}`"
    if old and new:
        return f"change `{old}` to `{new}`"
    return f"remove `{old}`" if old else f"insert `{new}`"


class _Mender:
    def __init__(self, statement: Statement, evidence: Refuted, seed: int) -> None:
        self._statement, self._evidence, self._seed = statement, evidence, seed
        self._text, self._wrong = statement.text.value, statement.obligation
        self._is_latex = self._text.lstrip().startswith("$")
        self._spelling = (
            Spelling(self._text.replace("$", " "))
            if self._is_latex
            else PlainSpelling(self._text, statement.scope.functions())
        )
        self._cases = ordinary_cases(self._wrong, seed) if self._wrong.variables else [evidence.case]
        self._free_cases = ordinary_cases(Obligation(make("or", self._wrong.statement, FALSE)), seed)
        self._links = conjuncts(split_guards(self._wrong.statement)[1])

    def survivors(self) -> Iterator[tuple[Edit, Obligation, bool]]:
        """Edits that a short search could not refute, and whether it found them undefined somewhere."""
        seen, searches = {self._wrong.goal}, 0
        length = len(self._spelling.tokens)
        count = _WORK // (5 * length + work(self._wrong.statement, 2, 2))
        for edit in self._edits()[:count] if length <= _MAX_TOKENS and count else ():
            mended = self._read(edit)
            if mended is None or mended.goal in seen:
                continue
            seen.add(mended.goal)
            if self._passes_known_cases(mended) and self._says_something(mended, edit.kind):
                if search := survivor(mended.goal, mended.assumptions, self._seed):
                    adds_conditions = len(conjuncts(defined(mended.goal))) > len(conjuncts(defined(self._wrong.goal)))
                    if search.undefined is None or not adds_conditions:
                        yield edit, mended, search.undefined is not None
                if (searches := searches + 1) == _MAX_SEARCHES:
                    return

    def _edits(self) -> list[Edit]:
        """Those that ask least of the reader come first. Only a relation can be mended by more than turning it."""
        spelling = self._spelling
        edits = list(spelling.edits(Kind.RELATION))
        if self._evidence.part.op in ("eq", "rounds", "le", "lt", "iff", "in"):
            symbols = numbers = spelling.symbols()
            if not self._is_latex:
                declared = [v for v in self._wrong.goal.free if v.data in self._statement.scope.names]
                numbers = [v.data for v in declared if v.type.is_scalar and not v.varies]
                symbols = list(dict.fromkeys([*symbols, *numbers, *(f"{symbol}^2" for symbol in symbols)]))
            edits += [*self._solved_numbers(), *self._combined_numbers()]
            for kind in _EFFORTS.keys() - {Kind.RELATION}:
                edits += spelling.edits(
                    kind, numbers if kind is Kind.FACTOR else symbols, ["2"] * (kind is Kind.FACTOR)
                )
        if not self._wrong.variables:  # to pad a wrong number with `- 1` mends nothing
            edits = [edit for edit in edits if edit.kind not in (Kind.TERM, Kind.FACTOR) or not edit.replacement]
        return sorted(edits, key=lambda edit: (self._effort(edit), -edit.start, edit.kind.value, edit.replacement))

    def _effort(self, edit: Edit) -> int:
        """An addition is a last resort deep inside brackets, and on the left, which is what the step starts from."""
        tokens = [token for token in self._spelling.tokens if token.end <= edit.start]
        depth = sum(token.kind in ("(", "[") for token in tokens) - sum(token.kind in (")", "]") for token in tokens)
        growth = len(edit.replacement.strip()) - (edit.end - edit.start)
        is_left = edit.end <= self._spelling.last_relation()
        if not edit.replacement.strip():
            return min(_EFFORTS[edit.kind], 2) + is_left
        return _EFFORTS[edit.kind] + (1 + 2 * depth + 4 * is_left if growth > 0 else is_left)

    def _read(self, edit: Edit) -> Obligation | None:
        try:
            mended = Obligation(
                read_statement(edit.applied_to(self._text), self._statement.scope), self._wrong.assumptions
            )
        except (FormulaError, FaultyNameError, ShapeError):
            return None
        return mended if set(mended.variables) <= set(self._wrong.variables) else None

    def _passes_known_cases(self, mended: Obligation) -> bool:
        values = (value_at(mended.statement, case) for case in (self._evidence.case, *self._cases))
        held = 0
        for value in values:
            if value is not None and value < Truth.LIKELY:
                return False
            held += value is not None
        return held > 0

    def _says_something(self, mended: Obligation, kind: Kind) -> bool:
        """No `x = x`, no assumption said again, no side turned into 0, no name lost, no inequality made slack."""
        guards, conclusion = split_guards(mended.statement)
        links = conjuncts(conclusion)
        if guards != split_guards(self._wrong.statement)[0] or len(links) != len(self._links):
            return False
        changed = [(link, old) for link, old in zip(links, self._links, strict=True) if link is not old]
        given = [part for term in (*mended.assumptions, *guards) for part in conjuncts(term)]
        if any((link.op, set(link.args)) == (part.op, set(part.args)) for link, _ in changed for part in given):
            return False
        return kind is Kind.RELATION or all(self._has_content(link, old, kind) for link, old in changed)

    def _has_content(self, link: Term, old: Term, kind: Kind) -> bool:
        if link.op != old.op or len(link.args) != 2 or _spelled_out(link.args[0]) is _spelled_out(link.args[1]):
            return False
        for lost in old.free.keys() - link.free.keys():
            if kind is not Kind.LETTER or all(other.type != lost.type for other in link.free):
                return False
        if not link.args[0].type.is_numeric:
            return True
        if any(
            new is not side and new.args and _is_nothing(new, self._free_cases)
            for new, side in zip(link.args, old.args, strict=True)
        ):
            return False
        return link.op not in ("le", "lt") or self._is_sharp(link)

    def _is_sharp(self, inequality: Term) -> bool:
        """Its sides meet at the old counterexample, and not everywhere."""
        meeting, case = make("eq", *inequality.args), self._evidence.case
        meets_there = is_true_at(meeting, case) and not _is_nothing(inequality.args[0], [case])
        return meets_there and not all(is_true_at(meeting, other) for other in self._cases)

    def _combined_numbers(self) -> Iterator[Edit]:
        """The sum or the product of two numbers of the text, which is what a wrong exponent often should be."""
        numbers = [int(token.text) for token in self._spelling.tokens if token.text.isdecimal() and len(token.text) < 4]
        results = [str(result) for a, b in combinations(numbers[:4], 2) for result in (a + b, a * b)]
        return self._spelling.edits(Kind.NUMBER, numbers=list(dict.fromkeys(results)))

    def _solved_numbers(self) -> Iterator[Edit]:
        """For each number in the text, the one that would balance the counterexample."""
        numbers = [token for token in self._spelling.tokens if token.kind == "number"]
        part = self._evidence.part
        place = self._links.index(part) if part in self._links else None
        if place is None or part.op not in ("eq", "rounds") or not part.args[0].type.is_numeric:
            return
        for token in numbers[-_MAX_NUMBERS:]:
            edits = [Edit(Kind.NUMBER, token.start, token.end, str(number)) for number in _TRIAL_NUMBERS]
            tried = [conjuncts(split_guards(mended.statement)[1]) for edit in edits if (mended := self._read(edit))]
            if len(tried) < len(edits) or any(len(links) != len(self._links) for links in tried):
                continue
            roots = (_root([links[place] for links in tried], case) for case in (*self._cases[:1], self._evidence.case))
            root = next((root for root in roots if root is not None), None)
            if root is not None and (written := _written(root, token.text, part.op == "rounds")):
                braced = self._is_latex and len(written) > 1 and self._text[token.start - 1] in "^_"
                yield edits[0]._replace(replacement=f"{{{written}}}" if braced else written)


def _spelled_out(term: Term) -> Term:
    """So that `H H` and `H^2` are seen to be one thing."""
    return applied(lambda t: make("mul", t.args[0], t.args[0]) if t.op == "pow" and t.args[1] is num(2) else None, term)


def _is_nothing(side: Term, cases: list[Case]) -> bool:
    values = (value_at(side, case) for case in cases)
    return all(entry == 0 for value in values if value is not None for entry in entries_of(value))


def _root(links: list[Term], case: Case) -> Value | None:
    """Where the gap is 0, if it is (a t + b) / (c t + d) in the number t, as with a factor, a term or a divisor."""
    gaps = [value_at(make("sub", *link.args), case) for link in links if link.op in ("eq", "rounds")]
    if len(gaps) < len(links) or any(gap is None for gap in gaps):
        return None
    (t1, t2, t3) = _TRIAL_NUMBERS
    for g1, g2, g3 in zip(*map(entries_of, gaps), strict=True):
        bottom = g1 * g2 * (t1 - t2) + g2 * g3 * (t2 - t3) + g3 * g1 * (t3 - t1)
        if not arb(bottom).contains(0):
            return (g1 * g2 * (t1 - t2) * t3 + g2 * g3 * (t2 - t3) * t1 + g3 * g1 * (t3 - t1) * t2) / bottom
    return None


def _written(root: Value, before: str, is_rounded: bool) -> str | None:
    """The root as a number no more than a little longer than the one that it replaces, if it is one."""
    places = len(before.partition(".")[2])
    scaled = arb(root) * 10**places
    digits = (scaled + fmpq(1, 2)).floor().unique_fmpz()
    if digits is None or digits < 0 or not (is_rounded or scaled.overlaps(arb(digits))) or digits.bit_length() > 200:
        return None
    text = format(Decimal(int(digits)).scaleb(-places), "f")
    text = text.rstrip("0").rstrip(".") if places and not is_rounded else text
    return text if len(text) <= len(before) + 2 else None
