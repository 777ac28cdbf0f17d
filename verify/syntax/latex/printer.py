"""Terms as LaTeX that the reader takes back to the same term."""

from __future__ import annotations

import re

from verify.kernel.terms import Term
from verify.syntax.grammar import AND, IFF, IMPLIES, LOOSEST, NOT, OR, PRODUCT, RELATION, SIGN, SUM
from verify.syntax.latex.names import latex_name
from verify.syntax.printer import plain

# A large operator takes all that follows it in a product, so it counts as looser than one.
_LARGE = SUM
_SCRIPTED, _ATOM = SIGN + 1, SIGN + 2
# The sign, its binding power, and the least binding power of each side that needs no brackets.
_INFIX = {
    "iff": (r"\iff", IFF, IMPLIES, IMPLIES),
    "implies": (r"\implies", IMPLIES, OR, IMPLIES),
    "or": (r"\lor", OR, OR, AND),
    "and": (r"\land", AND, AND, NOT),
    "eq": ("=", RELATION, SUM, SUM),
    "ne": (r"\neq", RELATION, SUM, SUM),
    "le": (r"\leq", RELATION, SUM, SUM),
    "lt": ("<", RELATION, SUM, SUM),
    "in": (r"\in", RELATION, SUM, SUM),
    "kron": (r"\otimes", SUM, _SCRIPTED, _SCRIPTED),
}
_TEMPLATES = {
    "pi": r"\pi",
    "inf": r"\infty",
    "zero": "0",
    "zerospace": "0",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left| %s \right|",
    "norm": r"\left\| %s \right\|",
    "binomial": r"\binom{%s}{%s}",
}
_FUNCTIONS = {"gamma": r"\Gamma", "digamma": r"\psi", "beta": r"\mathrm{B}"} | {
    name: "\\" + name for name in re.findall(r"\w+", "exp log sin cos tan sinh cosh tanh arcsin arccos arctan det")
}
_SCRIPTS = {"transpose": r"\top", "inv": "-1", "pinv": "+", "perp": r"\perp"}
_QUANTIFIERS = {"forall": r"\forall", "exists": r"\exists", "unique": r"\exists!"}
_LARGE_SIGNS = {"sum": r"\sum", "prod": r"\prod", "series": r"\sum", "union": r"\bigcup", "intersection": r"\bigcap"}


def latex(term: Term) -> str:
    return _printed(term)[0]


def _at_least(power: int, term: Term) -> str:
    text, own = _printed(term)
    return text if own >= power else _bracketed(text)


def _bracketed(text: str) -> str:
    return rf"\left( {text} \right)" if re.search(r"\\(frac|sum|prod|int|begin|binom)", text) else f"({text})"


def _name(name: str) -> str:
    """A document's names are LaTeX already."""
    return latex_name(name) if re.fullmatch(r"\w+", name) else name


def _printed(term: Term) -> tuple[str, int]:
    """The text, and the binding power of its outermost operator."""
    op, args = term.op, term.args
    if op in ("le", "lt") and args[0].op == "num" and args[1].op != "num":
        sign = r"\geq" if op == "le" else ">"
        return f"{_at_least(SUM, args[1])} {sign} {_at_least(SUM, args[0])}", RELATION
    if op in _INFIX:
        sign, power, left, right = _INFIX[op]
        sign = r"\subseteq" if op == "le" and args[0].type.kind == "space" else sign
        return f"{_at_least(left, args[0])} {sign} {_at_least(right, args[1])}", power
    if op in _SCRIPTS:
        return f"{_at_least(_ATOM, args[0])}^{{{_SCRIPTS[op]}}}", _SCRIPTED
    if op in _QUANTIFIERS:
        return f"{_QUANTIFIERS[op]} {latex(args[0])}: {latex(args[1])}", LOOSEST
    match op:
        case "num":
            return _number(term), SIGN if term.data < 0 else _ATOM
        case "true" | "false":
            return plain(term), RELATION
        case "add" | "sub":
            return _sum(term), SUM
        case "mul":
            return _product(*args), _LARGE if _ends_open(args[1]) else PRODUCT
        case "div":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}", _SCRIPTED
        case "neg":
            return f"-{_at_least(_SCRIPTED, args[0])}", SIGN
        case "not":
            return rf"\neg {_at_least(NOT, args[0])}", NOT
        case "pow":
            is_call = args[0].op in ("log", "tr", "det", "E")
            return (
                f"{_bracketed(latex(args[0])) if is_call else _at_least(_ATOM, args[0])}^{{{latex(args[1])}}}",
                _SCRIPTED,
            )
        case "factorial":
            return f"{_at_least(_ATOM, args[0])}!", _SCRIPTED
        case "rounds":
            shown = plain(term).rpartition(" ~= ")[2]
            return rf"{_at_least(SUM, args[0])} \approx {shown if args[1].type.is_scalar else latex(args[1])}", RELATION
        case "surely":
            return _printed(args[0])
        case "sum" | "prod" | "series" | "integral" | "over":
            return _large(term), _LARGE
        case "diff" | "grad" | "hessian":
            return _derivative(term), _SCRIPTED
        case "entry":
            return _entry(term), _ATOM
    return _atom(term), _ATOM


