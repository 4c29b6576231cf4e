"""lander terrain import, generate and show."""
import json
import math
import struct
import unittest
from xml.etree import ElementTree

from support.height_maps import ASCII, DOUBLE, LONG, geo_keys, in_metres, pds_label, png, raw, tiff
from support.program import ProgramTest

RADIUS_M = 1737400.0
# 40 by 21 pixels of 20 m. Columns 8 to 14 are a plain.
HILLS = [[(100 if 8 <= x <= 14 else 100 + 3 * x + 7 * (x % 3)) + 2 * y for x in range(40)] for y in range(21)]
FLOAT_IMAGE = "SAMPLE_TYPE = PC_REAL\nSAMPLE_BITS = 32\nUNIT = METER"
WHOLE_MOON = """MAP_PROJECTION_TYPE = "SIMPLE CYLINDRICAL"
    A_AXIS_RADIUS = 1737.4 <km>
    MAXIMUM_LATITUDE = 90 <deg>
    MINIMUM_LATITUDE = -90
    WESTERNMOST_LONGITUDE = 0
    EASTERNMOST_LONGITUDE = 360"""


def mapped(change, rows=HILLS):
    return [[change(value) for value in row] for row in rows]


def globe_height_m(latitude_deg, longitude_deg):
    latitude, longitude = math.radians(latitude_deg), math.radians(longitude_deg)
    return 3000 * math.sin(latitude) + 2000 * math.cos(latitude) * math.sin(longitude)


def globe(west_deg):
    return [[globe_height_m(88.5 - 3 * y, west_deg + 1.5 + 3 * x) for x in range(120)] for y in range(60)]


