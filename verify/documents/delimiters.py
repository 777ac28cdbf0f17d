"""Telling a formula's closer from a price, or from the opener of the next formula.

One `$` left open would otherwise turn every later formula inside out.
"""

from __future__ import annotations

import re

_TEXT_IN_MATH = re.compile(r"\\(?:text[a-z]*|mbox|hbox|tag)\s*\{(?:[^{}]|\{[^{}]*\}){0,200}\}")
_SENTENCE = re.compile(r"^[ \t*#>-]*[A-Za-z][a-z]+,?(?: [A-Za-z]{2,},?){2}", re.MULTILINE)
_WORDS_ALONE = re.compile(r"\n[ \t]*\n[ \t*#>-]*[A-Za-z][a-z]{2,}\b[ ,:.\n]")
_DOLLAR_OR_TEXT = re.compile(rf"{_TEXT_IN_MATH.pattern}|\\.|\$|\n[ \t]*\n", re.DOTALL)
_LOOKS_LIKE_MATH = re.compile(r"[=^]|\\[A-Za-z]")
_AMOUNT_OR_VARIABLE = re.compile(r" ?\d[\d,.]*\w? \w|[ ({]")
_AMOUNT_IN_A_SENTENCE = re.compile(r"[\d,. ]+[a-z]* [a-z]{2,} ")
_INLINE_R = re.compile(r"`r [^`]*`")
_ENDS_IN_WORDS = re.compile(r"(?:(?<![\\\w])[A-Za-z]{2,}|[.,:;])\s+\(?\Z")


def next_dollar(text: str, start: int) -> int:
    """Where the next `$` outside `\\text` stands, or else where the paragraph ends."""
    stops = (stop.start() for stop in _DOLLAR_OR_TEXT.finditer(text, start) if not stop[0].startswith("\\"))
    return next(stops, len(text))


def is_money_or_code(inside: str, following: str) -> bool:
    """`inside` stands between two dollars, and `following` is the character after the second."""
    is_amount = re.match(r" ?\d", inside) and "\\" not in inside
    is_price = is_amount and (following.isdigit() or _AMOUNT_IN_A_SENTENCE.match(inside))
    return bool(is_price) or "`" in _INLINE_R.sub("", inside)


def opens_another(inside: str, following: str) -> bool:
    return bool(re.match(r"[\w\\(]", following) and _ENDS_IN_WORDS.search(inside[-40:]))


def starts_like_a_formula(inside: str) -> bool:
    line = inside.partition("\n")[0]
    return bool(_LOOKS_LIKE_MATH.search(line)) and not _AMOUNT_OR_VARIABLE.match(line)


def holds_sentences(inside: str) -> bool:
    """Whether what seems a display has lines of prose in it."""
    inside = _TEXT_IN_MATH.sub("", inside)
    return bool(_SENTENCE.search(inside, inside.find("\n") + 1) or _WORDS_ALONE.search(inside))
