#!/usr/bin/env python3
"""Holds the structure in place: the order of the folders, the seams and the names.

usage: test_layers.py LIBRARY_FOLDER FILE_THAT_LISTS_THE_OBJECTS
"""

import graphlib
import re
import subprocess
import sys
import unittest
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = Path(sys.argv.pop(1))
OBJECTS = Path(sys.argv.pop(1))

TOOLBOX = "runtime/include runtime/platform runtime/base runtime/geometry"
LEVEL = f"{TOOLBOX} runtime/simd runtime/level"
AFTER_QUAKE = f"{LEVEL} runtime/formats/common runtime/formats/quake"
STAGE = f"{LEVEL} compiler/include compiler/support"
READERS = "runtime/formats runtime/data/archives runtime/data/pictures"
SCENE = f"{STAGE} {READERS} compiler/game compiler/assets compiler/scene"
STUDY = f"{STAGE} runtime/leaves compiler/vis"
PROGRAM = f"{TOOLBOX} compiler/include tools/common"

# Every folder, from the bottom up, with the folders whose headers it may reach, at any
# remove. A name stands for its subfolders too, but only for those earlier in the list.
LAYERS = {
    "runtime/include/cleave": "",
    "runtime/platform": "",
    "runtime/base": TOOLBOX,
    "runtime/geometry": TOOLBOX,
    "runtime/simd": TOOLBOX,
    "runtime/level": LEVEL,
    "runtime/brushes": LEVEL,
    "runtime/formats/common": LEVEL,
    "runtime/formats/quake": f"{LEVEL} runtime/formats/common",
    "runtime/formats/half_life": AFTER_QUAKE,
    "runtime/formats/quake2": AFTER_QUAKE,
    "runtime/formats/quake3": f"{LEVEL} runtime/formats/common",
    "runtime/formats": f"{LEVEL} runtime/brushes runtime/formats",
    "runtime/leaves": LEVEL,
    "runtime/view": LEVEL,
    "runtime/collide/convex": LEVEL,
    "runtime/collide/search": f"{LEVEL} runtime/collide",
    "runtime/collide/level": f"{LEVEL} runtime/collide",
    "runtime/collide/mesh": f"{LEVEL} runtime/collide",
    "runtime/collide/world": f"{LEVEL} runtime/collide",
    "runtime/move": f"{LEVEL} runtime/collide/convex",
    "runtime/movers": LEVEL,
    "runtime/data/archives": TOOLBOX,
    "runtime/data/pictures": f"{LEVEL} runtime/formats",
    "runtime/data/scripts": TOOLBOX,
    "runtime/data": f"{LEVEL} {READERS} runtime/data/scripts",
    "runtime/render": LEVEL,
    "runtime/shading": f"{LEVEL} runtime/render",
    "runtime/gl": f"{LEVEL} runtime/view runtime/render runtime/shading",
    "compiler/include/cleave": "runtime/include",
    "compiler/support": STAGE,
    "compiler/game": SCENE,
    "compiler/assets": SCENE,
    "compiler/scene": SCENE,
    "compiler/source/import": SCENE,
    "compiler/source/import/gltf": f"{SCENE} compiler/source/import",
    "compiler/source/import/ifc": f"{SCENE} compiler/source/import",
    "compiler/source/import/read": f"{SCENE} compiler/source/import",
    "compiler/source/mesh": f"{SCENE} compiler/source",
    "compiler/source/model": f"{SCENE} compiler/source",
    "compiler/source/map/text": f"{SCENE}",
    "compiler/source/map": f"{SCENE} compiler/source",
    "compiler/source": f"{SCENE} compiler/source",
    "compiler/tree/csg": SCENE,
    "compiler/tree/bsp": f"{SCENE} compiler/tree",
    "compiler/tree/fill": f"{SCENE} compiler/tree",
    "compiler/tree/faces": f"{SCENE} compiler/tree/csg compiler/tree/bsp",
    "compiler/tree/emit": f"{SCENE} runtime/brushes compiler/tree",
    "compiler/vis/portals": STAGE,
    "compiler/vis/flow": STAGE,
    "compiler/vis/methods": STAGE,
    "compiler/vis": f"{STAGE} compiler/vis",
    "compiler/light/setup": STAGE,
    "compiler/light/sources": f"{STAGE} compiler/light",
    "compiler/light/games": f"{STAGE} compiler/light runtime/formats/quake2/flags.h",
    "compiler/light/rays": f"{STAGE} compiler/light",
    "compiler/light/bake": f"{STAGE} compiler/light",
    "compiler/light/bounce": f"{STAGE} compiler/light",
    "compiler/light/grid": f"{STAGE} compiler/light",
    "compiler/light": f"{STAGE} compiler/light",
    "compiler/limits": f"{STAGE} runtime/formats/common",
    "compiler/furnish": f"{SCENE} runtime/collide runtime/move",
    "compiler/pipeline": "runtime compiler",
    "compiler/measure": STUDY,
    "compiler/verify": f"{STUDY} {SCENE} compiler/source compiler/measure",
    "compiler/plot": f"{STUDY} compiler/measure",
    "compiler/clash": f"{SCENE} compiler/source runtime/collide",
    "compiler/review": f"{SCENE} compiler/source compiler/clash",
    "compiler/reports": f"{SCENE} compiler/source compiler/clash compiler/review",
    "compiler/export": f"{STAGE} runtime/render/atlas.h",
    "compiler/generate": f"{TOOLBOX} compiler/include",
    # The programs work through the public headers, and the few named here.
    "tools/common": (
        f"{PROGRAM} compiler/support/encoding.h compiler/support/glob.h "
        "compiler/support/jobs.h"
    ),
    "tools/cli/output": PROGRAM,
    "tools/cli/commands": f"{PROGRAM} tools/cli compiler/support/backup.h",
    "tools/cli/compat": f"{PROGRAM} tools/cli",
    "tools/cli": f"{PROGRAM} tools/cli",
    "tools/walk/screen": (
        f"{PROGRAM} runtime/gl/program.h compiler/support/png_writer.h"
    ),
    "tools/walk/entities": f"{PROGRAM} compiler/support/encoding.h",
    "tools/walk/world": (
        f"{PROGRAM} tools/walk runtime/leaves/outlines.h compiler/support/jobs.h "
        "compiler/support/encoding.h"
    ),
    "tools/walk/session": f"{PROGRAM} tools/walk runtime/leaves/outlines.h",
    "tools/walk/draw": f"{PROGRAM} tools/walk runtime/leaves/outlines.h",
    "tools/walk": f"{PROGRAM} tools/walk runtime/leaves/outlines.h",
    "tools/bench": f"{PROGRAM} {LEVEL}",
}
RANK = {folder: rank for rank, folder in enumerate(LAYERS)}
MAX_FILES = 25

