"""The LaTeX commands that the lexer knows, and the token each one stands for."""

from __future__ import annotations

from verify.syntax.tokens import GREEK, PASTED_SIGNS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_spelling(table: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, spellings in table.items() for spelling in spellings.split()}


# Token kind: its spellings.
SIGNS = {sign: kind for sign, kind in PASTED_SIGNS.items() if sign not in "×→⊆ᵀ"} | _by_spelling(
    {
        "=": r"= \equiv ≡",
        ":=": r":= \coloneqq \coloneq \triangleq \doteq \defeq ≔ ≜",
        "=:": r"=: \eqqcolon",
        "!=": r"\neq \ne",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"\leq \le \leqslant \leqq <=",
        ">=": r"\geq \ge \geqslant \geqq >=",
        "~=": r"\approx \simeq \approxeq \cong \thickapprox",
        "~": r"\sim \thicksim ∼",
        "propto": r"\propto \varpropto ∝",
        "in": r"\in",
        "notin": r"\notin ∉",
        "subset": r"\subset \subseteq ⊂ ⊆",
        "to": r"\to \rightarrow \longrightarrow →",
        "related": r"\ll \gg \succ \succeq \prec \preceq \supset \supseteq \subsetneq \mapsto \leftarrow \gets \ni"
        r" \asymp \lesssim \gtrsim \nsim \uparrow \downarrow \longmapsto \longleftarrow ≪ ≫ ↦ ←",
        "perp": r"\perp \bot ⊥",
        "->": r"\Rightarrow \implies \Longrightarrow \therefore",
        "<-": r"\Leftarrow \impliedby \Longleftarrow \because",
        "<->": r"\Leftrightarrow \iff \Longleftrightarrow \leftrightarrow \longleftrightarrow",
        "and": r"\land \wedge",
        "or": r"\lor \vee",
        "not": r"\neg \lnot",
        "forall": r"\forall",
        "exists": r"\exists",
        "+": "+",
        "-": "-",
        "pm": r"\pm ±",
        "mp": r"\mp ∓",
        "*": r"* \ast",
        "cdot": r"\cdot \cdotp \centerdot · ⋅",
        "times": r"\times ×",
        "/": r"/ \div \slash",
        "otimes": r"\otimes ⊗",
        "operation": r"\circ \odot \oplus \bmod \mod ∘ ⊙",
        "setop": r"\cup \cap \setminus \backslash ∪ ∩",
        "mark": r"\bullet \star \dagger \top \intercal \# • †",
        "dots": r"\ldots \dots \cdots \dotsc \dotsb \dotsm \dotso \hdots \vdots \ddots ... … ⋯ ⋮ ⋱",
        "'": r"' \prime",
        "%": r"\% %",
        "(": r"( \lparen",
        ")": r") \rparen",
        "[": r"[ \lbrack",
        "]": r"] \rbrack",
        r"\{": r"\{ \lbrace",
        r"\}": r"\} \rbrace",
        "⟨": r"\langle ⟨",
        "⟩": r"\rangle ⟩",
        "⌊": r"\lfloor ⌊",
        "⌋": r"\rfloor ⌋",
        "⌈": r"\lceil ⌈",
        "⌉": r"\rceil ⌉",
        "|": r"| \vert",
        "|(": r"\lvert",
        "|)": r"\rvert",
        "mid": r"\mid ∣",
        "||": r"|| \| \Vert \parallel ‖ ∥",
        "||(": r"\lVert",
        "||)": r"\rVert",
        "_": r"_ \_",
        ":": r": \colon",
        "row": r"\\ \cr \newline",
        "quad": r"\quad \qquad",
        "frac": r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
        "binom": r"\binom \dbinom \tbinom",
        "over": r"\over",
        "choose": r"\choose",
        "sqrt": r"\sqrt √",
        "d": r"\partial ∂",
        "nabla": r"\nabla ∇",
        "inf": r"\infty ∞",
        "brace": r"\underbrace \overbrace \underbracket \overbracket",
        "overset": r"\overset \stackrel",
        "underset": r"\underset",
        **{sign: sign for sign in "{}^,;.!&"},
    }
)
# These keep their own text, which tells them apart within their kind.
LARGE_OPERATORS = _by_spelling(
    {
        "sum": r"\sum ∑",
        "prod": r"\prod ∏",
        "union": r"\bigcup",
        "intersection": r"\bigcap",
        "int": r"\int ∫",
        "iint": r"\iint ∬",
        "iiint": r"\iiint",
    }
)
ACCENTS = _by_spelling(
    {
        "hat": r"\hat \widehat",
        "bar": r"\bar \overline",
        "tilde": r"\tilde \widetilde",
        "vec": r"\vec \overrightarrow",
        **{name: "\\" + name for name in ("dot", "ddot", "check", "breve", "underline", "mathring")},
    }
)
LETTERS = {
    **{f"\\{name}": f"\\{name}" for name in GREEK.values()},
    **{letter: f"\\{name}" for letter, name in GREEK.items()},
    **{name: name for name in words(r"\varepsilon \vartheta \varphi \varrho \varsigma \varpi \ell \hbar \emptyset")},
    "ε": r"\varepsilon",
    "ϵ": r"\epsilon",
    "ϕ": r"\phi",
    "µ": r"\mu",
    "ℓ": r"\ell",
    r"\varnothing": r"\emptyset",
    **{sign: rf"\mathbb{{{letter}}}" for sign, letter in zip("ℝℕℤℚℂ", "RNZQC", strict=True)},
    **{f"\\{letter}": rf"\mathbb{{{letter}}}" for letter in "RNZ"},
}
FONTS = _by_spelling(
    {
        "mathbf": r"\mathbf \boldsymbol \bm \pmb \bold \mathbfit \symbf \bf",
        "mathcal": r"\mathcal \mathscr \cal",
        "mathbb": r"\mathbb \Bbb \mathds \mathbbm",
        "mathfrak": r"\mathfrak",
        "mathrm": r"\mathrm \operatorname \operatorname* \mathsf \mathtt \mathit \mathop \rm \sf \it",
    }
)
FONT_SWITCHES = words(r"\bf \cal \rm \sf \it")
TEXTS = words(r"\text \textrm \textit \textbf \textsf \texttt \textnormal \textup \mbox \hbox \emph \intertext")
REFERENCES = words(r"\eqref \ref \cref \Cref \autoref")
SIZERS = frozenset(f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m"))
IGNORED = words(
    r"\, \; \: \! \> \/ ~ \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag"
    r" \thinspace \medspace \thickspace \enspace \space \negthinspace \hline \hfill \allowbreak \displaybreak \strut"
    r" \mathstrut \small \large \Large \normalsize \footnotesize \qed \qedhere \square \blacksquare \Box \boxed \smash"
    r" \mathrel \mathbin \mathord \mathclap \mathllap \mathrlap \ensuremath \cancel \bcancel \substack \lefteqn \$"
    r" \shoveleft \shoveright \protect \relax"
)
IGNORED_WITH_ARGUMENT = words(
    r"\phantom \hphantom \vphantom \hspace \hspace* \vspace \mspace \color \textcolor \label \tag \tag* \cline"
)
FUNCTION_COMMANDS = words(
    "exp log ln lg sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan det dim ker deg arg gcd Pr "
    "min max sup inf lim limsup liminf argmin argmax tr Tr rank diag sgn Var Cov Corr E Re Im"
)
# Runs of letters that mean one thing even when typed with no `\mathrm`.
BARE_FUNCTIONS = words(
    "exp log ln sin cos tan tanh det tr Tr trace rank diag vec Var var Cov cov Corr corr Pr min max lim argmin argmax "
    "erf Bias bias logit sd se SS MS LL Bin Poisson Beta Gamma Bernoulli Binomial Exp Uniform Normal SE SD KL"
)
BARE_NAMES = words("RSS TSS ESS SSE SSR SST MSE MSR RMSE AIC BIC MLE OLS MAP ELBO")

# Environments that only lay rows out, and the brackets that the others draw.
LAYOUTS = words(
    "split aligned align alignat alignedat gathered gather eqnarray equation multline multlined flalign subarray"
)
GRIDS = words("matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix psmallmatrix bsmallmatrix array")
CASES = words("cases dcases rcases")

OPENERS = {"(": ")", "[": "]", "{": "}", r"\{": r"\}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|(": "|)", "||(": "||)"}
OPENERS["begin"] = "finish"
CLOSERS = frozenset(OPENERS.values())
RELATIONS = words("= := =: != < > <= >= ~= ~ propto in notin subset to related perp")

# What the words in a `\text` say about the statement that follows.
CONNECTIVES = {
    "and": words("and but also while"),
    "or": words("or"),
    "implies": words("so thus hence therefore then implies"),
    "iff": words("iff i.e. ie equivalently"),
    "where": words("where with"),
    "if": words("if when whenever given provided unless s.t. such subject since because as otherwise else"),
    "for": words("for"),
}
