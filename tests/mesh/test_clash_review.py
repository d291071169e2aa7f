#!/usr/bin/env python3
"""A clash review from week to week, as a team runs it.

usage: test_clash_review.py CLEAVE
"""

import base64
import json
import math
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zipfile
import zlib
from collections.abc import Sequence
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

CLEAVE = Path(sys.argv.pop(1)).resolve()

Point = Sequence[float]
Box = tuple[str, Point, Point]
Report = dict[str, Any]

SIDES = ("1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6")
STUDS: list[Box] = [(f"Stud_{i}", (i, 0, 0), (i + 0.1, 0.2, 3)) for i in range(20)]
PIPE: Box = ("Pipe", (-1, 0.08, 1), (21, 0.12, 1.04))


def duct(depth: float, x: float = 0, z: float = 2, name: str = "Duct") -> Box:
    """It reaches so far into the stud at x."""
    return (name, (x - 0.2, -0.5, z), (x + 0.3, depth, z + 0.3))


def write_obj(path: str, boxes: list[Box], units: float = 1, up: str = "z") -> None:
    lines = []
    for name, low, high in boxes:
        lines.append(f"o {name}")
        for i in range(8):
            x, y, z = (units * (high if i >> k & 1 else low)[k] for k in range(3))
            lines.append(f"v {x} {y} {z}" if up == "z" else f"v {x} {z} {-y}")
        lines += ["f " + " ".join(str(int(i) - 9) for i in s.split()) for s in SIDES]
    Path(path).write_bytes("\n".join(lines).encode(errors="surrogateescape") + b"\n")


def write_ifc(path: str, boxes: list[Box], guid: str = "1") -> None:
    """A name is "CLASS/STOREY/SYSTEM/NAME", with storeys A and B."""
    rows = [
        "#1=IFCCARTESIANPOINT((0.,0.,0.));#2=IFCAXIS2PLACEMENT3D(#1,$,$)",
        "#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$)",
        "#4=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);#5=IFCUNITASSIGNMENT((#4))",
        "#6=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);#8=IFCLOCALPLACEMENT($,#2)",
        "#7=IFCPROJECT(@,#6,'P',$,$,$,$,(#3),#5);#14=IFCDIRECTION((0.,0.,1.))",
        "#9=IFCSITE(@,#6,'S',$,$,#8,$,$,.ELEMENT.,$,$,$,$,$)",
        "#10=IFCRELAGGREGATES(@,#6,$,$,#7,(#9))",
        "#11=IFCBUILDINGSTOREY(@,#6,'Level A',$,$,#8,$,$,.ELEMENT.,0.)",
        "#12=IFCBUILDINGSTOREY(@,#6,'Level B, upper',$,$,#8,$,$,.ELEMENT.,3.)",
        "#13=IFCRELAGGREGATES(@,#6,$,$,#9,(#11,#12))",
    ]
    for index, (label, low, high) in enumerate(boxes):
        kind, storey, system, name = label.split("/")
        n = f"#{index + 2}"
        size = [f"{high[k] - low[k]:.4f}" for k in range(3)]
        middle = f"{(low[0] + high[0]) / 2:.4f},{(low[1] + high[1]) / 2:.4f}"
        rows += [
            f"{n}0=IFCCARTESIANPOINT(({middle}));{n}1=IFCAXIS2PLACEMENT2D({n}0,$)",
            f"{n}2=IFCRECTANGLEPROFILEDEF(.AREA.,$,{n}1,{size[0]},{size[1]})",
            f"{n}3=IFCEXTRUDEDAREASOLID({n}2,#2,#14,{size[2]})",
            f"{n}4=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',({n}3))",
            f"{n}5=IFCPRODUCTDEFINITIONSHAPE($,$,({n}4))",
            f"{n}6={kind.upper()}(@,#6,'{name}',$,$,#8,{n}5,$)",
            f"{n}7=IFCRELCONTAINEDINSPATIALSTRUCTURE(@,#6,$,$,({n}6),"
            f"#{11 if storey == 'A' else 12})",
        ]
        if system:
            rows.append(f"{n}8=IFCSYSTEM(@,#6,'{system}',$,$)")
            rows.append(f"{n}9=IFCRELASSIGNSTOGROUP(@,#6,$,$,({n}6),$,{n}8)")
    data = ";".join(rows).replace(";", ";\n")
    data = re.sub(r"(\d+)(=\w+.)@", lambda m: f"{m[1]}{m[2]}'{guid}{m[1]:0>21}'", data)
    Path(path).write_text(
        "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC2X3'));\nENDSEC;\nDATA;\n"
        f"{data};\nENDSEC;\nEND-ISO-10303-21;\n"
    )


