"""Standard functions that the kernel lacks, written with those that it has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.syntax.latex.surface import builtin, expression_of, like, mentions, number, repeatable
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.lowering import Lowering


def double_factorial(place: Node, argument: Node) -> Node:
    """`m!!` is `2^{m/2} \\Gamma(m/2 + 1)`, times `\\sqrt{2/\\pi}` where `m` is odd. The parity must show in `m`."""
    is_odd = argument.kind in ("add", "sub") and argument.children[1][:2] == ("number", "1")
    even = argument.children[0] if is_odd else argument
    if even.kind != "mul" or even.children[0][:2] != ("number", "2"):
        return like(place, "function", "!!", argument)
    two = number(place, 2)
    half = like(place, "div", "", repeatable(argument), two)
    gamma = builtin(place, "gamma", like(place, "add", "", half, number(place, 1)))
    value = like(place, "mul", "", like(place, "pow", "", two, half), gamma)
    correction = builtin(place, "sqrt", like(place, "div", "", two, like(place, "constant", "pi")))
    return like(place, "mul", "", value, correction) if is_odd else value


def angle(written: Node) -> Node:
    """The surface tree of `30^\\circ` in radians; any other is left as it is."""
    if written.kind != "raised" or written.children[0].kind != "number" or written.children[1].text != r"\circ":
        return written
    turned = like(written, "product", "", written.children[0], like(written, "symbol", r"\pi"))
    return like(written, "frac", "", turned, number(written, 180))


def multivariate(lowering: Lowering, place: Node, head: Node, brackets: Node) -> Node | None:
    """`\\Gamma_p(x)` and `\\psi_p(x)`, as the Wishart distribution has them."""
    if head.text not in (r"\Gamma", r"\psi") or [piece.kind for piece in head.children] != ["letter"]:
        return None
    if not lowering.vocabulary.knows("wishart"):
        return None
    size, one = lowering.lower(expression_of(head.children)), number(place, 1)
    index = next(letter for letter in ("j", "l", r"\jmath") if size.text != letter and not mentions(brackets, letter))
    shift = like(place, "div", "", like(place, "sub", "", one, like(place, "name", index)), number(place, 2))
    argument = like(place, "add", "", lowering.lower(brackets.children[0]), shift)
    binding = like(place, "binding", index, one, size)
    if head.text == r"\psi":
        return builtin(place, "sum", builtin(place, "digamma", argument), binding)
    pairs = like(place, "mul", "", size, like(place, "sub", "", size, one))
    scale = like(place, "pow", "", like(place, "constant", "pi"), like(place, "div", "", pairs, number(place, 4)))
    return like(place, "mul", "", scale, builtin(place, "prod", builtin(place, "gamma", argument), binding))
