"""The untyped tree that the grammar builds and `elaborate` turns into terms.

The core kinds, which plain text gives and LaTeX is lowered to:

| kind | text | children |
|---|---|---|
| `number` | the digits as written | |
| `name` | the name | |
| `call` | the function's name | the arguments |
| `binding` | the bound name | low, high: the `i = 1..n` argument of a call |
| `entry` | | the base, then one or two indices |
| `at` | | the body, a name, and the value put in for it |
| `list` | | the items of `[a, b]`; a list of lists gives rows |
| `add`, `sub`, `mul`, `div`, `pow` | | left, right |
| `neg`, `transpose`, `not` | | the operand |
| `relation` | `=`, `!=`, `<`, `<=`, `>`, `>=`, `~=` or `in` | left, right |
| `chain` | | two or more `relation`s; neighbours share a side |
| `and`, `or`, `implies`, `iff` | | left, right |
| `forall`, `exists`, `unique` | the bound name | the body |
"""

from __future__ import annotations

from typing import NamedTuple


class Node(NamedTuple):
    """`start` and `end` are offsets into the formula's text, brackets around the node included."""

    kind: str
    text: str
    children: tuple[Node, ...]
    start: int
    end: int
