"""What a symbol such as `\\bar{x}` or `s_{xy}` means when a page does not say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from verify.audit.knowledge.entries import fields, instantiate, read_term, required, words
from verify.audit.notation.model import Symbol
from verify.claims.source import Item, as_text
from verify.kernel.build import make, num, substitute, var
from verify.kernel.terms import DIM, INT, ShapeError, Term, Type
from verify.syntax.latex.surface import accents_and_letter, without_font
from verify.syntax.scope import Scope

X, Y = (var(name, Type("real", var("n", DIM))) for name in "xy")
_PLACEHOLDERS = {"x": X, "y": Y}
_PIECE = re.compile(r"\\(?:hat|bar|tilde|math[a-z]+)\{[^{}]*\}|\\[A-Za-z]+|[^\s{},]")
_DOT = r"\bullet"
_DOTS = (_DOT, r"\cdot", ".")


class Meaning(NamedTuple):
    term: Term
    title: str


class Statistic:
    def __init__(self, entry: Item) -> None:
        self.entry = entry
        self.keys = fields(entry, ("title", "written", "value", "equals"))
        self.title = as_text(required(entry, self.keys, "title"), "a title").value
        self.notations = [written.partition("_") for written in words(required(entry, self.keys, "written"))]
        required(entry, self.keys, "value")

    @cached_property
    def value(self) -> Term:
        return self.formula("value")

    def formula(self, key: str) -> Term:
        scope = Scope()
        scope.names.update(_PLACEHOLDERS, n=var("n", DIM))
        return read_term(self.keys[key], scope)

    def meaning_of(self, symbol: Symbol, symbols: Sequence[Symbol]) -> Meaning | None:
        for head, _, subscript in self.notations:
            for data in _matches(head, subscript, symbol, symbols):
                try:
                    return Meaning(instantiate(self.value, data), self.title)
                except ShapeError:
                    continue
        return None


def _matches(head: str, subscript: str, symbol: Symbol, symbols: Sequence[Symbol]) -> Iterator[dict[Term, Term]]:
    """The page's data that x and y stand for, if the symbol is written this way."""
    accents, letter = accents_and_letter(head)
    wanted, given = _PIECE.findall(subscript), _PIECE.findall(symbol.subscript)
    if symbol.accents[: len(accents)] != accents or len(wanted) != len(given):
        return
    named = []
    if letter in _PLACEHOLDERS:
        named.append((letter, (symbol.accents[len(accents) :], symbol.letter)))
    elif (symbol.accents, symbol.letter) != (accents, letter):
        return
    for pattern, piece in zip(wanted, given, strict=True):
        if pattern in _PLACEHOLDERS:
            named.append((pattern, accents_and_letter(piece)))
        elif pattern != piece:
            return
    data = {_PLACEHOLDERS[name]: _data(*written, symbols) for name, written in named}
    if all(data.values()):
        yield {placeholder: vector for placeholder, vector in data.items() if vector}


def _data(accents: tuple[str, ...], letter: str, symbols: Sequence[Symbol]) -> Term | None:
    """The observations `x_1, ..., x_n` as one vector."""
    for symbol in sorted(symbols, key=lambda each: (each.letter != letter, each.subscript != "#")):
        is_named = (symbol.accents, without_font(symbol.letter)) == (accents, without_font(letter))
        if is_named and symbol.subscript in ("#", "") and symbol.term is not None:
            rows, cols = symbol.term.type.shape
            if cols == 1 and rows != 1:
                return symbol.term
    return None


def group_means(symbol: Symbol, symbols: Sequence[Symbol]) -> Iterator[Meaning]:
    """A bar is a mean over the indices that are dotted or left out; dots alone are a total, or else a mean.

    The terms hold `symbol.indices`.
    """
    pieces = [_DOT if piece in _DOTS else piece for piece in _PIECE.findall(symbol.subscript)]
    barred = symbol.accents[:1] == ("bar",)
    if not barred and _DOT not in pieces:
        return
    for data in symbols:
        slots = _PIECE.findall(data.subscript)
        if (
            (data.accents, data.letter) != (symbol.accents[barred:], symbol.letter)
            or len(slots) < len(pieces)
            or _DOT in slots
        ):
            continue
        left_out = [_DOT] * (len(slots) - len(pieces))
        for padded in dict.fromkeys([(*pieces, *left_out), (*left_out, *pieces)]):
            try:
                mean = _mean(symbol, padded, data, slots)
            except ShapeError:
                continue
            if mean and not barred:
                yield Meaning(mean.args[0], "total over the dotted indices")
            if mean:
                yield Meaning(mean, "mean over the indices left out")


def _mean(symbol: Symbol, pieces: Sequence[str], data: Symbol, slots: Sequence[str]) -> Term | None:
    if any(slot not in ("#", piece) for slot, piece in zip(slots, pieces, strict=True)):
        return None
    own = iter(symbol.indices)
    indices: list[Term] = []
    averaged = []
    for place, piece in enumerate(piece for slot, piece in zip(slots, pieces, strict=True) if slot == "#"):
        if piece == _DOT:
            averaged.append(place)
            indices.append(var(f"m{place + 1}", INT))
        elif index := num(int(piece)) if piece.isdecimal() else next(own, None) if piece == "#" else None:
            indices.append(index)
        else:
            return None
    if not averaged or len(data.ranges) != len(indices):
        return None
    total = data.at(*indices)
    count, renaming = num(1), dict(zip(data.indices, indices, strict=False))
    for place in reversed(averaged):
        limits = data.ranges[place]
        if limits is None:
            return None
        low, high = (substitute(limit, renaming) for limit in limits)
        length = high if low is num(1) else make("add", make("sub", high, low), num(1))
        total = make("sum", indices[place], total, low, high)
        if indices[place] in count.free:
            count = make("sum", indices[place], count, low, high)
        else:
            count = length if count is num(1) else make("mul", length, count)
    mean = make("div", total, count)
    # The range of an index that is kept, or averaged further out, may not depend on one averaged within.
    return None if any(indices[place] in mean.free for place in averaged) else mean
