"""Tables and plots of runs, noise, and sweeps."""

import csv
import io
import json
import signal
import subprocess
from xml.etree import ElementTree

from support import PETRI, Case, cells_of, petri

SVG = "{http://www.w3.org/2000/svg}"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def texts_in(path):
    return [text.text for text in ElementTree.parse(path).iter(SVG + "text")]


class Runs(Case):
    def test_a_table_has_births_and_deaths(self):
        soup = ["--size", "30x20", "--seed", 1]
        table = self.succeeds("run", *soup, "-g", 5, "--every", 2, "--csv")
        self.assertTrue(table.startswith("generation,population,births,deaths,density\n0,"))
        self.assertEqual([row["generation"] for row in rows_of(table)], ["0", "2", "4", "5"])
        before, after = (cells_of(self.succeeds("run", *soup, "-g", g, "-o", "-")).keys()
                         for g in (3, 4))
        self.assertEqual(list(map(float, rows_of(table)[2].values())),
                         [4, len(after), len(after - before), len(before - after),
                          len(after) / 600])

    def test_a_run_stops_when_its_cells_repeat(self):
        def ending(*options):
            last = json.loads(self.succeeds("run", *options, "--until-stable", "--json")
                              .splitlines()[-1])
            return last["generation"], last["settledAt"], last["period"]
        self.assertEqual(ending("diehard"), ("131", "130", 1))
        self.assertEqual(ending("diehard", "--every", 50, "-g", "1e30"), ("131", "130", 1))
        self.assertEqual(ending("diehard", "-g", 130), ("130", None, None))
        self.assertEqual(ending("glider", "--size", "8x8"), ("32", "0", 32))
        self.assertNotIn("settledAt", self.report("diehard"))

    def test_a_run_is_plotted(self):
        plot = self.folder / "a.svg"
        self.assertIn("633", self.succeeds("run", "acorn", "-g", 5206, "--plot", plot))
        self.assertLessEqual({"Generation", "Population", "5000"}, set(texts_in(plot)))
        self.fails(1, "end in .svg", "run", "acorn", "--plot", self.folder / "a.png")

    def test_a_file_keeps_its_noise_and_a_row_its_edges(self):
        noisy = "--size", "32x32", "--seed", 1, "--noise", 0.01
        saved = self.succeeds("run", *noisy, "-g", 5, "-o-")
        self.assertEqual(self.succeeds("run", "-", "-g", 45, "-o-", stdin=saved),
                         self.succeeds("run", *noisy, "-g", 50, "-o-"))
        self.assertIn(",8x8,dead,", self.succeeds("sweep", "--size=8x8", "--edges=dead", "--csv"))

    def test_noise_is_the_same_after_a_resume(self):
        for start in ["--size", "99x70"], ["acorn", "--size", "128x64"]:
            noisy = [*start, "--noise", 0.01, "--update-rate", "90%"]
            checkpoint = ["--checkpoint", self.folder / f"{len(start)}.rle"]
            seed = self.report(*noisy, *checkpoint, "-g", 20)["seed"]
            to_the_end = ["run", *noisy, "-g", 50, "-o", "-"]
            self.assertEqual(cells_of(self.succeeds(*to_the_end, *checkpoint, "--resume")),
                             cells_of(self.succeeds(*to_the_end, "--seed", seed, "-j", 1)))
            self.fails(1, "started otherwise", "run", *start, *checkpoint, "--resume", "-g", 60)
        self.fails(1, "bounded grid", "run", "acorn", "--noise", 0.1)


class Sweeps(Case):
    def test_there_is_a_row_for_each_run(self):
        rows = rows_of(self.succeeds(
            "sweep", "-r", "3D4,5/5,5766", "--size", "8x8x8", "--fill", "0.1:0.3:0.1", "--noise", 0,
            "--noise", 0.01, "--seeds", 2, "-g", 30, "--csv", "--plot", self.folder / "a.svg"))
        self.assertEqual(len(rows), 24)
        self.assertEqual({row["fill"] for row in rows}, {"0.1", "0.2", "0.3"})
        for row in rows[::5]:
            run = self.report(*(f"--{name}={row[name]}" for name in
                                ("rule", "size", "fill", "noise", "seed")), "-g", 30)
            self.assertEqual((run["population"], int(run["population"]) / 512),
                             (row["population"], float(row["density"])))
        labels = texts_in(self.folder / "a.svg")
        self.assertIn("Initial density", labels)
        self.assertEqual(sum("noise 0.01" in label for label in labels), 2)

    def test_ctrl_c_keeps_the_rows_and_the_sweep_carries_on(self):
        options = ["sweep", "--size", "200x200", "--seeds", "150", "--csv"]
        kept = [*options, "--checkpoint", self.folder / "sweep.txt"]
        with subprocess.Popen([PETRI, *kept], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              text=True) as child:
            first = child.stdout.readline() + child.stdout.readline()
            child.send_signal(signal.SIGINT)
            first += child.stdout.read()
        self.assertEqual(child.returncode, 130)
        whole = petri(*kept)
        self.assertIn(f"after {len(rows_of(first))} runs", whole.stderr)
        self.assertEqual(whole.stdout, self.succeeds(*options))
        self.assertTrue(whole.stdout.startswith(first) and first != whole.stdout)
        self.fails(1, "150 seeds from 1, not 150 seeds from 2", *kept, "--seed", 2)

    def test_what_cannot_be_swept_is_refused_at_once(self):
        for message, *options in [("FIRST:LAST:STEP", "--fill", "0.9:0.1:0.1"),
                                  ("from 0 to 1", "--noise", "0,2"),
                                  ("bounded", "--size", "infinite"),
                                  ("2^22 runs", "--seeds", "1e9"),
                                  ("2^22 runs", "--fill", "0:1:1e-11"),
                                  ("3D rule", "-r", "4555", "--size", "9x9")]:
            self.fails(1, message, "sweep", *options)

    def test_the_rules_given_are_explored(self):
        found = json.loads(self.succeeds("explore", "-r", "B2/S", "-r", "Life", "--json"))["rules"]
        self.assertEqual([(rule["rule"], rule["behaviour"]) for rule in found],
                         [("B3/S23", "lively"), ("B2/S", "explodes")])
        self.fails(2, "--rules or -r", "explore")
