#!/usr/bin/env python3
"""The commands of a Half-Life or Quake 2 mapper: --target, and the tools in compat.

usage: test_targets.py BIN_FOLDER
"""

import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(sys.argv[1]).resolve()
SOURCE = (ROOT / "tools/cli/compat/flag_lists.c").read_text()
DOCS = (ROOT / "docs/half-life.md").read_text()
CHAIN = "hlcsg", "hlbsp", "hlvis", "hlrad"
KINDS = "honoured", "granted", "needless", "lacking"
SAMPLES = {"=": "1", "+": "1 1 1", "": ""}
OUTSIDER = '{\n"classname" "info_target"\n"origin" "0 0 900"\n}\n'


def listed(tool: str, kind: str) -> list[tuple[str, str, str]]:
    """Each flag's name, the suffix for its values, and the value that it may have."""
    shared = re.findall(rf'#define HL_{kind.upper()}(.*?")\n', SOURCE, re.S)
    own = re.findall(rf"{tool}_flags = .*?\.{kind} =(.*?),\n", SOURCE, re.S)
    names = "".join(re.findall(r'"(.*?)"', "".join(shared) + own[0]))
    return re.findall(r"([\w-]+)([=+]?)(\S*)", names)


class Mapper(unittest.TestCase):
    game = ""

    def setUp(self) -> None:
        scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, scratch)
        self.folder = scratch / "mod"
        shutil.copytree(ROOT / "maps" / self.game, self.folder)
        self.source = self.folder / "sluice.map"

    def run_tool(self, line: str, status: int = 0) -> str:
        program, *words = line.split()
        path = BIN / program if program == "cleave" else BIN / "compat" / program
        done = subprocess.run(
            [path, *words], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, line + done.stdout + done.stderr)
        return done.stdout + done.stderr

    def level_after(self, *lines: str) -> bytes:
        for line in lines:
            self.run_tool(line)
        return (self.folder / "sluice.bsp").read_bytes()

    def check_verify_holds_it_to_its_source(self) -> None:
        self.run_tool(f"cleave compile sluice.map --target {self.game} --no-light")
        line = "cleave verify sluice.bsp --source sluice.map --tries 1"
        self.assertRegex(self.run_tool(line), r"contents +ok.*\nsurfaces +ok")
        self.source.write_text(self.source.read_text().replace("ashlar", "other"))
        self.assertIn("another texture than the source", self.run_tool(line, 1))

    def files(self) -> set[str]:
        return {path.suffix for path in self.folder.glob("sluice.*")} - {".map", ".wad"}


def lump(level: bytes, number: int) -> bytes:
    start = 4 if level[0] == 30 else 8
    offset, size = struct.unpack_from("<2I", level, start + 8 * number)
    return level[offset:][:size]


