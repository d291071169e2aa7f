#!/usr/bin/env python3
"""Paints the sample level's textures, and writes them with their palette as a WAD2.

usage: paint_textures.py OUT.wad
"""
import math
import struct
import sys
from collections.abc import Callable
from pathlib import Path

# Each colour is one of 16 shades of one of these ramps. They rise from black,
# but for HAZE, which rises from the blue of the sky.
RAMPS = [
    (255, 255, 255), (240, 216, 172), (176, 190, 212), (214, 116, 84),
    (184, 130, 78), (120, 160, 84), (84, 184, 190), (116, 168, 250),
    (246, 196, 80), (196, 60, 56), (255, 255, 255), (214, 206, 190),
    (96, 170, 144), (56, 88, 170), (255, 150, 48), (255, 240, 190),
]
(GREY, SAND, SLATE, CLAY, WOOD, LEAF, WATER, AZURE,
 GOLD, RED, HAZE, STONE, COPPER, NAVY, FLAME, GLOW) = range(16)

Texel = tuple[int, float]  # a ramp, and a shade from 0 to 15
Painter = Callable[[int, int], Texel]


def scatter(x: int, y: int, seed: int = 0) -> float:
    """A fixed random number from -1 to 1 for each point."""
    bits = (x * 374761393 + y * 668265263 + seed * 2246822519) % 2**32
    bits = (bits ^ bits >> 13) * 1274126177 % 2**32
    return (bits ^ bits >> 16) / 2**31 - 1


def noise(x: float, y: float, cell: int, period: int = 64) -> float:
    """Smooth noise that repeats with the texture."""
    (i, u), (j, v) = divmod(x / cell, 1), divmod(y / cell, 1)
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    cells = period // cell
    return sum(scatter(int(i + a) % cells, int(j + b) % cells, cell)
               * (u if a else 1 - u) * (v if b else 1 - v)
               for a in (0, 1) for b in (0, 1))


def grain(x: int, y: int) -> float:
    return 0.7 * noise(x, y, 16) + 0.5 * noise(x, y, 4) + 0.4 * scatter(x, y)


