"""What lowering must be told: what the symbols are, and how to settle what is ambiguous."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from verify.syntax.tree import Node


class Range(NamedTuple):
    """The limits are surface trees."""

    letter: str
    low: Node
    high: Node


class Vocabulary(ABC):
    """The symbols of a claim file, or of a part of a page. Names are canonical LaTeX, and nodes are surface trees."""

    @abstractmethod
    def symbol(self, symbol: Node, bound: Sequence[str]) -> Node:
        """The lowered node for a symbol, where these indices are bound. Any indices in it are left as pieces."""

    @abstractmethod
    def is_variable(self, name: str) -> bool:
        """Whether a letter with a standard meaning, such as `e`, `\\pi`, `I`, `T` or `d`, is a variable here."""

    @abstractmethod
    def calls(self, head: Node, arguments: Node) -> tuple[bool, ...]:
        """Whether `f(x)` is a call: one answer, or both with the likelier first."""

    @abstractmethod
    def prime_transposes(self, base: Node) -> bool:
        """Otherwise a prime is part of a name, or a derivative."""

    def function(self, symbol: Node, bound: Sequence[str]) -> Node:
        """As `symbol`, for one that is called."""
        return self.symbol(symbol, bound)

    def knows(self, topic: str) -> bool:
        """Whether the text is about `matrices`, `densities`, `complex` numbers, the `beta` function and so on."""
        return topic in ("matrices", "densities", "digamma", "beta")

    def is_label(self, base: Node, script: Node) -> bool:
        """Whether a lone letter raised over this symbol is part of its name."""
        return False

    def variable_of(self, function: Node) -> str | None:
        """The letter that a function of one variable is usually written with."""
        return None

    def is_array(self, symbol: Node) -> bool:
        return False

    def is_vector(self, symbol: Node) -> bool:
        return False

    def is_law(self, name: str) -> bool:
        return False

    def unstated_range(self, index: str | None, body: Node, bound: Sequence[str]) -> Range | None:
        """What `\\sum_i` or a bare `\\sum` runs over."""
        return None

    def variables_of_integration(self) -> Sequence[str]:
        """Those that `[F]_a^b` may speak of, likeliest first."""
        return ()


class Choices:
    """How a reading settles each kind of ambiguity. Option 0, the likeliest, is taken unless another is named."""

    def __init__(self, taken: Iterable[tuple[str, int]] = ()) -> None:
        self.taken = dict(taken)
        self.met: dict[str, tuple[Node, tuple[str, ...]]] = {}

    def choose(self, kind: str, place: Node, *options: str) -> int:
        """Each option is a sentence that tells an author how the formula was read."""
        if len(options) < 2:
            return 0
        self.met.setdefault(kind, (place, options))
        return min(self.taken.get(kind, 0), len(options) - 1)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(options[min(self.taken.get(kind, 0), len(options) - 1)] for kind, (_, options) in self.met.items())