class HalfLife(Mapper):
    game = "half-life"
    compile = "cleave compile sluice.map --target half-life"

    def test_verify_holds_it_to_its_source(self) -> None:
        self.check_verify_holds_it_to_its_source()

    def test_the_chain_gives_what_one_compile_does(self) -> None:
        whole = self.level_after(self.compile)
        chained = self.level_after(
            "hlcsg sluice -nowadtextures -wadautodetect -low -estimate -texdata 8192",
            "hlbsp -threads 2 sluice.map",
            "hlvis -full sluice.bsp",
            "hlrad -chart sluice",
        )
        for number in range(15):
            self.assertTrue(lump(whole, number) == lump(chained, number), number)
        self.assertEqual(self.files(), {".bsp", ".prt", ".log"})
        log = (self.folder / "sluice.log").read_text()
        self.assertEqual(tuple(re.findall(r"^---- (\w+)", log, re.M)), CHAIN)
        self.assertRegex(log, r"light_pages +1 +2% +64")

    def test_textures_stay_in_wads_unless_asked(self) -> None:
        def has_pixels(*lines: str) -> bool:
            return len(lump(self.level_after(*lines), 2)) > 64 * 64

        self.assertFalse(has_pixels("hlcsg sluice"))
        self.assertIn(b"sluice.wad", lump(self.level_after(), 0))
        self.assertFalse(has_pixels("hlcsg -wadinclude other sluice"))
        self.assertTrue(has_pixels("hlcsg -wadinclude SLUICE.wad sluice"))
        self.assertTrue(has_pixels("hlbsp -noclip sluice"))  # which builds again
        self.assertTrue(has_pixels("qbsp -hlbsp sluice", "vis sluice", "light sluice"))
        self.assertFalse(has_pixels(self.compile + " --no-light --refer-to-wads"))
        self.assertTrue(has_pixels(self.compile + " --no-light --embed-wad sluice"))

    def test_hlrad_finds_the_wads_where_the_map_has_them(self) -> None:
        (self.folder / "art").mkdir()
        (self.folder / "sluice.wad").rename(self.folder / "art/sluice.wad")
        text = self.source.read_text()
        for written in "art\\sluice.wad", " art/sluice.wad ; ":
            self.source.write_text(text.replace("sluice.wad", written))
            self.level_after("hlcsg sluice", "hlbsp sluice")
            self.assertNotIn("warning", self.run_tool("hlrad -bounce 1 sluice"))

    def test_each_cliptype_has_its_twin(self) -> None:
        ramp = "( 0 0 0 ) ( 0 1 0 ) ( 2 0 1 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )"
        ramp_sides = (
            *ramp,
            "( 96 0 0 ) ( 96 0 1 ) ( 96 1 0 )",
            "( 0 -160 0 ) ( 0 -160 1 ) ( 1 -160 0 )",
            "( 0 -96 0 ) ( 1 -96 0 ) ( 0 -96 1 )",
        )
        sides = "".join(f"{side} ashlar 0 0 0 1 1\n" for side in ramp_sides)
        with self.source.open("a") as text:
            text.write(f'{{\n"classname" "func_group"\n{{\n{sides}}}\n}}\n')
        seen = set()
        twins = {"simple": "exact", "precise": "centred", "legacy": "rounded"}
        for theirs, ours in twins.items():
            level = self.level_after(f"hlcsg -cliptype {theirs} sluice")
            twin = self.level_after(f"{self.compile} --no-light --clip-type {ours}")
            self.assertTrue(lump(level, 1) == lump(twin, 1))
            seen.add(lump(level, 1))
        self.assertEqual(len(seen), 3)
        self.assertIn("normalized", self.run_tool("hlcsg -cliptype smallest sluice"))
        self.assertIn("not 'best'", self.run_tool("hlcsg -cliptype best sluice", 1))

    def test_a_leak_stops_the_chain_until_it_is_mended(self) -> None:
        sealed = self.source.read_text()
        self.source.write_text(sealed + OUTSIDER)
        self.run_tool("hlcsg sluice")
        self.assertIn("LEAK", self.run_tool("hlbsp sluice", 1))
        self.assertLessEqual({".pts", ".lin", ".err"}, self.files())
        points = (self.folder / "sluice.pts").read_text().splitlines()
        lines = (self.folder / "sluice.lin").read_text().splitlines()
        self.assertEqual(lines, [f"{a} - {b}" for a, b in zip(points, points[1:])])
        for tool in "hlvis", "hlrad":
            self.assertIn("hlbsp failed", self.run_tool(f"{tool} sluice", 1))
        self.level_after("hlbsp -nofill sluice", "hlrad -fast sluice")
        self.source.write_text(sealed)
        self.level_after("hlcsg sluice", "hlbsp sluice", "hlvis -fast sluice")
        self.assertEqual(self.files(), {".bsp", ".prt", ".log"})

    def test_a_bad_map_stops_the_chain(self) -> None:
        self.level_after("hlcsg sluice", "hlbsp sluice")
        self.assertIn("run Cleave's hlcsg", self.run_tool("hlbsp sluice", 1))
        self.source.write_text('{\n"classname"')
        self.assertRegex(self.run_tool("hlcsg sluice", 1), r"sluice.map:\d+: error")
        for tool in CHAIN[1:]:
            self.assertIn("hlcsg failed", self.run_tool(f"{tool} sluice", 1))
        self.run_tool("hlcsg slice", 1)
        self.assertEqual(list(self.folder.glob("slice*")), [])

    def test_only_entities_keeps_the_rest(self) -> None:
        lit = self.level_after("hlcsg sluice", "hlbsp sluice", "hlrad -fast sluice")
        self.source.write_text(self.source.read_text().replace("desert", "dusk"))
        updated = self.level_after("hlcsg -onlyents sluice", "hlbsp sluice")
        self.assertEqual(lump(updated, 0), lump(lit, 0).replace(b"desert", b"dusk"))
        self.assertTrue(all(lump(lit, i) == lump(updated, i) for i in range(1, 15)))

    def test_only_entities_keeps_converted_lights(self) -> None:
        def entities(level: bytes) -> list[dict[str, str]]:
            blocks = lump(level, 0).decode().split("}")
            return [dict(re.findall(r'"(.*?)" "(.*?)"', block)) for block in blocks]

        surface = '"light_surface"\n"_tex" "grass"\n"_light" "9"\n"targetname" "a"'
        shadow = '"light_shadow"\n"target" "door"\n"targetname" "b"'
        with self.source.open("a") as text:
            for keys in surface, shadow:
                text.write(f'{{\n"classname" {keys}\n"origin" "0 0 64"\n}}\n')
        lit = entities(
            self.level_after("hlcsg sluice", "hlbsp sluice", "hlrad -fast sluice")
        )
        self.assertEqual([each["classname"] for each in lit[-3:-1]], ["light"] * 2)
        self.assertLess(31, min(int(each["style"]) for each in lit[-3:-1]))
        self.assertEqual(entities(self.level_after("hlcsg -onlyents sluice")), lit)

    def test_hlrads_flags_change_the_light(self) -> None:
        self.level_after("hlcsg sluice", "hlbsp sluice")
        (self.folder / "more.rad").write_text("grass 0 255 0 50\n")
        alike = [
            ["", "-gamma 0.55 -scale 2"],
            ["-gamma 0.8"],
            ["-sunsamples 8"],
            ["-pre25", "-limiter 188"],
            ["-ambient 0.2 0 0"],
            ["-lights more.rad"],
        ]
        results = [
            {lump(self.level_after(f"hlrad sluice -fast {flag}"), 8) for flag in flags}
            for flags in alike
        ]
        self.assertEqual([len(lights) for lights in results], [1] * len(alike))
        self.assertEqual(len(set().union(*results)), len(alike))
        self.assertIn("three numbers", self.run_tool("hlrad sluice -ambient 1", 1))

    def test_each_flag_works_or_gets_a_warning(self) -> None:
        for tool in CHAIN:
            names = [flag[0] for kind in KINDS for flag in listed(tool, kind)]
            self.assertCountEqual(names, set(names))
            line = " ".join(
                f"-{name} {value or SAMPLES[suffix]}"
                for kind in KINDS[1:]
                for name, suffix, value in listed(tool, kind)
            )
            quick = "-fast" if tool == "hlrad" else ""
            said = self.run_tool(f"{tool} sluice {quick} {line}")
            self.assertEqual(said.count("no effect"), len(listed(tool, "needless")))
            self.assertEqual(said.count("does not have"), len(listed(tool, "lacking")))

    def test_the_docs_list_every_flag(self) -> None:
        tables = DOCS.split("| Tool | Flags |")[1:]
        for tool in CHAIN:
            for kind, table in zip(KINDS[1:], tables, strict=True):
                rows = re.findall(rf"^\| (?:all|{tool}) \| `(.*)` \|$", table, re.M)
                flags = [f"-{n} {value}".strip() for n, _, value in listed(tool, kind)]
                self.assertEqual(" ".join(rows), " ".join(flags))
            for name, _, _ in listed(tool, "honoured"):
                self.assertRegex(DOCS, f"`-{name}[ `]")

    def test_strict_refuses_too_many_pages(self) -> None:
        text = self.source.read_text()
        self.source.write_text(re.sub(r"( grass .*) 1 1\n", r"\1 .02 .02\n", text))
        said = self.run_tool(self.compile + " --no-light --strict", 1)
        self.assertRegex(said, r"AllocBlock.* are grass \(")
        self.run_tool("hlcsg sluice")
        report = json.loads(self.run_tool("cleave info sluice.bsp --json"))
        self.assertEqual(report["limits"]["goldsrc"]["over"], ["light_pages"])
        self.assertEqual(report["light_costs"][0]["texture"], "grass")


