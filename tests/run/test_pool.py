import multiprocessing
import os
import signal
import subprocess
import sys
import time

from verify.options import Options
from verify.run.pool import Failure, run_tasks


def misbehave(task):
    if task == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)
    if task == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    return 1 / task


def test_a_stuck_or_crashed_task_costs_only_itself():
    steps = []
    tasks = [1, "hang", 2, "die", 0, 4]
    outcomes = list(run_tasks(misbehave, tasks, Options(jobs=2, timeout=2), lambda *step: steps.append(step)))
    assert [outcomes[k] for k in (0, 2, 5)] == [1, 0.5, 0.25]
    assert [outcome.crashed for outcome in outcomes if isinstance(outcome, Failure)] == [False, True, True]
    assert "ZeroDivisionError" in outcomes[4].reason
    assert steps[-1] == (6, 6)
    assert multiprocessing.active_children() == []


STARTS_A_WORKER = """
import os, time
from verify.options import Options
from verify.run.pool import run_tasks

def wait(_):
    print("working", flush=True)
    time.sleep(600)

if __name__ == "__main__":
    list(run_tasks(wait, [1, 2], Options(jobs=2)))
"""


def test_no_worker_outlives_the_run(tmp_path):
    (tmp_path / "run.py").write_text(STARTS_A_WORKER)
    for ending in (signal.SIGINT, signal.SIGKILL):
        command = [sys.executable, tmp_path / "run.py"]
        restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
        run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, preexec_fn=restore)
        assert run.stdout.readline().startswith(b"working")
        run.send_signal(ending)
        run.communicate(timeout=60)  # it returns when the last process that holds the pipe has gone
        assert run.returncode == -ending
