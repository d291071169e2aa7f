"""Draws the pictures of docs/tree.md: one small map, compiled in several ways.

usage: tree_gallery.py CLEAVE OUT_FOLDER
"""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from brushwork import Box, Room, drum, enclose, entity

MAPS = Path(__file__).resolve().parent.parent
STONE = "limestone"

# Two rooms, a passage that bends between them, and a closet with no way in.
AIR = [Box((0, 0, 0), (384, 320, 128)), Box((384, 32, 0), (704, 128, 128)),
       Box((608, 128, 0), (704, 256, 128)), Box((512, 256, 0), (832, 448, 128)),
       Box((768, 32, 0), (864, 160, 128))]
PILLAR = drum(208, 176, [(0, 48), (128, 48)], STONE)


class Picture(NamedTuple):
    pillar: str = "func_group"
    occupied: bool = True


PICTURES = {
    "unfilled": Picture(occupied=False),
    "filled": Picture(),
    "detail": Picture(pillar="func_detail"),
}


def map_text(picture: Picture) -> str:
    world = {"classname": "worldspawn", "wad": str(MAPS / "cloister.wad")}
    start = entity({"classname": "info_player_start", "origin": "64 256 40"})
    return "".join([
        entity(world, enclose([Room(air, STONE, STONE, STONE) for air in AIR])),
        entity({"classname": picture.pillar}, PILLAR),
        start if picture.occupied else ""])


def main(cleave: str, folder: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, picture in PICTURES.items():
            source = Path(scratch, f"{name}.map")
            source.write_text(map_text(picture))
            subprocess.run([cleave, "compile", source, "--no-light"], check=True)
            subprocess.run([cleave, "plot", source.with_suffix(".bsp"),
                            "--height", "64", "--size", "640",
                            "-o", Path(folder, f"{name}.png")], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
