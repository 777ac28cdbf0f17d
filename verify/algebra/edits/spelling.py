"""Small edits of a side as its author typed it. None is trusted: each is read again and tried before it is shown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from verify.syntax.latex.commands import CLOSERS, OPENERS
from verify.syntax.latex.lexer import latex_tokens
from verify.syntax.tokens import Token

Change = tuple[int, int, str]
_RELATIONS = ("=", "!=", "<", "<=", ">", ">=", "~=", "->", "<->", "and", "or")
_BREAKS = ("+", "-", "&", "row", ",", "..", *_RELATIONS)


class Kind(Enum):
    SIGN = "sign"
    NUMBER = "number"
    POWER = "power"
    FACTOR = "factor"
    LETTER = "letter"
    ORDER = "order"
    BRACKET = "bracket"
    TRANSPOSE = "transpose"
    TERM = "term"
    RELATION = "relation"


class Edit(NamedTuple):
    """Offsets are into the side's text."""

    kind: Kind
    start: int
    end: int
    replacement: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


class Spelling:
    """A side's text, cut into the stretches that an edit may change."""

    _STRICTNESS: ClassVar = {"<": r"\le ", ">": r"\ge "}
    _REVERSED: ClassVar = {"<": ">", ">": "<", "<=": r"\ge ", ">=": r"\le "}

    def __init__(self, text: str, tokens: list[Token] | None = None) -> None:
        self.text = text
        self.tokens = (tokens or latex_tokens(text))[:-1]
        self._closer: dict[int, int] = {}
        opened = []
        for place, token in enumerate(self.tokens):
            if token.kind in OPENERS:
                opened.append(place)
            elif token.kind in CLOSERS and opened:
                self._closer[opened.pop()] = place

    def edits(self, kind: Kind, symbols: Sequence[str] = (), numbers: Sequence[str] = ()) -> Iterator[Edit]:
        """`symbols` and `numbers` are what an edit may bring in."""
        changes = {
            Kind.SIGN: self._signs,
            Kind.NUMBER: lambda: self._numbers(numbers),
            Kind.POWER: self._powers,
            Kind.FACTOR: lambda: self._factors([*numbers, *symbols]),
            Kind.LETTER: lambda: self._letters(symbols),
            Kind.ORDER: self._orders,
            Kind.BRACKET: self._brackets,
            Kind.TRANSPOSE: self._transposes,
            Kind.TERM: self._terms,
            Kind.RELATION: self._relations,
        }[kind]()
        return (Edit(kind, *change) for change in dict.fromkeys(changes))

    def symbols(self) -> list[str]:
        return list(dict.fromkeys(self._between(*stretch) for stretch in self._symbols()))

    def last_relation(self) -> int:
        """The offset of the last relation sign outside all brackets."""
        place, found = 0, 0
        while place < len(self.tokens):
            found = self.tokens[place].start if self._kind(place) in _RELATIONS else found
            place = self._group_end(place) + 1
        return found

    # Stretches, each as the places of its first and last token

    def _kind(self, place: int) -> str:
        return self.tokens[place].kind if 0 <= place < len(self.tokens) else ""

    def _between(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def _change(self, first: int, last: int, replacement: str) -> Change:
        return self.tokens[first].start, self.tokens[last].end, replacement

    def _group_end(self, place: int) -> int:
        """The end of what starts here: a bracket, an accented letter or one token."""
        if self._kind(place) == "accent":
            return self._group_end(place + 1)
        return min(self._closer.get(place, place), len(self.tokens) - 1)

    def _scripts_end(self, last: int, marks: str = "_") -> int:
        while self._kind(last + 1) and self._kind(last + 1) in marks:
            last = self._group_end(last + 2)
        return last

    def _symbols(self) -> Iterator[tuple[int, int]]:
        """Letters with their accents and subscripts."""
        for place, token in enumerate(self.tokens):
            accented = "accent" in (self._kind(place - 1), self._kind(place - 1) == "{" and self._kind(place - 2))
            if token.kind in ("name", "accent") and not accented:
                yield place, self._scripts_end(self._group_end(place))

    def _operands(self) -> Iterator[tuple[int, int]]:
        """What an exponent may follow."""
        yield from self._symbols()
        yield from ((first, last) for first, last in self._closer.items() if self._kind(first) != "{")

    def _summands(self) -> Iterator[tuple[int, int]]:
        starts = [
            0,
            *(k + 1 for k, token in enumerate(self.tokens) if token.kind in (*OPENERS, *_BREAKS)),
        ]
        for first in starts:
            last = first
            while self._kind(last) not in ("", *_BREAKS, *CLOSERS):
                last = self._group_end(last) + 1
            if last > first:
                yield first, last - 1

    # Changes

    def _signs(self) -> Iterator[Change]:
        for place, token in enumerate(self.tokens):
            if token.kind == "-" and self._kind(place - 1) in ("", *OPENERS, *_RELATIONS):
                yield token.start, self.tokens[min(place + 1, len(self.tokens) - 1)].start, ""
            elif token.kind in ("+", "-"):
                yield token.start, token.end, "+" if token.kind == "-" else "-"
        for first, _ in self._summands():
            if self._kind(first - 1) not in ("+", "-"):
                yield self.tokens[first].start, self.tokens[first].start, "-"

    def _numbers(self, numbers: Sequence[str]) -> Iterator[Change]:
        for place, token in enumerate(self.tokens):
            if token.kind == "number":
                near = [str(int(token.text) + step) for step in (-1, 1)] if token.text.isdigit() else []
                for number in numbers or [n for n in near if n != "-1"]:
                    bare = self._kind(place - 1) in ("^", "_") and len(number) > 1
                    yield token.start, token.end, f"{{{number}}}" if bare else number

    def _powers(self) -> Iterator[Change]:
        for place, token in enumerate(self.tokens):
            if token.kind == "^":
                yield self._change(place, self._group_end(place + 1), "")
            elif self._between(place, place) == r"\sqrt" and self._kind(place + 1) == "{":
                last = self._group_end(place + 1)
                yield self._change(place, last, self._between(place + 1, last)[1:-1].strip())
        for first, last in self._operands():
            for power in ("^2", "^{-1}"):
                if self._kind(last + 1) != "^":
                    yield self._change(last, last, self._between(last, last) + power)
                else:
                    whole = self._scripts_end(last, "_^")
                    yield self._change(first, whole, f"({self._between(first, whole)}){power}")
        for first, last in self._summands():
            if self._kind(first) == "large" and self._between(first, last).endswith("^2"):
                yield self._change(first, last, f"({self._between(first, last)[:-2]})^2")

    def _factors(self, factors: Sequence[str]) -> Iterator[Change]:
        numbers = [(place, place) for place, token in enumerate(self.tokens) if token.kind == "number"]
        fractions = [(first, last) for first, _, last in self._fractions() if last - first < 7]
        for first, last in (*self._symbols(), *numbers, *fractions):
            if self._kind(first - 1) not in ("^", "_") and last + 1 < len(self.tokens):
                follower = last + 1 + (self._kind(last + 1) in ("cdot", "*", "times") and last + 2 < len(self.tokens))
                yield self.tokens[first].start, self.tokens[follower].start, ""
        for factor in factors:
            for first, _ in self._summands():
                start = self.tokens[first].start
                yield start, start, f"{factor} "
                yield start, start, rf"\frac{{1}}{{{factor}}} "

    def _letters(self, symbols: Sequence[str]) -> Iterator[Change]:
        for symbol in symbols:
            pad = " " * symbol[-1].isalpha() * symbol.startswith("\\")
            for first, last in self._symbols():
                start, end, _ = self._change(first, last, "")
                replacement = f"{{{symbol}}}" if self._kind(first - 1) in ("^", "_") and len(symbol) > 1 else symbol
                if symbol != self.text[start:end]:
                    yield start, end, replacement + pad * self.text[end : end + 1].isalpha()

    def _terms(self) -> Iterator[Change]:
        for first, last in self._summands():
            end = self.tokens[last].end
            if self._kind(first - 1) in ("+", "-") and first > 1:
                yield self.tokens[first - 2].end, end, ""
            if self._kind(last + 1) not in ("+", "-"):
                yield from ((end, end, " + 1"), (end, end, " - 1"))

    def _relations(self) -> Iterator[Change]:
        for table in (self._STRICTNESS, self._REVERSED):
            for token in (token for token in self.tokens if token.kind in table):
                is_spaced = self.text[token.end : token.end + 1].isspace()
                yield token.start, token.end, table[token.kind].rstrip() if is_spaced else table[token.kind]

    def _fractions(self) -> Iterator[tuple[int, int, int]]:
        """The places of `\\frac`, of the end of the numerator and of the end of the denominator."""
        for place in range(len(self.tokens)):
            if self._between(place, place).endswith("frac") and self._kind(place + 1) == "{":
                middle = self._group_end(place + 1)
                if self._kind(middle + 1) == "{":
                    yield place, middle, self._group_end(middle + 1)

    def _orders(self) -> Iterator[Change]:
        for first, middle, last in self._fractions():
            yield self._change(first + 1, last, self._between(middle + 1, last) + self._between(first + 1, middle))
        operands = {first: self._scripts_end(last, "_^") for first, last in self._operands()}
        for first, middle in operands.items():
            if middle + 1 in operands:
                last = operands[middle + 1]
                yield self._change(first, last, f"{self._between(middle + 1, last)} {self._between(first, middle)}")
        yield 0, len(self.text), rf"\frac{{1}}{{{self.text}}}"

    def _brackets(self) -> Iterator[Change]:
        """A closing bracket one symbol too late or too early."""
        symbols = {first: self._scripts_end(last, "_^") for first, last in self._symbols()}
        for closer in self._closer.values():
            if self._kind(closer) not in (")", "]"):
                continue
            bracket = self._between(closer, closer)
            for first, last in symbols.items():
                if last == closer - 1 and first > 0:
                    yield self.tokens[first - 1].end, self.tokens[closer].end, f"{bracket} {self._between(first, last)}"
                elif first == closer + 1:
                    yield self._change(closer, last, f" {self._between(first, last)}{bracket}")

    def _transposes(self) -> Iterator[Change]:
        marks = [(k, k) for k, token in enumerate(self.tokens) if token.kind == "'"]
        marks += [(k, self._group_end(k + 1)) for k, token in enumerate(self.tokens) if token.kind == "^"]
        marks = [mark for mark in marks if self._between(*mark).rstrip("}").endswith(("'", "T", "top", "intercal"))]
        for mark in marks:
            yield self._change(*mark, "")
        spelled = self._between(*marks[0]) if marks else r"^\top"
        for _, last in self._operands():
            if self._kind(last + 1) not in ("^", "'"):
                follows = self.text[self.tokens[last].end :][:1].isalpha()
                yield self._change(last, last, self._between(last, last) + spelled + " " * follows)
