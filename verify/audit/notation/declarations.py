"""What a page states about its symbols: in words, with `\\in`, by writing a matrix out, or in a directive."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from verify.audit.notation.model import Chain
from verify.documents.model import Directive, Formula, Piece, Prose
from verify.kernel.build import combine_sizes, var
from verify.kernel.terms import DIM, Size
from verify.syntax.latex.commands import words
from verify.syntax.latex.names import latex_name
from verify.syntax.latex.surface import core_of, factors_of, like, name_of, unbracketed, walk, without_font
from verify.syntax.tokens import canonical_name
from verify.syntax.tree import Node

Form = Literal["scalar", "vector", "row", "matrix", "square", "function"]


@dataclass(frozen=True, slots=True)
class Declaration:
    symbol: Node  # a surface symbol
    piece: int  # its place among the document's pieces
    form: Form | None = None
    shape: tuple[Size, Size] | None = None
    properties: frozenset[str] = field(default_factory=frozenset)
    words: str = ""
    is_literal: bool = False  # the shape is that of a matrix written out


_FORMS: dict[str, Form] = {
    **dict.fromkeys(words("matrix matrices"), "matrix"),
    **dict.fromkeys(words("vector vectors"), "vector"),
    **dict.fromkeys(words("scalar scalars number numbers integer integers variable variables"), "scalar"),
    **dict.fromkeys(words("function functions"), "function"),
}
_SQUARE = re.compile(
    r"square|symmetric|definite|(?<!cross-)(?:covariance|correlation)|precision|invertible|non-?singular|identity"
)
_PROPERTIES = {
    "random": r"\brandom\b",
    "constant": r"\b(constants?|fixed|non-?random|deterministic|known)\b",
    "positive": r"\bpositive\b(?![- ](semi|def))|degrees of freedom$"
    r"|\b(variance|standard deviation|precision|rate|scale|shape)s?( parameters?)?$",
    "nonnegative": r"\bnon-?negative\b(?![- ]def)",
    "signed": r"(?<!non-)\bnegative\b(?![- ](semi|def|binom))"
    r"|^real (numbers?|constants?)$|\bcorrelation( coefficient)?$",
    "probability": r"\bprobabilit(y|ies)$",
    "integer": r"\b(integers?|natural numbers?|whole numbers?)\b|^number of\b",
    "symmetric": r"(?<![-\w])symmetric|definite|(?<!cross-)(covariance|precision|correlation) (matri|structure)",
    "pd": r"positive[- ]definite|(?<!cross-)(covariance|precision|correlation) (matri|structure)",
    "psd": r"semi-? ?definite|non-?negative[- ]definite",
    "continuous": r"\bcontinuous( \w+)? random",
    "discrete": r"\bdiscrete( \w+)? random",
    "increasing": r"(?<![-\w])increasing\b.*function",
    "decreasing": r"(?<![-\w])decreasing\b.*function",
    "diagonal": r"\bdiagonal( matri\w+)?$",
    "invertible": r"(?<![-\w])invertible|non-?singular",
    "orthogonal": r"\borthogonal matri",
    "full-rank": r"full[- ](column[- ])?rank|linearly independent columns",
}
_STOPS = words(
    "a an the of in on at to by for from with without as and or but if then that which where when while whose let be "
    "is are was were has have given using use this these those its their our each every any some all such not no "
    "following follows having into over under between than we it so since because take consider assume suppose "
    "defined satisfying containing specifying denote denotes denoted call called there also only both"
)
_PREPOSITIONS = words("of in on at to by from between over under into than given about")
_MENTION = r"\0(\d+)\0"
_MENTIONS = re.compile(rf"{_MENTION}(?:(?:,? and |, ){_MENTION})*")
_COPULA = re.compile(r" (?:be|is|are|to be|denotes?|represents?) (?:(?:an?|the|two|three|some|any|both) )?")
_WORD = re.compile(r"\0\d+\0(?:-\w+)?|\w[\w'-]*|[^\w\s]")
_SIZED_AFTER = re.compile(rf" of (?:size|dimensions?|order|length|shape) {_MENTION}")
_LARGEST_SIZE = 24  # a larger number is taken as the name of a size, so that samples stay small
_LONGEST_PHRASE = 8
_DIRECTIVE_TYPE = re.compile(r"(random)? ?(dim|int|real|vector|matrix|function)? ?(?:\((.*)\))?")


def find_declarations(pieces: Sequence[Piece], chains: Mapping[Formula, list[Chain]]) -> list[Declaration]:
    found = list(_Sentences(pieces, chains).declarations())
    for place, piece in enumerate(pieces):
        if isinstance(piece, Directive) and piece.kind == "let":
            found += _from_directive(piece.text, place)
        elif isinstance(piece, Formula):
            found += [declaration for chain in chains[piece] for declaration in _from_chain(chain, place)]
    return sorted(found, key=lambda declaration: declaration.piece)


def _subjects(tree: Node | None) -> list[Node]:
    """The symbols of `x`, `x, y`, `x_1, \\ldots, x_n` or `\\sigma^2`."""
    if tree is None or tree.kind == "symbol":
        return [tree] if tree else []
    if tree.kind == "raised" and tree.children[1][:2] == ("number", "2"):
        return _subjects(tree.children[0])
    if tree.kind == "product" and tree.children[0][:2] == ("large", "list"):
        return _subjects(unbracketed(tree.children[1]))
    if tree[:2] == ("brackets", "") and tree.children[-1].kind == "dots" and tree.children[0].kind == "symbol":
        first = tree.children[0]  # x_1, x_2, ...
        return [first._replace(children=(like(first, "letter", "i"),))]
    listed = [_subjects(item) for item in tree.children] if tree[:2] == ("brackets", "") else []
    return [symbol for item in listed for symbol in item] if all(listed) else []


def size_written(node: Node) -> Size | None:
    node = unbracketed(node)
    if node.kind == "number":
        if not node.text.isdigit() or len(node.text) > 12 or not int(node.text):
            return None
        return int(node.text) if int(node.text) <= _LARGEST_SIZE else var(node.text, DIM)
    if node.kind == "symbol":
        return var(name_of(node), DIM)
    if node.kind not in ("add", "product"):
        return None
    sizes = [size_written(part) for part in node.children if part.kind != "sign" or part.text == "/"]
    total = sizes[0]
    for size in sizes[1:]:
        total = total and size and combine_sizes("add" if node.kind == "add" else "mul", total, size)
    return total


def _shape_written(node: Node | None) -> tuple[Size, Size] | None:
    """`n \\times p`"""
    parts = factors_of(unbracketed(node)) if node else []
    signs = [place for place, part in enumerate(parts) if part[:2] == ("sign", "times")]
    if node is None or len(signs) != 1:
        return None
    halves = parts[: signs[0]], parts[signs[0] + 1 :]
    rows, cols = (size_written(node._replace(kind="product", children=tuple(half))) for half in halves)
    return (rows, cols) if rows and cols else None


def _form_of(shape: tuple[Size, Size]) -> Form:
    return "scalar" if shape == (1, 1) else "vector" if shape[1] == 1 else "row" if shape[0] == 1 else "matrix"


def _from_chain(chain: Chain, piece: int) -> Iterator[Declaration]:
    for symbol in _subjects(chain.sides[0].tree):
        for relation, side in zip(chain.relations, chain.sides[1:], strict=True):
            if side.tree is None or relation.op not in ("in", "=", ":="):
                break
            if relation.op == "in":
                yield from _from_set(Declaration(symbol, piece), side.tree)
            elif shape := _literal_shape(side.tree):
                yield Declaration(symbol, piece, _form_of(shape), shape, is_literal=True)


def _from_set(declaration: Declaration, written: Node) -> Iterator[Declaration]:
    base = core_of(written)
    letter = without_font(base.text) if base.kind == "symbol" and base.text.startswith((r"\mathbb", r"\mathbf")) else ""
    script = written.children[1] if written.kind == "raised" else None
    signs = "".join(piece.text for piece in base.children) + (script.text if script and script.kind == "mark" else "")
    properties = {"integer"} if letter in ("N", "Z") else set()
    if signs or letter == "N":
        properties.add("nonnegative" if r"\geq" in signs or signs == "0" else "positive")
    if letter not in ("R", "N", "Z"):
        return
    if script is None or script.kind == "mark":
        yield replace(declaration, form="scalar", shape=(1, 1), properties=frozenset(properties))
    elif shape := _shape_written(script):
        yield replace(declaration, form=_form_of(shape), shape=shape)
    elif any(part[:2] == ("sign", "times") for part in walk(script)):
        yield replace(declaration, form="matrix")
    else:
        size = size_written(script)
        yield replace(declaration, form="vector" if size != 1 else "scalar", shape=(size, 1) if size else None)


def _literal_shape(node: Node) -> tuple[Size, Size] | None:
    """The shape of a matrix of numbers."""
    is_turned = node.kind == "prime" or (node.kind == "raised" and node.children[1].kind != "neg")
    inner = unbracketed(node.children[0] if is_turned else node)
    if inner.kind not in ("grid", "brackets") or any(part.kind in ("symbol", "dots", "inf") for part in walk(inner)):
        return None
    if inner.kind == "brackets":
        return (len(inner.children), 1) if is_turned and len(inner.children) > 1 else None
    if not inner.children or inner.text[0] in "vV":
        return None
    shape = len(inner.children), len(inner.children[0].children)
    return (shape[1], shape[0]) if is_turned else shape


def _from_directive(text: str, piece: int) -> Iterator[Declaration]:
    for entry in text.split(";"):
        names, _, written = entry.rpartition(":")
        match = _DIRECTIVE_TYPE.fullmatch(" ".join(written.split()))
        if match is None:
            continue
        is_random, kind, sizes = match.groups()
        extents: list[Size] = [
            int(size) if size.isdecimal() else var(_directive_name(size), DIM)
            for size in map(str.strip, sizes.split(",") if sizes else [])
        ]
        rows, cols, *_ = *extents, 1, 1
        properties = {"dim": {"integer", "positive"}, "int": {"integer"}}.get(kind, set())
        properties = properties | {"random" if is_random else "constant"}
        for name in filter(str.strip, names.split(",")):
            symbol = Node("symbol", _directive_name(name), (), 0, 0)
            if kind == "function":
                yield Declaration(symbol, piece, "function")
            else:
                yield Declaration(symbol, piece, _form_of((rows, cols)), (rows, cols), frozenset(properties))


def _directive_name(written: str) -> str:
    name = written.strip().strip("$")
    return name if "\\" in name else latex_name(canonical_name(name))


class _Sentences:
    """The prose as one text, in which the inline formula that is piece `k` stands as `\\0k\\0`."""

    def __init__(self, pieces: Sequence[Piece], chains: Mapping[Formula, list[Chain]]) -> None:
        self.chains = {place: chains[piece] for place, piece in enumerate(pieces) if isinstance(piece, Formula)}
        parts = [
            re.sub(r"\n\s*\n", " . ", piece.text.replace("\0", "").lower())
            if isinstance(piece, Prose)
            else f"\0{place}\0"
            if isinstance(piece, Formula) and not piece.display
            else " . "
            for place, piece in enumerate(pieces)
        ]
        self.text = " ".join("".join(parts).split())

    def tree(self, place: int) -> Node | None:
        chains = self.chains[place]
        return chains[0].sides[0].tree if chains else None

    def declarations(self) -> Iterator[Declaration]:
        for mention in _MENTIONS.finditer(self.text):
            places = [int(place) for place in re.findall(_MENTION, mention[0])]
            earlier = _WORD.findall(self.text[max(0, mention.start() - 120) : mention.start()])[::-1]
            before = self.phrase(earlier)[::-1]
            is_plural = bool(before) and before[-1].endswith("s")
            if before and not self.text.startswith("-", mention.end()):
                yield from self.described(places if is_plural else places[:1], before, "")
            copula = _COPULA.match(self.text, mention.end())
            previous = earlier[len(before)] if len(earlier) > len(before) else ""
            if previous in ("the", "a", "an") and len(earlier) > len(before) + 1:
                previous = earlier[len(before) + 1]
            if copula and previous not in _PREPOSITIONS:
                rest = self.text[copula.end() : copula.end() + 160]
                subjects = places[-1:] if copula[0].startswith((" is", " denotes")) else places
                yield from self.described(subjects, self.phrase(_WORD.findall(rest)), rest)

    @staticmethod
    def phrase(sequence: list[str]) -> list[str]:
        """The words up to the first that ends a noun phrase."""
        kept = sequence[:_LONGEST_PHRASE]
        ends = (
            place for place, word in enumerate(kept) if word in _STOPS or not (word[0].isalnum() or word[0] == "\0")
        )
        return kept[: next(ends, len(kept))]

    def described(self, places: list[int], phrase: list[str], rest: str) -> Iterator[Declaration]:
        shape = None
        said: list[str] = []
        for word in phrase:
            if mention := re.fullmatch(_MENTION + r"(-\w+)?", word):
                found = self.shape(int(mention[1]), mention[2])
                if found is None and rest and said:
                    break
                shape, said = found, said if found else []
                said += ["vector"] * (mention[2] == "-vector")
            else:
                said.append(word)
        if not said:
            return
        words_said = " ".join(said)
        tail = rest[rest.find(said[-1]) + len(said[-1]) :] if rest else ""
        form = _FORMS.get(said[-1])
        if form in ("matrix", "vector") and (sized := _SIZED_AFTER.match(tail)):
            shape = self.shape(int(sized[1]), "-dimensional" if form == "vector" else None)
        if said[-1] == "number" and tail.startswith(" of"):
            words_said += " of"
        if shape and form == "matrix" and shape[1] == 1:
            shape = shape if not any("-" in word and "\0" in word for word in phrase) else None
        if shape and form != "function":
            form = _form_of(shape)
        elif form == "matrix" and _SQUARE.search(words_said):
            form = "square"
        elif form == "vector" and "row" in said:
            form = "row"
        described = words_said + (tail[:60].split(".")[0] if tail.startswith(" with") and form == "matrix" else "")
        properties = frozenset(name for name, pattern in _PROPERTIES.items() if re.search(pattern, described))
        for place in places:
            tree = self.tree(place)
            if tree and form == "function" and [part.kind for part in factors_of(tree)] == ["symbol", "brackets"]:
                tree = tree.children[0]  # the g of g(x)
            for symbol in _subjects(tree):
                yield Declaration(symbol, place, form, shape if form != "function" else None, properties, words_said)

    def shape(self, place: int, suffix: str | None) -> tuple[Size, Size] | None:
        tree = self.tree(place)
        if tree is None or self.chains[place][0].relations:
            return None
        if shape := _shape_written(tree):
            return shape
        size = size_written(tree) if suffix in ("-dimensional", "-vector", "-variate") else None
        return (size, 1) if size else None
