"""Finding formulas that stand among words with nothing to mark them.

Half a formula can be false where the whole is true ("half of 10 = 5"), so one whose edges are in doubt is not read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_CHUNK = re.compile(r"(?:\\(?:text\w*|mbox)\{[^{}\n]{0,200}\}|\S)+")
_WORD = re.compile(r"[(\[\"“‘']*([^\W\d_]{2,}(?:['’/-][^\W\d_]+)*|e\.g|i\.e)[)\]\"”’'.,:;!?]*")
_ADDRESS = re.compile(r"://|www\.|\w@\w|[A-Za-z]:\\|^[a-z]{2,}_[a-z]{3}|[a-z]{3}\.[a-z]{2}|^[-=*_#~]{3,}$|`|==")
_RELATION = re.compile(r"[=<>≤≥≠≈]|\\(?:leq?|geq?|neq?|approx|sim|propto|in|equiv)(?![A-Za-z])")
_OPERATOR = rf"{_RELATION.pattern}|[-+*/^−×·]|\\(?:cdot|times|pm)(?![A-Za-z])"
_STARTS_OPEN = re.compile(_OPERATOR)
_ENDS_OPEN = re.compile(rf"(?:{_OPERATOR}|[{{(])\Z")
_TEX = re.compile(r"\\[A-Za-z]|[\w)}][\^_][\w{\\(-]")
_LIST_MARK = re.compile(r"[-*•]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.")
_EQUATION_NUMBER = re.compile(r"(?:\s{2,}|\t)\(\d[\d.]*[a-z]?\)\Z")
_FUNCTIONS = frozenset("sin cos tan sinh cosh tanh log ln exp sqrt det tr min max lim pi dx dy dt Var Cov".split())
_SHORT_WORDS = frozenset("am an as at be by do go he if in is it me my no of on or so to up us we".split())
_LEADS = frozenset(
    "so then that thus hence therefore where and gives get have let if since because with when as now but here "
    "yields obtain becomes suppose assume take write define set know find is namely equation identity".split()
)
_FOLLOWS = frozenset("and for where if so when which because since with as is be holds then gives we this".split())
_ARITHMETIC_WORDS = frozenset("of times plus minus over by mod modulo squared cubed percent twice half".split())


class Found(NamedTuple):
    start: int
    end: int
    alone: bool  # nothing else stands on its line, or only a remark in brackets
    problem: str | None


def find_formulas(text: str) -> Iterator[Found]:
    chunks = [chunk for chunk in _CHUNK.finditer(text) if not _is_list_mark(chunk)]
    first = None
    for index, chunk in enumerate(chunks):
        if first is None and _is_mathematics(chunks, index):
            first = index
        following = index + 1
        if first is not None and not (
            following < len(chunks) and _is_mathematics(chunks, following) and _continues(chunk, chunks[following])
        ):
            if found := _formula(chunks, first, index):
                yield found
            first = None


def _is_list_mark(chunk: re.Match[str]) -> bool:
    """A dash that opens a line is a bullet, unless it may go on with the formula on the line above."""
    if not _LIST_MARK.fullmatch(chunk[0]):
        return False
    above, _, indent = chunk.string[max(chunk.start() - 300, 0) : chunk.start()].rpartition("\n")
    above = above.rpartition("\n")[2].strip()
    goes_on = chunk[0] in "-*" and _RELATION.search(above) and not above.startswith(chunk[0]) and above[-1] not in ".:"
    return not indent.strip() and not goes_on


def _word(chunk: re.Match[str]) -> str | None:
    word = _WORD.fullmatch(chunk[0])
    return word[1] if word and word[1] not in _FUNCTIONS else None


def _is_mathematics(chunks: list[re.Match[str]], index: int) -> bool:
    chunk = chunks[index]
    if _ADDRESS.search(chunk[0]):
        return False
    word = _word(chunk)
    if word is None:
        return True
    before = index > 0 and _ENDS_OPEN.search(chunks[index - 1][0]) and "\n" not in _gap(chunks[index - 1], chunk)
    after = index + 1 < len(chunks) and _STARTS_OPEN.match(chunks[index + 1][0]) and chunk[0][-1].isalpha()
    if after and chunks[index + 1][0][0] in "-−" and len(chunks[index + 1][0]) > 1:
        after = False  # the sign of a number
    return bool(before or (after and "\n" not in _gap(chunk, chunks[index + 1])))


def _gap(left: re.Match[str], right: re.Match[str]) -> str:
    return left.string[left.end() : right.start()]


def _continues(left: re.Match[str], right: re.Match[str]) -> bool:
    breaks = _gap(left, right).count("\n")
    if breaks > 1:
        return bool(_RELATION.match(right[0]))
    if breaks:
        return bool(_ENDS_OPEN.search(left[0]) or _STARTS_OPEN.match(right[0]))
    return not re.search(r"(?<![.\\])(?<!\\right)[.:]\Z", left[0])


def _formula(chunks: list[re.Match[str]], first: int, last: int) -> Found | None:
    text = chunks[first].string
    start, end = _without_punctuation(text, chunks[first].start(), chunks[last].end())
    written = text[start:end]
    is_tex, has_relation = _TEX.search(written), _RELATION.search(written)
    if not (is_tex or has_relation) or not re.search(r"\w", written):
        return None
    before = chunks[first - 1] if first and "\n\n" not in _gap(chunks[first - 1], chunks[first]) else None
    after = chunks[last + 1] if last + 1 < len(chunks) and "\n" not in _gap(chunks[last], chunks[last + 1]) else None
    starts_line = before is None or "\n" in _gap(before, chunks[first])
    if _STARTS_OPEN.match(written) and written[0] not in "-−" and not starts_line:
        return None
    lead = before[0].lower() if before and before[0][-1].isalpha() and start == chunks[first].start() else None
    follow = (_word(after) or "").lower() if after and after[0][0] != "(" and end == chunks[last].end() else None
    words = [word for chunk in chunks[first : last + 1] if (word := _word(chunk))]
    has_words = any(word.lower() in _SHORT_WORDS or (len(word) > 3 and not word.isupper()) for word in words)
    in_doubt = has_words or lead in _ARITHMETIC_WORDS or follow in _ARITHMETIC_WORDS
    if not is_tex and (in_doubt or not (lead in (None, *_LEADS) or starts_line) or follow not in (None, *_FOLLOWS)):
        return None
    problem = "words run into the formula, so its edges are in doubt" if in_doubt and has_relation else None
    return Found(start, end, starts_line and (after is None or after[0][0] == "("), problem)


def _without_punctuation(text: str, start: int, end: int) -> tuple[int, int]:
    """Leave the sentence its own full stop, quotes and brackets."""
    written = _EQUATION_NUMBER.sub("", text[start:end][-40:])
    written = (text[start : max(end - 40, start)] + written).rstrip('.,:;?"” ')
    excess = written.count("(") - written.count(")")
    if excess < 0 and written.endswith(")"):
        written = written[:-1].rstrip(".,")
    elif excess > 0 and written.startswith("("):
        start, written = start + 1, written[1:]
    elif re.fullmatch(r"\([^()]*\)", written) and _RELATION.search(written):
        start, written = start + 1, written[1:-1]
    return start + len(written) - len(written.lstrip('"“ ')), start + len(written)
