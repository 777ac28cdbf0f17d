import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from xml.etree import ElementTree

OUTCOMES = {"square": ("passed", "1 proved"), "slip": ("failed", "1 refuted"), "cancel": ("passed", "1 conditional")}

# One worker: it serves the connection that it accepts on the listening socket it is handed.
SOCKET_WORKER = """
import socket, sys
from execnet.gateway_base import get_execmodel
from execnet.script import socketserver
socketserver.execmodel = get_execmodel("thread")
socketserver.exec_from_one_connection(socket.socket(fileno=int(sys.argv[1])))
"""


def run_pytest(*arguments):
    """Its output, and each test's outcome and verdicts."""
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "--junitxml=r.xml"]
    command += ["--verify-fast", "--verify-engine=prover", "--verify-engine=hypothesis"]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=300)
    outcomes = {
        case.get("name"): (
            "passed" if case.find("failure") is None else "failed",
            *(entry.get("value") for entry in case.iter("property")),
        )
        for case in ElementTree.parse("r.xml").iter("testcase")
    }
    return done.stdout, outcomes


def test_each_claim_is_a_test_with_a_readable_failure():
    output, outcomes = run_pytest()
    assert outcomes == OUTCOMES
    assert "error[false-claim]: slip: this claim is false\n --> claims.yaml:6:" in output
    assert run_pytest("--lf")[1].keys() == {"slip"}


def test_a_bad_claim_fails_alone_and_documents_are_tested_on_request():
    Path("claims.yaml").write_text(
        "claims:\n- {id: good, claim: 1 = 1}\n- {id: bad, claim: 1 = z}\n- {id: out, claim: 1 = 2}"
    )
    output, outcomes = run_pytest("--verify-documents", "-k", "not out")
    assert {name: outcome[0] for name, outcome in outcomes.items()} == {
        "(input)": "failed",
        "good": "passed",
        "audit": "failed",
    }
    assert "notes.md:9:" in output


def test_a_project_without_claims_pays_nothing():
    Path("claims.yaml").write_text("claims:\n  subject: someone\n")
    Path("test_other.py").write_text(
        "import sys\n"
        "def test_other():\n"
        "    ours = {name for name in sys.modules if name.partition('.')[0] in ('verify', 'flint', 'yaml')}\n"
        "    assert ours == {'verify', 'verify.audit', 'verify.options', 'verify.pytest_plugin'}\n"
    )
    assert run_pytest()[1] == {"test_other": ("passed",)}


def test_two_xdist_workers_over_loopback_give_the_same_results(project):
    with ExitStack() as stack:
        workers = []
        for _ in range(2):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            command = [sys.executable, "-c", SOCKET_WORKER, str(listener.fileno())]
            worker = stack.enter_context(subprocess.Popen(command, pass_fds=[listener.fileno()]))
            stack.callback(worker.kill)
            workers.append(f"--tx=socket=127.0.0.1:{listener.getsockname()[1]}//chdir={project}")
        output, outcomes = run_pytest("-v", "--dist=load", *workers)
    assert outcomes == OUTCOMES
    assert "[gw0]" in output
    assert "[gw1]" in output
