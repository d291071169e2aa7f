"""Draws the pictures of docs/lighting.md: one small room, lit in many ways.

usage: light_gallery.py CLEAVE OUT_FOLDER
"""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from brushwork import Box, Room, block, drum, enclose, entity

Keys = dict[str, str]
MAPS = Path(__file__).resolve().parent.parent
LAMP = {"classname": "light", "origin": "-40 -110 120", "light": "400"}
SUN = {"_sunlight": "260", "_sun_mangle": "60 -55 0"}
SPOT = {**LAMP, "origin": "0 -60 180", "mangle": "0 -90 0", "angle": "70",
        "light": "500"}


class Picture(NamedTuple):
    lights: list[Keys] = [LAMP]
    world: Keys = {}
    column: Keys = {}
    flags: list[str] = ["--supersample", "4"]
    extra: str = ""


def door(keys: Keys) -> str:
    return entity({"classname": "func_wall", **keys},
                  [block((-120, -24, 0), (-56, -16, 80), "limestone")])


FENCE = entity({"classname": "func_detail_fence"},
               [block((-192, -192, 184), (192, 192, 186), "{grille")])
WATER = entity({"classname": "func_group"},
               [block((-192, -192, 0), (192, 192, 16), "*water")])
STRIP = entity({"classname": "func_detail"},
               [block((-150, 184, 40), (150, 192, 56), "lantern")])

PICTURES = {
    "linear": Picture(),
    "inverse-square": Picture([{**LAMP, "light": "200", "delay": "2"}]),
    "constant": Picture([{**LAMP, "light": "200", "delay": "3"}]),
    "colour": Picture([
        {**LAMP, "origin": "-140 -60 90", "_color": "1 0.4 0.1"},
        {**LAMP, "origin": "150 -80 90", "_color": "0.2 0.5 1"}]),
    "negative": Picture([LAMP, {**LAMP, "origin": "-30 -60 30",
                                "light": "-400", "wait": "5"}]),
    "spot": Picture([SPOT], {"light": "30"}),
    "soft-spot": Picture([{**SPOT, "_softangle": "10"}], {"light": "30"}),
    "deviance": Picture([{**LAMP, "light": "260", "delay": "1",
                          "_deviance": "48", "_samples": "64"}]),
    "surface": Picture([{**LAMP, "_surface": "lantern", "light": "160",
                         "_surface_offset": "12"}], extra=STRIP),
    "sun": Picture([], SUN),
    "penumbra": Picture([], {**SUN, "_sunlight_penumbra": "10"}),
    "dome": Picture([], {"_sunlight2": "500"}),
    "minlight": Picture([], {**SUN, "light": "70"}),
    "dirt": Picture([], {"light": "240", "_dirt": "1"}),
    "bounce": Picture([], {**SUN, "_bounce": "1"}),
    "one-sample": Picture([], SUN, flags=[]),
    "soften": Picture([], SUN, flags=["--supersample", "4", "--soften", "4"]),
    "phong": Picture(column={"_phong": "1"}),
    "shadow": Picture(extra=door({"_shadow": "1"})),
    "fence": Picture([{**LAMP, "origin": "0 0 200", "light": "240",
                       "delay": "3"}], extra=FENCE),
    "liquid": Picture(extra=WATER),
}


def map_text(picture: Picture) -> str:
    room = Room(Box((-192, -192, 0), (192, 192, 208)), "limestone", "limestone",
                "sky_day")
    world = {"classname": "worldspawn", "wad": str(MAPS / "cloister.wad"),
             **picture.world}
    return "".join([
        entity(world, [*enclose([room]),
                       block((-130, 50, 0), (-66, 114, 56), "limestone")]),
        entity({"classname": "func_detail", **picture.column},
               drum(56, 24, [(0, 40), (136, 40)], "limestone")),
        entity({"classname": "info_player_start", "origin": "0 -160 40"}),
        *map(entity, picture.lights),
        picture.extra])


def main(cleave: str, folder: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "room.map")
        for name, picture in PICTURES.items():
            source.write_text(map_text(picture))
            subprocess.run([cleave, "compile", source, *picture.flags], check=True)
            subprocess.run([cleave, "walk", source.with_suffix(".bsp"),
                            "--eye", "20,-186,150", "--yaw", "95", "--pitch", "30",
                            "--show", "light", "--size", "256x176",
                            "--screenshot", Path(folder, f"{name}.png")], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
