"""petri edit and petri objects."""

import json

from support import Case, cells_of, petri

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


class Editing(Case):
    def edited(self, *steps):
        return set(cells_of(self.succeeds("edit", "-", *steps, stdin="bo$2bo$3o!")))

    def test_steps_are_taken_in_their_order(self):
        self.assertEqual(self.edited("--move", "5,0", "--rotate", 90, "--move", "-1,-20"),
                         {(-y - 1, x - 15) for x, y in GLIDER})
        self.assertEqual(self.edited("--flip", "x", "--advance", 8),
                         {(-x - 2, y + 2) for x, y in GLIDER})
        self.assertEqual(self.edited("--crop", "1,1,5,5"), GLIDER - {(1, 0), (0, 2)})

    def test_a_turn_that_the_rule_lacks_gets_a_warning(self):
        for step, warns in ("--flip=x", True), ("--rotate=90", True), ("--rotate=180", False):
            self.assertEqual("lacks" in petri("edit", "xp4_29/B2/S34H", step).stderr, warns, step)

    def test_other_patterns_are_combined_where_they_are_put(self):
        (self.folder / "a@b.rle").write_text("2o$2o!")
        block = {(x + 1, y + 1) for x, y in BLOCK}
        for step, expected in [("--add", GLIDER | block), ("--remove", GLIDER - block),
                               ("--xor", GLIDER ^ block), ("--intersect", GLIDER & block)]:
            self.assertEqual(self.edited(step, f"{self.folder}/a@b.rle@1,1"), expected)
        self.assertEqual(self.succeeds("edit", "glider", "--advance", 4, "--compare", "glider@1,1",
                                       "--compare", "glider"), "same\ndifferent\n")

    def test_a_step_that_fails_is_named_and_nothing_is_written(self):
        for message, *steps in [("--rotate 45: cells turn by a multiple of 90", "--rotate", 45),
                                ("out of its plane", "--rotate", "90:x"),
                                ("--move 1: expected whole numbers, as X,Y", "--move", 1),
                                ("no axis", "--flip", "w"), ("hold a cell", "--crop", "0,0,0,1"),
                                ("3D one", "--add", "blinker-5766"),
                                ("beyond the 9x9 grid", "--size", "9x9", "--add", "block@9,9")]:
            self.fails(1, message, "edit", "glider", *steps, "-o", self.folder / "a.rle")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_objects_are_listed_and_found(self):
        scene = self.succeeds("edit", "glider", "--add", "block@10,-20")
        block, glider = json.loads(self.succeeds("objects", "-", "--json", stdin=scene))["objects"]
        self.assertEqual((block["apgcode"], block["name"], block["bounds"]),
                         ("xs4_33", "block", {"min": ["10", "-20"], "max": ["11", "-19"]}))
        self.assertEqual(json.loads(self.succeeds("objects", "-", "--find", "xq4_153", "--json",
                                                  stdin=scene))["objects"], [glider])
        self.assertIn("10 objects", self.succeeds("objects", "gosper-gun", "-g", 300, "--find",
                                                  "glider"))
