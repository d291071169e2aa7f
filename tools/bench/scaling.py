#!/usr/bin/env python3
"""Measures Cleave against itself. What follows -- goes to cleave compile.

  growth KIND    the tree stage on generated maps of 5,000 and 50,000 brushes
  threads MAP    each stage on one thread and on all, and the serial share
  edit MAP       moving one light under --watch, against a cold compile

example: tools/bench/scaling.py threads maps/cloister.map -- --final
"""
import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from timing import BUILT_CLEAVE, Command, Failure, print_line, run_timed, typical

# These overlap on several threads, so only their sum can be compared.
TREE_STAGES = ("read", "csg", "fill", "tree", "faces", "level", "hulls")


@dataclass
class Trial:
    cleave: Path
    subject: str
    flags: list[str]
    runs: int
    scratch: Path

    def compile(self, source: Path, output: str, *flags: str) -> Command:
        target = str(self.scratch / output)
        command = [str(self.cleave), "compile", str(source.resolve()), "-o", target]
        return [*command, *flags, *self.flags]


def growth(trial: Trial) -> None:
    print_line(trial.subject, "seconds", "MiB")
    costs = []
    for brushes in ("5000", "50000"):
        source = trial.scratch / "generated.map"
        recipe = [trial.subject, "--brushes", brushes, "-o", str(source)]
        run_timed([str(trial.cleave), "generate", *recipe], trial.scratch)
        command = trial.compile(source, "level.bsp", "--vis=none", "--no-light")
        cost = typical([run_timed(command, trial.scratch) for _ in range(trial.runs)])
        print_line(brushes, f"{cost.seconds:.3f}", f"{cost.peak_mib:.1f}")
        costs.append(cost)
    print_line(
        "growth",
        f"{costs[1].seconds / costs[0].seconds:.1f}",
        f"{costs[1].peak_mib / costs[0].peak_mib:.1f}",
    )


def stage_seconds(trial: Trial, count: int) -> dict[str, float]:
    stats = trial.scratch / "stats.json"
    flags = f"--threads={count}", f"--stats={stats}"
    run_timed(trial.compile(Path(trial.subject), "level.bsp", *flags), trial.scratch)
    seconds: dict[str, float] = defaultdict(float)
    for stage in json.loads(stats.read_text())["stages"]:
        name = "tree" if stage["name"] in TREE_STAGES else stage["name"]
        seconds[name] += stage["seconds"]
    return seconds


def threads(trial: Trial) -> None:
    """The serial share is what Amdahl's law would need to give the speedup."""
    cores = len(os.sched_getaffinity(0))
    if cores < 2:
        raise Failure("this takes two cores or more")
    pairs = [[stage_seconds(trial, n) for n in (1, cores)] for _ in range(trial.runs)]
    print_line("stage", "1 thread", f"{cores} threads", "speedup", "serial")
    for stage in pairs[0][0]:
        one, many = (statistics.median(p[i][stage] for p in pairs) for i in (0, 1))
        serial = (cores * many / one - 1) / (cores - 1)
        print_line(
            stage, f"{one:.3f}", f"{many:.3f}", f"{one / many:.2f}", f"{serial:.0%}"
        )


def with_light_moved(text: bytes, distance: int) -> bytes:
    for entity in re.finditer(rb'\{[^{}]*"classname"\s+"light"[^{}]*\}', text):
        if x := re.search(rb'"origin"\s+"([-\d.]+)', entity[0]):
            start, end = (entity.start() + at for at in x.span(1))
            return text[:start] + b"%g" % (float(x[1]) + distance) + text[end:]
    raise Failure("the map has no light")


def await_compile(output: IO[str]) -> float:
    """Seconds from the first stage's start until the files are written."""
    start = None
    for line in output:
        if first := re.match(r"read +([\d.]+) s", line):
            start = time.perf_counter() - float(first[1])
        if "error:" in line:
            raise Failure(line.strip())
        if line.startswith("watching") and start is not None:
            return time.perf_counter() - start
    raise Failure("cleave compile --watch ended")


def edit(trial: Trial) -> None:
    original, source = Path(trial.subject), trial.scratch / "edited.map"
    text, wads = original.read_bytes(), f"--wad-path={original.resolve().parent}"
    source.write_bytes(text)
    warm, cold = [], []
    with subprocess.Popen(
        trial.compile(source, "warm.bsp", wads, "--watch"),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    ) as watcher:
        try:
            assert watcher.stderr
            await_compile(watcher.stderr)
            for run in range(trial.runs):
                source.write_bytes(with_light_moved(text, 8 if run % 2 else -8))
                warm.append(await_compile(watcher.stderr))
                command = trial.compile(source, "cold.bsp", wads)
                cold.append(run_timed(command, trial.scratch).seconds)
                files = (trial.scratch / name for name in ("warm.bsp", "cold.bsp"))
                if len({path.read_bytes() for path in files}) > 1:
                    raise Failure("the watched and the cold compile differ")
        finally:
            watcher.terminate()
    again, afresh = statistics.median(warm), statistics.median(cold)
    print_line("map", "watch_s", "cold_s", "share")
    print_line(original.stem, f"{again:.3f}", f"{afresh:.3f}", f"{again / afresh:.2f}")


def main() -> int:
    measures = {measure.__name__: measure for measure in (growth, threads, edit)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("subject", metavar="KIND|MAP")
    parser.add_argument("--runs", type=int, default=5, help="for a median")
    parser.add_argument("--cleave", type=Path, default=BUILT_CLEAVE)
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args, flags = parser.parse_args(sys.argv[1:end]), sys.argv[end:][1:]
    if args.runs < 1:
        parser.error("--runs takes at least 1")
    with tempfile.TemporaryDirectory() as name:
        trial = Trial(args.cleave.resolve(), args.subject, flags, args.runs, Path(name))
        try:
            measures[args.measure](trial)
        except (Failure, OSError) as error:
            print(f"{args.subject}: {error}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