def top_rows(png: bytes, count: int) -> list[bytearray]:
    """Of an RGB picture with one chunk of data."""
    width = struct.unpack(">I", png[16:20])[0]
    data = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    rows = [bytearray(3 * width)]
    for start in range(0, count * (3 * width + 1), 3 * width + 1):
        end = start + 3 * width + 1
        kind, *values = data[start:end]
        above, row = rows[-1], bytearray(values)
        for i in range(3 * width):
            a, c = (row[i - 3], above[i - 3]) if i > 2 else (0, 0)
            b = above[i]
            guess = (0, a, b, (a + b) // 2, 0)[kind]
            if kind == 4:
                guess = min(a, b, c, key=lambda n: abs(a + b - c - n))
            row[i] = (row[i] + guess) % 256
        rows.append(row)
    return rows[1:]


def vector(tree: ElementTree.Element, tag: str) -> list[float]:
    return [float(tree.findtext(f".//{tag}/{axis}", "")) for axis in "XYZ"]


class Page(HTMLParser):
    def __init__(self, path: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.texts: list[str] = []
        self.attributes: list[tuple[str, str | None]] = []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data: str) -> None:
        self.texts.append(data)


class Review(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.said = ""
        write_obj("frame.obj", STUDS)

    def clash(self, *words: str, status: int = 1) -> str:
        run = subprocess.run(
            [CLEAVE, "clash", "--ifc-converter", "none", "--threads", "1", *words],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"SOURCE_DATE_EPOCH": "1709210096"},
        )
        self.said = run.stderr
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stdout

    def check(self, services: list[Box], *words: str, status: int = 1) -> Report:
        """Against the studs, and the last report if there is one."""
        write_obj("mep.obj", services)
        since = ["--since", "r.json"] if Path("r.json").exists() else []
        models = ["frame.obj", "mep.obj", "--up", "z"]
        self.clash(*models, "--report", "r.json", *since, *words, status=status)
        report: Report = json.loads(Path("r.json").read_bytes())
        return report

    def assert_counts(self, report: Report, **counts: int) -> None:
        self.assertEqual({k: n for k, n in report["counts"].items() if n}, counts)

    def test_a_pipe_through_twenty_studs_is_one_item(self) -> None:
        report = self.check([PIPE, duct(0.02)])
        items = [(item["lead"], len(item["clashes"])) for item in report["items"]]
        self.assertEqual((items[0], len(items)), (("Pipe", 20), 2))
        # A team's reports hold these, so they never change.
        self.assertEqual(report["items"][0]["id"], "b459eafb92d5")
        self.assertEqual(report["clashes"][-1]["id"], "6792d7c3b439")
        table = self.clash("frame.obj", "mep.obj", "--group").splitlines()
        self.assertRegex(table[1], "new +hard .* Pipe +Stud_.* and 19 more$")
        self.assertEqual(len(table), 4)

    def test_each_model_has_its_own_scale_and_axis(self) -> None:
        write_obj("pipe.obj", [PIPE], 1000, "y")
        write_obj("duct.obj", [duct(0.1, z=0.9, x=3)], 100)
        models = ["frame.obj", "pipe.obj", "duct.obj", "--up", "z", "--up", "p*=y"]
        scales = ["--scale", "pipe.obj=0.032", "--scale", "duct.obj=0.32"]
        report = json.loads(self.clash(*models, *scales, "--json"))
        pairs = [(c["a_model"], c["b_model"], c["distance"]) for c in report["clashes"]]
        self.assertEqual(len(pairs), 22)
        self.assertIn((0, 2, 0.1), pairs)
        self.assertIn((1, 2, 0.02), pairs)
        self.clash(*models, status=0)
        self.assertIn("but its own size suggests centimetres", self.said)
        self.clash(*models, "--scale", "pipes.obj=1", status=2)

    def test_sets_choose_by_file_class_storey_system_and_name(self) -> None:
        walls: list[Box] = [
            ("IfcWallStandardCase/A//North", (0, 0, 0), (0.2, 4, 3)),
            ("IfcBeam/B//Lintel", (2, 0, 0), (2.2, 4, 3)),
            ("IfcWall/A//Cross", (-1, 3, 0), (1, 3.2, 3)),
        ]
        pipes: list[Box] = [
            ("IfcFlowSegment/A/Hot water/Flow", (-1, 1, 0), (3, 1.1, 1)),
            ("IfcFlowSegment/B/Drains/Soil", (-1, 2, 0), (3, 2.1, 1)),
        ]
        write_ifc("a.ifc", walls)
        write_ifc("m.ifc", pipes, "2")
        cases = {
            "--these|class=IfcWall": "North-Flow North-Soil",
            "--these|system=hot*|--those|file=a.ifc": "Flow-Lintel Flow-North",
            "--these|storey=Level B, upper, class!=IfcBeam": "Soil-Lintel Soil-North",
            "--these|Cross|--these|Soil|--those|name=North": "Cross-North Soil-North",
            "--ignore|IfcWall*:Flow|--ignore|IfcBeam": "North-Soil",
        }
        for words, pairs in cases.items():
            text = self.clash("a.ifc", "m.ifc", "--json", *words.split("|"))
            report = json.loads(text)
            found = sorted(f"{c['a']}-{c['b']}" for c in report["clashes"])
            self.assertEqual(" ".join(found), pairs, words)
        self.assertEqual(self.clash("a.ifc", "--those", "storey=Roof"), "")
        self.assertRegex(self.said, "error: 'storey=Roof' matches no.*'Level A'")
        self.clash("a.ifc", "--those", "Nroth", "--those", "Cross")
        self.assertIn("warning: 'Nroth' matches no element", self.said)

    def test_rules_know_the_long_names_of_version_0_1(self) -> None:
        write_ifc("a.ifc", [("IfcWall/A//Party wall:7", (0, 0, 0), (0.2, 4, 3))])
        write_ifc("m.ifc", [("IfcFlowSegment/A//", (-1, 1, 0), (3, 1.1, 1))], "2")
        self.clash("a.ifc", "m.ifc", "--report", "r.json", status=1)
        whole = f"IfcWall_Partywall:7_1{26:021}"
        for rule in (whole, "*Partywall*", "IfcWall_*:IfcFlowSegment_Unnamed_*"):
            words = ("a.ifc", "m.ifc", "--ignore", rule, "--since", "r.json", "--json")
            report = json.loads(self.clash(*words, status=0))
            self.assertEqual((report["ignored"], report["resolved"]), (1, []), rule)
        self.clash("a.ifc", "m.ifc", "--ignore", "IfcSlab_*", status=1)

    def test_guids_outlast_names_and_names_outlast_guids(self) -> None:
        def export(name: str, guid: str, *words: str) -> Report:
            wall: Box = (f"IfcWall/A//{name}", (0, 0, 0), (0.2, 4, 3))
            write_ifc("a.ifc", [wall, ("IfcBeam/A//B", (-1, 1, 0), (1, 2, 1))], guid)
            report: Report = json.loads(self.clash("a.ifc", "--json", *words))
            return report

        export("North", "1", "--report", "r.json")
        self.assert_counts(export("South", "1", "--since", "r.json"), open=1)
        self.assert_counts(export("North", "2", "--since", "r.json"), open=1)
        self.assert_counts(export("South", "2", "--since", "r.json"), new=1, resolved=1)

    def test_statuses_outlast_another_export(self) -> None:
        first = self.check([PIPE, duct(0.02), duct(0.02, 5, name="Vent")])
        self.assert_counts(first, new=22)
        write_obj("frame2.obj", STUDS[:0:-1] + STUDS[:1], 1000, "y")
        write_obj("mep2.obj", [duct(0.02, 7, name="Tray"), duct(0.03), PIPE], 1000, "y")
        models = ["mep2.obj", "frame2.obj", "--scale", "0.032", "--up", "y"]
        second = json.loads(self.clash(*models, "--since", "r.json", "--json"))
        self.assert_counts(second, new=1, open=21, resolved=1)
        gone = second["resolved"][0]
        self.assertEqual((gone["b"], round(gone["distance"], 6)), ("Vent", 20))
        for key in ("clashes", "items"):
            kept = second[key] + second["resolved"]
            self.assertLess({c["id"] for c in first[key]}, {c["id"] for c in kept})

    def test_an_item_keeps_its_id_as_it_shrinks_and_grows(self) -> None:
        item = self.check([PIPE])["items"][0]["id"]
        short: Box = ("Pipe", (-9, 0.08, 1), (0.5, 0.12, 1.04))
        for pipe, counts in ((short, {"resolved": 19}), (PIPE, {"new": 19})):
            report = self.check([pipe])
            self.assert_counts(report, open=1, **counts)
            self.assertEqual([each["id"] for each in report["items"]], [item])

    def test_an_approval_lapses_when_its_clash_gets_worse_or_moves(self) -> None:
        approval = self.check([duct(0.02)])["items"][0]["id"][:6] + "=agreed"
        for later in (duct(0.0214), duct(0.02, z=1)):
            self.check([duct(0.02)], "--approve", approval, status=0)
            for depth in (0.01, 0.0207):  # it is held to what was approved
                self.assert_counts(self.check([duct(depth)], status=0), approved=1)
            clash = self.check([later])["clashes"][0]
            self.assertEqual((clash["status"], clash["note"]), ("new", "agreed"))
            self.assertEqual(clash["lapsed_approval"]["distance"], 0.02)
            self.assert_counts(self.check([later]), open=1)
        self.clash("frame.obj", "mep.obj", "--approve", "ffffff")
        self.assertIn("cannot be approved", self.said)

    def test_a_near_miss_is_worse_when_nearer(self) -> None:
        near = ("--clearance", "0.1")
        approval = self.check([duct(-0.05)], *near)["clashes"][0]["id"]
        for gap, status in ((0.06, 0), (0.04, 1), (-0.01, 1)):
            self.check([duct(-0.05)], *near, "--approve", approval, status=0)
            self.check([duct(-gap)], *near, status=status)

    def test_a_reviewer_may_edit_the_report(self) -> None:
        report = self.check([PIPE, duct(0.02)])
        report["items"][0]["status"] = "Approved"
        Path("r.json").write_text(json.dumps(report), encoding="utf-16")
        report = self.check([PIPE, duct(0.02)])
        self.assert_counts(report, approved=20, open=1)
        report["clashes"][0]["status"] = "open"
        report["clashes"][-1]["status"] = "approved"
        Path("r.json").write_text(json.dumps(report))
        self.assert_counts(self.check([PIPE, duct(0.02)]), approved=20, open=1)
        self.clash("frame.obj", "mep.obj", "--report", "r.json")
        self.assertIn('"approval"', Path("r.json.bak").read_text())
        report["clashes"][1]["status"] = "aproved"
        for text, complaint in (
            (json.dumps(report), 'r.json: error: the "status" of clash 2 should be'),
            ('{\n"clashes": [,', "r.json:2: error: "),
            ("[]", "no report of cleave clash"),
        ):
            Path("r.json").write_text(text)
            self.assertEqual(self.clash("frame.obj", "--since", "r.json"), "")
            self.assertIn(complaint, self.said)

    def test_a_report_with_no_ids_serves(self) -> None:
        keys = ("kind", "a", "b", "distance", "point")
        clashes = [{k: c[k] for k in keys} for c in self.check([PIPE])["clashes"]]
        Path("r.json").write_text(json.dumps({"clashes": clashes}))
        self.assert_counts(self.check([PIPE]), open=20)

    def test_elements_with_one_name_are_told_apart_by_place(self) -> None:
        write_obj("frame.obj", [("Wall", (-5, 0, 0), (20, 0.2, 3))])
        for name, x in (("a.obj", 0), ("b.obj", 5), ("c.obj", 9)):
            write_obj(name, [duct(0.02, x)])
        self.clash("frame.obj", "a.obj", "b.obj", "--report", "r.json", "--up", "z")
        since = ("--since", "r.json", "--json", "--up", "z")
        report = json.loads(self.clash("frame.obj", "c.obj", "b.obj", *since))
        self.assert_counts(report, new=1, open=1, resolved=1)
        self.assertLess(report["resolved"][0]["point"][0], 1)
        ids = {c["id"] for c in report["clashes"] + report["resolved"]}
        self.assertEqual(len(ids), 3)

    def test_what_is_not_checked_is_not_resolved(self) -> None:
        for words in ("--ignore Pipe", "--those Duct", "--tolerance 0.06"):
            self.check([PIPE, duct(0.1)])
            self.assert_counts(self.check([PIPE, duct(0.1)], *words.split()), open=1)
            self.assertIn("20 of its clashes would not be found", self.said)

    def test_a_narrower_check_keeps_the_approvals_that_it_drops(self) -> None:
        item = self.check([PIPE])["items"][0]["id"]
        self.check([PIPE], "--approve", item, status=0)
        self.check([PIPE], status=0)
        self.assertEqual(list(Path().glob("*.bak")), [])
        whole = Path("r.json").read_bytes()
        for words in ("mep.obj --ignore Stud_3", ""):
            Path("r.json").write_bytes(whole)
            weekly = f"frame.obj {words} --up z --since r.json --report r.json"
            self.clash(*weekly.split(), status=0)
            self.assertEqual(Path("r.json.bak").read_bytes(), whole)
            Path("r.json.bak").unlink()

    def test_the_exit_status_can_tell_clashes_from_a_bad_file(self) -> None:
        self.check([PIPE], "--exit-status", "4", status=4)
        self.clash("frame.obj", "absent.obj", "--exit-status", "4", status=1)
        self.clash("frame.obj", "--exit-status", "4", status=0)
        self.clash("frame.obj", "--exit-status", "4.00000001", status=2)
        self.clash("frame.obj", "--html", "mep.obj", status=2)
        self.clash("frame.obj", "--since", "r.json", "--html", "r.json", status=1)
        self.assertIn("clashes", json.loads(Path("r.json").read_bytes()))

    def test_a_viewpoint_is_in_metres_and_shows_what_its_picture_does(self) -> None:
        far = 500000
        wall: Box = ("Wall", (far, -3, 0), (far + 0.2, 3, 3))
        pipe: Box = ("Pipe", (far - 2, 1, 1), (far + 2, 1.1, 1.1))
        write_obj("far.obj", [wall, pipe], 1000, "y")
        words = ("--scale", "0.032", "--up", "y", "--json", "--bcf", "r.bcf")
        report = json.loads(self.clash("far.obj", *words))
        x, y, z = (n / 1000 for n in report["clashes"][0]["point"])
        with zipfile.ZipFile("r.bcf") as bcf:
            self.assertIn(b'VersionId="2.1"', bcf.read("bcf.version"))
            folder = bcf.namelist()[1]
            markup = ElementTree.fromstring(bcf.read(folder + "markup.bcf"))
            view = ElementTree.fromstring(bcf.read(folder + "viewpoint.bcfv"))
            rows = top_rows(bcf.read(folder + "snapshot.png"), 211)
        self.assertEqual(markup.findall("Topic")[0].get("Guid"), folder[:-1])
        self.assertEqual(folder, "9c6739b2-1403-88b0-8003-b459eafb92d5/")
        self.assertEqual(markup.findtext("Topic/CreationDate"), "2024-02-29T12:34:56Z")
        eye, ahead = vector(view, "CameraViewPoint"), vector(view, "CameraDirection")
        distance = math.dist(eye, (x, -z, y))
        seen = [eye[k] + distance * ahead[k] for k in range(3)]
        self.assertLess(math.dist(seen, (x, -z, y)), 0.001)
        self.assertTrue(1 < distance < 5 and vector(view, "CameraUpVector")[2] > 0.8)
        pixels = [list(zip(row[::3], row[1::3], row[2::3])) for row in rows]
        self.assertEqual(pixels[210][320 + 12], (255, 224, 48))
        self.assertGreater(sum(b > r + 80 for row in pixels for r, _, b in row), 200)
        self.assertGreater(sum(r > b + 40 for row in pixels for r, _, b in row), 5000)

    def test_a_model_with_no_clashes_has_reports_too(self) -> None:
        self.clash("frame.obj", "--html", "r.html", "--bcf", "r.bcf", status=0)
        self.assertIn("0 clashes", Page("r.html").texts)
        with zipfile.ZipFile("r.bcf") as bcf:
            self.assertEqual(bcf.namelist(), ["bcf.version"])

    def test_names_stay_text(self) -> None:
        name = "<script>\"'&amp;]]><!--\x01\x1b[2J\udcff"
        shown = "<script>\"'&amp;]]><!--\ufffd\ufffd[2Jÿ"
        files = ("--html", "r.html", "--bcf", "r.bcf")
        services = [duct(0.02, name=name)]
        clash = self.check(services)["clashes"][0]["id"]
        approval = ("--approve", clash + "=</em>\uffff")
        report = self.check(services, *files, *approval, status=0)
        self.assert_counts(report, approved=1)
        page = Page("r.html")
        self.assertIn(shown, page.texts)
        self.assertIn(" Note: </em>\ufffd", page.texts)
        self.assertNotIn("script", page.tags)
        links = [text or "" for key, text in page.attributes if key in ("src", "href")]
        self.assertEqual([link[0] for link in links], ["d", "#"])
        with zipfile.ZipFile("r.bcf") as bcf:
            markup, view, png = (bcf.read(path) for path in bcf.namelist()[2:])
        self.assertEqual(base64.b64decode(links[0].partition(",")[2]), png)
        self.assertIn(shown, ElementTree.fromstring(markup).findtext("Topic/Title", ""))
        self.assertIn(shown, ElementTree.fromstring(view).itertext())


if __name__ == "__main__":
    unittest.main()
