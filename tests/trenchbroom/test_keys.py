#!/usr/bin/env -S python3 -B
"""The table of keys agrees with the readers, the FGD and the docs, and no default
in the FGD changes a level.

usage: test_keys.py CLEAVE
"""

import re
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple

from fgd import read_fgd

ROOT = Path(__file__).resolve().parents[2]
CLEAVE = Path(sys.argv[1]).resolve()
FGD = (ROOT / "tools/trenchbroom/Cleave.fgd").read_text()
CLASSES = {name: it for name, it in read_fgd(FGD).items() if it[0] != "Base"}
EXAMPLES = {
    "WORLD": "worldspawn",
    "GROUP": "func_detail",
    "MODEL": "func_wall",
    "LIGHT": "light",
    "POINT": "info_null",
    "EXTERNAL_MAP": "misc_external_map",
    "MESH": "misc_mesh",
}
# tests/light/test_half_life_light.c has the keys that these read.
OTHER_GAMES = {"half_life.c", "half_life_lamps.c", "texture_lights.c", "later_keys.c"}
Keys = dict[str, str]


class Key(NamedTuple):
    kind: str
    places: list[str]
    spellings: list[str]


def read_table() -> list[Key]:
    text = (ROOT / "compiler/game/key_table.c").read_text()
    rows = re.findall(r'\{CLV_KEY_(\w+),([^"]*)((?:"[^"]*"\s*)+)\}', text)
    assert len(rows) == text.count("{CLV_KEY_")
    return [
        Key(kind, re.findall(r"CLV_ON_(\w+)", places), key.split("|"))
        for kind, places, names in rows
        for key in "".join(re.findall(r'"(.*?)"', names)).split()
    ]


TABLE = read_table()
WORKING = [key for key in TABLE if key.places]
IGNORED = [key for key in TABLE if key.kind.startswith("IGNORED")]


def spellings(keys: list[Key]) -> set[str]:
    return {name for key in keys for name in key.spellings}


def bare(names: set[str]) -> set[str]:
    return {name.removeprefix("_") for name in names}


def named_in(*pages: str) -> set[str]:
    text = "".join((ROOT / "docs" / page).read_text() for page in pages)
    return set(re.findall(r"`(\w+)`", text))


def box(low: tuple[int, ...], high: tuple[int, ...], texture: str = "wall") -> str:
    faces = []
    for axis in range(3):
        for corner, turn in (low, (1, 2)), (high, (2, 1)):
            points = [list(corner) for _ in range(3)]
            for point, step in zip(points[1:], turn):
                point[(axis + step) % 3] += 1
            listed = " ".join("( %d %d %d )" % tuple(point) for point in points)
            faces.append(f"{listed} {texture} 0 0 0 1 1\n")
    return "{\n" + "".join(faces) + "}\n"


def entity(classname: str, keys: Keys, brushes: str = "") -> str:
    pairs = {"classname": classname, **keys}.items()
    return "{\n" + "".join(f'"{k}" "{v}"\n' for k, v in pairs) + brushes + "}\n"


