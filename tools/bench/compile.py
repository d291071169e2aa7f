#!/usr/bin/env python3
"""Times Cleave against ericw-tools, stage by stage, on the same cores.

stages:
  tree   qbsp                           cleave compile --vis none --no-light
  vis    vis                            cleave vis
  light  light                          cleave light
  grid   light -lightgrid               cleave light --light-grid
  final  light -extra4 -bounce -dirt    cleave light --final
  whole  qbsp, vis and that light       cleave compile --final

From vis to final both sides get a copy of one file that the peer compiled. Light also
has means for the heavy maps, whose keys ask for bounce or that have over 500 lamps,
and for the others. Grid also has the share that it adds to Cleave's plain light.

example: tools/bench/compile.py maps ~/ericw-tools/bin --stages tree vis
"""
import argparse
import json
import os
import re
import shutil
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from timing import (
    BUILT_CLEAVE,
    Command,
    Cost,
    Failure,
    print_line,
    processor,
    run_timed,
    typical,
)

STAGES = ("tree", "vis", "light", "grid", "final", "whole")
FINAL_LIGHT = ("-extra4", "-bounce", "-dirt")
MANY_LAMPS = 500


@dataclass
class Row:
    stage: str
    map: str
    threads: int
    cleave: Cost
    peer: Cost
    heavy: bool = False
    plain_seconds: float | None = None  # of Cleave's light with no grid

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.cleave.seconds

    @property
    def memory_ratio(self) -> float:
        return self.cleave.peak_mib / self.peer.peak_mib

    @property
    def grid_ratio(self) -> float | None:
        return self.cleave.seconds / self.plain_seconds if self.plain_seconds else None


def is_for_quake(source: Path) -> bool:
    with source.open("rb") as text:
        return not re.match(rb"// Game: (Half-Life|Quake 2)", text.readline())


def is_heavy(source: Path) -> bool:
    text = source.read_bytes()
    world = re.search(rb'\{[^{}]*"classname"\s+"worldspawn"[^{}]*', text)
    bounce = world and re.search(rb'"_?bounce"\s+"0*[1-9]', world[0])
    return bool(bounce) or len(re.findall(rb'"classname"\s+"light', text)) > MANY_LAMPS


@dataclass
class Bench:
    cleave: Path
    peers: Path
    compiled: Path | None
    threads: int
    runs: int
    patience: float
    scratch: Path

    @property
    def level(self) -> Path:
        return self.scratch / "run" / "level.bsp"

    def peer_commands(self, stage: str, source: Path) -> list[Command]:
        level, threads = str(self.level), ("-threads", str(self.threads))
        # The older qbsp has no -threads; the cores that it may use bound both.
        qbsp = [str(self.peers / "qbsp"), str(source), level]
        vis = [str(self.peers / "vis"), *threads, level]
        light = [str(self.peers / "light"), *threads, level]
        final = [*light[:-1], *FINAL_LIGHT, level]
        return {
            "tree": [qbsp],
            "vis": [vis],
            "light": [light],
            "grid": [[*light[:-1], "-lightgrid", level]],
            "final": [final],
            "whole": [qbsp, vis, final],
        }[stage]

    def cleave_commands(self, stage: str, source: Path) -> list[Command]:
        level = str(self.level)
        arguments = {
            "tree": ["compile", str(source), "-o", level, "--vis=none", "--no-light"],
            "vis": ["vis", level],
            "light": ["light", level],
            "grid": ["light", level, "--light-grid"],
            "final": ["light", level, "--final"],
            "whole": ["compile", str(source), "-o", level, "--final"],
        }[stage]
        return [[str(self.cleave), *arguments, "--threads", str(self.threads)]]

    def run(self, commands: list[Command], inputs: list[Path]) -> Cost:
        """Runs commands in a folder that has nothing but copies of the inputs."""
        folder = self.level.parent
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for path in inputs:
            shutil.copyfile(path, self.level.with_suffix(path.suffix))
        costs = [run_timed(command, folder) for command in commands]
        return Cost(sum(c.seconds for c in costs), max(c.peak_mib for c in costs))

    def inputs(self, stage: str, source: Path) -> list[Path]:
        """The peer's .bsp and .prt for a stage that starts from them."""
        if stage in ("tree", "whole"):
            return []
        level = (self.compiled or self.scratch) / f"{source.stem}.bsp"
        if not self.compiled and not level.exists():
            self.run(self.peer_commands("whole", source)[:2], [])
            for suffix in (".bsp", ".prt"):
                shutil.copy(self.level.with_suffix(suffix), level.with_suffix(suffix))
        return [level, level.with_suffix(".prt")] if stage == "vis" else [level]

    def measure(self, stage: str, source: Path) -> Row:
        """The sides take turns. One that has had its patience is not run again."""
        inputs = self.inputs(stage, source)
        sides = [self.cleave_commands(stage, source), self.peer_commands(stage, source)]
        if stage == "grid":
            sides.append(self.cleave_commands("light", source))
        costs: list[list[Cost]] = [[] for _ in sides]
        for _ in range(self.runs):
            for commands, taken in zip(sides, costs):
                if not taken or sum(cost.seconds for cost in taken) < self.patience:
                    taken.append(self.run(commands, inputs))
        ours, theirs, *plain = map(typical, costs)
        row = Row(stage, source.stem, self.threads, ours, theirs, is_heavy(source))
        row.plain_seconds = plain[0].seconds if plain else None
        return row


