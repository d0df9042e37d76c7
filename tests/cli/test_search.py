import json
import signal
import subprocess
import time
import unittest

from support import PETRI, Case, cells_of, petri

GLIDER = ("ship", "--period", 4, "--move", "1,1", "--box", "5x5")
HARD = ("oscillator", "--period", "19", "--box", "20x20")


@unittest.skipIf("CaDiCaL" in petri("search", "still-life", "--box", "2x2").stderr, "no solver")
class Search(Case):
    def result(self, *args):
        return json.loads(self.succeeds("search", *args, "--json"))

    def test_each_of_the_three_results_is_a_success(self):
        found = self.result(*GLIDER, "-o", self.folder / "found.rle")
        self.assertEqual((found["result"], found["population"]), ("found", 5))
        self.assertEqual(cells_of((self.folder / "found.rle").read_text()), cells_of(found["rle"]))
        self.assertEqual(self.result(*GLIDER, "--max-population", 4)["result"], "none")
        self.assertEqual(self.result(*HARD, "--timeout", 0.1)["result"], "timeout")
        self.assertIn("in a 5x5 box", self.succeeds("search", *GLIDER, "--max-population", 4))

    def test_a_predecessor_becomes_the_pattern_in_its_place(self):
        target = self.folder / "target.rle"
        target.write_text("#CXRLE Pos=7,-9\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
        parent = self.result("predecessor", target, "-g", 2)["rle"]
        self.assertEqual(cells_of(self.succeeds("run", "-", "-g2", "-o-", stdin=parent)),
                         cells_of(target.read_text()))

    def test_dimacs_counts_its_own_clauses(self):
        self.succeeds("search", *GLIDER, "--dimacs", self.folder / "glider.cnf")
        lines = (self.folder / "glider.cnf").read_text().splitlines()
        header, *clauses = (line.split() for line in lines if not line.startswith("c"))
        self.assertEqual(int(header[3]), len(clauses))
        self.assertEqual(int(header[2]), max(abs(int(word)) for line in clauses for word in line))

    def test_ctrl_c_ends_it_with_no_claim(self):
        with subprocess.Popen([PETRI, "search", *HARD], stdout=subprocess.PIPE, text=True) as child:
            time.sleep(1)
            child.send_signal(signal.SIGINT)
            self.assertIn("interrupted: it is still open", child.communicate(timeout=60)[0])
        self.assertEqual(child.returncode, 130)

    def test_what_is_ambiguous_or_has_nowhere_to_go(self):
        self.fails(1, "one that you mean", "search", "still-life", "--box", "3x3x3", "-rB3/S23")
        self.fails(1, "needs a file", "search", *GLIDER, "--dimacs", "-")

    def test_a_box_must_suit_the_rule(self):
        self.fails(1, "needs 3 sides", "search", "still-life", "--box", "4x4", "-r", "4555")
