import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import jsonschema
import junitparser
import pytest
from markdown_it import MarkdownIt

from tests.report.samples import HOSTILE, audit_report, book_report, check_report, hostile_report, wrong_link
from verify.diagnostics import Diagnostic
from verify.report import FORMATS, View, render
from verify.report.json import json_schema, load
from verify.results import Report

every_hostile_report = pytest.mark.parametrize(
    "report", [hostile_report(command, text) for command in ("check", "audit") for text in HOSTILE]
)


def sarif_results(report):
    return json.loads(render(report, "sarif"))["runs"][0]["results"]


class Elements(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)

    def handle_starttag(self, name, attributes):
        self.found.append((name, dict(attributes)))


def test_text_points_at_the_token_to_change():
    assert (
        "error[wrong-step]: this step is false\n"
        " --> notes.tex:4:20\n"
        "  |\n"
        "4 |   (x + 1)^2 &= x^2 - 2x + 1\n"
        "  |                    ^\n"
        "  = counterexample: `x = 1`\n"
        "  = sides: left `4`, right `0`\n"
    ) in render(audit_report())


def test_text_gives_each_claim_a_line_with_its_engines_and_shows_expected_flaws():
    text = render(check_report())
    assert re.search(r"^ok +null +proved +tested \(200 cases\) +bounded \(8 sizes\) +proved$", text, re.MULTILINE)
    assert re.search(r"^FAIL +expand.2 +refuted", text, re.MULTILINE)
    assert "expected[false-claim]: commute" in text
    assert text.endswith("3 claims in 1 file: 1 proved, 2 refuted.\n1 claim did not come out as expected.\n")


def test_an_audit_says_what_was_not_checked_and_why():
    text = render(audit_report())
    assert re.search(r"3 not checked +50%", text)
    assert "2 unknown: does not follow\n" in text
    assert "1 unread: unknown command\n" in text


def test_suspects_are_listed_on_request_likeliest_first():
    assert "[suspect]" not in render(audit_report())
    assert re.findall(r"suspicion (\S+)\)", render(audit_report(), view=View(suspects=True))) == ["0.70", "0.20"]


def test_carets_stand_under_the_token_after_wide_characters_and_in_long_lines():
    excerpt = "x" * 500 + "数学\t= y"
    report = Report("check", errors=[Diagnostic("a.yaml", 1, excerpt.index("=") + 1, "here", excerpt=excerpt)])
    source, carets = render(report).splitlines()[3:5]
    assert len(source) < 120
    assert carets.index("^") == source.index("=") + 2


def test_colour_adds_nothing_but_colour():
    coloured = render(check_report(), view=View(colour=True))
    assert coloured != render(check_report()) == re.sub(r"\x1b\[[\d;]*m", "", coloured)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "github"])
def test_a_run_with_an_error_is_never_summed_up_as_passing(format):
    report = Report("check", check_report().results[:1], errors=[Diagnostic("b.yaml", 1, 1, "bad")])
    assert "1 error in the input" in render(report, format)
    assert "Every claim came out" not in render(report, format)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("command", ["check", "audit", "replay"])
def test_a_crash_alone_can_be_reported(format, command):
    assert "it broke" in render(Report(command, faults=[Diagnostic("", 0, 0, "it broke")]), format)


@pytest.mark.parametrize("report", [check_report(), audit_report(), hostile_report("check", HOSTILE[6])])
def test_json_fits_its_schema_and_reads_back(report, tmp_path):
    (tmp_path / "report.json").write_text(render(report, "json"))
    jsonschema.validate(json.loads(render(report, "json")), json_schema())
    assert load(tmp_path / "report.json") == report


def test_junit_reads_back():
    report = audit_report()
    report.errors.append(Diagnostic("other.tex", 1, 1, "cannot read the file"))
    notes, other = junitparser.JUnitXml.fromstring(render(report, "junit").encode())
    assert (notes.name, notes.tests, notes.failures, notes.errors, notes.skipped) == ("notes.tex", 6, 1, 0, 4)
    assert (other.tests, other.errors) == (1, 1)
    [failure] = [r for case in notes for r in case.result if isinstance(r, junitparser.Failure)]
    assert "change `-` to `+`" in failure.text