class Quake2(Mapper):
    game = "quake2"
    compile = "cleave compile sluice.map --target quake2"

    def test_verify_holds_it_to_its_source(self) -> None:
        self.check_verify_holds_it_to_its_source()

    def test_the_three_tools_give_what_one_compile_does(self) -> None:
        whole = self.level_after(self.compile)
        base = self.folder.with_name("base")
        base.mkdir()
        shutil.move(self.folder / "textures", base)
        for flags in "-gamedir", "-gamedir . -basedir", "-path":
            folders = f"{flags} ../base"
            chained = self.level_after(
                f"qbsp -q2bsp {folders} sluice", "vis sluice", f"light {folders} sluice"
            )
            for number in range(19):
                self.assertTrue(lump(whole, number) == lump(chained, number), number)

    def test_a_mod_has_the_base_games_textures(self) -> None:
        base = self.folder.with_name("baseq2")
        base.mkdir()
        shutil.move(self.folder / "textures", base)
        self.run_tool(self.compile + " --game . --no-light --strict")

    def test_the_portal_file_numbers_clusters(self) -> None:
        visible = lump(self.level_after(self.compile + " --no-light --prt"), 3)
        kind, clusters, *_ = (self.folder / "sluice.prt").read_text().split()
        self.assertEqual((kind, int(clusters)), ("PRT1", visible[0]))
        revised = self.level_after("cleave vis sluice.bsp --portals sluice.prt")
        self.assertTrue(lump(revised, 3) == visible)

    def test_qbsp_is_written_when_asked_for(self) -> None:
        for lines in (
            [self.compile + " --no-light --qbsp"],
            ["qbsp -qbism sluice", "vis sluice", "light -bounce 0 sluice"],
        ):
            self.assertEqual(self.level_after(*lines)[:4], b"QBSP")

    def test_a_flag_for_another_game_is_refused(self) -> None:
        others = "--embed-wad a", "--clip-type rounded", "--target quake --qbsp"
        for flag in "--bsp2", *others:
            self.assertIn("for --target", self.run_tool(f"{self.compile} {flag}", 2))
        said = self.run_tool("cleave compile sluice.map --target halflife", 2)
        self.assertIn("did you mean half-life?", said)
        self.run_tool(self.compile + " --no-light")
        said = self.run_tool("cleave light sluice.bsp --target half-life", 1)
        self.assertIn("this is a Quake 2 level", said)
        self.run_tool("cleave light sluice.bsp --target quake2 --bounce 0")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
