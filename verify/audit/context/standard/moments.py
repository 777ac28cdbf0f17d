"""Expectations under a named law."""

from __future__ import annotations

from collections.abc import Iterator

from verify.audit.context.solving import solve
from verify.audit.context.standard.densities import Readings, total
from verify.audit.context.standard.distributed import Distributed, Known, Offer, is_quantity
from verify.audit.context.standard.in_words import Moments
from verify.audit.formulas import is_index, is_kind, letter_of, names, operators, replaced
from verify.audit.knowledge import Law
from verify.audit.trial.bench import Bench
from verify.kernel.build import fresh, make, num, substitute, var
from verify.kernel.forms import add, div, mul, sub
from verify.kernel.terms import INT, MOMENTS, REAL, Term

_CANDIDATES = 3


def moments(part: Term, distributed: Distributed, bench: Bench) -> Iterator[Offer]:
    """`E(g(X))` and `Var(X)`."""
    inner = part.args[0]
    random = [each for each in inner.walk() if each.varies and is_quantity(each)]
    subjects = [each for each in random if not any(each is other.args[0] for other in random if other.op == "entry")]
    known = distributed.of(subjects[0]) if len(subjects) == 1 else None
    for law in known.laws if known else ():
        assert known is not None
        if inner is known.subject and (value := (law.mean if part.op == "E" else law.variance)(known.parameters)):
            yield Offer(part, value, f"the {'mean' if part.op == 'E' else 'variance'} of the {law.title}", known)
        elif part.op == "E" and operators(inner).isdisjoint(MOMENTS) and _stands_free(known.subject, inner):
            x = fresh(var("x", known.subject.type._replace(kind="real")), part, *known.parameters)
            if value := average(replaced(inner, known.subject, x), x, law, known, bench):
                yield Offer(part, value, f"the density of the {law.title}", known)


def _stands_free(subject: Term, term: Term) -> bool:
    """Whether it is one quantity, and not a sum's `X_i`."""
    return subject.free.keys() <= term.free.keys()


def with_its_moments(letter: Term, distributed: Distributed, bench: Bench) -> Iterator[Offer]:
    """The sample law of a random name, shifted and scaled to the mean and variance that it should have."""
    known = distributed.named(letter.data)
    if known is None or letter not in known.subject.free:
        return
    subject = known.subject
    for law in known.laws:
        mean, variance = law.mean(known.parameters), law.variance(known.parameters)
        if mean is not None and (rule := _standardised(letter, subject, mean, variance, bench)):
            yield Offer(*rule, f"the mean and variance of the {law.title}", known)


def as_said(letter: Term, said: Moments, bench: Bench) -> Iterator[Offer]:
    """The same, for moments that a sentence gives. Those of `X_1, ..., X_n` are those of each."""
    subject = said.subject
    if subject is letter and said.mean.type.is_scalar and letter.type.cols == 1 != letter.type.rows:
        subject = make("entry", letter, fresh(var("i", INT), said.mean))
    is_named = is_quantity(subject) and letter in subject.free and subject.type.shape == said.mean.type.shape
    if is_named and (rule := _standardised(letter, subject, said.mean, said.variance, bench)):
        yield Offer(*rule, f"the moments of `{letter.data}` that the page gives in words")


def _standardised(
    letter: Term, subject: Term, mean: Term, variance: Term | None, bench: Bench
) -> tuple[Term, Term] | None:
    if any(each.varies or (is_index(each) and each not in subject.free) for each in mean.free):
        return None
    if variance and subject.type.is_scalar and letter not in variance.free:
        scale = make("sqrt", div(variance, make("Var", subject)))
        return subject, add(mean, mul(scale, sub(subject, make("E", subject))))
    centred = solve(make("E", subject), mean, letter, bench)
    return (centred.pattern, centred.body) if centred else None


def against_a_density(part: Term, readings: Readings, bench: Bench) -> Iterator[Offer]:
    """The integral of `N(x; m, S) g(x)` over all vectors x."""
    x, body = part.args[:2]
    densities = [each for each in names(body).values() if is_kind(each, "density") and each.args[0] is x]
    if len(densities) == 1 and part.data.kind == "integral" and len(part.args) == 2 and not x.type.is_scalar:
        known, rest = readings(densities[0]), replaced(body, densities[0], num(1))
        is_factor = known.laws and bench.holds(body, mul(densities[0], rest))
        if is_factor and (value := average(rest, x, known.laws[0], known, bench)):
            yield Offer(part, value, f"the mean and variance of the {known.laws[0].title}")


def under_a_law(part: Term, readings: Readings, bench: Bench) -> Iterator[Offer]:
    """`<g>` with a law below it. Which letter has that law is not written, so each likely one is offered."""
    body, known = part.args[0], readings(part.args[1])
    fixed = {letter for each in known.parameters for letter in each.free}
    letters = [each for each in body.free if each not in fixed and each.type.kind != "dim"]
    stems = [letter_of(each).partition("_")[0] for each in known.parameters]
    for x in sorted(letters, key=lambda letter: letter.data not in stems)[:_CANDIDATES]:
        for law in known.laws[:1]:
            if law.fits(known.parameters, x) and (value := average(body, x, law, known, bench)):
                yield Offer(part, value, f"the density of the {law.title}, for `{x.data}`")


def average(body: Term, x: Term, law: Law, known: Known, bench: Bench) -> Term | None:
    """The mean of `body` where x has this law. For a vector it must be a quadratic, which two moments settle."""
    support = law.support(known.parameters)
    if support:
        place = fresh(var(x.data, INT if support.discrete else REAL), body, *known.parameters)
        return total(place, mul(substitute(body, {x: place}), law.density(place, known.parameters)), support)
    mean, variance = law.mean(known.parameters), law.variance(known.parameters)
    if mean is None or variance is None or not body.type.is_scalar or x.type.kind != "real":
        return None
    centre, step = substitute(body, {x: mean}), sub(x, mean)
    slope, bend = make("grad", x, body, mean), div(make("hessian", x, body, mean), num(2))
    quadratic = add(centre, mul(make("transpose", slope), step), mul(make("transpose", step), bend, step))
    return add(centre, make("tr", mul(bend, variance))) if bench.holds(body, quadratic) else None
