import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings

import numpy as np
import petri


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)


class Failures(InFolder):
    def test_a_forked_child_steps_and_drops_its_parents_universes(self):
        result = python("""
import os, signal, petri
used, dropped = (petri.soup(size=(2048, 2048), seed=1, threads=2).step(64) for _ in range(2))
if os.fork() == 0:
    signal.alarm(60)
    del dropped
    print(used.step(64).population, flush=True)
    del used
    os._exit(0)
assert os.wait()[1] == 0
print(used.step(64).population)
""")
        self.assertEqual(result.returncode, 0, result.stderr)
        child, parent = result.stdout.split()
        self.assertEqual(child, parent)

    @unittest.skipUnless(sys.platform == "linux", "needs Linux's limit on addresses")
    def test_a_universe_can_be_used_and_saved_after_memory_ran_out(self):
        path = self.folder / "saved.mc"
        result = python(f"""
import resource, petri
universe = petri.soup("B2/S", extent=(8, 8), seed=1, engine="hashlife").step(256)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (24 << 20),) * 2)
try:
    universe.step(10 ** 6)
except (MemoryError, petri.Error):
    universe.save({str(path)!r})
    print(universe.generation, universe.population)
""")
        self.assertEqual(result.returncode, 0, result.stderr)
        generation, population = map(int, result.stdout.split())
        truth = petri.soup("B2/S", extent=(8, 8), seed=1, engine="tiles").step(generation)
        self.assertEqual((population, petri.load(path).dumps()), (truth.population, truth.dumps()))

    def test_ctrl_c_stops_a_save_and_leaves_nothing(self):
        universe = petri.load("gosper-gun").step(2 ** 29)
        # A job in the background starts with Ctrl-C ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            universe.save(self.folder / "gun.rle.gz")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_signal_handler_cannot_wait_for_the_step_that_it_interrupts(self):
        universe = petri.soup("B2/S", (512, 512), engine="dense")
        before = signal.signal(signal.SIGUSR1, lambda *_: universe.population)
        self.addCleanup(signal.signal, signal.SIGUSR1, before)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGUSR1)).start()
        with self.assertRaisesRegex(petri.Error, "signal handler"):
            universe.step(10 ** 15)
        self.assertGreater(universe.generation, 0)


class Files(InFolder):
    def test_numpy_reads_what_is_saved(self):
        for shape, rule in ((5, 9), "345/2/4"), ((3, 4, 6), "4/4/5/M"):
            cells = np.random.default_rng(1).integers(0, 4, shape)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                petri.from_numpy(cells, rule).save(self.folder / "a.npy")
                np.testing.assert_array_equal(np.load(self.folder / "a.npy"), cells)
                if len(shape) == 2:
                    petri.from_numpy(cells, rule).save(self.folder / "a.csv")
                    np.testing.assert_array_equal(np.loadtxt(self.folder / "a.csv", delimiter=","),
                                                  cells)

    def test_what_numpy_saves_is_read(self):
        for shape in (5, 9), (3, 4, 6):
            cells = np.random.default_rng(2).random(shape) < 0.4
            for kind in "?", "u1", "i1", "<i4", ">u8", "<f4", ">f8":
                for order in "CF":
                    np.save(self.folder / "a.npy", cells.astype(kind, order=order))
                    np.testing.assert_array_equal(
                        petri.load(self.folder / "a.npy", size=shape[::-1]).to_numpy(), cells)
        np.savetxt(self.folder / "a.txt", cells[0])
        for loaded in (petri.load(self.folder / "a.txt", size=(6, 4)),
                       petri.loads(str(cells[0]), size=(6, 4)),
                       petri.loads(repr(cells[0] * 1.0), size=(6, 4))):
            np.testing.assert_array_equal(loaded.to_numpy(), cells[0])

    def test_a_doubt_is_an_error_or_a_warning(self):
        with self.assertRaisesRegex(petri.Error, "points"):
            petri.loads("0,1\n1,1\n")
        self.assertEqual(petri.loads("0,1\n1,1\n", format="csv").population, 3)
        self.assertEqual(petri.loads("0,1\n1,1\n", format="points").population, 2)
        with self.assertWarnsRegex(UserWarning, "3D2,3/3"):
            petri.soup("B3/S23", (8, 8, 8))
        with self.assertRaisesRegex(petri.Error, "not text"):
            petri.load("glider").dumps("png")