STANDARD_C = (
    "assert errno float inttypes limits math setjmp stdarg stdbool stddef stdint stdio "
    "stdlib string"
)

# Where each other header may be named.
FOREIGN = {
    "dirent dlfcn fcntl iconv io locale mach-o malloc sched signal spawn sys time "
    "unistd wchar windows xlocale": (
        "runtime/platform"
    ),
    "immintrin emmintrin arm_neon": "runtime/simd",
    "omp": "compiler/support/jobs_openmp.c",
    "stdatomic": "runtime/data compiler tools/walk",
    "cglm": "runtime/view",
    "glad": "runtime/gl tools/walk",
    "SDL": "tools/walk",
    "png jpeglib jerror": "runtime/data/pictures",
    "unzip": "runtime/data/archives/zip.c",
    "zip": "compiler/reports/zip_writer.c",
    "stb": (
        "runtime/data/pictures compiler/assets compiler/support compiler/plot "
        "tools/walk/screen"
    ),
    "assimp": "compiler/source/import",
    "jansson": (
        "compiler/source/import compiler/pipeline compiler/review compiler/reports "
        "tools/cli"
    ),
}

# Text that may stand only behind its seam, with an example of it.
NAMES_HOME = "runtime/formats compiler/game"
SEAMS = [
    (r"pragma omp", "#pragma omp task", "compiler/support/jobs_openmp.c"),
    (
        r"__builtin|__attribute__|__typeof__|_Pragma|pragma GCC",
        "__builtin_clz(x)",
        "runtime/platform/builtins.h runtime/simd runtime/include/cleave/types.h",
    ),
    (
        r"\b(fopen|remove|rename|strerror)\(|_WIN32|__linux__|__APPLE__",
        "fopen(a, b)",
        "runtime/platform",
    ),
    (r"\bstderr\b", 'fputs("a", stderr)', "runtime/platform tools/common/say.c"),
    (
        r'"(\*[a-z0-9]|\+[0a]|sky_|skip"|hint"|null"|trigger")|_of_name\(',
        'starts(name, "*lava")',
        f"{NAMES_HOME} runtime/include runtime/data/scripts/stage.c",
    ),
    (
        r'clv_(same_name|name_starts|name_ends)\([^,]*, "(sky|clip)"'
        r"|(name|texture)\w*(\[0\]|\)*) [=!]= '[{+]'",
        "*texture->name == '{'",
        NAMES_HOME,
    ),
    (
        r"\d[eE]-\d|\b0\.000[1-9]|#define \w*(EPSILON|SLACK|SLOP|OFF_GRID)",
        "fabs(height) < 1e-6",
        "runtime/geometry/tolerance.h runtime/platform tools",
    ),
    (r"format_data\b(?!;)", "level->format_data->edges", "runtime/formats"),
]