def masonry(ramp: int, shade: float, width: int, height: int) -> Painter:
    def paint(x: int, y: int) -> Texel:
        row, down = divmod(y, height)
        column, along = divmod((x + row % 2 * width // 2) % 64, width)
        if down == height - 1 or along == width - 1:
            return ramp, shade - 4 + 0.5 * scatter(x, y)
        bevel = ((down == 0 or along == 0)
                 - (down == height - 2 or along == width - 2))
        return ramp, (shade + scatter(column, row, ramp) + 0.8 * grain(x, y)
                      + bevel)
    return paint


def plain(ramp: int, shade: float, roughness: float) -> Painter:
    return lambda x, y: (ramp, shade + roughness * grain(x, y))


def grass(x: int, y: int) -> Texel:
    if scatter(x, y, 5) > 0.993:
        return GOLD, 13
    return LEAF, 9 + 0.9 * noise(x, y, 16) + 1.5 * scatter(x, y // 2)


def roof(x: int, y: int) -> Texel:
    curve = math.sin(x % 8 / 8 * math.pi)
    return CLAY, (6 + 4.5 * curve + 1.2 * scatter(x // 8, y // 16)
                  + y % 16 / 8 - 4 * (y % 16 == 0))


def planks(x: int, y: int) -> Texel:
    streak = noise(x * 4, y, 16) + 0.6 * scatter(x, y // 8)
    return WOOD, 8 + scatter(x // 16, 0, 3) + streak - 4 * (x % 16 == 0)


def chequer(x: int, y: int) -> Texel:
    dark = ((x + y) // 32 + (x - y) // 32) % 2
    return (SLATE, 5 + 0.7 * grain(x, y)) if dark else (
        STONE, 12 + 0.7 * grain(x, y))


def carpet(x: int, y: int) -> Texel:
    lozenge = abs(x - 31.5) + abs(y % 32 - 15.5)
    if 26 < abs(x - 31.5) < 29 or 9 < lozenge < 12:
        return GOLD, 10 + scatter(x, y)
    return RED, 9 + 0.8 * scatter(x, y)


def books(x: int, y: int) -> Texel:
    book, down = (x + y // 32 * 2) // 4, y % 32
    top = 7 + int(3 * scatter(book, y // 32))
    if down >= 28 or x < 3:
        return WOOD, 9 + (down == 28) + 0.5 * grain(x, y)
    if down < top:
        return WOOD, 1.5
    if down in (top + 3, 24):
        return GOLD, 10
    covers = (RED, COPPER, WOOD, NAVY, CLAY, SAND)
    cover = covers[int((scatter(book, y // 32, 9) + 1) * 2.99)]
    return cover, 9 - 3 * ((x + y // 32 * 2) % 4 == 0)


def stained_glass(x: int, y: int) -> Texel:
    radius = math.hypot(x - 31.5, y - 31.5)
    petal = (math.atan2(y - 31.5, x - 31.5) / math.pi + 1) * 6
    leaded = (min(abs(radius - ring) for ring in (7, 19, 29)) < 0.9
              or 7 < radius < 29 and abs(petal - round(petal)) * radius < 1.3)
    if leaded or x in (0, 63):
        return GREY, 1
    rings = ((7, GOLD, GOLD), (19, RED, GLOW), (29, AZURE, COPPER),
             (99, NAVY, NAVY))
    ramp = next(ring[1 + int(petal) % 2] for ring in rings if radius < ring[0])
    return ramp, 13.5 + 1.2 * noise(x, y, 4)


def lantern(x: int, y: int) -> Texel:
    if x % 16 in (0, 15) or y % 16 in (0, 15):
        return GREY, 2
    centre = math.hypot(x % 16 - 7.5, y % 16 - 8.5)
    return (GLOW, 14) if centre < 3.5 else (FLAME, 17.5 - centre / 1.6)


def oak_door(x: int, y: int) -> Texel:
    if y % 32 in range(13, 19):
        rivet = x % 8 in (3, 4) and y % 32 in (15, 16)
        return SLATE, 3.5 + 4 * rivet + (y % 32 == 13) + 0.5 * grain(x, y)
    return planks(x, y)


def grille(x: int, y: int) -> Texel:
    """The palette's last colour is a hole."""
    if x % 16 < 3 or y % 16 < 2:
        return SLATE, 4 + 2 * (x % 16 == 1) + 0.6 * grain(x, y)
    return GLOW, 15


def button(lamp: Texel) -> Painter:
    def paint(x: int, y: int) -> Texel:
        radius = math.hypot((x + 16) % 32 - 15.5, y % 32 - 15.5)
        if radius < 7:
            return lamp[0], lamp[1] - radius / 2
        return GOLD, 8 - 4 * (radius < 9) + grain(x, y)
    return paint


def water(x: int, y: int) -> Texel:
    ripple = abs(noise(x + 6 * noise(x, y, 32), y, 16) + 0.4 * noise(x, y, 8))
    return WATER, 8.5 + 3.5 * max(0, 1 - ripple * 5) + noise(x, y, 32)


def sky(x: int, y: int) -> Texel:
    """The near layer, on the left, is clear."""
    if x < 128:
        return GREY, 0
    cloud = sum(noise(x, y, cell, 128) * cell / 64 for cell in (64, 32, 16, 8))
    return HAZE, (cloud - 0.1) * 22 + 0.4 * scatter(x, y)


PAINTERS: dict[str, Painter] = {
    "ashlar": masonry(SAND, 12, 32, 16),
    "limestone": plain(STONE, 13, 0.7),
    "flagstone": masonry(STONE, 9.5, 32, 32),
    "plaster": plain(SAND, 14, 0.4),
    "damp_brick": masonry(SLATE, 7.5, 16, 8),
    "verdigris": plain(COPPER, 10, 1.2),
    "hedge": lambda x, y: (LEAF, 5.5 + 2 * noise(x, y, 4) + scatter(x, y)),
    "grass": grass,
    "roof_tile": roof,
    "planks": planks,
    "chequer": chequer,
    "carpet": carpet,
    "books": books,
    "stained_glass": stained_glass,
    "lantern": lantern,
    "oak_door": oak_door,
    "{grille": grille,
    "+0button": button((FLAME, 14)),
    "+1button": button((FLAME, 9)),
    "+abutton": button((LEAF, 15)),
    "*water": water,
    "sky_day": sky,
}


def palette() -> bytes:
    darkest = {HAZE: (104, 156, 236)}
    return bytes(low + (high - low) * (shade + (ramp != GREY))
                 // (15 + (ramp != GREY))
                 for ramp, colour in enumerate(RAMPS) for shade in range(16)
                 for low, high in zip(darkest.get(ramp, (0, 0, 0)), colour))


def mip_level(texels: list[list[Texel]], step: int) -> bytes:
    """Each pixel takes its block's commonest ramp, at the mean shade."""
    pixels = bytearray()
    for y in range(0, len(texels), step):
        for x in range(0, len(texels[0]), step):
            block = [t for row in texels[y:y + step] for t in row[x:x + step]]
            ramps = [ramp for ramp, _ in block]
            shade = sum(shade for _, shade in block) / len(block)
            pixels.append(16 * max(ramps, key=ramps.count)
                          + min(max(round(shade), 0), 15))
    return bytes(pixels)


def texture(name: str, paint: Painter) -> bytes:
    width, height = (256, 128) if name.startswith("sky") else (64, 64)
    texels = [[paint(x, y) for x in range(width)] for y in range(height)]
    mips = [mip_level(texels, 1 << level) for level in range(4)]
    offsets = [40 + sum(map(len, mips[:level])) for level in range(4)]
    header = struct.pack("<16s6I", name.encode(), width, height, *offsets)
    return header + b"".join(mips)


def wad_of(magic: bytes, lumps: list[tuple[str, bytes, bytes]]) -> bytes:
    body, directory = b"", b""
    for name, kind, data in lumps:
        directory += struct.pack("<3Ic3x16s", 12 + len(body), len(data),
                                 len(data), kind, name.encode())
        body += data
    header = struct.pack("<4s2I", magic, len(lumps), 12 + len(body))
    return header + body + directory


def wad() -> bytes:
    lumps = [("palette", b"@", palette())]
    lumps += [(name, b"D", texture(name, p)) for name, p in PAINTERS.items()]
    return wad_of(b"WAD2", lumps)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).write_bytes(wad())
