"""A sample of each further family after 100 generations, against the program that it comes from.

Each line of peers.txt has the peer, the rule, its states, and a digest of what the peer made of the
soup below. The peers were Golly 5.0, LifeViewer build 1384 and the web edition of MCell.
"""

import pathlib
import random

from support import Case, cells_of
from test_families import digest, shape, soup

SAMPLES = [line.split() for line in
           pathlib.Path(__file__).with_name("peers.txt").read_text().splitlines()]


def start_for(rule, states):
    text = soup(rule, [*range(states), *states * [0], *(states // 2) * [1]], 24)
    # With a cell in the corner, every program gives each cell the same parity.
    header, cells = text.split("\n", 1)
    return f"{header}\nA{cells[2 if cells[0] == 'p' else 1:]}"


def start_in_3d():
    dice = random.Random(1)
    return sorted({tuple(dice.randrange(12) for _ in "xyz") for _ in range(150)})


class Peers(Case):
    def test_flat_rules(self):
        for peer, rule, states, expected in SAMPLES:
            if rule.startswith("BusyBoxes"):
                continue
            with self.subTest(peer=peer, rule=rule):
                text = self.succeeds("run", "-", "-g100", "-o-", stdin=start_for(rule, int(states)))
                self.assertEqual(digest(shape(cells_of(text))), expected)

    def test_busy_boxes(self):
        start = self.folder / "start.csv"
        rows = (f"{x - 6},{y - 6},{z - 6}\n" for x, y, z in start_in_3d())
        start.write_text("x,y,z\n" + "".join(rows))
        samples = [sample for sample in SAMPLES if sample[1].startswith("BusyBoxes")]
        self.assertEqual(len(samples), 2)
        for _, rule, _, expected in samples:
            text = self.succeeds("run", start, "-r", rule, "--size", "12x12x12", "-g100", "-o-",
                                 "--format", "points")
            cells = {tuple(int(word) + 6 for word in row.split(",")): 1 for row in text.split()[1:]}
            self.assertEqual(digest(cells), expected, rule)