# Files that the prose names, which are the reader's own or a library's.
OTHERS_FILES = {"example.c", "jpeglib.h", "stdio.h", "stdlib.h"}

EXITS_OR_PRINTS = (
    "exit _exit abort printf fprintf vfprintf puts fputs putchar perror stdout stderr "
    "__assert_fail __printf_chk __fprintf_chk"
)

# What C leaves to each system's libm to round. geometry/elementary.h has ours.
INEXACT = re.compile(
    r"(_ZGV\w+_|__)?"
    r"(a?(sin|cos|tan)h?|sincos|atan2|pow|exp(2|10|m1)?|log(2|10|1p)?|cbrt|hypot"
    r"|erfc?|[lt]gamma|[jy][01n]|c(abs|arg|exp|log|pow|sqrt))[fl]?(_finite)?"
)

Graph = dict[str, set[str]]

SOURCES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for top in ("runtime", "compiler", "tools")
    for path in sorted((ROOT / top).rglob("*.[ch]"))
}


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def is_under(path: str, places: str) -> bool:
    return any(f"{path}/".startswith(f"{place}/") for place in places.split())


def included(path: str) -> list[str]:
    """The project's headers by their paths, and others as they are named."""
    roots = ("runtime", "runtime/include", "compiler", "compiler/include", "tools")
    names = re.findall(r'^#include [<"](.+\.h)[>"]', SOURCES[path], re.MULTILINE)
    return [
        next((f"{root}/{name}" for root in roots if f"{root}/{name}" in SOURCES), name)
        for name in names
    ]


INCLUDES = {path: set(included(path)) & set(SOURCES) for path in SOURCES}


def reached(graph: Graph, start: str) -> set[str]:
    found: set[str] = set()
    waiting = [start]
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def may_reach(path: str, header: str) -> bool:
    own, other = folder_of(path), folder_of(header)
    return own == other or (RANK[other] < RANK[own] and is_under(header, LAYERS[own]))


def breaches(graph: Graph) -> list[tuple[str, str]]:
    pairs = ((path, header) for path in graph for header in reached(graph, path))
    return sorted(pair for pair in pairs if not may_reach(*pair))


def may_name(path: str, header: str) -> bool:
    library = header.split("/")[0].removesuffix(".h")
    return library in STANDARD_C.split() or any(
        library in names.split() and is_under(path, places)
        for names, places in FOREIGN.items()
    )