def compile_map(text: str) -> tuple[list[bytes], str]:
    """The level's lumps, but for its entities, and the messages."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "keys.map")
        source.write_text(text)
        part = entity("worldspawn", {}, box((0, 0, 0), (32, 8, 8)))
        Path(folder, "part.map").write_text(part)
        command = [str(CLEAVE), "compile", str(source), "--vis", "fast"]
        said = subprocess.run(command, capture_output=True, text=True, check=True)
        level = source.with_suffix(".bsp").read_bytes()
    lumps = struct.iter_unpack("<II", level[12:124])
    return [level[at:][:size] for at, size in lumps], said.stderr


def room() -> str:
    floor = box((-512, -512, -16), (512, 512, 0))
    sky = box((-512, -512, 256), (512, 512, 272), "sky1")
    walls = [
        box((at, -512, 0), (at + 16, 512, 256))
        + box((-512, at, 0), (512, at + 16, 256))
        for at in (-528, 512)
    ]
    return floor + sky + "".join(walls) + box((0, 400, 0), (64, 464, 8), "*water")


def every_class(world: Keys, filled: dict[str, Keys]) -> str:
    """A map with one entity of each class. Keys are filled in where it lacks them."""

    def keys_of(name: str, own: Keys) -> Keys:
        return own | {k: v for k, v in filled.get(name, {}).items() if k not in own}

    text = entity("worldspawn", keys_of("worldspawn", world), room())
    names = [name for name in CLASSES if name not in ("worldspawn", "misc_mesh")]
    for index, name in enumerate(names):
        x, y = index % 10 * 80 - 400, index // 10 * 80 - 400
        if CLASSES[name][0] == "Solid":
            # Two that are flush, so that different mappings would show as more faces.
            for at in y, y + 16:
                own = keys_of(name, {}) if at == y else {}
                text += entity(name, own, box((x, at, 0), (x + 32, at + 16, 48)))
        else:
            own = {"origin": f"{x} {y} 100"}
            if name == "misc_external_map":
                own["_external_map"] = "part.map"
            text += entity(name, keys_of(name, own))
    return text


class Agreement(unittest.TestCase):
    def test_no_key_is_listed_twice(self) -> None:
        names = [name for key in TABLE for name in bare(set(key.spellings))]
        self.assertCountEqual(names, set(names))

    def test_the_readers_read_the_keys_that_work_and_no_others(self) -> None:
        read: set[str] = set()
        named: set[str] = set()
        call = r"(?:\b(?:clv_key|clv_light|positive|world)_(?:number\w*|value|key)"
        call += r"|clv_read_mangle|clv_dirt_for)"
        for folder in "source/map", "scene", "assets", "light", "vis", "game":
            for path in (ROOT / "compiler" / folder).rglob("*.c"):
                if path.name in OTHER_GAMES or path.name == "key_table.c":
                    continue
                text = path.read_text()
                for names in re.findall(call + r'\([^"();]*"([\w ]+)"', text):
                    read.update(names.split())
                for names in re.findall(r'"(\w+(?: \w+){0,2})"', text):
                    named.update(names.split())
        self.assertGreater(len(read), 60)
        read = {name for name in read if not name.startswith("_tb_")}
        self.assertEqual(bare(read) - bare(spellings(TABLE)), set())
        self.assertEqual(bare(spellings(WORKING)) - bare(named), set())
        self.assertEqual(bare(read) & bare(spellings(IGNORED)), set())

    def test_the_fgd_has_each_key_where_it_works(self) -> None:
        for place, name in EXAMPLES.items():
            wanted = {key.spellings[0] for key in WORKING if place in key.places}
            self.assertEqual(wanted - set(CLASSES[name][1]), set(), name)

    def test_the_fgd_has_no_key_where_it_does_not(self) -> None:
        passed_on = spellings([key for key in TABLE if key.kind == "PASSED_ON"])
        for name, (kind, keys) in CLASSES.items():
            places = {place for place, it in EXAMPLES.items() if it == name}
            places.add("POINT" if kind == "Point" else "")
            if name.startswith("light"):
                places.add("LIGHT")
            if name == "misc_external_map":
                places.add("MODEL")
            if kind == "Solid" and name != "worldspawn":
                joins = re.match(r"func_(group|detail|\w*visblocker)", name)
                places.add("GROUP" if joins else "MODEL")
            works = spellings([key for key in WORKING if places & set(key.places)])
            ours = {key for key in keys if key.startswith("_")}
            self.assertEqual(ours - works - passed_on, set(), name)

    def test_the_docs_have_each_key_on_the_right_page(self) -> None:
        described = named_in("mapping.md", "lighting.md", "meshes.md")
        self.assertEqual(spellings(WORKING) - described, set())
        self.assertEqual(spellings(IGNORED) & described, set())
        listed = {name for name in named_in("switching.md") if name.startswith("_")}
        self.assertEqual(listed - {"_tb_"}, spellings(IGNORED))
        ours = named_in("mapping.md", "lighting.md")
        unknown = {name for name in ours - spellings(TABLE) if name.startswith("_")}
        self.assertEqual(unknown, {"_"})

    def test_the_compiler_warns_of_the_ignored_keys_and_no_others(self) -> None:
        def warned(keys: list[Key], value: str) -> set[str]:
            values = {name: value for name in sorted(spellings(keys))}
            text = entity("worldspawn", {}, room())
            text += entity("info_null", {"origin": "0 0 64", **values})
            said = compile_map(text)[1]
            self.assertNotIn("means nothing", said)
            return set(re.findall(r"ignores the key (\w+)", said))

        self.assertEqual(warned(WORKING + IGNORED, "1 1 1"), spellings(IGNORED))
        switches = [key for key in IGNORED if key.kind == "IGNORED_IF_ON"]
        self.assertEqual(warned(switches, "0"), set())


class Defaults(unittest.TestCase):
    WORLDS: list[Keys] = [
        {},
        {
            "minlight": "20",
            "mincolor": "1 0 0",
            "phong": "1",
            "phong_angle": "91",
            "anglesense": "1",
            "range": "0.3",
            "dirty": "1",
            "dirtscale": "2",
            "sun_light": "100",
            "sunlight_mangle": "30 -50 0",
            "_splitturb": "0",
        },
    ]

    def test_none_changes_the_level_or_gets_a_warning(self) -> None:
        filled = {
            name: {key: value for key, value in keys.items() if value}
            for name, (_, keys) in CLASSES.items()
        }
        self.assertEqual(filled["misc_mesh"], {})  # which not every build can place
        self.assertNotRegex(FGD, r'\d+ : "[^"]*" : 1')  # no flag starts out set
        for world in self.WORLDS:
            lumps, said = compile_map(every_class(world, filled))
            self.assertTrue(lumps == compile_map(every_class(world, {}))[0])
            self.assertNotRegex(said, "warning: (?!. textures are missing)")

    def test_one_that_did_would_show(self) -> None:
        plain = compile_map(every_class(self.WORLDS[1], {}))[0]
        for name, key, value in (
            ("light", "mangle", "0 -90 0"),
            ("light", "_anglescale", "0.5"),
            ("worldspawn", "_phong", "0"),
            ("func_detail", "_shadow", "0"),
        ):
            text = every_class(self.WORLDS[1], {name: {key: value}})
            self.assertFalse(compile_map(text)[0] == plain, key)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
