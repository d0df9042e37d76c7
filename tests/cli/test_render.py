"""Pictures and models, as ImageMagick and admesh read them back."""

import base64
import json
import os
import re
import resource
import signal
import struct
import subprocess
from xml.etree import ElementTree

from support import PETRI, Case, cells_of, petri, wait_until_writing

GROUND, YOUNG, OLD = (7, 11, 9), (0x39, 0xff, 0x78), (0, 0xb4, 0x3c)


def frames_of(path):
    """Each frame's rows of colours."""
    data = subprocess.check_output(["convert", path, "-coalesce", "-depth", "8", "ppm:-"])
    frames = []
    while data:
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        width, height = map(int, header.groups())
        body = data[header.end():][:3 * width * height]
        pixels = list(zip(body[::3], body[1::3], body[2::3]))
        frames.append([pixels[y * width:][:width] for y in range(height)])
        data = data[header.end() + len(body):]
    return frames


def living(frame):
    return {(x, y) for y, row in enumerate(frame)
            for x, pixel in enumerate(row) if pixel[1] >= 0xb4}


def voxels_of(data):
    assert data[:12] == b"VOX \x96\0\0\0MAIN"
    assert struct.unpack("<I", data[16:20])[0] == len(data) - 20
    chunks, at = {}, 20
    while at < len(data):
        name, length, _ = struct.unpack_from("<4sII", data, at)
        chunks[name], at = data[at + 12:at + 12 + length], at + 12 + length
    voxels = list(struct.iter_unpack("4B", chunks[b"XYZI"][4:]))
    assert struct.unpack("<I", chunks[b"XYZI"][:4]) == (len(voxels),)
    assert len(chunks[b"RGBA"]) == 1024 and all(voxel[3] for voxel in voxels)
    return struct.unpack("<3I", chunks[b"SIZE"]), {voxel[:3] for voxel in voxels}


class Rendering(Case):
    def made(self, name, *args):
        self.succeeds("render", *args, "-o", self.folder / name)
        return self.folder / name

    def cells(self, *args):
        return set(cells_of(self.succeeds("run", *args, "-o", "-")))