def find_circle(graph: Graph) -> list[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []


def symbols(binary: Path) -> list[tuple[str, str, str]]:
    """Each symbol's name, class and section."""
    listing = subprocess.check_output(["nm", "--format=sysv", binary], text=True)
    rows = [[cell.strip() for cell in row.split("|")] for row in listing.splitlines()]
    return [(row[0], row[2], row[6]) for row in rows if len(row) == 7]


@cache
def linked_names() -> set[tuple[str, str, bool]]:
    """Each source file and symbol, and whether its objects define that or use it."""
    found = set()
    for name in OBJECTS.read_text(encoding="utf-8").replace(";", "\n").splitlines():
        within = re.sub(r"CMakeFiles/\w+\.dir/", "", name).replace("__/", "../")
        built = Path(within).resolve().relative_to(OBJECTS.resolve().parent.parent)
        source = str(built.with_suffix(""))
        for symbol, kind, _ in symbols(Path(name)) if source in SOURCES else []:
            if kind.isupper():
                found.add((source, symbol, kind != "U"))
    return found


@cache
def calls() -> Graph:
    """For each source file, those whose symbols its objects use."""
    homes: dict[str, str] = {}
    needs: Graph = defaultdict(set)
    for source, symbol, is_defined in sorted(linked_names()):
        if is_defined:
            homes[symbol] = source
        else:
            needs[source].add(symbol)
    return {
        source: {homes[symbol] for symbol in wanted if symbol in homes} - {source}
        for source, wanted in needs.items()
    }


def without_comments(text: str) -> str:
    return re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)


def type_names(text: str) -> list[str]:
    bodies = r"^\} (\w+);|^typedef enum \{.*\} (\w+);"
    lines = r"^typedef (?!struct (\w+) \3;)[\w *()]*?[ *](\w+)(?:\(| __attr|;)"
    found = re.findall(f"{bodies}|{lines}", text.replace("CLV_ARRAY(", "("), re.M)
    return [closed or listed or plain for closed, listed, _, plain in found]


