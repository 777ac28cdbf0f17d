"""A page's terms under the names, and within the notation, that a claim file allows."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from itertools import count

from verify.audit.notation.model import Symbol
from verify.claims.context import parse_formula
from verify.diagnostics import FormulaError
from verify.kernel.build import make, num, size_of, var
from verify.kernel.terms import BINDERS, ShapeError, Size, Term, Type
from verify.syntax.elaborate import elaborate
from verify.syntax.latex.names import plain_spellings
from verify.syntax.lexer import KEYWORDS
from verify.syntax.printer import plain, plain_type
from verify.syntax.scope import CONSTANTS, Scope, is_built_in_function


class InexpressibleError(Exception):
    """The claim language has no way to say it."""


class Restating:
    """The names of one claim. An unknown function's value, such as `f(x)`, becomes a name of its own."""

    def __init__(self, symbols: Mapping[str, Symbol], *terms: Term) -> None:
        self._symbols = symbols
        self._variables: dict[Term, Term] = {}
        self._scope = Scope()
        self._functions = {"I" if part.op == "eye" else part.op for term in terms for part in term.walk()}
        self._mentioned: dict[Term, None] = {}

    def text(self, term: Term) -> str:
        try:
            restated = self._restated(term, ())
            text = plain(restated)
            elaborate(parse_formula(text, self._scope), self._scope)
        except (FormulaError, ShapeError):
            raise InexpressibleError("claim files have no notation for a part of it") from None
        quantified = [part.args[0] for part in restated.walk() if part.op in ("forall", "exists", "unique")]
        self._mentioned |= dict.fromkeys([*restated.free, *quantified])
        return text

    def declarations(self, defined: Container[str] = ()) -> dict[str, str]:
        """The `let` for all the texts given so far."""
        by_type: dict[str, list[str]] = {}
        for variable in self._mentioned:
            if variable.data not in defined:
                by_type.setdefault(plain_type(variable.type), []).append(variable.data)
        return {", ".join(names): type_ for type_, names in by_type.items()}

    def _restated(self, term: Term, bound: tuple[Term, ...]) -> Term:
        if term.op == "var":
            return self._variable(term, term.data, term.type)
        if term.op == "apply":
            return self._unknown(term, bound)
        inner = (*bound, term.args[0]) if term.op in BINDERS else bound
        args = [self._restated(arg, inner if place < 2 else bound) for place, arg in enumerate(term.args)]
        return make(term.op, *args, data=term.data) if args else term

    def _unknown(self, term: Term, bound: tuple[Term, ...]) -> Term:
        head = term.data
        if vector := self._family_as_vector(term):
            return make("entry", self._restated(vector, bound), self._restated(term.args[0], bound))
        if head.kind not in ("function", "family") or any(variable in term.free for variable in bound):
            raise InexpressibleError("claim files have no unknown functions or distributions")
        arguments = [str(part.data) for arg in term.args for part in arg.walk() if part.op in ("var", "num")]
        type_ = term.type._replace(kind="random") if term.varies else term.type
        return self._variable(term, f"{head.name.partition('_#')[0]}_{{{','.join(arguments)}}}", type_)

    def _family_as_vector(self, member: Term) -> Term | None:
        symbol = self._symbols.get(member.data.name) if member.data.kind == "family" else None
        limits = symbol.ranges[0] if symbol and len(symbol.ranges) == len(member.args) == 1 else None
        if not limits or limits[0] is not num(1) or limits[1].type.kind != "dim" or not member.type.is_scalar:
            return None
        return var(member.data.name, Type("random" if member.varies else "real", limits[1]))

    def _variable(self, meaning: Term, written: str, type_: Type) -> Term:
        if meaning not in self._variables:
            sized = Type(type_.kind, self._size(type_.rows), self._size(type_.cols))
            stem = re.sub(
                r"\W", "", plain_spellings(re.sub(r"\\mathrm\{(\w+)\}", r"\1", written))[0], flags=re.ASCII
            ).strip("_")
            stem = stem if stem[:1].isalpha() else f"x{stem}"
            candidates = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
            self._variables[meaning] = self._scope.declare(next(filter(self._is_free, candidates)), sized)
        return self._variables[meaning]

    def _size(self, size: Size) -> Size:
        return size if isinstance(size, int) else size_of(self._restated(size, ()))

    def _is_free(self, name: str) -> bool:
        hides_a_function = name in self._functions and is_built_in_function(name)
        return not (name in self._scope.names or name in KEYWORDS or name in CONSTANTS or hides_a_function)
