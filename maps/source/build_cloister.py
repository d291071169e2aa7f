#!/usr/bin/env python3
"""Lays out the sample level: a cloister with a chapel, library and cistern.

usage: build_cloister.py OUT.map
"""
import sys
from pathlib import Path

from brushwork import (X, Y, Box, Point, Room, arch, block, drum, enclose,
                       entity, loft, post, prism, stairs)

SKY = "sky_day"


def room(low: Point, high: Point, floor: str = "flagstone",
         wall: str = "ashlar", ceiling: str = "planks") -> Room:
    return Room(Box(low, high), floor, wall, ceiling)


def cellar(low: Point, high: Point) -> Room:
    return room(low, high, "flagstone", "damp_brick", "damp_brick")


ROOMS = [
    # Passages come first, so that rooms' walls show around their mouths.
    room((-48, 400, 0), (48, 480, 128)),             # to the chapel
    room((400, 288, 0), (464, 384, 128)),            # to the cistern's stair
    cellar((464, 288, -128), (880, 384, 128)),       # that stair
    cellar((784, 224, -128), (880, 288, 0)),
    cellar((784, -576, -128), (880, -416, 0)),       # to the ramp
    cellar((288, -576, -128), (784, -480, 128)),     # the ramp
    room((288, -480, 0), (384, -400, 128)),
    room((-464, -384, 0), (-400, -288, 128)),        # to the library's stair
    room((-560, -384, 0), (-464, 96, 320)),          # that stair
    room((-576, 0, 192), (-560, 96, 304), "planks"),
    room((-464, 192, 0), (-400, 288, 128)),          # to the library's lift
    room((-560, 192, -16), (-464, 288, 320)),        # that lift's shaft
    room((-576, 192, 192), (-560, 288, 304), "planks"),
    room((-400, -400, 0), (400, 400, 160)),          # the covered walk
    room((-256, -256, 0), (256, 256, 176), "grass"),  # the garth
    room((-96, -96, -32), (96, 96, 0), "verdigris", "limestone"),  # the pool
    room((-400, -400, 176), (400, 400, 304), "planks"),
    room((-416, -416, 304), (416, 416, 640), "limestone", SKY, SKY),
    room((-208, 480, 0), (208, 1248, 384), "chequer", "plaster"),  # chapel
    room((-960, -128, 192), (-576, 384, 384), "planks", "plaster"),  # library
    cellar((576, -352, -160), (1088, 160, -128)),    # the cistern's basin
    cellar((512, -416, -128), (1152, 224, 48)),      # the cistern
]

LANTERNS: list[Point] = [
    *[(x, y, 120) for x in (-336, 336) for y in (-336, 0, 336)],
    (0, -336, 120), (0, 336, 120), (832, 336, 8), (640, -528, 56),
    (-512, -336, 136), (-512, 48, 280), (-512, 240, 296),
    (-768, 0, 312), (-768, 256, 312),
    *[(x, y, 168) for x in (-64, 64) for y in (736, 992)],
    *[(x, y, -8) for x in (640, 1024) for y in (-288, 96)],
]

# The chapel's: the west edge and the top of each.
WINDOWS = [(-160, 256), (-32, 320), (96, 256)]

# Spawn points in the chapel, the library and the cistern.
VIEWPOINTS = [("0 528 26", "90"), ("-616 48 216", "150"),
              ("832 192 -104", "255")]


def column(x: float, y: float, floor: float, top: float, radius: float,
           texture: str = "limestone") -> list[str]:
    shaft = ((floor + 12, radius), (top - 20, radius), (top - 8, radius + 4))
    return [post(x, y, radius + 4, floor, floor + 12, texture),
            *drum(x, y, shaft, texture),
            post(x, y, radius + 4, top - 8, top, texture)]


def arcades() -> list[str]:
    brushes = []
    for axis in (X, Y):
        for line in (-268, 268):
            for bay in range(5):
                middle = -208 + 104 * bay
                brushes += arch(axis, line - 12, line + 12, middle, 40, 104,
                                160, "ashlar")
            for along in (-156, -52, 52, 156):
                x, y = (line, along) if axis == X else (along, line)
                brushes += [*column(x, y, 0, 104, 8),
                            post(x, y, 12, 104, 160, "ashlar")]
    return brushes + [post(x, y, 16, 0, 160, "ashlar")
                      for x in (-264, 264) for y in (-264, 264)]