def repeated(names: Iterable[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if count > 1)


class Layers(unittest.TestCase):
    maxDiff = None

    def test_every_folder_has_a_place_and_few_files(self) -> None:
        self.assertEqual({folder_of(path) for path in SOURCES}, set(LAYERS))
        sizes = Counter(folder_of(path) for path in SOURCES)
        self.assertEqual([f for f, size in sizes.items() if size > MAX_FILES], [])

    def test_each_file_reaches_only_what_lies_below_it(self) -> None:
        self.assertGreater(sum(map(len, INCLUDES.values())), 500)
        self.assertEqual(breaches(INCLUDES), [])

    def test_a_breach_is_found_at_any_remove(self) -> None:
        for path, through, header in [
            ("compiler/vis/vis.c", "compiler/vis/vis.h", "compiler/pipeline/cache.h"),
            (
                "compiler/light/light.c",
                "compiler/support/context.h",
                "compiler/scene/scene.h",
            ),
            ("tools/walk/main.c", "runtime/leaves/outlines.h", "runtime/level/level.h"),
            (
                "runtime/level/level.c",
                "runtime/level/level.h",
                "runtime/formats/quake/quake.h",
            ),
            (
                "compiler/tree/csg/csg.c",
                "compiler/tree/csg/csg.h",
                "compiler/tree/bsp/tree.h",
            ),
            (
                "compiler/verify/verify.c",
                "compiler/verify/inspection.h",
                "compiler/tree/csg/csg.h",
            ),
        ]:
            changed = INCLUDES | {through: INCLUDES[through] | {header}}
            self.assertIn((path, header), breaches(changed))

    def test_each_object_calls_only_what_lies_below_it(self) -> None:
        self.assertIn("compiler/vis/vis.c", calls()["compiler/pipeline/compile.c"])
        upward = [
            (source, callee)
            for source, callees in calls().items()
            for callee in callees
            if RANK[folder_of(callee)] > RANK[folder_of(source)]
        ]
        self.assertEqual(upward, [])

    def test_vis_and_light_call_no_other_stage(self) -> None:
        for source, callees in calls().items():
            if is_under(source, "compiler/vis compiler/light"):
                self.assertEqual([c for c in callees if not may_reach(source, c)], [])

    def test_no_files_include_or_call_each_other_in_a_circle(self) -> None:
        self.assertEqual(find_circle(INCLUDES), [])
        self.assertEqual(find_circle(calls()), [])
        self.assertTrue(find_circle({"a": {"b"}, "b": {"c"}, "c": {"a"}}))

    def test_other_libraries_stay_where_they_belong(self) -> None:
        named = [(path, header) for path in SOURCES for header in included(path)]
        foreign = [(path, header) for path, header in named if header not in SOURCES]
        self.assertEqual([pair for pair in foreign if not may_name(*pair)], [])
        self.assertFalse(may_name("runtime/view/view.c", "SDL.h"))
        self.assertFalse(may_name("tools/cli/main.c", "unistd.h"))

    def test_what_has_a_seam_stays_behind_it(self) -> None:
        for pattern, example, places in SEAMS:
            self.assertRegex(example, pattern)
            strays = [
                path
                for path, text in SOURCES.items()
                if re.search(pattern, without_comments(text))
                and not is_under(path, places)
            ]
            self.assertEqual(strays, [], pattern)

    def test_no_type_name_is_defined_twice(self) -> None:
        names = [name for text in SOURCES.values() for name in type_names(text)]
        self.assertLessEqual({"clv_face", "clv_bytes", "clv_task", "clv_f8"}, {*names})
        self.assertEqual(repeated(names), [])

    def test_no_library_symbol_is_defined_twice(self) -> None:
        names = [name for _, name, is_defined in linked_names() if is_defined]
        self.assertIn("clv_sweep_box", names)
        self.assertEqual(repeated(n for n in names if n.startswith("clv_")), [])

    def test_every_source_file_that_a_comment_or_a_page_names_is_there(self) -> None:
        pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
        prose = {page.name: page.read_text(encoding="utf-8") for page in pages}
        for path, text in SOURCES.items():
            prose[path] = " ".join(re.findall(r"/\*.*?\*/", text, flags=re.DOTALL))
        others = [*(ROOT / "tests").rglob("*.[ch]"), *(ROOT / "docs").rglob("*.c")]
        known = "".join(f"/{path}\n" for path in [*SOURCES, *others])
        named = {
            (where, name)
            for where, text in prose.items()
            for name in re.findall(r"[\w/]*\w\.[ch]\b(?![.>]\w)", text)
        }
        self.assertGreater(len(named), 100)
        lost = sorted(pair for pair in named if f"/{pair[1]}\n" not in known)
        self.assertEqual([pair for pair in lost if pair[1] not in OTHERS_FILES], [])

    def test_libraries_never_exit_or_print(self) -> None:
        optional = [path.name for path in LIBRARIES.glob("libcleave_data.a")]
        for library in ("libcleave.a", "libcleave_compiler.a", *optional):
            found = symbols(LIBRARIES / library)
            used = {name for name, kind, _ in found if kind == "U"}
            self.assertIn("malloc", used)
            self.assertEqual(used & set(EXITS_OR_PRINTS.split()), set(), library)

    def test_libraries_call_only_the_exact_parts_of_libm(self) -> None:
        for example in ("sincosf", "atan2", "log10l", "_ZGVdN8vv_powf"):
            self.assertTrue(INEXACT.fullmatch(example))
        for library in ("libcleave.a", "libcleave_compiler.a"):
            found = symbols(LIBRARIES / library)
            used = {name for name, kind, _ in found if kind == "U"}
            self.assertIn("fmod", used)
            self.assertEqual(set(filter(INEXACT.fullmatch, used)), set(), library)

    def test_only_one_file_sorts_with_the_c_library(self) -> None:
        sorters = [path for path, text in SOURCES.items() if "qsort(" in text]
        self.assertEqual(sorters, ["runtime/base/array.c"])

    def test_the_runtime_has_no_globals(self) -> None:
        writable = re.compile(r"\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*")
        found = symbols(LIBRARIES / "libcleave.a")
        self.assertEqual([row for row in found if writable.match(row[2])], [])


if __name__ == "__main__":
    unittest.main()
