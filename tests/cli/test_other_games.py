#!/usr/bin/env python3
"""The commands, on a level of Half-Life, of Quake 2 and of Quake 3.

usage: test_other_games.py BIN_FOLDER WRITE_CORRIDORS SAMPLE.map
"""

import json
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path
from typing import Any

BIN, WRITER, SAMPLE = (Path(path).resolve() for path in sys.argv[1:4])
GAMES = {"half-life": "Half-Life", "quake2": "Quake 2", "quake3": "Quake 3"}


def tga(side: int, blue_green_red: bytes) -> bytes:
    header = struct.pack("<3B9x2H2B", 0, 0, 2, side, side, 24, 0)
    return header + blue_green_red * side * side


class Commands(unittest.TestCase):
    def setUp(self) -> None:
        self.game = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.game)
        self.maps = self.game / "maps"
        self.maps.mkdir()
        subprocess.run([WRITER], cwd=self.maps, check=True)

    def run_tool(self, line: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        program, *words = line.split()
        done = subprocess.run(
            [BIN / program, *words], cwd=self.maps, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, line + done.stdout + done.stderr)
        return done

    def report(self, line: str, status: int = 0) -> Any:
        return json.loads(self.run_tool(f"cleave {line} --json", status).stdout)

    def test_info_has_each_games_limits(self) -> None:
        expected = {
            "half-life": ("goldsrc", "light_pages", 1, 64),
            "quake2": ("yamagi", "brush_sides", 90, 65536),
            "quake3": ("ioquake3", "planar_vertices", 4, 64),
        }
        for name, (engine, count, value, most) in expected.items():
            report = self.report(f"info {name}.bsp")
            self.assertEqual((report["game"], report[count]), (GAMES[name], value))
            self.assertEqual(list(report["limits"]), [engine])
            self.assertEqual(report["limits"][engine]["most"][count], most)
            self.assertEqual(report["limits"][engine]["over"], [])
            self.assertIn(GAMES[name], self.run_tool(f"cleave info {name}.bsp").stdout)

    def test_trace_names_what_it_hits(self) -> None:
        east = "--from 64,576,64 --to 999,576,64"
        for name, box, contents, end in [
            ("quake2", "", "window", 384),
            ("quake2", "--box -16,-16,-24,16,16,32", "clip", 240),
            ("half-life", "", "solid", 640),
            ("quake3", "", "solid", 640),
        ]:
            hit = self.report(f"trace {name}.bsp {east} {box}")
            self.assertEqual((hit["contents"], round(hit["end"][0])), (contents, end))

    def test_verify_finds_a_bad_pvs_and_says_what_it_skips(self) -> None:
        for name in GAMES:
            checks = self.report(f"verify {name}.bsp", 1)["checks"]
            self.assertEqual([c for c in checks if checks[c]["faults"]], ["pvs"])
            self.run_tool(f"cleave vis {name}.bsp")
            # Quake 3's sources are not read, so any will do.
            source = f" --source {SAMPLE}" if name == "quake3" else ""
            checks = self.report(f"verify {name}.bsp{source}")["checks"]
            skipped = {c for c in checks if checks[c]["skipped"]}
            of_faces = {"faces", "closure", "junctions"} if name == "quake3" else set()
            self.assertEqual(skipped, {"hulls", "contents", "surfaces"} | of_faces)
            for check in set(checks) - skipped:
                self.assertGreater(checks[check]["tested"], 0)

    def test_plots_and_figures(self) -> None:
        for name in GAMES:
            for view, text in [
                ("plan", "leaves at height"),
                ("pvs", "3 of 15 leaves show"),
                ("matrix", "a leaf sees 3.0 of 15"),
                ("heat", "faces in view, most at"),
            ]:
                self.run_tool(f"cleave plot {name}.bsp --view {view} -o out.svg")
                self.assertIn(text, (self.maps / "out.svg").read_text())

    def test_portals_from_the_tree_do_for_vis(self) -> None:
        for name in GAMES:
            (self.maps / f"{name}.prt").unlink()
            self.run_tool(f"cleave vis {name}.bsp", 1)
            self.run_tool(f"cleave plot {name}.bsp --view portals -o tree.prt")
            self.run_tool(f"cleave vis {name}.bsp --portals tree.prt")
            self.run_tool(f"cleave verify {name}.bsp")

    def test_export_finds_textures(self) -> None:
        for folder in self.game / "textures/base", self.game / "base":
            folder.mkdir(parents=True)
            for texture in "wall", "floor":
                (folder / f"{texture}.tga").write_bytes(tga(16, b"abc"))
        # A face is 128 units long, at 4 units to a texel but in Quake 3.
        sizes = {"half-life": (8, 4), "quake2": (16, 2), "quake3": (16, 1)}
        for name, (side, repeats) in sizes.items():
            self.run_tool(f"cleave export {name}.bsp -o {name}.obj")
            lines = (self.maps / f"{name}.obj").read_text().splitlines()
            self.assertEqual(sum(line.startswith("f ") for line in lines), 124)
            along = [float(line.split()[1]) for line in lines if line.startswith("vt ")]
            self.assertEqual(max(along), repeats)
            (picture,) = self.maps.glob(f"{name}_*wall.png")
            size = struct.unpack_from(">2I", picture.read_bytes(), 16)
            self.assertEqual(size, (side, side))

    def test_a_level_in_an_archive(self) -> None:
        with zipfile.ZipFile(self.game / "pak.pk3", "w") as archive:
            archive.write(self.maps / "quake3.bsp", "maps/inner.bsp")
        self.assertEqual(self.report("info ../pak.pk3/inner")["draw_surfaces"], 62)
        self.run_tool("cleave plot ../pak.pk3/inner")
        self.assertTrue((self.maps / "inner.plan.svg").exists())
        for command in ("vis", "light"):
            said = self.run_tool(f"cleave {command} ../pak.pk3/inner", 1).stderr
            self.assertIn("unpack it first", said)
        self.run_tool("cleave export ../pak.pk3 -o inner.glb")

    def test_quake3s_light_and_entities_are_refused(self) -> None:
        shutil.copy(SAMPLE, self.maps / "source.map")
        before = {file: file.read_bytes() for file in self.maps.iterdir()}
        for line in (
            "cleave light",
            "compat/light",
            "compat/light -onlyents",
            "compat/qbsp -onlyents source.map",
        ):
            done = self.run_tool(f"{line} quake3.bsp", 1)
            self.assertIn("quake3.bsp: error: this is a Quake 3 level", done.stderr)
        self.assertEqual(before, {f: f.read_bytes() for f in self.maps.iterdir()})

    def test_vis_takes_each_games_arguments(self) -> None:
        for name, line in {
            "half-life": "-full -threads 2 -nofixprt half-life",
            "quake2": "-vis -moddir mod -basedir base quake2.bsp",
            "quake3": "-game quake3 -fs_basepath . -fs_game m -vis -saveprt quake3.map",
        }.items():
            shutil.copy(self.maps / f"{name}.bsp", self.maps / "own.bsp")
            self.run_tool(f"cleave vis own.bsp --portals {name}.prt")
            self.assertNotIn("warning", self.run_tool(f"compat/vis {line}").stderr)
            self.assertEqual(
                (self.maps / f"{name}.bsp").read_bytes(),
                (self.maps / "own.bsp").read_bytes(),
            )
        (self.maps / "quake3.prt").rename(self.maps / "other.prt")
        (self.maps / "quake3.aas").touch()
        done = self.run_tool("compat/vis -prtfile other.prt quake3")
        self.assertRegex(done.stderr, r"warning: quake3\.aas .* bspc")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
