"""Runs what is in examples/."""

import collections
import csv
import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def output_of(self, *command):
        programs = pathlib.Path(os.environ.get("PETRI", ROOT / "build/bin/petri")).parent
        return subprocess.check_output(command, cwd=self.folder, text=True, env={
            **os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"})

    def test_two_gliders_collide_in_71_ways(self):
        *outcomes, total = self.output_of(sys.executable, EXAMPLES / "collisions.py").splitlines()
        self.assertEqual(total, "71 collisions")
        # As LifeWiki counts them.
        counts = collections.Counter(outcomes)
        self.assertEqual((counts["nothing"], counts["1 block"], counts["1 pond"]), (28, 6, 2))

    def test_the_final_density_has_its_published_plateau(self):
        self.output_of("sh", EXAMPLES / "density.sh")
        with open(self.folder / "density.csv") as file:
            rows = [(float(row["fill"]), float(row["density"])) for row in csv.DictReader(file)]
        self.assertAlmostEqual(statistics.mean(end for fill, end in rows if 0.2 <= fill <= 0.55),
                               0.0287, delta=0.0004)
        self.assertLess(max(end for fill, end in rows if fill >= 0.875), 0.002)
        self.assertEqual((self.folder / "density.svg").read_text(),
                         (EXAMPLES / "density.svg").read_text())

    def test_the_notebook_runs(self):
        cells = json.loads((EXAMPLES / "pictures.ipynb").read_text())["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        self.output_of(sys.executable, "-W", "error", "-c", code)
        self.assertEqual({path.suffix for path in self.folder.iterdir()},
                         {".svg", ".png", ".mp4", ".stl", ".glb"})
