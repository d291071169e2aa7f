#!/usr/bin/env python3
"""Times cleave clash on 100,000 triangles and on a million.

The model is a grid of bays, each a wall with one pipe through it and one beside it.
It grows either by more bays or by finer pipes.
"""
import argparse
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from timing import BUILT_CLEAVE, print_line, processor

Point = tuple[float, float, float]

# Bays, and the sides and rings of a pipe.
MODELS = {
    "more bays": ((256, 16, 5), (2560, 16, 5)),
    "finer pipes": ((25, 40, 24), (25, 125, 79)),
}


def tube(name: str, rings: list[list[Point]]) -> Iterator[str]:
    sides, total = len(rings[0]), len(rings) * len(rings[0])
    yield f"o {name}"
    yield from (f"v {x:.5f} {y:.5f} {z:.5f}" for ring in rings for x, y, z in ring)
    for first in range(-total, -sides, sides):
        for i in range(sides):
            a, b = first + i, first + (i + 1) % sides
            yield f"f {a} {b} {b + sides} {a + sides}"
    for first in (-total, -sides):
        yield "f " + " ".join(str(first + i) for i in range(sides))


def bay(number: int, sides: int, rings: int) -> Iterator[str]:
    x, z = 4.0 * (number % 50), 4.0 * (number // 50)
    outline = ((0.0, 0.0), (3.0, 0.0), (3.0, 3.0), (0.0, 3.0))
    wall = [[(x + end, y, z + w) for y, w in outline] for end in (1.4, 1.6)]
    yield from tube(f"wall_{number}", wall)
    turns = [2 * math.pi * i / sides for i in range(sides)]
    for name, middle in (("through", 1.5), ("beside", 3.13)):
        ring = [(1 + 0.1 * math.cos(t), z + middle + 0.1 * math.sin(t)) for t in turns]
        pipe = [[(x + 3 * i / rings, *p) for p in ring] for i in range(rings + 1)]
        yield from tube(f"{name}_{number}", pipe)


def measure(cleave: Path, model: Path, size: tuple[int, int, int], runs: int) -> float:
    bays, sides, rings = size
    with model.open("w") as file:
        for number in range(bays):
            file.write("\n".join(bay(number, sides, rings)) + "\n")
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        command = [str(cleave), "clash", str(model), "--clearance", "0.05", "--csv"]
        rows = subprocess.run(command, capture_output=True, text=True).stdout
        seconds.append(time.perf_counter() - start)
        if (rows.count("\nhard,"), rows.count("\nclearance,")) != (bays, bays):
            sys.exit(f"the report should have {bays} clashes of each kind")
    return statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cleave", type=Path, default=BUILT_CLEAVE)
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    print(processor())
    print_line("triangles", "100,000", "1,000,000", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "bays.obj"
        for name, sizes in MODELS.items():
            small, large = (measure(asked.cleave, model, s, asked.runs) for s in sizes)
            print_line(name, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}")


if __name__ == "__main__":
    main()
