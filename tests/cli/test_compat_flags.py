#!/usr/bin/env python3
"""Every flag of qbsp, vis and light works or gets a warning, as the docs say.

usage: test_compat_flags.py BIN_FOLDER
"""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(sys.argv[1]).resolve()
SOURCE = (ROOT / "tools/cli/compat/flag_lists.c").read_text()
DOCS = (ROOT / "docs/switching.md").read_text()
TOOLS = "qbsp", "vis", "light"
SAMPLES = {"=": "1", "?": "1", "+": "1 -2 3", "": ""}
OWN_SAMPLES = {"lightgrid_dist": "32 32 64", "emissivequality": "low"}
OWN_SAMPLES["prtfile"] = "a.prt"


def listed(tool: str, kind: str) -> list[tuple[str, str, str]]:
    """Each flag's name, the suffix for its values, and the value that it may have."""
    shared = re.findall(rf'#define ALL_{kind.upper()}(.*?")\n', SOURCE, re.S)
    own = re.findall(rf"{tool}_flags = .*?\.{kind} =(.*?),\n", SOURCE, re.S)
    names = "".join(re.findall(r'"(.*?)"', shared[0] + own[0]))
    return re.findall(r"([\w-]+)([=?+]?)(\S*)", names)


def block(x: int, classname: str, texture: str) -> str:
    return f"""{{\n"classname" "{classname}"\n{{
( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 ) {texture} 0 0 0 1 1
( 0 32 0 ) ( 0 32 1 ) ( 1 32 0 ) {texture} 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) {texture} 0 0 0 1 1
( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) {texture} 0 0 0 1 1
( 0 48 0 ) ( 1 48 0 ) ( 0 48 1 ) {texture} 0 0 0 1 1
( {x + 8} 0 0 ) ( {x + 8} 0 1 ) ( {x + 8} 1 0 ) {texture} 0 0 0 1 1\n}}\n}}\n"""