def roofs() -> list[str]:
    brushes = []
    for side in (-1, 1):
        eave = ((240 * side, 168), (240 * side, 174), (400 * side, 254),
                (400 * side, 176), (256 * side, 168))
        brushes += [prism(axis, -400, 400, eave, "roof_tile")
                    for axis in (X, Y)]
    gable = ((-208, 304), (208, 304), (208, 352), (0, 480), (-208, 352))
    spire: list[Point] = [(248, 248, 496), (416, 248, 496), (416, 416, 496),
                          (248, 416, 496)]
    return [
        *brushes,
        prism(Y, 400, 416, gable, "limestone", ("ashlar", "ashlar")),
        *[block((x, 396, 320), (x + 64, 400, 384), "stained_glass")
          for x in (-96, -32, 32)],
        block((264, 264, 176), (400, 400, 392), "ashlar"),
        *[post(x, y, 16, 392, 496, "ashlar")
          for x in (280, 384) for y in (280, 384)],
        *[piece for axis in (X, Y) for line in (264, 368) for piece
          in arch(axis, line, line + 32, 332, 36, 444, 496, "ashlar")],
        *drum(332, 332, ((428, 24), (440, 16), (472, 12), (496, 2)),
              "verdigris"),
        loft(spire, [(332, 332, 624)] * 4, "verdigris"),
    ]


def garden() -> list[str]:
    brushes = drum(0, 0, ((-32, 20), (24, 8), (44, 36), (50, 36)),
                   "limestone", "verdigris")
    brushes += drum(0, 0, ((50, 6), (80, 4), (88, 14), (108, 2)), "verdigris")
    for side in (-1, 1):
        near, far = sorted((96 * side, 112 * side))
        brushes += [block((near, -112, 0), (far, 112, 8), "limestone"),
                    block((-96, near, 0), (96, far, 8), "limestone")]
        near, far = sorted((112 * side, 256 * side))
        brushes += [block((near, -32, 0), (far, 32, 2), "flagstone"),
                    block((-32, near, 0), (32, far, 2), "flagstone")]
    for x, y in ((-192, 192), (192, 192), (192, -192)):
        brushes += drum(x, y, ((0, 14), (20, 20)), "roof_tile")
        brushes += drum(x, y, ((20, 10), (44, 24), (124, 2)), "hedge")
    return brushes + stairs(Box((-32, -96, -32), (32, -48, 0)), Y, False,
                            "limestone")


def doorways() -> list[str]:
    return [*arch(Y, 400, 480, 0, 48, 72, 128, "ashlar"),
            *arch(X, 400, 464, 336, 48, 72, 128, "ashlar"),
            *arch(Y, -480, -400, 336, 48, 72, 128, "ashlar"),
            *arch(X, -464, -400, -336, 48, 72, 128, "ashlar"),
            *arch(X, -464, -400, 240, 48, 72, 128, "ashlar")]


def chapel() -> list[str]:
    brushes = stairs(Box((-208, 1056, 0), (208, 1120, 32)), Y, True, "chequer")
    brushes += [block((-208, 1120, 0), (208, 1248, 32), "chequer"),
                block((-32, 480, 0), (32, 1056, 1), "carpet"),
                block((-40, 1176, 32), (40, 1208, 64), "limestone"),
                block((-48, 1168, 64), (48, 1216, 72), "limestone", "carpet")]
    brushes += [block((x - 8, 1236, 120), (x + 72, 1248, 128), "limestone")
                for x, _ in WINDOWS]
    for x in (-36, 36):
        brushes += [post(x, 1200, 1, 72, 86, "plaster")]
    for y in (608, 800, 992):
        brushes += arch(Y, y - 16, y + 16, 0, 128, 224, 384, "ashlar")
        for side in (-1, 1):
            near, far = sorted((128 * side, 208 * side))
            brushes += [*column(144 * side, y, 0, 224, 12),
                        block((near, y - 16, 224), (far, y + 16, 384), "ashlar")]
    for y in (672, 736, 864, 928):
        for x in (-176, 48):
            brushes += [block((x, y, 0), (x + 128, y + 16, 16), "planks"),
                        block((x, y - 4, 0), (x + 128, y, 34), "planks")]
    return brushes


def windows() -> list[str]:
    return [block((x, 1244, 128), (x + 64, 1248, top), "stained_glass")
            for x, top in WINDOWS]


def library() -> list[str]:
    brushes = [block((-800, 64, 216), (-736, 192, 222), "planks"),
               block((-776, 80, 192), (-760, 176, 216), "planks"),
               block((-960, -128, 192), (-944, 384, 320), "books", "planks")]
    for y in (-128, 368):
        brushes += [block((-944, y, 192), (-576, y + 16, 320), "books", "planks")]
    return brushes + [block((-960, y, 364), (-576, y + 16, 384), "planks")
                      for y in (-8, 120, 248)]


def cistern() -> list[str]:
    brushes = [block((800, -352, -136), (864, 160, -128), "planks")]
    for y in (-224, -96, 32):
        for x in (640, 768, 896, 1024):
            brushes += [*column(x, y, -160, -16, 8),
                        post(x, y, 12, -16, 48, "damp_brick")]
        for x in (704, 832, 960):
            brushes += arch(Y, y - 12, y + 12, x, 52, -16, 48, "damp_brick")
    for x in (592, 1008):
        brushes += stairs(Box((x, 112, -160), (x + 64, 160, -128)), Y, True,
                          "flagstone")
    return brushes


