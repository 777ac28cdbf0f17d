"""`let`, `define` and `assume`: the names and assumptions under which a formula is read."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import cast

from verify.claims.limits import check_limits
from verify.claims.source import Item, Table, Text, as_formula, as_formulas, as_text, is_blank
from verify.diagnostics import Diagnostic, FormulaError, InputError
from verify.kernel.build import make, size_of
from verify.kernel.obligation import Obligation
from verify.kernel.operators.common import describe
from verify.kernel.terms import DIM, INT, REAL, Kind, ShapeError, Term, Type
from verify.syntax.elaborate import Elaborator, elaborate
from verify.syntax.grammar import parse_plain
from verify.syntax.lexer import KEYWORDS
from verify.syntax.scope import Definition, FaultyNameError, Scope
from verify.syntax.tokens import canonical_name
from verify.syntax.tree import Node

_TYPES = "dim, int, real, vector(n), matrix(m, p), random, random vector(n) and sample(n)"
_SIZE_COUNTS = {"dim": 0, "int": 0, "real": 0, "random": 0, "vector": 1, "sample": 1, "matrix": 2}
_SIZE = re.compile(r"[\w\s+*()]+")
_HEAD = re.compile(r"([^\s(\[]+)\s*(?:\((.*)\)|\[(.*)\])?", re.DOTALL)


def parse_formula(text: str, scope: Scope, hidden: Container[str] = ()) -> Node:
    """The tree of a plain formula, or of LaTeX between `$`. Offsets are into `text`."""
    latex = re.fullmatch(r"\s*(\$\$?)([^$]*)\1\s*", text)
    if latex is None:
        return scope.vetted(parse_plain(text, scope.functions(hidden)))
    from verify.syntax.latex import parse_latex

    return scope.vetted(parse_latex(text.replace("$", " "), scope))


def _refuse_statements_line_by_line(text: str, scope: Scope) -> None:
    """`x > 0` above `y > 0` would be read as the chain `x > 0 y > 0`."""
    lines = list(re.finditer(r"\S.*", text))
    for upper, lower in pairwise(lines):
        if not lower[0].startswith(("+", "-")) and _is_relation(upper[0], scope) and _is_relation(lower[0], scope):
            hint = "join them with `and`, or write a list with `- ` before each"
            raise FormulaError("two statements stand on lines of their own", lower.start(), lower.end(), hint)


def _is_relation(line: str, scope: Scope) -> bool:
    try:
        return parse_plain(line, scope.functions()).kind in ("relation", "chain")
    except FormulaError:
        return False


def read_statement(text: str, scope: Scope) -> Term:
    """Raises FormulaError."""
    _refuse_statements_line_by_line(text, scope)
    tree = parse_formula(text, scope)
    term = elaborate(tree, scope)
    if term.type.kind != "bool":
        hint = "a claim or an assumption needs a relation, such as `=`"
        raise FormulaError(f"this is {describe(term.type)}, not a statement", tree.start, tree.end, hint)
    check_limits(term, tree)
    return term


@contextmanager
def placed_in(text: Text) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        raise text.formula_error(error) from None
    except ShapeError as error:
        text.fail(str(error), error.hint)


@dataclass
class Context:
    """A file's, or a claim's. In a claim each name has one meaning, with which the file's formulas are read too."""

    scope: Scope = field(default_factory=Scope)
    assumptions: list[tuple[Text, Term]] = field(default_factory=list)
    types: dict[str, Text] = field(default_factory=dict)  # of the names that have a size
    samples: list[Term] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    def obligation(self, text: Text) -> Obligation:
        with placed_in(text):
            goal = read_statement(text.value, self.scope)
            stated = [term for _, term in self.assumptions]
            sampled = [make("iid", x) for x in self.samples if any(x in term.free for term in (goal, *stated))]
            return Obligation(goal, (*sampled, *stated))

    def extended(
        self, let: Item | None, define: Item | None, assume: Item | None, errors: list[Diagnostic] | None = None
    ) -> Context:
        """Given `errors`, a bad type or definition is added to them, and costs only the formulas that use its name."""
        inner = Context(Scope(self.scope), samples=list(self.samples))
        declared = _declarations(let)
        for name, text in declared.items():
            if "(" not in text.value:
                with inner._isolating(name, errors):
                    inner._declare(name, text, inner.scope)
        definitions = [_head(key, value) for key, value in _entries(define, "define")]
        defined = {name for name, *_ in definitions}
        if len(defined) < len(definitions):
            names = [name for name, *_ in definitions]
            name, *_, body = next(d for place, d in enumerate(definitions) if d[0] in names[:place])
            body.fail(f"`{name}` is defined twice")
        sizes = Scope(inner.scope)  # types come before definitions, and yet may use those that are sizes
        for name, parameters, _, body in definitions:
            if not parameters and _SIZE.fullmatch(body.value):
                with suppress(FormulaError):
                    sizes.define(name, parse_plain(body.value, ()))
            elif not parameters:
                sizes.declare(name, REAL)
        own = {*declared, *defined}
        hidden_sizes = inner._resize(self, own, declared, sizes)
        for name, text in declared.items():
            if "(" in text.value:
                with inner._isolating(name, errors):
                    inner._declare(name, text, sizes)
        for definition in definitions:
            with inner._isolating(definition[0], errors):
                inner._define(*definition)
        shadows = any(name in self.scope.names for name in own)
        inner.assumptions = self._assumptions_in(inner, hidden_sizes) if shadows else list(self.assumptions)
        for text in as_formulas(assume) if assume else ():
            with placed_in(text):
                inner.assumptions.append((text, read_statement(text.value, inner.scope)))
        return inner

    @contextmanager
    def _isolating(self, name: str, errors: list[Diagnostic] | None) -> Iterator[None]:
        try:
            yield
        except (InputError, FaultyNameError) as error:
            if errors is None:
                raise
            if isinstance(error, InputError) and error.diagnostic not in errors:
                errors.append(error.diagnostic)
            self.scope.declare(name, REAL)  # so that it is still read as a name, and never as a built-in one
            self.scope.faulty.add(name)

    def _resize(self, outer: Context, own: set[str], declared: Container[str], sizes: Scope) -> set[Term]:
        """Read the outer types anew. Returns each `dim` that they keep because its name is no longer a size."""
        hidden: set[Term] = set()
        for name, text in outer.types.items() if any(map(outer._may_be_size, own)) else ():
            if name not in declared and isinstance(variable := outer.scope.names[name], Term):
                try:
                    self._declare(name, text, sizes)
                except InputError:
                    hidden.update(size for size in variable.free if size.type == DIM and size.data in own)
        return hidden

    def _may_be_size(self, name: str) -> bool:
        meaning = self.scope.names.get(name)
        return isinstance(meaning, Definition) or (meaning is not None and meaning.type == DIM)

    def _assumptions_in(self, inner: Context, hidden_sizes: set[Term]) -> list[tuple[Text, Term]]:
        kept = []
        for text, term in self.assumptions:
            try:
                if size := next((name for name in term.free if name in hidden_sizes), None):
                    raise FormulaError(f"`{size.data}` is no longer a size", 0, 0)
                kept.append((text, read_statement(text.value, inner.scope)))
            except FormulaError as error:
                message = f"a claim gives a name here another type, so it is checked without this: {error.message}"
                inner.warnings.append(text.diagnostic(message))
        return kept

    def _declare(self, name: str, text: Text, scope_of_sizes: Scope) -> None:
        random = re.match(r"\s*random\s+(?=\S)", text.value)
        written = " " * random.end() + text.value[random.end() :] if random else text.value
        if (called := re.match(r"\s*(\w+)\s*\(", written)) and called[1] not in _SIZE_COUNTS:
            text.fail(f"`{text.value}` is not a type", f"the types are {_TYPES}")
        with placed_in(text):
            tree = scope_of_sizes.vetted(parse_plain(written, _SIZE_COUNTS))
            is_known = tree.kind in ("name", "call") and _SIZE_COUNTS.get(tree.text) == len(tree.children)
            if not is_known or (random and tree.text not in ("vector", "matrix", "real")):
                text.fail(f"`{text.value}` is not a type", f"the types are {_TYPES}")
            reader = Elaborator(scope_of_sizes)
            sizes = []
            for node in tree.children:
                with reader.located(node):
                    sizes.append(size_of(reader.term(node)))
            kinds: dict[str, Kind] = {"dim": "dim", "int": "int", "random": "random", "sample": "random"}
            variable = self.scope.declare(name, Type("random" if random else kinds.get(tree.text, "real"), *sizes))
            check_limits(variable, tree)
        self.samples = [x for x in self.samples if x.data != name] + [variable] * (tree.text == "sample")
        if sizes:
            self.types[name] = text

    def _define(self, name: str, parameters: list[str], indexed: bool, body: Text) -> None:
        reading = Scope(self.scope)
        for parameter in parameters:
            if parameter in reading.faulty:
                raise FaultyNameError
            if indexed or not isinstance(reading.names.get(parameter), Term):
                reading.declare(parameter, INT if indexed else Type("real"))
        has_types = indexed or all(isinstance(self.scope.names.get(p), Term) for p in parameters)
        with placed_in(body):
            tree = parse_formula(body.value, reading)
            if has_types:  # otherwise each use checks it, with the types of its arguments
                reader = Elaborator(self.scope)
                arguments = [reader.new_variable(p, INT) if indexed else reading.names[p] for p in parameters]
                definition = Definition(name, tuple(parameters), tree, indexed, self.scope.names.get(name))
                with reader.inside(definition, cast("list[Term]", arguments)):
                    reader.operand(tree)
        self.scope.define(name, tree, parameters, indexed=indexed)


