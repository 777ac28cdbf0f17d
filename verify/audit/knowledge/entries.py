"""The parts of a knowledge file, and the formulas in an entry."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from verify.claims.context import Context, parse_formula, placed_in
from verify.claims.source import Item, Items, Table, Text, as_formula, as_text
from verify.kernel.build import size_term, substitute
from verify.kernel.terms import REAL, ShapeError, Term
from verify.syntax.elaborate import elaborate
from verify.syntax.scope import Scope


def fields(item: Item | None, allowed: Collection[str] | None = None) -> dict[str, Item]:
    if item is None:
        return {}
    if not isinstance(item, Table):
        item.fail("`name: value` lines are needed here")
    for key, _ in item.entries:
        if allowed is not None and key.value not in allowed:
            key.fail(f"unknown key `{key.value}`", f"the keys here are {', '.join(allowed)}")
    return {key.value: value for key, value in item.entries}


def listed(item: Item | None) -> tuple[Item, ...]:
    return () if item is None else item.items if isinstance(item, Items) else (item,)


def words(item: Item | None) -> tuple[str, ...]:
    return tuple(as_text(each, "a name").value for each in listed(item))


def required(entry: Item, keys: Mapping[str, Item], key: str) -> Item:
    if key not in keys:
        entry.fail(f"this entry has no `{key}`")
    return keys[key]


def scope_of(let: Item | None, numbers: Iterable[str]) -> Scope:
    """What `let` declares, and each of the other names as a real number."""
    scope = Context().extended(let, None, None).scope
    for name in numbers:
        if name not in scope.names:
            scope.declare(name, REAL)
    return scope


def read_term(item: Item, scope: Scope) -> Term:
    text: Text = as_formula(item)
    with placed_in(text):
        return elaborate(parse_formula(text.value, scope), scope)


def instantiate(term: Term, values: Mapping[Term, Term]) -> Term:
    """Put the values in; an entry's sizes become those of the values. Raises ShapeError if they do not fit."""
    sizes: dict[Term, Term] = {}
    for variable, value in values.items():
        for wanted, given in zip(variable.type.shape, value.type.shape, strict=True):
            fits = (
                sizes.setdefault(wanted, size_term(given)) is size_term(given)
                if isinstance(wanted, Term)
                else wanted == given
            )
            if not fits or not value.type.is_numeric:
                raise ShapeError(f"what stands for `{variable.data}` has another shape")
    return substitute(term, {**sizes, **values})
