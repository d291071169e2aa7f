#!/usr/bin/env python3
"""Lays out the example game's level: a hall, a court with guardrooms, and a vault.

usage: build_vault.py OUT.map
"""
import sys
from pathlib import Path

from brushwork import X, Y, Box, Point, Room, block, drum, enclose, entity, post, prism

WORLD = {
    "classname": "worldspawn", "mapversion": "220", "message": "The Vault",
    "wad": "../../../maps/cloister.wad", "light": "45", "_bounce": "1",
    "_sunlight": "200", "_sunlight_color": "255 226 178", "_sun_mangle": "30 -55 0",
    "_sunlight_penumbra": "3", "_sunlight2": "200", "_sunlight2_color": "160 190 255",
}

ROOMS = [Room(Box(low, high), "flagstone", wall, ceiling)
         for low, high, wall, ceiling in (
             ((0, -48, 0), (48, 48, 128), "ashlar", "ashlar"),
             ((304, 256, 0), (400, 304, 128), "ashlar", "ashlar"),
             ((304, -304, 0), (400, -256, 128), "ashlar", "ashlar"),
             ((656, -64, 0), (704, 64, 128), "ashlar", "ashlar"),
             ((-448, -160, 0), (0, 160, 176), "plaster", "planks"),     # hall
             ((48, -256, 0), (656, 256, 256), "ashlar", "sky_day"),     # court
             ((256, 304, 0), (448, 496, 144), "damp_brick", "planks"),  # guardrooms
             ((256, -496, 0), (448, -304, 144), "damp_brick", "planks"),
             ((704, -128, 0), (992, 128, 176), "limestone", "verdigris"))]

LAMPS = [("-330 0 110", "255 200 140"), ("-110 0 110", "255 200 140"),
         ("352 420 110", "255 90 60"), ("352 -420 110", "90 140 255")]


def pivot(at: Point) -> str:
    return post(at[0], at[1], 4, at[2] - 4, at[2] + 4, "origin")


def doors() -> list[str]:
    sliding = [entity({"classname": "func_door", "angle": "-1", "speed": "200"},
                      [block(low, high, "oak_door")])
               for low, high in (((16, -48, 0), (32, 48, 128)),
                                 ((304, 272, 0), (400, 288, 128)),
                                 ((304, -288, 0), (400, -272, 128)))]
    gates = [entity({"classname": "func_door_rotating", "targetname": "vault",
                     "wait": "-1", "speed": "60", "spawnflags": flags,
                     "message": "The gate holds while a guard lives."},
                    [block((696, low, 0), (704, low + 64, 128), "oak_door"),
                     pivot((696, hinge, 64))])
             for low, hinge, flags in ((0, 64, "0"), (-64, -64, "2"))]
    return sliding + gates


def fans() -> list[str]:
    """The second has the first's model, which is the level's first."""
    keys = {"classname": "func_rotating", "spawnflags": "1", "speed": "120"}
    blades = [block((-386, -7, 150), (-274, 7, 153), "planks"),
              block((-337, -56, 150), (-323, 56, 153), "planks"),
              post(-330, 0, 3, 153, 176, "verdigris"), pivot((-330, 0, 160))]
    return [entity(keys, blades),
            entity({**keys, "model": "*1", "origin": "-110 0 160", "speed": "70"})]


def figures() -> list[str]:
    """The game draws these wherever it likes. A guard faces along X."""
    guard = [*drum(900, 80, ((0, 15), (30, 9), (38, 14), (42, 6)), "carpet"),
             *drum(900, 80, ((42, 7), (52, 8), (58, 2)), "limestone"),
             block((906, 75, 47), (909, 85, 50), "lantern"),
             block((900, 66, 30), (924, 70, 34), "verdigris"), pivot((900, 80, 24))]
    shot = [*drum(900, -80, ((20, 1), (24, 4), (28, 1)), "lantern"),
            pivot((900, -80, 24))]
    return [entity({"classname": "figure_guard"}, guard),
            entity({"classname": "figure_shot"}, shot)]


def plot() -> list[str]:
    def trigger(keys: dict[str, str], low: Point, high: Point) -> str:
        return entity(keys, [block(low, high, "plaster")])

    guards = [entity({"classname": "monster_guard", "origin": origin, "angle": angle,
                      "targetname": name, "target": "fallen"})
              for origin, angle, name in (("200 0 24", "180", "steps"),
                                          ("352 440 24", "270", "alarm"),
                                          ("352 -440 24", "90", "alarm"))]
    return [
        entity({"classname": "info_player_start", "origin": "-416 0 26"}), *guards,
        trigger({"classname": "trigger_once", "target": "steps",
                 "message": "Someone is coming."}, (-352, -160, 0), (-336, 160, 128)),
        trigger({"classname": "trigger_once", "target": "alarm",
                 "message": "The alarm is raised."}, (64, -256, 0), (80, 256, 128)),
        entity({"classname": "trigger_counter", "origin": "600 0 64", "count": "3",
                "targetname": "fallen", "target": "vault",
                "message": "The vault opens."}),
        entity({"classname": "light", "origin": "860 0 130", "targetname": "vault",
                "spawnflags": "1", "_color": "255 220 120"}),
        trigger({"classname": "trigger_changelevel", "map": "vault"},
                (880, -128, 0), (992, 128, 128))]


def main() -> None:
    columns = [piece for x in (176, 528) for y in (-144, 144) for piece in drum(
        x, y, ((0, 24), (16, 16), (150, 14), (164, 24)), "limestone")]
    chest = [prism(Y, -32, 32, ((940, 0), (980, 0), (980, 28), (960, 40), (940, 28)),
                   "lantern"),
             prism(X, -448, -16, ((-32, 0), (32, 0), (32, 1), (-32, 1)), "carpet")]
    lamps = [entity({"classname": "light", "origin": origin, "_color": colour})
             for origin, colour in LAMPS]
    Path(sys.argv[1]).write_text("".join([
        "// Game: Quake\n// Format: Valve\n",
        entity(WORLD, enclose(ROOMS)), *fans(),
        entity({"classname": "func_detail"}, columns + chest),
        *doors(), *figures(), *plot(), *lamps]), encoding="ascii")


if __name__ == "__main__":
    main()
