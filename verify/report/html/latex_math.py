"""LaTeX as MathML. It sets what was written and asks for no meaning, so it also serves formulas that were not read."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from functools import cache
from html.entities import html5

from verify.diagnostics import FormulaError
from verify.report.html.elements import Html, tag
from verify.report.html.mathml import (
    Stretch,
    accented,
    fenced,
    highlighted,
    identifier,
    infix,
    operator,
    row,
    space,
    table,
)


def _named(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# HTML's entities bear TeX's names for most signs. These are missing there, or mean something else.
_SIGNS = _named(
    r"""cdot ⋅ circ ∘ infty ∞ partial ∂ neq ≠ to → gets ← implies ⟹ impliedby ⟸ ldots … dots … dotsc … dotso …
    cdots ⋯ dotsb ⋯ dotsm ⋯ vdots ⋮ ddots ⋱ land ∧ lor ∨ neg ¬ lnot ¬ exists ∃ epsilon ϵ varepsilon ε phi ϕ varphi φ
    lvert | rvert | lVert ‖ rVert ‖ | ‖ { { } } % % & & # # $ $ _ _ intercal 𝖳 top 𝖳 ast ∗ star ⋆ colon : iint ∬
    coloneqq ≔ eqqcolon ≕ triangleq ≜ backslash \ sharp ♯ - − ' ′ * ∗ succeq ⪰ preceq ⪯ bullet •"""
)
_INFIXES = frozenset("=<>≤≥≠≈∼∝≡⇒⇔⟹⟺≔+−")
_LETTER_LIKE = frozenset("∞∂∇…⋯⋮⋱∅′⊥%")
_ACCENTS = _named("hat ˆ widehat ˆ bar ¯ overline ¯ tilde ˜ widetilde ˜ dot ˙ ddot ¨ vec \u20d7 check ˇ breve ˘")
_FONTS = _named(
    """mathbf BOLD bf BOLD boldsymbol BOLD-ITALIC bm BOLD-ITALIC pmb BOLD-ITALIC mathbb DOUBLE-STRUCK
    mathbbm DOUBLE-STRUCK mathcal SCRIPT cal SCRIPT mathscr SCRIPT mathfrak FRAKTUR mathsf SANS-SERIF mathtt MONOSPACE
    mathrm upright rm upright mathit italic mathop italic mathrel italic mathbin italic boxed italic"""
)
_FONT_SWITCHES = ("bf", "rm", "cal")
_SPACES = {",": 0.17, ":": 0.22, ";": 0.28, " ": 0.3, "\n": 0.3, "~": 0.3, "\\": 0.5, "quad": 1.0, "qquad": 2.0}
_MATRICES = {"bmatrix": "[]", "pmatrix": "()", "vmatrix": "||", "Vmatrix": "‖‖", "Bmatrix": "{}", "cases": "{"}
_FUNCTION = re.compile(r"(arc)?(sin|cos|tan|cot|sec|csc)h?|exp|log|ln|det|dim|ker|arg|gcd|deg|Pr|b?mod")
_LIMITED = re.compile(r"lim(sup|inf)?|(arg)?(max|min)|sup|inf")
_TEXT = re.compile(r"text(rm|bf|it|sf|tt|normal)?|mbox|hbox|emph")
_SILENT = re.compile(r"&|\\(!|[bB]igg?[lrm]?|(no)?limits|(display|text|script)style|middle|nonumber|notag|hline)")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[0-9]+(?:\.[0-9]+)?|\S", re.DOTALL)


def latex_pieces(text: str, mark: Stretch | None) -> list[Html]:
    return _Setter(text, mark).sequence("")


@cache
def _symbol(token: str, font: str) -> Html | None:
    word = token.removeprefix("\\")
    if word in _SPACES and (token != word or token == "~"):
        return space(_SPACES[word])
    if _FUNCTION.fullmatch(word):
        return _function(word)
    if _LIMITED.fullmatch(word):
        return tag("mo", word, movablelimits="true", lspace="0.1em", rspace="0.17em")
    if token[0].isdigit():
        return tag("mn", "".join(_in_font(digit, font) for digit in token))
    sign = token if token in ("|", "_") else _SIGNS.get(word) or (html5.get(f"{word};") if token != word else token)
    if sign is None:
        return None
    if sign.isalpha() or sign in _LETTER_LIKE:
        return tag("mi", sign, mathvariant="normal") if font == "upright" else identifier(_in_font(sign, font))
    if sign in "|‖":
        return tag("mo", sign, stretchy="false", lspace="0.05em", rspace="0.05em")
    return operator(sign)


def _function(name: str) -> Html:
    return row(space(0.1), tag("mi", name, mathvariant="normal"), space(0.15))


def _fraction(top: Html, bottom: Html, is_binomial: bool) -> Html:
    return fenced("(", tag("mfrac", top, bottom, linethickness="0"), ")") if is_binomial else tag("mfrac", top, bottom)


def _in_font(character: str, font: str) -> str:
    """Browsers have dropped `mathvariant`, so a letter is replaced by Unicode's letter in that font."""
    letter = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(character[0], ""))
    style = font.replace("BOLD-", "BOLD ")
    for name in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}") if font.isupper() else ():
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return character


