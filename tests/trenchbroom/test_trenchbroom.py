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

FOLDER = Path(__file__).resolve().parents[2] / "tools" / "trenchbroom"
BIN, SAMPLE = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
ROOM = Path(__file__).with_name("room.map")


def read_json(name: str) -> Any:
    return json.loads((FOLDER / name).read_text())


def expand(text: str, variables: dict[str, object]) -> str:
    return re.sub(r"\$\{(.*?)\}", lambda name: str(variables[name[1]]), text)


class EditorFiles(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="my maps "))
        self.addCleanup(shutil.rmtree, self.scratch)
        shutil.copy(SAMPLE.with_suffix(".wad"), self.scratch)
        self.game = read_json("GameConfig.cfg")
        (definitions,) = self.game["entities"]["definitions"]
        self.classes = read_fgd((FOLDER / definitions).read_text())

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
        self.assertEqual(read_json("CompilationProfiles.cfg")["version"], 1)

    def test_a_broken_fgd_is_refused(self) -> None:
        for body in ('a(string) : "open', "a(text)", 'a(choices) : "no options"'):
            with self.assertRaises(ValueError):
                read_fgd(f"@PointClass = thing [ {body} ]")

    def test_every_class_of_the_sample_is_defined(self) -> None:
        used = set(re.findall(r'"classname" "(\w+)"', SAMPLE.read_text()))
        self.assertLessEqual(used, set(self.classes))

    def run_task(self, task: dict[str, Any], variables: dict[str, object]) -> None:
        if task["type"] == "export":
            shutil.copy(ROOM, expand(task["target"], variables))
        elif task["type"] == "copy":
            source = expand(task["source"], variables)
            shutil.copy(source, expand(task["target"], variables))
        else:
            self.assertEqual(task["type"], "tool")
            self.assertTrue(task["treatNonZeroResultCodeAsError"])
            words = shlex.split(expand(task["parameters"], variables))
            if words[0] == "walk":
                words += ["--size", "64x48", "--screenshot", "seen.png"]
            said = self.run_tool(expand(task["tool"], variables), *words)
            self.assertNotIn("does not have", said)

    def test_every_profile_runs(self) -> None:
        installed = self.scratch / "game" / "id1" / "maps"
        installed.mkdir(parents=True)
        variables: dict[str, object] = {
            "MAP_DIR_PATH": self.scratch,
            "MAP_BASE_NAME": "my level",
            "GAME_DIR_PATH": self.scratch / "game",
            "MODS[-1]": "id1",
        }
        for tool in self.game["compilationTools"]:
            variables[tool["name"]] = BIN / tool["description"].split("bin/")[1]
        for profile in read_json("CompilationProfiles.cfg")["profiles"]:
            with self.subTest(profile["name"]):
                variables["WORK_DIR_PATH"] = expand(profile["workdir"], variables)
                for task in profile["tasks"]:
                    self.run_task(task, variables)
                results = [installed / "my level.bsp", self.scratch / "seen.png"]
                (result,) = [path for path in results if path.exists()]
                result.unlink()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
