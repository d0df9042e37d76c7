"""Files that need a folder, an archive or another program to make."""

import json
import struct
import zipfile
import zlib

from support import Case, cells_of, petri

# A dead cell with one live neighbour of four is born, so one cell becomes five.
TABLE = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,0,0,0,1,1\n"
# Every cell takes the state of its northern neighbour.
TREE = ("num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n"
        "1 1 1\n2 4 4\n3 5 5\n4 6 6\n5 3 7\n")
HOOK = {(0, 0): 1, (1, 0): 1, (3, 0): 1, (1, 1): 1}


def png(rows, colour_type, depth=8, extra=()):
    width = len(rows[0]) * 8 // depth // {0: 1, 2: 3, 3: 1, 6: 4}[colour_type]
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), depth, colour_type, 0, 0, 0)),
              *extra, (b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))),
              (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks)


def hook_in(live, dead):
    return [b"".join(live if (x, y) in HOOK else dead for x in range(5)) for y in range(3)]


class Files(Case):
    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def archive(self, files):
        path = self.folder / "all.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path

    def cells(self, *args):
        return cells_of(self.succeeds("run", *args, "-o-"))


class RuleFiles(Files):
    def test_a_file_beside_the_pattern_comes_first_whatever_its_name(self):
        for name in ("Seeds", "3x+1"):
            self.file(f"{name}.rule", f"@RULE {name}\n@TABLE\n{TABLE}")
            pattern = self.file("dot.rle", f"x = 1, y = 1, rule = {name}\no!")
            self.assertEqual(self.report(pattern, "-g", 1)["population"], "5")
        self.assertEqual(self.report(pattern, "-r", "Seeds", "-g", 1)["population"], "5")

    def test_a_rule_that_hides_a_built_in_one_goes_with_the_cells(self):
        self.file("Seeds.rule", f"@RULE Seeds\n@TABLE\n{TABLE}")
        text = self.succeeds("convert", self.file("dot.rle", "x = 1, y = 1, rule = Seeds\no!"), "-")
        self.assertEqual(self.report("-", "-g", 1, stdin=text)["population"], "5")

    def test_a_file_of_colours_alone_leaves_the_built_in_rule(self):
        self.file("Seeds.rule", "@RULE Seeds\n@COLORS\n1 255 0 0\n")
        self.assertEqual(self.report(self.file("a.rle", "x=1,y=1,rule=Seeds\no!"))["rule"], "B2/S")

    def test_older_tables_and_trees(self):
        self.file("Plus.table", "# An old one\n" + TABLE)
        self.file("Fall.tree", TREE)
        self.assertEqual(len(self.cells(self.file("a.rle", "x=1,y=1,rule=Plus\no!"), "-g", 1)), 5)
        self.assertEqual(self.cells(self.file("b.rle", "x=1,y=1,rule=Fall\no!"), "-g", 3),
                         {(0, 3): 1})
        self.file("Plus.table", TABLE + "0,0,0,7,1,1\n")
        self.fails(1, "Plus.table, line 5", "run", self.folder / "a.rle")


class Archives(Files):
    def test_a_pattern_with_its_rule(self):
        for name, rule in (("Plus", {"Rules/Plus.table": TABLE}),
                           ("Maze", {"Maze.rule": f"@RULE Maze\n@TABLE\n{TABLE}"})):
            path = self.archive({"README.txt": "OOO", "__MACOSX/._a.rle": "\0", **rule,
                                 "demo/a.rle": f"x = 1, y = 1, rule = {name}\no!"})
            result = petri("convert", path, "-")
            self.assertEqual(result.stderr, "")
            self.assertEqual(self.report("-", "-g", 1, stdin=result.stdout)["population"], "5")

    def test_what_is_left_out_is_named(self):
        result = petri("run", self.archive({"a.rle": "3o!", "b.rle": "o!", "go.lua": ""}), "--json")
        self.assertEqual(json.loads(result.stdout)["population"], "3")
        self.assertIn('only "a.rle" was read, of the 2', result.stderr)
        self.assertIn('"go.lua" was not run', result.stderr)

    def test_refusals(self):
        self.fails(1, "does not run scripts", "run", self.archive({"go.lua": "3o!"}))
        self.fails(1, "all.zip/a.rle, line 1, column 3", "run", self.archive({"a.rle": "3o0b!"}))
        self.fails(1, "inflates", "run", self.archive({"a.rle": "b" * 10**6}), "--memory", "1M")
        whole = self.archive({"a.rle": "3o!"}).read_bytes()
        self.fails(1, "cut off or damaged", "run", self.file("cut.zip", whole[:-30]))


class Pictures(Files):
    def test_every_kind_of_png(self):
        for picture in (png(hook_in(b"\x20", b"\xe0"), 0),
                        png(hook_in(b"\0\0", b"\xff\xff"), 0, 16),
                        png(hook_in(b"\xc0\0\0", b"\xff\xff\xe0"), 2),
                        png(hook_in(b"\1", b"\0"), 3, extra=[(b"PLTE", b"\xff\xff\xff\0\0\x80")]),
                        png(hook_in(b"\xff\xff\xff\xff", b"\0\0\0\0"), 6)):
            self.assertEqual(self.cells(self.file("a.png", picture)), HOOK)
        self.fails(1, "cut off", "run", self.file("a.png", picture[:-20]))

    def test_a_rendered_picture_and_model_open_again(self):
        out = self.folder / "a.png"
        self.succeeds("render", "pulsar", "--scale", 1, "--plain", "-o", out)
        self.assertEqual(self.succeeds("convert", out, "-", "--format", "apgcode"),
                         self.succeeds("convert", "pulsar", "-", "--format", "apgcode"))
        out = self.folder / "a.vox"
        self.succeeds("render", "bays-glider-4555", "-o", out)
        self.assertEqual(json.loads(self.succeeds("identify", out, "--json"))["period"], 4)


class Tables(Files):
    def test_format_settles_what_a_table_is(self):
        table = self.file("a.csv", "0,1,0\n0,0,1\n1,1,1\n")
        self.fails(1, "--format points", "run", table)
        self.assertEqual(self.report(table, "--format", "csv")["population"], "5")
        self.assertEqual(self.report(table, "--format", "points")["population"], "3")
        self.assertIn("glider", self.succeeds("identify", table, "--format", "csv").lower())
        self.succeeds("convert", table, self.folder / "a.rle", "--format", "csv")
        self.assertIn("bo$2bo$3o!", (self.folder / "a.rle").read_text())
        self.assertEqual(self.succeeds("convert", table, "-", "--format", "csv"),
                         "0,1,0,0\n0,0,1,0\n1,1,1,0\n")

    def test_format_turns_one_kind_of_table_into_the_other(self):
        self.assertEqual(self.succeeds("convert", "-", "-", "--format", "csv", stdin="5,7\n9,8\n"),
                         "1,0,0,0,0\n0,0,0,0,1\n")
        self.assertEqual(self.succeeds("convert", "-", "-", "--format=points", stdin="0,0,0,1\n"),
                         "x,y\n3,0\n")

    def test_a_format_that_is_not_used_gets_a_warning(self):
        for args in (["glider", "--format", "csv"], ["glider", "--format", "rle"],
                     [self.file("a.rle", "o!"), "--format", "points"]):
            self.assertIn("ignored", petri("run", *args).stderr)