def test_junit_fails_a_claim_for_its_step_and_passes_an_expected_flaw():
    [suite] = junitparser.JUnitXml.fromstring(render(check_report(), "junit").encode())
    assert {case.name: case.is_passed for case in suite} == {"null": True, "commute": True, "expand": False}


def test_sarif_fits_the_oasis_schema(shared):
    validator = jsonschema.Draft7Validator(json.loads((shared / "formats/sarif-schema-2.1.0.json").read_text()))
    crash = Report("check", faults=[Diagnostic("", 0, 0, "crashed")])
    for report in (audit_report(), check_report(), crash, hostile_report("audit", HOSTILE[-1])):
        validator.validate(json.loads(render(report, "sarif")))


def test_sarif_carries_the_fix():
    [change] = sarif_results(audit_report())[0]["fixes"][0]["artifactChanges"]
    region = {"startLine": 4, "startColumn": 20, "endLine": 4, "endColumn": 21}
    assert change["replacements"] == [{"deletedRegion": region, "insertedContent": {"text": "+"}}]


def test_sarif_fingerprints_survive_a_move_and_tell_copies_apart():
    def fingerprints(*lines):
        found = sarif_results(Report("audit", [wrong_link(line) for line in lines]))
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in found]

    assert fingerprints(4, 9) == fingerprints(40, 90)
    assert len(set(fingerprints(4, 9))) == 2


def test_paths_for_a_code_host_start_at_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "book").mkdir()
    monkeypatch.chdir(tmp_path / "book")
    report = Report("audit", [wrong_link(file="a b,c.tex")])
    assert (
        sarif_results(report)[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "book/a%20b%2Cc.tex"
    )
    assert render(report, "github").startswith(
        "::error file=book/a b%2Cc.tex,line=4,endLine=4,col=20,endColumn=20,title=verify (wrong-step)::"
        "this step is false%0A"
    )


def test_markdown_fits_a_comment_and_keeps_the_failures_first():
    report = book_report(pages=1, links_on_a_page=5)
    report.results += [wrong_link(line) for line in range(1, 400)]
    comment = render(report, "markdown")
    assert len(comment) < 65_536 < len(render(report, "markdown", View(verbose=True)))
    assert "399 wrong steps" in comment[:100]
    assert "Cut to fit a comment" in comment


@every_hostile_report
def test_no_format_carries_a_control_character(report):
    for format in FORMATS:
        written = render(report, format, View(verbose=True, suspects=True))
        assert not re.search("[\x00-\x09\x0b-\x1f\x80-\x9f\u202e]", written), format
        assert written.encode().decode() == written


@every_hostile_report
def test_no_workflow_command_can_be_forged(report):
    text = render(report, "text", View(verbose=True))
    assert not re.search(r"^\s*::|##\[", text, re.MULTILINE)
    *annotations, _ = render(report, "github").splitlines()
    assert len(annotations) == 3
    for annotation in annotations:
        properties = annotation.split("::")[1].split(" ", 1)[1].split(",")
        assert [p.split("=")[0] for p in properties] == ["file", "line", "endLine", "col", "endColumn", "title"]


@every_hostile_report
def test_hostile_text_stays_text_in_xml_and_sarif(report):
    tags = {element.tag for element in ElementTree.fromstring(render(report, "junit").encode()).iter()}
    assert tags <= {"testsuites", "testsuite", "testcase", "failure", "error", "skipped", "system-out"}
    assert not any("](" in result["message"]["text"] for result in sarif_results(report))


@every_hostile_report
def test_hostile_text_stays_text_in_markdown(report):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page.validateLink = lambda address: True
    harmless = Elements(page.render(render(hostile_report(report.command, "word"), "markdown"))).found
    found = Elements(page.render(render(report, "markdown"))).found
    assert [name for name, _ in found if name != "code"] == [name for name, _ in harmless if name != "code"]


@every_hostile_report
def test_hostile_text_stays_text_in_html(report):
    found = Elements(render(report, "html")).found
    names = [name for name, _ in found]
    assert names.count("script") == 1
    assert "img" not in names
    for _, attributes in found:
        assert not any(key.startswith("on") or key == "src" for key in attributes)
        assert re.fullmatch(r"#r\d+", attributes.get("href", "#r1"))
