#!/usr/bin/env python3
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

FOLDER = Path(__file__).resolve().parents[2] / "tools" / "trenchbroom"
BIN, SAMPLE = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
ROOM = Path(__file__).with_name("room.map")

TEXT = r'"[^"\n]*"'
OPTION = rf"\s*-?\d+\s*:\s*{TEXT}(?:\s*:\s*[01])?"
KEY = re.compile(
    r"\s*(\w+)\((string|integer|float|color|color255|choices|flags|target_\w+)\)"
    rf"(?:\s*:\s*{TEXT}(?:\s*:\s*(-?\d+|{TEXT}))?)?(\s*=\s*\[(?:{OPTION})+\s*\])?"
)
CLASS = re.compile(
    r"\s*@(Base|Point|Solid)Class((?:\s+(?:base|color|size|model)\([^()]*\))*)"
    rf"\s*=\s*(\w+)(?:\s*:\s*{TEXT})?\s*\[((?:{KEY.pattern})*)\s*\]"
)


def read_fgd(text: str) -> dict[str, tuple[str, dict[str, str]]]:
    """Each class's kind and its keys, inherited ones too, with their defaults."""
    text = re.sub(r"^//.*", "", text, flags=re.M).rstrip()
    classes: dict[str, tuple[str, dict[str, str]]] = {}
    while text:
        found = CLASS.match(text)
        if not found or found[3] in classes:
            raise ValueError(f"cannot read the class at: {text.strip()[:80]}")
        keys: dict[str, str] = {}
        for bases in re.findall(r"base\((.*?)\)", found[2]):
            for base in bases.split(", "):
                keys.update(classes[base][1])
        for name, kind, default, options in KEY.findall(found[4]):
            if bool(options) != (kind in ("choices", "flags")):
                raise ValueError(f"{name} has the wrong type for its options")
            keys[name] = default.strip('"')
        classes[found[3]] = found[1], keys
        text = text.removeprefix(found[0])
    return classes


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

    def test_the_compiler_accepts_every_key_with_its_default(self) -> None:
        text = SAMPLE.read_text()
        for name in ("light", "worldspawn", "func_detail"):
            keys = self.classes[name][1]
            self.assertGreater(len(keys), 10)
            lines = "".join(f'"{k}" "{v}"\n' for k, v in keys.items() if v)
            line = f'"classname" "{name}"\n'
            text = text.replace(line, line + lines, 1)
        (self.scratch / "keys.map").write_text(text)
        flags = "--strict", "--no-light", "--vis", "none"
        self.run_tool(BIN / "cleave", "compile", "keys.map", *flags)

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
