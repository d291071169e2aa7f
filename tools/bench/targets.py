#!/usr/bin/env python3
"""Times a whole compile for Half-Life or Quake 2 against the peers, on the same cores.

  half-life  sdHLCSG -nowadtextures, sdHLBSP, sdHLVIS -full, sdHLRAD
  quake2     q2tool -bsp, then ericw-tools' vis and light

Cleave runs as `cleave compile --target TARGET`. Both sides work in a copy of the
folder, which must also hold the maps' textures. A peer's time is the sum of its
programs', and its memory is that of the largest.

example: tools/bench/targets.py quake2 ~/baseq2 ~/q2tools-220 ~/ericw-tools/bin
"""
import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from compile import Row, print_means, print_row, save_rows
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


def find_program(name: str, folders: list[Path]) -> str:
    found = shutil.which(name, path=os.pathsep.join(str(f.resolve()) for f in folders))
    if not found:
        raise Failure(f"none of the peers' folders has {name}")
    return found


def game_folder(source: Path) -> str:
    for folder in source.parents:
        if (folder / "textures").is_dir():
            return str(folder)
    raise Failure("no folder above it has textures")


def peer_commands(args: argparse.Namespace, source: Path) -> list[Command]:
    name = source.stem
    if args.target == "half-life":
        lines = [
            ["sdHLCSG", "-nowadtextures", name],
            ["sdHLBSP", name],
            ["sdHLVIS", "-full", name],
            ["sdHLRAD", name],
        ]
    else:
        game = game_folder(source)
        lines = [
            ["q2tool", "-bsp", "-moddir", game, "-basedir", game, source.name],
            ["vis", f"{name}.bsp"],
            ["light", "-basedir", game, f"{name}.bsp"],
        ]
    return [
        [find_program(program, args.peers), "-threads", str(args.threads), *words]
        for program, *words in lines
    ]


def run(commands: list[Command], source: Path) -> Cost:
    """Runs commands beside a map, and removes all that they leave there."""
    before = set(source.parent.iterdir())
    try:
        costs = [run_timed(command, source.parent) for command in commands]
    finally:
        for path in set(source.parent.iterdir()) - before:
            path.unlink()
    return Cost(sum(c.seconds for c in costs), max(c.peak_mib for c in costs))


def measure(args: argparse.Namespace, source: Path) -> Row:
    ours = [str(args.cleave.resolve()), "compile", source.name, "--keep-omitted-layers"]
    ours += ["--target", args.target, "--threads", str(args.threads)]
    theirs = peer_commands(args, source)
    cleave = typical([run([ours], source) for _ in range(args.runs)])
    peer = typical([run(theirs, source) for _ in range(args.peer_runs)])
    return Row(args.target, source.stem, args.threads, cleave, peer)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, cores = parser.add_argument, len(os.sched_getaffinity(0))
    add("target", choices=("half-life", "quake2"))
    add("folder", type=Path, help="of maps, searched at any depth, and their textures")
    add("peers", type=Path, nargs="+", help="the folders that have their programs")
    add("--maps", nargs="+", metavar="NAME", help="only these")
    add("--threads", type=int, default=cores, help="by default one for each core")
    add("--runs", type=int, default=3, help="of Cleave, for a median; by default 3")
    add("--peer-runs", type=int, default=1, help="likewise; by default 1")
    add("--cleave", type=Path, default=BUILT_CLEAVE)
    add("--json", type=Path, help="write the rows and the means here too")
    args = parser.parse_args()
    if not 1 <= args.threads <= cores or min(args.runs, args.peer_runs) < 1:
        parser.error(f"--threads takes 1 to {cores}, and runs are at least 1")
    found = {path.stem: path for path in sorted(args.folder.rglob("*.map"))}
    missing = [name for name in args.maps or [] if name not in found]
    if missing or not found:
        parser.error(f"{args.folder} has no {' '.join(missing) or 'maps'}")
    args.sources = [found[name].relative_to(args.folder) for name in args.maps or found]
    return args


def copy_writable(folder: Path, copy: Path) -> None:
    """Without levels, which a peer might take for its own last result."""
    results = shutil.ignore_patterns("*.bsp", "*.vis", "*.prt")
    shutil.copytree(folder, copy, ignore=results, copy_function=shutil.copyfile)
    for inner, _, _ in os.walk(copy):
        os.chmod(inner, 0o700)


def main() -> int:
    args = parse_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: args.threads])
    print(f"{processor()}, threads: {args.threads}\n")
    columns = "cleave_s peer_s speedup cleave_MiB peer_MiB memory".split()
    print_line(args.target, *columns)
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "game")
        copy_writable(args.folder, copy)
        for source in args.sources:
            try:
                rows.append(measure(args, copy / source))
            except (Failure, OSError) as error:
                print(f"{source}: {error}", file=sys.stderr)
                continue
            print_row(rows[-1])
            if args.json:
                save_rows(args.json, rows)
    print_means("geometric mean", rows)
    return 0 if len(rows) == len(args.sources) else 1


if __name__ == "__main__":
    sys.exit(main())