def ways_up() -> list[str]:
    ramp = ((384, -128), (784, -128), (384, 0))
    return [*stairs(Box((464, 288, -128), (784, 384, 0)), X, False, "flagstone"),
            *stairs(Box((-560, -288, 0), (-464, 0, 192)), Y, True, "planks"),
            block((-560, 0, 0), (-464, 96, 192), "ashlar", "planks"),
            block((288, -576, -128), (384, -480, 0), "flagstone"),
            prism(Y, -576, -480, ramp, "flagstone")]


def lantern(x: float, y: float, z: float) -> list[str]:
    ceiling = min(r.air.high[2] for r in ROOMS if all(
        a <= p <= b for a, p, b in zip(r.air.low, (x, y, z), r.air.high)))
    bottom = z // 16 * 16
    return [post(x, y, 8, bottom, bottom + 16, "lantern"),
            post(x, y, 1, bottom + 16, ceiling, "verdigris")]


def movers() -> list[str]:
    """The chapel's doors, the library's lift, and a gate with its button."""
    lift = [block((-560, 192, 176), (-464, 288, 192), "verdigris", "planks"),
            *drum(-512, 240, ((-16, 12), (152, 12), (176, 28)), "verdigris")]
    return [
        *[entity({"classname": "func_door", "angle": angle, "lip": "4",
                  "_minlight": "90"},
                 [block((x, 424, 0), (x + 48, 432, 128), "oak_door")])
          for x, angle in ((-48, "180"), (0, "0"))],
        entity({"classname": "func_plat", "height": "192", "_minlight": "70"},
               lift),
        entity({"classname": "func_door", "targetname": "gate", "angle": "-1",
                "lip": "24", "wait": "-1", "_minlight": "90",
                "message": "A button beside the gate raises it"},
               [block((424, 288, 0), (426, 384, 128), "{grille")]),
        entity({"classname": "func_button", "target": "gate", "wait": "-1",
                "lip": "2", "_minlight": "90"},
               [block((394, 240, 32), (400, 272, 64), "+0button")]),
    ]


def light(place: Point, strength: int, colour: str, **keys: str) -> str:
    """It fades with the square of the distance, but gently nearby."""
    return entity({"classname": "light", "origin": "%g %g %g" % place,
                   "light": str(strength), "_color": colour, "delay": "5",
                   **keys})


def lights() -> list[str]:
    """Lanterns below ground flicker, and the cistern's water pulses."""
    flame = "255 186 120"
    panes = ((-128, "110 150 255"), (0, "255 110 90"), (128, "110 150 255"))
    return [
        *[light(place, 420, flame, style="6") if place[2] < 64
          else light(place, 420 if place[2] > 256 else 230, flame)
          for place in LANTERNS],
        *[light((x, 1232, 224), 1300, colour, mangle="270 -30 0", angle="30",
                _softangle="14", wait="0.45") for x, colour in panes],
        *[light((x, 1196, 92), 200, flame, style="3", wait="3")
          for x in (-36, 36)],
        light((0, 560, 200), 140, "255 226 178"),
        *[light((x, -160, -146), 300, "70 210 220", style="5")
          for x in (704, 960)],
    ]


def cloister() -> str:
    water = [block((-96, -96, -32), (96, 96, -6), "*water"),
             block((576, -352, -160), (1088, 160, -140), "*water")]
    world = {"classname": "worldspawn", "mapversion": "220",
             "message": "The Cloister", "wad": "cloister.wad",
             "_sunlight": "270", "_sunlight_color": "255 226 178",
             "_sun_mangle": "24 -47 0", "_sunlight_penumbra": "1.5",
             "_sunlight2": "230", "_sunlight2_color": "160 190 255",
             "_bounce": "1", "_bouncecolorscale": "0.7", "_dirt": "1",
             "_dirtdepth": "64", "_dirtscale": "0.8", "light": "30",
             "_minlight_color": "190 200 255", "_wateralpha": "0.6"}
    details = (arcades, roofs, garden, doorways, chapel, library, cistern,
               ways_up)
    return "".join([
        "// Game: Quake\n// Format: Valve\n",
        entity(world, enclose(ROOMS) + water),
        entity({"classname": "info_player_start",
                "origin": "-120 -208 24", "angle": "66"}),
        *[entity({"classname": "func_detail", "_phong_angle": "50"}, part())
          for part in details],
        entity({"classname": "func_detail", "_minlight": "280",
                "_dirt": "-1"}, windows()),
        *[entity({"classname": "info_player_deathmatch", "origin": origin,
                  "angle": angle}) for origin, angle in VIEWPOINTS],
        *movers(),
        entity({"classname": "func_detail_illusionary"},
               [brush for place in LANTERNS for brush in lantern(*place)]),
        *lights(),
    ])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).write_text(cloister())
