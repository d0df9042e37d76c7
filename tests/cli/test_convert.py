import gzip
import resource
import subprocess

from support import PETRI, Case, cells_of, petri


class Convert(Case):
    def test_golly_opens_what_we_write(self):
        result = self.folder / "golly.rle"
        expected = self.report("gosper-gun", "--size", "99x99", "-g", 40)["population"]
        for name in ("a.rle", "a.mc", "a.cells", "a.lif", "a_106.lif", "a.rle.gz", "a.mc.gz"):
            self.succeeds("convert", "gosper-gun", self.folder / name)
            subprocess.run(["bgolly", "-a", "HashLife", "-m", "40", "-i", "40", "-o", result,
                            self.folder / name], check=True, capture_output=True)
            self.assertEqual(str(len(cells_of(result.read_text()))), expected, name)

    def test_content_decides_the_format(self):
        path = self.folder / "glider.cells"
        path.write_bytes(gzip.compress(b"#Life 1.06\n101 -50\n102 -49\n100 -48\n101 -48\n102 -48"))
        self.assertEqual(self.succeeds("convert", path, "-", "--format", "apgcode"), "xq4_153\n")
        self.assertEqual(self.report(path, "--size", "300x300", "-g", 4)["bounds"]["min"],
                         ["101", "-49"])

    def test_a_dead_edge_does_not_leak_and_a_wrap_stays_in_its_row(self):
        for grid, expected in (("P", {-3, -2}), ("T", {-3, -2, 2})):
            text = f"#CXRLE Pos=-3,-1\nx = 1, y = 3, rule = B3/S23:{grid}6,6\no$o$o!"
            self.assertEqual(set(cells_of(self.succeeds("run", "-", "-g1", "-o-", stdin=text))),
                             {(x, 0) for x in expected})

    def test_an_apgcode_is_a_pattern_and_may_name_its_rule(self):
        report = self.report("xq4_153/b36s23")
        self.assertEqual((report["population"], report["rule"]), ("5", "B36/S23"))

    def test_losing_notes_is_a_warning(self):
        result = petri("convert", "glider", "-", "--format", "life106")
        self.assertEqual(result.returncode, 0)
        self.assertIn("cannot keep the name", result.stderr)

    def test_a_failed_write_leaves_the_old_file_whole(self):
        path = self.folder / "out.cells"
        path.write_text("precious")
        self.fails(1, "two states", "convert", "-", path, stdin="#R /2/3\nA$B!")
        full = subprocess.run(
            [PETRI, "run", "--size", "500x500", "-o", path], capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual(full.returncode, 1)
        self.assertIn("cannot write", full.stderr)
        self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["precious"])

    def test_a_format_that_would_lose_states_is_refused_before_the_run(self):
        self.fails(1, "two states", "run", "-r", "/2/3", "--size", "999x999", "-g", "1e18", "-o",
                   self.folder / "out.lif")

    def test_errors_carry_no_terminal_escapes(self):
        result = petri("run", "-", stdin="x = 1, y = 1, rule = \x1b[2J\no!")
        self.assertIn("stdin, line 1, column 22", result.stderr)
        self.assertNotIn("\x1b", result.stderr)
