#!/usr/bin/env python3
"""Writes the pump house: a building and its pipes as two OBJ files, with some faults.

Coordinates here are metres with Z up. The files have Y up, as OBJ files usually do.
"""

import math
from pathlib import Path

Point = tuple[float, float, float]
Span = tuple[float, float]

MATERIALS = {
    "concrete": "Kd 0.62 0.61 0.58",
    "plaster": "Kd 0.86 0.83 0.76",
    "brick": "Kd 0.66 0.42 0.32",
    "steel": "Kd 0.33 0.37 0.42",
    "glass": "Kd 0.7 0.85 0.9\nd 0.2",
    "pump": "Kd 0.2 0.5 0.35",
    "cold": "Kd 0.2 0.42 0.8",
    "hot": "Kd 0.8 0.25 0.2",
    "duct": "Kd 0.75 0.77 0.8",
}
PIPE_SIDES = 12


class Model:
    def __init__(self) -> None:
        self.lines = ["mtllib pump_house.mtl"]
        self.vertices = 0

    def element(self, name: str, material: str) -> "Model":
        self.lines += [f"o {name}", f"usemtl {material}"]
        return self

    def prism(self, near: list[Point], far: list[Point]) -> None:
        for x, y, z in near + far:
            numbers = (f"{round(value, 5) + 0.0:g}" for value in (x, z, -y))
            self.lines.append("v " + " ".join(numbers))
        sides = len(near)
        faces = [list(range(sides))[::-1], list(range(sides, 2 * sides))]
        for i in range(sides):
            after = (i + 1) % sides
            faces.append([i, after, sides + after, sides + i])
        for face in faces:
            self.lines.append("f " + " ".join(str(self.vertices + i + 1) for i in face))
        self.vertices += 2 * sides

    def box(self, x: Span, y: Span, z: Span) -> None:
        plan = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
        self.prism([(*p, z[0]) for p in plan], [(*p, z[1]) for p in plan])

    def pipe(self, start: Point, axis: int, end: float, radius: float) -> None:
        def ring(along: float) -> list[Point]:
            points = []
            for i in range(PIPE_SIDES):
                p, turn = list(start), 2 * math.pi * i / PIPE_SIDES
                p[axis] = along
                p[(axis + 1) % 3] += radius * math.cos(turn)
                p[(axis + 2) % 3] += radius * math.sin(turn)
                points.append((p[0], p[1], p[2]))
            return points

        self.prism(ring(start[axis]), ring(end))

    def wall(
        self, axis: int, run: Span, depth: Span, z: Span, holes: list[tuple[Span, Span]]
    ) -> None:
        """Each hole is a stretch of the run, and of the height."""
        pieces, start = [], run[0]
        for along, up in holes:
            pieces += [((start, along[0]), z), (along, (z[0], up[0]))]
            pieces.append((along, (up[1], z[1])))
            start = along[1]
        for along, up in pieces + [((start, run[1]), z)]:
            if up[1] > up[0]:
                self.box(*((depth, along) if axis else (along, depth)), up)

    def save(self, path: Path) -> None:
        path.write_text("\n".join(self.lines) + "\n")


def building() -> Model:
    """A tall hall to the west, and a store with an office above it to the east."""
    model = Model()
    height = (0.0, 5.8)
    windows = [((x, x + 1.6), (1.0, 4.6)) for x in (1.2, 4.4)]
    door = (0.0, 2.1)
    model.element("Floor", "concrete").box((-0.3, 12.3), (-0.3, 7.3), (-0.2, 0))
    model.element("Roof", "concrete").box((-0.3, 12.3), (-0.3, 7.3), (5.8, 6))
    south = windows + [((6.6, 7.5), door)]
    model.element("Wall_South", "brick").wall(0, (-0.3, 12.3), (-0.3, 0), height, south)
    model.element("Wall_North", "brick").box((-0.3, 12.3), (7, 7.3), height)
    model.element("Wall_West", "brick").box((-0.3, 0), (0, 7), height)
    model.element("Wall_East", "brick").box((12, 12.3), (0, 7), height)
    for number, (along, up) in enumerate(windows, 1):
        model.element(f"Window_{number}", "glass").box(along, (-0.16, -0.14), up)
    openings = [((1.0, 1.8), door), ((3.8, 4.2), (2.2, 2.6)), ((6.05, 6.9), (3, 5.1))]
    model.element("Partition", "plaster").wall(1, (0, 7), (8, 8.2), height, openings)
    model.element("Office_Floor", "concrete").box((8.2, 12), (0, 7), (2.8, 3))
    model.element("Stair", "steel")
    for step in range(1, 17):
        x = 2.8 + 0.27 * step
        tread = (x, 8.0 if step == 16 else x + 0.27)
        model.box(tread, (6, 7), (0.1875 * step - 0.06, 0.1875 * step))
    for number, x in enumerate((2.0, 5.0), 1):
        model.element(f"Beam_{number}", "steel").box((x, x + 0.2), (0, 7), (5.4, 5.8))
        model.element(f"Pump_{number}", "pump")
        model.box((x - 0.4, x + 0.8), (3.6, 4.4), (0, 0.3))
        model.pipe((x + 0.2, 4, 0.3), 2, 0.9, 0.3)
    return model


def pipes() -> Model:
    model = Model()
    # As it should be: it stands on the pumps and passes through an opening.
    model.element("Cold_Main", "cold").pipe((2.0, 4, 2.4), 0, 11.5, 0.1)
    for x in (2.2, 5.2):
        model.pipe((x, 4, 0.9), 2, 2.4, 0.07)
    # Through the partition, where it has no opening.
    model.element("Hot_Main", "hot").pipe((0.5, 3, 2.4), 0, 11.5, 0.06)
    # Four centimetres into one beam.
    model.element("Duct", "duct").box((0.5, 3.5), (1.0, 1.5), (5.1, 5.44))
    # Three centimetres under the other.
    model.element("Sprinkler", "hot").pipe((4, 2.5, 5.34), 0, 7.5, 0.03)
    # Placed twice, and through the office's floor.
    for name in ("Drain", "Drain_Copy"):
        model.element(name, "duct").pipe((11.7, 6.6, 0.2), 2, 5.6, 0.055)
    return model


def main() -> None:
    folder = Path(__file__).resolve().parent.parent
    building().save(folder / "pump_house.obj")
    pipes().save(folder / "pump_house_pipes.obj")
    (folder / "pump_house.mtl").write_text(
        "".join(f"newmtl {name}\n{looks}\n" for name, looks in MATERIALS.items())
    )


if __name__ == "__main__":
    main()
