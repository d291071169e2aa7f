#!/usr/bin/env python3
"""Lays out the sample for Half-Life and for Quake 2, and writes its textures.

usage: build_sluice.py FOLDER

One sluice house is built in each game's own way, in FOLDER/half-life and FOLDER/quake2.
"""
import struct
import sys
from pathlib import Path

import paint_textures as paint
from brushwork import Box, Room, block, drum, enclose, entity, post

DETAIL, LADDER, PLAYER_CLIP, WATER = 0x8000000, 0x20000000, 0x10000, 0x20
CURRENT_EAST, SOLID, ORIGIN = 0x40000, 1, 0x1000000
LIGHT, SKY, WARP, CLEAR, FLOWING, NO_DRAW = 1, 4, 8, 0x10, 0x40, 0x80

CHANNEL = Box((-256, -48, -48), (256, 48, -8))
DOOR = Box((284, 96, 0), (292, 160, 112))
HINGE = Box((284, 156, 48), (292, 164, 64))
GLASS = Box((-64, -200, 48), (64, -196, 144))
RUNGS = Box((-16, 124, 0), (16, 128, 128))
RAILING = Box((-256, 128, 128), (-32, 130, 160))
LAMPS = [Box((x, -32, 248), (x + 64, 32, 256)) for x in (-160, 96)]
START = {"classname": "info_player_start", "angle": "30"}

WALLS = ("ashlar", "damp_brick", "flagstone", "grass", "limestone", "oak_door",
         "planks", "lantern")
PAINTERS = {name: paint.PAINTERS[name] for name in WALLS}
GLASS_PAINT = paint.plain(paint.AZURE, 12, 0.5)
TOOL_PAINT = paint.plain(paint.RED, 10, 0)


def rungs(x: int, y: int) -> paint.Texel:
    is_iron = y % 16 < 3 or abs(x - 31.5) > 12
    return paint.SLATE, (8 if is_iron else 2) + 0.6 * paint.grain(x, y)


def shell() -> list[str]:
    def room(box: Box, floor: str = "flagstone", wall: str = "ashlar",
             ceiling: str = "planks") -> Room:
        return Room(box, floor, wall, ceiling)
    return enclose([
        room(Box((256, 96, 0), (320, 160, 112))),        # the doorway
        room(Box((-64, -272, 48), (64, -192, 144))),     # a niche behind glass
        room(Box(CHANNEL.low, (256, 48, 0)), wall="damp_brick"),
        room(Box((-256, -192, 0), (256, 192, 256))),     # the hall
        room(Box((320, -192, 0), (704, 192, 160)), "grass"),  # the yard
        room(Box((320, -192, 160), (704, 192, 320)), wall="sky", ceiling="sky"),
    ])


def furniture() -> list[str]:
    return [
        block((-48, -64, 0), (48, 64, 8), "planks"),         # the bridge
        block((-256, 128, 120), (256, 192, 128), "planks"),  # the gallery
        *[post(x, 136, 8, 0, 120, "planks") for x in (-128, 128)],
        block((-240, -48, -48), (-224, 48, -24), "limestone"),  # a step to climb out
        *drum(512, 0, [(0, 48), (32, 48), (48, 32)], "limestone"),
        *[block(*lamp, "lantern") for lamp in LAMPS],
    ]


def texels_of(painter: paint.Painter) -> list[bytes]:
    texels = [[painter(x, y) for x in range(64)] for y in range(64)]
    return [paint.mip_level(texels, 1 << level) for level in range(4)]


def offsets_of(mips: list[bytes], header: int) -> list[int]:
    return [header + sum(map(len, mips[:level])) for level in range(4)]


# ---- Half-Life: a texture's name says what a brush is ----

def half_life_map() -> str:
    world = {"classname": "worldspawn", "mapversion": "220", "wad": "sluice.wad",
             "message": "The sluice house", "skyname": "desert"}
    return "".join([
        "// Game: Half-Life\n// Format: Valve\n",
        entity(world, [*shell(), block(*CHANNEL, "!cur_0"), block(*RAILING, "CLIP")]),
        entity(START | {"origin": "-192 -128 37"}),
        entity({"classname": "func_detail", "zhlt_detaillevel": "1"}, furniture()),
        entity({"classname": "func_detail", "zhlt_detaillevel": "2"},
               [block(*RUNGS, "rungs")]),
        entity({"classname": "func_ladder"},
               [block(*RUNGS.with_span(1, 120, 124), "AAATRIGGER")]),
        entity({"classname": "func_illusionary", "rendermode": "4", "renderamt": "255"},
               [block(*RAILING, "{grille")]),
        entity({"classname": "func_wall", "rendermode": "2", "renderamt": "80"},
               [block(*GLASS, "glass")]),
        entity({"classname": "func_door_rotating", "distance": "90", "speed": "120",
                "wait": "3", "zhlt_lightflags": "2"},
               [block(*DOOR, "oak_door", "NULL"), block(*HINGE, "ORIGIN")]),
        entity({"classname": "info_texlights", "origin": "0 0 192",
                "lantern": "255 230 190 2400"}),
        entity({"classname": "light_environment", "origin": "512 0 256",
                "angles": "0 150 0", "pitch": "-50", "_light": "255 240 210 70",
                "_diffuse_light": "170 200 255 45"}),
        entity({"classname": "light_spot", "origin": "0 -236 136", "pitch": "-90",
                "angles": "-90 0 0", "_cone": "30", "_cone2": "50",
                "_light": "140 200 255 80"}),
    ])


