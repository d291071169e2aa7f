#!/usr/bin/env python3
"""Times whole compiles by the build for Windows, under Wine, against the native one.

Wine's start is timed by itself and left out. Both must write the same bytes.
Run it through tests/platform/with_wine.sh, which keeps Wine started.
"""
import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from timing import BUILT_CLEAVE, Failure, print_line, processor, run_timed

NATIVE = [str(BUILT_CLEAVE)]
WINE = ["wine", str(BUILT_CLEAVE.parents[2] / "build-windows/bin/cleave.exe")]


def measure(source: Path, runs: int, folder: Path) -> list[float]:
    """The medians of the native compile, the one under Wine, and Wine's start."""
    commands = [
        [*NATIVE, "compile", str(source), "-o", "native.bsp"],
        [*WINE, "compile", str(source), "-o", "wine.bsp"],
        [*WINE, "--version"],
    ]
    rounds = [[run_timed(c, folder).seconds for c in commands] for _ in range(runs)]
    if (folder / "native.bsp").read_bytes() != (folder / "wine.bsp").read_bytes():
        raise Failure(f"{source}: the two builds wrote different levels")
    return [statistics.median(column) for column in zip(*rounds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    print(processor())
    print_line("map", "native, s", "Wine, s", "start, s", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for source in options.maps:
            native, wine, start = measure(source.resolve(), options.runs, Path(folder))
            figures = (native, wine - start, start, (wine - start) / native)
            print_line(source.stem, *(f"{figure:.2f}" for figure in figures))


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
