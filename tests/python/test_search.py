import unittest

import petri


class Search(unittest.TestCase):
    def setUp(self):
        try:
            petri.search("still-life", box=(2, 2))
        except petri.Error as error:
            self.assertIn("CaDiCaL", str(error))
            self.skipTest("no solver")

    def test_a_ship_and_its_parent(self):
        found = petri.search("ship", period=4, move=(1, 1), box=(5, 5))
        self.assertEqual((found.result, found.solutions[0].name), ("found", "glider"))
        glider = petri.loads(found.rle)
        parent = petri.loads(petri.search("predecessor", glider, generations=2).rle)
        self.assertTrue(parent.step(2).same_cells(glider))

    def test_none_and_nonsense(self):
        self.assertEqual(petri.search("oscillator", period=3, box=(4, 4)).result, "none")
        for options in {"box": "4 by 4"}, {"margin": 2}, {"rule": "Bosco"}, {"rule": "4555"}, \
                {"memory": 1000}, {"timeout": float("nan")}:
            self.assertRaises(petri.Error, petri.search, "still-life", **{"box": (4, 4), **options})
