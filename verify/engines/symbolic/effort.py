"""A budget for SymPy, which has none of its own: its calls of Python functions are counted."""

from __future__ import annotations

import sys
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import FrameType
from typing import TypeVar

from sympy.core.cache import clear_cache
from sympy.core.random import seed

Result = TypeVar("Result")

_CALLS_PER_CLAIM = 800_000


class _SpentError(BaseException):
    """No `except Exception` inside SymPy may swallow it."""


class Effort:
    """What one claim may ask of SymPy."""

    def __init__(self) -> None:
        self._left = _CALLS_PER_CLAIM
        self._has_begun = False

    def run(self, work: Callable[[], Result]) -> Result | None:
        """None where the budget ran out, or SymPy failed."""
        if self._left <= 0:
            return None
        if not self._has_begun:  # what earlier claims left behind would change the count
            clear_cache()
            seed(0)
            self._has_begun = True
        tracer = sys.gettrace()
        sys.settrace(self._count)
        try:
            return work()
        except (_SpentError, Exception):  # SymPy says "I cannot" with errors of many kinds
            return None
        finally:
            sys.settrace(tracer)

    def _count(self, frame: FrameType, *_: object) -> None:
        self._left -= 1
        if self._left < 0 and _is_safe_to_stop(frame):
            raise _SpentError


def _is_safe_to_stop(frame: FrameType) -> bool:
    """An error in a finaliser, or in a generator that is being closed, is ignored, and ends the counting."""
    is_tidying = frame.f_code.co_flags & CO_GENERATOR or frame.f_code.co_name in ("__del__", "__exit__")
    return not is_tidying and str(frame.f_globals.get("__name__")).startswith("sympy.")
