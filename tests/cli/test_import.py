"""Maps that are easy to misread, and elevation profiles."""
import math
import unittest

from support.height_maps import ASCII, DOUBLE, SHORT, geo_keys, in_metres, pds_label, raw, tiff
from support.program import ProgramTest

RADIUS_M = 1737400.0
RAMP = [[500 + x for x in range(21)]] * 3
RAMP_POINTS = [(50 * x, 500 + x) for x in range(21)]
INTEGERS = "SAMPLE_TYPE = LSB_INTEGER\nSAMPLE_BITS = 16\n"


def holed(value, rows=RAMP):
    """With `value` in its first three columns."""
    return [[value] * 3 + row[3:] for row in rows]


def projected(keys, north=0, pixel=50):
    return {33550: (DOUBLE, [pixel, pixel, 0]), 33922: (DOUBLE, [0, 0, 0, 0, north, 0]), **geo_keys({1024: 1, **keys})}


def on_moon(projection):
    return {2048: 32767, 2050: 32767, 2056: 32767, 2057: RADIUS_M, 2058: RADIUS_M, 3072: 32767, 3074: 32767,
            3076: 9001, **projection}


class ImportTest(ProgramTest):
    def imported(self, data, *options, name="in.tif"):
        """The points of the real ground. The warnings are left in self.warnings."""
        (self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        self.warnings = self.lander("terrain", "import", name, "-o", "site.ter", "--pads", 0, *options).stderr
        lines = (self.folder / "site.ter").read_text().splitlines()
        real_m = float(lines[0].split("x = ")[1].split()[0])
        points = [tuple(map(float, line.split()[:2])) for line in lines if line[0].isdigit()]
        return [point for point in points if point[0] <= real_m + 0.5]

    def assert_ramp_after_hole(self, points):
        self.assertEqual(points, [(50 * x, 503 + x) for x in range(18)])

    def test_what_a_map_masks_is_a_void(self):
        opaque = holed(0, [[255] * 21] * 3)
        for planar in False, True:
            self.assert_ramp_after_hole(self.imported(
                tiff([holed(0), opaque], planar=planar, tags={**in_metres(50), 338: (SHORT, [2])})))
            self.assertEqual(self.warnings, "")
        (self.folder / "a.tif.msk").write_bytes(tiff([opaque], "B"))
        self.assert_ramp_after_hole(self.imported(tiff([holed(0)], tags=in_metres(50)), name="a.tif"))
        (self.folder / "b.tif.aux.xml").write_text(
            '<PAMDataset><PAMRasterBand band="1"><NoDataValue>7E+00</NoDataValue></PAMRasterBand></PAMDataset>')
        self.assert_ramp_after_hole(self.imported(tiff([holed(7)], tags=in_metres(50)), name="b.tif"))

    def test_a_void_that_is_not_declared_is_found_or_pointed_out(self):
        for marker, kind in (-32768, "h"), (-9999, "f"), (65535, "H"), (-2147483648, "i"):
            self.assert_ramp_after_hole(self.imported(tiff([holed(marker)], kind, tags=in_metres(50))))
            self.assertIn(f"{marker} to mean no height; --no-data", self.warnings)
        self.assertEqual(self.imported(tiff([holed(0)], tags=in_metres(50)))[0], (0, 0))
        self.assertIn("--no-data 0", self.warnings)
        deep = [[-10009 + x for x in range(21)]] * 3
        self.assertEqual(self.imported(tiff([deep], "h", tags=in_metres(50)))[10], (500, -9999))
        self.assertEqual(self.warnings, "")

    def test_a_labels_saturated_pixels_are_voids(self):
        for key in "LOW_REPR", "LOW_INSTR", "HIGH_REPR", "HIGH_INSTR":
            label = pds_label(RAMP, 2, f"{INTEGERS}UNIT = METER\nCORE_{key}_SATURATION = 77", "MAP_SCALE = 50 <m/pix>")
            self.assert_ramp_after_hole(self.imported(label.ljust(1024) + raw(holed(77), "<h"), name="in.img"))

    def test_a_guessed_scale_is_named(self):
        self.imported(tiff([[list(range(21))] * 3], "B", tags=in_metres(50)))
        self.assertRegex(self.warnings, "picture.*--height-scale")
        self.imported(tiff([[list(range(21))] * 3], "B", tags=in_metres(50)), "--height-scale", 2)
        self.assertEqual(self.warnings, "")
        label = pds_label(RAMP, 2, INTEGERS, "MAP_SCALE = 50 <m/pix>")
        self.assertEqual(self.imported(label.ljust(1024) + raw(RAMP, "<h"), name="in.img"), RAMP_POINTS)
        self.assertRegex(self.warnings, "no UNIT.*--height-scale")

    def test_the_band_that_is_named_for_heights_is_taken(self):
        names = "".join(f'<Item name="DESCRIPTION" sample="{band}" role="description">{name}</Item>'
                        for band, name in enumerate(["reflectance", "height error", "Elevation (m)"]))
        decoy = [[7] * 21] * 3
        self.assertEqual(self.imported(tiff([decoy, decoy, RAMP], tags={**in_metres(50), 42112: (ASCII, names)})),
                         RAMP_POINTS)
        self.assertEqual(self.warnings, "")

    def test_a_projected_map_is_measured_on_the_ground(self):
        # Mercator's doubles lengths at 60°, and the stereographic at the equator.
        at_60_m = RADIUS_M * math.asinh(math.tan(math.radians(60))) + 75
        for data, name in (
            (tiff([RAMP], tags=projected(on_moon({3075: 7}), at_60_m)), "mercator.tif"),
            (tiff([RAMP], tags=projected(on_moon({3075: 15, 3081: 90.0, 3092: 1.0}), 2 * RADIUS_M)), "polar.tif"),
            (tiff([RAMP], tags=projected({3072: 3857}, at_60_m * 6378137 / RADIUS_M)), "web.tif"),
            (pds_label(RAMP, 2, INTEGERS + "UNIT = M", f"""MAP_PROJECTION_TYPE = MERCATOR\nMAP_SCALE = 0.05
                       A_AXIS_RADIUS = 1737.4\nSAMPLE_PROJECTION_OFFSET = 0\nLINE_PROJECTION_OFFSET = {at_60_m / 50}"""
                       ).ljust(1024) + raw(RAMP, "<h"), "mercator.img"),
        ):
            with self.subTest(name):
                self.assertAlmostEqual(self.imported(data, name=name)[20][0], 500, delta=1.5)
        self.imported(tiff([RAMP], tags=projected(on_moon({3075: 7}), at_60_m, 1e5)), "--heading", 0)
        self.assertIn("--length", self.warnings)

    def test_units_come_from_epsg_codes(self):
        points = self.imported(tiff([RAMP], tags=projected({3072: 2227, 4096: 6360})))
        self.assertEqual((points[0], points[20]), ((0, 152.4), (304.801, 158.496)))
        self.assertEqual(self.imported(tiff([RAMP], tags=projected({3072: 32631, 4096: 5715})))[0], (0, -500))  # depths
        self.imported(tiff([RAMP], tags=projected({3072: 2227})))
        self.assertIn("--height-scale", self.warnings)

    def test_a_map_too_large_to_hold_is_read_around_its_line(self):
        # The size and the label of a tile of GLD100. The file is sparse, but for one row.
        columns, rows, row = 23040, 15360, 8670
        label = pds_label([[0] * columns] * rows, 2, INTEGERS, """MAP_PROJECTION_TYPE = EQUIRECTANGULAR
            A_AXIS_RADIUS = 1737.4 <KM>\nMAXIMUM_LATITUDE = 60\nMINIMUM_LATITUDE = 0
            WESTERNMOST_LONGITUDE = 0\nEASTERNMOST_LONGITUDE = 90""").replace(b"NOTE", b"PRODUCT_ID = WAC_GLD100\nNOTE")
        with open(self.folder / "gld.img", "wb") as file:
            file.write(label)
            file.truncate(1024 + 2 * columns * rows)
            file.seek(1024 + 2 * columns * row)
            file.write(raw([[-1900] * columns], "<h"))
        place = ("terrain", "import", "gld.img", "-o", "site.ter", "--lat", 60 - (row + 0.5) / 256, "--lon", 3.63)
        self.assert_refused(place, "--crop", "--length")
        result = self.lander(*place, "--length", 2000)
        self.assertEqual(result.stderr, "")
        self.assertRegex(result.stdout, r"from -1900\.0 m to -189\d\.\d m high")

    def test_a_profile_reads_the_same_however_it_was_exported(self):
        for text, *options in (
            ("distance (m),elevation (m)\n0,100\n250,1180.5\n1000,90\n",),
            ("My ridge\nHeight;Distance\nm;km\n100;2\n1.180,5;2,25\n90;3\n",),
            ("# dist_km elev_m\n0 100\n0.25 1180.5\n1 90\n",),
            ('```\nid,Distance [m],Elevation [m]\na,0,100\nb,250,"1,180.5"\nc,"1,000",90\n```\n',),
            ("distance (m)\theight (m)\n1000\t90\n250\t1\u00a0180,5\n0\t100\n",),
            ("x (m),y (m),z (m)\n0,0,100\n150,200,1180.5\n600,800,90\n",),
            ("a,b,c\n100,7,0\n1180.5,7,0.25\n90,7,1\n", "--columns", "c,A", "--units", "km,m"),
            ("7 100 0\n7 1180.5 250\n7 90 1000\n", "--columns", "3,2", "--units", "m"),
        ):
            with self.subTest(text):
                self.assertEqual(self.imported(text, *options, name="in.csv"), [(0, 100), (250, 1180.5), (1000, 90)])
                self.assertEqual(self.warnings, "")

    def test_what_a_profile_leaves_out_is_worked_out_and_said(self):
        from_map = "position,height,lon,lat\n0,-1200,10,-5\n0.5,-1230,10.01,-5.02\n2,-1190,10.04,-5.08\n"
        self.assertEqual(self.imported(from_map, name="in.csv"), [(0, -1200), (500, -1230), (2000, -1190)])
        self.assertRegex(self.warnings, "kilometres.*--units")
        self.assert_refused(["run", "--terrain", "in.csv"], "terrain import")
        self.assertEqual(self.imported("lat,lon,height_ft\n0,0,0\n0.1,0,1000\n", name="in.csv"),
                         [(0, 0), (round(math.radians(0.1) * RADIUS_M, 3), 304.8)])
        self.assertEqual(self.imported("distance,height\n0,5\n100,\n200,-32768\n300,6\n400,7\n", name="in.csv"),
                         [(0, 5), (300, 6), (400, 7)])
        self.assertIn("2 of its 5 rows have no height", self.warnings)

    def test_a_profile_gets_pads_to_land_on(self):
        (self.folder / "in.csv").write_text("distance,elevation\n0,100\n250,130\n500,90\n750,92\n1000,140\n")
        self.assertIn("Pads: 5", self.lander("terrain", "import", "in.csv", "-o", "site.ter").stdout)
        self.lander("run", "--terrain", "site.ter", "--pilot", "optimal")

    def test_a_table_that_is_no_profile_is_refused(self):
        for text, options, cause in (
            ("time,speed\n0,1\n9,2\n", [], "--columns"),
            ("0,1,2\n9,2,3\n", [], "3 columns with no names"),
            ("distance,height\n0,1\n9,2\n", ["--columns", "distance,depth"], "no column 'depth'"),
            ("distance,height\n0,1\n9,2\n5,2\n20,1\n", [], "in.csv:4: the distance turns back"),
            ("distance,height\n0,1\n1000,1,130\n", [], "in.csv:3: the row has 3 cells"),
            ("distance,height\n0,1\n3,2\n", [], "see --units"),
            ("distance,height\nabout 0,1\n9,2\n20,3\n", [], "in.csv:2: 'about 0'"),
            ("distance,height\n0,1\n9,tall\n", [], "in.csv:3: 'tall'"),
            ("distance,height\n0,1\n9,2\n", ["--units", "parsec"], "--units"),
            ("distance,height\n0,1\n9,2\n", ["--heading", 5], "profile"),
            ("distance,height\n0,1\n0.1,2\n", [], "--units"),
        ):
            with self.subTest(text):
                (self.folder / "in.csv").write_text(text)
                self.assert_refused(["terrain", "import", "in.csv", "-o", "site.ter", *options], cause)


if __name__ == "__main__":
    unittest.main()
