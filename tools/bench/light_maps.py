"""Square halls whose light grows with their floor, for timing the light stage."""
from collections.abc import Iterator

CELL, HEIGHT, WALL = 160, 192, 16

Point = tuple[int, int, int]


def box(low: Point, high: Point) -> str:
    (a, b, c), (x, y, z) = low, high
    sides = [
        ((a, b, c), (a, y, c), (a, b, z)),
        ((a, b, c), (a, b, z), (x, b, c)),
        ((a, b, c), (x, b, c), (a, y, c)),
        ((x, y, z), (x, y, c), (x, b, z)),
        ((x, y, z), (a, y, z), (x, y, c)),
        ((x, y, z), (x, b, z), (a, y, z)),
    ]
    lines = (" ".join("( %d %d %d )" % point for point in side) for side in sides)
    return "{\n" + "".join(f"{line} wall 0 0 0 1 1\n" for line in lines) + "}\n"


def entity(classname: str, brushes: str = "", **keys: object) -> str:
    pairs = "".join(f'"{name}" "{value}"\n' for name, value in keys.items())
    return f'{{\n"classname" "{classname}"\n{pairs}{brushes}}}\n'


def hall(side: int) -> str:
    """The world and a start, for `side` cells each way."""
    near = side * CELL // 2
    far, top = near + WALL, HEIGHT + WALL
    shell = [
        box((-far, -far, -WALL), (far, far, 0)),
        box((-far, -far, HEIGHT), (far, far, top)),
        box((-far, -far, 0), (-near, far, HEIGHT)),
        box((near, -far, 0), (far, far, HEIGHT)),
        box((-near, -far, 0), (near, -near, HEIGHT)),
        box((-near, near, 0), (near, far, HEIGHT)),
    ]
    start = entity("info_player_start", origin=f"{24 - near} {24 - near} 32")
    return entity("worldspawn", "".join(shell)) + start


def cells(side: int) -> Iterator[tuple[int, int]]:
    """The low corner of each."""
    steps = range(-side * CELL // 2, side * CELL // 2, CELL)
    return ((x, y) for x in steps for y in steps)


def pillar(x: int, y: int, height: int) -> str:
    return box((x + 96, y + 96, 0), (x + 128, y + 128, height))


def lamp(x: int, y: int, **keys: object) -> str:
    return entity("light", "", origin=f"{x + 32} {y + 32} 144", **keys)


def shadows(side: int) -> str:
    """Each cell has a brush entity that casts a shadow, and a plain lamp."""
    return hall(side) + "".join(
        entity("func_wall", pillar(x, y, 96), _shadow=1) + lamp(x, y, light=200)
        for x, y in cells(side)
    )


def lamps(side: int) -> str:
    """Each cell has a pillar, and a lamp whose light falls off but never ends."""
    pillars = "".join(pillar(x, y, HEIGHT) for x, y in cells(side))
    lights = "".join(lamp(x, y, light=100, delay=2) for x, y in cells(side))
    return hall(side) + entity("func_detail", pillars) + lights
