"""Small edits of a formula in the plain syntax of claim files."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from typing import ClassVar

from verify.algebra.edits.spelling import Change, Spelling
from verify.syntax.lexer import plain_tokens

_SCALING_FUNCTIONS = ("inv", "pinv", "mean", "rank", "null", "range")


class PlainSpelling(Spelling):
    """`functions` holds the names that make `f(x)` a call."""

    _STRICTNESS: ClassVar = {"<": "<=", ">": ">="}
    _REVERSED: ClassVar = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}

    def __init__(self, text: str, functions: Container[str]) -> None:
        super().__init__(text, plain_tokens(text))
        self._functions = functions

    def _is_call(self, place: int) -> bool:
        return (
            self._kind(place + 1) == "(" and self._kind(place) == "name" and self.tokens[place].text in self._functions
        )

    def _symbols(self) -> Iterator[tuple[int, int]]:
        """Names with their indices."""
        for place, token in enumerate(self.tokens):
            if token.kind == "name" and not self._is_call(place):
                yield place, place
                if self._kind(place + 1) == "[":
                    yield place, self._group_end(place + 1)

    def _operands(self) -> Iterator[tuple[int, int]]:
        yield from ((first, last) for first, last in self._symbols() if self._kind(last + 1) != "[")
        for first, last in self._closer.items():
            if self._kind(first) == "(":
                yield first - self._is_call(first - 1), last

    def _summands(self) -> Iterator[tuple[int, int]]:
        """Not those under `inv` and its kin: a factor put there says in a roundabout way what it could say outside."""
        calls = [(a, b) for a, b in self._closer.items() if a and self.tokens[a - 1].text in _SCALING_FUNCTIONS]
        return (stretch for stretch in super()._summands() if not any(a < stretch[0] < b for a, b in calls))

    def _with_marks(self, last: int) -> int:
        """The end of the transposes and the exponent after an operand."""
        while self._kind(last + 1) in ("'", "^"):
            last = (
                last + 1 if self._kind(last + 1) == "'" else self._group_end(last + 2 + (self._kind(last + 2) == "-"))
            )
        return last

    def _whole_factors(self) -> list[tuple[int, int]]:
        numbers = [(place, place) for place, token in enumerate(self.tokens) if token.kind == "number"]
        return [(a, self._with_marks(b)) for a, b in (*self._operands(), *numbers) if self._kind(a - 1) != "^"]

    def _powers(self) -> Iterator[Change]:
        for place, token in enumerate(self.tokens):
            if token.kind == "^":
                yield self._change(place, self._with_marks(place - 1), "")
        for first, last in self._operands():
            written = self._between(first, last)
            if self.tokens[first].text in ("sqrt", "inv") and self._is_call(first):
                inner = self._between(first + 2, last - 1)
                yield self._change(first, last, inner if last == first + 3 else f"({inner})")
            if self._kind(last + 1) != "^":
                yield self._change(first, last, f"{written}^2")
                inner = written[1:-1] if self._kind(first) == "(" else written
                yield from (self._change(first, last, f"{name}({inner})") for name in ("inv", "sqrt", "abs"))

    def _factors(self, factors: Sequence[str]) -> Iterator[Change]:
        for first, last in self._whole_factors():
            if self._kind(first - 1) in ("*", "/"):
                yield self.tokens[first - 2].end, self.tokens[last].end, ""
            elif self._kind(follower := last + 1 + (self._kind(last + 1) == "*")) in ("name", "(", "number"):
                yield self.tokens[first].start, self.tokens[follower].start, ""
            elif self._kind(first - 1) in ("name", "number", ")", "]", "'"):
                yield self.tokens[first - 1].end, self.tokens[last].end, ""
        for factor in factors:
            for first, last in self._summands():
                start = self.tokens[first + (self._kind(first) == "number" and last > first)].start
                yield start, start, f"{factor} * " if self.text[start].isdigit() else f"{factor} "
                yield self.tokens[last].end, self.tokens[last].end, f" / {factor}"
            for first, last in self._operands() if not factor.isdigit() else ():
                if self._kind(last + 1) != "^":
                    yield self._change(first, last, f"{self._between(first, last)}^{factor}")

    def _letters(self, symbols: Sequence[str]) -> Iterator[Change]:
        for symbol in symbols:
            for first, last in self._symbols():
                if symbol != self._between(first, last) and ("[" in symbol) == (last > first):
                    yield self._change(first, last, symbol)
            for token in self.tokens if symbol.isidentifier() else ():
                if token.kind == "number":
                    yield token.start, token.end, symbol + " " * self.text[token.end : token.end + 1].isalnum()

    def _orders(self) -> Iterator[Change]:
        factors = dict(self._whole_factors())
        for first, middle in factors.items():
            between = self._kind(middle + 1) in ("*", "/", ",", "-")
            if (last := factors.get(second := middle + 1 + between)) is not None:
                gap = self.text[self.tokens[middle].end : self.tokens[second].start] or " "
                yield self._change(first, last, self._between(second, last) + gap + self._between(first, middle))
        for first, last in self._summands():
            middle = factors.get(first, last)
            for second in (start for start, end in factors.items() if end == last and start > middle + 1):
                inside = self.text[self.tokens[middle].end : self.tokens[second].start].strip()
                yield self._change(
                    first, last, f"{self._between(second, last)} {inside} {self._between(first, middle)}"
                )
        for token in self.tokens:
            if token.kind in ("*", "/"):
                yield token.start, token.end, "/" if token.kind == "*" else "*"

    def _transposes(self) -> Iterator[Change]:
        for token in self.tokens:
            if token.kind == "'":
                yield token.start, token.end, " " * self.text[token.end : token.end + 1].isalnum()
        for first, last in self._operands():
            if self._kind(last + 1) != "'":
                yield self._change(first, last, self._between(first, last) + "'")
