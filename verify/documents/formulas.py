"""From the LaTeX between two delimiters to a `Formula`: what is not mathematics is taken out."""

from __future__ import annotations

import re

from verify.documents.groups import Groups
from verify.documents.model import Formula, Label
from verify.documents.source import Passage, join

ENVIRONMENTS = "equation|alignat|xalignat|flalign|align|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath|math"
_OUTER = re.compile(rf"\\begin\{{({ENVIRONMENTS})(\*?)\}}")
_WITH_COLUMNS = ("alignat", "xalignat", "IEEEeqnarray")
_NOT_MATHEMATICS = re.compile(
    r"\\\\|\\(?P<named>label|tag)\b\*?|\\(?P<aside>footnote|index|vspace)\b\*?|\\(?P<wrapper>ensuremath)\b"
    r"|\\(?:nonumber|notag|xspace|qedhere|displaybreak|allowbreak|protect|relax|pause)(?![A-Za-z])"
    r"|\(\\#(?P<bookdown>eq:[\w:/-]+)\)"
)
_SLIDES = r"\s*<[\d\s,+.()|-]{1,30}>"
_REVEALED = re.compile(rf"\\(?:onslide|uncover|visible|alert){_SLIDES}")
_EXCHANGED = re.compile(rf"\\(?:only|alt|temporal){_SLIDES}")


def make_formula(passage: Passage, display: bool, environment: str | None, problem: str | None) -> Formula:
    passage, labels = _without_labels(_as_on_the_last_slide(passage))
    if _EXCHANGED.search(passage.text):
        passage, problem = passage.replace(_EXCHANGED, " "), "it changes from slide to slide"
    start, end = _trim(passage.text, 0, len(passage.text))
    if environment in _WITH_COLUMNS:
        start = Groups(passage.text).skip_arguments(start, 1)
    elif (outer := _OUTER.match(passage.text, start)) and passage.text.count(outer[0]) == 1:
        closer = f"\\end{{{outer[1]}{outer[2]}}}"
        if passage.text.endswith(closer, 0, end):
            environment, display = outer[1], True
            start = Groups(passage.text).skip_arguments(outer.end(), 1) if outer[1] in _WITH_COLUMNS else outer.end()
            end -= len(closer)
    start, end = _trim(passage.text, start, end)
    inner = passage.cut(start, end)
    placed = tuple(Label(name, min(max(offset - start, 0), len(inner.text))) for name, offset in labels)
    return Formula(inner.text, inner.source, inner.runs, display, environment, placed, problem)


def _as_on_the_last_slide(passage: Passage) -> Passage:
    """What beamer reveals step by step stands in braces that do not group, as in `\\uncover<2->{&= a + b}`."""
    groups = Groups(passage.text)
    gaps = []
    for match in _REVEALED.finditer(passage.text):
        group = groups.group(match.end())
        gaps += [(match.start(), group.start), (group.end, group.after)] if group else [match.span()]
    parts, position = [], 0
    for start, end in sorted(gaps):
        parts += [passage.cut(position, start), passage.stand_in(" ", start, end)]
        position = end
    return join([*parts, passage.cut(position)]) if parts else passage


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    inner = text[start:end]
    start += len(inner) - len(inner.lstrip())
    trimmed = inner.strip()
    # The space of a final `\ ` belongs to its backslash.
    backslashes = len(trimmed) - len(trimmed.rstrip("\\"))
    return start, start + len(trimmed) - backslashes % 2


def _without_labels(passage: Passage) -> tuple[Passage, list[Label]]:
    groups = Groups(passage.text)
    parts: list[Passage] = []
    labels = []
    position = length = 0
    for match in _NOT_MATHEMATICS.finditer(passage.text):
        if match[0] == "\\\\" or match.start() < position:
            continue
        parts.append(passage.cut(position, match.start()))
        length += match.start() - position
        position = match.end()
        if match["bookdown"]:
            labels.append(Label(match["bookdown"], length))
        elif (match["named"] or match["aside"]) and (argument := groups.argument(position)):
            position = argument.after
            if match["named"]:
                labels.append(Label(groups.contents(argument).strip(), length))
        if passage.text[position : position + 1].isalpha():
            parts.append(passage.stand_in(" ", position, position))
            length += 1
    return (join([*parts, passage.cut(position)]) if parts else passage), labels
