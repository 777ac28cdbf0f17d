"""Mutation testing of the kernel: each small change to it must fail a test, or be listed with a reason.

    python -m benchmarks.mutate_kernel [FILE...] [--tests PATH...] [--survivors-of LOG] [--seconds S]

A mutant's code is swapped into a forked copy of one pytest session, and only tests that reach its line are run.
That is quick, and reaches the lambdas and decorated rules that mutmut leaves alone. A mutant that makes a test run
for several times as long counts as killed.

`equivalent_mutants/` has a list for each file, grouped by reason. A reason that starts with "Not equivalent" is for
changes to a budget or a heuristic: they change what is decided, or how fast, and never what is certain.
"""

import argparse
import ast
import copy
import gc
import json
import math
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import coverage
import pytest
import yaml
from _pytest.runner import runtestprotocol

from verify.kernel import forms

KERNEL = Path(__file__).parents[1] / "verify" / "kernel"
COLUMNS = ("killed", "equivalent", "harmless", "survived")
EQUIVALENT = Path(__file__).with_name("equivalent_mutants")
OTHER_OPERATOR = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
}
OTHER_WORD = {"le": "lt", "lt": "le", "eq": "ne", "ne": "eq", "add": "sub", "sub": "add", "and": "or", "or": "and"}
OTHER_NAME = {"min": "max", "max": "min", "all": "any", "any": "all"}
# The rules of proof build their statements with these, in place of Python's operators.
OTHER_FORM = {"le": "lt", "lt": "le", "eq": "ne", "ne": "eq", "add": "sub", "sub": "add", "mul": "div", "div": "mul"}
OTHER_FORM |= {"and_": "or_", "or_": "and_", "forall": "exists", "exists": "forall"}


class Mutant(NamedTuple):
    file: str
    line: int
    name: str  # it has no line number, so the lists of mutants outlast edits
    definition: ast.stmt  # the top-level statement that holds it, mutated


def changes(node):
    """Each thing that might have been written instead of this expression."""
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                others = [*ops[:place], OTHER_OPERATOR[type(op)](), *ops[place + 1 :]]
                yield ast.Compare(node.left, others, node.comparators)
        case ast.BinOp(op=op) if type(op) in OTHER_OPERATOR:
            yield ast.BinOp(node.left, OTHER_OPERATOR[type(op)](), node.right)
        case ast.BoolOp(values=values):
            for place in range(len(values)):
                kept = values[:place] + values[place + 1 :]
                yield kept[0] if len(kept) == 1 else ast.BoolOp(node.op, kept)
        case ast.UnaryOp(op=ast.Not() | ast.USub()) if not isinstance(node.operand, ast.Constant):
            yield node.operand
        case ast.Call(func=ast.Name(id=name)) if name in OTHER_NAME:
            yield ast.Call(ast.Name(OTHER_NAME[name], ast.Load()), node.args, node.keywords)
        case ast.Call(func=ast.Name(id=name)) if name in OTHER_FORM:
            yield ast.Call(ast.Name(OTHER_FORM[name], ast.Load()), node.args, node.keywords)
        case ast.Call(func=ast.Name(id="implies" | "neg")):
            yield node.args[-1]
        case ast.Call(args=[ast.Constant(value=str(word)), *rest]) if word in OTHER_WORD:
            yield ast.Call(node.func, [ast.Constant(OTHER_WORD[word]), *rest], node.keywords)
        case ast.Call(args=[ast.Constant(value=0 | 1 | 2 as number)]):
            yield ast.Call(node.func, [ast.Constant(number + 1)], node.keywords)


def sites(node, function=None):
    """Each place inside a function that can be changed: its holder, field, index, and the function's name."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "exc") or isinstance(node, ast.JoinedStr):
            continue  # types, and the wording of errors
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST):
                inside = function or getattr(node, "name", "lambda") if _is_function(node) else function
                if inside:
                    yield node, field, index, inside
                yield from sites(child, inside)


def _is_function(node):
    return isinstance(node, ast.FunctionDef | ast.Lambda)


def mutants(path):
    seen = Counter()
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        for holder, field, index, function in list(sites(statement)):
            slot = getattr(holder, field)
            old = slot if index is None else slot[index]
            news = list(changes(old))
            if isinstance(old, ast.Raise) or (isinstance(old, ast.Expr) and isinstance(old.value, ast.Call)):
                news.append(ast.Pass())
            for new in news:
                _put(holder, field, index, ast.fix_missing_locations(ast.copy_location(_in_place_of(new, old), old)))
                mutated = copy.deepcopy(statement)
                _put(holder, field, index, old)
                name = f"{function}: {_brief(old)} => {_brief(new)}"
                seen[name] += 1
                yield Mutant(str(path), old.lineno, name if seen[name] == 1 else f"{name} ({seen[name]})", mutated)


def _in_place_of(new, old):
    """The old code stays on a dead branch, so that a live closure still fits its function."""
    if isinstance(old, ast.stmt):
        return ast.If(ast.Constant(value=True), [new], [old])
    return ast.IfExp(ast.Constant(value=True), new, old)


def _put(holder, field, index, node):
    if index is None:
        setattr(holder, field, node)
    else:
        getattr(holder, field)[index] = node


def _brief(node):
    return " ".join(ast.unparse(node).split())


def _codes(code):
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes(constant)


def install(mutant, live):
    """Give the mutated code to each live function that was made from the original."""
    source = ast.parse(Path(mutant.file).read_text(encoding="utf-8"))
    original = compile(source, mutant.file, "exec")
    source.body = [mutant.definition if s.lineno == mutant.definition.lineno else s for s in source.body]
    mutated = defaultdict(list)
    for code in _codes(compile(source, mutant.file, "exec")):
        mutated[code.co_qualname, code.co_firstlineno].append(code)
    for old in _codes(original):
        if candidates := mutated[old.co_qualname, old.co_firstlineno]:
            new = candidates.pop(0)
            for function in live[mutant.file]:
                if function.__code__ == old and old.co_freevars == new.co_freevars:
                    function.__code__ = new
                    for name in OTHER_FORM:
                        function.__globals__.setdefault(name, getattr(forms, name))


def in_child(work):
    """What `work` returns in a fork of this process, or None if that died or ran too long."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            with open(writer, "w") as pipe:
                json.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        answer = pipe.read()
    os.waitpid(pid, 0)
    return json.loads(answer) if answer else None