class TerrainTest(ProgramTest):
    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def read(self, name="site.ter"):
        """The header, and the points."""
        lines = [line.split() for line in (self.folder / name).read_text().splitlines()]
        return ({line[0]: line[1] for line in lines if line[0][0].isalpha()},
                [tuple(map(float, line)) for line in lines if line[0][0].isdigit()])

    def imported(self, name, *options):
        self.lander("terrain", "import", name, "-o", "site.ter", *options)
        return self.read()[1]

    def scenery_at(self, x_m, z_m):
        head, data = (self.folder / "site.scenery").read_bytes().split(b"\n", 1)
        columns, _, first_x_m, first_z_m, spacing_m = map(float, head.split()[2:7])
        cell = round((z_m - first_z_m) / spacing_m) * int(columns) + round((x_m - first_x_m) / spacing_m)
        return struct.unpack_from("<f", data, 4 * cell)[0]

    def hills(self):
        return self.write("hills.tif", tiff([HILLS], tags=in_metres(20)))

    def assert_lands(self, *options):
        summary = json.loads(self.lander("run", "--terrain", "site.ter", "--json", *options).stdout)
        self.assertEqual(summary["outcome"], "landed")

    def test_every_format_gives_the_same_heights(self):
        scaled = '<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.5</Item>' \
                 '<Item name="OFFSET" sample="0" role="offset">-50</Item></GDALMetadata>'
        decoy = mapped(lambda value: 7)
        scale = "MAP_SCALE = 0.02 <km/pixel>\nA_AXIS_RADIUS = 1737.4"
        in_km = "SAMPLE_TYPE = MSB_INTEGER\nSAMPLE_BITS = 16\nUNIT = KM\nSCALING_FACTOR = 0.0005\nOFFSET = 1737.4"
        self.write("Detached.lbl", pds_label(HILLS, '("DETACHED.IMG", 4 <BYTES>)', in_km, scale))
        forms = {
            "strips.tif": (tiff([HILLS], tags=in_metres(20)),),
            "tiles.tif": (tiff([HILLS], "d", ">", tile=16, deflate=True, tags=in_metres(20)),),
            "scaled.tif": (tiff([mapped(lambda value: 2 * value + 100)], "h", deflate=True,
                                tags={**in_metres(20), 42112: (ASCII, scaled)}),),
            "bands.tif": (tiff([decoy, HILLS], "H", tags=in_metres(20)), "--band", 2),
            "planes.tif": (tiff([decoy, HILLS], "i", tile=16, planar=True, tags=in_metres(20)), "--band", 2),
            "grey.png": (png(mapped(lambda value: value + 40000)),
                         "--pixel-size", 20, "--height-scale", 1, "--height-offset", -40000),
            "attached.img": (pds_label(HILLS, 2, FLOAT_IMAGE, scale).ljust(1024) + raw(HILLS, "<f"),),
            "Detached.img": (b"pad" + raw(mapped(lambda value: 2 * value), ">h"),),
        }
        for name, (data, *options) in forms.items():
            with self.subTest(name):
                points = self.imported(self.write(name, data), "--pads", 0, *options)
                self.assertEqual(points[:40], [(20 * x, HILLS[10][x], 0) for x in range(40)])
                self.assertAlmostEqual(self.scenery_at(600, 100), HILLS[15][30], 3)

    def test_pads_go_on_the_flattest_ground_and_the_seam_is_gentle(self):
        points = self.imported(self.hills(), "--pads", 1)
        (left_m, y_m, _), = [point for point in points if point[2] > 0]
        self.assertTrue(160 <= left_m <= 250 and y_m == 120, (left_m, y_m))
        self.assertLessEqual({(20 * x, HILLS[10][x], 0) for x in range(40) if not 8 <= x <= 14}, set(points))
        seam = [point for point in points if point[0] >= 780] + [(float(self.read()[0]["width"]), *points[0][1:])]
        self.assertLess(max(abs(b[1] - a[1]) / (b[0] - a[0]) for a, b in zip(seam, seam[1:])), 0.6)
        self.assert_lands("--pilot", "optimal")

    def test_the_line_may_be_chosen(self):
        southward = self.imported(self.hills(), "--pads", 0, "--from", "30,2", "--to", "30,12")
        self.assertEqual(southward[:11], [(20 * i, HILLS[2 + i][30], 0) for i in range(11)])
        self.assertAlmostEqual(self.scenery_at(0, 40), HILLS[2][28], 3)  # heading south, the right is west
        westward = self.imported("hills.tif", "--pads", 0, "--through", "25,7", "--heading", 270, "--crop", "20,6,9,9")
        self.assertEqual([point[1] for point in westward[:9]], HILLS[7][28:19:-1])
        pads = [point for point in self.imported("hills.tif", "--pads", 1, "--through", "30,7") if point[2] > 0]
        self.assertAlmostEqual(pads[0][0] + 15, 600, delta=40)

    def test_gaps_are_trimmed_or_filled(self):
        holed = [[-9999 if x < 3 or (x == 11 and y > 5) else value for x, value in enumerate(row)]
                 for y, row in enumerate(HILLS)]
        self.write("holed.tif", tiff([holed], "h", tags={**in_metres(20), 42113: (ASCII, "-9999")}))
        result = self.lander("terrain", "import", "holed.tif", "-o", "site.ter", "--pads", 0)
        self.assertIn("1 of the line's 37 heights have no data", result.stderr)
        points = self.read()[1]
        self.assertEqual(points[0][1], HILLS[10][3])
        self.assertAlmostEqual(points[8][1], HILLS[10][11], delta=3)

    def test_a_global_map_gives_a_round_world(self):
        self.write("moon.lbl", pds_label(globe(0), '"MOON.IMG"', FLOAT_IMAGE, WHOLE_MOON))
        self.write("moon.img", raw(globe(0), "<f"))
        self.write("degrees.tif", tiff([globe(-180)], tags={
            33550: (DOUBLE, [3, 3, 0]), 33922: (DOUBLE, [0, 0, 0, -180, 90, 0]),
            **geo_keys({1024: 2, 2057: RADIUS_M})}))
        step_m = math.radians(3) * RADIUS_M
        self.write("metres.tif", tiff([globe(0)], tags={
            33550: (DOUBLE, [step_m, step_m, 0]), 33922: (DOUBLE, [0, 0, 0, -60 * step_m, 30 * step_m, 0]),
            **geo_keys({1024: 1, 2057: RADIUS_M, 3075: 17, 3076: 9001, 3088: 180.0})}))
        for name in "moon.lbl", "degrees.tif", "metres.tif":
            with self.subTest(name):
                # Northward over 90° E, so the line is that meridian and its opposite.
                for x_m, y_m, _ in self.imported(name, "--lat", 30, "--lon", 90, "--heading", 0):
                    self.assertAlmostEqual(y_m, globe_height_m(math.degrees(x_m / RADIUS_M) - 150, 90), delta=60)
        self.imported("moon.img")
        self.assertAlmostEqual(self.scenery_at(30 * step_m, 10 * step_m), globe_height_m(-30, 90), delta=5)
        self.assert_lands("--pilot", "optimal")
        self.assertEqual(self.record()["scenario"]["world"]["radius_m"], RADIUS_M)

    def test_missing_scenery_is_only_a_warning(self):
        self.imported(self.hills())
        self.assertEqual(self.lander("run", "--terrain", "site.ter").stderr, "")
        self.assertEqual(self.record()["scenery"]["file"], str((self.folder / "site.scenery").resolve()))
        (self.folder / "site.scenery").unlink()
        self.lander("replay", "--verify")
        self.assertIn("the scenery will be made up", self.lander("run", "--terrain", "site.ter").stderr)

    def test_bad_maps_and_options_are_refused(self):
        good = tiff([HILLS], tags=in_metres(20))
        label = pds_label(HILLS, 2, FLOAT_IMAGE, "MAP_SCALE = 20 <m/pix>").ljust(1024)
        for name, data, options, cause in [
            ("a.png", png(HILLS), [], "--pixel-size (metres between pixels) and --height-scale"),
            ("b.png", png(HILLS)[:90], ["--pixel-size", 1, "--height-scale", 1], "damaged"),
            ("c.tif", tiff([HILLS]), ["--pixel-size", 5], "--height-scale"),
            ("d.tif", good[:500], [], "damaged"),
            ("e.tif", tiff([HILLS], tags={**in_metres(20), 256: (LONG, [900000]), 257: (LONG, [900000]),
                                          278: (LONG, [180000])}), [], "--crop"),
            ("f.tif", tiff([mapped(lambda value: math.nan)], tags=in_metres(20)), [], "no pixel has a height"),
            ("g.tif", good, ["--band", 2], "has only 1"),
            ("h.tif", good, ["--through", "40,3"], "off the map"),
            ("i.tif", good, ["--lat", 1, "--lon", 2], "--through"),
            ("j.tif", good, ["--pads", 50], "room for"),
            ("k.img", label + raw(HILLS, "<f")[:-1], [], "cut short"),
            ("l.img", label.replace(b"PC_REAL", b"VAX_REAL"), [], "l.img:9: SAMPLE_TYPE"),
            ("m.img", raw(HILLS, "<f"), [], "m.LBL"),
            ("n.lbl", b"OBJECT = A\n" * 100, [], "nested"),
            ("o.txt", b"1 2 3", [], "not a GeoTIFF"),
        ]:
            with self.subTest(name):
                self.assert_refused(["terrain", "import", self.write(name, data), "-o", "site.ter", *options], cause)
                self.assertFalse((self.folder / "site.ter").exists())
        self.assert_refused(["terrain", "import", "g.tif", "-o", "g.tif"], ".ter")
        self.assert_refused(["run", "--terrain", "g.tif"], "terrain import")
        self.assert_refused(["terrain"], "import, generate, show")
        self.assert_refused(["terrain", "generate", "--releif", 3], "did you mean --relief")

    def test_generate_gives_what_was_asked_and_show_draws_it(self):
        asked = ("terrain", "generate", "--width", 3000, "--relief", 120, "--pads", 3, "--seed")
        for seed, name in (7, "site.ter"), (7, "same.ter"), (8, "other.ter"):
            self.lander(*asked, seed, "-o", name)
        header, points = self.read()
        self.assertEqual(header["width"], "3000")
        self.assertEqual((min(point[1] for point in points), max(point[1] for point in points)), (0, 120))
        self.assertEqual(sorted(point[2] for point in points if point[2] > 0), [1, 1, 2])
        self.assertEqual(points, self.read("same.ter")[1])
        self.assertNotEqual(points, self.read("other.ter")[1])
        self.assert_lands()

        drawing = self.lander("terrain", "show", "site.ter", "-o", "site.svg").stdout
        ground = "".join(line.partition("|")[2] for line in drawing.splitlines())
        self.assertEqual(sorted(filter(str.isdigit, ground)), ["0", "1", "2"])
        texts = [text.text for text in ElementTree.parse(self.folder / "site.svg").findall(".//{*}text")]
        self.assertLessEqual({"0", "1", "2"}, set(texts))

    def test_show_draws_a_terrain_that_cannot_be_flown(self):
        shaft = self.write("shaft.ter", b"0 900\n49 900\n49 0 1\n51 0\n51 900\n100 900\n")
        self.assert_refused(["run", "--terrain", shaft, "--set", "start.altitude_m=500"], "inside the terrain")
        self.assertIn("Pads: 1", self.lander("terrain", "show", shaft).stdout)


if __name__ == "__main__":
    unittest.main()
