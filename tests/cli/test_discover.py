import csv
import io
import json
import re
import shlex
import signal
import subprocess
import time

from support import PETRI, Case


def petri(*args):
    return subprocess.run([PETRI, *map(str, args)], capture_output=True, text=True)


def report(*args):
    return json.loads(petri(*args, "--json").stdout)


class Discover(Case):
    def test_identify_has_the_promised_fields(self):
        promised = {"kind": "spaceship", "period": 4, "displacement": [1, 1],
                    "apgcode": "xq4_153", "name": "glider"}
        self.assertLessEqual(promised.items(), report("identify", "glider").items())
        self.assertEqual(report("identify", "r-pentomino")["lifespan"], 1103)
        self.assertEqual(report("identify", "vq4_153-153/3D5..7/6")["kind"], "spaceship")
        self.assertEqual(report("identify", "block", "-r", "B3/S:T9,9")["kind"], "dies")

    def test_history_and_super_are_identified_by_their_live_cells(self):
        for rule in "LifeHistory", "LifeSuper":
            glider = f"x = 9, y = 3, rule = {rule}\n.C4B2.D$2BA$AEA!"
            found = json.loads(self.succeeds("identify", "-", "--json", stdin=glider))
            self.assertEqual((found["apgcode"], found["displacement"]), ("xq4_153", [1, 1]))

    def test_a_rule_file_is_identified_by_all_its_states(self):
        (self.folder / "East.rule").write_text(
            "@RULE East\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
            + "".join(f"var {name}={{0,1,2}}\n" for name in "cnesw") + "c,n,e,s,w,w\n")
        (self.folder / "a.rle").write_text("x = 2, y = 1, rule = East\nAB!\n")
        found = report("identify", self.folder / "a.rle")
        self.assertEqual((found["kind"], found["displacement"]), ("spaceship", [1, 0]))

    def test_identify_honours_a_grid(self):
        stripes = "x = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!"
        found = json.loads(self.succeeds("identify", "-", "--json", stdin=stripes))
        self.assertEqual((found["kind"], found["grid"]), ("still-life", "4x4 torus"))
        self.assertIn("on its own 4x4 torus", self.succeeds("identify", "-", stdin=stripes))
        free = json.loads(
            self.succeeds("identify", "-", "--size", "infinite", "--json", stdin=stripes))
        self.assertEqual(("lifespan" in free, "onGrid" in free), (True, False))
        ship = report("identify", "glider", "--size", "64x64")
        self.assertEqual((ship["kind"], ship["onGrid"]["period"]), ("spaceship", 256))

    def test_hauls_are_written_and_merged_and_rare_finds_kept(self):
        first, second, kept = self.folder / "a.txt", self.folder / "b", self.folder / "finds"
        run = petri("census", "--catagolue", "l_abc1", "--soups", 1000, "--haul", first,
                    "--save", kept)
        # By apgluxe's haul, soup 940 is the first to make a middleweight spaceship.
        self.assertIn("rare find: middleweight spaceship", run.stderr)
        self.assertIn("\nxq4_27dee6 940\n", first.read_text())
        left = report("identify", kept / "xq4_27dee6.rle")["objects"]
        self.assertIn("xq4_27dee6", [find["apgcode"] for find in left])
        other = report("census", "--catagolue", "k_b", "--soups", 50, "--checkpoint", second)
        merged = report("census", "--merge", first, second)
        blocks = int(re.search(r"^xs4_33 (\d+)", first.read_text(), re.M)[1])
        (ours,) = (find for find in other["objects"] if find["apgcode"] == "xs4_33")
        self.assertEqual((merged["soups"], merged["objects"][0]["count"]),
                         (1050, blocks + ours["count"]))
        self.fails(1, "counted twice", "census", "--merge", first, first)
        self.fails(2, "--catagolue", "census", "--soups", 5, "--haul", first)
        self.fails(2, "--seed", "census", "--soups", 5, "--catagolue", "k_a", "--seed", 1)

    def test_refusals_under_tables_name_their_cause(self):
        vast = self.folder / "vast.mc"
        self.succeeds("run", "gosper-gun", "-r", "LifeHistory", "-g", "2^27", "-o", vast)
        self.fails(1, "10^8 cells", "identify", vast)
        self.fails(1, "no table", "convert", "xq4_153/LifeHistory", self.folder / "a.apg")

    def test_a_sample_replays_its_find(self):
        census = report("census", "--soups", 500, "--seed", 4, "--symmetry", "D2_+1")
        rarest = [find for find in census["objects"] if find["apgcode"][0] == "x"][-1]
        left = report("identify", rarest["sample"])["objects"]
        self.assertIn(rarest["apgcode"], [find["apgcode"] for find in left])
        self.assertEqual(petri(*shlex.split(rarest["replay"])[1:]).returncode, 0)
        longest = census["longestLived"][0]
        self.assertEqual(report(*shlex.split(longest["replay"])[1:])["lifespan"],
                         longest["lifespan"])

    def test_exploding_soups_are_counted_in_csv_too(self):
        text = petri("census", "-r", "3D4..7/4", "--soups", 5, "--seed", 1, "--csv").stdout
        (row,) = csv.DictReader(io.StringIO(text))
        self.assertEqual((row["apgcode"], row["count"]), ("zz_EXPLOSIVE", "5"))
        self.assertEqual(row["sample"], "soup-C1-1-0/3D4..7/4")

    def test_a_checkpoint_survives_being_killed(self):
        path = self.folder / "census"
        options = ["census", "--seed", "2"]
        saving = [*options, "--checkpoint", path, "--checkpoint-every", "0", "-j", "1"]
        endless = [*saving, "--soups", "1e9"]
        for delay in (0, 0.02, 0.07):
            before = path.read_bytes() if path.exists() else b""
            with subprocess.Popen([PETRI, *endless], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as child:
                while child.poll() is None and not (path.exists() and path.read_bytes() != before):
                    time.sleep(0.001)
                time.sleep(delay)
                child.kill()
            self.assertEqual(child.returncode, -signal.SIGKILL, "it ended before it was killed")
        done = int(re.search(r"^soups (\d+)", path.read_text(), re.M)[1])
        self.assertGreater(done, 0)
        options += ["--soups", str(done + 100)]
        saving += options[-2:]
        self.assertEqual(report(*saving)["objects"], report(*options)["objects"])
        before = path.read_bytes()
        refusal = petri(*saving, "-r", "B36/S23")
        self.assertEqual(refusal.returncode, 1)
        self.assertIn("rule B3/S23, not rule B36/S23", refusal.stderr)
        self.assertEqual(path.read_bytes(), before)

    def test_a_checkpoint_of_version_1_resumes(self):
        body = ("petri-census 1\nrule B3/S23\nsymmetry C1\nseed 5\nside 16\npercent 50\n"
                "soups 1\nsettled 1\nobject xs4_33 7 0 240\nlong 240 0\n")
        seal = 0xcbf29ce484222325
        for byte in body.encode():
            seal = (seal ^ byte) * 0x100000001b3 % 2**64
        path = self.folder / "census"
        path.write_text(f"{body}end {seal:016x}\n")
        resumed = report("census", "--soups", 1, "--checkpoint", path)
        self.assertEqual((resumed["seed"], resumed["objects"][0]["count"]), ("5", 7))

    def test_a_sample_is_the_soup_that_the_manual_defines(self):
        def split_mix(state):
            word = state = (state + 0x9e3779b97f4a7c15) % 2**64
            word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9 % 2**64
            word = (word ^ word >> 27) * 0x94d049bb133111eb % 2**64
            return state, word ^ word >> 31

        state = split_mix(split_mix(7)[1] + 1234)[1]
        expected = set()
        for first in range(0, 256, 4):
            state, word = split_mix(state)
            expected |= {((first + part) % 16, first // 16) for part in range(4)
                         if word >> 16 * part & 0xffff < 32768}
        text = petri("convert", "soup-C1-7-1234/B3/S23", "-", "--format", "life106").stdout
        self.assertEqual({tuple(map(int, line.split())) for line in text.splitlines()[1:]},
                         expected)

    def test_explore_gives_a_command_and_a_link(self):
        best = report("explore", "--dimensions", 2, "--rules", 25, "--seed", 2)["rules"][0]
        pattern = shlex.split(best["command"])[2]
        self.assertEqual(report("identify", pattern)["kind"], "spaceship")
        self.assertTrue(best["link"].endswith("?pattern=" + pattern))

    def test_roots_that_share_soups_do_not_merge(self):
        for root in "k_x", "k_x1", "k_x2":
            self.succeeds("census", "--catagolue", root, "--soups=20", "--haul", self.folder / root)
        self.fails(1, "twice", "census", "--merge", self.folder / "k_x1", self.folder / "k_x")
        self.succeeds("census", "--merge", self.folder / "k_x", self.folder / "k_x2")
        self.fails(1, "overwrite", "census", "--catagolue=k_x", "--soups=1", "--haul",
                   self.folder / "new", "--checkpoint", f"{self.folder}/./new")

    def test_bad_input_is_named(self):
        for args, message in [
                (("census", "--soups", 5, "--symmetry", "Oh"), "no symmetry"),
                (("census", "--soups", 0), "--soups"),
                (("census", "--soups", 5, "--fill", "0.305"), "percentage"),
                (("census", "--soups", 5, "--seed", "-1"), "seed"),
                (("census", "--soups", 5, "--catagolue", "a b"), "a root has"),
                (("census", "--soups", 5, "--catagolue", "k_a", "-r", 4555), "2D rules"),
                (("explore", "--rules", "1e9"), "rules"),
                (("identify", "soup-C1/B3/S23"), "looks like"),
                (("identify", "glider", "-r", 4555), "3D"),
                (("identify", "glider", "-g", "1e30"), "1000000")]:
            result = petri(*args)
            self.assertEqual(result.returncode, 1, args)
            self.assertIn(message, result.stderr)