def fails(item):
    item.repr_failure = lambda _: ""  # wording a failure takes longer than most tests
    return any(report.failed for report in runtestprotocol(item, log=False))


class Campaign:
    """A pytest plugin that takes over the loop that runs the tests."""

    def __init__(self, files, wanted, seconds):
        self.files, self.wanted, self.seconds = files, wanted, seconds
        self.unexplained = 0
        self.killers = []  # the latest first: neighbouring mutants tend to fail the same test

    def trace(self, items):
        tracer = coverage.Coverage(data_file=None, include=list(map(str, self.files)), config_file=False)
        costs = []
        caches = [found for found in gc.get_objects() if type(found) is type(cache(print))]
        tracer.start()
        for place, item in enumerate(items):
            for remembered in caches:  # or only the first test to ask would seem to reach what is behind one
                if remembered.__module__.startswith("verify.kernel"):
                    remembered.cache_clear()
            tracer.switch_context(str(place))
            start = time.process_time()
            costs.append(None if fails(item) else time.process_time() - start)
        tracer.stop()
        data = tracer.get_data()
        return costs, {file: data.contexts_by_lineno(file) for file in data.measured_files()}

    def chosen(self, places, costs):
        """The tests that reach a line, as many as fit the time: quick ones first, and recent killers sooner."""
        places = [int(place) for place in places if place and costs[int(place)] is not None]
        places.sort(key=lambda place: costs[place] / (30 if place in self.killers else 1))
        before = accumulate((costs[place] for place in places), initial=0)
        return [place for place, spent in zip(places, before, strict=False) if spent <= self.seconds]

    def is_killed(self, mutant, places, items, costs, live):
        def first_failure():
            install(mutant, live)
            for place in places:
                signal.setitimer(signal.ITIMER_PROF, 3 * costs[place] + 2)
                if fails(items[place]):
                    return [place]
            return []

        failed = in_child(first_failure) if places else []
        self.killers = list(dict.fromkeys((failed or []) + self.killers))[:40]
        return failed != []

    def pytest_runtestloop(self, session):
        items = session.items
        costs, reached = in_child(lambda: self.trace(items))
        print(f"{len(items)} tests, of which {costs.count(None)} fail without a mutant and are left out")
        live = defaultdict(list)
        for function in gc.get_objects():
            if type(function) is FunctionType:
                live[function.__code__.co_filename].append(function)
        gc.freeze()
        totals = defaultdict(Counter)
        for path in self.files:
            short, counts = path.relative_to(KERNEL), Counter()
            listed, names = listed_mutants(short), set()
            for mutant in mutants(path):
                names.add(mutant.name)
                if self.wanted is not None and mutant.name not in self.wanted:
                    continue
                places = self.chosen(reached.get(str(path), {}).get(str(mutant.line), ()), costs)
                if mutant.name in listed:
                    counts[listed[mutant.name]] += 1
                elif self.is_killed(mutant, places, items, costs, live):
                    counts["killed"] += 1
                else:
                    counts["survived"] += 1
                    print(f"{'survived' if places else 'unreached'} {short}:{mutant.line} | {mutant.name}", flush=True)
            for name in sorted(listed.keys() - names):
                print(f"listed for {short}, but there is no such mutant: {name}")
            self.unexplained += counts["survived"] + len(listed.keys() - names)
            totals[f"kernel/{short.parent}/".replace("/./", "/")] += counts
            report(short, counts)
        for folder, counts in [*sorted(totals.items()), ("all", sum(totals.values(), Counter()))]:
            report(folder, counts)
        return True


def listed_mutants(file):
    """For each mutant that a file's list names, whether it is equivalent or only harmless."""
    path = EQUIVALENT / (".".join(file.with_suffix("").parts) + ".yaml")
    reasons = yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {
        name: "harmless" if reason.startswith("Not equivalent") else "equivalent"
        for reason, names in reasons.items()
        for name in names
    }


def report(name, counts):
    if counts:
        print(f"{name}: {counts.total()} mutants,", ", ".join(f"{counts[key]} {key}" for key in COLUMNS), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(KERNEL.rglob("*.py")))
    parser.add_argument("--tests", nargs="+", default=["tests/kernel", "tests/proof"])
    parser.add_argument("--survivors-of", type=Path, help="try again only the mutants that this earlier output lists")
    parser.add_argument("--seconds", type=float, default=math.inf, help="of tests for each mutant, for a quick look")
    arguments = parser.parse_args()
    wanted = None
    if arguments.survivors_of:
        wanted = {line.partition(" | ")[2] for line in arguments.survivors_of.read_text().splitlines()}
    campaign = Campaign([file.resolve() for file in arguments.files], wanted, arguments.seconds)
    quietly = ["-qs", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    status = pytest.main([*quietly, *arguments.tests], plugins=[campaign])
    return int(status or campaign.unexplained > 0)


if __name__ == "__main__":
    sys.exit(main())