def _number(term: Term) -> str:
    """Decimals stay decimals, as a fraction would be read as a division."""
    size = abs(term.data)
    places = next((k for k in range(40) if 10**k % size.q == 0), None)
    if places is None:
        text = rf"\frac{{{size.p}}}{{{size.q}}}"
    else:
        digits = str(size * 10**places).rjust(places + 1, "0")
        text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{text}" if term.data < 0 else text


def _ends_open(term: Term) -> bool:
    return term.op in ("sum", "prod", "series", "integral", "over")


def _sum(term: Term) -> str:
    parts = []
    while term.op in ("add", "sub"):
        right = term.args[1]
        is_signed = _printed(right)[0].startswith("-") if right.op in ("neg", "num", "mul") else False
        is_sum = right.op in ("add", "sub", "kron")
        parts.append(
            ("+ " if term.op == "add" else "- ") + (_bracketed(latex(right)) if is_signed or is_sum else latex(right))
        )
        term = term.args[0]
    return " ".join([_at_least(SUM, term), *reversed(parts)])


def _product(left: Term, right: Term) -> str:
    first = (
        _bracketed(latex(left))
        if left.op == "neg" or (left.op == "num" and left.data < 0)
        else _at_least(PRODUCT, left)
    )
    second = latex(right) if _ends_open(right) else _at_least(_SCRIPTED, right)
    needs_dot = second[0].isdigit() or (first[-1].isdigit() and second.startswith(r"\frac"))
    last = left.args[1] if left.op == "mul" else left
    needs_dot |= last.op == "E" and second.startswith(("(", r"\left("))  # or E might be read as covering both
    return rf"{first} \cdot {second}" if needs_dot else f"{first} {second}"


def _large(term: Term) -> str:
    variable, body, *outer = term.args
    inner = latex(body) if _ends_open(body) and body.args[0] is not variable else _at_least(PRODUCT, body)
    kind = term.data.kind if term.op == "over" else term.op
    if kind in ("integral", "expectation"):
        limits = f"_{{{latex(outer[0])}}}^{{{latex(outer[1])}}}" if term.op != "over" else _below(term.data.domain)
        return rf"\int{limits} {inner} \, \mathrm{{d}}{latex(variable)}"
    sign = _LARGE_SIGNS.get(kind, rf"\operatorname{{{kind}}}")
    if kind == "lim":
        return rf"\lim_{{{latex(variable)} \to {latex(outer[0])}}} {inner}"
    if term.op == "over":
        return f"{sign}{_below(latex(variable))} {inner}"
    high = r"\infty" if term.op == "series" else latex(outer[1])
    if kind == "prod" and body.op == "mul":
        inner = _bracketed(inner)
    return f"{sign}_{{{latex(variable)}={latex(outer[0])}}}^{{{high}}} {inner}"


def _below(text: str) -> str:
    return f"_{{{text}}}" if text else ""


def _derivative(term: Term) -> str:
    variable, body, point = term.args
    name, inner = latex(variable), _at_least(_ATOM, body)
    if term.op == "hessian":
        text = rf"\frac{{\partial^2 {inner}}}{{\partial {name} \, \partial {name}^{{\top}}}}"
    else:
        text = rf"\frac{{\partial {inner}}}{{\partial {name}}}"
    return text if point is variable else rf"\left. {text} \right|_{{{name}={latex(point)}}}"


def _entry(term: Term) -> str:
    base, *indices = term.args
    text = latex(base)
    is_plain = base.op == "var" and "_" not in text and all(index.op in ("var", "num") for index in indices)
    places = [_bracketed(latex(index)) if index.op == "mul" else latex(index) for index in indices]
    return f"{text if is_plain else _bracketed(text)}_{{{','.join(places)}}}"


def _atom(term: Term) -> str:
    op, args = term.op, term.args
    texts = [latex(arg) for arg in args]
    if op in _TEMPLATES:
        return _TEMPLATES[op] % tuple(texts[: _TEMPLATES[op].count("%s")])
    match op:
        case "var":
            return _name(term.data)
        case "eye" | "ones":
            return f"{'I' if op == 'eye' else '1'}_{{{texts[0]}}}"
        case "block":
            width = term.data[1]
            return _environment("bmatrix", [texts[start : start + width] for start in range(0, len(texts), width)])
        case "cases":
            conditions = [
                r"\text{otherwise}" if arg.op == "true" else rf"\text{{if }} {latex(arg)}" for arg in args[::2]
            ]
            return _environment("cases", [list(row) for row in zip(texts[1::2], conditions, strict=True)])
        case "tabulate":
            return f"{_bracketed(texts[1])}_{{{texts[0]}=1}}^{{{texts[2]}}}"
        case "apply":
            return _applied(term, texts)
    return _FUNCTIONS.get(op, rf"\operatorname{{{op.replace('_', '-')}}}") + _bracketed(", ".join(texts))


def _environment(name: str, rows: list[list[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _applied(term: Term, texts: list[str]) -> str:
    head = term.data
    name, *rest = str(head.name).split("#")
    indices, texts = texts[: len(rest)], texts[len(rest) :]
    name += "".join(f"{{{index}}}{after}" for index, after in zip(indices, rest, strict=True))
    if re.fullmatch(r"[A-Za-z ]{2,}", name):
        name = rf"\operatorname{{{name}}}"
    if not texts:
        return name
    split = 1 if head.kind == "density" else len(texts) - head.given
    halves = (", ".join(half) for half in (texts[:split], texts[split:]) if half)
    return name + _bracketed(("; " if head.kind == "density" else r" \mid ").join(halves))
