"""The report for a terminal or a log.

No line starts with a user's text, since a CI runner obeys lines that start with `::`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from verify.kernel.verdicts import Verdict
from verify.report import View, summary
from verify.report.excerpts import underlined, width
from verify.report.findings import Finding, findings, notes, suspect_finding, suspects
from verify.report.wording import counted, engine_text, squeezed, verdict_text, visible
from verify.results import Report, Result

Paint = Callable[[str, str], str]  # the text and what it is, to the text as shown

_STYLES = {
    "error": "bold red",
    "warning": "bold yellow",
    "expected": "bold cyan",
    "known": "bold cyan",
    "passed": "bold green",
    "heading": "bold",
    "margin": "bold blue",
    Verdict.PROVED: "green",
    Verdict.BOUNDED: "green",
    Verdict.TESTED: "green",
    Verdict.REFUTED: "red",
    Verdict.CONDITIONAL: "yellow",
    Verdict.VACUOUS: "yellow",
}


def render(report: Report, view: View) -> str:
    paint = _painter(view)
    blocks: list[Iterable[str]] = []
    for file, results in summary.by_file(report.results).items():
        if report.command != "audit":
            blocks.append(_claim_table(file, results, paint))
        elif view.verbose:
            blocks.append(_link_list(file, results, paint))
    shown = [finding for finding in findings(report) if finding.level != "known" or view.verbose]
    if view.suspects:
        shown += map(suspect_finding, suspects(report))
    blocks += (_diagnostic(finding, paint) for finding in shown)
    blocks.append(_summary(report, view, paint))
    return _joined(blocks)


def render_findings(shown: Iterable[Finding], view: View) -> str:
    paint = _painter(view)
    return _joined(_diagnostic(finding, paint) for finding in shown)


def render_explanations(results: Iterable[Result], view: View) -> str:
    paint = _painter(view)
    return _joined(_explanation(step, paint) for result in results for step in result.steps or [result])


def _joined(blocks: Iterable[Iterable[str]]) -> str:
    text = "\n".join("".join(f"{line.rstrip()}\n" for line in block) for block in blocks)
    return text.replace("##[", "## [")  # the older form of a runner's commands, obeyed anywhere in a line


def _painter(view: View) -> Paint:
    if not view.colour:
        return lambda text, role: text
    from rich.color import ColorSystem
    from rich.style import Style

    return lambda text, role: Style.parse(_STYLES.get(role, "dim")).render(text, color_system=ColorSystem.STANDARD)


def _table(rows: list[list[tuple[str, str | None]]], paint: Paint) -> Iterator[str]:
    """Cells are a text and its role."""
    widths = [max(width(text) for text, _ in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(
            (paint(text, role) if role else text) + " " * (room - width(text)) for (text, role), room in cells
        )


def _claim_table(file: str, claims: list[Result], paint: Paint) -> Iterator[str]:
    engines = summary.engine_names(claims)

    def row(result: Result, indent: str) -> list[tuple[str, str | None]]:
        status = ("FAIL", "error") if not result.passed else ("old", "known") if result.baselined else ("ok", "passed")
        answers = [result.engines.get(name) for name in engines]
        return [
            status,
            (indent + visible(result.id), None),
            (result.verdict, result.verdict),
            *((engine_text(answer), answer.verdict if answer else "faint") for answer in answers),
        ]

    rows: list[list[tuple[str, str | None]]] = [
        [(visible(name), "faint") for name in ("", "claim", "verdict", *engines)]
    ]
    for claim in claims:
        rows += [row(claim, ""), *(row(step, "  ") for step in claim.steps)]
    yield paint(f"In {visible(file)}", "heading")
    yield from _table(rows, paint)


def _link_list(file: str, links: list[Result], paint: Paint) -> Iterator[str]:
    yield paint(f"In {visible(file)}", "heading")
    for link in links:
        yield f"{link.line:>5}  {paint(f'{link.verdict:<11}', link.verdict)}  {visible(squeezed(link.text))}"
        for label, note in notes(link):
            yield " " * 20 + paint(f"{label}: {visible(note)}", "faint")


def _diagnostic(finding: Finding, paint: Paint) -> Iterator[str]:
    rows = underlined(finding)
    if not rows and finding.result:
        rows = [(str(finding.result.line), visible(squeezed(finding.result.text)))]
    blank = " " * max((len(margin) for margin, _ in rows), default=1)
    label = paint(f"{finding.level}[{visible(finding.code)}]", finding.level)
    yield label + paint(f": {visible(finding.message)}", "heading")
    if finding.place:
        yield f"{blank}{paint('-->', 'margin')} {visible(finding.place)}"
    if rows:
        yield paint(f"{blank} |", "margin")
    for margin, source in rows:
        yield f"{paint(f'{margin:>{len(blank)}} |', 'margin')} {source if margin else paint(source, finding.level)}"
    for name, note in finding.notes:
        yield f"{blank} {paint('=', 'margin')} {paint(name, 'heading')}: {visible(note)}"


def _explanation(result: Result, paint: Paint) -> Iterator[str]:
    yield f"{paint(verdict_text(result), result.verdict)}: {visible(result.id)} ({visible(result.file)}:{result.line})"
    yield f"  | {visible(squeezed(result.text))}"
    for number, sentence in enumerate(result.explanation, 1):
        yield f"{number:>3}. {visible(sentence)}"
    if not result.explanation:
        for name, engine in result.engines.items():
            yield f"  = {name}: {engine_text(engine)}" + (f": {visible(engine.reason)}" if engine.reason else "")
    for label, note in notes(result):
        if label != "verdict":
            yield f"  = {paint(label, 'heading')}: {visible(note)}"


def _summary(report: Report, view: View, paint: Paint) -> Iterator[str]:
    if report.results and report.command == "audit":
        yield f"{summary.scope(report)}:"
        room = len(f"{len(report.results):,}")
        for name, count, share, verdicts in summary.coverage(report.results):
            if count != "0":
                detail = "" if name == "refuted" else paint(verdicts, "faint")
                yield f"  {count:>{room}} {name:<14} {share:>4}  {detail}"
        for number, reason in summary.reasons_unchecked(report.results):
            yield paint(f"  {'':>{room}}   {number:>{room},} {visible(reason)}", "faint")
        if not view.suspects and (doubted := suspects(report)):
            yield f"{counted(len(doubted), 'link')} failed without enough evidence: see --suspects."
    elif report.results:
        yield f"{summary.scope(report)}: {summary.tally(report.results)}."
    yield paint(summary.conclusion(report), "error" if report.exit_status else "passed")
