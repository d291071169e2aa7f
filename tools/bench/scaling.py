#!/usr/bin/env python3
"""Measures Cleave against itself. What follows -- goes to cleave compile.

  growth KIND    the tree stage on generated maps of 5,000 and 50,000 brushes
  threads MAP    each stage on one thread and on all, and the serial share
  light KIND     the light stage on a small and a large hall: `shadows` has 100 and
                 1,024 brush entities with _shadow, `lamps` 196 and 2,025 with delay 2
  edit MAP       moving lamps in turn, under --watch and to the walkthrough's draft,
                 against a cold compile; with no display the draft takes xvfb-run

example: tools/bench/scaling.py threads maps/cloister.map -- --final
"""
import argparse
import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import light_maps
from timing import BUILT_CLEAVE, Command, Failure, print_line, run_timed, typical

# These overlap on several threads, so only their sum can be compared.
TREE_STAGES = ("read", "csg", "fill", "tree", "faces", "level", "hulls")

# Each map, and its cells along a side when small and when large.
LIGHT_KINDS = {
    "shadows": (light_maps.shadows, (10, 32)),
    "lamps": (light_maps.lamps, (14, 45)),
}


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


def stage_seconds(trial: Trial, source: Path, *flags: str) -> dict[str, float]:
    stats = trial.scratch / "stats.json"
    command = trial.compile(source, "level.bsp", f"--stats={stats}", *flags)
    run_timed(command, trial.scratch)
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
    source = Path(trial.subject)
    pairs = [
        [stage_seconds(trial, source, f"--threads={n}") for n in (1, cores)]
        for _ in range(trial.runs)
    ]
    print_line("stage", "1 thread", f"{cores} threads", "speedup", "serial")
    for stage in pairs[0][0]:
        one, many = (statistics.median(p[i][stage] for p in pairs) for i in (0, 1))
        serial = (cores * many / one - 1) / (cores - 1)
        print_line(
            stage, f"{one:.3f}", f"{many:.3f}", f"{one / many:.2f}", f"{serial:.0%}"
        )


def light(trial: Trial) -> None:
    if trial.subject not in LIGHT_KINDS:
        raise Failure(f"the kinds are {' and '.join(LIGHT_KINDS)}")
    write_map, sides = LIGHT_KINDS[trial.subject]
    source, times = trial.scratch / "generated.map", []
    print_line(trial.subject, "seconds", "job")
    for side in sides:
        source.write_text(write_map(side))
        runs = [stage_seconds(trial, source, "--vis=none") for _ in range(trial.runs)]
        times.append(statistics.median(run["light"] for run in runs))
        print_line(str(side**2), f"{times[-1]:.3f}")
    job = (sides[1] / sides[0]) ** 2
    print_line("growth", f"{times[1] / times[0]:.1f}", f"{job:.1f}")


def with_lamp_moved(text: bytes, share: float) -> bytes:
    """Moves the lamp that is a share of the way through them all."""
    origins = [
        (entity.start(), x)
        for entity in re.finditer(rb'\{[^{}]*"classname"\s+"light"[^{}]*\}', text)
        if (x := re.search(rb'"origin"\s+"([-\d.]+)', entity[0]))
    ]
    if not origins:
        raise Failure("the map has no light")
    offset, x = origins[int(share * len(origins))]
    start, end = (offset + at for at in x.span(1))
    return text[:start] + b"%g" % (float(x[1]) + 4) + text[end:]


@contextmanager
def messages_of(command: Command) -> Iterator[IO[str]]:
    """Runs a command that never ends by itself."""
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            assert process.stdout
            yield process.stdout
        finally:
            os.killpg(process.pid, signal.SIGTERM)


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


def await_line(output: IO[str], start: str) -> str:
    for line in output:
        if "error:" in line:
            raise Failure(line.strip())
        if line.startswith(start):
            return line
    raise Failure("cleave walk ended")


@dataclass
class Edits:
    """Each version of a map has one more lamp moved than the last."""

    source: Path
    versions: list[bytes]
    wads: str


def time_watch(trial: Trial, edits: Edits) -> tuple[float, float]:
    """The medians under --watch and cold."""
    edits.source.write_bytes(edits.versions[0])
    watch = trial.compile(edits.source, "warm.bsp", edits.wads, "--watch")
    afresh = trial.compile(edits.source, "cold.bsp", edits.wads)
    warm, cold = [], []
    with messages_of(watch) as output:
        await_compile(output)
        for text in edits.versions[1:]:
            edits.source.write_bytes(text)
            warm.append(await_compile(output))
            cold.append(run_timed(afresh, trial.scratch).seconds)
            files = (trial.scratch / name for name in ("warm.bsp", "cold.bsp"))
            if len({path.read_bytes() for path in files}) > 1:
                raise Failure("the watched and the cold compile differ")
    return statistics.median(warm), statistics.median(cold)


def time_draft(trial: Trial, edits: Edits) -> float:
    """The median from a save until the walkthrough has uploaded its first level."""
    walk = [str(trial.cleave), "walk", str(edits.source), edits.wads, *trial.flags]
    walk.append("--size=64x64")  # a driver that draws in software takes the cores
    if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        if not shutil.which("xvfb-run"):
            raise Failure("timing the draft takes a display or xvfb-run")
        walk = ["xvfb-run", "-a", *walk]
    edits.source.write_bytes(edits.versions[0])
    times = []
    with messages_of(walk) as output:
        await_line(output, "Finished")
        for text in edits.versions[1:]:
            time.sleep(0.2)
            edits.source.write_bytes(text)
            start = time.perf_counter()
            line = await_line(output, "Reloaded")
            times.append(time.perf_counter() - start)
            if "so far" in line:
                await_line(output, "Finished")
    return statistics.median(times)


def edit(trial: Trial) -> None:
    original = Path(trial.subject)
    versions = [original.read_bytes()]
    for run in range(trial.runs):
        versions.append(with_lamp_moved(versions[-1], (run + 0.5) / trial.runs))
    wads = f"--wad-path={original.resolve().parent}"
    edits = Edits(trial.scratch / "edited.map", versions, wads)
    warm, cold = time_watch(trial, edits)
    print_line(original.stem, "seconds", "share")
    print_line("cold", f"{cold:.3f}")
    print_line("watch", f"{warm:.3f}", f"{warm / cold:.2f}")
    draft = time_draft(trial, edits)
    print_line("draft", f"{draft:.3f}", f"{draft / cold:.2f}")


def main() -> int:
    measures = {each.__name__: each for each in (growth, light, threads, edit)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("subject", metavar="KIND|MAP")
    parser.add_argument("--runs", type=int, default=5, help="or lamps, for a median")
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
