"""Drawing with no display."""
import struct
import unittest

from support.program import NO_DISPLAY, ProgramTest


class ShotTest(ProgramTest):
    def test_a_shot_is_a_repeatable_png_of_the_size_asked_for(self):
        for name, at in (("a.png", "end"), ("b.png", "end"), ("c.png", "3")):
            self.lander("shot", "--scenario", "t1", "--at", at, "--size", "201x120", "--camera", "overhead", "-o", name)
        first, again, earlier = ((self.folder / name).read_bytes() for name in ("a.png", "b.png", "c.png"))
        self.assertEqual(struct.unpack(">4sII", first[12:24]), (b"IHDR", 201, 120))
        self.assertEqual(first, again)
        self.assertNotEqual(first, earlier)
        self.assertFalse((self.folder / "telemetry").exists())

    def test_bad_input_is_one_line(self):
        self.assert_refused(["shot"], "-o")
        self.assert_refused(["shot", "--at", "soon", "-o", "a.png"], "--at")
        self.assert_refused(["shot", "--size", "64x64", "-o", "/dev/null/a.png"], "cannot write")
        old_opengl = {**NO_DISPLAY, "MESA_GL_VERSION_OVERRIDE": "2.1"}
        self.assert_refused(["shot", "-o", "a.png"], "OpenGL 3.3", env=old_opengl)


if __name__ == "__main__":
    unittest.main()
