"""Patterns as values, held to NumPy's own turns and rolls and to the literature."""

import collections
import pickle
import unittest

import numpy as np
import petri
from scipy import ndimage

RANDOM = np.random.default_rng(1)


def points(universe):
    return set(map(tuple, universe.cells().tolist()))


class Values(unittest.TestCase):
    def test_a_grid_turns_flips_and_rolls_as_its_array_does(self):
        for shape in (5, 8), (6, 7), (4, 4), (3, 4, 5):
            cells = RANDOM.random(shape) < 0.4
            universe = petri.from_numpy(cells)
            for quarters in range(-1, 5):
                np.testing.assert_array_equal(universe.rotated(90 * quarters),
                                              np.rot90(cells, -quarters, axes=(-2, -1)))
            for index, axis in enumerate("xyz"[:len(shape)]):
                np.testing.assert_array_equal(universe.flipped(axis), np.flip(cells, -1 - index))
            offset = (3, -13, 2)[:len(shape)]
            np.testing.assert_array_equal(universe.moved(offset),
                                          np.roll(cells, offset[::-1], range(len(shape))))
            np.testing.assert_array_equal(universe, cells)

    def test_unbounded_cells_turn_about_the_origin(self):
        flat, solid = petri.from_cells([(2, 1)]), petri.from_cells([(1, 2, 3)])
        self.assertEqual([points(form) for form in (
            flat.rotated(90), flat.flipped("x"), flat.flipped("y"), flat.moved((-5, 2 ** 59)),
            solid.rotated(90, "x"), solid.rotated(90, "y"), solid.rotated(90))],
            [{(-1, 2)}, {(-2, 1)}, {(2, -1)}, {(-3, 2 ** 59 + 1)},
             {(1, -3, 2)}, {(3, 2, -1)}, {(-2, 1, 3)}])

    def test_operators_are_those_of_sets(self):
        a, b = ({*map(tuple, RANDOM.integers(-6, 6, (70, 2)).tolist())} for _ in range(2))
        u, v = petri.from_cells(a), petri.from_cells(b)
        self.assertEqual([points(w) for w in (u | v, u & v, u ^ v, u - v)],
                         [a | b, a & b, a ^ b, a - b])
        self.assertEqual(points(u.cropped((-2, 0), (5, 3))),
                         {(x, y) for x, y in a if -2 <= x < 3 and 0 <= y < 3})
        self.assertEqual((u.same_cells(u.copy()), u.same_cells(u.moved((1, 0)))), (True, False))
        with self.assertWarnsRegex(UserWarning, "B36/S23"):
            self.assertEqual((u | petri.from_cells(b, "B36/S23")).rule, "B3/S23")

    def test_a_paste_has_one_mode_for_arrays_and_universes(self):
        under, over = RANDOM.random((7, 9)) < 0.5, RANDOM.random((3, 4)) < 0.5
        for mode, blend in [("or", np.logical_or), ("and", np.logical_and), ("xor", np.logical_xor),
                            ("subtract", np.greater), ("copy", lambda _, second: second)]:
            expected = under.copy()
            expected[1:4, 2:6] = blend(under[1:4, 2:6], over)
            for cells, at in (over, (-2, -2)), (petri.from_numpy(over), (0, -1)):
                universe = petri.from_numpy(under)
                universe.paste(cells, at, mode)
                np.testing.assert_array_equal(universe, expected, mode)

    def test_cells_come_with_their_neighbours_and_states(self):
        universe = petri.soup("4/4/5/M", (9, 8, 7), seed=1).step(2)
        states = universe.to_numpy()
        alive = (states == 1).astype(int)
        counts = ndimage.convolve(alive, np.ones((3, 3, 3), int), mode="wrap") - alive
        z, y, x = np.nonzero(states)
        rows = universe.cells(neighbours=True, states=True)
        np.testing.assert_array_equal(rows.T,
                                      [x - 4, y - 4, z - 3, counts[z, y, x], states[z, y, x]])
        again = petri.from_cells(rows[::-1, :3], "4/4/5/M", (9, 8, 7), states=rows[::-1, 4])
        self.assertTrue(again.same_cells(universe))
        self.assertEqual(petri.from_cells([], "4555").cells().shape, (0, 3))

    def test_an_array_keeps_the_edges_of_its_rule(self):
        cells = np.ones((4, 6))
        for suffix in ":P6,4", ":K6*,4", ":T6+1,4":
            self.assertEqual(petri.from_numpy(cells, "B3/S23" + suffix).rule, "B3/S23" + suffix)
        with self.assertWarnsRegex(UserWarning, "left out"):
            self.assertEqual(petri.from_numpy(cells, "B3/S23:P9,9").size, (6, 4))

    def test_words(self):
        self.assertEqual(["".join(".#"[cell] for cell in row[:9])
                          for row in petri.load("text:L./").to_numpy()[-2:]],
                         ["#......##", "#####..##"])
        with self.assertRaisesRegex(petri.Error, "character 2 .* U.00E9"):
            petri.load("text:s\u00e9")

    def test_noise_goes_with_copies_and_pickles(self):
        noisy = petri.soup(size=(40, 30), seed=5, noise=0.01, update_rate=0.5)
        others = [noisy.copy(), pickle.loads(pickle.dumps(noisy)),
                  petri.soup(size=(40, 30), seed=5).with_noise(0.01, 0.5)]
        self.assertFalse(noisy.with_noise(0).step(9).same_cells(noisy.step(9)))
        self.assertTrue(all(other.step(9).same_cells(noisy) for other in others))

    def test_a_wrong_argument_gets_a_sentence(self):
        glider = petri.load("glider")
        for call in [lambda: petri.load(5), lambda: petri.loads(None), lambda: petri.census(5, 3),
                     lambda: petri.soup(engine=1), lambda: petri.soup(size=64),
                     lambda: glider.dumps(7), lambda: glider.step("many"), lambda: glider[3],
                     lambda: glider.rotated(45), lambda: glider.flipped(0), lambda: glider.moved(1),
                     lambda: glider.flipped("z"), lambda: glider.find("block"),
                     lambda: glider.paste(glider, mode="nand"), lambda: glider.render(camera=3),
                     lambda: glider.render(theme=None), lambda: petri.step_many([[1]]),
                     lambda: petri.from_cells([(0.5, 1)]), lambda: petri.sweep(size=64),
                     lambda: petri.explore([3]), lambda: glider | petri.load("blinker-5766")]:
            with self.assertRaises((TypeError, petri.Error)) as caught:
                call()
            self.assertRegex(str(caught.exception), r"^(?!.*incompatible)[^\n]{10,120}$")