class Flags(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        shutil.copy(ROOT / "maps/cloister.wad", self.scratch)
        text = (ROOT / "tests/trenchbroom/room.map").read_text()
        for i, kind in enumerate(("", "_wall", "_fence", "_illusionary")):
            text += block(16 * i - 48, "func_detail" + kind, "ashlar")
        text += block(16, "func_group", "*water") + block(32, "func_group", "sky1")
        self.write("a.map", text)
        self.run_tool("qbsp", "")

    def write(self, name: str, text: str) -> None:
        (self.scratch / name).write_text(text)

    def run_tool(self, tool: str, flags: str) -> str:
        """Its warnings about flags."""
        command = [str(BIN / "compat" / tool), "-threads", "1", *flags.split(), "a"]
        done = subprocess.run(command, cwd=self.scratch, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{tool} {flags}: {done.stderr}")
        self.said = done.stderr
        return "".join(re.findall(rf"^{tool}: warning: .*\n", done.stderr, re.M))

    def result(self, tool: str, flags: str) -> bytes:
        self.assertEqual(self.run_tool(tool, flags), "")
        return (self.scratch / "a.bsp").read_bytes()

    def test_the_docs_list_the_flags_that_do_not_work(self) -> None:
        tables = DOCS.split("| Tool | Flags |")[1:]
        for kind, table in zip(("granted", "needless", "lacking"), tables, strict=True):
            for tool in TOOLS:
                rows = re.findall(rf"^\| (?:all|{tool}) \| `(.*)` \|$", table, re.M)
                flags = [f"-{n} {value}".strip() for n, _, value in listed(tool, kind)]
                self.assertEqual(" ".join(rows), " ".join(flags))
        for name, _, _ in listed("qbsp", "honoured") + listed("vis", "honoured"):
            self.assertRegex(DOCS, f"`-{name}[ `]")

    def test_none_is_in_two_lists(self) -> None:
        for tool in TOOLS:
            kinds = "honoured", "granted", "needless", "lacking"
            names = [flag[0] for kind in kinds for flag in listed(tool, kind)]
            self.assertCountEqual(names, set(names))

    def test_each_that_does_nothing_gets_a_warning(self) -> None:
        for tool in TOOLS:
            for kind, words in ("needless", "no effect"), ("lacking", "does not have"):
                flags = listed(tool, kind)
                line = " ".join(f"-{n} {SAMPLES[suffix]}" for n, suffix, _ in flags)
                self.assertEqual(self.run_tool(tool, line).count(words), len(flags))

    def test_what_cleave_does_anyway_is_silent_unless_changed(self) -> None:
        for tool in TOOLS:
            flags = listed(tool, "granted")
            same = " ".join(f"-{n} {value or SAMPLES[s]}" for n, s, value in flags)
            other = " ".join(f"-{n} {7 if value else 0}" for n, _, value in flags)
            self.assertEqual(self.run_tool(tool, same), "")
            self.assertEqual(self.run_tool(tool, other).count("warning"), len(flags))

    def test_each_that_works_is_accepted(self) -> None:
        for tool in TOOLS:
            apart = "onlyents", "litonly", "q2bsp", "qbism", "hlbsp"  # tested elsewhere
            flags = [flag for flag in listed(tool, "honoured") if flag[0] not in apart]
            line = " ".join(
                f"-{name} {OWN_SAMPLES.get(name, SAMPLES[suffix])}"
                for name, suffix, _ in flags
            )
            partly = re.findall(r"warning: -(\w+)", self.run_tool(tool, line))
            wanted = {"qbsp": ["xwadpath", "2psb"], "vis": [], "light": []}
            self.assertEqual(partly, wanted[tool])
        self.assertIn("limit of 8", self.run_tool("light", "-soft 20 -threads -1"))

    def test_each_output_has_its_lumps_and_files(self) -> None:
        lumps = b"DECOUPLED_LM LMSHIFT LIGHTING_E5BGR9 LIGHTINGDIR LIGHTGRID_OCTREE"
        for flags, wanted in (
            ("-world_units_per_luxel 8", [b"DECOUPLED_LM"]),
            ("-lmscale 8", [b"LMSHIFT"]),
            ("-hdr -lux", [b"LIGHTING_E5BGR9", b"LIGHTINGDIR"]),
            ("-bspxhdr -bspxlux", [b"LIGHTING_E5BGR9", b"LIGHTINGDIR"]),
            ("-lightgrid -lightgrid_dist 16 16 32", [b"LIGHTGRID_OCTREE"]),
            ("", []),
        ):
            level = self.result("light", flags)
            self.assertEqual([name for name in lumps.split() if name in level], wanted)
            lit = (self.scratch / "a.lit").read_bytes()
            self.assertEqual(lit[6], "-hdr" in flags)
            self.assertEqual((self.scratch / "a.lux").exists(), "-lux" in flags)

    def test_a_switch_that_is_off_asks_for_nothing(self) -> None:
        self.assertEqual(self.run_tool("qbsp", "-log 0 -verbose 0 -hexen2 0"), "")

    def test_less_output_keeps_the_warnings(self) -> None:
        for tool in TOOLS:
            for flag in "-quiet", "-noverbose", "-nostat", "-nopercent", "-quiet 0":
                self.assertEqual(self.run_tool(tool, flag + " -noprogress -nolog"), "")
                has_stages = bool(re.search(r"^\w+ +[\d.]+ s", self.said, re.M))
                self.assertEqual(has_stages, flag in ("-nopercent", "-quiet 0"))
                self.assertEqual("warning" in self.said, tool == "qbsp")  # no *water

    def test_qbsps_switches_change_the_level(self) -> None:
        alike = [
            ["", "-nofill 0", "-notex -1", "-litwater"],
            ["-omitdetail", "--OmitDetail 1"],
            ["-omitdetailwall"],
            ["-omitdetailfence"],
            ["-omitdetailillusionary"],
            ["-nodetail"],
            ["-nofill"],
            ["-notex"],
            ["-noclip", "-wrbrushesonly", "-bspxonly"],
            ["-litwater 0", "-splitturb 0", "-nolitwater", "-nosplitturb"],
        ]
        results = [{self.result("qbsp", flag) for flag in flags} for flags in alike]
        self.assertEqual([len(levels) for levels in results], [1] * len(alike))
        self.assertEqual(len(set().union(*results)), len(alike))

    def test_lights_flags_take_three_numbers(self) -> None:
        def light_of(flags: str) -> bytes:
            self.result("light", "-lit " + flags)
            return (self.scratch / "a.lit").read_bytes()

        plain = light_of("")
        flagged = light_of("-_minlight 250 -minlight_color 255 0 0")
        keys = '"worldspawn"\n"_minlight" "250"\n"_mincolor" "1 0 0"'
        text = (self.scratch / "a.map").read_text()
        self.write("a.map", text.replace('"worldspawn"', keys))
        self.run_tool("qbsp", "")
        self.assertTrue(flagged == light_of("") != plain)

    def test_lit_takes_a_switch(self) -> None:
        self.assertTrue(self.result("light", "-lit 0") == self.result("light", ""))
        self.assertTrue(self.result("light", "-lit 1") == self.result("light", "-lit"))

    def test_only_entities_keeps_the_rest(self) -> None:
        self.run_tool("vis", "")
        finished = self.result("light", "-extra -lit")
        self.assertTrue(self.result("qbsp", "-onlyents") == finished)
        self.assertTrue(self.result("light", "-onlyents") == finished)
        self.assertTrue((self.scratch / "a.lit").exists())
        text = (self.scratch / "a.map").read_text()
        self.write("a.map", text + '{\n"classname" "info_added"\n}\n')
        self.assertIn(b"info_added", self.result("qbsp", "-onlyents"))

    def test_the_side_file_is_written_unless_declined(self) -> None:
        self.assertTrue((self.scratch / "a.texinfo.json").exists())
        self.run_tool("qbsp", "-noextendedsurfflags")
        self.assertFalse((self.scratch / "a.texinfo.json").exists())

    def test_a_whole_compile_removes_the_side_files_of_the_last(self) -> None:
        self.assertTrue((self.scratch / "a.prt").exists())
        command = [str(BIN / "cleave"), "compile", "--no-light", "a.map"]
        subprocess.run(command, cwd=self.scratch, capture_output=True, check=True)
        self.assertEqual({f.name for f in self.scratch.glob("a.*")}, {"a.map", "a.bsp"})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