def _entries(item: Item | None, key: str) -> tuple[tuple[Text, Item], ...]:
    if item is None or is_blank(item):
        return ()
    if not isinstance(item, Table):
        example = "X: matrix(m, p)" if key == "let" else "f(b): norm(y - X b)^2"
        item.fail(f"`{key}` must hold `name: value` lines", f"for example `{example}`")
    return item.entries


def _name(written: str, place: Text) -> str:
    name = canonical_name(written.strip())
    if not name.isidentifier() or name in KEYWORDS:
        place.fail(f"`{written.strip()}` cannot be a name", "a name is letters, digits and `_`, and is not a keyword")
    return name


def _declarations(let: Item | None) -> dict[str, Text]:
    declared: dict[str, Text] = {}
    for key, value in _entries(let, "let"):
        for name in (_name(written, key) for written in key.value.split(",")):
            if name in declared:
                key.fail(f"`{name}` is declared twice")
            if is_blank(value):
                key.fail(f"`{name}` has no type", f"the types are {_TYPES}")
            declared[name] = as_text(value, "a type")
    return declared


def _head(key: Text, value: Item) -> tuple[str, list[str], bool, Text]:
    head = _HEAD.fullmatch(key.value.strip())
    if head is None:
        raise InputError(key.diagnostic(f"`{key.value}` cannot be defined", "write `name`, `f(x)` or `e[i]`"))
    written = head[2] if head[3] is None else head[3]
    parameters = [] if written is None else [_name(parameter, key) for parameter in written.split(",")]
    if len(set(parameters)) < len(parameters) or (head[3] is not None and len(parameters) > 2):
        key.fail("the parameters must differ, and an entry has one index or two")
    return _name(head[1], key), parameters, head[3] is not None, as_formula(value)
