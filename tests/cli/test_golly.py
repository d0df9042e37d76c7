"""Cell for cell against bgolly, which reads the files and rule spellings that Petri writes."""

import base64
import json
import random
import subprocess

from support import Case, cells_of

GRIDS = ["P31,20", "T31,20", "T30+7,20", "T30-3,21", "T30,20+4", "T31,20-45", "K30*,20", "K31,20*",
         "K30*+1,20", "K31*+1,20", "K30,20*+1", "C30,21", "S25"]


def random_map(entries, seed):
    table = bytearray(random.Random(seed).randbytes(entries // 8))
    table[0] &= 0x7F  # Golly does not run B0 truthfully.
    return "MAP" + base64.b64encode(table).decode().rstrip("=")


def macrocell_cells(text):
    nodes = [(0, {})]
    for line in text.splitlines()[1:]:
        if line[0] in ".*$":
            nodes.append((3, {(x, y): 1 for y, row in enumerate(line.split("$"))
                              for x, mark in enumerate(row) if mark == "*"}))
        elif line[0] != "#":
            level, *children = map(int, line.split())
            half, cells = 1 << level - 1, {}
            for index, child in enumerate(children):
                inner = nodes[child][1] if level > 1 else {(0, 0): child} if child else {}
                cells.update({(x + index % 2 * half, y + index // 2 * half): state
                              for (x, y), state in inner.items()})
            nodes.append((level, cells))
    level, cells = nodes[-1]
    half = (1 << level) // 2
    return {(x - half, y + 1 - half): state for (x, y), state in cells.items()}


class Golly(Case):
    def agrees(self, rule, grid, generations=9, *options):
        start, end = self.folder / "start.rle", self.folder / "end.mc"
        self.succeeds("run", "-r", f"{rule}:{grid}", "--seed", 1, "--fill", 0.35, "-o", start,
                      *options)
        two_states = "A" not in start.read_text().split("\n", 2)[2]
        subprocess.run(["bgolly", "-a", "HashLife" if two_states else "Generations", "-m",
                        str(generations), "-i", "1", "-o", end, start], check=True,
                       capture_output=True)
        with self.subTest(rule=rule, grid=grid):
            self.assertEqual(cells_of(self.succeeds("run", start, "-g", generations, "-o", "-")),
                             macrocell_cells(end.read_text()))

    def test_every_edge(self):
        for grid in GRIDS:
            for rule in ("B3/S23", "B2/S34H", "345/2/4", "B2-a/S12", random_map(512, 1)):
                self.agrees(rule, grid, 20)

    def test_endless_grids(self):
        for grid in ("T0,20", "T20,0", "P0,20", "P20,0", "T0,0"):
            self.agrees("B3/S23", grid, 300, "--soup", "20x20")

    def test_birth_on_zero_in_unbounded_space(self):
        # Only QuickLife runs all of these, and it writes no position.
        start, end = self.folder / "start.rle", self.folder / "end.rle"
        for rule in ("AntiLife", "B017/S1", "B0124/S03H", "B02/S14V", "B01e2-a/S2k3"):
            self.succeeds("run", "-r", rule, "--soup", "12x12", "--seed", 1, "-o", start)
            for generations in ("6", "7"):
                subprocess.run(["bgolly", "-m", generations, "-i", "1", "-o", end, start],
                               check=True, capture_output=True)
                ours = self.succeeds("run", start, "-g", generations, "-o-").split("\n", 1)[1]
                self.assertEqual(cells_of(ours), cells_of(end.read_text()), (rule, generations))

    def test_every_family(self):
        maps = [random_map(entries, 2) for entries in (32, 128, 512)]
        for rule in ["B13/S012V", "12/13/5V", "34/2/4H", "2/13/256", "W30", "W110", "2-a3/2ik3/7",
                     *maps, *(rule + "/4" for rule in maps)]:
            self.agrees(rule, "T40,30")

    def test_every_hensel_letter(self):
        letters = ["ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "ce"]
        for count, group in enumerate(letters, 1):
            for letter in group:
                self.agrees(f"B{count}{letter}/S{count}-{letter}", "T120,120", 1)

    def test_every_named_flat_rule(self):
        for named in json.loads(self.succeeds("info", "--json"))["rules"]:
            rule = named["rule"]
            if not rule.startswith(("3D", "B0", "R", "Life")) and not rule.endswith(("/M", "/N")):
                self.agrees(rule, "T40,30")
