"""The pieces of MathML that plain and LaTeX formulas are both set from."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from verify.report.html.elements import Child, Html, joined, tag

Stretch = tuple[int, int]  # offsets into a formula's text


class Breakable(Html):
    """An operator before which a long formula may go on to the next line."""

    __slots__ = ()


class Relation(Breakable):
    """The best place to go on to the next line."""

    __slots__ = ()


def row(*children: Child) -> Html:
    return tag("mrow", *children)


@cache
def identifier(name: str) -> Html:
    is_upright_greek = len(name) == 1 and "Α" <= name <= "Ω"
    return tag("mi", name, mathvariant="normal" if is_upright_greek else None)


@cache
def operator(sign: str) -> Html:
    return tag("mo", sign, stretchy="false" if sign in "()[]{}|‖⟨⟩⌊⌋⌈⌉/" else None)


@cache
def infix(sign: str) -> Html:
    return (Breakable if sign in "+−" else Relation)(tag("mo", sign, form="infix"))


@cache
def space(ems: float) -> Html:
    return tag("mspace", width=f"{ems}em")


def fenced(opener: str, content: Child, closer: str) -> Html:
    """Brackets grow only around what is tall, as some fonts have no size between the plain one and a large one."""
    inside = joined(content)
    grows = "true" if any(tall in inside for tall in ("<mfrac", "<mtable", "<munder", "∑", "∫", "∏")) else "false"
    left = tag("mo", opener, stretchy=grows, form="prefix") if opener else None
    right = tag("mo", closer, stretchy=grows, form="postfix") if closer else None
    return row(left, inside, right)


def table(rows: Iterable[Iterable[Child]], is_centred: bool = True) -> Html:
    return tag(
        "mtable",
        (tag("mtr", (tag("mtd", cell) for cell in cells)) for cells in rows),
        class_=None if is_centred else "left",
    )


def accented(base: Child, mark: str) -> Html:
    if mark == "¯":  # few fonts can stretch a bar
        return tag("mrow", base, class_="barred")
    return tag("mover", base, tag("mo", mark), accent="true")


def highlighted(piece: Html, place: Stretch, mark: Stretch | None) -> Html:
    if mark is None or not (place[0] < mark[1] and mark[0] < place[1]):
        return piece
    strut = tag("mspace", height="0.6em", depth="0.1em")  # or a minus sign would get a flat box
    return type(piece)(tag("mrow", piece, strut, class_="marked"))


def formula(pieces: Iterable[Html]) -> Html:
    """Browsers do not wrap a formula, so it is cut into several: at relations, and within a side at signs."""
    sides = (tag("span", (tag("math", run) for run in _cut(side, Breakable))) for side in _cut(pieces, Relation))
    return tag("span", sides, class_="formula")


def _cut(pieces: Iterable[Html], before: type[Html]) -> list[list[Html]]:
    runs: list[list[Html]] = [[]]
    for piece in pieces:
        if isinstance(piece, before) and runs[-1]:
            runs.append([])
        runs[-1].append(piece)
    return runs
