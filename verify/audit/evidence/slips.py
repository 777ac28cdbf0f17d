"""The slips that a side may hold, as changes to its term. Being cheap to try, they screen edits of the text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from verify.algebra.edits.spelling import Kind
from verify.algebra.replacing import rebuilt
from verify.audit.formulas import is_index, is_kind, is_name, is_square, square
from verify.kernel.build import make, num
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.forms import ONE, div, mul
from verify.kernel.terms import BINDERS, ShapeError, Term

_TWO = num(2)
_ADDITIVE = ("add", "sub")


class Slip(NamedTuple):
    """`new` belongs where `old` stands, which makes the side `mended`."""

    kind: Kind
    old: Term
    new: Term
    mended: Term
    path: tuple[Term, ...]  # from the whole side down to the parent of `old`
    turns: tuple[int, ...]  # which argument of each of those leads on


def slips(
    side: Term, settled: Collection[Term], letters: Sequence[Term], wanted: Callable[[Kind, Term, Term], bool]
) -> Iterator[Slip]:
    """`settled` are parts that the other side has too: a slip lies around them, not inside."""
    places = list(_places(side, (), (), settled))
    odd = [place for place in places if place[0] not in settled and (place[0].op == "over" or is_name(place[0]))]
    rest = [place for place in places if place not in odd]
    rounds = [(_signs, places), (_letters, odd), (_orders, odd), (_surplus, places), (_numbers, places)]
    rounds += [(_powers, places), (_letters, rest), (_orders, rest), (_factors, places)]
    for changes, where in rounds:
        for node, path, turns in where:
            try:
                for kind, new in changes(node, path[-1] if path else None, turns[-1] if turns else 0, letters):
                    mended = _put(new, path, turns) if wanted(kind, node, new) else None
                    if mended is not None and mended.type.shape == side.type.shape:
                        yield Slip(kind, node, new, mended, path, turns)
            except ShapeError:
                continue


def with_number(slip: Slip, value: Term) -> Slip:
    """The same place, with another number there."""
    return slip._replace(new=value, mended=_put(value, slip.path, slip.turns) or slip.mended)


def without_summand(slip: Slip) -> Iterator[Term]:
    """The side as written, each time without one of the summands that hold the slip."""
    for depth, (parent, turn) in enumerate(zip(slip.path, slip.turns, strict=True)):
        if parent.op in _ADDITIVE:
            rest = parent.args[1 - turn] if turn == 1 or parent.op == "add" else make("neg", parent.args[1])
            if shorter := _put(rest, slip.path[:depth], slip.turns[:depth]):
                yield shorter


Place = tuple[Term, tuple[Term, ...], tuple[int, ...]]
Changes = Iterator[tuple[Kind, Term]]


def _places(node: Term, path: tuple[Term, ...], turns: tuple[int, ...], settled: Collection[Term]) -> Iterator[Place]:
    if node.type.is_numeric:
        yield node, path, turns
    if (node in settled and node.nodes > 3) or node.op in ("zero", "eye", "ones"):
        return
    for turn, arg in enumerate(node.args):
        if not (node.op in BINDERS and turn == 0) and not (node.op in DERIVATIVES and turn == 2):
            yield from _places(arg, (*path, node), (*turns, turn), settled)


def _put(new: Term, path: tuple[Term, ...], turns: tuple[int, ...]) -> Term | None:
    try:
        for parent, turn in zip(reversed(path), reversed(turns), strict=True):
            new = rebuilt(parent, [*parent.args[:turn], new, *parent.args[turn + 1 :]])
    except ShapeError:
        return None
    return new


def _is_summand(node: Term, parent: Term | None, turn: int) -> bool:
    """Whether a sign or a coefficient could stand before it."""
    if node.op in _ADDITIVE:
        return False
    if parent is None or parent.op in (*_ADDITIVE, "block", "exp"):
        return True
    return parent.op == "pow" and turn == 1 and node.op != "num"


def _is_an_operand(node: Term, parent: Term | None, turn: int) -> bool:
    """Whether it stands as one symbol or in one bracket, so that an exponent could follow it."""
    above = parent.op if parent is not None else ""
    if node.op in _ADDITIVE:
        return above not in _ADDITIVE or turn == 1
    if node.op == "mul":
        return not node.type.is_scalar or (above == "mul" and turn == 1)
    return node.op not in ("num", "neg", "exp", *BINDERS)


def _signs(node: Term, parent: Term | None, turn: int, _: Sequence[Term]) -> Changes:
    if node.op in _ADDITIVE:
        yield Kind.SIGN, make("sub" if node.op == "add" else "add", *node.args)
        if node.op == "add" and node.args[0].op == "add":  # a plus that should be no sign at all
            rest, last = node.args[0].args
            yield Kind.SIGN, make("add", rest, mul(last, node.args[1]))
    elif node.op == "neg":
        yield Kind.SIGN, node.args[0]
    elif _is_summand(node, parent, turn) and not (parent and parent.op in _ADDITIVE and turn == 1):
        yield Kind.SIGN, make("neg", node)


def _surplus(node: Term, parent: Term | None, turn: int, _: Sequence[Term]) -> Changes:
    """A power or a factor that should not be there."""
    if node.op in ("pow", "inv", "sqrt"):
        yield Kind.POWER, node.args[0]
    if node.op in ("mul", "div"):
        for position, factor in enumerate(node.args):
            if factor.op in ("num", "var") and (node.op == "mul" or position == 1):
                yield Kind.FACTOR, node.args[1 - position]


def _with_or_without_inverse(name: str) -> list[str]:
    """Of the function itself, or of the one in its subscript, as in the Jacobian `J_g`."""
    letter, _, subscript = name.partition("_")
    inner = subscript.strip("{}")
    names = [name.replace("^{-1}", "") if "^{-1}" in name else name + "^{-1}"]
    if len(inner) == 1 and inner.islower():
        names.append(f"{letter}_{{{inner}^-1}}")
    return [*names, f"{letter}_{inner[0]}"] if inner[1:] == "^-1" else names


def _powers(node: Term, parent: Term | None, turn: int, _: Sequence[Term]) -> Changes:
    if is_kind(node, "function") and len(node.args) == 1:
        for name in _with_or_without_inverse(node.data.name):
            yield Kind.POWER, make("apply", *node.args, data=node.data._replace(name=name))
    if node.op == "sum" and is_square(node.args[1]):
        yield Kind.POWER, square(rebuilt(node, [node.args[0], node.args[1].args[0], *node.args[2:]]))
    is_place = parent is not None and (parent.op == "entry" or (parent.op in BINDERS and turn > 1))
    if is_place or node.type.rows != node.type.cols or not _is_an_operand(node, parent, turn):
        return
    if node.op not in ("pow", "inv"):
        yield Kind.POWER, square(node)
    if node.op != "inv" and (node.op != "pow" or is_square(node)):
        yield Kind.POWER, make("pow", node, num(-1)) if node.type.is_scalar else make("inv", node)


def _numbers(node: Term, parent: Term | None, turn: int, _: Sequence[Term]) -> Changes:
    if node.op == "num":
        yield Kind.NUMBER, num(node.data + 1)
        if node.data != 1 or (parent is not None and parent.op in BINDERS):
            yield Kind.NUMBER, num(node.data - 1)


def _letters(node: Term, parent: Term | None, turn: int, letters: Sequence[Term]) -> Changes:
    for letter in letters:
        binds = node.op in (*DERIVATIVES, "over")
        fits = letter.type.shape == (node.args[0] if binds else node).type.shape
        if letter is node or not (fits or (parent is not None and is_kind(parent, "probability"))):
            continue
        if node.op == "over":
            if letter.op == "var" and letter in node.free:
                yield Kind.LETTER, make("over", letter, *node.args[1:], data=node.data)
        elif node.op in DERIVATIVES:
            if letter.op == "var" and letter.type.kind == "real" and letter is not node.args[0]:
                yield Kind.LETTER, make(node.op, letter, node.args[1], letter)
        elif (node.op in ("var", "entry") or is_kind(node, "family")) and node.type.is_whole == letter.type.is_whole:
            yield Kind.LETTER, letter


def _orders(node: Term, parent: Term | None, turn: int, _: Sequence[Term]) -> Changes:
    if node.op == "div" or (node.op == "mul" and not any(arg.type.is_scalar for arg in node.args)):
        yield Kind.ORDER, make(node.op, *reversed(node.args))
    if is_kind(node, "probability") and len(node.args) == 2:  # the joint for the conditional, or the wrong way round
        yield Kind.ORDER, make("apply", *node.args, data=node.data._replace(given=1 - node.data.given))
        if node.data.given:
            yield Kind.ORDER, make("apply", *reversed(node.args), data=node.data)
    if parent is None and node.type.is_scalar:
        yield Kind.ORDER, div(ONE, node)


def _factors(node: Term, parent: Term | None, turn: int, letters: Sequence[Term]) -> Changes:
    if _is_summand(node, parent, turn) and node.op != "num":
        for factor in (_TWO, *(letter for letter in letters if letter.op == "var" and letter.type.is_scalar)):
            if not is_index(factor):
                yield Kind.FACTOR, mul(factor, node)
            if factor is _TWO or factor.type.kind == "dim":
                yield Kind.FACTOR, div(node, factor)
