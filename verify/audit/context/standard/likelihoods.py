"""The density of data given their parameters, and the joint density of independent quantities."""

from __future__ import annotations

import re
from collections.abc import Iterator

from verify.audit.context.standard.distributed import Distributed, Known, Offer
from verify.audit.context.standard.transforms import Form
from verify.audit.formulas import is_square, letter_of
from verify.audit.knowledge import Knowledge
from verify.kernel.build import fresh, make, size_term, var
from verify.kernel.forms import ONE, mul
from verify.kernel.terms import INT, Term

_FAMILIES = {"N": "N", "mn": "MN"}


def parameters_given(chance: Term) -> list[Term] | None:
    """The letters after the bar of `p(y | beta, sigma^2)`, if all are written as parameters or as the model are."""
    if chance.data.name != "p" or len(chance.args) != chance.data.given + 1:
        return None
    letters = [each.args[0] if is_square(each) else each for each in chance.args[1:]]
    if not letters or len(set(letters)) < len(letters) or any(each.op != "var" for each in letters):
        return None
    return letters if all(re.match(r"\\|[A-Z]$|m$", each.data) for each in letters) else None


def of_a_stated_law(chance: Term, given: list[Term], distributed: Distributed) -> Iterator[Offer]:
    known = distributed.of(chance.args[0])
    if known is not None and _depends_on(known.parameters, given):
        for law in known.laws:
            yield Offer(chance, law.density(known.subject, known.parameters), f"the density of the {law.title}", known)


def of_a_derived_law(
    chance: Term, given: list[Term], form: Form, known: Known, knowledge: Knowledge
) -> Iterator[Offer]:
    """As that of `y = X beta + e`."""
    if form.family in _FAMILIES and _depends_on(form.parameters, given):
        laws = knowledge.laws(_FAMILIES[form.family], len(form.parameters))
        for law in [law for law in laws if law.fits(form.parameters, chance.args[0])][:1]:
            density = law.density(chance.args[0], form.parameters)
            yield Offer(chance, density, f"the rules for the {law.title.partition(' (')[0]}, and its density", known)


def of_a_sample(chance: Term, given: list[Term], distributed: Distributed) -> Iterator[Offer]:
    """Entries that each have a law of their own, on a page that calls them independent."""
    data = chance.args[0]
    if data.op != "var" or data.type.cols != 1 or data.type.rows == 1:
        return
    index = fresh(var("i", INT), chance)
    known = distributed.of(make("entry", data, index))
    if known is not None and _depends_on(known.parameters, given):
        each = make("apply", known.subject, *chance.args[1:], data=chance.data)
        product = make("prod", index, each, ONE, size_term(data.type.rows))
        yield Offer(chance, product, "the independence that the page speaks of", known)


def of_independent_quantities(joint: Term, distributed: Distributed) -> Iterator[Offer]:
    """`f_{X,Y}(x, y)`, where X and Y each have a law of their own."""
    pair = re.fullmatch(r"f_\{([A-Z]),?([A-Z])\}", joint.data.name)
    if pair and len(joint.args) == 2 and not joint.data.given:
        knowns = [distributed.named(letter) for letter in pair.groups()]
        used = {letter_of(letter) for known in knowns if known for each in known.parameters for letter in each.free}
        if all(knowns) and used.isdisjoint(pair.groups()):
            heads = (joint.data._replace(name=f"f_{letter}") for letter in pair.groups())
            marginals = (make("apply", point, data=head) for point, head in zip(joint.args, heads, strict=True))
            yield Offer(joint, mul(*marginals), "the independence that the page speaks of", knowns[0])


def _depends_on(parameters: tuple[Term, ...], given: list[Term]) -> bool:
    """On what is given, which must include every Greek letter of the first parameter."""
    letters = [letter for each in parameters[:1] for letter in each.free if not letter.type.is_whole]
    unknowns = {letter for letter in letters if letter.data.startswith("\\")}
    return unknowns <= set(given) and any(letter in each.free for each in parameters for letter in given)