def means(rows: list[Row]) -> dict[str, float]:
    grids = [row.grid_ratio for row in rows if row.grid_ratio]
    return {
        "maps": len(rows),
        "speedup": statistics.geometric_mean(row.speedup for row in rows),
        "least_speedup": min(row.speedup for row in rows),
        "memory_ratio": statistics.geometric_mean(row.memory_ratio for row in rows),
    } | ({"grid_ratio": statistics.geometric_mean(grids)} if grids else {})


def load_rows(path: Path) -> list[Row]:
    return [
        Row(
            r["stage"],
            r["map"],
            r["threads"],
            Cost(**r["cleave"]),
            Cost(**r["peer"]),
            r.get("heavy", False),
            r.get("plain_seconds"),
        )
        for r in json.loads(path.read_text())["rows"]
    ]


def save_rows(path: Path, rows: list[Row]) -> None:
    groups = sorted({(row.stage, row.threads) for row in rows})
    report = {
        "processor": processor(),
        "rows": [
            {**asdict(row), "speedup": row.speedup, "memory_ratio": row.memory_ratio}
            for row in rows
        ],
        "means": [
            {"stage": stage, "threads": threads}
            | means([r for r in rows if (r.stage, r.threads) == (stage, threads)])
            for stage, threads in groups
        ],
    }
    partial = path.with_name(f"{path.name}.part")
    partial.write_text(json.dumps(report, indent=1) + "\n")
    partial.replace(path)


def added(ratio: float | None) -> list[str]:
    return [f"{ratio - 1:+.0%}"] if ratio else []


def print_row(row: Row) -> None:
    print_line(
        row.map,
        f"{row.cleave.seconds:.3f}",
        f"{row.peer.seconds:.3f}",
        f"{row.speedup:.1f}",
        f"{row.cleave.peak_mib:.1f}",
        f"{row.peer.peak_mib:.1f}",
        f"{row.memory_ratio:.2f}",
        *added(row.grid_ratio),
    )


def print_means(title: str, rows: list[Row]) -> None:
    if not rows:
        return
    mean = means(rows)
    speedup, memory = f"{mean['speedup']:.1f}", f"{mean['memory_ratio']:.2f}"
    print_line(title, "", "", speedup, "", "", memory, *added(mean.get("grid_ratio")))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, cores = parser.add_argument, len(os.sched_getaffinity(0))
    add("folder", type=Path, help="of maps, searched at any depth")
    add("peers", type=Path, help="the folder that has qbsp, vis and light")
    add("--maps", nargs="+", metavar="NAME", help="only these")
    add("--stages", nargs="+", choices=STAGES, default=STAGES, metavar="STAGE")
    add("--threads", type=int, default=cores, help="by default one for each core")
    add("--runs", type=int, default=5, help="of each side, for a median; by default 5")
    add("--patience", type=float, default=3, help="seconds after which a side rests")
    add("--compiled", type=Path, help="a folder of the peer's NAME.bsp and NAME.prt")
    add("--cleave", type=Path, default=BUILT_CLEAVE)
    add("--json", type=Path, help="write the rows and the means here too")
    add("--resume", action="store_true", help="keep the rows that --json has")
    args = parser.parse_args()
    if not 1 <= args.threads <= cores or args.runs < 1:
        parser.error(f"--threads takes 1 to {cores}, and --runs at least 1")
    if args.resume and not args.json:
        parser.error("--resume needs --json")
    maps = filter(is_for_quake, sorted(args.folder.rglob("*.map")))
    found = {path.stem: path.resolve() for path in maps}
    missing = [name for name in args.maps or [] if name not in found]
    if missing or not found:
        parser.error(f"{args.folder} has no {' '.join(missing) or 'maps'}")
    args.sources = [found[name] for name in args.maps or found]
    return args


def run_stage(
    bench: Bench, stage: str, args: argparse.Namespace, rows: list[Row]
) -> bool:
    """Adds to `rows`, and returns whether every map was measured."""
    print()
    columns = "cleave_s peer_s speedup cleave_MiB peer_MiB memory".split()
    print_line(stage, *columns, *(["grid_adds"] if stage == "grid" else []))
    known = {r.map: r for r in rows if (r.stage, r.threads) == (stage, bench.threads)}
    shown = []
    for source in args.sources:
        try:
            row = known.get(source.stem) or bench.measure(stage, source)
        except (Failure, OSError) as error:
            print(f"{source}: {stage}: {error}", file=sys.stderr)
            continue
        print_row(row)
        shown.append(row)
        if row.map not in known:
            rows.append(row)
        if args.json:
            save_rows(args.json, rows)
    print_means("geometric mean", shown)
    if stage == "light":
        for heavy, name in ((True, "heavy"), (False, "other")):
            group = [row for row in shown if row.heavy == heavy]
            print_means(f"  of {len(group)} {name}", group)
    return len(shown) == len(args.sources)


def main() -> int:
    args = parse_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: args.threads])
    rows = load_rows(args.json) if args.resume and args.json.exists() else []
    print(f"{processor()}, threads: {args.threads}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            args.cleave.resolve(),
            args.peers.resolve(),
            args.compiled,
            args.threads,
            args.runs,
            args.patience,
            Path(scratch),
        )
        whole = [run_stage(bench, stage, args, rows) for stage in args.stages]
    return 0 if all(whole) else 1


if __name__ == "__main__":
    sys.exit(main())
