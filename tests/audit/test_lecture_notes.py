import pytest

from benchmarks.lecture_notes import NOTES, results
from verify.kernel.verdicts import HOLDS, Verdict


@pytest.mark.parametrize("note", NOTES, ids=lambda note: note.stem)
def test_correct_notes_raise_no_alarm(note):
    found = results(note)
    assert [result.text for result in found if result.verdict is Verdict.REFUTED] == []
    assert sum(result.verdict in HOLDS for result in found) >= 5
