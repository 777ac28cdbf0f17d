"""Which sizes to try, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

Sizes = dict[str, int]

USUAL_SIDE = 3  # every choice of sizes up to this is tried
LARGEST_SIDE = 6  # larger ones only where the assumptions rule out the small ones
_MAX_NAMES_VARIED = 5  # any further names take the same size as the last of these


def smallest_first(names: Sequence[str]) -> Iterator[Sizes]:
    """By the largest side, then by the total. With no name there is one choice, the empty one."""
    if not names:
        yield {}
        return
    varied = min(len(names), _MAX_NAMES_VARIED)
    for largest in range(1, LARGEST_SIDE + 1):
        choices = [sides for sides in product(range(1, largest + 1), repeat=varied) if largest in sides]
        for sides in sorted(choices, key=sum):
            yield {name: sides[min(k, varied - 1)] for k, name in enumerate(names)}


def covers(large: Mapping[str, int], small: Mapping[str, int]) -> bool:
    return all(large[name] >= side for name, side in small.items())
