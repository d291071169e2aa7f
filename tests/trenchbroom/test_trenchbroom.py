#!/usr/bin/env -S python3 -B
"""The editor's files parse, and its profiles run as the editor would run them.

usage: test_trenchbroom.py BIN_FOLDER SAMPLE.map
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from fgd import read_fgd

TOOLS = Path(__file__).resolve().parents[2] / "tools"
BIN, SAMPLE = Path(sys.argv[1]).resolve(), Path(sys.argv[2])


def expand(text: str, variables: dict[str, object]) -> str:
    return re.sub(r"\$\{(.*?)\}", lambda name: str(variables[name[1]]), text)


class EditorFiles(unittest.TestCase):
    """Quake's."""

    folder = TOOLS / "trenchbroom"
    sample = SAMPLE
    exported = Path(__file__).with_name("room.map")
    format = b"\x1d\0\0\0"

    def read_json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())

    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="my maps "))
        self.addCleanup(shutil.rmtree, self.scratch)
        self.game = self.read_json("GameConfig.cfg")
        self.mod = self.scratch / "game" / self.game["filesystem"]["searchpath"]
        (self.mod / "maps").mkdir(parents=True)
        self.install_textures()
        (definitions,) = self.game["entities"]["definitions"]
        self.classes = read_fgd((self.folder / definitions).read_text())

    def install_textures(self) -> None:
        shutil.copy(self.sample.with_suffix(".wad"), self.scratch)

    def run_tool(self, *command: object) -> str:
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.scratch,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, f"{command}: {done.stderr}")
        return done.stderr

    def test_versions_are_those_that_the_editor_loads(self) -> None:
        self.assertEqual(self.game["version"], 9)
        self.assertEqual(self.read_json("CompilationProfiles.cfg")["version"], 1)

    def test_a_broken_fgd_is_refused(self) -> None:
        for body in ('a(string) : "open', "a(text)", 'a(choices) : "no options"'):
            with self.assertRaises(ValueError):
                read_fgd(f"@PointClass = thing [ {body} ]")

    def test_every_class_of_the_sample_is_defined(self) -> None:
        used = set(re.findall(r'"classname" "(\w+)"', self.sample.read_text()))
        self.assertLessEqual(used, set(self.classes))

    def run_task(self, task: dict[str, Any], variables: dict[str, object]) -> None:
        if task["type"] == "export":
            shutil.copy(self.exported, expand(task["target"], variables))
        elif task["type"] in ("copy", "rename"):
            source = Path(expand(task["source"], variables))
            shutil.copy(source, expand(task["target"], variables))
            if task["type"] == "rename":
                source.unlink()
        else:
            self.assertEqual(task["type"], "tool")
            self.assertTrue(task["treatNonZeroResultCodeAsError"])
            words = shlex.split(expand(task["parameters"], variables))
            if words[0] == "walk":
                words += ["--size", "64x48", "--screenshot", "seen.png"]
            said = self.run_tool(expand(task["tool"], variables), *words)
            self.assertNotIn("does not have", said)
            self.assertNotRegex(said, r"textures? (is|are) missing")

    def test_every_profile_runs(self) -> None:
        installed = self.mod / "maps"
        variables: dict[str, object] = {
            "MAP_DIR_PATH": self.scratch,
            "MAP_BASE_NAME": "my level",
            "GAME_DIR_PATH": self.scratch / "game",
            "MODS[-1]": self.mod.name,
        }
        for tool in self.game["compilationTools"]:
            variables[tool["name"]] = BIN / tool["description"].split("bin/")[1]
        for profile in self.read_json("CompilationProfiles.cfg")["profiles"]:
            with self.subTest(profile["name"]):
                variables["WORK_DIR_PATH"] = expand(profile["workdir"], variables)
                for task in profile["tasks"]:
                    self.run_task(task, variables)
                results = [installed / "my level.bsp", self.scratch / "seen.png"]
                (result,) = [path for path in results if path.exists()]
                result.unlink()
                level = (self.scratch / "my level.bsp").read_bytes()
                self.assertEqual(level[:4], self.format)


class HalfLifeFiles(EditorFiles):
    folder = TOOLS / "trenchbroom-half-life"
    sample = exported = SAMPLE.parent / "half-life/sluice.map"
    format = b"\x1e\0\0\0"


class Quake2Files(EditorFiles):
    folder = TOOLS / "trenchbroom-quake2"
    sample = exported = SAMPLE.parent / "quake2/sluice.map"
    format = b"IBSP"

    def install_textures(self) -> None:
        for folder in "textures", "pics":
            shutil.copytree(self.sample.parent / folder, self.mod / folder)

    def test_each_flag_is_at_its_bit(self) -> None:
        for kind, name, bit in (
            ("surfaceflags", "skip", 0x200),
            ("contentflags", "playerclip", 0x10000),
            ("contentflags", "origin", 0x1000000),
            ("contentflags", "ladder", 0x20000000),
        ):
            names = [flag.get("name") for flag in self.game["faceattribs"][kind]]
            self.assertEqual(1 << names.index(name), bit)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
