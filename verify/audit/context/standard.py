"""Values that a page need not state: densities, the moments of a named distribution, sample means."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from verify.audit.context.facts import Fact, Step
from verify.audit.context.rules import Rule
from verify.audit.context.solving import solve
from verify.audit.formulas import Key, is_index, is_kind, is_name, is_square, letter_of, mul, names, operators
from verify.audit.knowledge import Knowledge, Law, Support
from verify.audit.knowledge.laws import is_infinite
from verify.audit.notation.model import Symbol
from verify.audit.trial.bench import Bench
from verify.kernel.build import fresh, make, substitute, var
from verify.kernel.terms import INT, REAL, ShapeError, Term


class Standard:
    def __init__(self, knowledge: Knowledge, bench: Bench) -> None:
        self._knowledge, self._bench = knowledge, bench
        self._laws: dict[str, tuple[Term, Term]] = {}  # each random name, as written, and the law it was last given
        self._offered: dict[Term, list[Step]] = {}
        self._symbols: dict[str, Symbol] = {}

    def enter(self, symbols: dict[str, Symbol]) -> None:
        self._symbols, self._offered = symbols, {}

    def laws(self, written: Term) -> list[Law]:
        """The readings of `N(mu, s^2)` or `N(x; mu, s^2)`."""
        parameters = _parameters(written)
        laws = [law for law in self._knowledge.laws(written.data.name, len(parameters)) if law.fits(parameters)]
        squared = bool(parameters) and is_square(parameters[-1])
        return [law for law in laws if not (squared and "deviation" in law.roles[-1])]

    def distributed(self, subject: Term, law: Term) -> None:
        if is_name(subject) and subject.op != "apply" and self.laws(law):
            self._laws[letter_of(subject)] = subject, law
            self._offered = {}

    def note_conditions(self, written: Term) -> None:
        """A covariance is positive definite and a probability is at most 1, whether or not the page says so."""
        for law in self.laws(written)[:1]:
            for condition in law.conditions(_parameters(written)):
                if condition.op in ("pd", "psd") and operators(condition.args[0]).isdisjoint(("transpose", "block")):
                    for matrix in condition.args[0].free:
                        if matrix.type.rows == matrix.type.cols != 1:
                            self._bench.learn(matrix.data, {"pd"})
                elif condition.op in ("lt", "le") and condition.args[0].op == "var" and condition.args[1].data == 1:
                    self._bench.learn(condition.args[0].data, {"probability"})

    def steps(self, key: Key, part: Term) -> list[Step]:
        if part not in self._offered:
            self._offered[part] = steps = []
            with suppress(ShapeError):
                for rule, source in self._rules(key, part):
                    steps.append(Step(Fact(rule.pattern, rule.body, "standard", source), rule))
        return self._offered[part]

    def _rules(self, key: Key, part: Term) -> Iterator[tuple[Rule, str]]:
        if is_kind(part, "density"):
            yield from self._densities(part)
        elif part.op == "var" or is_kind(part, "family"):
            yield from self._statistics(part)
        if is_kind(part, "function", "probability") and len(part.args) == 1 and not part.data.given:
            yield from self._functions_of_a_law(part)
        elif part.op in ("integral", "over"):
            yield from self._over_the_support(part)
        elif part.op in ("E", "Var") or part.varies:
            yield from self._moments(part)

    def _densities(self, part: Term) -> Iterator[tuple[Rule, str]]:
        """One rule serves every use of the density with arguments of these shapes."""
        places = [var(f"argument {k}", arg.type._replace(kind="real")) for k, arg in enumerate(part.args)]
        for law in self.laws(part):
            with suppress(ShapeError):
                general = not law.whole_parameters(part.args[1:]) and not law.discrete
                x, *parameters = places if general else part.args
                rule = Rule(make("apply", x, *parameters, data=part.data), law.density(x, parameters))
                yield rule, f"the density of the {law.title}"

    def _statistics(self, part: Term) -> Iterator[tuple[Rule, str]]:
        symbol = self._symbols.get(letter_of(part)) or self._symbols.get(f"{letter_of(part)}_#")
        if symbol is None:
            return
        pattern = part
        if symbol.indices:
            pattern = (
                make("entry", part, *symbol.indices)
                if part.op == "var"
                else make("apply", *symbol.indices, data=part.data)
            )
        for meaning in self._knowledge.standard_meanings(symbol, self._symbols.values()):
            if meaning.term.type.shape == pattern.type.shape:
                yield Rule(pattern, meaning.term), f"`{symbol.name.replace('#', 'i')}` as the {meaning.title}"

    def _functions_of_a_law(self, part: Term) -> Iterator[tuple[Rule, str]]:
        """`f_X(x)`, `F_X(x)`, `M_X(t)` and `p(x)`, for an X whose law is named."""
        function, written, x = part.data.name.partition("_")[0], self._law_behind(part), part.args[0]
        if written is None or (function == "p" and x.op != "var"):
            return
        for law in self.laws(written):
            if function in ("f", "p"):
                yield Rule(part, law.density(x, written.args)), f"the density of the {law.title}"
            elif function == "F" and (cdf := law.cdf(x, written.args)):
                yield Rule(part, cdf), f"the distribution function of the {law.title}"
            elif function == "M" and (mgf := law.mgf(x, written.args)):
                yield Rule(part, mgf), f"the moment-generating function of the {law.title}"

    def _over_the_support(self, part: Term) -> Iterator[tuple[Rule, str]]:
        """An integral or a sum that runs over every value of X, against its density, runs over its support."""
        x, body = part.args[:2]
        if part.op == "over" and part.data.kind not in ("sum", "integral"):
            return
        for factor in names(body).values():
            written = self._law_behind(factor) if factor.op == "apply" and factor.args[:1] == (x,) else None
            for law in self.laws(written)[:1] if written else ():
                support = law.support(_parameters(written))
                if support is None or support.discrete != x.type.is_whole:
                    continue
                if part.op == "over":
                    yield Rule(part, _total(x, body, support)), f"the support of the {law.title}"
                else:
                    low, high = (
                        end if is_infinite(at) else at for at, end in zip(part.args[2:], support[:2], strict=True)
                    )
                    if (low, high) != part.args[2:]:
                        yield Rule(part, make("integral", x, body, low, high)), f"the support of the {law.title}"

    def _law_behind(self, function: Term) -> Term | None:
        """That of the X in `f_X(x)`, `M_X(t)` or `p(x)`."""
        if is_kind(function, "density"):
            return function
        name, _, subscript = function.data.name.replace(r"\mathrm", "").partition("_")
        letter = subscript.strip("{}") or (letter_of(function.args[0]).upper() if name in ("p", "f") else "")
        return self._laws[letter][1] if letter in self._laws and len(function.args) == 1 else None

    def _moments(self, part: Term) -> Iterator[tuple[Rule, str]]:
        random = [letter for letter in part.free if letter.varies]
        if len(random) != 1 or random[0].data not in self._laws:
            return
        subject, written = self._laws[random[0].data]
        if random[0] not in subject.free:
            return
        for law in self.laws(written):
            moments = {"E": law.mean(written.args), "Var": law.variance(written.args)}
            if part.op == "var":
                if rule := self._with_moments(subject, moments["E"], moments["Var"]):
                    yield rule, f"the mean and variance of the {law.title}"
            elif part.op in moments and part.args[0] is subject and (value := moments[part.op]):
                yield Rule(part, value), f"the {'mean' if part.op == 'E' else 'variance'} of the {law.title}"
            elif (
                part.op == "E" and subject.op == "var" and subject.type.is_scalar and "E" not in operators(part.args[0])
            ):
                yield from (
                    (Rule(part, mean), f"the density of the {law.title}")
                    for mean in _averaged(part, subject, law, written)
                )

    def _with_moments(self, subject: Term, mean: Term | None, variance: Term | None) -> Rule | None:
        """The sample law of a random name, shifted and scaled."""
        if mean is None or any(
            letter.varies or is_index(letter) and letter not in subject.free for letter in mean.free
        ):
            return None
        centred = solve(make("E", subject), mean, subject.args[0] if subject.op == "entry" else subject, self._bench)
        if (
            centred is None
            or variance is None
            or not subject.type.is_scalar
            or names(variance).keys() & names(subject).keys() - {("letter", "i")}
        ):
            return centred
        scale = make("sqrt", make("div", variance, make("Var", subject)))
        return Rule(subject, make("add", mean, mul(scale, make("sub", subject, make("E", subject)))))


def _parameters(written: Term) -> tuple[Term, ...]:
    return written.args[1:] if is_kind(written, "density") else written.args


def _averaged(expectation: Term, subject: Term, law: Law, written: Term) -> Iterator[Term]:
    """`E(g(X))` as an integral or a sum against the density."""
    support = law.support(written.args)
    if support is None:
        return
    x = fresh(var("x", INT if support.discrete else REAL), expectation, written)
    yield _total(x, mul(substitute(expectation.args[0], {subject: x}), law.density(x, written.args)), support)


def _total(x: Term, body: Term, support: Support) -> Term:
    if not support.discrete:
        return make("integral", x, body, support.low, support.high)
    if support.high.op == "inf":
        return make("series", x, body, support.low)
    return make("sum", x, body, support.low, support.high)
