"""Baselines, patches, merging, and files written whole."""

import errno
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from tests.report.samples import WRONG_ROW, audit_report, check_report, wrong_link
from verify.diagnostics import Diagnostic, InputError
from verify.report import baseline, render
from verify.report.files import write_whole
from verify.report.merge import merge
from verify.report.patch import make_patch
from verify.results import Report


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def against(earlier, later):
    path = Path("baseline.json")
    write_whole(path, baseline.dumps(earlier, path))
    baseline.apply(baseline.load(path), later)
    return later


def links(*results):
    return Report("audit", list(results))


def test_a_moved_and_rewrapped_finding_stays_old():
    moved = replace(wrong_link(line=70), id="other", text="(x+1)^2\n   = x^2 - 2x + 1")
    report = against(links(wrong_link()), links(moved))
    assert (report.exit_status, moved.baselined, moved.verdict) == (0, True, "refuted")
    assert render(report).endswith("No new wrong step found; 1 known finding in the baseline.\n")


def test_a_wrong_row_that_breaks_two_links_is_one_finding():
    def report():
        echo = replace(wrong_link(), text="x^2 - 2x + 1 = y", column=16, end_line=5, blame="inherited", fix=None)
        return links(wrong_link(), echo)

    assert render(report()).count("error[") == 1
    assert render(report()).endswith("1 wrong step.\n")
    assert against(report(), report()).exit_status == 0
    later = report()
    later.results[1].line = 5
    assert render(later).count("error[") == 2


def test_a_changed_formula_or_a_second_copy_is_new():
    assert against(links(wrong_link()), links(replace(wrong_link(), text="1 = 2"))).exit_status == 1
    report = against(links(wrong_link()), links(wrong_link(), wrong_link(line=9)))
    assert [result.passed for result in report.results] == [True, False]


def test_a_finding_may_move_to_another_file_but_not_be_copied_there():
    assert against(links(wrong_link()), links(wrong_link(file="renamed.tex"))).exit_status == 0
    Path("notes.tex").touch()  # still there, and not looked at in this run
    assert against(links(wrong_link()), links(wrong_link(file="copy.tex"))).exit_status == 1


def test_a_baseline_serves_from_another_folder(monkeypatch):
    Path("book").mkdir()
    Path("book/notes.tex").touch()
    against(links(wrong_link(file="book/notes.tex")), links())
    monkeypatch.chdir("book")
    report = links(wrong_link())
    baseline.apply(baseline.load(Path("../baseline.json")), report)
    assert report.exit_status == 0


def test_a_claim_passes_once_all_its_failing_steps_are_known():
    assert against(check_report(), check_report()).exit_status == 0
    worse = check_report()
    worse.results[2].steps[0].passed = False
    assert against(check_report(), worse).exit_status == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"baseline": 2}', "version 2"), ("[1", "not a baseline"), ('{"baseline": 1, "findings": [3]}', "must list")],
)
def test_a_bad_baseline_is_refused(content, cause):
    Path("baseline.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        baseline.load(Path("baseline.json"))


@pytest.mark.parametrize("name", ["notes.tex", 'Café "notes"\x1b.tex'])
@pytest.mark.parametrize(
    ("start", "line_end", "last"), [("", "\n", "\n"), ("\ufeff", "\r\n", "\r\n"), ("", "\n", ""), ("", "\r", "\r")]
)
def test_git_applies_the_patch_and_only_the_sign_changes(name, start, line_end, last):
    source = start + line_end.join([WRONG_ROW, "β \x0c \u2028", WRONG_ROW]) + last
    Path(name).write_bytes(source.encode())
    patch = make_patch(links(wrong_link(1, name), wrong_link(3, name), wrong_link(3, name)))
    assert Path(name).read_bytes() == source.encode()
    subprocess.run(["git", "apply"], input=patch.text.encode(), check=True, capture_output=True)
    assert Path(name).read_bytes() == source.replace("-", "+").encode()
    assert (patch.applied, patch.left) == (3, 0)


def test_a_fix_is_left_out_when_the_file_has_changed():
    Path("notes.tex").write_text(f"A new word {WRONG_ROW}\n")
    patch = make_patch(links(wrong_link(1), wrong_link(8), wrong_link(1, "gone.tex")))
    assert (patch.text, patch.left) == ("", 3)


def shards(report, count):
    parts = (replace(report, results=report.results[i::count], shard=(i + 1, count)) for i in range(count))
    return [(f"{index}.json", part) for index, part in enumerate(parts, 1)]


def test_merged_shards_are_the_plain_run():
    whole = replace(audit_report(), errors=[Diagnostic("bad.tex", 1, 1, "unreadable")])
    assert merge(shards(whole, 3)[::-1]) == whole


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (shards(audit_report(), 3)[:2], "shard 3/3 is missing"),
        (shards(audit_report(), 2) * 2, "given twice"),
        (shards(audit_report(), 2) + shards(audit_report(), 3)[2:], "is one of 2"),
        (shards(audit_report(), 2)[:1] + shards(check_report(), 2)[1:], "a report of `check`"),
        ([(f"{i}.json", replace(audit_report(), shard=(i, 2))) for i in (1, 2)], "was checked here and in"),
        (shards(Report("check"), 2), "no shard holds a claim"),
    ],
)
def test_shards_that_are_not_one_whole_run_are_an_error(parts, cause):
    merged = merge(parts)
    assert merged.exit_status == 2
    assert cause in merged.errors[0].message


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_earlier_report_and_nothing_else(mishap, raised, monkeypatch):
    def fail(descriptor):
        raise mishap

    Path("report.md").write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(Path("report.md"), "later")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"report.md": "earlier"}


def test_writing_keeps_a_link_and_its_file_mode():
    Path("real.md").touch(mode=0o600)
    Path("link.md").symlink_to("real.md")
    write_whole(Path("link.md"), "new")
    assert Path("link.md").is_symlink()
    assert (Path("real.md").read_text(), Path("real.md").stat().st_mode & 0o777) == ("new", 0o600)
