"""What one run of a program costs."""
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BUILT_CLEAVE = Path(__file__).resolve().parents[2] / "build/bin/cleave"

Command = list[str]


@dataclass
class Cost:
    seconds: float
    peak_mib: float


class Failure(Exception):
    """A program that is missing or did not finish."""


def run_timed(command: Command, folder: Path) -> Cost:
    with tempfile.TemporaryFile() as log, tempfile.NamedTemporaryFile() as peak:
        # A child of Python's would count Python's own memory in its peak.
        timed = ["time", "-f", "%M", "-o", peak.name, *command]
        start = time.perf_counter()
        try:
            status = subprocess.call(timed, cwd=folder, stdout=log, stderr=log)
        except FileNotFoundError:
            raise Failure("GNU time is missing: run tools/install-packages bench")
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            tail = log.read().decode(errors="replace").strip()[-300:]
            raise Failure(f"{command[0]} ended with status {status}: {tail}")
        return Cost(seconds, int(peak.read()) / 1024)


def typical(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        max(cost.peak_mib for cost in costs),
    )


def processor() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return os.uname().machine


def print_line(*cells: str) -> None:
    print(f"{cells[0]:16}", *(f"{cell:>10}" for cell in cells[1:]), flush=True)
