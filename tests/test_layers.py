#!/usr/bin/env python3
"""Holds the layers in place: what each folder may include, and what the libraries call.

usage: test_layers.py LIBRARY_FOLDER
"""

import re
import subprocess
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = Path(sys.argv.pop(1))

STANDARD = (
    "assert errno float inttypes limits math stdarg stdbool stddef stdint stdio stdlib "
    "string"
)
CORE = "base geometry level"
STAGE = f"{CORE} . omp stdatomic"

# Besides its own headers and standard C: other folders ("." is compiler/ itself),
# single headers, and other people's libraries.
MAY_INCLUDE = {
    "runtime/include": "",
    "runtime/base": "dirent fcntl locale sched sys time unistd windows",
    "runtime/geometry": "base immintrin",
    "runtime/level": CORE,
    "runtime/view": f"{CORE} cglm",
    "runtime/collide": CORE,
    "runtime/move": f"{CORE} collide",
    "runtime/gl": f"{CORE} glad",
    "compiler/include": "",
    "compiler/generate": "base",
    "compiler/source": f"{STAGE} assimp dlfcn stb",
    "compiler/tree": f"{STAGE} source",
    "compiler/vis": STAGE,
    "compiler/light": f"{STAGE} jansson",
    "compiler/lab": f"{STAGE} source tree vis stb",
    "compiler/clash": f"{STAGE} source collide/depth.h",
    "compiler/export": STAGE,
    "compiler": f"{STAGE} source tree vis light stb",
    # The commands work through the public headers, with base/ as their toolbox.
    "tools/cli": "base jansson malloc sys time unistd",
    "tools/walk": "base geometry cli SDL glad stb stdatomic",
    "tools/bench": "base geometry cli level bullet",
}

# Private headers that single files of the programs need besides.
EXCEPTIONS = {
    "tools/cli/clash_flags.c": "encoding.h",  # reads the file of rules as text
    "tools/walk/outlines.c": "level/level.h",  # draws the trees themselves
    "tools/walk/sketch.c": "gl/shaders.h",  # links a shader
    # These do what clv_level_load does, but half of it while the level uploads.
    "tools/walk/source.c": "level/lit_file.h",
    "tools/walk/world.c": "level/collision.h",
}

EXITS_OR_PRINTS = (
    "exit _exit abort printf fprintf vfprintf puts fputs putchar perror stdout stderr "
    "__assert_fail __printf_chk __fprintf_chk"
)


def includes() -> Iterator[tuple[Path, str]]:
    for top in ("runtime", "compiler", "tools"):
        for path in sorted((ROOT / top).rglob("*.[ch]")):
            text = path.read_text(encoding="utf-8")
            for header in re.findall(r'^#include [<"](.+\.h)[>"]', text, re.MULTILINE):
                yield path.relative_to(ROOT), header


def is_allowed(path: Path, header: str) -> bool:
    layer = Path(*path.parent.parts[:2])
    if header.startswith("cleave/"):
        in_runtime = (ROOT / "runtime/include" / header).exists()
        return in_runtime or path.parts[0] != "runtime"
    if EXCEPTIONS.get(str(path)) == header:
        return True
    in_compiler_itself = "/" not in header and (ROOT / "compiler" / header).exists()
    name = "." if in_compiler_itself else header
    allowed = f"{MAY_INCLUDE[str(layer)]} {STANDARD} {layer.name}".split()
    return header in allowed or name.split("/")[0].removesuffix(".h") in allowed


def symbols(library: str) -> list[tuple[str, str]]:
    """Each symbol's name and section."""
    command = ["nm", "--format=sysv", str(LIBRARIES / library)]
    listing = subprocess.check_output(command, text=True)
    rows = [row.split("|") for row in listing.splitlines()]
    return [(row[0].strip(), row[-1].strip()) for row in rows if len(row) == 7]


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_lies_below_it(self) -> None:
        found = list(includes())
        self.assertGreater(len(found), 100)
        self.assertEqual([pair for pair in found if not is_allowed(*pair)], [])

    def test_the_rule_refuses_each_kind_of_breach(self) -> None:
        for path, header in [
            ("runtime/level/level.c", "cleave/compile.h"),
            ("runtime/level/level.c", "report.h"),
            ("runtime/view/view.c", "SDL.h"),
            ("runtime/collide/sweep.c", "omp.h"),
            ("runtime/move/player.c", "unistd.h"),
            ("runtime/include/cleave/view.h", "cglm/cglm.h"),
            ("compiler/light/light.c", "source/scene.h"),
            ("tools/cli/info.c", "level/level.h"),
            ("tools/cli/compile.c", "report.h"),
            ("tools/cli/walk.c", "SDL.h"),
            ("tools/walk/hud.c", "level/level.h"),
        ]:
            self.assertFalse(is_allowed(Path(path), header), header)

    def test_each_exception_is_still_needed(self) -> None:
        found = {(str(path), header) for path, header in includes()}
        self.assertLessEqual(set(EXCEPTIONS.items()), found)

    def test_libraries_never_exit_or_print(self) -> None:
        for library in ("libcleave.a", "libcleave_compiler.a"):
            used = {name for name, section in symbols(library) if section == "*UND*"}
            self.assertIn("malloc", used)
            self.assertEqual(used & set(EXITS_OR_PRINTS.split()), set(), library)

    def test_the_runtime_has_no_globals(self) -> None:
        sections = symbols("libcleave.a")
        writable = re.compile(r"\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*")
        self.assertEqual([pair for pair in sections if writable.match(pair[1])], [])


if __name__ == "__main__":
    unittest.main()
