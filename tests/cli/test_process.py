"""The command as a process: terminals, pipes and signals."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.report.samples import audit_report
from verify.report import render
from verify.version import __version__

VERIFY = [sys.executable, "-m", "verify"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's terminals and devices")


@pytest.fixture(autouse=True)
def stored_report(project):
    Path("r.json").write_text(render(audit_report(), "json"))


@contextmanager
def running(*arguments, **streams):
    """A process that is killed if the test would otherwise wait on it for ever."""
    with subprocess.Popen([*VERIFY, *arguments], **streams) as process:
        backstop = threading.Timer(120, process.kill)
        backstop.start()
        try:
            yield process
        finally:
            backstop.cancel()
            process.kill()


def on_a_terminal(*arguments, **environment):
    screen, terminal = os.openpty()
    shown = b""
    with running(*arguments, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"} | environment):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


def test_version_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *VERIFY[1:], "--version"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout == f"verify {__version__}\n"
    assert "argparse" in imported
    assert not imported & {"sympy", "z3", "hypothesis", "flint", "rich", "pydantic", "yaml", "pebble"}


@on_linux
def test_a_terminal_gets_progress_and_colour_unless_told_not_to():
    shown = on_a_terminal("check", "claims.yaml", "--engine", "prover")
    assert "Checking" in shown
    assert "\x1b[32mproved" in shown
    assert "\x1b" not in on_a_terminal("merge", "r.json", NO_COLOR="1")


def test_a_closed_pipe_is_quiet_and_keeps_the_exit_status():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*VERIFY, "merge", "r.json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@on_linux
def test_a_full_disk_under_standard_output_is_an_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*VERIFY, "merge", "r.json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "error[cannot-write]: cannot write to standard output: No space left on device\n"


@on_linux
def test_watch_runs_again_on_save_and_stops_on_ctrl_c():
    def next_run():
        return "".join(iter(lambda: process.stdout.readline() or end, end))

    end = "Watching for changes; Ctrl-C stops.\n"
    arguments = "audit", ".", "--watch", "-j1", "--report", "html=r.html"
    with running(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert "1 wrong step" in next_run()
        Path("notes.md").write_text("So $1 + 1 = 2$.")
        assert "No wrong step found" in next_run()
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read().strip(), process.wait()) == ("Interrupted.", 130)
