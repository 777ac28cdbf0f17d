"""Mutation testing of the kernel: each small change to it must fail a test, or be listed as equivalent.

    python -m benchmarks.mutate_kernel [FILE...] [--tests PATH...] [--survivors-of LOG]

A mutant's code is swapped into a forked copy of one pytest session, and only tests that reach its line are run.
That costs milliseconds a mutant, and reaches the lambdas and decorated rules that mutmut leaves alone.
"""

import argparse
import ast
import copy
import gc
import json
import os
import random
import resource
import signal
import sys
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import coverage
import pytest
import yaml
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).parents[1]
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


class Mutant(NamedTuple):
    file: str
    function: str
    line: int
    before: str
    after: str
    definition: ast.stmt  # the top-level statement that holds it, mutated

    @property
    def name(self):
        """It has no line number, so the list of equivalent mutants outlasts edits."""
        return f"{self.function}: {self.before} => {self.after}"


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
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        for holder, field, index, function in list(sites(statement)):
            slot = getattr(holder, field)
            old = slot if index is None else slot[index]
            news = list(changes(old))
            if isinstance(old, ast.Raise) or (isinstance(old, ast.Expr) and isinstance(old.value, ast.Call)):
                news.append(ast.Pass())
            for new in news:
                _put(holder, field, index, ast.fix_missing_locations(ast.copy_location(new, old)))
                mutated = copy.deepcopy(statement)
                _put(holder, field, index, old)
                yield Mutant(str(path), function, old.lineno, _brief(old), _brief(new), mutated)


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


def in_child(work, cpu_seconds):
    """What `work` returns in a fork of this process, or None if that died or ran too long."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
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
    return any(report.failed for report in runtestprotocol(item, log=False))


class Campaign:
    """A pytest plugin that takes over the loop that runs the tests."""

    def __init__(self, files, wanted, seconds):
        self.files, self.wanted, self.seconds = files, wanted, seconds
        self.unexplained = 0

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
        """A seeded mix of the tests that reach a line, as many as fit the time, the quickest first."""
        places = sorted(int(place) for place in places if place and costs[int(place)] is not None)
        random.Random(0).shuffle(places)
        kept, spent = [], 0.0
        for place in places:
            if not kept or spent + costs[place] <= self.seconds:
                kept.append(place)
                spent += costs[place]
        return sorted(kept, key=costs.__getitem__), spent

    def pytest_runtestloop(self, session):
        items = session.items
        costs, reached = in_child(lambda: self.trace(items), 3600)
        print(f"{len(items)} tests, of which {costs.count(None)} fail without a mutant and are left out")
        live = defaultdict(list)
        for function in gc.get_objects():
            if type(function) is FunctionType:
                live[function.__code__.co_filename].append(function)
        gc.freeze()
        counts = defaultdict(int)
        for path in self.files:
            short = path.relative_to(ROOT / "verify" / "kernel").as_posix()
            listed = EQUIVALENT / (short.replace("/", ".").removesuffix(".py") + ".yaml")
            reasons = yaml.safe_load(listed.read_text(encoding="utf-8")) if listed.exists() else {}
            equivalent = {name for names in reasons.values() for name in names}
            for mutant in mutants(path):
                if self.wanted is not None and mutant.name not in self.wanted:
                    continue
                places, spent = self.chosen(reached.get(str(path), {}).get(str(mutant.line), ()), costs)

                def survives(mutant=mutant, places=places):
                    install(mutant, live)
                    return not any(fails(items[place]) for place in places)

                if mutant.name in equivalent:
                    counts["equivalent"] += 1
                elif places and not in_child(survives, 2 * spent + 2):
                    counts["killed"] += 1
                else:
                    counts["survived"] += 1
                    print(f"{'survived' if places else 'unreached'} {short}:{mutant.line} | {mutant.name}", flush=True)
        print(json.dumps({"mutants": sum(counts.values()), **counts}))
        self.unexplained = counts["survived"]
        return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=sorted((ROOT / "verify" / "kernel").rglob("*.py")))
    parser.add_argument("--tests", nargs="+", default=["tests/kernel", "tests/syntax", "tests/claims", "tests/engines"])
    parser.add_argument("--survivors-of", type=Path, help="try again only the mutants that this earlier output lists")
    parser.add_argument("--seconds", type=float, default=10, help="of traced test time for each mutant")
    arguments = parser.parse_args()
    wanted = None
    if arguments.survivors_of:
        wanted = {line.partition(" | ")[2] for line in arguments.survivors_of.read_text().splitlines()}
    campaign = Campaign([file.resolve() for file in arguments.files], wanted, arguments.seconds)
    status = pytest.main(["-qs", "--tb=no", "-p", "no:cacheprovider", *arguments.tests], plugins=[campaign])
    return int(status or campaign.unexplained > 0)


if __name__ == "__main__":
    sys.exit(main())