def wad3() -> bytes:
    painters = PAINTERS | {"rungs": rungs, "glass": GLASS_PAINT, "!cur_0": paint.water,
                           "{grille": paint.grille, "sky": GLASS_PAINT}
    painters |= dict.fromkeys(("AAATRIGGER", "CLIP", "NULL", "ORIGIN"), TOOL_PAINT)
    lumps = []
    for name, painter in painters.items():
        mips = texels_of(painter)
        header = struct.pack("<16s6I", name.encode(), 64, 64, *offsets_of(mips, 40))
        palette = struct.pack("<H768s2x", 256, paint.palette())
        lumps.append((name, b"C", header + b"".join(mips) + palette))
    return paint.wad_of(b"WAD3", lumps)


# ---- Quake 2: contents, flags and a value do, from the .wal or from the map ----

WALS = {
    **{name: (painter, 0, 0, 0) for name, painter in PAINTERS.items()},
    "lantern": (paint.lantern, 0, LIGHT, 2200),
    "rungs": (rungs, 0, 0, 0),
    "glass": (GLASS_PAINT, 0, CLEAR, 0),
    "water": (paint.water, WATER, WARP | CLEAR, 0),
    "sky": (GLASS_PAINT, 0, SKY | LIGHT, 200),
    "clip": (TOOL_PAINT, PLAYER_CLIP, NO_DRAW, 0),
    "origin": (TOOL_PAINT, ORIGIN, NO_DRAW, 0),
    "trigger": (TOOL_PAINT, 0, NO_DRAW, 0),
}


def marked(brush: str, contents: int, flags: int = 0, value: int = 0) -> str:
    return brush.replace(" 1 1\n", f" 1 1 {contents} {flags} {value}\n")


def quake2_map() -> str:
    world = {"classname": "worldspawn", "mapversion": "220",
             "message": "The sluice house", "sky": "unit1_"}
    brushes = [
        *shell(),
        *[marked(brush, SOLID | DETAIL, *WALS[name_in(brush)][2:])
          for brush in furniture()],
        marked(block(*CHANNEL, "water"), WATER | CURRENT_EAST, WARP | CLEAR | FLOWING),
        marked(block(*RUNGS, "rungs"), SOLID | DETAIL | LADDER),
        block(*GLASS, "glass"),
        block(*RAILING, "clip"),
    ]
    text = "".join([
        "// Game: Quake 2\n// Format: Quake2 (Valve)\n",
        entity(world, brushes),
        entity(START | {"origin": "-192 -128 25"}),
        entity({"classname": "func_door_rotating", "distance": "90", "target": "yard"},
               [block(*DOOR, "oak_door"), block(*HINGE, "origin")]),
        entity({"classname": "func_areaportal", "targetname": "yard"},
               [block(*DOOR.with_span(0, 286, 290), "trigger")]),
        entity({"classname": "light", "origin": "0 -236 120", "light": "150",
                "_color": "0.55 0.8 1"}),
    ])
    for name in WALS:
        text = text.replace(f") {name} [", f") sluice/{name} [")
    return text


def name_in(brush: str) -> str:
    return brush.split(" [")[0].split()[-1]


def wal(name: str) -> bytes:
    painter, contents, flags, value = WALS[name]
    mips = texels_of(painter)
    return struct.pack("<32s6I32x3I", f"sluice/{name}".encode(), 64, 64,
                       *offsets_of(mips, 100), flags, contents, value) + b"".join(mips)


def colormap() -> bytes:
    """A PCX of two pixels. Only its palette is of use."""
    header = struct.pack("<4B4H53xBH60x", 10, 5, 1, 8, 0, 0, 1, 0, 1, 2)
    return header + bytes([0, 0, 12]) + paint.palette()


def files() -> dict[str, bytes]:
    return {
        "half-life/sluice.map": half_life_map().encode(),
        "half-life/sluice.wad": wad3(),
        "quake2/sluice.map": quake2_map().encode(),
        "quake2/pics/colormap.pcx": colormap(),
        **{f"quake2/textures/sluice/{name}.wal": wal(name) for name in WALS},
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, data in files().items():
        Path(sys.argv[1], path).parent.mkdir(parents=True, exist_ok=True)
        Path(sys.argv[1], path).write_bytes(data)
