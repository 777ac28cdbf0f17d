"""Runs the commands and examples of the README and the manual.

A page is followed from top to bottom, in a scratch folder that holds copies of `claims/` and `examples/`.

| fence | what is done with it |
|---|---|
| `console` | Each `$ command` is run, and must print the lines under it. `...` skips text or lines. |
| `python` | It is run, as a doctest if it has `>>>`. |
| any with `title="FILE"` | It is written to that file. |
| `yaml` | It must parse. If it holds `claims`, it must pass `verify check`. |
| `json`, `toml` | It must parse. |
| `sh` | For installing and building, which CI does: the make targets and scripts that it names must exist. |

A command must exit 0, or N if it ends in `# exit N`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_RUN = ("text", "latex", "tex", "markdown", "md", "rst", "ini", "diff")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def shows(output, expected):
    """Whether the expected lines stand in the output in order. Runs of spaces count as one."""
    remaining = (" ".join(line.split()) for line in output.splitlines())
    for line in filter(None, (" ".join(line.split()) for line in expected.splitlines())):
        pattern = re.compile(".*".join(re.escape(part.strip()) for part in line.split("...")))
        if line != "..." and not any(map(pattern.fullmatch, remaining)):
            return False
    return True


def run(command, folder, expected=""):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("FORCE_COLOR", "PYTEST_"))}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    status = re.search(r"# exit (\d+)$", command)
    assert done.returncode == (int(status[1]) if status else 0), f"$ {command}\n{done.stdout}"
    assert shows(done.stdout, expected), f"$ {command}\n{done.stdout}\nThe page shows:\n{expected}"


def run_session(session, folder):
    before, *entries = re.split(r"^\$ ", session, flags=re.MULTILINE)
    assert not before.strip(), f"a console block starts with `$ `:\n{session}"
    for entry in entries:
        command, expected = re.split(r"(?<!\\)\n", entry, maxsplit=1)
        run(command, folder, expected)


def check_names(script):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(re.findall(r"\bmake ([\w-]+)", script)) <= set(targets), script
    for path in re.findall(r"(?<![\w/.])(?:benchmarks|tests|\.ci)/[\w./-]+", script):
        assert (ROOT / path).exists(), path


def follow(language, content, folder):
    match language:
        case "console":
            run_session(content, folder)
        case "python" | "pycon":
            (folder / "example").write_text(content, encoding="utf-8")
            run("python -m doctest example" if ">>>" in content else "python example", folder)
        case "yaml" if re.search(r"^claims:", content, re.MULTILINE):
            (folder / "example.yaml").write_text(content, encoding="utf-8")
            run("verify check --fast example.yaml", folder)
        case "yaml":
            yaml.compose(content)
        case "json":
            json.loads(content)
        case "toml":
            tomllib.loads(content)
        case "sh":
            check_names(content)
        case _:
            assert language in NOT_RUN, f"a code block needs a known language, not {language!r}:\n{content}"


@every_page
def test_commands_and_examples_run(page, tmp_path):
    for name in ("claims", "examples"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for fence in (token for token in tokens(page) if token.type == "fence"):
        if title := re.search(r'title="(.+?)"', fence.info):
            (tmp_path / title[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title[1]).write_text(fence.content, encoding="utf-8")
        else:
            follow(fence.info.partition(" ")[0], fence.content, tmp_path)


@every_page
def test_links_lead_somewhere(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    for address in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        assert "://" in address or (page.parent / address.partition("#")[0]).exists(), address


@pytest.mark.parametrize(
    ("expected", "is_shown"),
    [("one\nthree 3", True), ("o...\n...\n... 3", True), ("three 3\none", False), ("three", False), ("four", False)],
)
def test_output_must_match_in_order(expected, is_shown):
    assert shows("one\ntwo\nthree   3\n", expected) == is_shown
