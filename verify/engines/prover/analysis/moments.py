"""Expectations: independence, samples, and that the expectation of a square is not negative."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from verify.algebra.replacing import mapped
from verify.engines.prover.analysis.tools import (
    Work,
    first,
    knows_entries,
    letters,
    need,
    outside_binders,
    part,
    proved,
    right,
    shown,
    simplified,
    tidy,
    use,
)
from verify.engines.prover.analysis.vectors import by_entries
from verify.engines.prover.hooks import Effort, consequences, facts_about, preparation, rewriter, tactic
from verify.engines.prover.rewriting import rewritten
from verify.engines.prover.search import Search
from verify.engines.prover.steps import combine, detach, follows
from verify.kernel.build import make, num, substitute, var
from verify.kernel.forms import ONE, ZERO, add, eq, exists, eye, inner, le, mul, power, sub, turned
from verify.kernel.operators.probability import has_all_moments
from verify.kernel.proof import probability as laws
from verify.kernel.proof.arithmetic import algebra, square_sign
from verify.kernel.proof.logic import generalize, tautology, witness
from verify.kernel.proof.matrices import definition
from verify.kernel.proof.probability import expectation
from verify.kernel.proof.spelling import spell_scalar
from verify.kernel.proof.sums import discriminant
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import INT, MOMENTS, REAL, Term, Type
from verify.syntax.printer import plain

_GOALS = ("eq", "ne", "le", "lt", "psd", "pd", "false")


def centred(term: Term) -> Term:
    return sub(term, expectation(term))


def _factors(term: Term) -> list[Term]:
    """Of a monomial as the normal form spells it."""
    if term.op == "mul":
        return _factors(term.args[0]) + _factors(term.args[1])
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].type.is_whole and term.args[1].data > 0:
        return [term.args[0]] * int(term.args[1].data)
    return [term]


def _averaged(moment: Term) -> Term:
    """The product whose expectation it is about."""
    return moment.args[0] if moment.op == "E" else mul(moment.args[0], turned(moment.args[-1]))


def _not_negative(search: Search, pointwise: Theorem) -> Theorem:
    """0 <= E(U), from 0 <= U."""
    law = laws.expectation_sign(pointwise.statement.args[1])
    always = laws.every_outcome(pointwise)
    return detach(law, need(shown(search, law.statement.args[0].args[0])), always)


def _gram(search: Search, vector: Term) -> Theorem:
    """E(W W') is psd, as v'E(W W')v is the expectation of the square of v'W."""
    if vector.type.is_scalar:
        return _not_negative(search, square_sign(vector))
    claim = make("psd", expectation(mul(vector, turned(vector))))
    v = search.session.fresh("v", Type("real", vector.type.rows))
    form = follows(le(ZERO, mul(turned(v), claim.args[0], v)), _not_negative(search, square_sign(inner(v, vector))))
    return tautology(definition(claim), generalize(form, v), claim)


def _variance_sign(search: Search, term: Term) -> Theorem:
    variance = make("Var", term)
    wanted = le(ZERO, variance) if term.type.is_scalar else make("psd", variance)
    return search.noted(follows(wanted, _gram(search, centred(term))), "as a variance is the expectation of a square")


def _cauchy_schwarz(search: Search, u: Term, v: Term) -> Theorem:
    """E((t U + V)^2) is not negative for any t."""
    t = search.session.fresh("t", REAL)
    law = discriminant(*(expectation(inner(a, b)) for a, b in ((u, u), (u, v), (v, v))))
    square = add(mul(t, u), v)
    bound = detach(law, generalize(_not_negative(search, square_sign(square)), t))
    return search.noted(bound, f"as `{plain(expectation(power(square, num(2))))}` is not negative for any `{t.data}`")


@preparation("le", "lt", "ne", "psd", "pd", "false", effort=Effort.STEADY)
def _squares_as_written(search: Search, goal: Term) -> None:
    if not search.atoms_of(*MOMENTS):
        return
    for node in outside_binders(goal):
        if node.op == "Var" and search.once("variance", node):
            search.learn(search.session.attempt(partial(_variance_sign, search, node.args[0])))
        elif node.op == "E" and node.type.is_scalar and search.once("square", node):
            search.learn(search.session.attempt(partial(_by_outcome, search, node.args[0], shown)))
            if (root := _root(_factors(node.args[0]))) is not None:
                search.learn(search.session.attempt(partial(_variance_sign, search, root)))


def _root(factors: list[Term]) -> Term | None:
    """W, where the product of the factors is W W'."""
    if len(factors) == 2 and factors[1] is turned(factors[0]):
        return factors[0]
    if any(not factor.type.is_scalar or factors.count(factor) % 2 for factor in factors):
        return None
    return mul(*(factor for factor in dict.fromkeys(factors) for _ in range(factors.count(factor) // 2)))


def _by_outcome(search: Search, term: Term, work: Work) -> Theorem:
    return _not_negative(search, need(work(search, le(ZERO, term))))


@facts_about(*MOMENTS, effort=Effort.STEADY)
def _second_moment(search: Search, atom: Term) -> Iterator[Theorem]:
    if (root := _root(_factors(_averaged(atom)))) is None:
        return
    yield _variance_sign(search, root)
    if not root.type.is_scalar:
        yield _gram(search, root)


@preparation("le", "lt", "eq", "false", effort=Effort.FULL)
def _covariance_bounds(search: Search, goal: Term) -> None:
    if not search.atoms_of(*MOMENTS):
        return
    pairs = [node.args for node in outside_binders(goal) if node.op == "Cov"]
    for node in (*outside_binders(goal), *search.atoms_of(*MOMENTS)):
        if node.op in MOMENTS and len(factors := _factors(_averaged(node))) >= 2:
            pairs.append((factors[0], mul(*factors[1:])))
        elif node.op == "E" and factors[0].op == "abs":
            pairs.append((factors[0], ONE))
    for u, v in list(dict.fromkeys(pairs))[:6]:
        if u is not v and u.type.is_scalar and v.type.is_scalar and search.once("cauchy", u, v):
            for a, b in ((u, v), (centred(u), centred(v))):
                search.learn(search.session.attempt(partial(_cauchy_schwarz, search, a, b)))


@tactic("le", "eq", effort=Effort.FULL)
def _outcome_by_outcome(search: Search, goal: Term) -> Theorem | None:
    """The gap is the expectation of something that is never negative, or is always 0."""
    if (
        goal.varies
        or not goal.args[0].type.is_scalar
        or all(atom.op not in MOMENTS for atom in letters(search.gap(goal)))
    ):
        return None

    def lift(is_centred: bool) -> Theorem:
        pieces = []
        for (scalars, _), coefficient in search.gap(goal).terms.items():
            factors = sorted(
                (spell_scalar(search.algebra, s) for s in scalars),
                key=lambda t: (t.op in MOMENTS, t.op != "E", t.nodes),
            )
            if factors and factors[-1].op in MOMENTS and [factor.op for factor in factors[-2:]] != ["E", "E"]:
                factors[-1] = _under(factors[-1], is_centred=is_centred)
            pieces.append(mul(num(coefficient), *factors))
        if goal.op == "le":
            return follows(goal, _by_outcome(search, add(*pieces), proved))
        always = laws.every_outcome(need(proved(search, eq(add(*pieces), ZERO))))
        return follows(goal, laws.same_expectation(add(*pieces), ZERO), always)

    return first(search, partial(lift, True), partial(lift, False))


def _under(moment: Term, *, is_centred: bool) -> Term:
    """Something whose expectation is this moment."""
    if moment.op == "E":
        return moment if is_centred and moment.args[0].op == "var" else moment.args[0]
    u, v = moment.args[0], moment.args[-1]
    return mul(centred(u), centred(v)) if is_centred else sub(mul(u, v), mul(expectation(u), expectation(v)))


@tactic("surely")
def _surely(search: Search, goal: Term) -> Theorem | None:
    return laws.every_outcome(need(search.prove(goal.args[0])))


@consequences("surely")
def _here_too(search: Search, fact: Theorem) -> Iterator[Theorem]:
    yield detach(laws.this_outcome(fact.statement.args[0]), fact)


@tactic("integrable")
def _has_moments(search: Search, goal: Term) -> Theorem | None:
    """It is a product of independent factors that are integrable, or it has all its moments."""
    (term,) = goal.args
    if change := rewritten(search, term):
        same = laws.same_expectation(term, right(change))
        return follows(goal, same, laws.every_outcome(change), need(search.prove(make("integrable", right(change)))))
    if term.op == "mul" and search.facts_of("independent", "iid"):
        return follows(goal, use(search, laws.independent_product(*term.args)))
    return use(search, laws.dominated(term, make("norm", term))) if has_all_moments(term) else None


@rewriter(*MOMENTS)
def _moment(search: Search, node: Term) -> Theorem | None:
    """It is expanded only if that brings out something that can be rewritten."""
    spelt = tidy(search, node)
    if spelt.op not in MOMENTS:
        return algebra(eq(node, spelt)) if rewritten(search, spelt) else None
    steps = (_sum_outside, _as_first_entry, _rewritten_inside)
    return first(search, *(partial(step, search, spelt) for step in steps))


def _solved_for(search: Search, atom: Term, *equations: Theorem) -> Theorem:
    """From equations whose left sides add up to the atom and more."""
    rest = add(*(sub(right(equation), equation.statement.args[0]) for equation in equations))
    return combine(eq(atom, tidy(search, add(atom, rest))), *equations)


def _sum_outside(search: Search, atom: Term) -> Theorem | None:
    factors = _factors(_averaged(atom))
    place = next((k for k, factor in enumerate(factors) if factor.op == "sum"), None)
    if place is None:
        return None
    old, body, *limits = factors[place].args
    index = search.session.fresh(old.data, INT)
    factors[place] = substitute(body, {old: index})
    return _solved_for(search, atom, laws.expected_sum(make("sum", index, mul(*factors), *limits)))


def _rewritten_inside(search: Search, atom: Term) -> Theorem | None:
    product = _averaged(atom)
    change = rewritten(search, product)
    if change is None:
        return None
    change = simplified(search, change)
    law = laws.same_expectation(product, right(change))
    return _solved_for(search, atom, part(detach(law, laws.every_outcome(change)), 0))


def _as_first_entry(search: Search, atom: Term) -> Theorem | None:
    """A function of one entry of a sample has the expectation that it has of the first."""
    entries = [node for node in atom.walk() if node.op == "entry" and node.varies]
    if (
        atom.op != "E"
        or len(entries) != 1
        or len(entries[0].args) != 2
        or entries[0].args[1] is ONE
        or not search.facts_of("iid")
    ):
        return None
    hole = var("#entry", REAL)
    law = laws.sample_law(*entries[0].args, mapped(atom.args[0], {entries[0]: hole}.get), hole)
    return part(use(search, law), 0)


@consequences("iid")
def _sample(search: Search, fact: Theorem) -> Iterator[Theorem]:
    (sample,) = fact.statement.args
    moments = detach(laws.sample_moments(sample), fact)
    yield from (_named(search, part(moments, place), name) for place, name in enumerate(("mu", "v")))


def _named(search: Search, equation: Theorem, name: str) -> Theorem:
    """`moment = c ones` or `c I`, with a new name for c, which would otherwise mention the moment itself."""
    moment, (number, shape) = equation.statement.args[0], equation.statement.args[1].args
    if all(node.op not in MOMENTS for node in number.walk()):
        return equation
    c = search.session.fresh(name, REAL)
    return search.pick(witness(equation, exists(c, eq(moment, mul(c, shape))), number))[1]


@facts_about("Var", effort=Effort.FULL)
def _uncorrelated_entries(search: Search, atom: Term) -> Iterator[Theorem]:
    """Where covariances are given entry by entry, see whether they make a multiple of I."""
    if not atom.type.is_scalar and knows_entries(search):
        goal = eq(atom, mul(make("Var", make("entry", atom.args[0], ONE)), eye(atom.type.rows)))
        given = (fact.statement for fact in search.facts_of("forall"))
        values = [node.args[1] for s in given for node in s.walk() if node.op == "eq" and node.args[0].op == "Var"]
        if values and all(name.type != INT for name in values[0].free):
            goal = eq(atom, mul(values[0], eye(atom.type.rows)))
        search.effort = Effort.FULL  # facts are supplied with less than this takes
        yield _named(search, need(by_entries(search, goal)), "v")


@preparation(*_GOALS, effort=Effort.STEADY)
def _independence(search: Search, goal: Term) -> None:
    """The expectation of a product splits where its factors depend on separate arguments of `independent`."""
    for fact in search.facts_of("independent"):
        for u, v in combinations(fact.statement.args, 2):
            if v.type.cols == 1 == u.type.cols and search.once("independent", fact, u, v):
                search.learn(search.session.attempt(partial(_split, search, fact, u, turned(v))))
        for atom in search.atoms:  # it grows as the loop goes
            if atom.op in MOMENTS and search.once("independent", fact, atom):
                search.learn(search.session.attempt(partial(_split_moment, search, fact, atom)))


def _split_moment(search: Search, fact: Theorem, atom: Term) -> Theorem | None:
    factors = sorted(_factors(_averaged(atom)), key=lambda factor: factor.type.is_scalar)
    leading = [argument for argument in fact.statement.args if argument in factors[0].walk()]
    ours = [factor for factor in factors if any(argument in factor.walk() for argument in leading)]
    others = [factor for factor in factors if factor not in ours]
    return _split(search, fact, mul(*ours), mul(*others)) if ours and others else None


def _functions_of(fact: Theorem, u: Term, v: Term) -> Theorem:
    holes = {arg: var(f"#{k}", Type("real", *arg.type.shape)) for k, arg in enumerate(fact.statement.args)}
    law = laws.independent_functions(fact.statement, mapped(u, holes.get), mapped(v, holes.get), *holes.values())
    return detach(law, fact)


def _split(search: Search, fact: Theorem, u: Term, v: Term) -> Theorem:
    law = laws.independent_product(u, v)
    return part(detach(law, _functions_of(fact, u, v), need(shown(search, laws.integrable(u, v)))), 0)


@tactic("independent")
def _independent_functions(search: Search, goal: Term) -> Theorem | None:
    if len(goal.args) != 2:
        return None
    facts = search.facts_of("independent")
    entries = [node for node in goal.walk() if node.op == "entry" and node.varies and len(node.args) == 2]
    if len(entries) == 2 and search.facts_of("iid"):
        facts.append(use(search, laws.sample_pair(*entries[0].args, entries[1].args[1])))
    return first(search, *(lambda fact=fact: follows(goal, _functions_of(fact, *goal.args)) for fact in facts))
