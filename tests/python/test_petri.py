import os
import pathlib
import pickle
import signal
import tempfile
import threading
import unittest

import numpy as np
import petri
from scipy import ndimage


def textbook(cells, birth, survival, mode):
    counts = ndimage.convolve(cells, np.ones((3,) * cells.ndim, int), mode=mode) - cells
    return np.where(cells, np.isin(counts, survival), np.isin(counts, birth)).astype(int)


class Cells(unittest.TestCase):
    def test_arrays_step_as_scipy_does(self):
        random = np.random.default_rng(1)
        for shape, rule, birth, survival in [((37, 70), "B36/S23", [3, 6], [2, 3]),
                                             ((6, 9, 13), "4555", [5], [4, 5])]:
            for edges, mode in ("wrap", "wrap"), ("dead", "constant"):
                cells = (random.random(shape[::-1]) < 0.3).astype(int).T
                universe = petri.from_numpy(cells, rule, edges=edges)
                self.assertEqual(universe.size, shape[::-1])
                for _ in range(3):
                    cells = textbook(cells, birth, survival, mode)
                np.testing.assert_array_equal(universe.step(3), cells)

    def test_the_axis_order(self):
        cells = np.zeros((2, 3, 4), np.uint8)
        cells[1, 2, 3] = 2
        universe = petri.from_numpy(cells, "445", edges=None)
        self.assertEqual((universe[3, 2, 1], universe.bounds), (2, ((3, 2, 1), (3, 2, 1))))
        np.testing.assert_array_equal(universe.to_numpy((0, 0, 0), (4, 3, 2)), cells)

    def test_edits(self):
        universe = petri.Universe()
        self.assertEqual((universe.bounds, universe.to_numpy().shape), (None, (0, 0)))
        universe.paste([[1, 1], [1, 1]], at=(5, 5))
        universe.paste([[0, 1]], at=(5, 5))
        universe[-2 ** 40, 0] = 1
        before = universe.copy()
        universe.erase((-2 ** 40, 0), (1, 1))
        self.assertEqual(universe.to_numpy().tolist(), [[0, 1], [1, 1]])
        self.assertEqual(before.population, 4)

    def test_big_numbers_are_exact(self):
        glider = petri.load("glider").step(4 * 10 ** 30)
        self.assertEqual(glider.bounds, ((10 ** 30,) * 2, (10 ** 30 + 2,) * 2))
        self.assertEqual(pickle.loads(pickle.dumps(glider)).generation, 4 * 10 ** 30)

    def test_a_rule_file_is_found_and_survives_pickling(self):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "East.rule").write_text(
                "@RULE East\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n"
                "0,0,0,0,1,1\n1,0,0,0,0,0\n")
            for size in None, (30, 30):
                universe = petri.Universe("East", size, rules_dir=folder)
                universe[0, 0] = 1
                twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(universe))))
                self.assertEqual(twin.step(5).bounds, ((5, 0), (5, 0)))

    def test_bad_input_raises_and_changes_nothing(self):
        universe = petri.load("glider", size=(8, 8))
        for message, action in [
                ("acorn", lambda: petri.load("acron")),
                ("line 2", lambda: petri.loads("x = 1, y = 1\no?!")),
                ("generations", lambda: universe.step(-1)),
                ("exact", lambda: universe.step(1e30)),
                ("outside", lambda: universe.__setitem__((9, 0), 1)),
                ("2 numbers", lambda: universe[1, 2, 3]),
                ("coordinate", lambda: universe[2 ** 70, 0]),
                ("only 2 states", lambda: universe.paste([[0, 0, 0, 2]], (-1, 1))),
                ("whole number", lambda: universe.paste([[0.5]])),
                ("whole number", lambda: petri.from_numpy([[256]])),
                ("2D or 3D", lambda: petri.from_numpy([1, 0])),
                ("within the grid", lambda: universe.paste(np.zeros((9, 9)))),
                ("limit", lambda: universe.to_numpy((0, 0), (10 ** 9, 10 ** 9))),
                ("percentage", lambda: petri.census(1, fill=0.123))]:
            with self.assertRaisesRegex(petri.Error, message):
                action()
        self.assertEqual((universe.generation, universe.population), (0, 5))


class Files(unittest.TestCase):
    def test_saving_and_failing_to(self):
        with tempfile.TemporaryDirectory() as name:
            path = pathlib.Path(name, "é.mc.gz")
            petri.load("acorn").step(206).save(path)
            with self.assertRaises(petri.Error):
                petri.load("cube-5766").save(path)
            with self.assertRaises(petri.Error):
                petri.load("acorn").render(path.with_suffix(".gif"), 10 ** 9)
            self.assertEqual(os.listdir(name), [path.name])
            self.assertEqual(petri.load(path).step(5000).population, 633)
            with self.assertRaisesRegex(FileNotFoundError, "none.rle"):
                petri.load(pathlib.Path(name, "none.rle"))

    def test_pictures_for_a_notebook(self):
        self.assertEqual(petri.load("cube-5766")._repr_png_()[:4], b"\x89PNG")
        film = petri.load("glider").render(generations=4, scale=2)
        self.assertIn("data:image/gif;base64,R0lGODlh", film._repr_mimebundle_()["text/html"])


class Discovery(unittest.TestCase):
    def test_identify(self):
        glider = petri.identify("glider")
        self.assertEqual((glider.kind, glider.displacement, glider.apgcode),
                         ("spaceship", (1, 1), "xq4_153"))
        self.assertEqual(petri.load("r-pentomino").identify().lifespan, 1103)

    def test_census(self):
        census = petri.census(500, seed=3)
        self.assertEqual({find.name for find in census.objects[:2]}, {"block", "blinker"})
        self.assertEqual(census, petri.census(500, seed=3, threads=1))
        self.assertEqual(petri.load(census.objects[0].sample).rule, "B3/S23")


class Patience(unittest.TestCase):
    def test_ctrl_c_from_another_thread_stops_endless_work(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        # The timer can fire only if the GIL is free.
        bounded, unbounded = petri.soup("B2/S", (512, 512)), petri.soup("B2/S")
        for work in [lambda: bounded.step(10 ** 15), lambda: unbounded.step(10 ** 15),
                     lambda: petri.census(10 ** 15), lambda: bounded.render(start=10 ** 15)]:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
                work()
        self.assertGreater(bounded.generation, 0)
        again = petri.soup("B2/S", (512, 512), seed=bounded.seed).step(bounded.generation)
        np.testing.assert_array_equal(bounded, again)

    def test_threads_take_turns(self):
        acorn = petri.load("acorn")
        threads = [threading.Thread(target=lambda: [acorn.step().bounds for _ in range(2603)])
                   for _ in range(2)]
        for action in threading.Thread.start, threading.Thread.join:
            list(map(action, threads))
        self.assertEqual((acorn.generation, acorn.population), (5206, 633))
