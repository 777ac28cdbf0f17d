"""The law of an expression in quantities whose laws are known: affine maps, sums, and the classical ratios."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from verify.audit.context.standard.distributed import Distributed, Known, is_quantity
from verify.audit.formulas import is_square, letter_of, replaced, square
from verify.audit.knowledge import Law
from verify.audit.trial.bench import Bench
from verify.kernel.build import fresh, make, num, size_term, substitute, var, zero_like
from verify.kernel.forms import ONE, add, div, mul, sub
from verify.kernel.terms import AVERAGES, INT, Term

ZERO, TWO = num(0), num(2)


class Form(NamedTuple):
    """A law in one fixed parametrisation: N(mean, covariance), t(location, scale, df), gam(shape, rate) and so on."""

    family: str
    parameters: tuple[Term, ...]


# Which parameters add up when independent members of a family do; the others must be the same.
_ADDITIVE = {"N": (0, 1), "gam": (0,), "bin": (0,), "poiss": (0,)}
_FAMILIES = ("N", "lnn", "t", "gam", "bin", "poiss", "bet", "F", "mn")
_SPECIAL_CASES: dict[str, Callable[[Term], Form]] = {
    "chi2": lambda k: Form("gam", (div(k, TWO), div(ONE, TWO))),
    "exp": lambda rate: Form("gam", (ONE, rate)),
    "bern": lambda p: Form("bin", (ONE, p)),
    "t": lambda df: Form("t", (ZERO, ONE, df)),
}


def form_of(law: Law, parameters: tuple[Term, ...]) -> Form | None:
    if not parameters:
        return None
    *first, last = parameters
    role = law.roles[-1]
    is_a_scale = role.startswith("scale") and not {"gam", "exp"}.isdisjoint(law.names)
    if is_a_scale or ("N" in law.names and role == "precision"):
        last = div(ONE, last)
    elif "deviation" in role or ("lnn" in law.names and role == "scale"):
        last = square(last)
    elif "t" in law.names and law.arity == 3 and "freedom" not in role:
        return None
    special = next((make_form for name, make_form in _SPECIAL_CASES.items() if name in law.names), None)
    if special and not first:
        return special(last)
    return next((Form(family, (*first, last)) for family in _FAMILIES if family in law.names), None)


def written_as(form: Form, law: Law, bench: Bench) -> tuple[Term, ...] | None:
    """The parameters with which `law` is this form, if there are any."""
    *first, last = form.parameters
    guesses = [form.parameters]
    if last.type.is_scalar:
        guesses += [(*first, div(ONE, last)), (*first, make("sqrt", last)), (last,), (div(ONE, last),)]
        guesses.append((mul(TWO, form.parameters[0]),))
    for guess in guesses:
        again = form_of(law, guess) if law.fits(guess) else None
        if again and again.family == form.family and _agree(again.parameters, form.parameters, bench):
            return guess
    return None


def _agree(these: tuple[Term, ...], those: tuple[Term, ...], bench: Bench) -> bool:
    return all(this is that or bench.holds(this, that) for this, that in zip(these, those, strict=True))


class Transforms:
    """`rival` picks among the readings of each law. Two quantities are combined only if they are `independent`."""

    def __init__(
        self, distributed: Distributed, bench: Bench, independent: bool, rival: int, given: Collection[Term] = ()
    ) -> None:
        self._given = given
        self._distributed, self._bench, self._independent, self._rival = distributed, bench, independent, rival
        self.used: dict[Known, Law] = {}

    def form(self, term: Term) -> Form | None:
        if term not in self._given and (known := self._distributed.of(term)):
            self.used[known] = law = known.laws[min(self._rival, len(known.laws) - 1)]
            # A law whose parameters are random holds only given those.
            if any(map(self.is_random, known.parameters)):
                return None
            return form_of(law, known.parameters)
        ways = (self._of_a_function, self._of_a_matrix, self._of_an_affine_map, self._of_a_sum, self._of_a_ratio)
        return next(filter(None, (way(term) for way in ways)), None)

    def is_random(self, term: Term) -> bool:
        return bool(self._atoms(term))

    def _atoms(self, term: Term) -> dict[Term, None]:
        if is_quantity(term):
            is_random = term.varies or self._distributed.named(letter_of(term))
            return {term: None} if is_random and term not in self._given else {}
        return {} if term.op in AVERAGES else {atom: None for arg in term.args for atom in self._atoms(arg)}

    def _random_parts(self, term: Term) -> list[Term]:
        return [arg for arg in term.args if self.is_random(arg)]

    def _of_a_function(self, term: Term) -> Form | None:
        inner = self.form(term.args[0]) if term.op in ("exp", "log") or is_square(term) else None
        if inner is None or not term.type.is_scalar:
            return None
        if (term.op, inner.family) in (("exp", "N"), ("log", "lnn")):
            return Form("lnn" if term.op == "exp" else "N", inner.parameters)
        if is_square(term) and inner.family == "N" and _agree(inner.parameters[:1], (ZERO,), self._bench):
            return Form("gam", (div(ONE, TWO), div(ONE, mul(TWO, inner.parameters[1]))))
        return None

    def _of_a_matrix(self, term: Term) -> Form | None:
        parts = self._random_parts(term)
        if len(parts) != 1 or 1 in parts[0].type.shape or not (inner := self.form(parts[0])) or inner.family != "mn":
            return None
        mean, rows, columns = inner.parameters
        other, moved = next((arg for arg in term.args if arg is not parts[0]), ONE), replaced(term, parts[0], mean)
        if term.op == "vec":
            return Form("N", (moved, make("kron", columns, rows)))
        if term.op == "transpose":
            rows, columns = columns, rows
        elif term.op == "mul" and not other.type.is_scalar and other is term.args[0]:
            rows = mul(other, rows, make("transpose", other))
        elif term.op == "mul" and not other.type.is_scalar:
            columns = mul(make("transpose", other), columns, other)
        elif term.op not in ("add", "sub", "neg"):
            return None
        return Form("mn", (moved, rows, columns))

    def _of_an_affine_map(self, term: Term) -> Form | None:
        if term.type.cols != 1:
            return None
        for inner in self._single_sources(term):
            form = self.form(inner) if inner.type.cols == 1 else None
            if form and form.family in ("N", "t", "gam") and (found := self._mapped(term, inner, form)):
                return found
        return None

    def _single_sources(self, term: Term) -> Iterator[Term]:
        """The parts through which alone the term is random."""
        atoms = list(self._atoms(term))
        if len(atoms) == 1 and atoms[0].op == "entry" and self._distributed.of(atoms[0].args[0]):
            atoms = [atoms[0].args[0]]
        wholes = {atom.args[0] for atom in atoms if atom.op == "entry" and self._distributed.of(atom.args[0])}
        only = atoms[0] if len(atoms) == 1 else wholes.pop() if len(wholes) == 1 else None
        parts = self._random_parts(term)
        if only is not None and only is not term and only.free.keys() <= term.free.keys():
            yield only
        if len(parts) == 1 and parts[0] is not only and parts[0].free.keys() <= term.free.keys():
            yield parts[0]

    def _mapped(self, term: Term, inner: Term, form: Form) -> Form | None:
        x = fresh(var("x", inner.type._replace(kind="real")), term)
        body = replaced(term, inner, x)
        if self.is_random(replaced(term, inner, zero_like(inner))):
            return None
        origin = substitute(body, {x: zero_like(x)})
        slope = _slope(sub(body, origin), x)
        if not self._bench.holds(body, add(origin, mul(slope, x))):
            return None
        if form.family == "gam":
            is_scaling = term.type.is_scalar and self._bench.holds(body, mul(slope, x)) and not self._is_negative(slope)
            return Form("gam", (form.parameters[0], div(form.parameters[1], slope))) if is_scaling else None
        centre, spread, *rest = form.parameters
        return Form(form.family, (substitute(body, {x: centre}), mul(slope, spread, make("transpose", slope)), *rest))

    def _is_negative(self, term: Term) -> bool:
        return self._bench.holds(make("abs", term), make("neg", term))

    def _of_a_sum(self, term: Term) -> Form | None:
        if term.op == "prod":
            logarithm = self._of_a_sum(make("sum", term.args[0], make("log", term.args[1]), *term.args[2:]))
            return Form("lnn", logarithm.parameters) if logarithm and logarithm.family == "N" else None
        if term.op == "sum":
            return self._of_a_sample(term)
        if term.op not in ("add", "sub") or not self._are_independent(*term.args):
            return None
        first, second = (
            self.form(term.args[0]),
            self.form(term.args[1] if term.op == "add" else make("neg", term.args[1])),
        )
        if not first or not second or first.family != second.family or first.family not in _ADDITIVE:
            return None
        pairs = list(enumerate(zip(first.parameters, second.parameters, strict=True)))
        if not all(place in _ADDITIVE[first.family] or _agree((a,), (b,), self._bench) for place, (a, b) in pairs):
            return None
        return Form(
            first.family, tuple(add(a, b) if place in _ADDITIVE[first.family] else a for place, (a, b) in pairs)
        )

    def _of_a_sample(self, term: Term) -> Form | None:
        index, body, low, high = term.args
        atoms = list(self._atoms(body))
        known = self._distributed.of(atoms[0]) if len(atoms) == 1 and index in atoms[0].args else None
        each = self.form(body) if known and (self._independent or known.is_sample) else None
        if each is None or each.family not in _ADDITIVE:
            return None
        adds = _ADDITIVE[each.family]
        if any(index in value.free for place, value in enumerate(each.parameters) if place not in adds):
            return None
        totals = (make("sum", index, v, low, high) if place in adds else v for place, v in enumerate(each.parameters))
        return Form(each.family, tuple(totals))

    def _are_independent(self, left: Term, right: Term) -> bool:
        """Members of one family are, only where their indices are different numbers."""
        these, those = self._atoms(left), self._atoms(right)
        shared = [(a, b) for a in these for b in those if letter_of(a) == letter_of(b)]
        distinct = all(
            a is not b and _is_numbered(a) and _is_numbered(b) and self._distributed.of(a) for a, b in shared
        )
        return self._independent and bool(these and those) and distinct

    def _of_a_ratio(self, term: Term) -> Form | None:
        """Student's t, Fisher's F and the beta, from two independent quantities."""
        atoms = list(self._atoms(term))
        if len(atoms) != 2 or not term.type.is_scalar or not self._are_independent(*atoms):
            return None
        for top, bottom in (atoms, atoms[::-1]):
            upper, lower = self.form(top), self.form(bottom)
            if upper and lower and lower.family == "gam" and top.type.is_scalar:
                for ratio, form in _ratios(top, upper, bottom, lower):
                    if self._bench.holds(term, ratio):
                        return form
        return None


def _ratios(top: Term, upper: Form, bottom: Term, lower: Form) -> Iterator[tuple[Term, Form]]:
    shape, rate = lower.parameters
    if upper.family == "N":
        standard = div(sub(top, upper.parameters[0]), make("sqrt", upper.parameters[1]))
        yield div(standard, make("sqrt", div(mul(rate, bottom), shape))), Form("t", (ZERO, ONE, mul(TWO, shape)))
    elif upper.family == "gam":
        a, u, v = upper.parameters[0], mul(upper.parameters[1], top), mul(rate, bottom)
        yield div(div(u, a), div(v, shape)), Form("F", (mul(TWO, a), mul(TWO, shape)))
        yield div(u, add(u, v)), Form("bet", (a, shape))


def _slope(linear: Term, x: Term) -> Term:
    """The matrix of a linear map: its columns are the images of the unit vectors."""
    if x.type.is_scalar:
        return substitute(linear, {x: ONE})
    size, index = size_term(x.type.rows), fresh(var("k", INT), linear)
    column = substitute(linear, {x: make("unit", size, index)})
    return make("transpose", make("tabulate", index, make("transpose", column), size))


def _is_numbered(member: Term) -> bool:
    return bool(member.args) and all(index.op == "num" for index in member.args[member.op == "entry" :])
