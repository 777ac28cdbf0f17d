"""What names mean: declared variables, definitions and the built-in functions."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Container, Iterable
from dataclasses import dataclass

from verify.kernel.build import OPERATORS, var
from verify.kernel.terms import INT, Term, Type
from verify.syntax.tree import Node

# Built-in calls that are short for other terms, and so are not operators: their usage and meaning.
SHORTHANDS = {
    "I": ("I(n)", "the identity matrix; a bare `I` takes the size it needs"),
    "ln": ("ln(x)", "the same as `log`"),
    "min": ("v = min(E, x)", "v is the least value of E as x varies; `min(a, b)` is the lesser of two numbers"),
    "max": ("v = max(E, x)", "v is the greatest value of E as x varies; `max(a, b)` is the greater of two numbers"),
    "argmin": ("b in argmin(E, x)", "E is least at x = b"),
    "argmax": ("b in argmax(E, x)", "E is greatest at x = b"),
}
CONSTANTS = ("pi", "inf", "I")


def is_built_in_function(name: str) -> bool:
    operator = OPERATORS.get(name)
    return name in SHORTHANDS or (operator is not None and operator.usage is not None and operator.arity != 0)


@dataclass(frozen=True, slots=True)
class Definition:
    """Its body is read anew at each use, so it follows the names that a claim or a quantifier gives a meaning."""

    name: str
    parameters: tuple[str, ...]
    body: Node
    indexed: bool = False  # `e[i]`, and not `e(i)`
    earlier: Term | Definition | None = None  # what the name means inside its own body


def as_declared(meaning: Term | Definition | None) -> Term | None:
    """The variable that `let` gave this name, though it may have been defined since."""
    while isinstance(meaning, Definition):
        meaning = meaning.earlier
    return meaning


class FaultyNameError(Exception):
    """A formula needs a name whose own line has an error, which has been reported there."""


class Scope:
    def __init__(self, parent: Scope | None = None) -> None:
        self.names: ChainMap[str, Term | Definition] = parent.names.new_child() if parent else ChainMap()
        self.faulty: set[str] = set(parent.faulty) if parent else set()  # names whose own line has an error

    def declare(self, name: str, type_: Type) -> Term:
        self.names[name] = variable = var(name, type_)
        return variable

    def define(self, name: str, body: Node, parameters: Iterable[str] = (), *, indexed: bool = False) -> None:
        self.names[name] = Definition(name, tuple(parameters), body, indexed, self.names.get(name))

    def vetted(self, tree: Node) -> Node:
        """The tree, if it needs no faulty name, not even through a definition or a size."""
        waiting, seen = [tree] if self.faulty else [], set()
        while waiting:
            node = waiting.pop()
            waiting += node.children
            meaning = self.names.get(node.text)
            sizes = {size.data for size in meaning.free} if isinstance(meaning, Term) else ()
            if not self.faulty.isdisjoint((node.text, *sizes)):
                raise FaultyNameError
            if isinstance(meaning, Definition) and node.text not in seen:
                seen.add(node.text)
                while isinstance(meaning, Definition):
                    waiting.append(meaning.body)
                    meaning = meaning.earlier
        return tree

    def is_followed(self, name: str, type_: Type | None) -> bool:
        """Whether definitions mean by `name` a parameter, or an index or a variable of integration of this type.

        They do if it stands for the declared variable. It never captures a constant, a function or another type.
        """
        if name not in self.names:
            return name not in CONSTANTS
        declared = as_declared(self.names[name])
        if declared is None:
            return False
        return type_ in (None, declared.type) or (type_ == INT and declared.type.is_whole)

    def functions(self, hidden: Container[str] = ()) -> Container[str]:
        """The names that make `f(x)` a call. A declared name wins over a built-in one."""
        return _Functions(self, hidden)


@dataclass(frozen=True, slots=True)
class _Functions:
    scope: Scope
    hidden: Container[str]

    def __contains__(self, name: object) -> bool:
        if not isinstance(name, str) or name in self.hidden:
            return False
        meaning = self.scope.names.get(name)
        if meaning is None:
            return is_built_in_function(name)
        return isinstance(meaning, Definition) and bool(meaning.parameters) and not meaning.indexed
