"""The lexer for LaTeX. It never fails on a command: what it does not know becomes an `unknown` token.

A `name` is one letter in canonical LaTeX (`x`, `\\beta`, `\\mathbf{x}`); a `word` is upright (`Var`, `log`).
"""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

from verify.diagnostics import MAX_FORMULA_TOKENS
from verify.syntax.latex import commands
from verify.syntax.latex.commands import ACCENTS, FONTS, LARGE_OPERATORS, LETTERS, SIGNS
from verify.syntax.tokens import COMBINING_ACCENTS, INVISIBLE, SUPERSCRIPTS, Token, finished

_THIN = r"\\[,;: ]"  # a space between groups of three digits
_FRACTION = rf"\.(?:[0-9]{{3}}{_THIN}(?=[0-9]+(?![0-9]*\.[0-9])))*[0-9]+"
_PIECE = re.compile(
    rf"""[\s{INVISIBLE}]*(?:
      (?P<letters>[A-Za-z]+)
    | (?P<scientific>(?<![\^_])(?:1|[0-9]\.[0-9]+)[eE][-+]?[0-9]{{1,2}}(?![0-9]))
    | (?P<number>[0-9]+(?:(?:\{{,\}}|{_THIN})[0-9]{{3}}(?![0-9]))*(?:{_FRACTION})?|(?<![\w.}})])\.[0-9]+)
    | (?P<command>\\(?:operatorname\*|hspace\*|tag\*|[A-Za-z]+|.)|:=|=:|<=|>=|\|\||\.\.\.|[^\s{INVISIBLE}])
    )""",
    re.VERBOSE | re.DOTALL,
)
_ONE_LETTER = re.compile(r"\s*(?:\{\s*([A-Za-z0-9]|\\[A-Za-z]+)\s*\}|([A-Za-z0-9]|\\[A-Za-z]+))")
_WORD = re.compile(r"[A-Za-z](?:[A-Za-z0-9.]|-(?=[A-Za-z]{2}))*")
_SPACING = re.compile(r"\\[,;:! ]|~|\\q?quad")
_ARGUMENT_FOLLOWS = re.compile(r"\s*(?:[(\[_]|\\left|\\[bB]ig)")
_EMPTY_GROUP = re.compile(r"\{\s*\}(?!\s*[_^])")
_CAPITALIZED_WORD = re.compile(r"[A-Z][a-z]?[aeiou][a-z]+")
_SIGN_LIKE_LETTERS = {r"\Sigma": "sum", "Σ": "sum", r"\Pi": "prod", "Π": "prod"}
_LOWER_LIMIT = re.compile(r"\s*(\^(\w|\{[^{}]*\}))?_\{\s*\w\s*=")
_IID = r"(?:\\(?:text|mathrm)\{\s*i\.?i\.?d\.?\s*\}|i\.?i\.?d\.?)"
_SAMPLING = re.compile(rf"_\{{{_IID}\}}|_?\s*{_IID}")
_ROW_GAP = re.compile(r"\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
_BLACKBOARD_WORDS = {"E": "E", "P": "Pr", "V": "Var"}
_NEGATED = {"=": "!=", "in": "notin"}
_BAR_SIDES = {("|", True): "|(", ("|", False): "|)", ("||", True): "||(", ("||", False): "||)"}
_RAISED = re.compile(f"[{re.escape(''.join(SUPERSCRIPTS))}]+|ᵀ")
_LOWERED = re.compile("[₀-₉ᵢⱼₖₙ]+")


def latex_tokens(text: str) -> list[Token]:
    return finished(_Lexer(text).run(), len(text))


class _Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.tokens: list[Token] = []
        self.fonts = [""]  # one for each open brace
        self.lefts: list[int] = []  # where each open `\left` stands among the tokens

    def run(self) -> list[Token]:
        while len(self.tokens) <= MAX_FORMULA_TOKENS and (match := _PIECE.match(self.text, self.position)):
            group = match.lastgroup or ""
            written, start, self.position = match[group], match.start(group), match.end()
            if group == "letters":
                self.letters(written, start)
            elif group == "scientific":  # while `2e-3` may be twice Euler's number, less 3
                self.add("number", f"{Decimal(written):f}", start)
            elif group == "number":
                self.add("number", re.sub(r"[^0-9.]", "", written), start)
            else:
                self.command(written, start)
        return [token for token in self.tokens if token.kind != "nothing"]

    def add(self, kind: str, text: str, start: int) -> None:
        self.tokens.append(Token(kind, text, start, self.position))

    def letters(self, run: str, start: int) -> None:
        is_wordlike = run in commands.BARE_FUNCTIONS or _CAPITALIZED_WORD.fullmatch(run)
        called = is_wordlike and _ARGUMENT_FOLLOWS.match(self.text, self.position)
        if called or run in commands.BARE_NAMES or (self.fonts[-1] == "mathrm" and len(run) > 1):
            self.word(run, start)
            return
        for offset, letter in enumerate(run, start):
            self.tokens.append(Token(*_in_font(letter, self.fonts[-1]), offset, offset + 1))

    def word(self, word: str, start: int) -> None:
        if self.tokens and self.tokens[-1].text == "arg" and word in ("min", "max"):
            self.add("word", "arg" + word, self.tokens.pop().start)
        elif word.lower() in _CONNECTIVE_WORDS:
            self.add("text", word, start)
        elif re.fullmatch("d[txyzuv]", word):
            self.add("d", "d", start)
            self.add("name", word[1], start)
        else:
            self.add("d" if word == "d" else "word", word, start)

    def command(self, written: str, start: int) -> None:
        if written in SIGNS:
            self.sign(SIGNS[written], written, start)
        elif written in _SIGN_LIKE_LETTERS and _LOWER_LIMIT.match(self.text, self.position):
            self.add("large", _SIGN_LIKE_LETTERS[written], start)
        elif written in (r"\xrightarrow", r"\xleftarrow"):
            self.braced()
            self.add("related", written, start)
        elif written in LETTERS:
            self.add(*_in_font(LETTERS[written], self.fonts[-1]), start)
        elif written in FONTS:
            self.font(written, start)
        elif written in (r"\left", r"\right", r"\middle") or written in commands.SIZERS:
            self.delimiter(written, start)
        elif written in commands.IGNORED or written[1:].isspace():
            pass
        elif written in ACCENTS:
            self.add("accent", ACCENTS[written], start)
        elif written in LARGE_OPERATORS:
            self.add("large", LARGE_OPERATORS[written], start)
        elif written[1:] in commands.FUNCTION_COMMANDS:
            self.word(written[1:], start)
        elif written in (r"\begin", r"\end"):
            self.environment(written == r"\begin", start)
        elif written in commands.TEXTS:
            self.prose(written, start)
        elif written in commands.REFERENCES:
            self.add("reference", self.braced(), start)
        elif written in commands.IGNORED_WITH_ARGUMENT:
            self.braced()
        elif written == r"\not":
            self.add("negation", written, start)
        else:
            self.pasted(written, start)

    def sign(self, kind: str, written: str, start: int) -> None:
        if kind == "{" and (empty := _EMPTY_GROUP.match(self.text, start)):
            self.position = empty.end()
            if self.tokens and self.tokens[-1].kind in ("^", "_"):
                self.tokens.pop()
            elif self.tokens and self.tokens[-1].kind in ("frac", "binom", "sqrt", "accent", "overset", "underset"):
                self.add("unknown", empty[0], start)
            return
        if kind == "{":
            self.fonts.append(self.fonts[-1])
        elif kind == "}" and len(self.fonts) > 1:
            self.fonts.pop()
        elif kind == "~" and (remark := _SAMPLING.match(self.text, self.position)):
            self.position = remark.end()
        elif kind == "row" and (gap := _ROW_GAP.match(self.text, self.position)):
            self.position = gap.end()
        elif self.tokens and self.tokens[-1].kind == "negation":
            kind, start = _NEGATED.get(kind, "related"), self.tokens.pop().start
        elif kind == "!" and self.tokens and self.tokens[-1].kind == "exists":
            kind, start = "unique", self.tokens.pop().start
        self.add(kind, written, start)

    def braced(self) -> str:
        """Takes the next `{...}` whole, and gives what is in it."""
        start = self.position
        while self.text[start : start + 1].isspace():
            start += 1
        if self.text[start : start + 1] != "{":
            return ""
        depth = 0
        for brace in re.compile(r"\\.|[{}]").finditer(self.text, start):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                self.position = brace.end()
                return self.text[start + 1 : brace.start()]
        return ""

    def font(self, written: str, start: int) -> None:
        font, resume = FONTS[written], self.position
        if written in commands.FONT_SWITCHES:
            self.fonts[-1] = font
            return
        single = _ONE_LETTER.match(self.text, resume)
        letter = single and (single[1] or single[2])
        if single and letter and (len(letter) == 1 or letter in LETTERS):
            self.position = single.end()
            self.add(*_in_font(LETTERS.get(letter, letter), "" if written == r"\mathit" else font), start)
            return
        content = _SPACING.sub("", self.braced()).strip()
        if font == "mathrm" and _WORD.fullmatch(content):
            self.word(content, start)
        elif font == "mathrm" and re.fullmatch(r"[A-Za-z. ]{5,}", content):
            self.add("text", content, start)
        elif font == "mathcal" and content.isalpha():
            self.add("name", rf"\mathcal{{{content}}}", start)
        elif content:
            self.position = self.text.index("{", resume) + 1
            self.add("{", "{", start)
            self.fonts.append(font)

    def prose(self, written: str, start: int) -> None:
        content = " ".join(_SPACING.sub(" ", self.braced()).split())
        if written == r"\textbf" and len(content) == 1:
            self.add(*_in_font(content, "mathbf"), start)
        elif _WORD.fullmatch(content):
            self.word(content, start)
        elif content in (",", ".", ";", "-", "+", "="):
            self.add(content, content, start)
        elif content:
            self.add("text", content, start)

    def environment(self, opens: bool, start: int) -> None:
        name = self.braced().strip().rstrip("*")
        if opens and name in ("array", "subarray", "alignat", "alignedat"):
            self.braced()
        self.add("begin" if opens else "finish", name, start)

    def delimiter(self, sizer: str, start: int) -> None:
        match = _PIECE.match(self.text, self.position)
        if match is None or (kind := SIGNS.get(match["command"] or "")) is None:
            return
        self.position = match.end()
        kind = {".": "nothing", "<": "⟨", ">": "⟩"}.get(kind, kind)
        if sizer in (r"\left", r"\right"):
            kind = _BAR_SIDES.get((kind, sizer == r"\left"), kind)
        if sizer == r"\left":
            self.lefts.append(len(self.tokens))
        elif sizer == r"\right" and self.lefts:
            kind = self.paired(self.lefts.pop(), kind, start)
        self.add(kind, kind, start)

    def paired(self, place: int, right: str, start: int) -> str:
        """The kind of a `\\right`, once it is seen beside its `\\left`: one of the two may be invisible."""
        if place >= len(self.tokens):
            return right
        left = self.tokens[place]
        if left.kind == "nothing" and right == "|)":
            if not self.text[self.position :].lstrip().startswith(("_", "^")):
                return "mid"
            self.tokens[place] = left._replace(kind="(")
            self.add(")", ")", start)
            return "bar"
        if right == "nothing" and left.kind == "|(":
            self.tokens[place] = left._replace(kind="mid")
        elif right == "nothing" and left.kind == r"\{" and place + 1 < len(self.tokens):
            grid = self.tokens[place + 1]
            if grid.kind == "begin":
                self.tokens[place] = left._replace(kind="nothing")
                self.tokens[place + 1] = Token("begin", "cases", left.start, grid.end)
        return right

    def pasted(self, written: str, start: int) -> None:
        """Unicode scripts, accents and letters."""
        script = _RAISED.match(self.text, start) or _LOWERED.match(self.text, start)
        plain = unicodedata.normalize("NFKC", written)
        if script:
            self.position = script.end()
            self.add("^" if script.re is _RAISED else "_", written, start)
            self.add("{", "{", start)
            for piece in re.findall(r"\d+|.", unicodedata.normalize("NFKC", script[0])):
                self.add(SIGNS.get(piece, "number" if piece.isdigit() else "name"), piece, start)
            self.add("}", "}", start)
        elif written in COMBINING_ACCENTS and self.tokens and self.tokens[-1].kind == "name":
            letter = self.tokens.pop()
            self.add("name", f"\\{COMBINING_ACCENTS[written]}{{{letter.text}}}", letter.start)
        elif plain in LETTERS or (len(plain) == 1 and plain.isalpha()):
            self.add("name", LETTERS.get(plain, plain), start)
        else:
            self.add("unknown", written, start)


_CONNECTIVE_WORDS = frozenset().union(*commands.CONNECTIVES.values())


def _in_font(letter: str, font: str) -> tuple[str, str]:
    """The kind and text of a letter or digit in this font."""
    if letter.isdigit():
        return ("name", r"\mathbf{1}") if letter == "1" and font in ("mathbf", "mathbb") else ("number", letter)
    if font == "mathrm" and len(letter) == 1:
        return "d" if letter == "d" else "word", letter
    if font == "mathbb" and letter in _BLACKBOARD_WORDS:
        return "word", _BLACKBOARD_WORDS[letter]
    return "name", letter if font in ("", "mathrm") else f"\\{font}{{{letter}}}"
