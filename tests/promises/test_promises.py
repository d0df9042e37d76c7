"""What the first release offered, and what it stored. Add to these files, and change nothing."""

import inspect
import json
import os
import pathlib
import pickle
import re
import shutil
import subprocess
import tempfile
import unittest

import petri

HERE = pathlib.Path(__file__).resolve().parent
PETRI = os.environ.get("PETRI", str(HERE.parents[1] / "build/bin/petri"))
SAMPLES = HERE / "samples"


def output(*args):
    return subprocess.check_output([PETRI, *map(str, args)], text=True, cwd=SAMPLES)


def report(*args):
    return json.loads(output(*args, "--json"))


def promised(name):
    """Each line's part before its colon, and the words after it."""
    lines = (HERE / name).read_text().replace("\n  ", " ").splitlines()
    return [(key, set(words.split())) for key, words in (line.split(":", 1) for line in lines)]


def fields(value, path=""):
    """Such as bounds.min[]=str."""
    if isinstance(value, dict):
        return {field for key in value for field in fields(value[key], f"{path}.{key}".lstrip("."))}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, path + "[]")}
    return {f"{path}={'number' if type(value) in (int, float) else type(value).__name__}"}


def parameters(thing):
    """Such as 0=source, 1=rule=None and threads=0, where the number is a position."""
    if not inspect.isfunction(thing) and not (inspect.isclass(thing) and thing is not petri.Error):
        return set()
    return {("" if each.kind == each.KEYWORD_ONLY else f"{index}=") + each.name
            + ("" if each.default is each.empty else f"={each.default!r}".replace(" ", ""))
            for index, each in enumerate(inspect.signature(thing).parameters.values())}


class Names(unittest.TestCase):
    def test_flags(self):
        for command, flags in promised("flags.txt"):
            offered = re.findall(r"(?:^  |,)(--?[a-z-]+)", output(command, "--help"), re.M)
            self.assertEqual(flags - set(offered), set(), command)

    def test_json_fields(self):
        for command, wanted in promised("fields.txt"):
            self.assertEqual(wanted - fields(report(*command.split())), set(), command)

    def test_python(self):
        for name, wanted in promised("python.txt"):
            thing = petri
            for part in name.split("."):
                thing = getattr(thing, part)
            self.assertEqual(wanted - parameters(thing), set(), name)

    def test_built_in_names(self):
        info = report("info")
        info["rules"] = [rule["name"].replace(" ", "_") for rule in info["rules"]]
        for kind, wanted in promised("names.txt"):
            self.assertEqual(wanted - set(info[kind]), set(), kind)


class Samples(unittest.TestCase):
    def test_checkpoints_of_the_acorn(self):
        for name in "acorn.rle", "acorn.mc":
            found = report("run", name, "-g", 4206)
            self.assertEqual((found["generation"], found["population"]), ("5206", "633"))

    def test_a_pickle_of_the_acorn(self):
        universe = pickle.loads((SAMPLES / "acorn.pickle").read_bytes()).step(4206)
        self.assertEqual((universe.generation, universe.population), (5206, 633))

    def test_the_grids_of_rle3(self):
        for name, size, edges in ("box.rle3", "12x10x8", "dead"), ("space.rle3", "infinite", None):
            found = report("run", name)
            self.assertEqual([found.get(key) for key in ("size", "edges", "generation", "rule")],
                             [size, edges, "4", "3D4,5/5"])
            self.assertEqual(report("identify", name)["period"], 4)

    def test_a_pattern_with_its_rule_file(self):
        self.assertEqual(report("run", "east.rle", "-g", 7)["bounds"]["min"], ["10", "0"])

    def test_codes_and_a_census_sample(self):
        self.assertEqual(report("identify", "vq4_153-153/3D5..7/6")["kind"], "spaceship")
        for path, name in [("soup.rle", "soup-D2_+1-4-17/B3/S23"),
                           ("soup.rle3", "soup-C1-4-17/4555")]:
            self.assertEqual(output("convert", name, "-"), (SAMPLES / path).read_text())

    def test_a_census_checkpoint(self):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(SAMPLES / "census.txt", folder)
            resumed = report("census", "--soups", 30, "--checkpoint", copy)
        unbroken = report("census", "--soups", 30, "--seed", 4)
        self.assertEqual(resumed["objects"], unbroken["objects"])


class SamplesOfTheSecondRelease(unittest.TestCase):
    NOISY = "--size", "24x24", "--seed", 5, "--noise", 0.01, "--update-rate", 0.9

    def copy_of(self, name):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return shutil.copy(SAMPLES / name, folder.name)

    def test_noise_goes_on_as_it_did(self):
        later = (SAMPLES / "noisy-at-40.rle").read_text()
        resumed = subprocess.run([PETRI, "run", *map(str, self.NOISY), "-g40", "-o-", "--resume",
                                  "--checkpoint", self.copy_of("resumed.rle")],
                                 text=True, capture_output=True)
        self.assertIn("at generation 20", resumed.stderr)
        self.assertEqual(resumed.stdout, later)
        universe = pickle.loads((SAMPLES / "noisy.pickle").read_bytes())
        self.assertEqual(universe.step(20).dumps(), later)

    def test_a_sweep_checkpoint(self):
        sweep = "sweep", "--size", "16x16", "--fill", "0.2,0.4", "--seeds", 2, "-g", 100, "--csv"
        self.assertEqual(output(*sweep, "--checkpoint", self.copy_of("sweep.txt")), output(*sweep))

    def test_a_checkpoint_and_a_haul_of_catagolues_soups(self):
        census = "census", "--catagolue", "k_test", "--soups"
        resumed = report(*census, 30, "--checkpoint", self.copy_of("catagolue.txt"))
        self.assertEqual(resumed["objects"], report(*census, 30)["objects"])
        counts = [{find["apgcode"]: find["count"] for find in report(*args)["objects"]}
                  for args in (("census", "--merge", "haul.txt"), (*census, 20))]
        self.assertEqual(*counts)

    def test_a_margolus_rule_keeps_its_parities(self):
        self.assertEqual(report("run", "margolus.rle", "-g", 7)["bounds"],
                         report("run", "critters-glider", "-g", 8)["bounds"])

    def test_the_names_of_formats(self):
        for name in "csv", "points", "npy", "png", "pbm", "vox":
            path = self.copy_of("box.rle3" if name == "vox" else "soup.rle")
            output("convert", path, f"{path}.out", "--format", name)
            self.assertEqual(report("run", f"{path}.out")["population"],
                             report("run", path)["population"], name)
