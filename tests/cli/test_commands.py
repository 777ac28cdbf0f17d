import json
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml

from verify.cli.arguments import options_from, parse
from verify.options import Options
from verify.run import check

QUICK = "--engine hypothesis --engine prover --fast -j1"


def test_flags_become_options():
    def options(command):
        return options_from(parse(command.split()))

    assert options("check a") == Options(cache=Path(".verify_cache"))
    assert options(
        "check a -j2 --seed 5 --no-cache --engine z3 --engine z3 --fast --require proved --certificates c --shard 2/3"
    ) == Options(2, 5, shard=(2, 3), engines=("z3",), fast=True, require="proved", certificates=Path("c"))
    assert options("audit a --macros m.tex --follow-outside --timeout 1.5 --cache-dir c") == Options(
        cache=Path("c"), timeout=1.5, macros=(Path("m.tex"),), follow_outside=True
    )


@pytest.mark.parametrize(
    "flags",
    [
        "--jobs 0",
        "--shard 3/2",
        "--shard 0/2",
        "--timeout nan",
        "--report pdf=a.pdf",
        "--engine guess",
        "--diff --format json",
        "--shard 1/2 --write-baseline b.json",
    ],
)
def test_bad_usage_exits_2(verify, flags):
    status, out, err = verify(f"check claims.yaml {flags}")
    assert (status, out) == (2, "")
    assert "error:" in err


def test_one_run_writes_several_formats(verify):
    status, out, err = verify(f"check claims.yaml {QUICK} --format json --report html=out/r.html --report junit=r.xml")
    assert (status, err) == (1, "")
    assert [result["verdict"] for result in json.loads(out)["results"]] == ["proved", "refuted", "conditional"]
    assert Path("out/r.html").read_text().startswith("<!doctype html>")
    assert 'failures="1"' in Path("r.xml").read_text()


def test_the_suffix_of_the_output_picks_the_format(verify):
    status, out, err = verify("audit notes.md -j1 --output r.sarif")
    assert (status, out, err) == (1, "", "1 wrong step. The report is in r.sarif.\n")
    assert json.loads(Path("r.sarif").read_text())["version"] == "2.1.0"


def test_bad_input_outranks_a_false_claim_and_keeps_the_results(verify):
    status, out, _ = verify(f"check claims.yaml missing.yaml {QUICK}")
    assert status == 2
    assert "missing.yaml" in out
    assert "error[false-claim]: slip" in out


def test_a_crash_exits_3_and_replaces_a_passing_report(verify, monkeypatch):
    monkeypatch.setattr(check, "check", lambda *_: 1 / 0)
    Path("r.json").write_text("all was well")
    status, _, err = verify("check claims.yaml -o r.json")
    assert status == 3
    assert "Traceback" not in err
    assert "ZeroDivisionError" in json.loads(Path("r.json").read_text())["faults"][0]["message"]


def test_a_report_never_overwrites_its_input(verify):
    before = Path("notes.md").read_text()
    assert verify("audit notes.md -o ./notes.md")[0] == verify("extract notes.md -o notes.md")[0] == 2
    assert Path("notes.md").read_text() == before


def test_a_report_that_cannot_be_written_does_not_hold_up_the_rest(verify):
    status, out, err = verify("audit notes.md -j1 --report html=notes.md/r.html")
    assert status == 2
    assert "error[wrong-step]" in out
    assert "cannot write" in err


def test_a_baseline_lets_only_new_findings_fail(verify):
    notes = Path("notes.md")
    assert verify("audit notes.md -j1 --write-baseline known.json")[0] == 0
    notes.write_text("A new first paragraph.\n\n" + notes.read_text())
    assert verify("audit notes.md -j1 --baseline known.json")[0] == 0
    notes.write_text(notes.read_text() + "\nAlso $12 \\cdot 12 = 154$.\n")
    status, out, _ = verify("audit notes.md -j1 --baseline known.json")
    assert (status, out.count("error[")) == (1, 1)
    assert verify("audit notes.md --baseline missing.json")[0] == 2


@pytest.mark.parametrize("command", ["audit notes.md -j1", f"check claims.yaml {QUICK}"])
def test_the_patch_mends_a_file_saved_on_windows(verify, command):
    file = Path(command.split()[1])
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    status, patch, _ = verify(f"{command} --diff")
    assert status == 1
    subprocess.run(["git", "apply"], input=patch.encode(), check=True, capture_output=True)
    assert verify(command)[0] == 0


@pytest.mark.parametrize("command", ["audit . -j1", f"check . {QUICK}"])
def test_merged_shards_and_a_cached_run_equal_a_plain_run(verify, command):
    Path("z.md").write_text("Clearly $2 + 2 = 4$, and $(1 + 2$.")
    Path("a.yaml").write_text("claims:\n- {id: one, claim: 1 = 1}\n- {id: bad, claim: 1 = }\n")
    plain = verify(f"{command} --no-cache --format json")
    report = json.loads(plain[1])
    assert (len({result["file"] for result in report["results"]}), report["faults"]) == (2, [])
    for index in (1, 2, 3):
        verify(f"{command} --shard {index}/3 -o {index}.json")
    assert verify("merge 3.json 1.json 2.json --format json") == plain
    assert verify(f"{command} --format json") == plain
    assert "shard 3/3 is missing" in verify("merge 1.json 2.json")[1]


@pytest.mark.parametrize("content", ["", "[]", '{"schema": 2}', '{"schema": 1, "command": "check", "results": [{}]}'])
def test_merge_refuses_what_is_not_a_report(verify, content):
    Path("r.json").write_text(content)
    status, out, _ = verify("merge r.json")
    assert status == 2
    assert "a JSON report" in out


def test_explain(verify):
    status, out, _ = verify("explain claims.yaml square --engine prover")
    assert (status, out.splitlines()[0]) == (0, "proved: square (claims.yaml:4)")
    assert "  1. " in out
    assert "counterexample" in verify("explain notes.md 9")[1]
    status, _, err = verify("explain claims.yaml nothing")
    assert status == 2
    assert "no claim has the id `nothing`" in err


def test_certificates_are_replayed(verify):
    Path("one.yaml").write_text("let: {s: real}\nclaims:\n- {id: one, claim: s + s = 2 s}\n")
    assert verify("check one.yaml --engine prover --certificates proofs")[0] == 0
    status, out, _ = verify("replay one.yaml --certificates proofs")
    assert status == 0
    assert "1 proved" in out


def test_what_is_extracted_can_be_checked(verify):
    assert verify("extract notes.md -o steps.yaml")[0] == 0
    status, out, _ = verify(f"check steps.yaml {QUICK}")
    assert status == 1
    assert "1 refuted" in out


def test_the_schemas_fit_a_claim_file_and_its_report(verify):
    schemas = json.loads(verify("schema")[1])
    assert json.loads(verify("schema claims")[1]) == schemas["claims"]
    jsonschema.validate(yaml.safe_load(Path("claims.yaml").read_text()), schemas["claims"])
    jsonschema.validate(json.loads(verify(f"check claims.yaml {QUICK} --format json")[1]), schemas["report"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"command": "check", "results": [{"verdict": "fine"}]}, schemas["report"])
