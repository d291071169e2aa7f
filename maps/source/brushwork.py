"""Shapes as .map brushes, in the Valve 220 form."""
import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float, float]
Outline = Sequence[tuple[float, float]]
X, Y, Z = range(3)
WALL = 16


class Box(NamedTuple):
    low: Point
    high: Point

    def with_span(self, axis: int, low: float, high: float) -> "Box":
        return Box(replaced(self.low, axis, low),
                   replaced(self.high, axis, high))

    def without(self, hole: "Box") -> list["Box"]:
        if any(hole.low[a] >= self.high[a] or hole.high[a] <= self.low[a]
               for a in (X, Y, Z)):
            return [self]
        pieces, rest = [], self
        for axis in (Z, X, Y):
            low = max(rest.low[axis], hole.low[axis])
            high = min(rest.high[axis], hole.high[axis])
            pieces += [rest.with_span(axis, a, b) for a, b in
                       ((rest.low[axis], low), (high, rest.high[axis]))
                       if a < b]
            rest = rest.with_span(axis, low, high)
        return pieces


class Room(NamedTuple):
    air: Box
    floor: str
    wall: str
    ceiling: str


def replaced(point: Point, axis: int, value: float) -> Point:
    x, y, z = (value if a == axis else point[a] for a in (X, Y, Z))
    return x, y, z


def face(corners: Sequence[Point], inside: Point, texture: str) -> str:
    """The texture is upright, and runs along the wall or down the slope."""
    a, b, c = corners[:3]
    u = [a[i] - b[i] for i in (X, Y, Z)]
    v = [c[i] - b[i] for i in (X, Y, Z)]
    normal = [u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]
              for i in (X, Y, Z)]
    if sum(normal[i] * (inside[i] - b[i]) for i in (X, Y, Z)) > 0:
        a, c, normal = c, a, [-n for n in normal]
    level, length = math.hypot(normal[X], normal[Y]), math.hypot(*normal)
    east, north = (normal[X] / level, normal[Y] / level) if level else (0, -1)
    rise = normal[Z] / length
    axes = ((-north, east, 0), (east * rise, north * rise, -level / length))
    points = " ".join("( %g %g %g )" % p for p in (a, b, c))
    mapping = " ".join(
        "[ %g %g %g %d ]" % (*(round(n, 6) + 0 for n in axis), shift)
        for axis, shift in zip(axes, (32, 0)))
    return f"{points} {texture} {mapping} 0 1 1\n"


def loft(first: Sequence[Point], second: Sequence[Point], sides: str,
         ends: tuple[str, str] | None = None) -> str:
    """The convex brush between two matching outlines."""
    corners = [*first, *second]
    x, y, z = (sum(p[a] for p in corners) / len(corners) for a in (X, Y, Z))
    faces = [face(outline, (x, y, z), texture) for outline, texture
             in zip((first, second), ends or (sides, sides))
             if len(set(outline)) > 2]
    faces += [face((first[i - 1], first[i], second[i]), (x, y, z), sides)
              for i in range(len(first))]
    return "{\n" + "".join(faces) + "}\n"


def prism(axis: int, start: float, end: float, outline: Outline, sides: str,
          ends: tuple[str, str] | None = None) -> str:
    """The outline is in the other two axes, in their order."""
    def at(depth: float) -> list[Point]:
        return [((depth, u, v), (u, depth, v), (u, v, depth))[axis]
                for u, v in outline]
    return loft(at(start), at(end), sides, ends)


def block(low: Point, high: Point, sides: str, top: str = "") -> str:
    outline = ((low[X], low[Y]), (high[X], low[Y]), (high[X], high[Y]),
               (low[X], high[Y]))
    return prism(Z, low[Z], high[Z], outline, sides, (sides, top or sides))


def post(x: float, y: float, half: float, bottom: float, top: float,
         texture: str) -> str:
    return block((x - half, y - half, bottom), (x + half, y + half, top),
                 texture)


def drum(x: float, y: float, rings: Sequence[tuple[float, float]],
         texture: str, top: str = "") -> list[str]:
    """Eight-sided, through rings of a height and a radius."""
    def ring(z: float, radius: float) -> list[Point]:
        near = radius / 2
        quarter = [(radius, near), (near, radius)]
        half = quarter + [(-v, u) for u, v in quarter]
        return [(x + u, y + v, z) for u, v in half + [(-u, -v) for u, v in half]]
    return [loft(ring(*lower), ring(*upper), texture, (texture, top or texture))
            for lower, upper in zip(rings, rings[1:])]


def arch(axis: int, start: float, end: float, middle: float, radius: float,
         spring: float, top: float, texture: str) -> list[str]:
    """The wall above a round arch that one passes through along `axis`."""
    curve = [(middle + round(radius * math.cos(math.pi * i / 8)),
              spring + round(radius * math.sin(math.pi * i / 8)))
             for i in range(9)]
    return [prism(axis, start, end, (a, b, (b[0], top), (a[0], top)),
                  "limestone", (texture, texture))
            for a, b in zip(curve, curve[1:])]


def stairs(flight: Box, axis: int, rising: bool, texture: str) -> list[str]:
    """Steps of 8 units that fill the box's length, rising along `axis`."""
    count = int(flight.high[Z] - flight.low[Z]) // 8
    start, end = flight.low[axis], flight.high[axis]
    tread = (end - start) / count
    return [block(*flight.with_span(axis, start + i * tread,
                                    start + (i + 1) * tread)
                  .with_span(Z, flight.low[Z], flight.low[Z]
                             + 8 * (i + 1 if rising else count - i)),
                  "limestone", texture)
            for i in range(count)]


def enclose(rooms: Sequence[Room]) -> list[str]:
    """Walls around all the air. None overlap: a later room's cut an earlier's."""
    walls: list[tuple[Box, str]] = []
    for room in rooms:
        for axis in (X, Y, Z):
            low, high = room.air.low[axis], room.air.high[axis]
            textures = ((room.floor, room.ceiling) if axis == Z
                        else (room.wall, room.wall))
            for start, texture in zip((low - WALL, high), textures):
                slabs = [room.air.with_span(axis, start, start + WALL)]
                for other in rooms:
                    slabs = [s for slab in slabs for s in slab.without(other.air)]
                for slab in slabs:
                    walls = [(piece, own) for wall, own in walls
                             for piece in wall.without(slab)]
                    walls.append((slab, texture))
    return [block(*wall, texture) for wall, texture in walls]


def entity(keys: dict[str, str], brushes: Sequence[str] = ()) -> str:
    lines = "".join(f'"{key}" "{value}"\n' for key, value in keys.items())
    return "{\n" + lines + "".join(brushes) + "}\n"
