"""Audit the short lecture notes in benchmarks/notes: as they should be, and then with each slip in turn.

    python -m benchmarks.lecture_notes

A note marks a slip as `«right¦wrong»`. The notes and their labels were written by a model, partly to provoke false
alarms, and the audit has since been mended against them: they guard against relapses and measure nothing unseen.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from verify.audit.pages import audit_document
from verify.audit.settings import Settings
from verify.documents.reading import read_text
from verify.kernel.verdicts import HOLDS, Verdict
from verify.results import Result

NOTES = sorted((Path(__file__).parent / "notes").glob("*.in"))
_SLIP = re.compile("«(.*?)¦(.*?)»")


def results(note: Path, slip: int | None = None) -> list[Result]:
    """With the slip at that offset, if any, and no other."""
    text = _SLIP.sub(lambda mark: mark[2] if mark.start() == slip else mark[1], note.read_text(encoding="utf-8"))
    return audit_document(read_text(text, note.stem), Settings()).results


def outcomes(note: Path) -> Iterator[tuple[str, Result]]:
    correct = results(note)
    yield from (("false alarm", result) for result in correct if result.verdict is Verdict.REFUTED)
    unchanged = {(result.line, result.text) for result in correct}
    for mark in _SLIP.finditer(note.read_text(encoding="utf-8")):
        changed = [result for result in results(note, mark.start()) if (result.line, result.text) not in unchanged]
        if any(result.verdict is Verdict.REFUTED for result in changed):
            yield "slip caught", changed[0]
        else:
            yield "slip confirmed" if all(result.verdict in HOLDS for result in changed) else "slip missed", changed[0]


def main() -> None:
    counts: Counter[str] = Counter()
    for note in NOTES:
        for outcome, result in outcomes(note):
            counts[outcome] += 1
            if outcome != "slip caught":
                print(f"{note.name}:{result.line}: {outcome}: {result.text}")
    for outcome in ("slip caught", "slip missed", "slip confirmed", "false alarm"):
        print(f"{outcome}: {counts[outcome]}")


if __name__ == "__main__":
    main()