class Pictures(Rendering):
    def test_a_plain_film_has_a_grid_and_no_trails(self):
        for frame in frames_of(self.made("plain.gif", "blinker", "--plain", "--scale", 4)):
            middles = [pixel for row in frame[1::4] for pixel in row[1::4]]
            self.assertEqual((middles.count(YOUNG), len(set(middles))), (3, 2))
            self.assertNotIn(GROUND, middles)
            self.assertEqual(set(frame[3]), {GROUND})

    def test_frames_hold_the_cells_of_their_generations(self):
        # Noise at this size fills the compressor's table many times.
        soup = ["--size", "300x200", "--seed", 5]
        frames = frames_of(self.made("a.gif", *soup, "-g", 6, "--step", 3, "--scale", 1))
        self.assertEqual(len(frames), 3)
        for index, frame in enumerate(frames):
            cells = self.cells(*soup, "-g", 3 * index)
            self.assertEqual(living(frame), {(x + 150, y + 100) for x, y in cells})
        self.assertEqual(frames_of(self.made("a.png", *soup, "-g", 6, "--scale", 1)), frames[-1:])

    def test_cells_age_and_fade(self):
        (rows,) = frames_of(self.made("a.png", "xp2_7", "-g", 1000, "--scale", 1))
        pixels = [pixel for row in rows for pixel in row if pixel != GROUND]
        self.assertEqual(sorted(pixels), sorted([OLD, YOUNG, YOUNG, *2 * [(0x2c, 0x4f, 0x24)]]))

    def test_the_whole_run_is_in_the_frame(self):
        frames = frames_of(self.made("a.gif", "glider", "-g", 200, "--step", 20, "--scale", 1))
        self.assertEqual([len(living(frame)) for frame in frames], [5] * 11)

    def test_an_oscillator_loops_with_no_seam(self):
        for name, period in ("pulsar", 3), ("pentadecathlon", 15), ("blinker-5766", 2):
            small = [name, "--scale", 3, "--colour", "age"]
            once = frames_of(self.made("a.gif", *small))
            self.assertEqual(len(once), period)
            self.assertNotEqual(once[0], once[1])
            self.assertEqual(frames_of(self.made("b.gif", *small, "-g", 2 * period - 1)), 2 * once)
        self.assertIn(b"NETSCAPE2.0\3\1\0\0", (self.folder / "a.gif").read_bytes())

    def test_size_theme_view_and_rate(self):
        path = self.made("a.gif", "block", "--width", 90, "--height", 50, "--theme", "light",
                         "--view", "0,0,2,1", "--fps", 20)
        (rows,) = frames_of(path)
        self.assertEqual((len(rows[0]), len(rows)), (90, 50))
        self.assertEqual((rows[20][20], rows[20][44]), ((0x12, 0x30, 0x1f), (0xfb, 0xfa, 0xf5)))
        self.assertEqual(subprocess.check_output(["identify", "-format", "%T", path]), b"5")

    def test_a_cube_is_a_square_from_the_front_and_a_hexagon_from_a_corner(self):
        def share(camera):
            (rows,) = frames_of(self.made("a.png", "cube-5766", "--camera", camera, "--width", 99))
            return sum(pixel != GROUND for row in rows for pixel in row) / (99 * len(rows))
        self.assertAlmostEqual(share("0,0") * 1.08 ** 2, 1, delta=0.05)
        self.assertAlmostEqual(share("45,35") * 1.08 ** 2, 0.72, delta=0.08)

    def test_a_3d_gif_is_near_its_png(self):
        scene = ["pyroclastic", "--from", 12, "-g", 0, "--width", 120]
        (exact,), (near,) = (frames_of(self.made(name, *scene)) for name in ("a.png", "a.gif"))
        errors = [abs(a - b) for rows in zip(exact, near) for pixels in zip(*rows)
                  if pixels[0] != GROUND for a, b in zip(*pixels)]
        self.assertLess(sum(errors) / len(errors), 6)

    def test_memory_does_not_grow_with_the_frames(self):
        def peak(frames):
            child = subprocess.Popen(
                [PETRI, "render", "--size=200x200", "--seed=1", "-rB2/S", f"-g{frames}",
                 "--scale=1", "-o", self.folder / "a.gif"], stdout=subprocess.DEVNULL,
                env={**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=0"})
            _, child.returncode, usage = os.wait4(child.pid, 0)
            self.assertEqual(child.returncode, 0)
            return usage.ru_maxrss
        self.assertLess(peak(1000) - peak(10), 4000)


class Publishing(Rendering):
    def test_frames_and_videos_have_each_generation(self):
        film = ["glider", "-g", 6, "--scale", 3, "--view", "0,0,7,5"]
        self.made("f%02d.png", *film)
        self.assertEqual([frames_of(path)[0] for path in sorted(self.folder.glob("f0?.png"))],
                         frames_of(self.made("a.gif", *film)))
        for ending in "mp4", "webm":
            video = self.made("a." + ending, *film)
            grey = subprocess.check_output(["ffmpeg", "-v", "error", "-i", video,
                                            "-f", "rawvideo", "-pix_fmt", "gray", "-"])
            self.assertEqual(len(grey), 7 * 22 * 16)
            self.assertEqual({(x, y) for x in range(7) for y in range(5)
                              if grey[(6 * 16 + 3 * y + 1) * 22 + 3 * x + 1] > 100},
                             self.cells("glider", "-g", 6))

    def test_a_missing_or_failing_ffmpeg_is_named(self):
        command = ["render", "acorn", "-o", self.folder / "a.mp4"]
        environment = {**os.environ, "PATH": str(self.folder), "TMPDIR": str(self.folder)}
        self.fails(1, "needs ffmpeg", *command, env=environment)
        (self.folder / "ffmpeg").write_text("#!/bin/sh\necho no such encoder >&2\nexit 1\n")
        (self.folder / "ffmpeg").chmod(0o755)
        self.fails(1, "ffmpeg failed: no such encoder", *command, env=environment)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["ffmpeg"])

    def test_svg_has_a_square_for_each_cell(self):
        svg = ElementTree.parse(self.made("a.svg", "glider", "--scale", 10, "--view", "0,0,3,3",
                                          "--theme", "#fff,#123456"))
        ground, cells = svg.getroot()
        self.assertEqual((ground.get("fill"), cells.get("fill")), ("#ffffff", "#123456"))
        self.assertEqual({(int(x) // 10, int(y) // 10)
                          for x, y in re.findall(r"M(\d+) (\d+)h9v9", cells.get("d"))},
                         self.cells("glider"))

    def test_a_sheet_has_a_caption_for_each_frame(self):
        sheet = ["acorn", "--from", 5, "-g", 20, "--step", 10, "--sheet", "--columns", 2]
        svg = ElementTree.parse(self.made("a.svg", *sheet)).getroot()
        self.assertEqual([part.text for part in svg if part.text], ["gen 5", "gen 15", "gen 25"])
        picture, = frames_of(self.made("a.png", *sheet))
        self.assertEqual((len(picture[0]), len(picture)),
                         (int(svg.get("width")), int(svg.get("height"))))

    def test_only_the_cells_are_opaque(self):
        for name, generation in ("a.png", 0), ("a.gif", 3):
            path = self.made(name, "glider", "-g", generation, "--scale", 1, "--view", "0,0,5,5",
                             "--transparent", "--plain")
            alphas = subprocess.check_output(["convert", path, "-coalesce", "-alpha", "extract",
                                              "-depth", "8", "gray:-"])[-25:]
            self.assertEqual({(at % 5, at // 5) for at in range(25) if alphas[at]},
                             self.cells("glider", "-g", generation))

    def test_each_look_in_3d_differs(self):
        soup = ["--size", "8x8x8", "--seed", 1, "--width", 80]
        looks = [[], ["--particles"], ["--cut", "0,0,0.5"], ["--colour", "state"],
                 ["--colour", "position"], ["--slice"]]
        for name in "a.png", "a.svg":
            self.assertEqual(len({self.made(name, *soup, *look).read_bytes() for look in looks}), 6)

    def test_a_still_scene_spins(self):
        turntable = ["bays-glider-4555", "-g", 0, "--spin", 360, "--width", 40]
        frames = frames_of(self.made("a.gif", *turntable))
        self.assertEqual((len(frames), frames[0] == frames[30]), (100, False))

    def test_an_option_with_no_effect_gets_a_warning(self):
        for name, *option in [("a.gif", "--spin", 90), ("a.png", "--base"), ("a.gif", "--sheet"),
                              ("a.png", "--particles"), ("a.stl", "--transparent"),
                              ("a.png", "--colour", "position"), ("a.png", "--camera", "9,9"),
                              ("a.png", "--slice"), ("a.stl", "--plain"), ("a.stl", "--width", 50),
                              ("a.vox", "--scale", 4)]:
            result = petri("render", "block", *option, "-o", self.folder / name)
            self.assertIn("is ignored", result.stderr)


class Models(Rendering):
    def checked(self, mesh):
        """Gives the figures of admesh, which must have found no fault."""
        report = subprocess.check_output(["admesh", mesh], text=True, errors="replace")

        def figure(name):
            return float(re.search(name + r"\s*:\s*(\S+)", report)[1])
        for fault in ("Total disconnected facets", "Degenerate facets", "Facets reversed",
                      "Backwards edges", "Normals fixed"):
            self.assertEqual(figure(fault), 0, fault)
        return figure

    def test_a_mesh_is_closed_and_has_only_outer_faces(self):
        soup = ["-r", 4555, "--size", "9x8x7", "--fill", 0.4, "--seed", 1, "-g", 1]
        _, cubes = voxels_of(self.made("a.vox", *soup).read_bytes())
        self.assertEqual(len(cubes), int(self.report(*soup)["population"]))
        touching = sum(other in cubes for x, y, z in cubes
                       for other in [(x + 1, y, z), (x, y + 1, z), (x, y, z + 1)])
        figure = self.checked(self.made("a.stl", *soup, "--scale", 2, "--loose"))
        self.assertEqual(figure("Number of facets"), 2 * (6 * len(cubes) - 2 * touching))
        self.assertAlmostEqual(figure("Volume"), 8 * len(cubes), delta=0.1)

    def test_cubes_that_touch_are_one_manifold(self):
        for pieces, *start in [(1, "vq1_066--6ff6/3D1,2,9,12/5,8,10,12,13"),
                               (1, "r-pentomino", "-g", 40), (2, "-", "-g", 3),
                               (1, "-", "-g", 3, "--base"),
                               (None, "--size", "14x13x12", "--fill", 0.03, "--seed", 1),
                               (1, "--size", "12x11x10", "--fill", 0.8, "--seed", 1)]:
            mesh = self.folder / "a.stl"
            told = self.succeeds("render", *start, "-o", mesh, stdin="3o5b3o!")
            parts = int(self.checked(mesh)("Number of parts"))
            self.assertEqual(parts, pieces or parts, start)
            self.assertIn(f"in {parts} piece", told)
            corners = [[row[3:6], row[6:9], row[9:12]]
                       for row in struct.iter_unpack("<12fH", mesh.read_bytes()[84:])]
            sides = [(three[at - 1], three[at]) for three in corners for at in range(3)]
            self.assertEqual(sorted(set(sides)), sorted(side[::-1] for side in sides))

    def test_gltf_has_each_face_in_its_colour(self):
        binary = self.made("a.glb", "block", "-g", 1).read_bytes()
        self.assertEqual(struct.unpack_from("<4sII", binary), (b"glTF", 2, len(binary)))
        end = 20 + struct.unpack_from("<I", binary, 12)[0]
        scene, text = json.loads(binary[20:end]), json.loads(
            self.made("a.gltf", "block", "-g", 1).read_text())
        self.assertEqual(base64.b64decode(text["buffers"][0].pop("uri").split(",")[1]),
                         binary[end + 8:])
        self.assertEqual(text, scene)
        layers = [scene["accessors"][part["attributes"]["POSITION"]]
                  for part in scene["meshes"][0]["primitives"]]
        self.assertEqual([(layer["count"], layer["min"], layer["max"]) for layer in layers],
                         [(48, [0, 0, 0], [2, 2, 1]), (48, [0, 0, 1], [2, 2, 2])])
        self.assertNotEqual(*scene["materials"])

    def test_a_run_is_stacked_through_time(self):
        size, cubes = voxels_of(self.made("a.vox", "glider", "-g", 8, "--step", 2).read_bytes())
        run = {(x, -y, z) for z in range(5) for x, y in self.cells("glider", "-g", 2 * z)}
        left, front, _ = map(min, zip(*run))
        self.assertEqual((size, cubes), ((5, 5, 5), {(x - left, y - front, z) for x, y, z in run}))


class Failures(Rendering):
    def setUp(self):
        super().setUp()
        for ending in "png", "gif", "stl", "vox":
            (self.folder / f"old.{ending}").write_text("old")

    def tearDown(self):
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"] * 4)

    def test_refusals_come_before_a_run_that_would_never_end(self):
        endless = ["--size", "300x300", "-r", "B2/S", "-g", "1e15"]
        for ending, message, *options in [
                ("png", "16384 pixels a side", "--width", 20000),
                ("png", "2^26 in all", "--scale", 40),
                ("png", "whole number", "--scale", 1.5),
                ("gif", "100000 frames"),
                ("gif", "16384 pixels a side", "--step", "1e14", "--scale", 100),
                ("gif", "from 1 to 50", "--fps", 99),
                ("png", "no theme", "--theme", "pink"),
                ("png", "X,Y,W,H", "--view", "1,2,3"),
                ("png", "holds a cell", "--view", "1,2,0,4"),
                ("png", "two angles", "--camera", "1"),
                ("stl", "4096 layers"),
                ("stl", "2^26 cells", "--step", "1e12"),
                ("vox", "256 cells a side", "--step", "1e14"),
                ("jpg", ".png, .gif, .stl, .vox, .svg")]:
            self.fails(1, message, "render", *endless, *options, "-o",
                       self.folder / f"old.{ending}")
        self.fails(1, "no cells", "render", "--fill", 0, "-o", self.folder / "old.stl")
        self.fails(1, "10 million faces", "render", "--size", "220x220x220", "--fill", 0.5, "-o",
                   self.folder / "old.stl")

    def test_a_full_disk_leaves_no_half_file(self):
        for ending in "png", "gif", "stl", "vox":
            result = subprocess.run(
                [PETRI, "render", "acorn", "-g", "50", "-o", self.folder / f"old.{ending}"],
                capture_output=True, text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
            self.assertEqual(result.returncode, 1)
            self.assertIn("cannot write it", result.stderr)

    def test_ctrl_c_leaves_no_half_file(self):
        child = subprocess.Popen([PETRI, "render", "--size=400x400", "-rB2/S", "-g90000", "-o",
                                  self.folder / "old.gif"], stderr=subprocess.DEVNULL)
        self.addCleanup(child.kill)
        wait_until_writing(child, self.folder)
        child.send_signal(signal.SIGINT)
        self.assertEqual(child.wait(60), 130)
