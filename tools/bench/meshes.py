#!/usr/bin/env python3
"""Times default compiles of meshes: the files named, and made-up ones of two sizes.

For an IFC file "own" leaves out the read stage, which is nearly all IfcConvert's.
The exit status is 1 where that passes 5 s, or ten times the triangles cost 15 times.
"""
import argparse
import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from clash import bay, tube
from timing import BUILT_CLEAVE, Failure, print_line, processor

MOST_SECONDS = 5
MOST_GROWTH = 15


def bays(times: int) -> Iterator[str]:
    for number in range(25 * times):
        yield from bay(number, 16, 5)


def pipes(times: int) -> Iterator[str]:
    for number in range(10):
        yield from bay(number, 24 * times, 10)


def grid(cuts: int, height: Callable[[float, float], float]) -> Iterator[str]:
    """A field 40 m square."""
    steps = [40 * i / cuts for i in range(cuts + 1)]
    yield from (f"v {x:.5f} {height(x, z):.5f} {z:.5f}" for x in steps for z in steps)
    for a in (1 + i * (cuts + 1) + k for i in range(cuts) for k in range(cuts)):
        yield f"f {a} {a + 1} {a + cuts + 2}\nf {a} {a + cuts + 2} {a + cuts + 1}"


def terrain(times: int) -> Iterator[str]:
    cuts = round(70 * math.sqrt(times))
    return grid(cuts, lambda x, z: math.sin(x / 3) + math.cos(z / 2 + x / 7))


def statue(times: int) -> Iterator[str]:
    """One lumpy column on a floor."""
    yield from grid(1, lambda x, z: 0)
    cuts = round(70 * math.sqrt(times))
    rings = []
    for y in (3 * i / cuts for i in range(cuts + 1)):
        turns = [2 * math.pi * i / cuts for i in range(cuts)]
        radii = [(t, 0.6 + 0.1 * math.sin(5 * t + 6 * y)) for t in turns]
        plan = [(r * math.cos(t), r * math.sin(t)) for t, r in radii]
        rings.append([(20 + x, y, 20 + z) for x, z in plan])
    yield from tube("statue", rings)


MADE_UP = {
    "more bays": bays,
    "finer pipes": pipes,
    "finer terrain": terrain,
    "finer statue": statue,
}


def compile_once(command: list[str]) -> tuple[float, float, float]:
    """Seconds in all, in the read stage, and of processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    read = re.search(r"^read +([\d.]+) s", done.stdout + done.stderr, re.MULTILINE)
    if done.returncode or not read:
        raise Failure(done.stderr.strip()[-300:])
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, float(read[1]), used


def measure(
    args: argparse.Namespace, model: Path, out: Path, *flags: str
) -> list[float]:
    command = [str(args.cleave), "compile", str(model), "-o", str(out), *flags]
    runs = [compile_once(command) for _ in range(args.runs)]
    return [statistics.median(column) for column in zip(*runs)]


def time_files(args: argparse.Namespace, folder: Path) -> bool:
    holds = True
    print_line("model", "seconds", "read", "own", "CPU")
    for model in args.models:
        seconds, read, used = measure(args, model, folder / "out.bsp")
        own = seconds - read if model.suffix.lower() == ".ifc" else seconds
        print_line(model.name[:16], *(f"{s:.2f}" for s in (seconds, read, own, used)))
        holds &= own < MOST_SECONDS
    return holds


def time_growth(args: argparse.Namespace, folder: Path) -> bool:
    holds = True
    print_line("growth", "triangles", "seconds", "ten times", "ratio", "CPU ratio")
    model, flags = folder / "model.obj", ("--scale", "32", "--up", "y")
    for name, make in MADE_UP.items():
        costs = []
        for times in (10 * args.size, args.size):
            text = "\n".join(make(times)) + "\n"
            model.write_text(text)
            costs.append(measure(args, model, folder / "out.bsp", *flags))
        faces = (line.split() for line in text.splitlines() if line.startswith("f "))
        (large, _, large_used), (small, _, small_used) = costs
        figures = (small, large, large / small, large_used / small_used)
        count = sum(len(face) - 3 for face in faces)
        print_line(name, str(count), *(f"{figure:.2f}" for figure in figures))
        holds &= large <= MOST_GROWTH * small
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path)
    parser.add_argument("--cleave", type=Path, default=BUILT_CLEAVE)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--size", type=int, default=1, help="in 10,000s of triangles")
    args = parser.parse_args()
    print(processor())
    with tempfile.TemporaryDirectory() as folder:
        try:
            files_hold = not args.models or time_files(args, Path(folder))
            return 0 if time_growth(args, Path(folder)) and files_hold else 1
        except Failure as failure:
            sys.exit(f"error: {failure}")


if __name__ == "__main__":
    sys.exit(main())
