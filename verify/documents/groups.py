"""TeX's braces and brackets: where a command's arguments end."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

_BRACE = re.compile(r"\\.|[{}]|(?<!\d)%[^\n]*", re.DOTALL)
_BRACE_OR_BRACKET = re.compile(r"\\.|[{\]]", re.DOTALL)
_SPACE = re.compile(r"(?:[ \t]|%[^\n]*\n|\n(?![ \t]*\n))*")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[^\s{}]", re.DOTALL)
_LONGEST_OPTION = 1_000


class Argument(NamedTuple):
    start: int
    end: int  # the contents, without the braces
    after: int


class Groups:
    """The arguments in one text. Braces are paired once, so that an open one is not searched past again and again."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def closers(self) -> dict[int, int]:
        closers, opened = {}, []
        for match in _BRACE.finditer(self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                closers[opened.pop()] = match.start()
        return closers

    def skip_space(self, position: int) -> int:
        match = _SPACE.match(self.text, position)
        return match.end() if match else position

    def group(self, position: int) -> Argument | None:
        start = self.skip_space(position)
        end = self.closers.get(start) if self.text.startswith("{", start) else None
        return None if end is None else Argument(start + 1, end, end + 1)

    def argument(self, position: int) -> Argument | None:
        """A group, or else a single token."""
        token = _TOKEN.match(self.text, self.skip_space(position))
        return Argument(token.start(), token.end(), token.end()) if token else self.group(position)

    def option(self, position: int) -> Argument | None:
        start = position = self.skip_space(position)
        if not self.text.startswith("[", start):
            return None
        while match := _BRACE_OR_BRACKET.search(self.text, position, start + _LONGEST_OPTION):
            if match[0] == "]":
                return Argument(start + 1, match.start(), match.end())
            position = self.closers.get(match.start(), match.end() - 1) + 1
        return None

    def skip_arguments(self, position: int, groups: int) -> int:
        """The place after any options and up to that many groups."""
        while True:
            if option := self.option(position):
                position = option.after
            elif groups and (group := self.group(position)):
                position, groups = group.after, groups - 1
                if not groups:
                    return position
            else:
                return position

    def contents(self, argument: Argument) -> str:
        return self.text[argument.start : argument.end]
