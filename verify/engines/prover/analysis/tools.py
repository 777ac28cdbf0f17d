"""What the tactics of this package share. A helper that cannot do its job raises ProofError."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, wraps
from typing import TypeVar

from verify.algebra.replacing import mapped
from verify.engines.prover.analysis.signs import plainly
from verify.engines.prover.examples import fails_somewhere
from verify.engines.prover.hooks import Attempt, Effort
from verify.engines.prover.rewriting import rewritten
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, chain, detach, follows, hole_for
from verify.kernel.build import FALSE, TRUE, conjuncts, make, substitute
from verify.kernel.forms import ZERO, eq, implies, ne
from verify.kernel.proof.arithmetic import algebra
from verify.kernel.proof.logic import congruence, tautology
from verify.kernel.proof.normal import Algebra
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.spelling import spell_scalar
from verify.kernel.proof.theorem import ProofError, Theorem
from verify.kernel.terms import INT, Term

_T = TypeVar("_T")
Work = Callable[[Search, Term], "Theorem | None"]
_MOST_PASSES = 30
_SIDE_STEPS = 30_000
_SIDE_EFFORTS = (Effort.QUICK, Effort.STEADY)


def need(found: _T | None) -> _T:
    if found is None:
        raise ProofError("a step could not be made")
    return found


def first(search: Search, *attempts: Callable[[], _T | None]) -> _T | None:
    """The result of the first attempt that works."""
    return next((found for attempt in attempts if (found := search.session.attempt(attempt)) is not None), None)


def shown(search: Search, condition: Term) -> Theorem | None:
    """A side condition. Of the parts of an `or`, one must hold by itself."""
    if condition is TRUE or condition is FALSE:
        return tautology(TRUE) if condition is TRUE else None
    if condition.op == "and":
        left = shown(search, condition.args[0])
        right = left and shown(search, condition.args[1])
        return left and right and tautology(left, right, condition)
    if condition.op == "or":
        found = search.recall(condition) or shown(search, condition.args[0]) or shown(search, condition.args[1])
        return found and follows(condition, found)
    if condition.op == "forall":
        return search.recall(condition) or for_all(search, condition, shown)
    if found := search.recall(condition) or plainly(search, condition):
        return found
    if fails_somewhere(search, condition):
        return None
    tries = (search.trying(effort, partial(search.prove, condition), _SIDE_STEPS) for effort in _SIDE_EFFORTS)
    return next(filter(None, tries), None)


def for_all(search: Search, statement: Term, work: Work) -> Theorem | None:
    """`forall x, range -> P`, where the work proves P. A range with two parts is taken part by part."""
    bound, body = statement.args

    def given(inner: Search, hypothesis: Term, goal: Term) -> Theorem | None:
        if hypothesis.op != "or":
            return inner.suppose(hypothesis, lambda innermost: innermost.recall(goal) or work(innermost, goal))
        left = given(inner, hypothesis.args[0], goal)
        right = left and given(inner, hypothesis.args[1], goal)
        return left and right and tautology(left, right, implies(hypothesis, goal))

    def at(inner: Search, value: Term) -> Theorem | None:
        opened = substitute(body, {bound: value})
        return given(inner, *opened.args) if opened.op == "implies" else work(inner, opened)

    found = search.any_value(bound, at)
    return found and follows(statement, found)


def proved(search: Search, goal: Term) -> Theorem | None:
    """As `Work`, with all the effort that the goal at hand is worth, short of the last resorts."""
    return None if fails_somewhere(search, goal) else search.prove(goal, Effort.FULL)


def use(search: Search, law: Theorem, work: Work = shown) -> Theorem:
    """The conclusion of a law, once its condition is shown."""
    return detach(law, need(work(search, law.statement.args[0]))) if law.statement.op == "implies" else law


def part(theorem: Theorem, place: int) -> Theorem:
    return follows(conjuncts(theorem.statement)[place], theorem)


def right(equation: Theorem) -> Term:
    return equation.statement.args[1]


def explore(search: Search, hypothesis: Term, look: Callable[[Search], _T]) -> _T:
    """What a look around finds under a hypothesis. It is a guess, as no theorem comes back."""
    found: list[_T] = []
    search.suppose(hypothesis, lambda inner: found.append(look(inner)))
    return found[0]


def with_args(term: Term, *args: Term) -> Term:
    return make(term.op, *args, data=term.data)


def outside_binders(term: Term) -> Iterator[Term]:
    """Each part of the term that mentions no name bound in it."""
    return (node for node in term.walk() if all(name in term.free for name in node.free))


def monomials(poly: Poly) -> list[Poly]:
    return [poly.with_terms({monomial: c}) for monomial, c in sorted(poly.terms.items(), reverse=True)]


def letters(poly: Poly) -> list[Term]:
    """The atoms of a polynomial."""
    codes = dict.fromkeys("".join("".join(scalars) + word for scalars, word in poly.terms))
    return list(dict.fromkeys(poly.alphabet.letters[code].term for code in codes))


def factors_of(monomial: Poly) -> list[tuple[Term, int]]:
    """The scalars of a monomial, with their powers. A divisor has a negative one."""
    ((scalars, _),) = monomial.terms
    spelt = [(spell_scalar(monomial.alphabet, scalar), scalars.count(scalar)) for scalar in dict.fromkeys(scalars)]
    return [(term.args[1], -times) if term.op == "div" else (term, times) for term, times in spelt]


def divisors(search: Search, *terms: Term) -> list[Term]:
    """Inner ones first."""
    found = [atom.args[1] for term in terms for atom in letters(search.poly(term)) if atom.op == "div"]
    return list(dict.fromkeys(inner for term in found for inner in (*divisors(search, term), term)))


def nonzero(search: Search, *terms: Term) -> list[Theorem]:
    """For each divisor in these terms that can be shown not to be 0, that it is not."""
    found = (shown(search, ne(divisor, ZERO)) for divisor in divisors(search, *terms) if not divisor.varies)
    return [theorem for theorem in found if theorem]


def exactly(search: Search, left: Term, right: Term) -> Theorem:
    """An equation, by expanding and cancelling."""
    is_plain = not search.poly(left) - search.poly(right)
    return algebra(*([] if is_plain else nonzero(search, left, right)), eq(left, right))


def cancelled(term: Term, not_zero: list[Term]) -> Term:
    """The term in lowest terms, if these are not 0."""
    forms = Algebra(not_zero)
    return forms.term(forms.normal(term))


def reduced(search: Search, term: Term) -> Theorem | None:
    """`term = the same in lowest terms`, if that is another polynomial."""
    all_divisors = [divisor for divisor in divisors(search, term) if not divisor.varies]
    if not all_divisors or search.poly(cancelled(term, all_divisors)) == search.poly(term):
        return None
    known = nonzero(search, term)
    lowest = cancelled(term, [theorem.statement.args[0] for theorem in known])
    return None if search.poly(lowest) == search.poly(term) else algebra(*known, eq(term, lowest))


def with_argument(node: Term, place: int, change: Theorem) -> Theorem:
    """`node = new node`, from an equation about one argument."""
    return applied(change, lambda hole: with_args(node, *node.args[:place], hole, *node.args[place + 1 :]))


def reduced_argument(search: Search, node: Term) -> Theorem | None:
    for place, argument in enumerate(node.args):
        if change := reduced(search, argument):
            return with_argument(node, place, change)
    return None


def substituted(term: Term, *equations: Theorem) -> Theorem:
    """`term = new term`, or `<->`, with the left side of each equation replaced wherever it is written so."""
    holes = {equation.statement.args[0]: hole_for(equation, k) for k, equation in enumerate(equations)}
    template = mapped(term, holes.get)
    return congruence(*equations, template, *holes.values())


def onwards(equation: Theorem, *others: Theorem) -> Theorem:
    """The equation, with these equations used in its right side."""
    return chain(equation, substituted(right(equation), *others))


def simplified(search: Search, equation: Theorem) -> Theorem:
    """The equation, with its right side rewritten as far as it goes."""
    for _ in range(_MOST_PASSES):
        if (change := rewritten(search, right(equation))) is None:
            return equation
        equation = chain(equation, change)
    raise ProofError("rewriting does not come to an end")


def simplest(search: Search, term: Term) -> Theorem:
    """`term = the same, rewritten and in lowest terms`."""
    equation = simplified(search, algebra(eq(term, term)))
    lowest = reduced(search, right(equation))
    return chain(equation, lowest) if lowest else equation


def tidy(search: Search, term: Term) -> Term:
    return search.algebra.term(search.poly(term))


def thorough(words: str) -> Callable[[Attempt], Attempt]:
    """A rewriter that goes on to rewrite its own result, so that a goal takes few passes and a reader one step."""

    def decorate(step: Attempt) -> Attempt:
        @wraps(step)
        def rewrite(search: Search, node: Term) -> Theorem | None:
            if (change := step(search, node)) is None:
                return None
            change = simplified(search, follows(eq(node, right(change)), change))
            if all(inner.op != "sum" for inner in right(change).walk()):  # induction needs sums as they are written
                change = follows(eq(node, tidy(search, right(change))), change)
            return search.noted(change, words) if words else change

        return rewrite

    return decorate


def knows_entries(search: Search) -> bool:
    """Whether the problem says something of each index."""
    return any(fact.statement.args[0].type == INT and search.is_given(fact) for fact in search.facts_of("forall"))
