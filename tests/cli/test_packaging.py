"""The GitHub Action, the pre-commit hooks and the CI recipes. `tests/installed.sh` tries real installs."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import yaml

from verify.cli.arguments import parse
from verify.documents.reading import READERS

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def test_the_action_takes_its_inputs_as_data(project):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    name = "-$(touch taken) `touch taken`; *.md"
    Path("notes.md").rename(name)
    (project / "verify").symlink_to(Path(sys.executable).parents[1])
    inputs = {"command": "audit", "paths": f"{name}\n", "args": "--jobs 1\n--report json=$(id).json"}
    step = ACTION["runs"]["steps"][-1]
    environment = {key: inputs[re.search(r"inputs\.(\w+)", value)[1]] for key, value in step["env"].items()}
    environment |= {"RUNNER_TEMP": str(project), "GITHUB_STEP_SUMMARY": "summary"}
    shell = ["bash", "-eo", "pipefail", "-c", step["run"]]
    done = subprocess.run(shell, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.startswith(f"::error file={name},line=9,")
    assert "1 wrong step" in Path("summary").read_text()
    assert Path("$(id).json").exists()
    assert not Path("taken").exists()
    assert not Path(".verify_cache").exists()


def test_the_hook_covers_every_kind_of_document_but_plain_text():
    audit, check = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert {suffix for suffix in READERS if not re.search(audit["files"], f"a{suffix}")} == {".txt", ".text"}
    assert re.search(check["files"], "book/claims/a.yml")
    assert not re.search(check["files"], ".gitlab-ci.yml")


def test_the_recipes_use_real_flags_and_inputs():
    page = (ROOT / "docs/ci.md").read_text()
    commands = re.findall(r"^ *- (?:run: )?verify (.+)", page, re.MULTILINE)
    assert len(commands) >= 3
    for command in commands:
        assert parse(shlex.split(re.sub(r"\$\w+", "1", command))).paths
    for name in ACTION["inputs"]:
        assert f"| `{name}` |" in page
