"""Reports written out by hand, so that the formats are tested apart from the engines."""

from dataclasses import replace

from verify.diagnostics import Diagnostic, Span
from verify.kernel.verdicts import Verdict
from verify.results import EngineResult, Fix, Plot, Report, Result

WRONG_ROW = "  (x + 1)^2 &= x^2 - 2x + 1"

HOSTILE = [
    "<script>document.title='taken'</script>",
    '"><img src=x onerror=alert(1)></noscript></details>',
    "]]>",
    "\n::error::forged\r::error::forged ##[error]forged",
    "[click](javascript:alert(1)) <javascript:alert(1)>",
    "\\href{javascript:alert(1)}{x} \\text{<script>}",
    "\x1b[2J\x1b]0;title\x07\x9b31m\x00\u202e",
    "` ``` | \\| **bold** <b> `<i>`",
    "\udcff%0A,line=9",
]


def link(line, verdict, text="a + b = b + a", file="notes.tex", **more):
    return Result(file, line, line, f"link-{line}", text, verdict, latex=text, **more)


def wrong_link(line=4, file="notes.tex"):
    text = "(x + 1)^2 = x^2 - 2x + 1"
    sign = Span(file, line, WRONG_ROW.index("-") + 1, line, WRONG_ROW.index("-") + 2)
    points = [step / 4 for step in range(-8, 9)]
    return link(
        line,
        Verdict.REFUTED,
        text,
        file,
        column=3,
        end_column=len(WRONG_ROW) + 1,
        passed=False,
        blame="origin",
        counterexample={"x": "1"},
        sides=["4", "0"],
        excerpt=[WRONG_ROW],
        fix=Fix("change `-` to `+`", text.replace("-", "+"), Verdict.PROVED, sign, "-", "+"),
        plot=Plot("x", points, [(x + 1) ** 2 for x in points], [(x - 1) ** 2 for x in points]),
    )


def audit_report():
    return Report(
        "audit",
        [
            link(2, Verdict.DEFINITION, r"\bar{x} = \frac{1}{n} \sum_{i=1}^n x_i"),
            link(3, Verdict.PROVED),
            wrong_link(),
            link(5, Verdict.UNREAD, r"\mystery{x} = 1", reason=r"unknown command: `\mystery`"),
            link(6, Verdict.UNKNOWN, "u = 2v", reason="does not follow: perhaps a premise", suspicion=0.2),
            link(7, Verdict.UNKNOWN, "p = 3q", reason="does not follow: one edit mends it", suspicion=0.7),
        ],
        warnings=[Diagnostic("notes.tex", 9, 2, "this `(` is never closed", code="open-bracket", excerpt="$(a$")],
    )


def claim(line, id, text, verdict, expect="holds", **more):
    return Result("ols.yaml", line, line, id, text, verdict, expect=expect, **more)


def check_report():
    sizes = [{"m": m, "p": p} for m in (1, 2, 3) for p in (1, 2, 3) if m * p < 9]
    engines = {
        "hypothesis": EngineResult(Verdict.TESTED, cases=200),
        "z3": EngineResult(Verdict.BOUNDED, sizes=sizes),
        "prover": EngineResult(Verdict.PROVED),
    }
    steps = [
        claim(9, "expand.1", "(a + b)^2 = (a + b)(a + b)", Verdict.PROVED),
        claim(10, "expand.2", "(a + b)^2 = a^2 + b^2", Verdict.REFUTED, passed=False, blame="origin"),
    ]
    commute = {"A": [["0", "1"], ["0", "0"]], "B": [["1/2", "0"], ["0", "0"]]}
    return Report(
        "check",
        [
            claim(3, "null", "null(X'X) = null(X)", Verdict.PROVED, engines=engines, explanation=["Use `X v = 0`."]),
            claim(5, "commute", "A B = B A", Verdict.REFUTED, "refuted", counterexample=commute),
            claim(8, "expand", "", Verdict.REFUTED, passed=False, steps=steps),
        ],
    )


def hostile_report(command, text):
    """The text stands wherever a user's words can."""
    result = replace(
        wrong_link(file=text),
        id=text,
        text=text,
        latex=text if command == "audit" else None,
        expect=None if command == "audit" else "holds",
        title=text,
        note=text,
        source=text,
        reason=text,
        excerpt=[text],
        counterexample={text: text},
        sides=[text, [text]],
        conditions=[text],
        given=[text],
        reading=[text],
        explanation=[text, f"`{text}`"],
        engines={"z3": EngineResult(Verdict.UNKNOWN, reason=text, sizes=[{text: 1}])},
        fix=Fix(text, text + "!", Verdict.PROVED, Span(text, 4, 1, 4, 2), text, text),
        plot=Plot(text, [0, 1], [0, 1], [1, 0]),
    )
    unread = replace(result, verdict=Verdict.UNREAD, passed=True, file=text + "2")
    problem = Diagnostic(text, 1, 1, text, text, excerpt=text)
    return Report(command, [result, unread], [problem], [problem])


def book_report(pages, links_on_a_page):
    verdicts = [Verdict.PROVED, Verdict.DEFINITION, Verdict.TESTED, Verdict.UNKNOWN, Verdict.PROVED, Verdict.UNREAD]
    results = []
    for page in range(pages):
        file = f"book/page-{page:03}.md"
        for line in range(1, links_on_a_page + 1):
            text = rf"\sum_{{i=1}}^n (y_i - \hat{{\mu}})^2 = \frac{{{page}}}{{\sigma^2}} y^\top y + {line} k_{{{page}}}"
            is_wrong = line == 7 and page % 20 == 0
            verdict = verdicts[line * (page + 1) % 7 % len(verdicts)]
            results.append(wrong_link(line, file) if is_wrong else link(line, verdict, text, file))
    return Report("audit", results)