class _Setter:
    def __init__(self, text: str, mark: Stretch | None) -> None:
        self.text, self.mark = text, mark
        self.font = ""
        self.move_to(0)

    def move_to(self, position: int) -> None:
        self.position = position
        self.upcoming = _TOKEN.search(self.text, position)

    def peek(self) -> str:
        return self.upcoming[0] if self.upcoming else ""

    def take(self, one_digit: bool = False) -> tuple[str, Stretch]:
        match = self.upcoming
        if match is None:
            raise FormulaError("the formula ends too soon", self.position, self.position)
        token = match[0][0] if one_digit and match[0][0].isdigit() else match[0]
        self.move_to(match.start() + len(token))
        return token, (match.start(), self.position)

    def sequence(self, *enders: str) -> list[Html]:
        """Up to one of the enders, which is left to be taken."""
        pieces: list[Html] = []
        follows_operand = False
        open_brackets = 0
        while (token := self.peek()) not in enders:
            if _SILENT.fullmatch(token):
                self.take()
                continue
            sign = _SIGNS.get(token.removeprefix("\\")) or html5.get(f"{token[1:]};", token)
            if sign in _INFIXES and (follows_operand or sign not in "+−"):
                piece = highlighted(infix(sign), self.take()[1], self.mark)
                pieces.append(Html(piece) if open_brackets > 0 else piece)  # no line breaks inside brackets
            elif sign in ("+", "−"):
                pieces.append(highlighted(tag("mo", sign, form="prefix"), self.take()[1], self.mark))
            else:
                pieces.append(self.scripted(row() if token in ("^", "_") else self.atom()))
            open_brackets += (sign in ("(", "[")) - (sign in (")", "]"))
            follows_operand = sign not in _INFIXES and sign not in ("(", "[", ",")
        return pieces

    def scripted(self, base: Html) -> Html:
        below: list[Html] = []
        above: list[Html] = []
        while (token := self.peek()) in ("^", "_", "'", "\\limits", "\\nolimits"):
            if token == "'":
                above.append(self.atom())
            elif self.take()[0] in ("^", "_"):
                (above if token == "^" else below).append(self.atom(one_digit=True))
        takes_limits = base.startswith(("<mo>∑", "<mo>∏", "<mo movablelimits", "<munder>"))
        kinds = ("munder", "mover", "munderover") if takes_limits else ("msub", "msup", "msubsup")
        scripts = [row(script) for script in (below, above) if script]
        return tag(kinds[bool(below) + 2 * bool(above) - 1], base, scripts) if scripts else base

    def argument(self) -> Html:
        return self.atom(one_digit=True)

    def group(self, closer: str) -> Html:
        font = self.font
        pieces = self.sequence(closer, "\\over", "\\choose")
        if (ender := self.take()[0]) != closer:
            pieces = [_fraction(row(pieces), self.group(closer), is_binomial=ender == "\\choose")]
        self.font = font
        return row(pieces)

    def literal(self) -> str:
        """The text between the braces that come next."""
        match = re.compile(r"\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}").match(self.text, self.position)
        if match is None:
            raise FormulaError("expected `{`", self.position, self.position)
        self.move_to(match.end())
        return match[1]

    def delimiter(self) -> str:
        token = self.take()[0]
        word = token[1:]
        return "" if token == "." else _SIGNS.get(word) or html5.get(f"{word};", token)

    def atom(self, one_digit: bool = False) -> Html:
        token, place = self.take(one_digit)
        if token == "{":
            return self.group("}")
        built = self.command(token[1:]) if token.startswith("\\") else None
        piece = built or (_symbol(token, self.font) if token != "}" else None)
        if piece is None:
            raise FormulaError(f"`{token}` is not typeset", *place)
        return highlighted(piece, place, self.mark)

    def command(self, name: str) -> Html | None:
        if name in _ACCENTS:
            return accented(self.argument(), _ACCENTS[name])
        if name in _FONTS:
            return self.in_font(name)
        if _TEXT.fullmatch(name):
            return tag("mtext", self.literal().replace(" ", "\N{NO-BREAK SPACE}"))
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac":
                return _fraction(self.argument(), self.argument(), is_binomial=False)
            case "binom" | "dbinom" | "tbinom":
                return _fraction(self.argument(), self.argument(), is_binomial=True)
            case "sqrt" if self.peek() == "[":
                self.take()
                degree = self.group("]")
                return tag("mroot", self.argument(), degree)
            case "sqrt":
                return tag("msqrt", self.argument())
            case "left":
                opener = self.delimiter()
                return fenced(opener, self.group("\\right"), self.delimiter())
            case "overset" | "stackrel" | "underset":
                script = self.argument()
                return tag("munder" if name == "underset" else "mover", self.argument(), script)
            case "underbrace" | "underline":
                return tag("munder", self.argument(), tag("mo", "⏟" if name == "underbrace" else "_"))
            case "operatorname":
                return _function(re.sub(r"\\[,;! ]", " ", self.literal()))
            case "not":
                return operator(unicodedata.normalize("NFC", self.delimiter() + "\N{COMBINING LONG SOLIDUS OVERLAY}"))
            case "eqref" | "ref":
                return tag("mtext", f"({self.literal()})")
            case "label" | "tag" | "hspace" | "phantom" | "hphantom" | "vphantom" | "color":
                self.literal()
                return row()
            case "begin":
                return self.environment(self.literal())
        return None

    def in_font(self, name: str) -> Html:
        outer, self.font = self.font, _FONTS[name]
        if name in _FONT_SWITCHES:
            return row()
        content = self.argument()
        self.font = outer
        return content

    def environment(self, name: str) -> Html:
        if name == "array":
            self.literal()
        rows: list[list[Html]] = [[]]
        ender = ""
        while ender != "\\end":
            rows[-1].append(row(self.sequence("&", "\\\\", "\\end")))
            ender = self.take()[0]
            if ender == "\\\\":
                rows.append([])
        if rows[-1] == [row()]:  # a last row may end in `\\` too
            rows.pop()
        self.literal()
        fences = _MATRICES.get(name, "")
        return fenced(fences[:1], table(rows, is_centred=name.endswith(("matrix", "array"))), fences[1:])