class Objects(unittest.TestCase):
    def test_the_r_pentomino_leaves_its_published_objects(self):
        ash = petri.load("r-pentomino").step(1103)
        objects = ash.objects()
        self.assertEqual(collections.Counter(each.name for each in objects), {
            "block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1})
        for each in objects:
            (left, top), (right, bottom) = each.bounds
            alone = ash.cropped((left, top), (right - left + 1, bottom - top + 1))
            self.assertEqual((alone.identify().apgcode, alone.bounds), (each.apgcode, each.bounds))
        self.assertEqual(ash.find(petri.load("glider")),
                         [each for each in objects if each.name == "glider"])

    def test_objects_may_touch_lie_far_apart_or_have_no_period(self):
        block, pulsar = petri.load("block"), petri.load("pulsar")
        mixture = (block | block.moved((3, 0)) | pulsar.moved((2 ** 40, 50))
                   | petri.load("r-pentomino").moved((0, 900)))
        self.assertEqual([(each.name, each.period) for each in mixture.objects()],
                         [("block", 1), ("block", 1), ("pulsar", 3), ("", None)])

    def test_an_object_across_the_edge_of_a_torus_is_whole(self):
        for name in "glider", "beehive":
            torus = petri.load(name, size=(20, 20)).moved((10, 10))
            self.assertEqual([each.name for each in torus.objects()], [name])
            self.assertEqual(torus.find(petri.load(name)), torus.objects())

    def test_every_cell_of_a_large_ash_is_in_one_object(self):
        ash = petri.soup(size=(600, 600), seed=1).step(8000)
        self.assertEqual(sum(each.population for each in ash.objects()), ash.population)

    def test_a_pattern_is_found_in_any_phase_and_orientation(self):
        for name in "lwss", "bays-glider-4555", "r-pentomino":
            pattern = petri.load(name)
            later = pattern.copy().step(0 if name == "r-pentomino" else 3)
            hidden = later.rotated(90).flipped("y").moved((40, -7, 5)[:pattern.dimensions])
            self.assertEqual([each.bounds for each in hidden.find(pattern)], [hidden.bounds])
        self.assertEqual(petri.loads("4o!").find(petri.load("blinker")), [])
