"""Times each command, engine and report format, beside the peers, in one run. Prints Markdown tables.

    python -m benchmarks.speed [start] [check] [audit] [scale] [formats]

The peers and the book are read from ../shared; rows that need them are left out where it is absent.
"""

import json
import os
import random
import runpy
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks import inputs

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
LEAST_SQUARES = ROOT / "claims" / "least-squares"
FOUR = ("null-space", "a-solution-exists", "global-minimum", "unique-iff-full-rank")
VERIFY = (Path(sys.executable).with_name("verify"),)
PEER_SAMPLE = 200


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float  # of the largest process
    output: str


def run(*command, repeat=1):
    """The run with the median time."""
    costs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 1):
                sys.exit(f"{command} exited {process.returncode}")
            output.seek(0)
            costs.append(Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read()))
    return sorted(costs)[repeat // 2]


def cold(*arguments, repeat=1):
    return run(*VERIFY, *arguments, "--no-cache", repeat=repeat)


def row(work, measured, against="", target="", met=None):
    print(f"| {work} | {measured} | {against} | {target}{'' if met in (None, True) else ', **missed**'} |", flush=True)


def share(work, cost, whole, name, at_most):
    ratio = cost.seconds / whole
    against = f"1/{1 / ratio:.1f} of {name}" if ratio < 1 else f"{ratio:.1f} times {name}"
    row(work, f"{cost.seconds:.2f} s", against, f"1/{1 / at_most:.0f}" if at_most < 1 else at_most, ratio <= at_most)


def imports():
    return run(sys.executable, "-c", "import sympy, z3, hypothesis", repeat=5).seconds


def start():
    baseline = imports()
    row("`import sympy, z3, hypothesis`", f"{baseline:.2f} s")
    for flag in ("--help", "--version"):
        share(f"`{flag}`", run(*VERIFY, flag, repeat=5), baseline, "that import", 1 / 3)
    api = "import verify; verify.formula('(a + b)^2 >= 4 a b', let={'a, b': 'real'}, options=verify.Options(fast=True))"
    theory, example = LEAST_SQUARES / "theory.yaml", ROOT / "examples" / "ridge.tex"
    run(*VERIFY, "check", theory, "--engine", "prover", "--certificates", "proofs")
    for work, command in {
        "`verify.formula`, fast, in a new process": (sys.executable, "-c", api),
        "`explain` of one claim": (*VERIFY, "explain", theory, "global-minimum", "--no-cache"),
        "`replay` of `theory.yaml`": (*VERIFY, "replay", theory, "--certificates", "proofs"),
        "`audit` of `ridge.tex`": (*VERIFY, "audit", example, "--no-cache"),
        "`extract` of `ridge.tex`": (*VERIFY, "extract", example),
    }.items():
        row(work, f"{run(*command, repeat=3).seconds:.2f} s")


def check():
    theory = yaml.safe_load((LEAST_SQUARES / "theory.yaml").read_text(encoding="utf-8"))
    theory["claims"] = [claim for claim in theory["claims"] if claim["id"] in FOUR]
    Path("four.yaml").write_text(yaml.safe_dump(theory, sort_keys=False))
    if SHARED.is_dir():
        peer = run(sys.executable, SHARED / "peers" / "by_hand.py")
        row("the four claims by hand (the peer)", f"{peer.seconds:.1f} s")
        share("the four claims, all engines", cold("check", "four.yaml", repeat=3), peer.seconds, "the peer", 1 / 10)
        fast = cold("check", "four.yaml", "--fast", "--require", "proved", repeat=3)
        share("the four claims, `--fast`", fast, peer.seconds, "the peer", 1 / 50)
        share("`claims/least-squares`", cold("check", LEAST_SQUARES), peer.seconds, "the peer", 1 / 4)
        sampled = [line for line in json.loads(peer.output) if "cases" in line]
        theirs = sum(line["cases"] for line in sampled) / sum(
            line["cases"] / line["cases_per_second"] for line in sampled
        )
        ours = cases_a_second(Path("four.yaml"))
        against = f"{ours / theirs:.1f} times the peer's {theirs:.0f}"
        row("the Hypothesis engine on the four claims", f"{ours:,.0f} cases/s", against, 10, ours >= 10 * theirs)
    for engine in ("hypothesis", "sympy", "z3", "prover"):
        row(
            f"`claims/least-squares`, {engine} alone",
            f"{cold('check', LEAST_SQUARES, '--engine', engine).seconds:.2f} s",
        )
    run(*VERIFY, "check", LEAST_SQUARES)
    row("`claims/least-squares`, cached", f"{run(*VERIFY, 'check', LEAST_SQUARES, repeat=3).seconds:.2f} s")
    row("the library, `--fast`", f"{cold('check', ROOT / 'claims' / 'library', '--fast').seconds:.2f} s")


def cases_a_second(path):
    """As the peer counts: cases that met the assumptions, with imports left out."""
    from verify.claims.loader import load
    from verify.engines.protocol import load_engine

    engine, claims = load_engine("hypothesis"), load(path).claims
    engine.check(claims[0].statements[0].obligation, 0)
    began = time.perf_counter()
    cases = sum(engine.check(claim.statements[0].obligation, seed).cases for claim in claims for seed in range(1, 6))
    return cases / (time.perf_counter() - began)


def audit():
    if not SHARED.is_dir():
        return
    book = Path(shutil.copytree(SHARED / "corpus" / "book", "book", copy_function=shutil.copyfile))
    book.chmod(0o755)
    peer = runpy.run_path(str(SHARED / "peers" / "latex_peers.py"))
    links = list(peer["read_links"](book))
    signal.signal(signal.SIGPROF, peer["on_timer"])
    peer["judge"]("sympy-antlr", links[0], 60)  # loads the grammar
    sample = random.Random(0).sample(links, PEER_SAMPLE)
    theirs = PEER_SAMPLE / sum(peer["judge"]("sympy-antlr", link, 3)["seconds"] for link in sample)
    one, two = (cold("audit", book, "--jobs", jobs, "--format", "json") for jobs in (1, 2))
    ours = len(links) / one.cpu
    against = f"{ours / theirs:.1f} times SymPy's {theirs:.1f}"
    row(
        f"the book ({len(links):,} links), cold",
        f"{one.seconds:.1f} s, {ours:.0f} links per CPU s",
        against,
        10,
        ours >= 10 * theirs,
    )
    gain = one.seconds / two.seconds
    row("the same with two workers", f"{two.seconds:.1f} s", f"{gain:.2f} times one worker", 1.7, gain >= 1.7)
    pages = sorted(book.glob("*.md"), key=lambda page: page.stat().st_size)
    middle = pages[len(pages) // 2 - 2 : len(pages) // 2 + 3]
    page = statistics.median_low(cold("audit", page, repeat=3) for page in middle)
    share("a median page, cold", page, imports(), "the import", 3)
    run(*VERIFY, "audit", book)
    middle[2].write_text(middle[2].read_text(encoding="utf-8").replace(" = ", " = 0 + ", 1), encoding="utf-8")
    share("the book, cached, after one edit", run(*VERIFY, "audit", book, "--jobs", 1), one.seconds, "cold", 1 / 10)


def scale():
    def one_document(links):
        Path("long.md").write_text(inputs.document(links))
        return cold("audit", "long.md")

    def many_files(files):
        Path(f"pages-{files}").mkdir()
        for number in range(files):
            Path(f"pages-{files}", f"{number}.md").write_text(inputs.document(8, number))
        return cold("audit", f"pages-{files}")

    def many_claims(claims):
        Path("many.yaml").write_text(inputs.claim_file(claims))
        return cold("check", "many.yaml")

    for job, size, what in (
        (one_document, 20_000, "links in one document"),
        (many_files, 3000, "files"),
        (many_claims, 1000, "claims in a file"),
    ):
        small, large = job(size // 10), job(size)
        growth = large.seconds / small.seconds
        measured = f"{large.seconds:.1f} s, {large.megabytes:.0f} MB"
        row(
            f"{size:,} {what}",
            measured,
            f"{growth:.1f} times a tenth as many",
            "12, 1 GB",
            growth <= 12 and large.megabytes < 1024,
        )


def formats():
    Path("report.md").write_text(inputs.document(10_000, seed=1))
    cold("audit", "report.md", "--format", "json", "--output", "report.json")
    for name in ("text", "json", "markdown", "html", "junit", "sarif", "github"):
        cost = run(*VERIFY, "merge", "report.json", "--format", name)
        row(f"`merge` of 10,000 links to {name}", f"{cost.seconds:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, check, audit, scale, formats)}
    print("| work | measured | against | target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or parts:
            parts[name]()
