"""Lowers calls: built-in functions, moments, probabilities, distributions, and functions that the text leaves open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from verify.syntax.latex import groupings, special
from verify.syntax.latex.commands import words
from verify.syntax.latex.groupings import opaque
from verify.syntax.latex.surface import (
    builtin,
    core_of,
    expression_of,
    factors_of,
    is_indicator,
    is_letter,
    like,
    name_of,
    number,
    repeatable,
    unbracketed,
    walk,
    without_font,
    word_of,
)
from verify.syntax.tree import Node

if TYPE_CHECKING:
    from verify.syntax.latex.lowering import Lowering

_OWN_NAMES = words(
    "exp log sqrt abs sin cos tan sinh cosh tanh arcsin arccos arctan erf det tr rank vec diag null range"
)
_BUILT_IN = {name: name for name in _OWN_NAMES} | {
    "ln": "log",
    "Tr": "tr",
    "trace": "tr",
    "rk": "rank",
    "ker": "null",
    "Null": "null",
    "col": "range",
    "Col": "range",
    "Range": "range",
}
_MOST_COMPARED = 4  # each further argument of `max` doubles its cases
_OF_ANGLES = words("sin cos tan cot sec csc")
_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh"}
_MOMENTS = {"E": "E", "Var": "Var", "var": "Var", "Cov": "Cov", "cov": "Cov"}
_PROBABILITIES = {"p": "p", "P": "Pr", "Pr": "Pr", "Prob": "Pr"}


def applied(lowering: Lowering, node: Node) -> Node:
    head, brackets = node.children
    if is_indicator(head, brackets):
        return indicator(lowering, node, brackets)
    if head.kind == "prime":
        return _primed(lowering, node, head, brackets)
    if head.kind == "raised" and not _is_chi_squared(head):
        return _raised_head(lowering, node, head, brackets)
    if moment := moment_name(lowering, head):
        return _moment(lowering, node, moment)
    if known := _known(lowering, node, head, brackets):
        return known
    if lowering.vocabulary.is_law(law_name(head)) and (named := _distribution(lowering, node, head, brackets)):
        return named
    if head.kind != "symbol":
        raise lowering.refusal(head)
    letter = without_font(head.text)
    if letter in _PROBABILITIES and lowering.vocabulary.knows("densities") and not head.children:
        return opaque(lowering, node, "probability", _PROBABILITIES[letter], brackets)
    if letter == "q" and lowering.vocabulary.knows("densities") and not head.children:
        return opaque(lowering, node, "probability", "q", brackets)
    function = lowering.with_indices(lowering.vocabulary.function(head, lowering.bound))
    return opaque(lowering, node, "function", function.text, brackets, function.children)


def indicator(lowering: Lowering, place: Node, event: Node) -> Node:
    if event.kind == "brackets":
        event = event._replace(text="")
    otherwise = like(place, "constant", "true"), number(place, 0)
    return like(place, "cases", "", groupings.condition(lowering, event), number(place, 1), *otherwise)


def _known(lowering: Lowering, node: Node, head: Node, brackets: Node) -> Node | None:
    symbol, count = core_of(head), len(brackets.children)
    word = word_of(symbol)
    if count == 1 and (found := special.multivariate(lowering, node, symbol, brackets)):
        return found
    if symbol.children or any(item.kind in ("separator", "dots") for item in brackets.children):
        return None
    if head.kind == "lowered" and word != "log":
        return None
    name = _BUILT_IN.get(word) or _special_function(lowering, symbol, count)
    if name is None and word not in _RECIPROCALS and not (word in ("max", "min") and 2 <= count <= _MOST_COMPARED):
        return None
    arguments = [special.angle(item) if word in _OF_ANGLES else item for item in brackets.children]
    arguments = [lowering.lower(item) for item in arguments]
    if word in ("max", "min"):
        best = arguments[0]
        for other in arguments[1:]:
            order = like(node, "relation", ">=" if word == "max" else "<=", repeatable(best), repeatable(other))
            best = like(node, "cases", "", order, best, like(node, "constant", "true"), other)
        return best
    if name is None:
        return like(node, "div", "", number(node, 1), builtin(node, _RECIPROCALS[word], *arguments))
    if name == "diag" and count > 1:
        arguments = [like(brackets, "stack", "either", *arguments)]
    call = builtin(node, name, *arguments)
    if head.kind == "lowered":
        return like(node, "div", "", call, builtin(head, "log", lowering.lower(head.children[1])))
    return call


def _special_function(lowering: Lowering, symbol: Node, count: int) -> str | None:
    letter, knows = without_font(symbol.text), lowering.vocabulary.knows
    if not lowering.is_standard(symbol.text + "()"):
        return None
    if letter == r"\Gamma" and count == 1:
        return "gamma"
    if letter == r"\psi" and count == 1 and knows("digamma"):
        return "digamma"
    return "beta" if letter == "B" and count == 2 and knows("beta") else None


def _primed(lowering: Lowering, node: Node, head: Node, brackets: Node) -> Node:
    """`f'(a)` is the derivative of `f(t)` at `t = a`."""
    if len(brackets.children) != 1:
        function = applied(lowering, node._replace(children=(head.children[0], brackets)))
        return function._replace(text=function.text + "'") if function.kind == "function" else _refuse(lowering, head)
    (argument,) = brackets.children
    own = lowering.vocabulary.variable_of(core_of(head)) or (argument.text if is_letter(argument) else r"\xi")
    variable = argument if is_letter(argument, own) else like(brackets, "symbol", own)
    call = applied(lowering, node._replace(children=(head.children[0], like(brackets, "brackets", "()", variable))))
    name = like(variable, "name", variable.text)
    slope = like(node, "derivative", "", call, name)
    return slope if variable is brackets.children[0] else like(node, "at", "", slope, name, lowering.lower(brackets))


def _refuse(lowering: Lowering, node: Node) -> Node:
    raise lowering.refusal(node)


def _raised_head(lowering: Lowering, node: Node, head: Node, brackets: Node) -> Node:
    """`\\sin^2(x)` is a square, and `g^{-1}(y)` is the inverse function."""
    base, script = head.children
    call = applied(lowering, node._replace(children=(base, brackets)))
    if script.kind == "neg" and script.children[0][:2] == ("number", "1"):
        if call.kind == "call" and call.text in ("sin", "cos", "tan"):
            return call._replace(text="arc" + call.text)
        return call._replace(kind="function", text=call.text + "^{-1}") if call.text else _refuse(lowering, head)
    if script.kind == "mark":
        return call._replace(kind="function", text=f"{call.text}^{{{script.text}}}")
    if lowering.is_transpose_mark(base, script):
        return like(node, "transpose", "", call)
    return like(node, "pow", "", call, lowering.lower(script))


def power_inside(lowering: Lowering, call: Node, script: Node) -> Node | None:
    """`\\log (x)^2` or `E (X - \\mu)^2`, where it is read with the power inside."""
    head, brackets = call.children
    word = word_of(core_of(head))
    is_moment = moment_name(lowering, head) == "E"
    if len(brackets.children) != 1 or not (is_moment or word in ("log", "ln", "tr", "det")):
        return None
    is_compound = brackets.children[0].kind in ("add", "sub") and brackets.text == "()"
    answers = (True, False) if is_moment and is_compound else (False, True)
    written = lowering.products.quoted(call, script)
    options = (f"in {written} the power is {'inside' if inside else 'outside'} the function" for inside in answers)
    if (is_moment and not is_compound) or not answers[lowering.choices.choose("power of a call", script, *options)]:
        return None
    power = Node("raised", "", (brackets, script), brackets.start, script.end)
    return applied(lowering, Node("applied", "", (head, like(power, "brackets", "()", power)), call.start, script.end))


# Moments


def moment_name(lowering: Lowering, head: Node) -> str | None:
    symbol = core_of(head)
    if symbol.kind != "symbol":
        return None
    if is_letter(symbol, "V") and lowering.is_standard("V()") and lowering.vocabulary.knows("variances"):
        return "Var"
    is_expectation = without_font(symbol.text) == "E" and lowering.is_standard("E()")
    return "E" if is_expectation else _MOMENTS.get(word_of(symbol))


def _moment(lowering: Lowering, node: Node, name: str) -> Node:
    head, brackets = node.children
    script = head.children[1] if head.kind == "lowered" else expression_of(head.children) if head.children else None
    if script is not None and name == "E" and script.kind != "symbol":
        return expectation_under(lowering, node, brackets, script)
    if script is not None and not lowering.is_standard("E_"):  # the subscripts differ, so they matter
        return opaque(lowering, node, "function", f"{name} {lowering.products.quoted(script).strip('`{}')}", brackets)
    call = opaque(lowering, node, "conditional", name, brackets)
    if call.children[-1].kind == "given":
        return call
    if len(call.children) == 1:
        return builtin(node, "Var" if name == "Cov" else name, *call.children)
    return builtin(node, name, *call.children) if name == "Cov" else call._replace(kind="function")


def expectation_under(lowering: Lowering, node: Node, brackets: Node, script: Node) -> Node:
    """`\\langle f \\rangle_{q(\\theta)}` weighs `f` by `q`, over the variables before any bar or semicolon."""
    inner = like(brackets, "brackets", "()", *brackets.children)
    parts = factors_of(unbracketed(script))
    variables: list[Node] = []
    if len(parts) == 2 and parts[1].kind == "brackets":
        items = parts[1].children
        count = next((place for place, item in enumerate(items) if item.kind == "separator"), len(items))
        names_its_point = count < len(items) or not lowering.vocabulary.is_law(law_name(parts[0]))
        variables = list(items[:count]) if names_its_point else []
        if not variables and (point := _unnamed_point(inner, items[0])):
            variables = [point]
            parts[1] = parts[1]._replace(children=(point, like(point, "separator", ";"), *items))
    if not variables or any(variable.kind != "symbol" for variable in variables):
        if script.kind == "relation":
            return opaque(lowering, node, "function", "E " + lowering.products.quoted(script).strip("`{}"), inner)
        return like(node, "function", "E", lowering.lower(inner), lowering.lower(script))
    weight = applied(lowering, like(script, "applied", "", *parts))
    body = like(node, "mul", "", weight, lowering.lower(inner))
    for variable in variables:
        body = like(
            node, "over", "expectation", like(variable, "name", name_of(variable)), body, like(script, "domain")
        )
    return body


def _unnamed_point(body: Node, location: Node) -> Node | None:
    """What an average under `N(\\mu_n, s^2)` is over: the `\\mu` or the `x` in its body."""
    letters = {part.text: part for part in walk(body) if is_letter(part)}
    own = location.text if location.kind == "symbol" and location.children else ""
    return letters.get(own) or letters.get("x")


# Distributions


def _is_chi_squared(head: Node) -> bool:
    return head.kind == "raised" and head.children[0].text == r"\chi" and head.children[1][:2] == ("number", "2")


def law_name(head: Node) -> str:
    """The bare letters: `N` for `\\mathcal{N}`, `chi^2` for `\\chi^2`."""
    if _is_chi_squared(head):
        return "chi^2"
    return without_font(head.text).removeprefix("\\") if head.kind == "symbol" else ""


def _distribution(lowering: Lowering, node: Node, head: Node, brackets: Node) -> Node | None:
    """A density where a semicolon or a bar sets its point apart, and otherwise a law."""
    items = brackets.children
    is_density = len(items) > 2 and any(item.kind == "separator" for item in items)
    is_plain_letter = head.kind == "symbol" and len(head.text) == 1
    if core_of(head).children or (is_plain_letter and not is_density and head.text != "N"):
        return None  # F(x) and t(x) are functions, though F and t also name laws
    arguments = (lowering.lower(item) for item in items if item.kind != "separator")
    return like(node, "density" if is_density else "law", law_name(head), *arguments)


def law(lowering: Lowering, side: Node) -> Node:
    """What follows `\\sim`: also `t(n)`, `\\chi^2_n` and `\\ln \\mathcal{N}(\\mu, \\sigma^2)`."""
    *prefix, last = factors_of(side)
    if last.kind != "brackets":
        prefix, last = [*prefix, last], like(last, "brackets")
    names = [law_name(head) for head in prefix]
    if not prefix or not all(names) or (len(prefix) > 1 and names[0] not in ("ln", "log")):
        return lowering.lower(side)
    arguments = [lowering.lower(item) for item in last.children if item.kind != "separator"]
    pieces = core_of(prefix[-1]).children
    if pieces and not arguments:
        arguments = [lowering.lower(part) for part in factors_of(expression_of(pieces))]
    return like(side, "law", "".join(names), *arguments) if arguments else lowering.lower(side)


def container(lowering: Lowering, side: Node) -> Node:
    """What follows `\\in`: there `[a, b]` is an interval, and `\\mathbb{R}^n` is no power."""
    items = side.children
    if side.kind == "brackets" and not any(item.kind in ("dots", "separator") for item in items):
        if side.text in ("{}", ""):
            return like(side, "function", "set", *map(lowering.lower, items))
        if len(items) == 2:
            return like(side, "function", "interval" + side.text, *map(lowering.lower, items))
    if core_of(side).text.startswith((r"\mathbb", r"\mathcal")):
        return like(side, "function", "set " + "".join(lowering.text[side.start : side.end].split()))
    return lowering.lower(side)
