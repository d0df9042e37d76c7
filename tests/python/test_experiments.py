import pathlib
import tempfile
import unittest

import numpy as np
import petri


def life(cells):
    count = sum(np.roll(cells, (y, x), (-2, -1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - cells
    return ((count == 3) | (cells == 1) & (count == 2)).astype(np.uint8)


class Experiments(unittest.TestCase):
    def test_many_grids_step_as_numpy_does(self):
        grids = (np.random.default_rng(1).random((203, 9, 32)) < 0.4).astype(np.uint8)
        np.testing.assert_array_equal(petri.step_many(grids, generations=2), life(life(grids)))
        np.testing.assert_array_equal(petri.step_many(grids.T > 0), life(grids.T))
        self.assertEqual(petri.step_many(grids[:0]).shape, (0, 9, 32))
        with self.assertRaisesRegex(petri.Error, "state 2"):
            petri.step_many(grids * 2)
        with self.assertRaisesRegex(petri.Error, "dimensions"):
            petri.step_many(grids[None], "Life")

    def test_a_history_has_every_generation_and_changes_nothing(self):
        soup = petri.soup(size=(12, 7), seed=2)
        frames = soup.history(5)
        self.assertEqual((frames.shape, soup.generation), ((6, 7, 12), 0))
        np.testing.assert_array_equal(frames[0], soup)
        np.testing.assert_array_equal(frames[1:], life(frames[:-1]))
        self.assertEqual(petri.load("glider").history(8, 4).shape, (3, 5, 5))
        with self.assertRaisesRegex(petri.Error, r"2\^34"):
            petri.soup(size=(4096, 4096)).history(10 ** 6)

    def test_settling_and_measuring(self):
        self.assertEqual(petri.load("diehard").settle(), petri.Settling(130, 1))
        self.assertIsNone(petri.load("glider").settle(500))
        self.assertEqual(petri.load("blinker", size=(5, 6)).measure(3, 2),
                         [petri.Measurement(0, 3, 0, 0, 0.1), petri.Measurement(2, 3, 2, 2, 0.1),
                          petri.Measurement(3, 3, 2, 2, 0.1)])

    def test_a_row_of_a_sweep_is_that_of_its_soup(self):
        with tempfile.TemporaryDirectory() as folder:
            options = {"fill": np.array([0.2, 0.4]), "seeds": 2, "generations": 400,
                       "plot": pathlib.Path(folder, "a.svg"),
                       "checkpoint": pathlib.Path(folder, "c")}
            rows = petri.sweep(["Life", "B36/S23"], [(16, 12), "20x20"], **options)
            self.assertEqual(petri.sweep("Life,B36/S23", "16x12,20x20", **options), rows)
            self.assertIn("Initial density", options["plot"].read_text())
        self.assertEqual(len(rows), 16)
        for row in rows:
            soup = petri.soup(row.rule, row.size, fill=row.fill, seed=row.seed)
            self.assertEqual(soup.copy().settle(400),
                             row.period and petri.Settling(row.settled_at, row.period))
            self.assertEqual(soup.step(400).to_numpy().mean(), row.density)

    def test_the_rules_given_are_explored(self):
        life, seeds = petri.explore(["B2/S", "Life"], seed=1)
        self.assertEqual((life.rule, life.spaceships[0].name, seeds.behaviour),
                         ("B3/S23", "glider", "explodes"))

    def test_a_census_of_catagolues_soups_writes_a_haul(self):
        with tempfile.TemporaryDirectory() as folder:
            haul = pathlib.Path(folder, "haul.txt")
            block = petri.census(500, catagolue="l_abc1", haul=haul).objects[0]
            self.assertIn("\nxs4_33 3365\n", haul.read_text())   # As apgluxe counts them.
        self.assertIn("block", [find.name for find in petri.identify(block.sample).objects])
        with self.assertRaisesRegex(petri.Error, "no seed"):
            petri.census(5, catagolue="k_a", seed=1)
